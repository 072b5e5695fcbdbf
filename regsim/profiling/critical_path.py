"""Cycles that know what they waited for. `max` of two such moments picks the later one together with its history."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from regsim.sites import Line

#: What time is spent on, where it is not the plain work of a pipe, which goes by the name of its track.
CHAIN, PORTS, LOOP, BARRIER, SPILL = "chain", "issue", "loop starts", "barriers", "spills"
CONFLICT, START, LATENCY, BANDWIDTH = "bank conflicts", "function starts", "latency", "bandwidth"

Blame = tuple[Line, str]
#: A longer history is summed up, which bounds the memory.
_DEEPEST = 512


class Moment(float):
    """A whole number of cycles. A subclass of int could have no slots, and would take twice as long to make."""

    __slots__ = ("before", "spent_on", "depth")
    before: Moment | None
    #: What took the time since `before`: one thing, or several with their cycles.
    spent_on: Blame | Mapping[Blame, float]
    depth: int

    @classmethod
    def first(cls) -> Moment:
        moment = cls(0)
        moment.before, moment.spent_on, moment.depth = None, {}, 0
        return moment

    def then(self, cycle: float, spent_on: Blame | Mapping[Blame, float]) -> Moment:
        if cycle <= self:
            return self
        later = Moment(cycle)
        later.before, later.spent_on, later.depth = self, spent_on, self.depth + 1
        if self.depth >= _DEEPEST:
            later.spent_on, later.before, later.depth = later.history(), None, 0
        return later

    def history(self) -> dict[Blame, float]:
        totals: dict[Blame, float] = defaultdict(int)
        moment: Moment | None = self
        while moment is not None:
            spent_on, before = moment.spent_on, moment.before
            if isinstance(spent_on, tuple):
                totals[spent_on] += moment - (before or 0)
            else:
                for blame, cycles in spent_on.items():
                    totals[blame] += cycles
            moment = before
        return totals
