"""Pointers in vector and SIMT functions. Each keeps its buffer beside it, as in Python, and counts bytes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

from regsim import simt
from regsim.arch import Hardware
from regsim.cpp.ir.instrumenting import Variable
from regsim.cpp.runtime import faults
from regsim.cpp.runtime.words import REGION_SHIFT, origin_of, place_of
from regsim.errors import Error, KernelError
from regsim.formats import U8, DType, unsigned
from regsim.lanes import memory, numbers
from regsim.lanes.control import call_host, expect, require
from regsim.lanes.numbers import Int, Number
from regsim.lanes.vector import POISON, Vec
from regsim.machine.pointer import Pointer, View
from regsim.machine.simt.shared import MOST_LOCAL
from regsim.machine.simt.unit import ThreadUnit
from regsim.machine.unit import UNIT
from regsim.machine.vector.storage import REFERENCES, References
from regsim.sites import NOWHERE
from regsim.state.scratch import scratch
from regsim.state.threads import AT, add_to

#: Where the running vector scope leaves the values that the kernel body goes on with.
RESULTS: ContextVar[list[Any]] = ContextVar("results")
_NOTHING = Variable("nothing", NOWHERE)


class PrivatePointer:
    """Into a variable, whose undefined bits follow its bytes. With a `length` of 0 it points to nothing."""

    __slots__ = ("start", "length", "base", "is_writable", "variable", "offset", "dtype", "is_strict")

    def __init__(
        self, start: Int, length: Int, base: Int, is_writable: Int, variable: Variable, offset: Int,
        dtype: DType = U8, is_strict: bool = True,
    ) -> None:  # fmt: skip
        #: `start` is the host's address of the first byte, and `base` is its word.
        self.start, self.length, self.base, self.is_writable = start, length, base, is_writable
        self.variable, self.offset, self.dtype, self.is_strict = variable, offset, dtype, is_strict

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return PrivatePointer, (self.start, self.length, self.base, self.is_writable, self.variable, self.offset)

    def at(self, offset: Int, dtype: DType = U8, is_strict: bool = True) -> PrivatePointer:
        return PrivatePointer(
            self.start, self.length, self.base, self.is_writable, self.variable, offset, dtype, is_strict
        )

    def _locate(self, index: Int, size: int, verb: str) -> Any:
        def error(known: PrivatePointer) -> KernelError:
            if known.variable == _NOTHING:
                return faults.no_target(known.offset if isinstance(known.offset, int) else -1, f"{verb} through")
            return faults.overrun(known.variable, known.length, known.offset, size, verb)

        offset = self.offset + index * size
        is_inside = numbers.within(offset, 0, memory.HIGHEST_ADDRESS)
        require(is_inside, error, self.at(offset))
        offset = numbers.assuming(offset, 0, memory.HIGHEST_ADDRESS)
        require(offset + size <= self.length, error, self.at(offset))
        return numbers.word(self.start + offset)

    def __getitem__(self, index: Int) -> Number:
        size = self.dtype.itemsize
        address = self._locate(index, size, "reads")
        if self.is_strict and UNIT.get().checks:
            undefined = memory.load(address + numbers.word(self.length), unsigned(size))
            expect(undefined == 0, faults.report_unset, self.variable)
        return numbers.from_lane(memory.load(address, self.dtype), self.dtype)

    def __setitem__(self, index: Int, value: Number) -> None:
        address = self._locate(index, self.dtype.itemsize, "writes")
        require(self.is_writable != 0, faults.writes_a_constant, self.variable)
        bits = numbers.to_lane(value, self.dtype).view(unsigned(self.dtype.itemsize))
        if isinstance(unit := UNIT.get(), ThreadUnit) and unit.may_be_waiting():
            # A loop whose variables are in memory must not look stuck.
            add_to(unit.state + AT.progress, Vec.word(memory.load(address, bits.dtype) != bits))
        memory.store(address, bits)
        memory.store(address + numbers.word(self.length), Vec.zeros(self.dtype, 1))

    def refusal(self) -> Error:
        if self.variable != _NOTHING:
            return faults.not_for_instructions(self.variable)
        return KernelError("out-of-bounds", "an instruction is given a pointer to nothing")


AnyPointer = Pointer | PrivatePointer


def nowhere(word: Int) -> PrivatePointer:
    return PrivatePointer(0, 0, 0, 0, _NOTHING, word)


NULL = nowhere(0)


def local(size: int, base: int, variable: Variable) -> PrivatePointer:
    """A variable of a vector function, or a struct of a thread."""
    if 2 * size > MOST_LOCAL:
        message = f"{variable.name} has {size} bytes, and a variable here can have {MOST_LOCAL // 2}"
        raise KernelError("capacity", message, fix="keep large arrays in UB or in a workspace")
    if isinstance(UNIT.get(), ThreadUnit):
        start = simt.local(U8, 2 * size).address
        memory.fill(numbers.word(start), 0, 2 * size)
    else:
        address = scratch(2 * size, cleared=True)
        start = numbers.from_word(address, 0, memory.HIGHEST_ADDRESS) if isinstance(address, Vec) else address
    return PrivatePointer(start, size, base, 1, variable, 0)


def forget(pointer: AnyPointer, size: int) -> None:
    """A declaration makes the variable undefined again. A thread's array is so from the start."""
    if isinstance(pointer, PrivatePointer):
        address = pointer._locate(0, size, "writes")
        memory.fill(address + numbers.word(pointer.length), POISON, size)


def untyped(value: View | PrivatePointer | None) -> AnyPointer:
    if isinstance(value, View):
        return Pointer(value.buffer, value.address, U8)
    return NULL if value is None else value


def moved(pointer: AnyPointer, size: Int) -> AnyPointer:
    if isinstance(pointer, PrivatePointer):
        return pointer.at(pointer.offset + size)
    return Pointer(pointer.buffer, pointer.address + size, U8)


def typed(pointer: AnyPointer, dtype: DType) -> AnyPointer:
    """To be subscripted."""
    if isinstance(pointer, PrivatePointer):
        return pointer.at(pointer.offset, dtype)
    return Pointer(pointer.buffer, pointer.address, dtype)


def typed_for_copying(pointer: AnyPointer, dtype: DType) -> AnyPointer:
    """A copy of a struct may take members along that were never set."""
    return pointer.at(pointer.offset, dtype, False) if isinstance(pointer, PrivatePointer) else typed(pointer, dtype)


def typed_volatile(pointer: AnyPointer, dtype: DType) -> AnyPointer:
    view = typed(pointer, dtype)
    return view if isinstance(view, PrivatePointer) else simt.volatile(view)


def operand(pointer: AnyPointer, dtype: DType) -> Pointer | None:
    if isinstance(pointer, Pointer):
        return pointer.view(dtype)
    if pointer.variable == _NOTHING and type(pointer.offset) is int and pointer.offset == 0:
        return None
    raise pointer.refusal()


def _in_one_buffer(a: Pointer, b: Pointer) -> Any:
    if a.buffer.hardware is not b.buffer.hardware:
        return False
    return (a.buffer.start == b.buffer.start) & (a.buffer.end == b.buffer.end)


def position(pointer: AnyPointer) -> Int:
    """A number that compares and subtracts as the pointer does. It is 0 only for the null pointer."""
    if isinstance(pointer, PrivatePointer):
        return pointer.base + pointer.offset
    return pointer.address + (1 << 62) + (pointer.buffer.hardware.value << 58)


def word_of(pointer: AnyPointer, regions: Iterable[tuple[int, AnyPointer]]) -> Int:
    """`regions` has a pointer into each region that the function can reach, with the word of that region's place 0."""
    if isinstance(pointer, PrivatePointer):
        return position(pointer)
    found: Int = 0
    for base, other in regions:
        if isinstance(other, Pointer):
            found = found + (found == 0) * _in_one_buffer(pointer, other) * base
            found = numbers.assuming(found, 0, (1 << 63) - 1)
    return found + pointer.address - origin_of(pointer.buffer)


def is_in(word: Int, base: Int, region: AnyPointer) -> Any:
    """The host may have stored an array's own address."""
    if isinstance(region, PrivatePointer):
        return region.variable != _NOTHING and word >> REGION_SHIFT == region.base >> REGION_SHIFT
    is_numbered = word >> REGION_SHIFT == base >> REGION_SHIFT
    if region.buffer.hardware is not Hardware.GM:
        return is_numbered
    return is_numbered | (region.buffer.start <= word) & (word < region.buffer.end)


def pointer_in(word: Int, base: Int, region: AnyPointer) -> AnyPointer:
    if isinstance(region, PrivatePointer):
        return region.at(word - region.base)
    is_numbered = word >> REGION_SHIFT == base >> REGION_SHIFT
    return Pointer(region.buffer, word + is_numbered * (origin_of(region.buffer) + place_of(word) - word), U8)


def passes_by_reference() -> None:
    """C++ does, so a vector function needs none of the checks of what Python's names hide."""
    REFERENCES.set(References())


def give(*values: Any) -> None:
    call_host(lambda *known: RESULTS.get().extend(known), *values)


def thread_returns() -> None:
    """A barrier does not wait for a thread that has left by `return`."""
    if isinstance(unit := UNIT.get(), ThreadUnit):
        unit.join(AT.returned)
