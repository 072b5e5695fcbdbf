"""Element-wise arithmetic on tensors."""

from regsim.formats import BF16, C32, C64, COMPLEX, F16, F32, FLOATS, INTEGERS, S8, S16, S32, S64, U32
from regsim.membase.elementwise import elementwise, obeying_ctrl, own_elementwise, plain
from regsim.membase.operands import Count, Dst, Src
from regsim.membase.prototypes import binary, unary
from regsim.ops import arithmetic

__all__ = ["Abs", "Add", "Max", "Min", "Mul", "Mull", "Neg", "Prelu", "Relu", "Sub"]

REALS = (F16, F32)
#: The types of most arithmetic on Atlas A2 and A3.
BASIC = (S16, F16, S32, F32)
_ADDED = {2201: BASIC, 3002: BASIC, 3510: (*INTEGERS, *FLOATS, *COMPLEX)}
_MULTIPLIED = {2201: BASIC, 3002: BASIC, 3510: (*INTEGERS[2:], F16, BF16, F32, *COMPLEX)}
_ORDERED = {2201: BASIC, 3002: BASIC, 3510: (*INTEGERS, *FLOATS)}
_SIGNED = (S8, *BASIC, S64)
_MAGNITUDES = {
    2201: {each: (each,) for each in REALS},
    3002: {each: (each,) for each in (S8, *BASIC)},
    3510: {each: (each,) for each in _SIGNED} | {C32: (F16,), C64: (F32,)},
}


@elementwise(binary, "vadd", _ADDED, obeying_ctrl(arithmetic.add), accumulates=True)
def Add() -> None:
    """`dst = src0 + src1`. Integers wrap."""


@elementwise(binary, "vsub", _ADDED, obeying_ctrl(arithmetic.sub), accumulates=True)
def Sub() -> None:
    """`dst = src0 - src1`. Integers wrap."""


@elementwise(binary, "vmul", _MULTIPLIED, obeying_ctrl(arithmetic.mul), accumulates=True)
def Mul() -> None:
    """`dst = src0 * src1`. Integers wrap."""


@elementwise(binary, "vmax", _ORDERED, obeying_ctrl(arithmetic.maximum), accumulates=True)
def Max() -> None:
    """The greater of `src0` and `src1`. NaN propagates, and +0 is above -0."""


@elementwise(binary, "vmin", _ORDERED, obeying_ctrl(arithmetic.minimum), accumulates=True)
def Min() -> None:
    """The lesser of `src0` and `src1`. NaN propagates, and -0 is below +0."""


@elementwise(unary, "vabs", _MAGNITUDES, obeying_ctrl(arithmetic.absolute))
def Abs() -> None:
    """`dst = |src|`. A complex `src` gives its modulus, in the type of its parts."""


@elementwise(unary, "vrelu", {2201: BASIC[1:], 3002: BASIC[1:], 3510: (*BASIC[1:], S64)}, obeying_ctrl(arithmetic.relu))
def Relu() -> None:
    """`dst = max(src, 0)`."""


@own_elementwise("vneg", {3510: _SIGNED}, obeying_ctrl(arithmetic.neg))
def Neg(dst: Dst, src: Src, count: Count) -> None:
    """`dst = -src`."""


@own_elementwise("vprelu", {3510: REALS}, obeying_ctrl(arithmetic.leaky_relu))
def Prelu(dst: Dst, src0: Src, src1: Src, count: Count) -> None:
    """`src0` where it is not negative, else `src0 * src1`."""


@own_elementwise("vmull", {3510: (S32, U32)}, plain(arithmetic.mull))
def Mull(dst0: Dst, dst1: Dst, src0: Src, src1: Src, count: Count) -> None:
    """The full product of `src0` and `src1`: its low 32 bits in `dst0`, its high ones in `dst1`."""
