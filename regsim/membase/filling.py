"""Instructions that fill or copy a tensor: `Duplicate`, `Brcb` and `Copy`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, overload

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.errors import KernelError
from regsim.formats import (
    BF16,
    ELEMENT_TYPES,
    F16,
    F32,
    FLOATS,
    INTEGERS,
    S4X2,
    S16,
    S32,
    U16,
    U32,
    DType,
    uint8_t,
    uint16_t,
    unsigned,
)
from regsim.isa import VECTOR_CORE, Braced, Dependence, Form, ScalarValue, Within, form, instruction
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.membase import masks, overlap
from regsim.membase.addressing import Lanes, Track
from regsim.membase.elementwise import Elementwise, Kind, Layout, Operand, own_elementwise, plain
from regsim.membase.forms import Extent, Repeating
from regsim.membase.loops import Access, Operands, Plan, remembered, require_block_stride
from regsim.membase.operands import Count, Dst, Mask, Src, alike, running_core
from regsim.membase.overlap import Sharing
from regsim.membase.planes import move

__all__ = ["Brcb", "BrcbRepeatParams", "Copy", "CopyRepeatParams", "Duplicate"]

#: The types that Atlas A2 and A3 move without computing on them.
MOVED = (S16, U16, F16, BF16, S32, U32, F32)
#: The same by arch.
MOVED_TYPES = {2201: MOVED, 3510: (*INTEGERS, *FLOATS)}
_STORED = {2201: MOVED, 3002: MOVED, 3510: tuple(each for each in ELEMENT_TYPES if each is not S4X2)}
#: For the instructions that move whole blocks, and have no mask.
WHOLE_BLOCKS = {2201: masks.NATIVE._replace(count=masks.FILL), 3002: masks.NO_REGISTER, 3510: masks.EMULATED}


@dataclass
class BrcbRepeatParams:
    """The strides of `Brcb`'s destination, in 32-byte blocks."""

    dst_blk_stride: uint16_t = 1
    dst_rep_stride: uint16_t = 8


@dataclass
class CopyRepeatParams:
    """`Copy`'s block strides and repeat strides, in 32-byte blocks, from start to start."""

    dst_stride: uint16_t = 0
    src_stride: uint16_t = 0
    dst_repeat_size: Annotated[int, Within(0, 4095)] = 8
    src_repeat_size: Annotated[int, Within(0, 4095)] = 8


_same = plain(lambda lanes: lanes)


class _Duplicate(Elementwise):
    def track(self, operand: Operand, dtype: DType, lanes: Lanes, width: int, extent: Extent, option: Any) -> Track:
        if operand.kind is Kind.ELEMENT:
            # The library loads the element with the rest of its register, which must start a block.
            return Track.whole(lanes.repeats, dtype.itemsize, 0)
        return super().track(operand, dtype, lanes, width, extent, option)

    def sharing(self, operand: Operand, dtype: DType, written: Track, read: Track) -> Sharing:
        # Filling a tensor with one of its own elements leaves that element as it is.
        return Sharing.FREE


@overload
def Duplicate(dst: Dst, scalar_value: ScalarValue, count: Count) -> None: ...
@overload
def Duplicate(dst: Dst, scalar_value: ScalarValue, mask: Mask, repeat_time: uint8_t, dst_block_stride: uint16_t,
              dst_repeat_stride: uint8_t, *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@overload
@form(only_on=(3510,), aliases={"scalar_value": "src"}, dependence=Dependence.PERMUTATION)
def Duplicate(dst: Dst, src: Annotated[Src, Kind.ELEMENT], count: Count) -> None: ...
@own_elementwise("vector_dup", _STORED, _same, runs=_Duplicate, moves_bits=True)
def Duplicate(*operands: Any, **options: Any) -> None:
    """Fills `dst` with a scalar, or on arch 3510 with the first element of `src`, which must start a block."""


def _spread(operands: Operands, size: int) -> Sequence[Vec]:
    return [operands.read(1, unsigned(size)).repeat(BLOCK // size)]


@remembered
def _spreading(size: int, extent: Extent, chip: Any, checks: bool) -> Plan:
    _, _, repeats, (block_stride, repeat_stride) = extent
    target = Track.whole(repeats, VECTOR_REG_WIDTH, BLOCK * repeat_stride, BLOCK * (block_stride or 1))
    source = Access("src", Track.whole(repeats, 8 * size, 8 * size), Sharing.NONE)
    return Plan(running_core(), _spread, size, [Access("dst", target)], [source])


def _brcb(form: Form, core: Core, extent: Extent, dst: Dst, src: Src) -> None:
    _spreading(alike(core, dst=dst, src=src).itemsize, extent, core.chip, core.checks).run(core, (dst, src))


@instruction(
    VECTOR_CORE, mnemonic="vbrcb", templates="T", types=MOVED_TYPES | {3002: (U16, F16, U32, F32)}, typed="dst",
    dependence=Dependence.PERMUTATION, runs=Repeating(_brcb, WHOLE_BLOCKS),
)  # fmt: skip
def Brcb(dst: Dst, src: Src, repeat_time: uint8_t, repeat_params: Braced[BrcbRepeatParams]) -> None:
    """Each repeat takes the next 8 elements of `src`, and fills one block of `dst` with each."""


#: `Copy` is the one call that has a Counter mode on Atlas 200I A2.
_COPY_MASKS = {**masks.USUAL_MASKS, 3002: masks.EMULATED}


class _Copy(Elementwise):
    def has_masked_forms(self, source: DType, arch: int) -> bool:
        return source.itemsize in (2, 4)


def _copy(layout: Layout, core: Core, extent: Extent, dst: Dst, src: Src) -> None:
    by, count, repeats, strides = extent
    if by is not masks.COUNTER or core.chip.arch == 3002:
        return layout.run(core, extent, dst, src)
    size = layout.facts.require_types(layout, core, [alike(core, dst=dst, src=src)] * 2, extent).itemsize
    if count * size > core.ub.size:
        raise KernelError("out-of-bounds", f"in Counter mode Copy moves {count} elements a repeat: more than UB holds")
    target, source = (Track.whole(repeats, count * size, BLOCK * strides[2 + k], BLOCK * strides[k]) for k in (0, 1))
    require_block_stride("Copy", target)
    masks.require_count_fits(core, (dst, src), (target, source))
    source.access(core, src, False)
    target.access(core, dst, True)
    overlap.require(core, dst, target, src, source, Sharing.IN_PLACE, "src")
    if target.pieces:
        move(core, dst.address + target.offsets(size), src.address + source.offsets(size), size)


@overload
@form(only_on=(3510,))
def Copy(dst: Dst, src: Src, count: Count, *, is_set_mask: bool = True) -> None: ...
@overload
def Copy(dst: Dst, src: Src, mask: Mask, repeat_time: uint8_t, repeat_params: Braced[CopyRepeatParams],
         *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@own_elementwise(
    "vcopy", _STORED | {3510: ELEMENT_TYPES}, _same, runs=_Copy, body=_copy, moves_bits=True, masks=_COPY_MASKS
)
def Copy(*operands: Any, **options: Any) -> None:
    """Copies within UB on the vector pipe.

    In Counter mode, unlike elsewhere, the mask counts the elements of each repeat, and `repeat_time` still applies.
    On arch 3002 it counts all the elements.
    """
