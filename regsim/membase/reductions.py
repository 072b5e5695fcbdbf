"""Reductions within each repeat: over the repeat, over each block, and over pairs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from regsim.arch import BLOCK, EVERY_ARCH, VECTOR_REG_WIDTH, Choice
from regsim.errors import bad_operand
from regsim.formats import F16, S16, S32, U16, U32, DType, type_name, uint8_t, uint16_t, unsigned
from regsim.isa import VECTOR_CORE, Dependence, Form, like
from regsim.lanes.vector import Vec, select
from regsim.machine.core import Core
from regsim.membase import totals
from regsim.membase.addressing import Track, byte_mask
from regsim.membase.arithmetic import REALS
from regsim.membase.folding import extreme, worst_finite
from regsim.membase.forms import Extent, Repeating, active_lanes
from regsim.membase.loops import Access, Operands, Plan, remembered
from regsim.membase.masks import COUNTER
from regsim.membase.operands import Dst, Mask, Src, running_core
from regsim.membase.overlap import Sharing
from regsim.ops import reduction
from regsim.reg.reductions import ReduceType
from regsim.state.ctrl import Ctrl

__all__ = [
    "BlockReduceMax", "BlockReduceMin", "BlockReduceSum", "PairReduceSum", "ReduceDataBlock", "ReduceOrder",
    "ReducePairElem", "ReduceRepeat", "ReduceType", "RepeatReduceSum", "WholeReduceMax", "WholeReduceMin",
    "WholeReduceSum",
]  # fmt: skip

Prototype = TypeVar("Prototype", bound=Callable[..., Any])


class ReduceOrder(Choice):
    """What a maximum or minimum over a repeat writes. An index is raw unsigned bits; alone, it is a uint32."""

    ORDER_VALUE_INDEX = 0
    ORDER_INDEX_VALUE = 1
    ORDER_ONLY_VALUE = 2
    ORDER_ONLY_INDEX = 3


class _Scope(NamedTuple):
    """The lanes that make one result: so many bytes of them, or with 0 a pair."""

    size: int
    mnemonic: str
    types: Any


_REPEAT = _Scope(VECTOR_REG_WIDTH, "vcadd", {2201: REALS, 3002: REALS, 3510: (S16, U16, S32, U32, *REALS)})
_BLOCK = _Scope(BLOCK, "vcgadd", dict.fromkeys(EVERY_ARCH, REALS))
_PAIR = _Scope(0, "vcpadd", dict.fromkeys(EVERY_ARCH, REALS))
_SUM, _MAX, _MIN = ReduceType.SUM, ReduceType.MAX, ReduceType.MIN
_VALUE_INDEX, _ONLY_VALUE = ReduceOrder.ORDER_VALUE_INDEX, ReduceOrder.ORDER_ONLY_VALUE
_WIDER_SUMS = {S16: S32, U16: U32}


class _Reduction(NamedTuple):
    kind: ReduceType
    order: ReduceOrder
    source: DType
    target: DType
    #: The lanes that make one result.
    group: int
    ctrl: Ctrl
    #: Whether a group with no active lane gives the worst finite value, and not an infinity.
    is_finite: bool


def _one_repeat(operands: Operands, setting: _Reduction) -> Sequence[Vec]:
    kind, order, source, target, group, ctrl, is_finite = setting
    lanes, active = operands.read(1, source).astype(target), operands.active(1, source.itemsize)
    if kind is _SUM:
        return [reduction.reduce_sum(select(active, lanes, reduction.sum_identity(target)), ctrl, group)]
    value, index = extreme(lanes, active, kind is _MAX, ctrl, group)
    if is_finite:
        has_lanes = reduction.reduce_max(active.astype(U16), ctrl, group) != 0
        value = select(has_lanes, value, Vec.full(worst_finite(source, kind is _MAX), source, value.lanes))
    if order is _ONLY_VALUE:
        return [value]
    if order is ReduceOrder.ORDER_ONLY_INDEX:
        return [index.astype(U32)]
    return [value.view(unsigned(source.itemsize)).shuffle([0, 1] if order is _VALUE_INDEX else [1, 0], index)]


@remembered
def _plan(setting: _Reduction, extent: Extent, chip: Any, checks: bool) -> tuple[Plan, Track]:
    core, (kind, order, source, target, group, *_) = running_core(), setting
    kinds = (_SUM,) if group == 2 else (_SUM, _MAX, _MIN)
    if kind not in kinds:
        raise bad_operand(f"{core.site.name} has no {kind.name}; it has {', '.join(each.name for each in kinds)}")
    if chip.arch == 3002 and order not in (_VALUE_INDEX, _ONLY_VALUE):
        raise bad_operand(f"{core.site.name} has no {order.name} on arch 3002", "use ORDER_VALUE_INDEX")
    if target is not (needed := _WIDER_SUMS.get(source, source) if kind is _SUM else source):
        raise bad_operand(f"{core.site.name} needs dst to hold {type_name(needed)}, not {type_name(target)}")
    width, (*_, dst_stride, block_stride, repeat_stride) = VECTOR_REG_WIDTH // source.itemsize, extent[3]
    # Ascend 950 stores every result of every repeat, whatever the mask.
    lanes = active_lanes(core, extent, width, skips_empty=chip.arch == 2201)
    size = {_ONLY_VALUE: target.itemsize, ReduceOrder.ORDER_ONLY_INDEX: 4}.get(order, 2 * target.itemsize)
    unit = width // group * size
    mask, last = (
        byte_mask(bits, width, 8 * size, group) if chip.arch == 2201 else b"\xff" * unit for bits in lanes[1:]
    )
    written = Track(lanes.repeats, mask, last, unit * dst_stride, align=min(unit, BLOCK))
    read = Track.of(lanes, width, 8 * source.itemsize, (block_stride, repeat_stride))
    return Plan(core, _one_repeat, setting, [Access("dst", written)], [Access("src", read, Sharing.NO_CARRY)]), read


def _reduce(size: int, kind: Any, form: Form, core: Core, extent: Extent, dst: Dst, src: Src, *options: Any) -> None:
    """`options` has the order, if the form has one, and then the `ReduceType` unless `kind` gives that."""
    kind = options[-1] if kind is None else kind
    order = options[0] if size == VECTOR_REG_WIDTH and kind is not _SUM else _ONLY_VALUE
    is_finite = core.chip.arch == 3002 and size == BLOCK and src.dtype is F16
    setting = _Reduction(kind, order, src.dtype, dst.dtype, size // src.dtype.itemsize or 2, core.ctrl, is_finite)
    plan, read = _plan(setting, extent, core.chip, core.checks)
    if size == VECTOR_REG_WIDTH and kind is not _SUM and core.chip.arch == 2201:
        totals.note_extreme(core, src, read, kind, extent[0] is COUNTER)
    plan.run(core, (dst, src), counted=extent[0] is COUNTER)


def _reducing(
    prototype: Prototype, scope: _Scope, kind: ReduceType | None = None
) -> Callable[[Callable[..., Any]], Prototype]:
    return like(
        prototype, VECTOR_CORE, mnemonic=scope.mnemonic, types=scope.types, typed="src",
        templates="reduce_type T U is_set_mask" if kind is None else "T is_set_mask",
        dependence=Dependence.REDUCTION, runs=Repeating(partial(_reduce, scope.size, kind)),
    )  # fmt: skip


# fmt: off
def _ordered(dst: Dst, src: Src, mask: Mask, repeat_time: uint8_t, dst_rep_stride: uint16_t, src_blk_stride: uint16_t,
             src_rep_stride: uint16_t, order: ReduceOrder = _VALUE_INDEX,
             *, reduce_type: ReduceType, is_set_mask: bool = True) -> None: ...
def _typed(dst: Dst, src: Src, mask: Mask, repeat_time: uint8_t, dst_rep_stride: uint16_t, src_blk_stride: uint16_t,
           src_rep_stride: uint16_t, *, reduce_type: ReduceType, is_set_mask: bool = True) -> None: ...
def _paired(dst: Dst, src: Src, mask: Mask, repeat_time: uint8_t, dst_rep_stride: uint16_t, src_blk_stride: uint16_t,
            src_rep_stride: uint16_t, *, reduce_type: ReduceType = _SUM, is_set_mask: bool = True) -> None: ...
# The older names have no `reduce_type`, and some take their arguments in other orders.
def _whole_sum(dst: Dst, src: Src, mask: Mask, repeat_time: uint8_t, dst_rep_stride: uint16_t,
               src_blk_stride: uint16_t, src_rep_stride: uint16_t, *, is_set_mask: bool = True) -> None: ...
def _whole_extreme(dst: Dst, src: Src, mask: Mask, repeat_time: uint8_t, dst_rep_stride: uint16_t,
                   src_blk_stride: uint16_t, src_rep_stride: uint16_t, order: ReduceOrder = _VALUE_INDEX,
                   *, is_set_mask: bool = True) -> None: ...
def _repeats_first(dst: Dst, src: Src, repeat_time: uint8_t, mask: Mask, dst_rep_stride: uint16_t,
                   src_blk_stride: uint16_t, src_rep_stride: uint16_t, *, is_set_mask: bool = True) -> None: ...
def _four_strides(dst: Dst, src: Src, repeat_time: uint8_t, mask: Mask, dst_blk_stride: uint16_t,
                  src_blk_stride: uint16_t, dst_rep_stride: uint16_t, src_rep_stride: uint16_t,
                  *, is_set_mask: bool = True) -> None: ...
# fmt: on


@_reducing(_ordered, _REPEAT)
def ReduceRepeat() -> None:
    """The sum, maximum or minimum of each repeat. `dst_rep_stride` counts results, as `order` shapes them.

    An index is that of the first winner within its repeat. 16-bit integers are summed into 32 bits.
    """


@_reducing(_typed, _BLOCK)
def ReduceDataBlock() -> None:
    """The sum, maximum or minimum of each block. `dst_rep_stride` counts groups of 8 results.

    A block with no active lane leaves its result untouched on arch 2201, and elsewhere gives 0, -inf or +inf.
    On arch 3002 float16 has its largest finite values in place of the infinities.
    """


@_reducing(_paired, _PAIR)
def ReducePairElem() -> None:
    """The sum of each pair of neighbours. `dst_rep_stride` counts 128 bytes.

    A pair with no active lane leaves its result untouched on arch 2201, and elsewhere gives 0.
    """


@_reducing(_whole_sum, _REPEAT, _SUM)
def WholeReduceSum() -> None:
    """`ReduceRepeat` with `ReduceType.SUM`."""


@_reducing(_whole_extreme, _REPEAT, _MAX)
def WholeReduceMax() -> None:
    """`ReduceRepeat` with `ReduceType.MAX`."""


@_reducing(_whole_extreme, _REPEAT, _MIN)
def WholeReduceMin() -> None:
    """`ReduceRepeat` with `ReduceType.MIN`."""


@_reducing(_repeats_first, _BLOCK, _SUM)
def BlockReduceSum() -> None:
    """`ReduceDataBlock` with `ReduceType.SUM`, and `repeat_time` before `mask`."""


@_reducing(_repeats_first, _BLOCK, _MAX)
def BlockReduceMax() -> None:
    """`ReduceDataBlock` with `ReduceType.MAX`, and `repeat_time` before `mask`."""


@_reducing(_repeats_first, _BLOCK, _MIN)
def BlockReduceMin() -> None:
    """`ReduceDataBlock` with `ReduceType.MIN`, and `repeat_time` before `mask`."""


@_reducing(_repeats_first, _PAIR, _SUM)
def PairReduceSum() -> None:
    """`ReducePairElem`, with `repeat_time` before `mask`."""


@_reducing(_four_strides, _REPEAT._replace(types=_REPEAT.types | {3002: ()}), _SUM)
def RepeatReduceSum() -> None:
    """`ReduceRepeat` with `ReduceType.SUM`, in another order. The hardware has no use for `dst_blk_stride`."""
