"""Elementary and special functions. Operands are converted to float32, and a NaN result is 0x7FFFFFFF.

The functions need no thread, so they also run in a kernel body and on the host.
"""

import operator
from functools import reduce

from regsim.formats import F32
from regsim.lanes.numbers import Number, in_range
from regsim.lanes.vector import Vec, minimum, select
from regsim.machine.ctrl import DEFAULT_CTRL
from regsim.machine.pointer import Pointer
from regsim.machine.threads.unit import ThreadUnit
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic, elementary
from regsim.simt import doubles as d
from regsim.simt.memory import pointer_operand
from regsim.simt.operands import double, in_double, rounded, scalar, single

__all__ = [
    "expf", "logf", "log2f", "log10f", "sqrtf", "rsqrtf", "exp2f", "exp10f", "expm1f", "log1pf", "powf", "cbrtf",
    "rcbrtf", "sinf", "cosf", "tanf", "sinpif", "cospif", "tanpif", "asinf", "acosf", "atanf", "atan2f", "sinhf",
    "coshf", "tanhf", "asinhf", "acoshf", "atanhf", "erff", "erfcf", "erfcxf", "erfinvf", "erfcinvf", "normcdff",
    "normcdfinvf", "lgammaf", "tgammaf", "hypotf", "rhypotf", "norm3df", "rnorm3df", "norm4df", "rnorm4df", "normf",
    "rnormf", "sincosf", "sincospif",
]  # fmt: skip

#: The loads are unrolled, and more would take many seconds to compile.
_MOST_DIMENSIONS = 64


def _length(*sides: Vec) -> Vec:
    """An infinite side wins over NaN."""
    infinite = reduce(operator.or_, (abs(side) == d.INF for side in sides))
    return select(infinite, d.INF, reduce(operator.add, (side * side for side in sides)).sqrt())


def _inverse_length(*sides: Vec) -> Vec:
    return 1.0 / _length(*sides)


def _elements(n: int, a: Pointer, name: str) -> list[Number]:
    found = (pointer_operand(a, name)[k] for k in range(in_range(n, 1, _MOST_DIMENSIONS, f"the n of {name}")))
    return list(map(unit.unmarked, found) if isinstance(unit := UNIT.get(), ThreadUnit) else found)


def _cube_root(x: Vec, power: float) -> Vec:
    return d.with_sign_of(d.exp(d.log(abs(x)) * power), x)


def _beside_one(x: Vec, result: Vec) -> Vec:
    """The chip goes by way of a float32 near 1, and has been reported to give 0 where `1 + x` rounds to 1."""
    return select((1.0 + x).astype(F32) == 1.0, 0.0, result)


def _of_pi_times(x: Vec, result: Vec) -> Vec:
    """The chip multiplies first, which can overflow."""
    return select(abs((x * d.PI).astype(F32)) == d.INF, d.NAN, result)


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


def exp2f(x: Number) -> Number:
    """2 to the power `x`. Subnormals are flushed to zero."""
    return in_double(lambda v: select(v <= -126.0, 0.0, d.exp(v * d.LN2)), x, flush=True)


def exp10f(x: Number) -> Number:
    """10 to the power `x`. Subnormals are flushed to zero."""
    return in_double(lambda v: d.exp(v * d.LN10), x, flush=True)


def expm1f(x: Number) -> Number:
    """`exp(x) - 1`. Subnormals are flushed to zero."""
    return in_double(lambda v: _beside_one(v, d.expm1(v)), x, flush=True)


def log1pf(x: Number) -> Number:
    """`log(1 + x)`."""
    return in_double(lambda v: _beside_one(v, d.log1p(v)), x)


def powf(x: Number, y: Number) -> Number:
    """`x` to the power `y`, with C's special cases. Subnormals are flushed to zero."""
    return in_double(d.power, x, y, flush=True)


def cbrtf(x: Number) -> Number:
    """The cube root."""
    return in_double(lambda v: _cube_root(v, 1 / 3), x)


def rcbrtf(x: Number) -> Number:
    """`1 / cbrt(x)`; zeros have no sign."""
    return in_double(lambda v: select(v == -d.INF, 0.0, _cube_root(v + 0.0, -1 / 3)), x)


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
    return in_double(lambda v: _of_pi_times(v, d.sincospi(v)[0]), x)


def cospif(x: Number) -> Number:
    """`cos(pi * x)`."""
    return in_double(lambda v: _of_pi_times(v, d.sincospi(v)[1]), x)


def tanpif(x: Number) -> Number:
    """`tan(pi * x)`."""
    return in_double(lambda v: _of_pi_times(v, operator.truediv(*d.sincospi(v))), x)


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
    return in_double(lambda v: _beside_one(v, _tanh(v)), x)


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


def normf(n: int, a: Pointer) -> Number:
    """The length of the `n` elements at `a`; `n` is known at compile time, and at most 64."""
    return in_double(_length, *_elements(n, a, "normf"))


def rnormf(n: int, a: Pointer) -> Number:
    """`1 / normf(n, a)`; `n` is known at compile time, and at most 64."""
    return in_double(_inverse_length, *_elements(n, a, "rnormf"))


def sincosf(x: Number) -> tuple[Number, Number]:
    """Returns the sine and the cosine."""
    sine, cosine = d.sincos(double(x))
    return rounded(sine), rounded(cosine)


def sincospif(x: Number) -> tuple[Number, Number]:
    """Returns the sine and the cosine of `pi * x`."""
    return sinpif(x), cospif(x)
