"""Clang's two steps, each kept on disk. Preprocessed text is good while all that Clang could find is the same."""

import hashlib
import json
import os
import re
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from regsim.codegen import store
from regsim.cpp.clang import driver, library
from regsim.cpp.clang.diagnostics import remember_text
from regsim.cpp.clang.overloads import told_apart
from regsim.cpp.clang.rewriting import rewritten
from regsim.errors import CompileError

_DIRECTIVE = re.compile(
    r'^#(?: \d+ "(.*)"[ \d]*|(?:include|include_next|import) [<"](.*)[>"] /\* clang -E -dI \*/)$', re.M
)
_INCLUDE_LINE = re.compile(r"^#(?:include|include_next|import) .* /\* clang -E -dI \*/$", re.M)
_ASKED_FOR = re.compile(rb'__has_include(?:_next)?\s*\(\s*[<"]([^>"\n]+)')
#: Any bytes pass through this encoding unchanged.
_BYTES = "latin-1"


class Preprocessed(NamedTuple):
    path: str
    text: str
    #: The user's files that it was made from.
    files: list[str]
    #: The text of the standard headers, which comes before the rest.
    library: str


def _fingerprint(path: str) -> str:
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest() if os.path.isfile(path) else ""
    except OSError:
        return ""


def _filename(escaped: str) -> str:
    return os.fsdecode(escaped.encode(_BYTES).decode("unicode_escape").encode(_BYTES))


def _looked_at(text: str, include: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each file that Clang read, with True, and each place where a new file would be found instead, with False."""
    current, seen = "", set()
    for escaped, name in _DIRECTIVE.findall(text):
        names = [os.fsdecode(name.encode(_BYTES))] if name else []
        if escaped:
            current = _filename(escaped)
            if current not in seen and not current.startswith(str(driver.home())) and os.path.isfile(current):
                seen.add(current)
                names += map(os.fsdecode, _ASKED_FOR.findall(Path(current).read_bytes()))
                yield current, True
        beside = [os.path.dirname(current)] if driver.is_users(current) else []
        yield from ((os.path.join(folder, each), False) for each in names for folder in (*beside, *include))


def _preprocess(
    path: str, arguments: list[str], include: Sequence[str], rewrite: Callable[[str], str], key: str
) -> Preprocessed:
    start = time.time_ns()
    text = driver.run(arguments, path).decode(_BYTES).replace("\r\n", "\n")
    looked_at = dict.fromkeys(_looked_at(text, include))
    fingerprints = {name: _fingerprint(name) for name, _ in looked_at}
    files = [name for name, was_read in looked_at if was_read and driver.is_users(name)]
    standard, own = library.set_apart(_INCLUDE_LINE.sub("", text), _filename)
    result = Preprocessed(path, rewrite(own), files, standard)
    # Clang may have seen an earlier state of a file that was saved meanwhile.
    if all(os.stat(name).st_ctime_ns < start for name, fingerprint in fingerprints.items() if fingerprint):
        store.put(key, zlib.compress(json.dumps([fingerprints, result]).encode(), 1))
    return result


def kept_text(
    path: str, arguments: list[str], include: Sequence[str], rewrite: Callable[[str], str], *rules: Path
) -> Preprocessed:
    """`rules` are the files, beyond this package's, that decide what `rewrite` does."""
    rules += tuple(Path(__file__).with_name(name) for name in ("cache.py", "library.py", "rewriting.py"))
    key = store.key("preprocessed", driver.identity(), *(_fingerprint(str(each)) for each in rules), *arguments)
    result = None
    if entry := store.get(key):
        fingerprints, fields = json.loads(zlib.decompress(entry))
        if all(_fingerprint(name) == fingerprint for name, fingerprint in fingerprints.items()):
            result = Preprocessed(*fields)
    result = result or _preprocess(path, arguments, include, rewrite, key)
    for filename in result.files:
        remember_text(filename)
    return result


def preprocessed(path: str, include: Sequence[str], macros: Sequence[str]) -> Preprocessed:
    return kept_text(path, driver.preprocessing(path, include, macros), include, rewritten)


def _compile(source: Preprocessed, text: str, arguments: Sequence[str]) -> bytes:
    while True:
        try:
            return library.compiled(arguments, source.path, source.library.encode(_BYTES), text.encode(_BYTES))
        except CompileError as error:
            text = told_apart(text, error, _filename, is_for_device=arguments is driver.COMPILING)


def kept_code(source: Preprocessed, appended: str, arguments: Sequence[str]) -> bytes:
    text = source.text + appended.encode().decode(_BYTES)
    key = store.key("code", driver.identity(), *arguments, source.library, text)
    return store.kept(key, lambda: _compile(source, text, arguments))


def bitcode(source: Preprocessed, appended: str = "") -> bytes:
    return kept_code(source, appended, driver.COMPILING)
