"""Shows how far a long launch has got. A thread looks at the stack now and then, so the launch itself pays nothing."""

import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TextIO

from regsim.launch.thread_interpreter import InterpretedThread
from regsim.launch.threads import SimtFunction
from regsim.machine.scheduler import Launch
from regsim.profiling.summary import place
from regsim.sites import is_own, users_line

#: Seconds that a launch runs before it is shown, and between two looks.
PATIENCE, INTERVAL = 2.0, 0.25
_ERASE = "\r\x1b[K"


def _running(frame: FrameType | None) -> tuple[object, str] | None:
    """What stands for the launch or host call on this stack, and where it has got."""
    call, line, block = None, None, ""
    while frame is not None:
        if not is_own(frame.f_code):
            line = line or users_line(frame.f_code.co_filename, frame.f_lineno)
        elif frame.f_code is Launch._run_block.__code__:
            # A core's stack ends here, since it is a greenlet.
            call, role = frame.f_locals["self"], frame.f_locals["role"]
            number = role.group if call.kind == "mix" else role.index
            block = f"block {number + 1:,} of {call.blocks:,}, "
            break
        elif frame.f_code in (InterpretedThread.run.__code__, InterpretedThread._thread.__code__):
            # Each thread of the python engine has a stack of its own.
            call = frame.f_locals["self"]
            break
        elif frame.f_code is SimtFunction._run.__code__ and (running := frame.f_locals["block"]).core is None:
            # The blocks of a grid have a stack of their own too, with none of the user's frames.
            call, code = running.grid, frame.f_locals["self"].__wrapped__.__code__
            block = f"block {running.state.block + 1:,} of {call.end:,}, "
            line = line or users_line(code.co_filename, code.co_firstlineno)
            break
        elif frame.f_globals.get("__name__", "").startswith("regsim.launch."):
            call = frame
        frame = frame.f_back
    return None if call is None else (call, block + (place(line) if line else "starting"))


class _Status:
    """The last line of the terminal."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal, self._is_shown = terminal, False
        self.lock = threading.RLock()
        #: Whether the script has written part of a line, which must not be erased.
        self.is_blocked = False

    def show(self, text: str) -> None:
        with self.lock:
            if (text or self._is_shown) and not self.is_blocked:
                printable = "".join(each if each.isprintable() else "?" for each in text)
                self._terminal.write(_ERASE + printable[: shutil.get_terminal_size().columns - 1])
                self._terminal.flush()
                self._is_shown = bool(text)


class _Sharing:
    """A stream to the same terminal, which erases the status before it writes."""

    def __init__(self, stream: TextIO, status: _Status) -> None:
        self._stream, self._status = stream, status

    def write(self, text: str) -> int:
        with self._status.lock:
            if text:
                self._status.show("")
                self._status.is_blocked = not text.endswith("\n")
            return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _watch(thread: int, status: _Status, stop: threading.Event) -> None:
    watched, since = None, 0.0
    while not stop.wait(INTERVAL):
        call, where = _running(sys._current_frames().get(thread)) or (None, "")
        if call is not watched:
            watched, since = call, time.monotonic()
        elapsed = time.monotonic() - since
        status.show(f"regsim: {where}, {elapsed:.0f} s" if call is not None and elapsed >= PATIENCE else "")


@contextmanager
def progress_on_terminal() -> Iterator[None]:
    streams = sys.stdout, sys.stderr
    if not sys.stderr.isatty():
        yield
        return
    status, stop = _Status(sys.stderr), threading.Event()
    watcher = threading.Thread(target=_watch, args=(threading.get_ident(), status, stop), daemon=True)
    sys.stdout, sys.stderr = (_Sharing(each, status) if each.isatty() else each for each in streams)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()
        status.show("")
        sys.stdout, sys.stderr = streams
