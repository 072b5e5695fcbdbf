"""What `DataCopy` must know of a copy out of L0C. The cube's package carries it out."""

from dataclasses import KW_ONLY, dataclass
from functools import singledispatch

from regsim.arch import Choice
from regsim.buffers.tensors import Tensor
from regsim.formats import uint8_t, uint16_t, uint32_t
from regsim.machine.core import Core

__all__ = ["DataCopyCO12DstParams", "QuantMode_t"]


class QuantMode_t(Choice):
    """What Fixpipe does to each element. Modes that start with V take one parameter for each column."""

    NoQuant = 0
    F322F16 = 1
    F322BF16 = 2
    DEQF16 = 3
    VDEQF16 = 4
    QF322B8_PRE = 5
    VQF322B8_PRE = 6
    REQ8 = 7
    VREQ8 = 8
    QF322FP8_PRE = 9
    VQF322FP8_PRE = 10
    QF322HIF8_PRE = 11
    VQF322HIF8_PRE = 12
    QF322HIF8_PRE_HYBRID = 13
    VQF322HIF8_PRE_HYBRID = 14
    QS322BF16_PRE = 15
    VQS322BF16_PRE = 16
    QF322F16_PRE = 17
    VQF322F16_PRE = 18
    QF322BF16_PRE = 19
    VQF322BF16_PRE = 20
    QF322F32_PRE = 21
    VQF322F32_PRE = 22


@dataclass(slots=True)
class DataCopyCO12DstParams:
    """`src_stride` is the padded height in L0C. `dst_stride` counts elements with `nz2nd_en`, and else blocks."""

    n_size: uint16_t = 0
    m_size: uint16_t = 0
    dst_stride: uint32_t = 0
    src_stride: uint16_t = 0
    quant_pre: QuantMode_t = QuantMode_t.NoQuant
    relu_pre: uint8_t = 0
    channel_split: bool = False
    nz2nd_en: bool = False
    _: KW_ONLY
    unit_flag: uint8_t = 0
    #: The fields of other chips, which must stay 0.
    sid: uint8_t = 0
    clip_relu_pre: uint8_t = 0
    elt_wise_op: uint8_t = 0


@singledispatch
def copy_out_of_l0c(params: object, core: Core, dst: Tensor, src: Tensor) -> None:
    """`regsim.cube`, which lies above this package, registers the body."""
    raise NotImplementedError
