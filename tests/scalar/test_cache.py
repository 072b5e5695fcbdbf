import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regsim as rs
from tests.isa.judging import effect_of, oracle_for
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

I32, LINE, ENTIRE = np.int32, rs.CacheLine.SINGLE_CACHE_LINE, rs.CacheLine.ENTIRE_DATA_CACHE


@oracle_for(rs.dcci, rs.WriteGmByPassDCache)
@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["read", "write", "direct", "line", "all"]), st.integers(0, 39))))
def test_the_cache_against_a_model_of_whole_lines(steps):
    memory, cached, dirty, expected, seen = list(range(40)), {}, set(), [], []
    for value, (action, index) in enumerate(steps, 100):
        line = index // 16
        if action in ("read", "write"):
            cached.setdefault(line, memory[16 * line :][:16])
        if action == "read":
            expected.append(cached[line][index % 16])
        elif action == "write":
            cached[line][index % 16] = value
            dirty.add(line)
        elif action == "direct":
            memory[index] = value
        else:
            for each in [k for k in cached if action == "all" or k == line]:
                words = cached.pop(each)
                if each in dirty:
                    memory[16 * each : 16 * each + 16] = words
                    dirty.remove(each)

    def body(p):
        for value, (action, index) in enumerate(steps, 100):
            if action == "read":
                seen.append(p[index])
            elif action == "write":
                p[index] = value
            elif action == "direct":
                rs.WriteGmByPassDCache(p + index, value)
            else:
                rs.dcci(p + index, LINE if action == "line" else ENTIRE)

    whole = np.arange(-3, 50, dtype=I32)
    with rs.config(checks=False):
        launch(body, whole[3:43], auto_dcci=False)
    assert (seen, whole.tolist()) == (expected, [-3, -2, -1, *memory, *range(40, 50)])


@effect_of(rs.DataCacheCleanAndInvalid)
@pytest.mark.parametrize("flushed, code", [(0, "unflushed-store"), (1, "unflushed-store"), (2, None)])
def test_every_dirty_line_needs_its_flush(flushed, code):
    def body(z):
        for i in range(20):
            z[i] = i
        for line in range(flushed):
            rs.DataCacheCleanAndInvalid(gm(z)[16 * line + 1], entire_type=LINE, dcci_dst=rs.DcciDst.CACHELINE_ALL)
        rs.DataCacheCleanAndInvalid(gm(z), entire_type=ENTIRE, dcci_dst=rs.DcciDst.CACHELINE_UB)

    z = np.zeros(20, I32)
    with fault_unless(code is None, code, at="z[i] = i", says=f"byte {64 * flushed} of array z"):
        launch(body, z, auto_dcci=False)
    assert z.tolist() == [i if i < 16 * flushed else 0 for i in range(20)]


@pytest.mark.parametrize("shift", [0, 3, 16])
def test_overlapping_arrays_see_each_others_stores(shift):
    def body(a, b):
        for i in range(30):
            b[i] = a[i + shift] + a[i] + 1

    whole, expected = np.arange(50, dtype=I32), list(range(50))
    for i in range(30):
        expected[i + shift] += expected[i] + 1
    launch(body, whole, whole[shift:])
    assert whole.tolist() == expected


@twins
def test_a_write_back_would_undo_a_copy_beside_the_store(fixed):
    def body(z):
        z[0] = 1
        if fixed:
            rs.dcci(z, LINE)
        rs.InitGlobalMemory(gm(z)[8], 8, 2)

    z = np.zeros(16, I32)
    with fault_unless(fixed, "pipe-hazard"):
        launch(body, z)
        assert z.tolist() == [1] + [0] * 7 + [2] * 8


@twins
def test_cores_may_share_a_line_only_if_each_flushes_before_it_signals(fixed):
    def body(z):
        for turn in range(2):
            if turn == rs.GetBlockIdx():
                z[turn] = turn + 1
                if fixed:
                    rs.dcci(z, LINE)
            rs.SyncAll()

    z = np.zeros(2, I32)
    with fault_unless(fixed, "core-race"):
        launch(body, z, blocks=2)
        assert z.tolist() == [1, 2]


@effect_of(rs.DataSyncBarrier)
@twins
def test_a_raw_store_to_ub_needs_a_barrier(fixed):
    def body(z):
        tile = ub(F32, 8)
        for i in range(8):
            tile.GetPhyAddr()[i] = i
        if fixed:
            rs.DataSyncBarrier(rs.MemDsbT.UB)
        rs.DataCopy(gm(z), tile, 8)

    with fault_unless(fixed, "pipe-hazard"):
        launch(body, np.zeros(8, F32))


@pytest.mark.parametrize("checks", [False, True])
@pytest.mark.parametrize(
    "action, code",
    [
        (lambda p: p[5], "out-of-bounds"),
        (lambda p: (p[4], p[5]), "out-of-bounds"),
        (lambda p: p[-1], "out-of-bounds"),
        (lambda p: p.__setitem__(1 << 70, 0), "out-of-bounds"),
        (lambda p: (p.view(np.uint8) + 1).view(I32)[0], "misaligned"),
        (lambda p: p.__setitem__(0, "1"), "bad-operand"),
        (lambda p: rs.dcci(p, 2), "bad-operand"),
        (lambda p: rs.dcci(None, LINE), "bad-operand"),
        (lambda p: rs.AtomicAdd(p + 5, 1), "out-of-bounds"),
        (lambda p: rs.AtomicCas(p, 0, 1), "bad-operand"),
        (lambda p: rs.AtomicAdd(ub(I32, 8).GetPhyAddr(), 1), "bad-operand"),
    ],
)
def test_bad_accesses_change_nothing(action, code, checks):
    whole = np.zeros(32, I32)
    with rs.config(checks=checks), fault(code):
        launch(action, whole[8:13])
    assert not whole.any()


def test_a_read_only_array_can_be_read_and_flushed_but_not_written():
    x = np.frombuffer(bytes(range(8)), np.uint8)
    launch(lambda p: (p[7], rs.dcci(p, ENTIRE)), x)
    with pytest.raises(rs.UsageError, match="read-only"):
        launch(lambda p: p.__setitem__(0, 1), x)


@oracle_for(rs.DataCachePreload, rs.ReadGmByPassDCache, rs.InitGlobalMemory)
def test_a_preloaded_line_goes_stale():
    def body(p):
        rs.DataCachePreload(gm(p.view(np.uint64)), 64)
        rs.InitGlobalMemory(gm(p), 32, 5)
        flag(rs.HardEvent.MTE3_S)
        assert (p[0], p[16], rs.ReadGmByPassDCache(p + 16)) == (5, 0, 5)

    launch(body, np.zeros(32, I32))


@oracle_for(rs.AtomicAdd, rs.AtomicMin, rs.AtomicMax, rs.AtomicCas, rs.AtomicExch)
def test_atomics_return_the_old_value():
    def body(p, f):
        steps = [rs.AtomicAdd(p, -1), rs.AtomicMin(p, 9), rs.AtomicMax(p, 4), rs.AtomicCas(p, 8, 1)]
        assert steps + [rs.AtomicCas(p, 9, 2), rs.AtomicExch(p, 6)] == [0, 0xFFFFFFFF, 9, 9, 9, 2]
        assert (rs.AtomicAdd(f, 0.25), rs.AtomicMax(f, -1)) == (1, 1.25)

    p, f = np.zeros(1, np.uint32), np.ones(1, F32)
    launch(body, p, f, auto_dcci=False)
    assert (p[0], f[0]) == (6, 1.25)
    with rs.config(arch=2201), fault("bad-operand", says="no AtomicAdd"):
        launch(body, p, f)


@twins
def test_the_core_with_the_last_ticket_may_read_what_the_others_finished(fixed):
    def body(parts, ticket, total):
        rs.InitGlobalMemory(gm(parts)[16 * rs.GetBlockIdx()], 16, rs.GetBlockIdx())
        if fixed:
            flag(rs.HardEvent.MTE3_S)
        if rs.AtomicAdd(ticket, 1) == 3:
            total[0] = sum(gm(parts).GetValue(16 * k) for k in range(4))

    total = np.zeros(1, I32)
    with fault_unless(fixed, "core-race"):
        launch(body, np.zeros(64, I32), np.zeros(1, I32), total, blocks=4)
        assert total[0] == 6
