"""The logarithm of a softmax, its gradient, and the repair of its masked rows."""

from typing import Any

import numpy as np

from regsim.arch import BLOCK
from regsim.errors import bad_operand
from regsim.formats import uint8_t, uint32_t, unsigned
from regsim.highlevel.declaring import NeededScratch, Scratch, library
from regsim.highlevel.matrices import Elements, Matrices
from regsim.highlevel.softmax_shapes import LogSoftMaxTiling, SoftMaxShapeInfo, SoftMaxTiling, shape_of
from regsim.isa import Braced, Dependence, InOut, ScalarValue
from regsim.lanes.numbers import to_lane
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src

__all__ = ["AdjustSoftMaxRes", "LogSoftMax", "SoftmaxGrad", "SoftmaxGradFront"]

_Shape = Braced[SoftMaxShapeInfo] | None
_OF_ROWS: Any = {"types": REALS, "dependence": Dependence.REDUCTION}


def _shape(call: Matrices, src: Src, tiling: object, given: object, is_data_format_nz: bool) -> tuple[int, int, int]:
    """The rows, their stored length, and their true length."""
    if is_data_format_nz:
        raise bad_operand(f"{call.core.site.name} of NZ data is not emulated", "convert the data to ND first")
    shape = shape_of(call.core, src, tiling, given)
    return shape.src_m, shape.src_k, shape.ori_src_k


def _write_blocks(call: Matrices, role: str, tensor: Dst, column: Elements, dtype: Any) -> None:
    call.write(role, tensor, column.moved(lambda each: each.repeat(BLOCK // dtype.itemsize, 1)), 0, dtype)


def _gradient(dst: Dst, grad: Src, src: Src, tmp: Dst, is_front: bool, *described: Any) -> None:
    with Matrices(tmp, BLOCK, in_place=True) as call:
        rows, columns, count = _shape(call, src, *described)
        y, dy = (
            call.read("src_tensor", src, rows, columns, 0),
            call.read("grad_tensor", grad, rows, columns, 0, src.dtype),
        )
        total = (dy * y)[:, :count].sum()
        if is_front:
            _write_blocks(call, "dst_tensor", dst, total, src.dtype)
        else:
            call.write("dst_tensor", dst, (dy - total) * y, 0, src.dtype)


# fmt: off
@library(templates="T is_reuse_source is_data_format_nz", mnemonic="vexp", typed="src", **_OF_ROWS)
def LogSoftMax(dst: Dst, sum: Dst, max: Dst, src: Src, shared_tmp_buffer: NeededScratch,
               tiling: Braced[LogSoftMaxTiling], softmax_shape_info: _Shape = None,
               *, is_reuse_source: bool = False, is_data_format_nz: bool = False) -> None:
    """`SoftMax`, and then the logarithm. As the manual says, that is to base 10."""
    with Matrices(shared_tmp_buffer, BLOCK, in_place=True) as call:
        rows, columns, count = _shape(call, src, tiling, softmax_shape_info, is_data_format_nz)
        x = call.read("src", src, rows, columns, 0)
        greatest: Any = np.maximum.reduce(x[:, :count], axis=1, keepdims=True)
        powers = np.exp(x - greatest)
        total = powers[:, :count].sum()
        call.write("dst", dst, np.log10(powers / total), 0, src.dtype)
        _write_blocks(call, "sum", sum, total, src.dtype)
        _write_blocks(call, "max", max, greatest, src.dtype)


@library(templates="T is_reuse_source is_data_format_nz", mnemonic="vmul", typed="src_tensor", **_OF_ROWS)
def SoftmaxGrad(dst_tensor: Dst, grad_tensor: Src, src_tensor: Src, shared_tmp_buffer: Scratch,
                tiling: Braced[SoftMaxTiling], is_front: bool = False, softmax_shape_info: _Shape = None,
                *, is_reuse_source: bool = False, is_data_format_nz: bool = False) -> None:
    """`(grad - sum(grad * src)) * src` along each row. With `is_front` it is `SoftmaxGradFront`."""
    _gradient(dst_tensor, grad_tensor, src_tensor, shared_tmp_buffer, is_front, tiling, softmax_shape_info,
              is_data_format_nz)


@library(templates="T is_basic_block is_data_format_nz", mnemonic="vmul", typed="src_tensor", **_OF_ROWS)
def SoftmaxGradFront(dst_tensor: Dst, grad_tensor: Src, src_tensor: Src, shared_tmp_buffer: Scratch,
                     tiling: Braced[SoftMaxTiling], softmax_shape_info: _Shape = None,
                     *, is_basic_block: bool = False, is_data_format_nz: bool = False) -> None:
    """`sum(grad * src)` of each row, which fills one 32-byte block."""
    _gradient(dst_tensor, grad_tensor, src_tensor, shared_tmp_buffer, True, tiling, softmax_shape_info,
              is_data_format_nz)


@library(templates="T1 T2 is_data_format_nz step_size_mode", mnemonic="vdup", typed="soft_max_res", **_OF_ROWS)
def AdjustSoftMaxRes(soft_max_res: InOut[Src], max_tensor: Src, from_bits: uint32_t, to: ScalarValue,
                     softmax_shape_info: Braced[SoftMaxShapeInfo],
                     *, is_data_format_nz: bool = False, step_size_mode: uint8_t = 0) -> bool:
    """Fills each row whose maximum has the bits `from_bits` with `to`, and returns whether there was one.

    The maxima fill a block each, or with a `step_size_mode` other than 0 one element.
    """
    with Matrices(in_place=True) as call:
        rows, columns, _ = _shape(call, soft_max_res, (), softmax_shape_info, is_data_format_nz)
        width = max_tensor.dtype.itemsize
        maxima = call.stored("max_tensor", max_tensor, rows, 1, 1 if step_size_mode else BLOCK // width, *REALS)
        kept = Elements(maxima.values.view(unsigned(width)) != from_bits % (1 << 8 * width), maxima.undefined)
        result = call.stored("soft_max_res", soft_max_res, rows, columns, 0)
        filler = to_lane(to, soft_max_res.dtype, "to").numpy()
        call.write("soft_max_res", soft_max_res, result.where(kept, filler), 0)
    return not kept.values.all()
# fmt: on
