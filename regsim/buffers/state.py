"""`InitSocState`, which returns a core's sticky settings to their defaults."""

from regsim.machine import records as r
from regsim.machine.core import Core
from regsim.machine.ctrl import DEFAULT_CTRL, Ctrl
from regsim.machine.unit import UNIT

#: The CTRL bits that survive, by arch: on 3510 the float saturation bit, on 2201 all but the atomic mode.
_KEPT_BITS = {3510: 1 << 48, 2201: ~(0b11111 << 6)}


def reinitialise(core: Core) -> None:
    """A part of the core joins in by having a method `reinitialise`."""
    kept = _KEPT_BITS[core.chip.arch]
    core.ctrl = Ctrl(core.ctrl & kept | DEFAULT_CTRL & ~kept)
    for offset, value in ((r.MASK_MODE, 0), (r.MASK_LOW, -1), (r.MASK_HIGH, -1)):
        core.words[offset // r.WORD] = value
    for part in core.parts.values():
        if hasattr(part, "reinitialise"):
            part.reinitialise()


def InitSocState() -> None:
    """Resets the vector mask and the atomic mode; on 3510 also loop mode, and CTRL but for bit 48."""
    reinitialise(UNIT.get().issue("InitSocState"))
