"""A core's write-back cache between its scalar unit and GM. Copies, and other cores, do not see it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextvars import Context
from typing import TYPE_CHECKING

from regsim.arch import CACHE_LINE, KB, PIPE_S
from regsim.checker.gm.conflicts import Access
from regsim.checker.gm.footprints import ONE_CORE, READS
from regsim.checker.gm.polled_flags import has_seen
from regsim.errors import Note
from regsim.options import report
from regsim.sites import Site
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core, Remote
    from regsim.machine.memories import Buffer, GlobalMemory

#: The chip's 32 KB. Only clean lines are evicted: a kernel cannot count on a store leaving by itself.
MOST_CLEAN_LINES = 32 * KB // CACHE_LINE
_FLUSH = "DataCacheCleanAndInvalid"


class Line:
    """Up to 64 bytes, which never reach past the end of their array."""

    __slots__ = (
        "start",
        "data",
        "undef",
        "fetched",
        "serial",
        "turn",
        "remote",
        "dirty",
        "buffer",
        "site",
        "context",
        "is_outdated",
    )
    # Those of the first store. The context holds its options.
    buffer: Buffer
    site: Site
    context: Context
    #: Whether the core heard from other cores between the fetch and the first store.
    is_outdated: bool

    def __init__(self, memory: GlobalMemory, start: int, serial: int, turn: int, remote: Remote | None) -> None:
        self.start, self.serial, self.turn, self.remote = start, serial, turn, remote
        self.fetched = memory.data.data[start : start + CACHE_LINE].tobytes()
        self.data = bytearray(self.fetched)
        self.undef = None if memory.undef is None else bytearray(memory.undef.data[start : start + CACHE_LINE])
        #: A bit for each byte stored.
        self.dirty = 0

    @property
    def first_stored(self) -> int:
        return (self.dirty & -self.dirty).bit_length() - 1


class _Lines(dict[int, Line]):
    """The cached lines of one array, by their offset in it."""

    def __init__(self, origin: int, size: int) -> None:
        self.origin, self.size = origin, size
        #: Arrays that share some of its bytes, but not its grid of lines.
        self.overlapping: list[_Lines] = []


class ScalarCache:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.arrays: dict[GlobalMemory, _Lines] = {}
        self._by_age: deque[tuple[_Lines, Line]] = deque()
        #: The addresses of the lines that the kernel invalidated last.
        self.dropped: set[int] = set()
        #: How many lines have been fetched, and how many scalars the core has read from any memory.
        self._fetches = self.reads = 0
        #: What the current read is to give in place of the true value; see `polls`.
        self.old_value: bytes | None = None

    def lines_of(self, memory: GlobalMemory) -> _Lines:
        lines = self.arrays.get(memory)
        if lines is not None:
            return lines
        known = {(each.origin, each.size): each for each in self.arrays.values()}
        lines = known.get((memory.origin, memory.size))
        if lines is None:
            lines = _Lines(memory.origin, memory.size)
            for other in known.values():
                if other.origin < lines.origin + lines.size and lines.origin < other.origin + other.size:
                    lines.overlapping.append(other)
                    other.overlapping.append(lines)
        self.arrays[memory] = lines
        return lines

    def fetch(self, memory: GlobalMemory, start: int) -> Line:
        lines = self.lines_of(memory)
        for other in lines.overlapping:
            self._drop(other, list(other))
        self._fetches += 1
        line = lines[start] = Line(memory, start, self._fetches, self._core.launch.turns, self._core.remote[PIPE_S])
        self._by_age.append((lines, line))
        if len(self._by_age) > MOST_CLEAN_LINES:
            owner, oldest = self._by_age.popleft()
            if not oldest.dirty and owner.get(oldest.start) is oldest:
                del owner[oldest.start]
        return line

    def holds(self, memory: GlobalMemory, address: int) -> bool:
        return self.serial_of(memory, address) <= self._fetches

    def serial_of(self, memory: GlobalMemory, address: int) -> int:
        """The number of the fetch that a read of this address would get its value from."""
        line = self.lines_of(memory).get((address - memory.origin) & -CACHE_LINE)
        return self._fetches + 1 if line is None else line.serial

    def stored_bytes(self, low: int, high: int) -> Iterator[tuple[int, int]]:
        """The address and value of each byte in a range that has been stored, and not yet written back."""
        for lines in self.arrays.values():
            for start in range((low - lines.origin) & -CACHE_LINE, high - lines.origin, CACHE_LINE):
                if line := lines.get(start):
                    base = lines.origin + start
                    inside = range(max(low - base, 0), min(high - base, CACHE_LINE))
                    yield from ((base + k, line.data[k]) for k in inside if (line.dirty >> k) & 1)

    def _drop(self, lines: _Lines, starts: list[int]) -> None:
        dirty = [line for line in map(lines.pop, starts) if line.dirty]
        for line in dirty:
            self._write_back(line)
        if dirty and self._core.checks:
            end = min(max(starts) + CACHE_LINE, lines.size)
            self._core.launch.history.flushed(self._core, lines.origin + min(starts), lines.origin + end)

    def _write_back(self, line: Line) -> None:
        memory = line.buffer.memory
        span = slice(line.start, line.start + len(line.data))
        current = memory.data.data[span]
        if self._core.checks:
            if current != line.fetched or line.is_outdated:
                line.context.run(self._judge_write_back, line, current.tobytes())
            first, end = line.first_stored, line.dirty.bit_length()
            memory.history.log_write_back(self._core, memory, memory.origin + line.start + first, end - first)
        current[:] = line.data
        if line.undef is not None:
            memory.undef.data[span] = line.undef

    def _judge_write_back(self, line: Line, current: bytes) -> None:
        """The whole line is written, and so undoes what others have written beside the stores since its fetch."""
        core, memory = self._core, line.buffer.memory
        start, kept = memory.origin + line.start, [k for k in range(len(current)) if not (line.dirty >> k) & 1]
        if start in memory.history.ignored_lines:
            return
        lost, alone = [k for k in kept if current[k] != line.data[k]], line.turn == core.launch.turns
        notes: list[Note] = []
        # In another order of the cores, the fetch would also have missed what nothing ordered before it.
        fetch = Access(start, len(current), 1, 0, PIPE_S << r.PIPE_SHIFT, READS)
        for write in memory.history.conflicts(core, memory, fetch, line.remote) if line.is_outdated else ():
            beside = [k for k in kept if write.holds(start + k)]
            is_seen = has_seen(line.remote, write)
            if beside and write.cores != core.role.number * ONE_CORE and not is_seen:
                lost, alone, notes = beside, False, [(f"{write.site.name} writes them here", write.site.line)]
        if lost:
            message = f"the cache line of this store is written back whole, over bytes {line.start + lost[0]}-"
            message += f"{line.start + lost[-1]} of {line.buffer}, "
            message += f"which {'a copy' if alone else 'another core or a copy'} can write while the line is cached"
            fix = f"give scalar stores {CACHE_LINE}-byte lines of their own, or call {_FLUSH} between the two writes"
            report("pipe-hazard" if alone else "core-race", message, line=line.site.line, notes=notes, fix=fix)

    def flush(self, memory: GlobalMemory | None = None, start: int = 0) -> None:
        """Writes back and drops one line, or with no memory all of them."""
        everything = {id(lines): lines for lines in self.arrays.values()}.values()
        if len(self.dropped) > MOST_CLEAN_LINES:
            self.dropped.clear()
        for lines in everything if memory is None else (self.lines_of(memory),):
            starts = list(lines) if memory is None else [start] if start in lines else []
            self.dropped.update(lines.origin + each for each in starts)
            self._drop(lines, starts)

    def finish(self) -> None:
        if self._core.launch.auto_dcci:
            self.flush()
            return
        for line in (line for lines in self.arrays.values() for line in lines.values() if line.dirty):
            first = line.start + line.first_stored
            message = f"the store to byte {first} of {line.buffer} never leaves the scalar cache, so GM does not get it"
            fix = f"call {_FLUSH} after the last store, or leave auto_dcci on"
            line.context.run(report, "unflushed-store", message, line=line.site.line, fix=fix)
