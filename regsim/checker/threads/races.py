"""Happens-before between threads.

Two accesses are ordered if one thread made both; if a barrier of their block, or a warp function that both took,
lies between them; or if a fence followed the first and the block of the second has read a flag.

An element remembers its last writer and its last reader. Of those that they replace without being ordered
after them, it remembers a near one, of the same block, and a far one, which can race with other blocks.
"""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import partial
from typing import Any

from regsim.checker.threads import shadow
from regsim.checker.threads.history import HISTORY, cell_of
from regsim.errors import Note
from regsim.formats import S64, U64
from regsim.lanes import memory
from regsim.lanes.control import Variable, call_host, leave, loop, routine, run_if, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import Vec, maximum, pick_word, select
from regsim.options import report
from regsim.state import threads as s
from regsim.state.threads import AT, ATOMIC, LENIENT, SYNC, TOP_BIT, WORD, Published

#: Bits of an access's `how`. The program uses the value of a flag that it has read, or even tests it.
READS, WRITES, CHANGES, IN_GM, USES_FLAG, TESTS_FLAG = (1 << k for k in range(6))
#: With the top bit, so that a record that has it is never plainly ordered.
_WHO = TOP_BIT | s.BLOCK_MASK | s.THREAD_MASK
#: In the record of a plain read, whose flags are free: another thread, or another warp, read it at the same time.
_SEVERAL_THREADS, _SEVERAL_WARPS = LENIENT, ATOMIC
_NEAR, _FAR, _READERS = 0, WORD, 2 * WORD
_RACE_FIX = "put asc_syncthreads() between the two, use an atomic, or give each thread elements of its own"
_BLOCK_RACE_FIX = "blocks run in any order: use an atomic, or a second launch"


class Access(Enum):
    READ, WRITE, VOLATILE, ATOMIC = range(4)


def _report(old: int, old_writes: bool, new: int, writes: bool, address: int, size: int) -> None:
    def verb(record: int, is_write: bool) -> str:
        manner = "" if not record & SYNC else " (atomic)" if record & ATOMIC else " (volatile)"
        return ("writes" if is_write else "reads") + manner

    history, block = HISTORY.get(), (old >> s.BLOCK_SHIFT) - 1
    first, second = (history.sites.accesses[record & s.SITE_MASK] for record in (old, new))
    if (first, second) in history.ignored:
        return
    other = history.name(block, (old & s.THREAD_MASK) >> s.THREAD_SHIFT)
    message = f"{second.name} {verb(new, writes)} {history.element_at(address, size)}, which another thread "
    message += f"{verb(old, old_writes)} with nothing ordering the two"
    notes: list[Note] = [(f"{other} {verb(old, old_writes)} it here", first.line)]
    fix = _RACE_FIX if block == history.state.block else _BLOCK_RACE_FIX
    report("thread-race", message, line=second.line, notes=notes, fix=fix)
    history.ignored.add((first, second))


def _has(word: Word, bits: int) -> Vec:
    return (Vec.word(word) & bits) != 0


def _same_thread(a: Vec, b: Vec) -> Vec:
    return ((a ^ b) & _WHO) == 0


def _same_warp(a: Vec, b: Vec) -> Vec:
    return ((a ^ b) & _WHO & -(s.WARP << s.THREAD_SHIFT)) == 0


def _same_block(a: Vec, b: Vec) -> Vec:
    return ((a ^ b) & s.BLOCK_MASK) == 0


def _published(state: Word, record: Word) -> Word:
    return load_word(state + AT.published) + (record >> s.BLOCK_SHIFT) * ctypes.sizeof(Published)


def _is_behind_barrier(state: Vec, old: Vec, how: Word) -> Vec:
    """Also true of an empty record. In UB, the records of earlier blocks are of memory that is gone."""
    began = select(_has(how, IN_GM), load_word(state + AT.began), 0)
    return (old == 0) | ((old - began).view(U64) < (load_word(state + AT.barrier) - began).view(U64))


def _plainly_ordered(state: Vec, old: Vec, new: Vec, how: Word) -> Vec:
    return _is_behind_barrier(state, old, how) | _same_thread(old, new)


def _is_fenced(state: Vec, old: Vec, new: Vec) -> Vec:
    fence = select(_same_block(old, new), state + AT.block_fence, _published(state, old) + Published.fence.offset)
    return old < load_word(fence)


def _was_signalled(state: Vec, old: Vec) -> Vec:
    """Whether the running block may have waited for a flag that was set at or after this record."""
    return (load_word(state + AT.waited) != 0) & (old < load_word(_published(state, old) + Published.signal.offset))


@contextmanager
def _if_unordered(state: Vec, old: Vec, new: Vec, how: Vec) -> Iterator[None]:
    with when(~_plainly_ordered(state, old, new, how)):
        in_step = _same_warp(old, new) & (old < load_word(state + AT.converged + load_word(state + AT.thread) * WORD))
        published = _is_fenced(state, old, new) & (load_word(state + AT.acquired) != 0)
        out_of_time = (new & s.TIME_MASK) == s.TIME_MASK
        with when(~(in_step | published | out_of_time)):
            yield


def _check_writer(state: Vec, old: Vec, new: Vec, how: Vec, address: Vec, shift: Vec) -> None:
    with when(~_has(old & new, ATOMIC)), _if_unordered(state, old, new, how):
        writes, changes = _has(how, WRITES), _has(how, CHANGES)
        # Volatile makes a flag visible, but does not order a store with another that changes the element.
        among_flags = changes & ~_has(how, TESTS_FLAG) & ~_has(old, LENIENT) & ~_was_signalled(state, old)
        polled = _has(old, SYNC) & _has(old, LENIENT) & _was_signalled(state, old)
        with_data = select(writes, (changes & ~polled) | _has(new, SYNC), ~_has(old, LENIENT))
        with when(select(_has(old & new, SYNC), among_flags, with_data), likely=False):
            call_host(_report, old, True, new, writes, address, 1 << shift)


def _check_reader(state: Vec, old: Vec, new: Vec, how: Vec, address: Vec, shift: Vec) -> None:
    with when(~_has(new, LENIENT) & ~_has(old & new, SYNC)), _if_unordered(state, old, new, how):
        call_host(_report, old, False, new, True, address, 1 << shift)


def _check(state: Vec, cell: Vec, earlier: Vec, *access: Vec) -> None:
    """Judges an access against all the records of one element, the older first. `earlier` may be 0."""
    for offset, check in ((0, _check_writer), (1, _check_reader)):
        with when(_has(access[1], WRITES) if offset else True):
            with loop(select(earlier != 0, 0, 2), 3) as k:
                slot = select(k < 2, earlier + offset * _READERS + _FAR - k * WORD, cell + offset * WORD)
                check(state, load_word(slot) & ~TOP_BIT, *access)


def _earlier_cell(state: Vec, reader: Vec, address: Vec, shift: Vec) -> Variable:
    earlier = Variable(0)
    with when(_has(reader, shadow.HAS_EARLIER)):
        earlier.set(cell_of(state, shadow.EARLIER, address, shift))
    return earlier


@routine
def _check_other_sizes(state: Vec, address: Vec, shift: Vec, new: Vec, how: Vec) -> Vec:
    """Returns `OTHER_SIZES` if any of the element's bytes have records under another size, else 0."""
    found = Variable(0)
    with loop(0, len(shadow.SHIFTS)) as other, when(other != shift):
        page = shadow.find_page(state, shadow.tag_of(shadow.LATEST, address, other))
        with when(page != 0), loop(address >> other << other, address + (1 << shift), 1 << other) as at:
            cell = page + shadow.index_in_page(at, other) * shadow.CELL_BYTES[shadow.LATEST]
            writer, reader = load_word(cell), load_word(cell + WORD)
            with when(((writer & ~TOP_BIT) | reader) != 0):
                found.set(1)
                store_word(cell, writer | shadow.OTHER_SIZES)
                _check(state, cell, _earlier_cell(state, reader, at, other).get(), new, how, address, shift)
    return found.get()


def _remember(state: Vec, slots: Vec, old: Vec, new: Vec, how: Vec) -> None:
    """Keeps a record that `new` replaces, unless the one in its slot is more likely to race."""
    near, far = load_word(slots + _NEAR), load_word(slots + _FAR)
    near_is_spent = _is_behind_barrier(state, near, how) | ~_same_block(near, new) | _covers(new, near)
    is_better = _has(near & ~old, SYNC) | (_same_warp(near, new) & ~_same_warp(old, new) & ~_has(old & ~near, SYNC))
    is_near = _same_block(old, new) & ~_is_behind_barrier(state, old, how)
    store_word(slots + _NEAR, select(is_near & (near_is_spent | is_better), old, near))
    is_far = _has(how, IN_GM) & (~_same_block(old, new) | _has(new & ~old, SYNC))
    far_is_spent = (far == 0) | (far < load_word(_published(state, far) + Published.fence.offset))
    store_word(slots + _FAR, select(is_far & (far_is_spent | _has(far & ~old, SYNC)), old, far))


def _covers(new: Vec, old: Vec) -> Vec:
    """Whether one thread made both, and whatever races with `old` races with `new` too."""
    return _same_thread(old, new) & ~_has(new & ~old, SYNC)


def _see_flag(state: Vec, writer: Vec, new: Vec, earlier: Vec) -> None:
    """A thread that tests a flag may learn that every update of it so far has happened."""
    with when(earlier != 0):
        for slot in (earlier + _NEAR, earlier + _FAR):
            store_word(slot, select(_has(load_word(slot), SYNC), 0, load_word(slot)))
    signal = _published(state, writer) + Published.signal.offset
    with when(_has(writer, SYNC) & ~_same_thread(writer, new) & (writer >= load_word(signal))):
        store_word(signal, (writer | s.TICK - 1) + 1)
        with when(_same_block(writer, new)):
            store_word(signal, s.advance(state))


@routine
def _judge(state: Vec, cell: Vec, address: Vec, shift: Vec, given: Vec, given_how: Vec) -> None:
    first, second = load_word(cell), load_word(cell + WORD)
    writer, reader = Variable(first & ~TOP_BIT), second & ~TOP_BIT
    earlier, ways, record = _earlier_cell(state, second, address, shift), Variable(given_how), Variable(given)
    with when(_has(given, SYNC) & _has(given_how, USES_FLAG)):
        # After a fence, the result of an atomic is a ticket, wherever it is tested.
        has_fenced = _has(given, ATOMIC) & (load_word(state + AT.block_fence) != load_word(state + AT.began))
        with when(_has(given_how, TESTS_FLAG) | has_fenced):
            _see_flag(state, writer.get(), given, earlier.get())
            # An atomic that changes nothing, such as a failed try for a lock, is a poll.
            ways.set(given_how & ~select(_has(given_how, CHANGES), 0, WRITES) | TESTS_FLAG)
            writer.set(writer.get() | select(_has(writer.get(), SYNC), LENIENT, 0))
    how, writes = ways.get(), _has(ways.get(), WRITES)
    with when(writes & ~_has(how, CHANGES) & ~_has(given | writer.get(), SYNC)):
        with when(_has(writer.get(), LENIENT)):
            record.set(given | LENIENT)
        with _if_unordered(state, writer.get(), given, how):
            record.set(given | LENIENT)
            writer.set(writer.get() | LENIENT)
    new, mixed = record.get(), Variable(0)
    _check(state, cell, earlier.get(), new, how, address, shift)
    with when(_has(first, shadow.OTHER_SIZES), likely=False):
        mixed.set(_check_other_sizes(state, address, shift, new, how) << 63)

    old = select(writes, writer.get(), reader)
    is_settled = _is_behind_barrier(state, old, how) & ~(_has(how, IN_GM) & _has(new & ~old, SYNC))
    was_seen = writes & _has(how, TESTS_FLAG) & _has(old, SYNC)
    with when((old != 0) & ~is_settled & ~was_seen & ~_covers(new, old)):
        with when(earlier.get() == 0):
            earlier.set(cell_of(state, shadow.EARLIER, address, shift))
        _remember(state, earlier.get() + select(writes, 0, _READERS), old, new, how)
    with when(writes & (earlier.get() != 0) & ~_has(new, SYNC | LENIENT) & _has(how, CHANGES)):
        # This store has been judged against them all, and now stands for them.
        for offset in range(0, shadow.CELL_BYTES[shadow.EARLIER], WORD):
            store_word(earlier.get() + offset, 0)
        earlier.set(0)
    store_word(cell, select(writes, new, writer.get()) | mixed.get())
    store_word(cell + WORD, select(writes, reader, new) | select(earlier.get() != 0, shadow.HAS_EARLIER, 0))


@routine
def _judge_read(state: Vec, cell: Vec, address: Vec, shift: Vec, new: Vec, how: Vec) -> None:
    """Many threads may read one element. Two of them stand for their warp, and two warps for the block."""
    reader, several = load_word(cell + WORD), Variable(0)
    same_time = ((reader ^ new) & (s.BLOCK_MASK | s.TIME_MASK)) == 0
    with when(same_time & ~_has(reader | new, SYNC) & _is_behind_barrier(state, load_word(cell), how)):
        same_warp = _same_warp(reader & ~TOP_BIT, new)
        with when(_has(reader, _SEVERAL_WARPS) | (_has(reader, _SEVERAL_THREADS) & same_warp)):
            leave()
        with when(~_same_thread(reader & ~TOP_BIT, new)):
            several.set(select(same_warp, _SEVERAL_THREADS, _SEVERAL_WARPS))
    _judge(state, cell, address, shift, new, how)
    s.add_to(cell + WORD, several.get())


@routine
def _judge_update(state: Vec, cell: Vec, address: Vec, shift: Vec, new: Vec, how: Vec) -> None:
    """The usual atomic has no use for its result, and follows only atomics and what is behind a barrier."""
    writer, reader = load_word(cell), load_word(cell + WORD)
    is_usual = ~_has(how, USES_FLAG) & ((writer & (TOP_BIT | ATOMIC)) == ATOMIC) & _has(reader, shadow.HAS_EARLIER)
    with when(is_usual & _is_behind_barrier(state, reader & ~TOP_BIT, how)):
        earlier = cell_of(state, shadow.EARLIER, address, shift)
        records = memory.load(earlier, S64, 4)
        is_atomic_writer = (records & Vec.of([ATOMIC, ATOMIC, 0, 0], S64)) != 0
        with when((is_atomic_writer | _is_behind_barrier(state, records, how)).all()):
            with when(~_is_behind_barrier(state, writer, how) & ~_covers(new, writer)):
                _remember(state, earlier, writer, new, how)
            store_word(cell, new)
            leave()
    _judge(state, cell, address, shift, new, how)


def track(state: Vec, address: Vec, shift: Word, who: Word, how: Callable[[], Word], kind: Access, in_gm: Any) -> None:
    """Emits the check of an access; the usual case of a plain one is inline, and needs no `how`.

    `who` is the lower part of its record: the thread, the flags and the site.
    """
    cell, new = cell_of(state, shadow.LATEST, address, shift), load_word(state + AT.now) | who

    def judge() -> None:
        {Access.READ: _judge_read, Access.ATOMIC: _judge_update}.get(kind, _judge)(
            state, cell, address, shift, new, how()
        )

    if kind in (Access.VOLATILE, Access.ATOMIC):
        judge()
        return
    records, where = (load_word(cell), load_word(cell + WORD)), pick_word(in_gm, IN_GM, 0)
    if in_gm is False:
        fine = Variable(maximum(*(each.view(U64) for each in records)) < load_word(state + AT.barrier).view(U64))
    else:
        fine = Variable((records[0] | records[1]) == 0)
    with when(~fine.get()):
        fine.set(_plainly_ordered(state, records[0], new, where) & _plainly_ordered(state, records[1], new, where))
    run_if(fine.get(), lambda: store_word(cell if kind is Access.WRITE else cell + WORD, new), judge, likely=True)


@routine
def track_out_of_line(state: Vec, address: Vec, shift: Vec, who: Vec, how: Vec) -> None:
    read, write, volatile, atomic = (
        partial(track, state, address, shift, who, lambda: how, kind, _has(how, IN_GM)) for kind in Access
    )
    run_if(
        _has(who, SYNC),
        partial(run_if, _has(who, ATOMIC), atomic, volatile),
        partial(run_if, _has(how, WRITES), write, read),
    )


def fence(state: Word, whole_launch: bool) -> None:
    """What the block has done so far is published to those who then read a flag."""
    now = s.advance(state)
    store_word(state + AT.block_fence, now)
    if whole_launch:
        store_word(_published(state, now) + Published.fence.offset, now)
