"""The laws of masks, stated as properties. Run this file, or pass it to pytest; it needs Hypothesis."""

import numpy as np
from hypothesis import given

import regsim as rs
from regsim import reg, testing

T = np.float32
LANES = rs.VECTOR_REG_WIDTH // rs.sizeof(T)
values = testing.arrays(T, LANES)


@rs.simd_vf
def store_where_flagged(dst, src, flags):
    value, flag, mask = reg.RegTensor(T), reg.RegTensor(np.int32), reg.MaskReg()
    reg.LoadAlign(value, src)
    reg.LoadAlign(flag, flags)
    reg.Compares(mask, flag, 0, reg.CreateMask(np.int32), mode=rs.CMPMODE.NE)
    reg.StoreAlign(dst, value, mask)


@rs.simd_vf
def count_visits(visits, total: rs.uint32_t):
    count, one = reg.RegTensor(np.int32), reg.RegTensor(np.int32)
    reg.Duplicate(one, 1)
    remain = total
    for i in range(rs.CeilDivision(total, LANES)):
        mask, remain = reg.UpdateMask(np.int32, remain)
        reg.LoadAlign(count, visits + i * LANES)
        reg.Add(count, count, one, mask)
        reg.StoreAlign(visits + i * LANES, count, mask)


@testing.settings()
@given(values, values, testing.masks(T))
def test_inactive_lanes_are_zeroed_or_kept(old, x, mask):
    zeroed, merged, a = (reg.RegTensor.from_numpy(array) for array in (old, old, x))
    reg.Add(zeroed, a, a, mask)
    reg.Add(merged, a, a, mask, mode=reg.MaskMergeMode.MERGING)
    with np.errstate(all="ignore"):
        testing.assert_close(zeroed, np.where(mask, x + x, 0))
        testing.assert_close(merged, np.where(mask, x + x, old))


@testing.settings()
@given(values, values, testing.masks(T))
def test_a_masked_store_leaves_memory_alone(old, x, mask):
    memory = old.copy()
    store_where_flagged(memory, x, np.asarray(mask, np.int32))
    testing.assert_close(memory, np.where(mask, x, old))


@testing.settings()
@given(testing.lengths(np.int32))
def test_update_mask_covers_every_element_once(total):
    visits = np.zeros(total + LANES, np.int32)
    count_visits(visits, total)
    testing.assert_close(visits, np.arange(visits.size) < total)


@testing.settings()
@given(testing.masks(np.float16))
def test_a_wider_type_reads_every_other_lane(mask):
    testing.assert_close(mask.lanes(np.float32), mask.lanes(np.float16)[::2])


@testing.settings()
@given(testing.lengths(T, max_size=LANES))
def test_a_narrower_type_finds_every_other_lane_off(count):
    mask, _ = reg.UpdateMask(T, count)
    lane = np.arange(2 * LANES)
    testing.assert_close(mask.lanes(np.float16), (lane % 2 == 0) & (lane < 2 * count))


if __name__ == "__main__":
    for name, law in list(globals().items()):
        if name.startswith("test_"):
            law()
            print("holds:", name.removeprefix("test_").replace("_", " "))
