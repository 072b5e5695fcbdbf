"""The 64-bit form of a pointer, and the native table of buffers that it points into.

From the top, a handle holds an entry of the core's table, the generation of that entry, and an offset from the
buffer's start. Adding bytes to a handle moves the pointer. `FreeTensor` begins a new generation, so the handles of
the tensor go stale, even once the buffer is handed out again. Generations repeat after 256, and
handle 0 is the null pointer.
"""

from ctypes import Structure
from typing import Any

from regsim.lanes.memory import Word
from regsim.lanes.structures import Fields, word
from regsim.state.records import CoreState, SyncPoint

OFFSET_BITS, GENERATION_BITS, ENTRY_BITS = 43, 8, 12
ENTRY_SHIFT = OFFSET_BITS + GENERATION_BITS
ENTRIES, GENERATIONS = 1 << ENTRY_BITS, 1 << GENERATION_BITS
#: An offset runs from minus this many bytes to just under it, which is 4 TiB.
REACH = 1 << OFFSET_BITS - 1

#: Where a queue's buffer is.
FREE, IN_USE, QUEUED = range(3)


class Queue(Structure):
    """A queue is known by the entry of its first buffer. A route is two pipes and their event; see `route`."""

    _fields_ = [
        ("depth", word),
        ("uses_mutexes", word),
        # The routes from EnQue to DeQue, and from FreeTensor to AllocTensor.
        ("forward", word),
        ("backward", word),
        # The entry at which AllocTensor looks first.
        ("next", word),
        # How many tensors are queued, and the entries of the first and the last.
        ("count", word),
        ("oldest", word),
        ("newest", word),
    ]


class Slot(Structure):
    """What a queue keeps of one of its buffers."""

    _fields_ = [
        ("queue", word),
        # The entries of the queue's next buffer, and of the tensor that was queued after this one.
        ("following", word),
        ("behind", word),
        ("status", word),
        # The address of the `SyncPoint` through which the buffer changes hands: a mutex, or `own_point`.
        ("point", word),
        ("own_point", SyncPoint),
        # The route of the flag that is up, or 0, and the bit of its event id.
        ("route", word),
        ("id_bit", word),
    ]


class BufferRecord(Structure):
    _fields_ = [
        ("generation", word),
        ("hardware", word),
        ("start", word),
        ("end", word),
        # Bits of `NO_READING` and `NO_WRITING`.
        ("forbids", word),
        # Of its memory: the host address of address 0, the way to the undefined bits, and what alignment counts from.
        ("base", word),
        ("span", word),
        ("origin", word),
        # For an array: the address of its history of accesses.
        ("history", word),
        # For a queue's buffer: the time of its last AllocTensor, and the site of that or of the FreeTensor since.
        ("allocated_at", word),
        ("site", word),
        ("slot", Slot),
        ("queue", Queue),
    ]


BufferRecords = BufferRecord * ENTRIES


def handle_of(entry: Word, generation: Word) -> Word:
    """The handle of a buffer's first byte."""
    return (entry << ENTRY_SHIFT) + (generation << OFFSET_BITS) + REACH


def entry_of(handle: Word) -> Word:
    return handle >> ENTRY_SHIFT & ENTRIES - 1


def generation_of(handle: Word) -> Word:
    return handle >> OFFSET_BITS & GENERATIONS - 1


def offset_of(handle: Word) -> Word:
    return (handle & 2 * REACH - 1) - REACH


def route(source: int, target: int, event: int) -> int:
    """One word, never 0, for a signal from one pipe to another."""
    return 1 << 16 | event << 8 | target << 4 | source


def source_of(route: Word) -> Word:
    return route & 7


def target_of(route: Word) -> Word:
    return route >> 4 & 7


def event_of(route: Word) -> Word:
    return route >> 8 & 63


def record_at(state: Word, entry: Word) -> Any:
    """In emitted code: a `BufferRecord`. Any number stays inside the table."""
    return Fields(BufferRecords, Fields(CoreState, state).buffers)[entry & ENTRIES - 1]


def is_current(state: Word, handle: Word) -> Any:
    """In emitted code: whether a handle is that of a buffer of this block, and has not gone stale."""
    entry = entry_of(handle)
    is_entered = (entry != 0) & (entry < Fields(CoreState, state).buffer_count)
    return is_entered & (record_at(state, entry).generation == generation_of(handle))
