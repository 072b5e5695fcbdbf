"""`regsim run`."""

import os
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from types import ModuleType

from regsim.cli.findings import Findings
from regsim.cli.progress import progress_on_terminal
from regsim.errors import Error, UsageError
from regsim.files import require_writable
from regsim.profiling.profiles import Profile, profile, require_format

#: The script's module. Python closes the files that it has left open only if it outlives `sys.modules`.
_main_modules: list[ModuleType] = []


def say(text: str) -> None:
    """Prints text that may quote the user's source, in any encoding."""
    if not sys.stdout.closed:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(text.encode(encoding, "backslashreplace").decode(encoding))


def interrupted(findings: Findings | None = None) -> int:
    """Says so, and gives the shell's exit code for Ctrl-C."""
    (findings or Findings()).stop("regsim: interrupted")
    return 130


def _traceback(error: Exception, script: str) -> str:
    """From the script's first frame on."""
    trace = error.__traceback__
    while trace is not None and trace.tb_frame.f_code.co_filename != script:
        trace = trace.tb_next
    return "".join(traceback.format_exception(type(error), error, trace)).rstrip()


def _execute(script: str, recording: Profile | None, findings: Findings) -> int:
    """The exit code."""
    with findings:
        try:
            code = compile(Path(script).read_bytes(), script, "exec", dont_inherit=True)
            with progress_on_terminal(), recording or nullcontext():
                exec(code, vars(sys.modules["__main__"]))
            return int(findings.failed)
        except KeyboardInterrupt:
            return interrupted(findings)
        except SystemExit as stop:
            if stop.code is None or isinstance(stop.code, int):
                return 1 if findings.failed else stop.code or 0
            findings.stop(str(stop.code))
        except Error as error:
            findings.stop(error)
        except Exception as error:
            findings.stop(_traceback(error, script))
        return 1


def _become(script: str, arguments: Sequence[str]) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, sys.argv = os.path.abspath(script), [script, *arguments]
    sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
    _main_modules.append(main)


def run_script(
    script: str, arguments: Sequence[str], profile_path: str | None, findings: Findings, vf_fusion: bool
) -> int:
    """Runs a script as `python` would."""
    if not os.path.isfile(script) or not os.access(script, os.R_OK):
        raise UsageError(f"cannot read the script {script!r}")

    def run(recording: Profile | None) -> int:
        _become(script, arguments)
        return _execute(os.path.abspath(script), recording, findings)

    return profiled(run, profile_path, vf_fusion)


def profiled(run: Callable[[Profile | None], int], profile_path: str | None, vf_fusion: bool) -> int:
    """A profile is saved even if the run fails, with what ran until then."""
    if profile_path is None and vf_fusion:
        raise UsageError("--vf-fusion changes only the estimate, so it needs --profile")
    if profile_path is None:
        return run(None)
    require_format(profile_path)
    require_writable(profile_path)
    # A script may change the working directory.
    target, recording = Path(profile_path).absolute(), profile(vf_fusion=vf_fusion)
    status = run(recording)
    if not recording.counts and target.exists():
        say(f"Nothing ran, so {profile_path} is left as it was.")
        return status
    recording.save(target)
    say(f"{recording}\nSaved as {profile_path}")
    return status
