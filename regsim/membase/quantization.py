"""The DEQSCALE register, and the instructions that scale by it."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import field as default
from typing import Any, overload

import numpy as np

from regsim.arch import BLOCK, PIPE_S, PIPE_V, VECTOR_REG_WIDTH
from regsim.buffers.tensors import LocalTensor
from regsim.checker.undefined.reports import require_defined
from regsim.formats import F16, F32, LIMITS, S8, S16, S32, S64, U8, U32, U64, DType, uint8_t
from regsim.isa import VECTOR_CORE, Braced, form, instruction, struct
from regsim.lanes import floats
from regsim.lanes.memory import load
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.machine.core import Core
from regsim.membase import masks
from regsim.membase.addressing import Lanes, Track, byte_mask
from regsim.membase.elementwise import Elementwise, Layout, Operand, Setting, elementwise, own_elementwise
from regsim.membase.forms import Extent, active_lanes
from regsim.membase.loops import Operands
from regsim.membase.operands import (
    Count,
    Dst,
    Mask,
    Src,
    field,
    flag,
    require_in_ub,
    running_core,
    scalar_bytes,
    sequence,
)
from regsim.membase.overlap import Sharing
from regsim.membase.planes import planes
from regsim.membase.prototypes import UnaryStrides, binary
from regsim.ops import arithmetic, conversion
from regsim.ops.modes import RoundMode, SatMode
from regsim.options import report

__all__ = ["AddDeqRelu", "CastDeq", "CastDequant", "SetDeqScale", "VdeqInfo"]

#: The int16 lanes of a block, each of which may have its own scale, offset and sign.
_CHANNELS = 16
_OFFSET_BIT, _SIGN_BIT = 37, 46
_HALF, _SCALAR, _VECTOR = "SetDeqScale(scale)", "SetDeqScale(scale, offset, sign_mode)", "SetDeqScale(vdeq, vdeq_info)"
_ONE = np.float16(1).tobytes()


@dataclass
class VdeqInfo:
    """A scale, an offset and a sign mode for each of the 16 lanes of a block."""

    vdeq_scale: Sequence[float] = default(default_factory=lambda: [0.0] * _CHANNELS)
    vdeq_offset: Sequence[int] = default(default_factory=lambda: [0] * _CHANNELS)
    vdeq_sign_mode: Sequence[bool] = default(default_factory=lambda: [False] * _CHANNELS)


def _channel(core: Core, scale: Number, offset: Any, sign_mode: Any) -> bytes:
    word = int.from_bytes(scalar_bytes(core, scale, F32, "scale"), "little")
    word |= (field(core, offset, LIMITS[S16][1], "offset", LIMITS[S16][0]) & 0x1FF) << _OFFSET_BIT
    return (word | flag(core, sign_mode, "sign_mode") << _SIGN_BIT).to_bytes(8, "little")


class _DeqScale:
    """One register with three meanings, so `form` says which call set it.

    The library keeps the float16 scale in a variable too. On arch 3510, where it starts at 1, it is only there.
    """

    def __init__(self, core: Core) -> None:
        self._is_emulated = core.chip.arch == 3510
        self.form = ""
        self.value: bytes | LocalTensor = b""
        self.half = _ONE if self._is_emulated else b""

    def reinitialise(self) -> None:
        """`TPipe` and `InitSocState` call this."""
        if self._is_emulated:
            self.half = _ONE

    def set_half(self, scale: bytes) -> None:
        self.half = scale
        if not self._is_emulated:
            self.form, self.value = _HALF, scale

    def read(self, core: Core, form: str) -> bytes:
        if self.form != form:
            found = f"it was last set by {self.form}" if self.form else "nothing has set it"
            report("uninitialized", f"{core.site.name} reads the scale register, but {found}", fix=f"call {form} first")
            return _ONE if form is _HALF else _channel(core, 1.0, 0, True) * _CHANNELS
        if not isinstance(table := self.value, LocalTensor):
            return table
        core.access(PIPE_V, table, 8 * _CHANNELS, False)
        require_defined(core.site.name, table.buffer, table.address, 8 * _CHANNELS, "its scales")
        return planes(core, table, 8 * _CHANNELS)[0].tobytes()


def half_scale(core: Core, from_variable: bool = False) -> bytes:
    register = core.part(_DeqScale)
    return register.half if register.half and (from_variable or core.chip.arch == 3510) else register.read(core, _HALF)


@overload
def SetDeqScale(scale: float) -> None:
    core = running_core()
    core.part(_DeqScale).set_half(scalar_bytes(core, scale, F16, "scale"))


@overload
def SetDeqScale(scale: float, offset: int, sign_mode: bool) -> None:
    core = running_core()
    register = core.part(_DeqScale)
    register.form, register.value = _SCALAR, _channel(core, scale, offset, sign_mode) * _CHANNELS


@overload
@form(templates="T", types=(U64,), typed="vdeq")
def SetDeqScale(vdeq: Dst, vdeq_info: Braced[VdeqInfo]) -> None:
    core, info = running_core(), struct(vdeq_info, VdeqInfo, "vdeq_info of SetDeqScale")
    require_in_ub(core, "vdeq", vdeq)
    columns = (sequence(core, values, role, _CHANNELS) for role, values in vars(info).items())
    words = b"".join(_channel(core, *row) for row in zip(*columns, strict=True))
    core.access(PIPE_S, vdeq, len(words), True)
    data, undef = planes(core, vdeq, len(words))
    data[:], undef[:] = np.frombuffer(words, U8), 0
    register = core.part(_DeqScale)
    register.form, register.value = _VECTOR, vdeq


@instruction(VECTOR_CORE)
def SetDeqScale(*operands: Any, **options: Any) -> None:
    """Sets the scale of the dequantising instructions.

    `(scale)` is a float16 for int32 to float16. `(scale, offset, sign_mode)` is for int16 to 8 bits.
    `(vdeq, vdeq_info)` writes 16 of the latter to a uint64 tensor, for `CastDequant(..., is_vec_deq=True)`.
    """


def _scaled_in_float32(setting: Setting, a: Vec, operands: Operands) -> Vec:
    """Where the library does the work, the integer and the product are each rounded to float32."""
    wide = conversion.convert(a, F32, RoundMode.CAST_RINT, False, setting.ctrl)
    return arithmetic.mul(wide, floats.widen(load(operands.immediate, F16)).broadcast(a.lanes), setting.ctrl)


def _narrowed(setting: Setting, a: Vec, sat_mode: SatMode) -> Vec:
    saturates = conversion.saturates(F32, F16, sat_mode if setting.arch == 3510 else SatMode.UNKNOWN, setting.ctrl)
    return conversion.convert(a, F16, RoundMode.CAST_RINT, saturates, setting.ctrl)


def scaled_to_half(setting: Setting, a: Vec, operands: Operands) -> Vec:
    if setting.arch == 3510:
        return _narrowed(setting, _scaled_in_float32(setting, a, operands), SatMode.NO_SAT)
    scale, saturates = load(operands.immediate, F16), setting.ctrl.saturates_narrow_floats
    return conversion.convert_product(a, scale, F16, RoundMode.CAST_RINT, saturates, setting.ctrl)


def _to_bytes(setting: Setting, a: Vec, operands: Operands) -> Vec:
    """The product is clamped to 9 bits before the offset is added. Both halves of a block get the results."""
    channels, each = load(operands.immediate, S64, _CHANNELS), np.arange(a.lanes) % _CHANNELS
    # The hardware reads ten bits of the scale's mantissa.
    scale = (channels.astype(U32) & 0xFFFFE000).view(F32).shuffle(each)
    offset = (channels << 64 - _SIGN_BIT >> 64 - 9).astype(S16).shuffle(each)
    is_signed = (channels >> _SIGN_BIT & 1).astype(S16).shuffle(each) != 0
    product = conversion.convert(a.astype(F32) * scale, S16, RoundMode.CAST_RINT, True, setting.ctrl)
    total = minimum(maximum(product, -256), 255) + offset
    result = select(is_signed, minimum(maximum(total, -128), 127), minimum(maximum(total, 0), 255)).astype(U8)
    return result.shuffle(np.arange(a.lanes).reshape(-1, _CHANNELS).repeat(2, 0).ravel())


def _dequantised(setting: Setting, a: Vec, operands: Operands) -> Vec:
    return (scaled_to_half if a.dtype == S32 else _to_bytes)(setting, a, operands)


class _HalfBlocks(Elementwise):
    """The 16 bytes made of a source block fill one half of a destination block; the option picks the later half."""

    def track(self, operand: Operand, dtype: DType, lanes: Lanes, width: int, extent: Extent, option: Any) -> Track:
        if dtype.itemsize > 1:
            return super().track(operand, dtype, lanes, width, extent, option)
        halves = np.zeros((2, width // _CHANNELS, 2, _CHANNELS), U8)
        for mask, bits in zip(halves, lanes[1:], strict=True):
            mask[:, int(option)] = np.frombuffer(byte_mask(bits, width, 8), U8).reshape(-1, _CHANNELS)
        block_stride, _, repeat_stride, _ = extent[3] or (1, 1, 8, 8)
        first, last = (each.tobytes() for each in halves)
        return Track(lanes.repeats, first, last, BLOCK * repeat_stride, BLOCK * block_stride)

    def sharing(self, operand: Operand, dtype: DType, written: Track, read: Track) -> Sharing:
        return Sharing.NO_CARRY


def _dequantise(
    layout: Layout, core: Core, extent: Extent, dst: Dst, src: Src, is_vec_deq: bool, half_block: bool
) -> None:
    layout.form.require_type(core.chip, src.dtype)
    by_channel = _VECTOR if is_vec_deq else _SCALAR
    scales = half_scale(core) if src.dtype is S32 else core.part(_DeqScale).read(core, by_channel)
    layout.run(core, extent, dst, src, option=half_block, immediate=scales)


@overload
def CastDequant(dst: Dst, src: Src, count: Count, *, is_vec_deq: bool = True, half_block: bool = True) -> None: ...
@overload
def CastDequant(dst: Dst, src: Src, mask: Mask, repeat_time: uint8_t, repeat_params: UnaryStrides,
                *, is_set_mask: bool = True, is_vec_deq: bool = True, half_block: bool = True) -> None: ...  # fmt: skip
@own_elementwise(
    "vconv_deqs162b8",
    dict.fromkeys((2201, 3510), {S32: (F16,), S16: (S8, U8)}),
    _dequantised,
    "T U is_set_mask is_vec_deq half_block",
    _HalfBlocks,
    body=_dequantise,
    sees_loop=True,
    masks={2201: masks.NATIVE, 3510: masks.EMULATED._replace(bits=masks.WRITE)},
)
def CastDequant(*operands: Any, **options: Any) -> None:
    """int32 to float16 as `src * scale`, or int16 to 8 bits as `src * scale + offset`; see `SetDeqScale`.

    The 8-bit results of a source block go to bytes 16-31 of a `dst` block, or to bytes 0-15 without `half_block`.
    """


def _rectified(setting: Setting, a: Vec, b: Vec, operands: Operands) -> Vec:
    scaled = _scaled_in_float32(setting, arithmetic.add(a, b, setting.ctrl), operands)
    return _narrowed(setting, arithmetic.relu(scaled, setting.ctrl), SatMode.SAT)


def _add_deq_relu(layout: Layout, core: Core, extent: Extent, dst: Dst, src0: Src, src1: Src) -> None:
    layout.run(core, extent, dst, src0, src1, immediate=half_scale(core, from_variable=True))
    if core.chip.arch != 2201:
        return
    # The library keeps its float32 values in src0, and their float16 forms in src1. It ends in Normal mode.
    masks.set_normal_mode(core)
    width = VECTOR_REG_WIDTH // S32.itemsize
    lanes = active_lanes(core, extent, width)
    if lanes.repeats:
        results = dst.address + Track.of(lanes, width, 16, extent[3][0::3] or None).offsets()
        kept = core.ub.undef[results]
        for src, bits in ((src0, 32), (src1, 16)):
            used = Track.of(lanes, width, bits)
            used.access(core, src, True)
            core.ub.undef[src.address + used.offsets()] = 0xFF
        core.ub.undef[results] = kept


_TO_HALF = dict.fromkeys((2201, 3510), {S32: (F16,)})


@elementwise(binary, "vadddeqrelu", _TO_HALF, _rectified, "T U is_set_mask", body=_add_deq_relu, sees_loop=True)
def AddDeqRelu() -> None:
    """`max((src0 + src1) * scale, 0)` from int32 to float16; see `SetDeqScale`. Arch 2201 overwrites the sources."""


CastDeq = CastDequant
