"""The command lines. The device's target is the same on every host, since `char` and struct passing differ."""

import os
import subprocess
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from regsim.cpp.clang.diagnostics import compile_error
from regsim.errors import UsageError

#: regsim's own headers.
INCLUDE = Path(__file__).parents[1] / "include"
MOST_NESTED_TEMPLATES = 1024
FORCED = "-include"

#: For the host's code and the device's alike.
DIALECT = (
    "-std=c++17", "-fdeclspec", "-Wno-everything", "-fno-caret-diagnostics", "-fno-color-diagnostics",
    "-ferror-limit=1", "-Xclang", "-ffloat16-excess-precision=none", "-Xclang", "-fbfloat16-excess-precision=none",
)  # fmt: skip
_LANGUAGE = "-target", "x86_64-linux-gnu", "-fno-builtin", *DIALECT
#: The system's own headers: host code takes its standard library from there, and both halves other libraries.
_SYSTEM_FOLDERS = "/usr/include", "/usr/local/include", "/usr/lib"
_LIBRARY_FOLDERS = (
    "libcxx/include", "libcxxabi/include", "include", "libc/include/x86_64-linux-gnu", "libc/include/generic-glibc",
    "libc/include/x86-linux-any", "libc/include/any-linux-any",
)  # fmt: skip
_LIBRARY_MACROS = (
    "__GLIBC_MINOR__=28", "_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE", "_LIBCPP_ABI_VERSION=1",
    "_LIBCPP_ABI_NAMESPACE=__1", "_LIBCPP_HAS_NO_VENDOR_AVAILABILITY_ANNOTATIONS", "_LIBCPP_PSTL_CPU_BACKEND_SERIAL",
)  # fmt: skip
COMPILING = (
    *_LANGUAGE, "-c", "-emit-llvm", "-O0", "-Xclang", "-disable-O0-optnone", "-Xclang", "-disable-llvm-passes",
    "-Xclang", "-mno-constructor-aliases",
    "-g", "-fstandalone-debug", "-fdebug-compilation-dir=.", "-fno-discard-value-names", "-ffp-contract=off",
    "-fno-math-errno", "-fignore-exceptions", "-fno-threadsafe-statics", "-fno-delete-null-pointer-checks",
    # The chip saturates when it converts a float to an integer.
    "-fno-strict-float-cast-overflow",
    f"-ftemplate-depth={MOST_NESTED_TEMPLATES}", "-x", "c++-cpp-output", "-", "-o", "-",
)  # fmt: skip
#: Clang would take further folders of headers, or further options, from these.
_HIDDEN_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS")


@cache
def home() -> Path:
    """The folder of the `ziglang` package."""
    found = find_spec("ziglang")
    if found is None or found.origin is None:
        raise UsageError("regsim needs Clang to run C++; install it with: pip install ziglang==0.13.0.post1")
    return Path(found.origin).parent


def _program() -> Path:
    return home() / ("zig.exe" if os.name == "nt" else "zig")


def identity() -> str:
    """Changes when another Clang is installed."""
    status = _program().stat()
    return f"{_program()} {status.st_size} {status.st_mtime_ns}"


def is_standard(filename: str) -> bool:
    """Whether a file belongs to the standard library, or to another that is installed with it."""
    return filename.startswith((f"{home()}{os.sep}", *(f"{each}/" for each in _SYSTEM_FOLDERS))) and not _is_own(
        filename
    )


def _is_own(filename: str) -> bool:
    return filename.startswith(("<", f"{INCLUDE}{os.sep}"))


def is_users(filename: str) -> bool:
    """Whether a file is part of the user's program, and not of regsim's headers or the standard library."""
    return not _is_own(filename) and not is_standard(filename)


def defining(macros: Sequence[str]) -> list[str]:
    """Clang's options for macros. A header that is read before each source travels among them, after `FORCED`."""
    return [each if each.startswith(FORCED) else f"-D{each}" for each in macros]


def preprocessing(path: str, include: Sequence[str], macros: Sequence[str]) -> list[str]:
    system = (INCLUDE, *(home() / "lib" / each for each in _LIBRARY_FOLDERS))
    return [
        *_LANGUAGE, "-E", "-dI", "-nostdinc", "-nostdinc++", "-include", str(INCLUDE / "regsim" / "prelude.h"),
        *(f"-I{folder}" for folder in include), *(f"-isystem{folder}" for folder in system),
        *(f"-idirafter{folder}" for folder in _SYSTEM_FOLDERS[:2]),
        *defining([*_LIBRARY_MACROS, *macros]), "-x", "c++", path,
    ]  # fmt: skip


def run(arguments: Sequence[str], path: str, text: bytes = b"") -> bytes:
    """Clang's output. `path` is the file to blame for an error that names no line."""
    environment = {name: value for name, value in os.environ.items() if name not in _HIDDEN_VARIABLES}
    done = subprocess.run([_program(), "clang", *arguments], input=text, capture_output=True, env=environment)
    if done.returncode:
        raise compile_error(os.fsdecode(done.stderr), path, is_users)
    return done.stdout
