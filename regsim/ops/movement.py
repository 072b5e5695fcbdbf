"""Moving lanes about inside a vector. Undefined bits move with their lane."""

import numpy as np

from regsim.formats import U8, DType, unsigned
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec, select


def interleave(a: Vec, b: Vec) -> Vec:
    """Twice the lanes: a[0], b[0], a[1], b[1] and so on."""
    return a.shuffle(np.arange(2 * a.lanes).reshape(2, -1).T.ravel(), b)


def interleave_halves(a: Vec, b: Vec) -> tuple[Vec, Vec]:
    """The low and the high half of `interleave`."""
    low, high = np.arange(2 * a.lanes).reshape(2, -1).T.reshape(2, -1)
    return a.shuffle(low, b), a.shuffle(high, b)


def deinterleave(a: Vec, b: Vec) -> tuple[Vec, Vec]:
    """The even and the odd lanes of `a` followed by `b`."""
    even = np.arange(0, 2 * a.lanes, 2)
    return a.shuffle(even, b), a.shuffle(even + 1, b)


def padded(a: Vec, lanes: int, start: int = 0) -> Vec:
    """That many lanes, with `a` from lane `start` on and zeros elsewhere."""
    if (lanes, start) == (a.lanes, 0):
        return a
    source = np.arange(lanes) - start
    return a.shuffle(np.where((source >= 0) & (source < a.lanes), source, a.lanes), Vec.zeros(a.dtype, a.lanes))


def part_of_lanes(a: Vec, dtype: DType, ratio: int, part: int) -> Vec:
    """`a[part::ratio]` of the bits as `dtype`. Shifting wide lanes is much cheaper than a shuffle."""
    wide = a.view(unsigned(ratio * dtype.itemsize))
    return (wide >> 8 * part * dtype.itemsize if part else wide).astype(unsigned(dtype.itemsize)).view(dtype)


def spread_lanes(a: Vec, ratio: int, part: int = 0) -> Vec:
    """The inverse of `part_of_lanes`, with zeros between."""
    wide = a.bits.astype(unsigned(ratio * a.dtype.itemsize))
    return (wide << 8 * part * a.dtype.itemsize if part else wide).view(a.dtype)


def bits_at(a: Vec, positions: Array) -> Vec:
    """The bits at these positions, lowest first, as booleans."""
    return a.view(U8).shuffle(positions // 8) & Vec.of(1 << positions % 8, U8) != 0


def _steps(lanes: int) -> list[int]:
    return [1 << k for k in range(lanes.bit_length() - 1)]


def running_sum(a: Vec) -> Vec:
    """Lane i is the wrapping sum of lanes 0 to i."""
    for step in _steps(a.lanes):
        a = a + padded(a, a.lanes, step)
    return a


def count_below(flags: Vec, dtype: DType) -> Vec:
    """Lane i is the number of true lanes before it."""
    ones = flags.astype(dtype)
    return running_sum(padded(ones, ones.lanes, 1))


def compress(a: Vec, active: Vec) -> Vec:
    """The active lanes in order, then zeros.

    Each lane moves down by the number of inactive ones before it, one bit of that distance at a time,
    lowest first; in that order no two lanes meet.
    """
    chosen, lanes = active.plain, a.lanes
    value, distance = select(chosen, a.bits, 0), select(chosen, count_below(~chosen, a.bits.dtype), 0)
    for step in _steps(lanes):
        leaves = distance & step != 0
        value, distance = (select(leaves, 0, x) | padded(select(leaves, x, 0), lanes, -step) for x in (value, distance))
    if active.undef is not None:
        # Whatever lands at or after the place of the first undecided lane is in doubt.
        before = Vec.iota(unsigned(2), lanes) < active.undef.first_set().astype(unsigned(2))
        settled = count_true(chosen & before).astype(unsigned(2))
        value = value.undefined_where((Vec.iota(unsigned(2), lanes) >= settled) & active.undef.any())
    return value.view(a.dtype)


def count_true(flags: Vec) -> Vec:
    """The number of true lanes, as a word; there are at least 32 lanes."""
    counts = flags.plain.view(unsigned(4)).popcount()
    return Vec.word(sum((counts[k] for k in range(1, counts.lanes)), counts[0]))
