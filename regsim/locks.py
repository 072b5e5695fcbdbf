"""Sections that another thread, a fork or Ctrl-C must not cut in two."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any


def new_lock() -> AbstractContextManager[Any]:
    """A re-entrant lock that a fork waits for, since the child would never see it released."""
    lock = threading.RLock()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)
    return lock


@contextmanager
def holding_back_ctrl_c() -> Iterator[None]:
    """Delivers it afterwards. It would leave an import half done, and LLVM's callbacks would swallow it."""
    handler, held = signal.getsignal(signal.SIGINT), []
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    signal.signal(signal.SIGINT, lambda *caught: held.append(caught))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if held:
            handler(*held[0])
