"""What a record is a list of. Each event can take a walk one step back, and say which bytes it touched."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from regsim.arch import Chip
from regsim.formats import DType
from regsim.lanes.numpy_backend import Array
from regsim.recording.logs import Entry
from regsim.recording.walk import DATA, Step, Walk
from regsim.sites import Site

if TYPE_CHECKING:
    from regsim.recording.scalars import Span

ANY_SCALAR = "a later scalar operand may or may not have been computed from this read"


class Copied(NamedTuple):
    """A host array that has a copy in UB. Both addresses are the host's."""

    array: int
    copy: int
    size: int
    returns: bool


@dataclass(eq=False)
class Block:
    """One block on one core, or one call from the host."""

    #: What a fault's `core` would be.
    index: int | None
    chip: Chip
    kind: str
    #: The host address of UB, and its size.
    ub: int
    ub_size: int
    copies: list[Copied] = field(default_factory=list)
    #: The latest scalar read at each place in the user's code.
    reads: dict[tuple[Any, Span], Event] = field(default_factory=dict)


class Event:
    __slots__ = ()
    block: Block | None = None

    def follow(self, walk: Walk) -> None:
        """Replaces what is wanted of its results by what it made them from."""

    def touched(self, writes: bool, low: int, high: int) -> Iterator[Array]:
        """The addresses that it wrote, or those that it read. It may leave out those beyond a range."""
        return iter(())

    def entries(self, core: int | None, line: int | None) -> Iterator[Entry]:
        """What the log shows of it. None stands for any core, or any line."""
        return iter(())


def is_chosen(block: Block, lineno: int, core: int | None, line: int | None) -> bool:
    return core in (None, block.index) and line in (None, lineno)


class FromHost(Event):
    """From here on, a range of an array holds what the host put there: all of it, or the bytes that are `changed`."""

    def __init__(self, low: int, high: int, changed: Array | None = None) -> None:
        self._low, self._high, self._changed = low, high, changed

    def follow(self, walk: Walk) -> None:
        addresses, flags = walk.wanted.take_range(self._low, self._high)
        if self._changed is not None:
            kept = ~self._changed[addresses - self._low]
            walk.wanted.add(addresses[kept], flags[kept])
            addresses, flags = addresses[~kept], flags[~kept]
        walk.inputs.append(addresses[(flags & DATA) != 0])


class Fresh(Event):
    """From here on, some memories hold nothing. Each is a name, a host address and a size."""

    def __init__(self, memories: list[tuple[str, int, int]]) -> None:
        self._memories = memories

    def follow(self, walk: Walk) -> None:
        for name, start, size in self._memories:
            if (walk.wanted.take_range(start, start + size)[1] & DATA).any():
                walk.remarks[f"It depends on bytes of {name} that nothing had written."] = None


class Transfer(Event):
    """A copy that is no instruction, such as that of an array to UB for a call from the host."""

    def __init__(self, target: int, source: int, size: int) -> None:
        self._target, self._source, self._size = target, source, size

    def follow(self, walk: Walk) -> None:
        addresses, flags = walk.wanted.take_range(self._target, self._target + self._size)
        walk.wanted.add(addresses + (self._source - self._target), flags)


class Issued(Event):
    """An instruction that touches no memory. If it gives a number, `origin` is the event that left it."""

    __slots__ = ("block", "site", "origin")
    block: Block

    def __init__(self, block: Block, site: Site, origin: Event | None = None) -> None:
        self.block, self.site, self.origin = block, site, origin

    def follow(self, walk: Walk) -> None:
        if self.origin is not None and (flags := flags_of_read(walk, self, self.block)[0]):
            walk.want_result(self.origin, flags)

    def entries(self, core: int | None, line: int | None) -> Iterator[Entry]:
        if is_chosen(self.block, self.site.line.lineno, core, line):
            yield Entry(self.site.name, *self.site.line, self.block.index)


def flags_of_read(walk: Walk, read: Any, block: Block) -> tuple[int, str]:
    """Why a scalar that was read is wanted, and the doubt about that, if any."""
    certain, possible = walk.results.pop(read, 0), walk.loose.get(block, 0)
    walk.doubt(possible & ~certain)
    return certain | possible, ANY_SCALAR if possible & ~certain else ""


def want_operand(walk: Walk, block: Block, reads: Sequence[Event] | None, flags: int) -> None:
    """`reads` are those that a scalar operand was computed from; None stands for any so far."""
    if reads is None:
        walk.want_scalars(block, flags)
    for read in reads or ():
        walk.want_result(read, int(flags))


class ScalarAccess(Issued):
    __slots__ = ("_address", "_dtype", "_bytes", "_writes", "_place", "_element", "_reads")

    def __init__(
        self, block: Block, site: Site, pointer: Any, data: bytes, writes: bool, reads: list[Event] | None
    ) -> None:
        super().__init__(block, site)
        buffer = pointer.buffer
        self._dtype: DType = pointer.dtype
        self._address, self._bytes, self._writes, self._reads = (
            buffer.memory.base + pointer.address,
            data,
            writes,
            reads,
        )
        self._place, self._element = buffer.name, (pointer.address - buffer.start) // len(data)

    @property
    def _addresses(self) -> Array:
        return self._address + np.arange(len(self._bytes))

    def follow(self, walk: Walk) -> None:
        if self._writes:
            if not walk.wanted.touches(self._address, self._address + len(self._bytes)):
                return
            flags, doubt = int(np.bitwise_or.reduce(walk.wanted.take(self._addresses))), ""
            want_operand(walk, self.block, self._reads, flags)
        else:
            flags, doubt = flags_of_read(walk, self, self.block)
            if not flags:
                return
            walk.wanted.add(self._addresses, flags)
        if walk.has_room(flags):
            values, site = np.frombuffer(self._bytes, self._dtype), self.site
            step = Step(
                site.name, *site.line, self.block.index, "element", [self._element], values, self._place, doubt=doubt
            )
            walk.add(step, flags)

    def touched(self, writes: bool, low: int, high: int) -> Iterator[Array]:
        if writes == self._writes and low - len(self._bytes) < self._address < high:
            yield self._addresses
