"""Shared and local arrays, volatile pointers, barriers and fences."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

from regsim.arch import Hardware
from regsim.errors import KernelError, bad_operand
from regsim.formats import (
    FLOATS,
    INTEGERS,
    DType,
    TypeLike,
)
from regsim.isa import ANYWHERE, THREAD, Out, ScalarValue, instruction
from regsim.lanes.numbers import Int, Number, as_integer
from regsim.machine.pointer import Pointer
from regsim.machine.simt.shared import MOST_LOCAL, ArrayDeclaration, LocalArrays
from regsim.machine.simt.unit import ThreadUnit, thread_unit
from regsim.machine.simt.vectors import ShortVector
from regsim.machine.unit import UNIT
from regsim.simt.vectors import CACHED_TYPES
from regsim.sites import current_line

__all__ = [
    "shared", "local", "volatile", "asc_ldcg", "asc_ldca", "asc_stcg", "asc_stwt", "asc_dcci_single",
    "asc_dcci_entire", "asc_nop", "asc_syncthreads", "asc_threadfence", "asc_threadfence_block", "__isLocal",
    "__isUbuf", "__isGlobal",
]  # fmt: skip


class QualifiedPointer(Pointer):
    """A pointer that is volatile, or whose items are rows: `row` is the shape of one."""

    __slots__ = ("row", "is_volatile")

    def __init__(self, buffer: Any, address: Int, dtype: DType, row: tuple[int, ...], is_volatile: bool) -> None:
        super().__init__(buffer, address, dtype)
        self.row, self.is_volatile = row, is_volatile

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _rebuilt, (self.buffer, self.address, self.dtype, repr(self.row), self.is_volatile)

    def __add__(self, elements: Int) -> Pointer:
        return self._at(as_integer(elements, "a pointer's offset") * math.prod(self.row), self.row)

    __radd__ = __add__

    def _offset(self, index: Any) -> tuple[Int, tuple[int, ...] | None]:
        """The elements before `self[index]`, and the shape of its rows; None if it is one element."""
        indices = index if type(index) is tuple else (index,)
        if not 0 < len(indices) <= len(self.row) + 1:
            raise bad_operand(f"an array of {len(self.row) + 1} dimensions is given {len(indices)} indices")
        offset = sum(as_integer(each, "an index") * math.prod(self.row[k:]) for k, each in enumerate(indices))
        return offset, None if len(indices) > len(self.row) else self.row[len(indices) :]

    def _at(self, offset: Int, row: tuple[int, ...] = ()) -> Pointer:
        return _pointer(self.buffer, self.address + offset * self.dtype.itemsize, self.dtype, row, self.is_volatile)

    def __getitem__(self, index: Any) -> Number:
        (offset, row), unit = self._offset(index), UNIT.get()
        if row is not None:
            return self._at(offset, row)
        if isinstance(unit, ThreadUnit):
            return unit.load("a load", self, offset, self.is_volatile)
        return unit.read_scalar(self._at(offset))

    def __setitem__(self, index: Any, value: Number) -> None:
        (offset, row), unit = self._offset(index), UNIT.get()
        if row is not None:
            raise bad_operand("a whole row cannot be assigned", "give an index for each dimension")
        if isinstance(unit, ThreadUnit):
            unit.store("a store", self, offset, value, self.is_volatile)
        else:
            unit.write_scalar(self._at(offset), value)

    def view(self, dtype: TypeLike) -> Pointer:
        return _pointer(self.buffer, self.address, UNIT.get().pointee(dtype), (), self.is_volatile)


def _pointer(buffer: Any, address: Int, dtype: DType, row: tuple[int, ...], is_volatile: bool) -> Pointer:
    if row or is_volatile:
        return QualifiedPointer(buffer, address, dtype, row, is_volatile)
    return Pointer(buffer, address, dtype)


def _rebuilt(buffer: Any, address: Int, dtype: DType, row: str, is_volatile: bool) -> Pointer:
    # As text, the shape stays known at compile time.
    shape = tuple(int(size) for size in row.strip("()").split(",") if size)
    return _pointer(buffer, address, dtype, shape, is_volatile)


def _shape(shape: Any, name: str) -> tuple[int, ...]:
    sizes = shape if isinstance(shape, tuple | list) else (shape,)
    known = tuple(operator.index(as_integer(size, f"a size of {name}")) for size in sizes)
    if not known or min(known) < 1:
        raise bad_operand(f"{name} takes positive sizes, not {known}")
    return known


def _declaring_unit(name: str) -> ThreadUnit:
    unit = thread_unit(name)
    if unit.in_comprehension():
        message = f"{name} declares one array where it stands, so a comprehension would repeat that array"
        raise bad_operand(message, "declare one array with a further dimension")
    return unit


@instruction(THREAD)
def shared(dtype: Any, shape: int | tuple[int, ...] | None = None) -> Pointer:
    """`__ubuf__ T name[shape]`: an array in UB that the block's threads share. It starts undefined.

    As in C, each call in the source is one array. With no shape it is `extern __ubuf__ T name[]`, the
    dynamic shared memory.
    """
    unit = _declaring_unit("simt.shared")
    element = unit.pointee(dtype)
    sizes = None if shape is None else _shape(shape, "simt.shared")
    buffer = unit.shared_buffer(ArrayDeclaration(element, sizes, current_line(), unit.calls()[-1:]))
    return _pointer(buffer, buffer.start, element, (sizes or ())[1:], False)


@instruction(THREAD)
def local(dtype: Any, shape: int | tuple[int, ...]) -> Pointer:
    """`T name[shape]`: an array of the thread's own. It starts undefined."""
    unit = _declaring_unit("simt.local")
    element = unit.pointee(dtype)
    sizes = _shape(shape, "simt.local")
    declaration = ArrayDeclaration(element, sizes, current_line(), unit.calls())
    if declaration.size > MOST_LOCAL:
        message = f"a local array of {declaration.size} bytes exceeds the {MOST_LOCAL} that a thread may have"
        raise KernelError("capacity", message, fix="use a workspace in GM")
    buffer = unit.local(declaration)
    return _pointer(buffer, buffer.start, element, sizes[1:], False)


@instruction(ANYWHERE)
def volatile(pointer: Pointer) -> Pointer:
    """`volatile T*`. A volatile load races with no volatile store or atomic, so it can poll a flag."""
    return _pointer(pointer.buffer, pointer.address, pointer.dtype, getattr(pointer, "row", ()), True)


def _global(pointer: Pointer, name: str) -> Pointer:
    if pointer.buffer.hardware is not Hardware.GM or _is_local(pointer, name):
        raise bad_operand(
            f"{name} needs an address in GM, not in {'a local array' if _is_local(pointer, name) else 'UB'}"
        )
    return pointer


def _is_local(pointer: Pointer, name: str) -> bool:
    return thread_unit(name).reach(pointer.buffer, False).memory is LocalArrays


_cached_access = instruction(THREAD, types=(*INTEGERS, *FLOATS, *CACHED_TYPES), typed="address")


@_cached_access
def asc_ldcg(address: Pointer) -> Any:
    """Loads from GM past the core's cache, as a volatile load does."""
    return thread_unit("asc_ldcg").load("asc_ldcg", _global(address, "asc_ldcg"), volatile=True)


@_cached_access
def asc_ldca(address: Pointer) -> Any:
    """Loads from GM through the core's cache, as `address[0]` does."""
    return thread_unit("asc_ldca").load("asc_ldca", _global(address, "asc_ldca"))


@_cached_access
def asc_stcg(address: Out[Pointer], val: ScalarValue | ShortVector) -> None:
    """Stores to GM past the core's cache, as a volatile store does."""
    thread_unit("asc_stcg").store("asc_stcg", _global(address, "asc_stcg"), 0, val, volatile=True)


@_cached_access
def asc_stwt(address: Out[Pointer], val: ScalarValue | ShortVector) -> None:
    """Stores to GM through the core's cache; checked as a volatile store."""
    thread_unit("asc_stwt").store("asc_stwt", _global(address, "asc_stwt"), 0, val, volatile=True)


@instruction(THREAD)
def asc_dcci_single(dst: Pointer) -> None:
    """Invalidates a line of the threads' cache. The block's loads from GM are then checked as volatile ones."""
    _global(dst, "asc_dcci_single")
    thread_unit("asc_dcci_single").invalidate_cache()


@instruction(THREAD)
def asc_dcci_entire(dst: Pointer | None = None) -> None:
    """Invalidates the threads' cache. The block's loads from GM are then checked as volatile ones."""
    if dst is not None:
        _global(dst, "asc_dcci_entire")
    thread_unit("asc_dcci_entire").invalidate_cache()


@instruction(THREAD)
def asc_nop() -> None:
    """Does nothing for one instruction."""


@instruction(THREAD)
def asc_syncthreads() -> None:
    """Waits for every thread of the block that has not left by `return`, and orders their accesses."""
    thread_unit("asc_syncthreads").barrier()


@instruction(THREAD)
def asc_threadfence() -> None:
    """Orders the caller's earlier accesses before its later ones, for all threads. It waits for none."""
    thread_unit("asc_threadfence").fence(whole_launch=True)


@instruction(THREAD)
def asc_threadfence_block() -> None:
    """`asc_threadfence` for the threads of the caller's block alone."""
    thread_unit("asc_threadfence_block").fence(whole_launch=False)


def _space_of(ptr: Pointer | None, name: str) -> object:
    if thread_unit(name).in_kernel:
        raise bad_operand(
            f"{name} exists only in a launch from the host; in a kernel, a pointer's type gives its memory"
        )
    return None if ptr is None else LocalArrays if _is_local(ptr, name) else ptr.buffer.hardware


@instruction(THREAD)
def __isLocal(ptr: Pointer | None) -> int:
    """1 for a pointer into a local array, else 0. Not for a function that a kernel calls."""
    return int(_space_of(ptr, "__isLocal") is LocalArrays)


@instruction(THREAD)
def __isUbuf(ptr: Pointer | None) -> int:
    """1 for a pointer into UB, else 0. Not for a function that a kernel calls."""
    return int(_space_of(ptr, "__isUbuf") is Hardware.UB)


@instruction(THREAD)
def __isGlobal(ptr: Pointer | None) -> int:
    """1 for a pointer into GM, else 0. Not for a function that a kernel calls."""
    return int(_space_of(ptr, "__isGlobal") is Hardware.GM)
