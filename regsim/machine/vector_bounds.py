"""Bounds, alignment and lifetime of a vector function's accesses to UB, the same on both engines."""

from __future__ import annotations

from typing import Any

from regsim.arch import Hardware
from regsim.errors import KernelError
from regsim.formats import LIMITS, S64, U64
from regsim.lanes import numbers
from regsim.lanes.control import as_flag, expect
from regsim.lanes.emitter import EMITTER
from regsim.lanes.memory import Word
from regsim.lanes.scalars import TooLarge
from regsim.lanes.vector import Vec, select
from regsim.machine.memories import NO_READING, NO_WRITING, Buffer, wrong_memory
from regsim.machine.pointer import Pointer


class Bounds:
    """The part of a `VectorUnit` that keeps accesses inside UB and inside their buffers."""

    size: int
    checks: bool

    def locate(self, name: str, pointer: Pointer, size: int, align: int, writes: bool) -> Word:
        """The UB address of a pointer, once `size` bytes from it are known to lie in UB."""
        buffer, limit, address = _in_ub(name, pointer), self.size, numbers.word(pointer.address)
        forbidden, last = NO_READING if self.checks and not writes else 0, limit - size

        def complain(at: int | TooLarge, known: Buffer) -> None:
            if isinstance(at, TooLarge) or not 0 <= at <= last:
                where = at if isinstance(at, TooLarge) else f"{at}, byte {at - known.start} of {known}"
                message = f"{name} leaves UB, which has {limit} bytes: it starts at {where}"
                raise KernelError("out-of-bounds", message, fix="check the offset, and the number of loop passes")
            if at & align - 1:
                known.misaligned(name, at, align)
            if known.forbids & forbidden:
                known.complain(name, known.start, known.start, False)

        # One call back for every kind of fault: each costs as much to compile as several instructions.
        expect(_starts_within(pointer, 0, last, align, forbidden), complain, pointer.address, buffer)
        return address

    def is_inside(self, name: str, pointer: Pointer, size: int, align: int, writes: bool) -> Any:
        """Whether `size` bytes from a pointer are aligned and lie in a buffer that allows the access."""
        buffer = _in_ub(name, pointer)
        first, last = numbers.word(buffer.start), numbers.word(buffer.end) - size
        return _starts_within(pointer, first, last, align, NO_WRITING if writes else NO_READING)

    def confine(self, name: str, buffer: Buffer, start: Word, end: Word, writes: bool) -> None:
        """Bytes `start` to `end` of UB must lie in the buffer."""

        def complain(known: Buffer, low: int, high: int) -> None:
            known.complain(name, low, high, writes)

        expect(_inside(buffer, start, end, writes), complain, buffer, start, end)


def _in_ub(name: str, pointer: Pointer) -> Buffer:
    if pointer.buffer.hardware is not Hardware.UB:
        raise wrong_memory(name, "a pointer", pointer.buffer.hardware, Hardware.UB)
    return pointer.buffer


def _starts_within(pointer: Pointer, first: Word, last: Word, align: int, forbidden: int) -> Any:
    address, allowed = numbers.word(pointer.address), (numbers.word(pointer.buffer.forbids) & forbidden) == 0
    if EMITTER.get() is None:
        return bool(allowed and first <= address <= last and address % align == 0)
    is_word = as_flag(numbers.within(pointer.address, *LIMITS[S64]))
    return _is_step(address, Vec.word(first), Vec.word(last), align, as_flag(allowed)) & is_word


def _is_step(address: Word, first: Vec, last: Vec, align: int, allowed: Vec) -> Vec:
    """Whether an address is aligned and from `first` to `last`, in one comparison that a loop has to repeat."""
    places = align.bit_length() - 1
    steps = select(allowed & (first & align - 1 == 0) & (last >= first), (last - first >> places) + 1, 0)
    offset = (Vec.word(address) - first).view(U64)
    # Rotating turns a misaligned offset into a huge one.
    return (offset >> places | offset << 64 - places if places else offset) < steps.view(U64)


def _inside(buffer: Buffer, start: Word, end: Word, writes: bool) -> Any:
    allowed = numbers.word(buffer.forbids) & (NO_WRITING if writes else NO_READING) == 0
    return (start >= numbers.word(buffer.start)) & (end <= numbers.word(buffer.end)) & allowed
