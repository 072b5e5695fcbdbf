"""The operands of a call that works on rows, as NumPy matrices that carry their undefined elements along."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from regsim.arch import BLOCK, PIPE_V, round_up
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import BOOL, F32, FLOATS, INTEGERS, DType, unsigned
from regsim.highlevel.calls import Steps
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.membase import masks
from regsim.membase.operands import require_in_ub, running_core
from regsim.membase.planes import planes
from regsim.ops.conversion import convert, saturates
from regsim.ops.modes import RoundMode, SatMode


class Elements(NDArrayOperatorsMixin):
    """Numbers for NumPy's operators and ufuncs. A result is undefined where any element that made it is."""

    def __init__(self, values: Array, undefined: Array | None = None) -> None:
        self.values, self.undefined = values, undefined

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Elements:
        values = getattr(ufunc, method)(*(getattr(each, "values", each) for each in inputs), **keywords)
        flags = [flag for each in inputs if (flag := getattr(each, "undefined", None)) is not None]
        if not flags:
            return Elements(values)
        if method == "__call__":
            return Elements(values, np.broadcast_to(reduce(np.logical_or, flags), values.shape))
        return Elements(values, getattr(np.logical_or, method)(flags[0], **keywords))

    def moved(self, rearrange: Callable[[Array], Array]) -> Elements:
        return Elements(rearrange(self.values), None if self.undefined is None else rearrange(self.undefined))

    def __getitem__(self, index: Any) -> Elements:
        return self.moved(lambda each: each[index])

    def reshape(self, *shape: int) -> Elements:
        return self.moved(lambda each: each.reshape(shape))

    def padded(self, left: int, right: int, value: Any = None) -> Elements:
        """With more columns, which are undefined unless they get a value."""
        widths = [(0, 0)] * (self.values.ndim - 1) + [(left, right)]
        undefined = np.zeros(self.values.shape, BOOL) if self.undefined is None else self.undefined
        values = np.pad(self.values, widths, constant_values=value or 0)
        return Elements(values, np.pad(undefined, widths, constant_values=value is None))

    def sum(self, axis: int = -1) -> Any:
        return self.__array_ufunc__(np.add, "reduce", self, axis=axis, keepdims=True)

    def where(self, chosen: Elements, other: Any) -> Elements:
        """These where `chosen` is true, and a number elsewhere. An element that is left out spoils nothing."""
        undefined = chosen.undefined
        if self.undefined is not None:
            undefined = self.undefined & chosen.values | (False if undefined is None else undefined)
        values = np.where(chosen.values, self.values, other)
        return Elements(values, None if undefined is None else np.broadcast_to(undefined, values.shape))

    def converted(self, dtype: DType, mode: RoundMode = RoundMode.CAST_RINT) -> Elements:
        source, ctrl = self.values.dtype, running_core().ctrl
        if source == dtype:
            return self
        if dtype == F32 and source in (*FLOATS, *INTEGERS):
            return Elements(self.values.astype(F32), self.undefined)
        lanes = convert(Vec.of(self.values.ravel()), dtype, mode, saturates(source, dtype, SatMode.UNKNOWN, ctrl), ctrl)
        return Elements(lanes.numpy().reshape(self.values.shape), self.undefined)


def whole_blocks(count: int, dtype: DType) -> int:
    return round_up(count, BLOCK // dtype.itemsize)


class Matrices:
    """One call, as a context manager. Read every source before the first result is written.

    `least` is the scratch that it needs on Atlas A2 and A3. With `in_place`, a result may start where a source does.
    """

    def __init__(self, tmp: LocalTensor | None = None, least: int = 0, in_place: bool = False) -> None:
        self.core = core = running_core()
        self._step, self._tmp, self._in_place = Steps(core), tmp, in_place
        self._least = 0 if core.chip.has_regbase else least
        self._written: list[int] = []

    def __enter__(self) -> Matrices:
        self._step.barrier()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            self._step.use_scratch(self._tmp, self._least)
            if not self.core.chip.has_regbase:
                masks.reset(self.core)
            self._step.barrier()

    def require_blocks(self, what: str, count: int, dtype: DType) -> None:
        if count != whole_blocks(count, dtype):
            message = f"{self.core.site.name} needs {what} to fill whole {BLOCK}-byte blocks, but it is {count}"
            raise bad_operand(message, f"pad each row to {whole_blocks(count, dtype)} elements")

    def require_basic_block(self, is_basic_block: bool, rows: int, columns: int) -> None:
        if is_basic_block and (rows % 8 or columns % 64 or columns >= 2048):
            message = "is_basic_block needs a multiple of 8 rows, and of 64 columns below 2048"
            raise bad_operand(f"{message}; the shape is {rows} by {columns}")

    def _planes(self, role: str, tensor: LocalTensor, shape: tuple[int, ...], pitch: int, writes: bool) -> list[Array]:
        core, size, (rows, columns) = self.core, tensor.dtype.itemsize, shape
        extent = (rows - 1) * pitch + columns
        # Arch 3510 loads and stores a single element anywhere.
        align = size if extent == 1 and core.chip.has_regbase else BLOCK
        self._step.claim(role, tensor, extent, writes, align)
        core.access(PIPE_V, tensor, columns * size, writes, rows, pitch * size, align)
        both = planes(core, tensor, extent * size, unsigned(size))
        return [np.ndarray(shape, each.dtype, each.data, 0, (pitch * size, size)) for each in both]

    def stored(self, role: str, tensor: LocalTensor, rows: int, columns: int, pitch: int, *dtypes: DType) -> Elements:
        """A source in its own type, which must be one of `dtypes`. A `pitch` of 0 says that the rows abut."""
        require_in_ub(self.core, role, tensor, *dtypes)
        data, undef = self._planes(role, tensor, (rows, columns), pitch or columns, False)
        return Elements(data.view(tensor.dtype).copy(), undef != 0 if self.core.checks and undef.any() else None)

    def read(self, role: str, tensor: LocalTensor, rows: int, columns: int, pitch: int, *dtypes: DType) -> Any:
        """The same as float32."""
        return self.stored(role, tensor, rows, columns, pitch, *dtypes).converted(F32)

    def write(self, role: str, tensor: LocalTensor, result: Elements, pitch: int, *dtypes: DType) -> None:
        """Rounds a matrix to the tensor's type, and stores it."""
        require_in_ub(self.core, role, tensor, *dtypes)
        data, undef = self._planes(role, tensor, result.values.shape, pitch or result.values.shape[1], True)
        self._step.require_apart(role, may_coincide=self._in_place)
        self._written.append(tensor.address)
        data.view(tensor.dtype)[...] = result.converted(tensor.dtype).values
        undef[...] = 0 if result.undefined is None else -result.undefined.astype(undef.dtype)

    def reuse(self, source: LocalTensor, count: int, is_reuse_source: bool) -> None:
        """With that option, Atlas A2 and A3 keep their steps in a float32 source."""
        is_spoilt = is_reuse_source and source.dtype is F32 and not self.core.chip.has_regbase
        if is_spoilt and source.address not in self._written:
            self._step.leave_undefined(source, count * F32.itemsize)
