"""The structs and tiling functions through which a softmax learns its shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import overload

from regsim.arch import BLOCK, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.dma.params import struct, truth
from regsim.errors import bad_operand
from regsim.formats import U32_MAX
from regsim.lanes.numbers import describe, in_range
from regsim.machine.core import Core
from regsim.membase.operands import field


@dataclass(slots=True)
class SoftMaxShapeInfo:
    """The rows and columns as they are stored, with rows of whole 32-byte blocks, and those that hold data."""

    src_m: int = 0
    src_k: int = 0
    ori_src_m: int = 0
    ori_src_k: int = 0


@dataclass(slots=True)
class SoftMaxTiling:
    """The shape that a softmax falls back on. The vendor's other fields only tune its speed."""

    src_m: int = 0
    src_k: int = 0


class SoftmaxMode(Choice):
    """Whether a row's sum and maximum fill a block. Only the first is emulated."""

    SOFTMAX_NORMAL = 0
    SOFTMAX_OUTPUT_WITHOUT_BRC = 1


@dataclass(slots=True)
class SoftmaxConfig:
    """Promises the true rows and columns at compile time, which changes no result; 0 promises nothing."""

    is_check_tiling: bool = True
    ori_src_m: int = 0
    ori_src_k: int = 0
    mode: SoftmaxMode = SoftmaxMode.SOFTMAX_NORMAL


SOFTMAX_DEFAULT_CFG = SoftmaxConfig()


def _tiling(shape: object, room: int, into: object, **type_sizes: int) -> SoftMaxTiling:
    if isinstance(shape, SoftMaxShapeInfo):
        shape = shape.src_m, shape.src_k
    if not isinstance(shape, tuple | list) or not shape:
        raise bad_operand(f"src_shape is a tuple of sizes, not {describe(shape)}")
    *rows, columns = (in_range(size, 1, U32_MAX, "a size in src_shape") for size in shape)
    for name, size in type_sizes.items():
        in_range(size, 2, 4, name)
    in_range(room, 0, U32_MAX, "local_work_space_size")
    tiling = SoftMaxTiling() if into is None else into
    if not isinstance(tiling, SoftMaxTiling):
        raise bad_operand(f"the tiling to fill is a SoftMaxTiling, not {describe(tiling)}")
    tiling.src_m, tiling.src_k = prod(rows), columns
    return tiling


def SoftMaxTilingFunc(
    src_shape: Sequence[int],
    data_type_size: int,
    local_work_space_size: int,
    softmax_tiling: SoftMaxTiling | None = None,
) -> SoftMaxTiling:
    """The tiling of a softmax over the last axis of a shape: a new one, or the one given, filled in."""
    return _tiling(src_shape, local_work_space_size, softmax_tiling, data_type_size=data_type_size)


@overload
def SoftMaxFlashV2TilingFunc(
    src_shape: Sequence[int],
    data_type_size1: int,
    data_type_size2: int,
    local_work_space_size: int,
    softmax_flash_tiling: SoftMaxTiling,
    is_update: bool,
    is_basic_block: bool = False,
) -> SoftMaxTiling: ...
@overload
def SoftMaxFlashV2TilingFunc(
    src_shape: Sequence[int] | SoftMaxShapeInfo,
    data_type_size1: int,
    data_type_size2: int,
    local_work_space_size: int,
    is_update: bool = False,
    is_basic_block: bool = False,
) -> SoftMaxTiling: ...
def SoftMaxFlashV2TilingFunc(
    src_shape: Sequence[int] | SoftMaxShapeInfo,
    data_type_size1: int,
    data_type_size2: int,
    local_work_space_size: int,
    *rest: SoftMaxTiling | bool,
    softmax_flash_tiling: SoftMaxTiling | None = None,
    is_update: bool = False,
    is_basic_block: bool = False,
) -> SoftMaxTiling:
    """The same for `SoftmaxFlashV2`, on the host or in a kernel. The tiling suits either value of the two options."""
    if rest and isinstance(rest[0], SoftMaxTiling):
        softmax_flash_tiling, rest = rest[0], rest[1:]
    for option in (*rest[:2], is_update, is_basic_block):
        truth(option, "each of is_update and is_basic_block")
    if any(truth(option, "an option") for option in rest[2:]):
        raise bad_operand("a softmax of NZ data, or with is_flash_output_brc, is not emulated")
    sizes = {"data_type_size1": data_type_size1, "data_type_size2": data_type_size2}
    return _tiling(src_shape, local_work_space_size, softmax_flash_tiling, **sizes)


def shape_of(core: Core, src: LocalTensor, tiling: object, given: object) -> SoftMaxShapeInfo:
    known = struct(tiling, SoftMaxTiling, "tiling")
    info = struct(() if given is None else given, SoftMaxShapeInfo, "softmax_shape_info")
    if not (info.src_m and info.src_k) and (attached := getattr(src, "_shape", None)):
        stored, original = attached.shape or [0], attached.original_shape
        info = SoftMaxShapeInfo(prod(stored[:-1]), stored[-1], prod(original[:-1]), (original or stored)[-1])
    m = field(core, info.src_m or known.src_m, U32_MAX, "src_m", 1)
    k = field(core, info.src_k or known.src_k, U32_MAX, "src_k", 1)
    if k * src.dtype.itemsize % BLOCK:
        message = f"{core.site.name} needs rows of whole {BLOCK}-byte blocks, but src_k is {k}"
        raise bad_operand(message, "pad the rows, and give their true length as ori_src_k")
    return SoftMaxShapeInfo(
        m, k, field(core, info.ori_src_m, m, "ori_src_m"), field(core, info.ori_src_k, k, "ori_src_k") or k
    )


def check_config(core: Core, config: object, shape: SoftMaxShapeInfo) -> None:
    given = struct(config, SoftmaxConfig, "config")
    truth(given.is_check_tiling, "is_check_tiling")
    if given.mode is not SoftmaxMode.SOFTMAX_NORMAL:
        raise bad_operand(f"{core.site.name} is emulated only with SoftmaxMode.SOFTMAX_NORMAL")
    promised = field(core, given.ori_src_m, U32_MAX, "ori_src_m"), field(core, given.ori_src_k, U32_MAX, "ori_src_k")
    actual = shape.ori_src_m or shape.src_m, shape.ori_src_k
    # Arch 3510 takes the shape from softmax_shape_info whatever the config says.
    if all(promised) and promised != actual and core.chip.arch == 2201:
        raise bad_operand("config promises {} by {} elements, but the data has {} by {}".format(*promised, *actual))
