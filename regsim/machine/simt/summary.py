"""Tells a core what a SIMT function touched, so that it is judged against other pipes and other cores."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from regsim.arch import PIPE_V, Hardware
from regsim.checker.gm import history
from regsim.checker.threads import shadow
from regsim.formats import U8
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core, Remote, merge_remote
from regsim.machine.pointer import Pointer
from regsim.machine.simt.block import ThreadBlock
from regsim.sites import PINNED_LINE
from regsim.state import records as r

#: Of one line's accesses to one array, this many irregular runs are judged.
_MOST_RUNS = 1024
_GM_FLAGS = {shadow.CHANGED: history.CHANGED, shadow.UPDATED: history.ATOMIC}


class Fenced:
    """What is known of the SIMT functions of a launch that passed data by a fence and a flag."""

    def __init__(self, launch: Any) -> None:
        self.clocks: Remote | None = None


def _rows(addresses: Array, size: int) -> Iterator[tuple[int, int, int, int]]:
    """Sorted elements as (start, size, rows, pitch)."""
    gaps = np.flatnonzero(np.diff(addresses) != size) + 1
    starts = addresses[np.concatenate(([0], gaps))]
    sizes = addresses[np.concatenate((gaps - 1, [-1]))] + size - starts
    pitches = np.diff(starts)
    irregular = sizes[1:] != sizes[:-1]
    irregular[1:] |= pitches[1:] != pitches[:-1]
    edges = [0, *(np.flatnonzero(irregular)[:_MOST_RUNS] + 1).tolist(), starts.size][: _MOST_RUNS + 1]
    for first, end in zip(edges, edges[1:], strict=False):
        yield int(starts[first]), int(sizes[first]), end - first, int(pitches[first]) if end > first + 1 else 0


def summarise(core: Core, block: ThreadBlock) -> None:
    """Functions that fence, and those that then poll GM, are taken to be in order with each other."""
    call, fenced, sites = core.site, core.launch.part(Fenced), block.history.sites.accesses
    has_fenced, follows = bool(block.grid.last_published.fence), block.has_polled and fenced.clocks is not None
    # A function that has let others run is summarised after those that may have followed it.
    if follows or (has_fenced and block.has_paused):
        core.wait(PIPE_V, (None, fenced.clocks, None))
    token = PINNED_LINE.set(None)
    try:
        for kind, size, addresses, numbers in block.grid.shadow.footprints():
            if kind > shadow.UPDATED:
                # A volatile store of a function that waits may be a flag; any other is data.
                kind = shadow.UPDATED if follows or block.has_waited else kind - shadow.VOLATILE
            for buffer in block.history.buffers:
                base = buffer.memory.base
                low, high = np.searchsorted(addresses, (base + buffer.start, base + buffer.end - size + 1))
                flags = r.RAW | (_GM_FLAGS.get(kind, 0) if buffer.hardware is Hardware.GM else 0)
                for number in np.flatnonzero(np.bincount(numbers[low:high])).tolist():
                    core.site = sites[number]
                    PINNED_LINE.set(core.site.line)
                    for start, run, rows, pitch in _rows(addresses[low:high][numbers[low:high] == number], size):
                        view = Pointer(buffer, start - base, U8)
                        core.access(PIPE_V, view, run, kind != shadow.READ, rows, pitch, 1, flags)
        core.settle()
    finally:
        core.site = call
        PINNED_LINE.reset(token)
    if (has_fenced or follows) and core.checks:
        fenced.clocks = merge_remote(fenced.clocks, core.broadcast(PIPE_V)[1])
