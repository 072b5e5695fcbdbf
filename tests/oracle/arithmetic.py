"""Element-wise operations: each lane is computed exactly, then rounded."""

import math
import operator
from fractions import Fraction

import mpmath
import numpy as np

from regsim.formats import C32, C64, F16
from tests.oracle import numbers
from tests.oracle.casts import PARTS, convert
from tests.oracle.numbers import DEFAULT_CTRL, FORMATS, bits_of, from_bits, is_integer, is_negative, values

__all__ = [
    *(
        "DEFAULT_CTRL",
        "add",
        "sub",
        "mul",
        "div",
        "maximum",
        "minimum",
        "absolute",
        "neg",
        "abs_sub",
        "relu",
    ),
    *("leaky_relu", "fused_mul_add", "mul_then_add", "mull", "add_carry", "sub_carry", "compare", "div_by_imaginary"),
    *("shift_left", "shift_right", "shift_right_rounding", "exp", "ln", "log2", "log10", "sqrt", "rsqrt", "reciprocal"),
]


def _rows(*arrays):
    return zip(*map(values, np.broadcast_arrays(*arrays)), strict=True)


def _flush(a):
    """Subnormals become zeros of their sign."""
    form, bits = FORMATS[a.dtype], bits_of(a)
    sign = 1 << form.width - 1
    return from_bits(np.where(bits % sign < 1 << form.mantissa, bits & sign, bits), a.dtype)


def _lanes(function, operands, ctrl, flush=False):
    dtype = operands[-1].dtype
    results = [function(*row) for row in _rows(*(map(_flush, operands) if flush else operands))]
    if is_integer(dtype):
        saturate = bool(ctrl >> 53 & 1) and dtype.itemsize < 8
        return from_bits([numbers.encode_integer(each, dtype, saturate) for each in results], dtype)
    saturate = dtype == F16 and not ctrl >> 48 & 1
    result = from_bits([numbers.encode_float(each, dtype, "RINT", saturate) for each in results], dtype)
    return _flush(result) if flush else result


def _exactly(function):
    """Fractions give the value; Python's floats know about NaN, infinities and the sign of zero."""

    def exact(*row):
        if isinstance(row[0], int) or not all(map(math.isfinite, row)):
            return function(*row)
        return function(*map(Fraction, row)) or function(*row)

    return exact


def _parts(a):
    return (np.ascontiguousarray(part) for part in a.view(PARTS[a.dtype]).reshape(-1, 2).T)


def _complex(real, imag):
    return np.stack([real, imag], 1).view(C32 if real.dtype == F16 else C64).ravel()


def add(a, b, ctrl=DEFAULT_CTRL):
    if a.dtype in PARTS:
        return _complex(*(add(x, y, ctrl) for x, y in zip(_parts(a), _parts(b), strict=True)))
    return _lanes(_exactly(operator.add), (a, b), ctrl)


def sub(a, b, ctrl=DEFAULT_CTRL):
    if a.dtype in PARTS:
        return _complex(*(sub(x, y, ctrl) for x, y in zip(_parts(a), _parts(b), strict=True)))
    return _lanes(_exactly(operator.sub), (a, b), ctrl)


def mul(a, b, ctrl=DEFAULT_CTRL):
    if a.dtype in PARTS:
        rr, ri, ir, ii = (mul(x, y, ctrl) for x in _parts(a) for y in _parts(b))
        return _complex(sub(rr, ii, ctrl), add(ir, ri, ctrl))
    return _lanes(_exactly(operator.mul), (a, b), ctrl)


def _quotient(x, y):
    if y == 0:
        return x * math.copysign(math.inf, y)
    return _exactly(operator.truediv)(x, y)


def div(a, b, ctrl=DEFAULT_CTRL, flush=True):
    if is_integer(a.dtype):
        return _lanes(lambda x, y: math.trunc(Fraction(x, y)) if y else -1, (a, b), DEFAULT_CTRL)
    if a.dtype in PARTS:
        a, b = np.broadcast_arrays(a, b)
        return np.concatenate([_smith(a[[i]], b[[i]], ctrl, flush) for i in range(a.size)])
    return _lanes(_quotient, (a, b), ctrl, flush)


def div_by_imaginary(a, b, ctrl=DEFAULT_CTRL, flush=True):
    """The branch of Smith's method for a divisor whose imaginary part is the larger."""
    return np.concatenate([_smith(a[[i]], b[[i]], ctrl, flush, compares=False) for i in range(a.size)])


def _smith(a, b, ctrl, flush, compares=True):
    (ar, ai), (br, bi) = _parts(a), _parts(b)
    if compares and br[0] == 0 and bi[0] == 0:
        return _complex(div(ar, abs(br), ctrl, flush), div(ai, abs(bi), ctrl, flush))
    if compares and abs(values(br)[0]) >= abs(values(bi)[0]):
        ratio = div(bi, br, ctrl, flush)
        real, imag = add(ar, mul(ai, ratio, ctrl), ctrl), sub(ai, mul(ar, ratio, ctrl), ctrl)
        denominator = add(br, mul(bi, ratio, ctrl), ctrl)
    else:
        ratio = div(br, bi, ctrl, flush)
        real, imag = add(mul(ar, ratio, ctrl), ai, ctrl), sub(mul(ai, ratio, ctrl), ar, ctrl)
        denominator = add(bi, mul(br, ratio, ctrl), ctrl)
    scale = reciprocal(denominator, ctrl, flush)
    return _complex(mul(real, scale, ctrl), mul(imag, scale, ctrl))


def pick(best, candidates):
    """The index of the `max` or `min`: of the first NaN if there is one, and with -0 below +0."""
    nans = [i for i, value in enumerate(candidates) if value != value]
    places = range(len(candidates))
    return nans[0] if nans else best(places, key=lambda i: (candidates[i], not is_negative(candidates[i])))


def maximum(a, b, ctrl=DEFAULT_CTRL):
    return _lanes(lambda *row: row[pick(max, row)], (a, b), ctrl)


def minimum(a, b, ctrl=DEFAULT_CTRL):
    return _lanes(lambda *row: row[pick(min, row)], (a, b), ctrl)


def absolute(a, ctrl=DEFAULT_CTRL):
    if a.dtype in PARTS:
        return sqrt(add(*(mul(part, part, ctrl) for part in _parts(a)), ctrl), ctrl)
    return _lanes(abs, (a,), ctrl & ~(1 << 53))


def neg(a, ctrl=DEFAULT_CTRL):
    return _lanes(operator.neg, (a,), ctrl)


def abs_sub(a, b, ctrl=DEFAULT_CTRL):
    return absolute(sub(a, b, ctrl), ctrl)


def relu(a, ctrl=DEFAULT_CTRL):
    return _lanes(lambda x: 0 if x <= 0 else x, (a,), ctrl)


def leaky_relu(a, slope, ctrl=DEFAULT_CTRL):
    return _lanes(lambda x, y: x * y if is_negative(x) else x, (a, slope), ctrl)


def fused_mul_add(a, b, c, ctrl=DEFAULT_CTRL):
    return _lanes(_exactly(lambda x, y, z: x * y + z), (a, b, c), ctrl)


def mul_then_add(a, b, c, ctrl=DEFAULT_CTRL):
    return add(mul(convert(a, c.dtype, "NONE"), convert(b, c.dtype, "NONE"), ctrl), c, ctrl)


def mull(a, b):
    """The low and high halves of the product."""
    high = _lanes(lambda x, y: x * y >> 8 * a.dtype.itemsize, (a, b), DEFAULT_CTRL)
    return mul(a, b), high


def add_carry(a, b, carry=False):
    """The sum and the boolean carries."""
    totals = [divmod(sum(row), 256**a.dtype.itemsize) for row in _rows(bits_of(a), bits_of(b), np.array(carry))]
    return from_bits([low for _, low in totals], a.dtype), np.array([high == 1 for high, _ in totals])


def sub_carry(a, b, carry=True):
    """The difference, and True where there was no borrow."""
    totals = [x - y - (not c) for x, y, c in _rows(bits_of(a), bits_of(b), np.array(carry))]
    return from_bits([each % 256**a.dtype.itemsize for each in totals], a.dtype), np.array([t >= 0 for t in totals])


def compare(a, b, mode, nan_is_unequal=True):
    relation = getattr(operator, getattr(mode, "name", mode).lower())
    return np.array([relation(x, y) and (nan_is_unequal or (x == x and y == y)) for x, y in _rows(a, b)])


def _shift(function, a, count):
    return _lanes(lambda n, x: function(x, n if 0 <= n < 100 else 100), (count, a), DEFAULT_CTRL)


def shift_left(a, count):
    return _shift(operator.lshift, a, count)


def shift_right(a, count):
    return _shift(operator.rshift, a, count)


def shift_right_rounding(a, count):
    return _shift(lambda x, n: x + (1 << n >> 1 if a.dtype.kind == "i" else 0) >> n, a, count)


def _precisely(function, x):
    with mpmath.workprec(120):
        return Fraction(*mpmath.libmp.to_rational(function(mpmath.mpf(x))._mpf_))


def exp(a, ctrl=DEFAULT_CTRL, flush=True):
    return _lanes(lambda x: x if x != x else _precisely(mpmath.exp, min(max(x, -200), 200)), (a,), ctrl, flush)


def _of_positive(function, at_zero, a, ctrl, flush):
    def lane(x):
        if x == 0:
            return at_zero(x)
        return math.nan if not x > 0 else x if x == math.inf else _precisely(function, x)

    return _lanes(lane, (a,), ctrl, flush)


def ln(a, ctrl=DEFAULT_CTRL, flush=True):
    return _of_positive(mpmath.ln, lambda x: -math.inf, a, ctrl, flush)


def log2(a, ctrl=DEFAULT_CTRL, flush=True):
    return _of_positive(lambda x: mpmath.log(x, 2), lambda x: -math.inf, a, ctrl, flush)


def log10(a, ctrl=DEFAULT_CTRL, flush=True):
    return _of_positive(mpmath.log10, lambda x: -math.inf, a, ctrl, flush)


def sqrt(a, ctrl=DEFAULT_CTRL, flush=True):
    return _of_positive(mpmath.sqrt, lambda x: x, a, ctrl, flush)


def reciprocal(a, ctrl=DEFAULT_CTRL, flush=True):
    return div(np.ones(1, a.dtype), a, ctrl, flush)


def rsqrt(a, ctrl=DEFAULT_CTRL, flush=True):
    return reciprocal(sqrt(a, DEFAULT_CTRL, flush), ctrl, flush)
