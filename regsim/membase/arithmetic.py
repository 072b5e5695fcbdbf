"""Element-wise arithmetic on tensors."""

from typing import Unpack

from regsim.buffers.tensors import LocalTensor
from regsim.formats import BF16, C32, C64, COMPLEX, F16, F32, FLOATS, INTEGERS, S8, S16, S32, S64, U32
from regsim.machine.unit import UNIT
from regsim.membase.elementwise import (
    BINARY,
    COUNTED_BINARY,
    COUNTED_UNARY,
    SRC0,
    SRC1,
    UNARY,
    Elementwise,
    Layout,
    Operand,
    declared,
    obeying_ctrl,
    plain,
    sources_of,
)
from regsim.membase.forms import COUNT_ONLY, Binary, Form, Unary
from regsim.ops import arithmetic

REALS = (F16, F32)
#: The types of most arithmetic on Atlas A2 and A3.
BASIC = (S16, F16, S32, F32)
_ADDED = {2201: BASIC, 3510: (*INTEGERS, *FLOATS, *COMPLEX)}
_MULTIPLIED = {2201: BASIC, 3510: (*INTEGERS[2:], F16, BF16, F32, *COMPLEX)}
_ORDERED = {2201: BASIC, 3510: (*INTEGERS, *FLOATS)}
_SIGNED = (S8, *BASIC, S64)
_MAGNITUDES = {
    2201: {each: (each,) for each in REALS},
    3510: {each: (each,) for each in _SIGNED} | {C32: (F16,), C64: (F32,)},
}
_TWO_RESULTS = Layout(COUNT_ONLY, Operand("dst0"), Operand("dst1"), SRC0, SRC1, outputs=2)

_ADD = Elementwise("Add", "vadd", _ADDED, obeying_ctrl(arithmetic.add), BINARY, accumulates=True)
_SUB = Elementwise("Sub", "vsub", _ADDED, obeying_ctrl(arithmetic.sub), BINARY, accumulates=True)
_MUL = Elementwise("Mul", "vmul", _MULTIPLIED, obeying_ctrl(arithmetic.mul), BINARY, accumulates=True)
_MAX = Elementwise("Max", "vmax", _ORDERED, obeying_ctrl(arithmetic.maximum), BINARY, accumulates=True)
_MIN = Elementwise("Min", "vmin", _ORDERED, obeying_ctrl(arithmetic.minimum), BINARY, accumulates=True)
_ABS = Elementwise("Abs", "vabs", sources_of(_MAGNITUDES), obeying_ctrl(arithmetic.absolute), UNARY, _MAGNITUDES)
_RELU = Elementwise("Relu", "vrelu", {2201: BASIC[1:], 3510: (*BASIC[1:], S64)}, obeying_ctrl(arithmetic.relu), UNARY)
_NEG = Elementwise("Neg", "vneg", {3510: _SIGNED}, obeying_ctrl(arithmetic.neg), COUNTED_UNARY)
_PRELU = Elementwise("Prelu", "vprelu", {3510: REALS}, obeying_ctrl(arithmetic.leaky_relu), COUNTED_BINARY)
_MULL = Elementwise("Mull", "vmull", {3510: (S32, U32)}, plain(arithmetic.mull), _TWO_RESULTS)


@declared(_ADD)
def Add(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst = src0 + src1`. Integers wrap."""
    _ADD.run(UNIT.get().issue("Add"), (dst, src0, src1), form, options)


@declared(_SUB)
def Sub(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst = src0 - src1`. Integers wrap."""
    _SUB.run(UNIT.get().issue("Sub"), (dst, src0, src1), form, options)


@declared(_MUL)
def Mul(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst = src0 * src1`. Integers wrap."""
    _MUL.run(UNIT.get().issue("Mul"), (dst, src0, src1), form, options)


@declared(_MAX)
def Max(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """The greater of `src0` and `src1`. NaN propagates, and +0 is above -0."""
    _MAX.run(UNIT.get().issue("Max"), (dst, src0, src1), form, options)


@declared(_MIN)
def Min(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """The lesser of `src0` and `src1`. NaN propagates, and -0 is below +0."""
    _MIN.run(UNIT.get().issue("Min"), (dst, src0, src1), form, options)


@declared(_ABS)
def Abs(dst: LocalTensor, src: LocalTensor, *form: Form, **options: Unpack[Unary]) -> None:
    """`dst = |src|`. A complex `src` gives its modulus, in the type of its parts."""
    _ABS.run(UNIT.get().issue("Abs"), (dst, src), form, options)


@declared(_RELU)
def Relu(dst: LocalTensor, src: LocalTensor, *form: Form, **options: Unpack[Unary]) -> None:
    """`dst = max(src, 0)`."""
    _RELU.run(UNIT.get().issue("Relu"), (dst, src), form, options)


@declared(_NEG)
def Neg(dst: LocalTensor, src: LocalTensor, count: int) -> None:
    """`dst = -src`."""
    _NEG.run(UNIT.get().issue("Neg"), (dst, src), (count,), None)


@declared(_PRELU)
def Prelu(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, count: int) -> None:
    """`src0` where it is not negative, else `src0 * src1`."""
    _PRELU.run(UNIT.get().issue("Prelu"), (dst, src0, src1), (count,), None)


@declared(_MULL)
def Mull(dst0: LocalTensor, dst1: LocalTensor, src0: LocalTensor, src1: LocalTensor, count: int) -> None:
    """The full product of `src0` and `src1`: its low 32 bits in `dst0`, its high ones in `dst1`."""
    _MULL.run(UNIT.get().issue("Mull"), (dst0, dst1, src0, src1), (count,), None)
