// Forms that regsim lacks. Libraries hold them in code that most kernels never reach, so they must compile.
#pragma once

enum pad_t { PAD_NONE };

namespace AscendC {
template <typename T> struct FixpipeParams {
    uint16_t cburstNum = 0, burstLen = 0, srcStride = 0;
    uint32_t dstStride = 0;
    struct {
        bool nz2ndEn;
        uint16_t ndNum, srcNdStride, dstNdStride, originalNSize;
    } nz2ndParams{};
    struct {
        QuantMode_t quantPre;
        uint64_t deqScalar;
    } quantParams{};
    bool reluEn = false;
    uint8_t unitFlag = 0;

    FixpipeParams() = default;
    FixpipeParams(uint16_t count, uint16_t len, uint16_t srcStride, uint32_t dstStride)
        : cburstNum(count), burstLen(len), srcStride(srcStride), dstStride(dstStride)
    {}
};

template <typename T = void, typename U = void, typename Dst, typename Sum>
void Fixpipe(const Dst&, __regsim::Absent, const FixpipeParams<Sum>&)
{
    __regsim_unsupported("regsim does not emulate Fixpipe with FixpipeParams; use FixpipeParamsV220");
}
template <typename T = void, typename U = void, typename Dst, typename Sum>
void Fixpipe(const Dst& dst, __regsim::Absent src, __regsim::Absent, const FixpipeParams<Sum>& params)
{
    Fixpipe(dst, src, params);
}

enum class BlockMode {
    BLOCK_MODE_NORMAL,
    BLOCK_MODE_MATRIX,
    BLOCK_MODE_VECTOR,
    BLOCK_MODE_SMALL_CHANNEL,
    BLOCK_MODE_DEPTHWISE
};
enum class DeqScale { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

struct DataCopyEnhancedParams {
    BlockMode blockMode{};
    DeqScale deqScale{};
    uint64_t deqValue{};
    uint8_t sidStoreMode{};
    bool isRelu{};
    pad_t padMode{};
    uint64_t padValue{}, deqTensorAddr{};

    DataCopyEnhancedParams() = default;
    DataCopyEnhancedParams(BlockMode, DeqScale, uint64_t, uint8_t, bool, pad_t, uint64_t) {}
};

template <typename T, typename U> void DataCopy(const __regsim::Tensor<T>&, const __regsim::Tensor<U>&,
                                                const DataCopyParams&, const DataCopyEnhancedParams&)
{
    __regsim_unsupported(
        "regsim does not emulate DataCopy with DataCopyEnhancedParams; use DataCopyParams alone, or Fixpipe");
}
}  // namespace AscendC
