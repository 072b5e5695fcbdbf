"""`Mmad`, the matrix product of L0A and L0B into L0C, and the modes that govern it."""

from typing import Any, overload

import numpy as np

from regsim.arch import PIPE_M, Hardware, round_up
from regsim.buffers.tensors import LocalTensor
from regsim.cube import layouts
from regsim.cube.layouts import FRACTAL, FRACTAL_ROWS, RESULT_FRACTAL, Layout, c0_of
from regsim.cube.numerics import (
    FP4,
    HF32_ON,
    HF32_TIES_AWAY,
    INPUT_TYPES,
    MX_PAIR,
    MX_TYPES,
    Matrix,
    accumulator_type,
    multiply,
    scaled,
    spread,
    unpacked,
)
from regsim.cube.operands import require_in
from regsim.cube.params import HF32Mode, HF32TransMode, MmadParams
from regsim.cube.side_tables import SideTables
from regsim.cube.unit_flags import UnitFlags, unit_flag_of
from regsim.errors import bad_operand
from regsim.formats import F32, PAIRS, S8, type_name
from regsim.isa import CUBE_CORE, KERNEL, Braced, Dependence, InOut, Out, form, instruction, struct
from regsim.lanes.numbers import in_range
from regsim.machine import access
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.observer import Axis, MatrixPlace
from regsim.machine.pointer import View
from regsim.state.ctrl import Ctrl
from regsim.state.running import running_core

__all__ = [
    "Mmad",
    "MmadMx",
    "MmadWithSparse",
    "SetHF32Mode",
    "SetHF32TransMode",
    "SetMMColumnMajor",
    "SetMMLayoutTransform",
    "SetMMRowMajor",
]

_MOST, _OLDER_ITEMS = 4095, 8
#: From so many fractals of result on, the hardware orders one Mmad after another by itself.
_SELF_ORDERING = 10
#: The bytes of a row of a fractal in L0C, which is also the alignment of a bias.
_RESULT_ROW = RESULT_FRACTAL // FRACTAL_ROWS


def _read_fractals(core: Core, view: View, height: int, k: int, padded_k: int, by_rows: bool) -> Matrix:
    """`height` by `k` elements of L0A or L0B, whose fractals follow each other along rows (Zz) or columns (Nz)."""
    c0, width = c0_of(view.dtype), view.dtype.itemsize
    down, across = height // FRACTAL_ROWS, -(-k // c0)
    if by_rows:
        pitch, step = padded_k // c0 * FRACTAL, FRACTAL
        core.access(PIPE_M, view, across * FRACTAL, False, down, pitch, FRACTAL)
    else:
        pitch, step = FRACTAL, down * FRACTAL
        core.access(PIPE_M, view, across * step, False, align=FRACTAL)
    shape, strides = (down, FRACTAL_ROWS, across, c0), (pitch, c0 * width, step, width)
    values = layouts.window(view, shape, strides).reshape(height, -1)[:, :k].view(view.dtype)
    if core.checks and np.count_nonzero(shadow := layouts.window(view, shape, strides, True)):
        return Matrix(values, layouts.any_undefined(shadow.reshape(height, -1)[:, :k]))
    return Matrix(values)


def _place(view: View, height: int, k: int, padded_k: int | None = None) -> MatrixPlace:
    """That of `_read_fractals`, which with `padded_k` goes by rows."""
    c0, width = c0_of(view.dtype), view.dtype.itemsize
    pitch, step = (
        (FRACTAL, height // FRACTAL_ROWS * FRACTAL) if padded_k is None else (padded_k // c0 * FRACTAL, FRACTAL)
    )
    rows, columns = Axis(height, c0 * width, FRACTAL_ROWS, pitch), Axis(k, width, c0, step)
    return MatrixPlace(view.buffer.memory.base + view.address, width, rows, columns)


def _read_bias(core: Core, bias: View, n: int, padded_n: int) -> Matrix:
    """The columns that pad the bias take what follows it in the table."""
    core.access(PIPE_M, bias, n * bias.dtype.itemsize, False, align=_RESULT_ROW)
    columns = min(padded_n, (bias.buffer.memory.size - bias.address) // bias.dtype.itemsize)
    return layouts.peek(core, bias, Layout.nd(1, columns, 0)).padded(padded_n)


def _bias_table(core: Core, dst: View) -> View:
    """With no bias operand the table is read from its start."""
    memory = core.memory(Hardware.BIAS)
    return View(Buffer(memory, 0, memory.size, "the bias table"), 0, dst.dtype)


def _start(core: Core, dst: View, bias: View | None, params: MmadParams) -> View | None:
    """Where the sums start from; None is zero."""
    from_zero = in_range(params.cmatrix_init_val, 0, 1, "cmatrix_init_val")
    from_table, accumulates = (
        in_range(params.cmatrix_source, 0, 1, "cmatrix_source"),
        in_range(params.is_bias, 0, 1, "is_bias"),
    )
    if bias is not None:
        require_in(core, bias, "bias", Hardware.BIAS)
        if bias.dtype is not dst.dtype:
            raise bad_operand(f"Mmad needs a bias of {type_name(dst.dtype)}, like dst, not {type_name(bias.dtype)}")
    if from_zero and not accumulates:
        return None
    if bias is not None:
        return bias
    return _bias_table(core, dst) if from_table else dst


def _params(given: Braced[MmadParams]) -> MmadParams:
    """Eight items are the vendor's older constructor, whose fourth is `is_bias` and whose last four are not read."""
    if isinstance(given, tuple | list) and len(given) == _OLDER_ITEMS:
        return MmadParams(*given[:3], is_bias=given[3])
    return struct(given, MmadParams, "mmad_params")


def _stored(view: View, k: int) -> int:
    """The elements of its type that hold `k` values."""
    return -(-k // 2) if view.dtype in PAIRS else k


def _operand(core: Core, view: View, height: int, k: int, k_unit: int, by_rows: bool) -> Matrix:
    """`k` elements of each of `height` rows; a single row is a plain vector."""
    count = _stored(view, k)
    if height == 1:
        matrix = layouts.read(core, PIPE_M, view, Layout.nd(1, count, 0), FRACTAL)
    else:
        matrix = _read_fractals(core, view, height, count, round_up(count, k_unit), by_rows)
    return unpacked(matrix, k) if view.dtype in PAIRS else matrix


def _with_scales(core: Core, view: View, matrix: Matrix) -> Matrix:
    rows, k = matrix.values.shape
    if k % MX_PAIR:
        raise bad_operand(f"k is {k}, but a product with MX scales takes a multiple of {MX_PAIR}")
    access.check_alignment(core.site.name, view.buffer, view.address, FRACTAL if view.dtype in FP4 else 2 * FRACTAL)
    return scaled(matrix, core.part(SideTables).scales(view, rows, k // MX_PAIR))


def _sparse_operand(core: Core, view: View, width: int, n: int, k: int) -> Matrix:
    count = -(-k // 4) * 2
    dense = _read_fractals(core, view, width, count, count, by_rows=False)
    indices = core.part(SideTables).indices(view, width, -(-count // c0_of(S8)))
    return spread(dense, indices, n).part(slice(None), slice(k))


def _mmad(
    dst: View,
    fm: View,
    filter: View,
    bias: View | None,
    params: MmadParams,
    is_mx: bool = False,
    is_sparse: bool = False,
) -> None:
    core = running_core()
    require_in(core, dst, "dst", Hardware.L0C)
    require_in(core, fm, "fm", Hardware.L0A)
    require_in(core, filter, "filter", Hardware.L0B)
    if dst.dtype is not (sums := accumulator_type(core.site.name, core.chip, fm.dtype, filter.dtype)):
        message = f"Mmad sums products of {type_name(fm.dtype)} in {type_name(sums)}, but dst is {type_name(dst.dtype)}"
        raise bad_operand(message, "Fixpipe converts the result on its way out")
    m, n, k = in_range(params.m, 0, _MOST, "m"), in_range(params.n, 0, _MOST, "n"), in_range(params.k, 0, _MOST, "k")
    unit_flag, origin, k_unit = unit_flag_of(params.unit_flag), _start(core, dst, bias, params), c0_of(fm.dtype)
    if in_range(params.disable_gemv, 0, 1, "disable_gemv"):
        core.chip.require(3510, "disable_gemv")
    if in_range(params.k_direction_align, 0, 1, "k_direction_align") and fm.dtype is F32:
        k_unit = FRACTAL_ROWS
    if is_sparse and (m == 1 or params.k_direction_align):
        raise bad_operand("MmadWithSparse takes neither an m of 1 nor k_direction_align")
    if not (m and n and k):
        return

    height, width = round_up(m, FRACTAL_ROWS), round_up(n, FRACTAL_ROWS)
    count = height * width // FRACTAL_ROWS**2
    fractals = range(dst.address // RESULT_FRACTAL, dst.address // RESULT_FRACTAL + count)
    if count >= _SELF_ORDERING:
        core.wait(PIPE_M, core.signal(PIPE_M))
    if unit_flag:
        core.part(UnitFlags).enter(PIPE_M, fractals)
    a = _operand(core, fm, 1 if m == 1 and not params.disable_gemv else height, k, k_unit, core.chip.arch == 2201)
    b = _sparse_operand(core, filter, width, n, k) if is_sparse else _operand(core, filter, width, k, 1, False)
    ctrl = core.ctrl
    if is_mx or fm.dtype in FP4:
        a, b, ctrl = _with_scales(core, fm, a), _with_scales(core, filter, b), Ctrl(ctrl & ~HF32_ON)
    rows, start = len(a.values), None
    blocks, size, pitch = width // FRACTAL_ROWS, rows * _RESULT_ROW, height * _RESULT_ROW
    if origin is dst:
        core.access(PIPE_M, dst, size, False, blocks, pitch, RESULT_FRACTAL)
        start = layouts.peek(core, dst, Layout.nz(rows, width, FRACTAL_ROWS, height))
    elif origin is not None:
        start = _read_bias(core, origin, n, width)
    core.access(PIPE_M, dst, size, True, blocks, pitch, RESULT_FRACTAL)
    result, layout = multiply(a, b.transposed(), start, core.chip, ctrl), Layout.nz(rows, width, FRACTAL_ROWS, height)
    layouts.poke(dst, layout, result)
    if core.observer is not None:
        depth = _stored(fm, k)
        left = _place(fm, height, depth, round_up(depth, k_unit) if core.chip.arch == 2201 else None)
        left = Layout.nd(1, depth, 0).place(fm) if rows == 1 else left
        right = _place(filter, width, -(-k // 2) if is_sparse else depth).transposed()
        table = None if origin is None or origin is dst else Layout.nd(1, n, 0).place(origin)
        core.observer.multiply(result.values, left, right, table)
        core.observer.store_sums(result.values, layout.place(dst), None, origin is dst)
    if unit_flag:
        core.part(UnitFlags).leave(PIPE_M, fractals, unit_flag)
    if count >= _SELF_ORDERING:
        core.wait(PIPE_M, core.signal(PIPE_M))


@overload
def Mmad(dst: InOut[LocalTensor], fm: LocalTensor, filter: LocalTensor, mmad_params: Braced[MmadParams]) -> None:
    _mmad(dst, fm, filter, None, _params(mmad_params))


@overload
@form(templates="T U S V")
def Mmad(
    dst: Out[LocalTensor], fm: LocalTensor, filter: LocalTensor, bias: LocalTensor, mmad_params: Braced[MmadParams]
) -> None:
    _mmad(dst, fm, filter, bias, _params(mmad_params))


@instruction(CUBE_CORE, mnemonic="MMAD", templates="T U S", types=INPUT_TYPES, dependence=Dependence.PRODUCT)
def Mmad(*operands: Any, **named: Any) -> None:
    """`dst = start + fm @ filter`, from L0A (Zz on arch 2201, Nz on 3510) and L0B (Zn) into L0C (Nz).

    A `bias` is added only if `cmatrix_init_val` is false. With `m` of 1, `fm` is a plain vector. Two Mmads into
    the same `dst` need `PipeBarrier(PIPE_M)` between them if the result has fewer than 10 fractals.
    `k` counts single 4-bit values. With fp4 this is `MmadMx`.
    """


@overload
def MmadMx(dst: InOut[LocalTensor], fm: LocalTensor, filter: LocalTensor, mmad_params: Braced[MmadParams]) -> None:
    _mmad(dst, fm, filter, None, _params(mmad_params), is_mx=True)


@overload
@form(templates="T U S V")
def MmadMx(
    dst: Out[LocalTensor], fm: LocalTensor, filter: LocalTensor, bias: LocalTensor, mmad_params: Braced[MmadParams]
) -> None:
    _mmad(dst, fm, filter, bias, _params(mmad_params), is_mx=True)


@instruction(
    CUBE_CORE, mnemonic="MMAD", templates="T U S", types={3510: MX_TYPES}, typed="fm", dependence=Dependence.PRODUCT
)
def MmadMx(*operands: Any, **named: Any) -> None:
    """`Mmad` in which each 32 elements along K are first multiplied by the scale that `LoadData` put beside them.

    `k` is a multiple of 64.
    """


@instruction(
    CUBE_CORE, mnemonic="MMAD", templates="T U", types={2201: (S8,)}, typed="fm", dependence=Dependence.PRODUCT
)
def MmadWithSparse(
    dst: InOut[LocalTensor], fm: LocalTensor, filter: LocalTensor, mmad_params: Braced[MmadParams]
) -> None:
    """`Mmad` with a `filter` from `LoadDataWithSparse`, which holds two of each four elements along K."""
    _mmad(dst, fm, filter, None, _params(mmad_params), is_sparse=True)


def _set_bit(bit: int, is_on: bool) -> None:
    core = running_core()
    core.ctrl = Ctrl(core.ctrl | bit if is_on else core.ctrl & ~bit)


@overload
def SetHF32Mode(mode: HF32Mode) -> None:
    _set_bit(HF32_ON, mode is HF32Mode.ENABLE)


@overload
@form(aliases={"mode": "hf32_mode"})
def SetHF32Mode(hf32_mode: bool) -> None:
    _set_bit(HF32_ON, hf32_mode)


@instruction(KERNEL)
def SetHF32Mode(*operands: Any, **named: Any) -> None:
    """Chooses whether later products round their float32 inputs to HF32."""


@overload
def SetHF32TransMode(mode: HF32TransMode) -> None:
    _set_bit(HF32_TIES_AWAY, mode is HF32TransMode.NEAREST_ZERO)


@overload
@form(aliases={"mode": "hf32_trans_mode"})
def SetHF32TransMode(hf32_trans_mode: bool) -> None:
    _set_bit(HF32_TIES_AWAY, hf32_trans_mode)


@instruction(KERNEL)
def SetHF32TransMode(*operands: Any, **named: Any) -> None:
    """Chooses where ties go in the rounding to HF32; at first, to even."""


@instruction(KERNEL)
def SetMMRowMajor() -> None:
    """Makes Mmad produce its fractals row by row. This changes no result."""


@instruction(KERNEL)
def SetMMColumnMajor() -> None:
    """Makes Mmad produce its fractals column by column. This changes no result."""


@instruction(KERNEL)
def SetMMLayoutTransform(mm_layout_mode: bool) -> None:
    """The older spelling of `SetMMColumnMajor` and `SetMMRowMajor`. This changes no result."""
