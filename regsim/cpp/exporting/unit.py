"""One pass over a function and its helpers, and what it has learnt from the passes before."""

from __future__ import annotations

import linecache
import tokenize
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from regsim.cpp.exporting import numbers, spelling
from regsim.cpp.exporting.text import Names, wrapped
from regsim.cpp.exporting.values import Code, Integer, Members, Type
from regsim.formats import BOOL, LIMITS, S32, S64, U64

#: A range that keeps growing, as a sum's does in a loop, is widened after so many steps.
_PATIENCE = 3


@dataclass
class Learnt:
    """By a key that is the same in each pass."""

    types: dict[Hashable, Type] = field(default_factory=dict)
    growths: Counter[Hashable] = field(default_factory=Counter)
    #: The parameters, variables and loops that have turned out to be needed at compile time.
    fixed: set[Hashable] = field(default_factory=set)
    #: The variables that a loop leaves holding another kind of thing than it found.
    unsteady: set[Hashable] = field(default_factory=set)
    comments: dict[str, dict[int, str]] = field(default_factory=dict)


class Unit:
    def __init__(self, learnt: Learnt) -> None:
        self.learnt, self.is_outdated = learnt, False
        self.names, self.headers = Names(), {"kernel_operator.h": None}
        self.macros: list[str] = []
        #: The text of each constant and struct, by what it stands for, with its name.
        self.definitions: dict[Hashable, tuple[str, str]] = {}
        self.classes: dict[Hashable, Members] = {}
        self.functions: list[str] = []
        #: The helpers that have been written, by their keys and by their texts; and those that are being written.
        self.written: dict[Hashable, Any] = {}
        self.open: list[Any] = []
        self.local_names: set[str] = set()
        self.statements = 0
        #: The parameters of the exported function that C++ does not have, with their values.
        self.constants: dict[str, Any] = {}

    def learn(self, key: Hashable, type: Type) -> Type:
        """The type of a variable that is also given a value of this type."""
        types = self.learnt.types
        old = types.get(key)
        new = type if old is None else numbers.joined(old, type)
        if old is not None and new != old:
            self.learnt.growths[key] += 1
            if isinstance(new, Integer) and isinstance(old, Integer) and self.learnt.growths[key] > _PATIENCE:
                dtype = U64 if new.high > LIMITS[S64][1] else S64
                low = new.low if new.low == old.low else 0 if new.low >= 0 else LIMITS[dtype][0]
                new = Integer(dtype, low, new.high if new.high == old.high else LIMITS[dtype][1])
            self.is_outdated = True
        elif (
            isinstance(new, Integer)
            and new.dtype.itemsize < 4
            and new.dtype is not BOOL
            and new != Integer.of(new.dtype)
        ):
            new = replace(new, dtype=S32)
        types[key] = new
        return new

    def define(self, key: Hashable, wanted: str, before: str, after: str) -> str:
        """Returns the name, which stands between the two texts."""
        if key not in self.definitions:
            name = self.names.new(wanted, self.local_names)
            self.definitions[key] = name, wrapped(f"{before} {name}{after};")
        return self.definitions[key][0]

    def constant(self, wanted: str, code: Code) -> Code:
        name = self.define((wanted, code.text), wanted, f"constexpr {spelling.c_type(code.type)}", f" = {code.text}")
        return Code(name, code.type)

    def comments_of(self, filename: str, namespace: dict[str, Any]) -> dict[int, str]:
        if filename not in self.learnt.comments:
            tokens = tokenize.generate_tokens(iter(linecache.getlines(filename, namespace)).__next__)
            found = {each.start[0]: each.string[1:].strip() for each in tokens if each.type == tokenize.COMMENT}
            self.learnt.comments[filename] = found
        return self.learnt.comments[filename]

    def text(self, heading: Iterable[str]) -> str:
        def declared(members: Members) -> str:
            rows = [*members.methods, *[""] * bool(members.methods and members.fields), *members.fields.values()]
            return "\n".join(
                [f"class {members.name} {{", "public:", *(wrapped(f"    {row}".rstrip()) for row in rows), "};"]
            )

        parts = [
            "\n".join(
                [*map(spelling.comment, heading), *self.macros, *(f'#include "{each}"' for each in self.headers)]
            ),
            "\n".join(text for _, text in self.definitions.values()),
            *map(declared, self._classes_in_order()),
            *self.functions,
        ]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _classes_in_order(self) -> list[Members]:
        """Each comes after those that its fields and methods name."""
        ordered: dict[Members, None] = {}

        def visit(members: Members, seen: tuple[Members, ...]) -> None:
            words = (
                " ".join([*members.methods, *members.fields.values()])
                .replace("&", " ")
                .replace("*", " ")
                .replace("(", " ")
                .split()
            )
            for other in self.classes.values():
                if other.name in words and other not in (members, *seen):
                    visit(other, (members, *seen))
            ordered.setdefault(members)

        for each in self.classes.values():
            visit(each, ())
        return list(ordered)
