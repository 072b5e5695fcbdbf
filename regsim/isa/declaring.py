"""The decorators that enter an instruction in the table. Type checkers see its own signature through them."""

from collections.abc import Callable, Collection, Mapping
from enum import Enum
from functools import update_wrapper
from typing import Any, TypedDict, TypeVar, Unpack, get_overloads

from regsim.formats import DType
from regsim.isa.binder import Binder
from regsim.isa.running import on_host
from regsim.isa.table import TABLE, Dependence, Form, Instruction, RunsOn

Function = TypeVar("Function", bound=Callable[..., Any])


class Facts(TypedDict, total=False):
    """The fields of a `Form`, which says what each means."""

    runs_on: RunsOn
    mnemonic: str
    variants: Mapping[Enum, str]
    templates: str
    types: Collection[DType] | Mapping[int, Collection[DType]]
    typed: str
    only_on: Collection[int]
    dependence: Dependence
    aliases: Mapping[str, str]
    when: Callable[..., bool]
    runs: Callable[[Form], Callable[..., Any]] | None


_OWN_FACTS: dict[Callable[..., Any], Facts] = {}


def form(**facts: Unpack[Facts]) -> Callable[[Function], Function]:
    """Under an `@overload`: the facts in which this form differs from the rest of its instruction."""

    def note(function: Function) -> Function:
        _OWN_FACTS[function] = facts
        return function

    return note


def enter(function: Callable[..., Any], forms: tuple[Form, ...], name: str = "") -> Any:
    """The public function for these forms. `function` gives its docstring, and its name unless that is given."""
    instruction = Instruction(name or function.__name__, forms)
    bind = Binder(instruction).function
    public = update_wrapper(on_host(bind) if forms[0].runs_on is RunsOn.HOST else bind, function)
    vars(public).update(__wrapped__=forms[0].function, is_query=forms[0].runs_on is RunsOn.QUERY)
    TABLE[public] = instruction
    return public


def like(prototype: Function, place: RunsOn, /, **facts: Unpack[Facts]) -> Callable[[Callable[..., Any]], Function]:
    """Declares an instruction with the forms of `prototype`. The decorated function gives its name and docstring."""

    def declare(function: Callable[..., Any]) -> Function:
        name = function.__qualname__.removesuffix(".__init__").rpartition(".")[2]
        bodies = get_overloads(prototype) or [prototype]
        forms = (Form(name, body, **Facts(runs_on=place) | facts | _OWN_FACTS.get(body, {})) for body in bodies)
        return enter(function, tuple(forms), name)

    return declare


def union(*parts: Callable[..., Any]) -> Callable[[Function], Function]:
    """Declares an older name that has the forms of several instructions."""
    forms = tuple(each for part in parts for each in TABLE[part].forms)
    return lambda function: enter(function, forms)


def instruction(place: RunsOn, /, **facts: Unpack[Facts]) -> Callable[[Function], Function]:
    """Declares an instruction. Where it has `@overload`s, they are its forms and their bodies do the work."""
    return lambda function: like(function, place, **facts)(function)
