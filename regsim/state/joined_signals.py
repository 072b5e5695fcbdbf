"""The join of several cores' signals, which a barrier or a cross-core flag waits for."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from operator import ge
from typing import TYPE_CHECKING, Any, NamedTuple

from regsim.arch import PIPE_S, PIPES, pipe_t
from regsim.state.remote_clocks import EARLIEST, MOST_CLOCKS

if TYPE_CHECKING:
    from regsim.machine.core import Core, Remote, Signal


class JoinedSignal(NamedTuple):
    """The moment when all of some signals have been given. `marks` are a profile's."""

    remote: Remote | None
    marks: tuple[Any, ...]

    @classmethod
    def of(cls, signals: Iterable[Signal]) -> JoinedSignal:
        merged: dict[int, tuple[int, ...]] = {}
        marks = []
        # After an earlier barrier the cores hold mostly the same clocks.
        entries: set[tuple[int, tuple[int, ...]]] = set()
        for _, remote, mark in signals:
            if mark is not None:
                marks.append(mark)
            if remote and merged:
                entries.update(remote.items())
            elif remote:
                merged.update(remote)
        for number, clock in entries:
            merged[number] = tuple(map(max, merged[number], clock)) if number in merged else clock
        if len(merged) > MOST_CLOCKS:
            lowest = max(max(merged) + 1 - MOST_CLOCKS, merged.get(EARLIEST, (0,))[0])
            for number in list(filter(lowest.__gt__, merged)):
                del merged[number]
            merged[EARLIEST] = (lowest,)
        return cls(merged or None, tuple(marks))

    def _covers(self, known: Remote) -> bool:
        mine = self.remote or {}
        return all(number in mine and all(map(ge, mine[number], clock)) for number, clock in known.items())

    def hold(self, core: Core, pipe: pipe_t) -> None:
        """Orders the pipe after it. The core also learns of its own work, where the others had heard of that."""
        covered = None
        for each in PIPES if pipe is PIPE_S else (pipe,):
            # Forgetting what this signal holds anyway saves a merge for each pipe.
            known = core.remote[each]
            if known is not None and (known is covered or self._covers(known)):
                covered, core.remote[each] = known, None
        own = self.remote and self.remote.get(core.role.number)
        clock = array("q", own).tobytes() if own else None
        for mark in self.marks or (None,):
            core.wait(pipe, (clock, self.remote if mark is None or mark is self.marks[0] else None, mark))
