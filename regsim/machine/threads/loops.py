"""Where loops stand in a thread's program, and in which of them it lets others run. Both engines go by the text."""

import ast
from functools import lru_cache
from typing import NamedTuple

from regsim.machine.threads.state import WARP, position

Loop = ast.For | ast.While
#: A thread offers its turn after this many passes of a loop in which it may be waiting for another.
PASSES_PER_TURN = 32
#: In a strided loop it yields this often, so that the block walks through memory in order. The lines that it
#: leaves for its neighbours may all fall in one set of the host's cache, which has about as many ways.
_STRIDED_PASSES = 8


def end_of(node: ast.AST) -> int:
    """An operation comes after its operands, so it stands where its text ends."""
    return position(node.end_lineno, node.end_col_offset)  # type: ignore[attr-defined]


def head_of(loop: Loop) -> int:
    return end_of(loop.iter) + (1 << 32) if isinstance(loop, ast.For) else position(loop.lineno, loop.col_offset)


def _is_strided(loop: ast.For) -> bool:
    """Whether the loop is over a range whose step may be the number of threads."""
    match loop.iter:
        case ast.Call(func=ast.Name("range"), args=[_, _, ast.Constant(int(step))]):
            return step >= WARP
        case ast.Call(func=ast.Name("range"), args=[_, _, expression]):
            return not isinstance(expression, ast.UnaryOp)
    return False


@lru_cache(maxsize=1024)
def may_poll(loop: Loop) -> bool:
    """Whether it is a `while` loop, or one over a range that can be left early, as a limited number of tries is."""
    if isinstance(loop, ast.While):
        return True
    over_range = (
        isinstance(loop.iter, ast.Call) and isinstance(loop.iter.func, ast.Name) and loop.iter.func.id == "range"
    )
    return over_range and any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop))


class Pace(NamedTuple):
    """A thread yields once in `period` passes, a power of two."""

    period: int
    may_poll: bool


def pace_of(loop: Loop) -> Pace | None:
    """For a loop that is in no `while` loop. A `while` loop itself has none: it offers its turn instead."""
    if isinstance(loop, ast.While):
        return None
    if _is_strided(loop):
        return Pace(_STRIDED_PASSES, may_poll=False)
    return Pace(PASSES_PER_TURN, may_poll=True) if may_poll(loop) else None
