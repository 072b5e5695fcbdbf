"""Access from a vector function to pieces of UB that lie apart: elements by index, or blocks by stride or offset."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from regsim.arch import BLOCK, PIPE_V, Hardware
from regsim.errors import KernelError
from regsim.formats import S32, S64, U8, U32, U64, unsigned
from regsim.lanes import memory, numbers, provenance
from regsim.lanes.control import Variable, expect, leave, loop, require, routine, run_if, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.provenance import Provenance
from regsim.lanes.vector import POISON, Vec, concatenate, maximum, minimum, select
from regsim.machine import clues, deferred, ordering, overruns
from regsim.machine import records as r
from regsim.machine.memories import NO_WRITING, Buffer, wrong_memory
from regsim.machine.ordering import WHOLE_BLOCK
from regsim.machine.pointer import Pointer
from regsim.machine.scratch import scratch
from regsim.machine.vector_tracking import TRUE, Load, Tracking
from regsim.machine.vector_unit import VectorUnit, choose, consume
from regsim.options import report


class Pieces(NamedTuple):
    """Pieces of `width` bytes that are known to lie in UB. An inactive one has address 0."""

    buffer: Buffer
    addresses: Vec
    active: Vec
    width: int
    #: The loads that the addresses were computed from.
    origin: Provenance | None


def locate(
    unit: VectorUnit,
    name: str,
    base: Pointer,
    index: Vec,
    scale: int,
    active: Vec,
    width: int,
    align: int,
    writes: bool,
) -> Pieces:
    """Piece i is `index[i] * scale` bytes from `base`. The index is unsigned; inactive pieces never fault."""
    buffer, chosen, limit = base.buffer, active.plain, unit.size
    if buffer.hardware is not Hardware.UB:
        raise wrong_memory(name, "a pointer", buffer.hardware, Hardware.UB)

    def undefined(lane: int) -> None:
        fix = "write that lane of the index, or mask it off"
        report("uninitialized", f"{name} makes an address of lane {lane} of its index, which is undefined", fix=fix)

    def outside(lane: int, indices: Array, known: Pointer) -> KernelError:
        start = known.address + int(indices[lane]) * scale
        piece = f"block {lane}" if width == BLOCK else f"lane {lane}, with index {indices[lane]},"
        message = f"{name} leaves UB, which has {limit} bytes: {piece} starts at {start}, "
        message += f"byte {start - known.buffer.start} of {known.buffer}"
        return KernelError("out-of-bounds", message, fix="check the index or stride, and mask off the tail")

    index = consume(index, active)
    if (unknown := index.undefined_lanes()) is not None:
        expect(~(unknown & chosen).any(), undefined, (unknown & chosen).first_set())
    run_if(chosen.any(), lambda: unit.locate(name, base, 0, align, writes))
    start = Vec.word(minimum(maximum(numbers.word(base.address), 0), limit)).astype(S32)
    steps = minimum(index.plain if index.dtype == U64 else index.plain.astype(U32), limit).astype(S32)
    addresses = select(chosen, steps * scale + start, 0)
    beyond = addresses > limit - width
    require(~beyond.any(), outside, beyond.first_set(), index.plain, base)
    if scale < width:
        skewed = addresses & width - 1 != 0

        def misaligned(known: Buffer, lane: int, places: Array) -> None:
            known.misaligned(name, int(places[lane]), width)

        expect(~skewed.any(), misaligned, buffer, skewed.first_set(), addresses)
    return Pieces(buffer, addresses, chosen, width, index.provenance)


def _fetch(plane: Word, pieces: Pieces) -> Vec:
    addresses, width = pieces.addresses, pieces.width
    if width == BLOCK:
        blocks = [memory.load(plane + Vec.word(addresses[k]), U32, BLOCK // 4) for k in range(addresses.lanes)]
        return concatenate(blocks)
    # Hosts gather nothing narrower than 32 bits, and UB has a margin for the excess.
    return memory.gather(plane, addresses, unsigned(max(width, 4))).astype(unsigned(width))


def _put(plane: Word, pieces: Pieces, value: Vec, chosen: Vec) -> None:
    if pieces.width < BLOCK:
        memory.scatter(plane, pieces.addresses, value, chosen)
        return
    each = value.lanes // pieces.addresses.lanes
    for k in range(pieces.addresses.lanes):
        at, lanes = plane + Vec.word(pieces.addresses[k]), slice(k * each, (k + 1) * each)
        memory.store(at, select(chosen[lanes], value[lanes], memory.load(at, value.dtype, each)))


def load(unit: VectorUnit, name: str, pieces: Pieces, register: int) -> Vec:
    """The pieces end to end, as unsigned lanes, with zeros for the inactive ones."""
    value, addresses = _fetch(unit.base, pieces), pieces.addresses
    count, each = addresses.lanes, value.lanes // addresses.lanes
    if unit.checks:
        now = unit.tick()
        room, reader = _keep(addresses, now), _Gather(unit, unit.identity(name, register), count, pieces.width)
        unit.note_load(reader.who, now)
        unit.dataflow.access(reader.who & r.SITE_MASK, is_load=True)
        bounds, (low, high) = overruns.bounds_of(pieces.buffer), _edges(pieces.buffer)
        is_outside = pieces.active & ((addresses < low) | (addresses > high - pieces.width))
        first, is_inside = is_outside.first_set(), ~is_outside.any()

        def note_overrun() -> None:
            start = memory.load(room + r.WORD + 4 * first, S32).astype(S64)
            overruns.note(unit.state, start, start + pieces.width, bounds, now - r.IDENTITY + reader.who)

        run_if(is_inside, lambda: None, note_overrun, likely=True)
        if pieces.width == BLOCK:
            # Only an array from the host ends inside a block, and undefined bytes follow it.
            is_outside &= (addresses <= low - BLOCK) | (addresses >= high)
        words = room, now, unit.fence(r.VEC_LOAD, r.VEC_STORE), select(is_inside, overruns.INSIDE, Vec.word(bounds))
        origin = provenance.join(provenance.of_load(reader, words, now), pieces.origin)
        value = value.tracked(_fetch(unit.base + unit.span, pieces), origin).undefined_where(is_outside.repeat(each))
    return select(pieces.active.repeat(each), value, 0)


def take(value: Vec, indices: Vec) -> Vec:
    """`value.take(indices)`. For the lanes that came from a contiguous load, that is a gather from UB."""
    taken, lanes = value.take(indices), value.lanes
    origin = taken.provenance
    for (load, layout), claim in value.provenance.claims.items() if value.provenance else ():
        if not isinstance(load, Load):
            continue
        is_plain = layout is None and load.size == value.size
        offsets = np.arange(load.size) if layout is None else layout.origins
        offsets = Vec.of(offsets[np.arange(lanes) * offsets.size // lanes], S32)
        live = TRUE if claim.live is None else claim.live
        live = live.shuffle(np.arange(lanes) * live.lanes // lanes) & (offsets >= 0)
        address, time, *rest = claim.words
        addresses = select(live, offsets + Vec.word(address).astype(S32), -1).take(indices.plain)
        gather = _Gather(load.unit, load.who, lanes, value.dtype.itemsize if is_plain else 1)
        picked = provenance.of_load(gather, (_keep(maximum(addresses, 0), time), time, *rest), time)
        picked = picked._replace(first=value.provenance.first)  # type: ignore[union-attr]
        origin = provenance.join(origin, provenance.restricted(picked, addresses >= 0))
    return taken.tracked(taken.undef, origin)


def store(unit: VectorUnit, name: str, pieces: Pieces, value: Vec, active: Vec, register: int) -> None:
    """Stores the active lanes. Where lanes with different values coincide, the chip may keep any: that is undefined."""
    addresses, width = pieces.addresses, pieces.width
    value, chosen = value.bits, active.plain
    touched = _byte_masks(chosen, addresses.lanes, width)
    _confine(name, pieces, touched)
    if not unit.checks:
        _put(unit.base, pieces, value.plain, chosen)
        return
    origin = provenance.join(consume(value, active).provenance, pieces.origin)
    first, last = (r.NEVER, 0) if origin is None else (origin.first, origin.last)
    differs = chosen & (value.plain != _fetch(unit.base, pieces).view(value.dtype))
    room, now, who = scratch(3 * addresses.size + 2 * value.size), unit.tick(), unit.identity(name, register)
    places, record = [room + k * addresses.size for k in range(3)], now - r.IDENTITY + who
    for place, words in zip(places, (addresses, touched, _byte_masks(differs, addresses.lanes, width)), strict=True):
        memory.store(place, words)
    overlap = _track(unit.state, unit.span, *places, addresses.lanes, record, r.WRITER, first, last, overruns.INSIDE)
    unit.note_store(who, now, origin)
    unit.dataflow.access(who & r.SITE_MASK, is_load=False)
    undef = value.undefined_where(active.undef).undef
    undef = Vec.zeros(value.dtype, value.lanes) if undef is None else undef
    _put(unit.base + unit.span, pieces, undef, chosen)
    _put(unit.base, pieces, value.plain, chosen)

    def mark_conflicts() -> None:
        lanes = room + 3 * addresses.size
        memory.store(lanes, value.plain)
        memory.store(lanes + value.size, undef)
        _mark_conflicts(unit.state, unit.span, *places[:2], lanes, value.size, width, value.dtype.itemsize, record)

    run_if(overlap != 0, mark_conflicts, likely=False)


@routine
def _mark_conflicts(
    state: Vec, span: Vec, addresses: Vec, touched: Vec, lanes: Vec, size: Vec, width: Vec, lane_width: Vec, new: Vec
) -> None:
    """After a store: marks each element that differs from a lane stored to it. `lanes` has data, then shadow."""
    base = load_word(state + r.UB)
    with loop(0, size) as at:
        piece, byte = at >> (width - 1).popcount(), at & width - 1
        address, mine = (memory.load(each + 4 * piece, U32).astype(S64) for each in (addresses, touched))
        with when((mine >> byte & 1) != 0):
            shadow, element = base + span + address + byte, address + (byte & -lane_width)
            memory.store(shadow, memory.load(shadow, U8) | memory.load(lanes + size + at, U8))
            with when(memory.load(base + address + byte, U8) != memory.load(lanes + at, U8)):
                memory.fill(base + span + element, POISON, lane_width)
                clues.note(state, clues.Kind.CONFLICT, new, element, element + lane_width)


def _edges(buffer: Buffer) -> tuple[Vec, Vec]:
    return Vec.word(numbers.word(buffer.start)).astype(S32), Vec.word(numbers.word(buffer.end)).astype(S32)


def _confine(name: str, pieces: Pieces, touched: Vec) -> None:
    """The bytes that a store touches must lie in its buffer, and that must be writable."""
    buffer = pieces.buffer
    starts, ends = pieces.addresses, pieces.addresses + pieces.width
    if pieces.width == BLOCK:
        starts, ends = starts + (touched - 1 & ~touched).popcount().view(S32), ends - touched.leading_zeros().view(S32)
    low, high = _edges(buffer)
    forbidden = Vec.word(numbers.word(buffer.forbids)) & NO_WRITING != 0
    wrong = pieces.active & ((starts < low) | (ends > high) | forbidden)

    def complain(known: Buffer, lane: int, first: Array, last: Array) -> None:
        known.complain(name, int(first[lane]), int(last[lane]), True)

    expect(~wrong.any(), complain, buffer, wrong.first_set(), starts, ends)


def _byte_masks(flags: Vec, count: int, width: int) -> Vec:
    """For each of `count` pieces, one bit for each byte, from booleans over even shares of them all."""
    if flags.lanes > count and width == BLOCK:
        return flags.repeat(count * BLOCK // flags.lanes).view(U32)
    flags = flags[:: flags.lanes // count] if flags.lanes > count else flags.repeat(count // flags.lanes)
    return select(flags, Vec.full((1 << width) - 1, U32), 0)


def any_in_block(active: Vec) -> Vec:
    """Whether each of a register's blocks has an active lane."""
    return active.plain.view(unsigned(active.lanes // 64)) != 0


@dataclass(frozen=True)
class _Gather:
    """A load instruction. The words of its claims are as for any load, with the place of its addresses first."""

    unit: Tracking
    who: int
    pieces: int
    width: int
    everything: ClassVar = TRUE

    @property
    def size(self) -> int:
        return self.pieces * self.width

    def _masks(self, used: Vec | None) -> Word:
        masks = scratch(4 * self.pieces)
        memory.store(masks, _byte_masks(TRUE if used is None else used, self.pieces, self.width))
        return masks

    def count(self, words: tuple[Word, ...], used: Vec | None) -> None:
        unit, (room, time, fence, bounds) = self.unit, words

        def track() -> None:
            masks, record = self._masks(used), time - r.IDENTITY + self.who
            pieces = room + r.WORD, masks, masks, self.pieces
            _track(unit.state, unit.span, *pieces, record, r.COMPUTE_READER, fence, 0, bounds)

        _if_kept(room, time, track)

    def defer(self, words: tuple[Word, ...], first_byte: int, is_used: Vec | None, live: Callable[[], Any]) -> None:
        unit, (room, time, fence, bounds) = self.unit, words

        def defer() -> None:
            masks, access = self._masks(live()), (time - r.IDENTITY + self.who, fence, bounds)
            pieces = room + r.WORD, masks, self.pieces, self.width, first_byte // self.width
            _defer_pieces(unit.state, unit.span, unit.deferred, *pieces, *access)

        _if_kept(room, time, defer)

    def count_deferred(self, first: Word, last: Word, used: Vec | None) -> None:
        self.unit.judge_deferred(self.who, self.size, first, last, used)


def _keep(addresses: Vec, time: Word) -> Word:
    """Room that holds the time of a gather, and then its addresses. Each instruction keeps its last two runs."""
    turn, rooms = scratch(r.WORD, cleared=True), [scratch(r.WORD + addresses.size) for _ in range(2)]
    store_word(turn, load_word(turn) ^ 1)
    room = choose(load_word(turn) == 0, *rooms)
    store_word(room, time)
    memory.store(room + r.WORD, addresses)
    return room


def _if_kept(room: Word, time: Word, action: Callable[[], None]) -> None:
    """On a path that did not run the gather, its words are zeros."""
    run_if(time != 0, lambda: run_if(load_word(room) == time, action))


@routine
def _defer_pieces(
    state: Vec,
    span: Vec,
    reads: Vec,
    addresses: Vec,
    touched: Vec,
    count: Vec,
    width: Vec,
    first: Vec,
    new: Vec,
    fence: Vec,
    bounds: Vec,
) -> None:
    """Defers the pieces of a gather, and judges the piece `first` at once, unless that is negative."""
    with loop(0, count) as k:
        address, mine = (memory.load(each + 4 * k, U32).astype(S64) for each in (addresses, touched))
        skew = address & BLOCK - 1
        read = deferred.DeferredRead(new, fence, bounds, address >> 5, mine << skew & WHOLE_BLOCK, k * width - skew)
        deferred.defer_if_doubtful(state, span, reads, read)
    with when(first >= 0):
        masks = touched + 4 * first
        _track(state, span, addresses + 4 * first, masks, masks, 1, new, r.COMPUTE_READER, fence, 0, bounds)


@routine
def _track(
    state: Vec,
    span: Vec,
    addresses: Vec,
    touched: Vec,
    changed: Vec,
    count: Vec,
    new: Vec,
    slot: Vec,
    first: Vec,
    last: Vec,
    bounds: Vec,
) -> Vec:
    """Judges and records an access to `count` pieces, given arrays of their addresses and of their byte masks.

    Returns the bytes, of any block, that more than one piece touches.
    """
    with when(load_word(state + r.NOW) > r.LAST_TIME):
        leave()
    base, start = load_word(state + r.UB), load_word(state + r.FUNCTION_START)
    overlap = Variable(0)
    with when(bounds != overruns.INSIDE, likely=False), loop(0, 4 * count, 4) as offset:
        address, mine = (memory.load(each + offset, U32).astype(S64) for each in (addresses, touched))
        skew = address & BLOCK - 1
        inside = overruns.used_inside(state, address >> 5, mine << skew & WHOLE_BLOCK, bounds, new)
        memory.store(touched + offset, (inside >> skew).astype(U32))
    with loop(0, 4 * count, 4) as offset:
        address, mine, differs = (memory.load(each + offset, U32).astype(S64) for each in (addresses, touched, changed))
        block, skew = address >> 5, address & BLOCK - 1

        def is_own(record: Vec) -> Vec:
            return record | r.PARTIAL == new | r.PARTIAL

        def is_settled(kind: int) -> Vec:
            record = load_word(r.record_address(base, span, kind, block))
            return (record <= minimum(start, load_word(state + r.known(PIPE_V, r.pipe_of(record))))) | is_own(record)

        with when(mine != 0):
            record_at, mask_at = r.record_address(base, span, slot, block), r.byte_mask_address(base, span, slot, block)
            # Pieces in one block share its record.
            so_far = select(is_own(load_word(record_at)), memory.load(mask_at, U32).astype(S64), 0)
            covered = so_far | mine << skew & WHOLE_BLOCK
            overlap.set(overlap.get() | so_far & mine << skew)

            def record_plainly() -> None:
                store_word(record_at, new | select(covered == WHOLE_BLOCK, 0, r.PARTIAL))
                memory.store(mask_at, covered.astype(U32))

            def judge() -> None:
                ordering.touch(state, base, span, block, covered, differs << skew & WHOLE_BLOCK, new, slot, first, last)

            unread = is_settled(r.OTHER_READER) & is_settled(r.COMPUTE_READER) & is_settled(r.OUTPUT_READER)
            # A store's first piece in a block displaces the last writer, which `touch` must keep.
            is_routine = (slot != r.WRITER) | (unread & (so_far != 0))
            run_if(is_routine & is_settled(r.WRITER) & is_settled(r.EARLIER_WRITER), record_plainly, judge, likely=True)
    return overlap.get()
