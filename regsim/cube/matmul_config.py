"""The templates of the Matmul object: `MatmulConfig`, the calls that make one, and the policies."""

from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Annotated, Any

from regsim.arch import KB, Choice
from regsim.errors import UsageError, bad_operand
from regsim.formats import U8_MAX, U32_MAX, uint8_t, uint32_t
from regsim.isa import ANYWHERE, Within, instruction
from regsim.lanes.numbers import describe, in_range

__all__ = [
    "CFG_IBSHARE_NORM",
    "CFG_MDL",
    "CFG_NORM",
    "MM_CFG_BB",
    "BatchMode",
    "BatchOutMode",
    "GetBasicConfig",
    "GetIBShareNormConfig",
    "GetMDLConfig",
    "GetMMConfig",
    "GetNormalConfig",
    "GetSpecialMDLConfig",
    "IterateMode",
    "IterateOrder",
    "MatmulBatchParams",
    "MatmulBiasParams",
    "MatmulConfig",
    "MatmulConfigMode",
    "MatmulFuncParams",
    "MatmulPolicy",
    "MatmulQuantParams",
    "MatmulShapeParams",
    "MatmulWithScalePolicy",
    "NBuffer33MatmulPolicy",
    "ScheduleType",
    "SplitMMatmulPolicy",
    "SplitNMatmulPolicy",
    "TrianLowerMatmulPolicy",
    "TrianUpperMatmulPolicy",
]

_Preload = Annotated[int, Within(0, 2)]


class BatchMode(Choice):
    """How the matrices of a batch fit L1. It changes no result."""

    NONE = 0
    BATCH_LESS_THAN_L1 = 1
    BATCH_LARGE_THAN_L1 = 2
    SINGLE_LARGE_THAN_L1 = 3


class BatchOutMode(Choice):
    """The manual keeps all but the first for later use."""

    SINGLE_BATCH = 0
    MULTI_BATCH = 1
    DYNAMIC = 2


class IterateOrder(Choice):
    """The axis of the outer-product schedule, to which alone it matters."""

    ORDER_M = 0
    ORDER_N = 1
    UNDEF = 2


class ScheduleType(Choice):
    """How the loads of L0 are pipelined. Only the host's tiling takes N_BUFFER_33."""

    INNER_PRODUCT = 0
    OUTER_PRODUCT = 1
    N_BUFFER_33 = 2


class IterateMode(IntEnum):
    """The bits of `iterate_mode`: which of `Iterate`, `IterateAll`, `IterateBatch` and `IterateNBatch` are compiled."""

    ITERATE_MODE_NORMAL = 1
    ITERATE_MODE_ALL = 2
    ITERATE_MODE_BATCH = 4
    ITERATE_MODE_N_BATCH = 8
    ITERATE_MODE_DEFAULT = 255


class MatmulConfigMode(Choice):
    """The template from which `GetMMConfig` starts."""

    CONFIG_NORM = 0
    CONFIG_MDL = 1
    CONFIG_SPECIALMDL = 2
    CONFIG_IBSHARE = 3


class Policy(Choice):
    """Which tiles a Matmul computes, and where they go."""

    MatmulPolicy = 0
    TrianUpperMatmulPolicy = 1
    TrianLowerMatmulPolicy = 2
    NBuffer33MatmulPolicy = 3
    MatmulWithScalePolicy = 4
    SplitMMatmulPolicy = 5
    SplitNMatmulPolicy = 6


(
    MatmulPolicy,
    TrianUpperMatmulPolicy,
    TrianLowerMatmulPolicy,
    NBuffer33MatmulPolicy,
    MatmulWithScalePolicy,
    SplitMMatmulPolicy,
    SplitNMatmulPolicy,
) = Policy
_CONSTANTS: list[object] = []


@dataclass(slots=True)
class MatmulConfig:
    """A template of the Matmul object. The cube's fidelity page says which fields only tune speed.

    `CFG_NORM` and the like are constants: change a copy, as in `dataclasses.replace(CFG_MDL, enable_relu=True)`.
    """

    do_norm: bool = False
    do_basic_block: bool = False
    do_multi_data_load: bool = False
    basic_m: uint32_t = 0
    basic_n: uint32_t = 0
    basic_k: uint32_t = 0
    intrinsics_check: bool = False
    is_n_batch: bool = False
    en_vec_nd2nz: bool = False
    do_special_basic_block: bool = False
    do_mte2_preload: uint32_t = 0
    single_core_m: uint32_t = 0
    single_core_n: uint32_t = 0
    single_core_k: uint32_t = 0
    step_m: uint32_t = 0
    step_n: uint32_t = 0
    base_mn: uint32_t = 0
    single_core_mn: uint32_t = 0
    en_unit_flag: bool = True
    is_per_tensor: bool = False
    has_anti_quant_offset: bool = False
    do_ib_share_norm: bool = False
    do_special_mdl: bool = False
    enable_init: bool = True
    batch_mode: BatchMode = BatchMode.NONE
    enable_end: bool = True
    enable_get_tensor_c: bool = True
    enable_set_org_shape: bool = True
    enable_set_bias: bool = True
    enable_set_tail: bool = True
    enable_quant_vector: bool = True
    enable_set_define_data: bool = True
    iterate_mode: uint8_t = U8_MAX
    enable_reuse: bool = True
    enable_ub_reuse: bool = True
    enable_l1_cache_ub: bool = False
    intra_block_part_sum: bool = False
    iterate_order: IterateOrder = IterateOrder.UNDEF
    schedule_type: ScheduleType = ScheduleType.INNER_PRODUCT
    enable_double_cache: bool = False
    is_bias_batch: bool = True
    enable_static_pad_zeros: bool = False
    is_partial_output: bool = False
    enable_mix_dual_master: bool = False
    is_a2b2_shared: bool = False
    is_enable_channel_split: bool = False
    enable_kdim_reorder_load: bool = False
    is_co1_shared: bool = False
    shared_co1_buffer_size: uint32_t = 64 * KB
    bmm_out_mode: BatchOutMode = BatchOutMode.SINGLE_BATCH
    enable_l1_bank_conflict_optimise: bool = False
    enable_relu: bool = False

    def __setattr__(self, name: str, value: object) -> None:
        if any(self is each for each in _CONSTANTS):
            raise UsageError(f"this MatmulConfig is a constant; use dataclasses.replace(config, {name}=...)")
        object.__setattr__(self, name, value)


@dataclass(slots=True)
class MatmulShapeParams:
    """For `GetMMConfig`: one core's share and the tile, from which `GetMatmulApiTiling` makes a tiling."""

    single_core_m: uint32_t = 0
    single_core_n: uint32_t = 0
    single_core_k: uint32_t = 0
    basic_m: uint32_t = 0
    basic_n: uint32_t = 0
    basic_k: uint32_t = 0


@dataclass(slots=True)
class MatmulQuantParams:
    """For `GetMMConfig`: anti-quantisation, which belongs to other chips."""

    is_per_tensor: bool = False
    has_anti_quant_offset: bool = False


@dataclass(slots=True)
class MatmulBatchParams:
    """For `GetMMConfig`. Without `is_bias_batch` all matrices of a batch share one bias."""

    is_n_batch: bool = False
    batch_mode: BatchMode = BatchMode.NONE
    is_bias_batch: bool = True
    bmm_out_mode: BatchOutMode = BatchOutMode.SINGLE_BATCH


@dataclass(slots=True)
class MatmulFuncParams:
    """For `GetMMConfig`: the fields of `MatmulConfig` with these names."""

    intrinsics_check: bool = False
    en_vec_nd2nz: bool = False
    enable_double_cache: bool = False
    enable_l1_cache_ub: bool = False
    do_mte2_preload: uint32_t = 0
    iterate_order: IterateOrder = IterateOrder.ORDER_M
    schedule_type: ScheduleType = ScheduleType.INNER_PRODUCT
    enable_reuse: bool = True
    enable_ub_reuse: bool = False
    is_partial_output: bool = False
    is_a2b2_shared: bool = False
    is_enable_channel_split: bool = False
    enable_kdim_reorder_load: bool = False
    enable_l1_bank_conflict_optimise: bool = False
    enable_relu: bool = False


@dataclass(slots=True)
class MatmulBiasParams:
    """For `GetMMConfig`: whether the kernel may call `SetBias`."""

    enable_set_bias: bool = True


_Part = MatmulShapeParams | MatmulQuantParams | MatmulBatchParams | MatmulFuncParams | MatmulBiasParams
_TEMPLATES = "do_norm", "do_multi_data_load", "do_special_mdl", "do_ib_share_norm", "do_basic_block"
_OF_OTHER_CHIPS = "is_per_tensor", "has_anti_quant_offset", "intra_block_part_sum"
_HIGHEST = {"do_mte2_preload": 2, "iterate_mode": U8_MAX}


def checked(config: MatmulConfig) -> MatmulConfig:
    """A copy whose fields are in their ranges, and agree with each other."""
    values: dict[str, Any] = {}
    for field in fields(MatmulConfig):
        value, kind, what = getattr(config, field.name), type(field.default), f"the config's {field.name}"
        if kind in (bool, int):
            value = kind(in_range(value, 0, 1 if kind is bool else _HIGHEST.get(field.name, U32_MAX), what))
        elif type(value) is not kind:
            raise bad_operand(f"{what} is a {kind.__name__}, not {describe(value)}")
        values[field.name] = value
    if sum(values[name] for name in _TEMPLATES) != 1 and not values["do_special_basic_block"]:
        raise bad_operand(
            f"a MatmulConfig has exactly one of {', '.join(_TEMPLATES)}", "start from CFG_NORM or CFG_MDL"
        )
    for name in _OF_OTHER_CHIPS:
        if values[name]:
            raise bad_operand(f"a Matmul with {name} belongs to other chips")
    config = MatmulConfig(**values)
    if config.bmm_out_mode is not BatchOutMode.SINGLE_BATCH:
        raise bad_operand(f"a Matmul with a bmm_out_mode of {config.bmm_out_mode.name} is not emulated")
    if config.schedule_type is ScheduleType.N_BUFFER_33:
        raise bad_operand("N_BUFFER_33 is for the host's tiling", "give the object NBuffer33MatmulPolicy")
    if config.schedule_type is ScheduleType.OUTER_PRODUCT and config.iterate_order is IterateOrder.UNDEF:
        raise bad_operand("the outer-product schedule needs an iterate_order of ORDER_M or ORDER_N")
    if config.is_partial_output and not config.do_multi_data_load:
        raise bad_operand("is_partial_output needs the MDL template")
    return config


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
    bmm_out_mode: BatchOutMode = BatchOutMode.SINGLE_BATCH,
) -> MatmulConfig:
    """The Norm template. `batch_loop` allows `IterateNBatch`."""
    return MatmulConfig(
        do_norm=True,
        intrinsics_check=intrinsics_limit,
        is_n_batch=batch_loop,
        en_vec_nd2nz=is_vec_nd2nz,
        batch_mode=bmm_mode,
        enable_reuse=is_msg_reuse,
        iterate_order=iterate_order,
        schedule_type=schedule_type,
        en_unit_flag=en_unit_flag,
        enable_mix_dual_master=enable_mix_dual_master,
        bmm_out_mode=bmm_out_mode,
    )


@instruction(ANYWHERE)
def GetMDLConfig(
    intrinsics_limit: bool = False,
    batch_loop: bool = False,
    do_mte2_preload: _Preload = 0,
    is_vec_nd2nz: bool = False,
    is_per_tensor: bool = False,
    has_anti_quant_offset: bool = False,
    en_unit_flag: bool = False,
    is_msg_reuse: bool = True,
    enable_ub_reuse: bool = True,
    enable_l1_cache_ub: bool = False,
    enable_mix_dual_master: bool = False,
    enable_kdim_reorder_load: bool = False,
    enable_l1_bank_conflict_optimise: bool = False,
) -> MatmulConfig:
    """The MDL template. It gives the results of Norm, but asks more of a tiling."""
    return MatmulConfig(
        do_multi_data_load=True,
        intrinsics_check=intrinsics_limit,
        is_n_batch=batch_loop,
        do_mte2_preload=do_mte2_preload,
        en_vec_nd2nz=is_vec_nd2nz,
        is_per_tensor=is_per_tensor,
        has_anti_quant_offset=has_anti_quant_offset,
        en_unit_flag=en_unit_flag,
        enable_reuse=is_msg_reuse,
        enable_ub_reuse=enable_ub_reuse,
        enable_l1_cache_ub=enable_l1_cache_ub,
        enable_mix_dual_master=enable_mix_dual_master,
        enable_kdim_reorder_load=enable_kdim_reorder_load,
        enable_l1_bank_conflict_optimise=enable_l1_bank_conflict_optimise,
    )


@instruction(ANYWHERE)
def GetSpecialMDLConfig(
    intrinsics_limit: bool = False,
    batch_loop: bool = False,
    do_mte2_preload: _Preload = 0,
    is_vec_nd2nz: bool = False,
    is_per_tensor: bool = False,
    has_anti_quant_offset: bool = False,
) -> MatmulConfig:
    """MDL that also takes a `step_n` of 2 when L1 does not hold the whole of K."""
    mdl = GetMDLConfig(
        intrinsics_limit, batch_loop, do_mte2_preload, is_vec_nd2nz, is_per_tensor, has_anti_quant_offset
    )
    return replace(mdl, do_multi_data_load=False, do_special_mdl=True)


@instruction(ANYWHERE)
def GetBasicConfig(
    basic_m: uint32_t,
    basic_n: uint32_t,
    basic_k: uint32_t,
    intrinsics_limit: bool = False,
    batch_loop: bool = False,
    bmm_mode: BatchMode = BatchMode.BATCH_LESS_THAN_L1,
) -> MatmulConfig:
    """The BasicBlock template, which fixes the tile. A core's share must be whole tiles."""
    norm = GetNormalConfig(intrinsics_limit, batch_loop, False, bmm_mode, en_unit_flag=False)
    return replace(norm, do_norm=False, do_basic_block=True, basic_m=basic_m, basic_n=basic_n, basic_k=basic_k)


@instruction(ANYWHERE)
def GetIBShareNormConfig(
    intrinsics_limit: bool = False,
    batch_loop: bool = False,
    is_vec_nd2nz: bool = False,
    bmm_mode: BatchMode = BatchMode.BATCH_LESS_THAN_L1,
    is_double_cache: bool = False,
    en_unit_flag: bool = True,
) -> MatmulConfig:
    """The IBShare template, with which two vector cores keep one copy of a common A or B in L1."""
    norm = GetNormalConfig(intrinsics_limit, batch_loop, is_vec_nd2nz, bmm_mode, en_unit_flag=en_unit_flag)
    return replace(norm, do_norm=False, do_ib_share_norm=True, enable_double_cache=is_double_cache)


CFG_NORM, CFG_MDL, CFG_IBSHARE_NORM = GetNormalConfig(), GetMDLConfig(), GetIBShareNormConfig()
MM_CFG_BB = GetBasicConfig(128, 128, 128)
_CONSTANTS += CFG_NORM, CFG_MDL, CFG_IBSHARE_NORM, MM_CFG_BB


@instruction(ANYWHERE, templates="config_mode")
def GetMMConfig(config_mode: MatmulConfigMode, *args: _Part) -> MatmulConfig:
    """A template with the fields of some `Matmul...Params` structs."""
    start = (CFG_NORM, CFG_MDL, GetSpecialMDLConfig(), CFG_IBSHARE_NORM)[config_mode.value]
    return replace(start, **{each.name: getattr(part, each.name) for part in args for each in fields(part)})
