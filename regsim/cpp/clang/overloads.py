"""The vendor's compiler lets a host function and an `__aicore__` function have one signature, which Clang refuses."""

import linecache
import re
from collections.abc import Callable

from regsim.errors import CompileError
from regsim.sites import Line

_ON_DEVICE = re.compile(r"aicore|__sim[dt]_callee__")
_ADDRESS_SPACE = re.compile(r"__(?:gm|ubuf|cbuf|local_mem)__")
_FUNCTION_NAME = re.compile(r"(?=\b(?!__attribute__|decltype)\w+\s*\()")
_MARKER = re.compile(r'# (\d+) "(.*)"')
#: It makes another overload of a function, which wins wherever both are declared, or else is never chosen.
_OVERLOAD = '__attribute__((enable_if({}, ""))) '


def _is_on_device(line: Line) -> bool:
    above = linecache.getline(line.filename, line.lineno - 1)
    return bool(_ON_DEVICE.search(line.text) or (_ON_DEVICE.search(above) and "(" not in above))


def told_apart(text: str, error: CompileError, filename: Callable[[str], str], is_for_device: bool) -> str:
    """The preprocessed text with the device's function made an overload. Any other error is raised again.

    `filename` decodes the name in a line marker.
    """
    earlier = [at or error.line for note, at in error.notes[:1] if note.startswith("previous de")]
    clashing = [error.line, *earlier] if earlier else []
    on_device = [each for each in clashing if _is_on_device(each)]
    if clashing and all(_ADDRESS_SPACE.search(each.text) for each in clashing) and len(on_device) != 1:
        fix = "regsim cannot tell overloads apart by __gm__ and __ubuf__ alone; give them different names"
        raise CompileError(error.message, line=error.line, notes=error.notes, fix=fix) from None
    overload = _OVERLOAD.format(str(is_for_device).lower())
    rows, name, number = text.split("\n"), "", 0
    for k, row in enumerate(rows if len(on_device) == 1 else ()):
        if marker := _MARKER.match(row):
            name, number = filename(marker[2]), int(marker[1])
            continue
        if (name, number) == on_device[0] and overload not in row and _FUNCTION_NAME.search(row):
            rows[k] = _FUNCTION_NAME.sub(overload, row, count=1)
            return "\n".join(rows)
        number += 1
    raise error
