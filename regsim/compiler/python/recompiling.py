"""Compiles a rewritten tree to Python code that can take the place of a function's own."""

from __future__ import annotations

import ast
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

from regsim.compiler.python import source
from regsim.compiler.python.rewriting import LITERALS, after_docstring, copy_of, placed_at
from regsim.compiler.python.source import Definition


def _enclosing_class(code: CodeType) -> str | None:
    """The class whose name Python puts into private names."""
    parts = code.co_qualname.split(".")
    return next((name for name, inner in reversed(list(pairwise(parts))) if "<locals>" not in (name, inner)), None)


def code_of(tree: Definition, function: FunctionType) -> CodeType:
    code = function.__code__
    if source.known_definition(code) is tree:
        return code
    scope = code.co_filename, code.co_qualname, code.co_freevars, code.co_flags, _enclosing_class(code)
    return _code_of(tree, *scope, source.asserts_rewriter(code, function.__globals__))


@lru_cache(maxsize=256)
def _code_of(
    tree: Definition,
    filename: str,
    qualname: str,
    captured: tuple[str, ...],
    flags: int,
    owner: str | None,
    asserts: source.AssertsRewriter | None,
) -> CodeType:
    objects: dict[str, Any] = {}

    def stand_in(value: Any) -> Any:
        """`compile` takes only literals, so any other object is put into the code afterwards."""
        if type(value) in LITERALS:
            return value
        objects[name := f"\0{id(value)}"] = value
        return name

    node, name = copy_of(tree, stand_in), getattr(tree, "name", "<lambda>")
    body: list[ast.stmt] = [node if isinstance(node, ast.FunctionDef) else ast.Expr(node)]
    if isinstance(node, ast.FunctionDef):
        # The new code must have the same free variables, to fit the function's closure.
        node.body.insert(after_docstring(node), ast.Nonlocal(list(captured)) if captured else ast.Pass())
        body[:0] = [] if name in captured else [ast.Global([name])]
    head = f"def scope({', '.join(captured)}): pass"
    module = source.compiled(head if owner is None else f"class {owner}:\n {head}", filename, ast.PyCF_ONLY_AST)
    (module.body[0] if owner is None else module.body[0].body[0]).body = body
    placed_at(node, module)
    if asserts is not None:
        asserts.rewrite(module, "", filename)
    made = source.nested_code(source.compiled(module, filename, flags & source.POSTPONED_ANNOTATIONS))
    found = next(each for each in made if each.co_name == name and source.is_definition_of(tree, each))
    definitions = [each for each in ast.walk(tree) if isinstance(each, Definition)][::-1]

    def finished(code: CodeType) -> CodeType:
        constants = (
            finished(each) if isinstance(each, CodeType) else objects.get(each, each) if type(each) is str else each
            for each in code.co_consts
        )
        inner_name = qualname + code.co_qualname.removeprefix(found.co_qualname)
        code = code.replace(co_consts=tuple(constants), co_qualname=inner_name)
        if definition := next((each for each in definitions if source.is_definition_of(each, code)), None):
            source.set_definition(code, definition)
        return code

    return finished(found)
