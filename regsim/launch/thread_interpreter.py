"""Runs threads as plain Python, each in a greenlet.

A thread's place in the program includes the passes of its loops, which Python does not count; a trace
function does, and passes every event on to the debugger's, if there is one.
"""

from __future__ import annotations

import ast
import contextvars
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from greenlet import GreenletExit, getcurrent, greenlet

from regsim.compiler.source import _definition
from regsim.compiler.vector_functions import returns_a_value
from regsim.errors import CompileError
from regsim.lanes.memory import Word
from regsim.lanes.numbers import Int, Number
from regsim.lanes.scalars import is_number
from regsim.launch.functions import interpret
from regsim.launch.parameters import Parameters
from regsim.machine.memories import Buffer
from regsim.machine.pointer import View
from regsim.machine.threads import schedule
from regsim.machine.threads import state as s
from regsim.machine.threads.block import Block
from regsim.machine.threads.loops import PASSES_PER_TURN, Loop, Pace, end_of, head_of, pace_of
from regsim.machine.threads.shared import Declaration, LocalArrays
from regsim.machine.threads.unit import Place, Reach, Settings, ThreadUnit
from regsim.simt.warps import NUMBER_KINDS
from regsim.sites import PINNED_LINE, Line, is_own


class _Outline(NamedTuple):
    """What the engine needs to know of a function's text."""

    #: Outermost first.
    loops: dict[Loop, Pace | None]
    #: For each line of a `return` statement, whether it has a value; None if there is no source.
    returns: dict[int, bool] | None
    #: The place of each bytecode instruction, and the places that lie in comprehensions.
    positions: list[int]
    comprehensions: list[range]


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt) and not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child
            yield from _statements(child)


@lru_cache(maxsize=1024)
def _outline(code: CodeType, filename: str) -> _Outline:
    positions = [s.position(line or 1, column or 0) for _, line, _, column in code.co_positions()]
    try:
        definition = _definition(code, filename)
    except CompileError:
        return _Outline({}, None, positions, [])
    statements = list(_statements(definition))
    loops = {each: pace_of(each) for each in statements if isinstance(each, Loop)}
    returns = {
        line: each.value is not None
        for each in statements
        if isinstance(each, ast.Return)
        for line in range(each.lineno, (each.end_lineno or 0) + 1)
    }
    comprehensions = [
        range(s.position(each.lineno, each.col_offset) + 1, end_of(each) + 1)
        for each in ast.walk(definition)
        if isinstance(each, ast.ListComp | ast.GeneratorExp)
    ]
    return _Outline(loops, returns, positions, comprehensions)


def _state_of(value: Any) -> Hashable:
    if isinstance(value, tuple | list):
        return tuple(map(_state_of, value))
    return value.address if isinstance(value, View) else repr(value) if is_number(value) else id(value)


class _Activation:
    """Follows one call of a user's function from line to line."""

    def __init__(self, unit: InterpretedThread, frame: FrameType, outer: Any) -> None:
        self.unit, self.frame, self.outer = unit, frame, outer
        self.outline = _outline(frame.f_code, frame.f_code.co_filename)
        self.passes: dict[Loop, int] = {}
        self._line = 0

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self._reach(frame.f_lineno)
        elif event == "return":
            self.unit.leave(self)
        if self.outer is not None:
            self.outer = self.outer(frame, event, argument) or self.outer
        return self

    def _reach(self, line: int) -> None:
        previous, self._line = self._line, line
        for loop, pace in self.outline.loops.items():
            body = loop.body[0].lineno
            if not loop.lineno <= line <= (loop.body[-1].end_lineno or 0):
                self.passes.pop(loop, None)
            elif (line < body and not loop.lineno <= previous < body) or line == loop.lineno == body:
                passes = self.passes[loop] = self.passes.get(loop, 0) + 1
                if isinstance(loop, ast.While) and passes % PASSES_PER_TURN == 0:
                    sys.call_tracing(self._offer_turn, (loop,))
                elif pace and passes % pace.period == 0 and not self.unit.may_be_waiting():
                    sys.call_tracing(self.unit.keep_pace, (self.unit.place()[:-1], pace))

    def _offer_turn(self, loop: ast.While) -> None:
        place = self.unit.place()[:-1]
        self.unit.sites.loops[head_of(loop) >> 32] = Line(self.frame.f_code.co_filename, loop.lineno)
        self.unit.offer_turn(place, hash((loop.lineno, *place[:-1], *map(_state_of, self.frame.f_locals.values()))))

    @property
    def position(self) -> int:
        return self.outline.positions[self.frame.f_lasti // 2]


class InterpretedThread(ThreadUnit):
    """Stands for each thread of a block in turn."""

    def __init__(
        self, block: Block, settings: Settings, parameters: Parameters, function: FunctionType, values: list[Any]
    ) -> None:
        super().__init__(block.state, settings, block.sites)
        self._block, self._call = block, partial(parameters.call, function, values)
        self._name = function.__qualname__
        self._tasks: dict[int, tuple[Any, list[_Activation]]] = {}
        self._stack: list[_Activation] = []
        self._outer_trace: Any = None
        #: Where a user's function has last ended.
        self._last_line: Line | None = None

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        caller = frame.f_back
        if is_own(frame.f_code) or caller is None:
            return None
        if not (caller is self._stack[-1].frame if self._stack else caller.f_code is Parameters.call.__code__):
            return None
        outer = self._outer_trace and self._outer_trace(frame, event, argument)
        sys.settrace(self._trace)
        self._stack.append(_Activation(self, frame, outer))
        return self._stack[-1]

    def leave(self, activation: _Activation) -> None:
        if activation in self._stack:
            del self._stack[self._stack.index(activation) :]
        returns, frame = activation.outline.returns, activation.frame
        has_value = True if returns is None else returns.get(frame.f_lineno)
        if has_value is False or (has_value and not self._stack):
            self.join(s.RETURNED)
        self._last_line = Line(frame.f_code.co_filename, frame.f_lineno)

    def _thread(self) -> None:
        if self._call() is not None:
            PINNED_LINE.set(self._last_line)
            raise returns_a_value(self._name)

    def run(self) -> None:
        try:
            while schedule.begin_block.native(self.state):
                while (batch := schedule.next_lanes.native(self.state)) != schedule.OVER:
                    if batch < 0:
                        self._block.attend(batch)
                        continue
                    for lane in range(s.WARP):
                        if batch >> lane & 1:
                            self._resume((batch >> 32) * s.WARP + lane)
        finally:
            for task, _ in self._tasks.values():
                with suppress(Exception):
                    task.throw(GreenletExit)

    def _resume(self, thread: int) -> None:
        if thread not in self._tasks:
            task = greenlet(lambda: interpret(self, self._thread))
            task.gr_context = contextvars.copy_context()
            self._tasks[thread] = task, []
        task, self._stack = self._tasks[thread]
        for activation in self._stack:
            if activation.frame.f_trace is not activation:
                activation.outer, activation.frame.f_trace = activation.frame.f_trace, activation
        schedule.enter(self.state, thread)
        self._outer_trace = sys.gettrace()
        sys.settrace(self._trace)
        try:
            task.switch()
        finally:
            # A debugger that has been entered meanwhile keeps its trace function.
            if sys.gettrace() in (self._trace, None):
                sys.settrace(self._outer_trace)
        if task.dead:
            del self._tasks[thread]

    def suspend(self) -> None:
        getcurrent().parent.switch()

    def reach(self, buffer: Buffer, writes: bool) -> Reach:
        memory = buffer.memory
        if not isinstance(memory, LocalArrays):
            self._block.buffers[buffer] = None
        return Reach(type(memory), memory.base, memory.span, True)

    def place(self) -> Place:
        words = []
        for activation in self._stack:
            words += [head_of(loop) | passes for loop, passes in activation.passes.items()]
            words.append(activation.position)
        return words

    def calls(self) -> tuple[Hashable, ...]:
        return tuple(activation.position for activation in self._stack)

    def enclosing_loops(self) -> Iterator[Loop]:
        return (loop for activation in self._stack for loop in activation.passes)

    def in_comprehension(self) -> bool:
        return any(each.position in span for each in self._stack for span in each.outline.comprehensions)

    def kinds_beside(self, value: Number) -> list[type]:
        return list(NUMBER_KINDS)

    def one_of(self, tag: Word, options: dict[int, Callable[[], Any]]) -> Any:
        return options[int(tag)]()

    def shared_buffer(self, declaration: Declaration) -> Buffer:
        return self._block.shared(declaration)

    def local_buffer(self, declaration: Declaration, offset: Int) -> Buffer:
        whole = self._block.local(declaration)
        return Buffer(whole.memory, whole.start + offset, whole.start + offset + declaration.size, whole.name)
