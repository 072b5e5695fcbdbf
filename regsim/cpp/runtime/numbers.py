"""C++'s scalar operations that Python has no operator for. Each takes Python's numbers and those of compiled code."""

from collections.abc import Callable
from enum import Enum
from typing import Any

import numpy as np

from regsim.checker.undefined.scalars import UndefinedScalar
from regsim.cpp.runtime import faults
from regsim.formats import F32, F64, LIMITS, U64, DType, unsigned
from regsim.formats import signed as signed_type
from regsim.lanes import numbers
from regsim.lanes.control import require
from regsim.lanes.numbers import Int, Number, integers, scalars
from regsim.lanes.numbers.scalars import Scalar
from regsim.lanes.vector import Vec
from regsim.scalar.arithmetic import bit_cast, static_cast, trunc_div, trunc_mod

#: No float type rounds an integer twice if it is within this.
_EXACT = 1 << 24


def signed(value: Int, bits: int) -> Int:
    """The low bits as a signed number."""
    half = 1 << bits - 1
    if isinstance(value, Scalar):
        held = value.integer
        if held.overflowed is None and -half <= held.low and held.high < half:
            return value
        if bits in (8, 16, 32, 64):
            return static_cast(signed_type(bits // 8), value)
    return (value + half & 2 * half - 1) - half


def unsigned_bits(value: Int, bits: int) -> Int:
    """The low bits. Compiled code keeps what it knows of the range."""
    if isinstance(value, Scalar):
        held = value.integer
        if held.overflowed is None and held.low >= 0 and held.high >> bits == 0:
            return value
    return value & (1 << bits) - 1


def fits(value: Int, bits: int) -> Int:
    """The result of signed arithmetic."""
    high = (1 << bits - 1) - 1
    require(numbers.within(value, ~high, high), faults.overflow, value, bits)
    return numbers.assuming(value, ~high, high)


def shift_count(count: Int, bits: int) -> Int:
    require(numbers.within(count, 0, bits - 1), faults.long_shift, count, bits)
    return numbers.assuming(count, 0, bits - 1)


def _require_quotient(a: Int, b: Int, bits: int) -> None:
    require((b != -1) | (a != -1 << bits - 1), faults.overflow, 1 << bits - 1, bits)


def quotient(a: Int, b: Int, bits: int) -> Int:
    if type(a) is type(b) is int and a >= 0 and b > 0:
        return a // b
    _require_quotient(a, b, bits)
    return numbers.assuming(trunc_div(a, b), -1 << bits - 1, (1 << bits - 1) - 1)


def remainder(a: Int, b: Int, bits: int) -> Int:
    if type(a) is type(b) is int and a >= 0 and b > 0:
        return a % b
    _require_quotient(a, b, bits)
    return trunc_mod(a, b)


def integer(value: Any) -> Int:
    """What an instruction has returned, as an int64 or a uint64."""
    if type(value) is int or type(value) is UndefinedScalar:
        return value
    return value.value if isinstance(value, Enum) else numbers.as_integer(value, "the result of this call")


def converted(value: Number, dtype: DType) -> Number:
    """To a float type."""
    kind = type(value)
    if kind is dtype.type:
        return value
    if kind is UndefinedScalar:
        return value.apply(lambda known: converted(known, dtype), value)
    if dtype is F64:
        return scalars.converted(np.float64, value) if kind is Scalar else np.float64(value)
    is_plain = -_EXACT <= value <= _EXACT if kind is int else kind is np.float32 or kind is np.float16
    return dtype.type(value) if is_plain and value == value else static_cast(dtype, value)


def saturated(value: Number, dtype: DType) -> Int:
    """To an integer type."""
    if isinstance(value, np.floating) and LIMITS[dtype][0] <= float(value) <= LIMITS[dtype][1]:
        return int(value)
    return static_cast(dtype, value)


def _lane(value: Number) -> Vec:
    return value.held if isinstance(value, Scalar) else Vec.of(value)


def bits_of(value: Number, dtype: DType) -> Int:
    if type(value) is UndefinedScalar:
        return value.apply(lambda known: bits_of(known, dtype), value)
    if isinstance(value, np.generic):
        return int.from_bytes(value.tobytes(), "little")
    return numbers.from_lane(_lane(value).view(U64), U64) if dtype is F64 else bit_cast(unsigned(dtype.itemsize), value)


def from_bits(bits: Int, dtype: DType) -> Number:
    if type(bits) is UndefinedScalar:
        return bits.apply(lambda known: from_bits(known, dtype), bits)
    if isinstance(bits, int):
        return np.frombuffer(bits.to_bytes(dtype.itemsize, "little"), dtype)[0]
    return numbers.from_lane(numbers.to_lane(bits, U64).view(F64), F64) if dtype is F64 else bit_cast(dtype, bits)


def on_float(operation: Callable[[Vec], Vec], value: Number, dtype: DType) -> Number:
    """A narrow float is computed as a float32."""
    wide = F64 if dtype is F64 else F32
    return converted(numbers.from_lane(operation(_lane(converted(value, wide))), wide), dtype)


def ones(value: Int) -> Int:
    if not isinstance(value, Scalar):
        return int(value).bit_count()
    return numbers.from_word(numbers.word(value).popcount(), 0, 64)


def trailing_zeros(value: Int, bits: int) -> Int:
    return ones(unsigned_bits(~value & value - 1, bits))


def leading_zeros(value: Int, bits: int) -> Int:
    for step in (1, 2, 4, 8, 16, 32):
        value = value | value >> step
    return bits - ones(value)


def bytes_reversed(value: Int, bits: int) -> Int:
    return sum((value >> k & 0xFF) << bits - 8 - k for k in range(0, bits, 8))


def is_of_class(bits: Int, classes: int, width: int, fraction: int) -> Any:
    """`llvm.is.fpclass`, whose bits stand for the two kinds of NaN, and then for the ranges from -Inf to +Inf."""
    sign = 1 << width - 1
    size, infinity, normal = bits & sign - 1, sign - (1 << fraction), 1 << fraction
    quiet = infinity + normal // 2
    ranges = [(0, 0), (1, normal - 1), (normal, infinity - 1), (infinity, infinity)]
    tests = [(size > infinity) & (size < quiet), size >= quiet]
    tests += [(bits >= sign + low) & (bits <= sign + high) for low, high in reversed(ranges)]
    tests += [(bits >= low) & (bits <= high) for low, high in ranges]
    return sum(test for k, test in enumerate(tests) if classes >> k & 1) != 0


def divided_by_zero() -> Any:
    raise integers.division_error()
