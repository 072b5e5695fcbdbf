"""The commonest copy, one faultless row between GM and UB, as a single native call.

It applies the rules of `Core.access`, but reports nothing itself: at any doubt it declines, and the
caller takes the general path.
"""

from typing import Any

from regsim.arch import BLOCK, CACHE_LINE, PIPE_MTE2, PIPE_MTE3
from regsim.buffers.tensors import GlobalTensor, LocalTensor
from regsim.dma.atomics import ATOMIC_TYPE_BITS
from regsim.dma.loop_mode import LoopMode
from regsim.dma.routes import ON_EVERY_CHIP, UB
from regsim.dma.rows import FIRST_ELEMENT, copy_rows, pad_rows
from regsim.formats import S64
from regsim.lanes.control import leave, loop, routine, when
from regsim.lanes.memory import load, prefetch, store
from regsim.lanes.vector import Vec, select
from regsim.machine import footprints, ordering
from regsim.machine import records as r
from regsim.machine.core import Core
from regsim.machine.memories import NO_READING
from regsim.machine.races import NO_CLOCKS

_PIECE, _LOOK_AHEAD = 256, 4096


def _move_piece(target: Vec, source: Vec, in_gm: Vec) -> None:
    # The host's own prefetcher stops at each page. Looking a page ahead hides the shadow's cost behind DRAM's.
    for line in range(0, _PIECE, CACHE_LINE):
        prefetch(in_gm + _LOOK_AHEAD + line)
    store(target, load(source, S64, _PIECE // 8))


@routine
def _track_and_copy(
    state: Vec,
    ledger: Vec,
    clocks: Vec,
    core: Vec,
    who: Vec,
    base: Vec,
    span: Vec,
    address: Vec,
    in_gm: Vec,
    gm_span: Vec,
    size: Vec,
    width: Vec,
) -> None:
    """Returns 0 once the row is copied. A ledger of 0 turns the checks off."""
    inwards, in_ub = r.pipe_of(who) == PIPE_MTE2, base + address
    total = select(inwards, size + BLOCK - 1 & -BLOCK, size)
    with when(ledger != 0):
        kind, steps = (
            select(inwards, footprints.READS, Vec.word(footprints.WRITES)),
            footprints.JUDGE | footprints.RECORD,
        )
        with when(footprints.enter(ledger, state, clocks, core, in_gm, size, 1, 0, who, kind, steps) != 0):
            leave(1)
        slot = select(inwards, r.WRITER, Vec.word(r.READER_SLOT[PIPE_MTE3]))
        ordering.track(state, base, span, address, total, 1, 0, who, slot)
    streamed = select(gm_span == 0, size & -_PIECE, 0)
    with when(~inwards):
        with loop(0, streamed, _PIECE) as at:
            with when(ledger != 0):
                with when((load(in_ub + span + at, S64, _PIECE // 8) != 0).any(), likely=False):
                    leave(1)
            _move_piece(in_gm + at, in_ub + at, in_gm + at)
        leave(
            copy_rows(
                in_gm + streamed, in_ub + streamed, size - streamed, 1, 0, 0, gm_span, select(ledger != 0, span, 0)
            )
        )
    with loop(0, streamed, _PIECE) as at:
        _move_piece(in_ub + at, in_gm + at, in_gm + at)
        store(in_ub + span + at, Vec.zeros(S64, _PIECE // 8))
    copy_rows(in_ub + streamed, in_gm + streamed, size - streamed, 1, 0, 0, span, gm_span)
    with when(total != size):
        pad_rows(in_ub, 1, 0, 0, size, total, width, FIRST_ELEMENT, 0, span)


def copied_directly(core: Core, dst: Any, src: Any, length: int, in_elements: bool) -> bool:
    """Copies `length` elements that make whole blocks, or `length` bytes as `DataCopyPad` does with no padding."""
    if type(src) is GlobalTensor and type(dst) is LocalTensor:
        local, far, pipe = dst, src, PIPE_MTE2
    elif (
        type(src) is LocalTensor
        and type(dst) is GlobalTensor
        and not (core.ctrl & ATOMIC_TYPE_BITS or dst.buffer.forbids)
    ):
        local, far, pipe = src, dst, PIPE_MTE3
    else:
        return False
    dtype, address, in_gm, buffer, array = local.dtype, local.address, far.address, local.buffer, far.buffer
    width, memory = dtype.itemsize, array.memory
    size = length * width if in_elements else length
    if (
        size <= 0
        or size % (BLOCK if in_elements else width)
        or address % BLOCK
        or (in_gm - memory.origin) % width
        or address < buffer.start
        or address + (size + BLOCK - 1 & -BLOCK) > buffer.end
        or in_gm < array.start
        or in_gm + size > array.end
        or buffer.forbids
        or array.forbids & NO_READING
        or buffer.hardware is not UB
        or dtype is not far.dtype
        or dtype not in ON_EVERY_CHIP
        or core.observer is not None
        or LoopMode in core.parts
        or core.role.kind != "vector"
    ):
        return False
    tables, clocks, ub = 0, NO_CLOCKS, buffer.memory
    if core.checks:
        ledger = memory.history.ledgers.get(memory)
        if ledger is None or ledger.aliases:
            return False
        tables, remote = ledger.address, core.remote[pipe]
        if remote is not None:
            clocks = memory.history.clocks(remote)
    who = core.site.number | pipe << r.PIPE_SHIFT
    return not _track_and_copy.native(
        core.state, tables, clocks, core.role.number, who, ub.base, ub.span, address, in_gm, memory.span, size, width
    )
