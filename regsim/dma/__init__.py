"""Data movement."""

from regsim.dma.atomics import DisableDmaAtomic, SetAtomicAdd, SetAtomicMax, SetAtomicMin, SetAtomicType
from regsim.dma.blocks import DataCopyL1ToUB
from regsim.dma.copies import DataCopy
from regsim.dma.loop_mode import ResetLoopModePara, SetLoopModePara
from regsim.dma.nddma import NdDmaDci
from regsim.dma.padded import DataCopyPad, SetPadValue
from regsim.dma.params import (
    DataCopyExtParams,
    DataCopyMVType,
    DataCopyPadExtParams,
    DataCopyPadParams,
    DataCopyParams,
    Dn2NzParams,
    LoopModeParams,
    Nd2NzParams,
    NdDmaConfig,
    NdDmaLoopInfo,
    NdDmaParams,
    Nz2NdParamsFull,
    PaddingMode,
    SliceInfo,
)

kDefaultNdDmaConfig = NdDmaConfig()
SetAtomicNone = DisableDmaAtomic
MultiCopyConfig, MultiCopyLoopInfo, MultiCopyParams = NdDmaConfig, NdDmaLoopInfo, NdDmaParams

__all__ = [
    "DataCopy",
    "DataCopyExtParams",
    "DataCopyL1ToUB",
    "DataCopyMVType",
    "DataCopyPad",
    "DataCopyPadExtParams",
    "DataCopyPadParams",
    "DataCopyParams",
    "DisableDmaAtomic",
    "Dn2NzParams",
    "LoopModeParams",
    "MultiCopyConfig",
    "MultiCopyLoopInfo",
    "MultiCopyParams",
    "Nd2NzParams",
    "NdDmaConfig",
    "NdDmaDci",
    "NdDmaLoopInfo",
    "NdDmaParams",
    "Nz2NdParamsFull",
    "PaddingMode",
    "ResetLoopModePara",
    "SetAtomicAdd",
    "SetAtomicMax",
    "SetAtomicMin",
    "SetAtomicNone",
    "SetAtomicType",
    "SetLoopModePara",
    "SetPadValue",
    "SliceInfo",
    "kDefaultNdDmaConfig",
]
