"""The structs and enums that describe a copy. Their ranges are checked by the instruction that takes them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from regsim.arch import BLOCK, Choice
from regsim.errors import bad_operand
from regsim.formats import U16_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from regsim.lanes.numbers import Number

__all__ = [
    "DataCopyExtParams",
    "DataCopyMVType",
    "DataCopyPadExtParams",
    "DataCopyPadParams",
    "DataCopyParams",
    "Dn2NzParams",
    "LoopModeParams",
    "MultiCopyConfig",
    "MultiCopyLoopInfo",
    "MultiCopyParams",
    "Nd2NzParams",
    "NdDmaConfig",
    "NdDmaLoopInfo",
    "NdDmaParams",
    "Nz2NdParamsFull",
    "PaddingMode",
    "SliceInfo",
    "kDefaultNdDmaConfig",
]

U21_MAX, U40_MAX = (1 << 21) - 1, (1 << 40) - 1
MOST_ROWS = 4095


class PaddingMode(Choice):
    """`Normal` rounds each row in UB up to 32 bytes; in `Compact` the rows abut."""

    Normal = 0
    Compact = 1


class DataCopyMVType(Choice):
    """The direction that a loop mode applies to."""

    UB_TO_OUT = 0
    OUT_TO_UB = 1


def _alias(name: str) -> Any:
    return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, value))


@dataclass(slots=True, init=False)
class DataCopyParams:
    """Rows, their length and the gaps between them, in 32-byte blocks. The gaps' older names end in `_stride`."""

    block_count: uint16_t
    block_len: uint16_t
    src_gap: uint16_t
    dst_gap: uint16_t
    src_stride = _alias("src_gap")
    dst_stride = _alias("dst_gap")

    def __init__(
        self,
        block_count: int = 1,
        block_len: int = 0,
        src_gap: int = 0,
        dst_gap: int = 0,
        *,
        src_stride: int | None = None,
        dst_stride: int | None = None,
    ) -> None:
        if (src_stride is not None and src_gap) or (dst_stride is not None and dst_gap):
            raise bad_operand("src_stride and dst_stride are older names of src_gap and dst_gap; give each gap once")
        self.block_count, self.block_len = block_count, block_len
        self.src_gap = src_gap if src_stride is None else src_stride
        self.dst_gap = dst_gap if dst_stride is None else dst_stride

    @staticmethod
    def advice_for(value: object) -> str:
        return "DataCopyExtParams goes with DataCopyPad" * isinstance(value, DataCopyExtParams)


@dataclass(slots=True)
class DataCopyExtParams:
    """Rows of `block_len` bytes. The strides are gaps: bytes on the GM side, 32-byte blocks on the other."""

    block_count: uint16_t = 1
    block_len: uint32_t = 0
    src_stride: int64_t = 0
    dst_stride: int64_t = 0
    rsv: uint32_t = 0


@dataclass(slots=True)
class DataCopyPadExtParams:
    """Elements to add on each side of a row, and with `is_pad` their value."""

    is_pad: bool = False
    left_padding: uint8_t = 0
    right_padding: uint8_t = 0
    padding_value: Number = 0


@dataclass(slots=True)
class DataCopyPadParams:
    """The older form of `DataCopyPadExtParams`, in which `padding_value` is the element's bits."""

    is_pad: bool = False
    left_padding: uint8_t = 0
    right_padding: uint8_t = 0
    padding_value: uint64_t = 0


@dataclass(slots=True)
class LoopModeParams:
    """An inner and an outer loop around a copy; strides are in bytes, from start to start."""

    loop1_size: uint32_t = 0
    loop2_size: uint32_t = 0
    loop1_src_stride: uint64_t = 0
    loop1_dst_stride: uint64_t = 0
    loop2_src_stride: uint64_t = 0
    loop2_dst_stride: uint64_t = 0


@dataclass(slots=True)
class Nd2NzParams:
    """`nd_num` row-major matrices of `n_value` x `d_value`. The C0 and N strides count blocks, the rest elements."""

    nd_num: uint16_t = 0
    n_value: uint16_t = 0
    d_value: uint32_t = 0
    src_nd_matrix_stride: uint64_t = 0
    src_d_value: uint64_t = 0
    dst_nz_c0_stride: uint16_t = 0
    dst_nz_n_stride: uint16_t = 0
    dst_nz_matrix_stride: uint32_t = 0


@dataclass(slots=True)
class Dn2NzParams:
    """As `Nd2NzParams`, for column-major matrices: `src_d_value` elements lie between columns."""

    dn_num: uint16_t = 0
    n_value: uint16_t = 0
    d_value: uint32_t = 0
    src_dn_matrix_stride: uint64_t = 0
    src_d_value: uint64_t = 0
    dst_nz_c0_stride: uint16_t = 0
    dst_nz_n_stride: uint16_t = 0
    dst_nz_matrix_stride: uint32_t = 0


@dataclass(slots=True)
class Nz2NdParamsFull:
    """`nd_num` NZ matrices. `src_nd_matrix_stride` counts 256 elements, `src_n_stride` 16, the rest one."""

    nd_num: uint16_t = 1
    n_value: uint16_t = 0
    d_value: uint16_t = 0
    src_nd_matrix_stride: uint16_t = 1
    src_n_stride: uint16_t = 0
    dst_d_stride: uint16_t = 0
    dst_nd_matrix_stride: uint16_t = 1


@dataclass(slots=True)
class SliceInfo:
    """One dimension of a slice: bursts from `start_index` to `end_index` inclusive, with gaps of `stride`."""

    start_index: uint32_t = 0
    end_index: uint32_t = BLOCK - 1
    stride: uint32_t = 0
    burst_len: uint32_t = BLOCK
    shape_value: uint32_t = 0


@dataclass(slots=True)
class NdDmaLoopInfo:
    """One entry for each of up to five dimensions, innermost first, in elements. Missing entries are 0."""

    loop_src_stride: Sequence[int] = field(default_factory=lambda: [0] * 5)
    loop_dst_stride: Sequence[int] = field(default_factory=lambda: [0] * 5)
    loop_size: Sequence[int] = field(default_factory=lambda: [0] * 5)
    loop_lp_size: Sequence[int] = field(default_factory=lambda: [0] * 5)
    loop_rp_size: Sequence[int] = field(default_factory=lambda: [0] * 5)


@dataclass(slots=True)
class NdDmaParams:
    """The loops of a multi-dimensional copy, and the value of its padding."""

    loop_info: NdDmaLoopInfo = field(default_factory=NdDmaLoopInfo)
    constant_value: Number = 0


@dataclass(slots=True)
class NdDmaConfig:
    """Pads with the nearest element rather than the constant, or by one amount in every dimension."""

    unset_pad: ClassVar[int] = U16_MAX
    unsetPad: ClassVar[int] = U16_MAX
    is_nearest_value_mode: bool = False
    loop_lp_size: uint16_t = U16_MAX
    loop_rp_size: uint16_t = U16_MAX
    asc_optimize: bool = False


kDefaultNdDmaConfig = NdDmaConfig()
MultiCopyConfig, MultiCopyLoopInfo, MultiCopyParams = NdDmaConfig, NdDmaLoopInfo, NdDmaParams
