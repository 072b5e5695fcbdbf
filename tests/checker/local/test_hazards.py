"""The edges of the ordering checks: what a report names, what is excused, and what does not outlive its block."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

Event, Memory = rs.HardEvent, reg.MemType


def counting(count=512):
    return np.arange(count, dtype=F32)


def test_a_report_names_both_lines_the_whole_clash_and_the_fix():
    def body(x):
        tile = ub(F32, 512, 1024)
        rs.DataCopy(tile[64], gm(x), 256)
        rs.Adds(tile[128], tile[128], 1.0, 300)

    with fault("pipe-hazard", at="rs.Adds") as caught:
        launch(body, counting())
    for part in ("bytes 512-1279 of the LocalTensor", "UB bytes 1536-2303", "rs.DataCopy(tile[64]", "HardEvent.MTE2_V"):
        assert part in str(caught.value)


@twins
def test_two_copies_in_clash_only_if_their_bytes_differ(fixed):
    def body(x, y):
        tile = ub(F32, 512)
        rs.DataCopy(tile, gm(x), 512)
        rs.DataCopy(tile, gm(y), 512)

    y = counting()
    y[-1] += not fixed
    with fault_unless(fixed, "pipe-hazard", at="gm(y)", says="PipeBarrier(PIPE_MTE2)"):
        launch(body, counting(), y)


@rs.simd_vf
def clear(p):
    reg.Duplicate(a := reg.RegTensor(F32), 0.0)
    reg.StoreAlign(p, a, reg.CreateMask(F32))


@pytest.mark.parametrize("copy_comes_first", [False, True])
@pytest.mark.parametrize("in_function", [False, True])
def test_input_that_happens_to_equal_a_computed_value_is_no_excuse(engine, in_function, copy_comes_first):
    def body(x):
        tile = ub(F32, 64)
        steps = [
            lambda: clear(tile.GetPhyAddr()) if in_function else rs.Duplicate(tile, 0.0, 64),
            lambda: rs.DataCopy(tile, gm(x), 64),
        ]
        for step in steps[:: -1 if copy_comes_first else 1]:
            step()

    with fault("pipe-hazard"):
        launch(body, np.zeros(64, F32))


def test_padding_may_repeat_a_computed_value():
    def body(x):
        tile = ub(F32, 8)
        rs.Duplicate(tile, 0.0, [0b11100000, 0], 1, 1, 8)
        rs.DataCopyPad(tile, gm(x), rs.DataCopyExtParams(1, 20), rs.DataCopyPadExtParams(True, 0, 3, 0.0))

    launch(body, counting())


@twins
def test_two_register_stores_clash_only_if_their_bytes_differ(engine, fixed):
    @rs.simd_vf
    def overlap(z, step):
        a, b, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Arange(a, 0.0)
        reg.Arange(b, step)
        reg.StoreAlign(z, a, full)
        reg.StoreAlign(z + 8, b, full)

    with fault_unless(fixed, "missing-membar", at="z + 8", says="bytes 32-255 of array z"):
        overlap(np.zeros(72, F32), 8.0 if fixed else 9.0)


@twins
def test_ignore_covers_only_its_own_lines(fixed):
    def body(x):
        a, b = ub(F32, 64), ub(F32, 64, 256)
        rs.DataCopy(a, gm(x), 64)
        rs.DataCopy(b, gm(x), 64)
        with rs.config(ignore={"pipe-hazard"}):
            rs.Adds(a, a, 1.0, 64)
        rs.Muls(a, a if fixed else b, 2.0, 64)

    with fault_unless(fixed, "pipe-hazard", at="rs.Muls"):
        launch(body, counting())


@pytest.mark.parametrize("arch", [2201, 3510])
@pytest.mark.parametrize("auto_sync", [False, True])
@pytest.mark.parametrize("second", ["vector", "tensor", "pointer", "copy"])
def test_what_each_chip_and_auto_sync_give_for_free(arch, auto_sync, second):
    def body(z):
        tile = ub(F32, 8)
        rs.Duplicate(tile, 1.0, 8)
        {
            "vector": lambda: rs.Adds(tile, tile, 1.0, 8),
            "tensor": lambda: tile.GetValue(0),
            "pointer": lambda: tile.GetPhyAddr()[0],
            "copy": lambda: rs.DataCopy(gm(z), tile, 8),
        }[second]()

    is_free = {"vector": auto_sync or arch == 3510, "tensor": auto_sync}.get(second, False)
    with rs.config(arch=arch), fault_unless(is_free, "pipe-hazard"):
        launch(body, counting(), auto_sync=auto_sync)


@rs.simd_vf
def copy_lanes(dst, src, count):
    a = reg.RegTensor(F32)
    reg.LoadAlign(a, src)
    reg.StoreAlign(dst, a, reg.UpdateMask(F32, count)[0])


@twins
@pytest.mark.parametrize("copy_comes_first", [False, True])
def test_only_the_used_lanes_of_a_load_meet_a_neighbours_copy(engine, fixed, copy_comes_first):
    def body(x):
        both = ub(F32, 64)
        rs.Duplicate(both, -1.0, 64)
        flag(Event.V_MTE2)
        steps = [
            lambda: copy_lanes(ub(F32, 64, 512).GetPhyAddr(), both.GetPhyAddr(), 24 if fixed else 25),
            lambda: rs.DataCopy(both[24], gm(x), 40),
        ]
        for step in steps[:: -1 if copy_comes_first else 1]:
            step()

    with fault_unless(fixed, "pipe-hazard", at="LoadAlign" if copy_comes_first else "DataCopy", says="bytes 96-99"):
        launch(body, counting())


@twins
@pytest.mark.parametrize("late_row", range(3))
def test_an_accumulator_reads_every_row(engine, fixed, late_row):
    @rs.simd_vf
    def total(out, x, rows):
        a, acc, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(acc, 0.0)
        for row in range(rows):
            reg.LoadAlign(a, x + 64 * row)
            reg.Add(acc, acc, a, full)
        reg.StoreAlign(out, acc, full)

    def body(x):
        rows = ub(F32, 256)
        rs.DataCopy(rows, gm(x), 256)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopy(rows[64 * (3 if fixed else late_row)], gm(x), 64)
        total(ub(F32, 64, 1024).GetPhyAddr(), rows.GetPhyAddr(), 3)

    with fault_unless(fixed, "pipe-hazard", at="LoadAlign"):
        launch(body, counting())


@twins
def test_a_chain_of_register_dependencies_orders_two_stores(engine, fixed):
    @rs.simd_vf
    def relay(x):
        a, b, c, other, full = (*(reg.RegTensor(F32) for _ in range(4)), reg.CreateMask(F32))
        reg.Duplicate(a, -1.0)
        reg.StoreAlign(x, a, full)
        link = a if fixed else other
        reg.LoadAlign(link, x + 64)
        reg.Adds(b, link, 1.0, full)
        reg.StoreAlign(x + 128, b, full)
        reg.LoadAlign(b, x + 192)
        reg.Adds(c, b, 1.0, full)
        reg.StoreAlign(x, c, full)

    with fault_unless(fixed, "missing-membar", at="StoreAlign(x, c"):
        relay(counting())


@twins
def test_a_barrier_orders_only_the_loads_after_it(engine, fixed):
    @rs.simd_vf
    def overwrite(x):
        a, b, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(a, -1.0)
        reg.StoreAlign(x, a, full)
        if fixed:
            reg.LocalMemBar(Memory.VEC_STORE, Memory.VEC_LOAD)
        reg.LoadAlign(b, x + 64)
        reg.LocalMemBar(Memory.VEC_STORE, Memory.VEC_LOAD)
        reg.StoreAlign(x, b, full)

    with fault_unless(fixed, "missing-membar", says="MemType.VEC_STORE, MemType.VEC_STORE"):
        overwrite(counting())


USES = {
    "tensor call": lambda tensor, x: rs.Duplicate(tensor, 5.0, 64),
    "copy": lambda tensor, x: rs.DataCopy(tensor, gm(x), 64),
    "scalar": lambda tensor, x: tensor.SetValue(0, 5.0),
    "vector function": lambda tensor, x: copy_lanes(tensor.GetPhyAddr(), ub(F32, 64).GetPhyAddr(), 64),
}


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("launches, blocks", [(1, 2), (2, 1)], ids=["another core", "an earlier launch"])
def test_a_kept_tensor_is_refused_and_leaks_nothing(launches, blocks, use, checks):
    kept = []

    def body(x):
        if kept:
            USES[use](kept[0], x)
        kept.append(ub(F32, 64, 65536))

    def look(z):
        rs.DataCopy(gm(z), ub(F32, 64, 65536), 64)

    z = counting(64)
    with rs.config(checks=checks), fault("buffer-misuse", says="another core or an earlier launch"):
        for _ in range(launches):
            launch(body, counting(), blocks=blocks)
    with rs.config(checks=False):
        launch(look, z)
    assert np.isnan(z).all()


@pytest.mark.parametrize("second", ["read", "write"])
def test_a_comment_excuses_only_the_hazards_that_name_its_line(second):
    def body(x):
        a, b = ub(F32, 64), ub(F32, 64, 256)
        rs.DataCopy(a, gm(x), 64)  # regsim: ignore[pipe-hazard]
        rs.DataCopy(b, gm(x), 64)
        for tile in (a, b):
            rs.Adds(ub(F32, 64, 512), tile, 1.0, 64) if second == "read" else rs.Duplicate(tile, -1.0, 64)

    with fault("pipe-hazard", says="rs.DataCopy(b"):
        launch(body, counting())


def test_comments_excuse_the_faults_of_a_vector_function(engine):
    @rs.simd_vf
    def careless(x, z):
        a, b, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(a, 2.0)
        reg.StoreAlign(x + 8, a, full)  # regsim: ignore[missing-membar]
        reg.Load(b, x)
        reg.StoreAlign(z + 1, b, full)  # regsim: ignore[misaligned]
        reg.StoreUnAlign(z + 72, b, reg.UnalignRegForStore(), 3)  # regsim: ignore[unflushed-store]
        z[80] = x[100]

    careless(counting(128), z := np.zeros(81, F32))
    assert z[:80].tolist() == [0, *range(8), *[2] * 56, *[0] * 15] and z[80] == 100
