"""Padding, and the transposes that follow a tiling."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Annotated, Any

import numpy as np

from regsim.arch import BLOCK, round_up
from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, INTEGERS, S32, int32_t, require_type, uint16_t, uint32_t
from regsim.highlevel.declaring import Scratch, Size, checked, library, overloaded
from regsim.highlevel.lanewise_scratch import Pair, TypeSize, sizes_of
from regsim.highlevel.matrices import Elements, Matrices, whole_blocks
from regsim.isa import HOST, Braced, Dependence, Out, Within, instruction
from regsim.membase import transposes
from regsim.membase.operands import Dst, Src, field
from regsim.membase.transposes import TransposeType

__all__ = [
    "ConfusionTranspose", "ConfusionTransposeTiling", "GetConfusionTransposeMaxMinTmpSize",
    "GetConfusionTransposeTilingInfo", "GetTransposeMaxMinTmpSize", "GetTransposeTilingInfo", "Pad", "PadParams",
    "PadTiling", "PadTilingFunc", "Transpose", "UnPad", "UnPadParams", "UnPadTiling", "UnPadTilingFunc",
]  # fmt: skip


@dataclass
class PadParams:
    """The columns to add on each side, and their value."""

    left_pad: uint16_t = 0
    right_pad: uint16_t = 0
    pad_value: int32_t = 0


@dataclass
class UnPadParams:
    """The columns to drop. As the manual says, `left_pad` has no effect."""

    left_pad: uint16_t = 0
    right_pad: uint16_t = 0


@dataclass
class PadTiling:
    """The shape of the source."""

    src_height: Size = 0
    src_width: Size = 0


class UnPadTiling(PadTiling):
    """The same for `UnPad`."""


@dataclass
class ConfusionTransposeTiling:
    """Sizes, each in the field that the vendor's tiling has it in for the `TransposeType`."""

    param0: uint32_t = 0
    param1: uint32_t = 0
    param2: uint32_t = 0
    param3: uint32_t = 0
    param4: uint32_t = 0
    param5: uint32_t = 0
    param6: uint32_t = 0
    param7: uint32_t = 0


_WORDS = (*INTEGERS[2:6], F16, F32)
_MOVES: Any = {"templates": "T", "dependence": Dependence.PERMUTATION}
#: The side of a fractal.
_SIDE = 16
_T = TransposeType
_AXES = {_T.TRANSPOSE_ND2ND_021: (0, 2, 1), _T.TRANSPOSE_ND2ND_102: (1, 0, 2), _T.TRANSPOSE_ND2ND_210: (2, 1, 0)}
_SWAPS = _T.TRANSPOSE_NZ2ND_0213, _T.TRANSPOSE_NZ2NZ_0213
_SPLITS = _T.TRANSPOSE_NZ2NZ_012_WITH_N, _T.TRANSPOSE_NZ2ND_012_WITH_N
_JOINS = _T.TRANSPOSE_NZ2ND_012_WITHOUT_N, _T.TRANSPOSE_NZ2NZ_012_WITHOUT_N
_Kind = Annotated[int, Within(1, 15)]


def _kind(given: TransposeType | int) -> TransposeType:
    for each in (*_SWAPS, *_SPLITS, *_JOINS, _T.TRANSPOSE_ND2ND_ONLY, *_AXES):
        if given is each or given == each.value:
            return each
    raise bad_operand(f"the Transpose with a tiling does not take the type {getattr(given, 'name', given)}")


def _least_scratch(kind: TransposeType, type_size: int) -> int:
    return _SIDE * _SIDE * type_size * (1 if kind in _SWAPS else 2 if kind in (*_SPLITS, *_JOINS) else 0)


def _from_nz(flat: Elements, rows: int, columns: int) -> Elements:
    strips = flat.reshape(-1, columns // _SIDE, rows, _SIDE)
    return strips.moved(lambda each: each.swapaxes(1, 2)).reshape(-1, rows, columns)


def _to_nz(matrices: Elements) -> Elements:
    rows, columns = matrices.values.shape[-2:]
    return matrices.reshape(-1, rows, columns // _SIDE, _SIDE).moved(lambda each: each.swapaxes(1, 2))


def _transposed(call: Matrices, src: Src, kind: TransposeType, t: ConfusionTransposeTiling) -> Elements:
    def read(*shape: int) -> Elements:
        if not prod(shape):
            raise bad_operand("the tiling of Transpose has a size of 0", "fill it with GetTransposeTilingInfo")
        return call.stored("src", src, 1, prod(shape), 0).reshape(*shape)

    if kind in _AXES:
        call.core.chip.require(3510, kind.name)
        return read(t.param0, t.param1, t.param2).moved(lambda each: each.transpose(_AXES[kind]))
    require_type(kind.name, src.dtype, _WORDS)
    if kind is _T.TRANSPOSE_ND2ND_ONLY:
        return read(t.param1, t.param2).moved(lambda each: each.T)
    b, n, d = t.param1, t.param2, t.param3
    s = round_up(t.param4, _SIDE) if kind in _SWAPS else _SIDE * (t.param7 if kind is _SPLITS[0] else t.param6)
    padded, joined = round_up(d, _SIDE), round_up(n * d, _SIDE)
    if kind in _SPLITS:
        heads = _from_nz(read(b, s, joined), s, joined)[..., : n * d].reshape(b, s, n, d)
        result = heads.moved(lambda each: each.swapaxes(1, 2)).padded(0, padded - d)
    else:
        heads = _from_nz(read(b, n, s, padded), s, padded).reshape(b, n, s, padded)
        result = heads.moved(lambda each: each.swapaxes(1, 2))
        result = result if kind in _SWAPS else result[..., :d].reshape(b, s, n * d).padded(0, joined - n * d)
    return _to_nz(result) if "2NZ" in kind.name else result


# fmt: off
@library(mnemonic="vtranspose", types={2201: _WORDS, 3510: (*INTEGERS[:6], F16, BF16, F32)}, typed="src", **_MOVES)
def _by_tiling(dst: Dst, src: Src, shared_tmp_buffer: Scratch, transpose_type: TransposeType,
               tiling: Braced[ConfusionTransposeTiling]) -> None:
    kind = _kind(transpose_type)
    with Matrices(shared_tmp_buffer, _least_scratch(kind, src.dtype.itemsize)) as call:
        call.write("dst", dst, _transposed(call, src, kind, checked(tiling)).reshape(1, -1), 0, src.dtype)


@overloaded(transposes.Transpose, _by_tiling)
def Transpose() -> None:
    """Transposes 16 by 16 elements of 16 bits, in place if need be. The extended form also turns NCHW and NHWC.

    With a tiling it reorders the heads of attention between NZ and ND, or the axes of up to three. The older name of
    those forms is `ConfusionTranspose`.
    """


@instruction(HOST)
def GetTransposeMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, transpose_type_in: _Kind) -> Pair:
    """The most and the least bytes of scratch for the `Transpose` with a tiling."""
    kind = _kind(transpose_type_in)
    least = _least_scratch(kind, type_size)
    return least * -(-sizes_of(src_shape, 4)[2] // _SIDE) if kind in _SWAPS else least, least


@instruction(HOST)
def GetTransposeTilingInfo(src_shape: Sequence[int], stack_buffer_size: uint32_t, type_size: TypeSize,
                           transpose_type_in: _Kind, tiling: Out[ConfusionTransposeTiling]) -> None:
    """Fills that tiling. For the types of NZ data the shape is `[B, N, S, H / N]`."""
    kind = _kind(transpose_type_in)
    if kind in _AXES or kind is _T.TRANSPOSE_ND2ND_ONLY:
        tiling.param0, tiling.param1, tiling.param2 = [1, *sizes_of(src_shape, 2, 3)][-3:]
    else:
        tiling.param1, tiling.param2, s, tiling.param3 = sizes_of(src_shape, 4)
        tiling.param4, tiling.param6, tiling.param7 = s, -(-s // _SIDE), -(-s // _SIDE)


@library(mnemonic="vcopy", types=_WORDS, typed="src_tensor", **_MOVES)
def Pad(dst_tensor: Dst, src_tensor: Src, pad_params: Braced[PadParams], shared_tmp_buffer: Scratch,
        tiling: Braced[PadTiling]) -> None:
    """Widens each row to whole blocks. If the rows are whole blocks already, it replaces their last columns."""
    pads, shape, dtype = checked(pad_params), checked(tiling), src_tensor.dtype
    pitch = whole_blocks(shape.src_width, dtype)
    with Matrices(shared_tmp_buffer, BLOCK * (pitch > shape.src_width), in_place=True) as call:
        room = pitch - shape.src_width
        left = field(call.core, pads.left_pad, room, "left_pad")
        right = field(call.core, pads.right_pad, room - left if room else BLOCK // dtype.itemsize - 1, "right_pad")
        rows = call.stored("src_tensor", src_tensor, shape.src_height, shape.src_width, 0)
        value = Elements(np.array([pads.pad_value], S32)).converted(dtype).values[0]
        result = (rows if room else rows[:, : pitch - right]).padded(left, right, value)
        call.write("dst_tensor", dst_tensor, result.padded(0, pitch - result.values.shape[1]), 0, dtype)


@library(mnemonic="vcopy", types=_WORDS, typed="src_tensor", **_MOVES)
def UnPad(dst_tensor: Dst, src_tensor: Src, un_pad_params: Braced[UnPadParams], shared_tmp_buffer: Scratch,
          tiling: Braced[UnPadTiling]) -> None:
    """Drops the last columns of rows of whole blocks, and packs the rest."""
    shape, dtype = checked(tiling), src_tensor.dtype
    with Matrices(in_place=True) as call:
        call.require_blocks("src_width", shape.src_width, dtype)
        dropped = field(call.core, checked(un_pad_params).right_pad, BLOCK // dtype.itemsize - 1, "right_pad")
        rows = call.stored("src_tensor", src_tensor, shape.src_height, shape.src_width - dropped, shape.src_width)
        call.write("dst_tensor", dst_tensor, rows, 0, dtype)


@instruction(HOST)
def PadTilingFunc(src_shape: Sequence[int], ori_src_shape: Sequence[int], stack_buffer_size: uint32_t,
                  type_size: TypeSize, tiling: Out[PadTiling]) -> None:
    """Fills the tiling of `Pad`."""
    tiling.src_height, tiling.src_width = sizes_of(src_shape, 2)


@instruction(HOST)
def UnPadTilingFunc(src_shape: Sequence[int], stack_buffer_size: uint32_t, type_size: TypeSize,
                    tiling: Out[UnPadTiling]) -> None:
    """Fills the tiling of `UnPad`."""
    tiling.src_height, tiling.src_width = sizes_of(src_shape, 2)
# fmt: on


ConfusionTranspose = Transpose
GetConfusionTransposeMaxMinTmpSize, GetConfusionTransposeTilingInfo = GetTransposeMaxMinTmpSize, GetTransposeTilingInfo
