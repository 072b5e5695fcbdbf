"""How the library's calls enter the table: one signature stands for its forms with and without scratch or a count."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache, partial
from itertools import product
from typing import Annotated, Any, NamedTuple, ParamSpec, Protocol, TypeVar, cast, get_type_hints, overload

import numpy as np

from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import F32, U8, U32_MAX, DType, uint32_t
from regsim.highlevel.calls import TMP
from regsim.isa import TABLE, VECTOR_CORE, Form, Within, enter, struct
from regsim.isa.operands import Operand
from regsim.lanes.numbers import describe, in_range, to_lane
from regsim.membase.operands import Dst

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result", covariant=True)
Mark = TypeVar("Mark")


class Omittable(NamedTuple):
    """In an annotation: there is also a form without this operand, or without all those of its group."""

    group: str = ""


class Holds(NamedTuple):
    """In an annotation: the types of a tensor that need not have that of the sources. None stands for theirs."""

    types: tuple[DType | None, ...]


class Length(NamedTuple):
    """In the annotation of a sequence: it is an array of this length in C++, and so may be given in braces."""

    items: int


def mark_of(operand: Operand, kind: type[Mark]) -> Mark | None:
    return next((each for each in getattr(operand.annotation, "__metadata__", ()) if isinstance(each, kind)), None)


NeededScratch = Annotated[Dst, Holds((U8,))]
Scratch = Annotated[NeededScratch, Omittable()]
Size = Annotated[uint32_t, Within(1, U32_MAX)]
CountOrAll = Annotated[uint32_t, Omittable()]


class Forms(Protocol[Parameters, Result]):
    """Shows editors the longest form, and lets the others pass."""

    @overload
    def __call__(self, *operands: Parameters.args, **options: Parameters.kwargs) -> Result: ...
    @overload
    def __call__(self, *operands: Any, **options: Any) -> Result: ...


def _checked_field(operand: Operand, what: str, value: Any) -> Any:
    kind = operand.classes[0]
    if not isinstance(value, operand.classes):
        raise bad_operand(f"{what} is {operand.description}, not {describe(value)}")
    if operand.range is not None:
        return kind(in_range(value, *operand.range, what))
    return to_lane(value, F32, what).raw[0] if kind is float else value


@cache
def field_checker(kind: Any, what: str) -> Callable[[Any], Any]:
    """Makes a copy of a struct in which each field has its type and its range."""
    hints = get_type_hints(kind, include_extras=True)
    fields = [Operand(each, hints[each.name]) for each in inspect.signature(kind).parameters.values()]

    def check(given: Any) -> Any:
        given, values = struct(given, kind, what), []
        for each in fields:
            value, usual = getattr(given, each.name), cast(Any, each.classes[0])
            is_plain = type(value) is usual and (
                each.range[0] <= value <= each.range[1] if each.range else isinstance(value, Enum)
            )
            values.append(value if is_plain else _checked_field(each, f"{each.name} in {what}", value))
        return kind(*values)

    return check


def struct_checker(form: Form, operand: Operand) -> Callable[[Any], Any] | None:
    """The same for an operand, if it is a struct that is read."""
    kind = next((each for each in operand.classes if dataclasses.is_dataclass(each)), None)
    if kind is None or operand.is_written:
        return None
    check = field_checker(kind, f"{operand.name} of {form.name}")
    return lambda value: check(() if value is None else value)


def _calling(body: Callable[..., Any], form: Form) -> Callable[..., Any]:
    """The body gets None for the operands that the form lacks."""
    names, nothing = [each.name for each in form.operands], dict.fromkeys(inspect.signature(body).parameters)
    structs = [(each.name, check) for each in form.operands if (check := struct_checker(form, each))]

    def call(*values: Any) -> Any:
        given = nothing | dict(zip(names, values, strict=True))
        for name, check in structs:
            given[name] = check(given[name])
        with np.errstate(all="ignore"):
            return body(**given)

    return call


@cache
def _variants(prototype: Callable[..., Any], extra: inspect.Parameter | None) -> list[Callable[..., Any]]:
    """A function with each signature that the prototype stands for, the longest first."""
    signature = inspect.signature(prototype)
    parameters = [*signature.parameters.values(), *filter(None, [extra])]
    groups = {
        each.name: mark.group or each.name
        for each in parameters
        for mark in getattr(each.annotation, "__metadata__", ())
        if isinstance(mark, Omittable)
    }
    variants: list[Any] = []
    for omitted in product(*((None, group) for group in dict.fromkeys(groups.values()))):
        kept = [each for each in parameters if groups.get(each.name, "") not in omitted]
        variants.append(variant := lambda: None)
        vars(variant)["__signature__"] = signature.replace(parameters=kept)
        variant.__annotations__ = {each.name: each.annotation for each in kept}
        variant.__annotations__["return"] = signature.return_annotation
    return variants


def expanded(
    name: str, prototype: Callable[..., Any], extra: inspect.Parameter | None = None, **facts: Any
) -> tuple[Form, ...]:
    """The forms of a prototype, which may get one more keyword."""
    facts = {"runs_on": VECTOR_CORE, "runs": partial(_calling, prototype), **facts}
    return tuple(Form(name, variant, **facts) for variant in _variants(prototype, extra))


def library(**facts: Any) -> Callable[[Callable[Parameters, Result]], Forms[Parameters, Result]]:
    """Declares a call by its longest signature and its body. Structs reach the body checked."""
    return lambda body: enter(body, expanded(body.__name__, body, **facts))


def checked(struct_operand: object) -> Any:
    """Tells the type checker that a body gets the struct itself, where its caller may have given braces."""
    return struct_operand


def overloaded(*parts: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Declares a call that takes over the forms of others: a basic instruction of its name, or private ones."""

    def renamed(name: str) -> Iterator[Form]:
        for part in parts:
            for form in TABLE.pop(part).forms:
                yield form if form.name == name else dataclasses.replace(form, name=name)

    return lambda function: enter(function, tuple(renamed(function.__name__)))


def has_scratch(shared_tmp_buffer: LocalTensor) -> bool:
    """The `when` of a form whose scratch stands where another form has a tensor of data."""
    return shared_tmp_buffer.dtype is U8


def told_by_scratch(function: Callable[..., Any]) -> Callable[..., Any]:
    """Above a declaration whose forms differ only in the type of one tensor: bytes are the scratch."""
    forms = TABLE.pop(function).forms
    taking = [each for each in forms if TMP in each.function.__annotations__]
    tested = (dataclasses.replace(each, when=has_scratch) for each in taking)
    return enter(function, (*tested, *(each for each in forms if each not in taking)))
