"""Records which register instructions a vector function runs, as numbers in a buffer that compiled code fills too."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np

from regsim.formats import S64, DType
from regsim.isa import Call
from regsim.lanes.control import call_host, run_if
from regsim.lanes.memory import load_word, store_word, table_address
from regsim.machine.observer import FunctionObserver
from regsim.machine.vector.storage import Storage
from regsim.profiling.costs import LOAD, MERGE_LATENCY, STORE, Cost, register_cost
from regsim.reg.modes import MERGING
from regsim.reg.registers import MaskReg, RegTensor, RegTraitNumTwo
from regsim.sites import Line, current_line
from regsim.state import records

#: A longer function is timed in pieces of this many instructions, which bounds the memory.
PIECE = 1 << 15
#: The buffer also takes the copies that only compiled code makes, which must not move the ends of the pieces.
_ROOM = 4 * PIECE

_TRACKS_OF_ACCESS = {
    records.VEC_LOAD: LOAD,
    records.SCALAR_LOAD: LOAD,
    records.VEC_STORE: STORE,
    records.SCALAR_STORE: STORE,
}


class Operation(NamedTuple):
    """One instruction at one line, with the registers that it reads and writes."""

    mnemonic: str
    line: Line
    cost: Cost
    reads: tuple[int, ...]
    writes: tuple[int, ...]
    #: For a barrier: the tracks that it waits for, and those that it holds up.
    fence: tuple[tuple[str, ...], ...]


#: Stands in an `Operation` that is no instruction: it passes a register's contents on, at no cost.
CARRY = Cost("", 0, 0, False)


def _conversion(target: DType, source: DType) -> str:
    return "_{}2{}".format(*("I" if dtype.kind in "iu" else "F" for dtype in (source, target)))


class Recorder(FunctionObserver):
    """Each thread has one, since compiled code holds the address of its buffer."""

    def __init__(self) -> None:
        # The count of numbers, the count of instructions among them, and the numbers.
        self._buffer = np.zeros(2 + _ROOM, S64)
        self._words = memoryview(self._buffer.data).cast("B").cast("q")
        self.operations: list[Operation] = []
        self._numbers: dict[Operation, int] = {}
        #: By the `id` of a storage, which a later one may take over, or by the name of a slot.
        self._registers: dict[Hashable, int] = {}
        self._when_full: Callable[[], None] | None = None

    def begin(self, when_full: Callable[[], None] | None) -> None:
        self._words[0], self._words[1], self._when_full = 0, 0, when_full

    def take(self) -> bytes:
        """The numbers recorded since the last call, as int64."""
        count, self._words[0], self._words[1] = self._words[0], 0, 0
        return self._words[2 : 2 + count].tobytes()

    def _overflow(self) -> None:
        if self._when_full is not None:
            self._when_full()
        self.take()

    def begin_function(self) -> None:
        self._registers = {}

    def declare(self, storage: Storage) -> None:
        """A new register waits for nothing, whatever had its number before."""
        self.carry("never written", storage)

    def carry(self, source: Hashable, target: Hashable) -> None:
        self._append(Operation("", Line("", 0), CARRY, (self._register(source),), (self._register(target),), ()))

    def scalar_access(self, writes: bool) -> None:
        mnemonic = "RV_SST" if writes else "RV_SLD"
        self._append(Operation(mnemonic, current_line(), register_cost(mnemonic, None), (), (), ()))

    def before(self, call: Call) -> None:
        self._append(self._describe(call))

    def _append(self, operation: Operation) -> None:
        number = self._numbers.setdefault(operation, len(self.operations))
        if number == len(self.operations):
            self.operations.append(operation)
        start = table_address(self._buffer)
        count, instructions = load_word(start) + 1, load_word(start + records.WORD) + int(operation.cost is not CARRY)
        store_word((count + 1) * records.WORD + start, number)
        store_word(start, count)
        store_word(start + records.WORD, instructions)
        run_if((instructions == PIECE) | (count == _ROOM), lambda: call_host(self._overflow), likely=False)

    def _register(self, place: Hashable) -> int:
        return self._registers.setdefault(id(place) if isinstance(place, Storage) else place, len(self._registers))

    def _registers_among(self, values: list[Any]) -> tuple[int, ...]:
        return tuple(self._register(each.storage) for each in values if isinstance(each, RegTensor | MaskReg))

    def _describe(self, call: Call) -> Operation:
        mnemonic, vectors = call.mnemonic, [each for each in call.values if isinstance(each, RegTensor)]
        if mnemonic == "RV_VCVT":
            mnemonic += _conversion(vectors[0].dtype, vectors[1].dtype)
        cost = register_cost(mnemonic, vectors[-1].dtype if vectors else None)
        keeps = call.named.get("mode") is MERGING
        # The chip merges with a second instruction, and works on a pair of registers one after the other.
        merges = keeps and mnemonic != "RV_VMOV"
        doubled = any(each.reg_trait is RegTraitNumTwo for each in vectors)
        doubled |= mnemonic in ("RV_VLD", "RV_VST") and len(vectors) == 2
        cost = cost._replace(
            latency=cost.latency + MERGE_LATENCY * merges, interval=cost.interval * (1 + doubled) + merges
        )
        fence: tuple[tuple[str, ...], ...] = ()
        if mnemonic == "RV_SMEM_BAR":
            fence = tuple(tuple({_TRACKS_OF_ACCESS[kind] for kind in side.value}) for side in call.values)
        reads, writes = map(self._registers_among, (call.sources + call.results * keeps, call.results))
        return Operation(mnemonic, current_line(), cost, reads, writes, fence)


class _PerThread(threading.local):
    recorder: Recorder | None = None


_threads = _PerThread()


def recorder_of_thread() -> Recorder:
    if _threads.recorder is None:
        _threads.recorder = Recorder()
    return _threads.recorder
