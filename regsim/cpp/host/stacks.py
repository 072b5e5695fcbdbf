"""Finds the lines of host code from return addresses. That takes a program of its own, so only reports ask."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from regsim.cpp.clang.diagnostics import remember_text
from regsim.cpp.clang.driver import is_users
from regsim.sites import Line

_MAPPING = re.compile(rb"^(\w+)-(\w+) \S+ \w+ \S+ \d+ +(/.*)$", re.MULTILINE)
_PLACE = re.compile(r"^(/.*):([1-9]\d*)", re.MULTILINE)
_NO_LINE = Line("<host code without debug information>", 0)
#: The type in an ELF header of a program that is loaded at the addresses it was linked for.
_FIXED = 2


def _places(pid: int, frames: Sequence[int]) -> Iterator[tuple[str, int]]:
    """The file of each frame and the address in it, up to the first frame of the system's or Python's own code."""
    mappings = [(int(a, 16), int(b, 16), c) for a, b, c in _MAPPING.findall(Path(f"/proc/{pid}/maps").read_bytes())]
    for frame in frames:
        file = next((name for start, end, name in mappings if start <= frame < end), b"")
        if re.search(rb"/(?:libffi|_ctypes)[^/]*$", file):
            return
        if file and not re.search(rb"/lib(?:c|stdc\+\+|gcc_s)[.-][^/]*$", file):
            with open(file, "rb") as opened:
                is_fixed = opened.read(17)[16] == _FIXED
            base = 0 if is_fixed else min(start for start, _, name in mappings if name == file)
            yield os.fsdecode(file), frame - base - 1


def host_line(pid: int, frames: Sequence[int]) -> Line:
    """The innermost line of the user's, with the calls that led there."""
    lines: list[Line] = []
    with suppress(OSError):
        for file, places in groupby(_places(pid, frames), key=lambda place: place[0]):
            command = ["addr2line", "-i", "-e", file, *(hex(address) for _, address in places)]
            found = _PLACE.findall(os.fsdecode(subprocess.run(command, capture_output=True).stdout))
            lines += (Line(name, int(number)) for name, number in found if is_users(name))
    for filename in {line.filename for line in lines}:
        remember_text(filename)
    return lines[0].called_from(tuple(lines[1:])) if lines else _NO_LINE
