"""Where in the user's program an instruction was issued."""

import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from types import CodeType, FrameType, TracebackType
from typing import NamedTuple

from regsim.locks import new_lock

SITE_BITS = 18
#: Python runs these in frames of their own, though they are no calls in the program's text.
COMPREHENSIONS = frozenset({"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"})
_PACKAGE = os.path.dirname(__file__) + os.sep


class Line(NamedTuple):
    filename: str
    lineno: int

    def __str__(self) -> str:
        return f"{self.filename}:{self.lineno}"

    @property
    def text(self) -> str:
        return linecache.getline(self.filename, self.lineno).strip()

    @property
    def callers(self) -> tuple["Line", ...]:
        """For a line of a helper: the calls that led there, innermost first. They take no part in `==`."""
        return ()

    def called_from(self, callers: tuple["Line", ...]) -> "Line":
        return _HelperLine(self.filename, self.lineno, self.callers + callers) if callers else self


class _HelperLine(Line):
    callers: tuple[Line, ...] = ()

    def __new__(cls, filename: str, lineno: int, callers: tuple[Line, ...] = ()) -> "_HelperLine":
        line = super().__new__(cls, filename, lineno)
        line.callers = callers
        return line


class Site(NamedTuple):
    """One instruction at one line, reached by one chain of calls. `number` stands for it in shadow memory."""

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
#: For Python that the C++ front end has written: by its file name, the C++ line that each of its lines stands for.
SOURCE_MAPS: dict[str, Sequence[Line]] = {}
#: By the name of a file that is not Python: what turns the text of a report into that language's spelling.
SPELLINGS: dict[str, Callable[[str], str]] = {}

_numbered = [Site(0, "an instruction", NOWHERE)]
_by_line: dict[tuple[str, Line, tuple[Line, ...]], Site] = {}
_lock = new_lock()


def is_own(code: CodeType) -> bool:
    """Whether this code belongs to regsim rather than to its user."""
    return code.co_filename.startswith(_PACKAGE)


def is_generated(code: CodeType) -> bool:
    """Whether this code stands for C++. The rules that make Python act as C++ does are not for it."""
    return code.co_filename in SOURCE_MAPS


def users_line(filename: str, lineno: int) -> Line:
    """The line that reports show for a line of Python."""
    return SOURCE_MAPS[filename][lineno - 1] if filename in SOURCE_MAPS else Line(filename, lineno)


def spelled(line: Line, text: str) -> str:
    """A part of a report about this line."""
    return SPELLINGS[line.filename](text) if line.filename in SPELLINGS else text


def users_frames(frame: FrameType | None = None) -> Iterator[FrameType]:
    """The user's frames on the stack, from `frame` or from here, innermost first."""
    frame = frame or sys._getframe(1)
    while frame is not None:
        if not is_own(frame.f_code):
            yield frame
        frame = frame.f_back


def users_traceback(trace: TracebackType | None) -> list[tuple[FrameType, int]]:
    """The user's frames in a traceback, with their line numbers, outermost first."""
    return [each for each in traceback.walk_tb(trace) if not is_own(each[0].f_code)]


def running_calls() -> list[FrameType]:
    """The user's innermost frame, and its callers up to the function that regsim started, if it started one."""
    frames, frame = [], next(users_frames(), None)
    while frame is not None and not is_own(frame.f_code):
        frames.append(frame)
        frame = frame.f_back
    return frames[:1] if frame is None else frames


def line_of(calls: Iterable[tuple[FrameType, int]]) -> Line:
    """The line of the first frame, called from those of the others."""
    lines, is_call = list[Line](), True
    for frame, lineno in calls:
        if is_call:
            line = users_line(frame.f_code.co_filename, lineno)
            lines += Line(*line), *line.callers
        is_call = frame.f_code.co_name not in COMPREHENSIONS
    return lines[0].called_from(tuple(lines[1:])) if lines else NOWHERE


def current_line() -> Line:
    return PINNED_LINE.get() or line_of([(frame, frame.f_lineno) for frame in running_calls()])


def current_site(name: str) -> Site:
    return site_at(name, current_line())


def site_at(name: str, line: Line) -> Site:
    site = _by_line.get(key := (name, line, line.callers))
    if site is None:
        with _lock:
            if len(_numbered) == 1 << SITE_BITS:
                return Site(0, name, line)
            site = _by_line[key] = Site(len(_numbered), name, line)
            _numbered.append(site)
    return site


def numbered(number: int) -> Site:
    return _numbered[number]
