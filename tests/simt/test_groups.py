"""Cooperative groups, against lists of their members."""

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.isa.judging import oracle_for
from tests.support import fault, fault_unless, twins

pytestmark = pytest.mark.drafts
THREADS = 56


def describe(group, t, out):
    row = out + 10 * t
    row[0], row[1], row[2], row[3] = group.thread_rank(), group.size(), group.meta_group_rank(), group.meta_group_size()
    row[4], row[5], row[6] = group.shfl(t, 5), group.shfl_up(t, 1), group.shfl_down(t, 2)
    row[7], row[8], row[9] = group.ballot(t % 5 < 2), group.any(t % 16 == 1), group.all(t < 20)


def expected(parents, split):
    """`split` gives the parts of a list of threads, each with its rank."""
    rows = np.zeros((THREADS, 10), np.int64)
    for parts in map(split, parents):
        for place, part in parts.items():
            votes = (
                sum((t % 5 < 2) << rank for rank, t in enumerate(part)),
                any(t % 16 == 1 for t in part),
                part[-1] < 20,
            )
            for rank, t in enumerate(part):
                moved = part[5 % len(part)], part[max(rank - 1, 0)], part[rank + 2] if rank + 2 < len(part) else t
                rows[t] = rank, len(part), place, len(parts), *moved, *votes
    return rows


def runs_of(size):
    return lambda members: dict(enumerate(members[at : at + size] for at in range(0, len(members), size)))


BLOCK = list(range(THREADS))
ON_PATH = [[t for t in warp if t % 3] for warp in (BLOCK[:32], BLOCK[32:])]
CASES = {
    "tile": (lambda t: simt.tiled_partition(8, simt.this_thread_block()), [BLOCK], runs_of(8)),
    "nested": (
        lambda t: simt.tiled_partition(4, simt.tiled_partition(8, simt.this_thread_block())),
        runs_of(8)(BLOCK).values(),
        runs_of(4),
    ),
    "short last": (lambda t: simt.tiled_partition(simt.this_thread_block(), 16), [BLOCK], runs_of(16)),
    "path": (lambda t: simt.coalesced_threads(), ON_PATH, runs_of(32)),
    "path in fours": (lambda t: simt.tiled_partition(simt.coalesced_threads(), 4), ON_PATH, runs_of(4)),
    "binary": (
        lambda t: simt.binary_partition(simt.coalesced_threads(), t % 2),
        ON_PATH,
        lambda members: {odd: [t for t in members if t % 2 == odd] for odd in (0, 1)},
    ),
}


@pytest.mark.parametrize("make, parents, split", CASES.values(), ids=CASES)
@pytest.mark.sweep
def test_ranks_shuffles_and_votes(make, parents, split, engine):
    diverges = parents is ON_PATH

    @rs.simt_vf
    def body(out):
        t = simt.this_thread_block().thread_rank()
        if not diverges or t % 3:
            describe(make(t), t, out)

    body[1, (8, 7)](out := np.zeros((THREADS, 10), np.int64))
    np.testing.assert_array_equal(out, expected(parents, split))


@twins
@pytest.mark.parametrize("in_tiles", [False, True])
def test_sync_orders_the_members(in_tiles, fixed, engine):
    @rs.simt_vf
    def swap(z):
        block, cells = simt.this_thread_block(), simt.shared(np.int32, 64)
        group, t = simt.tiled_partition(4, block) if in_tiles else block, block.thread_index().x
        cells[t] = t
        if fixed:
            group.sync()
        z[t] = cells[t ^ 1]

    with pytest.raises(rs.KernelError, match="thread-race|uninitialized") if not fixed else fault_unless(True, ""):
        swap[1, 64](z := np.zeros(64, np.int32))
        assert (z == np.arange(64) ^ 1).all()


@pytest.mark.parametrize("size, says", [(3, "no power of 2"), (64, "does not emulate sync")])
def test_tiles_that_are_refused(size, says, engine):
    with fault("bad-operand", says=says):
        rs.simt_vf(lambda: simt.tiled_partition(size, simt.this_thread_block()).sync())[1, 64]()


@oracle_for(simt.clock)
def test_the_clock_moves_on(engine):
    @rs.simt_vf
    def wait(z):
        start = simt.clock()
        while (now := simt.clock()) < start + 100:
            pass
        z[0] = now - start

    wait[1, 1](z := np.zeros(1, np.int64))
    assert z[0] == 100
