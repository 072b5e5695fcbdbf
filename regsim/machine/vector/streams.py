"""Unaligned streams through UB, and the 32 bytes that each keeps in a register between two accesses."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from regsim.arch import BLOCK
from regsim.checker.local.vector_tracking import consume
from regsim.formats import S64, U8, U16, DType
from regsim.lanes import memory, numbers, provenance
from regsim.lanes.control import expect, run_if
from regsim.lanes.fast_loops import Assume
from regsim.lanes.memory import Word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.machine.pointer import Pointer
from regsim.machine.vector.storage import Storage
from regsim.machine.vector.unit import VectorUnit
from regsim.options import report
from regsim.sites import Site, current_site
from regsim.state.records import WORD
from regsim.state.scratch import scratch

_NO_BLOCK = -1
#: Beyond this many lines with a StoreUnAlign in one function, a report can name the wrong one.
_MOST_SITES = 64
_FIX = "end each stream with StoreUnAlignPost, at the pointer that its last StoreUnAlign returned"


class _WaitingStores:
    """For each line with a StoreUnAlign, how many registers hold bytes from it. Registers may end before that shows."""

    def __init__(self) -> None:
        self._counts = scratch(_MOST_SITES * WORD, cleared=True)
        self._sites: list[Site] = []

    def index_of(self, name: str) -> int:
        site = current_site(name)
        if site not in self._sites:
            self._sites.append(site)
        return self._sites.index(site) % _MOST_SITES

    def add(self, index: Word, change: Vec) -> None:
        address = self._counts + index * WORD
        memory.store(address, change + memory.load(address, S64))

    def finish(self) -> None:
        def complain(counts: Array) -> None:
            message = "the bytes that StoreUnAlign left after its last 32-byte boundary never reach UB"
            for index in np.flatnonzero(counts > 0):
                report("unflushed-store", message, line=self._sites[index].line, fix=_FIX)

        if self._sites:
            counts = memory.load(self._counts, S64, _MOST_SITES)
            expect(~(counts > 0).any(), complain, counts)


def _spliced(unit: VectorUnit, parts: Sequence[tuple[Word, Vec]], cuts: Sequence[tuple[Word, int]]) -> list[Vec]:
    """Lays byte vectors at offsets of up to a block, later ones on top, and cuts out (offset, size) pieces."""

    def splice(vectors: Sequence[Vec]) -> list[Vec]:
        room = scratch(max(each.size for each in vectors) + 2 * BLOCK, cleared=True)
        for (offset, _), vector in zip(parts, vectors, strict=True):
            memory.store(room + offset, vector)
        return [memory.load(room + offset, U8, size) for offset, size in cuts]

    def all_defined(assume: Assume) -> list[Vec]:
        for _, part in parts:
            assume(part.undef is None or ~part.undef.any())
        return [Vec.zeros(U8, size) for _, size in cuts]

    pieces = splice([part.plain for _, part in parts])
    if all(part.undef is None for _, part in parts):
        return pieces
    shadows = [Vec.zeros(U8, part.lanes) if part.undef is None else part.undef for _, part in parts]
    return list(map(Vec.tracked, pieces, unit.loops.shortcut(all_defined, lambda: splice(shadows))))


def _bytes_between(first: Vec, stop: Vec, size: int) -> Vec:
    """True from byte `first` up to `stop`, which is greater."""
    index = U8 if size <= 256 else U16
    return Vec.iota(index, size) - first.astype(index) <= (stop - first - 1).astype(index)


def new_cache(tracked: bool) -> Storage:
    """The state of a load stream: a copy of one block, and its address."""
    return Storage((Vec.poison(U8, BLOCK, tracked), Vec.word(_NO_BLOCK)))


def refill(unit: VectorUnit, cache: Storage, address: Word) -> None:
    """Copies the block that holds an address, which after a stream's last load may lie beyond UB."""
    block = Vec.word(address) & -BLOCK
    data = unit.base + minimum(block, unit.size)
    undef = memory.load(data + unit.span, U8, BLOCK) if unit.checks else None
    cache.value = memory.load(data, U8, BLOCK).tracked(undef), block


def read(unit: VectorUnit, name: str, cache: Storage, pointer: Pointer, dtype: DType, lanes: int, register: int) -> Vec:
    """Up to the first boundary the bytes come from the cache. They are undefined if it holds another block,
    and, as for any load, outside the buffer."""
    loaded = unit.load(name, pointer, dtype, lanes, dtype.itemsize, register)
    address, (cached, block) = Vec.word(numbers.word(pointer.address)), cache.value
    (head,) = _spliced(unit, [(0, cached)], [(address & BLOCK - 1, BLOCK)])
    if unit.checks:
        is_stale = (block != (address & -BLOCK)).broadcast(BLOCK)
        edges = (numbers.word(edge) - address for edge in (pointer.buffer.start, pointer.buffer.end))
        first, stop = (minimum(maximum(edge, 0), BLOCK).astype(U8) for edge in edges)
        head = head.undefined_where(is_stale | (Vec.iota(U8, BLOCK) - first >= stop - first))
    rest, places = loaded.tracked(loaded.undef).view(U8), np.arange(loaded.size)
    head = select(Vec.iota(U8, BLOCK) < (-address & BLOCK - 1).astype(U8), head, rest[:BLOCK])
    value = select(Vec.of(places < BLOCK), head.shuffle(places % BLOCK), rest).view(dtype)
    return value.tracked(value.undef, loaded.provenance)


def new_tail() -> Storage:
    """The state of a store stream: a block's bytes, the addresses between which they wait, and their line's index."""
    return Storage((Vec.zeros(U8, BLOCK), Vec.word(0), Vec.word(0), Vec.word(0)))


def _expect_end(name: str, pointer: Pointer, reached: Vec, start: Vec, end: Vec) -> None:
    def complain(known: Pointer, low: int, high: int) -> None:
        waiting = known.buffer.memory.describe(low, high)
        message = f"{name} is at UB address {known.address}, but its stream ends at {high}, and {waiting} still wait"
        report("unflushed-store", message, fix=_FIX)

    expect(reached | (start == end), complain, pointer, start, end)


def _store_between(
    unit: VectorUnit, name: str, tail: Storage, pointer: Pointer, line: Vec, start: Vec, stop: Vec
) -> None:
    """Stores part of a vector that begins with the block of `start`. Stores through one register stay in order."""

    def store() -> None:
        block = start & -BLOCK
        target = Pointer(pointer.buffer, numbers.from_word(block, 0, unit.size), U8)
        unit.store(name, target, line, _bytes_between(start - block, stop - block, line.size), BLOCK, tail.number)

    run_if(stop > start, store)


def append(unit: VectorUnit, name: str, tail: Storage, pointer: Pointer, value: Vec, size: Word, align: int) -> None:
    """Adds the first `size` bytes of a vector to the stream. Those after the last boundary wait in `tail`."""
    address = Vec.word(unit.locate(name, pointer, 0, align, True, (0, size)))
    stop, (held, start, end, writer) = address + size, tail.value
    was_waiting, block, boundary = start != end, address & -BLOCK, stop & -BLOCK
    _expect_end(name, pointer, address == end, start, end)
    start = select(was_waiting & (address == end), start, address)

    value = consume(value, Vec.of(np.arange(0, value.size, value.dtype.itemsize), U16) < Vec.word(size).astype(U16))
    origin = provenance.join(held.provenance, value.provenance)
    parts = (0, held), (address - block, value.view(U8))
    line, held = _spliced(unit, parts, [(0, max(value.size, BLOCK)), (boundary - block, BLOCK)])
    _store_between(unit, name, tail, pointer, line.tracked(line.undef, origin), start, boundary)
    start = maximum(start, boundary)
    if unit.checks:
        waiting = unit.part(_WaitingStores)
        waiting.add(writer, -was_waiting.astype(S64))
        writer = Vec.word(waiting.index_of(name))
        waiting.add(writer, (start != stop).astype(S64))
    tail.value = held.tracked(held.undef, origin), start, stop, writer


def flush(unit: VectorUnit, name: str, tail: Storage, pointer: Pointer, slack: Word = 0) -> None:
    """Stores the waiting bytes, if the stream ends at the pointer or `slack` bytes on."""
    address, (held, start, end, writer) = Vec.word(unit.locate(name, pointer, 0, 1, True)), tail.value
    reached = (address == end) | (address + slack == end)
    _expect_end(name, pointer, reached, start, end)
    _store_between(unit, name, tail, pointer, held, start, select(reached, end, start))
    if unit.checks:
        unit.part(_WaitingStores).add(writer, -(start != end).astype(S64))
    tail.value = held.tracked(held.undef), end, end, writer
