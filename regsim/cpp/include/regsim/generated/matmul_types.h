// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
enum class BatchMode { NONE = 0, BATCH_LESS_THAN_L1 = 1, BATCH_LARGE_THAN_L1 = 2, SINGLE_LARGE_THAN_L1 = 3 };
enum BatchOutMode { SINGLE_BATCH = 0, MULTI_BATCH = 1, DYNAMIC = 2 };
enum class CubeFormat { ZN = 2, ZZ = 3, NN = 4, SCALAR = 6, ND = 0, NZ = 1, ND_ALIGN = 5, VECTOR = 7, ROW_MAJOR = 0, COLUMN_MAJOR = 8 };
enum IterateMode { ITERATE_MODE_NORMAL = 1, ITERATE_MODE_ALL = 2, ITERATE_MODE_BATCH = 4, ITERATE_MODE_N_BATCH = 8, ITERATE_MODE_DEFAULT = 255 };
enum class IterateOrder { ORDER_M = 0, ORDER_N = 1, UNDEF = 2 };
enum class LayoutMode { NONE = 0, BSNGD = 1, SBNGD = 2, BNGS1S2 = 3, NORMAL = 4 };
enum class MatmulConfigMode { CONFIG_NORM = 0, CONFIG_MDL = 1, CONFIG_SPECIALMDL = 2, CONFIG_IBSHARE = 3 };
enum class ScheduleType { INNER_PRODUCT = 0, OUTER_PRODUCT = 1, N_BUFFER_33 = 2 };
struct MatmulBatchParams {
    bool isNBatch{false};
    BatchMode batchMode{BatchMode::NONE};
    bool isBiasBatch{true};
    BatchOutMode bmmOutMode{BatchOutMode::SINGLE_BATCH};
    template <typename Config> constexpr void __copy_into(Config& config) const { config.isNBatch = isNBatch; config.batchMode = batchMode; config.isBiasBatch = isBiasBatch; config.bmmOutMode = bmmOutMode; }
    __regsim_value __python() const { return __REGSIM_MAKE("MatmulBatchParams", __regsim_bool(isNBatch), __REGSIM_ENUM("BatchMode", batchMode), __regsim_bool(isBiasBatch), __REGSIM_ENUM("BatchOutMode", bmmOutMode)); }
};
struct MatmulBiasParams {
    bool enableSetBias{true};
    template <typename Config> constexpr void __copy_into(Config& config) const { config.enableSetBias = enableSetBias; }
    __regsim_value __python() const { return __REGSIM_MAKE("MatmulBiasParams", __regsim_bool(enableSetBias)); }
};
struct MatmulConfig {
    bool doNorm{false};
    bool doBasicBlock{false};
    bool doMultiDataLoad{false};
    uint32_t basicM{0};
    uint32_t basicN{0};
    uint32_t basicK{0};
    bool intrinsicsCheck{false};
    bool isNBatch{false};
    bool enVecND2NZ{false};
    bool doSpecialBasicBlock{false};
    uint32_t doMTE2Preload{0};
    uint32_t singleCoreM{0};
    uint32_t singleCoreN{0};
    uint32_t singleCoreK{0};
    uint32_t stepM{0};
    uint32_t stepN{0};
    uint32_t baseMN{0};
    uint32_t singleCoreMN{0};
    bool enUnitFlag{true};
    bool isPerTensor{false};
    bool hasAntiQuantOffset{false};
    bool doIBShareNorm{false};
    bool doSpecialMDL{false};
    bool enableInit{true};
    BatchMode batchMode{BatchMode::NONE};
    bool enableEnd{true};
    bool enableGetTensorC{true};
    bool enableSetOrgShape{true};
    bool enableSetBias{true};
    bool enableSetTail{true};
    bool enableQuantVector{true};
    bool enableSetDefineData{true};
    uint8_t iterateMode{255};
    bool enableReuse{true};
    bool enableUBReuse{true};
    bool enableL1CacheUB{false};
    bool intraBlockPartSum{false};
    IterateOrder iterateOrder{IterateOrder::UNDEF};
    ScheduleType scheduleType{ScheduleType::INNER_PRODUCT};
    bool enableDoubleCache{false};
    bool isBiasBatch{true};
    bool enableStaticPadZeros{false};
    bool isPartialOutput{false};
    bool enableMixDualMaster{false};
    bool isA2B2Shared{false};
    bool isEnableChannelSplit{false};
    bool enableKdimReorderLoad{false};
    bool isCO1Shared{false};
    uint32_t sharedCO1BufferSize{65536};
    BatchOutMode bmmOutMode{BatchOutMode::SINGLE_BATCH};
    bool enableL1BankConflictOptimise{false};
    bool enableRelu{false};
    __regsim_value __python() const { return __REGSIM_MAKE("MatmulConfig", __regsim_bool(doNorm), __regsim_bool(doBasicBlock), __regsim_bool(doMultiDataLoad), __regsim_unsigned(basicM), __regsim_unsigned(basicN), __regsim_unsigned(basicK), __regsim_bool(intrinsicsCheck), __regsim_bool(isNBatch), __regsim_bool(enVecND2NZ), __regsim_bool(doSpecialBasicBlock), __regsim_unsigned(doMTE2Preload), __regsim_unsigned(singleCoreM), __regsim_unsigned(singleCoreN), __regsim_unsigned(singleCoreK), __regsim_unsigned(stepM), __regsim_unsigned(stepN), __regsim_unsigned(baseMN), __regsim_unsigned(singleCoreMN), __regsim_bool(enUnitFlag), __regsim_bool(isPerTensor), __regsim_bool(hasAntiQuantOffset), __regsim_bool(doIBShareNorm), __regsim_bool(doSpecialMDL), __regsim_bool(enableInit), __REGSIM_ENUM("BatchMode", batchMode), __regsim_bool(enableEnd), __regsim_bool(enableGetTensorC), __regsim_bool(enableSetOrgShape), __regsim_bool(enableSetBias), __regsim_bool(enableSetTail), __regsim_bool(enableQuantVector), __regsim_bool(enableSetDefineData), __regsim_unsigned(iterateMode), __regsim_bool(enableReuse), __regsim_bool(enableUBReuse), __regsim_bool(enableL1CacheUB), __regsim_bool(intraBlockPartSum), __REGSIM_ENUM("IterateOrder", iterateOrder), __REGSIM_ENUM("ScheduleType", scheduleType), __regsim_bool(enableDoubleCache), __regsim_bool(isBiasBatch), __regsim_bool(enableStaticPadZeros), __regsim_bool(isPartialOutput), __regsim_bool(enableMixDualMaster), __regsim_bool(isA2B2Shared), __regsim_bool(isEnableChannelSplit), __regsim_bool(enableKdimReorderLoad), __regsim_bool(isCO1Shared), __regsim_unsigned(sharedCO1BufferSize), __REGSIM_ENUM("BatchOutMode", bmmOutMode), __regsim_bool(enableL1BankConflictOptimise), __regsim_bool(enableRelu)); }
};
struct MatmulFuncParams {
    bool intrinsicsCheck{false};
    bool enVecND2NZ{false};
    bool enableDoubleCache{false};
    bool enableL1CacheUB{false};
    uint32_t doMTE2Preload{0};
    IterateOrder iterateOrder{IterateOrder::ORDER_M};
    ScheduleType scheduleType{ScheduleType::INNER_PRODUCT};
    bool enableReuse{true};
    bool enableUBReuse{false};
    bool isPartialOutput{false};
    bool isA2B2Shared{false};
    bool isEnableChannelSplit{false};
    bool enableKdimReorderLoad{false};
    bool enableL1BankConflictOptimise{false};
    bool enableRelu{false};
    template <typename Config> constexpr void __copy_into(Config& config) const { config.intrinsicsCheck = intrinsicsCheck; config.enVecND2NZ = enVecND2NZ; config.enableDoubleCache = enableDoubleCache; config.enableL1CacheUB = enableL1CacheUB; config.doMTE2Preload = doMTE2Preload; config.iterateOrder = iterateOrder; config.scheduleType = scheduleType; config.enableReuse = enableReuse; config.enableUBReuse = enableUBReuse; config.isPartialOutput = isPartialOutput; config.isA2B2Shared = isA2B2Shared; config.isEnableChannelSplit = isEnableChannelSplit; config.enableKdimReorderLoad = enableKdimReorderLoad; config.enableL1BankConflictOptimise = enableL1BankConflictOptimise; config.enableRelu = enableRelu; }
    __regsim_value __python() const { return __REGSIM_MAKE("MatmulFuncParams", __regsim_bool(intrinsicsCheck), __regsim_bool(enVecND2NZ), __regsim_bool(enableDoubleCache), __regsim_bool(enableL1CacheUB), __regsim_unsigned(doMTE2Preload), __REGSIM_ENUM("IterateOrder", iterateOrder), __REGSIM_ENUM("ScheduleType", scheduleType), __regsim_bool(enableReuse), __regsim_bool(enableUBReuse), __regsim_bool(isPartialOutput), __regsim_bool(isA2B2Shared), __regsim_bool(isEnableChannelSplit), __regsim_bool(enableKdimReorderLoad), __regsim_bool(enableL1BankConflictOptimise), __regsim_bool(enableRelu)); }
};
struct MatmulQuantParams {
    bool isPerTensor{false};
    bool hasAntiQuantOffset{false};
    template <typename Config> constexpr void __copy_into(Config& config) const { config.isPerTensor = isPerTensor; config.hasAntiQuantOffset = hasAntiQuantOffset; }
    __regsim_value __python() const { return __REGSIM_MAKE("MatmulQuantParams", __regsim_bool(isPerTensor), __regsim_bool(hasAntiQuantOffset)); }
};
struct MatmulShapeParams {
    uint32_t singleCoreM{0};
    uint32_t singleCoreN{0};
    uint32_t singleCoreK{0};
    uint32_t basicM{0};
    uint32_t basicN{0};
    uint32_t basicK{0};
    template <typename Config> constexpr void __copy_into(Config& config) const { config.singleCoreM = singleCoreM; config.singleCoreN = singleCoreN; config.singleCoreK = singleCoreK; config.basicM = basicM; config.basicN = basicN; config.basicK = basicK; }
    __regsim_value __python() const { return __REGSIM_MAKE("MatmulShapeParams", __regsim_unsigned(singleCoreM), __regsim_unsigned(singleCoreN), __regsim_unsigned(singleCoreK), __regsim_unsigned(basicM), __regsim_unsigned(basicN), __regsim_unsigned(basicK)); }
};
namespace AscendC {
using ::BatchMode;
using ::BatchOutMode;
using ::CubeFormat;
using ::IterateMode;
using ::IterateOrder;
using ::LayoutMode;
using ::MatmulBatchParams;
using ::MatmulBiasParams;
using ::MatmulConfig;
using ::MatmulConfigMode;
using ::MatmulFuncParams;
using ::MatmulQuantParams;
using ::MatmulShapeParams;
using ::ScheduleType;
}
