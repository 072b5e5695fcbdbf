"""Bit operations on registers and masks, and shifts."""

from typing import Any, overload

from regsim.errors import bad_operand
from regsim.formats import BOOL, F16, F32, INTEGERS, LIMITS, S16, S32, S64, signed, type_name
from regsim.lanes import provenance
from regsim.lanes.numbers import in_range
from regsim.lanes.vector import Vec, select
from regsim.ops import logic
from regsim.reg.declarations import instruction
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.operands import (
    Instruction,
    common_type,
    elementwise,
    ignoring_ctrl,
    read_masks,
    scalar_lanes,
    write_masked,
    zeroed,
)
from regsim.reg.registers import MaskReg, RegTensor

_BITS = (BOOL, *INTEGERS)


def _both(a: Vec, b: Vec) -> Vec:
    """`a & b`. Either may be a tail mask, so neither counts as read where the other is false."""
    result = a.tracked(a.undef) & b.tracked(b.undef)
    origins = provenance.restricted(a.provenance, b.plain), provenance.restricted(b.provenance, a.plain)
    return result.tracked(result.undef, provenance.join(*origins))


@overload
def And(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    elementwise(And, dst_reg, (src_reg0, src_reg1), mask, mode)


@overload
def And(dst: MaskReg, src0: MaskReg, src1: MaskReg, mask: MaskReg) -> None:
    a, b, active = read_masks(src0, src1, mask)
    dst.write(zeroed(_both(a, b), active))


@instruction("RV_VAND", _BITS, ignoring_ctrl(logic.bit_and), variants={MaskReg: "RV_PAND"})
def And(*operands: Any, **options: Any) -> None:
    """The bitwise AND of two registers, or of two masks. What `mask` leaves out becomes 0."""


@overload
def Or(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    elementwise(Or, dst_reg, (src_reg0, src_reg1), mask, mode)


@overload
def Or(dst: MaskReg, src0: MaskReg, src1: MaskReg, mask: MaskReg) -> None:
    a, b, active = read_masks(src0, src1, mask)
    dst.write(zeroed(a | b, active))


@instruction("RV_VOR", _BITS, ignoring_ctrl(logic.bit_or), variants={MaskReg: "RV_POR"})
def Or(*operands: Any, **options: Any) -> None:
    """The bitwise OR of two registers, or of two masks. What `mask` leaves out becomes 0."""


@overload
def Xor(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    elementwise(Xor, dst_reg, (src_reg0, src_reg1), mask, mode)


@overload
def Xor(dst: MaskReg, src0: MaskReg, src1: MaskReg, mask: MaskReg) -> None:
    a, b, active = read_masks(src0, src1, mask)
    dst.write(zeroed(a ^ b, active))


@instruction("RV_VXOR", _BITS, ignoring_ctrl(logic.bit_xor), variants={MaskReg: "RV_PXOR"})
def Xor(*operands: Any, **options: Any) -> None:
    """The bitwise XOR of two registers, or of two masks. What `mask` leaves out becomes 0."""


@overload
def Not(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None:
    elementwise(Not, dst_reg, (src_reg,), mask, mode)


@overload
def Not(dst: MaskReg, src: MaskReg, mask: MaskReg) -> None:
    a, active = read_masks(src, mask)
    dst.write(zeroed(~a, active))


@instruction("RV_VNOT", (*INTEGERS, F16, F32), ignoring_ctrl(logic.bit_not), variants={MaskReg: "RV_PNOT"})
def Not(*operands: Any, **options: Any) -> None:
    """Inverts the bits of a register or mask. What `mask` leaves out becomes 0."""


def _shift(
    function: Instruction, dst: RegTensor, src: RegTensor, count: Any, mask: MaskReg, mode: MaskMergeMode
) -> None:
    name, dtype = function.declaration.name, common_type(function, dst, src)
    if not isinstance(count, RegTensor):
        counts = scalar_lanes(name, in_range(count, *LIMITS[S16], f"{name}'s count"), S16, 1)
    elif count.dtype in (signed(dtype.itemsize), S32) and count.lane_count == src.lane_count:
        # Of a 64-bit count, the vendor's headers use only the low word.
        counts = count.read().astype(S32) if count.dtype is S64 else count.read()
    else:
        wanted = type_name(signed(dtype.itemsize))
        raise bad_operand(f"{name} shifts {src.description} by as many counts of {wanted}, not by {count.description}")
    shift, value = function.declaration.lane_function, src.read()
    result = shift(value, counts)
    if not counts.is_constant or (counts.raw < 0).any():
        opposite = logic.shift_right if shift is logic.shift_left else logic.shift_left
        result = select(counts < 0, opposite(value, -counts), result)
    write_masked(function, dst, result, mask, mode)


@instruction("RV_VSHL", INTEGERS, logic.shift_left)
def ShiftLeft(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """Shifts left by signed counts of the same width. One beyond the width gives 0; a negative one shifts right."""
    _shift(ShiftLeft, dst_reg, src_reg0, src_reg1, mask, mode)


@instruction("RV_VSHLS", INTEGERS, logic.shift_left)
def ShiftLefts(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: int, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`ShiftLeft` by one count."""
    _shift(ShiftLefts, dst_reg, src_reg, scalar_value, mask, mode)


@instruction("RV_VSHR", INTEGERS, logic.shift_right)
def ShiftRight(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """Shifts right by signed counts of the same width; signed lanes bring in their sign."""
    _shift(ShiftRight, dst_reg, src_reg0, src_reg1, mask, mode)


@instruction("RV_VSHRS", INTEGERS, logic.shift_right)
def ShiftRights(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: int, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`ShiftRight` by one count."""
    _shift(ShiftRights, dst_reg, src_reg, scalar_value, mask, mode)
