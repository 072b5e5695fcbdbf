"""`TCubeTiling`, and the limits that a chip puts on one."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Annotated

from regsim.arch import Hardware, round_up
from regsim.cube.layouts import FRACTAL_ROWS, c0_of
from regsim.cube.matmul_config import MatmulConfig
from regsim.cube.matmul_types import Signature
from regsim.cube.numerics import MX_PAIR
from regsim.errors import KernelError, bad_operand
from regsim.formats import INT32_MAX, PAIRS
from regsim.isa import Within
from regsim.lanes.numbers import in_range

__all__ = ["TCubeTiling"]

_SUM_BYTES = 4
Size = Annotated[int, Within(0, INT32_MAX)]


@dataclass(slots=True)
class TCubeTiling:
    """How a product is cut up: the whole (`m`, `n`, `ka`, `kb`), one core's share, and the tile of one `Iterate`.

    With an `iterate_order` of 0 the tiles advance along M first. The depths, steps and `db_` fields say how
    many tiles L1 and L0 hold at once; they must fit, and change no result. So does `mx_type_para`, which says the
    same of MX scales. The `layout_info` fields are the axes of the operands of a batch.
    """

    used_core_num: int = 1
    m: int = 0
    n: int = 0
    ka: int = 0
    kb: int = 0
    single_core_m: int = 0
    single_core_n: int = 0
    single_core_k: int = 0
    base_m: int = 0
    base_n: int = 0
    base_k: int = 0
    depth_a1: int = 1
    depth_b1: int = 1
    step_m: int = 1
    step_n: int = 1
    step_ka: int = 1
    step_kb: int = 1
    is_bias: int = 0
    trans_length: int = 0
    iterate_order: int = 0
    db_l0a: int = 1
    db_l0b: int = 1
    db_l0c: int = 1
    a_layout_info_b: int = 0
    a_layout_info_s: int = 0
    a_layout_info_n: int = 0
    a_layout_info_g: int = 0
    a_layout_info_d: int = 0
    b_layout_info_b: int = 0
    b_layout_info_s: int = 0
    b_layout_info_n: int = 0
    b_layout_info_g: int = 0
    b_layout_info_d: int = 0
    c_layout_info_b: int = 0
    c_layout_info_s1: int = 0
    c_layout_info_n: int = 0
    c_layout_info_g: int = 0
    c_layout_info_s2: int = 0
    batch_num: int = 0
    mx_type_para: int = 0


_RANGES = {each.name: (int(each.default != 0), INT32_MAX) for each in fields(TCubeTiling)}
_RANGES |= dict.fromkeys(("m", "n", "ka", "kb", "base_m", "base_n", "base_k"), (1, INT32_MAX))
_RANGES |= dict.fromkeys(("single_core_m", "single_core_n", "single_core_k"), (1, INT32_MAX))
_RANGES |= {"is_bias": (0, 1), "iterate_order": (0, 1)}
_RANGES |= dict.fromkeys(("db_l0a", "db_l0b", "db_l0c"), (1, 2))


def validated(tiling: TCubeTiling) -> TCubeTiling:
    """A copy whose fields are integers in their ranges."""
    return TCubeTiling(
        *(in_range(getattr(tiling, name), *ends, f"the tiling's {name}") for name, ends in _RANGES.items())
    )


def k_unit(types: Signature) -> int:
    """What `base_k` must be a multiple of."""
    if types.a.scale:
        return MX_PAIR
    return c0_of(types.a.dtype) if types.b.is_trans and not types.a.is_trans else FRACTAL_ROWS


def demands(t: TCubeTiling, types: Signature) -> list[tuple[Hardware, str, int]]:
    """The bytes that a tiling takes in each memory, with the formula."""
    width, c0 = types.a.dtype.itemsize, c0_of(types.a.dtype)
    size, k = f"{width}", t.base_k
    if types.a.dtype in PAIRS:
        size, k = "0.5", k // 2
    kept = k // 2 if types.b.index else k
    in_l1 = t.base_n * types.bias.dtype.itemsize * t.is_bias
    if types.a.memory is not Hardware.L1:
        in_l1 += round_up(t.base_m, c0 if types.a.is_trans else 1) * k * t.depth_a1 * width
    if types.b.memory is not Hardware.L1:
        in_l1 += round_up(t.base_n, 1 if types.b.is_trans else c0) * kept * t.depth_b1 * width
    return [
        (Hardware.L0A, f"base_m * base_k * {size} * db_l0a", t.base_m * k * width * t.db_l0a),
        (Hardware.L0B, f"base_n * base_k * {size} * db_l0b", t.base_n * kept * width * t.db_l0b),
        (Hardware.L0C, "base_m * base_n * 4 * db_l0c", t.base_m * t.base_n * _SUM_BYTES * t.db_l0c),
        (Hardware.BIAS, "base_n * 4", t.base_n * _SUM_BYTES * t.is_bias),
        (Hardware.L1, "depth_a1 tiles of A, depth_b1 tiles of B and the bias", in_l1),
    ]


def _check_buffering(t: TCubeTiling, config: MatmulConfig) -> None:
    sides = ("a", "m", t.depth_a1, t.step_m, t.step_ka), ("b", "n", t.depth_b1, t.step_n, t.step_kb)
    for side, axis, depth, step, step_k in sides:
        if depth not in (step * step_k, 2 * step * step_k):
            message = f"the tiling's depth_{side}1 is {depth}, but must be step_{axis} * step_k{side} = {step * step_k}"
            raise bad_operand(f"{message}, or twice that")
        if config.do_multi_data_load and step > 1 and t.single_core_k // t.base_k > step_k:
            raise bad_operand(f"CFG_MDL needs a step_{axis} of 1 unless step_k{side} tiles cover the whole of K")
    fewer, more = sorted(-(-t.single_core_k // (t.base_k * step_k)) for step_k in (t.step_ka, t.step_kb))
    if config.do_multi_data_load and more % fewer:
        message = f"step_ka and step_kb load K in {fewer} and {more} parts; CFG_MDL needs one to divide the other"
        raise bad_operand(message)


def check_limits(
    t: TCubeTiling, types: Signature, config: MatmulConfig, sizes: Mapping[Hardware, int], cores: int
) -> None:
    for name, unit in (("base_m", FRACTAL_ROWS), ("base_n", FRACTAL_ROWS), ("base_k", k_unit(types))):
        if getattr(t, name) % unit:
            raise bad_operand(f"the tiling's {name} is {getattr(t, name)}, but must be a multiple of {unit}")
    if t.used_core_num > cores:
        raise KernelError("capacity", f"the tiling's used_core_num is {t.used_core_num}, and the chip has {cores}")
    for memory, formula, size in demands(t, types):
        if size > sizes[memory]:
            message = f"the tiling needs {size} bytes of {memory.name} ({formula}), which has {sizes[memory]}"
            raise KernelError("capacity", message, fix="use smaller tiles, or let make_matmul_tiling choose them")
    _check_buffering(t, config)
