"""How an instruction of a kernel body made its results from its sources, where it says so itself.

Each part has `follow`, which takes a walk back over it, and returns whether the sources that it names are exact.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.formats import U8
from regsim.lanes.numpy_backend import Array
from regsim.machine.observer import Axis, MatrixPlace
from regsim.membase.addressing import Track
from regsim.recording.accesses import Access
from regsim.recording.walk import Walk, as_choice, either


class Everything(NamedTuple):
    """Each result is made from every source."""

    writes: list[Access]
    reads: list[Access]
    is_exact: bool

    def follow(self, walk: Walk) -> bool:
        flags = either(np.array([0, *(either(walk.wanted.take(each.grid()), None) for each in self.writes)], U8))
        for each in self.reads:
            walk.wanted.add(each.grid(), flags)
        return self.is_exact


class Rows(NamedTuple):
    """Element for element."""

    target: Access
    source: Access

    def follow(self, walk: Walk) -> bool:
        if self.target.size == self.source.size:
            walk.wanted.add(self.source.grid(), walk.wanted.take(self.target.grid()))
        else:
            walk.wanted.add(self.source.elements(), either(walk.wanted.take(self.target.elements()))[:, None])
        return True


class AlongAxis(NamedTuple):
    """Each result is made from one row of the source, or from one column."""

    target: Access
    source: Access
    by_rows: bool

    def follow(self, walk: Walk) -> bool:
        flags = either(walk.wanted.take(self.target.elements()))
        walk.wanted.add(
            self.source.grid(), flags[:, None] if self.by_rows else flags.repeat(self.source.dtype.itemsize)
        )
        return True


class Moves(NamedTuple):
    """Elements of `size` bytes go from some addresses to others. `choosers` are the reads that picked them."""

    targets: Array
    sources: Array
    size: int
    choosers: list[Access]

    def follow(self, walk: Walk) -> bool:
        within = np.arange(self.size)
        flags = walk.wanted.take(self.targets[:, None] + within)
        walk.wanted.add(self.sources[:, None] + within, flags)
        if self.choosers:
            places, chosen = np.concatenate([each.elements() for each in self.choosers]), as_choice(either(flags))
            walk.wanted.add(places, chosen[:, None] if len(places) == chosen.size else either(chosen))
        return True


class Operand(NamedTuple):
    """An operand of a MemBase instruction. `bits` are the bytes of one that has a bit for each lane and selects."""

    role: str
    track: Track
    address: int
    width: int
    #: The host address at which its buffer ends.
    end: int
    bits: bytes = b""

    def grid(self) -> tuple[Array, Array]:
        offsets, touched = self.track.grid()
        return offsets + self.address, touched


class Repeats(NamedTuple):
    """Within each repeat, equal shares of the results are made from equal shares of the sources."""

    targets: list[Operand]
    sources: list[Operand]
    reduces: bool

    def _carries(self) -> bool:
        """Whether a repeat may read or overwrite what an earlier one wrote."""
        for target in self.targets:
            path, track = (target.address, target.track.block_stride, target.track.repeat_stride), target.track
            if track.repeat_stride < len(track.mask) // BLOCK * track.block_stride or not track.repeat_stride:
                return True
            for source in self.sources:
                theirs, distance = source.track, source.address - target.address
                meets = track.low - theirs.high < distance < track.high - theirs.low
                if meets and (source.address, theirs.block_stride, theirs.repeat_stride) != path:
                    return True
        return False

    def _selection(self) -> Array | None:
        for each in self.sources:
            if each.bits:
                offsets, touched = each.track.grid()
                return np.unpackbits(np.frombuffer(each.bits, U8)[offsets * touched], 1, bitorder="little") != 0
        return None

    def follow(self, walk: Walk) -> bool:
        targets, sources = ([(each, *each.grid()) for each in side] for side in (self.targets, self.sources))
        repeats, selection, is_exact = self.targets[0].track.repeats, self._selection(), True
        for rows in [slice(k, k + 1) for k in range(repeats)][::-1] if self._carries() else [slice(None)]:
            wanted = []
            for target, addresses, touched in targets:
                flags = np.zeros(addresses[rows].shape, U8)
                flags[touched[rows]] = walk.wanted.take(addresses[rows][touched[rows]])
                wanted += [(target, flags)] if flags.any() else []
            for target, flags in wanted:
                for source, addresses, touched in sources:
                    results, size = flags.shape[1] // target.width, addresses.shape[1]
                    # A value and its index are one result.
                    shares = 1 if self.reduces and results <= 2 else min(results, size // source.width)
                    if results > shares > 1 and not source.bits and size == flags.shape[1] == VECTOR_REG_WIDTH:
                        shares, is_exact = size // BLOCK, False
                    found = either(flags.reshape(len(flags), shares, -1))
                    if source.bits:
                        found = as_choice(found)
                    elif selection is not None:
                        by_lane = either(flags.reshape(len(flags), results, -1))
                        by_lane = by_lane * (selection[rows, :results] == (source.role == "src0"))
                        found = either(by_lane.reshape(len(flags), shares, -1))
                    walk.wanted.add(addresses[rows], found.repeat(size // shares, 1) * touched[rows])
        return is_exact

    def passed_over(self, walk: Walk) -> Array:
        """The addresses in its destination's buffer that are wanted, but that its mask left alone."""
        target = self.targets[0]
        if (0 not in target.track.mask + target.track.last) or not walk.wanted.touches(target.address, target.end):
            return np.empty(0, int)
        addresses, touched = target.grid()
        others = np.setdiff1d(addresses[~touched & (addresses < target.end)], addresses[touched])
        return others[walk.wanted.get(others) != 0]


def _offsets(axis: Axis, indices: Array) -> Array:
    block, within = np.divmod(axis.first + indices, axis.block)
    return block * axis.block_pitch + within * axis.pitch


def _addresses(place: MatrixPlace, rows: Array, columns: Array) -> Array:
    """By row, column and byte."""
    starts = place.address + _offsets(place.rows, rows)[:, None] + _offsets(place.columns, columns)
    return starts[..., None] + np.arange(place.width)


def _want_lines(walk: Walk, place: MatrixPlace, flags: Array, are_rows: bool) -> None:
    chosen = np.flatnonzero(flags[: (place.rows if are_rows else place.columns).length])
    if are_rows:
        walk.wanted.add(_addresses(place, chosen, np.arange(place.columns.length)), flags[chosen, None, None])
    else:
        walk.wanted.add(_addresses(place, np.arange(place.rows.length), chosen), flags[chosen, None])


@dataclass(eq=False)
class Product:
    """A tile of sums. Each is made from a row of `a`, a column of `b`, and its start: a bias, or an earlier sum."""

    sums: Array
    a: MatrixPlace
    b: MatrixPlace
    start: Any

    def follow(self, walk: Walk) -> bool:
        if (flags := walk.results.pop(self, None)) is not None:
            _want_lines(walk, self.a, either(flags, 1), True)
            _want_lines(walk, self.b, either(flags, 0), False)
            if isinstance(self.start, Product):
                walk.want_result(self.start, flags)
            elif self.start is not None:
                _want_lines(walk, self.start, either(flags, 0), False)
        return True


class StoredSums(NamedTuple):
    """A tile goes to memory, perhaps with a scale for each column. With `adds` it joins what is there."""

    product: Product
    place: MatrixPlace
    scales: MatrixPlace | None
    adds: bool

    def follow(self, walk: Walk) -> bool:
        addresses = _addresses(self.place, np.arange(self.place.rows.length), np.arange(self.place.columns.length))
        # Further columns are padding.
        flags = either((walk.wanted.get if self.adds else walk.wanted.take)(addresses))[:, : self.product.sums.shape[1]]
        if flags.any():
            walk.want_result(self.product, flags)
            if self.scales is not None:
                _want_lines(walk, self.scales, either(flags, 0), False)
        return True
