"""Python's rules for names: which are local to a function, which are free, and how a class changes private ones."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from regsim.compiler.python.source import Definition

Comprehension = ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp


def _in_scope(*roots: ast.AST) -> Iterator[ast.AST]:
    """In the order of the text. Of a nested function it enters only the defaults."""
    waiting = list(roots[::-1])
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Definition):
            waiting += filter(None, [*node.args.defaults, *node.args.kw_defaults][::-1])
        elif not isinstance(node, ast.ClassDef):
            waiting += list(ast.iter_child_nodes(node))[::-1]


@lru_cache(maxsize=1024)
def own_nodes(function: Definition) -> list[ast.AST]:
    """All that runs in the function's own frame, or in its comprehensions."""
    return list(_in_scope(*(function.body if isinstance(function.body, list) else [function.body])))


def name_of(node: ast.FunctionDef | ast.ClassDef) -> str:
    """The variable that a definition assigns."""
    return getattr(node, "mangled_name", node.name)


def bound_names(*roots: ast.AST) -> Iterator[str]:
    """The names that statements or targets bind in their own scope."""
    inner_targets: set[ast.AST] = set()
    for node in _in_scope(*roots):
        if isinstance(node, ast.comprehension):
            inner_targets.update(ast.walk(node.target))
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) and node not in inner_targets:
            yield node.id
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield name_of(node)


def comprehension_variables(node: Comprehension) -> frozenset[str]:
    return frozenset(bound_names(*(clause.target for clause in node.generators)))


def parameter_names(function: Definition) -> list[str]:
    spec = function.args
    return [each.arg for each in (*spec.posonlyargs, *spec.args, spec.vararg, *spec.kwonlyargs, spec.kwarg) if each]


def assigned_names(function: Definition) -> frozenset[str]:
    return frozenset(bound_names(*(function.body if isinstance(function.body, list) else [function.body])))


@lru_cache(maxsize=1024)
def local_names(function: Definition) -> frozenset[str]:
    return assigned_names(function).union(parameter_names(function))


@lru_cache(maxsize=1024)
def free_names(function: Definition) -> frozenset[str]:
    """Those that it, or a function in it, may read from outside."""
    found: set[str] = set()
    for node in own_nodes(function):
        if isinstance(node, ast.Name):
            found.add(node.id)
        elif isinstance(node, Definition):
            found |= free_names(node)
    return frozenset(found - local_names(function))


@lru_cache(maxsize=1024)
def mangled(function: Definition, qualname: str) -> Definition:
    """In a class `C`, Python reads `__name` as `_C__name`. This changes the tree to match, and returns it."""
    scopes = pairwise(qualname.split("."))
    classes = [scope for scope, inner in scopes if not scope.startswith("<") and inner != "<locals>"]
    owner = classes[-1].lstrip("_") if classes else ""

    def private(name: str) -> str:
        return f"_{owner}{name}" if name.startswith("__") and not name.endswith("__") else name

    waiting: list[ast.AST] = [function] if owner else []
    while waiting:
        match node := waiting.pop():
            case ast.Name():
                node.id = private(node.id)
            case ast.Attribute():
                node.attr = private(node.attr)
            case ast.arg():
                node.arg = private(node.arg)
            case ast.FunctionDef():
                vars(node)["mangled_name"] = private(node.name)
            case ast.ClassDef():
                continue
        waiting += ast.iter_child_nodes(node)
    return function
