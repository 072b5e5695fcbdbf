import itertools

import ml_dtypes
import numpy as np
import pytest

from regsim import formats
from regsim.errors import KernelError
from regsim.formats import BF16, E2M1X2, E4M3, E5M2, F16, F32, F64, FLOATS, HIF8, S4X2, S16, S32, S64, U8, U32
from regsim.lanes.vector import Vec
from regsim.ops import packing
from regsim.ops.conversion import convert, convert_product, muls_cast, saturates
from regsim.ops.modes import RoundMode, SatMode
from regsim.ops.rounding import truncate
from regsim.state.ctrl import DEFAULT_CTRL, Ctrl
from tests import oracle
from tests.ops.backends import SATURATING, check, type_id

TARGETS = {
    "S4X2": "S16 F16 BF16",
    "S8": "S16 S32 F16",
    "U8": "U16 U32 F16",
    "E2M1X2": "BF16",
    "E1M2X2": "BF16",
    "E8M0": "BF16",
    "HIF8": "F16 F32",
    "E4M3": "F32",
    "E5M2": "F32",
    "S16": "S4X2 U8 F16 S32 U32 F32",
    "U16": "U8 U32",
    "F16": "S4X2 S8 U8 HIF8 S16 BF16 S32 F32",
    "BF16": "E2M1X2 E1M2X2 E8M0 F16 S32 F32",
    "S32": "U8 S16 U16 F16 BF16 F32 S64",
    "U32": "U8 S16 U16 F32",
    "F32": "HIF8 E5M2 E4M3 S16 F16 BF16 S32 U32 F32 S64 U64",
    "S64": "S32 F32 F64 BF16",
    "U64": "F32",
    "F64": "BF16 F32 S32 S64",
    "C32": "C64",
    "C64": "C32 C64",
}
PAIRS = [(getattr(formats, a), getattr(formats, b)) for a, targets in TARGETS.items() for b in targets.split()]
DIRECTIONS = [RoundMode[f"CAST_{name}"] for name in ("RINT", "ROUND", "FLOOR", "CEIL", "TRUNC")]


def forms(source, target):
    """The rounding modes and saturation settings that can matter for a pair."""
    whole = [dtype.kind in "iu" or dtype == S4X2 for dtype in (source, target)]
    if target == HIF8:
        modes = [RoundMode.CAST_ROUND, RoundMode.CAST_HYBRID]
    elif all(whole) or source.itemsize == 1 or target == formats.E8M0 or (target == F32 and source.itemsize == 2):
        modes = [RoundMode.UNKNOWN]
    else:
        modes = DIRECTIONS if whole[1] or source == target else [*DIRECTIONS, RoundMode.CAST_ODD]
    return list(itertools.product(modes, [False] if target == formats.E8M0 else [False, True]))


def inputs(dtype):
    if dtype.itemsize <= 2:
        return oracle.every_value(dtype)
    x = oracle.samples(dtype, 512)
    if dtype in formats.COMPLEX:
        return x[:128]
    # Few significant bits give ties at every width; the neighbours of powers of two test each range's ends.
    random, bits = np.random.default_rng(1), x.view(f"u{dtype.itemsize}")
    cut = random.integers(0, 8 * dtype.itemsize - 8, 256).astype(bits.dtype)
    bits[:256] = bits[:256] >> cut << cut
    if dtype.kind == "f":
        edges = np.outer(2.0 ** np.array([-25, -23, -17, -10, -6, 4, 8, 15, 16, 31, 32, 63, 64]), [1, -1, 1.25, 1.75])
        near = edges.astype(dtype).view(bits.dtype).ravel()
        spread = (2.0 ** random.uniform(-27, 18, 256 - 3 * near.size)).astype(dtype).view(bits.dtype)
        bits = np.concatenate([bits, near - 1, near, near + 1, spread])
    return np.resize(np.concatenate([bits, oracle.special_values(dtype).view(bits.dtype)]), 1024).view(dtype)


@pytest.mark.parametrize(("source", "target"), PAIRS, ids=type_id)
@pytest.mark.sweep
def test_pair_in_every_mode(source, target):
    x, options = inputs(source), forms(source, target)
    expected = tuple(oracle.convert_by_table(x, target, *form) for form in options)
    check(lambda a: tuple(convert(a, target, *form, DEFAULT_CTRL) for form in options), expected, x)


@pytest.mark.parametrize(("source", "target"), [pair for pair in PAIRS if pair[0].itemsize == 2], ids=type_id)
def test_one_lane_agrees_with_both_oracles(source, target):
    x, options = oracle.samples(source, 128), forms(source, target)
    expected = tuple(oracle.convert(x, target, *form) for form in options)
    for wanted, form in zip(expected, options, strict=True):
        oracle.assert_same_bits(oracle.convert_by_table(x, target, *form), wanted, x)
    check(lambda a: tuple(convert(a, target, *form, DEFAULT_CTRL) for form in options), expected, x, lanes=1)


@pytest.mark.parametrize("dtype", [F16, BF16, E4M3, E5M2, E2M1X2], ids=type_id)
def test_the_oracle_agrees_with_ml_dtypes(dtype):
    x = inputs(F32)
    x = x[abs(x) <= 448]
    theirs = x.astype(ml_dtypes.float4_e2m1fn if dtype == E2M1X2 else dtype).view(dtype)
    oracle.assert_same_bits(oracle.convert(x, dtype), theirs, x)


@pytest.mark.parametrize(
    ("value", "target", "mode", "saturate", "code"),
    [
        (np.float16(65504), U8, "RINT", False, 224),
        (np.float16(257), U8, "RINT", False, 1),
        (np.float16(-np.inf), U8, "RINT", True, 0),
        (np.float32(0.5 + 2**-12), F16, "ODD", False, 0x3801),
        (np.int16(4098), F16, "ROUND", False, 0x6C01),
        (np.float32(14), HIF8, "ROUND", False, 0b0_01_01_110),
        (np.float32(2**-23), HIF8, "ROUND", False, 1),
        (np.float32(-1e6), HIF8, "ROUND", False, 0xEF),
        (np.float32(1e6), HIF8, "HYBRID", True, 0x6E),
        (np.float32(-1e6), E4M3, "RINT", False, 0x7F),
    ],
)
def test_known_values(value, target, mode, saturate, code):
    assert int(convert(Vec.of(value), target, RoundMode[f"CAST_{mode}"], saturate, DEFAULT_CTRL).bits) == code


@pytest.mark.parametrize("dtype", [E4M3, E5M2, F16], ids=type_id)
def test_ctrl_keeps_nan_in_saturating_casts_to_fp8(dtype):
    ctrl, x = Ctrl(1 << 50), oracle.samples(F32, 64)
    expected = oracle.convert(x, dtype, "RINT", True, ctrl)
    assert np.isnan(expected).any() == (dtype != F16)
    check(lambda a: convert(a, dtype, RoundMode.CAST_RINT, True, ctrl), expected, x)


@pytest.mark.parametrize("dtype", FLOATS, ids=type_id)
def test_truncate(dtype):
    x, options = oracle.samples(dtype, 512), list(itertools.product(DIRECTIONS, [True, False]))
    expected = tuple(oracle.truncate(x, *form) for form in options)
    check(lambda a: tuple(truncate(a, *form) for form in options), expected, x)


@pytest.mark.parametrize("ctrl", [DEFAULT_CTRL, SATURATING])
def test_muls_cast_rounds_the_exact_product_once(ctrl):
    a, b = oracle.operands(F32, 2, 1024)
    # Just under a tie of float16, which a float32 product would reach.
    a[-1], b[-1] = 1 + 2**-11 + 2**-23, 1 - 2**-23
    expected = oracle.muls_cast(a, b, ctrl)
    assert expected[-1] == 1
    check(lambda x, y: muls_cast(x, y, ctrl), expected, a, b)


def test_scaled_integers():
    a, scale = oracle.samples(S32, 256), np.array([0.003], F16)
    expected = oracle.convert(a.astype(F64) * float(scale[0]), F16, "RINT", True)
    check(lambda x, y: convert_product(x, y, F16, RoundMode.CAST_RINT, True, DEFAULT_CTRL), expected, a, scale)


def test_nibbles():
    x = oracle.every_value(S4X2)
    check(packing.unpack_nibbles, oracle.unpack_nibbles(x), x)
    check(packing.pack_nibbles, oracle.pack_nibbles(x), x)


@pytest.mark.parametrize(
    ("source", "target", "mode", "ctrl", "expected"),
    [
        (F32, S16, SatMode.NO_SAT, DEFAULT_CTRL, True),
        (F32, S16, SatMode.SAT, DEFAULT_CTRL | 1 << 59, False),
        (F32, S16, SatMode.NO_SAT, 0, False),
        (F16, S4X2, SatMode.UNKNOWN, DEFAULT_CTRL, True),
        (F32, F16, SatMode.SAT, DEFAULT_CTRL, False),
        (F32, F16, SatMode.NO_SAT, 1 << 60, True),
        (F32, F16, SatMode.SAT, 1 << 48, True),
        (S16, U32, SatMode.UNKNOWN, DEFAULT_CTRL | 1 << 59, True),
        (S64, S32, SatMode.NO_SAT, DEFAULT_CTRL, False),
        (S64, S32, SatMode.UNKNOWN, DEFAULT_CTRL, True),
        (S64, S32, SatMode.SAT, DEFAULT_CTRL | 1 << 59, False),
    ],
)
def test_sat_mode_against_ctrl(source, target, mode, ctrl, expected):
    assert saturates(source, target, mode, Ctrl(ctrl)) is expected


@pytest.mark.parametrize(("target", "mode"), [(F16, "CAST_HYBRID"), (HIF8, "CAST_FLOOR"), (S32, "CAST_ODD")])
def test_a_mode_with_no_meaning_is_refused(target, mode):
    with pytest.raises(KernelError, match=mode):
        convert(Vec.zeros(F32, 4), target, RoundMode[mode], False, DEFAULT_CTRL)
