"""Compound arithmetic. The multiply-adds round once."""

from regsim.formats import F16, F32, FLOATS, INTEGERS, S64, U64
from regsim.isa import REGISTERS, Dependence, InOut, Out, ScalarValue, instruction, like
from regsim.lanes import floats
from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic, conversion, elementary
from regsim.ops.movement import spread_lanes
from regsim.reg.casts import part_of, read_part
from regsim.reg.modes import ZEROING, MaskMergeMode, RegLayout
from regsim.reg.operands import require_alike, require_apart, require_mode, require_pair, scalar_lanes, zeroed
from regsim.reg.registers import MaskReg, RegTensor
from regsim.reg.regular import Lanewise, accumulating, binary
from regsim.state.ctrl import Ctrl

__all__ = ["AbsSub", "Axpy", "ExpSub", "MulAddDst", "MulDstAdd", "MulsCast"]


@like(
    accumulating,
    REGISTERS,
    mnemonic="RV_VMULA",
    types=(*INTEGERS[2:], *FLOATS),
    runs=Lanewise(arithmetic.fused_mul_add),
)
def MulAddDst() -> None:
    """`src_reg0 * src_reg1 + dst_reg`. Inactive lanes become 0, so a tail mask wipes an accumulator."""


def _scale_and_add(scale: Vec, term: Vec, old: Vec, ctrl: Ctrl) -> Vec:
    return arithmetic.fused_mul_add(old, scale, term, ctrl)


@like(accumulating, REGISTERS, mnemonic="RV_VMADD", types=FLOATS, runs=Lanewise(_scale_and_add))
def MulDstAdd() -> None:
    """`dst_reg * src_reg0 + src_reg1`."""


@instruction(
    REGISTERS,
    mnemonic="RV_VAXPY",
    templates="T U mode S",
    types=(F16, F32, S64, U64),
    typed="dst_reg",
    runs=Lanewise(arithmetic.fused_mul_add),
)
def Axpy(
    dst_reg: InOut[RegTensor],
    src_reg: RegTensor,
    scalar_value: ScalarValue,
    mask: MaskReg,
    *,
    mode: MaskMergeMode = ZEROING,
) -> None:
    """`src_reg * scalar_value + dst_reg`."""


@like(binary, REGISTERS, mnemonic="RV_VABSDIF", types=(F16, F32, S64), runs=Lanewise(arithmetic.abs_sub))
def AbsSub() -> None:
    """The magnitude of the rounded difference `src_reg0 - src_reg1`."""


@instruction(
    REGISTERS,
    mnemonic="RV_VEXPDIF",
    templates="T U layout mode S V",
    types=(F16, F32),
    dependence=Dependence.PERMUTATION,
)
def ExpSub(
    dst_reg: Out[RegTensor],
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


@instruction(
    REGISTERS,
    mnemonic="RV_VMULSCVT",
    templates="T0 T1 T2 layout T3 T4",
    types=(F32,),
    dependence=Dependence.PERMUTATION,
)
def MulsCast(
    dst_reg: Out[RegTensor],
    src_reg: RegTensor,
    scalar_value: ScalarValue,
    mask: MaskReg,
    *,
    layout: RegLayout = RegLayout.ZERO,
) -> None:
    """`src_reg * scalar_value` as float16, with ties away from zero, in the even or odd lanes as in `Cast`."""
    require_pair("MulsCast", src_reg.dtype, dst_reg.dtype, ((F32, F16),))
    require_apart("MulsCast", dst_reg, src_reg, "dst_reg and src_reg")
    scalar = scalar_lanes("MulsCast", scalar_value, F32, src_reg.lane_count)
    product = conversion.muls_cast(src_reg.read(), scalar, UNIT.get().ctrl)
    dst_reg.write(spread_lanes(zeroed(product, mask.read(product.lanes)), 2, part_of("MulsCast", layout, 2)))
