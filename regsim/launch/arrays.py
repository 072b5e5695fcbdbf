"""Host arrays as arguments: what is accepted, and how they become GM pointers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regsim.checker.undefined.reports import UndefinedStores
from regsim.errors import UsageError
from regsim.formats import ELEMENT_TYPES, U8, DType, find_element_type, type_names
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import POISON
from regsim.launch import dlpack
from regsim.machine.memories import NO_WRITING, Buffer, GlobalMemory
from regsim.machine.pointer import Pointer
from regsim.machine.scheduler import Launch


class Workspace:
    """GM scratch. It arrives as a `uint8` pointer, and keeps its contents from one launch to the next."""

    def __init__(self, nbytes: int) -> None:
        self.data, self.undef = np.full((2, nbytes), POISON, U8)

    def __repr__(self) -> str:
        return f"workspace({self.data.size})"


@dataclass(eq=False)
class DevicePointer(Workspace):
    """An address in memory that host code holds. Without `undef`, the memory takes no undefined bits."""

    data: Array
    undef: Any
    offset: int
    #: What reports call the memory, and their fix for an access beyond it.
    label: str
    advice: str = ""
    stores: UndefinedStores | None = None


def workspace(nbytes: int) -> Workspace:
    """GM scratch for a kernel, which starts undefined and, unlike an array, may hold undefined bytes."""
    if not isinstance(nbytes, int | np.integer) or nbytes < 0:
        raise UsageError(f"workspace takes a size in bytes, not {nbytes!r}")
    try:
        return Workspace(int(nbytes))
    except (MemoryError, ValueError, OverflowError):
        raise UsageError(f"the host has no room for a workspace of {nbytes} bytes") from None


def is_array(value: object) -> bool:
    return isinstance(value, np.ndarray) or hasattr(type(value), "__dlpack__")


def lives_in_gm(value: object) -> bool:
    return is_array(value) or isinstance(value, Workspace)


def checked_array(value: Any, name: str) -> tuple[Array, DType]:
    """The array behind an argument, and its element type."""
    array = value if isinstance(value, np.ndarray) else dlpack.to_numpy(value, f"argument {name}")
    dtype = find_element_type(array.dtype)
    if dtype is None:
        problem = "is byte-swapped" if not array.dtype.isnative else f"is {array.dtype}, which the chip lacks"
        raise UsageError(f"array {name} {problem}; convert it with .astype to one of {type_names(ELEMENT_TYPES)}")
    if not array.flags.c_contiguous:
        copy = f"np.ascontiguousarray({name})" if array is value else "a contiguous tensor"
        raise UsageError(f"array {name} is not C-contiguous; pass {copy}, which is a copy")
    if type(array) is not np.ndarray and isinstance(array, np.ma.MaskedArray):
        raise UsageError(f"array {name} is a masked array, whose mask would be lost; pass {name}.filled()")
    return array, dtype


def global_pointer(launch: Launch, value: Any, name: str) -> Pointer:
    if type(value) is DevicePointer:
        return _into_device_memory(launch, value, name)
    if isinstance(value, Workspace):
        memory, dtype = GlobalMemory(f"workspace {name}", value.data, launch.history, value.undef), U8
        shape = value.data.shape
    else:
        array, dtype = checked_array(value, name)
        memory = GlobalMemory(f"array {name}", np.asarray(array).ravel().view(U8), launch.history)
        shape = array.shape
    buffer = _buffer_of(launch, memory, shape)
    return Pointer(buffer, buffer.start, dtype)


def _into_device_memory(launch: Launch, value: DevicePointer, name: str) -> Pointer:
    """Two pointers into one allocation share its buffer, so that a kernel can compare and subtract them."""
    buffer = next((each for each in launch.arrays if each.memory.data is value.data), None)
    if buffer is None:
        memory = GlobalMemory(f"{value.label} {name}", value.data, launch.history, value.undef)
        memory.advice, memory.stores = value.advice, value.stores
        buffer = _buffer_of(launch, memory, value.data.shape)
    return Pointer(buffer, buffer.start + value.offset, U8)


def _buffer_of(launch: Launch, memory: GlobalMemory, shape: tuple[int, ...]) -> Buffer:
    buffer = Buffer(memory, memory.origin, memory.origin + memory.size, memory.name, owner=shape)
    if not memory.data.flags.writeable:
        buffer.forbids = NO_WRITING
    launch.arrays.append(buffer)
    return buffer
