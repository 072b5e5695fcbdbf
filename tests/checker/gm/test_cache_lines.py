"""A scalar store to GM is written back with its whole cache line, and so races with any write in that line."""

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.support import fault_unless, flag, gm, launch, twins, ub

I32, LINE = np.int32, rs.CacheLine.SINGLE_CACHE_LINE


@rs.simt_vf
def fill(p):
    p[simt.threadIdx.x] = 2


def by_threads(p):
    rs.asc_vf_call(fill, simt.dim3(8), p)


def by_copy(p, rows=1):
    rs.Duplicate(tile := ub(I32, 8 * rows), 2, 8 * rows)
    flag(rs.HardEvent.V_MTE3)
    rs.DataCopy(gm(p), tile, rs.DataCopyParams(rows, 1, 0, 3))


def by_atomic_copy(p):
    rs.SetAtomicAdd(I32)
    by_copy(p)
    rs.DisableDmaAtomic()


def store(p):
    p[0] = 1
    rs.dcci(p, LINE)


@pytest.mark.parametrize("write", [by_copy, by_atomic_copy, by_threads, lambda p: rs.WriteGmByPassDCache(p, 2)])
@pytest.mark.parametrize("storer", [0, 1])
@pytest.mark.parametrize("place, barrier", [(15, False), (15, True), (16, False)])
def test_two_cores_in_one_line(place, barrier, storer, write):
    def body(z):
        for core in range(2):
            if core == rs.GetBlockIdx():
                store(z + place) if core == storer else write(z)
            if barrier:
                rs.SyncAll()

    z = np.zeros(32, I32)
    with fault_unless(barrier or place == 16, "core-race", says="64-byte cache line"):
        launch(body, z, blocks=2)
        assert (z[0], z[place]) == (2, 1)


@pytest.mark.parametrize("write", [by_copy, by_threads])
@pytest.mark.parametrize("stores_first", [False, True])
@twins
def test_two_pipes_in_one_line(fixed, stores_first, write):
    def body(z):
        if stores_first:
            store(z + 8) if fixed else z.__setitem__(8, 1)
        write(z)
        if not stores_first:
            if fixed:
                rs.PipeBarrier(rs.PIPE_ALL)
            z[8] = 1

    z = np.zeros(16, I32)
    with fault_unless(fixed, "pipe-hazard", says="64-byte cache line"):
        launch(body, z)
        assert z.tolist() == [2] * 8 + [1] + [0] * 7


@pytest.mark.parametrize("storer", [0, 1])
@pytest.mark.parametrize("place", [8, 16, 31, 47, 48, 72])
def test_a_strided_copy_shares_only_the_lines_of_its_rows(place, storer):
    def body(z):
        store(z + place) if rs.GetBlockIdx() == storer else by_copy(z, rows=3)

    with fault_unless(place // 16 % 2, "core-race"):
        launch(body, np.zeros(80, I32), blocks=2)


@pytest.mark.parametrize("storer", [0, 1])
@twins
def test_a_line_that_was_fetched_before_the_barrier_is_out_of_date(fixed, storer):
    def body(z):
        seen = z[8] if rs.GetBlockIdx() == storer else by_copy(z)
        rs.SyncAll()
        if rs.GetBlockIdx() == storer:
            if fixed:
                rs.dcci(z, LINE)
            z[8] = seen + 1

    with fault_unless(fixed, "core-race", at="z[8] ="):
        launch(body, np.zeros(16, I32), blocks=2)


@pytest.mark.parametrize("blocks", [1, 2])
def test_a_comment_on_the_copy_also_silences_the_write_back(blocks):
    def body(z):
        if rs.GetBlockIdx() == 0:
            z[8] = 1
        rs.SyncAll()
        if rs.GetBlockIdx() == blocks - 1:
            rs.InitGlobalMemory(gm(z), 8, 2)  # regsim: ignore[core-race, pipe-hazard]
        rs.SyncAll()

    z = np.zeros(16, I32)
    launch(body, z, blocks=blocks)
    assert z.tolist() == [0] * 8 + [1] + [0] * 7


@twins
def test_thousands_of_cached_stores_are_compared_by_value(fixed):
    def body(z):
        for i in range(4200):
            z[i] = i + (rs.GetBlockIdx() if i == 0 and not fixed else 0)
        rs.SyncAll()

    with fault_unless(fixed, "core-race", says="bytes 0-3"):
        launch(body, np.zeros(4200, I32), blocks=2)
