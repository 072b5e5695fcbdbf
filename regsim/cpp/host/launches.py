"""Launches from host code. A kernel's stub notes its call, and the `<<<>>>` after it starts the kernel."""

from __future__ import annotations

import re
import struct
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import CHIPS
from regsim.cpp.arguments import Parameter
from regsim.cpp.functions import Function, KernelOptions
from regsim.cpp.host.calls import Caller, HostError, answers
from regsim.cpp.host.channel import ThisProcess
from regsim.cpp.host.memory import Allocation, nothing, reached_from
from regsim.cpp.host.units import BuiltSources, Description
from regsim.cpp.ir.debug_info import SourceType
from regsim.cpp.lowering.names import demangled
from regsim.cpp.sources import Sources, Target
from regsim.cpp.structs import Struct
from regsim.errors import KernelError, UsageError, quoted
from regsim.formats import BOOL, LIMITS, U8, uint64_t
from regsim.options import config, options
from regsim.sites import SPELLINGS

_ARGUMENT, _SIZES = struct.Struct("3q"), struct.Struct("3q")
_HOST_POINTER = (
    "a kernel cannot reach the host's memory; pass it memory from aclrtMalloc, and fill that with aclrtMemcpy"
)


class Argument(NamedTuple):
    #: The letters of `__regsim::Argument`.
    kind: str
    data: bytes


class _Call(NamedTuple):
    #: None for a launch by name, whose kernel may be in any.
    unit: Description | None
    symbol: str
    arguments: list[Argument]
    frames: tuple[int, ...]


@dataclass
class Kernels:
    """The device code of a program. `sources` and `chosen` serve the units that bring no text."""

    sources: Sources | None = None
    chosen: KernelOptions = KernelOptions(None, True, True)
    units: dict[int, Description] = field(default_factory=dict)
    tiling_key: int | None = None
    #: By thread, the calls that wait for their launch.
    waiting: dict[int, list[_Call]] = field(default_factory=dict)
    _linked: dict[Any, Sources] = field(default_factory=dict)
    _functions: dict[Any, Function] = field(default_factory=dict)

    @property
    def arch(self) -> int:
        return next((unit.arch for unit in self.units.values() if unit.arch), None) or options().arch

    def _sources_of(self, unit: Description) -> Sources:
        """The unit's own file comes first, since its names win over those that are local to another."""
        if (key := (id(unit), self.tiling_key)) not in self._linked:
            others = [each for each in self.units.values() if each.has_device_code and each is not unit]
            if unit.texts or self.sources is None:
                linked = [each for each in others if each.is_separable and unit.is_separable and each.arch == unit.arch]
                self._linked[key] = BuiltSources([unit, *linked])
            else:
                self._linked[key] = self.sources.narrowed([each.path for each in (unit, *others)], self.tiling_key)
        return self._linked[key]

    def defining(self, name: str) -> Description:
        for unit in self.units.values():
            if unit.has_device_code and name in self._sources_of(unit).declared(Target(unit.arch or self.arch)):
                module = self._sources_of(unit).module(Target(unit.arch or self.arch))
                if any(module.source_name(each) == name for each in module.functions):
                    return unit
        raise UsageError(f"no file defines the kernel {name}; name its file with --source")

    def function(self, unit: Description, symbol: str) -> Function:
        if (key := (id(unit), symbol, self.tiling_key)) not in self._functions:
            chosen = unit.chosen if unit.texts else self.chosen
            self._functions[key] = Function(self._sources_of(unit), symbol, chosen)
        return self._functions[key]


@answers
def unit(caller: Caller, address: int, description: int, size: int) -> None:
    found = caller.part(Kernels).units[address] = Description.decoded(caller.host.read(description, size))
    if found.arch and found.arch not in CHIPS:
        raise HostError(f"{found.path} was built for arch {found.arch}, which this regsim lacks")


@answers
def set_tiling_key(caller: Caller, key: uint64_t) -> None:
    caller.part(Kernels).tiling_key = key


def _symbol(type_name: str) -> str:
    """The kernel's mangled name, from that of a type inside it."""
    encoding = type_name.removeprefix("Z").removesuffix("E6__here")
    plain = re.fullmatch(r"(\d+)(\w+)", encoding)
    return plain[2] if plain and len(plain[2]) == int(plain[1]) else f"_Z{encoding}"


@answers
def call(caller: Caller, unit: int, name: int, length: int, arguments: int, count: int) -> None:
    kernels, read = caller.part(Kernels), caller.host.read
    places = _ARGUMENT.iter_unpack(read(arguments, count * _ARGUMENT.size))
    given = [Argument(chr(kind), read(address, size)) for kind, size, address in places]
    text = read(name, length).decode()
    found = _Call(kernels.units.get(unit), _symbol(text) if unit else text, given, caller.request.frames)
    kernels.waiting.setdefault(caller.request.thread, []).append(found)


def require_launched(caller: Caller) -> None:
    """Host code may not call a kernel as a plain function."""
    for waiting in caller.part(Kernels).waiting.pop(caller.request.thread, ()):
        line = caller.line(waiting.frames)
        message = f"the kernel {demangled(waiting.symbol)} is called like a host function"
        raise HostError(
            message, (*line.callers, line)[0], "launch it with <<<blocks, nullptr, stream>>> or ICPU_RUN_KF"
        )


def _number(argument: Argument, type: SourceType) -> Any:
    """Converted as C++ would."""
    dtype, data = type.dtype, argument.data
    if argument.kind == "f":
        value = np.frombuffer(data, dtype if dtype not in LIMITS and len(data) == dtype.itemsize else f"f{len(data)}")[
            0
        ]
    else:
        value = int.from_bytes(data, "little", signed=argument.kind == "s")
    if dtype is BOOL:
        return bool(value)
    if dtype not in LIMITS:
        return dtype.type(value)
    low, high = LIMITS[dtype]
    return (int(value) - low) % (high - low + 1) + low


def _pointers(type: SourceType, at: int = 0, way: str = "") -> Iterator[tuple[int, str]]:
    """The offset of each pointer in a struct, and the way to it."""
    if type.kind == "pointer":
        yield at, way
    for name, each in type.fields.items():
        yield from _pointers(each.type, at + each.offset // 8, f"{way}.{name}")
    if type.kind == "array" and type.element.kind != "number" and type.element.size:
        for k in range(type.size // type.element.size):
            yield from _pointers(type.element, at + k * type.element.size, f"{way}[{k}]")


class _Binding:
    """Turns the bytes of a call into the values that `Signature.bind` would give."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        #: The allocations that the kernel has pointers to, and those whose addresses are mere numbers to it.
        self.passed: dict[Allocation, None] = {}
        self.named: dict[Allocation, None] = {}

    def _pointer(self, data: bytes | bytearray) -> Any:
        address = int.from_bytes(data, "little")
        if (found := self._caller.memory.find(address)) is None:
            return nothing("host memory", _HOST_POINTER) if address else None
        self.passed[found] = None
        return found.pointer(address)

    def value(self, parameter: Parameter, argument: Argument) -> Any:
        type, data = parameter.type, argument.data
        if type.kind == "pointer" and argument.kind in "pn":
            return self._pointer(data)
        if type.kind == "struct" and argument.kind in "pn":
            # aclrtlaunch_ takes a struct by its address.
            address = int.from_bytes(data, "little")
            data = self._caller.host.read(address, type.size) if argument.kind == "p" else bytes(type.size)
        elif type.kind == "number" and argument.kind == "b" or type.kind != "number" and argument.kind != "b":
            raise UsageError(f"argument {parameter.name} is {type.name}, which the host has not given")
        self.named.update(dict.fromkeys(self._caller.memory.named_in(np.frombuffer(data, U8))))
        if type.kind == "number":
            return _number(argument, type)
        if type.kind != "struct" or len(data) != type.size:
            sizes = f"{len(data)} bytes on the host and {type.size} on the device"
            raise UsageError(f"argument {parameter.name}, a {type.name}, has {sizes}")
        value = Struct(type, {})
        value.data[:] = data
        pointers = ((at, way, self._pointer(data[at : at + 8])) for at, way in _pointers(type))
        value.arrays.update({at: (way, each) for at, way, each in pointers if each and each.data.size})
        return value


def _configuration(function: Function, unit: Description, given: Sequence[tuple[int, ...]]) -> Any:
    """`<<<blocks, UB, stream>>>`, or for threads `<<<grid, block, UB, stream>>>`."""
    if len(given) > 1 and (len(given) == 4 or unit.has_threads or function.runs_threads):
        return given[0], given[1], given[2][0] if len(given) > 2 else 0
    return int(np.prod(given[0], dtype=object))


def _run(caller: Caller, call: _Call, configuration: Sequence[tuple[int, ...]]) -> None:
    kernels = caller.part(Kernels)
    unit = call.unit or kernels.defining(call.symbol)
    with config(arch=unit.arch):
        function, binding = kernels.function(unit, call.symbol), _Binding(caller)
        parameters = function.parameters
        if len(call.arguments) != len(parameters):
            raise UsageError(f"{call.symbol} takes {len(parameters)} arguments, not {len(call.arguments)}")
        values = list(map(binding.value, parameters, call.arguments))
        is_copied = not isinstance(caller.host, ThisProcess)
        for each in binding.passed:
            if each.undef is None and each.data is not None:
                if is_copied:
                    caller.host.read_into(each.data, each.start)
                each.points_to = set(caller.memory.named_in(each.data)) if each.size <= 1 << 16 else set()
        reached = reached_from([*binding.passed, *binding.named])
        shared = [(each, each.data) for each in reached if is_copied and each.undef is None and each.data is not None]
        for each, data in shared:
            if each not in binding.passed:
                caller.host.read_into(data, each.start)
        others = (each for each in reached if each not in binding.passed)
        pointers = {f"at {each.start:#x}": each.pointer(each.start) for each in others}
        function.launch(_configuration(function, unit, configuration), values, pointers)
        for each, data in shared:
            caller.host.write(each.start, data)


@answers
def launch(caller: Caller, sizes: int, count: int) -> None:
    configuration = list(_SIZES.iter_unpack(caller.host.read(sizes, count * _SIZES.size)))
    waiting = caller.part(Kernels).waiting.pop(caller.request.thread, ())
    try:
        if not waiting:
            raise UsageError("this launches a function that is not __global__")
        for each in waiting:
            _run(caller, each, configuration)
    except UsageError as error:
        raise HostError(str(error), caller.line()) from None
    except KernelError as error:
        if error.filename not in SPELLINGS:
            raise KernelError(error.code, error.message, line=caller.line(), notes=error.notes, fix=error.fix) from None
        error.add_note("\n".join(["note: the host launches the kernel here", *quoted(caller.line())]))
        raise
    finally:
        sys.stdout.flush()
