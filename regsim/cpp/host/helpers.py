"""Answers the host's questions about the platform, tilings and scratch sizes, by calling regsim's own functions.

A question is a list of calls, in JSON: a function; or a class, and then every method that has changed its object.
"""

import dataclasses
import inspect
import json
import struct
import sys
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, get_type_hints

import regsim as rs
from regsim import formats
from regsim.cpp.headers.host import is_element_type
from regsim.cpp.headers.names import alternatives, is_enum
from regsim.cpp.host.calls import Caller, HostError, answers
from regsim.cpp.structs import simplified
from regsim.errors import Error, UsageError
from regsim.formats import int32_t
from regsim.isa.describing import prototypes_of

#: By `ge::DataType`. Only Matmul's own enum uses 33 in a tiling, and there it is bfloat16.
ELEMENT_TYPES = {
    0: formats.F32, 1: formats.F16, 2: formats.S8, 3: formats.S32, 4: formats.U8, 6: formats.S16, 7: formats.U16,
    8: formats.U32, 9: formats.S64, 10: formats.U64, 11: formats.F64, 12: formats.BOOL, 16: formats.C64,
    27: formats.BF16, 29: formats.S4X2, 33: formats.BF16, 34: formats.HIF8, 35: formats.E5M2, 36: formats.E4M3,
    37: formats.E8M0, 40: formats.E2M1X2, 41: formats.E1M2X2,
}  # fmt: skip


def _converted(value: Any, annotation: Any) -> Any:
    kinds = alternatives(annotation)
    if isinstance(value, dict):
        kind: Any = next(filter(dataclasses.is_dataclass, kinds))
        given, hints = {simplified(name): each for name, each in value.items()}, get_type_hints(kind)
        names = (each.name for each in dataclasses.fields(kind) if simplified(each.name) in given)
        return kind(**{name: _converted(given[simplified(name)], hints[name]) for name in names})
    kind = kinds[0]
    if kind is rs.PlatformAscendC:
        return kind()
    if is_enum(kind):
        members = {each.value if isinstance(each.value, int) else k: each for k, each in enumerate(kind)}
        if value not in members:
            raise UsageError(f"regsim has no {kind.__name__} with the number {value}")
        return members[value]
    if is_element_type(kinds):
        if value not in ELEMENT_TYPES:
            raise UsageError(f"the chip has no element type with the number {value}")
        return ELEMENT_TYPES[value]
    return bool(value) if kind is bool else value


def _call(function: Callable[..., Any], form: int, values: list[Any], *owner: Any) -> tuple[Any, list[Any]]:
    """The result, and the operands."""
    prototype = prototypes_of(function.__init__ if isinstance(function, type) else function)[form]  # type: ignore[misc]
    hints = get_type_hints(prototype, include_extras=True)
    names = [name for name in inspect.signature(prototype).parameters if name != "self"]
    operands = [_converted(value, hints[name]) for name, value in zip(names, values, strict=False)]
    return function(*owner, *operands), operands


def _numbers(result: Any, values: list[Any], operands: list[Any]) -> Iterator[float]:
    """The results, and then each field of each struct among the operands."""
    for each in result if isinstance(result, tuple) else [result]:
        if each is not None and not dataclasses.is_dataclass(each):
            yield each.value if isinstance(each, Enum) else each
    for value, operand in zip(values, operands, strict=True):
        if isinstance(value, dict):
            new = {simplified(each.name): getattr(operand, each.name) for each in dataclasses.fields(operand)}
            fields: list[Any] = [new.get(simplified(name), old) for name, old in value.items()]
            yield from (each.value if isinstance(each, Enum) else each for each in fields)


@answers
def ask(caller: Caller, question: int, length: int, answer: int) -> int:
    """Returns 1 if the call is refused. The vendor's helpers log their reason too, and leave the rest to the host."""
    (name, form, values), *methods = json.loads(caller.host.read(question, length))
    try:
        result, operands = _call(getattr(rs, name), form, values)
        owner = result
        for name, form, values in methods:
            result, operands = _call(getattr(type(owner), name), form, values, owner)
    except Error as error:
        print(f"regsim: {caller.line()}: {name} fails: {getattr(error, 'message', error)}", file=sys.stderr)
        return 1
    numbers = list(_numbers(result, values, operands))
    caller.host.write(answer, struct.pack(f"{len(numbers)}d", *numbers))
    return 0


@answers
def platform(caller: Caller, method: int, length: int, argument: int32_t) -> int:
    name = caller.host.read(method, length).decode()
    try:
        result = _call(getattr(rs.PlatformAscendC, name), 0, [argument], rs.PlatformAscendC())[0]
    except UsageError as error:
        raise HostError(f"{name}: {error}", caller.line()) from None
    return int(result.value if isinstance(result, Enum) else result)
