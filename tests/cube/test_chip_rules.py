"""Rules of the basic path that differ by chip, by type or by a bit of CTRL."""

import numpy as np
import pytest
from ml_dtypes import float8_e4m3fn, float8_e5m2

import regsim as rs
from tests.cube.rigs import P, as_l0a, as_l0b, both_chips, in_l0, in_l1, on_cube, sync, to_nz, with_sums
from tests.cube.test_basic_path import fix, mmad
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault, gm

F16, F32, U8 = np.float16, np.float32, np.uint8


@pytest.mark.parametrize("other, expected", [(float8_e4m3fn, 32), (float8_e5m2, 32 * 2.0**-6 * 2.0**-13)])
def test_ctrl_bit_45_reads_only_two_e4m3_matrices_as_hifloat8(other, expected):
    """The byte 8 is 1 as hifloat8, 2**-6 as e4m3 and 2**-13 as e5m2."""
    bits = np.full(512, 8, U8)
    c = mmad(bits.view(float8_e4m3fn), bits.view(other), 16, 16, 32, before=lambda: rs.SetCtrlSpr(45, 45, 1))
    assert (c == expected).all()


def packed(values):
    return to_nz(values[:, ::2] | values[:, 1::2] << 4, 32)


@pytest.mark.parametrize("transposes", [False, True])
def test_fp4_is_loaded_in_fractals_of_64_columns(transposes):
    values = np.random.default_rng(0).integers(0, 16, (128, 192), U8)
    wanted = values.T if transposes else values

    def body(x):
        source, target = in_l1(x, x_size).ReinterpretCast(T), rs.LocalTensor(T, P.B2, 0, values.size)
        rs.LoadData(target, source, rs.LoadData2DParamsV2(0, 0, 8, 3, 8, len(wanted) // 16, transposes))
        np.testing.assert_array_equal(target.numpy().view(U8), packed(wanted))
        with fault("bad-operand", says="multiple of 4"):
            rs.LoadData(target, source, rs.LoadData2DParamsV2(0, 0, 2, 1, 8, 4, True))

    T, x_size = rs.fp4x2_e2m1_t, values.size // 2
    on_cube(body, packed(values))


@both_chips
def test_the_older_load_starts_at_a_fractal_on_2201_and_at_a_stride_on_3510(arch):
    def body(x):
        target = rs.LocalTensor(F16, P.A2, 0, 512)
        rs.LoadData(target, in_l1(x, 2048), rs.LoadData2DParams(1, 2, 3))
        assert target.numpy()[::256].tolist() == ([1, 4] if arch == 2201 else [3, 6])

    on_cube(body, np.arange(8, dtype=F16).repeat(256))


@pytest.mark.parametrize(
    "load",
    [lambda *pair: rs.LoadData(*pair, rs.LoadData2DParamsV2()), lambda *pair: rs.LoadDataWithTranspose(*pair, ())],
)
def test_3510_has_no_newer_load_of_16_bit_integers(load):
    with fault("bad-operand", says="does not take int16"):
        on_cube(lambda: load(*(rs.LocalTensor(np.int16, position, 0, 256) for position in (P.B2, P.B1))))


@oracle_for(having(rs.Mmad, "bias"))
@pytest.mark.parametrize(
    "params, expected",
    [
        ((16, 16, 16), 16),
        ((16, 16, 16, 0, False, False), 21),
        ((16, 16, 16, True, 0, False, False, False), 21),
        ((16, 16, 16, False, 0, False, False, False), 16),
    ],
)
def test_a_bias_is_added_only_if_the_sums_do_not_start_from_zero(params, expected):
    def body(ones, bias, c):
        table, sums = rs.LocalTensor(F32, P.C2, 0, 16), rs.LocalTensor(F32, P.CO1, 0, 256)
        rs.DataCopy(table, in_l1(bias, 16, 4096), 16)
        rs.Mmad(sums, in_l0(ones, 256, P.A2), in_l0(ones, 256, P.B2), table, params)
        sync()
        fix(c, sums, 16, 16)

    c = np.zeros((16, 16), F32)
    on_cube(body, np.ones(256, F16), np.full(16, 5, F32), c)
    assert (c == expected).all()


@effect_of(having(rs.SetHF32Mode, without="mode"), having(rs.SetHF32TransMode, without="mode"))
@effect_of(rs.SetMMColumnMajor, rs.SetMMRowMajor)
def test_the_older_forms_of_the_hf32_modes_and_the_order_of_fractals():
    def choose():
        rs.SetHF32Mode(True)
        rs.SetHF32TransMode(True)
        rs.SetMMColumnMajor()
        rs.SetMMRowMajor()

    a, b = np.full((16, 1), 1 + 2**-11, F32), np.ones((1, 16), F32)
    assert (mmad(as_l0a(a, 3510), as_l0b(b), 16, 16, 1, before=choose) == 1 + 2**-10).all()


def test_what_fixpipe_refuses_on_3510():
    def then(sums, c):
        with fault("bad-operand", says="rows of 48 bytes"):
            rs.Fixpipe(rs.LocalTensor(F32, P.C1, 0, 256), sums, rs.FixpipeParamsArch3510(12, 16, 16, 16))
        skipping = rs.FixpipeParamsArch3510(16, 8, 16, 8, unit_flag=3, params=rs.Nz2DnParams(1, 0, 0, 2))
        with fault("bad-operand", says="it must be 1"):
            rs.Fixpipe(gm(c), sums, skipping, config=rs.CFG_COLUMN_MAJOR)

    with_sums(np.ones((16, 16), F16), np.ones((16, 16), F16), 3510, then, np.zeros(256, F32))
