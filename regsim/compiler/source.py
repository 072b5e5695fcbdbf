"""Finds the syntax tree of a function."""

import __future__

import ast
import dis
import linecache
import sys
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType

from regsim.errors import CompileError
from regsim.sites import Line, syntax_tree

Definition = ast.FunctionDef | ast.Lambda

_USE_PYTHON = 'define it in a file, or in a notebook cell with no %%time, or use rs.config(engine="python")'


@lru_cache(maxsize=32)
def _definitions(text: str) -> list[Definition]:
    try:
        tree = syntax_tree(text)
    except (SyntaxError, ValueError):
        return []
    return [node for node in ast.walk(tree) if isinstance(node, Definition)]


def _is_definition_of(node: Definition, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        return (
            node.name == code.co_name
            and min([node.lineno, *(n.lineno for n in node.decorator_list)]) == code.co_firstlineno
        )
    if code.co_name != "<lambda>" or node.lineno != code.co_firstlineno:
        return False
    # Several lambdas can share a line; the code's columns tell them apart.
    body = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    spans = [((line, column), (last, stop)) for line, last, column, stop in code.co_positions() if stop]
    return all(start <= first and last <= end for first, last in spans)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _essence(code: CodeType) -> list[object]:
    """What an edit of the source would change, but not the way in which it was compiled."""
    found: list[object] = []
    for each in _nested(code):
        for step in dis.get_instructions(each):
            if step.opname in ("BINARY_OP", "COMPARE_OP") or (
                step.opname == "LOAD_CONST" and isinstance(step.argval, int | float)
            ):
                found.append(step.argrepr)
            elif (
                step.opname.startswith(("LOAD_", "STORE_"))
                and isinstance(step.argval, str)
                and "CONST" not in step.opname
            ):
                found.append(step.argval.rpartition("__")[2])
    return found


def _matches(node: Definition, code: CodeType) -> bool:
    """Whether the file still holds the text that the running function was made from."""
    if any(name.startswith("@py") for each in _nested(code) for name in (*each.co_names, *each.co_varnames)):
        return True  # pytest has rewritten its asserts
    scope = syntax_tree(f"def scope({', '.join(code.co_freevars)}): pass")
    scope.body[0].body = [node if isinstance(node, ast.FunctionDef) else ast.copy_location(ast.Expr(node), node)]  # type: ignore[attr-defined]
    try:
        compiled = compile(
            scope, "<source>", "exec", code.co_flags & __future__.annotations.compiler_flag, dont_inherit=True
        )
    except SyntaxError:
        return True  # the compiler will name the construct
    return any(each.co_name == code.co_name and _essence(each) == _essence(code) for each in _nested(compiled))


def definition(function: FunctionType) -> Definition:
    code = function.__code__
    # Lets linecache ask the module's loader, for code in a zip file.
    linecache.lazycache(code.co_filename, function.__globals__)
    return _definition(code, code.co_filename)


def _texts(code: CodeType) -> Iterator[str]:
    """Where the source may be: linecache, which notebooks fill; the file anew; the prompt; `python -c`."""
    yield "".join(linecache.getlines(code.co_filename))
    linecache.checkcache(code.co_filename)
    yield "".join(linecache.getlines(code.co_filename))
    if hasattr(linecache, "_getlines_from_code"):
        yield "".join(linecache._getlines_from_code(code))
    if code.co_filename == "<string>" and "-c" in sys.orig_argv[:-1]:
        yield sys.orig_argv[sys.orig_argv.index("-c") + 1]


@lru_cache(maxsize=1024)
def _definition(code: CodeType, filename: str) -> Definition:
    """`filename` is part of the cache's key, since code objects compare equal without it."""
    line, seen = Line(filename, code.co_firstlineno), False
    for text in _texts(code):
        for node in reversed(_definitions(text)):
            if _is_definition_of(node, code):
                seen = True
                if _matches(node, code):
                    return node
    if seen:
        raise CompileError(f"the source of {code.co_name} has changed since it was defined", line=line, fix="reload it")
    raise CompileError(f"the source of {code.co_name} cannot be found", line=line, fix=_USE_PYTHON)
