"""What `regsim run` finds: printed, and saved for `--sarif`."""

import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from regsim.cli import sarif
from regsim.cli.sarif import COMPILE_ERROR, DEVICE_WARNING, Finding
from regsim.errors import CompileError, DeviceWarning, Error, KernelError, UsageError, quoted
from regsim.files import require_writable, write_whole
from regsim.locks import new_lock
from regsim.options import keep_going
from regsim.sites import Line, users_traceback

_lock = new_lock()


def _report(error: Error) -> str:
    rows = [f"error: {error}", *getattr(error, "__notes__", ())]
    if isinstance(error, KernelError):
        rows.append(f"more: regsim explain {error.code}")
    elif isinstance(error, UsageError):
        for frame, lineno in users_traceback(error.__traceback__)[-1:]:
            rows[1:1] = quoted(Line(frame.f_code.co_filename, lineno))
    return "\n".join(rows)


def _complain(report: str) -> None:
    with suppress(ValueError, OSError):  # the program may have closed it
        sys.stdout.flush()
    print(report, file=sys.stderr, flush=True)


class Findings:
    """Open around a run. The log is saved at each new finding, so a crash of the program loses none."""

    def __init__(self, keeps_going: bool = False, sarif_path: str | None = None) -> None:
        if sarif_path is not None:
            require_writable(sarif_path)
        # The program may change the working directory.
        self._root, self._path = Path.cwd(), None if sarif_path is None else Path(sarif_path).absolute()
        self._keeps_going, self._process = keeps_going, os.getpid()
        self._found: dict[tuple[str, Line], Finding] = {}
        self._cut_short = ""

    @property
    def failed(self) -> bool:
        return any(rule != DEVICE_WARNING for rule, _ in self._found)

    def __enter__(self) -> "Findings":
        self._show_warning, warnings.showwarning = warnings.showwarning, self._warned  # type: ignore[assignment]
        keep_going(self._go_past if self._keeps_going else None)
        return self

    def __exit__(self, *_: object) -> None:
        keep_going(None)
        warnings.showwarning = self._show_warning
        self._save(self._cut_short)

    def _save(self, cut_short: str) -> None:
        if self._path and os.getpid() == self._process:
            write_whole(self._path, sarif.log(list(self._found.values()), self._root, cut_short))

    def _is_new(self, finding: Finding) -> bool:
        with _lock:
            if self._found.setdefault((finding.rule, finding.line), finding) is not finding:
                return False
            with suppress(UsageError):  # it is tried again, and reported, at the end
                self._save("the program has not ended")
            return True

    def _warned(self, message: Any, category: type[Warning], filename: str, lineno: int, *rest: Any) -> None:
        if issubclass(category, DeviceWarning):
            self._is_new(Finding(DEVICE_WARNING, str(message), Line(filename, lineno)))
        self._show_warning(message, category, filename, lineno, *rest)

    def _add(self, error: KernelError | CompileError) -> bool:
        rule = error.code if isinstance(error, KernelError) else COMPILE_ERROR
        return self._is_new(Finding(rule, error.message, error.line, error.notes, error.fix))

    def _go_past(self, error: KernelError) -> bool:
        """A forked child cannot add to the exit code, so there a fault is raised."""
        if os.getpid() != self._process:
            return False
        if self._add(error):
            _complain(_report(error))
        return True

    def stop(self, reason: Error | str) -> None:
        """Prints why the program has ended early."""
        if isinstance(reason, KernelError | CompileError):
            self._cut_short = f"the program was stopped at {reason.line}"
            if self._add(reason):
                _complain(_report(reason))
            if self._keeps_going and isinstance(reason, KernelError):
                _complain(f"regsim: cannot go on past the fault at {reason.line}")
        else:
            self._cut_short = reason if isinstance(reason, str) else _report(reason)
            _complain(self._cut_short)
