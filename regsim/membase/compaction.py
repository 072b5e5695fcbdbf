"""`GatherMask`, which packs the chosen elements of a tensor together."""

from dataclasses import dataclass
from typing import Annotated, Any, overload

import numpy as np

from regsim.arch import BLOCK, PIPE_V, VECTOR_REG_WIDTH, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import KernelError
from regsim.formats import F16, F32, FLOATS, INTEGERS, U8, U16_MAX, uint8_t, uint16_t, uint32_t, unsigned
from regsim.isa import VECTOR_CORE, Braced, Dependence, Within, form, instruction
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.membase import masks, overlap
from regsim.membase.addressing import access_scattered, ones, require_aligned
from regsim.membase.filling import MOVED
from regsim.membase.forms import read_strides
from regsim.membase.operands import Dst, Src, alike, require_in_ub, running_core
from regsim.membase.planes import elements, move, planes
from regsim.state import records as r

__all__ = ["GatherMask", "GatherMaskMode", "GatherMaskParams"]

#: The period of each built-in pattern, and the lane of it that is kept.
_PATTERNS = {1: (2, 0), 2: (2, 1), 3: (4, 0), 4: (4, 1), 5: (4, 2), 6: (4, 3), 7: (1, 0)}
_EVERY_LANE = 7
_MOST_SCANNED = U16_MAX * VECTOR_REG_WIDTH


@dataclass
class GatherMaskParams:
    """The repeats of `GatherMask`, and its strides in 32-byte blocks. `src1` is the tensor of bits."""

    src0_block_stride: uint8_t = 1
    repeat_times: uint16_t = 0
    src0_repeat_stride: uint16_t = 8
    src1_repeat_stride: uint8_t = 8


class GatherMaskMode(Choice):
    """The reserved template argument of `GatherMask`, which no chip reads. `Squeeze` takes `reg.GatherMaskMode`."""

    VERSION_V1 = 0
    VERSION_V2 = 1


def _chosen(core: Core, pattern: Any, size: int, width: int, repeats: int, stride: int) -> tuple[Array, int | None]:
    """A flag for each lane of each repeat, and how many are set before the first undefined one, if there is one."""
    if not isinstance(pattern, LocalTensor):
        period, lane = _PATTERNS[pattern]
        flags = np.zeros((repeats, width), bool)
        flags[:, lane::period] = True
        return flags, None
    require_in_ub(core, "src1_pattern", pattern, unsigned(size))
    length = -(-width // 8)
    core.access(PIPE_V, pattern, length, False, repeats, BLOCK * stride)
    addresses = pattern.address + np.arange(repeats)[:, None] * BLOCK * stride + np.arange(length)
    flags, unknown = (np.unpackbits(plane[addresses], 1, width, "little").view(bool) for plane in elements(core, 1))
    return flags, int(flags.ravel()[: unknown.argmax()].sum()) if core.checks and unknown.any() else None


def _leave_registers(core: Core, pattern: Any, reduce_mode: bool, mask: int, size: int, kept: int) -> None:
    if core.chip.arch == 2201:
        masks.set_normal_mode(core)
        masks.write_register(core, mask)
        return
    if core.chip.arch == 3002:
        return
    # Ascend 950 passes a built-in pattern through the mask register, and counts the bytes that it stores in AR.
    if isinstance(pattern, int) and pattern != _EVERY_LANE and size > 1:
        period, lane = _PATTERNS[pattern]
        masks.write_register(core, ones(VECTOR_REG_WIDTH // size) // ones(period) << lane)
    if reduce_mode or not isinstance(pattern, int) or pattern != _EVERY_LANE:
        core.words[r.AR // r.WORD], core.words[r.AR_CLEARED // r.WORD] = kept * size, 1


def _compact(dst: Dst, src0: Src, pattern: Any, reduce_mode: bool, mask: int, params: Any) -> int:
    core = running_core()
    size = alike(core, dst=dst, src0=src0).itemsize
    strides = read_strides(core, params, GatherMaskParams, "gather_mask_params")
    block_stride, repeats, repeat_stride, pattern_stride = strides
    width = mask if reduce_mode else VECTOR_REG_WIDTH // size
    if repeats * width > _MOST_SCANNED:
        raise KernelError(
            "out-of-bounds", f"GatherMask reads {repeats} repeats of {width} elements: more than UB holds"
        )
    flags, sure = _chosen(core, pattern, size, width if repeats else 0, repeats, pattern_stride)
    kept = int(np.count_nonzero(flags))
    _leave_registers(core, pattern, reduce_mode, mask, size, kept)
    if not kept:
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


@overload
@form(templates="T mode")
def GatherMask(dst: Dst, src0: Src, src1_pattern: Annotated[int, Within(1, 7)], reduce_mode: bool, mask: uint32_t,
               gather_mask_params: Braced[GatherMaskParams], *, mode: GatherMaskMode = GatherMaskMode.VERSION_V2,
               ) -> int:  # fmt: skip
    return _compact(dst, src0, src1_pattern, reduce_mode, mask, gather_mask_params)


@overload
def GatherMask(dst: Dst, src0: Src, src1_pattern: Src, reduce_mode: bool, mask: uint32_t,
               gather_mask_params: Braced[GatherMaskParams], *, mode: GatherMaskMode = GatherMaskMode.VERSION_V2,
               ) -> int:  # fmt: skip
    return _compact(dst, src0, src1_pattern, reduce_mode, mask, gather_mask_params)


@instruction(
    VECTOR_CORE, mnemonic="vreducev2", templates="T U mode", typed="dst", dependence=Dependence.PERMUTATION,
    types={2201: MOVED, 3002: (*INTEGERS[2:6], F16, F32), 3510: (*INTEGERS[:6], *FLOATS)},
)  # fmt: skip
def GatherMask(*operands: Any, **options: Any) -> Any:
    """Packs the chosen elements of `src0` at the start of `dst`, and returns their number.

    `src1_pattern` is a tensor of bits, or 1 and 2 for the even and odd lanes, 3 to 6 for one lane of every four,
    7 for all. A repeat has 256 bytes, or `mask` elements with `reduce_mode`. The call overwrites the mask register.
    """
