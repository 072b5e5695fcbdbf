"""Units that differ by path, chip or type, and the modes that a kernel must switch off."""

import itertools
import linecache
import warnings

import numpy as np
import pytest

import regsim as rs
from tests.dma.staging import OLD, U8, expected, in_place, ramp, run, same
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

IN, OUT, FP4 = rs.DataCopyMVType.OUT_TO_UB, rs.DataCopyMVType.UB_TO_OUT, rs.fp4x2_e1m2_t


@pytest.mark.parametrize("arch", [2201, 3510])
def test_the_fixpipe_buffer_counts_128_bytes(arch):
    x = ramp(512)
    with rs.config(arch=arch):
        outcome = run(lambda dst, src: rs.DataCopy(dst, src, (2, 1, 3, 1)), np.uint64, x, 384, "L1>FIXBUF")
        same(outcome, expected(384, x, [(0, 0), (256, 224)], 128))
        with fault("truncated-copy", says="128-byte"):
            run(lambda dst, src: rs.DataCopy(dst, src, 24), np.uint64, x, 384, "L1>FIXBUF")


@pytest.mark.parametrize("path, moved", [("GM>UB", 32), ("UB>GM", 32), ("GM>L1", 32), ("UB>UB", 64), ("UB>L1", 64)])
def test_a_count_of_fp4_is_in_single_values_only_with_gm(path, moved):
    x = ramp(128)
    same(run(lambda dst, src: rs.DataCopy(dst, src, 64), FP4, x, 128, path), expected(128, x, [(0, 0)], moved))


def test_other_forms_count_pairs_of_fp4():
    x = ramp(128)
    for copy in (
        lambda dst, src: rs.DataCopy(dst, src, (1, 2, 0, 0)),
        lambda dst, src: rs.DataCopyPad(dst, src, (1, 64, 0, 0, 0), ()),
        lambda dst, src: rs.DataCopy(dst, src, (1, 2, 32, 0, 32, 2, 1, 0)),
    ):
        same(run(copy, FP4, x, 128, "GM>L1"), expected(128, x, [(0, 0)], 64))
    with fault("bad-operand", says="takes an even one"):
        run(lambda dst, src: rs.DataCopy(dst, src, rs.Dn2NzParams(1, 3, 32, 0, 3, 3, 1)), FP4, x, 128, "GM>L1")


def test_float32_has_blocks_of_16_columns_in_the_ub_of_2201():
    x, wanted = np.arange(96, dtype=F32), np.full(512, OLD, U8).view(F32)
    for i, j in itertools.product(range(3), range(32)):
        wanted[j // 16 * 64 + i * 16 + j % 16] = x[32 * i + j]
    with rs.config(arch=2201):
        same(run(lambda dst, src: rs.DataCopy(dst, src, (1, 3, 32, 0, 32, 8, 2, 0)), F32, x, 512), wanted)
        with fault("bad-operand", says="takes 64 bytes"):
            run(lambda dst, src: rs.DataCopy(dst, src, (1, 3, 32, 0, 32, 8, 1, 0)), F32, x, 512)


def test_strides_of_nz_that_are_never_applied_may_be_zero():
    x = ramp(64)
    same(run(lambda dst, src: rs.DataCopy(dst, src, (1, 2, 32, 0, 32, 0, 1, 0)), U8, x, 64, "GM>L1"), x)
    same(run(lambda dst, src: rs.DataCopy(dst, src, (1, 1, 64, 0, 64, 1, 0, 0)), U8, x, 64, "GM>L1"), x)


@pytest.mark.parametrize("columns, pitch", [(24, 32), (32, 40)])
def test_rows_from_ub_to_nz_are_whole_blocks(columns, pitch):
    with fault("bad-operand", says="must make whole"):
        run(lambda dst, src: rs.DataCopy(dst, src, (1, 2, columns, 0, pitch, 2, 1, 0)), U8, ramp(128), 64, "UB>L1")


def test_a_cube_core_has_no_pad_value_and_does_not_repeat_the_first_element():
    def body(x):
        local = in_place("L1", U8, 32)
        rs.SetPadValue(U8, 7)
        rs.DataCopyPad(local, gm(x), (1, 5, 0, 0, 0), ())
        assert local.buffer.memory.undef[:32].astype(bool).tolist() == [False] * 5 + [True] * 27

    launch(body, ramp(32), core="cube")


def test_vector_cores_skip_the_copies_that_only_a_cube_makes():
    seen = {}

    def body(x):
        local, table = in_place("L1", F32, 64), in_place("BIAS", F32, 64)
        rs.DataCopyPad(local, gm(x), (1, 64, 0, 0, 0), ())
        flag(rs.HardEvent.MTE2_MTE1)
        rs.DataCopy(table, local, 16)
        seen[bool(rs.ASCEND_IS_AIC())] = [(each.numpy() == 1).all() for each in (local, table)]

    launch(body, np.ones(16, F32), core="mix")
    assert seen == {True: [True, True], False: [False, False]}


MODES = {
    "SetAtomicAdd": (lambda: rs.SetAtomicAdd(F32), rs.SetAtomicNone, "SetAtomicNone"),
    "SetAtomicMin": (lambda: rs.SetAtomicMin(np.int8), rs.InitSocState, "SetAtomicNone"),
    "SetAtomicType": (lambda: rs.SetAtomicType(F32), lambda: rs.SetCtrlSpr(6, 8, 0), "SetAtomicNone"),
    "SetLoopModePara": (lambda: rs.SetLoopModePara((2, 1), IN), lambda: rs.ResetLoopModePara(IN), "ResetLoopModePara"),
    "(1, 3)": (lambda: rs.SetLoopModePara((1, 3), OUT), lambda: rs.SetLoopModePara((1, 1), OUT), "ResetLoopModePara"),
}


@pytest.mark.parametrize("name", MODES)
@twins
def test_a_mode_left_on_is_a_warning_at_the_line_that_set_it(name, fixed):
    switch_on, switch_off, remedy = MODES[name]

    def body():
        switch_on()
        if fixed:
            switch_off()

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        launch(body)
    assert len(caught) == (not fixed)
    for each in caught:
        assert each.category is rs.DeviceWarning and remedy in str(each.message)
        assert name in linecache.getline(each.filename, each.lineno)


@twins
def test_comments_silence_the_faults_of_a_copy(fixed):
    def body(x, z):
        local = ub(F32, 16)
        if fixed:
            rs.DataCopy(local, gm(x), 12)  # regsim: ignore[truncated-copy]
        else:
            rs.DataCopy(local, gm(x), 12)
        flag(rs.HardEvent.MTE2_MTE3)
        rs.DataCopy(gm(z), local, (1, 2, 0, 0))  # regsim: ignore[uninitialized]

    x, z = np.arange(16, dtype=F32), np.zeros(16, F32)
    with fault_unless(fixed, "truncated-copy"):
        launch(body, x, z)
        assert (z[:8] == x[:8]).all() and np.isnan(z[8:]).all()
