"""Bessel functions. They are computed in float64, and rounded once."""

import math
from typing import Annotated, Any

import numpy as np

from regsim.formats import F64, S64
from regsim.isa import ANYWHERE, ScalarValue, Within, instruction
from regsim.lanes import numbers
from regsim.lanes.vector import Vec, maximum, select
from regsim.ops.special import is_negative
from regsim.simt import doubles as d
from regsim.simt.operands import double, in_double, rounded
from regsim.simt.prototypes import declare, of_float

__all__ = ["j0f", "j1f", "jnf", "y0f", "y1f", "ynf", "cyl_bessel_i0f", "cyl_bessel_i1f"]

_HIGHEST_ORDER = 128
_Order = Annotated[int, Within(-(1 << 31), _HIGHEST_ORDER)]
#: Beyond this every order lies below `x`, where the recurrence is stable upwards.
_FAR = _HIGHEST_ORDER + 2.0


def _near(n: Vec, x: Vec) -> tuple[Vec, Vec, Vec]:
    """J of order n, and Y of orders 0 and 1, from the ratios J(k) / J(k - 1) and Neumann's series."""
    top = (maximum(x, n) * 1.25).astype(S64) + 32

    def down(step: Vec, ratio: Vec, product: Vec, ones: Vec, even: Vec, odd: Vec) -> tuple[Vec, ...]:
        order = top - step
        k, m, is_even = order.astype(F64), maximum(order >> 1, 1).astype(F64), (order & 1) == 0
        sign, ratio = select((order & 2) == 0, d.constant(1.0), -1.0), x / (2.0 * k - x * ratio)
        return (
            ratio,
            select(k <= n, product * ratio, product),
            ratio * (ones + select(is_even, d.constant(2.0), 0.0)),
            ratio * (even + select(is_even, sign / m, 0.0)),
            ratio * (odd + select(is_even | (order == 1), 0.0, sign * k / (m * (m + 1.0)))),
        )

    ratio, product, ones, even, odd = d.fold(top, down, *map(d.constant, (0.0, 1.0, 0.0, 0.0, 0.0)))
    j0, log = 1.0 / (ones + 1.0), d.log(x * 0.5) + np.euler_gamma
    scale = j0 * (2 / d.PI)
    return j0 * product, scale * (log - 2.0 * even), scale * ((log - 1.0) * ratio - 1.0 / x - odd)


def _far(order: int, x: Vec) -> tuple[Vec, Vec]:
    """J and Y of order 0 or 1, by Hankel's expansion."""
    terms = [math.prod((4 * order**2 - (2 * i + 1) ** 2) / (8 * i + 8) for i in range(k)) for k in range(8)]
    square, (sine, cosine) = -1.0 / (x * x), d.sincos(x)
    p, q = d.polynomial(square, map(float, terms[::2])), d.polynomial(square, terms[1::2]) / x
    along, across = (sine - cosine, -(sine + cosine)) if order else (sine + cosine, sine - cosine)
    size = 1.0 / (x * d.PI).sqrt()
    return size * (p * along - q * across), size * (p * across + q * along)


def _climb(n: Vec, x: Vec, first: Vec, second: Vec) -> Vec:
    """Order n from orders 0 and 1. A value that has left the range of float32 stays as it is."""

    def up(step: Vec, lower: Vec, upper: Vec) -> tuple[Vec, Vec]:
        return upper, select(abs(upper) > 1e60, upper, (step + 1).astype(F64) * 2.0 / x * upper - lower)

    return d.fold(n.astype(S64), up, first, second)[0]


def _both_kinds(order: Vec, x: Vec) -> tuple[Vec, Vec]:
    n, size = maximum(order, 0.0), abs(x)
    is_near = size <= _FAR
    j, y0, y1 = _near(n, select(is_near, size, 1.0))
    (far_j0, far_y0), (far_j1, far_y1) = _far(0, size), _far(1, size)
    j = select(is_near, j, select(size == d.INF, 0.0, _climb(n, size, far_j0, far_j1)))
    y = select(size == d.INF, 0.0, _climb(n, size, select(is_near, y0, far_y0), select(is_near, y1, far_y1)))
    j = select(is_negative(x) & d.is_odd(n), -j, j)
    y = select(x == 0.0, -d.INF, select(x > 0.0, y, d.NAN))
    return select(order < 0.0, d.NAN, j), select(order < 0.0, d.NAN, y)


def _modified(order: int, x: Vec) -> Vec:
    """The power series, whose terms are all positive. Beyond 92 the result overflows."""
    quarter = d.clamp(x * x * 0.25, 0.0, 2500.0)

    def down(step: Vec, total: Vec) -> tuple[Vec]:
        return (total * quarter / ((100 - step) * (100 + order - step)).astype(F64) + 1.0,)

    total = d.fold(Vec.word(100), down, d.constant(1.0))[0]
    return total * x * 0.5 if order else total


def _of_order(name: str, doc: str, order: float, kind: int) -> Any:
    return declare(of_float, name, doc, in_double(lambda x: _both_kinds(d.constant(order), x)[kind]))


@instruction(ANYWHERE)
def jnf(n: _Order, x: ScalarValue) -> np.float32:
    """The Bessel function of the first kind, of an order up to 128. A negative order gives NaN."""
    return rounded(_both_kinds(Vec.word(numbers.word(n)).astype(F64), double(x))[0])


@instruction(ANYWHERE)
def ynf(n: _Order, x: ScalarValue) -> np.float32:
    """The Bessel function of the second kind, of an order up to 128. A negative order gives NaN."""
    return rounded(_both_kinds(Vec.word(numbers.word(n)).astype(F64), double(x))[1])


j0f, j1f = _of_order("j0f", "`jnf(0, x)`.", 0.0, 0), _of_order("j1f", "`jnf(1, x)`.", 1.0, 0)
y0f, y1f = _of_order("y0f", "`ynf(0, x)`.", 0.0, 1), _of_order("y1f", "`ynf(1, x)`.", 1.0, 1)
_MODIFIED = "The modified Bessel function of the first kind, of order {}."
cyl_bessel_i0f = declare(of_float, "cyl_bessel_i0f", _MODIFIED.format(0), in_double(lambda x: _modified(0, x)))
cyl_bessel_i1f = declare(of_float, "cyl_bessel_i1f", _MODIFIED.format(1), in_double(lambda x: _modified(1, x)))
