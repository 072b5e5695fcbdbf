"""Where in the user's program an instruction was issued."""

import ast
import linecache
import os
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from types import CodeType, FrameType
from typing import NamedTuple

from regsim.locks import new_lock

SITE_BITS = 18
_PACKAGE = os.path.dirname(__file__) + os.sep


class Line(NamedTuple):
    filename: str
    lineno: int

    def __str__(self) -> str:
        return f"{self.filename}:{self.lineno}"

    @property
    def text(self) -> str:
        return linecache.getline(self.filename, self.lineno).strip()


class Site(NamedTuple):
    """One instruction at one line. `number` stands for it in shadow memory."""

    number: int
    name: str
    line: Line

    def __str__(self) -> str:
        return f"{self.name} at {self.line}"


NOWHERE = Line("<unknown>", 0)

#: Compiled code has no Python frames, so the compiler and its callbacks name the line here.
PINNED_LINE: ContextVar[Line | None] = ContextVar("pinned_line", default=None)
#: The block index of the running core; None on the host.
CORE_INDEX: ContextVar[int | None] = ContextVar("core_index", default=None)

_numbered = [Site(0, "an instruction", NOWHERE)]
_by_line: dict[tuple[str, Line], Site] = {}
_lock = new_lock()
_parsing = new_lock()


def syntax_tree(text: str) -> ast.Module:
    """One thread at a time: Python 3.11 fails with a `SystemError` when two build trees at once."""
    with _parsing:
        return ast.parse(text)


def is_own(code: CodeType) -> bool:
    """Whether this code belongs to regsim rather than to its user."""
    return code.co_filename.startswith(_PACKAGE)


def users_frames() -> Iterator[FrameType]:
    """The user's frames on the stack, innermost first."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if not is_own(frame.f_code):
            yield frame
        frame = frame.f_back


def current_line() -> Line:
    pinned = PINNED_LINE.get()
    if pinned is not None:
        return pinned
    frame = next(users_frames(), None)
    return NOWHERE if frame is None else Line(frame.f_code.co_filename, frame.f_lineno)


def current_site(name: str) -> Site:
    return site_at(name, current_line())


def site_at(name: str, line: Line) -> Site:
    site = _by_line.get((name, line))
    if site is None:
        with _lock:
            if len(_numbered) == 1 << SITE_BITS:
                return Site(0, name, line)
            site = _by_line[name, line] = Site(len(_numbered), name, line)
            _numbered.append(site)
    return site


def numbered(number: int) -> Site:
    return _numbered[number]
