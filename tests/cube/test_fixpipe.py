"""Fixpipe's layouts and conversions."""

from fractions import Fraction

import numpy as np
import pytest
from ml_dtypes import bfloat16, float8_e4m3fn

import regsim as rs
from tests.cube.rigs import P, both_chips, in_l1, product, quantiser, sync, to_nz, whole_numbers, with_sums
from tests.isa.judging import having, oracle_for
from tests.support import fault, gm

F16, F32, Q = np.float16, np.float32, rs.QuantMode_t
V220, Arch3510 = rs.FixpipeParamsV220, rs.FixpipeParamsArch3510


def operands(T=F16):
    return whole_numbers(T, 24, 40), whole_numbers(T, 40, 48, seed=1)


def fixed(arch, out, params, T=F16, config=rs.CFG_ROW_MAJOR, before=lambda: None):
    def store(sums, out):
        before()
        rs.Fixpipe(gm(out), sums, params, config=config)

    with_sums(*operands(T), arch, store, out)
    return out


SUMS, INTEGER_SUMS = product(*operands()), product(*operands(np.int8))


@oracle_for(having(rs.Fixpipe, V220, without="cbuf_workspace"))
@both_chips
def test_nd_writes_only_its_rectangle(arch):
    out = fixed(arch, np.full((25, 50), 7, F32), V220(41, 23, 32, 50, relu_en=True))
    expected = np.full((25, 50), 7.0)
    expected[:23, :41] = np.maximum(SUMS, 0)[:23, :41]
    np.testing.assert_array_equal(out, expected)


@both_chips
@pytest.mark.parametrize("T, mode", [(F32, Q.NoQuant), (F16, Q.F322F16), (bfloat16, Q.F322BF16)])
def test_nz_strides_count_blocks_or_elements(arch, T, mode):
    older = V220(48, 24, 32, 40 * 16 * rs.sizeof(T) // 32, quant_pre=mode)
    for params in [older] + [Arch3510(48, 24, 32, 40 * 16, quant_pre=mode)] * (arch == 3510):
        out = fixed(arch, np.zeros(40 * 48, T), params, config=rs.CFG_NZ)
        np.testing.assert_array_equal(out, to_nz(SUMS.astype(T), 16, 40))


def test_channels_split_for_float32_and_merge_for_bytes():
    out = fixed(3510, np.zeros(24 * 40, F32), V220(40, 24, 32, 24, is_channel_split=True), config=rs.CFG_NZ)
    np.testing.assert_array_equal(out, to_nz(SUMS[:, :40], 8, 24))
    params = V220(48, 24, 32, 24, quant_pre=Q.QF322B8_PRE, deq_scalar=quantiser(1))
    out, expected = fixed(3510, np.zeros(24 * 48, np.int8), params, config=rs.CFG_NZ), SUMS.clip(-128, 127)
    np.testing.assert_array_equal(out, [*expected[:, :32].ravel(), *expected[:, 32:].ravel()])


@pytest.mark.parametrize(
    "params",
    [
        V220(16, 24, 32, 16, nd_num=3, src_nd_stride=2, dst_nd_stride=384),
        Arch3510(16, 24, 32, 16, params=rs.Nz2NdParams(3, 32, 384)),
    ],
)
def test_several_matrices_at_once(params):
    np.testing.assert_array_equal(fixed(3510, np.zeros((3, 24, 16), F32), params), np.split(SUMS, 3, axis=1))


@oracle_for(having(rs.Fixpipe, Arch3510, without="cbuf_workspace"))
def test_column_major_can_skip_rows():
    params = Arch3510(40, 12, 32, 12, params=rs.Nz2DnParams(src_nz_c0_stride=2))
    out = fixed(3510, np.zeros((40, 12), F32), params, config=rs.CFG_COLUMN_MAJOR)
    np.testing.assert_array_equal(out, SUMS[::2, :40].T)


@both_chips
def test_a_scale_keeps_ten_bits(arch):
    params = V220(48, 24, 32, 48, quant_pre=Q.DEQF16, deq_scalar=quantiser(0.01))
    out = fixed(arch, np.zeros((24, 48), F16), params, np.int8)
    np.testing.assert_array_equal(out, (INTEGER_SUMS.astype(F32) * F32(1310 / 2**17)).astype(F16))


@both_chips
@pytest.mark.parametrize("T, low", [(np.int8, -128), (np.uint8, 0)])
def test_requantisation_rounds_offsets_and_saturates(arch, T, low):
    params = V220(48, 24, 32, 48, quant_pre=Q.REQ8, deq_scalar=quantiser(1 / 128, -3, T is np.int8))
    scaled = [min(max(round(Fraction(int(each), 128)), -256), 255) for each in INTEGER_SUMS.ravel()]
    expected = [min(max(each - 3, low), low + 255) for each in scaled]
    assert fixed(arch, np.zeros(24 * 48, T), params, np.int8).tolist() == expected


def test_fp8_output_on_3510_only():
    params = V220(48, 24, 32, 48, quant_pre=Q.QF322FP8_PRE, deq_scalar=quantiser(0.25))
    out = fixed(3510, np.zeros((24, 48), float8_e4m3fn), params)
    np.testing.assert_array_equal(out.astype(F32), (SUMS / 4).astype(float8_e4m3fn).astype(F32))
    with rs.config(arch=2201), fault("bad-operand", says="no mode does"):
        fixed(2201, out, params)


@pytest.mark.parametrize(
    "kind",
    [pytest.param(each, marks=oracle_for(having(rs.Fixpipe, each, "cbuf_workspace"))) for each in (V220, Arch3510)],
)
def test_a_scale_for_each_column(kind):
    def store(sums, scales, out):
        rs.Fixpipe(gm(out), sums, in_l1(scales, 48), kind(48, 24, 32, 48, quant_pre=Q.VDEQF16))

    scales, out = 2.0 ** -(np.arange(48) % 5 + 4), np.zeros((24, 48), F16)
    with_sums(*operands(np.int8), 3510, store, np.array([quantiser(each) for each in scales], np.uint64), out)
    np.testing.assert_array_equal(out, (INTEGER_SUMS * scales).astype(F16))


def test_stores_follow_the_atomic_mode():
    out = fixed(3510, np.ones((24, 48), F32), V220(48, 24, 32, 48), before=lambda: rs.SetAtomicAdd(F32))
    np.testing.assert_array_equal(out, SUMS + 1)


def test_a_result_can_go_back_to_l1():
    def store(sums, out):
        l1 = rs.LocalTensor(F16, P.A1, 0, 32 * 48)
        rs.Fixpipe(l1, sums, V220(48, 32, 32, 32, quant_pre=Q.F322F16), config=rs.CFG_NZ)
        sync()
        rs.DataCopy(gm(out), l1, 32 * 48)

    out = np.zeros(32 * 48, F16)
    with rs.config(arch=2201):
        with_sums(*operands(), 2201, store, out)
    np.testing.assert_array_equal(out, to_nz(SUMS, 16))


@pytest.mark.parametrize(
    "T, params, config, code, says",
    [
        (F16, V220(48, 24, 32, 48), rs.CFG_ROW_MAJOR, "bad-operand", "use F322F16"),
        (F32, V220(48, 24, 32, 40), rs.CFG_ROW_MAJOR, "bad-operand", "overlap"),
        (F32, V220(48, 25, 32, 48), rs.CFG_ROW_MAJOR, "out-of-bounds", "past its end"),
        (F32, V220(48, 24, 64, 48), rs.CFG_ROW_MAJOR, "out-of-bounds", "reads"),
        (F32, V220(40, 24, 32, 48), rs.CFG_NZ, "bad-operand", "multiple of 16"),
        (F32, V220(48, 24, 32, 48), rs.CFG_COLUMN_MAJOR, "bad-operand", "Arch3510"),
        (F32, V220(48, 24, 32, 48), rs.FixpipeConfig(rs.CO2Layout.NZ, True), "bad-operand", "is_to_ub"),
        (F32, V220(48, 24, 32, 48, quant_pre=Q.VQF322F32_PRE), rs.CFG_NZ, "bad-operand", "cbuf_workspace"),
        (F32, V220(48, 24, 32, 48, False, Q.QF322F32_PRE, quantiser(np.inf)), rs.CFG_NZ, "bad-operand", "finite"),
        (F32, "params", rs.CFG_NZ, "bad-operand", "FixpipeParamsV220"),
    ],
)
def test_faults(T, params, config, code, says):
    with fault(code, at="Fixpipe", says=says):
        fixed(3510, np.zeros((24, 48), T), params, config=config)
