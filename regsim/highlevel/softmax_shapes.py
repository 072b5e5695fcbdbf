"""The structs and tiling functions through which a softmax learns its shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Annotated, Any, overload

from regsim.arch import BLOCK, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import U32_MAX, uint32_t
from regsim.isa import ANYWHERE, HOST, Out, Within, instruction, struct
from regsim.lanes.numbers import describe, in_range
from regsim.machine.core import Core
from regsim.membase.operands import field, flag, member

__all__ = [
    "SOFTMAX_DEFAULT_CFG", "SoftMaxFlashV2TilingFunc", "SoftMaxShapeInfo", "SoftMaxTiling", "SoftMaxTilingFunc",
    "SoftmaxConfig", "SoftmaxMode", "LogSoftMaxTiling", "LogSoftMaxTilingFunc", "SoftMaxGradTilingFunc",
]  # fmt: skip


@dataclass(slots=True)
class SoftMaxShapeInfo:
    """The rows and columns as they are stored, with rows of whole 32-byte blocks, and those that hold data."""

    src_m: uint32_t = 0
    src_k: uint32_t = 0
    ori_src_m: uint32_t = 0
    ori_src_k: uint32_t = 0


@dataclass(slots=True)
class SoftMaxTiling:
    """The shape that a softmax falls back on. The vendor's other fields only tune its speed."""

    src_m: int = 0
    src_k: int = 0


class LogSoftMaxTiling(SoftMaxTiling):
    """The same for `LogSoftMax`."""


class SoftmaxMode(Choice):
    """Whether a row's statistics fill a block, or in `SoftmaxFlashV2` one element each."""

    SOFTMAX_NORMAL = 0
    SOFTMAX_OUTPUT_WITHOUT_BRC = 1


@dataclass(slots=True)
class SoftmaxConfig:
    """Promises the true rows and columns at compile time, which changes no result; 0 promises nothing."""

    is_check_tiling: bool = True
    ori_src_m: uint32_t = 0
    ori_src_k: uint32_t = 0
    mode: SoftmaxMode = SoftmaxMode.SOFTMAX_NORMAL


SOFTMAX_DEFAULT_CFG = SoftmaxConfig()


_TypeSize = Annotated[int, Within(2, 4)]


def _tiling(shape: Any, into: SoftMaxTiling | None = None, is_data_format_nz: bool = False) -> SoftMaxTiling:
    if is_data_format_nz:
        raise bad_operand("a softmax of NZ data is not emulated")
    if isinstance(shape, SoftMaxShapeInfo):
        shape = shape.src_m, shape.src_k
    if not isinstance(shape, tuple | list) or not shape:
        raise bad_operand(f"src_shape is a tuple of sizes, not {describe(shape)}")
    *rows, columns = (in_range(size, 1, U32_MAX, "a size in src_shape") for size in shape)
    tiling = into or SoftMaxTiling()
    tiling.src_m, tiling.src_k = prod(rows), columns
    return tiling


# fmt: off
@instruction(ANYWHERE)
def SoftMaxTilingFunc(src_shape: Sequence[int] | SoftMaxShapeInfo, data_type_size: _TypeSize,
                      local_work_space_size: uint32_t, softmax_tiling: Out[SoftMaxTiling | None] = None,
                      ) -> SoftMaxTiling:
    """The tiling of a softmax over the last axis of a shape: a new one, or the one given, filled in."""
    return _tiling(src_shape, softmax_tiling)


@overload
def SoftMaxFlashV2TilingFunc(src_shape: Sequence[int] | SoftMaxShapeInfo, data_type_size1: _TypeSize,
                             data_type_size2: _TypeSize, local_work_space_size: uint32_t,
                             softmax_flash_tiling: Out[SoftMaxTiling], is_update: bool = False,
                             is_basic_block: bool = False, is_flash_output_brc: bool = False) -> SoftMaxTiling:
    return _tiling(src_shape, softmax_flash_tiling)
@overload
def SoftMaxFlashV2TilingFunc(src_shape: Sequence[int] | SoftMaxShapeInfo, data_type_size1: _TypeSize,
                             data_type_size2: _TypeSize, local_work_space_size: uint32_t, is_update: bool = False,
                             is_basic_block: bool = False, is_data_format_nz: bool = False,
                             is_flash_output_brc: bool = False) -> SoftMaxTiling:
    return _tiling(src_shape, None, is_data_format_nz)
@instruction(ANYWHERE)
def SoftMaxFlashV2TilingFunc(*operands: Any, **options: Any) -> Any:
    """The same for `SoftmaxFlashV2`, on the host or in a kernel. The tiling suits any value of the options."""


@instruction(HOST)
def LogSoftMaxTilingFunc(src_shape: Sequence[int], data_type_size: _TypeSize, local_work_space_size: uint32_t,
                         softmax_tiling: Out[LogSoftMaxTiling]) -> None:
    """Fills the tiling of `LogSoftMax`."""
    _tiling(src_shape, softmax_tiling)


@instruction(HOST)
def SoftMaxGradTilingFunc(src_shape: Sequence[int], data_type_size: _TypeSize, local_work_space_size: uint32_t,
                          softmax_grad_tiling: Out[SoftMaxTiling], is_front: bool = False) -> None:
    """Fills the tiling of `SoftmaxGrad` and `SoftmaxGradFront`."""
    _tiling(src_shape, softmax_grad_tiling)
# fmt: on


def shape_of(core: Core, src: LocalTensor, tiling: object, given: object) -> SoftMaxShapeInfo:
    known = struct(tiling, SoftMaxTiling, "tiling")
    info = struct(() if given is None else given, SoftMaxShapeInfo, "softmax_shape_info")
    for name in ("src_m", "src_k"):
        field(core, getattr(info, name), U32_MAX, name)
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


def checked_config(core: Core, config: object, shape: SoftMaxShapeInfo) -> SoftmaxConfig:
    given = struct(config, SoftmaxConfig, "config")
    flag(core, given.is_check_tiling, "is_check_tiling")
    member(core, given.mode, SoftmaxMode, "config.mode")
    promised = field(core, given.ori_src_m, U32_MAX, "ori_src_m"), field(core, given.ori_src_k, U32_MAX, "ori_src_k")
    actual = shape.ori_src_m or shape.src_m, shape.ori_src_k
    # Arch 3510 takes the shape from softmax_shape_info whatever the config says.
    if all(promised) and promised != actual and core.chip.arch == 2201:
        raise bad_operand("config promises {} by {} elements, but the data has {} by {}".format(*promised, *actual))
    return given
