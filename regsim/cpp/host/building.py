"""Compiles host code with Clang and the system's C++ headers, and links it with the system's `c++`."""

from __future__ import annotations

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regsim
from regsim.codegen import store
from regsim.cpp.clang import cache as clang
from regsim.cpp.clang import driver
from regsim.cpp.clang.progress import compiling
from regsim.cpp.host.serving import ACL_CALLS
from regsim.cpp.host.stubs import host_text
from regsim.cpp.host.units import Description
from regsim.cpp.sources import Sources
from regsim.errors import CompileError, UsageError
from regsim.sites import Line

#: What the toolkit's libraries hold is in regsim's runtime, as far as regsim has it.
VENDOR_LIBRARIES = (
    "acl_rt", "ascend_dump", "ascendalog", "ascendc_runtime", "ascendcl", "c_sec", "error_manager", "graph",
    "graph_base", "mmpa", "platform", "profapi", "register", "runtime", "tiling_api", "unified_dlog",
)  # fmt: skip
_HERE = Path(__file__).parent
_INSTALL = "install the system's C++ compiler, for example with `apt install g++` or `dnf install gcc-c++`"
_LAUNCHER = re.compile(r"'(aclrtlaunch_(\w+)\.h)' file not found")
_UNKNOWN_ACL = re.compile(r"(?:undeclared identifier|unknown type name|undefined reference to) ['`‘]((?:acl|ACL_)\w+)")
_UNDEFINED = re.compile(r"(?:^|\s)(?:(/[^:\n]*):(\d+):.*)?undefined reference to [`‘](.*)['’]$", re.MULTILINE)


def command() -> list[str]:
    """Starts this regsim, whatever the environment of its caller."""
    root = os.fspath(Path(regsim.__file__).parents[1])
    return [sys.executable, "-c", f"import sys; sys.path[0] = {root!r}; from regsim.cli import main; sys.exit(main())"]


def own_folder(name: str) -> Path:
    """For files that other programs need by their paths. They are code, so no other user may write there."""
    place = store.folder().parent / name
    try:
        place.parent.mkdir(0o700, parents=True, exist_ok=True)
        place.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise UsageError(f"cannot make the folder {place}: {error.strerror}; set REGSIM_CACHE_DIR") from None
    if not store.is_private(place.stat()):
        raise UsageError(f"another user can write to {place}; remove it, or set REGSIM_CACHE_DIR")
    return place.absolute()


def write_once(path: Path, data: bytes, mode: int = 0o600) -> None:
    """A file that is right already keeps its time, so that `make` has nothing to do."""
    if not path.is_file() or path.read_bytes() != data:
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        draft.write_bytes(data)
        draft.chmod(mode)
        draft.replace(path)


@cache
def system_compiler() -> str:
    if sys.platform != "linux":
        raise UsageError("regsim runs host code only on Linux; elsewhere, load the kernels with cpp.load")
    if (found := shutil.which("c++") or shutil.which("g++")) is None:
        raise UsageError(f"host code needs the system's C++ headers and linker, which are missing; {_INSTALL}")
    return found


def _language() -> list[str]:
    system_compiler()
    target = f"{platform.machine()}-linux-gnu"
    return ["-target", target, "-resource-dir", os.fspath(driver.home() / "lib"), "-fPIC", *driver.DIALECT]


def _generating(options: Sequence[str]) -> list[str]:
    lines = "-gline-tables-only", "-gdwarf-4", "-fdebug-compilation-dir=."
    return [*_language(), "-c", "-ffp-contract=off", *lines, *options, "-x", "c++-cpp-output", "-", "-o", "-"]


@contextmanager
def explaining() -> Iterator[None]:
    """Gives an error about a missing header or call the fix for a command line."""
    try:
        yield
    except CompileError as error:
        header, call = re.fullmatch(r"'(.*)' file not found", error.message), _UNKNOWN_ACL.search(error.message)
        if header and not driver.is_users(error.filename) and "." not in header[1]:
            raise UsageError(
                f"host code needs the system's C++ headers, and <{header[1]}> is missing; {_INSTALL}"
            ) from None
        if header:
            fix = "name its folder with -I, or install the package that has it"
            if header[1].startswith(("acl/", "aclnn", "ge/", "graph/", "hccl/")):
                fix = "regsim lacks this part of the toolkit; to run an operator's project, use cpp.operator"
        elif call:
            fix = f"regsim's ACL runtime has no {call[1]}; {driver.INCLUDE / 'regsim/host/acl.h'} lists what it has"
        else:
            raise
        raise CompileError(error.message, line=error.line, notes=error.notes, fix=fix) from None


def _write_launcher(file: str, kernel: str) -> None:
    """The vendor's build makes this header from the kernel's prototype. Ours learns that at the launch."""
    text = f'#pragma once\n#include "regsim/host/launchers.h"\n__REGSIM_LAUNCHER({kernel})\n'
    write_once(own_folder("launchers") / file, text.encode())


class HostSource(NamedTuple):
    text: clang.Preprocessed
    device_functions: list[str]
    #: The folders of headers that it needed.
    include: Sequence[str]

    @property
    def description(self) -> Description:
        return Description(self.text.path, bool(self.device_functions) or self.text.path.endswith(".asc"))


def _host_text(text: str) -> str:
    """The names of the device's functions stay in a comment on the last line."""
    found = host_text(text)
    return f"{found.text}\n//{json.dumps(found.device_functions)}"


def host_source(path: str, include: Sequence[str], macros: Sequence[str], arch: int) -> HostSource:
    written: set[str] = set()
    with explaining(), compiling(path):
        while True:
            arguments = [
                *_language(), "-E", "-dI", "-include", os.fspath(driver.INCLUDE / "regsim/host/prelude.h"),
                *(f"-I{each}" for each in include), f"-isystem{driver.INCLUDE}", f"-D__REGSIM_ARCH__={arch}",
                *driver.defining(macros), "-x", "c++", path,
            ]  # fmt: skip
            try:
                text = clang.kept_text(path, arguments, include, _host_text, _HERE / "stubs.py")
                return HostSource(text, json.loads(text.text.rpartition("\n//")[2]), include)
            except CompileError as error:
                if not (launcher := _LAUNCHER.fullmatch(error.message)) or launcher[1] in written:
                    raise
                written.add(launcher[1])
                _write_launcher(launcher[1], launcher[2])
                include = list(dict.fromkeys([*include, os.fspath(own_folder("launchers"))]))


def object_code(source: HostSource, description: Description, options: Sequence[str] = (), added: str = "") -> bytes:
    """`added` is C++ for the end of the file."""
    encoded = description.encoded()
    unit = f'namespace {{ __regsim::Unit __regsim_unit = {{"{encoded}", {len(encoded)}}}; }}'
    with explaining(), compiling(source.text.path):
        return clang.kept_code(source.text, f'\n# 1 "<regsim>"\n{unit}\n{added}\n', _generating(options))


def plain_code(path: str, include: Sequence[str], macros: Sequence[str], options: Sequence[str]) -> bytes:
    """Of a file that is C++ and no Ascend C, so that it may have its own `half` or `__aicore__`."""
    folders = *(f"-I{each}" for each in include), f"-isystem{driver.INCLUDE}"
    arguments = [*_language(), "-E", "-dI", *folders, *driver.defining(macros), "-x", "c++", path]
    with explaining(), compiling(path):
        return clang.kept_code(clang.kept_text(path, arguments, include, str), "", _generating(options))


def host_bitcode(source: HostSource) -> bytes:
    """With all its types, for a caller from Python."""
    with explaining(), compiling(source.text.path):
        return clang.kept_code(source.text, "", _generating(["-emit-llvm", "-g", "-fstandalone-debug"]))


def runtime_code(is_in_python: bool = False) -> bytes:
    words = ", ".join('"' + "".join(f"\\{byte:03o}" for byte in os.fsencode(word)) + '"' for word in command())
    macros = [f"REGSIM_CALLS={' '.join(f'X({name})' for name in ACL_CALLS)}", f"REGSIM_COMMAND={words}"]
    path = _HERE / "runtime.cpp"
    arguments = [*_language(), "-c", f"-isystem{driver.INCLUDE}", *(f"-D{each}" for each in macros)]
    arguments += [*["-DREGSIM_IN_PYTHON"] * is_in_python, os.fspath(path), "-o", "-"]
    texts = path.read_bytes(), (driver.INCLUDE / "regsim/host/requests.h").read_bytes()
    with explaining():
        key = store.key("runtime", driver.identity(), *arguments, *texts)
        return store.kept(key, lambda: driver.run(arguments, os.fspath(path)))


def _link_error(output: str, path: str) -> CompileError:
    if library := re.search(r"cannot find -l(\S+?):?(?:\s|$)", output):
        fix = "install it, or give -l the path of its file"
        return CompileError(f"there is no library {library[1]}", line=Line(path, 1), fix=fix)
    if not (found := _UNDEFINED.search(output)):
        reason = next((row for row in output.splitlines() if "in function" not in row), "it gave no reason")
        return CompileError(f"the linker fails: {reason}", line=Line(path, 1))
    name, line = found[3], Line(found[1], int(found[2])) if found[1] else Line(path, 1)
    fix = "name its file with --source, or its library with -l"
    if name == "main":
        fix = "name the file that has it with --source, or call the kernels from Python with cpp.load"
    elif name.startswith("aclrtlaunch_"):
        fix = f'include "{name.partition("(")[0]}.h" in place of its declaration'
    elif name.startswith("acl"):
        fix = f"regsim's ACL runtime has no {name}; {driver.INCLUDE / 'regsim/host/acl.h'} lists what it has"
    return CompileError(f"no file defines {name}", line=line, fix=fix)


def _library_options(libraries: Sequence[str]) -> Iterator[str]:
    for each in libraries:
        if os.path.isfile(each):
            yield from (os.path.abspath(each), "-Xlinker", f"-rpath={os.path.dirname(os.path.abspath(each))}")
        elif each not in VENDOR_LIBRARIES:
            yield f"-l{each}"


def link(objects: Sequence[bytes], output: Path, path: str, libraries: Sequence[str] = (), *options: str) -> None:
    """The objects are written beside the output. `path` is the source to blame for an error that names no line."""
    files = [output.with_name(f"{k}.o") for k in range(len(objects))]
    for file, code in zip(files, objects, strict=True):
        file.write_bytes(code)
    words: list[str | Path] = [system_compiler(), *options, *files, "-o", output, *_library_options(libraries)]
    words += "-pthread", "-ldl"
    done = subprocess.run(words, capture_output=True, env=os.environ | {"LC_ALL": "C"})
    if done.returncode:
        raise _link_error(os.fsdecode(done.stderr), path)


def build_program(sources: Sources, arch: int, output: Path, libraries: Sequence[str] = (), added: str = "") -> Sources:
    """Compiles both halves, and returns the sources of the device's. `added` is C++ for the end of the first file."""
    hosts = [host_source(path, sources.include, sources.macros, arch) for path in sources.paths]
    include = list(dict.fromkeys(folder for each in hosts for folder in each.include))
    objects = [object_code(each, each.description, added=added * (k == 0)) for k, each in enumerate(hosts)]
    link([runtime_code(), *objects], output, sources.paths[0], libraries)
    return Sources([each.text.path for each in hosts if each.description.has_device_code], include, sources.macros)
