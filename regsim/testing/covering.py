"""Which instructions never ran, and which masks never had a tail."""

from __future__ import annotations

import ast
import inspect
import threading
from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from regsim.codegen.emitter import EMITTER
from regsim.compiler.capture import is_regsim
from regsim.compiler.python.programs import program_of
from regsim.errors import UsageError
from regsim.formats import U8
from regsim.isa import CUBE_CORE, KERNEL, REGISTERS, TABLE, VECTOR_CORE, Call
from regsim.lanes import memory
from regsim.lanes.control import run_if
from regsim.lanes.vector import Vec
from regsim.machine.observer import CoreObserver, FunctionObserver, observing
from regsim.machine.unit import HOST, UNIT
from regsim.sites import SITE_BITS, Line, Site, current_line, is_own, numbered, running_calls, site_at, users_line

_COVERED = KERNEL, VECTOR_CORE, CUBE_CORE, REGISTERS
#: The rows of `_Flags.table`.
_RAN, _PARTIAL = 0, 1
#: An instruction's name, and its line.
Place = tuple[str, Line]


def _resolved(node: ast.expr, names: Mapping[str, Any]) -> Any:
    """What a name such as `reg.Add` stands for, if that is known without running anything."""
    if isinstance(node, ast.Attribute) and isinstance(owner := _resolved(node.value, names), ModuleType):
        return vars(owner).get(node.attr)
    return names.get(node.id) if isinstance(node, ast.Name) else None


def _is_helper(function: FunctionType) -> bool:
    """A function of the user's, as against one of a library that knows nothing of regsim."""
    return not is_own(function.__code__) and any(map(is_regsim, list(function.__globals__.values())))


def _closure(function: FunctionType) -> dict[str, Any]:
    names = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):
            names[name] = cell.cell_contents
    return names


class _Flags(FunctionObserver):
    """Each thread has one, since compiled code holds the address of its table."""

    def __init__(self) -> None:
        #: By the number of a site.
        self.table = np.zeros((2, 1 << SITE_BITS), U8)
        #: The instructions that the compiler has met in each function and its helpers, and that set for the latest.
        self.compiled: WeakKeyDictionary[CodeType, set[Place]] = WeakKeyDictionary()
        self.compiling: set[Place] = set()
        self.open: list[Coverage] = []

    def _raise_flag(self, row: int, site: Site) -> None:
        address = memory.table_address(self.table) + memory.linked(site.number, "site") + (row << SITE_BITS)
        memory.store(address, Vec.full(1, U8))

    def before(self, call: Call) -> None:
        site = site_at(call.form.name, Line(*current_line()))
        self._raise_flag(_RAN, site)
        if EMITTER.get() is None:
            self.note_callers()
        else:
            self.compiling.add((site.name, site.line))

    def after(self, call: Call, result: Any) -> None:
        if call.form.name == "UpdateMask":
            site, (mask, _) = site_at("UpdateMask", Line(*current_line())), result
            run_if(~mask.read(mask.grain).all(), lambda: self._raise_flag(_PARTIAL, site))

    def note_callers(self) -> None:
        for frame in running_calls():
            for coverage in self.open:
                # The top level of a script or of a notebook's cell is no function.
                if frame.f_code.co_flags & inspect.CO_OPTIMIZED and frame.f_code not in coverage._functions:
                    free = {name: frame.f_locals.get(name) for name in frame.f_code.co_freevars}
                    coverage._add_function(frame.f_code, frame.f_globals, free)

    def collect(self) -> None:
        """Hands the flags to every open coverage, and clears them."""
        rows, numbers = np.nonzero(self.table)
        self.table[rows, numbers] = 0
        for coverage in self.open:
            for row, site in zip(rows.tolist(), map(numbered, numbers.tolist()), strict=True):
                (coverage.partial if row == _PARTIAL else coverage.ran).add((site.name, site.line))
            for code in coverage._functions:
                coverage.known.update(self.compiled.get(code, ()))


class _PerThread(threading.local):
    flags: _Flags | None = None


_threads = _PerThread()


class _CoreFlags(CoreObserver):
    def __init__(self, flags: _Flags) -> None:
        self.functions = self._flags = flags

    def issue(self, site: Site) -> None:
        self._flags.table[_RAN, site.number] = 1

    def before(self, call: Call) -> None:
        self._flags.note_callers()

    def call(self, function: FunctionType) -> None:
        flags, code = self._flags, function.__code__
        flags.compiling = flags.compiled.setdefault(code, set())
        for coverage in flags.open:
            if code not in coverage._functions:
                coverage._add_function(code, function.__globals__, _closure(function))


class Coverage:
    """What `coverage()` has seen so far. Printing it lists the lines."""

    def __init__(self) -> None:
        #: The instructions of the functions that were called, those that ran, and the masks that were not full.
        self.known: set[Place] = set()
        self.ran: set[Place] = set()
        self.partial: set[Place] = set()
        self._functions: set[CodeType] = set()
        self._flags: _Flags | None = None

    def _add_function(self, code: CodeType, namespace: dict[str, Any], free: dict[str, Any]) -> None:
        """Notes the instructions in a function's text, and in that of the helpers which it names."""
        self._functions.add(code)
        tree = program_of(code, namespace).tree
        names = ChainMap(dict.fromkeys(code.co_varnames + code.co_cellvars), free, namespace)
        for node in ast.walk(tree) if tree is not None else ():
            callee = _resolved(node.func, names) if isinstance(node, ast.Call) else None
            if not isinstance(callee, FunctionType):
                continue
            if callee in TABLE:
                if TABLE[callee].forms[0].runs_on in _COVERED:
                    self.known.add((TABLE[callee].name, Line(*users_line(code.co_filename, node.lineno))))  # type: ignore[attr-defined]
            elif callee.__code__ not in self._functions and _is_helper(callee):
                self._add_function(callee.__code__, callee.__globals__, _closure(callee))

    def _collected(self) -> Coverage:
        if self._flags is not None:
            self._flags.collect()
        return self

    @property
    def unrun(self) -> list[Line]:
        """The `(filename, lineno)` of each instruction that never ran, in the functions that were called."""
        lines = {line for _, line in self._collected().ran}
        return sorted({line for _, line in self.known} - lines)

    @property
    def never_partial(self) -> list[Line]:
        """The `(filename, lineno)` of each `UpdateMask` that ran, and only ever gave full masks."""
        return sorted(line for name, line in self._collected().ran - self.partial if name == "UpdateMask")

    def __repr__(self) -> str:
        unrun, full, total = self.unrun, self.never_partial, len({line for _, line in self.known})
        rows = [f"{total - len(unrun)} of {total} lines with instructions ran"]
        for heading, lines in (("never ran:", unrun), ("only gave full masks, so no tail was tested:", full)):
            rows += [heading] * bool(lines) + [f"  {line}: {line.text}" for line in lines]
        return "\n".join(rows)


@contextmanager
def coverage() -> Iterator[Coverage]:
    """Watches the kernels and vector functions that this thread calls: `with testing.coverage() as c:`."""
    if UNIT.get() is not HOST:
        raise UsageError("coverage opens on the host, around a launch, not inside a kernel")
    seen = Coverage()
    seen._flags = flags = _threads.flags = _threads.flags or _Flags()
    flags.collect()
    flags.open.append(seen)
    try:
        with observing(Coverage, lambda core: _CoreFlags(flags)):
            yield seen
    finally:
        flags.collect()
        flags.open.remove(seen)
        seen._flags = None
