"""Assertions, hints, and the names that are left out."""

import numpy as np
import pytest

import regsim as rs
from tests.isa.judging import effect_of, oracle_for
from tests.support import fault, fault_unless, gm, launch, twins, ub


@effect_of(rs.Trap, rs.ascendc_assert)
def test_trap_and_assertions_stop_the_launch_and_name_the_core():
    with pytest.raises(AssertionError, match="Trap on core 2"):
        launch(lambda: rs.GetBlockIdx() == 2 and rs.Trap(), blocks=4)
    with pytest.raises(AssertionError, match=r"core 3\. block 0x3 is too far"):
        launch(lambda: rs.ascendc_assert(rs.GetBlockIdx() < 3, "block %#x is too far\n", rs.GetBlockIdx()), blocks=4)


@effect_of(rs.Async)
def test_async_runs_on_one_kind_of_core():
    seen = []

    def body():
        for engine in rs.EngineType:
            rs.Async(engine, seen.append, (engine.name, rs.GetBlockIdx()))

    launch(body, core="mix")
    assert seen == [("AIC", 0), ("AIV", 0), ("AIV", 1)]


@oracle_for(rs.GetICachePreloadStatus, rs.GetRuntimeUBSize)
@effect_of(rs.WaitPreTaskEnd, rs.ICachePreLoad, rs.Nop, rs.MarkStamp, rs.SetNextTaskStart)
@effect_of(rs.MetricsProfStart, rs.MetricsProfStop, rs.PrintTimeStamp)
@twins
def test_hints_order_nothing(fixed):
    def body(x, z):
        local = ub(np.float32, 8)
        rs.WaitPreTaskEnd()
        rs.ICachePreLoad(7)
        rs.DataCopy(local, gm(x), 8)
        rs.MetricsProfStart()
        rs.Nop(1000)
        rs.MarkStamp(rs.PIPE_V, 255)
        rs.PrintTimeStamp(65577)
        rs.MetricsProfStop()
        rs.SetNextTaskStart()
        if fixed:
            rs.pipe_barrier(rs.PIPE_ALL)
        rs.DataCopy(gm(z), local, 8)
        assert (rs.GetICachePreloadStatus(), rs.GetRuntimeUBSize()) == (0, 248 * 1024)

    with fault_unless(fixed, "pipe-hazard"):
        launch(body, *np.ones((2, 8), np.float32))


@pytest.mark.parametrize(
    ("arch", "call", "says"),
    [
        (2201, rs.Nop, "has no Nop"),
        (2201, rs.GetRuntimeUBSize, "has no GetRuntimeUBSize"),
        (3510, lambda: rs.ICachePreLoad(8), "range 0 to 7"),
        (3510, lambda: rs.MarkStamp(rs.PIPE_V, 256), "range 0 to 255"),
        (3510, lambda: rs.SetNextTaskStart(rs.PIPE_FIX), "aiv_pipe"),
        (3510, lambda: rs.DataCachePreload(ub(np.int32, 8), 0), "uint64"),
        (3510, lambda: rs.Async("AIV", print), "EngineType"),
    ],
)
def test_operands_are_checked(arch, call, says):
    with rs.config(arch=arch), fault("bad-operand", says=says):
        launch(lambda: call())


def test_a_dump_of_local_memory_starts_at_a_block():
    with fault("misaligned", says="DumpAccChkPoint"):
        launch(lambda: rs.DumpAccChkPoint(ub(np.int32, 16), 0, 4, 8))


@effect_of(rs.GetBlockNum, rs.GetTaskRatio, rs.GetSubBlockNum, rs.GetBlockIdx, rs.GetSubBlockIdx)
@pytest.mark.parametrize("kind, cores", [("vector", [(0, 0, 1)]), ("mix", [(0, 0, 1), (0, 0, 2), (1, 1, 2)])])
def test_the_place_of_each_core(kind, cores):
    seen = []

    def body():
        assert (rs.GetBlockNum(), rs.GetTaskRatio()) == (1, rs.GetSubBlockNum())
        seen.append((rs.GetBlockIdx(), rs.GetSubBlockIdx(), rs.GetSubBlockNum()))

    launch(body, core=kind)
    assert seen == cores


def test_a_name_that_is_left_out_says_what_to_use():
    assert not hasattr(rs, "GetSsbufBaseAddr")
    with pytest.raises(rs.Error, match="does not emulate GetSsbufBaseAddr: pass the data through GM"):
        rs.GetSsbufBaseAddr()
    with pytest.raises(rs.Error, match="GetBaseAddr: use LocalTensor"):
        launch(lambda: rs.TPipe().GetBaseAddr(0))
    with pytest.raises(AttributeError, match="has no attribute 'Addd'"):
        rs.Addd()


@oracle_for(
    rs.GetSystemCycle, rs.GetProgramCounter, rs.GetArchVersion, rs.SetStoreAtomicConfig, rs.GetStoreAtomicConfig
)
@pytest.mark.parametrize("arch, ticks, version", [(2201, 50, 0x220), (3510, 1000, 0x310)])
def test_counters_and_settings_are_read_back(arch, ticks, version):
    def body():
        start, place = rs.GetSystemCycle(), rs.GetProgramCounter()
        assert (rs.GetSystemCycle() - start, rs.GetProgramCounter() - place) == (ticks, 1)
        assert (rs.GetArchVersion(), rs.GetStoreAtomicConfig()) == (version, (0, 0))
        rs.SetStoreAtomicConfig(rs.AtomicDtype.ATOMIC_S32, rs.AtomicOp.ATOMIC_SUM)
        assert rs.GetStoreAtomicConfig() == (4, 0)

    with rs.config(arch=arch):
        launch(body, blocks=2)
