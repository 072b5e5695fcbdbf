"""The bytes that a core's unfinished instructions touch. The checker knows them too, but it may be off."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from regsim.arch import pipe_t
from regsim.machine.pointer import View

_MOST_KEPT = 256
#: From an operand's first byte to the end of its last, as host addresses, and whether it is written.
Touch = tuple[int, int, bool]


def touch_of(view: View, size: int, rows: int, pitch: int, writes: bool) -> Touch:
    first, reach = view.buffer.memory.base + view.address, (rows - 1) * pitch
    return (first, first + reach + size, writes) if reach >= 0 else (first + reach, first + size, writes)


class InFlight:
    def __init__(self) -> None:
        self._entries: deque[tuple[pipe_t, int, Touch]] = deque(maxlen=_MOST_KEPT)

    def add(self, pipe: pipe_t, end: float, touches: Sequence[Touch]) -> None:
        for touch in touches:
            self._entries.append((pipe, int(end), touch))

    def clashing_pipes(self, touch: Touch, now: float) -> set[pipe_t]:
        start, stop, is_written = touch
        self._entries = deque((entry for entry in self._entries if entry[1] > now), _MOST_KEPT)
        return {
            pipe
            for pipe, _, (low, high, writes) in self._entries
            if low < stop and start < high and (writes or is_written)
        }
