"""What a pipe knows of other cores: a clock for each, and the tables in which the search in GM reads them."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from ctypes import Structure, c_int64
from functools import lru_cache
from itertools import count, repeat
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from regsim.formats import S64
from regsim.lanes.numpy_backend import Array
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Remote

#: A launch can have thousands of blocks, but only those of the latest numbers keep a clock. The entry under the
#: key `EARLIEST` holds the lowest such number, and all work of the cores below it counts as finished.
MOST_CLOCKS = 128
EARLIEST = -1
UNHEARD = (0,) * (r.CLOCK // r.WORD)
_MOST_TABLES = 256


class Heard(Structure):
    """The start of a table. A clock for each core from `first` to `last` follows it."""

    _fields_ = [("first", c_int64), ("last", c_int64), ("earliest", c_int64), ("serial", c_int64)]


def clock_of(number: int, remote: Remote | None) -> tuple[int, ...]:
    """How far each pipe of the core with this number is known to have come."""
    if remote is None:
        return UNHEARD
    return (r.NEVER,) * len(UNHEARD) if number < remote.get(EARLIEST, UNHEARD)[0] else remote.get(number, UNHEARD)


@lru_cache(maxsize=4 * MOST_CLOCKS)
def _packed(words: tuple[int, ...]) -> bytes:
    """Most clocks of a table were in the one before."""
    return array("q", words).tobytes()


class _Table(NamedTuple):
    address: int
    serial: int
    words: Array
    remote: Remote

    @classmethod
    def of(cls, remote: Remote, serial: int) -> _Table:
        earliest, numbers = remote.get(EARLIEST, UNHEARD)[0], sorted(remote)
        del numbers[: bisect_left(numbers, earliest)]
        first, last = (numbers[0], numbers[-1]) if numbers else (0, -1)
        clocks = map(remote.get, range(first, last + 1), repeat(UNHEARD))
        words = np.frombuffer(b"".join([bytes(Heard(first, last, earliest, serial)), *map(_packed, clocks)]), S64)
        return cls(words.ctypes.data, serial, words, remote)


_NOBODY = _Table.of({}, 0)
NO_CLOCKS = _NOBODY.address


class ClockTables:
    """The latest tables of a launch."""

    def __init__(self) -> None:
        #: By the id of a `Remote`, which the table keeps alive. The oldest comes first.
        self._tables: dict[int, _Table] = {}
        self._serials = count(1)

    def address_of(self, remote: Remote) -> int:
        if id(remote) not in self._tables:
            if len(self._tables) == _MOST_TABLES:
                del self._tables[next(iter(self._tables))]
            self._tables[id(remote)] = _Table.of(remote, next(self._serials))
        return self._tables[id(remote)].address

    def by_serial(self) -> dict[int, Remote]:
        return {table.serial: table.remote for table in (_NOBODY, *self._tables.values())}
