"""Calls that change only timing or tracing on the chip. Their operands are checked, and no result depends on them."""

from regsim.arch import KB, PIPE_FIX, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V, PIPES, pipe_t
from regsim.errors import bad_operand
from regsim.formats import LIMITS, S32, U32
from regsim.lanes.numbers import describe, in_range
from regsim.machine.core import Core
from regsim.machine.unit import UNIT

#: The size of the instruction cache, by the kind of core, and the unit in which it is preloaded.
_INSTRUCTION_CACHE, _PRELOAD_UNIT = {"cube": 32 * KB, "vector": 16 * KB}, 2 * KB


def _require_pipe(core: Core, role: str, pipe: object, *allowed: pipe_t) -> None:
    if not isinstance(pipe, pipe_t) or pipe not in allowed:
        names = ", ".join(each.name for each in allowed)
        raise bad_operand(f"{core.site.name}'s {role} is one of {names}, not {describe(pipe)}")


def Nop(count: int = 1) -> None:
    """Delays the chip by `count` cycles, which orders nothing. Arch 3510 only."""
    UNIT.get().issue("Nop").chip.require(3510, "Nop")
    in_range(count, 0, LIMITS[S32][1], "Nop's count")


def ICachePreLoad(pre_fetch_len: int) -> None:
    """Asks for so many times 2 KB of instructions, less than the cache holds."""
    size = _INSTRUCTION_CACHE[UNIT.get().issue("ICachePreLoad").role.kind]
    in_range(pre_fetch_len, 0, size // _PRELOAD_UNIT - 1, "ICachePreLoad's pre_fetch_len")


def GetICachePreloadStatus() -> int:
    """0, which says that no preload is under way: the emulator has no instruction cache."""
    UNIT.get().issue("GetICachePreloadStatus")
    return 0


def SetNextTaskStart(aiv_pipe: pipe_t = PIPE_MTE3, aic_pipe: pipe_t = PIPE_FIX, force: bool = False) -> None:
    """Lets the next kernel of a SuperKernel start early. Launches of the emulator never overlap."""
    core = UNIT.get().issue("SetNextTaskStart")
    _require_pipe(core, "aiv_pipe", aiv_pipe, PIPE_S, PIPE_V, PIPE_MTE2, PIPE_MTE3)
    _require_pipe(core, "aic_pipe", aic_pipe, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX)
    in_range(force, 0, 1, "SetNextTaskStart's force")


def WaitPreTaskEnd(force: bool = False) -> None:
    """Waits for the previous kernel of a SuperKernel, which in the emulator has always ended."""
    UNIT.get().issue("WaitPreTaskEnd")
    in_range(force, 0, 1, "WaitPreTaskEnd's force")


def MarkStamp(pipe: pipe_t, index: int) -> None:
    """Marks a place for the vendor's profiler. Arch 3510 only."""
    core = UNIT.get().issue("MarkStamp")
    core.chip.require(3510, "MarkStamp")
    _require_pipe(core, "pipe", pipe, *PIPES)
    in_range(index, 0, 255, "MarkStamp's index")


def PrintTimeStamp(desc_id: int) -> None:
    """Prints nothing, as in the vendor's default build."""
    UNIT.get().issue("PrintTimeStamp")
    in_range(desc_id, *LIMITS[U32], "PrintTimeStamp's desc_id")


def MetricsProfStart() -> None:
    """Starts the range that the vendor's profiler measures. `rs.profile()` always covers whole launches."""
    UNIT.get().issue("MetricsProfStart")


def MetricsProfStop() -> None:
    """Ends the range of `MetricsProfStart`."""
    UNIT.get().issue("MetricsProfStop")
