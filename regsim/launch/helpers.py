"""Gives C++'s scalar types to code that runs as Python: a kernel body, or a function on the python engine.

Python calls a helper without regsim's knowledge, so helpers are looked for beforehand. The few that have something to
convert get rewritten code, which acts as the old code does when the host calls it.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from regsim.compiler.python import c_types, recompiling, rewriting, source
from regsim.compiler.python.c_types import NARROW_INTEGERS
from regsim.compiler.python.rewriting import Changes
from regsim.errors import CompileError
from regsim.launch.structs import PLAIN, fields_of, is_struct, is_users
from regsim.sites import is_generated, is_own

#: Of a list, a tuple or a dict, only so many items are looked at.
_MOST_ITEMS = 256


@dataclass
class _Known:
    """What is remembered of a code object."""

    names: tuple[str, ...]
    #: Those that the code has, and those that have turned out to change nothing more.
    changes: Changes = Changes(is_entry=True)
    settled: set[Changes] = field(default_factory=set)


_known: source.ByCode[_Known] = source.ByCode()


def _known_of(code: CodeType) -> _Known:
    if known := _known.get(code):
        return known
    names = {name: None for each in source.nested_code(code) for name in each.co_names}
    return _known.keep(code, _Known(tuple(names)))


def _read_by(function: FunctionType, package: str) -> list[Any]:
    """What a function can name, outside itself."""
    names, namespace = _known_of(function.__code__).names, function.__globals__
    found = [namespace[name] for name in names if name in namespace]
    found += (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
    found += c_types.captured_by(function).values()
    modules = set()
    for each in found:
        if type(each) is ModuleType and each not in modules and is_users(each.__name__, package):
            modules.add(each)
            found += (vars(each)[name] for name in names if name in vars(each))
    return found


def _reach(entry: FunctionType, values: list[Any]) -> tuple[list[FunctionType], bool]:
    """The user's functions that the entry may call, and whether it may meet a narrow integer."""
    package, functions, is_narrow = entry.__module__ or "", [entry], False
    waiting, seen = [*values, *_read_by(entry, package)], {}
    while waiting:
        value = waiting.pop()
        kind = type(value)
        if kind in PLAIN or id(value) in seen:
            continue
        seen[id(value)] = value
        inside: Iterable[Any] = ()
        if kind is FunctionType:
            if is_users(value.__globals__.get("__name__"), package):
                functions.append(value)
                inside = _read_by(value, package)
            inside = (*inside, vars(value).get("__wrapped__"))
        elif issubclass(kind, np.generic | np.ndarray):
            types = [each[0] for each in value.dtype.fields.values()] if value.dtype.names else [value.dtype]
            is_narrow |= any(each.base.type in NARROW_INTEGERS for each in types)
        elif issubclass(kind, type):
            if is_users(value.__module__, package):
                inside = (*vars(value).values(), *value.__bases__)
        elif issubclass(kind, list | tuple | dict):
            inside = (kind, *islice(dict.values(value) if issubclass(kind, dict) else value, _MOST_ITEMS))
        elif kind is MethodType:
            inside = value.__func__, value.__self__
        elif kind is partial:
            inside = value.func, value.args, value.keywords
        elif kind is staticmethod or kind is classmethod:
            inside = (value.__func__,)
        elif kind is cached_property:
            inside = (value.func,)
        elif kind is property:
            inside = value.fget, value.fset
        elif is_struct(kind, package):
            inside = (kind, *fields_of(value).values())
        waiting += inside
    return functions, is_narrow


def _rewrite(function: FunctionType, is_entry: bool, is_narrow: bool, is_vector: bool) -> None:
    """A function that serves in several places keeps all the changes that any of them needs."""
    known = _known_of(function.__code__)
    had, parameters = known.changes, tuple(c_types.parameter_types(function).items())
    warns = is_vector or had.warns_of_while
    changes = Changes(parameters, is_narrow or had.promotes, is_entry and had.is_entry, warns, warns)
    if changes in known.settled:
        return
    likely = source.likely_definition(function)
    if likely is not None and rewriting.may_change(likely, changes):
        try:
            tree = rewriting.rewritten(function, changes)
        except CompileError:
            # Another tool may have rewritten the code. That matters only if it has types to be given.
            if rewriting.may_change(likely, Changes(parameters, is_entry=changes.is_entry)):
                raise
            tree = likely
        if "original" in vars(tree):
            function.__code__ = recompiling.code_of(tree, function)
            known = _known_of(function.__code__)
            known.changes = changes
    known.settled.add(changes)


def give_c_types(entry: FunctionType, values: list[Any], is_vector: bool = False) -> None:
    """Prepares a function, and the helpers that it may call, for a call with these arguments."""
    if is_generated(entry.__code__) or is_own(entry.__code__):
        return
    functions, is_narrow = _reach(entry, values)
    for k, function in enumerate(functions):
        _rewrite(function, k == 0, is_narrow, is_vector)
