"""Compiles SIMT functions: the code of one thread, inside loops that follow the block's schedule."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from types import FunctionType
from typing import Any

from regsim.checker.threads import marks
from regsim.checker.threads.history import FunctionSites
from regsim.codegen.emitter import Block as Code
from regsim.codegen.emitter import Emitter
from regsim.compiler import driver
from regsim.compiler.capture import ADDRESSES, Capture, TracedBuffer
from regsim.compiler.joins import Slots
from regsim.compiler.python.thread_uses import end_of, use_of_result
from regsim.compiler.simt.bounds import Bounds
from regsim.compiler.simt.code import Stop, ThreadCode
from regsim.compiler.simt.frames import lay_out
from regsim.compiler.simt.loops import ThreadLoops
from regsim.compiler.simt.runs import Run
from regsim.compiler.statements import Tracer
from regsim.compiler.thread_marks import MarkingTracer
from regsim.compiler.values import Either, Function
from regsim.compiler.vector_functions import trace_call
from regsim.formats import U8, unsigned
from regsim.lanes.control import Parcel, Variable, leave, loop_while, when
from regsim.lanes.memory import Word
from regsim.lanes.numbers import Int, Number
from regsim.lanes.numbers.integers import Integer, is_known_at_entry
from regsim.lanes.numbers.scalars import Scalar, is_number, kind_of, mark_of
from regsim.lanes.vector import Vec, select
from regsim.machine.memories import Buffer
from regsim.machine.pointer import Pointer
from regsim.machine.simt import schedule
from regsim.machine.simt.block import running_block
from regsim.machine.simt.loops import Pace, head_of, pace_of, passes_per_turn
from regsim.machine.simt.shared import ArrayDeclaration
from regsim.machine.simt.unit import Place, Reach, ResultUse, Settings, ThreadUnit
from regsim.machine.unit import UNIT
from regsim.program import Loop
from regsim.state import threads as s
from regsim.state.threads import AT

_MIXER = 0x9E3779B97F4A7C15


def _is_index(value: Any) -> bool:
    return isinstance(value, Scalar) and value.kind is int


class ThreadTracer(MarkingTracer):
    takes_break = True
    unit: CompiledThread

    def __init__(self, out: Emitter, capture: Capture, fixed: set[Hashable]) -> None:
        super().__init__(out, [], capture, fixed)
        #: The enclosing operations and loops, outermost first; a loop comes with its count of passes.
        self.enclosing: list[tuple[Any, Variable | None]] = []
        #: The values whose types the running operation has been split by.
        self.splitting: list[Either] = []
        #: The slots of each join of paths.
        self.joins: list[Slots] = []

    def _inside(self, node: ast.AST | Loop, passes: Variable | None, action: Callable[[], Any]) -> Any:
        self.enclosing.append((node, passes))
        try:
            return action()
        finally:
            self.enclosing.pop()

    def apply(self, node: ast.AST, action: Callable[..., Any], *values: Any) -> Any:
        run = partial(super().apply, node, action, *values)
        return self._inside(node, None, run) if isinstance(node, ast.Call | ast.Subscript) else run()

    def each(self, action: Callable[..., Any], *values: Any) -> Any:
        outer = self.splitting
        self.splitting = [*outer, *(value for value in values if isinstance(value, Either))]
        try:
            return super().each(action, *values)
        finally:
            self.splitting = outer

    def inline(self, function: Function, variables: dict[str, Any]) -> Any:
        outer, self.splitting = self.splitting, []
        try:
            return super().inline(function, variables)
        finally:
            self.splitting = outer

    def item(self, container: Any, index: Any) -> Any:
        """An index that is kept apart from its pointer is cheaper to bound than their sum."""
        if type(container) is Pointer and _is_index(index):
            return self.run_python(self.unit.load, "a load", container, index)
        return super().item(container, index)

    def _set_item(self, container: Any, index: Any, value: Any) -> None:
        if type(container) is Pointer and _is_index(index):
            self.run_python(self.unit.store, "a store", container, index, value)
        else:
            super()._set_item(container, index, value)

    def _execute_Return(self, node: ast.Return) -> None:
        value = None if node.value is None else self.evaluate(node.value)
        if len(self.frame.path) == 1 or node.value is None:
            self.unit.join(AT.returned)
        raise self.jump(self.frame.returns, value)

    def _loop(
        self, node: ast.For | ast.While, test: Callable[[], Vec], advance: Callable[[], None], unrolled: bool
    ) -> None:
        passes = Variable(0)

        def counted() -> Vec:
            passes.set(passes.get() + 1)
            if isinstance(node, ast.While):
                period = passes_per_turn(self.loop_of(node))
                with when((passes.get() & (period - 1)) == 0, likely=False):
                    self.out.poll(period)
                    self._offer_turn(node, period)
            elif pace := self._pace(node):
                with when((passes.get() & (pace.period - 1)) == 0):
                    self.out.poll(pace.period)
                    self.unit.keep_pace(self.unit.place(), pace)
            return test()

        self._inside(self.loop_of(node), passes, partial(super()._loop, node, counted, advance, unrolled))

    def _pace(self, node: ast.For | ast.While) -> Pace | None:
        return None if self.unit.may_be_waiting() else pace_of(self.loop_of(node))

    def back_edge(self, node: ast.For | ast.While) -> None:
        """A loop that yields polls where it does so."""
        if isinstance(node, ast.For) and self._pace(node) is None:
            super().back_edge(node)

    def _offer_turn(self, node: ast.While, passes: int) -> None:
        place, variables, head = self.unit.place(), self.frame.variables, head_of(self.loop_of(node))
        self.unit.sites.loops[head >> 32] = self.at(node)
        live = [variables.get(name) for name in sorted(self.frame.liveness.at_head[node])]
        digest = Vec.word(head)
        for word in (*place[:-1], *self._words(live)):
            digest = (digest ^ word) * _MIXER
            digest = digest ^ digest >> 29
        self.unit.offer_turn(place, digest, passes)

    def _words(self, value: Any) -> Iterator[Vec]:
        """What a value holds at run time."""
        if isinstance(value, Either):
            yield value.tag
            for tag, option in value.options.items():
                yield from (select(value.tag == tag, word, 0) for word in self._words(option))
        elif isinstance(value, tuple | list):
            for item in value:
                yield from self._words(item)
        elif isinstance(value, Pointer):
            yield from self._words(value.address)
        elif isinstance(value, Scalar) and isinstance(value.held, Integer):
            yield from () if is_known_at_entry(value.held) else [value.held.word]
        else:
            parcel = Parcel()
            parcel.add(value)
            for _, lane in parcel.contents:
                yield Vec.word(lane.view(unsigned(lane.size) if lane.size <= s.WORD else U8)[0])

    def _slots(self) -> Slots:
        self.joins.append(super()._slots())
        return self.joins[-1]


class CompiledThread(ThreadUnit):
    def __init__(self, tracer: ThreadTracer, settings: Settings, sites: FunctionSites) -> None:
        super().__init__(tracer.capture.word("block.address"), settings, sites)
        self._tracer, self._capture, self._out = tracer, tracer.capture, tracer.out
        self._capture.reach_of = self._describe
        #: The variable of the generated caller that holds each captured buffer, and those that are written.
        self._names: list[tuple[Any, str]] = []
        self.written: set[str] = set()
        self.stops: list[Stop] = []
        self._bounds = Bounds(self._out)
        self._block_index: list[Int] = []
        self._coordinates: list[Int] = []
        self.run = Run(self._out, self.state)

    def begin_block(self) -> None:
        self._block_index = [ThreadUnit.block_index(self, axis) for axis in range(3)]

    def begin_thread(self) -> None:
        """Read once, the coordinates are variables like any other."""
        self._coordinates = [ThreadUnit.coordinate(self, axis) for axis in range(3)]

    def coordinate(self, axis: int) -> Int:
        return self._coordinates[axis]

    def block_index(self, axis: int) -> Int:
        return self._block_index[axis]

    @property
    def thread(self) -> Vec:
        return self.run.thread.get()

    def check_bounds(self, name: str, pointer: Pointer, index: Int, writes: bool) -> None:
        self._bounds.check(name, pointer, index, writes)

    def is_inline(self) -> bool:
        return not self._out.is_large

    def _describe(self, name: str, buffer: Buffer, handle: Scalar) -> Reach:
        capture, memory = self._capture, buffer.memory
        capture.guard(f"type({name}.memory) is {capture.constant(type(memory))}")
        fields = []
        for field in ("base", "span"):
            capture.guard(f"bool({name}.memory.{field}) is {bool(getattr(memory, field))}")
            fields.append(getattr(memory, field) and capture.integer(f"{name}.memory.{field}", *ADDRESSES))
        self._names.append((handle, name))
        tracked = self.checks or self.summarises
        may_race = capture.integer(f"block.is_written({name}, written)", 0, 1) if tracked else 0
        return Reach(type(memory), fields[0], fields[1], may_race)

    def reach(self, buffer: TracedBuffer, writes: bool) -> Reach:
        # A pointer that was chosen at run time may be into any buffer.
        exact = [name for handle, name in self._names if handle is buffer.handle]
        if writes:
            self.written.update(exact or (name for _, name in self._names))
        return buffer.reach._replace(may_race=True) if writes or self.written.intersection(exact) else buffer.reach

    def extent(self, offset: int, high: int) -> Int:
        with self._out.at_entry():
            return super().extent(offset, high)

    def place(self) -> Place:
        return [
            end_of(node) if passes is None else passes.get() & 0xFFFFFFFF | head_of(node)
            for node, passes in self._tracer.enclosing
        ]

    def calls(self) -> tuple[Hashable, ...]:
        return tuple(end_of(node) for node, passes in self._tracer.enclosing if passes is None)

    def enclosing_loops(self) -> Iterator[Loop]:
        return (node for node, _ in self._tracer.enclosing if isinstance(node, Loop))

    def in_comprehension(self) -> bool:
        return self._tracer.comprehensions > 0

    def result_use(self) -> ResultUse:
        frame, (operation, _) = self._tracer.frame, self._tracer.enclosing[-1]
        return use_of_result(frame.function.node, operation, len(frame.path) > 1)

    def marked(self, value: Any, mark: Word) -> Any:
        return (
            value
            if marks.is_clear(mark)
            else self._tracer.marked(Scalar.of(value) if is_number(value) else value, mark)
        )

    def without_mark(self, value: Number) -> tuple[Number, Word]:
        return value, mark_of(value)

    def take_mark(self, operand: Number) -> Word:
        operands = self._tracer.operands
        return next((operands.pop(k)[1] for k, (value, _) in enumerate(operands) if value is operand), 0)

    def take_other_marks(self) -> Word:
        taken, self._tracer.operands[:] = [mark for _, mark in self._tracer.operands], []
        return marks.first_of(taken)

    def suspend(self, lanes: int, barrier_site: int | None = None) -> None:
        out = self._out
        stop, following = Stop(out.new_block(), out.new_block(), lanes, barrier_site), out.new_block()
        self.stops.append(stop)
        out.jump(stop.before)
        for out.block, target in ((stop.before, self.run.next_thread), (stop.after, following)):
            out.jump(target)
        out.block = following

    def kinds_beside(self, value: Number) -> list[type]:
        others = (option for either in self._tracer.splitting for option in either.options.values())
        numbers = (each for each in (value, *others) if isinstance(each, Scalar) or is_number(each))
        return list(dict.fromkeys(map(kind_of, numbers)))

    def one_of(self, tag: Word, options: dict[int, Callable[[], Any]]) -> Any:
        values = {key: make() for key, make in options.items()}
        return Either(Vec.word(tag), values, None) if len(values) > 1 else values.popitem()[1]

    def shared_buffer(self, declaration: ArrayDeclaration) -> Any:
        return self._capture.read(f"block.shared({self._capture.constant(declaration)})")

    def local_buffer(self, declaration: ArrayDeclaration, offset: Int) -> Any:
        whole = self._capture.read(f"block.local({self._capture.constant(declaration)})")
        return dataclasses.replace(whole, start=whole.start + offset, end=whole.start + offset + declaration.size)


def _trace(
    names: list[str], settings: Settings, sites: FunctionSites, out: Emitter, capture: Capture, fixed: set[Hashable]
) -> Tracer:
    capture.prefers_natural_numbers = True
    tracer = ThreadTracer(out, capture, fixed)
    unit = tracer.unit = CompiledThread(tracer, settings, sites)
    state, first, columns = unit.state, out.block, capture.word("block.frames(frame_size)")
    with loop_while(lambda: schedule.begin_block(state) != 0):
        unit.begin_block()
        with unit.run.each_of_block():
            dispatch, outside = out.block, out.blocks_from(first)
            code = ThreadCode(out, _trace_thread(tracer, names), unit.stops, outside)
            layout = lay_out(out, code, {slot.name for each in tracer.joins for slot in each._slots.values()})
            out.block = dispatch
            ThreadLoops(out, code, layout.frames, columns, unit.run).emit()
    leave()
    capture.define("frame_size", str(layout.size))
    capture.define("written", f"({''.join(f'{name}, ' for name in sorted(unit.written))})")
    return tracer


def _trace_thread(tracer: ThreadTracer, names: list[str]) -> list[Code]:
    out, token = tracer.out, UNIT.set(tracer.unit)
    out.block = start = out.new_block()
    try:
        tracer.unit.begin_thread()
        for end in tracer.follow(partial(trace_call, tracer, names)):
            out.block = end.block
            out.jump(tracer.unit.run.end_of_thread)
    finally:
        UNIT.reset(token)
    return out.blocks_from(start)


def run_compiled(
    compiled: dict[Any, Any], function: FunctionType, names: list[str], values: list[Any], settings: Settings
) -> None:
    """Runs blocks until the running block's grid has none left. `compiled` keeps the function's variants."""
    block = running_block()
    roots = {"f": function, "a": values, "block": block}
    trace = partial(_trace, names, settings, block.history.sites)
    variants = compiled.setdefault(settings, [])
    driver.run(variants, tuple(roots.values()), partial(driver.compile_variant, roots, trace))
