"""A library's host functions, called from Python. They run natively in this process, as under `ctypes`."""

from __future__ import annotations

import atexit
import ctypes
import linecache
import re
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from regsim.cpp.functions import KernelOptions
from regsim.cpp.host import building
from regsim.cpp.host.calls import Caller, HostError
from regsim.cpp.host.channel import MESSAGE, Request, ThisProcess
from regsim.cpp.host.launches import Kernels
from regsim.cpp.host.memory import Allocation
from regsim.cpp.host.serving import answer
from regsim.cpp.ir.debug_info import SourceType
from regsim.cpp.ir.module import Module
from regsim.cpp.ir.simplifying import linked
from regsim.cpp.sources import Sources, Target, last_name
from regsim.cpp.structs import Struct, is_regsims_struct, number, require_array
from regsim.errors import UsageError
from regsim.formats import U8, U64
from regsim.lanes.numpy_backend import Array
from regsim.launch.arrays import Workspace, checked_array
from regsim.options import options

#: `__regsim::STOP`: it makes the runtime unwind the host's frames.
_STOP = -(1 << 63)
#: Destructors call these, and must not throw.
_CLEANING_UP = re.compile(r"Free|Destroy|Reset|Finalize|^unit$")
_ANSWER = ctypes.CFUNCTYPE(ctypes.c_long, ctypes.c_void_p)
_ENTRY = 'extern "C" int {}(void** values, void* result) {{ return __regsim::enter(&{}, values, result); }}\n'
_EXPORTED = re.compile(r"define (?!internal|linkonce|private|available)")
_PLAIN_NAME = re.compile(r"(?!operator\b|main$)[\w:]+(?:<[\w :,*<>-]*>)?")
#: A library is never unloaded, so what answers it has to stay.
_LOADED: list[Library] = []


class _Prototype(NamedTuple):
    entry: str
    parameters: dict[str, SourceType]
    result: SourceType


def _prototypes(source: building.HostSource, prefix: str) -> Iterator[tuple[str, _Prototype]]:
    """The functions that a file exports, and that one name tells from all others."""
    module = Module(linked([building.host_bitcode(source)]))
    debug, names = module.debug, [module.source_name(each) for each in module.functions]
    for k, ((symbol, text), name) in enumerate(zip(module.functions.items(), names, strict=True)):
        node = module.described_by(symbol)
        if not (_EXPORTED.match(text) and node and module.is_users(symbol) and _PLAIN_NAME.fullmatch(name)):
            continue
        is_on_device = re.search(r"__regsim_only_on_device|__here", text)
        types, result = debug.parameter_types(node), debug.result_type(node)
        is_callable = result.kind != "struct" and all(each.kind != "other" for each in types)
        if is_callable and not is_on_device and not debug.is_member(node) and names.count(name) == 1:
            given = debug.parameter_names(text)
            parameters = {given.get(n) or f"#{n}": each for n, each in enumerate(types, 1)}
            yield name, _Prototype(f"{prefix}_{k}", parameters, result)


class Library:
    """The host code of some sources, as it is loaded for one chip. It keeps its variables from call to call."""

    def __init__(self, sources: Sources, chosen: KernelOptions, arch: int) -> None:
        hosts = [building.host_source(path, sources.include, sources.macros, arch) for path in sources.paths]
        found = [dict(_prototypes(each, f"__regsim_entry_{k}")) for k, each in enumerate(hosts)]
        self.prototypes = {name: prototype for each in found for name, prototype in each.items()}
        self._hosts, self._found, self._native = hosts, found, None
        self._caller, self._callback = Caller(ThisProcess()), _ANSWER(self._answer)
        kernels = self._caller.part(Kernels)
        kernels.sources, kernels.chosen = sources, chosen
        self._error: BaseException | None = None
        self._lock = threading.RLock()

    def _load(self) -> Any:
        # Reports find their lines in these files, so they stay as long as the library does.
        self._folder = tempfile.TemporaryDirectory()
        runtime, library = (Path(self._folder.name, name) for name in ("runtime.so", "library.so"))
        objects, path = [], self._hosts[0].text.path
        for host, prototypes in zip(self._hosts, self._found, strict=True):
            added = "".join(_ENTRY.format(each.entry, name) for name, each in prototypes.items())
            objects.append(building.object_code(host, host.description, added=added))
        building.link([building.runtime_code(is_in_python=True)], runtime, path, (), "-shared", "-Wl,-Bsymbolic")
        building.link(objects, library, path, [str(runtime)], "-shared", "-Wl,-Bsymbolic,-z,defs")
        # The runtime is loaded first, since the library's constructors may make requests already.
        loaded = ctypes.CDLL(str(runtime))
        answering = ctypes.c_void_p.in_dll(loaded, "__regsim_answer")
        answering.value = ctypes.cast(self._callback, ctypes.c_void_p).value
        # Its destructors run after Python has ended.
        atexit.register(setattr, answering, "value", ctypes.cast(loaded["__regsim_decline"], ctypes.c_void_p).value)
        _LOADED.append(self)
        return ctypes.CDLL(str(library))

    def _answer(self, message: int) -> int:
        request = Request.of(ctypes.string_at(message, MESSAGE.size))
        is_cleaning_up = _CLEANING_UP.search(request.name)
        try:
            return answer(self._caller, request) if self._error is None or is_cleaning_up else _STOP
        except BaseException as error:
            self._error = self._error or error
            return 1 if is_cleaning_up else _STOP

    def _lend(self, data: Array, undef: Array | None = None) -> Array:
        self._caller.memory.lent.append(Allocation("array", data.ctypes.data, data.size, data=data, undef=undef))
        return np.array([data.ctypes.data], U64)

    def _laid_out(self, value: Struct) -> Array:
        addresses = {at: int(self._pointer(array, way)[0]) for at, (way, array) in value.arrays.items()}
        return np.frombuffer(value.with_pointers(addresses), U8)

    def _pointer(self, value: Any, name: str) -> Array:
        if isinstance(value, Workspace):
            return self._lend(value.data, value.undef)
        return self._lend(np.asarray(checked_array(value, name)[0]).reshape(-1).view(U8))

    def _argument(self, value: Any, type: SourceType, name: str, what: str) -> Array:
        """Its bytes. A number may stand for a pointer, such as a stream."""
        if type.kind == "number":
            return np.array([number(value, type, what)], type.dtype)
        if type.kind == "struct":
            return self._laid_out(Struct.of(value, type, what))
        if value is None or (isinstance(value, int) and 0 <= value < 1 << 64):
            return np.array([value or 0], U64)
        if isinstance(value, Struct) or is_regsims_struct(value):
            is_typed = type.element.kind == "struct" or not isinstance(value, Struct)
            return self._lend(self._laid_out(Struct.of(value, type.element, what) if is_typed else value))
        if isinstance(value, str | bytes) and type.element.name == "char":
            return self._lend(
                np.frombuffer(bytearray((value.encode() if isinstance(value, str) else value) + b"\0"), U8)
            )
        require_array(value, type, what)
        return self._pointer(value, name)

    def call(self, label: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        entry, parameters, result = self.prototypes[label]
        names = list(parameters)
        if len(arguments) > len(names) or keywords.keys() != set(names[len(arguments) :]):
            given = ", ".join([f"{len(arguments)} arguments", *keywords])
            raise UsageError(f"{label}({', '.join(names)}) is given {given}")
        values, returned = dict(zip(names, arguments, strict=False)) | keywords, np.zeros(2, U64)
        with self._lock:
            try:
                held = [self._argument(values[n], t, n, f"argument {n} of {label}") for n, t in parameters.items()]
                addresses = np.array([each.ctypes.data for each in held], U64)
                self._native = self._native or self._load()
                has_thrown = self._native[entry](*(ctypes.c_void_p(each.ctypes.data) for each in (addresses, returned)))
            finally:
                self._caller.memory.lent.clear()
                self._caller.part(Kernels).waiting.clear()
            error, self._error = self._error, None
        if error or has_thrown:
            raise error or HostError(f"{label} throws a C++ exception")
        return None if result.kind == "other" else returned.view(result.dtype or U64)[0].item()


class HostFunction:
    """Called with arrays, which are its device memory, and with numbers, structs and None."""

    def __init__(self, libraries: Libraries, name: str) -> None:
        self._libraries, self.__name__ = libraries, name

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        library = self._libraries[options().arch]
        if self.__name__ not in library.prototypes:
            raise UsageError(f"there is no host function {self.__name__} on arch {options().arch}")
        return library.call(self.__name__, arguments, keywords)

    def __repr__(self) -> str:
        return f"<C++ host function {self.__name__}>"


class Libraries(dict[int, Library]):
    """By arch."""

    def __init__(self, sources: Sources, chosen: KernelOptions) -> None:
        self._sources, self._chosen = sources, chosen

    def has(self, name: str) -> bool:
        """Host code is compiled only if the sources mention the name, and not as a kernel's."""
        target, last = Target(options().arch), last_name(name)
        texts = self._sources.preprocessed(target)
        mentions = (*(each.text for each in texts), *("".join(linecache.getlines(n)) for t in texts for n in t.files))
        call = re.compile(rf"\b{re.escape(last)}\s*[(<]")
        if last in self._sources.declared(target) or not any(map(call.search, mentions)):
            return False
        return name in self[target.arch].prototypes

    def __missing__(self, arch: int) -> Library:
        return self.setdefault(arch, Library(self._sources, self._chosen, arch))

    def __reduce__(self) -> tuple[Any, ...]:
        return Libraries, (self._sources, self._chosen)
