"""A thread's place in its block and grid."""

from dataclasses import dataclass
from typing import NamedTuple

from regsim.arch import MAX_BLOCKS
from regsim.machine.threads import state as s
from regsim.machine.threads.unit import thread_unit

__all__ = [
    "warpSize", "dim3", "threadIdx", "blockIdx", "blockDim", "gridDim", "laneid", "lanemask_eq", "lanemask_lt",
    "lanemask_le", "lanemask_gt", "lanemask_ge",
]  # fmt: skip

warpSize = s.WARP
_ALL_LANES = (1 << s.WARP) - 1
#: Where the state has each variable, and its range.
_VARIABLES = {
    "blockIdx": (s.BLOCK_IDX, 0, MAX_BLOCKS - 1),
    "blockDim": (s.BLOCK_DIM, 1, s.MOST_THREADS),
    "gridDim": (s.GRID_DIM, 1, MAX_BLOCKS),
}


class dim3(NamedTuple):
    """The extent of a block or a grid."""

    x: int = 1
    y: int = 1
    z: int = 1


@dataclass(frozen=True)
class BuiltInVariable:
    """Has an `x`, a `y` and a `z` inside a SIMT function."""

    name: str

    def axis(self, axis: int) -> int:
        unit = thread_unit(self.name)
        if self.name not in _VARIABLES:
            return unit.coordinate(axis)
        offset, low, high = _VARIABLES[self.name]
        return unit.word(offset + axis * s.WORD, low, high)

    @property
    def x(self) -> int:
        return self.axis(0)

    @property
    def y(self) -> int:
        return self.axis(1)

    @property
    def z(self) -> int:
        return self.axis(2)


threadIdx, blockIdx, blockDim, gridDim = map(BuiltInVariable, ("threadIdx", *_VARIABLES))


def laneid() -> int:
    """The thread's place in its warp, 0 to 31."""
    return thread_unit("laneid").word(s.THREAD, 0, s.MOST_THREADS - 1) & s.WARP - 1


def lanemask_eq() -> int:
    """The bit of the thread's own lane."""
    return 1 << laneid()


def lanemask_lt() -> int:
    """The bits of the lanes below the thread's."""
    return lanemask_eq() - 1


def lanemask_le() -> int:
    """The bits of the thread's lane and those below."""
    return 2 * lanemask_eq() - 1


def lanemask_gt() -> int:
    """The bits of the lanes above the thread's."""
    return _ALL_LANES - lanemask_le()


def lanemask_ge() -> int:
    """The bits of the thread's lane and those above."""
    return _ALL_LANES - lanemask_lt()
