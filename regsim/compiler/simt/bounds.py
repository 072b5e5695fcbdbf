"""Emits the bounds check of a thread's access: one comparison as a rule, and a call of Python for a fault."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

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


def _forbidden(pointer: Pointer, writes: bool) -> Vec:
    return Vec.word(numbers.word(pointer.buffer.forbids)) & (NO_WRITING if writes else NO_READING)


def _extent(pointer: Pointer, writes: bool) -> _Extent:
    buffer, size = pointer.buffer, pointer.dtype.itemsize
    base, start, end = (Vec.word(numbers.word(each)) for each in (pointer.address, buffer.start, buffer.end))
    shift, offset = size.bit_length() - 1, base - start
    misaligned = (offset if buffer.hardware is Hardware.GM else base) & (alignment_of(pointer.dtype) - 1)
    amiss = (
        misaligned
        | _forbidden(pointer, writes)
        | Vec.word(~as_flag(numbers.within(pointer.address, 0, HIGHEST_ADDRESS)))
    )
    count = maximum(((end - start - (offset & (size - 1))) >> shift) - amiss * (HIGHEST_ADDRESS + 1), 0)
    before = offset >> shift
    return _Extent(before, select(before.view(U64) < count.view(U64), count - before, 0), count)


def _is_inside(pointer: Pointer, index: Int, room: Vec) -> Vec:
    """`room` is how many bytes of the buffer an element can start at."""
    buffer, address = pointer.buffer, pointer.address + index * pointer.dtype.itemsize
    word = Vec.word(numbers.word(address))
    offset = word - numbers.word(buffer.start)
    is_aligned = ((offset if buffer.hardware is Hardware.GM else word) & (alignment_of(pointer.dtype) - 1)) == 0
    return _is_below(offset, room) & is_aligned & as_flag(numbers.within(address, *LIMITS[S64]))


def _room(pointer: Pointer, writes: bool) -> Vec:
    buffer = pointer.buffer
    room = Vec.word(numbers.word(buffer.end)) - numbers.word(buffer.start) - (pointer.dtype.itemsize - 1)
    return select(_forbidden(pointer, writes) == 0, maximum(room, 0), 0)


def _is_below(position: Word, limit: Vec) -> Vec:
    """Unsigned, a negative position is huge."""
    return Vec.word(position).view(U64) < limit.view(U64)


class Bounds:
    def __init__(self, out: Emitter) -> None:
        self._out = out
        #: What has been computed before any thread runs.
        self._known: dict[Hashable, Any] = {}

    def _at_entry(self, compute: Callable[[Pointer, bool], Any], pointer: Pointer, writes: bool, *more: Int) -> Any:
        """`compute(pointer, writes)`, if the buffer and `more` are known before any thread runs; else None."""
        buffer = pointer.buffer
        parts = [Scalar.of(each).integer for each in (buffer.start, buffer.end, buffer.forbids, *more)]
        key = compute, pointer.dtype, writes, *(each.ref for each in parts)
        if key not in self._known and all(map(is_known_at_entry, parts)):
            with self._out.at_entry():
                self._known[key] = compute(pointer, writes)
        return self._known.get(key)

    def check(self, name: str, pointer: Pointer, index: Int, writes: bool) -> None:
        def check_in_python() -> None:
            buffer: Any = pointer.buffer
            address = pointer.address + index * pointer.dtype.itemsize
            handle = dataclasses.replace(buffer, start=0, end=0, forbids=0, reach=None)
            start = buffer.start if buffer.reach.memory is LocalArrays else None
            call_host(check_access, name, handle, pointer.dtype, writes, address, start)

        extent = self._at_entry(_extent, pointer, writes, pointer.address)
        if extent is None:
            room = self._at_entry(_room, pointer, writes)
            inside = _is_inside(pointer, index, _room(pointer, writes) if room is None else room)
            run_if(~inside, check_in_python, likely=False)
            return
        word, fits = numbers.word(index), as_flag(numbers.within(index, *LIMITS[S64]))

        def check_closely() -> None:
            run_if(~(_is_below(extent.before + word, extent.size) & fits), check_in_python, likely=False)

        run_if(self._out.is_large or ~(_is_below(word, extent.ahead) & fits), check_closely, likely=False)
