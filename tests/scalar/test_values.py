import math
import threading
from functools import partial

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regsim as rs
from regsim import reg
from regsim.formats import BF16, FLOATS, INTEGERS
from regsim.lanes.numbers import to_lane
from regsim.machine.scalar_unit import encode
from tests.isa.judging import effect_of, having, oracle_for, row
from tests.support import F32, fault, gm, launch, ub

Mode = rs.RoundMode
NUMBERS = st.one_of(
    st.integers(-(2**63), 2**64 - 1),
    st.integers(-(2**25), 2**25),
    st.floats(),
    st.floats(width=32).map(F32),
    st.floats(width=16).map(np.float16),
    st.sampled_from([1 + 2**-8 + 2**-40, 1 + 2**-11 + 2**-40, 65519.99, 257, True]),
)


@settings(max_examples=300)
@given(NUMBERS, st.sampled_from([*FLOATS, *FLOATS, *INTEGERS]))
def test_a_kernel_body_stores_the_bits_that_a_vector_function_would(value, dtype):
    with np.errstate(all="ignore"):
        assert encode(value, dtype) == to_lane(value, dtype).numpy().tobytes()


@pytest.mark.parametrize("dtype", [*INTEGERS, *FLOATS, np.dtype(bool), np.dtype(np.complex64), rs.hifloat8], ids=str)
def test_elements_pass_through_ub_and_keep_their_type(dtype):
    def body(x, z):
        tile = ub(dtype, 32)
        for i in range(3):
            tile.SetValue(i, gm(x).GetValue(i))
            z[i] = tile.GetValue(i)
        assert type(x[0]) is {"i": int, "u": int, "b": bool}.get(dtype.kind, dtype.type)

    x = np.array([1, 0, 200], np.uint8).view(dtype) if dtype.names else np.array([1, 0, -3]).astype(dtype)
    z = np.ones(3 * dtype.itemsize, np.uint8).view(dtype)
    launch(body, x, z)
    assert z.tobytes() == x.tobytes()


@oracle_for(rs.GetBitCount, rs.GetSFFValue, rs.CountLeadingZero, rs.CountBitsCntSameAsSignBit)
@given(st.integers(0, 2**64 - 1) | st.sampled_from([0, 2**64 - 1, 2**63, 0x0100000000000020]))
def test_bit_counts(value):
    text = f"{value:064b}"
    for bit in (0, 1):
        assert (rs.GetBitCount(bit, value), rs.GetSFFValue(bit, value)) == (
            text.count(f"{bit}"),
            text[::-1].find(f"{bit}"),
        )
    assert rs.CountLeadingZero(value) == 64 - len(text.lstrip("0"))
    run = 64 - len(text.lstrip(text[0]))
    assert rs.CountBitsCntSameAsSignBit(value - (value >> 63 << 64)) == (-1 if run == 64 else run - 1)


@oracle_for(having(rs.Ceil, "a"), rs.AlignUp, rs.CeilDivision)
def test_rounding_of_sizes():
    assert [(rs.Ceil(n, 8), rs.DivCeil(n, 8), rs.AlignUp(n, 8)) for n in (0, 8, 9)] == [
        (0, 0, 0),
        (1, 1, 8),
        (2, 2, 16),
    ]
    with fault("bad-operand"):
        rs.Ceil(1, 0)
    assert [rs.CeilDivision(*each) for each in [(0, 8), (8, 8), (9, 8), (9, 0)]] == [0, 1, 2, 0]


@oracle_for(rs.ScalarCast)
@pytest.mark.parametrize("value", [2.5, -2.5, 3.5, -0.25, 1e10])
def test_scalar_casts_to_int32(value):
    away = math.copysign(math.floor(abs(value) + 0.5), value)
    modes = {Mode.CAST_FLOOR: math.floor(value), Mode.CAST_CEIL: math.ceil(value), Mode.CAST_RINT: round(value)}
    for mode, expected in (modes | {Mode.CAST_ROUND: away}).items():
        assert rs.ScalarCast(np.int32, mode, value) == min(expected, 2**31 - 1)


@oracle_for(rs.ToFloat, rs.ToBfloat16)
def test_scalar_casts_between_floats():
    assert rs.ScalarCast(np.float16, Mode.CAST_ODD, 1 + 2**-20) == 1 + 2**-10
    assert [float(rs.ToBfloat16(1 + k * 2**-8)) for k in (1, 3)] == [1, 1 + 2**-6]
    assert type(rs.ToFloat(BF16.type(1.5))) is F32 and rs.ToFloat(ml_dtypes.float8_e5m2(1.5)) == 1.5
    with fault("bad-operand", says="CAST_ODD"):
        rs.ScalarCast(np.float16, Mode.CAST_RINT, 1.0)


def test_numeric_limits():
    half, short = rs.NumericLimits(np.float16), rs.NumericLimits(rs.int16_t)
    names = ["Max", "Lowest", "Min", "DeNormMin", "Infinity", "NegativeInfinity", "QuietNaN", "SignalingNaN"]
    bits = [rs.bit_cast(np.uint16, getattr(half, name)()) for name in names]
    assert bits == [0x7BFF, 0xFBFF, 0x0400, 0x0001, 0x7C00, 0xFC00, 0x7E00, 0x7D00]
    assert (short.Max(), short.Min(), short.Lowest()) == (32767, -32768, -32768)
    with fault("bad-operand"):
        short.Infinity()


@pytest.mark.parametrize(
    "dtype, magnitudes",
    [(rs.fp4x2_e2m1_t, [0, 0.5, 1, 1.5, 2, 3, 4, 6]), (rs.fp4x2_e1m2_t, [k / 4 for k in range(8)])],
)
def test_a_pair_of_4_bit_floats_gives_its_low_one(dtype, magnitudes):
    pairs = (np.arange(16, dtype=np.uint8) | 0x50).view(dtype)
    expected = magnitudes + [-each for each in magnitudes]
    assert [rs.ToFloat(pair) for pair in pairs] == [rs.Cast(pair) for pair in pairs] == expected


def test_scalar_casts_of_nan_and_of_other_types():
    nans = rs.bit_cast(BF16, 0xFF81), rs.bit_cast(ml_dtypes.float8_e4m3fn, 0xFF), rs.bit_cast(F32, 0xFFC00001)
    assert [rs.bit_cast(np.uint32, rs.ToFloat(each)) for each in nans[:2]] == [0xFF810000, 0x7FFFFFFF]
    assert rs.bit_cast(np.uint16, rs.ToBfloat16(nans[2])) == 0x7FFF
    for arch, value in [(3510, np.float16(1)), (2201, nans[1])]:
        with rs.config(arch=arch), fault("bad-operand", says="ToFloat"):
            rs.ToFloat(value)


def test_narrow_floats_are_widened_in_a_vector_function(engine):
    @rs.simd_vf
    def widen(x, z):
        z[0], z[1] = rs.ToFloat(x[0]), rs.ToFloat(rs.ToBfloat16(z[1]))

    z = np.array([0, 1 + 3 * 2**-8], F32)
    widen(np.array([1.5], BF16), z)
    assert z.tolist() == [1.5, 1 + 2**-6]


@oracle_for(rs.SetCtrlSpr, rs.GetCtrlSpr, rs.ResetCtrlSpr)
def test_ctrl_belongs_to_a_block_or_to_a_host_thread():
    seen = []

    def body():
        seen.append(rs.GetCtrlSpr(59, 60))
        rs.SetCtrlSpr(60, 60, 0)
        seen.append(rs.GetCtrlSpr(59, 60))

    rs.SetCtrlSpr(59, 59, 1)
    try:
        launch(body, blocks=2)
        thread = threading.Thread(target=body)
        thread.start()
        thread.join()
        assert (seen, rs.GetCtrlSpr(59, 60)) == ([2, 0] * 3, 3)
    finally:
        rs.ResetCtrlSpr(59, 59)
    assert rs.GetCtrlSpr(59, 60) == 2


@pytest.mark.parametrize("start, end", [(6, 10), (7, 8), (45, 45), (48, 48), (50, 50), (53, 53), (59, 59), (60, 60)])
def test_a_reset_clears_every_field_but_bit_60(start, end):
    def body():
        others = rs.GetCtrlSpr(0, start - 1), rs.GetCtrlSpr(end + 1, 63)
        rs.SetCtrlSpr(start, end, int(start != 60))
        rs.ResetCtrlSpr(start, end)
        assert rs.GetCtrlSpr(start, end) == (start == 60)
        assert (rs.GetCtrlSpr(0, start - 1), rs.GetCtrlSpr(end + 1, 63)) == others

    launch(body)


@pytest.mark.parametrize(
    "arch, call",
    [
        *((3510, partial(rs.SetCtrlSpr, *field)) for field in [(48, 48, 2), (47, 48, 0), (60, 59, 0), (59, 60, 0)]),
        (3510, partial(rs.ResetCtrlSpr, 59, 60)),
        (2201, partial(rs.SetCtrlSpr, 60, 60, 0)),
        (2201, partial(rs.GetCtrlSpr, 59, 59)),
        (2201, partial(rs.ResetCtrlSpr, 48, 48)),
        (2201, partial(rs.SetSaturationFlag, rs.SaturationMode.FLOAT8, True)),
        (2201, rs.GetSaturationStrategy),
    ],
)
def test_ctrl_fields_are_checked(arch, call):
    with rs.config(arch=arch), fault("bad-operand"):
        launch(lambda: call())


@oracle_for(rs.SetSaturationFlag, rs.GetSaturationFlag, rs.SetSaturationStrategy, rs.GetSaturationStrategy)
@pytest.mark.parametrize("mode, bit, on", [("FLOAT", 48, 0), ("FLOAT8", 50, 0), ("INT", 53, 1), ("CAST", 59, 0)])
def test_saturation_flags_are_ctrl_bits(mode, bit, on):
    def body():
        for enable in (True, False):
            rs.SetSaturationFlag(rs.SaturationMode[mode], enable)
            assert rs.GetSaturationFlag(rs.SaturationMode[mode]) is enable
            assert (rs.GetCtrlSpr(bit, bit) == on) is enable
        rs.SetSaturationStrategy(rs.OverrideStrategy.USE_API)
        assert (rs.GetCtrlSpr(60, 60), rs.GetSaturationStrategy()) == (0, rs.OverrideStrategy.USE_API)

    launch(body)


@oracle_for(rs.GetDataBlockSizeInBytes)
@pytest.mark.parametrize("query, size", [row(rs.GetVecLen, 256), row(rs.GetUBSizeInBytes, 248 * 1024)])
def test_sizes_are_zero_on_a_chip_without_registers(query, size):
    assert (query(), rs.PlatformAscendC().GetVecRegLen(), rs.GetDataBlockSizeInBytes()) == (size, 256, 32)
    with rs.config(arch=2201), pytest.warns(rs.DeviceWarning, match="gives 0"):
        assert (query(), rs.PlatformAscendC().GetVecRegLen()) == (0, 0)


@pytest.mark.parametrize("arch, cores", [(2201, (24, 48)), (3510, (32, 64))])
def test_the_platform_counts_cores(arch, cores):
    with rs.config(arch=arch):
        platform = rs.PlatformAscendCManager.GetInstance()
    assert (platform.GetCoreNumAic(), platform.GetCoreNumAiv(), platform.GetCurNpuArch().value) == (*cores, arch)


@effect_of(rs.printf)
def test_printf_in_a_body_and_in_a_vector_function(engine, capsys):
    @rs.simd_vf
    def show(x, n):
        for i in range(n):
            rs.printf("%d:%.1f ", i, x[i])

    show(np.array([1.5, 2], F32), 2)
    launch(lambda p: rs.printf("%u %lx %03d %s %p 5%%\n", -1, -1, 7, "a", p + 4), np.ones(8, F32))
    assert capsys.readouterr().out == "0:1.5 1:2.0 4294967295 ffffffffffffffff 007 a 0x10 5%\n"
    for arguments in (("%d",), ("%d", 1, 2), ("%d", 1.5), ("%q", 1), ("100%",), (3,)):
        with fault("bad-operand"):
            rs.printf(*arguments)


@effect_of(rs.DumpTensor, rs.DumpAccChkPoint)
def test_dump_tensor_marks_undefined_and_missing_elements(capsys):
    def body(x):
        tile = ub(np.int16, 16, 64)
        for i in (0, 1, 3, 4):
            tile.SetValue(i, -i)
        rs.DumpTensor(tile, 7, 5, rs.ShapeInfo(2, [2, 3]))
        rs.DumpAccChkPoint(gm(x), 1, 2, 2)

    launch(body, np.arange(4, dtype=F32))
    assert capsys.readouterr().out.splitlines() == [
        "DumpTensor: desc=7, addr=0x40, data_type=int16, position=UB, dump_size=5",
        "[[0,-1,?],",
        "[-3,-4,-]]",
        "DumpTensor: desc=1, addr=0x8, data_type=float32, position=GM, dump_size=2",
        "[2.000000,3.000000]",
    ]


@oracle_for(rs.GetSpr, rs.ClearSpr)
def test_ar_counts_the_bytes_that_a_vector_function_compacts(engine):
    @rs.simd_vf
    def keep_three(dst):
        a, kept, stream = reg.RegTensor(F32), reg.RegTensor(F32), reg.UnalignRegForStore()
        reg.Duplicate(a, 1.0)
        reg.Squeeze(kept, a, reg.CreateMask(F32, reg.MaskPattern.VL3), store=reg.GatherMaskMode.STORE_REG)
        reg.StoreUnAlign(dst, kept, stream)
        reg.StoreUnAlignPost(dst, stream)

    def body():
        rs.ClearSpr(rs.SpecialPurposeReg.AR)
        keep_three(ub(F32, 64).GetPhyAddr())
        assert rs.GetSpr(rs.SpecialPurposeReg.AR) == 12
        rs.ClearSpr(rs.SpecialPurposeReg.AR)
        assert rs.GetSpr(rs.SpecialPurposeReg.AR) == 0

    launch(body)
    with fault("uninitialized", says="ClearSpr"):
        launch(lambda: rs.GetSpr(rs.SpecialPurposeReg.AR))
