"""A program's files and options, and the modules that Clang makes of them for each chip and kind of core."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from regsim.cpp.clang import cache
from regsim.cpp.clang.cache import Preprocessed
from regsim.cpp.clang.progress import compiling
from regsim.cpp.clang.rewriting import without_attributes
from regsim.cpp.ir.debug_info import SourceType
from regsim.cpp.ir.module import Module
from regsim.cpp.ir.simplifying import linked
from regsim.cpp.lowering.names import demangled
from regsim.cpp.spelling import in_cpp
from regsim.errors import CompileError, UsageError
from regsim.sites import SPELLINGS, Line

ENTRY_POINTS = ("kernel", "simd_vf", "simt_vf")
TILING_KEY = "__REGSIM_TILING_KEY__"
_MARKED = re.compile(rf'annotate\("regsim\.(?:{"|".join(ENTRY_POINTS)})"\)\s*\)\s*\)')
_DECLARED = re.compile(r"(\w+)\s*(?:<[^()]*>\s*)?\(")
_QUALIFIED_NAME = re.compile(r"[\w:]+(?:<[\w :<>,*&+\-/()']*>[\w:]*)?")
#: The file and the variable of the line that is added to have Clang emit a template, an inline function or a type.
_ADDED, _WANTED = "<the name>", "__regsim_wanted"
_LONGEST_DECLARATION = 1000


class Target(NamedTuple):
    arch: int
    #: "vector" or "cube".
    core: str = "vector"


class Entry(NamedTuple):
    module: Module
    #: The mangled name.
    symbol: str


@lru_cache(maxsize=16)
def _module_of(*bitcodes: bytes) -> Module:
    return Module(linked(bitcodes))


def last_name(name: str) -> str:
    while (shorter := re.sub(r"<[^<>]*>", "", name)) != name:
        name = shorter
    return name.rpartition("::")[2]


class Sources:
    """Each file is read once for a target, when that is first needed."""

    def __init__(self, paths: Sequence[str], include: Sequence[str], macros: Sequence[str]) -> None:
        self.paths, self.include, self.macros = paths, include, macros
        self._texts: dict[Target, list[Preprocessed]] = {}
        self._modules: dict[tuple[Target, int, str], Module] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Sources, (self.paths, self.include, self.macros)

    def narrowed(self, paths: Sequence[str], tiling_key: int | None) -> "Sources":
        """Some of the files, in that order, and perhaps for another tiling key."""
        if tiling_key is None:
            return self if paths == self.paths else Sources(paths, self.include, self.macros)
        macros = [each for each in self.macros if not each.startswith(f"{TILING_KEY}=")]
        return Sources(paths, self.include, [*macros, f"{TILING_KEY}={tiling_key}UL"])

    def preprocessed(self, target: Target) -> list[Preprocessed]:
        if target not in self._texts:
            ours = f"__NPU_ARCH__={target.arch}", "__REGSIM_DEVICE__", f"__REGSIM_{target.core.upper()}_CORE__"
            with compiling(self.paths[0]):
                texts = [cache.preprocessed(path, self.include, [*ours, *self.macros]) for path in self.paths]
            SPELLINGS.update(dict.fromkeys((name for text in texts for name in text.files), in_cpp))
            self._texts[target] = texts
        return self._texts[target]

    def module(self, target: Target, file: int = 0, added: str = "") -> Module:
        """`added` is a line for the end of one file."""
        if (key := (target, file, added)) not in self._modules:
            texts, ending = self.preprocessed(target), f'\n# 1 "{_ADDED}"\n{added}\n' if added else ""
            with compiling(self.paths[0]):
                bitcodes = [cache.bitcode(text, ending * (k == file)) for k, text in enumerate(texts)]
                try:
                    self._modules[key] = _module_of(*bitcodes)
                except RuntimeError as error:
                    twice = re.search(r"named '(.*)': symbol multiply defined", str(error))
                    reason = f"two of the files define {demangled(twice[1])}" if twice else str(error)
                    raise CompileError(reason, line=Line(self.paths[0], 1)) from None
        return self._modules[key]

    def declared(self, target: Target) -> dict[str, int]:
        """The bare name of each entry point, which may be a template, with a file that declares it."""
        found: dict[str, int] = {}
        for k, text in enumerate(each.text for each in self.preprocessed(target)):
            for marked in _MARKED.finditer(text):
                name = _DECLARED.search(without_attributes(text[marked.end() : marked.end() + _LONGEST_DECLARATION]))
                if name and not name[1].startswith("__"):
                    found.setdefault(name[1], k)
        return found

    def is_only_for_cubes(self, arch: int, name: str) -> bool:
        """A macro may hide a kernel from the vector cores."""
        last = last_name(demangled(name))
        return last not in self.declared(Target(arch)) and last in self.declared(Target(arch, "cube"))

    def _with_line(self, target: Target, file: int, name: str, line: str) -> Module:
        if not _QUALIFIED_NAME.fullmatch(name):
            raise UsageError(f"{name!r} is not a C++ name")
        try:
            return self.module(target, file, line)
        except CompileError as error:
            if error.filename != _ADDED:
                raise
            if "<overloaded function type>" in error.message:
                raise UsageError(
                    f"{name} is overloaded, or is a template whose arguments are missing or wrong"
                ) from None
            raise UsageError("; ".join([f"{name}: {error.message}", *(text for text, _ in error.notes[:2])])) from None

    def entry(self, target: Target, name: str) -> Entry:
        """By its qualified name with any template arguments, or by its mangled name."""
        declared = self.declared(target)
        if "<" not in name:
            module = self.module(target)
            marked = [each for each in module.functions if module.is_marked(each, *ENTRY_POINTS)]
            found = [each for each in marked if name in (each, module.source_name(each))]
            if len(found) == 1:
                return Entry(module, found[0])
            instances = [each for each in map(module.source_name, marked) if each.startswith(f"{name}<")]
            if instances and not found:
                raise UsageError(f"{name} is a template; give its arguments, as in {' or '.join(instances[:8])}")
        if last_name(name) not in declared:
            known = ", ".join(sorted(declared)) or "none"
            kinds = "__global__, __simd_vf__ or __simt_vf__ function"
            raise UsageError(f"{self.paths[0]} has no {kinds} {name} on arch {target.arch}; it has {known}")
        module = self._with_line(target, declared[last_name(name)], name, f"auto {_WANTED} = &{name};")
        symbol = next(iter(module.references(_WANTED)), "")
        if symbol not in module.functions:
            raise UsageError(f"{name} is declared, but no file defines it; name its file in source=[...]")
        if not module.is_marked(symbol, *ENTRY_POINTS):
            raise UsageError(f"{name} is no __global__, __simd_vf__ or __simt_vf__ function")
        return Entry(module, symbol)

    def struct(self, target: Target, name: str) -> SourceType:
        for (made_for, _, _), module in list(self._modules.items()):
            if made_for == target and (found := module.debug.struct(name)):
                return found
        mentions = [k for k, each in enumerate(self.preprocessed(target)) if last_name(name) in each.text]
        line = f"struct __regsim_holder {{ {name} held; }}* {_WANTED};"
        holder = self._with_line(target, min(mentions, default=0), name, line).debug.struct("__regsim_holder")
        if holder is None or holder.fields["held"].type.kind != "struct":
            raise UsageError(f"{name} is not a struct")
        return holder.fields["held"].type
