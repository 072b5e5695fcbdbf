"""The Python side of a running block: its arrays, its reports, and its turn among other blocks."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

import numpy as np

from regsim.arch import CHIPS, round_up
from regsim.errors import KernelError, Note
from regsim.formats import S64, U16
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.memories import Buffer, aligned_zeros
from regsim.machine.threads import schedule
from regsim.machine.threads import state as s
from regsim.machine.threads.loops import PASSES_PER_TURN
from regsim.machine.threads.shadow import Shadow
from regsim.machine.threads.shared import MOST_SHARED, Declaration, LocalArrays, SharedMemory, over_budget
from regsim.options import options, report
from regsim.sites import CORE_INDEX, Line, Site, numbered

Dimensions = tuple[int, int, int]
_MOST_IDLE = 8
#: Loops that count their polls are stuck after this many in a launch, and this many in each thread.
_PATIENCE = {"jit": (1 << 24, 1 << 12), "python": (1 << 15, 0)}
_MOST_RESIDENT = CHIPS[3510].vector_cores
_RACE_FIX = "put asc_syncthreads() between the two, use an atomic, or give each thread elements of its own"
_BLOCK_RACE_FIX = "blocks run in any order: use an atomic, or a second launch"
_RUNNING: ContextVar[Block] = ContextVar("block")
running_block = _RUNNING.get
_idle_states: list[tuple[int, Array]] = []
_idle_memories: list[SharedMemory] = []


@lru_cache(maxsize=64)
def _coordinates(shape: Dimensions) -> tuple[int, Array]:
    table = np.zeros((math.prod(shape), 4), U16)
    table[:, :3] = np.indices(shape[::-1]).reshape(3, -1)[::-1].T
    return table.ctypes.data, table


def _unravelled(number: int, shape: Dimensions) -> Dimensions:
    return number % shape[0], number // shape[0] % shape[1], number // (shape[0] * shape[1])


class Sites:
    """Numbers the accesses, barriers and loops of one function, for the few bits that a record has."""

    def __init__(self) -> None:
        self.accesses = [numbered(0)]
        self.barriers: list[Line] = []
        self.loops: dict[int, Line] = {}
        self._numbers: dict[Hashable, int] = {}

    def access(self, site: Site) -> int:
        """Those beyond the last number share the number of an unknown line."""
        if site not in self._numbers and len(self.accesses) <= s.SITE_MASK:
            self._numbers[site] = len(self.accesses)
            self.accesses.append(site)
        return self._numbers.get(site, 0)

    def barrier(self, calls: Hashable, line: Line) -> int:
        if (calls, line) not in self._numbers:
            self._numbers[calls, line] = len(self.barriers)
            self.barriers.append(line)
        return self._numbers[calls, line]


class Grid:
    """What the blocks of one launch from the host share; a call in a kernel is a grid with one block left."""

    def __init__(self, shape: Dimensions, block_shape: Dimensions, dynamic: int = 0, only: int | None = None) -> None:
        self.shape, self.block_shape, self.dynamic = shape, block_shape, dynamic
        self.end = math.prod(shape) if only is None else only + 1
        #: The next block to start, and then each block's last fence.
        self.words = np.zeros(self.end + 1, S64)
        self.words[0] = only or 0
        self.shadow = Shadow()


class _KeptForTheKernel:
    """Shared arrays keep their contents from one call in a kernel to the next, and the threads' cache its room."""

    def __init__(self, core: Core) -> None:
        self.memory, self._core, self._first_call = _fresh_memory(), core, core.site.line

    def finish(self) -> None:
        _require_room(self.memory.used, 0, self._core, self._first_call)
        _keep(_idle_memories, self.memory)


def _require_room(static: int, dynamic: int, core: Core | None, line: Line | None) -> None:
    other, what = round_up(dynamic), "dynamic shared memory"
    if core is not None and static + core.ub.extent > MOST_SHARED:
        other, what = max((each.end for each in core.ub.buffers.values()), default=0), "tensors"
    if static + other > MOST_SHARED:
        raise over_budget(static, other, what, line)


def _fresh_memory() -> SharedMemory:
    memory = _idle_memories.pop() if _idle_memories else SharedMemory()
    memory.clear()
    return memory


def _keep(idle: list[Any], item: Any) -> None:
    if len(idle) < _MOST_IDLE:
        idle.append(item)


class Block:
    """Runs blocks of a grid, one after another. `wait(block, stuck)` lets others have a turn."""

    sites: Sites

    def __init__(self, grid: Grid, core: Core | None, wait: Callable[[Block, bool], None]) -> None:
        self.grid, self.core, self.shadow, self._wait = grid, core, grid.shadow, wait
        self.threads = math.prod(grid.block_shape)
        if not _idle_states:
            memory = aligned_zeros(s.SIZE)
            _idle_states.append((memory.ctypes.data, memory))
        self.state, self._memory = _idle_states.pop()
        self.words = memoryview(self._memory.data).cast("q")
        #: The buffers that threads may reach.
        self.buffers: dict[Buffer, None] = {}
        self.has_polled = self.has_waited = False
        self._doubt: KernelError | None = None
        #: Since anything else changed: the polls of all threads that count theirs, and the turns offered.
        self._polls = self._idle_turns = 0
        self._shared: SharedMemory | None = None
        self._locals: dict[Declaration, LocalArrays] = {}
        self._coordinates, self._frames = _coordinates(grid.block_shape), np.empty(0, S64)
        counter = grid.words.ctypes.data
        self._set(s.THREADS, self.threads, self._coordinates[0], counter, counter, grid.end, 0, 0)
        self._set(s.GRID_DIM, *grid.shape, *grid.block_shape)
        self._set(s.THREAD, -1)
        self._set(s.POLLED, 0)
        self.shadow.serve(self.words)

    def _set(self, offset: int, *values: int) -> None:
        for index, value in enumerate(values, offset // s.WORD):
            self.words[index] = value

    def word(self, offset: int, index: int = 0) -> int:
        return self.words[offset // s.WORD + index]

    @contextmanager
    def running(self) -> Iterator[None]:
        """Adds the block and the thread to whatever a thread raises."""
        token = _RUNNING.set(self)
        try:
            yield
        except Exception as error:
            if self._doubt is not None and getattr(error, "code", None) != "thread-race":
                raise self._doubt from None
            if self.word(s.THREAD) < 0:
                raise
            who = self.name(self.word(s.BLOCK), self.word(s.THREAD))
            if isinstance(error, KernelError):
                raise self._named(error, who) from None
            error.add_note(f"in {who}")
            raise
        finally:
            _RUNNING.reset(token)
            self.has_polled |= bool(self.word(s.POLLED))
            self.has_waited = bool(self.word(s.WAITED))
            self.shadow.release(self.words)
            _keep(_idle_states, (self.state, self._memory))
            if self._shared is not None and self.core is None:
                _keep(_idle_memories, self._shared)

    def _named(self, error: KernelError, who: str) -> KernelError:
        message, notes, fix = error._report
        line = Line(error.filename, error.lineno)
        named = KernelError(error.code, f"in {who}, {message}", line=line, notes=notes, fix=fix)
        if CORE_INDEX.get() is None:
            named.core = self.word(s.BLOCK)
        return named

    def suspect(self, error: KernelError) -> None:
        """Holds back the report of an undefined element: if a later thread of the sweep writes it, this is a race."""
        self._doubt = self._named(error, self.name(self.word(s.BLOCK), self.word(s.THREAD)))
        self._set(s.DOUBT, 1)

    def name(self, block: int, thread: int) -> str:
        def shown(number: int, shape: Dimensions) -> object:
            return number if shape[1:] == (1, 1) else _unravelled(number, shape)

        return f"block {shown(block, self.grid.shape)}, thread {shown(thread, self.grid.block_shape)}"

    def frames(self, size: int) -> int:
        """The address of `size` bytes for each thread, where compiled code keeps a stopped thread's variables."""
        if size:
            self._frames = np.empty(size * self.threads // s.WORD, S64)
        return self._frames.ctypes.data if size else 0

    def is_written(self, buffer: Buffer, written: tuple[Buffer, ...]) -> bool:
        """Whether a buffer overlaps any that the function may write; only then can its reads race."""
        self.buffers[buffer] = None
        return any(each.start < buffer.end and buffer.start < each.end for each in written)

    def shared(self, declaration: Declaration) -> Buffer:
        core = self.core
        if self._shared is None:
            self._shared = _fresh_memory() if core is None else core.part(_KeptForTheKernel).memory
        memory, key = self._shared, declaration if declaration.shape else None
        if key not in memory.arrays:
            if key is None and core is not None:
                core.ub.extent = max(core.ub.extent, MOST_SHARED)
                memory.arrays[key] = Buffer(core.ub, 0, MOST_SHARED - memory.used, "the dynamic shared memory")
            elif key is None:
                name = "the dynamic shared memory (the bytes in f[grid, block, bytes])"
                memory.arrays[key] = memory.take(self.grid.dynamic, name)
            else:
                static = memory.used - (round_up(self.grid.dynamic) if None in memory.arrays else 0)
                self.require_room(static + round_up(declaration.size), declaration.line)
                name = f"the shared array from line {declaration.line.lineno}"
                memory.arrays[key] = memory.take(declaration.size, name)
            if core is None:
                self._set(s.SHARED, memory.start, memory.used)
        return memory.arrays[key]

    def require_room(self, static: int, line: Line | None = None) -> None:
        if self.core is not None:
            self.core.part(_KeptForTheKernel)
        _require_room(static, self.grid.dynamic, self.core, line)

    def local(self, declaration: Declaration) -> Buffer:
        """The arrays of all threads."""
        if declaration not in self._locals:
            self._locals[declaration] = LocalArrays(declaration, self.threads)
        return self._locals[declaration].buffer

    def _lanes(self, offset: int) -> list[int]:
        return [t for t in range(self.threads) if self.word(offset, t // s.WARP) >> t % s.WARP & 1]

    def attend(self, verdict: int) -> None:
        """Does what `schedule.next_lanes` asks for."""
        if self._doubt is not None:
            raise self._doubt
        if verdict == schedule.DIVERGED:
            self._report_divergence()
            self._set(s.BARRIER, schedule.advance(self.state))
        else:
            self._set(s.THREAD, -1)
            self.has_polled |= bool(self.word(s.POLLED))
            self._wait(self, self._is_stuck())
            for word in (s.POLLED, s.PROGRESS, s.FIDGETS):
                self._set(word, 0)

    def _is_stuck(self) -> bool:
        if self.word(s.PROGRESS):
            self._polls = self._idle_turns = 0
            return False
        self._polls += self.word(s.FIDGETS) * PASSES_PER_TURN
        self._idle_turns += 1
        in_all, each = _PATIENCE[options().engine]
        blocks = min(math.prod(self.grid.shape), _MOST_RESIDENT)
        passes = self._idle_turns * schedule.SWEEPS_PER_TURN * PASSES_PER_TURN
        return not self.word(s.FIDGETS) or (self._polls * blocks >= in_all and passes >= each)

    def _report_divergence(self) -> None:
        arrived = {thread: self.word(s.BARRIER_SITE, thread) for thread in self._lanes(s.READY)}
        first, site = next(iter(arrived.items()))
        returned = set(self._lanes(s.RETURNED))
        absent = [t for t in range(self.threads) if arrived.get(t, site if t in returned else None) != site]
        who = self.name(self.word(s.BLOCK), absent[0])
        notes: list[Note] = [(f"{who} has run to the end of the function without it", None)]
        if absent[0] in arrived:
            notes = [(f"{who} waits at another barrier", self.sites.barriers[arrived[absent[0]]])]
        self._set(s.THREAD, first)
        message = f"asc_syncthreads waits for {len(absent)} of the block's {self.threads} threads, which never reach it"
        fix = "move the barrier out of the branch, and give every thread the same number of loop passes"
        report("sync-misuse", message, line=self.sites.barriers[site], notes=notes, fix=fix)

    def waiting_loop(self) -> tuple[str, Line]:
        """A thread that has yielded, and the loop that it is in."""
        thread = self._lanes(s.READY)[0]
        place = self.words[(s.PLACES + thread * s.PLACE_SIZE) // s.WORD :][: s.DEEPEST + 1].tolist()
        return self.name(self.word(s.BLOCK), thread), self.sites.loops[place[place.index(0) - 1] >> 32]

    def report_race(self, old: int, old_writes: bool, new: int, writes: bool, address: int, size: int) -> None:
        def verb(record: int, is_write: bool) -> str:
            return ("writes" if is_write else "reads") + (" (atomic or volatile)" if record & s.SYNC else "")

        what = "an element"
        for buffer in self.buffers:
            if buffer.start <= address - buffer.memory.base < buffer.end:
                what = f"element {(address - buffer.memory.base - buffer.start) // size} of {buffer}"
        block = (old >> s.BLOCK_SHIFT) - 1
        other = self.name(block, (old & s.THREAD_MASK) >> s.THREAD_SHIFT)
        first, second = (self.sites.accesses[record & s.SITE_MASK] for record in (old, new))
        message = f"{second.name} {verb(new, writes)} {what}, which another thread {verb(old, old_writes)} "
        message += "with nothing ordering the two"
        notes: list[Note] = [(f"{other} {verb(old, old_writes)} it here", first.line)]
        fix = _RACE_FIX if block == self.word(s.BLOCK) else _BLOCK_RACE_FIX
        report("thread-race", message, line=second.line, notes=notes, fix=fix)
