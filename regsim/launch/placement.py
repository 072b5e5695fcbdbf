"""Puts the arrays of a call from the host into UB, and brings the results back."""

from __future__ import annotations

from array import array as packed
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import Structure, sizeof
from functools import lru_cache
from itertools import accumulate
from types import SimpleNamespace
from typing import Any, NamedTuple

from numpy import ndarray

from regsim.arch import BLOCK, Hardware, round_up
from regsim.checker.undefined import reports
from regsim.errors import KernelError, Note
from regsim.formats import ELEMENT_TYPES
from regsim.lanes.control import Blob, leave, loop, routine, when
from regsim.lanes.memory import copy, fill, load_word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.structures import Fields, word
from regsim.lanes.vector import POISON, Vec, maximum, minimum
from regsim.launch.arrays import checked_array, is_array
from regsim.machine.core import Core
from regsim.machine.memories import NO_WRITING, Buffer, LocalMemory
from regsim.machine.pointer import Pointer
from regsim.state.addresses import address_of, data_of

#: Undefined bytes after each array, so that a tail load meets no other array's data.
_TAIL_ROOM = 512
_ELEMENT_TYPES = {dtype: dtype for dtype in ELEMENT_TYPES}
#: Stands for the buffer of an array in a message about its argument.
_UNPLACED: Any = SimpleNamespace(hardware=Hardware.UB)


class _Placed(Structure):
    _fields_ = [(name, word) for name in ("start", "size", "forbids")]


@contextmanager
def _each_array(table: Vec, arrays: Vec, count: Vec) -> Iterator[tuple[Any, Vec]]:
    """The place of each array, and its address on the host. `arrays` has their ids."""
    with loop(0, count) as k:
        yield Fields(_Placed, table + k * sizeof(_Placed)), data_of(load_word(arrays + k * sizeof(word)))


@routine
def _copy_in(table: Blob, arrays: Blob, count: Vec, base: Vec, span: Vec, extent: Vec) -> None:
    """Fills UB up to `extent` with the arrays, and with poison between them. A span of 0 leaves the shadow alone.

    Returns 1 at once if the table has parted arrays that overlap on the host.
    """
    with _each_array(table, arrays, count) as (one, here), _each_array(table, arrays, count) as (other, there):
        overlap = maximum(here, there) < minimum(here + one.size, there + other.size)
        with when(overlap & (here - there != one.start - other.start), likely=False):
            leave(1)
    with _each_array(table, arrays, count) as (each, _):
        end, room = base + each.start + each.size, minimum(extent - each.start - each.size, _TAIL_ROOM + BLOCK)
        fill(end, POISON, room)
        with when(span != 0):
            fill(end + span, POISON, room)
    with _each_array(table, arrays, count) as (each, host):
        copy(base + each.start, host, each.size)
        with when(span != 0):
            fill(base + each.start + span, 0, each.size)


@routine
def _copy_out(table: Blob, arrays: Blob, count: Vec, base: Vec, span: Vec) -> None:
    """Copies nothing and returns 1 if a result has undefined bits, unless the span is 0."""
    with when(span != 0), _each_array(table, arrays, count) as (each, _), when(each.forbids == 0):
        with when(reports.first_undefined(base + each.start + span, each.size) >= 0, likely=False):
            leave(1)
    with _each_array(table, arrays, count) as (each, host), when(each.forbids == 0):
        copy(host, base + each.start, each.size)


class _Layout(NamedTuple):
    buffers: list[Buffer]
    by_start: dict[int, Buffer]
    #: A `_Placed` for each array.
    table: bytes
    #: The end of the last array's room.
    extent: int


#: For each array: which run of overlapping arrays it is in, and its offset there.
Runs = tuple[tuple[int, int], ...]


def _runs(arrays: list[Array]) -> Runs:
    hosts, first, end = [*map(address_of, arrays)], 0, 0
    places: dict[int, tuple[int, int]] = {}
    for k in sorted(range(len(hosts)), key=hosts.__getitem__):
        if hosts[k] >= end or not places:
            first = k
        places[k], end = (first, hosts[k] - hosts[first]), max(end, hosts[k] + arrays[k].nbytes)
    return tuple(places[k] for k in range(len(hosts)))


@lru_cache(maxsize=64)
def _layout(ub: LocalMemory, usable: int, runs: Runs | None, *arrays: tuple[str, int, bool]) -> _Layout | int:
    """Returns the bytes needed if they do not fit. An array is its name, its size and whether it is writable."""
    places = runs or [(k, 0) for k in range(len(arrays))]
    lengths: dict[int, int] = {}
    for (_, size, _), (run, offset) in zip(arrays, places, strict=True):
        lengths[run] = max(lengths.get(run, 0), round_up(offset + size))
    if (needed := sum(lengths.values())) > usable:
        return needed
    # Arrays that nearly fill UB make do with less room between them.
    gap = min(_TAIL_ROOM, (ub.size - _TAIL_ROOM - needed) // max(len(lengths), 1) & -BLOCK)
    *starts, extent = accumulate((length + gap for length in lengths.values()), initial=0)
    start_of, buffers = dict(zip(lengths, starts, strict=True)), []
    for (name, size, is_writable), (run, offset) in zip(arrays, places, strict=True):
        buffers.append(Buffer(ub, start := start_of[run] + offset, start + size, f"array {name}"))
        buffers[-1].forbids = 0 if is_writable else NO_WRITING
    table = b"".join(bytes(_Placed(each.start, each.end - each.start, each.forbids)) for each in buffers)
    return _Layout(buffers, {each.start: each for each in buffers}, table, extent)


class Placement:
    """Arrays that share host memory share their place in UB."""

    __slots__ = ("_core", "_convert_other", "_arrays", "_pointers", "_facts", "_table", "_ids")

    def __init__(self, core: Core, convert_other: Callable[[Any, str], Any]) -> None:
        self._core, self._convert_other = core, convert_other
        self._arrays: list[Array] = []
        self._pointers: list[Pointer] = []
        self._facts: list[tuple[str, int, bool]] = []

    def add(self, value: Any, name: str) -> Any:
        """An argument as the function takes it. `lay_out` gives the pointer for an array its buffer and address."""
        array, dtype = value, _ELEMENT_TYPES.get(value.dtype) if type(value) is ndarray else None
        if dtype is None or not (flags := array.flags).c_contiguous:
            if not is_array(value):
                return self._convert_other(value, name)
            array, dtype = checked_array(value, name)
            flags = array.flags
        self._arrays.append(array)
        self._facts.append((name, array.nbytes, flags.writeable))
        self._pointers.append(pointer := Pointer(_UNPLACED, 0, dtype))
        return pointer

    def lay_out(self, runs: Runs | None = None) -> None:
        """Without `runs`, it first tries as if no arrays overlapped."""
        core, arrays = self._core, self._arrays
        ub, layout = core.ub, _layout(core.ub, core.chip.usable_ub, runs, *self._facts)
        if isinstance(layout, int):
            if runs is None:
                return self.lay_out(_runs(arrays))
            notes: list[Note] = [(f"array {name} has {size} bytes", None) for name, size, _ in self._facts]
            message = f"the arrays need {layout} bytes of UB, which has {core.chip.usable_ub} to use"
            raise KernelError("capacity", message, notes=notes, fix="call it on tiles, from the host or from a kernel")
        buffers, by_start, self._table, extent = layout
        self._ids = packed("q", [*map(id, arrays)]).tobytes()
        ub.reset(extent)
        if _copy_in.native(self._table, self._ids, len(arrays), ub.base, ub.span if core.checks else 0, extent):
            return self.lay_out(_runs(arrays))
        ub.buffers.update(by_start)
        for k, pointer in enumerate(self._pointers):
            pointer.buffer = buffer = buffers[k]
            pointer.address = buffer.start
        if core.observer is not None:
            for array, buffer in zip(arrays, buffers, strict=True):
                core.observer.place(array, buffer, True)

    def copy_back(self) -> None:
        ub, count = self._core.ub, len(self._arrays)
        if _copy_out.native(self._table, self._ids, count, ub.base, ub.span if self._core.checks else 0):
            for pointer in self._pointers:
                if not pointer.buffer.forbids:
                    reports.require_defined_result(pointer.buffer)
            _copy_out.native(self._table, self._ids, count, ub.base, 0)
