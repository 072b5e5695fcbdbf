"""Cores that spin on a value: they let the others run, and a spin that cannot end becomes a deadlock.

A kernel body is plain Python, so a spin is recognised from outside: every read gives what it gave before.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import islice
from operator import length_hint
from types import FrameType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim.arch import Hardware
from regsim.machine import records as r
from regsim.machine.loops import in_waiting_loop, in_while_loop
from regsim.machine.memories import Buffer
from regsim.machine.pointer import View
from regsim.machine.polls import Polls
from regsim.machine.unit import Unit
from regsim.sites import users_frames

if TYPE_CHECKING:
    from regsim.machine.core import Core

#: Reads in a row that bring nothing new, between two looks at the kernel.
REPEATS_PER_LOOK = 32
#: A loop that counts its polls never repeats its state; it is given about this many, shared among the cores.
MOST_POLLS = 100_000
_FEWEST_LOOKS = 64
_MOST_REMEMBERED = 4096
_MOST_ITEMS = 64


def _summary(value: Any, depth: int = 3) -> Any:
    """Something hashable that changes when a loop's variable does."""
    if isinstance(value, int | float | str | np.generic):
        return repr(value) if isinstance(value, float | np.generic) else value
    if isinstance(value, View):
        return id(type(value)) if hasattr(type(value), "__getattr__") else value.address
    if isinstance(value, Unit | Buffer):
        return id(value)
    if isinstance(value, np.ndarray):
        return value.flat[:_MOST_ITEMS].tobytes()
    if depth == 0 or isinstance(value, ModuleType | FunctionType | type):
        return id(value)
    if isinstance(value, dict | list | tuple | set | deque):
        items = value.values() if isinstance(value, dict) else value
        return len(value), *(_summary(item, depth - 1) for item in islice(items, _MOST_ITEMS))
    slots = [getattr(value, name, None) for name in getattr(type(value), "__slots__", ())]
    fields = [*slots, *getattr(value, "__dict__", {}).values()]
    remaining = length_hint(value) if isinstance(value, Iterator) else 0
    return id(value), remaining, *(_summary(field, depth - 1) for field in fields[:_MOST_ITEMS])


def _frame_state(frame: FrameType) -> tuple[Any, ...]:
    named = (frame.f_globals.get(name) for name in frame.f_code.co_names)
    return frame.f_lasti, *map(_summary, frame.f_locals.values()), *(_summary(value, 1) for value in named)


def _kernel_state() -> int:
    return hash(tuple(map(_frame_state, users_frames())))


def hear_everyone(core: Core) -> None:
    core.part(Polls).hear_everyone()


class Polling:
    """Watches the scalar reads of one block."""

    def __init__(self, core: Core) -> None:
        self._core, self._found = core, core.part(Polls)
        self._values: dict[int, bytes] = {}
        self._repeats = self._polls = 0
        #: The kernel's states since the core last slept, and those in which it has slept.
        self._states: set[int] = set()
        self._slept_in: set[int] = set()
        #: Whether a read has gone to GM itself since the last look.
        self.reached_memory = False
        #: The addresses of the repeated reads since then, and the time of the first.
        self._repeated: deque[int] = deque(maxlen=REPEATS_PER_LOOK)
        self._since = 0

    def saw(self, view: View, raw: bytes) -> None:
        if self._found.race is not None:
            self._found.confirm_copies()
        if self._values.get(view.address) != raw:
            if len(self._values) == _MOST_REMEMBERED:
                self._values.clear()
            self._values[view.address] = raw
            self._repeats = 0
        else:
            self._repeats += 1
            self._repeated.append(view.address)
            phase = self._repeats % REPEATS_PER_LOOK
            if phase == 1:
                self._since = self._core.words[r.NOW]
            elif phase == 0:
                self._look(view)

    def _polls_by_copy(self, view: View) -> bool:
        """Notes the reads of a spin as polls. Returns whether one is a copy, which without checks is a guess."""
        core = self._core
        if not in_waiting_loop():
            return False
        if not core.checks:
            return view.buffer.hardware is Hardware.UB
        return core.launch.history.note_spin(core, self._since, self._repeated)

    def _look(self, view: View) -> None:
        core, launch = self._core, self._core.launch
        if self._repeats == REPEATS_PER_LOOK:
            launch.progress += 1
            self._polls = 0
            self._states.clear()
            self._slept_in.clear()
        reached_memory, self.reached_memory = self._polls_by_copy(view) or self.reached_memory, False
        if not in_while_loop():
            if reached_memory:
                launch.pause(core)
            return
        state = _kernel_state()
        self._polls += reached_memory
        patience = max(MOST_POLLS // REPEATS_PER_LOOK // launch.blocks, _FEWEST_LOOKS)
        if state not in self._states and self._polls < patience:
            if len(self._states) == _MOST_REMEMBERED:
                self._states.clear()
            self._states.add(state)
            launch.pause(core)
            return
        if state in self._states and state not in self._slept_in:
            launch.progress += 1
            self._slept_in.add(state)
        self._states.clear()
        self._polls = min(self._polls, patience - _FEWEST_LOOKS // 4)
        place = f"a change to byte {view.address - view.buffer.start} of {view.buffer}"
        cached = not reached_memory and view.buffer.is_array
        hint = ", which it reads from its own cache for want of DataCacheCleanAndInvalid" if cached else ""
        launch.wait_for_progress(core, lambda: place + hint)
