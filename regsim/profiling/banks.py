"""How many beats an access to UB takes, since blocks that lie in one group of banks are served one after another."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from regsim.arch import BLOCK, VECTOR_REG_WIDTH

_BLOCKS = VECTOR_REG_WIDTH // BLOCK
#: Every pattern of conflicts comes round again after this many blocks, and so after this many repeats.
PERIOD = 16
#: On arch 2201 each group has one bank in each 64 KB of UB.
_BLOCKS_OF_A_BANK = 2048


class Walk(NamedTuple):
    """An operand's first block and its strides, in blocks."""

    first: int
    block_stride: int
    repeat_stride: int

    def blocks(self, repeat: int) -> set[int]:
        return {self.first + repeat * self.repeat_stride + k * self.block_stride for k in range(_BLOCKS)}


def _fullest(blocks: Iterable[int], places: int) -> int:
    return max(Counter(block % places for block in blocks).values(), default=1)


@lru_cache(1024)
def beats_3510(block_stride: int, writes: bool) -> int:
    """Each of 8 groups takes one write in a beat, or a read from each of its two banks."""
    return _fullest(Walk(0, block_stride, 0).blocks(0), _BLOCKS if writes else PERIOD)


def _banks(blocks: set[int]) -> set[tuple[int, int]]:
    return {(block // _BLOCKS_OF_A_BANK, block % PERIOD) for block in blocks}


@lru_cache(1024)
def beats_2201(target: Walk, sources: Sequence[Walk], repeats: int) -> float:
    """The mean for a repeat. Each of 16 groups takes one read and one write in a beat, but not both in one bank.

    A repeat is written while the next one is read.
    """

    def read(repeat: int) -> set[int]:
        return set().union(*(each.blocks(repeat) for each in sources))

    def beats(repeat: int) -> int:
        written = target.blocks(repeat)
        clashes = repeat + 1 < repeats and not _banks(written).isdisjoint(_banks(read(repeat + 1)))
        return max(_fullest(read(repeat), PERIOD), _fullest(written, PERIOD), 1 + clashes)

    sampled = range(min(repeats, PERIOD))
    return sum(map(beats, sampled)) / len(sampled)
