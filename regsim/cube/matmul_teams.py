"""Matmul objects that several cores of a block drive together, while only one of them makes the requests.

That is the first vector core if both A and B have `ib_share`, and the cube core with `enable_mix_dual_master`.
"""

from collections import defaultdict

from regsim.arch import PIPE_FIX, PIPE_MTE2, PIPE_MTE3
from regsim.machine.core import Core, Signal
from regsim.machine.scheduler import Launch


class _Posts(defaultdict[int, list[Signal]]):
    """By `Role.number`, a signal for each joint call: a follower's arrival, or the end of the leader's product."""

    def __init__(self, launch: Launch) -> None:
        super().__init__(list)


class Team:
    def __init__(self, core: Core, cube_leads: bool) -> None:
        cube = 3 * core.role.group
        self._leader, *self._followers = range(cube if cube_leads else cube + 1, cube + 3)
        self.follows = core.role.number != self._leader
        self._posts = core.launch.part(_Posts)

    def _await(self, core: Core, number: int, turn: int, may_end: bool) -> Signal | None:
        launch, posts = core.launch, self._posts[number]

        def is_ready() -> bool:
            return len(posts) > turn or (may_end and number in launch.reached and number not in launch.running)

        launch.wait_until(core, is_ready, lambda: "the same call on the other cores of its block")
        return posts[turn] if len(posts) > turn else None

    def begin(self, core: Core) -> None:
        """The product starts after what each core has copied to GM so far."""
        mine = self._posts[core.role.number]
        if self.follows:
            mine.append(core.broadcast(PIPE_MTE3))
            return
        for number in self._followers:
            if signal := self._await(core, number, len(mine), True):
                core.wait(PIPE_MTE2, signal)

    def end(self, core: Core) -> int:
        """Returns the number of this call."""
        mine = self._posts[core.role.number]
        if not self.follows:
            mine.append(core.broadcast(PIPE_FIX))
        return len(mine) - 1

    def result(self, core: Core, turn: int) -> Signal:
        """For a follower: the moment when the leader's call is over."""
        signal = self._await(core, self._leader, turn, False)
        assert signal is not None
        return signal
