"""The paths between memories that each chip has, and the forms of copy that each path takes."""

from __future__ import annotations

from dataclasses import dataclass, replace

from regsim.arch import BLOCK, PIPE_FIX, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_V, SPLIT_ARCHES, Hardware, pipe_t
from regsim.buffers.tensors import Tensor
from regsim.dma.params import DataCopyMVType
from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    E1M2X2,
    E2M1X2,
    ELEMENT_TYPES,
    F16,
    F32,
    FP8,
    HIF8,
    S32,
    U64,
    DType,
    require_type,
    type_name,
)
from regsim.machine.core import Core

GM, UB, L1, BIAS, FIXBUF = Hardware.GM, Hardware.UB, Hardware.L1, Hardware.BIAS, Hardware.FIXBUF

# Each form is named as messages speak of it.
BLOCKS = "whole blocks"
PADDED = "rows of any length"
SLICES = "slices"
ND2NZ = "ND to NZ"
DN2NZ = "DN to NZ"
NZ2ND = "NZ to ND"
NDDMA = "NdDmaParams"
TO_VECTOR_CORE = "blocks to a vector core"


@dataclass(frozen=True, slots=True)
class Route:
    pipe: pipe_t
    forms: tuple[str, ...]
    #: The only types that it takes, if it does not take all that the chip has.
    types: tuple[DType, ...] = ()
    #: The types that arrive as float32, if the destination is that.
    widens: tuple[DType, ...] = ()
    #: The bytes that `block_len` and `dst_gap` count; `src_gap` always counts 32.
    unit: int = BLOCK
    #: The alignment of an address in a local destination.
    align: int = BLOCK
    #: The loop mode that repeats copies on this path.
    direction: DataCopyMVType | None = None
    #: In a mix launch, the kind of core on which the vendor's library makes the call do nothing.
    skipped_on: str = ""


_ALL = frozenset(ELEMENT_TYPES)
ON_EVERY_CHIP = _ALL - {*FP8, HIF8, E2M1X2, E1M2X2}
_OLDER_TYPES = tuple(each for each in ELEMENT_TYPES if each in ON_EVERY_CHIP)
#: By arch, the element types that a copy takes.
COPIED = {2201: _OLDER_TYPES, 3002: _OLDER_TYPES, 3510: ELEMENT_TYPES}

_IN = Route(PIPE_MTE2, (BLOCKS, PADDED, SLICES, ND2NZ), direction=DataCopyMVType.OUT_TO_UB, skipped_on="cube")
_OUT = Route(PIPE_MTE3, (BLOCKS, PADDED, SLICES, NZ2ND), direction=DataCopyMVType.UB_TO_OUT, skipped_on="cube")
_TO_BIAS = Route(PIPE_MTE1, (BLOCKS,), (S32, F32), align=64, skipped_on="vector")
_ON_SPLIT_CHIPS = {
    (UB, GM): _OUT,
    (UB, UB): Route(PIPE_V, (BLOCKS,), skipped_on="cube"),
    (UB, L1): Route(PIPE_MTE3, (BLOCKS, PADDED, ND2NZ), skipped_on="cube"),
    # The manual says 64 bytes for arch 3510. That is the hardware's unit, and the header doubles the length.
    (L1, FIXBUF): Route(PIPE_FIX, (BLOCKS,), (U64,), unit=128, align=128, skipped_on="vector"),
}

#: By arch, source and destination.
ROUTES = {(arch, *ends): route for arch in SPLIT_ARCHES for ends, route in _ON_SPLIT_CHIPS.items()} | {
    (2201, GM, UB): _IN,
    (2201, GM, L1): Route(PIPE_MTE2, (BLOCKS, ND2NZ)),
    (2201, L1, GM): Route(PIPE_MTE3, (BLOCKS,), skipped_on="vector"),
    (2201, L1, BIAS): replace(_TO_BIAS, widens=(F16,), unit=64),
    (3002, GM, UB): replace(_IN, forms=(BLOCKS, PADDED, SLICES)),
    (3002, UB, GM): _OUT,
    (3002, UB, UB): _ON_SPLIT_CHIPS[UB, UB],
    (3510, GM, UB): replace(_IN, forms=(*_IN.forms, NDDMA)),
    (3510, GM, L1): Route(PIPE_MTE2, (BLOCKS, PADDED, ND2NZ, DN2NZ)),
    (3510, L1, UB): Route(PIPE_MTE1, (TO_VECTOR_CORE,), skipped_on="vector"),
    (3510, L1, BIAS): replace(_TO_BIAS, widens=(F16, BF16)),
}
#: A vector core passes the other forms of a copy from GM to L1 on to its cube core.
_NOT_PASSED_ON = {(PADDED, GM, L1), (DN2NZ, GM, L1)}


def route_of(core: Core, dst: Tensor, src: Tensor, form: str) -> Route | None:
    """The path for a copy of this form; None on a core that skips it."""
    route = ROUTES.get((core.chip.arch, src.buffer.hardware, dst.buffer.hardware))
    if route is None or form not in route.forms:
        raise _no_path(core, src.buffer.hardware, dst.buffer.hardware, form)
    if dst.dtype is not src.dtype or route.types:
        _check_types(core.site.name, route, dst.dtype, src.dtype)
    if core.launch.kind == "mix":
        is_cube_only = (form, src.buffer.hardware, dst.buffer.hardware) in _NOT_PASSED_ON
        if core.role.kind == ("vector" if is_cube_only else route.skipped_on):
            return None
    return route


def _no_path(core: Core, source: Hardware, target: Hardware, form: str) -> Exception:
    message = f"{core.site.name} has no path for {form} from {source.name} to {target.name} on arch {core.chip.arch}"
    having = [key for key, route in ROUTES.items() if form in route.forms]
    others = [f"arch {key[0]} has it" for key in having if key[1:] == (source, target)]
    paths = ", ".join(f"{key[1].name} to {key[2].name}" for key in having if key[0] == core.chip.arch)
    if (core.chip.arch, source, target) == (3510, L1, UB):
        return bad_operand(message, "use DataCopyL1ToUB")
    return bad_operand(message, others[0] if others else paths and f"it goes from {paths}")


def _check_types(name: str, route: Route, target: DType, source: DType) -> None:
    if target is F32 and source in route.widens:
        return
    if target is not source:
        message = f"{name} copies {type_name(source)} to {type_name(target)}; the types must agree"
        raise bad_operand(message, "use ReinterpretCast to keep the bits, or Cast to convert them")
    require_type(f"{name} on this path", source, route.types)
