"""`Select`: one of two sources, by a bit for each lane."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, overload

import numpy as np

from regsim.arch import SPLIT_ARCHES, Choice
from regsim.errors import bad_operand
from regsim.formats import BOOL, COMPLEX, FLOATS, INTEGERS, U8, UNSIGNED, DType, uint8_t
from regsim.isa import ScalarValue, form, instruction_of
from regsim.lanes.memory import load
from regsim.lanes.vector import Vec, select
from regsim.machine.core import Core
from regsim.membase.addressing import Lanes, Track
from regsim.membase.arithmetic import REALS
from regsim.membase.comparison import CMP_MASK_BYTES, CmpMask
from regsim.membase.elementwise import Bits, Elementwise, Kind, Layout, Operand, Setting, own_elementwise, plain
from regsim.membase.forms import Extent
from regsim.membase.loops import Operands
from regsim.membase.masks import BITS, COUNT, KEEP, LEADING_LANES, NATIVE, NO_REGISTER, ONE_WORD, READ, WRITE, MaskRule
from regsim.membase.operands import Count, Dst, Mask, Src, scalar_bytes
from regsim.membase.planes import at_address, planes
from regsim.membase.prototypes import DEFAULT_BINARY_CONFIG, BinaryStrides, Side, SideConfig
from regsim.options import report

__all__ = ["SELMODE", "Select"]


class SELMODE(Choice):
    """Where `Select` finds its bits and its second source."""

    #: Two tensors; every repeat uses the same first bits.
    VSEL_CMPMASK_SPR = 0
    #: A tensor and a scalar; each repeat uses the next bits.
    VSEL_TENSOR_SCALAR_MODE = 1
    #: Two tensors; each repeat uses the next bits.
    VSEL_TENSOR_TENSOR_MODE = 2


_SAME_BITS, _WITH_SCALAR, _NEXT_BITS = SELMODE
_Choices = Annotated[Src, Bits(UNSIGNED)]
_MASKED_FORMS = LEADING_LANES, BITS, ONE_WORD
_MASKS = {
    2201: NATIVE._replace(ignore_is_set_mask=_MASKED_FORMS),
    3002: NO_REGISTER,
    3510: MaskRule(KEEP, KEEP, WRITE, _MASKED_FORMS),
}
#: Ascend 950 holds 64-bit elements in pairs of registers.
_WIDE_REPEAT = 64


class _Select(Elementwise):
    def track(self, operand: Operand, dtype: DType, lanes: Lanes, width: int, extent: Extent, option: Any) -> Track:
        track = super().track(operand, dtype, lanes, width, extent, option)
        reuses_bits = operand.kind is Kind.BITS and option is _SAME_BITS
        return Track(track.repeats, track.mask, track.last, 0) if reuses_bits else track


def _select(
    layout: Layout, core: Core, extent: Extent, dst: Dst, bits: Src, src0: Any, src1: Any, mode: SELMODE
) -> None:
    if mode is not _WITH_SCALAR and any(each.kind in (Kind.SCALAR, Kind.ELEMENT) for each in layout.operands):
        raise bad_operand(f"Select with a scalar needs VSEL_TENSOR_SCALAR_MODE, not {mode.name}")
    if mode is _SAME_BITS and dst.dtype.itemsize == 8 and extent[0] is COUNT:
        for start in range(0, extent[1] or 1, _WIDE_REPEAT):
            part = COUNT, min(_WIDE_REPEAT, extent[1] - start), 1, ()
            layout.run(core, part, dst[start], bits, src0[start], src1[start])
    else:
        layout.run(core, extent, dst, bits, src0, src1, option=mode if mode is _SAME_BITS else None)
    if core.chip.arch == 2201:
        core.part(CmpMask).planes = _passed_in_register(core, bits, src0.dtype, src1, mode)


def _passed_in_register(core: Core, bits: Src, dtype: DType, scalar: Any, mode: SELMODE) -> Any:
    """On Atlas A2 and A3 the library hands the instruction its bits, their address or its scalar through CmpMask."""
    if not 0 <= bits.address <= core.ub.size - CMP_MASK_BYTES:
        return CmpMask(core).planes
    if mode is _SAME_BITS:
        return np.array(planes(core, bits, CMP_MASK_BYTES))
    word = bits.address.to_bytes(4, "little") if mode is _NEXT_BITS else scalar_bytes(core, scalar, dtype, "src1")
    return np.frombuffer(word * (CMP_MASK_BYTES // len(word)) + bytes(CMP_MASK_BYTES), U8).reshape(2, -1)


def _by_register(setting: Setting, a: Vec, b: Vec, operands: Operands) -> Vec:
    bits, undef = (load(operands.immediate + at, U8, a.lanes // 8) for at in (0, CMP_MASK_BYTES))
    return select(bits.tracked(undef).view(BOOL), a, b)


def _or_register(setting: Setting, bits: Vec, a: Vec, operands: Operands) -> Vec:
    scalar, undef = (load(operands.immediate + at, a.dtype) for at in (0, CMP_MASK_BYTES))
    return select(bits, a, scalar.tracked(undef))


def _with_register(layout: Layout, core: Core, extent: Extent, *tensors: Any) -> None:
    layout.run(core, extent, *tensors, immediate=core.part(CmpMask).planes.tobytes())


def _bits_in_register(layout: Layout, core: Core, extent: Extent, dst: Dst, src0: Src, src1: Src, mode: Any) -> None:
    if mode is _SAME_BITS:
        return _with_register(layout, core, extent, dst, src0, src1)
    if mode is _WITH_SCALAR:
        raise bad_operand("Select of two tensors has no VSEL_TENSOR_SCALAR_MODE", "leave out sel_mode for a scalar")
    address, undefined = (int.from_bytes(plane[:4].tobytes(), "little") for plane in core.part(CmpMask).planes)
    if undefined:
        fix = "call SetCmpMask with a tensor that holds the address of the bits"
        report("uninitialized", "Select takes an address from the CmpMask register, which is undefined", fix=fix)
    _two_tensors().run(core, extent, dst, at_address(core, address, U8), src0, src1)


@cache
def _two_tensors() -> Layout:
    return Layout(_OF_TWO_TENSORS, _OF_TWO_TENSORS.runs)


_READS_REGISTERS = dict.fromkeys(SPLIT_ARCHES, MaskRule(READ, READ, READ))
_SCALAR_IN_REGISTER = Elementwise(
    lanes=_or_register, body=_with_register, masks=_READS_REGISTERS, moves_bits=True, sees_loop=True
)
_BITS_IN_REGISTER = replace(_SCALAR_IN_REGISTER, lanes=_by_register, body=_bits_in_register)
_of_tensors = form(when=lambda sel_mode: sel_mode is not _WITH_SCALAR)
_on_either_side = form(only_on=(3510,), templates="T0 T1 is_set_mask config T2 T3 T4")


# fmt: off
@overload
@_of_tensors
def Select(dst: Dst, sel_mask: _Choices, src0: Src, src1: Src, sel_mode: SELMODE, count: Count) -> None: ...
@overload
@_of_tensors
def Select(dst: Dst, sel_mask: _Choices, src0: Src, src1: Src, sel_mode: SELMODE, mask: Mask, repeat_time: uint8_t,
           repeat_params: BinaryStrides, *, is_set_mask: bool = True) -> None: ...
@overload
def Select(dst: Dst, sel_mask: _Choices, src0: Src, src1: ScalarValue, sel_mode: SELMODE, count: Count) -> None: ...
@overload
def Select(dst: Dst, sel_mask: _Choices, src0: Src, src1: ScalarValue, sel_mode: SELMODE, mask: Mask,
           repeat_time: uint8_t, repeat_params: BinaryStrides, *, is_set_mask: bool = True) -> None: ...
@overload
@_on_either_side
def Select(dst: Dst, sel_mask: _Choices, src0: Side, src1: Side, sel_mode: SELMODE, count: Count,
           *, config: SideConfig = DEFAULT_BINARY_CONFIG) -> None: ...
@overload
@_on_either_side
def Select(dst: Dst, sel_mask: _Choices, src0: Side, src1: Side, sel_mode: SELMODE, mask: Mask, repeat_time: uint8_t,
           repeat_params: BinaryStrides, *, is_set_mask: bool = True, config: SideConfig = DEFAULT_BINARY_CONFIG,
           ) -> None: ...
@overload
@form(runs=_SCALAR_IN_REGISTER, only_on=SPLIT_ARCHES)
def Select(dst: Dst, sel_mask: _Choices, src0: Src, repeat_time: uint8_t, repeat_params: BinaryStrides) -> None: ...
@overload
@form(templates="T sel_mode", runs=_BITS_IN_REGISTER, only_on=SPLIT_ARCHES)
def Select(dst: Dst, src0: Src, src1: Src, repeat_time: uint8_t, repeat_params: BinaryStrides,
           *, sel_mode: SELMODE) -> None: ...
@own_elementwise(
    "vsel", {2201: REALS, 3002: REALS, 3510: (*INTEGERS, *FLOATS, *COMPLEX)}, plain(select), "T U is_set_mask",
    _Select, body=_select, masks=_MASKS, moves_bits=True,
)
def Select(*operands: Any, **options: Any) -> None:
    """The forms of `rs.Select` that take a bit for each element."""
# fmt: on


#: Taken now, since the library's `Select` takes these forms over.
_OF_TWO_TENSORS: Any = instruction_of(Select).forms[1]
