"""Rounding of sizes, and counting of bits."""

import operator
from typing import Annotated

from regsim.formats import LIMITS, S64, U64
from regsim.isa import ANYWHERE, QUERY, Within, instruction
from regsim.lanes.numbers import as_integer
from regsim.lanes.numbers.scalars import Scalar

__all__ = [
    "AlignUp",
    "Ceil",
    "CeilDivision",
    "CountBitsCntSameAsSignBit",
    "CountLeadingZero",
    "DivCeil",
    "GetBitCount",
    "GetSFFValue",
    "ScalarCountLeadingZero",
    "ScalarGetCountOfValue",
    "ScalarGetSFFValue",
]

_ALL_BITS = LIMITS[U64][1]
_Divisor = Annotated[int, Within(1, _ALL_BITS)]
_Bit = Annotated[int, Within(0, 1)]
#: A negative number converts to uint64 as in C.
_Bits = Annotated[int, Within(LIMITS[S64][0], _ALL_BITS)]


@instruction(ANYWHERE)
def CeilDivision(num1: int, num2: int) -> int:
    """`num1 / num2` rounded up; 0 when `num2` is 0, as on the chip."""
    a, b = as_integer(num1, "num1"), as_integer(num2, "num2")
    if not isinstance(b, Scalar):
        return 0 if b == 0 else (a + (b - 1)) // b if b > 0 else -(-a // b)
    return -(-a // (b + (b == 0))) * (b != 0)


def _quotient_up(a: int, b: int) -> int:
    return (as_integer(a, "a") + (b - 1)) // b


@instruction(ANYWHERE)
def Ceil(a: int, b: _Divisor) -> int:
    """`a / b` rounded up, for a positive `b`."""
    return _quotient_up(a, b)


@instruction(ANYWHERE)
def AlignUp(a: int, b: _Divisor) -> int:
    """`a` rounded up to a multiple of a positive `b`."""
    return _quotient_up(a, b) * b


def _unsigned(value: int) -> int:
    return operator.index(value) & _ALL_BITS


def _matching(count_value: int, value: int) -> int:
    return _unsigned(value if count_value else ~value)


@instruction(QUERY, templates="count_value")
def GetBitCount(count_value: _Bit, value_in: _Bits) -> int:
    """How many of 64 bits equal `count_value`, 0 or 1."""
    return _matching(count_value, value_in).bit_count()


@instruction(QUERY, templates="count_value")
def GetSFFValue(count_value: _Bit, value_in: _Bits) -> int:
    """The position of the lowest of 64 bits that equals `count_value`, or -1."""
    bits = _matching(count_value, value_in)
    return (bits & -bits).bit_length() - 1


@instruction(QUERY)
def CountLeadingZero(value_in: _Bits) -> int:
    """The number of zeros above the highest one of 64 bits."""
    return 64 - _unsigned(value_in).bit_length()


@instruction(QUERY)
def CountBitsCntSameAsSignBit(value_in: _Bits) -> int:
    """How many bits straight below the sign of an int64 equal it; -1 for 0 and for -1."""
    bits = _unsigned(value_in)
    magnitude = bits ^ _ALL_BITS if bits >> 63 else bits
    return 63 - magnitude.bit_length() if magnitude else -1


DivCeil = Ceil
ScalarGetCountOfValue, ScalarGetSFFValue, ScalarCountLeadingZero = GetBitCount, GetSFFValue, CountLeadingZero
