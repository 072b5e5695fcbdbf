"""Modes that outlast a kernel on the chip, so that a kernel has to switch them off before it returns."""

from regsim.errors import warn
from regsim.machine.core import Core
from regsim.sites import Site
from regsim.state.ctrl import Ctrl

#: CTRL[8:6], which is 0 unless copies to GM are atomic.
ATOMIC_TYPE_BITS = 7 << 6


class _AtomicMode:
    def __init__(self, core: Core) -> None:
        self._core, self.site = core, core.site

    def finish(self) -> None:
        if self._core.checks and self._core.ctrl & ATOMIC_TYPE_BITS:
            warn_left_on("the atomic mode", "SetAtomicNone (DisableDmaAtomic)", self.site)


def warn_left_on(mode: str, remedy: str, site: Site) -> None:
    message = f"{mode} that {site.name} set is still on when the block ends, so on the chip it changes the copies"
    warn(f"{message} of whatever runs next on this core; call {remedy} first", site.line)


def write_ctrl(core: Core, value: int) -> None:
    """Sets CTRL for the running instruction, and remembers its line if it chooses an atomic mode."""
    if value & ~core.ctrl & ATOMIC_TYPE_BITS:
        core.part(_AtomicMode).site = core.site
    core.ctrl = Ctrl(value)
