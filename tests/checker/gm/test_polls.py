"""Polls of a flag in GM against reads that only look like them, with the reader before and after the writer."""

import numpy as np
import pytest

import regsim as rs
from tests.support import fault, fault_unless, flag, gm, launch, twins, ub

I32, LINE = np.int32, rs.CacheLine.SINGLE_CACHE_LINE
either_order = pytest.mark.parametrize("reader", [0, 1])


def put(p, value, count=8, address=1024):
    rs.Duplicate(tile := ub(p.dtype, count, address), value, count)
    flag(rs.HardEvent.V_MTE3)
    rs.DataCopy(gm(p), tile, count)


def drain():
    rs.PipeBarrier(rs.PIPE_ALL)


def by_flush(p):
    rs.dcci(p, LINE)
    return p[0]


def by_copy(p):
    rs.DataCopy(tile := ub(p.dtype, 8), gm(p), 8)
    return tile.GetValue(0)


def by_atomic(p):
    return rs.AtomicAdd(p, 0)


def past_the_cache(p):
    return rs.ReadGmByPassDCache(p)


def set_by_flush(p, value):
    p[0] = value
    rs.dcci(p, LINE)


def set_by_long_copy(p, value):
    put(p, value, 128, 2048)


def set_by_atomic_copy(p, value):
    rs.SetAtomicAdd(I32)
    put(p, value, address=2048)
    rs.DisableDmaAtomic()


LOADS = [by_flush, by_copy, past_the_cache]
STORES = [set_by_flush, rs.WriteGmByPassDCache, lambda p, value: put(p, value, address=2048)]


def plain(load, p, notes):
    while load(p) != 7:
        pass


def primed_far_ahead(load, p, notes):
    seen, tries = load(p), 0
    rs.Nop()
    while seen != 7:
        seen, tries = load(p), tries + 1


def peeks_first(load, p, notes):
    if load(p) != 7:
        plain(load, p, notes)


def bounded(load, p, notes):
    for _ in range(50):
        if load(p) == 7:
            return
    raise TimeoutError


def keeps_count_in_gm(load, p, notes):
    tries = 0
    while load(p) != 7:
        tries += 1
        notes[0] = tries


def twice_over(load, p, notes):
    for k in range(3):
        plain(load, p, notes)
        notes[k] = k


def either_of_two(load, p, notes):
    while load(p + 128) != 7 and load(p) != 7:
        pass


def hand_over(flags, data, z, wait, load, store, reader):
    if rs.GetBlockIdx() == reader:
        wait(load, flags, z + 16)
        z[0] = by_copy(data)
    else:
        put(data, 5)
        drain()
        store(flags, 7)


def handed_over(wait, load, store, reader, start=0):
    z = np.zeros(32, I32)
    launch(hand_over, np.full(256, start, I32), np.zeros(8, I32), z, wait, load, store, reader, blocks=2)
    return z[0] == 5


@either_order
@pytest.mark.parametrize("load", LOADS)
@pytest.mark.parametrize(
    "wait", [plain, primed_far_ahead, peeks_first, bounded, keeps_count_in_gm, twice_over, either_of_two]
)
def test_a_wait_orders_the_data_behind_its_flag(wait, load, reader):
    assert handed_over(wait, load, set_by_flush, reader)


@either_order
@pytest.mark.parametrize("load", [*LOADS, by_atomic])
@pytest.mark.parametrize("store", [*STORES, set_by_long_copy, set_by_atomic_copy])
def test_any_store_can_raise_a_flag(store, load, reader):
    assert handed_over(plain, load, store, reader)


@either_order
@pytest.mark.parametrize("load", LOADS)
@pytest.mark.parametrize("store", STORES)
def test_a_wait_for_any_change_sees_the_true_old_value(store, load, reader):
    def wait(load, p, notes):
        while load(p) == -1:
            pass

    assert handed_over(wait, load, store, reader, start=-1)


@either_order
def test_a_poll_with_few_tries(reader):
    def wait(load, p, notes):
        assert any(load(p) == 7 for _ in range(100)) if reader else True
        for _ in range(4):
            if load(p) == 7:
                return
        raise TimeoutError

    assert handed_over(wait, past_the_cache, set_by_flush, reader)


@either_order
@pytest.mark.parametrize("value, code", [(7, None), (6, "deadlock")])
def test_a_poll_without_source(value, code, reader):
    scope = {}
    exec(f"def wait(load, p, notes):\n while load(p) != {value}: pass", scope)
    with pytest.MonkeyPatch.context() as patch, fault_unless(code is None, code):
        patch.setattr("regsim.machine.polling.MOST_POLLS", 1000)
        assert handed_over(scope["wait"], past_the_cache, set_by_flush, reader)


def strides(load, p, z):
    i = 0
    while i < 4 * rs.GetBlockNum():
        z[i] = load(p + 8 * i)
        i += rs.GetBlockNum()


def searches(load, p, z):
    i = 0
    while i < 8 and load(p + 8 * i) != 7:
        i += 1
    z[0] = i


def walks_a_list(load, p, z):
    node = 0
    while node != 7:
        node = p[node]


def rereads_its_bound(load, p, z):
    i = 0
    while i < load(p):
        z[i], i = i, i + 1


def rereads_a_factor(load, p, z, passes=2):
    for i in range(100):
        if i == z[100] + passes:
            break
        z[i] = load(p) * i


def rereads_a_factor_thrice(load, p, z):
    rereads_a_factor(load, p, z, 3)


def rereads_a_factor_for_long(load, p, z):
    rereads_a_factor(load, p, z, 90)


def only_sums(load, p, z, passes=2):
    total = 0
    for _ in range(passes):
        total += load(p)
    z[0] = total


def only_sums_for_long(load, p, z):
    total, i = 0, 0
    while i < 50 * rs.GetBlockNum():
        total, i = total + load(p), i + 1
    z[0] = total


def divides(load, p, z):
    z[0] = 7 // (load(p) or rs.GetBlockIdx() ^ 1)


@either_order
@pytest.mark.parametrize("load", [*LOADS, lambda p: p[0]])
@pytest.mark.parametrize(
    "loop",
    [strides, searches, rereads_its_bound, rereads_a_factor, rereads_a_factor_for_long]
    + [rereads_a_factor_thrice, only_sums, only_sums_for_long, divides],
)
@twins
def test_a_loop_that_does_not_wait_has_its_race_reported(fixed, loop, load, reader):
    def body(table, z):
        if rs.GetBlockIdx() != reader:
            put(table, 7, 64)
        if fixed:
            rs.SyncAll()
        if rs.GetBlockIdx() == reader:
            loop(load, table, z)

    table = np.zeros(64, I32)
    with fault_unless(fixed, "core-race", says="array table"):
        launch(body, table, np.zeros(128, I32), blocks=2)
    assert (table == 7).all() or not reader


def test_a_walk_that_old_values_send_in_circles_is_a_race():
    def body(p):
        walks_a_list(None, p, None) if rs.GetBlockIdx() else put(p, 7)

    with fault("core-race", at="p[node]"):
        launch(body, np.zeros(8, I32), blocks=2)


@either_order
@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("mistake", [None, "late data", "no barrier"])
def test_a_flag_covers_only_what_was_finished_before_it(mistake, store, reader):
    def body(flags, data):
        if rs.GetBlockIdx() == reader:
            plain(by_flush, flags, None)
            by_copy(data)
            return
        if mistake != "late data":
            put(data, 5)
        if mistake is None:
            drain()
        store(flags, 7)
        if mistake == "late data":
            put(data, 5)
            drain()

    with fault_unless(mistake is None, "core-race", says="array data"):
        launch(body, np.zeros(8, I32), np.zeros(8, I32), blocks=2)


@pytest.mark.parametrize("first, second, reader", [(0, 1, 2), (2, 1, 0), (1, 2, 0), (2, 0, 1)])
@twins
def test_a_flag_covers_another_core_only_if_its_writer_waited_for_that(fixed, first, second, reader):
    def body(flags, data):
        if rs.GetBlockIdx() == first:
            put(data, 5)
            drain()
            set_by_flush(flags, 7)
        elif rs.GetBlockIdx() == second:
            if fixed:
                plain(by_flush, flags, None)
            put(flags + 16, 7)
        else:
            plain(by_copy, flags + 16, None)
            assert by_flush(data) == 5 or not fixed

    with fault_unless(fixed, "core-race", says="array data"):
        launch(body, np.zeros(32, I32), np.zeros(8, I32), blocks=3)


@either_order
@pytest.mark.parametrize("store", STORES)
def test_a_flag_that_the_reader_lowers_serves_many_rounds(store, reader):
    def body(flags, data, z):
        for turn in range(5):
            if rs.GetBlockIdx() == reader:
                plain(by_flush, flags, None)
                z[turn] = by_copy(data)
            else:
                while by_flush(flags):
                    pass
                put(data, turn)
            drain()
            store(flags, 0 if rs.GetBlockIdx() == reader else 7)
            drain()

    z = np.zeros(5, I32)
    launch(body, np.zeros(8, I32), np.zeros(8, I32), z, blocks=2)
    assert z.tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("load", LOADS)
@pytest.mark.parametrize("joins", [all, lambda seen: sum(seen) == 6], ids=["all", "sum"])
def test_a_barrier_made_of_one_flag_for_each_core(joins, load):
    def body(flags, data):
        me = rs.GetBlockIdx()
        for turn in range(1, 4):
            put(data + 48 * turn + 8 * me, turn)
            drain()
            set_by_flush(flags + 16 * me, turn)
            for _ in range(200):
                if joins(load(flags + 16 * core) >= turn for core in range(6)):
                    break
            assert by_copy(data + 48 * turn + 8 * (5 - me)) == turn

    launch(body, np.zeros(96, I32), np.zeros(192, I32), blocks=6)


def test_a_lock_may_be_released_by_a_plain_store():
    def body(lock, total):
        while rs.AtomicCas(lock, 0, 1):
            pass
        set_by_flush(total, by_flush(total) + 1)
        rs.WriteGmByPassDCache(lock, 0)

    total = np.zeros(1, I32)
    launch(body, np.zeros(1, np.uint32), total, blocks=4)
    assert total[0] == 4


@either_order
@twins
def test_data_that_a_waiting_loop_reads_before_its_flag(fixed, reader):
    def body(flags, data):
        if rs.GetBlockIdx() != reader:
            put(data, 5)
            drain()
            return set_by_flush(flags, 7)
        while True:
            early = 0 if fixed else data[0]
            if by_flush(flags) == 7:
                data[0] + early
                break

    with fault_unless(fixed, "core-race", says="else data[0]"):
        launch(body, np.zeros(8, I32), np.zeros(8, I32), blocks=2)


@either_order
def test_an_atomic_that_races_with_the_clearing_of_its_counter(reader):
    def body(p):
        rs.AtomicAdd(p, 1) if rs.GetBlockIdx() == reader else put(p, 3)

    with fault("core-race", says="atomically updates"):
        launch(body, np.zeros(8, I32), blocks=2)


@either_order
@twins
def test_a_comment_silences_one_read_and_changes_no_value(fixed, reader):
    def body(p, z):
        if rs.GetBlockIdx() != reader:
            return put(p, 7)
        z[0] = p[0]  # regsim: ignore[core-race]
        if not fixed:
            z[1] = p[1]

    z = np.zeros(2, I32)
    with fault_unless(fixed, "core-race", says="p[1]"):
        launch(body, np.zeros(8, I32), z, blocks=2)
        assert z[0] == 7 * reader


@either_order
@pytest.mark.parametrize("load", [by_flush, past_the_cache])
def test_data_may_travel_in_the_same_copy_as_its_flag(load, reader):
    def body(message):
        if rs.GetBlockIdx() == reader:
            plain(load, message + 7, None)
            assert load(message) == 7
        else:
            put(message, 7)

    launch(body, np.zeros(8, I32), blocks=2)


@pytest.mark.parametrize("load", LOADS)
@pytest.mark.parametrize("blocks, step", [(140, 1), (20, -1)])
def test_a_running_sum_passes_from_block_to_block(blocks, step, load):
    def body(flags, sums):
        me, before = rs.GetBlockIdx(), 0
        if 0 <= me - step < blocks:
            plain(load, flags + 16 * (me - step), None)
            before = by_copy(sums + 8 * (me - step))
        put(sums + 8 * me, before + 1)
        drain()
        put(flags + 16 * me, 7)

    sums = np.zeros(8 * blocks, I32)
    launch(body, np.zeros(16 * blocks, I32), sums, blocks=blocks)
    assert sums.max() == blocks


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("load", LOADS)
def test_a_barrier_that_counts_arrivals_and_flips_a_flag(load, store):
    def body(count, gate, data):
        me = rs.GetBlockIdx()
        for turn in range(4):
            put(data + 32 * turn + 8 * me, turn + 1)
            drain()
            if rs.AtomicAdd(count, 1) == 3:
                rs.WriteGmByPassDCache(count, 0)
                store(gate, 1 - turn % 2)
                drain()
            else:
                while load(gate) == turn % 2:
                    pass
            assert by_copy(data + 32 * turn + 8 * (3 - me)) == turn + 1

    launch(body, np.zeros(1, I32), np.zeros(8, I32), np.zeros(128, I32), blocks=4)


@either_order
@pytest.mark.parametrize("load", LOADS)
@pytest.mark.parametrize("slots", [1, 2, 8])
def test_a_ring_between_two_cores(slots, load, reader):
    def wait_for(p, least):
        while load(p) < least:
            pass

    def body(made, taken, ring):
        for k in range(5):
            if rs.GetBlockIdx() == reader:
                wait_for(made, k + 1)
                assert by_copy(ring + 8 * (k % slots)) == k
            else:
                wait_for(taken, k + 1 - slots)
                put(ring + 8 * (k % slots), k)
            drain()
            set_by_flush(taken if rs.GetBlockIdx() == reader else made, k + 1)

    launch(body, np.zeros(8, I32), np.zeros(8, I32), np.zeros(64, I32), blocks=2)
