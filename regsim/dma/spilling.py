"""The SPM buffer of a `TPipe`: a place in GM for tensors that UB has no room for. Each call brings its own flags."""

from regsim.buffers import GlobalTensor, LocalTensor, TPipe
from regsim.dma.copies import DataCopy
from regsim.dma.params import DataCopyParams
from regsim.errors import bad_operand
from regsim.formats import INT32_MAX
from regsim.isa import Braced
from regsim.lanes.numbers import describe, in_range
from regsim.sync import HardEvent, SetFlag, WaitFlag


def _order(pipe: TPipe, *events: HardEvent) -> None:
    for event in events:
        SetFlag(event, number := pipe.FetchEventID(event))
        WaitFlag(event, number)


def _place(pipe: TPipe, name: str, tensor: LocalTensor, offset: int) -> GlobalTensor:
    if pipe._spm is None:
        raise bad_operand(f"{name} comes before InitSpmBuffer", "call InitSpmBuffer with a workspace first")
    if not isinstance(tensor, LocalTensor):
        raise bad_operand(f"{name} takes a LocalTensor, not {describe(tensor)}")
    return pipe._spm.ReinterpretCast(tensor.dtype)[in_range(offset, 0, INT32_MAX, f"the offset of {name}")]


def InitSpmBuffer(self: TPipe, workspace: GlobalTensor, buffer_size: int) -> None:
    """Names the workspace to which `WriteSpmBuffer` copies. As on the chip, `buffer_size` limits nothing."""
    if not isinstance(workspace, GlobalTensor):
        raise bad_operand(f"InitSpmBuffer takes a GlobalTensor, not {describe(workspace)}")
    in_range(buffer_size, 0, INT32_MAX, "buffer_size of InitSpmBuffer")
    self._spm = workspace[0]


def WriteSpmBuffer(
    self: TPipe, write_buffer: LocalTensor, write_size: int | Braced[DataCopyParams], write_offset: int = 0
) -> None:
    """Copies a tensor out, by a count or by `DataCopyParams`. The offset is in elements."""
    place = _place(self, "WriteSpmBuffer", write_buffer, write_offset)
    _order(self, HardEvent.V_MTE3, HardEvent.MTE2_MTE3)
    DataCopy(place, write_buffer, write_size)
    _order(self, HardEvent.MTE3_MTE2, HardEvent.MTE3_V)


def ReadSpmBuffer(
    self: TPipe, read_buffer: LocalTensor, read_size: int | Braced[DataCopyParams], read_offset: int = 0
) -> None:
    """Copies a tensor back, by a count or by `DataCopyParams`. The offset is in elements."""
    place = _place(self, "ReadSpmBuffer", read_buffer, read_offset)
    _order(self, HardEvent.V_MTE2)
    DataCopy(read_buffer, place, read_size)
    _order(self, HardEvent.MTE2_V, HardEvent.MTE2_MTE3)


# `TPipe` lies in a lower layer than the copies that these are made of.
TPipe.InitSpmBuffer, TPipe.WriteSpmBuffer, TPipe.ReadSpmBuffer = InitSpmBuffer, WriteSpmBuffer, ReadSpmBuffer
