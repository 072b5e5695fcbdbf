"""Finds the Python loops in which the threads of a block may walk through memory side by side."""

import ast
from collections import defaultdict

from regsim.program import LoopKind, Program
from regsim.state.threads import MOST_THREADS, WARP

_MEMORY = "[]"


def _names(node: ast.AST) -> set[str]:
    found = (each for each in ast.walk(node) if isinstance(each, ast.Name | ast.Subscript))
    return {getattr(each, "id", _MEMORY) for each in found}


def _may_be_a_stride(step: ast.expr) -> bool:
    if isinstance(step, ast.Constant):
        return type(step.value) is int and step.value >= WARP
    return not isinstance(step, ast.UnaryOp)


def _steps_by_a_stride(loop: ast.While) -> bool:
    """Whether each pass adds the same stride to some variable, which may go through others on its way."""
    values: list[tuple[str, ast.expr]] = []
    for node in ast.walk(loop):
        match node:
            case ast.AugAssign(ast.Name(name) as target, operation, value):
                values.append((name, ast.BinOp(target, operation, value)))
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(items)):
                values += [
                    (each.id, item) for each, item in zip(targets, items, strict=False) if type(each) is ast.Name
                ]
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                values.append((name, value))
    direct: dict[str, set[str]] = defaultdict(set)
    for name, value in values:
        direct[name] |= _names(value)

    def sources(names: set[str]) -> set[str]:
        found, latest = set[str](), names
        while latest := {source for name in latest for source in direct.get(name, ())} - found:
            found |= latest
        return found

    def is_fixed(step: ast.expr) -> bool:
        names = _names(step) | sources(_names(step))
        # A constant beyond the size of a block is more likely to wrap the sum to a C type.
        is_wrap = isinstance(step, ast.Constant) and type(step.value) is int and step.value > MOST_THREADS
        return not is_wrap and not any(name == _MEMORY or name in sources({name}) for name in names)

    return any(
        _may_be_a_stride(step) and name in sources({counter.id}) and is_fixed(step)
        for name, value in values
        for node in ast.walk(value)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
        for counter, step in ((node.left, node.right), (node.right, node.left))
        if isinstance(counter, ast.Name)
    )


def _streams(loop: ast.For | ast.While) -> int:
    """The arrays whose index changes from pass to pass, and is neither divided nor looked up."""
    nodes = list(ast.walk(loop))
    changing = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}

    def is_stream(index: ast.expr) -> bool:
        is_plain = not any(isinstance(each, ast.Subscript | ast.FloorDiv | ast.Mod) for each in ast.walk(index))
        return is_plain and not changing.isdisjoint(_names(index))

    return len({ast.dump(each.value) for each in nodes if isinstance(each, ast.Subscript) and is_stream(each.slice)})


def mark_strided_loops(program: Program) -> None:
    for loop in program.loops:
        match loop.node:
            case ast.While() if _steps_by_a_stride(loop.node):
                # Generated code may reach its arrays through calls.
                loop.streams = _streams(loop.node) or 2
            case ast.For(iter=ast.Call(args=[_, _, step])) if loop.kind is LoopKind.COUNTED and _may_be_a_stride(step):
                loop.streams = _streams(loop.node) or 1
