"""The checked path from a vector function to UB, the same on both engines."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any

from regsim.arch import VECTOR_REG_WIDTH, Chip, Hardware
from regsim.errors import Error, bad_operand
from regsim.formats import DType, unsigned
from regsim.lanes import memory, numbers, provenance
from regsim.lanes.control import expect, run_if
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.numbers import Number
from regsim.lanes.provenance import Provenance
from regsim.lanes.vector import Vec, minimum, select
from regsim.machine import overruns, undefined
from regsim.machine import records as r
from regsim.machine.ctrl import Ctrl
from regsim.machine.dataflow import DataflowRecorder
from regsim.machine.memories import Buffer
from regsim.machine.observer import Call
from regsim.machine.pointer import Pointer
from regsim.machine.scratch import scratch
from regsim.machine.unit import UNIT, Unit
from regsim.machine.vector_bounds import Bounds
from regsim.machine.vector_tracking import TRUE, Tracking
from regsim.sites import current_line, users_frames

_MOST_FRAMES = 6


def vector_unit(name: str) -> VectorUnit:
    """The running vector function, for an instruction that needs UB."""
    unit = UNIT.get()
    if not isinstance(unit, VectorUnit):
        raise unit.refuse(name)
    return unit


class VectorUnit(Bounds, Tracking, Unit):
    """One run, or one compilation, of a vector function. `state` is the address of the core's state."""

    def __init__(self, state: Word, chip: Chip, checks: bool, ctrl: Ctrl, observer: Any = None) -> None:
        self.state, self.chip, self.checks, self.ctrl, self.observer = state, chip, checks, ctrl, observer
        self.size = chip.sizes[Hardware.UB]
        self.span = r.span_of(self.size)
        self.base = load_word(state + r.UB)
        #: The storage of every register made so far; only the compiler keeps the list.
        self.registers: list[Any] | None = None
        self.at_exit: list[Callable[[], None]] = []
        #: How many registers each line has made since the last instruction.
        self._declared: Counter[Hashable] = Counter()
        self._numbers: dict[Hashable, int] = {}
        self._has_read_scalars = False
        if checks:
            self.dataflow = DataflowRecorder()
            #: Room for the undefined bits of a load that leaves its buffer.
            self._overrun = scratch(2 * VECTOR_REG_WIDTH)
            self.begin_tracking(self.dataflow.dataflow.serial)
        if observer is not None:
            observer.begin_function()

    def refuse(self, name: str) -> Error:
        return bad_operand(f"{name} cannot run inside a vector function", "call it from the kernel body")

    def begin_register_instruction(self, call: Call) -> None:
        if self.checks:
            self._declared.clear()
            keeps = getattr(call.named.get("mode"), "name", "") == "MERGING"
            self.dataflow.instruction(call.form.name, call.sources + call.results * keeps, call.results)

    def _begin_scalar_access(self, name: str, writes: bool) -> None:
        if self.checks:
            self._declared.clear()
            self.dataflow.instruction(name, [], [])
        if self.observer is not None:
            self.observer.scalar_access(writes)

    def call_path(self) -> Hashable:
        """The calls that lead to the current line; the compiler has its own way to tell."""
        return tuple(frame.f_lasti for frame in itertools.islice(users_frames(), _MOST_FRAMES))

    def declare_register(self, storage: Any) -> Hashable:
        # As in C++, a declaration in a loop is the same register in each pass.
        if self.registers is not None:
            self.registers.append(storage)
        if self.observer is not None:
            self.observer.declare(storage)
        if not self.checks:
            return None
        place = self.call_path(), current_line()
        self.dataflow.declare(storage, place[1])
        self._declared[place] += 1
        return place, self._declared[place]

    def carry(self, source: Hashable, target: Hashable) -> None:
        """Where paths meet, the compiler passes a register's contents on. Each side is a `Storage` or names a slot."""
        if self.checks:
            self.dataflow.carry(source, target)
        if self.observer is not None:
            self.observer.carry(source, target)

    def register_number(self, declaration: Hashable) -> int:
        return 0 if declaration is None else self._numbers.setdefault(declaration, len(self._numbers) + 1)

    def finish(self) -> None:
        """The function has returned: runs what its instructions left in `at_exit`."""
        for action in self.at_exit:
            action()

    def load(self, name: str, pointer: Pointer, dtype: DType, lanes: int, align: int, register: int = 0) -> Vec:
        """Loads up to 512 bytes. They count as read when `consume` or `store` uses what is made of them."""
        size = lanes * dtype.itemsize
        if not self.checks:
            return memory.load(self.base + self.locate(name, pointer, size, align, False), dtype, lanes)
        address, is_inside = numbers.word(pointer.address), self.is_inside(name, pointer, size, align, False)
        who, now = self.identity(name, register), self.tick()
        shadow, bounds = self.base + self.span + address, overruns.bounds_of(pointer.buffer)

        def overrun() -> None:
            self.locate(name, pointer, size, align, False)
            overruns.undefined_bits(self.state, self._overrun, shadow, address, size, bounds, now - r.IDENTITY + who)

        run_if(is_inside, lambda: None, overrun, likely=True)
        self.dataflow.access(who & r.SITE_MASK, is_load=True)
        undef = memory.load(choose(is_inside, shadow, self._overrun), unsigned(dtype.itemsize), lanes)
        origin = self.track_load(address, size, align, who, now, choose(is_inside, overruns.INSIDE, bounds))
        return memory.load(self.base + address, dtype, lanes).tracked(undef, origin)

    def store(
        self, name: str, pointer: Pointer, value: Vec, active: Vec | None, align: int, register: int = 0, flags: int = 0
    ) -> None:
        """Stores the active lanes, or all, of up to 512 bytes."""
        active = TRUE.broadcast(value.lanes) if active is None else active
        chosen, size, width = active.plain, value.size, value.dtype.itemsize

        def confine_active_lanes() -> None:
            self.locate(name, pointer, 1, align, True)
            edges = chosen.first_set(), chosen.last_set() + 1
            start, end = (numbers.word(pointer.address) + _word(lane) * width for lane in edges)
            run_if(chosen.any(), lambda: self.confine(name, pointer.buffer, start, end, True))

        run_if(self.is_inside(name, pointer, size, align, True), lambda: None, confine_active_lanes, likely=True)
        address = numbers.word(pointer.address)
        data = self.base + address
        if self.checks:
            provenance.count_reads(value.provenance, chosen)
            provenance.count_reads(active.provenance, TRUE)
            origin = provenance.join(provenance.loose(value.provenance), provenance.loose(active.provenance))
            who = self.identity(name, register, flags)
            self.dataflow.access(who & r.SITE_MASK, is_load=False)
            self.track_store(address, value.plain, chosen, origin, who, align)
            old = memory.load(data + self.span, unsigned(width), value.lanes)
            undef = select(chosen, Vec.zeros(old.dtype, old.lanes) if value.undef is None else value.undef, old)
            undef = undef if active.undef is None else select(active.undef, -1, undef)
            # Undefined bits seldom change, and a cache line that stays clean is not written back.
            run_if((undef != old).any(), lambda: memory.store(data + self.span, undef), likely=False)
        # Load, select, store: a masked store of narrow lanes is many times slower on AVX2.
        memory.store(data, select(chosen, value.plain, memory.load(data, value.dtype, value.lanes)))

    def from_scalar(self, lane: Vec) -> Vec:
        """A scalar operand. It may come from any `p[i]` so far, so what it feeds is ordered after them."""
        if not self._has_read_scalars:
            return lane
        first, last = (
            load_word(self.state + offset) for offset in (r.SCALAR_FIRST, r.LOADED + r.SCALAR_REGISTER * r.WORD)
        )
        return lane.tracked(None, Provenance({}, first, last))

    def read_scalar(self, pointer: Pointer, raw: bool = True) -> Number:
        name, size = "a scalar read", pointer.dtype.itemsize
        self._begin_scalar_access(name, False)
        address = self.locate(name, pointer, size, size, False)
        self.confine(name, pointer.buffer, address, address + size, False)
        if self.checks:
            now, self._has_read_scalars = self.tick(), True
            store_word(self.state + r.SCALAR_FIRST, minimum(load_word(self.state + r.SCALAR_FIRST), now))
            who = self.identity(name, flags=r.SCALAR)
            self.note_load(who, now)
            self.track_closely(address, size, TRUE, now - r.IDENTITY + who, r.OTHER_READER, 0, 0)

            def complain(buffer: Buffer, at: int) -> None:
                undefined.require_defined(name, buffer, at, size, "a scalar")

            expect(memory.load(self.base + self.span + address, unsigned(size)) == 0, complain, pointer.buffer, address)
        return numbers.from_lane(memory.load(self.base + address, numbers.lane_type(pointer.dtype)), pointer.dtype)

    def write_scalar(self, pointer: Pointer, value: Number, raw: bool = True) -> None:
        name, lane = "a scalar write", self.from_scalar(numbers.to_lane(value, pointer.dtype))
        self._begin_scalar_access(name, True)
        self.store(name, pointer, lane, None, lane.size, flags=r.SCALAR)


def choose(condition: Any, a: Word, b: Word) -> Word:
    """One of two words, on either engine."""
    return (a if condition else b) if isinstance(condition, bool) else select(condition, Vec.word(a), Vec.word(b))


def _word(value: Vec) -> Word:
    return int(value) if value.is_constant else value


def consume(value: Vec, active: Vec | None = None) -> Vec:
    """The active lanes reach a reduction or an address, so the loads behind them count as reads now."""
    provenance.count_reads(value.provenance, TRUE if active is None else active.plain)
    origin = provenance.loose(value.provenance)
    if active is not None:
        provenance.count_reads(active.provenance, TRUE)
        origin = provenance.join(origin, provenance.loose(active.provenance))
    return value.tracked(value.undef, origin)
