"""Options, set for a thread by `config` and by default through the environment."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import ContextDecorator
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple

from regsim.arch import CHIPS
from regsim.errors import CODES, KernelError, Note, UsageError
from regsim.sites import CORE_INDEX, Line

_TRUTH = {"1": True, "true": True, "on": True, "yes": True, "0": False, "false": False, "off": False, "no": False}
_CHOICES: dict[str, tuple[Any, ...]] = {"arch": tuple(CHIPS), "engine": ("jit", "python"), "checks": (True, False)}
_IGNORE_COMMENT = re.compile(r"(?:#|//|/\*)\s*regsim:\s*ignore\[([^\]]*)\]")


class Options(NamedTuple):
    arch: int = 3510
    engine: str = "jit"
    checks: bool = True
    ignore: frozenset[str] = frozenset()


#: Those of each open `config`, the innermost last.
_STACK: ContextVar[tuple[Options, ...]] = ContextVar("options", default=())


def _validated(name: str, value: Any, label: str) -> Any:
    if name == "ignore":
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise UsageError(f"{label} takes a set of codes, such as {{'uninitialized'}}, not {value!r}")
        codes = list(value)
        for code in codes:
            if not isinstance(code, str) or code not in CODES:
                raise UsageError(f"{label}: {code!r} is not a code; the codes are {', '.join(CODES)}")
        return frozenset(codes)
    for choice in _CHOICES[name]:
        if isinstance(value, type(choice)) and value == choice:
            return choice
    raise UsageError(f"{label} is {' or '.join(map(repr, _CHOICES[name]))}, not {value!r}")


@cache
def _defaults() -> Options:
    parsers: dict[str, Any] = {
        "arch": lambda text: int(text) if text.isdecimal() else text,
        "engine": str,
        "checks": lambda text: _TRUTH.get(text.lower(), text),
        "ignore": lambda text: text.replace(",", " ").split(),
    }
    values = {}
    for name, parse in parsers.items():
        variable = f"REGSIM_{name.upper()}"
        if text := os.environ.get(variable, "").strip():
            values[name] = _validated(name, parse(text), variable)
    return Options(**values)


def options() -> Options:
    stack = _STACK.get()
    return stack[-1] if stack else _defaults()


class _Changes(ContextDecorator):
    def __init__(self, changes: dict[str, Any]) -> None:
        self._changes, self._is_used = changes, False

    def __call__(self, function: Any) -> Any:
        self._is_used = True
        return super().__call__(function)

    def __enter__(self) -> None:
        self._is_used, old = True, options()
        new = old._replace(**self._changes)
        if CORE_INDEX.get() is not None and (new.arch, new.checks) != (old.arch, old.checks):
            raise UsageError("arch and checks cannot change inside a kernel; set them around the launch")
        _STACK.set((*_STACK.get(), new))

    def __exit__(self, *_: object) -> None:
        _STACK.set(_STACK.get()[:-1])

    def __del__(self) -> None:
        if not self._is_used:
            warnings.warn("rs.config(...) does nothing without `with`; REGSIM_* variables set defaults", stacklevel=2)


def config(
    *,
    arch: int | None = None,
    engine: str | None = None,
    checks: bool | None = None,
    ignore: Iterable[str] | None = None,
) -> _Changes:
    """Sets options for the calling thread, inside a `with` block. Those not given keep their values.

    `arch` is 3510 or 2201, `engine` is "jit" or "python", `checks=False` drops the tracking, and
    `ignore` is the set of codes not to report.
    """
    given = {"arch": arch, "engine": engine, "checks": checks, "ignore": ignore}
    return _Changes({name: _validated(name, value, name) for name, value in given.items() if value is not None})


def is_reported(code: str) -> bool:
    """Whether a fault that the emulator could run past is to be raised."""
    current = options()
    # The chip itself traps on a misaligned access, so that stays an error without the tracking.
    return code not in current.ignore and (current.checks or code == "misaligned")


def _ignored_at(line: Line) -> frozenset[str]:
    codes = " ".join(_IGNORE_COMMENT.findall(line.text)).replace(",", " ").split()
    return _validated("ignore", codes, f"the comment at {line}")


def raise_unless_ignored(error: KernelError) -> None:
    """Raises a fault that the emulator could run past, unless an option or a comment on one of its lines ignores it."""
    if is_reported(error.code) and not any(error.code in _ignored_at(line) for line in error.lines):
        raise error


def report(code: str, message: str, *, line: Line | None = None, notes: Sequence[Note] = (), fix: str = "") -> None:
    """`raise_unless_ignored`, for a fault that has not been made yet."""
    if is_reported(code):
        raise_unless_ignored(KernelError(code, message, line=line, notes=notes, fix=fix))
