"""`LoadData` and its relatives, which move fractals towards L0A and L0B."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, overload

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE1, PIPE_MTE2, Hardware, pipe_t
from regsim.buffers import global_memory
from regsim.buffers.tensors import HALF_BYTES, GlobalTensor, LocalTensor, Tensor
from regsim.cube.feature_maps import (
    IS_RESER_LOAD3D_DEFAULT_CONFIG,
    IsResetLoad3dConfig,
    LoadData3DParamsV2,
    LoadData3DParamsV2Pro,
    load_packed,
    load_windows,
)
from regsim.cube.layouts import FRACTAL, FRACTAL_ROWS, c0_of, is_followed, window
from regsim.cube.numerics import MX_TYPES
from regsim.cube.operands import require_in
from regsim.cube.params import (
    InitConstValueParams,
    LoadData2DMxParams,
    LoadData2DParams,
    LoadData2DParamsV2,
    LoadData2dTransposeParams,
    LoadData2dTransposeParamsV2,
)
from regsim.cube.side_tables import INDEX_FRACTAL, INDICES, SCALE_FRACTAL, SCALES, SideTables
from regsim.dma.nested import access_nested, shifted
from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    E1M2X2,
    E2M1X2,
    E4M3,
    E5M2,
    E8M0,
    F16,
    F32,
    HIF8,
    PAIRS,
    S4X2,
    S8,
    S16,
    S32,
    U8,
    U16,
    U16_MAX,
    U32,
    U32_MAX,
    require_type,
    type_name,
    uint64_t,
)
from regsim.isa import CUBE_CORE, KERNEL, Braced, Dependence, Out, ScalarValue, form, instruction, struct
from regsim.lanes.numbers import in_range, to_lane
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.state.running import running_core

__all__ = ["Fill", "InitConstValue", "LoadData", "LoadDataWithSparse", "LoadDataWithStride", "LoadDataWithTranspose"]

GM, L1, L0A, L0B = Hardware.GM, Hardware.L1, Hardware.L0A, Hardware.L0B
_MOST_REPEATS = 255
_MOST_FILLED = 32767
_FILL_TYPES = (S16, U16, F16, BF16, S32, U32, F32)
_TYPES = (S8, U8, *_FILL_TYPES)
_MULTIPLIED = (S8, U8, F16, BF16, S32, U32, F32)
_V2_TYPES = (*_MULTIPLIED, E4M3, E5M2, HIF8, E2M1X2, E1M2X2)
_2D_TYPES = {2201: (*_TYPES, S4X2), 3510: _TYPES}
_3D_TYPES = {2201: (*_MULTIPLIED, S4X2), 3510: (*_TYPES, E4M3, E5M2, HIF8)}
_ALIGNMENT = {GM: 1, L1: BLOCK, L0A: FRACTAL, L0B: FRACTAL}
_SOURCES_OF_L0 = {2201: (L1, GM), 3510: (L1,)}

#: Two nested loops over fractals, the outer first: each a count, and a stride in fractals.
Grid = tuple[tuple[int, int], tuple[int, int]]


def _require_same_type(core: Core, dst: Tensor, src: Tensor) -> None:
    if dst.dtype is not src.dtype:
        message = f"{core.site.name} loads {type_name(src.dtype)} into {type_name(dst.dtype)}"
        raise bad_operand(f"{message}; the types must agree")


def _path(core: Core, dst: Tensor, src: Tensor) -> pipe_t:
    require_in(core, dst, "dst", L0A, L0B, L1)
    require_in(core, src, "src", *((GM,) if dst.buffer.hardware is L1 else _SOURCES_OF_L0[core.chip.arch]))
    _require_same_type(core, dst, src)
    return PIPE_MTE2 if src.buffer.hardware is GM else PIPE_MTE1


def _touch(core: Core, pipe: pipe_t, view: View, grid: Grid, writes: bool) -> None:
    (outer, pitch), (inner, step) = grid
    align = _ALIGNMENT[view.buffer.hardware]
    if pitch < 0:
        view, pitch = shifted(view, (outer - 1) * pitch * FRACTAL), -pitch
    if (step == 1 or inner == 1) and (pitch >= inner or outer == 1 or not writes):
        core.access(pipe, view, inner * FRACTAL, writes, outer, pitch * FRACTAL, align)
    else:
        access_nested(core, pipe, view, FRACTAL, [(outer, pitch * FRACTAL), (inner, step * FRACTAL)], writes, align)


def _fractals(view: View, grid: Grid, shadow: bool) -> Array:
    (outer, pitch), (inner, step) = grid
    shape = outer, inner, FRACTAL_ROWS, c0_of(view.dtype)
    return window(view, shape, (pitch * FRACTAL, step * FRACTAL, BLOCK, view.dtype.itemsize), shadow)


def _move(
    core: Core, pipe: pipe_t, dst: View, to: Grid, src: View, of: Grid, turn: Callable[[Array], Array] | None
) -> None:
    """`turn` rearranges the source's elements, and leaves them in the order of the destination's."""
    _touch(core, pipe, src, of, False)
    _touch(core, pipe, dst, to, True)
    for shadow in (False, True) if core.checks else (False,):
        target = _fractals(dst, to, shadow)
        if shadow and not is_followed(core, src):
            target.fill(0)
        elif turn is None:
            target[...] = _fractals(src, of, shadow)
        else:
            target[...] = turn(_fractals(src, of, shadow)).reshape(target.shape)


def _turn_each(fractals: Array) -> Array:
    return fractals.swapaxes(2, 3)


def _turn_matrix(fractals: Array) -> Array:
    """The transpose of an NZ matrix, as NZ."""
    blocks, _, _, c0 = fractals.shape
    return fractals.reshape(blocks, -1, c0, c0).transpose(1, 0, 3, 2)


def _turn_half_bytes(fractals: Array) -> Array:
    """`_turn_matrix` for 4-bit values, of which the first is in the low half of its byte."""
    values = np.stack([fractals & 15, fractals >> 4], axis=-1).reshape(*fractals.shape[:3], -1)
    turned = _turn_matrix(values)
    return turned[..., ::2] | turned[..., 1::2] << 4


def _turn_squares(pairs: Array) -> Array:
    """A square is two 8-bit fractals, one above the other, or two 32-bit fractals side by side."""
    repeats, _, _, c0 = pairs.shape
    side = max(c0, FRACTAL_ROWS)
    return pairs.reshape(repeats, side // c0, side // c0, c0, c0).transpose(0, 2, 1, 4, 3)


def _turn_squares_of_half_bytes(squares: Array) -> Array:
    """A square is four 4-bit fractals, one above the other."""
    return np.stack([_turn_half_bytes(square[None]) for square in squares])


def _may_transpose(wanted: object, pipe: pipe_t) -> bool:
    if in_range(wanted, 0, 1, "if_transpose") and pipe is not PIPE_MTE1:
        raise bad_operand("if_transpose works only from L1 to L0A or L0B")
    return bool(wanted)


def _load_repeats(core: Core, dst: Tensor, src: Tensor, params: LoadData2DParams) -> None:
    pipe = _path(core, dst, src)
    start = in_range(params.start_index, 0, U16_MAX, "start_index")
    repeats = in_range(params.repeat_times, 0, _MOST_REPEATS, "repeat_times")
    stride = in_range(params.src_stride, 0, U16_MAX, "src_stride")
    gap = in_range(params.dst_gap, 0, U16_MAX, "dst_gap")
    in_range(params.sid, 0, 0, "sid")
    if in_range(params.addr_mode, 0, int(dst.buffer.hardware is L1), "addr_mode on this path"):
        stride = -stride
    transposes = _may_transpose(params.if_transpose, pipe)
    if transposes and src.dtype.itemsize != 2:
        message = f"LoadData2DParams transposes only 16-bit types, not {type_name(src.dtype)}"
        raise bad_operand(message, "use LoadDataWithTranspose, or on arch 3510 LoadData2DParamsV2")
    if core.chip.arch == 3510 and pipe is PIPE_MTE1:
        # The header passes these on as LoadData2DParamsV2, where the start counts strides. It drops a transposed B's.
        start = 0 if transposes and dst.buffer.hardware is L0B else start * stride
    if repeats:
        to, of = ((repeats, 1 + gap), (1, 1)), ((repeats, stride), (1, 1))
        _move(core, pipe, dst, to, shifted(src, start * FRACTAL), of, _turn_each if transposes else None)


def _load_rectangle(core: Core, dst: Tensor, src: Tensor, params: LoadData2DParamsV2) -> None:
    pipe, c0 = _path(core, dst, src), c0_of(src.dtype) * (2 if src.dtype in HALF_BYTES else 1)
    m_start = in_range(params.m_start_position, 0, U32_MAX, "m_start_position")
    k_start = in_range(params.k_start_position, 0, U32_MAX, "k_start_position")
    m_step = in_range(params.m_step, 0, _MOST_REPEATS, "m_step")
    k_step = in_range(params.k_step, 0, _MOST_REPEATS, "k_step")
    stride = in_range(params.src_stride, -(1 << 31), (1 << 31) - 1, "src_stride")
    dst_stride = in_range(params.dst_stride, 0, U16_MAX, "dst_stride")
    in_range(params.sid, 0, 0, "sid")
    to, of, turn = ((k_step, dst_stride), (m_step, 1)), ((k_step, stride), (m_step, 1)), None
    if _may_transpose(params.if_transpose, pipe):
        (blocks, odd_m), (height, odd_k) = divmod(m_step * FRACTAL_ROWS, c0), divmod(k_step * c0, FRACTAL_ROWS)
        if odd_m or odd_k:
            name, step = ("m_step", m_step) if odd_m else ("k_step", k_step)
            multiple = "a multiple of 4" if src.dtype in HALF_BYTES else "even"
            raise bad_operand(f"{name} is {step}, but must be {multiple} to transpose {type_name(src.dtype)}")
        to, turn = ((blocks, dst_stride), (height, 1)), _turn_half_bytes if src.dtype in HALF_BYTES else _turn_matrix
    if m_step and k_step:
        _move(core, pipe, dst, to, shifted(src, (k_start * abs(stride) + m_start) * FRACTAL), of, turn)


def _load_scales(core: Core, dst: Tensor, src: Tensor, params: LoadData2DMxParams) -> None:
    require_in(core, dst, "dst", L0A, L0B)
    require_in(core, src, "src_mx", L1)
    require_type("src_mx", src.dtype, (E8M0,))
    x, y, pitch, dst_pitch = (
        in_range(getattr(params, name), 0, U16_MAX, name)
        for name in ("x_start_position", "y_start_position", "src_stride", "dst_stride")
    )
    rows, size = (
        in_range(params.x_step, 0, _MOST_REPEATS, "x_step"),
        in_range(params.y_step, 0, _MOST_REPEATS, "y_step"),
    )
    if rows > 1 and dst_pitch < size:
        raise bad_operand(f"the scales' dst_stride is {dst_pitch} and their y_step {size}, so their rows overlap")
    start, size, pitch = shifted(src, (x * pitch + y) * SCALE_FRACTAL), size * SCALE_FRACTAL, pitch * SCALE_FRACTAL
    if rows and size:
        core.access(PIPE_MTE1, start, size, False, rows, pitch)
        table = core.part(SideTables).at(SCALES, dst, (rows, size), (dst_pitch * SCALE_FRACTAL, 1))
        table[0], table[1] = (window(start, (rows, size), (pitch, 1), shadow) for shadow in (False, True))


def _is_v2(params: object) -> bool:
    """A tuple stands for a LoadData2DParamsV2 if it has all of that struct's fields."""
    return isinstance(params, tuple | list) and len(params) == len(fields(LoadData2DParamsV2))


@overload
@form(types=_2D_TYPES, when=lambda load_data_params: not _is_v2(load_data_params))
def LoadData(dst: Out[LocalTensor], src: Tensor, load_data_params: Braced[LoadData2DParams]) -> None:
    _load_repeats(running_core(), dst, src, struct(load_data_params, LoadData2DParams, "load_data_params"))


@overload
@form(types={3510: _V2_TYPES})
def LoadData(dst: Out[LocalTensor], src: Tensor, load_data_params: Braced[LoadData2DParamsV2]) -> None:
    params = struct(load_data_params, LoadData2DParamsV2, "load_data_params")
    _load_rectangle(running_core(), dst, src, params)


@overload
@form(templates="T U", types={3510: MX_TYPES})
def LoadData(
    dst: Out[LocalTensor],
    src: LocalTensor,
    src_mx: LocalTensor,
    load_data_params: Braced[LoadData2DParamsV2],
    load_mx_data_params: Braced[LoadData2DMxParams],
) -> None:
    core = running_core()
    _load_rectangle(core, dst, src, struct(load_data_params, LoadData2DParamsV2, "load_data_params"))
    _load_scales(core, dst, src_mx, struct(load_mx_data_params, LoadData2DMxParams, "load_mx_data_params"))


@overload
@form(templates="T default_config U", types=_3D_TYPES)
def LoadData(
    dst: Out[LocalTensor],
    src: LocalTensor,
    load_data_params: LoadData3DParamsV2,
    *,
    default_config: IsResetLoad3dConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG,
) -> None:
    _require_same_type(core := running_core(), dst, src)
    load_windows(core, dst, src, load_data_params, default_config, finds_stride=True)


@overload
@form(types=_3D_TYPES)
def LoadData(dst: Out[LocalTensor], src: LocalTensor, load_data_params: LoadData3DParamsV2Pro) -> None:
    _require_same_type(core := running_core(), dst, src)
    load_packed(core, dst, src, load_data_params)


@instruction(CUBE_CORE, templates="T", typed="src", dependence=Dependence.PERMUTATION)
def LoadData(*operands: Any, **named: Any) -> None:
    """Moves 512-byte fractals from L1 to L0A or L0B on MTE1, or from GM on MTE2. It can transpose them.

    With `src_mx` it also loads the scales that `MmadMx` reads. With 3D parameters it unfolds a feature map
    (C1, H, W, C0) into a matrix with a row for each window of the filter, and into L0B always transposes that.
    """


@instruction(
    CUBE_CORE,
    templates="T default_config U",
    types={3510: _3D_TYPES[3510]},
    typed="src",
    dependence=Dependence.PERMUTATION,
)
def LoadDataWithStride(
    dst: Out[LocalTensor],
    src: LocalTensor,
    load_data_params: LoadData3DParamsV2,
    *,
    default_config: IsResetLoad3dConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG,
) -> None:
    """A 3D `LoadData` whose columns of fractals lie as far apart as `SetLoadDataRepeatWithStride` has said."""
    _require_same_type(core := running_core(), dst, src)
    load_windows(core, dst, src, load_data_params, default_config, finds_stride=False)


@instruction(CUBE_CORE, templates="T U", types={2201: (S8,)}, typed="src", dependence=Dependence.PERMUTATION)
def LoadDataWithSparse(
    dst: Out[LocalTensor], src: LocalTensor, idx: LocalTensor, load_data_param: Braced[LoadData2DParams]
) -> None:
    """Moves consecutive fractals of a sparse B to L0B, each with 128 bytes of 2-bit indices for `MmadWithSparse`.

    As the manual says, it reads only `start_index` and `repeat_times`, and cannot transpose.
    """
    core, params = running_core(), struct(load_data_param, LoadData2DParams, "load_data_param")
    for role, tensor, memory in (("dst", dst, L0B), ("src", src, L1), ("idx", idx, L1)):
        require_in(core, tensor, role, memory)
    require_type("idx", idx.dtype, (U8,))
    in_range(params.if_transpose, 0, 0, "if_transpose of LoadDataWithSparse")
    _load_repeats(core, dst, src, LoadData2DParams(params.start_index, params.repeat_times, 1))
    start, size = shifted(idx, int(params.start_index) * INDEX_FRACTAL), int(params.repeat_times) * INDEX_FRACTAL
    if size:
        core.access(PIPE_MTE1, start, size, False)
        table = core.part(SideTables).at(INDICES, dst, (size,), (1,))
        table[0], table[1] = (window(start, (size,), None, shadow) for shadow in (False, True))


def _load_squares(dst: Tensor, src: Tensor, params: LoadData2dTransposeParams | LoadData2dTransposeParamsV2) -> None:
    core, is_packed = running_core(), src.dtype in PAIRS
    require_in(core, dst, "dst", *((L0B,) if core.chip.arch == 3510 or is_packed else (L0A, L0B)))
    pipe, square = _path(core, dst, src), 4 if is_packed else 1 if src.dtype.itemsize == 2 else 2
    unit, source_gap = square, 0
    if isinstance(params, LoadData2dTransposeParamsV2):
        unit, source_gap = 1, in_range(params.src_frac_gap, 0, U16_MAX, "src_frac_gap")
    start = in_range(params.start_index, 0, U16_MAX, "start_index") * unit
    repeats = in_range(params.repeat_times, 0, _MOST_REPEATS, "repeat_times")
    stride = in_range(params.src_stride, 0, U16_MAX, "src_stride") * unit
    gap = in_range(params.dst_gap, 0, U16_MAX, "dst_gap")
    inner_gap = in_range(params.dst_frac_gap, 0, U16_MAX, "dst_frac_gap")
    of = (repeats, -stride if in_range(params.addr_mode, 0, 1, "addr_mode") else stride), (square, 1 + source_gap)
    if repeats:
        to, turn = (
            ((repeats, 1 + gap), (square, 1 + inner_gap)),
            _turn_squares_of_half_bytes if is_packed else _turn_squares,
        )
        _move(core, pipe, dst, to, shifted(src, start * FRACTAL), of, turn)


@overload
@form(types={2201: _2D_TYPES[2201], 3510: _MULTIPLIED})
def LoadDataWithTranspose(
    dst: Out[LocalTensor], src: LocalTensor, load_data_params: Braced[LoadData2dTransposeParams]
) -> None:
    _load_squares(dst, src, struct(load_data_params, LoadData2dTransposeParams, "load_data_params"))


@overload
@form(types={3510: _MULTIPLIED})
def LoadDataWithTranspose(
    dst: Out[LocalTensor], src: LocalTensor, load_data_params: LoadData2dTransposeParamsV2
) -> None:
    _load_squares(dst, src, load_data_params)


@instruction(CUBE_CORE, templates="T", typed="src", dependence=Dependence.PERMUTATION)
def LoadDataWithTranspose(*operands: Any, **named: Any) -> None:
    """Transposes squares of elements from L1 to L0B, or on arch 2201, but for int4, also to L0A."""


def _fill_blocks(dst: LocalTensor, init_const_value_params: Braced[InitConstValueParams]) -> None:
    core = running_core()
    require_in(core, dst, "dst", *((L1,) if core.chip.arch == 3510 else (L1, L0A, L0B)))
    params = struct(init_const_value_params, InitConstValueParams, "init_const_value_params")
    unit, width = _ALIGNMENT[dst.buffer.hardware], dst.dtype.itemsize
    repeats = in_range(params.repeat_times, 0, _MOST_FILLED, "repeat_times")
    size = in_range(params.block_num, 0, _MOST_FILLED, "block_num") * unit
    pitch = size + in_range(params.dst_gap, 0, _MOST_FILLED, "dst_gap") * unit
    value = to_lane(params.init_value, dst.dtype, "init_value").numpy()
    if repeats and size:
        core.access(PIPE_MTE2 if dst.buffer.hardware is L1 else PIPE_MTE1, dst, size, True, repeats, pitch, unit)
        window(dst, (repeats, size // width), (pitch, width)).view(dst.dtype)[...] = value
        window(dst, (repeats, size // width), (pitch, width), True).fill(0)


@instruction(CUBE_CORE, templates="T", types=_FILL_TYPES, typed="dst")
def InitConstValue(dst: Out[LocalTensor], init_const_value_params: Braced[InitConstValueParams]) -> None:
    """Fills blocks of L1, or on arch 2201 of L0A or L0B, with one value. Its newer name is `Fill`."""
    _fill_blocks(dst, init_const_value_params)


@overload
@form(runs_on=CUBE_CORE, types=_FILL_TYPES, typed="dst")
def Fill(dst: Out[LocalTensor], init_const_value_params: Braced[InitConstValueParams]) -> None:
    _fill_blocks(dst, init_const_value_params)


@overload
@form(**global_memory.FILL)
def Fill(gm_workspace_addr: Out[GlobalTensor], size: uint64_t, value: ScalarValue) -> None:
    global_memory.fill_gm(running_core(), gm_workspace_addr, size, value)


@instruction(KERNEL, templates="T")
def Fill(*operands: Any, **named: Any) -> None:
    """Fills blocks of L1 (on arch 2201 also L0A or L0B) as `InitConstValueParams` say, or `size` elements of GM.

    GM is filled on MTE3, through the UB that the `TPipe` has not allocated. So a fill with another value must wait
    for MTE3_V, and a copy into a buffer that is allocated later must wait for MTE3_MTE2. Cube cores skip that form.
    """
