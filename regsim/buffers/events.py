"""The event ids that a `TPipe` hands out, to its queues and to the kernel."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

from regsim.arch import EVENT_IDS
from regsim.errors import KernelError, Note
from regsim.options import is_reported
from regsim.sites import Site
from regsim.sync.flags import PIPES_OF, HardEvent

#: The lowest bit that stands for no id.
NO_ID = 1 << EVENT_IDS


class Holder(Protocol):
    def _ids_held(self, ids: EventIds) -> Iterator[Note]: ...


class EventIds:
    """The ids of one kind of event. `taken` has a bit for each id in use."""

    __slots__ = ("event", "source", "target", "taken", "reserved", "_holders")

    def __init__(self, event: HardEvent, holders: list[Holder]) -> None:
        self.event, self._holders = event, holders
        self.source, self.target = PIPES_OF[event]
        self.taken = 0
        #: Where `AllocEventID` took each of its bits.
        self.reserved: dict[int, Site] = {}

    def take(self, name: str) -> int:
        """Takes the lowest free id, and returns its bit."""
        taken = self.taken
        bit = ~taken & taken + 1
        if bit >= NO_ID and is_reported("capacity"):
            raise self.exhausted(name)
        self.taken = taken | bit
        return bit

    def give_back(self, bit: int) -> None:
        self.taken &= ~bit

    def exhausted(self, name: str) -> KernelError:
        notes: list[Note] = [("AllocEventID holds one", site.line) for site in self.reserved.values()]
        notes += [note for holder in self._holders for note in holder._ids_held(self)]
        message = f"{name} needs {EVENT_IDS + 1} ids of {self.event.name} at once, but the chip has {EVENT_IDS}"
        fix = f"keep to {EVENT_IDS} queue buffers at one position, or return ids with FreeAllEvent or ReleaseEventID"
        return KernelError("capacity", message, notes=notes, fix=fix)


class EventPool(dict[HardEvent, EventIds]):
    """The ids of every kind of event, from one start or `Reset` of a pipe to the next."""

    def __init__(self) -> None:
        self.holders: list[Holder] = []

    def __missing__(self, event: HardEvent) -> EventIds:
        ids = self[event] = EventIds(event, self.holders)
        return ids
