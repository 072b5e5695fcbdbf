"""Instructions that reorder elements: transposes and interleaving."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from regsim.arch import BLOCK, EVERY_ARCH, PIPE_S, PIPE_V, Choice
from regsim.checker.undefined.reports import require_defined
from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    BOOL,
    ELEMENT_TYPES,
    F16,
    F32,
    INTEGERS,
    S16,
    U8,
    U8_MAX,
    U16,
    U16_MAX,
    U64,
    U64_MAX,
    DType,
    element_type,
    require_type,
    uint8_t,
    uint16_t,
    unsigned,
)
from regsim.isa import VECTOR_CORE, Braced, Dependence, InOut, Out, form, instruction, struct
from regsim.lanes.numbers import describe
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.membase import overlap
from regsim.membase.addressing import require_aligned
from regsim.membase.filling import MOVED_TYPES
from regsim.membase.operands import Count, Dst, Src, alike, field, flag, member, require_in_ub, running_core, sequence
from regsim.membase.planes import at_address, elements, planes

__all__ = [
    "NCHW_CONV_ADDR_LIST_SIZE", "DeInterleave", "Interleave", "TransDataTo5HD", "TransDataTo5HDParams", "Transpose",
    "TransposeParamsExt", "TransposeType",
]  # fmt: skip

#: The length of `TransDataTo5HD`'s address lists.
NCHW_CONV_ADDR_LIST_SIZE = 16
_HALF_BLOCK = BLOCK // 2


class TransposeType(Choice):
    """What `Transpose` does. Its extended form takes NONE, B16, NCHW2NHWC and NHWC2NCHW, and a tiling the others."""

    TRANSPOSE_TYPE_NONE = 0
    TRANSPOSE_NZ2ND_0213 = 1
    TRANSPOSE_NZ2NZ_0213 = 2
    TRANSPOSE_NZ2NZ_012_WITH_N = 3
    TRANSPOSE_NZ2ND_012_WITH_N = 4
    TRANSPOSE_NZ2ND_012_WITHOUT_N = 5
    TRANSPOSE_NZ2NZ_012_WITHOUT_N = 6
    TRANSPOSE_ND2ND_ONLY = 7
    TRANSPOSE_ND2ND_B16 = 10
    TRANSPOSE_NCHW2NHWC = 11
    TRANSPOSE_NHWC2NCHW = 12
    TRANSPOSE_ND2ND_021 = 13
    TRANSPOSE_ND2ND_102 = 14
    TRANSPOSE_ND2ND_210 = 15


@dataclass
class TransposeParamsExt:
    """The shape for the extended `Transpose`."""

    n_size: uint16_t = 0
    c_size: uint16_t = 0
    h_size: uint16_t = 0
    w_size: uint16_t = 0
    transpose_type: TransposeType = TransposeType.TRANSPOSE_ND2ND_B16


@dataclass
class TransDataTo5HDParams:
    """The half blocks that 8-bit elements use, the repeats, and their strides in 32-byte blocks."""

    dst_high_half: bool = False
    src_high_half: bool = False
    repeat_times: uint8_t = 1
    dst_rep_stride: uint16_t = 0
    src_rep_stride: uint16_t = 0


_SQUARE = (S16, U16, F16)
_UP_TO_32_BITS = (*INTEGERS[:6], F16, F32)
_IMAGES = {2201: _UP_TO_32_BITS, 3510: tuple(each for each in ELEMENT_TYPES if each.itemsize <= 4 and each is not BOOL)}
_BLOCKS = {2201: _UP_TO_32_BITS, 3002: _UP_TO_32_BITS, 3510: (*_UP_TO_32_BITS, BF16)}
_REORDERS: Any = {"templates": "T", "dependence": Dependence.PERMUTATION}


def _transpose(core: Core, dst: Dst, src: Src, shape: tuple[int, int, int], in_place: bool) -> None:
    """Swaps the last two axes."""
    alike(core, dst=dst, src=src)
    size, bits = shape[0] * shape[1] * shape[2] * dst.dtype.itemsize, unsigned(dst.dtype.itemsize)
    core.access(PIPE_V, src, size, False)
    core.access(PIPE_V, dst, size, True)
    if not (in_place and dst.address == src.address):
        overlap.require_apart(core, "dst", dst.address, size, [("src", src.address, size)])
    if size:
        for target, source in zip(planes(core, dst, size, bits), planes(core, src, size, bits), strict=True):
            target[:] = source.reshape(shape).swapaxes(1, 2).ravel()


@overload
@form(types=_SQUARE, only_on=EVERY_ARCH)
def Transpose(dst: Dst, src: Src) -> None:
    _transpose(running_core(), dst, src, (1, 16, 16), True)


@overload
def Transpose(dst: Dst, src: Src, shared_tmp_buffer: Dst, transpose_params: Braced[TransposeParamsExt]) -> None:
    core, params = running_core(), struct(transpose_params, TransposeParamsExt, "transpose_params of Transpose")
    dtype = alike(core, dst=dst, src=src)
    require_in_ub(core, "shared_tmp_buffer", shared_tmp_buffer, U8)
    kind = member(core, params.transpose_type, TransposeType, "transpose_type")
    if kind is TransposeType.TRANSPOSE_ND2ND_B16:
        require_type("the 16 by 16 Transpose", dtype, _SQUARE)
        field(core, params.h_size, 16, "h_size", 16)
        field(core, params.w_size, 16, "w_size", 16)
        _transpose(core, dst, src, (1, 16, 16), True)
    elif kind is not TransposeType.TRANSPOSE_TYPE_NONE:
        if kind not in (TransposeType.TRANSPOSE_NCHW2NHWC, TransposeType.TRANSPOSE_NHWC2NCHW):
            raise bad_operand(f"{kind.name} needs the form of Transpose that takes a tiling")
        images, channels = field(core, params.n_size, U16_MAX, "n_size"), field(core, params.c_size, 4095, "c_size")
        pixels = field(core, params.h_size, U16_MAX, "h_size") * field(core, params.w_size, U16_MAX, "w_size")
        if field(core, pixels, 4095, "h_size * w_size") * dtype.itemsize % BLOCK:
            raise bad_operand(f"Transpose needs h_size * w_size to fill whole 32-byte blocks, but it is {pixels}")
        to_nhwc = kind is TransposeType.TRANSPOSE_NCHW2NHWC
        if images and channels > 1 and pixels:
            rows = (channels + 2 if to_nhwc else 2 * channels + 1) * (32 if dtype.itemsize == 1 else 16)
            core.access(PIPE_V, shared_tmp_buffer, rows * BLOCK, True)
        _transpose(core, dst, src, (images, channels, pixels) if to_nhwc else (images, pixels, channels), False)


@instruction(VECTOR_CORE, mnemonic="vtranspose", types=_IMAGES, typed="dst", **_REORDERS)
def Transpose(*operands: Any, **options: Any) -> None:
    """Transposes 16 by 16 elements of 16 bits, in place if need be. The extended form also turns NCHW and NHWC."""


def _stored_addresses(core: Core, tensor: Src, role: str) -> list[int]:
    """The scalar unit reads the addresses, and packs their block numbers over the first four, 16 bits to each."""
    size = NCHW_CONV_ADDR_LIST_SIZE * U64.itemsize
    require_in_ub(core, role, tensor, U64)
    core.access(PIPE_S, tensor, size, False)
    require_defined(core.site.name, tensor.buffer, tensor.address, size, "addresses")
    core.access(PIPE_S, tensor, BLOCK, True)
    addresses = planes(core, tensor, size, U64)[0].tolist()
    planes(core, tensor, BLOCK, U16)[0][:] = [address // BLOCK & 0x1FFF for address in addresses]
    return addresses


def _address_list(core: Core, given: Any, role: str, dtype: DType | None) -> list[View]:
    """Tensors, pointers or bare addresses."""
    views = []
    for item in sequence(core, given, role, NCHW_CONV_ADDR_LIST_SIZE):
        if not isinstance(item, View):
            if dtype is None:
                raise bad_operand(f"{core.site.name} has {describe(item)} in {role}", "for bare addresses give dtype=")
            item = at_address(core, field(core, item, U64_MAX, "an address"), dtype)
        require_in_ub(core, role, item)
        views.append(item)
    return views


def _transpose_blocks(core: Core, dst_list: Any, src_list: Any, nchwconv_params: Any, given_type: Any) -> None:
    dtype = None if given_type is None else element_type(given_type)
    targets, sources = (
        _address_list(core, dst_list, "dst_list", dtype),
        _address_list(core, src_list, "src_list", dtype),
    )
    if dtype is None:
        dtype = targets[0].dtype
        if other := next((each for each in targets + sources if each.dtype is not dtype), None):
            raise bad_operand(f"TransDataTo5HD needs operands of one type, but one is {other.description}")
    require_type(f"TransDataTo5HD on arch {core.chip.arch}", dtype, _BLOCKS[core.chip.arch])
    params = struct(nchwconv_params, TransDataTo5HDParams, "nchwconv_params of TransDataTo5HD")
    repeats = field(core, params.repeat_times, U8_MAX, "repeat_times")
    size = _HALF_BLOCK if dtype.itemsize == 1 else BLOCK
    addresses = []
    for side, views, writes in (("src", sources, False), ("dst", targets, True)):
        pitch = BLOCK * field(core, getattr(params, f"{side}_rep_stride"), U16_MAX, f"{side}_rep_stride")
        is_high = flag(core, getattr(params, f"{side}_high_half"), f"{side}_high_half")
        first = is_high * (BLOCK - size) + pitch * (repeats == 1)
        for view in views if repeats else ():
            require_aligned(core, view)
            core.access(PIPE_V, View(view.buffer, view.address + first, dtype), size, writes, repeats, pitch, 1)
        addresses.append((first + pitch * np.arange(repeats)[:, None] + [view.address for view in views]).ravel())
    if repeats:
        (read, written), repeat = addresses, np.arange(repeats).repeat(NCHW_CONV_ADDR_LIST_SIZE)
        overlap.require_no_carry(core, written, repeat, read, repeat)
        for plane in elements(core, size):
            rows = plane[read].view(unsigned(dtype.itemsize)).reshape(repeats, NCHW_CONV_ADDR_LIST_SIZE, -1)
            plane[written] = rows.swapaxes(1, 2).ravel().view(plane.dtype)


@overload
@form(aliases={"dst": "dst_list", "src": "src_list"})
def TransDataTo5HD(dst_list: Out[Sequence[View | int]], src_list: Sequence[View | int],
                   nchwconv_params: Braced[TransDataTo5HDParams], *, dtype: Any = None) -> None:  # fmt: skip
    _transpose_blocks(running_core(), dst_list, src_list, nchwconv_params, dtype)


@overload
@form(aliases={"dst_list": "dst", "src_list": "src"})
def TransDataTo5HD(
    dst: InOut[Src], src: InOut[Src], nchwconv_params: Braced[TransDataTo5HDParams], *, dtype: Any
) -> None:
    core = running_core()
    targets, sources = _stored_addresses(core, dst, "dst"), _stored_addresses(core, src, "src")
    core.wait(PIPE_V, core.signal(PIPE_S))
    _transpose_blocks(core, targets, sources, nchwconv_params, dtype)


@instruction(
    VECTOR_CORE, mnemonic="scatter_vnchwconv", templates="dtype", types=_BLOCKS, dependence=Dependence.PERMUTATION
)
def TransDataTo5HD(*operands: Any, **options: Any) -> None:
    """Transposes 16 blocks in each repeat: column `j` of the sources goes to block `j` of the destinations.

    A 32-bit column fills blocks `2j` and `2j + 1`, an 8-bit one half a block. The lists hold tensors, pointers or,
    with `dtype`, addresses. Two uint64 tensors of addresses also serve, and the call overwrites their first four.
    With one repeat, the strides are added once.
    """


def _shuffle(interleaves: bool, count: int, **tensors: Any) -> None:
    """`tensors` are dst0, dst1, and the sources, which have `count` elements each."""
    core = running_core()
    bits = unsigned(alike(core, **tensors).itemsize)
    if count % 2:
        raise bad_operand(f"{core.site.name}'s count is {count}, but must be even")
    named, size = list(tensors.items()), count * bits.itemsize
    sizes = [size * (len(named) - 2) // 2] * 2 + [size] * (len(named) - 2)
    for k in reversed(range(len(named))):
        core.access(PIPE_V, named[k][1], sizes[k], k < 2)
    extents = [(role, tensor.address, length) for (role, tensor), length in zip(named, sizes, strict=True)]
    for k in (0, 1):
        overlap.require_apart(core, *extents[k], extents[k + 1 :])
    for dst0, dst1, *sources in zip(
        *(planes(core, each, length, bits) for (_, each), length in zip(named, sizes, strict=True)), strict=True
    ):
        joined = np.concatenate(sources)
        dst0[:], dst1[:] = joined.reshape(2, -1).T.reshape(2, -1) if interleaves else joined.reshape(-1, 2).T


@instruction(VECTOR_CORE, mnemonic="vintlv", types={3510: MOVED_TYPES[3510]}, typed="dst0", **_REORDERS)
def Interleave(dst0: Dst, dst1: Dst, src0: Src, src1: Src, count: Count) -> None:
    """Takes elements from `src0` and `src1` in turn. The first `count` go to `dst0`, the rest to `dst1`."""
    _shuffle(True, count, dst0=dst0, dst1=dst1, src0=src0, src1=src1)


@overload
def DeInterleave(dst0: Dst, dst1: Dst, src0: Src, src1: Src, count: Count) -> None:
    _shuffle(False, count, dst0=dst0, dst1=dst1, src0=src0, src1=src1)


@overload
def DeInterleave(dst0: Dst, dst1: Dst, src: Src, src_count: Count) -> None:
    _shuffle(False, src_count, dst0=dst0, dst1=dst1, src=src)


@instruction(VECTOR_CORE, mnemonic="vdintlv", types={3510: MOVED_TYPES[3510]}, typed="dst0", **_REORDERS)
def DeInterleave(*operands: Any, **options: Any) -> None:
    """The even elements of `src0` followed by `src1`, or of the one `src`, go to `dst0`, and the odd ones to `dst1`."""
