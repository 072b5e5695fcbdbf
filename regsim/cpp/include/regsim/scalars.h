// Scalar functions that are constexpr, or whose types follow their arguments.
#pragma once

namespace AscendC {
constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return (a + b - 1) / b; }
constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t ConstCeil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return DivCeil(a, b) * b; }
constexpr int32_t CeilDivision(int32_t num1, int32_t num2) { return num2 == 0 ? 0 : (num1 + num2 - 1) / num2; }

constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }
constexpr uint32_t GetVecLen() { return __NPU_ARCH__ == 3510 ? 256 : 0; }
constexpr uint32_t GetUBSizeInBytes() { return __NPU_ARCH__ == 3510 ? TOTAL_UB_SIZE : 0; }

inline void GetArchVersion(uint32_t& coreVersion) { coreVersion = __regsim_to_integer(__REGSIM_CALL("GetArchVersion")); }
inline void GetStoreAtomicConfig(uint16_t& atomicType, uint16_t& atomicOp)
{
    __regsim_value result = __REGSIM_CALL("GetStoreAtomicConfig");
    atomicType = __regsim_to_integer(__regsim_item(result, 0));
    atomicOp = __regsim_to_integer(__regsim_item(result, 1));
}

template <typename T> float ToFloat(T bVal) { return __regsim_to_float(__REGSIM_CALL("ToFloat", __regsim::of(bVal))); }
inline bfloat16_t ToBfloat16(float fVal)
{
    return __regsim_to_bfloat16(__REGSIM_CALL("ToBfloat16", __regsim_float(fVal)));
}
inline bfloat16_t Cast(float fVal) { return ToBfloat16(fVal); }
template <typename T, typename U = float, __regsim::If<sizeof(T) <= 2> = 0> U Cast(T bVal) { return ToFloat(bVal); }
template <typename T, typename U, RoundMode roundMode> U Cast(T valueIn)
{
    return ScalarCast<T, U, roundMode>(valueIn);
}
template <typename T, typename U> constexpr U GetScalarBitcodeValue(T value) { return __builtin_bit_cast(U, value); }

template <typename T> void GetUintDivMagicAndShift(T& magic, T& shift, __regsim::Same<T> divisor)
{
    __regsim_value result = __REGSIM_CALL("GetUintDivMagicAndShift", __REGSIM_DTYPE(T), __regsim::of(divisor));
    magic = __regsim_to_integer(__regsim_item(result, 0));
    shift = __regsim_to_integer(__regsim_item(result, 1));
}

template <typename T> class NumericLimits {
    static constexpr bool __is_float = __regsim::is_floating_point<T>;
    static constexpr int __bits = 8 * sizeof(T);
    static constexpr int __fraction = __is_same(T, half) ? 10 : __is_same(T, bfloat16_t) ? 7 : 23;
    static constexpr uint64_t __sign = __is_float || __regsim::is_signed<T> ? 1ul << (__bits - 1) : 0;
    static constexpr uint64_t __magnitude = (~0ul >> (64 - __bits)) & ~__sign;
    static constexpr uint64_t __infinity = __magnitude >> __fraction << __fraction;
    static constexpr T __of(uint64_t bits)
    {
        return __builtin_bit_cast(T, (typename __regsim::Word<sizeof(T)>::type)bits);
    }
    static constexpr T __of_float(uint64_t bits)
    {
        static_assert(__is_float, "only a floating-point type has this limit");
        return __of(bits);
    }

public:
#define __REGSIM_LIMIT(name, value)             \
    static constexpr T name() { return value; } \
    static void name(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, name(), count); }
    __REGSIM_LIMIT(Max, __of(__is_float ? __infinity - 1 : __magnitude))
    __REGSIM_LIMIT(Lowest, __of(__is_float ? __sign | (__infinity - 1) : __sign))
    __REGSIM_LIMIT(Min, __of(__is_float ? 1ul << __fraction : __sign))
    __REGSIM_LIMIT(DeNormMin, __of_float(1))
    __REGSIM_LIMIT(Infinity, __of_float(__infinity))
    __REGSIM_LIMIT(NegativeInfinity, __of_float(__sign | __infinity))
    __REGSIM_LIMIT(QuietNaN, __of_float(__infinity | (1ul << (__fraction - 1))))
    __REGSIM_LIMIT(SignalingNaN, __of_float(__infinity | (1ul << (__fraction - 2))))
#undef __REGSIM_LIMIT
};
}  // namespace AscendC
