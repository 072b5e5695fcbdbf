// tikicpulib.h: the vendor's CPU debug mode, in which a test calls a kernel through ICPU_RUN_KF.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <vector>

#include "regsim/host/launches.h"
#include "regsim/kernel.h"
#include "regsim/operator/support.h"

// regsim finds the kind of core from the kernel itself.
enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace AscendC {
using ::KernelMode;
inline void SetKernelMode(KernelMode) {}
inline void* GmAlloc(size_t size) { return __regsim_gm_alloc(size); }
inline void GmFree(void* address) { __regsim_gm_free(address); }
}  // namespace AscendC

// The debug mode keeps the key in a global variable, so it is 0 until a test sets it.
inline long __regsim_debug_key;
#define ICPU_SET_TILING_KEY(key) __regsim_request("set_tiling_key", __regsim_debug_key = (long)(key))
#define ICPU_RUN_KF(kernel, blocks, ...)         \
    do {                                         \
        ICPU_SET_TILING_KEY(__regsim_debug_key); \
        kernel(__VA_ARGS__);                     \
        __regsim::launch(blocks);                \
    } while (false)
