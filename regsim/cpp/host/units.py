"""The device code behind a program. Each object file describes its own, and the program announces them all."""

from __future__ import annotations

import base64
import json
import linecache
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from regsim.cpp.clang.cache import Preprocessed
from regsim.cpp.functions import KernelOptions
from regsim.cpp.sources import Sources, Target
from regsim.cpp.spelling import in_cpp
from regsim.sites import SPELLINGS

_CORES = "vector", "cube"


class Description(NamedTuple):
    """What an object file says of the source that it was compiled from."""

    path: str
    has_device_code: bool
    #: The rest is for a project's own build. `regsim run` knows the sources itself.
    arch: int | None = None
    chosen: KernelOptions = KernelOptions(None, True, True)
    #: `--enable-simt`, and `-dc`, by which device code may call that of other files.
    has_threads: bool = False
    is_separable: bool = False
    #: By the kind of core. A program runs the source as it was when it was built, and quotes that.
    texts: dict[str, Preprocessed] | None = None
    lines: dict[str, list[str]] | None = None

    def with_texts(self, sources: Sources, arch: int) -> Description:
        texts = {core: sources.preprocessed(Target(arch, core))[0] for core in _CORES}
        lines = {name: linecache.getlines(name) for text in texts.values() for name in text.files}
        if texts["cube"].library == texts["vector"].library:
            texts["cube"] = texts["cube"]._replace(library="")
        return self._replace(texts=texts, lines=lines)

    def encoded(self) -> str:
        return base64.b64encode(zlib.compress(json.dumps(self).encode(), 1)).decode()

    @classmethod
    def decoded(cls, data: bytes) -> Description:
        found = cls(*json.loads(zlib.decompress(base64.b64decode(data))))
        texts: Any = found.texts and {core: Preprocessed(*fields) for core, fields in found.texts.items()}
        if texts and not texts["cube"].library:
            texts["cube"] = texts["cube"]._replace(library=texts["vector"].library)
        return found._replace(chosen=KernelOptions(*found.chosen), texts=texts)


class BuiltSources(Sources):
    """The texts that object files have brought."""

    def __init__(self, units: Sequence[Description]) -> None:
        super().__init__([unit.path for unit in units], (), ())
        self._units = units
        for name, lines in (each for unit in units for each in (unit.lines or {}).items()):
            linecache.cache[name], SPELLINGS[name] = (0, None, lines, name), in_cpp

    def preprocessed(self, target: Target) -> list[Preprocessed]:
        return [unit.texts[target.core] for unit in self._units if unit.texts]
