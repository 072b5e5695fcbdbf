"""Functions that regsim lacks. They are declared with no body, so a source fails only where it reaches one."""

from collections.abc import Iterator

import regsim as rs
from regsim.cpp.headers.names import in_namespace

#: A name that the table has is passed over.
_KERNEL = """
    Acos Acosh AdjustSoftMaxRes AscendAntiQuant AscendDequant AscendQuant Asin Asinh Atan Atanh BatchNorm BitwiseAnd
    BitwiseNot BitwiseOr BitwiseXor CheckLocalMemoryIA Clamp ClampMax ClampMin ConfusionTranspose Cos Cosh CumSum
    DeepNorm Digamma DropOut Erf Erfc FasterGelu FasterGeluV2 Floor Fma Fmod Frac GeGLU Gelu
    GetHcclContext GetSsbufBaseAddr GroupNorm Hypot IsFinite IsInf IsNan LayerNorm
    Lgamma LoadImageToLocal Log Log10 Log2 LogSoftMax LogicalAnd LogicalNot
    LogicalOr LogicalXor Mean MrgSort4 Normalize Pad PhiloxRandom Power ProposalConcat
    ProposalExtract ReGlu ReduceAll ReduceAny ReduceMean ReduceProd ReduceXorSum Rint RmsNorm Round RpSort16
    SelectWithBytesMask
    Sigmoid Sign Silu Sin SinCos Sinh SoftmaxFlash SoftmaxFlashV3 SoftmaxGrad SoftmaxGradFront Sum SwiGLU Swish Tan Tanh
    TopK Trunc UnPad VectorPadding Where Xor
"""
_BUILT_IN = """
    copy_gm_to_cbuf copy_gm_to_ubuf copy_ubuf_to_gm copy_ubuf_to_ubuf get_sys_cnt load_cbuf_to_ca load_cbuf_to_cb mad
"""
#: The algorithms among which the template argument of an absent function chooses.
_ALGORITHMS = {
    "Sin": "POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION",
    "Cos": "POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION",
    "Atan": "TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION",
    "Erf": "PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION",
    "Fmod": "NORMAL, ITERATION_COMPENSATION",
    "Power": "INTRINSIC, DOUBLE_FLOAT_TECH",
    "Tanh": "INTRINSIC, SUBSECTION_COMPENSATION",
}
#: Settings that only absent instructions read. Libraries reset them at the start of every kernel.
_SETTINGS = "SetFixpipeNz2ndFlag SetLoadDataBoundary SetLoadDataPaddingValue"
_BUILT_IN_SETTINGS = "set_nd_para set_padding"


def _without_effect(names: str) -> Iterator[str]:
    head = "template <typename = void, typename... Values>"
    return (f"{head} void {name}(Values...) {{}}" for name in names.split() if name not in rs.__all__)


def _configurations() -> Iterator[str]:
    for name, algorithms in _ALGORITHMS.items():
        if name not in rs.__all__:
            yield f"enum class {name}Algo {{ {algorithms} }};"
            yield f"struct {name}Config {{ {name}Algo algo{{}};{' uint32_t iterationNum{};' * (name == 'Fmod')} }};"


def _declared(names: str) -> Iterator[str]:
    return (f"__REGSIM_ABSENT({name})" for name in names.split() if name not in rs.__all__)


def declarations() -> Iterator[str]:
    yield from in_namespace("AscendC", [*_configurations(), *_declared(_KERNEL), *_without_effect(_SETTINGS)])
    yield from _without_effect(_BUILT_IN_SETTINGS)
    yield from (f"__regsim::Absent {name}(...);" for name in _BUILT_IN.split())
