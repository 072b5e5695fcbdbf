"""Reads and writes of single elements by a kernel body: UB directly, and GM through the scalar cache."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import copy_context
from struct import Struct
from typing import TYPE_CHECKING

import numpy as np

from regsim.arch import CACHE_LINE, PIPE_S, Hardware
from regsim.checker.undefined import reports
from regsim.checker.undefined.scalars import UndefinedScalar, fault_of, marked
from regsim.errors import KernelError
from regsim.formats import BF16, BOOL, ELEMENT_TYPES, F16, F32, INTEGERS, U8, DType
from regsim.lanes.numbers import Number, to_lane
from regsim.lanes.vector import POISON
from regsim.machine.memories import Buffer, wrong_memory
from regsim.machine.pointer import Pointer, View
from regsim.machine.polling import Polling
from regsim.machine.scalar_cache import Line, ScalarCache
from regsim.options import report
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core

_GM, _UB = Hardware.GM, Hardware.UB
_LOW_BITS = {dtype: (1 << 8 * dtype.itemsize) - 1 for dtype in INTEGERS}
_ZEROS = [bytes(size) for size in range(9)]
_FLOAT32_MAX = float(np.finfo(F32).max)
_pack_float32 = Struct("<f").pack


def _decoder(dtype: DType) -> Callable[[bytes], Number]:
    if dtype.kind in "iu":
        unpack = Struct(dtype.char).unpack
        return lambda raw: unpack(raw)[0]
    return any if dtype is BOOL else lambda raw: np.frombuffer(raw, dtype)[0]


#: An element's bytes as a scalar: an int, a bool, or a NumPy scalar of its type.
DECODE = {dtype: _decoder(dtype) for dtype in ELEMENT_TYPES}


def encode(value: Number, dtype: DType) -> bytes:
    """The bytes of `to_lane(value, dtype)`, found without lanes in the common cases."""
    kind = type(value)
    if kind is int:
        if dtype in _LOW_BITS:
            return (value & _LOW_BITS[dtype]).to_bytes(dtype.itemsize, "little")
        if -256 <= value <= 256 or abs(value) <= 1 << 24 and dtype is not BF16:
            kind, value = np.float32, np.float32(value)
    if kind is dtype.type and dtype.names is None:
        return _pack_float32(value) if dtype is F32 and value == value else value.tobytes()
    if (kind is float or kind is np.float32 or kind is np.float16) and -_FLOAT32_MAX <= float(value) <= _FLOAT32_MAX:
        if dtype is F32:
            return _pack_float32(value)
        # bfloat16 rounds a double through float32, which is twice unless that step is exact.
        if dtype is F16 or dtype is BF16 and float(np.float32(value)) == value:
            return dtype.type(value).tobytes()
    return to_lane(value, dtype).view(U8).numpy().tobytes()


def locate(core: Core, view: View, size: int, writes: bool) -> int:
    """Checks bounds and alignment, but not order, for GM that cores race on by design. Returns the offset."""
    checks, core.checks = core.checks, False
    try:
        return core.access(PIPE_S, view, size, writes, align=view.dtype.itemsize) - view.buffer.memory.origin
    finally:
        core.checks = checks


def _cached_line(core: Core, pointer: Pointer, offset: int, size: int) -> tuple[Line, bool]:
    """The line that holds an element, and whether it was fetched again after a flush."""
    cache, memory, inside = core.part(ScalarCache), pointer.buffer.memory, offset % CACHE_LINE
    # This can happen only when `misaligned` is ignored.
    if inside + size > CACHE_LINE:
        raise KernelError("misaligned", f"{core.site.name} lies across two cache lines of {pointer.buffer}")
    line = (cache.arrays.get(memory) or cache.lines_of(memory)).get(offset - inside)
    if line is not None:
        return line, False
    return cache.fetch(memory, offset - inside), pointer.address - inside in cache.dropped


def _report_undefined_in_cache(core: Core, buffer: Buffer, offset: int, size: int) -> None:
    message = f"{core.site.name} makes a scalar of bytes {offset}-{offset + size - 1} of {buffer}, which are undefined"
    fix = "write them first; if that happened after their line was cached, call DataCacheCleanAndInvalid"
    report("uninitialized", message, fix=fix)


def read(core: Core, pointer: Pointer, raw: bool) -> Number:
    buffer, size, flags, fault = pointer.buffer, pointer.dtype.itemsize, r.RAW if raw else 0, None
    memory = buffer.memory
    if buffer.hardware is _GM:
        offset = core.access(PIPE_S, pointer, size, False, 1, 0, size, flags | r.SCALAR) - memory.origin
        (line, reached_memory), inside = _cached_line(core, pointer, offset, size), offset % CACHE_LINE
        if line.undef is not None and any(line.undef[inside : inside + size]):
            fault = fault_of(_report_undefined_in_cache, core, buffer, offset, size)
        element = bytes(line.data[inside : inside + size])
    elif buffer.hardware is _UB:
        core.access(PIPE_S, pointer, size, False, 1, 0, size, flags)
        start = pointer.address
        if core.checks and memory.undef[start : start + size].tobytes() != _ZEROS[size]:
            fault = fault_of(reports.require_defined, core.site.name, buffer, start, size, "a scalar")
        element, reached_memory = memory.data[start : start + size].tobytes(), False
    else:
        raise wrong_memory(core.site.name, "an address", buffer.hardware, _UB, _GM)
    if core.observer is not None:
        core.observer.scalar(pointer, element, False)
    value = DECODE[pointer.dtype](core.part(Polling).see(pointer, element, reached_memory))
    return value if fault is None else marked(core, value, fault)


def write(core: Core, pointer: Pointer, value: Number, raw: bool) -> None:
    buffer, size, flags = pointer.buffer, pointer.dtype.itemsize, r.RAW if raw else 0
    memory, undef = buffer.memory, _ZEROS[size]
    # UB and workspaces can hold undefined bytes, but an array cannot.
    if type(value) is UndefinedScalar:
        value, undef = (value.value, bytes([POISON]) * size) if memory.span else (value.used(), undef)
    element = encode(value, pointer.dtype)
    if buffer.hardware is _GM:
        offset = core.access(PIPE_S, pointer, size, True, 1, 0, size, flags | r.SCALAR) - memory.origin
        line, inside = _cached_line(core, pointer, offset, size)[0], offset % CACHE_LINE
        if not line.dirty:
            line.buffer, line.site, line.context = buffer, core.site, copy_context()
            line.is_outdated = line.remote is not core.remote[PIPE_S]
        line.dirty |= ((1 << size) - 1) << inside
        line.data[inside : inside + size] = element
        if line.undef is not None:
            line.undef[inside : inside + size] = undef
    elif buffer.hardware is _UB:
        core.access(PIPE_S, pointer, size, True, 1, 0, size, flags)
        start = pointer.address
        memory.data.data[start : start + size] = element
        memory.undef.data[start : start + size] = undef
    else:
        raise wrong_memory(core.site.name, "an address", buffer.hardware, _UB, _GM)
    if core.observer is not None:
        core.observer.scalar(pointer, element, True)
