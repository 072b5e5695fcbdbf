"""`Broadcast` and `Arange`."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

from regsim.arch import BLOCK, PIPE_V
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import ELEMENT_TYPES, F16, F32, INT32_MAX, S8, S16, S32, S64, U8, U32_MAX, unsigned
from regsim.highlevel.calls import TMP, Steps
from regsim.keywords import also_named
from regsim.lanes.numbers import Number, describe
from regsim.machine.core import Core
from regsim.machine.unit import UNIT
from regsim.membase import Adds, CreateVecIndex, Muls
from regsim.membase.elementwise import on_vector_cores
from regsim.membase.operands import alike, field, flag, scalar_bytes, sequence
from regsim.membase.planes import planes

_BROADCAST_TYPES = {2201: (S8, U8, F16, F32), 3510: ELEMENT_TYPES}
_ARANGE_TYPES = {2201: (S16, F16, S32, F32), 3510: (S16, F16, S32, F32, S64)}
_MOST_RANK = 9
#: Every index below this is exact in float16.
_EXACT_IN_HALF = 2048


@dataclass(slots=True)
class BroadcastTiling:
    """What `GetBroadcastTilingInfo` has worked out for one pair of shapes."""

    dst_shape: tuple[int, ...] = ()
    src_shape: tuple[int, ...] = ()


def _shapes(core: Core, dst_shape: object, src_shape: object, *ranks: int) -> BroadcastTiling:
    target = tuple(field(core, size, U32_MAX, "dst_shape") for size in sequence(core, dst_shape, "dst_shape", *ranks))
    source = tuple(
        field(core, size, U32_MAX, "src_shape") for size in sequence(core, src_shape, "src_shape", len(target))
    )
    if any(old not in (1, new) for old, new in zip(source, target, strict=True)):
        raise bad_operand(f"{core.site.name} cannot stretch {source} to {target}: an axis that grows must start as 1")
    return BroadcastTiling(target, source)


def GetBroadcastTilingInfo(
    rank: int,
    dst_shape: Sequence[int],
    src_shape: Sequence[int],
    src_inner_pad: bool,
    tiling: BroadcastTiling | None = None,
) -> BroadcastTiling:
    """The tiling with which `Broadcast` takes up to 9 axes on arch 3510. It also fills `tiling`, if that is given."""
    core = UNIT.get().issue("GetBroadcastTilingInfo")
    if (
        core.chip.arch != 3510
        or flag(core, src_inner_pad, "src_inner_pad")
        or not isinstance(tiling, BroadcastTiling | None)
    ):
        raise bad_operand("GetBroadcastTilingInfo needs arch 3510, src_inner_pad=False, and a BroadcastTiling to fill")
    made = _shapes(core, dst_shape, src_shape, field(core, rank, _MOST_RANK, "rank", 1))
    if tiling is not None:
        tiling.dst_shape, tiling.src_shape = made.dst_shape, made.src_shape
    return made


def _plain_shapes(
    core: Core, dst_shape: object, src_shape: object, dim: object, axis: object, width: int
) -> BroadcastTiling:
    shapes = _shapes(core, dst_shape, src_shape, *((1, 2) if dim is None else (field(core, dim, 2, "dim", 1),)))
    grown = [k for k, (old, new) in enumerate(zip(shapes.src_shape, shapes.dst_shape, strict=True)) if old != new]
    if prod(shapes.src_shape) > 1 and axis is not None and grown not in ([], [field(core, axis, 1, "axis")]):
        raise bad_operand(f"Broadcast's axis is {axis}, but the shapes differ along axis {grown[0]}")
    row = shapes.src_shape[-1] * width
    if core.chip.arch == 2201 and grown == [0] and row > width and row % BLOCK:
        raise bad_operand(f"on arch 2201 Broadcast repeats only rows of whole {BLOCK}-byte blocks, not of {row} bytes")
    return shapes


@on_vector_cores
@also_named(dst="dst_local", src="src_local")
def Broadcast(
    dst_local: LocalTensor,
    src_local: LocalTensor,
    dst_shape: Sequence[int],
    src_shape: Sequence[int],
    shared_tmp_buffer: LocalTensor | BroadcastTiling | None = None,
    *,
    tiling: BroadcastTiling | None = None,
    dim: int | None = None,
    axis: int | None = None,
    is_reuse_source: bool = False,
) -> None:
    """Stretches the axes of size 1 to `dst_shape`. Rows are not padded. Its older name is `BroadCast`.

    It takes one or two axes; with a `BroadcastTiling` as the fifth argument, up to nine.
    """
    core, tmp = UNIT.get().issue("Broadcast"), shared_tmp_buffer
    if isinstance(tmp, BroadcastTiling):
        tiling, tmp = tmp, None
    step, width = Steps(core), alike(core, _BROADCAST_TYPES, dst_local=dst_local, src_local=src_local).itemsize
    flag(core, is_reuse_source, "is_reuse_source")
    if tiling is None:
        shapes = _plain_shapes(core, dst_shape, src_shape, dim, axis, width)
    elif (shapes := _shapes(core, dst_shape, src_shape, *range(1, _MOST_RANK + 1))) != tiling:
        raise bad_operand(
            f"Broadcast is given {describe(tiling)} that is not for these shapes", "call GetBroadcastTilingInfo"
        )
    written, read = prod(shapes.dst_shape), prod(shapes.src_shape)
    if not written:
        return
    step.claim("src_local", src_local, read, False)
    step.claim("dst_local", dst_local, written, True)
    step.require_apart("dst_local")
    step.spoil(tmp, TMP)
    core.access(PIPE_V, src_local, read * width, False)
    core.access(PIPE_V, dst_local, written * width, True)
    targets, sources = (
        planes(core, each, count * width, unsigned(width)) for each, count in ((dst_local, written), (src_local, read))
    )
    for target, source in zip(targets, sources, strict=True):
        target.reshape(shapes.dst_shape)[...] = source.reshape(shapes.src_shape)


def _arange(core: Core, dst: LocalTensor, first_value: Any, diff_value: Any, count: int) -> None:
    step, dtype = Steps(core), alike(core, _ARANGE_TYPES, dst=dst)
    count = field(core, count, INT32_MAX, "count", 1)
    scalar_bytes(core, first_value, dtype, "first_value")
    scalar_bytes(core, diff_value, dtype, "diff_value")
    step.claim("dst", dst, count, True)
    most = _EXACT_IN_HALF if dtype is F16 else count
    with step:
        CreateVecIndex(dst, 0, min(most, count))
        step(Muls, dst, dst, diff_value, min(most, count))
        for start in range(most, count, most):
            step(Adds, dst[start], dst, float(first_value) + start * float(diff_value), min(most, count - start))
        step(Adds, dst, dst, first_value, min(most, count))


@on_vector_cores
def Arange(dst: LocalTensor, first_value: Number, diff_value: Number, count: int) -> None:
    """`dst[i] = first_value + i * diff_value`, for `count` elements."""
    _arange(UNIT.get().issue("Arange"), dst, first_value, diff_value, count)


@on_vector_cores
def ArithProgression(dst: LocalTensor, first_value: Number, diff_value: Number, count: int) -> None:
    """The older name of `Arange`."""
    _arange(UNIT.get().issue("ArithProgression"), dst, first_value, diff_value, count)
