"""Bounds, alignment and lifetime of a vector function's accesses to UB, the same on both engines."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from regsim.arch import Hardware
from regsim.errors import KernelError
from regsim.formats import LIMITS, S64, U64
from regsim.lanes import numbers
from regsim.lanes.control import as_flag, expect, require, run_if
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

    def locate(
        self,
        name: str,
        pointer: Pointer,
        size: int,
        align: int,
        writes: bool,
        confine: Callable[[], object] | None = None,
    ) -> Word:
        """The UB address of a pointer, once `size` bytes from it are known to lie in UB.

        With `confine`, only the first byte must; `confine` is called unless all lie in the buffer.
        """
        buffer, limit, address = pointer.buffer, self.size, numbers.word(pointer.address)
        if buffer.hardware is not Hardware.UB:
            raise wrong_memory(name, "a pointer", buffer.hardware, Hardware.UB)
        forbidden = NO_WRITING if writes and confine else NO_READING if self.checks and not writes else 0
        allowed = numbers.word(buffer.forbids) & forbidden == 0

        def outside(at: int | TooLarge, known: Buffer) -> KernelError:
            where = at if isinstance(at, TooLarge) else f"{at}, byte {at - known.start} of {known}"
            message = f"{name} leaves UB, which has {limit} bytes: it starts at {where}"
            return KernelError("out-of-bounds", message, fix="check the offset, and the number of loop passes")

        def closely() -> None:
            require(
                numbers.within(pointer.address, 0, limit - (1 if confine else size)), outside, pointer.address, buffer
            )
            expect(address & align - 1 == 0, lambda at, known: known.misaligned(name, at, align), address, buffer)
            if confine:
                confine()
            else:
                expect(allowed, lambda known: known.complain(name, known.start, known.start, False), buffer)

        if EMITTER.get() is None:
            closely()
        else:
            start, end = (numbers.word(buffer.start), numbers.word(buffer.end)) if confine else (0, limit)
            plain = _is_step(address, Vec.word(start), Vec.word(end) - size, align, as_flag(allowed))
            run_if(plain & as_flag(numbers.within(pointer.address, *LIMITS[S64])), lambda: None, closely, likely=True)
        return address

    def confine(self, name: str, buffer: Buffer, start: Word, end: Word, writes: bool) -> None:
        """Bytes `start` to `end` of UB must lie in the buffer."""

        def complain(known: Buffer, low: int, high: int) -> None:
            known.complain(name, low, high, writes)

        expect(_inside(buffer, start, end, writes), complain, buffer, start, end)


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
