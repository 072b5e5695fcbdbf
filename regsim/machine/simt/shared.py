"""The arrays that SIMT code declares: in UB for a block, and on the stack of each thread."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import KB, Hardware, round_up
from regsim.errors import KernelError
from regsim.formats import U8, DType
from regsim.lanes.vector import POISON
from regsim.machine.memories import Buffer, aligned_zeros
from regsim.sites import Line

#: UB less the 8 KB that are reserved and the 32 KB that the threads' data cache needs at least.
MOST_SHARED = 216 * KB
MOST_LOCAL = 64 * KB
#: From a byte of shared memory to its undefined bits.
SPAN = MOST_SHARED + 1280
_POISON = memoryview(bytes([POISON]) * SPAN)


class ArrayDeclaration(NamedTuple):
    """`shape` is None for the dynamic shared memory; `place` tells declarations on one line apart."""

    dtype: DType
    shape: tuple[int, ...] | None
    line: Line
    place: Hashable

    @property
    def size(self) -> int:
        return math.prod(self.shape or ()) * self.dtype.itemsize

    @property
    def stride(self) -> int:
        """From one thread's local array to the next."""
        return round_up(self.size, 8)


def over_budget(static: int, other: int, what: str, line: Line | None = None) -> KernelError:
    message = f"{static} bytes of shared arrays and {other} of {what} need more UB than the {MOST_SHARED} bytes "
    message += "that SIMT threads leave beside their data cache"
    return KernelError("capacity", message, line=line, fix="use smaller arrays or tiles")


class SharedMemory:
    """Its addresses are the host's."""

    hardware, base, origin, span = Hardware.UB, 0, 0, SPAN

    def __init__(self) -> None:
        planes = aligned_zeros(2 * SPAN)
        self._bytes, self.start = planes.data, planes.ctypes.data
        self.clear()

    def clear(self) -> None:
        self.used = 0
        self.arrays: dict[Any, Buffer] = {}

    def take(self, size: int, name: str) -> Buffer:
        """The caller has checked the budget."""
        offset, self.used = self.used, self.used + round_up(size)
        self._bytes[offset : self.used] = self._bytes[SPAN + offset : SPAN + self.used] = _POISON[offset : self.used]
        return Buffer(self, self.start + offset, self.start + offset + size, name)


class LocalArrays:
    """One declaration's array for each thread of a block, side by side. Its addresses are the host's."""

    hardware, base, origin = Hardware.GM, 0, 0

    def __init__(self, declaration: ArrayDeclaration, threads: int) -> None:
        self.array_size, self.span = declaration.size, declaration.stride * threads
        self._planes = np.empty(2 * self.span, U8)
        start = self._planes.ctypes.data
        self.buffer = Buffer(self, start, start + self.span, f"the local array from line {declaration.line.lineno}")
