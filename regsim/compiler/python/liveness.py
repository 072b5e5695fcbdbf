"""Which of a function's variables may still be read, at each statement. Only those are carried along."""

import ast
from functools import lru_cache
from typing import Any

from regsim.compiler.python.scopes import bound_names, free_names, local_names, own_nodes
from regsim.compiler.python.source import Definition

#: What may still be read: names, or in a subclass something finer.
Live = frozenset[Any]
NOTHING: Live = frozenset()


def elif_chain(node: ast.If) -> list[ast.If]:
    """The tree nests each `elif` in the one before, which is too deep to walk by recursion."""
    chain = [node]
    while len(rest := chain[-1].orelse) == 1 and isinstance(rest[0], ast.If):
        chain.append(rest[0])
    return chain


class Liveness:
    def __init__(self, function: Definition) -> None:
        self.locals = local_names(function)
        self._always = self._read_by_closures(function)
        self.after: dict[ast.AST, Live] = {}
        #: For a loop: before each test of whether to go round again.
        self.at_head: dict[ast.AST, Live] = {}
        self._read_by_body: dict[ast.AST, Live] = {}
        if isinstance(function, ast.FunctionDef):
            self._block(function.body, self._always, NOTHING, NOTHING)

    def _read_by_closures(self, function: Definition) -> Live:
        """A nested function may read its free variables at any later time."""
        return NOTHING.union(*(free_names(each) for each in own_nodes(function) if isinstance(each, Definition)))

    def read(self, *nodes: ast.AST | None) -> Live:
        names = (each for node in nodes if node is not None for each in ast.walk(node) if isinstance(each, ast.Name))
        return frozenset(name.id for name in names if not isinstance(name.ctx, ast.Store))

    def before_assigning(self, target: ast.expr, live: Live) -> Live:
        return live - frozenset(bound_names(target)) | self.read(target)

    def _read_in_later_passes(self, loop: ast.For | ast.While, body: Live) -> Live:
        return self.before_assigning(loop.target, body) if isinstance(loop, ast.For) else body

    def _block(self, body: list[ast.stmt], live: Live, on_break: Live, on_continue: Live) -> Live:
        for statement in reversed(body):
            self.after[statement] = live
            live = self._before(statement, live, on_break, on_continue) | self._always
        return live

    def _before(self, node: ast.stmt, live: Live, on_break: Live, on_continue: Live) -> Live:
        match node:
            case ast.If():
                chain = elif_chain(node)
                self.after |= dict.fromkeys(chain, live)
                sides = [*(each.body for each in chain), chain[-1].orelse]
                tests = self.read(*(each.test for each in chain))
                return tests.union(*(self._block(side, live, on_break, on_continue) for side in sides))
            case ast.For() | ast.While():
                return self._before_loop(node, live, self._block(node.orelse, live, on_break, on_continue))
            case ast.Assign():
                for target in reversed(node.targets):
                    live = self.before_assigning(target, live)
                return live | self.read(node.value)
            case ast.AnnAssign(value=value) if value is not None:
                return self.before_assigning(node.target, live) | self.read(value, node.annotation)
            case ast.AugAssign(target=ast.Name(name)):
                return live | self.read(node.value, ast.Name(name, ast.Load()))
            case ast.Break():
                return on_break
            case ast.Continue():
                return on_continue
            case ast.Return() | ast.Raise():
                return self.read(node)
            case ast.With() | ast.Try():
                rest = [*getattr(node, "orelse", ()), *getattr(node, "finalbody", ())]
                return self._block([*node.body, *rest], live, on_break, on_continue)
        return live | self.read(node)

    def _before_loop(self, node: ast.For | ast.While, live: Live, run_out: Live) -> Live:
        if node not in self._read_by_body:
            self._read_by_body[node] = self._block(node.body, NOTHING, NOTHING, NOTHING)
        first = node.iter if isinstance(node, ast.For) else node.test
        # A generator expression is evaluated as the loop goes.
        is_repeated = isinstance(node, ast.While) or isinstance(first, ast.GeneratorExp)
        head = run_out | self._read_in_later_passes(node, self._read_by_body[node])
        head |= self.read(first) if is_repeated else NOTHING
        if node.orelse and any(isinstance(each, ast.Break) for each in ast.walk(node)):
            head |= live
        self.at_head[node] = head
        body = self._block(node.body, head, live, head)
        return (
            head | self.read(first) | (self.before_assigning(node.target, body) if isinstance(node, ast.For) else body)
        )


liveness = lru_cache(maxsize=1024)(Liveness)
