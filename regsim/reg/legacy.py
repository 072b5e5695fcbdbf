"""The older names of instructions, which most production kernels still use."""

from typing import Any

from regsim.machine.pointer import View
from regsim.reg.arithmetic import Add, AddC, Sub, SubC
from regsim.reg.compare import Compares, Select
from regsim.reg.filling import Move
from regsim.reg.fused import AbsSub, ExpSub, MulAddDst, MulDstAdd, MulsCast
from regsim.reg.indexed import Gather, GatherB, Scatter
from regsim.reg.loads import LoadAlign
from regsim.reg.logic import And, Not, Or, Xor
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.rearranging import DeInterleave, Interleave, Pack, Squeeze, UnPack, Unsqueeze
from regsim.reg.reductions import PairReduceElem, Reduce, ReduceDataBlock, ReduceType
from regsim.reg.registers import MaskReg, RegTensor
from regsim.reg.stores import StoreAlign
from regsim.reg.streams import LoadUnAlign, LoadUnAlignPre, StoreUnAlign, StoreUnAlignPost

DataCopyUnAlignPre = LoadUnAlignPre
DataCopyUnAlignPost = StoreUnAlignPost
DataCopyGather = Gather
DataCopyGatherB = GatherB
DataCopyScatter = Scatter
Copy = Move
CompareScalar = Compares
Mula = MulAddDst
GatherMask = Squeeze
PrefixSum = Unsqueeze
PairReduceSum = PairReduceElem
FusedMulsCast = MulsCast
FusedAbsSub = AbsSub
FusedExpSub = ExpSub
FusedMulDstAdd = MulDstAdd
AddCarryOut = Add
SubCarryOut = Sub
AddCarryOuts = AddC
SubCarryOuts = SubC
MaskMov = Move
MaskSel = Select
MaskNot = Not
MaskAnd = And
MaskOr = Or
MaskXor = Xor
MaskPack = Pack
MaskUnPack = UnPack
MaskInterleave = Interleave
MaskDeInterleave = DeInterleave


def _stores(operands: tuple[Any, ...], options: dict[str, Any]) -> bool:
    return isinstance(operands[0], View) if operands else "dst_addr" in options


def DataCopy(*operands: Any, **options: Any) -> Any:
    """`StoreAlign` if the first operand is a pointer, and otherwise `LoadAlign`."""
    return (StoreAlign if _stores(operands, options) else LoadAlign)(*operands, **options)


def DataCopyUnAlign(*operands: Any, **options: Any) -> Any:
    """`StoreUnAlign` if the first operand is a pointer, and otherwise `LoadUnAlign`."""
    return (StoreUnAlign if _stores(operands, options) else LoadUnAlign)(*operands, **options)


def ReduceSum(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None:
    """`Reduce` with SUM."""
    Reduce(dst_reg, src_reg, mask, type=ReduceType.SUM, mode=mode)


def ReduceMax(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None:
    """`Reduce` with MAX."""
    Reduce(dst_reg, src_reg, mask, type=ReduceType.MAX, mode=mode)


def ReduceMin(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None:
    """`Reduce` with MIN."""
    Reduce(dst_reg, src_reg, mask, type=ReduceType.MIN, mode=mode)


def ReduceSumWithDataBlock(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`ReduceDataBlock` with SUM."""
    ReduceDataBlock(dst_reg, src_reg, mask, type=ReduceType.SUM, mode=mode)


def ReduceMaxWithDataBlock(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`ReduceDataBlock` with MAX."""
    ReduceDataBlock(dst_reg, src_reg, mask, type=ReduceType.MAX, mode=mode)


def ReduceMinWithDataBlock(
    dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`ReduceDataBlock` with MIN."""
    ReduceDataBlock(dst_reg, src_reg, mask, type=ReduceType.MIN, mode=mode)
