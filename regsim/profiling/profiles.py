"""`rs.profile`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from contextvars import ContextVar
from pathlib import Path

from regsim.errors import KernelError, UsageError
from regsim.files import write_whole
from regsim.machine.core import Core
from regsim.machine.observer import observing
from regsim.machine.unit import HOST, UNIT
from regsim.profiling import advice, chrome, summary, svg
from regsim.profiling.advice import Advice
from regsim.profiling.log import Log
from regsim.profiling.pipelines import CoreTimer, LaunchTimer
from regsim.profiling.vector_model import Schedules
from regsim.sites import Line

_FORMATS = {".json": chrome.trace, ".svg": svg.timeline}
_OPEN: ContextVar[Profile | None] = ContextVar("profile", default=None)


def require_format(path: object) -> Callable[[Log, Sequence[str]], str]:
    """The function that makes the text of such a file."""
    suffix = Path(path).suffix.lower() if isinstance(path, str | os.PathLike) else ""
    if suffix not in _FORMATS:
        raise UsageError(f"a profile is saved as {' or '.join(_FORMATS)}, not as {path!r}")
    return _FORMATS[suffix]


class Profile:
    """What ran inside `with rs.profile() as p`. Printing it gives use per pipe, the critical path and advice."""

    def __init__(self, max_events: int, vf_fusion: bool = False) -> None:
        self._log, self._fuses = Log(max_events), vf_fusion
        self._schedules = Schedules()
        self._launch: LaunchTimer | None = None
        self._opened: ExitStack | None = None
        self._outer: Profile | None = None

    def __enter__(self) -> Profile:
        if UNIT.get() is not HOST:
            raise UsageError("a profile opens on the host, around a launch, not inside a kernel")
        if self._opened is not None:
            raise UsageError("a profile opens only once; call rs.profile() for another")
        self._outer, self._opened = _OPEN.get(), ExitStack()
        self._opened.callback(_OPEN.reset, _OPEN.set(self))
        self._opened.enter_context(observing(Profile, self._observe))
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error is not None and not (isinstance(error, SystemExit) and not error.code):
            self._log.stopped_by = error.code if isinstance(error, KernelError) else type(error).__name__
        assert self._opened is not None
        self._opened.close()
        self._end_launch()
        self._schedules = Schedules()
        if self._outer is not None:
            self._outer._end_launch()
            self._outer._log.append(self._log)
            self._outer = None

    def _end_launch(self) -> None:
        if self._launch is not None:
            self._launch.close()
            self._launch = None

    def _observe(self, core: Core) -> CoreTimer:
        if self._launch is None or self._launch.launch is not core.launch:
            self._end_launch()
            self._launch = LaunchTimer(core.launch, self._log, self._schedules, self._fuses)
        return CoreTimer(core, self._launch)

    @property
    def counts(self) -> Counter[str]:
        """How often each instruction ran, on all cores, by the vendor's mnemonic; 0 for one that never did."""
        return self._log.counts.copy()

    @property
    def cycles(self) -> int:
        """The estimate: core cycles from the first instruction to the end of the last, launch after launch."""
        return self._log.cycles

    @property
    def microseconds(self) -> float:
        """`cycles` at the chip's clock, plus the overhead of each launch: what the vendor calls Task Duration."""
        return self._log.microseconds

    @property
    def busy(self) -> dict[str, float]:
        """The estimated cycles for which each track is busy, averaged over the cores that use it."""
        return summary.busy(self._log)

    @property
    def bottleneck(self) -> str | None:
        """The busiest pipe."""
        return summary.bottleneck(self._log)

    @property
    def lines(self) -> dict[Line, float]:
        """The estimated busy cycles of each `(filename, lineno)`, summed over pipes and cores, costliest first."""
        return summary.costliest(self._log)

    @property
    def critical_path(self) -> dict[Line, float]:
        """`cycles`, shared out among the lines that the end of the run has waited for, costliest first."""
        return summary.critical_lines(self._log)

    @property
    def bound(self) -> str | None:
        """What limits the run: a pipe, or a cause such as "chain", "bandwidth" or "idle cores"."""
        return advice.bound(self._log)

    @property
    def advice(self) -> list[Advice]:
        """What to change. Each item has a `kind`, a `line` and a `text`."""
        return advice.advice(self._log)

    def save(self, path: str | os.PathLike[str], *, core: str | int | None = None) -> None:
        """Writes a Chrome trace (`.json`) of every core, or a timeline (`.svg`) of the busiest.

        `core` picks one core for either: a name such as "AIV3" or "AIC0", or a vector core's number.
        """
        draw, names = require_format(path), list(self._log.cores)
        if core is not None:
            name = f"AIV{core}" if isinstance(core, int) else core
            if name not in names:
                raise UsageError(f"the profile has no core {core!r}; it has {', '.join(names) or 'none'}")
            names = [name]
        write_whole(path, draw(self._log, names))

    def __repr__(self) -> str:
        return summary.text(self._log)

    def _repr_svg_(self) -> str:
        return svg.timeline(self._log, list(self._log.cores))


def profile(*, max_events: int = 200_000, vf_fusion: bool = False) -> Profile:
    """Records the launches and host calls of this thread: `with rs.profile() as p:`.

    Counts are exact and cycles are an estimate. Beyond `max_events` the trace is cut, and totals go on.
    `vf_fusion` stands for the vendor's `--cce-simd-vf-fusion=true`, which joins MemBase calls on arch 3510.
    """
    if type(max_events) is not int or max_events < 0:
        raise UsageError(f"max_events takes an integer that is 0 or more, not {max_events!r}")
    if type(vf_fusion) is not bool:
        raise UsageError(f"vf_fusion takes True or False, not {vf_fusion!r}")
    return Profile(max_events, vf_fusion)
