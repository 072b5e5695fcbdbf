"""Bounds, alignment and lifetime of a vector function's accesses to UB, the same on both engines."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from regsim.arch import Hardware
from regsim.errors import KernelError
from regsim.formats import LIMITS, S64, U64
from regsim.lanes import numbers
from regsim.lanes.control import as_flag, expect, run_if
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
        last = limit - (1 if confine else size)

        def complain(at: int | TooLarge, known: Buffer) -> None:
            if isinstance(at, TooLarge) or not 0 <= at <= last:
                where = at if isinstance(at, TooLarge) else f"{at}, byte {at - known.start} of {known}"
                message = f"{name} leaves UB, which has {limit} bytes: it starts at {where}"
                raise KernelError("out-of-bounds", message, fix="check the offset, and the number of loop passes")
            if at & align - 1:
                known.misaligned(name, at, align)
            if not confine and known.forbids & forbidden:
                known.complain(name, known.start, known.start, False)

        def is_from(first: Word, last: Word, allowed: Any) -> Vec:
            is_word = as_flag(numbers.within(pointer.address, *LIMITS[S64]))
            return _is_step(address, Vec.word(first), Vec.word(last), align, as_flag(allowed)) & is_word

        def closely() -> None:
            # One call back for every kind of fault: each costs as much to compile as several instructions.
            passes = EMITTER.get() is not None and is_from(0, last, confine is not None or allowed)
            expect(passes, complain, pointer.address, buffer)
            if confine:
                confine()

        if EMITTER.get() is None or not confine:
            closely()
        else:
            is_inside = is_from(numbers.word(buffer.start), numbers.word(buffer.end) - size, allowed)
            run_if(is_inside, lambda: None, closely, likely=True)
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
