"""Where loops stand in a thread's program, and in which of them it lets others run."""

from typing import NamedTuple

from regsim.program import Loop, LoopKind
from regsim.state.threads import position

#: A thread offers its turn after this many passes of a loop in which it may be waiting for another.
PASSES_PER_TURN = 32
#: In a strided loop it yields sooner, so that the block walks through memory in order. The lines that it leaves
#: for its neighbours may all fall in one set of the host's cache, which has about so many ways.
_CACHE_WAYS = 8


def is_open_ended(loop: Loop) -> bool:
    return loop.kind is LoopKind.CONDITIONAL


def passes_per_turn(loop: Loop) -> int:
    """A power of two."""
    return max(_CACHE_WAYS >> (loop.streams - 1).bit_length(), 2) if loop.streams else PASSES_PER_TURN


def head_of(loop: Loop) -> int:
    """The head of a `for` loop comes after the calls in its bounds."""
    return position(*loop.head) + (0 if is_open_ended(loop) else 1 << 32)


def may_poll(loop: Loop) -> bool:
    """Whether it is a `while` loop, or one over a range that can be left early, as a limited number of tries is."""
    return is_open_ended(loop) or (loop.kind is LoopKind.COUNTED and loop.leaves_early)


class Pace(NamedTuple):
    """A thread yields once in `period` passes, a power of two."""

    period: int
    may_poll: bool


def pace_of(loop: Loop) -> Pace | None:
    """For a loop that is in no `while` loop. A `while` loop itself has none: it offers its turn instead."""
    if is_open_ended(loop):
        return None
    return Pace(passes_per_turn(loop), may_poll=not loop.streams) if loop.streams or may_poll(loop) else None
