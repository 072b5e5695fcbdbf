// All of simt_api/: the SIMT functions that have no namespace.
#pragma once

#include <stdint.h>

#include "regsim/printing.h"
#include "regsim/short_vectors.h"
#include "regsim/thread_bits.h"
#include "regsim/generated/thread_functions.h"

inline float frexpf(float x, int* exp) __REGSIM_PREFERRED
{
    return __regsim::split<float>(__REGSIM_CALL("simt.frexpf", __regsim_float(x)), *exp);
}
inline float modff(float x, float* whole) __REGSIM_PREFERRED
{
    return __regsim::split<float>(__REGSIM_CALL("simt.modff", __regsim_float(x)), *whole);
}
inline float remquof(float x, float y, int* quo) __REGSIM_PREFERRED
{
    return __regsim::split<float>(__REGSIM_CALL("simt.remquof", __regsim_float(x), __regsim_float(y)), *quo);
}
inline void sincosf(float x, float* s, float* c) __REGSIM_PREFERRED
{
    *s = __regsim::split<float>(__REGSIM_CALL("simt.sincosf", __regsim_float(x)), *c);
}
inline void sincospif(float x, float* s, float* c) __REGSIM_PREFERRED
{
    *s = __regsim::split<float>(__REGSIM_CALL("simt.sincospif", __regsim_float(x)), *c);
}
inline float normf(int n, const float* a)
{
    return __regsim_to_float(__REGSIM_CALL("simt.normf", __regsim_signed(n), __regsim::pointer(a)));
}
inline float rnormf(int n, const float* a)
{
    return __regsim_to_float(__REGSIM_CALL("simt.rnormf", __regsim_signed(n), __regsim::pointer(a)));
}

inline long long __mul_i32toi64(int x, int y) { return (long long)x * y; }
inline unsigned long long __mul_i32toi64(unsigned x, unsigned y) { return (unsigned long long)x * y; }

inline unsigned __isGlobal(const void* ptr)
{
    return __regsim_to_integer(__REGSIM_CALL("simt.__isGlobal", __regsim::pointer(ptr)));
}
inline unsigned __isUbuf(const void* ptr)
{
    return __regsim_to_integer(__REGSIM_CALL("simt.__isUbuf", __regsim::pointer(ptr)));
}
inline unsigned __isLocal(const void* ptr)
{
    return __regsim_to_integer(__REGSIM_CALL("simt.__isLocal", __regsim::pointer(ptr)));
}
inline void asc_dcci_single(const void* dst) { __REGSIM_CALL("simt.asc_dcci_single", __regsim::pointer(dst)); }
inline void asc_dcci_entire(const void* dst) { __REGSIM_CALL("simt.asc_dcci_entire", __regsim::pointer(dst)); }

inline uint64_t clock() __REGSIM_PREFERRED { return __regsim_to_integer(__REGSIM_CALL("cpp.api.values.clock")); }

// An address says which memory it lies in, so these only change the type.
#define __REGSIM_ADDRESS_SPACE(space)                                                      \
    inline size_t __cvta_generic_to_##space(const void* ptr) { return (size_t)ptr; }       \
    inline void* __cvta_##space##_to_generic(size_t rawbits) { return (void*)rawbits; }
__REGSIM_ADDRESS_SPACE(global)
__REGSIM_ADDRESS_SPACE(ubuf)
__REGSIM_ADDRESS_SPACE(local)
#undef __REGSIM_ADDRESS_SPACE

#define ASCRT_INF_F __builtin_inff()
#define ASCRT_NAN_F __builtin_bit_cast(float, 0x7FFFFFFFu)
#define ASCRT_MAX_NORMAL_F __FLT_MAX__
#define ASCRT_MIN_DENORM_F __FLT_DENORM_MIN__
#define ASCRT_NEG_ZERO_F (-0.0f)
#define ASCRT_ZERO_F 0.0f
#define ASCRT_ONE_F 1.0f
#define ASCRT_PI_F 3.14159265358979f
#define ASCRT_PIO2_F (ASCRT_PI_F / 2)
#define ASCRT_PIO4_F (ASCRT_PI_F / 4)
#define ASCRT_SQRT_TWO_F 1.41421356237310f
#define ASCRT_SQRT_HALF_F (ASCRT_SQRT_TWO_F / 2)
#define ASCRT_LN2_F 0.693147180559945f
#define ASCRT_L2E_F 1.44269504088896f
#define ASCRT_THIRD_F (1.0f / 3)
#define ASCRT_3PIO4_F 2.35619449019234f
#define ASCRT_2_OVER_PI_F 0.636619772367581f
#define ASCRT_SQRT_2_OVER_PI_F 0.797884560802865f
#define ASCRT_PIO8_F (ASCRT_PI_F / 8)
#define ASCRT_L2T_F 3.32192809488736f
#define ASCRT_LG2_F 0.301029995663981f
#define ASCRT_LGE_F 0.434294481903252f
#define ASCRT_LNT_F 2.30258509299405f
#define ASCRT_LNPI_F 1.14472988584940f
#define ASCRT_NORM_HUGE_F __FLT_MAX__
#define ASCRT_TWO_TO_M126_F 0x1p-126f
#define ASCRT_TWO_TO_23_F 0x1p23f
#define ASCRT_TWO_TO_24_F 0x1p24f
#define ASCRT_TWO_TO_31_F 0x1p31f
#define ASCRT_TWO_TO_32_F 0x1p32f
#define ASCRT_TWO_TO_126_F 0x1p126f
#define ASCRT_INF_FP16 __builtin_bit_cast(half, (uint16_t)0x7C00)
#define ASCRT_MAX_NORMAL_FP16 __builtin_bit_cast(half, (uint16_t)0x7BFF)
#define ASCRT_ONE_FP16 __builtin_bit_cast(half, (uint16_t)0x3C00)
#define ASCRT_MIN_DENORM_FP16 __builtin_bit_cast(half, (uint16_t)0x0001)
#define ASCRT_NAN_FP16 __builtin_bit_cast(half, (uint16_t)0x7FFF)
#define ASCRT_NEG_ZERO_FP16 __builtin_bit_cast(half, (uint16_t)0x8000)
#define ASCRT_ZERO_FP16 __builtin_bit_cast(half, (uint16_t)0x0000)
#define ASCRT_INF_BF16 __builtin_bit_cast(bfloat16_t, (uint16_t)0x7F80)
#define ASCRT_MAX_NORMAL_BF16 __builtin_bit_cast(bfloat16_t, (uint16_t)0x7F7F)
#define ASCRT_ONE_BF16 __builtin_bit_cast(bfloat16_t, (uint16_t)0x3F80)
#define ASCRT_MIN_DENORM_BF16 __builtin_bit_cast(bfloat16_t, (uint16_t)0x0001)
#define ASCRT_NAN_BF16 __builtin_bit_cast(bfloat16_t, (uint16_t)0x7FFF)
#define ASCRT_NEG_ZERO_BF16 __builtin_bit_cast(bfloat16_t, (uint16_t)0x8000)
#define ASCRT_ZERO_BF16 __builtin_bit_cast(bfloat16_t, (uint16_t)0x0000)
