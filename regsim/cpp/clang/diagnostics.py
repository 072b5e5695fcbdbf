"""Clang's errors as regsim's, and the source lines that reports quote."""

import linecache
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from regsim.errors import CompileError, Note
from regsim.sites import Line

_DIAGNOSTIC = re.compile(r"^(.+?):(\d+):\d+: (?:fatal )?(error|note): (.*)$", re.MULTILINE)
_MOST_NOTES, _LONGEST_MESSAGE = 6, 600
_NAME_IT = "name the header's folder in include=[...]"
_FIXES = {
    r"'(lib|adv_api|basic_api)/.*file not found": (
        f"if it is the toolkit's, include kernel_operator.h, which has the whole library; if not, {_NAME_IT}"
    ),
    r"'(log/log|util/\w+|op_common/.*|atvoss/.*)\.h' file not found": f"{_NAME_IT}; it may be in the vendor's opbase",
    r".*file not found": _NAME_IT,
    r"unknown type name '\w*TilingData'": "if op_host defines this struct, load the whole project with cpp.operator",
    r"use of undeclared identifier '(ORIG_)?DTYPE_": "give it in define={...}, or load the project with cpp.operator",
}


def remember_text(filename: str) -> None:
    """Python would find no lines in a file that is not UTF-8. An entry with no time is never read again."""
    with suppress(OSError):
        rows = Path(filename).read_bytes().splitlines()
        lines = [row.decode(errors="replace").removeprefix("\ufeff") + "\n" for row in rows]
        linecache.cache[filename] = 0, None, lines, filename


def compile_error(output: str, path: str, is_users: Callable[[str], bool]) -> CompileError:
    """An error inside a header of ours is shown at the user's line that led there."""
    found = [(Line(name, int(number)), kind, text) for name, number, kind, text in _DIAGNOSTIC.findall(output)]
    if not found:
        reason = output.strip().partition("\n")[0][:_LONGEST_MESSAGE] or "it gave no reason"
        return CompileError(f"Clang could not compile this file: {reason}", line=Line(path, 1))
    users = [line for line, _, _ in found if is_users(line.filename)]
    for filename in {line.filename for line in users}:
        remember_text(filename)
    line, _, message = found[0]
    line = users[0] if users and not line.filename.startswith("<") else line
    notes: list[Note] = [
        (text[:_LONGEST_MESSAGE], at if at in users and at != line else None) for at, _, text in found[1:][:_MOST_NOTES]
    ]
    fix = next((text for pattern, text in _FIXES.items() if re.match(pattern, message)), "")
    return CompileError(message[:_LONGEST_MESSAGE], line=line, notes=notes, fix=fix)
