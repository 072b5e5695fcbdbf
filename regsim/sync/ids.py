"""A core's event ids and mutex ids: who holds each, and what a flag or mutex carries beside its native clock."""

from __future__ import annotations

from collections.abc import Iterator
from ctypes import sizeof
from typing import Protocol

from regsim.arch import EVENT_IDS, MUTEX_IDS, pipe_t
from regsim.errors import KernelError, Note
from regsim.machine.core import Core
from regsim.options import report
from regsim.sites import Site
from regsim.state import signals
from regsim.state.records import WORD, CoreState, SyncPoint
from regsim.state.signals import SIGNALS, WAITS, Remote
from regsim.sync.events import HardEvent

_MOST_NOTES = 9
_MUTEX_IDS = CoreState.mutex_ids.offset // WORD


class Holder(Protocol):
    def ids_held(self, event: HardEvent) -> Iterator[tuple[int, Note]]:
        """The bit of each id, and a note that says what holds it."""


def lowest_clear(bits: int) -> int:
    return (~bits & bits + 1).bit_length() - 1


def mutex_address(core: Core, number: int) -> int:
    return core.state + CoreState.mutexes.offset + number * sizeof(SyncPoint)


class Ids:
    """The bits are in the native state, where queues take them. This has the lines that reports need."""

    def __init__(self, core: Core) -> None:
        self._core = core
        #: The queues that have memory.
        self.queues: dict[Holder, None] = {}
        self._event_sites: dict[tuple[HardEvent, int], Site] = {}
        #: By number, the call that took each mutex id.
        self.mutex_sites: dict[int, Site] = {}
        #: By the address of a point, and the pipe that signalled: what it knew of other cores.
        self._carried: dict[int, dict[int, Remote | None]] = {}

    def clear(self) -> None:
        """A pipe takes back every id. Flags that are up stay up."""
        record = self._core.record
        if self.queues or self._event_sites:
            for ids in record.events:
                ids.queued = ids.allocated = 0
        record.mutex_ids = 0
        self.queues, self._event_sites, self.mutex_sites = {}, {}, {}

    def holders(self, event: HardEvent, bits: int = -1) -> list[Note]:
        held = (each for queue in self.queues for each in queue.ids_held(event))
        return [note for bit, note in held if bit & bits]

    def exhausted(self, event: HardEvent) -> KernelError:
        sites = (site for (kind, _), site in self._event_sites.items() if kind is event)
        notes = [*((f"{site.name} holds one", site.line) for site in sites), *self.holders(event)]
        message = f"{self._core.site.name} needs {EVENT_IDS + 1} ids of {event.name} at once, "
        fix = f"keep to {EVENT_IDS} queue buffers at one position, or return ids with FreeAllEvent or ReleaseEventID"
        return KernelError("capacity", message + f"but the chip has {EVENT_IDS}", notes=notes[:_MOST_NOTES], fix=fix)

    def free_event_id(self, event: HardEvent) -> int:
        ids = self._core.record.events[event.value]
        number = lowest_clear(ids.queued | ids.allocated)
        if not 0 <= number < EVENT_IDS:
            raise self.exhausted(event)
        return number

    def take_event_id(self, event: HardEvent) -> int:
        number = self.free_event_id(event)
        self._core.record.events[event.value].allocated |= 1 << number
        self._event_sites[event, number] = self._core.site
        return number

    def release_event_id(self, event: HardEvent, number: int) -> None:
        self._core.record.events[event.value].allocated &= ~(1 << number)
        self._event_sites.pop((event, number), None)

    def take_mutex_ids(self, count: int) -> list[int]:
        """The lowest free ones. Where `capacity` is ignored and none is free, the last is shared."""
        core, numbers = self._core, []
        for _ in range(count):
            taken = core.words[_MUTEX_IDS]
            number = lowest_clear(taken)
            if number < MUTEX_IDS:
                core.words[_MUTEX_IDS], self.mutex_sites[number] = taken | 1 << number, core.site
            else:
                self._report_no_mutex_id()
                number = MUTEX_IDS - 1
            numbers.append(number)
        return numbers

    def _report_no_mutex_id(self) -> None:
        sites = list(self.mutex_sites.values())
        notes: list[Note] = [(f"{each.name} took {sites.count(each)}", each.line) for each in dict.fromkeys(sites)]
        message = f"{self._core.site.name} needs a mutex id, but all {MUTEX_IDS} are taken"
        fix = "each queue buffer takes one, and each pool its buf_id_size: use fewer, or call ReleaseMutexID"
        report("capacity", message, notes=notes[:_MOST_NOTES], fix=fix)

    def release_mutex_id(self, number: int) -> None:
        self._core.record.mutex_ids &= ~(1 << number)
        self.mutex_sites.pop(number, None)

    def pass_point(self, point: int, pipe: int, steps: int) -> None:
        signals.pass_point.native(self._core.state, point, pipe, steps)
        self.carry(point, pipe, steps)

    def carry(self, point: int, pipe: int, steps: int) -> None:
        """The part of `signals.pass_point` that is not native. A core that takes shortcuts has nothing to carry."""
        core = self._core
        if core.timer is not None:
            core.timer.pass_point(point, pipe, steps)
        if core.shortcuts is not None:
            return
        pipe, carried = pipe_t(pipe), self._carried.setdefault(point, {})
        if steps & WAITS:
            for source, remote in carried.items():
                if source is not pipe and remote is not None:
                    core.hear(pipe, remote)
        if steps & SIGNALS:
            carried[pipe] = core.remote[pipe]
