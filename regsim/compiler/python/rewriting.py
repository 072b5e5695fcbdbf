"""Writes into a function's tree what C++ does unasked, so that both engines and kernel bodies share it.

`acc: np.float32 = 0` becomes `acc = 0; acc = assigned(acc, np.float32)`, and so does each later assignment. The
compiler reads the new tree, and Python runs code compiled from it, which has the same lines and columns.
"""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from regsim.compiler.python import c_types, device_warnings, source
from regsim.compiler.python.c_types import ScalarType
from regsim.compiler.python.programs import own_statements
from regsim.compiler.python.source import Definition
from regsim.errors import CompileError
from regsim.formats import LIMITS
from regsim.sites import Line, is_generated

_DEVICE_FUNCTION = re.compile(r"\bsim[dt]_vf\b")
LITERALS = (int, bool, float, complex, str, bytes, type(None), type(...))


class Changes(NamedTuple):
    """What is written into a function, besides the types of its local variables."""

    parameters: tuple[tuple[str, ScalarType], ...] = ()
    #: Whether operators promote narrow NumPy integers.
    promotes: bool = False
    #: Whether it is the vector function that is started; and whether its `while` and `break` statements warn.
    is_entry: bool = False
    warns_of_while: bool = False
    warns_of_break: bool = False


def copy_of(node: Any, constant: Callable[[Any], Any] = lambda value: value) -> Any:
    if isinstance(node, list):
        return [copy_of(each, constant) for each in node]
    if not isinstance(node, ast.AST):
        return node
    fields = {name: copy_of(value, constant) for name, value in ast.iter_fields(node)}
    if isinstance(node, ast.Constant):
        fields["value"] = constant(node.value)
    return ast.copy_location(type(node)(**fields), node)


def placed_at(place: ast.AST, node: Any) -> Any:
    for each in ast.walk(node):
        if not hasattr(each, "lineno"):
            ast.copy_location(each, place)
    return node


def _call(function: Any, *arguments: Any) -> ast.Call:
    nodes = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in (function, *arguments)]
    return ast.Call(nodes[0], nodes[1:], [])


def _reassign(place: ast.AST, name: str, function: Callable[..., Any], *more: Any) -> ast.stmt:
    return placed_at(place, _set(name, _call(function, ast.Name(name, ast.Load()), *more)))


def _set(name: str, value: Any) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value if isinstance(value, ast.expr) else ast.Constant(value))


def _declared_in_some_paths(function: ast.FunctionDef) -> set[str]:
    """The variables that a branch declares and other code assigns too. A hidden variable holds the type of each."""
    stores = Counter(_stored([function]))
    found = set()
    for branch in (
        block for node in ast.walk(function) if isinstance(node, ast.If) for block in (node.body, node.orelse)
    ):
        declarations = [each for each in own_statements(branch) if isinstance(each, ast.AnnAssign)]
        if declared := _stored([each.target for each in declarations]):
            inside = Counter(_stored(branch))
            found |= {name for name in declared if inside[name] < stores[name]}
    return found


def _root(node: ast.AST) -> str | None:
    """The first name of a dotted name."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _stored(targets: list[Any]) -> list[str]:
    nodes = (each for target in targets for each in ast.walk(target))
    return [each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]


def after_docstring(function: ast.FunctionDef) -> int:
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
        self._varying: set[str] = set()
        self._switches: set[str] = set()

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
        around = self._types, self._outer_types, self._function, self._varying, self._switches
        self._varying, self._switches = _declared_in_some_paths(node), set()
        # An integer parameter is only checked on entry.
        self._outer_types, self._function = self._outer_types | self._types, node
        self._types = {
            name: each for name, each in given.items() if not isinstance(each, ast.AST) and each not in LIMITS
        }
        self.generic_visit(node)
        start = after_docstring(node)
        node.body[start:start] = [placed_at(node.body[start], _set(name, None)) for name in sorted(self._switches)]
        self._types, self._outer_types, self._function, self._varying, self._switches = around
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
            name, switch, declares = node.target.id, f"_type_of_{node.target.id}", []
            if name in self._varying and (wanted is not None or switch in self._switches):
                self._switches.add(switch)
                declares, wanted = [placed_at(node, _set(switch, _relocated(wanted)))], ast.Name(switch, ast.Load())
            self._types[name] = wanted
            return [node, *declares, *self._conversions(node, [node.target] if node.value else [])]
        if wanted is not None and node.value:
            node.value = placed_at(node.value, _call(c_types.assigned, node.value, _relocated(wanted)))
        return node

    def visit_Assign(self, node: ast.Assign) -> Any:
        return [self.generic_visit(node), *self._conversions(node, node.targets)]

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        node.value, before = self._promoted(node.value), []
        if self._changes.promotes and _root(node.target):
            old = copy_of(node.target)
            old.ctx = ast.Load()
            before.append(placed_at(node, ast.Assign([copy_of(node.target)], self._promoted(old))))
        return [*before, node, *self._conversions(node, [node.target])]

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Any:
        self.generic_visit(node)
        if (wanted := self._types.get(node.target.id)) is not None:
            node.value = placed_at(node.value, _call(c_types.assigned, node.value, _relocated(wanted)))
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
        return (
            [placed_at(node, ast.Expr(_call(device_warnings.reached, device_warnings.WHILE))), node] if warns else node
        )

    def visit_Break(self, node: ast.Break) -> Any:
        warning = placed_at(node, ast.Expr(_call(device_warnings.reached, device_warnings.BREAK)))
        return [warning, node] if self._changes.warns_of_break else node

    def _promoted(self, node: ast.expr) -> ast.expr:
        is_plain = not self._changes.promotes or isinstance(node, ast.Constant | ast.BinOp | ast.UnaryOp)
        return node if is_plain else placed_at(node, _call(c_types.promoted, node))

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
    return isinstance(node, ast.Constant) and type(node.value) not in LITERALS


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
    if is_generated(function.__code__):
        return tree
    tree = vars(tree).get("original", tree)
    versions = vars(tree).setdefault("versions", {})
    if changes not in versions:
        new = None
        if may_change(tree, changes):
            try:
                new = copy_of(tree)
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
