"""Aligned loads."""

from typing import Any, overload

import numpy as np

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Choice
from regsim.formats import ELEMENT_TYPES, U8, U32, int32_t, unsigned
from regsim.isa import REGISTERS, Dependence, Out, form, instruction
from regsim.lanes.numbers import lane_type
from regsim.machine.pointer import Pointer
from regsim.machine.vector import scattered
from regsim.machine.vector.unit import vector_unit
from regsim.ops.movement import bits_at, spread_lanes
from regsim.reg.addressing import (
    BLOCKS,
    BlockStride,
    DataCopyMode,
    MaskDist,
    advanced,
    around_repeat,
    at_offset,
    require_same_type,
    require_update,
    strided_blocks,
    width_of,
)
from regsim.reg.modes import PostLiteral
from regsim.reg.operands import UP_TO_32_BITS, require_apart, require_mode, require_single
from regsim.reg.registers import AddrReg, MaskReg, RegTensor, RegTraitNumTwo

__all__ = ["LoadAlign", "LoadDist"]

_NAME = "LoadAlign"


class LoadDist(Choice):
    """How a load spreads bytes over a register. The suffix, not the register's type, gives the element's width.

    BRC repeats one element and BLK one block. US takes each element twice, and DS the even ones. UNPACK and
    UNPACK4 zero-extend to twice and four times the width. E2B fills a block with each element. DINTLV
    sends the even elements to one register and the odd ones to another. No load takes BDINTLV or SPLT.
    """

    DIST_NORM = 0
    DIST_BRC_B8 = 1
    DIST_BRC_B16 = 2
    DIST_BRC_B32 = 3
    DIST_US_B8 = 6
    DIST_US_B16 = 7
    DIST_DS_B8 = 8
    DIST_DS_B16 = 9
    DIST_BDINTLV = 10
    DIST_DINTLV_B8 = 11
    DIST_DINTLV_B16 = 12
    DIST_UNPACK_B8 = 13
    DIST_UNPACK_B16 = 14
    DIST_BLK = 15
    DIST_E2B_B16 = 16
    DIST_E2B_B32 = 17
    DIST_UNPACK_B32 = 18
    DIST_DINTLV_B32 = 19
    DIST_UNPACK4_B8 = 20
    DIST_SPLT4CHN_B8 = 21
    DIST_SPLT2CHN_B8 = 22
    DIST_SPLT2CHN_B16 = 23


_NORM = LoadDist.DIST_NORM
_DOUBLE = tuple(dist for dist in LoadDist if "_DINTLV" in dist.name)
_SINGLE = tuple(dist for dist in LoadDist if "DINTLV" not in dist.name and "SPLT" not in dist.name)
#: For the distributions that only copy elements: the element in each lane, from the lanes' numbers and their count.
_SOURCES = {
    "BRC": lambda lane, lanes: 0 * lane,
    "US": lambda lane, lanes: lane // 2,
    "DS": lambda lane, lanes: lane * 2,
    "BLK": lambda lane, lanes: lane % (lanes // BLOCKS),
    "E2B": lambda lane, lanes: lane // (lanes // BLOCKS),
}
_ZERO_EXTENSIONS = {"UNPACK": 2, "UNPACK4": 4}
#: The bytes that a mask is loaded from.
_MASK_SIZES = {MaskDist.DIST_NORM: BLOCK, MaskDist.DIST_US: BLOCK // 2, MaskDist.DIST_DS: 2 * BLOCK}


def _load(dst: RegTensor, src: Pointer, dist: LoadDist) -> None:
    require_same_type(_NAME, src, dst)
    unit, dtype, number = vector_unit(_NAME), lane_type(dst.dtype), dst.storage.number
    if dist is _NORM:
        return dst.write(unit.load(_NAME, src, dtype, dst.lane_count, BLOCK, number))
    require_mode(f"{_NAME} into {dst.description}", dist, (_NORM,) if dst.reg_trait is RegTraitNumTwo else _SINGLE)
    kind, element = dist.name.split("_")[1], U32 if dist is LoadDist.DIST_BLK else unsigned(width_of(dist))
    lanes = VECTOR_REG_WIDTH // element.itemsize
    if kind in _ZERO_EXTENSIONS:
        ratio = _ZERO_EXTENSIONS[kind]
        value = spread_lanes(unit.load(_NAME, src, element, lanes // ratio, BLOCK, number), ratio)
    else:
        sources = _SOURCES[kind](np.arange(lanes), lanes)
        count = 1 << int(sources.max()).bit_length()
        value = unit.load(_NAME, src, element, count, min(BLOCK, count * element.itemsize), number).shuffle(sources)
    dst.write(value.view(dtype))


def _load_two(even: RegTensor, odd: RegTensor, src: Pointer, dist: LoadDist) -> None:
    require_same_type(_NAME, src, even, odd)
    require_single(f"{_NAME} into two registers", even, odd)
    require_mode(f"{_NAME} into two registers", dist, _DOUBLE)
    require_apart(_NAME, even, odd, "dst_reg0 and dst_reg1")
    element = unsigned(width_of(dist))
    lanes = 2 * VECTOR_REG_WIDTH // element.itemsize
    value = vector_unit(_NAME).load(_NAME, src, element, lanes, BLOCK, even.storage.number)
    even.write(value[0::2].view(lane_type(even.dtype)))
    odd.write(value[1::2].view(lane_type(odd.dtype)))


def _load_blocks(dst: RegTensor, src: Pointer, stride: int, mask: MaskReg) -> None:
    blocks = strided_blocks(_NAME, src, dst, stride, mask, False)
    dst.write(scattered.load(vector_unit(_NAME), _NAME, blocks, dst.storage.number).view(lane_type(dst.dtype)))


def _load_mask(mask: MaskReg, src: Pointer, dist: MaskDist) -> None:
    require_mode(f"{_NAME} into a mask", dist, _MASK_SIZES)
    size = _MASK_SIZES[dist]
    packed = vector_unit(_NAME).load(_NAME, src, U8, size, min(size, BLOCK), mask.storage.number)
    mask.write(bits_at(packed, np.arange(VECTOR_REG_WIDTH) * size // BLOCK))


@overload
def LoadAlign(dst_reg: Out[RegTensor], src_addr: Pointer, *, dist: LoadDist = _NORM) -> None:
    _load(dst_reg, src_addr, dist)


@overload
@form(templates="T post_mode dist U")
def LoadAlign(
    dst_reg: Out[RegTensor],
    src_addr: Pointer,
    post_update_stride: int32_t,
    *,
    post_mode: PostLiteral,
    dist: LoadDist = _NORM,
) -> Pointer:
    require_update(_NAME, post_mode)
    _load(dst_reg, src_addr, dist)
    return advanced(src_addr, post_update_stride)


@overload
def LoadAlign(dst_reg: Out[RegTensor], src_addr: Pointer, offset: AddrReg, *, dist: LoadDist = _NORM) -> None:
    _load(dst_reg, at_offset(_NAME, src_addr, offset, dst_reg), dist)


@overload
def LoadAlign(dst_reg0: Out[RegTensor], dst_reg1: Out[RegTensor], src_addr: Pointer, *, dist: LoadDist) -> None:
    _load_two(dst_reg0, dst_reg1, src_addr, dist)


@overload
@form(templates="T post_mode dist U")
def LoadAlign(
    dst_reg0: Out[RegTensor],
    dst_reg1: Out[RegTensor],
    src_addr: Pointer,
    post_update_stride: int32_t,
    *,
    post_mode: PostLiteral,
    dist: LoadDist,
) -> Pointer:
    require_update(_NAME, post_mode)
    _load_two(dst_reg0, dst_reg1, src_addr, dist)
    return advanced(src_addr, post_update_stride)


@overload
def LoadAlign(
    dst_reg0: Out[RegTensor], dst_reg1: Out[RegTensor], src_addr: Pointer, offset: AddrReg, *, dist: LoadDist
) -> None:
    _load_two(dst_reg0, dst_reg1, at_offset(_NAME, src_addr, offset), dist)


@overload
@form(mnemonic="RV_VSLDB", templates="T data_mode U", types=UP_TO_32_BITS)
def LoadAlign(
    dst_reg: Out[RegTensor],
    src_addr: Pointer,
    data_block_stride: BlockStride,
    mask: MaskReg,
    *,
    data_mode: DataCopyMode,
) -> None:
    _load_blocks(dst_reg, src_addr, data_block_stride, mask)


@overload
@form(mnemonic="RV_VSLDB", templates="T data_mode post_mode U", types=UP_TO_32_BITS)
def LoadAlign(
    dst_reg: Out[RegTensor],
    src_addr: Pointer,
    data_block_stride: BlockStride,
    repeat_stride: BlockStride,
    mask: MaskReg,
    *,
    data_mode: DataCopyMode,
    post_mode: PostLiteral,
) -> Pointer:
    here, updated = around_repeat(src_addr, repeat_stride, post_mode)
    _load_blocks(dst_reg, here, data_block_stride, mask)
    return updated


@overload
@form(mnemonic="RV_PLD", templates="T dist")
def LoadAlign(mask: Out[MaskReg], src_addr: Pointer, *, dist: MaskDist = MaskDist.DIST_NORM) -> None:
    _load_mask(mask, src_addr, dist)


@overload
@form(mnemonic="RV_PLD", templates="T post_mode dist")
def LoadAlign(
    mask: Out[MaskReg],
    src_addr: Pointer,
    offset: int32_t,
    *,
    post_mode: PostLiteral,
    dist: MaskDist = MaskDist.DIST_NORM,
) -> Pointer:
    require_update(_NAME, post_mode)
    _load_mask(mask, src_addr, dist)
    return advanced(src_addr, offset, 1)


@overload
@form(mnemonic="RV_PLD", templates="T dist")
def LoadAlign(mask: Out[MaskReg], src_addr: Pointer, offset: AddrReg, *, dist: MaskDist = MaskDist.DIST_NORM) -> None:
    _load_mask(mask, at_offset(_NAME, src_addr, offset), dist)


@instruction(REGISTERS, mnemonic="RV_VLD", templates="T dist U", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION)
def LoadAlign(*operands: Any, **options: Any) -> Any:
    """Loads one register, two, or a mask from UB. There is no mask, so a tail reads past its data.

    The address is a multiple of 32 bytes, or of the bytes read if they are fewer. POST_MODE_UPDATE loads at
    `src_addr` and returns it advanced: by elements, by bytes for a mask, and by blocks for `repeat_stride`.
    DATA_BLOCK_COPY takes block j from `j * data_block_stride` blocks on, whole if it has an active lane and
    otherwise as zeros; with POST_MODE_NORMAL, `repeat_stride` offsets this load only.
    """
