"""The usual call of each of a queue's four steps, with no more Python than it needs. See `isa.with_shortcut`.

These steps touch no memory, so they need not move the core's time on. The routines check whatever they are given.
Each line here costs about a hundredth of a small tile's time, which is why `site_of` and `LocalTensor.at` are
written out.
"""

from collections.abc import Callable
from sys import _getframe, getrefcount
from typing import Any

from regsim.buffers import handover
from regsim.buffers.tensors import LocalTensor
from regsim.formats import ELEMENT_TYPES, find_element_type
from regsim.isa.shortcuts import NOTHING, UNUSUAL, given
from regsim.machine.issue import LATEST_SITES, site_of
from regsim.machine.memories import FREED
from regsim.machine.unit import UNIT
from regsim.state.handles import ENTRY_SHIFT
from regsim.state.signals import SIGNALS, WAITS

Method = Callable[..., Any]
_new, _allocate, _enqueue, _dequeue, _free = (
    object.__new__,
    handover.allocate,
    handover.enqueue,
    handover.dequeue,
    handover.free,
)
_unit: Callable[[], Any] = UNIT.get
_TYPES: dict[Any, Any] = {
    given: dtype for dtype in ELEMENT_TYPES for given in (dtype, dtype.type) if find_element_type(given) is dtype
}
_lone = [object()]
#: The count of an object that nothing but one list refers to.
_ONLY_LISTED = getrefcount(_lone[0])
_ALLOCATIONS, _FREES = LATEST_SITES["AllocTensor"], LATEST_SITES["FreeTensor"]


def allocate(binder: Method) -> Method:
    def AllocTensor(self: Any, dtype: Any = NOTHING, /, *more: Any, **keywords: Any) -> Any:
        try:
            core, ring = _unit(), self._regsim_ring
            if (table := ring.table) is core.shortcuts and ring.depth and not more and not keywords:
                element, frame, step = _TYPES[dtype], _getframe(1), _allocate.native
                code, number, _ = _ALLOCATIONS[frame.f_lasti]
                if code is not frame.f_code:
                    number = site_of("AllocTensor", frame).number
                if (handle := step(core.state, number, ring.number, 0)) > 0:
                    buffers, entry, tensor = table.buffers, handle >> ENTRY_SHIFT, _new(LocalTensor)
                    if getrefcount(buffers[entry]) == _ONLY_LISTED or buffers[entry].freed is None:
                        # No tensor of an earlier generation holds this object, so it can serve again.
                        tensor.buffer = buffer = buffers[entry]
                        buffer.forbids, buffer.freed = 0, None
                        buffer.table, buffer.handle = table, handle
                    else:
                        tensor.buffer = buffers[entry] = buffer = buffers[entry].in_generation(handle, table)
                    tensor.address, tensor.dtype, tensor._length = buffer.start, element, buffer.owner.length
                    if core.timer is not None:
                        ring.tell_timer(core, site_of("AllocTensor", frame), buffer, ring.path.backward, WAITS)
                    return tensor
        except UNUSUAL:
            pass
        return binder(self, *given(dtype), *more, **keywords)

    return AllocTensor


def enqueue(binder: Method) -> Method:
    def EnQue(self: Any, tensor: Any = NOTHING, /, *more: Any, **keywords: Any) -> Any:
        try:
            core, ring, buffer = _unit(), self._regsim_ring, tensor.buffer
            if (
                type(tensor) is LocalTensor
                and ring.table is core.shortcuts is buffer.table
                and not more
                and not keywords
            ):
                step = _enqueue.native
                if not step(core.state, ring.number, buffer.handle, 0, 0):
                    if core.timer is not None:
                        ring.tell_timer(core, site_of("EnQue", _getframe(1)), buffer, ring.path.forward, SIGNALS)
                    return True
        except UNUSUAL:
            pass
        return binder(self, *given(tensor), *more, **keywords)

    return EnQue


def dequeue(binder: Method) -> Method:
    def DeQue(self: Any, dtype: Any = NOTHING, /, *more: Any, **keywords: Any) -> Any:
        try:
            core, ring = _unit(), self._regsim_ring
            if ring.table is core.shortcuts and not more and not keywords:
                element, step = _TYPES[dtype], _dequeue.native
                if (entry := step(core.state, ring.number, 0, 0, 0)) > 0:
                    tensor = _new(LocalTensor)
                    tensor.buffer = buffer = ring.table.buffers[entry]
                    tensor.address, tensor.dtype, tensor._length = buffer.start, element, buffer.owner.length
                    if core.timer is not None:
                        ring.tell_timer(core, site_of("DeQue", _getframe(1)), buffer, ring.path.forward, WAITS)
                    return tensor
        except UNUSUAL:
            pass
        return binder(self, *given(dtype), *more, **keywords)

    return DeQue


def free(binder: Method) -> Method:
    def FreeTensor(self: Any, tensor: Any = NOTHING, /, *more: Any, **keywords: Any) -> Any:
        try:
            core, ring, buffer = _unit(), self._regsim_ring, tensor.buffer
            if (
                type(tensor) is LocalTensor
                and ring.table is core.shortcuts is buffer.table
                and not more
                and not keywords
            ):
                frame, step = _getframe(1), _free.native
                code, number, site = _FREES[frame.f_lasti]
                if code is not frame.f_code:
                    site = site_of("FreeTensor", frame)
                    number = site.number
                if not step(core.state, number, ring.number, buffer.handle, 0):
                    buffer.forbids, buffer.table = FREED, None
                    buffer.freed = buffer.owner.freed = site
                    if core.timer is not None:
                        ring.tell_timer(core, site, buffer, ring.path.backward, SIGNALS)
                    return None
        except UNUSUAL:
            pass
        return binder(self, *given(tensor), *more, **keywords)

    return FreeTensor
