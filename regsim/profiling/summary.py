"""A profile in a few lines of text."""

import os
from collections import defaultdict
from statistics import fmean

from regsim.profiling.advice import advice, bound, by_cause
from regsim.profiling.log import PIPE_TRACKS, TRACKS, Log
from regsim.sites import Line

_BAR, _SHOWN_LINES, _SHOWN_ADVICE, _SHOWN_COUNTS, _TEXT_WIDTH = 30, 5, 8, 8, 70


def busy(log: Log) -> dict[str, float]:
    cycles = {track: [core.busy[track] for core in log.cores.values() if core.busy.get(track)] for track in TRACKS}
    return {track: fmean(each) for track, each in cycles.items() if each}


def bottleneck(log: Log) -> str | None:
    pipes = {track: cycles for track, cycles in busy(log).items() if track in PIPE_TRACKS}
    return max(pipes, key=pipes.__getitem__, default=None)


def costliest(log: Log) -> dict[Line, float]:
    return dict(sorted(log.lines.items(), key=lambda item: -item[1]))


def critical_lines(log: Log) -> dict[Line, float]:
    lines: dict[Line, float] = defaultdict(float)
    for (line, _), cycles in log.latest.history().items():
        lines[line] += cycles
    return dict(sorted(lines.items(), key=lambda item: -item[1]))


def place(line: Line) -> str:
    return f"{os.path.basename(line.filename)}:{line.lineno}"


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def heading(log: Log) -> str:
    if not log.launches:
        return "Nothing ran in this profile."
    ran = f"{_counted(log.launches, 'launch', 'launches')} on {_counted(len(log.cores), 'core', 'cores')}"
    return f"Estimate: {log.cycles:,} cycles, {ran} of {' and '.join(sorted(log.chips))}"


def text(log: Log) -> str:
    rows, slowest = [heading(log)], bottleneck(log)
    if slowest is None or not log.cycles:
        return "\n".join(rows + log.caveats())
    rows += [f"About {log.microseconds:,.2f} us with launch overhead.", "", "pipe      busy cycles   use"]
    used = busy(log)
    for track, cycles in used.items():
        name, share = track if track in PIPE_TRACKS else f"  {track}", cycles / log.cycles
        rows.append(f"{name:<9}{cycles:>12,.0f}{share:>6.0%}  {'#' * round(share * _BAR)}".rstrip())
    causes = ", ".join(
        f"{cause} {cycles / log.cycles:.0%}" for cause, cycles in by_cause(log).items() if cycles >= log.cycles / 100
    )
    rows += [f"Bottleneck: {slowest}. The time is bound by: {bound(log)}.", "", f"Critical path: {causes}"]
    lines = list(critical_lines(log).items())[:_SHOWN_LINES]
    width = max(len(place(line)) for line, _ in lines)
    for line, cycles in lines:
        rows.append(f"{cycles / log.cycles:>5.0%}  {place(line):<{width}}  {line.text[:_TEXT_WIDTH]}".rstrip())
    if found := advice(log):
        rows += [
            "",
            "What to change:",
            *(f"  {place(line)}  {kind}: {text}" for kind, line, text in found[:_SHOWN_ADVICE]),
        ]
        rows += [f"  and {len(found) - _SHOWN_ADVICE} more, in p.advice"] * (len(found) > _SHOWN_ADVICE)
    counts = ", ".join(f"{name} {count:,}" for name, count in log.counts.most_common(_SHOWN_COUNTS))
    rows += ["", f"{log.counts.total():,} instructions: {counts}{', ...' * (len(log.counts) > _SHOWN_COUNTS)}"]
    return "\n".join(rows + log.caveats())
