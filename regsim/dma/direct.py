"""The commonest copy, one faultless row between GM and UB, as a single native call.

It applies the rules of `Core.access`, but reports only undefined output: at any other doubt it declines,
and the caller takes the general path.
"""

from collections.abc import Callable
from sys import _getframe
from typing import Any

from regsim.arch import BLOCK, CACHE_LINE, PIPE_MTE2, PIPE_MTE3, Hardware
from regsim.buffers.tensors import GlobalTensor, LocalTensor
from regsim.checker.gm import footprints
from regsim.checker.gm.history import NO_CLOCKS
from regsim.checker.local import ordering
from regsim.checker.undefined import leftovers
from regsim.checker.undefined.reports import first_undefined, require_defined
from regsim.dma.atomics import ATOMIC_TYPE_BITS
from regsim.dma.loop_mode import LoopMode
from regsim.dma.params import DataCopyExtParams, DataCopyPadExtParams
from regsim.dma.routes import ON_EVERY_CHIP
from regsim.dma.rows import FIRST_ELEMENT, copy_rows, pad_rows
from regsim.formats import S64
from regsim.isa.shortcuts import NOTHING, UNUSUAL, given
from regsim.lanes.control import Bounded, Variable, call_host, leave, loop, loop_while, routine, when
from regsim.lanes.memory import load, prefetch, store
from regsim.lanes.structures import Fields
from regsim.lanes.vector import Vec, maximum, select
from regsim.machine import access
from regsim.machine.issue import LATEST_SITES, begin_instruction, site_of
from regsim.machine.unit import UNIT
from regsim.state import handles as h
from regsim.state import records as r
from regsim.state.running import running_core

_MTE2, _MTE3 = int(PIPE_MTE2), int(PIPE_MTE3)
#: No row this long fits in UB, and shorter ones cannot overflow a word.
_TOO_LONG = 1 << 32
#: Python has one object for each small int, so `is` tests type and value at once.
_ZERO, _ONE = 0, 1
_unit: Callable[[], Any] = UNIT.get
_PIECE, _LOOK_AHEAD = 256, 4096


def _move_piece(target: Vec, source: Vec, in_gm: Vec) -> None:
    # The host's own prefetcher stops at each page. Looking a page ahead hides the shadow's cost behind DRAM's.
    for line in range(0, _PIECE, CACHE_LINE):
        prefetch(in_gm + _LOOK_AHEAD + line)
    store(target, load(source, S64, _PIECE // 8))


def _is_clear(shadow: Vec) -> Vec:
    return ~(load(shadow, S64, _PIECE // 8) != 0).any()


def _require(condition: Vec, begun: Vec | None = None) -> None:
    """`begun` is the state, once the instruction has begun: the general path then gets the same time again."""
    with when(~condition, likely=False):
        if begun is not None:
            core = Fields(r.CoreState, begun)
            core.now = core.now - r.TICK
        leave(0)


def _copy_in(in_ub: Vec, span: Vec, in_gm: Vec, gm_span: Vec, size: Vec, total: Vec, width: Vec) -> None:
    streamed = select(gm_span == 0, size & -_PIECE, 0)
    with loop(0, streamed, _PIECE) as at:
        _move_piece(in_ub + at, in_gm + at, in_gm + at)
        # A buffer that is filled again is defined already, and looking costs less than writing.
        with when(~_is_clear(in_ub + span + at), likely=False):
            store(in_ub + span + at, Vec.zeros(S64, _PIECE // 8))
    with when(streamed != size):
        copy_rows(in_ub + streamed, in_gm + streamed, size - streamed, 1, 0, 0, span, gm_span)
    with when(total != size):
        pad_rows(in_ub, 1, 0, 0, size, total, width, FIRST_ELEMENT, 0, span)


def _copy_out(in_ub: Vec, span: Vec, in_gm: Vec, gm_span: Vec, size: Vec) -> Vec:
    """Returns whether it has met undefined bits. A span of 0 turns that check off."""
    streamed, stopped = select(gm_span == 0, size & -_PIECE, 0), Variable(0)
    with loop(0, streamed, _PIECE) as at:
        with when(span != 0):
            with when(~_is_clear(in_ub + span + at), likely=False):
                stopped.set(1)
        with when(stopped.get() == 0):
            _move_piece(in_gm + at, in_ub + at, in_gm + at)
    with when((streamed != size) & (stopped.get() == 0)):
        stopped.set(copy_rows(in_gm + streamed, in_ub + streamed, size - streamed, 1, 0, 0, gm_span, span))
    return stopped.get() != 0


def _copy_undefined(entry: int, address: int, in_gm: int, size: int) -> None:
    """The access is on record by now, so the general path would find it in conflict with itself."""
    core = running_core()
    buffer = core.buffers.buffers[entry]
    require_defined(core.site.name, buffer, address, size, "output")
    copy_rows.native(in_gm, buffer.memory.base + address, size, 1, 0, 0, 0, 0)


def _note_undefined(entry: int, address: int, far_entry: int, in_gm: int, size: int) -> None:
    buffers = running_core().buffers.buffers
    if (stores := buffers[far_entry].memory.stores) is not None:
        stores.note(buffers[entry], address, size, 1, 0, in_gm, 0)


def _make_room(entry: int, kind: int) -> None:
    core = running_core()
    memory = core.buffers.buffers[entry].memory
    memory.history.of(memory).make_room(kind, core.role.number)


@routine
def copy_row(
    state: Vec, site: Vec, pipe: Vec, local: Vec, address: Bounded, far: Vec, in_gm: Bounded, count: Bounded, unit: Vec,
    ctrl: Vec, clocks: Vec,
) -> Vec:  # fmt: skip
    """Begins an instruction that copies a row. Returns 1, or 0 if it declines.

    `local` and `far` are handles of the two buffers, and each has an address in it. `unit` is the size of an element,
    and `count` elements must make whole blocks. If it is negated the count is in bytes, and the row is padded as
    `DataCopyPad` does. `clocks` is for `footprints.enter`.
    """
    core, inwards = Fields(r.CoreState, state), pipe == _MTE2
    size, width = count * maximum(unit, 1), maximum(unit, 0 - unit)
    total = size + BLOCK - 1 & -BLOCK
    _require(
        (core.is_vector_core != 0) & (count > 0) & (count < _TOO_LONG) & (inwards | ((ctrl & ATOMIC_TYPE_BITS) == 0))
    )
    _require(access.is_aligned(size, select(unit > 0, BLOCK, width)))
    _require(access.admits(state, local, Hardware.UB, address, address + total, BLOCK, inwards))
    _require(access.admits(state, far, Hardware.GM, in_gm, in_gm + size, width, ~inwards))
    buffer, array = h.record_at(state, h.entry_of(local)), h.record_at(state, h.entry_of(far))
    begin_instruction(state, site)
    base, span, gm_span, checks = buffer.base, buffer.span, array.span, core.checks != 0
    with when(checks):
        who, steps = site | pipe << r.PIPE_SHIFT, footprints.JUDGE | footprints.RECORD
        kind = select(inwards, footprints.READS, Vec.word(footprints.WRITES))
        found = Variable(footprints.NO_ROOM)
        with loop_while(lambda: found.get() == footprints.NO_ROOM):
            found.set(footprints.enter(array.history, state, clocks, core.number, in_gm, size, 1, 0, who, kind, steps))
            with when(found.get() == footprints.NO_ROOM, likely=False):
                call_host(_make_room, h.entry_of(far), kind)
        _require(found.get() == 0, state)
        slot = select(inwards, r.WRITER, Vec.word(r.READER_SLOT[PIPE_MTE3]))
        ordering.track(state, base, span, address, select(inwards, total, size), 1, 0, who, slot)
        with when(~inwards & (gm_span == 0)):
            leftovers.screen(state, base, span, address, size, buffer.allocated_at)
        with when(~inwards & (gm_span != 0)):
            with when(first_undefined(base + span + address, size) >= 0, likely=False):
                call_host(_note_undefined, h.entry_of(local), address, h.entry_of(far), in_gm, size)
    with when(inwards):
        _copy_in(base + address, span, in_gm, gm_span, size, total, width)
    with when(~inwards):
        with when(_copy_out(base + address, select(checks, span, 0), in_gm, gm_span, size), likely=False):
            call_host(_copy_undefined, h.entry_of(local), address, in_gm, size)
    return Vec.word(1)


def _shortcut(binder: Callable[..., Any], name: str, row_of: Callable[..., int] | None) -> Callable[..., Any]:
    """`row_of` gives the row's bytes from the pipe and the operands after `src`. Without it, the third is a count."""
    sites, units = LATEST_SITES[name], {dtype: -dtype.itemsize if row_of else dtype.itemsize for dtype in ON_EVERY_CHIP}

    def copy(dst: Any = NOTHING, src: Any = NOTHING, third: Any = NOTHING, /, *more: Any, **keywords: Any) -> Any:
        if type(dst) is LocalTensor:
            local, far, pipe = dst, src, _MTE2
        else:
            local, far, pipe = src, dst if type(src) is LocalTensor else None, _MTE3
        try:
            core, buffer, array = _unit(), local.buffer, far.buffer
            count = row_of(pipe, third, *more) if row_of else None if more else third
            unit, heard, frame = units[local.dtype], core.remote[pipe], _getframe(1)
            code, number, site = sites[frame.f_lasti]
        except UNUSUAL:
            pass
        else:
            if (
                type(far) is GlobalTensor
                and type(count) is int
                and local.dtype is far.dtype
                and core.observer is None
                and not (keywords or core.unsettled or LoopMode in core.parts)
                and (buffer.table is core.buffers is array.table or all(map(core.buffers.admit, (buffer, array))))
            ):
                if code is not frame.f_code:
                    site = site_of(name, frame)
                    number = site.number
                core.site, step = site, copy_row.native
                if step(
                    core.state, number, pipe, buffer.handle, local.address, array.handle, far.address, count, unit,
                    core.ctrl, NO_CLOCKS if heard is None else array.memory.history.clocks(heard),
                ):  # fmt: skip
                    return None
        return binder(*given(dst, src, third), *more, **keywords)

    return copy


def by_count_directly(binder: Callable[..., Any]) -> Callable[..., Any]:
    """The shortcut of `DataCopy`."""
    return _shortcut(binder, "DataCopy", None)


def padded_directly(binder: Callable[..., Any]) -> Callable[..., Any]:
    """The shortcut of `DataCopyPad`."""
    return _shortcut(binder, "DataCopyPad", _plain_row)


def _plain_row(pipe: int, params: Any, pad: Any = NOTHING) -> int:
    """The bytes of a copy of one row with every other field at its default; otherwise 0."""
    is_plain = (
        type(params) is DataCopyExtParams
        and params.block_count is _ONE
        and params.src_stride is params.dst_stride is params.rsv is _ZERO
        and (
            pad is NOTHING
            if pipe == _MTE3
            else type(pad) is DataCopyPadExtParams
            and pad.is_pad is False
            and pad.left_padding is pad.right_padding is _ZERO
        )
    )
    return params.block_len if is_plain else 0
