"""The scalar unit's conversions."""

from __future__ import annotations

import numpy as np

from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    E4M3,
    E5M2,
    F16,
    F32,
    HIF8,
    S32,
    TypeLike,
    element_type,
    require_type,
    scalar_type,
    type_name,
)
from regsim.lanes.numbers import Number, describe, from_lane, to_lane
from regsim.lanes.vector import Vec
from regsim.machine.ctrl import DEFAULT_CTRL
from regsim.ops.conversion import convert
from regsim.ops.modes import RoundMode
from regsim.scalar.arithmetic import static_cast

_MODES = {
    F16: (RoundMode.CAST_ODD,),
    S32: (RoundMode.CAST_ROUND, RoundMode.CAST_CEIL, RoundMode.CAST_FLOOR, RoundMode.CAST_RINT),
}


def ToFloat(b_val: Number) -> Number:
    """A bfloat16, or another narrow float, as a float32."""
    if isinstance(b_val, np.void) and b_val.dtype == HIF8:
        return from_lane(convert(Vec.of(b_val), F32, RoundMode.CAST_NONE, False, DEFAULT_CTRL), F32)
    return static_cast(F32, b_val)


def ToBfloat16(f_val: Number) -> Number:
    """A float32 as the nearest bfloat16, with ties to even."""
    return static_cast(BF16, static_cast(F32, f_val))


def ScalarCast(dtype: TypeLike, round_mode: RoundMode, value_in: Number) -> Number:
    """A float32 as a float16 (CAST_ODD) or an int32 (CAST_ROUND, CAST_CEIL, CAST_FLOOR or CAST_RINT)."""
    target = scalar_type(dtype)
    require_type("ScalarCast", target, tuple(_MODES))
    if not any(round_mode is mode for mode in _MODES[target]):
        modes = " or ".join(mode.name for mode in _MODES[target])
        raise bad_operand(f"a scalar cast to {type_name(target)} rounds by {modes}, not {round_mode!r}")
    return from_lane(convert(to_lane(value_in, F32), target, round_mode, target is S32, DEFAULT_CTRL), target)


def scalar_cast(value: Number, dtype: TypeLike = None, round_mode: RoundMode | None = None) -> Number:
    """The scalar forms of `Cast`: with a type and mode as `ScalarCast`; else float32 to bfloat16, or to float32."""
    if round_mode is not None:
        return ScalarCast(dtype, round_mode, value)
    narrow = isinstance(value, np.generic) and value.dtype in (BF16, E4M3, E5M2, HIF8)
    if not narrow and not isinstance(value, float | np.float32):
        raise bad_operand(f"Cast takes a float32, bfloat16 or 8-bit float as its one operand, not {describe(value)}")
    if dtype is not None and element_type(dtype) is not (F32 if narrow else BF16):
        raise bad_operand(f"a scalar Cast to {type_name(element_type(dtype))} needs a float32 and a RoundMode")
    return ToFloat(value) if narrow else ToBfloat16(value)
