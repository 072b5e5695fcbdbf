"""Moving lanes and mask bits about: interleaving, packing and compaction."""

from collections.abc import Callable
from typing import Any, overload

from regsim.arch import VECTOR_REG_WIDTH, Choice
from regsim.checker.local.vector_tracking import consume
from regsim.errors import bad_operand
from regsim.formats import ELEMENT_TYPES, F16, F32, INTEGERS, U8, U16, element_type, require_type, signed, unsigned
from regsim.isa import REGISTERS, Dependence, ElementType, Out, form, instruction
from regsim.lanes.vector import Vec
from regsim.machine.vector import compaction
from regsim.machine.vector.unit import vector_unit
from regsim.ops import movement
from regsim.reg.modes import HighLowPart
from regsim.reg.operands import (
    UP_TO_32_BITS,
    lanes_from,
    require_alike,
    require_apart,
    require_mode,
    require_pair,
    require_whole_lanes,
)
from regsim.reg.registers import MaskReg, RegTensor, RegTraitNumTwo

__all__ = ["DeInterleave", "GatherMaskMode", "Interleave", "Pack", "Squeeze", "UnPack", "Unsqueeze"]

_PACKED = [(dtype, unsigned(dtype.itemsize // 2)) for dtype in INTEGERS[2:]]
_UNPACKED = [(dtype, (signed if dtype.kind == "i" else unsigned)(2 * dtype.itemsize)) for dtype in INTEGERS[:6]]
_HALF = VECTOR_REG_WIDTH // 2


class GatherMaskMode(Choice):
    """With STORE_REG, `Squeeze` adds the bytes that it keeps to the AR register."""

    NO_STORE_REG = 0
    STORE_REG = 1


_Shuffle = Callable[[Vec, Vec], tuple[Vec, Vec]]


def _shuffle_registers(
    name: str, shuffle: _Shuffle, dst0: RegTensor, dst1: RegTensor, src0: RegTensor, src1: RegTensor
) -> None:
    require_alike(name, dst0, dst1, src0, src1)
    if dst0.dtype.itemsize == 8 and dst0.reg_trait is not RegTraitNumTwo:
        raise bad_operand(f"{name} takes 64-bit types only with RegTraitNumTwo")
    require_whole_lanes(name, dst0)
    require_apart(name, dst0, dst1, "dst_reg0 and dst_reg1")
    first, second = shuffle(src0.read(), src1.read())
    dst0.write(first)
    dst1.write(second)


def _shuffle_masks(
    name: str, shuffle: _Shuffle, dst0: MaskReg, dst1: MaskReg, src0: MaskReg, src1: MaskReg, dtype: ElementType
) -> None:
    element = element_type(dtype)
    require_type(f"{name} of masks", element, UP_TO_32_BITS)
    if dst0.storage is dst1.storage:
        raise bad_operand(f"{name} needs different masks as dst0 and dst1")
    groups = (each.storage.value.view(unsigned(element.itemsize)) for each in (src0, src1))
    dst0.storage.value, dst1.storage.value = shuffle(*groups)


@overload
@form(mnemonic="RV_VINTLV", templates="T U", types=ELEMENT_TYPES)
def Interleave(dst_reg0: Out[RegTensor], dst_reg1: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor) -> None:
    _shuffle_registers("Interleave", movement.interleave_halves, dst_reg0, dst_reg1, src_reg0, src_reg1)


@overload
@form(mnemonic="RV_PINTLV", templates="dtype", types=UP_TO_32_BITS)
def Interleave(dst0: Out[MaskReg], dst1: Out[MaskReg], src0: MaskReg, src1: MaskReg, *, dtype: ElementType) -> None:
    _shuffle_masks("Interleave", movement.interleave_halves, dst0, dst1, src0, src1, dtype)


@instruction(REGISTERS, dependence=Dependence.PERMUTATION)
def Interleave(*operands: Any, **options: Any) -> None:
    """Alternates the lanes of two sources, filling the first destination and then the second.

    Masks move in groups of as many bits as `dtype` has bytes.
    """


@overload
@form(mnemonic="RV_VDINTLV", templates="T U", types=ELEMENT_TYPES)
def DeInterleave(dst_reg0: Out[RegTensor], dst_reg1: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor) -> None:
    _shuffle_registers("DeInterleave", movement.deinterleave, dst_reg0, dst_reg1, src_reg0, src_reg1)


@overload
@form(mnemonic="RV_PDINTLV", templates="dtype", types=UP_TO_32_BITS)
def DeInterleave(dst0: Out[MaskReg], dst1: Out[MaskReg], src0: MaskReg, src1: MaskReg, *, dtype: ElementType) -> None:
    _shuffle_masks("DeInterleave", movement.deinterleave, dst0, dst1, src0, src1, dtype)


@instruction(REGISTERS, dependence=Dependence.PERMUTATION)
def DeInterleave(*operands: Any, **options: Any) -> None:
    """The inverse of `Interleave`: the even lanes of both sources to one destination, the odd ones to the other."""


def _half(name: str, part: HighLowPart, wide: RegTensor) -> int:
    if wide.reg_trait is RegTraitNumTwo:
        require_mode(f"{name} with RegTraitNumTwo", part, (HighLowPart.LOWEST,))
    return part.value * wide.lane_count


@overload
@form(mnemonic="RV_VPACK", templates="T U part S V", types=INTEGERS[2:])
def Pack(dst_reg: Out[RegTensor], src_reg: RegTensor, *, part: HighLowPart = HighLowPart.LOWEST) -> None:
    require_pair("Pack", src_reg.dtype, dst_reg.dtype, _PACKED)
    start = _half("Pack", part, src_reg)
    dst_reg.write(movement.padded(src_reg.read().astype(dst_reg.dtype), dst_reg.lane_count, start))


@overload
@form(mnemonic="RV_PPACK", templates="part")
def Pack(dst: Out[MaskReg], src: MaskReg, *, part: HighLowPart = HighLowPart.LOWEST) -> None:
    dst.storage.value = movement.padded(src.storage.value.view(U16).astype(U8), VECTOR_REG_WIDTH, part.value * _HALF)


@instruction(REGISTERS, dependence=Dependence.PERMUTATION)
def Pack(*operands: Any, **options: Any) -> None:
    """Fills one half of the destination, and clears the other.

    A register gives the low half of each lane, as an unsigned type; a mask gives its even bits.
    """


@overload
@form(mnemonic="RV_VUNPACK", templates="T U part S V", types=INTEGERS[:6])
def UnPack(dst_reg: Out[RegTensor], src_reg: RegTensor, *, part: HighLowPart = HighLowPart.LOWEST) -> None:
    require_pair("UnPack", src_reg.dtype, dst_reg.dtype, _UNPACKED)
    start = _half("UnPack", part, dst_reg)
    dst_reg.write(src_reg.read()[start : start + dst_reg.lane_count].astype(dst_reg.dtype))


@overload
@form(mnemonic="RV_PUNPACK", templates="part")
def UnPack(dst: Out[MaskReg], src: MaskReg, *, part: HighLowPart = HighLowPart.LOWEST) -> None:
    dst.storage.value = src.storage.value.view(U8)[part.value * _HALF : (part.value + 1) * _HALF].astype(U16)


@instruction(REGISTERS, dependence=Dependence.PERMUTATION)
def UnPack(*operands: Any, **options: Any) -> None:
    """Widens one half of the source: integers keep their value, and bit k of a mask's half becomes bit 2k."""


@instruction(
    REGISTERS,
    mnemonic="RV_VSQZ",
    templates="T store U",
    types=(*INTEGERS[:6], F16, F32),
    typed="dst_reg",
    dependence=Dependence.PERMUTATION,
)
def Squeeze(
    dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, store: GatherMaskMode = GatherMaskMode.NO_STORE_REG
) -> None:
    """Moves the active lanes to the front, in order, and clears the rest.

    With STORE_REG, the next `StoreUnAlign(dst_addr, src_reg, ureg)` appends them to its stream.
    """
    (value,) = lanes_from("Squeeze", dst_reg, (src_reg,))
    active = mask.read(value.lanes)
    value = consume(value, active)
    if store is GatherMaskMode.STORE_REG:
        size = movement.count_true(active) * value.dtype.itemsize
        compaction.add_squeezed(vector_unit("Squeeze with STORE_REG"), active, size)
    kept = movement.compress(value.tracked(value.undef), active)
    dst_reg.write(kept.tracked(kept.undef, value.provenance))


@instruction(
    REGISTERS,
    mnemonic="RV_VUSQZ",
    templates="T U",
    types=INTEGERS[:6],
    typed="dst_reg",
    dependence=Dependence.REDUCTION,
)
def Unsqueeze(dst_reg: Out[RegTensor], mask: MaskReg) -> None:
    """Lane i becomes the number of active lanes before it: its place in the result of `Squeeze`."""
    counts = movement.count_below(consume(mask.read(dst_reg.lane_count)), dst_reg.dtype)
    dst_reg.write(counts.undefined_where(counts.undefined_lanes()))
