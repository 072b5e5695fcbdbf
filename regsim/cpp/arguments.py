"""Checks the host's arguments against a function's C++ parameters, and lays them out as its IR takes them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from regsim.cpp.ir import reader
from regsim.cpp.ir.debug_info import SourceType
from regsim.cpp.ir.instrumenting import Variable
from regsim.cpp.ir.types import Kind, Type
from regsim.cpp.ir.values import Value
from regsim.cpp.runtime.memory import Memory
from regsim.cpp.runtime.numbers import from_bits
from regsim.cpp.runtime.regions import Private
from regsim.cpp.sources import Entry, Sources, Target
from regsim.cpp.structs import Struct, element_of, is_regsims_struct, number, require_array
from regsim.errors import UsageError
from regsim.formats import LIMITS, U8
from regsim.launch.arrays import Workspace, checked_array, lives_in_gm
from regsim.machine.pointer import Pointer
from regsim.reg.registers import MaskReg, RegTensor
from regsim.sites import NOWHERE

_PIECE = re.compile(r"%\"?.*\.coerce(\d?)\"?")


class Parameter(NamedTuple):
    name: str
    type: SourceType
    #: The types in IR. A small struct comes as one for each eight bytes. For a larger one they are None: it comes
    #: as a pointer.
    pieces: tuple[Type, ...] | None
    #: An array with this dtype, or an int in this range, needs no closer look.
    dtype: Any
    low: int
    high: int


def _pieces(type: SourceType, waiting: list[Value]) -> tuple[Type, ...] | None:
    """Takes a parameter's part from the front of the IR's parameters."""
    if type.kind != "struct":
        return (waiting.pop(0).type,)
    if not type.fields and type.size <= 1:
        return ()
    if (piece := _PIECE.fullmatch(waiting[0].name)) is None:
        first = waiting.pop(0)
        return None if first.type.kind is Kind.POINTER else (first.type,)
    return tuple(waiting.pop(0).type for _ in range(2 if piece[1] else 1))


def _address(array: Any, name: str) -> int:
    return int((array.data if isinstance(array, Workspace) else checked_array(array, name)[0]).ctypes.data)


def _from_the_prompt(value: RegTensor | MaskReg | Pointer, type: SourceType, what: str) -> Any:
    """A mask or a single register for a parameter of that type, or in `rs.core()` a pointer."""
    if isinstance(value, Pointer):
        fits = type.kind == "pointer" and element_of(type) in (None, value.dtype)
    else:
        wanted = (type.element if type.kind == "pointer" else type).name.partition("<")[0].rpartition(":")[2]
        is_single = isinstance(value, RegTensor) and len(value.reg) == 1
        fits = wanted == ("MaskReg" if isinstance(value, MaskReg) else "RegTensor" if is_single else None)
    if not fits:
        raise UsageError(f"{what} is {type.name}, so it cannot take {value.description}")
    return value


class Signature:
    def __init__(self, sources: Sources, target: Target, entry: Entry) -> None:
        module, text = entry.module, entry.module.functions[entry.symbol]
        self._sources, self._target, self._label = sources, target, module.source_name(entry.symbol)
        self._is_vector_function = module.is_marked(entry.symbol, "simd_vf")
        debug, waiting = module.debug, reader.parameters(text.partition("\n")[0], module.named_type)
        names = debug.parameter_names(text)
        self.parameters: list[Parameter] = []
        for k, type in enumerate(debug.parameter_types(module.described_by(entry.symbol)), 1):
            name = names.get(k) or f"#{k}"
            name = f"{name}#{k}" if any(name == each.name for each in self.parameters) else name
            dtype, bounds = element_of(type) if type.kind == "pointer" else None, LIMITS.get(type.dtype, (1, 0))
            self.parameters.append(Parameter(name, type, _pieces(type, waiting), dtype, *bounds))

    def bind(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> list[Any]:
        """A value for each parameter: a number, None, an array, a list of arrays or a `Struct`."""
        if keywords or len(arguments) != len(self.parameters):
            names = [each.name for each in self.parameters]
            if len(arguments) > len(names) or keywords.keys() != set(names[len(arguments) :]):
                given = ", ".join([f"{len(arguments)} arguments", *keywords])
                raise UsageError(f"{self._label}({', '.join(names)}) is given {given}")
            arguments += tuple(keywords[name] for name in names[len(arguments) :])
        return [
            value
            if (type(value) is np.ndarray and value.dtype is each.dtype)
            or (type(value) is int and each.low <= value <= each.high)
            else self._checked(each, value)
            for each, value in zip(self.parameters, arguments, strict=True)
        ]

    def _checked(self, parameter: Parameter, value: Any) -> Any:
        type, what = parameter.type, f"argument {parameter.name} of {self._label}"
        if self._is_vector_function and isinstance(value, RegTensor | MaskReg | Pointer):
            return _from_the_prompt(value, type, what)
        if type.kind == "number":
            return number(value, type, what)
        if type.kind == "struct":
            return Struct.of(value, type, what)
        if type.kind != "pointer":
            raise UsageError(f"{what} is {type.name}, which the host cannot give")
        if isinstance(value, Struct) or is_regsims_struct(value):
            return self._pointed_to(value, type, what)
        is_list = isinstance(value, list | tuple) and value and not self._is_vector_function and parameter.dtype is None
        for each in value if is_list else [value] * (value is not None):
            require_array(each, type, what)
        return list(value) if is_list else value

    def _pointed_to(self, value: Any, pointer: SourceType, what: str) -> Struct:
        if pointer.element.kind == "struct":
            return Struct.of(value, pointer.element, what)
        if element_of(pointer) is not None:
            require_array(value, pointer, what)
        if isinstance(value, Struct):
            return value
        return Struct.of(value, self._sources.struct(self._target, f"AscendC::tiling::{type(value).__name__}"), what)

    def _is_in_gm(self, parameter: Parameter) -> bool:
        return parameter.type.kind == "pointer" and not self._is_vector_function

    def arrays(self, values: list[Any]) -> dict[str, Any]:
        """All that the values bring, by name. A struct behind a pointer is one too, and holds their addresses."""
        found: dict[str, Any] = {}
        for parameter, value in zip(self.parameters, values, strict=True):
            name = parameter.name
            if isinstance(value, Struct):
                found |= {name + way: array for way, array in value.arrays.values()}
                if self._is_in_gm(parameter):
                    addresses = {at: _address(array, name + way) for at, (way, array) in value.arrays.items()}
                    found[name] = np.frombuffer(value.with_pointers(addresses), U8)
            elif isinstance(value, list) or lives_in_gm(value):
                found[name] = value
        return found

    def lay_out(self, values: list[Any], words: dict[str, int], memory: Memory) -> Iterator[Any]:
        """The arguments of the IR. `words` has a pointer to each of `arrays`."""
        for parameter, value in zip(self.parameters, values, strict=True):
            name = parameter.name
            if name in words or value is None:
                yield words.get(name, 0)
                continue
            if isinstance(value, RegTensor | MaskReg):
                yield memory.add(Private(memory.boxed(value).to_bytes(8, "little"), Variable(name, NOWHERE)))
                continue
            if not isinstance(value, Struct):
                yield memory.word(value) if isinstance(value, Pointer) else value
                continue
            data = value.with_pointers({at: words[name + way] for at, (way, _) in value.arrays.items()})
            if parameter.pieces is None or parameter.type.kind == "pointer":
                yield memory.add(Private(data, Variable(name, NOWHERE)))
                continue
            for k, piece in enumerate(parameter.pieces):
                bits = int.from_bytes(data[8 * k : 8 * k + piece.stored], "little")
                yield (
                    memory.objects[bits]
                    if piece.kind is Kind.OBJECT
                    else bits
                    if piece.dtype is None
                    else from_bits(bits, piece.dtype)
                )
