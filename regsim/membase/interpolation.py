"""`BilinearInterpolation`: gathered blocks, weighted and summed."""

import numpy as np

from regsim.arch import BLOCK, PIPE_V
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import F16, U8, U8_MAX, U16_MAX, U32
from regsim.machine.unit import UNIT
from regsim.membase import overlap
from regsim.membase.addressing import Lanes, Track, byte_mask, flags_of
from regsim.membase.elementwise import Declaration, declared
from regsim.membase.forms import Mask, active_lanes, read_mask
from regsim.membase.gathering import gathered_blocks
from regsim.membase.loops import require_block_stride
from regsim.membase.operands import alike, field, flag, ub_tensor
from regsim.membase.planes import elements, lanes_at
from regsim.ops import arithmetic

_WIDTH, _PER_BLOCK = 128, 16
_BILINEAR = Declaration("BilinearInterpolation", "vbi", {2201: (F16,), 3510: (F16,)})


@declared(_BILINEAR)
def BilinearInterpolation(
    dst: LocalTensor,
    src0: LocalTensor,
    src0_offset: LocalTensor,
    src1: LocalTensor,
    mask: Mask,
    h_repeat: int,
    repeat_mode: bool,
    dst_blk_stride: int,
    v_r_offset: int,
    v_repeat: int,
    shared_tmp_buffer: LocalTensor,
) -> None:
    """Each of `v_repeat` results, `v_r_offset` elements apart, is a weighted sum of `h_repeat` repeats.

    A repeat is the 8 blocks of `src0` at the next 8 byte offsets. It takes the next weight from `src1`, or with
    `repeat_mode` the next 8, one for each block.
    """
    core = UNIT.get().issue("BilinearInterpolation")
    alike(core, _BILINEAR.types, dst=dst, src0=src0, src1=src1)
    ub_tensor(core, src0_offset, "src0_offset", U32)
    ub_tensor(core, shared_tmp_buffer, "shared_tmp_buffer", U8)
    terms, rows = field(core, h_repeat, U8_MAX, "h_repeat", 1), field(core, v_repeat, U8_MAX, "v_repeat", 1)
    pitch = field(core, v_r_offset, U16_MAX - 1, "v_r_offset", _WIDTH)
    block_stride, per_block = (
        field(core, dst_blk_stride, U16_MAX, "dst_blk_stride"),
        flag(core, repeat_mode, "repeat_mode"),
    )
    if pitch % _PER_BLOCK:
        raise bad_operand(f"BilinearInterpolation's v_r_offset is {pitch}, which is not whole 32-byte blocks")
    bits = active_lanes(core, (*read_mask(core, mask), 1, ()), _WIDTH).bits
    if not bits:
        return
    used = byte_mask(bits, _WIDTH, 32, _PER_BLOCK)
    blocks = gathered_blocks(core, src0, src0_offset, Track(rows * terms, used, used, BLOCK)).reshape(rows, terms, -1)
    weights = 8 if per_block else 1
    core.access(PIPE_V, src1, rows * terms * weights * F16.itemsize, False)
    written = Track.of(Lanes(rows, bits, bits), _WIDTH, 16, (block_stride, pitch // _PER_BLOCK))
    require_block_stride(core.site.name, written)
    written.access(core, dst, True)
    targets, lane = dst.address + written.offsets(F16.itemsize), np.flatnonzero(flags_of(bits, _WIDTH))
    if np.unique(targets).size < targets.size:
        overlap.refuse(core, "the results of two vertical repeats overlap")
    column = np.unique(lane // _PER_BLOCK, return_inverse=True)[1]
    total = None
    for term in range(terms):
        weight = (np.arange(rows)[:, None] * terms + term) * weights + lane // _PER_BLOCK * per_block
        values = lanes_at(core, blocks[:, term, column] + lane % _PER_BLOCK * F16.itemsize, F16)
        product = arithmetic.mul(values, lanes_at(core, src1.address + weight * F16.itemsize, F16), core.ctrl)
        total = product if total is None else arithmetic.add(total, product, core.ctrl)
    assert total is not None
    data, undef = elements(core, F16.itemsize)
    data[targets], undef[targets] = total.bits.raw, 0 if total.undef is None else total.undef.raw
