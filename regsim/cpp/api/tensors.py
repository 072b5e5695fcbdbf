"""Tensors, which C++ copies by value where Python would share one object."""

from collections.abc import Sequence
from typing import TypeVar

from regsim.arch import BLOCK, TPosition
from regsim.buffers import GlobalTensor, ListTensorDesc, LocalTensor, TPipe
from regsim.buffers.tensors import Tensor, local_position, no_array, room_up_to, static_buffer
from regsim.errors import bad_operand
from regsim.formats import U8
from regsim.lanes.numbers import describe
from regsim.machine.memories import Buffer
from regsim.machine.pointer import Pointer
from regsim.machine.unit import UNIT, current_core

Kind = TypeVar("Kind", bound=Tensor)


def copy(tensor: Kind) -> Kind:
    """What a method that changes a tensor is called on, so that the tensor's earlier copies stay as they are."""
    twin = type(tensor).__new__(type(tensor))
    twin.buffer, twin.address, twin.dtype, twin._length = tensor.buffer, tensor.address, tensor.dtype, tensor._length
    if hasattr(tensor, "_shape"):
        twin._shape = tensor._shape
    return twin


def pointer_to(tensor: GlobalTensor, offset: int) -> Pointer | None:
    """A GlobalTensor that was never pointed anywhere, or was given the null pointer, holds the null pointer."""
    is_null = not isinstance(tensor.buffer, Buffer) or tensor.buffer.name == "a null pointer"
    return None if is_null else tensor.GetPhyAddr(offset)


def place_of(tensor: LocalTensor) -> tuple[TPosition, int, int]:
    """Its position, address and length in bytes."""
    position = tensor.buffer.position if isinstance(tensor.buffer, Buffer) else TPosition.VECCALC
    return position, tensor.address, tensor.GetLength()


def placed(tensor: LocalTensor, position: TPosition, address: int, length: int) -> LocalTensor:
    """A tensor of the same type at another place. A length of 0 reaches to the end of the memory.

    Libraries set the three one by one, and claim whole memories, so only an access can go too far.
    """
    core = UNIT.get().issue("LocalTensor")
    room = room_up_to(core, local_position(position), address + length) & -BLOCK
    start = min(address, room)
    buffer = static_buffer(core, position, start, min(length or room, (room - start) & -BLOCK), "the LocalTensor")
    return LocalTensor.at(buffer, address, tensor.dtype, length)


def extent(extents: Sequence[int], axis: int) -> int:
    """0 beyond the last axis, for the arrays of a ShapeInfo."""
    return extents[axis] if axis < len(extents) else 0


def end_pipe(pipe: TPipe) -> None:
    """The destructor."""
    if pipe._ended is None:
        pipe.Destroy()


class _Arrays(list[Pointer]):
    """The `owner` of the buffer that stands for a list of arrays."""


def list_pointer(arrays: Sequence[Pointer]) -> Pointer:
    """A kernel argument that is a list of arrays, as a pointer that only a `ListTensorDesc` can follow."""
    pointer = no_array(current_core("a list of arrays"), "a list of arrays (read it with ListTensorDesc)")
    pointer.buffer.owner = _Arrays(arrays)
    return pointer


def is_table(pointer: Pointer | None) -> bool:
    """Whether a `ListTensorDesc` is given memory, in which the host has laid the list out as on the chip."""
    if pointer is None or isinstance(pointer.buffer.owner, _Arrays):
        return False
    offset = int.from_bytes(pointer.view(U8).numpy(8).tobytes(), "little")
    if offset % 8 or not 0 < offset < pointer.buffer.end - pointer.address:
        message = f"ListTensorDesc needs a list of arrays, but {pointer.buffer} does not start as their table does"
        raise bad_operand(message, "pass the kernel a list")
    return True


def open_list(pointer: Pointer | None, length: int, shape_size: int) -> ListTensorDesc:
    if pointer is None:
        raise bad_operand(f"ListTensorDesc needs a list of arrays, not {describe(pointer)}", "pass the kernel a list")
    return ListTensorDesc(pointer.buffer.owner, length, shape_size)
