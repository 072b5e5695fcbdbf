"""Python's values as C++'s: the checks of numbers and arrays, and structs with their C++ layout."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from enum import Enum
from typing import Any

import numpy as np

from regsim import formats
from regsim.cpp.ir.debug_info import Field, SourceType
from regsim.errors import UsageError
from regsim.formats import BOOL, LIMITS, DType, type_name
from regsim.lanes.numbers import describe
from regsim.launch.arrays import Workspace, checked_array, lives_in_gm

#: The element types that are structs in regsim's headers.
_BYTE_TYPES = (formats.E4M3, formats.E5M2, formats.E8M0, formats.HIF8, formats.E2M1X2, formats.E1M2X2, formats.S4X2)
_NAMED_ELEMENTS = {f"__regsim::Byte<{k}>": dtype for k, dtype in enumerate(_BYTE_TYPES)}
_NAMED_ELEMENTS |= {"__regsim::Byte<7>": formats.S4X2}
_NAMED_ELEMENTS |= {"AscendC::Complex<_Float16>": formats.C32, "AscendC::Complex<float>": formats.C64}
_BYTES = ("uint8_t", "char")


def element_of(pointer: SourceType) -> DType | None:
    """The type that an array must have. Any will do for `GM_ADDR`, `void*` and a pointer to a struct."""
    target = pointer.element
    while target.kind == "array":
        target = target.element
    return None if target.name in _BYTES else _NAMED_ELEMENTS.get(target.name, target.dtype)


def require_array(value: Any, pointer: SourceType, what: str) -> None:
    if not lives_in_gm(value):
        raise UsageError(f"{what} is a pointer, {pointer.name}; pass an array or None, not {describe(value)}")
    wanted = element_of(pointer)
    if wanted is not None and not isinstance(value, Workspace):
        found = checked_array(value, what.split()[1])[1]
        if found != wanted:
            raise UsageError(
                f"{what} is {pointer.name}, so it takes an array of {type_name(wanted)}, not of {type_name(found)}"
            )


def number(value: Any, type: SourceType, what: str, width: int = 0) -> Any:
    """An int, a bool or a NumPy float. `width` is that of a bit field."""
    dtype, value = type.dtype, value.value if isinstance(value, Enum) else value
    is_whole = isinstance(value, int | np.integer | np.bool_)
    if dtype is BOOL or dtype in LIMITS:
        low, high = LIMITS.get(dtype, (0, 1))
        if width and dtype is not BOOL:
            low, high = (-1 << width - 1, (1 << width - 1) - 1) if low else (0, (1 << width) - 1)
        if not is_whole or not low <= int(value) <= high:
            raise UsageError(
                f"{what} is {type.name}, which takes an integer from {low} to {high}, not {describe(value)}"
            )
        return bool(value) if dtype is BOOL else int(value)
    if not is_whole and not isinstance(value, float | np.floating | formats.BF16.type):
        raise UsageError(f"{what} is {type.name}, which takes a number, not {describe(value)}")
    with np.errstate(all="ignore"):
        result = dtype.type(math.inf if is_whole and abs(int(value)) >> 1000 else float(value))
    if math.isinf(result) and (is_whole or not math.isinf(value)):
        raise UsageError(f"{what} is {type.name}, which cannot hold {describe(value)}")
    return result


def simplified(name: str) -> str:
    return name.replace("_", "").lower()


class Struct:
    """A value of a C++ struct, which `Unit.struct` makes. `bytes(value)` gives its bytes."""

    def __init__(self, type: SourceType, fields: Mapping[str, Any]) -> None:
        self.type, self.data, self._fields = type, bytearray(type.size), dict(fields)
        #: The arrays that its pointers point to, by the pointers' offsets, each with the way to it.
        self.arrays: dict[int, tuple[str, Any]] = {}
        self._fill(type, 0, fields, "")

    @classmethod
    def of(cls, value: Any, type: SourceType, what: str) -> Struct:
        """Also takes one of regsim's own structs, for its twin in C++."""
        if isinstance(value, Struct) and (value.type.name, value.type.size) == (type.name, type.size):
            return value
        if not is_regsims_struct(value) or value.__class__.__name__ != type.name.rpartition("::")[2]:
            raise UsageError(f"{what} is {type.name}; pass unit.struct({type.name!r}, ...), not {describe(value)}")
        given = {simplified(each.name): getattr(value, each.name) for each in dataclasses.fields(value)}
        return cls(type, {name: given[simplified(name)] for name in type.fields if simplified(name) in given})

    def _fill(self, type: SourceType, at: int, fields: Mapping[str, Any], path: str) -> None:
        for name, value in fields.items():
            if name not in type.fields:
                raise UsageError(f"{type.name} has no field {name}; it has {', '.join(type.fields)}")
            field = type.fields[name]
            self._put(field._replace(offset=8 * at + field.offset), value, f"{path}.{name}")

    def _put(self, field: Field, value: Any, path: str) -> None:
        type, at, what = field.type, field.offset // 8, f"field {path[1:]} of {self.type.name}"
        if type.kind == "number":
            checked, width = number(value, type, what, field.width), field.width or 8 * type.size
            bits = checked if isinstance(checked, int) else int.from_bytes(checked.tobytes(), "little")
            end, mask = (field.offset + width + 7) // 8, (1 << width) - 1 << field.offset % 8
            old = int.from_bytes(self.data[at:end], "little")
            self.data[at:end] = (old & ~mask | bits << field.offset % 8 & mask).to_bytes(end - at, "little")
        elif type.kind == "array":
            count = type.size // max(type.element.size, 1)
            if not isinstance(value, list | tuple) and not (isinstance(value, np.ndarray) and value.ndim):
                raise UsageError(f"{what} is an array, which takes a list, not {describe(value)}")
            if len(value) > count:
                raise UsageError(f"{what} has {count} items, not {len(value)}")
            for k, item in enumerate(value):
                self._put(Field(type.element, field.offset + 8 * k * type.element.size, 0), item, f"{path}[{k}]")
        elif type.kind == "struct" and isinstance(value, Mapping):
            self._fill(type, at, value, path)
        elif type.kind == "struct":
            inner = Struct.of(value, type, what)
            self.data[at : at + type.size] = inner.data
            self.arrays |= {at + offset: (path + way, array) for offset, (way, array) in inner.arrays.items()}
        elif type.kind != "pointer":
            raise UsageError(f"{what} is {type.name}, which the host cannot give")
        elif value is not None:
            require_array(value, type, what)
            self.arrays[at] = path, value

    def with_pointers(self, words: Mapping[int, int]) -> bytearray:
        data = bytearray(self.data)
        for offset, word in words.items():
            data[offset : offset + 8] = word.to_bytes(8, "little")
        return data

    def __bytes__(self) -> bytes:
        return bytes(self.data)

    @property
    def description(self) -> str:
        return f"a {self.type.name}"

    def __repr__(self) -> str:
        return f"{self.type.name}({', '.join(f'{name}={value!r}' for name, value in self._fields.items())})"


def is_regsims_struct(value: Any) -> bool:
    kind = type(value)
    return dataclasses.is_dataclass(kind) and kind.__module__.startswith("regsim.") and not lives_in_gm(value)
