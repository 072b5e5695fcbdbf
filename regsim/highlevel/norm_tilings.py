"""The tilings of the normalisations, and their scratch. A struct has the fields that change a result."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, overload

from regsim.arch import BLOCK, round_up
from regsim.errors import bad_operand
from regsim.formats import uint32_t
from regsim.highlevel.declaring import Size
from regsim.highlevel.lanewise_scratch import REPEAT, Pair, TypeSize, on_3510, sizes_of
from regsim.isa import HOST, Out, instruction


@dataclass
class LayerNormTiling:
    """`b_length * s_length` rows of `h_length` elements, of which `original_h_length` hold data."""

    b_length: Size = 0
    s_length: Size = 0
    h_length: Size = 0
    original_h_length: Size = 0


class RmsNormTiling(LayerNormTiling):
    """The same for `RmsNorm`."""


class DeepNormTiling(LayerNormTiling):
    """The same for `DeepNorm`."""


class LayerNormGradTiling(LayerNormTiling):
    """The same for `LayerNormGrad`."""


class LayerNormGradBetaTiling(LayerNormTiling):
    """The same for `LayerNormGradBeta`."""


@dataclass
class LayerNormSeparateTiling:
    """The `LayerNorm` that takes this has its shape from a `LayerNormPara`."""

    a_length: uint32_t = 0
    r_length: uint32_t = 0


@dataclass
class BatchNormTiling:
    """`original_b_length` samples of `mean_var_size` features."""

    original_b_length: Size = 0
    mean_var_size: Size = 0


@dataclass
class GroupNormTiling:
    """`n` samples of `c` channels in `g` groups. A channel has `hw` elements, padded to whole blocks."""

    n: Size = 0
    c: Size = 0
    hw: Size = 0
    g: Size = 0


def _floats(count: int) -> int:
    return round_up(4 * count)


def norm_scratch(rows: int, columns: int, type_size: int, reuses: bool) -> Pair:
    """Two statistics, and three copies of the data: all of it at most, and one row at least."""
    copies = 2 if reuses and type_size == 4 else 3
    return copies * _floats(rows * columns) + 2 * _floats(rows), copies * _floats(columns) + 2 * _floats(rows)


def rms_scratch(rows: int, columns: int, type_size: int) -> Pair:
    row = 4 * columns * (4 // min(type_size, 4))
    return rows * row + 4 * round_up(rows, BLOCK // type_size), row + BLOCK


def normalize_scratch(rows: int, columns: int, gamma_size: int) -> Pair:
    row = _floats(columns)
    return 2 * row * (1 + round_up(rows, 8)), max(_floats(rows), row * (2 if gamma_size == 4 else 4))


def _rows(shape: Sequence[int]) -> tuple[int, int]:
    b, s, h, *_ = sizes_of(shape, 3, 4)
    return b * s, h


def _fill(tiling: LayerNormTiling, shape: Sequence[int], original: int, scratch: int, least: int) -> None:
    if scratch < least:
        raise bad_operand(f"the scratch has {scratch} bytes, but this shape needs {least}")
    tiling.b_length, tiling.s_length, tiling.h_length, *_ = sizes_of(shape, 3, 4)
    tiling.original_h_length = original


# fmt: off
@overload
def GetLayerNormMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
    return norm_scratch(*_rows(src_shape), type_size, is_reuse_source)
@overload
def GetLayerNormMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool,
                              is_compute_rstd: bool, is_only_output: bool) -> Pair:
    rows, columns = sizes_of(src_shape, 2)
    if on_3510():
        return (4 * (round_up(-(-columns // 64), 128) + rows * (2 - is_compute_rstd)),) * 2
    most, least = normalize_scratch(rows, round_up(columns, BLOCK // type_size), type_size)
    return most + _floats(rows), least + _floats(rows)
@instruction(HOST)
def GetLayerNormMaxMinTmpSize(*operands: Any, **options: Any) -> Any:
    """The most and the least bytes of scratch: for `[B, S, H, original H]`, or in the longer form for `[A, R]`."""


@overload
def GetLayerNormNDTilingInfo(src_shape: Sequence[int], stack_buffer_size: uint32_t, type_size: TypeSize,
                             is_reuse_source: bool, tiling: Out[LayerNormTiling]) -> None:
    least = norm_scratch(*_rows(src_shape), type_size, is_reuse_source)[1]
    _fill(tiling, src_shape, sizes_of(src_shape)[-1], stack_buffer_size, least)
@overload
def GetLayerNormNDTilingInfo(src_shape: Sequence[int], stack_buffer_size: uint32_t, type_size: TypeSize,
                             is_reuse_source: bool, is_compute_rstd: bool,
                             tiling: Out[LayerNormSeparateTiling]) -> None:
    tiling.a_length, tiling.r_length = sizes_of(src_shape, 2)
@instruction(HOST)
def GetLayerNormNDTilingInfo(*operands: Any, **options: Any) -> None:
    """Fills the tiling of either `LayerNorm`."""


GetLayerNormNDTillingInfo = GetLayerNormNDTilingInfo


@instruction(HOST)
def GetNormalizeMaxMinTmpSize(src_shape: Sequence[int], type_size_u: TypeSize, type_size_t: TypeSize,
                              is_reuse_source: bool, is_compute_rstd: bool, is_only_output: bool) -> Pair:
    """The most and the least bytes of scratch for `Normalize`."""
    rows, columns = sizes_of(src_shape, 2)
    return (0, 0) if on_3510() else normalize_scratch(rows, round_up(columns, BLOCK // type_size_t), type_size_u)


@instruction(HOST)
def GetRmsNormMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_basic_block: bool = False) -> Pair:
    """The most and the least bytes of scratch for `RmsNorm`."""
    return rms_scratch(*_rows(src_shape), type_size)


@instruction(HOST)
def GetRmsNormTilingInfo(src_shape: Sequence[int], origin_src_shape: Sequence[int], stack_buffer_byte_size: uint32_t,
                         type_size: TypeSize, tiling: Out[RmsNormTiling], is_basic_block: bool = False) -> None:
    """Fills the tiling of `RmsNorm`."""
    least = rms_scratch(*_rows(src_shape), type_size)[1]
    _fill(tiling, src_shape, _rows(origin_src_shape)[1], stack_buffer_byte_size, least)


@instruction(HOST)
def GetDeepNormMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool,
                             is_basic_block: bool) -> Pair:
    """The most and the least bytes of scratch for `DeepNorm`."""
    return norm_scratch(*_rows(src_shape), type_size, is_reuse_source)


@instruction(HOST)
def GetDeepNormTilingInfo(src_shape: Sequence[int], origin_src_shape: Sequence[int], stack_buffer_size: uint32_t,
                          type_size: TypeSize, is_reuse_source: bool, is_basic_block: bool,
                          tiling: Out[DeepNormTiling]) -> None:
    """Fills the tiling of `DeepNorm`."""
    least = norm_scratch(*_rows(src_shape), type_size, is_reuse_source)[1]
    _fill(tiling, src_shape, _rows(origin_src_shape)[1], stack_buffer_size, least)


@instruction(HOST)
def GetLayerNormGradMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `LayerNormGrad`."""
    (rows, columns), reuses = _rows(src_shape), is_reuse_source and type_size == 4
    if on_3510():
        return (0 if reuses else 2 * _floats(columns),) * 2
    row = columns * type_size * (9 if type_size == 2 else 4 if reuses else 6)
    return max(rows, columns) * row, min(rows, columns) * row


@instruction(HOST)
def GetLayerNormGradNDTilingInfo(src_shape: Sequence[int], stack_buffer_size: uint32_t, type_size: TypeSize,
                                 is_reuse_source: bool, tiling: Out[LayerNormGradTiling]) -> None:
    """Fills the tiling of `LayerNormGrad`."""
    _fill(tiling, src_shape, sizes_of(src_shape)[-1], stack_buffer_size, 0)


@instruction(HOST)
def GetLayerNormGradBetaMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `LayerNormGradBeta`."""
    rows, columns = _rows(src_shape)
    row = 4 * columns * (4 if type_size == 2 else 2)
    return rows * row, row


@instruction(HOST)
def GetLayerNormGradBetaNDTilingInfo(src_shape: Sequence[int], stack_buffer_size: uint32_t, type_size: TypeSize,
                                     is_reuse_source: bool, tiling: Out[LayerNormGradBetaTiling]) -> None:
    """Fills the tiling of `LayerNormGradBeta`."""
    _fill(tiling, src_shape, sizes_of(src_shape)[-1], stack_buffer_size, 0)


def batch_scratch(samples: int, features: int, type_size: int) -> Pair:
    statistics = 2 * _floats(features)
    return 3 * _floats(samples * features) + statistics, 3 * samples * _floats(BLOCK // type_size) + statistics


@instruction(HOST)
def GetBatchNormMaxMinTmpSize(src_shape: Sequence[int], origin_src_shape: Sequence[int], type_size: TypeSize,
                              is_reuse_source: bool, is_basic_block: bool = False) -> Pair:
    """The most and the least bytes of scratch for `BatchNorm`."""
    samples, features = sizes_of(origin_src_shape, 3)[0], prod(sizes_of(src_shape, 3)[1:])
    most, least = batch_scratch(samples, features, type_size)
    return most, 3 * samples * REPEAT + 2 * _floats(features) if is_basic_block else least


@instruction(HOST)
def GetBatchNormNDTilingInfo(src_shape: Sequence[int], origin_src_shape: Sequence[int],
                             stack_buffer_byte_size: uint32_t, type_size: TypeSize, is_reuse_source: bool,
                             tiling: Out[BatchNormTiling], is_basic_block: bool = False) -> None:
    """Fills the tiling of `BatchNorm`."""
    tiling.original_b_length, tiling.mean_var_size = sizes_of(origin_src_shape, 3)[0], prod(sizes_of(src_shape, 3)[1:])


@instruction(HOST)
def GetGroupNormMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool,
                              group_num: Size) -> Pair:
    """The most and the least bytes of scratch for `GroupNorm`."""
    n, c, h, w = sizes_of(src_shape, 4)
    return norm_scratch(n * group_num, c // group_num * round_up(h * w, BLOCK // type_size), type_size, is_reuse_source)


@instruction(HOST)
def GetGroupNormNDTilingInfo(src_shape: Sequence[int], stack_buffer_size: uint32_t, type_size: TypeSize,
                             is_reuse_source: bool, group_num: Size, tiling: Out[GroupNormTiling]) -> None:
    """Fills the tiling of `GroupNorm`, for the shape `[N, C, H, W]`."""
    n, c, h, w = sizes_of(src_shape, 4)
    tiling.n, tiling.c, tiling.hw, tiling.g = n, c, h * w, group_num


def welford_scratch(type_size: int, reuses: bool) -> int:
    return REPEAT * (3 if type_size == 2 else 2 - reuses)


@instruction(HOST)
def GetWelfordUpdateMaxMinTmpSize(src_shape: Sequence[int], type_size_t: TypeSize, type_size_u: TypeSize,
                                  is_reuse_source: bool, is_inplace: bool) -> Pair:
    """The most and the least bytes of scratch for `WelfordUpdate`."""
    least = 0 if on_3510() else welford_scratch(type_size_t, is_reuse_source)
    return -(-prod(sizes_of(src_shape, 2)) // 64) * least, least


@instruction(HOST)
def GetWelfordFinalizeMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `WelfordFinalize`."""
    length = sizes_of(src_shape)[-1]
    if on_3510():
        return (4 * (length + round_up((1 << length.bit_length() - 1) // 64, 128)),) * 2
    return 2 * REPEAT + 8 * max(length, 64), 4 * REPEAT
# fmt: on


globals()["__all__"] = [name for name in globals() if name.startswith("Get") or name.endswith("Tiling")]
