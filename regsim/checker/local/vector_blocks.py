"""Judges and records the 32-byte blocks that a vector function's contiguous load or store touches.

`ordering.touch` gives every verdict. A `QuickCheck` first passes the blocks that are clearly ordered: inline in
the fast copy of a loop, and eight blocks at a time for the rest.
"""

from __future__ import annotations

import operator
from functools import partial, reduce
from typing import NamedTuple

from regsim.arch import BLOCK, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V, VECTOR_REG_WIDTH
from regsim.checker.local import deferred, ordering
from regsim.checker.local.ordering import WHOLE_BLOCK
from regsim.checker.undefined import clues, overruns
from regsim.formats import BOOL, S32, S64, U8, U32
from regsim.lanes import memory
from regsim.lanes.control import Variable, leave, loop, loop_while, routine, run_if, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.state import records as r

LARGEST_ACCESS = 2 * VECTOR_REG_WIDTH
# With PARTIAL in it, a writer of part of a block is of no known pipe, and so never passes.
_ISSUER = r.PIPE_MASK << r.PIPE_SHIFT | r.SCALAR | r.PARTIAL


class VectorAccess(NamedTuple):
    """One run of a load or store. `first` and `last` are as in `ordering.touch`, and `bounds` as in `overruns`."""

    record: Word
    slot: Word
    first: Word
    last: Word = 0
    bounds: Word = overruns.INSIDE


def _none_negative(words: Vec) -> Vec:
    return ~(words & -(1 << 63)).any()


class QuickCheck:
    """Tells, for `count` blocks at once, which ones a vector load or store has to have judged."""

    def __init__(self, state: Word, base: Word, span: Word) -> None:
        self._state, self._base, self._span = state, base, span

    def _known(self, pipe: int) -> Word:
        """Loaded at each use: held in vector registers for a whole loop, these would crowd out its data."""
        return load_word(self._state + r.known(PIPE_V, pipe))

    def records(self, slot: Word, block: Word, count: int) -> Vec:
        return memory.load(r.record_address(self._base, self._span, slot, block), S64, count)

    def record(self, slot: Word, block: Word, record: Vec, chosen: Vec) -> None:
        address = r.record_address(self._base, self._span, slot, block)
        memory.store_where(address, record.broadcast(chosen.lanes), chosen)

    def record_part(self, slot: int, block: Word, record: Vec, touched: Word) -> None:
        """For a read of some bytes of a block, and not all."""
        store_word(r.record_address(self._base, self._span, slot, block), record | r.PARTIAL)
        memory.store(r.byte_mask_address(self._base, self._span, slot, block), Vec.word(touched).astype(U32))

    def doubtful(self, access: VectorAccess, block: Word, count: int) -> Vec:
        """The slot is a constant."""
        return self._margins(access, block, count, False) < 0

    def passes(self, access: VectorAccess, block: Word, count: int, alone: bool) -> Vec:
        """Whether no block is doubtful. With `alone`, only the function's own vector loads and stores are under way."""
        return _none_negative(self._margins(access, block, count, alone))

    def is_behind_barrier(self, block: Word, count: int) -> Vec:
        """For a store that is `alone`: the usual reason why it passes."""
        horizon = load_word(self._state + r.fenced(r.VEC_STORE, r.VEC_STORE))
        readers, writers = (self.records(slot, block, count) for slot in (r.COMPUTE_READER, r.WRITER))
        return _none_negative((horizon - readers) | (horizon - writers))

    def _margins(self, access: VectorAccess, block: Word, count: int, alone: bool) -> Vec:
        """Negative where a record is too late. AVX2 combines such signs more cheaply than comparisons."""
        if access.slot != r.WRITER:
            return self._since_writers(access.first, block, count, alone)
        first, last = access.first, access.last
        stores, used_loads, before_loads = (
            load_word(self._state + r.fenced(*pair))
            for pair in ((r.VEC_STORE, r.VEC_STORE), (r.VEC_STORE, r.VEC_LOAD), (r.VEC_LOAD, r.VEC_STORE))
        )
        stores = maximum(stores, select(before_loads < last, before_loads, 0))
        loads = self.records(r.COMPUTE_READER, block, count)
        does_not_feed = (loads - (Vec.word(first) - r.IDENTITY)) | (last - loads)
        signs = (maximum(stores, used_loads) - loads) & does_not_feed
        if not alone:
            signs |= self._known(PIPE_MTE3) - self.records(r.OUTPUT_READER, block, count)
            signs |= self._known(PIPE_S) - self.records(r.OTHER_READER, block, count)
        return signs | self._since_writers(stores, block, count, alone)

    def _since_writers(self, own_horizon: Word, block: Word, count: int, alone: bool) -> Vec:
        writers = self.records(r.WRITER, block, count)
        if alone:
            return own_horizon - writers
        issuers, horizons = writers & _ISSUER, load_word(self._state + r.BLOCK_START)
        for pipe in (PIPE_S, PIPE_MTE2, PIPE_V):
            horizons = select(
                issuers == pipe << r.PIPE_SHIFT, own_horizon if pipe is PIPE_V else self._known(pipe), horizons
            )
        return horizons - writers


class WrittenRange(NamedTuple):
    """Two words at this address: the blocks outside them have no writer that may still be under way."""

    place: Word

    def start(self, is_empty: Vec) -> None:
        store_word(self.place, select(is_empty, r.NEVER, -1))
        store_word(self.place + r.WORD, select(is_empty, -1, r.NEVER))

    def include(self, first: Word, stop: Word) -> None:
        store_word(self.place, minimum(load_word(self.place), first))
        store_word(self.place + r.WORD, maximum(load_word(self.place + r.WORD), stop))

    def excludes(self, first: Word, stop: Word) -> Vec:
        return (load_word(self.place) >= stop) | (load_word(self.place + r.WORD) <= first)


def bits_of_block(state: Vec, bits: int, k: Word) -> Vec:
    """Bits `32 * k` onwards of `TOUCHED_BITS` or `CHANGED_BITS`."""
    return memory.load(state + bits + r.WORD + 4 * k, U32).astype(S64)


@routine
def track_bytes(
    state: Vec, span: Vec, address: Vec, size: Vec, new: Vec, slot: Vec, first: Vec, last: Vec, bounds: Vec
) -> None:
    """Judges and records an access to those of `size` bytes of UB that `TOUCHED_BITS` names, inside the bounds."""
    base, skew = load_word(state + r.UB), address & BLOCK - 1
    quick = QuickCheck(state, base, span)

    def doubtful(block: Vec) -> Vec:
        found = Variable(Vec.zeros(BOOL, 8))

        def check(kind: int) -> None:
            found.set(quick.doubtful(VectorAccess(new, kind, first, last), block, 8))

        run_if(slot == r.WRITER, partial(check, r.WRITER), partial(check, r.COMPUTE_READER))
        return found.get()

    with when((size == VECTOR_REG_WIDTH) & (skew == 0) & (bounds == overruns.INSIDE)):
        is_every_byte = (
            reduce(operator.and_, (bits_of_block(state, r.TOUCHED_BITS, k) for k in range(8))) == WHOLE_BLOCK
        )
        with when(is_every_byte), when(~doubtful(address >> 5).any(), likely=True):
            quick.record(slot, address >> 5, new, Vec.full(True, BOOL, 8))
            leave()
    ordering.begin_access(state, address, size, 0, 0)
    with when(slot == r.WRITER):
        lowest, highest = (bits_of_block(state, r.TOUCHED_BITS, k) for k in (0, size - 1 >> 5))
        with when((lowest & highest >> (size - 1 & BLOCK - 1) & 1) == 0):
            clues.note(state, clues.Kind.MASKED_STORE, new, address, address + size)

    def judge(k: Vec) -> None:
        def of_block(bits: int) -> Vec:
            # The bits start a word into their room, after zeros, so that the first block can look back.
            own, before = (bits_of_block(state, bits, each) for each in (k, k - 1))
            return (own << skew | before >> BLOCK - skew) & (1 << minimum(size + skew - k * BLOCK, BLOCK)) - 1

        block, mine = (address >> 5) + k, Variable(of_block(r.TOUCHED_BITS))
        with when(bounds != overruns.INSIDE):
            mine.set(overruns.used_inside(state, block, mine.get(), bounds, new))
        changed = select(slot == r.WRITER, of_block(r.CHANGED_BITS), mine.get())
        with when(mine.get() != 0):
            ordering.touch(state, base, span, block, mine.get(), changed, new, slot, first, last)

    with loop(0, size + skew, 8 * BLOCK) as offset:
        block, is_used, is_whole = address + offset >> 5, Variable(1), Variable(0)
        with when(size + skew - offset > BLOCK):
            at = state + r.TOUCHED_BITS + r.WORD + (offset >> 3)
            own, before = (memory.load(each, U32, 8) for each in (at, at - 4))
            shift, starts = skew.astype(U32), Vec.iota(S32, 8) * BLOCK + (block * BLOCK).astype(S32)
            touched, end = own << shift | before >> 1 >> BLOCK - 1 - shift, address + size
            low, high = overruns.edges(bounds)
            is_inside = (starts >= low.astype(S32)) & (starts + BLOCK <= minimum(high, end).astype(S32))
            is_used.set(((touched != 0) & (starts < end.astype(S32))).view(U8).astype(S64))
            is_whole.set(((touched == WHOLE_BLOCK) & is_inside & ~doubtful(block)).view(U8).astype(S64))
        waiting = Variable(is_used.get() & ~is_whole.get())
        with loop_while(lambda: waiting.get() != 0):
            judge((offset >> 5) + (waiting.get() - 1 & ~waiting.get()).popcount())
            waiting.set(waiting.get() & waiting.get() - 1)
        with when(is_whole.get() != 0):
            quick.record(slot, block, new, is_whole.get().astype(U8).view(BOOL))
    ordering.end_access(state)


@routine
def store_bytes(state: Vec, span: Vec, address: Vec, size: Vec, planes: Vec, new: Vec, first: Vec, last: Vec) -> Vec:
    """Judges, records and makes a store of the bytes that `TOUCHED_BITS` names. Tells whether any is undefined.

    `planes` holds the bytes, and their undefined bits `LARGEST_ACCESS` further on, and then a `WrittenRange`.
    """
    target, seen = load_word(state + r.UB) + address, Variable(Vec.zeros(U8, BLOCK))
    with loop(0, size, BLOCK) as offset:
        differs = memory.load(planes + offset, U8, BLOCK) != memory.load(target + offset, U8, BLOCK)
        changed = differs.view(U32) & bits_of_block(state, r.TOUCHED_BITS, offset >> 5).astype(U32)
        memory.store(state + r.CHANGED_BITS + r.WORD + (offset >> 3), changed)
    WrittenRange(planes + 2 * LARGEST_ACCESS).include(address >> 5, address + size + BLOCK - 1 >> 5)
    track_bytes(state, span, address, size, new, r.WRITER, first, last, overruns.INSIDE)
    with loop(0, size, BLOCK) as offset:
        chosen = bits_of_block(state, r.TOUCHED_BITS, offset >> 5).astype(U32).view(BOOL)
        undef = memory.load(planes + LARGEST_ACCESS + offset, U8, BLOCK)
        memory.store_where(target + offset, memory.load(planes + offset, U8, BLOCK), chosen)
        memory.store_where(target + span + offset, undef, chosen)
        seen.set(seen.get() | select(chosen, undef, 0))
    return seen.get().any().astype(S64)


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
