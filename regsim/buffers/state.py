"""`InitSocState`, which returns a core's sticky settings to their defaults."""

from regsim.arch import EVERY_ARCH
from regsim.isa import KERNEL, instruction
from regsim.machine.core import Core
from regsim.state.ctrl import DEFAULT_CTRL, Ctrl
from regsim.state.running import running_core

__all__ = ["InitSocState"]

#: The CTRL bits that survive, by arch: on 3510 the float saturation bit, elsewhere all but the atomic mode.
_KEPT_BITS = {3510: 1 << 48, 2201: ~(0b11111 << 6), 3002: ~(0b11111 << 6)}


def reinitialise(core: Core) -> None:
    """A part of the core joins in by having a method `reinitialise`."""
    kept = _KEPT_BITS[core.chip.arch]
    if core.ctrl is not DEFAULT_CTRL:
        core.ctrl = Ctrl(core.ctrl & kept | DEFAULT_CTRL & ~kept)
    core.record.mask_mode, core.record.mask_low, core.record.mask_high = 0, -1, -1
    for part in core.parts.values():
        if hasattr(part, "reinitialise"):
            part.reinitialise()


@instruction(KERNEL, only_on=EVERY_ARCH)
def InitSocState() -> None:
    """Resets the vector mask and the atomic mode; on 3510 also loop mode, and CTRL but for bit 48."""
    reinitialise(running_core())
