"""Notes which registers a vector function reads before anything has written them.

That is no fault, since their lanes may be dropped, but it may explain an undefined result. Compiled code
pays nothing: the notes are taken while it is traced.
"""

from typing import Any, NamedTuple

from regsim.lanes.vector import Vec
from regsim.sites import Line, Site, current_site

_ACCUMULATING = frozenset({"Axpy", "MulAddDst", "MulDstAdd", "Histograms"})


class BlankRead(NamedTuple):
    made: Line
    reader: Site


#: By the site number of a store: the blank reads of the function that last ran or compiled it.
BLANK_READS: dict[int, dict[BlankRead, None]] = {}


class BlankRegisters:
    def __init__(self) -> None:
        self._blank: dict[Any, tuple[Vec, Line]] = {}
        self._reads: dict[BlankRead, None] = {}
        #: The blank operands of the latest instruction, and whether it reads them even if it writes them.
        self._operands: list[tuple[Any, bool, Site]] = []

    def declare(self, storage: Any, line: Line) -> None:
        if isinstance(storage.value, Vec):
            self._blank[storage] = storage.value, line

    def instruction(self, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        self.settle()
        if self._blank:
            storages = [getattr(each, "storage", None) for each in arguments if hasattr(type(each), "storage")]
            merges = name in _ACCUMULATING or getattr(keywords.get("mode"), "name", "") == "MERGING"
            for storage in self._blank.keys() & storages:
                if storage.value is self._blank[storage][0]:
                    self._operands.append((storage, merges or storages.count(storage) > 1, current_site(name)))
                else:
                    del self._blank[storage]

    def settle(self) -> None:
        """An operand that the latest instruction has left blank was one of its sources."""
        while self._operands:
            storage, is_read, site = self._operands.pop()
            poison, made = self._blank[storage]
            if is_read or storage.value is poison:
                self._reads[BlankRead(made, site)] = None

    def stored_by(self, site_number: int) -> None:
        BLANK_READS[site_number] = self._reads
