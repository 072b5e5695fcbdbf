"""`SoftMax` and its relatives, which work on groups of rows, 64 columns at a time, in float32."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, overload

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import F16, F32, U8_MAX
from regsim.highlevel.calls import TMP, Steps, bind
from regsim.highlevel.softmax_shapes import (
    SOFTMAX_DEFAULT_CFG,
    SoftmaxConfig,
    SoftMaxShapeInfo,
    SoftMaxTiling,
    check_config,
    shape_of,
)
from regsim.machine.core import Core
from regsim.machine.unit import UNIT
from regsim.membase import Add, Brcb, Cast, Copy, Div, Exp, Max, Mul, ReduceOrder, ReduceRepeat, ReduceType, Sub
from regsim.membase.elementwise import on_vector_cores
from regsim.membase.operands import alike, flag, ub_tensor
from regsim.ops.modes import RoundMode

_TYPES = dict.fromkeys((2201, 3510), (F16, F32))
#: The float32 lanes of a repeat and of a block, and the blocks of a repeat.
_LANES, _BLOCK_LANES, _BLOCKS = VECTOR_REG_WIDTH // 4, BLOCK // 4, VECTOR_REG_WIDTH // BLOCK
#: The rows of a group, as the scratch allows: float16 needs a float32 strip there as well.
_GROUP = {F16: 16, F32: 56}


class _Rows(NamedTuple):
    """Float32 or float16 rows, `pitch` blocks apart."""

    start: LocalTensor
    pitch: int


class _Group:
    """The steps of a softmax on a few rows. A statistic is a block for each row, its value repeated."""

    def __init__(self, step: Steps, dst: LocalTensor, src: LocalTensor, shape: SoftMaxShapeInfo) -> None:
        self._step, self._whole, self._shape = step, (dst, src), shape
        pitch = shape.src_k * src.dtype.itemsize // BLOCK
        # A repeat stride has 8 bits, so wider rows go one by one.
        self._most, self._pitch = (_GROUP[src.dtype], pitch) if pitch <= U8_MAX else (1, _BLOCKS)
        room = _GROUP[src.dtype]
        self._total, self._part = step.scratch(F32, room), step.scratch(F32, room)
        self.max, self.sum, self.old, self.ratio = (step.scratch(F32, room * _BLOCK_LANES) for _ in range(4))
        self._wide = _Rows(step.scratch(F32, room * _LANES), _BLOCKS) if src.dtype is F16 else None

    def __iter__(self) -> Iterator[int]:
        """Moves to each group in turn, and yields the number of its float32 statistics."""
        for first in range(0, self._shape.src_m, self._most):
            self._first, self._rows = first, min(self._most, self._shape.src_m - first)
            self._dst, self._src = (each[self._first * self._shape.src_k] for each in self._whole)
            yield self._rows * _BLOCK_LANES

    def _strips(self, columns: int) -> Iterator[tuple[int, int]]:
        return ((start, min(_LANES, columns - start)) for start in range(0, columns, _LANES))

    def _load(self, start: int, lanes: int) -> _Rows:
        if self._wide is None:
            return _Rows(self._src[start], self._pitch)
        strides = 1, 1, _BLOCKS, self._pitch
        self._step(Cast, self._wide.start, self._src[start], RoundMode.CAST_NONE, lanes, self._rows, strides)
        return self._wide

    def _store(self, start: int, lanes: int) -> None:
        if self._wide is not None:
            strides = 1, 1, self._pitch, _BLOCKS
            self._step(Cast, self._dst[start], self._wide.start, RoundMode.CAST_RINT, lanes, self._rows, strides)

    def _by_row(self, instruction: Callable[..., None], dst: _Rows, src: _Rows, by: LocalTensor, lanes: int) -> None:
        self._step(instruction, dst.start, src.start, by, lanes, self._rows, (1, 1, 0, dst.pitch, src.pitch, 1))

    def _fold(self, kind: ReduceType, rows: _Rows, start: int, lanes: int) -> None:
        into, form = self._part if start else self._total, (lanes, self._rows, 1, 1, rows.pitch)
        order = () if kind is ReduceType.SUM else (ReduceOrder.ORDER_ONLY_VALUE,)
        self._step(ReduceRepeat, into, rows.start, *form, *order, reduce_type=kind)
        if start:
            self._step(Add if kind is ReduceType.SUM else Max, self._total, self._total, into, self._rows)

    def _spread(self, blocks: LocalTensor) -> None:
        self._step(Brcb, blocks, self._total, -(-self._rows // _BLOCKS), (1, _BLOCKS))

    def _exponentials(self, start: int, lanes: int) -> _Rows:
        rows = self._wide or _Rows(self._dst[start], self._pitch)
        self._by_row(Sub, rows, self._load(start, lanes), self.max, lanes)
        self._step(Exp, rows.start, rows.start, lanes, self._rows, (1, 1, rows.pitch, rows.pitch))
        return rows

    def find_max(self) -> None:
        for start, lanes in self._strips(self._shape.ori_src_k):
            self._fold(ReduceType.MAX, self._load(start, lanes), start, lanes)
        self._spread(self.max)

    def exponentiate(self, is_result: bool) -> None:
        """Sums exp(x - max). The exponentials reach a float16 `dst` only if they are the result."""
        for start, lanes in self._strips(self._shape.src_k):
            rows = self._exponentials(start, lanes)
            if start < self._shape.ori_src_k:
                self._fold(ReduceType.SUM, rows, start, min(lanes, self._shape.ori_src_k - start))
            if is_result:
                self._store(start, lanes)
        self._spread(self.sum)

    def divide(self) -> None:
        for start, lanes in self._strips(self._shape.src_k):
            rows = _Rows(self._dst[start], self._pitch) if self._wide is None else self._exponentials(start, lanes)
            self._by_row(Div, rows, rows, self.sum, lanes)
            self._store(start, lanes)

    def scale_by(self, sums: LocalTensor, maxima: LocalTensor) -> None:
        """exp(x - max) / sum, with a kernel's own statistics."""
        for blocks, tensor in ((self.max, maxima), (self.sum, sums)):
            self._step(Copy, blocks, self.fetch(tensor), _BLOCK_LANES, self._rows, (1, 1, 1, 1))
        for start, lanes in self._strips(self._shape.src_k):
            rows = self._exponentials(start, lanes)
            self._by_row(Div, rows, rows, self.sum, lanes)
            self._store(start, lanes)

    def _blocks_of(self, tensor: LocalTensor) -> LocalTensor:
        return tensor[self._first * BLOCK // tensor.dtype.itemsize]

    def fetch(self, tensor: LocalTensor) -> LocalTensor:
        """A kernel's statistic as float32."""
        if tensor.dtype is F32:
            return self._blocks_of(tensor)
        self._step(Cast, self.old, self._blocks_of(tensor), RoundMode.CAST_NONE, _BLOCK_LANES, self._rows, (1, 1, 1, 1))
        return self.old

    def put(self, tensor: LocalTensor, blocks: LocalTensor) -> None:
        if tensor.dtype is F32:
            self._step(Copy, self._blocks_of(tensor), blocks, _BLOCK_LANES, self._rows, (1, 1, 1, 1))
        else:
            form = 2 * _BLOCK_LANES, self._rows, (1, 0, 1, 1)
            self._step(Cast, self._blocks_of(tensor), blocks, RoundMode.CAST_RINT, *form)


def _prepare(
    core: Core, given: dict[str, Any], unused: Sequence[str], config: object, **options: object
) -> tuple[Steps, _Group]:
    """Checks a softmax's arguments. The statistics in `unused` are not touched."""
    step, dst, src = Steps(core), given["dst_tensor"], given["src_tensor"]
    dtype = alike(core, _TYPES, dst_tensor=dst, src_tensor=src)
    chosen = {name: flag(core, value, name) for name, value in options.items()}
    if chosen["is_data_format_nz"]:
        raise bad_operand(f"{core.site.name} of NZ data is not emulated", "convert the data to ND first")
    shape = shape_of(core, src, given["tiling"], given.get("softmax_shape_info"))
    check_config(core, config, shape)
    is_basic = shape.src_m % _BLOCKS == 0 and shape.src_k % _LANES == 0 and shape.src_k < 2048
    if chosen["is_basic_block"] and not is_basic:
        message = "is_basic_block needs a multiple of 8 rows, and of 64 columns below 2048"
        raise bad_operand(f"{message}; the shape is {shape.src_m} by {shape.src_k}")
    step.claim("src_tensor", src, shape.src_m * shape.src_k, False)
    step.claim("dst_tensor", dst, shape.src_m * shape.src_k, True)
    if dst.address != src.address:
        step.require_apart("dst_tensor")
    kinds = (dtype, F32)
    for role in [each for each in given if each.endswith(("max_tensor", "sum_tensor")) and each not in unused]:
        tensor = ub_tensor(core, given[role], role, *((dtype,) if role == "exp_max_tensor" else kinds))
        kinds = kinds if role == "exp_max_tensor" else (tensor.dtype, tensor.dtype)
        step.claim(role, tensor, shape.src_m * BLOCK // tensor.dtype.itemsize, not role.startswith("in_"))
        step.require_apart(role, "src_tensor", "dst_tensor")
    step.spoil(given.get(TMP))
    return step, _Group(step, dst, src, shape)


_ENDINGS = f"{TMP} tiling softmax_shape_info?", "tiling softmax_shape_info?"
_FORMS = [f"dst_tensor {middle}src_tensor {end}" for middle in ("", "sum_tensor max_tensor ") for end in _ENDINGS]
_SIMPLE_FORMS = [f"dst_tensor in_sum_tensor in_max_tensor src_tensor {end}" for end in _ENDINGS]
_FLASH_TENSORS = "dst_tensor exp_sum_tensor max_tensor src_tensor exp_max_tensor in_exp_sum_tensor in_max_tensor"
_FLASH_FORMS = [f"{_FLASH_TENSORS} {end}" for end in _ENDINGS]
_OF_UPDATES = "exp_max_tensor", "in_exp_sum_tensor", "in_max_tensor"
ShapeLike = SoftMaxShapeInfo | Sequence[int] | None


@overload
def SoftMax(
    dst_tensor: LocalTensor, src_tensor: LocalTensor, tiling: SoftMaxTiling, softmax_shape_info: ShapeLike = None
) -> None: ...
@overload
def SoftMax(
    dst_tensor: LocalTensor,
    sum_tensor: LocalTensor,
    max_tensor: LocalTensor,
    src_tensor: LocalTensor,
    tiling: SoftMaxTiling,
    softmax_shape_info: ShapeLike = None,
) -> None: ...
@overload
def SoftMax(*operands: Any, is_basic_block: bool = False, **named: Any) -> None: ...
@on_vector_cores
def SoftMax(
    *operands: Any,
    is_reuse_source: bool = False,
    is_basic_block: bool = False,
    is_data_format_nz: bool = False,
    config: SoftmaxConfig = SOFTMAX_DEFAULT_CFG,
    **named: Any,
) -> None:
    """The softmax of each row of float16 or float32. `dst_tensor` may be `src_tensor`.

    `SoftMax(dst_tensor, [sum_tensor, max_tensor,] src_tensor, [shared_tmp_buffer,] tiling, softmax_shape_info)`.
    The sum of exp(x - max) and the max each fill one 32-byte block for each row.
    """
    core, given = UNIT.get().issue("SoftMax"), bind("SoftMax", _FORMS, operands, named)
    options = {"is_reuse_source": is_reuse_source, "is_basic_block": is_basic_block}
    step, group = _prepare(core, given, (), config, **options, is_data_format_nz=is_data_format_nz)
    with step:
        for _ in group:
            group.find_max()
            group.exponentiate(is_result=False)
            if "sum_tensor" in given:
                group.put(given["max_tensor"], group.max)
                group.put(given["sum_tensor"], group.sum)
            group.divide()


@on_vector_cores
def SimpleSoftMax(
    *operands: Any,
    is_reuse_source: bool = False,
    is_basic_block: bool = False,
    is_data_format_nz: bool = False,
    config: SoftmaxConfig = SOFTMAX_DEFAULT_CFG,
    **named: Any,
) -> None:
    """`dst = exp(x - max) / sum`, with the sum and the max of each row as `SoftMax` leaves them.

    `SimpleSoftMax(dst_tensor, in_sum_tensor, in_max_tensor, src_tensor, [shared_tmp_buffer,] tiling,
    softmax_shape_info)`.
    """
    core, given = UNIT.get().issue("SimpleSoftMax"), bind("SimpleSoftMax", _SIMPLE_FORMS, operands, named)
    options = {"is_reuse_source": is_reuse_source, "is_basic_block": is_basic_block}
    step, group = _prepare(core, given, (), config, **options, is_data_format_nz=is_data_format_nz)
    with step:
        for _ in group:
            group.scale_by(given["in_sum_tensor"], given["in_max_tensor"])


@on_vector_cores
def SoftmaxFlashV2(
    *operands: Any,
    is_update: bool = False,
    is_reuse_source: bool = False,
    is_basic_block: bool = False,
    is_data_format_nz: bool = False,
    config: SoftmaxConfig = SOFTMAX_DEFAULT_CFG,
    **named: Any,
) -> None:
    """One step of an online softmax: `dst = exp(x - max)`, which is not divided by the sum.

    `SoftmaxFlashV2(dst_tensor, exp_sum_tensor, max_tensor, src_tensor, exp_max_tensor, in_exp_sum_tensor,
    in_max_tensor, [shared_tmp_buffer,] tiling, softmax_shape_info)`. With `is_update` the max includes `in_max`,
    `exp_max = exp(in_max - max)`, and `exp_sum = exp_max * in_exp_sum + sum`; an input may be its own output.
    """
    core, given = UNIT.get().issue("SoftmaxFlashV2"), bind("SoftmaxFlashV2", _FLASH_FORMS, operands, named)
    options = {"is_reuse_source": is_reuse_source, "is_basic_block": is_basic_block}
    updates = flag(core, is_update, "is_update")
    step, group = _prepare(
        core, given, () if updates else _OF_UPDATES, config, **options, is_data_format_nz=is_data_format_nz
    )
    with step:
        for count in group:
            group.find_max()
            if updates:
                old_max = group.fetch(given["in_max_tensor"])
                step(Max, group.max, group.max, old_max, count)
                step(Sub, group.ratio, old_max, group.max, count)
                step(Exp, group.ratio, group.ratio, count)
            group.exponentiate(is_result=True)
            if updates:
                step(Mul, group.old, group.fetch(given["in_exp_sum_tensor"]), group.ratio, count)
                step(Add, group.sum, group.sum, group.old, count)
                group.put(given["exp_max_tensor"], group.ratio)
            group.put(given["max_tensor"], group.max)
            group.put(given["exp_sum_tensor"], group.sum)
