"""The scalar unit's accesses to GM that go past its cache: atomics, and plain reads and writes."""

from __future__ import annotations

import operator
from collections.abc import Callable

from regsim.arch import PIPE_S
from regsim.buffers.global_memory import global_pointer
from regsim.checker.gm import polled_flags
from regsim.checker.gm.conflicts import Access, Footprint
from regsim.checker.gm.footprints import ATOMIC, UPDATES
from regsim.checker.undefined.reports import require_defined
from regsim.checker.undefined.scalars import fault_of, marked
from regsim.formats import F32, INTEGERS, S32, S64, U32, U64
from regsim.isa import KERNEL, InOut, Out, instruction
from regsim.lanes.numbers import Number
from regsim.machine.core import Core, Signal
from regsim.machine.pointer import Pointer
from regsim.machine.polling import Polling
from regsim.machine.polls import report_held_race
from regsim.machine.scalar_cache import ScalarCache
from regsim.machine.scalar_unit import DECODE, encode
from regsim.machine.scheduler import Launch
from regsim.machine.unit import current_core
from regsim.state import records
from regsim.state.joined_signals import JoinedSignal

__all__ = [
    "AtomicAdd",
    "AtomicCas",
    "AtomicExch",
    "AtomicMax",
    "AtomicMin",
    "ReadGmByPassDCache",
    "WriteGmByPassDCache",
]


class _Releases:
    """What the last atomic on each address knew. Passing it on makes locks and tickets order their data."""

    def __init__(self, launch: Launch) -> None:
        self._last: dict[int, tuple[int, Signal, bytes]] = {}

    def release(self, core: Core, pointer: Pointer, old: bytes, new: bytes) -> None:
        last = self._last.get(pointer.address)
        # A value that no scalar atomic left may be the work of an atomic copy, which is then a flag.
        if core.checks and (last[2] != old if last else old == new):
            update = Access(pointer.address, len(old), 1, 0, 0, UPDATES)
            polled_flags.acquire(core, pointer.buffer.memory, Footprint.of(update, core.role.number), [])
        self._last[pointer.address] = core.role.number, core.signal(PIPE_S), new

    def acquire(self, core: Core, address: int) -> None:
        if address not in self._last:
            return
        number, (clock, remote, mark), _ = self._last[address]
        if number == core.role.number or clock is None:
            return
        horizons, known = tuple(memoryview(clock).cast("q")), (core.remote[PIPE_S] or {}).get(number)
        if known is None or known[PIPE_S] < horizons[PIPE_S]:
            JoinedSignal.of([(None, remote, mark), (None, {number: horizons}, None)]).hold(core, PIPE_S)


def _require_defined(core: Core, pointer: Pointer) -> None:
    if core.checks:
        require_defined(core.site.name, pointer.buffer, pointer.address, pointer.dtype.itemsize, "a scalar")


def _load(pointer: Pointer, offset: int) -> bytes:
    return pointer.buffer.memory.data[offset : offset + pointer.dtype.itemsize].tobytes()


def _store(pointer: Pointer, offset: int, element: bytes) -> None:
    memory = pointer.buffer.memory
    memory.data.data[offset : offset + len(element)] = element
    if memory.span:
        memory.undef[offset : offset + len(element)] = 0


def _observed(core: Core, pointer: Pointer, element: bytes) -> Number:
    return DECODE[pointer.dtype](core.part(Polling).see(pointer, element, reached_memory=True))


def _update(name: str, address: Pointer, combine: Callable, *values: Number) -> Number:
    core, pointer = current_core(name), global_pointer(address, name)
    dtype, size, decode = pointer.dtype, pointer.dtype.itemsize, DECODE[pointer.dtype]
    operands = [decode(encode(value, dtype)) for value in values]
    releases = core.launch.part(_Releases)
    releases.acquire(core, pointer.address)
    offset = core.access(PIPE_S, pointer, size, True, align=size, flags=records.RAW | ATOMIC)
    offset -= pointer.buffer.memory.origin
    _require_defined(core, pointer)
    old = _load(pointer, offset)
    shown = core.part(ScalarCache).old_value
    new = encode(combine(decode(shown or old), *operands), dtype)
    if shown is None:
        _store(pointer, offset, new)
        releases.release(core, pointer, old, new)
    elif new != shown:
        report_held_race(core)
    return _observed(core, pointer, old)


def _extreme(choose: Callable[[Number, Number], Number]) -> Callable[[Number, Number], Number]:
    return lambda old, value: value if value != value else choose(old, value)


_arithmetic = instruction(KERNEL, templates="T", types={3510: (S32, U32, F32, S64, U64)}, typed="address")
_exchange = instruction(KERNEL, templates="T", types={3510: (U32, U64)}, typed="address")
_past_the_cache = instruction(KERNEL, templates="T", types=INTEGERS, typed="addr")


@_arithmetic
def AtomicAdd(address: InOut[Pointer], value: float) -> Number:
    """Adds to an element of GM and returns its old value."""
    return _update("AtomicAdd", address, operator.add, value)


@_arithmetic
def AtomicMax(address: InOut[Pointer], value: float) -> Number:
    """Keeps the larger value in an element of GM and returns the old one."""
    return _update("AtomicMax", address, _extreme(max), value)


@_arithmetic
def AtomicMin(address: InOut[Pointer], value: float) -> Number:
    """Keeps the smaller value in an element of GM and returns the old one."""
    return _update("AtomicMin", address, _extreme(min), value)


@_exchange
def AtomicExch(address: InOut[Pointer], value: int) -> int:
    """Replaces an element of GM and returns its old value."""
    return _update("AtomicExch", address, lambda old, new: new, value)


@_exchange
def AtomicCas(address: InOut[Pointer], value1: int, value2: int) -> int:
    """Replaces an element of GM by `value2` if it equals `value1`, and returns its old value."""
    return _update("AtomicCas", address, lambda old, match, new: new if old == match else old, value1, value2)


def _access(name: str, addr: Pointer, writes: bool) -> tuple[Core, int]:
    """The running core, and the element's offset in its array."""
    core, size = current_core(name), global_pointer(addr, name).dtype.itemsize
    return core, core.access(PIPE_S, addr, size, writes, align=size, flags=records.RAW) - addr.buffer.memory.origin


@_past_the_cache
def ReadGmByPassDCache(addr: Pointer) -> int:
    """Reads an integer from GM itself, whatever the scalar cache holds."""
    core, offset = _access("ReadGmByPassDCache", addr, writes=False)
    fault = fault_of(_require_defined, core, addr)
    return marked(core, _observed(core, addr, _load(addr, offset)), fault)


@_past_the_cache
def WriteGmByPassDCache(addr: Out[Pointer], value: float) -> None:
    """Writes an integer to GM itself, so that cores can share a cache line. A cached copy of it goes stale."""
    element = encode(value, addr.dtype)
    _store(addr, _access("WriteGmByPassDCache", addr, writes=True)[1], element)
