"""Division, roots, the exponential and the logarithm. Ascend 950 flushes their subnormals unless told otherwise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Unpack

from regsim.arch import Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import C64, COMPLEX, F32, INTEGERS, S64, U64, require_type
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.machine.unit import UNIT
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import BINARY, UNARY, Elementwise, declared
from regsim.membase.forms import Binary, Form, Unary
from regsim.membase.operands import member, structure, ub_tensor
from regsim.ops import arithmetic, elementary
from regsim.reg.elementary import DivAlgo, ExpAlgo, LnAlgo, SqrtAlgo


class ReciprocalAlgo(Choice):
    """The algorithms of `Reciprocal`. PRECISION_1ULP_FTZ_FALSE keeps subnormals."""

    INTRINSIC = 0
    PRECISION_1ULP_FTZ_TRUE = 1
    PRECISION_1ULP_FTZ_FALSE = 2


class RsqrtAlgo(Choice):
    """The algorithms of `Rsqrt`. FAST_INVERSE and those that end in FTZ_FALSE keep subnormals."""

    INTRINSIC = 0
    FAST_INVERSE = 1
    PRECISION_1ULP_FTZ_TRUE = 2
    PRECISION_0ULP_FTZ_FALSE = 3
    PRECISION_1ULP_FTZ_FALSE = 4


@dataclass
class ExpConfig:
    """The `config` of `Exp`, on arch 3510."""

    algo: ExpAlgo = ExpAlgo.INTRINSIC


@dataclass
class LnConfig:
    """The `config` of `Ln`, on arch 3510."""

    algo: LnAlgo = LnAlgo.INTRINSIC


@dataclass
class ReciprocalConfig:
    """The `config` of `Reciprocal`, on arch 3510."""

    algo: ReciprocalAlgo = ReciprocalAlgo.INTRINSIC


@dataclass
class SqrtConfig:
    """The `config` of `Sqrt`, on arch 3510."""

    algo: SqrtAlgo = SqrtAlgo.INTRINSIC


@dataclass
class RsqrtConfig:
    """The `config` of `Rsqrt`, on arch 3510."""

    algo: RsqrtAlgo = RsqrtAlgo.INTRINSIC


@dataclass
class DivConfig:
    """The `config` of `Div`, on arch 3510."""

    algo: DivAlgo = DivAlgo.INTRINSIC


def _flushes(core: Core, config: Any, kind: type[Any], dst: Any) -> bool:
    if config is None:
        return core.chip.arch != 2201
    if core.chip.arch == 2201:
        raise bad_operand(f"{core.site.name} has no config on arch 2201, which always keeps subnormals")
    algo = member(core, structure(core, config, kind, "config").algo, type(kind.algo), "algo")
    if "0ULP" in algo.name or algo.name in ("FAST_INVERSE", "DIFF_COMPENSATION"):
        require_type(f"{core.site.name} by {algo.name}", ub_tensor(core, dst, "dst").dtype, (F32, C64))
    return not algo.name.endswith(("FTZ_FALSE", "FAST_INVERSE"))


def _flushing(function: Callable[..., Vec]) -> Callable[..., Vec]:
    return lambda setting, *lanes: function(*lanes, setting.ctrl, setting.option)


_REAL = {2201: REALS, 3510: REALS}
_INVERTED = {2201: REALS, 3510: (*REALS, S64, U64)}
_DIVIDED = {2201: REALS, 3510: (*INTEGERS[2:], *REALS, *COMPLEX)}

_EXP = Elementwise("Exp", "vexp", _REAL, _flushing(elementary.exp), UNARY)
_LN = Elementwise("Ln", "vln", _REAL, _flushing(elementary.ln), UNARY)
_SQRT = Elementwise("Sqrt", "vsqrt", _REAL, _flushing(elementary.sqrt), UNARY)
_RSQRT = Elementwise("Rsqrt", "vrsqrt", _REAL, _flushing(arithmetic.rsqrt), UNARY)
_RECIPROCAL = Elementwise("Reciprocal", "vrec", _INVERTED, _flushing(arithmetic.reciprocal), UNARY)
_DIV = Elementwise("Div", "vdiv", _DIVIDED, _flushing(arithmetic.div), BINARY)


@declared(_EXP)
def Exp(
    dst: LocalTensor, src: LocalTensor, *form: Form, config: ExpConfig | None = None, **options: Unpack[Unary]
) -> None:
    """`dst = e ** src`."""
    core = UNIT.get().issue("Exp")
    _EXP.run(core, (dst, src), form, options, _flushes(core, config, ExpConfig, dst))


@declared(_LN)
def Ln(
    dst: LocalTensor, src: LocalTensor, *form: Form, config: LnConfig | None = None, **options: Unpack[Unary]
) -> None:
    """The natural logarithm of `src`."""
    core = UNIT.get().issue("Ln")
    _LN.run(core, (dst, src), form, options, _flushes(core, config, LnConfig, dst))


@declared(_SQRT)
def Sqrt(
    dst: LocalTensor, src: LocalTensor, *form: Form, config: SqrtConfig | None = None, **options: Unpack[Unary]
) -> None:
    """The square root of `src`."""
    core = UNIT.get().issue("Sqrt")
    _SQRT.run(core, (dst, src), form, options, _flushes(core, config, SqrtConfig, dst))


@declared(_RSQRT)
def Rsqrt(
    dst: LocalTensor, src: LocalTensor, *form: Form, config: RsqrtConfig | None = None, **options: Unpack[Unary]
) -> None:
    """`dst = 1 / sqrt(src)`. Atlas A2/A3 hardware gives a coarser estimate than regsim does."""
    core = UNIT.get().issue("Rsqrt")
    _RSQRT.run(core, (dst, src), form, options, _flushes(core, config, RsqrtConfig, dst))


@declared(_RECIPROCAL)
def Reciprocal(
    dst: LocalTensor, src: LocalTensor, *form: Form, config: ReciprocalConfig | None = None, **options: Unpack[Unary]
) -> None:
    """`dst = 1 / src`. Atlas A2/A3 hardware gives a coarser estimate than regsim does."""
    core = UNIT.get().issue("Reciprocal")
    _RECIPROCAL.run(core, (dst, src), form, options, _flushes(core, config, ReciprocalConfig, dst))


@declared(_DIV)
def Div(
    dst: LocalTensor,
    src0: LocalTensor,
    src1: LocalTensor,
    *form: Form,
    config: DivConfig | None = None,
    **options: Unpack[Binary],
) -> None:
    """`dst = src0 / src1`. Integers truncate."""
    core = UNIT.get().issue("Div")
    _DIV.run(core, (dst, src0, src1), form, options, _flushes(core, config, DivConfig, dst))
