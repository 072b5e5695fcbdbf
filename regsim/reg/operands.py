"""What register instructions share: checks of types and modes, scalars, and masking."""

from collections.abc import Collection, Sequence
from enum import Enum
from typing import Any

from regsim.errors import bad_operand
from regsim.formats import C32, ELEMENT_TYPES, DType, require_type, type_name
from regsim.isa import struct
from regsim.lanes.numbers import Number, describe, to_lane
from regsim.lanes.vector import Vec, select
from regsim.machine.unit import UNIT
from regsim.machine.vector.unit import VectorUnit
from regsim.reg.modes import MERGING, ZEROING, MaskMergeMode
from regsim.reg.registers import MaskReg, RegTensor, RegTraitNumTwo

UP_TO_32_BITS = tuple(dtype for dtype in ELEMENT_TYPES if dtype.itemsize <= 4)
OF_16_OR_32_BITS = tuple(dtype for dtype in ELEMENT_TYPES if dtype.itemsize in (2, 4))


def require_mode(name: str, mode: Enum, allowed: Collection[Enum]) -> None:
    if mode not in allowed:
        kind, names = type(mode).__name__, ", ".join(each.name for each in allowed)
        raise bad_operand(f"{name} does not take {kind}.{mode.name}; it takes {names}")


def require_pair(name: str, source: DType, target: DType, pairs: Collection[tuple[DType, DType]]) -> None:
    if (source, target) not in pairs:
        require_type(name, source, tuple(dict.fromkeys(first for first, _ in pairs)))
        targets = ", ".join(type_name(second) for first, second in pairs if first == source)
        message = f"{name} does not make {type_name(target)} from {type_name(source)}; from that it makes {targets}"
        raise bad_operand(message)


def require_single(name: str, *registers: RegTensor) -> None:
    if any(register.reg_trait is RegTraitNumTwo for register in registers):
        raise bad_operand(f"{name} does not take RegTraitNumTwo; it takes RegTraitNumOne")


def require_whole_lanes(name: str, register: RegTensor) -> None:
    """For an instruction whose header goes by size, and so takes a pair of complex32 for one register."""
    if register.dtype is C32:
        require_single(f"{name} of complex32", register)


def require_apart(name: str, first: RegTensor, second: RegTensor, roles: str) -> None:
    if first.overlaps(second):
        raise bad_operand(f"{name} needs different registers as {roles}")


def require_alike(name: str, first: RegTensor, *others: RegTensor) -> None:
    for other in others:
        if other.dtype is not first.dtype or other.reg_trait is not first.reg_trait:
            message = f"{name} needs registers of one type, but is given {first.description} and {other.description}"
            raise bad_operand(message, "use Cast, or .view to reinterpret")


def scalar_lanes(name: str, value: Number, dtype: DType, lanes: int) -> Vec:
    """A scalar operand in every lane."""
    lane, unit = to_lane(value, dtype, f"{name}'s scalar"), UNIT.get()
    return (unit.from_scalar(lane) if isinstance(unit, VectorUnit) else lane).broadcast(lanes)


def zeroed(value: Vec, active: Vec) -> Vec:
    return select(active, value, Vec.zeros(value.dtype, value.lanes))


def write_masked(
    name: str, dst: RegTensor, value: Vec, mask: MaskReg, mode: MaskMergeMode, merges: bool = False
) -> None:
    require_mode(name, mode, (ZEROING, MERGING) if merges else (ZEROING,))
    active = mask.read(value.lanes)
    dst.write(select(active, value, dst.read()) if mode is MERGING else zeroed(value, active))


def lanes_from(name: str, like: RegTensor, sources: Sequence[RegTensor | Number]) -> list[Vec]:
    """The lanes of registers and scalars, all of the type of `like`."""
    require_alike(name, like, *(each for each in sources if isinstance(each, RegTensor)))
    return [
        each.read() if isinstance(each, RegTensor) else scalar_lanes(name, each, like.dtype, like.lane_count)
        for each in sources
    ]


def read_masks(*masks: MaskReg) -> list[Vec]:
    """Every bit of each mask, on the coarsest lanes that lose none."""
    lanes = max(mask.grain for mask in masks)
    return [mask.read(lanes) for mask in masks]


def modes_from(name: str, kind: Any, given: Any) -> Any:
    """A struct of modes, or the tuple that stands for it, with each field of the class of its default."""
    modes = struct(given, kind, f"the mode of {name}")
    for field, default in vars(kind()).items():
        if not isinstance(value := getattr(modes, field), type(default)):
            shown = value if isinstance(value, Enum) else describe(value)
            raise bad_operand(f"{name} takes a {type(default).__name__} as {kind.__name__}.{field}, not {shown}")
    return modes
