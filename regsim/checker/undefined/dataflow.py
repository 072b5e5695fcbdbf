"""Which instructions of a vector function feed which, and under which masks.

A report of an undefined value uses it to name the load, the mask, or the register that nothing had written.
Compiled code pays nothing: the notes are taken while it is traced. An instruction's sources are the latest writers
of its registers in the order of tracing, which follows both sides of a branch and goes round a loop more than once.
"""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Any
from weakref import WeakValueDictionary

from regsim.codegen.emitter import EMITTER
from regsim.lanes.vector import Vec
from regsim.sites import Line, current_line

_serials = itertools.count(1)
#: By serial. Compiled code keeps its own alive, and `_interpreted` those of the latest runs as Python.
DATAFLOWS: WeakValueDictionary[int, Dataflow] = WeakValueDictionary()
_interpreted: deque[Dataflow] = deque(maxlen=64)


@dataclass(eq=False)
class _Register:
    #: The line that makes it, for one that starts undefined.
    made: Line | None
    #: Sets of steps are dictionaries, so that reports come in a fixed order.
    writers: dict[Step, None] = field(default_factory=dict)
    latest: tuple[Step, ...] = ()


@dataclass(eq=False)
class Step:
    """One instruction at one line."""

    name: str
    line: Line
    #: The steps that last wrote the registers that it reads, and among them those that wrote its masks.
    sources: dict[Step, None] = field(default_factory=dict)
    masks: dict[Step, None] = field(default_factory=dict)
    #: Every earlier writer of those registers. On another path, one of them may be the last.
    possible_sources: dict[Step, None] = field(default_factory=dict)
    #: The lines that make the registers that it reads before anything has written them.
    blanks: dict[Line, None] = field(default_factory=dict)
    is_load: bool = False


def _reached(starts: Iterable[Step], following: Callable[[Step], Iterable[Step]]) -> list[Step]:
    """The steps that `following` leads to, the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for step in found:
        found += (new := [each for each in dict.fromkeys(following(step)) if each not in seen])
        seen.update(new)
    return found


def feeding(store: Step) -> list[Step]:
    """A store, and the steps whose results can reach it, the nearest first."""
    return _reached([store], lambda step: step.possible_sources)


def path(load: Step, store: Step) -> list[Step]:
    """The steps that a load's lanes pass on their way to a store, starting with the load; empty if there is no way."""
    for sources_of in attrgetter("sources"), attrgetter("possible_sources"):
        users: dict[Step, list[Step]] = {step: [] for step in _reached([store], sources_of)}
        if load in users:
            for step in users:
                for source in sources_of(step):
                    users[source].append(step)
            return _reached([load], users.__getitem__)
    return []


def mask_makers(step: Step) -> list[Step]:
    """The steps that made an instruction's masks, and those that made theirs."""
    return _reached(step.masks, lambda each: each.masks)


class Dataflow:
    """The steps of one function, as one compilation or one run saw them."""

    def __init__(self) -> None:
        self.serial = next(_serials)
        #: The loads and stores, by the site number in their records.
        self.accesses: dict[int, Step] = {}
        DATAFLOWS[self.serial] = self
        out = EMITTER.get()
        (_interpreted if out is None else out.kept).append(self)


def _key(place: Hashable) -> Hashable:
    return place if isinstance(place, tuple) else id(place)


@cache
def _register_kind(kind: type) -> tuple[str, bool] | None:
    """The attribute that has the storage, and whether it is a mask. A stream passes lanes on in what it holds."""
    attribute = "storage" if hasattr(kind, "storage") else "held" if hasattr(kind, "cached") else None
    return None if attribute is None else (attribute, hasattr(kind, "lanes"))


class DataflowRecorder:
    def __init__(self) -> None:
        self.dataflow = Dataflow()
        #: By the `id` of a storage, which a later one may take over, or by the name of a slot.
        self._registers: dict[Hashable, _Register] = {}
        self._steps: dict[Hashable, Step] = {}
        self.current = Step("", current_line())
        #: Whether the latest instruction has no register operand, and so may return a new mask.
        self._may_return = False

    def declare(self, storage: Any, line: Line) -> None:
        register = self._registers[id(storage)] = _Register(line if isinstance(storage.held, Vec) else None)
        if self._may_return and line == self.current.line:
            self._write(register)
        self._may_return = False

    def carry(self, source: Hashable, target: Hashable) -> None:
        """Where paths meet, the compiler passes a register's contents on. Each side is a storage or names a slot."""
        if (old := self._registers.get(_key(source))) is not None:
            new = self._registers.setdefault(_key(target), _Register(old.made))
            new.made, new.latest = old.made, tuple(dict.fromkeys(new.latest + old.latest))
            new.writers.update(old.writers)

    def instruction(self, name: str, sources: Sequence[Any], results: Sequence[Any]) -> None:
        """Takes all the operands that it reads, and those that it writes."""
        line = current_line()
        key = name, line, line.callers
        if (step := self._steps.get(key)) is None:
            step = self._steps[key] = Step(name, line)
        read, written = self._among(sources), self._among(results)
        self.current, self._may_return = step, not read and not written
        for register, is_mask in read:
            step.sources.update(dict.fromkeys(register.latest))
            step.masks.update(dict.fromkeys(register.latest if is_mask else ()))
            step.possible_sources.update(register.writers)
            if register.made is not None and not register.latest:
                step.blanks[register.made] = None
        for register, _ in written:
            self._write(register)

    def _among(self, operands: Sequence[Any]) -> list[tuple[_Register, bool]]:
        """The registers among some operands, each with whether it is a mask."""
        return [
            (register, kind[1])
            for each in operands
            if (kind := _register_kind(each.__class__))
            and (register := self._registers.get(id(getattr(each, kind[0]))))
        ]

    def _write(self, register: _Register) -> None:
        register.latest = (self.current,)
        register.writers[self.current] = None

    def access(self, site_number: int, is_load: bool) -> None:
        """The latest instruction touches UB."""
        self.dataflow.accesses[site_number] = self.current
        self.current.is_load = is_load
