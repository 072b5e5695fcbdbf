"""What one run of a compiled vector function has learnt about UB's undefined bits: a byte for each 32-byte block.

The bits are as large as the data, so a loop that asks the summary moves half as much memory. Nothing else writes to
UB while the function runs, and the summary ends with it, so no other writer has to know of it.
"""

from collections.abc import Callable

from regsim.arch import BLOCK
from regsim.codegen.emitter import EMITTER, emitter
from regsim.formats import U8, unsigned
from regsim.lanes import memory
from regsim.lanes.fast_loops import Assume, mostly
from regsim.lanes.memory import Word
from regsim.lanes.vector import Vec
from regsim.state.scratch import scratch

_DEFINED, _UNKNOWN = 0, 1


class DefinedBlocks:
    """`shadow` is the address of the undefined bits, and `span` more than their size. Addresses are those of UB."""

    def __init__(self, shadow: Word, span: int) -> None:
        self._shadow, self._size = shadow, span // BLOCK
        self._summary = None if EMITTER.get() is None else scratch(self._size)

    def clear_at_entry(self) -> None:
        """For a function that asks the summary."""
        with emitter().at_entry():
            self.forget_all()

    def forget_all(self) -> None:
        if self._summary is not None:
            memory.fill(self._summary, _UNKNOWN, self._size)

    def _place(self, address: Word) -> Word:
        return self._summary + (address >> 5)

    def _unless_known(self, address: Word, size: int, align: int, make_sure: Callable[[], None]) -> None:
        if align % BLOCK or size % BLOCK:
            return make_sure()
        place, known = self._place(address), Vec.full(_DEFINED, U8, size // BLOCK)
        known = known.view(unsigned(min(known.size, 8)))

        def learn() -> None:
            make_sure()
            memory.store(place, known)

        mostly(~memory.load(place, known.dtype, known.lanes).any(), lambda: None, learn)

    def assume_defined(self, assume: Assume, address: Word, size: int, align: int) -> None:
        self._unless_known(address, size, align, lambda: assume(~memory.load(self._shadow + address, U8, size).any()))

    def define(self, address: Word, size: int, align: int) -> None:
        self._unless_known(address, size, align, lambda: memory.store(self._shadow + address, Vec.zeros(U8, size)))

    def forget(self, address: Word, size: int) -> None:
        """After a store of undefined bits, at any alignment."""
        if self._summary is not None:
            memory.store(self._place(address), Vec.full(_UNKNOWN, U8, 2 * max(size // BLOCK, 1)))
