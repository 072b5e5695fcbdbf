"""Happens-before inside a core: vector clocks per pipe, and the verdict on each access to local memory.

Instructions take effect in program order. These routines judge whether the hardware promises that
order, and tell the core of each pair of accesses where it does not.
"""

from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import Any

from regsim.arch import BLOCK, PIPE_MTE2, PIPES
from regsim.checker.local.hazards import UnorderedPair
from regsim.formats import S64, U32
from regsim.lanes.control import Variable, call_host, leave, loop, loop_while, routine, run_if, when
from regsim.lanes.memory import Word, load, load_word, store, store_where, store_word
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.state import records as r
from regsim.state.running import running_core

WHOLE_BLOCK = (1 << BLOCK) - 1


@routine
def drain(state: Vec) -> None:
    """Orders everything so far before everything that follows."""
    now = load_word(state + r.NOW)
    for pipe in PIPES:
        store(state + r.known(pipe, 0), maximum(load(state + r.known(pipe, 0), S64, 8), now))
    store(state + r.RELEASED, now.broadcast(8))


def _is_same_time(one: Vec, other: Vec) -> Vec:
    """The operands of an instruction share its time."""
    return (one | r.IDENTITY) == (other | r.IDENTITY)


def _has_short_chain(
    state: Vec, old: Vec, old_reads: Vec, new: Vec, reads: Vec, last_reader: Vec, first: Vec, last: Vec
) -> Vec:
    """Whether one of the usual short chains joins two accesses of a vector function; `chains` knows the rest.

    A store depends on the loads from `first` to `last`. A load is judged when its lanes are used, so
    `old` may be a store that came after it; `first` is then the barrier that stood when it was issued.
    """
    earlier, later = r.kind_of(old, old_reads.astype(S64)), r.kind_of(new, reads.astype(S64))

    def fence(after: Word, before: Word) -> Vec:
        return load_word(state + r.fenced(after, before))

    def among(load_record: Vec, low: Vec, high: Vec) -> Vec:
        return ((load_record | r.IDENTITY) >= low) & (load_record <= high)

    def fed_register_of(store_record: Vec, load_record: Vec) -> Vec:
        register = r.register_of(store_record)
        low, high = (load_word(state + table + register * r.WORD) for table in (r.FED_FIRST, r.FED_LAST))
        return among(load_record, low, high) & (register != 0)

    same_register = (r.register_of(old) == r.register_of(new)) & (r.register_of(old) != 0)

    read_after_write = old <= select((earlier == r.VEC_STORE) & (later == r.VEC_LOAD), first, fence(later, earlier))
    overwritten_safely = (fence(earlier, later) > new) | fed_register_of(old, new)
    load_is_ordered = select(old < new, read_after_write, overwritten_safely)

    # A load that was used is over when the store that used it is, and whatever a barrier put before
    # one of this store's loads is over before this store starts.
    horizon = maximum(fence(later, earlier), fence(later, earlier & ~1))
    for kind in (earlier, earlier & ~1):
        horizon = maximum(horizon, select(last > fence(r.VEC_LOAD, kind), fence(r.VEC_LOAD, kind), 0))
    after_load = among(old, first, last) | fed_register_of(new, old)
    depends = select(old_reads, after_load, among(last_reader, first, last) & (last_reader > old))
    return same_register | select(reads, load_is_ordered, (old <= horizon) | depends)


def _tell_core(*fields: Any) -> None:
    running_core().resolve(UnorderedPair(*fields))


@routine
def touch(
    state: Vec, base: Vec, span: Vec, block: Vec, touched: Vec, changed: Vec, new: Vec, slot: Vec, first: Vec, last: Vec
) -> None:
    """Judges and records an access to the bytes `touched` of one block, in the record slot `slot`."""
    with when(load_word(state + r.NOW) > r.LAST_TIME):
        leave()
    reads, pipe, start = slot != r.WRITER, r.pipe_of(new), load_word(state + r.FUNCTION_START)

    def recorded(at: Word) -> tuple[Vec, Vec]:
        record = load_word(r.record_address(base, span, at, block))
        mask = load(r.byte_mask_address(base, span, at, block), U32).astype(S64)
        return record, select((record & r.PARTIAL) != 0, mask, WHOLE_BLOCK)

    def record(at: Word, access: Vec, mask: Vec) -> None:
        store_word(r.record_address(base, span, at, block), access | select(mask == WHOLE_BLOCK, 0, r.PARTIAL))
        store(r.byte_mask_address(base, span, at, block), mask.astype(U32))

    writer, written = recorded(r.WRITER)
    with loop(0, r.SLOTS, select(reads, r.EARLIER_WRITER, Vec.word(1))) as other:
        old, old_bytes = recorded(other)
        old_reads = (other != r.WRITER) & (other != r.EARLIER_WRITER)
        # Stores that write the same bytes give the same memory in either order, but not if one brings input.
        is_input = (r.pipe_of(old) == PIPE_MTE2) & ((old_bytes & touched) == WHOLE_BLOCK)
        shared = old_bytes & select(old_reads | is_input, touched, changed)
        shared &= select(other == r.EARLIER_WRITER, ~written, -1)
        same_function = old > start
        elsewhere = (old > load_word(state + r.known(pipe, r.pipe_of(old)))) & ~_is_same_time(old, new)
        with when((shared != 0) & (same_function | elsewhere)):
            ordered = Variable(old == load_word(state + r.EXCUSED))
            with when(same_function):
                own_loads = select((new & r.SCALAR) != 0, r.OTHER_READER, r.COMPUTE_READER)
                reader = load_word(r.record_address(base, span, own_loads, block))
                ordered.set(ordered.get() | _has_short_chain(state, old, old_reads, new, reads, reader, first, last))
            with when(~ordered.get(), likely=False):
                call_host(_tell_core, base, block, shared, old, other, new, reads, first, last)

    # Accesses that no signal or barrier separates can share one record.
    old, old_bytes = recorded(slot)
    since = load_word(state + r.RELEASED + pipe * r.WORD)
    merges = (r.pipe_of(old) == pipe) & (old > since) & (start == r.NEVER)
    merges |= (old | r.PARTIAL) == (new | r.PARTIAL)
    touched = touched | select(merges, old_bytes, 0)
    with when(~reads & (touched != WHOLE_BLOCK)):
        earlier, earlier_bytes = recorded(r.EARLIER_WRITER)
        displaced, older = written & ~touched, earlier_bytes & ~(written | touched)
        # To other pipes the new record stands for its own pipe's, so another pipe's is worth more.
        is_foreign = (earlier > load_word(state + r.BLOCK_START)) & (r.pipe_of(earlier) != pipe)
        stays = (displaced == 0) | ((older != 0) & is_foreign & (r.pipe_of(writer) == pipe))
        record(r.EARLIER_WRITER, select(stays, earlier, writer), select(stays, older, displaced))
    record(slot, new, touched)


def begin_access(state: Vec, address: Vec, size: Vec, rows: Word, pitch: Word) -> None:
    """Leaves what a report needs to name all the bytes of a conflict."""
    for k, word in enumerate((address, size, rows, pitch)):
        store_word(state + r.ACCESS + k * r.WORD, word)


def end_access(state: Vec) -> None:
    for offset in (r.ACCESS + r.WORD, r.EXCUSED):
        store_word(state + offset, 0)


def _any_unordered(records: Vec, clock: Vec) -> Vec:
    pipes, horizons = r.pipe_of(records), load(clock, S64).broadcast(records.lanes)
    for pipe in PIPES[1:]:
        horizons = select(pipes == pipe, load(clock + pipe * r.WORD, S64), horizons)
    return records > horizons


@routine
def track(
    state: Vec, base: Vec, span: Vec, address: Vec, size: Vec, rows: Vec, pitch: Vec, who: Vec, slot: Vec
) -> None:
    """Judges and records the current instruction's access to `rows` runs of `size` bytes, `pitch` apart."""
    new, clock = load_word(state + r.NOW) - r.IDENTITY + who, state + r.known(r.pipe_of(who), 0)
    begin_access(state, address, size, rows, pitch)
    store_word(state + r.LAST_ACCESS + r.pipe_of(who) * r.WORD, new)
    with loop(0, rows) as row:
        at = Variable(address + row * pitch)
        end = at.get() + size
        with loop_while(lambda: at.get() < end):
            start = at.get()
            block, whole = start >> 5, select((start & BLOCK - 1) == 0, end - start >> 5, 0)
            done = Variable(0)
            with when(whole > 0):
                done.set(_track_blocks(state, base, span, block, whole, new, slot, clock))
            at.set(start + done.get() * BLOCK)
            with when(done.get() == 0):
                stop = minimum(end, block + 1 << 5)
                touched = (1 << stop - start) - 1 << (start & BLOCK - 1)
                touch(state, base, span, block, touched, touched, new, slot, 0, 0)
                at.set(stop)
    end_access(state)


def _track_blocks(state: Vec, base: Vec, span: Vec, block: Vec, count: Vec, new: Vec, slot: Vec, clock: Vec) -> Vec:
    """Records whole blocks, eight at a time, up to the first group that needs a closer look."""
    done, clean = Variable(0), Variable(count > 0)
    # Neighbouring blocks nearly always hold the same record, so the last verdict is remembered.
    cleared = [Variable(Vec.zeros(S64, 8)) for _ in range(4)]

    def record_run(judged: Iterable[int]) -> None:
        """Goes on, 32 blocks at a time, for as long as their records are those that have just been cleared."""

        def is_cleared() -> Vec:
            differs = Vec.zeros(S64, 8)
            for each, k in product(judged, range(0, 32, 8)):
                differs |= (
                    load(r.record_address(base, span, each, block + done.get() + k), S64, 8) ^ cleared[each].get()
                )
            return ~(differs != 0).any() & (count - done.get() >= 32)

        with loop_while(is_cleared):
            store(r.record_address(base, span, slot, block + done.get()), new.broadcast(32))
            done.set(done.get() + 32)

    with loop_while(lambda: clean.get() & (done.get() < count)):
        inside = Vec.iota(S64, 8) < count - done.get()

        def judge(each: int) -> None:
            records = load(r.record_address(base, span, each, block + done.get()), S64, 8)
            with when((records != cleared[each].get()).any(), likely=False):
                unordered = _any_unordered(records, clock) & ~_is_same_time(records, new)
                unordered &= records != load_word(state + r.EXCUSED)
                if each == r.WRITER:
                    unordered |= (records & r.PARTIAL) != 0
                clean.set(clean.get() & ~(unordered & inside).any())
                cleared[each].set(select(unordered, 0, records))

        with when(slot == r.WRITER):
            for each in range(1, 4):
                judge(each)
        judge(r.WRITER)
        with when(clean.get(), likely=True):
            mine = r.record_address(base, span, slot, block + done.get())
            store_where(mine, new.broadcast(8), inside)
            done.set(minimum(done.get() + 8, count))
            run_if(slot == r.WRITER, partial(record_run, range(4)), partial(record_run, [r.WRITER]))
    return done.get()
