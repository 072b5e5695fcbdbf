"""The cube's arithmetic on whole matrices: widening, products and their sums."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import Chip
from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    BOOL,
    E1M2X2,
    E2M1X2,
    E4M3,
    E5M2,
    E8M0,
    F16,
    F32,
    F64,
    HIF8,
    LIMITS,
    S4X2,
    S8,
    S16,
    S32,
    U8,
    U32,
    DType,
    type_name,
)
from regsim.lanes.control import loop, routine
from regsim.lanes.memory import load, store
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.ops.conversion import convert
from regsim.ops.modes import RoundMode
from regsim.state.ctrl import DEFAULT_CTRL, Ctrl

#: The bits of CTRL that turn HF32 on, and that make its ties go away from zero.
HF32_ON, HF32_TIES_AWAY = 1 << 46, 1 << 47
#: The bit of CTRL with which two matrices of float8_e4m3fn are read as hifloat8.
_READS_HIF8 = 1 << 45
FP4 = E2M1X2, E1M2X2
#: The types that can have MX scales. Those of 4 bits always do.
MX_TYPES = E4M3, E5M2, *FP4
INPUT_TYPES = {2201: (S8, F16, BF16, F32, S4X2), 3510: (S8, F16, BF16, F32, HIF8, *MX_TYPES)}
#: So many elements along K share an MX scale. Scales are kept in pairs.
MX_GROUP, MX_PAIR = 32, 64
_MX_BIAS = 127
#: With scales no further than this from 1, in powers of two, float32 holds every product of scaled elements.
_MX_SAFE = 40
#: What each 4-bit code stands for.
_NIBBLES = {
    S4X2: np.array([*range(8), *range(-8, 0)], S8),
    E2M1X2: np.outer([1, -1], [0, 0.5, 1, 1.5, 2, 3, 4, 6]).ravel().astype(F32),
    E1M2X2: np.outer([1, -1], np.arange(8) / 4).ravel().astype(F32),
}
_BYTES = {kind: each[np.stack(np.divmod(np.arange(256), 16)[::-1], 1)] for kind, each in _NIBBLES.items()}
_HF32_MANTISSA_BITS = {2201: 11, 3510: 10}
_CAST_BITS = 1 << 48 | 1 << 50
#: So many products of int8 add up to at most 2**24, which float32 holds exactly.
_EXACT_IN_FLOAT32 = 1024
_LANES = 16


class Matrix(NamedTuple):
    """Values, and which of them are undefined; None if none is."""

    values: Array
    undefined: Array | None = None

    def part(self, rows: slice, columns: slice) -> Matrix:
        return Matrix(self.values[rows, columns], None if self.undefined is None else self.undefined[rows, columns])

    def transposed(self) -> Matrix:
        return Matrix(self.values.T, None if self.undefined is None else self.undefined.T)

    def padded(self, columns: int) -> Matrix:
        """With columns of zeros added, up to this many."""
        if columns == self.values.shape[1]:
            return self
        widths = (0, 0), (0, columns - self.values.shape[1])
        return Matrix(*(None if plane is None else np.pad(plane, widths) for plane in self))  # type: ignore[arg-type]


def either_undefined(shape: tuple[int, ...], *masks: Array | None) -> Array | None:
    """The union of masks, each broadcast to the shape."""
    union = None
    for mask in masks:
        if mask is not None:
            union = np.zeros(shape, BOOL) if union is None else union
            union |= mask
    return union


def accumulator_type(name: str, chip: Chip, a: DType, b: DType) -> DType:
    """The type in which the cube sums products of these types."""
    allowed = INPUT_TYPES[chip.arch]
    if a not in allowed or b not in allowed or (a is not b and {a, b} not in ({E4M3, E5M2}, {*FP4})):
        message = f"{name} does not multiply {type_name(a)} by {type_name(b)} on arch {chip.arch}"
        raise bad_operand(message, f"give both one of {', '.join(map(type_name, allowed))}")
    return S32 if a in (S8, S4X2) else F32


@cache
def _converter(source: DType, target: DType, mode: RoundMode, bits: int) -> Callable[..., int]:
    ctrl = Ctrl(bits)

    def convert_rows(to: Vec, of: Vec, columns: Vec, rows: Vec, pitch: Vec) -> None:
        whole = columns & -_LANES
        with loop(0, rows) as row:
            for start, stop, lanes in ((0, whole, _LANES), (whole, columns, 1)):
                with loop(start, stop, lanes) as column:
                    value = load(of + row * pitch + column * source.itemsize, source, lanes)
                    result = convert(value, target, mode, ctrl.saturates_narrow_floats, ctrl)
                    store(to + (row * columns + column) * target.itemsize, result)

    return routine(convert_rows).native


def cast(values: Array, dtype: DType, ctrl: Ctrl = DEFAULT_CTRL, mode: RoundMode = RoundMode.CAST_RINT) -> Array:
    """A matrix of one float type in another, by the vector unit's rules."""
    if values.dtype == dtype:
        return values
    if values.strides[1] != values.itemsize:
        if values.strides[0] == values.itemsize:
            return cast(values.T, dtype, ctrl, mode).T
        values = np.ascontiguousarray(values)
    result, (rows, columns) = np.empty(values.shape, dtype), values.shape
    run = _converter(values.dtype, dtype, mode, ctrl & _CAST_BITS)
    run(result.ctypes.data, values.ctypes.data, columns, rows, values.strides[0])
    return result


def unpacked(pairs: Matrix, columns: int) -> Matrix:
    """Rows of 4-bit pairs as `columns` single values each. The first of a pair is the low half of its byte."""
    values = _BYTES[pairs.values.dtype].take(pairs.values.view(U8), axis=0).reshape(len(pairs.values), -1)
    return Matrix(values[:, :columns], None if pairs.undefined is None else pairs.undefined.repeat(2, 1)[:, :columns])


def scaled(matrix: Matrix, scales: Matrix) -> Matrix:
    """Each row times its MX scales, which are given as their bits."""
    columns = matrix.values.shape[1]
    codes, undefined = scales.part(slice(None), slice(-(-columns // MX_GROUP)))
    wide = np.abs(codes.astype(S16) - _MX_BIAS).max() > _MX_SAFE
    with np.errstate(all="ignore"):
        factors = codes.view(E8M0).astype(F64 if wide else F32).repeat(MX_GROUP, 1)[:, :columns]
        values = cast(matrix.values, F32) * factors
    spoiled: Any = None if undefined is None else undefined.any(axis=1, keepdims=True)
    return Matrix(values, either_undefined(values.shape, matrix.undefined, spoiled))


def spread(dense: Matrix, indices: Matrix, used: int) -> Matrix:
    """Puts each two values of a row back among four. Only the first `used` rows are more than padding."""
    (rows, columns), (packed, undefined) = dense.values.shape, indices
    places = (packed[:, :, None] >> np.arange(0, 8, 2, dtype=U8) & 3).reshape(rows, -1)[:, :columns]
    unknown = None if undefined is None else undefined.repeat(4, 1)[:, :columns]
    if ((places == 3) if unknown is None else (places == 3) & ~unknown)[:used].any():
        raise bad_operand("an index of a sparse matrix is 3, but must be 0, 1 or 2")
    values, row = np.zeros((rows, 2 * columns + 2), S16), np.arange(rows)[:, None]
    # The first index of a pair counts from the first of the four, and the second from the second.
    for second in (0, 1):
        starts = 2 * np.arange(second, columns, 2) - second
        values[row, starts + np.minimum(places[:, second::2], 2)] += dense.values[:, second::2]
    spoiled = either_undefined((rows, columns), dense.undefined, unknown)
    return Matrix(values[:, : 2 * columns], None if spoiled is None else spoiled.repeat(2, 1))


def _to_hf32(values: Array, chip: Chip, ctrl: Ctrl) -> Array:
    bits, dropped = values.view(U32), 23 - _HF32_MANTISSA_BITS[chip.arch]
    half = 1 << dropped - 1
    rounded = bits + (half if ctrl & HF32_TIES_AWAY else half - 1 + (bits >> dropped & 1)) >> dropped << dropped
    return np.where(np.isfinite(values), rounded.view(F32), values)


def _integer_product(a: Array, b: Array, start: Array | None) -> Array:
    exact = F32 if a.shape[1] <= _EXACT_IN_FLOAT32 else F64
    total = (a.astype(exact) @ b.astype(exact)).astype(F64, copy=False)
    if start is not None:
        total += start
    return np.clip(total, *LIMITS[S32], out=total).astype(S32)


def _float_product(a: Array, b: Array, start: Array | None, chip: Chip, ctrl: Ctrl) -> Array:
    if ctrl & HF32_ON and a.dtype == F32:
        a, b = _to_hf32(a, chip, ctrl), _to_hf32(b, chip, ctrl)
    if ctrl & _READS_HIF8 and a.dtype == b.dtype == E4M3:
        a, b = a.view(HIF8), b.view(HIF8)
    with np.errstate(all="ignore"):
        total = (a @ b).astype(F32) if F64 in (a.dtype, b.dtype) else cast(a, F32) @ cast(b, F32)
        if start is not None:
            total += cast(start, F32)
    return np.nan_to_num(total, copy=False) if ctrl.saturates_narrow_floats else total


def multiply(a: Matrix, b: Matrix, start: Matrix | None, chip: Chip, ctrl: Ctrl) -> Matrix:
    """`start + a @ b`, where `start` may be one row. An undefined element spoils its row or column of the result."""
    initial, spoiled = start or (None, None)
    if a.values.dtype == S8:
        total = _integer_product(a.values, b.values, initial)
    else:
        total = _float_product(a.values, b.values, initial, chip, ctrl)
    rows: Any = None if a.undefined is None else a.undefined.any(axis=1, keepdims=True)
    columns: Any = None if b.undefined is None else b.undefined.any(axis=0, keepdims=True)
    return Matrix(total, either_undefined(total.shape, rows, columns, spoiled))
