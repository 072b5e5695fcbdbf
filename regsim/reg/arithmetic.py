"""Basic arithmetic. Inactive lanes become 0, unless an instruction has MERGING and is asked for it."""

from collections.abc import Callable
from typing import Any, overload

from regsim.formats import BF16, COMPLEX, F16, F32, FLOATS, INTEGERS, S32, S64, SIGNED, U32, require_type
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, select
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic
from regsim.ops.movement import padded
from regsim.ops.packing import PART_TYPES
from regsim.reg.declarations import instruction
from regsim.reg.modes import MERGING, ZEROING, MaskMergeMode
from regsim.reg.operands import (
    elementwise,
    lanes_from,
    require_alike,
    require_apart,
    require_mode,
    require_pair,
    write_masked,
    zeroed,
)
from regsim.reg.registers import MaskReg, RegTensor

#: The types of Muls and Div; Mul has bfloat16 too.
MULTIPLIED = (*INTEGERS[2:], F16, F32, *COMPLEX)
_ORDERED = (*INTEGERS, *FLOATS)
_ADDED = (*_ORDERED, *COMPLEX)
_WORDS = (S32, U32)


def _with_carry(
    name: str,
    function: Callable[..., tuple[Vec, Vec]],
    carry: MaskReg,
    dst: RegTensor,
    a: RegTensor,
    b: RegTensor,
    carry_src: MaskReg | None,
    mask: MaskReg,
) -> None:
    require_alike(name, dst, a, b)
    require_type(f"{name} with a carry", dst.dtype, _WORDS)
    active = mask.read(dst.lane_count)
    value, carried = function(a.read(), b.read(), None if carry_src is None else carry_src.read(dst.lane_count))
    dst.write(zeroed(value, active))
    carry.write(zeroed(carried, active))


@overload
def Add(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    elementwise(Add, dst_reg, (src_reg0, src_reg1), mask, mode)


@overload
def Add(carry: MaskReg, dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg) -> None:
    _with_carry("Add", arithmetic.add_carry, carry, dst_reg, src_reg0, src_reg1, None, mask)


@instruction("RV_VADD", _ADDED, arithmetic.add, merge_modes=(ZEROING, MERGING), variants={MaskReg: "RV_VADDC"})
def Add(*operands: Any, **options: Any) -> None:
    """`src_reg0 + src_reg1`. Integers wrap.

    With a leading `carry`, for 32-bit integers, that mask receives the carry out of each lane.
    """


@instruction("RV_VADDCS", _WORDS)
def AddC(
    carry: MaskReg, dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, carry_src: MaskReg, mask: MaskReg
) -> None:
    """`src_reg0 + src_reg1 + carry_src`, with the carry out of each lane in `carry`."""
    _with_carry("AddC", arithmetic.add_carry, carry, dst_reg, src_reg0, src_reg1, carry_src, mask)


@overload
def Sub(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    elementwise(Sub, dst_reg, (src_reg0, src_reg1), mask, mode)


@overload
def Sub(carry: MaskReg, dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg) -> None:
    _with_carry("Sub", arithmetic.sub_carry, carry, dst_reg, src_reg0, src_reg1, None, mask)


@instruction("RV_VSUB", _ADDED, arithmetic.sub, variants={MaskReg: "RV_VSUBC"})
def Sub(*operands: Any, **options: Any) -> None:
    """`src_reg0 - src_reg1`. Integers wrap.

    With a leading `carry`, for 32-bit integers, that mask is set in each lane that did not borrow.
    """


@instruction("RV_VSUBCS", _WORDS)
def SubC(
    carry: MaskReg, dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, carry_src: MaskReg, mask: MaskReg
) -> None:
    """`src_reg0 + ~src_reg1 + carry_src`. In both `carry_src` and `carry`, a set bit means no borrow."""
    _with_carry("SubC", arithmetic.sub_carry, carry, dst_reg, src_reg0, src_reg1, carry_src, mask)


@instruction("RV_VADDS", _ADDED, arithmetic.add)
def Adds(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: Number, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`src_reg + scalar_value`."""
    elementwise(Adds, dst_reg, (src_reg, scalar_value), mask, mode)


@instruction("RV_VMUL", (*MULTIPLIED, BF16), arithmetic.mul)
def Mul(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`src_reg0 * src_reg1`. Integers keep the low bits."""
    elementwise(Mul, dst_reg, (src_reg0, src_reg1), mask, mode)


@instruction("RV_VMULS", MULTIPLIED, arithmetic.mul)
def Muls(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: Number, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`src_reg * scalar_value`."""
    elementwise(Muls, dst_reg, (src_reg, scalar_value), mask, mode)


@instruction("RV_VMULL", _WORDS)
def Mull(dst_reg0: RegTensor, dst_reg1: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg) -> None:
    """The 64-bit product: its low word in `dst_reg0`, and its high word in `dst_reg1`."""
    require_alike("Mull", dst_reg0, dst_reg1)
    require_apart("Mull", dst_reg0, dst_reg1, "dst_reg0 and dst_reg1")
    low, high = arithmetic.mull(*lanes_from(Mull, dst_reg0, (src_reg0, src_reg1)))
    write_masked(Mull, dst_reg0, low, mask)
    write_masked(Mull, dst_reg1, high, mask)


@instruction("RV_VMAX", _ORDERED, arithmetic.maximum, merge_modes=(ZEROING, MERGING))
def Max(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """The greater of two lanes. NaN wins, and -0 is below +0."""
    elementwise(Max, dst_reg, (src_reg0, src_reg1), mask, mode)


@instruction("RV_VMAXS", _ORDERED, arithmetic.maximum)
def Maxs(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: Number, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """The greater of each lane and a scalar, as in `Max`."""
    elementwise(Maxs, dst_reg, (src_reg, scalar_value), mask, mode)


@instruction("RV_VMIN", _ORDERED, arithmetic.minimum, merge_modes=(ZEROING, MERGING))
def Min(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """The lesser of two lanes. NaN wins, and -0 is below +0."""
    elementwise(Min, dst_reg, (src_reg0, src_reg1), mask, mode)


@instruction("RV_VMINS", _ORDERED, arithmetic.minimum)
def Mins(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: Number, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """The lesser of each lane and a scalar, as in `Min`."""
    elementwise(Mins, dst_reg, (src_reg, scalar_value), mask, mode)


@instruction("RV_VABS", (*SIGNED, F16, F32, *COMPLEX), arithmetic.absolute)
def Abs(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None:
    """The magnitude; the lowest integer stays as it is.

    Complex lanes give their modulus in the type of a part, from lane 0 of `dst_reg` on. Inactive int64 lanes take the
    source's value, and not 0.
    """
    if src_reg.dtype is S64:
        (value,) = lanes_from(Abs, dst_reg, (src_reg,))
        require_mode("Abs", mode, (ZEROING,))
        return dst_reg.write(select(mask.read(value.lanes), arithmetic.absolute(value, UNIT.get().ctrl), value))
    if src_reg.dtype not in COMPLEX:
        return elementwise(Abs, dst_reg, (src_reg,), mask, mode)
    require_pair("Abs", src_reg.dtype, dst_reg.dtype, PART_TYPES.items())
    require_mode("Abs", mode, (ZEROING,))
    require_apart("Abs", dst_reg, src_reg, "its real destination and its complex source")
    modulus = arithmetic.absolute(src_reg.read(), UNIT.get().ctrl)
    dst_reg.write(padded(zeroed(modulus, mask.read(modulus.lanes)), dst_reg.lane_count))


@instruction("RV_VNEG", (*SIGNED, F16, F32), arithmetic.neg)
def Neg(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None:
    """`-src_reg`."""
    elementwise(Neg, dst_reg, (src_reg,), mask, mode)


@instruction("RV_VRELU", (S32, S64, F16, F32), arithmetic.relu)
def Relu(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None:
    """The greater of each lane and +0. NaN stays NaN."""
    elementwise(Relu, dst_reg, (src_reg,), mask, mode)


@instruction("RV_VLRELU", (F16, F32), arithmetic.leaky_relu)
def LeakyRelu(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: Number, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """Negative lanes times `scalar_value`; the others as they are."""
    elementwise(LeakyRelu, dst_reg, (src_reg, scalar_value), mask, mode)


@instruction("RV_VPRELU", (F16, F32), arithmetic.leaky_relu)
def Prelu(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """Negative lanes of `src_reg0` times `src_reg1`; the others as they are."""
    elementwise(Prelu, dst_reg, (src_reg0, src_reg1), mask, mode)
