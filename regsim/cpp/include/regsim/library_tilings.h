// The tilings of the high-level vector calls, with all the vendor's fields in order. regsim reads only the shapes.
#pragma once

#define __REGSIM_READS(name, ...)                                                                             \
    template <typename... Fields> static __regsim_value __make(Fields... fields)                              \
    {                                                                                                         \
        return __REGSIM_MAKE(#name, __regsim_signed(fields)...);                                              \
    }                                                                                                         \
    __regsim_value __python() const { return __make(__VA_ARGS__); }

namespace AscendC::tiling {
struct LogSoftMaxTiling {
    uint32_t srcM{}, srcK{}, srcSize{}, outMaxM{}, outMaxK{}, outMaxSize{}, splitM{}, splitK{}, splitSize{}, reduceM{};
    uint32_t reduceK{}, reduceSize{}, rangeM{}, tailM{}, tailSplitSize{}, tailReduceSize{};

    __REGSIM_READS(LogSoftMaxTiling, srcM, srcK)
};

struct PadTiling {
    uint32_t srcHeight{}, srcWidth{}, srcOriWidth{}, widthWithoutLastBlock{}, blocksPerRow{}, heightTiling{};
    uint32_t heightFractal{}, heightFractalTail{}, mainLoopOffset{}, tailBlockOffset{}, tmpBuffer1BlockNum{};
    uint32_t tmpBuffer1RowNum{}, tmpBuffer2Offset{}, widthTiling{}, widthFractal{}, widthFractalTail{};
    uint32_t widthFractalTailAlingned{}, brcbTiling{}, brcbFractal{}, brcbFractalTail{}, maxRepeatTimes{};
    uint32_t brcbTilingRepeatTimes{}, brcbTilingRepeatTimesTail{}, brcbFractalTailRepeatTimes{};
    uint32_t brcbFractalTailRepeatTimesTail{}, reserved{};

    __REGSIM_READS(PadTiling, srcHeight, srcWidth)
};

struct UnPadTiling {
    uint32_t srcHeight{}, srcWidth{}, tmpBuffer1BlockNum{}, tmpBuffer1RowNum{}, tmpBuffer2Offset{}, widthTiling{};
    uint32_t widthFractal{}, widthFractalTail{};

    __REGSIM_READS(UnPadTiling, srcHeight, srcWidth)
};

struct ConfusionTransposeTiling {
    uint32_t param0{}, param1{}, param2{}, param3{}, param4{}, param5{}, param6{}, param7{}, param8{}, param9{};
    uint32_t param10{}, param11{}, param12{}, param13{}, param14{}, param15{}, param16{}, param17{};

    __REGSIM_READS(ConfusionTransposeTiling, param0, param1, param2, param3, param4, param5, param6, param7)
};

struct TopkTiling {
    int32_t tmpLocalSize{}, allDataSize{}, innerDataSize{};
    uint32_t sortRepeat{};
    int32_t mrgSortRepeat{}, kAlignFourBytes{}, kAlignTwoBytes{}, maskOffset{}, maskVreducev2FourBytes{};
    int32_t maskVreducev2TwoBytes{}, mrgSortSrc1offset{}, mrgSortSrc2offset{}, mrgSortSrc3offset{};
    int32_t mrgSortTwoQueueSrc1Offset{}, mrgFourQueueTailPara1{}, mrgFourQueueTailPara2{}, srcIndexOffset{};
    uint32_t copyUbToUbBlockCount{};
    int32_t topkMrgSrc1MaskSizeOffset{}, topkNSmallSrcIndexOffset{};
    uint32_t vreduceValMask0{}, vreduceValMask1{}, vreduceIdxMask0{}, vreduceIdxMask1{};
    uint16_t vreducehalfValMask0{}, vreducehalfValMask1{}, vreducehalfValMask2{}, vreducehalfValMask3{};
    uint16_t vreducehalfValMask4{}, vreducehalfValMask5{}, vreducehalfValMask6{}, vreducehalfValMask7{};

    __REGSIM_READS(TopkTiling, tmpLocalSize)
};

struct LayerNormTiling {
    uint32_t bLength{}, sLength{}, hLength{}, originalHLength{}, inputXSize{}, meanVarSize{}, numberOfTmpBuf{};
    uint32_t meanTmpTensorPos{}, meanTmpTensorSize{}, varianceTmpTensorPos{}, varianceTmpTensorSize{}, tmpBufSize{};
    uint32_t oneTmpSize{}, firstTmpStartPos{}, secondTmpStartPos{}, thirdTmpStartPos{}, loopRound{}, inputRoundSize{};
    uint32_t inputTailSize{}, inputTailPos{}, meanVarRoundSize{}, meanVarTailSize{}, meanVarTailPos{}, bshCurLength{};
    uint32_t bsCurLength{};
    float lastDimValueBack{};

    __REGSIM_READS(LayerNormTiling, bLength, sLength, hLength, originalHLength)
};

struct DeepNormTiling {
    uint32_t bLength{}, sLength{}, hLength{}, originalHLength{}, inputXSize{}, meanVarSize{}, numberOfTmpBuf{};
    uint32_t meanTmpTensorPos{}, meanTmpTensorSize{}, varianceTmpTensorPos{}, varianceTmpTensorSize{}, tmpBufSize{};
    uint32_t oneTmpSize{}, firstTmpStartPos{}, secondTmpStartPos{}, thirdTmpStartPos{}, loopRound{}, inputRoundSize{};
    uint32_t inputTailSize{}, inputTailPos{}, meanVarRoundSize{}, meanVarTailSize{}, meanVarTailPos{}, bshCurLength{};
    uint32_t bsCurLength{};
    float lastDimValueBack{};

    __REGSIM_READS(DeepNormTiling, bLength, sLength, hLength, originalHLength)
};

struct GroupNormTiling {
    uint32_t n{}, c{}, hw{}, g{}, d{}, hwAlignSize{}, dhwAlignSize{}, inputXSize{}, meanVarSize{}, numberOfTmpBuf{};
    uint32_t meanTmpTensorPos{}, meanTmpTensorSize{}, varianceTmpTensorPos{}, varianceTmpTensorSize{}, tmpBufSize{};
    uint32_t oneTmpSize{}, firstTmpStartPos{}, secondTmpStartPos{}, thirdTmpStartPos{}, loopRound{}, inputRoundSize{};
    uint32_t inputTailSize{}, inputTailPos{}, meanVarRoundSize{}, meanVarTailSize{}, meanVarTailPos{}, bshCurLength{};
    uint32_t bsCurLength{};
    float factor{};
    bool smallShape{};

    __REGSIM_READS(GroupNormTiling, n, c, hw, g)
};

struct LayerNormSeparateTiling {
    uint32_t aLength{}, rLength{}, halfAddRepeatTimes{}, rHeadLength{};
    float k2Rec{}, k2RRec{};
    uint32_t inputXSize{}, meanVarSize{}, numberOfTmpBuf{}, varianceTmpTensorPos{}, varianceTmpTensorSize{};
    uint32_t tmpBufSize{}, oneTmpSize{}, firstTmpStartPos{}, secondTmpStartPos{}, thirdTmpStartPos{}, loopRound{};
    uint32_t inputRoundSize{}, inputTailSize{}, inputTailPos{}, meanVarRoundSize{}, meanVarTailSize{}, meanVarTailPos{};
    uint32_t arCurLength{}, aCurLength{};
    float rValueBack{};

    __REGSIM_READS(LayerNormSeparateTiling, aLength, rLength)
};

struct LayerNormGradTiling {
    uint32_t stackBufferSize{}, bLength{}, sLength{}, hLength{}, originalHLength{}, oneCalSize{}, nohCalSize{};
    uint32_t loopNum{}, tailSize{}, nohTailSize{}, tmpTensorBSHPos{}, tmpTensorBSHSize{}, pdVarTensorPos{};
    uint32_t pdVarTensorSize{}, pdMeanTensorPos{}, pdMeanTensorSize{}, x1TensorPos{}, x1TensorSize{}, x2TensorPos{};
    uint32_t x2TensorSize{}, x3TensorPos{}, x3TensorSize{}, tmpTensorPos{}, tmpTensorSize{}, tmpTensor1Pos{};
    uint32_t tmpTensor1Size{}, tmpTensor2Pos{}, tmpTensor2Size{}, lastDimValueBack{}, lastDimValueBackMulTwo{};

    __REGSIM_READS(LayerNormGradTiling, bLength, sLength, hLength, originalHLength)
};

struct LayerNormGradBetaTiling {
    uint32_t stackBufferSize{}, bLength{}, sLength{}, hLength{}, originalHLength{}, bshLength{}, bsLength{};
    uint32_t oneCalSize{}, numberOfTmpBuf{}, loopRound{}, inputTailSize{}, inputTailPos{}, bsTailSize{}, bshCurLength{};
    uint32_t bsCurLength{}, gammaTempTensorPos{}, betaTempTensorPos{}, inputDyTmpTensorPos{}, resForGammaTmpTensorPos{};
    uint32_t reserved{};

    __REGSIM_READS(LayerNormGradBetaTiling, bLength, sLength, hLength, originalHLength)
};

struct RmsNormTiling {
    uint32_t bLength{}, sLength{}, hLength{}, originalHLength{};
    float reciprocalOfHLength{};
    uint32_t mainBshLength{}, mainBsLength{}, mainBsLengthAlign{}, loopRound{}, inputTailPos{}, tailBshLength{};
    uint32_t tailBsLength{};

    __REGSIM_READS(RmsNormTiling, bLength, sLength, hLength, originalHLength)
};

struct BatchNormTiling {
    uint32_t originalBLength{}, meanVarSize{}, meanTmpTensorPos{}, varianceTmpTensorPos{}, tmpBufSize{}, oneTmpSize{};
    uint32_t firstTmpStartPos{}, secondTmpStartPos{}, thirdTmpStartPos{}, loopRound{}, inputTailSize{}, inputTailPos{};
    uint32_t meanVarTailSize{}, meanVarTailPos{}, bshCurLength{}, shCurLength{};
    float firstDimValueBack{};
    uint32_t castHalfRepStride{}, shCurLengthBlockNum{}, castHalfOutRepStride{};

    __REGSIM_READS(BatchNormTiling, originalBLength, meanVarSize)
};
}  // namespace AscendC::tiling
#undef __REGSIM_READS

#define __REGSIM_USE(name)      \
    using AscendC::tiling::name; \
    namespace AscendC {          \
    using tiling::name;          \
    }
__REGSIM_USE(LogSoftMaxTiling)
__REGSIM_USE(PadTiling)
__REGSIM_USE(UnPadTiling)
__REGSIM_USE(ConfusionTransposeTiling)
__REGSIM_USE(TopkTiling)
__REGSIM_USE(LayerNormTiling)
__REGSIM_USE(DeepNormTiling)
__REGSIM_USE(GroupNormTiling)
__REGSIM_USE(LayerNormSeparateTiling)
__REGSIM_USE(LayerNormGradTiling)
__REGSIM_USE(LayerNormGradBetaTiling)
__REGSIM_USE(RmsNormTiling)
__REGSIM_USE(BatchNormTiling)
#undef __REGSIM_USE
