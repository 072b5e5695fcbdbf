"""Division, roots, exponentials and logarithms: within 1 ulp, and by default with subnormals flushed to zero."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, Union

from regsim.arch import Choice
from regsim.formats import C64, COMPLEX, F16, F32, DType, require_type
from regsim.isa import REGISTERS, Braced, Form, Out, instruction
from regsim.isa.declaring import Function
from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic, elementary
from regsim.reg.arithmetic import MULTIPLIED
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.operands import lanes_from, modes_from, require_mode, zeroed
from regsim.reg.registers import MaskReg, RegTensor
from regsim.state.ctrl import Ctrl

__all__ = ["Div", "DivAlgo", "DivSpecificMode", "Exp", "ExpAlgo", "ExpSpecificMode", "Ln", "LnAlgo", "LnSpecificMode"]
__all__ += ["Log", "Log10", "Log10Algo", "Log10SpecificMode", "Log2", "Log2Algo", "Log2SpecificMode", "LogAlgo"]
__all__ += ["LogSpecificMode", "Sqrt", "SqrtAlgo", "SqrtSpecificMode"]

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


_Struct = TypeVar("_Struct")
_Mode = Union[MaskMergeMode, Braced[_Struct]]  # noqa: UP007 - mypy reads `|` with a type variable as a value
_NaturalLogMode = _Mode[LnSpecificMode | LogSpecificMode]


def _flushes(name: str, kind: type, dst: RegTensor, mode: Any) -> bool:
    """Checks a mode, and tells whether it flushes subnormals. A tuple stands for a struct of that kind."""
    mode = (mode,) if isinstance(mode, MaskMergeMode) else mode
    mode = modes_from(name, kind if isinstance(mode, tuple | list) else type(mode), mode)
    require_mode(name, mode.mrg_mode, (ZEROING,))
    algorithm, is_precise = mode.algo.name, getattr(mode, "precision_mode", False)
    if algorithm in _TYPES:
        require_type(f"{name} by {algorithm}", dst.dtype, _TYPES[algorithm])
    if not is_precise:
        return not algorithm.endswith("FTZ_FALSE")
    require_type(f"{name} with precision_mode", dst.dtype, (F32, C64))
    return kind is DivSpecificMode and mode.algo is not DivAlgo.PRECISION_0ULP_FTZ_FALSE


@instruction(REGISTERS, mnemonic="RV_VDIV", templates="T mode U", types=MULTIPLIED, typed="dst_reg")
def Div(
    dst_reg: Out[RegTensor],
    src_reg0: RegTensor,
    src_reg1: RegTensor,
    mask: MaskReg,
    *,
    mode: _Mode[DivSpecificMode] = ZEROING,
) -> None:
    """`src_reg0 / src_reg1`. Integers truncate, and an integer over 0 is all ones.

    Inactive complex lanes are not cleared: they are divided as if the divisor's imaginary part were the larger.
    """
    flush, ctrl = _flushes("Div", DivSpecificMode, dst_reg, mode), UNIT.get().ctrl
    (a, b), active = lanes_from("Div", dst_reg, (src_reg0, src_reg1)), mask.read(dst_reg.lane_count)
    if dst_reg.dtype in COMPLEX:
        return dst_reg.write(arithmetic.complex_quotient(a, b, active, ctrl, flush))
    dst_reg.write(zeroed(arithmetic.div(a, b, ctrl, flush), active))


def _of_one_real(
    mnemonic: str, function: Callable[[Vec, Ctrl, bool], Vec], kind: type, widens: bool = False
) -> Callable[[Function], Function]:
    """Declares a function whose mode may be a struct of this kind. If it `widens` float16, no subnormal is left."""

    def runs(form: Form) -> Callable[..., None]:
        def run(dst: RegTensor, src: RegTensor, mask: MaskReg, mode: Any) -> None:
            flush = _flushes(form.name, kind, dst, mode) and not (widens and dst.dtype is F16)
            (value,) = lanes_from(form.name, dst, (src,))
            dst.write(zeroed(function(value, UNIT.get().ctrl, flush), mask.read(value.lanes)))

        return run

    return instruction(REGISTERS, mnemonic=mnemonic, templates="T mode U", types=_REALS, typed="dst_reg", runs=runs)


@_of_one_real("RV_VSQRT", elementary.sqrt, SqrtSpecificMode)
def Sqrt(
    dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: _Mode[SqrtSpecificMode] = ZEROING
) -> None:
    """The square root; that of -0 is -0."""


@_of_one_real("RV_VEXP", elementary.exp, ExpSpecificMode)
def Exp(dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: _Mode[ExpSpecificMode] = ZEROING) -> None:
    """The exponential."""


@_of_one_real("RV_VLN", elementary.ln, LnSpecificMode)
def Ln(dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: _NaturalLogMode = ZEROING) -> None:
    """The natural logarithm."""


@_of_one_real("RV_VLN", elementary.ln, LogSpecificMode)
def Log(dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: _NaturalLogMode = ZEROING) -> None:
    """The natural logarithm, as `Ln`."""


@_of_one_real("RV_VLN", elementary.log2, Log2SpecificMode, widens=True)
def Log2(
    dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: _Mode[Log2SpecificMode] = ZEROING
) -> None:
    """The logarithm to base 2."""


@_of_one_real("RV_VLN", elementary.log10, Log10SpecificMode, widens=True)
def Log10(
    dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: _Mode[Log10SpecificMode] = ZEROING
) -> None:
    """The logarithm to base 10."""
