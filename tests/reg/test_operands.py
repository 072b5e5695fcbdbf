"""Registers at the prompt: masks, pairs, modes, names, printing, and what is refused."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regsim as rs
from regsim import reg
from regsim.formats import BF16, C32, C64, COMPLEX, E4M3, ELEMENT_TYPES, F16, F32, S4X2, S32, S64, U8, U32, type_name
from tests.reg.cast_oracles import PAIRS, trait
from tests.reg.harness import MERGING, TWO, ZEROING, where
from tests.support import fault

register = reg.RegTensor.from_numpy
every_type = pytest.mark.parametrize("dtype", [each for each in ELEMENT_TYPES if each is not S4X2], ids=type_name)
contents = st.binary(min_size=256, max_size=256)


def run(function, *arrays, out=None, **options):
    result = reg.RegTensor(out or arrays[0].dtype)
    function(result, *map(register, arrays), reg.CreateMask(U8), **options)
    return result.numpy()


@every_type
@settings(max_examples=10)
@given(old=contents, new=contents, packed=st.binary(min_size=32, max_size=32))
def test_a_lane_obeys_the_bit_of_its_first_byte(dtype, old, new, packed):
    old, new, bits = np.frombuffer(old, dtype), np.frombuffer(new, dtype), np.unpackbits(np.frombuffer(packed, U8))
    mask, active = reg.MaskReg.from_lanes(U8, bits), bits[:: dtype.itemsize] == 1
    for mode, inactive in ((ZEROING, None), (MERGING, old))[: 1 if dtype in COMPLEX else 2]:
        result = register(old)
        reg.Duplicate(result, register(new), mask, mode=mode)
        assert result.numpy().tobytes() == where(active, new[[0] * new.size], inactive).tobytes()


@every_type
@settings(max_examples=10)
@given(count=st.integers(0, 300) | st.integers(0, 2**32 - 1))
def test_update_mask_takes_what_fits_and_sets_no_other_bit(dtype, count):
    mask, left = reg.UpdateMask(dtype, count)
    taken = min(count, 256 // dtype.itemsize)
    assert np.flatnonzero(mask.lanes(U8)).tolist() == [k * dtype.itemsize for k in range(taken)]
    assert left == count - taken


def test_masks_of_different_widths_combine_bit_by_bit():
    result = reg.MaskReg()
    reg.Xor(result, reg.UpdateMask(F16, 3)[0], reg.UpdateMask(F32, 3)[0], reg.CreateMask(F16))
    assert np.flatnonzero(result.lanes(U8)).tolist() == [2, 8]


def test_the_planes_of_a_pair_share_its_storage():
    values = np.arange(64, dtype=S64) * (2**32 + 3)
    pair = register(values, TWO)
    assert pair.reg[1].numpy().tolist() == list(range(64))
    assert pair.view(U32).numpy().tolist() == list(range(0, 192, 3))
    reg.Duplicate(pair.reg[1].view(S32), -1)
    assert pair.numpy().tolist() == list(range(-(2**32), 192 - 2**32, 3))


def test_register_repr_shows_lanes_and_folds_repeats():
    assert repr(register(np.arange(3, dtype=S64))).splitlines() == [
        "RegTensor(int64), 32 lanes",
        "    0: 0 1 2 ? ? ? ? ?",
        "    8: ? ? ? ? ? ? ? ?",
        "      ...",
        "   24: ? ? ? ? ? ? ? ?",
    ]
    assert "0x2a" in repr(register(np.array([42], U8).view(rs.hifloat8)))


def test_mask_repr_finds_the_width():
    assert repr(reg.UpdateMask(F32, 10)[0]).splitlines() == [
        "MaskReg, 10 of 64 lanes as b32",
        "    0: 11111111 11......" + " ........" * 6,
    ]
    assert repr(reg.MaskReg()) == "MaskReg(undefined)"
    assert repr(reg.CreateMask(F32, reg.MaskPattern.ALLF)) == "MaskReg(no lanes)"
    assert repr(reg.CreateAddrReg(F32, 2, 64, 1, 8)) == "AddrReg(544 bytes)"


@pytest.mark.parametrize("name", ["Exp", "Ln", "Log", "Log2", "Log10", "Sqrt", "Div"])
def test_only_some_algorithms_keep_subnormals(name):
    operands = [np.full(64, -100 if name == "Exp" else 1e-40, F32), np.full(64, 2, F32)][: 1 + (name == "Div")]
    for algo in getattr(reg, name + "Algo"):
        result = run(getattr(reg, name), *operands, mode=getattr(reg, name + "SpecificMode")(algo=algo))[0]
        assert (result not in (0, -np.inf)) == algo.name.endswith("FTZ_FALSE")


def test_precision_mode_decides_before_the_algorithm():
    tiny, two = np.full(64, 1e-40, F32), np.full(64, 2, F32)
    for algo in reg.SqrtAlgo:
        assert run(reg.Sqrt, tiny, mode=(ZEROING, True, algo))[0] == np.sqrt(tiny[0])
    for algo in reg.DivAlgo:
        expected = tiny[0] / 2 if algo is reg.DivAlgo.PRECISION_0ULP_FTZ_FALSE else 0
        assert run(reg.Div, tiny, two, mode=(ZEROING, True, algo))[0] == expected


def test_algorithms_that_fall_back_on_the_instruction_take_all_its_types():
    nine = np.full(128, 9, F16)
    assert run(reg.Sqrt, nine, mode=reg.SqrtSpecificMode(algo=reg.SqrtAlgo.FAST_INVERSE))[0] == 3
    assert run(reg.Div, nine, nine, mode=reg.DivSpecificMode(algo=reg.DivAlgo.DIFF_COMPENSATION))[0] == 1


def test_ln_and_log_take_each_others_modes():
    tiny = np.full(64, 1e-40, F32)
    ln = run(reg.Ln, tiny, mode=reg.LogSpecificMode(algo=reg.LogAlgo.PRECISION_1ULP_FTZ_FALSE))
    log = run(reg.Log, tiny, mode=reg.LnSpecificMode(algo=reg.LnAlgo.PRECISION_1ULP_FTZ_FALSE))
    assert ln[0] == log[0] == pytest.approx(-92.1034)


def test_a_mask_of_a_type_that_makes_no_pairs_ignores_the_trait():
    mask, left = reg.UpdateMask(F32, 70, reg_trait=TWO)
    assert mask.lanes(F32).all() and left == 6
    assert reg.CreateMask(F16, reg.MaskPattern.H, TWO).lanes(F16).sum() == 64


def test_cast_none_to_hifloat8_is_hybrid():
    x = np.linspace(17, 30, 64, dtype=F32)
    none, hybrid, nearest = (
        run(reg.Cast, x, out=rs.hifloat8, trait=trait(0, mode)).tobytes() for mode in ("NONE", "HYBRID", "ROUND")
    )
    assert none == hybrid != nearest


def test_options_that_the_vendors_headers_drop_are_dropped_with_a_warning():
    ramp, filled = reg.RegTensor(S64), register(np.ones(32, C64))
    with pytest.warns(rs.DeviceWarning, match="ignores DECREASE_ORDER"):
        reg.Arange(ramp, 5, order=reg.IndexOrder.DECREASE_ORDER)
    with pytest.warns(rs.DeviceWarning, match="ignores MERGING"):
        reg.Duplicate(filled, 2j, reg.CreateMask(C64, reg.MaskPattern.VL1), mode=MERGING)
    assert ramp.numpy().tolist() == list(range(5, 37)) and filled.numpy().tolist() == [2j] + [0] * 31


@pytest.mark.parametrize(
    ("bits", "sat_mode", "expected"),
    [({}, "NO_SAT", 255), ({59: 1}, "SAT", 44), ({60: 0}, "NO_SAT", 44), ({60: 0, 59: 1}, "SAT", 255)],
)
def test_ctrl_decides_whether_sat_mode_counts(bits, sat_mode, expected):
    seen = []

    @rs.simd_vf
    def narrow():
        seen.append(run(reg.Cast, np.full(64, 300, S32), out=U8, trait=trait(0, "UNKNOWN", reg.SatMode[sat_mode]))[0])

    def body():
        for bit, value in bits.items():
            rs.SetCtrlSpr(bit, bit, value)
        narrow()

    with rs.config(engine="python"):
        rs.kernel(body)[1]()
    assert seen == [expected]


def test_no_other_cast_exists():
    for source in ELEMENT_TYPES:
        for target in ELEMENT_TYPES:
            if (source, target) not in PAIRS:
                with fault("bad-operand", says="Cast does not"):
                    reg.Cast(reg.RegTensor(target), reg.RegTensor(source), reg.MaskReg(), trait=trait(0, "RINT"))


def test_operands_go_by_keyword_in_every_form():
    carry, total, a = reg.MaskReg(), reg.RegTensor(U32), register(np.full(64, 2**31 + 1, U32))
    reg.Add(mask=reg.CreateMask(U32), src_reg1=a, src_reg0=a, dst_reg=total, carry=carry)
    assert carry.lanes(U32).all() and (total.numpy() == 2).all()


@rs.simd_vf
def older_spelling(x, y):
    a, stream, mask = reg.RegTensor(F32), reg.UnalignReg(), rs.MicroAPI.CreateMask(F32)
    reg.DataCopy(a, x)
    reg.DataCopy(y, a, mask)
    reg.DataCopyUnAlignPre(stream, x + 1)
    reg.DataCopyUnAlign(a, stream, x + 1)
    reg.ReduceSum(a, a, mask)
    reg.DataCopyUnAlignPost(reg.DataCopyUnAlign(y + 64, a, stream, 1), stream, 0)


def test_older_names(engine):
    x, y = np.arange(65, dtype=F32), np.zeros(65, F32)
    older_spelling(x, y)
    assert y.tolist() == [*range(64), x.sum()]


def _calls():
    f, h, b, mask = reg.RegTensor(F32), reg.RegTensor(F16), reg.RegTensor(BF16), reg.MaskReg()
    wide, pair = reg.RegTensor(S64), reg.RegTensor(S64, TWO)
    return {
        "it takes float16, float32": lambda: reg.Exp(b, b, mask),
        "MERGING; it takes ZEROING": lambda: reg.Sub(f, f, f, mask, mode=MERGING),
        "ZEROING; it takes MERGING": lambda: reg.Move(f, f, mask, mode=ZEROING),
        "registers of one type": lambda: reg.Add(f, f, h, mask),
        "with RegTraitNumTwo": lambda: reg.Add(wide, pair, pair, mask),
        "needs mask": lambda: reg.Mul(f, f, f),
        "its options are keywords": lambda: reg.Max(f, f, f, mask, MERGING),
        "has no parameter moed": lambda: reg.Max(f, f, f, mask, moed=MERGING),
        "a MaskReg as mask, not None": lambda: reg.Neg(f, f, None),
        "must be a number": lambda: reg.Muls(f, f, "2", mask),
        "precision_mode does not take float16": lambda: reg.Sqrt(h, h, mask, mode=(ZEROING, True)),
        "LnSpecificMode.algo": lambda: reg.Ln(f, f, mask, mode=(ZEROING, reg.ExpAlgo.INTRINSIC)),
        "RegLayout.TWO; it takes ZERO, ONE": lambda: reg.Cast(f, h, mask, trait=trait(2, "RINT")),
        "RoundMode.CAST_NONE": lambda: reg.Cast(b, f, mask, trait=trait(0, "NONE")),
        "float32 to int32 does not take RoundMode": lambda: reg.Cast(f.view(S32), f, mask, trait=trait(0, "NONE")),
        "SatMode.UNKNOWN": lambda: reg.Cast(h, f, mask, trait=trait(0, "RINT", reg.SatMode.UNKNOWN)),
        "ExpSub does not take RegLayout.TWO": lambda: reg.ExpSub(f, f, f, mask, layout=reg.RegLayout.TWO),
        "Move with a mask does not take": lambda: reg.Move(f.view(E4M3), h.view(E4M3), mask),
        "Select of complex32": lambda: reg.Select(*[reg.RegTensor(C32, TWO)] * 3, mask),
        "Interleave of complex32": lambda: reg.Interleave(*(reg.RegTensor(C32, TWO) for _ in range(4))),
        "its real destination and its complex source": lambda: reg.Abs(f, f.view(C64), mask),
        "MaskMergeMode.UNKNOWN": lambda: reg.Cast(f, h, mask, trait=(reg.RegLayout.ZERO,)),
        "different registers": lambda: reg.Interleave(f, f, f, f),
        "only with RegTraitNumTwo": lambda: reg.Interleave(wide, reg.RegTensor(S64), wide, wide),
        "RegTraitNumTwo does not take float32": lambda: reg.RegTensor(F32, TWO),
        "outside its range 0 to 31": lambda: reg.MaskGenWithRegTensor(mask, f, offset=32),
        "outside its range 0 to 4294967295": lambda: reg.UpdateMask(F32, -1),
    }


@pytest.mark.parametrize("message", _calls())
def test_a_refusal_names_its_cause(message):
    with fault("bad-operand", says=message):
        _calls()[message]()


@pytest.mark.parametrize("function", [reg.Interleave, reg.DeInterleave])
def test_one_register_can_be_both_sources(function, engine):
    @rs.simd_vf
    def shuffle(x, z):
        a, low, high, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.LoadAlign(a, x)
        function(low, high, a, a)
        reg.StoreAlign(z, low, full)
        reg.StoreAlign(z + 64, high, full)
        function(reg.MaskReg(), reg.MaskReg(), full, full, dtype=F32)

    x, z = np.arange(64, dtype=F32), np.zeros(128, F32)
    shuffle(x, z)
    assert (z == (x.repeat(2) if function is reg.Interleave else np.r_[x[::2], x[::2], x[1::2], x[1::2]])).all()
