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
from regsim.machine.memories import Buffer
from regsim.machine.pointer import View
from regsim.machine.polls import Polls, confirm_spin, may_be_waiting
from regsim.machine.scalar_cache import ScalarCache
from regsim.machine.unit import Unit
from regsim.program import LoopKind, call_stack
from regsim.sites import users_frames
from regsim.state import records as r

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


class Polling:
    """Watches the scalar reads of one block."""

    def __init__(self, core: Core) -> None:
        self._core, self._cache = core, core.part(ScalarCache)
        self._values: dict[int, bytes] = {}
        self._repeats = self._polls = self._changes = 0
        #: The kernel's states since the core last slept, and those in which it has slept.
        self._states: set[int] = set()
        self._slept_in: set[int] = set()
        #: Whether a read has gone to GM itself since the last look, and the time of the first repeat since then.
        self._reached_memory, self._since = False, 0
        #: The reads that have gone to GM itself and brought nothing new: their number, and their latest addresses.
        self._vain_polls = 0
        #: The time of the last read that went to GM itself.
        self._polled_at = 0
        self._polled: deque[int] = deque(maxlen=REPEATS_PER_LOOK)

    def see(self, view: View, raw: bytes, reached_memory: bool) -> bytes:
        """Notes a read, and may let other cores run. Returns the bytes that the kernel gets."""
        cache = self._cache
        cache.reads += 1
        if cache.old_value is not None:
            raw, cache.old_value = cache.old_value, None
        last = self._values.get(view.address)
        is_new = last != raw
        if reached_memory:
            self._note_poll(view.address, is_new)
        if is_new:
            if len(self._values) == _MOST_REMEMBERED:
                self._values.clear()
            self._values[view.address] = raw
            self._repeats = 0
            if last is not None:
                self._note_change()
        else:
            self._repeats += 1
            phase = self._repeats % REPEATS_PER_LOOK
            if phase == 1:
                self._since = self._core.words[r.NOW]
            elif phase == 0:
                self._look(view)
        return raw

    def _note_poll(self, address: int, is_new: bool) -> None:
        """Pauses a loop that reads new values elsewhere while it waits, and at once one that only flushes and reads."""
        now = self._core.words[r.NOW]
        self._reached_memory, self._polled_at, is_tight = True, now, now - self._polled_at <= 2 * r.TICK
        if is_new:
            self._vain_polls = 0
            return
        self._vain_polls += 1
        self._polled.append(address)
        is_due = (is_tight and self._vain_polls <= 2) or self._vain_polls % REPEATS_PER_LOOK == 0
        if is_due and may_be_waiting():
            self._core.launch.progress += self._vain_polls == REPEATS_PER_LOOK
            self._give_way()

    def _note_change(self) -> None:
        """A loop that copies several flags to one place in turn never reads the same value there twice."""
        self._changes += 1
        if self._changes % REPEATS_PER_LOOK == 0 and may_be_waiting():
            self._core.launch.progress += 1
            self._give_way()

    def _give_way(self, reason: str | None = None) -> None:
        """Lets the others run: for one turn, or with a reason until one may have changed something."""
        core, launch = self._core, self._core.launch
        spinning = launch.part(Polls).spinning
        spinning[core.role.number] = self._polled
        if reason is None:
            launch.pause(core)
        else:
            launch.wait_for_progress(core, lambda: reason)
        del spinning[core.role.number]

    def _polls_by_copy(self, view: View) -> bool:
        """Without checks, copies leave no record, so this is a guess."""
        core = self._core
        if not core.checks:
            return view.buffer.hardware is Hardware.UB and may_be_waiting()
        return may_be_waiting() and core.launch.history.was_copied_since(core, self._since)

    def _look(self, view: View) -> None:
        core, launch = self._core, self._core.launch
        if self._repeats == REPEATS_PER_LOOK:
            launch.progress += 1
            self._polls = 0
            self._states.clear()
            self._slept_in.clear()
        reached_memory, self._reached_memory = self._reached_memory or self._polls_by_copy(view), False
        calls = list(call_stack())
        in_while = any(loop.kind is LoopKind.CONDITIONAL for program, at in calls for loop in program.loops_at(at))
        if not in_while and all(program.tree is not None for program, _ in calls):
            if reached_memory:
                self._give_way()
            return
        state = _kernel_state()
        # The state does not show how far a `for` loop has come, and a function without source may have one.
        is_stuck = in_while and state in self._states
        self._polls += reached_memory or (not in_while and state in self._states)
        patience = max(MOST_POLLS // REPEATS_PER_LOOK // launch.blocks, _FEWEST_LOOKS)
        if not is_stuck and self._polls < patience:
            if len(self._states) == _MOST_REMEMBERED:
                self._states.clear()
            self._states.add(state)
            self._give_way()
            return
        if is_stuck and state not in self._slept_in:
            launch.progress += 1
            self._slept_in.add(state)
        self._states.clear()
        self._polls = min(self._polls, patience - _FEWEST_LOOKS // 4)
        if confirm_spin(core):
            return
        place = f"a change to byte {view.address - view.buffer.start} of {view.buffer}"
        cached = not reached_memory and view.buffer.is_array
        hint = ", which it reads from its own cache for want of DataCacheCleanAndInvalid" if cached else ""
        self._give_way(place + hint)
