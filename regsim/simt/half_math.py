"""Math on float16 and bfloat16 scalars. The result has the type of the operands; a Python number takes it too."""

import operator
from collections.abc import Callable

from regsim.errors import bad_operand
from regsim.formats import BF16, S32, DType
from regsim.lanes import floats
from regsim.lanes.numbers import Number, describe, to_lane
from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic
from regsim.ops.special import obeying_ctrl
from regsim.simt import float_basics as basics
from regsim.simt import math_functions as f
from regsim.simt.operands import integer, narrow_type, scalar

__all__ = [
    "hexp", "hexp2", "hexp10", "hlog", "hlog2", "hlog10", "hsin", "hcos", "htanh", "hsqrt", "hrsqrt", "hfloor",
    "hceil", "hrint", "htrunc", "hrcp", "__hdiv", "__hsub", "__hmul", "__hfma", "__hneg", "__habs", "__hmax_nan",
    "__hmin_nan", "__hadd", "__hfma_relu", "__hmax", "__hmin", "__heq", "__hequ", "__hne", "__hneu", "__hlt",
    "__hltu", "__hle", "__hleu", "__hgt", "__hgtu", "__hge", "__hgeu", "__hisnan", "__hisinf",
]  # fmt: skip


def _type(*values: Number) -> DType:
    dtype = narrow_type(*values)
    if dtype is None:
        raise bad_operand(f"a float16 or bfloat16 operand is needed, not {describe(values[0])}", "use rs.static_cast")
    return dtype


def _lanes(*values: Number) -> list[Vec]:
    return [to_lane(value, _type(*values)) for value in values]


def _in_float(function: Callable[..., Number], *values: Number) -> Number:
    dtype = _type(*values)
    return scalar(obeying_ctrl(to_lane(function(*map(scalar, _lanes(*values))), dtype), UNIT.get().ctrl))


def _lanewise(operation: Callable[..., Vec], *values: Number) -> Number:
    return scalar(operation(*_lanes(*values), UNIT.get().ctrl))


def _holds(relation: Callable[[Vec, Vec], Vec], x: Number, y: Number, with_nan: bool) -> bool:
    a, b = map(floats.widen, _lanes(x, y))
    unordered = (a != a) | (b != b)
    return scalar(relation(a, b) | unordered if with_nan else relation(a, b) & ~unordered)


def hexp(x: Number) -> Number:
    """`expf`, rounded to the type of `x`."""
    return _in_float(f.expf, x)


def hexp2(x: Number) -> Number:
    """`exp2f`, rounded to the type of `x`."""
    return _in_float(f.exp2f, x)


def hexp10(x: Number) -> Number:
    """`exp10f`, rounded to the type of `x`."""
    return _in_float(f.exp10f, x)


def hlog(x: Number) -> Number:
    """`logf`, rounded to the type of `x`."""
    return _in_float(f.logf, x)


def hlog2(x: Number) -> Number:
    """`log2f`, rounded to the type of `x`."""
    return _in_float(f.log2f, x)


def hlog10(x: Number) -> Number:
    """`log10f`, rounded to the type of `x`."""
    return _in_float(f.log10f, x)


def hsin(x: Number) -> Number:
    """`sinf`, rounded to the type of `x`."""
    return _in_float(f.sinf, x)


def hcos(x: Number) -> Number:
    """`cosf`, rounded to the type of `x`."""
    return _in_float(f.cosf, x)


def htanh(x: Number) -> Number:
    """`tanhf`, rounded to the type of `x`."""
    return _in_float(f.tanhf, x)


def hsqrt(x: Number) -> Number:
    """`sqrtf`, rounded to the type of `x`."""
    return _in_float(f.sqrtf, x)


def hrsqrt(x: Number) -> Number:
    """`rsqrtf`, rounded to the type of `x`."""
    return _in_float(f.rsqrtf, x)


def hfloor(x: Number) -> Number:
    """`floorf`, rounded to the type of `x`."""
    return _in_float(basics.floorf, x)


def hceil(x: Number) -> Number:
    """`ceilf`, rounded to the type of `x`."""
    return _in_float(basics.ceilf, x)


def hrint(x: Number) -> Number:
    """`rintf`, rounded to the type of `x`."""
    return _in_float(basics.rintf, x)


def htrunc(x: Number) -> Number:
    """`truncf`, rounded to the type of `x`."""
    return _in_float(basics.truncf, x)


def hrcp(x: Number) -> Number:
    """`1 / x`."""
    return __hdiv(1.0, x)


def __hdiv(x: Number, y: Number) -> Number:
    """`x / y`; subnormals of bfloat16 are flushed to zero."""
    a, b = _lanes(x, y)
    return scalar(arithmetic.div(a, b, UNIT.get().ctrl, a.dtype == BF16))


def __hsub(x: Number, y: Number) -> Number:
    """`x - y`."""
    return _lanewise(arithmetic.sub, x, y)


def __hmul(x: Number, y: Number) -> Number:
    """`x * y`."""
    return _lanewise(arithmetic.mul, x, y)


def __hfma(x: Number, y: Number, z: Number) -> Number:
    """`x * y + z`, rounded once."""
    return _lanewise(arithmetic.fused_mul_add, x, y, z)


def __hneg(x: Number) -> Number:
    """`-x`."""
    return _lanewise(arithmetic.neg, x)


def __habs(x: Number) -> Number:
    """The absolute value."""
    return _lanewise(arithmetic.absolute, x)


def __hmax_nan(x: Number, y: Number) -> Number:
    """The greater, or NaN if either is."""
    return _lanewise(arithmetic.maximum, x, y)


def __hmin_nan(x: Number, y: Number) -> Number:
    """The lesser, or NaN if either is."""
    return _lanewise(arithmetic.minimum, x, y)


def __hadd(x: Number, y: Number) -> Number:
    """`x + y`; of two int32, their mean, rounded down."""
    if narrow_type(x, y) is None:
        return scalar(integer(x, S32)) + scalar(integer(y, S32)) >> 1
    return _lanewise(arithmetic.add, x, y)


def __hfma_relu(x: Number, y: Number, z: Number) -> Number:
    """`__hfma`, with a negative result as 0."""
    return __hmax_nan(__hfma(x, y, z), 0.0)


def __hmax(x: Number, y: Number) -> Number:
    """The greater; a NaN operand is skipped."""
    return _in_float(basics.fmaxf, x, y)


def __hmin(x: Number, y: Number) -> Number:
    """The lesser; a NaN operand is skipped."""
    return _in_float(basics.fminf, x, y)


def __heq(x: Number, y: Number) -> bool:
    """`x == y`; false if either is NaN."""
    return _holds(operator.eq, x, y, False)


def __hequ(x: Number, y: Number) -> bool:
    """`x == y`; true if either is NaN."""
    return _holds(operator.eq, x, y, True)


def __hne(x: Number, y: Number) -> bool:
    """`x != y`; if either is NaN, true for float16 and false for bfloat16."""
    return _holds(operator.ne, x, y, _type(x, y) is not BF16)


def __hneu(x: Number, y: Number) -> bool:
    """`x != y`; true if either is NaN."""
    return _holds(operator.ne, x, y, True)


def __hlt(x: Number, y: Number) -> bool:
    """`x < y`; false if either is NaN."""
    return _holds(operator.lt, x, y, False)


def __hltu(x: Number, y: Number) -> bool:
    """`x < y`; true if either is NaN."""
    return _holds(operator.lt, x, y, True)


def __hle(x: Number, y: Number) -> bool:
    """`x <= y`; false if either is NaN."""
    return _holds(operator.le, x, y, False)


def __hleu(x: Number, y: Number) -> bool:
    """`x <= y`; true if either is NaN."""
    return _holds(operator.le, x, y, True)


def __hgt(x: Number, y: Number) -> bool:
    """`x > y`; false if either is NaN."""
    return _holds(operator.gt, x, y, False)


def __hgtu(x: Number, y: Number) -> bool:
    """`x > y`; true if either is NaN."""
    return _holds(operator.gt, x, y, True)


def __hge(x: Number, y: Number) -> bool:
    """`x >= y`; false if either is NaN."""
    return _holds(operator.ge, x, y, False)


def __hgeu(x: Number, y: Number) -> bool:
    """`x >= y`; true if either is NaN."""
    return _holds(operator.ge, x, y, True)


__hisnan, __hisinf = basics.isnan, basics.isinf
