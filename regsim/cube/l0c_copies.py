"""`DataCopy` out of L0C, which is a Fixpipe that takes part of its settings from registers, and their setters."""

from typing import Any, overload

from regsim.arch import PIPE_FIX, Hardware
from regsim.buffers.tensors import LocalTensor, Tensor
from regsim.cube.fixpipe import Batch, FixpipeRegisters, drain_results
from regsim.cube.layouts import FRACTAL_ROWS
from regsim.cube.operands import require_in
from regsim.cube.params import CO2Layout, FixpipeParamsV220
from regsim.cube.quantisation import VECTOR_MODES, conversion_of
from regsim.cube.unit_flags import UnitFlags
from regsim.dma.l0c import DataCopyCO12DstParams, copy_out_of_l0c
from regsim.errors import bad_operand
from regsim.formats import U16_MAX, U64, require_type, uint16_t, uint32_t, uint64_t
from regsim.isa import CUBE_CORE, KERNEL, form, instruction
from regsim.lanes.numbers import in_range
from regsim.machine.core import Core
from regsim.state.running import running_core

__all__ = ["SetFixPipeConfig", "SetFixpipeNz2ndFlag", "SetFixpipePreQuantFlag"]


def _unset(core: Core, what: str, setter: str) -> Exception:
    return bad_operand(f"{core.site.name} needs {what}, which nothing has set", f"call {setter} first")


@copy_out_of_l0c.register
def _copy(given: DataCopyCO12DstParams, core: Core, dst: Tensor, src: Tensor) -> None:
    require_in(core, dst, "dst", Hardware.GM, Hardware.L1)
    for name in ("sid", "clip_relu_pre", "elt_wise_op"):
        in_range(getattr(given, name), 0, 0, f"{name} on this chip")
    registers, rule = core.part(FixpipeRegisters), conversion_of(core, given.quant_pre, src.dtype, dst.dtype)
    by_column, to_rows = given.quant_pre in VECTOR_MODES, in_range(given.nz2nd_en, 0, 1, "nz2nd_en")
    if by_column and registers.scales is None:
        raise _unset(core, "a quantisation parameter for each column", "SetFixPipeConfig")
    if rule.scales and not by_column and registers.scale is None:
        raise _unset(core, "a quantisation parameter", "SetFixpipePreQuantFlag")
    if (batch := registers.batch if to_rows else Batch()) is None:
        raise _unset(core, "the number of matrices for nz2nd_en", "SetFixpipeNz2ndFlag")
    params = FixpipeParamsV220(
        given.n_size,
        given.m_size,
        given.src_stride,
        given.dst_stride,
        in_range(given.relu_pre, 0, 1, "relu_pre"),
        given.quant_pre,
        registers.scale or 0,
        unit_flag=given.unit_flag,
        is_channel_split=given.channel_split,
    )
    order = CO2Layout.ROW_MAJOR if to_rows else CO2Layout.NZ
    drain_results(core, dst, src, registers.scales if by_column else None, params, order, batch)


@instruction(KERNEL)
def SetFixpipePreQuantFlag(config: uint64_t) -> None:
    """Sets the one quantisation parameter of later `DataCopy` calls out of L0C."""
    running_core().part(FixpipeRegisters).scale = config


@instruction(KERNEL)
def SetFixpipeNz2ndFlag(nd_num: uint16_t, src_nd_stride: uint16_t, dst_nd_stride: uint32_t) -> None:
    """Sets how many matrices a `DataCopy` with `nz2nd_en` takes out of L0C.

    `src_nd_stride` counts fractals on arch 2201 and rows of 16 elements on 3510. `dst_nd_stride` counts elements.
    """
    core = running_core()
    if core.chip.arch != 3510:
        src_nd_stride = in_range(src_nd_stride, 0, 512, "src_nd_stride") * FRACTAL_ROWS
        in_range(dst_nd_stride, 0, U16_MAX, "dst_nd_stride")
    core.part(FixpipeRegisters).batch = Batch(nd_num, src_nd_stride * FRACTAL_ROWS, dst_nd_stride)


def _configure(name: str, tensor: LocalTensor, is_unit_flag: bool) -> None:
    core = running_core()
    require_in(core, tensor, name, Hardware.FIXBUF, Hardware.L0C)
    if tensor.buffer.hardware is Hardware.FIXBUF:
        require_type(name, tensor.dtype, (U64,))
        core.part(FixpipeRegisters).scales = tensor
        # The vendor's kernels put no barrier between the copy of the parameters and their use.
        core.wait(PIPE_FIX, core.signal(PIPE_FIX))
    if is_unit_flag:
        core.part(UnitFlags).clear()


@overload
@form(templates="T set_relu")
def SetFixPipeConfig(pre_data: LocalTensor, is_unit_flag: bool = False, *, set_relu: bool = False) -> None:
    if set_relu:
        raise bad_operand("set_relu belongs to other chips", "use relu_pre of DataCopyCO12DstParams")
    _configure("pre_data", pre_data, is_unit_flag)


@overload
def SetFixPipeConfig(relu_pre: LocalTensor, quant_pre: LocalTensor, is_unit_flag: bool = False) -> None:
    _configure("quant_pre", quant_pre, is_unit_flag)


@instruction(CUBE_CORE, templates="T")
def SetFixPipeConfig(*operands: Any, **options: Any) -> None:
    """Names the tensor in C2PIPE2GM from which later `DataCopy` calls out of L0C take a parameter for each column.

    `is_unit_flag` marks every fractal of L0C as empty; for that alone the tensor may be any in L0C.
    The manual keeps `relu_pre` for later chips, and these do not read it.
    """
