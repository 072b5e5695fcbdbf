"""Warns when a queue's buffer is copied out with a tail that is left over from an earlier tile.

On a buffer's first use those bytes would be undefined. Later they hold old results, which breaks no rule, and kernels
also keep bytes on purpose. So the warning needs an instruction that wrote them for an earlier tile and has run again
for this one, and a copy that is not merely rounded up. A copy pays for one look, at the last byte of its row.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.checker.undefined import clues, origins
from regsim.errors import warn
from regsim.formats import S64, U32
from regsim.lanes.control import call_host, routine, when
from regsim.lanes.memory import load, load_word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec, select
from regsim.state import records as r
from regsim.state.running import running_core

if TYPE_CHECKING:
    from regsim.machine.core import Core


def screen(state: Vec, base: Vec, span: Vec, address: Vec, size: Vec, allocated_at: Vec) -> None:
    """In a routine: `size` bytes of UB go to an array, from a buffer that a queue handed out at `allocated_at`."""
    last = address + size - 1

    def recorded(slot: int) -> tuple[Vec, Vec]:
        record = load_word(r.record_address(base, span, slot, last >> 5))
        mask = load(r.byte_mask_address(base, span, slot, last >> 5), U32).astype(S64)
        return record, ((record & r.PARTIAL) == 0) | ((mask >> (last & BLOCK - 1) & 1) != 0)

    (writer, has_it), (earlier, had_it) = recorded(r.WRITER), recorded(r.EARLIER_WRITER)
    # A copy that ends with a block that is partly new has been rounded up to that block.
    is_rounded = (writer > allocated_at) & ((size & BLOCK - 1) == 0)
    writer = select(has_it, writer, select(had_it & ~is_rounded, earlier, 0))
    is_unjudged = (writer > load_word(state + clues.LEFTOVERS_JUDGED)) & (writer > load_word(state + r.BLOCK_START))
    with when(is_unjudged & (writer <= allocated_at), likely=False):
        call_host(_judge, address, size, allocated_at, writer)


@routine
def screen_row(state: Vec, base: Vec, span: Vec, address: Vec, size: Vec, allocated_at: Vec) -> None:
    screen(state, base, span, address, size, allocated_at)


def _new_bytes(core: Core, start: int, end: int, allocated_at: int) -> Array:
    """The addresses from `start` to `end` that have been written since AllocTensor."""
    ub, blocks = core.ub, np.arange(start // BLOCK, -(-end // BLOCK))
    parts = [ub.recorded_bytes(slot, blocks[ub.records(slot)[blocks] > allocated_at]) for slot in r.WRITER_SLOTS]
    addresses = np.concatenate(parts)
    return addresses[(addresses >= start) & (addresses < end)]


def _has_run_again(core: Core, writer: int, start: int, end: int, allocated_at: int) -> bool:
    if origins.is_in_function(writer):
        # Its loop may make no pass for a short tile, so the function's call is what counts.
        call = clues.call_of(core.words, writer)
        later = [each.caller for each in clues.calls(core.words) if each.start > allocated_at]
        return call is not None and call.caller in later
    # With a count of 0, an instruction leaves no record.
    if clues.was_issued_after(core.words, writer & r.SITE_MASK, allocated_at):
        return True
    records = core.ub.records(r.WRITER)[start // BLOCK : -(-end // BLOCK)]
    return bool(((records > allocated_at) & (((records ^ writer) & r.SITE_MASK) == 0)).any())


def _is_rounded_up(written: int, copied: int, capacity: int) -> bool:
    """Whether an exact count was written, and a round one is copied. A lost tail is the other way round."""
    if written % VECTOR_REG_WIDTH == 0:
        return False
    return copied == capacity or (copied % BLOCK == 0 and copied - written < (copied & -copied))


def _judge(start: int, size: int, allocated_at: int, writer: int) -> None:
    core, end = running_core(), start + size
    buffer = core.ub.buffer_at(start)
    core.words[clues.LEFTOVERS_JUDGED // r.WORD] = writer | r.IDENTITY
    stale = int(_new_bytes(core, start, end, allocated_at).max(initial=start - 1)) + 1
    if buffer is None or _is_rounded_up(stale - start, size, buffer.end - start):
        return
    if _has_run_again(core, writer, buffer.start, buffer.end, allocated_at):
        site = origins.site_of(writer)
        message = f"{core.site.name} copies out bytes {stale - buffer.start}-{end - 1 - buffer.start} of {buffer}, "
        message += f"which nothing has written since AllocTensor. They are left over from an earlier tile, from {site}"
        warn(f"{message}. Check the count, mask or loop that should write this tile's tail", core.site.line)
