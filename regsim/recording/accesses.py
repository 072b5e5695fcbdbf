"""The bytes that an instruction of a kernel body has touched, kept without its tensors."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import c_uint8
from typing import Any, NamedTuple

import numpy as np

from regsim.formats import DType
from regsim.lanes.numpy_backend import Array

#: Bytes as far as any memory reaches, from an address on.
host_bytes: Callable[[int], Any] = (c_uint8 * (1 << 47)).from_address


class Access(NamedTuple):
    """`rows` runs of `size` bytes, `pitch` apart. All addresses are the host's."""

    address: int
    size: int
    rows: int
    pitch: int
    dtype: DType
    #: The first byte of its memory, and that of its buffer, and the buffer's name.
    memory: int
    buffer: int
    name: str

    @property
    def extent(self) -> tuple[int, int]:
        reach = (self.rows - 1) * self.pitch
        return self.address + min(reach, 0), self.address + max(reach, 0) + self.size

    def grid(self) -> Array:
        """The address of each byte, row by row."""
        return (self.address + np.arange(self.rows) * self.pitch)[:, None] + np.arange(self.size)

    def elements(self) -> Array:
        """The address of each byte, element by element."""
        width = self.dtype.itemsize
        return self.grid().reshape(-1, width if self.size % width == 0 else 1)
