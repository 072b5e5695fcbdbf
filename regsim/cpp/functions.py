"""A C++ entry point, which is called like its twin in Python."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

from regsim.buffers.global_memory import begin_after_the_system
from regsim.cpp import cores
from regsim.cpp.api.tensors import list_pointer
from regsim.cpp.arguments import Parameter, Signature
from regsim.cpp.lowering.names import demangled
from regsim.cpp.lowering.translation import CompiledFunction, Translation
from regsim.cpp.runtime.memory import Memory, too_deep
from regsim.cpp.sources import Sources, Target
from regsim.cpp.structs import Struct
from regsim.errors import UsageError, bad_operand
from regsim.launch.kernels import Kernel
from regsim.machine.unit import HOST, UNIT, current_core
from regsim.options import options
from regsim.reg import MaskReg, RegTensor
from regsim.sites import PINNED_LINE, line_of, users_traceback
from regsim.testing import Mask

_translation = lru_cache(maxsize=64)(Translation)
_IN_MEMORY = frozenset({Struct, RegTensor, MaskReg, Mask})


class KernelOptions(NamedTuple):
    core: str | None
    auto_sync: bool
    auto_dcci: bool


class _Variant:
    """A function as it is compiled for one chip."""

    def __init__(self, sources: Sources, name: str, arch: int, chosen: KernelOptions) -> None:
        self._sources, self._name, self._arch, self._chosen = sources, name, arch, chosen
        self._home = "cube" if chosen.core == "cube" or sources.is_only_for_cubes(arch, name) else "vector"
        self.entry = sources.entry(Target(arch, self._home), name)
        self.signature = Signature(sources, Target(arch, self._home), self.entry)
        self.is_vector_function = self.entry.module.is_marked(self.entry.symbol, "simd_vf")
        self.translations: dict[tuple[str, bool], Translation] = {}

    def translated(self, core: str, is_compiled: bool = False) -> Translation:
        if (core, is_compiled) not in self.translations:
            entry = self.entry if core == self._home else self._sources.entry(Target(self._arch, core), self._name)
            self.translations[core, is_compiled] = _translation(*entry, is_compiled)
        return self.translations[core, is_compiled]

    @cached_property
    def kind(self) -> str:
        """That of `cores.kind_of`."""
        if self.entry.module.is_marked(self.entry.symbol, "simt_vf"):
            return "threads"
        if self._home == "cube":
            return self._chosen.core or "cube"
        return self._chosen.core or cores.kind_of(self.translated, self._sources.preprocessed(Target(self._arch)))

    @cached_property
    def frees_reserved_ub(self) -> bool:
        """On arch 2201 only a few calls of the library touch it, and shipped kernels without those take it."""
        return self._arch == 2201 and self.kind != "cube" and not cores.uses_reserved_ub(self.translated("vector"))

    @cached_property
    def compiled(self) -> CompiledFunction:
        return self.translated("vector", is_compiled=True).compiled(self.entry.symbol)

    @cached_property
    def kernel(self) -> Kernel:
        for core in ("vector", "cube") if self.kind == "mix" else [self.kind]:
            self.translated(core).bodies[self.translated(core).entry]
        kernel = Kernel(_run_block, core=self.kind, auto_sync=self._chosen.auto_sync, auto_dcci=self._chosen.auto_dcci)
        kernel.__name__ = demangled(self._name)
        return kernel

    def call_compiled(self, call: Callable[..., None], values: list[Any], reached: dict[str, Any]) -> None:
        if self.compiled.takes_only_its_arguments and _IN_MEMORY.isdisjoint(map(type, values)):
            call(*values)
            return
        # The arguments point into this, so it has to outlive the call.
        memory = Memory(self.entry.module)
        words = {name: memory.add_array(array) for name, array in (self.signature.arrays(values) | reached).items()}
        call(*self.compiled.arguments(memory, tuple(self.signature.lay_out(values, words, memory))))


class _Launch:
    """It is no container, so each core gets it as it is."""

    def __init__(self, variant: _Variant, values: list[Any], workspace: str) -> None:
        self.variant, self.values, self.workspace = variant, values, workspace


def _run_block(_launch: _Launch, /, **arrays: Any) -> None:
    variant, core = _launch.variant, current_core("a kernel")
    translation, core.launch.frees_reserved_ub = variant.translated(core.role.kind), variant.frees_reserved_ub
    if _launch.workspace:
        begin_after_the_system(core, arrays[_launch.workspace])
    memory = Memory(translation.source, translation.bodies)
    words = {name: memory.word(list_pointer(each) if isinstance(each, list) else each) for name, each in arrays.items()}
    try:
        translation.run(memory, list(variant.signature.lay_out(_launch.values, words, memory)))
    except (RecursionError, AttributeError, TypeError) as error:
        frames = users_traceback(error.__traceback__)
        is_in_lowered_code = frames and frames[-1][0] is _innermost(error)
        if not is_in_lowered_code and not isinstance(error, RecursionError):
            raise
        PINNED_LINE.set(line_of(reversed(frames)))
        if isinstance(error, RecursionError):
            raise too_deep() from None
        raise bad_operand(
            "this uses a tensor, queue or other object that was never set up, or has been overwritten"
        ) from error


def _innermost(error: BaseException) -> Any:
    trace = error.__traceback__
    while trace is not None and trace.tb_next is not None:
        trace = trace.tb_next
    return trace and trace.tb_frame


class Function:
    """`kernel[blocks](...)`, `vector_function(...)` or `simt_function[grid, block](...)`."""

    def __init__(self, sources: Sources, name: str, chosen: KernelOptions) -> None:
        self.__name__, self._sources, self._chosen = name, sources, chosen
        self._variants: dict[int, _Variant] = {}
        self._variant()

    def _variant(self) -> _Variant:
        arch = options().arch
        if arch not in self._variants:
            self._variants[arch] = _Variant(self._sources, self.__name__, arch, self._chosen)
        return self._variants[arch]

    def __call__(self, /, *arguments: Any, **keywords: Any) -> None:
        variant, name = self._variant(), self.__name__
        if not variant.is_vector_function:
            how = "[grid, block]" if variant.kind == "threads" else "[blocks]"
            raise UsageError(f"{name} is launched with its size: unit[{name!r}]{how}(...)")
        variant.call_compiled(variant.compiled.function, variant.signature.bind(arguments, keywords), {})

    def __getitem__(self, configuration: Any) -> Callable[..., None]:
        if self._variant().is_vector_function:
            raise UsageError(f"{self.__name__} is a vector function, which is called with no number of blocks")
        return partial(self._launch, configuration)

    def _launch(self, configuration: Any, /, *arguments: Any, **keywords: Any) -> None:
        self.launch(configuration, self._variant().signature.bind(arguments, keywords), {})

    def launch(self, configuration: Any, values: list[Any], reached: dict[str, Any], workspace: str = "") -> None:
        """Takes checked values. `reached` has further arrays, whose addresses the kernel may come upon.

        `workspace` names the parameter that points past the system's part of a workspace, as an operator's does.
        """
        if UNIT.get() is not HOST:
            raise UsageError(f"{self.__name__} is launched from inside a kernel; only the host can launch one")
        variant = self._variant()
        if isinstance(configuration, tuple) or variant.kind == "threads":
            variant.call_compiled(variant.compiled.function[configuration], values, reached)
        else:
            variant.kernel[configuration](
                _Launch(variant, values, workspace), **variant.signature.arrays(values), **reached
            )

    def bound(self, arguments: Sequence[Any]) -> list[Any]:
        """The values for `launch`."""
        return self._variant().signature.bind(tuple(arguments), {})

    @property
    def parameters(self) -> list[Parameter]:
        return self._variant().signature.parameters

    @property
    def runs_threads(self) -> bool:
        return self._variant().kind == "threads"

    def python(self) -> str:
        """The Python that has been made of it so far, for a report of a fault in regsim. Its form may change."""
        return "\n".join(each.python() for each in self._variant().translations.values())

    def __reduce__(self) -> tuple[Any, ...]:
        return Function, (self._sources, self.__name__, self._chosen)

    def __repr__(self) -> str:
        return f"<C++ function {self.__name__}>"
