"""Lane operations computed with NumPy. `llvm_backend` has the same functions and gives the same bits."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from regsim.formats import BOOL, F16, F32, F64, INTEGERS, U8, U16, U64, DType, unsigned

Array = np.ndarray[Any, Any]

_COMPARISONS = {"eq": np.equal, "ne": np.not_equal, "lt": np.less, "le": np.less_equal}
_ROUNDINGS = {"sqrt": np.sqrt, "floor": np.floor, "ceil": np.ceil, "trunc": np.trunc, "roundeven": np.rint}


@cache
def storage(dtype: DType) -> DType:
    """How lanes of a type are held: as themselves if the host computes in it, else as unsigned bits."""
    return dtype if dtype in (BOOL, F32, F64, *INTEGERS) else unsigned(dtype.itemsize)


def _divide(a: Array, b: Array) -> Array:
    return a / b if a.dtype.kind == "f" else (a - np.fmod(a, b)) // b


def _count(a: Array, b: Array) -> Array:
    return b & a.dtype.type(8 * a.itemsize - 1)


_BINARY: dict[str, Callable[[Array, Array], Array]] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": _divide,
    "rem": np.fmod,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "shl": lambda a, b: a << _count(a, b),
    "shr": lambda a, b: a >> _count(a, b),
}


def binary(operation: str, dtype: DType, a: Array, b: Array) -> Array:
    if dtype.kind != "f" and operation not in ("div", "rem"):
        return _BINARY[operation](a, b)
    with np.errstate(all="ignore"):
        return _BINARY[operation](a, b)


def compare(operation: str, dtype: DType, a: Array, b: Array) -> Array:
    return _COMPARISONS[operation](a, b)


def unary(operation: str, dtype: DType, a: Array) -> Array:
    if operation == "ctpop":
        return np.bitwise_count(a.view(unsigned(a.itemsize))).astype(dtype)
    if operation == "ctlz":
        return np.array([8 * a.itemsize - lane.bit_length() for lane in a.view(unsigned(a.itemsize)).tolist()], dtype)
    with np.errstate(all="ignore"):
        return _ROUNDINGS[operation](a)


def fma(a: Array, b: Array, c: Array) -> Array:
    """The product of two float32 is exact in float64; rounding the sum to odd prevents a double rounding."""
    with np.errstate(all="ignore"):
        product, addend = a.astype(F64) * b, c.astype(F64)
        total = product + addend
        part = total - product
        error = (product - (total - part)) + (addend - part)
        inexact = (error != 0) & np.isfinite(total)
        bits = total.view(U64) - (inexact & ((error < 0) != (total < 0)))
        return (bits | inexact).view(F64).astype(F32)


def select(condition: Array, a: Array, b: Array) -> Array:
    return np.where(condition, a, b)


def convert(a: Array, source: DType, target: DType) -> Array:
    with np.errstate(all="ignore"):
        if source == F16:
            return a.view(F16).astype(target)
        if target == F16:
            return a.astype(F16).view(U16)
        return a.astype(target)


def bitcast(a: Array, target: DType, lanes: int) -> Array:
    if a.dtype == BOOL:
        a = np.packbits(a, bitorder="little")
    if target == BOOL:
        return np.unpackbits(a.view(U8), bitorder="little").view(BOOL)
    return a.view(storage(target))


def shuffle(a: Array, b: Array, indices: Array) -> Array:
    return a.take(indices, mode="wrap") if a is b else np.concatenate([a, b])[indices]


def take(a: Array, dtype: DType, indices: Array) -> Array:
    return a[indices.astype(np.intp) & (a.size - 1)]


def any_set(a: Array) -> Array:
    return np.array([np.count_nonzero(a) != 0])


def first_set(a: Array) -> Array:
    return np.array([a.argmax() if a.any() else a.size], np.int64)


def last_set(a: Array) -> Array:
    return a.size - 1 - first_set(a[::-1])


def load(address: int, dtype: DType, lanes: int) -> Array:
    return np.frombuffer(ctypes.string_at(address, lanes * dtype.itemsize), storage(dtype))


def store(address: int, a: Array) -> None:
    ctypes.memmove(address, a.tobytes(), a.nbytes)


def gather(address: int, offsets: Array, dtype: DType) -> Array:
    pieces = (ctypes.string_at(address + offset, dtype.itemsize) for offset in offsets.tolist())
    return np.frombuffer(b"".join(pieces), storage(dtype))


def scatter(address: int, offsets: Array, a: Array, active: Array) -> None:
    for lane in np.flatnonzero(active):
        store(address + int(offsets[lane]), a[lane : lane + 1])
