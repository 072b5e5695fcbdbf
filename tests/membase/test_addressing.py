"""Masks, repeats and strides against a per-element model, and the mask register."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regsim as rs
from regsim.machine.observer import CoreObserver, observing
from regsim.machine.unit import UNIT
from tests import oracle
from tests.isa.judging import effect_of, having, oracle_for
from tests.membase.staging import (
    F16,
    F32,
    S16,
    S32,
    U8,
    active,
    both_archs,
    in_ub,
    masks,
    places,
    ramp,
    sevens,
    undefined,
)
from tests.support import fault, flag, gm, launch, ub

block_strides, repeat_strides = st.integers(0, 3), st.sampled_from([0, 1, 4, 8, 9, 24])


def tight(dtype, indices, seed):
    """Samples that end with the block of the last index, so that touching any further block is a fault."""
    per_block = 32 // dtype.itemsize
    count = (indices.max(initial=0) // per_block + 1) * per_block
    return np.random.default_rng(seed).uniform(-90, 90, count).astype(dtype)


@settings(max_examples=250)
@given(st.data(), st.sampled_from([F16, F32, S16, S32]), st.sampled_from([2201, 3510]), st.booleans(), st.booleans())
def test_binary_forms_touch_the_elements_that_the_manual_says(data, dtype, arch, counter, checks):
    width, repeats = 256 // dtype.itemsize, data.draw(st.integers(0, 4))
    mask = data.draw(st.integers(0, 4 * width) if counter else masks(width))
    lanes = [divmod(k, width) for k in range(mask)] if counter else active(mask, repeats, width)
    blocks = data.draw(st.tuples(st.integers(1, 3), block_strides, block_strides))
    steps = data.draw(st.tuples(repeat_strides, repeat_strides, repeat_strides))
    d, a, b = (places(lanes, dtype, *strides) for strides in zip(blocks, steps, strict=True))
    z, x, y = tight(dtype, d, 0), tight(dtype, a, 1), tight(dtype, b, 2)
    expected = z.copy()
    for target, first, second in zip(d, a, b, strict=True):
        expected[target] = x[first] - y[second]

    def body(dst, src0, src1):
        if counter:
            rs.SetMaskCount()
        rs.Sub(dst, src0, src1, [mask, 0] if counter and arch == 2201 else mask, repeats, (*blocks, *steps))

    with rs.config(checks=checks or dtype != F32):
        oracle.assert_same_bits(in_ub(body, z, x, y, arch=arch)[0], expected)


@oracle_for(having(rs.Cast, "mask"))
@settings(max_examples=120)
@given(st.data(), st.sampled_from([(F16, F32), (F32, F16), (U8, F16), (np.dtype("i1"), S32), (np.dtype("i8"), S32)]))
def test_the_wider_type_sets_the_lanes_of_a_repeat(data, types):
    source, target = types
    width = 256 // max(source.itemsize, target.itemsize)
    mask, repeats = data.draw(masks(width)), data.draw(st.integers(1, 3))
    params = data.draw(
        st.builds(rs.UnaryRepeatParams, st.integers(1, 2), block_strides, repeat_strides, repeat_strides)
    )
    lanes = active(mask, repeats, width)
    d = places(lanes, target, params.dst_blk_stride, params.dst_rep_stride)
    a = places(lanes, source, params.src_blk_stride, params.src_rep_stride)
    z, x = tight(target, d, 0), abs(tight(F32, np.array([a.max(initial=0) + 31]), 1)).astype(source)
    expected = z.copy()
    for place, origin in zip(d, a, strict=True):
        expected[place] = x[origin]
    result, _ = in_ub(lambda dst, src: rs.Cast(dst, src, rs.RoundMode.CAST_NONE, mask, repeats, params), z, x)
    oracle.assert_same_bits(result, expected)


class Recorder(CoreObserver):
    """An observer that notes the bytes of each access."""

    def __init__(self):
        self.bytes = {False: set(), True: set()}

    def access(self, pipe, view, size, rows, pitch, writes):
        self.bytes[writes] |= {view.address + row * pitch + k for row in range(rows) for k in range(size)}


@settings(max_examples=150)
@given(masks(128), st.integers(0, 9), st.integers(1, 3), block_strides, repeat_strides, repeat_strides)
def test_the_core_hears_of_exactly_the_active_bytes(mask, repeats, dst_block, src_block, dst_step, src_step):
    recorder, lanes = Recorder(), active(mask, repeats, 128)
    with observing(Recorder, lambda core: recorder):
        strides = dst_block, src_block, dst_step, src_step
        launch(lambda: rs.Abs(ub(F16, 8192), ub(F16, 8192, 16384), mask, repeats, strides))
    for writes, start, *strides in ((True, 0, dst_block, dst_step), (False, 16384, src_block, src_step)):
        assert recorder.bytes[writes] == {start + 2 * at + k for at in places(lanes, F16, *strides) for k in (0, 1)}


@pytest.mark.parametrize("count", [0, 1, 63, 64, 65, 1000])
def test_a_count_leaves_the_rest_as_it_was(count):
    result, _ = in_ub(lambda dst, src: rs.Adds(dst, src, 0.5, count=count), sevens(F32, 1024), ramp(F32, 1024))
    np.testing.assert_array_equal(result, np.where(np.arange(1024) < count, np.arange(1024) + 0.5, 7))


def test_inactive_blocks_may_lie_outside_ub():
    result, _ = in_ub(lambda z, x: rs.Abs(z, x, 8, 1, (65535, 65535, 0, 0)), sevens(F32, 8), -ramp(F32, 8))
    np.testing.assert_array_equal(result, range(8))


def test_masked_off_lanes_are_no_hazard_and_spread_nothing_undefined():
    def kernel(x, z):
        src, dst = ub(F32, 128), ub(F32, 64, 512)
        rs.DataCopy(src, gm(x), 32)
        flag(rs.HardEvent.MTE2_V)
        rs.DataCopy(src[32], gm(x), 32)
        rs.Duplicate(dst, 1.0, 64)
        rs.Muls(dst, src, 2.0, mask=32, repeat_time=1, repeat_params=rs.UnaryRepeatParams())
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(z), dst, 64)
        with fault("pipe-hazard", at="rs.Muls"):
            rs.Muls(ub(F32, 64, 1024), src, 2.0, 33, 1, rs.UnaryRepeatParams())

    z = np.zeros(64, F32)
    launch(kernel, ramp(F32, 32), z)
    np.testing.assert_array_equal(z, [*range(0, 64, 2), *[1] * 32])


@effect_of(rs.SetVectorMask, rs.SetMaskCount)
@both_archs
def test_calls_without_a_mask_read_the_register(arch):
    def body(bits, leading, counted):
        rs.SetVectorMask(F16, 1 << 63, 0b101)
        rs.Duplicate(bits, 1, rs.MASK_PLACEHOLDER, 1, 1, 8, is_set_mask=False)
        rs.SetVectorMask(F16, 70)
        rs.Duplicate(leading, 1, rs.MASK_PLACEHOLDER, 1, 1, 8, is_set_mask=False)
        rs.SetMaskCount()
        rs.SetVectorMask(F16, len=130, mode=rs.MaskMode.COUNTER)
        rs.Duplicate(counted, 1, rs.MASK_PLACEHOLDER, 1, dst_block_stride=1, dst_repeat_stride=9, is_set_mask=False)

    found = [np.flatnonzero(each).tolist() for each in in_ub(body, *np.zeros((3, 256), F16), arch=arch)]
    assert found == [[0, 2, 127], list(range(70)), [*range(128), 144, 145]]


@pytest.mark.parametrize("arch, changed", [(2201, 100), (3510, 1)])
def test_only_arch_2201_takes_a_count_from_the_register(arch, changed):
    def body(x):
        rs.SetMaskCount()
        rs.SetVectorMask(F32, 0, 100, mode=rs.MaskMode.COUNTER)
        rs.Adds(x, x, 1.0, 1, is_set_mask=False)

    assert in_ub(body, np.zeros(128, F32), arch=arch)[0].sum() == changed


def test_each_block_starts_in_normal_mode_with_every_lane():
    def kernel():
        x = ub(F32, 64)
        rs.Duplicate(x, 1, rs.MASK_PLACEHOLDER, 1, 1, 8, is_set_mask=False)
        left.append(undefined(x, 64))
        rs.SetMaskCount()
        rs.SetVectorMask(F32, 3)

    left = []
    launch(kernel, blocks=2)
    assert left == [[], []]


def test_cube_cores_skip_vector_instructions():
    def kernel():
        x = ub(F32, 64)
        rs.Duplicate(x, 1, 64)
        kept[UNIT.get().role.kind] = rs.GatherMask(x, x, 1, False, 0, (1, 1, 8, 0)), len(undefined(x, 64))

    kept = {}
    launch(kernel, core="mix")
    assert kept == {"vector": (32, 0), "cube": (0, 64)}


def test_cube_cores_find_zero_in_the_result_registers():
    def kernel():
        x = ub(F32, 64)
        rs.Duplicate(x, 1, 64)
        rs.MrgSort(ub(F32, 64, 256), (x, x[32]), ([1, 1, 0, 0], True, 3, 1))
        rs.WholeReduceMax(ub(F32, 8, 512), x, 64, 1, 1, 1, 8)
        rs.ReduceSum(x, x, x, 64)
        found[UNIT.get().role.kind] = rs.GetAccVal(F32), rs.GetReduceMaxMinCount(F32)[0], rs.GetMrgSortResult()[0]

    found = {}
    with rs.config(arch=2201):
        launch(kernel, core="mix")
    assert found == {"vector": (64, 1, 1), "cube": (0, 0, 0)}
