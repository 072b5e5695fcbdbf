import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import regsim as rs
from regsim import reg, testing
from regsim.formats import ELEMENT_TYPES, type_name
from regsim.testing.encodings import REALS, widen

F32 = np.float32
pytestmark = pytest.mark.drafts


def sample(strategy, count=100):
    drawn = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(value):
        drawn.append(value)

    collect()
    return drawn


def smallest(strategy, condition):
    return find(strategy, condition, settings=settings(max_examples=300))


def test_lengths_stay_in_range_and_favour_edges():
    drawn = np.array(sample(testing.lengths(F32, min_size=3, max_size=1000), 200))
    assert drawn.min() >= 3 and 900 < drawn.max() <= 1000
    assert {0, 1, 63} <= set(drawn % 64)
    assert np.isin(drawn[drawn > 3] % 8, (0, 1, 7)).mean() > 0.6


@pytest.mark.parametrize(
    ("fails", "least"),
    [
        (lambda n: n > 100, 101),
        (lambda n: n > 64 and n % 64 == 1, 65),
        (lambda n: n % 64 == 0, 64),
        (lambda n: n % 8, 1),
    ],
)
def test_a_length_shrinks_to_the_smallest_that_fails(fails, least):
    assert smallest(testing.lengths(F32), fails) == least


@pytest.mark.parametrize("dtype", ELEMENT_TYPES, ids=type_name)
def test_arrays_of_every_type_are_fresh_and_varied(dtype):
    drawn = sample(testing.arrays(dtype, (3, 50)), 30)
    assert all(x.dtype == dtype and x.shape == (3, 50) and x.flags.c_contiguous and x.flags.writeable for x in drawn)
    assert len({x.tobytes() for x in drawn}) > 5
    for x in drawn:
        testing.assert_close(x, x.copy())


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16, F32, ml_dtypes.float8_e5m2])
def test_float_arrays_hold_every_kind_of_value(dtype):
    x, info = widen(np.concatenate(sample(testing.arrays(dtype, 500), 30))), ml_dtypes.finfo(dtype)
    assert {np.inf, -np.inf, float(info.max), float(info.smallest_subnormal)} <= set(x)
    assert np.isnan(x).any() and set(np.signbit(x[x == 0])) == {False, True}


@pytest.mark.parametrize("dtype", [*REALS, np.dtype(np.int8), np.dtype(np.uint64)], ids=type_name)
def test_bounds_hold(dtype):
    x = widen(np.concatenate(sample(testing.arrays(dtype, 200, min_value=2.3, max_value=90), 20)))
    assert 2.3 <= x.min() <= 4 and 64 <= x.max() <= 90


def test_kinds_of_value_can_be_left_out():
    tame = testing.arrays(np.float16, 500, allow_nan=False, allow_infinity=False, allow_subnormal=False)
    x = np.concatenate(sample(tame, 30))
    assert np.isfinite(x).all() and abs(x[x != 0]).min() == 2.0**-14


def test_wide_integers_reach_their_limits():
    x = np.concatenate(sample(testing.arrays(np.int64, 500), 30))
    assert (x.min(), x.max()) == (-(2**63), 2**63 - 1)


def test_an_array_shrinks_to_the_element_that_matters():
    x = smallest(testing.arrays(F32, testing.lengths(F32)), lambda x: np.isinf(x).any())
    assert x.size == 1
    x = smallest(testing.arrays(F32, 10_000), lambda x: np.isnan(x[5000:]).any())
    assert np.flatnonzero(x).tolist() == [5000]


def test_masks_are_registers_and_arrays_of_every_kind():
    drawn = sample(testing.masks(F32), 200)
    lanes = [np.asarray(mask) for mask in drawn]
    counts = {int(flags.sum()) for flags in lanes}
    assert {0, 1, 64} <= counts and any(20 < count < 44 for count in counts)
    assert any(mask.lanes(np.uint8)[1::4].any() for mask in drawn)
    a, b = reg.RegTensor.from_numpy(np.arange(64, dtype=F32)), reg.RegTensor(F32)
    for mask in drawn[:20]:
        reg.Add(b, a, a, mask)
        testing.assert_close(b, np.where(mask, 2 * a.numpy(), 0))
        testing.assert_close(reg.MaskReg.from_lanes(F32, mask).lanes(F32), mask)


def test_a_mask_shrinks_to_few_lanes():
    mask = smallest(testing.masks(F32), lambda mask: mask[40] and not mask[39])
    assert np.flatnonzero(mask).tolist() == [40]


@pytest.mark.parametrize(("dtype", "size"), [(F32, 1), (F32, 70), (np.float16, 1000), (np.int32, 20_000)])
def test_repeats_stay_inside_and_write_no_element_twice(dtype, size):
    for form in sample(testing.repeats(dtype, size)):
        mask, count, strides = form
        written = form.indices(0)
        assert 1 <= count <= 255 and all(0 <= stride <= 255 for stride in strides) and strides[0] > 0
        assert 0 < written.size == np.unique(written).size
        assert all(form.indices(operand).max() < size for operand in range(3))


def test_repeats_shrink_to_contiguous_strides():
    form = smallest(testing.repeats(F32, 1024), lambda form: form.repeat_time > 1)
    assert tuple(form) == (1, 2, (1, 1, 1, 8, 8, 8))
    assert form.indices(0).tolist() == [0, 64]


@pytest.mark.parametrize(
    "make",
    [
        lambda: testing.lengths(np.float64),
        lambda: testing.lengths(F32, max_size=0),
        lambda: testing.arrays(F32, -1),
        lambda: testing.arrays(F32, (1 << 20, 1 << 20)),
        lambda: testing.arrays(F32, 4, min_value=2, max_value=1),
        lambda: testing.arrays(np.uint8, 4, max_value=-1),
        lambda: testing.arrays(F32, 4, min_value="0"),
        lambda: testing.masks("float"),
        lambda: testing.repeats(np.int8, 256),
    ],
)
def test_bad_arguments_are_refused(make):
    with pytest.raises(rs.UsageError):
        make()


def test_regsim_works_without_hypothesis():
    script = """
import sys
import regsim as rs
assert "hypothesis" not in sys.modules
sys.modules["hypothesis"] = None
rs.testing.assert_close([1.0], [1.0])
try:
    rs.testing.masks(rs.hifloat8)
except rs.UsageError as error:
    print(error)
"""
    assert "pip install" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout


def test_a_failure_shows_the_values_themselves():
    @settings(derandomize=True, database=None)
    @given(n=testing.lengths(np.float32), x=testing.arrays(np.int8, (2, st.integers(1, 3))), m=testing.masks(np.int8))
    def fails(n, x, m):
        assert n < 65

    with pytest.raises(AssertionError) as caught:
        fails()
    shown = "".join("".join(caught.value.__notes__).split())
    assert "n=65," in shown and "x=array([[0],[0]],dtype=int8)" in shown and "m=Mask(int8),0of256lanes" in shown
