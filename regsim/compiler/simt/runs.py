"""Compiled code follows the schedule in runs: neighbouring threads that stand at the same stop."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from regsim.codegen.emitter import Emitter
from regsim.formats import S32, U8
from regsim.lanes import memory
from regsim.lanes.control import Variable, call_host, leave, loop, loop_while, routine, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import Vec, minimum
from regsim.machine.simt import schedule
from regsim.machine.simt.block import running_block
from regsim.machine.simt.schedule import STOPPED, lanes_of, lowest
from regsim.state.threads import AT, WARP, WORD, add_to


def resume_word(number: int, waits: int) -> int:
    """A thread's `resume` at a stop. The lowest byte tells which set of lanes it waits in; 0 is none."""
    return (number << 8) | (STOPPED.index(waits) + 1)


def _resume_words(state: Vec, thread: Vec, count: int = WARP) -> Vec:
    return memory.load(state + AT.resume + thread * S32.itemsize, S32, count)


@routine
def _take_warps(state: Vec, first: Vec) -> Vec:
    """Takes the next warps off the schedule while all their lanes are ready where thread `first` is."""
    threads, word = load_word(state + AT.threads), _resume_words(state, first, 1)
    with loop(first + WARP, threads, WARP) as thread:
        warp = thread >> 5
        ready, lanes = state + AT.ready + warp * WORD, schedule.all_lanes(state, warp)
        with when((load_word(ready) & lanes_of(_resume_words(state, thread) == word)) != lanes):
            leave(thread)
        store_word(ready, 0)
    return threads


def _attend(verdict: int) -> None:
    running_block().attend(verdict)


class Run:
    """The threads from `first` up to `end`, whose `resume` is `word`. `thread` is the running one."""

    def __init__(self, out: Emitter, state: Vec) -> None:
        self._out, self.state = out, state
        self.first, self.end, self.thread, self.word = Variable(0), Variable(0), Variable(0), Variable(Vec.of(0, S32))
        #: Where the running thread's code jumps when it has stopped, and when it has ended.
        self.next_thread, self.end_of_thread = out.new_block(), out.new_block()

    @contextmanager
    def each_of_block(self) -> Iterator[None]:
        """Emits a loop that lasts until the block has ended."""
        chosen = Variable(0)

        def more() -> Vec:
            chosen.set(schedule.next_lanes(self.state))
            return chosen.get() != schedule.OVER

        with loop_while(more):
            with when(chosen.get() < 0, likely=False):
                call_host(_attend, chosen.get())
                chosen.set(0)
            base, lanes = (chosen.get() >> 32) * WARP, Variable(chosen.get() & 0xFFFFFFFF)
            with loop_while(lambda: lanes.get() != 0):
                self.first.set(base + lowest(lanes.get()))
                self.word.set(_resume_words(self.state, self.first.get(), 1))
                alike = lanes.get() & lanes_of(_resume_words(self.state, base) == self.word.get())
                neighbours = alike & ~(alike + (alike & -alike))
                lanes.set(lanes.get() ^ neighbours)
                self.end.set(self.first.get() + neighbours.popcount())
                yield
                self._out.poll((self.end.get() - self.first.get()).ref.name)

    def extend(self) -> None:
        with when(self.end.get() - self.first.get() == WARP):
            self.end.set(_take_warps(self.state, self.first.get()))

    def record(self, word: int, barrier_site: int | None, threads: int) -> None:
        """Notes where so many threads stand, from the running one on."""
        for column, value in ((AT.resume, word), (AT.barrier_site, barrier_site)):
            if value is not None:
                memory.store(self.state + column + self.thread.get() * S32.itemsize, Vec.full(value, S32, threads))

    def settle(self, sets: Collection[int]) -> None:
        """Afterwards: adds each thread that has stopped to its set of lanes, which is one of `sets`."""
        first: Word = self.first.get()
        with loop(first & -WARP, self.end.get(), WARP) as base:
            lanes = ((1 << minimum(self.end.get() - base, WARP)) - 1) & (-1 << (first & (WARP - 1)))
            codes = _resume_words(self.state, base).astype(U8)
            for waits in sorted(sets):
                add_to(self.state + waits + (base >> 5) * WORD, lanes & lanes_of(codes == resume_word(0, waits)))
