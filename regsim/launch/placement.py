"""Puts the arrays of a call from the host into UB, and brings the results back."""

from __future__ import annotations

from typing import Any

from regsim.arch import round_up
from regsim.checker.undefined import reports
from regsim.errors import KernelError, Note
from regsim.lanes.control import routine, when
from regsim.lanes.memory import copy, fill, load_word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import POISON, Vec
from regsim.launch.arrays import checked_array
from regsim.machine.core import Core
from regsim.machine.memories import NO_WRITING, Buffer
from regsim.machine.pointer import Pointer

#: Undefined bytes after each array, so that a tail load meets no other array's data.
_TAIL_ROOM = 512


@routine
def _data_address(array: Vec) -> Vec:
    """The first field of NumPy's array object, given its id; `array.ctypes.data` takes twenty times as long."""
    return load_word(array + object.__basicsize__)


@routine
def _copy_in(target: Vec, source: Vec, size: Vec, room: Vec, span: Vec) -> None:
    copy(target, source, size)
    fill(target + size, POISON, room - size)
    with when(span != 0):
        fill(target + span, 0, size)
        fill(target + span + size, POISON, room - size)


@routine
def _copy_out(target: Vec, source: Vec, size: Vec) -> None:
    copy(target, source, size)


class Placement:
    """Arrays that share host memory share their place in UB."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._arrays: list[tuple[int, int, Pointer, Array]] = []

    def add(self, value: Any, name: str) -> Pointer:
        """The pointer for an array; `lay_out` gives it its address."""
        array, dtype = checked_array(value, name)
        buffer = Buffer(self._core.ub, 0, array.nbytes, f"array {name}")
        if not array.flags.writeable:
            buffer.forbids = NO_WRITING
        pointer = Pointer(buffer, 0, dtype)
        self._arrays.append((_data_address.native(id(array)), len(self._arrays), pointer, array))
        return pointer

    def _groups(self) -> list[list[Any]]:
        """[first argument, host start, host end, members] for each run of overlapping arrays."""
        groups: list[list[Any]] = []
        for host, position, pointer, array in sorted(self._arrays):
            if not groups or host >= groups[-1][2]:
                groups.append([position, host, host, []])
            group = groups[-1]
            group[0], group[2] = min(group[0], position), max(group[2], host + array.nbytes)
            group[3].append((host, pointer))
        return sorted(groups)

    def lay_out(self) -> None:
        core, groups = self._core, self._groups()
        ub, usable = core.ub, core.chip.usable_ub
        needed = sum(round_up(end - start) for _, start, end, _ in groups)
        if needed > usable:
            notes: list[Note] = [(f"{each[2].buffer} has {each[3].nbytes} bytes", None) for each in self._arrays]
            message = f"the arrays need {needed} bytes of UB, which has {usable} to use"
            raise KernelError("capacity", message, notes=notes, fix="call it on tiles, from the host or from a kernel")
        # Arrays that nearly fill UB make do with less room between them.
        gap = min(_TAIL_ROOM, (ub.size - _TAIL_ROOM - needed) // max(len(groups), 1) & -32)
        ub.reset(keep=needed + gap * len(groups))
        address = 0
        for _, start, end, members in groups:
            room = round_up(end - start) + gap
            _copy_in.native(ub.base + address, start, end - start, room, ub.span if core.checks else 0)
            for host, pointer in members:
                buffer = pointer.buffer
                pointer.address = buffer.start = address + host - start
                buffer.end += buffer.start
                ub.buffers[buffer.start] = buffer
            address += room

    def copy_back(self) -> None:
        ub = self._core.ub
        writable = [(host, pointer.buffer) for host, _, pointer, _ in self._arrays if not pointer.buffer.forbids]
        for _, buffer in writable if self._core.checks else ():
            reports.require_defined_result(buffer)
        for host, buffer in writable:
            _copy_out.native(host, ub.base + buffer.start, buffer.end - buffer.start)
