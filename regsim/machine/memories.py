"""A core's local memories, the arrays of GM, and the buffers inside them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from regsim.arch import Hardware, TPosition, pipe_t
from regsim.checker.gm.history import GlobalHistory
from regsim.checker.local import ordering
from regsim.errors import KernelError, bad_operand
from regsim.formats import S64, U8, U32
from regsim.lanes.control import routine
from regsim.lanes.memory import fill
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import POISON, Vec
from regsim.machine import gm_access
from regsim.sites import Site
from regsim.state import records as r
from regsim.state.addresses import address_of
from regsim.state.handles import ENTRY_SHIFT

if TYPE_CHECKING:
    from regsim.machine.core import Core

NO_READING, NO_WRITING, EXPIRED = 1, 2, 4
FREED = NO_READING | NO_WRITING
_new = object.__new__


def aligned_zeros(size: int) -> Array:
    """Bytes that start a cache line. They are written, not left to the OS: a first masked access is slow."""
    raw = np.empty(size + 64, U8)
    raw.fill(0)
    return raw[-raw.ctypes.data % 64 :][:size]


@routine
def _poison(start: Vec, span: Vec, size: Vec) -> None:
    fill(start, POISON, size)
    fill(start + span, POISON, size)


class LocalMemory:
    """UB, L1 or an L0 buffer. Address `a` is at `base + a`, and its undefined bits at `base + a + span`."""

    #: What addresses are aligned to, and counted from in messages.
    origin = 0

    def __init__(self, hardware: Hardware, size: int) -> None:
        self.hardware, self.size, self.span = hardware, size, r.span_of(size)
        self._planes = aligned_zeros(r.allocation_size(self.span))
        self._planes[: 2 * self.span] = POISON
        self.base: int = self._planes.ctypes.data + r.MARGIN
        self.data = self._planes[r.MARGIN :][:size]
        self.undef = self._planes[r.MARGIN + self.span :][:size]
        #: The buffers of the running block, by their first address.
        self.buffers: dict[int, Buffer] = {}
        #: Nothing at or beyond this address has been written.
        self.extent = 0

    def reset(self, keep: int = 0) -> None:
        """Makes the memory fresh, but for the first `keep` bytes, which the caller is about to fill."""
        if self.extent > keep:
            _poison.native(self.base + keep, self.span, self.extent - keep)
        self.extent = keep
        self.buffers.clear()

    def forget_accesses(self) -> None:
        self._planes[2 * self.span :] = 0

    def register(self, buffer: Buffer) -> Buffer:
        self.buffers[buffer.start] = buffer
        if buffer.end > self.extent:
            self.extent = buffer.end
        return buffer

    def records(self, slot: int) -> Array:
        """The last access of one kind to each block."""
        return self._planes[r.record_address(r.MARGIN, self.span, slot, 0) :][: self.size // 4].view(S64)

    def record(self, slot: int, address: int) -> int:
        """The last access of one kind to the block that holds an address."""
        return int(self.records(slot)[address >> 5])

    def recorded_bytes(self, slot: int, blocks: Array) -> Array:
        """The addresses that the records of these blocks stand for."""

        def masks(kind: int) -> Array:
            partial = self._planes[r.byte_mask_address(r.MARGIN, self.span, kind, 0) :][: self.size // 8].view(U32)
            return np.where(self.records(kind)[blocks] & r.PARTIAL, partial[blocks], ~np.uint32(0))

        mine = masks(slot) & ~masks(r.WRITER) if slot == r.EARLIER_WRITER else masks(slot)
        return (blocks[:, None] * 32 + np.arange(32)).ravel()[np.unpackbits(mine.view(U8), bitorder="little") != 0]

    def describe(self, start: int, end: int) -> str:
        """Names a byte range, by its buffer if it has one."""
        where = f"{self.hardware.name} bytes {start}-{end - 1}"
        buffer = self.buffer_at(start)
        if buffer is None:
            return where
        return f"bytes {start - buffer.start}-{end - 1 - buffer.start} of {buffer} ({where})"

    def buffer_at(self, address: int) -> Buffer | None:
        return next((each for each in reversed(self.buffers.values()) if each.start <= address < each.end), None)

    def track(
        self, core: Core, pipe: pipe_t, start: int, size: int, rows: int, pitch: int, writes: bool, raw: int
    ) -> None:
        who = core.site.number | pipe << r.PIPE_SHIFT | raw
        slot = r.WRITER if writes else r.READER_SLOT[pipe]
        ordering.track.native(core.state, self.base, self.span, start, size, rows, pitch, who, slot)


class GlobalMemory:
    """One array that a launch was given. Its addresses are the host's, so overlapping arrays alias."""

    __slots__ = ("data", "undef", "history", "name", "origin", "size", "span", "advice", "stores")
    hardware = Hardware.GM
    base = 0

    def __init__(self, name: str, data: Array, history: GlobalHistory, undef: Array | None = None) -> None:
        #: The array's bytes, and for a workspace their undefined bits.
        self.data, self.undef, self.history = data, undef, history
        self.name = name
        #: The likely cause of an access beyond the end, where one is known.
        self.advice = ""
        #: An `UndefinedStores`, for memory that host code may copy back.
        self.stores: Any = None
        self.origin = address_of(data)
        self.size = data.size
        #: From an address to its undefined bits; 0 for an array, which must never receive any.
        self.span: int = 0 if undef is None else address_of(undef) - self.origin

    def track(
        self, core: Core, pipe: pipe_t, start: int, size: int, rows: int, pitch: int, writes: bool, raw: int
    ) -> None:
        gm_access.track(core, self, pipe, start, size, rows, pitch, writes, raw)


class Buffer:
    """The bytes that a pointer may reach: an array, or an allocation in a local memory."""

    __slots__ = (
        "memory",
        "hardware",
        "start",
        "end",
        "name",
        "made",
        "position",
        "forbids",
        "freed",
        "is_array",
        "owner",
        "table",
        "handle",
    )

    def __init__(
        self,
        memory: Any,
        start: int,
        end: int,
        name: str,
        made: Site | None = None,
        position: TPosition = TPosition.GM,
        owner: Any = None,
    ) -> None:
        self.memory, self.hardware, self.position = memory, memory.hardware, position
        self.start, self.end = start, end
        self.name, self.made, self.owner = name, made, owner
        #: Bits of `NO_READING`, `NO_WRITING` and `EXPIRED`.
        self.forbids = 0
        self.freed: Site | None = None
        self.is_array = made is None
        #: The `BufferTable` in which the buffer has an entry, if any, and there the handle of its first byte.
        self.table: Any = None
        self.handle = 0
        if made is not None and end > memory.extent:
            memory.extent = end

    def in_generation(self, handle: int, table: Any) -> Buffer:
        """The same bytes under another handle, so that the tensors of this generation stay as they are."""
        twin = _new(Buffer)
        twin.memory, twin.hardware, twin.position = self.memory, self.hardware, self.position
        twin.start, twin.end, twin.is_array = self.start, self.end, self.is_array
        twin.name, twin.made, twin.owner = self.name, self.made, self.owner
        twin.forbids, twin.freed = 0, None
        twin.table, twin.handle = table, handle
        return twin

    @property
    def allocated_at(self) -> int:
        """The core's time at the `AllocTensor` that handed it out; 0 for any other buffer."""
        return 0 if self.table is None else self.table.records[self.handle >> ENTRY_SHIFT].allocated_at

    def __str__(self) -> str:
        return self.name if self.made is None else f"{self.name} from line {self.made.line.lineno}"


def wrong_memory(name: str, role: str, found: Hardware, *allowed: Hardware) -> KernelError:
    return bad_operand(f"{name} needs {role} in {' or '.join(each.name for each in allowed)}, not in {found.name}")
