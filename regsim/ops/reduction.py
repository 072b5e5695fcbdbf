"""Reductions over a whole vector, or over each run of `group` lanes. There is one result lane for each group.

Callers put the `*_identity` values into inactive lanes first.
"""

import math
from collections.abc import Callable

import numpy as np

from regsim.formats import F32, LIMITS, DType, unsigned
from regsim.lanes import vector
from regsim.lanes.vector import Vec, lanewise, select
from regsim.ops.arithmetic import add, order_key
from regsim.ops.special import finished, is_integer, is_nan
from regsim.state.ctrl import Ctrl


def sum_identity(dtype: DType) -> Vec:
    return Vec.zeros(dtype, 1)


def max_identity(dtype: DType) -> Vec:
    return Vec.full(LIMITS[dtype][0] if is_integer(dtype) else -math.inf, dtype)


def min_identity(dtype: DType) -> Vec:
    return Vec.full(LIMITS[dtype][1] if is_integer(dtype) else math.inf, dtype)


def reduce_sum(a: Vec, ctrl: Ctrl, group: int | None = None) -> Vec:
    """Adds neighbours, then neighbouring sums, and so on, rounding each sum to the type of `a`."""
    results = a.lanes // (group or a.lanes)
    while a.lanes > results:
        # A float32 NaN stays one all the way up, so its pattern is set once, at the end.
        a = a[0::2] + a[1::2] if a.dtype == F32 else add(a[0::2], a[1::2], ctrl)
    return finished(a, ctrl)


def _fold(a: Vec, group: int, combine: Callable[[Vec, Vec], Vec]) -> Vec:
    """Where order does not matter, halves are cheaper to combine than neighbours."""
    while group > 1:
        halves = np.arange(a.lanes).reshape(-1, 2, group // 2)
        a, group = combine(a.shuffle(halves[:, 0].ravel()), a.shuffle(halves[:, 1].ravel())), group // 2
    return a


@lanewise
def _ranks(a: Vec, greatest: bool) -> Vec:
    """Integers in the order of the lanes, among which every NaN is the same, and wins."""
    if is_integer(a.dtype):
        return a
    keys = order_key(a)
    return select(is_nan(a), LIMITS[keys.dtype][greatest], keys)


@lanewise
def _value(rank: Vec, dtype: DType, ctrl: Ctrl) -> Vec:
    return rank if is_integer(dtype) else finished(order_key(rank).view(dtype), ctrl)


def _best_rank(ranks: Vec, group: int, greatest: bool) -> Vec:
    return _fold(ranks, group, vector.maximum if greatest else vector.minimum)


def reduce_max(a: Vec, ctrl: Ctrl, group: int | None = None) -> Vec:
    """NaN wins, and +0 is above -0."""
    return _value(_best_rank(_ranks(a, True), group or a.lanes, True), a.dtype, ctrl)


def reduce_min(a: Vec, ctrl: Ctrl, group: int | None = None) -> Vec:
    return _value(_best_rank(_ranks(a, False), group or a.lanes, False), a.dtype, ctrl)


def _with_index(a: Vec, ctrl: Ctrl, group: int, greatest: bool) -> tuple[Vec, Vec]:
    ranks = _ranks(a, greatest)
    best = _best_rank(ranks, group, greatest)
    places = Vec.of(np.arange(a.lanes) % group, unsigned(a.dtype.itemsize))
    first = _fold(select(ranks == best.repeat(group), places, group - 1), group, vector.minimum)
    return _value(best, a.dtype, ctrl), first


def max_with_index(a: Vec, ctrl: Ctrl, group: int | None = None) -> tuple[Vec, Vec]:
    """`reduce_max`, and the first place in the group that holds it, as an unsigned integer of the same width."""
    return _with_index(a, ctrl, group or a.lanes, True)


def min_with_index(a: Vec, ctrl: Ctrl, group: int | None = None) -> tuple[Vec, Vec]:
    return _with_index(a, ctrl, group or a.lanes, False)
