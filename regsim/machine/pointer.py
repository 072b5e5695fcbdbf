"""Typed pointers, which remember their buffer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Self

from regsim.errors import bad_operand
from regsim.formats import DType, TypeLike, find_element_type, type_name
from regsim.lanes.numbers import Int, Number, as_integer
from regsim.lanes.numpy_backend import Array
from regsim.machine import inspection
from regsim.machine.memories import Buffer
from regsim.machine.unit import UNIT


class View:
    """An element type at an address in a buffer: what pointers and tensors have in common."""

    __slots__ = ("buffer", "address", "dtype")

    def __init__(self, buffer: Buffer, address: Int, dtype: DType) -> None:
        self.buffer, self.address, self.dtype = buffer, address, dtype

    @classmethod
    def at(cls, buffer: Buffer, address: Int, dtype: DType) -> Self:
        view = cls.__new__(cls)
        view.buffer, view.address, view.dtype = buffer, address, dtype
        return view

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return self.at, (self.buffer, self.address, self.dtype)

    def __iter__(self) -> Iterator[Any]:
        raise bad_operand(f"a {type(self).__name__} has no end, so it cannot be iterated over or unpacked")

    @property
    def description(self) -> str:
        return f"a {type(self).__name__} of {type_name(self.dtype)} in {self.buffer.hardware.name}"

    def __repr__(self) -> str:
        return inspection.show(self)

    def _repr_html_(self) -> str | None:
        return inspection.draw(self)


class Pointer(View):
    """`__ubuf__ T*` or `__gm__ T*`: `p + k` moves by elements, and `p[k]` reads or writes one."""

    __slots__ = ()
    __array_ufunc__ = None

    def __add__(self, elements: Int) -> Pointer:
        offset = elements if type(elements) is int else as_integer(elements, "a pointer's offset")
        return Pointer(self.buffer, self.address + offset * self.dtype.itemsize, self.dtype)

    __radd__ = __add__

    def __sub__(self, other: Int | Pointer) -> Any:
        if isinstance(other, Pointer):
            return self._distance(other) // self.dtype.itemsize
        return self + -as_integer(other, "a pointer's offset")

    def _distance(self, other: Pointer) -> Int:
        if not isinstance(other, Pointer) or other.buffer.hardware is not self.buffer.hardware:
            raise bad_operand("pointers are subtracted and ordered only within one memory")
        return self.address - other.address

    def __eq__(self, other: object) -> Any:
        return (
            isinstance(other, Pointer) and other.buffer.hardware is self.buffer.hardware and self._distance(other) == 0
        )

    def __ne__(self, other: object) -> Any:
        return (self == other) ^ True

    def __lt__(self, other: Pointer) -> Any:
        return self._distance(other) < 0

    def __le__(self, other: Pointer) -> Any:
        return self._distance(other) <= 0

    def __hash__(self) -> int:
        return hash(self.address)

    def __getitem__(self, index: Int) -> Number:
        return UNIT.get().read_scalar(self + index)

    def __setitem__(self, index: Int, value: Number) -> None:
        UNIT.get().write_scalar(self + index, value)

    def numpy(self, count: int | None = None) -> Array:
        """A copy of `count` elements, or of all to the buffer's end, for a debugger. It is not an access.

        Undefined elements print as `?`.
        """
        return inspection.elements(self, count)

    def view(self, dtype: TypeLike) -> Pointer:
        """The same address as a pointer to another type."""
        return Pointer(self.buffer, self.address, find_element_type(dtype) or UNIT.get().pointee(dtype))
