"""The memory of a record: its budget, and tapes of words to which compiled code appends."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator

import numpy as np

from regsim.errors import UsageError
from regsim.formats import S64, U8
from regsim.lanes.control import call_host, run_if
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.numpy_backend import Array
from regsim.state.addresses import address_of
from regsim.state.records import WORD

#: The words of a `Head`: the address of the next free byte, that of the chunk's end, and address less position.
CURSOR, LIMIT, SHIFT = 0, WORD, 2 * WORD
_FIRST_CHUNK, _LARGEST_CHUNK = 1 << 16, 1 << 23
#: No record lies at position 0, which so stands for none.
_FIRST_POSITION = 32


class Budget:
    def __init__(self, most: int) -> None:
        self.most, self.used, self.is_spent = most, 0, False

    def take(self, size: int) -> None:
        if self.used + size > self.most:
            self.is_spent = True
            raise self.refusal()
        self.used += size

    def refusal(self) -> UsageError:
        message = f"the record needs more than its limit of {self.most:,} bytes"
        return UsageError(f"{message}; record a smaller input or fewer calls, or raise rs.record(max_bytes=...)")


class Head:
    """Where a tape goes on. Compiled code holds its address, so a thread keeps it from one record to the next."""

    def __init__(self) -> None:
        self.array = np.zeros(3, S64)
        self.words = memoryview(self.array.data).cast("B").cast("q")
        self.tape: Tape | None = None

    def grow(self) -> None:
        assert self.tape is not None
        self.tape.grow()


def reserve(head: Word, size: int, grow: Callable[[], None]) -> Word:
    """The address of `size` new bytes, on either engine. `head` is the address of a `Head`'s array."""
    run_if(load_word(head + CURSOR) + size > load_word(head + LIMIT), lambda: call_host(grow), likely=False)
    start = load_word(head + CURSOR)
    store_word(head + CURSOR, start + size)
    return start


class Tape:
    """Records lie in chunks, and none in two. A position counts the bytes of all records before it."""

    def __init__(self, head: Head, budget: Budget) -> None:
        self._head: Head | None = head
        self._budget, self._end = budget, _FIRST_POSITION
        self._chunks: list[Array] = []
        self._starts: list[int] = []
        head.tape, head.array[:] = self, (0, 0, -_FIRST_POSITION)

    @property
    def position(self) -> int:
        return self._end if self._head is None else self._head.words[0] - self._head.words[2]

    def grow(self) -> None:
        assert self._head is not None
        size = min(_FIRST_CHUNK << 2 * min(len(self._chunks), 8), _LARGEST_CHUNK)
        size = max(min(size, self._budget.most - self._budget.used), _FIRST_CHUNK)
        self._budget.take(size)
        self._starts.append(position := self.position)
        self._chunks.append(chunk := np.empty(size, U8))
        self._head.array[:] = (start := address_of(chunk)), start + size, start - position

    def close(self) -> None:
        assert self._head is not None
        self._end, self._head.tape, self._head = self.position, None, None

    def between(self, start: int, stop: int) -> Iterator[tuple[int, Array]]:
        """The bytes from one position to another, chunk by chunk, each with its position."""
        while start < stop:
            k = bisect_right(self._starts, start) - 1
            first, end = self._starts[k], min([stop, *self._starts[k + 1 : k + 2]])
            yield start, self._chunks[k][start - first : end - first]
            start = end
