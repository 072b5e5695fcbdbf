"""Shadow memory for threads, in pages that exist only where they have been used.

A page is named by a tag: what it records, the size of the accesses, and the upper bits of their host
address. So arrays that overlap share their shadow.
"""

from __future__ import annotations

import ctypes
from array import array
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from regsim.arch import round_up
from regsim.formats import S64, U8
from regsim.lanes import memory
from regsim.lanes.control import Variable, call_host, loop, loop_while, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec, minimum, select
from regsim.state.threads import AT, TOP_BIT, WORD, BlockState, add_to, increase

#: A page is cleared just before its first use, so a small one is then still in the host's cache.
PAGE_BITS = 10
ELEMENTS = 1 << PAGE_BITS
#: The logarithms of the sizes of elements.
SHIFTS = range(4)
#: Pages for the summary. Each element has a byte: the site that last made that kind of access.
READ, CHANGED, REWRITTEN, UPDATED = range(4)
#: Added to CHANGED or REWRITTEN for a volatile store.
VOLATILE = 3
#: Pages of an element's last writer and reader; of two earlier ones of each; and of the mark that it was stored with.
LATEST, EARLIER, MARKS = range(8, 11)
CELL_BYTES = {LATEST: 2 * WORD, EARLIER: 4 * WORD, MARKS: WORD}
#: In the last writer: the element may have been accessed with another size. In the last reader: it has earlier records.
OTHER_SIZES = HAS_EARLIER = TOP_BIT
_LOW_BITS = 7
_LOW_MASK = (1 << _LOW_BITS) - 1
_ENTRY = 2 * WORD
#: From one slot of the table to the next that a tag may take. An array's pages fill neighbouring slots.
_PROBE = 0x9E3779B1 * _ENTRY
_FIRST_SLOTS = 1024
_EMPTY_TABLE = array("q", bytes(_FIRST_SLOTS * _ENTRY))
#: Pages are cut from chunks, with gaps that keep the same cell of each out of one set of the host's cache.
_CHUNK_BYTES, _GAP = 9 << 18, 3 * 64
#: Some chunks are kept for the next launch, since the OS takes longer to supply one than threads to fill it.
_MOST_SPARE_CHUNKS = 8
_spare: list[tuple[int, Array]] = []


class Stock(ctypes.Structure):
    _fields_ = (
        ("next", ctypes.c_int64),  # the unused part of the latest chunk
        ("end", ctypes.c_int64),
        ("is_dirty", ctypes.c_int64),
        ("room", ctypes.c_int64),  # how many more pages the table takes
        ("shifts", ctypes.c_int64),  # a bit for each size of element that has a page of `LATEST`
    )


def tag_of(kind: Word, address: Word, shift: Word) -> Word:
    """`shift` is the logarithm of the element's size."""
    return address >> shift + PAGE_BITS << _LOW_BITS | kind << 3 | shift << 1 | 1


def _kind_of(tag: Word) -> Word:
    return (tag & _LOW_MASK) >> 3


def _shift_of(tag: Word) -> Word:
    return (tag >> 1) & 3


def first_slot(tag: Word, mask: Word) -> Word:
    return (tag >> 3) + (tag & _LOW_MASK) * 1296 & mask


def index_in_page(address: Word, shift: Word) -> Word:
    return address >> shift & ELEMENTS - 1


class Shadow:
    """The pages of one launch from the host, or of one call in a kernel. `add_page` makes them."""

    def __init__(self) -> None:
        #: The blocks that use the table.
        self.users: list[BlockState] = []
        self._chunks: list[tuple[int, Array]] = []
        self._stock, self._table = Stock(room=_FIRST_SLOTS // 4), _EMPTY_TABLE[:]
        self._mask = (_FIRST_SLOTS - 1) * _ENTRY
        if _spare:
            self._add_chunk()

    def _entries(self) -> list[Any]:
        """The tag and the address of each page."""
        table = np.frombuffer(self._table, S64).reshape(-1, 2)
        return table[table[:, 0] != 0].tolist()

    def _grow_table(self, slots: int) -> None:
        table, self._mask, entries = array("q", bytes(slots * _ENTRY)), (slots - 1) * _ENTRY, self._entries()
        for tag, address in entries:
            slot = first_slot(tag, self._mask)
            while table[slot // WORD]:
                slot = (slot + _PROBE) & self._mask
            table[slot // WORD], table[slot // WORD + 1] = tag, address
        self._table, self._stock.room = table, slots // 4 - len(entries)
        for state in self.users:
            self.show_to(state)

    def _add_chunk(self) -> None:
        stock = self._stock
        stock.is_dirty = bool(_spare)
        self._chunks.append(_spare.pop() if stock.is_dirty else _new_chunk())
        stock.next = self._chunks[-1][0]
        stock.end = stock.next + _CHUNK_BYTES

    def restock(self, size: int) -> None:
        """Makes room for one more page of this size."""
        if self._stock.next + size > self._stock.end:
            self._add_chunk()
        if not self._stock.room:
            self._grow_table(4 * (self._mask // _ENTRY + 1))

    def show_to(self, state: BlockState) -> None:
        state.pages, state.page_mask = self._table.buffer_info()[0], self._mask
        state.stock = ctypes.addressof(self._stock)

    def stored_mark(self, address: int) -> int:
        """The mark of the undefined value that a thread has stored at an address, or 0."""
        pages = dict(self._entries())
        found = ((pages.get(tag_of(MARKS, address, shift)), index_in_page(address, shift)) for shift in SHIFTS)
        return max((ctypes.c_int64.from_address(page + at * WORD).value for page, at in found if page), default=0)

    def footprints(self) -> Iterator[tuple[int, int, Array, Array]]:
        """For each kind and size of access: those two, the addresses touched in order, and their sites."""
        groups: dict[int, dict[int, bytes]] = {}
        for tag, address in sorted(self._entries()):
            if _kind_of(tag) < LATEST:
                groups.setdefault(tag & _LOW_MASK, {})[tag >> _LOW_BITS] = ctypes.string_at(address, ELEMENTS)
        for low, pages in sorted(groups.items()):
            sites = np.frombuffer(b"".join(pages.values()), U8)
            used, shift = np.flatnonzero(sites != 0), _shift_of(low)
            elements = (np.array(list(pages), S64)[used >> PAGE_BITS] << PAGE_BITS) | (used & (ELEMENTS - 1))
            yield _kind_of(low), 1 << shift, elements << shift, sites[used]

    def close(self) -> None:
        _spare.extend(reversed(self._chunks[: max(_MOST_SPARE_CHUNKS - len(_spare), 0)]))
        self._chunks.clear()


def _new_chunk() -> tuple[int, Array]:
    chunk = np.zeros(_CHUNK_BYTES + _GAP, U8)
    return round_up(chunk.ctypes.data, 64), chunk


def _entry_of(state: Vec, tag: Vec) -> Vec:
    """The table's entry for a tag, or the empty one where it belongs."""
    table, mask = load_word(state + AT.pages), load_word(state + AT.page_mask)
    slot = Variable(first_slot(tag, mask))
    with loop_while(lambda: (load_word(table + slot.get()) != 0) & (load_word(table + slot.get()) != tag)):
        slot.set((slot.get() + _PROBE) & mask)
    return table + slot.get()


def find_page(state: Vec, tag: Vec) -> Vec:
    """Emits the search for a page, and gives its address or 0."""
    return load_word(_entry_of(state, tag) + WORD)


def add_page(state: Vec, tag: Vec, restock: Callable[[int], None]) -> Vec:
    """Emits the making of an empty page, and gives its address. `restock` calls that of the running `Shadow`."""
    stock = load_word(state + AT.stock)
    free, end, is_dirty, room = (stock + field.offset for field in (Stock.next, Stock.end, Stock.is_dirty, Stock.room))
    size = Vec.word(ELEMENTS)
    for kind, width in CELL_BYTES.items():
        size = select(_kind_of(tag) == kind, ELEMENTS * width, size)
    with when((load_word(free) + size > load_word(end)) | (load_word(room) == 0)):
        call_host(restock, size)
    page = load_word(free)
    store_word(free, page + size + _GAP)
    increase(room, -1)
    with when(load_word(is_dirty) != 0):
        memory.fill(page, 0, size)
    entry = _entry_of(state, tag)
    store_word(entry, tag)
    store_word(entry + WORD, page)
    with when(_kind_of(tag) == LATEST):
        _flag_other_sizes(state, tag, page)
    return page


def _flag_other_sizes(state: Vec, tag: Vec, page: Vec) -> None:
    """Where pages of two sizes cover the same bytes, the next access to each element has to look at both."""
    shift, shifts = _shift_of(tag), load_word(state + AT.stock) + Stock.shifts.offset
    start, width = tag >> _LOW_BITS << (PAGE_BITS + shift), CELL_BYTES[LATEST]
    add_to(shifts, 1 << shift)
    with loop(0, len(SHIFTS)) as other, when((other != shift) & (((load_word(shifts) >> other) & 1) != 0)):
        length = ELEMENTS << minimum(shift, other)
        with loop(start, start + (ELEMENTS << shift), length) as address:
            other_page = find_page(state, tag_of(LATEST, address, other))
            with when(other_page != 0):
                for cells, each in ((page, shift), (other_page, other)):
                    first = cells + index_in_page(address, each) * width
                    with loop(first, first + (length >> each) * width, width) as writer:
                        add_to(writer, OTHER_SIZES)
