"""`load`, and the unit that it returns."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from regsim.cpp.clang import driver
from regsim.cpp.functions import Function, KernelOptions
from regsim.cpp.host.libraries import HostFunction, Libraries
from regsim.cpp.sources import TILING_KEY, Sources, Target
from regsim.cpp.structs import Struct
from regsim.errors import UsageError
from regsim.formats import U64_MAX
from regsim.lanes.numbers import describe
from regsim.options import options

PathLike = str | os.PathLike[str]


class Unit:
    """The functions and structs of some Ascend C source. It is compiled for a chip when that is first needed."""

    def __init__(self, sources: Sources, chosen: KernelOptions) -> None:
        self._sources, self._chosen = sources, chosen
        self._functions: dict[str, Function | HostFunction] = {}
        self._libraries = Libraries(sources, chosen)

    def __getitem__(self, name: str) -> Any:
        """A function, by its qualified name and template arguments.

        It is `__global__`, `__simd_vf__` or `__simt_vf__`, or else a host function, such as a library's launcher.
        """
        if not isinstance(name, str):
            raise UsageError(f"a unit is subscripted with the name of a function, not with {describe(name)}")
        if name not in self._functions:
            try:
                self._functions[name] = Function(self._sources, name.strip(), self._chosen)
            except UsageError:
                if not self._libraries.has(name.strip()):
                    raise
                self._functions[name] = HostFunction(self._libraries, name.strip())
        return self._functions[name]

    def struct(self, name: str, /, **fields: Any) -> Struct:
        """A value with the C++ layout, zero where no field is given. It passes by value, or as a `GM_ADDR`."""
        if not isinstance(name, str):
            raise UsageError(f"struct takes the name of a C++ struct, not {describe(name)}")
        return Struct(self._sources.struct(Target(options().arch), name), fields)

    def __repr__(self) -> str:
        return f"<unit {self._sources.paths[0]}>"


def paths_of(given: Any, what: str, is_folder: bool) -> list[str]:
    items = given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    found = []
    for item in items:
        if not isinstance(item, str | os.PathLike):
            raise UsageError(f"{what} takes paths, not {describe(item)}")
        found.append(os.path.abspath(item))
        if not (os.path.isdir if is_folder else os.path.isfile)(found[-1]):
            raise UsageError(f"{what}: there is no {'folder' if is_folder else 'file'} {found[-1]}")
    return found


def macro(name: Any, value: Any) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_]\w*(?:\([\w, .]*\))?", name):
        raise UsageError(f"define: {describe(name)} is not the name of a macro")
    text = "1" if value is None else str(int(value) if isinstance(value, bool | np.bool_) else value)
    if not isinstance(value, str | int | float | np.number | np.bool_ | None) or re.search("[\0\r\n]", text):
        raise UsageError(f'define: {name} takes a number or one line of C++, such as "half", not {describe(value)}')
    return f"{name}={text}"


def macros_of(define: Any) -> list[str]:
    if not isinstance(define, Mapping | None):
        raise UsageError(f'define takes a dict, such as {{"DTYPE_X": "half"}}, not {describe(define)}')
    return [macro(*each) for each in (define or {}).items()]


def kernel_options(core: Any, auto_sync: Any, auto_dcci: Any) -> KernelOptions:
    if core not in (None, "vector", "cube", "mix"):
        raise UsageError(f"core is 'vector' or 'cube' or 'mix', not {core!r}")
    if not isinstance(auto_sync, bool) or not isinstance(auto_dcci, bool):
        raise UsageError("auto_sync and auto_dcci are True or False")
    return KernelOptions(core, auto_sync, auto_dcci)


def sources_of(path: PathLike, source: Iterable[PathLike], include: Iterable[PathLike], macros: list[str]) -> Sources:
    driver.home()
    paths = [*paths_of([path], "load", is_folder=False), *paths_of(source, "source", is_folder=False)]
    return Sources(list(dict.fromkeys(paths)), paths_of(include, "include", is_folder=True), macros)


def load(
    path: PathLike,
    *,
    include: Iterable[PathLike] = (),
    define: Mapping[str, str | float | None] | None = None,
    source: Iterable[PathLike] = (),
    tiling_key: int | None = None,
    core: str | None = None,
    auto_sync: bool = True,
    auto_dcci: bool = True,
) -> Unit:
    """Takes Ascend C source as it is.

    `include` names folders of headers, `define` gives macros, and `source` names further files to link.
    `tiling_key` is what `TILING_KEY_IS` compares with. The others are the options of `rs.kernel`; without `core`,
    each kernel runs on the cores that it names or needs.
    """
    macros = macros_of(define)
    if tiling_key is not None:
        if not isinstance(tiling_key, int | np.integer) or not 0 <= int(tiling_key) <= U64_MAX:
            raise UsageError(f"tiling_key is an integer from 0 to {U64_MAX}, not {describe(tiling_key)}")
        macros.append(f"{TILING_KEY}={int(tiling_key)}UL")
    return Unit(sources_of(path, source, include, macros), kernel_options(core, auto_sync, auto_dcci))
