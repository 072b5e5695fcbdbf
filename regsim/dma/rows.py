"""Moves rows of bytes, and their undefined bits, from one memory to another."""

from regsim.arch import BLOCK, Hardware
from regsim.checker.gm.footprints import ATOMIC
from regsim.checker.undefined import leftovers
from regsim.checker.undefined.reports import require_defined
from regsim.dma.atomics import combiner
from regsim.dma.routes import Route
from regsim.formats import S64, U8
from regsim.lanes.control import Variable, leave, loop, routine, when
from regsim.lanes.memory import copy, fill, load, load_word, store
from regsim.lanes.vector import Vec, minimum, select
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.machine.sticky_modes import ATOMIC_TYPE_BITS

GM = Hardware.GM
#: Bytes that are scanned and then copied while they are in the host's nearest cache.
_PIECE = 8192
#: Where padding comes from.
FIRST_ELEMENT, VALUE, ARBITRARY = range(3)


def _any_set(shadow: Vec, size: Vec) -> Vec:
    """Whether any of `size` bytes is not zero. It may read on into the margin of a local memory."""
    seen, whole = Variable(Vec.zeros(S64, 16)), size & -128
    with loop(0, whole, 128) as offset:
        seen.set(seen.get() | load(shadow + offset, S64, 16))
    in_tail = Vec.iota(U8, 128) < (size - whole).astype(U8)
    return (seen.get() != 0).any() | (in_tail & (load(shadow + whole, U8, 128) != 0)).any()


@routine
def copy_rows(
    target: Vec, source: Vec, size: Vec, rows: Vec, target_pitch: Vec, source_pitch: Vec, span: Vec, source_span: Vec
) -> None:
    """Returns 0; or stops at undefined bits for which the target has no place, and returns one more than their row."""
    with loop(0, rows) as row:
        to, of = target + row * target_pitch, source + row * source_pitch
        scans = (span == 0) & (source_span != 0)
        with when(scans):
            with loop(0, size, _PIECE) as offset:
                piece = minimum(size - offset, _PIECE)
                with when(_any_set(of + source_span + offset, piece), likely=False):
                    leave(row + 1)
                copy(to + offset, of + offset, piece)
        with when(~scans & (size == BLOCK)):
            store(to, load(of, U8, BLOCK))
        with when(~scans & (size != BLOCK)):
            copy(to, of, size)
        with when((span != 0) & (source_span != 0)):
            copy(to + span, of + source_span, size)
        with when((span != 0) & (source_span == 0)):
            fill(to + span, 0, size)


@routine
def pad_rows(
    target: Vec, rows: Vec, pitch: Vec, left: Vec, end: Vec, total: Vec, width: Vec, kind: Vec, bits: Vec, span: Vec
) -> None:
    """Fills what lies outside bytes `left` to `end` in each row of `total` bytes."""
    element = select(width == 8, -1, (1 << (8 * width & 63)) - 1)
    ones = select(width == 1, 0x0101010101010101, select(width == 2, 0x0001000100010001, 0x100000001))
    repeater = select(width == 8, 1, ones)
    with loop(0, 2) as plane:
        with loop(0, rows) as row:
            start = target + row * pitch + plane * span
            given = select(kind == ARBITRARY, -1, select(plane == 0, bits, 0))
            value = select(kind == FIRST_ELEMENT, load_word(start), given)
            filler = ((value & element) * repeater).broadcast(BLOCK // 8).view(U8)
            offset = Variable(select(left > 0, 0, end & -BLOCK))
            with loop(0, 3):
                at = offset.get()
                with when(at < total):
                    position = Vec.iota(S64, BLOCK) + at
                    is_data = (position >= left) & (position < end)
                    store(start + at, select(is_data, load(start + at, U8, BLOCK), filler))
                offset.set(select(at < end & -BLOCK, end & -BLOCK, at + BLOCK))


def carry(
    core: Core, dst: View, src: View, to: int, of: int, size: int, rows: int, dst_pitch: int, src_pitch: int
) -> None:
    """Copies between the host addresses `of` and `to`, which have passed `Core.access`; to GM, in the atomic mode."""
    memory, source = dst.buffer.memory, src.buffer.memory
    span, source_span, move = memory.span, source.span if core.checks else 0, copy_rows.native
    if core.ctrl & ATOMIC_TYPE_BITS and memory.hardware is GM:
        move = combiner(core, size)
        for row in range(rows if source_span and not span else 0):
            require_defined(core.site.name, src.buffer, of - source.base + row * src_pitch, size, "output")
    if span and source_span and memory.hardware is GM and memory.stores is not None:
        memory.stores.note(src.buffer, of - source.base, size, rows, src_pitch, to, dst_pitch)
    stopped = move(to, of, size, rows, dst_pitch, src_pitch, span, source_span)
    if stopped:
        require_defined(core.site.name, src.buffer, of - source.base + (stopped - 1) * src_pitch, size, "output")
        move(to, of, size, rows, dst_pitch, src_pitch, 0, 0)
    if core.checks and not span and source.hardware is Hardware.UB and (since := src.buffer.allocated_at):
        last_row = of - source.base + (rows - 1) * src_pitch
        leftovers.screen_row.native(core.state, source.base, source.span, last_row, size, since)


def store_flags(core: Core, dst: View) -> int:
    """The `flags` with which a copy to `dst` is to pass `Core.access`."""
    return ATOMIC if core.ctrl & ATOMIC_TYPE_BITS and dst.buffer.hardware is GM else 0


def move_rows(
    core: Core, route: Route, dst: View, src: View, size: int, rows: int, dst_pitch: int, src_pitch: int, gm_align: int
) -> None:
    """Checks and copies `rows` runs of `size` bytes. Pitches run from start to start."""
    pipe = route.pipe
    of = core.access(pipe, src, size, False, rows, src_pitch, gm_align if src.buffer.hardware is GM else BLOCK)
    align = gm_align if dst.buffer.hardware is GM else route.align
    to = core.access(pipe, dst, size, True, rows, dst_pitch, align, store_flags(core, dst))
    carry(core, dst, src, to, of, size, rows, dst_pitch, src_pitch)
