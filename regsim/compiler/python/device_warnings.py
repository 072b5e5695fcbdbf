"""Warns of the statements that the vendor's compiler refuses in a vector function, when they are reached."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import CodeType

from regsim.compiler.python.source import ByCode
from regsim.errors import warn
from regsim.machine.unit import UNIT
from regsim.machine.vector.unit import VectorUnit
from regsim.sites import current_line

WHILE = "the chip's compiler takes no while loop in a vector function; use for, with a count computed beforehand"
BREAK = "the chip's compiler takes no break in a vector function; bound the loop, or return"

_Lines = set[tuple[str, int]]
_given: ByCode[dict[str, _Lines]] = ByCode()
#: While a vector function is compiled or interpreted: the lines that it has warned of.
_WARNED: ContextVar[_Lines | None] = ContextVar("warned", default=None)


@contextmanager
def warning_once(code: CodeType, engine: str) -> Iterator[None]:
    token = _WARNED.set(_given.keep(code, {}).setdefault(engine, set()))
    try:
        yield
    finally:
        _WARNED.reset(token)


def is_in_vector_function() -> bool:
    return isinstance(UNIT.get(), VectorUnit)


def reached(message: str) -> None:
    warned = _WARNED.get()
    if warned is not None:
        line = current_line()
        if (line.filename, line.lineno) not in warned:
            warn(message, line)
            warned.add((line.filename, line.lineno))


def _names(node: ast.AST) -> set[str]:
    """The variables whose values it uses. The type of a pointer is a constant."""
    types = {id(each.value) for each in ast.walk(node) if isinstance(each, ast.Attribute) and each.attr == "dtype"}
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and id(each) not in types}


def _run_time_names(function: ast.FunctionDef, captured: tuple[str, ...]) -> set[str]:
    names = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)} | set(captured)
    flows: list[tuple[set[str], set[str]]] = []
    for node in ast.walk(function):
        match node:
            case ast.Assign(targets, value):
                flows += [(_names(target), _names(value)) for target in targets]
            case ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, ast.expr() as value):
                flows.append((_names(target), _names(value)))
            case ast.For(target, value) | ast.NamedExpr(target, value):
                flows.append((_names(target), _names(value)))
    while more := {name for targets, sources in flows if sources & names for name in targets} - names:
        names |= more
    return names


def may_be_constexpr(loop: ast.While, entry: ast.FunctionDef | None, captured: tuple[str, ...]) -> bool:
    """Whether a loop only computes numbers, from what may be constants. `entry` is its function, unless a helper."""
    for node in ast.walk(loop):
        is_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") not in vars(builtins)
        if is_call or isinstance(node, ast.Subscript):
            return False
    return entry is None or _names(loop).isdisjoint(_run_time_names(entry, captured))
