"""The host's helpers that give the scratch of reductions, softmax, quantisation, sorting and rearranging."""

from collections.abc import Callable, Sequence
from math import prod

from regsim.arch import BLOCK, Choice, round_up
from regsim.errors import bad_operand
from regsim.formats import BF16, F16, PAIRS, TypeLike, element_type, uint32_t
from regsim.highlevel.declaring import Size, field_checker
from regsim.highlevel.lanewise_scratch import REPEAT, Pair, TypeSize, named, on_3510, sizes_of
from regsim.highlevel.sorting import SortConfig, SortType
from regsim.isa import HOST, instruction
from regsim.scalar.platform import PlatformAscendC

#: The float32 lanes of a repeat.
_LANES = 64


class ReducePattern(Choice):
    """The host's name for `Pattern.Reduce`."""

    AR = 0
    RA = 1


def _matrix(shape: Sequence[int]) -> tuple[int, int]:
    *others, columns = sizes_of(shape)
    return prod(others), columns


def _half(size: int) -> int:
    """The greatest power of two below a size, to which a reduction first folds it."""
    return 1 << max((size - 1).bit_length() - 1, 0)


def _reduction(call: str) -> Callable[[Sequence[int], TypeLike, ReducePattern, bool, bool], Pair]:
    def size(rows: int, columns: int, width: int, along_rows: bool, reuses: bool) -> int:
        if along_rows and call in ("Any", "All") and width == 1:
            return 2 * round_up(columns) + rows * BLOCK
        if reuses:
            return REPEAT * (along_rows and call == "Prod")
        if not along_rows:
            return _half(rows) * round_up(columns * width)
        if call in ("Sum", "Mean"):
            folded = _half(columns + (rows == 1))
            return 4 * rows * folded * (columns > _LANES)
        if call == "Prod":
            return 4 * round_up(_half(columns + (rows == 1)), 8) + REPEAT
        return rows * (0 if columns * width <= BLOCK else BLOCK if columns * width < REPEAT else REPEAT)

    def sizes(
        src_shape: Sequence[int],
        data_type: TypeLike,
        pattern: ReducePattern,
        is_src_inner_pad: bool,
        is_reuse_source: bool,
    ) -> Pair:
        """The most and the least bytes of scratch for its reduction of one axis."""
        (rows, columns), width = sizes_of(src_shape, 2), element_type(data_type).itemsize
        return (size(rows, columns, width, pattern is ReducePattern.AR, is_reuse_source),) * 2

    return named(f"GetReduce{call}MaxMinTmpSize", sizes)


GetReduceSumMaxMinTmpSize, GetReduceMeanMaxMinTmpSize = _reduction("Sum"), _reduction("Mean")
GetReduceMaxMaxMinTmpSize, GetReduceMinMaxMinTmpSize = _reduction("Max"), _reduction("Min")
GetReduceAnyMaxMinTmpSize, GetReduceAllMaxMinTmpSize = _reduction("Any"), _reduction("All")
GetReduceProdMaxMinTmpSize = _reduction("Prod")


def sum_scratch(n: int, type_size: int) -> int:
    """An element for each repeat."""
    return round_up(-(-n * type_size // REPEAT) * type_size)


def cumulative_scratch(rows: int, columns: int, type_size: int, is_last_axis: bool) -> Pair:
    if not is_last_axis:
        return (4 * rows * columns * (type_size == 2),) * 2
    row = columns * type_size * (3 if type_size == 2 else 2)
    return round_up(rows, 16) * row, 16 * row


# fmt: off
@instruction(HOST)
def GetSumMaxMinTmpSize(n: Size, type_size: TypeSize, is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `Sum`."""
    return (sum_scratch(n, type_size),) * 2


@instruction(HOST)
def GetMeanMaxMinTmpSize(n: Size, src_type_size: TypeSize, acc_type_size: TypeSize, is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `Mean`."""
    widened = 4 * round_up(n, 16) * (acc_type_size > src_type_size)
    return (round_up(-(-n * max(src_type_size, acc_type_size) // REPEAT)) + widened,) * 2


@instruction(HOST)
def GetReduceXorSumMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `ReduceXorSum`."""
    return ((3 - is_reuse_source) * max(prod(sizes_of(src_shape)) * type_size, REPEAT),) * 2


@instruction(HOST)
def GetCumSumMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_last_axis: bool,
                           is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `CumSum`."""
    return cumulative_scratch(*_matrix(src_shape), type_size, is_last_axis)


def _softmax(shape: Sequence[int], type_size: int) -> Pair:
    (rows, columns), block = _matrix(shape), BLOCK // type_size
    row = 4 * (block + columns + _LANES)
    if not on_3510():
        return rows * row, row
    whole = 4 * (rows * (8 + columns) + 4 * _LANES + round_up(rows, 8))
    return max(whole, rows * row), max(whole, 4 * rows * (block + columns))


@instruction(HOST)
def GetSoftMaxMaxTmpSize(src_shape: Sequence[int], data_type_size: TypeSize, is_reuse_source: bool) -> uint32_t:
    """The most bytes of scratch that `SoftMax` and `LogSoftMax` can use."""
    return _softmax(src_shape, data_type_size)[0]


@instruction(HOST)
def GetSoftMaxMinTmpSize(src_shape: Sequence[int], data_type_size: TypeSize, is_reuse_source: bool) -> uint32_t:
    """The least that they need."""
    return _softmax(src_shape, data_type_size)[1]


def _gradient_row(columns: int, type_size: int, is_front: bool) -> int:
    return 4 * (_LANES + (32 + 3 * columns if type_size == 2 else 8 * (2 - is_front) + columns))


@instruction(HOST)
def GetSoftMaxGradMaxTmpSize(src_shape: Sequence[int], data_type_size: TypeSize, is_front: bool,
                             is_reuse_source: bool) -> uint32_t:
    """The most bytes of scratch that `SoftmaxGrad` and `SoftmaxGradFront` can use."""
    rows, columns = _matrix(src_shape)
    return rows * _gradient_row(columns, data_type_size, is_front)


@instruction(HOST)
def GetSoftMaxGradMinTmpSize(src_shape: Sequence[int], data_type_size: TypeSize, is_front: bool,
                             is_reuse_source: bool) -> uint32_t:
    """The least that they need."""
    rows, columns = _matrix(src_shape)
    if on_3510():
        return 4 * round_up(rows, _LANES) * (2 - is_front)
    return _gradient_row(columns, data_type_size, is_front)


def _flash(shape: Sequence[int], size: int, statistic_size: int, updates: bool, is_basic: bool) -> Pair:
    (rows, columns), block = _matrix(shape), BLOCK // statistic_size
    row = 4 * (_LANES + (2 * block + columns if size == 2 else block))
    if not on_3510():
        return rows * row, row * (8 if is_basic else 1)
    if not updates:
        return _softmax(shape, statistic_size)
    extra = round_up(rows, _LANES) + rows * (columns + block * (statistic_size == 4)) if size == 2 else 0
    least = 4 * (round_up(rows, _LANES) + 2 * rows * block + extra)
    return max(least, rows * row), least


@instruction(HOST)
def GetSoftMaxFlashV2MaxTmpSize(src_shape: Sequence[int], data_type_size1: TypeSize, data_type_size2: TypeSize,
                                is_update: bool, is_basic_block: bool = False,
                                is_flash_output_brc: bool = False) -> uint32_t:
    """The most bytes of scratch that `SoftmaxFlashV2` can use."""
    return _flash(src_shape, data_type_size1, data_type_size2, is_update, is_basic_block)[0]


@instruction(HOST)
def GetSoftMaxFlashV2MinTmpSize(src_shape: Sequence[int], data_type_size1: TypeSize, data_type_size2: TypeSize,
                                is_update: bool, is_basic_block: bool = False,
                                is_flash_output_brc: bool = False) -> uint32_t:
    """The least that it needs."""
    return _flash(src_shape, data_type_size1, data_type_size2, is_update, is_basic_block or is_flash_output_brc)[1]


@instruction(HOST)
def GetAscendQuantMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize) -> Pair:
    """The most and the least bytes of scratch for `AscendQuant` and `Quantize`."""
    return round_up(2 * max(prod(sizes_of(src_shape)), REPEAT)), 2 * REPEAT


def dequant_scratch(rows: int, columns: int) -> int:
    return 4 * (_LANES + (rows + 1) * columns + 8)


@instruction(HOST)
def GetAscendDequantMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize) -> Pair:
    """The most and the least bytes of scratch for `AscendDequant` and `Dequantize`."""
    rows, columns = _matrix(src_shape)
    return dequant_scratch(rows, columns), dequant_scratch(1, columns)


@instruction(HOST)
def GetAscendAntiQuantMaxMinTmpSize(src_shape: Sequence[int], scale_shape: Sequence[int], is_transpose: bool,
                                    input_data_type: TypeLike, output_data_type: TypeLike) -> Pair:
    """The most and the least bytes of scratch for `AscendAntiQuant`."""
    shape, scales = sizes_of(src_shape), prod(sizes_of(scale_shape))
    if element_type(output_data_type) is F16:
        return 0, 0
    if element_type(output_data_type) is not BF16 or (element_type(input_data_type) in PAIRS and on_3510()):
        raise bad_operand("AscendAntiQuant is emulated from integers and 8-bit floats to float16 and bfloat16")
    if scales == 1:
        return 4 * prod(shape), 4 * REPEAT
    return (4 * (80 * scales if is_transpose else 2 * scales + _LANES * shape[0]),) * 2


@instruction(HOST)
def GetAntiQuantizeMaxMinTmpSize(src_shape: Sequence[int], scale_shape: Sequence[int], is_transpose: bool,
                                 input_data_type: TypeLike, output_data_type: TypeLike) -> Pair:
    """`AntiQuantize` needs no scratch."""
    return 0, 0


@instruction(HOST)
def GetDropOutMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `DropOut`."""
    return max(8 * prod(sizes_of(src_shape)), 2 * REPEAT), 2 * REPEAT


@instruction(HOST)
def GetSelectMaxMinTmpSize(src0_shape: Sequence[int], src1_shape: Sequence[int], src_type_size: TypeSize,
                           mask_shape: Sequence[int], mask_type_size: TypeSize, is_reuse_mask: bool) -> Pair:
    """The most and the least bytes of scratch for `Select` with an `info`. A scalar has the shape `[1]`."""
    rows, columns = _matrix(max(src0_shape, src1_shape, key=lambda each: prod(sizes_of(each))))
    copies_mask = _matrix(mask_shape)[1] not in (1, columns) and not is_reuse_mask
    copy = copies_mask * round_up(rows * columns * mask_type_size)
    most, least = (max(4 * REPEAT, 2 * round_up(count) + 2 * REPEAT) + copy
                   for count in (rows * columns, min(rows * columns, 4096)))
    return most, least


@instruction(HOST)
def GetPadMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize) -> Pair:
    """The most and the least bytes of scratch for `Pad`."""
    return 2 * BLOCK * round_up(prod(sizes_of(src_shape, 2)), 16), 2 * BLOCK * 16


@instruction(HOST)
def GetUnPadMaxMinTmpSize(ascendc_platform: PlatformAscendC, src_shape: Sequence[int], type_size: TypeSize) -> Pair:
    """`UnPad` needs no scratch on these chips."""
    return 0, 0


@instruction(HOST)
def GetArangeMaxMinTmpSize() -> Pair:
    """`Arange` needs no scratch."""
    return 0, 0


@instruction(HOST)
def GetBroadCastMaxMinTmpSize(ascendc_platform: PlatformAscendC, src_shape: Sequence[int], dst_shape: Sequence[int],
                              type_size: TypeSize, is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `Broadcast`."""
    source, (rows, columns), block = prod(sizes_of(src_shape)), _matrix(dst_shape), BLOCK // type_size
    through_half = 2 * (round_up(source, 16) + round_up(rows * columns, 16)) * (type_size == 1)
    if source in (1, rows * columns):
        return (through_half and through_half + BLOCK,) * 2
    if ascendc_platform._chip.arch == 3510:
        return 0, 0
    if _matrix(src_shape)[1] > 1:
        return (through_half + BLOCK,) * 2
    row = round_up(columns * type_size) * bool(columns % block)
    return through_half + round_up(rows, 8) * BLOCK + rows * row, through_half + block * (BLOCK + row)


@instruction(HOST)
def GetConcatTmpSize(ascendc_platform: PlatformAscendC, elem_count: uint32_t, data_type_size: TypeSize) -> uint32_t:
    """`Concat` needs no scratch on these chips."""
    return 0


@instruction(HOST)
def GetSortTmpSize(ascendc_platform: PlatformAscendC, elem_count: uint32_t, data_type_size: TypeSize) -> uint32_t:
    """The bytes of scratch for the `Sort` of records."""
    return 8 * elem_count


@instruction(HOST)
def GetSortMaxMinTmpSize(src_shape: Sequence[int], value_type: TypeLike, index_type: TypeLike, is_reuse_source: bool,
                         config: SortConfig) -> Pair:
    """The most and the least bytes of scratch for `Sort` by count."""
    count, width = prod(sizes_of(src_shape)), element_type(value_type).itemsize
    config = field_checker(SortConfig, "config")(config)
    if config.type is SortType.MERGE_SORT:
        return 8 * count, 8 * count
    makes_index = config.has_dst_index and not config.has_src_index
    copied = 0 if is_reuse_source else width + element_type(index_type).itemsize * config.has_src_index
    return (round_up(count) * (7 + (-2 * makes_index if width == 1 else copied + 4 * makes_index)) + 2 * REPEAT,) * 2
# fmt: on


GetLogSoftMaxMaxTmpSize, GetLogSoftMaxMinTmpSize = GetSoftMaxMaxTmpSize, GetSoftMaxMinTmpSize
GetQuantizeMaxMinTmpSize, GetDequantizeMaxMinTmpSize = GetAscendQuantMaxMinTmpSize, GetAscendDequantMaxMinTmpSize
GetSelectWithBytesMaskMaxMinTmpSize, GetArithProgressionMaxMinTmpSize = GetSelectMaxMinTmpSize, GetArangeMaxMinTmpSize
globals()["__all__"] = ["ReducePattern", *(name for name in globals() if name.startswith("Get"))]
