"""`TPipe`, which hands out local memory, and `TBuf`."""

from __future__ import annotations

from regsim.arch import Hardware, TPosition, round_up
from regsim.buffers.queues import TQue
from regsim.buffers.tensors import UINT32_MAX, LocalTensor, local_position
from regsim.errors import KernelError, Note, bad_operand
from regsim.formats import TypeLike, element_type
from regsim.lanes.numbers import describe, in_range
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.unit import UNIT, query

MOST_BUFFERS = 64


class TBuf:
    """A buffer with no queue around it, and so with no ordering of its own."""

    def __init__(self, pos: TPosition = TPosition.VECCALC) -> None:
        local_position(pos)
        self._position = pos
        self._buffer: Buffer | None = None

    @query
    def Get(self, dtype: TypeLike) -> LocalTensor:
        """The buffer as a tensor."""
        if self._buffer is None:
            raise bad_operand("this TBuf has no memory", "call TPipe.InitBuffer first")
        return LocalTensor.at(self._buffer, self._buffer.start, element_type(dtype))


class TPipe:
    """Allocates each local memory from its start, in whole 32-byte blocks."""

    def __init__(self) -> None:
        UNIT.get().issue("TPipe")
        self._buffers: list[Buffer] = []
        self._used = dict.fromkeys(Hardware, 0)

    def InitBuffer(self, que: TQue | TBuf, num: int, len: int | None = None) -> bool:
        """Gives a queue `num` buffers of `len` bytes; `InitBuffer(buf, len)` fills a TBuf."""
        core = UNIT.get().issue("InitBuffer")
        if isinstance(que, TBuf) and len is None:
            que._buffer = self._allocate(core, que._position, num, "the TBuf")
        elif isinstance(que, TQue) and len is not None:
            names = (f"buffer {k} of the {que._position.name} queue" for k in range(in_range(num, 1, 255, "num")))
            que._adopt([self._allocate(core, que._position, len, name) for name in names])
        else:
            raise bad_operand(f"InitBuffer takes (queue, num, len) or (TBuf, len), not {describe(que)} with these")
        return True

    def _allocate(self, core: Core, position: TPosition, size: int, name: str) -> Buffer:
        hardware = local_position(position)
        start = self._used[hardware]
        end = start + round_up(in_range(size, 0, UINT32_MAX, "InitBuffer's len"))
        if len(self._buffers) == MOST_BUFFERS:
            raise KernelError("capacity", f"a TPipe holds at most {MOST_BUFFERS} buffers", fix="split one by hand")
        if end > core.chip.usable(hardware):
            others = [each for each in self._buffers if each.hardware is hardware]
            notes: list[Note] = [(f"{each} takes {each.end - each.start} bytes", None) for each in others]
            message = f"InitBuffer brings {hardware.name} to {end} bytes, of {core.chip.usable(hardware)}"
            raise KernelError("capacity", message, notes=notes, fix="use smaller tiles or fewer buffers")
        self._used[hardware], memory = end, core.memory(hardware)
        self._buffers.append(memory.register(Buffer(memory, start, end, name, core.site, position)))
        return self._buffers[-1]
