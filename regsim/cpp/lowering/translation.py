"""One entry point and all that it calls. Each function is lowered when it is first needed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from regsim.cpp.clang.progress import compiling
from regsim.cpp.ir import reader
from regsim.cpp.ir.module import Module
from regsim.cpp.ir.simplifying import Simplified
from regsim.cpp.ir.types import OBJECT, POINTER, WORD
from regsim.cpp.ir.values import Function, Value
from regsim.cpp.lowering.bodies import BodyWriter
from regsim.cpp.lowering.compiled import CompiledWriter
from regsim.cpp.lowering.folding import fold
from regsim.cpp.lowering.hoisting import Member, hoist
from regsim.cpp.lowering.names import lacking
from regsim.cpp.lowering.scopes import outline_scopes
from regsim.cpp.runtime.memory import Memory, is_in_ub
from regsim.cpp.runtime.pointers import RESULTS
from regsim.errors import CompileError, KernelError
from regsim.launch.arrays import lives_in_gm
from regsim.launch.functions import VectorFunction
from regsim.launch.threads import SimtFunction
from regsim.locks import new_lock
from regsim.reg.registers import Register

#: A function whose pointers pass through integers is compiled for each region that they may lead to.
MOST_REGIONS = 64
_DEFAULT_LAUNCH_BOUNDS = 1024
_lowering = new_lock()


class CompiledFunction:
    """A vector or SIMT function, with the way from the values of a kernel body to its arguments."""

    def __init__(self, translation: Translation, function: Function, is_simt: bool) -> None:
        source = translation.source
        self.is_simt, self._given = is_simt, len(function.parameters)
        variables = {each.detail for each in function.users() if each.op == "global" and each.detail in source.globals}
        shared = {name for name in variables if is_simt and is_in_ub(source, name) and not translation.body_uses(name)}
        self._added = hoist(function, variables - shared)
        self._types = [each.type for each in function.parameters]
        self._takes_objects = OBJECT in self._types
        writer = CompiledWriter(function, translation, is_simt)
        self.lowered = writer.write(source.source_name(function.name))
        self._takes_regions, self._needs_regions = writer.takes_regions, writer.needs_regions
        self.lowered.labels = [*map(_label, function.parameters), "regions"]
        bounds = source.annotations.get(function.name, {}).get("launch_bounds", (_DEFAULT_LAUNCH_BOUNDS,))[0]
        self.function: Any = (
            SimtFunction(self.lowered, launch_bounds=bounds) if is_simt else VectorFunction(self.lowered)
        )

    @property
    def takes_only_its_arguments(self) -> bool:
        return not self._added and not self._takes_regions

    def arguments(self, memory: Memory, given: tuple[Any, ...]) -> list[Any]:
        values, needs_regions = list(given), self._needs_regions
        for source, type in zip(self._added, self._types[self._given :], strict=True):
            if isinstance(source, Member):
                base = values[source.parameter]
                word = None if base is None else memory.word_at(base + source.offset)
                values.append(memory.objects.get(word) if type is OBJECT else word)  # type: ignore[arg-type]
                needs_regions |= word is None
            else:
                values.append(memory.address_of(source))
        regions: tuple[Any, ...] = ()
        if needs_regions:
            words = [each for each, type in zip(values, self._types, strict=True) if type in (POINTER, WORD) and each]
            # The host's arrays would get a second buffer if they were passed twice.
            given_arrays = {each for each in words if lives_in_gm(memory.find(each)[0])}
            bases = [each for each in memory.reached_from(words, with_arrays=self.is_simt) if each not in given_arrays]
            if len(bases) > MOST_REGIONS:
                raise KernelError(
                    "capacity", f"this function can reach more than {MOST_REGIONS} arrays, buffers and variables"
                )
            regions = tuple((base, memory.for_device(base)) for base in bases)
        pairs = zip(values, self._types, strict=True)
        arguments = [memory.for_device(each) if type is POINTER and each is not None else each for each, type in pairs]
        return [*arguments, regions] if self._takes_regions else arguments

    def __call__(self, memory: Memory, threads: tuple[int, int, int] | None, *given: Any) -> list[Any]:
        """From a kernel body. Returns the results of a scope."""
        arguments = self.arguments(memory, given)
        if self._takes_objects and any(isinstance(each, Register) for each in arguments):
            message = "a register's contents last for one vector function or __VEC_SCOPE__, but this reads earlier ones"
            raise CompileError(message, fix="compute the register or the mask inside")
        RESULTS.set(results := list[Any]())
        if threads is None:
            self.function(*arguments)
        else:
            self.function.start((), (threads, *arguments), {})
        return results


def _label(parameter: Value) -> str:
    return parameter.name.strip('%"').partition(".")[0] or "in a struct"


class _Bodies(dict[str, Any]):
    def __init__(self, translation: Translation) -> None:
        self._translation = translation

    def __missing__(self, name: str) -> Any:
        translation = self._translation
        if name not in translation.simplified.module.functions:
            raise CompileError(lacking(name))
        with _lowering, compiling(translation.source.source_name(name)):
            if name not in self:
                self[name] = BodyWriter(translation.outlined(name), translation).write()
        return self[name]


class Translation:
    """`entry` is a mangled name. A vector function, a SIMT function and a kernel of threads are compiled."""

    def __init__(self, source: Module, entry: str, entry_is_compiled: bool) -> None:
        self.source, self.entry = source, entry
        with compiling(source.source_name(entry)):
            self.simplified = Simplified(source, entry, entry_is_compiled)
        self._entry_is_compiled = entry_is_compiled
        #: The lowered code of the functions that the scalar unit runs.
        self.bodies = _Bodies(self)
        self._outlined: dict[str, Function] = {}
        self._compiled: dict[Any, CompiledFunction] = {}

    def parameters(self, name: str) -> list[Value]:
        module = self.simplified.module
        return reader.parameters(module.functions[name].partition("\n")[0], module.named_type)

    def _folded(self, name: str) -> Function:
        function = self.simplified.function(name)
        fold(function, self.simplified.module, self.simplified.variables)
        return function

    def outlined(self, name: str) -> Function:
        if name not in self._outlined:
            outline_scopes(function := self._folded(name))
            self._outlined[name] = function
        return self._outlined[name]

    def compiled(self, name: str) -> CompiledFunction:
        if name not in self._compiled:
            is_simt = not self.source.is_marked(name, "simd_vf")
            self._compiled[name] = CompiledFunction(self, self._folded(name), is_simt)
        return self._compiled[name]

    def scope(self, call: Value) -> CompiledFunction:
        return self._compiled.setdefault(call, CompiledFunction(self, call.detail, is_simt=False))

    def body_uses(self, variable: str) -> bool:
        module = self.simplified.module
        bodies = (name for name in module.functions if not self.source.is_marked(name, "simt_vf"))
        return not self._entry_is_compiled and any(variable in module.references(name) for name in bodies)

    @cached_property
    def body_instructions(self) -> list[Value]:
        """Those of every function that the scalar unit may run."""
        return list(self._reached())

    def _reached(self) -> Iterator[Value]:
        module = self.simplified.module
        for name in module.reached_from([self.entry, *self.simplified.constructors]):
            if name in module.functions and not self.source.is_marked(name, "simd_vf", "simt_vf"):
                yield from self.outlined(name).instructions

    def run(self, memory: Memory, arguments: list[Any]) -> None:
        """The body of one core."""
        for name in self.simplified.constructors:
            self.bodies[name](memory)
        self.bodies[self.entry](memory, *arguments)

    def python(self) -> str:
        """The source of all that has been lowered so far."""
        functions = [*self.bodies.values(), *(each.lowered for each in self._compiled.values())]
        return "\n".join(f"# {each.__name__!r}\n{each.source}" for each in functions)
