"""The checked path from a vector function to UB, the same on both engines.

The out-of-line routines of `ordering` give every verdict. Compiled code first tries an inline test that
passes whole, plainly ordered blocks.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V, Chip, Hardware
from regsim.errors import Error, KernelError, bad_operand
from regsim.formats import BOOL, LIMITS, S64, U8, U64, DType, unsigned
from regsim.lanes import memory, numbers, provenance
from regsim.lanes.control import as_flag, expect, require, run_if
from regsim.lanes.emitter import EMITTER
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.numbers import Number
from regsim.lanes.provenance import Provenance
from regsim.lanes.scalars import TooLarge
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.machine import ordering, undefined
from regsim.machine import records as r
from regsim.machine.ctrl import Ctrl
from regsim.machine.memories import NO_READING, NO_WRITING, Buffer, wrong_memory
from regsim.machine.pointer import Pointer
from regsim.machine.unit import UNIT, Unit
from regsim.sites import current_line, current_site, users_frames

TRUE = Vec.full(True, BOOL)
_MOST_FRAMES = 6
_ACTOR = r.PIPE_MASK << r.PIPE_SHIFT | r.SCALAR


def vector_unit(name: str) -> VectorUnit:
    """The running vector function, for an instruction that needs UB."""
    unit = UNIT.get()
    if not isinstance(unit, VectorUnit):
        raise unit.refuse(name)
    return unit


class VectorUnit(Unit):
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
            now = self.tick()
            store_word(state + r.FUNCTION_START, now)
            memory.store(state + r.FENCED, Vec.word(now).broadcast(16))
            memory.store(state + r.STORED_FIRST, Vec.of([r.NEVER, 0, r.NEVER, 0], S64))
            # No flag can reach a running function, so its view of the other pipes is fixed.
            self._block_start = load_word(state + r.BLOCK_START)
            self._known = {pipe: load_word(state + r.known(PIPE_V, pipe)) for pipe in (PIPE_S, PIPE_MTE2, PIPE_MTE3)}

    def refuse(self, name: str) -> Error:
        return bad_operand(f"{name} cannot run inside a vector function", "call it from the kernel body")

    def begin_register_instruction(self, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        self._declared.clear()
        if self.observer is not None:
            self.observer.instruction(self, name, arguments, keywords)

    def call_path(self) -> Hashable:
        """The calls that lead to the current line; the compiler has its own way to tell."""
        return tuple(frame.f_lasti for frame in itertools.islice(users_frames(), _MOST_FRAMES))

    def declare_register(self, storage: Any) -> Hashable:
        # As in C++, a declaration in a loop is the same register in each pass.
        if self.registers is not None:
            self.registers.append(storage)
        if not self.checks:
            return None
        place = self.call_path(), current_line()
        self._declared[place] += 1
        return place, self._declared[place]

    def register_number(self, declaration: Hashable) -> int:
        return 0 if declaration is None else self._numbers.setdefault(declaration, len(self._numbers) + 1)

    def finish(self) -> None:
        """The function has returned: runs what its instructions left in `at_exit`."""
        for action in self.at_exit:
            action()

    def tick(self) -> Word:
        now = load_word(self.state + r.NOW) + r.TICK
        store_word(self.state + r.NOW, now)
        return now

    def fence(self, later: int, earlier: int) -> Word:
        return load_word(self.state + r.fenced(later, earlier))

    def barrier(self, earlier: tuple[int, ...], later: tuple[int, ...]) -> None:
        """Holds later accesses of some kinds until the earlier ones of others, and all before those, are over."""
        if not self.checks:
            return
        covered = select(Vec.of([kind in earlier for kind in range(4)]), Vec.word(load_word(self.state + r.NOW)), 0)
        for kind in earlier:
            covered = maximum(covered, memory.load(self.state + r.fenced(kind, 0), S64, 4))
        for kind in later:
            row = self.state + r.fenced(kind, 0)
            memory.store(row, maximum(covered, memory.load(row, S64, 4)))

    def identity(self, name: str, register: int = 0, flags: int = 0) -> int:
        """The low bits of the records of the current instruction; `register` is its storage's number."""
        short = register and (register - 1) % r.REGISTER_MASK + 1
        return current_site(name).number | PIPE_V << r.PIPE_SHIFT | short << r.REGISTER_SHIFT | r.RAW | flags

    def locate(
        self,
        name: str,
        pointer: Pointer,
        size: int,
        align: int,
        writes: bool,
        confine: Callable[[], object] | None = None,
    ) -> Word:
        """The UB address of a pointer, once `size` bytes from it are known to lie in UB.

        With `confine`, only the first byte must; `confine` is called unless all lie in the buffer.
        """
        buffer, limit, address = pointer.buffer, self.size, numbers.word(pointer.address)
        if buffer.hardware is not Hardware.UB:
            raise wrong_memory(name, "a pointer", buffer.hardware, Hardware.UB)
        forbidden = NO_WRITING if writes and confine else NO_READING if self.checks and not writes else 0
        allowed = numbers.word(buffer.forbids) & forbidden == 0

        def outside(at: int | TooLarge, known: Buffer) -> KernelError:
            where = at if isinstance(at, TooLarge) else f"{at}, byte {at - known.start} of {known}"
            message = f"{name} leaves UB, which has {limit} bytes: it starts at {where}"
            return KernelError("out-of-bounds", message, fix="check the offset, and the number of loop passes")

        def closely() -> None:
            require(
                numbers.within(pointer.address, 0, limit - (1 if confine else size)), outside, pointer.address, buffer
            )
            expect(address & align - 1 == 0, lambda at, known: known.misaligned(name, at, align), address, buffer)
            if confine:
                confine()
            else:
                expect(allowed, lambda known: known.complain(name, known.start, known.start, False), buffer)

        if EMITTER.get() is None:
            closely()
        else:
            start, end = (numbers.word(buffer.start), numbers.word(buffer.end)) if confine else (0, limit)
            plain = _is_step(address, Vec.word(start), Vec.word(end) - size, align, as_flag(allowed))
            run_if(plain & as_flag(numbers.within(pointer.address, *LIMITS[S64])), lambda: None, closely, likely=True)
        return address

    def confine(self, name: str, buffer: Buffer, start: Word, end: Word, writes: bool) -> None:
        """Bytes `start` to `end` of UB must lie in the buffer."""

        def complain(known: Buffer, low: int, high: int) -> None:
            known.complain(name, low, high, writes)

        expect(_inside(buffer, start, end, writes), complain, buffer, start, end)

    def load(self, name: str, pointer: Pointer, dtype: DType, lanes: int, align: int, register: int = 0) -> Vec:
        """Loads up to 512 bytes. They count as read when `consume` or `store` uses what is made of them."""
        size = lanes * dtype.itemsize
        address = self.locate(name, pointer, size, align, False)
        value = memory.load(self.base + address, dtype, lanes)
        if not self.checks:
            return value
        undef = memory.load(self.base + self.span + address, unsigned(dtype.itemsize), lanes)
        reader = _Load(self, self.identity(name, register), size, align % BLOCK == 0 and size % BLOCK == 0)
        now = self.tick()
        return value.tracked(
            undef, provenance.of_load(reader, (address, now, self.fence(r.VEC_LOAD, r.VEC_STORE)), now)
        )

    def store(
        self, name: str, pointer: Pointer, value: Vec, active: Vec | None, align: int, register: int = 0, flags: int = 0
    ) -> None:
        """Stores the active lanes, or all, of up to 512 bytes."""
        active = TRUE.broadcast(value.lanes) if active is None else active
        chosen, size, width = active.plain, value.size, value.dtype.itemsize

        def confine_active_lanes() -> None:
            edges = chosen.first_set(), chosen.last_set() + 1
            start, end = (numbers.word(pointer.address) + _word(lane) * width for lane in edges)
            run_if(chosen.any(), lambda: self.confine(name, pointer.buffer, start, end, True))

        address = self.locate(name, pointer, size, align, True, confine_active_lanes)
        data = self.base + address
        if self.checks:
            provenance.count_reads(value.provenance, chosen, TRUE)
            provenance.count_reads(active.provenance, TRUE, TRUE)
            origin = provenance.join(provenance.loose(value.provenance), provenance.loose(active.provenance))
            self._track_store(address, value.plain, chosen, origin, self.identity(name, register, flags), align)
            old = memory.load(data + self.span, unsigned(width), value.lanes)
            undef = select(chosen, Vec.zeros(old.dtype, old.lanes) if value.undef is None else value.undef, old)
            memory.store(data + self.span, undef if active.undef is None else select(active.undef, -1, undef))
        # Load, select, store: a masked store of narrow lanes is many times slower on AVX2.
        memory.store(data, select(chosen, value.plain, memory.load(data, value.dtype, value.lanes)))

    def _track_store(
        self, address: Word, value: Vec, chosen: Vec, origin: Provenance | None, who: int, align: int
    ) -> None:
        first, last = (r.NEVER, 0) if origin is None else (origin.first, origin.last)
        record, size = self.tick() - r.IDENTITY + who, value.size

        def closely() -> None:
            changed = value.view(U8) != memory.load(self.base + address, U8, size)
            self._pass_bits(r.CHANGED_BITS, changed & chosen.repeat(size // chosen.lanes), size)
            self.track_closely(address, size, chosen, record, r.WRITER, first, last)

        if EMITTER.get() is None or align % BLOCK or size % BLOCK:
            closely()
        else:
            stores = self.fence(r.VEC_STORE, r.VEC_STORE)
            loads = self.records(r.COMPUTE_READER, address, size)
            feed_it = (loads > Vec.word(first) - r.TICK) & (loads <= last)
            doubtful = (loads > maximum(stores, self.fence(r.VEC_STORE, r.VEC_LOAD))) & ~feed_it
            doubtful |= self.records(r.OUTPUT_READER, address, size) > self._known[PIPE_MTE3]
            doubtful |= self.records(r.OTHER_READER, address, size) > self._known[PIPE_S]
            horizon = maximum(stores, minimum(self.fence(r.VEC_LOAD, r.VEC_STORE), last))
            doubtful |= self.doubtful_writers(address, size, horizon)
            plain = chosen.all() & ~doubtful.any()
            run_if(plain, lambda: self.record_blocks(r.WRITER, address, size, record), closely, likely=True)
        if origin is not None:
            store_word(self.state + r.STORED_FIRST, first)
            store_word(self.state + r.STORED_LAST, last)

    def records(self, slot: int, address: Word, size: int) -> Vec:
        return memory.load(r.record_address(self.base, self.span, slot, address >> 5), S64, size // BLOCK)

    def record_blocks(self, slot: int, address: Word, size: int, record: Vec) -> None:
        memory.store(r.record_address(self.base, self.span, slot, address >> 5), record.broadcast(size // BLOCK))

    def doubtful_writers(self, address: Word, size: int, own_horizon: Word) -> Vec:
        writers = self.records(r.WRITER, address, size)
        actors, horizons = writers & _ACTOR, self._block_start
        for pipe, horizon in (
            (PIPE_S, self._known[PIPE_S]),
            (PIPE_MTE2, self._known[PIPE_MTE2]),
            (PIPE_V, own_horizon),
        ):
            horizons = select(actors == pipe << r.PIPE_SHIFT, horizon, horizons)
        return writers > horizons

    def _pass_bits(self, offset: int, lanes: Vec, size: int) -> None:
        bits = lanes.repeat(size // lanes.lanes)
        memory.store(self.state + offset + r.WORD, (bits if size >= 8 else bits.shuffle(np.arange(8) % size)).view(U8))

    def track_closely(
        self, address: Word, size: int, lanes: Vec, record: Word, slot: int, first: Word, last: Word
    ) -> None:
        """Has `ordering` judge the true lanes, which share `size` bytes evenly."""

        def track() -> None:
            self._pass_bits(r.TOUCHED_BITS, lanes, size)
            ordering.track_lanes(self.state, address, size, record, slot, first, last, self.span)

        run_if(lanes.any(), track)

    def from_scalar(self, lane: Vec) -> Vec:
        """A scalar operand. It may come from any `p[i]` so far, so what it feeds is ordered after them."""
        if not self._has_read_scalars:
            return lane
        first, last = (load_word(self.state + offset) for offset in (r.SCALAR_FIRST, r.SCALAR_LAST))
        return lane.tracked(None, Provenance({}, first, last))

    def read_scalar(self, pointer: Pointer, raw: bool = True) -> Number:
        name, size = "a scalar read", pointer.dtype.itemsize
        self.begin_register_instruction(name, (pointer,), {})
        address = self.locate(name, pointer, size, size, False)
        self.confine(name, pointer.buffer, address, address + size, False)
        if self.checks:
            now, self._has_read_scalars = self.tick(), True
            store_word(self.state + r.SCALAR_FIRST, minimum(load_word(self.state + r.SCALAR_FIRST), now))
            store_word(self.state + r.SCALAR_LAST, now)
            record = now - r.IDENTITY + self.identity(name, flags=r.SCALAR)
            self.track_closely(address, size, TRUE, record, r.OTHER_READER, 0, 0)

            def complain(buffer: Buffer, at: int) -> None:
                undefined.require_defined(name, buffer, at, size, "a scalar")

            expect(memory.load(self.base + self.span + address, unsigned(size)) == 0, complain, pointer.buffer, address)
        return numbers.from_lane(memory.load(self.base + address, numbers.lane_type(pointer.dtype)), pointer.dtype)

    def write_scalar(self, pointer: Pointer, value: Number, raw: bool = True) -> None:
        name, lane = "a scalar write", self.from_scalar(numbers.to_lane(value, pointer.dtype))
        self.begin_register_instruction(name, (pointer,), {})
        self.store(name, pointer, lane, None, lane.size, flags=r.SCALAR)


def _word(value: Vec) -> Word:
    return int(value) if value.is_constant else value


def _is_step(address: Word, first: Vec, last: Vec, align: int, allowed: Vec) -> Vec:
    """Whether an address is aligned and from `first` to `last`, in one comparison that a loop has to repeat."""
    places = align.bit_length() - 1
    steps = select(allowed & (first & align - 1 == 0) & (last >= first), (last - first >> places) + 1, 0)
    offset = (Vec.word(address) - first).view(U64)
    # Rotating turns a misaligned offset into a huge one.
    return (offset >> places | offset << 64 - places if places else offset) < steps.view(U64)


def _inside(buffer: Buffer, start: Word, end: Word, writes: bool) -> Any:
    allowed = numbers.word(buffer.forbids) & (NO_WRITING if writes else NO_READING) == 0
    return (start >= numbers.word(buffer.start)) & (end <= numbers.word(buffer.end)) & allowed


def consume(value: Vec, active: Vec | None = None) -> Vec:
    """The active lanes reach a reduction or an address, so the loads behind them count as reads now."""
    provenance.count_reads(value.provenance, TRUE if active is None else active.plain, TRUE)
    origin = provenance.loose(value.provenance)
    if active is not None:
        provenance.count_reads(active.provenance, TRUE, TRUE)
        origin = provenance.join(origin, provenance.loose(active.provenance))
    return value.tracked(value.undef, origin)


@dataclass(frozen=True)
class _Load:
    """A load instruction. The words of its claims are the address, the time, and the barrier then in force."""

    unit: VectorUnit
    who: int
    size: int
    whole_blocks: bool

    def count(self, words: tuple[Word, ...], used: Vec | None) -> None:
        unit, size, (address, time, fence) = self.unit, self.size, words
        record, lanes = time - r.IDENTITY + self.who, TRUE if used is None else used

        def closely() -> None:
            unit.track_closely(address, size, lanes, record, r.COMPUTE_READER, fence, 0)

        if EMITTER.get() is None or not self.whole_blocks:
            closely()
        else:
            plain = lanes.all() & ~unit.doubtful_writers(address, size, fence).any()
            run_if(plain, lambda: unit.record_blocks(r.COMPUTE_READER, address, size, record), closely, likely=True)

    def count_byte(self, words: tuple[Word, ...], offset: int, used: Vec | None) -> None:
        unit, (address, time, fence) = self.unit, words
        at, record = address + offset, time - r.IDENTITY + self.who
        touched = 1 << (at & BLOCK - 1)

        def touch() -> None:
            ordering.touch(
                unit.state, unit.base, unit.span, at >> 5, touched, touched, record, r.COMPUTE_READER, fence, 0
            )

        run_if(True if used is None else used, touch)
