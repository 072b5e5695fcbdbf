"""`LocalTensor` and `GlobalTensor`."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import numpy as np

from regsim.arch import BLOCK, MEMORY_OF, PIPE_S, RESERVED_UB, Choice, Hardware, TPosition, round_up
from regsim.buffers.shapes import ShapeInfo
from regsim.errors import KernelError, bad_operand
from regsim.formats import (
    E1M2X2,
    E2M1X2,
    U8,
    U32_MAX,
    U64_MAX,
    DType,
    TypeLike,
    element_type,
    int32_t,
    type_name,
    uint32_t,
    uint64_t,
)
from regsim.isa import ANYWHERE, QUERY, instruction
from regsim.lanes.numbers import Int, Number, as_integer, describe, in_range, same_handle
from regsim.lanes.numpy_backend import Array
from regsim.machine import inspection
from regsim.machine.core import Core
from regsim.machine.memories import Buffer, GlobalMemory
from regsim.machine.pointer import Pointer, View
from regsim.machine.scalar_unit import encode, read, write
from regsim.machine.unit import CORE, UNIT, current_core
from regsim.options import is_ignored_by_name

__all__ = ["CacheMode", "CacheRwMode", "GlobalTensor", "LocalTensor"]

Kind = TypeVar("Kind", bound="Tensor")
_new, _GM = object.__new__, Hardware.GM
#: Tensors of these types count single 4-bit values, two to a byte. Pointers, and tensors of int4x2_t, count bytes.
HALF_BYTES = frozenset({E2M1X2, E1M2X2})


def bytes_of(count: Int, dtype: DType) -> Int:
    """The bytes that so many of a tensor's elements take, rounded down."""
    return count >> 1 if dtype in HALF_BYTES else count * dtype.itemsize


def bits_of(dtype: DType) -> int:
    return 4 if dtype in HALF_BYTES else 8 * dtype.itemsize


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


class Allocation:
    """What all tensors on one allocation share. It is the `owner` of their `Buffer`."""

    __slots__ = ("tag",)

    def __init__(self) -> None:
        self.tag = -1


class _Nowhere:
    """Stands for the buffer of a tensor that has none yet. Every use of it is an error."""

    def __init__(self, kind: str, fix: str) -> None:
        self._kind, self._fix = kind, fix

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise self.error()

    def error(self) -> KernelError:
        return bad_operand(f"this {self._kind} points nowhere", self._fix)


_NO_LOCAL: Any = _Nowhere("LocalTensor", "take it from a queue or a TBuf, or give it a position, an address and a size")
_NO_GLOBAL: Any = _Nowhere("GlobalTensor", "call SetGlobalBuffer first")


class Tensor(View):
    """Accesses are bounded by the buffer, not by `GetSize`. A tensor made from a subclass's has the plain class."""

    __slots__ = ("_length", "_shape")
    #: What `GetSize` is made from: bytes for a LocalTensor, and elements for a GlobalTensor.
    _length: Int

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        attributes = getattr(self, "__dict__", {}).items()
        return _rebuild, (type(self), self.buffer, self.address, self.dtype, self._length, *attributes)

    def __eq__(self, other: object) -> bool:
        return same_handle(self, other, "tensor[k] is the tensor from k on; read an element with GetValue(k)")

    __hash__ = object.__hash__

    def __setitem__(self, offset: object, value: object) -> NoReturn:
        raise bad_operand("tensor[k] is a tensor, not an element, and cannot be assigned", "use SetValue(k, value)")

    def __call__(self, offset: int) -> Number:
        """Reads the element `offset` on, as through a pointer."""
        return UNIT.get().read_scalar(self._pointer(offset), False)

    def _pointer(self, offset: Int) -> Pointer:
        if type(offset) is not int:
            offset = as_integer(offset, "a tensor's offset")
        return Pointer(self.buffer, self.address + offset * self.dtype.itemsize, self.dtype)

    def _half_byte(self, index: Int) -> tuple[Pointer, Int]:
        """The byte that holds a 4-bit value, and the value's first bit in it."""
        index = as_integer(index, "a tensor's offset")
        return Pointer(self.buffer, self.address + (index >> 1), U8), 4 * (index & 1)

    def _set_half_byte(self, index: Int, value: Number) -> None:
        unit, (byte, shift), bits = UNIT.get(), self._half_byte(index), encode(value, self.dtype)[0] & 15
        if type(unit) is Core and self.buffer.hardware is Hardware.UB:
            # The other half of the byte may be undefined, and stays so.
            memory, others = self.buffer.memory, 0xF0 >> shift
            unit.issue("SetValue").access(PIPE_S, byte, 1, True, align=1)
            memory.data[byte.address] = memory.data[byte.address] & others | bits << shift
            memory.undef[byte.address] &= others
        else:
            unit.write_scalar(byte, unit.read_scalar(byte, False) & 0xF0 >> shift | bits << shift, False)

    @property
    def description(self) -> str:
        if isinstance(self.buffer, _Nowhere):
            return f"a {type(self).__name__} of {type_name(self.dtype)} that points nowhere"
        return super().description

    def __repr__(self) -> str:
        return (
            f"<{self.description[2:]}>" if isinstance(self.buffer, _Nowhere) else inspection.show(self, self._shown())
        )

    def _repr_html_(self) -> str | None:
        return None if isinstance(self.buffer, _Nowhere) else inspection.draw(self, self._shown())

    def _shown(self) -> int | None:
        """How many elements of its NumPy type a debugger shows, if that is not all to the end of the buffer."""
        raise NotImplementedError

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

        Scalar stores to GM show only once they have been flushed. 4-bit values come in pairs.
        """
        if count is not None and self.dtype in HALF_BYTES:
            count = in_range(count, 0, U64_MAX, "the number of elements") + 1 >> 1
        return inspection.elements(self, count, self._shown())


def _rebuild(kind: type[Kind], buffer: Buffer, address: Int, dtype: DType, length: Int, *attributes: Any) -> Kind:
    tensor = _new(kind)
    tensor.buffer, tensor.address, tensor.dtype, tensor._length = buffer, address, dtype, length
    for name, value in attributes:
        setattr(tensor, name, value)
    return tensor


def _offset(given: Int | slice) -> Int:
    if isinstance(given, slice):
        if given.stop is not None or given.step is not None:
            raise bad_operand("a tensor is sliced only from a start, as in tensor[k:]")
        given = 0 if given.start is None else given.start
    return as_integer(given, "a tensor's offset")


def local_position(position: Any) -> Hardware:
    if not isinstance(position, TPosition) or MEMORY_OF[position] is Hardware.GM:
        raise bad_operand(f"a position in a core's own memory is needed, such as TPosition.VECIN, not {position!r}")
    return MEMORY_OF[position]


def no_array(core: Core, name: str) -> Pointer:
    """A pointer to GM that can be passed around and offset, but through which any access is out of bounds."""
    memory = GlobalMemory(name, np.empty(0, U8), core.launch.history)
    return Pointer(Buffer(memory, memory.origin, memory.origin, name, owner=(0,)), memory.origin, U8)


def room_up_to(core: Core, hardware: Hardware, end: int) -> int:
    """Where a memory ends for a kernel that wants it up to `end`.

    Ignoring `capacity` stands for the vendor's compiler flags that free the reserved part of UB.
    """
    usable = core.chip.usable(hardware)
    if core.launch.frees_reserved_ub and hardware is Hardware.UB:
        # The last bytes are for the messages of a Matmul, which only a mixed kernel has.
        usable = core.ub.size if core.launch.kind == "vector" else usable + RESERVED_UB
    if end <= usable or not is_ignored_by_name(KernelError("capacity", "the reserved part of UB")):
        return usable
    return core.chip.sizes[hardware]


def smaller_tiles(core: Core, hardware: Hardware, end: int) -> str:
    fix = "use smaller tiles or fewer buffers"
    if not core.launch.frees_reserved_ub and core.chip.usable(hardware) < end <= core.chip.sizes[hardware]:
        fix += "; if the kernel is compiled with the flags that free the reserved 8 KB, ignore capacity on this line"
    return fix


def require_room(core: Core, position: TPosition, end: int, name: str) -> Hardware:
    hardware = local_position(position)
    if end > (room := room_up_to(core, hardware, end)):
        message = f"{name} ends at byte {end} of {hardware.name}, which has {room} to use"
        raise KernelError("capacity", message, fix=smaller_tiles(core, hardware, end))
    return hardware


def static_buffer(core: Core, position: TPosition, start: int, size: int, name: str) -> Buffer:
    """A buffer at an address of the kernel's choosing. A line that asks for the same again gets the same entry."""
    table, key = core.buffers, (core.site.number, position, start, size)
    buffer = table.known.get(key)
    if buffer is not None and buffer.table is table:
        return buffer.memory.register(buffer)
    end = start + round_up(size)
    memory = core.memory(require_room(core, position, end, name))
    buffer = memory.register(Buffer(memory, start, end, name, core.site, position))
    table.enter(buffer)
    table.known[key] = buffer
    return buffer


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
            self.buffer, self.address, self._length = _NO_LOCAL, 0, 0
            return
        core = UNIT.get().issue("LocalTensor")
        local_position(pos)
        self.address = in_range(addr, 0, U32_MAX, "LocalTensor's addr")
        size = bytes_of(in_range(tile_size, 0, U32_MAX, "LocalTensor's tile_size"), self.dtype)
        self.buffer = static_buffer(core, pos, self.address, size, "the LocalTensor")  # type: ignore[arg-type]
        self._length = size

    @staticmethod
    def at(buffer: Buffer, address: Int, dtype: DType, length: Int = None) -> LocalTensor:
        """`length` is in bytes, and by default reaches the end of the buffer."""
        tensor = _new(LocalTensor)
        tensor.buffer, tensor.address, tensor.dtype = buffer, address, dtype
        tensor._length = buffer.end - address if length is None else length
        return tensor

    @staticmethod
    def from_numpy(array: Array) -> LocalTensor:
        """Inside `rs.core()`: a new buffer in UB that holds a copy of the array, visible to every pipe."""
        pointer, size = UNIT.get().admit(array, Hardware.UB)
        return LocalTensor.at(pointer.buffer, pointer.address, pointer.dtype, size)

    def _point_at(self, other: LocalTensor) -> None:
        self.buffer, self.address, self._length = other.buffer, other.address, other._length

    def __getitem__(self, offset: Int | slice) -> LocalTensor:
        """The rest of the tensor from `offset` elements on; `t[k:]` is the same as `t[k]`."""
        tensor, dtype = _new(LocalTensor), self.dtype
        if type(offset) is not int:
            offset = _offset(offset)
        skipped = offset >> 1 if dtype is E2M1X2 or dtype is E1M2X2 else offset * dtype.itemsize
        tensor.buffer, tensor.dtype = self.buffer, dtype
        tensor.address, tensor._length = self.address + skipped, self._length - skipped
        return tensor

    def GetPhyAddr(self, offset: int = 0) -> Pointer:
        """A pointer to the element at `offset`, which for fp4 counts pairs."""
        if type(self.buffer) is _Nowhere:
            raise self.buffer.error()
        if type(offset) is not int:
            offset = as_integer(offset, "a tensor's offset")
        return Pointer(self.buffer, self.address + offset * self.dtype.itemsize, self.dtype)

    def GetSize(self) -> int:
        """The number of elements."""
        return self.GetLength() * 8 // bits_of(self.dtype)

    def _shown(self) -> int | None:
        return self.GetLength() // self.dtype.itemsize

    def ReinterpretCast(self, dtype: TypeLike) -> LocalTensor:
        """The same bytes as a tensor of another type."""
        return LocalTensor.at(self.buffer, self.address, element_type(dtype), self._length)

    def GetValue(self, index: int) -> Number:
        """Reads one element of UB on the scalar unit. For fp4 it is a pair, as for `GetPhyAddr`."""
        unit, pointer = UNIT.get(), self._pointer(index)
        # Issuing from this frame finds the user's line without a search.
        return read(unit.issue("GetValue"), pointer, False) if type(unit) is Core else unit.read_scalar(pointer, False)

    def SetValue(self, index: int, value: Number) -> None:
        """Writes one element of UB on the scalar unit."""
        unit, pointer = UNIT.get(), self._pointer(index)
        if self.dtype is E2M1X2 or self.dtype is E1M2X2:
            self._set_half_byte(index, value)
        elif type(unit) is Core:
            write(unit.issue("SetValue"), pointer, value, False)
        else:
            unit.write_scalar(pointer, value, False)

    @instruction(ANYWHERE)
    def SetSize(self, size: uint32_t) -> None:
        """Sets what `GetSize` returns, in elements. Accesses are still bounded by the whole buffer."""
        self._length = bytes_of(size, self.dtype)

    @instruction(ANYWHERE)
    def SetBufferLen(self, data_len: uint32_t) -> None:
        """The same as `SetSize`."""
        self._length = bytes_of(data_len, self.dtype)

    def GetLength(self) -> int:
        """The size in bytes."""
        return self._length * (self._length > 0)

    @instruction(QUERY)
    def GetPosition(self) -> TPosition:
        """The logical position at which the tensor was allocated."""
        return self.buffer.position

    def _allocation(self) -> Allocation:
        if not isinstance(self.buffer.owner, Allocation):
            self.buffer.owner = Allocation()
        return self.buffer.owner

    @instruction(ANYWHERE)
    def SetUserTag(self, tag: int32_t) -> None:
        """Attaches a number to the tensor's buffer; it travels through a queue."""
        self._allocation().tag = tag

    def GetUserTag(self) -> int:
        """The number that `SetUserTag` attached, or -1."""
        return self._allocation().tag

    @instruction(ANYWHERE, templates="S")
    def SetAddrWithOffset(self, src: LocalTensor, offset: int) -> None:
        """Points this tensor `offset` elements into `src`. It keeps its own type, and takes the length of `src`."""
        self._point_at(src)
        self.address = src._pointer(offset).address

    def Print(self, len: int | None = None) -> None:
        """Prints the first `len` elements, or all, with one 32-byte block to a line."""
        values, step = self.numpy(len), BLOCK // self.dtype.itemsize
        for first in range(0, values.size, step):
            print(f"{first:04}:", *inspection.cells(values[first : first + step]))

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
        self.buffer, self.address, self.dtype, self._length = _NO_GLOBAL, 0, element_type(dtype), 0

    @staticmethod
    def at(buffer: Buffer, address: Int, dtype: DType, size: Int = 0) -> GlobalTensor:
        tensor = _new(GlobalTensor)
        tensor.buffer, tensor.address, tensor.dtype, tensor._length = buffer, address, dtype, size
        return tensor

    @staticmethod
    def from_numpy(array: Array) -> GlobalTensor:
        """Inside `rs.core()`: the array itself as GM, with no copy."""
        pointer, size = UNIT.get().admit(array, Hardware.GM)
        return GlobalTensor.at(pointer.buffer, pointer.address, pointer.dtype, size * 8 // bits_of(pointer.dtype))

    def __getitem__(self, offset: Int | slice) -> GlobalTensor:
        """The tensor that starts `offset` elements on, with the same `GetSize`; `t[k:]` is the same as `t[k]`."""
        tensor, dtype = _new(GlobalTensor), self.dtype
        if type(offset) is not int:
            offset = _offset(offset)
        tensor.buffer, tensor.dtype, tensor._length = self.buffer, dtype, self._length
        tensor.address = self.address + (offset >> 1 if dtype is E2M1X2 or dtype is E1M2X2 else offset * dtype.itemsize)
        return tensor

    def GetPhyAddr(self, offset: int = 0) -> Pointer:
        """A pointer to the element at `offset`."""
        if type(self.buffer) is _Nowhere:
            raise self.buffer.error()
        return Pointer(self.buffer, self[offset].address, self.dtype)

    def GetSize(self) -> int:
        """The number of elements that `SetGlobalBuffer` was given, or 0."""
        return self._length

    def _shown(self) -> int | None:
        return bytes_of(self._length, self.dtype) // self.dtype.itemsize or None

    def ReinterpretCast(self, dtype: TypeLike) -> GlobalTensor:
        """The same bytes as a tensor of another type."""
        element = element_type(dtype)
        size = self._length * bits_of(self.dtype) // bits_of(element)
        return GlobalTensor.at(self.buffer, self.address, element, size)

    @instruction(ANYWHERE)
    def SetGlobalBuffer(self, buffer: Pointer | None, buffer_size: uint64_t | None = None) -> None:
        """Points the tensor at GM. Accesses are bounded by the array that the kernel was given.

        None is the null pointer of an absent input: such a tensor can be offset and passed on, but not accessed.
        """
        if buffer is None:
            buffer = no_array(current_core("SetGlobalBuffer"), "a null pointer")
        if buffer.buffer.hardware is not _GM:
            raise bad_operand(f"SetGlobalBuffer takes a GM pointer, not {describe(buffer)}")
        if buffer_size is not None:
            self._length = buffer_size
        self.buffer, self.address = buffer.buffer, buffer.address

    def GetValue(self, offset: int) -> Number:
        """Reads one element through the core's scalar cache. An fp4 value comes as the low half of a pair."""
        core = UNIT.get().issue("GetValue")
        if self.dtype is E2M1X2 or self.dtype is E1M2X2:
            byte, shift = self._half_byte(offset)
            return np.array(read(core, byte, False) >> shift & 15, U8).view(self.dtype)[()]
        return read(core, self._pointer(offset), False)

    def SetValue(self, offset: int, value: Number) -> None:
        """Writes one element to the core's scalar cache; it reaches GM when its line is flushed."""
        if self.dtype is E2M1X2 or self.dtype is E1M2X2:
            self._set_half_byte(offset, value)
        else:
            write(UNIT.get().issue("SetValue"), self._pointer(offset), value, False)

    @instruction(ANYWHERE, templates="rw_mode")
    def SetL2CacheHint(self, mode: CacheMode, *, rw_mode: CacheRwMode = CacheRwMode.RW) -> None:
        """Chooses how the tensor uses L2, which changes a profile's estimate for its whole array, and no result."""
        core = CORE.get()
        # The hint can come before SetGlobalBuffer, when there is no array to apply it to.
        if core is not None and core.observer is not None and type(self.buffer) is not _Nowhere:
            ways = {CacheRwMode.READ: (False,), CacheRwMode.WRITE: (True,), CacheRwMode.RW: (False, True)}
            for writes in ways[rw_mode]:
                core.observer.cache_hint(self, writes, mode is not CacheMode.CACHE_MODE_DISABLE)


def tensor_operand(value: object, kind: type[Kind], name: str, role: str) -> Kind:
    if not isinstance(value, kind):
        raise bad_operand(f"{name} takes a {kind.__name__} as {role}, not {describe(value)}")
    return value
