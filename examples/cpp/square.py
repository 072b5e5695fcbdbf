"""Hypothesis varies the length and the type over an operator's own tiling and kernel, and shrinks a tail bug."""

from pathlib import Path

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

import regsim as rs
from regsim import cpp

square = cpp.operator(Path(__file__).with_suffix(""))
tried = []


@settings(deadline=None, derandomize=True, report_multiple_bugs=False)
@given(count=st.integers(1, 1000), dtype=st.sampled_from([np.float32, np.float16]))
@example(count=4096, dtype=np.float32)  # the round size that a first test would use
def test_square(count, dtype):
    tried.append((count, dtype))
    x, y = np.linspace(-4, 4, count).astype(dtype), np.zeros(count, dtype)
    square(x, y)
    np.testing.assert_array_equal(y, x * x)


if __name__ == "__main__":
    try:
        test_square()
    except rs.KernelError as error:
        count, dtype = tried[-1]
        print(f"After {len(tried)} calls, the smallest failing input has {count} elements of {dtype.__name__}:")
        print(error)
        assert (count, error.code) == (257, "out-of-bounds")
    else:
        raise AssertionError("the bug was not found")
