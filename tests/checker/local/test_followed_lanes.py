"""A race on a load is found wherever its lanes go, and only if they are kept."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, fault_unless, gm, launch, twins, ub

pytestmark = pytest.mark.usefixtures("engine")
MERGING = reg.MaskMergeMode.MERGING


def iota():
    index = reg.RegTensor(np.int32)
    reg.Arange(index, 0)
    return index


def aligned(a, p, mask):
    reg.LoadAlign(a, p)  # the load


def unaligned(a, p, mask):
    reg.Load(a, p)  # the load


def gathered(a, p, mask):
    reg.Gather(a, p, iota().view(np.uint32), mask)  # the load


@rs.simd_vf
def column_sums(load, out, x, count, kept):
    a, acc = reg.RegTensor(F32), reg.RegTensor(F32)
    reg.Duplicate(acc, 0.0)
    for i in range(rs.CeilDivision(count, 64)):
        mask, _ = reg.UpdateMask(F32, count - 64 * i)
        load(a, x + 64 * i, mask)
        reg.Add(acc, acc, a, mask, mode=MERGING)
    reg.StoreAlign(out, acc, reg.UpdateMask(F32, kept)[0])


def after_an_unordered_write(element, use):
    """Calls `use(out, data)` while the scalar unit's write to one element of `data` may still be under way."""

    def body(x):
        data = ub(F32, 2560)
        rs.DataCopy(data, gm(x), 2560)
        rs.PipeBarrier(rs.PIPE_ALL)
        data.GetPhyAddr()[element] = 5.0
        use(ub(F32, 64, 16384).GetPhyAddr(), data.GetPhyAddr())

    launch(body, np.ones(2560, F32))


@twins
@pytest.mark.parametrize("load", [aligned, unaligned, gathered], ids=lambda load: load.__name__)
@pytest.mark.parametrize("row, count", [(0, 65), (0, 195), (2, 195), (1, 256)])
def test_every_lane_of_every_pass_of_an_accumulator(load, row, count, fixed):
    with fault_unless(fixed, "pipe-hazard", at="the load"):
        after_an_unordered_write(64 * row + 21, lambda out, x: column_sums(load, out, x, count, 22 - fixed))


@twins
def test_an_accumulator_answers_only_for_its_own_passes(fixed):
    @rs.simd_vf
    def sums(out, x, first):
        a, acc, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        for group in range(2):
            reg.Duplicate(acc, 0.0)
            for i in range(3):
                reg.LoadAlign(a, x + 192 * group + 64 * i)
                reg.Add(acc, acc, a, full)
            reg.StoreAlign(out, acc, reg.UpdateMask(F32, 64 if group else first)[0])

    with fault_unless(fixed, "pipe-hazard", at="LoadAlign"):
        after_an_unordered_write(64 + 21, lambda out, x: sums(out, x, 22 - fixed))


@twins
def test_an_accumulator_needs_a_barrier_after_a_small_store(fixed):
    @rs.simd_vf
    def patch_and_sum(out, x, rows):
        a, acc, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(acc, 0.0)
        reg.StoreAlign(x + 72, acc, reg.CreateMask(F32, reg.MaskPattern.VL8))
        if fixed:
            reg.LocalMemBar(reg.MemType.VEC_STORE, reg.MemType.VEC_LOAD)
        for row in range(rows):
            reg.LoadAlign(a, x + 64 * row)
            reg.Add(acc, acc, a, full)
        reg.StoreAlign(out, acc, full)

    with fault_unless(fixed, "missing-membar", at="LoadAlign", says="bytes 288-319"):
        patch_and_sum(np.zeros(64, F32), np.ones(256, F32), 4)


@rs.simd_vf
def rearranged(steps, out, x, kept):
    aligned(a := reg.RegTensor(F32), x, None)
    steps(a)
    reg.StoreAlign(out, a, reg.UpdateMask(F32, kept)[0])


def reverse(a):
    index = iota()
    reg.Muls(index, index, -1, reg.CreateMask(F32))
    reg.Gather(a, a, index.view(np.uint32))


def shuffle_back_to_the_start(a):
    other = reg.RegTensor(F32)
    reg.Duplicate(other, 0.0)
    for _ in (0, 1, 2):
        reg.Interleave(a, other, a, other)
        reg.DeInterleave(a, other, a, other)


@twins
@pytest.mark.parametrize("steps, lane", [(reverse, 43), (shuffle_back_to_the_start, 21)], ids=["index", "shuffles"])
def test_lanes_are_followed_as_they_move(steps, lane, fixed):
    with fault_unless(fixed, "pipe-hazard", at="the load"):
        after_an_unordered_write(21, lambda out, x: rearranged(steps, out, x, lane + 1 - fixed))


def test_a_gather_in_a_branch_that_is_not_taken():
    @rs.simd_vf
    def perhaps(out, x, gathers):
        a, full = reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(a, 3.0)
        if gathers:
            gathered(a, x, full)
        reg.StoreAlign(out, a, full)

    perhaps(out := np.zeros(64, F32), np.ones(64, F32), 0)
    assert (out == 3).all()
