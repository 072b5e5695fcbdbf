"""What the text of a SIMT function says about the use of its values. Both engines go by it."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from regsim.compiler.python.liveness import bound_names
from regsim.compiler.python.programs import own_statements
from regsim.compiler.python.source import Definition
from regsim.machine.simt.unit import ResultUse
from regsim.state.threads import position

Assignment = ast.Assign | ast.AugAssign | ast.AnnAssign


def end_of(node: ast.AST) -> int:
    """An operation comes after its operands, so it stands where its text ends."""
    return position(node.end_lineno, node.end_col_offset)  # type: ignore[attr-defined]


def targets_of(node: Assignment) -> list[ast.expr]:
    return node.targets if isinstance(node, ast.Assign) else [node.target]


def _only_computes(body: list[ast.stmt], may_return: bool) -> bool:
    def is_harmless(node: ast.stmt) -> bool:
        if isinstance(node, Assignment):
            parts = (each for target in targets_of(node) for each in ast.walk(target))
            return not any(isinstance(each, ast.Subscript | ast.Attribute) for each in parts)
        if isinstance(node, ast.Expr):
            return isinstance(node.value, ast.Constant)
        return isinstance(node, ast.If | ast.Pass) or (may_return and isinstance(node, ast.Return))

    return all(map(is_harmless, own_statements(body)))


class Selection(NamedTuple):
    """An `if` that only picks values, as `max` does: those of these variables, and perhaps its function's result."""

    names: frozenset[str]
    returns: bool


def _is_formula(function: Definition) -> bool:
    """Whether it has no statement with an effect, so that returning early only picks its result."""
    return isinstance(function, ast.FunctionDef) and _only_computes(function.body, may_return=True)


@lru_cache(maxsize=1024)
def selection_of(function: Definition, node: ast.If) -> Selection | None:
    returns = not _only_computes([node], may_return=False)
    return None if returns and not _is_formula(function) else Selection(frozenset(bound_names(node)), returns)


@lru_cache(maxsize=64)
def _relations(function: Definition) -> tuple[dict[ast.AST, ast.AST], dict[str, list[ast.AST]]]:
    """The parent of each node, and the places where each name is read."""
    parents = {child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)}
    reads: dict[str, list[ast.AST]] = {}
    for node in parents:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            reads.setdefault(node.id, []).append(node)
    return parents, reads


def _holders(target: ast.AST) -> Iterator[str]:
    """The variables through which a value that is assigned to this target can be read again."""
    if isinstance(target, ast.Name):
        yield target.id
    for child in [target.value] if isinstance(target, ast.Subscript) else ast.iter_child_nodes(target):
        yield from _holders(child)


@lru_cache(maxsize=1024)
def use_of_result(function: Definition, operation: ast.AST, is_helper: bool) -> ResultUse:
    """Follows a value through the function's variables. Where it gets out of sight, it may be tested."""
    parents, reads = _relations(function)
    if isinstance(parents[operation], ast.Expr):
        return ResultUse.DROPPED
    waiting, seen, is_used = [operation], set[str](), False
    while waiting:
        node = waiting.pop()
        parent = parents[node]
        is_used |= isinstance(parent, ast.Subscript) or isinstance(node, ast.Name)
        if isinstance(parent, Assignment | ast.NamedExpr):
            targets = [parent.target] if isinstance(parent, ast.NamedExpr) else targets_of(parent)
            stores = any(isinstance(each, ast.Subscript) for target in targets for each in ast.walk(target))
            if stores and is_helper:
                return ResultUse.TESTED
            names = {name for target in targets for name in _holders(target)} - seen
            seen, is_used = seen | names, is_used or stores
            waiting += [read for name in names for read in reads.get(name, ())]
            waiting += [parent] if isinstance(parent, ast.NamedExpr) else []
        elif isinstance(parent, ast.stmt | ast.Compare | ast.BoolOp | ast.Lambda) or node is getattr(parent, "test", 0):
            return ResultUse.TESTED
        elif not isinstance(parent, ast.Subscript) or (node is parent.value and isinstance(parent.ctx, ast.Load)):
            waiting.append(parent)
    return ResultUse.USED if is_used else ResultUse.DROPPED
