"""Cores that spin on a value: they let the others run, and a spin that cannot end becomes a deadlock.

A kernel body is plain Python, so a spin is recognised from outside: every read gives what it gave before.
"""

from __future__ import annotations

import dis
import sys
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from operator import length_hint
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim.arch import PIPE_S
from regsim.machine import records as r
from regsim.machine.meetings import Meeting
from regsim.machine.memories import Buffer
from regsim.machine.pointer import View
from regsim.machine.unit import Unit
from regsim.sites import is_own

if TYPE_CHECKING:
    from regsim.machine.core import Core

#: Reads in a row that bring nothing new, between two looks at the kernel.
REPEATS_PER_LOOK = 32
#: A loop that counts its polls never repeats its state; it is given about this many, shared among the cores.
MOST_POLLS = 100_000
_FEWEST_LOOKS = 64
_MOST_REMEMBERED = 4096
_MOST_ITEMS = 64


@lru_cache(maxsize=1024)
def _while_lines(code: CodeType) -> frozenset[int]:
    """The lines of a function's `while` loops: those whose backward jump does not lead to an iterator."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    lines: set[int] = set()
    for jump in steps:
        if "JUMP_BACKWARD" in jump.opname and "NO_INTERRUPT" not in jump.opname:
            body = [step for step in steps if jump.argval <= step.offset <= jump.offset]
            # A handler jumps back into the code that it interrupted, which is no loop.
            if body[0].opname != "FOR_ITER" and not _ends_handler(body):
                lines.update(step.positions.lineno for step in body if step.positions and step.positions.lineno)
    return frozenset(lines)


def _ends_handler(body: list[dis.Instruction]) -> bool:
    return any(step.opname == "POP_EXCEPT" for step in body[-5:])


def _kernel_frames() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if not is_own(frame.f_code):
            yield frame
        frame = frame.f_back


def in_while_loop() -> bool:
    return any(frame.f_lineno in _while_lines(frame.f_code) for frame in _kernel_frames())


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
    return hash(tuple(map(_frame_state, _kernel_frames())))


def hear_everyone(core: Core) -> None:
    """A poll may have seen any core's flag, so all that the others have done counts as coming before it."""
    polling, launch = core.part(Polling), core.launch
    if core.checks and polling.heard_in_turn != launch.turns:
        polling.heard_in_turn, lanes = launch.turns, r.CLOCK // r.WORD
        others = {n: (time,) * lanes for n, time in launch.reached.items() if n != core.role.number}
        if others:
            Meeting.of([(None, others, core.signal(PIPE_S)[2])]).hold(core, PIPE_S)


class Polling:
    """Watches the scalar reads of one block."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._values: dict[int, bytes] = {}
        self._repeats = self._polls = 0
        #: The kernel's states since the core last slept, and those in which it has slept.
        self._states: set[int] = set()
        self._slept_in: set[int] = set()
        #: Whether a read has gone to GM itself since the last look.
        self.reached_memory = False
        self.heard_in_turn = -1

    def saw(self, view: View, raw: bytes) -> None:
        if self._values.get(view.address) != raw:
            if len(self._values) == _MOST_REMEMBERED:
                self._values.clear()
            self._values[view.address] = raw
            self._repeats = 0
        else:
            self._repeats += 1
            if self._repeats % REPEATS_PER_LOOK == 0:
                self._look(view)

    def _look(self, view: View) -> None:
        core, launch = self._core, self._core.launch
        if self._repeats == REPEATS_PER_LOOK:
            launch.progress += 1
            self._polls = 0
            self._states.clear()
            self._slept_in.clear()
        reached_memory, self.reached_memory = self.reached_memory, False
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
