"""How one pipe waits for another: a signal carries what the first has finished, and a wait passes it on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from regsim.arch import PIPE_S, PIPES
from regsim.formats import S64
from regsim.lanes.control import Blob, loop, routine, when
from regsim.lanes.memory import Word, load, store
from regsim.lanes.structures import Fields
from regsim.lanes.vector import Vec, maximum, select
from regsim.state.records import CoreState, SyncPoint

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


def _clock(address: Word) -> Vec:
    return load(address, S64, 8)


def _finished(state: Vec, pipe: Vec) -> Vec:
    core = Fields(CoreState, state)
    core.released[pipe] = core.now
    return select(Vec.iota(S64, 8) == pipe, core.now, _clock(core.known[pipe].address))


def _learn(state: Vec, pipe: Vec, clock: Vec) -> None:
    # The scalar unit issues every instruction, so when it waits, all pipes do.
    everyone = pipe == PIPE_S
    with loop(select(everyone, 0, pipe), select(everyone, len(PIPES), pipe + 1)) as waiting:
        row = Fields(CoreState, state).known[waiting].address
        store(row, maximum(_clock(row), clock))


@routine
def signal(state: Vec, pipe: Vec) -> None:
    """Leaves the pipe's clock in the state's `signal`."""
    store(Fields(CoreState, state).signal.address, _finished(state, pipe))


@routine
def wait(state: Vec, pipe: Vec, clock: Blob) -> None:
    _learn(state, pipe, _clock(clock))


@routine
def pass_point(state: Vec, address: Vec, pipe: Vec, steps: Vec) -> None:
    """A pipe waits at a `SyncPoint`, signals to it, or both; `steps` has bits of `WAITS`, `SIGNALS` and `JOINS`."""
    point = Fields(SyncPoint, address)
    with when((steps & WAITS) != 0):
        # A mutex does not order a pipe after itself.
        is_own = (Vec.iota(S64, 8) == pipe) & (point.last_pipe == pipe)
        _learn(state, pipe, select(is_own, 0, _clock(point.clock.address)))
    with when((steps & SIGNALS) != 0):
        earlier = select((steps & JOINS) != 0, _clock(point.clock.address), 0)
        store(point.clock.address, maximum(earlier, _finished(state, pipe)))
        point.last_pipe = pipe


#: A flag holds only its last signal. A mutex joins them, since a lock waits for all earlier unlocks.
WAITS, SIGNALS, JOINS = 1, 2, 4
