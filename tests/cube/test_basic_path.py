"""LoadData, Mmad and their ordering."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ml_dtypes import bfloat16, float8_e4m3fn, float8_e5m2

import regsim as rs
from tests.cube.rigs import (
    P,
    as_l0a,
    as_l0b,
    both_chips,
    c0_of,
    in_l0,
    in_l1,
    on_cube,
    product,
    sums_of,
    sync,
    to_nz,
    to_zz,
    up,
    whole_numbers,
)
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault, fault_unless, flag, gm, launch, twins

F16, F32, E = np.float16, np.float32, rs.HardEvent
sizes = st.integers(1, 70)


def fix(c, sums, m, n, **fields):
    rs.Fixpipe(gm(c), sums, rs.FixpipeParamsV220(n, m, up(m), n, **fields))


def staged(pointer, rows, columns, address, height):
    """An ND matrix as NZ in L1; its padding rows stay undefined."""
    tensor = rs.LocalTensor(pointer.dtype, P.A1, address, height * up(columns, 32))
    rs.DataCopy(tensor, gm(pointer), rs.Nd2NzParams(1, rows, columns, 0, columns, height, 1, 0))
    flag(E.MTE2_MTE1)
    return tensor


def load_2201(a2, b2, a, b, m, n, k):
    c0, width = c0_of(a.dtype), a.dtype.itemsize
    fractal, a1 = 512 // width, staged(a, m, k, 0, up(m))
    for i in range(up(m) // 16):
        rs.LoadData(a2[i * 16 * up(k, c0)], a1, rs.LoadData2DParams(i, up(k, c0) // c0, up(m) // 16))
    if width == 4:
        # A square's two fractals must be neighbours, so each 16 rows are staged as a matrix of their own.
        for i in range(up(k) // 16):
            b1 = staged(b + i * 16 * n, min(16, k - 16 * i), n, 65536 + 8192 * i, 16)
            rs.LoadDataWithTranspose(b2[i * 16 * up(n)], b1, (0, up(n) // 16, 1, 0, up(n) // 16 - 1))
        return
    b1, across = staged(b, k, n, 65536, up(k, c0)), up(n) // 16
    for i in range(up(k, c0) // c0):
        if width == 2:
            rs.LoadData(b2[i * across * fractal], b1, rs.LoadData2DParams(i, across, up(k) // 16, if_transpose=True))
        else:
            rs.LoadDataWithTranspose(b2[i * across * fractal], b1, (i, across // 2, up(k, 32) // 32, 1, 0))


def load_3510(a2, b2, a, b, m, n, k):
    c0 = c0_of(a.dtype)
    down, deep = up(m) // 16, up(k, max(c0, 16)) // 16
    rs.LoadData(a2, staged(a, m, k, 0, up(m)), rs.LoadData2DParamsV2(0, 0, down, up(k, c0) // c0, down, down))
    rs.LoadData(b2, staged(b, k, n, 65536, deep * 16), (0, 0, deep, up(n) // c0, deep, up(n) // 16, True, 0))


OLDER_LOAD, NEWER_LOAD = (
    having(rs.LoadData, rs.LoadData2DParams),
    having(rs.LoadData, rs.LoadData2DParamsV2, without="src_mx"),
)
OLDER_TRANSPOSE = having(rs.LoadDataWithTranspose, rs.LoadData2dTransposeParams)


@oracle_for(having(rs.Mmad, without="bias"))
@pytest.mark.parametrize(
    "arch, T",
    [pytest.param(2201, T, marks=oracle_for(OLDER_LOAD)) for T in (F16, bfloat16)]
    + [pytest.param(2201, T, marks=oracle_for(OLDER_LOAD, OLDER_TRANSPOSE)) for T in (F32, np.int8)]
    + [pytest.param(3510, T, marks=oracle_for(NEWER_LOAD)) for T in (F16, bfloat16, F32, np.int8)],
    indirect=["arch"],
)
@settings(max_examples=25)
@given(m=st.integers(2, 70), n=sizes, k=sizes)
def test_ragged_products_from_gm_to_gm(arch, T, m, n, k):
    n = up(n, 32) - n % 16 if T is np.int8 else n
    a, b, c = whole_numbers(T, m, k), whole_numbers(T, k, n, seed=1), np.zeros((m, n), sums_of(T))

    def body(a, b, c):
        a2, b2 = (rs.LocalTensor(T, position, 0, 96 * 96) for position in (P.A2, P.B2))
        (load_2201 if arch == 2201 else load_3510)(a2, b2, a, b, m, n, k)
        flag(E.MTE1_M)
        sums = rs.LocalTensor(c.dtype, P.CO1, 0, up(m) * up(n))
        rs.Mmad(sums, a2, b2, (m, n, k))
        flag(E.M_FIX)
        fix(c, sums, m, n)

    on_cube(body, a, b, c)
    np.testing.assert_array_equal(c, product(a, b))


def mmad(left, right, m, n, k, out=F32, before=lambda: None, **fields):
    c = np.zeros((m, n), out)

    def body(a, b, c):
        before()
        sums = rs.LocalTensor(out, P.CO1, 0, up(m) * up(n))
        rs.Mmad(sums, in_l0(a, left.size, P.A2), in_l0(b, right.size, P.B2), rs.MmadParams(m, n, k, **fields))
        sync()
        fix(c, sums, m, n)

    on_cube(body, left, right, c)
    return c


@both_chips
def test_each_chip_reads_l0a_in_its_own_layout(arch):
    a, b = whole_numbers(F16, 30, 70), whole_numbers(F16, 70, 40, seed=1)
    np.testing.assert_array_equal(mmad(as_l0a(a, arch), as_l0b(b), 30, 40, 70), product(a, b))
    assert (mmad(as_l0a(a, 3510 if arch == 2201 else 2201), as_l0b(b), 30, 40, 70) != product(a, b)).any()


@both_chips
def test_one_row_is_a_plain_vector(arch):
    a, b = whole_numbers(F16, 1, 256), whole_numbers(F16, 256, 20, seed=1)
    np.testing.assert_array_equal(mmad(a.ravel(), as_l0b(b), 1, 20, 256), product(a, b))
    with fault_unless(arch == 3510, "bad-operand", says="disable_gemv"):
        np.testing.assert_array_equal(mmad(to_nz(a, 16), as_l0b(b), 1, 20, 256, disable_gemv=True), product(a, b))


def test_k_direction_align_pads_float32_rows_to_16():
    a, b = whole_numbers(F32, 32, 36), whole_numbers(F32, 36, 16, seed=1)
    with rs.config(arch=2201):
        c = mmad(to_zz(a, 8, 48), as_l0b(b), 32, 16, 36, k_direction_align=True)
    np.testing.assert_array_equal(c, product(a, b))


def test_fp8_types_mix_on_3510_only():
    a, b = whole_numbers(float8_e4m3fn, 20, 40), whole_numbers(float8_e5m2, 40, 20, seed=1)
    np.testing.assert_array_equal(mmad(as_l0a(a, 3510), as_l0b(b), 20, 20, 40), product(a, b))
    with rs.config(arch=2201), fault("bad-operand"):
        mmad(as_l0a(a, 2201), as_l0b(b), 20, 20, 40)


def test_long_integer_sums_are_exact():
    a, b = np.full((16, 4064), 127, np.int8), np.full((4064, 16), 127, np.int8)
    a[0, 0] = 126
    c = mmad(as_l0a(a, 3510), as_l0b(b), 16, 16, 4064, np.int32)
    np.testing.assert_array_equal(c, a.astype(np.int64) @ b)


@effect_of(having(rs.SetHF32Mode, "mode"), having(rs.SetHF32TransMode, "mode"))
@pytest.mark.parametrize(
    "arch, ties, expected",
    [(3510, "NEAREST_EVEN", 1), (3510, "NEAREST_ZERO", 1 + 2**-10), (2201, "NEAREST_EVEN", 1 + 2**-11)],
    indirect=["arch"],
)
def test_hf32_rounds_the_inputs(arch, ties, expected):
    def choose():
        rs.SetHF32Mode(rs.HF32Mode.ENABLE)
        rs.SetHF32TransMode(rs.HF32TransMode[ties])

    a, b = np.full((16, 1), 1 + 2**-11, F32), np.ones((1, 16), F32)
    assert (mmad(as_l0a(a, arch), as_l0b(b), 16, 16, 1, before=choose) == expected).all()


def test_saturation_mode_clamps_infinity_and_clears_nan():
    a, b = np.zeros((16, 1), F16), np.ones((1, 16), F16)
    a[:2, 0] = np.inf, np.nan
    operands = as_l0a(a, 3510), as_l0b(b), 16, 16, 1
    np.testing.assert_array_equal(mmad(*operands)[:2, 0], [np.inf, np.nan])
    np.testing.assert_array_equal(
        mmad(*operands, before=lambda: rs.SetCtrlSpr(48, 48, 0))[:2, 0], [np.finfo(F32).max, 0]
    )


def run_steps(steps, m=16, n=16, T=F16):
    """Runs `steps(sums, a2, b2, c)` with matrices of ones, 32 deep, in L0A and L0B, and returns c."""
    c = np.zeros((m, n), sums_of(T))

    def body(ones, c):
        sums = rs.LocalTensor(c.dtype, P.CO1, 0, m * n)
        steps(sums, in_l0(ones, m * 32, P.A2), in_l0(ones, n * 32, P.B2), c)

    on_cube(body, np.ones(max(m, n) * 32, T), c)
    return c


@both_chips
@pytest.mark.parametrize("named", [False, True])
def test_bias_starts_the_sums_and_integers_saturate(arch, named):
    bias, c = np.arange(16, dtype=np.int32), np.zeros((16, 16), np.int32)
    bias[0] = 2**31 - 5

    def body(ones, bias, c):
        table, sums = rs.LocalTensor(np.int32, P.C2, 0, 16), rs.LocalTensor(np.int32, P.CO1, 0, 256)
        rs.DataCopy(table, in_l1(bias, 16, 4096), rs.DataCopyParams(1, 1 if arch == 2201 else 2))
        operands = in_l0(ones, 512, P.A2), in_l0(ones, 512, P.B2)
        rs.Mmad(sums, *operands, *[table] * named, rs.MmadParams(16, 16, 32, 0, not named, False))
        sync()
        fix(c, sums, 16, 16)

    on_cube(body, np.ones(512, np.int8), bias, c)
    assert (c == [2**31 - 1, *range(33, 48)]).all()


@pytest.mark.parametrize("m, n, barrier, clean", [(48, 48, False, False), (48, 48, True, True), (32, 80, False, True)])
def test_small_accumulations_need_a_barrier(m, n, barrier, clean):
    def steps(sums, a2, b2, c):
        rs.Mmad(sums, a2, b2, (m, n, 32))
        if barrier:
            rs.PipeBarrier(rs.PIPE_M)
        rs.Mmad(sums, a2, b2, rs.MmadParams(m, n, 32, cmatrix_init_val=False))
        flag(E.M_FIX)
        fix(c, sums, m, n)

    with fault_unless(clean, "pipe-hazard", at="cmatrix_init_val", says="PipeBarrier(PIPE_M)"):
        assert (run_steps(steps, m, n) == 64).all()


@pytest.mark.parametrize("missing", [None, E.MTE2_MTE1, E.MTE1_M, E.M_FIX, E.FIX_M, E.M_MTE1, E.MTE1_MTE2])
def test_every_flag_of_a_loop_is_needed(missing):
    def body(a, c):
        l1, a2, b2 = (rs.LocalTensor(F16, position, 0, 256) for position in (P.A1, P.A2, P.B2))
        sums = rs.LocalTensor(F32, P.CO1, 0, 256)
        for turn in range(2):
            rs.DataCopy(l1, gm(a + 256 * turn), 256)
            order(E.MTE2_MTE1)
            for operand in (a2, b2):
                rs.LoadData(operand, l1, (0, 1))
            order(E.MTE1_M, E.MTE1_MTE2)
            rs.Mmad(sums, a2, b2, (16, 16, 16))
            order(E.M_FIX, E.M_MTE1)
            fix(c + 256 * turn, sums, 16, 16)
            order(E.FIX_M)

    def order(*events):
        for event in events:
            if event is not missing:
                flag(event)

    c = np.zeros((2, 256), F32)
    with fault_unless(missing is None, "pipe-hazard", says=missing and missing.name):
        on_cube(body, np.repeat(F16([1, 2]), 256), c)
        assert (c.T == [16, 64]).all()


@pytest.mark.parametrize(
    "last, out, code",
    [(3, 3, None), (2, 3, "deadlock"), (3, 2, "deadlock"), (3, 0, "pipe-hazard"), (1, 3, "bad-operand")],
)
def test_unit_flags_stand_in_for_events(last, out, code):
    def steps(sums, a2, b2, c):
        for _ in range(2):
            rs.Mmad(sums, a2, b2, rs.MmadParams(64, 64, 32, unit_flag=2))
            rs.Mmad(sums, a2, b2, rs.MmadParams(64, 64, 32, unit_flag=last, cmatrix_init_val=False))
            for half in (0, 32):
                rs.Fixpipe(gm(c + half), sums[half * 64], rs.FixpipeParamsV220(32, 64, 64, 64, unit_flag=out))

    with fault_unless(code is None, code):
        assert (run_steps(steps, 64, 64) == 64).all()


@effect_of(having(rs.SetFixPipeConfig, "pre_data"))
@twins
def test_unit_flags_that_were_left_full_can_be_cleared(fixed):
    def steps(sums, a2, b2, c):
        for _ in range(2):
            rs.Mmad(sums, a2, b2, rs.MmadParams(64, 64, 32, unit_flag=3))
            rs.Fixpipe(gm(c), sums, rs.FixpipeParamsV220(64, 64, 64, 64, unit_flag=2))
            rs.SetFixPipeConfig(sums, fixed)

    with fault_unless(fixed, "deadlock"):
        assert (run_steps(steps, 64, 64) == 32).all()


@twins
def test_accumulating_onto_fresh_l0c_is_undefined(fixed):
    def steps(sums, a2, b2, c):
        rs.Mmad(sums, a2, b2, rs.MmadParams(16, 16, 32, cmatrix_init_val=fixed))
        sync()
        fix(c, sums, 16, 16)

    with fault_unless(fixed, "uninitialized", at="Fixpipe", says="Mmad left them out"):
        run_steps(steps)


@pytest.mark.parametrize("m, k, clean", [(10, 10, True), (11, 10, False), (10, 11, False)])
def test_undefined_padding_spreads_only_if_it_is_used(m, k, clean):
    def body(ones, c):
        a2, b2 = (rs.LocalTensor(F16, position, 0, 256) for position in (P.A2, P.B2))
        l1, sums = staged(ones, 10, 16, 0, 16), rs.LocalTensor(F32, P.CO1, 0, 256)
        rs.LoadData(a2, l1, (0, 1))
        rs.LoadData(b2, l1, rs.LoadData2DParams(0, 1, if_transpose=True))
        sync()
        rs.Mmad(sums, a2, b2, (16, 16, k))
        sync()
        fix(c, sums, m, 16)

    with fault_unless(clean, "uninitialized"):
        on_cube(body, np.ones(256, F16), np.zeros(256, F32))


@both_chips
@pytest.mark.parametrize(
    "fill",
    [pytest.param(each, marks=oracle_for(having(each, rs.LocalTensor))) for each in (rs.Fill, rs.InitConstValue)],
)
def test_dst_gap_skips_fractals(arch, fill):
    def steps(sums, a2, b2, c):
        l1 = rs.LocalTensor(F16, P.A1, 0, 256)
        fill(l1, rs.InitConstValueParams(1, 16, 0, 3.0))
        sync()
        rs.LoadData(b2, l1, rs.LoadData2DParams(repeat_times=2, dst_gap=1))
        sync()
        rs.Mmad(sums, a2, b2, (16, 64, 16))
        sync()
        fix(c, sums, 16, 64)

    assert run_steps(steps, 16, 64)[0, ::16].tolist() == [48, 16, 48, 16]


def test_gm_to_l1_can_walk_backwards_and_2201_loads_l0_from_gm():
    def body(x, out):
        l1 = rs.LocalTensor(F16, P.A1, 0, 512)
        rs.LoadData(l1, gm(x), rs.LoadData2DParams(3, 2, 2, addr_mode=1))
        sync()
        rs.DataCopy(gm(out), l1, 512)
        rs.LoadData(rs.LocalTensor(F16, P.A2, 0, 256), gm(x), (0, 1))

    x, out = np.repeat(F16([0, 1, 2, 3]), 256), np.zeros(512, F16)
    with rs.config(arch=2201):
        on_cube(body, x, out)
    assert (out == np.repeat([3, 1], 256)).all()


@oracle_for(having(rs.Fill, rs.GlobalTensor))
def test_fill_still_takes_gm():
    out = np.zeros(20, F32)
    launch(lambda out: rs.Fill(gm(out), value=2.0, size=19), out)
    assert out.tolist() == [2] * 19 + [0]


def l1():
    return rs.LocalTensor(F16, P.A1, 0, 1024)


FAULTS = {
    "swapped operands": ("bad-operand", lambda s, a, b: rs.Mmad(s, b, a, (16, 16, 16))),
    "a narrow dst": ("bad-operand", lambda s, a, b: rs.Mmad(s.ReinterpretCast(F16), a, b, (16, 16, 16))),
    "a huge k": ("bad-operand", lambda s, a, b: rs.Mmad(s, a, b, (16, 16, 4096))),
    "no params": ("bad-operand", lambda s, a, b: rs.Mmad(s, a, b)),
    "a k beyond the tensors": ("out-of-bounds", lambda s, a, b: rs.Mmad(s, a, b, (16, 16, 48))),
    "an n beyond dst": ("out-of-bounds", lambda s, a, b: rs.Mmad(s, a, b, (16, 32, 16))),
    "half a fractal on": ("misaligned", lambda s, a, b: rs.Mmad(s, a[128], b, (16, 16, 16))),
    "a load to L0C": ("bad-operand", lambda s, a, b: rs.LoadData(s, l1(), (0, 1))),
    "a load of an array": ("bad-operand", lambda s, a, b: rs.LoadData(a, np.ones(256, F16), (0, 1))),
    "a long load": ("out-of-bounds", lambda s, a, b: rs.LoadData(a, l1(), (0, 3, 1))),
    "a load from before": ("out-of-bounds", lambda s, a, b: rs.LoadData(a, l1(), (0, 0, 1, 2, -1, 1, False, 0))),
    "an overlapping load": ("bad-operand", lambda s, a, b: rs.LoadData(a, l1(), (0, 0, 2, 2, 2, 0, False, 0))),
    "a fill of L0 on 3510": ("bad-operand", lambda s, a, b: rs.Fill(a, (1, 1, 0, 0))),
}


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize("name", FAULTS)
def test_bad_operands_are_named(name, checks):
    code, call = FAULTS[name]
    with rs.config(checks=checks), fault_unless(not checks and code == "out-of-bounds" and "before" not in name, code):
        run_steps(lambda sums, a2, b2, c: call(sums, a2, b2))


@pytest.mark.parametrize("core", ["vector", "mix"])
def test_vector_cores_have_no_cube(core):
    def body():
        rs.LoadData(rs.LocalTensor(F16, P.A2, 0, 256), l1(), (0, 1))

    with fault("bad-operand", says="cube core"):
        launch(body, core=core)


@oracle_for(having(rs.LoadDataWithTranspose, rs.LoadData2dTransposeParamsV2))
def test_fractals_transposed_one_by_one_on_their_way_to_l0b():
    a, b, c = whole_numbers(F16, 16, 16), whole_numbers(F16, 16, 48, seed=1), np.zeros((16, 48), F32)

    def body(a, b, c):
        left, right = in_l0(a, 256, P.A2), rs.LocalTensor(F16, P.B2, 0, 768)
        rs.LoadDataWithTranspose(right, in_l1(b, 768), rs.LoadData2dTransposeParamsV2(0, 3, 1))
        sync()
        rs.Mmad(sums := rs.LocalTensor(F32, P.CO1, 0, 768), left, right, (16, 48, 16))
        sync()
        fix(c, sums, 16, 48)

    on_cube(body, a, to_nz(b, 16), c)
    np.testing.assert_array_equal(c, product(a, b))
