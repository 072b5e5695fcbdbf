"""Vector functions that do the jobs of the vendor's timed samples, on float32 rows."""

import numpy as np

import regsim as rs
from regsim import reg

T, LANES = np.float32, 64
MERGING = reg.MaskMergeMode.MERGING


def chunks(count):
    return rs.CeilDivision(count, LANES)


def loaded(address, dist=reg.LoadDist.DIST_NORM):
    register = reg.RegTensor(T)
    reg.LoadAlign(register, address, dist=dist)
    return register


def filled(value):
    register = reg.RegTensor(T)
    reg.Duplicate(register, value)
    return register


def sweep(x, y, count, update):
    """`y = update(x)`, a register at a time; `update` takes the register, its offset and the mask."""
    for k in range(chunks(count)):
        mask, count = reg.UpdateMask(T, count)
        value = loaded(x + k * LANES)
        update(value, k * LANES, mask)
        reg.StoreAlign(y + k * LANES, value, mask)


def apply(x, y, count, operation, other):
    sweep(x, y, count, lambda value, at, mask: operation(value, value, other, mask))


@rs.simd_vf
def add_number(x, y, count, number):
    sweep(x, y, count, lambda value, at, mask: reg.Adds(value, value, number, mask))


@rs.simd_vf
def add_column(x, column, y, rows, count, pitch):
    for row in range(rows):
        apply(x + row * pitch, y + row * pitch, count, reg.Add, loaded(column + row, reg.LoadDist.DIST_BRC_B32))


@rs.simd_vf
def add_row_by_rows(x, terms, y, rows, count, pitch):
    def add(value, at, mask):
        reg.Add(value, value, loaded(terms + at), mask)

    for row in range(rows):
        sweep(x + row * pitch, y + row * pitch, count, add)


@rs.simd_vf
def add_row_by_columns(x, terms, y, rows, count, pitch):
    for k in range(chunks(count)):
        mask, count = reg.UpdateMask(T, count)
        term = loaded(terms + k * LANES)
        for at in range(k * LANES, k * LANES + rows * pitch, pitch):
            value = loaded(x + at)
            reg.Add(value, value, term, mask)
            reg.StoreAlign(y + at, value, mask)


@rs.simd_vf
def axpy(x, y, z, count, ways):
    """`ways` is a tuple, so that its loops are unrolled."""
    for first in range(0, count, len(ways) * LANES):
        work = ()
        for way in ways:
            at = first + way * LANES
            mask, count = reg.UpdateMask(T, count)
            work += ((at, mask, loaded(x + at), loaded(y + at)),)
        for _, mask, a, b in work:
            reg.Muls(a, a, 2.0, mask)
            reg.Add(a, a, b, mask)
        for at, mask, a, _ in work:
            reg.StoreAlign(z + at, a, mask)


@rs.simd_vf
def row_maxima(x, z, rows, count, pitch, ways):
    stream, everything = reg.UnalignRegForStore(), reg.CreateMask(T)

    def reduce_rows(z, first, group):
        bests, left = [filled(-np.inf) for _ in group], count
        for k in range(chunks(count)):
            mask, left = reg.UpdateMask(T, left)
            for way in group:
                value = loaded(x + (first + way) * pitch + k * LANES)
                reg.Max(bests[way], bests[way], value, mask, mode=MERGING)
        for best in bests:
            reg.ReduceMax(best, best, everything)
            z = reg.StoreUnAlign(z, best, stream, 1)
        return z

    whole = rows - rows % len(ways)
    for first in range(0, whole, len(ways)):
        z = reduce_rows(z, first, ways)
    for first in range(whole, rows):
        z = reduce_rows(z, first, (0,))
    reg.StoreUnAlignPost(z, stream, 0)


@rs.simd_vf
def column_maxima(x, z, rows, count, pitch, ways):
    whole = rows - rows % len(ways)
    for k in range(chunks(count)):
        mask, count = reg.UpdateMask(T, count)
        bests, column = [filled(-np.inf) for _ in ways], x + k * LANES
        for first in range(0, whole, len(ways)):
            for way in ways:
                reg.Max(bests[way], bests[way], loaded(column + (first + way) * pitch), mask)
        for row in range(whole, rows):
            reg.Max(bests[0], bests[0], loaded(column + row * pitch), mask)
        for other in bests[1:]:
            reg.Max(bests[0], bests[0], other, mask)
        reg.StoreAlign(z + k * LANES, bests[0], mask)


def gelu_steps(calls, y, x, extent):
    """x / (1 + exp(-1.596 (x + 0.0447 x^3))); `calls` is `rs` for tensors and `reg` for registers."""
    calls.Mul(y, x, x, extent)
    calls.Mul(y, y, x, extent)
    calls.Muls(y, y, 0.044715, extent)
    calls.Add(y, y, x, extent)
    calls.Muls(y, y, -1.595769, extent)
    calls.Exp(y, y, extent)
    calls.Adds(y, y, 1.0, extent)
    calls.Div(y, x, y, extent)


@rs.simd_vf
def gelu(x, y, count):
    result = reg.RegTensor(T)
    for k in range(chunks(count)):
        mask, count = reg.UpdateMask(T, count)
        gelu_steps(reg, result, loaded(x + k * LANES), mask)
        reg.StoreAlign(y + k * LANES, result, mask)
