"""`Fixpipe`, which takes results out of L0C and converts their type and layout."""

from collections.abc import Sequence
from typing import Any, NamedTuple, overload

from regsim.arch import BLOCK, PIPE_FIX, Hardware
from regsim.buffers.tensors import LocalTensor, Tensor
from regsim.checker.undefined.reports import last_writer
from regsim.cube import layouts
from regsim.cube.layouts import FRACTAL_ROWS, RESULT_FRACTAL, Layout
from regsim.cube.numerics import Matrix
from regsim.cube.operands import require_in
from regsim.cube.params import (
    CFG_ROW_MAJOR,
    CO2Layout,
    FixpipeConfig,
    FixpipeParamsArch3510,
    FixpipeParamsV220,
    Nz2DnParams,
    Nz2NdParams,
)
from regsim.cube.quantisation import VECTOR_MODES, conversion_of, convert_sums, scalar_parameter
from regsim.cube.unit_flags import UnitFlags, unit_flag_of
from regsim.dma.l0c import QuantMode_t
from regsim.dma.neighbours import in_neighbour
from regsim.dma.nested import require_inside, shifted
from regsim.errors import Note, bad_operand
from regsim.formats import F32, S32, U16_MAX, U32_MAX, U64, require_type
from regsim.isa import (
    CUBE_CORE,
    Braced,
    Dependence,
    Out,
    form,
    instruction,
    struct,
)
from regsim.lanes.numbers import describe, in_range
from regsim.machine import access
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.state.running import running_core

__all__ = ["Fixpipe"]

Params = FixpipeParamsV220 | FixpipeParamsArch3510
_MOST_N, _MOST_ND_ROWS, _MOST_DN_ROWS = 4095, 8192, 32767
_SOURCE_ALIGNMENT = 64
#: The `dual_dst_ctl` that halves M; 2 halves N.
_BY_ROWS = 1


class Batch(NamedTuple):
    """How many matrices there are, the elements between them, and the step between source rows."""

    number: int = 1
    src_stride: int = 0
    dst_stride: int = 0
    row_step: int = 1


class FixpipeRegisters:
    """What a `DataCopy` out of L0C takes from its setters, or from an earlier `Fixpipe`."""

    def __init__(self, core: Core) -> None:
        self.batch: Batch | None = None
        self.scale: int | None = None
        self.scales: Tensor | None = None


def _batch(params: Params, order: CO2Layout) -> Batch:
    if order is CO2Layout.NZ:
        return Batch()
    if isinstance(params, FixpipeParamsV220):
        if order is CO2Layout.COLUMN_MAJOR:
            raise bad_operand("CFG_COLUMN_MAJOR needs a FixpipeParamsArch3510")
        return Batch(
            in_range(params.nd_num, 0, U16_MAX, "nd_num"),
            in_range(params.src_nd_stride, 0, 512, "src_nd_stride") * FRACTAL_ROWS**2,
            in_range(params.dst_nd_stride, 0, U16_MAX, "dst_nd_stride"),
        )
    if order is CO2Layout.ROW_MAJOR:
        rows = struct(params.params, Nz2NdParams, "params")
        return Batch(
            in_range(rows.nd_num, 0, U16_MAX, "nd_num"),
            in_range(rows.src_nd_stride, 0, U16_MAX, "src_nd_stride") * FRACTAL_ROWS,
            in_range(rows.dst_nd_stride, 0, U32_MAX, "dst_nd_stride"),
        )
    columns = struct(params.params, Nz2DnParams, "params")
    return Batch(
        in_range(columns.dn_num, 0, U16_MAX, "dn_num"),
        in_range(columns.src_nz_matrix_stride, 0, U16_MAX, "src_nz_matrix_stride") * FRACTAL_ROWS,
        in_range(columns.dst_dn_matrix_stride, 0, U32_MAX, "dst_dn_matrix_stride"),
        in_range(columns.src_nz_c0_stride, 1, U16_MAX, "src_nz_c0_stride"),
    )


def _write_nz(core: Core, dst: View, result: Matrix, c0: int, block_pitch: int, notes: Sequence[Note]) -> None:
    """A last block of fewer than `c0` columns, as merged 8-bit channels leave, has rows of its own width."""
    rows, columns = result.values.shape
    whole, rest = divmod(columns, c0)
    if whole:
        layout = Layout(rows, whole * c0, c0, c0, block_pitch)
        layouts.write(core, PIPE_FIX, dst, layout, result.part(slice(None), slice(whole * c0)), notes)
    if rest:
        last = shifted(dst, whole * block_pitch * dst.dtype.itemsize)
        part = result.part(slice(None), slice(whole * c0, None))
        layouts.write(core, PIPE_FIX, last, Layout.nd(rows, rest, rest), part, notes)


def _destinations(
    core: Core, dst: Tensor, params: Params, order: CO2Layout, m: int, n: int
) -> list[tuple[View, slice, slice]]:
    """Where the result goes, each place with its rows and columns."""
    require_in(core, dst, "dst", Hardware.GM, Hardware.L1, *[Hardware.UB] * (core.chip.arch == 3510))
    is_operand = order is CO2Layout.NZ and dst.dtype.itemsize < 4
    if dst.buffer.hardware is Hardware.L1 and core.chip.arch == 2201 and not is_operand:
        message = f"on arch 2201 {core.site.name} writes to L1 only with CFG_NZ, and only 8-bit and 16-bit types"
        raise bad_operand(message)
    split = sub_block = 0
    if isinstance(params, FixpipeParamsArch3510):
        split, sub_block = in_range(params.dual_dst_ctl, 0, 2, "dual_dst_ctl"), params.sub_block_id
        sub_block = in_range(sub_block, 0, 1, "sub_block_id")
    rows, columns = slice(m), slice(n)
    if dst.buffer.hardware is not Hardware.UB:
        if split:
            raise bad_operand("dual_dst_ctl shares a result between the two vector cores, so dst must be in UB")
        return [(dst, rows, columns)]
    if core.launch.kind != "mix":
        raise bad_operand("Fixpipe into UB joins cube and vector cores", 'use @rs.kernel(core="mix")')
    if not split:
        return [(in_neighbour(core, dst, sub_block), rows, columns)]
    if order is CO2Layout.COLUMN_MAJOR or params.relu_en or params.quant_pre is not QuantMode_t.NoQuant:
        raise bad_operand("dual_dst_ctl works only for NZ or row-major output, with neither quant_pre nor relu_en")
    name, size, unit = ("m_size", m, 2) if split == _BY_ROWS else ("n_size", n, 2 * FRACTAL_ROWS)
    if size % unit:
        raise bad_operand(f"{name} is {size}, but a dual_dst_ctl of {split} takes a multiple of {unit}")
    halves = enumerate((slice(size // 2), slice(size // 2, size)))
    return [
        (in_neighbour(core, dst, k), *((half, columns) if split == _BY_ROWS else (rows, half))) for k, half in halves
    ]


def _block_width(dst: View, src: View, params: Params, order: CO2Layout, n: int) -> int:
    """The columns of a block of NZ output."""
    splits = in_range(params.is_channel_split, 0, 1, "is_channel_split")
    if splits and not (order is CO2Layout.NZ and dst.dtype is src.dtype is F32 and dst.buffer.hardware is Hardware.GM):
        raise bad_operand("is_channel_split needs float32 on both sides, CFG_NZ, and a dst in GM")
    if splits and params.unit_flag:
        raise bad_operand("is_channel_split does not work with a unit_flag")
    unit = FRACTAL_ROWS // 2 if splits else FRACTAL_ROWS
    if order is CO2Layout.NZ and n % unit:
        raise bad_operand(f"n_size is {n}, but NZ output takes a multiple of {unit}")
    return BLOCK if dst.dtype.itemsize == 1 else unit


def _parameters(core: Core, params: Params, workspace: Tensor | None, scales: bool, n: int) -> Matrix | None:
    if (params.quant_pre in VECTOR_MODES) != (workspace is not None):
        raise bad_operand("cbuf_workspace goes with the modes of quant_pre that start with V, and they need it")
    if workspace is None:
        return scalar_parameter(params.deq_scalar, "deq_scalar") if scales else None
    require_type("cbuf_workspace", workspace.dtype, (U64,))
    return layouts.read(core, PIPE_FIX, workspace, Layout.nd(1, n, 0), BLOCK) if n else None


def _fractals_of(src: View, layout: Layout) -> list[int]:
    width = src.dtype.itemsize
    size = (layout.rows - 1) * layout.row_pitch * width + 1
    starts = (src.address + block * layout.block_pitch * width for block in range(-(-layout.columns // layout.c0)))
    return [each for start in starts for each in range(start // RESULT_FRACTAL, -(-(start + size) // RESULT_FRACTAL))]


def _most_rows(older: bool, order: CO2Layout) -> int:
    if order is CO2Layout.COLUMN_MAJOR:
        return _MOST_DN_ROWS
    return _MOST_ND_ROWS if older and order is CO2Layout.ROW_MAJOR else U16_MAX


def drain_results(
    core: Core, dst: Tensor, src: Tensor, workspace: Tensor | None, params: Params, order: CO2Layout, batch: Batch
) -> None:
    require_in(core, src, "src", Hardware.L0C)
    older = isinstance(params, FixpipeParamsV220)
    n = in_range(params.n_size, 0, _MOST_N, "n_size")
    m = in_range(params.m_size, 0, _most_rows(older, order), "m_size")
    relu, unit_flag = in_range(params.relu_en, 0, 1, "relu_en"), unit_flag_of(params.unit_flag)
    rule = conversion_of(core, params.quant_pre, src.dtype, dst.dtype)
    places = _destinations(core, dst, params, order, m, n)
    height = in_range(params.src_stride, 0, U16_MAX, "src_stride")
    pitch = in_range(params.dst_stride, int(bool(m and n)), U32_MAX, "dst_stride")
    c0, width = _block_width(dst, src, params, order, n), dst.dtype.itemsize
    parameters = _parameters(core, params, workspace, rule.scales, n)
    if not (m and n and batch.number):
        return
    if unit_flag and batch.row_step != 1:
        raise bad_operand(f"src_nz_c0_stride is {batch.row_step}, but with a unit_flag it must be 1")
    rows, columns = (each.stop for each in places[0][1:])
    target = Layout.nd(rows, columns, pitch) if order is CO2Layout.ROW_MAJOR else Layout.nd(n, m, pitch, flipped=True)
    if order is CO2Layout.NZ:
        access.check_alignment(core.site.name, dst.buffer, dst.address, BLOCK)
    elif dst.buffer.hardware is not Hardware.GM and (size := target.columns * width) % BLOCK:
        message = f"{core.site.name} writes rows of {size} bytes, but in {dst.buffer.hardware.name}"
        raise bad_operand(f"{message} they must be whole {BLOCK}-byte blocks")
    source = Layout(m, n, FRACTAL_ROWS * batch.row_step, FRACTAL_ROWS, height * FRACTAL_ROWS)
    if batch.number > 1:
        axes = [(target.rows, pitch * width), (batch.number, batch.dst_stride * width)]
        require_inside(core, dst, target.columns * width, axes, True)

    starts = [shifted(src, each * batch.src_stride * src.dtype.itemsize) for each in range(batch.number)]
    fractals = [each for start in starts for each in _fractals_of(start, source)] if unit_flag else []
    if unit_flag:
        core.part(UnitFlags).enter(PIPE_FIX, fractals)
    for number, start in enumerate(starts):
        sums, notes = layouts.read(core, PIPE_FIX, start, source, _SOURCE_ALIGNMENT), list[Note]()
        if sums.undefined is not None and (writer := last_writer(src.buffer, start.address)):
            notes.append((f"{writer.name} left them out, or computed them from undefined values", writer.line))
        result = convert_sums(core.chip, core.ctrl, sums, dst.dtype, rule, parameters, relu)
        for place, *half in places:
            to, part = shifted(place, number * batch.dst_stride * width), result.part(*half)
            if order is CO2Layout.NZ:
                _write_nz(core, to, part, c0, pitch * BLOCK // width if older else pitch, notes)
            else:
                layouts.write(core, PIPE_FIX, to, target, part, notes)
    if unit_flag:
        core.part(UnitFlags).leave(PIPE_FIX, fractals, unit_flag)


def _fixpipe(dst: Tensor, src: Tensor, workspace: Tensor | None, params: Params, config: FixpipeConfig) -> None:
    core, order = running_core(), config.format
    if not isinstance(order, CO2Layout):
        raise bad_operand(f"the format of config is a CO2Layout, not {describe(order)}")
    to_ub = dst.buffer.hardware is Hardware.UB
    if in_range(config.is_to_ub, 0, 1, "is_to_ub") != to_ub and not (to_ub and isinstance(params, FixpipeParamsV220)):
        message = f"config has is_to_ub={bool(config.is_to_ub)}, but dst is in {dst.buffer.hardware.name}"
        raise bad_operand(message, "a dst in UB, and no other, needs config=FixpipeConfig(layout, True)")
    if workspace is not None:
        require_in(core, workspace, "cbuf_workspace", Hardware.L1)
    batch, registers = _batch(params, order), core.part(FixpipeRegisters)
    drain_results(core, dst, src, workspace, params, order, batch)
    if order is not CO2Layout.NZ:
        registers.batch = batch
    if workspace is None and params.deq_scalar:
        registers.scale = params.deq_scalar


@overload
def Fixpipe(
    dst: Out[Tensor],
    src: LocalTensor,
    intri_params: Braced[FixpipeParamsV220],
    *,
    config: FixpipeConfig = CFG_ROW_MAJOR,
) -> None:
    _fixpipe(dst, src, None, struct(intri_params, FixpipeParamsV220, "intri_params"), config)


@overload
@form(only_on=(3510,))
def Fixpipe(
    dst: Out[Tensor], src: LocalTensor, intri_params: FixpipeParamsArch3510, *, config: FixpipeConfig = CFG_ROW_MAJOR
) -> None:
    _fixpipe(dst, src, None, intri_params, config)


@overload
@form(templates="T U config S")
def Fixpipe(
    dst: Out[Tensor],
    src: LocalTensor,
    cbuf_workspace: LocalTensor,
    intri_params: Braced[FixpipeParamsV220],
    *,
    config: FixpipeConfig = CFG_ROW_MAJOR,
) -> None:
    _fixpipe(dst, src, cbuf_workspace, struct(intri_params, FixpipeParamsV220, "intri_params"), config)


@overload
@form(only_on=(3510,))
def Fixpipe(
    dst: Out[Tensor],
    src: LocalTensor,
    cbuf_workspace: LocalTensor,
    intri_params: FixpipeParamsArch3510,
    *,
    config: FixpipeConfig = CFG_ROW_MAJOR,
) -> None:
    _fixpipe(dst, src, cbuf_workspace, intri_params, config)


@instruction(
    CUBE_CORE,
    mnemonic="FIX_L0C_TO_DST",
    templates="T U config",
    types=(F32, S32),
    typed="src",
    dependence=Dependence.PERMUTATION,
)
def Fixpipe(*operands: Any, **options: Any) -> None:
    """Moves a result from L0C to GM, L1 or (3510) UB as ND, NZ or column-major, with ReLU, scaling and a cast.

    `cbuf_workspace` holds one uint64 quantisation parameter for each column. Stores to GM follow `SetAtomicAdd`.
    In UB the result reaches vector core `sub_block_id`; a `dual_dst_ctl` of 1 or 2 gives each core half of M or N.
    """
