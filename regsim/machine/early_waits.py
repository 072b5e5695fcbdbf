"""A `WaitFlag` that is issued before its `SetFlag`.

It holds only its own pipe, so the scalar unit goes on and can still issue the set. Instructions take effect in
program order here, so that is followed only while the held pipe is given no work.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

from regsim.arch import PIPE_V, pipe_t
from regsim.errors import KernelError
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core


class _Wait(NamedTuple):
    pipe: pipe_t
    time: int
    deadlock: KernelError


class EarlyWaits:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._waits: dict[Hashable, _Wait] = {}

    def add(self, flag: Hashable, pipe: pipe_t, deadlock: KernelError) -> None:
        """`deadlock` is raised unless the set comes in time."""
        if not self._waits:
            self._core.unsettled.append(self._watch)
        first = self._waits.setdefault(flag, _Wait(pipe, self._core.words[r.NOW], deadlock))
        if first.deadlock is not deadlock:
            raise first.deadlock

    def satisfy(self, flag: Hashable, source: pipe_t) -> bool:
        """The pipe `source` sets a flag. Returns whether a wait was there before it."""
        self.require_free(source)
        return self._waits.pop(flag, None) is not None

    def require_free(self, pipe: pipe_t) -> None:
        for wait in self._waits.values():
            if wait.pipe is pipe:
                raise wait.deadlock

    def _watch(self) -> None:
        words = self._core.words
        for pipe, time, deadlock in self._waits.values():
            # The start of a vector function resets FENCED to its own time.
            stamps = r.LAST_ACCESS + pipe * r.WORD, r.RELEASED + pipe * r.WORD, *([r.FENCED] if pipe is PIPE_V else [])
            if any(time <= words[at // r.WORD] <= words[r.NOW] for at in stamps):
                raise deadlock
        if self._waits:
            self._core.unsettled.append(self._watch)

    def finish(self) -> None:
        for wait in self._waits.values():
            raise wait.deadlock


def require_free(core: Core, pipe: pipe_t) -> None:
    """An access on a held pipe never runs, so the deadlock is reported in place of its hazard."""
    if EarlyWaits in core.parts:
        core.parts[EarlyWaits].require_free(pipe)
