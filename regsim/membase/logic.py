"""Bit operations and shifts."""

from collections.abc import Sequence
from typing import Any, Unpack

from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import F16, F32, INTEGERS, LIMITS, S16, S32, S64, U16, U32, U64, signed
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.machine.unit import UNIT
from regsim.membase.elementwise import (
    BINARY,
    DST,
    SRC0,
    UNARY,
    WITH_SCALAR,
    Elementwise,
    Layout,
    Operand,
    Setting,
    declared,
    plain,
)
from regsim.membase.forms import COUNT_ONLY, Binary, Form, Unary
from regsim.membase.operands import field, flag, require_supported, spelled, ub_tensor
from regsim.membase.sides import SIDES, Configured, Numbered, Side
from regsim.ops import logic


def _shift_right(setting: Setting, a: Vec, count: Vec) -> Vec:
    return logic.shift_right_rounding(a, count) if setting.option else logic.shift_right(a, count)


_BITS = {2201: (S16, U16), 3510: INTEGERS}
_WITH_SCALAR = {3510: (S16, U16, S64, U64)}
_SHIFTED = {2201: (S16, U16, S32, U32), 3510: INTEGERS}
_BY_TENSOR = Layout(COUNT_ONLY, DST, SRC0, Operand("src1", slot=2, types=INTEGERS))

_NOT = Elementwise("Not", "vnot", _BITS | {3510: (*INTEGERS, F16, F32)}, plain(logic.bit_not), UNARY, moves_bits=True)
_AND = Elementwise("And", "vand", _BITS, plain(logic.bit_and), BINARY, moves_bits=True)
_OR = Elementwise("Or", "vor", _BITS, plain(logic.bit_or), BINARY, moves_bits=True)
_ANDS = Elementwise("Ands", "vand", _WITH_SCALAR, plain(logic.bit_and), SIDES.usual, moves_bits=True)
_ORS = Elementwise("Ors", "vor", _WITH_SCALAR, plain(logic.bit_or), SIDES.usual, moves_bits=True)
_SHIFT_LEFT = Elementwise("ShiftLeft", "vshl", _SHIFTED, plain(logic.shift_left), WITH_SCALAR)
_SHIFT_RIGHT = Elementwise("ShiftRight", "vshr", _SHIFTED, _shift_right, WITH_SCALAR)


def _halves(core: Core, tensors: Sequence[Any], form: Sequence[Any], options: Any) -> Sequence[Any]:
    """Atlas A2 and A3 take 32-bit tensors in the count form, but count their 16-bit halves."""
    if core.chip.arch == 2201 and (len(form) == 1 and "repeat_time" not in options or "count" in options):
        for dtype in (S32, U32):
            if all(isinstance(each, LocalTensor) and each.dtype is dtype for each in tensors):
                return [LocalTensor.at(each.buffer, each.address, U16) for each in tensors]
    return tensors


def _shift(
    shift: Elementwise, core: Core, dst: Any, src: Any, by: Any, form: Sequence[Any], options: Any, rounds: bool = False
) -> None:
    src, by = spelled(src, options, "src0"), spelled(by, options, "src1")
    dtype = ub_tensor(core, src, "src").dtype
    require_supported(core, dtype, _SHIFTED)
    if isinstance(by, LocalTensor):
        require_supported(core, dtype, {3510: INTEGERS}, f"{shift.name} by a tensor")
        ub_tensor(core, by, "src1", signed(dtype.itemsize))
        shift.run(core, (dst, src, by), form, options, layout=_BY_TENSOR)
    else:
        count = field(core, by, 8 * dtype.itemsize if core.chip.arch == 2201 else LIMITS[dtype][1], "scalar_value")
        shift.run(core, (dst, src), form, options, rounds, count.to_bytes(8, "little"))


@declared(_NOT)
def Not(dst: LocalTensor, src: LocalTensor, *form: Form, **options: Unpack[Unary]) -> None:
    """`dst = ~src`."""
    _NOT.run(UNIT.get().issue("Not"), (dst, src), form, options)


@declared(_AND)
def And(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst = src0 & src1`. With 32-bit tensors on arch 2201, `count` must be twice their length."""
    core = UNIT.get().issue("And")
    _AND.run(core, _halves(core, (dst, src0, src1), form, options), form, options)


@declared(_OR)
def Or(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst = src0 | src1`. With 32-bit tensors on arch 2201, `count` must be twice their length."""
    core = UNIT.get().issue("Or")
    _OR.run(core, _halves(core, (dst, src0, src1), form, options), form, options)


@declared(_ANDS)
def Ands(dst: LocalTensor, src0: Side, src1: Side, *form: Form, **options: Unpack[Configured]) -> None:
    """`dst = src0 & src1`, where either is the scalar; see `BinaryConfig`."""
    SIDES.run(_ANDS, UNIT.get().issue("Ands"), dst, src0, src1, form, options)


@declared(_ORS)
def Ors(dst: LocalTensor, src0: Side, src1: Side, *form: Form, **options: Unpack[Configured]) -> None:
    """`dst = src0 | src1`, where either is the scalar; see `BinaryConfig`."""
    SIDES.run(_ORS, UNIT.get().issue("Ors"), dst, src0, src1, form, options)


@declared(_SHIFT_LEFT)
def ShiftLeft(
    dst: LocalTensor,
    src: LocalTensor | None = None,
    scalar_value: Side = None,
    *form: Form,
    **options: Unpack[Numbered],
) -> None:
    """`dst = src << scalar_value`. Arch 3510 also shifts `src0` by a signed tensor `src1`, in the count form."""
    _shift(_SHIFT_LEFT, UNIT.get().issue("ShiftLeft"), dst, src, scalar_value, form, options)


@declared(_SHIFT_RIGHT)
def ShiftRight(
    dst: LocalTensor,
    src: LocalTensor | None = None,
    scalar_value: Side = None,
    *form: Form,
    round_en: bool = False,
    **options: Unpack[Numbered],
) -> None:
    """`dst = src >> scalar_value`, arithmetic for signed types. The forms are those of `ShiftLeft`.

    On arch 2201 `round_en`, which may follow `repeat_params`, adds the last bit shifted out of a signed value.
    """
    core = UNIT.get().issue("ShiftRight")
    rounds = flag(core, form[3] if len(form) == 4 else round_en, "round_en")
    if rounds and core.chip.arch != 2201:
        raise bad_operand("only arch 2201 has ShiftRight's round_en")
    _shift(_SHIFT_RIGHT, core, dst, src, scalar_value, form[:3] if len(form) == 4 else form, options, rounds)
