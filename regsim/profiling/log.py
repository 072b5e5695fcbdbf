"""What a profile has seen: exact totals, and as many events as it has room for."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from regsim.profiling.costs import EXECUTE, LOAD, STORE
from regsim.profiling.critical_path import Blame, Moment
from regsim.profiling.recorder import Operation
from regsim.profiling.vector_model import Schedule
from regsim.sites import Line, Site

SCALAR, VECTOR = "SCALAR", "VECTOR"
#: The track of each `pipe_t`.
PIPE_TRACKS = (SCALAR, VECTOR, "CUBE", "MTE1", "MTE2", "MTE3", "FIXP")
#: Every track, in the order that data flows.
TRACKS = (SCALAR, "MTE2", "MTE1", "CUBE", "FIXP", VECTOR, LOAD, EXECUTE, STORE, "MTE3")


class Event(NamedTuple):
    track: str
    name: str
    start: int
    cycles: int
    line: Line
    #: The call in the source that it stands for.
    call: str


class _Function(NamedTuple):
    start: int
    schedule: Schedule
    operations: Sequence[Operation]


class CoreLog:
    def __init__(self) -> None:
        self.busy: dict[str, float] = defaultdict(int)
        #: Five items for each, as `Log.add` takes them. An object for each would keep the garbage collector busy.
        self.flat_instructions: list[Any] = []
        self.functions: list[_Function] = []
        #: The cycle from which events are missing, if any are.
        self.cut_at: int | None = None

    def cut(self, cycle: int) -> None:
        if self.cut_at is None or cycle < self.cut_at:
            self.cut_at = cycle

    def instructions(self) -> Iterator[tuple[str, str, int, int, Site]]:
        return zip(*[iter(self.flat_instructions)] * 5, strict=True)

    def events(self) -> Iterator[Event]:
        for track, name, start, cycles, site in self.instructions():
            yield Event(track, name, start, cycles, site.line, site.name)
        for origin, schedule, operations in self.functions:
            for number, start in zip(schedule.numbers, schedule.starts, strict=False):
                mnemonic, line, cost, *_ = operations[number]
                yield Event(cost.track, mnemonic, origin + start, cost.latency, line, "")


class Log:
    def __init__(self, max_events: int) -> None:
        self.launches = 0
        #: The end of all that has run, with the critical path that leads to it.
        self.latest = Moment.first()
        #: The cycles of kernels; and those of their blocks, divided by the cores that the chip has for them.
        self.kernel_cycles = self.core_cycles = 0.0
        #: The cycles that bank conflicts and spills add, on the critical path or not.
        self.troubles: dict[Blame, float] = defaultdict(int)
        #: Between GM and a core, by their line and that of their buffer: the copies and their bytes, how many follow
        #: another of that line on their core, and how many of those use the same address again.
        self.copies: dict[tuple[Line, Line | None], list[int]] = defaultdict(lambda: [0] * 4)
        self.microseconds = 0.0
        self.counts: Counter[str] = Counter()
        self.lines: dict[Line, float] = defaultdict(int)
        #: By name, such as "AIV0".
        self.cores: dict[str, CoreLog] = defaultdict(CoreLog)
        self.chips: set[str] = set()
        #: The names of the SIMT functions that ran, for which there are no figures.
        self.untimed: set[str] = set()
        self.has_matmul = False
        self.dropped = 0
        #: The fault's code or the exception that ended the profile, and how many launches did not reach their end.
        self.stopped_by, self.unfinished = "", 0
        # Each kind has room of its own, so that a long vector function does not crowd out the pipes.
        self._instruction_room, self._register_room = max_events // 2, max_events - max_events // 2

    @property
    def cycles(self) -> int:
        return int(self.latest)

    def add(self, core: CoreLog, track: str, name: str, start: int, cycles: int, site: Site) -> None:
        if self._instruction_room:
            self._instruction_room -= 1
            core.flat_instructions += track, name, start, cycles, site
        else:
            self.dropped += 1
            core.cut(start)

    def add_function(self, core: CoreLog, start: int, schedule: Schedule, operations: Sequence[Operation]) -> None:
        kept = min(len(schedule.starts), self._register_room)
        self._register_room -= kept
        if kept < len(schedule.starts):
            self.dropped += len(schedule.starts) - kept
            core.cut(start + (schedule.starts[kept] if kept else 0))
            schedule = schedule._replace(starts=schedule.starts[:kept]) if kept else schedule
        if kept:
            core.functions.append(_Function(start, schedule, operations))

    def append(self, later: Log) -> None:
        """Adds the record of an inner profile."""
        origin = self.cycles
        for name, theirs in later.cores.items():
            core = self.cores[name]
            for track, cycles in theirs.busy.items():
                core.busy[track] += cycles
            for track, mnemonic, start, cycles, site in theirs.instructions():
                self.add(core, track, mnemonic, origin + start, cycles, site)
            for start, schedule, operations in theirs.functions:
                self.add_function(core, origin + start, schedule, operations)
            if theirs.cut_at is not None:
                core.cut(origin + theirs.cut_at)
        for line, cycles in later.lines.items():
            self.lines[line] += cycles
        for blame, cycles in later.troubles.items():
            self.troubles[blame] += cycles
        for place, tally in later.copies.items():
            self.copies[place] = list(map(sum, zip(self.copies[place], tally, strict=True)))
        self.counts.update(later.counts)
        self.chips |= later.chips
        self.untimed |= later.untimed
        self.has_matmul |= later.has_matmul
        self.latest = self.latest.then(origin + later.cycles, later.latest.history())
        self.kernel_cycles += later.kernel_cycles
        self.core_cycles += later.core_cycles
        self.microseconds += later.microseconds
        self.launches += later.launches
        self.dropped += later.dropped
        self.unfinished += later.unfinished

    def caveats(self) -> list[str]:
        """What a reader must know about the totals and the events."""
        notes = []
        if self.stopped_by or self.unfinished:
            cause = self.stopped_by or "a fault or an exception"
            notes.append(f"The run was cut short by {cause}: this is incomplete, and shows only what ran until then.")
        if self.untimed:
            notes.append(
                f"There is no timing data for SIMT: the estimate leaves out {', '.join(sorted(self.untimed))}."
            )
        if self.has_matmul:
            notes.append(
                "The Matmul object is timed as a plain pipeline of its tiles; no published timing checks that."
            )
        cuts = [(name, core.cut_at) for name, core in self.cores.items() if core.cut_at is not None]
        if cuts:
            others = f" and on {len(cuts) - 1} more cores" * (len(cuts) > 1)
            where = f"from cycle {cuts[0][1]:,} on {cuts[0][0]}{others}"
            notes.append(f"{self.dropped:,} events were cut, {where}; the totals include them.")
        return notes
