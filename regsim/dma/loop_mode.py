"""Loop mode: two more loops around every copy between GM and UB, until they are reset."""

from collections.abc import Iterator

from regsim.arch import BLOCK
from regsim.dma.nested import Loop, require_inside, shifted
from regsim.dma.params import U21_MAX, U40_MAX, DataCopyMVType, LoopModeParams
from regsim.dma.routes import Route
from regsim.errors import KernelError, bad_operand
from regsim.isa import KERNEL, Braced, instruction, struct
from regsim.lanes.numbers import in_range
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.machine.sticky_modes import warn_left_on
from regsim.machine.unit import current_core
from regsim.sites import Site

__all__ = ["ResetLoopModePara", "SetLoopModePara"]


class LoopMode:
    """A part of the core only while a loop mode is set, so that other copies test one key."""

    def __init__(self, core: Core) -> None:
        self._is_checked = core.checks
        self.loops: dict[DataCopyMVType | None, tuple[Loop, Loop, Site]] = {}

    def reinitialise(self) -> None:
        self.loops.clear()

    def finish(self) -> None:
        for _, _, site in self.loops.values() if self._is_checked else ():
            warn_left_on("the loop mode", "ResetLoopModePara", site)


def _reset(core: Core, direction: DataCopyMVType) -> None:
    loops = core.part(LoopMode).loops
    loops.pop(direction, None)
    if not loops:
        del core.parts[LoopMode]


@instruction(KERNEL, only_on=(3510,))
def SetLoopModePara(loop_params: Braced[LoopModeParams], type: DataCopyMVType) -> None:
    """Repeats each later `DataCopy` and `DataCopyPad` of one direction in two loops, until `ResetLoopModePara`."""
    core = current_core("SetLoopModePara")
    params = struct(loop_params, LoopModeParams, "loop_params")
    ub_side = "dst" if type is DataCopyMVType.OUT_TO_UB else "src"

    def stride(level: int, side: str) -> int:
        name = f"loop{level}_{side}_stride"
        value = in_range(getattr(params, name), 0, U21_MAX if side == ub_side else U40_MAX, name)
        if side == ub_side and value % BLOCK:
            raise bad_operand(f"{name} is {value} bytes, but a stride in UB is a multiple of {BLOCK}")
        return value

    inner = in_range(params.loop1_size, 0, U21_MAX, "loop1_size"), stride(1, "dst"), stride(1, "src")
    outer = in_range(params.loop2_size, 0, U21_MAX, "loop2_size"), stride(2, "dst"), stride(2, "src")
    core.part(LoopMode).loops[type] = inner, outer, core.site
    if inner[0] == outer[0] == 1:  # which is just what ResetLoopModePara sets
        _reset(core, type)


@instruction(KERNEL, only_on=(3510,))
def ResetLoopModePara(type: DataCopyMVType) -> None:
    """Ends the loop mode of one direction."""
    _reset(current_core("ResetLoopModePara"), type)


def turns(
    core: Core, route: Route, dst: View, src: View, written: int, rows: int, dst_pitch: int
) -> Iterator[tuple[View, View]]:
    """The operands of each turn of a copy that writes `rows` runs of `written` bytes."""
    if route.direction not in core.parts[LoopMode].loops:
        yield dst, src
        return
    inner, outer, _ = core.parts[LoopMode].loops[route.direction]
    if not (inner[0] and outer[0]):
        return
    require_inside(core, dst, written, [(rows, dst_pitch), inner[:2], outer[:2]], True)
    for j in range(outer[0]):
        for i in range(inner[0]):
            yield shifted(dst, j * outer[1] + i * inner[1]), shifted(src, j * outer[2] + i * inner[2])


def refuse_loop_mode(core: Core, route: Route) -> None:
    """For the forms that the vendor's library builds from many copies, each of which the loops would repeat."""
    if LoopMode in core.parts and route.direction in core.parts[LoopMode].loops:
        notes = [("it was set here", core.parts[LoopMode].loops[route.direction][2].line)]
        message = f"this form of {core.site.name} cannot run in loop mode"
        raise KernelError("bad-operand", message, notes=notes, fix="call ResetLoopModePara first")
