"""Kernel arguments that are lists of arrays."""

from collections.abc import MutableSequence

import numpy as np

from regsim.buffers.global_memory import global_pointer
from regsim.buffers.tensors import GlobalTensor, bits_of
from regsim.errors import KernelError, bad_operand
from regsim.formats import U32_MAX, element_type, uint32_t
from regsim.isa import ANYWHERE, QUERY, ElementType, Out, instruction
from regsim.lanes.numbers import describe, in_range
from regsim.machine.pointer import Pointer

__all__ = ["ListTensorDesc", "TensorDesc"]


class TensorDesc:
    """The place and shape of one array of a list, which `ListTensorDesc.GetDesc` fills in."""

    @instruction(ANYWHERE, templates="dtype")
    def __init__(self, dtype: ElementType) -> None:
        self._dtype = element_type(dtype)
        self._store: MutableSequence[int] | None = None
        self._pointer: Pointer | None = None
        self._shape: tuple[int, ...] = ()
        self._index = 0

    def SetShapeAddr(self, shape_ptr: MutableSequence[int]) -> None:
        """Names a list that `GetDesc` also writes the shape to. The chip needs one; the emulator does not."""
        if not isinstance(shape_ptr, list) and not (isinstance(shape_ptr, np.ndarray) and shape_ptr.ndim == 1):
            raise bad_operand(f"SetShapeAddr takes a list with room for the shape, not {describe(shape_ptr)}")
        self._store = shape_ptr

    def _fill(self, pointer: Pointer, index: int) -> None:
        shape: tuple[int, ...] = pointer.buffer.owner
        if self._store is not None:
            if len(self._store) < len(shape):
                message = f"GetDesc writes {len(shape)} extents to a list of {len(self._store)}"
                raise KernelError("out-of-bounds", message, fix="give SetShapeAddr a longer list")
            self._store[: len(shape)] = shape
        self._pointer, self._shape, self._index = pointer.view(self._dtype), shape, index

    def _filled(self, name: str) -> Pointer:
        if self._pointer is None:
            raise bad_operand(f"{name} is called on an empty TensorDesc", "pass it to ListTensorDesc.GetDesc first")
        return self._pointer

    @instruction(QUERY)
    def GetDim(self) -> int:
        """The number of dimensions."""
        self._filled("GetDim")
        return len(self._shape)

    @instruction(QUERY)
    def GetShape(self, offset: int) -> int:
        """The extent of one dimension, the outermost first."""
        self._filled("GetShape")
        return self._shape[in_range(offset, 0, len(self._shape) - 1, "GetShape's offset")]

    @instruction(QUERY)
    def GetIndex(self) -> int:
        """The array's place in its list."""
        self._filled("GetIndex")
        return self._index

    @instruction(QUERY)
    def GetDataPtr(self) -> Pointer:
        """A pointer to the array."""
        return self._filled("GetDataPtr")

    @instruction(ANYWHERE)
    def GetDataObj(self) -> GlobalTensor:
        """The array as a tensor."""
        pointer, tensor = self._filled("GetDataObj"), GlobalTensor(self._dtype)
        tensor.SetGlobalBuffer(pointer, (pointer.buffer.end - pointer.address) * 8 // bits_of(self._dtype))
        return tensor


_Arrays = tuple[Pointer, ...] | list[Pointer]


class ListTensorDesc:
    """The vendor's view of a kernel argument that is a list of arrays. `shape_size`, if given, is their number.

    `length` bounds the chip's table of shapes and addresses, which the emulator does not have.
    """

    def __init__(self, data: _Arrays = (), length: int = U32_MAX, shape_size: int = U32_MAX) -> None:
        self.Init(data, length, shape_size)

    @instruction(ANYWHERE)
    def Init(self, data: _Arrays, length: uint32_t = U32_MAX, shape_size: uint32_t = U32_MAX) -> None:
        """Points it at another list."""
        if shape_size not in (U32_MAX, len(data)):
            raise bad_operand(f"ListTensorDesc's shape_size is {shape_size}, but the list has {len(data)} arrays")
        self._pointers = [global_pointer(item, "ListTensorDesc") for item in data]

    def _pointer(self, name: str, index: int) -> Pointer:
        return self._pointers[in_range(index, 0, len(self._pointers) - 1, f"{name}'s index")]

    @instruction(QUERY)
    def GetSize(self) -> int:
        """The number of arrays."""
        return len(self._pointers)

    @instruction(QUERY, templates="dtype")
    def GetDataPtr(self, dtype: ElementType, index: int) -> Pointer:
        """A pointer to one of the arrays."""
        return self._pointer("GetDataPtr", index).view(dtype)

    @instruction(ANYWHERE, templates="T")
    def GetDesc(self, desc: Out[TensorDesc], index: int) -> None:
        """Fills `desc` with the place of one of the arrays, and the shape that it has on the host."""
        desc._fill(self._pointer("GetDesc", index), int(index))
