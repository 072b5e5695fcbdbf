"""An instruction of a kernel body that touches memory, as an event."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from regsim.formats import U8
from regsim.lanes.numpy_backend import Array
from regsim.recording.accesses import Access
from regsim.recording.events import Block, Event, Issued, flags_of_read, want_operand
from regsim.recording.parts import Everything, Product, Repeats
from regsim.recording.walk import DATA, KEPT_MEMORY, Step, Walk, either, leading
from regsim.sites import Site

_SUPERSET = "regsim cannot tell which of its sources made this element, so the story follows more than it may need"


class Instruction(Issued):
    __slots__ = ("step", "reads", "writes", "values", "parts", "other_reads", "scalars", "has_mask", "accumulates")

    def __init__(self, block: Block, site: Site, step: str = "") -> None:
        self.block, self.site, self.origin = block, site, None
        #: In a high-level call: the basic instruction that this is.
        self.step = step
        self.reads: list[Access] = []
        self.writes: list[Access] = []
        #: The bytes that each write left.
        self.values: Sequence[bytes] = ()
        self.parts: list[Any] = []
        #: Reads that every result depends on, and that no part accounts for.
        self.other_reads: Sequence[Access] = ()
        #: The scalar reads behind its scalar operand; None stands for any.
        self.scalars: Sequence[Event] | None = ()
        self.has_mask = self.accumulates = False

    def follow(self, walk: Walk) -> None:
        wanted, (given, doubt) = walk.wanted, self._flags_of_result(walk)
        hits = [k for k, each in enumerate(self.writes) if wanted.touches(*each.extent)]
        found = [(k, addresses := self.writes[k].elements(), wanted.get(addresses)) for k in hits]
        found = [each for each in found if each[2].any()]
        tiles = [each for each in self.parts if isinstance(each, Product) and each in walk.results]
        passed = [each.passed_over(walk) for each in self.parts if self.has_mask and isinstance(each, Repeats)]
        passed = [each for each in passed if each.size]
        if not (found or tiles or passed or given):
            return
        made = int(either(np.array([given, *(either(flags, None) for _, _, flags in found)], U8)))
        flags = made | int(either(np.array([0, *(either(wanted.get(each)) for each in passed)], U8)))
        flags |= int(either(np.array([0, *(either(walk.results[each], None) for each in tiles)], U8)))
        step = self._step(walk, found, tiles, passed) if walk.has_room(flags) else None
        is_exact = all([part.follow(walk) for part in reversed(self.parts)])  # noqa: C419 - each one must run
        for each in self.reads if given else self.other_reads:
            wanted.add(each.grid(), made)
        for _, addresses, old in found if self.accumulates else ():
            wanted.add(addresses, old)
        want_operand(walk, self.block, self.scalars, made)
        if self.origin is not None and made:
            walk.want_result(self.origin, made)
        # A register of the core, such as CmpMask, is followed as a whole.
        is_exact &= not (self.other_reads or self.origin) and not (given and self.site.name.startswith("Compare"))
        # The scalar of these goes into some elements only.
        is_exact &= not (self.scalars and self.site.name.startswith(("DataCopy", "Select")))
        if not is_exact:
            walk.doubt(flags)
        if step is not None:
            step.doubt = doubt or _SUPERSET * (not is_exact)
            walk.add(step, flags)

    def _flags_of_result(self, walk: Walk) -> tuple[int, str]:
        """Of what it returned, or left in a register of the core."""
        if self.site.name.startswith(("Atomic", "ReadGm")):
            return flags_of_read(walk, self, self.block)
        return walk.results.pop(self, 0), ""

    def _step(self, walk: Walk, found: list[Any], tiles: list[Product], passed: list[Array]) -> Step:
        step = Step(self.site.name, *self.site.line, self.block.index, "element", [0], [None], "its result")
        if found:
            main = self.writes[max(found, key=lambda each: bool((each[2] & DATA).any()))[0]]
            found = [each for each in found if self.writes[each[0]][4:7] == main[4:7]]
            starts = np.concatenate([addresses[:, 0] for _, addresses, _ in found])
            chosen = leading(np.concatenate([either(flags) for _, _, flags in found]))
            data = np.frombuffer(b"".join(self.values[k] for k, _, _ in found), U8)
            values = data.view(main.dtype) if data.size == starts.size * main.dtype.itemsize else data
            step.lanes, first = np.unique((starts[chosen] - main.buffer) // values.itemsize, return_index=True)
            step.values, step.place = values[chosen[first]], main.name
        elif tiles:
            step.lanes = leading(walk.results[tiles[-1]].ravel())
            step.values, step.place = tiles[-1].sums.ravel()[step.lanes], "the tile of sums"
        if passed and self.writes:
            main = self.writes[0]
            step.off, step.effect = (
                np.unique((np.concatenate(passed) - main.buffer) // main.dtype.itemsize),
                KEPT_MEMORY,
            )
            if not found:
                step.lanes, step.values, step.place = step.off, [None] * len(step.off), main.name
        step.place += f", by its {self.step}" * bool(self.step)
        return step

    def touched(self, writes: bool, low: int, high: int) -> Iterator[Array]:
        accesses = self.writes if writes else self.reads + self.writes * self.accumulates
        return (each.grid().ravel() for each in accesses if each.extent[0] < high and low < each.extent[1])

    def entries(self, core: int | None, line: int | None) -> Iterator[Any]:
        return iter(()) if self.step else super().entries(core, line)

    def overwrites(self) -> None:
        """Its results are made from nothing in memory."""
        self.parts.append(Everything(self.writes, [], True))
