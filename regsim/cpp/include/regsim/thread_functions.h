// All of simt_api/: the SIMT functions that have no namespace.
#pragma once

#include <stdint.h>

#include "regsim/printing.h"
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

// Short vectors are plain structs. The functions that work on a pair at once are absent.
#define __REGSIM_SHORT_VECTORS(name, T)                                   \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; };                    \
    struct name##3 { T x, y, z; };                                        \
    struct alignas(4 * sizeof(T)) name##4 { T x, y, z, w; };              \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }         \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
__REGSIM_SHORT_VECTORS(char, int8_t)
__REGSIM_SHORT_VECTORS(uchar, uint8_t)
__REGSIM_SHORT_VECTORS(short, int16_t)
__REGSIM_SHORT_VECTORS(ushort, uint16_t)
__REGSIM_SHORT_VECTORS(int, int32_t)
__REGSIM_SHORT_VECTORS(uint, uint32_t)
__REGSIM_SHORT_VECTORS(long, int64_t)
__REGSIM_SHORT_VECTORS(ulong, uint64_t)
__REGSIM_SHORT_VECTORS(float, float)
#undef __REGSIM_SHORT_VECTORS
struct alignas(4) half2 {
    half x, y;
};
struct alignas(4) bfloat16x2_t {
    bfloat16_t x, y;
};
constexpr half2 make_half2(half x, half y) { return {x, y}; }
constexpr bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) { return {x, y}; }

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
