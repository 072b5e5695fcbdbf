"""Makes the `Program` of a Python function."""

import ast
from collections.abc import Iterator
from types import CodeType
from typing import Any

from regsim.compiler.python.source import ByCode, Definition, definition_of
from regsim.compiler.python.strided_loops import mark_strided_loops
from regsim.compiler.python.waiting_loops import mark_waiting_loops
from regsim.errors import CompileError
from regsim.program import Loop, LoopKind, Program
from regsim.sites import Line, users_frames

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_by_code: ByCode[Program] = ByCode()


def program_of(code: CodeType, namespace: dict[str, Any]) -> Program:
    """`namespace` holds the globals that the code runs with. The source is read at the first call."""
    if program := _by_code.get(code):
        return program
    try:
        program = program_of_tree(definition_of(code, namespace), code.co_filename)
    except CompileError:
        program = Program(code.co_name, Line(code.co_filename, code.co_firstlineno), None)
    return _by_code.keep(code, program)


def python_call_stack() -> Iterator[tuple[Program, int]]:
    """A comprehension counts as part of the function that it is in."""
    for frame in users_frames():
        if frame.f_code.co_name not in _COMPREHENSIONS:
            yield program_of(frame.f_code, frame.f_globals), frame.f_lineno


def program_of_tree(tree: Definition, filename: str) -> Program:
    """For the compiler, which also meets functions that have no code. The tree keeps its program."""
    if "program" not in vars(tree):
        loops = loops_of(tree, filename)
        program = Program(getattr(tree, "name", "<lambda>"), Line(filename, tree.lineno), tree, tuple(loops))
        mark_waiting_loops(program)
        mark_strided_loops(program)
        vars(tree).setdefault("program", program)
    return vars(tree)["program"]


def own_statements(block: list[Any]) -> Iterator[ast.stmt]:
    """The statements at any depth, in the order of the text, but not those of nested functions and classes."""
    waiting = block[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.expr):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def _leaves_early(loop: ast.For | ast.While) -> bool:
    inside = list(own_statements(loop.body))
    inner = {each for node in inside if isinstance(node, ast.For | ast.While) for each in own_statements(node.body)}
    return any(isinstance(node, ast.Return) or (isinstance(node, ast.Break) and node not in inner) for node in inside)


def _counter_picks_items(loop: ast.For | ast.While) -> bool:
    """As in `sums[way]`. An element that is stored, as in `p[i] = 0`, is one of memory."""
    picks = (each for each in ast.walk(loop) if isinstance(each, ast.Subscript) and isinstance(each.ctx, ast.Load))
    return isinstance(loop, ast.For) and any(ast.unparse(each.slice) == ast.unparse(loop.target) for each in picks)


def loops_of(tree: Definition, filename: str) -> list[Loop]:
    loops: list[Loop] = []
    for node in own_statements(tree.body if isinstance(tree, ast.FunctionDef) else []):
        match node:
            case ast.While():
                kind, head = LoopKind.CONDITIONAL, (node.lineno, node.col_offset)
            case ast.For(iter=items):
                is_range = isinstance(items, ast.Call) and getattr(items.func, "id", "") == "range"
                kind = LoopKind.COUNTED if is_range else LoopKind.ITEMS
                head = items.end_lineno or 0, items.end_col_offset or 0
            case _:
                continue
        body = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
        outer = next((each for each in reversed(loops) if node.lineno in each.body), None)
        loops.append(Loop(len(loops), kind, Line(filename, node.lineno), head, body, outer, _leaves_early(node), node))
        loops[-1].stays_a_loop = kind is not LoopKind.ITEMS and not _counter_picks_items(node)
    return loops
