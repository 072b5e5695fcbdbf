"""Atomic operations. Each returns the old value; 64-bit types work on GM only."""

from collections.abc import Callable

from regsim.arch import Hardware
from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, S32, S64, U16, U32, U64, DType, require_type, type_name
from regsim.lanes import floats
from regsim.lanes.numbers import Number, from_lane, to_lane
from regsim.lanes.vector import Vec, select
from regsim.machine.ctrl import DEFAULT_CTRL
from regsim.machine.pointer import Pointer
from regsim.machine.threads.marks import first_of
from regsim.machine.threads.state import LENIENT
from regsim.machine.threads.unit import thread_unit
from regsim.ops import arithmetic
from regsim.simt.memory import pointer_operand

__all__ = [
    "asc_atomic_cas", "asc_atomic_add", "asc_atomic_sub", "asc_atomic_max", "asc_atomic_min", "asc_atomic_exch",
    "asc_atomic_and", "asc_atomic_or", "asc_atomic_xor", "asc_atomic_inc", "asc_atomic_dec",
]  # fmt: skip

_UNSIGNED = (U32, U64)
_INTEGERS = (S32, S64, *_UNSIGNED)
_WIDE = (*_INTEGERS, F32)
_ALL = (*_WIDE, F16, BF16)


def _atomic(
    name: str,
    types: tuple[DType, ...],
    address: Pointer,
    change: Callable[..., Vec] | None,
    *values: Number,
    flags: int = 0,
) -> Number:
    unit, dtype = thread_unit(name), pointer_operand(address, name).dtype
    require_type(name, dtype, types)
    if dtype.itemsize == 8 and address.buffer.hardware is not Hardware.GM:
        raise bad_operand(f"{name} takes {type_name(dtype)} only in GM", "use a 32-bit type in UB")
    lanes = [to_lane(value, dtype, f"the value of {name}") for value in values]
    new = lanes[0] if change is None else lambda old: change(old, *lanes)
    old, mark = unit.update(name, address, new, first_of([unit.take_mark(value) for value in values]), flags)
    # What the chip returns for a 16-bit type is not the old value.
    result = old if dtype.itemsize > 2 else Vec.full(floats.MINIFLOATS[dtype].nan, U16).view(dtype)
    return unit.marked(from_lane(result, dtype), mark)


def _with_default_ctrl(operation: Callable[..., Vec]) -> Callable[[Vec, Vec], Vec]:
    return lambda old, value: operation(old, value, DEFAULT_CTRL)


def _increment(old: Vec, limit: Vec) -> Vec:
    return select(old >= limit, 0, old + 1)


def _decrement(old: Vec, limit: Vec) -> Vec:
    return select((old == 0) | (old > limit), limit, old - 1)


def _swap(old: Vec, expected: Vec, value: Vec) -> Vec:
    return select(old.bits == expected.bits, value, old)


def asc_atomic_cas(address: Pointer, compare: Number, val: Number) -> Number:
    """Stores `val` if the element has the bits of `compare`."""
    return _atomic("asc_atomic_cas", _WIDE, address, _swap, compare, val, flags=LENIENT)


def asc_atomic_add(address: Pointer, val: Number) -> Number:
    """Adds `val`. For float16 and bfloat16 the result is unusable, and here NaN."""
    return _atomic("asc_atomic_add", _ALL, address, _with_default_ctrl(arithmetic.add), val)


def asc_atomic_sub(address: Pointer, val: Number) -> Number:
    """Subtracts `val`."""
    return _atomic("asc_atomic_sub", _WIDE, address, _with_default_ctrl(arithmetic.sub), val)


def asc_atomic_max(address: Pointer, val: Number) -> Number:
    """Keeps the greater of the element and `val`."""
    return _atomic("asc_atomic_max", _ALL, address, _with_default_ctrl(arithmetic.maximum), val)


def asc_atomic_min(address: Pointer, val: Number) -> Number:
    """Keeps the lesser of the element and `val`."""
    return _atomic("asc_atomic_min", _ALL, address, _with_default_ctrl(arithmetic.minimum), val)


def asc_atomic_exch(address: Pointer, val: Number) -> Number:
    """Stores `val`."""
    return _atomic("asc_atomic_exch", _WIDE, address, None, val)


def asc_atomic_and(address: Pointer, val: Number) -> Number:
    """Clears the bits that `val` lacks."""
    return _atomic("asc_atomic_and", _INTEGERS, address, Vec.__and__, val)


def asc_atomic_or(address: Pointer, val: Number) -> Number:
    """Sets the bits of `val`."""
    return _atomic("asc_atomic_or", _INTEGERS, address, Vec.__or__, val)


def asc_atomic_xor(address: Pointer, val: Number) -> Number:
    """Flips the bits of `val`."""
    return _atomic("asc_atomic_xor", _INTEGERS, address, Vec.__xor__, val)


def asc_atomic_inc(address: Pointer, val: Number) -> Number:
    """Counts up, and from `val` or beyond back to 0."""
    return _atomic("asc_atomic_inc", _UNSIGNED, address, _increment, val)


def asc_atomic_dec(address: Pointer, val: Number) -> Number:
    """Counts down, and from 0 or beyond `val` back to `val`."""
    return _atomic("asc_atomic_dec", _UNSIGNED, address, _decrement, val)
