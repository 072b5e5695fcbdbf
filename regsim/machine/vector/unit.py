"""The checked path from a vector function to UB, the same on both engines."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, TypeVar

from regsim.arch import VECTOR_REG_WIDTH, Chip, Hardware
from regsim.checker.local.vector_tracking import TRUE, ContiguousLoad, FunctionChecker, consume, record_of
from regsim.checker.undefined import overruns, reports
from regsim.codegen.emitter import Block
from regsim.errors import Error, bad_operand
from regsim.formats import DType, unsigned
from regsim.lanes import memory, numbers
from regsim.lanes.control import expect, run_if
from regsim.lanes.fast_loops import Assume, FastLoops
from regsim.lanes.memory import Word, load_word
from regsim.lanes.numbers import Number
from regsim.lanes.numbers.scalars import TooLarge
from regsim.lanes.vector import Vec, pick_word
from regsim.machine import access
from regsim.machine.memories import Buffer, wrong_memory
from regsim.machine.observer import Call
from regsim.machine.pointer import Pointer
from regsim.machine.unit import UNIT, Unit
from regsim.machine.vector.storage import Storage
from regsim.sites import current_line, users_frames
from regsim.state import records as r
from regsim.state.ctrl import Ctrl
from regsim.state.scratch import scratch

Part = TypeVar("Part")
_MOST_FRAMES = 6


def vector_unit(name: str) -> VectorUnit:
    """The running vector function, for an instruction that needs UB."""
    unit = UNIT.get()
    if not isinstance(unit, VectorUnit):
        raise unit.refuse(name)
    return unit


def in_ub(name: str, pointer: Pointer) -> Buffer:
    if pointer.buffer.hardware is not Hardware.UB:
        raise wrong_memory(name, "a pointer", pointer.buffer.hardware, Hardware.UB)
    return pointer.buffer


class VectorUnit(Unit):
    """One run, or one compilation, of a vector function. `state` is the address of the core's state."""

    def __init__(self, state: Word, chip: Chip, checks: bool, ctrl: Ctrl, observer: Any = None) -> None:
        self.state, self.chip, self.checks, self.ctrl, self.observer = state, chip, checks, ctrl, observer
        self.size = chip.sizes[Hardware.UB]
        self.span = r.span_of(self.size)
        self.base = load_word(state + r.UB)
        #: The storage of every register made so far; only the compiler keeps the list.
        self.registers: list[Any] | None = None
        self._parts: dict[Callable[[], Any], Any] = {}
        #: How many registers each line has made since the last instruction.
        self._declared: Counter[Hashable] = Counter()
        self._numbers: dict[Hashable, int] = {}
        self.loops = FastLoops()
        self.checker = FunctionChecker(state, self.base, self.span, self.loops) if checks else None
        #: Room for the undefined bits of a load that leaves its buffer.
        self._overrun = scratch(2 * VECTOR_REG_WIDTH) if checks else 0
        if observer is not None:
            observer.begin_function()

    def part(self, kind: Callable[[], Part]) -> Part:
        """The state that some instructions keep for this function, made at first use. That may be under a branch."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        return self._parts[kind]

    def refuse(self, name: str) -> Error:
        return bad_operand(f"{name} cannot run inside a vector function", "call it from the kernel body")

    def begin_register_instruction(self, call: Call) -> None:
        if self.checker is not None:
            self._declared.clear()
            keeps = getattr(call.named.get("mode"), "name", "") == "MERGING"
            self.checker.steps.instruction(call.form.name, call.sources + call.results * keeps, call.results)

    def _begin_scalar_access(self, name: str, writes: bool) -> None:
        if self.checker is not None:
            self._declared.clear()
            self.checker.steps.instruction(name, [], [])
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
        if self.checker is None:
            return None
        place = self.call_path(), current_line()
        self.checker.steps.declare(storage, place[1])
        self._declared[place] += 1
        return place, self._declared[place]

    def carry(self, source: Hashable, target: Hashable) -> None:
        """Where paths meet, the compiler passes a register's contents on. Each side is a `Storage` or names a slot."""
        if self.checker is not None:
            self.checker.steps.carry(source, target)
        if self.observer is not None:
            self.observer.carry(source, target)

    def register_number(self, declaration: Hashable) -> int:
        return 0 if declaration is None else self._numbers.setdefault(declaration, len(self._numbers) + 1)

    def finish(self) -> None:
        """The function has returned: each part may now report what was left undone."""
        for part in self._parts.values():
            if hasattr(part, "finish"):
                part.finish()

    def tracing_pass(self, head: Block, registers: Iterable[Storage]) -> AbstractContextManager[None]:
        parts = [part for each in registers for part in (each.held if type(each.held) is tuple else [each.held])]
        vectors = [each for each in parts if isinstance(each, Vec)]
        return self.loops.tracing(head, vectors + [each.flags for each in vectors if each.flags is not None])

    def speed_up_loops(self) -> None:
        """The last step of a compilation."""
        if self.loops.finish() and self.checker is not None:
            self.checker.defined.clear_at_entry()

    def barrier(self, earlier: tuple[int, ...], later: tuple[int, ...]) -> None:
        if self.checker is not None:
            self.checker.barrier(earlier, later)

    def locate(
        self, name: str, pointer: Pointer, size: int, align: int, writes: bool, used: tuple[Word, Word] | None = None
    ) -> Word:
        """The UB address of a pointer, once `size` bytes from it are known to lie in UB.

        A load may leave its buffer, but the bytes `used`, a range of offsets, may not unless it is empty.
        """
        buffer, address, last = in_ub(name, pointer), numbers.word(pointer.address), self.size - size
        needs_buffer = self.checks and not writes
        is_sound = access.starts_within(
            pointer.address, 0, last, align, not needs_buffer or access.allows(buffer, False)
        )
        if used is not None:
            is_sound &= (used[0] >= used[1]) | access.is_valid(buffer, address + used[0], address + used[1], writes)

        def complain(known: Buffer, at: int | TooLarge, start: int = 0, end: int = 0) -> None:
            if isinstance(at, TooLarge) or not 0 <= at <= last:
                raise access.outside_memory(name, known, at, "check the offset, and the number of loop passes")
            access.check_alignment(name, known, at, align)
            if start < end:
                access.check(name, known, at + start, at + end, writes)
            elif needs_buffer:
                access.check_lifetime(name, known, writes)

        # One call back for every kind of fault: each costs as much to compile as several instructions.
        expect(is_sound, complain, buffer, pointer.address, *used or ())
        return address

    def require_defined(self, undefined_lanes: Vec, use: str, fix: str) -> None:
        """For lanes of the current instruction that make an address. `use` says so, with `{}` for the lane."""
        if self.checker is not None:
            report = partial(reports.report_lane, self.checker.steps.current, use, fix)
            expect(~undefined_lanes.any(), report, undefined_lanes.first_set())

    def load(self, name: str, pointer: Pointer, dtype: DType, lanes: int, align: int, register: int = 0) -> Vec:
        """Loads up to 512 bytes. They count as read when `consume` or `store` uses what is made of them."""
        size, checker = lanes * dtype.itemsize, self.checker
        if checker is None:
            return memory.load(self.base + self.locate(name, pointer, size, align, False), dtype, lanes)
        is_inside = access.starts_inside(in_ub(name, pointer), pointer.address, size, align, False)
        address, (who, now) = numbers.word(pointer.address), checker.begin_load(name, register)
        bits = unsigned(dtype.itemsize)

        def defined_and_inside(assume: Assume) -> tuple[Vec, Word]:
            assume(is_inside)
            checker.defined.assume_defined(assume, address, size, align)
            return Vec.zeros(bits, lanes), overruns.INSIDE

        def anywhere() -> tuple[Vec, Word]:
            shadow, bounds = self.base + self.span + address, overruns.bounds_of(pointer.buffer)

            def overrun() -> None:
                self.locate(name, pointer, size, align, False)
                overruns.undefined_bits(self.state, self._overrun, shadow, address, size, bounds, record_of(who, now))

            run_if(is_inside, lambda: None, overrun, likely=True)
            undef = memory.load(pick_word(is_inside, shadow, self._overrun), bits, lanes)
            return undef, pick_word(is_inside, overruns.INSIDE, bounds)

        undef, bounds = self.loops.shortcut(defined_and_inside, anywhere)
        origin = checker.pending_read(ContiguousLoad(checker, who, size, align), address, now, bounds)
        return memory.load(self.base + address, dtype, lanes).tracked(undef, origin)

    def store(
        self, name: str, pointer: Pointer, value: Vec, active: Vec | None, align: int, register: int = 0, flags: int = 0
    ) -> None:
        """Stores the active lanes, or all, of up to 512 bytes."""
        active = TRUE.broadcast(value.lanes) if active is None else active
        chosen, size, width = active.plain, value.size, value.dtype.itemsize

        def check_active_lanes() -> None:
            start, end = (_word(lane) * width for lane in (chosen.first_set(), chosen.last_set() + 1))
            self.locate(name, pointer, 1, align, True, (start, end))

        is_inside = access.starts_inside(in_ub(name, pointer), pointer.address, size, align, True)
        run_if(is_inside, lambda: None, check_active_lanes, likely=True)
        address = numbers.word(pointer.address)
        if self.checker is None:
            memory.store_where(self.base + address, value.plain, chosen)
        else:
            write = partial(self.checker.write, address, align, value, active)
            self.checker.store(name, register, flags, consume(value, active).provenance, write)

    def from_scalar(self, lane: Vec) -> Vec:
        """A scalar operand."""
        origin = None if self.checker is None else self.checker.scalar_origin()
        return lane if origin is None else lane.tracked(None, origin)

    def read_scalar(self, pointer: Pointer, raw: bool = True) -> Number:
        name, size = "a scalar read", pointer.dtype.itemsize
        self._begin_scalar_access(name, False)
        address = self.locate(name, pointer, size, size, False, (0, size))
        if self.checker is not None:
            self.checker.read_scalar(name, address, size)

            def complain(buffer: Buffer, at: int) -> None:
                reports.require_defined(name, buffer, at, size, "a scalar")

            expect(memory.load(self.base + self.span + address, unsigned(size)) == 0, complain, pointer.buffer, address)
        lane = memory.load(self.base + address, numbers.lane_type(pointer.dtype))
        if self.observer is not None:
            self.observer.scalar(pointer, lane, False)
        return numbers.from_lane(lane, pointer.dtype)

    def write_scalar(self, pointer: Pointer, value: Number, raw: bool = True) -> None:
        name, lane = "a scalar write", self.from_scalar(numbers.to_lane(value, pointer.dtype))
        self._begin_scalar_access(name, True)
        self.store(name, pointer, lane, None, lane.size, flags=r.SCALAR)
        if self.observer is not None:
            self.observer.scalar(pointer, lane, True)


def _word(value: Vec) -> Word:
    return int(value) if value.is_constant else value
