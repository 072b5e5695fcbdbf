"""Sine, cosine, atan, tanh and erf of float32 lanes, within a few ulp and with the same bits on every host."""

import math
from collections.abc import Iterable

from regsim.formats import F32, F64, S32, S64
from regsim.lanes.vector import Vec, fma, maximum, minimum, select
from regsim.ops import elementary
from regsim.ops.modes import RoundMode
from regsim.ops.rounding import to_whole
from regsim.ops.special import sign_of
from regsim.state.ctrl import DEFAULT_CTRL

#: The first 256 bits of 2 / pi.
_TWO_OVER_PI = 0xA2F9836E4E441529FC2757D1F534DDC0DB6295993C439041FE5163ABDEBBC561
#: A float32 times so many bits is exact in float64.
_DIGIT_BITS = 29
#: Adding this leaves the nearest integer in the low bits of a float64.
_ROUNDER = 1.5 * 2**52
#: A least-squares fit of ln(erfc(x)) from 1 to 4, in powers of x - 1.
_LOG_ERFC = (-1.84960551, -2.63896745, -0.843107896, -0.0415598186, 0.0100387893, -0.00200402327,
             0.000285601414, -2.09536075e-05)  # fmt: skip


def exp(x: Vec) -> Vec:
    """Subnormal results are zero."""
    return elementary.exp(x, DEFAULT_CTRL)


def polynomial(x: Vec, coefficients: Iterable[float]) -> Vec:
    """The lowest power first."""
    *lower, highest = coefficients
    total = Vec.full(highest, F32, x.lanes)
    for coefficient in reversed(lower):
        total = fma(total, x, coefficient)
    return total


def _quarter_turns(x: Vec, digits: int) -> tuple[Vec, Vec]:
    """The nearest whole number of quarter turns, modulo 4, and the angle that remains.

    `digits` of 2 / pi are multiplied exactly, and the others together.
    """
    wide, rest, turns = x.astype(F64), _TWO_OVER_PI, None
    for k in range(1, digits + 1):
        digit, rest = divmod(rest, unit := 1 << 256 - k * _DIGIT_BITS)
        part = wide * (digit * unit / 2**256)
        if digits > 1:
            part = part - to_whole(part * 0.25, RoundMode.CAST_RINT) * 4.0
        turns = part if turns is None else turns + part
    assert turns is not None
    small = wide * (rest / 2**256)
    shifted = turns + small + _ROUNDER
    return shifted.view(S64).astype(S32), ((turns - (shifted - _ROUNDER) + small) * (math.pi / 2)).astype(F32)


def sincos(x: Vec, any_size: bool = False) -> tuple[Vec, Vec]:
    """Accurate up to about a million, or with `any_size` for every float32."""
    quadrant, angle = _quarter_turns(abs(x), 6 if any_size else 1)
    square = angle * angle
    sine = fma(angle * square, polynomial(square, ((-1) ** k / math.factorial(2 * k + 1) for k in range(1, 5))), angle)
    cosine = polynomial(square, ((-1) ** k / math.factorial(2 * k) for k in range(6)))
    is_odd = (quadrant & 1) != 0
    sine, cosine = select(is_odd, cosine, sine), select(is_odd, sine, cosine)
    sine_sign, cosine_sign = (((each & 2) << 30).bits for each in (quadrant, quadrant + 1))
    return (sine.bits ^ sine_sign ^ sign_of(x)).view(F32), (cosine.bits ^ cosine_sign).view(F32)


def atan(x: Vec) -> Vec:
    """From the nearest of 0, 1 and infinity, which leaves an angle within pi / 8 for the series."""
    size = abs(x)
    is_steep, is_flat = size > math.tan(3 * math.pi / 8), size < math.tan(math.pi / 8)
    rise = select(is_flat, size, select(is_steep, -1.0, size - 1.0))
    slope = rise / select(is_flat, 1.0, select(is_steep, size, size + 1.0))
    square = slope * slope
    rest = fma(slope * square, polynomial(square, ((-1) ** k / (2 * k + 1) for k in range(1, 9))), slope)
    angle = rest + select(is_flat, 0.0, select(is_steep, Vec.full(math.pi / 2, F32), math.pi / 4))
    return (angle.bits | sign_of(x)).view(F32)


def tanh_by_formula(x: Vec) -> Vec:
    """(e^2x - 1) / (e^2x + 1), which near 0 has a small absolute error but a large relative one."""
    power = exp(minimum(maximum(x, -8.8), 8.8) * 2.0)
    return (power - 1.0) / (power + 1.0)


def erf(x: Vec) -> Vec:
    size = minimum(abs(x), 4.0)
    series = ((-1) ** k * 2 / math.sqrt(math.pi) / math.factorial(k) / (2 * k + 1) for k in range(12))
    near, far = size * polynomial(size * size, series), 1.0 - exp(polynomial(size - 1.0, _LOG_ERFC))
    return (select(size < 1.0, near, far).bits | sign_of(x)).view(F32)
