// The templates of the Matmul object. Fields that only tune its speed are accepted, and have no effect.
#pragma once

enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };
enum class MatmulConfigMode { CONFIG_NORM, CONFIG_MDL, CONFIG_SPECIALMDL, CONFIG_IBSHARE };

struct MatmulConfig {
    bool doNorm = false, doMultiDataLoad = false, doSpecialMDL = false, doIBShareNorm = false;
    // These would change a result, and are refused.
    bool isNBatch = false, isPerTensor = false, hasAntiQuantOffset = false, enableMixDualMaster = false;
    bool isPartialOutput = false, isEnableChannelSplit = false, enableRelu = false;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;

    bool intrinsicsCheck = false, enVecND2NZ = false, enUnitFlag = true, enableReuse = true, enableUBReuse = true;
    bool enableL1CacheUB = false, enableDoubleCache = false, enableKdimReorderLoad = false, enableInit = true;
    bool enableEnd = true, enableGetTensorC = true, enableSetOrgShape = true, enableSetBias = true,
         enableSetTail = true;
    bool enableQuantVector = true, enableSetDefineData = true;
    uint32_t doMTE2Preload = 0;
    BatchMode batchMode = BatchMode::NONE;
    IterateOrder iterateOrder = IterateOrder::UNDEF;

    __regsim_value __python() const
    {
        if (doSpecialMDL || doIBShareNorm || isNBatch || isPerTensor || hasAntiQuantOffset || enableMixDualMaster ||
            isPartialOutput || isEnableChannelSplit || enableRelu || scheduleType != ScheduleType::INNER_PRODUCT) {
            __regsim_unsupported(
                "regsim emulates the Norm and MDL templates of Matmul, without batches, anti-quantisation, "
                "a dual master, partial output, channel split, ReLU or the outer-product schedule");
        }
        return doMultiDataLoad ? __regsim_name("CFG_MDL") : __regsim_name("CFG_NORM");
    }
};

constexpr MatmulConfig GetNormalConfig(bool intrinsicsLimit = false, bool batchLoop = false, bool isVecND2NZ = false,
                                       BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1, bool isMsgReuse = true,
                                       IterateOrder iterateOrder = IterateOrder::UNDEF,
                                       ScheduleType scheduleType = ScheduleType::INNER_PRODUCT, bool enUnitFlag = true,
                                       bool enableMixDualMaster = false)
{
    return {.doNorm = true,
            .isNBatch = batchLoop,
            .enableMixDualMaster = enableMixDualMaster,
            .scheduleType = scheduleType,
            .intrinsicsCheck = intrinsicsLimit,
            .enVecND2NZ = isVecND2NZ,
            .enUnitFlag = enUnitFlag,
            .enableReuse = isMsgReuse,
            .batchMode = bmmMode,
            .iterateOrder = iterateOrder};
}

constexpr MatmulConfig GetMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false, uint32_t doMTE2Preload = 0,
                                    bool isVecND2NZ = false, bool isPerTensor = false, bool hasAntiQuantOffset = false,
                                    bool enUnitFlag = false, bool isMsgReuse = true, bool enableUBReuse = true,
                                    bool enableL1CacheUB = false, bool enableMixDualMaster = false,
                                    bool enableKdimReorderLoad = false)
{
    return {.doMultiDataLoad = true,
            .isNBatch = batchLoop,
            .isPerTensor = isPerTensor,
            .hasAntiQuantOffset = hasAntiQuantOffset,
            .enableMixDualMaster = enableMixDualMaster,
            .intrinsicsCheck = intrinsicsLimit,
            .enVecND2NZ = isVecND2NZ,
            .enUnitFlag = enUnitFlag,
            .enableReuse = isMsgReuse,
            .enableUBReuse = enableUBReuse,
            .enableL1CacheUB = enableL1CacheUB,
            .enableKdimReorderLoad = enableKdimReorderLoad,
            .doMTE2Preload = doMTE2Preload};
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig(), CFG_MDL = GetMDLConfig();

namespace AscendC {
using ::CFG_MDL, ::CFG_NORM, ::GetMDLConfig, ::GetNormalConfig, ::LayoutMode, ::MatmulConfig, ::MatmulConfigMode;
}
