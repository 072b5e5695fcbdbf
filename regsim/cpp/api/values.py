"""Enums and assertions."""

from enum import Enum
from functools import cache
from typing import Any, NoReturn

from regsim import simt
from regsim.arch import pipe_t
from regsim.errors import Error, bad_operand
from regsim.lanes.control import call_host
from regsim.machine.core import Core
from regsim.machine.simt.unit import ThreadUnit
from regsim.machine.unit import UNIT
from regsim.scalar import GetSystemCycle, ascendc_assert, printf
from regsim.sync.events import PIPES_OF, HardEvent

_EVENTS = {pipes: event for event, pipes in PIPES_OF.items()}


@cache
def _members(kind: type[Enum]) -> dict[int, Enum]:
    return {each.value if isinstance(each.value, int) else place: each for place, each in enumerate(kind)}


def member(kind: type[Enum], number: int) -> Enum:
    """The member that has this number in C++."""
    if (found := _members(kind).get(number)) is None:
        names = ", ".join(each.name for each in kind)
        raise bad_operand(f"regsim does not emulate the {kind.__name__} numbered {number}", f"use one of {names}")
    return found


def event_between(source: pipe_t, target: pipe_t) -> HardEvent:
    if (source, target) not in _EVENTS:
        raise bad_operand(f"no flag leads from {source.name} to {target.name}")
    return _EVENTS[source, target]


def new_list(length: int) -> list[int]:
    """For an instruction that writes its results into a list."""
    return [0] * length


class _AssertionFailed(Error, AssertionError):
    """A thread or a vector function has stopped itself."""


def _stop(condition: str) -> NoReturn:
    raise _AssertionFailed(f"the assertion `{condition}` fails")


def fail_assertion(condition: str, fmt: str = "", *values: Any) -> None:
    if isinstance(UNIT.get(), Core):
        ascendc_assert(False, f"`%s` is false. {fmt}", condition, *values)
    else:
        printf(fmt, *values)
        call_host(_stop, condition)


def clock() -> int:
    """C++ has one name for the counter of a thread and that of a kernel."""
    return simt.clock() if isinstance(UNIT.get(), ThreadUnit) else GetSystemCycle()
