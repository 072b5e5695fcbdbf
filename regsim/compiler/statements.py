"""Executes statements at compile time, leaving code behind for what only run time can decide."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from itertools import islice
from typing import Any

import numpy as np

from regsim.compiler import limits
from regsim.compiler.capture import is_regsim
from regsim.compiler.expressions import OPERATORS, Evaluator, unsupported
from regsim.compiler.flow import Edge, Exits, PathEnded
from regsim.compiler.python.liveness import elif_chain, liveness
from regsim.compiler.python.programs import program_of_tree
from regsim.compiler.python.scopes import name_of, own_nodes
from regsim.compiler.python.source import Definition
from regsim.compiler.python.special_methods import users_methods
from regsim.compiler.values import Frame, Function, Once, Opaque, Range, known_length
from regsim.errors import CompileError, quoted
from regsim.lanes import numbers
from regsim.lanes.numbers import integers
from regsim.lanes.numbers.integers import Integer
from regsim.lanes.numbers.scalars import NeededAtCompileTime, Origins, Scalar
from regsim.lanes.vector import Vec, select
from regsim.machine.observer import FunctionObserver
from regsim.program import Loop
from regsim.sites import PINNED_LINE, Line, current_line


@lru_cache(maxsize=1024)
def _never_taken(function: Definition) -> ast.AST | None:
    """These change the meaning of the whole function, even from a branch that never runs."""
    kinds = ast.Yield | ast.YieldFrom | ast.Global | ast.Nonlocal
    return next((node for node in own_nodes(function) if isinstance(node, kinds)), None)


def _can_leave(loop: ast.For) -> bool:
    return any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop))


class Tracer(Evaluator):
    #: The vendor's compiler refuses `break` in a vector function.
    takes_break = False
    observer: FunctionObserver | None = None

    def inline(self, function: Function, variables: dict[str, Any]) -> Any:
        node, line, caller, loops = function.node, current_line(), self.frame, self.loops
        if len(caller.path) > limits.MOST_NESTED_HELPERS:
            raise limits.too_many_helpers(is_recursive=line in line.callers)
        path, callers = (*caller.path, caller.call or line), (Line(*line), *caller.callers) if caller.path else ()
        frame = self.frame = Frame(function, liveness(node), variables, path, callers, caller, dict(variables))
        self.loops = []
        try:
            if refused := _never_taken(node):
                self.at(refused)
                raise unsupported(refused)
            if isinstance(node, ast.Lambda):
                result = self.evaluate(node.body)
            else:
                ends = self.follow(partial(self.execute, node.body))
                result = self.arrive(frame.returns, ends, frame.liveness.after[node.body[-1]])
            PINNED_LINE.set(line)
            return result
        finally:
            self.frame, self.loops, frame.has_returned = caller, loops, True

    def execute(self, body: list[ast.stmt]) -> None:
        for node in body:
            self.count_step()
            self.visit("_execute_", node)

    def _execute_Pass(self, node: ast.Pass) -> None:
        pass

    def _execute_Expr(self, node: ast.Expr) -> None:
        self.evaluate(node.value)

    def _execute_Assign(self, node: ast.Assign) -> None:
        unpacked = len(node.targets) == 1 and isinstance(node.targets[0], ast.Tuple | ast.List)
        value = self.iterable(node.value) if unpacked else self.evaluate(node.value)
        for target in node.targets:
            self.assign(target, value)

    def _execute_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value is not None:
            self.assign(node.target, self.evaluate(node.value))

    def _execute_AugAssign(self, node: ast.AugAssign) -> None:
        def combined(old: Any, operand: Any) -> Any:
            if type(old) is list and isinstance(node.op, ast.Add):
                self.require_own(old)
                old.extend(self.items(operand))
                return old
            operation = OPERATORS[type(node.op)]
            if in_place := users_methods(type(old)).get(f"__i{operation.__name__.strip('_')}__"):
                return self.call_method(in_place, (old, operand))
            if isinstance(old, list | dict | np.ndarray):
                raise CompileError(f"compiled code does not take this change of a {type(old).__name__}")
            return self.binary(operation, old, operand)

        target = node.target
        if isinstance(target, ast.Subscript):
            container, index = self.evaluate(target.value), self.evaluate(target.slice)
            old = self.apply(target, self.item, container, index)
            self.apply(
                target, self._set_item, container, index, self.apply(node, combined, old, self.evaluate(node.value))
            )
        else:
            self.assign(target, self.apply(node, combined, self.evaluate(target), self.evaluate(node.value)))

    def assign(self, target: ast.expr, value: Any) -> None:
        if isinstance(target, ast.Name):
            inner = self.frame.inner_variables
            (inner if target.id in inner else self.frame.variables)[target.id] = value
        elif isinstance(target, ast.Subscript):
            self.apply(target, self._set_item, self.evaluate(target.value), self.evaluate(target.slice), value)
        elif isinstance(target, ast.Tuple | ast.List):
            self.apply(target, partial(self._unpack, target.elts), value)
        else:
            self.at(target)
            raise CompileError(
                "compiled code cannot assign to an attribute", fix="use a local variable, or store to UB"
            )

    def _unpack(self, targets: list[ast.expr], value: Any) -> None:
        items = self.items(value)
        star = next((k for k, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
        if star is not None and len(items) >= len(targets) - 1:
            end = len(items) - (len(targets) - 1 - star)
            items[star:end] = [self.own(items[star:end])]
        if len(items) != len(targets):
            raise CompileError(f"{len(items)} values cannot be unpacked into {len(targets)} names")
        for target, item in zip(targets, items, strict=True):
            self.assign(target.value if isinstance(target, ast.Starred) else target, item)

    def _set_item(self, container: Any, index: Any, value: Any) -> None:
        if type(container) is list:
            self.require_own(container)
        elif not is_regsim(type(container)) or isinstance(container, Opaque):
            raise CompileError(
                f"compiled code cannot change {numbers.describe(container)}", fix="store through a pointer"
            )
        self.run_python(operator.setitem, container, index, value)

    def _execute_FunctionDef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list:
            raise CompileError("a function defined in compiled code cannot have a decorator")
        self.frame.variables[name_of(node)] = self.define(node)

    def _execute_Return(self, node: ast.Return) -> None:
        raise self.jump(self.frame.returns, None if node.value is None else self.evaluate(node.value))

    def _execute_Continue(self, node: ast.Continue) -> None:
        raise self.jump(self.loops[-1].continues)

    def _execute_Break(self, node: ast.Break) -> None:
        if not self.takes_break:
            raise CompileError(
                "the chip's compiler does not take break in a vector function", fix="bound the loop, or return"
            )
        raise self.jump(self.loops[-1].breaks)

    def _execute_Assert(self, node: ast.Assert) -> None:
        def fail() -> None:
            message, line = () if node.msg is None else (self.evaluate(node.msg),), self.at(node)

            def error(*known: Any) -> AssertionError:
                failed = AssertionError(*known)
                failed.add_note("\n".join(quoted(line)))
                return failed

            raise self.each(partial(self._raise, error), *message)

        if __debug__:
            self.choose([(self.evaluate(node.test), lambda: None)], fail)

    def _raise(self, make_error: Callable[..., BaseException], *values: Any) -> None:
        raise self.fault(make_error, *values)

    def _execute_If(self, node: ast.If) -> None:
        chain = elif_chain(node)
        cases = ((*self.test(each.test), partial(self.execute, each.body)) for each in chain)
        self.first_of(cases, partial(self.execute, chain[-1].orelse), self.frame.liveness.after[node])

    def test(self, node: ast.expr) -> tuple[Vec, Origins]:
        """The condition of an `if`, `elif` or `while`."""
        return self.truth(self.evaluate(node))

    def _key(self, node: ast.stmt) -> Hashable:
        return node, self.frame.path

    def _execute_While(self, node: ast.While) -> None:
        def test() -> Vec:
            flag, origins = self.test(node.test)
            if self._key(node) in self.fixed and not flag.is_constant:
                raise NeededAtCompileTime(origins, "the condition of this loop, which has to be unrolled,")
            return flag

        self._loop(node, test, lambda: None, unrolled=self._key(node) in self.fixed)

    def _execute_For(self, node: ast.For) -> None:
        self.apply(node, partial(self._loop_over, node), self.iterable(node.iter))

    def _loop_over(self, node: ast.For, iterable: Any) -> None:
        iterable = iterable.take() if isinstance(iterable, Once) else iterable
        if isinstance(iterable, range | Range) and self._key(node) not in self.fixed:
            counter = _Counter(self, iterable, self._key(node))
            self._loop(node, counter.test, lambda: self.assign(node.target, counter.advance()), unrolled=False)
            return
        length = 0 if _can_leave(node) else known_length(iterable)
        if length > limits.MOST_PASSES_OF_A_LOOP:
            raise limits.too_many_items()
        # The items are read as the loop goes, as in Python, since the body may change them.
        items = self.counted(self.iterate(iterable), length)
        upcoming: list[Any] = []

        def has_more() -> Vec:
            upcoming.extend(islice(items, 1))
            return Vec.of(bool(upcoming))

        self._loop(node, has_more, lambda: self.assign(node.target, upcoming.pop()), unrolled=True)

    def _loop(
        self, node: ast.For | ast.While, test: Callable[[], Vec], advance: Callable[[], None], unrolled: bool
    ) -> None:
        live, exits, done = self.frame.liveness, Exits(), []
        if self.observer is not None and self.loop_of(node).stays_a_loop:
            self.observer.start_loop(self.at(node))

        def body() -> None:
            flag = test()
            if not flag.is_constant:
                inside, self.out.block = self.out.fork(flag.ref)
                done.append(self.edge())
                self.out.block = inside
            elif not flag:
                done.append(self.edge())
                raise PathEnded
            advance()
            self.execute(node.body)

        def one_pass() -> list[Edge]:
            done.clear()
            ends = self.follow(body)
            return self.follow(partial(go_round, ends))

        def go_round(ends: list[Edge]) -> None:
            self.at(node)
            self.arrive(exits.continues, ends, live.at_head[node])
            if not unrolled:
                self.back_edge(node)

        def run_out() -> None:
            self.join(done)
            self.execute(node.orelse)

        self.loops, passes = [*self.loops, exits], range(limits.MOST_PASSES_OF_A_LOOP + 1)
        if not unrolled:
            self.loop(self._key(node), live.at_head[node], one_pass)
        elif all(one_pass() for _ in (self.counted(passes) if isinstance(node, ast.While) else passes)):
            raise limits.too_many_items()
        self.loops = self.loops[:-1]
        ends = self.follow(run_out)
        self.at(node)
        self.arrive(exits.breaks, ends, live.after[node])

    def loop_of(self, node: ast.For | ast.While) -> Loop:
        return program_of_tree(self.frame.function.node, self.frame.function.filename).loop_of(node)

    def back_edge(self, node: ast.For | ast.While) -> None:
        self.out.poll()


class _Counter:
    """The hidden variable of a loop over a range. Its range is known from the bounds, with no widening."""

    def __init__(self, tracer: Tracer, values: range | Range, key: Hashable) -> None:
        self._out, self._origins = tracer.out, frozenset([key])
        self._start, self._stop, self._step = (
            Scalar.of(each).integer.exact() for each in (values.start, values.stop, values.step)
        )
        self._counted_from = getattr(values, "counted_from", None)
        start, stop, step = self._start, self._stop, self._step
        self._low = start.low if step.low >= 0 else min(start.low, stop.low + 1)
        self._high = max(
            self._low,
            start.high if step.high <= 0 else stop.high - 1 if step.low >= 0 else max(start.high, stop.high - 1),
        )
        self._reach = min(start.low, self._low + step.low), max(start.high, self._high + step.high)
        self._type = integers.type_for(*self._reach)
        self._slot = self._out.slot(self._type)
        self._out.store(self._slot, start.widened(self._type))

    def test(self) -> Vec:
        self._value = value = Integer(self._out.load(self._type, self._slot), *self._reach)
        return select(self._step.negative, self._stop.less(value), value.less(self._stop))

    def advance(self) -> Any:
        value = self._value.assuming(self._low, self._high)
        self._out.store(self._slot, integers.add(value, self._step).widened(self._type))
        item = Scalar(int, value, self._origins)
        if self._counted_from is None:
            return item
        return self._counted_from + (item - Scalar(int, self._start, self._origins)) // Scalar(
            int, self._step, self._origins
        ), item
