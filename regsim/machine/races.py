"""The accesses of a launch to GM."""

from __future__ import annotations

from typing import TYPE_CHECKING

from regsim.arch import pipe_t
from regsim.machine import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import GlobalMemory

#: A flag of `track`: the access is an atomic update.
ATOMIC = 1 << r.REGISTER_SHIFT


class GlobalHistory:
    def track(
        self,
        core: Core,
        memory: GlobalMemory,
        pipe: pipe_t,
        start: int,
        size: int,
        rows: int,
        pitch: int,
        writes: bool,
        flags: int,
    ) -> None:
        """GM accesses are bounded by `Core.access`; their order is not judged."""
