"""A thread's place in its block and grid."""

from dataclasses import dataclass
from typing import NamedTuple

from regsim.arch import MAX_BLOCKS
from regsim.isa import THREAD, instruction
from regsim.lanes.numbers import from_word, same_handle
from regsim.machine.simt.unit import thread_unit
from regsim.state import threads as s
from regsim.state.threads import AT

__all__ = [
    "warpSize", "dim3", "threadIdx", "blockIdx", "blockDim", "gridDim", "laneid", "lanemask_eq", "lanemask_lt",
    "lanemask_le", "lanemask_gt", "lanemask_ge", "clock",
]  # fmt: skip

warpSize = s.WARP
_ALL_LANES = (1 << s.WARP) - 1
#: Where the state has each extent, and its greatest value.
_EXTENTS = {"blockDim": (AT.block_dim, s.MOST_THREADS), "gridDim": (AT.grid_dim, MAX_BLOCKS)}


class dim3(NamedTuple):
    """The extent of a block or a grid."""

    x: int = 1
    y: int = 1
    z: int = 1


@dataclass(frozen=True, eq=False)
class BuiltInVariable:
    """Has an `x`, a `y` and a `z` inside a SIMT function."""

    name: str

    @property
    def description(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        return same_handle(self, other, f"use {self.name}.x")

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<{self.name}, which has .x, .y and .z>"

    def axis(self, axis: int) -> int:
        unit = thread_unit(self.name)
        if self.name == "threadIdx":
            return unit.coordinate(axis)
        if self.name == "blockIdx":
            return unit.block_index(axis)
        offset, high = _EXTENTS[self.name]
        return unit.extent(offset + axis * s.WORD, high)

    @property
    def x(self) -> int:
        return self.axis(0)

    @property
    def y(self) -> int:
        return self.axis(1)

    @property
    def z(self) -> int:
        return self.axis(2)


threadIdx, blockIdx, blockDim, gridDim = map(BuiltInVariable, ("threadIdx", "blockIdx", *_EXTENTS))


@instruction(THREAD)
def laneid() -> int:
    """The thread's place in its warp, 0 to 31."""
    return from_word(thread_unit("laneid").thread & (s.WARP - 1), 0, s.WARP - 1)


@instruction(THREAD)
def lanemask_eq() -> int:
    """The bit of the thread's own lane."""
    return 1 << laneid()


@instruction(THREAD)
def lanemask_lt() -> int:
    """The bits of the lanes below the thread's."""
    return lanemask_eq() - 1


@instruction(THREAD)
def lanemask_le() -> int:
    """The bits of the thread's lane and those below."""
    return 2 * lanemask_eq() - 1


@instruction(THREAD)
def lanemask_gt() -> int:
    """The bits of the lanes above the thread's."""
    return _ALL_LANES - lanemask_le()


@instruction(THREAD)
def lanemask_ge() -> int:
    """The bits of the thread's lane and those above."""
    return _ALL_LANES - lanemask_lt()


@instruction(THREAD)
def clock() -> int:
    """A counter that goes up by 1 each time that a thread of the block reads it. It does not measure time."""
    return thread_unit("clock").clock()
