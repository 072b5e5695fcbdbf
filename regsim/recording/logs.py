"""The list of the instructions that ran."""

from __future__ import annotations

import os
from dataclasses import dataclass, field

import numpy as np

from regsim import pictures
from regsim.lanes.numpy_backend import Array
from regsim.machine import inspection
from regsim.sites import Line

_SHOWN_ENTRIES = 40


def short(line: Line) -> str:
    return f"{os.path.basename(line.filename)}:{line.lineno}"


def runs_of(numbers: Array, most: int = 6) -> str:
    """Sorted integers in brief: `3-7, 9`, or `1, 3, ..., 63` when evenly spaced."""
    gaps = np.diff(numbers)
    if len(numbers) > 3 and gaps[0] > 1 and (gaps == gaps[0]).all():
        return f"{numbers[0]}, {numbers[1]}, ..., {numbers[-1]}"
    ends = [0, *(np.flatnonzero(gaps > 1)[: most + 1] + 1).tolist(), len(numbers)]
    runs = [(numbers[start], numbers[end - 1]) for start, end in zip(ends, ends[1:], strict=False)]
    shown = [f"{first}-{last}" if first != last else str(first) for first, last in runs[:most]]
    return ", ".join(shown + ["..."] * (len(runs) > most))


def counted(noun: str, numbers: Array) -> str:
    return f"{noun}{'s' * (len(numbers) > 1)} {runs_of(numbers)}" if len(numbers) else f"no {noun}s"


def register_picture(values: Array, active: Array | None, chosen: Array | None = None) -> str:
    """An inactive lane is hatched, and has its value in brackets."""
    step, texts = 16 if values.itemsize == 1 else 8, inspection.cells(values)
    enabled = (
        np.ones(values.size, bool) if active is None else active[np.arange(values.size) * active.size // values.size]
    )
    if values.dtype == bool:
        texts = ["?" if text == "?" else "1" if text == "True" else "0" for text in texts]
    picked, cells = set(() if chosen is None else map(int, chosen)), []
    for lane, (text, is_on) in enumerate(zip(texts, enabled, strict=True)):
        states = (
            [pictures.UNDEFINED] * (text == "?")
            + [pictures.INACTIVE] * (not is_on)
            + [pictures.CHOSEN] * (lane in picked)
        )
        cells.append(pictures.Cell(text if is_on else f"({text})", " ".join(states)))
    rows = {start: cells[start : start + step] for start in range(0, len(cells), step)}
    return pictures.lanes(dict(rows), step) + pictures.key(cell.state for cell in cells)


@dataclass(slots=True, eq=False, repr=False)
class Entry:
    """One instruction that ran."""

    name: str
    filename: str
    lineno: int
    core: int | None
    #: The lanes of its register operands once it had run, by the names of its parameters. A mask has booleans.
    registers: dict[str, Array] = field(default_factory=dict)
    #: Which lanes its mask enabled, if it has one.
    mask: Array | None = None
    #: For a thread's load or store: the thread, and the element's value.
    thread: int | None = None
    value: object = None

    @property
    def _heading(self) -> str:
        parts = [f"{self.name} at {short(Line(self.filename, self.lineno))}"]
        parts += [f"core {self.core}"] * (self.core is not None)
        parts += [f"thread {self.thread}: {self.value}"] * (self.thread is not None)
        return ", ".join(
            parts if self.mask is None else [*parts, f"mask: {counted('lane', np.flatnonzero(self.mask))}"]
        )

    def __repr__(self) -> str:
        rows = [self._heading]
        for name, lanes in self.registers.items():
            if lanes.dtype == bool:
                rows.append(f"  {name}: {counted('lane', np.flatnonzero(lanes))}")
            else:
                rows += [f"  {name}:", *inspection.table(lanes, getattr(lanes, "undefined", None))]
        return "\n".join(rows)

    def _repr_html_(self) -> str:
        parts = (pictures.caption(name) + register_picture(lanes, self.mask) for name, lanes in self.registers.items())
        return pictures.figure(self._heading, *parts)


class Log(list[Entry]):
    """Prints one line for each instruction. An entry by itself prints its registers too."""

    def __repr__(self) -> str:
        rows = [f"{k:5}: {entry._heading}" for k, entry in enumerate(self[:_SHOWN_ENTRIES])]
        return "\n".join(rows + [f"and {len(self) - _SHOWN_ENTRIES:,} more"] * (len(self) > _SHOWN_ENTRIES)) or "[]"
