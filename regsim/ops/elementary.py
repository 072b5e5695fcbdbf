"""Exponential, logarithms and square root, within 1 ulp and with the same bits on every host.

`flush` turns subnormal operands and results into zeros, as Ascend 950 does unless told otherwise.
"""

import math

import numpy as np

from regsim.formats import F32, F64, S32, S64
from regsim.lanes import floats
from regsim.lanes.vector import Vec, fma, lanewise, maximum, minimum, select
from regsim.ops.special import operand, rounded, sign_of
from regsim.state.ctrl import Ctrl

_LN2 = math.log(2)
_LN2_HIGH = float(np.float32(_LN2))
#: Adding this leaves the nearest integer in the low bits of a float32.
_ROUNDER = 1.5 * 2**23
#: The float32 operands of exp with the least normal and the greatest finite result.
_LEAST_NORMAL, _GREATEST_FINITE = -87.33654022216797, 88.72283172607422
_SQRT_HALF_BITS = int(np.float64(math.sqrt(0.5)).view(S64))


def _exp_parts(x: Vec) -> tuple[Vec, Vec]:
    """exp(x) = fraction * 2**n. Returns the fraction, and bits that end in n."""
    shifted = fma(x, 1 / _LN2, _ROUNDER)
    n = shifted - _ROUNDER
    rest = fma(n, _LN2_HIGH - _LN2, fma(n, -_LN2_HIGH, x))
    series = Vec.full(1 / math.factorial(7), F32)
    for power in reversed(range(7)):
        series = fma(rest, series, 1 / math.factorial(power))
    return series, shifted.view(S32)


def _flushing_exp(x: Vec) -> Vec:
    """Never computes a subnormal, which is slow on many hosts. NaN comes out canonical."""
    fraction, n = _exp_parts(x)
    bits = select(x < _LEAST_NORMAL, 0, fraction.view(S32) + (n << 23))
    return select(x != x, 0x7FFFFFFF, select(x > _GREATEST_FINITE, 0x7F800000, bits)).view(F32)


def _gradual_exp(x: Vec) -> Vec:
    fraction, shifted = _exp_parts(minimum(maximum(x, -110.0), 90.0))
    n = shifted - Vec.full(_ROUNDER, F32).view(S32)
    # 2**n may itself be out of range, so it is applied in halves.
    first, second = (((half + 127) << 23).view(F32) for half in (n >> 1, n - (n >> 1)))
    return fraction * first * second


@lanewise
def exp(a: Vec, ctrl: Ctrl, flush: bool = True) -> Vec:
    if a.dtype == F32 and flush:
        return _flushing_exp(a)
    return rounded(_gradual_exp(floats.widen(a)), a.dtype, ctrl, flush)


def _logarithm(a: Vec, base: float, ctrl: Ctrl, flush: bool) -> Vec:
    """Computed in float64, so a power of the base gives an exact result."""
    x = operand(a, flush)
    bits = x.astype(F64).view(S64)
    exponent = bits - _SQRT_HALF_BITS >> 52
    fraction = (bits - (exponent << 52)).view(F64)
    # ln(fraction) = 2 atanh(s), and |s| < 0.172.
    s = (fraction - 1.0) / (fraction + 1.0)
    square, series = s * s, Vec.full(2 / 11 / math.log(base), F64)
    for power in (9, 7, 5, 3, 1):
        series = series * square + 2 / power / math.log(base)
    finite = (exponent.astype(S32).astype(F64) * (_LN2 / math.log(base)) + s * series).astype(F32)
    result = select(x > 0.0, select(x == math.inf, x, finite), select(x == 0.0, Vec.full(-math.inf, F32), math.nan))
    return rounded(result, a.dtype, ctrl)


@lanewise
def ln(a: Vec, ctrl: Ctrl, flush: bool = True) -> Vec:
    return _logarithm(a, math.e, ctrl, flush)


@lanewise
def log2(a: Vec, ctrl: Ctrl, flush: bool = True) -> Vec:
    return _logarithm(a, 2, ctrl, flush)


@lanewise
def log10(a: Vec, ctrl: Ctrl, flush: bool = True) -> Vec:
    return _logarithm(a, 10, ctrl, flush)


@lanewise
def sqrt(a: Vec, ctrl: Ctrl, flush: bool = True) -> Vec:
    """Correctly rounded."""
    x = operand(a, flush)
    # Given sqrt(x) itself, LLVM takes one NaN for another and drops the step that sets the chip's pattern.
    root = (abs(x).sqrt().bits | sign_of(x)).view(F32)
    return rounded(select(x >= 0.0, root, math.nan), a.dtype, ctrl)
