"""Forms in which a partial evaluator is tempted to differ from plain Python."""

import types

import numpy as np
import pytest

import regsim as rs
from tests.support import fault

pytestmark = pytest.mark.usefixtures("engine")
WORD, SETTINGS = np.uint32(200), types.SimpleNamespace(given=5)


def prefix_sum(x, out):
    values = [x[0], x[1], x[2]]
    for k, value in enumerate(values):
        if k < 2:
            values[k + 1] += value
    out[0] = values[2]


def suffix_sum(x, out):
    values, k = [x[0], x[1], x[2]], 2
    for value, weight in zip(reversed(values), (1, 1, 0), strict=True):
        k -= 1
        values[k] += value * weight
    out[0] = values[0]


def used_up(x, out):
    pairs = zip((1, 2), (x[0], x[1]), strict=True)
    for _ in (0, 1):
        for a, b in pairs:
            out[0] += a * b


def nested_over_a_range(x, out):
    for k, value in enumerate(reversed(range(x[2])), 1):
        out[0] += k * value


def none_at_first(x, out):
    best = None
    for k in range(x[2]):
        if best is None or x[k] > best:
            best = x[k]
    out[0] = best


def hashed(x, out):
    out[0] = np.uint32(x[2]) * np.uint32(0x9E3779B1) >> 28


def inverted(x, out):
    out[0] = ~WORD


def with_defaults(x, out):
    out[0] = getattr(SETTINGS, "given", 1) + getattr(SETTINGS, "absent", 10)


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (prefix_sum, 6),
        (suffix_sum, 6),
        (used_up, 5),
        (nested_over_a_range, 4),
        (none_at_first, 3),
        (hashed, 3 * 0x9E3779B1 % 2**32 >> 28),
        (inverted, 2**32 - 201),
        (with_defaults, 15),
    ],
)
def test_the_result_is_pythons(function, expected):
    out = np.zeros(1, np.int64)
    rs.simd_vf(function)(np.array([1, 2, 3], np.int32), out)
    assert out[0] == expected


def test_a_none_that_is_reached_raises_as_in_python():
    @rs.simd_vf
    def add(x):
        x[0] = (None if x[0] else 1) + 1

    add(np.zeros(1, np.int32))
    with pytest.raises(TypeError, match="NoneType"):
        add(np.ones(1, np.int32))


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_float_without_an_integer(value):
    with fault("bad-operand"):
        rs.simd_vf(lambda x: print(int(x[0])))(np.array([value], np.float32))
