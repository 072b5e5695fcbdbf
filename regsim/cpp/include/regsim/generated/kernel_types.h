// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
#include "regsim/generated/shared_types.h"
namespace AscendC {
enum class QuantizePolicy { PER_TENSOR = 0, PER_CHANNEL = 1, PER_TOKEN = 2, PER_GROUP = 3 };
enum class AtanAlgo { TAYLOR_EXPANSION = 0, POLYNOMIAL_APPROXIMATION = 1 };
enum class AtomicDtype { ATOMIC_NONE = 0, ATOMIC_F32 = 1, ATOMIC_F16 = 2, ATOMIC_S16 = 3, ATOMIC_S32 = 4, ATOMIC_S8 = 5, ATOMIC_BF16 = 6 };
enum class AtomicOp { ATOMIC_SUM = 0 };
enum class CMPMODE { LT = 0, GT = 1, EQ = 2, LE = 3, GE = 4, NE = 5 };
enum class CO2Layout { NZ = 0, ROW_MAJOR = 1, COLUMN_MAJOR = 2 };
enum class CacheLine { SINGLE_CACHE_LINE = 0, ENTIRE_DATA_CACHE = 1 };
enum class CacheMode { CACHE_MODE_DISABLE = 0, CACHE_MODE_NORMAL = 1, CACHE_MODE_PERSISTENT = 4 };
enum class CacheRwMode { READ = 1, WRITE = 2, RW = 3 };
enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE = 0, CUMSUM_ALGORITHM_SKLANSKY = 1 };
enum class DataCopyMVType { UB_TO_OUT = 0, OUT_TO_UB = 1 };
enum class DataFormat { ND = 0, NZ = 1, NCHW = 2, NC1HWC0 = 3, NHWC = 4, NCDHW = 5, NDC1HWC0 = 6, FRACTAL_Z_3D = 7 };
enum class DcciDst { CACHELINE_ALL = 0, CACHELINE_UB = 1, CACHELINE_OUT = 2, CACHELINE_ATOMIC = 3 };
enum class DeQuantMode { DEQUANT_WITH_SINGLE_ROW = 0, DEQUANT_WITH_MULTI_ROW = 1 };
enum class DivAlgo { INTRINSIC = 0, DIFF_COMPENSATION = 1, PRECISION_1ULP_FTZ_TRUE = 2, PRECISION_0ULP_FTZ_TRUE = 3, PRECISION_0ULP_FTZ_FALSE = 4, PRECISION_1ULP_FTZ_FALSE = 5 };
enum class EngineType { AIC = 1, AIV = 2 };
enum class ErfAlgo { PADE_APPROXIMATION = 0, SUBSECTION_POLYNOMIAL_APPROXIMATION = 1 };
enum class ExpAlgo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE = 1, PRECISION_1ULP_FTZ_FALSE = 2 };
enum class FmatrixMode { FMATRIX_LEFT = 0, FMATRIX_RIGHT = 1 };
enum class FmodAlgo { NORMAL = 0, ITERATION_COMPENSATION = 1 };
enum class GatherMaskMode { VERSION_V1 = 0, VERSION_V2 = 1 };
enum class HF32Mode { ENABLE = 0, DISABLE = 1 };
enum class HF32TransMode { NEAREST_ZERO = 0, NEAREST_EVEN = 1 };
enum class HardEvent { MAX = 35, MTE2_MTE1 = 0, MTE1_MTE2 = 1, MTE1_M = 2, M_MTE1 = 3, MTE2_V = 4, V_MTE2 = 5, MTE3_V = 6, V_MTE3 = 7, M_V = 8, V_M = 9, V_V = 10, MTE3_MTE1 = 11, MTE1_MTE3 = 12, MTE1_V = 13, MTE2_M = 14, M_MTE2 = 15, V_MTE1 = 16, M_FIX = 17, FIX_M = 18, MTE3_MTE2 = 19, MTE2_MTE3 = 20, S_V = 21, V_S = 22, S_MTE2 = 23, MTE2_S = 24, S_MTE3 = 25, MTE3_S = 26, MTE2_FIX = 27, FIX_MTE2 = 28, FIX_S = 29, M_S = 30, FIX_MTE3 = 31, MTE1_FIX = 32, FIX_MTE1 = 33, FIX_FIX = 34 };
enum class Hardware { MAX = 8, GM = 0, UB = 1, L1 = 2, L0A = 3, L0B = 4, L0C = 5, BIAS = 6, FIXBUF = 7 };
enum class LnAlgo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE = 1, PRECISION_1ULP_FTZ_FALSE = 2 };
enum class MaskMode { NORMAL = 0, COUNTER = 1 };
enum class MemDsbT { ALL = 0, DDR = 1, UB = 2, SEQ = 3 };
enum class OverrideStrategy { USE_API = 0, USE_GLOBAL = 1 };
enum class PaddingMode { Normal = 0, Compact = 1 };
enum class PowerAlgo { INTRINSIC = 0, DOUBLE_FLOAT_TECH = 1 };
enum class TPosition { SPM = 12, SHM = 12, C2PIPE2LOCAL = 15, MAX = 16, GM = 0, A1 = 1, A2 = 2, B1 = 3, B2 = 4, C1 = 5, C2 = 6, CO1 = 7, CO2 = 8, VECIN = 9, VECOUT = 10, VECCALC = 11, LCM = 11, TSCM = 13, C2PIPE2GM = 14 };
enum class ReciprocalAlgo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE = 1, PRECISION_1ULP_FTZ_FALSE = 2 };
enum class ReduceOrder { ORDER_VALUE_INDEX = 0, ORDER_INDEX_VALUE = 1, ORDER_ONLY_VALUE = 2, ORDER_ONLY_INDEX = 3 };
enum class ReduceType { SUM = 0, MAX = 1, MIN = 2 };
enum class RoundMode { CAST_NONE = 0, CAST_RINT = 1, CAST_FLOOR = 2, CAST_CEIL = 3, CAST_ROUND = 4, CAST_TRUNC = 5, CAST_ODD = 6, CAST_HYBRID = 7, UNKNOWN = 255 };
enum class RsqrtAlgo { INTRINSIC = 0, FAST_INVERSE = 1, PRECISION_1ULP_FTZ_TRUE = 2, PRECISION_0ULP_FTZ_FALSE = 3, PRECISION_1ULP_FTZ_FALSE = 4 };
enum class SELMODE { VSEL_CMPMASK_SPR = 0, VSEL_TENSOR_SCALAR_MODE = 1, VSEL_TENSOR_TENSOR_MODE = 2 };
enum class SaturationMode { FLOAT = 0, FLOAT8 = 1, INT = 2, CAST = 3 };
enum class SoftmaxMode { SOFTMAX_NORMAL = 0, SOFTMAX_OUTPUT_WITHOUT_BRC = 1 };
enum class SpecialPurposeReg { AR = 74 };
enum class SqrtAlgo { INTRINSIC = 0, FAST_INVERSE = 1, PRECISION_1ULP_FTZ_TRUE = 2, PRECISION_0ULP_FTZ_FALSE = 3, PRECISION_1ULP_FTZ_FALSE = 4 };
enum class TanhAlgo { INTRINSIC = 0, SUBSECTION_COMPENSATION = 1 };
enum class TransposeType { TRANSPOSE_TYPE_NONE = 0, TRANSPOSE_NZ2ND_0213 = 1, TRANSPOSE_NZ2NZ_0213 = 2, TRANSPOSE_NZ2NZ_012_WITH_N = 3, TRANSPOSE_NZ2ND_012_WITH_N = 4, TRANSPOSE_NZ2ND_012_WITHOUT_N = 5, TRANSPOSE_NZ2NZ_012_WITHOUT_N = 6, TRANSPOSE_ND2ND_ONLY = 7, TRANSPOSE_ND2ND_B16 = 10, TRANSPOSE_NCHW2NHWC = 11, TRANSPOSE_NHWC2NCHW = 12, TRANSPOSE_ND2ND_021 = 13, TRANSPOSE_ND2ND_102 = 14, TRANSPOSE_ND2ND_210 = 15 };
enum class Log10Algo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE = 1, PRECISION_1ULP_FTZ_FALSE = 2 };
enum class Log2Algo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE = 1, PRECISION_1ULP_FTZ_FALSE = 2 };
enum class LogAlgo { INTRINSIC = 0, PRECISION_1ULP_FTZ_TRUE = 1, PRECISION_1ULP_FTZ_FALSE = 2 };
struct AntiQuantShapeInfo {
    uint32_t offsetHeight{0};
    uint32_t offsetWidth{0};
    uint32_t scaleHeight{0};
    uint32_t scaleWidth{0};
    __regsim_value __python() const { return __REGSIM_MAKE("AntiQuantShapeInfo", __regsim_unsigned(offsetHeight), __regsim_unsigned(offsetWidth), __regsim_unsigned(scaleHeight), __regsim_unsigned(scaleWidth)); }
};
struct DequantizeConfig {
    QuantizePolicy policy{QuantizePolicy::PER_TENSOR};
    bool hasOffset{false};
    int32_t kDim{1};
    __regsim_value __python() const { return __REGSIM_MAKE("DequantizeConfig", __REGSIM_ENUM("QuantizePolicy", policy), __regsim_bool(hasOffset), __regsim_signed(kDim)); }
};
struct QuantizeParams {
    uint32_t m{0};
    uint32_t n{0};
    uint32_t groupSize{0};
    __regsim_value __python() const { return __REGSIM_MAKE("QuantizeParams", __regsim_unsigned(m), __regsim_unsigned(n), __regsim_unsigned(groupSize)); }
};
struct AscendQuantConfig {
    uint32_t calcCount{0};
    uint32_t offsetCount{0};
    uint32_t scaleCount{0};
    uint32_t workLocalSize{0};
    __regsim_value __python() const { return __REGSIM_MAKE("AscendQuantConfig", __regsim_unsigned(calcCount), __regsim_unsigned(offsetCount), __regsim_unsigned(scaleCount), __regsim_unsigned(workLocalSize)); }
};
struct AtanConfig {
    AtanAlgo algo{AtanAlgo::TAYLOR_EXPANSION};
    __regsim_value __python() const { return __REGSIM_MAKE("AtanConfig", __REGSIM_ENUM("AtanAlgo", algo)); }
};
struct BinaryConfig {
    int8_t scalarTensorIndex{1};
    __regsim_value __python() const { return __REGSIM_MAKE("BinaryConfig", __regsim_signed(scalarTensorIndex)); }
};
struct BinaryRepeatParams {
    uint8_t dstBlkStride{1};
    uint8_t src0BlkStride{1};
    uint8_t src1BlkStride{1};
    uint8_t dstRepStride{8};
    uint8_t src0RepStride{8};
    uint8_t src1RepStride{8};
    uint32_t blockNumber = 8; bool repeatStrideMode = false, strideSizeMode = false;
    constexpr BinaryRepeatParams() = default;
    constexpr BinaryRepeatParams(uint8_t dstBlkStride, uint8_t src0BlkStride, uint8_t src1BlkStride, uint8_t dstRepStride, uint8_t src0RepStride, uint8_t src1RepStride) : dstBlkStride(dstBlkStride), src0BlkStride(src0BlkStride), src1BlkStride(src1BlkStride), dstRepStride(dstRepStride), src0RepStride(src0RepStride), src1RepStride(src1RepStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("BinaryRepeatParams", __regsim_unsigned(dstBlkStride), __regsim_unsigned(src0BlkStride), __regsim_unsigned(src1BlkStride), __regsim_unsigned(dstRepStride), __regsim_unsigned(src0RepStride), __regsim_unsigned(src1RepStride)); }
};
struct RintConfig {
    bool isReuseSource{false};
    __regsim_value __python() const { return __REGSIM_MAKE("RintConfig", __regsim_bool(isReuseSource)); }
};
struct BrcbRepeatParams {
    uint16_t dstBlkStride{1};
    uint16_t dstRepStride{8};
    uint32_t blockNumber = 8; bool repeatStrideMode = false, strideSizeMode = false;
    constexpr BrcbRepeatParams() = default;
    constexpr BrcbRepeatParams(uint16_t dstBlkStride, uint16_t dstRepStride) : dstBlkStride(dstBlkStride), dstRepStride(dstRepStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("BrcbRepeatParams", __regsim_unsigned(dstBlkStride), __regsim_unsigned(dstRepStride)); }
};
struct CopyRepeatParams {
    uint16_t dstStride{0};
    uint16_t srcStride{0};
    uint16_t dstRepeatSize{8};
    uint16_t srcRepeatSize{8};
    constexpr CopyRepeatParams() = default;
    constexpr CopyRepeatParams(uint16_t dstStride, uint16_t srcStride, uint16_t dstRepeatSize, uint16_t srcRepeatSize) : dstStride(dstStride), srcStride(srcStride), dstRepeatSize(dstRepeatSize), srcRepeatSize(srcRepeatSize) {}
    __regsim_value __python() const { return __REGSIM_MAKE("CopyRepeatParams", __regsim_unsigned(dstStride), __regsim_unsigned(srcStride), __regsim_unsigned(dstRepeatSize), __regsim_unsigned(srcRepeatSize)); }
};
struct CumSumConfig {
    bool isLastAxis{true};
    bool isReuseSource{false};
    bool outputLastRow{false};
    CumSumAlgorithm algorithm{CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE};
    __regsim_value __python() const { return __REGSIM_MAKE("CumSumConfig", __regsim_bool(isLastAxis), __regsim_bool(isReuseSource), __regsim_bool(outputLastRow), __REGSIM_ENUM("CumSumAlgorithm", algorithm)); }
};
struct CumSumInfo {
    uint32_t outter{0};
    uint32_t inner{0};
    __regsim_value __python() const { return __REGSIM_MAKE("CumSumInfo", __regsim_unsigned(outter), __regsim_unsigned(inner)); }
};
struct DataCopyCO12DstParams {
    uint16_t nSize{0};
    uint16_t mSize{0};
    uint32_t dstStride{0};
    uint16_t srcStride{0};
    QuantMode_t quantPre{QuantMode_t::NoQuant};
    uint8_t reluPre{0};
    bool channelSplit{false};
    bool nz2ndEn{false};
    uint8_t unitFlag{0};
    uint8_t sid{0};
    uint8_t clipReluPre{0};
    uint8_t eltWiseOp{0};
    constexpr DataCopyCO12DstParams() = default;
    constexpr DataCopyCO12DstParams(uint16_t nSize, uint16_t mSize, uint32_t dstStride, uint16_t srcStride, QuantMode_t quantPre, uint8_t reluPre, bool channelSplit, bool nz2ndEn) : nSize(nSize), mSize(mSize), dstStride(dstStride), srcStride(srcStride), quantPre(quantPre), reluPre(reluPre), channelSplit(channelSplit), nz2ndEn(nz2ndEn) {}
    __regsim_value __python() const { return __REGSIM_MAKE("DataCopyCO12DstParams", __regsim_unsigned(nSize), __regsim_unsigned(mSize), __regsim_unsigned(dstStride), __regsim_unsigned(srcStride), __REGSIM_ENUM("QuantMode_t", quantPre), __regsim_unsigned(reluPre), __regsim_bool(channelSplit), __regsim_bool(nz2ndEn), __regsim_keyword("unit_flag", __regsim_unsigned(unitFlag)), __regsim_keyword("sid", __regsim_unsigned(sid)), __regsim_keyword("clip_relu_pre", __regsim_unsigned(clipReluPre)), __regsim_keyword("elt_wise_op", __regsim_unsigned(eltWiseOp))); }
};
struct DataCopyExtParams {
    uint16_t blockCount{1};
    uint32_t blockLen{0};
    __regsim::ByChip<int64_t, uint32_t> srcStride{0};
    __regsim::ByChip<int64_t, uint32_t> dstStride{0};
    uint32_t rsv{0};
    constexpr DataCopyExtParams() = default;
    constexpr DataCopyExtParams(uint16_t blockCount, uint32_t blockLen, __regsim::ByChip<int64_t, uint32_t> srcStride, __regsim::ByChip<int64_t, uint32_t> dstStride, uint32_t rsv) : blockCount(blockCount), blockLen(blockLen), srcStride(srcStride), dstStride(dstStride), rsv(rsv) {}
    __regsim_value __python() const { return __REGSIM_MAKE("DataCopyExtParams", __regsim_unsigned(blockCount), __regsim_unsigned(blockLen), __regsim_signed(srcStride), __regsim_signed(dstStride), __regsim_unsigned(rsv)); }
};
template <typename T> struct DataCopyPadExtParams {
    bool isPad{false};
    uint8_t leftPadding{0};
    uint8_t rightPadding{0};
    T paddingValue{0};
    constexpr DataCopyPadExtParams() = default;
    constexpr DataCopyPadExtParams(bool isPad, uint8_t leftPadding, uint8_t rightPadding, T paddingValue) : isPad(isPad), leftPadding(leftPadding), rightPadding(rightPadding), paddingValue(paddingValue) {}
    __regsim_value __python() const { return __REGSIM_MAKE("DataCopyPadExtParams", __regsim_bool(isPad), __regsim_unsigned(leftPadding), __regsim_unsigned(rightPadding), __regsim::of(paddingValue)); }
};
struct DataCopyPadParams {
    bool isPad{false};
    uint8_t leftPadding{0};
    uint8_t rightPadding{0};
    uint64_t paddingValue{0};
    constexpr DataCopyPadParams() = default;
    constexpr DataCopyPadParams(bool isPad, uint8_t leftPadding, uint8_t rightPadding, uint64_t paddingValue) : isPad(isPad), leftPadding(leftPadding), rightPadding(rightPadding), paddingValue(paddingValue) {}
    __regsim_value __python() const { return __REGSIM_MAKE("DataCopyPadParams", __regsim_bool(isPad), __regsim_unsigned(leftPadding), __regsim_unsigned(rightPadding), __regsim_unsigned(paddingValue)); }
};
struct DataCopyParams {
    uint16_t blockCount{1};
    uint16_t blockLen{0};
    union { uint16_t srcGap{0}; uint16_t srcStride; };
    union { uint16_t dstGap{0}; uint16_t dstStride; };
    constexpr DataCopyParams() = default;
    constexpr DataCopyParams(uint16_t blockCount, uint16_t blockLen, uint16_t srcGap, uint16_t dstGap) : blockCount(blockCount), blockLen(blockLen), srcGap(srcGap), dstGap(dstGap) {}
    __regsim_value __python() const { return __REGSIM_MAKE("DataCopyParams", __regsim_unsigned(blockCount), __regsim_unsigned(blockLen), __regsim_unsigned(srcGap), __regsim_unsigned(dstGap)); }
};
struct DequantParams {
    uint32_t m{0};
    uint32_t n{0};
    uint32_t calCount{0};
    __regsim_value __python() const { return __REGSIM_MAKE("DequantParams", __regsim_unsigned(m), __regsim_unsigned(n), __regsim_unsigned(calCount)); }
};
struct DivConfig {
    DivAlgo algo{DivAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("DivConfig", __REGSIM_ENUM("DivAlgo", algo)); }
};
struct Dn2NzParams {
    uint16_t dnNum{0};
    uint16_t nValue{0};
    uint32_t dValue{0};
    uint64_t srcDnMatrixStride{0};
    uint64_t srcDValue{0};
    uint16_t dstNzC0Stride{0};
    uint16_t dstNzNStride{0};
    uint32_t dstNzMatrixStride{0};
    constexpr Dn2NzParams() = default;
    constexpr Dn2NzParams(uint16_t dnNum, uint16_t nValue, uint32_t dValue, uint64_t srcDnMatrixStride, uint64_t srcDValue, uint16_t dstNzC0Stride, uint16_t dstNzNStride, uint32_t dstNzMatrixStride) : dnNum(dnNum), nValue(nValue), dValue(dValue), srcDnMatrixStride(srcDnMatrixStride), srcDValue(srcDValue), dstNzC0Stride(dstNzC0Stride), dstNzNStride(dstNzNStride), dstNzMatrixStride(dstNzMatrixStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("Dn2NzParams", __regsim_unsigned(dnNum), __regsim_unsigned(nValue), __regsim_unsigned(dValue), __regsim_unsigned(srcDnMatrixStride), __regsim_unsigned(srcDValue), __regsim_unsigned(dstNzC0Stride), __regsim_unsigned(dstNzNStride), __regsim_unsigned(dstNzMatrixStride)); }
};
struct DropOutShapeInfo {
    uint32_t firstAxis{0};
    uint32_t srcLastAxis{0};
    uint32_t maskLastAxis{0};
    __regsim_value __python() const { return __REGSIM_MAKE("DropOutShapeInfo", __regsim_unsigned(firstAxis), __regsim_unsigned(srcLastAxis), __regsim_unsigned(maskLastAxis)); }
};
struct ErfConfig {
    ErfAlgo algo{ErfAlgo::PADE_APPROXIMATION};
    __regsim_value __python() const { return __REGSIM_MAKE("ErfConfig", __REGSIM_ENUM("ErfAlgo", algo)); }
};
struct ExpConfig {
    ExpAlgo algo{ExpAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("ExpConfig", __REGSIM_ENUM("ExpAlgo", algo)); }
};
struct FixpipeConfig {
    CO2Layout format{};
    bool isToUB{false};
    constexpr FixpipeConfig() = default;
    constexpr FixpipeConfig(CO2Layout format, bool isToUB) : format(format), isToUB(isToUB) {}
    constexpr FixpipeConfig(CO2Layout format) : format(format) {}
    __regsim_value __python() const { return __REGSIM_MAKE("FixpipeConfig", __REGSIM_ENUM("CO2Layout", format), __regsim_bool(isToUB)); }
};
struct FixpipeParamsV220 {
    uint16_t nSize{0};
    uint16_t mSize{0};
    uint16_t srcStride{0};
    uint32_t dstStride{0};
    bool reluEn{false};
    QuantMode_t quantPre{QuantMode_t::NoQuant};
    uint64_t deqScalar{0};
    uint16_t ndNum{1};
    uint16_t srcNdStride{0};
    uint16_t dstNdStride{0};
    uint8_t unitFlag{0};
    bool isChannelSplit{false};
    constexpr FixpipeParamsV220() = default;
    constexpr FixpipeParamsV220(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride, bool reluEn, QuantMode_t quantPre, uint64_t deqScalar, uint16_t ndNum, uint16_t srcNdStride, uint16_t dstNdStride, uint8_t unitFlag, bool isChannelSplit) : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride), reluEn(reluEn), quantPre(quantPre), deqScalar(deqScalar), ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride), unitFlag(unitFlag), isChannelSplit(isChannelSplit) {}
    constexpr FixpipeParamsV220(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride, bool reluEn) : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride), reluEn(reluEn) {}
    constexpr FixpipeParamsV220(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride, bool reluEn, QuantMode_t quantPre, uint64_t deqScalar, uint16_t ndNum, uint16_t srcNdStride, uint16_t dstNdStride, uint8_t unitFlag) : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride), reluEn(reluEn), quantPre(quantPre), deqScalar(deqScalar), ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride), unitFlag(unitFlag) {}
    __regsim_value __python() const { return __REGSIM_MAKE("FixpipeParamsV220", __regsim_unsigned(nSize), __regsim_unsigned(mSize), __regsim_unsigned(srcStride), __regsim_unsigned(dstStride), __regsim_bool(reluEn), __REGSIM_ENUM("QuantMode_t", quantPre), __regsim_unsigned(deqScalar), __regsim_unsigned(ndNum), __regsim_unsigned(srcNdStride), __regsim_unsigned(dstNdStride), __regsim_unsigned(unitFlag), __regsim_bool(isChannelSplit)); }
};
struct FmodConfig {
    FmodAlgo algo{FmodAlgo::NORMAL};
    uint32_t iterationNum{11};
    __regsim_value __python() const { return __REGSIM_MAKE("FmodConfig", __REGSIM_ENUM("FmodAlgo", algo), __regsim_unsigned(iterationNum)); }
};
struct GatherMaskParams {
    uint8_t src0BlockStride{1};
    uint16_t repeatTimes{0};
    uint16_t src0RepeatStride{8};
    uint8_t src1RepeatStride{8};
    constexpr GatherMaskParams() = default;
    constexpr GatherMaskParams(uint8_t src0BlockStride, uint16_t repeatTimes, uint16_t src0RepeatStride, uint8_t src1RepeatStride) : src0BlockStride(src0BlockStride), repeatTimes(repeatTimes), src0RepeatStride(src0RepeatStride), src1RepeatStride(src1RepeatStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("GatherMaskParams", __regsim_unsigned(src0BlockStride), __regsim_unsigned(repeatTimes), __regsim_unsigned(src0RepeatStride), __regsim_unsigned(src1RepeatStride)); }
};
struct GatherRepeatParams {
    uint8_t dstBlkStride{1};
    uint16_t dstRepStride{8};
    uint32_t blockNumber = 8; bool repeatStrideMode = false, strideSizeMode = false;
    constexpr GatherRepeatParams() = default;
    constexpr GatherRepeatParams(uint8_t dstBlkStride, uint16_t dstRepStride) : dstBlkStride(dstBlkStride), dstRepStride(dstRepStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("GatherRepeatParams", __regsim_unsigned(dstBlkStride), __regsim_unsigned(dstRepStride)); }
};
template <typename T> struct InitConstValueParams {
    uint16_t repeatTimes{0};
    uint16_t blockNum{0};
    uint16_t dstGap{0};
    T initValue{0};
    constexpr InitConstValueParams() = default;
    constexpr InitConstValueParams(uint16_t repeatTimes, uint16_t blockNum, uint16_t dstGap, T initValue) : repeatTimes(repeatTimes), blockNum(blockNum), dstGap(dstGap), initValue(initValue) {}
    constexpr InitConstValueParams(uint16_t repeatTimes, T initValue) : repeatTimes(repeatTimes), initValue(initValue) {}
    __regsim_value __python() const { return __REGSIM_MAKE("InitConstValueParams", __regsim_unsigned(repeatTimes), __regsim_unsigned(blockNum), __regsim_unsigned(dstGap), __regsim::of(initValue)); }
};
struct IsResetLoad3dConfig {
    bool isSetFMatrix{true};
    bool isSetPadding{true};
    __regsim_value __python() const { return __REGSIM_MAKE("IsResetLoad3dConfig", __regsim_bool(isSetFMatrix), __regsim_bool(isSetPadding)); }
};
struct LayerNormConfig {
    bool isNoBeta{false};
    bool isNoGamma{false};
    bool isOnlyOutput{false};
    bool isOutputRstd{true};
    __regsim_value __python() const { return __REGSIM_MAKE("LayerNormConfig", __regsim_bool(isNoBeta), __regsim_bool(isNoGamma), __regsim_bool(isOnlyOutput), __regsim_bool(isOutputRstd)); }
};
struct LayerNormGradShapeInfo {
    DataFormat dataFormat{DataFormat::ND};
    __regsim_value __python() const { return __REGSIM_MAKE("LayerNormGradShapeInfo", __REGSIM_ENUM("DataFormat", dataFormat)); }
};
struct LayerNormPara {
    uint32_t aLength{0};
    uint32_t rLength{0};
    uint32_t rLengthWithPadding{0};
    __regsim_value __python() const { return __REGSIM_MAKE("LayerNormPara", __regsim_unsigned(aLength), __regsim_unsigned(rLength), __regsim_unsigned(rLengthWithPadding)); }
};
struct LnConfig {
    LnAlgo algo{LnAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("LnConfig", __REGSIM_ENUM("LnAlgo", algo)); }
};
struct LoadData2DMxParams {
    uint16_t xStartPosition{0};
    uint16_t yStartPosition{0};
    uint8_t xStep{0};
    uint8_t yStep{0};
    uint16_t srcStride{0};
    uint16_t dstStride{0};
    constexpr LoadData2DMxParams() = default;
    constexpr LoadData2DMxParams(uint16_t xStartPosition, uint16_t yStartPosition, uint8_t xStep, uint8_t yStep, uint16_t srcStride, uint16_t dstStride) : xStartPosition(xStartPosition), yStartPosition(yStartPosition), xStep(xStep), yStep(yStep), srcStride(srcStride), dstStride(dstStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("LoadData2DMxParams", __regsim_unsigned(xStartPosition), __regsim_unsigned(yStartPosition), __regsim_unsigned(xStep), __regsim_unsigned(yStep), __regsim_unsigned(srcStride), __regsim_unsigned(dstStride)); }
};
struct LoadData2DParams {
    uint16_t startIndex{0};
    uint8_t repeatTimes{0};
    uint16_t srcStride{0};
    uint8_t sid{0};
    uint16_t dstGap{0};
    bool ifTranspose{false};
    uint8_t addrMode{0};
    constexpr LoadData2DParams() = default;
    constexpr LoadData2DParams(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint8_t sid, uint16_t dstGap, bool ifTranspose, uint8_t addrMode) : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride), sid(sid), dstGap(dstGap), ifTranspose(ifTranspose), addrMode(addrMode) {}
    __regsim_value __python() const { return __REGSIM_MAKE("LoadData2DParams", __regsim_unsigned(startIndex), __regsim_unsigned(repeatTimes), __regsim_unsigned(srcStride), __regsim_unsigned(sid), __regsim_unsigned(dstGap), __regsim_bool(ifTranspose), __regsim_unsigned(addrMode)); }
};
struct LoadData2DParamsV2 {
    uint32_t mStartPosition{0};
    uint32_t kStartPosition{0};
    uint16_t mStep{0};
    uint16_t kStep{0};
    int32_t srcStride{0};
    uint16_t dstStride{0};
    bool ifTranspose{false};
    uint8_t sid{0};
    constexpr LoadData2DParamsV2() = default;
    constexpr LoadData2DParamsV2(uint32_t mStartPosition, uint32_t kStartPosition, uint16_t mStep, uint16_t kStep, int32_t srcStride, uint16_t dstStride, bool ifTranspose, uint8_t sid) : mStartPosition(mStartPosition), kStartPosition(kStartPosition), mStep(mStep), kStep(kStep), srcStride(srcStride), dstStride(dstStride), ifTranspose(ifTranspose), sid(sid) {}
    __regsim_value __python() const { return __REGSIM_MAKE("LoadData2DParamsV2", __regsim_unsigned(mStartPosition), __regsim_unsigned(kStartPosition), __regsim_unsigned(mStep), __regsim_unsigned(kStep), __regsim_signed(srcStride), __regsim_unsigned(dstStride), __regsim_bool(ifTranspose), __regsim_unsigned(sid)); }
};
struct LoadData2dTransposeParams {
    uint16_t startIndex{0};
    uint8_t repeatTimes{0};
    uint16_t srcStride{0};
    uint16_t dstGap{0};
    uint16_t dstFracGap{0};
    uint8_t addrMode{0};
    constexpr LoadData2dTransposeParams() = default;
    constexpr LoadData2dTransposeParams(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint16_t dstGap, uint16_t dstFracGap, uint8_t addrMode) : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride), dstGap(dstGap), dstFracGap(dstFracGap), addrMode(addrMode) {}
    constexpr LoadData2dTransposeParams(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint16_t dstGap, uint16_t dstFracGap) : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride), dstGap(dstGap), dstFracGap(dstFracGap) {}
    __regsim_value __python() const { return __REGSIM_MAKE("LoadData2dTransposeParams", __regsim_unsigned(startIndex), __regsim_unsigned(repeatTimes), __regsim_unsigned(srcStride), __regsim_unsigned(dstGap), __regsim_unsigned(dstFracGap), __regsim_unsigned(addrMode)); }
};
struct LoadData2dTransposeParamsV2 {
    uint16_t startIndex{0};
    uint8_t repeatTimes{0};
    uint16_t srcStride{0};
    uint16_t dstGap{0};
    uint16_t dstFracGap{0};
    uint16_t srcFracGap{0};
    uint8_t addrMode{0};
    constexpr LoadData2dTransposeParamsV2() = default;
    constexpr LoadData2dTransposeParamsV2(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint16_t dstGap, uint16_t dstFracGap, uint16_t srcFracGap, uint8_t addrMode) : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride), dstGap(dstGap), dstFracGap(dstFracGap), srcFracGap(srcFracGap), addrMode(addrMode) {}
    constexpr LoadData2dTransposeParamsV2(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint16_t dstGap, uint16_t dstFracGap, uint16_t srcFracGap) : startIndex(startIndex), repeatTimes(repeatTimes), srcStride(srcStride), dstGap(dstGap), dstFracGap(dstFracGap), srcFracGap(srcFracGap) {}
    __regsim_value __python() const { return __REGSIM_MAKE("LoadData2dTransposeParamsV2", __regsim_unsigned(startIndex), __regsim_unsigned(repeatTimes), __regsim_unsigned(srcStride), __regsim_unsigned(dstGap), __regsim_unsigned(dstFracGap), __regsim_unsigned(srcFracGap), __regsim_unsigned(addrMode)); }
};
struct LoadData3DParamsV2Pro {
    uint16_t channelSize{0};
    bool enTranspose{false};
    bool enSmallK{false};
    bool filterSizeW{false};
    bool filterSizeH{false};
    bool fMatrixCtrl{false};
    uint64_t extConfig{0};
    uint64_t filterConfig{1103823438081};
    constexpr LoadData3DParamsV2Pro() = default;
    constexpr LoadData3DParamsV2Pro(uint16_t channelSize, bool enTranspose, bool enSmallK, bool filterSizeW, bool filterSizeH, bool fMatrixCtrl, uint64_t extConfig, uint64_t filterConfig) : channelSize(channelSize), enTranspose(enTranspose), enSmallK(enSmallK), filterSizeW(filterSizeW), filterSizeH(filterSizeH), fMatrixCtrl(fMatrixCtrl), extConfig(extConfig), filterConfig(filterConfig) {}
    __regsim_value __python() const { return __REGSIM_MAKE("LoadData3DParamsV2Pro", __regsim_unsigned(channelSize), __regsim_bool(enTranspose), __regsim_bool(enSmallK), __regsim_bool(filterSizeW), __regsim_bool(filterSizeH), __regsim_bool(fMatrixCtrl), __regsim_unsigned(extConfig), __regsim_unsigned(filterConfig)); }
};
struct LoadDataRepeatParam {
    uint16_t repeatStride{0};
    uint8_t repeatTime{1};
    uint8_t repeatMode{0};
    constexpr LoadDataRepeatParam() = default;
    constexpr LoadDataRepeatParam(uint16_t repeatStride, uint8_t repeatTime, uint8_t repeatMode) : repeatStride(repeatStride), repeatTime(repeatTime), repeatMode(repeatMode) {}
    __regsim_value __python() const { return __REGSIM_MAKE("LoadDataRepeatParam", __regsim_unsigned(repeatStride), __regsim_unsigned(repeatTime), __regsim_unsigned(repeatMode)); }
};
struct LoadDataRepeatParamWithStride {
    uint16_t repeatStride{0};
    uint8_t repeatTime{1};
    uint8_t repeatMode{0};
    uint16_t dstStride{0};
    constexpr LoadDataRepeatParamWithStride() = default;
    constexpr LoadDataRepeatParamWithStride(uint16_t repeatStride, uint8_t repeatTime, uint8_t repeatMode, uint16_t dstStride) : repeatStride(repeatStride), repeatTime(repeatTime), repeatMode(repeatMode), dstStride(dstStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("LoadDataRepeatParamWithStride", __regsim_unsigned(repeatStride), __regsim_unsigned(repeatTime), __regsim_unsigned(repeatMode), __regsim_unsigned(dstStride)); }
};
struct LogicalAndsConfig {
    bool isReuseSource{false};
    int8_t scalarIndex{1};
    __regsim_value __python() const { return __REGSIM_MAKE("LogicalAndsConfig", __regsim_bool(isReuseSource), __regsim_signed(scalarIndex)); }
};
struct LoopModeParams {
    uint32_t loop1Size{0};
    uint32_t loop2Size{0};
    uint64_t loop1SrcStride{0};
    uint64_t loop1DstStride{0};
    uint64_t loop2SrcStride{0};
    uint64_t loop2DstStride{0};
    constexpr LoopModeParams() = default;
    constexpr LoopModeParams(uint32_t loop1Size, uint32_t loop2Size, uint64_t loop1SrcStride, uint64_t loop1DstStride, uint64_t loop2SrcStride, uint64_t loop2DstStride) : loop1Size(loop1Size), loop2Size(loop2Size), loop1SrcStride(loop1SrcStride), loop1DstStride(loop1DstStride), loop2SrcStride(loop2SrcStride), loop2DstStride(loop2DstStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("LoopModeParams", __regsim_unsigned(loop1Size), __regsim_unsigned(loop2Size), __regsim_unsigned(loop1SrcStride), __regsim_unsigned(loop1DstStride), __regsim_unsigned(loop2SrcStride), __regsim_unsigned(loop2DstStride)); }
};
struct SumParams {
    uint32_t outter{1};
    uint32_t inner{0};
    uint32_t n{0};
    __regsim_value __python() const { return __REGSIM_MAKE("SumParams", __regsim_unsigned(outter), __regsim_unsigned(inner), __regsim_unsigned(n)); }
};
struct MmadParams {
    uint16_t m{0};
    uint16_t n{0};
    uint16_t k{0};
    uint8_t unitFlag{0};
    bool cmatrixSource{false};
    bool cmatrixInitVal{true};
    bool isBias{false};
    bool kDirectionAlign{false};
    bool disableGemv{false};
    int32_t fmOffset{0};
    bool enSsparse{false};
    bool enWinogradA{false};
    bool enWinogradB{false};
    constexpr MmadParams() = default;
    constexpr MmadParams(uint16_t m, uint16_t n, uint16_t k, uint8_t unitFlag, bool cmatrixSource, bool cmatrixInitVal) : m(m), n(n), k(k), unitFlag(unitFlag), cmatrixSource(cmatrixSource), cmatrixInitVal(cmatrixInitVal) {}
    constexpr MmadParams(uint16_t m, uint16_t n, uint16_t k, bool isBias, int32_t fmOffset, bool enSsparse, bool enWinogradA, bool enWinogradB) : m(m), n(n), k(k), isBias(isBias), fmOffset(fmOffset), enSsparse(enSsparse), enWinogradA(enWinogradA), enWinogradB(enWinogradB) {}
    __regsim_value __python() const { return __REGSIM_MAKE("MmadParams", __regsim_unsigned(m), __regsim_unsigned(n), __regsim_unsigned(k), __regsim_unsigned(unitFlag), __regsim_bool(cmatrixSource), __regsim_bool(cmatrixInitVal), __regsim_keyword("is_bias", __regsim_bool(isBias)), __regsim_keyword("k_direction_align", __regsim_bool(kDirectionAlign)), __regsim_keyword("disable_gemv", __regsim_bool(disableGemv)), __regsim_keyword("fm_offset", __regsim_signed(fmOffset)), __regsim_keyword("en_ssparse", __regsim_bool(enSsparse)), __regsim_keyword("en_winograd_a", __regsim_bool(enWinogradA)), __regsim_keyword("en_winograd_b", __regsim_bool(enWinogradB))); }
};
struct NdDmaConfig {
    bool isNearestValueMode{false};
    uint16_t loopLpSize{65535};
    uint16_t loopRpSize{65535};
    bool ascOptimize{false};
    static constexpr uint16_t unsetPad = 0xFFFF;
    __regsim_value __python() const { return __REGSIM_MAKE("NdDmaConfig", __regsim_bool(isNearestValueMode), __regsim_unsigned(loopLpSize), __regsim_unsigned(loopRpSize), __regsim_bool(ascOptimize)); }
};
struct Nd2NzParams {
    uint16_t ndNum{0};
    uint16_t nValue{0};
    __regsim::ByChip<uint32_t, uint16_t> dValue{0};
    __regsim::ByChip<uint64_t, uint16_t> srcNdMatrixStride{0};
    __regsim::ByChip<uint64_t, uint16_t> srcDValue{0};
    uint16_t dstNzC0Stride{0};
    uint16_t dstNzNStride{0};
    __regsim::ByChip<uint32_t, uint16_t> dstNzMatrixStride{0};
    constexpr Nd2NzParams() = default;
    constexpr Nd2NzParams(uint16_t ndNum, uint16_t nValue, __regsim::ByChip<uint32_t, uint16_t> dValue, __regsim::ByChip<uint64_t, uint16_t> srcNdMatrixStride, __regsim::ByChip<uint64_t, uint16_t> srcDValue, uint16_t dstNzC0Stride, uint16_t dstNzNStride, __regsim::ByChip<uint32_t, uint16_t> dstNzMatrixStride) : ndNum(ndNum), nValue(nValue), dValue(dValue), srcNdMatrixStride(srcNdMatrixStride), srcDValue(srcDValue), dstNzC0Stride(dstNzC0Stride), dstNzNStride(dstNzNStride), dstNzMatrixStride(dstNzMatrixStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("Nd2NzParams", __regsim_unsigned(ndNum), __regsim_unsigned(nValue), __regsim_unsigned(dValue), __regsim_unsigned(srcNdMatrixStride), __regsim_unsigned(srcDValue), __regsim_unsigned(dstNzC0Stride), __regsim_unsigned(dstNzNStride), __regsim_unsigned(dstNzMatrixStride)); }
};
struct NormalizeConfig {
    ReducePattern reducePattern{ReducePattern::AR};
    int32_t aLength{-1};
    bool isNoBeta{false};
    bool isNoGamma{false};
    bool isOnlyOutput{false};
    __regsim_value __python() const { return __REGSIM_MAKE("NormalizeConfig", __REGSIM_ENUM("ReducePattern", reducePattern), __regsim_signed(aLength), __regsim_bool(isNoBeta), __regsim_bool(isNoGamma), __regsim_bool(isOnlyOutput)); }
};
struct Nz2DnParams {
    uint16_t dnNum{1};
    uint16_t srcNzMatrixStride{0};
    uint32_t dstDnMatrixStride{0};
    uint16_t srcNzC0Stride{0};
    constexpr Nz2DnParams() = default;
    constexpr Nz2DnParams(uint16_t dnNum, uint16_t srcNzMatrixStride, uint32_t dstDnMatrixStride, uint16_t srcNzC0Stride) : dnNum(dnNum), srcNzMatrixStride(srcNzMatrixStride), dstDnMatrixStride(dstDnMatrixStride), srcNzC0Stride(srcNzC0Stride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("Nz2DnParams", __regsim_unsigned(dnNum), __regsim_unsigned(srcNzMatrixStride), __regsim_unsigned(dstDnMatrixStride), __regsim_unsigned(srcNzC0Stride)); }
};
struct Nz2NdParams {
    uint16_t ndNum{1};
    uint16_t srcNdStride{0};
    uint32_t dstNdStride{0};
    constexpr Nz2NdParams() = default;
    constexpr Nz2NdParams(uint16_t ndNum, uint16_t srcNdStride, uint32_t dstNdStride) : ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("Nz2NdParams", __regsim_unsigned(ndNum), __regsim_unsigned(srcNdStride), __regsim_unsigned(dstNdStride)); }
};
struct Nz2NdParamsFull {
    uint16_t ndNum{1};
    uint16_t nValue{0};
    uint16_t dValue{0};
    uint16_t srcNdMatrixStride{1};
    uint16_t srcNStride{0};
    uint16_t dstDStride{0};
    uint16_t dstNdMatrixStride{1};
    constexpr Nz2NdParamsFull() = default;
    constexpr Nz2NdParamsFull(uint16_t ndNum, uint16_t nValue, uint16_t dValue, uint16_t srcNdMatrixStride, uint16_t srcNStride, uint16_t dstDStride, uint16_t dstNdMatrixStride) : ndNum(ndNum), nValue(nValue), dValue(dValue), srcNdMatrixStride(srcNdMatrixStride), srcNStride(srcNStride), dstDStride(dstDStride), dstNdMatrixStride(dstNdMatrixStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("Nz2NdParamsFull", __regsim_unsigned(ndNum), __regsim_unsigned(nValue), __regsim_unsigned(dValue), __regsim_unsigned(srcNdMatrixStride), __regsim_unsigned(srcNStride), __regsim_unsigned(dstDStride), __regsim_unsigned(dstNdMatrixStride)); }
};
struct PadParams {
    uint16_t leftPad{0};
    uint16_t rightPad{0};
    int32_t padValue{0};
    __regsim_value __python() const { return __REGSIM_MAKE("PadParams", __regsim_unsigned(leftPad), __regsim_unsigned(rightPad), __regsim_signed(padValue)); }
};
struct PhiloxRandomParams {
    uint32_t stride{0};
    uint32_t row{0};
    uint32_t column{0};
    __regsim_value __python() const { return __REGSIM_MAKE("PhiloxRandomParams", __regsim_unsigned(stride), __regsim_unsigned(row), __regsim_unsigned(column)); }
};
struct PowerConfig {
    PowerAlgo algo{PowerAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("PowerConfig", __REGSIM_ENUM("PowerAlgo", algo)); }
};
struct QuantizeConfig {
    QuantizePolicy policy{QuantizePolicy::PER_TENSOR};
    bool hasOffset{false};
    RoundMode roundMode{RoundMode::CAST_RINT};
    int32_t kDim{1};
    __regsim_value __python() const { return __REGSIM_MAKE("QuantizeConfig", __REGSIM_ENUM("QuantizePolicy", policy), __regsim_bool(hasOffset), __REGSIM_ENUM("RoundMode", roundMode), __regsim_signed(kDim)); }
};
struct ReciprocalConfig {
    ReciprocalAlgo algo{ReciprocalAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("ReciprocalConfig", __REGSIM_ENUM("ReciprocalAlgo", algo)); }
};
struct RsqrtConfig {
    RsqrtAlgo algo{RsqrtAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("RsqrtConfig", __REGSIM_ENUM("RsqrtAlgo", algo)); }
};
struct SliceInfo {
    uint32_t startIndex{0};
    uint32_t endIndex{31};
    uint32_t stride{0};
    uint32_t burstLen{32};
    uint32_t shapeValue{0};
    constexpr SliceInfo() = default;
    constexpr SliceInfo(uint32_t startIndex, uint32_t endIndex, uint32_t stride, uint32_t burstLen, uint32_t shapeValue) : startIndex(startIndex), endIndex(endIndex), stride(stride), burstLen(burstLen), shapeValue(shapeValue) {}
    constexpr SliceInfo(uint32_t startIndex, uint32_t endIndex, uint32_t stride, uint32_t burstLen) : startIndex(startIndex), endIndex(endIndex), stride(stride), burstLen(burstLen) {}
    __regsim_value __python() const { return __REGSIM_MAKE("SliceInfo", __regsim_unsigned(startIndex), __regsim_unsigned(endIndex), __regsim_unsigned(stride), __regsim_unsigned(burstLen), __regsim_unsigned(shapeValue)); }
};
struct SoftMaxShapeInfo {
    uint32_t srcM{0};
    uint32_t srcK{0};
    uint32_t oriSrcM{0};
    uint32_t oriSrcK{0};
    __regsim_value __python() const { return __REGSIM_MAKE("SoftMaxShapeInfo", __regsim_unsigned(srcM), __regsim_unsigned(srcK), __regsim_unsigned(oriSrcM), __regsim_unsigned(oriSrcK)); }
};
struct SoftmaxConfig {
    bool isCheckTiling{true};
    uint32_t oriSrcM{0};
    uint32_t oriSrcK{0};
    SoftmaxMode mode{SoftmaxMode::SOFTMAX_NORMAL};
    constexpr SoftmaxConfig() = default;
    constexpr SoftmaxConfig(bool isCheckTiling, uint32_t oriSrcM, uint32_t oriSrcK, SoftmaxMode mode) : isCheckTiling(isCheckTiling), oriSrcM(oriSrcM), oriSrcK(oriSrcK), mode(mode) {}
    constexpr SoftmaxConfig(bool isCheckTiling) : isCheckTiling(isCheckTiling) {}
    constexpr SoftmaxConfig(bool isCheckTiling, uint32_t oriSrcM, uint32_t oriSrcK) : isCheckTiling(isCheckTiling), oriSrcM(oriSrcM), oriSrcK(oriSrcK) {}
    __regsim_value __python() const { return __REGSIM_MAKE("SoftmaxConfig", __regsim_bool(isCheckTiling), __regsim_unsigned(oriSrcM), __regsim_unsigned(oriSrcK), __REGSIM_ENUM("SoftmaxMode", mode)); }
};
struct SqrtConfig {
    SqrtAlgo algo{SqrtAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("SqrtConfig", __REGSIM_ENUM("SqrtAlgo", algo)); }
};
struct SyncAllConfig {
    pipe_t triggerPipe{pipe_t::PIPE_ALL};
    pipe_t waitPipe{pipe_t::PIPE_ALL};
    __regsim_value __python() const { return __REGSIM_MAKE("SyncAllConfig", __REGSIM_ENUM("pipe_t", triggerPipe), __REGSIM_ENUM("pipe_t", waitPipe)); }
};
struct TanhConfig {
    TanhAlgo algo{TanhAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("TanhConfig", __REGSIM_ENUM("TanhAlgo", algo)); }
};
struct TopKInfo {
    int32_t outter{1};
    int32_t inner{0};
    int32_t n{0};
    __regsim_value __python() const { return __REGSIM_MAKE("TopKInfo", __regsim_signed(outter), __regsim_signed(inner), __regsim_signed(n)); }
};
struct TransDataTo5HDParams {
    bool dstHighHalf{false};
    bool srcHighHalf{false};
    uint8_t repeatTimes{1};
    uint16_t dstRepStride{0};
    uint16_t srcRepStride{0};
    constexpr TransDataTo5HDParams() = default;
    constexpr TransDataTo5HDParams(bool dstHighHalf, bool srcHighHalf, uint8_t repeatTimes, uint16_t dstRepStride, uint16_t srcRepStride) : dstHighHalf(dstHighHalf), srcHighHalf(srcHighHalf), repeatTimes(repeatTimes), dstRepStride(dstRepStride), srcRepStride(srcRepStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("TransDataTo5HDParams", __regsim_bool(dstHighHalf), __regsim_bool(srcHighHalf), __regsim_unsigned(repeatTimes), __regsim_unsigned(dstRepStride), __regsim_unsigned(srcRepStride)); }
};
struct TransposeParamsExt {
    uint16_t nSize{0};
    uint16_t cSize{0};
    uint16_t hSize{0};
    uint16_t wSize{0};
    TransposeType transposeType{TransposeType::TRANSPOSE_ND2ND_B16};
    constexpr TransposeParamsExt() = default;
    constexpr TransposeParamsExt(uint16_t nSize, uint16_t cSize, uint16_t hSize, uint16_t wSize, TransposeType transposeType) : nSize(nSize), cSize(cSize), hSize(hSize), wSize(wSize), transposeType(transposeType) {}
    __regsim_value __python() const { return __REGSIM_MAKE("TransposeParamsExt", __regsim_unsigned(nSize), __regsim_unsigned(cSize), __regsim_unsigned(hSize), __regsim_unsigned(wSize), __REGSIM_ENUM("TransposeType", transposeType)); }
};
struct UnPadParams {
    uint16_t leftPad{0};
    uint16_t rightPad{0};
    __regsim_value __python() const { return __REGSIM_MAKE("UnPadParams", __regsim_unsigned(leftPad), __regsim_unsigned(rightPad)); }
};
struct UnaryRepeatParams {
    uint16_t dstBlkStride{1};
    uint16_t srcBlkStride{1};
    uint8_t dstRepStride{8};
    uint8_t srcRepStride{8};
    bool halfBlock{false};
    uint32_t blockNumber = 8; bool repeatStrideMode = false, strideSizeMode = false;
    constexpr UnaryRepeatParams() = default;
    constexpr UnaryRepeatParams(uint16_t dstBlkStride, uint16_t srcBlkStride, uint8_t dstRepStride, uint8_t srcRepStride, bool halfBlock) : dstBlkStride(dstBlkStride), srcBlkStride(srcBlkStride), dstRepStride(dstRepStride), srcRepStride(srcRepStride), halfBlock(halfBlock) {}
    constexpr UnaryRepeatParams(uint16_t dstBlkStride, uint16_t srcBlkStride, uint8_t dstRepStride, uint8_t srcRepStride) : dstBlkStride(dstBlkStride), srcBlkStride(srcBlkStride), dstRepStride(dstRepStride), srcRepStride(srcRepStride) {}
    __regsim_value __python() const { return __REGSIM_MAKE("UnaryRepeatParams", __regsim_unsigned(dstBlkStride), __regsim_unsigned(srcBlkStride), __regsim_unsigned(dstRepStride), __regsim_unsigned(srcRepStride), __regsim_bool(halfBlock)); }
};
struct WelfordFinalizeConfig {
    bool isCorrection{false};
    __regsim_value __python() const { return __REGSIM_MAKE("WelfordFinalizeConfig", __regsim_bool(isCorrection)); }
};
struct WelfordFinalizePara {
    uint32_t rnLength{0};
    uint32_t abLength{0};
    uint32_t headCount{0};
    uint32_t headCountLength{0};
    uint32_t tailCount{0};
    uint32_t tailCountLength{0};
    float abRec{0.0};
    float rRec{0.0};
    float rRecWithCorrection{0.0};
    __regsim_value __python() const { return __REGSIM_MAKE("WelfordFinalizePara", __regsim_unsigned(rnLength), __regsim_unsigned(abLength), __regsim_unsigned(headCount), __regsim_unsigned(headCountLength), __regsim_unsigned(tailCount), __regsim_unsigned(tailCountLength), __regsim_float(abRec), __regsim_float(rRec), __regsim_float(rRecWithCorrection)); }
};
struct WelfordUpdateConfig {
    bool isInplace{false};
    __regsim_value __python() const { return __REGSIM_MAKE("WelfordUpdateConfig", __regsim_bool(isInplace)); }
};
struct WelfordUpdateParam {
    uint32_t rnLength{1};
    uint32_t abLength{0};
    uint32_t abComputeLength{0};
    float nRec{0.0};
    __regsim_value __python() const { return __REGSIM_MAKE("WelfordUpdateParam", __regsim_unsigned(rnLength), __regsim_unsigned(abLength), __regsim_unsigned(abComputeLength), __regsim_float(nRec)); }
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {0, 0, 0, 0};
using AntiQuantizeConfig = DequantizeConfig;
using AntiQuantizeParams = QuantizeParams;
using AntiQuantizePolicy = QuantizePolicy;
using BitwiseAndConfig = RintConfig;
using BitwiseNotConfig = RintConfig;
using BitwiseOrConfig = RintConfig;
using BitwiseXorConfig = RintConfig;
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR, false};
inline constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ, false};
inline constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR, false};
using ClampConfig = RintConfig;
using CosAlgo = SinAlgo;
using CosConfig = SinConfig;
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG = {1};
inline constexpr RintConfig DEFAULT_BITWISE_AND_CONFIG = {false};
inline constexpr RintConfig DEFAULT_BITWISE_NOT_CONFIG = {false};
inline constexpr RintConfig DEFAULT_BITWISE_OR_CONFIG = {false};
inline constexpr RintConfig DEFAULT_BITWISE_XOR_CONFIG = {false};
inline constexpr RintConfig DEFAULT_CLAMP_CONFIG = {false};
inline constexpr RintConfig DEFAULT_FMA_CONFIG = {false};
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG = {FmodAlgo::NORMAL, 11};
inline constexpr RintConfig DEFAULT_IS_INF_CONFIG = {false};
inline constexpr RintConfig DEFAULT_IS_NAN_CONFIG = {false};
inline constexpr LogicalAndsConfig DEFAULT_LOGICAL_ANDS_CONFIG = {false, 1};
inline constexpr RintConfig DEFAULT_LOGICAL_AND_CONFIG = {false};
inline constexpr RintConfig DEFAULT_LOGICAL_NOT_CONFIG = {false};
inline constexpr LogicalAndsConfig DEFAULT_LOGICAL_ORS_CONFIG = {false, 1};
inline constexpr RintConfig DEFAULT_LOGICAL_OR_CONFIG = {false};
inline constexpr RintConfig DEFAULT_LOGICAL_XOR_CONFIG = {false};
inline constexpr RintConfig DEFAULT_RINT_CONFIG = {false};
inline constexpr RintConfig DEFAULT_SINCOS_CONFIG = {false};
inline constexpr SortConfig DEFAULT_SORT_CONFIG = {SortType::RADIX_SORT, false, false, false};
inline constexpr TanhConfig DEFAULT_TANH_CONFIG = {TanhAlgo::INTRINSIC};
using DequantizeParams = QuantizeParams;
using DequantizePolicy = QuantizePolicy;
using FmaConfig = RintConfig;
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG = {true, true};
using IsInfConfig = RintConfig;
using IsNanConfig = RintConfig;
inline constexpr LayerNormConfig LNCFG_NORM = {false, false, false, true};
using LoadData2dParams = LoadData2DParams;
using LogicalAndConfig = RintConfig;
using LogicalNotConfig = RintConfig;
using LogicalOrConfig = RintConfig;
using LogicalOrsConfig = LogicalAndsConfig;
using LogicalXorConfig = RintConfig;
using MeanParams = SumParams;
using MultiCopyConfig = NdDmaConfig;
inline constexpr NormalizeConfig NLCFG_NORM = {ReducePattern::AR, -1, false, false, false};
using NormalizePara = LayerNormPara;
using QuePosition = TPosition;
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {true, 0, 0, SoftmaxMode::SOFTMAX_NORMAL};
using SelectWithBytesMaskShapeInfo = DropOutShapeInfo;
using SinCosConfig = RintConfig;
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG = {false};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {false};
inline constexpr AtanConfig defaultAtanConfig = {AtanAlgo::TAYLOR_EXPANSION};
inline constexpr SinConfig defaultCosConfig = {SinAlgo::POLYNOMIAL_APPROXIMATION};
inline constexpr CumSumConfig defaultCumSumConfig = {true, false, false, CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE};
inline constexpr ErfConfig defaultErfConfig = {ErfAlgo::PADE_APPROXIMATION};
inline constexpr PowerConfig defaultPowerConfig = {PowerAlgo::INTRINSIC};
inline constexpr SinConfig defaultSinConfig = {SinAlgo::POLYNOMIAL_APPROXIMATION};
inline constexpr TopKConfig defaultTopKConfig = {TopKAlgo::MERGE_SORT, TopKOrder::UNSET, true};
inline constexpr NdDmaConfig kDefaultNdDmaConfig = {false, 65535, 65535, false};
}
