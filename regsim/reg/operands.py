"""What every register instruction does before its own work."""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any, TypeVar

from regsim.errors import bad_operand
from regsim.formats import DType, require_type
from regsim.lanes.numbers import Number, describe, to_lane
from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT
from regsim.machine.vector_unit import VectorUnit
from regsim.reg.registers import RegTensor

Function = TypeVar("Function", bound=Callable[..., Any])
Kind = TypeVar("Kind")


def instruction(function: Function) -> Function:
    name = function.__name__

    @wraps(function)
    def run(*arguments: Any, **keywords: Any) -> Any:
        UNIT.get().begin_register_instruction(name, arguments, keywords)
        return function(*arguments, **keywords)

    return run  # type: ignore[return-value]


def operand(value: object, kind: type[Kind], name: str, role: str) -> Kind:
    if not isinstance(value, kind):
        shown = value if isinstance(value, Enum) else describe(value)
        raise bad_operand(f"{name} takes a {kind.__name__} as {role}, not {shown}")
    return value


def common_type(name: str, allowed: tuple[DType, ...], **registers: RegTensor) -> DType:
    """The one element type of these registers."""
    types = {role: operand(register, RegTensor, name, role).dtype for role, register in registers.items()}
    (first_role, dtype), *others = types.items()
    for role, other in others:
        if other is not dtype:
            message = f"{name} needs one type, but {first_role} is {registers[first_role].description} "
            raise bad_operand(f"{message}and {role} {registers[role].description}", "use Cast, or .view to reinterpret")
    require_type(name, dtype, allowed)
    return dtype


def scalar_lane(name: str, value: Number, dtype: DType) -> Vec:
    lane, unit = to_lane(value, dtype, f"{name}'s scalar"), UNIT.get()
    return unit.from_scalar(lane) if isinstance(unit, VectorUnit) else lane
