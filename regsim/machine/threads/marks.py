"""Undefined scalars in threads.

A thread may read an undefined element, or shuffle from an inactive lane, and drop the value. So the value gets
a mark, a word that says where it came from, and so does all that is computed from it. A store to a memory that
has undefined bits passes the mark on. It is reported when it reaches an array, an address or a branch.
"""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from regsim.errors import KernelError, Note
from regsim.formats import U8
from regsim.lanes import memory
from regsim.lanes.control import as_flag, call_host, loop, routine, run_if
from regsim.lanes.memory import Word, store_word
from regsim.lanes.scalars import kind_of
from regsim.lanes.vector import POISON, Vec, select
from regsim.machine.threads import shadow
from regsim.machine.threads.history import HISTORY, BlockHistory, FunctionSites, cell_of
from regsim.machine.threads.state import WARP
from regsim.options import is_ignored
from regsim.sites import Site

ADDRESS, BRANCH = "an address depends on", "a branch depends on"
# A mark is, from the top: the element's host address or the inactive lane, the logarithm of its size, the site.
_SITE_BITS, _SOURCE_SHIFT = 13, 15
_MOST_SITES = (1 << _SITE_BITS) - 1
_MOST_STEPS = 8
_LANE_FIX = "let every lane take part, with a neutral value beyond the data; or drop what an inactive lane gives"
_ELEMENT_FIX = "write the element first, or do not use what is read"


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
    matters = [as_flag(value != 0) | (Vec.word(mark) != 0) for value, mark in zip(operands, marks, strict=True)]
    return only_if(matters[0] & matters[1], first_of(marks))


def explained(history: BlockHistory, use: Site, mark: int) -> tuple[KernelError, bool]:
    """The report of a use, and whether a write of another thread could still make it a race."""
    notes: list[Note] = []
    for _ in range(_MOST_STEPS):
        site, source = history.sites.origins[mark & _MOST_SITES], mark >> _SOURCE_SHIFT
        if source < WARP:
            notes.append((f"{site.name} reads lane {source}, which is not active", site.line))
            break
        element, mark = history.element_at(source, 1 << (mark >> _SITE_BITS & 3)), history.shadow.stored_mark(source)
        why = "where an undefined value was stored" if mark else "which is undefined"
        notes.append((f"{site.name} reads {element}, {why}", site.line))
        if not mark:
            break
    buffer, message = history.buffer_at(source), f"{use.name} an undefined value"
    error = KernelError(
        "uninitialized", message, line=use.line, notes=notes, fix=_LANE_FIX if source < WARP else _ELEMENT_FIX
    )
    return error, buffer is not None and not history.buffers[buffer]


def _report(use: Site, mark: int) -> None:
    history = HISTORY.get()
    if history.held_report is not None or (use, mark & _MOST_SITES) in history.ignored:
        return
    error, may_be_race = explained(history, use, mark)
    if is_ignored(error):
        history.ignored.add((use, mark & _MOST_SITES))
    elif may_be_race:
        history.held_report, history.state.holds_report = history.with_thread(error), 1
    else:
        raise error


def require_clear(mark: Word, use: Site) -> None:
    """The name of `use` begins the report's sentence, as `BRANCH` does."""
    if not is_clear(mark):
        run_if(mark != 0, partial(call_host, _report, use, mark), likely=False)


@routine
def store_undefined(state: Vec, address: Vec, span: Vec, shift: Vec, mark: Vec) -> None:
    with loop(0, 1 << shift) as offset:
        memory.store(address + span + offset, Vec.full(POISON, U8))
    store_word(cell_of(state, shadow.MARKS, address, shift), mark)
