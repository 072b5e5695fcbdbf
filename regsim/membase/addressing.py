"""Which bytes of an operand an instruction touches, from its mask, its repeats and its strides."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from regsim.arch import BLOCK, PIPE_V
from regsim.checker.local import ordering
from regsim.formats import S64, U8
from regsim.lanes.control import Blob, loop, routine
from regsim.lanes.memory import load_word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.machine import access
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.state import records as r

_TOUCHED = re.compile(b"\xff+")
_FEW_RUNS = 4


class Lanes(NamedTuple):
    """The active lanes, one bit each: `bits` in every repeat but the last, and `last` in that one."""

    repeats: int
    bits: int
    last: int


def ones(count: int) -> int:
    return (1 << count) - 1


def first_lanes(count: int, width: int) -> Lanes:
    """The first `count` elements, `width` to a repeat."""
    repeats = -(-count // width)
    last = ones(count - (repeats - 1) * width) if count else 0
    return Lanes(repeats, ones(width) if repeats > 1 else last, last)


def flags_of(bits: int, width: int) -> Array:
    packed = np.frombuffer(bits.to_bytes(-(-width // 8), "little"), U8)
    return np.unpackbits(packed, count=width, bitorder="little").astype(bool)


@lru_cache(maxsize=4096)
def byte_mask(bits: int, width: int, element_bits: int, group: int = 1) -> bytes:
    """0xFF for each byte of a repeat that holds an active element. An element stands for `group` lanes."""
    active = flags_of(bits, width).reshape(-1, group * max(8 // element_bits, 1)).any(1)
    return (active.repeat(max(element_bits // 8, 1)).astype(U8) * 0xFF).tobytes()


class Piece(NamedTuple):
    """`rows` runs of `size` bytes, `pitch` apart."""

    offset: int
    size: int
    rows: int = 1
    pitch: int = 0

    def repeated(self, times: int, step: int) -> list["Piece"]:
        """The bytes of `times` copies, `step` apart, in few pieces."""
        offset, size, rows, pitch = self
        if times == 1 or step == 0:
            return [self]
        if rows == 1:
            return [Piece(offset, (times - 1) * step + size) if step <= size else Piece(offset, size, times, step)]
        if step == rows * pitch:
            return [Piece(offset, size, rows * times, pitch)]
        if times < rows:
            return [Piece(offset + k * step, size, rows, pitch) for k in range(times)]
        return [each for k in range(rows) for each in Piece(offset + k * pitch, size).repeated(times, step)]


def _joined(pieces: list[Piece]) -> list[Piece]:
    joined = pieces[:1]
    for piece in pieces[1:]:
        offset, size, rows, _ = joined[-1]
        if rows == piece.rows == 1 and offset <= piece.offset <= offset + size:
            joined[-1] = Piece(offset, max(size, piece.offset + piece.size - offset))
        else:
            joined.append(piece)
    return joined


@lru_cache(maxsize=4096)
def _pieces_of_repeat(mask: bytes, block_stride: int) -> tuple[Piece, ...]:
    runs = [
        Piece(start // BLOCK * block_stride + run.start() - start, run.end() - run.start())
        for start in range(0, len(mask), BLOCK)
        for run in _TOUCHED.finditer(mask, start, start + BLOCK)
    ]
    pieces: list[Piece] = []
    for run in _joined(sorted(runs)):
        if pieces and (before := pieces[-1]).size == run.size:
            pitch = before.pitch or run.offset - before.offset
            if run.offset == before.offset + before.rows * pitch:
                pieces[-1] = Piece(before.offset, run.size, before.rows + 1, pitch)
                continue
        pieces.append(run)
    return tuple(pieces)


class Track:
    """An operand's path through UB. Byte `b` of repeat `n` is at `n * repeat_stride + b // 32 * block_stride + b % 32`.

    `mask` and `last` are `byte_mask`s, for all repeats but the last and for the last. Strides are in bytes.
    """

    __slots__ = ("repeats", "mask", "last", "block_stride", "repeat_stride", "align", "pieces", "low", "high", "size")

    def __init__(
        self, repeats: int, mask: bytes, last: bytes, repeat_stride: int, block_stride: int = BLOCK, align: int = BLOCK
    ) -> None:
        self.repeats, self.mask, self.last, self.align = repeats, mask, last, align
        self.block_stride, self.repeat_stride = block_stride, repeat_stride
        alike, pieces = repeats - (mask != last), []
        if alike > 0:
            pieces = [
                each for one in _pieces_of_repeat(mask, block_stride) for each in one.repeated(alike, repeat_stride)
            ]
        if 0 <= alike < repeats:
            moved = alike * repeat_stride
            pieces += [Piece(offset + moved, *rest) for offset, *rest in _pieces_of_repeat(last, block_stride)]
        self.pieces = _joined(pieces)
        self.low = min((piece.offset for piece in pieces), default=0)
        self.high = max((offset + (rows - 1) * pitch + size for offset, size, rows, pitch in pieces), default=0)
        #: The number of bytes if they are one run from the operand's start, else 0.
        self.size = self.high if self.pieces == [Piece(0, self.high)] else 0

    @staticmethod
    def of(
        lanes: Lanes, width: int, element_bits: int, blocks: Sequence[int] | None = None, align: int = BLOCK
    ) -> "Track":
        """Elements under a mask. `blocks` has the block and repeat strides; without it the repeats abut."""
        mask, last = byte_mask(lanes.bits, width, element_bits), byte_mask(lanes.last, width, element_bits)
        if blocks is None:
            return Track(lanes.repeats, mask, last, len(mask), BLOCK, align)
        return Track(lanes.repeats, mask, last, BLOCK * blocks[1], BLOCK * blocks[0], align)

    @staticmethod
    def whole(repeats: int, size: int, repeat_stride: int, block_stride: int = BLOCK, align: int = BLOCK) -> "Track":
        """All `size` bytes of each repeat."""
        return Track(repeats, b"\xff" * size, b"\xff" * size, repeat_stride, block_stride, align)

    def grid(self, step: int = 1, repeats: int | None = None) -> tuple[Array, Array]:
        """For each repeat and each `step`th byte of it: the offset, and whether it is touched."""
        repeats = self.repeats if repeats is None else repeats
        within = np.arange(0, len(self.mask), step)
        within = within // BLOCK * self.block_stride + within % BLOCK
        touched = np.empty((repeats, within.size), bool)
        touched[:-1], touched[-1:] = (np.frombuffer(each, U8)[::step] for each in (self.mask, self.last))
        return np.arange(repeats)[:, None] * self.repeat_stride + within, touched

    def offsets(self, step: int = 1) -> Array:
        """The offset of each touched element of `step` bytes, in the order of the lanes."""
        offsets, touched = self.grid(step)
        return offsets[touched]

    def access(self, core: Core, view: View, writes: bool) -> None:
        """Checks and records exactly these bytes."""
        if self.size:
            core.access(PIPE_V, view, self.size, writes, 1, 0, self.align)
            return
        buffer, address = view.buffer, view.address
        if self.pieces:
            require_aligned(core, view, self.align)
            access.check_bounds(core.site.name, buffer, address + self.low, address + self.high, writes)
        for offset, size, rows, pitch in self.pieces:
            core.access(PIPE_V, View(buffer, address + offset, view.dtype), size, writes, rows, pitch, 1)


def require_aligned(core: Core, view: View, align: int = BLOCK) -> None:
    access.check_alignment(core.site.name, view.buffer, view.address, align)


@routine
def _track_runs(state: Vec, base: Vec, span: Vec, bounds: Blob, size: Vec, who: Vec, slot: Vec) -> None:
    with loop(0, size, 2 * r.WORD) as at:
        start = load_word(bounds + at)
        ordering.track(state, base, span, start, load_word(bounds + at + r.WORD) - start, 1, 0, who, slot)


def access_scattered(core: Core, view: View, offsets: Array, size: int, writes: bool) -> None:
    """Checks and records `size` bytes at each offset from an operand's start. Offsets are multiples of `size`."""
    buffer, first, last = view.buffer, int(offsets.min()), int(offsets.max())
    access.check_bounds(core.site.name, buffer, view.address + first, view.address + last + size, writes)
    touched = np.zeros((last - first) // size + 3, bool)
    touched[(offsets - first) // size + 1] = True
    bounds = (np.flatnonzero(touched[1:] != touched[:-1]) * size + (view.address + first)).astype(S64).reshape(-1, 2)
    if core.observer is not None:
        core.observer.scattered(view, offsets, size, writes)
    for start, end in bounds[:_FEW_RUNS].tolist():
        core.access(PIPE_V, View(buffer, start, view.dtype), end - start, writes, align=1)
    if core.checks and len(bounds) > _FEW_RUNS:
        rest, who = bounds[_FEW_RUNS:].tobytes(), core.site.number | PIPE_V << r.PIPE_SHIFT
        slot = r.WRITER if writes else r.READER_SLOT[PIPE_V]
        _track_runs.native(core.state, core.ub.base, core.ub.span, rest, len(rest), who, slot)
