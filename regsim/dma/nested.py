"""Copies with more than two dimensions, as runs of bytes inside nested loops."""

from collections.abc import Iterable, Sequence
from math import prod

from regsim.arch import BLOCK, Hardware, pipe_t
from regsim.dma.rows import carry, store_flags
from regsim.errors import bad_operand
from regsim.machine import access
from regsim.machine.core import Core
from regsim.machine.pointer import View

#: A loop over one operand: its count, and its stride in bytes, which is not negative.
Axis = tuple[int, int]
#: A loop over both: its count, and its strides in the destination and in the source.
Loop = tuple[int, int, int]


def shifted(view: View, offset: int) -> View:
    return View(view.buffer, view.address + offset, view.dtype)


def offsets(axes: Iterable[Axis]) -> list[int]:
    """Where each turn of nested loops starts; the first axis is the innermost."""
    starts = [0]
    for count, stride in axes:
        starts = [turn * stride + start for turn in range(count) for start in starts]
    return starts


def extent(size: int, axes: Iterable[Axis]) -> int:
    return size + sum((count - 1) * stride for count, stride in axes)


def require_inside(core: Core, view: View, size: int, axes: Sequence[Axis], writes: bool) -> None:
    """Checks the whole reach of nested loops before any turn runs, and that there is room for all they write."""
    buffer, reach = view.buffer, extent(size, axes)
    access.check_bounds(core.site.name, buffer, view.address, view.address + reach, writes)
    if writes and (total := size * prod(count for count, _ in axes)) > reach:
        message = f"{core.site.name} writes {total} bytes within {reach} of {buffer}, so its rows overlap"
        raise bad_operand(message, "check the destination strides")


def _simplified(size: int, axes: Sequence[Axis]) -> tuple[int, list[Axis]]:
    """The same bytes as longer runs in fewer loops, the loop with most turns first."""
    kept: list[Axis] = []
    for stride, count in sorted((stride, count) for count, stride in axes if count > 1 and stride):
        if not kept and stride <= size:
            size += (count - 1) * stride
        elif kept and stride % kept[-1][1] == 0 and stride <= kept[-1][0] * kept[-1][1]:
            inner, step = kept[-1]
            kept[-1] = inner + (count - 1) * stride // step, step
        else:
            kept.append((count, stride))
    return size, sorted(kept, reverse=True)


def access_nested(
    core: Core, pipe: pipe_t, view: View, size: int, axes: Sequence[Axis], writes: bool, align: int
) -> int:
    """`Core.access` for nested loops, none of them empty. Only the first address has to be aligned."""
    require_inside(core, view, size, axes, writes)
    size, kept = _simplified(size, axes)
    rows, pitch = kept[0] if kept else (1, 0)
    flags = store_flags(core, view) if writes else 0
    for offset in offsets(kept[1:])[1:]:
        core.access(pipe, shifted(view, offset), size, writes, rows, pitch, 1, flags)
    return core.access(pipe, view, size, writes, rows, pitch, align, flags)


def carry_nested(core: Core, dst: View, src: View, to: int, of: int, size: int, loops: Sequence[Loop]) -> None:
    """`carry` for nested loops."""
    (rows, dst_pitch, src_pitch), *outer = sorted(loops, reverse=True)
    targets, sources = (offsets((each[0], each[side]) for each in outer) for side in (1, 2))
    for target, source in zip(targets, sources, strict=True):
        carry(core, dst, src, to + target, of + source, size, rows, dst_pitch, src_pitch)


def move_nested(core: Core, pipe: pipe_t, dst: View, src: View, size: int, loops: Sequence[Loop]) -> None:
    """Checks and copies runs of `size` bytes in nested loops."""
    to = access_nested(core, pipe, dst, size, [(count, stride) for count, stride, _ in loops], True, alignment(dst))
    of = access_nested(core, pipe, src, size, [(count, stride) for count, _, stride in loops], False, alignment(src))
    carry_nested(core, dst, src, to, of, size, loops)


def alignment(view: View) -> int:
    return 1 if view.buffer.hardware is Hardware.GM else BLOCK
