"""Which loops the running kernel body is inside. It is plain Python, so they are read from its code."""

from __future__ import annotations

import ast
import builtins
import dis
import linecache
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from types import CodeType

from regsim.sites import syntax_tree, users_frames

_Loop = ast.While | ast.For
#: A variable that a statement assigns, or None for a `break` or `return`; and an expression that it depends on.
_Effect = tuple[str | None, ast.expr]


def in_while_loop() -> bool:
    """Whether the kernel is in a loop that might never end."""
    return any(frame.f_lineno in _while_lines(frame.f_code) for frame in users_frames())


def in_waiting_loop() -> bool:
    """Whether the kernel is in a loop whose end may depend on memory, and not only on counting."""
    return any(frame.f_lineno in _waiting_lines(frame.f_code) for frame in users_frames())


@lru_cache(maxsize=1024)
def _while_lines(code: CodeType) -> frozenset[int]:
    """The lines of a function's `while` loops: those whose backward jump does not lead to an iterator."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    lines: set[int] = set()
    for jump in steps:
        if "JUMP_BACKWARD" in jump.opname and "NO_INTERRUPT" not in jump.opname:
            body = [step for step in steps if jump.argval <= step.offset <= jump.offset]
            # A handler jumps back into the code that it interrupted, which is no loop.
            if body[0].opname != "FOR_ITER" and not any(step.opname == "POP_EXCEPT" for step in body[-5:]):
                lines.update(step.positions.lineno for step in body if step.positions and step.positions.lineno)
    return frozenset(lines)


@lru_cache(maxsize=16)
def _loops_in(source: str) -> list[tuple[_Loop, int]]:
    """Each loop with its first line, which is that of the statement before if that primes a `while` loop's test."""
    try:
        nodes = list(ast.walk(syntax_tree(source)))
    except SyntaxError:
        return []
    primed: dict[ast.AST, int] = {
        loop: before.lineno
        for node in nodes
        for before, loop in pairwise(ast.iter_child_nodes(node))
        if isinstance(before, ast.Assign) and isinstance(loop, ast.While)
        if not _variables(loop.test).isdisjoint(_assigned(before))
    }
    return [(node, primed.get(node, node.lineno)) for node in nodes if isinstance(node, _Loop)]


@lru_cache(maxsize=1024)
def _waiting_lines(code: CodeType) -> frozenset[int]:
    """Without the source, every `while` loop is taken to wait."""
    loops = _loops_in("".join(linecache.getlines(code.co_filename)))
    if not loops:
        return _while_lines(code)
    own_lines = {line for _, _, line in code.co_lines()}
    spans = ((first, loop.body[-1].end_lineno) for loop, first in loops if loop.lineno in own_lines and _waits(loop))
    return frozenset(line for first, last in spans for line in range(first, (last or first) + 1))


def _variables(node: ast.AST) -> set[str]:
    return {ast.unparse(each) for each in ast.walk(node) if isinstance(each, ast.Name | ast.Attribute)}


def _assigned(node: ast.AST) -> list[str]:
    return [ast.unparse(each) for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Store)]


def _may_read_memory(node: ast.AST) -> bool:
    return any(
        isinstance(each, ast.Subscript) or isinstance(each, ast.Call) and ast.unparse(each.func) not in vars(builtins)
        for each in ast.walk(node)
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
