"""The start of every instruction of a kernel body: finds the user's line, and moves the core's time on.

It is native because a kernel with small tiles spends most of its time here otherwise. A table remembers
the site of each calling instruction of Python's bytecode.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim.formats import S64
from regsim.lanes.control import Variable, loop, loop_while, routine, when
from regsim.lanes.instances import Instance, is_instance, is_none
from regsim.lanes.memory import load_word, stack_bytes, store_word, table_address
from regsim.lanes.objects import Object, act, api, borrowed, call, constant, release, shared
from regsim.locks import new_lock
from regsim.machine import records as r
from regsim.machine.unit import UNIT, Unit
from regsim.sites import Line, Site, is_own, site_at

if TYPE_CHECKING:
    from regsim.machine.core import Core

#: Several rows share a hash, since two calls of one loop that evicted each other would be slow.
_HASH_BITS, _WAYS = 11, 4
#: Each row has the addresses of a code object, of the instruction's name and of the site, and a bytecode offset.
_CODE, _NAME, _SITE, _OFFSET = (k * r.WORD for k in range(4))
#: In place of a site: this code is regsim's own, so the user's line is further out.
_FURTHER_OUT = 1
_table = np.zeros((1 << _HASH_BITS, _WAYS, 4), S64)
_kept: list[tuple[object, ...]] = [()] * len(_table)
_lock = new_lock()


class Issuer(Unit):
    """The fields of a `Core` that routines reach."""

    __slots__ = ("state", "site", "unsettled", "observer", "checks", "ctrl", "remote", "role", "parts", "ub")

    #: The address of the native state.
    state: int
    #: The instruction being issued.
    site: Site
    #: Checks that wait for the current instruction to have been carried out.
    unsettled: list[Callable[[], None]]


def _hash(code: Any, name: Any, offset: Any) -> Any:
    return (code + 31 * name + offset) * 0x2545F4914F6CDD1D >> 64 - _HASH_BITS & len(_table) - 1


def _remember(core: Core, name: str) -> None:
    """Finds the site by looking at the stack, and enters each frame on the way in the table."""
    frame = sys._getframe(1)
    frame = frame.f_back or frame
    while True:
        code, offset = frame.f_code, frame.f_lasti
        is_users = not is_own(code) or frame.f_back is None
        site = site_at(name, Line(code.co_filename, frame.f_lineno)) if is_users else None
        index = _hash(id(code), id(name), offset)
        with _lock:
            _table[index] = [(id(code), id(name), id(site) if is_users else _FURTHER_OUT, offset), *_table[index, :-1]]
            _kept[index] = (code, name, site), *_kept[index][: _WAYS - 1]
        if site is not None:
            core.site = site
            return
        frame = frame.f_back  # type: ignore[assignment]


def _settle(core: Core) -> None:
    core.settle()


def _tell_observer(core: Core) -> None:
    core.observer.issue(core.site)


@routine
def issue(unit: Object, name: Object) -> Object:
    """`Core.issue`, for a caller that is regsim's own function."""
    core = Instance(Issuer, unit)
    with when(api("PyList_Size", core["unsettled"]) != 0, likely=False):
        release(call(_settle, unit))
    frame, site = Variable(api("PyEval_GetFrame")), Variable(_FURTHER_OUT)
    with loop_while(lambda: site.get() == _FURTHER_OUT):
        # A running frame keeps its frame object and its code alive.
        frame.set(borrowed(api("PyFrame_GetBack", frame.get())))
        site.set(0)
        with when(frame.get() != 0, likely=True):
            code = borrowed(api("PyFrame_GetCode", frame.get()))
            offset = api("PyFrame_GetLasti", frame.get(), returns="i32")
            rows = table_address(_table) + _hash(code, name, offset) * _table.strides[0]
            with loop(rows, rows + _table.strides[0], _table.strides[1]) as row:
                is_same = (load_word(row + _CODE) == code) & (load_word(row + _NAME) == name)
                with when(is_same & (load_word(row + _OFFSET) == offset)):
                    site.set(load_word(row + _SITE))
    with when(site.get() == 0, likely=False):
        release(call(_remember, unit, name))
    with when(site.get() != 0, likely=True):
        core["site"] = site.get()
    now = core.integer("state") + r.NOW
    store_word(now, load_word(now) + r.TICK)
    with when(~is_none(core["observer"]), likely=False):
        release(call(_tell_observer, unit))
    return Object(shared(unit))


def running_unit() -> Instance:
    """In a routine: `UNIT.get()`. It has the fields of a core only if it is one."""
    found = stack_bytes(r.WORD)
    act("PyContextVar_Get", constant(UNIT), 0, found)
    return Instance(Issuer, borrowed(load_word(found)))


def issued(name: str) -> Instance:
    """In a routine: `UNIT.get().issue(name)`."""
    unit = running_unit().address
    with when(~is_instance(unit, Issuer), likely=False):
        release(call(Unit.issue, unit, constant(name)))
    return Instance(Issuer, borrowed(issue(unit, constant(name))))
