"""Softmax over float32 rows, in the stages by which the vendor's samples tune it."""

import numpy as np
from vector_functions import LANES, MERGING, T, chunks, filled, loaded

import regsim as rs
from regsim import reg

BROADCAST, FIRST = reg.LoadDist.DIST_BRC_B32, reg.StoreDist.DIST_FIRST_ELEMENT_B32
MAXIMUM, SUM = (-np.inf, reg.Max, reg.ReduceMax), (0.0, reg.Add, reg.ReduceSum)


def barrier():
    reg.LocalMemBar(reg.MemType.VEC_STORE, reg.MemType.VEC_LOAD)


def along(count, rows, step, whole=None):
    """Calls `step(row, offset, mask)` for each register of a few rows. The mask `whole` saves making one each time."""
    left = count
    for k in range(chunks(count)):
        mask = whole
        if whole is None:
            mask, left = reg.UpdateMask(T, left)
        for row in rows:
            step(row, row * count + k * LANES, mask)


def folded(fold, value_at, count, rows, whole=None):
    """For each row, a register whose first lane is the maximum or the sum of `value_at(row, offset, mask)`."""
    first, combine, reduce = fold
    totals, everything = [filled(first) for _ in rows], reg.CreateMask(T) if whole is None else whole
    mode = MERGING if whole is None else reg.MaskMergeMode.ZEROING

    def step(row, at, mask):
        combine(totals[row], totals[row], value_at(row, at, mask), mask, mode=mode)

    along(count, rows, step, whole)
    for total in totals:
        reduce(total, total, everything)
    return totals


def spread(totals, everything):
    for total in totals:
        reg.Duplicate(total, total, everything)
    return totals


def reader(x):
    return lambda row, at, mask: loaded(x + at)


def combiner(operation, x, others, y):
    def step(row, at, mask):
        value = loaded(x + at)
        operation(value, value, others[row], mask)
        reg.StoreAlign(y + at, value, mask)
        return value

    return step


def subtract_and_exp(dst, value, peak, mask):
    reg.Sub(dst, value, peak, mask)
    reg.Exp(dst, dst, mask)


def by_calls(x, y, z, height, count):
    for at in range(0, height * count, count):
        rs.ReduceMax(y[at], x[at], z[at], count)
        rs.Duplicate(y[at], y[at], count)
        rs.Sub(y[at], x[at], y[at], count)
        rs.Exp(y[at], y[at], count)
        rs.ReduceSum(z[at], y[at], x[at], count)
        rs.Duplicate(z[at], z[at], count)
        rs.Div(z[at], y[at], z[at], count)


@rs.simd_vf
def unfused(x, y, z, height, count):
    """Each step of `by_calls` as a loop of its own, with a barrier after it."""

    def each(step):
        along(count, (0,), step)
        reg.LocalMemBar(reg.MemType.VEC_ALL, reg.MemType.VEC_ALL)

    def fold_and_fill(fold, source, target):
        reg.StoreAlign(target, folded(fold, reader(source), count, (0,))[0], reg.CreateMask(T), dist=FIRST)
        reg.LocalMemBar(reg.MemType.VEC_ALL, reg.MemType.VEC_ALL)
        (total,) = spread([loaded(target)], reg.CreateMask(T))
        each(lambda row, at, mask: reg.StoreAlign(target + at, total, mask))

    def compute(operation, target, *sources):
        def step(row, at, mask):
            values = [loaded(source + at) for source in sources]
            operation(values[0], *values, mask)
            reg.StoreAlign(target + at, values[0], mask)

        each(step)

    for at in range(0, height * count, count):
        fold_and_fill(MAXIMUM, x + at, y + at)
        compute(reg.Sub, y + at, x + at, y + at)
        compute(reg.Exp, y + at, y + at)
        fold_and_fill(SUM, y + at, z + at)
        compute(reg.Div, z + at, y + at, z + at)


@rs.simd_vf
def fused(x, y, z, height, count, rows, masked):
    """`rows` numbers the rows that it works on at once."""
    everything = reg.CreateMask(T)
    whole = None if masked else everything

    def scale(fold, operation, source, target):
        for at in range(0, height * count, len(rows) * count):
            totals = spread(folded(fold, reader(source + at), count, rows, whole), everything)
            along(count, rows, combiner(operation, source + at, totals, target + at), whole)

    scale(MAXIMUM, reg.ExpSub, x, y)
    barrier()
    scale(SUM, reg.Div, y, z)


def keep(totals, target):
    stream = reg.UnalignRegForStore()
    for total in totals:
        target = reg.StoreUnAlign(target, total, stream, 1)
    reg.StoreUnAlignPost(target, stream, 0)


@rs.simd_vf
def _find_maxima(x, numbers, count, rows):
    keep(folded(MAXIMUM, reader(x), count, rows), numbers)


@rs.simd_vf
def _exponentiate(x, y, numbers, count, rows):
    peaks = [loaded(numbers + row, BROADCAST) for row in rows]
    keep(folded(SUM, combiner(subtract_and_exp, x, peaks, y), count, rows), numbers)


@rs.simd_vf
def _normalise(y, numbers, count, rows):
    along(count, rows, combiner(reg.Div, y, [loaded(numbers + row, BROADCAST) for row in rows], y))


def in_three_functions(x, y, scratch, count, rows):
    x, y, numbers = x.GetPhyAddr(), y.GetPhyAddr(), scratch.GetPhyAddr()
    _find_maxima(x, numbers, count, rows)
    _exponentiate(x, y, numbers, count, rows)
    _normalise(y, numbers, count, rows)


@rs.simd_vf
def _all_steps(x, y, count, rows):
    everything = reg.CreateMask(T)
    peaks = spread(folded(MAXIMUM, reader(x), count, rows), everything)
    sums = spread(folded(SUM, combiner(subtract_and_exp, x, peaks, y), count, rows), everything)
    barrier()
    along(count, rows, combiner(reg.Div, y, sums, y))


def in_one_function(x, y, scratch, count, rows):
    _all_steps(x.GetPhyAddr(), y.GetPhyAddr(), count, rows)


def through_scalars(x, y, scratch, count, rows):
    rs.ReduceMax(scratch, x, scratch[8], count)
    rs.Adds(x, x, -scratch.GetValue(0), count)
    rs.Exp(y, x, count)
    rs.ReduceSum(scratch, y, scratch[8], count)
    rs.Muls(y, y, 1 / scratch.GetValue(0), count)


def of_long_rows(method, rows, count):
    """What `kernels.stream` computes on a tile."""

    def compute(y, x, tile):
        scratch = rs.LocalTensor(T, rs.TPosition.VECCALC, 128 * 1024, count + 8)
        for at in range(0, tile, len(rows) * count):
            method(x[at], y[at], scratch, count, rows)

    return compute
