"""The way to GM, which the cores of a launch share evenly. They are timed one by one, so none can see the others."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from operator import itemgetter
from typing import Any

from regsim.arch import Chip
from regsim.profiling import costs

_MOST_RESERVATIONS = 32
_END = itemgetter(1)


class Traffic:
    """What the blocks of one launch have in common."""

    def __init__(self, chip: Chip, blocks: int, resident: int) -> None:
        timing = costs.TIMINGS[chip.arch]
        self.blocks, self._room = blocks, timing.l2_size
        #: The cycles of one core's share that a byte takes, to or from GM and L2.
        self.gm_cost, self.l2_cost = (
            resident * chip.clock_hz / rate for rate in (timing.gm_bandwidth, costs.L2_BANDWIDTH)
        )
        #: By its address, the size of each array that goes through L2.
        self._cached: dict[int, int] = {}
        self._bypassing: set[tuple[int, bool]] = set()

    def hint(self, array: Any, writes: bool, is_cached: bool) -> None:
        if is_cached:
            self._bypassing.discard((array.origin, writes))
        else:
            self._bypassing.add((array.origin, writes))
            self._cached.pop(array.origin, None)

    def stays_in_l2(self, array: Any, writes: bool) -> bool:
        """Whether it fits, together with the other arrays that the launch has touched."""
        if (array.origin, writes) in self._bypassing:
            return False
        self._cached[array.origin] = array.size
        return sum(self._cached.values()) <= self._room


class Share:
    """One block's part of the traffic."""

    def __init__(self, traffic: Traffic, start: float) -> None:
        self._traffic, self._start = traffic, int(start)
        self._fetched: Counter[int] = Counter()
        #: The spans of cycles in which the share is taken, in order, and the cycles that the next `reserve` adds.
        self._reserved: list[tuple[int, int]] = []
        self._owed = 0.0

    def move(self, array: Any, size: int, writes: bool) -> None:
        traffic, missed = self._traffic, size
        if traffic.stays_in_l2(array, writes):
            # Each byte comes from GM once, so a block that has fetched its part of the array finds the rest in L2.
            part = math.ceil(array.size / traffic.blocks)
            missed = 0 if writes else min(size, max(part - self._fetched[array.origin], 0))
            self._fetched[array.origin] += size
        self._owed += missed * traffic.gm_cost + (size - missed) * traffic.l2_cost

    def reload(self, size: int) -> None:
        """Bytes that this core has only just read, so that L2 still holds them."""
        self._owed += size * self._traffic.l2_cost

    def reserve(self, start: float) -> float:
        """Fits what has been moved into the gaps that earlier copies left. Returns the cycle at which it is through."""
        if not self._owed:
            return start
        cycles, self._owed = math.ceil(self._owed), 0.0
        # Cores drift out of step, so one that has just been idle gets more than its share for a while.
        at = start = max(int(start) - costs.BANDWIDTH_CREDIT, self._start)
        spans = self._reserved
        first = last = bisect_left(spans, start, key=_END)
        while last < len(spans) and spans[last][0] <= at + cycles:
            low, high = spans[last]
            cycles -= max(low - at, 0)
            start, at, last = min(start, low), max(at, high), last + 1
        spans[first:last] = [(start, at + cycles)]
        del spans[:-_MOST_RESERVATIONS]
        return at + cycles
