"""Makes a Python function of generated rows. No text of the user's is among them: names and strings are constants."""

import ast
import itertools
import re
import weakref
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import Any

from regsim.compiler.python import source
from regsim.compiler.python.programs import loops_of
from regsim.cpp.lowering.structure import Row
from regsim.program import LoopKind, Program
from regsim.sites import SOURCE_MAPS, Line

_serials = itertools.count()


class Constants:
    """The globals of one function. The compiler takes the attributes of a module of regsim's as they are, unguarded."""

    def __init__(self, prefix: str) -> None:
        self.module, self._prefix = ModuleType(__name__), prefix
        vars(self.module)["K"] = self.module
        self._names: dict[int, str] = {}

    def name(self, value: Any) -> str:
        if id(value) not in self._names:
            hint = re.sub(r"\W|[^\x00-\x7f]", "", getattr(value, "__name__", "") if callable(value) else "")
            self._names[id(value)] = name = f"{hint or 'k'}_{len(self._names)}"
            vars(self.module)[name] = value
        return self._prefix + self._names[id(value)]


def _program(name: str, tree: ast.FunctionDef, filename: str, rows: Sequence[Row]) -> Program:
    loops = loops_of(tree, filename)
    for loop in loops:
        start = loop.line.lineno
        if (facts := rows[start - 1].loop) is None:
            continue
        loop.kind = LoopKind.COUNTED if facts.counts else LoopKind.CONDITIONAL
        loop.leaves_early, loop.streams, loop.stays_a_loop = facts.leaves_early, facts.streams, True
        if facts.is_primed:
            start = next((k for k in range(start - 1, 0, -1) if rows[k - 1].reads_memory), start)
        loop.waiting_lines = range(start, loop.body.stop) if facts.may_wait else range(0)
    return Program(name, Line(filename, 1), tree, tuple(loops))


def function_of(name: str, line: Line, parameters: Sequence[str], body: Sequence[Row], constants: Constants) -> Any:
    """The function has its `source`, for whoever looks into a fault of the lowering."""
    rows = [Row(f"def lowered({', '.join(parameters)}):", line), *body]
    filename, text = f"<C++ {next(_serials)}>", "".join(f"{row.text}\n" for row in rows)
    module = source.compiled(text, filename, ast.PyCF_ONLY_AST)
    code = next(each for each in source.nested_code(source.compiled(module, filename, 0)) if each.co_name == "lowered")
    code = code.replace(co_name=name, co_qualname=name)
    tree = source.set_definition(code, module.body[0])
    vars(tree)["program"] = _program(name, module.body[0], filename, rows)
    SOURCE_MAPS[filename] = [row.line for row in rows]
    weakref.finalize(code, SOURCE_MAPS.pop, filename)
    function = FunctionType(code, vars(constants.module))
    vars(function)["source"] = text
    return function
