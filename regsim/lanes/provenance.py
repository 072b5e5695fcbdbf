"""Which loads a vector was computed from, and which of their lanes are still in it.

Correct kernels load whole registers past their data and drop the extra lanes. So a load counts as a
read only when, and where, its lanes are used. Until then it travels with the value as a `PendingRead`.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np

from regsim.lanes.numpy_backend import Array

# `vector` builds on this module, so vectors and words are opaque here.
Lanes = Any
Word = Any

#: Beyond this many, the oldest pending reads are counted by their first lane.
MOST_PENDING = 32
#: Shuffles can double the orders in which a vector holds a load. Beyond this many, one order is followed, and
#: only in straight code, so that the shapes of a loop settle.
MOST_SHUFFLES = 4
_LATEST_TIME = (1 << 63) - 1

_serial = itertools.count(1)


class Reader(Protocol):
    """One load instruction of the program. Equal readers are the same instruction."""

    #: One true lane, which this module cannot make.
    everything: ClassVar[Lanes]

    @property
    def size(self) -> int: ...

    def count(self, words: tuple[Word, ...], used: Lanes | None) -> None:
        """Counts a run of the load as having read these even shares of its bytes; None is all of them."""

    def defer(self, words: tuple[Word, ...], first_byte: int, is_used: Lanes | None, live: Callable[[], Lanes]) -> None:
        """Counts one byte of a run if `is_used`, and keeps any doubt about the shares `live()` for `count_deferred`."""

    def count_deferred(self, first: Word, last: Word, used: Lanes | None) -> None:
        """Counts these shares of the deferred runs from time `first` to `last`."""


@dataclass(frozen=True)
class EarlierRuns:
    """In place of a reader: the runs of a load that a later run has joined, as in an accumulator.

    The words are the first run's time less `_LATEST_TIME`, and the last run's time. Zeros then stand for no run.
    """

    load: Reader

    @property
    def size(self) -> int:
        return self.load.size

    @property
    def everything(self) -> Lanes:
        return self.load.everything

    def count(self, words: tuple[Word, ...], used: Lanes | None) -> None:
        self.load.count_deferred(words[0] + _LATEST_TIME, words[1], used)


class ByteOrigins(NamedTuple):
    """For each of a vector's even shares, the loaded byte that it came from, or -1."""

    packed: bytes
    shuffles: int

    @property
    def origins(self) -> Array:
        return np.frombuffer(self.packed, np.int16)


class PendingRead(NamedTuple):
    #: What tells this run of the load from its other runs; the second word is its time.
    words: tuple[Word, ...]
    #: Booleans over even shares of the vector; None when no lane was dropped.
    live: Lanes | None
    serial: int
    #: The serial of the earlier run that this one pushed out.
    replaces: int = 0
    #: False once paths have met: two pending reads may then be one run of the load under two serials.
    is_exact: bool = False


Key = tuple[Reader | EarlierRuns, ByteOrigins | None]


class Provenance(NamedTuple):
    pending: dict[Key, PendingRead]
    #: The times of the first and last load that the value depends on, pending or not.
    first: Word
    last: Word


def new_serial() -> int:
    return next(_serial)


def of_load(reader: Reader, words: tuple[Word, ...], time: Word) -> Provenance:
    return Provenance({(reader, None): PendingRead(words, None, new_serial(), is_exact=True)}, time, time)


def loose(origin: Provenance | None) -> Provenance | None:
    """The dependence without the pending reads, for a value whose lanes can no longer be followed."""
    return origin and origin._replace(pending={})


def _same_grain(a: Lanes, b: Lanes) -> tuple[Lanes, Lanes]:
    lanes = max(a.lanes, b.lanes)
    return a.repeat(lanes // a.lanes), b.repeat(lanes // b.lanes)


def _extreme(a: Word, b: Word, lowest: bool) -> Word:
    if a is b:
        return a
    if isinstance(a, int) and isinstance(b, int):
        return min(a, b) if lowest else max(a, b)
    return ((a < b) if lowest else (a > b)).choose(a, b)


def _either(a: Lanes | None, b: Lanes | None) -> Lanes | None:
    if a is None or b is None or a is b:
        return a if a is b else None
    mine, theirs = _same_grain(a, b)
    return mine | theirs


def _merged(key: Key, a: PendingRead, b: PendingRead) -> tuple[PendingRead, PendingRead | None]:
    """The pending read that goes on in place of two, and the earlier run that it pushes out, if any."""
    if a.serial == b.serial:
        return a._replace(live=_either(a.live, b.live)), None
    if isinstance(key[0], EarlierRuns):
        times = _extreme(a.words[0], b.words[0], True), _extreme(a.words[1], b.words[1], False)
        return PendingRead(times, _either(a.live, b.live), new_serial(), is_exact=a.is_exact and b.is_exact), None
    older, newer = (a, b) if a.serial < b.serial else (b, a)
    if newer.replaces == older.serial:
        return newer, older
    if newer.is_exact:
        _defer(key, older)
        return newer._replace(replaces=older.serial), older
    # Only at run time is it known which run is the later, or whether they are the same.
    a_is_later, same_run = a.words[1] > b.words[1], (a.words[0] == b.words[0]) & (a.words[1] == b.words[1])
    everything = same_run | ~same_run
    mine, theirs = _same_grain(*(everything if each.live is None else each.live for each in (a, b)))

    def chosen(is_a: Lanes) -> PendingRead:
        words = tuple(is_a.choose(x, y) for x, y in zip(a.words, b.words, strict=True))
        return PendingRead(words, is_a.choose(mine, theirs), new_serial())

    earlier, later = chosen(~a_is_later), chosen(a_is_later)
    earlier = earlier._replace(live=~same_run & earlier.live)
    _defer(key, earlier)
    return later._replace(live=same_run.choose(mine | theirs, later.live)), earlier


def _defer(key: Key, read: PendingRead) -> None:
    """Which lanes of an earlier run will be kept is not known yet, but for the first."""
    reader, order = key
    if not isinstance(reader, EarlierRuns):
        first_byte = 0 if order is None else int(order.origins[0])
        is_used = None if read.live is None else read.live[0]
        reader.defer(read.words, first_byte, is_used, lambda: _loaded_shares(key, read.live))


def _add(pending: dict[Key, PendingRead], key: Key, read: PendingRead) -> None:
    pending[key], earlier = _merged(key, pending[key], read) if key in pending else (read, None)
    if earlier is not None:
        time = earlier.words[1]
        first = time - _LATEST_TIME if earlier.is_exact else (time == 0).choose(0, time - _LATEST_TIME)
        runs = PendingRead((first, time), earlier.live, new_serial(), is_exact=earlier.is_exact)
        _add(pending, (EarlierRuns(key[0]), key[1]), runs)  # type: ignore[arg-type]


def join(a: Provenance | None, b: Provenance | None) -> Provenance | None:
    if a is None or b is None or a is b:
        return a or b
    pending = dict(a.pending)
    for key, read in b.pending.items():
        _add(pending, key, read)
    for key in sorted(pending, key=lambda each: pending[each].serial)[:-MOST_PENDING]:
        _defer(key, pending.pop(key))
    return Provenance(pending, _extreme(a.first, b.first, True), _extreme(a.last, b.last, False))


def restricted(origin: Provenance | None, kept: Lanes) -> Provenance | None:
    """The provenance of a vector of which only the lanes `kept` go on."""
    if origin is None or kept.is_all(True):
        return origin
    pending = {}
    for key, read in origin.pending.items():
        if read.live is None or read.live is kept:
            live = kept
        else:
            mine, theirs = _same_grain(read.live, kept)
            live = mine & theirs
        if not live.is_all(False):
            pending[key] = read._replace(live=live)
    return origin._replace(pending=pending)


def _moved(shares: int, indices: Array, lanes: int) -> Array:
    """Where each share of the result comes from, when a lane is `shares // lanes` shares."""
    each = shares // lanes
    return (indices[:, None] * each + np.arange(each)).ravel()


def shuffled(origin: Provenance | None, indices: Array, lanes: int) -> Provenance | None:
    """The provenance after a shuffle; an index outside `range(lanes)` picks from another vector."""
    if origin is None or not origin.pending:
        return origin
    if indices.size & indices.size - 1 or lanes & lanes - 1:
        return loose(origin)
    mine = (indices >= 0) & (indices < lanes)
    indices = np.where(mine, indices, 0)
    pending: dict[Key, PendingRead] = {}
    far_moved: set[Reader | EarlierRuns] = set()
    for (reader, order), read in origin.pending.items():
        origins, shuffles = (np.arange(reader.size), 0) if order is None else (order.origins, order.shuffles)
        origins = origins.repeat(max(1, lanes // origins.size))
        origins = np.where(mine.repeat(origins.size // lanes), origins[_moved(origins.size, indices, lanes)], -1)
        shuffles = min(shuffles + 1, MOST_SHUFFLES + 1)
        if (origins < 0).all() or (shuffles > MOST_SHUFFLES and (not read.is_exact or reader in far_moved)):
            continue
        if shuffles > MOST_SHUFFLES:
            far_moved.add(reader)
        live = read.live
        if live is not None:
            live = live.repeat(max(1, lanes // live.lanes))
            live = live.shuffle(_moved(live.lanes, indices, lanes))
        pending[reader, ByteOrigins(origins.astype(np.int16).tobytes(), shuffles)] = read._replace(live=live)
    return origin._replace(pending=pending)


def count_reads(origin: Provenance | None, used: Lanes) -> None:
    """Counts as read what went into the lanes `used`."""
    origin = restricted(origin, used)
    for key, read in origin.pending.items() if origin else ():
        key[0].count(read.words, _loaded_shares(key, read.live))


def _loaded_shares(key: Key, live: Lanes | None) -> Lanes | None:
    """The even shares of the loaded bytes that the live lanes came from; None is all of them."""
    order, size = key[1], key[0].size
    if order is None:
        return live[:: live.lanes // size] if live is not None and live.lanes > size else live
    # A byte that was copied to several lanes is judged by the first of them.
    loaded, shares = np.unique(order.origins, return_index=True)
    live = key[0].everything if live is None else live
    lane_of_byte = np.full(size, live.lanes)
    lane_of_byte[loaded[loaded >= 0]] = shares[loaded >= 0] * live.lanes // order.origins.size
    grain = next(n for n in (32, 8, 4, 2, 1) if _constant_over(lane_of_byte, n))
    return live.shuffle(lane_of_byte[::grain], (~key[0].everything).broadcast(live.lanes))


def _constant_over(values: Array, run: int) -> bool:
    return values.size % run == 0 and bool((values.reshape(-1, run) == values[::run, None]).all())
