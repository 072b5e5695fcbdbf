"""`LoadData` 3D, which unfolds the windows of a feature map in L1 into a matrix in L0A or L0B, and its settings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE1, Choice, Hardware, round_up
from regsim.cube.layouts import FRACTAL, FRACTAL_ROWS, c0_of, mark_undefined, window
from regsim.cube.numerics import Matrix
from regsim.cube.operands import require_in
from regsim.dma.nested import access_nested, shifted
from regsim.errors import bad_operand
from regsim.formats import (
    BOOL,
    FLOATS,
    INTEGERS,
    PAIRS,
    U8,
    U8_MAX,
    U16_MAX,
    U64_MAX,
    DType,
    element_type,
    require_type,
    type_name,
    uint8_t,
    uint16_t,
    uint32_t,
    uint64_t,
    unsigned,
)
from regsim.isa import KERNEL, Braced, ElementType, ScalarValue, Within, instruction, struct
from regsim.lanes.numbers import Number, describe, in_range, is_list, to_lane
from regsim.lanes.numpy_backend import Array
from regsim.machine import access
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.pointer import View
from regsim.state.running import running_core

__all__ = [
    "IS_RESER_LOAD3D_DEFAULT_CONFIG",
    "FmatrixMode",
    "IsResetLoad3dConfig",
    "LoadData3DParamsV2",
    "LoadData3DParamsV2Pro",
    "LoadDataRepeatParam",
    "LoadDataRepeatParamWithStride",
    "SetFmatrix",
    "SetLoadDataBoundary",
    "SetLoadDataPaddingValue",
    "SetLoadDataRepeat",
    "SetLoadDataRepeatWithStride",
]

_MOST_SIDE, _MOST_STRIDE, _LEAST_BOUNDARY = 32767, 63, 1024
_PAD_TYPES = *INTEGERS, *FLOATS
_Side = Annotated[int, Within(0, _MOST_SIDE)]


@dataclass(slots=True)
class LoadData3DParamsV2:
    """A feature map of `l1_h` by `l1_w` by `channel_size`, a filter, and the part of the unfolded matrix to load.

    `pad_list` is left, right, top and bottom. `filter_size_w` and `filter_size_h` add 256 to a side of the filter.
    """

    pad_list: Sequence[int] = field(default_factory=lambda: [0] * 4)
    l1_h: uint16_t = 0
    l1_w: uint16_t = 0
    channel_size: uint16_t = 0
    k_extension: uint16_t = 0
    m_extension: uint16_t = 0
    k_start_pt: uint16_t = 0
    m_start_pt: uint16_t = 0
    stride_w: uint8_t = 1
    stride_h: uint8_t = 1
    filter_w: uint8_t = 1
    filter_h: uint8_t = 1
    dilation_filter_w: uint8_t = 1
    dilation_filter_h: uint8_t = 1
    en_transpose: bool = False
    en_small_k: bool = False
    pad_value: Number = 0
    filter_size_w: bool = False
    filter_size_h: bool = False
    f_matrix_ctrl: bool = False


@dataclass(slots=True)
class LoadData3DParamsV2Pro:
    """`ext_config` packs the four 16-bit fields of `LoadData3DParamsV2` from `k_extension` on, lowest first.

    `filter_config` packs its six bytes from `stride_w` on. The map and its padding come from the setters.
    """

    channel_size: uint16_t = 0
    en_transpose: bool = False
    en_small_k: bool = False
    filter_size_w: bool = False
    filter_size_h: bool = False
    f_matrix_ctrl: bool = False
    ext_config: uint64_t = 0
    filter_config: uint64_t = 0x010101010101


@dataclass(slots=True)
class IsResetLoad3dConfig:
    """Whether a load takes the map and the padding value from its parameters, or keeps those already set."""

    is_set_f_matrix: bool = True
    is_set_padding: bool = True


IS_RESER_LOAD3D_DEFAULT_CONFIG = IsResetLoad3dConfig()


@dataclass(slots=True)
class LoadDataRepeatParam:
    """Repeats a 3D load along M (`repeat_mode` 0) or K (1). `repeat_stride` counts fractals."""

    repeat_stride: uint16_t = 0
    repeat_time: uint8_t = 1
    repeat_mode: uint8_t = 0


@dataclass(slots=True)
class LoadDataRepeatParamWithStride:
    """As `LoadDataRepeatParam`. `dst_stride` is the distance in fractals between the columns of fractals written."""

    repeat_stride: uint16_t = 0
    repeat_time: uint8_t = 1
    repeat_mode: uint8_t = 0
    dst_stride: uint16_t = 0


class FmatrixMode(Choice):
    """One of the two registers that describe a feature map; `f_matrix_ctrl` picks the right one."""

    FMATRIX_LEFT = 0
    FMATRIX_RIGHT = 1


class _Map(NamedTuple):
    height: int
    width: int
    left: int
    right: int
    top: int
    bottom: int


class FeatureMapRegisters:
    """The settings of 3D loads."""

    def __init__(self, core: Core) -> None:
        self.maps: dict[int, _Map] = {}
        #: The padding value, repeated to fill four bytes.
        self.padding, self.boundary = bytes(4), 0
        self.repeats = LoadDataRepeatParamWithStride()
        #: On arch 3510 `SetLoadDataRepeat` only leaves its values for the next `LoadData`.
        self.pending = LoadDataRepeatParamWithStride()

    def set_map(self, side: int, l1_h: int, l1_w: int, pad_list: Sequence[int]) -> None:
        if not is_list(pad_list) or len(pad_list) != 4:
            raise bad_operand(f"pad_list has four numbers (left, right, top, bottom), and is not {describe(pad_list)}")
        sides = in_range(l1_h, 0, _MOST_SIDE, "l1_h"), in_range(l1_w, 0, _MOST_SIDE, "l1_w")
        self.maps[side] = _Map(*sides, *(in_range(each, 0, U8_MAX, "an item of pad_list") for each in pad_list))

    def set_padding(self, value: Number, dtype: DType) -> None:
        # The types that the scalar unit lacks are given by their bits.
        given = dtype if dtype in _PAD_TYPES or not isinstance(value, int) else U8
        self.padding = (to_lane(value, given, "pad_value").numpy().tobytes() * 4)[:4]


@instruction(KERNEL)
def SetFmatrix(l1_h: _Side, l1_w: _Side, pad_list: Sequence[int], fmatrix_mode: FmatrixMode) -> None:
    """Describes the feature map of later 3D loads that do not describe their own."""
    running_core().part(FeatureMapRegisters).set_map(fmatrix_mode.value, l1_h, l1_w, pad_list)


@instruction(KERNEL, templates="T")
def SetLoadDataPaddingValue(dtype: ElementType, pad_value: ScalarValue) -> None:
    """Sets the bits around the feature map for later 3D loads that do not set their own."""
    require_type("SetLoadDataPaddingValue", element_type(dtype), _PAD_TYPES)
    running_core().part(FeatureMapRegisters).set_padding(pad_value, element_type(dtype))


@instruction(KERNEL)
def SetLoadDataBoundary(boundary_value: uint32_t) -> None:
    """Makes 3D loads wrap from this byte of L1 to its start. 0 is no boundary, and the only value on arch 3510."""
    core = running_core()
    if boundary_value:
        core.chip.require(2201, "boundary for LoadData")
        if boundary_value < _LEAST_BOUNDARY or boundary_value % BLOCK:
            message = f"boundary_value is {boundary_value}, but must be 0"
            raise bad_operand(f"{message}, or whole blocks from {_LEAST_BOUNDARY} bytes on")
    core.part(FeatureMapRegisters).boundary = boundary_value


def _repeats(
    given: LoadDataRepeatParam | LoadDataRepeatParamWithStride, dst_stride: int
) -> LoadDataRepeatParamWithStride:
    return LoadDataRepeatParamWithStride(
        in_range(given.repeat_stride, 0, U16_MAX, "repeat_stride"),
        in_range(given.repeat_time, 0, U8_MAX, "repeat_time"),
        in_range(given.repeat_mode, 0, 1, "repeat_mode"),
        in_range(dst_stride, 0, U16_MAX, "dst_stride"),
    )


@instruction(KERNEL)
def SetLoadDataRepeat(repeat_params: Braced[LoadDataRepeatParam]) -> None:
    """Makes each later 3D `LoadData` take several parts of the unfolded matrix, and join them."""
    core = running_core()
    registers = core.part(FeatureMapRegisters)
    registers.pending = _repeats(struct(repeat_params, LoadDataRepeatParam, "repeat_params"), 0)
    if core.chip.arch != 3510:
        registers.repeats = registers.pending


@instruction(KERNEL, only_on=(3510,))
def SetLoadDataRepeatWithStride(repeat_params: Braced[LoadDataRepeatParamWithStride]) -> None:
    """Sets the repeats and the `dst_stride` of `LoadDataWithStride`, and of loads with `LoadData3DParamsV2Pro`."""
    given = struct(repeat_params, LoadDataRepeatParamWithStride, "repeat_params")
    running_core().part(FeatureMapRegisters).repeats = _repeats(given, given.dst_stride)


def _taps(size: int, before: int, after: int, axis: str, params: LoadData3DParamsV2) -> tuple[Array, Array]:
    """Along one axis of the map: where each window starts, and where each tap lies in a window."""
    stride = in_range(getattr(params, f"stride_{axis}"), 0, _MOST_STRIDE, f"stride_{axis}")
    taps = in_range(getattr(params, f"filter_{axis}"), 0, U8_MAX, f"filter_{axis}")
    taps += in_range(getattr(params, f"filter_size_{axis}"), 0, 1, f"filter_size_{axis}") * (U8_MAX + 1)
    dilation = in_range(getattr(params, f"dilation_filter_{axis}"), 0, U8_MAX, f"dilation_filter_{axis}")
    room = before + size + after - (taps - 1) * dilation
    if taps and room < 1:
        raise bad_operand(f"the filter is larger than the padded feature map along {axis.upper()}")
    return np.arange(-before, room - before, max(stride, 1)), np.arange(taps) * dilation


def _span(axis: str, start: int, extension: int, total: int, unit: int, is_free: bool) -> Array:
    if start >= total:
        raise bad_operand(f"{axis}_start_pt is {start}, but the unfolded matrix has only {total} along {axis.upper()}")
    if extension % unit and start + round_up(extension, unit) < total and not is_free:
        message = f"{axis}_extension is {extension}, but must be a multiple of {unit}"
        raise bad_operand(f"{message} unless it reaches the last fractal of the unfolded matrix")
    return start + np.arange(extension)


def _read_runs(core: Core, src: View, addresses: Array, size: int) -> None:
    """Checks the reading of `size` bytes at each address."""
    addresses = np.unique(addresses)
    starts = np.flatnonzero(np.diff(addresses, prepend=-2 * size) != size)
    firsts, sizes = addresses[starts].tolist(), (np.diff(starts, append=len(addresses)) * size).tolist()
    if len(set(sizes)) == 1 and len(pitches := set(np.diff(firsts).tolist())) == 1:
        core.access(PIPE_MTE1, shifted(src, firsts[0] - src.address), sizes[0], False, len(firsts), pitches.pop(), 1)
        return
    for first, length in zip(firsts, sizes, strict=True):
        core.access(PIPE_MTE1, shifted(src, first - src.address), length, False, align=1)


def _unfold(core: Core, src: View, params: LoadData3DParamsV2, registers: FeatureMapRegisters) -> Matrix | None:
    """The part of the matrix with a row for each window. Its columns run over C1, then the taps, then C0."""
    side = in_range(params.f_matrix_ctrl, 0, 1, "f_matrix_ctrl")
    if side not in registers.maps:
        raise bad_operand(
            f"{core.site.name} has no feature map", f"call SetFmatrix with {FmatrixMode(side).name} first"
        )
    area, repeats, bits = registers.maps[side], registers.repeats, 4 if src.dtype in PAIRS else 8 * src.dtype.itemsize
    c0, channels = 8 * BLOCK // bits, in_range(params.channel_size, 0, U16_MAX, "channel_size")
    m, k = (in_range(getattr(params, name), 0, U16_MAX, name) for name in ("m_extension", "k_extension"))
    if not (area.height and area.width and channels and m and k and repeats.repeat_time):
        return None
    tops, downs = _taps(area.height, area.top, area.bottom, "h", params)
    lefts, acrosses = _taps(area.width, area.left, area.right, "w", params)
    if not (taps := len(downs) * len(acrosses)):
        return None
    if m * k * repeats.repeat_time * bits > 8 * core.chip.sizes[Hardware.L0A]:
        raise bad_operand(f"{core.site.name} loads {repeats.repeat_time * m} by {k} elements, which do not fit L0")
    whole, rest = divmod(channels, c0)
    if rest and (rest & (rest - 1) or rest < (8 if bits == 4 else 4)):
        message = f"channel_size is {channels}, but for {type_name(src.dtype)} it is a multiple of {c0}"
        raise bad_operand(f"{message}, or that and a power of two from {8 if bits == 4 else 4} on")
    k_start = in_range(params.k_start_pt, 0, U16_MAX, "k_start_pt")
    if k_start % c0:
        raise bad_operand(f"k_start_pt is {k_start}, but must be a multiple of {c0} for {type_name(src.dtype)}")
    windows, m_start = len(tops) * len(lefts), in_range(params.m_start_pt, 0, _MOST_SIDE, "m_start_pt")
    rows = _span("m", m_start, m, windows, FRACTAL_ROWS, bits == 32)
    _span("k", k_start, k, channels * taps, c0, False)
    # A grain is a run of channels that stays together.
    grain, steps = rest or c0, np.arange(repeats.repeat_time)[:, None] * repeats.repeat_stride
    columns = np.arange(k_start, k_start + round_up(k, c0), grain)
    if repeats.repeat_mode:
        columns = (steps * c0 + columns).ravel()
    else:
        rows = (steps * FRACTAL_ROWS + rows).ravel()
    plane = np.minimum(columns // (taps * c0), whole)
    depth = np.where(plane < whole, c0, grain)
    tap, channel = np.divmod(columns - plane * taps * c0, depth)
    y = tops[rows // len(lefts) % len(tops), None] + downs[tap // len(acrosses) % len(downs)]
    x = lefts[rows % len(lefts), None] + acrosses[tap % len(acrosses)]
    exists = (rows < windows)[:, None] & (columns < channels * taps)
    inside = exists & (y >= 0) & (y < area.height) & (x >= 0) & (x < area.width)
    elements = plane * area.height * area.width * c0 + (y * area.width + x) * depth + channel
    addresses, size, memory = src.address + elements[inside] * bits // 8, grain * bits // 8, src.buffer.memory
    if registers.boundary:
        if src.address >= registers.boundary:
            raise bad_operand(f"src starts at byte {src.address} of L1, beyond the boundary at {registers.boundary}")
        if (addresses >= registers.boundary).any():
            addresses, src = addresses % registers.boundary, View(Buffer(memory, 0, memory.size, "L1"), 0, src.dtype)
    _read_runs(core, src, addresses, size)
    values, shadow = np.zeros((2, *inside.shape, size), U8)
    values[exists], shadow[rows >= windows] = np.frombuffer(registers.padding * (size // 4), U8), U8_MAX
    values[inside], shadow[inside] = (each.reshape(-1, size)[addresses // size] for each in (memory.data, memory.undef))
    values, shadow = (each.reshape(len(rows), -1).view(unsigned(src.dtype.itemsize)) for each in (values, shadow))
    return Matrix(values, shadow != 0)


def _store(core: Core, dst: View, matrix: Matrix, transposes: bool, dst_stride: int) -> None:
    """Writes whole fractals, whose elements beyond the matrix are undefined."""
    values, undefined = matrix.transposed() if transposes else matrix
    (rows, columns), c0, width = values.shape, c0_of(dst.dtype), dst.dtype.itemsize
    down, across = -(-rows // FRACTAL_ROWS), -(-columns // c0)
    pitch, step = FRACTAL, down * FRACTAL
    if core.chip.arch == 3510:
        step = dst_stride * FRACTAL
        if across > 1 and dst_stride < down:
            fix = "call SetLoadDataRepeatWithStride; LoadData works it out from en_transpose and one repeat"
            raise bad_operand(f"dst_stride is {dst_stride}, but a column of the result has {down} fractals", fix)
    elif dst.buffer.hardware is Hardware.L0A:
        pitch, step = round_up(columns, FRACTAL_ROWS if transposes else c0) * FRACTAL // c0, FRACTAL
        pitch = round_up(pitch, FRACTAL)
    access_nested(core, PIPE_MTE1, dst, FRACTAL, [(down, pitch), (across, step)], True, FRACTAL)
    shape, strides = (down, FRACTAL_ROWS, across, c0), (pitch, BLOCK, step, width)
    whole = down * FRACTAL_ROWS, across * c0
    padded, unknown = np.zeros(whole, values.dtype), np.ones(whole, BOOL)
    padded[:rows, :columns], unknown[:rows, :columns] = values, undefined
    window(dst, shape, strides)[...] = padded.reshape(shape)
    mark_undefined(window(dst, shape, strides, True), unknown.reshape(shape))


def _load(core: Core, dst: View, src: View, params: LoadData3DParamsV2) -> None:
    require_in(core, dst, "dst", Hardware.L0A, Hardware.L0B)
    require_in(core, src, "src", Hardware.L1)
    access.check_alignment(core.site.name, src.buffer, src.address, BLOCK)
    if in_range(params.en_small_k, 0, 1, "en_small_k"):
        raise bad_operand("en_small_k belongs to other chips")
    transposes = in_range(params.en_transpose, 0, 1, "en_transpose") or dst.buffer.hardware is Hardware.L0B
    if transposes and src.dtype.itemsize == 1 and core.chip.arch != 3510:
        message = f"on arch {core.chip.arch} a 3D load cannot transpose {type_name(src.dtype)}, as one into L0B must"
        raise bad_operand(message, "use LoadDataWithTranspose")
    registers = core.part(FeatureMapRegisters)
    if (matrix := _unfold(core, src, params, registers)) is not None:
        _store(core, dst, matrix, transposes, registers.repeats.dst_stride)


def load_windows(
    core: Core, dst: View, src: View, params: LoadData3DParamsV2, config: IsResetLoad3dConfig, finds_stride: bool
) -> None:
    """With `finds_stride`, arch 3510 works `dst_stride` out as the vendor's `LoadData` does."""
    registers = core.part(FeatureMapRegisters)
    if in_range(config.is_set_f_matrix, 0, 1, "is_set_f_matrix"):
        registers.set_map(0, params.l1_h, params.l1_w, params.pad_list)
    if in_range(config.is_set_padding, 0, 1, "is_set_padding"):
        registers.set_padding(params.pad_value, src.dtype)
    if finds_stride and core.chip.arch == 3510:
        name = "k_extension" if in_range(params.en_transpose, 0, 1, "en_transpose") else "m_extension"
        rows = in_range(getattr(params, name), 0, U16_MAX, name)
        registers.repeats = replace(registers.pending, dst_stride=-(-rows // FRACTAL_ROWS))
    _load(core, dst, src, params)


def load_packed(core: Core, dst: View, src: View, packed: LoadData3DParamsV2Pro) -> None:
    extents = in_range(packed.ext_config, 0, U64_MAX, "ext_config")
    shape = in_range(packed.filter_config, 0, (1 << 48) - 1, "filter_config").to_bytes(6, "little")
    fields = packed.channel_size, *(extents >> at & U16_MAX for at in range(0, 64, 16)), *shape
    flags = packed.en_transpose, packed.en_small_k, 0, packed.filter_size_w, packed.filter_size_h, packed.f_matrix_ctrl
    unpacked: tuple[Any, ...] = (), 0, 0, *fields, *flags
    _load(core, dst, src, LoadData3DParamsV2(*unpacked))
