"""The core that is running."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regsim.machine.core import Core

#: The core on which the current unit runs.
CORE: ContextVar[Core | None] = ContextVar("core", default=None)
#: For code that runs only under a core: a checker, or the body of an instruction that the binder has issued.
running_core: Callable[[], Core] = CORE.get  # type: ignore[assignment]
