"""`SoftMax`, `SimpleSoftMax` and `SoftmaxFlashV2`."""

from collections.abc import Sequence
from typing import Any, overload

from regsim.arch import BLOCK, round_up
from regsim.errors import bad_operand
from regsim.formats import F16, F32
from regsim.highlevel.calls import TMP, Steps, by_name
from regsim.highlevel.softmax_loops import CompiledGroup
from regsim.highlevel.softmax_shapes import (
    SOFTMAX_DEFAULT_CFG,
    SoftmaxConfig,
    SoftmaxMode,
    SoftMaxShapeInfo,
    SoftMaxTiling,
    checked_config,
    shape_of,
)
from regsim.highlevel.softmax_steps import BLOCKS, LANES, Group
from regsim.isa import VECTOR_CORE, Braced, Dependence, Form, form, instruction
from regsim.machine.core import Core
from regsim.membase import Add, Exp, Max, Mul, Sub
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src, alike, require_in_ub

__all__ = ["SimpleSoftMax", "SoftMax", "SoftmaxFlashV2"]

#: The operands of `SoftmaxFlashV2` that only an update touches.
_OF_UPDATES = "out_reduce_max", "exp_max_tensor", "in_exp_sum_tensor", "in_max_tensor"


def _prepare(core: Core, given: dict[str, Any], unused: Sequence[str] = ()) -> tuple[Steps, Group]:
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
    is_basic = shape.src_m % BLOCKS == 0 and shape.src_k % LANES == 0 and shape.src_k < 2048
    if given["is_basic_block"] and not is_basic:
        message = "is_basic_block needs a multiple of 8 rows, and of 64 columns below 2048"
        raise bad_operand(f"{message}; the shape is {shape.src_m} by {shape.src_k}")
    if given["is_basic_block"] and core.chip.arch == 2201 and ("sum_tensor" in given or "is_update" in given):
        shape.ori_src_k = shape.src_k
    elif given["is_basic_block"] and core.chip.arch == 3510 and "is_update" not in given:
        shape.ori_src_k = round_up(shape.ori_src_k, LANES)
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
    return step, (CompiledGroup if step.can_be_merged() else Group)(step, dst, src, shape, packs)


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
