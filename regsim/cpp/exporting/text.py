"""The statements of a C++ function, and where each of its variables is declared."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from regsim.cpp.exporting.spelling import RESERVED

_NAME = re.compile(r'"(?:\\.|[^"\\])*"|(?<![\w.:])(?<!->)([^\W\d]\w*)')
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|[(){}]|, ')
_INDENT, _WIDTH = "    ", 120


def names_in(text: str) -> set[str]:
    return set(_NAME.findall(text))


class Names(set[str]):
    def new(self, wanted: str, *others: set[str]) -> str:
        wanted = re.sub("__+", "_", re.sub("^_+(?=[A-Z_])", "", wanted)) or "value"
        wanted += "_" * (wanted in RESERVED)
        name, count, joint = wanted, 1, "_" * wanted[-1].isdigit()
        while name in self or any(name in each for each in others):
            name = f"{wanted}{joint}{(count := count + 1)}"
        self.add(name)
        return name


@dataclass(eq=False)
class Statement:
    """With a `body`, the text is its head. An empty text is a blank line, or a comment on a line of its own."""

    text: str
    body: list[Statement] | None = None
    comment: str = ""
    #: The variable that it assigns without reading it, and its text if it is the one to declare that.
    assigns: str = ""
    declaring: str = ""
    names: set[str] = field(default_factory=set)


def _collect_names(body: list[Statement]) -> set[str]:
    for each in body:
        each.names = names_in(each.text) | {each.assigns} | _collect_names(each.body or [])
    return set().union(*(each.names for each in body))


def _declarers(body: list[Statement], name: str) -> list[Statement] | None:
    """The assignments that come before every use in their own bodies, if there are such."""
    users = [each for each in body if name in each.names]
    if users and users[0].assigns == name:
        return users[:1]
    inner = [
        None if each.body is None or name in names_in(each.text) else _declarers(each.body, name) for each in users
    ]
    return None if None in inner else [each for found in inner for each in found or ()]


def declare(body: list[Statement], declarations: dict[str, str]) -> None:
    """A Python variable lasts for the whole function. Each is declared as late and as deep as keeps that meaning."""
    _collect_names(body)
    for name, declaration in declarations.items():
        if (found := _declarers(body, name)) is None:
            first = next(k for k, each in enumerate(body) if name in each.names)
            while body[first].text.startswith("else") or (
                first and body[first - 1].comment and not body[first - 1].text
            ):
                first -= 1
            body.insert(first, Statement(f"{declaration};", names={name}))
        for each in found or ():
            each.text = each.declaring


def wrapped(line: str) -> str:
    """Breaks a long line after the commas that are least deep in brackets."""
    indent, breaks, depth = " " * (len(line) - len(line.lstrip())) + _INDENT, {}, 0
    for token in _TOKEN.finditer(line):
        depth += (token[0] in "({") - (token[0] in ")}")
        if token[0] == ", ":
            breaks[token.end()] = depth
    rows: list[str] = []
    start = 0
    while len(line) - start > (room := _WIDTH - len(indent) * bool(rows)) and (
        later := [k for k in breaks if k > start]
    ):
        fitting = [k for k in later if k - start <= room] or later[:1]
        end = min(reversed(fitting), key=breaks.__getitem__)
        rows, start = [*rows, line[start : end - 1]], end
    return f"\n{indent}".join([*rows, line[start:]])


def lines_of(body: Iterable[Statement], depth: int = 1) -> Iterator[str]:
    statements, indent = [each for each in body if each.text or not each.assigns or each.comment], _INDENT * depth
    for k, each in enumerate(statements):
        head = "} " * each.text.startswith("else") + each.text + " {" * (each.body is not None)
        if head or each.comment or (0 < k < len(statements) - 1 and statements[k - 1].text):
            yield "  ".join(
                filter(None, (wrapped(indent + head) if head else "", indent * (not head) + each.comment))
            ).rstrip()
        if each.body is not None:
            yield from lines_of(each.body, depth + 1)
            if not any(following.text.startswith("else") for following in statements[k + 1 : k + 2]):
                yield f"{indent}}}"
