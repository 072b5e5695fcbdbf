"""`Cast` and `Truncate`."""

from collections.abc import Sequence
from typing import Any, overload

from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    C32,
    C64,
    COMPLEX,
    E1M2X2,
    E2M1X2,
    E4M3,
    E5M2,
    F16,
    F32,
    FLOATS,
    HIF8,
    PAIRS,
    S4X2,
    S8,
    S16,
    S32,
    S64,
    U8,
    U16,
    U32,
    DType,
    type_name,
    uint8_t,
)
from regsim.isa import ANYWHERE, ScalarValue, form
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.membase import quantization
from regsim.membase.addressing import Lanes, ones
from regsim.membase.elementwise import Elementwise, Layout, Setting, own_elementwise
from regsim.membase.forms import Extent
from regsim.membase.loops import Operands
from regsim.membase.masks import NO_REGISTER, USUAL_MASKS
from regsim.membase.operands import Count, Dst, Mask, Src
from regsim.membase.prototypes import UnaryStrides
from regsim.ops import conversion, rounding
from regsim.ops.modes import RoundMode, SatMode
from regsim.scalar.conversions import scalar_cast

__all__ = ["Cast", "Truncate"]

_NONE, _RINT = (RoundMode.CAST_NONE,), (RoundMode.CAST_RINT,)
_FIVE = (*_RINT, RoundMode.CAST_FLOOR, RoundMode.CAST_CEIL, RoundMode.CAST_ROUND, RoundMode.CAST_TRUNC)
_SIX, _SEVEN = _NONE + _FIVE, (*_NONE, *_FIVE, RoundMode.CAST_ODD)

# Each row has source types, target types, and the modes of every cast from one to the other.
_Row = tuple[tuple[DType, ...], tuple[DType, ...], tuple[RoundMode, ...]]
_ON_EVERY_CHIP: list[_Row] = [
    ((S8, U8), (F16,), _NONE),
    ((S16, F16, BF16), (F32,), _NONE),
    ((S32,), (S16, S64), _NONE),
    ((S64,), (S32,), _NONE),
    ((F16,), (S16, S32), _FIVE),
    ((BF16,), (S32,), _FIVE),
    ((F32,), (S16, BF16, S32, F32, S64), _FIVE),
    ((S64,), (F32,), _FIVE),
    ((S16,), (F16,), _SIX),
    ((F16,), (S8, U8), _SIX),
    ((S32,), (F32,), _SIX),
    ((F32,), (F16,), _SEVEN),
]
_ON_3002: list[_Row] = [((S32,), (F16,), _FIVE)]
_ON_2201: list[_Row] = [((S4X2,), (F16,), _NONE), ((F16,), (S4X2,), _SIX), ((S32,), (F16,), tuple(RoundMode))]
_ON_3510: list[_Row] = [
    *_ON_2201,
    ((S4X2,), (S16, BF16), _NONE),
    ((S8,), (S16, S32), _NONE),
    ((U8,), (U16, U32), _NONE),
    ((E2M1X2, E1M2X2), (BF16,), _NONE),
    ((HIF8,), (F16, F32), _NONE),
    ((E4M3, E5M2), (F32,), _NONE),
    ((S16,), (S4X2, U8, S32, U32), _NONE),
    ((U16,), (U8, U32), _NONE),
    ((S32,), (U8, U16), _NONE),
    ((U32,), (U8, S16, U16), _NONE),
    ((C32,), (C64,), _NONE),
    ((F16,), (BF16,), _FIVE),
    ((BF16,), (E2M1X2, E1M2X2, F16), _FIVE),
    ((C64,), (C64,), _FIVE),
    ((C64,), (C32,), _SEVEN),
    ((F32,), (E4M3, E5M2), _RINT),
    ((F16, F32), (HIF8,), (RoundMode.CAST_ROUND, RoundMode.CAST_HYBRID)),
]
_ROWS = {2201: _ON_EVERY_CHIP + _ON_2201, 3002: _ON_EVERY_CHIP + _ON_3002, 3510: _ON_EVERY_CHIP + _ON_3510}
#: For each arch, source type and target type: the rounding modes.
MODES = {
    arch: {(source, target): modes for sources, targets, modes in rows for source in sources for target in targets}
    for arch, rows in _ROWS.items()
}
_TARGETS = {
    arch: {source: tuple(target for each, target in pairs if each is source) for source, _ in pairs}
    for arch, pairs in MODES.items()
}


def _converted(setting: Setting, a: Vec, operands: Operands) -> Vec:
    if (a.dtype, setting.target) == (S32, F16) and setting.arch == 3002:
        a = conversion.convert(a, F32, setting.option, False, setting.ctrl)
    elif (a.dtype, setting.target) == (S32, F16):
        return quantization.scaled_to_half(setting, a, operands)
    if a.dtype == setting.target == F32:
        return rounding.truncate(a, setting.option, signed_zero=setting.arch != 2201)
    saturate = conversion.saturates(a.dtype, setting.target, SatMode.SAT, setting.ctrl)
    if (setting.arch, setting.target) == (3002, S64):
        saturate = False
    return conversion.convert(a, setting.target, setting.option, saturate, setting.ctrl)


def _cast(layout: Layout, core: Core, extent: Extent, dst: Dst, src: Src, round_mode: RoundMode) -> None:
    is_scaled = src.dtype is S32 and dst.dtype is F16 and core.chip.arch != 3002
    scale = quantization.half_scale(core) if is_scaled else b""
    layout.run(core, extent, dst, src, option=round_mode, immediate=scale)


def _require_mode(what: str, mode: RoundMode, allowed: Sequence[RoundMode]) -> None:
    if mode not in allowed:
        raise bad_operand(f"{what} has no {mode.name}", f"use {' or '.join(each.name for each in allowed)}")


class _Cast(Elementwise):
    def has_masked_forms(self, source: DType, arch: int) -> bool:
        return source not in COMPLEX

    def active(self, core: Core, extent: Extent, width: int, dtypes: Sequence[DType], option: Any) -> Lanes:
        (target, source), arch = dtypes, core.chip.arch
        what = f"on arch {arch}, Cast from {type_name(source)} to {type_name(target)}"
        _require_mode(what, option, MODES[arch][source, target])
        lanes, even = super().active(core, extent, width, dtypes, option), ones(width) // 3
        if (source in PAIRS or target in PAIRS) and any((bits ^ bits >> 1) & even for bits in lanes[1:]):
            raise bad_operand(f"{what} works on whole bytes: the count or mask must keep 4-bit elements in pairs")
        return lanes


_OTHER_NAMES = dict.fromkeys(("f_val", "b_val", "dst"), "value_in")


@overload
def Cast(dst: Dst, src: Src, round_mode: RoundMode, count: Count) -> None: ...
@overload
def Cast(dst: Dst, src: Src, round_mode: RoundMode, mask: Mask, repeat_time: uint8_t, repeat_params: UnaryStrides,
         *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@overload
@form(runs_on=ANYWHERE, runs=None, mnemonic="", types=(), templates="T dtype round_mode", aliases=_OTHER_NAMES)
def Cast(value_in: ScalarValue, *, dtype: Any = None, round_mode: RoundMode | None = None) -> Number:
    return scalar_cast(value_in, dtype, round_mode)


@own_elementwise(
    "vconv",
    _TARGETS,
    _converted,
    "T U is_set_mask",
    _Cast,
    body=_cast,
    sees_loop=True,
    masks={**USUAL_MASKS, 3002: NO_REGISTER},
)
def Cast(*operands: Any, **options: Any) -> Any:
    """Converts `src` to the type of `dst`. The wider type sets the lanes of a repeat; counts are of single elements.

    Integer results saturate. float32 to float32 rounds to whole numbers. int32 to float16 ignores the mode
    and multiplies by the `SetDeqScale` value; on arch 3002 it rounds to float32 and then to float16, with no scale.
    The form with `value_in` converts a scalar, and returns it.
    """


def _truncate(layout: Layout, core: Core, extent: Extent, dst: Dst, src: Src, round_mode: RoundMode) -> None:
    _require_mode("Truncate", round_mode, _FIVE)
    layout.run(core, extent, dst, src, option=round_mode)


@own_elementwise(
    "vtrc", {3510: FLOATS}, lambda setting, a: rounding.truncate(a, setting.option), "T round_mode", body=_truncate
)
def Truncate(dst: Dst, src: Src, count: Count, *, round_mode: RoundMode) -> None:
    """Rounds floats to whole numbers of the same type."""
