// The element types, and the passage of numbers between C++ and Python.
#pragma once

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef __INT64_TYPE__ int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __SIZE_TYPE__ size_t;
typedef __UINTPTR_TYPE__ uintptr_t;
typedef _Float16 half;
typedef __bf16 bfloat16_t;
typedef _Float16 float16_t;
typedef float float32_t;

#define __REGSIM_CALL(path, ...) __regsim_call(__regsim_name(path) __VA_OPT__(, ) __VA_ARGS__)
#define __REGSIM_MAKE(path, ...) __regsim_make(__regsim_name(path) __VA_OPT__(, ) __VA_ARGS__)
#define __REGSIM_ENUM(path, value) \
    __REGSIM_MAKE("cpp.api.values.member", __regsim_name(path), __regsim_signed((long)(value)))
#define __REGSIM_DTYPE(T) __regsim_name(__regsim::format<__regsim::Plain<T>>)
// Wins against an overload that is otherwise as good, such as the C library's function of the same name.
// Host code gets the C library's.
#ifdef __REGSIM_HOST__
#define __REGSIM_PREFERRED __attribute__((enable_if(false, "")))
#else
#define __REGSIM_PREFERRED __attribute__((enable_if(true, "")))
#endif

namespace __regsim {

template <bool> struct Enabled {};
template <> struct Enabled<true> {
    using type = int;
};
template <bool condition> using If = typename Enabled<condition>::type;

template <typename T> struct Identity {
    using type = T;
};
// A parameter of this type deduces nothing, so its argument is converted.
template <typename T> using Same = typename Identity<T>::type;
template <typename T> using Plain = __remove_cv(T);

#if __NPU_ARCH__ == 3510
template <typename On3510, typename> using ByChip = On3510;
#else
template <typename, typename Elsewhere> using ByChip = Elsewhere;
#endif

// libstdc++ takes the names of these built-ins for its own use, so later headers cannot spell them.
template <typename T> constexpr bool is_pointer = __is_pointer(T);
template <typename T> constexpr bool is_signed = __is_signed(T);
template <typename T> constexpr bool is_floating_point = __is_floating_point(T);
template <typename T> constexpr bool is_number = __is_arithmetic(T) || __is_enum(T);

template <typename T> constexpr const char* format_of()
{
    if constexpr (__is_same(T, bool)) {
        return "formats.BOOL";
    } else if constexpr (__is_integral(T) && __is_signed(T)) {
        return sizeof(T) == 1   ? "formats.S8"
               : sizeof(T) == 2 ? "formats.S16"
               : sizeof(T) == 4 ? "formats.S32"
                                : "formats.S64";
    } else if constexpr (__is_integral(T)) {
        return sizeof(T) == 1   ? "formats.U8"
               : sizeof(T) == 2 ? "formats.U16"
               : sizeof(T) == 4 ? "formats.U32"
                                : "formats.U64";
    } else {
        return "this element type";
    }
}

// Where Python has the NumPy type for T.
template <typename T> constexpr const char* format = format_of<T>();
template <> inline constexpr const char* format<void> = "formats.U8";
template <> inline constexpr const char* format<half> = "formats.F16";
template <> inline constexpr const char* format<bfloat16_t> = "formats.BF16";
template <> inline constexpr const char* format<float> = "formats.F32";
template <> inline constexpr const char* format<double> = "formats.F64";

template <size_t bytes> struct Word;
template <> struct Word<1> {
    using type = uint8_t;
};
template <> struct Word<2> {
    using type = uint16_t;
};
template <> struct Word<4> {
    using type = uint32_t;
};
template <> struct Word<8> {
    using type = uint64_t;
};

template <typename T> __regsim_value of(T number)
{
    if constexpr (__is_same(T, bool)) {
        return __regsim_bool(number);
    } else if constexpr (__is_same(T, half)) {
        return __regsim_half(number);
    } else if constexpr (__is_same(T, bfloat16_t)) {
        return __regsim_bfloat16(number);
    } else if constexpr (__is_same(T, float)) {
        return __regsim_float(number);
    } else if constexpr (__is_floating_point(T)) {
        return __regsim_double(number);
    } else if constexpr (__is_unsigned(T)) {
        return __regsim_unsigned(number);
    } else if constexpr (is_number<T>) {
        return __regsim_signed((long)number);
    } else {
        using Bits = typename Word<sizeof(T)>::type;
        return __REGSIM_MAKE("bit_cast", __REGSIM_DTYPE(T), __regsim_unsigned(__builtin_bit_cast(Bits, number)));
    }
}

template <typename T> T to(__regsim_value value)
{
    if constexpr (__is_same(T, half)) {
        return __regsim_to_half(value);
    } else if constexpr (__is_same(T, bfloat16_t)) {
        return __regsim_to_bfloat16(value);
    } else if constexpr (__is_same(T, float)) {
        return __regsim_to_float(value);
    } else if constexpr (__is_floating_point(T)) {
        return __regsim_to_double(value);
    } else if constexpr (__is_pointer(T)) {
        return (T)__regsim_to_pointer(value);
    } else if constexpr (is_number<T>) {
        return (T)__regsim_to_integer(value);
    } else {
        using Bits = typename Word<sizeof(T)>::type;
        return __builtin_bit_cast(T, (Bits)__regsim_to_integer(__REGSIM_MAKE("bit_cast", __REGSIM_DTYPE(Bits), value)));
    }
}

template <typename T> __regsim_value pointer(T* address) { return __regsim_pointer(address, __REGSIM_DTYPE(T)); }

// A byte that the scalar unit cannot compute with. `kind` only tells the types apart.
template <int kind> struct Byte {
    uint8_t bits;
    Byte() = default;
    template <typename Number, If<is_number<Number>> = 0> constexpr Byte(Number number)
        : bits(number == 0 ? 0 : to<Byte>(__REGSIM_MAKE("static_cast", __REGSIM_DTYPE(Byte), of(number))).bits)
    {}
    explicit operator float() const { return to<float>(__REGSIM_CALL("ToFloat", of(*this))); }
};

template <typename T, T... numbers> struct Indices {};
template <size_t count> using UpTo = __make_integer_seq<Indices, size_t, count>;

template <typename T> __regsim_value item_of(const T& item)
{
    if constexpr (is_number<T>) {
        return of(item);
    } else {
        return item.__python();
    }
}

template <typename T, size_t... k> __regsim_value items(const T* first, Indices<size_t, k...>)
{
    return __regsim_tuple(0, item_of(first[k])...);
}

// The start of an array as a tuple.
template <size_t count, typename T> __regsim_value items(const T* first) { return items(first, UpTo<count>()); }

// The same where the count is known only at run time. It gives at most `most` items.
template <size_t most, typename T> __regsim_value items(const T* first, size_t count)
{
    if constexpr (most > 0) {
        if (count < most) {
            return items<most - 1>(first, count);
        }
    }
    return items<most>(first);
}

// The default of a template argument that is a struct. It leaves the keyword out of the call.
struct Unset {
    __regsim_value __python() const { return nullptr; }
};
inline constexpr Unset unset;

// An argument or the result of a function that regsim lacks.
struct Absent {
    template <typename... Items> Absent(Items&&...) {}
    template <typename T> operator T() const;
};

}  // namespace __regsim

// Any arguments fit, but worse than they fit every other overload.
#define __REGSIM_ANY_ARGUMENTS(A) (A = {}, A = {}, A = {}, A = {}, A = {}, A = {}, ...)
#define __REGSIM_ABSENT(name)                                                                          \
    template <typename...> __regsim::Absent name __REGSIM_ANY_ARGUMENTS(__regsim::Absent);             \
    template <typename, auto, auto...> __regsim::Absent name __REGSIM_ANY_ARGUMENTS(__regsim::Absent); \
    template <auto, auto...> __regsim::Absent name(...);                                               \
    template <typename, typename, auto, auto...> __regsim::Absent name(...);                           \
    template <typename, bool, const auto&, auto...> __regsim::Absent name(...);

#define __REGSIM_BYTE(name, kind, python) \
    using name = __regsim::Byte<kind>;    \
    template <> inline constexpr const char* __regsim::format<name> = "formats." python;
__REGSIM_BYTE(fp8_e4m3fn_t, 0, "E4M3")
__REGSIM_BYTE(fp8_e5m2_t, 1, "E5M2")
__REGSIM_BYTE(fp8_e8m0_t, 2, "E8M0")
__REGSIM_BYTE(hifloat8_t, 3, "HIF8")
__REGSIM_BYTE(fp4x2_e2m1_t, 4, "E2M1X2")
__REGSIM_BYTE(fp4x2_e1m2_t, 5, "E1M2X2")
__REGSIM_BYTE(int4x2_t, 6, "S4X2")
// The same pairs, but a tensor's offsets and sizes count single values.
__REGSIM_BYTE(int4b_t, 7, "S4X2")
#undef __REGSIM_BYTE
using float8_e4m3_t = fp8_e4m3fn_t;
using float8_e5m2_t = fp8_e5m2_t;
using float8_e8m0_t = fp8_e8m0_t;
using float4_e2m1x2_t = fp4x2_e2m1_t;
using float4_e1m2x2_t = fp4x2_e1m2_t;

namespace AscendC {
using ::fp4x2_e1m2_t, ::fp4x2_e2m1_t, ::fp8_e4m3fn_t, ::fp8_e5m2_t, ::fp8_e8m0_t, ::int4b_t;

template <typename T> struct Complex {
    using EleType = T;
    T real, imag;
    Complex() = default;
    constexpr Complex(T real, T imag = 0) : real(real), imag(imag) {}
};
using complex32 = Complex<half>;
using complex64 = Complex<float>;
}  // namespace AscendC
using AscendC::complex32, AscendC::complex64;
template <> inline constexpr const char* __regsim::format<complex32> = "formats.C32";
template <> inline constexpr const char* __regsim::format<complex64> = "formats.C64";
