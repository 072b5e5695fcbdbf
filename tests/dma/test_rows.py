"""DataCopy and DataCopyPad against byte-by-byte loops."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ml_dtypes import bfloat16

import regsim as rs
from tests.dma.staging import OLD, U8, expected, ramp, run, same
from tests.isa.judging import effect_of, having, oracle_for
from tests.isa.judging import row as judged
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

TYPES = st.sampled_from([np.int8, np.float16, F32, np.int64])
COMPACT, IN, OUT = rs.PaddingMode.Compact, rs.DataCopyMVType.OUT_TO_UB, rs.DataCopyMVType.UB_TO_OUT
SHARED = ["GM>UB", "UB>GM", "UB>UB", "GM>L1"]
PATHS = [(arch, path) for arch, own in ((2201, "L1>GM"), (3510, "UB>L1")) for path in [*SHARED, own]]
small = st.integers(0, 3)


@oracle_for(having(rs.DataCopy, "count"), having(rs.DataCopy, "repeat_params"))
@pytest.mark.parametrize("arch, path", PATHS)
@settings(max_examples=25)
@given(TYPES, small, small, small, small)
def test_blocks_with_gaps(arch, path, dtype, rows, length, src_gap, dst_gap):
    x = ramp(640)
    pairs = [(32 * row * (length + dst_gap), 32 * row * (length + src_gap)) for row in range(rows)]
    with rs.config(arch=arch):
        outcome = run(lambda dst, src: rs.DataCopy(dst, src, (rows, length, src_gap, dst_gap)), dtype, x, 640, path)
        same(outcome, expected(640, x, pairs, 32 * length))
        outcome = run(lambda dst, src: rs.DataCopy(dst, src, 32 * length // rs.sizeof(dtype)), dtype, x, 640, path)
        same(outcome, expected(640, x, [(0, 0)], 32 * length))


def test_keywords_and_older_field_names():
    x, older = ramp(256), rs.DataCopyParams(block_count=2, block_len=1, src_stride=2)
    older.dst_stride = 1
    assert older == rs.DataCopyParams(2, 1, src_gap=2, dst_gap=1)
    outcome = run(lambda dst, src: rs.DataCopy(dst=dst, src=src, repeat_params=older), U8, x, 256)
    same(outcome, expected(256, x, [(0, 0), (64, 96)], 32))
    same(run(lambda dst, src: rs.DataCopy(dst, src, count=np.int64(256)), U8, x, 256), x)


def test_a_count_is_rounded_down_when_that_is_not_reported():
    x = ramp(64)
    with fault("truncated-copy", says="it copies 8 (32 bytes)"):
        run(lambda dst, src: rs.DataCopy(dst, src, 12), F32, x, 64)
    with rs.config(ignore={"truncated-copy"}):
        same(run(lambda dst, src: rs.DataCopy(dst, src, 12), F32, x, 64), expected(64, x, [(0, 0)], 32))


@oracle_for(having(rs.DataCopyPad, "pad_params"), having(rs.SetPadValue, "dtype"))
@settings(max_examples=300)
@given(st.data(), st.sampled_from([2201, 3510]), TYPES, small, st.integers(0, 40), small, st.booleans(), st.booleans())
def test_padding_on_the_way_in(data, arch, dtype, rows, count, dst_gap, is_pad, sets_register):
    width = rs.sizeof(dtype)
    size, (left, right) = count * width, (data.draw(st.just(0) | st.integers(0, 32 // width)) for _ in range(2))
    src_gap = data.draw(st.integers(-size if arch == 3510 else 0, 9))
    value, register, x = (0 if width == 8 else 5), 9, ramp(1024)

    def copy(dst, src):
        if sets_register:
            rs.SetPadValue(dtype, register)
        rs.DataCopyPad(dst, src, (rows, size, src_gap, dst_gap, 0), (is_pad, left, right, value))

    wanted, arbitrary = np.full(1536, OLD, U8), np.zeros(1536, bool)
    total = -(-(size + (left + right) * width) // 32) * 32
    for row in range(rows if size else 0):
        to, of = row * (total + 32 * dst_gap), row * (size + src_gap)
        filler = np.array([value if is_pad else register], dtype).view(U8)
        if left == right == 0 and not (is_pad and arch == 3510):
            filler = x[of : of + width]
        for k in range(total):
            inside = 0 <= k - left * width < size
            wanted[to + k] = x[of + k - left * width] if inside else filler[k % width]
            arbitrary[to + k] = not (inside or is_pad or sets_register or left == right == 0)
    with rs.config(arch=arch):
        result, undefined = run(copy, dtype, x, 1536)
    np.testing.assert_array_equal(undefined, arbitrary)
    np.testing.assert_array_equal(result[~arbitrary], wanted[~arbitrary])


@pytest.mark.parametrize(
    "prepare, pad",
    [
        pytest.param(
            lambda dst, src: rs.SetPadValue(1.5),
            rs.DataCopyPadExtParams(False, 0, 6, 0),
            marks=effect_of(having(rs.SetPadValue, without="dtype")),
        ),
        (lambda dst, src: rs.SetPadValue(np.float16(1.5)), rs.DataCopyPadExtParams(False, 0, 6, 0)),
        (lambda dst, src: None, rs.DataCopyPadParams(True, 0, 6, 0x3E00)),
        (lambda dst, src: rs.DataCopyPad(dst, src, (0, 0, 0, 0, 0), (True, 0, 0, 1.5)), (False, 0, 6, 0)),
    ],
    ids=["python number", "numpy scalar", "bits", "left by is_pad"],
)
def test_sources_of_the_padding_value(prepare, pad):
    def copy(dst, src):
        prepare(dst, src)
        rs.DataCopyPad(dst, src, rs.DataCopyParams(1, 20, 0, 0), pad)

    x = np.arange(10, dtype=np.float16)
    same(run(copy, np.float16, x, 32), np.array([*x, *[1.5] * 6], np.float16))


@oracle_for(having(rs.DataCopyPad, "mode", without="pad_params"))
@given(small, st.integers(0, 70), small, st.integers(0, 9), st.booleans())
def test_rows_on_the_way_out(rows, size, src_gap, dst_gap, compact):
    x, mode = ramp(640), COMPACT if compact else rs.PaddingMode.Normal
    pitch = size if compact else (-(-size // 32) + src_gap) * 32
    params = rs.DataCopyExtParams(rows, size, src_gap, dst_gap)
    outcome = run(lambda dst, src: rs.DataCopyPad(dst[3], src, params, mode=mode), U8, x, 256, "UB>GM")
    same(outcome, expected(256, x, [(3 + row * (size + dst_gap), row * pitch) for row in range(rows)], size))


@pytest.mark.parametrize("path", ["GM>UB", "GM>L1"])
def test_compact_rows_abut_and_only_the_end_is_filled(path):
    x = np.arange(3 * 13, dtype=np.int16).reshape(3, 13)
    params, pad = (3, 22, 4, 7, 0), (True, 2, 3, -1)
    outcome = run(lambda dst, src: rs.DataCopyPad(dst, src, params, pad, mode=COMPACT), np.int16, x.ravel(), 96, path)
    same(outcome, np.array([*x[:, :11].flat, *[-1] * 15], np.int16))


@effect_of(rs.SetLoopModePara, rs.ResetLoopModePara)
def test_loop_mode_repeats_one_direction_until_it_is_reset():
    x = ramp(400)

    def copy_in(dst, src):
        rs.SetLoopModePara((9, 9, 0, 0, 0, 0), OUT)
        rs.SetLoopModePara(rs.LoopModeParams(2, 2, 96, 128, 192, 288), IN)
        rs.DataCopyPad(dst, src, (2, 48, 0, 0, 0), rs.DataCopyPadExtParams(), mode=COMPACT)
        rs.ResetLoopModePara(IN)
        rs.DataCopy(dst[544], src, 32)
        rs.ResetLoopModePara(OUT)

    wanted = expected(576, x, [(288 * j + 128 * i, 192 * j + 96 * i) for j in range(2) for i in range(2)], 96)
    wanted[544:] = x[:32]
    same(run(copy_in, U8, x, 576), wanted)

    def copy_out(dst, src):
        rs.SetLoopModePara((3, 2, 64, 33, 192, 200), OUT)
        rs.DataCopy(dst, src, 32)
        rs.ResetLoopModePara(OUT)

    pairs = [(200 * j + 33 * i, 192 * j + 64 * i) for j, i in itertools.product(range(2), range(3))]
    same(run(copy_out, U8, x, 300, "UB>GM"), expected(300, x, pairs, 32))


@effect_of(rs.DisableDmaAtomic)
@pytest.mark.parametrize("dtype", [np.int8, np.int16, np.int32, np.float16, bfloat16, F32])
@pytest.mark.parametrize(
    "set_mode, combine",
    [judged(rs.SetAtomicAdd, np.add), judged(rs.SetAtomicMax, np.maximum), judged(rs.SetAtomicMin, np.minimum)],
)
def test_atomic_copies_combine_until_disabled(dtype, set_mode, combine):
    x, old = np.random.default_rng(1).uniform(-120, 120, (2, 2, 64)).astype(dtype)
    width = rs.sizeof(dtype)

    def copy(dst, src):
        set_mode(dtype)
        rs.DataCopyPad(dst, src, (2, 35 * width, (64 - 35) * width // 32, 29 * width, 0))
        rs.SetAtomicNone()
        rs.DataCopyPad(dst[60], src, (1, 4 * width, 0, 0, 0))

    wanted = old.copy()
    wanted[:, :35], wanted[0, 60:] = combine(old, x)[:, :35], x[0, :4]
    same(run(copy, dtype, x.ravel(), old.nbytes, "UB>GM", old.ravel()), wanted)


@effect_of(rs.SetAtomicType)
def test_the_atomic_mode_touches_only_copies_to_gm_and_ends_with_the_block():
    def body(x, z):
        a, b, block = ub(F32, 8), ub(F32, 8, 32), rs.GetBlockIdx()
        if block == 0:
            rs.SetAtomicMax(np.int8)
            rs.SetAtomicType(F32)
        rs.DataCopy(a, gm(x), 8)
        flag(rs.HardEvent.MTE2_V)
        rs.DataCopy(b, a, 8)
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(z)[8 * block], b, 8)

    x, z = np.arange(8, dtype=F32), np.full((2, 8), 3, F32)
    with pytest.warns(rs.DeviceWarning):
        launch(body, x, z, blocks=2)
    np.testing.assert_array_equal(z, [np.maximum(x, 3), x])


@pytest.mark.parametrize("size", [1, 31, 128, 129, 8192, 9000])
@pytest.mark.parametrize("atomic", [False, True])
@twins
def test_one_undefined_byte_at_the_end_of_the_last_row(size, atomic, fixed):
    pitch = -(-size // 32) * 32

    def copy(dst, src):
        src.buffer.memory.undef[src.address + pitch + size - 1 + fixed] = 0x10
        if atomic:
            rs.SetAtomicAdd(np.int8)
        rs.DataCopyPad(dst, src, (2, size, 0, 0, 0))
        rs.SetAtomicNone()

    last = pitch + size - 1
    with fault_unless(fixed, "uninitialized", at="DataCopyPad", says=f"bytes {last}-{last} "):
        run(copy, np.int8, ramp(2 * pitch), 2 * size, "UB>GM")


@pytest.mark.parametrize("options", [{"checks": False}, {"ignore": {"uninitialized"}}])
def test_a_silenced_copy_of_undefined_bytes_moves_the_defined_ones(options):
    def body(x, z):
        local = ub(F32, 24)
        rs.DataCopy(local, gm(x), (2, 1, 0, 1))
        flag(rs.HardEvent.MTE2_MTE3)
        rs.DataCopy(gm(z), local, 24)

    x, z = np.arange(16, dtype=F32), np.zeros((3, 8), F32)
    with rs.config(**options):
        launch(body, x, z)
    assert z[::2].ravel().tolist() == x.tolist() and np.isnan(z[1]).all()


@pytest.mark.parametrize("atomic, defined", [(False, 8), (True, 0)])
@twins
def test_undefined_bytes_travel_through_ub_and_a_workspace(atomic, defined, fixed):
    def body(x, scratch, z):
        a, b, c, scratch = ub(F32, 16), ub(F32, 16, 64), ub(F32, 16, 128), gm(scratch.view(F32))
        rs.DataCopy(a, gm(x), 8)
        flag(rs.HardEvent.MTE2_V)
        rs.DataCopy(b, a, 16)
        flag(rs.HardEvent.V_MTE3)
        if atomic:
            rs.SetAtomicAdd(F32)
        rs.DataCopy(scratch, b, 16)
        rs.DisableDmaAtomic()
        flag(rs.HardEvent.MTE3_MTE2)
        rs.DataCopy(c, scratch, 16)
        flag(rs.HardEvent.MTE2_MTE3)
        rs.DataCopyPad(gm(z), c, (1, 4 * (defined + (not fixed)), 0, 0, 0))

    with fault_unless(fixed, "uninitialized", at="gm(z)"):
        launch(body, np.ones(8, F32), rs.workspace(64), np.zeros(16, F32))


def test_the_cube_core_of_a_mix_launch_skips_copies_through_ub():
    def body(x, z):
        local = ub(F32, 8)
        rs.DataCopy(local, gm(x), 8)
        flag(rs.HardEvent.MTE2_MTE3)
        rs.SetAtomicAdd(F32)
        rs.DataCopy(gm(z), local, 8)
        rs.SetAtomicNone()

    z = np.zeros(8, F32)
    launch(body, np.ones(8, F32), z, core="mix")
    assert (z == 2).all()


def test_a_copy_that_rounds_past_an_array_can_be_ignored_and_touches_no_byte_beyond():
    def body(x, y, count, kept):
        tile = ub(F32, 24)
        rs.Duplicate(tile, 0.0, 24)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopy(tile, gm(x), count)  # in
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopy(gm(y), tile, kept)  # out

    x, y = np.arange(24, dtype=F32), np.full(24, -1, F32)
    for checks in (True, False):
        with rs.config(checks=checks), fault("out-of-bounds", "# in", "12 past its end"):
            launch(body, x[:13], y[:13], 16, 16)
    with rs.config(ignore=["out-of-bounds"]):
        launch(body, x[:13], y[:13], 16, 16)
        assert y.tolist() == [*range(13), *[-1] * 11]
        with fault("uninitialized", "# out"):
            launch(body, x[:13], y, 16, 16)
        with fault("out-of-bounds", "# in"):
            launch(body, x[:13], y, 24, 16)
