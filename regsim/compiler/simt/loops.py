"""Splits a thread's code at its stops into regions, and puts each region in a loop over neighbouring threads."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from regsim.codegen.emitter import Block, Emitter, Ref
from regsim.compiler.simt.code import CALL, NAME_OR_LABEL, ThreadCode, reached
from regsim.compiler.simt.frames import Column, Frame
from regsim.compiler.simt.idle_warps import IdleWarp
from regsim.compiler.simt.runs import Run, resume_word
from regsim.lanes import llvm_backend
from regsim.lanes.control import Variable, loop, when
from regsim.lanes.memory import load_word, store_word
from regsim.lanes.vector import Vec, minimum
from regsim.machine.simt import schedule
from regsim.state.threads import AT, MOST_THREADS, WARP

#: Code that several stops lead to is copied for each, while all copies together have at most so many lines.
_MOST_LINES = 3000


class _Region(NamedTuple):
    #: The numbers of the stops at which threads enter it.
    entries: list[int]
    blocks: list[Block]


def _regions(code: ThreadCode) -> list[_Region]:
    """With one entry, a region's own loops are ordinary ones to LLVM, and what is uniform leaves the loop."""
    regions, lines = [], 0
    for number, entry in code.entries.items():
        regions.append(_Region([number], reached([entry], code.following.__getitem__)))
        lines += sum(len(block.lines) for block in regions[-1].blocks)
        if lines > _MOST_LINES:
            return _disjoint_regions(code)
    return regions


def _disjoint_regions(code: ThreadCode) -> list[_Region]:
    regions: list[_Region] = []
    region_of: dict[Block, _Region] = {}
    for number, entry in code.entries.items():
        if entry not in region_of:
            regions.append(_Region([], reached([entry], lambda block: code.following[block] + code.preceding[block])))
            region_of |= dict.fromkeys(regions[-1].blocks, regions[-1])
        region_of[entry].entries.append(number)
    return regions


class ThreadLoops:
    """`columns` is the address of the frames."""

    def __init__(self, out: Emitter, code: ThreadCode, frames: dict[int, Frame], columns: Vec, run: Run) -> None:
        self.out, self.code, self.frames, self.columns, self.run = out, code, frames, columns, run
        self.stop_at = {stop.before: number for number, stop in code.stops.items()}
        self.words = {0: 0} | {number: resume_word(number, stop.waits) for number, stop in code.stops.items()}
        self.done = out.new_block()
        self.loop_of: dict[int, _Loop] = {}

    def switch(self, targets: dict[int, Block]) -> None:
        """Goes on by the stop at which the run's threads stand."""
        first, *others = targets
        cases = " ".join(f"i32 {self.words[number]}, label %{targets[number].label}" for number in others)
        self.out.line(f"switch {self.run.word.get().ref}, label %{targets[first].label} [{cases}]")

    def emit(self) -> None:
        """Emits code that takes the run's threads to their next stops."""
        loops = [_Loop(self, region) for region in _regions(self.code)]
        self.loop_of = {number: each for each in loops for number in each.region.entries}
        self.switch({number: each.start for number, each in self.loop_of.items()})
        for each in loops:
            each.emit()
        for block in self.code.following:
            block.lines.clear()
        self.out.block = self.done
        self.run.settle({stop.waits for stop in self.code.stops.values()})


class _Loop:
    """Takes each thread of the run through a copy of one region."""

    def __init__(self, loops: ThreadLoops, region: _Region) -> None:
        self._all, self._out, self._code, self._run, self.region = loops, loops.out, loops.code, loops.run, region
        self.start, self._begin = self._out.new_block(), self._out.new_block()
        exits = {number: loops.code.stops[number] for block in region.blocks if (number := loops.stop_at.get(block))}
        #: Whether one warp can follow another with no look at the schedule in between.
        self._spans_warps = all(stop.waits not in schedule.STEPS for stop in exits.values())
        #: Those that threads may reach, the likeliest first.
        self._barriers = [number for number, stop in exits.items() if stop.is_barrier]
        self._barriers.sort(key=lambda number: number not in region.entries)
        self._names: dict[str, str] = {}
        #: The uniform values that threads start with, and a slot for each that they bring to a barrier.
        self._uniform: dict[tuple[str, Column], Ref] = {}
        self._brought: dict[tuple[int, Column], Ref] = {}
        #: How many threads have reached each barrier but the likeliest; under 0, how many have not reached that.
        self._counts: dict[int, Variable] = {}
        written, sources = self._code.written_in(region.blocks), defaultdict(set)
        for number in region.entries:
            for slot, column in loops.frames[number].items():
                sources[slot].add(column)
        #: The slots that need no saving, each with the column that it is still in.
        self._in_place = {(slot, *columns) for slot, columns in sources.items() if slot not in written}

    def _renamed(self, name: str) -> str:
        if name not in self._names and name in self._code.private:
            is_slot = name.startswith("%s")
            self._names[name] = self._out.slot(self._out.types[name]).name if is_slot else f"{name}.{self.start.label}"
        return self._names.get(name, name)

    def _item(self, column: Column, barriers_ahead: int = 0) -> Ref:
        """Threads bring uniform values to a barrier while others have yet to read those from the last one."""
        run = self._run
        index = (load_word(run.state + AT.barriers) + barriers_ahead) & 1 if column.is_uniform else run.thread.get()
        return llvm_backend.pointer((self._all.columns + column.offset + index * column.size).ref)

    def _restored(self, slot: str, column: Column, threads: int = 1) -> Ref:
        type = self._out.types[slot] if threads == 1 else f"<{threads} x {self._out.types[slot]}>"
        return self._uniform.get((slot, column)) or self._out.value(type, f"load {type}, {self._item(column)}, align 1")

    def emit(self) -> None:
        out, run, frames = self._out, self._run, self._all.frames
        out.block = self.start
        if self._spans_warps:
            run.extend()
        out.jump(self._begin)

        out.block = self._begin
        for number in self.region.entries:
            self._uniform |= {item: self._restored(*item) for item in frames[number].items() if item[1].is_uniform}
        for number in self._barriers:
            brought = ((slot, column) for slot, column in frames[number].items() if column.is_uniform)
            self._brought |= {(number, column): out.slot(out.types[slot]) for slot, column in brought}
        self._counts = {number: Variable(0) for number in (0, *self._barriers[1:])}
        if idle := self._idle_warp():
            self._each_warp(idle)
        else:
            self._each_thread(run.first.get(), run.end.get())
        for number in self._barriers:
            counted = self._counts.get(number)
            arrived = counted.get() if counted else run.end.get() - run.first.get() - self._counts[0].get()
            with when(arrived != 0):
                self._reach_barrier(number, arrived)
        out.jump(self._all.done)

    def _idle_warp(self) -> IdleWarp | None:
        code, frames, [entry, *others] = self._code, self._all.frames, self.region.entries
        if others or not entry or not code.stops[entry].is_barrier:
            return None
        ending = [f"br label %{self._run.end_of_thread.label}"]
        exits: dict[Block, Frame] = {block: {} for block in self.region.blocks if block.lines[-1:] == ending}
        exits |= {code.stops[number].before: frames[number] for number in self._barriers}
        idle = IdleWarp(self._out, code, code.entries[entry], frames[entry], exits)
        return idle if idle.blocks else None

    def _each_warp(self, idle: IdleWarp) -> None:
        out, run, frame = self._out, self._run, self._all.frames[self.region.entries[0]]
        with loop(run.first.get(), run.end.get(), WARP) as first:
            end, following, ended = minimum(first + WARP, run.end.get()), out.new_block(), out.new_block()
            out.block, one_by_one = out.fork((end - first == WARP).ref)
            run.thread.set(first)
            values = {slot: self._restored(slot, column, WARP) for slot, column in frame.items()}
            targets = {run.next_thread: following, run.end_of_thread: ended}
            idle.emit(values, targets, one_by_one, partial(self._arrive, idle.value, WARP))
            out.block = ended
            self._leave_at(0, WARP)
            out.jump(following)
            out.block = one_by_one
            self._each_thread(first, end)
            out.jump(following)
            out.block = following

    def _each_thread(self, first: Vec, end: Vec) -> None:
        out, run, counter = self._out, self._run, Variable(first)
        head, ended, following, done = (out.new_block() for _ in range(4))
        entries = {number: out.new_block() for number in self.region.entries}
        copies = {block: out.new_block() for block in self.region.blocks}
        targets = {**copies, run.next_thread: following, run.end_of_thread: ended}
        self._names = {f"%{old.label}": f"%{new.label}" for old, new in targets.items()}
        out.jump(head)

        # The mask keeps LLVM from stepping a pointer for each column, for which it has no registers.
        out.block = head
        run.thread.set(counter.get() & (MOST_THREADS - 1))
        self._all.switch(entries)
        for number, out.block in entries.items():
            for slot, column in self._all.frames[number].items():
                out.store(Ref("ptr", self._renamed(slot)), self._restored(slot, column))
            out.jump(copies[self._code.entries[number]])
        for block, out.block in copies.items():
            self._arrive(lambda slot, _: out.load(out.types[slot], Ref("ptr", self._renamed(slot))), 1, block)
            # Only routines and Python ask the state which thread is running.
            if any(map(CALL.search, block.lines)):
                store_word(run.state + AT.thread, run.thread.get())
            out.block.lines += [NAME_OR_LABEL.sub(lambda match: self._renamed(match[0]), line) for line in block.lines]
        out.block = ended
        self._leave_at(0, 1)
        out.jump(following)

        out.block = following
        counter.set(counter.get() + 1)
        out.line(f"br {(counter.get() < end).ref}, label %{head.label}, label %{done.label}")
        out.block = done

    def _arrive(self, value: Callable[[str, bool], Ref], threads: int, block: Block) -> None:
        """If the block is a stop, saves the frames. `value` reads a slot, and is told whether that is uniform."""
        if number := self._all.stop_at.get(block):
            for slot, column in self._all.frames[number].items():
                if column.is_uniform:
                    self._out.store(self._brought[number, column], value(slot, True))
                elif (slot, column) not in self._in_place:
                    self._out.line(f"store {value(slot, False)}, {self._item(column)}, align 1")
            self._leave_at(number, threads)

    def _leave_at(self, number: int, threads: int) -> None:
        """`number` is that of a stop, or 0 for the end."""
        for key in dict.fromkeys((0, number)) if [number] != self._barriers[:1] else ():
            if counted := self._counts.get(key):
                counted.set(counted.get() + threads)
        if self.region.entries != [number]:
            self._run.record(self._all.words[number], self._code.stops[number].site if number else None, threads)

    def _reach_barrier(self, number: int, arrived: Vec) -> None:
        """If the run was the whole block and all are here, they go on at once."""
        out, run, following = self._out, self._run, self._all.loop_of[number]
        for slot, column in self._all.frames[number].items():
            if column.is_uniform:
                value = out.load(out.types[slot], self._brought[number, column])
                out.line(f"store {value}, {self._item(column, 1)}, align 1")
        if following._spans_warps:
            is_whole = arrived == load_word(run.state + AT.threads)
            with when(is_whole & (load_word(run.state + AT.holds_report) == 0)):
                schedule.pass_barrier(run.state)
                out.poll(arrived.ref.name)
                run.word.set(self._all.words[number])
                out.jump(following._begin)
                out.block = out.new_block()
