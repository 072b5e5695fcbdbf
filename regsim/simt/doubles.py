"""Elementary and special functions on float64 lanes, accurate well beyond float32.

They use only IEEE arithmetic, so every host and both engines give the same bits. Their operands have
the range of float32.
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from regsim.codegen.emitter import EMITTER
from regsim.formats import F64, S64, U64
from regsim.lanes import memory
from regsim.lanes.control import Variable, loop
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.ops.modes import RoundMode
from regsim.ops.rounding import to_whole
from regsim.ops.special import is_negative, sign_of

INF, NAN, PI = math.inf, math.nan, math.pi
LN2, LN10 = 0.6931471805599453, 2.302585092994046
SQRT_PI, SQRT_HALF = math.sqrt(PI), math.sqrt(0.5)
_SQRT_HALF_BITS = int(np.float64(SQRT_HALF).view(S64))
_LOG_SQRT_2PI = 0.9189385332046728
_TURN_BITS = 320


def constant(value: float) -> Vec:
    return Vec.full(value, F64)


def with_sign_of(magnitude: Vec, sign: Vec) -> Vec:
    return (abs(magnitude).bits | sign_of(sign)).view(magnitude.dtype)


def whole(x: Vec, mode: RoundMode = RoundMode.CAST_RINT) -> Vec:
    return to_whole(x, mode)


def clamp(x: Vec, low: float, high: float) -> Vec:
    """NaN passes."""
    return minimum(maximum(x, low), high)


def power_of_two(exponent: Vec) -> Vec:
    return (exponent + 1023 << 52).view(F64)


def exponent_of(x: Vec) -> Vec:
    return (abs(x).view(S64) >> 52) - 1023


def sqrt(x: Vec) -> Vec:
    return select(x < 0.0, NAN, with_sign_of(abs(x).sqrt(), x))


def fold(count: Any, step: Callable[..., tuple[Vec, ...]], *values: Vec) -> tuple[Vec, ...]:
    """`values = step(k, *values)` for each k below `count`. Compiled code does it in a loop."""
    if EMITTER.get() is None:
        for k in range(int(count)):
            values = step(Vec.word(k), *values)
        return values
    variables = [Variable(each) for each in values]
    with loop(0, count) as index:
        for variable, result in zip(variables, step(index, *(each.get() for each in variables)), strict=True):
            variable.set(result)
    return tuple(each.get() for each in variables)


def polynomial(x: Vec, coefficients: Iterable[float]) -> Vec:
    """The lowest power first."""
    *lower, highest = coefficients
    total = constant(highest)
    for coefficient in reversed(lower):
        total = total * x + coefficient
    return total


def _expm1_near_zero(x: Vec) -> Vec:
    return x * polynomial(x, (1 / math.factorial(k) for k in range(1, 13)))


def exp(x: Vec) -> Vec:
    x = clamp(x, -700.0, 700.0)
    n = whole(x * (1 / LN2))
    return (_expm1_near_zero(x - n * LN2) + 1.0) * power_of_two(n.astype(S64))


def expm1(x: Vec) -> Vec:
    return select(abs(x) < 0.34, _expm1_near_zero(x), exp(x) - 1.0)


def _twice_atanh(s: Vec) -> Vec:
    return s * polynomial(s * s, (2 / k for k in range(1, 20, 2)))


def log(x: Vec) -> Vec:
    exponent = x.view(S64) - _SQRT_HALF_BITS >> 52
    fraction = (x.view(S64) - (exponent << 52)).view(F64)
    finite = exponent.astype(F64) * LN2 + _twice_atanh((fraction - 1.0) / (fraction + 1.0))
    return select(x > 0.0, select(x == INF, x, finite), select(x == 0.0, constant(-INF), NAN))


def log1p(x: Vec) -> Vec:
    return select(abs(x) < 0.25, _twice_atanh(x / (x + 2.0)), log(x + 1.0))


def is_odd(x: Vec) -> Vec:
    return abs(x - 2.0 * whole(x * 0.5)) == 1.0


def power(x: Vec, y: Vec) -> Vec:
    size = select((abs(x) == 1.0) & (y == y), 1.0, exp(y * log(abs(x))))
    signed = select(is_negative(x) & is_odd(y), -size, size)
    return select((x == 1.0) | (y == 0.0), 1.0, select((x < 0.0) & (x != -INF) & (whole(y) != y), NAN, signed))


def _from_quadrant(quadrant: Vec, rest: Vec) -> tuple[Vec, Vec]:
    """The sine and cosine of `quadrant * pi / 2 + rest`, where `rest` is within pi / 4."""
    square = rest * rest
    sine = rest * polynomial(square, ((-1) ** k / math.factorial(2 * k + 1) for k in range(7)))
    cosine = polynomial(square, ((-1) ** k / math.factorial(2 * k) for k in range(8)))
    sine, cosine = select(quadrant & 1 != 0, cosine, sine), select(quadrant & 1 != 0, sine, cosine)
    return select(quadrant & 2 != 0, -sine, sine), select(quadrant + 1 & 2 != 0, -cosine, cosine)


@cache
def _quarter_turns() -> Array:
    """For each exponent e from -24 on, 2**e * 2 / pi modulo 4, as 96 bits in three words."""

    def arccot(n: int) -> Fraction:
        return sum((Fraction((-1) ** k, (2 * k + 1) * n ** (2 * k + 1)) for k in range(_TURN_BITS // 4)), Fraction())

    turns = int(2 ** (_TURN_BITS + 1) / (16 * arccot(5) - 4 * arccot(239)))
    windows = (turns >> _TURN_BITS - 94 - exponent for exponent in range(-24, 105))
    return np.array([[window >> shift & 0xFFFFFFFF for shift in (0, 32, 64)] for window in windows], U64)


def sincos(x: Vec) -> tuple[Vec, Vec]:
    """Of a float32 value, which is a 24-bit integer times a power of two and so is reduced exactly."""
    row = minimum(maximum(exponent_of(x) + 1, 0), 128) * 24 + memory.table_address(_quarter_turns())
    significand = x.view(U64) >> 29 & 0x7FFFFF | 0x800000
    low, middle, high = (memory.load(row + offset, U64) * significand for offset in (0, 8, 16))
    turns = (high << 32) + middle + (low >> 32)
    quadrant = (turns + (1 << 61) >> 62).view(S64)
    rest = (turns << 2).view(S64).astype(F64) * (PI * 2.0**-65)
    small = abs(x) < 0.75
    sine, cosine = _from_quadrant(select(small, 0, quadrant), select(small, abs(x), select(abs(x) < INF, rest, NAN)))
    return select(is_negative(x), -sine, sine), cosine


def sincospi(x: Vec) -> tuple[Vec, Vec]:
    within_two = abs(x) - 2.0 * whole(abs(x) * 0.5)
    halves = whole(within_two * 2.0)
    sine, cosine = _from_quadrant(halves.astype(S64), (within_two - halves * 0.5) * PI)
    return select(is_negative(x), -(sine + 0.0), sine + 0.0), cosine + 0.0


def atan2(y: Vec, x: Vec) -> Vec:
    rise, run = abs(y), abs(x)
    steep = rise > run
    slope = select(rise == run, select(run == 0.0, run, 1.0), select(steep, run / rise, rise / run))
    for _ in range(2):
        slope = slope / ((slope * slope + 1.0).sqrt() + 1.0)
    angle = slope * polynomial(slope * slope, (4 * (-1) ** k / (2 * k + 1) for k in range(9)))
    angle = select(steep, PI / 2 - angle, angle)
    return with_sign_of(select(is_negative(x), PI - angle, angle), y)


def _erf_near_zero(x: Vec) -> Vec:
    return x * polynomial(x * x, ((-1) ** k * 2 / SQRT_PI / math.factorial(k) / (2 * k + 1) for k in range(30)))


def _erfcx_far_out(x: Vec) -> Vec:
    """Laplace's continued fraction, from 2 on."""
    x = minimum(x, 1e150)
    tail = x
    for k in range(32, 0, -1):
        tail = x + k / 2 / tail
    return 1 / SQRT_PI / tail


def erfc(x: Vec) -> Vec:
    tail = exp(-(x * x)) * _erfcx_far_out(abs(x))
    return select(abs(x) < 2.0, 1.0 - _erf_near_zero(x), select(x > 0.0, tail, 2.0 - tail))


def erf(x: Vec) -> Vec:
    return select(abs(x) < 2.0, _erf_near_zero(x), 1.0 - erfc(x))


def erfcx(x: Vec) -> Vec:
    return select(x < 2.0, exp(x * x) * erfc(x), _erfcx_far_out(x))


def erfinv(p: Vec, complement: Vec) -> Vec:
    """`complement` is `1 - abs(p)`, given apart so that neither loses digits."""
    # Winitzki's estimate is within 0.3 %; Halley's method triples the digits in each step.
    w = select(abs(p) < 0.5, log1p(-(p * p)), log(complement * (2.0 - complement)))
    middle = w * 0.5 + 2 / (PI * 0.147)
    x = select(abs(p) < 1e-3, abs(p) * (SQRT_PI / 2), sqrt(sqrt(middle * middle - w / 0.147) - middle))
    for _ in range(3):
        error = select(x < 2.0, _erf_near_zero(x) - abs(p), complement - exp(-(x * x)) * _erfcx_far_out(x))
        step = error * exp(x * x) * (SQRT_PI / 2)
        x = x - step / (1.0 + x * step)
    return with_sign_of(select(complement == 0.0, INF, x), p)


def _log_gamma_of_positive(x: Vec) -> Vec:
    """Stirling's series, after moving a small operand up by ten."""
    product = x
    for k in range(1, 10):
        product = product * (x + float(k))
    z = select(x < 10.0, x + 10.0, x)
    series = polynomial(1.0 / (z * z), (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156)) / z
    return (z - 0.5) * log(z) - z + _LOG_SQRT_2PI + series - select(x < 10.0, log(product), 0.0)


def lgamma(x: Vec) -> Vec:
    positive = _log_gamma_of_positive(abs(x))
    result = select(x < 0.0, log(PI / abs(x * sincospi(x)[0])) - positive, positive)
    return select(abs(x) == INF, INF, select((x == 1.0) | (x == 2.0), 0.0, result))


def tgamma(x: Vec) -> Vec:
    sine = sincospi(x)[0]
    size = exp(lgamma(x))
    return select((x < 0.0) & ~(abs(sine) > 0.0), NAN, select(x > 0.0, size, with_sign_of(size, sine)))


def modulo(x: Vec, y: Vec) -> Vec:
    """The exact `x mod y` of non-negative values with at most 24 significant bits."""
    # Each step takes away a multiple of at most 25 bits, so no product or difference is rounded.
    rest = x
    for _ in range(13):
        step = y * power_of_two(maximum(exponent_of(rest) - exponent_of(y) - 24, 0))
        rest = select(rest < y, rest, rest - whole(rest / step, RoundMode.CAST_TRUNC) * step)
    return select((y > 0.0) & (x < INF), rest, NAN)
