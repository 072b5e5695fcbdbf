"""One core while it runs a block: its memories, its clocks, and the checked path to memory."""

from __future__ import annotations

import mmap
import threading
from collections import defaultdict
from collections.abc import Callable
from ctypes import addressof, sizeof
from dataclasses import dataclass
from sys import _getframe
from typing import TYPE_CHECKING, Any, TypeVar

from regsim.arch import BLOCK, PIPE_S, PIPE_V, PIPES, Chip, Hardware, pipe_t
from regsim.checker.local import ordering
from regsim.checker.local.hazards import UnorderedPair
from regsim.errors import Error, bad_operand
from regsim.lanes.control import routine
from regsim.lanes.memory import fill, store
from regsim.lanes.numbers import Number
from regsim.lanes.structures import Fields
from regsim.lanes.vector import Vec, select
from regsim.machine import access, local_access, scalar_unit
from regsim.machine.buffer_table import BufferTable
from regsim.machine.issue import LATEST_SITES, begin_instruction, site_of
from regsim.machine.memories import NO_READING, NO_WRITING, LocalMemory, aligned_zeros
from regsim.machine.observer import OBSERVE
from regsim.machine.pointer import Pointer, View
from regsim.machine.unit import Unit
from regsim.sites import Site, numbered
from regsim.state import records as r
from regsim.state import signals
from regsim.state.ctrl import DEFAULT_CTRL
from regsim.state.handles import BufferRecords
from regsim.state.signals import Remote, Signal, merge_remote

if TYPE_CHECKING:
    from regsim.machine.scheduler import Launch

Part = TypeVar("Part")
_MOST_IDLE_CORES = 8
#: A core that has come so far starts its time again with its next block.
_FRESH_START = r.LAST_TIME // 2
_NO_PLACE: Any = None, 0, None


@dataclass(frozen=True, slots=True)
class Role:
    """A core's place in a launch. `number` is unique in it; `index` is what GetBlockIdx returns."""

    number: int = 0
    kind: str = "vector"
    index: int = 0
    group: int = 0
    sub_index: int = 0


@routine
def _begin_block(state: Vec, orders_vector_pipe: Vec, number: Vec, is_vector_core: Vec, checks: Vec) -> None:
    core = Fields(r.CoreState, state)
    core.now = core.block_start = now = core.now + r.TICK
    store(core.known.address, now.broadcast(64))
    store(core.released.address, now.broadcast(8))
    core.known[PIPE_S][PIPE_S] = core.function_start = r.NEVER
    core.known[PIPE_V][PIPE_V] = select(orders_vector_pipe != 0, r.NEVER, now)
    core.number, core.is_vector_core, core.checks = number, is_vector_core, checks
    core.buffer_count = 0
    core.mask_mode, core.mask_low, core.mask_high = 0, -1, -1
    fill(state + r.AR, 0, r.STATE_SIZE - r.AR)


class Core(Unit):
    """As a `Unit` it is the scalar unit, which issues the instructions of a kernel body.

    An instruction calls `UNIT.get().issue(name)`, then `access` for each operand, and then does its work.
    """

    # Python reads a slot many times as fast as an attribute for which the class has a default.
    __slots__ = (
        "observer", "timer", "shortcuts", "state", "site", "unsettled", "checks", "ctrl", "remote", "role", "parts",
    )  # fmt: skip

    launch: Launch
    role: Role
    #: The table of buffers while nothing observes its ordering, and all its pipes know the same of other cores. Then
    #: the native clocks are all that a queue has to pass on, so its calls may take shortcuts. Otherwise None.
    shortcuts: BufferTable | None
    #: The observer, if it times the ordering.
    timer: Any

    def __init__(self, chip: Chip) -> None:
        self.chip = chip
        #: The native state: as a structure, as its address, and as a list of words.
        self.record = r.CoreState.from_buffer(memory := aligned_zeros(r.STATE_SIZE).data)
        self.state = addressof(self.record)
        self.words = memory.cast("q")
        self._signal = memoryview(self.record.signal)
        # Few entries are ever used, and an anonymous mapping costs nothing for the rest.
        self.buffer_records = BufferRecords.from_buffer(mmap.mmap(-1, sizeof(BufferRecords), access=mmap.ACCESS_COPY))
        self.ub = LocalMemory(Hardware.UB, chip.sizes[Hardware.UB])
        self.memories = {Hardware.UB: self.ub}
        self.record.now, self.record.ub, self.record.buffers = r.IDENTITY, self.ub.base, addressof(self.buffer_records)
        self.buffers = BufferTable(self)
        #: The instruction being issued.
        self.site: Site = numbered(0)
        #: Checks that wait for the current instruction to have been carried out.
        self.unsettled: list[Callable[[], None]] = []
        self.parts: dict[type, Any] = {}
        self.observer = self.timer = self.shortcuts = None

    def begin(self, launch: Launch, role: Role, fresh_ub: bool = True) -> None:
        """Starts a block. A caller that passes `fresh_ub=False` resets UB itself."""
        self.launch, self.role = launch, role
        self.checks, self.ctrl = bool(launch.checks), DEFAULT_CTRL
        is_vector_core = role.kind == "vector"
        self.auto_sync = launch.auto_sync and is_vector_core
        #: What each pipe has heard from other cores. It changes only through `wait` and `drain`.
        self.remote: list[Remote | None] = [None] * len(PIPES)
        for memory in self.memories.values():
            if fresh_ub or memory is not self.ub:
                memory.reset()
        if not 0 <= self.words[r.NOW] < _FRESH_START:
            self.words[r.NOW] = r.IDENTITY
            for memory in self.memories.values():
                memory.forget_accesses()
        is_ordered = self.chip.orders_vector_pipe or self.auto_sync
        _begin_block.native(self.state, is_ordered, role.number, is_vector_core, self.checks)
        observe = OBSERVE.get()
        self.observer = None if observe is None else observe(self)
        self.timer = self.observer if self.observer is not None and self.observer.times_ordering else None
        self.shortcuts = self.buffers if self.observer is None else self._shortcuts()

    def _shortcuts(self) -> BufferTable | None:
        return self.buffers if self.observer is None or not self.observer.watches_ordering else None

    def issue(self, name: str) -> Core:
        """Begins an instruction, for a caller that is regsim's own function."""
        if self.unsettled:
            self.settle()
        frame, begin = _getframe(2), begin_instruction.native
        code, number, site = LATEST_SITES[name].get(frame.f_lasti, _NO_PLACE)
        if code is not frame.f_code:
            site = site_of(name, frame)
            number = site.number
        self.site = site
        begin(self.state, number)
        if self.observer is not None:
            self.observer.issue(site)
        return self

    def finish(self) -> None:
        """The block has returned: each part may now report what was left undone."""
        if self.unsettled:
            self.settle()
        for part in [*self.parts.values()]:
            if hasattr(part, "finish"):
                part.finish()
        if self.unsettled:
            self.settle()
        if self.observer is not None:
            self.observer.finish()

    def part(self, kind: Callable[[Core], Part]) -> Part:
        """The state that a family of instructions keeps for this block, made at first use."""
        part = self.parts.get(kind)  # type: ignore[call-overload]
        if part is None:
            part = self.parts[kind] = kind(self)  # type: ignore[index]
        return part

    def memory(self, hardware: Hardware) -> LocalMemory:
        if hardware not in self.memories:
            self.memories[hardware] = LocalMemory(hardware, self.chip.sizes[hardware])
        return self.memories[hardware]

    def refuse(self, name: str) -> Error:
        return bad_operand(f"{name} runs only inside a vector function", "decorate the function with @rs.simd_vf")

    def settle(self) -> None:
        checks, self.unsettled = self.unsettled, []
        for check in checks:
            check()

    def access(
        self,
        pipe: pipe_t,
        view: View,
        size: int,
        writes: bool,
        rows: int = 1,
        pitch: int = 0,
        align: int = BLOCK,
        flags: int = 0,
    ) -> int:
        """Checks and records an operand: `rows` runs of `size` bytes, `pitch` apart. Returns its host address.

        Once this returns the bytes are inside their memory, and their undefined bits are `memory.span` on.
        `flags` are those of `records`, such as `RAW`.
        """
        buffer, start = view.buffer, view.address
        memory = buffer.memory
        if size <= 0 or rows <= 0:
            return memory.base + buffer.start
        low, high = start, start + size
        if rows > 1:
            reach = (rows - 1) * pitch
            low, high = (low + reach, high) if pitch < 0 else (low, high + reach)
        if (start - memory.origin) % align:
            access.check_alignment(self.site.name, buffer, start, align)
        if low < buffer.start or high > buffer.end or buffer.forbids & (NO_WRITING if writes else NO_READING):
            access.check(self.site.name, buffer, low, high, writes)
        if self.checks:
            if rows > 1 and (pitch == size or pitch == 0):
                memory.track(self, pipe, low, high - low, 1, 0, writes, flags)
            else:
                memory.track(self, pipe, start, size, rows, pitch, writes, flags)
        if self.observer is not None:
            self.observer.access(pipe, view, size, rows, pitch, writes)
        return memory.base + start

    def resolve(self, pair: UnorderedPair) -> None:
        """The checker has found two accesses to a local memory with nothing to order them."""
        local_access.resolve(self, pair)

    def signal(self, pipe: pipe_t) -> Signal:
        """Stands for the moment when the pipe has finished all that was issued to it so far."""
        mark = None if self.observer is None else self.observer.signal(pipe)
        if not self.checks:
            return None, None, mark
        signals.signal.native(self.state, pipe)
        return self._signal.tobytes(), self.remote[pipe], mark

    def wait(self, pipe: pipe_t, signal: Signal) -> None:
        """Holds the pipe's later instructions until that moment."""
        clock, heard, mark = signal
        if clock is not None:
            signals.wait.native(self.state, pipe, clock)
        if heard is not None:
            self.hear(pipe, heard)
        if self.observer is not None:
            self.observer.wait(pipe, mark)

    def hear(self, pipe: pipe_t, heard: Remote) -> None:
        """The pipe learns how far other cores have got."""
        remote = self.remote
        for each in PIPES if pipe is PIPE_S else (pipe,):
            remote[each] = merge_remote(remote[each], heard)
        self.shortcuts = self._shortcuts() if remote.count(remote[0]) == len(remote) else None

    def broadcast(self, pipe: pipe_t) -> Signal:
        """A `signal` for other cores to `wait` on. After `drain`, that of PIPE_S covers every pipe."""
        clock, remote, mark = self.signal(pipe)
        if clock is not None:
            remote = merge_remote(remote, {self.role.number: tuple(memoryview(clock).cast("q"))})
        return None, remote, mark

    def drain(self) -> None:
        """Waits for every pipe."""
        if self.checks:
            ordering.drain.native(self.state)
            if any(self.remote):
                everything = None
                for remote in self.remote:
                    everything = merge_remote(everything, remote)
                self.remote = [everything] * len(PIPES)
                self.shortcuts = self._shortcuts()
        if self.observer is not None:
            self.observer.drain()

    def read_scalar(self, pointer: Pointer, raw: bool = True) -> Number:
        return scalar_unit.read(self.issue("a scalar read" if raw else "GetValue"), pointer, raw)

    def write_scalar(self, pointer: Pointer, value: Number, raw: bool = True) -> None:
        scalar_unit.write(self.issue("a scalar write" if raw else "SetValue"), pointer, value, raw)


class _Idle(threading.local):
    def __init__(self) -> None:
        self.cores: dict[Chip, list[Core]] = defaultdict(list)


_idle = _Idle()


def take_core(chip: Chip) -> Core:
    """Cores are reused, since making one touches a megabyte."""
    cores = _idle.cores[chip]
    return cores.pop() if cores else Core(chip)


def return_core(core: Core) -> None:
    core.parts.clear()
    core.unsettled.clear()
    if len(core.buffers.buffers) > 1:
        core.buffers.expire()
        core.buffers = BufferTable(core)
    core.observer = core.timer = core.shortcuts = None
    core.launch = None  # type: ignore[assignment]
    cores = _idle.cores[core.chip]
    if len(cores) < _MOST_IDLE_CORES:
        cores.append(core)
