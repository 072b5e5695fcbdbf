"""Shadow memory for threads, in pages that exist only where they have been used.

A page is named by a tag: what it records, the size of the accesses, and the upper bits of their host
address. So arrays that overlap share their shadow, and accesses of different sizes do not.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator

import numpy as np

from regsim.formats import S64, U8
from regsim.lanes.control import Variable, leave, loop_while, routine, when
from regsim.lanes.memory import Word, load_word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.machine.threads import state as s

PAGE_BITS = 12
ELEMENTS = 1 << PAGE_BITS
#: A page of RACES has the last writer and a reader of each element. The others have a byte, the site
#: that last made that kind of access.
RACES, READ, CHANGED, REWRITTEN, UPDATED = range(5)
#: Added to CHANGED or REWRITTEN for a volatile store.
VOLATILE = 3
CELL = 2 * s.WORD
_PAGE_BYTES = ELEMENTS * CELL
_MOST_SPARE_PAGES = 256
_ENTRY = 2 * s.WORD
_spare: list[tuple[int, Array]] = []


def tag_of(kind: Word, address: Word, shift: Word) -> Word:
    """`shift` is the logarithm of the element's size."""
    return address >> shift + PAGE_BITS << 6 | kind << 3 | shift << 1 | 1


def first_slot(tag: Word, mask: Word) -> Word:
    return (tag >> 2) + (tag & 63) * 1296 & mask


class Shadow:
    """The pages of one launch from the host, or of one call in a kernel."""

    def __init__(self) -> None:
        self._pages: dict[int, tuple[int, Array]] = {}
        #: The states of the blocks that use the table.
        self._users: list[memoryview] = []
        self._new_table(512)

    def _new_table(self, slots: int) -> None:
        self._table = (ctypes.c_int64 * (2 * slots))()
        self._mask = (slots - 1) * _ENTRY
        for tag, (address, _) in self._pages.items():
            self._enter(tag, address)
        for words in self._users:
            self._show(words)

    def _show(self, words: memoryview) -> None:
        words[s.PAGES // s.WORD], words[s.PAGE_MASK // s.WORD] = ctypes.addressof(self._table), self._mask

    def serve(self, words: memoryview) -> None:
        self._users.append(words)
        self._show(words)

    def release(self, words: memoryview) -> None:
        self._users = [each for each in self._users if each is not words]

    def _enter(self, tag: int, address: int) -> None:
        slot = first_slot(tag, self._mask)
        while self._table[slot // s.WORD]:
            slot = slot + _ENTRY & self._mask
        self._table[slot // s.WORD], self._table[slot // s.WORD + 1] = tag, address

    def add_page(self, tag: int) -> None:
        if tag >> 3 & 7 != RACES:
            page = np.zeros(ELEMENTS, U8)
            address = page.ctypes.data
        elif _spare:
            address, page = _spare.pop()
            ctypes.memset(address, 0, _PAGE_BYTES)
        else:
            page = np.zeros(_PAGE_BYTES // s.WORD, S64)
            address = page.ctypes.data
        self._pages[tag] = address, page
        if 4 * len(self._pages) * _ENTRY > self._mask:
            self._new_table(4 * (self._mask // _ENTRY + 1))
        else:
            self._enter(tag, address)

    def footprints(self) -> Iterator[tuple[int, int, Array, Array]]:
        """For each kind and size of access: those two, the addresses touched in order, and their sites."""
        groups: dict[int, list[int]] = {}
        for tag in sorted(self._pages):
            if tag >> 3 & 7 != RACES:
                groups.setdefault(tag & 63, []).append(tag)
        for low, tags in sorted(groups.items()):
            shift, pages = low >> 1 & 3, [self._pages[tag][1] for tag in tags]
            used = [np.flatnonzero(page) for page in pages]
            addresses = [(tag >> 6 << PAGE_BITS) + at << shift for tag, at in zip(tags, used, strict=True)]
            sites = [page[at] for page, at in zip(pages, used, strict=True)]
            yield low >> 3, 1 << shift, np.concatenate(addresses), np.concatenate(sites)

    def close(self) -> None:
        """Keeps some pages for the next launch, since the OS takes longer to supply one than threads to fill it."""
        pages = [page for tag, page in self._pages.items() if tag >> 3 & 7 == RACES]
        _spare.extend(pages[: max(_MOST_SPARE_PAGES - len(_spare), 0)])
        self._pages.clear()


@routine
def find_page(state: Vec, tag: Vec) -> Vec:
    """The address of a page, or 0."""
    table, mask = load_word(state + s.PAGES), load_word(state + s.PAGE_MASK)
    slot = Variable(first_slot(tag, mask))
    with loop_while(lambda: load_word(table + slot.get()) != 0):
        with when(load_word(table + slot.get()) == tag):
            leave(load_word(table + slot.get() + s.WORD))
        slot.set(slot.get() + _ENTRY & mask)
    return Vec.word(0)
