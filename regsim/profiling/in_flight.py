"""The bytes that a core's unfinished instructions touch. The checker knows them too, but it may be off."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from regsim.arch import pipe_t
from regsim.machine.pointer import View

_MOST_KEPT = 256


class Touch(NamedTuple):
    """From an operand's first byte to the end of its last, as host addresses."""

    low: int
    high: int
    writes: bool

    @classmethod
    def of(cls, view: View, size: int, rows: int, pitch: int, writes: bool) -> Touch:
        first, reach = view.buffer.memory.base + view.address, (rows - 1) * pitch
        return cls(first + min(reach, 0), first + max(reach, 0) + size, writes)


class InFlight:
    def __init__(self) -> None:
        self._entries: deque[tuple[pipe_t, int, Touch]] = deque(maxlen=_MOST_KEPT)

    def add(self, pipe: pipe_t, end: int, touches: Sequence[Touch]) -> None:
        self._entries.extend((pipe, end, touch) for touch in touches)

    def clashing_pipes(self, touch: Touch, now: int) -> set[pipe_t]:
        self._entries = deque((entry for entry in self._entries if entry[1] > now), _MOST_KEPT)
        return {
            pipe
            for pipe, _, (low, high, writes) in self._entries
            if low < touch.high and touch.low < high and (writes or touch.writes)
        }
