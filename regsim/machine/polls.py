"""Flags in GM that one core writes and another polls. Those accesses race by design, and order what they guard.

A read is a poll if it is made in a waiting loop, and either finds another core's store or is repeated in a spin.
"""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from regsim.arch import PIPE_S
from regsim.errors import KernelError
from regsim.machine import records as r
from regsim.machine.loops import in_waiting_loop
from regsim.machine.meetings import MOST_CLOCKS, Meeting

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.ledgers import Ledger


class Polls:
    """The polls of one block that have found another core's store."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._heard_in_turn = -1
        #: Copies that are polls only if their loop goes on to read a scalar, and the race if it does not.
        self._copies: set[tuple[Ledger, int]] = set()
        self.race: KernelError | None = None

    def presume(self, ledger: Ledger, race: KernelError) -> None:
        """The current instruction is a copy in a waiting loop."""
        if self.race is None:
            self.race = race
            self._core.unsettled.append(self._watch)
        self._copies.add((ledger, self._core.site.number))

    def _watch(self) -> None:
        if self.race is not None:
            if not in_waiting_loop():
                raise self.race
            self._core.unsettled.append(self._watch)

    def confirm_copies(self) -> None:
        self.race = None
        while self._copies:
            self.confirm(*self._copies.pop())

    def confirm(self, ledger: Ledger, site_number: int) -> None:
        ledger.poll_sites.add(site_number)
        self.hear_everyone()

    def hear_everyone(self) -> None:
        """A poll may have seen any core's flag, so all that the others have done counts as coming before it."""
        core, launch = self._core, self._core.launch
        if core.checks and self._heard_in_turn != launch.turns:
            self._heard_in_turn, lanes = launch.turns, r.CLOCK // r.WORD
            latest = islice(reversed(launch.reached.items()), MOST_CLOCKS + 2)
            others = {number: (time,) * lanes for number, time in latest if number != core.role.number}
            if others:
                Meeting.of([(None, others, core.signal(PIPE_S)[2])]).hold(core, PIPE_S)
