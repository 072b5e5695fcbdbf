"""Instructions whose addresses come from data: `Gather`, `Gatherb`, `Scatter` and `GatherMask`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np

from regsim.arch import BLOCK, PIPE_V, VECTOR_REG_WIDTH, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import KernelError, bad_operand
from regsim.formats import FLOATS, INTEGERS, S64, U8, U8_MAX, U16, U16_MAX, U32, U32_MAX, type_name, unsigned
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.undefined import report_undefined
from regsim.machine.unit import UNIT
from regsim.membase import masks, overlap
from regsim.membase.addressing import Track, access_scattered, require_aligned
from regsim.membase.elementwise import Declaration, declared
from regsim.membase.filling import MOVED, MOVED_TYPES
from regsim.membase.forms import COUNTER, Forms, Mask, Masked, active_lanes
from regsim.membase.loops import PLANS
from regsim.membase.operands import alike, field, flag, structure, ub_tensor
from regsim.membase.overlap import Sharing
from regsim.membase.planes import elements, move, planes
from regsim.options import report

#: The highest offset of Ascend 950, by element size: it holds the index of a narrow element in 16 bits.
_HIGHEST_OFFSET = {1: (1 << 16) - 1, 2: (1 << 17) - 1}
#: The period of each built-in pattern of `GatherMask`, and the lane of it that is kept.
_PATTERNS = {1: (2, 0), 2: (2, 1), 3: (4, 0), 4: (4, 1), 5: (4, 2), 6: (4, 3), 7: (1, 0)}
_MOST_SCANNED = U16_MAX * VECTOR_REG_WIDTH


@dataclass
class GatherRepeatParams:
    """The strides of `Gatherb`'s destination, in 32-byte blocks."""

    dst_blk_stride: int = 1
    dst_rep_stride: int = 8


@dataclass
class GatherMaskParams:
    """The repeats of `GatherMask`, and its strides in 32-byte blocks. `src1` is the tensor of bits."""

    src0_block_stride: int = 1
    repeat_times: int = 0
    src0_repeat_stride: int = 8
    src1_repeat_stride: int = 8


class _Gathered(Masked, total=False):
    dst_rep_stride: int


class _Scattered(Masked, total=False):
    src_rep_stride: int


_GATHER_FORMS, _SCATTER_FORMS = Forms({"dst_rep_stride": U16_MAX}), Forms({"src_rep_stride": U8_MAX})
_BLOCK_FORMS = Forms({"dst_blk_stride": U8_MAX, "dst_rep_stride": U16_MAX}, GatherRepeatParams)
_PATTERN_FORMS = Forms(
    {"src0_block_stride": U8_MAX, "repeat_times": U16_MAX, "src0_repeat_stride": U16_MAX, "src1_repeat_stride": U8_MAX},
    GatherMaskParams,
)
_GATHER = Declaration("Gather", "vgather", MOVED_TYPES)
_SCATTER = Declaration("Scatter", "vscatter", {3510: MOVED_TYPES[3510]})
_GATHERB = Declaration("Gatherb", "vgatherb", MOVED_TYPES | {2201: (U16, U32)})
_GATHER_MASK = Declaration("GatherMask", "vreducev2", {2201: MOVED, 3510: (*INTEGERS[:6], *FLOATS)})


def _read_offsets(core: Core, offsets: LocalTensor, track: Track, size: int, base: int) -> Array:
    """The byte offsets of the active lanes, from the operand's start."""
    name, addresses = core.site.name, offsets.address + track.offsets(4)
    data, undef = elements(core, 4)
    if core.checks and (undefined := undef[addresses]).any():
        at = int(addresses[(undefined != 0).argmax()])
        report_undefined(
            name, offsets.buffer, at + int((core.ub.undef[at : at + 4] != 0).argmax()), at + 4, "an address"
        )
    values = data[addresses].astype(S64)
    if core.chip.arch == 3510 and values.max() > (highest := _HIGHEST_OFFSET.get(size, U32_MAX)):
        raise bad_operand(
            f"{name} has the offset {values.max()}, but for {8 * size}-bit elements the most is {highest}"
        )
    values += base
    if (skew := values % size).any():
        lane = int((skew != 0).argmax())
        message = f"{name} needs base plus offset aligned to {size} bytes, but in lane {lane} that is {values[lane]}"
        report("misaligned", message, fix="offsets are in bytes: multiply indices by the element size")
    return values - skew


def _indexed(
    core: Core, forms: Forms, tensors: Sequence[Any], base: Any, form: Sequence[Any], options: Any, scatters: bool
) -> tuple[Array, Array]:
    """Checks a gather or a scatter. Returns the addresses of its elements: those in order, and those by offset."""
    regular, indexed, offsets = tensors
    size, extent = regular.dtype.itemsize, forms.read(core, form, options)
    ub_tensor(core, offsets, "the offsets", U32)
    base = field(core, base, U32_MAX, "base address")
    if size == 1 and extent[3]:
        raise bad_operand(f"{core.site.name} takes {type_name(regular.dtype)} in its count form only")
    if (tracks := PLANS.get(key := (forms, size, extent))) is None:
        width = VECTOR_REG_WIDTH // size
        lanes, blocks = active_lanes(core, extent, width), (1, extent[3][0]) if extent[3] else None
        tracks = PLANS.keep(key, (Track.of(lanes, width, 8 * size, blocks), Track.of(lanes, width, 32)))
    track, offset_track = tracks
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


@declared(_GATHER, _GATHER_FORMS)
def Gather(
    dst: LocalTensor,
    src: LocalTensor,
    src_offset: LocalTensor,
    src_base_addr: int,
    *form: Mask,
    **options: Unpack[_Gathered],
) -> None:
    """`dst[i]` is the element that lies `src_base_addr + src_offset[i]` bytes into `src`."""
    core = UNIT.get().issue("Gather")
    size = alike(core, _GATHER.types, dst=dst, src=src).itemsize
    move(core, *_indexed(core, _GATHER_FORMS, (dst, src, src_offset), src_base_addr, form, options, False), size)


@declared(_SCATTER, _SCATTER_FORMS)
def Scatter(
    dst: LocalTensor,
    src: LocalTensor,
    dst_offset: LocalTensor,
    dst_base_addr: int,
    *form: Mask,
    **options: Unpack[_Scattered],
) -> None:
    """`src[i]` goes `dst_base_addr + dst_offset[i]` bytes into `dst`. Unequal values at one offset are undefined."""
    core = UNIT.get().issue("Scatter")
    size = alike(core, _SCATTER.types, dst=dst, src=src).itemsize
    targets, sources = _indexed(core, _SCATTER_FORMS, (src, dst, dst_offset), dst_base_addr, form, options, True)
    data, undef = elements(core, size)
    values, undefined = data[sources], undef[sources]
    data[targets], undef[targets] = values, undefined
    undef[targets[(data[targets] != values) | (undef[targets] != undefined)]] = (1 << 8 * size) - 1


@declared(_GATHERB)
def Gatherb(
    dst: LocalTensor,
    src: LocalTensor,
    offset: LocalTensor,
    repeat_time: int,
    repeat_params: GatherRepeatParams | Sequence[int],
) -> None:
    """Each repeat takes the next 8 byte offsets, and copies the block of `src` at each to `dst`."""
    core = UNIT.get().issue("Gatherb")
    alike(core, _GATHERB.types, dst=dst, src=src)
    repeats = field(core, repeat_time, U8_MAX, "repeat_time")
    block_stride, repeat_stride = _BLOCK_FORMS.read_strides(core, [repeat_params])
    written = Track.whole(repeats, VECTOR_REG_WIDTH, BLOCK * repeat_stride, BLOCK * (block_stride or 1))
    sources = gathered_blocks(core, src, ub_tensor(core, offset, "offset", U32), Track.whole(repeats, BLOCK, BLOCK))
    if repeats:
        written.access(core, dst, True)
        targets, repeat = dst.address + written.offsets(BLOCK), np.arange(repeats).repeat(8)
        overlap.require_no_carry(core, targets, repeat, sources, repeat)
        move(core, targets, sources, BLOCK)


def gathered_blocks(core: Core, src: LocalTensor, offsets: LocalTensor, track: Track) -> Array:
    """Checks the offsets along a track, and the blocks of `src` that they name. Returns those blocks' addresses."""
    if not track.pieces:
        return np.empty(0, S64)
    track.access(core, offsets, False)
    require_aligned(core, src)
    places = _read_offsets(core, offsets, track, BLOCK, 0)
    access_scattered(core, src, places, BLOCK, False)
    return src.address + places


def _chosen(core: Core, pattern: Any, size: int, width: int, repeats: int, stride: int) -> tuple[Array, int | None]:
    """A flag for each lane of each repeat, and how many are set before the first undefined one, if there is one."""
    if not isinstance(pattern, LocalTensor):
        period, lane = _PATTERNS[field(core, pattern, 7, "src1_pattern", 1)]
        flags = np.zeros((repeats, width), bool)
        flags[:, lane::period] = True
        return flags, None
    ub_tensor(core, pattern, "src1_pattern", unsigned(size))
    length = -(-width // 8)
    core.access(PIPE_V, pattern, length, False, repeats, BLOCK * stride)
    addresses = pattern.address + np.arange(repeats)[:, None] * BLOCK * stride + np.arange(length)
    flags, unknown = (np.unpackbits(plane[addresses], 1, width, "little").view(bool) for plane in elements(core, 1))
    return flags, int(flags.ravel()[: unknown.argmax()].sum()) if core.checks and unknown.any() else None


class GatherMaskMode(Choice):
    """The reserved template argument of `GatherMask`. `Squeeze` takes `reg.GatherMaskMode`."""

    VERSION_V1 = 0
    VERSION_V2 = 1


@declared(_GATHER_MASK)
def GatherMask(
    dst: LocalTensor,
    src0: LocalTensor,
    src1_pattern: int | LocalTensor,
    reduce_mode: bool,
    mask: int,
    gather_mask_params: GatherMaskParams | Sequence[int],
    *,
    mode: GatherMaskMode = GatherMaskMode.VERSION_V2,
) -> int:
    """Packs the chosen elements of `src0` at the start of `dst`, and returns their number.

    `src1_pattern` is a tensor of bits, or 1 and 2 for the even and odd lanes, 3 to 6 for one lane of every four,
    7 for all. A repeat has 256 bytes, or `mask` elements with `reduce_mode`. The call ends in Normal mode.
    """
    core = UNIT.get().issue("GatherMask")
    if mode is not GatherMaskMode.VERSION_V2:
        raise bad_operand("GatherMask's mode is reserved; these chips take only GatherMaskMode.VERSION_V2")
    size, count = alike(core, _GATHER_MASK.types, dst=dst, src0=src0).itemsize, field(core, mask, U32_MAX, "mask")
    params = structure(core, gather_mask_params, GatherMaskParams, "gather_mask_params")
    block_stride, repeats, repeat_stride, pattern_stride = _PATTERN_FORMS.read_strides(core, [params])
    width = count if flag(core, reduce_mode, "reduce_mode") else VECTOR_REG_WIDTH // size
    core.words[masks.MODE] = masks.MaskMode.NORMAL.value
    if reduce_mode and core.chip.arch == 2201:
        masks.write_register(core, -1)
    if repeats * width > _MOST_SCANNED:
        raise KernelError(
            "out-of-bounds", f"GatherMask reads {repeats} repeats of {width} elements: more than UB holds"
        )
    flags, sure = _chosen(core, src1_pattern, size, width if repeats else 0, repeats, pattern_stride)
    if (kept := int(np.count_nonzero(flags))) == 0:
        return 0
    core.access(PIPE_V, dst, kept * size, True)
    require_aligned(core, src0)
    repeat, lane = np.nonzero(flags)
    places = BLOCK * (repeat * repeat_stride + lane * size // BLOCK * block_stride) + lane * size % BLOCK
    access_scattered(core, src0, places, size, False)
    targets = dst.address + size * np.arange(kept)
    vector = repeat * -(-width * size // VECTOR_REG_WIDTH) + lane * size // VECTOR_REG_WIDTH
    overlap.require_no_carry(core, targets, vector, src0.address + places, vector)
    move(core, targets, src0.address + places, size)
    if sure is not None:
        planes(core, dst, kept * size, U8)[1][sure * size :] = 0xFF
    return kept
