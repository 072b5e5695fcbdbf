"""Copies to GM that combine with what is there. As on the chip, the mode is a field of CTRL."""

from collections.abc import Callable
from functools import cache

from regsim.arch import EVERY_ARCH
from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    F16,
    F32,
    S8,
    S16,
    S32,
    DType,
    TypeLike,
    element_type,
    require_type,
    type_name,
    unsigned,
)
from regsim.isa import KERNEL, instruction
from regsim.lanes.control import loop, routine, when
from regsim.lanes.memory import load, store
from regsim.lanes.vector import Vec, select
from regsim.machine.core import Core
from regsim.machine.sticky_modes import ATOMIC_TYPE_BITS, write_ctrl
from regsim.machine.unit import current_core
from regsim.ops import arithmetic
from regsim.state.ctrl import Ctrl

__all__ = ["DisableDmaAtomic", "SetAtomicAdd", "SetAtomicMax", "SetAtomicMin", "SetAtomicNone", "SetAtomicType"]

#: CTRL[8:6] is 0 for plain copies, or one more than the index of the type; CTRL[10:9] is the operation.
_TYPES = (F32, F16, S16, S32, S8, BF16)
_ADDED = {2201: _TYPES, 3002: (F32, F16, S16, S32), 3510: _TYPES}
_OPERATIONS = (arithmetic.add, arithmetic.maximum, arithmetic.minimum)
_TYPE_SHIFT, _OPERATION_SHIFT = 6, 9
_OPERATION_BITS = 3 << _OPERATION_SHIFT
_KEEPS_INFINITY = 1 << 48
_LANES = 16


def atomic_ctrl(core: Core, dtype: TypeLike, operation: int | None) -> Ctrl:
    """The core's CTRL with an atomic mode of this type. With no operation it keeps the last."""
    dtype = element_type(dtype)
    require_type(core.site.name, dtype, _ADDED[core.chip.arch])
    ctrl = (core.ctrl & ~ATOMIC_TYPE_BITS) | (_TYPES.index(dtype) + 1) << _TYPE_SHIFT
    return Ctrl(ctrl if operation is None else (ctrl & ~_OPERATION_BITS) | operation << _OPERATION_SHIFT)


def _select(dtype: TypeLike, operation: int | None) -> None:
    core = current_core("an atomic mode")
    write_ctrl(core, atomic_ctrl(core, dtype, operation))


@instruction(KERNEL, templates="dtype", types=_ADDED)
def SetAtomicAdd(dtype: TypeLike) -> None:
    """Makes later copies to GM add to its contents. Call `DisableDmaAtomic` before the kernel returns."""
    _select(dtype, 0)


@instruction(KERNEL, templates="dtype", types=_TYPES)
def SetAtomicMax(dtype: TypeLike) -> None:
    """Makes later copies to GM keep the greater of the old and the new element."""
    _select(dtype, 1)


@instruction(KERNEL, templates="dtype", types=_TYPES)
def SetAtomicMin(dtype: TypeLike) -> None:
    """Makes later copies to GM keep the lesser of the old and the new element."""
    _select(dtype, 2)


@instruction(KERNEL, templates="dtype", types=_ADDED)
def SetAtomicType(dtype: TypeLike) -> None:
    """Makes later copies to GM atomic in this type, with the operation last chosen; at first that is add."""
    _select(dtype, None)


@instruction(KERNEL, only_on=EVERY_ARCH)
def DisableDmaAtomic() -> None:
    """Makes later copies to GM overwrite it again. Its older name is `SetAtomicNone`."""
    core = current_core("DisableDmaAtomic")
    write_ctrl(core, core.ctrl & ~ATOMIC_TYPE_BITS)


SetAtomicNone = DisableDmaAtomic


def combiner(core: Core, size: int) -> Callable[..., int]:
    """The routine for the core's atomic mode and rows of `size` bytes; it takes what `rows.copy_rows` takes."""
    kind, operation = (core.ctrl & ATOMIC_TYPE_BITS) >> _TYPE_SHIFT, (core.ctrl & _OPERATION_BITS) >> _OPERATION_SHIFT
    if kind > len(_TYPES) or operation >= len(_OPERATIONS):
        raise bad_operand(f"CTRL[8:6] is {kind} and CTRL[10:9] is {operation}, which name no atomic mode")
    dtype = _TYPES[kind - 1]
    if size % dtype.itemsize:
        message = f"{core.site.name} writes rows of {size} bytes while copies are atomic in {type_name(dtype)}"
        raise bad_operand(message, "call DisableDmaAtomic after the last atomic copy")
    return _combiner(dtype, operation, core.ctrl & _KEEPS_INFINITY)


@cache
def _combiner(dtype: DType, operation: int, ctrl: int) -> Callable[..., int]:
    width, bits = dtype.itemsize, unsigned(dtype.itemsize)

    def combine_rows(
        target: Vec,
        source: Vec,
        size: Vec,
        rows: Vec,
        target_pitch: Vec,
        source_pitch: Vec,
        span: Vec,
        source_span: Vec,
    ) -> None:
        def combine(to: Vec, of: Vec, lanes: int) -> None:
            store(to, _OPERATIONS[operation](load(to, dtype, lanes), load(of, dtype, lanes), Ctrl(ctrl)))
            with when((span != 0) & (source_span != 0)):
                undefined = load(to + span, bits, lanes) | load(of + source_span, bits, lanes)
                store(to + span, select(undefined != 0, ~Vec.zeros(bits, lanes), undefined))

        whole = size & -_LANES * width
        with loop(0, rows) as row:
            to, of = target + row * target_pitch, source + row * source_pitch
            with loop(0, whole, _LANES * width) as offset:
                combine(to + offset, of + offset, _LANES)
            with loop(whole, size, width) as offset:
                combine(to + offset, of + offset, 1)

    return routine(combine_rows).native
