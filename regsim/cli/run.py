"""`regsim run`."""

import os
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from types import ModuleType

from regsim.cli.progress import progress_on_terminal
from regsim.errors import CompileError, Error, KernelError, UsageError
from regsim.profiling.profiles import profile, require_format
from regsim.sites import Line, is_own


def interrupted() -> int:
    """Says so, and gives the shell's exit code for Ctrl-C."""
    print("regsim: interrupted", file=sys.stderr)
    return 130


def _report(error: Error) -> str:
    rows = [f"error: {error}", *getattr(error, "__notes__", ())]
    if isinstance(error, KernelError):
        rows.append(f"more: regsim explain {error.code}")
    elif not isinstance(error, CompileError):
        frames = [each for each in traceback.walk_tb(error.__traceback__) if not is_own(each[0].f_code)]
        line = Line(frames[-1][0].f_code.co_filename, frames[-1][1])
        rows[1:1] = [f"  --> {line}", f"   |  {line.text}"]
    return "\n".join(rows)


def _execute(script: str) -> int:
    """The exit code. An exception of the script's own keeps its traceback, from the script's first frame on."""
    try:
        with progress_on_terminal():
            exec(compile(Path(script).read_bytes(), script, "exec", dont_inherit=True), vars(sys.modules["__main__"]))
        return 0
    except KeyboardInterrupt:
        return interrupted()
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        report = str(stop.code)
    except Error as error:
        report = _report(error)
    except Exception as error:
        trace = error.__traceback__
        while trace is not None and trace.tb_frame.f_code.co_filename != script:
            trace = trace.tb_next
        report = "".join(traceback.format_exception(type(error), error, trace)).rstrip()
    with suppress(ValueError, OSError):  # the script may have closed it
        sys.stdout.flush()
    print(report, file=sys.stderr)
    return 1


@contextmanager
def _as_main(script: str, arguments: Sequence[str]) -> Iterator[None]:
    """What it changes stays changed for as long as a thread of the script's may still need it."""
    before, threads = (sys.argv, sys.path[:], sys.modules["__main__"]), set(threading.enumerate())
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, sys.argv = os.path.abspath(script), [script, *arguments]
    sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
    try:
        yield
    finally:
        if threads.issuperset(threading.enumerate()):
            sys.argv, sys.path[:], sys.modules["__main__"] = before


def run_script(script: str, arguments: Sequence[str], profile_path: str | None) -> int:
    """Runs a script as `python` would. A profile is saved even if the script fails, with what ran until then."""
    if not os.path.isfile(script) or not os.access(script, os.R_OK):
        raise UsageError(f"cannot read the script {script!r}")
    target = None
    if profile_path is not None:
        require_format(profile_path)
        # The script may change the working directory.
        target = Path(profile_path).absolute()
        if target.is_dir() or not os.access(target.parent, os.W_OK):
            raise UsageError(f"cannot write the profile {profile_path!r}")
    with _as_main(script, arguments), nullcontext() if target is None else profile() as recorded:
        status = _execute(os.path.abspath(script))
    if recorded is not None and target is not None:
        recorded.save(target)
        print(f"{recorded}\nSaved as {profile_path}")
    return status
