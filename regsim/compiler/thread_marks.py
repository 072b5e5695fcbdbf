"""Makes the mark of an undefined scalar follow it through compiled SIMT code, by the rule in `marks`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from typing import Any

from regsim.checker.threads import marks
from regsim.compiler.python.liveness import elif_chain
from regsim.compiler.python.thread_uses import selection_of
from regsim.compiler.statements import Tracer
from regsim.compiler.values import Either, Function, Range
from regsim.lanes.control import Variable
from regsim.lanes.memory import Word, store_word
from regsim.lanes.numbers.scalars import Origins, Scalar, is_marked, is_number
from regsim.lanes.vector import Vec, select
from regsim.machine.pointer import View
from regsim.machine.simt.unit import ThreadUnit
from regsim.state.threads import AT


def _mark_of(value: Any) -> Word:
    if not isinstance(value, Either):
        return value.mark if is_marked(value) else 0
    found: Word = 0
    for tag, option in value.options.items():
        if not marks.is_clear(mark := _mark_of(option)):
            found = select(value.tag == tag, mark, found)
    return found


class _Conditions:
    """The mark of the conditions that have picked a value, on whichever paths they were tested."""

    def __init__(self) -> None:
        self._variable, self._is_marked = Variable(0), False

    def add(self, condition: Any) -> Any:
        if not marks.is_clear(mark := _mark_of(condition)):
            self._variable.set(marks.first_of([mark, self._variable.get()]))
            self._is_marked = True
        return condition

    @property
    def mark(self) -> Word:
        return self._variable.get() if self._is_marked else 0


class MarkingTracer(Tracer):
    unit: ThreadUnit

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        #: The marked operands of the running operation. Those that it does not take mark its result.
        self.operands: list[tuple[Any, Word]] = []
        #: What has picked the result of the running helper.
        self._result = _Conditions()
        #: The clauses of the innermost `if` by their tests, what has picked variables in it, and their names.
        self._chain: tuple[dict[ast.expr, ast.If], _Conditions, set[str]] = {}, self._result, set()

    def marked(self, value: Any, mark: Word, unchanged: tuple[Any, ...] = ()) -> Any:
        """A constant stays as it is: it cannot depend on what is undefined."""
        if marks.is_clear(mark) or any(value is each for each in unchanged):
            return value
        if isinstance(value, Scalar):
            return Scalar(value.kind, value.held, value.origins, Vec.word(marks.first_of([_mark_of(value), mark])))
        if isinstance(value, Either):
            options = {
                tag: self.marked(Scalar.of(each) if is_number(each) else each, mark)
                for tag, each in value.options.items()
            }
            return Either(value.tag, options, value.origins)
        if isinstance(value, tuple):
            return tuple.__new__(type(value), [self.marked(each, mark, unchanged) for each in value])
        if isinstance(value, View | Range):
            self.unit.use(mark, marks.ADDRESS if isinstance(value, View) else marks.BRANCH)
        return value

    def each(self, action: Callable[..., Any], *values: Any) -> Any:
        if not self.unit.follows_marks or any(isinstance(value, Either) for value in values):
            return super().each(action, *values)
        indices = values[1] if len(values) > 1 and isinstance(values[0], View) and type(values[1]) is tuple else ()
        outer, start = self.operands, self.out.checkpoint()
        given = [(each, each.mark) for each in (*values, *indices) if is_marked(each)]
        operands = self.operands = list(given)
        try:
            result = super().each(action, *values)
        finally:
            self.operands = outer
        if given and operands and len(self.out.callbacks) > start.callbacks:
            self._blame_faults_on([mark for _, mark in given], start.block, start.lines)
        return self.marked(result, marks.first_of(mark for _, mark in operands), values) if operands else result

    def _blame_faults_on(self, operand_marks: list[Word], block: Any, line: int) -> None:
        """The operation that begins at this line of a block has turned out to check its operands, as `int` does."""
        store_word(self.unit.state + AT.operand_mark, 0)
        current, self.out.block, rest = self.out.block, block, block.lines[line:]
        del block.lines[line:]
        store_word(self.unit.state + AT.operand_mark, marks.first_of(operand_marks))
        block.lines += rest
        self.out.block = current

    def binary(self, operation: Callable[..., Any], left: Any, right: Any) -> Any:
        result = super().binary(operation, left, right)
        if isinstance(result, Scalar) and (is_marked(left) or is_marked(right)):
            self.operands[:] = [(None, marks.of_operation(operation, (left, right), (_mark_of(left), _mark_of(right))))]
        return result

    def _negated(self, value: Any) -> Any:
        return self.marked(super()._negated(value), _mark_of(value))

    def choose(self, cases: Iterable[tuple[Any, Callable[[], Any]]], otherwise: Callable[[], Any]) -> Any:
        conditions = _Conditions()
        result = super().choose(((conditions.add(condition), action) for condition, action in cases), otherwise)
        if result is None:
            self.unit.use(conditions.mark, marks.BRANCH)
        return self.marked(result, conditions.mark)

    def test(self, node: ast.expr) -> tuple[Vec, Origins]:
        value, (clauses, conditions, names) = self.evaluate(node), self._chain
        if not marks.is_clear(mark := _mark_of(value)):
            selection = selection_of(self.frame.function.node, clauses[node]) if node in clauses else None
            if selection is None:
                self.unit.use(mark, marks.BRANCH)
            else:
                (self._result if selection.returns else conditions).add(value)
                names |= selection.names
        return self.truth(value)

    def _execute_If(self, node: ast.If) -> None:
        outer, conditions, names = self._chain, _Conditions(), set[str]()
        self._chain = {clause.test: clause for clause in elif_chain(node)}, conditions, names
        try:
            super()._execute_If(node)
        finally:
            self._chain = outer
        variables, mark = self.frame.variables, conditions.mark
        variables |= {name: self.marked(variables[name], mark) for name in sorted(names & variables.keys())}

    def inline(self, function: Function, variables: dict[str, Any]) -> Any:
        outer, self._result = self._result, _Conditions()
        try:
            return self.marked(super().inline(function, variables), self._result.mark)
        finally:
            self._result = outer
