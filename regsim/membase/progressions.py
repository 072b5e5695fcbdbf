"""Arithmetic progressions, which the library builds by adding a step to what it has already written."""

from functools import lru_cache
from typing import Any, overload

import numpy as np

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.errors import bad_operand
from regsim.formats import F16, F32, S8, S64, U8, DType, type_name, uint8_t, uint16_t
from regsim.isa import VECTOR_CORE, Form, ScalarValue, instruction
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.membase import masks
from regsim.membase.addressing import Track, ones
from regsim.membase.arithmetic import BASIC
from regsim.membase.forms import Extent, Repeating, active_lanes
from regsim.membase.loops import remembered, require_block_stride
from regsim.membase.masks import COUNT, COUNTER, LAST_STEP, LEADING_LANES, MaskRule
from regsim.membase.operands import Count, Dst, Mask, alike, running_core, scalar_bytes
from regsim.membase.planes import planes

__all__ = ["CreateVecIndex"]


def _extended(row: Array, step: Array, rows: int) -> Array:
    """Each further row is the one before it plus the step, rounded."""
    table = np.empty((rows, row.size), row.dtype)
    table[:1], table[1:] = row, step
    return np.add.accumulate(table, dtype=row.dtype).ravel()


@lru_cache(maxsize=16)
def _progression(dtype: DType, first: bytes, step: bytes, repeats: int, by_blocks: bool, saturates: bool) -> Array:
    start, difference, width = (
        np.frombuffer(first, dtype),
        np.frombuffer(step, dtype),
        VECTOR_REG_WIDTH // dtype.itemsize,
    )
    with np.errstate(all="ignore"):
        if by_blocks:
            # The scalar unit writes the first block, and computes float16 in float32.
            wide, length = F32 if dtype is F16 else dtype, BLOCK // dtype.itemsize
            block = (start.astype(wide) + difference.astype(wide) * np.arange(length).astype(wide)).astype(dtype)
            row = _extended(block, difference * np.array(length).astype(dtype), width // length)
        else:
            row = np.arange(width).astype(dtype) * difference + start
        values = _extended(row, difference * np.array(width).astype(dtype), repeats)
    return np.nan_to_num(values) if saturates and dtype is F16 else values


def write_progression(core: Core, dst: Dst, track: Track, first: bytes, step: bytes, by_blocks: bool) -> None:
    """Writes the active lanes of a progression. Atlas A2 and A3 build its first repeat block by block."""
    track.access(core, dst, True)
    if track.pieces:
        values = _progression(dst.dtype, first, step, track.repeats, by_blocks, core.ctrl.saturates_narrow_floats)
        data, undef = planes(core, dst, track.high)
        if track.size and (track.block_stride, track.repeat_stride) == (BLOCK, VECTOR_REG_WIDTH):
            data[:], undef[:] = values.view(U8)[: track.size], 0
        else:
            offsets, touched = track.grid()
            data[offsets[touched]], undef[offsets[touched]] = values.view(U8)[touched.ravel()], 0


@remembered
def _track(dtype: DType, extent: Extent) -> Track:
    core, width = running_core(), VECTOR_REG_WIDTH // dtype.itemsize
    if extent[3] and dtype in (S8, S64):
        raise bad_operand(f"CreateVecIndex takes {type_name(dtype)} in its count form only")
    track = Track.of(active_lanes(core, extent, width), width, 8 * dtype.itemsize, extent[3] or None)
    require_block_stride("CreateVecIndex", track)
    return track


def _last_mask(extent: Extent, block: int, width: int) -> int:
    """The mask of the last addition on Atlas A2 and A3, or 0 if the scalar unit writes every element."""
    by, value, repeats, _ = extent
    if by is COUNT and value > width:
        return ones(value % width or width)
    if by is not COUNT and repeats > 1:
        return masks.as_bits(by, value)
    return ones(value % block or block) if by in (COUNT, LEADING_LANES) and value > block else 0


def _create(form: Form, core: Core, extent: Extent, dst: Dst, first_value: Any) -> None:
    dtype, is_native = alike(core, dst=dst), core.chip.arch == 2201
    first, track = scalar_bytes(core, first_value, dtype, "first_value"), _track(dtype, extent)
    if is_native and (bits := _last_mask(extent, BLOCK // dtype.itemsize, VECTOR_REG_WIDTH // dtype.itemsize)):
        masks.leave(core, bits)
    if extent[0] is COUNTER:
        masks.require_count_fits(core, [dst], [track])
    by_blocks = is_native and extent[0] in (COUNT, LEADING_LANES)
    write_progression(core, dst, track, first, scalar_bytes(core, 1, dtype, "step"), by_blocks)


_MASKS = {
    2201: MaskRule(LAST_STEP, LAST_STEP, LAST_STEP, has_counter_mode=False),
    3002: masks.NO_COUNTER,
    3510: masks.EMULATED,
}


@overload
def CreateVecIndex(dst: Dst, first_value: ScalarValue, count: Count) -> None: ...
@overload
def CreateVecIndex(dst: Dst, first_value: ScalarValue, mask: Mask, repeat_time: uint8_t, dst_blk_stride: uint16_t,
                   dst_rep_stride: uint8_t) -> None: ...  # fmt: skip
@instruction(
    VECTOR_CORE, mnemonic="vci", templates="T", types={2201: BASIC, 3002: BASIC, 3510: (S8, *BASIC, S64)},
    typed="dst", runs=Repeating(_create, _MASKS),
)  # fmt: skip
def CreateVecIndex(*operands: Any, **options: Any) -> None:
    """`first_value`, `first_value + 1` and so on. Masked-off lanes are counted too. Floats are rounded at each step."""
