"""`MatmulType`, and the combinations of types that each chip's Matmul takes."""

from dataclasses import dataclass
from typing import NamedTuple

from regsim.arch import MEMORY_OF, Chip, Choice, Hardware, TPosition
from regsim.cube.numerics import accumulator_type
from regsim.cube.quantisation import conversions
from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, S32, DType, TypeLike, element_type, require_type, type_name
from regsim.isa import (
    ANYWHERE,
    instruction,
)

__all__ = ["CubeFormat", "MatmulType"]

GM, UB, L1, L0C = Hardware.GM, Hardware.UB, Hardware.L1, Hardware.L0C


class CubeFormat(Choice):
    """How a matrix is stored. ND_ALIGN pads the rows of C to 32 bytes; VECTOR is an A of one row."""

    ND = 0
    NZ = 1
    ND_ALIGN = 5
    VECTOR = 7
    ROW_MAJOR = 0
    COLUMN_MAJOR = 8


@dataclass(frozen=True, slots=True, init=False)
class MatmulType:
    """Where one operand of a Matmul lies, its format and element type, and whether it may be transposed."""

    pos: TPosition
    format: CubeFormat
    dtype: DType
    is_trans: bool
    #: Where the data came from. On arch 3510, VECOUT makes a vector core's call wait for its copies to GM.
    src_pos: TPosition

    @instruction(ANYWHERE, templates="position format TYPE is_trans src_pos")
    def __init__(
        self,
        position: TPosition,
        format: CubeFormat,
        dtype: TypeLike,
        is_trans: bool = False,
        *,
        src_pos: TPosition = TPosition.GM,
    ) -> None:
        """The vendor's template arguments, in their order."""
        values = position, format, element_type(dtype), is_trans, src_pos
        for name, each in zip(("pos", "format", "dtype", "is_trans", "src_pos"), values, strict=True):
            object.__setattr__(self, name, each)

    @property
    def memory(self) -> Hardware:
        return MEMORY_OF[self.pos]


class Signature(NamedTuple):
    a: MatmulType
    b: MatmulType
    c: MatmulType
    bias: MatmulType


_ND, _NZ = CubeFormat.ND, CubeFormat.NZ
_B = {GM: (_ND, _NZ), UB: (_ND, _NZ), L1: (_NZ,)}
_A = {memory: (*formats, CubeFormat.VECTOR) for memory, formats in _B.items()}
_C = dict.fromkeys((GM, UB), (_ND, _NZ, CubeFormat.ND_ALIGN))
_BIAS = dict.fromkeys((GM, UB), (_ND,))
#: By arch and operand, the formats that each memory takes.
_PLACES: dict[int, list[dict[Hardware, tuple[CubeFormat, ...]]]] = {
    2201: [_A, _B, {**_C, L0C: (_NZ,)}, {**_BIAS}],
    3510: [*({**each, GM: (*each[GM], CubeFormat.COLUMN_MAJOR)} for each in (_A, _B, _C)), {**_BIAS, L1: (_ND,)}],
}
_POSITION_NAMES = {GM: "GM", UB: "VECOUT (VECIN for C)", L1: "TSCM", L0C: "CO1"}
_FLOAT_BIAS = {2201: (F32, F16), 3510: (F32, F16, BF16)}


def _check_place(chip: Chip, types: Signature, index: int) -> None:
    name, operand, places = ("A", "B", "C", "the bias")[index], types[index], _PLACES[chip.arch][index]
    if operand.memory not in places:
        allowed = ", ".join(_POSITION_NAMES[memory] for memory in places)
        raise bad_operand(f"Matmul does not take {name} in {operand.pos.name} on arch {chip.arch}", f"use {allowed}")
    if operand.format not in places[operand.memory]:
        message = f"Matmul does not take {name} as {operand.format.name} in {operand.pos.name} on arch {chip.arch}"
        raise bad_operand(message, f"use {', '.join(each.name for each in places[operand.memory])}")


def check_signature(chip: Chip, types: Signature) -> DType:
    """Checks A, B and C, and returns the type of the sums."""
    for index in range(3):
        _check_place(chip, types, index)
    sums = accumulator_type("Matmul", chip, types.a.dtype, types.b.dtype)
    if not conversions(chip.arch, sums, types.c.dtype) or (types.c.memory is L0C and types.c.dtype is not sums):
        message = f"Matmul cannot give a C of {type_name(types.c.dtype)} in {types.c.pos.name} "
        raise bad_operand(message + f"from {type_name(types.a.dtype)} on arch {chip.arch}", f"use {type_name(sums)}")
    return sums


def check_bias(chip: Chip, types: Signature, sums: DType) -> None:
    _check_place(chip, types, 3)
    allowed = (S32,) if sums is S32 else _FLOAT_BIAS[chip.arch]
    require_type(f"the bias of a Matmul of {type_name(types.a.dtype)}", types.bias.dtype, allowed)
