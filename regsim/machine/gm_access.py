"""Takes an access to GM to the checker, and deals with the conflicts that automatic flags and polls explain."""

from __future__ import annotations

from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING

from regsim.arch import pipe_t
from regsim.checker.gm import conflicts
from regsim.checker.gm.conflicts import Access, Footprint
from regsim.checker.gm.footprints import ATOMIC, DIRTY, JUDGE, NO_ROOM, ONE_CORE, READS, RECORD, UPDATES, WRITES, enter
from regsim.lanes.numpy_backend import Array
from regsim.machine import auto_sync, early_waits
from regsim.machine.polls import Polls
from regsim.machine.scalar_cache import ScalarCache
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import GlobalMemory

_BOTH_STEPS = JUDGE | RECORD


def track(
    core: Core,
    memory: GlobalMemory,
    pipe: pipe_t,
    start: int,
    size: int,
    rows: int,
    pitch: int,
    writes: bool,
    flags: int,
) -> None:
    """Judges and records the current instruction's access to `rows` runs of `size` bytes, `pitch` apart.

    `flags` are `records.RAW`, `records.SCALAR` for an access through the scalar cache, `ATOMIC` for an update,
    and `CHANGED` for a store that is tracked after it was carried out.
    """
    history = memory.history
    header, clocks = (history.arrays.get(memory) or history.of(memory)).address, history.clocks(core.remote[pipe])
    who, kind = core.site.number | (pipe << r.PIPE_SHIFT) | flags, WRITES if writes else READS
    if flags & ATOMIC:
        kind = UPDATES
    elif writes and flags & r.SCALAR:
        who |= DIRTY
    number = core.role.number
    while status := enter.native(header, core.state, clocks, number, start, size, rows, pitch, who, kind, _BOTH_STEPS):
        if status != NO_ROOM:
            return _track_step_by_step(core, memory, Access(start, size, rows, pitch, who, kind))
        history.of(memory).make_room(kind, number)


def _track_step_by_step(core: Core, memory: GlobalMemory, access: Access) -> None:
    """The access has conflicts, or other arrays to be judged against; or its core may be polling."""
    history, new = memory.history, Footprint.of(access, core.role.number)
    found = history.conflicts(core, memory, access, core.remote[new.pipe])
    if found:
        early_waits.require_free(core, new.pipe)
        while any(_synchronise(core, old, new) for old in found):
            found = history.conflicts(core, memory, access, core.remote[new.pipe])
        found = [
            old
            for old in found
            if old.cores != new.cores or not auto_sync.is_finished_read(core, old.pipe, old.kind == READS)
        ]
    found = core.launch.part(Polls).without_polls(core, memory, new, found)
    if stores := conflicts.judge(core, memory, found, new):
        before = _with_cached_stores(core, memory, new, stores)
        # The options are those of this instruction, although the check runs when the next one begins.
        core.unsettled.append(partial(copy_context().run, _compare_stores, core, memory, stores, new, before))
    history.record(core, memory, access)


def _synchronise(core: Core, old: Footprint, new: Footprint) -> bool:
    """Whether the vendor's compiler would put a flag between the two, which is then done."""
    if old.cores != new.cores or old.stamp & DIRTY:
        return False
    return auto_sync.insert_flag(core, old.pipe, new.pipe, bool((old.stamp | new.stamp) & r.RAW))


def _compare_stores(core: Core, memory: GlobalMemory, stores: list[Footprint], new: Footprint, before: Array) -> None:
    conflicts.require_same_bytes(core, memory, stores, new, before, _with_cached_stores(core, memory, new, [new]))


def _with_cached_stores(core: Core, memory: GlobalMemory, new: Footprint, stores: list[Footprint]) -> Array:
    """The bytes of `new`, with the values of those stores that GM does not show because they are still cached."""
    contents = new.contents(memory).copy()
    for store in stores:
        if store.stamp & DIRTY and (owner := core.launch.running.get(store.cores // ONE_CORE)):
            cache = owner.part(ScalarCache)
            for address, byte in cache.stored_bytes(max(store.low, new.low), min(store.high, new.high)):
                row, column = divmod(address - new.low, new.pitch)
                if column < new.size:
                    contents[row, column] = byte
    return contents
