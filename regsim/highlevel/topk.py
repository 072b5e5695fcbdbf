"""`TopK`, with its tiling."""

from dataclasses import dataclass
from typing import Annotated, Any, overload

import numpy as np

from regsim.arch import BLOCK, Choice
from regsim.errors import bad_operand
from regsim.formats import BOOL, F64, FLOATS, INT32_MAX, INTEGERS, S32, TypeLike, element_type, int32_t, require_type
from regsim.highlevel.declaring import Scratch, checked, field_checker, library
from regsim.highlevel.lanewise_scratch import Pair, TypeSize, on_3510
from regsim.highlevel.matrices import Elements, Matrices, whole_blocks
from regsim.highlevel.row_scratch import GetSortMaxMinTmpSize
from regsim.highlevel.sorting import SortConfig
from regsim.isa import HOST, Braced, Dependence, Out, Within, instruction
from regsim.lanes.numpy_backend import Array
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src, field
from regsim.scalar.platform import PlatformAscendC

__all__ = [
    "GetTopKMaxMinTmpSize", "TopK", "TopKAlgo", "TopKConfig", "TopKInfo", "TopKMode", "TopKOrder", "TopKTilingFunc",
    "TopkTiling", "defaultTopKConfig",
]  # fmt: skip

_Count = Annotated[int32_t, Within(1, INT32_MAX)]
_GROUP = 32


class TopKMode(Choice):
    """NSMALL takes rows of 32, and does not pad the rows of its results to whole blocks."""

    TOPK_NORMAL = 0
    TOPK_NSMALL = 1


class TopKAlgo(Choice):
    """RADIX_SELECT, on arch 3510, also takes integers and bfloat16. Both are stable here."""

    RADIX_SELECT = 0
    MERGE_SORT = 1


class TopKOrder(Choice):
    """UNSET leaves the choice to `is_largest`."""

    UNSET = 0
    LARGEST = 1
    SMALLEST = 2


@dataclass
class TopKConfig:
    """Without `sorted` the chip promises no order; here the results are sorted all the same."""

    algo: TopKAlgo = TopKAlgo.MERGE_SORT
    order: TopKOrder = TopKOrder.UNSET
    sorted: bool = True


@dataclass
class TopKInfo:
    """`outter` rows of `n` elements, padded to `inner` with values that cannot win."""

    outter: _Count = 1
    inner: _Count = 0
    n: _Count = 0


@dataclass
class TopkTiling:
    """The scratch, in elements of four bytes. The vendor's other fields only steer its steps."""

    tmp_local_size: int32_t = 0


defaultTopKConfig = TopKConfig()


def _merge_scratch(inner: int, outter: int, has_index: bool, mode: TopKMode, is_largest: bool) -> int:
    if mode is TopKMode.TOPK_NORMAL:
        return inner * (16 if has_index else 20)
    return inner * outter * (8 if has_index else 12) + (
        0 if on_3510() else 2 * BLOCK + 4 * inner * outter * (not is_largest)
    )


def _order(rows: Array, is_largest: bool) -> Array:
    """NaN comes first either way, and of equal values the earlier."""
    if rows.dtype in INTEGERS:
        return (~rows if is_largest else rows).argsort(1, kind="stable")
    keys = -rows.astype(F64) if is_largest else rows.astype(F64)
    return np.lexsort((keys, ~np.isnan(keys)), axis=1) if np.isnan(keys).any() else keys.argsort(1, kind="stable")


# fmt: off
@library(templates="T is_init_index is_hasfinish is_reuse_src topk_mode config", mnemonic="vmrgsort4",
         types={2201: REALS, 3510: (*INTEGERS, *FLOATS)}, typed="src_local", dependence=Dependence.REDUCTION)
def TopK(dst_value_local: Dst, dst_index_local: Dst, src_local: Src, src_index_local: Src, finish_local: Src,
         shared_tmp_buffer: Scratch, k: _Count, tilling: Braced[TopkTiling], top_k_info: Braced[TopKInfo],
         is_largest: bool = True, *, is_init_index: bool = False, is_hasfinish: bool = False,
         is_reuse_src: bool = False, topk_mode: TopKMode = TopKMode.TOPK_NORMAL,
         config: Braced[TopKConfig] = defaultTopKConfig) -> None:
    """The `k` greatest or least elements of each row, with their positions or, with `is_init_index`, their indices.

    With `is_hasfinish`, each index of a row that `finish_local` marks is `n`.
    """
    info, options, dtype = checked(top_k_info), checked(config), src_local.dtype
    is_small = topk_mode is TopKMode.TOPK_NSMALL
    is_largest = is_largest if options.order is TopKOrder.UNSET else options.order is TopKOrder.LARGEST
    least = _merge_scratch(info.inner, info.outter, True, topk_mode, True)
    with Matrices(shared_tmp_buffer, least) as call:
        if options != defaultTopKConfig:
            call.core.chip.require(3510, "config of TopK")
        if options.algo is TopKAlgo.MERGE_SORT:
            require_type("TopK by MERGE_SORT", dtype, REALS)
        if info.inner % _GROUP or (is_small and (info.inner != _GROUP or is_hasfinish)):
            raise bad_operand(f"inner must be a multiple of {_GROUP}; TOPK_NSMALL needs {_GROUP}, and no finish")
        field(call.core, k, field(call.core, info.n, info.inner, "n"), "k")
        rows = call.stored("src_local", src_local, info.outter, info.inner, 0)
        order = _order(rows.values, is_largest)[:, :k]
        unsure = None if rows.undefined is None else rows.undefined.any(1, keepdims=True).repeat(k, 1)
        indices = Elements(order.astype(S32), unsure)
        if is_init_index:
            given = call.stored("src_index_local", src_index_local, info.outter if is_small else 1, info.inner, 0, S32)
            indices = given.moved(lambda each: np.take_along_axis(each, order, 1)) + 0 * indices
        if is_hasfinish:
            is_finished = call.stored("finish_local", finish_local, info.outter, 1, 0, BOOL)
            indices = indices.where(~is_finished, S32.type(info.n))
        values = Elements(np.take_along_axis(rows.values, order, 1), unsure)
        call.write("dst_value_local", dst_value_local, values, k if is_small else whole_blocks(k, dtype), dtype)
        call.write("dst_index_local", dst_index_local, indices, k if is_small else whole_blocks(k, S32), S32)


@instruction(HOST)
def TopKTilingFunc(ascendc_platform: PlatformAscendC, inner: _Count, outter: _Count, k: _Count,
                   data_type_size: TypeSize, is_init_index: bool, mode: TopKMode, is_largest: bool,
                   top_k_tiling: Out[TopkTiling]) -> None:
    """Fills the tiling of `TopK`."""
    top_k_tiling.tmp_local_size = _merge_scratch(inner, outter, is_init_index, mode, is_largest) // 4


@overload
def GetTopKMaxMinTmpSize(ascendc_platform: PlatformAscendC, inner: _Count, outter: _Count, is_reuse_source: bool,
                         is_init_index: bool, mode: TopKMode, is_largest: bool, data_type_size: TypeSize) -> Pair:
    return (_merge_scratch(inner, outter, is_init_index, mode, is_largest),) * 2
@overload
def GetTopKMaxMinTmpSize(inner: _Count, outter: _Count, k: _Count, is_reuse_source: bool, is_init_index: bool,
                         mode: TopKMode, is_largest: bool, data_type: TypeLike, config: TopKConfig) -> Pair:
    dtype, config = element_type(data_type), field_checker(TopKConfig, "config")(config)
    selecting = dtype.itemsize * max(inner, 256 * (dtype.itemsize == 8)) + max(4 * inner, 512)
    sorting = GetSortMaxMinTmpSize([k], dtype, S32, False, SortConfig(has_src_index=True))[1] * config.sorted
    keys = dtype.itemsize * inner * (not is_reuse_source and (dtype.kind != "u" or not is_largest))
    indices = 0 if is_init_index else 4 * inner * (outter if mode is TopKMode.TOPK_NSMALL else 1)
    return (max(selecting, sorting) + keys + indices,) * 2
@instruction(HOST)
def GetTopKMaxMinTmpSize(*operands: Any, **options: Any) -> Any:
    """The most and the least bytes of scratch for `TopK`: by MERGE_SORT, or with a config by RADIX_SELECT."""
# fmt: on
