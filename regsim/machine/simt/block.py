"""The Python side of a running thread block: its arrays, and its turn among other blocks."""

from __future__ import annotations

import ctypes
import math
import struct
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

import numpy as np

from regsim.arch import CHIPS, round_up
from regsim.checker.threads import marks
from regsim.checker.threads.history import HISTORY, BlockHistory, Dimensions, FunctionSites
from regsim.checker.threads.shadow import Shadow
from regsim.errors import KernelError, Note
from regsim.formats import U8, U16
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.memories import Buffer, aligned_zeros
from regsim.machine.simt import schedule
from regsim.machine.simt.loops import PASSES_PER_TURN
from regsim.machine.simt.shared import MOST_SHARED, ArrayDeclaration, LocalArrays, SharedMemory, over_budget
from regsim.options import options, report
from regsim.sites import Line, site_at
from regsim.state import threads as s
from regsim.state.addresses import address_of

_MOST_IDLE = 8
#: Loops that count their polls are stuck after this many in a launch, and this many in each thread.
_PATIENCE = {"jit": (1 << 24, 1 << 12), "python": (1 << 15, 0)}
_MOST_RESIDENT = CHIPS[3510].vector_cores
_PUBLISHED_BYTES = ctypes.sizeof(s.Published)
#: `grid_dim` and `block_dim`.
_SHAPES = struct.Struct("6q")
_RUNNING: ContextVar[ThreadBlock] = ContextVar("block")
running_block = _RUNNING.get
_idle_states: list[s.BlockState] = []
_idle_memories: list[SharedMemory] = []


@lru_cache(maxsize=64)
def _coordinates(shape: Dimensions) -> tuple[int, Array]:
    table = np.zeros((math.prod(shape), 4), U16)
    table[:, :3] = np.indices(shape[::-1]).reshape(3, -1)[::-1].T
    return table.ctypes.data, table


class Grid:
    """What the blocks of one launch from the host share; a call in a kernel is a grid with one block left."""

    def __init__(self, shape: Dimensions, block_shape: Dimensions, dynamic: int = 0, only: int | None = None) -> None:
        self.shape, self.block_shape, self.dynamic = shape, block_shape, dynamic
        self.next, self.end = ctypes.c_int64(only or 0), math.prod(shape) if only is None else only + 1
        #: A `Published` for each block, by its number plus one.
        self.published = np.zeros((self.end + 1) * _PUBLISHED_BYTES, U8)
        self.shadow = Shadow()

    @property
    def last_published(self) -> s.Published:
        return s.Published.from_buffer(self.published.data, self.end * _PUBLISHED_BYTES)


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


def _fresh_state() -> s.BlockState:
    return (
        _idle_states.pop()
        if _idle_states
        else s.BlockState.from_buffer(aligned_zeros(ctypes.sizeof(s.BlockState)).data)
    )


def _fresh_memory() -> SharedMemory:
    memory = _idle_memories.pop() if _idle_memories else SharedMemory()
    memory.clear()
    return memory


def _keep(idle: list[Any], item: Any) -> None:
    if len(idle) < _MOST_IDLE:
        idle.append(item)


class ThreadBlock:
    """Runs blocks of a grid, one after another. `wait(block, stuck)` lets others have a turn."""

    def __init__(
        self, grid: Grid, sites: FunctionSites, core: Core | None, wait: Callable[[ThreadBlock, bool], None]
    ) -> None:
        self.grid, self.core, self._wait = grid, core, wait
        self.threads = math.prod(grid.block_shape)
        self.state = state = _fresh_state()
        self.address = ctypes.addressof(state)
        self.history = BlockHistory(state, grid.shadow, sites)
        #: Whether it has read a flag in GM, has tested a flag, and has let other blocks run.
        self.has_polled = self.has_waited = self.has_paused = False
        #: Since anything else changed: the polls of all threads that count theirs, and the turns offered.
        self._polls = self._idle_turns = 0
        self._shared: SharedMemory | None = None
        self._locals: dict[ArrayDeclaration, LocalArrays] = {}
        self._coordinates = _coordinates(grid.block_shape)
        state.threads, state.coordinates, state.thread = self.threads, self._coordinates[0], -1
        state.next_block, state.end_block = ctypes.addressof(grid.next), grid.end
        state.published = address_of(grid.published)
        _SHAPES.pack_into(state, s.AT.grid_dim, *grid.shape, *grid.block_shape)
        state.shared = state.shared_size = state.polled = state.operand_mark = 0

    def run(self, threads: Callable[[], None]) -> None:
        """Adds the block and the thread to whatever a thread raises."""
        state, history, shadow = self.state, self.history, self.grid.shadow
        tokens = _RUNNING.set(self), HISTORY.set(history)
        shadow.users.append(state)
        shadow.show_to(state)
        try:
            self.require_room(0)
            threads()
        except Exception as error:
            if history.held_report is not None and getattr(error, "code", None) != "thread-race":
                raise history.held_report from None
            if state.thread < 0:
                raise
            if isinstance(error, KernelError):
                raise history.with_thread(self._root_cause(error)) from None
            error.add_note(f"in {history.running_thread}")
            raise
        finally:
            _RUNNING.reset(tokens[0])
            HISTORY.reset(tokens[1])
            history.held_report = None
            self.has_polled = (self.has_polled or bool(state.polled)) and bool(state.acquired)
            self.has_waited = bool(state.waited)
            shadow.users.remove(state)
            _keep(_idle_states, state)
            if self._shared is not None and self.core is None:
                _keep(_idle_memories, self._shared)

    def _root_cause(self, error: KernelError) -> KernelError:
        if error.code != "bad-operand" or self.state.operand_mark <= 0:
            return error
        use = site_at("an operation faults on", error.line)
        return marks.explained(self.history, use, self.state.operand_mark)[0]

    def frames(self, size: int) -> int:
        """The address of `size` bytes, where compiled code keeps the variables of stopped threads."""
        if size:
            self._frames = np.empty(size, U8)
        return address_of(self._frames) if size else 0

    def is_written(self, buffer: Buffer, written: tuple[Buffer, ...]) -> bool:
        """Whether a buffer overlaps any that the function may write; only then can its reads race."""
        self.history.buffers.setdefault(buffer, 0)
        return any(each.start < buffer.end and buffer.start < each.end for each in written)

    def shared(self, declaration: ArrayDeclaration) -> Buffer:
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
                self.state.shared, self.state.shared_size = memory.start, memory.used
        return memory.arrays[key]

    def require_room(self, static: int, line: Line | None = None) -> None:
        if self.core is not None:
            self.core.part(_KeptForTheKernel)
        _require_room(static, self.grid.dynamic, self.core, line)

    def local(self, declaration: ArrayDeclaration) -> Buffer:
        """The arrays of all threads."""
        if declaration not in self._locals:
            self._locals[declaration] = LocalArrays(declaration, self.threads)
            self.history.buffers[self._locals[declaration].buffer] = declaration.stride
        return self._locals[declaration].buffer

    def _threads_in(self, lanes: Any) -> list[int]:
        return [t for t in range(self.threads) if lanes[t // s.WARP] >> t % s.WARP & 1]

    def attend(self, verdict: int) -> None:
        """Does what `schedule.next_lanes` asks for."""
        state = self.state
        if self.history.held_report is not None:
            raise self.history.held_report
        if verdict == schedule.DIVERGED:
            self._report_divergence()
            schedule.pass_barrier(self.address)
        else:
            state.thread, self.has_paused = -1, True
            self.has_polled |= bool(state.polled)
            self._wait(self, self._is_stuck())
            state.polled = state.progress = state.counted_polls = 0

    def _is_stuck(self) -> bool:
        if self.state.progress:
            self._polls = self._idle_turns = 0
            return False
        self._polls += self.state.counted_polls
        self._idle_turns += 1
        in_all, each = _PATIENCE[options().engine]
        blocks = min(math.prod(self.grid.shape), _MOST_RESIDENT)
        passes = self._idle_turns * schedule.SWEEPS_PER_TURN * PASSES_PER_TURN
        return not self.state.counted_polls or (self._polls * blocks >= in_all and passes >= each)

    def _report_divergence(self) -> None:
        state, barriers = self.state, self.history.sites.barriers
        arrived = {thread: state.barrier_site[thread] for thread in self._threads_in(state.ready)}
        first, site = next(iter(arrived.items()))
        returned = set(self._threads_in(state.returned))
        absent = [t for t in range(self.threads) if arrived.get(t, site if t in returned else None) != site]
        who = self.history.name(state.block, absent[0])
        notes: list[Note] = [(f"{who} has run to the end of the function without it", None)]
        if absent[0] in arrived:
            notes = [(f"{who} waits at another barrier", barriers[arrived[absent[0]]].line)]
        state.thread = first
        message = f"asc_syncthreads waits for {len(absent)} of the block's {self.threads} threads, which never reach it"
        fix = "move the barrier out of the branch, and give every thread the same number of loop passes"
        report("sync-misuse", message, line=barriers[site].line, notes=notes, fix=fix)

    def waiting_loop(self) -> tuple[str, Line]:
        """A thread that has yielded, and the loop that it is in."""
        thread = self._threads_in(self.state.ready)[0]
        place = [row[thread] for row in self.state.places]
        return self.history.name(self.state.block, thread), self.history.sites.loops[place[place.index(0) - 1] >> 32]
