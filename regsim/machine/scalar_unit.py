"""Reads and writes of single elements by a kernel body: UB directly, and GM through the scalar cache."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import copy_context
from struct import Struct
from typing import TYPE_CHECKING

import numpy as np

from regsim.arch import CACHE_LINE, PIPE_S, Hardware
from regsim.errors import KernelError
from regsim.formats import BF16, BOOL, ELEMENT_TYPES, F16, F32, INTEGERS, U8, DType
from regsim.lanes.numbers import Number, to_lane
from regsim.machine import records as r
from regsim.machine import undefined
from regsim.machine.memories import wrong_memory
from regsim.machine.pointer import Pointer, View
from regsim.machine.polling import Polling
from regsim.machine.scalar_cache import ScalarCache
from regsim.options import report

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


def _read_global(core: Core, pointer: Pointer, size: int, flags: int) -> tuple[bytes, bool]:
    """The bytes, and whether they were fetched again after a flush."""
    cache, memory = core.part(ScalarCache), pointer.buffer.memory
    offset = core.access(PIPE_S, pointer, size, False, 1, 0, size, flags) - memory.origin
    inside = offset % CACHE_LINE
    line = (cache.arrays.get(memory) or cache.lines_of(memory)).get(offset - inside)
    is_refetched = line is None and pointer.address - inside in cache.dropped
    if line is None:
        line = cache.fetch(memory, offset - inside)
    if inside + size > CACHE_LINE:
        raise _straddles(core, pointer)
    if line.undef is not None and any(line.undef[inside : inside + size]):
        message = f"{core.site.name} makes a scalar of bytes {offset}-{offset + size - 1} of {pointer.buffer}, "
        fix = "write them first; if that happened after their line was cached, call DataCacheCleanAndInvalid"
        report("uninitialized", message + "which are undefined", fix=fix)
    return bytes(line.data[inside : inside + size]), is_refetched


def _straddles(core: Core, pointer: Pointer) -> KernelError:
    """Reached only when `misaligned` is ignored."""
    return KernelError("misaligned", f"{core.site.name} lies across two cache lines of {pointer.buffer}")


def read(core: Core, pointer: Pointer, raw: bool) -> Number:
    buffer, size, flags = pointer.buffer, pointer.dtype.itemsize, r.RAW if raw else 0
    if buffer.hardware is _GM:
        value, reached_memory = _read_global(core, pointer, size, flags | r.SCALAR)
    elif buffer.hardware is _UB:
        core.access(PIPE_S, pointer, size, False, 1, 0, size, flags)
        memory, start = buffer.memory, pointer.address
        if core.checks and memory.undef[start : start + size].tobytes() != _ZEROS[size]:
            undefined.require_defined(core.site.name, buffer, start, size, "a scalar")
        value, reached_memory = memory.data[start : start + size].tobytes(), False
    else:
        raise wrong_memory(core.site.name, "an address", buffer.hardware, _UB, _GM)
    return DECODE[pointer.dtype](core.part(Polling).see(pointer, value, reached_memory))


def write(core: Core, pointer: Pointer, value: Number, raw: bool) -> None:
    buffer, element, flags = pointer.buffer, encode(value, pointer.dtype), r.RAW if raw else 0
    memory, size = buffer.memory, len(element)
    if buffer.hardware is _GM:
        offset = core.access(PIPE_S, pointer, size, True, 1, 0, size, flags | r.SCALAR) - memory.origin
        cache, inside = core.part(ScalarCache), offset % CACHE_LINE
        if inside + size > CACHE_LINE:
            raise _straddles(core, pointer)
        lines = cache.arrays.get(memory) or cache.lines_of(memory)
        line = lines.get(offset - inside) or cache.fetch(memory, offset - inside)
        if not line.dirty:
            line.buffer, line.site, line.context = buffer, core.site, copy_context()
            line.is_outdated = line.remote is not core.remote[PIPE_S]
        line.dirty |= (1 << size) - 1 << inside
        line.data[inside : inside + size] = element
        if line.undef is not None:
            line.undef[inside : inside + size] = _ZEROS[size]
    elif buffer.hardware is _UB:
        core.access(PIPE_S, pointer, size, True, 1, 0, size, flags)
        start = pointer.address
        memory.data.data[start : start + size] = element
        memory.undef.data[start : start + size] = _ZEROS[size]
    else:
        raise wrong_memory(core.site.name, "an address", buffer.hardware, _UB, _GM)
