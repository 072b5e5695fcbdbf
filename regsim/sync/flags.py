"""Flags and barriers between the pipes of one core."""

from collections import deque

from regsim.arch import EVENT_IDS, PIPE_ALL, PIPE_S, Choice, pipe_t
from regsim.errors import KernelError, bad_operand
from regsim.lanes.numbers import describe, in_range
from regsim.machine.core import Core, Signal
from regsim.machine.early_waits import EarlyWaits
from regsim.machine.unit import UNIT
from regsim.options import options, report
from regsim.sites import Site

EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 = range(EVENT_IDS)


class HardEvent(Choice):
    """`SRC_DST`: the second pipe waits for the first."""

    MTE2_MTE1 = 0
    MTE1_MTE2 = 1
    MTE1_M = 2
    M_MTE1 = 3
    MTE2_V = 4
    V_MTE2 = 5
    MTE3_V = 6
    V_MTE3 = 7
    M_V = 8
    V_M = 9
    V_V = 10
    MTE3_MTE1 = 11
    MTE1_MTE3 = 12
    MTE1_V = 13
    MTE2_M = 14
    M_MTE2 = 15
    V_MTE1 = 16
    M_FIX = 17
    FIX_M = 18
    MTE3_MTE2 = 19
    MTE2_MTE3 = 20
    S_V = 21
    V_S = 22
    S_MTE2 = 23
    MTE2_S = 24
    S_MTE3 = 25
    MTE3_S = 26
    MTE2_FIX = 27
    FIX_MTE2 = 28
    FIX_S = 29
    M_S = 30
    FIX_MTE3 = 31
    MTE1_FIX = 32
    FIX_MTE1 = 33
    FIX_FIX = 34


PIPES_OF = {event: tuple(pipe_t[f"PIPE_{name}"] for name in event.name.split("_")) for event in HardEvent}


class _Flags:
    def __init__(self, core: Core) -> None:
        #: The sets that no wait has consumed; more than one only when that fault is not reported.
        self.raised: dict[tuple[HardEvent, int], deque[tuple[Signal, Site]]] = {}
        #: Those set where `sync-misuse` is ignored.
        self.excused: set[Site] = set()
        self._core = core

    def finish(self) -> None:
        # A wait with the wrong id leaves a flag up as well, but the hang comes first.
        self._core.part(EarlyWaits).finish()
        for (event, number), sets in self.raised.items():
            if sets and sets[0][1] not in self.excused:
                message = f"flag {number} of {event.name} is never waited for, and would still be up in the next kernel"
                fix = f"add WaitFlag(HardEvent.{event.name}, {number})"
                report("sync-misuse", message, line=sets[0][1].line, fix=fix)


def event_operand(name: str, event: object) -> HardEvent:
    if type(event) is not HardEvent:
        raise bad_operand(f"{name} takes a HardEvent, not {describe(event)}")
    return event


def pipe_operand(name: str, pipe: object, *refused: pipe_t) -> pipe_t:
    if type(pipe) is not pipe_t or pipe in refused:
        allowed = ", ".join(each.name for each in pipe_t if each not in refused)
        raise bad_operand(f"{name} takes one of {allowed}, not {pipe.name if type(pipe) is pipe_t else describe(pipe)}")
    return pipe


def _flag(name: str, event: HardEvent, event_id: int) -> tuple[HardEvent, int]:
    if type(event) is HardEvent and type(event_id) is int and 0 <= event_id < EVENT_IDS:
        return event, event_id
    return event_operand(name, event), in_range(event_id, 0, EVENT_IDS - 1, "event_id")


def SetFlag(event: HardEvent, event_id: int) -> None:
    """Raises a flag when the event's first pipe has finished its work so far. It does not block."""
    core = UNIT.get().issue("SetFlag")
    flag, raised = _flag("SetFlag", event, event_id), core.part(_Flags).raised
    source, target = PIPES_OF[event]
    if EarlyWaits in core.parts and core.part(EarlyWaits).satisfy(flag, source):
        core.wait(target, core.signal(source))
        return
    sets = raised.get(flag)
    if sets:
        notes = [("it was set here", sets[-1][1].line)]
        message = f"flag {event_id} of {event.name} is set twice with no wait between"
        report("sync-misuse", message, notes=notes, fix="wait for it first, or use another event id")
    elif sets is None:
        sets = raised[flag] = deque()
    if "sync-misuse" in options().ignore:
        core.part(_Flags).excused.add(core.site)
    sets.append((core.signal(source), core.site))


def WaitFlag(event: HardEvent, event_id: int) -> None:
    """Holds the event's second pipe until the flag is up, and lowers it."""
    core = UNIT.get().issue("WaitFlag")
    flag, raised = _flag("WaitFlag", event, event_id), core.part(_Flags).raised
    sets, target = raised.get(flag), PIPES_OF[event][1]
    if sets:
        core.wait(target, sets.popleft()[0])
        return
    notes = [(f"flag {n} of {other.name} is up", up[0][1].line) for (other, n), up in raised.items() if up]
    message = f"WaitFlag waits for flag {event_id} of {event.name}, which has not been set"
    fix = f"call SetFlag(HardEvent.{event.name}, {event_id}) before it"
    deadlock = KernelError("deadlock", message, notes=notes[:4], fix=fix)
    if target is PIPE_S:
        raise deadlock
    core.part(EarlyWaits).add(flag, target, deadlock)


def PipeBarrier(pipe: pipe_t) -> None:
    """Orders a pipe's earlier instructions before its later ones; with PIPE_ALL, those of every pipe.

    PIPE_S is refused, since the hardware orders it.
    """
    core = UNIT.get().issue("PipeBarrier")
    if pipe_operand("PipeBarrier", pipe, PIPE_S) is PIPE_ALL:
        core.drain()
    else:
        core.wait(pipe, core.signal(pipe))


class TQueSync:
    """The flags from pipe `src` to pipe `dst`, as an object."""

    def __init__(self, src: pipe_t, dst: pipe_t) -> None:
        name = "_".join(pipe_operand("TQueSync", pipe, PIPE_ALL).short for pipe in (src, dst))
        if name not in HardEvent.__members__:
            raise bad_operand(f"the chip has no event from {src.name} to {dst.name}")
        self._event = HardEvent[name]

    def SetFlag(self, id: int) -> None:
        """Raises flag `id` when `src` has finished its work so far."""
        SetFlag(self._event, id)

    def WaitFlag(self, id: int) -> None:
        """Holds `dst` until flag `id` is up, and lowers it."""
        WaitFlag(self._event, id)
