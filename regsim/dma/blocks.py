"""Copies of whole blocks, by a count or as rows with gaps."""

from functools import partial

import numpy as np

from regsim.arch import BLOCK, Hardware
from regsim.buffers.tensors import HALF_BYTES, Tensor
from regsim.dma.loop_mode import LoopMode, turns
from regsim.dma.neighbours import destination
from regsim.dma.params import MOST_ROWS, DataCopyParams
from regsim.dma.routes import Route
from regsim.dma.rows import move_rows
from regsim.errors import KernelError, bad_operand
from regsim.formats import F32, U16, U16_MAX, U32, U32_MAX
from regsim.lanes.numbers import in_range
from regsim.lanes.vector import POISON
from regsim.machine.access import overrun
from regsim.machine.core import Core
from regsim.options import goes_past, is_ignored_by_name, report


def by_count(core: Core, route: Route, dst: Tensor, src: Tensor, count: int) -> None:
    # Only to and from GM does the count of an fp4 copy mean single values.
    in_halves = src.dtype in HALF_BYTES and Hardware.GM in (dst.buffer.hardware, src.buffer.hardware)
    bits = 4 if in_halves else 8 * src.dtype.itemsize
    size = -(-count * bits // 8)
    if count * bits % (8 * route.unit):
        asked, size = size, count * bits // 8 & -route.unit
        message = f"{core.site.name} moves whole {route.unit}-byte blocks, so of {count} elements ({asked} bytes) "
        message += f"it copies {8 * size // bits} ({size} bytes)"
        report("truncated-copy", message, fix="use DataCopyPad, or round the count up if both sides have the room")
    _move(core, route, dst, src, size, 1, 0, 0)


def by_params(core: Core, route: Route, dst: Tensor, src: Tensor, repeat_params: DataCopyParams) -> None:
    rows = in_range(repeat_params.block_count, 0, MOST_ROWS, "block_count")
    size = in_range(repeat_params.block_len, 0, U16_MAX, "block_len, in blocks,") * route.unit
    src_gap = in_range(repeat_params.src_gap, 0, U16_MAX, "src_gap, in blocks,") * BLOCK
    dst_gap = in_range(repeat_params.dst_gap, 0, U16_MAX, "dst_gap, in blocks,") * route.unit
    _move(core, route, dst, src, size, rows, dst_gap, src_gap)


def _move(core: Core, route: Route, dst: Tensor, src: Tensor, size: int, rows: int, dst_gap: int, src_gap: int) -> None:
    if not (size and rows):
        return
    if dst.dtype is not src.dtype:
        _widen(core, route, dst, src, size, rows, 2 * size + dst_gap, size + src_gap)
        return
    if size % route.align and dst.buffer.hardware is Hardware.BIAS:
        raise bad_operand(f"the bias table takes an even number of {BLOCK}-byte blocks in a row, not {size // BLOCK}")
    dst = destination(core, dst, src)
    if rows == 1 and LoopMode not in core.parts and (excess := _excess(dst, src, size)):
        _move_up_to_the_end(core, route, dst, src, size, excess)
        return
    for to, of in turns(core, route, dst, src, size, rows, size + dst_gap) if LoopMode in core.parts else ((dst, src),):
        move_rows(core, route, to, of, size, rows, size + dst_gap, size + src_gap, src.dtype.itemsize)


def _excess(dst: Tensor, src: Tensor, size: int) -> int:
    """The bytes by which a copy passes the end of an array, if that is only to fill its last block."""
    far = src if src.buffer.hardware is Hardware.GM else dst
    excess = far.address + size - far.buffer.end
    return (
        excess if far.buffer.hardware is Hardware.GM and 0 < excess < BLOCK and not excess % far.dtype.itemsize else 0
    )


def _move_up_to_the_end(core: Core, route: Route, dst: Tensor, src: Tensor, size: int, excess: int) -> None:
    """The device's allocator pads arrays, so such kernels work there. Here the bytes beyond are undefined or lost."""
    reads = src.buffer.hardware is Hardware.GM
    far = src if reads else dst
    fix = "use DataCopyPad for the last tile; if the array is padded on the device, ignore out-of-bounds on this line"
    message = overrun(core.site.name, far.buffer, far.address, far.address + size, not reads)
    fault = partial(KernelError, "out-of-bounds", message, fix=fix)
    if not is_ignored_by_name(fault()) and not goes_past(fault()):
        raise fault()
    if reads:
        core.access(route.pipe, dst, size, True)
        dst.buffer.memory.data[dst.address :][size - excess : size] = POISON
        dst.buffer.memory.undef[dst.address :][size - excess : size] = POISON
    move_rows(core, route, dst, src, size - excess, 1, size, size, src.dtype.itemsize)


def _widen(
    core: Core, route: Route, dst: Tensor, src: Tensor, size: int, rows: int, pitch: int, src_pitch: int
) -> None:
    """A 16-bit bias enters its table as float32."""
    core.access(route.pipe, src, size, False, rows, src_pitch)
    core.access(route.pipe, dst, 2 * size, True, rows, pitch, route.align)
    shape, memory, source = (rows, size // 2), dst.buffer.memory, src.buffer.memory
    values = np.ndarray(shape, src.dtype, source.data, src.address, (src_pitch, 2))
    undefined = np.ndarray(shape, U16, source.undef, src.address, (src_pitch, 2)) != 0
    np.ndarray(shape, F32, memory.data, dst.address, (pitch, 4))[...] = values
    np.ndarray(shape, U32, memory.undef, dst.address, (pitch, 4))[...] = undefined * np.uint32(U32_MAX)
