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


def _whole(kind: ReduceType) -> Facts:
    templates = "T U mode S V" if kind is ReduceType.SUM else "T mode U"
    return {"templates": templates, "types": REDUCED, "runs": lambda form: partial(reduce_register, form.name, kind)}


def _by_block(kind: ReduceType) -> Facts:
    return {
        "templates": "T mode U",
        "types": REDUCED_BY_BLOCK,
        "runs": lambda form: partial(reduce_blocks, form.name, kind),
    }


@like(_reducing, REGISTERS, mnemonic="RV_VCADD", **_whole(ReduceType.SUM))
def ReduceSum() -> None:
    """`Reduce` with SUM."""


@like(_reducing, REGISTERS, mnemonic="RV_VCMAX", **_whole(ReduceType.MAX))
def ReduceMax() -> None:
    """`Reduce` with MAX."""


@like(_reducing, REGISTERS, mnemonic="RV_VCMIN", **_whole(ReduceType.MIN))
def ReduceMin() -> None:
    """`Reduce` with MIN."""


@like(_reducing, REGISTERS, mnemonic="RV_VCGADD", **_by_block(ReduceType.SUM))
def ReduceSumWithDataBlock() -> None:
    """`ReduceDataBlock` with SUM."""


@like(_reducing, REGISTERS, mnemonic="RV_VCGMAX", **_by_block(ReduceType.MAX))
def ReduceMaxWithDataBlock() -> None:
    """`ReduceDataBlock` with MAX."""


@like(_reducing, REGISTERS, mnemonic="RV_VCGMIN", **_by_block(ReduceType.MIN))
def ReduceMinWithDataBlock() -> None:
    """`ReduceDataBlock` with MIN."""
