"""The history of a launch's accesses to GM, in which each new access looks for conflicts."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from regsim.arch import PIPE_S
from regsim.checker.gm import footprints as f
from regsim.checker.gm.array_history import ArrayHistory
from regsim.checker.gm.conflicts import Access, Footprint
from regsim.checker.gm.footprints import ATOMIC, CHANGED, JUDGE, RECORD, enter
from regsim.formats import S64
from regsim.lanes.numpy_backend import Array
from regsim.state import records as r
from regsim.state.addresses import address_of
from regsim.state.remote_clocks import NO_CLOCKS, ClockTables

if TYPE_CHECKING:
    from regsim.machine.core import Core, Remote
    from regsim.machine.memories import GlobalMemory

__all__ = ["ATOMIC", "CHANGED", "NO_CLOCKS", "GlobalHistory", "Write"]


class Write(NamedTuple):
    """A logged write. `known` is what its pipe knew to be finished, on its own core too; None if that is forgotten."""

    low: int
    before: Array
    core_number: int
    stamp: int
    known: Remote | None


class GlobalHistory:
    def __init__(self) -> None:
        self.arrays: dict[GlobalMemory, ArrayHistory] = {}
        #: An array that is passed twice has one history.
        self._by_extent: dict[tuple[int, int], ArrayHistory] = {}
        self._conflicts = np.empty((f.MOST_CONFLICTS, f.CONFLICT_WORDS), S64)
        self._clock_tables = ClockTables()
        self._watched_cores = 0
        #: The cache lines, by address, in which a race with a scalar store has been ignored.
        self.ignored_lines: set[int] = set()

    def of(self, memory: GlobalMemory) -> ArrayHistory:
        if memory in self.arrays:
            return self.arrays[memory]
        extent = memory.origin, memory.size
        if extent not in self._by_extent:
            history = ArrayHistory(*extent, address_of(self._conflicts), self._watched_cores)
            for other in self._by_extent.values():
                if other.origin < history.end and history.origin < other.end:
                    other.aliases.append(history)
                    history.aliases.append(other)
                    history.header.watched_cores = other.header.watched_cores = -1
            self._by_extent[extent] = history
        history = self.arrays[memory] = self._by_extent[extent]
        return history

    def clocks(self, remote: Remote | None) -> int:
        """What a pipe knows of other cores, as `footprints.enter` takes it."""
        return NO_CLOCKS if remote is None else self._clock_tables.address_of(remote)

    def conflicts(self, core: Core, memory: GlobalMemory, access: Access, remote: Remote | None) -> list[Footprint]:
        """The earlier accesses that nothing orders before this one, for a pipe that knows `remote` of other cores."""
        found: list[Footprint] = []
        for history in (self.of(memory), *self.of(memory).aliases):
            if number := enter.native(
                history.address, core.state, self.clocks(remote), core.role.number, *access, JUDGE
            ):
                found += map(Footprint._make, self._conflicts[:number].tolist())
        return found

    def record(self, core: Core, memory: GlobalMemory, access: Access) -> None:
        history, clocks = self.of(memory), self.clocks(core.remote[r.pipe_of(access.who)])
        while enter.native(history.address, core.state, clocks, core.role.number, *access, RECORD) == f.NO_ROOM:
            history.make_room(access.kind, core.role.number)

    def log_write_back(self, core: Core, memory: GlobalMemory, start: int, size: int) -> None:
        """These bytes, which the core has stored to its cache, are about to reach GM."""
        clocks = self.clocks(core.remote[PIPE_S])
        f.log_write_back.native(self.of(memory).address, core.state, clocks, core.role.number, start, size)

    def flushed(self, core: Core, start: int, end: int) -> None:
        """The core has written back its cached stores between two host addresses; only now can they be ordered."""
        for history in self._by_extent.values():
            if start < history.end and history.origin < end:
                f.write_back.native(history.address, core.state, core.role.number, start, end)

    def writes_to(self, memory: GlobalMemory, low: int, high: int) -> list[Write]:
        """The small writes to these bytes that are still logged, oldest first."""
        remotes = self._clock_tables.by_serial()
        writes = []
        for history in (self.of(memory), *self.of(memory).aliases):
            for start, end, stamp, number, serial, clock, before in history.logged_writes(low, high).tolist():
                known = {**remotes[serial], number: tuple(clock.tolist())} if serial in remotes else None
                writes.append(Write(start, before[: end - start], number, stamp, known))
        return writes

    def was_copied_since(self, core: Core, time: int) -> bool:
        """Whether a pipe of the core, other than the scalar unit, has read GM after a time."""
        return any(history.was_copied_since(core.role.number, time) for history in self._by_extent.values())

    def watch(self, core_numbers: set[int]) -> None:
        """Makes these cores, and no longer any others, enter each access step by step."""
        self._watched_cores = sum({1 << (number % 64) for number in core_numbers})
        for history in self._by_extent.values():
            history.header.watched_cores = -1 if history.aliases else self._watched_cores
