"""Making masks."""

import numpy as np

from regsim.arch import Choice
from regsim.formats import U16, TypeLike, element_type, unsigned
from regsim.lanes import numbers
from regsim.lanes.vector import Vec, minimum
from regsim.reg.operands import instruction, operand
from regsim.reg.registers import MaskReg, lanes_of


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


@instruction
def CreateMask(dtype: TypeLike, mode: MaskPattern = MaskPattern.ALL) -> MaskReg:
    """A mask with a fixed pattern over the lanes of a type."""
    lanes, name = lanes_of(element_type(dtype)), operand(mode, MaskPattern, "CreateMask", "mode").name
    index = np.arange(lanes)
    if name.startswith("M"):
        return MaskReg.of(Vec.of(index % int(name[1:]) == 0))
    count = (
        int(name[2:]) if name.startswith("VL") else {"ALL": lanes, "H": lanes // 2, "Q": lanes // 4, "ALLF": 0}[name]
    )
    return MaskReg.of(Vec.of(index < count))


@instruction
def UpdateMask(dtype: TypeLike, scalar_value: int) -> tuple[MaskReg, int]:
    """A mask of the first `scalar_value` lanes, and how many elements are left after them."""
    element = element_type(dtype)
    lanes, most = lanes_of(element), (1 << 32) - 1
    count = numbers.word(numbers.in_range(scalar_value, 0, most, "UpdateMask's count"))
    taken, index = minimum(count, lanes), U16 if element.itemsize == 1 else unsigned(element.itemsize)
    mask = MaskReg.of(Vec.iota(index, lanes) < Vec.word(taken).astype(index))
    return mask, numbers.from_word(count - taken, 0, most)
