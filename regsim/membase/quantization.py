"""The DEQSCALE register, and the instructions that scale by it."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import field as default
from typing import Any, Unpack

import numpy as np

from regsim.arch import BLOCK, PIPE_S, PIPE_V
from regsim.buffers.tensors import LocalTensor
from regsim.formats import F16, F32, S8, S16, S32, S64, U8, U32, U64, DType
from regsim.lanes.memory import load
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.machine.core import Core
from regsim.machine.undefined import require_defined
from regsim.machine.unit import UNIT
from regsim.membase.addressing import Lanes, Track, byte_mask
from regsim.membase.elementwise import (
    BINARY,
    DST,
    LOOP,
    SRC,
    Elementwise,
    Layout,
    Operand,
    Setting,
    declared,
    on_vector_cores,
    sources_of,
)
from regsim.membase.forms import BINARY_FORMS, UNARY_FORMS, Binary, Extent, Form, Unary
from regsim.membase.loops import Operands
from regsim.membase.operands import field, flag, one_of, scalar_bytes, sequence, structure, ub_tensor
from regsim.membase.overlap import Sharing
from regsim.membase.planes import planes
from regsim.ops import arithmetic, conversion
from regsim.ops.modes import RoundMode
from regsim.options import report

#: The int16 lanes of a block, each of which may have its own scale, offset and sign.
_CHANNELS = 16
_OFFSET_BIT, _SIGN_BIT = 37, 46
_HALF, _SCALAR, _VECTOR = "SetDeqScale(scale)", "SetDeqScale(scale, offset, sign_mode)", "SetDeqScale(vdeq, vdeq_info)"


@dataclass
class VdeqInfo:
    """A scale, an offset and a sign mode for each of the 16 lanes of a block."""

    vdeq_scale: Sequence[float] = default(default_factory=lambda: [0.0] * _CHANNELS)
    vdeq_offset: Sequence[int] = default(default_factory=lambda: [0] * _CHANNELS)
    vdeq_sign_mode: Sequence[bool] = default(default_factory=lambda: [False] * _CHANNELS)


def _channel(core: Core, scale: Number, offset: Any, sign_mode: Any) -> bytes:
    word = int.from_bytes(scalar_bytes(core, scale, F32, "scale"), "little")
    word |= (field(core, offset, 255, "offset", -256) & 0x1FF) << _OFFSET_BIT
    return (word | flag(core, sign_mode, "sign_mode") << _SIGN_BIT).to_bytes(8, "little")


class _DeqScale:
    """One register with three meanings, so `form` says which call set it."""

    def __init__(self, core: Core) -> None:
        #: On arch 3510, `TPipe` and `InitSocState` set the float16 scale to 1.
        self._starts_at_one = core.chip.arch == 3510
        self.form = ""
        self.value: bytes | LocalTensor = b""

    def reinitialise(self) -> None:
        if self._starts_at_one and self.form is _HALF:
            self.form = ""

    @staticmethod
    def read(core: Core, form: str) -> bytes:
        register = core.part(_DeqScale)
        if register.form != form:
            if register.form or form is not _HALF or not register._starts_at_one:
                found = f"it was last set by {register.form}" if register.form else "nothing has set it"
                message = f"{core.site.name} reads the scale register, but {found}"
                report("uninitialized", message, fix=f"call {form} first")
            return np.float16(1).tobytes() if form is _HALF else _channel(core, 1.0, 0, True) * _CHANNELS
        if not isinstance(table := register.value, LocalTensor):
            return table
        core.access(PIPE_V, table, 8 * _CHANNELS, False)
        require_defined(core.site.name, table.buffer, table.address, 8 * _CHANNELS, "its scales")
        return planes(core, table, 8 * _CHANNELS)[0].tobytes()


@on_vector_cores
def SetDeqScale(
    scale: Number | LocalTensor = None,
    offset: int | VdeqInfo | None = None,
    sign_mode: bool | None = None,
    *,
    vdeq: LocalTensor | None = None,
    vdeq_info: VdeqInfo | None = None,
) -> None:
    """Sets the scale of the dequantising instructions, in one of three forms.

    `(scale)` is a float16 for int32 to float16. `(scale, offset, sign_mode)` is for int16 to 8 bits.
    `(vdeq, vdeq_info)` writes 16 of the latter to a uint64 tensor, for `CastDequant(..., is_vec_deq=True)`.
    """
    core = UNIT.get().issue("SetDeqScale")
    register = core.part(_DeqScale)
    scale, offset = one_of(core, scale=scale, vdeq=vdeq), one_of(core, offset=offset, vdeq_info=vdeq_info)
    if isinstance(scale, LocalTensor) and sign_mode is None:
        table, info = ub_tensor(core, scale, "vdeq", U64), structure(core, offset, VdeqInfo, "vdeq_info")
        columns = (sequence(core, values, role, _CHANNELS) for role, values in vars(info).items())
        words = b"".join(_channel(core, *row) for row in zip(*columns, strict=True))
        core.access(PIPE_S, table, len(words), True)
        data, undef = planes(core, table, len(words))
        data[:], undef[:] = np.frombuffer(words, U8), 0
        register.form, register.value = _VECTOR, table
    elif offset is None and sign_mode is None:
        register.form, register.value = _HALF, scalar_bytes(core, scale, F16, "scale")
    else:
        register.form, register.value = _SCALAR, _channel(core, scale, offset, sign_mode) * _CHANNELS


def _to_half(setting: Setting, a: Vec, operands: Operands) -> Vec:
    scale, saturate = load(operands.immediate, F16), setting.ctrl.saturates_narrow_floats
    return conversion.convert_product(a, scale, F16, RoundMode.CAST_RINT, saturate, setting.ctrl)


def _add_deq_relu(setting: Setting, a: Vec, b: Vec, operands: Operands) -> Vec:
    return arithmetic.relu(_to_half(setting, arithmetic.add(a, b, setting.ctrl), operands), setting.ctrl)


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


class _HalfBlocks(Elementwise):
    """The 16 results of a source block fill one half of a destination block; the option picks the later half."""

    def track(self, operand: Operand, dtype: DType, lanes: Lanes, width: int, extent: Extent, option: Any) -> Track:
        if operand is not DST:
            return super().track(operand, dtype, lanes, width, extent, option)
        masks = np.zeros((2, width // _CHANNELS, 2, _CHANNELS), U8)
        for mask, bits in zip(masks, lanes[1:], strict=True):
            mask[:, int(option)] = np.frombuffer(byte_mask(bits, width, 8), U8).reshape(-1, _CHANNELS)
        block_stride, _, repeat_stride, _ = extent[3] or (1, 1, 8, 8)
        return Track(lanes.repeats, masks[0].tobytes(), masks[1].tobytes(), BLOCK * repeat_stride, BLOCK * block_stride)

    def sharing(self, operand: Operand, dtype: DType, written: Track, read: Track) -> Sharing:
        return Sharing.NO_CARRY


_TO_HALF = dict.fromkeys((2201, 3510), {S32: (F16,)})
_TARGETS = dict.fromkeys((2201, 3510), {S32: (F16,), S16: (S8, U8)})
_SCALED = Layout(UNARY_FORMS, DST, SRC, LOOP)

_SCALE_TO_HALF = Elementwise("CastDequant", "vconv_deq", sources_of(_TO_HALF), _to_half, _SCALED, _TO_HALF)
_CAST_DEQUANT = _HalfBlocks("CastDequant", "vconv_deqs162b8", sources_of(_TARGETS), _to_bytes, _SCALED, _TARGETS)
_ADD_DEQ_RELU = Elementwise(
    "AddDeqRelu",
    "vadddeqrelu",
    sources_of(_TO_HALF),
    _add_deq_relu,
    Layout(BINARY_FORMS, *BINARY.operands, LOOP),
    _TO_HALF,
)


def scale_to_half(core: Core, dst: Any, src: Any, form: Sequence[Any], options: Any) -> None:
    _SCALE_TO_HALF.run(core, (dst, src), form, options, immediate=_DeqScale.read(core, _HALF))


@declared(_CAST_DEQUANT)
@on_vector_cores
def CastDequant(
    dst: LocalTensor,
    src: LocalTensor,
    *form: Form,
    is_vec_deq: bool = True,
    half_block: bool = True,
    **options: Unpack[Unary],
) -> None:
    """int32 to float16 as `src * scale`, or int16 to 8 bits as `src * scale + offset`; see `SetDeqScale`.

    The 8-bit results of a source block go to bytes 16-31 of a `dst` block, or to bytes 0-15 without `half_block`.
    """
    core = UNIT.get().issue("CastDequant")
    by_lane, later_half = flag(core, is_vec_deq, "is_vec_deq"), flag(core, half_block, "half_block")
    if ub_tensor(core, src, "src", S16, S32).dtype is S32:
        scale_to_half(core, dst, src, form, options)
    else:
        channels = _DeqScale.read(core, _VECTOR if by_lane else _SCALAR)
        _CAST_DEQUANT.run(core, (dst, src), form, options, later_half, channels)


@declared(_ADD_DEQ_RELU)
@on_vector_cores
def AddDeqRelu(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`max((src0 + src1) * scale, 0)` from int32 to float16; see `SetDeqScale`."""
    core = UNIT.get().issue("AddDeqRelu")
    _ADD_DEQ_RELU.run(core, (dst, src0, src1), form, options, immediate=_DeqScale.read(core, _HALF))


CastDeq = CastDequant
