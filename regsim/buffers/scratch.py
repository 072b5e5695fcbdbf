"""`TBuf`, a buffer with no queue around it."""

from __future__ import annotations

from typing import Any

from regsim.arch import BLOCK, TPosition
from regsim.buffers.handles import TakesHandles
from regsim.buffers.rings import memory_is_gone
from regsim.buffers.tensors import LocalTensor, local_position
from regsim.errors import bad_operand
from regsim.formats import TypeLike, element_type, uint32_t
from regsim.isa import ANYWHERE, QUERY, ElementType, instruction
from regsim.machine import access
from regsim.options import raise_unless_ignored, report
from regsim.sites import Site

__all__ = ["TBuf"]


class TBuf(TakesHandles):
    """A buffer with no queue around it, and so with no ordering of its own.

    It has a queue's four calls too, so that one piece of code can take either. They order nothing.
    """

    _regsim_most_buffers = 1
    _buffer: Any = None
    #: The call that took the memory away again.
    _released: Site | None = None

    @instruction(ANYWHERE, templates="pos")
    def __init__(self, pos: TPosition = TPosition.VECCALC) -> None:
        local_position(pos)
        self._position = pos

    @instruction(QUERY, templates="dtype")
    def Get(self, dtype: ElementType, len: uint32_t | None = None) -> LocalTensor:
        """The buffer, or its first `len` elements, as a tensor. For fp4, `len` counts pairs."""
        buffer = self._buffer
        if len is not None or buffer is None or self._released is not None:
            return self._part("Get", dtype, len, 0)
        return LocalTensor.at(buffer, buffer.start, element_type(dtype))

    @instruction(QUERY, templates="dtype")
    def GetWithOffset(self, dtype: ElementType, size: uint32_t, buf_offset: uint32_t) -> LocalTensor:
        """`size` elements, starting `buf_offset` bytes in, which must be a multiple of 32."""
        return self._part("GetWithOffset", dtype, size, buf_offset)

    @instruction(QUERY, templates="dtype")
    def AllocTensor(self, dtype: ElementType) -> LocalTensor:
        """The same as `Get`."""
        return self._part("AllocTensor", dtype, None, 0)

    @instruction(ANYWHERE, templates="T")
    def EnQue(self, tensor: LocalTensor) -> None:
        """Does nothing, as on the chip."""

    @instruction(QUERY, templates="dtype")
    def DeQue(self, dtype: ElementType) -> LocalTensor:
        """The same as `Get`."""
        return self._part("DeQue", dtype, None, 0)

    @instruction(ANYWHERE, templates="T")
    def FreeTensor(self, tensor: LocalTensor) -> None:
        """Does nothing, as on the chip: the tensor stays usable."""

    def _part(self, name: str, dtype: TypeLike, count: int | None, offset: int) -> LocalTensor:
        buffer, element = self._buffer, element_type(dtype)
        if buffer is None:
            raise bad_operand(f"{name} is called on the TBuf, which has no memory", "call InitBuffer first")
        if self._released is not None:
            raise_unless_ignored(memory_is_gone(name, "the TBuf", self._released))
        start = buffer.start + offset
        if offset % BLOCK:
            access.check_alignment(name, buffer, start, BLOCK)
        end = buffer.end if count is None else start + count * element.itemsize
        if end > buffer.end:
            message = f"{name} asks for bytes {offset} to {end - buffer.start - 1} of {buffer}, "
            message += f"which has {buffer.end - buffer.start}"
            report("out-of-bounds", message, fix="the length counts elements, while InitBuffer's counts bytes")
        return LocalTensor.at(buffer, start, element, end - start)
