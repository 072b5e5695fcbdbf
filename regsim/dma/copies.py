"""Contiguous copies between GM and UB."""

from dataclasses import dataclass

from regsim.arch import BLOCK, PIPE_MTE2, PIPE_MTE3, Hardware, round_up
from regsim.buffers.tensors import UINT32_MAX, Tensor, tensor_operand
from regsim.errors import bad_operand
from regsim.formats import type_name
from regsim.lanes.control import routine, when
from regsim.lanes.memory import copy, fill
from regsim.lanes.numbers import in_range
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.machine.undefined import require_defined
from regsim.machine.unit import UNIT
from regsim.options import report


@dataclass
class DataCopyExtParams:
    block_count: int = 1
    block_len: int = 0
    src_stride: int = 0
    dst_stride: int = 0
    rsv: int = 0


@dataclass
class DataCopyPadExtParams:
    is_pad: bool = False
    left_padding: int = 0
    right_padding: int = 0
    padding_value: float = 0


@routine
def _move(target: Vec, source: Vec, size: Vec, target_span: Vec) -> None:
    copy(target, source, size)
    with when(target_span != 0):
        fill(target + target_span, 0, size)


def _copy(core: Core, dst: Tensor, src: Tensor, size: int, padded: int) -> None:
    name, route = core.site.name, (src.buffer.hardware, dst.buffer.hardware)
    if dst.dtype is not src.dtype:
        raise bad_operand(f"{name} copies {type_name(src.dtype)} to {type_name(dst.dtype)}; the types must agree")
    if route == (Hardware.GM, Hardware.UB):
        source = core.access(PIPE_MTE2, src, size, False, align=1)
        target = core.access(PIPE_MTE2, dst, padded, True)
        _move.native(target, source, size, dst.buffer.memory.span)
        for offset in range(size, padded, src.dtype.itemsize):
            _move.native(target + offset, source, src.dtype.itemsize, dst.buffer.memory.span)
    elif route == (Hardware.UB, Hardware.GM):
        source = core.access(PIPE_MTE3, src, size, False)
        target = core.access(PIPE_MTE3, dst, size, True, align=1)
        if core.checks:
            require_defined(name, src.buffer, src.address, size, "output")
        _move.native(target, source, size, 0)
    else:
        raise bad_operand(f"{name} has no path from {route[0].name} to {route[1].name}")


def DataCopy(dst: Tensor, src: Tensor, count: int) -> None:
    """Copies `count` elements, which must be whole 32-byte blocks."""
    core = UNIT.get().issue("DataCopy")
    dst, src = tensor_operand(dst, Tensor, "DataCopy", "dst"), tensor_operand(src, Tensor, "DataCopy", "src")
    size = in_range(count, 0, UINT32_MAX, "DataCopy's count") * src.dtype.itemsize
    if size % BLOCK:
        report("truncated-copy", f"{size} bytes are requested, but {size & -BLOCK} copied", fix="use DataCopyPad")
    _copy(core, dst, src, size & -BLOCK, size & -BLOCK)


def DataCopyPad(
    dst: Tensor, src: Tensor, data_copy_params: DataCopyExtParams, pad_params: DataCopyPadExtParams | None = None
) -> None:
    """Copies one row of any length; on the way in, its first element fills the last block."""
    core = UNIT.get().issue("DataCopyPad")
    dst, src = tensor_operand(dst, Tensor, "DataCopyPad", "dst"), tensor_operand(src, Tensor, "DataCopyPad", "src")
    if data_copy_params.block_count != 1 or pad_params not in (None, DataCopyPadExtParams()):
        raise bad_operand("DataCopyPad copies one row, without padding")
    size = in_range(data_copy_params.block_len, 0, (1 << 21) - 1, "block_len")
    if size % src.dtype.itemsize:
        raise bad_operand(f"block_len is {size} bytes, which is not whole elements of {type_name(src.dtype)}")
    _copy(core, dst, src, size, round_up(size))
