"""The older names of instructions, which most production kernels still use."""

from functools import partial
from typing import Any

from regsim.isa import REGISTERS, Dependence, Out, form, like, union
from regsim.isa.declaring import Facts
from regsim.reg.arithmetic import Add, AddC, Sub, SubC
from regsim.reg.compare import Compares, Select
from regsim.reg.filling import Move
from regsim.reg.fused import AbsSub, ExpSub, MulAddDst, MulDstAdd, MulsCast
from regsim.reg.indexed import Gather, GatherB, Scatter
from regsim.reg.loads import LoadAlign
from regsim.reg.logic import And, Not, Or, Xor
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.rearranging import DeInterleave, Interleave, Pack, Squeeze, UnPack, Unsqueeze
from regsim.reg.reductions import REDUCED, REDUCED_BY_BLOCK, PairReduceElem, ReduceType, reduce_blocks, reduce_register
from regsim.reg.registers import MaskReg, RegTensor
from regsim.reg.stores import StoreAlign
from regsim.reg.streams import LoadUnAlign, LoadUnAlignPre, StoreUnAlign, StoreUnAlignPost

__all__ = ["AddCarryOut", "AddCarryOuts", "CompareScalar", "Copy", "DataCopy", "DataCopyGather", "DataCopyGatherB"]
__all__ += ["DataCopyScatter", "DataCopyUnAlign", "DataCopyUnAlignPost", "DataCopyUnAlignPre", "FusedAbsSub"]
__all__ += ["FusedExpSub", "FusedMulDstAdd", "FusedMulsCast", "GatherMask", "MaskAnd", "MaskDeInterleave"]
__all__ += ["MaskInterleave", "MaskMov", "MaskNot", "MaskOr", "MaskPack", "MaskSel", "MaskUnPack", "MaskXor", "Mula"]
__all__ += ["PairReduceSum", "PrefixSum", "ReduceMax", "ReduceMaxWithDataBlock", "ReduceMin", "ReduceMinWithDataBlock"]
__all__ += ["ReduceSum", "ReduceSumWithDataBlock", "SubCarryOut", "SubCarryOuts"]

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


@union(LoadAlign, StoreAlign)
def DataCopy(*operands: Any, **options: Any) -> Any:
    """`StoreAlign` if the first operand is a pointer, and otherwise `LoadAlign`."""


@union(LoadUnAlign, StoreUnAlign)
def DataCopyUnAlign(*operands: Any, **options: Any) -> Any:
    """`StoreUnAlign` if the first operand is a pointer, and otherwise `LoadUnAlign`."""


@form(typed="src_reg", dependence=Dependence.REDUCTION)
def _reducing(dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None: ...


def _reduction(mnemonic: str, kind: ReduceType, by_block: bool = False) -> Facts:
    run, types = (reduce_blocks, REDUCED_BY_BLOCK) if by_block else (reduce_register, REDUCED)
    templates = "T U mode S V" if kind is ReduceType.SUM and not by_block else "T mode U"
    return Facts(mnemonic=mnemonic, templates=templates, types=types, runs=lambda form: partial(run, form.name, kind))


@like(_reducing, REGISTERS, **_reduction("RV_VCADD", ReduceType.SUM))
def ReduceSum() -> None:
    """`Reduce` with SUM."""


@like(_reducing, REGISTERS, **_reduction("RV_VCMAX", ReduceType.MAX))
def ReduceMax() -> None:
    """`Reduce` with MAX."""


@like(_reducing, REGISTERS, **_reduction("RV_VCMIN", ReduceType.MIN))
def ReduceMin() -> None:
    """`Reduce` with MIN."""


@like(_reducing, REGISTERS, **_reduction("RV_VCGADD", ReduceType.SUM, by_block=True))
def ReduceSumWithDataBlock() -> None:
    """`ReduceDataBlock` with SUM."""


@like(_reducing, REGISTERS, **_reduction("RV_VCGMAX", ReduceType.MAX, by_block=True))
def ReduceMaxWithDataBlock() -> None:
    """`ReduceDataBlock` with MAX."""


@like(_reducing, REGISTERS, **_reduction("RV_VCGMIN", ReduceType.MIN, by_block=True))
def ReduceMinWithDataBlock() -> None:
    """`ReduceDataBlock` with MIN."""
