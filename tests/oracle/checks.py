"""Inputs worth testing, and comparisons of results."""

import math

import numpy as np

from tests.oracle.casts import PARTS
from tests.oracle.numbers import FORMATS, bits_of, encode_float, from_bits, limits, values

__all__ = ["assert_same_bits", "assert_within_ulp", "every_value", "operands", "samples", "special_values"]


def every_value(dtype):
    """All bit patterns of an 8- or 16-bit type."""
    return from_bits(np.arange(256 ** np.dtype(dtype).itemsize), dtype)


def special_values(dtype):
    dtype = np.dtype(dtype)
    if dtype.kind in "iu":
        low, high = limits(dtype)
        edges = [0, 1, -1, 2, low, low + 1, high, high - 1, high // 2, high // 2 + 1]
        return from_bits([each % 256**dtype.itemsize for each in edges], dtype)
    if dtype not in FORMATS:
        return from_bits([0, 1, 0x7F, 0x80, 0xFF], dtype)
    form = FORMATS[dtype]
    codes = [0, 1, 1 << form.mantissa, form.bias << form.mantissa, form.largest, form.infinity, form.nan]
    signaling_nan = min(form.infinity + 1, max(form.nan, form.largest))
    codes += [(1 << form.mantissa) - 1, signaling_nan]
    return from_bits([code | sign << form.width - 1 for code in codes for sign in (0, 1)], dtype)


def samples(dtype, count, seed=0):
    """A shuffled mixture of special values, arbitrary bit patterns, moderate values and ties."""
    dtype, random = np.dtype(dtype), np.random.default_rng(seed)
    if dtype in PARTS:
        return samples(PARTS[dtype], 2 * count, seed).view(dtype)
    lanes = bits_of(np.frombuffer(random.bytes(count * dtype.itemsize), dtype)).copy()
    third = count // 3
    if dtype in FORMATS:
        moderate = random.normal(0, 4, third)
        moderate[::3] = np.round(moderate[::3] * 8) / 2
        lanes[:third] = [encode_float(each, dtype) for each in moderate.tolist()]
    elif dtype.kind in "iu":
        lanes[:third] = bits_of(lanes[:third].view(dtype) >> random.integers(0, 8 * dtype.itemsize, third, dtype))
    special = random.permutation(bits_of(special_values(dtype)))[:third]
    lanes[third : third + special.size] = special
    return random.permutation(lanes).view(dtype)


def operands(dtype, arity, count, seed=0):
    """`arity` arrays of samples. Up to half of their lanes hold combinations of special values."""
    dtype = np.dtype(dtype)
    if dtype in PARTS:
        return [each.view(dtype) for each in operands(PARTS[dtype], arity, 2 * count, seed)]
    arrays, special = [samples(dtype, count, seed * arity + k) for k in range(arity)], special_values(dtype)
    chosen = np.random.default_rng(seed).permutation(special.size**arity)[: count // 2]
    for array, picks in zip(arrays, np.unravel_index(chosen, (special.size,) * arity), strict=True):
        array[: picks.size] = special[picks]
    return arrays


def _report(wrong, actual, expected, inputs):
    def shown(a, lane):
        one = a[[lane % a.size]]
        return f"{one[0] if one.dtype in PARTS else values(one)[0]} ({bits_of(one)[0]:#x})"

    rows = [
        f"lane {lane}: {shown(actual, lane)}, not {shown(expected, lane)}"
        + "".join(f"; operand {shown(each, lane)}" for each in inputs)
        for lane in np.flatnonzero(wrong)[:6]
    ]
    assert not rows, "\n".join([f"{wrong.sum()} of {wrong.size} lanes differ", *rows])


def assert_same_bits(actual, expected, *inputs):
    """`inputs` are only shown beside the lanes that differ."""
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    _report(bits_of(actual) != bits_of(expected), actual, expected, inputs)


def assert_within_ulp(actual, expected, *inputs, ulp=1):
    """NaN, infinities and signs must agree exactly."""
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    distance = abs(bits_of(actual).astype(np.int64) - bits_of(expected).astype(np.int64))
    finite = [math.isfinite(x) and math.isfinite(y) for x, y in zip(values(actual), values(expected), strict=True)]
    _report(distance > np.where(finite, ulp, 0), actual, expected, inputs)
