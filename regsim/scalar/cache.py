"""Control of the scalar cache."""

from typing import Any

from regsim.arch import CACHE_LINE, PIPE_S, Choice, Hardware
from regsim.errors import bad_operand
from regsim.lanes.numbers import as_integer, describe
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.machine.scalar_cache import ScalarCache
from regsim.machine.unit import UNIT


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


def _choice(name: str, kind: Any, given: Any) -> Any:
    """The intrinsics take the enums' numbers as well."""
    if isinstance(given, kind) or type(given) is int and 0 <= given < len(kind):
        return kind(given)
    raise bad_operand(f"{name} takes a {kind.__name__}, not {describe(given)}")


def _flush(core: Core, dst: Any, entire_type: Any, dcci_dst: Any) -> None:
    name = core.site.name
    entire = _choice(name, CacheLine, entire_type) is CacheLine.ENTIRE_DATA_CACHE
    target = _choice(name, DcciDst, dcci_dst)
    if not isinstance(dst, View) and not (entire and (dst is None or type(dst) is int and dst == 0)):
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


def DataCacheCleanAndInvalid(dst: View, *, entire_type: CacheLine, dcci_dst: DcciDst = DcciDst.CACHELINE_OUT) -> None:
    """Writes this core's scalar stores back to GM and drops its cached copies: the line at `dst`, or all lines."""
    _flush(UNIT.get().issue("DataCacheCleanAndInvalid"), dst, entire_type, dcci_dst)


def dcci(dst: View | None, entire_type: CacheLine, dcci_dst: DcciDst = DcciDst.CACHELINE_OUT) -> None:
    """The intrinsic behind `DataCacheCleanAndInvalid`. For the entire cache, `dst` may be None or 0."""
    _flush(UNIT.get().issue("dcci"), dst, entire_type, dcci_dst)


def DataSyncBarrier(arg0: MemDsbT) -> None:
    """Holds all later instructions until the scalar unit's earlier accesses are over. It flushes nothing."""
    core = UNIT.get().issue("DataSyncBarrier")
    _choice("DataSyncBarrier", MemDsbT, arg0)
    core.wait(PIPE_S, core.signal(PIPE_S))


def DataCachePreload(src: View, cache_offset: int) -> None:
    """Brings the line `cache_offset` bytes past `src` into the scalar cache, if it lies in the array."""
    core = UNIT.get().issue("DataCachePreload")
    if not isinstance(src, View) or src.buffer.hardware is not Hardware.GM:
        raise bad_operand(f"DataCachePreload takes a GlobalTensor, not {describe(src)}")
    cache, memory = core.part(ScalarCache), src.buffer.memory
    start = (src.address + as_integer(cache_offset, "cache_offset") - memory.origin) & -CACHE_LINE
    if 0 <= start < memory.size and start not in cache.lines_of(memory):
        cache.fetch(memory, start)
