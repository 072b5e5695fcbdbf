"""The story of one element, as text and as a page."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any, NamedTuple

import numpy as np

from regsim import pictures
from regsim.errors import UsageError
from regsim.files import write_whole
from regsim.formats import S64
from regsim.lanes.numbers import describe
from regsim.lanes.numpy_backend import Array
from regsim.launch.arrays import checked_array, is_array
from regsim.machine import inspection
from regsim.recording.journal import Argument
from regsim.recording.logs import counted, register_picture, short
from regsim.recording.walk import KEPT_MEMORY, MOST_STEPS, Step, Walk
from regsim.state.addresses import address_of

#: Of the runs of one line, so many are shown; and so many steps in all.
_SHOWN_RUNS, _SHOWN_STEPS, _SHOWN_VALUES, _SHOWN_ARRAYS = 2, 60, 4, 8
_STYLE = """<style>
.regsim-story{font:14px/1.5 system-ui,sans-serif;max-width:60em}
.regsim-story ol{list-style:none;padding:0}
.regsim-story li{border-left:3px solid #8886;padding:.2em 0 .2em .9em;margin:.6em 0}
.regsim-story li.off{border-left:6px double #e8a000}
.regsim-story pre{margin:.2em 0;padding:.3em .6em;background:#8882;color:inherit;white-space:pre-wrap}
.regsim-story summary{cursor:pointer;opacity:.8}
</style>"""
_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark"><title>{title}</title></head>
<body style="margin:1.5em">{body}</body></html>
"""


def host_range(value: Any, use: str) -> tuple[Array, int, int]:
    if not is_array(value):
        raise UsageError(f"{use} takes an array that was passed to a recorded call, not {describe(value)}")
    array = checked_array(value, "given to " + use)[0]
    return array, (start := address_of(array)), start + array.nbytes


class _Told(NamedTuple):
    """A step in words."""

    step: Step
    heading: str
    facts: list[str]


def _values(step: Step, lanes: Any) -> str:
    chosen = np.flatnonzero(np.isin(step.lanes, lanes))[: _SHOWN_VALUES + 1]
    values = step.values[chosen] if isinstance(step.values, np.ndarray) else np.array([step.values[k] for k in chosen])
    texts = inspection.cells(values)
    if values.dtype == object:
        return ""
    return ": " + ", ".join(texts[:_SHOWN_VALUES] + ["..."] * (len(texts) > _SHOWN_VALUES))


def _facts(step: Step) -> Iterator[str]:
    made = np.setdiff1d(step.lanes, step.off).astype(S64)
    if step.register is not None and step.register.dtype == bool:
        enabled = np.flatnonzero(step.register)
        yield f"the mask has {counted('lane', enabled)} of {step.register.size}"
    elif step.unit == "thread":
        yield f"thread {step.lane}, {step.place}{_values(step, made)}"
    elif made.size:
        yield f"{counted(step.unit, made)}{f' of {step.place}' * bool(step.place)}{_values(step, made)}"
    if step.masked_off:
        off = np.asarray(step.off)
        verb = "is" if off.size == 1 else "are"
        effect = step.effect if off.size == 1 else step.effect.replace("it was", "they were")
        values = "" if step.effect == KEPT_MEMORY or step.effect == "zeroed" else _values(step, off)
        yield f"MASKED OFF: {counted(step.unit, off)} {verb} {effect}{values}"
    if step.active is not None and not step.active.all():
        yield f"its mask enables {counted('lane', np.flatnonzero(step.active))} of {step.active.size}"
    if step.doubt:
        yield f"SUPERSET: {step.doubt}"


def _told(steps: Iterable[Step]) -> tuple[list[_Told], int]:
    """The steps to show, and how many lines are left out. A loop's earlier runs are only counted."""
    runs: dict[Any, list[Step]] = {}
    shown = []
    for step in steps:
        alike = runs.setdefault((step.name, step.filename, step.lineno, step.masked_off), [])
        alike.append(step)
        if len(alike) <= _SHOWN_RUNS:
            shown.append((step, alike))
    told: list[_Told] = []
    for number, (step, alike) in enumerate(shown):
        if number < _SHOWN_STEPS or (step.masked_off and len(told) < 2 * _SHOWN_STEPS):
            facts, more = list(_facts(step)), len(alike) - _SHOWN_RUNS
            if more > 0 and step is alike[_SHOWN_RUNS - 1]:
                facts.append(f"and {more:,} earlier run{'s' * (more > 1)} of this line")
            core = "" if step.core is None else f", {'block' if step.unit == 'thread' else 'core'} {step.core}"
            told.append(_Told(step, f"{step.name} at {short(step.line)}{core}", facts))
    return told, len(shown) - len(told)


class Story:
    """How one element was made. It prints as text, shows in a notebook, and can be saved as a page."""

    def __init__(self, subject: str, walk: Walk, arguments: Iterable[Argument]) -> None:
        self._subject, self._remarks, self._arguments = subject, list(walk.remarks), list(arguments)
        self._inputs = np.unique(np.concatenate([np.empty(0, S64), *walk.inputs]))
        #: The instructions that made it, newest first. Beyond 100,000 the oldest are only counted, in `omitted`.
        self.steps, self.omitted = walk.steps, walk.omitted
        #: The instructions that made only the masks and indices of those steps.
        self.choices = walk.choices
        #: False if the steps and inputs may include some that the element does not depend on.
        self.is_exact = walk.is_exact

    def _between(self, low: int, high: int, width: int) -> Array:
        first, end = np.searchsorted(self._inputs, (low, high))
        return np.unique((self._inputs[first:end] - low) // width)

    def inputs(self, array: Any) -> Array:
        """The sorted flat indices of the array's original elements that it was computed from."""
        array, low, high = host_range(array, "inputs")
        return self._between(low, high, array.itemsize)

    def _summary(self) -> list[str]:
        count = len(self.steps) + self.omitted
        if all(
            step.masked_off and len(step.off) == len(step.lanes) and step.effect == KEPT_MEMORY for step in self.steps
        ):
            rows = [f"{self._subject} was never written{': a mask kept it out of a store' * bool(count)}."]
        else:
            found = [(each, self._between(each.low, each.high, each.width)) for each in self._arguments]
            inputs = [f"{counted('element', indices)} of {each.name}" for each, indices in found if indices.size]
            inputs[_SHOWN_ARRAYS:] = ["more"] * (len(inputs) > _SHOWN_ARRAYS)
            sources = f"from {' and '.join(inputs)}" if inputs else "from no element of an array"
            rows = [f"{self._subject} was made by {count:,} instruction{'s' * (count != 1)}, {sources}."]
        if not self.is_exact:
            rows.append("This is a superset: it may not depend on all of these. The steps marked SUPERSET say why.")
        if self.omitted:
            rows.append(f"Only the newest {MOST_STEPS:,} steps are kept; the inputs are complete.")
        return rows + self._remarks

    def _sections(self) -> Iterator[tuple[str, list[_Told], int]]:
        for title, steps in (("Newest first:", self.steps), ("Their masks and indices came from:", self.choices)):
            if steps:
                yield title, *_told(steps)

    def __repr__(self) -> str:
        rows = self._summary()
        for title, told, hidden in self._sections():
            rows += ["", title]
            for step, heading, facts in told:
                rows += [f"  {heading}", *[f"   |  {step.line.text}"] * bool(step.line.text)]
                rows += [f"      {fact}" for fact in facts]
            rows += [f"  and {hidden:,} more"] * bool(hidden)
        return "\n".join(rows)

    def _repr_html_(self) -> str:
        first, *others = map(escape, self._summary())
        parts = [f"<h3>{first}</h3>", *(f"<p>{each}</p>" for each in others)]
        for title, told, hidden in self._sections():
            parts.append(
                f"<p>{title}</p><ol>{''.join(map(_item, told))}</ol>{f'<p>and {hidden:,} more</p>' * bool(hidden)}"
            )
        return f'{_STYLE}{pictures.STYLE}<div class="regsim-story">{"".join(parts)}</div>'

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes one HTML page, which needs no other file."""
        if not isinstance(path, str | os.PathLike) or os.path.splitext(path)[1].lower() not in (".html", ".htm"):
            raise UsageError(f"a story is saved as .html, not as {path!r}")
        write_whole(path, _PAGE.format(title=escape(f"Why {self._subject}"), body=self._repr_html_()))


def _item(told: _Told) -> str:
    step, heading, facts = told
    parts = [f"<b>{escape(heading)}</b>", f"<pre>{escape(step.line.text)}</pre>" * bool(step.line.text)]
    parts += [f"<div>{escape(fact)}</div>" for fact in facts]
    if step.register is not None:
        lanes = f'<div class="regsim">{register_picture(step.register, step.active, step.lanes)}</div>'
        parts.append(f"<details{' open' * step.masked_off}><summary>all lanes</summary>{lanes}</details>")
    return f'<li class="{"off" * step.masked_off}">{"".join(parts)}</li>'
