"""Sets the standard library's text apart, and keeps it precompiled. It is most of a program, and many share it."""

import os
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from regsim.codegen import store
from regsim.cpp.clang import driver

#: A line marker. Its flags for entering and leaving a file would no longer pair up.
_MARKER = re.compile(r'^(# \d+ "(.*)")(?: [12])?(?=(?: \d)*$)', re.MULTILINE)
#: A shorter text is parsed faster than a precompiled one is fetched.
_LEAST_BYTES = 200_000


def set_apart(text: str, filename: Callable[[str], str]) -> tuple[str, str]:
    """The standard headers up to the largest one, and all the rest. `filename` decodes a name in a line marker."""
    runs: list[list[str]] = [[]]
    pieces, kinds = _MARKER.split(text), dict[str, bool]()
    for marker, name, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if name not in kinds:
            kinds[name] = driver.is_standard(filename(name))
        if kinds[name] != (len(runs) % 2 == 0):
            runs.append([])
        runs[-1] += marker, body
    texts, depth, movable = ["".join(run) for run in runs], 0, []
    for k in range(1, len(texts), 2):
        # A header that is included inside braces or under a pragma means something else at the top.
        depth += texts[k - 1].count("{") - texts[k - 1].count("}")
        if depth or re.search(r"^#pragma (?:pack|GCC visibility)", texts[k - 1], re.MULTILINE):
            break
        movable.append(k)
    largest = max(movable, key=lambda k: len(texts[k]), default=0)
    moved = range(1, largest + 1, 2)
    return "".join(texts[k] for k in moved), "".join(each for k, each in enumerate(texts) if k not in moved)


def compiled(arguments: Sequence[str], path: str, library: bytes, text: bytes) -> bytes:
    """Clang's output for the two texts, one after the other."""
    if len(library) < _LEAST_BYTES:
        return driver.run(arguments, path, library + text)
    emitting = [*arguments, "-Xclang", "-emit-pch", "-Xclang", "-fpch-instantiate-templates"]
    key = store.key("precompiled", driver.identity(), *emitting, library)
    with tempfile.TemporaryDirectory() as folder:
        header = Path(folder, "library.pch")
        header.write_bytes(store.kept(key, lambda: driver.run(emitting, path, library)))
        using = "-Xclang", "-include-pch", "-Xclang", os.fspath(header), "-Xclang", "-fno-validate-pch"
        return driver.run([*using, *arguments], path, text)
