"""What changed between two saved profiles."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping

from regsim.profiling import stored
from regsim.profiling.stored import Totals

_SHOWN_LINES, _TEXT_WIDTH = 10, 60


def _row(before: float, after: float, name: str) -> str:
    share = f"{after / before - 1:+.0%}" if before and after else "gone" if before else "new" if after else ""
    return f"{before:>12,.0f}{after:>12,.0f}{after - before:>+12,.0f}{share:>10}  {name}"


def _table(title: str, before: Mapping[str, float], after: Mapping[str, float]) -> Iterator[str]:
    yield f"\n{title}"
    yield from (_row(before.get(name, 0), after.get(name, 0), name) for name in {**before, **after})


def _lines(runs: tuple[Totals, Totals]) -> Iterator[str]:
    """An edit moves lines, so they are matched by their text."""
    has_paths = all(run.causes is not None for run in runs)
    cycles, places = defaultdict[str, list[float]](lambda: [0, 0]), {}
    for side, run in enumerate(runs):
        for source, code, busy, critical in sorted(run.lines, key=lambda line: line.busy):
            text = " ".join(code.split()) or source
            cycles[text][side] += (critical or 0) if has_paths else busy
            places[text] = f"{os.path.basename(source)}  {code.strip()[:_TEXT_WIDTH]}"
    changed = [text for text, (before, after) in cycles.items() if abs(after - before) >= 0.5]
    changed.sort(key=lambda text: -abs(cycles[text][1] - cycles[text][0]))
    yield f"\nLines that changed most, by {'cycles on the critical path' if has_paths else 'busy cycles'}"
    yield from (_row(cycles[text][0], cycles[text][1], places[text]) for text in changed[:_SHOWN_LINES])
    if not 0 < len(changed) <= _SHOWN_LINES:
        yield f"and {len(changed) - _SHOWN_LINES} more" if changed else "No line has changed."


def compare(first: str, second: str) -> str:
    a, b = runs = stored.read(first), stored.read(second)
    rows = [f"{'before':>12}{'after':>12}{'change':>12}", _row(a.cycles, b.cycles, "estimated cycles")]
    rows += _table("Busy cycles by pipe", a.busy, b.busy)
    if a.causes is not None and b.causes is not None:
        rows += _table("The critical path by cause", a.causes, b.causes)
    rows += _lines(runs)
    rows += (f"\n{path}: {note}" for path, run in zip((first, second), runs, strict=True) for note in run.notes)
    # A file's text must not steer the terminal.
    return "".join(each if each.isprintable() or each == "\n" else "?" for each in "\n".join(rows))
