"""Scalar operations that C has and Python spells differently. They work anywhere."""

from functools import partial
from typing import Any

import numpy as np

from regsim.arch import Hardware
from regsim.checker.undefined.scalars import UndefinedScalar
from regsim.errors import bad_operand
from regsim.formats import F32, TypeLike, element_type, scalar_type, type_name, unsigned
from regsim.lanes import numbers
from regsim.lanes.numbers import Int, as_integer, from_lane, integers, lane_type, to_lane
from regsim.lanes.numbers.scalars import Scalar, kind_of, origins_of
from regsim.machine.pointer import Pointer

__all__ = ["bit_cast", "static_cast", "trunc_div", "trunc_mod"]


def static_cast(dtype: TypeLike, value: Any) -> Any:
    """Converts as the chip does: an integer wraps; a float truncates and saturates, and NaN gives 0.

    A pointer into a core's memory gives its byte address there.
    """
    target = scalar_type(dtype)
    if isinstance(value, UndefinedScalar):
        return value.apply(partial(static_cast, dtype), value)
    if isinstance(value, Pointer) and value.buffer.hardware is not Hardware.GM:
        value = value.address
    return _like(from_lane(to_lane(value, target), target), value)


def bit_cast(dtype: TypeLike, value: Any) -> Any:
    """The same bits as another type. An integer gives its low bits, and a Python float is a float32."""
    target = scalar_type(dtype)
    if isinstance(value, UndefinedScalar):
        return value.apply(partial(bit_cast, dtype), value)
    kind = kind_of(value)
    if issubclass(kind, int | np.integer | np.bool_):
        source = unsigned(target.itemsize)
    elif issubclass(kind, float):
        source = F32
    elif issubclass(kind, np.generic):
        source = element_type(value.held.dtype if isinstance(value, Scalar) else value.dtype)
    else:
        raise bad_operand(f"bit_cast takes a number, not {numbers.describe(value)}")
    if source.itemsize != target.itemsize:
        raise bad_operand(f"bit_cast keeps the size, but {type_name(source)} and {type_name(target)} differ in size")
    return _like(from_lane(to_lane(value, source).view(lane_type(target)), target), value)


def _like(result: Any, source: Any) -> Any:
    if isinstance(result, Scalar):
        result.origins = origins_of(source)
    return result


def _divided(name: str, a: Int, b: Int) -> tuple[Int, Int]:
    a, b = as_integer(a, f"{name}'s dividend"), as_integer(b, f"{name}'s divisor")
    if isinstance(a, Scalar) or isinstance(b, Scalar):
        quotient, rest = integers.divide(Scalar.of(a).integer, Scalar.of(b).integer, floor=False)
        return Scalar(int, quotient, origins_of(a, b)), Scalar(int, rest, origins_of(a, b))
    if b == 0:
        raise integers.division_error()
    whole = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return whole, a - whole * b


def trunc_div(a: int, b: int) -> int:
    """C's `a / b`, which rounds towards zero; Python's `//` rounds down."""
    return _divided("trunc_div", a, b)[0]


def trunc_mod(a: int, b: int) -> int:
    """C's `a % b`, which has the sign of `a`."""
    return _divided("trunc_mod", a, b)[1]
