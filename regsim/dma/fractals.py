"""Copies that convert between row-major matrices (ND) and columns of 32-byte blocks (NZ)."""

from typing import Any, NamedTuple

import numpy as np

from regsim.arch import BLOCK, round_up
from regsim.buffers.tensors import HALF_BYTES, Tensor
from regsim.checker.gm.history import GlobalHistory
from regsim.dma.loop_mode import refuse_loop_mode
from regsim.dma.neighbours import destination
from regsim.dma.nested import access_nested, alignment, carry_nested, move_nested, offsets
from regsim.dma.params import MOST_ROWS, U21_MAX, U40_MAX, Dn2NzParams, Nd2NzParams, Nz2NdParamsFull
from regsim.dma.routes import GM, L1, Route
from regsim.dma.rows import copy_rows
from regsim.errors import bad_operand
from regsim.formats import F32, U8, U16_MAX, U32_MAX, type_name
from regsim.lanes.control import loop, routine
from regsim.lanes.memory import fill
from regsim.lanes.numbers import in_range
from regsim.lanes.vector import POISON, Vec
from regsim.machine.core import Core
from regsim.machine.memories import Buffer, GlobalMemory
from regsim.machine.pointer import View

_MOST_N = 16384
#: NZ to ND takes 16 columns at a time, whatever their type.
_FRACTAL = 16
_SMALL_C0 = 4


class _Matrices(NamedTuple):
    """A conversion to NZ. Strides are in bytes."""

    number: int
    rows: int
    columns: int
    src_matrix: int
    src_row: int
    src_column: int
    dst_matrix: int
    dst_row: int
    dst_block: int
    #: The bytes of one row of a block of columns.
    c0_size: int


def _stride(value: Any, matters: bool, high: int, name: str) -> int:
    """A stride that is at least 1, though 0 will do where it is never applied."""
    return in_range(value, int(matters), high, name)


def _matrices(core: Core, dst: View, src: View, params: Nd2NzParams | Dn2NzParams, small_c0: bool) -> _Matrices:
    width, to_l1 = src.dtype.itemsize, dst.buffer.hardware is L1
    if width == 8:
        raise bad_operand(f"{core.site.name} does not convert {type_name(src.dtype)} to NZ, nor any 64-bit type")
    wide = to_l1 and src.buffer.hardware is GM and core.chip.arch == 3510
    order, most_apart = "nd" if isinstance(params, Nd2NzParams) else "dn", U40_MAX if wide else U16_MAX
    most = MOST_ROWS if src.buffer.hardware is GM else 1
    number = in_range(getattr(params, f"{order}_num"), 0, most, f"{order}_num")
    rows = in_range(params.n_value, 0, _MOST_N, "n_value")
    columns = in_range(params.d_value, 0, U21_MAX if wide else U16_MAX, "d_value")
    moves = bool(number and rows and columns)
    name = f"src_{order}_matrix_stride"
    src_matrix = in_range(getattr(params, name), 0, most_apart, name) * width
    apart = _stride(params.src_d_value, moves, most_apart, "src_d_value") * width
    # Arch 2201's library gives 32-bit floats blocks of 16 columns in UB, as a result has in L0C.
    c0_size = _FRACTAL * width if core.chip.arch == 2201 and src.dtype is F32 and not to_l1 else BLOCK
    has_blocks, has_rows = moves and columns * width > c0_size, moves and rows > 1 and not small_c0
    dst_block = _stride(params.dst_nz_c0_stride, has_blocks and not small_c0, _MOST_N, "dst_nz_c0_stride") * BLOCK
    dst_row = _stride(params.dst_nz_n_stride, has_rows, _MOST_N, "dst_nz_n_stride") * BLOCK
    if has_rows and dst_row < c0_size:
        message = f"dst_nz_n_stride is 1, but on arch 2201 a row of a block of float32 in UB takes {c0_size} bytes"
        raise bad_operand(message, "give dst_nz_n_stride=2, and count 16 columns to a block")
    if order == "dn" and src.dtype in HALF_BYTES and rows % 2:
        raise bad_operand(f"n_value is {rows}, but DN to NZ takes an even one for {type_name(src.dtype)}")
    most_matrix = U32_MAX if wide else U16_MAX
    dst_matrix = _stride(params.dst_nz_matrix_stride, number > 1 and not to_l1, most_matrix, "dst_nz_matrix_stride")
    if number > 1 and dst_matrix * width % BLOCK:
        raise bad_operand(f"dst_nz_matrix_stride is {dst_matrix} elements, which is not whole {BLOCK}-byte blocks")
    if small_c0 and columns > _SMALL_C0:
        raise bad_operand(f"enable_small_c0 takes a d_value of at most {_SMALL_C0}, not {columns}")
    src_row, src_column = (apart, width) if order == "nd" else (width, apart)
    dst_row = _SMALL_C0 * width if small_c0 else dst_row
    return _Matrices(
        number, rows, columns, src_matrix, src_row, src_column, dst_matrix * width, dst_row, dst_block, c0_size
    )


@routine
def _zero_rows(target: Vec, size: Vec, rows: Vec, pitch: Vec, span: Vec) -> None:
    with loop(0, rows) as row:
        fill(target + row * pitch, 0, size)
        fill(target + row * pitch + span, 0, size)


def _to_nz(core: Core, route: Route, dst: View, src: View, m: _Matrices, small_c0: bool) -> None:
    if not (m.number and m.rows and m.columns):
        return
    width, span = src.dtype.itemsize, dst.buffer.memory.span
    per_block = m.c0_size // width
    whole, tail = (0, m.columns) if small_c0 else divmod(m.columns, per_block)
    read = [(m.columns, m.src_column), (m.rows, m.src_row), (m.number, m.src_matrix)]
    of = access_nested(core, route.pipe, src, width, read, False, alignment(src))
    # Matrices with a stride of 0 overwrite each other, which leaves the last.
    number, of = (m.number, of) if m.dst_matrix else (1, of + (m.number - 1) * m.src_matrix)
    if small_c0:
        size, rows, blocks = round_up(m.rows * m.dst_row), 1, 1
    else:
        size, rows, blocks = m.c0_size, m.rows, whole + bool(tail)
    written = [(rows, m.dst_row), (blocks, m.dst_block), (number, m.dst_matrix)]
    to = access_nested(core, route.pipe, dst, size, written, True, BLOCK)

    def carry_columns(first: int, blocks: int, columns: int) -> None:
        src_block = per_block * m.src_column
        loops = [(m.rows, m.dst_row, m.src_row), (blocks, m.dst_block, src_block), (number, m.dst_matrix, m.src_matrix)]
        run = columns * width
        if m.src_column != width:
            run, loops = width, [*loops, (columns, width, m.src_column)]
        carry_nested(core, dst, src, to + first * m.dst_block, of + first * src_block, run, loops)

    if whole:
        carry_columns(0, whole, per_block)
    if tail:
        for matrix in offsets([(number, m.dst_matrix)]):
            _zero_rows.native(to + matrix + whole * m.dst_block, size, rows, m.dst_row, span)
        carry_columns(whole, 1, tail)


def to_nz(
    core: Core, route: Route, dst: Tensor, src: Tensor, params: Nd2NzParams | Dn2NzParams, small_c0: bool
) -> None:
    refuse_loop_mode(core, route)
    if small_c0:
        core.chip.require(3510, "enable_small_c0")
    matrices = _matrices(core, dst, src, params, small_c0)
    if core.chip.arch == 3510 and src.buffer.hardware is not GM:
        for name, size in (("d_value", matrices.columns * src.dtype.itemsize), ("src_d_value", matrices.src_row)):
            if size % BLOCK:
                message = f"{name} makes {size} bytes, but from UB to L1 it must make whole {BLOCK}-byte blocks"
                raise bad_operand(message, "pad the rows, or use DataCopyPad with nd2nz_params")
    _to_nz(core, route, destination(core, dst, src), src, matrices, small_c0)


def through_gm(
    core: Core,
    route: Route,
    dst: View,
    src: View,
    size: int,
    rows: int,
    pitch: int,
    src_pitch: int,
    params: Nd2NzParams,
) -> None:
    """Rows of UB go to scratch in GM, `pitch` apart, and from there to NZ."""
    matrices = _matrices(core, dst, src, params, False)
    in_range(pitch - size, 0, U16_MAX, "dst_stride, a gap in bytes,")
    of = core.access(route.pipe, src, size, False, rows, src_pitch)
    if not (rows and size):
        return
    data, undef = np.full((2, (rows - 1) * pitch + size), POISON, U8)
    memory = GlobalMemory("the rows that data_copy_params describes", data, GlobalHistory(), undef)
    copy_rows.native(memory.origin, of, size, rows, pitch, src_pitch, memory.span, src.buffer.memory.span)
    staged = Buffer(memory, memory.origin, memory.origin + memory.size, memory.name)
    _to_nz(core, route, destination(core, dst, src), View(staged, staged.start, src.dtype), matrices, False)


def to_nd(core: Core, route: Route, dst: Tensor, src: Tensor, params: Nz2NdParamsFull) -> None:
    refuse_loop_mode(core, route)
    width = src.dtype.itemsize
    if core.chip.arch != 3510 and width not in (2, 4):
        message = f"arch {core.chip.arch} converts only 16-bit and 32-bit types from NZ"
        raise bad_operand(f"{message}, not {type_name(src.dtype)}")
    number = in_range(params.nd_num, 0, MOST_ROWS, "nd_num")
    rows, columns = in_range(params.n_value, 1, 8192, "n_value"), in_range(params.d_value, 1, 8192, "d_value")
    if columns % _FRACTAL:
        raise bad_operand(f"d_value is {columns}, but NZ to ND takes a multiple of {_FRACTAL}")
    run = _FRACTAL * width
    src_matrix = _stride(params.src_nd_matrix_stride, number > 1, 512, "src_nd_matrix_stride") * _FRACTAL * run
    src_block = in_range(params.src_n_stride, 0, 4096, "src_n_stride") * run
    dst_row = in_range(params.dst_d_stride, 1, U16_MAX, "dst_d_stride") * width
    dst_matrix = _stride(params.dst_nd_matrix_stride, number > 1, U16_MAX, "dst_nd_matrix_stride") * width
    if columns > _FRACTAL and src_block % BLOCK:
        raise bad_operand(f"src_n_stride puts blocks {src_block} bytes apart in UB, which is not a multiple of {BLOCK}")
    if number:
        # Each row of a copy starts a new block of UB, so 16 columns of an 8-bit type take a whole one.
        loops = [
            (rows, dst_row, round_up(run)),
            (columns // _FRACTAL, run, src_block),
            (number, dst_matrix, src_matrix),
        ]
        move_nested(core, route.pipe, dst, src, run, loops)
