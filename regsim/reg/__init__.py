"""RegBase instructions, `AscendC::Reg`: operations on 256-byte vector registers."""

from regsim.reg.arithmetic import Add, Duplicate, MaskMergeMode, Move, Mul, Muls, Sub
from regsim.reg.masks import CreateMask, MaskPattern, UpdateMask
from regsim.reg.memory import LoadAlign, LocalMemBar, MemType, StoreAlign
from regsim.reg.registers import MaskReg, RegTensor

__all__ = [
    "Add",
    "CreateMask",
    "Duplicate",
    "LoadAlign",
    "LocalMemBar",
    "MaskMergeMode",
    "MaskPattern",
    "MaskReg",
    "MemType",
    "Move",
    "Mul",
    "Muls",
    "RegTensor",
    "StoreAlign",
    "Sub",
    "UpdateMask",
]
