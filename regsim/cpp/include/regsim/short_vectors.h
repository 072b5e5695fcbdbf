// The short vectors of SIMT code. They are plain structs, and reach Python as its vectors of the same names.
#pragma once

namespace __regsim {
template <typename Vector> Vector vector_from(__regsim_value value)
{
    using T = decltype(Vector::x);
    Vector vector;
    vector.x = to<T>(__regsim_item(value, 0));
    vector.y = to<T>(__regsim_item(value, 1));
    if constexpr (sizeof(Vector) == 4 * sizeof(T)) {
        vector.z = to<T>(__regsim_item(value, 2));
        vector.w = to<T>(__regsim_item(value, 3));
    }
    return vector;
}
}  // namespace __regsim

#define __REGSIM_PASSED(name, ...)                                                                            \
    template <> inline constexpr const char* __regsim::format<name> = "simt." #name;                          \
    template <> inline __regsim_value __regsim::of(name v) { return __REGSIM_CALL("simt." #name, __VA_ARGS__); } \
    template <> inline name __regsim::to(__regsim_value value) { return vector_from<name>(value); }
#define __REGSIM_TWO(name, T)                       \
    struct alignas(2 * sizeof(T)) name { T x, y; }; \
    __REGSIM_PASSED(name, of(v.x), of(v.y))
// No function takes a vector of three, which has the size of four.
#define __REGSIM_VECTORS(name, T)                                          \
    __REGSIM_TWO(name##2, T)                                               \
    struct alignas(4 * sizeof(T)) name##3 { T x, y, z; };                  \
    struct alignas(4 * sizeof(T)) name##4 { T x, y, z, w; };               \
    __REGSIM_PASSED(name##4, of(v.x), of(v.y), of(v.z), of(v.w))           \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }          \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }  \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
__REGSIM_VECTORS(char, int8_t)
__REGSIM_VECTORS(uchar, uint8_t)
__REGSIM_VECTORS(short, int16_t)
__REGSIM_VECTORS(ushort, uint16_t)
__REGSIM_VECTORS(int, int32_t)
__REGSIM_VECTORS(uint, uint32_t)
__REGSIM_VECTORS(long, int64_t)
__REGSIM_VECTORS(ulong, uint64_t)
__REGSIM_VECTORS(longlong, long long)
__REGSIM_VECTORS(ulonglong, unsigned long long)
__REGSIM_VECTORS(float, float)
__REGSIM_TWO(half2, half)
__REGSIM_TWO(bfloat16x2_t, bfloat16_t)
__REGSIM_TWO(hifloat8x2_t, hifloat8_t)
__REGSIM_TWO(float8_e4m3x2_t, float8_e4m3_t)
__REGSIM_TWO(float8_e5m2x2_t, float8_e5m2_t)
#undef __REGSIM_VECTORS
#undef __REGSIM_TWO
#undef __REGSIM_PASSED

#define __REGSIM_OPERATOR(Pair, sign)                                                    \
    constexpr Pair operator sign(Pair a, Pair b) { return {a.x sign b.x, a.y sign b.y}; } \
    constexpr Pair& operator sign##=(Pair& a, Pair b) { return a = a sign b; }
#define __REGSIM_STEP(Pair, sign)                                            \
    constexpr Pair& operator sign##sign(Pair& a) { return a sign##= {1, 1}; } \
    constexpr Pair operator sign##sign(Pair& a, int) { Pair old = a; sign##sign a; return old; }
#define __REGSIM_PAIR(Pair, make, T)                            \
    constexpr Pair make(T x, T y) { return {x, y}; }            \
    constexpr Pair operator-(Pair a) { return {-a.x, -a.y}; }   \
    __REGSIM_OPERATOR(Pair, +) __REGSIM_OPERATOR(Pair, -) __REGSIM_OPERATOR(Pair, *) __REGSIM_OPERATOR(Pair, /) \
    __REGSIM_STEP(Pair, +) __REGSIM_STEP(Pair, -)
__REGSIM_PAIR(half2, make_half2, half)
__REGSIM_PAIR(bfloat16x2_t, make_bfloat162, bfloat16_t)
#undef __REGSIM_PAIR
#undef __REGSIM_STEP
#undef __REGSIM_OPERATOR

enum __asc_fp8_interpretation_t { __ASC_E4M3, __ASC_E5M2 };
enum __asc_saturation_t { __ASC_NOSAT, __ASC_SATFINITE };
using __asc_fp8x2_storage_t = uint16_t;
inline __asc_fp8x2_storage_t __asc_cvt_float2_to_fp8x2(float2 x, __asc_saturation_t saturate, __asc_fp8_interpretation_t format)
{
    return __regsim_to_integer(
        __REGSIM_CALL("simt.__asc_cvt_float2_to_fp8x2", __regsim::of(x), __regsim_bool(saturate), __regsim_bool(format)));
}
