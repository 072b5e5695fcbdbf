"""Arithmetic on float32 scalars, their rounding, and taking them apart. Operands are converted to float32."""

from collections.abc import Callable
from functools import partial

import numpy as np

from regsim.formats import F32, F64, S32, S64
from regsim.isa import ANYWHERE, ScalarValue, instruction
from regsim.lanes import floats
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, fma, maximum, minimum, select
from regsim.ops import arithmetic
from regsim.ops.conversion import convert
from regsim.ops.modes import RoundMode
from regsim.ops.rounding import truncate
from regsim.ops.special import is_negative
from regsim.simt import doubles as d
from regsim.simt.operands import double, flushed_double, in_double, integer, is_subnormal, rounded, scalar, single
from regsim.simt.prototypes import declare, float_to_int, of_2_floats, of_float, predicate
from regsim.state.ctrl import DEFAULT_CTRL

__all__ = [
    "fabsf", "fmodf", "fdimf", "__saturatef", "logbf", "floorf", "ceilf", "truncf", "rintf", "roundf", "lrintf",
    "lroundf", "fmaf", "fdividef", "fmaxf", "fminf", "copysignf", "remquof", "remainderf", "modff", "frexpf",
    "scalblnf", "ldexpf", "ilogbf", "nextafterf", "isnan", "isinf", "isfinite", "signbit", "nearbyintf", "llrintf",
    "llroundf", "scalbnf", "__fdividef",
]  # fmt: skip


def _whole(mode: RoundMode, x: Number) -> Number:
    return scalar(truncate(single(x), mode, signed_zero=False))


def _long(mode: RoundMode, x: Number) -> int:
    return scalar(convert(single(x), S64, mode, True, DEFAULT_CTRL))


def _skipping_nan(extreme: Callable[..., Vec], x: Number, y: Number) -> Number:
    a, b = single(x), single(y)
    return scalar(extreme(select(a != a, b, a), select(b != b, a, b), DEFAULT_CTRL))


def _is_ordinary(x: Vec) -> Vec:
    return (abs(x) > 0.0) & (abs(x) < d.INF)


def _exponent_field(x: Vec) -> Vec:
    return maximum(d.exponent_of(x), -127)


def _logb(x: Vec) -> Vec:
    return select(_is_ordinary(x), _exponent_field(x).astype(F64), select(x == 0.0, -d.INF, abs(x)))


def _ilogb(x: Number) -> int:
    v = double(x)
    return scalar(select(_is_ordinary(v), _exponent_field(v), select(abs(v) == d.INF, (1 << 31) - 1, -(1 << 31))))


def _fmod(x: Vec, y: Vec) -> Vec:
    return d.with_sign_of(d.modulo(abs(x), abs(y)), x)


def _divide(x: Number, y: Number) -> Number:
    return scalar(arithmetic.div(single(x), single(y), DEFAULT_CTRL))


def _scaled(x: Vec, exponent: Vec) -> Vec:
    return x * d.power_of_two(minimum(maximum(exponent.astype(S64), -400), 400))


floorf = declare(of_float, "floorf", "Rounds down; a zero result is +0.", partial(_whole, RoundMode.CAST_FLOOR))
ceilf = declare(of_float, "ceilf", "Rounds up; a zero result is +0.", partial(_whole, RoundMode.CAST_CEIL))
truncf = declare(of_float, "truncf", "Rounds towards zero; a zero result is +0.", partial(_whole, RoundMode.CAST_TRUNC))
rintf = declare(of_float, "rintf", "Rounds ties to even; a zero result is +0.", partial(_whole, RoundMode.CAST_RINT))
roundf = declare(
    of_float, "roundf", "Rounds ties away from 0; a zero result is +0.", partial(_whole, RoundMode.CAST_ROUND)
)
lrintf = declare(
    float_to_int, "lrintf", "`rintf` as an int64, saturated; NaN is 0.", partial(_long, RoundMode.CAST_RINT)
)
lroundf = declare(float_to_int, "lroundf", "`roundf` as `lrintf` converts it.", partial(_long, RoundMode.CAST_ROUND))

fabsf = declare(of_float, "fabsf", "The absolute value.", lambda x: scalar(floats.canonical(abs(single(x)))))
fmodf = declare(of_2_floats, "fmodf", "The remainder with the sign of `x`.", in_double(_fmod))
fdimf = declare(of_2_floats, "fdimf", "`x - y`, but at least 0.", in_double(lambda x, y: select(x <= y, 0.0, x - y)))
fdividef = declare(of_2_floats, "fdividef", "`x / y` as the chip divides. Subnormals are flushed to zero.", _divide)
fmaxf = declare(of_2_floats, "fmaxf", "The greater; a NaN is skipped.", partial(_skipping_nan, arithmetic.maximum))
fminf = declare(of_2_floats, "fminf", "The lesser; a NaN is skipped.", partial(_skipping_nan, arithmetic.minimum))
__saturatef = declare(
    of_float,
    "__saturatef",
    "`x` clamped to 0..1; NaN gives 0.",
    in_double(lambda x: select(x > 0.0, minimum(x, 1.0), 0.0)),
)
logbf = declare(of_float, "logbf", "The binary exponent, as a float; -127 for every subnormal.", in_double(_logb))
ilogbf = declare(float_to_int, "ilogbf", "`logbf` as an int32: the lowest for 0 and NaN, the highest for inf.", _ilogb)

isnan = declare(predicate, "isnan", "Whether `x` is NaN.", lambda x: scalar(single(x) != single(x)))
isinf = declare(predicate, "isinf", "Whether `x` is an infinity.", lambda x: scalar(abs(single(x)) == d.INF))
isfinite = declare(
    predicate, "isfinite", "Whether `x` is no infinity or NaN.", lambda x: scalar(abs(single(x)) < d.INF)
)
signbit = declare(float_to_int, "signbit", "The sign bit.", lambda x: scalar(is_negative(single(x)).astype(S32)))


@instruction(ANYWHERE)
def fmaf(x: ScalarValue, y: ScalarValue, z: ScalarValue) -> np.float32:
    """`x * y + z`, rounded once."""
    return scalar(floats.canonical(fma(single(x), single(y), single(z))))


@instruction(ANYWHERE)
def copysignf(x: ScalarValue, y: ScalarValue) -> np.float32:
    """The size of `x` with the sign of `y`. Unlike in C, -0 counts as positive and NaN as negative."""
    size = abs(single(x))
    return scalar(floats.canonical(select(single(y) >= 0.0, size, -size)))


@instruction(ANYWHERE)
def remquof(x: ScalarValue, y: ScalarValue) -> tuple[np.float32, int]:
    """Returns `remainderf(x, y)`, and the quotient's sign and three lowest bits; both are +0 for a power of 2."""
    u, v = double(x), double(y)
    rest = d.modulo(abs(u), 8.0 * abs(v))
    quotient = d.whole(rest / abs(v))
    rest = select(quotient == 0.0, rest, rest - quotient * abs(v))
    bits = select(rest == rest, quotient, 0.0).astype(S32) & 7
    rest, bits = select(is_negative(u), -rest, rest), select(is_negative(u) ^ is_negative(v), -bits, bits)
    # The vendor's long division stops before its first step if the two have the same significand.
    stops = ((u.bits ^ v.bits) << 12 == 0) & (abs(u) >= abs(v)) & _is_ordinary(u) & _is_ordinary(v) & ~is_subnormal(v)
    return rounded(select(stops, 0.0, rest)), scalar(select(stops, 0, bits))


@instruction(ANYWHERE)
def modff(x: ScalarValue) -> tuple[np.float32, np.float32]:
    """Returns the fraction, with the sign of `x`, and `truncf(x)`."""
    v = double(x)
    part = d.whole(v, RoundMode.CAST_TRUNC)
    return rounded(d.with_sign_of(select(abs(v) == d.INF, 0.0, v - part), v)), rounded(part + 0.0)


@instruction(ANYWHERE)
def frexpf(x: ScalarValue) -> tuple[np.float32, int]:
    """Returns a fraction of size 0.5 up to 1, and the power of two that makes it `x`."""
    v = double(x)
    exponent = select(_is_ordinary(v), d.exponent_of(v) + 1, 0)
    return rounded(v * d.power_of_two(-exponent)), scalar(exponent)


@instruction(ANYWHERE)
def scalbnf(x: ScalarValue, n: int) -> np.float32:
    """`x * 2**n`, by the low 32 bits of `n`. A negative `n` divides, which flushes subnormals to zero."""
    v, exponent = double(x), integer(n, S32)
    # Beyond 254, one of the vendor's two factors overflows.
    grown = _scaled(v, select(exponent > 254, 400, exponent))
    return rounded(select(exponent < 0, flushed_double(_scaled(flushed_double(v), exponent)), grown))


@instruction(ANYWHERE)
def ldexpf(x: ScalarValue, exp: int) -> np.float32:
    """`x * 2**exp`."""
    return rounded(_scaled(double(x), integer(exp, S32)))


@instruction(ANYWHERE)
def nextafterf(x: ScalarValue, y: ScalarValue) -> np.float32:
    """The float32 next to `x` in the direction of `y`; `x` if the two are equal."""
    a, b = single(x), single(y)
    moved = select((a < b) ^ (a < 0.0), a.bits + 1, a.bits - 1).view(F32)
    moved = select(a == 0.0, d.with_sign_of(Vec.full(1, S32).view(F32), b), moved)
    return scalar(floats.canonical(select((a < b) | (a > b), moved, select(a == b, a, d.NAN))))


nearbyintf, llrintf, llroundf, scalblnf, __fdividef = rintf, lrintf, lroundf, scalbnf, fdividef


remainderf = declare(of_2_floats, "remainderf", "`x` less the nearest multiple of `y`.", lambda x, y: remquof(x, y)[0])
