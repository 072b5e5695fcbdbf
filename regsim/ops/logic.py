"""Bit operations, shifts and comparisons."""

import operator

from regsim.lanes import floats
from regsim.lanes.vector import Vec, lanewise, select
from regsim.ops.modes import CMPMODE
from regsim.ops.special import is_integer

_RELATIONS = {mode: getattr(operator, mode.name.lower()) for mode in CMPMODE}


def bit_and(a: Vec, b: Vec) -> Vec:
    return (a.bits & b.bits).view(a.dtype)


def bit_or(a: Vec, b: Vec) -> Vec:
    return (a.bits | b.bits).view(a.dtype)


def bit_xor(a: Vec, b: Vec) -> Vec:
    return (a.bits ^ b.bits).view(a.dtype)


def bit_not(a: Vec) -> Vec:
    return (~a.bits).view(a.dtype)


def _within_width(a: Vec, count: Vec) -> Vec:
    """A count is of any integer type. Taken as unsigned, a negative one is beyond every width."""
    return count.bits < 8 * a.dtype.itemsize


def shift_left(a: Vec, count: Vec) -> Vec:
    """A plain shift, which drops the sign bit too."""
    return select(_within_width(a, count), a << count.astype(a.dtype), 0)


def shift_right(a: Vec, count: Vec) -> Vec:
    """Arithmetic for signed lanes."""
    if a.dtype.kind == "u":
        return select(_within_width(a, count), a >> count.astype(a.dtype), 0)
    return a >> select(_within_width(a, count), count.astype(a.dtype), 8 * a.dtype.itemsize - 1)


@lanewise
def shift_right_rounding(a: Vec, count: Vec) -> Vec:
    """Adds the last bit shifted out. The chip rounds signed lanes only."""
    if a.dtype.kind == "u":
        return shift_right(a, count)
    return shift_right(a, count) + select(count == 0, 0, shift_right(a, count - 1) & 1)


@lanewise
def compare(a: Vec, b: Vec, mode: CMPMODE, nan_is_unequal: bool = True) -> Vec:
    """Boolean lanes. With a NaN only NE holds, and on Atlas A2 and A3 (`nan_is_unequal=False`) not even that."""
    if not is_integer(a.dtype):
        a, b = floats.widen(a), floats.widen(b)
    if mode is CMPMODE.NE and not nan_is_unequal:
        return (a < b) | (a > b)
    return _RELATIONS[mode](a, b)
