"""Unordered accesses to GM, each beside its clean twin."""

import numpy as np
import pytest

import regsim as rs
from regsim.checker.gm.footprints import CHANGED
from regsim.machine.unit import UNIT
from regsim.state import records
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

Event = rs.HardEvent


def filled(value, count=64, address=0):
    """A tile that no pipe has written, so that only GM is judged."""
    tile = ub(F32, count, address)
    memory = tile.buffer.memory
    memory.data[address:][: 4 * count].view(F32)[:], memory.undef[address:][: 4 * count] = value, 0
    return tile


def put(z, tile, count):
    rs.DataCopyPad(gm(z), tile, rs.DataCopyExtParams(1, 4 * count))


def get(z, count):
    rs.DataCopyPad(ub(F32, count, 4096), gm(z), rs.DataCopyExtParams(1, 4 * count), rs.DataCopyPadExtParams())


def flush(z):
    rs.DataCacheCleanAndInvalid(gm(z), entire_type=rs.CacheLine.ENTIRE_DATA_CACHE, dcci_dst=rs.DcciDst.CACHELINE_OUT)


def zeros(count=256):
    return np.zeros(count, F32)


@twins
def test_reading_back_a_result(fixed):
    def body(z):
        put(z + 8, filled(1), 8)
        flag(Event.MTE3_MTE2 if fixed else Event.MTE3_V)
        get(z + 10, 20)

    with fault_unless(fixed, "pipe-hazard", at="ub(F32, count, 4096)", says="bytes 40-63 of array z") as caught:
        launch(body, zeros())
    assert fixed or all(part in str(caught.value) for part in ("HardEvent.MTE3_MTE2", "DataCopyPad(gm(z), tile"))


@twins
def test_overwriting_an_input_that_is_still_being_read(fixed):
    def body(z):
        tile = filled(1)
        get(z, 8)
        if fixed:
            flag(Event.MTE2_MTE3)
        put(z + 7, tile, 8)

    with fault_unless(fixed, "pipe-hazard", says="MTE2_MTE3"):
        launch(body, zeros())


@pytest.mark.parametrize("value, barrier", [(2, False), (2, True), (1, False)])
def test_overlapping_copies_out_need_a_barrier_unless_they_agree(value, barrier):
    def body(z):
        first, second = filled(1), filled(value, address=256)
        put(z, first, 16)
        if barrier:
            rs.PipeBarrier(rs.PIPE_MTE3)
        put(z + 15, second, 16)

    with fault_unless(barrier or value == 1, "pipe-hazard", says="PipeBarrier(PIPE_MTE3)"):
        launch(body, zeros())


@twins
def test_columns_of_a_matrix_are_told_apart_by_the_byte(fixed):
    def body(z):
        core = rs.GetBlockIdx()
        width = 13 if core == 2 and not fixed else 12
        rs.DataCopyPad(
            gm((z + 3 * core).view(np.uint8)),
            filled(core + 1.1).ReinterpretCast(np.uint8),
            (8, width, 0, 48 - width, 0),
        )

    with fault_unless(fixed, "core-race", says="bytes 36-36 of array z") as caught:
        launch(body, zeros(), blocks=4)
    assert fixed or (caught.value.core == 3 and "MTE3 of core 2" in str(caught.value))


@twins
def test_nested_copies_touch_only_their_own_bytes(fixed):
    def body(z):
        if rs.GetBlockIdx():
            put(z + 64 + 16 + (2 if fixed else 1), filled(1), 14)
        else:
            rs.DataCopy(ub(F32, 8), gm(z), rs.NdDmaParams(((1, 16, 64), (1, 2, 4), (2, 2, 2))))

    with fault_unless(fixed, "core-race", says="reads them here"):
        launch(body, zeros(), blocks=2)


@twins
def test_arrays_that_overlap_are_one_memory(fixed):
    def body(x, z):
        put(z, filled(1), 8) if rs.GetBlockIdx() else get(x + 8, 8)

    memory = zeros()
    with fault_unless(fixed, "core-race"):
        launch(body, memory[:32], memory[16 if fixed else 15 :], blocks=2)


@twins
def test_a_repeated_read_is_as_late_as_its_last_turn(fixed):
    def body(x, z):
        tile = filled(1)
        for turn in range(3):
            get(x, 16)
            rs.PipeBarrier(rs.PIPE_ALL if turn < 2 or fixed else rs.PIPE_MTE2)
        put(z, tile, 8)

    memory = zeros()
    with fault_unless(fixed, "pipe-hazard", says="MTE2_MTE3"):
        launch(body, memory, memory)


@twins
def test_clearing_must_come_before_accumulating(fixed):
    def body(z):
        if rs.GetBlockIdx() == 0:
            put(z, filled(0, address=256), 8)
        if fixed:
            rs.SyncAll()
        else:
            rs.PipeBarrier(rs.PIPE_ALL)
        rs.SetAtomicAdd(F32)
        tile = filled(1)
        put(z, tile, 8)
        put(z, tile, 8)

    z = zeros(8) + 5
    with fault_unless(fixed, "core-race", says="atomically updates"):
        launch(body, z, blocks=4)
    assert not fixed or (z == 8).all()


@twins
def test_a_cross_core_flag_covers_only_its_pipe(fixed):
    def body(z):
        core = rs.GetBlockIdx()
        put(z + 8 * core, filled(core), 8)
        rs.CrossCoreSetFlag(0, rs.PIPE_MTE3 if fixed else rs.PIPE_V, 0)
        rs.CrossCoreWaitFlag(0)
        get(z, 16)

    with fault_unless(fixed, "core-race"), rs.config(ignore={"pipe-hazard"}):
        launch(body, zeros(), blocks=2)


@twins
def test_scalar_stores_clash_by_the_line_counted_from_the_array(fixed):
    def body(z):
        gm(z).SetValue((15, 16)[rs.GetBlockIdx()] if fixed else 15 * rs.GetBlockIdx(), 1.0)

    with fault_unless(fixed, "core-race", at="SetValue", says="cache line"):
        launch(body, zeros()[3:], blocks=2)


@twins
def test_every_core_may_store_the_same_scalars(fixed):
    def body(z):
        z[0] = 1.0
        z[1] = 2.0 if fixed or rs.GetBlockIdx() < 4 else 3.0
        rs.SyncAll()

    with fault_unless(fixed, "core-race", at="z[1] ="):
        launch(body, zeros(), blocks=6)


@pytest.mark.parametrize("blocks, code", [(1, "pipe-hazard"), (2, "core-race")])
@twins
def test_a_barrier_does_not_cover_a_store_that_is_still_cached(blocks, code, fixed):
    def body(z):
        if rs.GetBlockIdx() == 0:
            gm(z).SetValue(3, 1.0)
            if fixed:
                flush(z)
        rs.SyncAll()
        if rs.GetBlockIdx() == blocks - 1:
            get(z, 8)

    with fault_unless(fixed, code, says="DataCacheCleanAndInvalid"):
        launch(body, zeros(), blocks=blocks)


@pytest.mark.parametrize("raw, auto_sync", [(False, True), (True, True), (False, False)])
def test_auto_sync_orders_a_tensors_scalar_read_after_a_copy(raw, auto_sync):
    def body(z):
        put(z, filled(7), 8)
        assert (z[1] if raw else gm(z).GetValue(1)) == 7

    with fault_unless(auto_sync and not raw, "pipe-hazard", says="MTE3_S"):
        launch(body, zeros(), auto_sync=auto_sync)


@twins
def test_a_summary_of_stores_that_have_been_carried_out(fixed):
    def body(z):
        put(z, filled(1), 8)
        if fixed:
            flag(Event.MTE3_V)
        core = UNIT.get().issue("a function")
        core.access(rs.PIPE_V, z, 64, True, flags=records.RAW | CHANGED)

    with fault_unless(fixed, "pipe-hazard", says="MTE3_V"):
        launch(body, zeros())


@pytest.mark.parametrize("options", [{"checks": False}, {"ignore": {"core-race"}}])
def test_a_silenced_race_runs_in_program_order(options):
    z = zeros(8)
    with rs.config(**options):
        launch(lambda z: put(z, filled(rs.GetBlockIdx()), 8), z, blocks=5)
    assert (z == 4).all()


@pytest.mark.parametrize("pitch", [8, 24], ids=["abutting", "spaced"])
@twins
def test_the_first_of_many_tiles_is_still_remembered(pitch, fixed):
    tiles = 10_000

    def body(z):
        tile, out = filled(rs.GetBlockIdx() + 1), gm(z)
        if rs.GetBlockIdx():
            put(z + (pitch * tiles if pitch == 8 else 8) * fixed, tile, 8)
            return
        for k in range(tiles):
            rs.DataCopy(out[pitch * k], tile, 8)
            flag(Event.MTE3_V)

    with fault_unless(fixed, "core-race", says="core 0"):
        launch(body, zeros(pitch * tiles + 8), blocks=2)


@pytest.mark.parametrize("columns, victim", [(200, 3), (200, 130), (1500, 700), (9000, 8999)])
@pytest.mark.parametrize("rows", [1, 2])
@twins
def test_one_of_many_columns_is_found(columns, victim, rows, fixed):
    def body(z):
        tile, out, gap = filled(rs.GetBlockIdx() + 1), gm(z), 4 * (16 * columns - 8)
        if rs.GetBlockIdx():
            start = 16 * columns + 16 * victim - (8 if fixed else 7)
            rs.DataCopyPad(out[start], tile, rs.DataCopyExtParams(rows, 32, 0, gap))
            return
        for k in range(columns):
            rs.DataCopyPad(out[16 * k], tile, rs.DataCopyExtParams(3, 32, 0, gap))

    with fault_unless(fixed, "core-race", says=f"bytes {64 * (columns + victim)}-"):
        launch(body, zeros(48 * columns), blocks=2)


@twins
def test_a_chain_of_tickets_orders_hundreds_of_blocks(fixed):
    def body(ticket, z):
        put(z + 8 * rs.GetBlockIdx(), filled(1), 8)
        if fixed:
            flag(Event.MTE3_S)
        if rs.AtomicAdd(ticket, 1) == 399:
            rs.PipeBarrier(rs.PIPE_ALL)
            get(z, 8 * 400)

    with fault_unless(fixed, "core-race"):
        launch(body, np.zeros(1, np.int32), zeros(8 * 400), blocks=400)


def test_the_first_of_many_blocks_is_still_remembered():
    blocks = 9000

    def body(x, z):
        tile, core = ub(F32, 8), rs.GetBlockIdx()
        rs.DataCopy(tile, gm(x)[8 * (core == blocks - 1)], 8)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopy(gm(z)[8 * (core % (blocks - 1))], tile, 8)

    with fault("core-race", says="one of core 0 to core") as caught:
        launch(body, np.arange(16, dtype=F32), zeros(8 * blocks), blocks=blocks)
    assert caught.value.core == blocks - 1


@twins
@pytest.mark.parametrize("count", [8, 24, 200])
@pytest.mark.parametrize("victim", [0, 700, 2999])
def test_one_race_is_found_among_scattered_copies(victim, count, fixed):
    starts = (256 * np.random.default_rng(0).permutation(3000) + 8).tolist()

    def body(z):
        tile = ub(F32, 200)
        rs.Duplicate(tile, rs.GetBlockIdx(), 200)
        flag(rs.HardEvent.V_MTE3)
        if rs.GetBlockIdx() == 0:
            for k, start in enumerate(starts):
                rs.DataCopy(gm(z)[start], tile, count if k == victim else 24)
        else:
            rs.DataCopy(gm(z)[starts[victim] + count - (0 if fixed else 8)], tile, 8)

    with fault_unless(fixed, "core-race"):
        launch(body, np.zeros(3001 * 256, F32), blocks=2)
