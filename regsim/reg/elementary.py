"""Division, roots, exponentials and logarithms: within 1 ulp, and by default with subnormals flushed to zero."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from regsim.arch import Choice
from regsim.formats import C64, F16, F32, DType, require_type
from regsim.ops import arithmetic, elementary
from regsim.reg.arithmetic import MULTIPLIED
from regsim.reg.declarations import instruction
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.operands import Instruction, elementwise, struct
from regsim.reg.registers import MaskReg, RegTensor

_REALS = (F16, F32)
#: The algorithms that take fewer types than their instruction, by name.
_TYPES: dict[str, tuple[DType, ...]] = {
    "PRECISION_1ULP_FTZ_FALSE": _REALS,
    "PRECISION_0ULP_FTZ_FALSE": (F32,),
    "FAST_INVERSE": (F32,),
    "PRECISION_0ULP_FTZ_TRUE": (F32, C64),
    "DIFF_COMPENSATION": (F32, C64),
}


class ExpAlgo(Choice):
    """The algorithms of `Exp`. PRECISION_1ULP_FTZ_FALSE keeps subnormals."""

    INTRINSIC = 0
    PRECISION_1ULP_FTZ_TRUE = 1
    PRECISION_1ULP_FTZ_FALSE = 2


@dataclass
class ExpSpecificMode:
    """A `mode` for `Exp`."""

    mrg_mode: MaskMergeMode = ZEROING
    algo: ExpAlgo = ExpAlgo.INTRINSIC


class LnAlgo(Choice):
    """The algorithms of `Ln`. PRECISION_1ULP_FTZ_FALSE keeps subnormals."""

    INTRINSIC = 0
    PRECISION_1ULP_FTZ_TRUE = 1
    PRECISION_1ULP_FTZ_FALSE = 2


@dataclass
class LnSpecificMode:
    """A `mode` for `Ln`."""

    mrg_mode: MaskMergeMode = ZEROING
    algo: LnAlgo = LnAlgo.INTRINSIC


class LogAlgo(Choice):
    """The algorithms of `Log`. PRECISION_1ULP_FTZ_FALSE keeps subnormals."""

    INTRINSIC = 0
    PRECISION_1ULP_FTZ_TRUE = 1
    PRECISION_1ULP_FTZ_FALSE = 2


@dataclass
class LogSpecificMode:
    """A `mode` for `Log`."""

    mrg_mode: MaskMergeMode = ZEROING
    algo: LogAlgo = LogAlgo.INTRINSIC


class Log2Algo(Choice):
    """The algorithms of `Log2`. PRECISION_1ULP_FTZ_FALSE keeps subnormals."""

    INTRINSIC = 0
    PRECISION_1ULP_FTZ_TRUE = 1
    PRECISION_1ULP_FTZ_FALSE = 2


@dataclass
class Log2SpecificMode:
    """A `mode` for `Log2`."""

    mrg_mode: MaskMergeMode = ZEROING
    algo: Log2Algo = Log2Algo.INTRINSIC


class Log10Algo(Choice):
    """The algorithms of `Log10`. PRECISION_1ULP_FTZ_FALSE keeps subnormals."""

    INTRINSIC = 0
    PRECISION_1ULP_FTZ_TRUE = 1
    PRECISION_1ULP_FTZ_FALSE = 2


@dataclass
class Log10SpecificMode:
    """A `mode` for `Log10`."""

    mrg_mode: MaskMergeMode = ZEROING
    algo: Log10Algo = Log10Algo.INTRINSIC


class DivAlgo(Choice):
    """The algorithms of `Div`. Those that end in FTZ_FALSE keep subnormals."""

    INTRINSIC = 0
    DIFF_COMPENSATION = 1
    PRECISION_1ULP_FTZ_TRUE = 2
    PRECISION_0ULP_FTZ_TRUE = 3
    PRECISION_0ULP_FTZ_FALSE = 4
    PRECISION_1ULP_FTZ_FALSE = 5


@dataclass
class DivSpecificMode:
    """A `mode` for `Div`. `precision_mode` asks for 0 ulp, in float32 and complex64."""

    mrg_mode: MaskMergeMode = ZEROING
    precision_mode: bool = False
    algo: DivAlgo = DivAlgo.INTRINSIC


class SqrtAlgo(Choice):
    """The algorithms of `Sqrt`. FAST_INVERSE and those that end in FTZ_FALSE keep subnormals."""

    INTRINSIC = 0
    FAST_INVERSE = 1
    PRECISION_1ULP_FTZ_TRUE = 2
    PRECISION_0ULP_FTZ_FALSE = 3
    PRECISION_1ULP_FTZ_FALSE = 4


@dataclass
class SqrtSpecificMode:
    """A `mode` for `Sqrt`. `precision_mode` selects FAST_INVERSE."""

    mrg_mode: MaskMergeMode = ZEROING
    precision_mode: bool = False
    algo: SqrtAlgo = SqrtAlgo.INTRINSIC


def _run(
    function: Instruction, kind: type, dst: RegTensor, sources: Sequence[RegTensor], mask: MaskReg, mode: Any
) -> None:
    name = function.declaration.name
    mode = struct(name, kind, (mode,) if isinstance(mode, MaskMergeMode) else mode)
    algorithms = [mode.algo.name]
    if getattr(mode, "precision_mode", False):
        algorithms.append("FAST_INVERSE" if kind is SqrtSpecificMode else "DIFF_COMPENSATION")
    for algorithm in algorithms:
        if algorithm in _TYPES:
            require_type(f"{name} by {algorithm}", dst.dtype, _TYPES[algorithm])
    keeps_subnormals = any(each.endswith("FTZ_FALSE") or each == "FAST_INVERSE" for each in algorithms)
    elementwise(function, dst, sources, mask, mode.mrg_mode, flush=not keeps_subnormals)


@instruction("RV_VDIV", MULTIPLIED, arithmetic.div)
def Div(
    dst_reg: RegTensor,
    src_reg0: RegTensor,
    src_reg1: RegTensor,
    mask: MaskReg,
    *,
    mode: MaskMergeMode | DivSpecificMode | tuple = ZEROING,
) -> None:
    """`src_reg0 / src_reg1`. Integers truncate, and an integer over 0 is all ones."""
    _run(Div, DivSpecificMode, dst_reg, (src_reg0, src_reg1), mask, mode)


@instruction("RV_VSQRT", _REALS, elementary.sqrt)
def Sqrt(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | SqrtSpecificMode | tuple = ZEROING
) -> None:
    """The square root; that of -0 is -0."""
    _run(Sqrt, SqrtSpecificMode, dst_reg, (src_reg,), mask, mode)


@instruction("RV_VEXP", _REALS, elementary.exp)
def Exp(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | ExpSpecificMode | tuple = ZEROING
) -> None:
    """The exponential."""
    _run(Exp, ExpSpecificMode, dst_reg, (src_reg,), mask, mode)


@instruction("RV_VLN", _REALS, elementary.ln)
def Ln(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | LnSpecificMode | tuple = ZEROING
) -> None:
    """The natural logarithm."""
    _run(Ln, LnSpecificMode, dst_reg, (src_reg,), mask, mode)


@instruction("RV_VLN", _REALS, elementary.ln)
def Log(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | LogSpecificMode | tuple = ZEROING
) -> None:
    """The natural logarithm, as `Ln`."""
    _run(Log, LogSpecificMode, dst_reg, (src_reg,), mask, mode)


@instruction("RV_VLN", _REALS, elementary.log2)
def Log2(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | Log2SpecificMode | tuple = ZEROING
) -> None:
    """The logarithm to base 2."""
    _run(Log2, Log2SpecificMode, dst_reg, (src_reg,), mask, mode)


@instruction("RV_VLN", _REALS, elementary.log10)
def Log10(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | Log10SpecificMode | tuple = ZEROING
) -> None:
    """The logarithm to base 10."""
    _run(Log10, Log10SpecificMode, dst_reg, (src_reg,), mask, mode)
