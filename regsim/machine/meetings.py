"""What cores learn from each other when they meet: the join of their signals."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from regsim.arch import pipe_t

if TYPE_CHECKING:
    from regsim.machine.core import Core, Remote, Signal


class Meeting(NamedTuple):
    """The moment when all of some signals have been given. `marks` are a profile's."""

    remote: Remote | None
    marks: tuple[Any, ...]

    @classmethod
    def of(cls, signals: Iterable[Signal]) -> Meeting:
        merged: dict[int, tuple[int, ...]] = {}
        marks = []
        for _, remote, mark in signals:
            if mark is not None:
                marks.append(mark)
            for number, clock in (remote or {}).items():
                # After an earlier meeting most clocks are the very same objects.
                known = merged.setdefault(number, clock)
                if known is not clock:
                    merged[number] = tuple(map(max, known, clock))
        return cls(merged or None, tuple(marks))

    def hold(self, core: Core, pipe: pipe_t) -> None:
        """Orders the pipe after it. The core also learns of its own work, where the others had heard of that."""
        own = self.remote and self.remote.get(core.role.number)
        clock = array("q", own).tobytes() if own else None
        for mark in self.marks or (None,):
            core.wait(pipe, (clock, self.remote if mark is None or mark is self.marks[0] else None, mark))
