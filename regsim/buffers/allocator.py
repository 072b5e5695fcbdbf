"""`LocalMemAllocator`, for kernels that use no `TPipe`."""

from typing import Any, overload

from regsim.arch import BLOCK, EVERY_ARCH, MEMORY_OF, Hardware, TPosition
from regsim.buffers.tensors import LocalTensor, bytes_of, static_buffer
from regsim.errors import bad_operand
from regsim.formats import DType, element_type, uint32_t
from regsim.isa import ANYWHERE, KERNEL, QUERY, ElementType, form, instruction
from regsim.machine import access
from regsim.state.running import running_core

__all__ = ["LocalMemAllocator"]

_DEFAULT_POSITION = {
    Hardware.UB: TPosition.VECCALC,
    Hardware.L1: TPosition.A1,
    Hardware.L0A: TPosition.A2,
    Hardware.L0B: TPosition.B2,
    Hardware.L0C: TPosition.CO1,
    Hardware.BIAS: TPosition.C2,
    Hardware.FIXBUF: TPosition.C2PIPE2GM,
}


class LocalMemAllocator:
    """Hands out one memory from its start. It neither rounds sizes nor orders anything."""

    @instruction(ANYWHERE, templates="hard")
    def __init__(self, hard: Hardware = Hardware.UB) -> None:
        if hard is Hardware.GM:
            raise bad_operand("LocalMemAllocator takes one of a core's memories, such as Hardware.UB, not GM")
        self._hardware, self._next = hard, 0

    @overload
    @form(templates="dtype")
    def Alloc(self, dtype: ElementType, tile_size: uint32_t) -> LocalTensor:
        return self._take(_DEFAULT_POSITION[self._hardware], element_type(dtype), tile_size)

    @overload
    def Alloc(self, pos: TPosition, dtype: ElementType, tile_size: uint32_t) -> LocalTensor:
        if MEMORY_OF[pos] is not self._hardware:
            raise bad_operand(f"this allocator needs a position in {self._hardware.name}, not {pos}")
        return self._take(pos, element_type(dtype), tile_size)

    @instruction(KERNEL, templates="pos dtype", only_on=EVERY_ARCH)
    def Alloc(self, *operands: Any, **options: Any) -> Any:
        """The next `tile_size` elements.

        A size that is not whole 32-byte blocks leaves the next tensor misaligned, which is reported there.
        """

    def _take(self, position: TPosition, dtype: DType, count: int) -> LocalTensor:
        start, size = self._next, bytes_of(count, dtype)
        buffer = static_buffer(running_core(), position, start, size, "the allocated tensor")
        if start % BLOCK:
            access.check_alignment("Alloc", buffer, start, BLOCK)
        self._next += size
        return LocalTensor.at(buffer, start, dtype, size)

    @instruction(QUERY)
    def GetCurAddr(self) -> int:
        """The byte address of the next tensor."""
        return self._next
