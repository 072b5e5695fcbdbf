"""Gives the buffers of a block their entries in the core's native table, and finds them again by handle."""

from __future__ import annotations

from collections.abc import Hashable
from ctypes import sizeof
from typing import TYPE_CHECKING, Any

from regsim.arch import Hardware
from regsim.errors import KernelError
from regsim.formats import DType
from regsim.lanes.control import routine
from regsim.lanes.memory import fill
from regsim.lanes.structures import Fields
from regsim.lanes.vector import Vec, maximum
from regsim.machine.memories import EXPIRED, FREED, NO_READING, Buffer
from regsim.machine.pointer import Pointer, View
from regsim.state import handles as h
from regsim.state.handles import ENTRIES, REACH
from regsim.state.records import CoreState

if TYPE_CHECKING:
    from regsim.machine.core import Core

_GM = Hardware.GM


@routine
def _fill_entry(
    state: Vec, entry: Vec, hardware: Vec, start: Vec, end: Vec, forbids: Vec, base: Vec, span: Vec, origin: Vec,
    history: Vec,
) -> Vec:  # fmt: skip
    """Returns the handle of the buffer's first byte."""
    core, record = Fields(CoreState, state), h.record_at(state, entry)
    generation = record.generation + 1 & h.GENERATIONS - 1
    fill(record.address, 0, sizeof(h.BufferRecord))
    record.generation, record.hardware, record.start, record.end = generation, hardware, start, end
    record.forbids, record.base, record.span, record.origin = forbids, base, span, origin
    record.history = history
    core.buffer_count = maximum(core.buffer_count, entry + 1)
    return h.handle_of(entry, generation)


class BufferTable:
    """A `Buffer` is Python's copy of one generation of an entry: a field of it is read ten times as fast.

    Once all entries are taken, the oldest are used again, except those whose `owner` has `keeps_entry`.
    Such a buffer goes on working in Python, and takes another entry when it needs a handle.
    """

    __slots__ = ("records", "buffers", "known", "_arrays", "_state", "_memories", "_last_reused")

    def __init__(self, core: Core) -> None:
        self.records, self._memories = core.buffer_records, core.memories
        self._state = core.state
        #: By entry, its latest generation.
        self.buffers: list[Any] = [None]
        #: The buffers of static tensors, by their site and place.
        self.known: dict[Hashable, Buffer] = {}
        self._arrays: dict[Buffer, int] = {}
        self._last_reused = 0

    def enter(self, buffer: Buffer, history: int = 0) -> None:
        """Gives a buffer an entry."""
        buffers, memory = self.buffers, buffer.memory
        entry = len(buffers)
        if entry < ENTRIES:
            buffers.append(buffer)
        else:
            buffers[entry := self._vacate()] = buffer
        kind, start, end = buffer.hardware._value_, buffer.start, buffer.end
        buffer.table = self
        buffer.handle = _fill_entry.native(
            self._state, entry, kind, start, end, buffer.forbids, memory.base, memory.span, memory.origin, history
        )

    def _vacate(self) -> int:
        for _ in range(ENTRIES):
            entry = self._last_reused = self._last_reused % (ENTRIES - 1) + 1
            old = self.buffers[entry]
            if old.hardware is _GM or getattr(old.owner, "keeps_entry", False):
                continue
            if hasattr(old.owner, "lose_entry"):
                old.owner.lose_entry()
            old.table = None
            if len(self.known) > 2 * ENTRIES:
                self.known = {key: each for key, each in self.known.items() if each.table is self}
            return entry
        raise KernelError("capacity", f"a core has more than {ENTRIES - 1} arrays and queue buffers in use at once")

    def admit(self, buffer: Buffer) -> bool:
        """Makes `buffer.handle` good on this core, unless the buffer is freed, is another core's, or is too long."""
        if buffer.table is self:
            return True
        if buffer.forbids & NO_READING or buffer.end - buffer.start >= REACH:
            return False
        if buffer.hardware is not _GM:
            if buffer.memory is not self._memories.get(buffer.hardware):
                return False
            self.enter(buffer)
            return True
        # All cores share an array's `Buffer`, so each table remembers the handle that it has there.
        if buffer in self._arrays:
            buffer.table, buffer.handle = self, self._arrays[buffer]
        elif len(self._arrays) < ENTRIES // 2:
            self.enter(buffer, buffer.memory.history.of(buffer.memory).address)
            self._arrays[buffer] = buffer.handle
        return buffer.table is self

    def handle(self, view: View) -> int:
        """A pointer or tensor as one word. One that cannot reach its buffer gives the null pointer."""
        buffer = view.buffer
        offset = view.address - buffer.start
        return buffer.handle + offset if -REACH <= offset < REACH and self.admit(buffer) else 0

    def pointer(self, handle: int, dtype: DType) -> Pointer | None:
        """The pointer that a word stands for, if any. Through a stale one, every access is reported."""
        entry = h.entry_of(handle)
        if not 0 < entry < len(self.buffers):
            return None
        buffer = self.buffers[entry]
        if h.generation_of(handle) != h.generation_of(self._arrays.get(buffer, buffer.handle)):
            freed = getattr(buffer.owner, "freed", None)
            buffer = buffer.in_generation(0, None)
            buffer.forbids, buffer.freed = FREED if freed else FREED | EXPIRED, freed
        return Pointer(buffer, buffer.start + h.offset_of(handle), dtype)

    def expire(self) -> None:
        """The block is over. A program can keep its tensors for longer, but cannot use them."""
        for buffer in self.buffers[1:]:
            buffer.table = None
            if not buffer.is_array:
                buffer.forbids = FREED | EXPIRED
                if hasattr(buffer.owner, "expire"):
                    buffer.owner.expire()
        self.buffers, self.known, self._arrays = [None], {}, {}
