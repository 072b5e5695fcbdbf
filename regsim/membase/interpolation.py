"""`BilinearInterpolation`: gathered blocks, weighted and summed."""

from typing import Annotated

import numpy as np

from regsim.arch import BLOCK, PIPE_V, VECTOR_REG_WIDTH
from regsim.errors import bad_operand
from regsim.formats import F16, U8, U8_MAX, U16_MAX, U32, uint16_t
from regsim.isa import VECTOR_CORE, Dependence, Form, Within, instruction
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.membase import masks, overlap
from regsim.membase.addressing import Lanes, Track, byte_mask, flags_of
from regsim.membase.forms import Extent, Repeating, active_lanes
from regsim.membase.gathering import gathered_blocks
from regsim.membase.loops import require_block_stride
from regsim.membase.operands import Dst, Mask, Src, alike, require_in_ub
from regsim.membase.planes import elements, lanes_at, planes
from regsim.ops import arithmetic

__all__ = ["BilinearInterpolation"]

_WIDTH, _PER_BLOCK = 128, 16
_Repeats = Annotated[int, Within(1, U8_MAX)]
_MASKS = {arch: rule._replace(has_counter_mode=False) for arch, rule in masks.USUAL_MASKS.items()}


def _use_scratch(core: Core, tmp: Dst, repeats: int, weights: int) -> None:
    """Atlas A2 and A3 gather all the repeats into it, and then spread each weight over a block."""
    if repeats > U8_MAX:
        raise bad_operand(f"on arch 2201 BilinearInterpolation's h_repeat * v_repeat is at most 255, not {repeats}")
    size = repeats * (VECTOR_REG_WIDTH + weights * BLOCK)
    core.access(PIPE_V, tmp, size, True)
    planes(core, tmp, size)[1].fill(0xFF)
    masks.set_normal_mode(core)


def _interpolate(
    form: Form, core: Core, extent: Extent, dst: Dst, src0: Src, src0_offset: Src, src1: Src, terms: int,
    per_block: bool, pitch: int, rows: int, tmp: Dst,
) -> None:  # fmt: skip
    alike(core, dst=dst, src0=src0, src1=src1)
    require_in_ub(core, "src0_offset", src0_offset, U32)
    require_in_ub(core, "shared_tmp_buffer", tmp, U8)
    (block_stride,) = extent[3]
    if pitch % _PER_BLOCK:
        raise bad_operand(f"BilinearInterpolation's v_r_offset is {pitch}, which is not whole 32-byte blocks")
    bits = active_lanes(core, extent, _WIDTH).bits
    if not bits:
        return
    used = byte_mask(bits, _WIDTH, 32, _PER_BLOCK)
    blocks = gathered_blocks(core, src0, src0_offset, Track(rows * terms, used, used, BLOCK)).reshape(rows, terms, -1)
    weights = 8 if per_block else 1
    core.access(PIPE_V, src1, rows * terms * weights * F16.itemsize, False)
    if core.chip.arch == 2201:
        _use_scratch(core, tmp, rows * terms, weights)
    written = Track.of(Lanes(rows, bits, bits), _WIDTH, 16, (block_stride, pitch // _PER_BLOCK))
    require_block_stride(core.site.name, written)
    written.access(core, dst, True)
    targets, lane = dst.address + written.offsets(F16.itemsize), np.flatnonzero(flags_of(bits, _WIDTH))
    if np.unique(targets).size < targets.size:
        overlap.refuse(core, "the results of two vertical repeats overlap")
    column = np.unique(lane // _PER_BLOCK, return_inverse=True)[1]
    total = Vec.zeros(F16, targets.size)
    for term in range(terms):
        weight = (np.arange(rows)[:, None] * terms + term) * weights + lane // _PER_BLOCK * per_block
        values = lanes_at(core, blocks[:, term, column] + lane % _PER_BLOCK * F16.itemsize, F16)
        product = arithmetic.mul(values, lanes_at(core, src1.address + weight * F16.itemsize, F16), core.ctrl)
        total = arithmetic.add(total, product, core.ctrl)
    data, undef = elements(core, F16.itemsize)
    data[targets], undef[targets] = total.bits.raw, 0 if total.undef is None else total.undef.raw


@instruction(
    VECTOR_CORE, mnemonic="vbi", templates="T", types=(F16,), typed="dst", dependence=Dependence.REDUCTION,
    runs=Repeating(_interpolate, _MASKS),
)  # fmt: skip
def BilinearInterpolation(
    dst: Dst, src0: Src, src0_offset: Src, src1: Src, mask: Mask, h_repeat: _Repeats, repeat_mode: bool,
    dst_blk_stride: uint16_t, v_r_offset: Annotated[int, Within(_WIDTH, U16_MAX - 1)], v_repeat: _Repeats,
    shared_tmp_buffer: Dst,
) -> None:  # fmt: skip
    """Each of `v_repeat` results, `v_r_offset` elements apart, is a weighted sum of `h_repeat` repeats.

    A repeat is the 8 blocks of `src0` at the next 8 byte offsets. It takes the next weight from `src1`, or with
    `repeat_mode` the next 8, one for each block.
    """
