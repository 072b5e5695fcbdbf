"""Scalar operands of the math functions, as lanes."""

from collections.abc import Callable

from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, F64, DType
from regsim.lanes import floats
from regsim.lanes.numbers import Number, as_integer, from_lane, to_lane
from regsim.lanes.numbers.scalars import kind_of
from regsim.lanes.vector import Vec, select
from regsim.ops.special import flushed


def narrow_type(*values: Number) -> DType | None:
    """float16 or bfloat16, if one of the values has that type."""
    found = [dtype for dtype in (F16, BF16) if dtype.type in map(kind_of, values)]
    if len(found) > 1:
        raise bad_operand("float16 and bfloat16 do not mix", "convert one with rs.static_cast")
    return found[0] if found else None


def single(value: Number) -> Vec:
    return to_lane(value, F32, "the operand of a math function")


def double(value: Number) -> Vec:
    """A float32 operand, widened."""
    return single(value).astype(F64)


def integer(value: Number, dtype: DType) -> Vec:
    """The low bits of an integer."""
    return to_lane(as_integer(value, "the operand of an integer function"), dtype)


def scalar(lane: Vec) -> Number:
    return from_lane(lane, lane.dtype)


def rounded(value: Vec, flush: bool = False) -> Number:
    """A float64 lane as a float32 scalar."""
    result = floats.canonical(value.astype(F32))
    return scalar(flushed(result) if flush else result)


def in_double(function: Callable[..., Vec], flush: bool = False) -> Callable[..., Number]:
    """Makes a function of float32 values that is computed in float64, and rounded once."""

    def compute(*values: Number) -> Number:
        lanes = (flushed(single(value)) if flush else single(value) for value in values)
        return rounded(function(*(lane.astype(F64) for lane in lanes)), flush)

    return compute


def is_subnormal(x: Vec) -> Vec:
    """Of a float64 lane: whether it would be as a float32."""
    return (x != 0.0) & (abs(x) < 2.0**-126)


def flushed_double(x: Vec) -> Vec:
    """An operand or the result of the chip's division, which has no subnormals."""
    return select(is_subnormal(x), x * 0.0, x)
