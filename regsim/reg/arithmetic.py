"""Basic arithmetic. Inactive lanes become 0, unless an instruction has MERGING and is asked for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, overload

from regsim.formats import BF16, COMPLEX, F16, F32, FLOATS, INTEGERS, S32, S64, SIGNED, U32, require_type
from regsim.isa import REGISTERS, Form, Out, form, instruction, like
from regsim.lanes.vector import Vec, select
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic
from regsim.ops.movement import padded
from regsim.ops.packing import PART_TYPES
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.operands import lanes_from, require_alike, require_apart, require_mode, require_pair, zeroed
from regsim.reg.registers import MaskReg, RegTensor
from regsim.reg.regular import Lanewise, binary, unary, with_scalar

__all__ = ["Abs", "Add", "AddC", "Adds", "LeakyRelu", "Max", "Maxs", "Min", "Mins", "Mul", "Mull", "Muls", "Neg"]
__all__ += ["Prelu", "Relu", "Sub", "SubC"]

#: The types of Muls and Div; Mul has bfloat16 too.
MULTIPLIED = (*INTEGERS[2:], F16, F32, *COMPLEX)
_ORDERED = (*INTEGERS, *FLOATS)
_ADDED = (*_ORDERED, *COMPLEX)
_WORDS = (S32, U32)


@dataclass(frozen=True)
class _Carrying:
    """Runs a form that gives a carry, and that may take one."""

    function: Callable[..., tuple[Vec, Vec]]

    def __call__(self, form: Form) -> Callable[..., None]:
        def run(carry: MaskReg, dst: RegTensor, a: RegTensor, b: RegTensor, *masks: MaskReg) -> None:
            require_type(f"{form.name} with a carry", dst.dtype, _WORDS)
            *carry_in, active = (each.read(dst.lane_count) for each in masks)
            value, carried = self.function(*lanes_from(form.name, dst, (a, b)), *carry_in)
            dst.write(zeroed(value, active))
            carry.write(zeroed(carried, active))

        return run


@form(templates="T U", types=_WORDS)
def _chained(
    carry: Out[MaskReg],
    dst_reg: Out[RegTensor],
    src_reg0: RegTensor,
    src_reg1: RegTensor,
    carry_src: MaskReg,
    mask: MaskReg,
) -> None: ...


@overload
@form(mnemonic="RV_VADD", templates="T mode U", typed="dst_reg", runs=Lanewise(arithmetic.add, merges=True))
def Add(
    dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None: ...
@overload
@form(mnemonic="RV_VADDC", templates="T U", types=_WORDS, runs=_Carrying(arithmetic.add_carry))
def Add(
    carry: Out[MaskReg], dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg
) -> None: ...
@instruction(REGISTERS, types=_ADDED)
def Add(*operands: Any, **options: Any) -> None:
    """`src_reg0 + src_reg1`. Integers wrap.

    With a leading `carry`, for 32-bit integers, that mask receives the carry out of each lane.
    """


@like(_chained, REGISTERS, mnemonic="RV_VADDCS", runs=_Carrying(arithmetic.add_carry))
def AddC() -> None:
    """`src_reg0 + src_reg1 + carry_src`, with the carry out of each lane in `carry`."""


@overload
@form(mnemonic="RV_VSUB", templates="T mode U", typed="dst_reg", runs=Lanewise(arithmetic.sub))
def Sub(
    dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None: ...
@overload
@form(mnemonic="RV_VSUBC", templates="T U", types=_WORDS, runs=_Carrying(arithmetic.sub_carry))
def Sub(
    carry: Out[MaskReg], dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg
) -> None: ...
@instruction(REGISTERS, types=_ADDED)
def Sub(*operands: Any, **options: Any) -> None:
    """`src_reg0 - src_reg1`. Integers wrap.

    With a leading `carry`, for 32-bit integers, that mask is set in each lane that did not borrow.
    """


@like(_chained, REGISTERS, mnemonic="RV_VSUBCS", runs=_Carrying(arithmetic.sub_carry))
def SubC() -> None:
    """`src_reg0 + ~src_reg1 + carry_src`. In both `carry_src` and `carry`, a set bit means no borrow."""


@like(with_scalar, REGISTERS, mnemonic="RV_VADDS", types=_ADDED, runs=Lanewise(arithmetic.add))
def Adds() -> None:
    """`src_reg + scalar_value`."""


@like(binary, REGISTERS, mnemonic="RV_VMUL", types=(*MULTIPLIED, BF16), runs=Lanewise(arithmetic.mul))
def Mul() -> None:
    """`src_reg0 * src_reg1`. Integers keep the low bits."""


@like(with_scalar, REGISTERS, mnemonic="RV_VMULS", types=MULTIPLIED, runs=Lanewise(arithmetic.mul))
def Muls() -> None:
    """`src_reg * scalar_value`."""


@instruction(REGISTERS, mnemonic="RV_VMULL", templates="T U", types=_WORDS, typed="dst_reg0")
def Mull(
    dst_reg0: Out[RegTensor], dst_reg1: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg
) -> None:
    """The 64-bit product: its low word in `dst_reg0`, and its high word in `dst_reg1`."""
    require_alike("Mull", dst_reg0, dst_reg1)
    require_apart("Mull", dst_reg0, dst_reg1, "dst_reg0 and dst_reg1")
    low, high = arithmetic.mull(*lanes_from("Mull", dst_reg0, (src_reg0, src_reg1)))
    active = mask.read(low.lanes)
    dst_reg0.write(zeroed(low, active))
    dst_reg1.write(zeroed(high, active))


@like(binary, REGISTERS, mnemonic="RV_VMAX", types=_ORDERED, runs=Lanewise(arithmetic.maximum, merges=True))
def Max() -> None:
    """The greater of two lanes. NaN wins, and -0 is below +0."""


@like(with_scalar, REGISTERS, mnemonic="RV_VMAXS", types=_ORDERED, runs=Lanewise(arithmetic.maximum))
def Maxs() -> None:
    """The greater of each lane and a scalar, as in `Max`."""


@like(binary, REGISTERS, mnemonic="RV_VMIN", types=_ORDERED, runs=Lanewise(arithmetic.minimum, merges=True))
def Min() -> None:
    """The lesser of two lanes. NaN wins, and -0 is below +0."""


@like(with_scalar, REGISTERS, mnemonic="RV_VMINS", types=_ORDERED, runs=Lanewise(arithmetic.minimum))
def Mins() -> None:
    """The lesser of each lane and a scalar, as in `Min`."""


@instruction(REGISTERS, mnemonic="RV_VABS", templates="T mode U", types=(*SIGNED, F16, F32, *COMPLEX), typed="src_reg")
def Abs(dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None:
    """The magnitude; the lowest integer stays as it is.

    Complex lanes give their modulus in the type of a part, from lane 0 of `dst_reg` on. Inactive int64 lanes take the
    source's value, and not 0.
    """
    require_mode("Abs", mode, (ZEROING,))
    if src_reg.dtype in COMPLEX:
        require_pair("Abs", src_reg.dtype, dst_reg.dtype, PART_TYPES.items())
        require_apart("Abs", dst_reg, src_reg, "its real destination and its complex source")
    else:
        require_alike("Abs", dst_reg, src_reg)
    value, active = src_reg.read(), mask.read(src_reg.lane_count)
    magnitude = arithmetic.absolute(value, UNIT.get().ctrl)
    result = select(active, magnitude, value) if src_reg.dtype is S64 else zeroed(magnitude, active)
    dst_reg.write(padded(result, dst_reg.lane_count))


@like(unary, REGISTERS, mnemonic="RV_VNEG", types=(*SIGNED, F16, F32), runs=Lanewise(arithmetic.neg))
def Neg() -> None:
    """`-src_reg`."""


@like(unary, REGISTERS, mnemonic="RV_VRELU", types=(S32, S64, F16, F32), runs=Lanewise(arithmetic.relu))
def Relu() -> None:
    """The greater of each lane and +0. NaN stays NaN."""


@like(with_scalar, REGISTERS, mnemonic="RV_VLRELU", types=(F16, F32), runs=Lanewise(arithmetic.leaky_relu))
def LeakyRelu() -> None:
    """Negative lanes times `scalar_value`; the others as they are."""


@like(binary, REGISTERS, mnemonic="RV_VPRELU", types=(F16, F32), runs=Lanewise(arithmetic.leaky_relu))
def Prelu() -> None:
    """Negative lanes of `src_reg0` times `src_reg1`; the others as they are."""
