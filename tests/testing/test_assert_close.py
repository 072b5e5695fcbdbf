import ml_dtypes
import numpy as np
import pytest

import regsim as rs
from regsim.testing import assert_close

F32 = np.float32
FLOATS = [np.float16, ml_dtypes.bfloat16, F32, ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2]


def report(*arguments, **tolerances):
    with pytest.raises(AssertionError) as caught:
        assert_close(*arguments, **tolerances)
    return str(caught.value)


@pytest.mark.parametrize("dtype", FLOATS)
def test_steps_are_those_of_the_type_and_cross_zero(dtype):
    info = ml_dtypes.finfo(dtype)
    for a, b in [(1, 1 + 2 * float(info.eps)), (-float(info.smallest_subnormal), float(info.smallest_subnormal))]:
        assert_close(np.array([a], dtype), np.array([b], dtype), ulp=2)
        assert "2 ulp apart" in report(np.array([a], dtype), np.array([b], dtype), ulp=1)


def test_hifloat8_steps_follow_its_values():
    one, next_up = np.array([[0x08], [0x09]], np.uint8).view(rs.hifloat8)
    assert_close(one, 1.01)
    assert_close(one, next_up, ulp=1)
    assert "1.0, expected 1.125" in report(one, next_up)


def test_special_values():
    assert_close(F32([np.nan, 0.0, np.inf]), [-np.nan, -0.0, np.inf])
    for a, b in [(np.nan, 1), (1, np.nan), (np.inf, -np.inf), (np.finfo(F32).max, np.inf)]:
        assert "1 of 1" in report(F32([a]), F32([b]), ulp=1e30, rtol=10, atol=1e38)


def test_a_wider_reference_is_rounded_first():
    assert_close(np.float16([0.1, np.inf]), np.array([0.1, 1e6]))
    assert "expected 0.1001" in report(np.float16([0.1]), np.array([0.1001]))


def test_relative_and_absolute_tolerances_add():
    assert_close(F32([103]), [100], rtol=0.02, atol=1)
    assert "rtol=0.02" in report(F32([103]), [100], rtol=0.02, atol=0.5)


def test_integers_are_exact_at_any_size():
    assert_close(np.uint64([2**64 - 1]), np.uint64([2**64 - 2]), ulp=1)
    assert report(np.uint64([2**64 - 1]), np.uint64([2**64 - 2]))
    assert report(np.int8([-128]), np.int8([127]), ulp=254)
    assert report(np.int32([1]), 1.5)


def test_complex_numbers_compare_by_part():
    assert_close(np.complex64([1 + 2j]), [1 + 2j])
    assert report(np.float16([1, 2]).view(rs.complex32), [1 + 3j])
    assert report(F32([1]), [1 + 1j])


def test_a_tail_bug_and_a_stride_bug_are_plain_to_see():
    x = np.ones(140, F32)
    x[128:] = 7
    assert "register 2 (the tail, of 12 lanes): lanes 0-11\n    0: XXXXXXXX XXXX" in report(x, 1)
    x = np.ones((4, 64), F32)
    x[:, 1::2] = 0
    text = report(x, np.ones((4, 64)))
    assert "registers 0-3: lanes 1, 3, ..., 63\n    0: .X.X.X.X" in text and "[0, 1] register 0, lane 1: 0.0" in text


def test_a_report_stays_short():
    assert report(np.random.default_rng(0).integers(0, 2, 100_000).astype(F32), 0).count("\n") < 25


def test_shapes_must_agree():
    assert "(3,), expected (1, 3)" in report(np.ones(3, F32), np.ones((1, 3), F32))


@pytest.mark.parametrize(("actual", "tolerances"), [("text", {}), (None, {}), (1.0, {"ulp": -1}), (1.0, {"atol": "1"})])
def test_bad_arguments_are_refused(actual, tolerances):
    with pytest.raises(rs.UsageError):
        assert_close(actual, 1.0, **tolerances)
