"""Comparisons, and the CmpMask register."""

from collections.abc import Sequence
from typing import Annotated, Any, overload

import numpy as np

from regsim.arch import PIPE_S, PIPE_V, VECTOR_REG_WIDTH
from regsim.errors import bad_operand
from regsim.formats import FLOATS, INTEGERS, S8, S32, U8, DType, uint8_t
from regsim.isa import VECTOR_CORE, Form, ScalarValue, form, instruction
from regsim.lanes.vector import POISON, Vec
from regsim.machine.core import Core
from regsim.membase.addressing import Lanes, Track, first_lanes, flags_of, ones
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import Bits, Elementwise, Setting, own_elementwise, with_option
from regsim.membase.forms import Extent, Repeating, active_lanes
from regsim.membase.loops import Operands
from regsim.membase.masks import COUNT, COUNTER, EMULATED, KEEP, LEADING_LANES, NO_COUNTER, NO_REGISTER, READ, MaskRule
from regsim.membase.operands import Count, Dst, Mask, Src, alike, require_in_ub, running_core
from regsim.membase.planes import lanes_at, planes
from regsim.membase.prototypes import DEFAULT_BINARY_CONFIG, BinaryStrides, Side, SideConfig, UnaryStrides
from regsim.ops import logic
from regsim.ops.modes import CMPMODE

__all__ = ["Compare", "CompareScalar", "Compares", "GetCmpMask", "SetCmpMask"]

CMP_MASK_BYTES = 16

_AnyBytes = Annotated[Dst, Bits((S8, U8))]
_Bytes = Annotated[Dst, Bits((U8,))]
_COMPARED = {2201: (*REALS, S32), 3510: (*INTEGERS, *FLOATS)}
#: Atlas A2 and A3 compare whole repeats, so their library does not write the mask register.
_UNMASKED = MaskRule(KEEP, READ, READ)


class CmpMask:
    def __init__(self, core: Core) -> None:
        #: The register's bytes, and their undefined bits.
        self.planes = np.full((2, CMP_MASK_BYTES), POISON, U8)


def _compared(setting: Setting, a: Vec, b: Vec, operands: Operands) -> Vec:
    lanes = 1 if operands.shape.sizes[1] == VECTOR_REG_WIDTH else 2
    holds = logic.compare(a, b, setting.option, nan_is_unequal=setting.arch != 2201)
    return holds & operands.active(lanes, a.dtype.itemsize)


class _Compare(Elementwise):
    def active(self, core: Core, extent: Extent, width: int, dtypes: Sequence[DType], option: Any) -> Lanes:
        by, count, repeats, _ = extent
        if core.chip.arch != 2201:
            return active_lanes(core, extent, width, skips_empty=False)
        if dtypes[1] is S32 and option is not CMPMODE.EQ:
            raise bad_operand(f"on arch 2201 {core.site.name} tests int32 for EQ only, not for {option.name}")
        # Atlas A2 and A3 compare whole repeats, whatever the mask, and drop the tail of a count.
        repeats = count // width if by is COUNT else first_lanes(count, width).repeats if by is COUNTER else repeats
        return Lanes(repeats, ones(width), ones(width))


def _to_register(form: Form, core: Core, extent: Extent, src0: Src, src1: Src, mode: CMPMODE) -> None:
    dtype = alike(core, src0=src0, src1=src1)
    width = VECTOR_REG_WIDTH // dtype.itemsize
    bits, result = active_lanes(core, extent, width).bits, np.zeros((2, 8 * CMP_MASK_BYTES), bool)
    if bits:
        active, values = flags_of(bits, width), []
        for slot, src in ((1, src0), (2, src1)):
            track = Track.of(Lanes(1, bits, bits), width, 8 * dtype.itemsize, (extent[3][slot], 0))
            track.access(core, src, False)
            values.append(lanes_at(core, src.address + track.offsets(dtype.itemsize), dtype))
        holds = logic.compare(values[0], values[1], mode, nan_is_unequal=core.chip.arch != 2201)
        result[0, :width][active] = holds.raw
        result[1, :width][active] = False if holds.undef is None else holds.undef.raw
    if bits or core.chip.arch == 3510:
        core.part(CmpMask).planes = np.packbits(result, axis=1, bitorder="little")
    if core.chip.arch == 3510:
        # This chip keeps the register in scalar variables, so the scalar unit waits for the result.
        core.wait(PIPE_S, core.signal(PIPE_V))


@overload
def Compare(dst: _AnyBytes, src0: Src, src1: Src, cmp_mode: CMPMODE, count: Count) -> None: ...
@overload
def Compare(dst: _AnyBytes, src0: Src, src1: Src, cmp_mode: CMPMODE, mask: Mask, repeat_time: uint8_t,
            repeat_params: BinaryStrides, *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@overload
@form(templates="T is_set_mask", types=REALS, typed="src0", runs=Repeating(_to_register))
def Compare(src0: Src, src1: Src, cmp_mode: CMPMODE, mask: Mask, repeat_params: BinaryStrides,
            *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@own_elementwise(
    "vcmpv", _COMPARED | {3002: REALS}, _compared, "T U is_set_mask", _Compare, body=with_option, sees_loop=True,
    masks={2201: _UNMASKED, 3002: NO_REGISTER, 3510: EMULATED._replace(ignore_is_set_mask=(LEADING_LANES,))},
)  # fmt: skip
def Compare(*operands: Any, **options: Any) -> None:
    """One bit of `dst` for each lane, lowest first, with the repeats packed whatever the strides of `dst`.

    Arch 2201 ignores the mask and drops what is left of a count after whole repeats; the other chips write 0 for
    masked-off lanes. The form without `dst` puts one repeat in the CmpMask register.
    """


_on_either_side = form(only_on=(3510,), templates="T0 T1 is_set_mask config T2 T3 T4", aliases={"src1_scalar": "src1"})
_scalar_last = form(aliases={"src1": "src1_scalar"})


@overload
@_scalar_last
def Compares(dst: _Bytes, src0: Src, src1_scalar: ScalarValue, cmp_mode: CMPMODE, count: Count) -> None: ...
@overload
@_scalar_last
def Compares(dst: _Bytes, src0: Src, src1_scalar: ScalarValue, cmp_mode: CMPMODE, mask: Mask, repeat_time: uint8_t,
             repeat_params: UnaryStrides, *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@overload
@_on_either_side
def Compares(dst: _Bytes, src0: Side, src1: Side, cmp_mode: CMPMODE, count: Count,
             *, is_set_mask: bool = True, config: SideConfig = DEFAULT_BINARY_CONFIG) -> None: ...  # fmt: skip
@overload
@_on_either_side
def Compares(dst: _Bytes, src0: Side, src1: Side, cmp_mode: CMPMODE, mask: Mask, repeat_time: uint8_t,
             repeat_params: UnaryStrides, *, is_set_mask: bool = True, config: SideConfig = DEFAULT_BINARY_CONFIG,
             ) -> None: ...  # fmt: skip
@own_elementwise(
    "vcmpvs", _COMPARED | {3002: (*INTEGERS[2:6], *REALS)}, _compared, "T U is_set_mask", _Compare,
    body=with_option, sees_loop=True, masks={2201: _UNMASKED, 3002: NO_COUNTER, 3510: EMULATED},
)  # fmt: skip
def Compares(*operands: Any, **options: Any) -> None:
    """`Compare` against a scalar. On arch 3510 either source may be the scalar; see `BinaryConfig`."""


def _exchanged(core: Core, role: str, tensor: Src, writes: bool) -> Any:
    """The planes of a tensor that CmpMask is copied to or from. Arch 3510 does that between two full barriers."""
    require_in_ub(core, role, tensor)
    if core.chip.arch == 3510:
        core.drain()
    core.access(PIPE_S if core.chip.arch == 3510 else PIPE_V, tensor, CMP_MASK_BYTES, writes, align=CMP_MASK_BYTES)
    if core.chip.arch == 3510:
        core.drain()
    return planes(core, tensor, CMP_MASK_BYTES)


@instruction(VECTOR_CORE, templates="T")
def GetCmpMask(dst: Dst) -> None:
    """Writes the 16 bytes of the CmpMask register to `dst`."""
    core = running_core()
    data, undef = _exchanged(core, "dst", dst, True)
    data[:], undef[:] = core.part(CmpMask).planes


@instruction(VECTOR_CORE, templates="T")
def SetCmpMask(src: Src) -> None:
    """Loads the CmpMask register from the first 16 bytes of `src`, for the forms of `Select` that have no mask."""
    core = running_core()
    core.part(CmpMask).planes = np.array(_exchanged(core, "src", src, False))


CompareScalar = Compares
