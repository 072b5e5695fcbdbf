from collections import deque

import numpy as np
import pytest

import regsim as rs
from regsim.machine import polling
from tests.support import fault, flag, gm, launch, ub

I32, LINE = np.int32, rs.CacheLine.SINGLE_CACHE_LINE


def read_first(p, value):
    while p[0] != value:
        rs.dcci(p, LINE)


def invalidate_first(p, value):
    while True:
        rs.DataCacheCleanAndInvalid(gm(p), entire_type=LINE)
        if gm(p).GetValue(0) == value:
            break


def counting(p, value):
    polls = 0
    while rs.ReadGmByPassDCache(p) != value:
        polls += 1


def never_invalidate(p, value):
    while p[0] != value:
        pass


def by_copies(p, value):
    tile = ub(I32, 8)
    while True:
        rs.DataCopy(tile, gm(p), 8)
        if tile.GetValue(0) == value:
            break


def bounded(p, value):
    for _ in range(1000):
        rs.dcci(p, LINE)
        if p[0] == value:
            return
    raise TimeoutError


def primed(p, value):
    seen = p[0]
    while seen != value:
        rs.dcci(p, LINE)
        seen = p[0]


def bounded_copies(p, value):
    tile = ub(I32, 8)
    for _ in range(1000):
        rs.DataCopy(tile, gm(p), 8)
        if tile.GetValue(0) != value:
            continue
        break


def counted_copies_through_the_vector_pipe(p, value):
    tile, rest, polls, done = ub(I32, 8), ub(I32, 8, 32), 0, False
    while not done:
        rs.DataCopy(tile, gm(p), 8)
        flag(rs.HardEvent.MTE2_V)
        rs.Adds(rest, tile, -value, 8)
        polls += 1
        if rest.GetValue(0) == 0:
            done = True


SPINS = [read_first, invalidate_first, counting, primed, by_copies, counted_copies_through_the_vector_pipe]


def relay(flags, data, spin, order):
    """Each core waits for its turn, adds to the data, and passes the turn on."""
    turn = order.index(rs.GetBlockIdx())
    spin(flags, turn)
    tile = ub(I32, 8, 64)
    rs.DataCopy(tile, gm(data), 8)
    rs.InitGlobalMemory(gm(data), 8, 10 * tile.GetValue(0) + rs.GetBlockIdx() + 1)
    flag(rs.HardEvent.MTE3_S)
    flags[0] = turn + 1
    rs.dcci(flags, LINE)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
@pytest.mark.parametrize("spin", [*SPINS, bounded, bounded_copies])
@pytest.mark.parametrize("checks", [True, False])
def test_spinning_cores_let_the_others_run(spin, order, checks):
    data = np.zeros(8, I32)
    with rs.config(checks=checks):
        launch(relay, np.zeros(8, I32), data, spin, order, blocks=3)
    assert str(data[0]) == "".join(str(core + 1) for core in order)


@pytest.mark.parametrize("blocks", [1, 3])
@pytest.mark.parametrize("spin", [*SPINS, never_invalidate])
def test_a_spin_that_nothing_can_end_is_a_deadlock(spin, blocks, monkeypatch):
    monkeypatch.setattr(polling, "MOST_POLLS", 1000)
    with fault("deadlock", says="a change to byte 0"):
        launch(spin, np.zeros(8, I32), 1, blocks=blocks)


def test_a_spin_on_a_cached_line_never_sees_the_flag():
    with fault("deadlock", at="while p[0]", says="want of DataCacheCleanAndInvalid"):
        launch(relay, np.zeros(8, I32), np.zeros(8, I32), never_invalidate, (1, 0), blocks=2)


@pytest.mark.parametrize("reader", [0, 1])
def test_cores_meet_by_copying_a_table_of_flags_again_and_again(reader):
    def body(flags, z):
        me, table, mine = rs.GetBlockIdx(), ub(I32, 32), ub(I32, 8, 128)
        for turn in range(1, 4):
            rs.Duplicate(mine, turn, 8)
            flag(rs.HardEvent.V_MTE3)
            rs.DataCopy(gm(z)[32 * turn + 8 * me], mine, 8)
            rs.PipeBarrier(rs.PIPE_MTE3)
            rs.DataCopy(gm(flags)[8 * me], mine, 8)
            rs.PipeBarrier(rs.PIPE_ALL)
            while True:
                rs.DataCopy(table, gm(flags), 32)
                if min(table.GetValue(8 * core) for core in range(4)) >= turn:
                    break
            if me == reader:
                rs.DataCopy(table, gm(z)[32 * turn], 32)
                assert [table.GetValue(8 * core) for core in range(4)] == [turn] * 4

    launch(body, np.zeros(32, I32), np.zeros(128, I32), blocks=4)


def counts_with_while(p):
    i = 0
    while i < min(4, 8):
        p[i]
        i += 1


def breaks_on_its_count(p):
    for i in range(8):
        rs.DataCopy(ub(I32, 8), gm(p), 8)
        ub(I32, 8).GetValue(0)
        if i > 2:
            break


def waits_for_something_else(p):
    work = [1, 2]
    while work.pop() != 1:
        rs.DataCopy(ub(I32, 8), gm(p), 8)


@pytest.mark.parametrize("reader", [0, 1])
@pytest.mark.parametrize("loop", [counts_with_while, breaks_on_its_count, waits_for_something_else])
def test_a_read_in_a_loop_that_does_not_poll_is_a_race(loop, reader):
    def body(p):
        loop(p) if rs.GetBlockIdx() == reader else rs.InitGlobalMemory(gm(p), 8, 1)

    with fault("core-race") as caught:
        launch(body, np.zeros(8, I32), blocks=2)
    assert caught.value.core == 1


@pytest.mark.parametrize("spin", [read_first, by_copies, bounded])
def test_a_flag_does_not_cover_what_is_written_after_it(spin):
    def body(flags, data):
        if rs.GetBlockIdx():
            rs.InitGlobalMemory(gm(flags), 8, 1)
            rs.CrossCoreSetFlag(0, rs.PIPE_V, 0)
            rs.CrossCoreWaitFlag(0)
            rs.InitGlobalMemory(gm(data), 8, 1)
        else:
            spin(flags, 1)
            rs.CrossCoreSetFlag(0, rs.PIPE_V, 0)
            rs.DataCopy(ub(I32, 8, 64), gm(data), 8)

    with fault("core-race", says="array data"):
        launch(body, np.zeros(8, I32), np.zeros(8, I32), blocks=2)


def test_one_core_gathers_the_flags_of_all():
    def body(flags):
        me, arrived = rs.GetBlockIdx(), 0
        flags[16 * me] = 1
        while arrived < 5:
            rs.dcci(None, rs.CacheLine.ENTIRE_DATA_CACHE)
            arrived = sum(flags[16 * core] for core in range(5))

    flags = np.zeros(80, I32)
    launch(body, flags, blocks=5)
    assert flags.sum() == 5


def test_a_lock_orders_the_data_that_it_guards():
    def body(lock, total):
        if rs.GetBlockIdx():
            while rs.AtomicCas(lock, 0, 1):
                pass
        else:
            while rs.AtomicAdd(lock + 1, 0) == 0:
                pass
            rs.AtomicExch(lock, 0)
            return
        total[0] += rs.GetBlockIdx()
        rs.dcci(total, LINE)
        rs.AtomicExch(lock, 0)

    def announce_then(lock, total):
        if rs.GetBlockIdx() == 3:
            rs.AtomicAdd(lock + 1, 1)
        body(lock, total)

    total = np.zeros(1, I32)
    launch(announce_then, np.array([1, 0], np.uint32), total, blocks=4)
    assert total[0] == 6


def test_loops_that_reread_a_value_and_end_are_no_deadlock():
    class Progress:
        steps = 0

    def body(p, z):
        for _ in range(20):
            for _ in range(20):
                p[0]
        progress, counter = Progress(), ub(I32, 8)
        while progress.steps < 400:
            progress.steps += p[0]
        work, numbers = deque([0] * 200), iter([1] * 200)
        while work:
            work.pop() + p[0]
        while next(numbers, 0):
            p[0]
        counter.SetValue(0, 0)
        while counter.GetValue(0) < 400:
            counter.SetValue(0, counter.GetValue(0) + p[0])
        z[16 * rs.GetBlockIdx()] = progress.steps + counter.GetValue(0)

    z = np.zeros(32, I32)
    launch(body, np.ones(1, I32), z, blocks=2)
    assert z[::16].tolist() == [800, 800]


def test_a_spin_is_recognised_in_a_class_with_queues():
    class Operator:
        def __init__(self, flags):
            self.pipe, self.queue, self.unused = rs.TPipe(), rs.TQue(rs.TPosition.VECIN, 1), rs.GlobalTensor(I32)
            self.pipe.InitBuffer(self.queue, 2, 32)
            self.flags = gm(flags)

        def wait(self):
            found = 0
            while not found:
                tile = self.queue.AllocTensor(I32)
                rs.DataCopy(tile, self.flags, 8)
                found = tile.GetValue(0)
                self.queue.FreeTensor(tile)

    with fault("deadlock", at="GetValue"):
        launch(lambda flags: Operator(flags).wait(), np.zeros(8, I32))
