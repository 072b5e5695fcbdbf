"""`TBufPool`, a range of memory that is handed out again in each stage of a kernel."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from regsim.arch import EVERY_ARCH, MEMORY_OF, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_V, Hardware, TPosition, round_up
from regsim.buffers.arenas import Arena
from regsim.buffers.handover import NO_MUTEX, OWN_MUTEX
from regsim.buffers.queues import TQueBind
from regsim.buffers.rings import Ring
from regsim.errors import KernelError, bad_operand
from regsim.formats import uint32_t
from regsim.isa import ANYWHERE, KERNEL, Within, instruction
from regsim.machine.core import Core
from regsim.options import report
from regsim.sites import Site
from regsim.state.running import running_core
from regsim.sync.ids import Ids

if TYPE_CHECKING:
    from regsim.buffers.pipe import TPipe

__all__ = ["TBufPool"]

MOST_POOL_BUFFERS = 16


class TBufPool(Arena):
    """A range of UB or L1, or on arch 3510 of L0C, with up to `buf_id_size` buffers.

    Pools can nest, and can share memory between stages.
    """

    _too_many_fix = f"raise the pool's buf_id_size, which can be up to {MOST_POOL_BUFFERS}"
    _pipe: TPipe | None = None
    #: What the pipe had as its `_era` when it gave the memory.
    _era: object
    _range: tuple[int, int]
    #: On arch 3510: the mutex ids of the pool that no queue has taken.
    _free_mutex_ids: list[int]
    _rings: list[Ring]
    #: On arch 2201: the Reset at which the pool forgot its start.
    _emptied: Site | None

    @instruction(ANYWHERE, templates="pos buf_id_size")
    def __init__(self, pos: TPosition, buf_id_size: Annotated[int, Within(1, MOST_POOL_BUFFERS)] = 4) -> None:
        self._position, self._hardware, self._most_buffers = pos, MEMORY_OF[pos], buf_id_size
        if self._hardware not in (Hardware.UB, Hardware.L1, Hardware.L0C):
            raise bad_operand(f"a TBufPool lies in UB, L1 or L0C, not in {self._hardware.name}")

    def _bounds(self, core: Core, hardware: Hardware, size: int = 0) -> tuple[int, int]:
        if hardware is not self._hardware:
            raise bad_operand(f"{core.site.name} needs {hardware.name}, but the pool lies in {self._hardware.name}")
        if self._emptied is not None:
            notes = [("Reset took its memory away here", self._emptied.line)]
            message = (
                f"{core.site.name} uses a TBufPool after Reset, which on arch {core.chip.arch} moves it to address 0"
            )
            report("buffer-misuse", message, notes=notes, fix="call InitBufPool again, or use a pool that shares it")
            self._emptied, self._range = None, (0, self._range[1] - self._range[0])
        return self._range

    def _live_pipe(self, core: Core) -> TPipe:
        if self._pipe is None or self._pipe._live_pipe(core)._era is not self._era:
            raise bad_operand(f"{core.site.name} uses a TBufPool that has no memory", "call InitBufPool first")
        return self._pipe

    def _mutexes(self, core: Core, que: TQueBind, count: int) -> Sequence[int]:
        if not core.chip.has_regbase or core.role.kind != "vector":
            return [NO_MUTEX] * count
        if self._hardware is not Hardware.UB:
            return [OWN_MUTEX] * count
        free = self._free_mutex_ids
        if count > len(free):
            message = f"InitBuffer needs {count} mutex ids, but the pool has {len(free)} left"
            fix = "raise buf_id_size: a nested pool has only the ids that its parent had left, and Reset returns none"
            report("capacity", message, fix=fix)
        taken, self._free_mutex_ids = free[:count], free[count:]
        return [*taken, *[OWN_MUTEX] * (count - len(taken))]

    def _give(self, core: Core, que: TQueBind, places: Sequence[Sequence[int]]) -> None:
        super()._give(core, que, places)
        self._rings = [*(each for each in self._rings if each.entries), que._regsim_ring]  # type: ignore[list-item]

    @instruction(KERNEL, templates="T U", only_on=EVERY_ARCH)
    def InitBufPool(self, buf_pool: TBufPool, len: uint32_t, share_buf: TBufPool | None = None) -> bool:
        """Gives a pool, whose `buf_id_size` is at most this one's, `len` fresh bytes, or all those of `share_buf`."""
        core = running_core()
        if buf_pool is self or share_buf is self:
            raise bad_operand("InitBufPool takes other pools than the one that it is called on")
        self._live_pipe(core)
        _require_buffer_ids(buf_pool, self, "it is part of")
        open_pool(core, self, buf_pool, len, share_buf)
        return True

    @instruction(KERNEL, only_on=EVERY_ARCH)
    def Reset(self) -> None:
        """Ends a stage, and starts allocating from the pool's start again. Its queues stay usable.

        It waits for the flags of freed buffers. On arch 3510 a pool in UB has no flags: it puts a barrier on each of
        MTE2, MTE3 and V. On arch 2201 the pool forgets its start, so it needs `InitBufPool` again unless that was 0.
        """
        core = running_core()
        self._live_pipe(core)
        for ring in self._rings:
            ring.wait_for_freed_buffers(core)
            ring.is_kept = False
        self._clear()
        if not core.chip.has_regbase:
            self._emptied = core.site if self._range[0] else None
        elif self._hardware is Hardware.UB:
            for pipe in (PIPE_MTE2, PIPE_MTE3, PIPE_V):
                core.wait(pipe, core.signal(pipe))
        else:
            core.wait(PIPE_MTE2, core.signal(PIPE_MTE1))


def _require_buffer_ids(pool: TBufPool, other: TBufPool, relation: str) -> None:
    if pool._most_buffers > other._most_buffers:
        message = f"InitBufPool is given a pool of {pool._most_buffers} buffers, "
        message += f"but the pool that {relation} has {other._most_buffers}"
        report("capacity", message, fix="lower its buf_id_size, or raise that of the other pool")


def open_pool(core: Core, parent: Arena, pool: TBufPool, length: int, shared: TBufPool | None) -> None:
    """`InitBufPool`, of a pipe or of a pool."""
    pipe, size = parent._live_pipe(core), round_up(length)
    if pool._hardware is Hardware.L0C:
        core.chip.require(3510, "TBufPool in L0C")
    if shared is not None:
        shared._live_pipe(core)
        start, end = shared._bounds(core, pool._hardware)
        if size > end - start:
            message = f"InitBufPool asks for {size} bytes of a pool that has {end - start}"
            raise KernelError("capacity", message, fix="initialise the larger pool first, and share that")
        if core.chip.has_regbase:
            _require_buffer_ids(pool, shared, "it shares")
    else:
        start = parent._reserve(core, pool._position, size, "a TBufPool")
        end = start + size
    lender = shared or parent
    if isinstance(lender, TBufPool):
        ids = list(lender._free_mutex_ids)
    else:
        ids = core.part(Ids).take_mutex_ids(pool._most_buffers * core.chip.has_regbase)
    pool._pipe, pool._era, pool._range, pool._free_mutex_ids = pipe, pipe._era, (start, end), ids
    pool._rings, pool._emptied = [], None
    pool._clear()
