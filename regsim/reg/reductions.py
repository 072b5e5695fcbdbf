"""Reductions and histograms. Results start at lane 0, and the other lanes become 0."""

from regsim.arch import BLOCK, Choice
from regsim.checker.local.vector_tracking import consume
from regsim.formats import F16, F32, INTEGERS, S16, S32, S64, U8, U16, U32, DType
from regsim.isa import REGISTERS, Dependence, InOut, Out, instruction
from regsim.lanes import memory, provenance
from regsim.lanes.control import loop, routine
from regsim.lanes.vector import Vec, select
from regsim.machine.unit import UNIT
from regsim.ops import reduction
from regsim.ops.movement import interleave, padded, running_sum
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.operands import require_alike, require_mode, require_pair, zeroed
from regsim.reg.registers import MaskReg, RegTensor
from regsim.state.scratch import scratch

__all__ = ["Histograms", "HistogramsBinType", "HistogramsType", "PairReduce", "PairReduceElem", "Reduce"]
__all__ += ["ReduceDataBlock", "ReduceType"]

REDUCED = (*INTEGERS[2:], F16, F32)
REDUCED_BY_BLOCK = (*INTEGERS[2:6], F16, F32)
_WIDENED_SUMS: dict[DType, DType] = {S16: S32, U16: U32}
_BYTE_VALUES = 256


class ReduceType(Choice):
    """What a reduction computes."""

    SUM = 0
    MAX = 1
    MIN = 2


class PairReduce(Choice):
    """What `PairReduceElem` computes."""

    SUM = 0


class HistogramsBinType(Choice):
    """BIN0 counts the values 0 to 127, and BIN1 those from 128 to 255. `Histograms` takes no other."""

    BIN0 = 0
    BIN1 = 1
    BIN2 = 2
    BIN3 = 3
    BIN4 = 4
    BIN5 = 5
    BIN6 = 6
    BIN7 = 7


class HistogramsType(Choice):
    """FREQUENCY counts the lanes equal to a bin's value, and ACCUMULATE those at or below it."""

    FREQUENCY = 0
    ACCUMULATE = 1


_IDENTITIES = {
    ReduceType.SUM: reduction.sum_identity,
    ReduceType.MAX: reduction.max_identity,
    ReduceType.MIN: reduction.min_identity,
}
_REDUCERS = {
    ReduceType.SUM: reduction.reduce_sum,
    ReduceType.MAX: reduction.reduce_max,
    ReduceType.MIN: reduction.reduce_min,
}


def _terms(name: str, kind: ReduceType, dst: RegTensor, src: RegTensor, mask: MaskReg, mode: MaskMergeMode) -> Vec:
    """The lanes to reduce, in the type of the result, with the identity in the inactive ones."""
    result = _WIDENED_SUMS.get(src.dtype, src.dtype) if kind is ReduceType.SUM else src.dtype
    require_pair(f"{name} with {kind.name}", src.dtype, dst.dtype, ((src.dtype, result),))
    if src.dtype is dst.dtype:
        require_alike(name, dst, src)
    require_mode(name, mode, (ZEROING,))
    active = mask.read(src.lane_count)
    value = consume(src.read(), active)
    terms = select(active.tracked(active.undef), value, _IDENTITIES[kind](src.dtype))
    return terms.astype(dst.dtype)


def reduce_register(
    name: str, kind: ReduceType, dst: RegTensor, src: RegTensor, mask: MaskReg, mode: MaskMergeMode
) -> None:
    terms, ctrl = _terms(name, kind, dst, src, mask, mode), UNIT.get().ctrl
    if kind is ReduceType.SUM:
        result = reduction.reduce_sum(terms, ctrl)
        if terms.dtype.itemsize == 8:
            # The vendor's headers join the partial sums in lane 0, under the caller's mask.
            result = zeroed(result, consume(mask.read(terms.lanes))[0])
    else:
        best, index = (reduction.max_with_index if kind is ReduceType.MAX else reduction.min_with_index)(terms, ctrl)
        result = interleave(best.bits, index).view(best.dtype)
    dst.write(padded(result, dst.lane_count))


def reduce_blocks(
    name: str, kind: ReduceType, dst: RegTensor, src: RegTensor, mask: MaskReg, mode: MaskMergeMode
) -> None:
    results = _REDUCERS[kind](_terms(name, kind, dst, src, mask, mode), UNIT.get().ctrl, BLOCK // src.dtype.itemsize)
    dst.write(padded(results, dst.lane_count))


@instruction(
    REGISTERS,
    mnemonic="RV_VCADD",
    variants={ReduceType.MAX: "RV_VCMAX", ReduceType.MIN: "RV_VCMIN"},
    templates="type T U mode S V",
    types=REDUCED,
    typed="src_reg",
    dependence=Dependence.REDUCTION,
)
def Reduce(
    dst_reg: Out[RegTensor],
    src_reg: RegTensor,
    mask: MaskReg,
    *,
    type: ReduceType = ReduceType.SUM,
    mode: MaskMergeMode = ZEROING,
) -> None:
    """Reduces the active lanes to lane 0.

    SUM adds neighbours, then neighbouring sums, and so on; 16-bit integers widen to 32 bits. MAX and MIN also
    leave the first index of the result in lane 1, as raw bits. A 64-bit SUM is 0 unless lane 0 is active.
    """
    reduce_register("Reduce", type, dst_reg, src_reg, mask, mode)


@instruction(
    REGISTERS,
    mnemonic="RV_VCGADD",
    variants={ReduceType.MAX: "RV_VCGMAX", ReduceType.MIN: "RV_VCGMIN"},
    templates="type T U mode S V",
    types=REDUCED_BY_BLOCK,
    typed="src_reg",
    dependence=Dependence.REDUCTION,
)
def ReduceDataBlock(
    dst_reg: Out[RegTensor],
    src_reg: RegTensor,
    mask: MaskReg,
    *,
    type: ReduceType = ReduceType.SUM,
    mode: MaskMergeMode = ZEROING,
) -> None:
    """Reduces each 32-byte block to one of lanes 0 to 7, as `Reduce` does but with no index."""
    reduce_blocks("ReduceDataBlock", type, dst_reg, src_reg, mask, mode)


@instruction(
    REGISTERS,
    mnemonic="RV_VCPADD",
    templates="type T mode U",
    types=(F16, F32),
    typed="src_reg",
    dependence=Dependence.REDUCTION,
)
def PairReduceElem(
    dst_reg: Out[RegTensor],
    src_reg: RegTensor,
    mask: MaskReg,
    *,
    type: PairReduce = PairReduce.SUM,
    mode: MaskMergeMode = ZEROING,
) -> None:
    """`dst_reg[i] = src_reg[2 * i] + src_reg[2 * i + 1]`, with inactive lanes as 0."""
    terms = _terms("PairReduceElem", ReduceType[type.name], dst_reg, src_reg, mask, mode)
    dst_reg.write(padded(reduction.reduce_sum(terms, UNIT.get().ctrl, 2), dst_reg.lane_count))


@routine
def _count_values(values: Vec, bins: Vec) -> None:
    with loop(0, 2 * _BYTE_VALUES, 2) as offset:
        place = bins + 2 * memory.load(values + offset, U16).astype(S64)
        memory.store(place, memory.load(place, U16) + 1)


@instruction(
    REGISTERS,
    mnemonic="RV_DHIST",
    variants={HistogramsType.ACCUMULATE: "RV_CHIST"},
    templates="T U mode type S V",
    types=(U8,),
    dependence=Dependence.REDUCTION,
)
def Histograms(
    dst_reg: InOut[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: HistogramsBinType, type: HistogramsType
) -> None:
    """Adds counts of the active uint8 lanes to the 128 uint16 bins that `dst_reg` already holds."""
    require_pair("Histograms", src_reg.dtype, dst_reg.dtype, ((U8, U16),))
    require_mode("Histograms", mode, (HistogramsBinType.BIN0, HistogramsBinType.BIN1))
    active = mask.read(src_reg.lane_count)
    source = consume(src_reg.read(), active)
    # Inactive lanes fall into a bin beyond the last.
    values = select(active.tracked(active.undef), source.astype(U16), _BYTE_VALUES)
    room, bins = scratch(values.size), scratch(2 * (_BYTE_VALUES + 1))
    memory.store(room, values.plain)
    memory.store(bins, Vec.zeros(U16, _BYTE_VALUES))
    _count_values(room, bins)
    counts = memory.load(bins, U16, _BYTE_VALUES)
    counts = running_sum(counts) if type is HistogramsType.ACCUMULATE else counts
    counts = counts[mode.value * dst_reg.lane_count : (mode.value + 1) * dst_reg.lane_count]
    if (unknown := values.undefined_lanes()) is not None:
        counts = counts.undefined_where(unknown.any().broadcast(counts.lanes))
    dst_reg.write(dst_reg.read() + counts.tracked(counts.undef, provenance.loose(source.provenance)))
