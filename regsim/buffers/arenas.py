"""What `TPipe` and `TBufPool` share: they hand out a range of memory from its start, in whole 32-byte blocks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, overload

from regsim.arch import EVERY_ARCH, MEMORY_OF, Hardware, TPosition, round_up
from regsim.buffers.handover import NO_MUTEX, OWN_MUTEX
from regsim.buffers.queues import TQueBind
from regsim.buffers.rings import Ring
from regsim.buffers.scratch import TBuf
from regsim.buffers.tensors import require_room, smaller_tiles
from regsim.errors import KernelError, Note, bad_operand
from regsim.formats import U32_MAX, uint32_t
from regsim.isa import KERNEL, Within, form, instruction
from regsim.lanes.numbers import in_range
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.sites import Site
from regsim.state.running import running_core

if TYPE_CHECKING:
    from regsim.buffers.pipe import TPipe

_TSCM = TPosition.TSCM


@cache
def _buffer_name(number: int, label: str) -> str:
    return f"buffer {number} of {label}"


class Arena:
    _most_buffers: int
    _too_many_fix: str

    def _clear(self) -> None:
        self._next: dict[Hardware, int] = {}
        self._buffer_count = 0
        self._grants: list[tuple[Hardware, str, int, Site]] = []

    def _bounds(self, core: Core, hardware: Hardware, size: int = 0) -> tuple[int, int]:
        """The range of addresses, for a request of `size` more bytes."""
        raise NotImplementedError

    def _live_pipe(self, core: Core) -> TPipe:
        raise NotImplementedError

    def _mutexes(self, core: Core, que: TQueBind, count: int) -> Sequence[int]:
        """What a new `Ring` takes as its mutexes."""
        raise NotImplementedError

    def _require_room(self, core: Core, hardware: Hardware, size: int) -> int:
        """The first free address, after which `size` bytes must be free."""
        first, last = self._bounds(core, hardware, size)
        start = self._next.get(hardware, first)
        if start + size > last:
            grants = [each[1:] for each in self._grants if each[0] is hardware]
            notes: list[Note] = [(f"{what} takes {length} bytes", site.line) for what, length, site in grants]
            whole = hardware.name if self is self._live_pipe(core) else "the pool"
            message = f"{core.site.name} brings {whole} to {start + size - first} bytes, of {last - first}"
            raise KernelError("capacity", message, notes=notes, fix=smaller_tiles(core, hardware, start + size))
        return start

    def _reserve(self, core: Core, position: TPosition, size: int, name: str) -> int:
        hardware = MEMORY_OF[position]
        start = self._require_room(core, hardware, size)
        self._next[hardware] = start + size
        self._grants.append((hardware, name, size, core.site))
        return start

    def _count(self, more: int) -> None:
        if self._buffer_count + more > self._most_buffers:
            message = f"InitBuffer makes {self._buffer_count + more} buffers, "
            message += f"but this {type(self).__name__} holds at most {self._most_buffers}"
            raise KernelError("capacity", message, fix=self._too_many_fix)
        self._buffer_count += more

    def _give(self, core: Core, que: TQueBind, places: Sequence[Sequence[int]]) -> None:
        path, site = que._regsim_path, core.site
        buffers: list[Buffer] = []
        memory = core.memory(MEMORY_OF[position := path.position])
        for start, size in places:
            name = _buffer_name(len(buffers), path.label)
            buffer = memory.buffers[start] = Buffer(memory, start, start + size, name, site, position)
            buffers.append(buffer)
        mutexes = self._mutexes(core, que, len(places))
        # For a TSCM queue that a vector core fills, the Matmul object does the ordering, and no event id is taken.
        if position is _TSCM and core.role.kind == "vector" and mutexes[0] == NO_MUTEX:
            mutexes = [OWN_MUTEX] * len(places)
        ring = Ring(core, path, que._regsim_depth, buffers, mutexes)
        if que._regsim_ring is not None:
            que._regsim_ring.is_kept = False
        que._regsim_ring = ring

    def _fill(self, core: Core, buf: TBuf, start: int, size: int) -> None:
        memory = core.memory(MEMORY_OF[buf._position])
        buf._buffer = memory.register(Buffer(memory, start, start + size, "the TBuf", core.site, buf._position))
        buf._released = None
        core.buffers.enter(buf._buffer)
        self._live_pipe(core)._tbufs[buf] = None

    @overload
    def InitBuffer(self, que: TQueBind, num: Annotated[int, Within(1, 255)], len: uint32_t) -> bool:
        core, path, size = running_core(), que._regsim_path, round_up(len)
        self._live_pipe(core)
        self._count(num)
        start = self._reserve(core, path.position, num * size, path.label)
        self._give(core, que, [(start + k * size, size) for k in range(num)])
        return True

    @overload
    @form(templates="pos", aliases={"que": "buf", "num": "len"})
    def InitBuffer(self, buf: TBuf, len: uint32_t) -> bool:
        core, size = running_core(), round_up(len)
        self._live_pipe(core)
        self._count(1)
        start = self._reserve(core, buf._position, size, "the TBuf")
        self._fill(core, buf, start, size)
        return True

    @overload
    def InitBuffer(self, que: TQueBind, addr0: tuple[int, int], *addrs: tuple[int, int]) -> bool:
        core, places = running_core(), (addr0, *addrs)
        if self is not self._live_pipe(core) or que._regsim_path.position is _TSCM:
            raise bad_operand("only a TPipe places buffers by hand, and not those of a TSCM queue")
        if any(len(place) != 2 for place in places):
            raise bad_operand("InitBuffer takes each buffer's place as a tuple (address, len)")
        self._count(len(places))
        numbers = [[in_range(n, 0, U32_MAX, "a buffer's address or len") for n in each] for each in places]
        for start, size in numbers:
            require_room(
                core, que._regsim_path.position, start + round_up(size), f"a buffer of {que._regsim_path.label}"
            )
        self._give(core, que, [(start, round_up(size)) for start, size in numbers])
        return True

    @instruction(KERNEL, templates="T", only_on=EVERY_ARCH)
    def InitBuffer(self, *operands: Any, **options: Any) -> Any:
        """`InitBuffer(que, num, len)` gives a queue `num` buffers of `len` bytes; `InitBuffer(buf, len)` fills a TBuf.

        Lengths are rounded up to 32. `pipe.InitBuffer(que, (address, len), ...)` places each buffer by hand.
        On the vector cores of arch 3510 each buffer of a queue takes one of the 28 mutex ids.
        """
