"""Conversion of values between element types, lane for lane.

Which pairs and modes a chip has, and where lanes go, is for the instructions to say. A lane of a
4-bit type holds one element in its low bits: see `packing.unpack_nibbles` and `packing.pack_nibbles`.
"""

import math

from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    COMPLEX,
    E1M2X2,
    E2M1X2,
    E4M3,
    E5M2,
    E8M0,
    F16,
    F32,
    F64,
    HIF8,
    LIMITS,
    S4X2,
    S8,
    S16,
    S32,
    S64,
    U8,
    U32,
    DType,
    type_name,
    unsigned,
)
from regsim.lanes import floats
from regsim.lanes.vector import Vec, lanewise, maximum, minimum, select
from regsim.ops import hifloat
from regsim.ops.modes import RoundMode, SatMode
from regsim.ops.packing import PART_TYPES, join_complex, split_complex
from regsim.ops.rounding import TO_EVEN, magnitude_code, shift_rounded, to_whole, truncate
from regsim.ops.special import LAYOUTS, canonical, is_integer, is_negative, saturated
from regsim.state.ctrl import Ctrl

_RANGES = {**LIMITS, S4X2: (-8, 7)}
#: Both 4-bit floats have a bias of 1, and neither infinity nor NaN.
_FP4_MANTISSA_BITS = {E2M1X2: 1, E1M2X2: 2}


def saturates(source: DType, target: DType, sat_mode: SatMode, ctrl: Ctrl) -> bool:
    """Whether a cast clamps. An instruction with no `SatMode` of its own passes UNKNOWN, and CTRL decides."""
    if (source, target) == (S16, U32):
        return True
    # The narrowing of int64 has been reported to keep the low bits even under global saturation.
    if (source, target, sat_mode) == (S64, S32, SatMode.NO_SAT):
        return False
    if sat_mode is not SatMode.UNKNOWN and not ctrl.overrides_sat_mode:
        return sat_mode is SatMode.SAT
    return ctrl.saturates_integer_casts if target in _RANGES else ctrl.saturates_narrow_floats


@lanewise
def convert(a: Vec, dtype: DType, round_mode: RoundMode, saturate: bool, ctrl: Ctrl) -> Vec:
    """The value of each lane in another type, rounded once.

    Saturation clamps, infinities included, and sends NaN to 0; a float32 result never saturates.
    A float converted to its own type is rounded to a whole number, unless the mode is NONE or UNKNOWN.
    """
    if round_mode is RoundMode.CAST_HYBRID and dtype != HIF8:
        raise bad_operand(f"CAST_HYBRID rounds to hifloat8 only, not to {type_name(dtype)}")
    if a.dtype in COMPLEX:
        return join_complex(*(convert(x, PART_TYPES[dtype], round_mode, saturate, ctrl) for x in split_complex(a)))
    if a.dtype == dtype and dtype in (F16, BF16, F32) and round_mode not in (RoundMode.CAST_NONE, RoundMode.UNKNOWN):
        return truncate(a, round_mode)
    if a.dtype == S4X2:
        a = a.view(S8) << 4 >> 4
    if dtype in _RANGES:
        if is_integer(a.dtype):
            return _low_bits(_clamped(a, dtype) if saturate else a, dtype)
        return _float_to_integer(to_whole(a if a.dtype == F16 else _exact(a), round_mode), dtype, saturate)
    if dtype == HIF8:
        return _to_hifloat(a, round_mode, saturate)
    if is_integer(a.dtype) and dtype == F64:
        return _integer_to_double(a, round_mode)
    if is_integer(a.dtype) and dtype == F32 and (round_mode in TO_EVEN or a.dtype.itemsize < 4):
        return a.astype(F32)
    return _to_float(_exact(a), dtype, round_mode, saturate, ctrl)


@lanewise
def convert_product(a: Vec, b: Vec, dtype: DType, round_mode: RoundMode, saturate: bool, ctrl: Ctrl) -> Vec:
    """Converts the exact product of two floats, or of an int32 and a float16, with one rounding."""
    return convert(_exact(a).astype(F64) * _exact(b).astype(F64), dtype, round_mode, saturate, ctrl)


def muls_cast(a: Vec, scalar: Vec, ctrl: Ctrl) -> Vec:
    """The exact product of float32 lanes as float16, with ties away from zero."""
    return convert_product(a, scalar, F16, RoundMode.CAST_ROUND, ctrl.saturates_narrow_floats, ctrl)


def _exact(a: Vec) -> Vec:
    """The value as float32 where that holds it, else as float64. 64-bit integers are rounded to odd."""
    if a.dtype == F64:
        return a
    if is_integer(a.dtype):
        return a.astype(F32) if a.dtype.itemsize < 4 else _integer_to_double(a, RoundMode.CAST_ODD)
    if a.dtype == HIF8:
        return hifloat.decode(a)
    if a.dtype == E8M0:
        # The code becomes the exponent field as it is, so code 0 gives 0 and not 2**-127.
        return select(a.bits == 0xFF, 0x7FFFFFFF, a.bits.astype(U32) << 23).view(F32)
    if a.dtype in _FP4_MANTISSA_BITS:
        code, kept = a.bits.astype(S32), _FP4_MANTISSA_BITS[a.dtype]
        subnormal = ((code & 7).astype(F32) * 2.0**-kept).view(S32)
        magnitude = select(code & 7 < 1 << kept, subnormal, ((code & 7) << 23 - kept) + (126 << 23))
        return (magnitude | (code & 8) << 28).view(F32)
    return floats.widen(a)


def _integer_to_double(a: Vec, mode: RoundMode) -> Vec:
    if a.dtype.itemsize < 8:
        return a.astype(F64)
    negative, magnitude = a < 0, abs(a).bits
    count = 11 - minimum(magnitude.leading_zeros(), 11)
    value = shift_rounded(magnitude, count, negative, mode).view(S64).astype(F64) * (count + 1023 << 52).view(F64)
    return select(negative, -value, value)


def _clamped(a: Vec, dtype: DType) -> Vec:
    (low, high), (least, most) = _RANGES[dtype], LIMITS[a.dtype]
    return minimum(maximum(a, max(low, least)), min(high, most))


def _low_bits(a: Vec, dtype: DType) -> Vec:
    return (a.astype(U8) & 0xF).view(dtype) if dtype == S4X2 else a.astype(dtype)


def _float_to_integer(whole: Vec, dtype: DType, saturate: bool) -> Vec:
    low, high = _RANGES[dtype]
    if saturate and dtype.itemsize < 4:
        clamped = minimum(maximum(select(whole != whole, 0.0, whole), float(low)), float(high))
        return _low_bits(clamped.astype(S32), dtype)
    if saturate:
        value = select(whole >= float(high + 1), high, select(whole <= float(low), low, whole.astype(dtype)))
        return select(whole != whole, 0, value)
    word = S64 if dtype.itemsize == 8 else S32
    span = 2.0 ** (8 * word.itemsize)
    # Taking away the nearest multiple of the word's span is exact, and keeps the low bits.
    rest = whole - to_whole(whole * (1 / span), RoundMode.CAST_RINT) * span
    value = select(rest == span / 2, -rest, rest).astype(word)
    value = select(whole == math.inf, high, select(whole == -math.inf, low, value))
    return _low_bits(select(whole != whole, 0, value), dtype)


def _to_hifloat(a: Vec, mode: RoundMode, saturate: bool) -> Vec:
    if mode not in (RoundMode.CAST_ROUND, RoundMode.CAST_HYBRID, RoundMode.CAST_NONE, RoundMode.UNKNOWN):
        raise bad_operand(f"{mode.name} does not round to hifloat8", "use CAST_ROUND or CAST_HYBRID")
    x = a if a.dtype == F16 else _exact(a)
    return hifloat.encode(floats.to_odd_float32(x) if x.dtype == F64 else x, mode, saturate)


def _to_float(x: Vec, dtype: DType, mode: RoundMode, saturate: bool, ctrl: Ctrl) -> Vec:
    """Rounds float32 or float64 lanes."""
    if dtype == E8M0:
        # The exponent field alone, so an infinity becomes NaN.
        return ((x if x.dtype == F32 else floats.to_odd_float32(x)).bits >> 23).astype(U8).view(E8M0)
    if dtype in _FP4_MANTISSA_BITS:
        code = minimum(magnitude_code(x, 1, _FP4_MANTISSA_BITS[dtype], mode), 7)
        return select(x != x, 0, select(is_negative(x), code | 8, code)).astype(U8).view(dtype)
    if dtype.itemsize >= x.dtype.itemsize:
        return canonical(x.astype(dtype))
    form, saturate = LAYOUTS[dtype], saturate and dtype != F32
    keep_nan = dtype in (E4M3, E5M2) and ctrl.keeps_fp8_nan
    if x.dtype == F32 and mode in TO_EVEN and form.has_infinity:
        result = floats.narrow(x, dtype)
        return saturated(result, keep_nan) if saturate else result
    code = minimum(magnitude_code(x, form.bias, form.mantissa_bits, mode), form.overflow - saturate)
    code = select(is_negative(x), code | form.nan + 1, code)
    code = select(x != x, form.nan if keep_nan or not saturate else 0, code)
    result = code.astype(unsigned(dtype.itemsize)).view(dtype)
    return result if form.has_infinity else canonical(result)
