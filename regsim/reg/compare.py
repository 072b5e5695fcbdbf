"""Comparison and selection."""

from typing import Any, overload

from regsim.formats import ELEMENT_TYPES, FLOATS, INTEGERS
from regsim.lanes.numbers import Number
from regsim.lanes.vector import select
from regsim.ops import logic
from regsim.ops.modes import CMPMODE
from regsim.reg.declarations import instruction
from regsim.reg.operands import Instruction, lanes_from, read_masks, require_whole_lanes, zeroed
from regsim.reg.registers import MaskReg, RegTensor


def _compare(function: Instruction, dst: MaskReg, a: RegTensor, b: Any, mask: MaskReg, mode: CMPMODE) -> None:
    holds = function.declaration.lane_function(*lanes_from(function, a, (a, b)), mode)
    dst.write(zeroed(holds, mask.read(holds.lanes)))


@instruction("RV_VCMP", (*INTEGERS, *FLOATS), logic.compare)
def Compare(
    dst: MaskReg, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: CMPMODE = CMPMODE.EQ
) -> None:
    """Sets the active lanes in which the relation holds. With a NaN only NE does; -0 equals +0."""
    _compare(Compare, dst, src_reg0, src_reg1, mask, mode)


@instruction("RV_VCMPS", (*INTEGERS, *FLOATS), logic.compare)
def Compares(
    dst: MaskReg, src_reg: RegTensor, scalar_value: Number, mask: MaskReg, *, mode: CMPMODE = CMPMODE.EQ
) -> None:
    """`Compare` with a scalar, which is first converted to the register's type."""
    _compare(Compares, dst, src_reg, scalar_value, mask, mode)


@overload
def Select(dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg) -> None:
    require_whole_lanes("Select", dst_reg)
    a, b = lanes_from(Select, dst_reg, (src_reg0, src_reg1))
    dst_reg.write(select(mask.read(a.lanes), a, b))


@overload
def Select(dst: MaskReg, src0: MaskReg, src1: MaskReg, mask: MaskReg) -> None:
    dst.write(select(*read_masks(mask, src0, src1)))


@instruction("RV_VSEL", ELEMENT_TYPES, variants={MaskReg: "RV_PSEL"})
def Select(*operands: Any, **options: Any) -> None:
    """The first source where `mask` is set and the second elsewhere: lane by lane, or for masks bit by bit."""
