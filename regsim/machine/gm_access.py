"""What the machine does about an access to GM that has conflicts: automatic flags, polls, and then the verdict."""

from __future__ import annotations

from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING

from regsim.lanes.numpy_backend import Array
from regsim.machine import conflicts, early_waits, hazards
from regsim.machine import records as r
from regsim.machine.conflicts import Access, Footprint
from regsim.machine.footprints import DIRTY, ONE_CORE, READS
from regsim.machine.polls import Polls
from regsim.machine.scalar_cache import ScalarCache

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import GlobalMemory


def track_step_by_step(core: Core, memory: GlobalMemory, access: Access) -> None:
    """The access has conflicts, a full table, or other arrays to be judged against; or its core may be polling."""
    history, new = memory.history, Footprint.of(access, core.role.number)
    found = history.conflicts(core, memory, access, core.remote[new.pipe])
    if found:
        early_waits.require_free(core, new.pipe)
        while any(_synchronise(core, old, new) for old in found):
            found = history.conflicts(core, memory, access, core.remote[new.pipe])
        found = [
            old
            for old in found
            if old.cores != new.cores or not hazards.is_settled_read(core, old.pipe, old.kind == READS)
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
    return hazards.synchronise_automatically(core, old.pipe, new.pipe, bool((old.stamp | new.stamp) & r.RAW))


def _compare_stores(core: Core, memory: GlobalMemory, stores: list[Footprint], new: Footprint, before: Array) -> None:
    conflicts.require_same_bytes(core, memory, stores, new, before, _with_cached_stores(core, memory, new, [new]))


def _with_cached_stores(core: Core, memory: GlobalMemory, new: Footprint, stores: list[Footprint]) -> Array:
    """The bytes of `new`, with the values of those stores that GM does not show because they are still cached."""
    contents = new.contents(memory).copy()
    for store in stores:
        if store.stamp & DIRTY and (owner := core.launch.running.get(store.cores // ONE_CORE)):
            cache = owner.part(ScalarCache)
            for address in range(max(store.low, new.low), min(store.high, new.high)):
                if store.holds(address) and new.holds(address) and (byte := cache.byte_at(address)) is not None:
                    contents[divmod(address - new.low, new.pitch)] = byte
    return contents
