"""The flags that the vendor's compiler inserts between the scalar unit and the other pipes of a vector core."""

from __future__ import annotations

from typing import TYPE_CHECKING

from regsim.arch import PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V, pipe_t

if TYPE_CHECKING:
    from regsim.machine.core import Core

SYNCED_WITH_SCALAR = (PIPE_V, PIPE_MTE2, PIPE_MTE3)


def insert_flag(core: Core, earlier: pipe_t, later: pipe_t, raw: bool) -> bool:
    """Orders two pipes if the compiler would, and returns whether it did. It does not see `raw` pointers."""
    pipes = {earlier, later}
    if raw or not core.auto_sync or PIPE_S not in pipes or pipes.isdisjoint(SYNCED_WITH_SCALAR):
        return False
    clock, remote, _ = core.signal(earlier)
    core.wait(later, (clock, remote, None))  # a profile times this flag itself, with checks on or off
    return True


def is_finished_read(core: Core, pipe: pipe_t, reads: bool) -> bool:
    """A scalar read is over once its value is used. That cannot be seen, so under `auto_sync` it is assumed."""
    return reads and pipe is PIPE_S and core.auto_sync
