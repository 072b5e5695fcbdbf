"""Control of the scalar cache."""

from typing import Any

from regsim.arch import CACHE_LINE, EVERY_ARCH, PIPE_S, Choice, Hardware
from regsim.errors import bad_operand
from regsim.formats import U64, int64_t
from regsim.isa import KERNEL, instruction
from regsim.lanes.numbers import describe, in_range
from regsim.machine.pointer import View
from regsim.machine.scalar_cache import ScalarCache
from regsim.state.running import running_core

__all__ = [
    "CacheLine",
    "DataCacheCleanAndInvalid",
    "DataCachePreload",
    "DataSyncBarrier",
    "DcciDst",
    "MemDsbT",
    "cache_line_t",
    "dcci",
    "dcci_dst_t",
    "mem_dsb_t",
]


class CacheLine(Choice):
    """How much of the cache a flush covers."""

    SINGLE_CACHE_LINE = 0
    ENTIRE_DATA_CACHE = 1


class DcciDst(Choice):
    """The memory that a flush is for. `CACHELINE_ALL` and `CACHELINE_OUT` both mean GM."""

    CACHELINE_ALL = 0
    CACHELINE_UB = 1
    CACHELINE_OUT = 2
    CACHELINE_ATOMIC = 3


class MemDsbT(Choice):
    """The accesses that `DataSyncBarrier` waits for."""

    ALL = 0
    DDR = 1
    UB = 2
    SEQ = 3


cache_line_t, dcci_dst_t, mem_dsb_t = CacheLine, DcciDst, MemDsbT


def _choice(kind: Any, given: Any, what: str) -> Any:
    """The intrinsics take the enums' numbers as well."""
    return given if isinstance(given, kind) else kind(in_range(given, 0, len(kind) - 1, what))


def _flush(name: str, dst: View | int | None, entire_type: CacheLine | int, dcci_dst: DcciDst | int) -> None:
    core = running_core()
    entire = _choice(CacheLine, entire_type, f"entire_type of {name}") is CacheLine.ENTIRE_DATA_CACHE
    target = _choice(DcciDst, dcci_dst, f"dcci_dst of {name}")
    if not isinstance(dst, View) and not (entire and not dst):
        raise bad_operand(f"{name} takes a tensor or a pointer, not {describe(dst)}")
    # Scalar accesses to UB, and atomics, go past the cache.
    if target in (DcciDst.CACHELINE_UB, DcciDst.CACHELINE_ATOMIC):
        return
    if entire:
        core.part(ScalarCache).flush()
    elif isinstance(dst, View) and dst.buffer.hardware is Hardware.GM:
        memory = dst.buffer.memory
        core.part(ScalarCache).flush(memory, (dst.address - memory.origin) & -CACHE_LINE)
    core.wait(PIPE_S, core.signal(PIPE_S))


@instruction(KERNEL, templates="T entire_type dcci_dst", only_on=EVERY_ARCH)
def DataCacheCleanAndInvalid(
    dst: View | int | None, *, entire_type: CacheLine | int, dcci_dst: DcciDst | int = DcciDst.CACHELINE_OUT
) -> None:
    """Writes this core's scalar stores back to GM and drops its cached copies: the line at `dst`, or all lines."""
    _flush("DataCacheCleanAndInvalid", dst, entire_type, dcci_dst)


@instruction(KERNEL, only_on=EVERY_ARCH)
def dcci(dst: View | int | None, entire_type: CacheLine | int, dcci_dst: DcciDst | int = DcciDst.CACHELINE_OUT) -> None:
    """The intrinsic behind `DataCacheCleanAndInvalid`. For the entire cache, `dst` may be None or 0."""
    _flush("dcci", dst, entire_type, dcci_dst)


@instruction(KERNEL, templates="arg0", only_on=EVERY_ARCH)
def DataSyncBarrier(arg0: MemDsbT | int) -> None:
    """Holds all later instructions until the scalar unit's earlier accesses are over. It flushes nothing."""
    core = running_core()
    _choice(MemDsbT, arg0, "arg0 of DataSyncBarrier")
    core.wait(PIPE_S, core.signal(PIPE_S))


@instruction(KERNEL, templates="T", types=(U64,), typed="src", only_on=EVERY_ARCH)
def DataCachePreload(src: View, cache_offset: int64_t) -> None:
    """Brings the line `cache_offset` bytes past `src` into the scalar cache, if it lies in the array."""
    if src.buffer.hardware is not Hardware.GM:
        raise bad_operand(f"DataCachePreload takes a GlobalTensor, not {describe(src)}")
    cache, memory = running_core().part(ScalarCache), src.buffer.memory
    start = (src.address + cache_offset - memory.origin) & -CACHE_LINE
    if 0 <= start < memory.size and start not in cache.lines_of(memory):
        cache.fetch(memory, start)
