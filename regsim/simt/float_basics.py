"""Arithmetic on float32 scalars, their rounding, and taking them apart. Operands are converted to float32."""

from regsim.formats import F32, F64, S32, S64
from regsim.lanes import floats
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, fma, maximum, minimum, select
from regsim.machine.ctrl import DEFAULT_CTRL
from regsim.ops import arithmetic
from regsim.ops.conversion import convert
from regsim.ops.modes import RoundMode
from regsim.ops.rounding import truncate
from regsim.ops.special import is_negative
from regsim.simt import doubles as d
from regsim.simt.operands import double, in_double, integer, rounded, scalar, single

__all__ = [
    "fabsf", "fmodf", "fdimf", "__saturatef", "logbf", "floorf", "ceilf", "truncf", "rintf", "roundf", "lrintf",
    "lroundf", "fmaf", "fdividef", "fmaxf", "fminf", "copysignf", "remquof", "remainderf", "modff", "frexpf",
    "scalblnf", "ldexpf", "ilogbf", "nextafterf", "isnan", "isinf", "isfinite", "signbit", "nearbyintf", "llrintf",
    "llroundf", "scalbnf", "__fdividef",
]  # fmt: skip


def _whole(x: Number, mode: RoundMode) -> Number:
    return scalar(truncate(single(x), mode, signed_zero=False))


def _long(x: Number, mode: RoundMode) -> int:
    return scalar(convert(single(x), S64, mode, True, DEFAULT_CTRL))


def _skipping_nan(x: Number, y: Number, greatest: bool) -> Number:
    a, b = single(x), single(y)
    extreme = arithmetic.maximum if greatest else arithmetic.minimum
    return scalar(extreme(select(a != a, b, a), select(b != b, a, b), DEFAULT_CTRL))


def _is_ordinary(x: Vec) -> Vec:
    return (abs(x) > 0.0) & (abs(x) < d.INF)


def fabsf(x: Number) -> Number:
    """The absolute value."""
    return scalar(floats.canonical(abs(single(x))))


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
    """The size of `x` with the sign of `y`. Unlike in C, -0 counts as positive and NaN as negative."""
    size = abs(single(x))
    return scalar(floats.canonical(select(single(y) >= 0.0, size, -size)))


def remquof(x: Number, y: Number) -> tuple[Number, int]:
    """Returns `remainderf(x, y)`, and the quotient's sign and three lowest bits."""
    u, v = double(x), double(y)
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
    v = double(x)
    part = d.whole(v, RoundMode.CAST_TRUNC)
    return rounded(d.with_sign_of(select(abs(v) == d.INF, 0.0, v - part), v)), rounded(part)


def frexpf(x: Number) -> tuple[Number, int]:
    """Returns a fraction of size 0.5 up to 1, and the power of two that makes it `x`."""
    v = double(x)
    exponent = select(_is_ordinary(v), d.exponent_of(v) + 1, 0)
    return rounded(v * d.power_of_two(-exponent)), scalar(exponent)


def scalblnf(x: Number, n: int) -> Number:
    """`x * 2**n`."""
    return rounded(double(x) * d.power_of_two(minimum(maximum(integer(n, S64), -400), 400)))


def ldexpf(x: Number, exp: int) -> Number:
    """`x * 2**exp`."""
    return scalblnf(x, exp)


def ilogbf(x: Number) -> int:
    """The binary exponent; the lowest int32 for 0 and NaN, and the highest for an infinity."""
    v = double(x)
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
