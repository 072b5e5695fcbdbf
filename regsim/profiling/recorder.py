"""Records which register instructions a vector function runs, as numbers in a buffer that compiled code fills too."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np

from regsim.formats import S64, DType
from regsim.isa import Call
from regsim.lanes.control import call_host, run_if
from regsim.lanes.memory import Word, load_word, store_word, table_address
from regsim.lanes.numbers import word
from regsim.lanes.vector import pick_word
from regsim.machine.observer import FunctionObserver
from regsim.machine.pointer import Pointer
from regsim.machine.vector.storage import Storage
from regsim.profiling.banks import beats_3510
from regsim.profiling.costs import LOAD, STORE, Cost, register_cost
from regsim.reg.modes import MERGING
from regsim.reg.registers import AddrReg, MaskReg, RegTensor, RegTraitNumTwo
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
    fence: tuple[tuple[str, ...], ...] = ()
    #: Those of `writes` that are masks.
    masks: tuple[int, ...] = ()


#: Stands in an `Operation` that is no instruction: it passes a register's contents on, at no cost.
CARRY = Cost("", 0, 0, False)
#: Likewise for the start of a loop.
LOOP_START = Cost("", 0, 0, True)
#: These return their mask, so its register is known only afterwards.
_MAKE_MASKS = "RV_PSET", "RV_PLT", "RV_MOVP"
#: A load of what has just been stored waits for the stores, and holds up nothing else.
_AFTER_STORES = (STORE,), ()
#: Words of the buffer: the count of numbers, the count of instructions among them, and the latest store's address.
_COUNT, _INSTRUCTIONS, _STORED_AT, _NUMBERS = range(4)


def _conversion(target: DType, source: DType) -> str:
    return "_{}2{}".format(*("I" if dtype.kind in "iu" else "F" for dtype in (source, target)))


class Recorder(FunctionObserver):
    """Each thread has one, since compiled code holds the address of its buffer."""

    watches_loops = True

    def __init__(self) -> None:
        self._buffer = np.zeros(_NUMBERS + _ROOM, S64)
        self._words = memoryview(self._buffer.data).cast("B").cast("q")
        self.operations: list[Operation] = []
        self._numbers: dict[Operation, int] = {}
        #: By the `id` of a storage, which a later one may take over, or by the name of a slot.
        self._registers: dict[Hashable, int] = {}
        self._when_full: Callable[[], None] | None = None

    def begin(self, when_full: Callable[[], None] | None) -> None:
        self._words[_COUNT] = self._words[_INSTRUCTIONS] = 0
        self._words[_STORED_AT], self._when_full = -1, when_full

    def take(self) -> bytes:
        """The numbers recorded since the last call, as int64."""
        count, self._words[_COUNT], self._words[_INSTRUCTIONS] = self._words[_COUNT], 0, 0
        return self._words[_NUMBERS : _NUMBERS + count].tobytes()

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
        moved = Operation("", Line("", 0), CARRY, (self._register(source),), (self._register(target),))
        self._append(self._number(moved), is_timed=False)

    def start_loop(self, line: Line) -> None:
        self._append(self._number(Operation("", line, LOOP_START, (), ())))

    def scalar_access(self, writes: bool) -> None:
        mnemonic = "RV_SST" if writes else "RV_SLD"
        self._append(self._number(Operation(mnemonic, current_line(), register_cost(mnemonic, None), (), ())))

    def before(self, call: Call) -> None:
        if call.form.mnemonic in _MAKE_MASKS:
            return
        operation, named = self._describe(call), call.named
        if named.get("mode") is MERGING and operation.mnemonic != "RV_VMOV":
            # The chip computes every lane, and a second instruction selects the active ones.
            result = (self._register("unmerged"),)
            self._append(self._number(operation._replace(writes=result, masks=())))
            reads = *result, *self._registers_among([*call.results, named.get("mask")])
            operation = operation._replace(mnemonic="RV_VSEL", cost=register_cost("RV_VSEL", None), reads=reads)
        elif named.get("mode") is MERGING:
            operation = operation._replace(reads=operation.reads + operation.writes)
        if "data_block_stride" in named:
            self._append(self._by_stride(operation, word(named["data_block_stride"])))
        else:
            self._append(self._by_address(operation, call))

    def after(self, call: Call, result: Any) -> None:
        if call.form.mnemonic in _MAKE_MASKS:
            made = self._registers_among([*call.results, result[0] if isinstance(result, tuple) else result])
            self._append(self._number(self._describe(call)._replace(writes=made, masks=made)))

    def _by_stride(self, operation: Operation, stride: Word) -> Word:
        """Only the greatest power of two in the stride matters."""
        number, cost = self._number(operation), operation.cost
        for power in (2, 4, 8, 16):
            if (beats := beats_3510(power, cost.track == STORE)) > 1:
                slower = operation._replace(cost=cost._replace(interval=beats, conflicts=beats - 1))
                number = pick_word((stride != 0) & (stride & power - 1 == 0), self._number(slower), number)
        return number

    def _by_address(self, operation: Operation, call: Call) -> Word:
        """A register that a store and a load share orders them, with no barrier."""
        number, pointers = self._number(operation), [each for each in call.values if isinstance(each, Pointer)]
        if operation.mnemonic not in ("RV_VLD", "RV_VST") or any(isinstance(each, AddrReg) for each in call.values):
            return number
        address, place = word(pointers[0].address), table_address(self._buffer) + _STORED_AT * records.WORD
        if operation.cost.track == STORE:
            store_word(place, address)
            return number
        return pick_word(load_word(place) == address, self._number(operation._replace(fence=_AFTER_STORES)), number)

    def _number(self, operation: Operation) -> int:
        number = self._numbers.setdefault(operation, len(self.operations))
        if number == len(self.operations):
            self.operations.append(operation)
        return number

    def _append(self, number: Word, is_timed: bool = True) -> None:
        start = table_address(self._buffer)
        counter, timed = (start + each * records.WORD for each in (_COUNT, _INSTRUCTIONS))
        count, instructions = load_word(counter), load_word(timed) + int(is_timed)
        store_word((count + _NUMBERS) * records.WORD + start, number)
        store_word(counter, count + 1)
        store_word(timed, instructions)
        run_if((instructions == PIECE) | (count + 1 == _ROOM), lambda: call_host(self._overflow), likely=False)

    def _register(self, place: Hashable) -> int:
        return self._registers.setdefault(id(place) if isinstance(place, Storage) else place, len(self._registers))

    def _registers_among(self, values: list[Any]) -> tuple[int, ...]:
        return tuple(self._register(each.storage) for each in values if isinstance(each, RegTensor | MaskReg))

    def _describe(self, call: Call) -> Operation:
        mnemonic, vectors = call.mnemonic, [each for each in call.values if isinstance(each, RegTensor)]
        if mnemonic == "RV_VCVT":
            mnemonic += _conversion(vectors[0].dtype, vectors[1].dtype)
        cost = register_cost(mnemonic, vectors[-1].dtype if vectors else None)
        # The chip works on a pair of registers one after the other.
        doubled = any(each.reg_trait is RegTraitNumTwo for each in vectors)
        doubled |= mnemonic in ("RV_VLD", "RV_VST") and len(vectors) == 2
        cost = cost._replace(interval=cost.interval * (1 + doubled))
        fence: tuple[tuple[str, ...], ...] = ()
        if mnemonic == "RV_SMEM_BAR":
            fence = tuple(tuple({_TRACKS_OF_ACCESS[kind] for kind in side.value}) for side in call.values)
        reads, writes = map(self._registers_among, (call.sources, call.results))
        masks = self._registers_among([each for each in call.results if isinstance(each, MaskReg)])
        return Operation(mnemonic, current_line(), cost, reads, writes, fence, masks)


class _PerThread(threading.local):
    recorder: Recorder | None = None


_threads = _PerThread()


def recorder_of_thread() -> Recorder:
    if _threads.recorder is None:
        _threads.recorder = Recorder()
    return _threads.recorder
