"""Cooperative groups: the block, its tiles, and the lanes of a warp that are on one path.

A group is a tuple of integers, so that compiled code holds it as it holds any other value.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, overload

from regsim.errors import bad_operand
from regsim.formats import S64, U32
from regsim.isa import ScalarValue
from regsim.lanes import numbers
from regsim.lanes.control import as_flag, require
from regsim.lanes.numbers import describe, in_range
from regsim.lanes.vector import Vec, minimum, select
from regsim.machine.simt.schedule import flags_of, lanes_of, lowest
from regsim.machine.simt.unit import thread_unit
from regsim.machine.unit import UNIT
from regsim.simt import warps
from regsim.simt.builtins import blockDim, blockIdx, dim3, laneid, threadIdx
from regsim.simt.memory import asc_syncthreads, asc_threadfence_block
from regsim.state.threads import MOST_THREADS, WARP

__all__ = [
    "thread_block", "thread_block_tile", "coalesced_group", "this_thread_block", "coalesced_threads",
    "tiled_partition", "binary_partition",
]  # fmt: skip

_ALL_LANES = (1 << WARP) - 1


def _word(value: int) -> Vec:
    return Vec.word(numbers.word(value))


def _bits(word: Vec) -> int:
    return numbers.from_word(Vec.word(word.astype(U32)), 0, _ALL_LANES)


def _count(word: Vec) -> int:
    return numbers.from_word(Vec.word(word.popcount()), 0, WARP)


def _ranks(mask: int) -> tuple[Vec, Vec]:
    """For each lane of the warp: whether it is a member, and how many members lie below it."""
    below = Vec.of([(1 << lane) - 1 for lane in range(WARP)], S64)
    return flags_of(_word(mask)), (below & _word(mask).broadcast(WARP)).popcount().astype(S64)


def _of_ballot(predicate: ScalarValue, function: Callable[[int], Any]) -> Any:
    return UNIT.get().compute(function, warps.asc_ballot(predicate))


def _meet() -> None:
    """On the chip the lanes of a warp run in step, and need only a fence. Here they must also wait for each other."""
    warps.asc_activemask()
    asc_threadfence_block()


class thread_block(NamedTuple):
    """The threads of the running block."""

    def sync(self) -> None:
        """`asc_syncthreads`."""
        asc_syncthreads()

    def thread_rank(self) -> int:
        """The thread's place in the block, where x counts fastest."""
        return numbers.from_word(thread_unit("thread_rank").thread, 0, MOST_THREADS - 1)

    def size(self) -> int:
        """The number of threads."""
        return numbers.assuming(blockDim.x * blockDim.y * blockDim.z, 1, MOST_THREADS)

    def group_index(self) -> dim3:
        """`blockIdx`."""
        return dim3(blockIdx.x, blockIdx.y, blockIdx.z)

    def thread_index(self) -> dim3:
        """`threadIdx`."""
        return dim3(threadIdx.x, threadIdx.y, threadIdx.z)

    def dim_threads(self) -> dim3:
        """`blockDim`."""
        return dim3(blockDim.x, blockDim.y, blockDim.z)

    num_threads, group_dim = size, dim_threads  # type: ignore[misc]


class _Part(NamedTuple):
    #: The lanes of a coalesced group, or the size of a tile.
    members: int
    #: Which part of its parent this is, and how many parts that has.
    place: int
    parts: int

    def meta_group_rank(self) -> int:
        """Which part of its parent group this is."""
        return self.place

    def meta_group_size(self) -> int:
        """Into how many parts its parent group was split."""
        return self.parts

    def _mask(self, name: str) -> int:
        raise NotImplementedError

    def sync(self) -> None:
        """Orders the accesses of the members."""
        self._mask("sync")
        _meet()

    def any(self, predicate: ScalarValue) -> int:
        """1 if the predicate holds in some member, else 0."""
        mask = self._mask("any")
        return _of_ballot(predicate, lambda holds: ((holds & mask) != 0) + 0)

    def all(self, predicate: ScalarValue) -> int:
        """1 if the predicate holds in every member, else 0."""
        mask = self._mask("all")
        return _of_ballot(predicate, lambda holds: ((holds & mask) == mask) + 0)

    def ballot(self, predicate: ScalarValue) -> int:
        """Bit i is set if the predicate holds in the member of rank i."""
        is_member, ranks = _ranks(self._mask("ballot"))

        def packed(holds: int) -> int:
            bits = select(is_member & flags_of(_word(holds)), Vec.full(1, S64, WARP) << ranks, 0)
            while bits.lanes > 1:
                bits = bits[::2] | bits[1::2]
            return _bits(bits)

        return _of_ballot(predicate, packed)


class coalesced_group(_Part):
    """Any set of the lanes of a warp. Their ranks follow the order of the lanes."""

    __slots__ = ()

    def _mask(self, name: str) -> int:
        return self.members

    def size(self) -> int:
        """The number of members."""
        return _count(_word(self.members))

    num_threads = size

    def thread_rank(self) -> int:
        """The caller's place among the members."""
        return _count(_word(self.members & ((1 << laneid()) - 1)))

    def _from_rank(self, var: Any, rank: Vec) -> Any:
        """The caller's own value, if no member has this rank."""
        is_member, ranks = _ranks(self.members)
        found = lanes_of(is_member & (ranks == rank.broadcast(WARP)))
        return warps.asc_shfl(var, _bits(select(found != 0, Vec.word(lowest(found)), _word(laneid()))))

    def shfl(self, var: Any, src_rank: int) -> Any:
        """`var` of the member of rank `src_rank % size()`."""
        return self._from_rank(var, _word(in_range(src_rank, 0, (1 << 31) - 1, "src_rank of shfl") % self.size()))

    def shfl_up(self, var: Any, delta: int) -> Any:
        """`var` of the member `delta` ranks below, or the caller's own if there is none."""
        return self._from_rank(var, _word(self.thread_rank() - in_range(delta, 0, _ALL_LANES, "delta of shfl_up")))

    def shfl_down(self, var: Any, delta: int) -> Any:
        """`var` of the member `delta` ranks above, or the caller's own if there is none."""
        return self._from_rank(var, _word(self.thread_rank() + in_range(delta, 0, _ALL_LANES, "delta of shfl_down")))


class thread_block_tile(_Part):
    """Neighbouring threads of a block. A tile of more than 32 only has its ranks and sizes here."""

    __slots__ = ()

    def _width(self, name: str) -> int:
        if self.members > WARP:
            message = f"regsim does not emulate {name} on a tile of {self.members} threads, which spans several warps"
            raise bad_operand(message, "use tiles of at most 32 threads, or the whole block")
        return self.members

    def _mask(self, name: str) -> int:
        return ((1 << self._width(name)) - 1) << (laneid() & (WARP - self.members))

    def size(self) -> int:
        """The number of members."""
        return self.members

    num_threads = size

    def thread_rank(self) -> int:
        """The caller's place among the members."""
        return thread_block().thread_rank() & (self.members - 1)

    def shfl(self, var: Any, src_rank: int) -> Any:
        """`asc_shfl` within the tile."""
        return warps.asc_shfl(var, src_rank, self._width("shfl"))

    def shfl_up(self, var: Any, delta: int) -> Any:
        """`asc_shfl_up` within the tile."""
        return warps.asc_shfl_up(var, delta, self._width("shfl_up"))

    def shfl_down(self, var: Any, delta: int) -> Any:
        """`asc_shfl_down` within the tile."""
        return warps.asc_shfl_down(var, delta, self._width("shfl_down"))

    def shfl_xor(self, var: Any, lane_mask: int) -> Any:
        """`asc_shfl_xor` within the tile."""
        return warps.asc_shfl_xor(var, lane_mask, self._width("shfl_xor"))


Group = thread_block | thread_block_tile | coalesced_group


def this_thread_block() -> thread_block:
    """The group of all the block's threads."""
    thread_unit("this_thread_block")
    return thread_block()


def coalesced_threads() -> coalesced_group:
    """The group of the warp's lanes that are on the caller's path."""
    return coalesced_group(warps.asc_activemask(), 0, 1)


def _tile_size(size: object, most: int) -> int:
    checked = in_range(size, 1, most, "the size of a tile")
    require((checked & (checked - 1)) == 0, lambda n: bad_operand(f"a tile's size, {n}, is no power of 2"), checked)
    return checked


@overload
def tiled_partition(size: int, parent: thread_block | thread_block_tile, /) -> thread_block_tile: ...
@overload
def tiled_partition(parent: Group, tilesz: int, /) -> coalesced_group: ...
def tiled_partition(first: Any, second: Any, /) -> Any:
    """The caller's part, when a group is split into runs of members whose length is a power of 2.

    `tiled_partition(size, parent)` is `tiled_partition<size>(parent)`, whose size is known at compile time.
    `tiled_partition(parent, tilesz)` takes any size up to 32, and its last part may be shorter.
    """
    if isinstance(second, thread_block | thread_block_tile):
        most = MOST_THREADS if isinstance(second, thread_block) else second.size() // 2
        size = _tile_size(first, most).__index__()
        return thread_block_tile(size, second.thread_rank() // size, (second.size() + size - 1) // size)
    if not isinstance(first, Group):
        raise bad_operand(f"tiled_partition splits a group, not {describe(first)}")
    size, rank = _tile_size(second, WARP), first.thread_rank()
    if isinstance(first, thread_block) or (isinstance(first, thread_block_tile) and first.members > WARP):
        mask = _bits((Vec.word(1) << minimum(_word(first.size() - (rank & -WARP)), WARP)) - 1)
    else:
        mask = first._mask("tiled_partition")
    is_member, ranks = _ranks(mask)
    start = _word(rank & (WARP - 1) & -size).broadcast(WARP)
    mine = lanes_of(is_member & (ranks >= start) & (ranks < start + _word(size).broadcast(WARP)))
    return coalesced_group(_bits(mine), rank // size, (first.size() + size - 1) // size)


def binary_partition(g: thread_block_tile | coalesced_group, pred: ScalarValue) -> coalesced_group:
    """The members whose predicate is as the caller's. If they differ, those for which it holds are part 1 of 2."""
    if not isinstance(g, _Part):
        raise bad_operand(f"binary_partition splits a tile or a coalesced group, not {describe(g)}")
    mask, flag = g._mask("binary_partition"), as_flag(pred != 0)
    others = _bits(select(flag, Vec.word(0), _ALL_LANES))

    def part(holds: int) -> coalesced_group:
        mine = (holds ^ others) & mask
        is_split = (mine != mask) + 0
        return coalesced_group(mine, is_split * _count(Vec.word(flag)), 1 + is_split)

    return _of_ballot(pred != 0, part)
