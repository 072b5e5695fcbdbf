"""Elementary and special functions. Operands are converted to float32, and a NaN result is 0x7FFFFFFF."""

import operator
from collections.abc import Callable
from functools import partial

import numpy as np

from regsim.formats import F32, int32_t
from regsim.isa import ANYWHERE, Dependence, ScalarValue, instruction
from regsim.lanes import numbers
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.machine.pointer import Pointer
from regsim.machine.simt.unit import ThreadUnit
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic, elementary
from regsim.simt import doubles as d
from regsim.simt.operands import double, flushed_double, in_double, is_subnormal, rounded, scalar, single
from regsim.simt.prototypes import declare, of_2_floats, of_3_floats, of_4_floats, of_float
from regsim.state.ctrl import DEFAULT_CTRL

__all__ = [
    "expf", "logf", "log2f", "log10f", "sqrtf", "rsqrtf", "exp2f", "exp10f", "expm1f", "log1pf", "powf", "cbrtf",
    "rcbrtf", "sinf", "cosf", "tanf", "sinpif", "cospif", "tanpif", "asinf", "acosf", "atanf", "atan2f", "sinhf",
    "coshf", "tanhf", "asinhf", "acoshf", "atanhf", "erff", "erfcf", "erfcxf", "erfinvf", "erfcinvf", "normcdff",
    "normcdfinvf", "lgammaf", "tgammaf", "hypotf", "rhypotf", "norm3df", "rnorm3df", "norm4df", "rnorm4df", "normf",
    "rnormf", "sincosf", "sincospif",
]  # fmt: skip

_FLUSHES = " Subnormals are flushed to zero."
#: From here on the square of a float32 overflows.
_HUGE = 2.0**64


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
    return d.with_sign_of(select(abs(x) >= _HUGE, d.INF, size), x)


def _other_leg(x: Vec) -> Vec:
    return d.sqrt((1.0 - x) * (1.0 + x))


def _erfcinv(x: Vec) -> Vec:
    return d.erfinv(1.0 - x, minimum(x, 2.0 - x))


def _erfcx(x: Vec) -> Vec:
    return select(x > 2.0**126, 0.0, d.erfcx(x))


def _normcdf(x: Vec) -> Vec:
    return 0.5 * d.erfc(x * -d.SQRT_HALF)


def _normcdfinv(x: Vec) -> Vec:
    return 0.0 - _erfcinv(2.0 * x) / d.SQRT_HALF


def _acosh(x: Vec) -> Vec:
    return select(x >= _HUGE, d.INF, d.log1p(x - 1.0 + d.sqrt(x - 1.0) * d.sqrt(x + 1.0)))


def _atanh(x: Vec) -> Vec:
    return d.with_sign_of(0.5 * d.log1p(2.0 * abs(x) / (1.0 - abs(x))), x)


def _rcbrt(x: Vec) -> Vec:
    return select(x == -d.INF, 0.0, _cube_root(x + 0.0, -1 / 3))


def _exp2(x: Vec) -> Vec:
    return select(x <= -126.0, 0.0, d.exp(x * d.LN2))


def _tanpi(x: Vec) -> Vec:
    return _of_pi_times(x, operator.truediv(*d.sincospi(x)))


def _atan2(y: Vec, x: Vec) -> Vec:
    """Unless an operand is zero or infinite, the chip starts from `y / x`."""
    slope = flushed_double(flushed_double(y) / flushed_double(x))
    angle = select(slope == 0.0, select(x > 0.0, 0.0, d.with_sign_of(d.constant(d.PI), y)), d.atan2(y, x))
    angle = select(is_subnormal(x), select(slope != slope, d.NAN, d.with_sign_of(d.constant(d.PI / 2), y)), angle)
    return select((y == 0.0) | (x == 0.0), d.atan2(y, x), angle)


def _length(squares: Vec, longest: Vec) -> Vec:
    """The chip divides each side by the longest. An infinite side wins over NaN."""
    return select(longest == d.INF, d.INF, select(is_subnormal(longest), d.NAN, squares.sqrt()))


def _with_side(squares: Vec, longest: Vec, side: Vec) -> tuple[Vec, Vec]:
    return squares + flushed_double(side) * flushed_double(side), select(abs(side) > longest, abs(side), longest)


def _norm(*sides: Vec) -> Vec:
    squares = longest = d.constant(0.0)
    for side in sides:
        squares, longest = _with_side(squares, longest, side)
    return _length(squares, longest)


def _hypot(x: Vec, y: Vec) -> Vec:
    return select((x == 0.0) | (y == 0.0), abs(x + y), _norm(x, y))


def _inverse(length: Callable[..., Vec], *sides: Vec) -> Vec:
    exact = length(*sides)
    return flushed_double(1.0 / flushed_double(select(exact.astype(F32) == d.INF, d.INF, exact)))


def _of_elements(n: int, a: Pointer, finish: Callable[[Vec], Vec]) -> Number:
    """`finish` is given the length of `n` elements; if `n` is below 1, the size of the first."""
    unit, count = UNIT.get(), maximum(numbers.word(n), 1)

    def with_element(k: Vec, squares: Vec, longest: Vec, mark: Vec) -> tuple[Vec, Vec, Vec]:
        index = numbers.from_word(k, 0, 1 << 31)
        value, found = unit.without_mark(a[index]) if isinstance(unit, ThreadUnit) else (a[index], 0)
        return *_with_side(squares, longest, double(value)), select(mark != 0, mark, found)

    sums = d.fold(count, with_element, d.constant(0.0), d.constant(0.0), Vec.word(0))
    only = select(sums[0] != sums[0], d.NAN, sums[1])
    result = rounded(finish(select(Vec.word(numbers.word(n)) < 1, only, _length(*sums[:2]))))
    return unit.marked(result, sums[2]) if isinstance(unit, ThreadUnit) and unit.follows_marks else result


def _lanewise(function: Callable[..., Vec], **options: bool) -> Callable[[Number], Number]:
    return lambda x: scalar(function(single(x), DEFAULT_CTRL, **options))


expf = declare(of_float, "expf", "e to the power `x`." + _FLUSHES, _lanewise(elementary.exp))
logf = declare(of_float, "logf", "The natural logarithm.", _lanewise(elementary.ln, flush=False))
log2f = declare(of_float, "log2f", "The logarithm to base 2.", _lanewise(elementary.log2, flush=False))
log10f = declare(of_float, "log10f", "The logarithm to base 10.", _lanewise(elementary.log10, flush=False))
sqrtf = declare(of_float, "sqrtf", "The square root." + _FLUSHES, _lanewise(elementary.sqrt))
rsqrtf = declare(of_float, "rsqrtf", "`1 / sqrtf(x)`." + _FLUSHES, _lanewise(arithmetic.rsqrt))
exp2f = declare(of_float, "exp2f", "2 to the power `x`." + _FLUSHES, in_double(_exp2, flush=True))
exp10f = declare(of_float, "exp10f", "10 to the power `x`." + _FLUSHES, in_double(lambda x: d.exp(x * d.LN10), True))
expm1f = declare(of_float, "expm1f", "`exp(x) - 1`.", in_double(lambda x: _beside_one(x, d.expm1(x))))
log1pf = declare(of_float, "log1pf", "`log(1 + x)`.", in_double(lambda x: _beside_one(x, d.log1p(x))))
powf = declare(of_2_floats, "powf", "`x ** y`, with C's special cases." + _FLUSHES, in_double(d.power, flush=True))
cbrtf = declare(of_float, "cbrtf", "The cube root.", in_double(lambda x: _cube_root(x, 1 / 3)))
rcbrtf = declare(of_float, "rcbrtf", "`1 / cbrt(x)`; zeros have no sign.", in_double(_rcbrt))

sinf = declare(of_float, "sinf", "The sine.", in_double(lambda x: d.sincos(x)[0]))
cosf = declare(of_float, "cosf", "The cosine.", in_double(lambda x: d.sincos(x)[1]))
tanf = declare(of_float, "tanf", "The tangent.", in_double(lambda x: operator.truediv(*d.sincos(x))))
sinpif = declare(of_float, "sinpif", "`sin(pi * x)`.", in_double(lambda x: _of_pi_times(x, d.sincospi(x)[0])))
cospif = declare(of_float, "cospif", "`cos(pi * x)`.", in_double(lambda x: _of_pi_times(x, d.sincospi(x)[1])))
tanpif = declare(of_float, "tanpif", "`tan(pi * x)`.", in_double(_tanpi))
asinf = declare(of_float, "asinf", "The inverse sine.", in_double(lambda x: d.atan2(x, _other_leg(x))))
acosf = declare(of_float, "acosf", "The inverse cosine.", in_double(lambda x: d.atan2(_other_leg(x), x)))
atanf = declare(of_float, "atanf", "The inverse tangent.", in_double(lambda x: d.atan2(x, d.constant(1.0))))
sinhf = declare(of_float, "sinhf", "The hyperbolic sine.", in_double(_sinh))
coshf = declare(of_float, "coshf", "The hyperbolic cosine.", in_double(lambda x: 0.5 * (d.exp(x) + d.exp(-x))))
tanhf = declare(of_float, "tanhf", "The hyperbolic tangent.", in_double(lambda x: _beside_one(x, _tanh(x))))
asinhf = declare(of_float, "asinhf", "The inverse hyperbolic sine; infinite from 2**64 on.", in_double(_asinh))
acoshf = declare(of_float, "acoshf", "The inverse hyperbolic cosine; infinite from 2**64 on.", in_double(_acosh))
atanhf = declare(of_float, "atanhf", "The inverse hyperbolic tangent.", in_double(_atanh))

erff = declare(of_float, "erff", "The error function.", in_double(d.erf))
erfcf = declare(of_float, "erfcf", "`1 - erf(x)`; 0 above 9.", in_double(lambda x: select(x > 9.0, 0.0, d.erfc(x))))
erfcxf = declare(of_float, "erfcxf", "`exp(x * x) * erfc(x)`; 0 above 2**126.", in_double(_erfcx))
erfinvf = declare(of_float, "erfinvf", "The inverse of `erff`.", in_double(lambda x: d.erfinv(x, 1.0 - abs(x))))
erfcinvf = declare(of_float, "erfcinvf", "The inverse of `erfcf`.", in_double(_erfcinv))
normcdff = declare(of_float, "normcdff", "The standard normal distribution function.", in_double(_normcdf))
normcdfinvf = declare(of_float, "normcdfinvf", "The inverse of `normcdff`.", in_double(_normcdfinv))
lgammaf = declare(of_float, "lgammaf", "The logarithm of the gamma function's absolute value.", in_double(d.lgamma))
tgammaf = declare(of_float, "tgammaf", "The gamma function.", in_double(d.tgamma))

hypotf = declare(of_2_floats, "hypotf", "The length of a vector of two; NaN if both are subnormal.", in_double(_hypot))
rhypotf = declare(of_2_floats, "rhypotf", "`1 / hypotf(x, y)`.", in_double(partial(_inverse, _hypot)))
norm3df = declare(of_3_floats, "norm3df", "The length of a vector; NaN if its longest is subnormal.", in_double(_norm))
rnorm3df = declare(of_3_floats, "rnorm3df", "`1 / norm3df(a, b, c)`.", in_double(partial(_inverse, _norm)))
norm4df = declare(of_4_floats, "norm4df", "`norm3df` for a vector of four.", in_double(_norm))
rnorm4df = declare(of_4_floats, "rnorm4df", "`1 / norm4df(a, b, c, d)`.", in_double(partial(_inverse, _norm)))


@instruction(ANYWHERE, types=(F32,), typed="a", dependence=Dependence.REDUCTION)
def normf(n: int32_t, a: Pointer) -> np.float32:
    """`norm3df` for the `n` elements at `a`. If `n` is below 1, it is the absolute value of the first."""
    return _of_elements(n, a, lambda length: length)


@instruction(ANYWHERE, types=(F32,), typed="a", dependence=Dependence.REDUCTION)
def rnormf(n: int32_t, a: Pointer) -> np.float32:
    """`1 / normf(n, a)`."""
    return _of_elements(n, a, partial(_inverse, lambda length: length))


@instruction(ANYWHERE)
def atan2f(y: ScalarValue, x: ScalarValue) -> np.float32:
    """The angle of the point (x, y). A subnormal operand or quotient counts as zero, and two give NaN."""
    return in_double(_atan2)(y, x)


@instruction(ANYWHERE)
def sincosf(x: ScalarValue) -> tuple[np.float32, np.float32]:
    """Returns the sine and the cosine."""
    sine, cosine = d.sincos(double(x))
    return rounded(sine), rounded(cosine)


@instruction(ANYWHERE)
def sincospif(x: ScalarValue) -> tuple[np.float32, np.float32]:
    """Returns the sine and the cosine of `pi * x`."""
    return sinpif(x), cospif(x)
