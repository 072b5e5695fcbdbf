"""Reductions within each repeat: over the repeat, over each block, and over pairs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import S16, S32, U16, U16_MAX, U32, DType, unsigned
from regsim.lanes.vector import Vec, select
from regsim.machine.core import Core
from regsim.machine.ctrl import Ctrl
from regsim.machine.unit import UNIT
from regsim.membase import totals
from regsim.membase.addressing import Track, byte_mask
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import Declaration, declared
from regsim.membase.forms import COUNTER, Extent, Forms, Mask, active_lanes
from regsim.membase.loops import PLANS, Operands, Plan, Source
from regsim.membase.operands import member, require_supported, ub_tensor
from regsim.membase.overlap import Sharing
from regsim.ops import reduction
from regsim.reg.reductions import ReduceType


class ReduceOrder(Choice):
    """What a maximum or minimum over a repeat writes. An index is raw unsigned bits; alone, it is a uint32."""

    ORDER_VALUE_INDEX = 0
    ORDER_INDEX_VALUE = 1
    ORDER_ONLY_VALUE = 2
    ORDER_ONLY_INDEX = 3


_SUM, _MAX, _MIN = ReduceType.SUM, ReduceType.MAX, ReduceType.MIN
_VALUE_INDEX, _ONLY_VALUE = ReduceOrder.ORDER_VALUE_INDEX, ReduceOrder.ORDER_ONLY_VALUE
_FORMS = Forms(dict.fromkeys(("dst_rep_stride", "src_blk_stride", "src_rep_stride"), U16_MAX), has_count=False)
_WIDER_SUMS = {S16: S32, U16: U32}

OVER_REPEAT = Declaration("ReduceRepeat", "vcadd", {2201: REALS, 3510: (S16, U16, S32, U32, *REALS)})
OVER_DATA_BLOCK = Declaration("ReduceDataBlock", "vcgadd", {2201: REALS, 3510: REALS})
OVER_PAIR = Declaration("ReducePairElem", "vcpadd", {2201: REALS, 3510: REALS})


class _Reduction(NamedTuple):
    kind: ReduceType
    order: ReduceOrder
    source: DType
    target: DType
    #: The lanes that make one result.
    group: int
    ctrl: Ctrl


def _one_repeat(operands: Operands, setting: _Reduction) -> Sequence[Vec]:
    kind, order, source, target, group, ctrl = setting
    lanes, active = operands.read(1, source).astype(target), operands.active(1, source.itemsize)
    if kind is _SUM:
        return [reduction.reduce_sum(select(active, lanes, reduction.sum_identity(target)), ctrl, group)]
    value, index = totals.extreme(lanes, active, kind is _MAX, ctrl, group)
    if order is _ONLY_VALUE:
        return [value]
    if order is ReduceOrder.ORDER_ONLY_INDEX:
        return [index.astype(U32)]
    return [value.view(unsigned(source.itemsize)).shuffle([0, 1] if order is _VALUE_INDEX else [1, 0], index)]


def _plan(
    core: Core,
    instruction: Declaration,
    kind: ReduceType,
    order: ReduceOrder,
    dst: LocalTensor,
    source: DType,
    extent: Extent,
) -> tuple[Plan, Track]:
    require_supported(core, source, instruction.types)
    target = ub_tensor(core, dst, "dst", _WIDER_SUMS.get(source, source) if kind is _SUM else source).dtype
    width, (dst_stride, *strides) = VECTOR_REG_WIDTH // source.itemsize, extent[3]
    group = {OVER_REPEAT: width, OVER_DATA_BLOCK: width // 8, OVER_PAIR: 2}[instruction]
    lanes = active_lanes(core, extent, width)
    size = {_ONLY_VALUE: target.itemsize, ReduceOrder.ORDER_ONLY_INDEX: 4}.get(order, 2 * target.itemsize)
    unit = width // group * size
    if core.chip.arch == 2201:
        mask, last = (byte_mask(bits, width, 8 * size, group) for bits in lanes[1:])
    else:
        mask = last = b"\xff" * unit
    written = Track(lanes.repeats, mask, last, unit * dst_stride, align=min(unit, BLOCK))
    read = Track.of(lanes, width, 8 * source.itemsize, (strides[0], strides[1]))
    setting = _Reduction(kind, order, source, target, group, core.ctrl)
    return Plan(core, _one_repeat, setting, [written], [Source("src", read, Sharing.NO_CARRY)]), read


def reduce(
    core: Core,
    instruction: Declaration,
    kind: Any,
    dst: Any,
    src: Any,
    form: Sequence[Any],
    sets_mask: Any,
    order: Any = _ONLY_VALUE,
) -> None:
    kinds = (_SUM,) if instruction is OVER_PAIR else (_SUM, _MAX, _MIN)
    if member(core, kind, ReduceType, "reduce_type") not in kinds:
        raise bad_operand(f"{core.site.name} has no {kind.name}; it has {', '.join(each.name for each in kinds)}")
    order = member(core, order, ReduceOrder, "order") if kind is not _SUM else _ONLY_VALUE
    dtypes = ub_tensor(core, dst, "dst").dtype, ub_tensor(core, src, "src").dtype
    extent = _FORMS.read(core, form, None if sets_mask is True else {"is_set_mask": sets_mask})
    key = instruction, kind, order, dtypes, extent, core.ctrl, core.chip, core.checks
    plan, read = PLANS.get(key) or PLANS.keep(key, _plan(core, instruction, kind, order, dst, dtypes[1], extent))
    if instruction is OVER_REPEAT and kind is not _SUM and core.chip.arch == 2201:
        totals.note_extreme(core, src, read, kind)
    plan.run(core, (dst, src), counted=extent[0] is COUNTER)


@declared(OVER_REPEAT)
def ReduceRepeat(
    dst: LocalTensor,
    src: LocalTensor,
    mask: Mask,
    repeat_time: int,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    order: ReduceOrder = _VALUE_INDEX,
    *,
    reduce_type: ReduceType,
    is_set_mask: bool = True,
) -> None:
    """The sum, maximum or minimum of each repeat. `dst_rep_stride` counts results, as `order` shapes them.

    An index is that of the first winner within its repeat. 16-bit integers are summed into 32 bits.
    """
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("ReduceRepeat"), OVER_REPEAT, reduce_type, dst, src, form, is_set_mask, order)


@declared(OVER_DATA_BLOCK)
def ReduceDataBlock(
    dst: LocalTensor,
    src: LocalTensor,
    mask: Mask,
    repeat_time: int,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    *,
    reduce_type: ReduceType,
    is_set_mask: bool = True,
) -> None:
    """The sum, maximum or minimum of each block. `dst_rep_stride` counts groups of 8 results.

    A block with no active lane leaves its result untouched on arch 2201, and gives 0, -inf or +inf on arch 3510.
    """
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("ReduceDataBlock"), OVER_DATA_BLOCK, reduce_type, dst, src, form, is_set_mask)


@declared(OVER_PAIR)
def ReducePairElem(
    dst: LocalTensor,
    src: LocalTensor,
    mask: Mask,
    repeat_time: int,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    *,
    reduce_type: ReduceType = _SUM,
    is_set_mask: bool = True,
) -> None:
    """The sum of each pair of neighbours. `dst_rep_stride` counts 128 bytes.

    A pair with no active lane leaves its result untouched on arch 2201, and gives 0 on arch 3510.
    """
    form = mask, repeat_time, dst_rep_stride, src_blk_stride, src_rep_stride
    reduce(UNIT.get().issue("ReducePairElem"), OVER_PAIR, reduce_type, dst, src, form, is_set_mask)
