"""Options, set for a thread by `config` and by default through the environment."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import ContextDecorator
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, NamedTuple

from regsim.arch import CHIPS
from regsim.errors import CODES, KernelError, Note, UsageError
from regsim.sites import CORE_INDEX, Line

_TRUTH = {"1": True, "true": True, "on": True, "yes": True, "0": False, "false": False, "off": False, "no": False}
_CHOICES: dict[str, tuple[Any, ...]] = {"arch": tuple(CHIPS), "engine": ("jit", "python"), "checks": (True, False)}
#: String literals are matched first, so that their text is not taken for a comment.
_IGNORE_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|regsim:\s*ignore\[([^\]]*)\]""")


class Options(NamedTuple):
    arch: int = 3510
    engine: str = "jit"
    checks: bool = True
    ignore: frozenset[str] = frozenset()


Changes = tuple[tuple[str, Any], ...]
#: What each open `config` and those around it have set, the innermost last.
_STACK: ContextVar[tuple[Changes, ...]] = ContextVar("options", default=((),))
_VARIABLES = {name: f"REGSIM_{name.upper()}" for name in Options._fields}
# A program may set a variable at any time. Looking through `os.environ` would add a fifth to a short call.
_environment: dict[Any, Any] = vars(os.environ)["_data"]
_ARCH, _ENGINE, _CHECKS, _IGNORE = map(os.environ.encodekey, _VARIABLES.values())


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


@lru_cache(maxsize=256)
def _resolved(changes: Changes, *variables: object) -> Options:
    """`variables` make the cache see a change in the environment."""
    parsers: dict[str, Any] = {
        "arch": lambda text: int(text) if text.isdecimal() else text,
        "engine": str,
        "checks": lambda text: _TRUTH.get(text.lower(), text),
        "ignore": lambda text: text.replace(",", " ").split(),
    }
    values = dict(changes)
    for name, variable in _VARIABLES.items():
        if name not in values and (text := os.environ.get(variable, "").strip()):
            values[name] = _validated(name, parsers[name](text), variable)
    return Options(**values)


def options() -> Options:
    value = _environment.get
    return _resolved(_STACK.get()[-1], value(_ARCH), value(_ENGINE), value(_CHECKS), value(_IGNORE))


class _Config(ContextDecorator):
    def __init__(self, changes: dict[str, Any]) -> None:
        self._changes, self._is_used = changes, False

    def __call__(self, function: Any) -> Any:
        self._is_used = True
        return super().__call__(function)

    def __enter__(self) -> None:
        self._is_used = True
        fixed = {"arch", "checks"} & self._changes.keys() if CORE_INDEX.get() is not None else ()
        if any(getattr(options(), name) != self._changes[name] for name in fixed):
            raise UsageError("arch and checks cannot change inside a kernel; set them around the launch")
        stack = _STACK.get()
        _STACK.set((*stack, tuple((dict(stack[-1]) | self._changes).items())))

    def __exit__(self, *_: object) -> None:
        _STACK.set(_STACK.get()[:-1])

    def __repr__(self) -> str:
        """A notebook shows this, and keeps the object from being deleted."""
        return "<rs.config(...) does nothing without `with`; rs.set_config(...) sets the defaults>"

    def __del__(self) -> None:
        if not self._is_used:
            warnings.warn(repr(self)[1:-1], stacklevel=2)


def _given(**values: Any) -> dict[str, Any]:
    return {name: _validated(name, value, name) for name, value in values.items() if value is not None}


def config(
    *,
    arch: int | None = None,
    engine: str | None = None,
    checks: bool | None = None,
    ignore: Iterable[str] | None = None,
) -> _Config:
    """Sets options for the calling thread, inside a `with` block. Those not given keep their values.

    `arch` is 3510, 2201 or 3002, `engine` is "jit" or "python", `checks=False` drops the tracking, and
    `ignore` is the set of codes not to report.
    """
    return _Config(_given(arch=arch, engine=engine, checks=checks, ignore=ignore))


def set_config(
    *,
    arch: int | None = None,
    engine: str | None = None,
    checks: bool | None = None,
    ignore: Iterable[str] | None = None,
) -> None:
    """Sets the defaults of the options of `config`, for a notebook or a whole script. Those not given stay.

    It sets the `REGSIM_*` variables, so the defaults also reach other threads and new child processes.
    """
    if CORE_INDEX.get() is not None:
        raise UsageError("set_config is for the host; inside a kernel, use `with rs.config(ignore=...)`")
    for name, value in _given(arch=arch, engine=engine, checks=checks, ignore=ignore).items():
        os.environ[_VARIABLES[name]] = ",".join(sorted(value)) if name == "ignore" else str(value)


def is_reported(code: str) -> bool:
    """Whether a fault that the emulator could run past is to be raised."""
    current = options()
    # The chip itself traps on a misaligned access, so that stays an error without the tracking.
    return code not in current.ignore and (current.checks or code == "misaligned")


def _ignored_at(line: Line) -> frozenset[str]:
    codes = " ".join(_IGNORE_COMMENT.findall(line.text)).replace(",", " ").split()
    return _validated("ignore", codes, f"the comment at {line}")


def is_ignored_by_name(error: KernelError) -> bool:
    """Whether `ignore`, or a comment on one of its lines, names a fault's code."""
    return error.code in options().ignore or any(error.code in _ignored_at(line) for line in error.lines)


def is_ignored(error: KernelError) -> bool:
    """For a fault that the emulator could run past."""
    return not is_reported(error.code) or is_ignored_by_name(error)


#: True while a check runs whose fault is kept for later, so that it has to be raised.
HOLDS_FAULTS = ContextVar("holds_faults", default=False)
_listener: Callable[[KernelError], bool] | None = None


def keep_going(listener: Callable[[KernelError], bool] | None) -> None:
    """In every thread, a fault that the emulator can run past goes to `listener`, which says whether to do so."""
    global _listener
    _listener = listener


def goes_past(error: KernelError) -> bool:
    """Whether the fault has been handed to the listener of `keep_going`, and is not to be raised."""
    return _listener is not None and not HOLDS_FAULTS.get() and _listener(error)


def raise_unless_ignored(error: KernelError) -> None:
    try:
        if not is_ignored(error) and not goes_past(error):
            raise error
    finally:
        del error  # its traceback holds this frame, and the cycle would keep the launch's arrays


def report(code: str, message: str, *, line: Line | None = None, notes: Sequence[Note] = (), fix: str = "") -> None:
    """`raise_unless_ignored`, for a fault that has not been made yet."""
    if is_reported(code):
        raise_unless_ignored(KernelError(code, message, line=line, notes=notes, fix=fix))
