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
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from greenlet import GreenletExit, getcurrent, greenlet

from regsim.compiler.source import _definition
from regsim.compiler.threads import head_of, is_strided
from regsim.errors import CompileError
from regsim.lanes.memory import Word
from regsim.lanes.numbers import Int, Number
from regsim.lanes.scalars import is_number
from regsim.launch.functions import interpret
from regsim.machine.memories import Buffer
from regsim.machine.pointer import View
from regsim.machine.threads import schedule
from regsim.machine.threads import state as s
from regsim.machine.threads.block import Block
from regsim.machine.threads.shared import Declaration, LocalArrays
from regsim.machine.threads.unit import Place, Reach, Settings, ThreadUnit
from regsim.simt.warps import NUMBER_KINDS
from regsim.sites import Line, is_own


class _Outline(NamedTuple):
    """A function's loops, outermost first, the lines of its `return` statements, and its instructions' places."""

    loops: list[ast.For | ast.While]
    returns: frozenset[int] | None
    positions: list[int]


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt) and not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child
            yield from _statements(child)


@lru_cache(maxsize=1024)
def _outline(code: CodeType, filename: str) -> _Outline:
    positions = [s.position(line or 1, column or 0) for _, line, _, column in code.co_positions()]
    try:
        statements = list(_statements(_definition(code, filename)))
    except CompileError:
        return _Outline([], None, positions)
    returns = (range(each.lineno, (each.end_lineno or 0) + 1) for each in statements if isinstance(each, ast.Return))
    loops = [each for each in statements if isinstance(each, ast.For | ast.While)]
    return _Outline(loops, frozenset(line for lines in returns for line in lines), positions)


def _state_of(value: Any) -> Hashable:
    if isinstance(value, tuple | list):
        return tuple(map(_state_of, value))
    return value.address if isinstance(value, View) else repr(value) if is_number(value) else id(value)


class _Activation:
    """Follows one call of a user's function from line to line."""

    def __init__(self, unit: InterpretedThread, frame: FrameType, outer: Any) -> None:
        self.unit, self.frame, self.outer = unit, frame, outer
        self.outline = _outline(frame.f_code, frame.f_code.co_filename)
        self.passes: dict[ast.For | ast.While, int] = {}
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
        for loop in self.outline.loops:
            body = loop.body[0].lineno
            if not loop.lineno <= line <= (loop.body[-1].end_lineno or 0):
                self.passes.pop(loop, None)
            elif (line < body and not loop.lineno <= previous < body) or line == loop.lineno == body:
                passes = self.passes[loop] = self.passes.get(loop, 0) + 1
                if isinstance(loop, ast.While) and passes % s.PASSES_PER_TURN == 0:
                    sys.call_tracing(self._offer_turn, (loop,))
                elif passes >= s.HEAD_START and passes % 2 == 0 and is_strided(loop) and not self.unit.may_be_waiting():
                    sys.call_tracing(self.unit.keep_pace, (self.unit.place()[:-1],))

    def _offer_turn(self, loop: ast.While) -> None:
        place = self.unit.place()[:-1]
        self.unit.sites.loops[head_of(loop) >> 32] = Line(self.frame.f_code.co_filename, loop.lineno)
        self.unit.offer_turn(place, hash((loop.lineno, *place[:-1], *map(_state_of, self.frame.f_locals.values()))))

    @property
    def position(self) -> int:
        return self.outline.positions[self.frame.f_lasti // 2]


class InterpretedThread(ThreadUnit):
    """Stands for each thread of a block in turn."""

    def __init__(self, block: Block, settings: Settings) -> None:
        super().__init__(block.state, settings, block.sites)
        self._block = block
        self._tasks: dict[int, tuple[Any, list[_Activation]]] = {}
        self._stack: list[_Activation] = []
        self._outer_trace: Any = None

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        caller = frame.f_back
        if is_own(frame.f_code) or caller is None:
            return None
        if not (caller is self._stack[-1].frame if self._stack else caller.f_code is self._entry):
            return None
        outer = self._outer_trace and self._outer_trace(frame, event, argument)
        sys.settrace(self._trace)
        self._stack.append(_Activation(self, frame, outer))
        return self._stack[-1]

    def leave(self, activation: _Activation) -> None:
        if activation in self._stack:
            del self._stack[self._stack.index(activation) :]
        returns = activation.outline.returns
        if not self._stack and (returns is None or activation.frame.f_lineno in returns):
            self.join(s.RETURNED)

    def run(self, body: Callable[[], None], entry: CodeType) -> None:
        """`entry` is the code of regsim's that calls the user's function."""
        self._entry = entry
        try:
            while schedule.begin_block.native(self.state):
                while (batch := schedule.next_lanes.native(self.state)) != schedule.OVER:
                    if batch < 0:
                        self._block.attend(batch)
                        continue
                    for lane in range(s.WARP):
                        if batch >> lane & 1:
                            self._resume((batch >> 32) * s.WARP + lane, body)
        finally:
            for task, _ in self._tasks.values():
                with suppress(Exception):
                    task.throw(GreenletExit)

    def _resume(self, thread: int, body: Callable[[], None]) -> None:
        if thread not in self._tasks:
            task = greenlet(lambda: interpret(self, body))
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

    def may_be_waiting(self) -> bool:
        return any(isinstance(loop, ast.While) for activation in self._stack for loop in activation.passes)

    def kinds_beside(self, value: Number) -> list[type]:
        return list(NUMBER_KINDS)

    def one_of(self, tag: Word, options: dict[int, Callable[[], Any]]) -> Any:
        return options[int(tag)]()

    def shared_buffer(self, declaration: Declaration) -> Buffer:
        return self._block.shared(declaration)

    def local_buffer(self, declaration: Declaration, offset: Int) -> Buffer:
        whole = self._block.local(declaration)
        return Buffer(whole.memory, whole.start + offset, whole.start + offset + declaration.size, whole.name)
