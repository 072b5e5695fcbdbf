"""Queues, which pass buffers from one pipe to another and back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from regsim.arch import MEMORY_OF, Hardware, TPosition
from regsim.buffers import handover
from regsim.buffers.events import EventIds, EventPool
from regsim.buffers.handover import Ring, Slot
from regsim.buffers.tensors import LocalTensor, tensor_operand
from regsim.errors import KernelError, Note, bad_operand
from regsim.formats import U8, TypeLike, element_type
from regsim.lanes.numbers import describe, in_range
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.unit import UNIT, query
from regsim.options import report
from regsim.sync.flags import HardEvent

_P, _H, _E = TPosition, Hardware, HardEvent
#: A TQue is the TQueBind of the path on which its position lies. VECCALC lies on none, and gets UB to UB.
_PATH_OF = {
    _P.VECIN: (_P.GM, _P.VECIN),
    _P.VECOUT: (_P.VECOUT, _P.GM),
    _P.VECCALC: (_P.VECCALC, _P.VECCALC),
    _P.A1: (_P.GM, _P.A1),
    _P.B1: (_P.GM, _P.B1),
    _P.C1: (_P.GM, _P.C1),
    _P.A2: (_P.A1, _P.A2),
    _P.B2: (_P.B1, _P.B2),
    _P.C2: (_P.C1, _P.C2),
    _P.CO1: (_P.CO1, _P.CO2),
    _P.C2PIPE2GM: (_P.B1, _P.C2PIPE2GM),
}
#: The event of EnQue and DeQue between two memories, and that of FreeTensor and AllocTensor.
_EVENTS_OF = {
    (_H.GM, _H.UB): (_E.MTE2_V, _E.V_MTE2),
    (_H.UB, _H.GM): (_E.V_MTE3, _E.MTE3_V),
    (_H.UB, _H.UB): (_E.MTE2_MTE3, _E.MTE3_MTE2),
    (_H.GM, _H.L1): (_E.MTE2_MTE1, _E.MTE1_MTE2),
    (_H.GM, _H.L0A): (_E.MTE2_M, _E.M_MTE2),
    (_H.GM, _H.L0B): (_E.MTE2_M, _E.M_MTE2),
    (_H.UB, _H.L1): (_E.MTE3_MTE1, _E.MTE1_MTE3),
    (_H.L1, _H.UB): (_E.MTE1_V, _E.V_MTE1),
    (_H.L1, _H.L0A): (_E.MTE1_M, _E.M_MTE1),
    (_H.L1, _H.L0B): (_E.MTE1_M, _E.M_MTE1),
    (_H.L1, _H.BIAS): (_E.MTE1_M, _E.M_MTE1),
    (_H.L1, _H.FIXBUF): (_E.MTE1_FIX, _E.FIX_MTE1),
    (_H.L0C, _H.GM): (_E.M_FIX, _E.FIX_M),
    (_H.L0C, _H.UB): (_E.M_FIX, _E.FIX_M),
    (_H.L0C, _H.L1): (_E.M_FIX, _E.FIX_M),
}


def _events_between(src: Any, dst: Any, name: str) -> tuple[HardEvent, HardEvent]:
    both = isinstance(src, TPosition) and isinstance(dst, TPosition)
    if not both or (MEMORY_OF[src], MEMORY_OF[dst]) not in _EVENTS_OF:
        raise bad_operand(f"{name} needs two positions that data moves between, not {src!r} and {dst!r}")
    return _EVENTS_OF[MEMORY_OF[src], MEMORY_OF[dst]]


class TQueBind(Ring):
    """A queue on the path from `src` to `dst`. `depth` limits the tensors queued at once.

    `EnQue` and `DeQue` order the producing pipe before the consuming one, and freeing orders them back.
    `TQueBind(VECIN, VECOUT, n)` joins MTE2 to MTE3. With depth 0, `AllocTensor` and `DeQue` take the tensor itself.
    """

    def __init__(self, src: TPosition, dst: TPosition, depth: int) -> None:
        self._events = _events_between(src, dst, type(self).__name__)
        self._position = src if MEMORY_OF[dst] is Hardware.GM else dst
        self._label = f"the {self._position.name} queue"
        self._depth = in_range(depth, 0, 255, "a queue's depth")
        self._slots: list[Slot] = []
        self._core, self._released, self._queued = None, None, []
        self._given = self._element = U8

    def _adopt(self, core: Core, events: EventPool, buffers: list[Buffer]) -> None:
        self._core, self._pool, self._released = core, events, None
        self._forward, self._backward = (events[event] for event in self._events)
        self._slots = [Slot(self, buffer) for buffer in buffers]
        self._next = self._slots[0]
        for slot, following in zip(self._slots, [*self._slots[1:], self._next], strict=True):
            slot.following = following
        self._queued.clear()
        if self not in events.holders:
            events.holders.append(self)
        # A queue of depth 0 keeps a pair of ids for each buffer from the start.
        for _ in buffers if self._depth == 0 else ():
            self._forward.take(core.site.name)
            self._backward.take(core.site.name)

    def _ids_held(self, ids: EventIds) -> Iterator[Note]:
        for slot in self._slots:
            if self._depth == 0:
                holds = ids in (self._forward, self._backward)
            else:
                holds = slot.bit != 0 and ids is (slot.ids if slot.ready else self._backward)
            if holds:
                yield f"{slot.model.name} holds one", slot.model.made and slot.model.made.line

    def _await_frees(self, core: Core) -> None:
        for slot in self._slots:
            if slot.freed is not None:
                core.wait(self._backward.target, slot.freed)
                self._backward.give_back(slot.bit)
                slot.freed, slot.bit = None, 0

    def _check_core(self, core: Core) -> None:
        self._require_memory(core.site.name, self._core is not None)
        if self._core is not core:
            message = f"{core.site.name} is called on {self._label} of another core"
            raise KernelError("buffer-misuse", message, fix="make queues inside the kernel, so each core has its own")

    def _misused(self, name: str, tensor: Any) -> Slot | None:
        """Reports a tensor that this queue has not handed out. Returns its slot if the call can go on."""
        buffer = tensor_operand(tensor, LocalTensor, name, "its tensor").buffer
        slot = buffer.owner
        if buffer.freed is not None:
            notes = [("it was freed here", buffer.freed.line)]
            report("buffer-misuse", f"{name} is given {buffer} after FreeTensor", notes=notes, fix="free it once, last")
            return None
        message = f"{name} is given {buffer}, which is not from this queue"
        fix = "give each tensor back to the queue that allocated it"
        if buffer.forbids:
            buffer.complain(name, buffer.start, buffer.end, False)
        if not isinstance(slot, Slot):
            raise KernelError("buffer-misuse", message, fix=fix)
        if slot.queue is not self:
            report("buffer-misuse", message, fix=fix)
        elif slot.ready is not None:
            report("buffer-misuse", f"{name} is given {buffer}, which is still queued", fix="call DeQue first")
        slot.withdraw()
        return slot

    def _in_place(self, name: str, tensor: Any) -> LocalTensor:
        if not isinstance(tensor, LocalTensor):
            fix = f"make the tensor with LocalTensor(T), and call {name}(tensor)"
            raise bad_operand(f"{name} on a queue of depth 0 takes a LocalTensor, not {describe(tensor)}", fix)
        return tensor

    def _require_depth(self, name: str) -> None:
        if self._depth == 0:
            raise bad_operand(f"a queue of depth 0 has no {name}")

    def _user_ids(self, name: str, src: Any, dst: Any) -> EventIds:
        self._require_memory(name, self._core is not None)
        self._require_depth(f"{name} between chosen positions")
        event = _events_between(src, dst, name)[0]
        if not {MEMORY_OF[src], MEMORY_OF[dst]} <= {Hardware.GM, Hardware.UB}:
            raise bad_operand(f"{name} chooses among GM, VECIN, VECOUT and VECCALC, not {src!r} and {dst!r}")
        return self._pool[event]

    def AllocTensor(self, dtype: TypeLike | LocalTensor) -> LocalTensor:
        """Takes the next free buffer, once its last consumer has finished with it.

        On a queue of depth 0 the argument is a `LocalTensor`, which is pointed at the buffer.
        """
        tensor = handover.allocate.native(self, dtype)
        if self._depth:
            return tensor
        dtype._point_at(tensor)
        return dtype

    def _prepare_allocation(self, core: Core, dtype: Any) -> None:
        self._check_core(core)
        if self._depth:
            self._element, self._given = element_type(dtype), dtype
        else:
            self._in_place("AllocTensor", dtype)

    def _turn_to_free_slot(self) -> None:
        slots = self._slots
        for _ in slots:
            self._next = self._next.following
            if self._next.taken_at is None:
                return
        notes = [(f"{slot.model.name} was taken here", slot.taken_at and slot.taken_at.line) for slot in slots]
        message = f"AllocTensor waits for ever: all {len(slots)} buffers of {self._label} are in use"
        fix = "call FreeTensor first, or give InitBuffer more buffers"
        raise KernelError("deadlock", message, notes=notes[:4], fix=fix)

    def EnQue(
        self, tensor: LocalTensor, *, src_user_pos: TPosition | None = None, dst_user_pos: TPosition | None = None
    ) -> bool:
        """Queues a tensor behind the producing pipe's work so far.

        The two positions choose another pair of pipes: GM to VECIN is MTE2 to V, VECOUT to GM is V to MTE3.
        """
        if src_user_pos is None and dst_user_pos is None:
            return handover.enqueue.native(self, tensor, None)
        return handover.enqueue.native(self, tensor, self._user_ids("EnQue", src_user_pos, dst_user_pos))

    def _refuse_overflow(self) -> None:
        message = f"EnQue finds {self._label} full: its depth is {self._depth}"
        raise KernelError("capacity", message, fix="call DeQue first, or raise the depth")

    def DeQue(
        self,
        dtype: TypeLike | LocalTensor,
        *forms: Any,
        src_user_pos: TPosition | None = None,
        dst_user_pos: TPosition | None = None,
    ) -> LocalTensor:
        """Takes the oldest queued tensor, and holds the consuming pipe until it is ready.

        `DeQue(src_user_pos, dst_user_pos, T)` matches an `EnQue` that chose its positions. On a queue of
        depth 0 the argument is the tensor that was queued.
        """
        if forms:
            if len(forms) != 2:
                raise bad_operand("DeQue takes an element type, or two positions and an element type")
            src_user_pos, dst_user_pos, dtype = dtype, *forms  # type: ignore[assignment]
        if src_user_pos is not None or dst_user_pos is not None:
            return handover.dequeue.native(self, dtype, self._user_ids("DeQue", src_user_pos, dst_user_pos))
        if self._depth:
            return handover.dequeue.native(self, dtype, None)
        return self._dequeue_in_place(dtype)

    def _prepare_dequeue(self, dtype: TypeLike) -> None:
        if not self._queued:
            raise KernelError("deadlock", f"DeQue waits for ever: {self._label} is empty", fix="call EnQue first")
        self._element, self._given = element_type(dtype), dtype

    def _refuse_other_event(self, slot: Slot, ids: EventIds) -> None:
        message = f"DeQue waits for {ids.event.name}, but EnQue set {slot.ids.event.name}"
        raise KernelError("deadlock", message, fix="give EnQue and DeQue the same positions")

    def _dequeue_in_place(self, given: Any) -> LocalTensor:
        core = UNIT.get().issue("DeQue")
        self._check_core(core)
        tensor = self._in_place("DeQue", given)
        slot = tensor.buffer.owner
        if not isinstance(slot, Slot) or slot.queue is not self or tensor.buffer.forbids:
            self._misused("DeQue", tensor)
        elif slot.ready is None:
            raise KernelError(
                "deadlock", f"DeQue waits for ever: {tensor.buffer} is not queued", fix="call EnQue first"
            )
        else:
            core.wait(slot.ids.target, slot.ready)
            slot.ready = None
        return tensor

    def FreeTensor(self, tensor: LocalTensor) -> None:
        """Gives a buffer back, behind the consuming pipe's work so far."""
        handover.free.native(self, tensor)

    def FreeAllEvent(self) -> None:
        """Waits for the flags of all freed buffers, which returns their event ids."""
        core = UNIT.get().issue("FreeAllEvent")
        self._require_depth("FreeAllEvent")
        self._check_core(core)
        self._await_frees(core)

    @query
    def GetTensorCountInQue(self) -> int:
        """The number of tensors that are queued."""
        self._require_depth("GetTensorCountInQue")
        return len(self._queued)

    @query
    def HasTensorInQue(self) -> bool:
        """Whether `DeQue` would find a tensor."""
        self._require_depth("HasTensorInQue")
        return bool(self._queued)

    @query
    def VacantInQue(self) -> bool:
        """Whether `EnQue` would find room."""
        self._require_depth("VacantInQue")
        return len(self._queued) < self._depth

    @query
    def HasIdleBuffer(self) -> bool:
        """Whether `AllocTensor` would find a buffer."""
        self._require_depth("HasIdleBuffer")
        return any(slot.taken_at is None for slot in self._slots)


class TQue(TQueBind):
    """The queue of one position: VECIN joins MTE2 to V, and VECOUT joins V to MTE3.

    A1, B1 and C1 join MTE2 to MTE1; A2, B2 and C2 join MTE1 to M; CO1 joins M to FIX. VECCALC joins MTE2 to
    MTE3, and so does not order the vector pipe at all.
    """

    def __init__(self, pos: TPosition, depth: int) -> None:
        if not isinstance(pos, TPosition) or pos not in _PATH_OF:
            raise bad_operand(f"TQue takes one of {', '.join(each.name for each in _PATH_OF)}, not {pos!r}")
        super().__init__(*_PATH_OF[pos], depth)


class TSCM(TQueBind):
    """A queue from `pos`, in GM or UB, to L1."""

    def __init__(self, pos: TPosition, depth: int = 1) -> None:
        super().__init__(pos, TPosition.TSCM, depth)
