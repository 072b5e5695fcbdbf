"""What bounds a run, and what to change in it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from regsim.profiling import critical_path as path
from regsim.profiling.log import PIPE_TRACKS, SCALAR, Log
from regsim.profiling.spills import REGISTERS
from regsim.sites import Line

IDLE_CORES = "idle cores"
#: The manual finds that a copy needs this many bytes to use the bandwidth well.
_LARGE_COPY = 16 << 10
#: A cause is worth a word from this share of the critical path.
_NOTABLE = 0.1
#: A pipe that is busy for this share of the time has little to gain from overlapping with others.
_SATURATED = 0.85
#: A launch of fewer cycles is over before more cores could be started.
_WORTH_SPLITTING = 10_000

_ON_THE_PATH = {
    path.CHAIN: ("chain", "each pass waits for this result; keep several independent sums or rows in flight"),
    path.LOOP: (
        "short-loop",
        "this loop has few passes each time; put the longer loop inside, or do several rows in it",
    ),
    path.START: ("short-function", "this call has little to do; move the loop around it into one vector function"),
    path.BARRIER: (
        "barrier",
        "the vector unit drains here; keep values in registers, or use one barrier for many rows",
    ),
    SCALAR: ("scalar", "the other pipes wait for the scalar unit here; work on whole tensors"),
}
_ANYWHERE = {
    path.CONFLICT: (
        "bank-conflict",
        "blocks of one repeat share a bank; make the block stride odd, or move a tensor by 256 bytes",
    ),
    path.SPILL: (
        "spill",
        "more than {} registers or {} masks are alive, so values spill to UB; split the loop".format(*REGISTERS),
    ),
}


class Advice(NamedTuple):
    """One thing to change. `kind` is a word such as "bank-conflict"."""

    kind: str
    line: Line
    text: str


def by_cause(log: Log) -> dict[str, float]:
    causes: Counter[str] = Counter()
    for (_, cause), cycles in log.latest.history().items():
        causes[cause] += cycles  # type: ignore[assignment]
    return dict(causes.most_common())


def _idle_share(log: Log) -> float:
    is_long = log.kernel_cycles >= max(_WORTH_SPLITTING * log.launches, log.cycles / 2)
    return 1 - log.core_cycles / log.kernel_cycles if is_long else 0.0


def bound(log: Log) -> str | None:
    cause = next(iter(by_cause(log)), None)
    return IDLE_CORES if cause != path.BANDWIDTH and _idle_share(log) > 0.5 else cause


def _about_copies(log: Log, history: dict[path.Blame, float]) -> Iterator[Advice]:
    busiest = max(cycles for core in log.cores.values() for track, cycles in core.busy.items() if track in PIPE_TRACKS)
    waited: Counter[Line] = Counter()
    for (line, _), cycles in history.items():
        waited[line] += cycles  # type: ignore[assignment]
    for (line, buffer), (copies, size, repeated, again) in log.copies.items():
        if waited[line] < _NOTABLE / 2 * log.cycles or 2 * repeated < copies:
            continue
        if again == repeated and busiest < _SATURATED * log.cycles:
            text = "each tile waits for the one before to leave this buffer; use two buffers in turn"
            yield Advice("single-buffer", buffer or line, text)
        if size < _LARGE_COPY * copies:
            text = f"copies of {size // copies:,} bytes use little of the bandwidth; move {_LARGE_COPY:,} or more"
            yield Advice("small-copy", line, text)


def advice(log: Log) -> list[Advice]:
    if not log.cycles:
        return []
    found, history = [], log.latest.history()
    if bound(log) == IDLE_CORES:
        text = f"the cores are idle for {_idle_share(log):.0%} of the time; share the work among more blocks"
        found.append(Advice("idle-cores", max(history, key=history.__getitem__)[0], text))
    found += _about_copies(log, history)
    for (line, cause), _ in sorted(log.troubles.items(), key=lambda item: -item[1]):
        found.append(Advice(_ANYWHERE[cause][0], line, _ANYWHERE[cause][1]))
    for cause, cycles in by_cause(log).items():
        if cause in _ON_THE_PATH and cycles >= 2.5 * _NOTABLE * log.cycles:
            line, _ = max((each for each in history if each[1] == cause), key=history.__getitem__)
            found.append(Advice(_ON_THE_PATH[cause][0], line, _ON_THE_PATH[cause][1]))
    return list(dict.fromkeys(found))
