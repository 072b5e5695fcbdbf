"""Aligned stores."""

from typing import Any, overload

import numpy as np

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Choice
from regsim.formats import ELEMENT_TYPES, U8, int32_t, unsigned
from regsim.isa import REGISTERS, Dependence, Out, form, instruction
from regsim.lanes.control import run_if
from regsim.lanes.numbers import Int
from regsim.lanes.vector import Vec
from regsim.machine.pointer import Pointer
from regsim.machine.vector import scattered
from regsim.machine.vector.unit import vector_unit
from regsim.ops.movement import interleave
from regsim.reg.addressing import (
    BlockStride,
    DataCopyMode,
    MaskDist,
    advanced,
    around_repeat,
    at_offset,
    half_step,
    require_same_type,
    require_update,
    strided_blocks,
    width_of,
)
from regsim.reg.modes import PostLiteral
from regsim.reg.operands import UP_TO_32_BITS, require_mode, require_single
from regsim.reg.registers import AddrReg, MaskReg, RegTensor, RegTraitNumTwo

__all__ = ["StoreAlign", "StoreDist"]

_NAME = "StoreAlign"


class StoreDist(Choice):
    """Which bytes of a register a store writes. The suffix gives the width of a lane and of its mask.

    PACK keeps the low half of each lane and PACK4 the low byte, closing the gaps. FIRST_ELEMENT writes lane 0,
    and INTLV alternates the lanes of two registers; both ignore the mask. No store takes MRG.
    """

    DIST_NORM_B8 = 0
    DIST_NORM_B16 = 1
    DIST_NORM_B32 = 2
    DIST_FIRST_ELEMENT_B8 = 3
    DIST_FIRST_ELEMENT_B16 = 4
    DIST_FIRST_ELEMENT_B32 = 5
    DIST_PACK_B16 = 6
    DIST_PACK_B32 = 7
    DIST_INTLV_B8 = 8
    DIST_INTLV_B16 = 9
    DIST_PACK_B64 = 10
    DIST_INTLV_B32 = 11
    DIST_PACK4_B32 = 12
    DIST_MRG4CHN_B8 = 13
    DIST_MRG2CHN_B8 = 14
    DIST_MRG2CHN_B16 = 15
    DIST_NORM = 16


_NORM = StoreDist.DIST_NORM
_DOUBLE = tuple(dist for dist in StoreDist if "INTLV" in dist.name)
_SINGLE = tuple(dist for dist in StoreDist if dist not in _DOUBLE and "MRG" not in dist.name)
_NARROWINGS = {"PACK": 2, "PACK4": 4}
#: The bits that a mask is stored as.
_MASK_LANES = {MaskDist.DIST_NORM: VECTOR_REG_WIDTH, MaskDist.DIST_PACK: VECTOR_REG_WIDTH // 2}


def _active(src: RegTensor, mask: MaskReg, lanes: int) -> Vec:
    """Which of that many lanes a distribution stores. Both halves of a wide element obey that element's bits."""
    size = src.dtype.itemsize
    if lanes == src.lane_count or (size < 8 and src.reg_trait is not RegTraitNumTwo):
        return mask.read(lanes)
    element, byte = np.divmod(np.arange(lanes) * src.lane_count * size // lanes, size)
    bits = element * size // 2 + byte % (size // 2)
    return mask.read(VECTOR_REG_WIDTH).shuffle(bits if src.reg_trait is RegTraitNumTwo else 2 * bits)


def _store(dst: Pointer, src: RegTensor, mask: MaskReg, dist: StoreDist, step: Int = VECTOR_REG_WIDTH) -> None:
    require_same_type(_NAME, dst, src)
    require_mode(_NAME, dist, _SINGLE)
    unit, value, number, kind = vector_unit(_NAME), src.read(), src.storage.number, dist.name.split("_")[1]
    if dist is not _NORM:
        value = value.view(unsigned(width_of(dist)))

    def store(at: Pointer, lanes: Vec, active: Vec) -> None:
        width = lanes.dtype.itemsize
        if kind == "FIRST":
            return unit.store(_NAME, at, lanes[0], None, width, number)
        narrowed = lanes if kind == "NORM" else lanes.astype(unsigned(width // _NARROWINGS[kind]))
        unit.store(_NAME, at, narrowed, active, BLOCK, number)

    active, half = _active(src, mask, value.lanes), value.lanes // 2
    apart = half_step(step, src) if src.reg_trait is RegTraitNumTwo else None
    if apart is None or (dist is _NORM and type(apart) is int and apart == half):
        return store(dst, value, active)
    store(dst, value[:half], active[:half])
    run_if(active[half:].plain.any() | (kind == "FIRST"), lambda: store(dst + apart, value[half:], active[half:]))


def _store_two(dst: Pointer, even: RegTensor, odd: RegTensor, dist: StoreDist) -> None:
    require_same_type(_NAME, dst, even, odd)
    require_single(f"{_NAME} of two registers", even, odd)
    require_mode(f"{_NAME} of two registers", dist, _DOUBLE)
    value = interleave(*(each.read().view(unsigned(width_of(dist))) for each in (even, odd)))
    vector_unit(_NAME).store(_NAME, dst, value, None, BLOCK, even.storage.number)


def _store_blocks(dst: Pointer, src: RegTensor, stride: int, mask: MaskReg) -> None:
    blocks = strided_blocks(_NAME, dst, src, stride, mask, True)
    scattered.store(vector_unit(_NAME), _NAME, blocks, src.read(), mask.read(src.lane_count), src.storage.number)


def _store_mask(dst: Pointer, mask: MaskReg, dist: MaskDist) -> None:
    require_mode(f"{_NAME} of a mask", dist, _MASK_LANES)
    packed = mask.read(_MASK_LANES[dist]).view(U8)
    vector_unit(_NAME).store(_NAME, dst, packed, None, packed.size, mask.storage.number)


@overload
def StoreAlign(dst_addr: Out[Pointer], src_reg: RegTensor, mask: MaskReg, *, dist: StoreDist = _NORM) -> None:
    _store(dst_addr, src_reg, mask, dist)


@overload
@form(templates="T post_mode dist U")
def StoreAlign(
    dst_addr: Out[Pointer],
    src_reg: RegTensor,
    post_update_stride: int32_t,
    mask: MaskReg,
    *,
    post_mode: PostLiteral,
    dist: StoreDist = _NORM,
) -> Pointer:
    require_update(_NAME, post_mode)
    _store(dst_addr, src_reg, mask, dist, post_update_stride)
    return advanced(dst_addr, post_update_stride)


@overload
def StoreAlign(
    dst_addr: Out[Pointer], src_reg: RegTensor, offset: AddrReg, mask: MaskReg, *, dist: StoreDist = _NORM
) -> None:
    _store(at_offset(_NAME, dst_addr, offset, src_reg), src_reg, mask, dist)


@overload
def StoreAlign(
    dst_addr: Out[Pointer], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, dist: StoreDist
) -> None:
    _store_two(dst_addr, src_reg0, src_reg1, dist)


@overload
def StoreAlign(
    dst_addr: Out[Pointer], src_reg0: RegTensor, src_reg1: RegTensor, offset: AddrReg, mask: MaskReg, *, dist: StoreDist
) -> None:
    _store_two(at_offset(_NAME, dst_addr, offset), src_reg0, src_reg1, dist)


@overload
@form(mnemonic="RV_VSSTB", templates="T data_mode U", types=UP_TO_32_BITS)
def StoreAlign(
    dst_addr: Out[Pointer],
    src_reg: RegTensor,
    data_block_stride: BlockStride,
    mask: MaskReg,
    *,
    data_mode: DataCopyMode,
) -> None:
    _store_blocks(dst_addr, src_reg, data_block_stride, mask)


@overload
@form(mnemonic="RV_VSSTB", templates="T data_mode post_mode U", types=UP_TO_32_BITS)
def StoreAlign(
    dst_addr: Out[Pointer],
    src_reg: RegTensor,
    data_block_stride: BlockStride,
    repeat_stride: BlockStride,
    mask: MaskReg,
    *,
    data_mode: DataCopyMode,
    post_mode: PostLiteral,
) -> Pointer:
    here, updated = around_repeat(dst_addr, repeat_stride, post_mode)
    _store_blocks(here, src_reg, data_block_stride, mask)
    return updated


@overload
@form(mnemonic="RV_PST", templates="T dist")
def StoreAlign(dst_addr: Out[Pointer], mask: MaskReg, *, dist: MaskDist = MaskDist.DIST_NORM) -> None:
    _store_mask(dst_addr, mask, dist)


@overload
@form(mnemonic="RV_PST", templates="T post_mode dist")
def StoreAlign(
    dst_addr: Out[Pointer],
    mask: MaskReg,
    offset: int32_t,
    *,
    post_mode: PostLiteral,
    dist: MaskDist = MaskDist.DIST_NORM,
) -> Pointer:
    require_update(_NAME, post_mode)
    _store_mask(dst_addr, mask, dist)
    return advanced(dst_addr, offset, 1)


@overload
@form(mnemonic="RV_PST", templates="T dist")
def StoreAlign(dst_addr: Out[Pointer], mask: MaskReg, offset: AddrReg, *, dist: MaskDist = MaskDist.DIST_NORM) -> None:
    _store_mask(at_offset(_NAME, dst_addr, offset), mask, dist)


@instruction(REGISTERS, mnemonic="RV_VST", templates="T dist U", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION)
def StoreAlign(*operands: Any, **options: Any) -> Any:
    """Stores one register, two, or a mask to UB. Inactive lanes leave UB alone and never fault.

    Alignment, post-update and block strides are as in `LoadAlign`. With a stride below half its lanes, the second
    half of a `RegTraitNumTwo` register is stored that far after the first.
    """
