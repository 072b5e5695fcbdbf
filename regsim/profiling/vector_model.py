"""Times a run of register instructions: they enter in order, start out of order, and issue two at a time."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence
from heapq import heapreplace
from typing import NamedTuple

from regsim.profiling import costs
from regsim.profiling.costs import EXECUTE, LOAD, STORE
from regsim.profiling.recorder import CARRY, Operation
from regsim.sites import Line

# Two ports compute, and two reach UB, of which one can write.
_PORTS = {EXECUTE: (1, 0), LOAD: (3, 2), STORE: (2,)}
_MOST_REMEMBERED = 1 << 19


class Schedule(NamedTuple):
    cycles: int
    #: The number of each instruction's `Operation`, and the cycle at which it starts.
    numbers: Sequence[int]
    starts: Sequence[int]
    counts: dict[str, int]
    #: For each track, the cycles that its ports would need if all were kept busy.
    busy: dict[str, float]
    #: `cycles`, shared out by how long the instructions of each line hold a port.
    lines: dict[Line, float]


def _place(numbers: Sequence[int], operations: Sequence[Operation]) -> tuple[int, list[int]]:
    """When the last instruction ends, and when each starts."""
    used = {number: operations[number] for number in set(numbers)}
    longest = max(each.cost.latency + each.cost.interval for each in used.values())
    ports = [bytearray(longest * (len(numbers) + 2)) for _ in range(4)]
    plans = {}
    for number, (_, _, (track, latency, interval, single), reads, writes, fence) in used.items():
        choices = [ports[k] for k in _PORTS[track or EXECUTE][-1 if single else 0 :]]
        plans[number] = track, latency, bytes(interval), b"\1" * interval, choices[0], choices[-1], reads, writes, fence
    registers = max((k for each in used.values() for k in each.reads + each.writes), default=0) + 1
    ready, starts = [0] * registers, []
    ended, held = dict.fromkeys(_PORTS, 0), dict.fromkeys(_PORTS, 0)
    # For each track, a heap of the cycles at which the places in its queue become free.
    queues = {track: [0] * costs.QUEUE for track in _PORTS}
    slot, width, forwarding = 0, costs.DISPATCH_WIDTH, costs.FORWARDING
    for number in numbers:
        track, latency, free, taken, port, other, reads, writes, fence = plans[number]
        if not track:
            ready[writes[0]] = ready[reads[0]]
            continue
        queue = queues[track]
        if slot < queue[0] * width:
            slot = queue[0] * width
        earliest = max(slot // width, held[track])
        slot += 1
        for register in reads:
            if ready[register] > earliest:
                earliest = ready[register]
        if fence:
            earliest = max(earliest, *(ended[each] for each in fence[0]))
        start = port.find(free, earliest)
        if start > earliest and (sooner := other.find(free, earliest)) < start:
            start, port = sooner, other
        port[start : start + len(taken)] = taken
        starts.append(start)
        heapreplace(queue, start)
        end = start + latency
        for register in writes:
            ready[register] = end - forwarding
        if end > ended[track]:
            ended[track] = end
        if fence:
            held.update(dict.fromkeys(fence[1], end))
    return max(ended.values()), starts


def schedule(recorded: bytes, operations: Sequence[Operation]) -> Schedule:
    numbers: Sequence[int] = memoryview(recorded).cast("q")
    cycles, starts = _place(numbers, operations) if recorded else (0, [])
    if len(starts) < len(numbers):
        numbers = array("q", [number for number in numbers if operations[number].cost is not CARRY])
    counts: Counter[str] = Counter()
    busy: dict[str, float] = dict.fromkeys(_PORTS, 0)
    lines: Counter[Line] = Counter()
    for number, times in Counter(numbers).items():
        mnemonic, line, cost, *_ = operations[number]
        counts[mnemonic] += times
        busy[cost.track] += times * cost.interval / len(_PORTS[cost.track])
        lines[line] += times * cost.interval
    total = lines.total()
    shares = {line: cycles * held / total for line, held in lines.items()}
    return Schedule(cycles, numbers, array("q", starts), counts, busy, shares)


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
