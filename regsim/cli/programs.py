"""`regsim run` for C++, and the commands behind a project's own build."""

import argparse
import os
import select
import socket
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from regsim.cli.findings import Findings
from regsim.cli.progress import progress_on_terminal
from regsim.cli.run import interrupted, profiled
from regsim.cpp.clang.driver import FORCED
from regsim.cpp.host import building, serving, toolkit
from regsim.cpp.host.calls import Caller, HostError
from regsim.cpp.host.channel import OtherProcess
from regsim.cpp.host.launches import Kernels
from regsim.cpp.sources import Sources, Target
from regsim.cpp.unit import macro, sources_of
from regsim.errors import Error, UsageError
from regsim.options import options
from regsim.profiling.profiles import Profile


def _reporting(run: Callable[[], int], findings: Findings, recording: Profile | None = None) -> int:
    with findings:
        try:
            with progress_on_terminal(), recording or nullcontext():
                status = run()
            return 1 if findings.failed else status
        except KeyboardInterrupt:
            return interrupted(findings)
        except Error as error:
            findings.stop(error)
            return error.status if isinstance(error, HostError) else 1


def _build_and_run(sources: Sources, libraries: Sequence[str], arguments: Sequence[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        executable = Path(folder, "program")
        device = building.build_program(sources, options().arch, executable, libraries)
        if device.paths:
            with building.explaining():
                device.module(Target(options().arch))
        with serving.started(str(executable), arguments, Kernels(device)) as process:
            process.serve()
            return process.status


def run_program(given: argparse.Namespace, findings: Findings) -> int:
    if not os.path.isfile(given.script):
        raise UsageError(f"cannot read the program {given.script!r}")
    macros = [
        macro(name, value if is_given else None)
        for name, is_given, value in (each.partition("=") for each in given.define)
    ]
    macros += [FORCED + os.path.abspath(each) for each in given.forced]
    sources = sources_of(given.script, given.source, given.include, macros)
    run = partial(_build_and_run, sources, given.library, [given.script, *given.arguments])
    return profiled(partial(_reporting, run, findings), given.profile, given.vf_fusion)


def cmake_dir() -> str:
    return str(toolkit.cmake_folder())


def compile(words: Sequence[str]) -> int:
    """The compiler of the language ASC."""

    def run() -> int:
        toolkit.compile_source(words)
        return 0

    return _reporting(run, Findings())


def _end_with(connection: socket.socket) -> None:
    """A kernel that never ends must not outlive a program that was killed."""
    waiting = select.poll()
    waiting.register(connection, select.POLLHUP)
    waiting.poll()
    os._exit(1)


def serve(words: Sequence[str]) -> int:
    """A built program starts this, with a socket and its own process id. It takes a status other than 0 as its own."""
    if len(words) != 2 or not all(map(str.isdecimal, words)):
        raise UsageError("serve is started by the programs that regsim has built")
    connection = socket.socket(fileno=int(words[0]))
    threading.Thread(target=_end_with, args=(connection,), daemon=True).start()

    def run() -> int:
        options()
        serving.serve(Caller(OtherProcess(connection, int(words[1]))))
        return 0

    status = _reporting(run, Findings())
    sys.stdout.flush()
    # The socket must stay open until the status is known, and Python's own exit is slow.
    os._exit(status)
