"""Instructions whose addresses come from a tensor of offsets: `Gather`, `Gatherb` and `Scatter`."""

from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.checker.undefined.reports import report_undefined
from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, INTEGERS, S64, U8_MAX, U16, U32, U32_MAX, uint8_t, uint16_t, uint32_t
from regsim.isa import VECTOR_CORE, Braced, Dependence, Form, instruction
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.membase import masks, overlap
from regsim.membase.addressing import Track, access_scattered, ones, require_aligned
from regsim.membase.filling import MOVED_TYPES, WHOLE_BLOCKS
from regsim.membase.forms import Extent, Repeating, active_lanes
from regsim.membase.loops import remembered, require_block_stride
from regsim.membase.masks import COUNT, COUNTER, EMULATED, LAST_STEP, NATIVE, WRITE_IN_NORMAL_MODE
from regsim.membase.operands import Count, Dst, Mask, Src, alike, require_in_ub, running_core
from regsim.membase.overlap import Sharing
from regsim.membase.planes import elements, move
from regsim.options import report

__all__ = ["Gather", "GatherRepeatParams", "Gatherb", "Scatter"]

#: The highest offset on the chips with registers, by element size: they hold the index of a narrow element in 16 bits.
_HIGHEST_OFFSET = {1: (1 << 16) - 1, 2: (1 << 17) - 1}
_UP_TO_32_BITS = (*INTEGERS[:6], F16, F32)
_GATHERED = MOVED_TYPES | {3002: _UP_TO_32_BITS}
_SCATTERED = {3002: _UP_TO_32_BITS, 3510: MOVED_TYPES[3510]}
_BLOCK_TYPES = MOVED_TYPES | {2201: (U16, U32), 3002: (*_UP_TO_32_BITS, BF16, S64)}
_GATHER_MASKS = {
    2201: NATIVE._replace(count=LAST_STEP),
    3002: masks.NO_COUNTER,
    3510: EMULATED._replace(lanes=WRITE_IN_NORMAL_MODE),
}


@dataclass
class GatherRepeatParams:
    """The strides of `Gatherb`'s destination, in 32-byte blocks."""

    dst_blk_stride: uint8_t = 1
    dst_rep_stride: uint16_t = 8


def _read_offsets(core: Core, offsets: Src, track: Track, size: int, base: int) -> Array:
    """The byte offsets of the active lanes, from the operand's start."""
    name, addresses = core.site.name, offsets.address + track.offsets(4)
    data, undef = elements(core, 4)
    if core.checks and (undefined := undef[addresses]).any():
        at = int(addresses[(undefined != 0).argmax()])
        report_undefined(
            name, offsets.buffer, at + int((core.ub.undef[at : at + 4] != 0).argmax()), at + 4, "an address"
        )
    values = data[addresses].astype(S64)
    if core.chip.arch != 2201 and values.max() > (highest := _HIGHEST_OFFSET.get(size, U32_MAX)):
        raise bad_operand(
            f"{name} has the offset {values.max()}, but for {8 * size}-bit elements the most is {highest}"
        )
    if (skew := values % size).any() or base % size:
        lane = int((skew != 0).argmax())
        found = f"the base is {base}" if base % size else f"the offset of lane {lane} is {values[lane]}"
        message = f"{name} needs its base and its offsets aligned to {size} bytes, but {found}"
        report("misaligned", message, fix="offsets are in bytes: multiply indices by the element size")
    return values - skew + base // size * size


@remembered
def _tracks(size: int, extent: Extent, arch: int) -> tuple[Track, Track]:
    """Those of the operand that is taken in order, and of the offsets."""
    core, width, (by, count, _, strides) = running_core(), VECTOR_REG_WIDTH // size, extent
    if size == 1 and strides:
        raise bad_operand(f"{core.site.name} takes 8-bit elements in its count form only")
    lanes = active_lanes(core, extent, width)
    # Here the library works out the number of repeats, and keeps it in 8 bits.
    if (count // width if by is COUNT else lanes.repeats) > U8_MAX and by is (COUNT if arch == 2201 else COUNTER):
        message = f"on arch {arch} this form of {core.site.name} takes at most {U8_MAX} repeats, not {count} elements"
        raise bad_operand(message, "split the call")
    return Track.of(lanes, width, 8 * size, (1, *strides) if strides else None), Track.of(lanes, width, 32)


def _indexed(
    core: Core, extent: Extent, regular: Src, indexed: Src, offsets: Src, base: int, scatters: bool
) -> tuple[Array, Array]:
    """Checks a gather or a scatter. Returns the addresses of the elements that it writes, and of those it reads."""
    size = regular.dtype.itemsize
    require_in_ub(core, "the offsets", offsets, U32)
    track, offset_track = tracks = _tracks(size, extent, core.chip.arch)
    if not track.repeats:
        return np.empty(0, S64), np.empty(0, S64)
    if extent[0] is COUNTER:
        masks.require_count_fits(core, (regular, offsets), tracks)
    offset_track.access(core, offsets, False)
    track.access(core, regular, not scatters)
    require_aligned(core, indexed)
    places = _read_offsets(core, offsets, offset_track, size, base)
    access_scattered(core, indexed, places, size, scatters)
    grid, touched = track.grid(size)
    in_order, by_offset, repeat = regular.address + grid[touched], indexed.address + places, np.nonzero(touched)[0]
    targets, sources = (by_offset, in_order) if scatters else (in_order, by_offset)
    overlap.require_no_carry(core, targets, repeat, sources, repeat)
    if not scatters:
        overlap.require(core, regular, track, offsets, offset_track, Sharing.NO_CARRY, "src_offset")
    return targets, sources


def _gather(form: Form, core: Core, extent: Extent, dst: Dst, src: Src, offsets: Src, base: int) -> None:
    size = alike(core, dst=dst, src=src).itemsize
    if core.chip.arch == 2201 and extent[0] is COUNT and extent[1]:
        width = VECTOR_REG_WIDTH // size
        masks.leave(core, ones(extent[1] % width or width))
    targets, sources = _indexed(core, extent, dst, src, offsets, base, False)
    if targets.size and dst.address == src.address + base:
        overlap.refuse(core, "dst overlaps src, and the two must not be the same tensor")
    move(core, targets, sources, size)


@overload
def Gather(dst: Dst, src: Src, src_offset: Src, src_base_addr: uint32_t, count: Count) -> None: ...
@overload
def Gather(dst: Dst, src: Src, src_offset: Src, src_base_addr: uint32_t, mask: Mask, repeat_time: uint8_t,
           dst_rep_stride: uint16_t) -> None: ...  # fmt: skip
@instruction(
    VECTOR_CORE, mnemonic="vgather", templates="T", types=_GATHERED, typed="dst", dependence=Dependence.PERMUTATION,
    runs=Repeating(_gather, _GATHER_MASKS),
)  # fmt: skip
def Gather(*operands: Any, **options: Any) -> None:
    """`dst[i]` is the element that lies `src_base_addr + src_offset[i]` bytes into `src`."""


def _scatter(form: Form, core: Core, extent: Extent, dst: Dst, src: Src, offsets: Src, base: int) -> None:
    size = alike(core, dst=dst, src=src).itemsize
    targets, sources = _indexed(core, extent, src, dst, offsets, base, True)
    data, undef = elements(core, size)
    values, undefined = data[sources], undef[sources]
    move(core, targets, sources, size)
    undef[targets[(data[targets] != values) | (undef[targets] != undefined)]] = (1 << 8 * size) - 1


@overload
def Scatter(dst: Dst, src: Src, dst_offset: Src, dst_base_addr: uint32_t, count: Count) -> None: ...
@overload
def Scatter(dst: Dst, src: Src, dst_offset: Src, dst_base_addr: uint32_t, mask: Mask, repeat_time: uint8_t,
            src_rep_stride: uint8_t) -> None: ...  # fmt: skip
@instruction(
    VECTOR_CORE, mnemonic="vscatter", templates="T", types=_SCATTERED, typed="dst",
    dependence=Dependence.PERMUTATION, runs=Repeating(_scatter),
)  # fmt: skip
def Scatter(*operands: Any, **options: Any) -> None:
    """`src[i]` goes `dst_base_addr + dst_offset[i]` bytes into `dst`. Unequal values at one offset are undefined."""


def gathered_blocks(core: Core, src: Src, offsets: Src, track: Track) -> Array:
    """Checks the offsets along a track, and the blocks of `src` that they name. Returns those blocks' addresses."""
    if not track.pieces:
        return np.empty(0, S64)
    track.access(core, offsets, False)
    require_aligned(core, src)
    places = _read_offsets(core, offsets, track, BLOCK, 0)
    access_scattered(core, src, places, BLOCK, False)
    return src.address + places


def _gather_blocks(form: Form, core: Core, extent: Extent, dst: Dst, src: Src, offset: Src) -> None:
    alike(core, dst=dst, src=src)
    require_in_ub(core, "offset", offset, U32)
    _, _, repeats, (block_stride, repeat_stride) = extent
    # Only Atlas A2 and A3 take a block stride of 0 as 1.
    block_stride = block_stride or core.chip.arch == 2201
    written = Track.whole(repeats, VECTOR_REG_WIDTH, BLOCK * repeat_stride, BLOCK * block_stride)
    require_block_stride(form.name, written)
    sources = gathered_blocks(core, src, offset, Track.whole(repeats, BLOCK, BLOCK))
    if repeats:
        written.access(core, dst, True)
        targets, repeat = dst.address + written.offsets(BLOCK), np.arange(repeats).repeat(8)
        overlap.require_no_carry(core, targets, repeat, sources, repeat)
        move(core, targets, sources, BLOCK)


@instruction(
    VECTOR_CORE, mnemonic="vgatherb", templates="T", types=_BLOCK_TYPES, typed="dst",
    dependence=Dependence.PERMUTATION, runs=Repeating(_gather_blocks, WHOLE_BLOCKS),
)  # fmt: skip
def Gatherb(dst: Dst, src: Src, offset: Src, repeat_time: uint8_t, repeat_params: Braced[GatherRepeatParams]) -> None:
    """Each repeat takes the next 8 byte offsets, and copies the block of `src` at each to `dst`."""
