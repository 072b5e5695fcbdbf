"""The scalar unit's accesses to GM that go past its cache: atomics, and plain reads and writes."""

from __future__ import annotations

import operator
from collections.abc import Callable

from regsim.arch import PIPE_S
from regsim.buffers.global_memory import global_pointer
from regsim.errors import bad_operand
from regsim.formats import F32, INTEGERS, S32, S64, U32, U64, DType, require_type
from regsim.lanes.numbers import Number
from regsim.machine import polled_flags, records
from regsim.machine.conflicts import Access, Footprint
from regsim.machine.core import Core, Signal
from regsim.machine.footprints import ATOMIC, UPDATES
from regsim.machine.meetings import Meeting
from regsim.machine.pointer import Pointer
from regsim.machine.polling import Polling
from regsim.machine.polls import report_held_race
from regsim.machine.scalar_cache import ScalarCache
from regsim.machine.scalar_unit import DECODE, encode
from regsim.machine.scheduler import Launch
from regsim.machine.undefined import require_defined
from regsim.machine.unit import UNIT

_ARITHMETIC_TYPES, _EXCHANGE_TYPES = (S32, U32, F32, S64, U64), (U32, U64)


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
            Meeting.of([(None, remote, mark), (None, {number: horizons}, None)]).hold(core, PIPE_S)


def _operand(core: Core, address: object, types: tuple[DType, ...]) -> Pointer:
    pointer = global_pointer(address, core.site.name)
    require_type(core.site.name, pointer.dtype, types)
    return pointer


def _load(core: Core, pointer: Pointer, offset: int) -> bytes:
    size = pointer.dtype.itemsize
    if core.checks:
        require_defined(core.site.name, pointer.buffer, pointer.address, size, "a scalar")
    return pointer.buffer.memory.data[offset : offset + size].tobytes()


def _store(pointer: Pointer, offset: int, element: bytes) -> None:
    memory = pointer.buffer.memory
    memory.data.data[offset : offset + len(element)] = element
    if memory.span:
        memory.undef[offset : offset + len(element)] = 0


def _observed(core: Core, pointer: Pointer, element: bytes) -> Number:
    return DECODE[pointer.dtype](core.part(Polling).see(pointer, element, reached_memory=True))


def _update(core: Core, address: Pointer, types: tuple[DType, ...], combine: Callable, *values: Number) -> Number:
    if not core.chip.has_regbase:
        raise bad_operand(f"arch {core.chip.arch} has no scalar {core.site.name}", "use SetAtomicAdd and a copy")
    pointer = _operand(core, address, types)
    dtype, size, decode = pointer.dtype, pointer.dtype.itemsize, DECODE[pointer.dtype]
    operands = [decode(encode(value, dtype)) for value in values]
    releases = core.launch.part(_Releases)
    releases.acquire(core, pointer.address)
    offset = core.access(PIPE_S, pointer, size, True, align=size, flags=records.RAW | ATOMIC)
    offset -= pointer.buffer.memory.origin
    old = _load(core, pointer, offset)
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


def AtomicAdd(address: Pointer, value: Number) -> Number:
    """Adds to an element of GM and returns its old value. 32- and 64-bit integers and float32; arch 3510."""
    return _update(UNIT.get().issue("AtomicAdd"), address, _ARITHMETIC_TYPES, operator.add, value)


def AtomicMax(address: Pointer, value: Number) -> Number:
    """Keeps the larger value in an element of GM and returns the old one. Types as for `AtomicAdd`."""
    return _update(UNIT.get().issue("AtomicMax"), address, _ARITHMETIC_TYPES, _extreme(max), value)


def AtomicMin(address: Pointer, value: Number) -> Number:
    """Keeps the smaller value in an element of GM and returns the old one. Types as for `AtomicAdd`."""
    return _update(UNIT.get().issue("AtomicMin"), address, _ARITHMETIC_TYPES, _extreme(min), value)


def AtomicExch(address: Pointer, value: int) -> int:
    """Replaces a uint32 or uint64 of GM and returns its old value. Arch 3510."""
    return _update(UNIT.get().issue("AtomicExch"), address, _EXCHANGE_TYPES, lambda old, new: new, value)


def AtomicCas(address: Pointer, value1: int, value2: int) -> int:
    """Replaces a uint32 or uint64 of GM by `value2` if it equals `value1`, and returns its old value. Arch 3510."""
    core = UNIT.get().issue("AtomicCas")
    return _update(core, address, _EXCHANGE_TYPES, lambda old, match, new: new if old == match else old, value1, value2)


def ReadGmByPassDCache(addr: Pointer) -> int:
    """Reads an integer from GM itself, whatever the scalar cache holds."""
    core = UNIT.get().issue("ReadGmByPassDCache")
    pointer = _operand(core, addr, INTEGERS)
    size = pointer.dtype.itemsize
    offset = core.access(PIPE_S, pointer, size, False, align=size, flags=records.RAW) - pointer.buffer.memory.origin
    return _observed(core, pointer, _load(core, pointer, offset))


def WriteGmByPassDCache(addr: Pointer, value: int) -> None:
    """Writes an integer to GM itself, so that cores can share a cache line. A cached copy of it goes stale."""
    core = UNIT.get().issue("WriteGmByPassDCache")
    pointer = _operand(core, addr, INTEGERS)
    element, memory = encode(value, pointer.dtype), pointer.buffer.memory
    offset = core.access(PIPE_S, pointer, len(element), True, align=len(element), flags=records.RAW) - memory.origin
    _store(pointer, offset, element)
