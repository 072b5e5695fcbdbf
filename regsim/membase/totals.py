"""Reductions of a whole tensor to one value, and the registers that keep such results."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, Unpack

import numpy as np

from regsim.arch import BLOCK, PIPE_S, PIPE_V, VECTOR_REG_WIDTH, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import (
    F16,
    INT32_MAX,
    INTEGERS,
    S32,
    S64,
    U16_MAX,
    U32,
    U64,
    DType,
    TypeLike,
    element_type,
    type_name,
    unsigned,
)
from regsim.lanes.control import Blob, Routine, Variable, loop, loop_while, routine, when
from regsim.lanes.memory import load, stack_bytes, store
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, maximum, select
from regsim.machine.core import Core
from regsim.machine.ctrl import Ctrl
from regsim.machine.unit import UNIT
from regsim.membase import masks
from regsim.membase.addressing import Track
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import Declaration, declared
from regsim.membase.forms import COUNT, COUNTER, Extent, Forms, Mask, Masked, active_lanes
from regsim.membase.loops import PLANS, Operands, Shape, packed
from regsim.membase.operands import alike, flag, require_supported
from regsim.ops import arithmetic, reduction
from regsim.options import report
from regsim.reg.reductions import ReduceType


class _Strided(Masked, total=False):
    src_rep_stride: int


class _Method(Choice):
    """How the repeats are combined. Each repeat is itself reduced by a tree of neighbours."""

    IN_SEQUENCE = 0
    TREE = 1
    #: Up to four repeats are added lane by lane, in two pairs, before the lanes are.
    LANES_FIRST = 2
    GREATEST = 3
    LEAST = 4


def extreme(lanes: Vec, active: Vec, greatest: bool, ctrl: Ctrl, group: int | None = None) -> tuple[Vec, Vec]:
    """The winner among the active lanes of each group, and its first place."""
    identity = (reduction.max_identity if greatest else reduction.min_identity)(lanes.dtype)
    find = reduction.max_with_index if greatest else reduction.min_with_index
    value, index = find(select(active, lanes, identity), ctrl, group)
    # If the winner equals the identity, the first place that holds it may be an inactive one.
    return value, maximum(index, active.first_set().astype(index.dtype)) if index.lanes == 1 else index


#: Takes one repeat's lanes and mask, and returns what that repeat leaves in the scratch tensor.
_Step = Callable[[Vec, Vec, Vec], Vec]
#: The step, and a function of the number of repeats that gives the value and its index.
_Folder = tuple[_Step, Callable[[Vec], tuple[Vec, Vec]]]


def _summer(method: _Method, dtype: DType, ctrl: Ctrl) -> _Folder:
    zero = reduction.sum_identity(dtype)
    total, pending = Variable(zero if dtype.kind in "iu" else -zero), stack_bytes(64 * dtype.itemsize)

    def step(lanes: Vec, active: Vec, repeat: Vec) -> Vec:
        own = reduction.reduce_sum(select(active, lanes, zero), ctrl)
        if method is _Method.IN_SEQUENCE:
            total.set(arithmetic.add(total.get(), own.plain, ctrl))
            return own
        # Like a binary counter: level k holds the sum of a finished run of 2**k repeats.
        carry, level = Variable(own.plain), Variable(0)
        with loop_while(lambda: repeat >> level.get() & 1 != 0):
            carry.set(arithmetic.add(load(pending + level.get() * dtype.itemsize, dtype), carry.get(), ctrl))
            level.set(level.get() + 1)
        store(pending + level.get() * dtype.itemsize, carry.get())
        return own

    def finish(repeats: Vec) -> tuple[Vec, Vec]:
        if method is _Method.TREE:
            with loop(0, 64 - repeats.leading_zeros()) as level, when(repeats >> level & 1 != 0):
                total.set(arithmetic.add(load(pending + level * dtype.itemsize, dtype), total.get(), ctrl))
        return total.get(), Vec.word(0)

    return step, finish


def _lane_summer(dtype: DType, ctrl: Ctrl) -> _Folder:
    nothing = Vec.full(-0.0, dtype, VECTOR_REG_WIDTH // dtype.itemsize)
    pairs = Variable(nothing), Variable(nothing)

    def step(lanes: Vec, active: Vec, repeat: Vec) -> Vec:
        lanes = select(active, lanes, nothing)
        for k, pair in enumerate(pairs):
            with when(repeat >> 1 == k):
                pair.set(arithmetic.add(pair.get(), lanes.plain, ctrl))
        return lanes

    return step, lambda repeats: (
        reduction.reduce_sum(arithmetic.add(pairs[0].get(), pairs[1].get(), ctrl), ctrl),
        Vec.word(0),
    )


def _ranker(greatest: bool, dtype: DType, ctrl: Ctrl) -> _Folder:
    best, place = Variable(Vec.zeros(dtype, 1)), Variable(0)

    def step(lanes: Vec, active: Vec, repeat: Vec) -> Vec:
        value, index = extreme(lanes, active, greatest, ctrl)
        _, winner = extreme(best.get().shuffle([0, 1], value.plain), Vec.of([True, True]), greatest, ctrl)
        with when((winner != 0) | (repeat == 0)):
            best.set(value.plain)
            place.set(repeat * lanes.lanes + index.plain.astype(S64))
        return value.bits.shuffle([0, 1], index)

    return step, lambda repeats: (best.get(), place.get())


@cache
def _compiled(method: _Method, dtype: DType, ctrl: Ctrl, shape: Shape) -> Routine:
    bits = unsigned(dtype.itemsize)

    @routine
    def total(plan: Blob, base: Vec, span: Vec, src: Vec, scratch: Vec, dst: Vec, results: Vec, record: Vec) -> None:
        """`scratch` is a host address or 0; `results` is 0, 1 or 2 elements for `dst`; `record` is a `_Result`."""
        operands, undefined = Operands(shape, plan, base, span, [src], plan), Variable(Vec.of(False))
        if method in (_Method.GREATEST, _Method.LEAST):
            step, finish = _ranker(method is _Method.GREATEST, dtype, ctrl)
        else:
            step, finish = _lane_summer(dtype, ctrl) if method is _Method.LANES_FIRST else _summer(method, dtype, ctrl)
        with loop(0, operands.repeats) as operands.repeat:
            lanes, active = operands.read(0, dtype), operands.active(0, dtype.itemsize)
            flags = lanes.undefined_lanes()
            spoilt = Vec.of(False) if flags is None else (flags & active).any()
            undefined.set(undefined.get() | spoilt)
            partial = step(lanes.plain, active, operands.repeat)
            with when(scratch != 0):
                store(scratch + operands.repeat * partial.size, partial)
                shadow = select(spoilt, Vec.full(-1, bits, partial.lanes), 0)
                store(scratch + span + operands.repeat * partial.size, shadow)
        value, index = finish(operands.repeats)
        for k, word in enumerate((value.bits.astype(S64), index, undefined.get().astype(S64))):
            store(record + 8 * k, word)
        for k, result in enumerate((value, index.astype(bits))):
            with when(results > k):
                store(base + dst + k * bits.itemsize, result)
                store(base + span + dst + k * bits.itemsize, select(undefined.get(), Vec.full(-1, bits), 0))

    return total


class _Result:
    """A register that a reduction leaves its result in: the value's bits, its index, and whether they are undefined."""

    def __init__(self, core: Core) -> None:
        self.words = np.array([-1, -1, 1], S64)
        self.address: int = self.words.ctypes.data

    def read(self, core: Core, dtype: DType, source: str) -> list[Number]:
        if core.auto_sync:
            core.wait(PIPE_S, core.signal(PIPE_V))
        if self.words[2]:
            message = f"{core.site.name} reads a result that is undefined"
            report("uninitialized", message, fix=f"call {source} first, on elements that have been written")
        values = self.words[:2].astype(unsigned(dtype.itemsize)).view(dtype)
        return values.tolist() if dtype.kind in "iu" else list(values)


class _Sum(_Result):
    pass


class _Extreme(_Result):
    pass


class _Total(NamedTuple):
    read: Track
    packed: bytes
    routine: Routine
    #: The bytes of the scratch tensor that the chip uses.
    scratch: int


def _method(kind: ReduceType, arch: int, dtype: DType, extent: Extent, repeats: int) -> _Method:
    counted = extent[0] in (COUNT, COUNTER)
    if kind is not ReduceType.SUM:
        return _Method.GREATEST if kind is ReduceType.MAX else _Method.LEAST
    if arch == 2201:
        return _Method.TREE if extent[3] else _Method.IN_SEQUENCE
    if dtype.itemsize == 8 or (counted and repeats <= 4 and dtype.kind in "iu"):
        # Integers give the same sum in any order, and this one needs no scratch either.
        return _Method.IN_SEQUENCE
    return _Method.LANES_FIRST if counted and 1 < repeats <= 4 else _Method.TREE


def _plan(core: Core, kind: ReduceType, dtype: DType, extent: Extent) -> _Total:
    if extent[3] and dtype.itemsize == 8:
        raise bad_operand(f"{core.site.name} takes {type_name(dtype)} in its count form only")
    width, (stride,), arch = VECTOR_REG_WIDTH // dtype.itemsize, extent[3] or (8,), core.chip.arch
    lanes = active_lanes(core, extent, width)
    method = _method(kind, arch, dtype, extent, lanes.repeats)
    each = 1 if method is _Method.TREE else 2 if kind is not ReduceType.SUM and arch == 2201 else 0
    if stride == 0 and not each:
        lanes = lanes._replace(repeats=min(lanes.repeats, 4))
    read = Track.of(lanes, width, 8 * dtype.itemsize, (1, stride))
    scratch = each * lanes.repeats * dtype.itemsize if lanes.repeats > 1 else 0
    return _Total(read, packed([read]), _compiled(method, dtype, core.ctrl, Shape.of([read], core.checks)), scratch)


def _reduce(
    core: Core, instruction: Declaration, kind: ReduceType, dst: Any, src: Any, tmp: Any, extent: Extent, results: int
) -> _Result:
    dtype = alike(core, instruction.types, dst=dst, src=src, shared_tmp_buffer=tmp)
    key = instruction, dtype, extent, core.ctrl, core.chip, core.checks
    read, plan, total, scratch = PLANS.get(key) or PLANS.keep(key, _plan(core, kind, dtype, extent))
    result: _Result = core.part(_Sum if kind is ReduceType.SUM else _Extreme)
    if read.repeats:
        if extent[0] is COUNTER:
            masks.require_count_fits(core, [src], [read])
        read.access(core, src, False)
        partials = core.access(PIPE_V, tmp, scratch, True) if scratch else 0
        core.access(PIPE_V, dst, results * dtype.itemsize, True, align=results * dtype.itemsize)
        total.native(plan, core.ub.base, core.ub.span, src.address, partials, dst.address, results, result.address)
    return result


def note_extreme(core: Core, src: LocalTensor, read: Track, kind: ReduceType) -> None:
    """Atlas A2 and A3 keep the winner among all the repeats of a contiguous `ReduceRepeat`."""
    result = core.part(_Extreme)
    inside = src.address + read.low >= 0 and src.address + read.high <= core.ub.size
    if (
        read.pieces
        and inside
        and read.block_stride == BLOCK
        and (read.repeats == 1 or read.repeat_stride == VECTOR_REG_WIDTH)
    ):
        method, shape = _Method.GREATEST if kind is ReduceType.MAX else _Method.LEAST, Shape.of([read], core.checks)
        total = _compiled(method, src.dtype, core.ctrl, shape)
        total.native(packed([read]), core.ub.base, core.ub.span, src.address, 0, 0, 0, result.address)
    else:
        result.words[2] = 1


_SUM_FORMS = Forms({"src_rep_stride": U16_MAX}, count_reads_register=True, most_repeats=INT32_MAX)
_EXTREME_FORMS = Forms({"src_rep_stride": U16_MAX}, most_repeats=INT32_MAX)
_RANKED = {2201: REALS, 3510: (*INTEGERS[2:], *REALS)}
_REDUCE_SUM = Declaration("ReduceSum", "vcadd", {2201: REALS, 3510: (S32, U32, S64, U64, *REALS)})
_REDUCE_MAX, _REDUCE_MIN = Declaration("ReduceMax", "vcmax", _RANKED), Declaration("ReduceMin", "vcmin", _RANKED)


@declared(_REDUCE_SUM, _SUM_FORMS)
def ReduceSum(
    dst: LocalTensor, src: LocalTensor, shared_tmp_buffer: LocalTensor, *form: Mask, **options: Unpack[_Strided]
) -> None:
    """`dst[0]` is the sum of `src`, added in the chip's order. The scratch tensor needs an element for each repeat."""
    core = UNIT.get().issue("ReduceSum")
    extent = _SUM_FORMS.read(core, form, options)
    _reduce(core, _REDUCE_SUM, ReduceType.SUM, dst, src, shared_tmp_buffer, extent, 1)
    if core.chip.arch == 2201 and not extent[3]:
        # The scalar unit waits for this sum, and stores it.
        core.wait(PIPE_S, core.signal(PIPE_V))


def _rank(
    core: Core,
    instruction: Declaration,
    kind: ReduceType,
    tensors: Sequence[Any],
    form: Sequence[Any],
    cal_index: Any,
    options: Any,
) -> None:
    if len(form) in (2, 4) and "src_rep_stride" not in options:
        *form, cal_index = form
    dst, src, tmp = tensors
    with_index, extent = flag(core, cal_index, "cal_index"), _EXTREME_FORMS.read(core, form, options)
    result = _reduce(core, instruction, kind, dst, src, tmp, extent, 1 + with_index)
    if with_index and src.dtype.itemsize == F16.itemsize and result.words[1] > U16_MAX and not result.words[2]:
        report("bad-operand", f"{core.site.name} finds index {result.words[1]}, which does not fit 16 bits")


@declared(_REDUCE_MAX, _EXTREME_FORMS)
def ReduceMax(
    dst: LocalTensor,
    src: LocalTensor,
    shared_tmp_buffer: LocalTensor,
    *form: Mask,
    cal_index: bool = False,
    **options: Unpack[_Strided],
) -> None:
    """`dst[0]` is the maximum of `src`. With `cal_index`, which may come last, `dst[1]` has the bits of its index.

    On arch 2201 the scratch tensor needs two elements for each repeat.
    """
    core = UNIT.get().issue("ReduceMax")
    _rank(core, _REDUCE_MAX, ReduceType.MAX, (dst, src, shared_tmp_buffer), form, cal_index, options)


@declared(_REDUCE_MIN, _EXTREME_FORMS)
def ReduceMin(
    dst: LocalTensor,
    src: LocalTensor,
    shared_tmp_buffer: LocalTensor,
    *form: Mask,
    cal_index: bool = False,
    **options: Unpack[_Strided],
) -> None:
    """As `ReduceMax`, for the minimum."""
    core = UNIT.get().issue("ReduceMin")
    _rank(core, _REDUCE_MIN, ReduceType.MIN, (dst, src, shared_tmp_buffer), form, cal_index, options)


def GetReduceRepeatSumSpr(dtype: TypeLike) -> Number:
    """The result of the last `ReduceSum`."""
    core, dtype = UNIT.get().issue("GetReduceRepeatSumSpr"), element_type(dtype)
    require_supported(core, dtype, _REDUCE_SUM.types)
    return core.part(_Sum).read(core, dtype, "ReduceSum")[0]


def GetReduceRepeatMaxMinSpr(dtype: TypeLike) -> tuple[Number, Number]:
    """On arch 2201: the winner among all the repeats of the last contiguous maximum or minimum, and its index.

    The index is raw bits in `dtype`, as it is in a tensor; `bit_cast` makes it an integer.
    """
    core, dtype = UNIT.get().issue("GetReduceRepeatMaxMinSpr"), element_type(dtype)
    require_supported(core, dtype, {2201: REALS})
    value, index = core.part(_Extreme).read(core, dtype, "a contiguous ReduceRepeat, ReduceMax or ReduceMin")
    return value, index


GetAccVal, GetReduceMaxMinCount = GetReduceRepeatSumSpr, GetReduceRepeatMaxMinSpr
