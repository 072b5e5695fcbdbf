"""Reports of undefined bytes, with where they are likely to come from."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from regsim.arch import BLOCK, Hardware
from regsim.checker.undefined import origins
from regsim.checker.undefined.dataflow import Step
from regsim.errors import KernelError
from regsim.formats import S64, U8
from regsim.lanes.control import Variable, leave, loop, routine, when
from regsim.lanes.memory import load
from regsim.lanes.vector import Vec
from regsim.options import is_reported, raise_unless_ignored, report
from regsim.sites import Line, Site, numbered
from regsim.state import records as r
from regsim.state.running import running_core

if TYPE_CHECKING:
    from regsim.machine.memories import Buffer


@routine
def first_undefined(shadow: Vec, size: Vec) -> Vec:
    """The offset of the first byte with an undefined bit among `size` shadow bytes, or -1."""
    whole = size & -256
    start = Variable(whole)
    with loop(0, whole, 256) as offset:
        with when((load(shadow + offset, S64, 32) != 0).any() & (start.get() == whole), likely=False):
            start.set(offset)
    with loop(start.get(), size) as offset:
        with when(load(shadow + offset, U8) != 0, likely=False):
            leave(offset)
    return Vec.word(-1)


def last_writer(buffer: Buffer, address: int) -> Site | None:
    """The last instruction of the running kernel that wrote to a local address."""
    record = origins.writer_of(running_core(), buffer.memory, address)
    return origins.site_of(record) if record else None


def _runs(buffer: Buffer, address: int, end: int) -> list[tuple[int, int]]:
    """The first run of undefined bytes from each instruction that wrote any. A comment may excuse only some."""
    memory = buffer.memory
    is_undefined = memory.undef[address - memory.origin : end - memory.origin] != 0
    starts = np.flatnonzero(is_undefined)
    if memory.hardware is Hardware.GM:
        starts = starts[:1]
    else:
        writers = memory.records(r.WRITER)[(address + starts) // BLOCK] & r.SITE_MASK
        starts = starts[np.sort(np.unique(writers, return_index=True)[1])]
    lengths = (int(np.append(is_undefined[start:], False).argmin()) for start in starts)
    return [(address + start, address + start + length) for start, length in zip(starts.tolist(), lengths, strict=True)]


def _error_of_run(name: str, buffer: Buffer, start: int, end: int, use: str, line: Line | None) -> KernelError:
    message = f"{name} makes {use} of bytes {start - buffer.start}-{end - 1 - buffer.start} of {buffer}, "
    notes, fix = origins.trace(running_core(), buffer, start, end)
    return KernelError("uninitialized", message + "which are undefined", line=line, notes=notes, fix=fix)


def _report_run(name: str, buffer: Buffer, start: int, end: int, use: str, line: Line | None) -> None:
    raise_unless_ignored(_error_of_run(name, buffer, start, end, use, line))


class UndefinedStores:
    """The copies that have put undefined bytes in some device memory. That is a fault only if the host fetches them.

    Each line keeps the report on its first such copy, and the bounds of all its copies.
    """

    def __init__(self) -> None:
        self._by_site: dict[Site, tuple[KernelError, int, int]] = {}

    def note(self, buffer: Buffer, address: int, size: int, rows: int, pitch: int, to: int, to_pitch: int) -> None:
        """Rows of a local buffer go to the address `to`."""
        shadow, site = buffer.memory.base + buffer.memory.span + address, running_core().site
        if first_undefined.native(shadow, (rows - 1) * pitch + size) < 0 or not is_reported("uninitialized"):
            return
        error, low, high = self._by_site.pop(site, (None, to, to))
        for start in (address + row * pitch for row in range(0 if error else rows)):
            if (offset := first_undefined.native(shadow + start - address, size)) >= 0:
                error = _error_of_run(
                    site.name, buffer, *_runs(buffer, start + offset, start + size)[0], "output", None
                )
                break
        if error:
            self._by_site[site] = error, min(low, to), max(high, to + (rows - 1) * to_pitch + size)

    def report_at(self, address: int) -> KernelError | None:
        return next((error for error, low, high in reversed(self._by_site.values()) if low <= address < high), None)


def report_undefined(name: str, buffer: Buffer, address: int, end: int, use: str, line: Line | None = None) -> None:
    """`address` is the first undefined byte before `end`; `use` says what the bytes become."""
    for run in _runs(buffer, address, end) if is_reported("uninitialized") else ():
        _report_run(name, buffer, *run, use, line)


def report_lane(step: Step, use: str, fix: str, lane: int) -> None:
    """An instruction of a vector function needs a lane of a register that is undefined."""
    report("uninitialized", f"{use.format(lane)}, which is undefined", notes=origins.behind(step), fix=fix)


def require_defined(name: str, buffer: Buffer, address: int, size: int, use: str, line: Line | None = None) -> None:
    """Reports any undefined bit in a range that has passed its bounds check."""
    memory = buffer.memory
    if memory.span:
        offset = first_undefined.native(memory.base + memory.span + address, size)
        if offset >= 0:
            report_undefined(name, buffer, address + offset, address + size, use, line)


def require_defined_result(buffer: Buffer) -> None:
    """A host array that was placed in UB must hold nothing undefined when the function returns."""
    memory = buffer.memory
    offset = first_undefined.native(memory.base + memory.span + buffer.start, buffer.end - buffer.start)
    if offset >= 0 and is_reported("uninitialized"):
        for start, end in _runs(buffer, buffer.start + offset, buffer.end):
            writer = last_writer(buffer, start) or numbered(0)
            _report_run(writer.name, buffer, start, end, "a result", writer.line)
