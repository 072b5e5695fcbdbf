"""`DataCopyPad`: rows of any length, padded to whole blocks on their way in."""

from typing import Any, overload

import numpy as np

from regsim.arch import BLOCK, MEMORY_OF, Hardware, TPosition, round_up
from regsim.buffers.tensors import GlobalTensor, LocalTensor, Tensor
from regsim.dma import fractals
from regsim.dma.direct import padded_directly
from regsim.dma.loop_mode import LoopMode, turns
from regsim.dma.params import (
    MOST_ROWS,
    U21_MAX,
    U40_MAX,
    DataCopyExtParams,
    DataCopyPadExtParams,
    DataCopyPadParams,
    DataCopyParams,
    Nd2NzParams,
    PaddingMode,
)
from regsim.dma.routes import COPIED, L1, PADDED, Route, route_of
from regsim.dma.rows import ARBITRARY, FIRST_ELEMENT, VALUE, copy_rows, move_rows, pad_rows
from regsim.errors import bad_operand
from regsim.formats import U16_MAX, U32_MAX, DType, TypeLike, element_type, type_name
from regsim.isa import (
    KERNEL,
    Braced,
    Dependence,
    Out,
    ScalarValue,
    form,
    instruction,
    struct,
    with_shortcut,
)
from regsim.lanes.numbers import Number, in_range, to_lane
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.machine.unit import current_core

__all__ = ["DataCopyPad", "SetPadValue"]

#: The elements before and after a row in bytes, where their value comes from, and its bits.
Padding = tuple[int, int, int, int]
_NO_PADDING = 0, 0, FIRST_ELEMENT, 0
#: By arch: the largest gap in GM, in bytes, and in a local memory, in blocks.
_MOST_GAP = {2201: (U32_MAX, U32_MAX), 3002: (U32_MAX, U32_MAX), 3510: (U40_MAX, U16_MAX)}
_PADDED_TYPES = COPIED | {3002: tuple(each for each in COPIED[3002] if each.itemsize <= 4)}
_NORMAL = PaddingMode.Normal


class PadRegister:
    """Holds bits, or a Python number that takes the type of the copy that uses it."""

    def __init__(self, core: Core) -> None:
        self.bits: int | None = None
        self.number: Number = None


def bits_of(value: Number, dtype: DType, what: str) -> int:
    if type(value) is int and value == 0:
        return 0
    return int.from_bytes(to_lane(value, dtype, what).numpy().tobytes(), "little")


def _set_pad_value(dtype: TypeLike, value: Number, pos: TPosition | None) -> None:
    core = current_core("SetPadValue")
    if pos is not None and MEMORY_OF.get(pos, Hardware.UB) is not Hardware.UB:
        raise bad_operand(f"SetPadValue's pos is a position in UB, not {pos!r}")
    bits = None if dtype is None else bits_of(value, element_type(dtype), "padding_value")
    if core.role.kind == "vector":
        register = core.part(PadRegister)
        register.bits, register.number = bits, value


@overload
def SetPadValue(dtype: TypeLike, padding_value: ScalarValue, *, pos: TPosition | None = None) -> None:
    _set_pad_value(dtype, padding_value, pos)


@overload
def SetPadValue(padding_value: ScalarValue, *, pos: TPosition | None = None) -> None:
    is_typed = isinstance(padding_value, np.generic) and not isinstance(padding_value, float)
    _set_pad_value(type(padding_value) if is_typed else None, padding_value, pos)


@instruction(KERNEL, templates="T pos")
def SetPadValue(*operands: Any, **options: Any) -> None:
    """Sets the padding of later `DataCopyPad` calls whose `is_pad` is false: `SetPadValue(np.float16, 1)`.

    The type may be left out, as in C++. `pos`, if given, is a position in UB. Cube cores skip the call.
    """


def _padding(core: Core, params: Any, dtype: DType, to_l1: bool) -> Padding:
    if type(params) is not DataCopyPadExtParams and type(params) is not DataCopyPadParams:
        params = struct(params, DataCopyPadExtParams, "pad_params")
    width, is_pad = dtype.itemsize, params.is_pad
    left = in_range(params.left_padding, 0, BLOCK // width, "left_padding, in elements,") * width
    right = in_range(params.right_padding, 0, BLOCK // width, "right_padding, in elements,") * width
    if is_pad is not False and in_range(is_pad, 0, 1, "is_pad"):
        if type(params) is DataCopyPadParams:
            bits = in_range(params.padding_value, -(1 << 63), (1 << 64) - 1, "padding_value, the bits of an element,")
        else:
            bits = bits_of(params.padding_value, dtype, "padding_value")
        if bits and width == 8:
            raise bad_operand(f"padding_value must be 0 for {type_name(dtype)}, as for every 64-bit type")
        core.part(PadRegister).bits = bits
        return left, right, VALUE if left or right or core.chip.arch == 3510 else FIRST_ELEMENT, bits
    if not (left or right or to_l1):
        return _NO_PADDING
    register = core.part(PadRegister)
    if register.bits is not None:
        return left, right, VALUE, register.bits
    if register.number is not None:
        return left, right, VALUE, bits_of(register.number, dtype, "the value of SetPadValue")
    return left, right, ARBITRARY, 0


def _geometry(core: Core, params: Any, dtype: DType, from_gm: bool) -> tuple[int, int, int, int]:
    """Rows, their bytes, and the gaps in the source and the destination in their own units."""
    if type(params) is DataCopyParams:
        most_bytes = most_in_gm = most_local = U16_MAX
        src_gap, dst_gap = params.src_gap, params.dst_gap
    else:
        params = struct(params, DataCopyExtParams, "data_copy_params")
        most_bytes, (most_in_gm, most_local) = U21_MAX, _MOST_GAP[core.chip.arch]
        src_gap, dst_gap = params.src_stride, params.dst_stride
        in_range(params.rsv, 0, U32_MAX, "rsv")
    rows = in_range(params.block_count, 0, MOST_ROWS, "block_count")
    size = in_range(params.block_len, 0, most_bytes, "block_len, in bytes,")
    if size % dtype.itemsize:
        raise bad_operand(f"block_len is {size} bytes, which is not whole elements of {type_name(dtype)}")
    if from_gm:
        src_gap = in_range(src_gap, -size if most_in_gm == U40_MAX else 0, most_in_gm, "src_stride, a gap in bytes,")
        return rows, size, src_gap, in_range(dst_gap, 0, most_local, "dst_stride, a gap in blocks,")
    src_gap = in_range(src_gap, 0, most_local, "src_stride, a gap in blocks,")
    return rows, size, src_gap, in_range(dst_gap, 0, most_in_gm, "dst_stride, a gap in bytes,")


def _copy_in(
    core: Core, route: Route, dst: View, src: View, size: int, rows: int, pitch: int, src_pitch: int, padding: Padding
) -> None:
    left, right, kind, bits = padding
    total = left + size + right + BLOCK - 1 & -BLOCK
    of = core.access(route.pipe, src, size, False, rows, src_pitch, 1)
    to = core.access(route.pipe, dst, total, True, rows, pitch)
    span = dst.buffer.memory.span
    copy_rows.native(to + left, of, size, rows, pitch, src_pitch, span, src.buffer.memory.span)
    if total != size:
        pad_rows.native(to, rows, pitch, left, left + size, total, dst.dtype.itemsize, kind, bits, span)


def _copy_in_compact(
    core: Core, route: Route, dst: View, src: View, size: int, rows: int, pitch: int, src_pitch: int, padding: Padding
) -> None:
    (_, _, kind, bits), width, span = padding, dst.dtype.itemsize, dst.buffer.memory.span
    total = rows * size + BLOCK - 1 & -BLOCK
    of = core.access(route.pipe, src, size, False, rows, src_pitch, 1)
    to = core.access(route.pipe, dst, total, True)
    copy_rows.native(to, of, size, rows, pitch, src_pitch, span, src.buffer.memory.span)
    pad_rows.native(to, 1, 0, 0, rows * size, total, width, kind, bits, span)


def _route(core: Core, dst: Tensor, src: Tensor, mode: PaddingMode) -> Route | None:
    if mode is not _NORMAL:
        core.chip.require(3510, "PaddingMode.Compact")
    return route_of(core, dst, src, PADDED)


@overload
def DataCopyPad(
    dst: Out[LocalTensor],
    src: GlobalTensor,
    data_copy_params: Braced[DataCopyExtParams] | DataCopyParams,
    pad_params: Braced[DataCopyPadExtParams] | DataCopyPadParams,
    *,
    mode: PaddingMode = PaddingMode.Normal,
) -> None:
    core = current_core("DataCopyPad")
    route = _route(core, dst, src, mode)
    if route is None:
        return
    rows, size, src_gap, dst_gap = _geometry(core, data_copy_params, src.dtype, True)
    padding = _padding(core, pad_params, src.dtype, dst.buffer.hardware is L1)
    if not (rows and size):
        return
    total = padding[0] + size + padding[1] + BLOCK - 1 & -BLOCK
    copy_in, written, pitch = (
        (_copy_in, total, total + BLOCK * dst_gap) if mode is _NORMAL else (_copy_in_compact, size, size)
    )
    for to, of in turns(core, route, dst, src, written, rows, pitch) if LoopMode in core.parts else ((dst, src),):
        copy_in(core, route, to, of, size, rows, pitch, size + src_gap, padding)


@overload
def DataCopyPad(
    dst: Out[GlobalTensor],
    src: LocalTensor,
    data_copy_params: Braced[DataCopyExtParams] | DataCopyParams,
    *,
    mode: PaddingMode = PaddingMode.Normal,
) -> None:
    core = current_core("DataCopyPad")
    route = _route(core, dst, src, mode)
    if route is None:
        return
    rows, size, src_gap, dst_gap = _geometry(core, data_copy_params, src.dtype, False)
    src_pitch, pitch = round_up(size) + BLOCK * src_gap if mode is _NORMAL else size, size + dst_gap
    if rows and size:
        for to, of in turns(core, route, dst, src, size, rows, pitch) if LoopMode in core.parts else ((dst, src),):
            move_rows(core, route, to, of, size, rows, pitch, src_pitch, 1)


@overload
@form(templates="T", aliases={"pad_params": "nd2nz_params"}, dependence=Dependence.PERMUTATION)
def DataCopyPad(
    dst: Out[LocalTensor],
    src: LocalTensor,
    data_copy_params: Braced[DataCopyExtParams] | DataCopyParams,
    nd2nz_params: Braced[Nd2NzParams],
) -> None:
    core = current_core("DataCopyPad")
    if route := route_of(core, dst, src, PADDED):
        rows, size, src_gap, dst_gap = _geometry(core, data_copy_params, src.dtype, False)
        layout = struct(nd2nz_params, Nd2NzParams, "nd2nz_params")
        fractals.through_gm(core, route, dst, src, size, rows, size + dst_gap, round_up(size) + BLOCK * src_gap, layout)


@with_shortcut(padded_directly)
@instruction(KERNEL, templates="T mode", types=_PADDED_TYPES, typed="src")
def DataCopyPad(*operands: Any, **options: Any) -> None:
    """Copies `block_count` rows of `block_len` bytes between GM and UB; on 3510, also from either to L1.

    A gap counts bytes in GM and 32-byte blocks in UB. A copy to GM writes just the rows. A copy from GM
    takes `pad_params` and writes whole blocks. With `is_pad` the padding is `padding_value`; without, it
    is the value of `SetPadValue`, or else undefined. If no padding is asked for, the row's first element
    fills its last block in UB. With `mode=PaddingMode.Compact` (3510) the rows abut in UB, and only the end is
    filled. From UB to L1 the fourth argument is `nd2nz_params`, which converts the rows to NZ.
    """
