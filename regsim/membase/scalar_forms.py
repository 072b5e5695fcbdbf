"""Arithmetic between a tensor and a scalar.

On arch 3510 the scalar may come first, and may be the first element of a tensor, chosen by `config`.
"""

from typing import Unpack

from regsim.buffers.tensors import LocalTensor
from regsim.formats import BF16, COMPLEX, S8, S64, U8, U64
from regsim.lanes.numbers import Number
from regsim.machine.unit import UNIT
from regsim.membase.arithmetic import BASIC, REALS
from regsim.membase.elementwise import WITH_SCALAR, Elementwise, declared, obeying_ctrl
from regsim.membase.forms import Form, Unary
from regsim.membase.sides import SIDES, Configured, Side, Sided
from regsim.ops import arithmetic

_WIDE = (*BASIC, BF16, S64, U64)
_ORDERED = {2201: BASIC, 3510: (S8, U8, *_WIDE)}
_ADDED = {2201: BASIC, 3510: (S8, U8, *_WIDE, *COMPLEX)}
_DIVIDED = {3510: (*REALS, S64, U64, *COMPLEX)}

_ADDS = Elementwise("Adds", "vadds", _ADDED, obeying_ctrl(arithmetic.add), SIDES.usual)
_SUBS = Elementwise("Subs", "vsub", {3510: (*_WIDE, *COMPLEX)}, obeying_ctrl(arithmetic.sub), SIDES.usual)
_MULS = Elementwise("Muls", "vmuls", {2201: BASIC, 3510: (*_WIDE, *COMPLEX)}, obeying_ctrl(arithmetic.mul), SIDES.usual)
_DIVS = Elementwise("Divs", "vdiv", _DIVIDED, obeying_ctrl(arithmetic.div), SIDES.usual)
_MAXS = Elementwise("Maxs", "vmaxs", _ORDERED, obeying_ctrl(arithmetic.maximum), SIDES.usual)
_MINS = Elementwise("Mins", "vmins", _ORDERED, obeying_ctrl(arithmetic.minimum), SIDES.usual)
_LEAKY_RELU = Elementwise(
    "LeakyRelu", "vlrelu", {2201: REALS, 3510: REALS}, obeying_ctrl(arithmetic.leaky_relu), WITH_SCALAR
)


@declared(_ADDS)
def Adds(dst: LocalTensor, src: Side = None, scalar_value: Side = None, *form: Form, **options: Unpack[Sided]) -> None:
    """`dst = src + scalar_value`. On arch 3510 they are also `src0` and `src1`; see `BinaryConfig`."""
    SIDES.run(_ADDS, UNIT.get().issue("Adds"), dst, src, scalar_value, form, options)


@declared(_SUBS)
def Subs(dst: LocalTensor, src0: Side, src1: Side, *form: Form, **options: Unpack[Configured]) -> None:
    """`dst = src0 - src1`, where either is the scalar; see `BinaryConfig`."""
    SIDES.run(_SUBS, UNIT.get().issue("Subs"), dst, src0, src1, form, options)


@declared(_MULS)
def Muls(dst: LocalTensor, src: Side = None, scalar_value: Side = None, *form: Form, **options: Unpack[Sided]) -> None:
    """`dst = src * scalar_value`. On arch 3510 they are also `src0` and `src1`; see `BinaryConfig`."""
    SIDES.run(_MULS, UNIT.get().issue("Muls"), dst, src, scalar_value, form, options)


@declared(_DIVS)
def Divs(dst: LocalTensor, src0: Side, src1: Side, *form: Form, **options: Unpack[Configured]) -> None:
    """`dst = src0 / src1`, where either is the scalar; see `BinaryConfig`."""
    SIDES.run(_DIVS, UNIT.get().issue("Divs"), dst, src0, src1, form, options)


@declared(_MAXS)
def Maxs(dst: LocalTensor, src: Side = None, scalar_value: Side = None, *form: Form, **options: Unpack[Sided]) -> None:
    """`dst = max(src, scalar_value)`. On arch 3510 they are also `src0` and `src1`; see `BinaryConfig`."""
    SIDES.run(_MAXS, UNIT.get().issue("Maxs"), dst, src, scalar_value, form, options)


@declared(_MINS)
def Mins(dst: LocalTensor, src: Side = None, scalar_value: Side = None, *form: Form, **options: Unpack[Sided]) -> None:
    """`dst = min(src, scalar_value)`. On arch 3510 they are also `src0` and `src1`; see `BinaryConfig`."""
    SIDES.run(_MINS, UNIT.get().issue("Mins"), dst, src, scalar_value, form, options)


@declared(_LEAKY_RELU)
def LeakyRelu(dst: LocalTensor, src: LocalTensor, scalar_value: Number, *form: Form, **options: Unpack[Unary]) -> None:
    """`src` where it is not negative, else `src * scalar_value`."""
    _LEAKY_RELU.run_with_scalar(UNIT.get().issue("LeakyRelu"), (dst, src), scalar_value, form, options)
