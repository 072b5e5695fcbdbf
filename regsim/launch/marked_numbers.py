"""Makes the mark of an undefined scalar follow it through SIMT code that runs as Python.

Operators keep the mark in a `MarkedNumber`. Where Python needs the bare number, for `max`, `float` or a
condition, the mark goes to that place in the text, and from there to whatever the statement does with the result.
`marks` has the rule.
"""

from __future__ import annotations

import ast
import inspect
import math
import operator
import sys
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from regsim.checker.threads import marks
from regsim.compiler.python.liveness import bound_names
from regsim.compiler.python.programs import own_statements
from regsim.compiler.python.source import Definition
from regsim.compiler.python.thread_uses import Assignment, selection_of
from regsim.lanes.numbers.scalars import is_number
from regsim.machine.pointer import View
from regsim.machine.unit import UNIT
from regsim.sites import Line, current_line, site_at, users_line

#: The first line and column, and the last.
Span = tuple[tuple[int, int], tuple[int, int]]
_BARE = object()


def span_of(node: Any) -> Span:
    return (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)


def lies_in(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


@lru_cache(maxsize=1024)
def _spans_of(code: CodeType) -> list[Span]:
    """Of each unit of bytecode."""
    return [((a or 1, b or 0), (c or 1, d or 0)) for a, c, b, d in code.co_positions()]


@lru_cache(maxsize=1024)
def _operations_of(tree: Definition | None) -> dict[Span, ast.Call | ast.Subscript]:
    return {
        span_of(node): node for node in (ast.walk(tree) if tree else ()) if isinstance(node, ast.Call | ast.Subscript)
    }


@lru_cache(maxsize=1024)
def _statement_at(tree: Definition | None, span: Span) -> ast.stmt | None:
    statements = own_statements(tree.body) if isinstance(tree, ast.FunctionDef) else ()
    return next((node for node in reversed(list(statements)) if lies_in(span, span_of(node))), None)


class MarkedNumber:
    __slots__ = ("value", "mark")
    __array_ufunc__ = None
    description = "an undefined value"

    def __init__(self, value: Any, mark: int) -> None:
        self.value, self.mark = value, mark

    def __repr__(self) -> str:
        return f"<undefined {type(self.value).__name__}>" if self.mark > 0 else repr(self.value)

    def __str__(self) -> str:
        return str(self.value)

    def __format__(self, specification: str) -> str:
        return format(self.value, specification)

    @property
    def dtype(self) -> Any:
        return self.value.dtype

    def escape(self, user: FrameType) -> Any:
        """The number, for the expression that this frame is at. What a debugger evaluates does not count."""
        if (loose := UNIT.get().loose_marks(user)) is not None:  # type: ignore[attr-defined]
            loose.add(self.mark)
        return self.value


def bare(value: Any) -> Any:
    return value.value if type(value) is MarkedNumber else value


def _operator(operation: Callable[..., Any], swapped: bool = False) -> Callable[..., Any]:
    def method(self: MarkedNumber, *others: Any) -> Any:
        operands = (*others, self) if swapped else (self, *others)
        values, found = tuple(map(bare, operands)), tuple(getattr(each, "mark", 0) for each in operands)
        try:
            result = operation(*values)
        except Exception:
            self.escape(sys._getframe(1))
            raise
        return marked(result, marks.of_operation(operation, values, found) if len(values) == 2 else self.mark)  # type: ignore[arg-type]

    return method


def _conversion(convert: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda self: convert(self.escape(sys._getframe(1)))


for _name in [
    "add",
    "sub",
    "mul",
    "truediv",
    "floordiv",
    "mod",
    "pow",
    "lshift",
    "rshift",
    "and",
    "or",
    "xor",
    "divmod",
]:
    _operation = getattr(operator, f"__{_name}__", divmod)
    setattr(MarkedNumber, f"__{_name}__", _operator(_operation))
    setattr(MarkedNumber, f"__r{_name}__", _operator(_operation, swapped=True))
for _name in ["eq", "ne", "lt", "le", "gt", "ge", "neg", "pos", "abs", "invert"]:
    setattr(MarkedNumber, f"__{_name}__", _operator(getattr(operator, _name)))
for _operation in (round, math.floor, math.ceil, math.trunc):
    setattr(MarkedNumber, f"__{_operation.__name__}__", _operator(_operation))
for _operation in (bool, int, float, operator.index, hash):
    setattr(MarkedNumber, f"__{_operation.__name__}__", _conversion(_operation))


def marked(value: Any, mark: int, line: Line | None = None) -> Any:
    if mark and type(value) is MarkedNumber:
        return MarkedNumber(value.value, marks.first_of([value.mark, mark]))
    if mark and is_number(value):
        return MarkedNumber(value, mark)
    if mark and (isinstance(value, tuple) or type(value) is list):
        items = [marked(each, mark, line) for each in value]
        return items if type(value) is list else tuple.__new__(type(value), items)  # type: ignore[type-var]
    if isinstance(value, View | range):
        UNIT.get().use(mark, marks.ADDRESS if isinstance(value, View) else marks.BRANCH, line)  # type: ignore[attr-defined]
    return value


class _Loose(NamedTuple):
    span: Span
    mark: int
    #: The operand that has the mark, while the call at `span` runs.
    operand: Any = _BARE


class LooseMarks:
    """The marks that have come off their values in one call of a user's function, each with its place in the text."""

    def __init__(self, frame: FrameType, tree: Any) -> None:
        self._frame, self._tree, self._spans = frame, tree, _spans_of(frame.f_code)
        self._marks: list[_Loose] = []

    @property
    def span(self) -> Span:
        """Of the running operation."""
        return self._spans[self._frame.f_lasti // 2]

    @property
    def operation(self) -> ast.Call | ast.Subscript | None:
        return _operations_of(self._tree).get(self.span)

    def add(self, mark: int, operand: Any = _BARE) -> None:
        if mark:
            self._marks.append(_Loose(self.span, mark, operand))

    def _take(self, chosen: list[_Loose]) -> int:
        self._marks = [each for each in self._marks if not any(each is one for one in chosen)]
        return marks.first_of(each.mark for each in chosen)

    def take_operand(self, value: Any) -> int:
        return self._take([each for each in self._marks if each.operand is value and each.span == self.span][:1])

    def take_other_operands(self) -> int:
        return self._take([each for each in self._marks if lies_in(each.span, self.span)])

    def take_all(self) -> int:
        return self._take(self._marks)

    def _argument_spans(self) -> dict[int | str | None, Span]:
        node = self.operation
        if isinstance(node, ast.Call):
            return dict(enumerate(map(span_of, node.args))) | {each.arg: span_of(each) for each in node.keywords}
        statement = _statement_at(self._tree, self.span)
        if node is not None and isinstance(node.ctx, ast.Store) and isinstance(statement, Assignment):
            return {1: span_of(statement.value)}
        return {}

    def pass_on(self, callee: FrameType, is_instruction: bool) -> None:
        """A helper is given marked arguments. An instruction is given bare ones, and may take their marks."""
        spans = self._argument_spans() if self._marks else {}

        def passed(value: Any, key: int | str | None) -> Any:
            if key in spans and (is_number(value) or type(value) in (tuple, MarkedNumber)):
                value = marked(value, self._take([each for each in self._marks if lies_in(each.span, spans[key])]))
            if is_instruction and type(value) is tuple:
                return tuple(passed(each, None) for each in value)
            if is_instruction and type(value) is MarkedNumber:
                self.add(value.mark, value.value)
                return value.value
            return value

        spans.pop(None, None)
        names, rest, keywords, variables = inspect.getargvalues(callee)
        skipped = int(names[:1] in (["self"], ["cls"]))
        for k, name in enumerate(names):
            variables[name] = passed(variables[name], name if name in spans else k - skipped)
        if rest:
            variables[rest] = tuple(passed(each, k) for k, each in enumerate(variables[rest], len(names) - skipped))
        if keywords:
            variables[keywords].update({name: passed(each, name) for name, each in variables[keywords].items()})

    def settle(self, returns: bool) -> int:
        """At a new line or a return, gives the marks of finished statements to their results.

        Returns the mark of the function's own result.
        """
        result, variables = 0, self._frame.f_locals if self._marks else {}
        for loose in list(self._marks):
            node = _statement_at(self._tree, loose.span)
            selection = selection_of(self._tree, node) if isinstance(node, ast.If) else None
            if node is None or isinstance(node, ast.Return) or (selection and selection.returns):
                result = marks.first_of([result, self._take([loose] * returns)])
                continue
            line = Line(*users_line(self._frame.f_code.co_filename, node.lineno)).called_from(current_line().callers)
            if selection is None and not isinstance(node, Assignment | ast.Expr):
                marks.require_clear(self._take([loose]), site_at(marks.BRANCH, line))
            elif returns or not lies_in(self.span, span_of(node)):
                mark = self._take([loose])
                variables.update(
                    {name: marked(variables[name], mark, line) for name in set(bound_names(node)) & set(variables)}
                )
        return result
