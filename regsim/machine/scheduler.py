"""A launch: its cores take turns as greenlets, in a fixed order, so that every run is the same."""

from __future__ import annotations

import contextvars
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from greenlet import GreenletExit, getcurrent, greenlet

from regsim.arch import Chip
from regsim.checker.gm.history import GlobalHistory
from regsim.errors import KernelError, Note
from regsim.machine.core import Core, Role, return_core, take_core
from regsim.machine.memories import EXPIRED, FREED, Buffer
from regsim.machine.unit import CORE, UNIT
from regsim.sites import CORE_INDEX, Site
from regsim.state import records

Part = TypeVar("Part")
_MOST_NOTES = 8
_MOST_NAMES = 4
_role = lru_cache(maxsize=256)(Role)
_NO_BYTES = np.zeros(0, np.uint8)


class _Waiting(NamedTuple):
    task: Any
    role: Role
    site: Site
    ready: Callable[[], bool]
    reason: Callable[[], str]


@contextmanager
def blaming(role: Role) -> Iterator[None]:
    """Faults made inside name this core, which is not the running one."""
    token = CORE_INDEX.set(role.index)
    try:
        yield
    finally:
        CORE_INDEX.reset(token)


class _Idle(threading.local):
    #: The greenlet that last finished a block. Python maps and unmaps a stack for each new one, which is slow.
    task: Any = None
    #: The block that is being handed to a greenlet. As an argument of the first switch it would be kept alive.
    block: Any = None


_idle = _Idle()


def _run_blocks() -> None:
    while True:
        block, _idle.block = _idle.block, None
        block()
        del block
        if _idle.task is not None:
            return
        _idle.task, getcurrent().gr_context = getcurrent(), None
        getcurrent().parent.switch()


def _start(block: Callable[[], None]) -> None:
    """Runs a block in a context of its own, until it ends or waits."""
    task, _idle.task, _idle.block = _idle.task or greenlet(_run_blocks), None, block
    task.parent, task.gr_context = getcurrent(), contextvars.copy_context()
    task.switch()


class Launch:
    """`kind` is "vector", "cube" or "mix"; in a mix launch a block is one cube core and two vector cores."""

    #: False for the call of one function from the host.
    is_kernel = False
    #: Whether its tensors may take the part of UB that is reserved for the library.
    frees_reserved_ub = False

    def __init__(
        self,
        chip: Chip,
        checks: bool,
        blocks: int = 1,
        kind: str = "vector",
        auto_sync: bool = True,
        auto_dcci: bool = True,
    ) -> None:
        self.chip, self.checks, self.blocks, self.kind = chip, checks, blocks, kind
        self.auto_sync, self.auto_dcci = auto_sync, auto_dcci
        self._parts: dict[Any, Any] = {}
        self._waiting: list[_Waiting] = []
        self._paused: list[Any] = []
        #: How many turns the cores have had, and how many of those may have changed something.
        self.turns = self.progress = 0
        #: The time that each core had reached when its last turn ended, by `Role.number`.
        self.reached: dict[int, int] = {}
        #: The cores whose block has begun and not ended, by `Role.number`.
        self.running: dict[int, Core] = {}
        #: The buffers of the arrays that it was given.
        self.arrays: list[Buffer] = []

    def part(self, kind: Callable[[Launch], Part]) -> Part:
        """State that the cores share, made at first use. Its `finish`, if any, runs after the last block."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        return self._parts[kind]

    @property
    def history(self) -> GlobalHistory:
        return self.part(_new_history)

    @property
    def resident_blocks(self) -> int:
        """How many blocks the chip holds at once; the others start as these end."""
        return self.chip.vector_cores if self.kind == "vector" else self.chip.cube_cores

    def roles(self) -> Iterator[Role]:
        for block in range(self.blocks):
            if self.kind != "mix":
                yield _role(block, self.kind, block, block // 2 if self.kind == "vector" else block)
                continue
            yield _role(3 * block, "cube", block, block)
            for sub in range(2):
                yield _role(3 * block + 1 + sub, "vector", 2 * block + sub, block, sub)

    def name_of(self, role: Role) -> str:
        return f"{role.kind} core {role.index}" if self.kind == "mix" else f"core {role.index}"

    def names_of(self, roles: list[Role]) -> str:
        more = f" and {len(roles) - _MOST_NAMES} more" if len(roles) > _MOST_NAMES else ""
        return ", ".join(map(self.name_of, roles[:_MOST_NAMES])) + more

    def wait_until(self, core: Core, ready: Callable[[], bool], reason: Callable[[], str]) -> None:
        """Lets other cores run until `ready()`. `reason()` completes "core 3 waits for ..." in a deadlock."""
        if not ready():
            self.progress += 1
            self._block(core, ready, reason)

    def wait_for_progress(self, core: Core, reason: Callable[[], str]) -> None:
        """For a core that polls in vain: it goes on when another core may have changed something."""
        seen = self.progress
        self._block(core, lambda: self.progress != seen, reason)

    def pause(self, core: Core) -> None:
        """Gives every other core that can run a turn first."""
        self._paused.append(getcurrent())
        self._end_turn(core)

    def _block(self, core: Core, ready: Callable[[], bool], reason: Callable[[], str]) -> None:
        self._waiting.append(_Waiting(getcurrent(), core.role, core.site, ready, reason))
        self._end_turn(core)

    def _end_turn(self, core: Core) -> None:
        self.reached[core.role.number] = core.words[records.NOW]
        getcurrent().parent.switch()

    def run(self, body: Callable[[], object]) -> None:
        roles = self.roles()
        upcoming = next(roles, None)
        most = self.resident_blocks * (3 if self.kind == "mix" else 1)
        try:
            while upcoming is not None or self._waiting or self._paused:
                self.turns += 1
                ready = self._first_ready() if self._waiting else None
                if ready is not None:
                    self._waiting.pop(ready).task.switch()
                elif upcoming is not None and len(self._waiting) + len(self._paused) < most:
                    _start(partial(self._run_block, body, upcoming))
                    upcoming = next(roles, None)
                elif self._paused:
                    self._paused.pop(0).switch()
                else:
                    raise self._deadlock(upcoming)
            self.finish()
        except BaseException as error:
            # A part may know of an earlier fault that led to this one, and raise that instead.
            for part in list(self._parts.values()):
                if hasattr(part, "interrupt"):
                    part.interrupt(error)
            raise
        finally:
            self._abandon()

    def _first_ready(self) -> int | None:
        return next((k for k, each in enumerate(self._waiting) if each.ready()), None)

    def finish(self) -> None:
        """The last block has returned."""
        for part in list(self._parts.values()):
            if hasattr(part, "finish"):
                part.finish()

    def _abandon(self) -> None:
        """Unwinds the cores that a fault has left waiting. What their `finally` blocks raise must not hide it."""
        while self._waiting or self._paused:
            task = self._waiting.pop().task if self._waiting else self._paused.pop()
            with suppress(Exception):
                task.throw(GreenletExit)

    def end(self) -> None:
        """Lets go of the arrays. A pointer that the program has kept can no longer be used."""
        for buffer in self.arrays:
            buffer.forbids = FREED | EXPIRED
            buffer.memory.data, buffer.memory.undef = _NO_BYTES, None
        self.arrays.clear()
        self._parts.clear()

    def _run_block(self, body: Callable[[], object], role: Role) -> None:
        core = take_core(self.chip)
        try:
            CORE_INDEX.set(role.index)
            core.begin(self, role)
            self.running[role.number] = core
            CORE.set(core)
            UNIT.set(core)
            body()
            core.finish()
            self.progress += 1
            self.reached[role.number] = core.words[records.NOW]
        finally:
            self.running.pop(role.number, None)
            return_core(core)

    def _deadlock(self, unstarted: Role | None) -> KernelError:
        alike: dict[tuple[str, Site], list[Role]] = {}
        self._waiting.sort(key=lambda waiting: waiting.role.number)
        for waiting in self._waiting:
            alike.setdefault((waiting.reason(), waiting.site), []).append(waiting.role)
        notes: list[Note] = []
        for (reason, site), roles in list(alike.items())[:_MOST_NOTES]:
            who = self.names_of(roles)
            notes.append((f"{who} {'waits' if len(roles) == 1 else 'wait'} for {reason}", site.line))
        fix = "every core that takes part must reach the matching call"
        if unstarted is not None:
            fix = f"the chip holds {self.resident_blocks} blocks at once, so launch no more if they wait for each other"
        first = self._waiting[0]
        with blaming(first.role):
            message = f"{first.site.name} waits for {first.reason()}, and no core can go on"
            return KernelError("deadlock", message, line=first.site.line, notes=notes, fix=fix)


def _new_history(launch: Launch) -> GlobalHistory:
    return GlobalHistory()
