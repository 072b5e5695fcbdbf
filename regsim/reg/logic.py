"""Bit operations on registers and masks, and shifts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, overload

from regsim.errors import bad_operand
from regsim.formats import BOOL, F16, F32, INTEGERS, S16, S32, S64, int16_t, signed, type_name
from regsim.isa import REGISTERS, Form, Out, form, instruction, like
from regsim.lanes import provenance
from regsim.lanes.vector import Vec, select
from regsim.ops import logic
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.operands import lanes_from, read_masks, scalar_lanes, write_masked, zeroed
from regsim.reg.registers import MaskReg, RegTensor
from regsim.reg.regular import Lanewise

__all__ = ["And", "Not", "Or", "ShiftLeft", "ShiftLefts", "ShiftRight", "ShiftRights", "Xor"]

_BITS = (BOOL, *INTEGERS)


def _bitwise(function: Callable[..., Vec]) -> Lanewise:
    """CTRL has no say in it."""
    return Lanewise(lambda *operands: function(*operands[:-1]))


def _both(a: Vec, b: Vec) -> Vec:
    """`a & b`. Either may be a tail mask, so neither counts as read where the other is false."""
    result = a.tracked(a.undef) & b.tracked(b.undef)
    origins = provenance.restricted(a.provenance, b.plain), provenance.restricted(b.provenance, a.plain)
    return result.tracked(result.undef, provenance.join(*origins))


@overload
@form(mnemonic="RV_VAND", templates="T mode U", types=_BITS, typed="dst_reg", runs=_bitwise(logic.bit_and))
def And(
    dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None: ...
@overload
@form(mnemonic="RV_PAND")
def And(dst: Out[MaskReg], src0: MaskReg, src1: MaskReg, mask: MaskReg) -> None:
    a, b, active = read_masks(src0, src1, mask)
    dst.write(zeroed(_both(a, b), active))


@instruction(REGISTERS)
def And(*operands: Any, **options: Any) -> None:
    """The bitwise AND of two registers, or of two masks. What `mask` leaves out becomes 0."""


@overload
@form(mnemonic="RV_VOR", templates="T mode U", types=_BITS, typed="dst_reg", runs=_bitwise(logic.bit_or))
def Or(
    dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None: ...
@overload
@form(mnemonic="RV_POR")
def Or(dst: Out[MaskReg], src0: MaskReg, src1: MaskReg, mask: MaskReg) -> None:
    a, b, active = read_masks(src0, src1, mask)
    dst.write(zeroed(a | b, active))


@instruction(REGISTERS)
def Or(*operands: Any, **options: Any) -> None:
    """The bitwise OR of two registers, or of two masks. What `mask` leaves out becomes 0."""


@overload
@form(mnemonic="RV_VXOR", templates="T mode U", types=_BITS, typed="dst_reg", runs=_bitwise(logic.bit_xor))
def Xor(
    dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None: ...
@overload
@form(mnemonic="RV_PXOR")
def Xor(dst: Out[MaskReg], src0: MaskReg, src1: MaskReg, mask: MaskReg) -> None:
    a, b, active = read_masks(src0, src1, mask)
    dst.write(zeroed(a ^ b, active))


@instruction(REGISTERS)
def Xor(*operands: Any, **options: Any) -> None:
    """The bitwise XOR of two registers, or of two masks. What `mask` leaves out becomes 0."""


@overload
@form(
    mnemonic="RV_VNOT", templates="T mode U", types=(*INTEGERS, F16, F32), typed="dst_reg", runs=_bitwise(logic.bit_not)
)
def Not(dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None: ...
@overload
@form(mnemonic="RV_PNOT")
def Not(dst: Out[MaskReg], src: MaskReg, mask: MaskReg) -> None:
    a, active = read_masks(src, mask)
    dst.write(zeroed(~a, active))


@instruction(REGISTERS)
def Not(*operands: Any, **options: Any) -> None:
    """Inverts the bits of a register or mask. What `mask` leaves out becomes 0."""


@form(templates="T U mode S V", types=INTEGERS, typed="dst_reg")
def _by_counts(
    dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None: ...


@form(templates="T U mode S", types=INTEGERS, typed="dst_reg")
def _by_one_count(
    dst_reg: Out[RegTensor], src_reg: RegTensor, scalar_value: int16_t, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None: ...


def _counts(name: str, count: RegTensor | int, src: RegTensor) -> Vec:
    if not isinstance(count, RegTensor):
        return scalar_lanes(name, count, S16, 1)
    wanted = signed(src.dtype.itemsize)
    if count.dtype not in (wanted, S32) or count.lane_count != src.lane_count:
        message = f"{name} shifts {src.description} by as many counts of {type_name(wanted)}"
        raise bad_operand(f"{message}, not by {count.description}")
    # Of a 64-bit count, the vendor's headers use only the low word.
    return count.read().astype(S32) if count.dtype is S64 else count.read()


@dataclass(frozen=True)
class _Shift:
    """Runs a shift. A negative count shifts the opposite way."""

    function: Callable[[Vec, Vec], Vec]
    opposite: Callable[[Vec, Vec], Vec]

    def __call__(self, form: Form) -> Callable[..., None]:
        def run(dst: RegTensor, src: RegTensor, count: RegTensor | int, mask: MaskReg, mode: MaskMergeMode) -> None:
            (value,), counts = lanes_from(form.name, dst, (src,)), _counts(form.name, count, src)
            result = self.function(value, counts)
            if not counts.is_constant or (counts.raw < 0).any():
                result = select(counts < 0, self.opposite(value, -counts), result)
            write_masked(form.name, dst, result, mask, mode)

        return run


_LEFT, _RIGHT = _Shift(logic.shift_left, logic.shift_right), _Shift(logic.shift_right, logic.shift_left)


@like(_by_counts, REGISTERS, mnemonic="RV_VSHL", runs=_LEFT)
def ShiftLeft() -> None:
    """Shifts left by signed counts of the same width. One beyond the width gives 0; a negative one shifts right."""


@like(_by_one_count, REGISTERS, mnemonic="RV_VSHLS", runs=_LEFT)
def ShiftLefts() -> None:
    """`ShiftLeft` by one count."""


@like(_by_counts, REGISTERS, mnemonic="RV_VSHR", runs=_RIGHT)
def ShiftRight() -> None:
    """Shifts right by signed counts of the same width; signed lanes bring in their sign."""


@like(_by_one_count, REGISTERS, mnemonic="RV_VSHRS", runs=_RIGHT)
def ShiftRights() -> None:
    """`ShiftRight` by one count."""
