"""How the Matmul object finds the elements of its operands, and on which pipes it touches them.

The object keeps no copy of L1 and L0. It reads its operands, makes the chain of waits that leads from
those reads to the FIX pipe, and writes C. A call from a vector core runs on that core's own clocks, so
what the cube does for one vector core orders nothing for the other.
"""

from typing import NamedTuple

import numpy as np

from regsim.arch import PIPE_FIX, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_V, Hardware, round_up
from regsim.checker.gm.history import GlobalHistory
from regsim.cube import layouts
from regsim.cube.layouts import FRACTAL_ROWS, Layout, c0_of
from regsim.cube.matmul_types import CubeFormat, MatmulType
from regsim.cube.numerics import MX_PAIR, Matrix, unpacked
from regsim.errors import bad_operand
from regsim.formats import PAIRS, U8, type_name
from regsim.machine import access
from regsim.machine.core import Core
from regsim.machine.memories import Buffer, GlobalMemory
from regsim.machine.observer import Axis, MatrixPlace
from regsim.machine.pointer import View

GM, UB, L1 = Hardware.GM, Hardware.UB, Hardware.L1
Shape = tuple[int, int]
_TO_L0C = (PIPE_MTE2, PIPE_MTE1), (PIPE_MTE1, PIPE_M)
_TO_OUTPUT = *_TO_L0C, (PIPE_M, PIPE_FIX), (PIPE_FIX, PIPE_FIX)


class Operand(NamedTuple):
    view: View
    transposed: bool = False
    #: The view is the object's own copy of a tensor in UB, which nothing else can touch.
    is_copy: bool = False


def _holds_share(core: Core, kind: MatmulType) -> bool:
    return kind.memory is L1 or (kind.memory is UB and core.chip.arch == 3510)


def input_layout(core: Core, kind: MatmulType, transposed: bool, share: Shape, org: Shape) -> Layout:
    """GM holds the original matrix. L1 holds one core's share alone, and so does UB on arch 3510, in rows
    of whole blocks. The layout of a 4-bit type is in pairs.
    """
    flipped = transposed != (kind.format is CubeFormat.COLUMN_MAJOR)
    is_share = _holds_share(core, kind)
    whole = share if is_share else org
    (rows, columns), (height, pitch) = (share[::-1], whole[::-1]) if flipped else (share, whole)
    if kind.dtype in PAIRS:
        if pitch % 2 and kind.format is not CubeFormat.NZ and not is_share:
            raise bad_operand(f"the rows of a matrix of {type_name(kind.dtype)} have {pitch} values, which is odd")
        columns, pitch = -(-columns // 2), -(-pitch // 2)
    if kind.format is CubeFormat.NZ:
        return Layout.nz(rows, columns, c0_of(kind.dtype), round_up(height, FRACTAL_ROWS), flipped)
    return Layout.nd(rows, columns, round_up(pitch, c0_of(kind.dtype)) if is_share else pitch, flipped)


def scale_layout(core: Core, kind: MatmulType, by_pairs: bool, share: Shape, org: Shape) -> Layout:
    """MX scales as a matrix of pairs, with a row for each row of A or column of B. The shapes are M or N by K.

    With `by_pairs` ND memory holds the first pair of every row, then the second, and so on.
    """
    is_share = _holds_share(core, kind)
    (rows, pairs), (height, depth) = ((size, -(-k // MX_PAIR)) for size, k in (share, share if is_share else org))
    if kind.format is CubeFormat.NZ:
        return Layout.nz(pairs, rows, FRACTAL_ROWS, depth, flipped=True)
    unit = FRACTAL_ROWS if is_share else 1
    if by_pairs:
        return Layout.nd(pairs, rows, round_up(height, unit), flipped=True)
    return Layout.nd(rows, pairs, round_up(depth, unit))


def output_layout(kind: MatmulType, part: Shape, whole: Shape, splits_channels: bool = False) -> Layout:
    """Where `part` of a C of the shape `whole` goes. ND_ALIGN and NZ pad its columns."""
    (rows, columns), (height, pitch), c0 = part, whole, c0_of(kind.dtype)
    if kind.format is CubeFormat.NZ:
        c0 = c0 if splits_channels else max(c0, FRACTAL_ROWS)
        return Layout.nz(rows, round_up(columns, c0), c0, height)
    if kind.format is CubeFormat.ND_ALIGN:
        return Layout.nd(rows, round_up(columns, c0), round_up(pitch, c0))
    if kind.format is CubeFormat.COLUMN_MAJOR:
        return Layout.nd(columns, rows, height, flipped=True)
    return Layout.nd(rows, columns, pitch)


def copy_out_of_ub(core: Core, view: View, layout: Layout) -> View:
    """The copy through which a tensor in UB reaches the cube. Arch 2201's library waits for V first."""
    buffer, memory = view.buffer, view.buffer.memory
    if core.chip.arch == 2201:
        # The copy is made before the shape is final, so it is not yet known to be too short.
        core.wait(PIPE_MTE3, core.signal(PIPE_V))
        core.access(PIPE_MTE3, view, max(1, min(layout.extent * view.dtype.itemsize, buffer.end - view.address)), False)
    else:
        layouts.touch(core, PIPE_MTE3, view, layout, False, 1)
    end = min(memory.size, max(buffer.end, view.address + layout.extent * view.dtype.itemsize))
    data, undef = (plane[view.address : end].copy() for plane in (memory.data, memory.undef))
    copy = GlobalMemory(str(buffer), data, GlobalHistory(), undef)
    if core.observer is not None:
        core.observer.copy(copy.origin, memory.base + view.address, copy.size)
    size = buffer.end - view.address if core.chip.arch == 2201 else copy.size
    return View(Buffer(copy, copy.origin, copy.origin + size, str(buffer)), copy.origin, view.dtype)


def _pairs(values: range) -> range:
    return range(values.start // 2, -(-values.stop // 2))


def read_part(core: Core, operand: Operand, layout: Layout, rows: range, columns: range) -> Matrix:
    """A rectangle of the matrix meant, with 4-bit values one to an element."""
    if operand.view.dtype not in PAIRS:
        return _read_elements(core, operand, layout, rows, columns)
    outer, inner = (columns, rows) if layout.flipped else (rows, columns)
    matrix = unpacked(_read_elements(core, operand, layout._replace(flipped=False), outer, _pairs(inner)), len(inner))
    return matrix.transposed() if layout.flipped else matrix


def read_rows_of_bytes(core: Core, operand: Operand, layout: Layout, rows: range, columns: range) -> Matrix:
    values, undefined = _read_elements(core, operand, layout, rows, columns)
    width = values.itemsize
    return Matrix(np.ascontiguousarray(values).view(U8), None if undefined is None else undefined.repeat(width, 1))


def place_of(operand: Operand, layout: Layout, rows: range, columns: range) -> MatrixPlace:
    """For an observer. A 4-bit value stands for its byte, and in NZ for its block."""
    if operand.view.dtype not in PAIRS:
        return layout.place(operand.view, rows, columns)
    outer, inner = (columns, rows) if layout.flipped else (rows, columns)
    place = layout._replace(flipped=False).place(operand.view, outer, _pairs(inner))
    width, pitch = (layout.c0, layout.block_pitch) if layout.block_pitch else (1, 1)
    place = place._replace(width=width, columns=Axis(len(inner), 0, 2 * width, pitch, inner.start))
    return place.transposed() if layout.flipped else place


def _read_elements(core: Core, operand: Operand, layout: Layout, rows: range, columns: range) -> Matrix:
    """An NZ matrix is read from the start of a block, which for an 8-bit type may lie before the part."""
    skipped = (rows if layout.flipped else columns).start % layout.c0 if layout.block_pitch else 0
    above, before = (skipped, 0) if layout.flipped else (0, skipped)
    rows, columns = range(rows.start - above, rows.stop), range(columns.start - before, columns.stop)
    view, part = layout.part(operand.view, rows, columns)
    if operand.is_copy:
        end = view.address + part.extent * view.dtype.itemsize
        access.check_bounds(core.site.name, view.buffer, view.address, end, False)
    else:
        layouts.touch(core, PIPE_MTE1 if view.buffer.hardware is L1 else PIPE_MTE2, view, part, False, 1)
    return layouts.peek(core, view, part).part(slice(above, None), slice(before, None))


def follow_copies_out(core: Core) -> None:
    """The cube's loads start after the vector core's stores so far."""
    core.wait(PIPE_MTE2, core.signal(PIPE_MTE3))


def run_pipeline(core: Core, ends_in_l0c: bool = False) -> None:
    """The waits inside the object: what has been read is over before the next tile of C is written."""
    for earlier, later in _TO_L0C if ends_in_l0c else _TO_OUTPUT:
        core.wait(later, core.signal(earlier))
