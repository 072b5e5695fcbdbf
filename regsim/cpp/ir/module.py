"""The text of a module, cut into its definitions. Each is read only when it is needed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from regsim.cpp.clang.driver import is_users
from regsim.cpp.ir.debug_info import DebugInfo
from regsim.cpp.ir.reader import LOCATION
from regsim.cpp.ir.syntax import NAME, Cursor
from regsim.cpp.ir.types import Type
from regsim.cpp.ir.values import Value, origin
from regsim.sites import Line

_FUNCTION = re.compile(rf"^define [^@\n]*@({NAME})\(.*\n(?:[^}}\n].*\n|\n)*\}}", re.MULTILINE)
_DECLARATION = re.compile(rf"^declare [^@\n]*@({NAME})\(.*", re.MULTILINE)
_GLOBAL = re.compile(rf"^@({NAME}) = .*", re.MULTILINE)
_TYPE = re.compile(rf"^(%{NAME}) = type (.*)", re.MULTILINE)
_ATTRIBUTES = re.compile(r"^attributes #.*", re.MULTILINE)
REFERENCE = re.compile(rf"@({NAME})")
_INITIALISED = re.compile(rf"(?:store .*, ptr|call void @{NAME}\(ptr)[^@%\n]*(?:%{NAME}[^@%\n]*)?@({NAME})")


class Global(NamedTuple):
    type: Type
    is_constant: bool
    #: None if another file defines it.
    initial: Value | None

    def contents(self) -> tuple[bytearray, dict[int, tuple[str, int]]]:
        """Its bytes, and the pointers among them by their offsets: each is a name and an offset from that."""
        data, pointers = bytearray(self.type.size), {}
        waiting = [(0, self.initial)] if self.initial else []
        while waiting:
            at, value = waiting.pop()
            if value.op == "constant" and value.operands:
                waiting += ((at + k, each) for (k, _), each in zip(value.type.members(), value.operands, strict=False))
            elif value.op == "constant" and value.detail:
                data[at : at + value.type.stored] = value.detail.to_bytes(value.type.stored, "little")
            elif value.op in ("ptrtoint", "inttoptr", "addrspacecast"):
                waiting.append((at, value.operands[0]))
            elif (found := origin(value))[0].op == "global":
                pointers[at] = found[0].detail, found[1] or 0
        return data, pointers


class Module:
    def __init__(self, text: str) -> None:
        self.text = text
        self.functions = {found[1]: found[0] for found in _FUNCTION.finditer(text)}
        self.declarations = {found[1]: found[0] for found in _DECLARATION.finditer(text)}
        self.globals = {found[1]: found[0] for found in _GLOBAL.finditer(text)}
        self.type_texts: dict[str, str] = dict(_TYPE.findall(text))
        self.attribute_groups: list[str] = _ATTRIBUTES.findall(text)
        self.layout = "\n".join(re.findall(r"^target .*", text[:4096], re.MULTILINE))
        self.debug = DebugInfo(text)
        self._types: dict[str, Type] = {}
        self._globals: dict[str, Global] = {}

    def named_type(self, name: str) -> Type:
        if name not in self._types:
            self._types[name] = Cursor(self.type_texts[name], self.named_type).type()
        return self._types[name]

    def variable(self, name: str) -> Global:
        if name not in self._globals:
            cursor = Cursor(self.globals[name].partition(" = ")[2], self.named_type)
            words, type = cursor.words(), cursor.type()
            is_defined = not {"external", "extern_weak"} & set(words)
            self._globals[name] = Global(type, "constant" in words, cursor.value(type) if is_defined else None)
        return self._globals[name]

    def string(self, pointer: Value) -> str | None:
        """The text that a constant pointer points to."""
        root, offset = origin(pointer)
        if root.op != "global" or offset is None or root.detail not in self.globals:
            return None
        found = self.variable(root.detail)
        is_known = found.is_constant and found.initial is not None
        return found.contents()[0][offset:].partition(b"\0")[0].decode(errors="replace") if is_known else None

    @cached_property
    def annotations(self) -> dict[str, dict[str, tuple[int, ...]]]:
        """Those of each function or variable, such as `kernel`, with their arguments."""
        found: dict[str, dict[str, tuple[int, ...]]] = {}
        table = self.variable("llvm.global.annotations").initial if "llvm.global.annotations" in self.globals else None
        for row in table.operands if table else ():
            subject, text, _, _, arguments = row.operands
            given = self.variable(arguments.detail).initial if arguments.op == "global" else None
            numbers = [each.detail for each in given.operands] or [0] * len(given.type.parts) if given else []
            found.setdefault(subject.detail, {})[str(self.string(text)).removeprefix("regsim.")] = tuple(numbers)
        return found

    def described_by(self, name: str) -> str:
        """The number of the debug node of a function or a variable, or nothing."""
        found = LOCATION.search((self.functions.get(name) or self.globals.get(name, "")).partition("\n")[0])
        return self.debug.node(found[1]).get("var", found[1]) if found else ""

    def line(self, name: str) -> Line:
        return self.debug.line(self.described_by(name))

    def source_name(self, name: str) -> str:
        return self.debug.qualified_name(self.described_by(name)) or name

    def is_users(self, name: str) -> bool:
        return is_users(self.line(name).filename)

    def is_marked(self, name: str, *annotations: str) -> bool:
        return not self.annotations.get(name, {}).keys().isdisjoint(annotations)

    def references(self, name: str) -> list[str]:
        """The names in a function's body or a variable's initial value, each as often as it stands there."""
        text = self.functions.get(name) or self.globals.get(name, "").partition(' c"')[0]
        return REFERENCE.findall(text)[1:]

    def reached_from(self, roots: Iterable[str]) -> dict[str, None]:
        waiting, found = list(roots), dict[str, None]()
        while waiting:
            if (name := waiting.pop()) not in found:
                found[name] = None
                waiting += self.references(name)
        return found

    def constructors(self, reached: dict[str, None]) -> Iterator[str]:
        """The functions that initialise some of these variables, in the order of the text."""
        for name, text in self.functions.items():
            if name.startswith("__cxx_global_var_init"):
                variables = (each for each in _INITIALISED.findall(text) if each in self.globals)
                if any(each in reached and not self.variable(each).is_constant for each in variables):
                    yield name
