"""Times a run of register instructions: they enter in order, start out of order, and issue two at a time."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from heapq import heapreplace
from typing import NamedTuple

from regsim.profiling import costs
from regsim.profiling.costs import EXECUTE, LOAD, STORE
from regsim.profiling.critical_path import BARRIER, CHAIN, CONFLICT, LOOP, PORTS, SPILL, Blame
from regsim.profiling.recorder import LOOP_START, Operation
from regsim.profiling.spills import with_reloads
from regsim.sites import Line

_PORTS = {EXECUTE: (1, 0), LOAD: (2,), STORE: (3,)}
_MOST_REMEMBERED = 1 << 19
#: What an instruction has waited for last, where that is not an earlier one, which goes by its position.
_FRONT, _PORT = -1, -2


class Schedule(NamedTuple):
    cycles: int
    #: The number of each instruction's `Operation`, and the cycle at which it starts.
    numbers: Sequence[int]
    starts: Sequence[int]
    counts: dict[str, int]
    #: For each track, the cycles that its ports would need if all were kept busy.
    busy: dict[str, float]
    #: `cycles`, shared out along the critical path; and the same by line alone.
    blame: dict[Blame, float]
    lines: dict[Line, float]
    #: The lines that have a bank conflict or a spill, on the critical path or not, and the cycles that each adds.
    troubles: dict[Blame, float]


class _Placed(NamedTuple):
    """By position, for all but the carries: its number, its slot at the front, its start, and what it waited for."""

    steps: list[tuple[int, int, int, int]]
    cycles: int
    last: int


def _stall(number: int, operation: Operation) -> int:
    """The cycles for which no instruction enters: at a reload, or at the start of a loop."""
    return costs.RELOAD if number < 0 else costs.LOOP_START * (operation.cost is LOOP_START)


def _place(numbers: Sequence[int], used: Mapping[int, Operation]) -> _Placed:
    longest = max(each.cost.latency + each.cost.interval + _stall(number, each) for number, each in used.items())
    ports = [bytearray(longest * (len(numbers) + 2)) for _ in range(4)]
    plans, width, forwarding = {}, costs.DISPATCH_WIDTH, costs.FORWARDING
    # For each track, a heap of the cycles at which the places in its queue become free.
    queues = {track: [0] * costs.QUEUE for track in _PORTS}
    # For each track: when its instructions end and which is the last; until when a barrier holds it, and which.
    marks = {track: [0, 0, 0, 0] for track in _PORTS}
    for number, each in used.items():
        track, latency, interval, single, _ = each.cost
        stall, home = _stall(number, each) * width, track or EXECUTE
        choices = [ports[k] for k in _PORTS[home][-1 if single else 0 :]]
        queue = None if stall or not track else queues[track]
        timing = latency, bytes(interval), b"\1" * interval, choices[0], choices[-1]
        plans[number] = queue, stall, marks[home], *timing, each.reads, each.writes, each.fence
    registers = max((k for each in used.values() for k in each.reads + each.writes), default=0) + 1
    ready, writers, slot, position = [0] * registers, [0] * registers, 0, 0
    steps: list[tuple[int, int, int, int]] = []
    for number in numbers:
        queue, stall, mark, latency, free, taken, port, other, reads, writes, fence = plans[number]
        if queue is None:
            if stall:
                steps.append((number, slot, 0, _FRONT))
                slot, position = slot + stall, position + 1
            elif writes:
                ready[writes[0]], writers[writes[0]] = ready[reads[0]], writers[reads[0]]
            continue
        if slot < queue[0] * width:
            slot = queue[0] * width
        earliest, cause = slot // width, _FRONT
        if mark[2] > earliest:
            earliest, cause = mark[2], mark[3]
        for register in reads:
            if ready[register] > earliest:
                earliest, cause = ready[register], writers[register]
        for track in fence[0] if fence else ():
            if marks[track][0] > earliest:
                earliest, cause = marks[track][:2]
        start = port.find(free, earliest)
        if start > earliest:
            if (sooner := other.find(free, earliest)) < start:
                start, port = sooner, other
            if start > earliest:
                cause = _PORT
        port[start : start + len(taken)] = taken
        steps.append((number, slot, start, cause))
        heapreplace(queue, start)
        end = start + latency
        for register in writes:
            ready[register], writers[register] = end - forwarding, position
        if end > mark[0]:
            mark[0], mark[1] = end, position
        for track in fence[1] if fence else ():
            marks[track][2:] = end, position
        slot, position = slot + 1, position + 1
    cycles, last, *_ = max(marks.values())
    return _Placed(steps, cycles, last)


def _critical_path(placed: _Placed, used: Mapping[int, Operation]) -> dict[tuple[int, str], float]:
    """Walks back from the instruction that ends last. Each cycle goes to the number of the one that was waited for."""
    steps, position, width = placed.steps, placed.last, costs.DISPATCH_WIDTH
    spent: dict[tuple[int, str], float] = defaultdict(float)
    number, slot, start, cause = steps[position]
    spent[number, CHAIN] = placed.cycles - start
    tracks = {number: "" if _stall(number, each) else each.cost.track for number, each in used.items()}
    intervals = {number: each.cost.interval for number, each in used.items()}
    slots = {number: _stall(number, each) * width or 1 for number, each in used.items()}
    fenced = {number for number, each in used.items() if each.fence and each.fence[1]}
    while position:
        if cause == _FRONT and slot == steps[position - 1][1] + slots[steps[position - 1][0]]:
            position -= 1
            number, slot, _, _ = steps[position]
            spent[number, PORTS] += slots[number] / width
            continue
        track, since, kind = tracks[number], slot // width if cause == _FRONT else start, PORTS
        if cause >= 0:
            position, kind = cause, BARRIER if number in fenced or steps[cause][0] in fenced else CHAIN
        else:
            # The one that has left a place in the queue by starting, or has held the port until then.
            holds, position = cause == _PORT, position - 1
            while tracks[(step := steps[position])[0]] != track or step[2] + holds * intervals[step[0]] != since:
                position -= 1
        number, slot, start, cause = steps[position]
        spent[number, kind] += since - start
    return spent


def _blame(placed: _Placed, used: Mapping[int, Operation]) -> dict[Blame, float]:
    blame: dict[Blame, float] = defaultdict(float)
    for (number, kind), cycles in _critical_path(placed, used).items():
        each = used[number]
        if number < 0 or each.cost is LOOP_START:
            kind = SPILL if number < 0 else LOOP
        blame[each.line, CONFLICT if each.cost.conflicts else kind] += cycles
    # Slots at the front are fractions of a cycle, which do not add up exactly.
    scale = placed.cycles / sum(blame.values())
    return {key: cycles * scale for key, cycles in blame.items() if cycles}


def schedule(recorded: bytes, operations: Sequence[Operation]) -> Schedule:
    numbers: Sequence[int] = memoryview(recorded).cast("q")
    used = {number: operations[number] for number in set(numbers)}
    if not any(each.mnemonic for each in used.values()):
        return Schedule(0, (), (), {}, {}, {}, {}, {})
    numbers = with_reloads(numbers, used)
    runs = Counter(numbers)
    used |= {number: used[~number] for number in runs if number < 0}
    placed = _place(numbers, used)
    counts: Counter[str] = Counter()
    busy: dict[str, float] = dict.fromkeys(_PORTS, 0)
    troubles, lines = defaultdict[Blame, float](float), defaultdict[Line, float](float)
    for number, times in runs.items():
        mnemonic, line, cost, *_ = used[number]
        if number < 0:
            troubles[line, SPILL] += times * costs.RELOAD
        elif mnemonic:
            counts[mnemonic] += times
            busy[cost.track] += times * cost.interval / len(_PORTS[cost.track])
            lines[line] += 0
            if cost.conflicts:
                troubles[line, CONFLICT] += times * cost.conflicts
    blame = _blame(placed, used)
    for (line, _), cycles in blame.items():
        lines[line] += cycles
    real = {number for number, each in used.items() if number >= 0 and each.mnemonic}
    order, _, starts, _ = zip(*[step for step in placed.steps if step[0] in real], strict=True)
    return Schedule(placed.cycles, array("q", order), array("q", starts), counts, busy, blame, lines, troubles)


class Schedules:
    """Remembers recent schedules, since a kernel runs the same function on tile after tile."""

    def __init__(self) -> None:
        self._known: dict[bytes, Schedule] = {}
        self._size = 0

    def of(self, recorded: bytes, operations: Sequence[Operation]) -> Schedule:
        known = self._known.get(recorded)
        if known is None:
            if self._size > _MOST_REMEMBERED:
                self._known, self._size = {}, 0
            known = self._known[recorded] = schedule(recorded, operations)
            self._size += len(recorded) // 8 + 100
        return known
