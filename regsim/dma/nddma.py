"""NDDMA: a copy from GM with element strides and padding in up to five dimensions."""

from typing import Any

import numpy as np

from regsim.arch import BLOCK
from regsim.buffers.tensors import Tensor
from regsim.dma.nested import Axis, access_nested
from regsim.dma.padded import bits_of
from regsim.dma.params import U40_MAX, NdDmaConfig, NdDmaLoopInfo, NdDmaParams
from regsim.dma.routes import Route
from regsim.errors import bad_operand
from regsim.formats import type_name, unsigned
from regsim.isa import KERNEL, instruction, struct
from regsim.lanes.numbers import describe, in_range
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core

__all__ = ["NdDmaDci"]

_MOST_DIMENSIONS = 5
_U20_MAX = (1 << 20) - 1


@instruction(KERNEL, only_on=(3510,))
def NdDmaDci() -> None:
    """Drops the cache that `DataCopy` with `NdDmaParams` reads through. Here that copy always reads GM itself."""


def _entries(info: NdDmaLoopInfo, name: str) -> list[Any]:
    values = getattr(info, name)
    if isinstance(values, np.ndarray) and values.ndim == 1:
        values = values.tolist()
    if not isinstance(values, tuple | list) or len(values) > _MOST_DIMENSIONS:
        found = f"{len(values)} of them" if isinstance(values, tuple | list) else describe(values)
        raise bad_operand(f"{name} is a list of up to {_MOST_DIMENSIONS} integers, not {found}")
    return [*values, *[0] * (_MOST_DIMENSIONS - len(values))]


def _elements(plane: Array, offset: int, width: int, axes: list[Axis]) -> Array:
    """Loops over a memory's bytes as an array, whose last axis is the innermost loop."""
    shape, strides = zip(*reversed(axes), strict=True)
    return np.ndarray(shape, unsigned(width), plane, offset, strides)


def _pad_with_nearest(block: Array, lefts: list[int], sizes: list[int]) -> None:
    for axis, (left, size) in enumerate(zip(reversed(lefts), reversed(sizes), strict=True)):
        along = block.swapaxes(0, axis)
        along[:left], along[left + size :] = along[left], along[left + size - 1]


def by_loops(
    core: Core, route: Route, dst: Tensor, src: Tensor, params: NdDmaParams, dim: int | None, config: NdDmaConfig
) -> None:
    info = struct(params.loop_info, NdDmaLoopInfo, "loop_info")
    if in_range(config.asc_optimize, 0, 1, "asc_optimize"):
        raise bad_operand("asc_optimize is reserved, and must be False")
    if dim is None:
        given = [in_range(size, 0, _U20_MAX, "loop_size") for size in _entries(info, "loop_size")]
        dim = max((k + 1 for k, size in enumerate(given) if size), default=1)
    dimensions = in_range(dim, 1, _MOST_DIMENSIONS, "dim")

    def field(name: str, low: int, high: int) -> list[int]:
        return [in_range(value, low, high, f"{name}[{k}]") for k, value in enumerate(_entries(info, name)[:dimensions])]

    def pads(name: str) -> list[int]:
        common = in_range(getattr(config, name), 0, config.unset_pad, f"config.{name}")
        if common == config.unset_pad:
            return field(name, 0, 255)
        return [in_range(common, 0, 255, f"config.{name}")] * dimensions

    width, nearest = src.dtype.itemsize, in_range(config.is_nearest_value_mode, 0, 1, "is_nearest_value_mode")
    sizes, lefts, rights = field("loop_size", 1, _U20_MAX), pads("loop_lp_size"), pads("loop_rp_size")
    padded = [sum(parts) for parts in zip(lefts, sizes, rights, strict=True)]
    constant = bits_of(params.constant_value, src.dtype, "constant_value")
    if width == 8 and (nearest or constant):
        raise bad_operand(f"{type_name(src.dtype)} is padded only with a constant_value of 0, like every 64-bit type")
    read = [(n, stride * width) for n, stride in zip(sizes, field("loop_src_stride", 0, U40_MAX), strict=True)]
    written = [(n, stride * width) for n, stride in zip(padded, field("loop_dst_stride", 0, _U20_MAX), strict=True)]
    access_nested(core, route.pipe, dst, width, written, True, BLOCK)
    access_nested(core, route.pipe, src, width, read, False, 1)

    memory, source = dst.buffer.memory, src.buffer.memory
    inside = tuple(slice(left, left + size) for left, size in zip(reversed(lefts), reversed(sizes), strict=True))
    for plane, src_plane, filler in ((memory.data, source.data, constant), (memory.undef, source.undef, 0)):
        block = _elements(plane, dst.address, width, written)
        if src_plane is None or (padded != sizes and not nearest):
            block[...] = filler
        if src_plane is not None:
            block[inside] = _elements(src_plane, src.address - source.origin, width, read)
            if nearest:
                _pad_with_nearest(block, lefts, sizes)
