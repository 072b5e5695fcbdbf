"""Happens-before between threads: each element remembers its last writer and one reader.

Two accesses are ordered if one thread made both; if a barrier of their block, or a meeting of their warp,
lies between them; or if a fence followed the first and the block of the second has read a flag.
"""

from regsim.formats import U8, U64
from regsim.lanes import memory
from regsim.lanes.control import Variable, call_host, leave, routine, run_if, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import Vec, select
from regsim.machine.threads import schedule, shadow
from regsim.machine.threads import state as s
from regsim.machine.threads.block import running_block
from regsim.sites import numbered

#: Bits of an access's `how`.
READS, WRITES, CHANGES, IN_GM = 1, 2, 4, 8
_WHO = s.BLOCK_MASK | s.THREAD_MASK


def _add_page(tag: int) -> None:
    running_block().shadow.add_page(tag)


def _report(old: int, old_writes: bool, new: int, writes: bool, address: int, size: int) -> None:
    running_block().report_race(old, old_writes, new, writes, address, size)


def _report_unless_atomic(old: int, new: int, address: int, size: int) -> None:
    if not running_block().sites.accesses[old & s.SITE_MASK].name.startswith(("asc_atomic", numbered(0).name)):
        _report(old, True, new, True, address, size)


@routine
def _page(state: Vec, tag: Vec) -> Vec:
    found = shadow.find_page(state, tag)
    with when(found != 0):
        leave(found)
    call_host(_add_page, tag)
    return shadow.find_page(state, tag)


def _element(state: Vec, kind: Word, address: Vec, shift: Word, width: int) -> Vec:
    tag = shadow.tag_of(kind, address, shift)
    entry = load_word(state + s.PAGES) + shadow.first_slot(tag, load_word(state + s.PAGE_MASK))
    page = Variable(load_word(entry + s.WORD))
    with when(load_word(entry) != tag, likely=False):
        page.set(_page(state, tag))
    return page.get() + (address >> shift & shadow.ELEMENTS - 1) * width


def _plainly_ordered(state: Vec, old: Vec, new: Vec, how: Word) -> Vec:
    # In UB, the records of earlier blocks are of memory that is gone.
    began = select(Vec.word(how) & IN_GM != 0, load_word(state + s.BEGAN), 0)
    before_barrier = (old - began).view(U64) < (load_word(state + s.BARRIER) - began).view(U64)
    return (old == 0) | before_barrier | ((old ^ new) & _WHO == 0)


def _ordered(state: Vec, old: Vec, new: Vec, how: Vec) -> Vec:
    same_block = (old ^ new) & s.BLOCK_MASK == 0
    same_warp = (old ^ new) & s.THREAD_MASK < s.WARP << s.THREAD_SHIFT
    met = same_warp & (old < load_word(state + s.JOINED + load_word(state + s.THREAD) * s.WORD))
    fences = load_word(state + s.FENCES) + (old >> s.BLOCK_SHIFT) * s.WORD
    fenced = old < load_word(select(same_block | (old == 0), state + s.BLOCK_FENCE, fences))
    out_of_time = new & s.TIME_MASK == s.TIME_MASK
    published = fenced & (load_word(state + s.ACQUIRED) != 0)
    return _plainly_ordered(state, old, new, how) | (same_block & met) | published | out_of_time


@routine
def _judge(state: Vec, cell: Vec, address: Vec, shift: Vec, new: Vec, how: Vec) -> None:
    writer, reader, writes = load_word(cell), load_word(cell + s.WORD), how & WRITES != 0
    with when((new & s.SYNC != 0) & (how & READS != 0)):
        store_word(state + s.ACQUIRED, 1)
    after_writer, after_reader = (_ordered(state, old, new, how) for old in (writer, reader))
    repeats = writes & (how & CHANGES == 0) & ~after_writer & ((new | writer) & s.SYNC == 0)
    harmless = select(writes, how & CHANGES == 0, writer & s.LENIENT != 0) & (~writes | (new & s.SYNC == 0))
    with when(~after_writer & ~harmless & (new & writer & s.SYNC == 0), likely=False):
        call_host(_report, writer, True, new, writes, address, 1 << shift)
    # Volatile makes a flag visible, but does not order two stores of different values.
    overwrites = (how & (READS | WRITES | CHANGES) == WRITES | CHANGES) & (new & writer & s.SYNC != 0)
    with when(~after_writer & overwrites & (load_word(state + s.WAITED) == 0), likely=False):
        call_host(_report_unless_atomic, writer, new, address, 1 << shift)
    with when(writes):
        with when(~after_reader & ~repeats & (new & s.LENIENT | new & reader & s.SYNC == 0), likely=False):
            call_host(_report, reader, reader & s.LENIENT != 0, new, writes, address, 1 << shift)
        # A plain store that its own thread's atomic follows still races with the atomics of others.
        with when((new & ~writer & s.SYNC != 0) & ((new ^ writer) & _WHO == 0)):
            store_word(cell + s.WORD, writer | s.LENIENT)
        store_word(cell, new | select(repeats, s.LENIENT, 0))
    # The older of two readers is kept: threads run in order, so the next writer is seldom that one.
    with when(~writes & (after_reader | (reader & ~new & s.SYNC != 0))):
        store_word(cell + s.WORD, new)


def track(state: Vec, address: Vec, shift: Word, who: Word, how: Word, writes: bool | None = None) -> None:
    """Emits the check of an access. If it is plain and known to read or write, the usual case is inline."""
    cell, new = _element(state, shadow.RACES, address, shift, shadow.CELL), load_word(state + s.STAMP) | who

    def judge() -> None:
        _judge(state, cell, address, shift, new, how)

    if writes is None:
        judge()
        return
    writer, reader = load_word(cell), load_word(cell + s.WORD)
    if writes:
        fine = Variable(writer | reader == 0)
        with when(~fine.get()):
            fine.set(_plainly_ordered(state, writer, new, how) & _plainly_ordered(state, reader, new, how))
        run_if(fine.get(), lambda: store_word(cell, new), judge, likely=True)
    else:
        kept = select(_plainly_ordered(state, reader, new, how) | (reader & s.SYNC != 0), new, reader)
        run_if(_plainly_ordered(state, writer, new, how), lambda: store_word(cell + s.WORD, kept), judge, likely=True)


def mark(state: Vec, address: Vec, shift: Word, kind: Word, site: Word) -> None:
    """Emits the note of an access for the summary that the core is given."""
    memory.store(_element(state, kind, address, shift, 1), Vec.word(site).astype(U8))


@routine
def track_from_python(state: Vec, address: Vec, shift: Vec, who: Vec, how: Vec) -> None:
    track(state, address, shift, who, how)


mark_from_python = routine(mark)


def fence(state: Word, whole_launch: bool) -> None:
    """What the block has done so far is published to those who then read a flag."""
    now = schedule.advance(state)
    schedule.enter(state, load_word(state + s.THREAD))
    store_word(state + s.BLOCK_FENCE, now)
    if whole_launch:
        store_word(load_word(state + s.FENCES) + (now >> s.BLOCK_SHIFT) * s.WORD, now)
