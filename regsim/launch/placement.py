"""Puts the arrays of a call from the host into UB, and brings the results back."""

from __future__ import annotations

from array import array as packed
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import Structure, sizeof
from functools import lru_cache
from itertools import accumulate
from typing import Any

from regsim.arch import BLOCK, Chip, Hardware, round_up
from regsim.checker.undefined import reports
from regsim.errors import KernelError, Note
from regsim.lanes.control import Blob, leave, loop, routine, when
from regsim.lanes.memory import copy, fill
from regsim.lanes.numpy_backend import Array
from regsim.lanes.structures import Fields, word
from regsim.lanes.vector import POISON, Vec, minimum
from regsim.launch.arrays import checked_array
from regsim.machine.core import Core
from regsim.machine.memories import NO_WRITING, Buffer
from regsim.machine.pointer import Pointer
from regsim.state.addresses import address_of

#: Undefined bytes after each array, so that a tail load meets no other array's data.
_TAIL_ROOM = 512


class _Placed(Structure):
    _fields_ = [(name, word) for name in ("host", "start", "size", "forbids")]


@contextmanager
def _each_array(table: Vec, length: Vec) -> Iterator[Any]:
    with loop(table, table + length, sizeof(_Placed)) as at:
        yield Fields(_Placed, at)


@routine
def _copy_in(table: Blob, length: Vec, base: Vec, span: Vec, extent: Vec) -> None:
    """Fills UB up to `extent` with the arrays, and with poison between them. A span of 0 leaves the shadow alone."""
    with _each_array(table, length) as each:
        start, room = base + each.start + each.size, minimum(extent - each.start - each.size, _TAIL_ROOM + BLOCK)
        fill(start, POISON, room)
        with when(span != 0):
            fill(start + span, POISON, room)
    with _each_array(table, length) as each:
        copy(base + each.start, each.host, each.size)
        with when(span != 0):
            fill(base + each.start + span, 0, each.size)


@routine
def _copy_out(table: Blob, length: Vec, base: Vec, span: Vec) -> None:
    """Copies nothing and returns 1 if a result has undefined bits, unless the span is 0."""
    with when(span != 0), _each_array(table, length) as each, when(each.forbids == 0):
        with when(reports.first_undefined(base + each.start + span, each.size) >= 0, likely=False):
            leave(1)
    with _each_array(table, length) as each, when(each.forbids == 0):
        copy(each.host, base + each.start, each.size)


@lru_cache(maxsize=256)
def _addresses(sizes: tuple[int, ...], runs: tuple[tuple[int, int], ...] | None, chip: Chip) -> tuple[list[int], int]:
    """The UB address of each array, and the end of the last one's room; or no addresses, and the bytes needed.

    `runs` has, for each array, the lowest array in its run of overlapping arrays, and its offset in that run.
    """
    places = runs or [(k, 0) for k in range(len(sizes))]
    lengths: dict[int, int] = {}
    for size, (run, offset) in zip(sizes, places, strict=True):
        lengths[run] = max(lengths.get(run, 0), round_up(offset + size))
    needed = sum(lengths.values())
    if needed > chip.usable_ub:
        return [], needed
    # Arrays that nearly fill UB make do with less room between them.
    gap = min(_TAIL_ROOM, (chip.sizes[Hardware.UB] - _TAIL_ROOM - needed) // max(len(lengths), 1) & -BLOCK)
    *starts, end = accumulate((length + gap for length in lengths.values()), initial=0)
    start_of = dict(zip(lengths, starts, strict=True))
    return [start_of[run] + offset for run, offset in places], end


def _runs(hosts: list[int], sizes: list[int]) -> tuple[tuple[int, int], ...] | None:
    """As `_addresses` takes them; None if no arrays overlap."""
    shared, first, end = {}, 0, 0
    for k in sorted(range(len(hosts)), key=hosts.__getitem__):
        if hosts[k] < end:
            shared[k] = first, hosts[k] - hosts[first]
            end = max(end, hosts[k] + sizes[k])
        else:
            first, end = k, hosts[k] + sizes[k]
    return tuple(shared.get(k, (k, 0)) for k in range(len(hosts))) if shared else None


class Placement:
    """Arrays that share host memory share their place in UB."""

    __slots__ = ("_core", "_arrays", "_pointers", "_hosts", "_sizes", "_table")

    def __init__(self, core: Core) -> None:
        self._core = core
        #: Kept so that their memory stays.
        self._arrays: list[Array] = []
        self._pointers: list[Pointer] = []
        self._hosts: list[int] = []
        self._sizes: list[int] = []

    def add(self, value: Any, name: str) -> Pointer:
        """The pointer for an array; `lay_out` gives it its address."""
        array, dtype = checked_array(value, name)
        buffer = Buffer(self._core.ub, 0, array.nbytes, "array " + name)
        if not array.flags.writeable:
            buffer.forbids = NO_WRITING
        self._arrays.append(array)
        self._pointers.append(pointer := Pointer(buffer, 0, dtype))
        self._hosts.append(address_of(array))
        self._sizes.append(buffer.end)
        return pointer

    def lay_out(self) -> None:
        core, hosts, sizes = self._core, self._hosts, self._sizes
        ub, (addresses, extent) = core.ub, _addresses(tuple(sizes), _runs(hosts, sizes), core.chip)
        if sizes and not addresses:
            notes: list[Note] = [(f"{each.buffer} has {each.buffer.end} bytes", None) for each in self._pointers]
            message = f"the arrays need {extent} bytes of UB, which has {core.chip.usable_ub} to use"
            raise KernelError("capacity", message, notes=notes, fix="call it on tiles, from the host or from a kernel")
        ub.reset(extent)
        words: list[int] = []
        for k, pointer in enumerate(self._pointers):
            buffer = pointer.buffer
            pointer.address = buffer.start = address = addresses[k]
            buffer.end += address
            ub.buffers[address] = buffer
            words += hosts[k], address, sizes[k], buffer.forbids
        self._table = table = packed("q", words).tobytes()
        _copy_in.native(table, len(table), ub.base, ub.span if core.checks else 0, extent)

    def copy_back(self) -> None:
        ub, table = self._core.ub, self._table
        if _copy_out.native(table, len(table), ub.base, ub.span if self._core.checks else 0):
            for pointer in self._pointers:
                if not pointer.buffer.forbids:
                    reports.require_defined_result(pointer.buffer)
            _copy_out.native(table, len(table), ub.base, 0)
