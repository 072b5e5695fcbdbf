"""The templates of the Matmul object."""

from typing import Annotated

from regsim.arch import Choice
from regsim.errors import bad_operand
from regsim.isa import (
    ANYWHERE,
    Within,
    instruction,
)

__all__ = ["BatchMode", "CFG_MDL", "CFG_NORM", "GetMDLConfig", "GetNormalConfig", "IterateOrder", "ScheduleType"]


class MatmulConfig(Choice):
    """The vendor's templates. They give the same results, but MDL asks more of a tiling."""

    CFG_NORM = 0
    CFG_MDL = 1


CFG_NORM, CFG_MDL = MatmulConfig


class BatchMode(Choice):
    """How the matrices of a batch fit L1. It matters only to batches, which are not emulated."""

    NONE = 0
    BATCH_LESS_THAN_L1 = 1
    BATCH_LARGE_THAN_L1 = 2
    SINGLE_LARGE_THAN_L1 = 3


class IterateOrder(Choice):
    """The axis of the outer-product schedule, to which alone it matters."""

    ORDER_M = 0
    ORDER_N = 1
    UNDEF = 2


class ScheduleType(Choice):
    """How the loads of L0 are pipelined."""

    INNER_PRODUCT = 0
    OUTER_PRODUCT = 1


def _require_off(**options: bool) -> None:
    for name, value in options.items():
        if value:
            raise bad_operand(f"a Matmul with {name} is not emulated")


@instruction(ANYWHERE)
def GetNormalConfig(
    intrinsics_limit: bool = False,
    batch_loop: bool = False,
    is_vec_nd2nz: bool = False,
    bmm_mode: BatchMode = BatchMode.BATCH_LESS_THAN_L1,
    is_msg_reuse: bool = True,
    iterate_order: IterateOrder = IterateOrder.UNDEF,
    schedule_type: ScheduleType = ScheduleType.INNER_PRODUCT,
    en_unit_flag: bool = True,
    enable_mix_dual_master: bool = False,
) -> MatmulConfig:
    """The Norm template. It refuses batches, the outer-product schedule and a dual master; the rest only tunes."""
    _require_off(outer_product=schedule_type is ScheduleType.OUTER_PRODUCT)
    _require_off(batch_loop=batch_loop, enable_mix_dual_master=enable_mix_dual_master)
    return CFG_NORM


@instruction(ANYWHERE)
def GetMDLConfig(
    intrinsics_limit: bool = False,
    batch_loop: bool = False,
    do_mte2_preload: Annotated[int, Within(0, 2)] = 0,
    is_vec_nd2nz: bool = False,
    is_per_tensor: bool = False,
    has_anti_quant_offset: bool = False,
    en_unit_flag: bool = False,
    is_msg_reuse: bool = True,
    enable_ub_reuse: bool = True,
    enable_l1_cache_ub: bool = False,
    enable_mix_dual_master: bool = False,
    enable_kdim_reorder_load: bool = False,
) -> MatmulConfig:
    """The MDL template. It refuses what `GetNormalConfig` does, and anti-quantisation; the rest changes no result."""
    _require_off(is_per_tensor=is_per_tensor, has_anti_quant_offset=has_anti_quant_offset)
    _require_off(batch_loop=batch_loop, enable_mix_dual_master=enable_mix_dual_master)
    return CFG_MDL
