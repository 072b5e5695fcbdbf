"""Lengths that favour the edges of blocks and registers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.formats import TypeLike
from regsim.testing.hypothesis_extra import built, limits, size_argument, strategies, type_argument

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def _tails(lanes: int, block: int) -> list[int]:
    """Every length of a last register, in order; edges appear many times."""
    register_edges = [0, 1, lanes - 1] * (lanes // 3)
    block_edges = [start + step for start in range(block, lanes, block) for step in (-1, 0, 1)] * (lanes // 32)
    return sorted([*range(lanes), *register_edges, *block_edges])


def lengths(dtype: TypeLike, *, min_size: int = 1, max_size: int = 1024) -> SearchStrategy[int]:
    """Numbers of elements, most of them at or next to the edge of a 32-byte block or a 256-byte register.

    A failing length shrinks to the smallest that fails.
    """
    size = type_argument("lengths", dtype).itemsize
    least = size_argument("min_size", min_size)
    most = size_argument("max_size", max_size, least)
    st, lanes = strategies(), VECTOR_REG_WIDTH // size

    def length(registers: int, tail: int, limit: int) -> int:
        return max(least, min(registers * lanes + tail, least + limit, most))

    # Shrinking `registers` keeps the tail, which most bugs depend on; shrinking `limit` finds a threshold.
    registers = st.integers(least // lanes, most // lanes)
    return built(length, registers, st.sampled_from(_tails(lanes, BLOCK // size)), limits(most - least))
