"""LLVM's types, with the sizes and offsets of the device's target."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from typing import Any

from regsim.arch import round_up
from regsim.formats import BF16, F16, F32, F64


class Kind(Enum):
    VOID = "void"
    #: Also a short vector, which Clang makes of a struct that is passed in registers. It is held as its bits.
    INTEGER = "integer"
    FLOAT = "float"
    POINTER = "pointer"
    #: `__regsim_value`.
    OBJECT = "object"
    STRUCT = "struct"
    ARRAY = "array"


@dataclass(frozen=True, eq=False)
class Type:
    kind: Kind
    bits: int
    #: From one element of an array to the next.
    size: int
    align: int
    #: Of a float. None for one that the chip lacks.
    dtype: Any = None
    #: The fields of a struct, or the one element type of an array or a vector.
    parts: tuple[Type, ...] = ()
    offsets: tuple[int, ...] = ()

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1

    @property
    def stored(self) -> int:
        """How many bytes a load or a store touches."""
        return (self.bits + 7) // 8

    @property
    def is_aggregate(self) -> bool:
        return self.kind in (Kind.STRUCT, Kind.ARRAY)

    @cached_property
    def has_array(self) -> bool:
        return self.kind is Kind.ARRAY or any(each.has_array for each in self.parts)

    def members(self) -> Iterator[tuple[int, Type]]:
        """The offset and the type of each field or element."""
        if self.kind is Kind.STRUCT:
            return zip(self.offsets, self.parts, strict=True)
        return ((offset, self.parts[0]) for offset in range(0, self.stored, self.parts[0].size or 1))

    @cached_property
    def runs(self) -> tuple[tuple[int, int], ...]:
        """The starts and ends of the bytes that are no padding. A long array counts as having none."""
        if not self.is_aggregate or (self.kind is Kind.ARRAY and self.size > _MOST_ELEMENTS * self.parts[0].size):
            return ((0, self.stored),)
        found: list[tuple[int, int]] = []
        for offset, member in self.members():
            for start, end in member.runs:
                joins = found and found[-1][1] == offset + start
                found.append((found.pop()[0] if joins else offset + start, offset + end))
        return tuple(found) if len(found) <= _MOST_RUNS else ((0, self.size),)


_MOST_ELEMENTS, _MOST_RUNS = 8, 32
VOID = Type(Kind.VOID, 0, 0, 1)
POINTER, OBJECT = (Type(kind, 64, 8, 8) for kind in (Kind.POINTER, Kind.OBJECT))
FLOATS = {
    name: Type(Kind.FLOAT, 8 * dtype.itemsize, dtype.itemsize, dtype.itemsize, dtype)
    for name, dtype in {"half": F16, "bfloat": BF16, "float": F32, "double": F64}.items()
} | dict.fromkeys(("x86_fp80", "fp128"), Type(Kind.FLOAT, 128, 16, 16))


def _power_of_two(bits: int) -> int:
    return 1 << ((bits + 7) // 8 - 1).bit_length()


@cache
def integer(bits: int) -> Type:
    align = min(_power_of_two(bits), 16)
    return Type(Kind.INTEGER, bits, round_up((bits + 7) // 8, align), align)


def vector(element: Type, count: int) -> Type:
    size = _power_of_two(element.bits * count)
    return Type(Kind.INTEGER, element.bits * count, size, size, parts=(element,))


def array(element: Type, count: int) -> Type:
    return Type(Kind.ARRAY, 8 * element.size * count, element.size * count, element.align, parts=(element,))


def struct(fields: Sequence[Type], is_packed: bool = False) -> Type:
    offsets, end = [], 0
    for field in fields:
        offsets.append(end if is_packed else round_up(end, field.align))
        end = offsets[-1] + field.size
    align = 1 if is_packed else max((field.align for field in fields), default=1)
    size = round_up(end, align)
    return Type(Kind.STRUCT, 8 * size, size, align, parts=tuple(fields), offsets=tuple(offsets))


FLAG, WORD = integer(1), integer(64)
