"""Tells a Python loop that may wait for memory to change from one that only counts.

This is a hint, for how soon a core lets others run. Whether a read is a poll is seen when it runs.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator
from itertools import pairwise

from regsim.program import Program

_Loop = ast.While | ast.For
#: A variable that a statement assigns, or None for a `break` or `return`; and an expression that it depends on.
_Effect = tuple[str | None, ast.expr]


def mark_waiting_loops(program: Program) -> None:
    """A loop's waiting lines start at the statement before it, if that primes a `while` loop's test."""
    primed: dict[ast.AST, int] = {
        loop: before.lineno
        for node in ast.walk(program.tree)
        for before, loop in pairwise(ast.iter_child_nodes(node))
        if isinstance(before, ast.Assign) and isinstance(loop, ast.While)
        if not _variables(loop.test).isdisjoint(_assigned(before))
    }
    for loop in program.loops:
        if _waits(loop.node):
            loop.waiting_lines = range(primed.get(loop.node, loop.line.lineno), loop.body.stop)


def _variables(node: ast.AST) -> set[str]:
    return {ast.unparse(each) for each in ast.walk(node) if isinstance(each, ast.Name | ast.Attribute)}


def _assigned(node: ast.AST) -> list[str]:
    return [ast.unparse(each) for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Store)]


def _may_read_memory(node: ast.AST) -> bool:
    """A call of a constant is the conversion that an annotated local has been given."""
    calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return any(isinstance(each, ast.Subscript) for each in ast.walk(node)) or any(
        not isinstance(called, ast.Constant) and ast.unparse(called) not in vars(builtins) for called in calls
    )


def _terms(test: ast.expr) -> list[ast.expr]:
    if isinstance(test, ast.BoolOp):
        return [term for value in test.values for term in _terms(value)]
    return [] if isinstance(test, ast.Constant) else [test]


def _effects(node: ast.AST, guards: list[ast.expr], breaks: bool = True) -> Iterator[_Effect]:
    """`guards` decide whether the statement runs; `breaks` is whether a `break` in it leaves the loop in question."""
    if isinstance(node, ast.Return) or isinstance(node, ast.Break) and breaks:
        yield from ((None, guard) for guard in guards)
    elif isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
        yield from ((name, source) for name in _assigned(node) for source in (node.value, *guards))
    elif not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.expr):
        guards = guards + _terms(node.test) if isinstance(node, ast.If | ast.While) else guards
        for child in ast.iter_child_nodes(node):
            yield from _effects(child, guards, breaks and not isinstance(node, _Loop))
            # What follows `if ...: continue` runs only if the test fails.
            if isinstance(child, ast.If) and isinstance(child.body[-1], ast.Continue):
                guards = guards + _terms(child.test)


def _waits(loop: _Loop) -> bool:
    """A loop only counts if each test that ends it is of variables that it changes, and none comes from memory."""
    effects = list(_effects(ast.Module(loop.body, []), []))
    tests = [source for name, source in effects if name is None]
    tests += _terms(loop.test) if isinstance(loop, ast.While) else []
    from_memory: set[str] = set()

    def depends(source: ast.expr) -> bool:
        return _may_read_memory(source) or not from_memory.isdisjoint(_variables(source))

    while more := {name for name, source in effects if name and name not in from_memory and depends(source)}:
        from_memory |= more
    changed = set(_assigned(loop))
    return any(depends(test) or changed.isdisjoint(_variables(test)) for test in tests)
