"""Writes into a function's tree what C++ does unasked, so that both engines and kernel bodies share it.

`acc: np.float32 = 0` becomes `acc = 0; acc = assigned(acc, np.float32)`, and so does each later assignment. The
compiler reads the new tree, and Python runs code compiled from it, which has the same lines and columns.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from regsim.compiler import c_types, device_warnings, source
from regsim.compiler.c_types import ScalarType
from regsim.compiler.source import Definition
from regsim.errors import CompileError
from regsim.formats import LIMITS
from regsim.sites import Line

_DEVICE_FUNCTION = re.compile(r"\bsim[dt]_vf\b")
_CONSTANTS = (int, bool, float, complex, str, bytes, type(None), type(...))


class Changes(NamedTuple):
    """What is written into a function, besides the types of its local variables."""

    parameters: tuple[tuple[str, ScalarType], ...] = ()
    #: Whether operators promote narrow NumPy integers.
    promotes: bool = False
    #: Whether it is the vector function that is started; and whether its `while` and `break` statements warn.
    is_entry: bool = False
    warns_of_while: bool = False
    warns_of_break: bool = False


def _copy(node: Any, constant: Callable[[Any], Any] = lambda value: value) -> Any:
    if isinstance(node, list):
        return [_copy(each, constant) for each in node]
    if not isinstance(node, ast.AST):
        return node
    fields = {name: _copy(value, constant) for name, value in ast.iter_fields(node)}
    if isinstance(node, ast.Constant):
        fields["value"] = constant(node.value)
    return ast.copy_location(type(node)(**fields), node)


def _at(place: ast.AST, node: Any) -> Any:
    for each in ast.walk(node):
        if not hasattr(each, "lineno"):
            ast.copy_location(each, place)
    return node


def _call(function: Callable[..., Any], *arguments: Any) -> ast.Call:
    nodes = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in (function, *arguments)]
    return ast.Call(nodes[0], nodes[1:], [])


def _reassign(place: ast.AST, name: str, function: Callable[..., Any], *more: Any) -> ast.stmt:
    return _at(place, ast.Assign([ast.Name(name, ast.Store())], _call(function, ast.Name(name, ast.Load()), *more)))


def _root(node: ast.AST) -> str | None:
    """The first name of a dotted name."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _stored(targets: list[ast.expr]) -> list[str]:
    nodes = (each for target in targets for each in ast.walk(target))
    return [each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]


def _after_docstring(function: ast.FunctionDef) -> int:
    return ast.get_docstring(function, clean=False) is not None


class _Rewriter(ast.NodeTransformer):
    def __init__(self, function: FunctionType, tree: Definition, changes: Changes) -> None:
        code = function.__code__
        self._namespace, self._captured, self._tree, self._changes = (
            function.__globals__,
            code.co_freevars,
            tree,
            changes,
        )
        self._variables = {name for each in source.nested_code(code) for name in each.co_varnames + each.co_cellvars}
        self._variables.update(code.co_freevars)
        #: What gives the type of each variable that the current function has declared so far.
        self._types: dict[str, Any] = {}
        self._outer_types: dict[str, Any] = {}
        self._function: ast.AST = tree

    def _type(self, annotation: ast.expr | None) -> Any:
        """An expression, if the type is that of a variable such as `T` or `x.dtype`; else the type itself, or None."""
        if annotation is None:
            return None
        if _root(annotation) in self._variables:
            return annotation
        found = c_types.type_in_text(ast.unparse(annotation), self._namespace)
        # A global may stand for another type at the next call.
        is_global = isinstance(annotation, ast.Name) and annotation.id in self._namespace
        return annotation if found is not None and is_global else found

    def _conversions(self, place: ast.AST, targets: list[ast.expr]) -> list[ast.stmt]:
        typed = (name for name in _stored(targets) if self._types.get(name) is not None)
        return [_reassign(place, name, c_types.assigned, _relocated(self._types[name])) for name in typed]

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        if node is not self._tree and any(_DEVICE_FUNCTION.search(ast.unparse(each)) for each in node.decorator_list):
            return node  # it is rewritten when it is called
        parameters = {each.arg: each for each in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)}
        given = {name: self._type(each.annotation) for name, each in parameters.items()}
        if node is self._tree:
            given = dict(self._changes.parameters)
        given = {name: each for name, each in given.items() if each is not None and name in parameters}
        around = self._types, self._outer_types, self._function
        # An integer parameter is only checked on entry.
        self._outer_types, self._function = self._outer_types | self._types, node
        self._types = {
            name: each for name, each in given.items() if not isinstance(each, ast.AST) and each not in LIMITS
        }
        self.generic_visit(node)
        self._types, self._outer_types, self._function = around
        start = _after_docstring(node)
        node.body[start:start] = [
            _reassign(parameters[name], name, c_types.passed, _relocated(each), f"argument {name} of {node.name}")
            for name, each in given.items()
            if not (node is self._tree and self._changes.is_entry)
        ]
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        """Its annotations declare fields, not variables."""
        node.body = [self.visit(each) if isinstance(each, ast.FunctionDef) else each for each in node.body]
        return node

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> Any:
        return node

    def visit_Nonlocal(self, node: ast.Nonlocal) -> Any:
        self._types.update({name: self._outer_types.get(name) for name in node.names})
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        wanted, node.value = self._type(node.annotation), node.value and self.visit(node.value)
        if isinstance(node.target, ast.Name):
            self._types[node.target.id] = wanted
            return [node, *self._conversions(node, [node.target] if node.value else [])]
        if wanted is not None and node.value:
            node.value = _at(node.value, _call(c_types.assigned, node.value, _relocated(wanted)))
        return node

    def visit_Assign(self, node: ast.Assign) -> Any:
        return [self.generic_visit(node), *self._conversions(node, node.targets)]

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        node.value, before = self._promoted(node.value), []
        if self._changes.promotes and _root(node.target):
            old = _copy(node.target)
            old.ctx = ast.Load()
            before.append(_at(node, ast.Assign([_copy(node.target)], self._promoted(old))))
        return [*before, node, *self._conversions(node, [node.target])]

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Any:
        self.generic_visit(node)
        if (wanted := self._types.get(node.target.id)) is not None:
            node.value = _at(node.value, _call(c_types.assigned, node.value, _relocated(wanted)))
        return node

    def visit_For(self, node: ast.For) -> Any:
        conversions = self._conversions(node.body[0], [node.target])
        self.generic_visit(node)
        node.body[:0] = conversions
        return node

    def visit_While(self, node: ast.While) -> Any:
        entry: Any = self._tree if self._function is self._tree and self._changes.is_entry else None
        warns = self._changes.warns_of_while and not device_warnings.may_be_constexpr(node, entry, self._captured)
        self.generic_visit(node)
        return [_at(node, ast.Expr(_call(device_warnings.reached, device_warnings.WHILE))), node] if warns else node

    def visit_Break(self, node: ast.Break) -> Any:
        warning = _at(node, ast.Expr(_call(device_warnings.reached, device_warnings.BREAK)))
        return [warning, node] if self._changes.warns_of_break else node

    def _promoted(self, node: ast.expr) -> ast.expr:
        is_plain = not self._changes.promotes or isinstance(node, ast.Constant | ast.BinOp | ast.UnaryOp)
        return node if is_plain else _at(node, _call(c_types.promoted, node))

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        node.left, node.right = self._promoted(self.visit(node.left)), self._promoted(self.visit(node.right))
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        node.operand = self._promoted(self.visit(node.operand))
        return node

    def visit_match_case(self, node: ast.match_case) -> Any:
        pattern, node.pattern = node.pattern, ast.MatchAs()
        self.generic_visit(node)
        node.pattern = pattern
        return node


def _relocated(wanted: Any) -> Any:
    """A dotted name with no place in the text, to be given that of its use."""
    if isinstance(wanted, ast.Attribute):
        return ast.Attribute(_relocated(wanted.value), wanted.attr, ast.Load())
    return ast.Name(wanted.id, ast.Load()) if isinstance(wanted, ast.Name) else wanted


def _is_inserted(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) not in _CONSTANTS


def may_change(tree: Definition, changes: Changes) -> bool:
    if "kinds" not in vars(tree):
        nodes = list(ast.walk(tree))
        # A nested function's parameter counts as an annotated variable.
        inner = (each for node in nodes[1:] if isinstance(node, ast.FunctionDef) for each in ast.walk(node.args))
        annotated = {ast.AnnAssign for each in inner if getattr(each, "annotation", None)}
        vars(tree)["kinds"] = set(map(type, nodes)) | annotated
    kinds = vars(tree)["kinds"]
    return (
        ast.AnnAssign in kinds
        or changes.promotes
        or any(not changes.is_entry or wanted not in LIMITS for _, wanted in changes.parameters)
        or (changes.warns_of_while and ast.While in kinds)
        or (changes.warns_of_break and ast.Break in kinds)
    )


def _mark_originals(tree: Definition, new: Definition) -> None:
    for old, copied in zip(ast.walk(tree), ast.walk(new), strict=True):
        if isinstance(old, Definition):
            vars(copied)["original"] = old


def rewritten(function: FunctionType, changes: Changes) -> Definition:
    """The function's own tree, if nothing changes. A rewritten tree keeps that one as its `original`."""
    tree = source.definition(function)
    tree = vars(tree).get("original", tree)
    versions = vars(tree).setdefault("versions", {})
    if changes not in versions:
        new = None
        if may_change(tree, changes):
            try:
                new = _copy(tree)
                _mark_originals(tree, new)
                _Rewriter(function, new, changes).visit(new)
            except RecursionError:
                line = Line(function.__code__.co_filename, tree.lineno)
                message = f"{function.__name__} is nested too deeply for regsim to give its variables their types"
                raise CompileError(message, line=line, fix="split it into helpers") from None
        versions[changes] = new if new and any(map(_is_inserted, ast.walk(new))) else None
    return versions[changes] or tree


def tree_to_compile(function: FunctionType, is_entry: bool) -> Definition:
    """The arguments of the entry have their types already, and the compiler promotes what it reads from outside."""
    parameters = tuple(c_types.parameter_types(function).items())
    return rewritten(function, Changes(parameters, False, is_entry, device_warnings.is_in_vector_function()))


def _enclosing_class(code: CodeType) -> str | None:
    """The class whose name Python puts into private names."""
    parts = code.co_qualname.split(".")
    return next((name for name, inner in reversed(list(pairwise(parts))) if "<locals>" not in (name, inner)), None)


def code_of(tree: Definition, function: FunctionType) -> CodeType:
    """Code from a rewritten tree, which can take the place of the function's own."""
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
        if type(value) in _CONSTANTS:
            return value
        objects[name := f"\0{id(value)}"] = value
        return name

    node, name = _copy(tree, stand_in), getattr(tree, "name", "<lambda>")
    body: list[ast.stmt] = [node if isinstance(node, ast.FunctionDef) else ast.Expr(node)]
    if isinstance(node, ast.FunctionDef):
        # The new code must have the same free variables, to fit the function's closure.
        node.body.insert(_after_docstring(node), ast.Nonlocal(list(captured)) if captured else ast.Pass())
        body[:0] = [] if name in captured else [ast.Global([name])]
    head = f"def scope({', '.join(captured)}): pass"
    module = source.compiled(head if owner is None else f"class {owner}:\n {head}", filename, ast.PyCF_ONLY_AST)
    (module.body[0] if owner is None else module.body[0].body[0]).body = body
    _at(node, module)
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
