"""Which scalar reads a number in a kernel body comes from.

A Python number carries no history, so this reads the function's text. It follows local names back through plain
assignments. Where it cannot tell, the number may come from any scalar that the block has read.
"""

from __future__ import annotations

import ast
import builtins
import inspect
from functools import lru_cache
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from regsim.compiler.python.programs import program_of
from regsim.launch.marked_numbers import Span, span_of
from regsim.sites import is_own, users_frames

#: Where the user's code is: its code object and the offset in it.
Position = tuple[CodeType, int]
#: The modules of regsim's own arithmetic on scalars.
_ARITHMETIC = tuple(f"regsim.scalar.{name}" for name in ("arithmetic", "conversions", "integers"))
_ARITHMETIC += "regsim.formats", "regsim.lanes.numbers", "regsim.cpp.runtime.numbers"
#: Inside these, an assignment later in the text may have run earlier.
_UNORDERED = ast.For, ast.While, ast.Try, ast.ListComp, ast.GeneratorExp, ast.Lambda


class _CannotTell(Exception):
    pass


def position() -> Position:
    frame = next(users_frames())
    return frame.f_code, frame.f_lasti


@lru_cache(maxsize=4096)
def span_at(code: CodeType, offset: int) -> Span:
    line, end_line, column, end_column = list(code.co_positions())[offset // 2]
    return (line or 0, column or 0), (end_line or 0, end_column or 0)


def _binds(node: ast.AST, name: str) -> bool:
    return any(
        isinstance(each, ast.Name) and each.id == name and not isinstance(each.ctx, ast.Load) for each in ast.walk(node)
    )


class _Reader:
    """Collects the calls and subscripts that an expression is computed from, other than those of plain functions."""

    def __init__(self, frame: FrameType, tree: Any, is_kernel: bool) -> None:
        self._code, self._globals, self._tree, self._is_kernel = frame.f_code, frame.f_globals, tree, is_kernel
        self._parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self._followed: set[ast.AST] = set()
        self.spans: set[Span] = set()

    def _outside(self, node: ast.expr) -> Any:
        """The value of a global, or of a name in a module; None for anything else."""
        if isinstance(node, ast.Attribute) and isinstance(owner := self._outside(node.value), ModuleType):
            return vars(owner).get(node.attr)
        code = self._code
        if isinstance(node, ast.Name) and node.id not in (*code.co_varnames, *code.co_cellvars, *code.co_freevars):
            return self._globals.get(node.id, vars(builtins).get(node.id))
        return None

    def follow(self, node: ast.AST) -> None:
        if node in self._followed:
            return
        self._followed.add(node)
        if isinstance(node, ast.Name | ast.Attribute) and self._outside(node) is not None:
            return
        if isinstance(node, ast.Name):
            self._follow_name(node.id, node)
        elif isinstance(node, ast.Call) and self._is_arithmetic(self._outside(node.func)):
            for each in (*node.args, *(keyword.value for keyword in node.keywords)):
                self.follow(each)
        elif isinstance(node, ast.Call | ast.Subscript):
            self.spans.add(span_of(node))
        elif isinstance(node, ast.Attribute) and node.attr == "dtype":
            return
        elif isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare | ast.Constant | ast.Tuple):
            for child in ast.iter_child_nodes(node):
                if isinstance(child, ast.expr):
                    self.follow(child)
        else:
            raise _CannotTell

    @staticmethod
    def _is_arithmetic(callee: Any) -> bool:
        """A function whose result comes from its arguments alone."""
        if isinstance(callee, FunctionType):
            is_pure = callee.__module__.startswith(_ARITHMETIC) or getattr(callee, "is_query", False)
            return is_own(callee.__code__) and is_pure
        return (getattr(callee, "__module__", None) or "").partition(".")[0] in (
            "builtins",
            "math",
            "numpy",
            "ml_dtypes",
        )

    def _follow_name(self, name: str, node: ast.AST) -> None:
        """Goes back through the statements that every path to `node` has passed."""
        while node is not self._tree:
            parent = self._parents[node]
            for _, block in ast.iter_fields(parent):
                for earlier in block[: block.index(node)][::-1] if isinstance(block, list) and node in block else ():
                    if isinstance(earlier, ast.stmt) and _binds(earlier, name):
                        return self._follow_assignment(name, earlier)
            if (
                isinstance(parent, ast.For)
                and _binds(parent.target, name)
                and not any(_binds(each, name) for each in parent.body)
            ):
                return self.follow(parent.iter)
            if isinstance(parent, _UNORDERED) and _binds(parent, name):
                raise _CannotTell
            node = parent
        if not self._is_kernel or name not in self._code.co_varnames[: self._code.co_argcount]:
            raise _CannotTell

    def _follow_assignment(self, name: str, statement: ast.stmt) -> None:
        if not isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign) or statement.value is None:
            raise _CannotTell
        self.follow(statement.value)
        if isinstance(statement, ast.AugAssign):
            self._follow_name(name, statement)


def _operand(tree: Any, span: Span, index: int, keyword: str) -> ast.expr:
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and span in map(span_of, node.targets):
            return node.value
        if isinstance(node, ast.Call) and span_of(node) == span:
            named = [each.value for each in node.keywords if each.arg == keyword]
            if named or (-len(node.args) <= index < len(node.args) and ast.Starred not in map(type, node.args)):
                return named[0] if named else node.args[index]
    raise _CannotTell


_found: dict[tuple[Position, int], frozenset[Span] | None] = {}
_MOST_FOUND = 4096


def sources(index: int, keyword: str) -> tuple[CodeType, frozenset[Span] | None]:
    """For an operand of the user's running call or store: the places in its code whose latest results it is made of.

    None stands for any.
    """
    frame = next(users_frames())
    code, key = frame.f_code, ((frame.f_code, frame.f_lasti), index)
    if key not in _found:
        if len(_found) >= _MOST_FOUND:
            _found.clear()
        tree = program_of(code, frame.f_globals).tree if code.co_flags & inspect.CO_OPTIMIZED else None
        caller = frame.f_back and frame.f_back.f_back
        _found[key] = None
        if tree is not None:
            reader = _Reader(frame, tree, caller is not None and caller.f_code.co_name == "_run_body")
            try:
                reader.follow(_operand(tree, span_at(code, frame.f_lasti), index, keyword))
                _found[key] = frozenset(reader.spans)
            except (_CannotTell, RecursionError):
                pass
    return code, _found[key]


def is_constant(index: int, keyword: str) -> bool:
    """Whether an operand of the user's running call or store is known to come from no read."""
    return sources(index, keyword)[1] == frozenset()
