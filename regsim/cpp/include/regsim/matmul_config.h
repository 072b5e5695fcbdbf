// The templates of the Matmul object. Kernels use them as constants, so C++ computes them for itself.
#pragma once

constexpr MatmulConfig GetNormalConfig(bool intrinsicsLimit = false, bool batchLoop = false, bool isVecND2NZ = false,
                                       BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1, bool isMsgReuse = true,
                                       IterateOrder iterateOrder = IterateOrder::UNDEF,
                                       ScheduleType scheduleType = ScheduleType::INNER_PRODUCT, bool enUnitFlag = true,
                                       bool enableMixDualMaster = false, BatchOutMode bmmOutMode = SINGLE_BATCH)
{
    return {.doNorm = true, .intrinsicsCheck = intrinsicsLimit, .isNBatch = batchLoop, .enVecND2NZ = isVecND2NZ,
            .enUnitFlag = enUnitFlag, .batchMode = bmmMode, .enableReuse = isMsgReuse, .iterateOrder = iterateOrder,
            .scheduleType = scheduleType, .enableMixDualMaster = enableMixDualMaster, .bmmOutMode = bmmOutMode};
}

constexpr MatmulConfig GetMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false, uint32_t doMTE2Preload = 0,
                                    bool isVecND2NZ = false, bool isPerTensor = false, bool hasAntiQuantOffset = false,
                                    bool enUnitFlag = false, bool isMsgReuse = true, bool enableUBReuse = true,
                                    bool enableL1CacheUB = false, bool enableMixDualMaster = false,
                                    bool enableKdimReorderLoad = false, bool enableL1BankConflictOptimise = false)
{
    return {.doMultiDataLoad = true, .intrinsicsCheck = intrinsicsLimit, .isNBatch = batchLoop,
            .enVecND2NZ = isVecND2NZ, .doMTE2Preload = doMTE2Preload, .enUnitFlag = enUnitFlag,
            .isPerTensor = isPerTensor, .hasAntiQuantOffset = hasAntiQuantOffset, .enableReuse = isMsgReuse,
            .enableUBReuse = enableUBReuse, .enableL1CacheUB = enableL1CacheUB,
            .enableMixDualMaster = enableMixDualMaster, .enableKdimReorderLoad = enableKdimReorderLoad,
            .enableL1BankConflictOptimise = enableL1BankConflictOptimise};
}

constexpr MatmulConfig GetSpecialMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                           uint32_t doMTE2Preload = 0, bool isVecND2NZ = false,
                                           bool isPerTensor = false, bool hasAntiQuantOffset = false)
{
    auto config = GetMDLConfig(intrinsicsLimit, batchLoop, doMTE2Preload, isVecND2NZ, isPerTensor, hasAntiQuantOffset);
    config.doMultiDataLoad = false, config.doSpecialMDL = true;
    return config;
}

constexpr MatmulConfig GetBasicConfig(uint32_t basicM, uint32_t basicN, uint32_t basicK, bool intrinsicsLimit = false,
                                      bool batchLoop = false, BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1)
{
    return {.doBasicBlock = true, .basicM = basicM, .basicN = basicN, .basicK = basicK,
            .intrinsicsCheck = intrinsicsLimit, .isNBatch = batchLoop, .enUnitFlag = false, .batchMode = bmmMode};
}

constexpr MatmulConfig GetIBShareNormConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                            bool isVecND2NZ = false, BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
                                            bool isDoubleCache = false, bool enUnitFlag = true)
{
    return {.intrinsicsCheck = intrinsicsLimit, .isNBatch = batchLoop, .enVecND2NZ = isVecND2NZ,
            .enUnitFlag = enUnitFlag, .doIBShareNorm = true, .batchMode = bmmMode, .enableDoubleCache = isDoubleCache};
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig(), CFG_MDL = GetMDLConfig();
inline constexpr MatmulConfig CFG_IBSHARE_NORM = GetIBShareNormConfig(), MM_CFG_BB = GetBasicConfig(128, 128, 128);

template <MatmulConfigMode configMode, typename... Parts> constexpr MatmulConfig GetMMConfig(const Parts&... parts)
{
    constexpr MatmulConfig starts[] = {CFG_NORM, CFG_MDL, GetSpecialMDLConfig(), CFG_IBSHARE_NORM};
    MatmulConfig config = starts[(int)configMode];
    (parts.__copy_into(config), ...);
    return config;
}

// A field that is -1 is left to the tiling that the object is given.
struct MatmulApiStaticTiling : TCubeTiling {
    struct __Words { int32_t words[sizeof(TCubeTiling) / sizeof(int32_t)]; };
    static constexpr TCubeTiling __free()
    {
        __Words all{};
        for (auto& word : all.words) {
            word = -1;
        }
        return __builtin_bit_cast(TCubeTiling, all);
    }

    MatmulConfig cfg = CFG_NORM;

    constexpr MatmulApiStaticTiling() : TCubeTiling(__free()) {}
    __regsim_value __python() const
    {
        return __REGSIM_MAKE("cube.constant_tiling.with_template", TCubeTiling::__python(), cfg.__python());
    }
};

namespace AscendC {
using ::CFG_IBSHARE_NORM, ::CFG_MDL, ::CFG_NORM, ::MM_CFG_BB, ::MatmulApiStaticTiling;
using ::GetBasicConfig, ::GetIBShareNormConfig, ::GetMDLConfig, ::GetMMConfig, ::GetNormalConfig, ::GetSpecialMDLConfig;

// The depths and steps, for which the vendor's call uses the types and the size of L1, change no result here.
template <typename A_TYPE, typename B_TYPE, typename C_TYPE, typename BIAS_TYPE>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& mmCFG, int32_t = 0)
{
    MatmulApiStaticTiling tiling;
    tiling.cfg = mmCFG;
    if (mmCFG.basicM && mmCFG.basicN && mmCFG.basicK) {
        tiling.baseM = mmCFG.basicM, tiling.baseN = mmCFG.basicN, tiling.baseK = mmCFG.basicK;
        tiling.isBias = mmCFG.enableSetBias;
    }
    if (mmCFG.singleCoreM && mmCFG.singleCoreN && mmCFG.singleCoreK) {
        tiling.M = tiling.singleCoreM = mmCFG.singleCoreM;
        tiling.N = tiling.singleCoreN = mmCFG.singleCoreN;
        tiling.Ka = tiling.Kb = tiling.singleCoreK = mmCFG.singleCoreK;
        tiling.iterateOrder = 0;
    }
    return tiling;
}

constexpr const MatmulConfig& ToMatmulConfig(const MatmulConfig& config) { return config; }
constexpr const MatmulConfig& ToMatmulConfig(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }
}  // namespace AscendC
