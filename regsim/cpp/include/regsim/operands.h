// Operands of the basic API that are not generated: masks, and the structs that are templates or hold arrays.
#pragma once

namespace __regsim {
// A number of leading lanes, or the words of a bitwise mask.
struct Mask {
    __regsim_value __value;
    Mask(uint64_t lanes) : __value(__regsim_unsigned(lanes)) {}
    template <size_t count> Mask(const uint64_t (&words)[count])
        : __value(items < count < 4 ? (count < 2 ? 1 : 2) : 4 > (words))
    {}
    template <typename Words, If<__regsim::is_pointer<Words>> = 0> Mask(const Words& words)
        : __value(items<2, uint64_t>(words))
    {}
};

template <size_t count> using Words = uint32_t[count];

// A tensor, or the scalar beside it.
struct Side {
    __regsim_value __value;
    template <typename T> Side(const AscendC::LocalTensor<T>& tensor) : __value(tensor.__value) {}
    template <typename T> Side(AscendC::Complex<T> number) : __value(of(number)) {}
    template <typename T, If<is_number<T>> = 0> Side(T number) : __value(of(number)) {}
};
}  // namespace __regsim

namespace AscendC {
struct BinaryDefaultType {};
using PhiloxKey = uint32_t[2];
using PhiloxCounter = uint32_t[4];

inline constexpr ExpConfig DEFAULT_EXP_CONFIG;
inline constexpr LnConfig DEFAULT_LN_CONFIG;
inline constexpr DivConfig DEFAULT_DIV_CONFIG;
inline constexpr SqrtConfig DEFAULT_SQRT_CONFIG;
inline constexpr RsqrtConfig DEFAULT_RSQRT_CONFIG;
inline constexpr ReciprocalConfig DEFAULT_RECIPROCAL_CONFIG;
inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG;
inline constexpr NdDmaConfig kDefaultMultiCopyConfig;

namespace Pattern::Reduce {
struct AR {
    static constexpr int value = 0;
};
struct RA {
    static constexpr int value = 1;
};
}  // namespace Pattern::Reduce

template <uint8_t dim> struct MultiCopyLoopInfo {
    uint64_t loopSrcStride[dim] = {};
    uint32_t loopDstStride[dim] = {}, loopSize[dim] = {};
    uint8_t loopLpSize[dim] = {}, loopRpSize[dim] = {};

    __regsim_value __python() const
    {
        using __regsim::items;
        return __REGSIM_MAKE("NdDmaLoopInfo", items<dim>(loopSrcStride), items<dim>(loopDstStride),
                             items<dim>(loopSize), items<dim>(loopLpSize), items<dim>(loopRpSize));
    }
};

template <typename T, uint8_t dim> struct MultiCopyParams {
    MultiCopyLoopInfo<dim> loopInfo;
    T constantValue{};

    __regsim_value __python() const
    {
        return __REGSIM_MAKE("NdDmaParams", loopInfo.__python(), __regsim::of(constantValue));
    }
};
template <uint8_t dim> using NdDmaLoopInfo = MultiCopyLoopInfo<dim>;
template <typename T, uint8_t dim> using NdDmaParams = MultiCopyParams<T, dim>;

template <CO2Layout format = CO2Layout::ROW_MAJOR> struct FixpipeParamsArch3510 {
    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    bool reluEn = false, subBlockId = false, isChannelSplit = false;
    uint8_t unitFlag = 0, dualDstCtl = 0;
    std::conditional_t<format == CO2Layout::COLUMN_MAJOR, Nz2DnParams, Nz2NdParams> params;

    FixpipeParamsArch3510() = default;
    FixpipeParamsArch3510(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride)
        : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride)
    {}

    __regsim_value __python() const
    {
        using __regsim::of;
        return __REGSIM_MAKE("FixpipeParamsArch3510", of(nSize), of(mSize), of(srcStride), of(dstStride),
                             __REGSIM_ENUM("QuantMode_t", quantPre), of(deqScalar), of(reluEn), of(unitFlag),
                             params.__python(), of(dualDstCtl), __regsim_unsigned(subBlockId), of(isChannelSplit));
    }
};

template <CO2Layout format = CO2Layout::ROW_MAJOR> struct FixpipeParamsC310 : FixpipeParamsArch3510<format> {
    using FixpipeParamsArch3510<format>::FixpipeParamsArch3510;
};

struct MrgSort4Info {
    uint16_t elementLengths[4] = {};
    bool ifExhaustedSuspension = false;
    uint16_t validBit = 0;
    uint8_t repeatTimes = 1;

    MrgSort4Info() = default;
    MrgSort4Info(const uint16_t lengths[4], bool ifExhaustedSuspension, uint16_t validBit, uint16_t repeatTimes)
        : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
          ifExhaustedSuspension(ifExhaustedSuspension),
          validBit(validBit),
          repeatTimes(repeatTimes)
    {}

    __regsim_value __python() const
    {
        return __REGSIM_MAKE("MrgSort4Info", __regsim::items<4>(elementLengths), __regsim_bool(ifExhaustedSuspension),
                             __regsim_unsigned(validBit), __regsim_unsigned(repeatTimes));
    }
};

template <typename T> struct MrgSortSrcList {
    LocalTensor<T> src1, src2, src3, src4;

    MrgSortSrcList() = default;
    MrgSortSrcList(const LocalTensor<T>& src1, const LocalTensor<T>& src2, const LocalTensor<T>& src3,
                   const LocalTensor<T>& src4)
        : src1(src1), src2(src2), src3(src3), src4(src4)
    {}

    __regsim_value __python() const
    {
        return __REGSIM_MAKE("MrgSortSrcList", src1.__value, src2.__value, src3.__value, src4.__value);
    }
};

struct VdeqInfo {
    float vdeqScale[16] = {};
    int16_t vdeqOffset[16] = {};
    bool vdeqSignMode[16] = {};

    VdeqInfo() = default;
    VdeqInfo(const float scale[16], const int16_t offset[16], const bool signMode[16])
    {
        __builtin_memcpy(vdeqScale, scale, sizeof(vdeqScale));
        __builtin_memcpy(vdeqOffset, offset, sizeof(vdeqOffset));
        __builtin_memcpy(vdeqSignMode, signMode, sizeof(vdeqSignMode));
    }

    __regsim_value __python() const
    {
        using __regsim::items;
        return __REGSIM_MAKE("VdeqInfo", items<16>(vdeqScale), items<16>(vdeqOffset), items<16>(vdeqSignMode));
    }
};

struct BroadcastTiling {
    __regsim_value __value = nullptr;
    uint32_t __rank = 0;
};
}  // namespace AscendC
