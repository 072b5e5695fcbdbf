"""The events of a record in order, and the host arrays that they are about."""

from __future__ import annotations

import math
import threading
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.scheduler import Launch
from regsim.recording.accesses import host_bytes
from regsim.recording.cores import EVENT_BYTES, CoreRecorder
from regsim.recording.events import Block, Event, Fresh, FromHost
from regsim.recording.functions import FunctionRun
from regsim.recording.register_tape import RegisterRecorder
from regsim.recording.tapes import Budget, Tape
from regsim.recording.threads import ThreadRecorder, ThreadRun
from regsim.state.addresses import address_of
from regsim.state.records import WORD


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.registers, self.threads = RegisterRecorder(), ThreadRecorder()


_recorders = _PerThread()


class Argument(NamedTuple):
    """An array as a launch or a call was given it. Holding it keeps its address from going to another."""

    name: str
    low: int
    high: int
    shape: tuple[int, ...]
    array: Array

    @property
    def width(self) -> int:
        return (self.high - self.low) // math.prod(self.shape)


@dataclass(eq=False)
class _Range:
    low: int
    high: int
    #: Its bytes after the last launch that wrote to it, if one has.
    left: Array | None = None


def _memory(low: int, high: int) -> Array:
    return np.frombuffer(host_bytes(low), np.uint8, high - low)


class _LaunchEnd:
    def __init__(self, journal: Journal) -> None:
        self.finish = journal.end_launch


class Journal:
    def __init__(self, budget: Budget) -> None:
        self.budget, self.registers, self.threads = budget, _recorders.registers, _recorders.threads
        self.events: list[Event] = []
        self.arguments: dict[tuple[int, int], Argument] = {}
        #: How many blocks have run on the UB at each host address.
        self.uses: Counter[int] = Counter()
        #: What probing has found out about the instructions of kernel bodies.
        self.probed: dict[Hashable, Any] = {}
        self._register_tape, self._thread_tape = Tape(self.registers.head, budget), Tape(self.threads.head, budget)
        self.registers.interpreted.clear()
        #: The bytes of all arrays so far, in ranges that lie apart and in order.
        self._ranges: list[_Range] = []
        self._written: set[tuple[int, int]] = set()
        self._launch: Launch | None = None
        self._function: FunctionRun | None = None
        self._in_threads: list[Block] = []
        self._threads_from = self._thread_tape.position

    def add(self, event: Event, size: int = 0) -> None:
        self.budget.take(EVENT_BYTES + size)
        if self._in_threads:
            self.catch_up()
        self.events.append(event)

    def add_again(self, event: Event) -> None:
        """For one that has no bearing on memory, and so need not be in order with what threads do."""
        self.budget.take(2 * WORD)
        self.events.append(event)

    def catch_up(self) -> None:
        """Makes an event of what threads have done since the last."""
        if (stop := self._thread_tape.position) > self._threads_from:
            self.events.append(ThreadRun(self._in_threads[:], self._thread_tape, self._threads_from, stop))
            self._threads_from = stop

    def observe(self, core: Core) -> CoreRecorder:
        if core.launch is not self._launch:
            self.end_launch()
            self._launch = core.launch
            core.launch.part(lambda launch: _LaunchEnd(self))
            for buffer in core.launch.arrays:
                self.admit_buffer(buffer)
        self.uses[core.ub.base] += 1
        return CoreRecorder(self, core)

    def admit_buffer(self, buffer: Buffer) -> None:
        memory = buffer.memory
        if not memory.span:
            self.admit(memory.data, buffer.name, buffer.owner)
        elif (buffer.start, buffer.end) not in self.arguments:
            self.arguments[buffer.start, buffer.end] = Argument(
                buffer.name, buffer.start, buffer.end, (memory.size,), memory.data
            )
            self.add(Fresh([(buffer.name, buffer.start, memory.size)]))

    def _overlapping(self, low: int, high: int) -> slice:
        first = bisect_right(self._ranges, low, key=lambda each: each.high)
        return slice(first, bisect_left(self._ranges, high, first, key=lambda each: each.low))

    def admit(self, array: Array, name: str, shape: tuple[int, ...]) -> None:
        """An array enters a launch. What is new in it, or has changed since the last, comes from the host."""
        if not array.nbytes:
            return
        start = low = address_of(array)
        high, ranges = low + array.nbytes, []
        argument = self.arguments.setdefault(
            (low, high), Argument(name.removeprefix("array "), low, high, shape, array)
        )
        for known in (*self._ranges[place := self._overlapping(low, high)], None):
            if start < (end := high if known is None else known.low):
                ranges.append(_Range(start, end))
                self.add(FromHost(start, end), EVENT_BYTES)
            if known is not None:
                ranges.append(known)
                self._note_changes(known, max(low, known.low), min(high, known.high), argument.width)
                start = known.high
        self._ranges[place] = ranges

    def _note_changes(self, known: _Range, low: int, high: int, width: int) -> None:
        if known.left is not None:
            left, now = known.left[low - known.low : high - known.low], _memory(low, high)
            if (changed := left != now).any():
                changed = changed.reshape(-1, width).any(1).repeat(width) if changed.size % width == 0 else changed
                self.add(FromHost(low, high, changed), changed.size)
                left[:] = now

    def note_write(self, low: int, high: int) -> None:
        self._written.add((low, high))

    def begin_function(self, block: Block) -> None:
        self.end_function()
        self._function = FunctionRun(
            block, self._register_tape, self.registers.operations, self._register_tape.position
        )
        self.add(self._function)

    def end_function(self) -> None:
        if self._function is not None:
            self._function.stop, self._function = self._register_tape.position, None

    def begin_threads(self, block: Block) -> None:
        self._in_threads.append(block)
        self._written.update(
            (each.start, each.end) for each in (self._launch.arrays if self._launch else ()) if not each.forbids
        )

    def end_threads(self, block: Block) -> None:
        self.catch_up()
        self._in_threads.remove(block)

    def finish_block(self, core: Core) -> None:
        # A call from the host has no scheduler to end it.
        if not core.launch.running:
            self.end_launch()

    def end_launch(self) -> None:
        """Keeps what the launch has left in its arrays."""
        self.end_function()
        self.catch_up()
        self._in_threads.clear()
        written, self._written = self._written, set()
        for low, high in written:
            for known in self._ranges[self._overlapping(low, high)]:
                if known.left is None:
                    self.budget.take(known.high - known.low)
                    known.left = _memory(known.low, known.high).copy()
                else:
                    start, end = max(low, known.low), min(high, known.high)
                    known.left[start - known.low : end - known.low] = _memory(start, end)

    def close(self) -> None:
        self._written.clear()
        self.end_launch()
        self._launch = None
        self._register_tape.close()
        self._thread_tape.close()

    def holds(self, low: int, high: int) -> bool:
        """Whether some of these bytes were in an array of the record."""
        return bool(self._ranges[self._overlapping(low, high)])

    def left_at(self, address: int, size: int) -> bytes | None:
        """The bytes that the last launch left there, if it wrote to their array."""
        for known in self._ranges[self._overlapping(address, address + size)]:
            if known.left is not None and known.low <= address <= known.high - size:
                return known.left[address - known.low :][:size].tobytes()
        return None

    def name_of(self, address: int, width: int) -> str:
        for each in self.arguments.values():
            if each.low <= address < each.high:
                return f"element {(address - each.low) // width} of {each.name}"
        return "shared or local memory"

    def touched(self, writes: bool, low: int, high: int) -> Iterator[Array]:
        """The addresses written, or read, in a range of the host's. A copy in UB stands for its array."""
        for event in self.events:
            yield from event.touched(writes, low, high)
            for each in event.block.copies if event.block is not None else ():
                if each.array < high and low < each.array + each.size and (each.returns or not writes):
                    for addresses in event.touched(writes, each.copy, each.copy + each.size):
                        yield addresses[(addresses >= each.copy) & (addresses < each.copy + each.size)] + (
                            each.array - each.copy
                        )
