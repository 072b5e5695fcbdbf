"""Judges the order of a launch's accesses to GM: between the pipes of a core, and between cores."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Collection
from functools import lru_cache, partial
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from regsim.arch import PIPE_MTE2, PIPE_S, pipe_t
from regsim.formats import S64, U8
from regsim.lanes.numpy_backend import Array
from regsim.machine import clashes, early_waits, hazards
from regsim.machine import footprints as f
from regsim.machine import records as r
from regsim.machine.clashes import Footprint
from regsim.machine.footprints import ATOMIC, CHANGED, DIRTY, JUDGE, READS, RECORD, UPDATES, WRITES, enter
from regsim.machine.ledgers import Ledger
from regsim.machine.loops import in_waiting_loop
from regsim.machine.meetings import EARLIEST, MOST_CLOCKS
from regsim.machine.polls import Polls
from regsim.machine.records import PIPE_SHIFT, SCALAR
from regsim.options import is_reported

if TYPE_CHECKING:
    from regsim.machine.core import Core, Remote
    from regsim.machine.memories import GlobalMemory

__all__ = ["ATOMIC", "CHANGED", "NO_CLOCKS", "GlobalHistory"]

_MOST_CLOCK_TABLES = 256
_MOST_SCALAR_VALUES = 4096
_UNHEARD = (0,) * (r.CLOCK // r.WORD)
_BOTH = JUDGE | RECORD


@lru_cache(maxsize=4 * MOST_CLOCKS)
def _packed(words: tuple[int, ...]) -> bytes:
    """Most clocks of a table were in the one before."""
    return array("q", words).tobytes()


def _clock_table(remote: Remote) -> Array:
    long_ago = remote.get(EARLIEST, (0,))[0]
    numbers = sorted(remote)
    del numbers[: bisect_left(numbers, long_ago)]
    first, last = (numbers[0], numbers[-1]) if numbers else (0, -1)
    clocks = map(remote.get, range(first, last + 1), repeat(_UNHEARD))
    return np.frombuffer(b"".join(map(_packed, [(first, last, long_ago), *clocks])), S64)


_NOBODY = _clock_table({})
NO_CLOCKS = _NOBODY.ctypes.data


class GlobalHistory:
    """The `flags` of an access are `records.RAW`, `records.SCALAR` for one through the scalar cache, `ATOMIC`
    for an update, and `CHANGED` for a store that is tracked after it was carried out."""

    def __init__(self) -> None:
        self.ledgers: dict[GlobalMemory, Ledger] = {}
        #: An array that is passed twice has one ledger.
        self._by_extent: dict[tuple[int, int], Ledger] = {}
        self._clashes = np.empty((f.MOST_CLASHES, f.CLASH_WORDS), S64)
        #: By the id of a `Remote`, which the entry keeps alive: the address of its table.
        self._clock_tables: dict[int, tuple[int, Array, Remote]] = {}
        #: The latest scalar stores by address, since GM does not show one that is still cached.
        self._scalar_values: dict[int, bytes] = {}
        #: A scalar store that is harmless only if its value turns out to be that of the stores it clashes with.
        self._doubtful: tuple[GlobalMemory, list[Footprint], Footprint] | None = None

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
        """Judges and records the current instruction's access to `rows` runs of `size` bytes, `pitch` apart."""
        ledger, clocks = self.ledgers.get(memory) or self._open(memory), self.clocks(core.remote[pipe])
        who, kind = core.site.number | pipe << PIPE_SHIFT, WRITES if writes else READS
        if flags:
            who |= flags
            if flags & ATOMIC:
                kind = UPDATES
            elif writes and flags & SCALAR:
                who |= DIRTY
                self._doubtful = None
        if ledger.aliases or enter.native(
            ledger.address, core.state, clocks, core.role.number, start, size, rows, pitch, who, kind, _BOTH
        ):
            self._track_slowly(core, memory, ledger, pipe, (start, size, rows, pitch, who, kind))

    def flushed(self, core: Core, start: int = 0, end: int = r.NEVER) -> None:
        """The core has written back its cached stores between two host addresses; only now can they be ordered."""
        for ledger in self._by_extent.values():
            if start < ledger.end and ledger.origin < end:
                f.write_back.native(ledger.address, core.state, core.role.number, start, end)

    def stored(self, core: Core, address: int, data: bytes) -> None:
        """Gives the value of the scalar store that was tracked last."""
        if self._doubtful is not None:
            (memory, found, new), self._doubtful = self._doubtful, None
            self._settle(core, memory, found, new, new.contents(memory).copy(), np.frombuffer(data, U8)[None])
        if len(self._scalar_values) == _MOST_SCALAR_VALUES:
            self._scalar_values.clear()
        self._scalar_values[address] = data

    def note_spin(self, core: Core, since: int, addresses: Collection[int]) -> bool:
        """`Ledger.note_spin`, for every array."""
        return sum(ledger.note_spin(core.role.number, since, addresses) for ledger in self._by_extent.values()) > 0

    def _open(self, memory: GlobalMemory) -> Ledger:
        extent = memory.origin, memory.size
        if extent not in self._by_extent:
            ledger = Ledger(*extent, self._clashes.ctypes.data)
            for other in self._by_extent.values():
                if other.origin < ledger.end and ledger.origin < other.end:
                    other.aliases.append(ledger)
                    ledger.aliases.append(other)
            self._by_extent[extent] = ledger
        ledger = self.ledgers[memory] = self._by_extent[extent]
        return ledger

    def clocks(self, remote: Remote | None) -> int:
        """What a pipe knows of other cores, as `footprints.enter` takes it."""
        if remote is None:
            return NO_CLOCKS
        if id(remote) not in self._clock_tables:
            if len(self._clock_tables) == _MOST_CLOCK_TABLES:
                self._clock_tables.clear()
            table = _clock_table(remote)
            self._clock_tables[id(remote)] = table.ctypes.data, table, remote
        return self._clock_tables[id(remote)][0]

    def _track_slowly(
        self,
        core: Core,
        memory: GlobalMemory,
        ledger: Ledger,
        pipe: pipe_t,
        access: tuple[int, int, int, int, int, int],
    ) -> None:
        """The access has aliases to be judged against, or clashes, or a full table."""

        def step(where: Ledger, steps: int) -> int:
            clocks = self.clocks(core.remote[pipe])
            return enter.native(where.address, core.state, clocks, core.role.number, *access, steps)

        def search() -> list[Footprint]:
            found: list[Footprint] = []
            for each in (ledger, *ledger.aliases):
                if count := step(each, JUDGE):
                    found += map(Footprint._make, self._clashes[:count].tolist())
            return found

        found = search()
        if found:
            early_waits.require_free(core, pipe)
            new = clashes.footprint_of(core, *access)
            while any(_synchronised(core, old, new) for old in found):
                found = search()
            found = [
                old
                for old in found
                if old.cores != new.cores or not hazards.is_settled_read(core, old.pipe, old.kind == READS)
            ]
            found = _without_polls(core, memory, ledger, found, new)
            self._resolve(core, memory, [old for old in found if is_reported(clashes.code_of(old, new))], new)
        if step(ledger, RECORD) == f.NO_ROOM:
            ledger.make_room(access[-1], core.role.number)
            step(ledger, RECORD)

    def _resolve(self, core: Core, memory: GlobalMemory, found: list[Footprint], new: Footprint) -> None:
        for old in reversed(found):
            if old.kind != WRITES or new.kind != WRITES or new.stamp & CHANGED:
                raise clashes.error(core, memory, old, new, old.shared)
        if not found:
            return
        if new.stamp & DIRTY:
            if not any(old.holds(new.low) and old.holds(new.high - 1) for old in found):
                raise clashes.error(core, memory, found[-1], new, found[-1].shared)
            self._doubtful = memory, found, new
        else:
            contents = new.contents(memory)
            core.unsettled.append(partial(self._settle, core, memory, found, new, contents.copy(), contents))

    def _settle(
        self, core: Core, memory: GlobalMemory, found: list[Footprint], new: Footprint, before: Array, after: Array
    ) -> None:
        clashes.require_same_bytes(core, memory, found, new, self._with_cached(found, new, before, after), after)

    def _with_cached(self, found: list[Footprint], new: Footprint, before: Array, after: Array) -> Array:
        """Puts the values of the stores that are still cached into `before`; a forgotten one is taken to agree."""
        cached = [old for old in found if old.stamp & DIRTY]
        if not cached:
            return before
        addresses = new.low + np.arange(before.shape[0])[:, None] * new.pitch + np.arange(new.size)
        hidden = np.logical_or.reduce([old.holds(addresses) for old in cached])
        for row, column in np.argwhere(hidden).tolist():
            address, before[row, column] = int(addresses[row, column]), after[row, column]
            for back in range(8):
                data = self._scalar_values.get(address - back, b"")
                if len(data) > back:
                    before[row, column] = data[back]
                    break
        return before


def _without_polls(
    core: Core, memory: GlobalMemory, ledger: Ledger, found: list[Footprint], new: Footprint
) -> list[Footprint]:
    """Leaves out the clashes between cores in which one side polls a flag."""
    own, foreign = [old for old in found if old.cores == new.cores], [old for old in found if old.cores != new.cores]
    if new.kind != READS:
        sites = ledger.poll_sites.union(*(each.poll_sites for each in ledger.aliases))
        return [old for old in found if old in own or old.kind != READS or old.stamp & r.SITE_MASK not in sites]
    if not foreign or new.pipe not in (PIPE_S, PIPE_MTE2) or not in_waiting_loop():
        return found
    if new.pipe is PIPE_S or not is_reported("core-race"):
        core.part(Polls).confirm(ledger, core.site.number)
    else:
        core.part(Polls).presume(ledger, clashes.error(core, memory, foreign[-1], new, foreign[-1].shared))
    return own


def _synchronised(core: Core, old: Footprint, new: Footprint) -> bool:
    """Whether the vendor's compiler would put a flag between the two, which is then done."""
    if old.cores != new.cores or old.stamp & DIRTY:
        return False
    return hazards.synchronise_automatically(core, old.pipe, new.pipe, bool((old.stamp | new.stamp) & r.RAW))
