"""What copies refuse."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ml_dtypes import float8_e5m2

import regsim as rs
from tests.dma.staging import U8, in_place, on_tensors
from tests.support import F32, fault, gm, launch, ub

IN, PAD = rs.DataCopyMVType.OUT_TO_UB, rs.DataCopyPadExtParams()
ONE_LOOP = rs.NdDmaParams(rs.NdDmaLoopInfo([1], [1], [8]))
SLICE = [(0, 7, 0, 1, 8)]


def looped(params, copy):
    return lambda a, g: (rs.SetLoopModePara(params, IN), copy(a, g))


BAD = [
    ("count of DataCopy is -8", lambda a, g: rs.DataCopy(a, g, -8)),
    ("not 8.0", lambda a, g: rs.DataCopy(a, g, 8.0)),
    ("needs count", lambda a, g: rs.DataCopy(a, g)),
    ("enable_small_c0", lambda a, g: rs.DataCopy(a, g, 8, enable_small_c0=True)),
    ("3 operands", lambda a, g: rs.DataCopy(a, g, 8, 8)),
    ("goes with DataCopyPad", lambda a, g: rs.DataCopy(a, g, rs.DataCopyExtParams(1, 32))),
    ("as src", lambda a, g: rs.DataCopy(a, g.GetPhyAddr(), 8)),
    ("from GM to GM", lambda a, g: rs.DataCopy(g, g, 8)),
    ("from L1 to GM", lambda a, g: rs.DataCopy(g, in_place("L1", F32, 32), 8)),
    ("types must agree", lambda a, g: rs.DataCopy(ub(np.int32, 8), g, 8)),
    ("block_count is 4096", lambda a, g: rs.DataCopy(a, g, (4096, 1, 0, 0))),
    ("is 65536", lambda a, g: rs.DataCopy(a, g, (1, 65536, 0, 0))),
    ("src_gap, in blocks, is -1", lambda a, g: rs.DataCopy(a, g, (2, 1, -1, 0))),
    ("is 2097152", lambda a, g: rs.DataCopyPad(a, g, (1, 1 << 21, 0, 0, 0), PAD)),
    ("is 65536", lambda a, g: rs.DataCopyPad(a, g, rs.DataCopyParams(1, 65536), PAD)),
    ("not whole elements", lambda a, g: rs.DataCopyPad(a, g, (1, 6, 0, 0, 0), PAD)),
    ("is -12", lambda a, g: rs.DataCopyPad(a, g, (2, 8, -12, 0, 0), PAD)),
    ("is -4", lambda a, g: rs.DataCopyPad(g, a, (2, 8, 0, -4, 0))),
    ("is 65536", lambda a, g: rs.DataCopyPad(g, a, (2, 8, 65536, 0, 0))),
    ("left_padding", lambda a, g: rs.DataCopyPad(a, g, (1, 8, 0, 0, 0), (True, 9, 0, 0))),
    ("is_pad", lambda a, g: rs.DataCopyPad(a, g, (1, 8, 0, 0, 0), ("yes", 0, 0, 0))),
    ("pad_params", lambda a, g: rs.DataCopyPad(a, g, (1, 8, 0, 0, 0))),
    ("3 operands", lambda a, g: rs.DataCopyPad(g, a, (1, 8, 0, 0, 0), PAD)),
    ("PaddingMode", lambda a, g: rs.DataCopyPad(g, a, (1, 8, 0, 0, 0), mode=1)),
    ("from UB to UB", lambda a, g: rs.DataCopyPad(a, a, (1, 8, 0, 0, 0), ())),
    ("multiple of 32", lambda a, g: rs.SetLoopModePara((1, 1, 0, 40, 0, 0), IN)),
    ("rows overlap", looped((1 << 20, 1 << 20, 0, 0, 0, 0), lambda a, g: rs.DataCopy(a, g, 8))),
    ("ResetLoopModePara", looped((2, 1, 0, 0, 0, 0), lambda a, g: rs.DataCopy(a, g, SLICE, SLICE))),
    ("does not take uint8", lambda a, g: rs.SetAtomicAdd(U8)),
    ("n_value is 16385", lambda a, g: rs.DataCopy(a, g, (1, 16385, 8, 0, 8, 1, 1, 0))),
    ("dst_nz_n_stride is 0", lambda a, g: rs.DataCopy(a, g, (1, 2, 8, 0, 8, 1, 0, 0))),
    ("at most 4", lambda a, g: rs.DataCopy(a, g, (1, 2, 8, 0, 8, 1, 1, 0), enable_small_c0=True)),
    ("multiple of 16", lambda a, g: rs.DataCopy(g, a, (1, 2, 8, 1, 2, 8, 1))),
    ("bursts", lambda a, g: rs.DataCopy(a, g, SLICE, [(0, 15, 0, 1, 16)])),
    ("dim_value = 2", lambda a, g: rs.DataCopy(a, g, SLICE, SLICE, 2)),
    ("loop_size[1] is 0", lambda a, g: rs.DataCopy(a, g, ONE_LOOP, dim=2)),
    ("rows overlap", lambda a, g: rs.DataCopy(a, g, rs.NdDmaParams(((0, 0), (0, 0), (1 << 19, 1 << 19))))),
    ("even number", lambda a, g: rs.DataCopy(in_place("BIAS", F32, 64), in_place("L1", F32, 64), 8)),
]
NEWER = [
    ("is -8", lambda a, g: rs.DataCopyPad(a, g, (2, 8, -8, 0, 0), PAD)),
    ("Compact", lambda a, g: rs.DataCopyPad(a, g, (1, 8, 0, 0, 0), PAD, mode=rs.PaddingMode.Compact)),
    ("has no SetLoopModePara", lambda a, g: rs.SetLoopModePara((1, 1, 0, 0, 0, 0), IN)),
    ("has no NdDmaDci", lambda a, g: rs.NdDmaDci()),
    ("use arch=3510", lambda a, g: rs.DataCopy(a, g, ONE_LOOP)),
    ("TSCM", lambda a, g: rs.DataCopy(in_place("L1", F32, 32), a, 8)),
    ("float8_e5m2", lambda a, g: rs.DataCopy(ub(float8_e5m2, 32), gm(g.GetPhyAddr().view(float8_e5m2)), 32)),
]


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize("says, copy", BAD, ids=[says for says, _ in BAD])
def test_bad_operands(says, copy, checks):
    with rs.config(checks=checks), fault("bad-operand") as caught:
        on_tensors(copy)
    assert says in f"{caught.value.message} {caught.value.fix}"


@pytest.mark.parametrize("says, copy", NEWER, ids=[says for says, _ in NEWER])
def test_what_only_the_newer_chip_has(says, copy):
    on_tensors(copy)
    with rs.config(arch=2201), fault("bad-operand") as caught:
        on_tensors(copy)
    assert says in f"{caught.value.message} {caught.value.fix}"


def test_64_bit_padding_is_zero():
    with fault("bad-operand", says="must be 0"):
        on_tensors(lambda a, g: rs.DataCopyPad(a, g, (1, 8, 0, 0, 0), (True, 0, 1, 1)), np.int64)


@pytest.mark.parametrize(
    "code, copy",
    [
        ("misaligned", lambda a, g: rs.DataCopy(a[4], g, 8)),
        ("misaligned", lambda a, g: rs.DataCopyPad(g, a[1], (1, 4, 0, 0, 0))),
        ("misaligned", lambda a, g: rs.DataCopy(a, gm((g.GetPhyAddr().view(U8) + 2).view(F32)), 8)),
        ("out-of-bounds", lambda a, g: rs.DataCopy(g[249], a, 8)),
        ("out-of-bounds", lambda a, g: rs.DataCopy(a, g[-1], 8)),
        ("out-of-bounds", lambda a, g: rs.DataCopyPad(a[248], g, (1, 32, 0, 0, 0), (True, 0, 1, 0))),
        ("out-of-bounds", lambda a, g: rs.DataCopyPad(g, a, (2, 32, 0, (1 << 32) - 4, 0))),
        ("out-of-bounds", looped((2, 1, 1024, 32, 0, 0), lambda a, g: rs.DataCopy(a, g, 8))),
    ],
)
def test_addresses(code, copy):
    with fault(code, at="rs.DataCopy"):
        on_tensors(copy)


field = st.sampled_from([0, 1, 1, 1, 2, 3, 8, 16, 32, 255, 4095, 65535, 1 << 39, -1, 1 << 70, None])


@settings(max_examples=400)
@given(st.lists(field, min_size=10, max_size=10), st.integers(0, 7), st.booleans(), st.booleans())
def test_wild_fields_change_nothing_outside_the_array(v, form, inwards, checks):
    def body(x):
        local = ub(F32, 256)
        pair = (local, gm(x)) if inwards else (gm(x), local)
        if form == 0:
            rs.DataCopyPad(*pair, tuple(v[:4]), *[tuple(v[4:8])] * inwards)
        elif form == 1:
            rs.DataCopy(*pair, [v[:5]], [v[5:]])
        elif form == 2:
            rs.DataCopy(*pair, rs.NdDmaParams((v[:2], v[2:4], v[4:6], v[6:8], v[8:])))
        elif form == 3:
            rs.SetLoopModePara(v[:6], IN if inwards else rs.DataCopyMVType.UB_TO_OUT)
            rs.DataCopy(*pair, 8)
            rs.InitSocState()
        else:
            rs.DataCopy(*pair, tuple(v[: {4: 4, 5: 7}.get(form, 8)]))

    memory = np.zeros((3, 256), F32)
    try:
        with rs.config(checks=checks):
            launch(body, memory[1])
    except rs.KernelError as error:
        assert error.code in ("bad-operand", "out-of-bounds", "misaligned", "uninitialized", "pipe-hazard")
    assert not memory[::2].any()
