"""Counts, the ordering of pipes, and what a profile does with long or faulty runs."""

import threading
from itertools import product

import numpy as np
import pytest

import regsim as rs
from examples.kernel_add import add_custom
from regsim import reg
from regsim.profiling.recorder import PIECE
from tests.isa.judging import effect_of, without_shortcuts
from tests.profiling.samples import double, double_tiles, spans, spin
from tests.support import F32, flag, gm, launch, ub


def square(a, c, tiling, by_tile):
    mm = rs.Matmul(*(rs.MatmulType(rs.TPosition.GM, rs.CubeFormat.ND, p.dtype) for p in (a, a, c)))
    mm.Init(tiling)
    mm.SetTensorA(gm(a))
    mm.SetTensorB(gm(a))
    while by_tile and mm.Iterate():
        mm.GetTensorC(gm(c))
    if not by_tile:
        mm.IterateAll(gm(c))


def profiled(run, *arguments, **options):
    with rs.profile(**options) as p:
        run(*arguments)
    return p


def test_counts_cover_launches_and_host_calls_and_change_no_result(engine):
    x, z = np.ones(1024, F32), np.zeros(1024, F32)
    with rs.profile() as p:
        double_tiles[2](x, z, 2)
        double(x, x, 100)
    assert (z == 2).all() and x.sum() == 1124
    expected = dict.fromkeys(["RV_PLT", "RV_VLD", "RV_VADD", "RV_VST"], 18) | {"VF": 5, "MOV_SRC_TO_DST_ALIGNv2": 8}
    assert {name: p.counts[name] for name in expected} == expected
    assert p.counts["RV_VMUL"] == 0
    double(x, x, 100)
    assert p.counts["RV_VADD"] == 18


@rs.simd_vf
def merge_into_fresh_registers(x, steps):
    a, mask = reg.RegTensor(F32), reg.CreateMask(F32)
    reg.LoadAlign(a, x)
    for _ in range(steps):
        b = reg.RegTensor(F32)
        reg.Add(b, a, a, mask, mode=reg.MaskMergeMode.MERGING)


def squared(a, mask):
    result = reg.RegTensor(F32)
    reg.Mul(result, a, a, mask)
    return result


@rs.simd_vf
def chain_of_fresh_registers(x, steps):
    a, mask = reg.RegTensor(F32), reg.CreateMask(F32)
    reg.LoadAlign(a, x)
    for step in range(steps):
        if step % 3:
            a = squared(a, mask)
    reg.StoreAlign(x, a, mask)


@rs.simd_vf
def mask_after_a_dropped_chain(x, drops):
    a, b, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
    reg.LoadAlign(b, x)
    results = [reg.RegTensor(F32) for _ in range(20)]
    for result in results:
        reg.Exp(a, a, full)
        reg.Abs(result, a, full)
    if drops:
        results = result = None
    for _ in range(20):
        reg.Exp(b, b, reg.CreateMask(F32))


def test_a_new_register_does_not_wait_for_a_dead_one(engine):
    with rs.config(checks=False):
        kept, dropped = (profiled(mask_after_a_dropped_chain, np.ones(64, F32), drops) for drops in (False, True))
    assert kept.cycles == dropped.cycles


def read_after_a_copy(x, element):
    rs.DataCopy(ub(F32, 64), gm(x), 64)
    rs.Duplicate(ub(F32, 64, 256), 1.0, 64)
    ub(F32, 128).GetValue(element)


@pytest.mark.parametrize("checks", [True, False])
def test_a_scalar_read_waits_for_the_pipe_that_writes_its_bytes(checks, tmp_path):
    for element, track in ((0, "MTE2"), (64, "VECTOR")):
        with rs.config(checks=checks):
            events = spans(profiled(launch, read_after_a_copy, np.ones(64, F32), element), tmp_path)
        ends = {event["cat"]: event["ts"] + event["dur"] for event in events}
        assert [event["ts"] for event in events if event["name"] == "LD_XD_XN"] == [ends[track]]


def test_the_trace_is_the_same_on_both_engines_with_checks_on_or_off(tmp_path):
    traces = []
    for engine, checks in product(("jit", "python"), (True, False)):
        with rs.config(engine=engine, checks=checks), rs.profile() as p:
            spin(np.ones(64, F32), 40, 2)
            merge_into_fresh_registers(np.ones(64, F32), 40)
            chain_of_fresh_registers(np.ones(64, F32), 40)
            launch(read_after_a_copy, np.ones(64, F32), 0)
            double_tiles[2](np.ones(1024, F32), np.zeros(1024, F32), 2)
        traces.append((p.cycles, p.counts, spans(p, tmp_path)))
    assert traces[1:] == traces[:1] * 3


@pytest.mark.parametrize("arch", [2201, 3510])
def test_the_shortcuts_of_queues_change_nothing_in_a_trace(arch, tmp_path):
    def trace():
        with rs.config(arch=arch), rs.profile() as p:
            add_custom[2](*np.ones((3, 4096), F32), 2048, 256)
        return p.critical_path, p.counts, spans(p, tmp_path)

    with without_shortcuts():
        expected = trace()
    assert trace() == expected


def test_the_double_buffered_example_overlaps_copies_and_compute(tmp_path):
    x = np.ones(32768, np.float16)
    events = spans(profiled(add_custom[1], x, x, x.copy(), x.size, 4096), tmp_path)
    adds = [event for event in events if event["name"] == "VADD"]
    for track in ("MTE2", "MTE3"):
        copies = [event for event in events if event["cat"] == track]
        hidden = [any(c["ts"] <= add["ts"] < c["ts"] + c["dur"] for c in copies) for add in adds]
        assert len(adds) == 8 and sum(hidden) >= 6


@pytest.mark.parametrize("arch", [3510, 2201])
@pytest.mark.parametrize("ordered", [False, True])
def test_a_pipe_waits_only_for_a_flag(arch, ordered, tmp_path):
    def body(x):
        rs.DataCopy(ub(F32, 1024), gm(x), 1024)
        if ordered:
            flag(rs.HardEvent.MTE2_V)
        rs.Duplicate(ub(F32, 64, 8192), 1.0, 64)

    with rs.config(arch=arch):
        events = {event["cat"]: event for event in spans(profiled(launch, body, np.ones(1024, F32)), tmp_path)}
    assert (events["VECTOR"]["ts"] >= events["MTE2"]["ts"] + events["MTE2"]["dur"]) == ordered


def test_a_barrier_holds_every_core_for_the_slowest(tmp_path):
    def body():
        for _ in range(20 * (rs.GetBlockIdx() == 1)):
            rs.Duplicate(ub(F32, 4096), 1.0, 4096)
        rs.SyncAll()
        rs.CreateVecIndex(ub(F32, 64), 0.0, 64)

    events = spans(profiled(rs.kernel(body)[3]), tmp_path)
    last = max(event["ts"] + event["dur"] for event in events if event["name"] == "VECTOR_DUP")
    assert [event["ts"] >= last for event in events if event["name"] == "VCI"] == [True] * 3


def test_blocks_beyond_the_cores_and_later_launches_wait_their_turn():
    fill = rs.kernel(lambda: rs.Duplicate(ub(F32, 4096), 1.0, 4096))
    one, full, more = (profiled(fill[blocks]).cycles for blocks in (1, 64, 65))
    assert one == full == more / 2 == profiled(lambda: (fill[1](), fill[1]())).cycles / 2


def test_cores_share_the_bandwidth_of_gm():
    copy = rs.kernel(lambda x, step: rs.DataCopy(ub(F32, 32768), gm(x)[step * rs.GetBlockIdx()], 32768))
    x = np.ones((64, 32768), F32)
    alone, together, from_l2 = profiled(copy[1], x, 0), profiled(copy[64], x, 32768), profiled(copy[64], x[0], 0)
    assert together.cycles > 3 * alone.cycles and together.bottleneck == "MTE2"
    assert 1.4e12 < x.nbytes / (together.cycles / 1.65e9) < 1.6e12
    assert 4e12 < x.nbytes / (from_l2.cycles / 1.65e9) < 5.2e12


@effect_of(rs.GlobalTensor.SetL2CacheHint)
def test_a_hint_keeps_reads_out_of_l2():
    @rs.kernel
    def copy(x, mode, ways):
        source = gm(x)
        source.SetL2CacheHint(mode, rw_mode=ways)
        rs.DataCopy(ub(F32, 32768), source, 32768)

    def cycles(mode, ways):
        return profiled(copy[64], np.ones(32768, F32), rs.CacheMode[mode], rs.CacheRwMode[ways]).cycles

    cached = cycles("CACHE_MODE_NORMAL", "RW")
    assert cycles("CACHE_MODE_DISABLE", "READ") > 2 * cached == 2 * cycles("CACHE_MODE_DISABLE", "WRITE")


@pytest.mark.parametrize(("dtype", "cycles"), [(np.float16, 4 * 8 * 2), (F32, 4 * 8 * 32)])
def test_mmad_takes_a_cycle_for_each_step_of_the_cube(dtype, cycles, tmp_path):
    def body():
        a, b = (rs.LocalTensor(dtype, place, 0, 4096) for place in (rs.TPosition.A2, rs.TPosition.B2))
        rs.Mmad(rs.LocalTensor(F32, rs.TPosition.CO1, 0, 8192), a, b, rs.MmadParams(m=64, n=128, k=32))

    with rs.config(checks=False):
        events = spans(profiled(rs.kernel(body, core="cube")[1]), tmp_path)
    assert [(event["name"], event["dur"] - 20) for event in events if event["cat"] == "CUBE"] == [("MMAD", cycles)]


@pytest.mark.parametrize("by_tile", [False, True])
def test_a_matmul_object_overlaps_its_loads_products_and_stores(by_tile):
    a, c = np.ones((512, 512), np.float16), np.zeros((512, 512), F32)
    tiling = rs.make_matmul_tiling(512, 512, 512)
    p = profiled(rs.kernel(square, core="cube")[1], a, c, tiling, by_tile)
    assert p.counts["MMAD"] == 512**3 // (tiling.base_m * tiling.base_n * tiling.base_k)
    assert p.bottleneck == "CUBE" and p.busy["CUBE"] == pytest.approx(32**3, rel=0.01)
    assert p.busy["CUBE"] < p.cycles < 1.2 * p.busy["CUBE"] < p.busy["CUBE"] + p.busy["MTE2"]
    assert "no published timing" in str(p)


def test_independent_chains_overlap_and_issue_two_at_a_time():
    x = np.ones(64, F32)
    one, two, many = (profiled(spin, x, 1000, chains).cycles for chains in (1, 2, 16))
    assert 4000 < one <= two < 4200
    assert 8000 < many < 8200


def test_a_memory_barrier_holds_later_loads(engine, tmp_path):
    @rs.simd_vf
    def reload(x):
        a, b = reg.RegTensor(F32), reg.RegTensor(F32)
        reg.Duplicate(a, 1.0)
        reg.StoreAlign(x, a, reg.CreateMask(F32))
        reg.LocalMemBar(reg.MemType.VEC_STORE, reg.MemType.VEC_LOAD)
        reg.LoadAlign(b, x)

    events = {event["name"]: event for event in spans(profiled(reload, np.ones(64, F32)), tmp_path)}
    assert events["RV_VLD"]["ts"] >= events["RV_VST"]["ts"] + events["RV_VST"]["dur"]


def test_a_long_run_keeps_exact_totals_and_says_where_it_was_cut(tmp_path):
    x, steps = np.ones(64, F32), 15 * PIECE + 7
    whole, cut = profiled(spin, x, steps, 2), profiled(spin, x, steps, 2, max_events=100)
    assert cut.counts == whole.counts and cut.counts["RV_VADDS"] == 2 * steps
    assert cut.cycles == whole.cycles == pytest.approx(4 * steps, rel=0.01)
    kept = len(spans(cut, tmp_path))
    assert kept <= 100 and f"{cut.counts.total() - kept:,} events were cut, from cycle" in str(cut)
    assert "events cut from here" in (tmp_path / "trace.json").read_text() and "were cut" in cut._repr_svg_()


def test_a_fault_keeps_what_ran_and_leaves_nothing_behind(engine):
    x = np.ones(128, F32)
    with rs.profile() as p:
        with pytest.raises(rs.KernelError):
            double(x, x, 1000)
        double(x, x, 64)
    assert p.counts["RV_VADD"] == 1 and p.cycles > 0
    with pytest.raises(rs.KernelError), rs.profile() as p:
        double_tiles[1](np.ones(256, F32), np.ones(256, F32), 2)
    assert p.counts["RV_VADD"] == 4 and p.cycles > 1000


def test_an_outer_profile_includes_an_inner_one():
    x = np.ones(64, F32)
    with rs.profile() as outer:
        double(x, x, 64)
        inner = profiled(double, x, x, 64)
    assert (outer.cycles, outer.counts["RV_VADD"]) == (2 * inner.cycles, 2)


def test_threads_have_their_own_profiles():
    counts = {}

    def work(steps):
        counts[steps] = profiled(spin, np.ones(64, F32), steps, 1).counts["RV_VADDS"]

    threads = [threading.Thread(target=work, args=(steps,)) for steps in (50_000, 70_000)]
    with rs.profile() as p:
        for action in (threading.Thread.start, threading.Thread.join):
            list(map(action, threads))
    assert counts == {50_000: 50_000, 70_000: 70_000} and not p.counts


def test_misuse_is_refused(tmp_path):
    p = profiled(double, np.ones(64, F32), np.ones(64, F32), 64)
    for misuse in (
        p.__enter__,
        lambda: p.save(tmp_path / "trace.txt"),
        lambda: p.save(None),
        lambda: p.save(tmp_path / "missing" / "trace.json"),
        lambda: p.save(tmp_path / "trace.svg", core=5),
        lambda: rs.profile(max_events=-1),
        lambda: launch(lambda: rs.profile().__enter__()),
    ):
        with pytest.raises(rs.UsageError):
            misuse()
    assert not list(tmp_path.iterdir())
