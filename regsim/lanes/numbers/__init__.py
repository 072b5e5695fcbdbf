"""Scalar operands, whether they are Python numbers or run-time `Scalar`s: checks, and moves to and from lanes."""

from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np

from regsim.errors import KernelError, bad_operand
from regsim.formats import BOOL, C32, COMPLEX, F16, F32, F64, LIMITS, S64, U8, U64, DType, type_name
from regsim.lanes import floats
from regsim.lanes.control import require
from regsim.lanes.memory import Word
from regsim.lanes.numbers import integers
from regsim.lanes.numbers.integers import Integer
from regsim.lanes.numbers.scalars import Scalar, computable, is_number
from regsim.lanes.vector import Vec, select

#: A Python int, or a run-time `Scalar` with the same operators.
Int = Any
#: Any Python or NumPy number, or a run-time `Scalar`.
Number = Any


def describe(value: object) -> str:
    """What a wrong operand is, for a message."""
    if isinstance(value, Scalar):
        return f"a {value.kind.__name__}"
    if value is None or isinstance(value, int | float | str | np.generic | np.dtype | type):
        return repr(value)[:60] if not isinstance(value, int) or abs(value) < 1 << 200 else "a huge integer"
    return getattr(value, "description", None) or f"a {type(value).__name__}"


def same_handle(handle: object, other: object, fix: str) -> bool:
    """`==` for what stands for values but is none, where Python's silent False would hide the mistake."""
    if isinstance(other, Scalar) or is_number(other):
        raise bad_operand(f"{describe(handle)} is compared with a number", fix)
    return handle is other


def as_integer(value: object, what: str) -> Int:
    if type(value) is int:
        return value
    if isinstance(value, Scalar) and value.is_integer:
        return value if value.kind is int else Scalar(int, value.integer, value.origins)
    if isinstance(value, int | np.integer | np.bool_):
        return int(value)
    raise bad_operand(f"{what} must be an integer, not {describe(value)}")


def within(value: Int, low: int, high: int) -> Any:
    """A condition for `require`; an integer that has overflowed is not within anything."""
    return value.integer.within(low, high) if isinstance(value, Scalar) else low <= value <= high


def assuming(value: Int, low: int, high: int) -> Int:
    """After a check: tells the compiler the range, which makes later arithmetic cheaper."""
    return Scalar(int, value.integer.assuming(low, high), value.origins) if isinstance(value, Scalar) else value


def in_range(value: object, low: int, high: int, what: str) -> Int:
    """An integer operand that must fit a hardware field; out of range it is reported, never wrapped."""
    if type(value) is int and low <= value <= high:
        return value
    number = as_integer(value, what)

    def error(known: int) -> KernelError:
        shown = describe(known) if isinstance(known, int) else known
        return bad_operand(f"{what} is {shown}, outside its range {low} to {high}")

    if type(number) is int and not low <= number <= high:
        raise error(number)  # the compiler makes a run-time fault of it, and traces no further
    require(within(number, low, high), error, number)
    return assuming(number, low, high)


def word(value: Int) -> Word:
    """The low 64 bits of an integer."""
    return value.integer.word if isinstance(value, Scalar) else value


def from_word(value: Word, low: int = integers.LOWEST, high: int = integers.INT64_MAX) -> Int:
    """A word that is known to lie in this range, as an integer."""
    if isinstance(value, Vec) and not value.is_constant:
        return Scalar(int, Integer.of_lane(value.plain).assuming(low, high))
    return int(value)


def lane_type(dtype: DType) -> DType:
    """The lanes that hold an element type: a bool is a byte."""
    return U8 if dtype is BOOL else dtype


def from_lane(lane: Vec, dtype: DType) -> Number:
    """An element as a scalar: an int, a bool, or a NumPy scalar of its type."""
    lane = lane.plain != 0 if dtype is BOOL else lane.plain
    if lane.is_constant:
        return lane.raw[0].item() if dtype.kind in "iub" else lane.numpy()[0]
    if dtype.kind in "iu":
        return Scalar(int, Integer.of_lane(lane))
    return Scalar(bool if dtype is BOOL else dtype.type, lane)


def _float_to_integer(value: Vec, dtype: DType) -> Vec:
    """Towards zero, saturating; NaN gives 0."""
    low, high = LIMITS[dtype]
    value = value.astype(F64)
    inside = select(value == value, value, 0.0).astype(U64 if dtype is U64 else S64).astype(dtype)
    return select(value <= float(low), low, select(value >= float(high), high, inside))


def _float_to_float(value: Vec, dtype: DType) -> Vec:
    if value.dtype == F64:
        value = value.astype(F32) if dtype is F32 else floats.to_odd_float32(value)
    return floats.narrow(value, dtype)


def _integer_to_float(value: Int, dtype: DType) -> Vec:
    through = F32 if dtype is F32 else F64
    if isinstance(value, Scalar):
        return _float_to_float(value.integer.to_float(through), dtype)
    if not integers.LOWEST <= value <= integers.HIGHEST:
        raise integers.overflow_error()
    return _float_to_float(Vec.of(value, S64 if value < 0 else U64).astype(through), dtype)


def to_lane(value: Number, dtype: DType, what: str = "the value") -> Vec:
    """A scalar as one element, converted as the chip does: an integer keeps its low bits."""
    held = value.held if isinstance(value, Scalar) else None
    if isinstance(value, np.generic) and value.dtype == dtype and dtype is not BOOL:
        return Vec.of(value)
    if isinstance(held, Vec) and held.dtype == dtype and dtype is not BOOL:
        return held
    if dtype in COMPLEX:
        return _to_complex(value, dtype, what)
    computes = value.kind not in (np.void, np.complex64) if held is not None else is_number(value)
    if not (computes or isinstance(value, int)):
        raise bad_operand(f"{what} must be a number, not {describe(value)}")
    if dtype is BOOL:
        return value.truth().astype(U8) if held is not None else Vec.full(bool(value), U8)
    whole = value.is_integer if held is not None else isinstance(value, int | np.integer | np.bool_)
    if dtype.kind in "iu" and whole:
        return Vec.word(word(as_integer(value, what))).astype(dtype)
    if dtype.kind not in "iu" and dtype not in (F32, *floats.MINIFLOATS):
        message = f"{what} cannot be converted to {type_name(dtype)}"
        fix = f"give its bits: rs.bit_cast({type_name(dtype)}, byte)"
        require(whole and dtype.names is not None and value == 0, lambda: bad_operand(message, fix))
        return Vec.zeros(dtype, 1)
    if whole:
        return _integer_to_float(as_integer(value, what), dtype)
    number = computable(Vec.of(value) if held is None else held)
    return _float_to_integer(number, dtype) if dtype.kind in "iu" else _float_to_float(number, dtype)


def _to_complex(value: Number, dtype: DType, what: str) -> Vec:
    parts = (value.real, value.imag) if isinstance(value, complex | np.complexfloating) else (value, 0)
    real, imaginary = (to_lane(part, F16 if dtype is C32 else F32, what) for part in parts)
    return real.shuffle([0, 1], imaginary).view(dtype)


def is_list(value: object) -> TypeGuard[Sequence[Any]]:
    """Whether it can stand for what is an array in C++."""
    return isinstance(value, tuple | list | range) or (isinstance(value, np.ndarray) and value.ndim == 1)
