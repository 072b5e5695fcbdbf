"""Judges and records the 32-byte blocks that a vector function's contiguous load or store touches.

`ordering.touch` gives every verdict. A `QuickCheck` first passes the blocks that are clearly ordered: inline for
whole registers, and eight blocks at a time for the rest.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from regsim.arch import BLOCK, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V
from regsim.checker.local import deferred, ordering
from regsim.checker.undefined import clues, overruns
from regsim.formats import S32, S64, U8, U32
from regsim.lanes import memory
from regsim.lanes.control import Routine, Variable, loop, loop_while, routine, run_if, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.state import records as r

# With PARTIAL in it, a writer of part of a block is of no known pipe, and so never passes.
_ISSUER = r.PIPE_MASK << r.PIPE_SHIFT | r.SCALAR | r.PARTIAL


class VectorAccess(NamedTuple):
    """One run of a load or store. `first` and `last` are as in `ordering.touch`, and `bounds` as in `overruns`."""

    record: Word
    slot: Word
    first: Word
    last: Word = 0
    bounds: Word = overruns.INSIDE


class QuickCheck:
    """Tells, for `count` blocks at once, which ones a vector load or store has to have judged."""

    def __init__(self, state: Word, base: Word, span: Word) -> None:
        self._state, self._base, self._span = state, base, span
        # No flag can reach a running function, so its view of the other pipes is fixed.
        self._kernel_start = load_word(state + r.BLOCK_START)
        self._known = {pipe: load_word(state + r.known(PIPE_V, pipe)) for pipe in (PIPE_S, PIPE_MTE2, PIPE_MTE3)}

    def records(self, slot: Word, block: Word, count: int) -> Vec:
        return memory.load(r.record_address(self._base, self._span, slot, block), S64, count)

    def record(self, slot: Word, block: Word, records: Vec) -> None:
        memory.store(r.record_address(self._base, self._span, slot, block), records)

    def doubtful(self, access: VectorAccess, block: Word, count: int, alone: bool = False) -> Vec:
        """The slot is a constant. With `alone`, only the function's own vector loads and stores are under way."""
        if access.slot != r.WRITER:
            return self._is_written_after(access.first, block, count, alone)
        first, last = access.first, access.last
        stores, used_loads, before_loads = (
            load_word(self._state + r.fenced(*pair))
            for pair in ((r.VEC_STORE, r.VEC_STORE), (r.VEC_STORE, r.VEC_LOAD), (r.VEC_LOAD, r.VEC_STORE))
        )
        stores = maximum(stores, select(before_loads < last, before_loads, 0))
        loads = self.records(r.COMPUTE_READER, block, count)
        feed_it = (loads > Vec.word(first) - r.TICK) & (loads <= last)
        doubtful = (loads > maximum(stores, used_loads)) & ~feed_it
        if not alone:
            doubtful |= self.records(r.OUTPUT_READER, block, count) > self._known[PIPE_MTE3]
            doubtful |= self.records(r.OTHER_READER, block, count) > self._known[PIPE_S]
        return doubtful | self._is_written_after(stores, block, count, alone)

    def _is_written_after(self, own_horizon: Word, block: Word, count: int, alone: bool) -> Vec:
        writers = self.records(r.WRITER, block, count)
        if alone:
            return writers > own_horizon
        issuers, horizons = writers & _ISSUER, self._kernel_start
        for pipe in (PIPE_S, PIPE_MTE2, PIPE_V):
            horizons = select(issuers == pipe << r.PIPE_SHIFT, self._known.get(pipe, own_horizon), horizons)
        return writers > horizons


@routine
def track_bytes(
    state: Vec, span: Vec, address: Vec, size: Vec, new: Vec, slot: Vec, first: Vec, last: Vec, bounds: Vec
) -> None:
    """Judges and records an access to those of `size` bytes of UB that `TOUCHED_BITS` names, inside the bounds."""
    base, skew = load_word(state + r.UB), address & BLOCK - 1
    quick = QuickCheck(state, base, span)
    ordering.begin_access(state, address, size, 0, 0)
    has_both_ends = (deferred.touched_bits(state, Vec.word(0)) & deferred.touched_bits(state, size - 1) & 1) != 0
    with when((slot == r.WRITER) & ~has_both_ends):
        clues.note(state, clues.Kind.MASKED_STORE, new, address, address + size)
    with loop(0, size + skew, 8 * BLOCK) as offset:

        def of_blocks(bits: int, blocks: Vec, count: int) -> Vec:
            # The bits start a word into their room, after zeros, so that the first block can look back.
            at = state + bits + r.WORD + (offset >> 3) + 4 * blocks
            own, before = (memory.load(each, U32, count).astype(S64) for each in (at, at - 4))
            left = size + skew - offset - (Vec.iota(S64, count) + blocks) * BLOCK
            return (own << skew | before >> BLOCK - skew) & (1 << minimum(maximum(left, 0), BLOCK)) - 1

        block, touched = address + offset >> 5, of_blocks(r.TOUCHED_BITS, Vec.word(0), 8)
        (low, high), starts = overruns.edges(bounds), (Vec.iota(S64, 8) + block) * BLOCK
        is_whole = (touched == ordering.WHOLE_BLOCK) & (starts >= low) & (starts + BLOCK <= high)
        passed = Variable(is_whole & ~quick.doubtful(VectorAccess(new, r.COMPUTE_READER, first), block, 8))
        with when(slot == r.WRITER):
            passed.set(is_whole & ~quick.doubtful(VectorAccess(new, r.WRITER, first, last), block, 8))
        waiting = Variable(((touched != 0) & ~passed.get()).view(U8).astype(S64))
        with loop_while(lambda: waiting.get() != 0):
            k = (waiting.get() - 1 & ~waiting.get()).popcount()
            waiting.set(waiting.get() & waiting.get() - 1)
            mine = Variable(of_blocks(r.TOUCHED_BITS, k, 1))
            with when(bounds != overruns.INSIDE):
                mine.set(overruns.used_inside(state, block + k, mine.get(), bounds, new))
            changed = select(slot == r.WRITER, of_blocks(r.CHANGED_BITS, k, 1), mine.get())
            with when(mine.get() != 0):
                ordering.touch(state, base, span, block + k, mine.get(), changed, new, slot, first, last)
        quick.record(slot, block, select(passed.get(), new, quick.records(slot, block, 8)))
    ordering.end_access(state)


@cache
def track_whole_blocks(slot: int, size: int, span: int) -> Routine:
    """`track_bytes` for an access to whole blocks, behind the quick check that a small function has inline."""

    def track_blocks(state: Vec, address: Vec, new: Vec, first: Vec, last: Vec, bounds: Vec) -> None:
        quick, block, count = QuickCheck(state, load_word(state + r.UB), span), address >> 5, size // BLOCK
        access = VectorAccess(new, slot, first, last, bounds)
        is_whole = (memory.load(state + r.TOUCHED_BITS + r.WORD, S32, count) == -1).all() & (bounds == overruns.INSIDE)
        run_if(
            is_whole & ~quick.doubtful(access, block, count).any(),
            lambda: quick.record(slot, block, new.broadcast(count)),
            lambda: track_bytes(state, span, address, size, *access),
        )

    return routine(track_blocks)


@routine
def defer_bytes(
    state: Vec, span: Vec, reads: Vec, address: Vec, size: Vec, first_byte: Vec, new: Vec, fence: Vec, bounds: Vec
) -> None:
    """Defers the bytes of a load that `TOUCHED_BITS` names. `first_byte`, if it is among them, is judged at once."""
    with loop(-(address & BLOCK - 1), size, BLOCK) as position:
        touched = deferred.touched_bits(state, position) & (1 << minimum(size - position, BLOCK)) - 1
        read = deferred.DeferredRead(new, fence, bounds, address + position >> 5, touched, position)
        deferred.defer_if_doubtful(state, span, reads, read)
    with when((deferred.touched_bits(state, first_byte) & 1) != 0):
        store_word(state + r.TOUCHED_BITS + r.WORD, 1)
        track_bytes(state, span, address + first_byte, 1, new, r.COMPUTE_READER, fence, 0, bounds)
