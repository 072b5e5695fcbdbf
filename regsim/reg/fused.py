"""Compound arithmetic. The multiply-adds round once."""

from regsim.formats import F16, F32, FLOATS, INTEGERS, S64, U64
from regsim.lanes import floats
from regsim.lanes.numbers import Number
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic, conversion, elementary
from regsim.ops.movement import spread_lanes
from regsim.reg.casts import part_of, read_part
from regsim.reg.declarations import instruction
from regsim.reg.modes import ZEROING, MaskMergeMode, RegLayout
from regsim.reg.operands import (
    elementwise,
    require_alike,
    require_apart,
    require_mode,
    require_pair,
    scalar_lanes,
    zeroed,
)
from regsim.reg.registers import MaskReg, RegTensor


@instruction("RV_VMULA", (*INTEGERS[2:], *FLOATS), arithmetic.fused_mul_add)
def MulAddDst(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`src_reg0 * src_reg1 + dst_reg`. Inactive lanes become 0, so a tail mask wipes an accumulator."""
    elementwise(MulAddDst, dst_reg, (src_reg0, src_reg1, dst_reg), mask, mode)


@instruction("RV_VMADD", FLOATS, arithmetic.fused_mul_add)
def MulDstAdd(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`dst_reg * src_reg0 + src_reg1`."""
    elementwise(MulDstAdd, dst_reg, (dst_reg, src_reg0, src_reg1), mask, mode)


@instruction("RV_VAXPY", (F16, F32, S64, U64), arithmetic.fused_mul_add)
def Axpy(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: Number, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`src_reg * scalar_value + dst_reg`."""
    elementwise(Axpy, dst_reg, (src_reg, scalar_value, dst_reg), mask, mode)


@instruction("RV_VABSDIF", (F16, F32, S64), arithmetic.abs_sub)
def AbsSub(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """The magnitude of the rounded difference `src_reg0 - src_reg1`."""
    elementwise(AbsSub, dst_reg, (src_reg0, src_reg1), mask, mode)


@instruction("RV_VEXPDIF", (F16, F32))
def ExpSub(
    dst_reg: RegTensor,
    src_reg0: RegTensor,
    src_reg1: RegTensor,
    mask: MaskReg,
    *,
    layout: RegLayout = RegLayout.ZERO,
    mode: MaskMergeMode = ZEROING,
) -> None:
    """`Exp(src_reg0 - src_reg1)` in float32. Of float16 sources, `layout` picks the even or odd lanes, as in `Cast`."""
    require_alike("ExpSub", src_reg0, src_reg1)
    require_pair("ExpSub", src_reg0.dtype, dst_reg.dtype, ((F16, F32), (F32, F32)))
    require_mode("ExpSub", mode, (ZEROING,))
    require_mode("ExpSub", layout, (RegLayout.ZERO, RegLayout.ONE))
    ratio, ctrl = F32.itemsize // src_reg0.dtype.itemsize, UNIT.get().ctrl
    for source in (src_reg0, src_reg1) if ratio > 1 else ():
        require_apart("ExpSub", dst_reg, source, "its float32 destination and its float16 sources")
    part = part_of("ExpSub", layout, ratio)
    (a, active), (b, _) = (read_part(source, mask, ratio, part) for source in (src_reg0, src_reg1))
    dst_reg.write(zeroed(elementary.exp(arithmetic.sub(floats.widen(a), floats.widen(b), ctrl), ctrl), active))


@instruction("RV_VMULSCVT", (F32,))
def MulsCast(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: Number, mask: MaskReg, *, layout: RegLayout = RegLayout.ZERO
) -> None:
    """`src_reg * scalar_value` as float16, with ties away from zero, in the even or odd lanes as in `Cast`."""
    require_pair("MulsCast", src_reg.dtype, dst_reg.dtype, ((F32, F16),))
    require_apart("MulsCast", dst_reg, src_reg, "dst_reg and src_reg")
    scalar = scalar_lanes("MulsCast", scalar_value, F32, src_reg.lane_count)
    product = conversion.muls_cast(src_reg.read(), scalar, UNIT.get().ctrl)
    dst_reg.write(spread_lanes(zeroed(product, mask.read(product.lanes)), 2, part_of("MulsCast", layout, 2)))
