"""The float32 math library. Operands are converted to float32, and a NaN result is 0x7FFFFFFF.

The functions need no thread, so they also run in a kernel body and on the host.
"""

import operator
from functools import reduce

from regsim.formats import F32, F64, S32, S64
from regsim.lanes import floats
from regsim.lanes.numbers import Number, in_range
from regsim.lanes.vector import Vec, fma, maximum, minimum, select
from regsim.machine.ctrl import DEFAULT_CTRL
from regsim.machine.pointer import Pointer
from regsim.ops import arithmetic, elementary
from regsim.ops.conversion import convert
from regsim.ops.modes import RoundMode
from regsim.ops.rounding import truncate
from regsim.ops.special import is_negative
from regsim.simt import doubles as d
from regsim.simt.memory import pointer_operand
from regsim.simt.operands import in_double, integer, rounded, scalar, single

__all__ = [
    "expf", "logf", "log2f", "log10f", "sqrtf", "rsqrtf", "fabsf", "exp2f", "exp10f", "expm1f", "log1pf", "powf",
    "cbrtf", "rcbrtf", "sinf", "cosf", "tanf", "sinpif", "cospif", "tanpif", "asinf", "acosf", "atanf", "atan2f",
    "sinhf", "coshf", "tanhf", "asinhf", "acoshf", "atanhf", "erff", "erfcf", "erfcxf", "erfinvf", "erfcinvf",
    "normcdff", "normcdfinvf", "lgammaf", "tgammaf", "hypotf", "rhypotf", "norm3df", "rnorm3df", "norm4df",
    "rnorm4df", "fmodf", "fdimf", "__saturatef", "logbf", "normf", "rnormf", "floorf", "ceilf", "truncf", "rintf",
    "roundf", "lrintf", "lroundf", "sincosf", "sincospif", "fmaf", "fdividef", "fmaxf", "fminf", "copysignf",
    "remquof", "remainderf", "modff", "frexpf", "scalblnf", "ldexpf", "ilogbf", "nextafterf", "isnan", "isinf",
    "isfinite", "signbit", "nearbyintf", "llrintf", "llroundf", "scalbnf", "__fdividef",
]  # fmt: skip

_MOST_DIMENSIONS = 1024


def _double(x: Number) -> Vec:
    return single(x).astype(F64)


def _whole(x: Number, mode: RoundMode) -> Number:
    return scalar(truncate(single(x), mode, signed_zero=False))


def _long(x: Number, mode: RoundMode) -> int:
    return scalar(convert(single(x), S64, mode, True, DEFAULT_CTRL))


def _length(*sides: Vec) -> Vec:
    """An infinite side wins over NaN."""
    infinite = reduce(operator.or_, (abs(side) == d.INF for side in sides))
    return select(infinite, d.INF, reduce(operator.add, (side * side for side in sides)).sqrt())


def _inverse_length(*sides: Vec) -> Vec:
    return 1.0 / _length(*sides)


def _elements(n: int, a: Pointer, name: str) -> list[Number]:
    return [pointer_operand(a, name)[k] for k in range(in_range(n, 1, _MOST_DIMENSIONS, f"the n of {name}"))]


def _cube_root(x: Vec, power: float) -> Vec:
    return d.with_sign_of(d.exp(d.log(abs(x)) * power), x)


def _tanh(x: Vec) -> Vec:
    grown = d.expm1(2.0 * abs(x))
    return d.with_sign_of(grown / (grown + 2.0), x)


def _sinh(x: Vec) -> Vec:
    grown = d.expm1(abs(x))
    return d.with_sign_of(0.5 * (grown + grown / (grown + 1.0)), x)


def _asinh(x: Vec) -> Vec:
    size = d.log1p(abs(x) + x * x / (1.0 + (1.0 + x * x).sqrt()))
    return select(abs(x) == d.INF, x, d.with_sign_of(size, x))


def _other_leg(x: Vec) -> Vec:
    return d.sqrt((1.0 - x) * (1.0 + x))


def _erfcinv(x: Vec) -> Vec:
    return d.erfinv(1.0 - x, minimum(x, 2.0 - x))


def _skipping_nan(x: Number, y: Number, greatest: bool) -> Number:
    a, b = single(x), single(y)
    extreme = arithmetic.maximum if greatest else arithmetic.minimum
    return scalar(extreme(select(a != a, b, a), select(b != b, a, b), DEFAULT_CTRL))


def _is_ordinary(x: Vec) -> Vec:
    return (abs(x) > 0.0) & (abs(x) < d.INF)


def expf(x: Number) -> Number:
    """e to the power `x`. Subnormals are flushed to zero."""
    return scalar(elementary.exp(single(x), DEFAULT_CTRL))


def logf(x: Number) -> Number:
    """The natural logarithm."""
    return scalar(elementary.ln(single(x), DEFAULT_CTRL, flush=False))


def log2f(x: Number) -> Number:
    """The logarithm to base 2."""
    return scalar(elementary.log2(single(x), DEFAULT_CTRL, flush=False))


def log10f(x: Number) -> Number:
    """The logarithm to base 10."""
    return scalar(elementary.log10(single(x), DEFAULT_CTRL, flush=False))


def sqrtf(x: Number) -> Number:
    """The square root. Subnormals are flushed to zero."""
    return scalar(elementary.sqrt(single(x), DEFAULT_CTRL))


def rsqrtf(x: Number) -> Number:
    """`1 / sqrtf(x)`. Subnormals are flushed to zero."""
    return scalar(arithmetic.rsqrt(single(x), DEFAULT_CTRL))


def fabsf(x: Number) -> Number:
    """The absolute value."""
    return scalar(floats.canonical(abs(single(x))))


def exp2f(x: Number) -> Number:
    """2 to the power `x`. Subnormals are flushed to zero."""
    return in_double(lambda v: d.exp(v * d.LN2), x, flush=True)


def exp10f(x: Number) -> Number:
    """10 to the power `x`. Subnormals are flushed to zero."""
    return in_double(lambda v: d.exp(v * d.LN10), x, flush=True)


def expm1f(x: Number) -> Number:
    """`exp(x) - 1`. Subnormals are flushed to zero."""
    return in_double(d.expm1, x, flush=True)


def log1pf(x: Number) -> Number:
    """`log(1 + x)`."""
    return in_double(d.log1p, x)


def powf(x: Number, y: Number) -> Number:
    """`x` to the power `y`, with C's special cases."""
    return in_double(d.power, x, y)


def cbrtf(x: Number) -> Number:
    """The cube root."""
    return in_double(lambda v: _cube_root(v, 1 / 3), x)


def rcbrtf(x: Number) -> Number:
    """`1 / cbrt(x)`."""
    return in_double(lambda v: _cube_root(v, -1 / 3), x)


def sinf(x: Number) -> Number:
    """The sine."""
    return in_double(lambda v: d.sincos(v)[0], x)


def cosf(x: Number) -> Number:
    """The cosine."""
    return in_double(lambda v: d.sincos(v)[1], x)


def tanf(x: Number) -> Number:
    """The tangent."""
    return in_double(lambda v: operator.truediv(*d.sincos(v)), x)


def sinpif(x: Number) -> Number:
    """`sin(pi * x)`."""
    return in_double(lambda v: d.sincospi(v)[0], x)


def cospif(x: Number) -> Number:
    """`cos(pi * x)`."""
    return in_double(lambda v: d.sincospi(v)[1], x)


def tanpif(x: Number) -> Number:
    """`tan(pi * x)`."""
    return in_double(lambda v: operator.truediv(*d.sincospi(v)), x)


def asinf(x: Number) -> Number:
    """The inverse sine."""
    return in_double(lambda v: d.atan2(v, _other_leg(v)), x)


def acosf(x: Number) -> Number:
    """The inverse cosine."""
    return in_double(lambda v: d.atan2(_other_leg(v), v), x)


def atanf(x: Number) -> Number:
    """The inverse tangent."""
    return in_double(lambda v: d.atan2(v, d.constant(1.0)), x)


def atan2f(y: Number, x: Number) -> Number:
    """The angle of the point (x, y)."""
    return in_double(d.atan2, y, x)


def sinhf(x: Number) -> Number:
    """The hyperbolic sine."""
    return in_double(_sinh, x)


def coshf(x: Number) -> Number:
    """The hyperbolic cosine."""
    return in_double(lambda v: 0.5 * (d.exp(v) + d.exp(-v)), x)


def tanhf(x: Number) -> Number:
    """The hyperbolic tangent."""
    return in_double(_tanh, x)


def asinhf(x: Number) -> Number:
    """The inverse hyperbolic sine."""
    return in_double(_asinh, x)


def acoshf(x: Number) -> Number:
    """The inverse hyperbolic cosine."""
    return in_double(lambda v: d.log1p(v - 1.0 + d.sqrt(v - 1.0) * d.sqrt(v + 1.0)), x)


def atanhf(x: Number) -> Number:
    """The inverse hyperbolic tangent."""
    return in_double(lambda v: d.with_sign_of(0.5 * d.log1p(2.0 * abs(v) / (1.0 - abs(v))), v), x)


def erff(x: Number) -> Number:
    """The error function."""
    return in_double(d.erf, x)


def erfcf(x: Number) -> Number:
    """`1 - erf(x)`."""
    return in_double(d.erfc, x)


def erfcxf(x: Number) -> Number:
    """`exp(x * x) * erfc(x)`."""
    return in_double(d.erfcx, x)


def erfinvf(x: Number) -> Number:
    """The inverse of `erff`."""
    return in_double(lambda v: d.erfinv(v, 1.0 - abs(v)), x)


def erfcinvf(x: Number) -> Number:
    """The inverse of `erfcf`."""
    return in_double(_erfcinv, x)


def normcdff(x: Number) -> Number:
    """The standard normal distribution function."""
    return in_double(lambda v: 0.5 * d.erfc(v * -d.SQRT_HALF), x)


def normcdfinvf(x: Number) -> Number:
    """The inverse of `normcdff`."""
    return in_double(lambda v: 0.0 - _erfcinv(2.0 * v) / d.SQRT_HALF, x)


def lgammaf(x: Number) -> Number:
    """The logarithm of the gamma function's absolute value."""
    return in_double(d.lgamma, x)


def tgammaf(x: Number) -> Number:
    """The gamma function."""
    return in_double(d.tgamma, x)


def hypotf(x: Number, y: Number) -> Number:
    """The length of a vector of two."""
    return in_double(_length, x, y)


def rhypotf(x: Number, y: Number) -> Number:
    """`1 / hypot(x, y)`."""
    return in_double(_inverse_length, x, y)


def norm3df(a: Number, b: Number, c: Number) -> Number:
    """The length of a vector of three."""
    return in_double(_length, a, b, c)


def rnorm3df(a: Number, b: Number, c: Number) -> Number:
    """`1 / norm3d(a, b, c)`."""
    return in_double(_inverse_length, a, b, c)


def norm4df(a: Number, b: Number, c: Number, d: Number) -> Number:
    """The length of a vector of four."""
    return in_double(_length, a, b, c, d)


def rnorm4df(a: Number, b: Number, c: Number, d: Number) -> Number:
    """`1 / norm4d(a, b, c, d)`."""
    return in_double(_inverse_length, a, b, c, d)


def fmodf(x: Number, y: Number) -> Number:
    """The remainder with the sign of `x`."""
    return in_double(lambda u, v: d.with_sign_of(d.modulo(abs(u), abs(v)), u), x, y)


def fdimf(x: Number, y: Number) -> Number:
    """`x - y`, or 0 if that is negative."""
    return in_double(lambda u, v: select(u <= v, 0.0, u - v), x, y)


def __saturatef(x: Number) -> Number:
    """`x` clamped to 0..1; NaN gives 0."""
    return in_double(lambda v: select(v > 0.0, minimum(v, 1.0), 0.0), x)


def logbf(x: Number) -> Number:
    """The binary exponent, as a float."""
    return in_double(
        lambda v: select(_is_ordinary(v), d.exponent_of(v).astype(F64), select(v == 0.0, -d.INF, abs(v))), x
    )


def normf(n: int, a: Pointer) -> Number:
    """The length of the `n` elements at `a`; `n` is known at compile time."""
    return in_double(_length, *_elements(n, a, "normf"))


def rnormf(n: int, a: Pointer) -> Number:
    """`1 / normf(n, a)`; `n` is known at compile time."""
    return in_double(_inverse_length, *_elements(n, a, "rnormf"))


def floorf(x: Number) -> Number:
    """Rounds down; a zero result is +0."""
    return _whole(x, RoundMode.CAST_FLOOR)


def ceilf(x: Number) -> Number:
    """Rounds up; a zero result is +0."""
    return _whole(x, RoundMode.CAST_CEIL)


def truncf(x: Number) -> Number:
    """Rounds towards zero; a zero result is +0."""
    return _whole(x, RoundMode.CAST_TRUNC)


def rintf(x: Number) -> Number:
    """Rounds to nearest, ties to even; a zero result is +0."""
    return _whole(x, RoundMode.CAST_RINT)


def roundf(x: Number) -> Number:
    """Rounds to nearest, ties away from zero; a zero result is +0."""
    return _whole(x, RoundMode.CAST_ROUND)


def lrintf(x: Number) -> int:
    """`rintf` as an int64; saturates, and NaN gives 0."""
    return _long(x, RoundMode.CAST_RINT)


def lroundf(x: Number) -> int:
    """`roundf` as an int64; saturates, and NaN gives 0."""
    return _long(x, RoundMode.CAST_ROUND)


def sincosf(x: Number) -> tuple[Number, Number]:
    """Returns the sine and the cosine."""
    sine, cosine = d.sincos(_double(x))
    return rounded(sine), rounded(cosine)


def sincospif(x: Number) -> tuple[Number, Number]:
    """Returns the sine and the cosine of `pi * x`."""
    sine, cosine = d.sincospi(_double(x))
    return rounded(sine), rounded(cosine)


def fmaf(x: Number, y: Number, z: Number) -> Number:
    """`x * y + z`, rounded once."""
    return scalar(floats.canonical(fma(single(x), single(y), single(z))))


def fdividef(x: Number, y: Number) -> Number:
    """`x / y` as the chip divides. Subnormals are flushed to zero."""
    return scalar(arithmetic.div(single(x), single(y), DEFAULT_CTRL))


def fmaxf(x: Number, y: Number) -> Number:
    """The greater; a NaN operand is skipped."""
    return _skipping_nan(x, y, greatest=True)


def fminf(x: Number, y: Number) -> Number:
    """The lesser; a NaN operand is skipped."""
    return _skipping_nan(x, y, greatest=False)


def copysignf(x: Number, y: Number) -> Number:
    """The size of `x` with the sign of `y`."""
    return scalar(d.with_sign_of(single(x), single(y)))


def remquof(x: Number, y: Number) -> tuple[Number, int]:
    """Returns `remainderf(x, y)`, and the quotient's sign and three lowest bits."""
    u, v = _double(x), _double(y)
    rest = d.modulo(abs(u), 8.0 * abs(v))
    quotient = d.whole(rest / abs(v))
    rest = select(quotient == 0.0, rest, rest - quotient * abs(v))
    bits = select(rest == rest, quotient, 0.0).astype(S32) & 7
    return rounded(select(is_negative(u), -rest, rest)), scalar(select(is_negative(u) ^ is_negative(v), -bits, bits))


def remainderf(x: Number, y: Number) -> Number:
    """`x` less the nearest multiple of `y`."""
    return remquof(x, y)[0]


def modff(x: Number) -> tuple[Number, Number]:
    """Returns the fraction and the whole part, both with the sign of `x`."""
    v = _double(x)
    part = d.whole(v, RoundMode.CAST_TRUNC)
    return rounded(d.with_sign_of(select(abs(v) == d.INF, 0.0, v - part), v)), rounded(part)


def frexpf(x: Number) -> tuple[Number, int]:
    """Returns a fraction of size 0.5 up to 1, and the power of two that makes it `x`."""
    v = _double(x)
    exponent = select(_is_ordinary(v), d.exponent_of(v) + 1, 0)
    return rounded(v * d.power_of_two(-exponent)), scalar(exponent)


def scalblnf(x: Number, n: int) -> Number:
    """`x * 2**n`."""
    return rounded(_double(x) * d.power_of_two(minimum(maximum(integer(n, S64), -400), 400)))


def ldexpf(x: Number, exp: int) -> Number:
    """`x * 2**exp`."""
    return scalblnf(x, exp)


def ilogbf(x: Number) -> int:
    """The binary exponent; the lowest int32 for 0 and NaN, and the highest for an infinity."""
    v = _double(x)
    return scalar(select(_is_ordinary(v), d.exponent_of(v), select(abs(v) == d.INF, (1 << 31) - 1, -(1 << 31))))


def nextafterf(x: Number, y: Number) -> Number:
    """The float32 next to `x` in the direction of `y`."""
    a, b = single(x), single(y)
    moved = select((a < b) ^ (a < 0.0), a.bits + 1, a.bits - 1).view(F32)
    moved = select(a == 0.0, d.with_sign_of(Vec.full(1, S32).view(F32), b), moved)
    return scalar(floats.canonical(select((a < b) | (a > b), moved, select(a == b, b, d.NAN))))


def isnan(x: Number) -> bool:
    """Whether `x` is NaN."""
    return scalar(single(x) != single(x))


def isinf(x: Number) -> bool:
    """Whether `x` is an infinity."""
    return scalar(abs(single(x)) == d.INF)


def isfinite(x: Number) -> bool:
    """Whether `x` is neither an infinity nor NaN."""
    return scalar(abs(single(x)) < d.INF)


def signbit(x: Number) -> int:
    """1 if the sign bit is set, else 0."""
    return scalar(is_negative(single(x)).astype(S32))


nearbyintf, llrintf, llroundf, scalbnf, __fdividef = rintf, lrintf, lroundf, scalblnf, fdividef
