"""Making masks."""

import operator

import numpy as np

from regsim.arch import VECTOR_REG_WIDTH, Choice
from regsim.formats import ELEMENT_TYPES, U8, U32_MAX, TypeLike, element_type, require_type, uint32_t, unsigned
from regsim.isa import REGISTERS, Dependence, ElementType, Out, instruction
from regsim.lanes import memory, numbers
from regsim.lanes.fast_loops import Assume
from regsim.lanes.memory import Word
from regsim.lanes.vector import Vec, minimum
from regsim.machine.unit import UNIT
from regsim.machine.vector.unit import VectorUnit, vector_unit
from regsim.ops.movement import bits_at
from regsim.reg.operands import OF_16_OR_32_BITS, require_single
from regsim.reg.registers import PAIRED_TYPES, MaskReg, RegTensor, RegTrait, RegTraitNumOne, lanes_of
from regsim.state import records

__all__ = ["CreateMask", "MaskGenWithRegTensor", "MaskPattern", "MoveMask", "UpdateMask"]


class MaskPattern(Choice):
    """VLn is the first n lanes, Mn every nth lane, H the low half, Q the low quarter, and ALLF none."""

    ALL = 0
    VL1 = 1
    VL2 = 2
    VL3 = 3
    VL4 = 4
    VL8 = 5
    VL16 = 6
    VL32 = 7
    VL64 = 8
    VL128 = 9
    M3 = 10
    M4 = 11
    H = 12
    Q = 13
    ALLF = 15


def _mask_lanes(dtype: TypeLike, reg_trait: RegTrait) -> int:
    """A type that makes no pairs pays no attention to the trait, so that generic code can pass one."""
    element = element_type(dtype)
    return lanes_of(element, reg_trait if element in PAIRED_TYPES else RegTraitNumOne)


@instruction(REGISTERS, mnemonic="RV_PSET", templates="dtype mode reg_trait", types=ELEMENT_TYPES)
def CreateMask(
    dtype: ElementType, mode: MaskPattern = MaskPattern.ALL, reg_trait: RegTrait = RegTraitNumOne
) -> MaskReg:
    """A mask with a fixed pattern over the lanes of a type."""
    lanes, name = _mask_lanes(dtype, reg_trait), mode.name
    index = np.arange(lanes)
    if name.startswith("M"):
        return MaskReg.of(Vec.of(index % int(name[1:]) == 0))
    shares = {"ALL": lanes, "H": lanes // 2, "Q": lanes // 4, "ALLF": 0}
    return MaskReg.of(Vec.of(index < (shares[name] if name in shares else int(name.removeprefix("VL")))))


def first_lanes(count: Word, lanes: int) -> Vec:
    """True in the first `count` lanes, which is at most all of them."""
    index = unsigned(max(2, VECTOR_REG_WIDTH // lanes))
    return Vec.iota(index, lanes) < Vec.word(count).astype(index)


@instruction(REGISTERS, mnemonic="RV_PLT", templates="dtype reg_trait", types=ELEMENT_TYPES)
def UpdateMask(
    dtype: ElementType, scalar_value: uint32_t, *, reg_trait: RegTrait = RegTraitNumOne
) -> tuple[MaskReg, int]:
    """A mask of the first `scalar_value` lanes, and how many elements are left after them."""
    lanes = _mask_lanes(dtype, reg_trait)
    count = numbers.word(scalar_value)

    def full(assume: Assume) -> list[Word]:
        assume(count >= lanes)
        return [lanes]

    if isinstance(count, Vec) and isinstance(unit := UNIT.get(), VectorUnit):
        (taken,) = unit.loops.shortcut(full, lambda: [minimum(count, lanes)])
        unit.loops.expect_full(active := first_lanes(taken, lanes))
    else:
        active = first_lanes(taken := minimum(count, lanes), lanes)
    return MaskReg.of(active), numbers.from_word(count - taken, 0, U32_MAX)


@instruction(REGISTERS, mnemonic="RV_MOVP", templates="dtype", types=OF_16_OR_32_BITS)
def MoveMask(dtype: ElementType) -> MaskReg:
    """The bits that `SetVectorMask` left, each repeated over a lane: all 128 for a 16-bit type, or the low 64."""
    element = element_type(dtype)
    require_type("MoveMask", element, OF_16_OR_32_BITS)
    words = memory.load(vector_unit("MoveMask").state + records.MASK_LOW, U8, 2 * records.WORD)
    return MaskReg.of(bits_at(words, np.arange(VECTOR_REG_WIDTH) // element.itemsize))


@instruction(
    REGISTERS,
    mnemonic="RV_MOVVP",
    templates="T offset U",
    types=OF_16_OR_32_BITS,
    typed="src_reg",
    dependence=Dependence.PERMUTATION,
)
def MaskGenWithRegTensor(dst: Out[MaskReg], src_reg: RegTensor, *, offset: int) -> None:
    """Makes a mask of piece `offset` of a register's bits, each repeated over a lane.

    A piece has one bit for each lane: 16 bytes for a 16-bit type, and 8 for a 32-bit one.
    """
    width = src_reg.dtype.itemsize
    require_single("MaskGenWithRegTensor", src_reg)
    piece = operator.index(numbers.in_range(offset, 0, 8 * width - 1, "MaskGenWithRegTensor's offset"))
    dst.write(bits_at(src_reg.read(), piece * src_reg.lane_count + np.arange(VECTOR_REG_WIDTH) // width))
