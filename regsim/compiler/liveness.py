"""Which of a function's variables may still be read, at each statement. Only those are carried along."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from regsim.compiler.source import Definition

Names = frozenset[str]
_NONE: Names = frozenset()
_COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp)


def _read(*nodes: ast.AST | None) -> Names:
    names = (each for node in nodes if node is not None for each in ast.walk(node) if isinstance(each, ast.Name))
    return frozenset(name.id for name in names if not isinstance(name.ctx, ast.Store))


def bound_names(node: ast.AST) -> Iterator[str]:
    """The names that a statement or target binds in its own scope."""
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif not isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
        for child in ast.iter_child_nodes(node):
            yield from bound_names(child)


class Liveness:
    def __init__(self, function: Definition) -> None:
        body = function.body if isinstance(function.body, list) else [function.body]
        parameters = (each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg))
        self.locals = frozenset([*parameters, *(name for node in body for name in bound_names(node))])
        nested = (each for node in body for each in ast.walk(node) if isinstance(each, Definition))
        # A nested function may read its free variables at any later time.
        self._always = _read(*nested)
        self.after: dict[ast.AST, Names] = {}
        #: For a loop: before each test of whether to go round again.
        self.at_head: dict[ast.AST, Names] = {}
        if isinstance(function, ast.FunctionDef):
            self._block(function.body, self._always, _NONE, _NONE)

    def _block(self, body: list[ast.stmt], live: Names, on_break: Names, on_continue: Names) -> Names:
        for statement in reversed(body):
            self.after[statement] = live
            live = self._before(statement, live, on_break, on_continue) | self._always
        return live

    def _before(self, node: ast.stmt, live: Names, on_break: Names, on_continue: Names) -> Names:
        if isinstance(node, ast.If):
            sides = (self._block(side, live, on_break, on_continue) for side in (node.body, node.orelse))
            return _read(node.test).union(*sides)
        if isinstance(node, ast.For | ast.While):
            target = node.target if isinstance(node, ast.For) else None
            head = self._block(node.orelse, live, on_break, on_continue) | _read(target, getattr(node, "test", None))
            for _ in range(2):
                head |= self._block(node.body, head, live, head) - frozenset(bound_names(target) if target else ())
            self.at_head[node] = head
            return head | _read(getattr(node, "iter", None))
        if isinstance(node, ast.Assign):
            return live - frozenset(name for target in node.targets for name in bound_names(target)) | _read(node)
        if isinstance(node, ast.AugAssign):
            return live | _read(node) | frozenset(bound_names(node.target))
        if isinstance(node, ast.Break | ast.Continue):
            return on_break if isinstance(node, ast.Break) else on_continue
        return _read(node) if isinstance(node, ast.Return) else live | _read(node)


liveness = lru_cache(maxsize=1024)(Liveness)
