"""`MatmulType`, and the combinations of types that each chip's Matmul takes."""

from dataclasses import dataclass
from typing import NamedTuple

from regsim.arch import MEMORY_OF, Chip, Choice, Hardware, TPosition
from regsim.cube.numerics import FP4, MX_TYPES, accumulator_type
from regsim.cube.quantisation import conversions
from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    E8M0,
    F16,
    F32,
    PAIRS,
    S8,
    S32,
    U8,
    DType,
    TypeLike,
    element_type,
    require_type,
    type_name,
)
from regsim.isa import (
    ANYWHERE,
    instruction,
)

__all__ = ["CubeFormat", "LayoutMode", "MatmulType", "MatmulTypeWithScale", "SparseMatmulType"]

GM, UB, L1, L0C = Hardware.GM, Hardware.UB, Hardware.L1, Hardware.L0C


class CubeFormat(Choice):
    """How a matrix is stored. ND_ALIGN pads the rows of C to 32 bytes; VECTOR is an A of one row."""

    ND = 0
    NZ = 1
    ND_ALIGN = 5
    VECTOR = 7
    ROW_MAJOR = 0
    COLUMN_MAJOR = 8


class LayoutMode(Choice):
    """The order of the axes of a batch. In NORMAL and BNGS1S2 whole matrices follow each other."""

    NONE = 0
    BSNGD = 1
    SBNGD = 2
    BNGS1S2 = 3
    NORMAL = 4


@dataclass(frozen=True, init=False)
class MatmulType:
    """Where one operand of a Matmul lies, its format and element type, and whether it may be transposed."""

    pos: TPosition
    format: CubeFormat
    dtype: DType
    is_trans: bool
    layout: LayoutMode
    #: Whether both vector cores of a block give the same matrix.
    ib_share: bool
    #: Where the data came from. On arch 3510, VECOUT makes a vector core's call wait for its copies to GM.
    src_pos: TPosition
    #: Its MX scales, or its sparse indices.
    scale: "MatmulType | None" = None
    index: "MatmulType | None" = None

    @instruction(ANYWHERE, templates="position format TYPE is_trans layout ib_share src_pos")
    def __init__(
        self,
        position: TPosition,
        format: CubeFormat,
        dtype: TypeLike,
        is_trans: bool = False,
        layout: LayoutMode = LayoutMode.NONE,
        ib_share: bool = False,
        src_pos: TPosition = TPosition.GM,
    ) -> None:
        """The vendor's template arguments, in their order."""
        vars(self).update(pos=position, format=format, dtype=element_type(dtype), is_trans=is_trans)
        vars(self).update(layout=layout, ib_share=ib_share, src_pos=src_pos)

    @property
    def memory(self) -> Hardware:
        return MEMORY_OF[self.pos]


class MatmulTypeWithScale(MatmulType):
    """An A or a B of fp8 or fp4 with MX scales, for arch 3510."""

    @instruction(ANYWHERE, templates="position scale_position format TYPE is_trans src_pos scale_format scale_is_trans")
    def __init__(
        self,
        position: TPosition,
        scale_position: TPosition,
        format: CubeFormat,
        dtype: TypeLike,
        is_trans: bool = False,
        src_pos: TPosition = TPosition.GM,
        scale_format: CubeFormat | None = None,
        scale_is_trans: bool | None = None,
        scale_src_pos: TPosition | None = None,
    ) -> None:
        """The vendor's template arguments. What is not said of the scales is as for the matrix."""
        super().__init__(position, format, dtype, is_trans, src_pos=src_pos)
        flips = is_trans if scale_is_trans is None else scale_is_trans
        scale = MatmulType(scale_position, scale_format or format, E8M0, flips, src_pos=scale_src_pos or src_pos)
        vars(self).update(scale=scale)


class SparseMatmulType(MatmulType):
    """A transposed B of int8 that holds two of each four elements along K, for arch 2201."""

    @instruction(ANYWHERE, templates="position index_position format TYPE is_trans layout ib_share")
    def __init__(
        self,
        position: TPosition,
        index_position: TPosition,
        format: CubeFormat,
        dtype: TypeLike,
        is_trans: bool = False,
        layout: LayoutMode = LayoutMode.NONE,
        ib_share: bool = False,
    ) -> None:
        """The vendor's template arguments, in their order."""
        super().__init__(position, format, dtype, is_trans, layout, ib_share)
        vars(self).update(index=MatmulType(index_position, CubeFormat.NZ, U8))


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


def _check_companions(chip: Chip, a: MatmulType, b: MatmulType) -> None:
    if a.scale or b.scale or a.dtype in FP4:
        chip.require(3510, "Matmul with MX scales")
        if not (a.scale and b.scale):
            raise bad_operand("a Matmul of fp4, or with MX scales, needs a MatmulTypeWithScale for both A and B")
        require_type("a Matmul with MX scales", a.dtype, MX_TYPES)
        for scale in (a.scale, b.scale):
            if scale.format not in _A.get(scale.memory, ()):
                raise bad_operand(f"Matmul does not take scales as {scale.format.name} in {scale.pos.name}")
    if a.index or b.index:
        chip.require(2201, "sparse Matmul")
        if not (b.index and b.dtype is S8 and b.is_trans and b.memory is b.index.memory is GM) or a.index:
            raise bad_operand("only B can be sparse; it is then int8, transposed and in GM, with its indices")


def _check_batches(a: MatmulType, b: MatmulType, c: MatmulType) -> None:
    if a.layout is not b.layout:
        raise bad_operand(f"A has the LayoutMode {a.layout.name} and B has {b.layout.name}, but they must agree")
    if a.layout is not LayoutMode.NONE and (a.dtype in PAIRS or b.index):
        raise bad_operand("a batch takes neither 4-bit types nor a sparse B")
    for name, each in zip("ABC", (a, b, c), strict=True):
        is_interleaved = each.layout in (LayoutMode.BSNGD, LayoutMode.SBNGD)
        allowed = (_ND, CubeFormat.ND_ALIGN) if is_interleaved else (_ND, CubeFormat.ND_ALIGN, _NZ)
        if a.layout is not LayoutMode.NONE and each.format not in allowed:
            raise bad_operand(f"a batch does not take {name} as {each.format.name} with {each.layout.name}")


def check_signature(chip: Chip, types: Signature) -> DType:
    """Checks A, B and C, and returns the type of the sums."""
    for index in range(3):
        _check_place(chip, types, index)
    sums = accumulator_type("Matmul", chip, types.a.dtype, types.b.dtype)
    _check_companions(chip, types.a, types.b)
    _check_batches(*types[:3])
    if not conversions(chip.arch, sums, types.c.dtype) or (types.c.memory is L0C and types.c.dtype is not sums):
        message = f"Matmul cannot give a C of {type_name(types.c.dtype)} in {types.c.pos.name} "
        raise bad_operand(message + f"from {type_name(types.a.dtype)} on arch {chip.arch}", f"use {type_name(sums)}")
    return sums


def check_bias(chip: Chip, types: Signature, sums: DType) -> None:
    _check_place(chip, types, 3)
    allowed = (S32,) if sums is S32 else _FLOAT_BIAS[chip.arch]
    require_type(f"the bias of a Matmul of {type_name(types.a.dtype)}", types.bias.dtype, allowed)
