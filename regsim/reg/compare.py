"""Comparison and selection."""

from typing import Any, overload

from regsim.formats import ELEMENT_TYPES, FLOATS, INTEGERS
from regsim.isa import REGISTERS, Out, ScalarValue, form, instruction
from regsim.lanes.vector import select
from regsim.ops import logic
from regsim.ops.modes import CMPMODE
from regsim.reg.operands import lanes_from, read_masks, require_whole_lanes, zeroed
from regsim.reg.registers import MaskReg, RegTensor

__all__ = ["Compare", "Compares", "Select"]


def _compare(name: str, dst: MaskReg, a: RegTensor, b: RegTensor | ScalarValue, mask: MaskReg, mode: CMPMODE) -> None:
    left, right = lanes_from(name, a, (a, b))
    dst.write(zeroed(logic.compare(left, right, mode), mask.read(left.lanes)))


@instruction(REGISTERS, mnemonic="RV_VCMP", templates="T mode U", types=(*INTEGERS, *FLOATS), typed="src_reg0")
def Compare(
    dst: Out[MaskReg], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: CMPMODE = CMPMODE.EQ
) -> None:
    """Sets the active lanes in which the relation holds. With a NaN only NE does; -0 equals +0."""
    _compare("Compare", dst, src_reg0, src_reg1, mask, mode)


@instruction(REGISTERS, mnemonic="RV_VCMPS", templates="T mode U S", types=(*INTEGERS, *FLOATS), typed="src_reg")
def Compares(
    dst: Out[MaskReg], src_reg: RegTensor, scalar_value: ScalarValue, mask: MaskReg, *, mode: CMPMODE = CMPMODE.EQ
) -> None:
    """`Compare` with a scalar, which is first converted to the register's type."""
    _compare("Compares", dst, src_reg, scalar_value, mask, mode)


@overload
@form(mnemonic="RV_VSEL", templates="T U", types=ELEMENT_TYPES)
def Select(dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg) -> None:
    require_whole_lanes("Select", dst_reg)
    a, b = lanes_from("Select", dst_reg, (src_reg0, src_reg1))
    dst_reg.write(select(mask.read(a.lanes), a, b))


@overload
@form(mnemonic="RV_PSEL")
def Select(dst: Out[MaskReg], src0: MaskReg, src1: MaskReg, mask: MaskReg) -> None:
    dst.write(select(*read_masks(mask, src0, src1)))


@instruction(REGISTERS)
def Select(*operands: Any, **options: Any) -> None:
    """The first source where `mask` is set and the second elsewhere: lane by lane, or for masks bit by bit."""
