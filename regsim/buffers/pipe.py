"""`TPipe`, which hands out a core's memories and its event ids."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from regsim.absent import absent_method
from regsim.arch import EVERY_ARCH, PIPE_MTE2, PIPE_MTE3, PIPE_V, Hardware, TPosition
from regsim.buffers.arenas import Arena
from regsim.buffers.handover import NO_MUTEX, OWN_MUTEX
from regsim.buffers.maps import MemoryMap
from regsim.buffers.pools import TBufPool, open_pool
from regsim.buffers.queues import TQueBind
from regsim.buffers.scratch import TBuf
from regsim.buffers.state import reinitialise
from regsim.buffers.tensors import GlobalTensor, LocalTensor, local_position, room_up_to, static_buffer
from regsim.errors import KernelError, bad_operand
from regsim.formats import U32_MAX, uint32_t
from regsim.isa import KERNEL, QUERY, Out, instruction
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.unit import current_core
from regsim.sites import Site
from regsim.state import handles
from regsim.state.running import CORE, running_core
from regsim.state.signals import JOINS, SIGNALS, WAITS
from regsim.sync import flags
from regsim.sync.events import EventId, HardEvent
from regsim.sync.ids import Ids, mutex_address

__all__ = ["GetTPipePtr", "PopStackBuffer", "TPipe"]

MOST_BUFFERS = 64
_TSCM, _L1 = TPosition.TSCM, Hardware.L1
#: On a cube core a pipe keeps these ids of M_MTE1 with their flags up, for the two sides of L0 and the bias table.
_CUBE_IDS = range(3)


class _Live:
    def __init__(self, core: Core) -> None:
        self.pipe: TPipe | None = None
        self._core = core

    def finish(self) -> None:
        if self.pipe is not None and self._core.role.kind == "cube":
            flags.lower_kept(self._core, HardEvent.M_MTE1, _CUBE_IDS)


class TPipe(Arena):
    """Hands out local memory and event ids. A core has one live pipe: making another destroys the first."""

    _most_buffers, _too_many_fix = MOST_BUFFERS, "allocate one large buffer, and split it by hand"
    GetBaseAddr = absent_method("GetBaseAddr")
    #: `dma.spilling` gives the pipe these three calls, which use the workspace `_spm`.
    InitSpmBuffer: ClassVar[Callable[..., None]]
    WriteSpmBuffer: ClassVar[Callable[..., None]]
    ReadSpmBuffer: ClassVar[Callable[..., None]]
    _spm: GlobalTensor | None = None
    _ended: Site | None = None

    @instruction(KERNEL, only_on=EVERY_ARCH)
    def __init__(self) -> None:
        core = running_core()
        reinitialise(core)
        self._start(core)

    def _start(self, core: Core) -> None:
        live = core.part(_Live)
        if live.pipe is not None:
            live.pipe._end(core)
            core.drain()
        live.pipe, self._ended = self, None
        self._empty(core)
        if core.role.kind == "cube":
            self._take_cube_ids(core)
            flags.raise_kept(core, HardEvent.M_MTE1, _CUBE_IDS)

    def _map(self) -> MemoryMap | None:
        """Only a live pipe on its own core can say what the memories hold."""
        core = CORE.get()
        return MemoryMap(core) if core is not None and live_pipe(core) is self else None

    def __repr__(self) -> str:
        return "<a TPipe that is not live>" if (shown := self._map()) is None else shown.text("TPipe")

    def _repr_html_(self) -> str | None:
        return None if (shown := self._map()) is None else shown.html("TPipe")

    def _take_cube_ids(self, core: Core) -> None:
        for _ in _CUBE_IDS:
            core.part(Ids).take_event_id(HardEvent.M_MTE1)

    def _empty(self, core: Core) -> None:
        self._clear()
        core.part(Ids).clear()
        #: Changes whenever the pipe takes its memory back.
        self._era = object()
        self._tbufs: dict[TBuf, None] = {}
        #: The bytes at the top of L1 that TSCM queues have taken.
        self._tscm = 0

    def _release(self, core: Core) -> None:
        for ring in core.part(Ids).queues:
            ring.release(core)  # type: ignore[attr-defined]
        for buf in self._tbufs:
            buf._released = core.site
        self._empty(core)

    def _end(self, core: Core) -> None:
        self._release(core)
        live = core.part(_Live)
        live.finish()
        self._ended, live.pipe = core.site, None

    def _bounds(self, core: Core, hardware: Hardware, size: int = 0) -> tuple[int, int]:
        last = room_up_to(core, hardware, self._next.get(hardware, 0) + size)
        return 0, last - self._tscm if hardware is _L1 else last

    def _reserve(self, core: Core, position: TPosition, size: int, name: str) -> int:
        if position is not _TSCM:
            return Arena._reserve(self, core, position, size, name)
        # The two vector cores of a block share one L1, so each leaves room for the other.
        sharers = 2 if core.launch.kind == "mix" and core.role.kind == "vector" else 1
        self._require_room(core, Hardware.L1, sharers * size)
        self._tscm += sharers * size
        self._grants.append((Hardware.L1, name, sharers * size, core.site))
        return self._bounds(core, Hardware.L1)[1] + core.role.sub_index * size

    def _mutexes(self, core: Core, que: TQueBind, count: int) -> Sequence[int]:
        if not core.chip.has_regbase:
            return [NO_MUTEX] * count
        path = que._regsim_path
        if path.position is _TSCM:
            if handles.source_of(path.forward) != PIPE_MTE2:
                return [OWN_MUTEX] * count
        elif core.role.kind != "vector":
            return [NO_MUTEX] * count
        return core.part(Ids).take_mutex_ids(count)

    def _live_pipe(self, core: Core) -> TPipe:
        if core.part(_Live).pipe is not self:
            notes = [] if self._ended is None else [(f"{self._ended.name} ended it here", self._ended.line)]
            fix = "a core has one live TPipe at a time: pass it around, or call GetTPipePtr"
            raise KernelError("buffer-misuse", f"{core.site.name} uses a TPipe that is not live", notes=notes, fix=fix)
        return self

    @instruction(KERNEL, templates="T U", only_on=EVERY_ARCH)
    def InitBufPool(self, buf_pool: TBufPool, len: uint32_t, share_buf: TBufPool | None = None) -> bool:
        """Gives a pool `len` fresh bytes, or all those of `share_buf`.

        On arch 3510 a pool with fresh bytes takes `buf_id_size` of the 28 mutex ids.
        """
        open_pool(running_core(), self, buf_pool, len, share_buf)
        return True

    @instruction(KERNEL, only_on=EVERY_ARCH)
    def Init(self) -> None:
        """Makes this the core's live pipe again, with nothing allocated."""
        core = running_core()
        if core.part(_Live).pipe is not self:
            self._start(core)
            return
        self._release(core)
        if core.role.kind == "cube":
            self._take_cube_ids(core)

    @instruction(KERNEL, only_on=EVERY_ARCH)
    def Reset(self) -> None:
        """Waits for the flags of freed buffers, takes back all memory and ids, and calls `InitSocState`.

        On the vector cores of arch 3510, which have no such flags, it orders V before MTE3, and puts a barrier on
        MTE2 and on MTE3. It orders nothing else: a copy in may still overtake earlier vector work.
        """
        core = running_core()
        self._live_pipe(core)._release(core)
        if core.chip.has_regbase and core.role.kind == "vector":
            ids, mutex = core.part(Ids), mutex_address(core, 0)
            ids.pass_point(mutex, PIPE_V, SIGNALS | JOINS)
            ids.pass_point(mutex, PIPE_MTE3, WAITS | SIGNALS | JOINS)
            for pipe in (PIPE_MTE2, PIPE_MTE3):
                core.wait(pipe, core.signal(pipe))
        reinitialise(core)

    @instruction(KERNEL, only_on=EVERY_ARCH)
    def Destroy(self) -> None:
        """Ends the pipe, and waits for all of the core's pipes."""
        core = running_core()
        if self._ended is None:
            self._live_pipe(core)._end(core)
        core.drain()

    @instruction(KERNEL, only_on=EVERY_ARCH)
    def DestroyWithoutPipeAll(self) -> None:
        """Ends the pipe, waiting only for the flags of freed buffers. The vector cores of arch 3510 have none."""
        core = running_core()
        if self._ended is None:
            self._live_pipe(core)._end(core)

    def _ids(self) -> Ids:
        core = running_core()
        self._live_pipe(core)
        return core.part(Ids)

    @instruction(KERNEL, templates="evt", only_on=EVERY_ARCH)
    def FetchEventID(self, evt: HardEvent) -> int:
        """The lowest id that neither a queue nor `AllocEventID` holds. It is not taken, so use it at once."""
        return self._ids().free_event_id(evt)

    @instruction(KERNEL, templates="evt", only_on=EVERY_ARCH)
    def AllocEventID(self, evt: HardEvent) -> int:
        """Takes the lowest free id of an event, until `ReleaseEventID`."""
        return self._ids().take_event_id(evt)

    @instruction(KERNEL, templates="evt", only_on=EVERY_ARCH)
    def ReleaseEventID(self, evt: HardEvent, id: EventId) -> None:
        """Returns an id that `AllocEventID` took; any other id is left as it is."""
        self._ids().release_event_id(evt, id)


@instruction(QUERY)
def GetTPipePtr() -> TPipe:
    """The running core's live `TPipe`."""
    pipe = live_pipe(current_core("GetTPipePtr"))
    if pipe is None:
        raise bad_operand("GetTPipePtr finds no live TPipe", "make one with TPipe() first")
    return pipe


def live_pipe(core: Core) -> TPipe | None:
    return core.part(_Live).pipe


def stack_buffer(core: Core, pipe: TPipe, position: TPosition, name: str, most: int = U32_MAX) -> Buffer:
    """What a pipe has not allocated of a memory, up to `most` bytes."""
    hardware = local_position(position)
    start, end = pipe._next.get(hardware, 0), min(core.chip.usable(hardware), pipe._bounds(core, hardware)[1])
    return static_buffer(core, position, start, min(max(end - start, 0), most), name)


@instruction(KERNEL, templates="T pos", only_on=EVERY_ARCH)
def PopStackBuffer(pop_local: Out[LocalTensor], *, pos: TPosition = TPosition.LCM) -> bool:
    """Points a tensor at all that the live `TPipe` has not allocated of a memory. Returns whether any is left."""
    buffer = stack_buffer(running_core(), GetTPipePtr(), pos, "the stack buffer")
    pop_local._point_at(LocalTensor.at(buffer, buffer.start, pop_local.dtype))
    return buffer.end > buffer.start
