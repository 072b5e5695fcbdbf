"""The structs and enums of the basic cube instructions. Ranges are checked by the instruction that takes them."""

from dataclasses import KW_ONLY, dataclass, field

from regsim.arch import Choice
from regsim.dma.l0c import QuantMode_t
from regsim.formats import int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from regsim.lanes.numbers import Number

__all__ = [
    "CFG_COLUMN_MAJOR",
    "CFG_NZ",
    "CFG_ROW_MAJOR",
    "CO2Layout",
    "FixpipeConfig",
    "FixpipeParamsArch3510",
    "FixpipeParamsC310",
    "FixpipeParamsV220",
    "HF32Mode",
    "HF32TransMode",
    "InitConstValueParams",
    "LoadData2DMxParams",
    "LoadData2DParams",
    "LoadData2DParamsV2",
    "LoadData2dParams",
    "LoadData2dTransposeParams",
    "LoadData2dTransposeParamsV2",
    "MmadParams",
    "Nz2DnParams",
    "Nz2NdParams",
]


@dataclass(slots=True)
class LoadData2DParams:
    """Repeat `r` takes fractal `start_index + r * src_stride` to fractal `r * (1 + dst_gap)`."""

    start_index: uint16_t = 0
    repeat_times: uint8_t = 0
    src_stride: uint16_t = 0
    sid: uint8_t = 0
    dst_gap: uint16_t = 0
    if_transpose: bool = False
    addr_mode: uint8_t = 0


@dataclass(slots=True)
class LoadData2DParamsV2:
    """A rectangle of `m_step` by `k_step` fractals of an NZ matrix. The strides part its columns of fractals."""

    m_start_position: uint32_t = 0
    k_start_position: uint32_t = 0
    m_step: uint16_t = 0
    k_step: uint16_t = 0
    src_stride: int32_t = 0
    dst_stride: uint16_t = 0
    if_transpose: bool = False
    sid: uint8_t = 0


@dataclass(slots=True)
class LoadData2dTransposeParams:
    """`start_index` and `src_stride` count squares: one fractal of a 16-bit type, two of another."""

    start_index: uint16_t = 0
    repeat_times: uint8_t = 0
    src_stride: uint16_t = 0
    dst_gap: uint16_t = 0
    dst_frac_gap: uint16_t = 0
    addr_mode: uint8_t = 0


@dataclass(slots=True)
class LoadData2dTransposeParamsV2:
    """`start_index` and `src_stride` count fractals, and `src_frac_gap` parts the two fractals of a square."""

    start_index: uint16_t = 0
    repeat_times: uint8_t = 0
    src_stride: uint16_t = 0
    dst_gap: uint16_t = 0
    dst_frac_gap: uint16_t = 0
    src_frac_gap: uint16_t = 0
    addr_mode: uint8_t = 0


@dataclass(slots=True)
class LoadData2DMxParams:
    """A rectangle of fractals of 16 by 2 scales. X runs along M or N, and Y along K; the strides part rows of them."""

    x_start_position: uint16_t = 0
    y_start_position: uint16_t = 0
    x_step: uint8_t = 0
    y_step: uint8_t = 0
    src_stride: uint16_t = 0
    dst_stride: uint16_t = 0


@dataclass(slots=True)
class InitConstValueParams:
    """Runs of `block_num` blocks, which have 32 bytes in L1 and 512 in L0A and L0B."""

    repeat_times: uint16_t = 0
    block_num: uint16_t = 0
    dst_gap: uint16_t = 0
    init_value: Number = 0


@dataclass(slots=True)
class MmadParams:
    """C starts from zero if `cmatrix_init_val`, else from the bias table if `cmatrix_source`, else from itself."""

    m: uint16_t = 0
    n: uint16_t = 0
    k: uint16_t = 0
    unit_flag: uint8_t = 0
    cmatrix_source: bool = False
    cmatrix_init_val: bool = True
    _: KW_ONLY
    #: The older way to ask for `cmatrix_init_val=False`.
    is_bias: bool = False
    k_direction_align: bool = False
    disable_gemv: bool = False
    #: The fields of older chips, which the manual says that these chips accept and do not read.
    fm_offset: int32_t = 0
    en_ssparse: bool = False
    en_winograd_a: bool = False
    en_winograd_b: bool = False


class HF32Mode(Choice):
    """Whether float32 inputs are rounded to HF32 before they are multiplied."""

    ENABLE = 0
    DISABLE = 1


class HF32TransMode(Choice):
    """Where ties go in the rounding to HF32."""

    NEAREST_ZERO = 0
    NEAREST_EVEN = 1


class CO2Layout(Choice):
    """The layout that Fixpipe writes."""

    NZ = 0
    ROW_MAJOR = 1
    COLUMN_MAJOR = 2


@dataclass(slots=True)
class FixpipeConfig:
    """Fixpipe's template argument."""

    format: CO2Layout
    is_to_ub: bool = False


CFG_NZ, CFG_ROW_MAJOR, CFG_COLUMN_MAJOR = map(FixpipeConfig, CO2Layout)


@dataclass(slots=True)
class FixpipeParamsV220:
    """`src_stride` is the padded height in L0C. `dst_stride` counts elements for ND, and 32-byte blocks for NZ."""

    n_size: uint16_t = 0
    m_size: uint16_t = 0
    src_stride: uint16_t = 0
    dst_stride: uint32_t = 0
    relu_en: bool = False
    quant_pre: QuantMode_t = QuantMode_t.NoQuant
    deq_scalar: uint64_t = 0
    nd_num: uint16_t = 1
    src_nd_stride: uint16_t = 0
    dst_nd_stride: uint16_t = 0
    unit_flag: uint8_t = 0
    is_channel_split: bool = False


@dataclass(slots=True)
class Nz2NdParams:
    """Several row-major matrices: `src_nd_stride` counts rows of 16 elements, and `dst_nd_stride` elements."""

    nd_num: uint16_t = 1
    src_nd_stride: uint16_t = 0
    dst_nd_stride: uint32_t = 0


@dataclass(slots=True)
class Nz2DnParams:
    """Column-major matrices. `src_nz_c0_stride` is the step between source rows, and at least 1."""

    dn_num: uint16_t = 1
    src_nz_matrix_stride: uint16_t = 0
    dst_dn_matrix_stride: uint32_t = 0
    src_nz_c0_stride: uint16_t = 0


@dataclass(slots=True)
class FixpipeParamsArch3510:
    """`dst_stride` always counts elements. For CFG_COLUMN_MAJOR, `params` is an `Nz2DnParams`.

    `FixpipeParamsArch3510(layout)`, with the template's `CO2Layout` alone, starts with the `params` that suit it.
    """

    n_size: uint16_t = 0
    m_size: uint16_t = 0
    src_stride: uint16_t = 0
    dst_stride: uint32_t = 0
    quant_pre: QuantMode_t = QuantMode_t.NoQuant
    deq_scalar: uint64_t = 0
    relu_en: bool = False
    unit_flag: uint8_t = 0
    params: Nz2NdParams | Nz2DnParams = field(default_factory=Nz2NdParams)
    dual_dst_ctl: uint8_t = 0
    sub_block_id: uint8_t = 0
    is_channel_split: bool = False

    def __post_init__(self) -> None:
        layout: object = self.n_size
        if isinstance(layout, CO2Layout) and not self.m_size:
            self.n_size, self.params = 0, Nz2DnParams() if layout is CO2Layout.COLUMN_MAJOR else self.params


LoadData2dParams = LoadData2DParams
FixpipeParamsC310 = FixpipeParamsArch3510
