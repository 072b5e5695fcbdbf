"""Emits the bounds check of a thread's access: one comparison as a rule, and a call of Python for a fault."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable
from typing import NamedTuple

from regsim.arch import Hardware
from regsim.codegen.emitter import Emitter
from regsim.formats import LIMITS, S64, U64
from regsim.lanes import numbers
from regsim.lanes.control import as_flag, call_host, run_if
from regsim.lanes.memory import HIGHEST_ADDRESS, Word
from regsim.lanes.numbers import Int
from regsim.lanes.numbers.integers import is_known_at_entry
from regsim.lanes.numbers.scalars import Scalar
from regsim.lanes.vector import Vec, maximum, select
from regsim.machine.memories import NO_READING, NO_WRITING
from regsim.machine.pointer import Pointer
from regsim.machine.simt.shared import LocalArrays
from regsim.machine.simt.unit import alignment_of, check_access


class _Extent(NamedTuple):
    """The elements of a buffer before a pointer, from it on, and in all. The last two are 0 if anything is amiss."""

    before: Vec
    ahead: Vec
    size: Vec


def _extent(pointer: Pointer, writes: bool) -> _Extent:
    buffer, size = pointer.buffer, pointer.dtype.itemsize
    base, start, end = (Vec.word(numbers.word(each)) for each in (pointer.address, buffer.start, buffer.end))
    shift, offset = size.bit_length() - 1, base - start
    misaligned = (offset if buffer.hardware is Hardware.GM else base) & (alignment_of(pointer.dtype) - 1)
    forbidden = numbers.word(buffer.forbids) & (NO_WRITING if writes else NO_READING)
    amiss = misaligned | forbidden | Vec.word(~as_flag(numbers.within(pointer.address, 0, HIGHEST_ADDRESS)))
    count = maximum(((end - start - (offset & (size - 1))) >> shift) - amiss * (HIGHEST_ADDRESS + 1), 0)
    before = offset >> shift
    return _Extent(before, select(before.view(U64) < count.view(U64), count - before, 0), count)


class Bounds:
    def __init__(self, out: Emitter) -> None:
        self._out = out
        #: The extents of the pointers that are known before any thread runs.
        self._known: dict[Hashable, _Extent] = {}

    def _extent(self, pointer: Pointer, writes: bool) -> _Extent:
        buffer = pointer.buffer
        parts = tuple(Scalar.of(each).integer for each in (pointer.address, buffer.start, buffer.end, buffer.forbids))
        key = *(each.ref for each in parts), pointer.dtype, writes
        if key not in self._known:
            if not all(map(is_known_at_entry, parts)):
                return _extent(pointer, writes)
            with self._out.at_entry():
                self._known[key] = _extent(pointer, writes)
        return self._known[key]

    def check(self, name: str, pointer: Pointer, index: Int, writes: bool) -> None:
        def check_in_python() -> None:
            buffer, address = pointer.buffer, pointer.address + index * pointer.dtype.itemsize
            handle = dataclasses.replace(buffer, start=0, end=0, forbids=0, reach=None)
            start = buffer.start if buffer.reach.memory is LocalArrays else None
            call_host(check_access, name, handle, pointer.dtype, writes, address, start)

        def is_below(position: Word, limit: Vec) -> Vec:
            """Unsigned, a negative position is huge."""
            return (Vec.word(position).view(U64) < limit.view(U64)) & fits

        def check_closely() -> None:
            run_if(~is_below(extent.before + numbers.word(index), extent.size), check_in_python, likely=False)

        extent, fits = self._extent(pointer, writes), as_flag(numbers.within(index, *LIMITS[S64]))
        is_usual = not self._out.is_large and is_below(numbers.word(index), extent.ahead)
        run_if(~as_flag(is_usual), check_closely, likely=False)
