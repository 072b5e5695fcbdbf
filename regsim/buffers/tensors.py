"""`LocalTensor` and `GlobalTensor`."""

from __future__ import annotations

from typing import Any, Self, TypeVar

from regsim.arch import MEMORY_OF, Hardware, TPosition, round_up
from regsim.errors import KernelError, bad_operand
from regsim.formats import TypeLike, element_type
from regsim.lanes.numbers import Int, Number, as_integer, describe, in_range
from regsim.machine.memories import Buffer
from regsim.machine.pointer import Pointer, View
from regsim.machine.unit import UNIT

UINT32_MAX = (1 << 32) - 1
Kind = TypeVar("Kind", bound="Tensor")


class Tensor(View):
    __slots__ = ()

    def __getitem__(self, offset: Int | slice) -> Self:
        """The tensor that starts `offset` elements on; `t[k:]` is the same as `t[k]`."""
        if type(offset) is not int:
            if isinstance(offset, slice):
                if offset.stop is not None or offset.step is not None:
                    raise bad_operand("a tensor is sliced only from a start, as in tensor[k:]")
                offset = 0 if offset.start is None else offset.start
            offset = as_integer(offset, "a tensor's offset")
        return self.at(self.buffer, self.address + offset * self.dtype.itemsize, self.dtype)

    def GetPhyAddr(self, offset: int = 0) -> Pointer:
        """A pointer to the element at `offset`."""
        return Pointer(self.buffer, self.address, self.dtype) + offset

    def GetValue(self, index: int) -> Number:
        """Reads one element on the scalar unit."""
        return UNIT.get().read_scalar(self.GetPhyAddr(index), raw=False)

    def SetValue(self, index: int, value: Number) -> None:
        """Writes one element on the scalar unit."""
        UNIT.get().write_scalar(self.GetPhyAddr(index), value, raw=False)


def local_position(position: Any) -> Hardware:
    if not isinstance(position, TPosition) or MEMORY_OF[position] is Hardware.GM:
        raise bad_operand(f"a position in a core's own memory is needed, such as TPosition.VECIN, not {position!r}")
    return MEMORY_OF[position]


class LocalTensor(Tensor):
    """`LocalTensor(T, position, byte_address, count)` is a buffer of its own, in whole 32-byte blocks."""

    __slots__ = ()

    def __init__(self, dtype: TypeLike, pos: TPosition, addr: int, tile_size: int) -> None:
        core = UNIT.get().issue("LocalTensor")
        self.dtype, hardware = element_type(dtype), local_position(pos)
        self.address = in_range(addr, 0, UINT32_MAX, "LocalTensor's addr")
        end = self.address + round_up(
            in_range(tile_size, 0, UINT32_MAX, "LocalTensor's tile_size") * self.dtype.itemsize
        )
        if end > core.chip.usable(hardware):
            message = f"the tensor ends at byte {end} of {hardware.name}, which has {core.chip.usable(hardware)} to use"
            raise KernelError("capacity", message, fix="use smaller tiles")
        memory = core.memory(hardware)
        self.buffer = memory.register(Buffer(memory, self.address, end, "the LocalTensor", core.site, pos))


class GlobalTensor(Tensor):
    """A typed view of GM; `SetGlobalBuffer` points it at an array."""

    __slots__ = ()

    def __init__(self, dtype: TypeLike) -> None:
        self.dtype = element_type(dtype)

    def __getattr__(self, name: str) -> Any:
        if name in ("buffer", "address"):
            raise bad_operand("this GlobalTensor points nowhere", "call SetGlobalBuffer first")
        raise AttributeError(f"a GlobalTensor has no attribute {name!r}")

    def SetGlobalBuffer(self, buffer: Pointer, buffer_size: int | None = None) -> None:
        """Points the tensor at GM. Accesses are bounded by the array that the kernel was given."""
        if not isinstance(buffer, Pointer) or buffer.buffer.hardware is not Hardware.GM:
            raise bad_operand(f"SetGlobalBuffer takes a GM pointer, not {describe(buffer)}")
        if buffer_size is not None:
            in_range(buffer_size, 0, (1 << 64) - 1, "SetGlobalBuffer's buffer_size")
        self.buffer, self.address = buffer.buffer, buffer.address


def tensor_operand(value: object, kind: type[Kind], name: str, role: str) -> Kind:
    if not isinstance(value, kind):
        raise bad_operand(f"{name} takes a {kind.__name__} as {role}, not {describe(value)}")
    return value
