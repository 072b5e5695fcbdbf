"""Writes and reads the totals that a saved trace holds beside its events. docs/profiling.md has the format."""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from regsim.errors import UsageError
from regsim.profiling import advice, summary
from regsim.profiling.log import PIPE_TRACKS, Log

VERSION = 1


class Cost(NamedTuple):
    """Of one line: its place and text, its busy cycles, and those on the critical path."""

    source: str
    code: str
    busy: float
    critical: float | None


class Totals(NamedTuple):
    cycles: float
    busy: dict[str, float]
    lines: list[Cost]
    causes: dict[str, float] | None
    notes: list[str]


def totals_of(log: Log) -> dict[str, Any]:
    critical = summary.critical_lines(log)
    lines = [Cost(str(line), line.text, log.lines.get(line, 0), critical.get(line, 0)) for line in log.lines | critical]
    return {
        "version": VERSION,
        "cycles": log.cycles,
        "busy": summary.busy(log),
        "lines": [each._asdict() for each in lines],
        "causes": advice.by_cause(log),
    }


def _from_events(trace: Any) -> Totals:
    """A trace with no version has only events. A line is charged what no earlier event of its pipe covers."""
    tracks = defaultdict(list)
    for event in trace["traceEvents"]:
        if event["ph"] == "X" and event["cat"] in PIPE_TRACKS:
            tracks[event["cat"], event["pid"]].append(event)
    busy, lines = defaultdict(list), Counter[tuple[str, str]]()
    for (track, _), events in tracks.items():
        reached = total = 0
        for event in sorted(events, key=lambda each: each["ts"]):
            cycles = max(event["ts"] + event["dur"] - max(event["ts"], reached), 0)
            reached, total = max(reached, event["ts"] + event["dur"]), total + cycles
            lines[event["args"]["source"], event["args"]["code"]] += cycles
        busy[track].append(total)
    about = trace["otherData"]
    estimate = re.match(r"Estimate: ([\d,]+) cycles", about["summary"])
    lacks = (
        "It has no version, so regsim 0.1 saved it, with an older model. It lacks the critical path and exact totals: "
        "these figures are sums of its events, and a vector function counts at the line that calls it."
    )
    return Totals(
        int(estimate[1].replace(",", "")) if estimate else 0,
        {track: fmean(each) for track, each in busy.items()},
        [Cost(str(source), str(code), float(cycles), None) for (source, code), cycles in lines.items()],
        None,
        [lacks, *(str(each) for each in about["notes"] if "events were cut" in each or "cut short" in each)],
    )


def _numbers(by_name: Any) -> dict[str, float]:
    return {name: float(cycles) for name, cycles in by_name.items()}


def read(path: str) -> Totals:
    try:
        trace = json.loads(Path(path).read_bytes())
        about = trace["otherData"]
        if "version" not in about:
            return _from_events(trace)
        if about["version"] != VERSION:
            raise UsageError(f"{path} has version {about['version']!r} of the format; it needs a newer regsim")
        lines = [Cost(str(x["source"]), str(x["code"]), float(x["busy"]), float(x["critical"])) for x in about["lines"]]
        notes = [str(each) for each in about["notes"] if "events were cut" not in each]
        return Totals(float(about["cycles"]), _numbers(about["busy"]), lines, _numbers(about["causes"]), notes)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON ({error}); save a profile with --profile FILE.json") from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise UsageError(f"{path} is not a trace that regsim has saved ({type(error).__name__}: {error})") from None
