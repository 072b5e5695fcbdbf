"""The four steps by which a queue's buffer changes hands, as routines, since every tile takes them.

A routine changes nothing unless it succeeds. For anything unusual it returns a status, which is negative.
Those that a report may excuse are bits, and the caller can try again with that bit in `excused`.
"""

from __future__ import annotations

from typing import Any

from regsim.arch import EVENT_IDS
from regsim.formats import S64
from regsim.lanes.control import Variable, leave, loop_while, routine, when
from regsim.lanes.structures import Fields
from regsim.lanes.vector import Vec, select
from regsim.machine.memories import FREED
from regsim.state import handles as h
from regsim.state.records import CoreState, SyncPoint
from regsim.state.signals import JOINS, SIGNALS, WAITS, pass_point

#: The negatives of the statuses.
NO_EVENT_ID, FLAG_IS_UP, MUTEX_IS_LOCKED, NO_FREE_BUFFER, NOT_IN_USE, FULL, EMPTY, OTHER_EVENT = (
    1 << k for k in range(8)
)
#: In place of a mutex id: the buffer has a mutex that takes no id, or its queue uses events.
OWN_MUTEX, NO_MUTEX = -1, -2


def _stop(condition: Vec, status: int) -> None:
    with when(condition, likely=False):
        leave(-status)


def _ids(state: Vec, route: Vec) -> Any:
    return Fields(CoreState, state).events[h.event_of(route)]


def _require_unlocked(slot: Any, excused: Vec) -> None:
    _stop((Fields(SyncPoint, slot.point).is_locked != 0) & ((excused & MUTEX_IS_LOCKED) == 0), MUTEX_IS_LOCKED)


def _signal(state: Vec, queue: Any, slot: Any, route: Vec, excused: Vec) -> None:
    """Unlocks the buffer's mutex without waiting, or sets a flag. A queue of depth 0 has its event ids already."""
    _require_unlocked(slot, excused)
    with when((queue.uses_mutexes == 0) & (queue.depth != 0)):
        ids = _ids(state, route)
        taken = ids.queued | ids.allocated
        bit = ~taken & taken + 1
        _stop(((bit & (1 << EVENT_IDS) - 1) == 0) & ((excused & NO_EVENT_ID) == 0), NO_EVENT_ID)
        _stop(((bit & ids.raised) != 0) & ((excused & FLAG_IS_UP) == 0), FLAG_IS_UP)
        ids.queued, slot.id_bit = ids.queued | bit, bit
    slot.route = route
    pass_point(
        state, slot.point, h.source_of(route), select(queue.uses_mutexes != 0, SIGNALS | JOINS, Vec.word(SIGNALS))
    )


def _wait(state: Vec, queue: Any, slot: Any, route: Vec) -> None:
    """Locks and unlocks the buffer's mutex, or waits for its flag if that is up."""
    flagged = select(slot.route != 0, WAITS, Vec.word(0))
    pass_point(state, slot.point, h.target_of(route), select(queue.uses_mutexes != 0, WAITS | SIGNALS | JOINS, flagged))
    ids = _ids(state, slot.route)
    ids.queued = ids.queued & ~slot.id_bit
    slot.route = slot.id_bit = 0


def _in_use(state: Vec, number: Vec, handle: Vec) -> Any:
    """The record of a tensor that this queue has handed out."""
    record = h.record_at(state, h.entry_of(handle))
    is_held = h.is_current(state, handle) & (record.slot.queue == number) & (record.slot.status == h.IN_USE)
    _stop(~is_held, NOT_IN_USE)
    return record


@routine
def join_queue(
    state: Vec, entry: Vec, number: Vec, following: Vec, mutex: Vec, depth: Vec, forward: Vec, backward: Vec
) -> None:
    """Makes a fresh entry one of a queue's buffers. `mutex` is a mutex id, `OWN_MUTEX` or `NO_MUTEX`."""
    slot, queue = h.record_at(state, entry).slot, h.record_at(state, number).queue
    slot.queue, slot.following = number, following
    slot.point = select(mutex < 0, slot.own_point.address, Fields(CoreState, state).mutexes[mutex].address)
    queue.depth, queue.uses_mutexes, queue.next = depth, (mutex != NO_MUTEX).astype(S64), number
    queue.forward, queue.backward = forward, backward


@routine
def allocate(state: Vec, site: Vec, number: Vec, excused: Vec) -> Vec:
    """Returns the handle of the next free buffer of the queue with this number."""
    queue = h.record_at(state, number).queue
    entry = Variable(queue.next)
    with loop_while(lambda: h.record_at(state, entry.get()).slot.status != h.FREE):
        entry.set(h.record_at(state, entry.get()).slot.following)
        _stop(entry.get() == queue.next, NO_FREE_BUFFER)
    record = h.record_at(state, entry.get())
    _require_unlocked(record.slot, excused)
    _wait(state, queue, record.slot, queue.backward)
    queue.next, record.slot.status = record.slot.following, h.IN_USE
    record.forbids, record.site, record.allocated_at = 0, site, Fields(CoreState, state).now
    return h.handle_of(entry.get(), record.generation)


@routine
def enqueue(state: Vec, number: Vec, handle: Vec, chosen: Vec, excused: Vec) -> None:
    """`chosen` is the route between chosen positions, or 0."""
    queue, slot, entry = h.record_at(state, number).queue, _in_use(state, number, handle).slot, h.entry_of(handle)
    _stop((queue.count == queue.depth) & (queue.depth != 0), FULL)
    _signal(state, queue, slot, select(chosen != 0, chosen, queue.forward), excused)
    slot.status = h.QUEUED
    with when(queue.depth != 0):
        with when(queue.count != 0):
            h.record_at(state, queue.newest).slot.behind = entry
        queue.oldest = select(queue.count != 0, queue.oldest, entry)
        queue.newest, queue.count = entry, queue.count + 1


@routine
def dequeue(state: Vec, number: Vec, handle: Vec, chosen: Vec, excused: Vec) -> Vec:
    """Returns the entry of the oldest tensor. A queue of depth 0 takes the handle of the tensor to wait for."""
    queue = h.record_at(state, number).queue
    in_place, route = queue.depth == 0, select(chosen != 0, chosen, queue.forward)
    entry = select(in_place, h.entry_of(handle), queue.oldest)
    slot = h.record_at(state, entry).slot
    _stop(in_place & ~(h.is_current(state, handle) & (slot.queue == number)), NOT_IN_USE)
    _stop(select(in_place, slot.status != h.QUEUED, queue.count == 0), EMPTY)
    _stop((queue.uses_mutexes == 0) & (slot.route != route), OTHER_EVENT)
    _require_unlocked(slot, excused)
    _wait(state, queue, slot, route)
    slot.status = h.IN_USE
    queue.oldest, queue.count = slot.behind, select(in_place, 0, queue.count - 1)
    return entry


@routine
def free(state: Vec, site: Vec, number: Vec, handle: Vec, excused: Vec) -> None:
    queue, record = h.record_at(state, number).queue, _in_use(state, number, handle)
    _signal(state, queue, record.slot, queue.backward, excused)
    record.slot.status, record.forbids, record.site = h.FREE, FREED, site
    record.generation = record.generation + 1 & h.GENERATIONS - 1
