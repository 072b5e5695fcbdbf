"""The compiled loops that fold all the repeats of a tensor into one value, each in the order of a chip."""

from collections.abc import Callable
from functools import cache

import ml_dtypes

from regsim.arch import VECTOR_REG_WIDTH, Choice
from regsim.formats import LIMITS, S64, U32, U32_MAX, DType, unsigned
from regsim.lanes.control import Blob, Routine, Variable, loop, loop_while, routine, when
from regsim.lanes.memory import load, load_word, stack_bytes, store
from regsim.lanes.vector import Vec, maximum, select
from regsim.membase.loops import Operands, Shape
from regsim.ops import arithmetic, logic, reduction
from regsim.ops.modes import CMPMODE
from regsim.state.ctrl import Ctrl

#: The index that Ascend 950's library arrives at when no lane equals the result, cut to the element's width.
NO_INDEX = U32_MAX - 1


class Method(Choice):
    """How the repeats are combined. A sum within a repeat is a tree of neighbours."""

    IN_SEQUENCE = 0
    TREE = 1
    #: Up to four repeats are added lane by lane, in two pairs, before the lanes are.
    LANES_FIRST = 2
    #: The best of the repeats' winners.
    BEST_REPEAT = 3
    #: Each lane keeps its best value, starting from the worst finite one, and then the lanes are compared.
    BEST_LANE = 4
    #: A tree of all the repeats but the last, which is added at the end.
    TREE_THEN_TAIL = 5


def worst_finite(dtype: DType, greatest: bool) -> float:
    return LIMITS[dtype][not greatest] if dtype in LIMITS else float(ml_dtypes.finfo(dtype).max) * (-1) ** greatest


def extreme(lanes: Vec, active: Vec, greatest: bool, ctrl: Ctrl, group: int | None = None) -> tuple[Vec, Vec]:
    """The winner among the active lanes of each group, and its first place."""
    identity = (reduction.max_identity if greatest else reduction.min_identity)(lanes.dtype)
    find = reduction.max_with_index if greatest else reduction.min_with_index
    value, index = find(select(active, lanes, identity), ctrl, group)
    # If the winner equals the identity, the first place that holds it may be an inactive one.
    first = active.first_set() % active.lanes
    return value, maximum(index, first.astype(index.dtype)) if index.lanes == 1 else index


#: Takes one repeat's lanes and mask, and returns what that repeat leaves in the scratch tensor.
_Step = Callable[[Vec, Vec, Vec], Vec]
#: The step, and a function of the number of repeats that gives the value and its index.
_Folder = tuple[_Step, Callable[[Vec], tuple[Vec, Vec]]]


def _summer(method: Method, dtype: DType, ctrl: Ctrl) -> _Folder:
    zero = reduction.sum_identity(dtype)
    total, pending = Variable(zero if dtype.kind in "iu" else -zero), stack_bytes(64 * dtype.itemsize)

    def step(lanes: Vec, active: Vec, repeat: Vec) -> Vec:
        own = reduction.reduce_sum(select(active, lanes, zero), ctrl)
        if method is Method.IN_SEQUENCE:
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
        if method is Method.TREE:
            with loop(0, 64 - repeats.leading_zeros()) as level, when(repeats >> level & 1 != 0):
                total.set(arithmetic.add(load(pending + level * dtype.itemsize, dtype), total.get(), ctrl))
        return total.get(), Vec.word(0)

    return step, finish


def _tail_summer(dtype: DType, ctrl: Ctrl, repeats: Vec) -> _Folder:
    (step, finish), zero = _summer(Method.TREE, dtype, ctrl), reduction.sum_identity(dtype)
    tail = Variable(zero)

    def hold_back(lanes: Vec, active: Vec, repeat: Vec) -> Vec:
        own = reduction.reduce_sum(select(active, lanes, zero), ctrl)
        tail.set(own)
        with when(repeat < repeats - 1):
            step(lanes, active, repeat)
        return own

    return hold_back, lambda _: (arithmetic.add(finish(repeats - 1)[0], tail.get(), ctrl), Vec.word(0))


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


def _ranker(greatest: bool, dtype: DType, ctrl: Ctrl, index_step: Vec) -> _Folder:
    best, place = Variable(Vec.zeros(dtype, 1)), Variable(0)

    def step(lanes: Vec, active: Vec, repeat: Vec) -> Vec:
        value, index = extreme(lanes, active, greatest, ctrl)
        _, winner = extreme(best.get().shuffle([0, 1], value.plain), Vec.of([True, True]), greatest, ctrl)
        with when((winner != 0) | (repeat == 0)):
            best.set(value.plain)
            place.set(repeat * index_step + index.plain.astype(S64))
        return value.bits.shuffle([0, 1], index)

    return step, lambda repeats: (best.get(), place.get())


def _lane_ranker(greatest: bool, dtype: DType, ctrl: Ctrl, index_step: Vec) -> _Folder:
    width, better = VECTOR_REG_WIDTH // dtype.itemsize, arithmetic.maximum if greatest else arithmetic.minimum
    best = Variable(Vec.full(worst_finite(dtype, greatest), dtype, width))
    places = Variable(Vec.full(NO_INDEX, U32, width))

    def step(lanes: Vec, active: Vec, repeat: Vec) -> Vec:
        new = select(active, better(best.get(), lanes, ctrl), best.get())
        moves = logic.compare(new, best.get(), CMPMODE.NE) | (active & (repeat == 0).broadcast(width))
        places.set(select(moves, Vec.iota(U32, width) + (repeat * index_step).astype(U32), places.get()))
        best.set(new)
        return new

    def finish(repeats: Vec) -> tuple[Vec, Vec]:
        value = (reduction.reduce_max if greatest else reduction.reduce_min)(best.get(), ctrl)
        equals = logic.compare(best.get(), value.broadcast(width), CMPMODE.EQ)
        return value, reduction.reduce_min(select(equals, places.get(), NO_INDEX), ctrl).astype(S64)

    return step, finish


@cache
def compiled(method: Method, greatest: bool, dtype: DType, ctrl: Ctrl, shape: Shape) -> Routine:
    bits = unsigned(dtype.itemsize)

    @routine
    def total(plan: Blob, counts: Blob, base: Vec, span: Vec, src: Vec, scratch: Vec, dst: Vec, record: Vec) -> None:
        """`scratch` and `record` are host addresses. `record` gets the value, its index and whether they are undefined.

        `counts` has the elements for `dst`, the repeats that leave their result in `scratch`, and the index of the
        second repeat.
        """
        results, partials, index_step = (load_word(counts + 8 * k) for k in range(3))
        operands, undefined = Operands(shape, plan, base, span, [src], plan), Variable(Vec.of(False))
        if method in (Method.BEST_REPEAT, Method.BEST_LANE):
            step, finish = (_ranker if method is Method.BEST_REPEAT else _lane_ranker)(
                greatest, dtype, ctrl, index_step
            )
        elif method is Method.TREE_THEN_TAIL:
            step, finish = _tail_summer(dtype, ctrl, operands.repeats)
        else:
            step, finish = _lane_summer(dtype, ctrl) if method is Method.LANES_FIRST else _summer(method, dtype, ctrl)
        with loop(0, operands.repeats) as operands.repeat:
            lanes, active = operands.read(0, dtype), operands.active(0, dtype.itemsize)
            flags = lanes.undefined_lanes()
            spoilt = Vec.of(False) if flags is None else (flags & active).any()
            undefined.set(undefined.get() | spoilt)
            partial = step(lanes.plain, active, operands.repeat)
            with when(operands.repeat < partials):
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
