"""Atomic operations. Each returns the old value; 64-bit types work on GM only."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from regsim.arch import Hardware
from regsim.checker.threads import marks
from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, S32, S64, U16, U32, U64, DType, type_name
from regsim.isa import THREAD, InOut, ScalarValue, instruction, like
from regsim.lanes import floats
from regsim.lanes.numbers import Number, from_lane, to_lane
from regsim.lanes.vector import Vec, select
from regsim.machine.pointer import Pointer
from regsim.machine.simt.unit import thread_unit
from regsim.machine.simt.vectors import VECTOR_OF
from regsim.ops import arithmetic
from regsim.simt.vectors import PAIR_TYPES, Pair, packed, unpacked
from regsim.state.ctrl import DEFAULT_CTRL
from regsim.state.threads import LENIENT

__all__ = [
    "asc_atomic_cas", "asc_atomic_add", "asc_atomic_sub", "asc_atomic_max", "asc_atomic_min", "asc_atomic_exch",
    "asc_atomic_and", "asc_atomic_or", "asc_atomic_xor", "asc_atomic_inc", "asc_atomic_dec",
]  # fmt: skip

_UNSIGNED = (U32, U64)
_INTEGERS = (S32, S64, *_UNSIGNED)
_WIDE = (*_INTEGERS, F32, *PAIR_TYPES)
_ALL = (*_WIDE, F16, BF16)


class _Atomic(Protocol):
    def __call__(self, address: Pointer, val: ScalarValue | Pair) -> Any: ...


def _prototype(address: InOut[Pointer], val: ScalarValue | Pair) -> Any: ...


def _update(change: Callable[..., Vec] | None, flags: int, name: str, address: Pointer, *values: Number) -> Number:
    """`change` makes the new element from the old and the values; without it, the new element is the value."""
    unit, dtype = thread_unit(name), address.dtype
    if dtype.itemsize == 8 and address.buffer.hardware is not Hardware.GM:
        raise bad_operand(f"{name} takes {type_name(dtype)} only in GM", "use a 32-bit type in UB")
    if dtype in PAIR_TYPES:
        return _update_pair(change, flags, name, address, *values)
    lanes = [to_lane(value, dtype, f"the value of {name}") for value in values]
    new = lanes[0] if change is None else lambda old: change(old, *lanes)
    old, mark = unit.update(name, address, new, marks.first_of([unit.take_mark(value) for value in values]), flags)
    if dtype.itemsize == 2:
        old, mark = Vec.full(floats.MINIFLOATS[dtype].nan, U16).view(dtype), unit.new_mark(name, True, marks.NO_RESULT)
    return unit.marked(from_lane(old, dtype), mark)


def _update_pair(change: Callable[..., Vec] | None, flags: int, name: str, address: Pointer, *values: Pair) -> Number:
    """A pair is one word. Arithmetic works on each component, and a swap compares the whole."""
    unit, kind = thread_unit(name), VECTOR_OF[address.dtype]
    parts = [unit.unmarked(*kind.require(value, name)) for value in values]
    words, lane_type = [packed(kind, each) for each, _ in parts], U32 if change is _swap else kind.element

    def changed(old: Vec) -> Vec:
        return change(*(each.view(lane_type) for each in (old, *words))).view(U32)  # type: ignore[misc]

    mark = marks.first_of([each for _, each in parts])
    old, mark = unit.update(name, address.view(U32), words[0] if change is None else changed, mark, flags)
    return unit.marked(unpacked(kind, old), mark)


def _atomic(types: tuple[DType, ...], change: Callable[..., Vec] | None) -> Callable[[Any], _Atomic]:
    return like(
        _prototype, THREAD, types=types, typed="address", runs=lambda form: partial(_update, change, 0, form.name)
    )


def _with_default_ctrl(operation: Callable[..., Vec]) -> Callable[[Vec, Vec], Vec]:
    return lambda old, value: operation(old, value, DEFAULT_CTRL)


def _increment(old: Vec, limit: Vec) -> Vec:
    return select(old >= limit, 0, old + 1)


def _decrement(old: Vec, limit: Vec) -> Vec:
    return select((old == 0) | (old > limit), limit, old - 1)


def _swap(old: Vec, expected: Vec, value: Vec) -> Vec:
    return select(old.bits == expected.bits, value, old)


@instruction(THREAD, types=_WIDE, typed="address")
def asc_atomic_cas(address: InOut[Pointer], compare: ScalarValue | Pair, val: ScalarValue | Pair) -> Any:
    """Stores `val` if the element has the bits of `compare`."""
    return _update(_swap, LENIENT, "asc_atomic_cas", address, compare, val)


@_atomic(_ALL, _with_default_ctrl(arithmetic.add))
def asc_atomic_add() -> None:
    """Adds `val`. For float16 and bfloat16, what this, `max` and `min` return is undefined."""


@_atomic(_WIDE, _with_default_ctrl(arithmetic.sub))
def asc_atomic_sub() -> None:
    """Subtracts `val`."""


@_atomic(_ALL, _with_default_ctrl(arithmetic.maximum))
def asc_atomic_max() -> None:
    """Keeps the greater of the element and `val`."""


@_atomic(_ALL, _with_default_ctrl(arithmetic.minimum))
def asc_atomic_min() -> None:
    """Keeps the lesser of the element and `val`."""


@_atomic(_WIDE, None)
def asc_atomic_exch() -> None:
    """Stores `val`."""


@_atomic(_INTEGERS, Vec.__and__)
def asc_atomic_and() -> None:
    """Clears the bits that `val` lacks."""


@_atomic(_INTEGERS, Vec.__or__)
def asc_atomic_or() -> None:
    """Sets the bits of `val`."""


@_atomic(_INTEGERS, Vec.__xor__)
def asc_atomic_xor() -> None:
    """Flips the bits of `val`."""


@_atomic(_UNSIGNED, _increment)
def asc_atomic_inc() -> None:
    """Counts up, and from `val` or beyond back to 0."""


@_atomic(_UNSIGNED, _decrement)
def asc_atomic_dec() -> None:
    """Counts down, and from 0 or beyond `val` back to `val`."""
