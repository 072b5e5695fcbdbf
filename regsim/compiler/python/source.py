"""Finds the syntax tree of a function. A text is its source only if compiling that text gives its very code."""

import __future__

import ast
import linecache
import sys
import textwrap
import tokenize
import warnings
import weakref
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, Generic, NamedTuple, TypeVar

from regsim.errors import CompileError
from regsim.locks import new_lock
from regsim.sites import Line

Definition = ast.FunctionDef | ast.Lambda
Value = TypeVar("Value")

_USE_PYTHON = 'define it in a file, or in a notebook cell with no %%time, or use rs.config(engine="python")'
POSTPONED_ANNOTATIONS = __future__.annotations.compiler_flag
_AUTORELOAD_CLASS = "__autoreload_class__"
_parsing = new_lock()


class ByCode(Generic[Value]):
    """Keeps a value for as long as a code object lives. It goes by identity: equal code can have different sources."""

    def __init__(self) -> None:
        self._entries: dict[int, tuple[Value, object]] = {}

    def get(self, code: CodeType) -> Value | None:
        entry = self._entries.get(id(code))
        return None if entry is None else entry[0]

    def keep(self, code: CodeType, value: Value) -> Value:
        """Returns the value that is kept, which is another thread's if that came first."""
        key, entries = id(code), self._entries
        return entries.setdefault(key, (value, weakref.ref(code, lambda _: entries.pop(key, None))))[0]

    def values(self) -> list[Value]:
        return [value for value, _ in self._entries.copy().values()]


#: The name and the lines of the file, as they were when a function was decorated.
_taken: ByCode[tuple[str, list[str]]] = ByCode()
_found: ByCode[Definition] = ByCode()


def compiled(source: str | ast.Module, filename: str, flags: int) -> Any:
    """One thread at a time: Python 3.11 fails when two build trees at once. The import has given any warnings."""
    with _parsing, warnings.catch_warnings(action="ignore"):
        return compile(source, filename, "exec", flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def _current_lines(filename: str, namespace: dict[str, Any]) -> list[str]:
    """Notebooks put their cells in linecache, and it asks the module's loader for code in a zip file."""
    linecache.checkcache(filename)
    return linecache.getlines(filename, namespace)


def take_source(function: FunctionType) -> None:
    """Keeps the text of the function's file, so that a later edit does no harm. Nothing is parsed yet."""
    code = function.__code__
    if _taken.get(code) is None:
        _taken.keep(code, (code.co_filename, _current_lines(code.co_filename, function.__globals__)))


def _texts(code: CodeType, namespace: dict[str, Any]) -> Iterator[str]:
    """Where the source may be, the likeliest first."""
    filename = code.co_filename
    if taken := _taken.get(code):
        yield "".join(taken[1])
    earlier = linecache.getlines(filename, namespace)
    yield (current := "".join(_current_lines(filename, namespace)))
    yield "".join(earlier)
    yield from {id(lines): "".join(lines) for name, lines in _taken.values() if name == filename}.values()
    # linecache misses an edit that keeps the file's size and time.
    with suppress(OSError, SyntaxError, ValueError), tokenize.open(filename) as file:
        yield file.read()
    if hasattr(linecache, "_getlines_from_code"):
        yield "".join(linecache._getlines_from_code(code))
    if filename == "<string>" and "-c" in sys.orig_argv[:-1]:
        yield sys.orig_argv[sys.orig_argv.index("-c") + 1]
    # IPython's %autoreload compiles an edited function alone, from its unparsed tree.
    is_method = code.co_qualname.startswith(f"{_AUTORELOAD_CLASS}.")
    for node in _definitions(current, filename):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_qualname.split(".")[is_method]:
            text = ast.unparse(node)
            yield f"class {_AUTORELOAD_CLASS}:\n{textwrap.indent(text, '    ')}" if is_method else text


@lru_cache(maxsize=32)
def _definitions(text: str, filename: str) -> list[Definition]:
    try:
        tree = compiled(text, filename, ast.PyCF_ONLY_AST)
    except (SyntaxError, ValueError):
        return []
    return [node for node in ast.walk(tree) if isinstance(node, Definition)]


def _first_line(node: ast.AST) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))  # type: ignore[union-attr]


def is_definition_of(node: Definition, code: CodeType) -> bool:
    if getattr(node, "name", "<lambda>") != code.co_name or _first_line(node) != code.co_firstlineno:
        return False
    if isinstance(node, ast.FunctionDef):
        return True
    # Several lambdas can share a line; the code's columns tell them apart. One that gives a constant may have none.
    body = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    spans = [((line, column), (last, stop)) for line, last, column, stop in code.co_positions() if stop]
    if not spans:
        return code in _code_in(ast.Module([ast.copy_location(ast.Expr(node), node)], []), code.co_flags, like=code)
    return all(start <= first and last <= end for first, last in spans)


def _code_in(tree: ast.Module | str, flags: int, like: CodeType | None = None) -> list[CodeType]:
    try:
        found = list(nested_code(compiled(tree, "<source>", flags & POSTPONED_ANNOTATIONS)))
    except SyntaxError:
        return []
    return found if like is None else [each.replace(co_flags=like.co_flags) for each in found]


class AssertsRewriter(NamedTuple):
    """Changes a tree as pytest does when it imports a test."""

    config: Any

    def rewrite(self, tree: ast.Module, text: str, filename: str) -> None:
        with warnings.catch_warnings(action="ignore"):
            sys.modules["_pytest.assertion.rewrite"].rewrite_asserts(tree, text.encode(), filename, self.config)


def asserts_rewriter(code: CodeType, namespace: dict[str, Any]) -> AssertsRewriter | None:
    if not any("@pytest_ar" in each.co_names for each in nested_code(code)):
        return None
    return AssertsRewriter(getattr(namespace.get("__loader__"), "config", None))


@lru_cache(maxsize=32)
def _code_of_file(text: str, filename: str, flags: int, asserts: AssertsRewriter | None) -> list[CodeType]:
    if asserts is None:
        return _code_in(text, flags)
    tree = compiled(text, filename, ast.PyCF_ONLY_AST)
    asserts.rewrite(tree, text, filename)
    return _code_in(tree, flags)


def _compiles_to(text: str, code: CodeType, namespace: dict[str, Any]) -> bool:
    """A file is compiled as a whole and a notebook's cell statement by statement, which gives different code."""
    filename, asserts = code.co_filename, asserts_rewriter(code, namespace)
    if code in _code_of_file(text, filename, code.co_flags & POSTPONED_ANNOTATIONS, asserts):
        return True
    tree = compiled(text, filename, ast.PyCF_ONLY_AST)
    if asserts is not None:
        asserts.rewrite(tree, text, filename)
    around = (each for each in tree.body if _first_line(each) <= code.co_firstlineno <= (each.end_lineno or 0))
    return any(code in _code_in(ast.Module([each], []), code.co_flags) for each in around)


def _candidates(code: CodeType, namespace: dict[str, Any]) -> Iterator[tuple[str, Definition]]:
    for text in _texts(code, namespace):
        definitions = reversed(_definitions(text, code.co_filename))
        if node := next((each for each in definitions if is_definition_of(each, code)), None):
            yield text, node


def likely_definition(function: FunctionType) -> Definition | None:
    """Found without compiling anything, so it may have been edited."""
    candidates = (node for _, node in _candidates(function.__code__, function.__globals__))
    return _found.get(function.__code__) or next(candidates, None)


known_definition, set_definition = _found.get, _found.keep


def definition_of(code: CodeType, namespace: dict[str, Any]) -> Definition:
    """`namespace` holds the globals that the code runs with."""
    if known := _found.get(code):
        return known
    for text, node in _candidates(code, namespace):
        if _compiles_to(text, code, namespace):
            return _found.keep(code, node)
    line = Line(code.co_filename, code.co_firstlineno)
    definitions = (each for text in _texts(code, namespace) for each in _definitions(text, code.co_filename))
    if any(getattr(each, "name", "<lambda>") == code.co_name for each in definitions):
        raise CompileError(f"the source of {code.co_name} has changed since it was defined", line=line, fix="reload it")
    raise CompileError(f"the source of {code.co_name} cannot be found", line=line, fix=_USE_PYTHON)


def definition(function: FunctionType) -> Definition:
    return definition_of(function.__code__, function.__globals__)
