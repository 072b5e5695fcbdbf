"""Copies between slices of two multi-dimensional tensors."""

from typing import Any

from regsim.arch import BLOCK
from regsim.buffers.tensors import Tensor
from regsim.dma.loop_mode import refuse_loop_mode
from regsim.dma.nested import Axis, move_nested, shifted
from regsim.dma.params import SliceInfo
from regsim.dma.routes import GM, Route
from regsim.errors import bad_operand
from regsim.formats import U16_MAX, U32_MAX
from regsim.isa import struct
from regsim.lanes.numbers import in_range
from regsim.machine.core import Core


def _shape(tensor: Tensor, dimension: int, name: str) -> int:
    """The tensor's own shape, which stands in for a `shape_value` of 0."""
    shape = tensor.GetShapeInfo().shape
    if dimension >= len(shape) or not shape[dimension]:
        raise bad_operand(f"{name}.shape_value is 0, and the tensor has no shape either", "give shape_value")
    return int(shape[dimension])


def _slice(tensor: Tensor, infos: Any, dimensions: int, role: str) -> tuple[int, int, list[Axis]]:
    """In bytes: where the slice starts, the length of a burst, and the loops over bursts."""
    if len(infos) < dimensions:
        raise bad_operand(f"{role} is a list of dim_value = {dimensions} SliceInfo, not {len(infos)} of them")
    step, start, size, axes = tensor.dtype.itemsize, 0, 0, []
    for k in range(dimensions):
        name = f"{role}[{k}]"
        info = struct(infos[k], SliceInfo, name)
        shape = in_range(info.shape_value, 0, U32_MAX, f"{name}.shape_value")
        if not shape and k < dimensions - 1:
            shape = _shape(tensor, k, name)
        first = in_range(info.start_index, 0, shape or U32_MAX, f"{name}.start_index")
        last = in_range(info.end_index, first, shape or U32_MAX, f"{name}.end_index")
        gap = in_range(info.stride, 0, U32_MAX, f"{name}.stride")
        burst = in_range(info.burst_len, 1, 1 if k else U16_MAX, f"{name}.burst_len")
        if k == 0:
            size, burst = burst * BLOCK, burst * BLOCK // step
        count = (last - first + 1 + gap) // (burst + gap)
        if not count:
            raise bad_operand(f"{name} spans {last - first + 1} elements, fewer than its burst of {burst}")
        axes.append((count, (burst + gap) * step))
        start, step = start + first * step, step * shape
    if tensor.buffer.hardware is not GM and any(count > 1 and stride % BLOCK for count, stride in axes):
        raise bad_operand(f"{role} puts bursts in UB at distances that are not multiples of {BLOCK} bytes")
    return start, size, axes


def by_slices(
    core: Core, route: Route, dst: Tensor, src: Tensor, dst_slice_info: Any, src_slice_info: Any, dimensions: int
) -> None:
    refuse_loop_mode(core, route)
    to, size, written = _slice(dst, dst_slice_info, dimensions, "dst_slice_info")
    of, src_size, read = _slice(src, src_slice_info, dimensions, "src_slice_info")
    counts, src_counts = ([count for count, _ in axes] for axes in (written, read))
    if (size, counts) != (src_size, src_counts):
        message = f"the source slice has {src_counts} bursts of {src_size} bytes, the destination {counts} of {size}"
        raise bad_operand(message, "give both the same burst_len, and as many bursts in each dimension")
    loops = [(count, stride, src_stride) for (count, stride), (_, src_stride) in zip(written, read, strict=True)]
    move_nested(core, route.pipe, shifted(dst, to), shifted(src, of), size, loops)
