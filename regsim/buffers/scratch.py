"""`TBuf`, and what it shares with queues."""

from __future__ import annotations

from typing import Any

from regsim.arch import BLOCK, TPosition
from regsim.buffers.tensors import LocalTensor, local_position
from regsim.errors import bad_operand
from regsim.formats import U32_MAX, TypeLike, element_type
from regsim.lanes.numbers import in_range
from regsim.machine.unit import query
from regsim.options import report
from regsim.sites import Site


class Allocated:
    """What `InitBuffer` gives memory to."""

    _position: TPosition
    _label: str
    #: The call that took the memory away again.
    _released: Site | None = None

    def _require_memory(self, name: str, present: bool) -> None:
        if not present:
            raise bad_operand(f"{name} is called on {self._label}, which has no memory", "call InitBuffer first")
        if self._released is not None:
            notes = [(f"{self._released.name} released it here", self._released.line)]
            fix = "call InitBuffer again; a core has one live TPipe at a time"
            report("buffer-misuse", f"{name} is called on {self._label}, whose memory is gone", notes=notes, fix=fix)


class TBuf(Allocated):
    """A buffer with no queue around it, and so with no ordering of its own."""

    _label = "the TBuf"

    def __init__(self, pos: TPosition = TPosition.VECCALC) -> None:
        local_position(pos)
        self._position = pos
        self._buffer: Any = None

    @query
    def Get(self, dtype: TypeLike, len: int | None = None) -> LocalTensor:
        """The buffer, or its first `len` elements, as a tensor."""
        buffer = self._buffer
        if len is not None or buffer is None or self._released is not None:
            return self._part("Get", dtype, len, 0)
        return LocalTensor.at(buffer, buffer.start, element_type(dtype))

    @query
    def GetWithOffset(self, dtype: TypeLike, size: int, buf_offset: int) -> LocalTensor:
        """`size` elements, starting `buf_offset` bytes in, which must be a multiple of 32."""
        size = in_range(size, 0, U32_MAX, "GetWithOffset's size")
        return self._part("GetWithOffset", dtype, size, in_range(buf_offset, 0, U32_MAX, "buf_offset"))

    def _part(self, name: str, dtype: TypeLike, count: int | None, offset: int) -> LocalTensor:
        buffer, element = self._buffer, element_type(dtype)
        self._require_memory(name, buffer is not None)
        start, end = buffer.start + offset, buffer.end
        if offset % BLOCK:
            buffer.misaligned(name, start, BLOCK)
        if count is not None:
            end = start + in_range(count, 0, U32_MAX, f"{name}'s length") * element.itemsize
        if end > buffer.end:
            message = f"{name} asks for bytes {offset} to {end - buffer.start - 1} of {buffer}, "
            message += f"which has {buffer.end - buffer.start}"
            report("out-of-bounds", message, fix="the length counts elements, while InitBuffer's counts bytes")
        return LocalTensor.at(buffer, start, element, end - start)
