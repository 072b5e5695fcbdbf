"""Shadow memory for threads, in pages that exist only where they have been used.

A page is named by a tag: what it records, the size of the accesses, and the upper bits of their host
address. So arrays that overlap share their shadow.
"""

from __future__ import annotations

import ctypes
from array import array
from collections.abc import Iterator

import numpy as np

from regsim.formats import S64, U8
from regsim.lanes.control import Variable, leave, loop_while, routine, when
from regsim.lanes.memory import Word, load_word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.state.threads import AT, TOP_BIT, WORD, BlockState

PAGE_BITS = 12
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
_MOST_SPARE_PAGES = 256
_ENTRY = 2 * WORD
_spare: list[tuple[int, Array]] = []


def tag_of(kind: Word, address: Word, shift: Word) -> Word:
    """`shift` is the logarithm of the element's size."""
    return address >> shift + PAGE_BITS << _LOW_BITS | kind << 3 | shift << 1 | 1


def _kind_of(tag: int) -> int:
    return (tag & _LOW_MASK) >> 3


def first_slot(tag: Word, mask: Word) -> Word:
    return (tag >> 3) + (tag & _LOW_MASK) * 1296 & mask


def index_in_page(address: Word, shift: Word) -> Word:
    return address >> shift & ELEMENTS - 1


class Shadow:
    """The pages of one launch from the host, or of one call in a kernel."""

    def __init__(self) -> None:
        self._pages: dict[int, tuple[int, Array]] = {}
        self._shifts: set[int] = set()
        #: The blocks that use the table.
        self.users: list[BlockState] = []
        self._new_table(512)

    def _new_table(self, slots: int) -> None:
        self._table = array("q", bytes(slots * _ENTRY))
        self._mask = (slots - 1) * _ENTRY
        for tag, (address, _) in self._pages.items():
            self._enter(tag, address)
        for state in self.users:
            self.show_to(state)

    def show_to(self, state: BlockState) -> None:
        state.pages, state.page_mask = self._table.buffer_info()[0], self._mask

    def _enter(self, tag: int, address: int) -> None:
        slot = first_slot(tag, self._mask)
        while self._table[slot // WORD]:
            slot = slot + _ENTRY & self._mask
        self._table[slot // WORD], self._table[slot // WORD + 1] = tag, address

    def add_page(self, tag: int) -> None:
        kind = _kind_of(tag)
        if kind == LATEST and _spare:
            address, page = _spare.pop()
            ctypes.memset(address, 0, page.size)
        else:
            page = np.zeros(ELEMENTS * CELL_BYTES.get(kind, 1), U8)
            address = page.ctypes.data
        self._pages[tag] = address, page
        if 4 * len(self._pages) * _ENTRY > self._mask:
            self._new_table(4 * (self._mask // _ENTRY + 1))
        else:
            self._enter(tag, address)
        if kind == LATEST:
            self._shifts.add(tag >> 1 & 3)
            if len(self._shifts) > 1:
                self._flag_other_sizes(tag)

    def _flag_other_sizes(self, tag: int) -> None:
        """Where pages of two sizes cover the same bytes, the next access to each element has to look at both."""
        shift = tag >> 1 & 3
        start = tag >> _LOW_BITS << PAGE_BITS + shift
        for other in self._shifts - {shift}:
            length = ELEMENTS << min(shift, other)
            for address in range(start, start + (ELEMENTS << shift), length):
                for each in (shift, other) if tag_of(LATEST, address, other) in self._pages else ():
                    writers = self._pages[tag_of(LATEST, address, each)][1].view(S64)[::2]
                    writers[index_in_page(address, each) :][: length >> each] |= OTHER_SIZES

    def stored_mark(self, address: int) -> int:
        """The mark of the undefined value that a thread has stored at an address, or 0."""
        pages = ((shift, self._pages.get(tag_of(MARKS, address, shift))) for shift in SHIFTS)
        return max((int(page[1].view(S64)[index_in_page(address, shift)]) for shift, page in pages if page), default=0)

    def footprints(self) -> Iterator[tuple[int, int, Array, Array]]:
        """For each kind and size of access: those two, the addresses touched in order, and their sites."""
        groups: dict[int, list[int]] = {}
        for tag in sorted(self._pages):
            if _kind_of(tag) < LATEST:
                groups.setdefault(tag & _LOW_MASK, []).append(tag)
        for low, tags in sorted(groups.items()):
            shift, pages = low >> 1 & 3, [self._pages[tag][1] for tag in tags]
            used = [np.flatnonzero(page) for page in pages]
            addresses = [(tag >> _LOW_BITS << PAGE_BITS) + at << shift for tag, at in zip(tags, used, strict=True)]
            sites = [page[at] for page, at in zip(pages, used, strict=True)]
            yield low >> 3, 1 << shift, np.concatenate(addresses), np.concatenate(sites)

    def close(self) -> None:
        """Keeps some pages for the next launch, since the OS takes longer to supply one than threads to fill it."""
        pages = [page for tag, page in self._pages.items() if _kind_of(tag) == LATEST]
        _spare.extend(pages[: max(_MOST_SPARE_PAGES - len(_spare), 0)])
        self._pages.clear()


@routine
def find_page(state: Vec, tag: Vec) -> Vec:
    """The address of a page, or 0."""
    table, mask = load_word(state + AT.pages), load_word(state + AT.page_mask)
    slot = Variable(first_slot(tag, mask))
    with loop_while(lambda: load_word(table + slot.get()) != 0):
        with when(load_word(table + slot.get()) == tag):
            leave(load_word(table + slot.get() + WORD))
        slot.set(slot.get() + _ENTRY & mask)
    return Vec.word(0)
