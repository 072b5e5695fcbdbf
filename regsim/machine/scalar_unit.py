"""Reads and writes of single elements by a kernel body."""

from __future__ import annotations

from typing import TYPE_CHECKING

from regsim.arch import PIPE_S, Hardware
from regsim.formats import U8
from regsim.lanes import memory
from regsim.lanes.numbers import Number, from_lane, lane_type, to_lane
from regsim.machine import records as r
from regsim.machine import undefined
from regsim.machine.memories import wrong_memory
from regsim.machine.pointer import Pointer

if TYPE_CHECKING:
    from regsim.machine.core import Core


def _access(core: Core, pointer: Pointer, writes: bool, raw: bool) -> int:
    if pointer.buffer.hardware is not Hardware.UB:
        raise wrong_memory(core.site.name, "an address", pointer.buffer.hardware, Hardware.UB)
    size = pointer.dtype.itemsize
    return core.access(PIPE_S, pointer, size, writes, align=size, flags=r.RAW if raw else 0)


def read(core: Core, pointer: Pointer, raw: bool) -> Number:
    address = _access(core, pointer, False, raw)
    if core.checks:
        undefined.require_defined(core.site.name, pointer.buffer, pointer.address, pointer.dtype.itemsize, "a scalar")
    return from_lane(memory.load(address, lane_type(pointer.dtype)), pointer.dtype)


def write(core: Core, pointer: Pointer, value: Number, raw: bool) -> None:
    lane = to_lane(value, pointer.dtype).view(U8)
    address = _access(core, pointer, True, raw)
    memory.store(address, lane)
    memory.fill(address + pointer.buffer.memory.span, 0, lane.size)
