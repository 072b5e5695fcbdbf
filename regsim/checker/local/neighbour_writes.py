"""The order between a core's accesses to its own memory, and the writes that reach it from its block's other cores.

Such a write is judged against the owner's records, and leaves one of its own among them. That record is
under a pipe which the owner never uses, so the owner's next access to those bytes stops at it.
"""

from __future__ import annotations

from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE3, PIPE_V, pipe_t
from regsim.errors import KernelError
from regsim.options import is_reported, raise_unless_ignored
from regsim.sites import Site, numbered
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.lanes.numpy_backend import Array
    from regsim.machine.core import Core, Role
    from regsim.machine.memories import LocalMemory

_NOW, _BLOCK_START = r.NOW // r.WORD, r.BLOCK_START // r.WORD


class _Access(NamedTuple):
    role: Role
    pipe: pipe_t
    time: int
    site: Site
    reads: bool = False

    @classmethod
    def recorded(cls, core: Core, record: int, reads: bool) -> _Access:
        return cls(core.role, pipe_t(r.pipe_of(record)), record, numbered(record & r.SITE_MASK), reads)

    @property
    def verb(self) -> str:
        return "reads" if self.reads else "writes"

    def precedes(self, core: Core, pipe: pipe_t) -> bool:
        """Whether it is over before the next instruction on that core's pipe."""
        if self.role == core.role and core.words[r.known(pipe, self.pipe) // r.WORD] >= self.time:
            return True
        clock = (core.remote[pipe] or {}).get(self.role.number)
        return clock is not None and clock[self.pipe] >= self.time


class _Writes(dict[int, _Access]):
    """The writes of other cores to this one, by the record that each has left."""

    def __init__(self, core: Core) -> None:
        super().__init__()


def _code(earlier: _Access, later: _Access) -> str:
    return "pipe-hazard" if earlier.role == later.role else "core-race"


def _race(core: Core, memory: LocalMemory, block: int, earlier: _Access, later: _Access) -> KernelError:
    message = f"{later.site.name} on {later.pipe.short} {later.verb} "
    message += f"{memory.describe(block * BLOCK, (block + 1) * BLOCK)}, "
    message += f"with nothing to order it after {earlier.pipe.short} of {core.launch.name_of(earlier.role)}"
    notes = [(f"{earlier.site.name} {earlier.verb} them here", earlier.site.line)]
    fix = f"put CrossCoreSetFlag on {earlier.pipe.name} after the first, and CrossCoreWaitFlag before the second"
    if earlier.role == later.role:
        fix = f"put PipeBarrier({later.pipe.name}) between them"
    return KernelError(_code(earlier, later), message, line=later.site.line, notes=notes, fix=fix)


def _judge(core: Core, memory: LocalMemory, blocks: Array, slot: int, earlier: _Access, write: _Access) -> None:
    if earlier == write or earlier.precedes(core, write.pipe) or not is_reported(_code(earlier, write)):
        return
    if earlier.reads:
        raise_unless_ignored(_race(core, memory, int(blocks[0]), earlier, write))
        return
    addresses = memory.recorded_bytes(slot, blocks)
    before = memory.data[addresses]

    def unless_identical() -> None:
        if (changed := addresses[memory.data[addresses] != before]).size:
            raise_unless_ignored(_race(core, memory, int(changed[0]) // BLOCK, earlier, write))

    core.unsettled.append(partial(copy_context().run, unless_identical))


def track(core: Core, pipe: pipe_t, owner: Core, memory: LocalMemory, starts: Array, size: int) -> None:
    """Judges and records a write of `size` bytes at each of `starts`. Partly written blocks are let pass."""
    blocks = -(-starts[:, None] // BLOCK) + np.arange(size // BLOCK)
    blocks = blocks[(blocks + 1) * BLOCK <= starts[:, None] + size]
    write, writes = _Access(core.role, pipe, core.words[_NOW], core.site), owner.part(_Writes)
    for slot in range(r.SLOTS):
        records, reads = memory.records(slot)[blocks], slot not in r.WRITER_SLOTS
        for record in np.unique(records[records > owner.words[_BLOCK_START]]).tolist():
            earlier = writes.get(record & ~r.PARTIAL) or _Access.recorded(owner, record, reads)
            _judge(core, memory, blocks[records == record], slot, earlier, write)
        memory.records(slot)[blocks] = 0
    owner.words[_NOW] += r.TICK
    spare = pipe if core.role.kind == "cube" else (PIPE_MTE3, PIPE_V)[core.role.sub_index]
    record = (owner.words[_NOW] - r.IDENTITY) | (spare << r.PIPE_SHIFT) | core.site.number
    memory.records(r.WRITER)[blocks] = owner.words[r.LAST_ACCESS // r.WORD + spare] = record
    writes[record] = write


def judged(core: Core, memory: LocalMemory, block: int, old: int, new: int, reads: bool) -> bool:
    """Judges the core's access `new` if the record `old` is that of another core's write. Returns whether it is."""
    write = core.parts.get(_Writes, {}).get(old & ~r.PARTIAL)
    if write is None:
        return False
    mine = _Access.recorded(core, new, reads)
    if not write.precedes(core, mine.pipe):
        if is_reported("core-race"):
            raise_unless_ignored(_race(core, memory, block, write, mine))
        return True
    # From here on the native checks pass this record by themselves.
    known = r.known(mine.pipe, r.pipe_of(old)) // r.WORD
    core.words[known] = max(core.words[known], old | r.IDENTITY)
    return True
