"""The Chrome trace format, laid out as the vendor's simulator does: a unit is a process, and a cycle shows as 1 us."""

import heapq
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from regsim.profiling import stored, summary
from regsim.profiling.log import TRACKS, CoreLog, Event, Log


def by_track(core: CoreLog) -> dict[str, list[Event]]:
    tracks: dict[str, list[Event]] = {track: [] for track in TRACKS}
    for event in core.events():
        tracks[event.track].append(event)
    return {track: sorted(events, key=lambda event: event.start) for track, events in tracks.items() if events}


def in_slots(events: Iterable[Event]) -> Iterator[tuple[int, Event]]:
    """Gives each event the lowest slot that is free, so that those of one slot never overlap."""
    free: list[int] = []
    taken: list[tuple[int, int]] = []
    for event in events:
        while taken and taken[0][0] <= event.start:
            heapq.heappush(free, heapq.heappop(taken)[1])
        slot = heapq.heappop(free) if free else len(taken)
        heapq.heappush(taken, (event.start + event.cycles, slot))
        yield slot, event


def _unit(pid: int, core: str, track: str, events: Sequence[Event]) -> Iterator[dict[str, Any]]:
    yield {"ph": "M", "name": "process_name", "pid": pid, "args": {"name": f"{core}_{track}"}}
    yield {"ph": "M", "name": "process_sort_index", "pid": pid, "args": {"sort_index": pid}}
    sources = {line: {"source": str(line), "code": line.text} for line in {event.line for event in events}}
    slots = 0
    for slot, (_, name, start, cycles, line, call) in in_slots(events):
        # Viewers take a thread's number to be unique among all processes.
        place = {"pid": pid, "tid": 1000 * pid + slot}
        if slot == slots:
            slots += 1
            yield {"ph": "M", "name": "thread_name", **place, "args": {"name": f"{track}_{slot:02}"}}
        details = {**sources[line], "call": call} if call else sources[line]
        yield {"ph": "X", "name": name, "cat": track, "ts": start, "dur": cycles, **place, "args": details}


def trace(log: Log, cores: Sequence[str]) -> str:
    events: list[dict[str, Any]] = []
    pid = 0
    for name in cores:
        core = log.cores[name]
        for track, spans in by_track(core).items():
            pid += 1
            events += _unit(pid, name, track, spans)
        if core.cut_at is not None and pid:
            events.append({"ph": "i", "s": "p", "name": f"{name}: events cut from here", "ts": core.cut_at, "pid": pid})
    # Viewers do not show `otherData`, so each note is a marker across the whole trace as well.
    events += [{"ph": "i", "s": "g", "name": note, "ts": log.cycles, "pid": pid} for note in log.caveats()]
    about = {"summary": summary.heading(log), "unit": "1 us stands for 1 estimated cycle", "notes": log.caveats()}
    return json.dumps({"traceEvents": events, "otherData": about | stored.totals_of(log)}, separators=(",", ":"))
