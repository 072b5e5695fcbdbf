"""`TPipe` and `TBufPool`, which hand out local memory to queues and buffers."""

from __future__ import annotations

from typing import Any

from regsim.absent import absent_method
from regsim.arch import EVENT_IDS, Hardware, TPosition, round_up
from regsim.buffers.events import NO_ID, EventIds, EventPool
from regsim.buffers.queues import TQueBind
from regsim.buffers.scratch import Allocated, TBuf
from regsim.buffers.state import reinitialise
from regsim.buffers.tensors import LocalTensor, local_position, room_in, static_buffer, tensor_operand
from regsim.errors import KernelError, Note, bad_operand
from regsim.formats import U32_MAX
from regsim.lanes.numbers import describe, in_range
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.unit import UNIT, current_core, query
from regsim.options import report
from regsim.sites import Site
from regsim.sync.flags import HardEvent, event_operand

MOST_BUFFERS = 64
MOST_POOL_BUFFERS = 16


class _Arena:
    """Memory that is handed out from its start, in whole 32-byte blocks."""

    _most_buffers: int
    _too_many_fix: str

    def _clear(self) -> None:
        self._next: dict[Hardware, int] = {}
        self._buffer_count = 0
        self._grants: list[tuple[Hardware, str, int, Site]] = []

    def _bounds(self, core: Core, hardware: Hardware) -> tuple[int, int]:
        raise NotImplementedError

    def _live_pipe(self, core: Core) -> TPipe:
        raise NotImplementedError

    def _enrol(self, user: Allocated) -> None:
        raise NotImplementedError

    def _reserve(self, core: Core, hardware: Hardware, size: int, name: str) -> int:
        first, last = self._bounds(core, hardware)
        start = self._next.get(hardware, first)
        if start + size > last:
            grants = [each[1:] for each in self._grants if each[0] is hardware]
            notes: list[Note] = [(f"{what} takes {length} bytes", site.line) for what, length, site in grants]
            whole = hardware.name if isinstance(self, TPipe) else "the pool"
            message = f"{core.site.name} brings {whole} to {start + size - first} bytes, of {last - first}"
            raise KernelError("capacity", message, notes=notes, fix="use smaller tiles or fewer buffers")
        self._next[hardware] = start + size
        self._grants.append((hardware, name, size, core.site))
        return start

    def _allocate(self, core: Core, user: Allocated, count: int, size: Any) -> list[Buffer]:
        size = round_up(in_range(size, 0, U32_MAX, "InitBuffer's len"))
        self._count(count)
        start = self._reserve(core, local_position(user._position), count * size, user._label)
        return self._place(core, user, [(start + k * size, size) for k in range(count)])

    def _count(self, more: int) -> None:
        if self._buffer_count + more > self._most_buffers:
            message = f"InitBuffer makes {self._buffer_count + more} buffers, "
            message += f"but this {type(self).__name__} holds at most {self._most_buffers}"
            raise KernelError("capacity", message, fix=self._too_many_fix)
        self._buffer_count += more

    def _place(self, core: Core, user: Allocated, places: list[tuple[int, int]]) -> list[Buffer]:
        numbered = isinstance(user, TQueBind)
        names = (f"buffer {k} of {user._label}" if numbered else user._label for k in range(len(places)))
        return [static_buffer(core, user._position, *place, name) for place, name in zip(places, names, strict=True)]

    def _listed(self, core: Core, que: TQueBind, places: tuple[Any, ...]) -> list[Buffer]:
        if not all(isinstance(place, tuple) and len(place) == 2 for place in places):
            raise bad_operand("InitBuffer takes each buffer's place as a tuple (address, len)")
        self._count(len(places))
        what = "a buffer's address or len"
        return self._place(core, que, [tuple(in_range(n, 0, U32_MAX, what) for n in place) for place in places])

    def InitBuffer(
        self,
        que: TQueBind | TBuf | None = None,
        num: int | tuple[int, int] | None = None,
        len: int | tuple[int, int] | None = None,
        *addrs: tuple[int, int],
        buf: TBuf | None = None,
    ) -> bool:
        """`InitBuffer(que, num, len)` gives a queue `num` buffers of `len` bytes; `InitBuffer(buf, len)` fills a TBuf.

        Lengths are rounded up to 32. `pipe.InitBuffer(que, (address, len), ...)` places each buffer by hand.
        """
        core = UNIT.get().issue("InitBuffer")
        pipe, user = self._live_pipe(core), buf if que is None else que
        if isinstance(user, TBuf) and (num is None) != (len is None) and not addrs:
            user._buffer, user._released = self._allocate(core, user, 1, len if num is None else num)[0], None
        elif isinstance(user, TQueBind) and isinstance(num, tuple) and self is pipe:
            user._adopt(core, pipe._events, self._listed(core, user, (num,) if len is None else (num, len, *addrs)))
        elif isinstance(user, TQueBind) and len is not None and not addrs:
            user._adopt(core, pipe._events, self._allocate(core, user, in_range(num, 1, 255, "InitBuffer's num"), len))
        else:
            raise bad_operand(f"InitBuffer takes (queue, num, len) or (TBuf, len), not {describe(user)} with these")
        self._enrol(user)
        return True

    def InitBufPool(self, buf_pool: TBufPool, len: int, share_buf: TBufPool | None = None) -> bool:
        """Gives a pool `len` bytes: fresh ones, or with `share_buf` all of that pool's."""
        core = UNIT.get().issue("InitBufPool")
        pipe = self._live_pipe(core)
        for pool in (buf_pool,) if share_buf is None else (buf_pool, share_buf):
            if not isinstance(pool, TBufPool) or pool is self:
                raise bad_operand(f"InitBufPool takes another TBufPool, not {describe(pool)}")
        size = round_up(in_range(len, 0, U32_MAX, "InitBufPool's len"))
        if share_buf is None:
            start = self._reserve(core, buf_pool._hardware, size, "a TBufPool")
        else:
            share_buf._live_pipe(core)
            start, end = share_buf._bounds(core, buf_pool._hardware)
            if size > end - start:
                message = f"InitBufPool asks for {size} bytes of a pool that has {end - start}"
                raise KernelError("capacity", message, fix="initialise the larger pool first, and share that")
            size = end - start
        buf_pool._pipe, buf_pool._events, buf_pool._range = pipe, pipe._events, (start, start + size)
        buf_pool._emptied = None
        buf_pool._clear()
        return True


class _Live:
    def __init__(self, core: Core) -> None:
        self.pipe: TPipe | None = None


class TPipe(_Arena):
    """Hands out local memory and event ids. A core has one live pipe: making another destroys the first."""

    _most_buffers, _too_many_fix = MOST_BUFFERS, "allocate one large buffer, and split it by hand"
    InitSpmBuffer, WriteSpmBuffer, ReadSpmBuffer, GetBaseAddr = map(
        absent_method, ("InitSpmBuffer", "WriteSpmBuffer", "ReadSpmBuffer", "GetBaseAddr")
    )

    def __init__(self) -> None:
        core = UNIT.get().issue("TPipe")
        reinitialise(core)
        self._start(core)

    def _start(self, core: Core) -> None:
        live = core.part(_Live)
        if live.pipe is not None:
            live.pipe._end(core)
            core.drain()
        live.pipe = self
        self._ended: Site | None = None
        self._empty()

    def _empty(self) -> None:
        self._clear()
        self._events = EventPool()
        self._users: dict[Allocated, None] = {}

    def _release(self, core: Core) -> None:
        for user in self._users:
            if isinstance(user, TQueBind):
                user._await_frees(core)
            user._released = core.site
        self._empty()

    def _end(self, core: Core) -> None:
        self._release(core)
        self._ended, core.part(_Live).pipe = core.site, None

    def _bounds(self, core: Core, hardware: Hardware) -> tuple[int, int]:
        return 0, room_in(core, hardware)

    def _live_pipe(self, core: Core) -> TPipe:
        if core.part(_Live).pipe is not self:
            notes = [] if self._ended is None else [(f"{self._ended.name} ended it here", self._ended.line)]
            fix = "a core has one live TPipe at a time: pass it around, or call GetTPipePtr"
            raise KernelError("buffer-misuse", f"{core.site.name} uses a TPipe that is not live", notes=notes, fix=fix)
        return self

    def _enrol(self, user: Allocated) -> None:
        self._users[user] = None

    def Init(self) -> None:
        """Makes this the core's live pipe again, with nothing allocated."""
        core = UNIT.get().issue("Init")
        if core.part(_Live).pipe is self:
            self._release(core)
        else:
            self._start(core)

    def Reset(self) -> None:
        """Waits for the flags of freed buffers, takes back all memory and event ids, and calls `InitSocState`.

        It is not a barrier: work on buffers that were not freed may still be running.
        """
        core = UNIT.get().issue("Reset")
        self._live_pipe(core)._release(core)
        reinitialise(core)

    def Destroy(self) -> None:
        """Ends the pipe, and waits for all of the core's pipes."""
        core = UNIT.get().issue("Destroy")
        if self._ended is None:
            self._live_pipe(core)._end(core)
        core.drain()

    def DestroyWithoutPipeAll(self) -> None:
        """Ends the pipe, waiting only for the flags of freed buffers."""
        core = UNIT.get().issue("DestroyWithoutPipeAll")
        if self._ended is None:
            self._live_pipe(core)._end(core)

    def _ids(self, core: Core, evt: HardEvent) -> EventIds:
        return self._live_pipe(core)._events[event_operand(core.site.name, evt)]

    def _lowest_free(self, core: Core, ids: EventIds) -> int:
        bit = ~ids.taken & ids.taken + 1
        if bit >= NO_ID:
            raise ids.exhausted(core.site.name)
        return bit.bit_length() - 1

    def FetchEventID(self, evt: HardEvent) -> int:
        """The lowest id that neither a queue nor `AllocEventID` holds. It is not taken, so use it at once."""
        core = UNIT.get().issue("FetchEventID")
        return self._lowest_free(core, self._ids(core, evt))

    def AllocEventID(self, evt: HardEvent) -> int:
        """Takes the lowest free id of an event, until `ReleaseEventID`."""
        core = UNIT.get().issue("AllocEventID")
        ids = self._ids(core, evt)
        number = self._lowest_free(core, ids)
        ids.reserved[ids.take("AllocEventID")] = core.site
        return number

    def ReleaseEventID(self, evt: HardEvent, id: int) -> None:
        """Returns an id that `AllocEventID` took; any other id is left as it is."""
        ids = self._ids(UNIT.get().issue("ReleaseEventID"), evt)
        bit = 1 << in_range(id, 0, EVENT_IDS - 1, "ReleaseEventID's id")
        if ids.reserved.pop(bit, None) is not None:
            ids.taken &= ~bit


class TBufPool(_Arena):
    """A range of UB or L1 with up to `buf_id_size` buffers. Pools can nest, and can share memory between stages."""

    _too_many_fix = f"raise the pool's buf_id_size, which can be up to {MOST_POOL_BUFFERS}"
    _events: EventPool
    _range: tuple[int, int]
    _emptied: Site | None

    def __init__(self, pos: TPosition, buf_id_size: int = 4) -> None:
        self._hardware = local_position(pos)
        if self._hardware not in (Hardware.UB, Hardware.L1):
            raise bad_operand(f"a TBufPool lies in UB or L1, not in {self._hardware.name}")
        self._most_buffers = in_range(buf_id_size, 1, MOST_POOL_BUFFERS, "TBufPool's buf_id_size")
        self._pipe: TPipe | None = None
        self._queues: dict[TQueBind, None] = {}

    def _bounds(self, core: Core, hardware: Hardware) -> tuple[int, int]:
        if hardware is not self._hardware:
            raise bad_operand(f"{core.site.name} needs {hardware.name}, but the pool lies in {self._hardware.name}")
        if self._emptied is not None:
            notes = [("Reset took its memory away here", self._emptied.line)]
            message = f"{core.site.name} uses a TBufPool after Reset, which on arch 2201 moves it to address 0"
            report("buffer-misuse", message, notes=notes, fix="call InitBufPool again, or use a pool that shares it")
            self._emptied, self._range = None, (0, self._range[1] - self._range[0])
        return self._range

    def _live_pipe(self, core: Core) -> TPipe:
        if self._pipe is None or self._pipe._live_pipe(core)._events is not self._events:
            raise bad_operand(f"{core.site.name} uses a TBufPool that has no memory", "call InitBufPool first")
        return self._pipe

    def _enrol(self, user: Allocated) -> None:
        if self._pipe is not None:
            self._pipe._enrol(user)
        if isinstance(user, TQueBind):
            self._queues[user] = None

    def Reset(self) -> None:
        """Ends a stage: waits for the flags of freed buffers, and starts allocating from the pool's start again.

        On arch 2201 the pool forgets its start, so it needs `InitBufPool` again unless that was address 0.
        """
        core = UNIT.get().issue("Reset")
        self._live_pipe(core)
        for queue in self._queues:
            queue._await_frees(core)
        self._clear()
        if not core.chip.has_regbase and self._range[0]:
            self._emptied = core.site


@query
def GetTPipePtr() -> TPipe:
    """The running core's live `TPipe`."""
    pipe = current_core("GetTPipePtr").part(_Live).pipe
    if pipe is None:
        raise bad_operand("GetTPipePtr finds no live TPipe", "make one with TPipe() first")
    return pipe


def live_pipe(core: Core) -> TPipe | None:
    return core.part(_Live).pipe


def stack_buffer(core: Core, pipe: TPipe, position: TPosition, name: str, most: int = U32_MAX) -> Buffer:
    """What a pipe has not allocated of a memory, up to `most` bytes."""
    hardware = local_position(position)
    start = pipe._next.get(hardware, 0)
    return static_buffer(core, position, start, min(max(core.chip.usable(hardware) - start, 0), most), name)


def PopStackBuffer(pop_local: LocalTensor, *, pos: TPosition = TPosition.LCM) -> bool:
    """Points a tensor at all that the live `TPipe` has not allocated of a memory. Returns whether any is left."""
    core = UNIT.get().issue("PopStackBuffer")
    tensor = tensor_operand(pop_local, LocalTensor, "PopStackBuffer", "pop_local")
    buffer = stack_buffer(core, GetTPipePtr(), pos, "the stack buffer")
    tensor._point_at(LocalTensor.at(buffer, buffer.start, tensor.dtype))
    return buffer.end > buffer.start
