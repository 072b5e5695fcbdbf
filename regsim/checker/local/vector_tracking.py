"""Gives each access of a vector function its time and its record, and has it judged. The same on both engines."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from regsim.arch import BLOCK, PIPE_V
from regsim.checker.local import deferred, ordering, vector_blocks
from regsim.checker.local.ordering import WHOLE_BLOCK
from regsim.checker.local.vector_blocks import LARGEST_ACCESS, QuickCheck, VectorAccess, WrittenRange
from regsim.checker.undefined import clues, overruns
from regsim.checker.undefined.dataflow import DataflowRecorder
from regsim.checker.undefined.summary import DefinedBlocks
from regsim.codegen.emitter import EMITTER, emitter
from regsim.formats import BOOL, S64, U32, unsigned
from regsim.lanes import memory, provenance
from regsim.lanes.control import Variable, routine, run_if
from regsim.lanes.fast_loops import Assume, FastLoops, mostly
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.provenance import Provenance
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.sites import current_site
from regsim.state import records as r
from regsim.state.scratch import scratch

TRUE = Vec.full(True, BOOL)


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


def record_of(who: int, time: Word) -> Word:
    return time - r.IDENTITY + memory.linked(who, "identity")


def blocks_reached(size: int, align: int) -> int:
    """The most blocks that so many bytes can lie in."""
    return -(-(size + BLOCK - align) // BLOCK)


def consume(value: Vec, active: Vec | None = None) -> Vec:
    """The active lanes reach a store, a reduction or an address, so the loads behind them count as reads now."""
    provenance.count_reads(value.provenance, TRUE if active is None else active.plain)
    origin = provenance.loose(value.provenance)
    if active is not None:
        provenance.count_reads(active.provenance, TRUE)
        origin = provenance.join(origin, provenance.loose(active.provenance))
    return value.tracked(value.undef, origin)


class FunctionChecker:
    """Orders the accesses of one run, or one compilation, of a vector function: among themselves and against pipes.

    `state` is the address of the core's state, `base` that of UB, and `span` the distance to its undefined bits.
    """

    def __init__(self, state: Word, base: Word, span: int, loops: FastLoops) -> None:
        self.state, self.base, self.span, self.loops = state, base, span, loops
        self.steps, self.deferred = DataflowRecorder(), deferred.new_list()
        self.defined = DefinedBlocks(base + span, span)
        #: Room for the bytes of a store, for their undefined bits, and for the range of all stores.
        self._planes = scratch(2 * LARGEST_ACCESS + 2 * r.WORD)
        self.written = WrittenRange(self._planes + 2 * LARGEST_ACCESS)
        self._has_read_scalars = False
        now = _begin_function(state, memory.linked(self.steps.dataflow.serial, "dataflow"))
        # Compiled code counts in a register: a counter in memory would hold up every pass of a loop.
        self._now = None if EMITTER.get() is None else Variable(now)
        if self._now is not None:
            self.quick = QuickCheck(state, base, span)
            latest, over = (memory.load(state + row, S64, 8) for row in (r.LAST_ACCESS, r.known(PIPE_V, 0)))
            self._alone = Variable((latest <= over).all())
            self.written.start(self._alone.get())

    def _tick(self) -> Word:
        # In straight code LLVM would fold the count into a new constant for each access, at a quadratic cost.
        if self._now is None or not self.loops.is_inside:
            now = load_word(self.state + r.NOW) + r.TICK
        else:
            # Told that time does not wrap, LLVM knows which of two accesses is the later.
            now = Vec(emitter().value("i64", f"add nsw {self._now.get().ref}, {r.TICK}"), S64, 1)
        if self._now is not None:
            self._now.set(now)
        store_word(self.state + r.NOW, now)
        return now

    def barrier(self, earlier: tuple[int, ...], later: tuple[int, ...]) -> None:
        """Holds later accesses of some kinds until the earlier ones of others, and all before those, are over."""
        now = self._tick()
        covered = select(Vec.of([kind in earlier for kind in range(4)]), Vec.word(now), 0)
        for kind in earlier:
            covered = maximum(covered, memory.load(self.state + r.fenced(kind, 0), S64, 4))
        for kind in later:
            row = self.state + r.fenced(kind, 0)
            before = memory.load(row, S64, 4)
            memory.store(row, maximum(covered, before))
            memory.store(row + (r.FENCED_BEFORE - r.FENCED), before)
            store_word(self.state + r.FENCED_AT + kind * r.WORD, now)

    def _identity(self, name: str, register: int, flags: int, is_load: bool) -> int:
        """The low bits of the records of the current instruction; `register` is its storage's number."""
        site = current_site(name).number
        self.steps.access(site, is_load)
        short = r.SCALAR_REGISTER if flags & r.SCALAR else register and (register - 1) % (r.SCALAR_REGISTER - 1) + 1
        if flags & r.SCALAR and self._now is not None:
            self._alone.set(False)
        return site | PIPE_V << r.PIPE_SHIFT | short << r.REGISTER_SHIFT | r.RAW | flags

    def begin_load(self, name: str, register: int, flags: int = 0) -> tuple[int, Word]:
        """The identity and the time of a load."""
        who, now = self._identity(name, register, flags, True), self._tick()
        store_word(self.state + r.LOADED + r.register_of(who) * r.WORD, now)
        return who, now

    def pending_read(self, reader: provenance.Reader, place: Word, time: Word, bounds: Word) -> Provenance:
        """For a load that has just begun. It is judged when its lanes are used."""
        fence = load_word(self.state + r.fenced(r.VEC_LOAD, r.VEC_STORE))
        return provenance.of_load(reader, (place, time, fence, bounds), time)

    def store(
        self, name: str, register: int, flags: int, origin: Provenance | None, track: Callable[[VectorAccess], object]
    ) -> None:
        """Has `track` judge a store of a value with this origin, and keeps what `chains` needs to know of it."""
        who, now = self._identity(name, register, flags, False), self._tick()
        first, last = (r.NEVER, 0) if origin is None else (origin.first, origin.last)
        track(VectorAccess(record_of(who, now), r.WRITER, first, last))
        entry = self.state + r.register_of(who) * r.WORD
        store_word(entry + r.STORED, now)
        if origin is not None:
            store_word(entry + r.FED_FIRST, minimum(load_word(entry + r.FED_FIRST), first))
            store_word(entry + r.FED_LAST, maximum(load_word(entry + r.FED_LAST), last))

    def read_scalar(self, name: str, address: Word, size: int) -> None:
        (who, now), self._has_read_scalars = self.begin_load(name, 0, r.SCALAR), True
        store_word(self.state + r.SCALAR_FIRST, minimum(load_word(self.state + r.SCALAR_FIRST), now))
        self.track_read(address, size, size, TRUE, VectorAccess(record_of(who, now), r.OTHER_READER, 0))

    def scalar_origin(self) -> Provenance | None:
        """A scalar operand may come from any `p[i]` so far, so what it feeds is ordered after them."""
        if not self._has_read_scalars:
            return None
        offsets = r.SCALAR_FIRST, r.LOADED + r.SCALAR_REGISTER * r.WORD
        return Provenance({}, *(load_word(self.state + offset) for offset in offsets))

    def pass_bits(self, lanes: Vec | None, size: int) -> None:
        """Leaves a bit for each of `size` bytes in `TOUCHED_BITS`, for a routine; None is all lanes."""
        lanes = TRUE if lanes is None else lanes
        bits = lanes.repeat(size // lanes.lanes)
        if size < BLOCK:
            bits = bits.shuffle(np.minimum(np.arange(BLOCK), size), Vec.zeros(BOOL, size))
        memory.store(self.state + r.TOUCHED_BITS + r.WORD, bits.view(U32))

    def assume_ordered(self, assume: Assume, access: VectorAccess, block: Word, count: int) -> None:
        """Emits the quick check of `count` blocks."""

        def check(alone: bool) -> None:
            assume(self.quick.passes(access, block, count, alone))

        def check_store() -> None:
            mostly(self.quick.is_behind_barrier(block, count), lambda: None, partial(check, True))

        def check_records(when_alone: Callable[[], None]) -> None:
            mostly(self._alone.get(), when_alone, partial(check, False))

        assume(access.bounds == overruns.INSIDE)
        if access.slot == r.WRITER:
            check_records(check_store)
        else:
            mostly(
                self.written.excludes(block, block + count), lambda: None, partial(check_records, partial(check, True))
            )

    def _either_way(self, lanes: Vec, quick: Callable[[Assume], None], general: Callable[[], None]) -> None:
        """`quick` is for the case that all lanes are true."""

        def all_lanes(assume: Assume) -> None:
            assume(lanes.all())
            quick(assume)

        if self._now is None or (lanes.is_constant and not lanes.is_all(True)):
            general()
        else:
            self.loops.shortcut(all_lanes, general)

    def track_read(self, address: Word, size: int, align: int, lanes: Vec, access: VectorAccess) -> None:
        """Judges and records the true lanes, which share `size` bytes evenly."""

        def every_byte(assume: Assume) -> None:
            block, count, skew = address >> 5, size // BLOCK, address & BLOCK - 1
            self.assume_ordered(assume, access, block, blocks_reached(size, align))
            record_part = partial(self.quick.record_part, access.slot, record=access.record)

            def record_ends() -> None:
                record_part(block, touched=WHOLE_BLOCK << skew)
                record_part(block + count, touched=(1 << skew) - 1)

            if count:
                self.quick.record(access.slot, block, access.record, TRUE.broadcast(count))
                run_if(align < BLOCK and skew != 0, record_ends)
            else:
                record_part(block, touched=(1 << size) - 1 << skew)

        def byte_by_byte() -> None:
            self.pass_bits(lanes, size)
            vector_blocks.track_bytes(self.state, self.span, address, size, *access)

        if size % BLOCK and size != align:
            run_if(lanes.any(), byte_by_byte)
        else:
            self._either_way(lanes, every_byte, partial(run_if, lanes.any(), byte_by_byte))

    def write(self, address: Word, align: int, value: Vec, active: Vec, access: VectorAccess) -> None:
        """Judges, records and makes a store of the active lanes, with their undefined bits."""
        size, chosen, bits = value.size, active.plain, unsigned(value.dtype.itemsize)

        def whole_and_defined(assume: Assume) -> None:
            for undef in (value.undef, active.undef):
                assume(undef is None or ~undef.any())
            self.assume_ordered(assume, access, address >> 5, size // BLOCK)
            self.quick.record(r.WRITER, address >> 5, access.record, TRUE.broadcast(size // BLOCK))
            self.written.include(address >> 5, (address >> 5) + size // BLOCK)
            self.defined.define(address, size, align)
            memory.store(self.base + address, value.plain)

        def byte_by_byte() -> None:
            self.pass_bits(chosen, size)
            memory.store(self._planes, value.plain)
            memory.store(
                self._planes + LARGEST_ACCESS, Vec.zeros(bits, value.lanes) if value.undef is None else value.undef
            )
            when = access.record, access.first, access.last
            has_undefined = vector_blocks.store_bytes(self.state, self.span, address, size, self._planes, *when) != 0
            if (doubted := active.undef) is not None:
                shadow, any_doubted = self.base + self.span + address, doubted.any()
                run_if(any_doubted, partial(memory.store_where, shadow, Vec.full(-1, bits, value.lanes), doubted))
                has_undefined |= any_doubted
            run_if(has_undefined, partial(self.defined.forget, address, size))

        if align % BLOCK or size % BLOCK:
            byte_by_byte()
        else:
            self._either_way(chosen, whole_and_defined, byte_by_byte)

    def judge_deferred(self, who: int, size: int, first: Word, last: Word, used: Vec | None) -> None:
        def judge() -> None:
            self.pass_bits(used, size)
            deferred.judge(self.state, self.span, self.deferred, memory.linked(who, "identity"), first, last)

        run_if(load_word(self.deferred) != 0, judge, likely=False)


@dataclass(frozen=True)
class ContiguousLoad:
    """A `provenance.Reader`. The words of a run are its address, its time, the latest barrier and its bounds."""

    checker: FunctionChecker
    who: int
    size: int
    align: int
    everything: ClassVar = TRUE

    def _access(self, words: tuple[Word, ...]) -> VectorAccess:
        _, time, fence, bounds = words
        return VectorAccess(record_of(self.who, time), r.COMPUTE_READER, fence, 0, bounds)

    def count(self, words: tuple[Word, ...], used: Vec | None) -> None:
        self.checker.track_read(words[0], self.size, self.align, TRUE if used is None else used, self._access(words))

    def defer(
        self, words: tuple[Word, ...], first_byte: int, is_used: Vec | None, live: Callable[[], Vec | None]
    ) -> None:
        checker, (address, time, fence, bounds), access = self.checker, words, self._access(words)
        at, record = address + max(first_byte, 0), access.record
        reader = r.record_address(checker.base, checker.span, r.COMPUTE_READER, at >> 5)

        def byte_by_byte() -> None:
            checker.pass_bits(live(), self.size)
            place = checker.state, checker.span, checker.deferred, address, self.size, first_byte
            vector_blocks.defer_bytes(*place, record, fence, bounds)

        def inline(assume: Assume) -> None:
            checker.assume_ordered(assume, access, address >> 5, blocks_reached(self.size, self.align))
            record_first_byte = partial(checker.quick.record_part, access.slot, at >> 5, record, 1 << (at & BLOCK - 1))
            run_if(first_byte >= 0 and (True if is_used is None else is_used), record_first_byte)

        # A store may have counted this run already, and all its lanes.
        is_new = (time != 0) & ((load_word(reader) | r.PARTIAL) != (record | r.PARTIAL))
        run_if(is_new, partial(checker.loops.shortcut, inline, byte_by_byte))

    def count_deferred(self, first: Word, last: Word, used: Vec | None) -> None:
        self.checker.judge_deferred(self.who, self.size, first, last, used)
