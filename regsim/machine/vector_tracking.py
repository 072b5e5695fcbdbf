"""Times and records of a vector function's accesses to UB, the same on both engines.

`ordering.touch` gives every verdict. A `Screen` first lets through the blocks that are plainly ordered:
inline for whole registers, and eight blocks at a time for the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, ClassVar

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V
from regsim.formats import BOOL, S32, S64, U8, U32
from regsim.lanes import memory, provenance
from regsim.lanes.control import Routine, Variable, loop, loop_while, routine, run_if, when
from regsim.lanes.emitter import EMITTER, emitter
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.provenance import Provenance
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.machine import clues, deferred, ordering, overruns
from regsim.machine import records as r
from regsim.sites import current_site

TRUE = Vec.full(True, BOOL)
# With PARTIAL in it, a writer of part of a block is of no known pipe, and so is looked at closely.
_ACTOR = r.PIPE_MASK << r.PIPE_SHIFT | r.SCALAR | r.PARTIAL


class Screen:
    """Tells, for `count` blocks at once, which ones a vector load or store has to have judged."""

    def __init__(self, state: Word, base: Word, span: Word) -> None:
        self._state, self._base, self._span = state, base, span
        # No flag can reach a running function, so its view of the other pipes is fixed.
        self._block_start = load_word(state + r.BLOCK_START)
        self._known = {pipe: load_word(state + r.known(PIPE_V, pipe)) for pipe in (PIPE_S, PIPE_MTE2, PIPE_MTE3)}

    def records(self, slot: Word, block: Word, count: int) -> Vec:
        return memory.load(r.record_address(self._base, self._span, slot, block), S64, count)

    def record(self, slot: Word, block: Word, records: Vec) -> None:
        memory.store(r.record_address(self._base, self._span, slot, block), records)

    def doubtful_load(self, block: Word, count: int, own_horizon: Word, alone: bool = False) -> Vec:
        """With `alone`, no access but the function's own vector loads and stores is under way."""
        writers = self.records(r.WRITER, block, count)
        if alone:
            return writers > own_horizon
        actors, horizons = writers & _ACTOR, self._block_start
        for pipe in (PIPE_S, PIPE_MTE2, PIPE_V):
            horizons = select(actors == pipe << r.PIPE_SHIFT, self._known.get(pipe, own_horizon), horizons)
        return writers > horizons

    def doubtful_store(self, block: Word, count: int, first: Word, last: Word, alone: bool = False) -> Vec:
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
        return doubtful | self.doubtful_load(block, count, stores, alone)


@routine
def _track_lanes(
    state: Vec, address: Vec, size: Vec, new: Vec, slot: Vec, first: Vec, last: Vec, span: Vec, bounds: Vec
) -> None:
    """Judges and records an access to those of `size` bytes of UB that `TOUCHED_BITS` names, inside the bounds."""
    base, skew = load_word(state + r.UB), address & BLOCK - 1
    screen = Screen(state, base, span)
    ordering.begin_access(state, address, size, 0, 0)
    with when(slot == r.WRITER):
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
        plain = Variable(is_whole & ~screen.doubtful_load(block, 8, first))
        with when(slot == r.WRITER):
            plain.set(is_whole & ~screen.doubtful_store(block, 8, first, last))
        waiting = Variable(((touched != 0) & ~plain.get()).view(U8).astype(S64))
        with loop_while(lambda: waiting.get() != 0):
            k = (waiting.get() - 1 & ~waiting.get()).popcount()
            waiting.set(waiting.get() & waiting.get() - 1)
            mine = Variable(of_blocks(r.TOUCHED_BITS, k, 1))
            with when(bounds != overruns.INSIDE):
                mine.set(overruns.used_inside(state, block + k, mine.get(), bounds, new))
            changed = select(slot == r.WRITER, of_blocks(r.CHANGED_BITS, k, 1), mine.get())
            with when(mine.get() != 0):
                ordering.touch(state, base, span, block + k, mine.get(), changed, new, slot, first, last)
        screen.record(slot, block, select(plain.get(), new, screen.records(slot, block, 8)))
    ordering.end_access(state)


@routine
def _defer_lanes(
    state: Vec, span: Vec, reads: Vec, address: Vec, size: Vec, new: Vec, fence: Vec, bounds: Vec, first_byte: Vec
) -> None:
    """Defers the bytes of a load that `TOUCHED_BITS` names. `first_byte`, if it is among them, is judged at once."""
    with loop(-(address & BLOCK - 1), size, BLOCK) as position:
        touched = deferred.touched_bits(state, position) & (1 << minimum(size - position, BLOCK)) - 1
        read = deferred.DeferredRead(new, fence, bounds, address + position >> 5, touched, position)
        deferred.defer_if_doubtful(state, span, reads, read)
    with when((deferred.touched_bits(state, first_byte) & 1) != 0):
        store_word(state + r.TOUCHED_BITS + r.WORD, 1)
        _track_lanes(state, address + first_byte, 1, new, r.COMPUTE_READER, fence, 0, span, bounds)


@cache
def _track_blocks(slot: int, size: int, span: int) -> Routine:
    """`_track_lanes` for an access to whole blocks, behind the screen that a small function has inline."""

    def track_blocks(state: Vec, address: Vec, new: Vec, first: Vec, last: Vec, bounds: Vec) -> None:
        screen, block, count = Screen(state, load_word(state + r.UB), span), address >> 5, size // BLOCK
        is_whole = (memory.load(state + r.TOUCHED_BITS + r.WORD, S32, count) == -1).all()
        if slot == r.WRITER:
            doubtful = screen.doubtful_store(block, count, first, last)
        else:
            doubtful = screen.doubtful_load(block, count, first)
        run_if(
            is_whole & (bounds == overruns.INSIDE) & ~doubtful.any(),
            lambda: screen.record(slot, block, new.broadcast(count)),
            lambda: _track_lanes(state, address, size, new, slot, first, last, span, bounds),
        )

    return routine(track_blocks)


@routine
def _begin_function(state: Vec, dataflow: Vec) -> Vec:
    now = load_word(state + r.NOW) + r.TICK
    for offset in (r.NOW, r.FUNCTION_START):
        store_word(state + offset, now)
    clues.note_call(state, now, dataflow)
    ordering.end_access(state)
    memory.store(state + r.FENCED, now.broadcast(16))
    store_word(state + r.SCALAR_FIRST, r.NEVER)
    memory.store(state + r.FED_FIRST, Vec.full(r.NEVER, S64, r.REGISTER_MASK + 1))
    return now


class Tracking:
    """The part of a `VectorUnit` that orders its accesses, among themselves and against the other pipes."""

    state: Word
    base: Word
    span: int
    checks: bool

    def begin_tracking(self, dataflow: int) -> None:
        now, self.deferred = _begin_function(self.state, dataflow), deferred.new_list()
        # Compiled code counts in a register: a counter in memory would hold up every pass of a loop.
        self._now = None if EMITTER.get() is None else Variable(now)
        if self._now is not None:
            self.screen = Screen(self.state, self.base, self.span)
            latest, over = (memory.load(self.state + row, S64, 8) for row in (r.LAST_ACCESS, r.known(PIPE_V, 0)))
            self._alone = Variable((latest <= over).all())

    def unless_doubtful(
        self, is_whole: Vec, doubtful: Callable[[bool], Vec], plainly: Callable[[], None], closely: Callable[[], None]
    ) -> None:
        """Emits the inline test of an access; `doubtful` is one of the screen's, given `alone`."""
        passes = Variable(is_whole)

        def screened(alone: bool) -> Callable[[], None]:
            return lambda: passes.set(passes.get() & ~doubtful(alone).any())

        run_if(self._alone.get(), screened(True), screened(False))
        run_if(passes.get(), plainly, closely, likely=True)

    def tick(self) -> Word:
        now = (load_word(self.state + r.NOW) if self._now is None else self._now.get()) + r.TICK
        if self._now is not None:
            self._now.set(now)
        store_word(self.state + r.NOW, now)
        return now

    def fence(self, later: int, earlier: int) -> Word:
        return load_word(self.state + r.fenced(later, earlier))

    def barrier(self, earlier: tuple[int, ...], later: tuple[int, ...]) -> None:
        """Holds later accesses of some kinds until the earlier ones of others, and all before those, are over."""
        if not self.checks:
            return
        now = self.tick()
        covered = select(Vec.of([kind in earlier for kind in range(4)]), Vec.word(now), 0)
        for kind in earlier:
            covered = maximum(covered, memory.load(self.state + r.fenced(kind, 0), S64, 4))
        for kind in later:
            row = self.state + r.fenced(kind, 0)
            before = memory.load(row, S64, 4)
            memory.store(row, maximum(covered, before))
            memory.store(row + (r.FENCED_BEFORE - r.FENCED), before)
            store_word(self.state + r.FENCED_AT + kind * r.WORD, now)

    def identity(self, name: str, register: int = 0, flags: int = 0) -> int:
        """The low bits of the records of the current instruction; `register` is its storage's number."""
        short = r.SCALAR_REGISTER if flags & r.SCALAR else register and (register - 1) % (r.SCALAR_REGISTER - 1) + 1
        return current_site(name).number | PIPE_V << r.PIPE_SHIFT | short << r.REGISTER_SHIFT | r.RAW | flags

    def _note_scalar(self, who: int) -> None:
        if who & r.SCALAR and self._now is not None:
            self._alone.set(False)

    def note_load(self, who: int, time: Word) -> None:
        """Keeps what `chains` needs to know of a load."""
        self._note_scalar(who)
        store_word(self.state + r.LOADED + r.register_of(who) * r.WORD, time)

    def note_store(self, who: int, time: Word, origin: Provenance | None) -> None:
        """The same for a store, once it has been judged."""
        self._note_scalar(who)
        entry = self.state + r.register_of(who) * r.WORD
        store_word(entry + r.STORED, time)
        if origin is not None:
            store_word(entry + r.FED_FIRST, minimum(load_word(entry + r.FED_FIRST), origin.first))
            store_word(entry + r.FED_LAST, maximum(load_word(entry + r.FED_LAST), origin.last))

    def track_load(self, address: Word, size: int, align: int, who: int, now: Word, bounds: Word) -> Provenance:
        """The claim of a load, which is judged when its lanes are used."""
        reader = Load(self, who, size, align)
        self.note_load(who, now)
        return provenance.of_load(reader, (address, now, self.fence(r.VEC_LOAD, r.VEC_STORE), bounds), now)

    def track_store(
        self, address: Word, value: Vec, chosen: Vec, origin: Provenance | None, who: int, align: int
    ) -> None:
        first, last = (r.NEVER, 0) if origin is None else (origin.first, origin.last)
        now, size = self.tick(), value.size
        record = now - r.IDENTITY + who

        def pass_changes() -> None:
            changed = value.view(U8) != memory.load(self.base + address, U8, size)
            self.pass_bits(r.CHANGED_BITS, changed & chosen.repeat(size // chosen.lanes), size)

        def closely() -> None:
            pass_changes()
            self.track_closely(address, size, chosen, record, r.WRITER, first, last)

        if EMITTER.get() is None or align % BLOCK or size % BLOCK:
            closely()
        elif emitter().is_large:
            pass_changes()
            self.track_out_of_line(address, size, chosen, record, r.WRITER, first, last)
        else:
            block, count = Vec.word(address) >> 5, size // BLOCK
            plainly = partial(self.screen.record, r.WRITER, block, record.broadcast(count))
            self.unless_doubtful(
                chosen.all(), partial(self.screen.doubtful_store, block, count, first, last), plainly, closely
            )
        self.note_store(who, now, origin)

    def judge_deferred(self, who: int, size: int, first: Word, last: Word, used: Vec | None) -> None:
        def judge() -> None:
            self.pass_bits(r.TOUCHED_BITS, used, size)
            deferred.judge(self.state, self.span, self.deferred, who, first, last)

        run_if(load_word(self.deferred) != 0, judge, likely=False)

    def pass_bits(self, offset: int, lanes: Vec | None, size: int) -> None:
        """Leaves a bit for each of `size` bytes where a routine finds it; None is all lanes."""
        lanes = TRUE if lanes is None else lanes
        bits = lanes.repeat(size // lanes.lanes)
        memory.store(self.state + offset + r.WORD, (bits if size >= 8 else bits.shuffle(np.arange(8) % size)).view(U8))

    def track_out_of_line(
        self,
        address: Word,
        size: int,
        lanes: Vec,
        record: Word,
        slot: int,
        first: Word,
        last: Word,
        bounds: Word = overruns.INSIDE,
    ) -> None:
        """For whole blocks. An inline screen saves nanoseconds a pass, and takes tens of milliseconds to compile."""
        self.pass_bits(r.TOUCHED_BITS, lanes, size)
        _track_blocks(slot, size, self.span)(self.state, address, record, first, last, bounds)

    def track_closely(
        self,
        address: Word,
        size: int,
        lanes: Vec,
        record: Word,
        slot: int,
        first: Word,
        last: Word,
        bounds: Word = overruns.INSIDE,
    ) -> None:
        """Has `ordering` judge the true lanes, which share `size` bytes evenly."""

        def track() -> None:
            self.pass_bits(r.TOUCHED_BITS, lanes, size)
            _track_lanes(self.state, address, size, record, slot, first, last, self.span, bounds)

        # A store with an empty mask still leaves a clue.
        run_if(slot == r.WRITER or lanes.any(), track)


@dataclass(frozen=True)
class Load:
    """A load instruction. The words of its claims are the address, the time, the latest barrier and the bounds."""

    unit: Tracking
    who: int
    size: int
    align: int
    everything: ClassVar = TRUE

    def count(self, words: tuple[Word, ...], used: Vec | None) -> None:
        unit, size, (address, time, fence, bounds) = self.unit, self.size, words
        record, lanes = time - r.IDENTITY + self.who, TRUE if used is None else used

        def closely() -> None:
            unit.track_closely(address, size, lanes, record, r.COMPUTE_READER, fence, 0, bounds)

        if EMITTER.get() is None or self.align % BLOCK or size % BLOCK:
            closely()
        elif emitter().is_large:
            unit.track_out_of_line(address, size, lanes, record, r.COMPUTE_READER, fence, 0, bounds)
        else:
            screen, block, count = unit.screen, Vec.word(address) >> 5, size // BLOCK
            plainly = partial(screen.record, r.COMPUTE_READER, block, record.broadcast(count))
            is_whole = lanes.all() & (bounds == overruns.INSIDE)
            unit.unless_doubtful(is_whole, partial(screen.doubtful_load, block, count, fence), plainly, closely)

    def defer(self, words: tuple[Word, ...], first_byte: int, is_used: Vec | None, live: Callable[[], Any]) -> None:
        unit, (address, time, fence, bounds) = self.unit, words
        at, record = address + max(first_byte, 0), time - r.IDENTITY + self.who
        mine = r.record_address(unit.base, unit.span, r.COMPUTE_READER, at >> 5)

        def closely() -> None:
            unit.pass_bits(r.TOUCHED_BITS, live(), self.size)
            _defer_lanes(unit.state, unit.span, unit.deferred, address, self.size, record, fence, bounds, first_byte)

        def record_first_byte() -> None:
            store_word(mine, record | r.PARTIAL)
            mask = r.byte_mask_address(unit.base, unit.span, r.COMPUTE_READER, at >> 5)
            memory.store(mask, Vec.word(1 << (at & BLOCK - 1)).astype(U32))

        def screened() -> None:
            doubtful = partial(
                unit.screen.doubtful_load, address >> 5, -(-(self.size + BLOCK - self.align) // BLOCK), fence
            )
            plainly = partial(run_if, first_byte >= 0 and (True if is_used is None else is_used), record_first_byte)
            unit.unless_doubtful(bounds == overruns.INSIDE, doubtful, plainly, closely)

        # A store may have counted this run already, and all its lanes.
        is_new = (time != 0) & ((load_word(mine) | r.PARTIAL) != (record | r.PARTIAL))
        run_if(is_new, closely if EMITTER.get() is None or emitter().is_large else screened)

    def count_deferred(self, first: Word, last: Word, used: Vec | None) -> None:
        self.unit.judge_deferred(self.who, self.size, first, last, used)
