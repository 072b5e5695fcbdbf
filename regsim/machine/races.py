"""The history of a launch's accesses to GM, in which each new access looks for conflicts."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from functools import lru_cache
from itertools import count, repeat
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from regsim.arch import PIPE_S, pipe_t
from regsim.formats import S64
from regsim.lanes.numpy_backend import Array
from regsim.machine import footprints as f
from regsim.machine import gm_access
from regsim.machine import records as r
from regsim.machine.array_history import ArrayHistory
from regsim.machine.conflicts import Access, Footprint
from regsim.machine.footprints import ATOMIC, CHANGED, DIRTY, JUDGE, READS, RECORD, UPDATES, WRITES, enter
from regsim.machine.meetings import EARLIEST, MOST_CLOCKS
from regsim.machine.records import PIPE_SHIFT, SCALAR

if TYPE_CHECKING:
    from regsim.machine.core import Core, Remote
    from regsim.machine.memories import GlobalMemory

__all__ = ["ATOMIC", "CHANGED", "NO_CLOCKS", "GlobalHistory", "Write"]

_MOST_CLOCK_TABLES = 256
_UNHEARD = (0,) * (r.CLOCK // r.WORD)
_BOTH = JUDGE | RECORD


@lru_cache(maxsize=4 * MOST_CLOCKS)
def _packed(words: tuple[int, ...]) -> bytes:
    """Most clocks of a table were in the one before."""
    return array("q", words).tobytes()


def _clock_table(remote: Remote, serial: int) -> Array:
    """A `footprints.Heard`, and its clocks."""
    long_ago = remote.get(EARLIEST, (0,))[0]
    numbers = sorted(remote)
    del numbers[: bisect_left(numbers, long_ago)]
    first, last = (numbers[0], numbers[-1]) if numbers else (0, -1)
    clocks = map(remote.get, range(first, last + 1), repeat(_UNHEARD))
    return np.frombuffer(b"".join([bytes(f.Heard(first, last, long_ago, serial)), *map(_packed, clocks)]), S64)


_NOBODY = _clock_table({}, 0)
NO_CLOCKS = _NOBODY.ctypes.data


class _ClockTable(NamedTuple):
    address: int
    serial: int
    words: Array
    remote: Remote


class Write(NamedTuple):
    """A logged write. `known` is what its pipe knew to be finished, on its own core too; None if that is forgotten."""

    low: int
    before: Array
    core_number: int
    stamp: int
    known: Remote | None


class GlobalHistory:
    def __init__(self) -> None:
        self.ledgers: dict[GlobalMemory, ArrayHistory] = {}
        #: An array that is passed twice has one history.
        self._by_extent: dict[tuple[int, int], ArrayHistory] = {}
        self._conflicts = np.empty((f.MOST_CONFLICTS, f.CONFLICT_WORDS), S64)
        #: By the id of a `Remote`, which the entry keeps alive. The oldest comes first.
        self._clock_tables: dict[int, _ClockTable] = {}
        self._serials = count(1)
        self._watched_cores = 0
        #: The cache lines, by address, in which a race with a scalar store has been ignored.
        self.ignored_lines: set[int] = set()

    def track(
        self,
        core: Core,
        memory: GlobalMemory,
        pipe: pipe_t,
        start: int,
        size: int,
        rows: int,
        pitch: int,
        writes: bool,
        flags: int,
    ) -> None:
        """Judges and records the current instruction's access to `rows` runs of `size` bytes, `pitch` apart.

        `flags` are `records.RAW`, `records.SCALAR` for an access through the scalar cache, `ATOMIC` for an update,
        and `CHANGED` for a store that is tracked after it was carried out.
        """
        history, clocks = self.ledgers.get(memory) or self.of(memory), self.clocks(core.remote[pipe])
        who, kind = core.site.number | pipe << PIPE_SHIFT, WRITES if writes else READS
        if flags:
            who |= flags
            if flags & ATOMIC:
                kind = UPDATES
            elif writes and flags & SCALAR:
                who |= DIRTY
        if history.aliases or enter.native(
            history.address, core.state, clocks, core.role.number, start, size, rows, pitch, who, kind, _BOTH
        ):
            gm_access.track_step_by_step(core, memory, Access(start, size, rows, pitch, who, kind))

    def of(self, memory: GlobalMemory) -> ArrayHistory:
        extent = memory.origin, memory.size
        if extent not in self._by_extent:
            history = ArrayHistory(*extent, self._conflicts.ctypes.data, self._watched_cores)
            for other in self._by_extent.values():
                if other.origin < history.end and history.origin < other.end:
                    other.aliases.append(history)
                    history.aliases.append(other)
            self._by_extent[extent] = history
        history = self.ledgers[memory] = self._by_extent[extent]
        return history

    def clocks(self, remote: Remote | None) -> int:
        """What a pipe knows of other cores, as `footprints.enter` takes it."""
        if remote is None:
            return NO_CLOCKS
        if id(remote) not in self._clock_tables:
            if len(self._clock_tables) == _MOST_CLOCK_TABLES:
                del self._clock_tables[next(iter(self._clock_tables))]
            words = _clock_table(remote, serial := next(self._serials))
            self._clock_tables[id(remote)] = _ClockTable(words.ctypes.data, serial, words, remote)
        return self._clock_tables[id(remote)].address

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
        remotes = {0: {}} | {table.serial: table.remote for table in self._clock_tables.values()}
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
            history.header.watched_cores = self._watched_cores
