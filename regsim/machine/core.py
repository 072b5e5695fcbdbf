"""One core while it runs a block: its memories, its clocks, and the checked path to memory."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from types import MethodType
from typing import TYPE_CHECKING, Any, TypeVar

from regsim.arch import BLOCK, PIPE_S, PIPE_V, PIPES, Chip, Hardware, pipe_t
from regsim.errors import Error, bad_operand
from regsim.formats import S64
from regsim.lanes.control import routine
from regsim.lanes.memory import load_word, store, store_word
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, select
from regsim.machine import ordering, scalar_unit, signals
from regsim.machine import records as r
from regsim.machine.ctrl import DEFAULT_CTRL
from regsim.machine.issue import Issuer, issue
from regsim.machine.memories import ARRAY_LOANS, NO_READING, NO_WRITING, LocalMemory, aligned_zeros
from regsim.machine.observer import OBSERVE
from regsim.machine.pointer import Pointer, View
from regsim.machine.signals import Remote, Signal, merge_remote
from regsim.sites import numbered

if TYPE_CHECKING:
    from regsim.machine.scheduler import Launch

Part = TypeVar("Part")
_MOST_IDLE_CORES = 8


@dataclass(frozen=True, slots=True)
class Role:
    """A core's place in a launch. `number` is unique in it; `index` is what GetBlockIdx returns."""

    number: int = 0
    kind: str = "vector"
    index: int = 0
    group: int = 0
    sub_index: int = 0


@routine
def _begin_block(state: Vec, orders_vector_pipe: Vec) -> None:
    now = load_word(state + r.NOW) + r.TICK
    for offset in (r.NOW, r.BLOCK_START):
        store_word(state + offset, now)
    store(state + r.KNOWN, now.broadcast(64))
    store(state + r.RELEASED, now.broadcast(8))
    store_word(state + r.known(PIPE_S, PIPE_S), r.NEVER)
    store_word(state + r.known(PIPE_V, PIPE_V), select(orders_vector_pipe != 0, r.NEVER, now))
    store_word(state + r.FUNCTION_START, r.NEVER)
    store(state + r.AR, Vec.of([0, 0, -1, -1, 0, 0, 0, 0], S64))


class Core(Issuer):
    """As a `Unit` it is the scalar unit, which issues the instructions of a kernel body.

    An instruction calls `UNIT.get().issue(name)`, then `access` for each operand, and then does its work.
    """

    launch: Launch
    role: Role

    def __init__(self, chip: Chip) -> None:
        self.chip = chip
        self._state = aligned_zeros(r.STATE_SIZE)
        self.state = self._state.ctypes.data
        #: The native state, as a list of words.
        self.words = memoryview(self._state.data).cast("q")
        self.ub = LocalMemory(Hardware.UB, chip.sizes[Hardware.UB])
        self.memories = {Hardware.UB: self.ub}
        self.words[r.NOW] = r.IDENTITY
        self.words[r.UB // r.WORD] = self.ub.base
        self.site, self.unsettled, self.observer = numbered(0), [], None
        self.parts: dict[type, Any] = {}
        self.issue = MethodType(issue.native, self)  # type: ignore[method-assign]

    def begin(self, launch: Launch, role: Role, fresh_ub: bool = True) -> None:
        """Starts a block. A caller that passes `fresh_ub=False` resets UB itself."""
        self.launch, self.role, self.checks, self.ctrl = launch, role, bool(launch.checks), DEFAULT_CTRL
        if role.number == 0:
            ARRAY_LOANS.begin_launch()
        self.auto_sync = launch.auto_sync and role.kind == "vector"
        self.remote: list[Remote | None] = [None] * len(PIPES)
        for memory in self.memories.values():
            if fresh_ub or memory is not self.ub:
                memory.reset()
        if not 0 <= self.words[r.NOW] < r.LAST_TIME // 2:
            self.words[r.NOW] = r.IDENTITY
            for memory in self.memories.values():
                memory.forget_accesses()
        _begin_block.native(self.state, self.chip.orders_vector_pipe or self.auto_sync)
        observe = OBSERVE.get()
        self.observer = None if observe is None else observe(self)

    def finish(self) -> None:
        """The block has returned: each part may now report what was left undone."""
        self.settle()
        for part in list(self.parts.values()):
            if hasattr(part, "finish"):
                part.finish()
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
            buffer.misaligned(self.site.name, start, align)
        if low < buffer.start or high > buffer.end or buffer.forbids & (NO_WRITING if writes else NO_READING):
            buffer.complain(self.site.name, low, high, writes)
        if self.checks:
            if rows > 1 and (pitch == size or pitch == 0):
                memory.track(self, pipe, low, high - low, 1, 0, writes, flags)
            else:
                memory.track(self, pipe, start, size, rows, pitch, writes, flags)
        if self.observer is not None:
            self.observer.access(pipe, view, size, rows, pitch, writes)
        return memory.base + start

    def signal(self, pipe: pipe_t) -> Signal:
        """Stands for the moment when the pipe has finished all that was issued to it so far."""
        return signals.signal.native(self, pipe)

    def wait(self, pipe: pipe_t, signal: Signal) -> None:
        """Holds the pipe's later instructions until that moment."""
        signals.wait.native(self, pipe, signal)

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
        if self.observer is not None:
            self.observer.drain()

    def read_scalar(self, pointer: Pointer, raw: bool = True) -> Number:
        return scalar_unit.read(self.issue("a scalar read" if raw else "GetValue"), pointer, raw)

    def write_scalar(self, pointer: Pointer, value: Number, raw: bool = True) -> None:
        scalar_unit.write(self.issue("a scalar write" if raw else "SetValue"), pointer, value, raw)


class _Idle(threading.local):
    def __init__(self) -> None:
        self.cores: dict[Chip, list[Core]] = {}


_idle = _Idle()


def take_core(chip: Chip) -> Core:
    """Cores are reused, since making one touches a megabyte."""
    cores = _idle.cores.get(chip)
    return cores.pop() if cores else Core(chip)


def return_core(core: Core) -> None:
    core.parts.clear()
    core.unsettled.clear()
    for memory in core.memories.values():
        memory.loans.end()
    core.observer = None
    with suppress(AttributeError):  # Ctrl-C may have come before `begin`
        del core.launch
    cores = _idle.cores.setdefault(core.chip, [])
    if len(cores) < _MOST_IDLE_CORES:
        cores.append(core)
    else:
        del core.issue  # which refers to the core, and would keep its memory until the next collection
