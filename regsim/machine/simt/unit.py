"""What a thread can do, written once for both engines. Each engine says how a thread stops and resumes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from regsim.arch import MAX_BLOCKS, Chip, Hardware
from regsim.checker.threads import history, marks, races, shadow
from regsim.checker.threads.history import HISTORY, FunctionSites
from regsim.checker.threads.races import Access
from regsim.codegen.emitter import EMITTER
from regsim.errors import Error, KernelError, UsageError, bad_operand
from regsim.formats import COMPLEX, U16, DType, TypeLike, scalar_type, unsigned
from regsim.lanes import memory, numbers
from regsim.lanes.control import as_flag, run_if
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.numbers import Int, Number
from regsim.lanes.numbers.scalars import TooLarge
from regsim.lanes.vector import POISON, Vec, pick_word, select
from regsim.machine import access
from regsim.machine.memories import NO_READING, NO_WRITING, Buffer, wrong_memory
from regsim.machine.observer import ThreadObserver
from regsim.machine.pointer import Pointer
from regsim.machine.simt.loops import Pace, is_open_ended, may_poll
from regsim.machine.simt.shared import ArrayDeclaration, LocalArrays, SharedMemory
from regsim.machine.simt.vectors import VECTOR_OF, ShortVector, vector_dtype
from regsim.machine.unit import UNIT, Unit
from regsim.program import Loop
from regsim.sites import Line, Site, current_line, current_site, site_at
from regsim.state import threads as s
from regsim.state.ctrl import Ctrl
from regsim.state.threads import AT

#: A word for each enclosing call and loop: see `state.position`.
Place = list[Word]
#: Gives 1 if a store changes its element, else 0.
Changes = Callable[[], Word]
_MOST_SUMMARY_SITES, _MOST_BARRIERS = 255, 1 << 20


class Settings(NamedTuple):
    """What compiled code is specialised on."""

    chip: Chip
    checks: bool
    ctrl: Ctrl
    in_kernel: bool
    #: Whether the core is told what the threads touch.
    summarises: bool
    #: Whether undefined values are followed to their use.
    follows_marks: bool
    recorder: ThreadObserver | None = None


class ResultUse(IntEnum):
    """What a program does with the value of an atomic or a volatile load, as bits of a `races` access."""

    DROPPED = 0
    USED = races.USES_FLAG
    TESTED = races.USES_FLAG | races.TESTS_FLAG


class Reach(NamedTuple):
    """How threads get at a buffer. `memory` is the class of its memory; `may_race` is a condition."""

    memory: type
    base: Int
    span: Int
    may_race: Any


def thread_unit(name: str) -> ThreadUnit:
    unit = UNIT.get()
    if not isinstance(unit, ThreadUnit):
        raise bad_operand(f"{name} exists only inside a SIMT function", "decorate the function with @rs.simt_vf")
    return unit


def alignment_of(dtype: DType) -> int:
    return dtype.itemsize // 2 if dtype in COMPLEX else dtype.itemsize


def check_access(name: str, buffer: Buffer, dtype: DType, writes: bool, address: Any, start: int | None = None) -> None:
    """Returns only if the element lies in the buffer's memory. `start` picks one thread's of the local arrays."""
    size, align = dtype.itemsize, alignment_of(dtype)
    start, end = (buffer.start, buffer.end) if start is None else (start, start + buffer.memory.array_size)
    is_forbidden = buffer.forbids & (NO_WRITING if writes else NO_READING)
    if is_forbidden or isinstance(address, TooLarge) or not start <= address <= end - size:
        _report_stray(name, buffer, start, end, address, size, writes)
    if (address - (start if buffer.hardware is Hardware.GM else 0)) % align:
        access.check_alignment(name, buffer, address, align)


def _report_stray(name: str, buffer: Buffer, start: int, end: int, address: Any, size: int, writes: bool) -> None:
    if writes and buffer.forbids == NO_WRITING:
        raise UsageError(f"{name} writes to {buffer}, which is read-only; pass a writable array")
    if not buffer.is_array and not isinstance(address, TooLarge):
        access.check(name, buffer, address, address + size, writes)
        HISTORY.get().buffers[Buffer(buffer.memory, address, address + size, buffer.name)] = 0
        return
    element = address if isinstance(address, TooLarge) else (address - start) // size
    raise access.outside_array(name, buffer, element, (end - start) // size, size, writes)


class ThreadUnit(Unit):
    """One run, or one compilation, of a SIMT function. `state` is the address of the block's state."""

    def __init__(self, state: Word, settings: Settings, sites: FunctionSites) -> None:
        self.state, self.sites = state, sites
        self.chip, self.checks, self.ctrl, self.in_kernel, self.summarises, follows_marks, self.recorder = settings
        self.follows_marks = follows_marks or self.recorder is not None
        #: The mark of the index of the running access.
        self._index_mark: Word = 0

    def reach(self, buffer: Any, writes: bool) -> Reach:
        raise NotImplementedError

    def check_bounds(self, name: str, pointer: Pointer, index: Int, writes: bool) -> None:
        check_access(name, pointer.buffer, pointer.dtype, writes, pointer.address + index * pointer.dtype.itemsize)

    def is_inline(self) -> bool:
        """Whether the records of the running access are kept by emitted code, and not by a call."""
        return False

    def place(self) -> Place:
        raise NotImplementedError

    def calls(self) -> tuple[Hashable, ...]:
        """The calls that lead to the running instruction, and lastly that itself."""
        raise NotImplementedError

    def suspend(self, lanes: int, barrier_site: int | None = None) -> None:
        """Waits in one of the state's sets of lanes, until the schedule has chosen this thread again."""
        raise NotImplementedError

    def may_be_waiting(self) -> bool:
        """Whether the running instruction is in a `while` loop."""
        return any(map(is_open_ended, self.enclosing_loops()))

    def enclosing_loops(self) -> Iterable[Loop]:
        raise NotImplementedError

    def in_comprehension(self) -> bool:
        raise NotImplementedError

    def result_use(self) -> ResultUse:
        """Of the running instruction."""
        raise NotImplementedError

    def marked(self, value: Any, mark: Word) -> Any:
        """A result for the user's code, which is undefined if the mark is not 0."""
        raise NotImplementedError

    def without_mark(self, value: Number) -> tuple[Number, Word]:
        """For an instruction that computes with what it has loaded: the number, and its mark."""
        raise NotImplementedError

    def take_mark(self, operand: Number) -> Word:
        """The mark of an operand of the running instruction. Marks that are not taken go to the result."""
        raise NotImplementedError

    def take_other_marks(self) -> Word:
        raise NotImplementedError

    def unmarked(self, *operands: Number) -> tuple[list[Number], Word]:
        """Operands of the running instruction, or components of them, and the first of their marks."""
        pairs = [self.without_mark(each) for each in operands]
        found = [mark for value, own in pairs for mark in (own, self.take_mark(value))]
        return [value for value, _ in pairs], marks.first_of(found)

    def compute(self, function: Callable[..., Number], *operands: Number) -> Number:
        values, mark = self.unmarked(*operands)
        return self.marked(function(*values), mark)

    def pointee(self, given: TypeLike) -> DType:
        return vector_dtype(given) or scalar_type(given)

    def use(self, mark: Word, what: str, line: Line | None = None) -> None:
        """`what` is `marks.ADDRESS`, or the like."""
        if not marks.is_clear(mark):
            marks.require_clear(mark, site_at(what, line or current_line()))

    def new_mark(self, name: str, condition: Any, source: Word, size: int = 1) -> Word:
        """The mark of what is read from an address or a lane, if the condition says that it is undefined."""
        flag = as_flag(condition)
        if not self.follows_marks or flag.is_all(False):
            return 0
        return marks.only_if(flag, marks.new_mark(self.sites, current_site(name), source, size))

    def kinds_beside(self, value: Number) -> list[type]:
        """The types that other lanes may have in the place of this value."""
        raise NotImplementedError

    def one_of(self, tag: Word, options: dict[int, Callable[[], Any]]) -> Any:
        raise NotImplementedError

    def shared_buffer(self, declaration: ArrayDeclaration) -> Any:
        raise NotImplementedError

    def local_buffer(self, declaration: ArrayDeclaration, offset: Int) -> Any:
        """The part of the declaration's memory that starts at this offset."""
        raise NotImplementedError

    def refuse(self, name: str) -> Error:
        return bad_operand(f"{name} cannot run inside a SIMT function", "call it from the kernel body")

    def begin_register_instruction(self, call: Any) -> None:
        name = call.form.name
        raise bad_operand(f"{name} cannot run inside a SIMT function", "call it from a function under @rs.simd_vf")

    def declare_register(self, storage: Any) -> Hashable:
        raise bad_operand("a SIMT function has no vector registers", "use them in a function under @rs.simd_vf")

    def word(self, offset: Word, low: int, high: int) -> Int:
        # The mask shows LLVM the range as well.
        return numbers.from_word(load_word(self.state + offset) & (1 << high.bit_length()) - 1, low, high)

    def extent(self, offset: int, high: int) -> Int:
        """A size of the block or the grid, which is the same for all threads."""
        return self.word(offset, 1, high)

    def block_index(self, axis: int) -> Int:
        return self.word(AT.block_idx + axis * s.WORD, 0, MAX_BLOCKS - 1)

    @property
    def thread(self) -> Word:
        return load_word(self.state + AT.thread)

    def own(self, words: int) -> Word:
        """The address of the running thread's word in one of the state's tables."""
        return self.state + words + self.thread * s.WORD

    def coordinate(self, axis: int) -> Int:
        table = load_word(self.state + AT.coordinates)
        lane = memory.load(table + self.thread * s.WORD + 2 * axis, U16)
        return numbers.from_word(Vec.word(lane), 0, s.MOST_THREADS - 1)

    def join(self, lanes: int) -> None:
        """Adds the running thread to one of the state's sets of lanes."""
        thread = self.thread
        s.add_to(self.state + lanes + (thread >> 5) * s.WORD, 1 << (thread & s.WARP - 1))

    def _stop(self, lanes: int, place: Place) -> None:
        if len(place) > s.DEEPEST:
            raise KernelError("capacity", f"this is inside more than {s.DEEPEST} calls and loops")
        for depth, word in enumerate([*place, 0]):
            store_word(self.own(AT.places + depth * s.COLUMN * s.WORD), word)
        self.suspend(lanes)

    def barrier(self) -> None:
        site = self.sites.barriers.number(current_site("asc_syncthreads"), _MOST_BARRIERS, self.calls())
        self.suspend(AT.at_barrier, site)

    def exchange(self, value: Word, kind: Word, mark: Word) -> None:
        """Waits for the lanes on this path. What each gave is then in the `served_` fields of the state."""
        if self.follows_marks:
            store_word(self.own(AT.mark), mark)
        store_word(self.own(AT.value), value)
        store_word(self.own(AT.kind), kind)
        self._stop(AT.at_warp_function, self.place())

    def offer_turn(self, place: Place, digest: Word, passes: int) -> None:
        """In a `while` loop. A thread whose variables and memory stay the same can only be waiting.

        One that polls the same addresses turn after turn is likely to be, though it counts its tries.
        """
        polls, changed = load_word(self.own(AT.polls)), load_word(self.own(AT.digest)) ^ digest
        only_counts = (polls != 0) & (polls == load_word(self.own(AT.earlier_polls))) & (changed != 0)
        run_if(
            only_counts,
            lambda: s.increase(self.state + AT.counted_polls, passes),
            lambda: s.add_to(self.state + AT.progress, changed),
        )
        for words, value in ((AT.digest, digest), (AT.earlier_polls, polls), (AT.polls, 0)):
            store_word(self.own(words), value)
        store_word(self.state + AT.spun, 1)
        self._stop(AT.yielded, place)

    def keep_pace(self, place: Place, pace: Pace) -> None:
        """In a `for` loop, lets the other threads catch up. The loop has an end, so each pass is progress."""
        store_word(self.state + AT.progress, 1)
        if pace.may_poll:
            store_word(self.state + AT.spun, 1)
        self._stop(AT.yielded, place)

    def _use_of_flag(self, is_atomic: bool) -> ResultUse:
        """A load waits for a flag only in a loop that it can end."""
        may_wait = self.checks and (is_atomic or any(map(may_poll, self.enclosing_loops())))
        return self.result_use() if may_wait else ResultUse.USED

    def _poll(self, address: Word, in_gm: bool, use: ResultUse) -> None:
        """Notes a read that may be a look at a flag."""
        if in_gm:
            store_word(self.state + AT.polled, 1)
        if self.may_be_waiting():
            s.increase(self.own(AT.polls), address)
        for field, least in ((AT.acquired, ResultUse.USED), (AT.waited, ResultUse.TESTED)):
            if self.checks and use >= least:
                store_word(self.state + field, 1)

    def invalidate_cache(self) -> None:
        store_word(self.state + AT.fresh, s.SYNC)
        self._poll(1, True, ResultUse.TESTED if any(map(may_poll, self.enclosing_loops())) else ResultUse.USED)

    def clock(self) -> Int:
        """The chip's time is not modelled for threads, so each reading is one more than the block's last."""
        s.increase(self.state + AT.clock, 1)
        store_word(self.state + AT.progress, 1)
        return numbers.from_word(load_word(self.state + AT.clock), 0)

    def fence(self, whole_launch: bool) -> None:
        if self.checks:
            races.fence(self.state, whole_launch)

    def local(self, declaration: ArrayDeclaration) -> Any:
        """The running thread's array, which is undefined each time that it is declared."""
        thread = numbers.from_word(self.thread, 0, s.MOST_THREADS - 1)
        buffer = self.local_buffer(declaration, thread * declaration.stride)
        for plane in (0, self.reach(buffer, False).span) if self.checks else (0,):
            memory.fill(numbers.word(buffer.start + plane), POISON, declaration.size)
        return buffer

    def _locate(self, name: str, pointer: Pointer, index: Int, writes: bool) -> tuple[Reach, Word]:
        """The host address of an element, once it is known to lie in its buffer."""
        buffer = pointer.buffer
        if buffer.hardware not in (Hardware.GM, Hardware.UB):
            raise wrong_memory(name, "a pointer", buffer.hardware, Hardware.GM, Hardware.UB)
        self._index_mark = self.take_other_marks()
        self.use(self._index_mark, marks.ADDRESS)
        reach = self.reach(buffer, writes)
        self.check_bounds(name, pointer, index, writes)
        base = numbers.word(pointer.address) + numbers.word(reach.base)
        return reach, base + numbers.word(index) * pointer.dtype.itemsize

    def _is_undefined(self, reach: Reach, address: Word, size: int) -> Any:
        if not self.checks or (type(reach.span) is int and reach.span == 0):
            return False
        return memory.load(address + numbers.word(reach.span), unsigned(size)) != 0

    def _track(
        self, name: str, pointer: Pointer, reach: Reach, address: Word, flags: int, how: int, changes: Changes | None
    ) -> None:
        """`flags` are those of the record. A load has no `changes`."""
        if reach.memory is LocalArrays or not (self.checks or self.summarises):
            return
        in_gm, is_inline = pointer.buffer.hardware is Hardware.GM, self.is_inline()
        site = self.sites.accesses.number(current_site(name), s.SITE_MASK)
        element = self.state, address, pointer.dtype.itemsize.bit_length() - 1

        def record_flags() -> Word:
            return load_word(self.state + AT.fresh) if in_gm and changes is None and not flags else flags

        def full_how() -> Word:
            return how | races.IN_GM * in_gm | (0 if changes is None else races.WRITES | changes() * races.CHANGES)

        def judge() -> None:
            who = (self.thread << s.THREAD_SHIFT) | site | record_flags()
            plain = Access.READ if changes is None else Access.WRITE
            kind = Access.ATOMIC if flags & s.ATOMIC else Access.VOLATILE if flags else plain
            if is_inline:
                races.track(*element, who, full_how, kind, in_gm)
            else:
                races.track_out_of_line(*element, who, full_how())

        if self.checks:
            run_if(reach.may_race, judge, likely=not in_gm)
        if self.summarises and reach.memory is not SharedMemory:
            note = history.note_for_summary if is_inline else history.note_out_of_line
            kind, number = self._summary_kind(flags, changes), min(site, _MOST_SUMMARY_SITES) or 1
            # Polling a flag in GM is how a core waits for another, so it is no part of the summary.
            run_if(record_flags() == 0 if changes is None and in_gm else True, partial(note, *element, kind, number))

    def _summary_kind(self, flags: int, changes: Changes | None) -> Word:
        if changes is None or flags & s.ATOMIC:
            return shadow.READ if changes is None else shadow.UPDATED
        if not flags:
            return shadow.REWRITTEN - changes()
        # After a fence, a volatile store may be a flag.
        is_flag = load_word(self.state + AT.block_fence) != load_word(self.state + AT.began)
        return pick_word(is_flag, shadow.UPDATED, shadow.VOLATILE + shadow.REWRITTEN - changes())

    def _in_step(self, pointer: Pointer, volatile: bool) -> None:
        """The lanes of a warp make a volatile access to UB together, which warp-synchronous code relies on."""
        if volatile and pointer.buffer.hardware is Hardware.UB:
            self._stop(AT.at_volatile, self.place())

    def _read(self, name: str, pointer: Pointer, reach: Reach, address: Word) -> tuple[Vec, Word]:
        """An element and its mark."""
        size = pointer.dtype.itemsize
        mark = self.new_mark(name, self._is_undefined(reach, address, size), address, size)
        lane = memory.load(address, numbers.lane_type(pointer.dtype))
        if self.recorder is not None:
            mark = marks.first_of(
                [mark, self.recorder.load(*self._who(name), pointer.dtype, address, lane, self._index_mark)]
            )
        return lane, mark

    def _who(self, name: str) -> tuple[Site, Word, Word]:
        return current_site(name), load_word(self.state + AT.block), self.thread

    def _write(
        self, name: str, pointer: Pointer, reach: Reach, address: Word, lane: Vec, mark: Word, flags: int, how: int
    ) -> None:
        bits = lane.view(unsigned(lane.size))

        def changes() -> Word:
            differs = (memory.load(address, bits.dtype) != bits) | self._is_undefined(reach, address, lane.size)
            return int(differs) if EMITTER.get() is None else select(differs, 1, 0)

        self._track(name, pointer, reach, address, flags, how, changes)
        progress = self.state + AT.progress
        if self.may_be_waiting():
            run_if(load_word(progress) == 0, lambda: store_word(progress, changes()), likely=False)
        else:
            store_word(progress, 1)
        if type(reach.span) is int and not reach.span:
            self.use(mark, f"{name} to GM writes")
        elif self.checks or reach.memory not in (SharedMemory, LocalArrays):
            span, shift = numbers.word(reach.span), lane.size.bit_length() - 1
            memory.store(address + span, Vec.zeros(bits.dtype, 1))
            run_if(mark > 0, partial(marks.store_undefined, self.state, address, span, shift, mark), likely=False)
        memory.store(address, bits)
        if self.recorder is not None:
            self.recorder.store(*self._who(name), pointer.dtype, address, lane, self._index_mark, mark)

    def _components(self, name: str, pointer: Pointer, index: Int, writes: bool) -> Pointer:
        """A pointer to the components of a short vector, once the whole is known to be aligned and in its buffer."""
        self.use(self.take_other_marks(), marks.ADDRESS)
        self.check_bounds(name, pointer, index, writes)
        address = pointer.address + index * pointer.dtype.itemsize
        return Pointer(pointer.buffer, address, VECTOR_OF[pointer.dtype].element)

    def _store_vector(self, name: str, pointer: Pointer, index: Int, value: ShortVector, volatile: bool) -> None:
        parts = [self.unmarked(each) for each in VECTOR_OF[pointer.dtype].require(value, name)]
        first = self._components(name, pointer, index, True)
        self._in_step(pointer, volatile)
        for k, ((part,), mark) in enumerate(parts):
            lane = numbers.to_lane(part, first.dtype)
            self._write(name, first, *self._locate(name, first, k, True), lane, mark, s.SYNC * volatile, 0)

    def load(self, name: str, pointer: Pointer, index: Int = 0, volatile: bool = False) -> Number:
        if kind := VECTOR_OF.get(pointer.dtype):
            first = self._components(name, pointer, index, False)
            return tuple.__new__(kind, [self.load(name, first, k, volatile) for k in range(kind.length)])
        self._in_step(pointer, volatile)
        reach, address = self._locate(name, pointer, index, False)
        use = self._use_of_flag(is_atomic=False)
        if volatile:
            self._poll(address, pointer.buffer.hardware is Hardware.GM, use)
        self._track(name, pointer, reach, address, s.SYNC * volatile, races.READS | use, None)
        lane, mark = self._read(name, pointer, reach, address)
        return self.marked(numbers.from_lane(lane, pointer.dtype), mark)

    def store(self, name: str, pointer: Pointer, index: Int, value: Number, volatile: bool = False) -> None:
        if pointer.dtype in VECTOR_OF:
            return self._store_vector(name, pointer, index, value, volatile)
        lane, mark = numbers.to_lane(value, pointer.dtype), self.take_mark(value)
        self._in_step(pointer, volatile)
        self._write(name, pointer, *self._locate(name, pointer, index, True), lane, mark, s.SYNC * volatile, 0)

    def update(
        self, name: str, pointer: Pointer, change: Callable[[Vec], Vec] | Vec, mark: Word, flags: int = 0
    ) -> tuple[Vec, Word]:
        """An atomic operation, whose operands have this mark. Returns the old element and its own mark.

        `change` is the new element, or computes it from the old.
        """
        reach, address = self._locate(name, pointer, 0, True)
        if reach.memory is LocalArrays:
            raise bad_operand(f"{name} needs an address in GM or UB, not in a local array")
        use = self._use_of_flag(is_atomic=True)
        self._poll(address, pointer.buffer.hardware is Hardware.GM, use)
        old, old_mark = self._read(name, pointer, reach, address)
        new, mark = (change, mark) if isinstance(change, Vec) else (change(old), marks.first_of([old_mark, mark]))
        self._write(name, pointer, reach, address, new, mark, s.SYNC | s.ATOMIC | flags, races.READS | use)
        return old, old_mark

    def read_scalar(self, pointer: Pointer, raw: bool = True) -> Number:
        return self.load("a load", pointer)

    def write_scalar(self, pointer: Pointer, value: Number, raw: bool = True) -> None:
        self.store("a store", pointer, 0, value)
