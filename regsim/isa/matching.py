"""Which argument of a call is which operand of a form, and what to say when no form fits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from regsim.errors import KernelError, bad_operand
from regsim.isa.operands import Operand
from regsim.isa.table import Form, Instruction
from regsim.lanes.numbers import describe
from regsim.machine.pointer import Pointer, View


class Placing(NamedTuple):
    #: For each operand that is given: its position or its keyword. A variadic one has the position of its first.
    places: dict[Operand, int | str]
    #: What is wrong with the number or the names of the arguments.
    objections: list[str]


def place(form: Form, count: int, keywords: Iterable[str]) -> Placing:
    positional = [each for each in form.operands if not each.is_keyword_only]
    places: dict[Operand, int | str] = {each: k for k, each in enumerate(positional) if k < count or each.is_variadic}
    by_name, objections = {each.name: each for each in form.operands if not each.is_variadic}, []
    for keyword in keywords:
        operand = by_name.get(keyword) or by_name.get(form.aliases.get(keyword, ""))
        if operand is None:
            objections.append(f"has no parameter {keyword}")
        elif operand in places:
            objections.append(f"is given {operand.name} twice" + f", once as {keyword}" * (keyword != operand.name))
        else:
            places[operand] = keyword
    if count > len(positional) and not any(each.is_variadic for each in positional):
        bound = "self" in by_name
        hint = "; its options are keywords" * (len(positional) < len(form.operands))
        objections += [f"takes {len(positional) - bound} operands, not {count - bound}{hint}"] * min(
            count - len(positional), 8
        )
    missing = [f"needs {each.name}" for each in form.operands if each.is_required and each not in places]
    return Placing(places, objections + missing)


def _advice(operand: Operand, value: object) -> str:
    """A class may have a static method `advice_for(value)`, for what is often passed in its place."""
    if Pointer in operand.classes and isinstance(value, View):
        return "pass tensor.GetPhyAddr()"
    return "".join(kind.advice_for(value) for kind in operand.classes if hasattr(kind, "advice_for"))


def _objections(form: Form, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    places, objections = place(form, len(arguments), keywords)
    yield from ((each, "") for each in objections if not each.startswith("needs"))
    for operand, at in places.items():
        values = [keywords[at]] if isinstance(at, str) else arguments[at : None if operand.is_variadic else at + 1]
        for value in values:
            if not isinstance(value, operand.classes):
                shown = f"{type(value).__name__}.{value.name}" if isinstance(value, Enum) else describe(value)
                yield f"takes {operand.description} as {operand.name}, not {shown}", _advice(operand, value)
    yield from ((each, "") for each in objections if each.startswith("needs"))


def mismatch(instruction: Instruction, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> KernelError:
    """Names the first thing that is wrong with the call as the nearest form sees it."""
    forms = instruction.forms
    prototypes = f"call {' or '.join(dict.fromkeys(map(str, forms)))}"
    found = [each for form in forms if (each := list(_objections(form, arguments, keywords)))]
    if len(found) < len(forms):
        given = ", ".join([*map(describe, arguments), *(f"{key}={describe(each)}" for key, each in keywords.items())])
        return bad_operand(f"{instruction.name} has no form for ({given})", prototypes)
    nearest = [each[0] for each in found if len(each) == min(map(len, found))]
    objection, advice = next((each for each in nearest if each[1]), nearest[0])
    return bad_operand(f"{instruction.name} {objection}", advice or prototypes)
