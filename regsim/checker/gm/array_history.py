"""Keeps the tables of `footprints`: they grow to a limit, and then old footprints are merged or forgotten.

A merged footprint holds the same bytes as its parts and the earliest of their times. So merging, like
forgetting, can hide a race but cannot invent one.
"""

from __future__ import annotations

from ctypes import addressof

import numpy as np

from regsim.arch import CACHE_LINE, PIPE_S
from regsim.checker.gm import footprints as f
from regsim.checker.gm.footprints import CORES, HIGH, LOW, PITCH, SIZE, STAMP
from regsim.formats import S64
from regsim.lanes.numpy_backend import Array
from regsim.state import records as r
from regsim.state.addresses import address_of

#: So many of the latest footprints are never merged, since most hazards are between neighbours in time.
_RECENT = 512
_FIRST_CORE = (1 << f.LAST_CORE_SHIFT) - 1
#: An extra field while merging: the latest slot that any part had.
_SLOT = len(f.FIELDS)


def _table(capacity: int) -> Array:
    buckets = capacity // 2 if capacity > f.CHUNK else 0
    table = np.zeros(f.PLANES + len(f.FIELDS) * capacity + f.SET_WORDS * buckets, S64)
    table[f.CAPACITY], table[f.LOWEST], table[f.VACANT] = capacity, r.NEVER, -1
    table[f.CHUNK_LOWS : f.CHUNK_HIGHS] = table[f.CHUNK_LEFTS : f.CHUNK_RIGHTS] = r.NEVER
    return table


_NO_TABLE, _FIRST_TABLE = _table(0), _table(f.CHUNK)
_NO_TABLE_ADDRESS = _NO_TABLE.ctypes.data
_NO_LOG = np.empty(0, f.LoggedWrite)


def _planes(table: Array) -> Array:
    return table[f.PLANES :][: len(f.FIELDS) * table[f.CAPACITY]].reshape(len(f.FIELDS), -1)


def _filled(capacity: int, footprints: Array) -> Array:
    table, count = _table(capacity), footprints.shape[1]
    if count:
        _planes(table)[:, :count] = footprints
        chunks = np.arange(0, count, f.CHUNK)
        table[f.CHUNK_LOWS :][: chunks.size] = lows = np.minimum.reduceat(footprints[LOW], chunks)
        table[f.CHUNK_HIGHS :][: chunks.size] = highs = np.maximum.reduceat(footprints[HIGH], chunks)
        table[f.COUNT], table[f.LOWEST], table[f.HIGHEST] = count, lows.min(), highs.max()
        pitches, lefts = footprints[PITCH], footprints[LOW] % footprints[PITCH]
        least = np.minimum.reduceat(np.where(footprints[SIZE] == pitches, f.MIXED, pitches), chunks)
        is_alike = least == np.maximum.reduceat(pitches, chunks)
        table[f.CHUNK_PITCHES :][: chunks.size] = np.where(is_alike, least, f.MIXED)
        table[f.CHUNK_LEFTS :][: chunks.size] = np.minimum.reduceat(lefts, chunks)
        table[f.CHUNK_RIGHTS :][: chunks.size] = np.maximum.reduceat(lefts + footprints[SIZE], chunks)
        if capacity > f.CHUNK:
            _index(table, footprints[LOW], footprints[HIGH])
    return table


def _index(table: Array, lows: Array, highs: Array) -> None:
    """The grain holds most of the latest footprints, and a cache line, which a scalar store is searched by."""
    typical = int(np.sort((highs - lows)[-f.CHUNK :])[3 * min(lows.size, f.CHUNK) // 4])
    table[f.GRAIN] = shift = (max(typical, CACHE_LINE) - 1).bit_length()
    first, last, chunks = lows >> shift, (highs - 1) >> shift, np.arange(lows.size) // f.CHUNK
    capacity = int(table[f.CAPACITY])
    for grains in (first, last):
        buckets = f.PLANES + len(f.FIELDS) * capacity + f.bucket_of(grains, capacity) * f.SET_WORDS
        np.bitwise_or.at(table, np.where(last - first <= 1, buckets, f.WIDE) + (chunks >> 6), 1 << (chunks & 63))


def _grouped(old: Array, *keys: Array) -> tuple[Array, Array]:
    """Sorted by the keys and then by address; and whether each footprint has the keys of the one before."""
    keys = tuple(key for key in keys if (key != key[0]).any())
    order = np.lexsort((old[LOW], *keys))
    same = np.ones(order.size - 1, bool)
    for key in keys:
        same &= np.diff(key[order]) == 0
    return old.take(order, 1), same


def _joined(old: Array, joins: Array) -> Array:
    """One footprint for each series that `joins` links, with the size and pitch of its first."""
    if not joins.any():
        return old
    starts = np.flatnonzero(np.concatenate([[True], ~joins]))
    merged = old.take(starts, 1)
    for field, choose in ((HIGH, np.maximum), (STAMP, np.minimum), (_SLOT, np.maximum)):
        merged[field] = choose.reduceat(old[field], starts)
    last = np.maximum.reduceat(old[CORES] >> f.LAST_CORE_SHIFT, starts)
    merged[CORES] = np.minimum.reduceat(old[CORES] & _FIRST_CORE, starts) | last << f.LAST_CORE_SHIFT
    return merged


def _without_repeats(old: Array, owners: Array) -> Array:
    """Of an instruction's accesses to the same bytes, the last is the one most likely to be unordered."""
    old, same = _grouped(old, owners, old[SIZE], old[PITCH], old[HIGH] - old[LOW])
    repeats = same & (np.diff(old[LOW]) == 0)
    merged = _joined(old, repeats)
    merged[STAMP] = np.maximum.reduceat(old[STAMP], np.flatnonzero(np.concatenate([[True], ~repeats])))
    return merged


def _side_by_side(old: Array, owners: Array) -> Array:
    """Joins single runs that touch, and strided footprints whose runs do."""
    solid = old[SIZE] == old[PITCH]
    reach = old[HIGH] - old[LOW] - old[SIZE]
    old, same = _grouped(old, owners, np.where(solid, 0, old[PITCH]), reach)
    joins = same & (old[LOW, 1:] <= old[LOW, :-1] + old[SIZE, :-1])
    reach = (old[HIGH] - old[LOW] - old[SIZE])[np.concatenate([[True], ~joins])]
    merged = _joined(old, joins)
    length = merged[HIGH] - merged[LOW]
    solid = (reach == 0) | (length - reach >= merged[PITCH])
    merged[SIZE], merged[PITCH] = np.where(solid, length, length - reach), np.where(solid, length, merged[PITCH])
    return merged


def _evenly_spaced(old: Array, owners: Array) -> Array:
    """Joins footprints whose runs have one size and follow each other at one pitch."""
    old, same = _grouped(old, owners, old[SIZE])
    solid, step = old[SIZE] == old[PITCH], old[LOW, 1:] - (old[HIGH] - old[SIZE])[:-1]
    joins = same & (step > old[SIZE, 1:])
    joins &= (solid[:-1] | (old[PITCH, :-1] == step)) & (solid[1:] | (old[PITCH, 1:] == step))
    joins[1:] &= ~joins[:-1] | (step[1:] == step[:-1])
    old[PITCH, :-1] = np.where(joins, step, old[PITCH, :-1])
    return _joined(old, joins)


def _compacted(footprints: Array, running: int) -> Array:
    """Footprints that leave at least half of the largest table free."""
    old, recent = footprints[:, :-_RECENT], footprints[:, -_RECENT:]
    old = np.vstack([old, np.arange(old.shape[1])])
    room = f.MOST_FOOTPRINTS // 2 - _RECENT

    def own(old: Array) -> Array:
        """A number for each instruction of each core; footprints of several cores count as one core's."""
        first, last = old[CORES] & _FIRST_CORE, old[CORES] >> f.LAST_CORE_SHIFT
        return np.where(first == last, first, _FIRST_CORE) * r.TICK + (old[STAMP] & r.IDENTITY)

    def around_running_core(old: Array) -> Array:
        return np.sign((old[CORES] & _FIRST_CORE) - running) * r.TICK + (old[STAMP] & r.IDENTITY)

    merges = (_side_by_side, _evenly_spaced)
    for merge, owners in [
        (_without_repeats, own),
        *((each, who) for who in (own, around_running_core) for each in merges),
    ]:
        if old.shape[1] > (room // 4 if owners is own else room):
            old = merge(old, owners(old))
    old = old.take(np.argsort(old[_SLOT])[-room:], 1)
    return np.hstack([old[:_SLOT].take(np.argsort(old[LOW]), 1), recent])


class ArrayHistory:
    """The tables of one array. `address` is what the routines of `footprints` take."""

    def __init__(self, origin: int, size: int, conflicts: int, watched_cores: int) -> None:
        self.origin, self.end = origin, origin + size
        self._tables, self._log = [_NO_TABLE] * 3, _NO_LOG
        self.header = f.Header((_NO_TABLE_ADDRESS,) * 3, origin, conflicts, watched_cores=watched_cores)
        self.address = addressof(self.header)
        #: The histories of arrays that share bytes with this one.
        self.aliases: list[ArrayHistory] = []

    @property
    def nbytes(self) -> int:
        return sum(table.nbytes for table in (*self._tables, self._log))

    def _footprints_of(self, core_number: int, kind: int) -> Array:
        table = self._tables[kind]
        footprints = _planes(table)[:, : table[f.COUNT]]
        return footprints[:, footprints[CORES] == core_number * f.ONE_CORE]

    def has_touched(self, core_number: int, kind: int, site_number: int, low: int, high: int) -> bool:
        """Whether a site of the core has made an access of this kind that spans these bytes."""
        own = self._footprints_of(core_number, kind)
        return bool((((own[STAMP] & r.SITE_MASK) == site_number) & (own[LOW] <= low) & (high <= own[HIGH])).any())

    def was_copied_since(self, core_number: int, time: int) -> bool:
        stamps = self._footprints_of(core_number, f.READS)[STAMP]
        return bool(((stamps > time) & (r.pipe_of(stamps) != PIPE_S)).any())

    def logged_writes(self, low: int, high: int) -> Array:
        """The `LoggedWrite` records that meet these bytes, oldest first."""
        log = self._log[: self.header.logged]
        slots = np.flatnonzero((log["low"] < high) & (low < log["high"]))
        return log[slots[np.argsort((slots - self.header.logged) % f.MOST_LOGGED)]]

    def make_room(self, kind: int, running: int) -> None:
        """A table is full. `running` is the number of the core that needs it."""
        table = self._tables[kind]
        if table is _NO_TABLE:
            table = _FIRST_TABLE.copy()
            if kind != f.READS and self._log is _NO_LOG:
                self._log = np.empty(f.MOST_LOGGED, _NO_LOG.dtype)
                self.header.log = address_of(self._log)
        else:
            footprints = _planes(table)
            footprints = footprints.compress(footprints[HIGH] != 0, 1)
            capacity = int(table[f.CAPACITY])
            if 2 * footprints.shape[1] > capacity == f.MOST_FOOTPRINTS:
                footprints = _compacted(footprints, running)
            elif 2 * footprints.shape[1] > capacity:
                capacity = min(16 * capacity, f.MOST_FOOTPRINTS)
            table = _filled(capacity, footprints)
        self._tables[kind], self.header.tables[kind] = table, address_of(table)
