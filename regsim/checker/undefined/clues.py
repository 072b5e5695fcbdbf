"""Notes that a running program leaves in its core's state, which may later explain an undefined or stale value.

They cost a few stores, and are read only while a report is made. Each table has a fixed size, so a clue can be lost.
"""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.sites import Line
from regsim.state import records as r


class Kind(IntEnum):
    #: A load reached beyond its buffer.
    OVERRUN = 0
    #: Lanes from beyond a buffer went into a store, a reduction or an address.
    USED_OVERRUN = 1
    #: One instruction stored different values to one place.
    CONFLICT = 2
    #: A store's mask left some of its lanes out.
    MASKED_STORE = 3


class Clue(NamedTuple):
    """What one instruction did to UB bytes `start` to `end`, over one call of its vector function."""

    #: The record of the first time in that call.
    record: int
    start: int
    end: int
    #: For an overrun, the bounds of the buffer.
    bounds: int


class FunctionCall(NamedTuple):
    start: int
    #: The serial of the function's `Dataflow`.
    dataflow: int
    #: The site number of the call in the kernel body.
    caller: int


#: Words: the time up to which stale bytes have been judged, and the number of calls of vector functions.
LEFTOVERS_JUDGED, _CALL_COUNT, _CALLS = (r.CLUES + k * r.WORD for k in range(3))
MOST_CALLS, _CALL_SIZE = 64, len(FunctionCall._fields) * r.WORD
#: Each kind of clue has a table, with a row for each remainder of a site's number.
_ROWS, _ROW_SIZE = 43, len(Clue._fields) * r.WORD
#: For each remainder of a site's number, when the kernel body last issued it.
_ISSUED, _ISSUED_ROWS = _CALLS + MOST_CALLS * _CALL_SIZE + len(Kind) * _ROWS * _ROW_SIZE, 128


def _call(number: Word) -> Word:
    return _CALLS + number * _CALL_SIZE


def _row(kind: Kind, row: Word) -> Word:
    return _call(MOST_CALLS) + (kind * _ROWS + row) * _ROW_SIZE


def _is_current(words: memoryview, time: int) -> bool:
    return words[r.BLOCK_START // r.WORD] < time <= words[r.NOW // r.WORD]


class MaskLines(dict[int, Line]):
    """A part of a core. By the site of a MemBase call that takes its mask from the register: the line that set it."""

    def __init__(self, core: object) -> None:
        super().__init__()


def note_call(state: Vec, now: Vec, dataflow: Vec) -> None:
    """In a routine: a vector function starts."""
    count = load_word(state + _CALL_COUNT)
    store_word(state + _CALL_COUNT, count + 1)
    for k, word in enumerate((now, dataflow, load_word(state + r.SITE))):
        store_word(state + _call(count & MOST_CALLS - 1) + k * r.WORD, word)


def note_issue(state: Vec, site: Vec) -> None:
    """In a routine: a kernel body has begun an instruction, or a call."""
    store_word(state + _ISSUED + (site & _ISSUED_ROWS - 1) * r.WORD, load_word(state + r.NOW) & ~r.SITE_MASK | site)


def was_issued_after(words: memoryview, site: int, time: int) -> bool:
    latest = words[_ISSUED // r.WORD + (site & _ISSUED_ROWS - 1)]
    return (latest & r.SITE_MASK) == site and time < latest <= words[r.NOW // r.WORD]


def note(state: Vec, kind: Kind, record: Vec, start: Vec, end: Vec, bounds: Word = 0) -> None:
    """In a routine: adds bytes `start` to `end` to the clue of the instruction that `record` stands for."""
    row = state + _row(kind, (record & r.SITE_MASK) % _ROWS)
    old = Clue(*(load_word(row + k * r.WORD) for k in range(len(Clue._fields))))
    is_current = (old.record > load_word(state + r.FUNCTION_START)) & (old.record <= load_word(state + r.NOW))
    goes_on = is_current & (((old.record ^ record) & r.SITE_MASK) == 0) & (old.bounds == bounds)
    merged = minimum(old.record, record), minimum(old.start, start), maximum(old.end, end), old.bounds
    for k, words in enumerate(zip(merged, (record, start, end, bounds), strict=True)):
        store_word(row + k * r.WORD, select(goes_on, *words))


def of_kind(words: memoryview, kind: Kind) -> list[Clue]:
    """The clues since the kernel began on this core, the latest first."""
    rows = (Clue(*words[_row(kind, k) // r.WORD : _row(kind, k + 1) // r.WORD]) for k in range(_ROWS))
    return sorted((each for each in rows if _is_current(words, each.record)), reverse=True)


def calls(words: memoryview) -> list[FunctionCall]:
    """The kernel's latest calls of vector functions on this core, the latest first."""
    rows = (FunctionCall(*words[_call(k) // r.WORD : _call(k + 1) // r.WORD]) for k in range(MOST_CALLS))
    return sorted((each for each in rows if _is_current(words, each.start)), reverse=True)


def call_of(words: memoryview, record: int) -> FunctionCall | None:
    """The call in which a vector function made an access, unless it was too long ago."""
    return next((each for each in calls(words) if each.start < record), None)
