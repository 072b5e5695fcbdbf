"""`SoftMax` and its relatives, which work on groups of rows, 64 columns at a time, in float32."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from regsim.arch import BLOCK, PIPE_V, VECTOR_REG_WIDTH, round_up
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import F16, F32, U8_MAX
from regsim.highlevel.calls import TMP, Steps, by_name
from regsim.highlevel.softmax_shapes import (
    SOFTMAX_DEFAULT_CFG,
    SoftmaxConfig,
    SoftmaxMode,
    SoftMaxShapeInfo,
    SoftMaxTiling,
    checked_config,
    shape_of,
)
from regsim.isa import VECTOR_CORE, Braced, Dependence, Form, form, instruction
from regsim.machine.core import Core
from regsim.membase import Add, Brcb, Cast, Copy, Div, Exp, Max, Mul, ReduceOrder, ReduceRepeat, ReduceType, Sub
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src, alike, require_in_ub, running_core
from regsim.membase.planes import move, planes
from regsim.ops.modes import RoundMode

__all__ = ["SimpleSoftMax", "SoftMax", "SoftmaxFlashV2"]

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

    def __init__(self, step: Steps, dst: LocalTensor, src: LocalTensor, shape: SoftMaxShapeInfo, packs: bool) -> None:
        """`packs` says that the kernel's statistics have one element for each row."""
        self._step, self._whole, self._shape, self.packs = step, (dst, src), shape, packs
        pitch = shape.src_k * src.dtype.itemsize // BLOCK
        # A repeat stride has 8 bits, so wider rows go one by one.
        self._most, self._pitch = (_GROUP[src.dtype], pitch) if pitch <= U8_MAX else (1, _BLOCKS)
        room = _GROUP[src.dtype]
        self._rounding = RoundMode.CAST_ROUND if running_core().chip.arch == 2201 else RoundMode.CAST_RINT
        self._total, self._part = step.scratch(F32, room), step.scratch(F32, room)
        self.max, self.sum, self.old, self.ratio = (step.scratch(F32, room * _BLOCK_LANES) for _ in range(4))
        self._wide = _Rows(step.scratch(F32, room * _LANES), _BLOCKS) if src.dtype is F16 else None
        self._narrow = step.scratch(F16, 2 * room * _BLOCK_LANES * (src.dtype is F16))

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
            self._step(Cast, self._dst[start], self._wide.start, self._rounding, lanes, self._rows, strides)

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

    def spoil_source(self) -> None:
        """The library may keep the exponentials of float32 there."""
        if self._wide is None and self._src.address != self._dst.address:
            planes(running_core(), self._src, self._rows * self._shape.src_k * F32.itemsize)[1].fill(0xFF)

    def scale_by(self, sums: LocalTensor, maxima: LocalTensor) -> None:
        """exp(x - max) / sum, with a kernel's own statistics."""
        for blocks, tensor in ((self.max, maxima), (self.sum, sums)):
            self._step(Copy, blocks, self.fetch(tensor), _BLOCK_LANES, self._rows, (1, 1, 1, 1))
        for start, lanes in self._strips(self._shape.src_k):
            rows = self._exponentials(start, lanes)
            self._by_row(Div, rows, rows, self.sum, lanes)
            self._store(start, lanes)

    def _blocks_of(self, tensor: LocalTensor) -> LocalTensor:
        """Where the group's statistic is as blocks: in the kernel's tensor or, if that is packed, in the scratch."""
        if self.packs:
            return self.old if tensor.dtype is F32 else self._narrow
        return tensor[self._first * BLOCK // tensor.dtype.itemsize]

    def _exchange(self, tensor: LocalTensor, writes: bool) -> None:
        """Copies a packed statistic from its blocks, or to them."""
        core, size, packed = running_core(), tensor.dtype.itemsize, tensor[self._first]
        self._step.barrier()
        core.access(PIPE_V, packed, self._rows * size, writes, align=size)
        rows = np.arange(self._rows)[:, None]
        short, long = packed.address + rows * size, self._blocks_of(tensor).address + rows * BLOCK
        if writes:
            move(core, short, long, size)
        else:
            move(core, long + np.arange(0, BLOCK, size), short.repeat(BLOCK // size, 1), size)

    def fetch(self, tensor: LocalTensor) -> LocalTensor:
        """A kernel's statistic as float32."""
        if self.packs:
            self._exchange(tensor, False)
        if tensor.dtype is F32:
            return self._blocks_of(tensor)
        self._step(Cast, self.old, self._blocks_of(tensor), RoundMode.CAST_NONE, _BLOCK_LANES, self._rows, (1, 1, 1, 1))
        return self.old

    def put(self, tensor: LocalTensor, blocks: LocalTensor) -> None:
        if tensor.dtype is F32:
            self._step(Copy, self._blocks_of(tensor), blocks, _BLOCK_LANES, self._rows, (1, 1, 1, 1))
        else:
            form = 2 * _BLOCK_LANES, self._rows, (1, 0, 1, 1)
            self._step(Cast, self._blocks_of(tensor), blocks, self._rounding, *form)
        if self.packs:
            self._exchange(tensor, True)


#: The operands of `SoftmaxFlashV2` that only an update touches.
_OF_UPDATES = "out_reduce_max", "exp_max_tensor", "in_exp_sum_tensor", "in_max_tensor"


def _prepare(core: Core, given: dict[str, Any], unused: Sequence[str] = ()) -> tuple[Steps, _Group]:
    """Checks a softmax's arguments. The statistics in `unused` are not touched."""
    step, dst, src = Steps(core), given["dst_tensor"], given["src_tensor"]
    dtype = alike(core, dst_tensor=dst, src_tensor=src)
    if given.get("is_data_format_nz"):
        raise bad_operand(f"{core.site.name} of NZ data is not emulated", "convert the data to ND first")
    shape = shape_of(core, src, given["tiling"], given["softmax_shape_info"])
    config = checked_config(core, given["config"], shape)
    packs = config.mode is SoftmaxMode.SOFTMAX_OUTPUT_WITHOUT_BRC
    if packs and "is_update" not in given:
        raise bad_operand(f"{core.site.name} takes only SoftmaxMode.SOFTMAX_NORMAL")
    if "out_reduce_max" in given and not packs:
        raise bad_operand("SoftmaxFlashV2 takes out_reduce_max only with SoftmaxMode.SOFTMAX_OUTPUT_WITHOUT_BRC")
    is_basic = shape.src_m % _BLOCKS == 0 and shape.src_k % _LANES == 0 and shape.src_k < 2048
    if given["is_basic_block"] and not is_basic:
        message = "is_basic_block needs a multiple of 8 rows, and of 64 columns below 2048"
        raise bad_operand(f"{message}; the shape is {shape.src_m} by {shape.src_k}")
    if given["is_basic_block"] and core.chip.arch == 2201 and ("sum_tensor" in given or "is_update" in given):
        shape.ori_src_k = shape.src_k
    elif given["is_basic_block"] and core.chip.arch == 3510 and "is_update" not in given:
        shape.ori_src_k = round_up(shape.ori_src_k, _LANES)
    # SimpleSoftMax of float32 works in dst alone, and is the one that starts with no barrier.
    is_direct = "in_sum_tensor" in given and dtype is F32
    if given["is_basic_block"] or not is_direct:
        step.barrier()
    step.claim("src_tensor", src, shape.src_m * shape.src_k, False)
    step.claim("dst_tensor", dst, shape.src_m * shape.src_k, True)
    if dst.address != src.address:
        step.require_apart("dst_tensor")
    kinds = (dtype, F32)
    for role in [each for each in given if each.endswith(("_max", "max_tensor", "sum_tensor")) and each not in unused]:
        require_in_ub(core, role, tensor := given[role], *((dtype,) if role == "exp_max_tensor" else kinds))
        kinds = kinds if role == "exp_max_tensor" else (tensor.dtype, tensor.dtype)
        step.claim(role, tensor, shape.src_m * (packs or BLOCK // tensor.dtype.itemsize), not role.startswith("in_"))
        step.require_apart(role, "src_tensor", "dst_tensor")
    step.spoil(given.get(TMP), not (is_direct or ("in_sum_tensor" in given and core.chip.arch == 3510)))
    return step, _Group(step, dst, src, shape, packs)


def _softmax(core: Core, form: Form, given: dict[str, Any]) -> None:
    step, group = _prepare(core, given)
    with step:
        for _ in group:
            group.find_max()
            group.exponentiate(is_result=False)
            if "sum_tensor" in given:
                group.put(given["max_tensor"], group.max)
                group.put(given["sum_tensor"], group.sum)
            group.divide()
            if given["is_reuse_source"] and "sum_tensor" not in given:
                group.spoil_source()


def _simple(core: Core, form: Form, given: dict[str, Any]) -> None:
    step, group = _prepare(core, given)
    with step:
        for _ in group:
            group.scale_by(given["in_sum_tensor"], given["in_max_tensor"])
    if given["src_tensor"].dtype is F16 and not given["is_basic_block"]:
        step.barrier()


def _flash(core: Core, form: Form, given: dict[str, Any]) -> None:
    updates = given["is_update"]
    step, group = _prepare(core, given, () if updates else _OF_UPDATES)
    with step:
        for count in group:
            group.find_max()
            if updates:
                if "out_reduce_max" in given:
                    group.put(given["out_reduce_max"], group.max)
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
    if group.packs:
        step.barrier()


_Tiling = Braced[SoftMaxTiling]
_Shape = Braced[SoftMaxShapeInfo] | None
_Config = Braced[SoftmaxConfig]
_OPTIONS = "is_reuse_source is_basic_block is_data_format_nz config"
_OF_ROWS: Any = {"types": REALS, "typed": "src_tensor", "dependence": Dependence.REDUCTION}
_FLASH_NAMES = {
    "out_exp_sum": "exp_sum_tensor", "out_max": "max_tensor", "out_exp_max": "exp_max_tensor",
    "in_exp_sum": "in_exp_sum_tensor", "in_max": "in_max_tensor",
}  # fmt: skip


# fmt: off
@overload
def SoftMax(dst_tensor: Dst, src_tensor: Src, tiling: _Tiling, softmax_shape_info: _Shape = None, *,
            is_reuse_source: bool = False, is_basic_block: bool = False,
            config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@overload
def SoftMax(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst, tiling: _Tiling,
            softmax_shape_info: _Shape = None, *, is_reuse_source: bool = False, is_basic_block: bool = False,
            config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@overload
def SoftMax(dst_tensor: Dst, sum_tensor: Dst, max_tensor: Dst, src_tensor: Src, tiling: _Tiling,
            softmax_shape_info: _Shape = None, *, is_reuse_source: bool = False, is_basic_block: bool = False,
            is_data_format_nz: bool = False, config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@overload
def SoftMax(dst_tensor: Dst, sum_tensor: Dst, max_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst, tiling: _Tiling,
            softmax_shape_info: _Shape = None, *, is_reuse_source: bool = False, is_basic_block: bool = False,
            is_data_format_nz: bool = False, config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@instruction(VECTOR_CORE, templates=f"T {_OPTIONS}", runs=by_name(_softmax), **_OF_ROWS)
def SoftMax(*operands: Any, **options: Any) -> None:
    """The softmax of each row of float16 or float32. `dst_tensor` may be `src_tensor`.

    The sum of exp(x - max) and the max each fill one 32-byte block for each row. Without them, `is_reuse_source=True`
    leaves a float32 source undefined.
    """


@overload
def SimpleSoftMax(dst_tensor: Dst, in_sum_tensor: Src, in_max_tensor: Src, src_tensor: Src, tiling: _Tiling,
                  softmax_shape_info: _Shape = None, *, is_reuse_source: bool = False, is_basic_block: bool = False,
                  is_data_format_nz: bool = False, config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@overload
def SimpleSoftMax(dst_tensor: Dst, in_sum_tensor: Src, in_max_tensor: Src, src_tensor: Src, shared_tmp_buffer: Dst,
                  tiling: _Tiling, softmax_shape_info: _Shape = None, *, is_reuse_source: bool = False,
                  is_basic_block: bool = False, is_data_format_nz: bool = False,
                  config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@instruction(VECTOR_CORE, templates=f"T {_OPTIONS}", types=REALS, typed="src_tensor", runs=by_name(_simple))
def SimpleSoftMax(*operands: Any, **options: Any) -> None:
    """`dst = exp(x - max) / sum`, with the sum and the max of each row as `SoftMax` leaves them."""


@overload
def SoftmaxFlashV2(dst_tensor: Dst, exp_sum_tensor: Dst, max_tensor: Dst, src_tensor: Src, exp_max_tensor: Dst,
                   in_exp_sum_tensor: Src, in_max_tensor: Src, tiling: _Tiling, softmax_shape_info: _Shape = None,
                   *, is_update: bool = False, is_reuse_source: bool = False, is_basic_block: bool = False,
                   is_data_format_nz: bool = False, config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@overload
@form(when=lambda shared_tmp_buffer: shared_tmp_buffer.dtype.itemsize == 1)
def SoftmaxFlashV2(dst_tensor: Dst, exp_sum_tensor: Dst, max_tensor: Dst, src_tensor: Src, exp_max_tensor: Dst,
                   in_exp_sum_tensor: Src, in_max_tensor: Src, shared_tmp_buffer: Dst, tiling: _Tiling,
                   softmax_shape_info: _Shape = None,
                   *, is_update: bool = False, is_reuse_source: bool = False, is_basic_block: bool = False,
                   is_data_format_nz: bool = False, config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@overload
def SoftmaxFlashV2(dst_tensor: Dst, out_reduce_max: Dst, exp_sum_tensor: Dst, max_tensor: Dst, src_tensor: Src,
                   exp_max_tensor: Dst, in_exp_sum_tensor: Src, in_max_tensor: Src, tiling: _Tiling,
                   softmax_shape_info: _Shape = None,
                   *, is_update: bool = False, is_reuse_source: bool = False, is_basic_block: bool = False,
                   is_data_format_nz: bool = False, config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@overload
def SoftmaxFlashV2(dst_tensor: Dst, out_reduce_max: Dst, exp_sum_tensor: Dst, max_tensor: Dst, src_tensor: Src,
                   exp_max_tensor: Dst, in_exp_sum_tensor: Src, in_max_tensor: Src, shared_tmp_buffer: Dst,
                   tiling: _Tiling, softmax_shape_info: _Shape = None,
                   *, is_update: bool = False, is_reuse_source: bool = False, is_basic_block: bool = False,
                   is_data_format_nz: bool = False, config: _Config = SOFTMAX_DEFAULT_CFG) -> None: ...
@instruction(VECTOR_CORE, templates=f"T is_update {_OPTIONS}", aliases=_FLASH_NAMES, runs=by_name(_flash), **_OF_ROWS)
def SoftmaxFlashV2(*operands: Any, **options: Any) -> None:
    """One step of an online softmax: `dst = exp(x - max)`, which is not divided by the sum.

    With `is_update` the max includes `in_max`, `exp_max = exp(in_max - max)`, `exp_sum = exp_max * in_exp_sum + sum`,
    and `out_reduce_max` is the max of `x` alone. An input may be its own output.
    """
# fmt: on
