"""The records of the table. Binding, errors, the reference, `explain` and the profile all read them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, get_type_hints

from regsim.arch import CHIPS, SPLIT_ARCHES, Chip, Choice
from regsim.formats import DType, require_type
from regsim.isa.operands import Operand


class RunsOn(Choice):
    """Where an instruction may be called."""

    #: In a kernel body.
    KERNEL = 0
    #: In a kernel body. In a mixed kernel the cube cores skip it, as the vendor's library leaves it out of their code.
    VECTOR_CORE = 1
    #: In the body of a cube core.
    CUBE_CORE = 2
    #: On vector registers: in a vector function or, if it needs no memory, anywhere.
    REGISTERS = 3
    #: In a SIMT function.
    THREAD = 4
    #: Arithmetic, or a call that finds out for itself what is running.
    ANYWHERE = 5
    #: A question with no effects. Compiled code asks it before it starts, at each call.
    QUERY = 6
    #: On the host, where a wrong argument is a `UsageError`.
    HOST = 7


class Dependence(Choice):
    """Which elements of its sources an element of the result is made from."""

    #: Those of the same lane.
    LANEWISE = 0
    #: One, from another place.
    PERMUTATION = 1
    #: A group of lanes, or all.
    REDUCTION = 2
    #: A row of one matrix and a column of another.
    PRODUCT = 3


@dataclass(frozen=True, eq=False)
class Form:
    """One prototype of an instruction. Its operands are the parameters of `function`."""

    name: str
    function: Callable[..., Any]
    runs_on: RunsOn
    #: What the vendor's traces call it. Where no trace shows it, it is named after its intrinsic.
    mnemonic: str = ""
    #: Other mnemonics, by the value of an option.
    variants: Mapping[Enum, str] = field(default_factory=dict)
    #: The template parameters in C++, in order: types by the vendor's names, and values by their keywords here.
    templates: str = ""
    #: The element types that it takes: on every chip that has it, or by arch.
    types: Collection[DType] | Mapping[int, Collection[DType]] = ()
    #: The operand whose element type the binder holds to `types`. Without it the body does that.
    typed: str = ""
    #: The chips that have it, if `types` and `runs_on` do not say. Arch 3002 gets an instruction of a kernel body only
    #: where this or `types` names it.
    only_on: Collection[int] = ()
    dependence: Dependence = Dependence.LANEWISE
    #: Other keywords that the vendor's prototypes use, each with the parameter that it stands for.
    aliases: Mapping[str, str] = field(default_factory=dict)
    #: A test of some operands, by their names, for forms that their classes do not tell apart.
    when: Callable[..., bool] | None = None
    #: For a form with no body of its own: given this record, makes the function that takes all operands by position.
    runs: Callable[[Form], Callable[..., Any]] | None = None

    @property
    @cache  # noqa: B019
    def operands(self) -> tuple[Operand, ...]:
        hints = get_type_hints(self.function, include_extras=True)
        parameters = inspect.signature(self.function).parameters.values()
        return tuple(Operand(each, hints.get(each.name, Any)) for each in parameters)

    @property
    @cache  # noqa: B019
    def arches(self) -> tuple[int, ...]:
        """The chips that have this form."""
        is_issued = self.runs_on in (RunsOn.KERNEL, RunsOn.VECTOR_CORE, RunsOn.CUBE_CORE)
        named = self.only_on or (SPLIT_ARCHES if is_issued and not isinstance(self.types, Mapping) else CHIPS)

        def has_it(chip: Chip) -> bool:
            has_unit = {RunsOn.REGISTERS: chip.has_regbase, RunsOn.THREAD: chip.has_simt}.get(self.runs_on, True)
            has_types = not isinstance(self.types, Mapping) or bool(self.types.get(chip.arch))
            return has_unit and has_types and chip.arch in named

        return tuple(arch for arch, chip in CHIPS.items() if has_it(chip))

    @property
    def template_parameters(self) -> list[str]:
        """Those of `templates` that this form has: every type, and the values that are among its operands."""
        names = {each.name for each in self.operands}
        return [name for name in self.templates.split() if name in names or not name.islower()]

    def types_on(self, arch: int) -> tuple[DType, ...]:
        if arch not in self.arches:
            return ()
        return tuple(self.types[arch] if isinstance(self.types, Mapping) else self.types)

    def require_type(self, chip: Chip, dtype: DType) -> None:
        where = f" on arch {chip.arch}" if isinstance(self.types, Mapping) and len(self.arches) > 1 else ""
        require_type(self.name + where, dtype, self.types_on(chip.arch))

    def __str__(self) -> str:
        operands = (each for each in self.operands if each.name != "self")
        names = ("*" * each.is_variadic + each.name + "=" * each.is_keyword_only for each in operands)
        return f"{self.name}({', '.join(names)})"


class Instruction(NamedTuple):
    name: str
    forms: tuple[Form, ...]


class Call(NamedTuple):
    """A form with a value for each of its operands."""

    form: Form
    values: tuple[Any, ...]

    @property
    def named(self) -> dict[str, Any]:
        return {operand.name: value for operand, value in zip(self.form.operands, self.values, strict=True)}

    @property
    def sources(self) -> list[Any]:
        return [value for operand, value in zip(self.form.operands, self.values, strict=True) if operand.is_read]

    @property
    def results(self) -> list[Any]:
        return [value for operand, value in zip(self.form.operands, self.values, strict=True) if operand.is_written]

    @property
    def mnemonic(self) -> str:
        variants = self.form.variants
        options = (each for each in self.values if isinstance(each, Enum) and each in variants)
        return next(map(variants.__getitem__, options), self.form.mnemonic)


#: By the public function or method.
TABLE: dict[Callable[..., Any], Instruction] = {}


def instruction_of(function: Callable[..., Any]) -> Instruction:
    return TABLE[function]
