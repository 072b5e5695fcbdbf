"""Stands in for the vendor's toolkit in a project's own build: a CMake package, a compiler and a library."""

from __future__ import annotations

import argparse
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from regsim.arch import CHIPS
from regsim.codegen import store
from regsim.cpp.clang import driver
from regsim.cpp.functions import KernelOptions
from regsim.cpp.host import building
from regsim.cpp.sources import Sources, Target
from regsim.errors import UsageError
from regsim.options import options

#: Options of the vendor's compiler that tune or describe its machine code, or that concern its own installation.
_WITHOUT_EFFECT = re.compile(r"--(?:cce-|asc-|gcc-toolchain=|sanitizer$|run-mode=)|-xcce$|-std=\w+\+\+1[147]$")
_FOR_THE_HOST = re.compile(r"-(?:[OgWwfm]|pthread$|pedantic|pipe$)")
_LINKER = """#!/bin/sh
# The system's compiler, without the options that only the vendor's knows.
for word; do
    shift
    case $word in
    --npu-* | --cce-* | --asc-* | --enable-simt | --sanitizer | --gcc-toolchain=* | -dc) ;;
    *) set -- "$@" "$word" ;;
    esac
done
exec {} "$@" -pthread
"""


def _archive(code: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "runtime.o").write_bytes(code)
        subprocess.run(["ar", "rcsD", "runtime.a", "runtime.o"], cwd=folder, check=True)
        return Path(folder, "runtime.a").read_bytes()


def cmake_folder() -> Path:
    """It is written for this Python and this regsim."""
    folder = building.own_folder(f"cmake-{store.key(*building.command())[:12]}")
    config = (
        f"set(REGSIM_INCLUDE [==[{driver.INCLUDE}]==])\nset(REGSIM_TOOLKIT [==[{folder}]==])\n"
        f"include([==[{Path(__file__).with_name('cmake') / 'package.cmake'}]==])\n"
    )
    scripts = {
        "compile": f'#!/bin/sh\nexec {shlex.join(building.command())} compile "$@"\n',
        "link": _LINKER.format(shlex.quote(building.system_compiler())),
    }
    for name, text in scripts.items():
        building.write_once(folder / name, os.fsencode(text), 0o700)
    for name in building.VENDOR_LIBRARIES:
        building.write_once(folder / f"lib{name}.a", b"!<arch>\n")
    building.write_once(folder / "libregsim_runtime.a", _archive(building.runtime_code()))
    building.write_once(folder / "ASCConfig.cmake", os.fsencode(config))
    return folder


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="regsim compile", add_help=False, allow_abbrev=False)
    for name in ("-c", "-o", "-MF", "--npu-arch", "--npu-soc"):
        parser.add_argument(name)
    for names in (["-I", "-isystem"], ["-D"], ["-include"], ["-U"], ["-mllvm"]):
        parser.add_argument(*names, action="append", default=[])
    for name in ("-dc", "--enable-simt"):
        parser.add_argument(name, action="store_true")
    return parser


def _arch(given: argparse.Namespace) -> int:
    if given.npu_soc and not given.npu_arch:
        raise UsageError(f"regsim takes the chip from --npu-arch, not from --npu-soc={given.npu_soc}")
    names = {f"dav-{arch}": arch for arch in CHIPS}
    if given.npu_arch and given.npu_arch not in names:
        raise UsageError(f"regsim has no --npu-arch={given.npu_arch}; it has {', '.join(names)}")
    return names.get(given.npu_arch) or options().arch


def _chosen(words: Sequence[str]) -> KernelOptions:
    has_no_sync = any(re.fullmatch(r"--cce-auto-sync=(?:off|false)", each) for each in words)
    has_no_dcci = any(re.search(r"dcci-before-kernel-end=false|no-dcache-flush", each) for each in words)
    return KernelOptions(None, not has_no_sync, not has_no_dcci)


def _for_make(path: str) -> str:
    return re.sub(r"([ #])", r"\\\1", path).replace("$", "$$")


def compile_source(words: Sequence[str]) -> None:
    """Takes the command line of the vendor's compiler for one file. The object file holds the device's source."""
    given, others = _parser().parse_known_args(words)
    if not given.c or not given.o:
        raise UsageError("compile takes -c SOURCE and -o OBJECT")
    kept = [each for each in others if not _WITHOUT_EFFECT.match(each)]
    if unknown := [each for each in kept if not _FOR_THE_HOST.match(each)]:
        raise UsageError(f"regsim's compiler does not take the option {unknown[0]}")
    path, arch = os.path.abspath(given.c), _arch(given)
    include = [each for each in map(os.path.abspath, given.I) if Path(each) != driver.INCLUDE]
    macros = [each for each in given.D if each.partition("=")[0] not in given.U]
    macros += [driver.FORCED + os.path.abspath(each) for each in given.include]
    host = building.host_source(path, include, macros, arch)
    description, files = host.description._replace(arch=arch), host.text.files
    if description.has_device_code:
        sources = Sources([path], host.include, macros)
        with building.explaining():
            sources.module(Target(arch))
            description = description.with_texts(sources, arch)
        chosen = _chosen([*others, *given.mllvm])
        description = description._replace(chosen=chosen, has_threads=given.enable_simt, is_separable=given.dc)
        files = [*files, *(description.lines or ())]
    # Warnings are for the vendor's compiler to give, and reports need the lines whatever -g says.
    host_options = [each for each in kept if not each.startswith(("-W", "-g", "-pedantic", "-fno-rtti"))]
    Path(given.o).write_bytes(building.object_code(host, description, host_options))
    if given.MF:
        rule = f"{_for_make(given.o)}: {' '.join(map(_for_make, dict.fromkeys(files)))}\n"
        Path(given.MF).write_bytes(os.fsencode(rule))
