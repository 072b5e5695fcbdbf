"""Edits a function's text before LLVM simplifies it, which would erase several faults and most lines."""

import re
from typing import NamedTuple

from regsim.cpp.clang.driver import is_users
from regsim.cpp.ir.module import Module
from regsim.cpp.ir.reader import ATTACHMENTS, LOCATION
from regsim.cpp.ir.syntax import NAME, Cursor
from regsim.cpp.ir.types import Type
from regsim.sites import NOWHERE, Line

#: A variable starts as a copy of the external array of this name and its number, so a read of that is a read too soon.
UNSET = "__regsim_unset."
#: A variable with an array is passed to this, and so stays in memory until its constant offsets have been checked.
PIN = "__regsim_pin"
#: This is given the operands of arithmetic that can fault, in case LLVM computes it from constants.
WITNESS = "__regsim_witness."

_DECLARE = re.compile(rf"#dbg_declare\(ptr (%{NAME}), !(\d+),")
_ALLOCA = re.compile(rf"  (%{NAME}) = alloca (.*)")
_CAN_FAULT = re.compile(r" = (?:(add|sub|mul) nsw|([su](?:div|rem)|shl|[al]shr)) (i\d+) ([^ ,()]+), ([^ ,()]+)$")
_BY_VALUE = re.compile(r"byval\(((?:\"[^\"]*\"|[^()])*)\)")
_BY_VALUE_PARAMETER = re.compile(rf"{_BY_VALUE.pattern} align \d+ %([A-Za-z_.][\w.$]*)")
_MEMCPY = "llvm.memcpy.p0.p0.i64"


class Variable(NamedTuple):
    name: str
    line: Line


class Instrumenter:
    """In its output, a location's line is an index into `lines`. Index 0 is for code that is not the user's."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self.lines: list[Line] = [NOWHERE]
        self._indices: dict[Line, int] = {}
        self.variables: list[Variable] = []
        #: What the edits refer to, by name.
        self.declarations = {
            PIN: f"declare void @{PIN}(ptr)",
            _MEMCPY: f"declare void @{_MEMCPY}(ptr, ptr, i64, i1)",
        }

    def _index(self, location: str) -> int:
        line = self._module.debug.line(location)
        if not line.lineno or not is_users(line.filename):
            return 0
        if line not in self._indices:
            self._indices[line] = len(self.lines)
            self.lines.append(line)
        return self._indices[line]

    def body(self, name: str, scope: int) -> tuple[str, list[str]]:
        """The first line, and the others. `scope` is the number of the metadata that will describe the function."""
        header, label, *rows = self._module.functions[name].split("\n")
        edited, allocas = [label], dict[str, str]()
        for type, parameter in _BY_VALUE_PARAMETER.findall(header):
            edited.append(f"  %{parameter} = alloca {type}")
            edited.append(self._copy(f"%{parameter}", f"%{parameter}.given", self._type(type).size))
        header = _BY_VALUE_PARAMETER.sub(r"%\2.given", header)
        for row in rows:
            if row.startswith("    #dbg_"):
                found = _DECLARE.search(row)
                if found and found[1] in allocas and "arg" not in self._module.debug.node(found[2]):
                    edited += self._declared(found[1], self._type(allocas[found[1]]), found[2], scope)
                continue
            location = LOCATION.search(row)
            row = _BY_VALUE.sub("", ATTACHMENTS.sub("", row))
            at = ""
            if location or "call " in row:
                at = f", !dbg !DILocation(line: {self._index(location[1]) if location else 0}, scope: !{scope})"
            if found := _ALLOCA.match(row):
                allocas[found[1]] = found[2]
            elif found := _CAN_FAULT.search(row):
                edited.append(self._witness(found[1] or found[2], *found.group(3, 4, 5)) + at)
            edited.append(row + at)
        return _BY_VALUE.sub("", header).replace(" noalias ", " "), edited

    def _type(self, text: str) -> Type:
        return Cursor(text, self._module.named_type).type()

    @staticmethod
    def _copy(target: str, source: str, size: int) -> str:
        return f"  call void @{_MEMCPY}(ptr {target}, ptr {source}, i64 {size}, i1 false)"

    def _witness(self, op: str, type: str, a: str, b: str) -> str:
        name = f"{WITNESS}{op}.{type}"
        self.declarations[name] = f"declare void @{name}({type}, {type})"
        return f"  call void @{name}({type} {a}, {type} {b})"

    def _declared(self, pointer: str, type: Type, variable: str, scope: int) -> list[str]:
        debug, index = self._module.debug, self._index(variable)
        if not index:
            return []
        source, at = f"{UNSET}{len(self.variables)}", f", !dbg !DILocation(line: {index}, scope: !{scope})"
        self.variables.append(Variable(debug.name(variable), debug.line(variable)))
        self.declarations[source] = f"@{source} = external constant [0 x i8]"
        rows = [f"  call void @{PIN}(ptr {pointer})"] * type.has_array
        for start, end in type.runs:
            rows.append(f"  %{source}.{start} = getelementptr i8, ptr {pointer}, i64 {start}")
            rows.append(self._copy(f"%{source}.{start}", f"@{source}", end - start) + at)
        return rows
