"""Which loads a vector was computed from, and which of their lanes are still in it.

Correct kernels load whole registers past their data and drop the extra lanes. So a load counts as a
read only when, and where, its lanes are used. Until then it travels with the value as a `Claim`.
"""

from __future__ import annotations

import itertools
from typing import Any, NamedTuple, Protocol

import numpy as np

from regsim.lanes.numpy_backend import Array

# `vector` builds on this module, so vectors and words are opaque here.
Lanes = Any
Word = Any

# Beyond these a claim is forgotten, which can only silence a report.
MOST_CLAIMS = 16
MOST_SHUFFLES = 4

_serial = itertools.count(1)


class Reader(Protocol):
    """One load instruction of the program. Equal readers are the same instruction."""

    @property
    def size(self) -> int: ...

    def count(self, words: tuple[Word, ...], used: Lanes | None) -> None:
        """Counts a run of the load as having read these even shares of its bytes; None is all of them."""

    def count_byte(self, words: tuple[Word, ...], offset: int, used: Lanes | None) -> None:
        """The same for one byte, if the one lane of `used` is true."""


class Layout(NamedTuple):
    """For each of a vector's even shares, the loaded byte that it came from, or -1."""

    packed: bytes
    shuffles: int

    @property
    def origins(self) -> Array:
        return np.frombuffer(self.packed, np.int16)


class Claim(NamedTuple):
    #: What tells this run of the load from its other runs; the second word is its time.
    words: tuple[Word, ...]
    #: Booleans over even shares of the vector; None when no lane was dropped.
    live: Lanes | None
    serial: int
    #: The serial of the earlier run that this one pushed out.
    replaces: int = 0
    #: False once paths have met: two claims may then be one run of the load under two serials.
    is_exact: bool = False


Key = tuple[Reader, Layout | None]


class Provenance(NamedTuple):
    claims: dict[Key, Claim]
    #: The times of the first and last load that the value depends on, claimed or not.
    first: Word
    last: Word


def new_serial() -> int:
    return next(_serial)


def of_load(reader: Reader, words: tuple[Word, ...], time: Word) -> Provenance:
    return Provenance({(reader, None): Claim(words, None, new_serial(), is_exact=True)}, time, time)


def loose(origin: Provenance | None) -> Provenance | None:
    """The dependence without the claims, for a value whose lanes can no longer be followed."""
    return origin and origin._replace(claims={})


def _same_grain(a: Lanes, b: Lanes) -> tuple[Lanes, Lanes]:
    lanes = max(a.lanes, b.lanes)
    return a.repeat(lanes // a.lanes), b.repeat(lanes // b.lanes)


def _extreme(a: Word, b: Word, lowest: bool) -> Word:
    if a is b:
        return a
    if isinstance(a, int) and isinstance(b, int):
        return min(a, b) if lowest else max(a, b)
    return ((a < b) if lowest else (a > b)).choose(a, b)


def _merged(key: Key, a: Claim, b: Claim) -> Claim:
    if a.serial == b.serial:
        if a.live is None or b.live is None:
            return a._replace(live=None)
        mine, theirs = _same_grain(a.live, b.live)
        return a._replace(live=mine | theirs)
    older, newer = (a, b) if a.serial < b.serial else (b, a)
    if newer.replaces == older.serial:
        return newer
    if newer.is_exact:
        _count_first_lane(key, older)
        return newer._replace(replaces=older.serial)
    # Only at run time is it known which run is the later, or whether they are the same.
    a_is_later, same_run = a.words[1] > b.words[1], a.words[1] == b.words[1]
    everything = same_run | ~same_run
    mine, theirs = _same_grain(*(everything if each.live is None else each.live for each in (a, b)))

    def chosen(is_a: Lanes) -> Claim:
        words = tuple(is_a.choose(x, y) for x, y in zip(a.words, b.words, strict=True))
        return Claim(words, is_a.choose(mine, theirs), new_serial())

    earlier, later = chosen(~a_is_later), chosen(a_is_later)
    _count_first_lane(key, earlier._replace(live=~same_run & earlier.live))
    return later._replace(live=same_run.choose(mine | theirs, later.live))


def _count_first_lane(key: Key, claim: Claim) -> None:
    """An accumulator holds one run of each load. Which lanes of an earlier run will be kept is not known yet."""
    reader, layout = key
    offset = 0 if layout is None else int(layout.origins[0])
    if offset >= 0:
        reader.count_byte(claim.words, offset, None if claim.live is None else claim.live[0])


def join(a: Provenance | None, b: Provenance | None) -> Provenance | None:
    if a is None or b is None or a is b:
        return a or b
    claims = dict(a.claims)
    for key, claim in b.claims.items():
        claims[key] = _merged(key, claims[key], claim) if key in claims else claim
    if len(claims) > MOST_CLAIMS:
        claims = dict(sorted(claims.items(), key=lambda item: item[1].serial)[-MOST_CLAIMS:])
    return Provenance(claims, _extreme(a.first, b.first, True), _extreme(a.last, b.last, False))


def restricted(origin: Provenance | None, kept: Lanes) -> Provenance | None:
    """The provenance of a vector of which only the lanes `kept` go on."""
    if origin is None or kept.is_all(True):
        return origin
    claims = {}
    for key, claim in origin.claims.items():
        if claim.live is None or claim.live is kept:
            live = kept
        else:
            mine, theirs = _same_grain(claim.live, kept)
            live = mine & theirs
        if not live.is_all(False):
            claims[key] = claim._replace(live=live)
    return origin._replace(claims=claims)


def _moved(shares: int, indices: Array, lanes: int) -> Array:
    """Where each share of the result comes from, when a lane is `shares // lanes` shares."""
    each = shares // lanes
    return (indices[:, None] * each + np.arange(each)).ravel()


def shuffled(origin: Provenance | None, indices: Array, lanes: int) -> Provenance | None:
    """The provenance after a shuffle; an index outside `range(lanes)` picks from another vector."""
    if origin is None or not origin.claims:
        return origin
    if indices.size & indices.size - 1 or lanes & lanes - 1:
        return loose(origin)
    mine = (indices >= 0) & (indices < lanes)
    indices = np.where(mine, indices, 0)
    claims: dict[Key, Claim] = {}
    for (reader, layout), claim in origin.claims.items():
        origins, shuffles = (np.arange(reader.size), 0) if layout is None else (layout.origins, layout.shuffles)
        origins = origins.repeat(max(1, lanes // origins.size))
        origins = np.where(mine.repeat(origins.size // lanes), origins[_moved(origins.size, indices, lanes)], -1)
        if shuffles == MOST_SHUFFLES or (origins < 0).all():
            continue
        live = claim.live
        if live is not None:
            live = live.repeat(max(1, lanes // live.lanes))
            live = live.shuffle(_moved(live.lanes, indices, lanes))
        claims[reader, Layout(origins.astype(np.int16).tobytes(), shuffles + 1)] = claim._replace(live=live)
    return origin._replace(claims=claims)


def count_reads(origin: Provenance | None, used: Lanes, everything: Lanes) -> None:
    """Counts as read what went into the lanes `used`. `everything` is one true lane."""
    origin = restricted(origin, used)
    for (reader, layout), claim in origin.claims.items() if origin else ():
        if layout is None:
            live = claim.live
            if live is not None and live.lanes > reader.size:
                live = live[:: live.lanes // reader.size]
            reader.count(claim.words, live)
            continue
        # A byte that was copied to several lanes is judged by the first of them.
        loaded, shares = np.unique(layout.origins, return_index=True)
        live = everything if claim.live is None else claim.live
        lane_of_byte = np.full(reader.size, live.lanes)
        lane_of_byte[loaded[loaded >= 0]] = shares[loaded >= 0] * live.lanes // layout.origins.size
        grain = next(n for n in (32, 8, 4, 2, 1) if _constant_over(lane_of_byte, n))
        reader.count(claim.words, live.shuffle(lane_of_byte[::grain], (~everything).broadcast(live.lanes)))


def _constant_over(values: Array, run: int) -> bool:
    return values.size % run == 0 and bool((values.reshape(-1, run) == values[::run, None]).all())
