"""Faults of streams, gathers and reductions, each beside its clean twin, and patterns that must stay silent."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, fault, fault_unless, gm, launch, twins, ub

pytestmark = pytest.mark.usefixtures("engine")
U32, AR = np.uint32, rs.SpecialPurposeReg.AR
STORE, LOAD = reg.MemType.VEC_STORE, reg.MemType.VEC_LOAD


def loaded(pointer):
    register = reg.RegTensor(pointer.dtype)
    reg.LoadAlign(register, pointer)
    return register


@rs.simd_vf
def write_rows(x, y, rows, pitch, flushed):
    for row in range(rows):
        sink = reg.UnalignRegForStore()
        end = reg.StoreUnAlign(y + row * pitch, loaded(x), sink, 11)
        if row < flushed:
            end = reg.StoreUnAlignPost(end, sink, 0)


@twins
def test_a_stream_made_in_a_loop_must_be_flushed(fixed):
    x, y = np.arange(11, dtype=F32), np.zeros(33, F32)
    with fault_unless(fixed, "unflushed-store", at="StoreUnAlign("):
        write_rows(x, y, 3, 11, 2 + fixed)
        np.testing.assert_array_equal(y, np.tile(x, 3))


def test_an_unflushed_tail_never_arrives():
    x, y = np.arange(1, 12, dtype=F32), np.zeros(11, F32)
    with rs.config(ignore={"unflushed-store"}):
        write_rows(x, y, 1, 11, 0)
    assert y.tolist() == [*range(1, 9), 0, 0, 0]


def test_a_stream_stays_in_its_array():
    with fault("out-of-bounds", at="StoreUnAlign("):
        write_rows(np.ones(11, F32), np.zeros(21, F32), 2, 11, 2)


@rs.simd_vf
def two_pieces(x, y, gap):
    a, sink = loaded(x), reg.UnalignRegForStore()
    y = reg.StoreUnAlign(y, a, sink, 3)
    y = reg.StoreUnAlign(y + gap, a, sink, 3)
    reg.StoreUnAlignPost(y, sink, 0)


@twins
def test_a_store_stream_cannot_jump(fixed):
    with fault_unless(fixed, "unflushed-store", at="y + gap"):
        two_pieces(np.ones(3, F32), np.zeros(40, F32), 0 if fixed else 16)


@rs.simd_vf
def read_at(x, y, primed, start):
    a, source = reg.RegTensor(F32), reg.UnalignRegForLoad()
    reg.LoadUnAlignPre(source, x + primed)
    reg.LoadUnAlign(a, source, x + start)
    reg.StoreAlign(y, a, reg.CreateMask(F32))


@twins
def test_a_load_stream_needs_priming_after_a_jump(fixed):
    with fault_unless(fixed, "uninitialized"):
        read_at(np.ones(200, F32), np.zeros(64, F32), 101 if fixed else 3, 101)


@rs.simd_vf
def shift_down_in_place(x, count):
    a, source, sink = reg.RegTensor(F32), reg.UnalignRegForLoad(), reg.UnalignRegForStore()
    here, there = x + 5, x + 2
    reg.LoadUnAlignPre(source, here)
    for done in range(0, count, 64):
        here = reg.LoadUnAlign(a, source, here, 64)
        there = reg.StoreUnAlign(there, a, sink, min(64, count - done))
    reg.StoreUnAlignPost(there, sink, 0)


def test_a_stream_may_trail_its_own_source():
    x = np.arange(205, dtype=F32)
    shift_down_in_place(x, 200)
    assert x.tolist() == [0, 1, *range(5, 205), 202, 203, 204]


@rs.simd_vf
def permute(x, index, y, gathered, scattered):
    a, places = reg.RegTensor(F32), loaded(index)
    reg.Gather(a, x, places, reg.UpdateMask(F32, gathered)[0])
    reg.Scatter(y, a, places, reg.UpdateMask(F32, scattered)[0])


@twins
@pytest.mark.parametrize(
    ("index", "count", "code", "line"),
    [
        ([2, 0], 3, "uninitialized", "Gather"),
        ([2, 0, 1 << 30], 3, "out-of-bounds", "Gather"),
        ([2, 0, 3], 3, "out-of-bounds", "Scatter"),
    ],
)
def test_only_active_indices_can_fault(index, count, code, line, fixed):
    x, y = np.array([5, 6, 7], F32), np.zeros(3, F32)
    with fault_unless(fixed, code, at=line):
        permute(x, np.array(index, U32), y, count - fixed, count - fixed)
        assert y.tolist() == [5, 0, 7]


def test_scatter_spares_a_read_only_array():
    y = np.zeros(3, F32)
    y.flags.writeable = False
    with pytest.raises(rs.UsageError, match="read-only"):
        permute(np.ones(3, F32), np.zeros(1, U32), y, 1, 1)


@rs.simd_vf
def overwrite_then_gather(x, y, kept, barrier):
    a, b, places, everything = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(np.int32), reg.CreateMask(F32)
    reg.Duplicate(a, 1.0)
    reg.Arange(places, 0)
    reg.Scatter(x + 32, a, places.view(U32), everything)
    if barrier:
        reg.LocalMemBar(STORE, LOAD)
    reg.Gather(b, x, places.view(U32), everything)
    reg.StoreAlign(y, b, reg.UpdateMask(F32, kept)[0])


@pytest.mark.parametrize(("kept", "barrier", "fixed"), [(33, 0, False), (33, 1, True), (32, 0, True)])
def test_a_gather_reads_only_the_lanes_that_are_kept(kept, barrier, fixed):
    with fault_unless(fixed, "missing-membar", at="Gather"):
        overwrite_then_gather(np.zeros(96, F32), np.zeros(64, F32), kept, barrier)


@rs.simd_vf
def copy_blocks(x, y, stride, count):
    a, mask = reg.RegTensor(F32), reg.UpdateMask(F32, count)[0]
    reg.LoadAlign(a, x, stride, mask, data_mode=reg.DataCopyMode.DATA_BLOCK_COPY)
    reg.StoreAlign(y, a, stride, mask, data_mode=reg.DataCopyMode.DATA_BLOCK_COPY)


@twins
@pytest.mark.parametrize(("stride", "count", "line"), [(9000, 8, "LoadAlign"), (2, 11, "StoreAlign")])
def test_inactive_blocks_and_lanes_never_fault(stride, count, line, fixed):
    with fault_unless(fixed, "out-of-bounds", at=line):
        copy_blocks(np.ones(19, F32), np.zeros(19, F32), stride, count + 1 - fixed)


def _squeeze_positive(d, a, mask):
    positive = reg.MaskReg()
    reg.Compares(positive, a, 0.0, mask, mode=rs.CMPMODE.GT)
    reg.Squeeze(d, a, positive)


def _through_half(d, a, mask):
    trait = (reg.RegLayout.ONE, reg.SatMode.SAT, reg.MaskMergeMode.ZEROING, rs.RoundMode.CAST_RINT)
    reg.Cast(d.view(np.float16), a, mask, trait=trait)
    reg.Cast(d, d.view(np.float16), reg.CreateMask(np.uint8), trait=trait)


def _histogram(d, a, mask):
    reg.Duplicate(d, 0.0)
    reg.Histograms(
        d.view(np.uint16), a.view(np.uint8), mask, mode=reg.HistogramsBinType.BIN0, type=reg.HistogramsType.FREQUENCY
    )


@rs.simd_vf
def apply(step, x, y, count):
    d = reg.RegTensor(F32)
    step(d, loaded(x), reg.UpdateMask(F32, count)[0])
    reg.StoreAlign(y, d, reg.CreateMask(F32))


@twins
@pytest.mark.parametrize(
    "step",
    [reg.Exp, reg.Reduce, reg.ReduceMax, reg.ReduceMinWithDataBlock, _squeeze_positive, _through_half, _histogram],
)
def test_undefined_lanes_spread_only_when_active(step, fixed):
    with fault_unless(fixed, "uninitialized"):
        apply(step, np.ones(21, F32), np.zeros(64, F32), 22 - fixed)


@rs.simd_vf
def compact(x, y, count, squeezes):
    a, kept, sink, positive = loaded(x), reg.RegTensor(F32), reg.UnalignRegForStore(), reg.MaskReg()
    reg.ClearSpr(AR)
    reg.Compares(positive, a, 0.0, reg.UpdateMask(F32, count)[0], mode=rs.CMPMODE.GT)
    for _ in range(squeezes):
        reg.Squeeze(kept, a, positive, store=reg.GatherMaskMode.STORE_REG)
    reg.StoreUnAlign(y, kept, sink)
    reg.StoreUnAlignPost(y, sink)


@pytest.mark.parametrize(
    ("count", "squeezes", "code"), [(3, 1, None), (4, 1, "uninitialized"), (3, 0, "bad-operand"), (3, 2, "bad-operand")]
)
def test_compaction_alternates_and_needs_a_defined_mask(count, squeezes, code):
    y = np.zeros(2, F32)
    with fault_unless(code is None, code):
        compact(np.array([4, -1, 5], F32), y, count, squeezes)
        assert y.tolist() == [4, 5]


@rs.simd_vf
def load_at_offset(x, assigned):
    offset = reg.AddrReg()
    if assigned:
        offset = reg.CreateAddrReg(F32, 0, 64)
    reg.LoadAlign(reg.RegTensor(F32), x, offset)


@twins
def test_an_addr_reg_starts_undefined(fixed):
    with fault_unless(fixed, "uninitialized", at="LoadAlign"):
        load_at_offset(np.ones(64, F32), int(fixed))


@rs.simd_vf
def scatter(y, x, index):
    reg.Scatter(y, loaded(x), loaded(index), reg.UpdateMask(x.dtype, 4)[0])


@pytest.mark.parametrize("dtype, index", [(F32, U32), (np.int16, np.uint16), (np.int64, np.uint64)])
def test_lanes_may_share_a_place_only_with_one_value(dtype, index):
    y, places = np.zeros(3, dtype), np.array([2, 0, 1, 0], index)
    scatter(y, np.array([5, 6, 7, 6], dtype), places)
    assert y.tolist() == [6, 7, 5]
    with fault("uninitialized", at="Scatter", says="different values to one place") as caught:
        scatter(y, np.array([5, 6, 7, 262], dtype), places)
    assert f"bytes 0-{y.itemsize - 1} of array y" in str(caught.value)


def test_unwanted_lanes_may_be_scattered_to_a_spare_place():
    def body(z, x, index):
        values, places, out = ub(F32, 8), ub(U32, 8, 32), ub(F32, 16, 64)
        rs.DataCopy(values, gm(x), 8)
        rs.DataCopy(places, gm(index), 8)
        rs.PipeBarrier(rs.PIPE_ALL)
        scatter(out.GetPhyAddr(), values.GetPhyAddr(), places.GetPhyAddr())
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopyPad(gm(z), out, rs.DataCopyExtParams(1, 8))

    z = np.zeros(2, F32)
    launch(body, z, np.arange(8, dtype=F32), np.array([2, 1, 2, 0, 0, 0, 0, 0], U32))
    assert z.tolist() == [3, 1]


@twins
def test_blocks_stored_with_a_stride_of_zero_must_agree(fixed):
    @rs.simd_vf
    def fold(y, x):
        reg.StoreAlign(y, loaded(x), 0, reg.UpdateMask(F32, 11)[0], data_mode=reg.DataCopyMode.DATA_BLOCK_COPY)

    x = np.arange(64, dtype=F32) % 8
    x[10 + fixed] = -1
    with fault_unless(fixed, "uninitialized", at="StoreAlign", says="bytes 8-11 of array y"):
        fold(np.zeros(8, F32), x)


@pytest.mark.parametrize("checks", [True, False])
def test_a_stream_may_begin_under_a_branch_in_a_loop(checks):
    @rs.simd_vf
    def some_rows(y, x, rows):
        kept, sink, quarter = reg.RegTensor(F32), reg.UnalignRegForStore(), reg.CreateMask(F32, reg.MaskPattern.Q)
        if rows:
            reg.ClearSpr(AR)
        for row in range(rows):
            if row % 2:
                reg.Squeeze(kept, loaded(x + 64 * row), quarter, store=reg.GatherMaskMode.STORE_REG)
                reg.StoreUnAlign(y, kept, sink)
        reg.StoreUnAlignPost(y, sink)

    x, y = np.arange(256, dtype=F32), np.zeros(32, F32)
    with rs.config(checks=checks):
        some_rows(y, x, 4)
    np.testing.assert_array_equal(y, x.reshape(4, 64)[1::2, :16].ravel())
