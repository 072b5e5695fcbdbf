"""A three-pass softmax of 24 rows of 1,024 floats, called from the host, beside NumPy's."""

import numpy as np
import pytest

import regsim as rs
from examples.softmax import softmax

ROWS, WIDTH = 24, 1024
X = np.random.default_rng(0).uniform(-5, 5, (ROWS, WIDTH)).astype(np.float32)


def in_numpy():
    powers = np.exp(X - X.max(1, keepdims=True))
    return powers / powers.sum(1, keepdims=True)


@pytest.mark.parametrize("checks", [False, True], ids=["unchecked", "checked"])
def test_softmax(benchmark, checks):
    benchmark.group, y = "softmax", np.zeros_like(X)
    with rs.config(checks=checks):
        softmax(X, y, ROWS, WIDTH, WIDTH)
        benchmark(softmax, X, y, ROWS, WIDTH, WIDTH)
    np.testing.assert_allclose(y, in_numpy(), rtol=1e-5)


def test_softmax_in_numpy(benchmark):
    benchmark.group = "softmax"
    np.testing.assert_allclose(benchmark(in_numpy).sum(1), 1, rtol=1e-5)
