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
}
namespace matmul_tiling {
enum class MatrixMadType { NORMAL = 0, HF32 = 1, MXMODE = 2 };
enum class ScheduleType { INNER_PRODUCT = 0, OUTER_PRODUCT = 1, N_BUFFER_33 = 2 };
enum class MatrixTraverse { NOSET = 0, FIRSTM = 1, FIRSTN = 2 };
struct MatmulConfigParams { int32_t mmConfigType{1}; bool enableL1CacheUB{false}; ScheduleType scheduleType{ScheduleType::INNER_PRODUCT}; MatrixTraverse traverse{MatrixTraverse::NOSET}; bool enVecND2NZ{false}; };
enum class DequantType { SCALAR = 0, TENSOR = 1 };
}
template <> struct __regsim::Fields<AscendC::tiling::TCubeTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("usedCoreNum", self.usedCoreNum); show("M", self.M); show("N", self.N); show("Ka", self.Ka); show("Kb", self.Kb); show("singleCoreM", self.singleCoreM); show("singleCoreN", self.singleCoreN); show("singleCoreK", self.singleCoreK); show("baseM", self.baseM); show("baseN", self.baseN); show("baseK", self.baseK); show("depthA1", self.depthA1); show("depthB1", self.depthB1); show("stepM", self.stepM); show("stepN", self.stepN); show("isBias", self.isBias); show("transLength", self.transLength); show("iterateOrder", self.iterateOrder); show("shareMode", self.shareMode); show("shareL1Size", self.shareL1Size); show("shareL0CSize", self.shareL0CSize); show("shareUbSize", self.shareUbSize); show("batchM", self.batchM); show("batchN", self.batchN); show("singleBatchM", self.singleBatchM); show("singleBatchN", self.singleBatchN); show("stepKa", self.stepKa); show("stepKb", self.stepKb); show("depthAL1CacheUB", self.depthAL1CacheUB); show("depthBL1CacheUB", self.depthBL1CacheUB); show("dbL0A", self.dbL0A); show("dbL0B", self.dbL0B); show("dbL0C", self.dbL0C); show("ALayoutInfoB", self.ALayoutInfoB); show("ALayoutInfoS", self.ALayoutInfoS); show("ALayoutInfoN", self.ALayoutInfoN); show("ALayoutInfoG", self.ALayoutInfoG); show("ALayoutInfoD", self.ALayoutInfoD); show("BLayoutInfoB", self.BLayoutInfoB); show("BLayoutInfoS", self.BLayoutInfoS); show("BLayoutInfoN", self.BLayoutInfoN); show("BLayoutInfoG", self.BLayoutInfoG); show("BLayoutInfoD", self.BLayoutInfoD); show("CLayoutInfoB", self.CLayoutInfoB); show("CLayoutInfoS1", self.CLayoutInfoS1); show("CLayoutInfoN", self.CLayoutInfoN); show("CLayoutInfoG", self.CLayoutInfoG); show("CLayoutInfoS2", self.CLayoutInfoS2); show("BatchNum", self.BatchNum); show("mxTypePara", self.mxTypePara); }
};
template <> struct __regsim::Fields<AscendC::tiling::SoftMaxTiling> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("srcM", self.srcM); show("srcK", self.srcK); show("srcSize", self.srcSize); show("outMaxM", self.outMaxM); show("outMaxK", self.outMaxK); show("outMaxSize", self.outMaxSize); show("splitM", self.splitM); show("splitK", self.splitK); show("splitSize", self.splitSize); show("reduceM", self.reduceM); show("reduceK", self.reduceK); show("reduceSize", self.reduceSize); show("rangeM", self.rangeM); show("tailM", self.tailM); show("tailSplitSize", self.tailSplitSize); show("tailReduceSize", self.tailReduceSize); }
};
template <> struct __regsim::Fields<matmul_tiling::MatmulConfigParams> {
    template <typename Self, typename Show> static void visit(Self& self, Show show) { show("mmConfigType", self.mmConfigType); show("enableL1CacheUB", self.enableL1CacheUB); show("scheduleType", self.scheduleType); show("traverse", self.traverse); show("enVecND2NZ", self.enVecND2NZ); }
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
inline bool SoftMaxFlashV2TilingFunc(const ge::Shape& srcShape, int64_t dataTypeSize1, int64_t dataTypeSize2, uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxFlashTiling, bool isUpdate = false, bool isBasicBlock = false, bool isFlashOutputBrc = false)
{ auto answer = __regsim::Answer(__regsim::question("SoftMaxFlashV2TilingFunc", 0, srcShape, dataTypeSize1, dataTypeSize2, localWorkSpaceSize, softmaxFlashTiling, isUpdate, isBasicBlock, isFlashOutputBrc)); answer.take(softmaxFlashTiling); return answer.is_given; }
inline bool SoftMaxTilingFunc(const ge::Shape& srcShape, int64_t dataTypeSize, uint32_t localWorkSpaceSize, AscendC::tiling::SoftMaxTiling& softmaxTiling)
{ auto answer = __regsim::Answer(__regsim::question("SoftMaxTilingFunc", 0, srcShape, dataTypeSize, localWorkSpaceSize, softmaxTiling)); answer.take(softmaxTiling); return answer.is_given; }
}
