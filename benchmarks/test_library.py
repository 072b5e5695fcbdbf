"""High-level calls on 64 KB of float32 that is already in UB, with checks on, beside the same formula in NumPy."""

import numpy as np
import pytest

import regsim as rs
from benchmarks.support import best_seconds

F32, ROWS, COLUMNS = np.float32, 16, 1024
X = np.random.default_rng(0).uniform(0.1, 3, (ROWS, COLUMNS)).astype(F32)
SHAPE = rs.SoftMaxShapeInfo(ROWS, COLUMNS, ROWS, COLUMNS)


def softmax(x):
    powers = np.exp(x - x.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def gelu(x):
    return x / (1 + np.exp(F32(-1.5957691) * (x + F32(0.044715) * x * x * x)))


CALLS = {
    "Sigmoid": (lambda y, x: rs.Sigmoid(y, x, X.size), lambda x: 1 / (1 + np.exp(-x))),
    "Silu": (lambda y, x: rs.Silu(y, x, X.size), lambda x: x / (1 + np.exp(-x))),
    "Gelu": (lambda y, x: rs.Gelu(y, x, X.size), gelu),
    "Tanh": (lambda y, x: rs.Tanh(y, x, X.size), np.tanh),
    "Sin": (lambda y, x: rs.Sin(y, x, X.size), np.sin),
    "Atan": (lambda y, x: rs.Atan(y, x, X.size), np.arctan),
    "Log": (lambda y, x: rs.Log(y, x, X.size), np.log),
    "Power": (lambda y, x: rs.Power(y, x, x, X.size), lambda x: x**x),
    "Floor": (lambda y, x: rs.Floor(y, x, X.size), np.floor),
    "SoftMax": (lambda y, x: rs.SoftMax(y, x, rs.SoftMaxTiling(), SHAPE), softmax),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_on_64_kb(benchmark, name):
    call, formula = CALLS[name]
    with rs.config(checks=True), rs.core():
        x, y = (rs.LocalTensor.from_numpy(X.ravel()) for _ in range(2))
        call(y, x)
        np.testing.assert_allclose(y.numpy(), formula(X).ravel(), rtol=1e-5)
        benchmark.group = "high-level calls on 64 KB"
        benchmark(call, y, x)
        rounds = [(best_seconds(lambda: call(y, x)), best_seconds(lambda: formula(X))) for _ in range(10)]
    ours, numpy = np.min(rounds, 0)
    print(f"\n{name}: {ours * 1e6:.0f} µs, {ours / numpy:.1f}x NumPy")
