"""`LocalTensor` and `GlobalTensor`."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, NoReturn, Self, TypeVar

import numpy as np

from regsim.arch import BLOCK, MEMORY_OF, Choice, Hardware, TPosition, round_up
from regsim.buffers.shapes import ShapeInfo
from regsim.errors import KernelError, bad_operand
from regsim.formats import LIMITS, S32, U8, U32_MAX, U64_MAX, DType, TypeLike, element_type, type_name
from regsim.lanes.numbers import Int, Number, as_integer, describe, in_range, same_handle
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.memories import Buffer, GlobalMemory
from regsim.machine.pointer import Pointer, View
from regsim.machine.scalar_unit import read, write
from regsim.machine.unit import CORE, UNIT, current_core, query
from regsim.options import options

Kind = TypeVar("Kind", bound="Tensor")
_new = object.__new__


class CacheMode(Choice):
    """How a GlobalTensor uses the L2 cache."""

    CACHE_MODE_DISABLE = 0
    CACHE_MODE_NORMAL = 1
    CACHE_MODE_PERSISTENT = 4


class CacheRwMode(Choice):
    """The accesses to which a `CacheMode` applies."""

    READ = 1
    WRITE = 2
    RW = 3


class Handle:
    """What all tensors on one allocation share. It is the `owner` of their `Buffer`."""

    __slots__ = ("tag",)

    def __init__(self) -> None:
        self.tag = -1


class Tensor(View):
    """`limit` is the address at which `GetSize` ends. Accesses are bounded by the buffer, not by it."""

    __slots__ = ("limit", "_shape")
    limit: Int

    @classmethod
    def at(cls, buffer: Buffer, address: Int, dtype: DType, limit: Int = None) -> Self:
        tensor = _new(cls)
        tensor.buffer = buffer
        tensor.address = address
        tensor.dtype = dtype
        tensor.limit = buffer.end if limit is None else limit
        return tensor

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return self.at, (self.buffer, self.address, self.dtype, self.limit)

    def __eq__(self, other: object) -> bool:
        return same_handle(self, other, "tensor[k] is the tensor from k on; read an element with GetValue(k)")

    __hash__ = object.__hash__

    def __getitem__(self, offset: Int | slice) -> Self:
        """The tensor that starts `offset` elements on; `t[k:]` is the same as `t[k]`."""
        if type(offset) is not int:
            if isinstance(offset, slice):
                if offset.stop is not None or offset.step is not None:
                    raise bad_operand("a tensor is sliced only from a start, as in tensor[k:]")
                offset = 0 if offset.start is None else offset.start
            offset = as_integer(offset, "a tensor's offset")
        # `at`, written out, since every copy of a kernel indexes a tensor.
        tensor, dtype = _new(type(self)), self.dtype
        tensor.buffer, tensor.dtype, tensor.limit = self.buffer, dtype, self.limit
        tensor.address = self.address + offset * dtype.itemsize
        return tensor

    def __setitem__(self, offset: object, value: object) -> NoReturn:
        raise bad_operand("tensor[k] is a tensor, not an element, and cannot be assigned", "use SetValue(k, value)")

    def GetPhyAddr(self, offset: int = 0) -> Pointer:
        """A pointer to the element at `offset`."""
        if type(offset) is not int:
            offset = as_integer(offset, "a tensor's offset")
        return Pointer(self.buffer, self.address + offset * self.dtype.itemsize, self.dtype)

    def __call__(self, offset: int) -> Number:
        """The same as `GetValue`."""
        return UNIT.get().read_scalar(self.GetPhyAddr(offset), False)

    def GetSize(self) -> int:
        """The number of elements; 0 for a GlobalTensor that was given no size."""
        size = (self.limit - self.address) // self.dtype.itemsize
        return size * (size > 0)

    def ReinterpretCast(self, dtype: TypeLike) -> Self:
        """The same bytes as a tensor of another type."""
        return self.at(self.buffer, self.address, element_type(dtype), self.limit)

    def SetShapeInfo(self, shape_info: ShapeInfo) -> None:
        """Attaches a shape to this tensor object."""
        self._shape = ShapeInfo.of(shape_info, "SetShapeInfo")

    def GetShapeInfo(self) -> ShapeInfo:
        """The shape that `SetShapeInfo` attached."""
        if not hasattr(self, "_shape"):
            raise bad_operand("this tensor has no shape", "call SetShapeInfo first")
        return self._shape

    def numpy(self, count: int | None = None) -> Array:
        """A copy of `count` elements, or of all, for a debugger. It is not an access, so it reports no hazard.

        Scalar stores to GM show only once they have been flushed.
        """
        buffer, size = self.buffer, self.dtype.itemsize
        room = (buffer.end - self.address) // size if self.address >= buffer.start else -1
        if count is None:
            count = max(min(self.GetSize() if self.limit else room, room), 0)
        count = in_range(count, 0, U64_MAX, "the number of elements")
        if count > room:
            start = self.address - buffer.start
            message = f"{count} elements from byte {start} leave {buffer}, which has {buffer.end - buffer.start} bytes"
            raise KernelError("out-of-bounds", message)
        return buffer.memory.data[self.address - buffer.memory.origin :][: count * size].copy().view(self.dtype)


def local_position(position: Any) -> Hardware:
    if not isinstance(position, TPosition) or MEMORY_OF[position] is Hardware.GM:
        raise bad_operand(f"a position in a core's own memory is needed, such as TPosition.VECIN, not {position!r}")
    return MEMORY_OF[position]


def no_array(core: Core, name: str) -> Pointer:
    """A pointer to GM that can be passed around and offset, but through which any access is out of bounds."""
    memory = GlobalMemory(name, np.empty(0, U8), core.launch.history)
    return Pointer(Buffer(memory, memory.origin, memory.origin, name, owner=(0,)), memory.origin, U8)


def room_in(core: Core, hardware: Hardware) -> int:
    """Ignoring `capacity` stands for the vendor's compiler flags that free the reserved part of UB."""
    return core.chip.sizes[hardware] if "capacity" in options().ignore else core.chip.usable(hardware)


def static_buffer(core: Core, position: TPosition, start: int, size: int, name: str) -> Buffer:
    """A buffer at an address of the kernel's choosing."""
    hardware, end = local_position(position), start + round_up(size)
    if end > (room := room_in(core, hardware)):
        message = f"{name} ends at byte {end} of {hardware.name}, which has {room} to use"
        raise KernelError("capacity", message, fix="use smaller tiles")
    memory = core.memory(hardware)
    return memory.register(Buffer(memory, start, end, name, core.site, position))


class LocalTensor(Tensor):
    """`LocalTensor(T, position, byte_address, count)` is a buffer of its own, in whole 32-byte blocks.

    `LocalTensor(T)` points nowhere, until a queue of depth 0 or `SetAddrWithOffset` fills it in.
    """

    __slots__ = ()

    def __init__(
        self, dtype: TypeLike, pos: TPosition | None = None, addr: int | None = None, tile_size: int | None = None
    ) -> None:
        self.dtype = element_type(dtype)
        if pos is None and addr is None and tile_size is None:
            self.__class__ = _UnboundLocalTensor
            return
        core = UNIT.get().issue("LocalTensor")
        self.address = in_range(addr, 0, U32_MAX, "LocalTensor's addr")
        size = in_range(tile_size, 0, U32_MAX, "LocalTensor's tile_size") * self.dtype.itemsize
        self.buffer = static_buffer(core, pos, self.address, size, "the LocalTensor")  # type: ignore[arg-type]
        self.limit = self.address + size

    def _point_at(self, buffer: Buffer, address: int, limit: int) -> None:
        self.__class__ = LocalTensor
        self.buffer, self.address, self.limit = buffer, address, limit

    def GetValue(self, index: int) -> Number:
        """Reads one element of UB on the scalar unit."""
        unit, pointer = UNIT.get(), self.GetPhyAddr(index)
        # Issuing from this frame finds the user's line without a search.
        return read(unit.issue("GetValue"), pointer, False) if type(unit) is Core else unit.read_scalar(pointer, False)

    def SetValue(self, index: int, value: Number) -> None:
        """Writes one element of UB on the scalar unit."""
        unit, pointer = UNIT.get(), self.GetPhyAddr(index)
        if type(unit) is Core:
            write(unit.issue("SetValue"), pointer, value, False)
        else:
            unit.write_scalar(pointer, value, False)

    def SetSize(self, size: int) -> None:
        """Sets what `GetSize` returns, in elements. Accesses are still bounded by the whole buffer."""
        self.limit = self.address + in_range(size, 0, U32_MAX, "SetSize's size") * self.dtype.itemsize

    def SetBufferLen(self, data_len: int) -> None:
        """The same as `SetSize`."""
        self.SetSize(data_len)

    def GetLength(self) -> int:
        """The size in bytes."""
        return self.GetSize() * self.dtype.itemsize

    @query
    def GetPosition(self) -> TPosition:
        """The logical position at which the tensor was allocated."""
        return self.buffer.position

    def _handle(self) -> Handle:
        if not isinstance(self.buffer.owner, Handle):
            self.buffer.owner = Handle()
        return self.buffer.owner

    def SetUserTag(self, tag: int) -> None:
        """Attaches a number to the tensor's buffer; it travels through a queue."""
        self._handle().tag = in_range(tag, *LIMITS[S32], "SetUserTag's tag")

    def GetUserTag(self) -> int:
        """The number that `SetUserTag` attached, or -1."""
        return self._handle().tag

    def SetAddrWithOffset(self, src: LocalTensor, offset: int) -> None:
        """Points this tensor at `src[offset]`, keeping its own type."""
        place = tensor_operand(src, LocalTensor, "SetAddrWithOffset", "src")[offset]
        self._point_at(place.buffer, place.address, place.limit)

    def Print(self, len: int | None = None) -> None:
        """Prints the first `len` elements, or all, with one 32-byte block to a line."""
        values, step = self.numpy(len), BLOCK // self.dtype.itemsize
        for first in range(0, values.size, step):
            print(f"{first:04}:", *values[first : first + step])

    def ToFile(self, file_name: str | os.PathLike[str]) -> int:
        """Writes the tensor's bytes to a file. Returns 0, or -1 if the file cannot be written."""
        if not isinstance(file_name, str | os.PathLike):
            raise bad_operand(f"ToFile takes a file name, not {describe(file_name)}")
        try:
            self.numpy().tofile(file_name)
        except OSError:
            return -1
        return 0


class GlobalTensor(Tensor):
    """A typed view of GM; `SetGlobalBuffer` points it at an array."""

    __slots__ = ()

    def __init__(self, dtype: TypeLike) -> None:
        if isinstance(dtype, Pointer):
            raise bad_operand("GlobalTensor takes an element type", "make it with p.dtype, and call SetGlobalBuffer(p)")
        self.dtype = element_type(dtype)
        self.__class__ = _UnboundGlobalTensor

    def SetGlobalBuffer(self, buffer: Pointer | None, buffer_size: int | None = None) -> None:
        """Points the tensor at GM. Accesses are bounded by the array that the kernel was given.

        None is the null pointer of an absent input: such a tensor can be offset and passed on, but not accessed.
        """
        if buffer is None:
            buffer = no_array(current_core("SetGlobalBuffer"), "a null pointer")
        if not isinstance(buffer, Pointer) or buffer.buffer.hardware is not Hardware.GM:
            raise bad_operand(f"SetGlobalBuffer takes a GM pointer, not {describe(buffer)}")
        limit = 0
        if buffer_size is not None:
            count = in_range(buffer_size, 0, U64_MAX, "SetGlobalBuffer's buffer_size")
            # Kernels give huge sizes for "unknown"; the limit must still fit a word of compiled code.
            limit = min(buffer.address + count * self.dtype.itemsize, U64_MAX >> 1)
        self.__class__ = GlobalTensor
        self.buffer, self.address, self.limit = buffer.buffer, buffer.address, limit

    def GetValue(self, offset: int) -> Number:
        """Reads one element through the core's scalar cache."""
        return read(UNIT.get().issue("GetValue"), self.GetPhyAddr(offset), False)

    def SetValue(self, offset: int, value: Number) -> None:
        """Writes one element to the core's scalar cache; it reaches GM when its line is flushed."""
        write(UNIT.get().issue("SetValue"), self.GetPhyAddr(offset), value, False)

    def SetL2CacheHint(self, mode: CacheMode, *, rw_mode: CacheRwMode = CacheRwMode.RW) -> None:
        """Chooses how the tensor uses L2, which changes a profile's estimate for its whole array, and no result."""
        if not isinstance(mode, CacheMode) or not isinstance(rw_mode, CacheRwMode):
            raise bad_operand(f"SetL2CacheHint takes a CacheMode and a CacheRwMode, not {mode!r} and {rw_mode!r}")
        core = CORE.get()
        # The hint can come before SetGlobalBuffer, when there is no array to apply it to.
        if core is not None and core.observer is not None and not isinstance(self, _Unbound):
            ways = {CacheRwMode.READ: (False,), CacheRwMode.WRITE: (True,), CacheRwMode.RW: (False, True)}
            for writes in ways[rw_mode]:
                core.observer.cache_hint(self, writes, mode is not CacheMode.CACHE_MODE_DISABLE)


class _Unbound(Tensor):
    """A tensor has one of these classes until it points somewhere: `__getattr__` would slow every operand."""

    __slots__ = ()
    _kind = _fix = ""

    def __getattr__(self, name: str) -> Any:
        if name in ("buffer", "address", "limit"):
            raise bad_operand(f"this {self._kind} points nowhere", self._fix)
        raise AttributeError(f"a {self._kind} has no attribute {name!r}")

    @property
    def description(self) -> str:
        return f"a {self._kind} of {type_name(self.dtype)} that points nowhere"

    def __repr__(self) -> str:
        return f"<{self.description[2:]}>"


class _UnboundLocalTensor(_Unbound, LocalTensor):
    __slots__ = ()
    _kind, _fix = "LocalTensor", "take it from a queue or a TBuf, or give it a position, an address and a size"


class _UnboundGlobalTensor(_Unbound, GlobalTensor):
    __slots__ = ()
    _kind, _fix = "GlobalTensor", "call SetGlobalBuffer first"


def tensor_operand(value: object, kind: type[Kind], name: str, role: str) -> Kind:
    if not isinstance(value, kind):
        raise bad_operand(f"{name} takes a {kind.__name__} as {role}, not {describe(value)}")
    return value
