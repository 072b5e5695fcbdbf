"""The buffers that one `InitBuffer` gives a queue. Runs the routines of `handover`, and reports what stops them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from regsim.arch import TPosition
from regsim.buffers import handover
from regsim.buffers.handover import NO_MUTEX
from regsim.buffers.tensors import Allocation
from regsim.errors import KernelError, Note
from regsim.machine import access
from regsim.machine.core import Core
from regsim.machine.memories import FREED, Buffer
from regsim.options import raise_unless_ignored, report
from regsim.sites import Site, numbered
from regsim.state import handles as h
from regsim.state.signals import SIGNALS, WAITS
from regsim.sync import flags
from regsim.sync.events import HardEvent
from regsim.sync.ids import Ids, lowest_clear
from regsim.sync.mutex import needed_while_locked

#: Stands for the table of a ring that has lost its memory.
_NO_TABLE: Any = object()
_MOST_NOTES = 4


class Path(NamedTuple):
    """Where a queue's buffers lie, and its routes from EnQue to DeQue and from FreeTensor to AllocTensor."""

    position: TPosition
    label: str
    forward: int
    backward: int


def memory_is_gone(name: str, label: str, released: Site) -> KernelError:
    notes = [(f"{released.name} released it here", released.line)]
    fix = "call InitBuffer again; a core has one live TPipe at a time"
    return KernelError("buffer-misuse", f"{name} is called on {label}, whose memory is gone", notes=notes, fix=fix)


class QueueAllocation(Allocation):
    __slots__ = ("ring", "length", "mutex", "freed")

    def __init__(self, ring: Ring, length: int, mutex: int) -> None:
        self.ring, self.length, self.mutex = ring, length, mutex
        self.tag = -1
        #: The last FreeTensor, which a stale handle is reported with.
        self.freed: Site | None = None

    @property
    def keeps_entry(self) -> bool:
        return self.ring.is_kept

    def lose_entry(self) -> None:
        self.ring.forget()

    def expire(self) -> None:
        self.ring.expire()


class Ring:
    """`mutexes` has a mutex id for each buffer, or `OWN_MUTEX` or `NO_MUTEX`."""

    __slots__ = (
        "table",
        "number",
        "depth",
        "path",
        "entries",
        "uses_mutexes",
        "released",
        "is_kept",
        "_home",
        "_ids",
        "_kept_ids",
    )

    def __init__(self, core: Core, path: Path, depth: int, buffers: Sequence[Buffer], mutexes: Sequence[int]) -> None:
        self.table = self._home = table = core.buffers
        self.depth, self.path, self.uses_mutexes, self._ids = depth, path, mutexes[0] != NO_MUTEX, core.part(Ids)
        #: The call that took the memory away again, and whether the ring is in use so that it must keep its entries.
        self.released: Site | None = None
        self.is_kept = True
        entries: list[int] = []
        self.entries = entries
        for k, buffer in enumerate(buffers):
            buffer.forbids = FREED
            buffer.owner = QueueAllocation(self, buffer.end - buffer.start, mutexes[k])
            table.enter(buffer)
            entries.append(buffer.handle >> h.ENTRY_SHIFT)
        self.number = number = entries[0]
        join, (_, _, forward, backward) = handover.join_queue.native, path
        for k, entry in enumerate(entries):
            join(core.state, entry, number, entries[k + 1 - len(entries)], mutexes[k], depth, forward, backward)
        self._ids.queues[self] = None
        #: A queue of depth 0 keeps a pair of event ids for each buffer from the start.
        self._kept_ids: list[tuple[HardEvent, int, int]] = []
        for entry in self.entries if depth == 0 and not self.uses_mutexes else ():
            for route in (path.forward, path.backward):
                self._keep_id(core, HardEvent(h.event_of(route)), entry)

    def expire(self) -> None:
        """The block is over. With no cycle left, its objects are freed without the garbage collector."""
        self._ids.queues.pop(self, None)

    def _keep_id(self, core: Core, event: HardEvent, entry: int) -> None:
        ids = core.record.events[event.value]
        try:
            bit = 1 << self._ids.free_event_id(event)
        except KernelError as exhausted:
            raise_unless_ignored(exhausted)
        else:
            ids.queued |= bit
            self._kept_ids.append((event, bit, entry))

    def ids_held(self, event: HardEvent) -> Iterator[tuple[int, Note]]:
        held = [(bit, entry) for kind, bit, entry in self._kept_ids if kind is event]
        for entry in self.entries:
            slot = self._home.records[entry].slot
            if slot.id_bit and h.event_of(slot.route) == event.value:
                held.append((slot.id_bit, entry))
        for bit, entry in held:
            buffer = self._home.buffers[entry]
            yield bit, (f"{buffer.name} holds one", buffer.made.line)

    def wait_for_freed_buffers(self, core: Core) -> None:
        """Waits for the flags that FreeTensor has set, which returns their ids. Mutexes have no such flags."""
        for entry in () if self.uses_mutexes else self.entries:
            slot = self._home.records[entry].slot
            if slot.status == h.FREE and slot.route:
                self._ids.pass_point(slot.point, h.target_of(slot.route), WAITS)
                self._drop_flag(core, slot)

    def _drop_flag(self, core: Core, slot: Any) -> None:
        core.record.events[h.event_of(slot.route)].queued &= ~slot.id_bit
        slot.route = slot.id_bit = 0

    def release(self, core: Core) -> None:
        self.wait_for_freed_buffers(core)
        self.released, self.table, self.is_kept = core.site, _NO_TABLE, False

    def forget(self) -> None:
        """One of its entries goes to another buffer."""
        self._ids.queues.pop(self, None)
        for entry in self.entries:
            self._home.buffers[entry].table = None
        self.table, self.entries = _NO_TABLE, []

    def require_memory(self, core: Core, name: str) -> None:
        if self._home is not core.buffers:
            message = f"{name} is called on {self.path.label} of another core"
            raise KernelError("buffer-misuse", message, fix="make queues inside the kernel, so each core has its own")
        if self.released is not None and self.entries:
            raise_unless_ignored(memory_is_gone(name, self.path.label, self.released))
        elif not self.entries:
            message = f"{name} is called on {self.path.label}, whose memory was released long ago"
            raise KernelError("buffer-misuse", message, fix="call InitBuffer again")

    @property
    def record(self) -> Any:
        return self._home.records[self.number].queue

    @property
    def has_free_buffer(self) -> bool:
        return any(self._home.records[entry].slot.status == h.FREE for entry in self.entries)

    def allocate(self, core: Core) -> Buffer:
        step = handover.allocate.native
        handle = self._run(core, lambda excused: step(core.state, core.site.number, self.number, excused), None, 0)
        buffers, entry = self._home.buffers, h.entry_of(handle)
        buffer = buffers[entry] = buffers[entry].in_generation(handle, self._home)
        self._carry(core, buffer, h.target_of(self.path.backward), WAITS)
        return buffer

    def enqueue(self, core: Core, buffer: Buffer, chosen: int) -> bool:
        ring, step = self._owner(core, buffer), handover.enqueue.native
        if ring is None:
            return False
        route = chosen or ring.path.forward
        ring._run(core, lambda excused: step(core.state, ring.number, buffer.handle, route, excused), buffer, route)
        self._carry(core, buffer, h.source_of(route), SIGNALS)
        return True

    def dequeue(self, core: Core, chosen: int, in_place: Buffer | None = None) -> Buffer:
        ring = self if in_place is None else self._owner(core, in_place, may_be_queued=True)
        if ring is None:
            return in_place  # type: ignore[return-value]
        route, handle, step = chosen or ring.path.forward, in_place.handle if in_place else 0, handover.dequeue.native
        entry = ring._run(core, lambda excused: step(core.state, ring.number, handle, route, excused), in_place, route)
        buffer = self._home.buffers[entry]
        self._carry(core, buffer, h.target_of(route), WAITS)
        return buffer

    def free(self, core: Core, buffer: Buffer) -> None:
        ring, step, site = self._owner(core, buffer), handover.free.native, core.site
        if ring is not None:
            route, number = ring.path.backward, ring.number
            ring._run(
                core, lambda excused: step(core.state, site.number, number, buffer.handle, excused), buffer, route
            )
            buffer.forbids, buffer.freed, buffer.table = FREED, site, None
            buffer.owner.freed = site
            self._carry(core, buffer, h.source_of(route), SIGNALS)

    def tell_timer(self, core: Core, site: Site, buffer: Buffer, route: int, steps: int) -> None:
        """After a shortcut."""
        point = self._home.records[h.entry_of(buffer.handle)].slot.point
        pipe = h.source_of(route) if steps == SIGNALS else h.target_of(route)
        core.timer.hand_over(site, point, pipe, steps | SIGNALS if self.uses_mutexes else steps)

    def _carry(self, core: Core, buffer: Buffer, pipe: int, steps: int) -> None:
        if core.shortcuts is None or core.timer is not None:
            point = self._home.records[h.entry_of(buffer.handle)].slot.point
            self._ids.carry(point, pipe, steps | SIGNALS if self.uses_mutexes else steps)

    def _owner(self, core: Core, buffer: Buffer, may_be_queued: bool = False) -> Ring | None:
        """Reports a tensor that this queue has not handed out. Returns the ring that the call can go on with."""
        name, owner = core.site.name, buffer.owner
        if buffer.freed is not None:
            notes = [("it was freed here", buffer.freed.line)]
            report("buffer-misuse", f"{name} is given {buffer} after FreeTensor", notes=notes, fix="free it once, last")
            return None
        if buffer.forbids:
            access.check_lifetime(name, buffer, False)
        if not isinstance(owner, QueueAllocation) or owner.ring is not self:
            message = f"{name} is given {buffer}, which is not from this queue"
            error = KernelError("buffer-misuse", message, fix="give each tensor back to the queue that allocated it")
            if not isinstance(owner, QueueAllocation) or owner.ring._home is not self._home or not owner.ring.entries:
                raise error
            raise_unless_ignored(error)
        if not may_be_queued and self._home.records[h.entry_of(buffer.handle)].slot.status == h.QUEUED:
            report("buffer-misuse", f"{name} is given {buffer}, which is still queued", fix="call DeQue first")
            owner.ring._withdraw(core, h.entry_of(buffer.handle))
        return owner.ring

    def _withdraw(self, core: Core, entry: int) -> None:
        """Undoes EnQue."""
        records, queue, queued = self._home.records, self.record, [self.record.oldest]
        while len(queued) < queue.count:
            queued.append(records[queued[-1]].slot.behind)
        queued = [each for each in queued[: queue.count] if each != entry]
        for first, second in zip(queued, queued[1:], strict=False):
            records[first].slot.behind = second
        queue.count, queue.oldest, queue.newest = len(queued), *([queued[0], queued[-1]] if queued else [0, 0])
        records[entry].slot.status = h.IN_USE
        self._drop_flag(core, records[entry].slot)

    def _run(self, core: Core, step: Callable[[int], int], buffer: Buffer | None, route: int) -> int:
        excused = 0
        while (result := step(excused)) < 0:
            error = self._fault(core, -result, buffer, route)
            if -result not in (handover.NO_EVENT_ID, handover.FLAG_IS_UP, handover.MUTEX_IS_LOCKED):
                raise error
            raise_unless_ignored(error)
            excused |= -result
        return result

    def _fault(self, core: Core, status: int, buffer: Buffer | None, route: int) -> KernelError:
        name, label, table, event = core.site.name, self.path.label, self._home, HardEvent(h.event_of(route))
        match status:
            case handover.NO_EVENT_ID:
                return self._ids.exhausted(event)
            case handover.FLAG_IS_UP:
                ids = core.record.events[event.value]
                return flags.taken_while_up(core, event, lowest_clear(ids.queued | ids.allocated))
            case handover.MUTEX_IS_LOCKED:
                return needed_while_locked(core, [table.buffers[entry].owner.mutex for entry in self.entries])
            case handover.NO_FREE_BUFFER:
                takers = [(table.buffers[entry].name, numbered(table.records[entry].site)) for entry in self.entries]
                notes: list[Note] = [(f"{what} was taken here", site.line) for what, site in takers[:_MOST_NOTES]]
                message = f"AllocTensor waits for ever: all {len(takers)} buffers of {label} are in use"
                fix = "call FreeTensor first, or give InitBuffer more buffers"
                return KernelError("deadlock", message, notes=notes, fix=fix)
            case handover.FULL:
                message = f"EnQue finds {label} full: its depth is {self.depth}"
                return KernelError("capacity", message, fix="call DeQue first, or raise the depth")
            case handover.EMPTY:
                why = f"{label} is empty" if buffer is None else f"{buffer} is not queued"
                return KernelError("deadlock", f"DeQue waits for ever: {why}", fix="call EnQue first")
            case handover.OTHER_EVENT:
                other = HardEvent(h.event_of(table.records[self.record.oldest].slot.route))
                message = f"DeQue waits for {event.name}, but EnQue set {other.name}"
                return KernelError("deadlock", message, fix="give EnQue and DeQue the same positions")
        return KernelError("buffer-misuse", f"{name} is given {buffer}, which {label} has not handed out")
