"""What the threads of a SIMT function write on the tape, and the walk back through it.

Each value that a thread has loaded carries a mark: the position of its record, negated. The marks of two values that
meet are joined by another record. So a store's record leads to exactly the loads that its value was computed from.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator

import numpy as np

from regsim.checker.threads import marks
from regsim.formats import ELEMENT_TYPES, S64, DType
from regsim.lanes.control import Variable, leave, loop, routine, when
from regsim.lanes.memory import Word, linked, load_word, store_word, table_address
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.recording.events import Block, Event
from regsim.recording.logs import Entry
from regsim.recording.tapes import SHIFT, Head, Tape, reserve
from regsim.recording.walk import CHOICE, PAGE, PAGE_BITS, Step, Walk
from regsim.sites import SITE_BITS, Site, numbered
from regsim.state.records import WORD
from regsim.state.threads import WARP

#: A record has four words. Those of an access are its description, its address, its value and a mark: for a load
#: that of its index, and for a store that of its value. The others have their kind and two marks.
_SIZE = 4 * WORD
_JOIN, _INDEXED, _LOAD, _STORE = range(4)
# A description is, from the top: the block, the thread, the site, the element type and the kind.
_TYPE_SHIFT, _SITE_SHIFT = 2, 8
_THREAD_SHIFT = _SITE_SHIFT + SITE_BITS
_BLOCK_SHIFT = _THREAD_SHIFT + 12
_WIDTHS = np.array([each.itemsize for each in ELEMENT_TYPES])
_PIECE = 4096


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.head = Head()


_threads = _PerThread()


def _append(head: Word, *words: Word) -> Word:
    """Returns the mark of the new record."""
    at = reserve(head, _SIZE, lambda: _threads.head.grow())
    for k, word in enumerate(words):
        store_word(at + k * WORD, word)
    return load_word(head + SHIFT) - at


@routine
def _access(head: Vec, description: Vec, address: Vec, value: Vec, mark: Vec) -> Vec:
    return _append(head, description, address, value, mark)


@routine
def _join(head: Vec, kind: Vec, a: Vec, b: Vec) -> Vec:
    """The mark of an undefined value, which is positive, wins."""
    with when((a > 0) | (b == 0) | (a == b)):
        leave(a)
    with when((b > 0) | ((a == 0) & (kind == _JOIN))):
        leave(b)
    return _append(head, kind, a, b)


@routine
def _join_lanes(head: Vec, served: Vec, lanes: Vec) -> Vec:
    found = Variable(0)
    with loop(0, WARP) as lane, when((lanes >> lane & 1) != 0):
        with when((mark := load_word(served + lane * WORD)) < 0):
            found.set(_join(head, _JOIN, found.get(), mark))
    return found.get()


class ThreadRecorder:
    """Each thread of the host has one, since compiled code holds the address of its head."""

    def __init__(self) -> None:
        self.head = _threads.head

    @property
    def _head(self) -> Word:
        return table_address(self.head.array)

    def _record(self, kind: int, site: Site, block: Word, thread: Word, dtype: DType, *words: Word) -> Word:
        description = linked(site.number, "site") << _SITE_SHIFT | ELEMENT_TYPES.index(dtype) << _TYPE_SHIFT | kind
        return _access(self._head, (block << _BLOCK_SHIFT) + (thread << _THREAD_SHIFT) + description, *words)

    def load(self, site: Site, block: Word, thread: Word, dtype: DType, address: Word, lane: Vec, index: Word) -> Word:
        return self._record(_LOAD, site, block, thread, dtype, address, Vec.word(lane.bits), index)

    def store(
        self, site: Site, block: Word, thread: Word, dtype: DType, address: Word, lane: Vec, index: Word, mark: Word
    ) -> None:
        mark = mark if marks.is_clear(index) else _join(self._head, _INDEXED, mark, index)
        self._record(_STORE, site, block, thread, dtype, address, Vec.word(lane.bits), mark)

    def join(self, a: Word, b: Word) -> Word:
        return _join(self._head, _JOIN, a, b)

    def join_lanes(self, served: Word, lanes: Word) -> Word:
        return _join_lanes(self._head, served, lanes)


def _described(description: int) -> tuple[Site, DType, int, int]:
    """The site, the element type, the block and the thread."""
    site, dtype = (
        numbered(description >> _SITE_SHIFT & (1 << SITE_BITS) - 1),
        ELEMENT_TYPES[description >> _TYPE_SHIFT & 63],
    )
    return site, dtype, description >> _BLOCK_SHIFT, description >> _THREAD_SHIFT & 0xFFF


def _value(bits: int, dtype: DType) -> Array:
    return np.frombuffer(bits.to_bytes(WORD, "little", signed=True), dtype, 1)


def _bytes_of(records: Array, kind: int) -> Array:
    chosen = records[(records[:, 0] & 3) == kind]
    offsets = np.arange(WORD)
    return (chosen[:, 1:2] + offsets)[offsets < _WIDTHS[chosen[:, :1] >> _TYPE_SHIFT & 63]]


class ThreadRun(Event):
    """What threads did between two other events. `blocks` are those that were in a SIMT function."""

    def __init__(self, blocks: list[Block], tape: Tape, start: int, stop: int) -> None:
        self._blocks, self._tape, self._start, self._stop = blocks, tape, start, stop

    def _pieces(self) -> list[tuple[int, Array]]:
        """Records as rows of words, each piece with its position."""
        chunks = (
            (start, chunk.view(S64).reshape(-1, 4)) for start, chunk in self._tape.between(self._start, self._stop)
        )
        return [
            (start + k * _SIZE, rows[k : k + _PIECE]) for start, rows in chunks for k in range(0, len(rows), _PIECE)
        ]

    def follow(self, walk: Walk) -> None:
        results = walk.results
        for start, records in reversed(self._pieces()):
            own = range(-start, -start - len(records) * _SIZE, -_SIZE)
            is_wanted = any(mark in own for mark in results if type(mark) is int) if len(results) < _PIECE else True
            if is_wanted or walk.wanted.get(_bytes_of(records, _STORE)).any():
                self._follow_piece(walk, reversed(own), records[::-1].tolist())

    def _follow_piece(self, walk: Walk, own: Iterator[int], records: list[list[int]]) -> None:
        results, pages, widths = walk.results, walk.wanted.pages, _WIDTHS.tolist()
        for mark, (description, a, b, c) in zip(own, records, strict=True):
            kind, flags = description & 3, results.pop(mark, 0)
            if kind == _STORE:
                for at in range(a, a + widths[description >> _TYPE_SHIFT & 63]):
                    if (page := pages.get(at >> PAGE_BITS)) is not None:
                        flags, page[at & PAGE - 1] = flags | page[at & PAGE - 1], 0
            if not flags:
                continue
            if kind == _LOAD:
                for at in range(a, a + widths[description >> _TYPE_SHIFT & 63]):
                    page = pages.get(at >> PAGE_BITS) or pages.setdefault(at >> PAGE_BITS, bytearray(PAGE))
                    page[at & PAGE - 1] |= flags
            sources = (
                ((a, flags), (b, CHOICE if kind else flags))
                if kind < _LOAD
                else ((c, CHOICE if kind == _LOAD else flags),)
            )
            for source, why in sources:
                if source < 0:
                    results[source] = results.get(source, 0) | why
            if kind >= _LOAD:
                self._add_step(walk, description, a, b, flags)

    def _add_step(self, walk: Walk, description: int, address: int, bits: int, flags: int) -> None:
        site, dtype, index, thread = _described(description)
        for block in self._blocks:
            # The function's arguments may have been read by the kernel body.
            if block.index == index:
                walk.want_scalars(block, flags)
        if walk.has_room(flags):
            place = walk.name_of(address, dtype.itemsize)
            walk.add(Step(site.name, *site.line, index, "thread", (thread,), _value(bits, dtype), place), flags)

    def touched(self, writes: bool, low: int, high: int) -> Iterator[Array]:
        return (_bytes_of(records, _STORE if writes else _LOAD) for _, records in self._pieces())

    def entries(self, core: int | None, line: int | None) -> Iterator[Entry]:
        for _, records in self._pieces():
            chosen = (records[:, 0] & 3) >= _LOAD
            for description, _, bits, _ in records[
                chosen if core is None else chosen & (records[:, 0] >> _BLOCK_SHIFT == core)
            ].tolist():
                site, dtype, index, thread = _described(description)
                if line in (None, site.line.lineno):
                    yield Entry(site.name, *site.line, index, thread=thread, value=_value(bits, dtype)[0])
