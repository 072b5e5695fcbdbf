"""Shows on a terminal that a long compilation is still running."""

import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

#: Seconds before anything is shown, and between two updates.
PATIENCE, INTERVAL = 2.0, 0.5
_ERASE = "\r\x1b[K"


def _show(what: str, stop: threading.Event) -> None:
    start = time.monotonic()
    if stop.wait(PATIENCE):
        return
    while True:
        text = "".join(each if each.isprintable() else "?" for each in f"regsim: compiling {what}")
        width = shutil.get_terminal_size().columns - 10
        print(f"{_ERASE}{text[:width]}, {time.monotonic() - start:.0f} s", end="", file=sys.stderr, flush=True)
        if stop.wait(INTERVAL):
            print(_ERASE, end="", file=sys.stderr, flush=True)
            return


@contextmanager
def compiling(what: str) -> Iterator[None]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    stop = threading.Event()
    watcher = threading.Thread(target=_show, args=(what, stop), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()
