"""Element-wise register instructions."""

from collections.abc import Callable

from regsim.arch import Choice
from regsim.errors import bad_operand
from regsim.formats import BF16, BOOL, ELEMENT_TYPES, F16, F32, FLOATS, INTEGERS, S4X2, DType
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, select
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic
from regsim.reg.operands import common_type, instruction, operand, scalar_lane
from regsim.reg.registers import MaskReg, RegTensor, lanes_of

_MULTIPLIED = (*INTEGERS[2:], F16, F32)


class MaskMergeMode(Choice):
    """What becomes of the destination's inactive lanes."""

    UNKNOWN = 0
    MERGING = 1
    ZEROING = 2


ZEROING, MERGING = MaskMergeMode.ZEROING, MaskMergeMode.MERGING


def write_masked(
    name: str, dst: RegTensor, value: Vec, mask: MaskReg, mode: MaskMergeMode, *modes: MaskMergeMode
) -> None:
    if operand(mode, MaskMergeMode, name, "mode") not in modes:
        raise bad_operand(f"{name} has no {mode.name} mode; it has {' and '.join(each.name for each in modes)}")
    active = operand(mask, MaskReg, name, "mask").read(value.lanes)
    dst.write(select(active, value, dst.read() if mode is MERGING else Vec.zeros(value.dtype, value.lanes)))


def _binary(
    name: str, function: Callable[..., Vec], types: tuple[DType, ...], d: RegTensor, a: RegTensor, b: RegTensor
) -> Vec:
    common_type(name, types, dst_reg=d, src_reg0=a, src_reg1=b)
    return function(a.read(), b.read(), UNIT.get().ctrl)


@instruction
def Add(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`src_reg0 + src_reg1`."""
    value = _binary("Add", arithmetic.add, (*INTEGERS, *FLOATS), dst_reg, src_reg0, src_reg1)
    write_masked("Add", dst_reg, value, mask, mode, ZEROING, MERGING)


@instruction
def Sub(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`src_reg0 - src_reg1`."""
    value = _binary("Sub", arithmetic.sub, (*INTEGERS, *FLOATS), dst_reg, src_reg0, src_reg1)
    write_masked("Sub", dst_reg, value, mask, mode, ZEROING)


@instruction
def Mul(
    dst_reg: RegTensor, src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`src_reg0 * src_reg1`."""
    value = _binary("Mul", arithmetic.mul, (*_MULTIPLIED, BF16), dst_reg, src_reg0, src_reg1)
    write_masked("Mul", dst_reg, value, mask, mode, ZEROING)


@instruction
def Muls(
    dst_reg: RegTensor, src_reg: RegTensor, scalar_value: Number, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None:
    """`src_reg * scalar_value`."""
    dtype = common_type("Muls", _MULTIPLIED, dst_reg=dst_reg, src_reg=src_reg)
    scalar = scalar_lane("Muls", scalar_value, dtype).broadcast(lanes_of(dtype))
    write_masked("Muls", dst_reg, arithmetic.mul(src_reg.read(), scalar, UNIT.get().ctrl), mask, mode, ZEROING)


@instruction
def Duplicate(
    dst_reg: RegTensor, scalar_value: Number | RegTensor, mask: MaskReg | None = None, *, mode: MaskMergeMode = ZEROING
) -> None:
    """Fills the register with a scalar, or with lane 0 of another register."""
    types = tuple(dtype for dtype in ELEMENT_TYPES if dtype is not S4X2)
    if isinstance(scalar_value, RegTensor):
        dtype = common_type("Duplicate", types, dst_reg=dst_reg, src_reg=scalar_value)
        lane = scalar_value.read()[0]
    else:
        dtype = common_type("Duplicate", types, dst_reg=dst_reg)
        lane = scalar_lane("Duplicate", scalar_value, dtype)
    if mask is None and mode is ZEROING and not isinstance(scalar_value, RegTensor):
        dst_reg.write(lane.broadcast(lanes_of(dtype)))
    else:
        mask = operand(mask, MaskReg, "Duplicate", "mask")
        write_masked("Duplicate", dst_reg, lane.broadcast(lanes_of(dtype)), mask, mode, ZEROING, MERGING)


@instruction
def Move(dst_reg: RegTensor, src_reg: RegTensor, mask: MaskReg | None = None, *, mode: MaskMergeMode = MERGING) -> None:
    """Copies a register, or its active lanes."""
    dtype = common_type("Move", (BOOL, *INTEGERS, *FLOATS), dst_reg=dst_reg, src_reg=src_reg)
    mask = MaskReg.of(Vec.full(True, BOOL, lanes_of(dtype))) if mask is None else mask
    write_masked("Move", dst_reg, src_reg.read(), mask, mode, MERGING)
