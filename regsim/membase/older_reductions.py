"""The reductions under the names and argument orders that they had before `ReduceRepeat` and its kin."""

from regsim.buffers.tensors import LocalTensor
from regsim.formats import U16_MAX
from regsim.machine.unit import UNIT
from regsim.membase.elementwise import declared
from regsim.membase.forms import Mask
from regsim.membase.operands import field
from regsim.membase.reductions import OVER_DATA_BLOCK, OVER_PAIR, OVER_REPEAT, ReduceOrder, reduce
from regsim.reg.reductions import ReduceType

_VALUE_INDEX = ReduceOrder.ORDER_VALUE_INDEX


@declared(OVER_REPEAT)
def WholeReduceSum(
    dst: LocalTensor,
    src: LocalTensor,
    mask: Mask,
    repeat_time: int,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    *,
    is_set_mask: bool = True,
) -> None:
    """`ReduceRepeat` with `ReduceType.SUM`."""
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("WholeReduceSum"), OVER_REPEAT, ReduceType.SUM, dst, src, form, is_set_mask)


@declared(OVER_REPEAT)
def WholeReduceMax(
    dst: LocalTensor,
    src: LocalTensor,
    mask: Mask,
    repeat_time: int,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    order: ReduceOrder = _VALUE_INDEX,
    *,
    is_set_mask: bool = True,
) -> None:
    """`ReduceRepeat` with `ReduceType.MAX`."""
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("WholeReduceMax"), OVER_REPEAT, ReduceType.MAX, dst, src, form, is_set_mask, order)


@declared(OVER_REPEAT)
def WholeReduceMin(
    dst: LocalTensor,
    src: LocalTensor,
    mask: Mask,
    repeat_time: int,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    order: ReduceOrder = _VALUE_INDEX,
    *,
    is_set_mask: bool = True,
) -> None:
    """`ReduceRepeat` with `ReduceType.MIN`."""
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("WholeReduceMin"), OVER_REPEAT, ReduceType.MIN, dst, src, form, is_set_mask, order)


@declared(OVER_DATA_BLOCK)
def BlockReduceSum(
    dst: LocalTensor,
    src: LocalTensor,
    repeat_time: int,
    mask: Mask,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    *,
    is_set_mask: bool = True,
) -> None:
    """`ReduceDataBlock` with `ReduceType.SUM`, and `repeat_time` before `mask`."""
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("BlockReduceSum"), OVER_DATA_BLOCK, ReduceType.SUM, dst, src, form, is_set_mask)


@declared(OVER_DATA_BLOCK)
def BlockReduceMax(
    dst: LocalTensor,
    src: LocalTensor,
    repeat_time: int,
    mask: Mask,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    *,
    is_set_mask: bool = True,
) -> None:
    """`ReduceDataBlock` with `ReduceType.MAX`, and `repeat_time` before `mask`."""
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("BlockReduceMax"), OVER_DATA_BLOCK, ReduceType.MAX, dst, src, form, is_set_mask)


@declared(OVER_DATA_BLOCK)
def BlockReduceMin(
    dst: LocalTensor,
    src: LocalTensor,
    repeat_time: int,
    mask: Mask,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    *,
    is_set_mask: bool = True,
) -> None:
    """`ReduceDataBlock` with `ReduceType.MIN`, and `repeat_time` before `mask`."""
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("BlockReduceMin"), OVER_DATA_BLOCK, ReduceType.MIN, dst, src, form, is_set_mask)


@declared(OVER_PAIR)
def PairReduceSum(
    dst: LocalTensor,
    src: LocalTensor,
    repeat_time: int,
    mask: Mask,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    *,
    is_set_mask: bool = True,
) -> None:
    """`ReducePairElem`, with `repeat_time` before `mask`."""
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("PairReduceSum"), OVER_PAIR, ReduceType.SUM, dst, src, form, is_set_mask)


@declared(OVER_REPEAT)
def RepeatReduceSum(
    dst: LocalTensor,
    src: LocalTensor,
    repeat_time: int,
    mask: Mask,
    dst_blk_stride: int,
    src_blk_stride: int,
    dst_rep_stride: int,
    src_rep_stride: int,
    *,
    is_set_mask: bool = True,
) -> None:
    """`ReduceRepeat` with `ReduceType.SUM`, in another order. The hardware has no use for `dst_blk_stride`."""
    core, form = (
        UNIT.get().issue("RepeatReduceSum"),
        (mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride),
    )
    field(core, dst_blk_stride, U16_MAX, "dst_blk_stride")
    reduce(core, OVER_REPEAT, ReduceType.SUM, dst, src, form, is_set_mask)
