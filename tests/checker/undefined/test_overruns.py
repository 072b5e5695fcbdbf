"""Lanes that a register load takes from outside its buffer: undefined if they are used, and harmless if not."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, fault, fault_unless, gm, launch, twins, ub

pytestmark = pytest.mark.usefixtures("engine")
U32, BLOCKS = np.uint32, reg.DataCopyMode.DATA_BLOCK_COPY


def indices(step):
    index = reg.RegTensor(np.int32)
    reg.Arange(index, 0)
    reg.Muls(index, index, step, reg.CreateMask(F32))
    return index.view(U32)


def aligned(a, p):
    reg.LoadAlign(a, p)


def unaligned(a, p):
    reg.Load(a, p + 3)


def streamed(a, p):
    reg.LoadUnAlignPre(source := reg.UnalignRegForLoad(), p + 3)
    reg.LoadUnAlign(a, source, p + 3)


def deinterleaved(a, p):
    reg.LoadAlign(a, reg.RegTensor(F32), p, dist=reg.LoadDist.DIST_DINTLV_B32)


def strided(a, p):
    reg.LoadAlign(a, p, 2, reg.CreateMask(F32), data_mode=BLOCKS)


def gathered(a, p):
    reg.Gather(a, p, indices(3), reg.CreateMask(F32))


def gathered_blocks(a, p):
    reg.GatherB(a, p, indices(96), reg.CreateMask(F32))


#: Each load, with the elements of its first lanes that lie in a buffer of 40.
LOADS = {
    aligned: np.arange(40),
    unaligned: np.arange(3, 40),
    streamed: np.arange(3, 40),
    deinterleaved: np.arange(0, 40, 2),
    strided: np.r_[0:8, 16:24, 32:40],
    gathered: np.arange(0, 40, 3),
    gathered_blocks: np.r_[0:8, 24:32],
}


@rs.simd_vf
def move(load, y, x):
    load(a := reg.RegTensor(F32), x)
    reg.StoreAlign(y, a, reg.CreateMask(F32))


def between_neighbours(load, offset, count, neighbours_are_busy):
    """The first `count` lanes of a load at `offset` in a buffer of 40 elements, which has data on both sides."""

    def body(z, x):
        before, mine, after, out = ub(F32, 64), ub(F32, 40, 256), ub(F32, 256, 416), ub(F32, 64, 4096)
        rs.DataCopy(mine, gm(x), 40)
        rs.DataCopy(before, gm(x), 64)
        rs.DataCopy(after, gm(x), 256)
        rs.PipeBarrier(rs.PIPE_ALL)
        if neighbours_are_busy:
            rs.DataCopy(after, gm(x + 8), 256)
        move(load, out.GetPhyAddr(), mine.GetPhyAddr() + offset)
        if neighbours_are_busy:
            rs.DataCopy(before, gm(x + 8), 64)
            rs.PipeBarrier(rs.PIPE_MTE2)
            rs.DataCopy(after, gm(x), 256)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopyPad(gm(z), out, rs.DataCopyExtParams(1, 4 * count))

    z = np.zeros(count, F32)
    launch(body, z, np.arange(264, dtype=F32))
    return z


@pytest.mark.parametrize("load", LOADS, ids=lambda load: load.__name__)
def test_lanes_beyond_the_buffer_are_reported_only_if_they_are_output(load):
    np.testing.assert_array_equal(between_neighbours(load, 0, LOADS[load].size, True), LOADS[load])
    with fault("uninitialized", at="DataCopyPad", says="beyond the end") as caught:
        between_neighbours(load, 0, LOADS[load].size + 1, False)
    lines = [line for line in caught.value.lines if line.lineno - load.__code__.co_firstlineno in (1, 2)]
    assert "(a, " in lines[0].text and "which has 160 bytes" in str(caught.value)


@pytest.mark.parametrize("load", [aligned, unaligned, streamed, strided, gathered], ids=lambda load: load.__name__)
def test_lanes_before_the_buffer_are_undefined(load):
    with fault("uninitialized", says="before the start"):
        between_neighbours(load, -8, 1, True)


def test_the_values_are_those_in_memory_with_or_without_checks():
    for options in ({"checks": False}, {"ignore": {"uninitialized"}}):
        with rs.config(**options):
            assert between_neighbours(aligned, 0, 42, False)[39:].tolist() == [39, 0, 1]


def test_the_lanes_inside_still_race():
    def body(x):
        mine = ub(F32, 40)
        rs.DataCopy(mine, gm(x), 40)
        move(aligned, ub(F32, 64, 512).GetPhyAddr(), mine.GetPhyAddr())

    with fault("pipe-hazard", at="LoadAlign"):
        launch(body, np.ones(40, F32))


@twins
def test_an_early_pass_of_a_sum_names_its_load(fixed):
    @rs.simd_vf
    def total(z, x, other, first):
        a, acc, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(acc, 0.0)
        for i in range(first + 1):
            reg.LoadAlign(a, x + 64 * (first - i))
            reg.Add(acc, acc, a, full)
        reg.StoreAlign(z, acc, full)

    with fault_unless(fixed, "uninitialized", says="LoadAlign loaded bytes 544 to 767 of array x"):
        total(np.zeros(64, F32), np.ones(136, F32), np.ones(64, F32), 2 - fixed)


def test_a_comment_on_a_load_excuses_only_its_own_lanes():
    @rs.simd_vf
    def two(z, x):
        a, b, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.LoadAlign(a, x + 8)  # regsim: ignore[uninitialized]
        reg.StoreAlign(z, a, full)
        reg.LoadAlign(b, x + 16)
        reg.StoreAlign(z + 64, b, full)

    two(np.zeros(128, F32), np.ones(80, F32))
    with fault("uninitialized", at="z + 64", says="x + 16"):
        two(np.zeros(128, F32), np.ones(64, F32))
