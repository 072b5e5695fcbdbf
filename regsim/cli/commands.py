"""Reads the command line, and turns errors into reports and exit codes."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import regsim
from regsim.arch import CHIPS
from regsim.cli.bench import bench
from regsim.cli.cache import cache
from regsim.cli.explain import explain
from regsim.cli.export import SPELLINGS, export
from regsim.cli.findings import Findings
from regsim.cli.run import interrupted, run_script, say
from regsim.errors import CODES, Error, UsageError
from regsim.options import config, options, set_config
from regsim.profiling.comparison import compare

FAULT, MISUSE = 1, 2
_RUN_OPTIONS = ("--arch", "--engine", "--no-checks", "--ignore", "--profile", "--vf-fusion", "--keep-going", "--sarif")
_CPP_SUFFIXES = ".asc", ".cpp", ".cc", ".cxx"
_PROGRAM_OPTIONS = (
    ("-I", "include", "DIR", "a folder of headers"),
    ("-include", "forced", "FILE", "a header to read before each source"),
    ("-D", "define", "NAME[=VALUE]", "a macro"),
    ("--source", "source", "FILE", "a further file to compile and link"),
    ("-l", "library", "LIB", "a library of the system's to link, or the path of one"),
)
#: What a project's build and the programs that it has made call.
_INTERNAL_COMMANDS = "compile", "serve"


def _programs() -> Any:
    """A Python script does not wait for the C++ front end to load."""
    return import_module("regsim.cli.programs")


def _codes(text: str) -> list[str]:
    codes = text.replace(",", " ").split()
    if unknown := [code for code in codes if code not in CODES]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not a code; the codes are {', '.join(CODES)}")
    return codes


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="regsim", description="An emulator of the Ascend C programming model.")
    parser.add_argument("--version", action="version", version=f"regsim {regsim.__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")

    run = command("run", "run a Python script or an Ascend C program, and report a fault without a traceback")
    speed = command("bench", "print the emulator's throughput on this computer")
    for each in (run, speed):
        each.add_argument("--arch", type=int, choices=tuple(CHIPS), help="the chip (default 3510, Ascend 950)")
        each.add_argument("--engine", choices=("jit", "python"), help="what runs vector functions (default jit)")
    run.add_argument("--no-checks", action="store_true", help="drop the tracking of undefined values and of order")
    run.add_argument("--ignore", type=_codes, action="extend", metavar="CODE[,CODE]", help="faults not to report")
    run.add_argument("--profile", metavar="FILE", help="print a profile, and save it as FILE.json or FILE.svg")
    run.add_argument("--vf-fusion", action="store_true", help="profile as if the vendor's compiler fused MemBase calls")
    run.add_argument("--keep-going", action="store_true", help="report each faulty line once, and go on")
    run.add_argument("--sarif", metavar="FILE", help="also save the reports as SARIF 2.1.0, for code review tools")
    for flag, name, metavar, purpose in _PROGRAM_OPTIONS:
        run.add_argument(flag, dest=name, action="append", default=[], metavar=metavar, help=f"for C++: {purpose}")
    run.add_argument("script", metavar="SCRIPT", help=f"a Python file, or a C++ file ({', '.join(_CPP_SUFFIXES)})")
    arguments = run.add_argument("arguments", metavar="ARGS", nargs=argparse.REMAINDER, help="the script's arguments")
    arguments.required = False
    both = command("compare", "show what changed between two saved profiles, by pipe and by line")
    both.add_argument("before", metavar="BEFORE.json", help="saved by --profile")
    both.add_argument("after", metavar="AFTER.json", help="saved after the change")
    out = command("export", "write a Python kernel, vector function or SIMT function as Ascend C")
    out.add_argument("script", metavar="SCRIPT", help="the Python file, which is imported")
    out.add_argument("function", metavar="FUNCTION", help="its name there")
    out.add_argument("arguments", metavar="ARGS", nargs="*", help=SPELLINGS)
    out.add_argument("-o", dest="output", metavar="FILE", help="where to save it (default: print it)")
    about = command("explain", "describe an instruction or an error code")
    about.add_argument("name", metavar="NAME", nargs="?", help="such as reg.Add, RV_VADD or pipe-hazard")
    kept = command("cache", "show the folder in which compiled code is kept between runs")
    kept.add_argument("action", nargs="?", choices=("show", "clear"), default="show", help="clear empties it")
    command(
        "cmake-dir", "print the folder for ASC_DIR, with which a project's own CMake build makes a program for regsim"
    )
    return parser


def _dispatch(given: argparse.Namespace) -> int:
    if given.command == "explain":
        say(explain(given.name))
        return 0
    if given.command == "compare":
        say(compare(given.before, given.after))
        return 0
    if given.command == "export":
        export(given.script, given.function, given.arguments, given.output)
        return 0
    if given.command == "cache":
        say(cache(clear=given.action == "clear"))
        return 0
    if given.command == "cmake-dir":
        say(_programs().cmake_dir())
        return 0
    checks = False if getattr(given, "no_checks", False) else None
    chosen = {"arch": given.arch, "engine": given.engine, "checks": checks, "ignore": getattr(given, "ignore", None)}
    # The defaults reach a script's threads and child processes; `config` outranks the defaults that it sets itself.
    set_config(**chosen)
    with config(**chosen):
        options()  # refuses a bad variable before the script starts
        if given.command == "bench":
            bench()
            return 0
        for option in {each.partition("=")[0] for each in given.arguments}.intersection(_RUN_OPTIONS):
            print(f"regsim: {option} goes to the script, since it comes after the script's name", file=sys.stderr)
        if given.sarif and os.path.realpath(given.sarif) in map(os.path.realpath, [given.script, given.profile or "."]):
            raise UsageError(f"--sarif would overwrite {given.sarif}; give it a file of its own")
        findings = Findings(given.keep_going, given.sarif)
        if given.script.endswith(_CPP_SUFFIXES):
            return int(_programs().run_program(given, findings))
        if flags := [flag for flag, name, _, _ in _PROGRAM_OPTIONS if getattr(given, name)]:
            raise UsageError(f"{flags[0]} is for a C++ program, and {given.script} does not end in .asc or .cpp")
        return run_script(given.script, given.arguments, given.profile, findings, given.vf_fusion)


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0, 1 after a fault, 2 for a bad command line, or the script's own exit code.

    A script takes the process over, as under `python`: `__main__`, `sys.argv` and the options stay its own.
    """
    words = sys.argv[1:] if arguments is None else list(arguments)
    try:
        is_internal = words and words[0] in _INTERNAL_COMMANDS
        status: int = (
            getattr(_programs(), words[0])(words[1:]) if is_internal else _dispatch(_parser().parse_args(words))
        )
        if not sys.stdout.closed:
            sys.stdout.flush()
        return status
    except Error as error:
        print(f"regsim: {error}", file=sys.stderr)
        return MISUSE if isinstance(error, UsageError) else FAULT
    except KeyboardInterrupt:
        return interrupted()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAULT
