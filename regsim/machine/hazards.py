"""Turns an unordered pair of accesses to local memory into a report, unless it is harmless."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from regsim.arch import BLOCK, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V, pipe_t
from regsim.errors import KernelError, Note
from regsim.machine import records as r
from regsim.machine.unit import current_core
from regsim.options import is_reported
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
_SYNCED_WITH_SCALAR = (PIPE_V, PIPE_MTE2, PIPE_MTE3)


def verb(reads: bool) -> str:
    return "reads" if reads else "writes"


def synchronise_automatically(core: Core, earlier: pipe_t, later: pipe_t, raw: bool) -> bool:
    """Inserts the flag that the vendor's compiler would, between the scalar unit and another pipe."""
    pipes = {earlier, later}
    if raw or not core.auto_sync or PIPE_S not in pipes or pipes.isdisjoint(_SYNCED_WITH_SCALAR):
        return False
    core.wait(later, core.signal(earlier))
    return True


def pipe_fix(core: Core, earlier: pipe_t, later: pipe_t) -> str:
    if earlier is later:
        return f"put PipeBarrier({earlier.name}) between them"
    event = f"HardEvent.{earlier.short}_{later.short}"
    fix = f"put SetFlag({event}, id) after the first and WaitFlag({event}, id) before the second"
    if PIPE_S in (earlier, later) and core.auto_sync:
        return f"{fix}; auto_sync does not see raw pointers, and vector functions use those"
    return f"{fix}, or pass the buffer through a queue between these two pipes"


def _extent(memory: LocalMemory, block: int, shared: int, slot: int, old: int) -> str:
    """The bytes of this block that clash, and how far the earlier access goes on from there."""
    start, end = block * BLOCK + (shared & -shared).bit_length() - 1, block * BLOCK + shared.bit_length()
    text, reach = memory.describe(start, end), (block + 1) * BLOCK
    while reach < memory.size and memory.record(slot, reach) == old:
        reach += BLOCK
    return text if reach == (block + 1) * BLOCK else f"{text}, and perhaps on to byte {reach - 1}"


def found(
    base: int, block: int, shared: int, old: int, old_reads: bool, new: int, reads: bool, same_function: bool
) -> None:
    """`shared` has a bit for each byte of the block that the records `old` and `new` both touch."""
    core = current_core("an access")
    memory = next(each for each in core.memories.values() if each.base == base)
    earlier, later = pipe_t(r.pipe_of(old)), pipe_t(r.pipe_of(new))
    code = "missing-membar" if same_function else "pipe-hazard"
    if synchronise_automatically(core, earlier, later, bool((old | new) & r.RAW)) or not is_reported(code):
        return

    def error() -> KernelError:
        slot = (r.OTHER_READER if old & r.SCALAR else r.READER_SLOT[earlier]) if old_reads else r.WRITER
        place = _extent(memory, block, shared, slot, old)
        (first, first_reads), (second, second_reads) = sorted([(old, old_reads), (new, reads)])
        one, two = numbered(first & r.SITE_MASK), numbered(second & r.SITE_MASK)
        if same_function:
            pairs = ((first, first_reads), (second, second_reads))
            kinds = (_KINDS[(r.SCALAR_STORE if record & r.SCALAR else r.VEC_STORE) + load] for record, load in pairs)
            message = f"{two.name} {verb(second_reads)} {place}, in no fixed order with an earlier {one.name}"
            fix = "put LocalMemBar(MemType.{}, MemType.{}) between them".format(*kinds)
            notes: list[Note] = [(f"{one.name} {verb(first_reads)} them here", one.line)]
        else:
            message = (
                f"{two.name} on {later.short} {verb(reads)} {place}, with nothing to order it after {earlier.short}"
            )
            fix = pipe_fix(core, earlier, later)
            notes = [(f"{one.name} on {earlier.short} {verb(old_reads)} them here", one.line)]
        return KernelError(code, message, line=two.line, notes=notes, fix=fix)

    if reads or old_reads or core.words[r.FUNCTION_START // r.WORD] != r.NEVER:
        raise error()
    core.unsettled.append(_unless_identical(memory, block, shared, error))


def _unless_identical(
    memory: LocalMemory, block: int, shared: int, error: Callable[[], KernelError]
) -> Callable[[], None]:
    """Two stores clash only if their bytes differ, which shows once the second has been carried out."""
    addresses = [block * BLOCK + k for k in range(BLOCK) if shared >> k & 1]
    before = memory.data[addresses]

    def settle() -> None:
        if (memory.data[addresses] != before).any():
            raise error()

    return settle
