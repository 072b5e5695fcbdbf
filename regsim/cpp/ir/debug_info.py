"""What the IR itself has lost of the source: lines, names, signedness and the fields of structs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from regsim.cpp.ir.syntax import unescaped
from regsim.formats import BF16, BOOL, F16, F32, F64, signed, unsigned
from regsim.sites import Line

_NODE = re.compile(r"^!(\d+) = (?:distinct )?!(.*)", re.MULTILINE)
_FIELD = re.compile(r'(\w+): !?("[^"]*"|[^,)]*)')
_FLOATS = {"_Float16": F16, "__fp16": F16, "__bf16": BF16, "float": F32, "double": F64}
_RECORDS = ("DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type")
_POINTERS = ("DW_TAG_pointer_type", "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type")


class Field(NamedTuple):
    type: SourceType
    #: From the start of the struct, and the width of a bit field or 0. Both count bits.
    offset: int
    width: int


@dataclass(eq=False)
class SourceType:
    """A C++ type without its qualifiers. An enum is its underlying integer."""

    #: "number", "pointer", "array", "struct", or "other" for what the host cannot pass, and for `void`.
    kind: str
    name: str
    size: int = 0
    dtype: Any = None
    #: What a pointer points to, or an array holds.
    element: Any = None
    fields: dict[str, Field] = field(default_factory=dict, repr=False)


class DebugInfo:
    """A node is known by its number, as text."""

    def __init__(self, text: str) -> None:
        self._texts: dict[str, str] = dict(_NODE.findall(text))
        self._nodes: dict[str, dict[str, str]] = {}
        self._types: dict[str, SourceType] = {}

    def node(self, number: str | None) -> dict[str, str]:
        if number not in self._nodes:
            self._nodes[str(number)] = dict(_FIELD.findall(self._texts.get(str(number), "")))
        return self._nodes[str(number)]

    def _items(self, number: str | None) -> list[str]:
        return re.findall(r"\d+|null", self._texts.get(str(number), ""))

    def name(self, number: str | None) -> str:
        return unescaped(self.node(number).get("name", "")[1:-1]).decode(errors="replace")

    def qualified_name(self, number: str) -> str:
        names, scope = [], number
        while scope in self._texts:
            names.append(self.name(scope))
            scope = self.node(scope).get("scope", "")
        return "::".join(filter(None, reversed(names)))

    def line(self, number: str) -> Line:
        """Of a location, a function or a variable."""
        node = self.node(number)
        file = self.node((node if "file" in node else self.node(node.get("scope"))).get("file"))
        return Line(os.fsdecode(unescaped(file.get("filename", '"<unknown>"')[1:-1])), int(node.get("line", 0)))

    def parameter_types(self, function: str) -> list[SourceType]:
        return [self.type(each) for each in self._items(self.node(self.node(function).get("type")).get("types"))[1:]]

    def result_type(self, function: str) -> SourceType:
        return self.type(self._items(self.node(self.node(function).get("type")).get("types"))[0])

    def parameter_names(self, text: str) -> dict[int, str]:
        """By their places from 1, given a function's IR."""
        variables = re.findall(r"#dbg_declare\([^!]*!(\d+)", text)
        return {int(self.node(each)["arg"]): self.name(each) for each in variables if "arg" in self.node(each)}

    def is_member(self, function: str) -> bool:
        return self.node(self.node(function).get("scope")).get("tag") in _RECORDS

    def type(self, number: str | None) -> SourceType:
        if number in self._types:
            return self._types[number]
        node = self.node(number)
        tag, size = node.get("tag"), int(node.get("size", 0)) // 8
        if number is None or not node:
            return SourceType("other", "void")
        if "encoding" in node:
            found = self._number(self.name(number), node["encoding"], size)
        elif tag in _POINTERS:
            target = self.type(node.get("baseType"))
            found = SourceType("pointer", f"{target.name}*", 8, element=target)
        elif tag in _RECORDS:
            # Its fields may point back to it.
            found = self._types[number] = SourceType("struct", self.qualified_name(number), size)
            found.fields.update(self._fields(number))
        elif tag == "DW_TAG_array_type":
            found = self.type(node.get("baseType"))
            for extent in reversed(self._items(node.get("elements"))):
                count = max(int(self.node(extent).get("count", 0)), 0)
                found = SourceType("array", f"{found.name}[{count}]", count * found.size, element=found)
        elif "baseType" in node and tag != "DW_TAG_ptr_to_member_type":
            found = self.type(node["baseType"])
        else:
            found = SourceType("other", self.name(number) or "function", size)
        return self._types.setdefault(number, found)

    @staticmethod
    def _number(name: str, encoding: str, size: int) -> SourceType:
        if encoding == "DW_ATE_boolean":
            return SourceType("number", name, size, BOOL)
        if name in _FLOATS:
            return SourceType("number", {F16: "half", BF16: "bfloat16_t"}.get(_FLOATS[name], name), size, _FLOATS[name])
        if "float" in encoding or size > 8:
            return SourceType("other", name, size)
        dtype = signed(size) if encoding.startswith("DW_ATE_signed") else unsigned(size)
        return SourceType("number", name if name == "char" else f"{dtype.name}_t", size, dtype)

    def _fields(self, record: str) -> Iterator[tuple[str, Field]]:
        """Those of base classes and of anonymous members count as the struct's own."""
        for number in self._items(self.node(record).get("elements")):
            node = self.node(number)
            flags = node.get("flags", "")
            if node.get("tag") not in ("DW_TAG_member", "DW_TAG_inheritance") or "DIFlagStaticMember" in flags:
                continue
            type, offset = self.type(node["baseType"]), int(node.get("offset", 0))
            if name := self.name(number):
                yield name, Field(type, offset, int(node["size"]) if "DIFlagBitField" in flags else 0)
            else:
                yield from ((key, each._replace(offset=offset + each.offset)) for key, each in type.fields.items())

    @cached_property
    def _records(self) -> dict[str, str]:
        numbers = (number for number, text in self._texts.items() if any(tag in text[:48] for tag in _RECORDS))
        return {self.qualified_name(each): each for each in numbers if "elements" in self.node(each)}

    def struct(self, name: str) -> SourceType | None:
        """By its qualified name."""
        return self.type(self._records[name]) if name in self._records else None
