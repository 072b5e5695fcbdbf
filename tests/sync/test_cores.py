import numpy as np
import pytest

import regsim as rs
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault, fault_unless, flag, gm, launch, twins, ub

I32, Event = np.int32, rs.HardEvent
Set, Wait = rs.CrossCoreSetFlag, rs.CrossCoreWaitFlag


def publish(shared, slot, value):
    rs.InitGlobalMemory(gm(shared)[8 * slot], 8, value)


def fetch(shared, slot):
    tile = ub(I32, 8)
    rs.DataCopy(tile, gm(shared)[8 * slot], 8)
    return tile.GetValue(0)


def software(flags):
    rs.SyncAll(gm(flags), ub(I32, 32, 1024))


def by_flags(flags, pipe=rs.PIPE_MTE3):
    Set(0, pipe, 5)
    Wait(5)


def by_gm(flags):
    rs.IBSet(gm(flags), ub(I32, 8, 1024), rs.GetBlockIdx(), 0)
    rs.IBWait(gm(flags), ub(I32, 8, 1024), (rs.GetBlockIdx() + 1) % 4, 0)


def between(trigger, held):
    return lambda flags: rs.SyncAll(config=rs.SyncAllConfig(trigger, held))


@pytest.mark.parametrize(
    "meet, ordered",
    [
        pytest.param(lambda flags: rs.SyncAll(), True, marks=effect_of(having(rs.SyncAll, "config"))),
        pytest.param(software, True, marks=oracle_for(having(rs.SyncAll, "gm_workspace"))),
        pytest.param(by_flags, True, marks=effect_of(Set, Wait)),
        pytest.param(by_gm, True, marks=oracle_for(rs.IBSet, rs.IBWait)),
        (between(rs.PIPE_MTE3, rs.PIPE_MTE2), True),
        (between(rs.PIPE_MTE2, rs.PIPE_MTE2), False),
        (between(rs.PIPE_ALL, rs.PIPE_MTE3), False),
        (lambda flags: by_flags(flags, rs.PIPE_V), False),
        (lambda flags: rs.PipeBarrier(rs.PIPE_ALL), False),
    ],
)
def test_each_core_reads_its_neighbour_in_every_round(meet, ordered):
    seen = {}

    def body(shared, flags):
        me = rs.GetBlockIdx()
        for step in range(3):
            publish(shared, 4 * step + me, 10 * step + me)
            meet(flags)
            seen[step, me] = fetch(shared, 4 * step + (me + 1) % 4)

    with fault_unless(ordered, "core-race"):
        launch(body, np.full(96, -1, I32), np.zeros(32, I32), blocks=4)
        assert seen == {(step, me): 10 * step + (me + 1) % 4 for step in range(3) for me in range(4)}


def test_a_flag_that_a_core_hears_back_orders_its_own_pipes():
    def body(shared):
        publish(shared, rs.GetBlockIdx(), 7)
        by_flags(None)
        assert fetch(shared, rs.GetBlockIdx()) == 7

    launch(body, np.zeros(16, I32), blocks=2)


@twins
def test_the_software_barrier_needs_zeroes_and_counts_in_them(fixed):
    def body(flags):
        for _ in range(2 * (rs.GetBlockIdx() < 2)):
            rs.SyncAll(gm(flags), ub(I32, 16), 2)

    flags = np.zeros(16, I32) if fixed else np.arange(16, dtype=I32)
    with fault_unless(fixed, "sync-misuse", says="zero gm_workspace"):
        launch(body, flags, blocks=3)
        assert flags[::8].tolist() == [2, 2]
    with fault("uninitialized"):
        launch(lambda scratch: body(scratch.view(I32)), rs.workspace(64), blocks=3)
    with fault("out-of-bounds"):
        launch(body, np.zeros(15, I32), blocks=3)


def test_a_mix_launch_has_one_cube_and_two_vector_cores_per_block():
    log = []

    def body():
        kind = "vector" if rs.ASCEND_IS_AIV() else "cube"
        assert rs.ASCEND_IS_AIC() == bool(rs.ASCEND_IS_AIC) == (kind == "cube") and rs.GetBlockNum() == 2
        log.append((kind, rs.GetBlockIdx(), rs.GetSubBlockIdx(), rs.GetTaskRatio()))
        rs.SyncAll(is_aiv_only=False)
        assert len(log) == 6

    launch(body, blocks=2, core="mix")
    assert sorted(log) == [("cube", k, 0, 1) for k in range(2)] + [("vector", k, k % 2, 2) for k in range(4)]


@pytest.mark.parametrize("mode", [2, 4])
def test_a_cube_core_and_its_vector_cores_take_turns(mode):
    log = []

    def body():
        block, ids = rs.GetBlockIdx() // rs.GetTaskRatio(), [1] if mode == 2 else [1, 17]
        for _ in range(40):
            if rs.ASCEND_IS_AIC():
                log.append((block, "c"))
                for each in ids:
                    Set(mode, rs.PIPE_FIX, each)
                for each in ids:
                    Wait(each + 1, mode_id=mode, pipe=rs.PIPE_FIX)
            else:
                Wait(1, mode_id=mode, pipe=rs.PIPE_MTE2)
                log.append((block, "v"))
                flag(Event.MTE2_MTE3)
                Set(mode, rs.PIPE_MTE3, 2)

    launch(body, blocks=2, core="mix")
    for block in range(2):
        assert "".join(kind for each, kind in log if each == block) == "cvv" * 40


def test_mode_one_joins_only_the_two_vector_cores_of_a_block():
    def body(shared, partner):
        if rs.ASCEND_IS_AIV():
            me = rs.GetBlockIdx()
            publish(shared, me, me + 1)
            Set(1, rs.PIPE_MTE3, 0)
            Wait(0)
            assert fetch(shared, me ^ partner) == (me ^ partner) + 1 or partner == 2

    launch(body, np.zeros(32, I32), 1, blocks=2, core="mix")
    with fault("core-race"):
        launch(body, np.zeros(32, I32), 2, blocks=2, core="mix")


@pytest.mark.parametrize("window, overflows", [(15, False), (16, True)])
def test_a_counter_holds_fifteen_sets(window, overflows):
    def body():
        for _ in range(3):
            for _ in range(window):
                Set(2, rs.PIPE_FIX, 0) if rs.ASCEND_IS_AIC() else Wait(0)
            Wait(1) if rs.ASCEND_IS_AIC() else Set(2, rs.PIPE_MTE3, 1)

    with rs.config(arch=2201), fault_unless(not overflows, "sync-misuse", says="16 sets"):
        launch(body, core="mix")


@twins
def test_an_overflow_is_reported_though_this_schedule_kept_up(fixed):
    """The answer holds the cube core back only if it is given on the pipe that waited."""

    def body():
        for _ in range(20):
            if rs.ASCEND_IS_AIC():
                Set(2, rs.PIPE_FIX, 0)
                Wait(1)
            else:
                Wait(0, pipe=rs.PIPE_MTE3 if fixed else rs.PIPE_MTE2)
                Set(2, rs.PIPE_MTE3, 1)

    with fault_unless(fixed, "sync-misuse", says="kept up in this run"):
        launch(body, core="mix")


@pytest.mark.parametrize(
    "body, blocks, code, says",
    [
        (lambda: rs.GetBlockIdx() != 1 and rs.SyncAll(), 3, "deadlock", "core 0, core 2 wait for core 1 to reach"),
        (lambda: rs.SyncAll() if rs.GetBlockIdx() else Wait(3), 2, "deadlock", "core 0 waits for cross-core flag 3"),
        (lambda: rs.GetBlockIdx() and by_flags(None), 2, "deadlock", "not yet set by core 0"),
        (lambda: rs.SyncAll(), 65, "deadlock", "holds 64 blocks"),
        (lambda: rs.SyncAll(is_aiv_only=False), 2, "deadlock", "only vector cores"),
        (lambda: Set(0, rs.PIPE_V, 0), 2, "sync-misuse", "never waited"),
        (lambda: Set(2, rs.PIPE_V, 0), 1, "bad-operand", "mix"),
        (lambda: Set(3, rs.PIPE_V, 0), 1, "bad-operand", "mode_id"),
        (lambda: Set(0, rs.PIPE_S, 0), 1, "bad-operand", "not PIPE_S"),
        (lambda: Wait(16), 1, "bad-operand", "0 to 15"),
        (lambda: rs.SyncAll(ub(I32, 8), ub(I32, 8)), 1, "bad-operand", "in GM"),
    ],
)
def test_misuse(body, blocks, code, says):
    with fault(code, says=says):
        launch(body, blocks=blocks)


def test_a_wait_on_gm_that_nobody_sets():
    with fault("deadlock", says="IBSet on event 1 of block 0"):
        launch(lambda flags: rs.IBWait(gm(flags), ub(I32, 8), 0, 1), np.zeros(32, I32), blocks=2)


def test_cleanup_in_waiting_cores_does_not_hide_a_fault():
    cleaned = []

    def body():
        try:
            rs.SyncAll() if rs.GetBlockIdx() < 2 else rs.WaitFlag(Event.V_S, 0)
        finally:
            cleaned.append(rs.GetBlockIdx())
            if rs.GetBlockIdx() < 2:
                raise ValueError

    with fault("deadlock", at="WaitFlag"):
        launch(body, blocks=3)
    assert sorted(cleaned) == [0, 1, 2]


@oracle_for(rs.InitDetermineComputeWorkspace, rs.WaitPreBlock, rs.NotifyNextBlock)
@twins
def test_cores_take_turns_in_order(fixed):
    def body(shared, scratch):
        workspaces = gm(scratch.view(I32)), ub(I32, 32, 1024)
        rs.InitDetermineComputeWorkspace(*workspaces)
        for _ in range(2):
            rs.WaitPreBlock(*workspaces)
            publish(shared, 0, 10 * fetch(shared, 0) + rs.GetBlockIdx() + 1)
            if fixed or rs.GetBlockIdx() != 1:
                rs.NotifyNextBlock(*workspaces)

    shared = np.zeros(8, I32)
    with fault_unless(fixed, "deadlock", says="core 2 waits for NotifyNextBlock on core 1"):
        launch(body, shared, rs.workspace(96), blocks=3)
        assert shared[0] == 123123
