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
from types import FrameType, FunctionType
from typing import Any

from greenlet import GreenletExit, getcurrent, greenlet

from regsim.compiler.python.programs import own_statements, program_of
from regsim.compiler.python.source import Definition
from regsim.compiler.python.thread_uses import use_of_result
from regsim.compiler.vector_functions import returns_a_value
from regsim.lanes.memory import Word
from regsim.lanes.numbers import Int, Number
from regsim.lanes.numbers.scalars import is_number
from regsim.launch import marked_numbers
from regsim.launch.functions import interpret
from regsim.launch.marked_numbers import LooseMarks, MarkedNumber, Span, lies_in, span_of
from regsim.launch.parameters import Parameters
from regsim.machine.memories import Buffer
from regsim.machine.pointer import View
from regsim.machine.simt import schedule
from regsim.machine.simt.block import ThreadBlock
from regsim.machine.simt.loops import head_of, is_open_ended, pace_of, passes_per_turn
from regsim.machine.simt.shared import ArrayDeclaration, LocalArrays
from regsim.machine.simt.unit import Place, Reach, ResultUse, Settings, ThreadUnit
from regsim.program import Loop
from regsim.simt.warps import NUMBER_KINDS
from regsim.sites import PINNED_LINE, Line, is_own, users_line
from regsim.state import threads as s
from regsim.state.threads import AT


@lru_cache(maxsize=1024)
def _returns(tree: Definition) -> dict[int, bool]:
    """For each line of a `return` statement, whether it has a value."""
    return {
        line: each.value is not None
        for each in own_statements(tree.body if isinstance(tree, ast.FunctionDef) else [])
        if isinstance(each, ast.Return)
        for line in range(each.lineno, (each.end_lineno or 0) + 1)
    }


@lru_cache(maxsize=1024)
def _comprehensions(tree: Definition | None) -> list[Span]:
    nodes = ast.walk(tree) if tree else ()
    return [span_of(each) for each in nodes if isinstance(each, ast.ListComp | ast.GeneratorExp)]


def _state_of(value: Any) -> Hashable:
    value = marked_numbers.bare(value)
    if isinstance(value, tuple | list):
        return tuple(map(_state_of, value))
    return value.address if isinstance(value, View) else repr(value) if is_number(value) else id(value)


class _Activation:
    """Follows one call of a user's function from line to line."""

    def __init__(self, unit: InterpretedThread, frame: FrameType, outer: Any) -> None:
        self.unit, self.frame, self.outer = unit, frame, outer
        self.program = program_of(frame.f_code, frame.f_globals)
        self.passes: dict[Loop, int] = {}
        self.loose = LooseMarks(frame, self.program.tree)
        self._line = 0

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self._reach(frame.f_lineno)
        elif event == "exception":
            self.unit.blame(self.loose.take_all())
        if self.outer is not None:
            self.outer = self.outer(frame, event, argument) or self.outer
        # This comes last, since another look at the frame's variables would undo the changes to them.
        if event == "line":
            self.loose.settle(returns=False)
        elif event == "return":
            self.unit.leave(self, self.loose.settle(returns=True))
        return self

    def _reach(self, line: int) -> None:
        previous, self._line = self._line, line
        for loop in self.program.loops:
            head, body = loop.line.lineno, loop.body.start
            if not head <= line < loop.body.stop:
                self.passes.pop(loop, None)
            elif (line < body and not head <= previous < body) or line == head == body:
                passes = self.passes[loop] = self.passes.get(loop, 0) + 1
                if is_open_ended(loop) and passes % passes_per_turn(loop) == 0:
                    sys.call_tracing(self._offer_turn, (loop,))
                elif (pace := pace_of(loop)) and passes % pace.period == 0 and not self.unit.may_be_waiting():
                    sys.call_tracing(self.unit.keep_pace, (self.unit.place()[:-1], pace))

    def _offer_turn(self, loop: Loop) -> None:
        place = self.unit.place()[:-1]
        self.unit.sites.loops[head_of(loop) >> 32] = users_line(*loop.line)
        digest = hash((loop.line.lineno, *place[:-1], *map(_state_of, self.frame.f_locals.values())))
        self.unit.offer_turn(place, digest, passes_per_turn(loop))

    @property
    def position(self) -> int:
        return s.position(*self.loose.span[1])


class InterpretedThread(ThreadUnit):
    """Stands for each thread of a block in turn."""

    def __init__(
        self, block: ThreadBlock, settings: Settings, parameters: Parameters, function: FunctionType, values: list[Any]
    ) -> None:
        super().__init__(block.address, settings, block.history.sites)
        self._block, self._call = block, partial(parameters.call, function, values)
        self._name = function.__qualname__
        self._tasks: dict[int, tuple[Any, list[_Activation]]] = {}
        self._stack: list[_Activation] = []
        self._outer_trace: Any = None
        self._has_marks = False
        #: Where a user's function has last ended.
        self._last_line: Line | None = None

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        caller = frame.f_back
        if is_own(frame.f_code) or caller is None:
            if self._has_marks and (loose := self.loose_marks(caller)) and frame.f_globals is not vars(marked_numbers):
                loose.pass_on(frame, is_instruction=True)
            return None
        if not (caller is self._stack[-1].frame if self._stack else caller.f_code is Parameters.call.__code__):
            return None
        outer = self._outer_trace and self._outer_trace(frame, event, argument)
        sys.settrace(self._trace)
        if self._has_marks and self._stack:
            self._stack[-1].loose.pass_on(frame, is_instruction=False)
        self._stack.append(_Activation(self, frame, outer))
        return self._stack[-1]

    def leave(self, activation: _Activation, result_mark: int) -> None:
        if activation in self._stack:
            del self._stack[self._stack.index(activation) :]
        if self._stack:
            self._stack[-1].loose.add(result_mark)
        tree, frame = activation.program.tree, activation.frame
        has_value = True if tree is None else _returns(tree).get(frame.f_lineno)
        if has_value is False or (has_value and not self._stack):
            self.join(AT.returned)
        self._last_line = users_line(frame.f_code.co_filename, frame.f_lineno)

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
            self._tasks.clear()
            self._stack.clear()

    def _resume(self, thread: int) -> None:
        if thread not in self._tasks:
            task = greenlet(lambda: interpret(self, self._thread))
            task.gr_context = contextvars.copy_context()
            self._tasks[thread] = task, []
        task, self._stack = self._tasks[thread]
        for activation in self._stack:
            if activation.frame.f_trace is not activation:
                activation.outer, activation.frame.f_trace = activation.frame.f_trace, activation
        self._block.state.thread = thread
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

    def suspend(self, lanes: int, barrier_site: int | None = None) -> None:
        if barrier_site is not None:
            self._block.state.barrier_site[self.thread] = barrier_site
        self.join(lanes)
        getcurrent().parent.switch()

    def reach(self, buffer: Buffer, writes: bool) -> Reach:
        memory = buffer.memory
        if not isinstance(memory, LocalArrays):
            self._block.history.buffers[buffer] = 0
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
        return any(
            lies_in(each.loose.span, span) for each in self._stack for span in _comprehensions(each.program.tree)
        )

    def result_use(self) -> ResultUse:
        activation = self._stack[-1]
        tree, operation = activation.program.tree, activation.loose.operation
        return ResultUse.TESTED if operation is None else use_of_result(tree, operation, len(self._stack) > 1)

    def loose_marks(self, frame: FrameType | None) -> LooseMarks | None:
        """Those of a frame, if it is the one that the running thread is in."""
        return self._stack[-1].loose if self._stack and self._stack[-1].frame is frame else None

    def blame(self, mark: int) -> None:
        """An operation on undefined values has raised an exception."""
        self._block.state.operand_mark = self._block.state.operand_mark or max(mark, 0)

    def marked(self, value: Any, mark: Word) -> Any:
        # While a debugger has replaced the trace function, nothing could follow the mark.
        if not int(mark) or sys.gettrace() != self._trace:
            return value
        self._has_marks = True
        return marked_numbers.marked(value, int(mark))

    def without_mark(self, value: Number) -> tuple[Number, Word]:
        return (value.value, value.mark) if type(value) is MarkedNumber else (value, 0)

    def take_mark(self, operand: Number) -> Word:
        return self._stack[-1].loose.take_operand(operand) if self._has_marks else 0

    def take_other_marks(self) -> Word:
        return self._stack[-1].loose.take_other_operands() if self._has_marks else 0

    def kinds_beside(self, value: Number) -> list[type]:
        return list(NUMBER_KINDS)

    def one_of(self, tag: Word, options: dict[int, Callable[[], Any]]) -> Any:
        return options[int(tag)]()

    def shared_buffer(self, declaration: ArrayDeclaration) -> Buffer:
        return self._block.shared(declaration)

    def local_buffer(self, declaration: ArrayDeclaration, offset: Int) -> Buffer:
        whole = self._block.local(declaration)
        return Buffer(whole.memory, whole.start + offset, whole.start + offset + declaration.size, whole.name)
