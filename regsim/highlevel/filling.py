"""`Broadcast` and `Arange`."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Annotated, Any, overload

import numpy as np

from regsim.arch import BLOCK, PIPE_S, PIPE_V, VECTOR_REG_WIDTH, round_up
from regsim.errors import bad_operand
from regsim.formats import ELEMENT_TYPES, F16, F32, INT32_MAX, S8, S64, U8, U32_MAX, unsigned
from regsim.highlevel.calls import Steps
from regsim.isa import KERNEL, VECTOR_CORE, Dependence, Out, ScalarValue, Within, form, instruction
from regsim.machine.core import Core
from regsim.membase import masks
from regsim.membase.addressing import Track, first_lanes, ones
from regsim.membase.arithmetic import BASIC
from regsim.membase.operands import Dst, Src, alike, field, running_core, scalar_bytes, sequence
from regsim.membase.planes import planes
from regsim.membase.progressions import write_progression

__all__ = ["Arange", "ArithProgression", "BroadCast", "Broadcast", "BroadcastTiling", "GetBroadcastTilingInfo"]

_UP_TO_TWO_AXES = {2201: (S8, U8, F16, F32), 3510: tuple(each for each in ELEMENT_TYPES if each.itemsize < 8)}
_MOST_RANK = 9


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


@instruction(KERNEL, templates="T", only_on=(3510,))
def GetBroadcastTilingInfo(
    rank: Annotated[int, Within(1, _MOST_RANK)],
    dst_shape: Sequence[int],
    src_shape: Sequence[int],
    src_inner_pad: bool,
    tiling: Out[BroadcastTiling | None] = None,
) -> BroadcastTiling:
    """The tiling with which `Broadcast` takes up to 9 axes. It also fills `tiling`, if that is given."""
    if src_inner_pad:
        raise bad_operand("GetBroadcastTilingInfo takes only src_inner_pad=False")
    made = _shapes(running_core(), dst_shape, src_shape, rank)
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


def _broadcast(core: Core, dst: Dst, src: Src, shapes: BroadcastTiling, tmp: Dst | None = None) -> None:
    step, width = Steps(core), alike(core, dst=dst, src=src).itemsize
    target, source = shapes.dst_shape, shapes.src_shape
    if not prod(target):
        return
    if target == source and core.chip.arch == 3510:
        # With nothing to stretch the library copies whole blocks.
        target = source = (round_up(prod(target), BLOCK // width),)
    is_native, from_scalar = core.chip.arch == 2201, prod(source) == 1 < prod(target)
    if from_scalar or target[0] != source[0]:
        step.barrier()
    step.claim("src", src, prod(source), False)
    step.claim("dst", dst, prod(target), True)
    step.require_apart("dst")
    # Atlas A2 and A3 pass bytes through float16, and otherwise need scratch only to stretch a row or a column.
    step.spoil(tmp, is_native and (width == 1 or not (from_scalar or target == source)))
    if is_native:
        masks.reset(core)
    core.access(PIPE_V, src, prod(source) * width, False)
    core.access(PIPE_V, dst, prod(target) * width, True)
    written, read = (
        planes(core, each, prod(shape) * width, unsigned(width)) for each, shape in ((dst, target), (src, source))
    )
    for new, old in zip(written, read, strict=True):
        new.reshape(target)[...] = old.reshape(source)
    step.barrier()


@overload
@form(types=_UP_TO_TWO_AXES, typed="dst_local", aliases={"dst": "dst_local", "src": "src_local"})
def Broadcast(dst_local: Dst, src_local: Src, dst_shape: Sequence[int], src_shape: Sequence[int],
              shared_tmp_buffer: Out[Src | None] = None,
              *, dim: int | None = None, axis: int | None = None, is_reuse_source: bool = False) -> None:  # fmt: skip
    core = running_core()
    shapes = _plain_shapes(core, dst_shape, src_shape, dim, axis, dst_local.dtype.itemsize)
    _broadcast(core, dst_local, src_local, shapes, shared_tmp_buffer)


@overload
@form(templates="T", types={3510: ELEMENT_TYPES}, aliases={"dst_local": "dst", "src_local": "src"})
def Broadcast(dst: Dst, src: Src, dst_shape: Sequence[int], src_shape: Sequence[int], tiling: BroadcastTiling) -> None:
    core = running_core()
    if _shapes(core, dst_shape, src_shape, *range(1, _MOST_RANK + 1)) != tiling:
        raise bad_operand("Broadcast is given a tiling that is not for these shapes", "call GetBroadcastTilingInfo")
    _broadcast(core, dst, src, tiling)


@instruction(VECTOR_CORE, mnemonic="vcopy", templates="T dim axis is_reuse_source", dependence=Dependence.PERMUTATION)
def Broadcast(*operands: Any, **options: Any) -> None:
    """Stretches the axes of size 1 to `dst_shape`. Rows are not padded. Its older name is `BroadCast`.

    It takes one or two axes; with a `BroadcastTiling`, up to nine.
    """


@instruction(VECTOR_CORE, mnemonic="vci", templates="T", types={2201: BASIC, 3510: (*BASIC, S64)}, typed="dst")
def Arange(
    dst: Dst, first_value: ScalarValue, diff_value: ScalarValue, count: Annotated[int, Within(1, INT32_MAX)]
) -> None:
    """`dst[i] = first_value + i * diff_value`, with floats rounded at each step. Its older name is `ArithProgression`.

    Arch 2201 writes whole blocks if there is more than one.
    """
    core = running_core()
    dtype, is_native = alike(core, dst=dst), core.chip.arch == 2201
    first, step = (
        scalar_bytes(core, first_value, dtype, "first_value"),
        scalar_bytes(core, diff_value, dtype, "diff_value"),
    )
    if np.frombuffer(step, dtype)[0] < 0:
        raise bad_operand(f"Arange's diff_value is {diff_value}, but must not be negative", "multiply by -1 afterwards")
    width, block = VECTOR_REG_WIDTH // dtype.itemsize, BLOCK // dtype.itemsize
    if is_native and count > block:
        tail, count = count % width, round_up(count, block)
        masks.leave(core, ones(block) if count <= width else ones(round_up(tail, block)) if tail else -1)
        Steps(core).barrier()
    elif is_native:
        # The scalar unit writes a single block, once the vector pipe has finished.
        core.wait(PIPE_S, core.signal(PIPE_V))
    write_progression(core, dst, Track.of(first_lanes(count, width), width, 8 * dtype.itemsize), first, step, is_native)
    Steps(core).barrier()


ArithProgression, BroadCast = Arange, Broadcast
