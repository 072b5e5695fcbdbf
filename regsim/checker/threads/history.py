"""What the checker knows of a running thread block, and how emitted code finds its records."""

from __future__ import annotations

from collections.abc import Hashable
from contextvars import ContextVar
from typing import TYPE_CHECKING

from regsim.checker.threads import shadow
from regsim.errors import KernelError
from regsim.formats import U8
from regsim.lanes import memory
from regsim.lanes.control import Variable, leave, routine, when
from regsim.lanes.memory import Word, load_word
from regsim.lanes.vector import Vec
from regsim.sites import CORE_INDEX, Line, Site, numbered, site_at
from regsim.state.threads import AT, WORD, BlockState

if TYPE_CHECKING:
    from regsim.machine.memories import Buffer

Dimensions = tuple[int, int, int]


class SiteNumbers(list[Site]):
    """Numbers some sites of one function, for the few bits that a record has."""

    def __init__(self) -> None:
        super().__init__([numbered(0)])
        self._numbers: dict[Hashable, int] = {}

    def number(self, site: Site, highest: int, within: Hashable = None) -> int:
        """Those beyond the highest number share 0, the number of an unknown line."""
        if (site, within) not in self._numbers and 2 * len(self) > highest:
            site = site_at(site.name, Line(*site.line))  # from now on, all calls of a helper share its numbers
        if (site, within) not in self._numbers and len(self) <= highest:
            self._numbers[site, within] = len(self)
            self.append(site)
        return self._numbers.get((site, within), 0)


class FunctionSites:
    """Where a function accesses memory, may get an undefined value, waits at a barrier and yields in a loop."""

    def __init__(self) -> None:
        self.accesses, self.origins, self.barriers = SiteNumbers(), SiteNumbers(), SiteNumbers()
        self.loops: dict[int, Line] = {}


def _shown(number: int, shape: tuple[int, ...]) -> object:
    x, y, _ = shape
    return number if shape[1:] == (1, 1) else (number % x, number // x % y, number // (x * y))


class BlockHistory:
    def __init__(self, state: BlockState, pages: shadow.Shadow, sites: FunctionSites) -> None:
        self.state, self.shadow, self.sites = state, pages, sites
        #: The buffers that threads may reach. For local arrays, the bytes from one thread's to the next; else 0.
        self.buffers: dict[Buffer, int] = {}
        #: The report of an undefined element waits for the end of the sweep: a later write would make it a race.
        self.held_report: KernelError | None = None
        #: The reports that were ignored, by their sites.
        self.ignored: set[Hashable] = set()

    def name(self, block: int, thread: int) -> str:
        grid, threads = tuple(self.state.grid_dim), tuple(self.state.block_dim)
        return f"block {_shown(block, grid)}, thread {_shown(thread, threads)}"

    @property
    def running_thread(self) -> str:
        return self.name(self.state.block, self.state.thread)

    def with_thread(self, error: KernelError) -> KernelError:
        """The same report, which also names the running thread."""
        message = f"in {self.running_thread}, {error.message}"
        named = KernelError(error.code, message, line=error.line, notes=error.notes, fix=error.fix)
        if CORE_INDEX.get() is None:
            named.core = self.state.block
        return named

    def buffer_at(self, address: int) -> Buffer | None:
        return next((each for each in self.buffers if each.start <= address - each.memory.base < each.end), None)

    def element_at(self, address: int, size: int) -> str:
        buffer = self.buffer_at(address)
        if buffer is None:
            return "an element"
        offset = address - buffer.memory.base - buffer.start
        return f"element {offset % (self.buffers[buffer] or offset + 1) // size} of {buffer}"


HISTORY: ContextVar[BlockHistory] = ContextVar("block_history")


def _restock(size: int) -> None:
    HISTORY.get().shadow.restock(size)


@routine
def _page(state: Vec, tag: Vec) -> Vec:
    found = shadow.find_page(state, tag)
    with when(found != 0):
        leave(found)
    return shadow.add_page(state, tag, _restock)


def cell_of(state: Vec, kind: Word, address: Vec, shift: Word) -> Vec:
    """Emits the search for an element's part of a shadow page, which is made if need be."""
    tag = shadow.tag_of(kind, address, shift)
    entry = load_word(state + AT.pages) + shadow.first_slot(tag, load_word(state + AT.page_mask))
    page = Variable(load_word(entry + WORD))
    with when(load_word(entry) != tag, likely=False):
        page.set(_page(state, tag))
    width = shadow.CELL_BYTES.get(kind, 1) if isinstance(kind, int) else 1
    return page.get() + shadow.index_in_page(address, shift) * width


def note_for_summary(state: Vec, address: Vec, shift: Word, kind: Word, site: Word) -> None:
    """Emits the note of an access for the summary that the core is given."""
    memory.store(cell_of(state, kind, address, shift), Vec.word(site).astype(U8))


note_out_of_line = routine(note_for_summary)
