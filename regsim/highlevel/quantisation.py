"""Scaling to and from 8-bit types."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from regsim.arch import BLOCK, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import BF16, E4M3, E5M2, F16, F32, FLOATS, HIF8, S8, S32, U32, U64, DType, int32_t, uint32_t
from regsim.highlevel.declaring import (
    CountOrAll,
    Omittable,
    Scratch,
    Size,
    checked,
    library,
    overloaded,
    told_by_scratch,
)
from regsim.highlevel.matrices import Elements, Matrices, whole_blocks
from regsim.highlevel.row_scratch import dequant_scratch
from regsim.isa import Braced, Dependence, ScalarValue, Within
from regsim.lanes.numbers import to_lane
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src, field, require_in_ub
from regsim.membase.prototypes import Side
from regsim.ops.modes import RoundMode

__all__ = [
    "ASCEND_QUANT_DEFAULT_CFG", "AntiQuantShapeInfo", "AntiQuantize", "AntiQuantizeConfig", "AntiQuantizeParams",
    "AntiQuantizePolicy", "AscendAntiQuant", "AscendDequant", "AscendQuant", "AscendQuantConfig", "DeQuantMode",
    "DequantParams", "Dequantize", "DequantizeConfig", "DequantizeParams", "DequantizePolicy", "Quantize",
    "QuantizeConfig", "QuantizeParams", "QuantizePolicy",
]  # fmt: skip

_Axis = Annotated[int32_t, Within(0, 1)]


class QuantizePolicy(Choice):
    """Which elements share a scale: all, a column, a row, or a group. Its other names start with Anti and De."""

    PER_TENSOR = 0
    PER_CHANNEL = 1
    PER_TOKEN = 2
    PER_GROUP = 3


@dataclass
class QuantizeConfig:
    """Groups run along axis `k_dim`. A `round_mode` that the result's type lacks stands for its usual one."""

    policy: QuantizePolicy = QuantizePolicy.PER_TENSOR
    has_offset: bool = False
    round_mode: RoundMode = RoundMode.CAST_RINT
    k_dim: _Axis = 1


@dataclass
class DequantizeConfig:
    """Groups run along axis `k_dim`. It is also named `AntiQuantizeConfig`."""

    policy: QuantizePolicy = QuantizePolicy.PER_TENSOR
    has_offset: bool = False
    k_dim: _Axis = 1


@dataclass
class QuantizeParams:
    """`m` rows of `n` elements. Its other names start with Anti and De."""

    m: Size = 0
    n: Size = 0
    group_size: uint32_t = 0


@dataclass
class AscendQuantConfig:
    """Repeats the counts of `AscendQuant` at compile time, which changes no result."""

    calc_count: uint32_t = 0
    offset_count: uint32_t = 0
    scale_count: uint32_t = 0
    work_local_size: uint32_t = 0


class DeQuantMode(Choice):
    """With SINGLE_ROW, one long row is taken as rows of `cal_count`, if they fill whole blocks."""

    DEQUANT_WITH_SINGLE_ROW = 0
    DEQUANT_WITH_MULTI_ROW = 1


@dataclass
class DequantParams:
    """The first `cal_count` elements of `m` rows of `n`."""

    m: Size = 0
    n: Size = 0
    cal_count: Size = 0


@dataclass
class AntiQuantShapeInfo:
    """The shapes of the offsets and the scales. Where they are 0, those of `SetShapeInfo` count."""

    offset_height: uint32_t = 0
    offset_width: uint32_t = 0
    scale_height: uint32_t = 0
    scale_width: uint32_t = 0


AntiQuantizePolicy = DequantizePolicy = QuantizePolicy
AntiQuantizeParams = DequantizeParams = QuantizeParams
AntiQuantizeConfig, ASCEND_QUANT_DEFAULT_CFG = DequantizeConfig, AscendQuantConfig()
_BYTES = S8, E4M3, E5M2, HIF8
_ROUNDINGS = {
    S8: (RoundMode.CAST_RINT, RoundMode.CAST_ROUND, RoundMode.CAST_FLOOR, RoundMode.CAST_CEIL, RoundMode.CAST_TRUNC),
    HIF8: (RoundMode.CAST_ROUND, RoundMode.CAST_HYBRID),
}
_SCALES: Any = {"mnemonic": "vconv", "dependence": Dependence.REDUCTION}


def _factors(call: Matrices, role: str, given: Any, shape: tuple[int, int], shared: tuple[int, int]) -> Any:
    """As float32, for a matrix of `shape` in which `shared` rows and columns have one between them."""
    if not isinstance(given, LocalTensor):
        return Elements(to_lane(given, F32, role).numpy())
    rows, columns = (-(-size // part) for size, part in zip(shape, shared, strict=True))
    stored = call.stored(role, given, rows, columns, 0, *FLOATS, U64)
    if given.dtype is U64:
        stored = Elements(stored.values.astype(U32).view(F32), stored.undefined)
    down, across = (part if count > 1 else 1 for part, count in zip(shared, (rows, columns), strict=True))
    return stored.converted(F32).moved(lambda each: each.repeat(down, 0).repeat(across, 1)[: shape[0], : shape[1]])


def _by_policy(call: Matrices, config: Any, params: QuantizeParams, scale: Any, offset: Any) -> tuple[Any, Any]:
    (m, n), policy, group = (params.m, params.n), config.policy, params.group_size
    if isinstance(scale, LocalTensor) == (policy is QuantizePolicy.PER_TENSOR):
        raise bad_operand(f"{call.core.site.name} takes a number as scale with PER_TENSOR, and otherwise a tensor")
    if policy is QuantizePolicy.PER_GROUP and (not group or group % BLOCK):
        raise bad_operand(f"group_size is {group}, but must be a positive multiple of {BLOCK}")
    shared = [(m, n), (m, 1), (1, n), (1, group) if config.k_dim else (group, 1)][policy.value]
    scales = _factors(call, "scale", scale, (m, n), shared)
    return scales, _factors(call, "offset", offset if config.has_offset else 0, (m, n), shared)


def _in(dtype: DType) -> Callable[[Any], Any]:
    """Rounds a step of the work to a type."""
    return lambda elements: elements.converted(dtype).converted(F32)


def _quantised(call: Matrices, dst: Dst, x: Any, scale: Any, offset: Any, mode: RoundMode, steps: DType) -> None:
    require_in_ub(call.core, "dst_tensor", dst, *(_BYTES if call.core.chip.has_regbase else (S8,)))
    modes, rounded = _ROUNDINGS.get(dst.dtype, (RoundMode.CAST_RINT,)), _in(steps)
    result = rounded(rounded(rounded(x) * rounded(scale)) + rounded(offset))
    call.write("dst_tensor", dst, result.converted(dst.dtype, mode if mode in modes else modes[0]), 0)


def _ascend_quant(
    dst: Dst, src: Src, tmp: Dst, scale: Any, offset: Any, columns: int | None, count: int | None
) -> None:
    count = src.GetSize() if count is None else count
    if count:
        with Matrices(tmp, BLOCK, in_place=True) as call:
            columns = field(call.core, columns or count, count, "scale_count", 1)
            if count % columns or (isinstance(scale, LocalTensor) and columns % BLOCK):
                raise bad_operand(f"scale_count is {columns}, but must be a multiple of {BLOCK} that divides {count}")
            shape = count // columns, columns
            x = call.read("src_tensor", src, *shape, 0)
            factors = (_factors(call, *each, shape, (shape[0], 1)) for each in (("scale", scale), ("offset", offset)))
            _quantised(call, dst, x, next(factors), next(factors), RoundMode.CAST_RINT, F16 if dst.dtype is S8 else F32)


_Counted = Annotated[uint32_t, Omittable("counts")]
_QUANT: Any = {"templates": "T is_reuse_source config", "types": {2201: REALS, 3510: FLOATS}, "typed": "src_tensor"}
_QuantConfig = Braced[AscendQuantConfig]


# fmt: off
@library(**_QUANT, **_SCALES)
def _per_tensor(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch, scale: float, offset: float,
                cal_count: CountOrAll,
                *, is_reuse_source: bool = False, config: _QuantConfig = ASCEND_QUANT_DEFAULT_CFG) -> None:
    _ascend_quant(dst_tensor, src_tensor, shared_tmp_buffer, scale, offset, None, cal_count)


@library(**_QUANT, **_SCALES)
def _per_channel(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch, scale_tensor: Src, offset: ScalarValue,
                 scale_count: _Counted, cal_count: _Counted,
                 *, is_reuse_source: bool = False, config: _QuantConfig = ASCEND_QUANT_DEFAULT_CFG) -> None:
    columns = scale_tensor.GetSize() if scale_count is None else scale_count
    _ascend_quant(dst_tensor, src_tensor, shared_tmp_buffer, scale_tensor, offset, columns, cal_count)


@library(**_QUANT, **_SCALES)
def _with_offsets(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch, scale_tensor: Src, offset_tensor: Src,
                  scale_count: _Counted, offset_count: _Counted, cal_count: _Counted,
                  *, is_reuse_source: bool = False, config: _QuantConfig = ASCEND_QUANT_DEFAULT_CFG) -> None:
    if offset_count != scale_count:
        raise bad_operand(f"AscendQuant needs as many offsets as scales, not {offset_count} and {scale_count}")
    columns = scale_tensor.GetSize() if scale_count is None else scale_count
    _ascend_quant(dst_tensor, src_tensor, shared_tmp_buffer, scale_tensor, offset_tensor, columns, cal_count)


@told_by_scratch
@overloaded(_per_tensor, _per_channel, _with_offsets)
def AscendQuant() -> None:
    """`round(src * scale + offset)`, which saturates. Tensors of scales and offsets repeat along the source.

    For int8 each step is rounded to float16. Arch 3510 also has the 8-bit floats.
    """


@library(templates="dstT scaleT mode", types=(S32,), typed="src_tensor", **_SCALES)
def AscendDequant(dst_tensor: Dst, src_tensor: Src, deq_scale: Side, shared_tmp_buffer: Scratch,
                  params: Braced[DequantParams], *, mode: DeQuantMode = DeQuantMode.DEQUANT_WITH_SINGLE_ROW) -> None:
    """`src * deq_scale`, with a number or a scale for each column. The rows of `dst_tensor` are padded to whole blocks.

    A uint64 scale has a float32 in its low half.
    """
    m, n, count = checked(params).m, checked(params).n, checked(params).cal_count
    is_foldable = m == 1 and n % count == 0 and count == whole_blocks(count, dst_tensor.dtype)
    if mode is DeQuantMode.DEQUANT_WITH_SINGLE_ROW and is_foldable:
        m, n = n // count, count
    with Matrices(shared_tmp_buffer, min(dequant_scratch(1, n), 4 * count)) as call:
        call.require_blocks("n", n, S32)
        x = call.read("src_tensor", src_tensor, m, field(call.core, count, n, "cal_count"), n)
        result = x * _factors(call, "deq_scale", deq_scale, (m, count), (m, 1))
        call.write("dst_tensor", dst_tensor, result, whole_blocks(n, dst_tensor.dtype), *FLOATS)


def _shared(src_shape: tuple[int, int], role: str, given: Any, height: int, width: int) -> tuple[int, int]:
    if not isinstance(given, LocalTensor):
        return src_shape
    if not (height and width):
        *others, width = given.GetShapeInfo().shape
        height = int(np.prod(others))
    if not (height and width) or src_shape[0] % height or src_shape[1] % width:
        raise bad_operand(f"{role} is {height} by {width}, which does not divide src, {src_shape[0]} by {src_shape[1]}")
    return src_shape[0] // height, src_shape[1] // width


@told_by_scratch
@library(templates="InputDataType OutputDataType is_transpose", types={2201: (S8,), 3510: _BYTES}, typed="src",
         **_SCALES)
def AscendAntiQuant(dst: Dst, src: Src, offset: Annotated[Side, Omittable()], scale: Side, shared_tmp_buffer: Scratch,
                    k: Size, shape_info: Braced[AntiQuantShapeInfo] | None = None, *, is_transpose: bool) -> None:
    """`scale * (src + offset)`, for all of a source that has `k` rows, or with `is_transpose` `k` columns.

    Tensors of scales and offsets are matrices, each element of which serves a group of rows or of columns.
    """
    if not src.GetSize() or src.GetSize() % k:
        raise bad_operand(f"AscendAntiQuant cannot divide the {src.GetSize()} elements of src by k, which is {k}")
    info, shape = checked(shape_info), (src.GetSize() // k, k) if is_transpose else (k, src.GetSize() // k)
    with Matrices(shared_tmp_buffer, BLOCK * (dst.dtype is BF16)) as call:
        x, rounded = call.read("src", src, *shape, 0), _in(F16 if dst.dtype is F16 else F32)
        if offset is not None:
            shared = _shared(shape, "offset", offset, info.offset_height, info.offset_width)
            x = rounded(x + _factors(call, "offset", offset, shape, shared))
        # The two have one shape, so it is enough that the offsets state it.
        if not isinstance(offset, LocalTensor) or info.scale_height * info.scale_width:
            shared = _shared(shape, "scale", scale, info.scale_height, info.scale_width)
        call.write("dst", dst, x * _factors(call, "scale", scale, shape, shared), 0, F16, BF16)


@library(templates="config DstT SrcT", types={3510: FLOATS}, typed="src_tensor", **_SCALES)
def Quantize(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch, scale: Side, offset: Side,
             params: Braced[QuantizeParams], *, config: Braced[QuantizeConfig]) -> None:
    """`round(src * scale + offset)` as an 8-bit type, which saturates."""
    shape, options = checked(params), checked(config)
    with Matrices() as call:
        call.require_blocks("n", shape.n, S8)
        x = call.read("src_tensor", src_tensor, shape.m, shape.n, 0)
        scales, offsets = _by_policy(call, options, shape, scale, offset)
        _quantised(call, dst_tensor, x, scales, offsets, options.round_mode, F32)


def _widened(dst: Dst, src: Src, scale: Any, offset: Any, shape: QuantizeParams, config: DequantizeConfig) -> None:
    with Matrices() as call:
        call.require_blocks("n", shape.n, src.dtype)
        x = call.read("src_tensor", src, shape.m, shape.n, 0)
        scales, offsets = _by_policy(call, config, shape, scale, offset)
        result = (x + offsets if config.has_offset else x) * scales
        call.write("dst_tensor", dst, result, whole_blocks(shape.n, dst.dtype), *FLOATS)


@library(templates="config DstT SrcT", types={3510: (S32, F32)}, typed="src_tensor", **_SCALES)
def Dequantize(dst_tensor: Dst, src_tensor: Src, scale: Side, offset: Side, shared_tmp_buffer: Scratch,
               params: Braced[QuantizeParams], *, config: Braced[DequantizeConfig]) -> None:
    """`src * scale`. The manual keeps `offset` for later use."""
    if checked(config).has_offset:
        raise bad_operand("Dequantize takes only has_offset=False")
    _widened(dst_tensor, src_tensor, scale, offset, checked(params), checked(config))


@library(templates="config DstT SrcT", types={3510: _BYTES}, typed="src_tensor", **_SCALES)
def AntiQuantize(dst_tensor: Dst, src_tensor: Src, scale: Side, offset: Side, shared_tmp_buffer: Scratch,
                 params: Braced[QuantizeParams], *, config: Braced[DequantizeConfig]) -> None:
    """`scale * (src + offset)`."""
    _widened(dst_tensor, src_tensor, scale, offset, checked(params), checked(config))
# fmt: on
