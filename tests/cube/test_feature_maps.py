"""3D loads, against windows cut out of the padded feature map one by one. L0A is read back through an identity."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regsim as rs
from tests.cube.rigs import P, as_l0b, both_chips, in_l0, in_l1, on_cube, sync, up, whole_numbers
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault, fault_unless, gm, twins

F16, F32 = np.float16, np.float32
#: C1, H, W and C0.
MAP = whole_numbers(F16, 2, 6, 7, 16)
PADS, KEEP = [1, 0, 2, 1], rs.IsResetLoad3dConfig(False, False)


def unfolded(pads, value, side=2, stride=1, dilation=1, feature_map=MAP):
    padded = np.pad(feature_map, [(0, 0), pads[2:], pads[:2], (0, 0)], constant_values=value)
    span = (side - 1) * dilation + 1
    tops, lefts = (range(0, size - span + 1, stride) for size in padded.shape[1:3])
    return np.array([padded[:, y : y + span : dilation, x : x + span : dilation].ravel() for y in tops for x in lefts])


def loaded(load, m, k, address=0):
    """What `load(l0a, l1)` leaves in L0A."""

    def body(feature_map, identity, out):
        right, left = in_l0(identity, k * k, P.B2), rs.LocalTensor(F16, P.A2, 0, up(m) * k)
        in_l1(feature_map, MAP.size)
        load(left, in_l1(feature_map, MAP.size, address))
        sync()
        sums = rs.LocalTensor(F32, P.CO1, 0, up(m) * k)
        rs.Mmad(sums, left, right, (max(m, 2), k, k))
        sync()
        rs.Fixpipe(gm(out), sums, rs.FixpipeParamsV220(k, m, up(m), k))

    on_cube(body, MAP, as_l0b(np.eye(k, dtype=F16)), out := np.zeros((m, k), F32))
    return out


def whole_map(m, k, pads=PADS, **fields):
    return rs.LoadData3DParamsV2(pads, 6, 7, 32, k, m, **{"filter_w": 2, "filter_h": 2} | fields)


@oracle_for(having(rs.LoadData, rs.LoadData3DParamsV2))
@both_chips
@settings(max_examples=15)
@given(st.lists(st.integers(0, 2), min_size=4, max_size=4), st.integers(1, 2), st.integers(1, 3), st.integers(1, 3))
def test_windows(arch, pads, side, stride, dilation):
    expected = unfolded(pads, 3, side, stride, dilation)
    shape = {f"{name}_{axis}": size for axis in "wh"
             for name, size in (("filter", side), ("stride", stride), ("dilation_filter", dilation))}  # fmt: skip
    params = whole_map(*expected.shape, pads, pad_value=3, **shape)
    np.testing.assert_array_equal(loaded(lambda *both: rs.LoadData(*both, params), *expected.shape), expected)


@oracle_for(having(rs.LoadData, rs.LoadData3DParamsV2Pro), rs.LoadDataWithStride)
@effect_of(rs.SetFmatrix, rs.SetLoadDataPaddingValue, rs.SetLoadDataRepeatWithStride)
def test_a_part_of_the_matrix_with_the_map_from_the_setters():
    packed = rs.LoadData3DParamsV2Pro(32, ext_config=64 | 32 << 16 | 16 << 32 | 5 << 48, filter_config=0x010102020101)
    plain = whole_map(32, 64, [0] * 4, k_start_pt=16, m_start_pt=5)
    for call in (
        lambda *both: rs.LoadData(*both, packed),
        lambda *both: rs.LoadDataWithStride(*both, plain, default_config=KEEP),
    ):

        def load(*both, call=call):
            rs.SetFmatrix(6, 7, PADS, rs.FmatrixMode.FMATRIX_LEFT)
            rs.SetLoadDataPaddingValue(F16, -2)
            rs.SetLoadDataRepeatWithStride((0, 1, 0, 2))
            call(*both)

        np.testing.assert_array_equal(loaded(load, 32, 64), unfolded(PADS, -2)[5:37, 16:80])


@effect_of(rs.SetLoadDataRepeat)
@both_chips
def test_repeats_along_k_join_their_parts(arch):
    def load(*both):
        rs.SetLoadDataRepeat((3, 2, 1))
        rs.LoadData(*both, whole_map(16, 16))

    np.testing.assert_array_equal(loaded(load, 16, 32), unfolded(PADS, 0)[:16, np.r_[0:16, 48:64]])


@effect_of(rs.SetLoadDataBoundary)
def test_a_load_wraps_at_the_boundary():
    def load(*both):
        rs.SetLoadDataBoundary(4096 + 1024)
        rs.LoadData(*both, whole_map(56, 128))

    wrapped = np.concatenate([MAP.ravel()[:512], MAP.ravel()[:-512]]).reshape(MAP.shape)
    with rs.config(arch=2201):
        np.testing.assert_array_equal(loaded(load, 56, 128, 4096), unfolded(PADS, 0, feature_map=wrapped))


@twins
def test_a_map_that_is_larger_than_its_tensor(fixed):
    with fault_unless(fixed, "out-of-bounds"):
        loaded(lambda dst, src: rs.LoadData(dst, src[0 if fixed else 16], whole_map(56, 128)), 56, 128)


@pytest.mark.parametrize(
    "load, says",
    [
        (lambda *both: rs.LoadData(*both, whole_map(56, 128), default_config=KEEP), "call SetFmatrix"),
        (lambda *both: rs.LoadData(*both, whole_map(56, 128, filter_w=9)), "larger than the padded"),
        (lambda *both: rs.LoadData(*both, whole_map(56, 32, k_start_pt=8)), "multiple of 16"),
    ],
)
def test_refusals(load, says):
    with fault("bad-operand", says=says):
        loaded(load, 56, 128)
