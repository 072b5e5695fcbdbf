"""`LocalMemAllocator`, for kernels that use no `TPipe`."""

from typing import Any

from regsim.arch import BLOCK, MEMORY_OF, Hardware, TPosition
from regsim.buffers.tensors import LocalTensor, bytes_of, static_buffer
from regsim.errors import bad_operand
from regsim.formats import U32_MAX, element_type
from regsim.lanes.numbers import describe, in_range
from regsim.machine.unit import UNIT, query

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

    def __init__(self, hard: Hardware = Hardware.UB) -> None:
        if not isinstance(hard, Hardware) or hard is Hardware.GM:
            raise bad_operand(f"LocalMemAllocator takes one of a core's memories, such as Hardware.UB, not {hard!r}")
        self._hardware, self._next = hard, 0

    def Alloc(self, *form: Any, tile_size: int | None = None) -> LocalTensor:
        """`Alloc(T, tile_size)` or `Alloc(pos, T, tile_size)`: the next `tile_size` elements.

        A size that is not whole 32-byte blocks leaves the next tensor misaligned, which is reported there.
        """
        core = UNIT.get().issue("Alloc")
        form = form if tile_size is None else (*form, tile_size)
        if len(form) not in (2, 3):
            raise bad_operand("Alloc takes (T, tile_size) or (pos, T, tile_size)")
        position = form[0] if len(form) == 3 else _DEFAULT_POSITION[self._hardware]
        if not isinstance(position, TPosition) or MEMORY_OF[position] is not self._hardware:
            shown = position if isinstance(position, TPosition) else describe(position)
            raise bad_operand(f"this allocator needs a position in {self._hardware.name}, not {shown}")
        dtype, start = element_type(form[-2]), self._next
        size = bytes_of(in_range(form[-1], 0, U32_MAX, "Alloc's tile_size"), dtype)
        buffer = static_buffer(core, position, start, size, "the allocated tensor")
        if start % BLOCK:
            buffer.misaligned("Alloc", start, BLOCK)
        self._next += size
        return LocalTensor.at(buffer, start, dtype, size)

    @query
    def GetCurAddr(self) -> int:
        """The byte address of the next tensor."""
        return self._next
