"""Flags and barriers between the pipes of one core."""

from collections import deque
from collections.abc import Callable, Iterable
from sys import _getframe
from typing import Any

from regsim.arch import EVERY_ARCH, PIPE_ALL, PIPE_S, pipe_t
from regsim.errors import KernelError, bad_operand
from regsim.isa import ANYWHERE, KERNEL, instruction, with_shortcut
from regsim.isa.shortcuts import NOTHING, given
from regsim.machine.core import Core, Signal
from regsim.machine.early_waits import EarlyWaits
from regsim.machine.issue import LATEST_SITES, site_of
from regsim.machine.unit import UNIT
from regsim.options import options, report
from regsim.sites import Site
from regsim.state.running import running_core
from regsim.sync.events import PIPES_OF, EventId, HardEvent
from regsim.sync.ids import Ids

__all__ = ["PipeBarrier", "SetFlag", "TQueSync", "WaitFlag"]

_FETCH = "take the id from the pipe, with AllocEventID, or with FetchEventID just before the SetFlag and WaitFlag"
_SETS = LATEST_SITES["SetFlag"]
_unit: Callable[[], Any] = UNIT.get


class _Flag:
    """One id of one event."""

    def __init__(self, core: Core, event: HardEvent, number: int) -> None:
        self.event, self.number, self.ids, self.bit = event, number, core.record.events[event.value], 1 << number
        self.source, self.target = PIPES_OF[event]
        #: The sets that no wait has consumed; more than one only when that fault is not reported.
        self.sets: deque[tuple[Signal, Site]] = deque()

    def __str__(self) -> str:
        return f"flag {self.number} of {self.event.name}"

    def set(self, core: Core) -> None:
        if self.sets:
            notes = [(f"{self.sets[-1][1].name} set it here", self.sets[-1][1].line)]
            message = f"{self} is set twice with no wait between"
            report("sync-misuse", message, notes=notes, fix="wait for it first, or use another event id")
        self.sets.append((core.signal(self.source), core.site))
        self.ids.raised |= self.bit

    def wait(self, core: Core) -> None:
        core.wait(self.target, self.sets.popleft()[0])
        if not self.sets:
            self.ids.raised &= ~self.bit

    def report_queue(self, core: Core) -> None:
        notes = core.part(Ids).holders(self.event, self.bit)
        report("sync-misuse", f"{core.site.name} uses {self}, whose id a queue holds", notes=notes, fix=_FETCH)


class _Flags(dict[tuple[HardEvent, int], _Flag]):
    def __init__(self, core: Core) -> None:
        #: The sets that were issued where `sync-misuse` is ignored.
        self.excused: set[Site] = set()
        #: The flags that the TPipe keeps up, and waits for when it ends.
        self.kept: set[tuple[HardEvent, int]] = set()
        self._core = core

    def __missing__(self, key: tuple[HardEvent, int]) -> _Flag:
        return self.setdefault(key, _Flag(self._core, *key))

    def raise_flag(self, flag: _Flag) -> None:
        flag.set(self._core)
        if "sync-misuse" in options().ignore:
            self.excused.add(self._core.site)

    def finish(self) -> None:
        # A wait with the wrong id leaves a flag up as well, but the hang comes first.
        self._core.part(EarlyWaits).finish()
        for key, flag in self.items():
            if flag.sets and flag.sets[0][1] not in self.excused and key not in self.kept:
                message = f"{flag} is never waited for, and would still be up in the next kernel"
                fix = f"add WaitFlag(HardEvent.{flag.event.name}, {flag.number})"
                report("sync-misuse", message, line=flag.sets[0][1].line, fix=fix)


def raise_kept(core: Core, event: HardEvent, numbers: Iterable[int]) -> None:
    """Sets the flags that a TPipe keeps up. A kernel may wait for one, and must then set it again."""
    flags = core.part(_Flags)
    for number in numbers:
        flags[event, number].set(core)
        flags.kept.add((event, number))


def lower_kept(core: Core, event: HardEvent, numbers: Iterable[int]) -> None:
    flags = core.part(_Flags)
    for number in numbers:
        flag = flags[event, number]
        flags.kept.discard((event, number))
        if not flag.sets:
            message = f"the TPipe waits for {flag} when it ends, but the kernel has lowered it"
            raise KernelError("deadlock", message, line=core.site.line, fix=f"set it again, or {_FETCH}")
        flag.wait(core)


def taken_while_up(core: Core, event: HardEvent, number: int) -> KernelError:
    """A queue takes the lowest id that nobody holds, though the kernel may have set its flag."""
    flag = core.part(_Flags)[event, number]
    notes = [(f"{site.name} set it here", site.line) for _, site in flag.sets]
    message = f"{core.site.name} sets {flag}, which is up already: the queue does not know that its id is in use"
    return KernelError("sync-misuse", message, notes=notes, fix="take the id with AllocEventID, or wait for it first")


def require_pipe(name: str, pipe: pipe_t, *refused: pipe_t) -> None:
    if pipe in refused:
        allowed = ", ".join(each.name for each in pipe_t if each not in refused)
        raise bad_operand(f"{name} takes one of {allowed}, not {pipe.name}")


def _set(core: Core, event: HardEvent, number: int) -> None:
    flags = core.part(_Flags)
    flag = flags[event, number]
    if flag.ids.queued & flag.bit:
        flag.report_queue(core)
    if EarlyWaits in core.parts and core.part(EarlyWaits).satisfy(flag, flag.source):
        core.wait(flag.target, core.signal(flag.source))
        return
    flags.raise_flag(flag)


def _wait(core: Core, event: HardEvent, number: int) -> None:
    flags = core.part(_Flags)
    flag = flags[event, number]
    if flag.sets:
        flag.wait(core)
        return
    if flag.ids.queued & flag.bit:
        flag.report_queue(core)
    up = (each for key, each in flags.items() if each.sets and key not in flags.kept)
    notes = [(f"{each} is up", each.sets[0][1].line) for each in up]
    fix = f"call SetFlag(HardEvent.{event.name}, {number}) before it"
    deadlock = KernelError("deadlock", f"WaitFlag waits for {flag}, which has not been set", notes=notes[:4], fix=fix)
    if flag.target is PIPE_S:
        raise deadlock
    core.part(EarlyWaits).add(flag, flag.target, deadlock)


# The shortcuts touch no memory, so they need not move the core's time on. An early wait keeps `unsettled` filled.


def _set_directly(binder: Callable[..., None]) -> Callable[..., None]:
    def SetFlag(event: Any = NOTHING, number: Any = NOTHING, /, *more: Any, **keywords: Any) -> None:
        core, frame = _unit(), _getframe(1)
        if core.shortcuts is not None and core.timer is None and type(event) is HardEvent and type(number) is int:
            flags, place = core.parts.get(_Flags), _SETS.get(frame.f_lasti)
            flag = flags and flags.get((event, number))
            if flag and place and not (more or keywords or core.unsettled or flag.ids.queued & flag.bit):
                core.site = place[2] if place[0] is frame.f_code else site_of("SetFlag", frame)
                return flags.raise_flag(flag)
        return binder(*given(event, number), *more, **keywords)

    return SetFlag


def _wait_directly(binder: Callable[..., None]) -> Callable[..., None]:
    def WaitFlag(event: Any = NOTHING, number: Any = NOTHING, /, *more: Any, **keywords: Any) -> None:
        core = _unit()
        if core.shortcuts is not None and core.timer is None and type(event) is HardEvent and type(number) is int:
            flag = (flags := core.parts.get(_Flags)) and flags.get((event, number))
            if flag and flag.sets and not (more or keywords or core.unsettled):
                return flag.wait(core)
        return binder(*given(event, number), *more, **keywords)

    return WaitFlag


def _order(core: Core, pipe: pipe_t) -> None:
    if pipe is PIPE_ALL:
        core.drain()
    else:
        core.wait(pipe, core.signal(pipe))


def _order_directly(binder: Callable[..., None]) -> Callable[..., None]:
    def PipeBarrier(pipe: Any = NOTHING, /, *more: Any, **keywords: Any) -> None:
        core = _unit()
        is_usual = core.shortcuts is not None and core.timer is None and type(pipe) is pipe_t and pipe is not PIPE_S
        if not is_usual or more or keywords or core.unsettled:
            return binder(*given(pipe), *more, **keywords)
        return _order(core, pipe)

    return PipeBarrier


@with_shortcut(_set_directly)
@instruction(KERNEL, templates="event", only_on=EVERY_ARCH)
def SetFlag(event: HardEvent, event_id: EventId) -> None:
    """Raises a flag when the event's first pipe has finished its work so far. It does not block."""
    _set(running_core(), event, event_id)


@with_shortcut(_wait_directly)
@instruction(KERNEL, templates="event", only_on=EVERY_ARCH)
def WaitFlag(event: HardEvent, event_id: EventId) -> None:
    """Holds the event's second pipe until the flag is up, and lowers it."""
    _wait(running_core(), event, event_id)


@with_shortcut(_order_directly)
@instruction(KERNEL, templates="pipe", only_on=EVERY_ARCH)
def PipeBarrier(pipe: pipe_t) -> None:
    """Orders a pipe's earlier instructions before its later ones; with PIPE_ALL, those of every pipe.

    The hardware orders PIPE_S: arch 3002 ignores that barrier, and the other chips refuse it.
    """
    if pipe is PIPE_S and running_core().chip.is_coupled:
        return
    require_pipe("PipeBarrier", pipe, PIPE_S)
    _order(running_core(), pipe)


class TQueSync:
    """The flags from pipe `src` to pipe `dst`, as an object."""

    @instruction(ANYWHERE, templates="src dst")
    def __init__(self, src: pipe_t, dst: pipe_t) -> None:
        name = f"{src.short}_{dst.short}"
        if name not in HardEvent.__members__:
            raise bad_operand(f"the chip has no event from {src.name} to {dst.name}")
        self._event = HardEvent[name]

    @instruction(KERNEL, only_on=EVERY_ARCH)
    def SetFlag(self, id: EventId) -> None:
        """Raises flag `id` when `src` has finished its work so far."""
        _set(running_core(), self._event, id)

    @instruction(KERNEL, only_on=EVERY_ARCH)
    def WaitFlag(self, id: EventId) -> None:
        """Holds `dst` until flag `id` is up, and lowers it."""
        _wait(running_core(), self._event, id)
