"""Turns an unordered pair of accesses to local memory into a report, unless it is harmless."""

from __future__ import annotations

from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V, pipe_t
from regsim.errors import KernelError
from regsim.formats import U8
from regsim.lanes.numpy_backend import Array
from regsim.machine import chains, early_waits, visits
from regsim.machine import records as r
from regsim.machine.unit import current_core
from regsim.options import is_reported, raise_unless_ignored
from regsim.sites import numbered

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import LocalMemory

_KINDS = {
    r.VEC_STORE: "VEC_STORE",
    r.VEC_LOAD: "VEC_LOAD",
    r.SCALAR_STORE: "SCALAR_STORE",
    r.SCALAR_LOAD: "SCALAR_LOAD",
}
SYNCED_WITH_SCALAR = (PIPE_V, PIPE_MTE2, PIPE_MTE3)


def verb(reads: bool) -> str:
    return "reads" if reads else "writes"


def synchronise_automatically(core: Core, earlier: pipe_t, later: pipe_t, raw: bool) -> bool:
    """Inserts the flag that the vendor's compiler would, between the scalar unit and another pipe."""
    pipes = {earlier, later}
    if raw or not core.auto_sync or PIPE_S not in pipes or pipes.isdisjoint(SYNCED_WITH_SCALAR):
        return False
    clock, remote, _ = core.signal(earlier)
    core.wait(later, (clock, remote, None))  # a profile times this flag itself, with checks on or off
    return True


def is_settled_read(core: Core, pipe: pipe_t, reads: bool) -> bool:
    """A scalar read is over once its value is used. That cannot be seen, so under `auto_sync` it is assumed."""
    return reads and pipe is PIPE_S and core.auto_sync


def pipe_fix(core: Core, earlier: pipe_t, later: pipe_t, in_gm: bool = False) -> str:
    if earlier is later:
        return f"put PipeBarrier({earlier.name}) between them"
    event = f"HardEvent.{earlier.short}_{later.short}"
    fix = f"put SetFlag({event}, id) after the first and WaitFlag({event}, id) before the second"
    if PIPE_S in (earlier, later):
        return f"{fix}; auto_sync does not see raw pointers, and vector functions use those" if core.auto_sync else fix
    # A queue orders the uses of its own buffer, which is never in GM.
    return fix if in_gm else f"{fix}, or pass the buffer through a queue between these two pipes"


def _clashing(core: Core, memory: LocalMemory, block: int, shared: int, slot: int, old: int) -> Array:
    """The addresses that the access being judged shares with the record `old`."""
    here = block * BLOCK + np.flatnonzero(shared >> np.arange(BLOCK) & 1)
    address, size, rows, pitch = core.words[r.ACCESS // r.WORD :][:4]
    if not size:
        return here
    if rows:
        mine = (address + pitch * np.arange(rows)[:, None] + np.arange(size)).ravel()
    else:
        bits = np.frombuffer(core.words[r.TOUCHED_BITS // r.WORD + 1 :], U8, -(-size // 8))
        mine = address + np.flatnonzero(np.unpackbits(bits, count=size, bitorder="little"))
    clashes = np.zeros(memory.size, bool)
    clashes[memory.recorded_bytes(slot, np.flatnonzero(memory.records(slot) == old))] = True
    return mine[clashes[mine]]


def _place(memory: LocalMemory, addresses: Array) -> str:
    start, end, count = int(addresses.min()), int(addresses.max()) + 1, np.unique(addresses).size
    return ("" if count == end - start else f"{count} of ") + memory.describe(start, end)


def _agree_by_chance(pipes: set[pipe_t], addresses: Array) -> bool:
    """A computed value can equal data from GM only for some inputs. Less than a block may be the copy's padding."""
    return pipes == {PIPE_V, PIPE_MTE2} and bool((np.bincount(np.unique(addresses) // BLOCK) == BLOCK).any())


def _missing_membar(place: str, *accesses: tuple[int, bool]) -> KernelError:
    (first, first_reads), (second, second_reads) = ordered = sorted(accesses)
    one, two = numbered(first & r.SITE_MASK), numbered(second & r.SITE_MASK)
    message = f"{two.name} {verb(second_reads)} {place}, in no fixed order with the {verb(first_reads)[:-1]} before it"
    note = f"{one.name} {verb(first_reads)} them here" + (", in an earlier pass" if one == two else "")
    kinds = (_KINDS[r.kind_of(*access)] for access in ordered)
    fix = "put LocalMemBar(MemType.{}, MemType.{}) between them".format(*kinds)
    return KernelError("missing-membar", message, line=two.line, notes=[(note, one.line)], fix=fix)


def _pipe_hazard(core: Core, place: str, old: int, old_reads: bool, new: int, reads: bool) -> KernelError:
    earlier, later = pipe_t(r.pipe_of(old)), pipe_t(r.pipe_of(new))
    one, two = numbered(old & r.SITE_MASK), numbered(new & r.SITE_MASK)
    message = f"{two.name} on {later.short} {verb(reads)} {place}, with nothing to order it after {earlier.short}"
    note = f"{one.name} on {earlier.short} {verb(old_reads)} them here" + (", earlier" if one == two else "")
    fix = pipe_fix(core, earlier, later)
    return KernelError("pipe-hazard", message, line=two.line, notes=[(note, one.line)], fix=fix)


def found(
    base: int, block: int, shared: int, old: int, slot: int, new: int, reads: bool, first: int, last: int
) -> None:
    """`shared` has a bit for each byte of the block that the records `old`, in `slot`, and `new` both touch."""
    core = current_core("an access")
    memory = next((each for each in core.memories.values() if each.base == base), None)
    if memory is None:
        message = f"{numbered(new & r.SITE_MASK).name} is given a tensor that belongs to another core"
        raise KernelError("buffer-misuse", message, fix="pass data between cores through GM")
    if visits.judged(core, memory, block, old, new, reads):
        return
    earlier, later = pipe_t(r.pipe_of(old)), pipe_t(r.pipe_of(new))
    early_waits.require_free(core, later)
    old_reads, start = slot not in r.WRITER_SLOTS, core.words[r.FUNCTION_START // r.WORD]
    if old > start:
        if is_reported("missing-membar") and not chains.joined(core.words, old, old_reads, new, reads, first, last):
            place = _place(memory, _clashing(core, memory, block, shared, slot, old))
            raise_unless_ignored(_missing_membar(place, (old, old_reads), (new, reads)))
    elif synchronise_automatically(core, earlier, later, bool((old | new) & r.RAW)):
        return
    elif earlier is later is PIPE_MTE1:
        pass  # The vendor's examples rely on loads into L0 landing in order.
    elif is_reported("pipe-hazard") and not is_settled_read(core, earlier, old_reads):
        addresses = _clashing(core, memory, block, shared, slot, old)
        before = memory.data[addresses]

        def complain() -> None:
            raise_unless_ignored(_pipe_hazard(core, _place(memory, addresses), old, old_reads, new, reads))

        def unless_identical() -> None:
            if (memory.data[addresses] != before).any():
                complain()

        if reads or old_reads or start != r.NEVER or _agree_by_chance({earlier, later}, addresses):
            complain()
        else:
            # Two stores clash only if their bytes differ, which shows once the second has been carried out.
            core.unsettled.append(partial(copy_context().run, unless_identical))
    if core.words[r.ACCESS // r.WORD + 1]:
        core.words[r.EXCUSED // r.WORD] = old
