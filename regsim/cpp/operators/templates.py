"""Turns a tiling key back into a kernel's template arguments, by the lists that ASCENDC_TPL_* leave in its text."""

import ast
import operator
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from regsim.cpp.operators import numbers
from regsim.errors import UsageError

_UI_LIST = 1
_OPERATORS: dict[type, Any] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.BitOr: operator.or_,
    ast.LShift: lambda value, count: value << min(count, 64),
}  # fmt: skip
#: `ASCENDC_TPL_INPUT(k)` and `ASCENDC_TPL_OUTPUT(k)` are at least this, and stand for any type or format.
_OF_A_TENSOR = 100_000_000
#: By `ASCENDC_TPL_AIV_ONLY` and its kin. The others leave the kind to be deduced.
_CORES = {0: "vector", 1: "cube", 4: "vector", 5: "cube", 7: "mix"}
_ONE_TO_ONE = 6


class _List(NamedTuple):
    kind: str
    name: str
    words: list[str]


class Instance(NamedTuple):
    arguments: list[str]
    #: What the matching `ASCENDC_TPL_ARGS_SEL` adds, if anything.
    core: str | None
    struct: str


def _evaluated(node: ast.expr) -> int:
    if isinstance(node, ast.BinOp):
        return _OPERATORS[type(node.op)](_evaluated(node.left), _evaluated(node.right))
    if isinstance(node, ast.Name):
        return (numbers.named() | {"false": 0, "true": 1})[node.id.removeprefix("C_")]
    return operator.index(ast.literal_eval(node))


def _number(word: str) -> int:
    try:
        return _evaluated(ast.parse(re.sub(r"\b(\d\w*?)[uUlL]+\b", r"\1", word), mode="eval").body)
    except (SyntaxError, KeyError, ValueError, TypeError):
        raise UsageError(f"the ASCENDC_TPL_* macros take numbers, and macros for numbers, not {word}") from None


def _lists(text: str, marker: str) -> list[_List]:
    found = re.search(rf'"__regsim_{marker}([^"]*)"', text)
    rows = ([word.strip() for word in each.split(",")] for each in (found[1] if found else "").split("@")[1:])
    return [_List(kind, "".join(rest[:1]), [word for word in rest[1:] if word]) for kind, *rest in rows]


def _integers(words: Sequence[str]) -> list[Sequence[int]]:
    """A list, or else a count of ranges, their ends, and a list."""
    how, *rest = map(_number, words)
    if how == _UI_LIST:
        return [rest]
    ends, singles = rest[1 : 1 + 2 * rest[0]], rest[1 + 2 * rest[0] :]
    return [*(range(low, high + 1) for low, high in zip(ends[::2], ends[1::2], strict=False)), singles]


def _allows(selected: _List, value: int) -> bool:
    if selected.kind == "UINT":
        return any(value in each for each in _integers(selected.words))
    return any(each == value or each >= _OF_A_TENSOR for each in map(_number, selected.words))


class Templates:
    def __init__(self, text: str) -> None:
        self.declared = _lists(text, "declared")
        self.choices: list[list[_List]] = []
        for each in _lists(text, "selected"):
            if each.kind == "CHOICE":
                self.choices.append([])
            elif self.choices:
                self.choices[-1].append(each)

    def _unpacked(self, key: int) -> Iterator[int | None]:
        """regsim/operator/tiling_keys.h packs them. The last item is what is left of the key."""
        for each in self.declared:
            bits = _number(each.words[0]) if each.kind == "UINT" else 1 if each.kind == "BOOL" else 8
            key, field = divmod(key, 1 << bits)
            yield next(islice(chain(*_integers(each.words[1:])), field, None), None) if each.kind == "UINT" else field
        yield key

    def instance(self, key: int, what: str) -> Instance:
        *unpacked, rest = self._unpacked(key)
        values = {each.name: value for each, value in zip(self.declared, unpacked, strict=True) if value is not None}
        if rest or None in unpacked:
            raise UsageError(f"{what} gives the key {key}, which stands for no arguments of ASCENDC_TPL_ARGS_DECL")
        fitting = (
            choice
            for choice in self.choices or [[]]
            if all(_allows(each, values[each.name]) for each in choice if each.name in values)
        )
        if (choice := next(fitting, None)) is None:
            shown = ", ".join(f"{name} = {value}" for name, value in values.items())
            raise UsageError(f"{what} chooses {shown}, but no ASCENDC_TPL_ARGS_SEL lists that, so it is never built")
        cores = [values.get(each.name, _number(each.words[0])) for each in choice if each.kind == "CORES"]
        if _ONE_TO_ONE in cores:
            raise UsageError(f"{what} chooses mixed blocks of 1 cube and 1 vector core; regsim has only 1 and 2")
        spellings: dict[str, Any] = {"TYPE": numbers.in_cpp, "BOOL": lambda value: str(bool(value)).lower()}
        return Instance(
            [spellings.get(each.kind, str)(values[each.name]) for each in self.declared],
            _CORES.get(cores[0]) if cores else None,
            next((", ".join([each.name, *each.words]) for each in choice if each.kind == "STRUCT"), ""),
        )
