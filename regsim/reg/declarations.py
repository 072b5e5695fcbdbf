"""What is declared of each register instruction, and the matching of a call to one of its forms."""

import inspect
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import wraps
from typing import Any, TypeVar

from regsim.arch import CHIPS
from regsim.errors import KernelError, bad_operand
from regsim.formats import DType
from regsim.lanes.numbers import describe
from regsim.machine.pointer import Pointer, View
from regsim.machine.unit import UNIT
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.registers import MaskReg, Register

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Declaration:
    name: str
    #: What the vendor's traces call it. Where no trace shows it, it is named after its intrinsic.
    mnemonic: str
    #: The element types of its vector operands, or of its source where they differ.
    element_types: tuple[DType, ...]
    #: For a regular instruction, the result's lanes from those of its sources and the CTRL register.
    lane_function: Any = None
    merge_modes: tuple[MaskMergeMode, ...] = (ZEROING,)
    #: Other mnemonics, by the value of an option or by the class of an operand.
    variants: Mapping[Any, str] = field(default_factory=dict)

    @property
    def types(self) -> dict[int, tuple[DType, ...]]:
        return {arch: self.element_types if chip.has_regbase else () for arch, chip in CHIPS.items()}

    def mnemonic_of(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> str:
        """The mnemonic of one call. A class stands for the first operand, and (position, class) for another."""
        classes = [type(each) for each in arguments]
        keys = [*(each for each in options.values() if isinstance(each, Enum)), *classes[:1], *enumerate(classes)]
        return next((self.variants[key] for key in keys if key in self.variants), self.mnemonic)


#: Every instruction, by its current name.
DECLARATIONS: dict[str, Declaration] = {}


def _accepts(kind: Any, value: object) -> bool:
    # Numbers and element types come in many classes, so the instruction itself looks closer.
    return not isinstance(value, Register | View) if kind in (int, Any) else isinstance(value, kind)


def _with_article(kind: Any) -> str:
    if kind in (int, Any):
        return "an integer" if kind is int else "a scalar or type"
    names = [each.__name__ for each in typing.get_args(kind) or (kind,) if each is not tuple]
    return " or ".join(f"{'an' if name[0] in 'AEIOU' else 'a'} {name}" for name in names)


class _Form:
    """One prototype of an instruction. Its annotations say what each operand may be."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.parameters = inspect.signature(function).parameters
        self.positional = [name for name, each in self.parameters.items() if each.kind is not each.KEYWORD_ONLY]
        self.kinds = {name: each.annotation for name, each in self.parameters.items()}
        self.required = [name for name, each in self.parameters.items() if each.default is each.empty]

    def __str__(self) -> str:
        names = (name if name in self.positional else f"{name}=" for name in self.parameters)
        return f"{self.function.__name__}({', '.join(names)})"

    def objections(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> list[str]:
        given, found = dict(zip(self.positional, arguments, strict=False)), []
        if len(arguments) > len(given):
            extra = len(arguments) - len(given)
            found += [f"takes {len(given)} operands, not {len(arguments)}; its options are keywords"] * extra
        for name, value in keywords.items():
            if name in given or name not in self.kinds:
                found.append(f"is given {name} twice" if name in given else f"has no parameter {name}")
            else:
                given[name] = value
        for name, value in given.items():
            if not _accepts(self.kinds[name], value):
                shown = value if isinstance(value, Enum) else describe(value)
                hint = "; pass tensor.GetPhyAddr()" if self.kinds[name] is Pointer and isinstance(value, View) else ""
                found.append(f"takes {_with_article(self.kinds[name])} as {name}, not {shown}{hint}")
        return found + [f"needs {name}" for name in self.required if name not in given]

    def operands(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The call with its operands by position, however they were passed."""
        options = dict(keywords)
        for name in self.positional[len(arguments) :]:
            if name not in options:
                break
            arguments += (options.pop(name),)
        return arguments, options


def _mismatch(name: str, forms: list[_Form], arguments: tuple[Any, ...], keywords: dict[str, Any]) -> KernelError:
    nearest = min((form.objections(arguments, keywords) for form in forms), key=len)
    if any(type(each) is tuple and each and isinstance(each[0], MaskReg) for each in (*arguments, *keywords.values())):
        return bad_operand(f"{name} {nearest[0]}", "UpdateMask returns two values: mask, count = UpdateMask(T, count)")
    return bad_operand(f"{name} {nearest[0]}", f"call {' or '.join(map(str, forms))}")


def instruction(
    mnemonic: str,
    types: tuple[DType, ...],
    lane_function: Callable[..., Any] | None = None,
    *,
    merge_modes: tuple[MaskMergeMode, ...] = (ZEROING,),
    variants: Mapping[Any, str] | None = None,
) -> Callable[[Function], Function]:
    """Declares an instruction. Where it has `@overload`s, they are its forms and their bodies do the work."""

    def declare(function: Function) -> Function:
        name, forms = function.__name__, [_Form(each) for each in typing.get_overloads(function) or [function]]

        @wraps(function)
        def run(*arguments: Any, **keywords: Any) -> Any:
            for form in forms:
                if not form.objections(arguments, keywords):
                    operands, options = form.operands(arguments, keywords) if keywords else (arguments, keywords)
                    UNIT.get().begin_register_instruction(name, operands, options)
                    return form.function(*operands, **options)
            raise _mismatch(name, forms, arguments, keywords)

        DECLARATIONS[name] = Declaration(name, mnemonic, types, lane_function, merge_modes, variants or {})
        vars(run).update(
            declaration=DECLARATIONS[name],
            forms=tuple(form.function for form in forms),
            __wrapped__=forms[0].function,
        )
        return typing.cast(Function, run)

    return declare
