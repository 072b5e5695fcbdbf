"""Division, roots, exponentials and logarithms: within 1 ulp, and by default with subnormals flushed to zero."""

from dataclasses import dataclass
from typing import Any

from regsim.arch import Choice
from regsim.formats import C64, COMPLEX, F16, F32, DType, require_type
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic, elementary
from regsim.reg.arithmetic import MULTIPLIED
from regsim.reg.declarations import instruction
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.operands import Instruction, elementwise, lanes_from, require_mode, struct
from regsim.reg.registers import MaskReg, RegTensor

_REALS = (F16, F32)
#: The algorithms that take fewer types than their instruction, by name.
_TYPES: dict[str, tuple[DType, ...]] = {
    "PRECISION_1ULP_FTZ_FALSE": _REALS,
    "PRECISION_0ULP_FTZ_FALSE": (F32,),
    "PRECISION_0ULP_FTZ_TRUE": (F32, C64),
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
    """A `mode` for `Div`. `precision_mode` asks for 0 ulp in float32 or complex64, and overrides a 1 ulp `algo`."""

    mrg_mode: MaskMergeMode = ZEROING
    precision_mode: bool = False
    algo: DivAlgo = DivAlgo.INTRINSIC


class SqrtAlgo(Choice):
    """The algorithms of `Sqrt`. Those that end in FTZ_FALSE keep subnormals. FAST_INVERSE needs `precision_mode`."""

    INTRINSIC = 0
    FAST_INVERSE = 1
    PRECISION_1ULP_FTZ_TRUE = 2
    PRECISION_0ULP_FTZ_FALSE = 3
    PRECISION_1ULP_FTZ_FALSE = 4


@dataclass
class SqrtSpecificMode:
    """A `mode` for `Sqrt`. `precision_mode` selects the fast inverse, which takes float32 and keeps subnormals."""

    mrg_mode: MaskMergeMode = ZEROING
    precision_mode: bool = False
    algo: SqrtAlgo = SqrtAlgo.INTRINSIC


_NaturalLogMode = MaskMergeMode | LnSpecificMode | LogSpecificMode | tuple


def _flushes(name: str, kind: type, dst: RegTensor, mode: Any) -> bool:
    """Checks a mode, and tells whether it flushes subnormals."""
    mode = kind(mode) if isinstance(mode, MaskMergeMode) else struct(name, kind, mode)
    require_mode(name, mode.mrg_mode, (ZEROING,))
    algorithm, is_precise = mode.algo.name, getattr(mode, "precision_mode", False)
    if algorithm in _TYPES:
        require_type(f"{name} by {algorithm}", dst.dtype, _TYPES[algorithm])
    if not is_precise:
        return not algorithm.endswith("FTZ_FALSE")
    require_type(f"{name} with precision_mode", dst.dtype, (F32, C64))
    return kind is DivSpecificMode and mode.algo is not DivAlgo.PRECISION_0ULP_FTZ_FALSE


def _run(function: Instruction, kind: type, dst: RegTensor, src: RegTensor, mask: MaskReg, mode: Any) -> None:
    flush = _flushes(function.declaration.name, kind, dst, mode)
    # Log2 and Log10 widen float16 first, and its subnormals are normal in float32.
    widens = dst.dtype is F16 and kind in (Log2SpecificMode, Log10SpecificMode)
    elementwise(function, dst, (src,), mask, ZEROING, flush=flush and not widens)


@instruction("RV_VDIV", MULTIPLIED, arithmetic.div)
def Div(
    dst_reg: RegTensor,
    src_reg0: RegTensor,
    src_reg1: RegTensor,
    mask: MaskReg,
    *,
    mode: MaskMergeMode | DivSpecificMode | tuple = ZEROING,
) -> None:
    """`src_reg0 / src_reg1`. Integers truncate, and an integer over 0 is all ones.

    Inactive complex lanes are not cleared: they are divided as if the divisor's imaginary part were the larger.
    """
    flush = _flushes("Div", DivSpecificMode, dst_reg, mode)
    if dst_reg.dtype not in COMPLEX:
        return elementwise(Div, dst_reg, (src_reg0, src_reg1), mask, ZEROING, flush=flush)
    a, b = lanes_from(Div, dst_reg, (src_reg0, src_reg1))
    dst_reg.write(arithmetic.complex_quotient(a, b, mask.read(a.lanes), UNIT.get().ctrl, flush))


@instruction("RV_VSQRT", _REALS, elementary.sqrt)
def Sqrt(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | SqrtSpecificMode | tuple = ZEROING
) -> None:
    """The square root; that of -0 is -0."""
    _run(Sqrt, SqrtSpecificMode, dst_reg, src_reg, mask, mode)


@instruction("RV_VEXP", _REALS, elementary.exp)
def Exp(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | ExpSpecificMode | tuple = ZEROING
) -> None:
    """The exponential."""
    _run(Exp, ExpSpecificMode, dst_reg, src_reg, mask, mode)


@instruction("RV_VLN", _REALS, elementary.ln)
def Ln(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: _NaturalLogMode = ZEROING) -> None:
    """The natural logarithm."""
    _run(Ln, LnSpecificMode, dst_reg, src_reg, mask, mode)


@instruction("RV_VLN", _REALS, elementary.ln)
def Log(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: _NaturalLogMode = ZEROING) -> None:
    """The natural logarithm, as `Ln`."""
    _run(Log, LogSpecificMode, dst_reg, src_reg, mask, mode)


@instruction("RV_VLN", _REALS, elementary.log2)
def Log2(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | Log2SpecificMode | tuple = ZEROING
) -> None:
    """The logarithm to base 2."""
    _run(Log2, Log2SpecificMode, dst_reg, src_reg, mask, mode)


@instruction("RV_VLN", _REALS, elementary.log10)
def Log10(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode | Log10SpecificMode | tuple = ZEROING
) -> None:
    """The logarithm to base 10."""
    _run(Log10, Log10SpecificMode, dst_reg, src_reg, mask, mode)
