// What the vendor's compiler knows before any #include. It is put in front of every source.
#pragma once
#pragma clang system_header

#include "regsim/markers.h"

// regsim's loader defines these. The defaults are for editors.
#ifndef __NPU_ARCH__
#define __NPU_ARCH__ 3510
#endif
#if !defined(__REGSIM_VECTOR_CORE__) && !defined(__REGSIM_CUBE_CORE__)
#define __REGSIM_VECTOR_CORE__ 1
#define __ubuf__
#endif

#define __CCE__ 1
#define __CCE_IS_AICORE__ 1
#define __NPU_DEVICE__ 1
#if __NPU_ARCH__ == 3510
#define __CCE_AICORE__ 310
#define __DAV_C310__ 1
#elif __NPU_ARCH__ == 2201
#define __CCE_AICORE__ 220
#define __DAV_C220__ 1
#else
#define __CCE_AICORE__ 300
#define __DAV_M300__ 1
#endif

#if defined(__REGSIM_CUBE_CORE__)
#define __DAV_CUBE__ 1
#if __NPU_ARCH__ == 3510
#define __DAV_C310_CUBE__ 1
#elif __NPU_ARCH__ == 2201
#define __DAV_C220_CUBE__ 1
#endif
#elif __NPU_ARCH__ != 3002
#define __DAV_VEC__ 1
#if __NPU_ARCH__ == 3510
#define __DAV_C310_VEC__ 1
#elif __NPU_ARCH__ == 2201
#define __DAV_C220_VEC__ 1
#endif
#endif

// Kinds of function.
#define __global__ __attribute__((annotate("regsim.kernel")))
#define __simd_vf__ __attribute__((annotate("regsim.simd_vf")))
#define __simt_vf__ __attribute__((annotate("regsim.simt_vf")))
#define __vector__ __attribute__((annotate("regsim.cores", 0, 1)))
#define __cube__ __attribute__((annotate("regsim.cores", 1, 0)))
#define __mix__(cubes, vectors) __attribute__((annotate("regsim.cores", cubes, vectors)))
#define __launch_bounds__(threads) __attribute__((annotate("regsim.launch_bounds", threads)))
#define LAUNCH_BOUND(threads) __launch_bounds__(threads)
#define __aicore__
#define __host__
#define __host_aicore__
#define __simd_callee__
#define __simt_callee__
#define __forceinline__ inline
#define __no_simd_vf_fusion__
#define __schedmode__(mode)
#define __maxnreg__(registers)
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)
#define __sync_alias__
#define __sync_noalias__
#define __check_sync_alias__

// A pointer knows its memory, so these say nothing. `__ubuf__` is left for the loader, since it can make an array
// shared.
#define __gm__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __biasbuf__
#define __ssbuf__
#define __kfc_workspace__
#define __BLOCK_LOCAL__
#define __local_mem__ __ubuf__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define GM_ADDR __gm__ uint8_t*

#include "regsim/values.h"
#include "regsim/generated/builtin_types.h"
#include "regsim/builtins.h"

// The vendor's build of an operator puts the API and the host's tiling structs in front of the kernel.
#ifdef __REGSIM_OPERATOR__
#include "regsim/kernel.h"
__REGSIM_OPERATOR__
#endif
