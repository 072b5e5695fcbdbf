// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
namespace AscendC {
enum class SinAlgo { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
struct SinConfig { SinAlgo algo{}; };
enum class CosAlgo { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
struct CosConfig { CosAlgo algo{}; };
enum class AtanAlgo { TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION };
struct AtanConfig { AtanAlgo algo{}; };
enum class ErfAlgo { PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION };
struct ErfConfig { ErfAlgo algo{}; };
enum class FmodAlgo { NORMAL, ITERATION_COMPENSATION };
struct FmodConfig { FmodAlgo algo{}; uint32_t iterationNum{}; };
enum class PowerAlgo { INTRINSIC, DOUBLE_FLOAT_TECH };
struct PowerConfig { PowerAlgo algo{}; };
enum class TanhAlgo { INTRINSIC, SUBSECTION_COMPENSATION };
struct TanhConfig { TanhAlgo algo{}; };
__REGSIM_ABSENT(Acos)
__REGSIM_ABSENT(Acosh)
__REGSIM_ABSENT(AdjustSoftMaxRes)
__REGSIM_ABSENT(AscendAntiQuant)
__REGSIM_ABSENT(AscendDequant)
__REGSIM_ABSENT(AscendQuant)
__REGSIM_ABSENT(Asin)
__REGSIM_ABSENT(Asinh)
__REGSIM_ABSENT(Atan)
__REGSIM_ABSENT(Atanh)
__REGSIM_ABSENT(BatchNorm)
__REGSIM_ABSENT(BitwiseAnd)
__REGSIM_ABSENT(BitwiseNot)
__REGSIM_ABSENT(BitwiseOr)
__REGSIM_ABSENT(BitwiseXor)
__REGSIM_ABSENT(CheckLocalMemoryIA)
__REGSIM_ABSENT(Clamp)
__REGSIM_ABSENT(ClampMax)
__REGSIM_ABSENT(ClampMin)
__REGSIM_ABSENT(ConfusionTranspose)
__REGSIM_ABSENT(Cos)
__REGSIM_ABSENT(Cosh)
__REGSIM_ABSENT(CumSum)
__REGSIM_ABSENT(DeepNorm)
__REGSIM_ABSENT(Digamma)
__REGSIM_ABSENT(DropOut)
__REGSIM_ABSENT(Erf)
__REGSIM_ABSENT(Erfc)
__REGSIM_ABSENT(FasterGelu)
__REGSIM_ABSENT(FasterGeluV2)
__REGSIM_ABSENT(Floor)
__REGSIM_ABSENT(Fma)
__REGSIM_ABSENT(Fmod)
__REGSIM_ABSENT(Frac)
__REGSIM_ABSENT(GeGLU)
__REGSIM_ABSENT(Gelu)
__REGSIM_ABSENT(GetHcclContext)
__REGSIM_ABSENT(GetSsbufBaseAddr)
__REGSIM_ABSENT(GroupNorm)
__REGSIM_ABSENT(Hypot)
__REGSIM_ABSENT(IsFinite)
__REGSIM_ABSENT(IsInf)
__REGSIM_ABSENT(IsNan)
__REGSIM_ABSENT(LayerNorm)
__REGSIM_ABSENT(Lgamma)
__REGSIM_ABSENT(LoadImageToLocal)
__REGSIM_ABSENT(Log)
__REGSIM_ABSENT(Log10)
__REGSIM_ABSENT(Log2)
__REGSIM_ABSENT(LogSoftMax)
__REGSIM_ABSENT(LogicalAnd)
__REGSIM_ABSENT(LogicalNot)
__REGSIM_ABSENT(LogicalOr)
__REGSIM_ABSENT(LogicalXor)
__REGSIM_ABSENT(Mean)
__REGSIM_ABSENT(MrgSort4)
__REGSIM_ABSENT(Normalize)
__REGSIM_ABSENT(Pad)
__REGSIM_ABSENT(PhiloxRandom)
__REGSIM_ABSENT(Power)
__REGSIM_ABSENT(ProposalConcat)
__REGSIM_ABSENT(ProposalExtract)
__REGSIM_ABSENT(ReGlu)
__REGSIM_ABSENT(ReduceAll)
__REGSIM_ABSENT(ReduceAny)
__REGSIM_ABSENT(ReduceMean)
__REGSIM_ABSENT(ReduceProd)
__REGSIM_ABSENT(ReduceXorSum)
__REGSIM_ABSENT(Rint)
__REGSIM_ABSENT(RmsNorm)
__REGSIM_ABSENT(Round)
__REGSIM_ABSENT(RpSort16)
__REGSIM_ABSENT(SelectWithBytesMask)
__REGSIM_ABSENT(Sign)
__REGSIM_ABSENT(Silu)
__REGSIM_ABSENT(Sin)
__REGSIM_ABSENT(SinCos)
__REGSIM_ABSENT(Sinh)
__REGSIM_ABSENT(SoftmaxFlash)
__REGSIM_ABSENT(SoftmaxFlashV3)
__REGSIM_ABSENT(SoftmaxGrad)
__REGSIM_ABSENT(SoftmaxGradFront)
__REGSIM_ABSENT(Sum)
__REGSIM_ABSENT(SwiGLU)
__REGSIM_ABSENT(Swish)
__REGSIM_ABSENT(Tan)
__REGSIM_ABSENT(Tanh)
__REGSIM_ABSENT(TopK)
__REGSIM_ABSENT(Trunc)
__REGSIM_ABSENT(UnPad)
__REGSIM_ABSENT(VectorPadding)
__REGSIM_ABSENT(Where)
__REGSIM_ABSENT(Xor)
}
template <typename = void, typename... Values> void set_nd_para(Values...) {}
template <typename = void, typename... Values> void set_padding(Values...) {}
__regsim::Absent copy_gm_to_cbuf(...);
__regsim::Absent copy_gm_to_ubuf(...);
__regsim::Absent copy_ubuf_to_gm(...);
__regsim::Absent copy_ubuf_to_ubuf(...);
__regsim::Absent get_sys_cnt(...);
__regsim::Absent load_cbuf_to_ca(...);
__regsim::Absent load_cbuf_to_cb(...);
__regsim::Absent mad(...);
