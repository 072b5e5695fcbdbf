"""What the names in markers stand for, and how a function that regsim lacks is named in a report."""

import keyword
import re
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

import regsim
from regsim.absent import missing

_SPECIAL_METHODS = ("__call__", "__getitem__")


def is_public(name: str) -> bool:
    """Only such a name goes into generated source."""
    is_identifier = name.isascii() and name.isidentifier() and not keyword.iskeyword(name)
    return is_identifier and (name in _SPECIAL_METHODS or not re.fullmatch(r"_[^_].*|__.*__", name))


@cache
def named(path: str) -> Any:
    """Raises LookupError if the package has no such name."""
    found: Any = regsim
    for part in path.split("."):
        is_foreign = isinstance(found, ModuleType) and found.__name__.partition(".")[0] != "regsim"
        if is_foreign or not is_public(part):
            raise LookupError(path)
        try:
            is_unloaded = isinstance(found, ModuleType) and not hasattr(found, part)
            found = import_module(f"{found.__name__}.{part}") if is_unloaded else getattr(found, part)
        except (AttributeError, ModuleNotFoundError):
            raise LookupError(path) from None
    return found


def demangled(symbol: str) -> str:
    """The qualified name, up to any template arguments."""
    if symbol.startswith(("_Znw", "_Zna")):
        return "new"
    if (start := re.match(r"_ZN?[KVRO]*L?(?:St)?", symbol)) is None:
        return symbol
    parts, rest = list[str](), symbol[start.end() :]
    while (length := re.match(r"\d+", rest)) and (not parts or symbol.startswith("_ZN")):
        end = length.end() + int(length[0])
        parts.append(rest[length.end() : end])
        rest = rest[end:]
    return "::".join(parts) or symbol


def lacking(symbol: str) -> str:
    """The message for a call of a function that has no body."""
    name = demangled(symbol)
    if name.startswith("__cxa_"):
        return "the chip has no exceptions"
    advice = str(missing("", name.rpartition("::")[2])).partition(": ")[2]
    return f"regsim does not support {name}, or no file defines it" + f": {advice}" * bool(advice)
