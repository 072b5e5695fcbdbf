"""Votes, shuffles and reductions over the lanes of a warp that are on the caller's path.

Lanes may bring numbers of different Python types, as after `x[i] if i < n else 0`, so each brings its
type along with its bits.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import numpy as np

from regsim.checker.threads import marks
from regsim.errors import bad_operand
from regsim.formats import BF16, BOOL, F16, F32, F64, S32, S64, U32, U64, DType, unsigned
from regsim.isa import THREAD, Dependence, ScalarValue, Within, instruction
from regsim.lanes import floats, memory, numbers
from regsim.lanes.control import as_flag, require, run_if
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.numbers import Number, as_integer, describe, from_lane, in_range, integers, to_lane
from regsim.lanes.numbers.integers import Integer
from regsim.lanes.numbers.scalars import Scalar, kind_of
from regsim.lanes.vector import Vec, select
from regsim.machine.simt.schedule import flags_of, lanes_of, lowest
from regsim.machine.simt.unit import ThreadUnit, thread_unit
from regsim.ops import reduction
from regsim.simt.vectors import Pair, packed, unpacked
from regsim.state import threads as s
from regsim.state.ctrl import DEFAULT_CTRL
from regsim.state.threads import AT

__all__ = [
    "asc_ballot", "asc_activemask", "asc_all", "asc_any", "asc_shfl", "asc_shfl_up", "asc_shfl_down", "asc_shfl_xor",
    "asc_reduce_add", "asc_reduce_max", "asc_reduce_min",
]  # fmt: skip

#: In the order in which C converts one to another.
NUMBER_KINDS: tuple[type, ...] = (bool, int, float, BF16.type, np.float16, np.float32)
_INT = NUMBER_KINDS.index(int)
#: Added to a kind: the integer is negative.
_NEGATIVE = 8
_Width = Annotated[int, Within(1, s.WARP)]


def _number(kind: type) -> int | None:
    kind = bool if kind is np.bool_ else int if issubclass(kind, np.integer) else float if kind is np.float64 else kind
    return NUMBER_KINDS.index(kind) if kind in NUMBER_KINDS else None


def _kind(value: Number, name: str) -> int:
    number = _number(kind_of(value))
    if number is None:
        raise bad_operand(f"{name} takes an integer, float32, float16 or bfloat16, not {describe(value)}")
    return number


def _kinds(unit: ThreadUnit, value: Number) -> list[int]:
    return sorted({number for number in map(_number, unit.kinds_beside(value)) if number is not None})


def _active(unit: ThreadUnit) -> Vec:
    return memory.load(unit.state + AT.active, S64)


def _served(unit: ThreadUnit, field: int, dtype: DType = S64) -> Vec:
    return memory.load(unit.state + field, dtype, s.WARP)


def _lanes_where(unit: ThreadUnit, field: int) -> Vec:
    """The active lanes that gave something other than 0."""
    return lanes_of(_served(unit, field) != 0) & _active(unit)


def _mark_among(unit: ThreadUnit, lanes: Vec) -> Word:
    """The mark of the first of these lanes, or 0."""
    if not unit.follows_marks:
        return 0
    mark = memory.load(unit.state + AT.served_marks + (lowest(lanes) & s.WARP - 1) * s.WORD, S64)
    return marks.only_if(lanes != 0, mark)


def _undefined_lanes(unit: ThreadUnit) -> Vec:
    return lanes_of(_served(unit, AT.served_marks) > 0) & _active(unit)


def _mark_of_warp(unit: ThreadUnit, undefined: Vec) -> Word:
    """That of a result to which every lane contributes, and which these lanes make undefined."""
    recorded = 0 if unit.recorder is None else unit.recorder.join_lanes(unit.state + AT.served_marks, _active(unit))
    return marks.first_of([_mark_among(unit, undefined), recorded])


def _vote(name: str, predicate: Any, decisive: bool | None) -> int:
    """One lane whose predicate is `decisive` settles the vote; with None, the result has a bit for each lane."""
    unit = thread_unit(name)
    unit.exchange(to_lane(predicate, S32).astype(S64), _INT, unit.take_mark(predicate))
    holds, undefined = _lanes_where(unit, AT.served_values), _undefined_lanes(unit)
    if decisive is None:
        return unit.marked(from_lane(holds.astype(U32), U32), _mark_of_warp(unit, undefined))
    deciding = holds if decisive else holds ^ _active(unit)
    result = numbers.from_word(Vec.word(deciding != 0 if decisive else deciding == 0), 0, 1)
    return unit.marked(result, _mark_of_warp(unit, select((deciding & ~undefined) != 0, 0, undefined)))


@instruction(THREAD, dependence=Dependence.REDUCTION)
def asc_ballot(predicate: ScalarValue) -> int:
    """Bit i is set if lane i is active and its predicate holds."""
    return _vote("asc_ballot", predicate, None)


@instruction(THREAD, dependence=Dependence.REDUCTION)
def asc_activemask() -> int:
    """Bit i is set if lane i is active."""
    return _vote("asc_activemask", True, None)


@instruction(THREAD, dependence=Dependence.REDUCTION)
def asc_all(predicate: ScalarValue) -> int:
    """1 if the predicate holds in every active lane, else 0."""
    return _vote("asc_all", predicate, False)


@instruction(THREAD, dependence=Dependence.REDUCTION)
def asc_any(predicate: ScalarValue) -> int:
    """1 if the predicate holds in some active lane, else 0."""
    return _vote("asc_any", predicate, True)


def _packed(value: Number, kind: int, name: str) -> tuple[Vec, Vec]:
    if kind <= _INT:
        whole = in_range(value, integers.LOWEST, integers.HIGHEST, f"the value of {name}")
        return Vec.word(numbers.word(whole)), select(as_flag(whole < 0), kind + _NEGATIVE, kind)
    lane = value.held if isinstance(value, Scalar) else Vec.of(value)
    return Vec.word(lane.bits), Vec.word(kind)


def _unpacked(kind: int, bits: Vec, negative: Vec) -> Number:
    if kind > _INT:
        dtype = np.dtype(NUMBER_KINDS[kind])
        lane = bits.astype(unsigned(dtype.itemsize)).view(dtype)
        return NUMBER_KINDS[kind](lane.numpy()[0]) if lane.is_constant else Scalar(NUMBER_KINDS[kind], lane)
    if kind < _INT:
        return from_lane(bits, BOOL)
    if bits.is_constant:
        return int(bits if negative else bits.view(U64))
    return Scalar(int, integers.choose(negative, Integer.of_lane(bits), Integer.of_lane(bits.view(U64))))


def _shuffle(name: str, value: Number, operand: int, width: int, source: Callable[[Vec, Vec, Vec], Vec]) -> Number:
    """`source(lane, operand, width)` is the lane to read."""
    unit = thread_unit(name)
    if isinstance(value, Pair):
        parts, mark = unit.unmarked(*value)
        word = _exchange(unit, name, from_lane(packed(type(value), parts), U32), mark, operand, width, source)
        return unit.compute(lambda bits: unpacked(type(value), to_lane(bits, U32)), word)
    return _exchange(unit, name, value, unit.take_mark(value), operand, width, source)


def _exchange(
    unit: ThreadUnit, name: str, value: Number, mark: Word, operand: int, width: int, source: Callable[..., Vec]
) -> Number:
    kind = _kind(value, name)
    require(
        (width & width - 1) == 0, lambda known: bad_operand(f"the width of {name}, {known}, is no power of 2"), width
    )
    operand_bits = Vec.word(numbers.word(as_integer(operand, f"the lane operand of {name}"))) & 0xFFFFFFFF
    unit.exchange(*_packed(value, kind, name), mark)
    lane = source(Vec.word(unit.thread) & s.WARP - 1, operand_bits, Vec.word(numbers.word(width)))
    # An inactive lane gives an undefined value: here -1 or NaN.
    active = (_active(unit) >> lane & 1) != 0
    mark = marks.first_of([unit.new_mark(name, ~active, lane), _mark_among(unit, 1 << lane)])
    bits = select(active, memory.load(lane * s.WORD + unit.state + AT.served_values, S64), -1)
    tag = select(active, memory.load(lane * s.WORD + unit.state + AT.served_kinds, S64), kind + _NEGATIVE)
    kinds = _kinds(unit, value)
    if isinstance(value, Scalar) and kinds == [_INT] and value.integer.high <= integers.INT64_MAX:
        return unit.marked(numbers.from_word(bits, min(value.integer.low, -1), value.integer.high), mark)
    options: dict[int, Callable[[], Any]] = {each: partial(_unpacked, each, bits, tag >= _NEGATIVE) for each in kinds}
    return unit.marked(unit.one_of(tag & _NEGATIVE - 1, options), mark)


@instruction(THREAD, dependence=Dependence.PERMUTATION)
def asc_shfl(var: ScalarValue | Pair, src_lane: int, width: _Width = s.WARP) -> Any:
    """`var` of lane `src_lane % width` in the caller's group of `width` lanes."""
    return _shuffle("asc_shfl", var, src_lane, width, lambda lane, k, w: lane & -w | k & w - 1)


@instruction(THREAD, dependence=Dependence.PERMUTATION)
def asc_shfl_up(var: ScalarValue | Pair, delta: int, width: _Width = s.WARP) -> Any:
    """`var` of the lane `delta` below, or the caller's own if that is outside its group."""
    return _shuffle("asc_shfl_up", var, delta, width, lambda lane, k, w: select((lane & w - 1) >= k, lane - k, lane))


@instruction(THREAD, dependence=Dependence.PERMUTATION)
def asc_shfl_down(var: ScalarValue | Pair, delta: int, width: _Width = s.WARP) -> Any:
    """`var` of the lane `delta` above, or the caller's own if that is outside its group."""
    return _shuffle(
        "asc_shfl_down", var, delta, width, lambda lane, k, w: select((lane & w - 1) + k < w, lane + k, lane)
    )


@instruction(THREAD, dependence=Dependence.PERMUTATION)
def asc_shfl_xor(
    var: ScalarValue | Pair, lane_mask: Annotated[int, Within(0, s.WARP - 1)], width: _Width = s.WARP
) -> Any:
    """`var` of lane `laneid() ^ lane_mask`, or the caller's own if that is in a later group."""
    return _shuffle(
        "asc_shfl_xor", var, lane_mask, width, lambda lane, k, w: select((lane ^ k) <= (lane | w - 1), lane ^ k, lane)
    )


def _reduce(name: str, value: Number, combine: Callable[..., Vec], identity: Callable[..., Vec]) -> Number:
    unit, kind = thread_unit(name), max(_kind(value, name), _INT)
    if NUMBER_KINDS[kind] is BF16.type:
        raise bad_operand(f"{name} does not take bfloat16; it takes int32, uint32, float32 and float16")
    if kind == _INT:
        exact = Vec.word(numbers.word(in_range(value, -(1 << 31), (1 << 32) - 1, f"the value of {name}")))
    else:
        exact = floats.widen(to_lane(value, F32))
    unit.exchange(exact.astype(F64).view(S64), kind, unit.take_mark(value))
    options = sorted({max(each, _INT) for each in _kinds(unit, value)})
    total, common, mark = (unit.state + AT.reduced + k * s.WORD for k in range(3))

    def reduce_for_all() -> None:
        active, given = flags_of(_active(unit)), _served(unit, AT.served_values, F64)
        widest = reduction.reduce_max(select(active, _served(unit, AT.served_kinds), 0), DEFAULT_CTRL)[0]
        store_word(common, widest)
        store_word(mark, _mark_of_warp(unit, _undefined_lanes(unit)))

        def reduce_as(dtype: DType) -> None:
            lanes = given.astype(S64) if dtype is S64 else floats.narrow(given.astype(F32), dtype)
            memory.store(total, combine(select(active, lanes, identity(dtype)), DEFAULT_CTRL)[0])

        for each in options:
            run_if(len(options) == 1 or widest == each, partial(reduce_as, _reduced_type(each)))

    def result(dtype: DType) -> Number:
        lane = memory.load(total, dtype)
        return numbers.from_word(lane, -(1 << 37), 1 << 37) if dtype is S64 else from_lane(lane, dtype)

    run_if(lowest(_active(unit)) == (unit.thread & (s.WARP - 1)), reduce_for_all)
    results: dict[int, Callable[[], Any]] = {each: partial(result, _reduced_type(each)) for each in options}
    return unit.marked(unit.one_of(load_word(common), results), load_word(mark) if unit.follows_marks else 0)


def _reduced_type(kind: int) -> DType:
    return S64 if kind == _INT else F16 if NUMBER_KINDS[kind] is np.float16 else F32


@instruction(THREAD, dependence=Dependence.REDUCTION)
def asc_reduce_add(val: ScalarValue) -> Any:
    """The sum over the active lanes, added in pairs of neighbours."""
    return _reduce("asc_reduce_add", val, reduction.reduce_sum, reduction.sum_identity)


@instruction(THREAD, dependence=Dependence.REDUCTION)
def asc_reduce_max(val: ScalarValue) -> Any:
    """The greatest value of the active lanes."""
    return _reduce("asc_reduce_max", val, reduction.reduce_max, reduction.max_identity)


@instruction(THREAD, dependence=Dependence.REDUCTION)
def asc_reduce_min(val: ScalarValue) -> Any:
    """The least value of the active lanes."""
    return _reduce("asc_reduce_min", val, reduction.reduce_min, reduction.min_identity)
