"""Reductions of a whole array, or of each run of `group` lanes. There is one result for each group."""

import numpy as np

from tests.oracle.arithmetic import add, maximum, pick
from tests.oracle.numbers import DEFAULT_CTRL, values

__all__ = ["max_with_index", "min_with_index", "reduce_max", "reduce_min", "reduce_sum"]


def reduce_sum(a, ctrl=DEFAULT_CTRL, group=None):
    def tree(rows):
        half = rows.shape[1] // 2
        return add(tree(rows[:, :half]), tree(rows[:, half:]), ctrl) if half else rows[:, 0]

    total = tree(a.reshape(-1, group or a.size))
    return _delivered(total, ctrl)


def _delivered(a, ctrl):
    return maximum(a, a, ctrl)


def _with_index(best, a, ctrl, group):
    rows = a.reshape(-1, group or a.size)
    places = [pick(best, values(row)) for row in rows]
    return _delivered(rows[np.arange(len(rows)), places], ctrl), np.array(places, f"u{a.dtype.itemsize}")


def max_with_index(a, ctrl=DEFAULT_CTRL, group=None):
    return _with_index(max, a, ctrl, group)


def min_with_index(a, ctrl=DEFAULT_CTRL, group=None):
    return _with_index(min, a, ctrl, group)


def reduce_max(a, ctrl=DEFAULT_CTRL, group=None):
    return max_with_index(a, ctrl, group)[0]


def reduce_min(a, ctrl=DEFAULT_CTRL, group=None):
    return min_with_index(a, ctrl, group)[0]
