"""Undefined scalars in threads.

A thread may read an undefined element, or shuffle from an inactive lane, and drop the value. So the value gets
a mark, a word that says where it came from, and so does all that is computed from it. A store to a memory that
has undefined bits passes the mark on. It is reported when it reaches an array, an address or a branch.

Such marks are positive. While a run is recorded, the other values that were loaded have negative ones.
"""

import operator
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import partial
from typing import Any

import numpy as np

from regsim.checker.threads import shadow
from regsim.checker.threads.history import HISTORY, BlockHistory, FunctionSites, cell_of
from regsim.errors import KernelError, Note
from regsim.formats import U8
from regsim.lanes import memory
from regsim.lanes.control import as_flag, call_host, loop, routine, run_if
from regsim.lanes.memory import Word, store_word
from regsim.lanes.numbers.scalars import kind_of
from regsim.lanes.vector import POISON, Vec, select
from regsim.options import goes_past, is_ignored
from regsim.sites import Site
from regsim.state.threads import WARP

ADDRESS, BRANCH = "an address depends on", "a branch depends on"
# A mark is, from the top: the element's host address or the inactive lane, the logarithm of its size, the site.
#: In the place of an address or a lane: the instruction itself gives no defined result.
NO_RESULT = WARP
_SITE_BITS, _SOURCE_SHIFT = 13, 15
_MOST_SITES = (1 << _SITE_BITS) - 1
_MOST_STEPS = 8
_LANE_FIX = "let every lane take part, with a neutral value beyond the data; or drop what an inactive lane gives"
#: While a run is recorded: gives the mark of a value that is computed from two.
JOIN: ContextVar[Callable[[Word, Word], Word] | None] = ContextVar("join", default=None)


def new_mark(sites: FunctionSites, site: Site, source: Word, size: int = 1) -> Word:
    """The mark of a value from this address or lane; 0 if a comment on its line ignores undefined values."""
    if is_ignored(KernelError("uninitialized", "", line=site.line)):
        return 0
    number, shift = sites.origins.number(site, _MOST_SITES) or 1, size.bit_length() - 1
    return (source << _SOURCE_SHIFT) | (shift << _SITE_BITS | number)


def is_clear(mark: Word) -> bool:
    """Whether it is known, now, to be 0."""
    return type(mark) is int and mark == 0


def first_of(marks: Iterable[Word]) -> Word:
    """The mark of a value that is computed from several."""
    found: Word = 0
    for mark in marks:
        if is_clear(found):
            found = mark
        elif not is_clear(mark) and (join := JOIN.get()) is not None:
            found = join(found, mark)
        elif isinstance(found, Vec) and not is_clear(mark):
            found = select(found != 0, found, mark)
    return found


def only_if(condition: Any, mark: Word) -> Word:
    flag = as_flag(condition)
    if is_clear(mark) or flag.is_all(False):
        return 0
    if flag.is_constant:
        return int(mark) if isinstance(mark, Vec) and mark.is_constant else mark
    return select(flag, mark, 0)


def of_operation(operation: Callable[..., Any], operands: tuple[Any, Any], marks: tuple[Word, Word]) -> Word:
    """The mark of a binary operator's result. Integer code drops a value by multiplying or masking it with 0."""
    is_integer = all(issubclass(kind_of(each), int | np.integer | np.bool_) for each in operands)
    if not is_integer or operation not in (operator.mul, operator.and_):
        return first_of(marks)
    matters = [as_flag(value != 0) | (Vec.word(mark) > 0) for value, mark in zip(operands, marks, strict=True)]
    mark, counts = first_of(marks), matters[0] & matters[1]
    return only_if(counts if JOIN.get() is None else counts | (Vec.word(mark) < 0), mark)


def explained(history: BlockHistory, use: Site, mark: int) -> tuple[KernelError, bool]:
    """The report of a use, at the line where the value began; and whether a later write could make it a race."""
    notes: list[Note] = [(f"{use.name} that value", use.line)]
    for steps_left in reversed(range(_MOST_STEPS)):
        site, source = history.sites.origins[mark & _MOST_SITES], mark >> _SOURCE_SHIFT
        element = history.element_at(source, 1 << (mark >> _SITE_BITS & 3))
        mark = history.shadow.stored_mark(source)
        if not mark or not steps_left:
            break
        notes.insert(0, (f"the value goes through {element}", site.line))
    what, fix = f"reads {element}, which is undefined", "write the element first, or do not use what is read"
    if source < WARP:
        what, fix = f"reads lane {source}, which is not active", _LANE_FIX
    elif source == NO_RESULT:
        what, fix = "returns an undefined value for a 16-bit type", "use float32, or read the element after a barrier"
    buffer = history.buffer_at(source)
    error = KernelError("uninitialized", f"{site.name} {what}", line=site.line, notes=notes, fix=fix)
    return error, buffer is not None and not history.buffers[buffer]


def _report(use: Site, mark: int) -> None:
    history = HISTORY.get()
    if history.held_report is not None or (use, mark & _MOST_SITES) in history.ignored:
        return
    error, may_be_race = explained(history, use, mark)
    if is_ignored(error) or goes_past(history.with_thread(error)):
        history.ignored.add((use, mark & _MOST_SITES))
    elif may_be_race:
        history.held_report, history.state.holds_report = history.with_thread(error), 1
    else:
        raise error


def require_clear(mark: Word, use: Site) -> None:
    """The name of `use` begins a sentence of the report, as `BRANCH` does."""
    if not is_clear(mark):
        run_if(mark > 0, partial(call_host, _report, use, mark), likely=False)


@routine
def store_undefined(state: Vec, address: Vec, span: Vec, shift: Vec, mark: Vec) -> None:
    with loop(0, 1 << shift) as offset:
        memory.store(address + span + offset, Vec.full(POISON, U8))
    store_word(cell_of(state, shadow.MARKS, address, shift), mark)
