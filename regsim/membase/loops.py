"""The compiled loop over repeats that MemBase instructions share, and the plan that feeds it one call."""

import struct
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from regsim.arch import BLOCK, PIPE_V, VECTOR_REG_WIDTH
from regsim.checker.local import ordering
from regsim.errors import bad_operand
from regsim.formats import U8, U64, DType, unsigned
from regsim.lanes.control import Blob, Routine, loop, routine, run_if, when
from regsim.lanes.memory import load, load_word, store
from regsim.lanes.vector import Vec, concatenate, select
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.membase import masks, overlap
from regsim.membase.addressing import Track
from regsim.membase.operands import require_in_ub
from regsim.membase.overlap import Sharing
from regsim.state import records as r

#: Plans are remembered, since a kernel makes the same few calls for every tile.
remembered = lru_cache(maxsize=4096)

_MOST_OPERANDS = 4
_MOST_VERDICTS = 256
_RECORDED = -1
# A packed plan has the number of repeats, how many of them write every byte, and then a slot for each operand.
_REPEATS, _WHOLE, _SLOTS = 0, 8, 16
_BLOCK_STRIDE, _REPEAT_STRIDE, _PIECE, _MASK = 0, 8, 16, 48
_SLOT = _MASK + 2 * VECTOR_REG_WIDTH


def packed(tracks: Sequence[Track], whole: int = 0) -> bytes:
    parts = [struct.pack("qq", tracks[0].repeats, whole)]
    for track in tracks:
        path = (track.block_stride, track.repeat_stride, *track.pieces[0]) if track.pieces else (0,) * 6
        parts.append(struct.pack("6q", *path))
        parts += (mask.ljust(VECTOR_REG_WIDTH, b"\0") for mask in (track.mask, track.last))
    return b"".join(parts)


class Shape(NamedTuple):
    """What compiled code knows of the operands, destinations first: their bytes in a repeat, and which have gaps."""

    sizes: tuple[int, ...]
    gapped: tuple[bool, ...]
    tracked: bool

    @staticmethod
    def of(tracks: Sequence[Track], tracked: bool) -> "Shape":
        gapped = tuple(track.block_stride != BLOCK and len(track.mask) > BLOCK for track in tracks)
        return Shape(tuple(len(track.mask) for track in tracks), gapped, tracked)


class Operands:
    """The operands inside a routine. `repeat` is the one that the loop has reached."""

    def __init__(self, shape: Shape, plan: Vec, base: Vec, span: Vec, addresses: Sequence[Vec], immediate: Vec) -> None:
        self.shape, self.plan, self.base, self.span = shape, plan, base, span
        #: The address of the bytes that travel with the instruction, such as a scalar operand.
        self.immediate = immediate
        self.repeats, self.repeat = load_word(plan + _REPEATS), Vec.word(0)
        self._slots = [plan + _SLOTS + k * _SLOT for k in range(len(shape.sizes))]
        self._starts = [base + address for address in addresses]
        self._block_strides = [load_word(slot + _BLOCK_STRIDE) for slot in self._slots]
        self._repeat_strides = [load_word(slot + _REPEAT_STRIDE) for slot in self._slots]

    def _mask(self, k: int) -> Vec:
        return self._slots[k] + select(self.repeat == self.repeats - 1, _MASK + VECTOR_REG_WIDTH, _MASK)

    def _parts(self, k: int) -> list[Vec]:
        """Where the operand's bytes are: in one place, or block by block."""
        start = self._starts[k] + self.repeat * self._repeat_strides[k]
        if not self.shape.gapped[k]:
            return [start]
        # A block with no active lane may lie anywhere, even outside UB, so the start of UB stands in for it.
        mask, blocks = self._mask(k), range(self.shape.sizes[k] // BLOCK)
        used = [(load(mask + BLOCK * j, U64, 4) != 0).any() for j in blocks]
        return [select(used[j], start + j * self._block_strides[k], self.base) for j in blocks]

    def active(self, k: int, size: int) -> Vec:
        """Which of the operand's elements, of `size` bytes each, take part in this repeat."""
        return load(self._mask(k), unsigned(size), self.shape.sizes[k] // size) != 0

    def read(self, k: int, dtype: DType) -> Vec:
        parts = self._parts(k)
        lanes = self.shape.sizes[k] // len(parts) // dtype.itemsize
        value = concatenate([load(at, dtype, lanes) for at in parts])
        if not self.shape.tracked:
            return value
        return value.tracked(concatenate([load(at + self.span, unsigned(dtype.itemsize), lanes) for at in parts]))

    def write(self, k: int, value: Vec, whole: Vec) -> None:
        value, parts, mask = value.view(U8), self._parts(k), self._mask(k)
        planes: list[tuple[Any, Vec]] = [(0, value.plain)]
        if self.shape.tracked:
            planes.append((self.span, Vec.zeros(U8, value.lanes) if value.undef is None else value.undef))
        size = value.lanes // len(parts)

        def put(masked: bool) -> None:
            for j, at in enumerate(parts):
                for distance, plane in planes:
                    new = plane if len(parts) == 1 else plane[j * size : (j + 1) * size]
                    if masked:
                        taken = load(mask + j * size, U8, size)
                        new = new & taken | load(at + distance, U8, size) & ~taken
                    store(at + distance, new)

        run_if(whole, lambda: put(False), lambda: put(True), likely=True)


#: Computes one repeat of each destination. Its second argument holds all else that the code depends on.
Body = Callable[[Operands, Any], Sequence[Vec]]


@cache
def _compiled(body: Body, setting: Hashable, shape: Shape, outputs: int, span: int) -> Routine:
    @routine
    def repeats(plan: Blob, immediate: Blob, state: Vec, site: Vec, a: Vec, b: Vec, c: Vec, d: Vec) -> None:
        """Unless `site` is `_RECORDED`, each operand is one piece, whose ordering is yet to be judged."""
        base, addresses = load_word(state + r.UB), (a, b, c, d)
        if shape.tracked:
            with when(site != _RECORDED):
                for k in reversed(range(len(shape.sizes))):
                    offset, *piece = (load_word(plan + _SLOTS + k * _SLOT + _PIECE + j * r.WORD) for j in range(4))
                    who, slot = site | PIPE_V << r.PIPE_SHIFT, r.WRITER if k < outputs else r.READER_SLOT[PIPE_V]
                    ordering.track(state, base, span, addresses[k] + offset, *piece, who, slot)
        operands, whole = Operands(shape, plan, base, Vec.word(span), addresses, immediate), load_word(plan + _WHOLE)
        with loop(0, operands.repeats) as operands.repeat:
            for k, value in enumerate(body(operands, setting)):
                operands.write(k, value, operands.repeat < whole)

    return repeats


def require_block_stride(name: str, track: Track) -> None:
    blocks = sum(0xFF in track.mask[start : start + BLOCK] for start in range(0, len(track.mask), BLOCK))
    if track.block_stride == 0 and blocks > 1:
        raise bad_operand(f"{name} writes {blocks} blocks with a block stride of 0, which is undefined", "use 1")


class Access(NamedTuple):
    role: str
    track: Track
    #: How a source may overlap the destinations.
    sharing: Sharing = Sharing.FREE


class Plan:
    """One instruction with its types, mask and strides settled: all but its addresses and its scalar."""

    def __init__(
        self, core: Core, body: Body, setting: Hashable, written: Sequence[Access], read: Sequence[Access]
    ) -> None:
        self._accesses, self._outputs = [*written, *read], len(written)
        self._tracks = tracks = [each.track for each in self._accesses]
        targets = tracks[: len(written)]
        for track in targets:
            require_block_stride(core.site.name, track)
        whole = 0
        if all(0 not in track.mask for track in targets):
            whole = tracks[0].repeats - any(0 in track.last for track in targets)
        self._packed = packed(tracks, whole)
        self._native = None
        if tracks[0].repeats:
            self._native = _compiled(body, setting, Shape.of(tracks, core.checks), len(targets), core.ub.span).native
        # An operand with no active lane may lie anywhere, so the start of UB stands in for it.
        self._limits = [(k, track.low, track.high, track.align) for k, track in enumerate(tracks) if track.pieces]
        self._is_simple = all(len(track.pieces) == 1 for track in tracks)
        #: For each destination and source: the distances between them at which their extents meet.
        self._near = [
            (k, j, target.low - source.track.high, target.high - source.track.low)
            for k, target in enumerate(targets)
            for j, source in enumerate(read, len(targets))
            if source.sharing is not Sharing.FREE and source.track.pieces
        ]
        self._harmless: set[tuple[int, int, int]] = set()

    def run(self, core: Core, views: Sequence[View], immediate: bytes = b"", counted: bool = False) -> None:
        """`views` are the operands, destinations first. `counted` says that Counter mode gave the extent."""
        # Calls of `Core.access` would cost more than a small tile's work. So where it has nothing to report about
        # bounds, alignment or lifetime, and nobody to tell, the routine judges the ordering by itself.
        is_plain, addresses, ub = self._is_simple and core.observer is None, [0] * _MOST_OPERANDS, core.ub
        for k, low, high, align in self._limits:
            view = views[k]
            buffer = view.buffer
            addresses[k] = address = view.address
            is_outside = address + low < buffer.start or address + high > buffer.end
            if is_outside or address % align or buffer.forbids or buffer.memory is not ub:
                is_plain = False
        site = core.site.number if is_plain else self._access(core, views, counted)
        for k, j, low, high in self._near:
            distance = addresses[j] - addresses[k]
            if low < distance < high and (k, j, distance) not in self._harmless:
                self._judge(core, k, j, distance)
        a, b, c, d = addresses
        if self._native is not None:
            self._native(self._packed, immediate, core.state, site, a, b, c, d)

    def _access(self, core: Core, views: Sequence[View], counted: bool) -> int:
        for access, view in zip(self._accesses, views, strict=True):
            require_in_ub(core, access.role, view)
        if counted:
            masks.require_count_fits(core, views, self._tracks)
        # Sources come first, so that an operand used in place ends up recorded as written.
        for k in reversed(range(len(views))):
            self._tracks[k].access(core, views[k], k < self._outputs)
        return _RECORDED

    def _judge(self, core: Core, k: int, j: int, distance: int) -> None:
        role, track, sharing = self._accesses[j]
        if problem := overlap.clash(self._tracks[k], track, distance, sharing, role):
            overlap.refuse(core, problem)
        elif len(self._harmless) < _MOST_VERDICTS:
            self._harmless.add((k, j, distance))
