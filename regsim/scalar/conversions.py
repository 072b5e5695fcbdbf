"""The scalar unit's conversions."""

from typing import Any

import numpy as np

from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    E1M2X2,
    E2M1X2,
    E4M3,
    E5M2,
    F16,
    F32,
    HIF8,
    S32,
    U8,
    U16,
    U32,
    TypeLike,
    element_type,
    require_type,
    scalar_type,
    type_name,
)
from regsim.isa import ANYWHERE, ScalarValue, instruction
from regsim.lanes.numbers import Number, describe, from_lane, to_lane
from regsim.lanes.numbers.scalars import Scalar
from regsim.lanes.vector import Vec, select
from regsim.machine.unit import UNIT
from regsim.ops.conversion import convert
from regsim.ops.modes import RoundMode
from regsim.scalar.arithmetic import static_cast
from regsim.state.ctrl import DEFAULT_CTRL

__all__ = ["ScalarCast", "ToBfloat16", "ToFloat"]

_MODES = {
    F16: (RoundMode.CAST_ODD,),
    S32: (RoundMode.CAST_ROUND, RoundMode.CAST_CEIL, RoundMode.CAST_FLOOR, RoundMode.CAST_RINT),
}
_WIDENED = {3510: (BF16, HIF8, E5M2, E4M3, E2M1X2, E1M2X2), 2201: (BF16,), 3002: (BF16,)}


def _widened(name: str, value: Number) -> Number:
    is_lane = isinstance(value, np.generic) and value.itemsize <= 8
    held = value.held if isinstance(value, Scalar) else Vec.of(value) if is_lane else None
    # Python's arithmetic on a narrow float may already have widened it.
    if not isinstance(held, Vec) or held.dtype.kind == "f" and held.dtype.itemsize >= F32.itemsize:
        return static_cast(F32, value)
    arch = UNIT.get().chip.arch
    require_type(f"{name} on arch {arch}", held.dtype, _WIDENED[arch])
    if held.dtype == BF16:
        return from_lane((held.bits.astype(U32) << 16).view(F32), F32)
    if held.dtype in (E2M1X2, E1M2X2):
        held = (held.view(U8) & 0xF).view(held.dtype)
    wide = convert(held, F32, RoundMode.CAST_NONE, False, DEFAULT_CTRL)
    return from_lane(select(wide == wide, wide.bits, 0x7FFFFFFF).view(F32), F32)


@instruction(ANYWHERE, templates="T", types=_WIDENED)
def ToFloat(b_val: ScalarValue) -> Number:
    """A bfloat16 as a float32. Arch 3510 also takes an 8-bit float, or the low one of a pair of 4-bit floats."""
    return _widened("ToFloat", b_val)


@instruction(ANYWHERE)
def ToBfloat16(f_val: float) -> Number:
    """A float32 as the nearest bfloat16, with ties to even."""
    wide = to_lane(f_val, F32)
    return from_lane(select(wide == wide, to_lane(from_lane(wide, F32), BF16).view(U16), 0x7FFF).view(BF16), BF16)


@instruction(ANYWHERE, templates="T dtype round_mode", types=tuple(_MODES))
def ScalarCast(dtype: Any, round_mode: RoundMode, value_in: float) -> Number:
    """A float32 as a float16 (CAST_ODD) or an int32 (CAST_ROUND, CAST_CEIL, CAST_FLOOR or CAST_RINT)."""
    target = scalar_type(dtype)
    require_type("ScalarCast", target, tuple(_MODES))
    if round_mode not in _MODES[target]:
        modes = " or ".join(mode.name for mode in _MODES[target])
        raise bad_operand(f"a scalar cast to {type_name(target)} rounds by {modes}, not {round_mode!r}")
    return from_lane(convert(to_lane(value_in, F32), target, round_mode, target is S32, DEFAULT_CTRL), target)


def scalar_cast(value: Number, dtype: TypeLike = None, round_mode: RoundMode | None = None) -> Number:
    """The scalar forms of `Cast`: with a type and mode as `ScalarCast`; else float32 to bfloat16, or to float32."""
    if round_mode is not None:
        return ScalarCast(dtype, round_mode, value)
    narrow = isinstance(value, np.generic) and value.dtype in _WIDENED[3510]
    if not narrow and not isinstance(value, float | np.float32):
        raise bad_operand(f"Cast takes a float32, bfloat16 or narrower float as its one operand, not {describe(value)}")
    if dtype is not None and element_type(dtype) is not (F32 if narrow else BF16):
        raise bad_operand(f"a scalar Cast to {type_name(element_type(dtype))} needs a float32 and a RoundMode")
    return _widened("Cast", value) if narrow else ToBfloat16(value)
