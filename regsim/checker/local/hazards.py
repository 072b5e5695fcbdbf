"""Turns an unordered pair of accesses to local memory into a report, unless it is harmless."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE2, PIPE_S, PIPE_V, pipe_t
from regsim.checker.local import chains
from regsim.errors import KernelError
from regsim.formats import U8
from regsim.lanes.numpy_backend import Array
from regsim.options import is_reported, raise_unless_ignored
from regsim.sites import numbered
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import LocalMemory

_KINDS = {
    r.VEC_STORE: "VEC_STORE",
    r.VEC_LOAD: "VEC_LOAD",
    r.SCALAR_STORE: "SCALAR_STORE",
    r.SCALAR_LOAD: "SCALAR_LOAD",
}


class UnorderedPair(NamedTuple):
    """Two accesses to one data block, as records, that `ordering.touch` has found no order between."""

    #: The host address of their memory.
    base: int
    block: int
    #: A bit for each byte of the block that both touch.
    shared: int
    old: int
    #: Where the block keeps `old`.
    slot: int
    new: int
    reads: bool
    #: As in `ordering.touch`.
    first: int
    last: int

    @property
    def old_reads(self) -> bool:
        return self.slot not in r.WRITER_SLOTS

    @property
    def pipes(self) -> tuple[pipe_t, pipe_t]:
        return pipe_t(r.pipe_of(self.old)), pipe_t(r.pipe_of(self.new))


def _verb(reads: bool) -> str:
    return "reads" if reads else "writes"


def pipe_fix(core: Core, earlier: pipe_t, later: pipe_t, in_gm: bool = False) -> str:
    if earlier is later:
        return f"put PipeBarrier({earlier.name}) between them"
    event = f"HardEvent.{earlier.short}_{later.short}"
    fix = f"put SetFlag({event}, id) after the first and WaitFlag({event}, id) before the second"
    if PIPE_S in (earlier, later):
        return f"{fix}; auto_sync does not see raw pointers, and vector functions use those" if core.auto_sync else fix
    # A queue orders the uses of its own buffer, which is never in GM.
    return fix if in_gm else f"{fix}, or pass the buffer through a queue between these two pipes"


def _shared_bytes(core: Core, memory: LocalMemory, pair: UnorderedPair) -> Array:
    """The addresses, in any block, that the access being judged shares with the old record."""
    here = pair.block * BLOCK + np.flatnonzero(pair.shared >> np.arange(BLOCK) & 1)
    address, size, rows, pitch = core.words[r.ACCESS // r.WORD :][:4]
    if not size:
        return here
    if rows:
        mine = (address + pitch * np.arange(rows)[:, None] + np.arange(size)).ravel()
    else:
        bits = np.frombuffer(core.words[r.TOUCHED_BITS // r.WORD + 1 :], U8, -(-size // 8))
        mine = address + np.flatnonzero(np.unpackbits(bits, count=size, bitorder="little"))
    is_old = np.zeros(memory.size, bool)
    is_old[memory.recorded_bytes(pair.slot, np.flatnonzero(memory.records(pair.slot) == pair.old))] = True
    return mine[is_old[mine]]


def _place(memory: LocalMemory, addresses: Array) -> str:
    start, end, count = int(addresses.min()), int(addresses.max()) + 1, np.unique(addresses).size
    return ("" if count == end - start else f"{count} of ") + memory.describe(start, end)


def _agree_by_chance(pipes: set[pipe_t], addresses: Array) -> bool:
    """A computed value can equal data from GM only for some inputs. Less than a block may be the copy's padding."""
    return pipes == {PIPE_V, PIPE_MTE2} and bool((np.bincount(np.unique(addresses) // BLOCK) == BLOCK).any())


def _missing_membar(place: str, *accesses: tuple[int, bool]) -> KernelError:
    (first, first_reads), (second, second_reads) = ordered = sorted(accesses)
    one, two = numbered(first & r.SITE_MASK), numbered(second & r.SITE_MASK)
    message = (
        f"{two.name} {_verb(second_reads)} {place}, in no fixed order with the {_verb(first_reads)[:-1]} before it"
    )
    note = f"{one.name} {_verb(first_reads)} them here" + (", in an earlier pass" if one == two else "")
    kinds = (_KINDS[r.kind_of(*access)] for access in ordered)
    fix = "put LocalMemBar(MemType.{}, MemType.{}) between them".format(*kinds)
    return KernelError("missing-membar", message, line=two.line, notes=[(note, one.line)], fix=fix)


def _pipe_hazard(core: Core, place: str, pair: UnorderedPair) -> KernelError:
    (earlier, later), reads, old_reads = pair.pipes, pair.reads, pair.old_reads
    one, two = numbered(pair.old & r.SITE_MASK), numbered(pair.new & r.SITE_MASK)
    message = f"{two.name} on {later.short} {_verb(reads)} {place}, with nothing to order it after {earlier.short}"
    note = f"{one.name} on {earlier.short} {_verb(old_reads)} them here" + (", earlier" if one == two else "")
    fix = pipe_fix(core, earlier, later)
    return KernelError("pipe-hazard", message, line=two.line, notes=[(note, one.line)], fix=fix)


def judge_in_function(core: Core, memory: LocalMemory, pair: UnorderedPair) -> None:
    """Both accesses are of the running vector function."""
    accesses = pair.old, pair.old_reads, pair.new, pair.reads
    if is_reported("missing-membar") and not chains.joined(core.words, *accesses, pair.first, pair.last):
        place = _place(memory, _shared_bytes(core, memory, pair))
        raise_unless_ignored(_missing_membar(place, (pair.old, pair.old_reads), (pair.new, pair.reads)))


def judge_between_pipes(core: Core, memory: LocalMemory, pair: UnorderedPair) -> Callable[[], None] | None:
    """Two stores conflict only if their bytes differ. Then it returns a check for when the second is carried out."""
    if not is_reported("pipe-hazard"):
        return None
    addresses = _shared_bytes(core, memory, pair)
    before = memory.data[addresses]

    def complain() -> None:
        raise_unless_ignored(_pipe_hazard(core, _place(memory, addresses), pair))

    def compare_stores() -> None:
        if (memory.data[addresses] != before).any():
            complain()

    # A vector function has compared its bytes already.
    in_function = core.words[r.FUNCTION_START // r.WORD] != r.NEVER
    if not (pair.reads or pair.old_reads or in_function or _agree_by_chance(set(pair.pipes), addresses)):
        return compare_stores
    complain()
    return None


def excuse(core: Core, pair: UnorderedPair) -> None:
    """Spares the rest of the access being judged another verdict on the same record."""
    if core.words[r.ACCESS // r.WORD + 1]:
        core.words[r.EXCUSED // r.WORD] = pair.old
