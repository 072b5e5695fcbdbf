"""The four steps by which a queue's buffer changes hands, as routines, since every tile takes them.

Whatever is unusual they leave to the queue's own methods, which report it or put it right.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from regsim.buffers.events import NO_ID, EventIds
from regsim.buffers.scratch import Allocated
from regsim.buffers.tensors import Handle, LocalTensor
from regsim.formats import DType, TypeLike
from regsim.lanes.control import Variable, leave, routine, when
from regsim.lanes.instances import Instance, is_exactly, is_instance, is_none, is_unshared
from regsim.lanes.memory import Word
from regsim.lanes.objects import Object, act, api, borrowed, call, constant, item, release, shared
from regsim.lanes.vector import Vec
from regsim.machine import signals
from regsim.machine.core import Core
from regsim.machine.issue import issued, running_unit
from regsim.machine.memories import FREED, Buffer
from regsim.machine.signals import Signal
from regsim.sites import Site


class Slot(Handle):
    """One of a queue's buffers. A freed `Buffer` is lent again only if nothing refers to it, so tensors stay freed."""

    __slots__ = ("queue", "model", "following", "buffer", "taken_at", "ready", "ids", "freed", "bit", "length")

    def __init__(self, queue: Ring, model: Buffer) -> None:
        super().__init__()
        self.queue, self.model, self.following = queue, model, self
        self.length = model.end - model.start
        self.renew()
        #: The AllocTensor that holds it.
        self.taken_at: Site | None = None
        #: The flag that EnQue has set, with its kind, and the one that FreeTensor has set.
        self.ready: Signal | None = None
        self.ids: EventIds = queue._forward
        self.freed: Signal | None = None
        #: The event id of whichever of the two is up.
        self.bit = 0

    def renew(self) -> None:
        model = self.model
        self.buffer = Buffer(model.memory, model.start, model.end, model.name, model.made, model.position, self)
        self.buffer.forbids = FREED

    def withdraw(self) -> None:
        """Undoes EnQue."""
        if self.buffer in self.queue._queued:
            self.queue._queued.remove(self.buffer)
        self.ids.give_back(self.bit)
        self.ready, self.bit = None, 0


class Ring(Allocated):
    """The fields of a queue that the routines reach."""

    __slots__ = ("_core", "_released", "_depth", "_next", "_queued", "_forward", "_backward", "_given", "_element")

    _core: Core | None
    _depth: int
    #: Where AllocTensor looks first.
    _next: Slot
    _queued: list[Buffer]
    _forward: EventIds
    _backward: EventIds
    #: The last type that was asked for, and its element type.
    _given: TypeLike
    _element: DType


def _method(name: str) -> Callable[..., Any]:
    return lambda owner, *arguments: getattr(owner, name)(*arguments)


def _ask(owner: Instance, method: str, *arguments: Word) -> Vec:
    """Calls a method, whose result something else must keep alive."""
    return borrowed(call(_method(method), owner.address, *arguments))


def _ring(queue: Vec) -> Instance:
    with when(~is_instance(queue, Ring), likely=False):
        release(call(_not_a_queue, queue))
    ring = Instance(Ring, queue)
    with when(ring["_queued"] == 0, likely=False):
        release(call(_not_a_queue, queue))
    return ring


def _not_a_queue(queue: Any) -> None:
    raise TypeError(f"this {type(queue).__name__} is not an initialised queue")


def _new_tensor(queue: Instance, buffer: Instance) -> Vec:
    fields = {"buffer": buffer.address, "address": buffer["start"], "dtype": queue["_element"]}
    return Instance.new(LocalTensor, _length=Instance(Slot, buffer["owner"])["length"], **fields)


def _held_slot(queue: Instance, tensor: Vec, name: str) -> tuple[Instance, Instance]:
    """The slot and buffer of a tensor that is in the kernel's hands. For a misused one it may return False."""
    buffer, found = Variable(0), Variable(0)
    with when(is_instance(tensor, LocalTensor), likely=True):
        buffer.set(Instance(LocalTensor, tensor)["buffer"])
    with when(is_exactly(buffer.get(), Buffer), likely=True):
        owner, forbids = (Instance(Buffer, buffer.get())[field] for field in ("owner", "forbids"))
        with when(is_exactly(owner, Slot), likely=True):
            slot = Instance(Slot, owner)
            with when((slot["queue"] == queue.address) & is_none(slot["ready"]) & (forbids == constant(0))):
                found.set(owner)
    with when(found.get() == 0, likely=False):
        found.set(_ask(queue, "_misused", constant(name), tensor))
        with when(is_none(found.get())):
            leave(shared(constant(False)))
    slot = Instance(Slot, found.get())
    return slot, Instance(Buffer, slot["buffer"])


def _take_id(slot: Instance, ids: Instance, name: str) -> None:
    taken = ids.integer("taken")
    bit = ~taken & taken + 1
    scarce = (bit >= NO_ID) | (taken < 0)
    with when(scarce, likely=False):
        slot.adopt("bit", call(EventIds.take, ids.address, constant(name)))
    with when(~scarce):
        ids.set_integer("taken", taken | bit)
        slot.set_integer("bit", bit)


def _await_flag(core: Instance, slot: Instance, flag: str, ids: Instance) -> None:
    signals.wait(core.address, ids["target"], slot[flag])
    taken = ids.integer("taken")
    with when(taken < 0, likely=False):
        release(call(EventIds.give_back, ids.address, slot["bit"]))
    with when(taken >= 0):
        ids.set_integer("taken", taken & ~slot.integer("bit"))
    slot[flag], slot["bit"] = constant(None), constant(0)


@routine
def allocate(owner: Object, dtype: Object) -> Object:
    queue, core = _ring(owner), issued("AllocTensor")
    is_usual = (queue["_core"] == core.address) & is_none(queue["_released"]) & (queue["_given"] == dtype)
    with when(~is_usual | (queue["_depth"] == constant(0)), likely=False):
        _ask(queue, "_prepare_allocation", core.address, dtype)
    with when(~is_none(Instance(Slot, queue["_next"])["taken_at"]), likely=False):
        _ask(queue, "_turn_to_free_slot")
    slot = Instance(Slot, queue["_next"])
    queue["_next"], slot["taken_at"] = slot["following"], core["site"]
    with when(~is_unshared(slot["buffer"]) | (Instance(Buffer, slot["buffer"])["forbids"] != constant(FREED))):
        _ask(slot, "renew")
    buffer = Instance(Buffer, slot["buffer"])
    buffer["forbids"], buffer["freed"] = constant(0), constant(None)
    with when(~is_none(slot["freed"])):
        _await_flag(core, slot, "freed", Instance(EventIds, queue["_backward"]))
    return Object(_new_tensor(queue, buffer))


def _unlocated(queue: Instance, name: str) -> Instance:
    """The core. Nothing records where a tensor was queued or dequeued, so only a profile needs their lines."""
    core = running_unit()
    is_quiet = Variable(core.address == queue["_core"])
    with when(is_quiet.get(), likely=True):
        is_quiet.set(is_none(core["observer"]))
    with when(~is_quiet.get(), likely=False):
        _ask(queue, "_check_core", issued(name).address)
    return core


@routine
def enqueue(owner: Object, tensor: Object, chosen: Object) -> Object:
    """`chosen` is the `EventIds` between chosen positions, or None."""
    queue = _ring(owner)
    core = _unlocated(queue, "EnQue")
    slot, buffer = _held_slot(queue, tensor, "EnQue")
    ids, depth = Variable(queue["_forward"]), queue.integer("_depth")
    with when(~is_none(chosen), likely=False):
        ids.set(chosen)
    with when(depth != 0):
        with when(api("PyList_Size", queue["_queued"]) == depth, likely=False):
            _ask(queue, "_refuse_overflow")
        _take_id(slot, Instance(EventIds, ids.get()), "EnQue")
        act("PyList_Append", queue["_queued"], buffer.address)
    slot["ids"] = ids.get()
    slot.adopt("ready", signals.signal(core.address, Instance(EventIds, ids.get())["source"]))
    return Object(shared(constant(True)))


@routine
def dequeue(owner: Object, dtype: Object, chosen: Object) -> Object:
    """For a queue whose depth is not 0."""
    queue = _ring(owner)
    core, ids = _unlocated(queue, "DeQue"), Variable(queue["_forward"])
    with when(~is_none(chosen), likely=False):
        ids.set(chosen)
    with when((api("PyList_Size", queue["_queued"]) == 0) | (queue["_given"] != dtype), likely=False):
        _ask(queue, "_prepare_dequeue", dtype)
    buffer = Instance(Buffer, item(queue["_queued"], 0, list))
    slot = Instance(Slot, buffer["owner"])
    with when(slot["ids"] != ids.get(), likely=False):
        _ask(queue, "_refuse_other_event", slot.address, ids.get())
    _await_flag(core, slot, "ready", Instance(EventIds, ids.get()))
    tensor = _new_tensor(queue, buffer)
    act("PyList_SetSlice", queue["_queued"], 0, 1, 0)
    return Object(tensor)


@routine
def free(owner: Object, tensor: Object) -> Object:
    queue, core = _ring(owner), issued("FreeTensor")
    slot, buffer = _held_slot(queue, tensor, "FreeTensor")
    home = Instance(Ring, slot["queue"])
    ids = Instance(EventIds, home["_backward"])
    with when(home["_depth"] != constant(0)):
        _take_id(slot, ids, "FreeTensor")
    buffer["freed"], buffer["forbids"], slot["taken_at"] = core["site"], constant(FREED), constant(None)
    slot.adopt("freed", signals.signal(core.address, ids["source"]))
    return Object(shared(constant(True)))
