"""What a front end tells the machine about a function. Nothing below the front ends reads source text."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from regsim.sites import Line

#: A line and a column.
Position = tuple[int, int]


class LoopKind(Enum):
    #: `for` over a range of integers, whose bounds are known when the loop starts.
    COUNTED = "counted"
    #: `for` over anything else.
    ITEMS = "items"
    #: `while`: nothing but its own tests ends it.
    CONDITIONAL = "conditional"


@dataclass(eq=False)
class Loop:
    #: Its index in `Program.loops`.
    number: int
    kind: LoopKind
    line: Line
    #: Where each pass begins: at the keyword of a `while` loop, or after the bounds of a `for` loop.
    head: Position
    #: The lines of its body.
    body: range
    #: The loop of the same function that it is in.
    outer: Loop | None
    #: Whether a `break` of its own, or a `return`, can end it.
    leaves_early: bool
    #: Its part of `Program.tree`.
    node: Any = field(repr=False)
    #: The lines whose reads may decide when it ends. It is empty for a loop that only counts.
    waiting_lines: range = range(0)
    #: If its step may be the number of threads in a block, how many arrays it walks through; else 0.
    streams: int = 0
    #: False if the chip's compiler has to unroll it: it goes over items, or its counter picks one.
    stays_a_loop: bool = True

    @property
    def lines(self) -> range:
        return range(self.line.lineno, self.body.stop)


@dataclass(eq=False)
class Program:
    """One function: a kernel body, a vector or SIMT function, or a helper. A nested function has its own."""

    name: str
    line: Line
    #: In the front end's own form, which only that front end reads. None if it could not find the source.
    tree: Any = field(repr=False)
    #: In the order of the text, so a loop comes before those in it.
    loops: tuple[Loop, ...] = ()

    def loops_at(self, lineno: int) -> list[Loop]:
        """The loops that hold this line, outermost first."""
        return [loop for loop in self.loops if lineno in loop.lines]

    def loop_of(self, node: Any) -> Loop:
        return next(loop for loop in self.loops if loop.node is node)


#: The front end that runs a kernel body sets this. It lists the active calls, innermost first, each with its line.
CALL_STACK: ContextVar[Callable[[], Iterable[tuple[Program, int]]]] = ContextVar("call_stack", default=tuple)


def call_stack() -> Iterable[tuple[Program, int]]:
    """Where the running core's kernel body is. It is empty on the host."""
    return CALL_STACK.get()()
