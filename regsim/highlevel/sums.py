"""Sums and means of rows, and running sums."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Choice
from regsim.formats import F32, S16, S64, DType, element_type, require_type
from regsim.highlevel.declaring import Scratch, Size, checked, library
from regsim.highlevel.matrices import Elements, Matrices
from regsim.highlevel.row_scratch import cumulative_scratch, sum_scratch
from regsim.isa import Braced, Dependence, ElementType, Within
from regsim.lanes.vector import Vec
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src, field
from regsim.ops.reduction import reduce_sum

__all__ = [
    "CumSum", "CumSumAlgorithm", "CumSumConfig", "CumSumInfo", "Mean", "MeanParams", "ReduceXorSum", "Sum", "SumParams",
    "defaultCumSumConfig",
]  # fmt: skip


@dataclass
class SumParams:
    """`outter` rows of `n` elements, `inner` apart. It is also named `MeanParams`."""

    outter: Size = 1
    inner: Size = 0
    n: Size = 0


@dataclass
class CumSumInfo:
    """`outter` rows of `inner` elements."""

    outter: Size = 0
    inner: Size = 0


class CumSumAlgorithm(Choice):
    """Both add in the same order here."""

    CUMSUM_ALGORITHM_LINEBYLINE = 0
    CUMSUM_ALGORITHM_SKLANSKY = 1


@dataclass
class CumSumConfig:
    """Whether `CumSum` runs along each row or down each column, and whether it also gives the last row."""

    is_last_axis: bool = True
    is_reuse_source: bool = False
    output_last_row: bool = False
    algorithm: CumSumAlgorithm = CumSumAlgorithm.CUMSUM_ALGORITHM_LINEBYLINE


MeanParams, defaultCumSumConfig = SumParams, CumSumConfig()
_LastAxis = Annotated[int, Within(-1, -1)]
_SUMS: Any = {"mnemonic": "vcadd", "dependence": Dependence.REDUCTION}


def _row_sums(call: Matrices, src: Src, shape: SumParams, dtype: DType) -> Any:
    """Added as a tree of neighbours, in `dtype`."""
    call.require_blocks("inner", shape.inner, src.dtype)
    rows = call.stored("src_tensor", src, shape.outter, field(call.core, shape.n, shape.inner, "n"), shape.inner)
    group = 1 << (shape.n - 1).bit_length()
    lanes = np.zeros((shape.outter, group), dtype)
    lanes[:, : shape.n] = rows.values
    sums = reduce_sum(Vec.of(lanes.ravel()), call.core.ctrl, group).numpy()
    undefined: Any = None if rows.undefined is None else rows.undefined.any(1)
    return Elements(sums, undefined).reshape(1, -1)


def _needed(n: int, dtype: DType) -> int:
    """Rows of one repeat go straight to their results."""
    return sum_scratch(n, dtype.itemsize) * (n * dtype.itemsize > VECTOR_REG_WIDTH)


# fmt: off
@library(templates="T reduce_dim is_reuse_source is_basic_block", types=REALS, typed="src_tensor", **_SUMS)
def Sum(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch, sum_params: Braced[SumParams],
        *, reduce_dim: _LastAxis = -1, is_reuse_source: bool = False, is_basic_block: bool = False) -> None:
    """The sum of each row."""
    shape, dtype = checked(sum_params), src_tensor.dtype
    with Matrices(shared_tmp_buffer, _needed(shape.n, dtype)) as call:
        call.write("dst_tensor", dst_tensor, _row_sums(call, src_tensor, shape, dtype), 0, dtype)


@library(templates="T acc_type is_reuse_source is_basic_block reduce_dim", types=REALS, typed="src_tensor", **_SUMS)
def Mean(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch, mean_params: Braced[SumParams],
         *, acc_type: ElementType | None = None, is_reuse_source: bool = False, is_basic_block: bool = False,
         reduce_dim: _LastAxis = -1) -> None:
    """The mean of each row. Float16 can be added up in an `acc_type` of float32."""
    shape, dtype = checked(mean_params), src_tensor.dtype
    wide = dtype if acc_type is None else element_type(acc_type)
    require_type("the acc_type of Mean", wide, tuple(dict.fromkeys((dtype, F32))))
    with Matrices(shared_tmp_buffer, min(_needed(shape.n, dtype), BLOCK)) as call:
        means = _row_sums(call, src_tensor, shape, wide) * wide.type(1 / shape.n)
        call.write("dst_tensor", dst_tensor, means, 0, dtype)


@library(templates="T is_reuse_source", types=(S16,), typed="src0_tensor", **_SUMS)
def ReduceXorSum(dst_tensor: Dst, src0_tensor: Src, src1_tensor: Src, shared_tmp_buffer: Scratch, cal_count: Size,
                 *, is_reuse_source: bool = False) -> None:
    """The sum of `src0 ^ src1`, which saturates."""
    with Matrices(shared_tmp_buffer, 2 * S16.itemsize * cal_count) as call:
        left = call.stored("src0_tensor", src0_tensor, 1, cal_count, 0)
        total = (left ^ call.stored("src1_tensor", src1_tensor, 1, cal_count, 0, S16)) + np.zeros(1, S64)
        call.write("dst_tensor", dst_tensor, np.minimum(np.maximum(total.sum(), -32768), 32767), 0, S16)


@library(templates="T config", types=REALS, typed="src_tensor", mnemonic="vadd", dependence=Dependence.REDUCTION)
def CumSum(dst_tensor: Dst, last_row_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch,
           cum_sum_info: Braced[CumSumInfo], *, config: Braced[CumSumConfig] = defaultCumSumConfig) -> None:
    """Each element plus all before it, added in float32. `last_row_tensor` is written if the config asks for it."""
    shape, options, dtype = checked(cum_sum_info), checked(config), src_tensor.dtype
    least = cumulative_scratch(shape.outter, shape.inner, dtype.itemsize, options.is_last_axis)[1]
    with Matrices(shared_tmp_buffer, least, in_place=True) as call:
        if options.algorithm is not defaultCumSumConfig.algorithm:
            call.core.chip.require(3510, options.algorithm.name)
        call.require_blocks("inner", shape.inner, dtype)
        rows = call.read("src_tensor", src_tensor, shape.outter, shape.inner, 0)
        sums: Any = np.add.accumulate(rows, axis=int(options.is_last_axis))
        call.write("dst_tensor", dst_tensor, sums, 0, dtype)
        if options.output_last_row:
            call.write("last_row_tensor", last_row_tensor, sums[-1:], 0, dtype)
# fmt: on
