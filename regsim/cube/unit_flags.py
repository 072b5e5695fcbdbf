"""The flag beside each fractal of L0C, through which Mmad and Fixpipe can wait for each other."""

from collections.abc import Sequence

from regsim.arch import PIPE_FIX, PIPE_M, pipe_t
from regsim.errors import bad_operand
from regsim.lanes.numbers import in_range
from regsim.machine.core import Core, Signal
from regsim.options import report

_FLIP = 3


def unit_flag_of(value: object) -> int:
    mode: int = in_range(value, 0, _FLIP, "unit_flag")
    if mode == 1:
        raise bad_operand("unit_flag is 0 (off), 2 (keep the flag) or 3 (flip it), not 1")
    return mode


class UnitFlags:
    """Mmad waits until its fractals are empty, and Fixpipe until they are full."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._full: set[int] = set()
        #: By fractal, the moment of its last flip.
        self._flipped: dict[int, Signal] = {}

    def enter(self, pipe: pipe_t, fractals: Sequence[int]) -> None:
        if pipe is PIPE_M and not self._full.isdisjoint(fractals):
            message = "Mmad with a unit_flag waits for fractals of L0C that an earlier Mmad has left full"
            report("deadlock", message, fix="give 3 to the last Mmad of a sum only, and to the Fixpipe that follows")
        if pipe is not PIPE_M and not self._full.issuperset(fractals):
            message = "Fixpipe with a unit_flag waits for fractals of L0C that no Mmad has marked as full"
            report("deadlock", message, fix="give unit_flag=3 to the last Mmad of the sum")
        for signal in {id(each): each for each in map(self._flipped.get, fractals)}.values():
            if signal is not None:
                self._core.wait(pipe, signal)

    def leave(self, pipe: pipe_t, fractals: Sequence[int], mode: int) -> None:
        if mode == _FLIP:
            (self._full.update if pipe is PIPE_M else self._full.difference_update)(fractals)
            self._flipped.update(dict.fromkeys(fractals, self._core.signal(pipe)))

    def clear(self) -> None:
        self.leave(PIPE_FIX, list(self._full), _FLIP)
