"""Undefined values: what spreads them, what drops them, and where a report says that they come from."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

Event = rs.HardEvent


def output_of(compute, count=64):
    """Runs `compute(dst, src)` on a source of which only the first 40 elements were written."""

    def body(z):
        src, dst = ub(F32, 64), ub(F32, 64, 512)
        rs.Duplicate(src, 1.0, 40)
        compute(dst, src)
        flag(Event.V_MTE3)
        rs.DataCopy(gm(z), dst, count)

    z = np.zeros(64, F32)
    launch(body, z)
    return z


def in_function(function):
    return lambda dst, src: function(dst.GetPhyAddr(), src.GetPhyAddr())


def report_of(compute):
    with fault("uninitialized", at="rs.DataCopy") as caught:
        output_of(compute)
    return str(caught.value)


def assert_in_order(report, *parts):
    for part in parts:
        assert part in report, report
        report = report.partition(part)[2]


def test_the_trail_leads_through_tensor_calls_and_copies():
    def compute(dst, src):
        one, two = ub(F32, 64, 1024), ub(F32, 64, 2048)
        rs.Muls(one, src, 2.0, 64)
        rs.DataCopy(two, one, 64)
        rs.Adds(dst, two, 1.0, 64)

    steps = "rs.Adds(dst", "rs.DataCopy(two", "rs.Muls(one", "nothing has written bytes 160-255", "rs.Duplicate(src"
    assert_in_order(report_of(compute), "bytes 160-255", *steps)
    assert (output_of(compute, 40)[:40] == 3).all()


def test_the_trail_leads_through_a_vector_function(engine):
    @rs.simd_vf
    def double(dst, src):
        a, b, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.LoadAlign(a, src)
        reg.Add(b, a, a, full)
        reg.StoreAlign(dst, b, full)

    steps = "reg.StoreAlign(dst", "reg.LoadAlign(a", "nothing has written bytes 160-255"
    assert_in_order(report_of(in_function(double)), *steps)


def test_an_accumulator_in_ub_still_leads_to_the_stale_operand():
    def compute(dst, src):
        ones = ub(F32, 64, 1024)
        rs.Duplicate(dst, 0.0, 64)
        rs.Duplicate(ones, 1.0, 64)
        for term in (src, ones):
            rs.Add(dst, dst, term, 64)

    assert "nothing has written bytes 160-255 of the LocalTensor" in report_of(compute)


@twins
def test_a_register_that_was_never_written_is_named(engine, fixed):
    @rs.simd_vf
    def total(z, x, rows):
        a, full = reg.RegTensor(F32), reg.CreateMask(F32)
        acc = reg.RegTensor(F32)
        if fixed:
            reg.Duplicate(acc, 0.0)
        for row in range(rows):
            reg.LoadAlign(a, x + 64 * row)
            reg.Add(acc, acc, a, full)
        reg.StoreAlign(z, acc, full)

    with fault_unless(fixed, "uninitialized", at="StoreAlign") as caught:
        total(np.zeros(64, F32), np.ones(128, F32), 2)
    if not fixed:
        assert_in_order(str(caught.value), "reg.Add(acc", "acc = reg.RegTensor(F32)", "Duplicate")
        assert "a, full =" not in str(caught.value)


@pytest.mark.parametrize("kept, is_defined", [(40, True), (41, False)])
@pytest.mark.parametrize("how", ["mask", "select", "reduce", "compare"])
def test_dropped_lanes_spread_nothing(engine, how, kept, is_defined):
    @rs.simd_vf
    def drop(dst, src):
        a, zero, chosen, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.MaskReg(), reg.CreateMask(F32)
        mask, _ = reg.UpdateMask(F32, kept)
        reg.Duplicate(zero, 0.0)
        reg.LoadAlign(a, src)
        reg.Exp(a, a, mask if how == "mask" else full)
        if how == "select":
            reg.Select(a, a, zero, mask)
        elif how == "reduce":
            reg.Reduce(a, a, mask)
            reg.Duplicate(a, a, full)
        elif how == "compare":
            reg.Compare(chosen, a, zero, full, mode=rs.CMPMODE.GT)
            reg.And(chosen, chosen, mask, full)
            reg.Select(a, a, zero, chosen)
        reg.StoreAlign(dst, a, full)

    with fault_unless(is_defined, "uninitialized"):
        assert np.isfinite(output_of(in_function(drop))).all()


@twins
def test_an_undefined_index_is_reported(engine, fixed):
    @rs.simd_vf
    def look_up(z, table, indices):
        index, a = reg.RegTensor(np.uint32), reg.RegTensor(F32)
        mask, _ = reg.UpdateMask(F32, 8 if fixed else 9)
        reg.LoadAlign(index, indices)
        reg.Gather(a, table, index, mask)
        reg.StoreAlign(z, a, mask)

    with fault_unless(fixed, "uninitialized", at="Gather"):
        look_up(np.zeros(64, F32), np.ones(8, F32), np.arange(8, dtype=np.uint32))


def test_a_workspace_carries_undefined_bytes_back():
    def body(z, scratch):
        tile = ub(F32, 8)
        rs.DataCopy(tile, gm(scratch.view(F32)), 8)
        flag(Event.MTE2_MTE3)
        rs.DataCopy(gm(z), tile, 8)

    with fault("uninitialized", at="gm(z)", says="workspace"):
        launch(body, np.zeros(8, F32), rs.workspace(32))


def marked_lines(error):
    return [line.text.rpartition("# ")[2] for line in error.lines if "# " in line.text]


@rs.simd_vf
def two_phases(dst, src, count, is_odd):
    a, b, zero = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32)
    few = reg.CreateMask(F32, reg.MaskPattern.VL8)  # innocent
    reg.Duplicate(zero, 0.0)
    reg.LoadAlign(a, src)  # innocent
    reg.Adds(a, a, 1.0, few)
    reg.StoreAlign(src + 64, a, few)
    if is_odd:
        mask, _ = reg.UpdateMask(F32, count + 1)  # odd mask
    else:
        mask, _ = reg.UpdateMask(F32, count)  # even mask
    reg.LoadAlign(a, src)  # load
    reg.Compare(chosen := reg.MaskReg(), a, zero, mask, mode=rs.CMPMODE.GT)  # comparison
    reg.Select(b, a, zero, chosen)
    reg.StoreAlign(dst, b, reg.CreateMask(F32))


@pytest.mark.parametrize("is_odd", [0, 1])
def test_the_masks_between_the_load_and_the_store_are_named(engine, is_odd):
    def compute(count):
        return lambda dst, _: two_phases(dst.GetPhyAddr(), ub(F32, 72).GetPhyAddr(), count - is_odd, is_odd)

    output_of(compute(40))
    with fault("uninitialized") as caught:
        output_of(compute(41))
    named = set(marked_lines(caught.value))
    assert {"load", "comparison", "odd mask" if is_odd else "even mask"} <= named and "innocent" not in named


@pytest.mark.parametrize("count", [0, 5, 32])
def test_the_mask_that_stopped_a_store_is_named(engine, count):
    @rs.simd_vf
    def fill(dst, count):
        a = reg.RegTensor(F32)
        reg.Duplicate(a, 1.0, reg.CreateMask(F32))  # innocent
        mask, _ = reg.UpdateMask(F32, count)  # mask
        reg.StoreAlign(dst, a, mask)  # store

    with fault("uninitialized") as caught:
        output_of(lambda dst, src: fill(dst.GetPhyAddr(), count))
    assert marked_lines(caught.value) == ["store", "mask"]


def test_a_helper_is_traced_into_the_function_that_ran(engine):
    def store(p, a, mask):
        reg.StoreAlign(p, a, mask)

    @rs.simd_vf
    def copy(dst, src, is_whole):
        reg.LoadAlign(a := reg.RegTensor(F32), src)
        if is_whole:  # noqa: SIM108
            mask = reg.CreateMask(F32)  # whole
        else:
            mask = reg.CreateMask(F32, reg.MaskPattern.H)  # half
        store(dst, a, mask)

    for is_whole in (True, False, True):
        with fault("uninitialized") as caught:
            output_of(lambda dst, src: copy(dst.GetPhyAddr(), src.GetPhyAddr(), is_whole))  # noqa: B023
        assert marked_lines(caught.value) == ["whole" if is_whole else "half"]
