"""The vendor's high-level vector calls, made of MemBase instructions."""

from regsim.highlevel.filling import Arange, ArithProgression, Broadcast, BroadcastTiling, GetBroadcastTilingInfo
from regsim.highlevel.reductions import Pattern, ReduceMax, ReduceMin, ReduceSum
from regsim.highlevel.softmax import SimpleSoftMax, SoftMax, SoftmaxFlashV2
from regsim.highlevel.softmax_shapes import (
    SOFTMAX_DEFAULT_CFG,
    SoftmaxConfig,
    SoftMaxFlashV2TilingFunc,
    SoftmaxMode,
    SoftMaxShapeInfo,
    SoftMaxTiling,
    SoftMaxTilingFunc,
)
from regsim.highlevel.sorting import (
    DEFAULT_SORT_CONFIG,
    Concat,
    Extract,
    GetSortLen,
    GetSortOffset,
    Sort,
    SortConfig,
    SortType,
)

BroadCast = Broadcast

__all__ = [
    "Arange",
    "ArithProgression",
    "BroadCast",
    "Broadcast",
    "BroadcastTiling",
    "Concat",
    "DEFAULT_SORT_CONFIG",
    "Extract",
    "GetBroadcastTilingInfo",
    "GetSortLen",
    "GetSortOffset",
    "Pattern",
    "ReduceMax",
    "ReduceMin",
    "ReduceSum",
    "SOFTMAX_DEFAULT_CFG",
    "SimpleSoftMax",
    "SoftMax",
    "SoftMaxFlashV2TilingFunc",
    "SoftMaxShapeInfo",
    "SoftMaxTiling",
    "SoftMaxTilingFunc",
    "SoftmaxConfig",
    "SoftmaxFlashV2",
    "SoftmaxMode",
    "Sort",
    "SortConfig",
    "SortType",
]
