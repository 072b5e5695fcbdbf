"""Pools whose buffers the kernel places itself."""

from __future__ import annotations

from collections.abc import Sequence

from regsim.arch import BLOCK, round_up
from regsim.buffers.handover import NO_MUTEX
from regsim.buffers.pools import TBufPool
from regsim.buffers.queues import TQueBind
from regsim.buffers.scratch import TBuf
from regsim.buffers.tensors import require_room
from regsim.errors import KernelError, bad_operand
from regsim.formats import U8_MAX, U32_MAX
from regsim.lanes.numbers import in_range
from regsim.machine.core import Core
from regsim.machine.unit import UNIT

__all__ = ["CustomBufPool"]


class CustomBufPool(TBufPool):
    """The base of a class that has `EXTERN_IMPL_BUFPOOL(cls, pos, buf_id_size)` in C++.

    `InitBufPool` gives it memory, as it does a `TBufPool`. The subclass writes its own `InitBuffer`, which calls
    `InitStartBufHandle` and then `InitBufHandle` on the queue or the `TBuf`. A buffer may lie outside the pool's range.
    """

    def Init(self) -> None:
        """Forgets the pool's memory."""
        self._pipe = None

    def _core(self, name: str) -> Core:
        core = UNIT.get().issue(name)
        self._live_pipe(core)
        return core

    def GetBufHandle(self, offset: int) -> int:
        """The handle of the pool's buffer with this number."""
        return in_range(offset, 0, U8_MAX, "offset of GetBufHandle")

    def GetCurAddr(self) -> int:
        """The address that `SetCurAddr` was last given; at first, the start of the pool."""
        start, _ = self._bounds(self._core("GetCurAddr"), self._hardware)
        return self._next.get(self._hardware, start)

    def SetCurAddr(self, cur_addr: int) -> None:
        """Notes the first free address."""
        self._core("SetCurAddr")
        self._next[self._hardware] = in_range(cur_addr, 0, U32_MAX, "cur_addr of SetCurAddr")

    def GetCurBufSize(self) -> int:
        """The number that `SetCurBufSize` was last given; at first, 0."""
        self._core("GetCurBufSize")
        return self._buffer_count

    def SetCurBufSize(self, cur_buf_size: int) -> None:
        """Notes how many buffers are in use."""
        self._core("SetCurBufSize")
        self._buffer_count = in_range(cur_buf_size, 0, U8_MAX, "cur_buf_size of SetCurBufSize")

    def _mutexes(self, core: Core, que: TQueBind, count: int) -> Sequence[int]:
        """The vendor's `InitBufHandle` sets up events, and takes no mutex id."""
        return [NO_MUTEX] * count

    def _place(self, store: TQueBind | TBuf, index: int, address: int, length: int) -> None:
        """`InitBufHandle`. The store gets its memory once each of its buffers has a place."""
        core = self._core("InitBufHandle")
        if (handles := store._regsim_handles) is None:
            raise bad_operand("InitBufHandle comes before InitStartBufHandle", "call InitStartBufHandle first")
        first, places = handles
        if first + len(places) > self._most_buffers:
            message = f"InitBufHandle uses {first + len(places)} handles, but the pool has {self._most_buffers}"
            raise KernelError("capacity", message, fix=self._too_many_fix)
        start = in_range(address, 0, U32_MAX, "cur_pool_addr of InitBufHandle")
        size = round_up(in_range(length, 1, U32_MAX, "len of InitBufHandle"))
        if start % BLOCK:
            raise KernelError("misaligned", f"InitBufHandle places a buffer at {start}, not a multiple of {BLOCK}")
        position = store._position if isinstance(store, TBuf) else store._regsim_path.position
        require_room(core, position, start + size, "the buffer of InitBufHandle")
        places[in_range(index, 0, len(places) - 1, "index of InitBufHandle")] = start, size
        if isinstance(store, TBuf):
            self._fill(core, store, start, size)
        elif all(places):
            self._give(core, store, places)
