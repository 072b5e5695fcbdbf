"""Instructions that reorder elements: transposes and interleaving."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from regsim.arch import BLOCK, PIPE_V, Choice, Hardware
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    BOOL,
    ELEMENT_TYPES,
    F16,
    F32,
    INT32_MAX,
    INTEGERS,
    S16,
    U8,
    U8_MAX,
    U16,
    U16_MAX,
    U64,
    U64_MAX,
    DType,
    TypeLike,
    element_type,
    unsigned,
)
from regsim.lanes.numbers import describe
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.machine.undefined import require_defined
from regsim.machine.unit import UNIT
from regsim.membase import overlap
from regsim.membase.addressing import require_aligned
from regsim.membase.elementwise import Declaration, declared
from regsim.membase.filling import MOVED_TYPES
from regsim.membase.operands import (
    alike,
    field,
    flag,
    member,
    one_of,
    require_supported,
    sequence,
    structure,
    ub_tensor,
)
from regsim.membase.planes import at_address, elements, planes

#: The length of `TransDataTo5HD`'s address lists.
NCHW_CONV_ADDR_LIST_SIZE = 16
_HALF_BLOCK = BLOCK // 2


class TransposeType(Choice):
    """What the extended `Transpose` does."""

    TRANSPOSE_TYPE_NONE = 0
    TRANSPOSE_ND2ND_B16 = 10
    TRANSPOSE_NCHW2NHWC = 11
    TRANSPOSE_NHWC2NCHW = 12


@dataclass
class TransposeParamsExt:
    """The shape for the extended `Transpose`."""

    n_size: int = 0
    c_size: int = 0
    h_size: int = 0
    w_size: int = 0
    transpose_type: TransposeType = TransposeType.TRANSPOSE_ND2ND_B16


@dataclass
class TransDataTo5HDParams:
    """The half blocks that 8-bit elements use, the repeats, and their strides in 32-byte blocks."""

    dst_high_half: bool = False
    src_high_half: bool = False
    repeat_times: int = 1
    dst_rep_stride: int = 0
    src_rep_stride: int = 0


_SQUARE = dict.fromkeys((2201, 3510), (S16, U16, F16))
_UP_TO_32_BITS = (*INTEGERS[:6], F16, F32)
_TRANSPOSE = Declaration(
    "Transpose",
    "vtranspose",
    {2201: _UP_TO_32_BITS, 3510: tuple(each for each in ELEMENT_TYPES if each.itemsize <= 4 and each is not BOOL)},
)
_TRANS_DATA = Declaration("TransDataTo5HD", "scatter_vnchwconv", {2201: _UP_TO_32_BITS, 3510: (*_UP_TO_32_BITS, BF16)})
_INTERLEAVE = Declaration("Interleave", "vintlv", {3510: MOVED_TYPES[3510]})
_DE_INTERLEAVE = Declaration("DeInterleave", "vdintlv", {3510: MOVED_TYPES[3510]})


def _transpose(core: Core, dst: LocalTensor, src: LocalTensor, shape: tuple[int, int, int], in_place: bool) -> None:
    """Swaps the last two axes."""
    size, bits = shape[0] * shape[1] * shape[2] * dst.dtype.itemsize, unsigned(dst.dtype.itemsize)
    core.access(PIPE_V, src, size, False)
    core.access(PIPE_V, dst, size, True)
    if not (in_place and dst.address == src.address):
        overlap.require_apart(core, "dst", dst.address, size, [("src", src.address, size)])
    if size:
        for target, source in zip(planes(core, dst, size, bits), planes(core, src, size, bits), strict=True):
            target[:] = source.reshape(shape).swapaxes(1, 2).ravel()


@declared(_TRANSPOSE)
def Transpose(
    dst: LocalTensor,
    src: LocalTensor,
    shared_tmp_buffer: LocalTensor | None = None,
    transpose_params: TransposeParamsExt | Sequence[Any] | None = None,
) -> None:
    """Transposes 16 by 16 elements of 16 bits, in place if need be. The extended form also turns NCHW and NHWC."""
    core = UNIT.get().issue("Transpose")
    dtype, params = alike(core, _TRANSPOSE.types, dst=dst, src=src), TransposeParamsExt(0, 0, 16, 16)
    if shared_tmp_buffer is not None or transpose_params is not None:
        ub_tensor(core, shared_tmp_buffer, "shared_tmp_buffer", U8)
        params = structure(core, transpose_params, TransposeParamsExt, "transpose_params")
    kind = member(core, params.transpose_type, TransposeType, "transpose_type")
    if kind is TransposeType.TRANSPOSE_ND2ND_B16:
        require_supported(core, dtype, _SQUARE, "the 16 by 16 Transpose")
        field(core, params.h_size, 16, "h_size", 16)
        field(core, params.w_size, 16, "w_size", 16)
        _transpose(core, dst, src, (1, 16, 16), True)
    elif kind is not TransposeType.TRANSPOSE_TYPE_NONE:
        images, channels = field(core, params.n_size, U16_MAX, "n_size"), field(core, params.c_size, 4095, "c_size")
        pixels = field(core, params.h_size, U16_MAX, "h_size") * field(core, params.w_size, U16_MAX, "w_size")
        if field(core, pixels, 4095, "h_size * w_size") * dtype.itemsize % BLOCK:
            raise bad_operand(f"Transpose needs h_size * w_size to fill whole 32-byte blocks, but it is {pixels}")
        to_nhwc = kind is TransposeType.TRANSPOSE_NCHW2NHWC
        if images and channels > 1 and pixels and shared_tmp_buffer is not None:
            rows = (channels + 2 if to_nhwc else 2 * channels + 1) * (32 if dtype.itemsize == 1 else 16)
            core.access(PIPE_V, shared_tmp_buffer, rows * BLOCK, True)
        _transpose(core, dst, src, (images, channels, pixels) if to_nhwc else (images, pixels, channels), False)


def _address_list(core: Core, given: Any, role: str, dtype: DType | None) -> list[View]:
    """Tensors, pointers, bare addresses, or a uint64 tensor of addresses."""
    if isinstance(given, LocalTensor):
        size = NCHW_CONV_ADDR_LIST_SIZE * U64.itemsize
        core.access(PIPE_V, ub_tensor(core, given, role, U64), size, False)
        require_defined(core.site.name, given.buffer, given.address, size, "addresses")
        given = planes(core, given, size, U64)[0]
    views = []
    for item in sequence(core, given, role, NCHW_CONV_ADDR_LIST_SIZE):
        if not isinstance(item, View):
            if dtype is None:
                raise bad_operand(f"{core.site.name} has {describe(item)} in {role}", "for bare addresses give dtype=")
            item = at_address(core, field(core, item, U64_MAX, "address"), dtype)
        elif item.buffer.hardware is not Hardware.UB or item.buffer.memory is not core.ub:
            raise bad_operand(f"{core.site.name} needs {role} in this core's UB, but it has {item.description}")
        views.append(item)
    return views


@declared(_TRANS_DATA)
def TransDataTo5HD(
    dst_list: Sequence[View | int] | LocalTensor | None = None,
    src_list: Sequence[View | int] | LocalTensor | None = None,
    nchwconv_params: TransDataTo5HDParams | Sequence[int] | None = None,
    *,
    dtype: TypeLike = None,
    dst: LocalTensor | None = None,
    src: LocalTensor | None = None,
) -> None:
    """Transposes 16 blocks in each repeat: column `j` of the sources goes to block `j` of the destinations.

    A 32-bit column fills blocks `2j` and `2j + 1`, an 8-bit one half a block. The lists hold tensors, pointers or,
    with `dtype`, addresses; uint64 tensors of addresses, `dst` and `src`, also serve.
    With one repeat, the strides are added once.
    """
    core, dtype = UNIT.get().issue("TransDataTo5HD"), None if dtype is None else element_type(dtype)
    targets = _address_list(core, one_of(core, dst_list=dst_list, dst=dst), "dst_list", dtype)
    sources = _address_list(core, one_of(core, src_list=src_list, src=src), "src_list", dtype)
    if dtype is None:
        dtype = targets[0].dtype
        if other := next((each for each in targets + sources if each.dtype is not dtype), None):
            raise bad_operand(f"TransDataTo5HD needs operands of one type, but one is {other.description}")
    require_supported(core, dtype, _TRANS_DATA.types)
    params = structure(core, nchwconv_params, TransDataTo5HDParams, "nchwconv_params")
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


def _shuffle(core: Core, instruction: Declaration, count: Any, **tensors: Any) -> None:
    """`tensors` are dst0, dst1, and the sources, which have `count` elements each."""
    bits, count = unsigned(alike(core, instruction.types, **tensors).itemsize), field(core, count, INT32_MAX, "count")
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
        dst0[:], dst1[:] = (
            joined.reshape(2, -1).T.reshape(2, -1) if instruction is _INTERLEAVE else joined.reshape(-1, 2).T
        )


@declared(_INTERLEAVE)
def Interleave(dst0: LocalTensor, dst1: LocalTensor, src0: LocalTensor, src1: LocalTensor, count: int) -> None:
    """Takes elements from `src0` and `src1` in turn. The first `count` go to `dst0`, the rest to `dst1`."""
    _shuffle(UNIT.get().issue("Interleave"), _INTERLEAVE, count, dst0=dst0, dst1=dst1, src0=src0, src1=src1)


@declared(_DE_INTERLEAVE)
def DeInterleave(
    dst0: LocalTensor,
    dst1: LocalTensor,
    src0: LocalTensor | None = None,
    src1: LocalTensor | int | None = None,
    count: int | None = None,
    *,
    src: LocalTensor | None = None,
    src_count: int | None = None,
) -> None:
    """The even elements of `src0` followed by `src1` go to `dst0`, the odd ones to `dst1`.

    `DeInterleave(dst0, dst1, src, src_count)` splits a single source.
    """
    core = UNIT.get().issue("DeInterleave")
    src0 = one_of(core, src0=src0, src=src)
    if count is not None and src_count is None:
        _shuffle(core, _DE_INTERLEAVE, count, dst0=dst0, dst1=dst1, src0=src0, src1=src1)
    elif count is None and (src1 is None) != (src_count is None):
        _shuffle(core, _DE_INTERLEAVE, src_count if src1 is None else src1, dst0=dst0, dst1=dst1, src=src0)
    else:
        raise bad_operand("DeInterleave takes dst0, dst1 and then either src0, src1, count or src, src_count")
