"""Vector cores that take turns in the order of their indices, so that atomic sums come out the same each run."""

from __future__ import annotations

from collections import Counter
from typing import Any

from regsim.arch import BLOCK, PIPE_S
from regsim.errors import bad_operand
from regsim.isa import KERNEL, InOut, instruction
from regsim.machine.core import Core, Signal
from regsim.machine.pointer import View
from regsim.machine.scalar_unit import locate
from regsim.machine.scheduler import Launch
from regsim.options import report
from regsim.state.joined_signals import JoinedSignal
from regsim.state.running import running_core
from regsim.sync.barriers import use_scratch, workspace_operands

__all__ = ["InitDetermineComputeWorkspace", "NotifyNextBlock", "WaitPreBlock"]


class _Turns:
    def __init__(self, launch: Launch) -> None:
        self.initialised: set[int] = set()
        #: By core index: how many turns it has ended, and what it knew at the last.
        self.ended: Counter[int] = Counter()
        self.signals: dict[int, Signal] = {}


def _begin(core: Core, gm_workspace: Any, ub_workspace: Any) -> _Turns:
    workspace, scratch = workspace_operands(core, gm_workspace, ub_workspace)
    if core.launch.kind != "vector":
        raise bad_operand(f"{core.site.name} runs only in a launch of vector cores")
    locate(core, workspace, core.launch.blocks * BLOCK, True)
    use_scratch(core, scratch, (core.launch.blocks + 1) * BLOCK)
    core.drain()
    return core.launch.part(_Turns)


def _initialised(core: Core, turns: _Turns) -> _Turns:
    if core.role.index not in turns.initialised:
        message = f"{core.site.name} uses workspaces that this core has not initialised"
        report("sync-misuse", message, fix="call InitDetermineComputeWorkspace on every core first")
    return turns


@instruction(KERNEL)
def InitDetermineComputeWorkspace(gm_workspace: InOut[View], ub_workspace: InOut[View]) -> None:
    """Prepares for `WaitPreBlock`. Both are int32 tensors of 32 bytes for each core; the one in UB has 32 more."""
    core = running_core()
    _begin(core, gm_workspace, ub_workspace).initialised.add(core.role.index)


@instruction(KERNEL)
def WaitPreBlock(gm_workspace: InOut[View], ub_workspace: InOut[View]) -> None:
    """Waits for the `NotifyNextBlock` of the core before; core 0 waits for the last core's previous turn."""
    core = running_core()
    turns, me = _initialised(core, _begin(core, gm_workspace, ub_workspace)), core.role.index
    before, needed = (me - 1) % core.launch.blocks, turns.ended[me] + (me > 0)
    core.launch.wait_until(core, lambda: turns.ended[before] >= needed, lambda: f"NotifyNextBlock on core {before}")
    if needed:
        JoinedSignal.of([turns.signals[before]]).hold(core, PIPE_S)


@instruction(KERNEL)
def NotifyNextBlock(gm_workspace: InOut[View], ub_workspace: InOut[View]) -> None:
    """Waits for this core's pipes, and gives the next core its turn."""
    core = running_core()
    turns = _initialised(core, _begin(core, gm_workspace, ub_workspace))
    turns.ended[core.role.index] += 1
    turns.signals[core.role.index] = core.broadcast(PIPE_S)
