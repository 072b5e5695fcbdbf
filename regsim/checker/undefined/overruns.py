"""Bytes that a register load takes from before or beyond its buffer.

The chip allows such a load, and every tail makes one. But those bytes are not the program's to rely on: they
arrive undefined, and they do not count as read, so they race with nothing.
"""

from typing import Any

from regsim.arch import BLOCK
from regsim.checker.undefined import clues
from regsim.lanes import memory, numbers
from regsim.lanes.control import routine, when
from regsim.lanes.memory import Word
from regsim.lanes.vector import POISON, Vec, maximum, minimum, select

#: Bounds are one word, with the start above the end. These are the bounds of an access that stays inside its buffer.
INSIDE = (1 << 31) - 1


def bounds_of(buffer: Any) -> Word:
    return numbers.word(buffer.start) << 32 | numbers.word(buffer.end)


def edges(bounds: Word) -> tuple[Word, Word]:
    return bounds >> 32, bounds & INSIDE


def _clamped(offset: Vec, size: Word) -> Vec:
    return minimum(maximum(offset, 0), size)


@routine
def note(state: Vec, start: Vec, end: Vec, bounds: Vec, record: Vec) -> None:
    """Leaves a clue if some of the bytes `start` to `end`, which a load has taken, lie outside the bounds."""
    low, high = edges(bounds)
    with when((start < low) | (end > high)):
        outside = select(start < low, start, maximum(start, high)), select(end > high, end, minimum(end, low))
        clues.note(state, clues.Kind.OVERRUN, record, *outside, bounds)


@routine
def undefined_bits(state: Vec, room: Vec, shadow: Vec, address: Vec, size: Vec, bounds: Vec, record: Vec) -> None:
    """Fills `room` with the undefined bits of a load, which for the bytes inside the bounds are those at `shadow`."""
    first, stop = (_clamped(edge - address, size) for edge in edges(bounds))
    memory.fill(room, POISON, size)
    memory.copy(room + first, shadow + first, stop - first)
    note(state, address, address + size, bounds, record)


@routine
def used_inside(state: Vec, block: Vec, used: Vec, bounds: Vec, record: Vec) -> Vec:
    """Of the bytes of a block that a load's used lanes came from, one bit for each, gives those inside the bounds."""
    start = block * BLOCK
    before, through = ((1 << _clamped(edge - start, BLOCK)) - 1 for edge in edges(bounds))
    outside = used & (before | ~through)
    with when(outside != 0):
        first, stop = (outside - 1 & ~outside).popcount(), 64 - outside.leading_zeros()
        clues.note(state, clues.Kind.USED_OVERRUN, record, start + first, start + stop, bounds)
    return used & ~outside
