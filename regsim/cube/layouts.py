"""Where a matrix's elements lie in memory, and the checked way to read and write them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from regsim.arch import BLOCK, Hardware, pipe_t
from regsim.cube.numerics import Matrix, either_undefined
from regsim.dma.atomics import combiner
from regsim.dma.nested import access_nested, require_inside, shifted
from regsim.dma.rows import store_flags
from regsim.errors import Note
from regsim.formats import U8, DType, unsigned
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.observer import Axis, MatrixPlace
from regsim.machine.pointer import View
from regsim.options import report

#: The rows of a fractal, and the columns of one in L0C.
FRACTAL_ROWS = 16
#: The bytes of a fractal of input, and of one in L0C.
FRACTAL, RESULT_FRACTAL = 512, 1024


def c0_of(dtype: DType) -> int:
    """The columns of a fractal of input."""
    return BLOCK // dtype.itemsize


def window(view: View, shape: Sequence[int], strides: Sequence[int] | None = None, shadow: bool = False) -> Array:
    """The memory at a view, or its undefined bits, as an array of unsigned elements. Strides are in bytes."""
    memory = view.buffer.memory
    plane = memory.undef if shadow else memory.data
    return np.ndarray(shape, unsigned(view.dtype.itemsize), plane, view.address - memory.origin, strides)


def is_followed(core: Core, view: View) -> bool:
    """Whether the view's undefined bits exist and matter."""
    return core.checks and view.buffer.memory.span != 0


def any_undefined(shadow: Array) -> Array | None:
    return shadow != 0 if np.count_nonzero(shadow) else None


def mark_undefined(shadow: Array, undefined: Array | None) -> None:
    if undefined is None:
        shadow.fill(0)
    else:
        np.negative(undefined.view(U8), out=shadow, dtype=shadow.dtype)


class Layout(NamedTuple):
    """Element (i, j) is `j // c0 * block_pitch + i * row_pitch + j % c0` elements on.

    A row-major matrix is a single block of columns. `flipped` memory holds the transpose of the matrix meant.
    """

    rows: int
    columns: int
    row_pitch: int
    c0: int
    block_pitch: int
    flipped: bool = False

    @classmethod
    def nd(cls, rows: int, columns: int, pitch: int, flipped: bool = False) -> Layout:
        return cls(rows, columns, pitch, columns, 0, flipped)

    @classmethod
    def nz(cls, rows: int, columns: int, c0: int, height: int, flipped: bool = False) -> Layout:
        """Blocks of `c0` columns, each of which has room for `height` rows."""
        return cls(rows, columns, c0, c0, height * c0, flipped)

    @property
    def extent(self) -> int:
        """The elements from the first to the last."""
        block, column = divmod(self.columns - 1, self.c0)
        return block * self.block_pitch + (self.rows - 1) * self.row_pitch + column + 1

    def part(self, view: View, rows: range, columns: range) -> tuple[View, Layout]:
        """A rectangle of the matrix meant. In a blocked layout it starts where a block does."""
        if self.flipped:
            rows, columns = columns, rows
        block, column = divmod(columns.start, self.c0) if self.block_pitch else (0, columns.start)
        offset = block * self.block_pitch + rows.start * self.row_pitch + column
        c0 = self.c0 if self.block_pitch else len(columns)
        return shifted(view, offset * view.dtype.itemsize), self._replace(rows=len(rows), columns=len(columns), c0=c0)

    def place(self, view: View, rows: range | None = None, columns: range | None = None) -> MatrixPlace:
        """For an observer: where the matrix meant lies, or a rectangle of it."""
        rows, columns = (columns, rows) if self.flipped else (rows, columns)
        rows, columns, width = rows or range(self.rows), columns or range(self.columns), view.dtype.itemsize
        blocks = (self.c0, self.block_pitch * width) if self.block_pitch else ()
        down = Axis(len(rows), self.row_pitch * width, first=rows.start)
        across = Axis(len(columns), width, *blocks)._replace(first=columns.start)
        place = MatrixPlace(view.buffer.memory.base + view.address, width, down, across)
        return place.transposed() if self.flipped else place

    def runs(self, view: View) -> Iterator[tuple[View, slice, tuple[int, int, int], tuple[int, int, int]]]:
        """The whole blocks and then the last, narrower one: where, which columns, and a shape with its strides."""
        width, (whole, rest) = view.dtype.itemsize, divmod(self.columns, self.c0)
        strides = self.row_pitch * width, self.block_pitch * width, width
        if whole:
            yield view, slice(0, whole * self.c0), (self.rows, whole, self.c0), strides
        if rest:
            yield shifted(view, whole * strides[1]), slice(whole * self.c0, None), (self.rows, 1, rest), strides


def touch(core: Core, pipe: pipe_t, view: View, layout: Layout, writes: bool, align: int) -> None:
    for start, _, (rows, blocks, columns), (row_pitch, block_pitch, width) in layout.runs(view):
        axes = [(rows, row_pitch), (blocks, block_pitch)]
        access_nested(core, pipe, start, columns * width, axes, writes, align if start is view else 1)


def require_room(core: Core, view: View, layout: Layout) -> None:
    """Checks the place of a matrix before anything is spent on computing it."""
    for start, _, (rows, blocks, columns), (row_pitch, block_pitch, width) in layout.runs(view):
        require_inside(core, start, columns * width, [(rows, row_pitch), (blocks, block_pitch)], True)


def _gather(view: View, layout: Layout, shadow: bool) -> Array:
    parts = [
        window(start, shape, strides, shadow).reshape(layout.rows, -1) for start, _, shape, strides in layout.runs(view)
    ]
    return parts[0] if len(parts) == 1 else np.hstack(parts)


def peek(core: Core, view: View, layout: Layout) -> Matrix:
    """A matrix that has passed `touch`. It may share its memory."""
    undefined = any_undefined(_gather(view, layout, True)) if is_followed(core, view) else None
    matrix = Matrix(_gather(view, layout, False).view(view.dtype), undefined)
    return matrix.transposed() if layout.flipped else matrix


def read(core: Core, pipe: pipe_t, view: View, layout: Layout, align: int = 1) -> Matrix:
    touch(core, pipe, view, layout, False, align)
    return peek(core, view, layout)


def poke(view: View, layout: Layout, matrix: Matrix) -> None:
    """Stores a matrix whose place has passed `touch`."""
    values, undefined = matrix.transposed() if layout.flipped else matrix
    bits = values.view(unsigned(values.itemsize))
    for start, columns, shape, strides in layout.runs(view):
        window(start, shape, strides)[...] = bits[:, columns].reshape(shape)
        if view.buffer.memory.span:
            part = None if undefined is None else undefined[:, columns].reshape(shape)
            mark_undefined(window(start, shape, strides, True), part)


def _combined(core: Core, old: Matrix, new: Matrix) -> Matrix:
    total, values = old.values.copy(), np.ascontiguousarray(new.values)
    combiner(core, values.shape[1] * values.itemsize)(
        total.ctypes.data, values.ctypes.data, total.nbytes, 1, 0, 0, 0, 0
    )
    return Matrix(total, either_undefined(total.shape, old.undefined, new.undefined))


def _report_undefined(core: Core, view: View, undefined: Array, notes: Sequence[Note]) -> None:
    places = np.argwhere(undefined)
    if len(places):
        message = f"{core.site.name} writes {len(places)} undefined elements to {view.buffer}, "
        message += "the first at row {}, column {} of its matrix".format(*places[0])
        fix = "write every element of the operands first, and keep m, n and k within what was loaded"
        report("uninitialized", message, notes=notes, fix=fix)


def write(core: Core, pipe: pipe_t, view: View, layout: Layout, matrix: Matrix, notes: Sequence[Note] = ()) -> None:
    """Stores a matrix of the view's type; to GM, in the core's atomic mode. `notes` explain undefined elements."""
    memory = view.buffer.memory
    touch(core, pipe, view, layout, True, 1 if memory.hardware is Hardware.GM else BLOCK)
    if matrix.undefined is not None and not memory.span:
        _report_undefined(core, view, matrix.undefined, notes)
    if store_flags(core, view):
        matrix = _combined(core, peek(core, view, layout), matrix)
    poke(view, layout, matrix)
