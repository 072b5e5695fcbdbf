"""A launch: its cores take turns as greenlets, in a fixed order, so that every run is the same."""

from __future__ import annotations

import contextvars
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from greenlet import GreenletExit, getcurrent, greenlet

from regsim.arch import Chip
from regsim.errors import KernelError, Note
from regsim.machine.core import Core, Role, return_core, take_core
from regsim.machine.races import GlobalHistory
from regsim.machine.unit import CORE, UNIT
from regsim.sites import CORE_INDEX, Site

Part = TypeVar("Part")
_MOST_NOTES = 8


class _Waiting(NamedTuple):
    task: Any
    role: Role
    site: Site
    ready: Callable[[], bool]
    reason: Callable[[], str]


class Launch:
    """`kind` is "vector", "cube" or "mix"; in a mix launch a block is one cube core and two vector cores."""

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
                yield Role(block, self.kind, block, block // 2 if self.kind == "vector" else block)
                continue
            yield Role(3 * block, "cube", block, block)
            for sub in range(2):
                yield Role(3 * block + 1 + sub, "vector", 2 * block + sub, block, sub)

    def wait_until(self, core: Core, ready: Callable[[], bool], reason: Callable[[], str]) -> None:
        """Lets other cores run until `ready()`. `reason()` completes "core 3 waits for ..." in a deadlock."""
        if not ready():
            task = getcurrent()
            self._waiting.append(_Waiting(task, core.role, core.site, ready, reason))
            task.parent.switch()

    def run(self, body: Callable[[], object]) -> None:
        roles = self.roles()
        upcoming = next(roles, None)
        most = self.resident_blocks * (3 if self.kind == "mix" else 1)
        try:
            while upcoming is not None or self._waiting:
                waiting = next((each for each in self._waiting if each.ready()), None)
                if waiting is not None:
                    self._waiting = [each for each in self._waiting if each is not waiting]
                    waiting.task.switch()
                elif upcoming is not None and len(self._waiting) < most:
                    task = greenlet(self._run_block)
                    task.gr_context = contextvars.copy_context()
                    task.switch(body, upcoming)
                    upcoming = next(roles, None)
                else:
                    raise self._deadlock(upcoming)
            for part in list(self._parts.values()):
                if hasattr(part, "finish"):
                    part.finish()
        finally:
            for waiting in self._waiting:
                waiting.task.throw(GreenletExit)
            self._waiting = []
            self._parts.clear()

    def _run_block(self, body: Callable[[], object], role: Role) -> None:
        core = take_core(self.chip)
        try:
            CORE_INDEX.set(role.index)
            core.begin(self, role)
            CORE.set(core)
            UNIT.set(core)
            body()
            core.finish()
        finally:
            return_core(core)

    def _deadlock(self, unstarted: Role | None) -> KernelError:
        def name(role: Role) -> str:
            return f"{role.kind} core {role.index}" if self.kind == "mix" else f"core {role.index}"

        alike: dict[tuple[str, Site], list[Role]] = {}
        for waiting in self._waiting:
            alike.setdefault((waiting.reason(), waiting.site), []).append(waiting.role)
        notes: list[Note] = []
        for (reason, site), roles in list(alike.items())[:_MOST_NOTES]:
            who = ", ".join(map(name, roles[:4])) + (f" and {len(roles) - 4} more" if len(roles) > 4 else "")
            notes.append((f"{who} {'waits' if len(roles) == 1 else 'wait'} for {reason}", site.line))
        fix = "every core that takes part must reach the matching call"
        if unstarted is not None:
            fix = f"the chip holds {self.resident_blocks} blocks at once, so launch no more if they wait for each other"
        first = self._waiting[0]
        token = CORE_INDEX.set(first.role.index)
        try:
            message = f"{first.site.name} waits for {first.reason()}, and no core can go on"
            return KernelError("deadlock", message, line=first.site.line, notes=notes, fix=fix)
        finally:
            CORE_INDEX.reset(token)


def _new_history(launch: Launch) -> GlobalHistory:
    return GlobalHistory()
