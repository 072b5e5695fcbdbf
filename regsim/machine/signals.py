"""How one pipe waits for another: a signal carries what the first has finished, and a wait passes it on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from regsim.arch import PIPE_S, PIPES, pipe_t
from regsim.formats import S64
from regsim.lanes.control import Variable, leave, loop, routine, when
from regsim.lanes.instances import Instance, integer, is_none
from regsim.lanes.memory import load, load_word, store, store_word
from regsim.lanes.objects import Object, api, call, checked, constant, item, new_tuple, release, shared
from regsim.lanes.vector import Vec, maximum, select
from regsim.machine import records as r
from regsim.machine.issue import Issuer

if TYPE_CHECKING:
    from regsim.machine.core import Core

#: For other cores, by `Role.number`: the horizon of each of their pipes. Never changed once made.
Remote = Mapping[int, tuple[int, ...]]
#: What a pipe has finished, or knows to be finished: its own core's clock, other cores', a profile's mark.
Signal = tuple[bytes | None, Remote | None, Any]


def merge_remote(a: Remote | None, b: Remote | None) -> Remote | None:
    if a is None or b is None or a is b:
        return b if a is None else a
    merged = dict(a)
    for number, clock in b.items():
        merged[number] = tuple(map(max, clock, merged[number])) if number in merged else clock
    return a if merged == a else b if merged == b else merged


def _mark(core: Core, pipe: pipe_t) -> Any:
    return core.observer.signal(pipe)


@routine
def signal(unit: Object, source: Object) -> Object:
    """`Core.signal`."""
    core, pipe, nothing = Instance(Issuer, unit), integer(source), constant(None)
    mark = Variable(0)
    with when(is_none(core["observer"]), likely=True):
        mark.set(shared(nothing))
    with when(mark.get() == 0, likely=False):
        mark.set(call(_mark, unit, source))
    with when(core["checks"] != constant(True)):
        leave(new_tuple(shared(nothing), shared(nothing), mark.get()))
    state = core.integer("state")
    now = load_word(state + r.NOW)
    store_word(state + r.RELEASED + pipe * r.WORD, now)
    store(state + r.SIGNAL, select(Vec.iota(S64, 8) == pipe, now, load(state + r.known(pipe, 0), S64, 8)))
    clock = checked(api("PyBytes_FromStringAndSize", state + r.SIGNAL, r.CLOCK))
    return Object(new_tuple(clock, shared(item(core["remote"], pipe, list)), mark.get()))


def _hear(core: Core, pipe: pipe_t, signal: Signal) -> None:
    _, remote, mark = signal
    if remote is not None:
        for each in PIPES if pipe is PIPE_S else (pipe,):
            core.remote[each] = merge_remote(core.remote[each], remote)
    if core.observer is not None:
        core.observer.wait(pipe, mark)


@routine
def wait(unit: Object, target: Object, signal: Object) -> None:
    """`Core.wait`."""
    core, pipe, clock = Instance(Issuer, unit), integer(target), item(signal, 0)
    with when(~is_none(clock)):
        state, covered = core.integer("state"), load(checked(api("PyBytes_AsString", clock)), S64, 8)
        # The scalar unit issues every instruction, so when it waits, all pipes do.
        everyone = pipe == PIPE_S
        with loop(select(everyone, 0, pipe), select(everyone, len(PIPES), pipe + 1)) as waiting:
            row = state + r.known(waiting, 0)
            store(row, maximum(load(row, S64, 8), covered))
    with when(~is_none(item(signal, 1)) | ~is_none(core["observer"]), likely=False):
        release(call(_hear, unit, target, signal))
