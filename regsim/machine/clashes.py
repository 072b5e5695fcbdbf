"""Turns an unordered pair of accesses to GM into a report, unless it is harmless."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from regsim.arch import CACHE_LINE, pipe_t
from regsim.errors import KernelError, Note
from regsim.formats import U8
from regsim.lanes.numpy_backend import Array
from regsim.machine import footprints as f
from regsim.machine import hazards
from regsim.machine import records as r
from regsim.sites import numbered

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import GlobalMemory

_VERBS = {f.READS: "reads", f.UPDATES: "atomically updates", f.WRITES: "writes"}


class Footprint(NamedTuple):
    """An access as `footprints` lists it among the clashes."""

    low: int
    high: int
    size: int
    pitch: int
    stamp: int
    cores: int
    kind: int
    #: The first byte in common with the access that found it, or with that one's cache line.
    shared: int = 0

    @property
    def pipe(self) -> pipe_t:
        return pipe_t(r.pipe_of(self.stamp))

    def holds(self, address: Any) -> Any:
        return (self.low <= address) & (address < self.high) & ((address - self.low) % self.pitch < self.size)

    def run_end(self, address: int) -> int:
        return address - (address - self.low) % self.pitch + self.size

    def contents(self, memory: GlobalMemory) -> Array:
        """A view of its bytes, a run to a row."""
        shape = (self.high - self.low - self.size) // self.pitch + 1, self.size
        return np.ndarray(shape, U8, memory.data, self.low - memory.origin, (self.pitch, 1))


def footprint_of(core: Core, start: int, size: int, rows: int, pitch: int, who: int, kind: int) -> Footprint:
    reach = (rows - 1) * pitch
    low, high = start + min(reach, 0), start + max(reach, 0) + size
    size, pitch = (size, abs(pitch)) if rows > 1 and abs(pitch) > size else (high - low, high - low)
    return Footprint(low, high, size, pitch, who, core.role.number * f.ONE_CORE, kind)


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
    if old.stamp & r.SCALAR and old.kind == f.WRITES:
        return f"{fix}, after a DataCacheCleanAndInvalid that writes the scalar store back"
    if f.READS not in (old.kind, new.kind):
        return f"{fix}; to accumulate, make both atomic"
    return fix


def error(core: Core, memory: GlobalMemory, old: Footprint, new: Footprint, address: int) -> KernelError:
    """`address` is a byte of `old` that `new` touches, or that lies in the cache line which `new` stores to."""
    first, second = numbered(old.stamp & r.SITE_MASK), numbered(new.stamp & r.SITE_MASK)
    array, other = memory.name, _core_name(core, old.cores)

    def span(start: int, end: int) -> str:
        return f"bytes {start - memory.origin}-{end - 1 - memory.origin}"

    notes: list[Note]
    if not new.holds(address) and not old.holds(new.low):
        message = f"{second.name} writes {span(new.low, new.high)} of {array}, in a {CACHE_LINE}-byte cache line that "
        message += f"{other} also stores to; whole lines are written back, so one of the stores can be lost"
        notes = [(f"{first.name} on {other} writes {span(address, old.run_end(address))} here", first.line)]
        fix = f"give each core whole {CACHE_LINE}-byte lines, or write through UB with DataCopyPad"
        return KernelError("core-race", message, line=second.line, notes=notes, fix=fix)
    address = address if new.holds(address) else new.low
    place = f"{span(address, min(old.run_end(address), new.run_end(address)))} of {array}"
    own = old.cores == new.cores
    message = f"{second.name} on {new.pipe.short} {_VERBS[new.kind]} {place}, with nothing to order it after "
    message += old.pipe.short if own else other
    actor = old.pipe.short if own else f"{old.pipe.short} of {other}"
    notes = [(f"{first.name} on {actor} {_VERBS[old.kind]} them here", first.line)]
    fix = _pipe_fix(core, old, new) if own else _core_fix(old, new)
    return KernelError(code_of(old, new), message, line=second.line, notes=notes, fix=fix)


def _pipe_fix(core: Core, old: Footprint, new: Footprint) -> str:
    if old.stamp & f.DIRTY:
        return "the store is still in the scalar cache: call DataCacheCleanAndInvalid between them"
    return hazards.pipe_fix(core, old.pipe, new.pipe, in_gm=True)


def require_same_bytes(
    core: Core, memory: GlobalMemory, clashes: Sequence[Footprint], new: Footprint, before: Array, after: Array
) -> None:
    """Unordered stores are harmless if the later one leaves the bytes that they share as they were."""
    if before.tobytes() == after.tobytes():
        return
    rows, columns = np.nonzero(before != after)
    changed = new.low + rows * new.pitch + columns
    for old in reversed(clashes):
        shared = changed[old.holds(changed)]
        if shared.size:
            start = int(shared[0])
            start = max(old.run_end(start) - old.size, new.run_end(start) - new.size)
            raise error(core, memory, old, new, start)
