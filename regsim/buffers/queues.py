"""Queues, which pass buffers from one pipe to another and back."""

from __future__ import annotations

from collections import deque

from regsim.arch import PIPE_MTE2, PIPE_MTE3, PIPE_V, TPosition
from regsim.buffers.tensors import LocalTensor, tensor_operand
from regsim.errors import KernelError, bad_operand
from regsim.formats import TypeLike, element_type
from regsim.lanes.numbers import in_range
from regsim.machine.core import Signal
from regsim.machine.memories import Buffer
from regsim.machine.unit import UNIT

_PIPES = {TPosition.VECIN: (PIPE_MTE2, PIPE_V), TPosition.VECOUT: (PIPE_V, PIPE_MTE3)}


class _Slot:
    """One of a queue's buffers. Each allocation is a new `Buffer`, so that a freed tensor stays freed."""

    __slots__ = ("queue", "model", "in_use", "freed")

    def __init__(self, queue: TQue, model: Buffer) -> None:
        self.queue, self.model, self.in_use = queue, model, False
        self.freed: Signal | None = None


class TQue:
    """`EnQue` and `DeQue` order the producing pipe before the consuming one; freeing orders them back."""

    def __init__(self, pos: TPosition, depth: int) -> None:
        if not isinstance(pos, TPosition) or pos not in _PIPES:
            raise bad_operand(f"TQue takes {' or '.join(map(str, _PIPES))}, not {pos!r}")
        self._position, self._depth = pos, in_range(depth, 1, 255, "TQue's depth")
        self._producer, self._consumer = _PIPES[pos]
        self._slots: deque[_Slot] = deque()
        self._queued: deque[tuple[Buffer, Signal]] = deque()

    def _adopt(self, buffers: list[Buffer]) -> None:
        self._slots = deque(_Slot(self, buffer) for buffer in buffers)

    def _own(self, name: str, tensor: LocalTensor) -> _Slot:
        buffer = tensor_operand(tensor, LocalTensor, name, "its tensor").buffer
        slot = buffer.owner
        if not isinstance(slot, _Slot) or slot.queue is not self:
            raise KernelError("buffer-misuse", f"{name} is given {buffer}, which is not from this queue")
        if buffer.freed is not None:
            notes = [("it was freed here", buffer.freed.line)]
            raise KernelError("buffer-misuse", f"{name} is given {buffer} after FreeTensor", notes=notes)
        return slot

    def AllocTensor(self, dtype: TypeLike) -> LocalTensor:
        """Takes the next free buffer, once its last consumer has finished with it."""
        core, slots = UNIT.get().issue("AllocTensor"), self._slots
        for _ in range(len(slots)):
            slot = slots[0]
            slots.rotate(-1)
            if not slot.in_use:
                model = slot.model
                buffer = Buffer(model.memory, model.start, model.end, model.name, model.made, model.position, slot)
                tensor = LocalTensor.at(buffer, buffer.start, element_type(dtype))
                slot.in_use = True
                if slot.freed is not None:
                    core.wait(self._producer, slot.freed)
                return tensor
        message = f"AllocTensor waits for ever: all {len(slots)} buffers of the queue are in use"
        raise KernelError("deadlock", message, fix="call FreeTensor first, or give InitBuffer more buffers")

    def EnQue(self, tensor: LocalTensor) -> bool:
        """Queues a tensor behind the producing pipe's work so far."""
        core = UNIT.get().issue("EnQue")
        self._own("EnQue", tensor)
        if len(self._queued) == self._depth:
            raise KernelError("capacity", f"the queue already holds its depth of {self._depth}", fix="raise the depth")
        self._queued.append((tensor.buffer, core.signal(self._producer)))
        return True

    def DeQue(self, dtype: TypeLike) -> LocalTensor:
        """Takes the oldest queued tensor, and holds the consuming pipe until it is ready."""
        core, element = UNIT.get().issue("DeQue"), element_type(dtype)
        if not self._queued:
            raise KernelError("deadlock", "DeQue waits for ever: the queue is empty", fix="call EnQue first")
        buffer, signal = self._queued.popleft()
        core.wait(self._consumer, signal)
        return LocalTensor.at(buffer, buffer.start, element)

    def FreeTensor(self, tensor: LocalTensor) -> None:
        """Gives a buffer back, behind the consuming pipe's work so far."""
        core = UNIT.get().issue("FreeTensor")
        slot = self._own("FreeTensor", tensor)
        tensor.buffer.free(core.site)
        slot.in_use, slot.freed = False, core.signal(self._consumer)
