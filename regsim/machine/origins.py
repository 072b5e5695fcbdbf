"""Follows undefined bytes back to where they are likely to come from.

Nothing is kept for this while a program runs. An instruction's operands share its time in shadow memory,
so the record of a byte's writer leads to the bytes that it read, unless later accesses have replaced them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE2, PIPE_V, Hardware
from regsim.errors import Note
from regsim.lanes.numpy_backend import Array
from regsim.machine import records as r
from regsim.machine.blank_registers import BLANK_READS
from regsim.sites import Site, numbered

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import Buffer, LocalMemory

_MOST_STEPS = 8
_READERS = (r.OTHER_READER, r.COMPUTE_READER, r.OUTPUT_READER)
_WRITE_FIRST = "write those bytes first, or shorten the count or mask so that they are not used"
_SET_FIRST = "give the register a value first, for example with Duplicate or CreateMask"


class _Source(NamedTuple):
    """Undefined bytes that the access `record` has read."""

    record: int
    memory: LocalMemory
    start: int
    end: int


def _site(record: int) -> Site:
    return numbered(record & r.SITE_MASK)


def _in_function(record: Any) -> Any:
    return (record & r.RAW != 0) & (r.pipe_of(record) == PIPE_V)


def writer_of(core: Core, memory: Any, address: int) -> int:
    """The record of the running block's last write to a byte; 0 if none is known."""
    if memory.hardware is Hardware.GM or not 0 <= address < memory.size:
        return 0
    started, block = core.words[r.BLOCK_START // r.WORD], np.array([address // BLOCK])
    for slot in r.WRITER_SLOTS:
        record = memory.record(slot, address)
        if record > started and address in memory.recorded_bytes(slot, block):
            return record
    return 0


def _first_run(addresses: Array) -> tuple[int, int]:
    length = int((addresses - addresses[0] == np.arange(addresses.size)).sum())
    return int(addresses[0]), int(addresses[0]) + length


def _earliest_source(core: Core, writer: int) -> int:
    """The time after which the loads behind a store were issued."""
    if not _in_function(writer):
        return (writer | r.IDENTITY) - r.TICK
    records = np.concatenate([core.ub.records(slot) for slot in range(r.EARLIER_WRITER)])
    before_function = records[(records < writer) & ~_in_function(records)]
    return int(before_function.max(initial=core.words[r.BLOCK_START // r.WORD])) | r.IDENTITY


def _sources(core: Core, writer: int) -> list[_Source]:
    """The undefined bytes that a writer, or the loads before it in its vector function, read; the latest first."""
    found, earliest = [], _earliest_source(core, writer)
    for memory in core.memories.values():
        for slot in _READERS:
            records = memory.records(slot)
            blocks = np.flatnonzero((records > earliest) & (records <= writer | r.IDENTITY))
            addresses = memory.recorded_bytes(slot, blocks)
            addresses = addresses[memory.undef[addresses] != 0]
            times = records[addresses // BLOCK] | r.PARTIAL
            for record in np.unique(times)[-_MOST_STEPS:]:
                mine = addresses[times == record]
                # Bytes that were written since say nothing of what was read, so the others come first.
                intact = memory.records(r.WRITER)[mine // BLOCK] < record & ~r.IDENTITY
                found += [
                    _Source(int(record), memory, *_first_run(each))
                    for each in (mine[intact], mine[~intact])
                    if each.size
                ]
    return sorted(
        found, key=lambda each: (writer_of(core, each.memory, each.start) | r.IDENTITY < each.record, each.record)
    )[::-1]


def _never_written(core: Core, memory: LocalMemory, start: int, end: int) -> list[Note]:
    buffer = memory.buffer_at(start)
    made = None if buffer is None or buffer.made is None else buffer.made.line
    notes: list[Note] = [(f"nothing has written {memory.describe(start, end)}", made)]
    before = writer_of(core, memory, start - 1) if buffer is not None and start > buffer.start else 0
    if before:
        notes.append((f"{_site(before).name} stopped just short of them; check its count or mask", _site(before).line))
    return notes


def _suspect(core: Core, writer: int) -> list[Note]:
    """Where the trail is lost: never-written bytes that were read, best of all by the writer's line in another pass."""
    started, ub, suspects = core.words[r.BLOCK_START // r.WORD], core.ub, []
    for slot in _READERS:
        records = ub.records(slot)
        addresses = ub.recorded_bytes(slot, np.flatnonzero((records > started) & (ub.records(r.WRITER) <= started)))
        addresses = addresses[ub.undef[addresses] != 0]
        readers = records[addresses // BLOCK]
        for number in np.unique(readers & r.SITE_MASK).tolist():
            mine = readers & r.SITE_MASK == number
            is_before, latest = readers[mine].min() < writer, readers[mine].max()
            suspects.append((number == writer & r.SITE_MASK, is_before, latest, number, _first_run(addresses[mine])))
    if not suspects:
        return []
    *_, number, (start, end) = max(suspects)
    reader = numbered(number)
    note = f"the likely origin is {ub.describe(start, end)}, which {reader.name} read"
    return [(note, reader.line), *_never_written(core, ub, start, end)]


def _blank_registers(writer: int) -> list[Note]:
    notes: list[Note] = []
    for made, reader in list(BLANK_READS.get(_site(writer).number, ()))[:2] if _in_function(writer) else ():
        notes.append((f"{reader.name} reads a register that nothing has written yet", reader.line))
        notes.append(("that register is made here", made))
    return notes


def _unexplained(core: Core, writer: int) -> tuple[list[Note], str]:
    site = _site(writer)
    if blanks := _blank_registers(writer):
        return [(f"{site.name} stored them", site.line), *blanks], _SET_FIRST
    if r.pipe_of(writer) == PIPE_MTE2:
        return [(f"{site.name} brought them from a workspace, or left them as padding", site.line)], _WRITE_FIRST
    if suspect := _suspect(core, writer):
        return [(f"{site.name} wrote them", site.line), *suspect], _WRITE_FIRST
    if _in_function(writer):
        causes = "from lanes that an instruction leaves unspecified, or from bytes that have been rewritten since"
    else:
        causes = "as padding or unspecified elements, or from bytes that have been rewritten or read again since"
    return [(f"{site.name} wrote them, {causes}", site.line)], _WRITE_FIRST


def trace(core: Core, buffer: Buffer, start: int, end: int) -> tuple[list[Note], str]:
    """The notes and the fix for a report of undefined bytes."""
    if buffer.hardware is Hardware.GM:
        return [("a workspace starts undefined, and keeps the undefined bytes copied to it", None)], _WRITE_FIRST
    memory, notes = buffer.memory, list[Note]()
    for _ in range(_MOST_STEPS):
        writer = writer_of(core, memory, start)
        if not writer:
            return notes + _never_written(core, memory, start, end), _WRITE_FIRST
        sources = _sources(core, writer)
        is_overwritten = (
            sources and writer_of(core, sources[0].memory, sources[0].start) | r.IDENTITY > sources[0].record
        )
        if not sources or is_overwritten and _blank_registers(writer):
            last, fix = _unexplained(core, writer)
            return notes + last, fix
        (record, memory, start, end), site = sources[0], _site(writer)
        place, reader = memory.describe(start, end), _site(record)
        if _in_function(writer):
            notes.append((f"{site.name} stored them", site.line))
            notes.append((f"probably from {place}, which {reader.name} loaded", reader.line))
        else:
            notes.append((f"{site.name} made them from {place}", site.line))
        if is_overwritten:
            # They have been overwritten since, and with them the record of their writer.
            notes += _suspect(core, writer) or [
                ("they were undefined already, and the record of how has been replaced", None)
            ]
            break
    return notes, _WRITE_FIRST
