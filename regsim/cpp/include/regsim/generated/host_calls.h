// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
#include "regsim/generated/shared_types.h"
namespace optiling {
struct TCubeTiling : AscendC::tiling::TCubeTiling {
    TCubeTiling() : AscendC::tiling::TCubeTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(usedCoreNum), usedCoreNum)
    __REGSIM_ACCESSORS(decltype(M), M)
    __REGSIM_ACCESSORS(decltype(N), N)
    __REGSIM_ACCESSORS(decltype(Ka), Ka)
    __REGSIM_ACCESSORS(decltype(Kb), Kb)
    __REGSIM_ACCESSORS(decltype(singleCoreM), singleCoreM)
    __REGSIM_ACCESSORS(decltype(singleCoreN), singleCoreN)
    __REGSIM_ACCESSORS(decltype(singleCoreK), singleCoreK)
    __REGSIM_ACCESSORS(decltype(baseM), baseM)
    __REGSIM_ACCESSORS(decltype(baseN), baseN)
    __REGSIM_ACCESSORS(decltype(baseK), baseK)
    __REGSIM_ACCESSORS(decltype(depthA1), depthA1)
    __REGSIM_ACCESSORS(decltype(depthB1), depthB1)
    __REGSIM_ACCESSORS(decltype(stepM), stepM)
    __REGSIM_ACCESSORS(decltype(stepN), stepN)
    __REGSIM_ACCESSORS(decltype(isBias), isBias)
    __REGSIM_ACCESSORS(decltype(transLength), transLength)
    __REGSIM_ACCESSORS(decltype(iterateOrder), iterateOrder)
    __REGSIM_ACCESSORS(decltype(shareMode), shareMode)
    __REGSIM_ACCESSORS(decltype(shareL1Size), shareL1Size)
    __REGSIM_ACCESSORS(decltype(shareL0CSize), shareL0CSize)
    __REGSIM_ACCESSORS(decltype(shareUbSize), shareUbSize)
    __REGSIM_ACCESSORS(decltype(batchM), batchM)
    __REGSIM_ACCESSORS(decltype(batchN), batchN)
    __REGSIM_ACCESSORS(decltype(singleBatchM), singleBatchM)
    __REGSIM_ACCESSORS(decltype(singleBatchN), singleBatchN)
    __REGSIM_ACCESSORS(decltype(stepKa), stepKa)
    __REGSIM_ACCESSORS(decltype(stepKb), stepKb)
    __REGSIM_ACCESSORS(decltype(depthAL1CacheUB), depthAL1CacheUB)
    __REGSIM_ACCESSORS(decltype(depthBL1CacheUB), depthBL1CacheUB)
    __REGSIM_ACCESSORS(decltype(dbL0A), dbL0A)
    __REGSIM_ACCESSORS(decltype(dbL0B), dbL0B)
    __REGSIM_ACCESSORS(decltype(dbL0C), dbL0C)
    __REGSIM_ACCESSORS(decltype(ALayoutInfoB), ALayoutInfoB)
    __REGSIM_ACCESSORS(decltype(ALayoutInfoS), ALayoutInfoS)
    __REGSIM_ACCESSORS(decltype(ALayoutInfoN), ALayoutInfoN)
    __REGSIM_ACCESSORS(decltype(ALayoutInfoG), ALayoutInfoG)
    __REGSIM_ACCESSORS(decltype(ALayoutInfoD), ALayoutInfoD)
    __REGSIM_ACCESSORS(decltype(BLayoutInfoB), BLayoutInfoB)
    __REGSIM_ACCESSORS(decltype(BLayoutInfoS), BLayoutInfoS)
    __REGSIM_ACCESSORS(decltype(BLayoutInfoN), BLayoutInfoN)
    __REGSIM_ACCESSORS(decltype(BLayoutInfoG), BLayoutInfoG)
    __REGSIM_ACCESSORS(decltype(BLayoutInfoD), BLayoutInfoD)
    __REGSIM_ACCESSORS(decltype(CLayoutInfoB), CLayoutInfoB)
    __REGSIM_ACCESSORS(decltype(CLayoutInfoS1), CLayoutInfoS1)
    __REGSIM_ACCESSORS(decltype(CLayoutInfoN), CLayoutInfoN)
    __REGSIM_ACCESSORS(decltype(CLayoutInfoG), CLayoutInfoG)
    __REGSIM_ACCESSORS(decltype(CLayoutInfoS2), CLayoutInfoS2)
    __REGSIM_ACCESSORS(decltype(BatchNum), BatchNum)
    __REGSIM_ACCESSORS(decltype(mxTypePara), mxTypePara)
};
struct SoftMaxTiling : AscendC::tiling::SoftMaxTiling {
    SoftMaxTiling() : AscendC::tiling::SoftMaxTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(srcM), srcM)
    __REGSIM_ACCESSORS(decltype(srcK), srcK)
    __REGSIM_ACCESSORS(decltype(srcSize), srcSize)
    __REGSIM_ACCESSORS(decltype(outMaxM), outMaxM)
    __REGSIM_ACCESSORS(decltype(outMaxK), outMaxK)
    __REGSIM_ACCESSORS(decltype(outMaxSize), outMaxSize)
    __REGSIM_ACCESSORS(decltype(splitM), splitM)
    __REGSIM_ACCESSORS(decltype(splitK), splitK)
    __REGSIM_ACCESSORS(decltype(splitSize), splitSize)
    __REGSIM_ACCESSORS(decltype(reduceM), reduceM)
    __REGSIM_ACCESSORS(decltype(reduceK), reduceK)
    __REGSIM_ACCESSORS(decltype(reduceSize), reduceSize)
    __REGSIM_ACCESSORS(decltype(rangeM), rangeM)
    __REGSIM_ACCESSORS(decltype(tailM), tailM)
    __REGSIM_ACCESSORS(decltype(tailSplitSize), tailSplitSize)
    __REGSIM_ACCESSORS(decltype(tailReduceSize), tailReduceSize)
};
struct LogSoftMaxTiling : AscendC::tiling::LogSoftMaxTiling {
    LogSoftMaxTiling() : AscendC::tiling::LogSoftMaxTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(srcM), srcM)
    __REGSIM_ACCESSORS(decltype(srcK), srcK)
    __REGSIM_ACCESSORS(decltype(srcSize), srcSize)
    __REGSIM_ACCESSORS(decltype(outMaxM), outMaxM)
    __REGSIM_ACCESSORS(decltype(outMaxK), outMaxK)
    __REGSIM_ACCESSORS(decltype(outMaxSize), outMaxSize)
    __REGSIM_ACCESSORS(decltype(splitM), splitM)
    __REGSIM_ACCESSORS(decltype(splitK), splitK)
    __REGSIM_ACCESSORS(decltype(splitSize), splitSize)
    __REGSIM_ACCESSORS(decltype(reduceM), reduceM)
    __REGSIM_ACCESSORS(decltype(reduceK), reduceK)
    __REGSIM_ACCESSORS(decltype(reduceSize), reduceSize)
    __REGSIM_ACCESSORS(decltype(rangeM), rangeM)
    __REGSIM_ACCESSORS(decltype(tailM), tailM)
    __REGSIM_ACCESSORS(decltype(tailSplitSize), tailSplitSize)
    __REGSIM_ACCESSORS(decltype(tailReduceSize), tailReduceSize)
};
struct PadTiling : AscendC::tiling::PadTiling {
    PadTiling() : AscendC::tiling::PadTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(srcHeight), srcHeight)
    __REGSIM_ACCESSORS(decltype(srcWidth), srcWidth)
    __REGSIM_ACCESSORS(decltype(srcOriWidth), srcOriWidth)
    __REGSIM_ACCESSORS(decltype(widthWithoutLastBlock), widthWithoutLastBlock)
    __REGSIM_ACCESSORS(decltype(blocksPerRow), blocksPerRow)
    __REGSIM_ACCESSORS(decltype(heightTiling), heightTiling)
    __REGSIM_ACCESSORS(decltype(heightFractal), heightFractal)
    __REGSIM_ACCESSORS(decltype(heightFractalTail), heightFractalTail)
    __REGSIM_ACCESSORS(decltype(mainLoopOffset), mainLoopOffset)
    __REGSIM_ACCESSORS(decltype(tailBlockOffset), tailBlockOffset)
    __REGSIM_ACCESSORS(decltype(tmpBuffer1BlockNum), tmpBuffer1BlockNum)
    __REGSIM_ACCESSORS(decltype(tmpBuffer1RowNum), tmpBuffer1RowNum)
    __REGSIM_ACCESSORS(decltype(tmpBuffer2Offset), tmpBuffer2Offset)
    __REGSIM_ACCESSORS(decltype(widthTiling), widthTiling)
    __REGSIM_ACCESSORS(decltype(widthFractal), widthFractal)
    __REGSIM_ACCESSORS(decltype(widthFractalTail), widthFractalTail)
    __REGSIM_ACCESSORS(decltype(widthFractalTailAlingned), widthFractalTailAlingned)
    __REGSIM_ACCESSORS(decltype(brcbTiling), brcbTiling)
    __REGSIM_ACCESSORS(decltype(brcbFractal), brcbFractal)
    __REGSIM_ACCESSORS(decltype(brcbFractalTail), brcbFractalTail)
    __REGSIM_ACCESSORS(decltype(maxRepeatTimes), maxRepeatTimes)
    __REGSIM_ACCESSORS(decltype(brcbTilingRepeatTimes), brcbTilingRepeatTimes)
    __REGSIM_ACCESSORS(decltype(brcbTilingRepeatTimesTail), brcbTilingRepeatTimesTail)
    __REGSIM_ACCESSORS(decltype(brcbFractalTailRepeatTimes), brcbFractalTailRepeatTimes)
    __REGSIM_ACCESSORS(decltype(brcbFractalTailRepeatTimesTail), brcbFractalTailRepeatTimesTail)
    __REGSIM_ACCESSORS(decltype(reserved), reserved)
};
struct UnPadTiling : AscendC::tiling::UnPadTiling {
    UnPadTiling() : AscendC::tiling::UnPadTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(srcHeight), srcHeight)
    __REGSIM_ACCESSORS(decltype(srcWidth), srcWidth)
    __REGSIM_ACCESSORS(decltype(tmpBuffer1BlockNum), tmpBuffer1BlockNum)
    __REGSIM_ACCESSORS(decltype(tmpBuffer1RowNum), tmpBuffer1RowNum)
    __REGSIM_ACCESSORS(decltype(tmpBuffer2Offset), tmpBuffer2Offset)
    __REGSIM_ACCESSORS(decltype(widthTiling), widthTiling)
    __REGSIM_ACCESSORS(decltype(widthFractal), widthFractal)
    __REGSIM_ACCESSORS(decltype(widthFractalTail), widthFractalTail)
};
struct ConfusionTransposeTiling : AscendC::tiling::ConfusionTransposeTiling {
    ConfusionTransposeTiling() : AscendC::tiling::ConfusionTransposeTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(param0), param0)
    __REGSIM_ACCESSORS(decltype(param1), param1)
    __REGSIM_ACCESSORS(decltype(param2), param2)
    __REGSIM_ACCESSORS(decltype(param3), param3)
    __REGSIM_ACCESSORS(decltype(param4), param4)
    __REGSIM_ACCESSORS(decltype(param5), param5)
    __REGSIM_ACCESSORS(decltype(param6), param6)
    __REGSIM_ACCESSORS(decltype(param7), param7)
    __REGSIM_ACCESSORS(decltype(param8), param8)
    __REGSIM_ACCESSORS(decltype(param9), param9)
    __REGSIM_ACCESSORS(decltype(param10), param10)
    __REGSIM_ACCESSORS(decltype(param11), param11)
    __REGSIM_ACCESSORS(decltype(param12), param12)
    __REGSIM_ACCESSORS(decltype(param13), param13)
    __REGSIM_ACCESSORS(decltype(param14), param14)
    __REGSIM_ACCESSORS(decltype(param15), param15)
    __REGSIM_ACCESSORS(decltype(param16), param16)
    __REGSIM_ACCESSORS(decltype(param17), param17)
};
struct TopkTiling : AscendC::tiling::TopkTiling {
    TopkTiling() : AscendC::tiling::TopkTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(tmpLocalSize), tmpLocalSize)
    __REGSIM_ACCESSORS(decltype(allDataSize), allDataSize)
    __REGSIM_ACCESSORS(decltype(innerDataSize), innerDataSize)
    __REGSIM_ACCESSORS(decltype(sortRepeat), sortRepeat)
    __REGSIM_ACCESSORS(decltype(mrgSortRepeat), mrgSortRepeat)
    __REGSIM_ACCESSORS(decltype(kAlignFourBytes), kAlignFourBytes)
    __REGSIM_ACCESSORS(decltype(kAlignTwoBytes), kAlignTwoBytes)
    __REGSIM_ACCESSORS(decltype(maskOffset), maskOffset)
    __REGSIM_ACCESSORS(decltype(maskVreducev2FourBytes), maskVreducev2FourBytes)
    __REGSIM_ACCESSORS(decltype(maskVreducev2TwoBytes), maskVreducev2TwoBytes)
    __REGSIM_ACCESSORS(decltype(mrgSortSrc1offset), mrgSortSrc1offset)
    __REGSIM_ACCESSORS(decltype(mrgSortSrc2offset), mrgSortSrc2offset)
    __REGSIM_ACCESSORS(decltype(mrgSortSrc3offset), mrgSortSrc3offset)
    __REGSIM_ACCESSORS(decltype(mrgSortTwoQueueSrc1Offset), mrgSortTwoQueueSrc1Offset)
    __REGSIM_ACCESSORS(decltype(mrgFourQueueTailPara1), mrgFourQueueTailPara1)
    __REGSIM_ACCESSORS(decltype(mrgFourQueueTailPara2), mrgFourQueueTailPara2)
    __REGSIM_ACCESSORS(decltype(srcIndexOffset), srcIndexOffset)
    __REGSIM_ACCESSORS(decltype(copyUbToUbBlockCount), copyUbToUbBlockCount)
    __REGSIM_ACCESSORS(decltype(topkMrgSrc1MaskSizeOffset), topkMrgSrc1MaskSizeOffset)
    __REGSIM_ACCESSORS(decltype(topkNSmallSrcIndexOffset), topkNSmallSrcIndexOffset)
    __REGSIM_ACCESSORS(decltype(vreduceValMask0), vreduceValMask0)
    __REGSIM_ACCESSORS(decltype(vreduceValMask1), vreduceValMask1)
    __REGSIM_ACCESSORS(decltype(vreduceIdxMask0), vreduceIdxMask0)
    __REGSIM_ACCESSORS(decltype(vreduceIdxMask1), vreduceIdxMask1)
    __REGSIM_ACCESSORS(decltype(vreducehalfValMask0), vreducehalfValMask0)
    __REGSIM_ACCESSORS(decltype(vreducehalfValMask1), vreducehalfValMask1)
    __REGSIM_ACCESSORS(decltype(vreducehalfValMask2), vreducehalfValMask2)
    __REGSIM_ACCESSORS(decltype(vreducehalfValMask3), vreducehalfValMask3)
    __REGSIM_ACCESSORS(decltype(vreducehalfValMask4), vreducehalfValMask4)
    __REGSIM_ACCESSORS(decltype(vreducehalfValMask5), vreducehalfValMask5)
    __REGSIM_ACCESSORS(decltype(vreducehalfValMask6), vreducehalfValMask6)
    __REGSIM_ACCESSORS(decltype(vreducehalfValMask7), vreducehalfValMask7)
};
struct LayerNormTiling : AscendC::tiling::LayerNormTiling {
    LayerNormTiling() : AscendC::tiling::LayerNormTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(bLength), bLength)
    __REGSIM_ACCESSORS(decltype(sLength), sLength)
    __REGSIM_ACCESSORS(decltype(hLength), hLength)
    __REGSIM_ACCESSORS(decltype(originalHLength), originalHLength)
    __REGSIM_ACCESSORS(decltype(inputXSize), inputXSize)
    __REGSIM_ACCESSORS(decltype(meanVarSize), meanVarSize)
    __REGSIM_ACCESSORS(decltype(numberOfTmpBuf), numberOfTmpBuf)
    __REGSIM_ACCESSORS(decltype(meanTmpTensorPos), meanTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(meanTmpTensorSize), meanTmpTensorSize)
    __REGSIM_ACCESSORS(decltype(varianceTmpTensorPos), varianceTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(varianceTmpTensorSize), varianceTmpTensorSize)
    __REGSIM_ACCESSORS(decltype(tmpBufSize), tmpBufSize)
    __REGSIM_ACCESSORS(decltype(oneTmpSize), oneTmpSize)
    __REGSIM_ACCESSORS(decltype(firstTmpStartPos), firstTmpStartPos)
    __REGSIM_ACCESSORS(decltype(secondTmpStartPos), secondTmpStartPos)
    __REGSIM_ACCESSORS(decltype(thirdTmpStartPos), thirdTmpStartPos)
    __REGSIM_ACCESSORS(decltype(loopRound), loopRound)
    __REGSIM_ACCESSORS(decltype(inputRoundSize), inputRoundSize)
    __REGSIM_ACCESSORS(decltype(inputTailSize), inputTailSize)
    __REGSIM_ACCESSORS(decltype(inputTailPos), inputTailPos)
    __REGSIM_ACCESSORS(decltype(meanVarRoundSize), meanVarRoundSize)
    __REGSIM_ACCESSORS(decltype(meanVarTailSize), meanVarTailSize)
    __REGSIM_ACCESSORS(decltype(meanVarTailPos), meanVarTailPos)
    __REGSIM_ACCESSORS(decltype(bshCurLength), bshCurLength)
    __REGSIM_ACCESSORS(decltype(bsCurLength), bsCurLength)
    __REGSIM_ACCESSORS(decltype(lastDimValueBack), lastDimValueBack)
};
struct DeepNormTiling : AscendC::tiling::DeepNormTiling {
    DeepNormTiling() : AscendC::tiling::DeepNormTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(bLength), bLength)
    __REGSIM_ACCESSORS(decltype(sLength), sLength)
    __REGSIM_ACCESSORS(decltype(hLength), hLength)
    __REGSIM_ACCESSORS(decltype(originalHLength), originalHLength)
    __REGSIM_ACCESSORS(decltype(inputXSize), inputXSize)
    __REGSIM_ACCESSORS(decltype(meanVarSize), meanVarSize)
    __REGSIM_ACCESSORS(decltype(numberOfTmpBuf), numberOfTmpBuf)
    __REGSIM_ACCESSORS(decltype(meanTmpTensorPos), meanTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(meanTmpTensorSize), meanTmpTensorSize)
    __REGSIM_ACCESSORS(decltype(varianceTmpTensorPos), varianceTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(varianceTmpTensorSize), varianceTmpTensorSize)
    __REGSIM_ACCESSORS(decltype(tmpBufSize), tmpBufSize)
    __REGSIM_ACCESSORS(decltype(oneTmpSize), oneTmpSize)
    __REGSIM_ACCESSORS(decltype(firstTmpStartPos), firstTmpStartPos)
    __REGSIM_ACCESSORS(decltype(secondTmpStartPos), secondTmpStartPos)
    __REGSIM_ACCESSORS(decltype(thirdTmpStartPos), thirdTmpStartPos)
    __REGSIM_ACCESSORS(decltype(loopRound), loopRound)
    __REGSIM_ACCESSORS(decltype(inputRoundSize), inputRoundSize)
    __REGSIM_ACCESSORS(decltype(inputTailSize), inputTailSize)
    __REGSIM_ACCESSORS(decltype(inputTailPos), inputTailPos)
    __REGSIM_ACCESSORS(decltype(meanVarRoundSize), meanVarRoundSize)
    __REGSIM_ACCESSORS(decltype(meanVarTailSize), meanVarTailSize)
    __REGSIM_ACCESSORS(decltype(meanVarTailPos), meanVarTailPos)
    __REGSIM_ACCESSORS(decltype(bshCurLength), bshCurLength)
    __REGSIM_ACCESSORS(decltype(bsCurLength), bsCurLength)
    __REGSIM_ACCESSORS(decltype(lastDimValueBack), lastDimValueBack)
};
struct GroupNormTiling : AscendC::tiling::GroupNormTiling {
    GroupNormTiling() : AscendC::tiling::GroupNormTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(n), n)
    __REGSIM_ACCESSORS(decltype(c), c)
    __REGSIM_ACCESSORS(decltype(hw), hw)
    __REGSIM_ACCESSORS(decltype(g), g)
    __REGSIM_ACCESSORS(decltype(d), d)
    __REGSIM_ACCESSORS(decltype(hwAlignSize), hwAlignSize)
    __REGSIM_ACCESSORS(decltype(dhwAlignSize), dhwAlignSize)
    __REGSIM_ACCESSORS(decltype(inputXSize), inputXSize)
    __REGSIM_ACCESSORS(decltype(meanVarSize), meanVarSize)
    __REGSIM_ACCESSORS(decltype(numberOfTmpBuf), numberOfTmpBuf)
    __REGSIM_ACCESSORS(decltype(meanTmpTensorPos), meanTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(meanTmpTensorSize), meanTmpTensorSize)
    __REGSIM_ACCESSORS(decltype(varianceTmpTensorPos), varianceTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(varianceTmpTensorSize), varianceTmpTensorSize)
    __REGSIM_ACCESSORS(decltype(tmpBufSize), tmpBufSize)
    __REGSIM_ACCESSORS(decltype(oneTmpSize), oneTmpSize)
    __REGSIM_ACCESSORS(decltype(firstTmpStartPos), firstTmpStartPos)
    __REGSIM_ACCESSORS(decltype(secondTmpStartPos), secondTmpStartPos)
    __REGSIM_ACCESSORS(decltype(thirdTmpStartPos), thirdTmpStartPos)
    __REGSIM_ACCESSORS(decltype(loopRound), loopRound)
    __REGSIM_ACCESSORS(decltype(inputRoundSize), inputRoundSize)
    __REGSIM_ACCESSORS(decltype(inputTailSize), inputTailSize)
    __REGSIM_ACCESSORS(decltype(inputTailPos), inputTailPos)
    __REGSIM_ACCESSORS(decltype(meanVarRoundSize), meanVarRoundSize)
    __REGSIM_ACCESSORS(decltype(meanVarTailSize), meanVarTailSize)
    __REGSIM_ACCESSORS(decltype(meanVarTailPos), meanVarTailPos)
    __REGSIM_ACCESSORS(decltype(bshCurLength), bshCurLength)
    __REGSIM_ACCESSORS(decltype(bsCurLength), bsCurLength)
    __REGSIM_ACCESSORS(decltype(factor), factor)
    __REGSIM_ACCESSORS(decltype(smallShape), smallShape)
};
struct LayerNormSeparateTiling : AscendC::tiling::LayerNormSeparateTiling {
    LayerNormSeparateTiling() : AscendC::tiling::LayerNormSeparateTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(aLength), aLength)
    __REGSIM_ACCESSORS(decltype(rLength), rLength)
    __REGSIM_ACCESSORS(decltype(halfAddRepeatTimes), halfAddRepeatTimes)
    __REGSIM_ACCESSORS(decltype(rHeadLength), rHeadLength)
    __REGSIM_ACCESSORS(decltype(k2Rec), k2Rec)
    __REGSIM_ACCESSORS(decltype(k2RRec), k2RRec)
    __REGSIM_ACCESSORS(decltype(inputXSize), inputXSize)
    __REGSIM_ACCESSORS(decltype(meanVarSize), meanVarSize)
    __REGSIM_ACCESSORS(decltype(numberOfTmpBuf), numberOfTmpBuf)
    __REGSIM_ACCESSORS(decltype(varianceTmpTensorPos), varianceTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(varianceTmpTensorSize), varianceTmpTensorSize)
    __REGSIM_ACCESSORS(decltype(tmpBufSize), tmpBufSize)
    __REGSIM_ACCESSORS(decltype(oneTmpSize), oneTmpSize)
    __REGSIM_ACCESSORS(decltype(firstTmpStartPos), firstTmpStartPos)
    __REGSIM_ACCESSORS(decltype(secondTmpStartPos), secondTmpStartPos)
    __REGSIM_ACCESSORS(decltype(thirdTmpStartPos), thirdTmpStartPos)
    __REGSIM_ACCESSORS(decltype(loopRound), loopRound)
    __REGSIM_ACCESSORS(decltype(inputRoundSize), inputRoundSize)
    __REGSIM_ACCESSORS(decltype(inputTailSize), inputTailSize)
    __REGSIM_ACCESSORS(decltype(inputTailPos), inputTailPos)
    __REGSIM_ACCESSORS(decltype(meanVarRoundSize), meanVarRoundSize)
    __REGSIM_ACCESSORS(decltype(meanVarTailSize), meanVarTailSize)
    __REGSIM_ACCESSORS(decltype(meanVarTailPos), meanVarTailPos)
    __REGSIM_ACCESSORS(decltype(arCurLength), arCurLength)
    __REGSIM_ACCESSORS(decltype(aCurLength), aCurLength)
    __REGSIM_ACCESSORS(decltype(rValueBack), rValueBack)
};
struct LayerNormGradTiling : AscendC::tiling::LayerNormGradTiling {
    LayerNormGradTiling() : AscendC::tiling::LayerNormGradTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(stackBufferSize), stackBufferSize)
    __REGSIM_ACCESSORS(decltype(bLength), bLength)
    __REGSIM_ACCESSORS(decltype(sLength), sLength)
    __REGSIM_ACCESSORS(decltype(hLength), hLength)
    __REGSIM_ACCESSORS(decltype(originalHLength), originalHLength)
    __REGSIM_ACCESSORS(decltype(oneCalSize), oneCalSize)
    __REGSIM_ACCESSORS(decltype(nohCalSize), nohCalSize)
    __REGSIM_ACCESSORS(decltype(loopNum), loopNum)
    __REGSIM_ACCESSORS(decltype(tailSize), tailSize)
    __REGSIM_ACCESSORS(decltype(nohTailSize), nohTailSize)
    __REGSIM_ACCESSORS(decltype(tmpTensorBSHPos), tmpTensorBSHPos)
    __REGSIM_ACCESSORS(decltype(tmpTensorBSHSize), tmpTensorBSHSize)
    __REGSIM_ACCESSORS(decltype(pdVarTensorPos), pdVarTensorPos)
    __REGSIM_ACCESSORS(decltype(pdVarTensorSize), pdVarTensorSize)
    __REGSIM_ACCESSORS(decltype(pdMeanTensorPos), pdMeanTensorPos)
    __REGSIM_ACCESSORS(decltype(pdMeanTensorSize), pdMeanTensorSize)
    __REGSIM_ACCESSORS(decltype(x1TensorPos), x1TensorPos)
    __REGSIM_ACCESSORS(decltype(x1TensorSize), x1TensorSize)
    __REGSIM_ACCESSORS(decltype(x2TensorPos), x2TensorPos)
    __REGSIM_ACCESSORS(decltype(x2TensorSize), x2TensorSize)
    __REGSIM_ACCESSORS(decltype(x3TensorPos), x3TensorPos)
    __REGSIM_ACCESSORS(decltype(x3TensorSize), x3TensorSize)
    __REGSIM_ACCESSORS(decltype(tmpTensorPos), tmpTensorPos)
    __REGSIM_ACCESSORS(decltype(tmpTensorSize), tmpTensorSize)
    __REGSIM_ACCESSORS(decltype(tmpTensor1Pos), tmpTensor1Pos)
    __REGSIM_ACCESSORS(decltype(tmpTensor1Size), tmpTensor1Size)
    __REGSIM_ACCESSORS(decltype(tmpTensor2Pos), tmpTensor2Pos)
    __REGSIM_ACCESSORS(decltype(tmpTensor2Size), tmpTensor2Size)
    __REGSIM_ACCESSORS(decltype(lastDimValueBack), lastDimValueBack)
    __REGSIM_ACCESSORS(decltype(lastDimValueBackMulTwo), lastDimValueBackMulTwo)
};
struct LayerNormGradBetaTiling : AscendC::tiling::LayerNormGradBetaTiling {
    LayerNormGradBetaTiling() : AscendC::tiling::LayerNormGradBetaTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(stackBufferSize), stackBufferSize)
    __REGSIM_ACCESSORS(decltype(bLength), bLength)
    __REGSIM_ACCESSORS(decltype(sLength), sLength)
    __REGSIM_ACCESSORS(decltype(hLength), hLength)
    __REGSIM_ACCESSORS(decltype(originalHLength), originalHLength)
    __REGSIM_ACCESSORS(decltype(bshLength), bshLength)
    __REGSIM_ACCESSORS(decltype(bsLength), bsLength)
    __REGSIM_ACCESSORS(decltype(oneCalSize), oneCalSize)
    __REGSIM_ACCESSORS(decltype(numberOfTmpBuf), numberOfTmpBuf)
    __REGSIM_ACCESSORS(decltype(loopRound), loopRound)
    __REGSIM_ACCESSORS(decltype(inputTailSize), inputTailSize)
    __REGSIM_ACCESSORS(decltype(inputTailPos), inputTailPos)
    __REGSIM_ACCESSORS(decltype(bsTailSize), bsTailSize)
    __REGSIM_ACCESSORS(decltype(bshCurLength), bshCurLength)
    __REGSIM_ACCESSORS(decltype(bsCurLength), bsCurLength)
    __REGSIM_ACCESSORS(decltype(gammaTempTensorPos), gammaTempTensorPos)
    __REGSIM_ACCESSORS(decltype(betaTempTensorPos), betaTempTensorPos)
    __REGSIM_ACCESSORS(decltype(inputDyTmpTensorPos), inputDyTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(resForGammaTmpTensorPos), resForGammaTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(reserved), reserved)
};
struct RmsNormTiling : AscendC::tiling::RmsNormTiling {
    RmsNormTiling() : AscendC::tiling::RmsNormTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(bLength), bLength)
    __REGSIM_ACCESSORS(decltype(sLength), sLength)
    __REGSIM_ACCESSORS(decltype(hLength), hLength)
    __REGSIM_ACCESSORS(decltype(originalHLength), originalHLength)
    __REGSIM_ACCESSORS(decltype(reciprocalOfHLength), reciprocalOfHLength)
    __REGSIM_ACCESSORS(decltype(mainBshLength), mainBshLength)
    __REGSIM_ACCESSORS(decltype(mainBsLength), mainBsLength)
    __REGSIM_ACCESSORS(decltype(mainBsLengthAlign), mainBsLengthAlign)
    __REGSIM_ACCESSORS(decltype(loopRound), loopRound)
    __REGSIM_ACCESSORS(decltype(inputTailPos), inputTailPos)
    __REGSIM_ACCESSORS(decltype(tailBshLength), tailBshLength)
    __REGSIM_ACCESSORS(decltype(tailBsLength), tailBsLength)
};
struct BatchNormTiling : AscendC::tiling::BatchNormTiling {
    BatchNormTiling() : AscendC::tiling::BatchNormTiling() {}
    __REGSIM_TILING_METHODS
    __REGSIM_ACCESSORS(decltype(originalBLength), originalBLength)
    __REGSIM_ACCESSORS(decltype(meanVarSize), meanVarSize)
    __REGSIM_ACCESSORS(decltype(meanTmpTensorPos), meanTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(varianceTmpTensorPos), varianceTmpTensorPos)
    __REGSIM_ACCESSORS(decltype(tmpBufSize), tmpBufSize)
    __REGSIM_ACCESSORS(decltype(oneTmpSize), oneTmpSize)
    __REGSIM_ACCESSORS(decltype(firstTmpStartPos), firstTmpStartPos)
    __REGSIM_ACCESSORS(decltype(secondTmpStartPos), secondTmpStartPos)
    __REGSIM_ACCESSORS(decltype(thirdTmpStartPos), thirdTmpStartPos)
    __REGSIM_ACCESSORS(decltype(loopRound), loopRound)
    __REGSIM_ACCESSORS(decltype(inputTailSize), inputTailSize)
    __REGSIM_ACCESSORS(decltype(inputTailPos), inputTailPos)
    __REGSIM_ACCESSORS(decltype(meanVarTailSize), meanVarTailSize)
    __REGSIM_ACCESSORS(decltype(meanVarTailPos), meanVarTailPos)
    __REGSIM_ACCESSORS(decltype(bshCurLength), bshCurLength)
    __REGSIM_ACCESSORS(decltype(shCurLength), shCurLength)
    __REGSIM_ACCESSORS(decltype(firstDimValueBack), firstDimValueBack)
    __REGSIM_ACCESSORS(decltype(castHalfRepStride), castHalfRepStride)
    __REGSIM_ACCESSORS(decltype(shCurLengthBlockNum), shCurLengthBlockNum)
    __REGSIM_ACCESSORS(decltype(castHalfOutRepStride), castHalfOutRepStride)
};
}
namespace matmul_tiling {
enum class MatrixMadType { NORMAL = 0, HF32 = 1, MXMODE = 2 };
enum class ScheduleType { INNER_PRODUCT = 0, OUTER_PRODUCT = 1, N_BUFFER_33 = 2 };
enum class MatrixTraverse { NOSET = 0, FIRSTM = 1, FIRSTN = 2 };
struct MatmulConfigParams { int32_t mmConfigType{1}; bool enableL1CacheUB{false}; ScheduleType scheduleType{ScheduleType::INNER_PRODUCT}; MatrixTraverse traverse{MatrixTraverse::NOSET}; bool enVecND2NZ{false}; MatmulConfigParams(int32_t mmConfigType = 1, bool enableL1CacheUB = false, ScheduleType scheduleType = ScheduleType::INNER_PRODUCT, MatrixTraverse traverse = MatrixTraverse::NOSET, bool enVecND2NZ = false) : mmConfigType(mmConfigType), enableL1CacheUB(enableL1CacheUB), scheduleType(scheduleType), traverse(traverse), enVecND2NZ(enVecND2NZ) {} };
enum class DequantType { SCALAR = 0, TENSOR = 1 };
}
template <> struct __regsim::Fields<AscendC::tiling::TCubeTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("usedCoreNum", self.usedCoreNum); show("M", self.M); show("N", self.N); show("Ka", self.Ka); show("Kb", self.Kb); show("singleCoreM", self.singleCoreM); show("singleCoreN", self.singleCoreN); show("singleCoreK", self.singleCoreK); show("baseM", self.baseM); show("baseN", self.baseN); show("baseK", self.baseK); show("depthA1", self.depthA1); show("depthB1", self.depthB1); show("stepM", self.stepM); show("stepN", self.stepN); show("isBias", self.isBias); show("transLength", self.transLength); show("iterateOrder", self.iterateOrder); show("shareMode", self.shareMode); show("shareL1Size", self.shareL1Size); show("shareL0CSize", self.shareL0CSize); show("shareUbSize", self.shareUbSize); show("batchM", self.batchM); show("batchN", self.batchN); show("singleBatchM", self.singleBatchM); show("singleBatchN", self.singleBatchN); show("stepKa", self.stepKa); show("stepKb", self.stepKb); show("depthAL1CacheUB", self.depthAL1CacheUB); show("depthBL1CacheUB", self.depthBL1CacheUB); show("dbL0A", self.dbL0A); show("dbL0B", self.dbL0B); show("dbL0C", self.dbL0C); show("ALayoutInfoB", self.ALayoutInfoB); show("ALayoutInfoS", self.ALayoutInfoS); show("ALayoutInfoN", self.ALayoutInfoN); show("ALayoutInfoG", self.ALayoutInfoG); show("ALayoutInfoD", self.ALayoutInfoD); show("BLayoutInfoB", self.BLayoutInfoB); show("BLayoutInfoS", self.BLayoutInfoS); show("BLayoutInfoN", self.BLayoutInfoN); show("BLayoutInfoG", self.BLayoutInfoG); show("BLayoutInfoD", self.BLayoutInfoD); show("CLayoutInfoB", self.CLayoutInfoB); show("CLayoutInfoS1", self.CLayoutInfoS1); show("CLayoutInfoN", self.CLayoutInfoN); show("CLayoutInfoG", self.CLayoutInfoG); show("CLayoutInfoS2", self.CLayoutInfoS2); show("BatchNum", self.BatchNum); show("mxTypePara", self.mxTypePara); }
};
template <> struct __regsim::Fields<AscendC::tiling::SoftMaxTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("srcM", self.srcM); show("srcK", self.srcK); show("srcSize", self.srcSize); show("outMaxM", self.outMaxM); show("outMaxK", self.outMaxK); show("outMaxSize", self.outMaxSize); show("splitM", self.splitM); show("splitK", self.splitK); show("splitSize", self.splitSize); show("reduceM", self.reduceM); show("reduceK", self.reduceK); show("reduceSize", self.reduceSize); show("rangeM", self.rangeM); show("tailM", self.tailM); show("tailSplitSize", self.tailSplitSize); show("tailReduceSize", self.tailReduceSize); }
};
template <> struct __regsim::Fields<AscendC::tiling::LogSoftMaxTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("srcM", self.srcM); show("srcK", self.srcK); show("srcSize", self.srcSize); show("outMaxM", self.outMaxM); show("outMaxK", self.outMaxK); show("outMaxSize", self.outMaxSize); show("splitM", self.splitM); show("splitK", self.splitK); show("splitSize", self.splitSize); show("reduceM", self.reduceM); show("reduceK", self.reduceK); show("reduceSize", self.reduceSize); show("rangeM", self.rangeM); show("tailM", self.tailM); show("tailSplitSize", self.tailSplitSize); show("tailReduceSize", self.tailReduceSize); }
};
template <> struct __regsim::Fields<AscendC::tiling::PadTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("srcHeight", self.srcHeight); show("srcWidth", self.srcWidth); show("srcOriWidth", self.srcOriWidth); show("widthWithoutLastBlock", self.widthWithoutLastBlock); show("blocksPerRow", self.blocksPerRow); show("heightTiling", self.heightTiling); show("heightFractal", self.heightFractal); show("heightFractalTail", self.heightFractalTail); show("mainLoopOffset", self.mainLoopOffset); show("tailBlockOffset", self.tailBlockOffset); show("tmpBuffer1BlockNum", self.tmpBuffer1BlockNum); show("tmpBuffer1RowNum", self.tmpBuffer1RowNum); show("tmpBuffer2Offset", self.tmpBuffer2Offset); show("widthTiling", self.widthTiling); show("widthFractal", self.widthFractal); show("widthFractalTail", self.widthFractalTail); show("widthFractalTailAlingned", self.widthFractalTailAlingned); show("brcbTiling", self.brcbTiling); show("brcbFractal", self.brcbFractal); show("brcbFractalTail", self.brcbFractalTail); show("maxRepeatTimes", self.maxRepeatTimes); show("brcbTilingRepeatTimes", self.brcbTilingRepeatTimes); show("brcbTilingRepeatTimesTail", self.brcbTilingRepeatTimesTail); show("brcbFractalTailRepeatTimes", self.brcbFractalTailRepeatTimes); show("brcbFractalTailRepeatTimesTail", self.brcbFractalTailRepeatTimesTail); show("reserved", self.reserved); }
};
template <> struct __regsim::Fields<AscendC::tiling::UnPadTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("srcHeight", self.srcHeight); show("srcWidth", self.srcWidth); show("tmpBuffer1BlockNum", self.tmpBuffer1BlockNum); show("tmpBuffer1RowNum", self.tmpBuffer1RowNum); show("tmpBuffer2Offset", self.tmpBuffer2Offset); show("widthTiling", self.widthTiling); show("widthFractal", self.widthFractal); show("widthFractalTail", self.widthFractalTail); }
};
template <> struct __regsim::Fields<AscendC::tiling::ConfusionTransposeTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("param0", self.param0); show("param1", self.param1); show("param2", self.param2); show("param3", self.param3); show("param4", self.param4); show("param5", self.param5); show("param6", self.param6); show("param7", self.param7); show("param8", self.param8); show("param9", self.param9); show("param10", self.param10); show("param11", self.param11); show("param12", self.param12); show("param13", self.param13); show("param14", self.param14); show("param15", self.param15); show("param16", self.param16); show("param17", self.param17); }
};
template <> struct __regsim::Fields<AscendC::tiling::TopkTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("tmpLocalSize", self.tmpLocalSize); show("allDataSize", self.allDataSize); show("innerDataSize", self.innerDataSize); show("sortRepeat", self.sortRepeat); show("mrgSortRepeat", self.mrgSortRepeat); show("kAlignFourBytes", self.kAlignFourBytes); show("kAlignTwoBytes", self.kAlignTwoBytes); show("maskOffset", self.maskOffset); show("maskVreducev2FourBytes", self.maskVreducev2FourBytes); show("maskVreducev2TwoBytes", self.maskVreducev2TwoBytes); show("mrgSortSrc1offset", self.mrgSortSrc1offset); show("mrgSortSrc2offset", self.mrgSortSrc2offset); show("mrgSortSrc3offset", self.mrgSortSrc3offset); show("mrgSortTwoQueueSrc1Offset", self.mrgSortTwoQueueSrc1Offset); show("mrgFourQueueTailPara1", self.mrgFourQueueTailPara1); show("mrgFourQueueTailPara2", self.mrgFourQueueTailPara2); show("srcIndexOffset", self.srcIndexOffset); show("copyUbToUbBlockCount", self.copyUbToUbBlockCount); show("topkMrgSrc1MaskSizeOffset", self.topkMrgSrc1MaskSizeOffset); show("topkNSmallSrcIndexOffset", self.topkNSmallSrcIndexOffset); show("vreduceValMask0", self.vreduceValMask0); show("vreduceValMask1", self.vreduceValMask1); show("vreduceIdxMask0", self.vreduceIdxMask0); show("vreduceIdxMask1", self.vreduceIdxMask1); show("vreducehalfValMask0", self.vreducehalfValMask0); show("vreducehalfValMask1", self.vreducehalfValMask1); show("vreducehalfValMask2", self.vreducehalfValMask2); show("vreducehalfValMask3", self.vreducehalfValMask3); show("vreducehalfValMask4", self.vreducehalfValMask4); show("vreducehalfValMask5", self.vreducehalfValMask5); show("vreducehalfValMask6", self.vreducehalfValMask6); show("vreducehalfValMask7", self.vreducehalfValMask7); }
};
template <> struct __regsim::Fields<AscendC::tiling::LayerNormTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("bLength", self.bLength); show("sLength", self.sLength); show("hLength", self.hLength); show("originalHLength", self.originalHLength); show("inputXSize", self.inputXSize); show("meanVarSize", self.meanVarSize); show("numberOfTmpBuf", self.numberOfTmpBuf); show("meanTmpTensorPos", self.meanTmpTensorPos); show("meanTmpTensorSize", self.meanTmpTensorSize); show("varianceTmpTensorPos", self.varianceTmpTensorPos); show("varianceTmpTensorSize", self.varianceTmpTensorSize); show("tmpBufSize", self.tmpBufSize); show("oneTmpSize", self.oneTmpSize); show("firstTmpStartPos", self.firstTmpStartPos); show("secondTmpStartPos", self.secondTmpStartPos); show("thirdTmpStartPos", self.thirdTmpStartPos); show("loopRound", self.loopRound); show("inputRoundSize", self.inputRoundSize); show("inputTailSize", self.inputTailSize); show("inputTailPos", self.inputTailPos); show("meanVarRoundSize", self.meanVarRoundSize); show("meanVarTailSize", self.meanVarTailSize); show("meanVarTailPos", self.meanVarTailPos); show("bshCurLength", self.bshCurLength); show("bsCurLength", self.bsCurLength); show("lastDimValueBack", self.lastDimValueBack); }
};
template <> struct __regsim::Fields<AscendC::tiling::DeepNormTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("bLength", self.bLength); show("sLength", self.sLength); show("hLength", self.hLength); show("originalHLength", self.originalHLength); show("inputXSize", self.inputXSize); show("meanVarSize", self.meanVarSize); show("numberOfTmpBuf", self.numberOfTmpBuf); show("meanTmpTensorPos", self.meanTmpTensorPos); show("meanTmpTensorSize", self.meanTmpTensorSize); show("varianceTmpTensorPos", self.varianceTmpTensorPos); show("varianceTmpTensorSize", self.varianceTmpTensorSize); show("tmpBufSize", self.tmpBufSize); show("oneTmpSize", self.oneTmpSize); show("firstTmpStartPos", self.firstTmpStartPos); show("secondTmpStartPos", self.secondTmpStartPos); show("thirdTmpStartPos", self.thirdTmpStartPos); show("loopRound", self.loopRound); show("inputRoundSize", self.inputRoundSize); show("inputTailSize", self.inputTailSize); show("inputTailPos", self.inputTailPos); show("meanVarRoundSize", self.meanVarRoundSize); show("meanVarTailSize", self.meanVarTailSize); show("meanVarTailPos", self.meanVarTailPos); show("bshCurLength", self.bshCurLength); show("bsCurLength", self.bsCurLength); show("lastDimValueBack", self.lastDimValueBack); }
};
template <> struct __regsim::Fields<AscendC::tiling::GroupNormTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("n", self.n); show("c", self.c); show("hw", self.hw); show("g", self.g); show("d", self.d); show("hwAlignSize", self.hwAlignSize); show("dhwAlignSize", self.dhwAlignSize); show("inputXSize", self.inputXSize); show("meanVarSize", self.meanVarSize); show("numberOfTmpBuf", self.numberOfTmpBuf); show("meanTmpTensorPos", self.meanTmpTensorPos); show("meanTmpTensorSize", self.meanTmpTensorSize); show("varianceTmpTensorPos", self.varianceTmpTensorPos); show("varianceTmpTensorSize", self.varianceTmpTensorSize); show("tmpBufSize", self.tmpBufSize); show("oneTmpSize", self.oneTmpSize); show("firstTmpStartPos", self.firstTmpStartPos); show("secondTmpStartPos", self.secondTmpStartPos); show("thirdTmpStartPos", self.thirdTmpStartPos); show("loopRound", self.loopRound); show("inputRoundSize", self.inputRoundSize); show("inputTailSize", self.inputTailSize); show("inputTailPos", self.inputTailPos); show("meanVarRoundSize", self.meanVarRoundSize); show("meanVarTailSize", self.meanVarTailSize); show("meanVarTailPos", self.meanVarTailPos); show("bshCurLength", self.bshCurLength); show("bsCurLength", self.bsCurLength); show("factor", self.factor); show("smallShape", self.smallShape); }
};
template <> struct __regsim::Fields<AscendC::tiling::LayerNormSeparateTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("aLength", self.aLength); show("rLength", self.rLength); show("halfAddRepeatTimes", self.halfAddRepeatTimes); show("rHeadLength", self.rHeadLength); show("k2Rec", self.k2Rec); show("k2RRec", self.k2RRec); show("inputXSize", self.inputXSize); show("meanVarSize", self.meanVarSize); show("numberOfTmpBuf", self.numberOfTmpBuf); show("varianceTmpTensorPos", self.varianceTmpTensorPos); show("varianceTmpTensorSize", self.varianceTmpTensorSize); show("tmpBufSize", self.tmpBufSize); show("oneTmpSize", self.oneTmpSize); show("firstTmpStartPos", self.firstTmpStartPos); show("secondTmpStartPos", self.secondTmpStartPos); show("thirdTmpStartPos", self.thirdTmpStartPos); show("loopRound", self.loopRound); show("inputRoundSize", self.inputRoundSize); show("inputTailSize", self.inputTailSize); show("inputTailPos", self.inputTailPos); show("meanVarRoundSize", self.meanVarRoundSize); show("meanVarTailSize", self.meanVarTailSize); show("meanVarTailPos", self.meanVarTailPos); show("arCurLength", self.arCurLength); show("aCurLength", self.aCurLength); show("rValueBack", self.rValueBack); }
};
template <> struct __regsim::Fields<AscendC::tiling::LayerNormGradTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("stackBufferSize", self.stackBufferSize); show("bLength", self.bLength); show("sLength", self.sLength); show("hLength", self.hLength); show("originalHLength", self.originalHLength); show("oneCalSize", self.oneCalSize); show("nohCalSize", self.nohCalSize); show("loopNum", self.loopNum); show("tailSize", self.tailSize); show("nohTailSize", self.nohTailSize); show("tmpTensorBSHPos", self.tmpTensorBSHPos); show("tmpTensorBSHSize", self.tmpTensorBSHSize); show("pdVarTensorPos", self.pdVarTensorPos); show("pdVarTensorSize", self.pdVarTensorSize); show("pdMeanTensorPos", self.pdMeanTensorPos); show("pdMeanTensorSize", self.pdMeanTensorSize); show("x1TensorPos", self.x1TensorPos); show("x1TensorSize", self.x1TensorSize); show("x2TensorPos", self.x2TensorPos); show("x2TensorSize", self.x2TensorSize); show("x3TensorPos", self.x3TensorPos); show("x3TensorSize", self.x3TensorSize); show("tmpTensorPos", self.tmpTensorPos); show("tmpTensorSize", self.tmpTensorSize); show("tmpTensor1Pos", self.tmpTensor1Pos); show("tmpTensor1Size", self.tmpTensor1Size); show("tmpTensor2Pos", self.tmpTensor2Pos); show("tmpTensor2Size", self.tmpTensor2Size); show("lastDimValueBack", self.lastDimValueBack); show("lastDimValueBackMulTwo", self.lastDimValueBackMulTwo); }
};
template <> struct __regsim::Fields<AscendC::tiling::LayerNormGradBetaTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("stackBufferSize", self.stackBufferSize); show("bLength", self.bLength); show("sLength", self.sLength); show("hLength", self.hLength); show("originalHLength", self.originalHLength); show("bshLength", self.bshLength); show("bsLength", self.bsLength); show("oneCalSize", self.oneCalSize); show("numberOfTmpBuf", self.numberOfTmpBuf); show("loopRound", self.loopRound); show("inputTailSize", self.inputTailSize); show("inputTailPos", self.inputTailPos); show("bsTailSize", self.bsTailSize); show("bshCurLength", self.bshCurLength); show("bsCurLength", self.bsCurLength); show("gammaTempTensorPos", self.gammaTempTensorPos); show("betaTempTensorPos", self.betaTempTensorPos); show("inputDyTmpTensorPos", self.inputDyTmpTensorPos); show("resForGammaTmpTensorPos", self.resForGammaTmpTensorPos); show("reserved", self.reserved); }
};
template <> struct __regsim::Fields<AscendC::tiling::RmsNormTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("bLength", self.bLength); show("sLength", self.sLength); show("hLength", self.hLength); show("originalHLength", self.originalHLength); show("reciprocalOfHLength", self.reciprocalOfHLength); show("mainBshLength", self.mainBshLength); show("mainBsLength", self.mainBsLength); show("mainBsLengthAlign", self.mainBsLengthAlign); show("loopRound", self.loopRound); show("inputTailPos", self.inputTailPos); show("tailBshLength", self.tailBshLength); show("tailBsLength", self.tailBsLength); }
};
template <> struct __regsim::Fields<AscendC::tiling::BatchNormTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("originalBLength", self.originalBLength); show("meanVarSize", self.meanVarSize); show("meanTmpTensorPos", self.meanTmpTensorPos); show("varianceTmpTensorPos", self.varianceTmpTensorPos); show("tmpBufSize", self.tmpBufSize); show("oneTmpSize", self.oneTmpSize); show("firstTmpStartPos", self.firstTmpStartPos); show("secondTmpStartPos", self.secondTmpStartPos); show("thirdTmpStartPos", self.thirdTmpStartPos); show("loopRound", self.loopRound); show("inputTailSize", self.inputTailSize); show("inputTailPos", self.inputTailPos); show("meanVarTailSize", self.meanVarTailSize); show("meanVarTailPos", self.meanVarTailPos); show("bshCurLength", self.bshCurLength); show("shCurLength", self.shCurLength); show("firstDimValueBack", self.firstDimValueBack); show("castHalfRepStride", self.castHalfRepStride); show("shCurLengthBlockNum", self.shCurLengthBlockNum); show("castHalfOutRepStride", self.castHalfOutRepStride); }
};
template <> struct __regsim::Fields<matmul_tiling::MatmulConfigParams> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("mmConfigType", self.mmConfigType); show("enableL1CacheUB", self.enableL1CacheUB); show("scheduleType", self.scheduleType); show("traverse", self.traverse); show("enVecND2NZ", self.enVecND2NZ); }
};
template <> struct __regsim::Fields<AscendC::SinConfig> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("algo", self.algo); }
};
template <> struct __regsim::Fields<AscendC::SortConfig> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("type", self.type); show("isDescend", self.isDescend); show("hasSrcIndex", self.hasSrcIndex); show("hasDstIndex", self.hasDstIndex); }
};
template <> struct __regsim::Fields<AscendC::TopKConfig> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("algo", self.algo); show("order", self.order); show("sorted", self.sorted); }
};
namespace matmul_tiling {
class MatmulApiTiling {
public:
MatmulApiTiling() : __calls(__regsim::question("MatmulApiTiling", 0)) {}
explicit MatmulApiTiling(const platform_ascendc::PlatformAscendC& ascendcPlatform) : __calls(__regsim::question("MatmulApiTiling", 0, ascendcPlatform)) {}
int64_t SetAType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false)
{ auto answer = __ask(__regsim::question("SetAType", 0, pos, type, dataType, isTrans)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetBType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false)
{ auto answer = __ask(__regsim::question("SetBType", 0, pos, type, dataType, isTrans)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetCType(TPosition pos, CubeFormat type, DataType dataType)
{ auto answer = __ask(__regsim::question("SetCType", 0, pos, type, dataType)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetBiasType(TPosition pos, CubeFormat type, DataType dataType)
{ auto answer = __ask(__regsim::question("SetBiasType", 0, pos, type, dataType)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetShape(int64_t m, int64_t n, int64_t k)
{ auto answer = __ask(__regsim::question("SetShape", 0, m, n, k)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetScaleAType(TPosition scalePos, CubeFormat scaleType, bool isScaleTrans = false)
{ auto answer = __ask(__regsim::question("SetScaleAType", 0, scalePos, scaleType, isScaleTrans)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetScaleBType(TPosition scalePos, CubeFormat scaleType, bool isScaleTrans = true)
{ auto answer = __ask(__regsim::question("SetScaleBType", 0, scalePos, scaleType, isScaleTrans)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetMadType(MatrixMadType madType)
{ auto answer = __ask(__regsim::question("SetMadType", 0, madType)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetSparse(bool isSparseIn = false)
{ auto answer = __ask(__regsim::question("SetSparse", 0, isSparseIn)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetALayout(int64_t b, int64_t s, int64_t n, int64_t g, int64_t d)
{ auto answer = __ask(__regsim::question("SetALayout", 0, b, s, n, g, d)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetBLayout(int64_t b, int64_t s, int64_t n, int64_t g, int64_t d)
{ auto answer = __ask(__regsim::question("SetBLayout", 0, b, s, n, g, d)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetCLayout(int64_t b, int64_t s, int64_t n, int64_t g, int64_t d)
{ auto answer = __ask(__regsim::question("SetCLayout", 0, b, s, n, g, d)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetBatchNum(int64_t batch)
{ auto answer = __ask(__regsim::question("SetBatchNum", 0, batch)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetBatchInfoForNormal(int64_t batchA, int64_t batchB, int64_t m, int64_t n, int64_t k)
{ auto answer = __ask(__regsim::question("SetBatchInfoForNormal", 0, batchA, batchB, m, n, k)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetSplitRange(int64_t maxBaseM = -1, int64_t maxBaseN = -1, int64_t maxBaseK = -1, int64_t minBaseM = -1, int64_t minBaseN = -1, int64_t minBaseK = -1)
{ auto answer = __ask(__regsim::question("SetSplitRange", 0, maxBaseM, maxBaseN, maxBaseK, minBaseM, minBaseN, minBaseK)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetDoubleBuffer(bool a, bool b, bool c, bool bias, bool transND2NZ = true, bool transNz2nd = true)
{ auto answer = __ask(__regsim::question("SetDoubleBuffer", 0, a, b, c, bias, transND2NZ, transNz2nd)); int64_t result{-1}; answer.take(result); return result; }
int32_t SetMatmulConfigParams(int64_t mmConfigTypeIn = 1, bool enableL1CacheUBIn = false, ScheduleType scheduleTypeIn = ScheduleType::INNER_PRODUCT, MatrixTraverse traverseIn = MatrixTraverse::NOSET, bool enVecND2NZIn = false)
{ auto answer = __ask(__regsim::question("SetMatmulConfigParams", 0, mmConfigTypeIn, enableL1CacheUBIn, scheduleTypeIn, traverseIn, enVecND2NZIn)); return answer.is_given - 1; }
int32_t SetMatmulConfigParams(const MatmulConfigParams& configParams)
{ auto answer = __ask(__regsim::question("SetMatmulConfigParams", 1, configParams)); answer.take(configParams); return answer.is_given - 1; }
int64_t SetOrgShape(int64_t orgMIn, int64_t orgNIn, int64_t orgKaIn)
{ auto answer = __ask(__regsim::question("SetOrgShape", 0, orgMIn, orgNIn, orgKaIn)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetOrgShape(int64_t orgMIn, int64_t orgNIn, int64_t orgKaIn, int64_t orgKbIn)
{ auto answer = __ask(__regsim::question("SetOrgShape", 0, orgMIn, orgNIn, orgKaIn, orgKbIn)); int64_t result{-1}; answer.take(result); return result; }
int64_t EnableBias(bool isBiasIn = false)
{ auto answer = __ask(__regsim::question("EnableBias", 0, isBiasIn)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetBias(bool isBiasIn = false)
{ auto answer = __ask(__regsim::question("SetBias", 0, isBiasIn)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetFixSplit(int64_t baseMIn = -1, int64_t baseNIn = -1, int64_t baseKIn = -1)
{ auto answer = __ask(__regsim::question("SetFixSplit", 0, baseMIn, baseNIn, baseKIn)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetTraverse(MatrixTraverse traverse)
{ auto answer = __ask(__regsim::question("SetTraverse", 0, traverse)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetDequantType(DequantType dequantType)
{ auto answer = __ask(__regsim::question("SetDequantType", 0, dequantType)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetBufferSpace(int64_t l1Size = -1, int64_t l0cSize = -1, int64_t ubSize = -1, int64_t btSize = -1)
{ auto answer = __ask(__regsim::question("SetBufferSpace", 0, l1Size, l0cSize, ubSize, btSize)); int64_t result{-1}; answer.take(result); return result; }
int64_t GetTiling(AscendC::tiling::TCubeTiling& tiling)
{ auto answer = __ask(__regsim::question("GetTiling", 1, tiling)); int64_t result{-1}; answer.take(result); answer.take(tiling); return result; }
int64_t GetBaseM()
{ auto answer = __ask(__regsim::question("GetBaseM", 0)); int64_t result{-1}; answer.take(result); return result; }
int64_t GetBaseN()
{ auto answer = __ask(__regsim::question("GetBaseN", 0)); int64_t result{-1}; answer.take(result); return result; }
int64_t GetBaseK()
{ auto answer = __ask(__regsim::question("GetBaseK", 0)); int64_t result{-1}; answer.take(result); return result; }
protected:
explicit MatmulApiTiling(const std::string& calls) : __calls(calls) {}
__regsim::Answer __ask(const std::string& call)
{ __regsim::Answer answer(__calls + "," + call);
  if (answer.is_given) __calls += "," + call; return answer; }
std::string __calls;
};
class BatchMatmulTiling : public MatmulApiTiling {
public:
BatchMatmulTiling() : MatmulApiTiling(__regsim::question("BatchMatmulTiling", 0)) {}
explicit BatchMatmulTiling(const platform_ascendc::PlatformAscendC& ascendcPlatform) : MatmulApiTiling(__regsim::question("BatchMatmulTiling", 0, ascendcPlatform)) {}
template <typename Result0, typename Result1, typename Result2, typename Result3, typename Result4> int32_t GetCoreNum(Result0& result0, Result1& result1, Result2& result2, Result3& result3, Result4& result4)
{ auto answer = __ask(__regsim::question("GetCoreNum", 0)); answer.take(result0); answer.take(result1); answer.take(result2); answer.take(result3); answer.take(result4); return answer.is_given - 1; }
protected:
explicit BatchMatmulTiling(const std::string& calls) : MatmulApiTiling(calls) {}
};
class MultiCoreMatmulTiling : public MatmulApiTiling {
public:
MultiCoreMatmulTiling() : MatmulApiTiling(__regsim::question("MultiCoreMatmulTiling", 0)) {}
explicit MultiCoreMatmulTiling(const platform_ascendc::PlatformAscendC& ascendcPlatform) : MatmulApiTiling(__regsim::question("MultiCoreMatmulTiling", 0, ascendcPlatform)) {}
int64_t SetDim(int64_t dim)
{ auto answer = __ask(__regsim::question("SetDim", 0, dim)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetSingleShape(int64_t singleMIn = -1, int64_t singleNIn = -1, int64_t singleKIn = -1)
{ auto answer = __ask(__regsim::question("SetSingleShape", 0, singleMIn, singleNIn, singleKIn)); int64_t result{-1}; answer.take(result); return result; }
int64_t EnableMultiCoreSplitK(bool flag)
{ auto answer = __ask(__regsim::question("EnableMultiCoreSplitK", 0, flag)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetSplitK(bool flag)
{ auto answer = __ask(__regsim::question("SetSplitK", 0, flag)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetSingleRange(int64_t maxM = -1, int64_t maxN = -1, int64_t maxK = -1, int64_t minM = -1, int64_t minN = -1, int64_t minK = -1)
{ auto answer = __ask(__regsim::question("SetSingleRange", 0, maxM, maxN, maxK, minM, minN, minK)); int64_t result{-1}; answer.take(result); return result; }
int64_t SetAlignSplit(int64_t alignM, int64_t alignN, int64_t alignK)
{ auto answer = __ask(__regsim::question("SetAlignSplit", 0, alignM, alignN, alignK)); int64_t result{-1}; answer.take(result); return result; }
bool EnableL1BankConflictOptimise()
{ auto answer = __ask(__regsim::question("EnableL1BankConflictOptimise", 0)); bool result{}; answer.take(result); return result; }
template <typename Result0, typename Result1, typename Result2> int32_t GetSingleShape(Result0& result0, Result1& result1, Result2& result2)
{ auto answer = __ask(__regsim::question("GetSingleShape", 0)); answer.take(result0); answer.take(result1); answer.take(result2); return answer.is_given - 1; }
template <typename Result0, typename Result1, typename Result2> int32_t GetCoreNum(Result0& result0, Result1& result1, Result2& result2)
{ auto answer = __ask(__regsim::question("GetCoreNum", 0)); answer.take(result0); answer.take(result1); answer.take(result2); return answer.is_given - 1; }
protected:
explicit MultiCoreMatmulTiling(const std::string& calls) : MatmulApiTiling(calls) {}
};
}
namespace AscendC {
template <typename Result0, typename Result1> bool GetAcosMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAcosMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAcosTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAcosTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAcoshMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAcoshMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAcoshTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAcoshTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAntiQuantizeMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose, ge::DataType inputDataType, ge::DataType outputDataType, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAntiQuantizeMaxMinTmpSize", 0, srcShape, scaleShape, isTranspose, inputDataType, outputDataType)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetArangeMaxMinTmpSize(Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetArangeMaxMinTmpSize", 0)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetArithProgressionMaxMinTmpSize(Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetArithProgressionMaxMinTmpSize", 0)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAscendAntiQuantMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose, ge::DataType inputDataType, ge::DataType outputDataType, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAscendAntiQuantMaxMinTmpSize", 0, srcShape, scaleShape, isTranspose, inputDataType, outputDataType)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAscendDequantMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAscendDequantMaxMinTmpSize", 0, srcShape, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAscendQuantMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAscendQuantMaxMinTmpSize", 0, srcShape, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAsinMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAsinMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAsinTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAsinTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAsinhMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAsinhMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAsinhTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAsinhTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAtanMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAtanMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAtanTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAtanTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAtanhMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAtanhMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAtanhTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAtanhTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAxpyMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAxpyMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetAxpyTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetAxpyTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBatchNormMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& originSrcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1, bool isBasicBlock = false)
{ auto answer = __regsim::Answer(__regsim::question("GetBatchNormMaxMinTmpSize", 0, srcShape, originSrcShape, typeSize, isReuseSource, isBasicBlock)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool GetBatchNormNDTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t stackBufferByteSize, int64_t typeSize, bool isReuseSource, AscendC::tiling::BatchNormTiling& tiling, bool isBasicBlock = false)
{ auto answer = __regsim::Answer(__regsim::question("GetBatchNormNDTilingInfo", 0, srcShape, originSrcShape, stackBufferByteSize, typeSize, isReuseSource, tiling, isBasicBlock)); answer.take(tiling); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBitwiseAndMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetBitwiseAndMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBitwiseAndTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetBitwiseAndTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBitwiseNotMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetBitwiseNotMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBitwiseNotTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetBitwiseNotTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBitwiseOrMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetBitwiseOrMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBitwiseOrTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetBitwiseOrTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBitwiseXorMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetBitwiseXorMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBitwiseXorTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetBitwiseXorTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, const ge::Shape& dstShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetBroadCastMaxMinTmpSize", 0, ascendcPlatform, srcShape, dstShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetCeilMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetCeilMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetCeilTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetCeilTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetClampMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetClampMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetClampTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetClampTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t elemCount, int64_t dataTypeSize)
{ auto answer = __regsim::Answer(__regsim::question("GetConcatTmpSize", 0, ascendcPlatform, elemCount, dataTypeSize)); uint32_t result{}; answer.take(result); return result; }
template <typename Result0, typename Result1> bool GetConfusionTransposeMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, int64_t transposeTypeIn, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetConfusionTransposeMaxMinTmpSize", 0, srcShape, typeSize, transposeTypeIn)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool GetConfusionTransposeTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, int64_t transposeTypeIn, AscendC::tiling::ConfusionTransposeTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetConfusionTransposeTilingInfo", 0, srcShape, stackBufferSize, typeSize, transposeTypeIn, tiling)); answer.take(tiling); return answer.is_given; }
template <typename Result0, typename Result1> bool GetCosMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetCosMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetCosMaxMinTmpSize(const SinConfig& config, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetCosMaxMinTmpSize", 1, config, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); answer.take(config); return answer.is_given; }
template <typename Result0, typename Result1> bool GetCosTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetCosTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetCosTmpBufferFactorSize(const SinConfig& config, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetCosTmpBufferFactorSize", 1, config, typeSize)); answer.take(result0); answer.take(result1); answer.take(config); return answer.is_given; }
template <typename Result0, typename Result1> bool GetCoshMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetCoshMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetCoshTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetCoshTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isLastAxis, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetCumSumMaxMinTmpSize", 0, srcShape, typeSize, isLastAxis, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetDeepNormMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, bool isBasicBlock, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetDeepNormMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource, isBasicBlock)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool GetDeepNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t stackBufferSize, int64_t typeSize, bool isReuseSource, bool isBasicBlock, AscendC::tiling::DeepNormTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetDeepNormTilingInfo", 0, srcShape, originSrcShape, stackBufferSize, typeSize, isReuseSource, isBasicBlock, tiling)); answer.take(tiling); return answer.is_given; }
template <typename Result0, typename Result1> bool GetDequantizeMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetDequantizeMaxMinTmpSize", 0, srcShape, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetDigammaMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetDigammaMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetDigammaTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetDigammaTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetDropOutMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetDropOutMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetErfMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetErfMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetErfTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetErfTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetErfcMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetErfcMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetErfcTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetErfcTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetExpMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetExpMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetExpTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetExpTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetFloorMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetFloorMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetFloorTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetFloorTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetFmaMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetFmaMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetFmaTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetFmaTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetFmodMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetFmodMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetFmodTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetFmodTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetFracMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetFracMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetFracTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetFracTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetGeGLUMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetGeGLUMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetGeGLUTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetGeGLUTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetGeluMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetGeluMaxMinTmpSize", 0, srcShape, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline uint32_t GetGeluMaxTmpSize(const ge::Shape& srcShape, int64_t typeSize)
{ auto answer = __regsim::Answer(__regsim::question("GetGeluMaxTmpSize", 0, srcShape, typeSize)); uint32_t result{}; answer.take(result); return result; }
inline uint32_t GetGeluMinTmpSize(const ge::Shape& srcShape, int64_t typeSize)
{ auto answer = __regsim::Answer(__regsim::question("GetGeluMinTmpSize", 0, srcShape, typeSize)); uint32_t result{}; answer.take(result); return result; }
template <typename Result0, typename Result1> bool GetGroupNormMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, uint32_t groupNum, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetGroupNormMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource, groupNum)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool GetGroupNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, bool isReuseSource, uint32_t groupNum, AscendC::tiling::GroupNormTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetGroupNormNDTilingInfo", 0, srcShape, stackBufferSize, typeSize, isReuseSource, groupNum, tiling)); answer.take(tiling); return answer.is_given; }
template <typename Result0, typename Result1> bool GetHypotMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetHypotMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetHypotTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetHypotTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetIsInfMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetIsInfMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetIsInfTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetIsInfTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetIsNanMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetIsNanMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetIsNanTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetIsNanTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLayerNormGradBetaMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormGradBetaMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool GetLayerNormGradBetaNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, bool isReuseSource, AscendC::tiling::LayerNormGradBetaTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormGradBetaNDTilingInfo", 0, srcShape, stackBufferSize, typeSize, isReuseSource, tiling)); answer.take(tiling); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLayerNormGradMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormGradMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool GetLayerNormGradNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, bool isReuseSource, AscendC::tiling::LayerNormGradTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormGradNDTilingInfo", 0, srcShape, stackBufferSize, typeSize, isReuseSource, tiling)); answer.take(tiling); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, bool isComputeRstd, bool isOnlyOutput, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormMaxMinTmpSize", 1, srcShape, typeSize, isReuseSource, isComputeRstd, isOnlyOutput)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, bool isReuseSource, AscendC::tiling::LayerNormTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormNDTilingInfo", 0, srcShape, stackBufferSize, typeSize, isReuseSource, tiling)); answer.take(tiling); return answer.is_given; }
inline bool GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, bool isReuseSource, bool isComputeRstd, AscendC::tiling::LayerNormSeparateTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormNDTilingInfo", 1, srcShape, stackBufferSize, typeSize, isReuseSource, isComputeRstd, tiling)); answer.take(tiling); return answer.is_given; }
inline bool GetLayerNormNDTillingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, bool isReuseSource, AscendC::tiling::LayerNormTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormNDTillingInfo", 0, srcShape, stackBufferSize, typeSize, isReuseSource, tiling)); answer.take(tiling); return answer.is_given; }
inline bool GetLayerNormNDTillingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, bool isReuseSource, bool isComputeRstd, AscendC::tiling::LayerNormSeparateTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetLayerNormNDTillingInfo", 1, srcShape, stackBufferSize, typeSize, isReuseSource, isComputeRstd, tiling)); answer.take(tiling); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLgammaMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLgammaMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLgammaTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLgammaTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLog10MaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLog10MaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLog10TmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLog10TmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLog2MaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLog2MaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLog2TmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLog2TmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline uint32_t GetLogSoftMaxMaxTmpSize(const ge::Shape& srcShape, int64_t dataTypeSize, bool isReuseSource)
{ auto answer = __regsim::Answer(__regsim::question("GetLogSoftMaxMaxTmpSize", 0, srcShape, dataTypeSize, isReuseSource)); uint32_t result{}; answer.take(result); return result; }
inline uint32_t GetLogSoftMaxMinTmpSize(const ge::Shape& srcShape, int64_t dataTypeSize, bool isReuseSource)
{ auto answer = __regsim::Answer(__regsim::question("GetLogSoftMaxMinTmpSize", 0, srcShape, dataTypeSize, isReuseSource)); uint32_t result{}; answer.take(result); return result; }
template <typename Result0, typename Result1> bool GetLogTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalAndMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalAndMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalAndTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalAndTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalAndsMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalAndsMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalAndsTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalAndsTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalNotMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalNotMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalNotTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalNotTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalOrMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalOrMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalOrTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalOrTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalOrsMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalOrsMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalOrsTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalOrsTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalXorMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalXorMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetLogicalXorTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetLogicalXorTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetMeanMaxMinTmpSize(uint32_t n, int64_t srcTypeSize, int64_t accTypeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetMeanMaxMinTmpSize", 0, n, srcTypeSize, accTypeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetNormalizeMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSizeU, int64_t typeSizeT, bool isReuseSource, bool isComputeRstd, bool isOnlyOutput, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetNormalizeMaxMinTmpSize", 0, srcShape, typeSizeU, typeSizeT, isReuseSource, isComputeRstd, isOnlyOutput)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetPadMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetPadMaxMinTmpSize", 0, srcShape, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetPowerMaxMinTmpSize(const ge::Shape& srcShape1, const ge::Shape& srcShape2, bool typeIsInt, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetPowerMaxMinTmpSize", 0, srcShape1, srcShape2, typeIsInt, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetPowerTmpBufferFactorSize", 0, baseIsTensor, expIsTensor, typeIsInt, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetQuantizeMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetQuantizeMaxMinTmpSize", 0, srcShape, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetReGluMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetReGluMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetReduceAllMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetReduceAllMaxMinTmpSize", 0, srcShape, dataType, pattern, isSrcInnerPad, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetReduceAnyMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetReduceAnyMaxMinTmpSize", 0, srcShape, dataType, pattern, isSrcInnerPad, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetReduceMaxMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetReduceMaxMaxMinTmpSize", 0, srcShape, dataType, pattern, isSrcInnerPad, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetReduceMeanMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetReduceMeanMaxMinTmpSize", 0, srcShape, dataType, pattern, isSrcInnerPad, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetReduceMinMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetReduceMinMaxMinTmpSize", 0, srcShape, dataType, pattern, isSrcInnerPad, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetReduceProdMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetReduceProdMaxMinTmpSize", 0, srcShape, dataType, pattern, isSrcInnerPad, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetReduceSumMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetReduceSumMaxMinTmpSize", 0, srcShape, dataType, pattern, isSrcInnerPad, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetReduceXorSumMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetReduceXorSumMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetRintMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetRintMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetRintTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetRintTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetRmsNormMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, Result0& result0, Result1& result1, bool isBasicBlock = false)
{ auto answer = __regsim::Answer(__regsim::question("GetRmsNormMaxMinTmpSize", 0, srcShape, typeSize, isBasicBlock)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool GetRmsNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t stackBufferByteSize, int64_t typeSize, AscendC::tiling::RmsNormTiling& tiling, bool isBasicBlock = false)
{ auto answer = __regsim::Answer(__regsim::question("GetRmsNormTilingInfo", 0, srcShape, originSrcShape, stackBufferByteSize, typeSize, tiling, isBasicBlock)); answer.take(tiling); return answer.is_given; }
template <typename Result0, typename Result1> bool GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetRoundMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetRoundTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSelectMaxMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, int64_t srcTypeSize, const ge::Shape& maskShape, int64_t maskTypeSize, bool isReuseMask, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSelectMaxMinTmpSize", 0, src0Shape, src1Shape, srcTypeSize, maskShape, maskTypeSize, isReuseMask)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSelectWithBytesMaskMaxMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, int64_t srcTypeSize, const ge::Shape& maskShape, int64_t maskTypeSize, bool isReuseMask, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSelectWithBytesMaskMaxMinTmpSize", 0, src0Shape, src1Shape, srcTypeSize, maskShape, maskTypeSize, isReuseMask)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSigmoidMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSigmoidMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSignMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSignMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSignTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSignTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSiluTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSiluTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSinCosMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSinCosMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSinCosTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSinCosTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSinMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSinMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSinMaxMinTmpSize(const SinConfig& config, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSinMaxMinTmpSize", 1, config, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); answer.take(config); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSinTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSinTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSinTmpBufferFactorSize(const SinConfig& config, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSinTmpBufferFactorSize", 1, config, typeSize)); answer.take(result0); answer.take(result1); answer.take(config); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSinhMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSinhMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSinhTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSinhTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& srcShape, int64_t dataTypeSize1, int64_t dataTypeSize2, bool isUpdate, bool isBasicBlock = false, bool isFlashOutputBrc = false)
{ auto answer = __regsim::Answer(__regsim::question("GetSoftMaxFlashV2MaxTmpSize", 0, srcShape, dataTypeSize1, dataTypeSize2, isUpdate, isBasicBlock, isFlashOutputBrc)); uint32_t result{}; answer.take(result); return result; }
inline uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& srcShape, int64_t dataTypeSize1, int64_t dataTypeSize2, bool isUpdate, bool isBasicBlock = false, bool isFlashOutputBrc = false)
{ auto answer = __regsim::Answer(__regsim::question("GetSoftMaxFlashV2MinTmpSize", 0, srcShape, dataTypeSize1, dataTypeSize2, isUpdate, isBasicBlock, isFlashOutputBrc)); uint32_t result{}; answer.take(result); return result; }
inline uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& srcShape, int64_t dataTypeSize, bool isFront, bool isReuseSource)
{ auto answer = __regsim::Answer(__regsim::question("GetSoftMaxGradMaxTmpSize", 0, srcShape, dataTypeSize, isFront, isReuseSource)); uint32_t result{}; answer.take(result); return result; }
inline uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& srcShape, int64_t dataTypeSize, bool isFront, bool isReuseSource)
{ auto answer = __regsim::Answer(__regsim::question("GetSoftMaxGradMinTmpSize", 0, srcShape, dataTypeSize, isFront, isReuseSource)); uint32_t result{}; answer.take(result); return result; }
inline uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& srcShape, int64_t dataTypeSize, bool isReuseSource)
{ auto answer = __regsim::Answer(__regsim::question("GetSoftMaxMaxTmpSize", 0, srcShape, dataTypeSize, isReuseSource)); uint32_t result{}; answer.take(result); return result; }
inline uint32_t GetSoftMaxMinTmpSize(const ge::Shape& srcShape, int64_t dataTypeSize, bool isReuseSource)
{ auto answer = __regsim::Answer(__regsim::question("GetSoftMaxMinTmpSize", 0, srcShape, dataTypeSize, isReuseSource)); uint32_t result{}; answer.take(result); return result; }
template <typename Result0, typename Result1> bool GetSortMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType valueType, ge::DataType indexType, bool isReuseSource, const SortConfig& config, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSortMaxMinTmpSize", 0, srcShape, valueType, indexType, isReuseSource, config)); answer.take(result0); answer.take(result1); answer.take(config); return answer.is_given; }
inline uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t elemCount, int64_t dataTypeSize)
{ auto answer = __regsim::Answer(__regsim::question("GetSortTmpSize", 0, ascendcPlatform, elemCount, dataTypeSize)); uint32_t result{}; answer.take(result); return result; }
template <typename Result0, typename Result1> bool GetSumMaxMinTmpSize(uint32_t n, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSumMaxMinTmpSize", 0, n, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSwiGLUMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, Result0& result0, Result1& result1, bool isReuseSource = false)
{ auto answer = __regsim::Answer(__regsim::question("GetSwiGLUMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSwiGLUTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSwiGLUTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetSwishTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetSwishTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetTanMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetTanMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetTanTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetTanTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetTanhMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetTanhMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetTanhTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetTanhTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t inner, int32_t outter, bool isReuseSource, bool isInitIndex, TopKMode mode, bool isLargest, int64_t dataTypeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetTopKMaxMinTmpSize", 0, ascendcPlatform, inner, outter, isReuseSource, isInitIndex, mode, isLargest, dataTypeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k, bool isReuseSource, bool isInitIndex, TopKMode mode, bool isLargest, ge::DataType dataType, const TopKConfig& config, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetTopKMaxMinTmpSize", 1, inner, outter, k, isReuseSource, isInitIndex, mode, isLargest, dataType, config)); answer.take(result0); answer.take(result1); answer.take(config); return answer.is_given; }
template <typename Result0, typename Result1> bool GetTransposeMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, int64_t transposeTypeIn, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetTransposeMaxMinTmpSize", 0, srcShape, typeSize, transposeTypeIn)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool GetTransposeTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, int64_t transposeTypeIn, AscendC::tiling::ConfusionTransposeTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("GetTransposeTilingInfo", 0, srcShape, stackBufferSize, typeSize, transposeTypeIn, tiling)); answer.take(tiling); return answer.is_given; }
template <typename Result0, typename Result1> bool GetTruncMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetTruncMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetTruncTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetTruncTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetUnPadMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetWelfordFinalizeMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetWelfordUpdateMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSizeT, int64_t typeSizeU, bool isReuseSource, bool isInplace, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetWelfordUpdateMaxMinTmpSize", 0, srcShape, typeSizeT, typeSizeU, isReuseSource, isInplace)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetWhereMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetWhereMaxMinTmpSize", 0, ascendcPlatform, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetWhereTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetWhereTmpBufferFactorSize", 0, ascendcPlatform, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetXorMaxMinTmpSize(const ge::Shape& srcShape, int64_t typeSize, bool isReuseSource, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetXorMaxMinTmpSize", 0, srcShape, typeSize, isReuseSource)); answer.take(result0); answer.take(result1); return answer.is_given; }
template <typename Result0, typename Result1> bool GetXorTmpBufferFactorSize(int64_t typeSize, Result0& result0, Result1& result1)
{ auto answer = __regsim::Answer(__regsim::question("GetXorTmpBufferFactorSize", 0, typeSize)); answer.take(result0); answer.take(result1); return answer.is_given; }
inline bool LogSoftMaxTilingFunc(const ge::Shape& srcShape, int64_t dataTypeSize, uint32_t localWorkSpaceSize, AscendC::tiling::LogSoftMaxTiling& softmaxTiling)
{ auto answer = __regsim::Answer(__regsim::question("LogSoftMaxTilingFunc", 0, srcShape, dataTypeSize, localWorkSpaceSize, softmaxTiling)); answer.take(softmaxTiling); return answer.is_given; }
inline bool PadTilingFunc(const ge::Shape& srcShape, const ge::Shape& oriSrcShape, uint32_t stackBufferSize, int64_t typeSize, AscendC::tiling::PadTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("PadTilingFunc", 0, srcShape, oriSrcShape, stackBufferSize, typeSize, tiling)); answer.take(tiling); return answer.is_given; }
inline bool SoftMaxFlashV2TilingFunc(const ge::Shape& srcShape, int64_t dataTypeSize1, int64_t dataTypeSize2, uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxFlashTiling, bool isUpdate = false, bool isBasicBlock = false, bool isFlashOutputBrc = false)
{ auto answer = __regsim::Answer(__regsim::question("SoftMaxFlashV2TilingFunc", 0, srcShape, dataTypeSize1, dataTypeSize2, localWorkSpaceSize, softmaxFlashTiling, isUpdate, isBasicBlock, isFlashOutputBrc)); answer.take(softmaxFlashTiling); return answer.is_given; }
inline bool SoftMaxGradTilingFunc(const ge::Shape& srcShape, int64_t dataTypeSize, uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxGradTiling, bool isFront = false)
{ auto answer = __regsim::Answer(__regsim::question("SoftMaxGradTilingFunc", 0, srcShape, dataTypeSize, localWorkSpaceSize, softmaxGradTiling, isFront)); answer.take(softmaxGradTiling); return answer.is_given; }
inline bool SoftMaxTilingFunc(const ge::Shape& srcShape, int64_t dataTypeSize, uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxTiling)
{ auto answer = __regsim::Answer(__regsim::question("SoftMaxTilingFunc", 0, srcShape, dataTypeSize, localWorkSpaceSize, softmaxTiling)); answer.take(softmaxTiling); return answer.is_given; }
inline bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t inner, int32_t outter, int32_t k, int64_t dataTypeSize, bool isInitIndex, TopKMode mode, bool isLargest, AscendC::tiling::TopkTiling& topKTiling)
{ auto answer = __regsim::Answer(__regsim::question("TopKTilingFunc", 0, ascendcPlatform, inner, outter, k, dataTypeSize, isInitIndex, mode, isLargest, topKTiling)); answer.take(topKTiling); return answer.is_given; }
inline bool UnPadTilingFunc(const ge::Shape& srcShape, uint32_t stackBufferSize, int64_t typeSize, AscendC::tiling::UnPadTiling& tiling)
{ auto answer = __regsim::Answer(__regsim::question("UnPadTilingFunc", 0, srcShape, stackBufferSize, typeSize, tiling)); answer.take(tiling); return answer.is_given; }
}
