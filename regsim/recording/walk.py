"""The state of a walk backwards through a record: which bytes are still to be explained, and the steps so far."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from regsim.formats import S64, U8
from regsim.lanes.numpy_backend import Array
from regsim.sites import Line

#: Why a byte is wanted, as bits: the element is computed from it, or it went into a mask or an index.
DATA, CHOICE = 1, 2
#: A story keeps so many steps, the newest. Its inputs are complete all the same.
MOST_STEPS = 100_000
PAGE_BITS = 16
PAGE = 1 << PAGE_BITS


def either(flags: Array, axis: int | None = -1) -> Any:
    return np.bitwise_or.reduce(flags, axis)


def as_choice(flags: Array) -> Array:
    """The flags of the mask or index that picked what has these flags."""
    return (flags != 0) * np.uint8(CHOICE)


def merge(target: Array, indices: Array, flags: Any) -> None:
    """`target[indices] |= flags`, also where an index repeats."""
    indices, flags = np.broadcast_arrays(indices, flags)
    for bit in (DATA, CHOICE):
        target[indices[(flags & bit) != 0]] |= bit


class Wanted:
    """Flags for each byte, by its host address. So arrays that overlap, and every memory of every core, are alike."""

    def __init__(self) -> None:
        self.pages: dict[int, bytearray] = {}

    def _numbers(self, low: int, high: int) -> list[int]:
        numbers = range(low >> PAGE_BITS, (high - 1 >> PAGE_BITS) + 1)
        few, many = (numbers, self.pages) if len(numbers) < len(self.pages) else (self.pages, numbers)
        return [number for number in few if number in many]

    def _slices(self, low: int, high: int) -> Iterator[tuple[int, Array]]:
        for number in self._numbers(low, high):
            start = max(low, base := number << PAGE_BITS)
            yield start, np.frombuffer(self.pages[number], U8)[start - base : high - base]

    def touches(self, low: int, high: int) -> bool:
        return any(np.count_nonzero(flags) for _, flags in self._slices(low, high))

    def take_range(self, low: int, high: int) -> tuple[Array, Array]:
        """The wanted addresses in a range and their flags, which are cleared."""
        addresses, flags = [np.empty(0, S64)], [np.empty(0, U8)]
        for start, page in self._slices(low, high):
            addresses.append(start + (offsets := np.flatnonzero(page)))
            flags.append(page[offsets])
            page[offsets] = 0
            if page.size == PAGE:
                del self.pages[start >> PAGE_BITS]
        return np.concatenate(addresses), np.concatenate(flags)

    def _by_page(self, addresses: Array, creates: bool = False) -> Iterator[tuple[Array, Any]]:
        """Each page that some of the addresses lie in, and which they are."""
        if not addresses.size:
            return
        low, high = int(addresses.min()), int(addresses.max())
        numbers = None if low >> PAGE_BITS == high >> PAGE_BITS else addresses >> PAGE_BITS
        if creates:
            for number in [low >> PAGE_BITS] if numbers is None else np.unique(numbers).tolist():
                if number not in self.pages:
                    self.pages[number] = bytearray(PAGE)
        for number in self._numbers(low, high + 1):
            yield np.frombuffer(self.pages[number], U8), ... if numbers is None else numbers == number

    def get(self, addresses: Array) -> Array:
        flags = np.zeros(addresses.shape, U8)
        for page, here in self._by_page(addresses):
            flags[here] = page[addresses[here] & PAGE - 1]
        return flags

    def take(self, addresses: Array) -> Array:
        flags = self.get(addresses)
        addresses = addresses[flags != 0]
        for page, here in self._by_page(addresses):
            page[addresses[here] & PAGE - 1] = 0
        return flags

    def add(self, addresses: Array, flags: Any) -> None:
        addresses, flags = np.broadcast_arrays(addresses, flags)
        addresses, flags = addresses[flags != 0], flags[flags != 0]
        for page, here in self._by_page(addresses, creates=True):
            merge(page, addresses[here] & PAGE - 1, flags[here])


@dataclass(slots=True, eq=False, repr=False)
class Step:
    """One instruction's part in a story."""

    name: str
    filename: str
    lineno: int
    #: The block index; None in a vector function that the host called.
    core: int | None
    #: What `lanes` count: "lane", "element" or "thread".
    unit: str
    #: Those that the story passes through, and what the instruction left in each.
    lanes: Any
    values: Any
    #: Whose lanes they are.
    place: str = ""
    #: Those of `lanes` that a mask zeroed or kept, and which of the two.
    off: Any = ()
    effect: str = ""
    #: Why the element may depend on less than this step leads to; empty if the step is exact.
    doubt: str = ""
    #: For a register instruction: all lanes of the register, and which of them its mask enabled.
    register: Array | None = None
    active: Array | None = None

    @property
    def line(self) -> Line:
        return Line(self.filename, self.lineno)

    @property
    def masked_off(self) -> bool:
        """Whether a mask zeroed or kept a lane that the element depends on."""
        return len(self.off) > 0

    @property
    def lane(self) -> int:
        """The first lane that is masked off, or else the first of `lanes`."""
        return int(self.off[0] if self.masked_off else self.lanes[0])

    @property
    def value(self) -> Any:
        """What the instruction left in `lane`. It is None where a store kept what was there."""
        return (
            None if self.masked_off and self.effect == KEPT_MEMORY else self.values[list(self.lanes).index(self.lane)]
        )

    def __repr__(self) -> str:
        return f"<{self.name} at {self.line}, {self.unit} {self.lane}{', masked off' * self.masked_off}>"


ZEROED, KEPT, KEPT_MEMORY = "zeroed", "left as it was", "not stored"


@dataclass(eq=False)
class Walk:
    #: Names the element at an address, given its width.
    name_of: Callable[[int, int], str]
    wanted: Wanted = field(default_factory=Wanted)
    #: Flags for the bytes of registers, by their numbers.
    registers: dict[int, Array] = field(default_factory=dict)
    #: Flags for what has no address: the result of an event, a tile of sums, or a position on the threads' tape.
    results: dict[Any, Any] = field(default_factory=dict)
    #: For each block, the flags of a number that may come from any scalar that the block has read.
    loose: dict[Any, int] = field(default_factory=dict)
    #: The addresses of the bytes that came from the host.
    inputs: list[Array] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    #: The steps that only made masks and indices.
    choices: list[Step] = field(default_factory=list)
    omitted: int = 0
    is_exact: bool = True
    #: Where values come from that no instruction made.
    remarks: dict[str, None] = field(default_factory=dict)

    def has_room(self, flags: int) -> bool:
        """Whether to make a step with these flags. One that is left out is counted."""
        if len(self.steps if flags & DATA else self.choices) < MOST_STEPS:
            return True
        self.omitted += flags & DATA
        return False

    def add(self, step: Step, flags: int) -> None:
        (self.steps if flags & DATA else self.choices).append(step)

    def doubt(self, flags: int) -> None:
        self.is_exact &= not flags & DATA

    def want_result(self, key: Any, flags: Any) -> None:
        self.results[key] = self.results.get(key, 0) | flags

    def want_scalars(self, block: Any, flags: int) -> None:
        self.loose[block] = self.loose.get(block, 0) | int(flags)


def leading(flags: Array) -> Array:
    """The indices that a step shows: those of data, or those of choices if there are none."""
    return found if (found := np.flatnonzero(flags & DATA)).size else np.flatnonzero(flags)
