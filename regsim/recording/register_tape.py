"""What a vector function writes on the tape, on either engine: a record for each instruction that it runs."""

from __future__ import annotations

import copy
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import VECTOR_REG_WIDTH
from regsim.codegen.emitter import EMITTER
from regsim.formats import BOOL, S64, U8, DType
from regsim.isa import Call, Form
from regsim.isa.operands import INTEGERS, Operand
from regsim.lanes import memory, numbers
from regsim.lanes.memory import Word, load_word, store_word, table_address
from regsim.lanes.numbers.scalars import Scalar
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.machine.inspection import marked
from regsim.machine.observer import FunctionObserver
from regsim.machine.pointer import Pointer
from regsim.machine.unit import UNIT
from regsim.machine.vector.storage import Storage
from regsim.recording.scalars import is_constant
from regsim.recording.tapes import Head, reserve
from regsim.reg.registers import AddrReg, MaskReg, RegTensor, UnalignReg
from regsim.sites import NOWHERE, Line, current_line
from regsim.state.records import AR, WORD

#: The names of records that are no instructions of the table.
DECLARE, CARRY, SCALAR_READ, SCALAR_WRITE = "declare", "carry", "a scalar read", "a scalar write"
#: The name of the mask that an instruction returns, and that of AR among its words.
RESULT, AR_WORD = "result", "AR"
_INDICES = "index", "index_reg"


class Register(NamedTuple):
    """A register operand. A mask has no type, and a byte for each bit."""

    number: int
    dtype: DType | None
    size: int
    #: For one register of a pair: its index, and the bytes of the words that alternate in the storage.
    plane: tuple[int, int] | None = None

    @property
    def width(self) -> int:
        return 1 if self.dtype is None else self.dtype.itemsize

    @property
    def lanes(self) -> int:
        return self.size // self.width

    @property
    def in_storage(self) -> Any:
        """Indexes its bytes among those of its storage."""
        if self.plane is None:
            return slice(self.size)
        return np.arange(2 * self.size).reshape(-1, 2, self.plane[1])[:, self.plane[0]].ravel()


@dataclass(frozen=True, eq=False)
class Operation:
    """One instruction at one line: all that is the same in each of its records."""

    name: str
    line: Line
    form: Form | None
    #: By operand: the registers that it reads and those that it writes, and its options.
    sources: dict[str, Register]
    results: dict[str, Register]
    options: dict[str, Any]
    #: The name and the element type of its pointer, and whether it stores there.
    pointer: tuple[str, DType, bool] | None
    #: Whether a scalar operand may have been computed from memory.
    has_scalar: bool
    #: Where the record has each of its words, and the bits of each register, by name and whether it is a result.
    words: dict[str, int]
    bits: dict[tuple[str, bool], tuple[int, bool]]
    size: int


class Record:
    """One run of an `Operation`."""

    __slots__ = ("operation", "_bytes", "squeezed")

    def __init__(self, operation: Operation, data: Array, squeezed: int) -> None:
        #: `squeezed` is how many bytes the last `Squeeze` kept.
        self.operation, self._bytes, self.squeezed = operation, data, squeezed

    def word(self, name: str, default: int = 0) -> int:
        at = self.operation.words.get(name)
        return default if at is None else int(self._bytes[at : at + WORD].view(S64)[0])

    def scalar(self, dtype: DType) -> Any:
        return self._bytes[self.operation.words["value"] :][: dtype.itemsize].view(dtype)[0]

    def has(self, name: str, is_result: bool) -> bool:
        return (name, is_result) in self.operation.bits

    def lanes(self, name: str, is_result: bool = False) -> Array:
        """A register's lanes, or a mask's 256 bits. Undefined ones are marked."""
        register = (self.operation.results if is_result else self.operation.sources)[name]
        at, has_undefined = self.operation.bits[name, is_result]
        size = register.size // 8 if register.dtype is None else register.size
        data, undefined = self._bytes[at : at + size], None
        if has_undefined:
            flags = np.unpackbits(self._bytes[at + size :][: register.size // 8], bitorder="little")
            undefined = flags.reshape(-1, register.width).max(1) != 0
        values = (
            np.unpackbits(data, bitorder="little").view(BOOL) if register.dtype is None else data.view(register.dtype)
        )
        return marked(values, undefined)


def _planes(value: RegTensor | MaskReg, with_undefined: bool) -> list[Vec]:
    """The bytes of a register or the packed bits of a mask, and then a bit for each undefined one, if any can be."""
    lanes = value.read(VECTOR_REG_WIDTH) if isinstance(value, MaskReg) else value.read()
    if lanes.undef is None or not with_undefined:
        return [lanes.plain.view(U8)]
    return [lanes.plain.view(U8), (lanes.undef if lanes.dtype == BOOL else lanes.undef.view(U8) != 0).view(U8)]


class _Draft:
    """A record while its instruction runs."""

    def __init__(self, name: str, line: Line, form: Form | None = None) -> None:
        self.name, self.line, self.form = name, line, form
        self.sources: dict[str, Register] = {}
        self.results: dict[str, Register] = {}
        self.options: dict[str, Any] = {}
        self.pointer: tuple[str, DType, bool] | None = None
        self.has_scalar = False
        self.words: dict[str, Word] = {}
        self.planes: dict[tuple[str, bool], list[Vec]] = {}

    def add_pointer(self, name: str, pointer: Pointer, writes: bool) -> None:
        self.pointer, self.words["address"] = (name, pointer.dtype, writes), numbers.word(pointer.address)
        if writes:
            self.words["end"] = numbers.word(pointer.buffer.end)

    @property
    def key(self) -> Hashable:
        registers = tuple(self.sources.items()), tuple(self.results.items())
        planes = tuple((name, len(each)) for name, each in self.planes.items())
        return self.name, self.line, self.form, registers, repr(self.options), self.pointer, self.has_scalar, planes

    def operation(self) -> Operation:
        words = {name: WORD * k for k, name in enumerate(self.words, 1)}
        size, bits = WORD * (1 + len(words)), {}
        for name, planes in self.planes.items():
            bits[name] = size, len(planes) > 1
            size += sum(plane.size for plane in planes)
        facts = self.sources, self.results, copy.deepcopy(self.options), self.pointer, self.has_scalar
        return Operation(self.name, self.line, self.form, *facts, words, bits, size)


class RegisterRecorder(FunctionObserver):
    """Each thread has one, since compiled code holds the address of its head and the numbers of its operations."""

    def __init__(self) -> None:
        self.head = Head()
        self.operations: list[Operation] = []
        self._numbers: dict[Hashable, int] = {}
        #: The numbers of registers, by the `id` of a storage or the name of a slot. Those of compiled code are
        #: negative and last for one function; in `rs.core()` the others last longer.
        self._compiled: dict[Hashable, int] = {}
        self.interpreted: dict[Hashable, int] = {}
        self._draft = _Draft("", NOWHERE)

    def begin_function(self) -> None:
        self._compiled = {}

    def _number(self, place: Hashable) -> int:
        key = id(place) if isinstance(place, Storage) else place
        if EMITTER.get() is None:
            return self.interpreted.setdefault(key, len(self.interpreted))
        return self._compiled.setdefault(key, ~len(self._compiled))

    def _register(self, value: RegTensor | MaskReg) -> Register:
        number = self._number(value.storage)
        if isinstance(value, MaskReg):
            return Register(number, None, VECTOR_REG_WIDTH)
        plane = value._plane and (value._plane[0], value._plane[1].itemsize)
        return Register(number, value.dtype, value.lane_count * value.dtype.itemsize, plane)

    def _append(self, draft: _Draft) -> None:
        number = self._numbers.setdefault(draft.key, len(self.operations))
        if number == len(self.operations):
            self.operations.append(draft.operation())
        at = reserve(table_address(self.head.array), self.operations[number].size, self.head.grow)
        for k, word in enumerate((memory.linked(number, "operation"), *draft.words.values())):
            store_word(at + WORD * k, word)
        offset = WORD * (1 + len(draft.words))
        for plane in (plane for planes in draft.planes.values() for plane in planes):
            memory.store(at + offset, plane)
            offset += plane.size

    def declare(self, storage: Storage) -> None:
        if isinstance(storage.held, Vec):
            draft = _Draft(DECLARE, Line(*current_line()))
            draft.results[RESULT] = Register(self._number(storage), None, 0)
            self._append(draft)

    def carry(self, source: Hashable, target: Hashable) -> None:
        draft = _Draft(CARRY, NOWHERE)
        draft.sources[RESULT] = Register(self._number(source), None, 0)
        draft.results[RESULT] = Register(self._number(target), None, 0)
        self._append(draft)

    def scalar(self, pointer: Pointer, lane: Vec, writes: bool) -> None:
        draft = _Draft(SCALAR_WRITE if writes else SCALAR_READ, Line(*current_line()))
        draft.add_pointer("address", pointer, writes)
        draft.words["value"] = Vec.word(lane.plain.bits)
        draft.has_scalar = writes and (not is_constant(-1, "value") if EMITTER.get() is None else not lane.is_constant)
        self._append(draft)

    def before(self, call: Call) -> None:
        self._draft = draft = _Draft(call.form.name, Line(*current_line()), call.form)
        stores = any(isinstance(each, Pointer) for each in call.results)
        for k, (operand, value) in enumerate(zip(call.form.operands, call.values, strict=True)):
            if not isinstance(value, RegTensor | MaskReg):
                _add_other(draft, operand, value, k)
            elif operand.is_read:
                draft.sources[operand.name] = self._register(value)
                if stores or operand.name == "mask" or operand.name in _INDICES:
                    draft.planes[operand.name, False] = _planes(value, stores and isinstance(value, RegTensor))

    def after(self, call: Call, result: Any) -> None:
        draft, returned = self._draft, result[0] if isinstance(result, tuple) else result
        written = {
            each.name: value for each, value in zip(call.form.operands, call.values, strict=True) if each.is_written
        }
        for name, value in (written | {RESULT: returned}).items():
            if isinstance(value, RegTensor | MaskReg):
                draft.results[name], draft.planes[name, True] = self._register(value), _planes(value, True)
        self._append(draft)


def _may_vary(value: Any, position: int, name: str = "") -> bool:
    return isinstance(value, Scalar) if EMITTER.get() is not None else not is_constant(position, name)


def _add_other(draft: _Draft, operand: Operand, value: Any, position: int) -> None:
    if isinstance(value, Pointer):
        draft.add_pointer(operand.name, value, operand.is_written)
    elif isinstance(value, AddrReg):
        draft.words["AddrReg"] = numbers.word(value.storage.value)
    elif isinstance(value, UnalignReg):
        if draft.name == "StoreUnAlign":
            draft.words[AR_WORD] = load_word(UNIT.get().state + AR)  # type: ignore[attr-defined]
    elif float in operand.classes or (operand.name == "scalar_value" and draft.name != "UpdateMask"):
        draft.has_scalar = _may_vary(value, position, operand.name)
    elif isinstance(value, INTEGERS) and operand.classes[0] is not bool and int in operand.classes:
        draft.words[operand.name] = numbers.word(value)
    else:
        draft.options[operand.name] = value


def records_in(chunk: Array, operations: list[Operation], squeezed: int) -> list[Record]:
    words, at, records = memoryview(chunk.data).cast("q"), 0, []
    while at < chunk.size:
        operation = operations[words[at // WORD]]
        record = Record(operation, chunk[at : at + operation.size], squeezed)
        if operation.name == "Squeeze":
            width = operation.sources["src_reg"].width
            record.squeezed = squeezed = width * int(np.count_nonzero(record.lanes("mask")[::width]))
        records.append(record)
        at += operation.size
    return records
