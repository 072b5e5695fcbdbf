import numpy as np
import pytest

import regsim as rs
from tests.isa.judging import effect_of, oracle_for
from tests.support import F32, fault, fault_unless, gm, launch, twins, ub

Event, Lock, Unlock = rs.HardEvent, rs.Mutex.Lock, rs.Mutex.Unlock


@effect_of(rs.TQueSync, rs.TQueSync.SetFlag, rs.TQueSync.WaitFlag)
@twins
def test_a_flag_covers_only_what_came_before_its_set(fixed):
    def body(x):
        tile, sync = ub(F32, 64), rs.TQueSync(rs.PIPE_MTE2, rs.PIPE_V)
        if not fixed:
            sync.SetFlag(3)
        rs.DataCopy(tile, gm(x), 64)
        if fixed:
            sync.SetFlag(3)
        sync.WaitFlag(3)
        rs.Add(tile, tile, tile, 64)

    with fault_unless(fixed, "pipe-hazard", at="rs.Add"):
        launch(body, np.ones(64, F32))


@pytest.mark.parametrize(
    "unguarded", [pytest.param(None, marks=effect_of(Lock, Unlock)), rs.PIPE_MTE2, rs.PIPE_V, rs.PIPE_MTE3]
)
def test_mutexes_pass_two_buffers_around_three_pipes(unguarded):
    def body(x, z):
        tiles = [(ub(F32, 64, 256 * k), rs.AllocMutexID()) for k in range(2)]
        for i in range(4):
            tile, mutex = tiles[i % 2]
            for pipe, instruction, operands in (
                (rs.PIPE_MTE2, rs.DataCopy, (tile, gm(x)[64 * i])),
                (rs.PIPE_V, rs.Add, (tile, tile, tile)),
                (rs.PIPE_MTE3, rs.DataCopy, (gm(z)[64 * i], tile)),
            ):
                Lock(pipe, 27 if pipe is unguarded else mutex)
                instruction(*operands, 64)
                Unlock(pipe, 27 if pipe is unguarded else mutex)

    x, z = np.arange(256, dtype=F32), np.zeros(256, F32)
    with fault_unless(unguarded is None, "pipe-hazard"):
        launch(body, x, z)
        np.testing.assert_array_equal(z, 2 * x)


@effect_of(rs.PipeBarrier)
@twins
def test_a_mutex_does_not_order_a_pipe_after_itself(fixed):
    def body(x):
        for i in range(2):
            Lock(rs.PIPE_MTE2, 0)
            rs.DataCopy(ub(F32, 8), gm(x)[8 * i], 8)
            Unlock(rs.PIPE_MTE2, 0)
            if fixed:
                rs.PipeBarrier(rs.PIPE_MTE2)

    with fault_unless(fixed, "pipe-hazard"):
        launch(body, np.arange(16, dtype=F32))


@effect_of(rs.SetFlag, rs.WaitFlag)
@pytest.mark.parametrize("checks", [True, False])
def test_a_wait_may_be_issued_before_its_set(checks):
    def body(x):
        tile = ub(F32, 64)
        rs.WaitFlag(Event.MTE2_V, 0)
        rs.DataCopy(tile, gm(x), 64)
        rs.SetFlag(Event.MTE2_V, 0)
        rs.Add(tile, tile, tile, 64)
        assert tile.GetValue(5) == 2

    with rs.config(checks=checks):
        launch(body, np.ones(64, F32))


@rs.simd_vf
def clear(p):
    p[0] = 0


@pytest.mark.parametrize(
    "work",
    [
        lambda: rs.Duplicate(ub(F32, 8, 256), 1.0, 8),
        lambda: rs.Abs(ub(F32, 8), ub(F32, 8), 8),
        lambda: clear(ub(F32, 8, 256).GetPhyAddr()),
        lambda: rs.SetFlag(Event.V_MTE2, 0),
        lambda: rs.WaitFlag(Event.MTE2_V, 0),
        lambda: rs.PipeBarrier(rs.PIPE_ALL),
        rs.SyncAll,
    ],
)
def test_work_behind_a_wait_that_has_no_set_yet_is_a_deadlock(work):
    def body(x):
        rs.DataCopy(ub(F32, 8), gm(x), 8)
        rs.WaitFlag(Event.MTE2_V, 0)  # too early
        work()
        rs.SetFlag(Event.MTE2_V, 0)

    with fault("deadlock", at="too early"):
        launch(body, np.ones(8, F32))


@oracle_for(rs.AllocMutexID, rs.ReleaseMutexID)
def test_mutex_ids_are_reused():
    def body():
        assert [rs.AllocMutexID() for _ in range(28)] == list(range(28))
        rs.ReleaseMutexID(5)
        assert rs.AllocMutexID() == 5
        rs.AllocMutexID()

    with fault("capacity"):
        launch(body)
    with rs.config(arch=2201), fault("bad-operand", says="arch 2201 has no"):
        launch(body)


@pytest.mark.parametrize(
    "body, code, says",
    [
        (lambda: rs.SetFlag(Event.V_S, 1), "sync-misuse", "never waited"),
        (lambda: [rs.SetFlag(Event.V_S, 1) for _ in range(2)], "sync-misuse", "twice"),
        (lambda: (rs.SetFlag(Event.V_S, 1), rs.WaitFlag(Event.S_V, 1)), "deadlock", "flag 1 of V_S is up"),
        (lambda: rs.SetFlag(Event.V_S, 8), "bad-operand", "0 to 7"),
        (lambda: rs.SetFlag("V_S", 0), "bad-operand", "HardEvent"),
        (lambda: rs.PipeBarrier(rs.PIPE_S), "bad-operand", "not PIPE_S"),
        (lambda: rs.TQueSync(rs.PIPE_S, rs.PIPE_S), "bad-operand", "no event"),
        (lambda: Lock(rs.PIPE_V, 0), "sync-misuse", "for ever"),
        (lambda: Unlock(rs.PIPE_V, 0), "sync-misuse", "has not locked"),
        (lambda: (Lock(rs.PIPE_V, 0), Lock(rs.PIPE_V, 0)), "sync-misuse", "twice"),
        (lambda: (Lock(rs.PIPE_V, 0), Unlock(rs.PIPE_MTE2, 0)), "sync-misuse", "PIPE_V locked it"),
        (lambda: Lock(rs.PIPE_V, 28), "bad-operand", "0 to 27"),
        (lambda: Lock(rs.PIPE_ALL, 0), "bad-operand", "not PIPE_ALL"),
    ],
)
def test_misuse(body, code, says):
    with fault(code, says=says):
        launch(body)
