"""`rs.record`."""

from __future__ import annotations

from contextlib import ExitStack
from ctypes import string_at
from itertools import islice
from typing import Any

import numpy as np

from regsim.arch import Hardware
from regsim.errors import UsageError
from regsim.formats import DType
from regsim.lanes.numbers import describe
from regsim.lanes.numpy_backend import Array
from regsim.machine import inspection
from regsim.machine.observer import OBSERVE, observing
from regsim.machine.pointer import View
from regsim.machine.unit import HOST, UNIT
from regsim.recording.journal import Journal
from regsim.recording.logs import Log
from regsim.recording.stories import Story, host_range
from regsim.recording.tapes import Budget
from regsim.recording.walk import DATA, Walk

_MOST_ENTRIES = 1_000_000


def _is_integer(value: Any) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def _flat_index(index: Any, shape: tuple[int, ...]) -> int:
    sizes, indices = (shape, index) if isinstance(index, tuple) else ((int(np.prod(shape)),), (index,))
    fits = len(indices) == len(sizes) and all(map(_is_integer, indices))
    if not fits or not all(-size <= each < size for each, size in zip(indices, sizes, strict=True)):
        shown = ", ".join(map(describe, indices))
        raise UsageError(f"why takes a flat index or a tuple of integers within the shape {shape}, not {shown}")
    return int(np.ravel_multi_index(indices, sizes, mode="wrap")) if sizes else 0


class Run:
    """What ran inside `with rs.record() as run`."""

    def __init__(self, max_bytes: int) -> None:
        self._budget = Budget(max_bytes)
        self._opened: Journal | None = None
        self._stack = ExitStack()

    def __enter__(self) -> Run:
        if UNIT.get() is not HOST:
            raise UsageError("a record opens on the host, around a launch or rs.core(), not inside one")
        if self._opened is not None or Run in (OBSERVE.get() or ()):
            raise UsageError("a record opens only once, and not inside another; call rs.record() for a new one")
        self._opened = journal = Journal(self._budget)
        self._stack.callback(journal.close)
        self._stack.enter_context(observing(Run, journal.observe))
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def _journal(self) -> Journal:
        if self._opened is None:
            raise UsageError("nothing is recorded yet; use `with rs.record() as run:` around the call")
        if self._budget.is_spent:
            raise self._budget.refusal()
        self._opened.catch_up()
        return self._opened

    @property
    def nbytes(self) -> int:
        """The memory that the record has taken so far, which stays within its `max_bytes`."""
        return self._budget.used

    def _locate(self, value: Any, use: str) -> tuple[int, tuple[int, ...], DType, str]:
        """The host address, the shape, the element type and the name of an array, or of a tensor of `rs.core()`."""
        journal = self._journal
        if isinstance(value, View):
            buffer, contents = value.buffer, value.numpy()  # type: ignore[attr-defined]
            address = buffer.memory.base + value.address
            if (
                journal.holds(address, address + 1)
                if buffer.hardware is Hardware.GM
                else journal.uses[buffer.memory.base] == 1
            ):
                return address, contents.shape, value.dtype, "the tensor"
            raise UsageError(f"{use} takes a tensor only from an rs.core() that was opened inside the record")
        array, low, high = host_range(value, use)
        if array.size and not journal.holds(low, high):
            message = f"{use} is given an array that was not passed to a call inside the record"
            raise UsageError(f"{message}; a copy, or an array computed from it, has no history")
        known = journal.arguments.get((low, high))
        return low, array.shape, array.dtype, "the array" if known is None else known.name

    def why(self, array: Any, index: int | tuple[int, ...]) -> Story:
        """The story of one element as the recorded calls left it, by a flat index or a tuple."""
        journal, (start, shape, dtype, name) = self._journal, self._locate(array, "why")
        flat = _flat_index(index, shape)
        address, walk = start + flat * dtype.itemsize, Walk(journal.name_of)
        walk.wanted.add(address + np.arange(dtype.itemsize), DATA)
        for event in reversed(journal.events):
            event.follow(walk)
        subject = f"{name}[{', '.join(map(str, np.unravel_index(flat, shape or (1,))))}]"
        left = (
            string_at(address, dtype.itemsize) if isinstance(array, View) else journal.left_at(address, dtype.itemsize)
        )
        if left is not None:
            subject += f" = {inspection.cells(np.frombuffer(left, dtype))[0]}"
        return Story(subject, walk, journal.arguments.values())

    def _touched(self, array: Any, writes: bool, use: str) -> Array:
        low, shape, dtype, _ = self._locate(array, use)
        flags = np.zeros(int(np.prod(shape)), bool)
        high = low + flags.size * dtype.itemsize
        for addresses in self._journal.touched(writes, low, high):
            flags[(addresses[(addresses >= low) & (addresses < high)] - low) // dtype.itemsize] = True
        return flags.reshape(shape)

    def written(self, array: Any) -> Array:
        """Booleans of the array's shape: which elements an instruction has written."""
        return self._touched(array, True, "written")

    def read(self, array: Any) -> Array:
        """Booleans of the array's shape: which elements an instruction has read, whether or not it used them."""
        return self._touched(array, False, "read")

    def log(self, *, core: int | None = None, line: int | None = None) -> Log:
        """The instructions that ran, in order, with their registers and masks: all, or those of one core or line."""
        if not all(each is None or _is_integer(each) for each in (core, line)):
            raise UsageError("log takes a block index as core, and a line number as line")
        entries = (entry for event in self._journal.events for entry in event.entries(core, line))
        log = Log(islice(entries, _MOST_ENTRIES + 1))
        if len(log) > _MOST_ENTRIES:
            raise UsageError(f"the log has more than {_MOST_ENTRIES:,} instructions; choose some with core= or line=")
        return log

    def __repr__(self) -> str:
        return f"<a record of {self.nbytes:,} bytes; ask it why(array, index)>"


def record(*, max_bytes: int = 1 << 30) -> Run:
    """Records the launches and host calls of this thread, to say why a number is wrong: `with rs.record() as run:`.

    `run.why(array, index)` then gives the instructions, lanes and masks that made one element. `run.written(array)`,
    `run.read(array)` and `run.log()` tell the rest. A call that would take the record beyond `max_bytes` of memory
    stops with a `UsageError`.
    """
    if not _is_integer(max_bytes) or max_bytes < 0:
        raise UsageError(f"max_bytes takes an integer that is 0 or more, not {describe(max_bytes)}")
    return Run(int(max_bytes))
