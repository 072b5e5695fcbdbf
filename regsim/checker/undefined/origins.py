"""Follows undefined bytes back to the mistake that is likely to have let them in.

An instruction's operands share its time in shadow memory, so the record of a byte's writer leads to the bytes that
it read, unless later accesses have replaced them. Inside a vector function, `clues` and `dataflow` take over.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE2, PIPE_V, Hardware
from regsim.checker.undefined import clues, dataflow, overruns
from regsim.checker.undefined.clues import Clue, Kind
from regsim.checker.undefined.dataflow import DATAFLOWS, Step
from regsim.errors import Note
from regsim.lanes.numpy_backend import Array
from regsim.sites import Site, numbered
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import Buffer, LocalMemory

_MOST_STEPS = 8
_MOST_MASKS = 4
_READERS = (r.OTHER_READER, r.COMPUTE_READER, r.OUTPUT_READER)
_WRITE_FIRST = "write those bytes first, or shorten the count or mask so that they are not used"
_SET_FIRST = "give the register a value first, for example with Duplicate or CreateMask"
_STAY_INSIDE = "check the load's address or index, or mask off the lanes that lie outside its buffer"
_KEEP_APART = "give each active lane a place of its own: make the indices differ, or the block stride not 0"

#: The notes of a report, and its fix.
Explanation = tuple[list[Note], str]


class _Source(NamedTuple):
    """Undefined bytes that the access `record` has read."""

    record: int
    memory: LocalMemory
    start: int
    end: int


def is_in_function(record: Any) -> Any:
    """Whether a record, or each of an array, is that of an access in a vector function."""
    return ((record & r.RAW) != 0) & (r.pipe_of(record) == PIPE_V)


def site_of(record: int) -> Site:
    return numbered(record & r.SITE_MASK)


def writer_of(core: Core, memory: LocalMemory, address: int) -> int:
    """The record of the running kernel's last write to a byte; 0 if none is known."""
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


def _mask_notes(steps: Iterable[Step], effect: str) -> list[Note]:
    """For each mask that these instructions obey: the first that does, and the line that made the mask."""
    users: dict[Step, Step] = {}
    for step in steps:
        for maker in dataflow.mask_makers(step):
            users.setdefault(maker, step)
    notes: list[Note] = []
    for maker, user in list(users.items())[:_MOST_MASKS]:
        if (use := (f"the mask of {user.name} {effect}", user.line)) not in notes:
            notes.append(use)
        notes.append((f"that mask comes from {maker.name}", maker.line))
    return notes


def _load_notes(steps: list[Step]) -> list[Note]:
    loads = [step for step in steps if step.is_load]
    return [(f"they may come from {step.name}", step.line) for step in loads[:_MOST_MASKS]]


def _blank_notes(steps: list[Step]) -> list[Note]:
    notes: list[Note] = []
    for reader, made in [(step, made) for step in steps[::-1] for made in step.blanks][:2]:
        notes.append((f"{reader.name} reads a register that nothing has written yet", reader.line))
        notes.append(("that register is made here", made))
    return notes


def behind(step: Step) -> list[Note]:
    """Where the undefined lanes of an instruction's registers may come from, and the masks on their way."""
    steps = dataflow.feeding(step)
    return _blank_notes(steps) or _load_notes(steps[1:]) + _mask_notes(steps[::-1], "lets them through")


class _Writer:
    """The instruction that wrote undefined bytes, with what is known of its vector function if it ran in one."""

    def __init__(self, core: Core, record: int) -> None:
        self.core, self.record, self.site = core, record, site_of(record)
        self.in_function = bool(is_in_function(record))
        call = clues.call_of(core.words, record) if self.in_function else None
        flow = call and DATAFLOWS.get(call.dataflow)
        self._accesses = flow.accesses if flow else {}
        self._step = self._accesses.get(self.site.number)
        self._feeding = dataflow.feeding(self._step) if self._step else []
        #: The accesses that it can have been computed from came after this time.
        self.since = call.start if call else self._earliest_source()

    def _earliest_source(self) -> int:
        if not self.in_function:
            return (self.record | r.IDENTITY) - r.TICK
        records = np.concatenate([self.core.ub.records(slot) for slot in range(r.EARLIER_WRITER)])
        before_function = records[(records < self.record) & ~is_in_function(records)]
        return int(before_function.max(initial=self.core.words[r.BLOCK_START // r.WORD])) | r.IDENTITY

    def is_fed_by(self, load: int) -> bool:
        return not self._step or self._accesses.get(load & r.SITE_MASK) in self._feeding

    def sources(self) -> list[_Source]:
        """The undefined bytes that it, or the loads behind it, read; the likeliest first."""
        core, found = self.core, []
        for memory in core.memories.values():
            for slot in _READERS:
                records = memory.records(slot)
                blocks = np.flatnonzero((records > self.since) & (records <= (self.record | r.IDENTITY)))
                addresses = memory.recorded_bytes(slot, blocks)
                addresses = addresses[memory.undef[addresses] != 0]
                times = records[addresses // BLOCK] | r.PARTIAL
                for record in list(filter(self.is_fed_by, np.unique(times).tolist()))[-_MOST_STEPS:]:
                    mine = addresses[times == record]
                    # Bytes that were written since say nothing of what was read, so the others come first.
                    intact = memory.records(r.WRITER)[mine // BLOCK] < (record & ~r.IDENTITY)
                    parts = (each for each in (mine[intact], mine[~intact]) if each.size)
                    found += [_Source(record, memory, *_first_run(each)) for each in parts]
        return sorted(found, key=lambda each: (not _is_overwritten(core, each), each.record))[::-1]

    def overrun(self, kind: Kind) -> Clue | None:
        """A load behind it that left its buffer. The clue of a later call stands for one that it has replaced."""
        found = clues.of_kind(self.core.words, kind) if self.in_function else []
        found = [each for each in found if each.record > self.since and self.is_fed_by(each.record)]
        own = [each for each in found if each.record < self.record]
        later = [each for each in found if self._step and not self._shares_call(each.record)]
        return next(iter(own + later), None)

    def _shares_call(self, record: int) -> bool:
        return clues.call_of(self.core.words, record) == clues.call_of(self.core.words, self.record)

    def conflict(self, address: int) -> Clue | None:
        found = (each for each in clues.of_kind(self.core.words, Kind.CONFLICT) if each.start <= address < each.end)
        return next((each for each in found if site_of(each.record) == self.site), None)

    def masks_after(self, load: int | None) -> list[Note]:
        """The masks between a load and this store, or with no load, between any."""
        first = None if load is None else self._accesses.get(load & r.SITE_MASK)
        steps = dataflow.path(first, self._step) if first and self._step else self._feeding[::-1]
        return _mask_notes(steps, "lets them through")

    def own_masks(self) -> list[Note]:
        if line := self.core.parts.get(clues.MaskLines, {}).get(self.site.number):
            return [("its mask comes from the mask register, which is set here", line)]
        makers = dataflow.mask_makers(self._step) if self._step else []
        return [(f"its mask comes from {each.name}", each.line) for each in makers[:_MOST_MASKS]]

    def loads(self) -> list[Note]:
        return _load_notes(self._feeding)

    def blank_registers(self) -> list[Note]:
        return _blank_notes(self._feeding)


def _is_overwritten(core: Core, source: _Source) -> bool:
    return (writer_of(core, source.memory, source.start) | r.IDENTITY) > source.record


def short_writer(core: Core, memory: LocalMemory, start: int, since: int = 0) -> list[Note]:
    """The store, later than `since`, that is likely to have been meant to write a byte."""
    buffer = memory.buffer_at(start)
    lowest = start if buffer is None else buffer.start
    for clue in clues.of_kind(core.words, Kind.MASKED_STORE) if memory is core.ub else ():
        # A tail's register also covers the start of the next buffer, which is not that store's to write.
        if lowest <= clue.start <= start < clue.end and clue.record > since:
            store = _Writer(core, clue.record)
            return [(f"the mask of {store.site.name} left them out", store.site.line), *store.own_masks()]
    before = writer_of(core, memory, start - 1) if start > lowest else 0
    if before <= since:
        return []
    store = _Writer(core, before)
    note = f"{store.site.name} stopped just short of them; check its count or mask"
    return [(note, store.site.line), *store.own_masks()]


def _never_written(core: Core, memory: LocalMemory, start: int, end: int) -> list[Note]:
    buffer = memory.buffer_at(start)
    made = None if buffer is None or buffer.made is None else buffer.made.line
    return [(f"nothing has written {memory.describe(start, end)}", made), *short_writer(core, memory, start)]


def _suspect(core: Core, writer: int) -> list[Note]:
    """Where the trail is lost: never-written bytes that were read, best of all by the writer's line in another pass."""
    started, ub, suspects = core.words[r.BLOCK_START // r.WORD], core.ub, []
    for slot in _READERS:
        records = ub.records(slot)
        addresses = ub.recorded_bytes(slot, np.flatnonzero((records > started) & (ub.records(r.WRITER) <= started)))
        addresses = addresses[ub.undef[addresses] != 0]
        readers = records[addresses // BLOCK]
        for number in np.unique(readers & r.SITE_MASK).tolist():
            mine = (readers & r.SITE_MASK) == number
            is_writer, times = number == (writer & r.SITE_MASK), readers[mine]
            suspects.append((is_writer, times.min() < writer, times.max(), number, _first_run(addresses[mine])))
    if not suspects:
        return []
    *_, number, (start, end) = max(suspects)
    reader = numbered(number)
    note = f"the likely origin is {ub.describe(start, end)}, which {reader.name} read"
    return [(note, reader.line), *_never_written(core, ub, start, end)]


def _outside_its_buffer(writer: _Writer, overrun: Clue) -> Explanation:
    load, (low, high), ub = site_of(overrun.record), overruns.edges(overrun.bounds), writer.core.ub
    buffer = next((each for each in ub.buffers.values() if (each.start, each.end) == (low, high)), "its buffer")
    side = "before the start" if overrun.start < low else "beyond the end"
    note = f"{load.name} loaded bytes {overrun.start - low} to {overrun.end - 1 - low} of {buffer}, which has "
    note += f"{high - low} bytes; lanes from {side} of a buffer are undefined"
    stored = f"{writer.site.name} stored them", writer.site.line
    return [stored, (note, load.line), *writer.masks_after(overrun.record)], _STAY_INSIDE


def _without_source(writer: _Writer) -> Explanation:
    site = writer.site
    if blanks := writer.blank_registers():
        return [(f"{site.name} stored them", site.line), *blanks], _SET_FIRST
    if overrun := writer.overrun(Kind.OVERRUN):
        return _outside_its_buffer(writer, overrun)
    if r.pipe_of(writer.record) == PIPE_MTE2:
        return [(f"{site.name} brought them from a workspace, or left them as padding", site.line)], _WRITE_FIRST
    if suspect := _suspect(writer.core, writer.record):
        return [(f"{site.name} wrote them", site.line), *writer.masks_after(None), *suspect], _WRITE_FIRST
    if writer.in_function:
        causes = "from lanes that an instruction leaves unspecified, or from bytes that have been rewritten since"
    else:
        causes = "as padding or unspecified elements, or from bytes that have been rewritten or read again since"
    return [(f"{site.name} wrote them, {causes}", site.line), *writer.loads(), *writer.masks_after(None)], _WRITE_FIRST


def _inside_writer(writer: _Writer, address: int, source: _Source | None) -> Explanation | None:
    """The cause, if it lies in the writer's own instruction or function and not in the bytes `source`."""
    if writer.conflict(address):
        note = f"{writer.site.name} stored different values to one place, and the chip may keep any of them"
        return [(note, writer.site.line), *writer.own_masks()], _KEEP_APART
    is_lost = source is None or _is_overwritten(writer.core, source)
    if overrun := writer.overrun(Kind.USED_OVERRUN):
        return _outside_its_buffer(writer, overrun)
    return _without_source(writer) if source is None or (is_lost and writer.blank_registers()) else None


def trace(core: Core, buffer: Buffer, start: int, end: int) -> Explanation:
    """The notes and the fix for a report of undefined bytes."""
    if buffer.hardware is Hardware.GM:
        return [("a workspace starts undefined, and keeps the undefined bytes copied to it", None)], _WRITE_FIRST
    memory, notes = buffer.memory, list[Note]()
    for _ in range(_MOST_STEPS):
        if not (record := writer_of(core, memory, start)):
            return notes + _never_written(core, memory, start, end), _WRITE_FIRST
        writer = _Writer(core, record)
        source = next(iter(writer.sources()), None)
        if found := _inside_writer(writer, start, source):
            return notes + found[0], found[1]
        assert source is not None
        (_, memory, start, end), site = source, writer.site
        place, reader = memory.describe(start, end), site_of(source.record)
        if writer.in_function:
            notes.append((f"{site.name} stored them", site.line))
            notes.append((f"probably from {place}, which {reader.name} loaded", reader.line))
            notes += writer.masks_after(source.record)
        else:
            notes.append((f"{site.name} made them from {place}", site.line))
            notes += writer.own_masks()
        if _is_overwritten(core, source):
            # They have been overwritten since, and with them the record of their writer.
            lost: Note = "they were undefined already, and the record of how has been replaced", None
            return notes + (_suspect(core, record) or [lost]), _WRITE_FIRST
    return notes, _WRITE_FIRST
