"""Division, roots, the exponential and the logarithm. Ascend 950 flushes their subnormals unless told otherwise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, overload

from regsim.arch import Choice
from regsim.formats import C64, COMPLEX, F32, INTEGERS, S64, U64, require_type, uint8_t
from regsim.isa import Braced, struct
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import Layout, elementwise, own_elementwise
from regsim.membase.forms import Extent
from regsim.membase.operands import Count, Dst, Mask, Src, member
from regsim.membase.prototypes import BinaryStrides, UnaryStrides
from regsim.ops import arithmetic, elementary
from regsim.reg.elementary import DivAlgo, ExpAlgo, LnAlgo, SqrtAlgo

__all__ = [
    "Div", "DivAlgo", "DivConfig", "Exp", "ExpAlgo", "ExpConfig", "Ln", "LnAlgo", "LnConfig", "Reciprocal",
    "ReciprocalAlgo", "ReciprocalConfig", "Rsqrt", "RsqrtAlgo", "RsqrtConfig", "Sqrt", "SqrtAlgo", "SqrtConfig",
]  # fmt: skip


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


_Config = Braced[ExpConfig | LnConfig | ReciprocalConfig | RsqrtConfig | SqrtConfig] | None
_TEMPLATES = "T is_set_mask config"
_REAL = {2201: REALS, 3002: REALS, 3510: REALS}


def _configured_by(kind: type[Any]) -> Callable[..., None]:
    """A body that tells the lane function whether to flush subnormals."""

    def body(layout: Layout, core: Core, extent: Extent, *operands: Any) -> None:
        name, config, flushes = layout.form.name, operands[-1], core.chip.flushes_subnormals
        if config is not None:
            core.chip.require(3510, f"config of {name}")
            algo = member(core, struct(config, kind, f"config of {name}").algo, type(kind.algo), "algo").name
            # The library's Rsqrt picks its algorithm by the type.
            if ("0ULP" in algo or algo in ("FAST_INVERSE", "DIFF_COMPENSATION")) and kind is not RsqrtConfig:
                require_type(f"{name} by {algo}", operands[0].dtype, (F32, C64))
            flushes = not algo.endswith(("FTZ_FALSE", "FAST_INVERSE"))
        layout.run(core, extent, *operands[:-1], option=flushes)

    return body


def _flushing(function: Callable[..., Vec]) -> Callable[..., Vec]:
    return lambda setting, *lanes: function(*lanes, setting.ctrl, setting.option)


@overload
def _unary(dst: Dst, src: Src, count: Count, *, config: _Config = None) -> None: ...
@overload
def _unary(dst: Dst, src: Src, mask: Mask, repeat_time: uint8_t, repeat_params: UnaryStrides,
           *, is_set_mask: bool = True, config: _Config = None) -> None: ...  # fmt: skip
def _unary(*operands: Any, **options: Any) -> None: ...


@elementwise(_unary, "vexp", _REAL, _flushing(elementary.exp), _TEMPLATES, body=_configured_by(ExpConfig))
def Exp() -> None:
    """`dst = e ** src`. Its `config` is an `ExpConfig`."""


@elementwise(_unary, "vln", _REAL, _flushing(elementary.ln), _TEMPLATES, body=_configured_by(LnConfig))
def Ln() -> None:
    """The natural logarithm of `src`. Its `config` is an `LnConfig`."""


@elementwise(_unary, "vsqrt", _REAL, _flushing(elementary.sqrt), _TEMPLATES, body=_configured_by(SqrtConfig))
def Sqrt() -> None:
    """The square root of `src`. Its `config` is a `SqrtConfig`."""


@elementwise(_unary, "vrsqrt", _REAL, _flushing(arithmetic.rsqrt), _TEMPLATES, body=_configured_by(RsqrtConfig))
def Rsqrt() -> None:
    """`dst = 1 / sqrt(src)`, with an `RsqrtConfig`. Atlas A2/A3 hardware gives a coarser estimate than regsim does."""


_INVERTED = {2201: REALS, 3002: REALS, 3510: (*REALS, S64, U64)}
_DIVIDED = {2201: REALS, 3002: REALS, 3510: (*INTEGERS[2:], *REALS, *COMPLEX)}


@elementwise(
    _unary, "vrec", _INVERTED, _flushing(arithmetic.reciprocal), _TEMPLATES, body=_configured_by(ReciprocalConfig)
)
def Reciprocal() -> None:
    """`dst = 1 / src`, with a `ReciprocalConfig`. Atlas A2/A3 hardware gives a coarser estimate than regsim does."""


@overload
def Div(dst: Dst, src0: Src, src1: Src, count: Count, *, config: Braced[DivConfig] | None = None) -> None: ...
@overload
def Div(dst: Dst, src0: Src, src1: Src, mask: Mask, repeat_time: uint8_t, repeat_params: BinaryStrides,
        *, is_set_mask: bool = True, config: Braced[DivConfig] | None = None) -> None: ...  # fmt: skip
@own_elementwise("vdiv", _DIVIDED, _flushing(arithmetic.div), _TEMPLATES, body=_configured_by(DivConfig))
def Div(*operands: Any, **options: Any) -> None:
    """`dst = src0 / src1`. Integers truncate."""
