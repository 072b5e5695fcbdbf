"""Judges and records a vector function's access to pieces of UB that lie apart."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from regsim.arch import BLOCK, PIPE_V
from regsim.checker.local import deferred, ordering
from regsim.checker.local.ordering import WHOLE_BLOCK
from regsim.checker.local.vector_tracking import TRUE, ContiguousLoad, FunctionChecker, record_of
from regsim.checker.undefined import overruns
from regsim.formats import S32, S64, U32
from regsim.lanes import memory, provenance
from regsim.lanes.control import Variable, leave, loop, routine, run_if, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import Vec, maximum, minimum, pick_word, select
from regsim.state import records as r
from regsim.state.scratch import scratch


def byte_masks(flags: Vec, count: int, width: int) -> Vec:
    """For each of `count` pieces, one bit for each byte, from booleans over even shares of them all."""
    if flags.lanes > count and width == BLOCK:
        return flags.repeat(count * BLOCK // flags.lanes).view(U32)
    flags = flags[:: flags.lanes // count] if flags.lanes > count else flags.repeat(count // flags.lanes)
    return select(flags, Vec.full((1 << width) - 1, U32), 0)


@dataclass(frozen=True)
class GatherLoad:
    """A `provenance.Reader`. The words of a run are as for a contiguous load, but first the room of its addresses."""

    checker: FunctionChecker
    who: int
    pieces: int
    width: int
    everything: ClassVar = TRUE

    @property
    def size(self) -> int:
        return self.pieces * self.width

    def _masks(self, used: Vec | None) -> Word:
        masks = scratch(4 * self.pieces)
        memory.store(masks, byte_masks(TRUE if used is None else used, self.pieces, self.width))
        return masks

    def count(self, words: tuple[Word, ...], used: Vec | None) -> None:
        checker, (room, time, fence, bounds) = self.checker, words

        def track() -> None:
            masks, record = self._masks(used), record_of(self.who, time)
            pieces = room + r.WORD, masks, masks, self.pieces
            track_pieces(checker.state, checker.span, *pieces, record, r.COMPUTE_READER, fence, 0, bounds)

        _if_kept(room, time, track)

    def defer(
        self, words: tuple[Word, ...], first_byte: int, is_used: Vec | None, live: Callable[[], Vec | None]
    ) -> None:
        checker, (room, time, fence, bounds) = self.checker, words

        def defer() -> None:
            masks, access = self._masks(live()), (record_of(self.who, time), fence, bounds)
            pieces = room + r.WORD, masks, self.pieces, self.width, first_byte // self.width
            _defer_pieces(checker.state, checker.span, checker.deferred, *pieces, *access)

        _if_kept(room, time, defer)

    def count_deferred(self, first: Word, last: Word, used: Vec | None) -> None:
        self.checker.judge_deferred(self.who, self.size, first, last, used)


def keep_addresses(addresses: Vec, time: Word) -> Word:
    """Room that holds the time of a gather, and then its addresses. Each instruction keeps its last two runs."""
    turn, rooms = scratch(r.WORD, cleared=True), [scratch(r.WORD + addresses.size) for _ in range(2)]
    store_word(turn, load_word(turn) ^ 1)
    room = pick_word(load_word(turn) == 0, *rooms)
    store_word(room, time)
    memory.store(room + r.WORD, addresses)
    return room


def _if_kept(room: Word, time: Word, action: Callable[[], None]) -> None:
    """On a path that did not run the gather, its words are zeros."""
    run_if(time != 0, lambda: run_if(load_word(room) == time, action))


def take(value: Vec, indices: Vec) -> Vec:
    """`value.take(indices)`. For the lanes that came from a contiguous load, that is a gather from UB."""
    taken, lanes = value.take(indices), value.lanes
    origin = taken.provenance
    for (load, order), read in value.provenance.pending.items() if value.provenance else ():
        if not isinstance(load, ContiguousLoad):
            continue
        is_plain = order is None and load.size == value.size
        origins = np.arange(load.size) if order is None else order.origins
        offsets = Vec.of(origins[np.arange(lanes) * origins.size // lanes], S32)
        live = TRUE if read.live is None else read.live
        live = live.shuffle(np.arange(lanes) * live.lanes // lanes) & (offsets >= 0)
        address, time, *rest = read.words
        addresses = select(live, offsets + Vec.word(address).astype(S32), -1).take(indices.plain)
        gather = GatherLoad(load.checker, load.who, lanes, value.dtype.itemsize if is_plain else 1)
        picked = provenance.of_load(gather, (keep_addresses(maximum(addresses, 0), time), time, *rest), time)
        picked = picked._replace(first=value.provenance.first)  # type: ignore[union-attr]
        origin = provenance.join(origin, provenance.restricted(picked, addresses >= 0))
    return taken.tracked(taken.undef, origin)


@routine
def _defer_pieces(
    state: Vec,
    span: Vec,
    reads: Vec,
    addresses: Vec,
    touched: Vec,
    count: Vec,
    width: Vec,
    first: Vec,
    new: Vec,
    fence: Vec,
    bounds: Vec,
) -> None:
    """Defers the pieces of a gather, and judges the piece `first` at once, unless that is negative."""
    with loop(0, count) as k:
        address, mine = (memory.load(each + 4 * k, U32).astype(S64) for each in (addresses, touched))
        skew = address & BLOCK - 1
        read = deferred.DeferredRead(new, fence, bounds, address >> 5, mine << skew & WHOLE_BLOCK, k * width - skew)
        deferred.defer_if_doubtful(state, span, reads, read)
    with when(first >= 0):
        masks = touched + 4 * first
        track_pieces(state, span, addresses + 4 * first, masks, masks, 1, new, r.COMPUTE_READER, fence, 0, bounds)


@routine
def track_pieces(
    state: Vec,
    span: Vec,
    addresses: Vec,
    touched: Vec,
    changed: Vec,
    count: Vec,
    new: Vec,
    slot: Vec,
    first: Vec,
    last: Vec,
    bounds: Vec,
) -> Vec:
    """Judges and records an access to `count` pieces, given arrays of their addresses and of their byte masks.

    Returns the bytes, of any block, that more than one piece touches.
    """
    with when(load_word(state + r.NOW) > r.LAST_TIME):
        leave()
    base, start = load_word(state + r.UB), load_word(state + r.FUNCTION_START)
    overlap = Variable(0)
    with when(bounds != overruns.INSIDE, likely=False), loop(0, 4 * count, 4) as offset:
        address, mine = (memory.load(each + offset, U32).astype(S64) for each in (addresses, touched))
        skew = address & BLOCK - 1
        inside = overruns.used_inside(state, address >> 5, mine << skew & WHOLE_BLOCK, bounds, new)
        memory.store(touched + offset, (inside >> skew).astype(U32))
    with loop(0, 4 * count, 4) as offset:
        address, mine, differs = (memory.load(each + offset, U32).astype(S64) for each in (addresses, touched, changed))
        block, skew = address >> 5, address & BLOCK - 1

        def is_own(record: Vec) -> Vec:
            return (record | r.PARTIAL) == (new | r.PARTIAL)

        def is_over(kind: int) -> Vec:
            record = load_word(r.record_address(base, span, kind, block))
            return (record <= minimum(start, load_word(state + r.known(PIPE_V, r.pipe_of(record))))) | is_own(record)

        with when(mine != 0):
            record_at, mask_at = r.record_address(base, span, slot, block), r.byte_mask_address(base, span, slot, block)
            # Pieces in one block share its record.
            so_far = select(is_own(load_word(record_at)), memory.load(mask_at, U32).astype(S64), 0)
            covered = so_far | mine << skew & WHOLE_BLOCK
            overlap.set(overlap.get() | so_far & mine << skew)

            def record_at_once() -> None:
                store_word(record_at, new | select(covered == WHOLE_BLOCK, 0, r.PARTIAL))
                memory.store(mask_at, covered.astype(U32))

            def judge() -> None:
                ordering.touch(state, base, span, block, covered, differs << skew & WHOLE_BLOCK, new, slot, first, last)

            unread = is_over(r.OTHER_READER) & is_over(r.COMPUTE_READER) & is_over(r.OUTPUT_READER)
            # A store's first piece in a block displaces the last writer, which `touch` must keep.
            is_simple = (slot != r.WRITER) | (unread & (so_far != 0))
            run_if(is_simple & is_over(r.WRITER) & is_over(r.EARLIER_WRITER), record_at_once, judge, likely=True)
    return overlap.get()
