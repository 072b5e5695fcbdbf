"""Tells an observer when a vector function that runs as Python starts a loop, as compiled code does by itself."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from regsim.compiler.python.programs import program_of
from regsim.sites import Line, is_own, users_line


@contextmanager
def reporting_loop_starts(report: Callable[[Line], None]) -> Iterator[None]:
    """A loop starts when its first line is reached from a line outside it. A debugger's own tracing waits meanwhile."""

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        if is_own(frame.f_code):
            return None
        loops = program_of(frame.f_code, frame.f_globals).loops
        heads, previous = {each.line.lineno: each for each in loops if each.stays_a_loop}, 0

        def step(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal previous
            if event == "line":
                if (loop := heads.get(frame.f_lineno)) and previous not in loop.lines:
                    report(users_line(*loop.line))
                previous = frame.f_lineno
            return step

        return step if heads else None

    outer = sys.gettrace()
    sys.settrace(enter)
    try:
        yield
    finally:
        sys.settrace(outer)
