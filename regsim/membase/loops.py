"""The compiled loop over repeats that MemBase instructions share, and the plan that feeds it one call."""

import struct
from collections.abc import Callable, Hashable, Sequence
from ctypes import Structure
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from regsim.arch import BLOCK, PIPE_V, VECTOR_REG_WIDTH, Hardware
from regsim.checker.local import ordering
from regsim.errors import bad_operand
from regsim.formats import U8, U64, DType, unsigned
from regsim.lanes.control import Blob, Bounded, Routine, leave, loop, routine, run_if, when
from regsim.lanes.memory import load, load_word, stack_bytes, store, store_word
from regsim.lanes.structures import Fields, word
from regsim.lanes.vector import Vec, concatenate, select
from regsim.machine import access
from regsim.machine.core import Core
from regsim.machine.issue import begin_instruction
from regsim.machine.pointer import View
from regsim.membase import masks, overlap
from regsim.membase.addressing import Track
from regsim.membase.operands import require_in_ub
from regsim.membase.overlap import Sharing
from regsim.state import records as r
from regsim.state.handles import entry_of, record_at

#: Plans are remembered, since a kernel makes the same few calls for every tile.
remembered = lru_cache(maxsize=4096)

_MOST_OPERANDS = 4
_MOST_VERDICTS = 256
#: What Python has done before it calls the loop: issued the instruction, also judged the overlaps, or also recorded
#: the accesses. If it has done nothing, it passes the number of the site instead.
_ISSUED, _OVERLAP_JUDGED, _RECORDED = -1, -2, -3
#: Why the loop has not run.
_FAULTY, _OVERLAPS = 1, 2
# A packed plan has the number of repeats, how many of them write every byte, and then a slot for each operand.
_REPEATS, _WHOLE, _SLOTS = 0, 8, 16
_BLOCK_STRIDE, _REPEAT_STRIDE, _MASK = 0, 8, 16
_SLOT = _MASK + 2 * VECTOR_REG_WIDTH


class _Piece(Structure):
    _fields_ = [(name, word) for name in ("offset", "size", "rows", "pitch", "align")]


class _Near(Structure):
    """The extents of two operands meet if the source starts more than `low` and less than `high` after the target."""

    _fields_ = [(name, word) for name in ("target", "source", "low", "high", "may_coincide")]


class _Rules(Structure):
    """What `_begin` checks of a plan in which each operand is one piece."""

    _fields_ = [
        *((name, word) for name in ("operands", "outputs", "pairs")),
        ("pieces", _Piece * _MOST_OPERANDS),
        ("near", _Near * _MOST_OPERANDS),
    ]


def packed(tracks: Sequence[Track], whole: int = 0) -> bytes:
    parts = [struct.pack("qq", tracks[0].repeats, whole)]
    for track in tracks:
        parts.append(struct.pack("qq", *((track.block_stride, track.repeat_stride) if track.pieces else (0, 0))))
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


@routine
def _begin(state: Vec, rules: Vec, done: Vec, words: Vec) -> None:
    """Checks and records the operands, or returns why not. `words` has their handles, and then their addresses."""
    core, plan = Fields(r.CoreState, state), Fields(_Rules, rules)
    handles, addresses = (Fields(word * _MOST_OPERANDS, words + k * _MOST_OPERANDS * r.WORD) for k in range(2))
    with loop(0, plan.operands) as k:
        piece = plan.pieces[k]
        start = addresses[k] + piece.offset
        end = start + (piece.rows - 1) * piece.pitch + piece.size
        is_sound = access.admits(state, handles[k], Hardware.UB, start, end, 1, k < plan.outputs)
        with when(~(is_sound & (addresses[k] >= 0) & access.is_aligned(addresses[k], piece.align)), likely=False):
            leave(_FAULTY)
    with loop(0, select(done != _OVERLAP_JUDGED, plan.pairs, 0)) as k:
        near = plan.near[k]
        distance = addresses[near.source] - addresses[near.target]
        is_in_place = (distance == 0) & (near.may_coincide != 0)
        with when((near.low < distance) & (distance < near.high) & ~is_in_place, likely=False):
            leave(_OVERLAPS)
    with when(done >= 0):
        begin_instruction(state, done)
    # Sources come first, so that an operand used in place ends up recorded as written.
    with loop(0, select(core.checks != 0, plan.operands, 0)) as count:
        k = plan.operands - 1 - count
        piece, buffer = plan.pieces[k], record_at(state, entry_of(handles[k]))
        who = core.site | PIPE_V << r.PIPE_SHIFT
        slot = select(k < plan.outputs, r.WRITER, Vec.word(r.READER_SLOT[PIPE_V]))
        start = addresses[k] + piece.offset
        ordering.track(state, buffer.base, buffer.span, start, piece.size, piece.rows, piece.pitch, who, slot)


@cache
def _compiled(body: Body, setting: Hashable, shape: Shape, outputs: int, span: int) -> Routine:
    @routine
    def repeats(
        state: Vec, plan: Blob, rules: Blob, immediate: Blob, done: Vec,
        w: Vec, x: Vec, y: Vec, z: Vec, a: Bounded, b: Bounded, c: Bounded, d: Bounded,
    ) -> None:  # fmt: skip
        """`w` to `z` are the handles of the operands' buffers, and `a` to `d` their addresses."""
        base, addresses = load_word(state + r.UB), (a, b, c, d)
        with when(done != _RECORDED):
            words = stack_bytes(2 * _MOST_OPERANDS * r.WORD)
            for k, each in enumerate((w, x, y, z, *addresses)):
                store_word(words + k * r.WORD, each)
            with when((status := _begin(state, rules, done, words)) != 0, likely=False):
                leave(status)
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
        self.packed = packed(tracks, whole)
        #: The compiled loop. It can check the operands itself if there are `rules`.
        self.repeats: Any = None
        if tracks[0].repeats:
            self.repeats = _compiled(body, setting, Shape.of(tracks, core.checks), len(targets), core.ub.span).native
        #: For each destination and source: the distances between them at which their extents meet.
        self._near = [
            (k, j, target.low - source.track.high, target.high - source.track.low)
            for k, target in enumerate(targets)
            for j, source in enumerate(read, len(targets))
            if source.sharing is not Sharing.FREE and source.track.pieces and target.pieces
        ]
        self._harmless: set[tuple[int, int, int]] = set()
        is_simple = self.repeats is not None and all(len(track.pieces) == 1 for track in tracks)
        self.rules = self._pack_rules() if is_simple else b""
        self._four = itemgetter(*(min(k, len(tracks) - 1) for k in range(_MOST_OPERANDS)))

    def _pack_rules(self) -> bytes:
        rules = _Rules(len(self._tracks), self._outputs, len(self._near))
        for k, track in enumerate(self._tracks):
            rules.pieces[k] = (*track.pieces[0], track.align)
        for n, (k, j, low, high) in enumerate(self._near):
            rules.near[n] = k, j, low, high, overlap.may_coincide(self._tracks[k], *self._accesses[j][1:])
        return bytes(rules)

    def run(self, core: Core, views: Sequence[View], immediate: bytes = b"", counted: bool = False) -> None:
        """`views` are the operands, destinations first. `counted` says that Counter mode gave the extent."""
        # Calls of `Core.access` would cost more than a small tile's work, so they are made only to report or observe.
        a, b, c, d = self._four(views)
        w, x, y = a.buffer, b.buffer, c.buffer
        z, table, repeats = d.buffer, core.buffers, self.repeats
        if (
            self.rules
            and core.observer is None
            and (table is w.table is x.table is y.table is z.table or all(map(table.admit, (w, x, y, z))))
        ):
            done = _ISSUED
            while status := repeats(
                core.state, self.packed, self.rules, immediate, done,
                w.handle, x.handle, y.handle, z.handle, a.address, b.address, c.address, d.address,
            ):  # fmt: skip
                if status == _FAULTY:
                    break
                self._judge_overlaps(core, views)
                done = _OVERLAP_JUDGED
            else:
                return
        self._run_step_by_step(core, views, immediate, counted)

    def _run_step_by_step(self, core: Core, views: Sequence[View], immediate: bytes, counted: bool) -> None:
        for each, view in zip(self._accesses, views, strict=True):
            require_in_ub(core, each.role, view)
        if counted:
            masks.require_count_fits(core, views, self._tracks)
        if core.observer is not None:
            core.observer.repeats(self._accesses, views, self._outputs)
        for k in reversed(range(len(views))):
            self._tracks[k].access(core, views[k], k < self._outputs)
        self._judge_overlaps(core, views)
        if self.repeats is not None:
            # An operand with no active lane may lie anywhere, so the start of UB stands in for it.
            addresses = [view.address if track.pieces else 0 for view, track in zip(views, self._tracks, strict=True)]
            self.repeats(core.state, self.packed, b"", immediate, _RECORDED, 0, 0, 0, 0, *self._four(addresses))

    def _judge_overlaps(self, core: Core, views: Sequence[View]) -> None:
        for k, j, low, high in self._near:
            distance = views[j].address - views[k].address
            if low < distance < high and (k, j, distance) not in self._harmless:
                self._judge(core, k, j, distance)

    def _judge(self, core: Core, k: int, j: int, distance: int) -> None:
        role, track, sharing = self._accesses[j]
        if problem := overlap.clash(self._tracks[k], track, distance, sharing, role):
            overlap.refuse(core, problem)
        elif len(self._harmless) < _MOST_VERDICTS:
            self._harmless.add((k, j, distance))
