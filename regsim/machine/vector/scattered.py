"""Access from a vector function to pieces of UB that lie apart: elements by index, or blocks by stride or offset."""

from __future__ import annotations

from typing import NamedTuple

from regsim.arch import BLOCK
from regsim.checker.local import gather_tracking
from regsim.checker.local.gather_tracking import byte_masks
from regsim.checker.local.vector_blocks import VectorAccess
from regsim.checker.local.vector_tracking import consume, record_of
from regsim.checker.undefined import clues, overruns
from regsim.errors import KernelError
from regsim.formats import S32, S64, U8, U32, U64, unsigned
from regsim.lanes import memory, numbers, provenance
from regsim.lanes.control import expect, loop, require, routine, run_if, when
from regsim.lanes.memory import Word, load_word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.provenance import Provenance
from regsim.lanes.vector import POISON, Vec, concatenate, maximum, minimum, pick_word, select
from regsim.machine import access
from regsim.machine.memories import Buffer
from regsim.machine.pointer import Pointer
from regsim.machine.vector.unit import VectorUnit, in_ub
from regsim.state import records as r
from regsim.state.scratch import scratch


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
    buffer, chosen, limit = in_ub(name, base), active.plain, unit.size

    def outside(lane: int, indices: Array, known: Pointer) -> KernelError:
        piece = f"block {lane}" if width == BLOCK else f"lane {lane}, with index {indices[lane]},"
        fix = "check the index or stride, and mask off the tail"
        return access.outside_memory(name, known.buffer, known.address + int(indices[lane]) * scale, fix, piece)

    index = consume(index, active)
    if (unknown := index.undefined_lanes()) is not None:
        message = f"{name} makes an address of lane {{}} of its index"
        unit.require_defined(unknown & chosen, message, "write that lane of the index, or mask it off")
    run_if(chosen.any(), lambda: unit.locate(name, base, 0, align, writes))
    start = Vec.word(minimum(maximum(numbers.word(base.address), 0), limit)).astype(S32)
    steps = minimum(index.plain if index.dtype == U64 else index.plain.astype(U32), limit).astype(S32)
    addresses = select(chosen, steps * scale + start, 0)
    beyond = addresses > limit - width
    require(~beyond.any(), outside, beyond.first_set(), index.plain, base)
    if scale < width:
        skewed = ~access.is_aligned(addresses, width)

        def misaligned(known: Buffer, lane: int, places: Array) -> None:
            access.check_alignment(name, known, int(places[lane]), width)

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
        memory.store_where(at, value[lanes], chosen[lanes])


def load(unit: VectorUnit, name: str, pieces: Pieces, register: int) -> Vec:
    """The pieces end to end, as unsigned lanes, with zeros for the inactive ones."""
    value, (buffer, addresses, active, width, _) = _fetch(unit.base, pieces), pieces
    each = value.lanes // addresses.lanes
    if (checker := unit.checker) is not None:
        who, now = checker.begin_load(name, register)
        room, bounds = gather_tracking.keep_addresses(addresses, now), overruns.bounds_of(buffer)
        is_outside = active & ~access.holds(buffer, addresses, addresses + width)
        first, is_inside = is_outside.first_set(), ~is_outside.any()

        def note_overrun() -> None:
            start = memory.load(room + r.WORD + 4 * first, S32).astype(S64)
            overruns.note(unit.state, start, start + width, bounds, record_of(who, now))

        run_if(is_inside, lambda: None, note_overrun, likely=True)
        if width == BLOCK:
            # Only an array from the host ends inside a block, and undefined bytes follow it.
            is_outside &= ~access.holds(buffer, addresses + (BLOCK - 1), addresses + 1)
        reader = gather_tracking.GatherLoad(checker, who, addresses.lanes, width)
        origin = checker.pending_read(reader, room, now, pick_word(is_inside, overruns.INSIDE, bounds))
        value = value.tracked(_fetch(unit.base + unit.span, pieces), provenance.join(origin, pieces.origin))
        value = value.undefined_where(is_outside.repeat(each))
    return select(active.repeat(each), value, 0)


def store(unit: VectorUnit, name: str, pieces: Pieces, value: Vec, active: Vec, register: int) -> None:
    """Stores the active lanes. Where lanes with different values coincide, the chip may keep any: that is undefined."""
    addresses, width = pieces.addresses, pieces.width
    value, chosen = value.bits, active.plain
    touched = byte_masks(chosen, addresses.lanes, width)
    _check_store(name, pieces, touched)
    if (checker := unit.checker) is None:
        _put(unit.base, pieces, value.plain, chosen)
        return

    def track_and_store(store: VectorAccess) -> None:
        differs = byte_masks(
            chosen & (value.plain != _fetch(unit.base, pieces).view(value.dtype)), addresses.lanes, width
        )
        room = scratch(3 * addresses.size + 2 * value.size)
        *places, lanes = (room + k * addresses.size for k in range(4))
        for place, words in zip(places, (addresses, touched, differs), strict=True):
            memory.store(place, words)
        overlap = gather_tracking.track_pieces(unit.state, unit.span, *places, addresses.lanes, *store)
        checker.written.include(-1, r.NEVER)
        undef = value.undefined_where(active.undef).undef
        undef = Vec.zeros(value.dtype, value.lanes) if undef is None else undef
        _put(unit.base + unit.span, pieces, undef, chosen)
        _put(unit.base, pieces, value.plain, chosen)

        def mark_conflicts() -> None:
            memory.store(lanes, value.plain)
            memory.store(lanes + value.size, undef)
            sizes = value.size, width, value.dtype.itemsize
            _mark_conflicts(unit.state, unit.span, *places[:2], lanes, *sizes, store.record)

        run_if(overlap != 0, mark_conflicts, likely=False)
        run_if((overlap != 0) | undef.any(), checker.defined.forget_all)

    origin = provenance.join(consume(value, active).provenance, pieces.origin)
    checker.store(name, register, 0, origin, track_and_store)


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


def _check_store(name: str, pieces: Pieces, touched: Vec) -> None:
    starts, ends = pieces.addresses, pieces.addresses + pieces.width
    if pieces.width == BLOCK:
        starts, ends = starts + (touched - 1 & ~touched).popcount().view(S32), ends - touched.leading_zeros().view(S32)
    wrong = pieces.active & ~access.is_valid(pieces.buffer, starts, ends, True)

    def complain(known: Buffer, lane: int, first: Array, last: Array) -> None:
        access.check(name, known, int(first[lane]), int(last[lane]), True)

    expect(~wrong.any(), complain, pieces.buffer, wrong.first_set(), starts, ends)


def any_in_block(active: Vec) -> Vec:
    """Whether each of a register's blocks has an active lane."""
    return active.plain.view(unsigned(active.lanes // 64)) != 0
