"""Turns an unordered pair of accesses to GM into a report, unless it is harmless."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from regsim.arch import CACHE_LINE, PIPES, pipe_t
from regsim.checker.gm import footprints as f
from regsim.checker.local import hazards
from regsim.errors import KernelError, Note
from regsim.formats import U8
from regsim.lanes.numpy_backend import Array
from regsim.options import is_reported, raise_unless_ignored
from regsim.sites import Site, numbered
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import GlobalMemory

_VERBS = {f.READS: "reads", f.UPDATES: "atomically updates", f.WRITES: "writes"}


class Access(NamedTuple):
    """`rows` runs of `size` bytes, `pitch` apart, as `footprints.enter` takes them."""

    start: int
    size: int
    rows: int
    pitch: int
    who: int
    kind: int


class Footprint(NamedTuple):
    """An access as `footprints` lists it among the conflicts."""

    low: int
    high: int
    size: int
    pitch: int
    stamp: int
    cores: int
    kind: int
    #: The first byte in common with the access that found it.
    shared: int = 0
    #: Whether the two have only a cache line in common, which `shared` lies in. One is then a scalar store.
    is_beside: int = False

    @classmethod
    def of(cls, access: Access, core_number: int) -> Footprint:
        start, size, rows, pitch, who, kind = access
        reach = (rows - 1) * pitch
        low, high = start + min(reach, 0), start + max(reach, 0) + size
        size, pitch = (size, abs(pitch)) if rows > 1 and abs(pitch) > size else (high - low, high - low)
        return cls(low, high, size, pitch, who, core_number * f.ONE_CORE, kind)

    @property
    def pipe(self) -> pipe_t:
        return PIPES[r.pipe_of(self.stamp)]

    @property
    def site(self) -> Site:
        return numbered(self.stamp & r.SITE_MASK)

    @property
    def is_scalar_store(self) -> bool:
        return self.kind == f.WRITES and bool(self.stamp & r.SCALAR)

    @property
    def row_count(self) -> int:
        return (self.high - self.low - self.size) // self.pitch + 1

    def holds(self, address: Any) -> Any:
        return (self.low <= address) & (address < self.high) & ((address - self.low) % self.pitch < self.size)

    def run_end(self, address: int) -> int:
        return address - (address - self.low) % self.pitch + self.size

    def contents(self, memory: GlobalMemory) -> Array:
        """A view of its bytes, a run to a row."""
        return np.ndarray((self.row_count, self.size), U8, memory.data, self.low - memory.origin, (self.pitch, 1))

    def addresses(self) -> Array:
        """Those of `contents`."""
        return self.low + np.arange(self.row_count)[:, None] * self.pitch + np.arange(self.size)


def code_of(old: Footprint, new: Footprint) -> str:
    return "pipe-hazard" if old.cores == new.cores else "core-race"


def _core_name(core: Core, cores: int) -> str:
    def name(number: int) -> str:
        role = next(islice(core.launch.roles(), number, None))
        return f"{role.kind} core {role.index}" if core.launch.kind == "mix" else f"core {role.index}"

    last, first = divmod(cores, 1 << f.LAST_CORE_SHIFT)
    return name(first) if first == last else f"one of {name(first)} to {name(last)}"


def _core_fix(old: Footprint, new: Footprint) -> str:
    fix = f"give each core its own bytes, or put SyncAll or a cross-core flag set on {old.pipe.name} between the two"
    if old.is_scalar_store:
        return f"{fix}, after a DataCacheCleanAndInvalid that writes the scalar store back"
    if f.READS not in (old.kind, new.kind):
        return f"{fix}; to accumulate, make both atomic"
    return fix


def _span(memory: GlobalMemory, start: int, end: int) -> str:
    return f"bytes {start - memory.origin}-{end - 1 - memory.origin}"


def line_of(memory: GlobalMemory, address: int) -> int:
    return address - (address - memory.origin) % CACHE_LINE


def _shared_line(core: Core, memory: GlobalMemory, old: Footprint, new: Footprint) -> KernelError:
    line = line_of(memory, old.shared) + np.arange(CACHE_LINE)
    mine, theirs = (_span(memory, held[0], held[-1] + 1) for held in (line[new.holds(line)], line[old.holds(line)]))
    own, both = old.cores == new.cores, old.is_scalar_store and new.is_scalar_store
    other = old.pipe.short if own else _core_name(core, old.cores)
    message = f"{new.site.name} {_VERBS[new.kind]} {mine} of {memory.name}, in a {CACHE_LINE}-byte cache line that "
    if both:
        message += f"{other} also stores to; whole lines are written back, so one of the stores can be lost"
    else:
        message += f"{other} also writes to; the scalar cache writes whole lines back, so it can undo the other write"
    notes: list[Note] = [(f"{old.site.name} on {other} {_VERBS[old.kind]} {theirs} here", old.site.line)]
    fix = f"give each core whole {CACHE_LINE}-byte lines, or write through UB with DataCopyPad"
    return KernelError(
        code_of(old, new), message, line=new.site.line, notes=notes, fix=_pipe_fix(core, old, new) if own else fix
    )


def error(core: Core, memory: GlobalMemory, old: Footprint, new: Footprint, address: int) -> KernelError:
    """`address` is a byte that both touch, unless they share only a cache line."""
    if old.is_beside:
        return _shared_line(core, memory, old, new)
    first, second, other = old.site, new.site, _core_name(core, old.cores)
    place = f"{_span(memory, address, min(old.run_end(address), new.run_end(address)))} of {memory.name}"
    own = old.cores == new.cores
    message = f"{second.name} on {new.pipe.short} {_VERBS[new.kind]} {place}, with nothing to order it after "
    message += old.pipe.short if own else other
    actor = old.pipe.short if own else f"{old.pipe.short} of {other}"
    notes: list[Note] = [(f"{first.name} on {actor} {_VERBS[old.kind]} them here", first.line)]
    fix = _pipe_fix(core, old, new) if own else _core_fix(old, new)
    return KernelError(code_of(old, new), message, line=second.line, notes=notes, fix=fix)


def _pipe_fix(core: Core, old: Footprint, new: Footprint) -> str:
    if old.stamp & f.DIRTY:
        return "the store is still in the scalar cache: call DataCacheCleanAndInvalid between them"
    return hazards.pipe_fix(core, old.pipe, new.pipe, in_gm=True)


def _report(core: Core, memory: GlobalMemory, old: Footprint, new: Footprint, address: int) -> None:
    if is_reported(code_of(old, new)):
        raise_unless_ignored(error(core, memory, old, new, address))
    if old.is_scalar_store or new.is_scalar_store:
        memory.history.ignored_lines.add(line_of(memory, address))


def judge(core: Core, memory: GlobalMemory, conflicts: Sequence[Footprint], new: Footprint) -> list[Footprint]:
    """Reports the conflicts of an access, but returns the stores that are harmless if their bytes agree with its."""
    stores = [old for old in conflicts if old.kind == new.kind == f.WRITES and not old.is_beside]
    stores = [] if new.stamp & f.CHANGED else stores
    # Cores may all store the same scalars, and then the rest of the line is the same in each cache as well.
    is_repeated = new.is_scalar_store and any(old.holds(new.low) and old.holds(new.high - 1) for old in stores)
    for old in reversed(conflicts):
        if old not in stores and not (is_repeated and old.is_beside and old.is_scalar_store):
            _report(core, memory, old, new, old.shared)
    return stores


def require_same_bytes(
    core: Core, memory: GlobalMemory, stores: Sequence[Footprint], new: Footprint, before: Array, after: Array
) -> None:
    """Unordered stores are harmless if the later one leaves the bytes that they share as they were."""
    if before.tobytes() == after.tobytes():
        return
    rows, columns = np.nonzero(before != after)
    changed = new.low + rows * new.pitch + columns
    for old in reversed(stores):
        shared = changed[old.holds(changed)]
        if shared.size:
            start = int(shared[0])
            _report(core, memory, old, new, max(old.run_end(start) - old.size, new.run_end(start) - new.size))
