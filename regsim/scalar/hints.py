"""Calls that change only timing or tracing on the chip. Their operands are checked, and no result depends on them."""

from typing import Annotated

from regsim.arch import EVERY_ARCH, KB, PIPE_FIX, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPE_V, PIPES, pipe_t
from regsim.errors import bad_operand
from regsim.formats import LIMITS, S32, uint32_t
from regsim.isa import KERNEL, Within, instruction
from regsim.lanes.numbers import in_range
from regsim.state.running import running_core

__all__ = [
    "GetICachePreloadStatus",
    "ICachePreLoad",
    "MarkStamp",
    "MetricsProfStart",
    "MetricsProfStop",
    "Nop",
    "PrintTimeStamp",
    "SetNextTaskStart",
    "WaitPreTaskEnd",
]

#: The size of the instruction cache, by the kind of core, and the unit in which it is preloaded.
_INSTRUCTION_CACHE, _PRELOAD_UNIT = {"cube": 32 * KB, "vector": 16 * KB}, 2 * KB


def _require_pipe(what: str, pipe: pipe_t, *allowed: pipe_t) -> None:
    if pipe not in allowed:
        raise bad_operand(f"{what} is one of {', '.join(each.name for each in allowed)}, not {pipe.name}")


@instruction(KERNEL, templates="count", only_on=(3510,))
def Nop(count: Annotated[int, Within(0, LIMITS[S32][1])] = 1) -> None:
    """Delays the chip by `count` cycles, which orders nothing."""


@instruction(KERNEL)
def ICachePreLoad(pre_fetch_len: int) -> None:
    """Asks for so many times 2 KB of instructions, less than the cache holds."""
    size = _INSTRUCTION_CACHE[running_core().role.kind]
    in_range(pre_fetch_len, 0, size // _PRELOAD_UNIT - 1, "pre_fetch_len of ICachePreLoad")


@instruction(KERNEL)
def GetICachePreloadStatus() -> int:
    """0, which says that no preload is under way: the emulator has no instruction cache."""
    return 0


@instruction(KERNEL, templates="aiv_pipe aic_pipe force")
def SetNextTaskStart(aiv_pipe: pipe_t = PIPE_MTE3, aic_pipe: pipe_t = PIPE_FIX, force: bool = False) -> None:
    """Lets the next kernel of a SuperKernel start early. Launches of the emulator never overlap."""
    _require_pipe("aiv_pipe of SetNextTaskStart", aiv_pipe, PIPE_S, PIPE_V, PIPE_MTE2, PIPE_MTE3)
    _require_pipe("aic_pipe of SetNextTaskStart", aic_pipe, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX)


@instruction(KERNEL, templates="force")
def WaitPreTaskEnd(force: bool = False) -> None:
    """Waits for the previous kernel of a SuperKernel, which in the emulator has always ended."""


@instruction(KERNEL, templates="pipe", only_on=(3510,))
def MarkStamp(pipe: pipe_t, index: Annotated[int, Within(0, 255)]) -> None:
    """Marks a place for the vendor's profiler."""
    _require_pipe("pipe of MarkStamp", pipe, *PIPES)


@instruction(KERNEL, only_on=EVERY_ARCH)
def PrintTimeStamp(desc_id: uint32_t) -> None:
    """Prints nothing, as in the vendor's default build."""


@instruction(KERNEL)
def MetricsProfStart() -> None:
    """Starts the range that the vendor's profiler measures. `rs.profile()` always covers whole launches."""


@instruction(KERNEL)
def MetricsProfStop() -> None:
    """Ends the range of `MetricsProfStart`."""
