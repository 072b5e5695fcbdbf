"""The kit, used as documented and with Hypothesis's default settings, finds the classic mask bugs."""

import hypothesis
import numpy as np
import pytest
from hypothesis import given

import regsim as rs
from regsim import reg, testing

F32, LANES = np.float32, 64
pytestmark = pytest.mark.drafts


@rs.simd_vf
def double_and_sum(x, z, sums, total: rs.uint32_t, bug):
    a, b, partial = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32)
    reg.Duplicate(partial, 0.0)
    remain = total
    for i in range(total // LANES if bug == "floor" else (total + LANES - 1) // LANES):
        mask, remain = reg.UpdateMask(np.float16 if bug == "width" else F32, remain)
        if bug == "twice":
            remain = max(remain - LANES, 0)
        if bug == "full":
            mask = reg.CreateMask(F32)
        reg.LoadAlign(a, x + i * LANES)
        reg.Add(b, a, a, mask)
        reg.StoreAlign(z + i * LANES, b, mask)
        reg.Add(b, partial, a, mask)
        reg.Move(partial, b, reg.CreateMask(F32) if bug == "wiped" else mask)
    reg.StoreAlign(sums, partial, reg.CreateMask(F32))


def search(bug, tried):
    defaults = hypothesis.settings(hypothesis.settings.get_profile("default"), derandomize=True, database=None)

    @testing.settings(parent=defaults)
    @given(testing.arrays(F32, testing.lengths(F32), min_value=-100, max_value=100))
    def doubles_and_sums(x):
        tried.append(x)
        z, sums = np.full(x.size, 7, F32), np.empty(LANES, F32)
        double_and_sum(x, z, sums, x.size, bug)
        testing.assert_close(z, x + x)
        testing.assert_close(sums, np.pad(x, (0, -x.size % LANES)).reshape(-1, LANES).sum(0), atol=0.01)

    doubles_and_sums()


def test_the_correct_function_passes():
    tried = []
    search(None, tried)
    assert len(tried) == 100


@pytest.mark.parametrize(("bug", "smallest"), [("floor", 1), ("twice", 65), ("full", 1), ("wiped", 65), ("width", 2)])
def test_a_planted_bug_is_found_at_its_smallest_length(bug, smallest):
    tried = []
    with pytest.raises((AssertionError, rs.KernelError)):
        search(bug, tried)
    assert tried[-1].size == smallest
    assert np.count_nonzero(tried[-1]) <= 2
