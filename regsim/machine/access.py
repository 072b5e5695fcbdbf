"""The rule for every access to memory, and its reports: the bytes are aligned, and lie in a buffer that is in use.

The tests take Python integers, words of compiled code or lanes of addresses, and any buffer that has `start`, `end`
and `forbids`. The `check` functions run in Python; they raise, or return if the fault is ignored.
"""

from __future__ import annotations

from typing import Any

from regsim.arch import Hardware
from regsim.codegen.emitter import EMITTER
from regsim.errors import KernelError, Note, UsageError
from regsim.formats import LIMITS, S64, U64
from regsim.lanes import numbers
from regsim.lanes.control import as_flag
from regsim.lanes.memory import Word
from regsim.lanes.numbers import Int
from regsim.lanes.numbers.scalars import TooLarge
from regsim.lanes.vector import Vec, select
from regsim.machine.memories import EXPIRED, NO_READING, NO_WRITING, Buffer
from regsim.options import report
from regsim.state import handles


def allows(buffer: Any, writes: bool) -> Any:
    """Whether a buffer is in use, and for a write, whether it may be changed."""
    return (numbers.word(buffer.forbids) & (NO_WRITING if writes else NO_READING)) == 0


def holds(buffer: Any, start: Word, end: Word) -> Any:
    """Whether bytes `start` to `end` lie in a buffer."""
    low, high = numbers.word(buffer.start), numbers.word(buffer.end)
    if isinstance(start, Vec) and start.dtype != S64:
        low, high = (Vec.word(edge).astype(start.dtype) for edge in (low, high))
    return (start >= low) & (end <= high)


def is_aligned(offset: Word, alignment: Word) -> Any:
    """`offset` is counted from the origin of its memory."""
    return (offset & alignment - 1) == 0


def is_valid(buffer: Any, start: Word, end: Word, writes: bool) -> Any:
    return holds(buffer, start, end) & allows(buffer, writes)


def starts_within(address: Int, first: Word, last: Word, alignment: int, is_allowed: Any = True) -> Any:
    """Whether an address is aligned and from `first` to `last`. A compiled loop is left with one comparison."""
    if EMITTER.get() is None:
        return bool(is_allowed and first <= address <= last and is_aligned(address, alignment))
    first, last, shift = Vec.word(first), Vec.word(last), alignment.bit_length() - 1
    steps = select(as_flag(is_allowed) & is_aligned(first, alignment) & (last >= first), (last - first >> shift) + 1, 0)
    offset = (Vec.word(numbers.word(address)) - first).view(U64)
    # Rotating turns a misaligned offset into a huge one.
    step = offset >> shift | offset << 64 - shift if shift else offset
    return (step < steps.view(U64)) & as_flag(numbers.within(address, *LIMITS[S64]))


def starts_inside(buffer: Any, address: Int, size: int, alignment: int, writes: bool) -> Any:
    """`is_valid` and `is_aligned` together, for `size` bytes of a local memory in a loop."""
    first, last = numbers.word(buffer.start), numbers.word(buffer.end) - size
    return starts_within(address, first, last, alignment, allows(buffer, writes))


def _verb(writes: bool) -> str:
    return "writes" if writes else "reads"


def check_alignment(name: str, buffer: Buffer, address: int, alignment: int) -> None:
    offset = address - buffer.memory.origin
    if offset % alignment:
        message = (
            f"{name} needs an address aligned to {alignment} bytes, but byte {address - buffer.start} of {buffer} "
        )
        message += f"is at {buffer.hardware.name} address {offset}, {offset % alignment} past a multiple"
        report("misaligned", message, fix=f"round offsets and sizes up to {alignment} bytes, or use an unaligned form")


def check_lifetime(name: str, buffer: Buffer, writes: bool) -> None:
    if allows(buffer, writes):
        return
    if buffer.forbids & EXPIRED:
        owner = "an earlier launch" if buffer.hardware is Hardware.GM else "another core or an earlier launch"
        fix = "make tensors and pointers inside the kernel, and do not keep them beyond its end"
        raise KernelError("buffer-misuse", f"{name} {_verb(writes)} {buffer}, which belongs to {owner}", fix=fix)
    if buffer.freed is not None:
        notes: list[Note] = [("it was freed here", buffer.freed.line)]
        fix = "call FreeTensor after the tensor's last use"
        report("buffer-misuse", f"{name} {_verb(writes)} {buffer} after FreeTensor", notes=notes, fix=fix)
    elif writes:
        raise UsageError(f"{name} writes to {buffer}, which is read-only; pass a writable array")


def overrun(name: str, buffer: Buffer, start: int, end: int, writes: bool) -> str:
    before = buffer.start - start
    message = f"{name} {_verb(writes)} bytes {-before} to {end - 1 - buffer.start} of {buffer}, "
    message += f"which has {buffer.end - buffer.start} bytes: "
    return message + (f"{before} bytes before its start" if before > 0 else f"{end - buffer.end} past its end")


def check_bounds(name: str, buffer: Buffer, start: int, end: int, writes: bool) -> None:
    """Returns only if the bytes lie in the buffer's memory."""
    if buffer.start <= start and end <= buffer.end:
        return
    memory, message = buffer.memory, overrun(name, buffer, start, end, writes)
    fix = "check the offset and the count or mask, above all for the last tile"
    if end - buffer.end >= 1 << 31:
        fix = "so long a reach looks like a negative offset, stride or gap that wrapped in an unsigned type"
    fix = getattr(memory, "advice", "") or fix
    notes = [] if buffer.made is None else [("the buffer comes from here", buffer.made.line)]
    if buffer.is_array or start < 0 or end > memory.size:
        raise KernelError("out-of-bounds", message, notes=notes, fix=fix)
    for other in memory.buffers.values():
        if other.start != buffer.start and other.start < end and start < other.end and other.made is not None:
            notes.append((f"it runs into {other.name}", other.made.line))
    report("out-of-bounds", message, notes=notes[:4], fix=fix)
    memory.extent = memory.size


def check(name: str, buffer: Buffer, start: int, end: int, writes: bool) -> None:
    """Reports why `is_valid` is false, if it is."""
    check_lifetime(name, buffer, writes)
    check_bounds(name, buffer, start, end, writes)


def outside_memory(name: str, buffer: Buffer, address: int | TooLarge, fix: str, part: str = "it") -> KernelError:
    """For an access that may leave its buffer, as a register load may, but has left a local memory."""
    where = address if isinstance(address, TooLarge) else f"{address}, byte {address - buffer.start} of {buffer}"
    message = f"{name} leaves {buffer.hardware.name}, which has {buffer.memory.size} bytes: {part} starts at {where}"
    return KernelError("out-of-bounds", message, fix=fix)


def outside_array(name: str, buffer: Buffer, index: int | TooLarge, count: int, size: int, writes: bool) -> KernelError:
    """For an access to one of `count` elements of `size` bytes."""
    message = f"{name} {_verb(writes)} element {index} of {buffer}, which has {count} elements of {size} bytes"
    return KernelError("out-of-bounds", message, fix="guard the index, above all in the last block")


def admits(state: Word, handle: Word, hardware: Hardware, start: Word, end: Word, alignment: Word, writes: Any) -> Any:
    """In a routine: whether a handle's buffer lies in that memory, and `check` and `check_alignment` would pass."""
    buffer = handles.record_at(state, handles.entry_of(handle))
    is_usable = handles.is_current(state, handle) & (buffer.hardware == hardware.value)
    is_usable &= select(as_flag(writes), allows(buffer, True), allows(buffer, False))
    return is_usable & (start <= end) & holds(buffer, start, end) & is_aligned(start - buffer.origin, alignment)
