"""The vendor's names that regsim leaves out, each with what to use instead."""

import re

from regsim.errors import Error

_INSTEAD = {
    "ask PlatformAscendC().GetCoreMemSize()": ("TOTAL_UB_SIZE", "TOTAL_L1_SIZE", "TOTAL_L0C_SIZE"),
    "test ASCEND_IS_AIC or ASCEND_IS_AIV": ("g_coreType", "AIC", "AIV"),
    "pass the data through GM": ("GetSsbufBaseAddr",),
    "use LocalTensor.GetPhyAddr": ("GetBaseAddr",),
    "use DataCopyParams alone, or Fixpipe from L0C": ("DataCopyEnhancedParams", "BlockMode", "DeqScale"),
    "every access is checked already": ("CheckLocalMemoryIA",),
    "use CrossCoreSetFlag, IBSet or SyncAll": ("GroupBarrier",),
    "it belongs to other chips; use Sort32 and MrgSort": ("ProposalConcat", "ProposalExtract", "RpSort16", "MrgSort4"),
    "it belongs to other chips; use DataCopyPad": ("VectorPadding",),
    "use int4x2_t, whose elements are pairs": ("int4b_t",),
    "use SoftmaxFlashV2": ("SoftmaxFlash", "SoftmaxFlashV3"),
    "use Transpose, or DataCopy with Nd2NzParams": ("TransData",),
    "use LoadData3DParamsV2": ("LoadData3DParamsV1",),
    "use bit_cast": ("GetScalarBitcodeValue",),
    "use Python's own min, max, tuples and comparisons of types": ("Std", "IsSameType", "Conditional"),
    "use LocalTensor and GlobalTensor, with plain offsets": ("Te", "TensorTrait", "MakeLayout", "MakeShape"),
}  # fmt: skip
_ADVICE = {name: advice for advice, names in _INSTEAD.items() for name in names}
#: Large families, for whose names a pattern stands.
_FAMILIES = {
    "a pointer knows its memory, and needs no conversion": r"__cvta_\w+",
    "tiles of more than 32 threads cannot wait for each other here; use the whole block": "block_tile_memory",
    "the C API is left out; use the calls of namespace AscendC": r"asc_\w+|vector_(bool|half|\w+_t|float)",
    "communication between chips is left out": r"(Get|Set)?Hccl\w*",
}


class _NotEmulated(Error, AttributeError):
    """An `AttributeError` too, so that `hasattr` gives False."""


def missing(owner: str, name: str) -> AttributeError:
    families = (advice for advice, pattern in _FAMILIES.items() if re.fullmatch(pattern, name))
    if advice := _ADVICE.get(name) or next(families, None):
        return _NotEmulated(f"regsim does not emulate {name}: {advice}")
    return AttributeError(f"{owner} has no attribute {name!r}")


def absent_method(name: str) -> property:
    """Stands in a class where the vendor's has this method."""

    def refuse(instance: object) -> None:
        raise missing(type(instance).__name__, name)

    return property(refuse)
