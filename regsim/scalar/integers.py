"""Rounding of sizes, and counting of bits."""

import operator

from regsim.formats import LIMITS, S64, U64
from regsim.lanes.numbers import as_integer, in_range
from regsim.machine.unit import query

_ALL_BITS = LIMITS[U64][1]


def _quotient_up(name: str, a: int, b: int) -> int:
    divisor = in_range(b, 1, _ALL_BITS, f"{name}'s divisor")
    return (as_integer(a, f"{name}'s dividend") + (divisor - 1)) // divisor


def Ceil(a: int, b: int) -> int:
    """`a / b` rounded up, for a positive `b`."""
    return _quotient_up("Ceil", a, b)


def DivCeil(a: int, b: int) -> int:
    """The same as `Ceil`."""
    return _quotient_up("DivCeil", a, b)


def AlignUp(a: int, b: int) -> int:
    """`a` rounded up to a multiple of a positive `b`."""
    return _quotient_up("AlignUp", a, b) * as_integer(b, "AlignUp's divisor")


def _bits(name: str, value: int) -> int:
    """A negative number converts to uint64 as in C."""
    return operator.index(in_range(value, LIMITS[S64][0], _ALL_BITS, f"{name}'s value_in")) & _ALL_BITS


def _matching(name: str, count_value: int, value: int) -> int:
    bits = _bits(name, value)
    return bits if in_range(count_value, 0, 1, f"{name}'s count_value") else bits ^ _ALL_BITS


@query
def GetBitCount(count_value: int, value_in: int) -> int:
    """How many of 64 bits equal `count_value`, 0 or 1."""
    return _matching("GetBitCount", count_value, value_in).bit_count()


@query
def GetSFFValue(count_value: int, value_in: int) -> int:
    """The position of the lowest of 64 bits that equals `count_value`, or -1."""
    bits = _matching("GetSFFValue", count_value, value_in)
    return (bits & -bits).bit_length() - 1


@query
def CountLeadingZero(value_in: int) -> int:
    """The number of zeros above the highest one of 64 bits."""
    return 64 - _bits("CountLeadingZero", value_in).bit_length()


@query
def CountBitsCntSameAsSignBit(value_in: int) -> int:
    """How many bits straight below the sign of an int64 equal it; -1 for 0 and for -1."""
    bits = _bits("CountBitsCntSameAsSignBit", value_in)
    magnitude = bits ^ _ALL_BITS if bits >> 63 else bits
    return 63 - magnitude.bit_length() if magnitude else -1


ScalarGetCountOfValue, ScalarGetSFFValue, ScalarCountLeadingZero = GetBitCount, GetSFFValue, CountLeadingZero
