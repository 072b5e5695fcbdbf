"""Filling a register: with one value, with a ramp, or with a copy."""

from typing import Any, overload

import numpy as np

from regsim.arch import Choice
from regsim.errors import warn
from regsim.formats import BOOL, COMPLEX, ELEMENT_TYPES, F16, F32, FLOATS, INTEGERS, S4X2, S64, SIGNED, require_type
from regsim.isa import REGISTERS, Dependence, InOut, Out, ScalarValue, form, instruction
from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic
from regsim.reg.modes import MERGING, ZEROING, HighLowPart, MaskMergeMode
from regsim.reg.operands import lanes_from, read_masks, require_mode, write_masked, zeroed
from regsim.reg.registers import MaskReg, RegTensor, RegTraitNumOne

__all__ = ["Arange", "Duplicate", "IndexOrder", "Move"]

_MERGED = (BOOL, *INTEGERS, *FLOATS)


class IndexOrder(Choice):
    """The direction of `Arange`."""

    INCREASE_ORDER = 0
    DECREASE_ORDER = 1


def _fill(dst: RegTensor, value: Vec, mask: MaskReg, mode: MaskMergeMode) -> None:
    if mode is MERGING and dst.dtype in COMPLEX:
        warn("the vendor's Duplicate ignores MERGING for complex types, and clears the inactive lanes; use Select")
        mode = ZEROING
    write_masked("Duplicate", dst, value, mask, mode, merges=True)


@overload
@form(templates="T U S")
def Duplicate(dst_reg: Out[RegTensor], scalar_value: ScalarValue) -> None:
    dst_reg.write(*lanes_from("Duplicate", dst_reg, (scalar_value,)))


@overload
@form(templates="T mode U S")
def Duplicate(
    dst_reg: Out[RegTensor], scalar_value: ScalarValue, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    (value,) = lanes_from("Duplicate", dst_reg, (scalar_value,))
    _fill(dst_reg, value, mask, mode)


@overload
@form(templates="T pos mode S", dependence=Dependence.PERMUTATION)
def Duplicate(
    dst_reg: Out[RegTensor],
    src_reg: RegTensor,
    mask: MaskReg,
    *,
    pos: HighLowPart = HighLowPart.LOWEST,
    mode: MaskMergeMode = ZEROING,
) -> None:
    require_mode("Duplicate", pos, (HighLowPart.LOWEST,))
    (value,) = lanes_from("Duplicate", dst_reg, (src_reg,))
    _fill(dst_reg, value.shuffle(np.zeros(value.lanes, int)), mask, mode)


@instruction(
    REGISTERS, mnemonic="RV_VDUP", types=tuple(dtype for dtype in ELEMENT_TYPES if dtype is not S4X2), typed="dst_reg"
)
def Duplicate(*operands: Any, **options: Any) -> None:
    """Fills a register, or its active lanes, with a scalar or with lane 0 of another register.

    With `mask` it takes `MaskMergeMode.MERGING`.
    """


@instruction(REGISTERS, mnemonic="RV_VCI", templates="T order U S", types=(*SIGNED, F16, F32), typed="dst_reg")
def Arange(
    dst_reg: Out[RegTensor], scalar_value: ScalarValue, *, order: IndexOrder = IndexOrder.INCREASE_ORDER
) -> None:
    """Counts up from `scalar_value`, starting at the first lane or, with DECREASE_ORDER, the last. Integers wrap."""
    (start,) = lanes_from("Arange", dst_reg, (scalar_value,))
    if order is IndexOrder.DECREASE_ORDER and dst_reg.dtype is S64 and dst_reg.reg_trait is RegTraitNumOne:
        warn("the vendor's Arange ignores DECREASE_ORDER for int64 in one register, and counts up; use RegTraitNumTwo")
        order = IndexOrder.INCREASE_ORDER
    steps = Vec.iota(start.dtype, start.lanes)[:: 1 if order is IndexOrder.INCREASE_ORDER else -1]
    dst_reg.write(start + steps if start.dtype in SIGNED else arithmetic.add(start, steps, UNIT.get().ctrl))


@overload
@form(mnemonic="RV_VMOV", templates="T mode U", types=_MERGED)
def Move(dst_reg: InOut[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = MERGING) -> None:
    require_type("Move with a mask", dst_reg.dtype, _MERGED)
    require_mode("Move", mode, (MERGING,))
    (value,) = lanes_from("Move", dst_reg, (src_reg,))
    write_masked("Move", dst_reg, value, mask, mode, merges=True)


@overload
@form(mnemonic="RV_VMOV", templates="T U", types=ELEMENT_TYPES)
def Move(dst_reg: Out[RegTensor], src_reg: RegTensor) -> None:
    dst_reg.write(*lanes_from("Move", dst_reg, (src_reg,)))


@overload
def Move(dst: Out[MaskReg], src: MaskReg, mask: MaskReg) -> None:
    dst.write(zeroed(*read_masks(src, mask)))


@overload
def Move(dst: Out[MaskReg], src: MaskReg) -> None:
    dst.storage.value = src.storage.value


@instruction(REGISTERS, mnemonic="RV_PMOV")
def Move(*operands: Any, **options: Any) -> None:
    """Copies a register or a mask. Outside `mask`, a register keeps its lanes and a mask's bits become 0.

    Without `mask` it also stands for the C++ `=`, and so takes every type.
    """
