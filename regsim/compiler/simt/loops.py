"""Splits a thread's code at its stops into regions, and puts each region in a loop over neighbouring threads."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import NamedTuple

from regsim.codegen.emitter import Block, Emitter, Ref
from regsim.compiler.simt.code import ThreadCode, reached
from regsim.compiler.simt.frames import Column, Frame
from regsim.compiler.simt.runs import Run, resume_word
from regsim.lanes import llvm_backend
from regsim.lanes.control import Variable, when
from regsim.lanes.memory import load_word, store_word
from regsim.lanes.vector import Vec
from regsim.machine.simt import schedule
from regsim.state.threads import AT, MOST_THREADS

_NAME_OR_LABEL = re.compile(r"%[vsb]\d+")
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
        self.loop_of = {number: loop for loop in loops for number in loop.region.entries}
        self.switch({number: loop.start for number, loop in self.loop_of.items()})
        for loop in loops:
            loop.emit()
        for block in self.code.following:
            block.lines.clear()
        self.out.block = self.done
        self.run.settle({stop.waits for stop in self.code.stops.values()})


class _Loop:
    """Takes each thread of the run through a copy of one region."""

    def __init__(self, loops: ThreadLoops, region: _Region) -> None:
        self._all, self._out, self._code, self._run, self.region = loops, loops.out, loops.code, loops.run, region
        self.start, self._begin = self._out.new_block(), self._out.new_block()
        self._exits = [loops.stop_at[block] for block in region.blocks if block in loops.stop_at]
        #: Whether one warp can follow another with no look at the schedule in between.
        self._spans_warps = all(self._code.stops[number].waits not in schedule.STEPS for number in self._exits)
        self._names: dict[str, str] = {}
        #: For each barrier that threads may reach, a slot for each uniform value that they bring.
        self._brought: dict[int, dict[Column, Ref]] = {}
        #: How many threads have reached each barrier but the likeliest; under 0, how many have not reached that.
        self._counts: dict[int, Variable] = {}
        barriers = [number for number in self._exits if self._code.stops[number].is_barrier]
        self._barriers = sorted(barriers, key=lambda number: number not in region.entries)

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

    def _restored(self, slot: str, column: Column) -> Ref:
        type = self._out.types[slot]
        return self._out.value(type, f"load {type}, {self._item(column)}, align 1")

    def emit(self) -> None:
        out, run, frames = self._out, self._run, self._all.frames
        head, tail, end = out.new_block(), out.new_block(), out.new_block()
        entries = {number: out.new_block() for number in self.region.entries}
        copies = {block: out.new_block() for block in self.region.blocks}
        targets = {**copies, run.next_thread: tail, run.end_of_thread: out.new_block()}
        self._names = {f"%{old.label}": f"%{new.label}" for old, new in targets.items()}

        out.block = self.start
        if self._spans_warps:
            run.extend()
        out.jump(self._begin)

        out.block = self._begin
        kept = dict.fromkeys(item for number in entries for item in frames[number].items())
        uniform = {(slot, column): self._restored(slot, column) for slot, column in kept if column.is_uniform}
        for number in self._barriers:
            brought = ((slot, column) for slot, column in frames[number].items() if column.is_uniform)
            self._brought[number] = {column: out.slot(out.types[slot]) for slot, column in brought}
        self._counts = {number: Variable(0) for number in (0, *self._barriers[1:])}
        counter = Variable(run.first.get())
        out.jump(head)

        # The mask keeps LLVM from stepping a pointer for each column, for which it has no registers.
        out.block = head
        run.thread.set(counter.get() & (MOST_THREADS - 1))
        store_word(run.state + AT.thread, run.thread.get())
        self._all.switch(entries)
        for number, out.block in entries.items():
            for slot, column in frames[number].items():
                out.store(Ref("ptr", self._renamed(slot)), uniform.get((slot, column)) or self._restored(slot, column))
            out.jump(copies[self._code.entries[number]])

        self._copy(copies)
        out.block = targets[run.end_of_thread]
        self._count(0)
        if self.region.entries != [0]:
            run.record(0)
        out.jump(tail)

        out.block = tail
        counter.set(counter.get() + 1)
        out.line(f"br {(counter.get() < run.end.get()).ref}, label %{head.label}, label %{end.label}")

        out.block = end
        for number in self._barriers:
            counted = self._counts.get(number)
            arrived = counted.get() if counted else run.end.get() - run.first.get() - self._counts[0].get()
            with when(arrived != 0):
                self._reach_barrier(number, arrived)
        out.jump(self._all.done)

    def _copy(self, copies: dict[Block, Block]) -> None:
        written = self._code.written_in(copies)
        sources: dict[str, set[Column]] = defaultdict(set)
        for number in self.region.entries:
            for slot, column in self._all.frames[number].items():
                sources[slot].add(column)
        in_place = {(slot, *columns) for slot, columns in sources.items() if slot not in written}
        for block, self._out.block in copies.items():
            if number := self._all.stop_at.get(block):
                self._stop(number, in_place)
            self._out.block.lines += [_NAME_OR_LABEL.sub(lambda m: self._renamed(m[0]), line) for line in block.lines]

    def _count(self, stop: int) -> None:
        for number in dict.fromkeys((0, stop)) if [stop] != self._barriers[:1] else ():
            if counted := self._counts.get(number):
                counted.set(counted.get() + 1)

    def _stop(self, number: int, in_place: set[tuple[object, ...]]) -> None:
        out = self._out
        for slot, column in self._all.frames[number].items():
            value = out.load(out.types[slot], Ref("ptr", self._renamed(slot)))
            if column.is_uniform:
                out.store(self._brought[number][column], value)
            elif (slot, column) not in in_place:
                out.line(f"store {value}, {self._item(column)}, align 1")
        self._count(number)
        if self.region.entries != [number]:
            self._run.record(self._all.words[number], self._code.stops[number].site)

    def _reach_barrier(self, number: int, arrived: Vec) -> None:
        """If the run was the whole block and all are here, they go on at once."""
        out, run, following = self._out, self._run, self._all.loop_of[number]
        for column, slot in self._brought[number].items():
            out.line(f"store {out.load(out.types[slot.name], slot)}, {self._item(column, 1)}, align 1")
        if following._spans_warps:
            is_whole = arrived == load_word(run.state + AT.threads)
            with when(is_whole & (load_word(run.state + AT.holds_report) == 0)):
                schedule.pass_barrier(run.state)
                run.word.set(self._all.words[number])
                out.jump(following._begin)
                out.block = out.new_block()
