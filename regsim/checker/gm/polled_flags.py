"""What a poll learns from a flag in GM, and what it would have read there if its core had run first."""

from __future__ import annotations

from itertools import islice
from operator import ge
from typing import TYPE_CHECKING

import numpy as np

from regsim.arch import PIPE_S
from regsim.checker.gm.conflicts import Footprint
from regsim.checker.gm.footprints import DIRTY, ONE_CORE
from regsim.lanes.numpy_backend import Array
from regsim.state import records as r
from regsim.state.joined_signals import JoinedSignal
from regsim.state.remote_clocks import MOST_CLOCKS, UNHEARD, clock_of

if TYPE_CHECKING:
    from regsim.machine.core import Core, Remote
    from regsim.machine.memories import GlobalMemory


def has_seen(remote: Remote | None, flag: Footprint) -> bool:
    """Whether a pipe that knows `remote` is ordered after a poll that found this write."""
    return not flag.stamp & DIRTY and clock_of(flag.cores // ONE_CORE, remote)[PIPE_S] >= flag.stamp


def acquire(core: Core, memory: GlobalMemory, read: Footprint, writes: list[Footprint]) -> bool:
    """Orders the core after all that was ordered before the flags that it reads. Returns whether any of that is new.

    `writes` are the unordered writes of other cores to those bytes.
    """
    latest: dict[tuple[int, int], Remote] = {}
    for write in memory.history.writes_to(memory, read.low, read.high):
        if write.known is not None and read.holds(write.low + np.arange(write.before.size)).any():
            latest[write.core_number, r.pipe_of(write.stamp)] = write.known
    news = [
        known
        for (number, _), known in latest.items()
        if number != core.role.number and not all(map(ge, clock_of(number, core.remote[PIPE_S]), known[number]))
    ]
    _hear(core, news)
    if any(not flag.stamp & DIRTY and not has_seen(core.remote[PIPE_S], flag) for flag in writes):
        # The log does not have that write, so all that the other cores have done counts as coming before it.
        reached = islice(reversed(core.launch.reached.items()), MOST_CLOCKS + 2)
        before = core.remote[PIPE_S]
        _hear(core, [{number: (time,) * len(UNHEARD) for number, time in reached if number != core.role.number}])
        return bool(news) or core.remote[PIPE_S] != before
    return bool(news)


def _hear(core: Core, remotes: list[Remote]) -> None:
    if remotes:
        mark = core.signal(PIPE_S)[2]
        JoinedSignal.of([(None, None, mark), *((None, remote, None) for remote in remotes)]).hold(core, PIPE_S)


def earlier_contents(core: Core, memory: GlobalMemory, read: Footprint, writes: list[Footprint]) -> Array:
    """What the read could have found before the unordered writes: the oldest bytes that differ from today's.

    Where the log does not have a write, the bytes before it are taken to be zeros.
    """
    current, addresses = read.contents(memory), read.addresses()
    earlier, is_logged = current.copy(), np.zeros(current.shape, bool)
    for write in reversed(memory.history.writes_to(memory, read.low, read.high)):
        horizon = clock_of(write.core_number, core.remote[read.pipe])[r.pipe_of(write.stamp)]
        if write.core_number != core.role.number and write.stamp > horizon:
            inside = (write.low <= addresses) & (addresses < write.low + write.before.size)
            before = write.before[addresses[inside] - write.low]
            is_logged |= inside
            if (before != current[inside]).any():
                earlier[inside] = before
    for footprint in writes:
        if not footprint.stamp & DIRTY:
            earlier[footprint.holds(addresses) & ~is_logged] = 0
    return earlier
