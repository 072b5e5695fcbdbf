"""`SyncAll`, and `IBSet` and `IBWait`, which signal through GM."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any, overload

from regsim.arch import BLOCK, PIPE_ALL, PIPE_MTE2, PIPE_MTE3, PIPE_S, PIPES, Hardware, pipe_t
from regsim.checker.undefined.reports import require_defined
from regsim.errors import KernelError, bad_operand
from regsim.formats import LIMITS, S32
from regsim.isa import KERNEL, Braced, InOut, form, instruction, struct
from regsim.lanes.numbers import describe, in_range
from regsim.lanes.vector import POISON
from regsim.machine.core import Core, Role, Signal
from regsim.machine.pointer import Pointer, View
from regsim.machine.scalar_unit import locate
from regsim.machine.scheduler import Launch
from regsim.options import report
from regsim.state.joined_signals import JoinedSignal
from regsim.state.running import running_core

__all__ = ["IBSet", "IBWait", "SyncAll", "SyncAllConfig"]

_CONFIG_PIPES = (PIPE_MTE2, PIPE_MTE3, PIPE_ALL)


@dataclass
class SyncAllConfig:
    """The pipe whose work `SyncAll` waits for, and the pipe that it holds: MTE2, MTE3 or all. Only on arch 3510."""

    trigger_pipe: pipe_t = PIPE_ALL
    wait_pipe: pipe_t = PIPE_ALL


class _Barrier:
    def __init__(self, members: list[Role], label: str) -> None:
        self.members, self.label = dict.fromkeys(members), label
        self.arrived: dict[Role, Signal] = {}
        self.visits: Counter[int] = Counter()
        self.completed = 0
        self.meeting = JoinedSignal(None, ())
        #: For the software form: the count that each core of this round found in its slot.
        self.counts: set[int] = set()

    def meet(self, core: Core, signal: Signal) -> JoinedSignal:
        self.visits[core.role.number] += 1
        visit = self.visits[core.role.number]
        if core.role in self.members:
            self.arrived[core.role] = signal
            if len(self.arrived) == len(self.members):
                self.meeting, self.arrived, self.counts = JoinedSignal.of(self.arrived.values()), {}, set()
                self.completed += 1

        def reason() -> str:
            late = [role for role in self.members if role not in self.arrived]
            return f"{core.launch.names_of(late)} to reach {self.label} number {visit}"

        core.launch.wait_until(core, lambda: self.completed >= visit, reason)
        return self.meeting

    def meet_drained(self, core: Core) -> None:
        core.drain()
        meeting = self.meet(core, core.broadcast(PIPE_S))
        if core.role in self.members:
            # The meeting holds all that this core knew, so nothing is left to merge.
            core.remote = [None] * len(PIPES)
        meeting.hold(core, PIPE_S)


class _Barriers:
    def __init__(self, launch: Launch) -> None:
        self.everyone = list(launch.roles())
        self.vector_cores = [role for role in self.everyone if role.kind == "vector"]
        self._by_key: dict[Any, _Barrier] = {}
        #: What the last `IBSet` or `IBWait` on each GM slot knew.
        self.slots: dict[int, Signal] = {}

    def get(self, key: Any, members: list[Role], label: str) -> _Barrier:
        if key not in self._by_key:
            self._by_key[key] = _Barrier(members, label)
        return self._by_key[key]


def _config(core: Core, config: Any, is_plain_form: bool) -> SyncAllConfig:
    config = struct(config, SyncAllConfig, "SyncAll's config")
    if not all(type(pipe) is pipe_t and pipe in _CONFIG_PIPES for pipe in (config.trigger_pipe, config.wait_pipe)):
        raise bad_operand("a SyncAllConfig's pipes are PIPE_MTE2, PIPE_MTE3 or PIPE_ALL")
    if config != SyncAllConfig() and not (core.chip.has_regbase and is_plain_form):
        raise bad_operand("SyncAll takes a config only on arch 3510, with is_aiv_only")
    return config


@overload
def SyncAll(*, is_aiv_only: bool = True, config: Braced[SyncAllConfig] | None = None) -> None:
    core = running_core()
    barriers = core.launch.part(_Barriers)
    pipes = SyncAllConfig() if config is None else _config(core, config, is_aiv_only)
    if not is_aiv_only:
        if core.launch.kind != "mix":
            message = f"SyncAll waits for both kinds of core, but the launch has only {core.launch.kind} cores"
            raise KernelError("deadlock", message, fix='leave is_aiv_only True, or use @rs.kernel(core="mix")')
        barriers.get("everyone", barriers.everyone, "SyncAll(is_aiv_only=False)").meet_drained(core)
    elif core.role.kind == "vector":
        barrier = barriers.get("vector", barriers.vector_cores, "SyncAll")
        trigger, held = (PIPE_S if pipe is PIPE_ALL else pipe for pipe in (pipes.trigger_pipe, pipes.wait_pipe))
        if trigger is held is PIPE_S:
            barrier.meet_drained(core)
            return
        if trigger is PIPE_S:
            core.drain()
        barrier.meet(core, core.broadcast(trigger)).hold(core, held)


@overload
@form(templates="is_aiv_only")
def SyncAll(
    gm_workspace: InOut[View], ub_workspace: InOut[View], used_cores: int = 0, *, is_aiv_only: bool = True
) -> None:
    if not is_aiv_only:
        fix = "call SyncAll(is_aiv_only=False) with no workspaces"
        raise bad_operand("the software SyncAll joins only vector cores", fix)
    core = running_core()
    _software_barrier(core, core.launch.part(_Barriers), gm_workspace, ub_workspace, used_cores)


@instruction(KERNEL, templates="is_aiv_only config")
def SyncAll(*operands: Any, **options: Any) -> None:
    """Waits for this core's pipes, and then for every vector core to do the same. It flushes no scalar cache.

    `is_aiv_only=False` takes in the cube cores of a mix launch. The software form takes two int32 tensors of 32
    bytes for each core, the one in GM zeroed, and joins the first `used_cores` vector cores, or all.
    """


def workspace_operands(core: Core, gm_workspace: Any, ub_workspace: Any) -> tuple[View, View]:
    for role, tensor, memory in (("gm", gm_workspace, Hardware.GM), ("ub", ub_workspace, Hardware.UB)):
        if tensor.buffer.hardware is not memory or tensor.dtype is not S32:
            wanted = f"an int32 tensor in {memory.name} as {role}_workspace"
            raise bad_operand(f"{core.site.name} takes {wanted}, not {describe(tensor)}")
    return gm_workspace, ub_workspace


def use_scratch(core: Core, scratch: View, size: int) -> None:
    """The calls poll through UB between two full barriers, and leave nothing there to rely on."""
    core.drain()
    core.access(PIPE_MTE2, scratch, size, True)
    memory = scratch.buffer.memory
    memory.data[scratch.address :][:size] = memory.undef[scratch.address :][:size] = POISON


def _slot(core: Core, workspace: View, index: int) -> Any:
    """A core's word in GM, as an array of one. Cores race on these by design, so the access is not tracked."""
    place = Pointer(workspace.buffer, workspace.address + index * BLOCK, S32)
    start = locate(core, place, BLOCK, True)
    if core.checks:
        require_defined(core.site.name, place.buffer, place.address, S32.itemsize, "a flag")
    return place.buffer.memory.data[start : start + S32.itemsize].view(S32)


def _software_barrier(core: Core, barriers: _Barriers, gm_workspace: Any, ub_workspace: Any, used_cores: int) -> None:
    workspace, scratch = workspace_operands(core, gm_workspace, ub_workspace)
    if core.role.kind != "vector":
        return
    cores = len(barriers.vector_cores)
    count = in_range(used_cores, 0, cores, "SyncAll's used_cores") or cores
    locate(core, workspace, count * BLOCK, True)
    use_scratch(core, scratch, count * BLOCK)
    barrier = barriers.get((workspace.address, count), barriers.vector_cores[:count], "the software SyncAll")
    slot = _slot(core, workspace, core.role.index)
    found = int(slot[0])
    if core.role in barrier.members:
        barrier.counts.add(found)
    if len(barrier.counts) > 1:
        message = f"the cores find different counts in {workspace.buffer}, so some would leave early or never"
        report("sync-misuse", message, fix="zero gm_workspace before the first SyncAll, and use it for nothing else")
    barrier.meet_drained(core)
    slot[0] = min(found + 1, LIMITS[S32][1])


def _flip(core: Core, workspaces: tuple[Any, Any], block_idx: int, event_id: int, is_aiv_only: bool, old: int) -> None:
    """Waits until a slot holds `old`, and gives it the other value."""
    name, (workspace, scratch) = core.site.name, workspace_operands(core, *workspaces)
    if core.role.kind != "vector":
        return
    stride = core.launch.blocks * (1 if is_aiv_only else 2)
    barriers = core.launch.part(_Barriers)
    block_idx = in_range(block_idx, 0, len(barriers.vector_cores) - 1, f"{name}'s block_idx")
    index = in_range(event_id, 0, LIMITS[S32][1], f"{name}'s event_id") * stride + block_idx
    use_scratch(core, scratch, BLOCK)
    slot, address = _slot(core, workspace, index), workspace.address + index * BLOCK
    core.drain()
    partner = "IBSet" if old else "IBWait"
    core.launch.wait_until(core, lambda: slot[0] == old, lambda: f"{partner} on event {event_id} of block {block_idx}")
    if address in barriers.slots:
        JoinedSignal.of([barriers.slots[address]]).hold(core, PIPE_S)
    slot[0], barriers.slots[address] = 1 - old, core.broadcast(PIPE_S)


@instruction(KERNEL, templates="is_aiv_only")
def IBSet(
    gm_workspace: InOut[View], ub_workspace: InOut[View], block_idx: int, event_id: int, *, is_aiv_only: bool = True
) -> None:
    """Waits for this core's pipes, and raises a flag in `gm_workspace`, which starts zeroed, once it is down."""
    _flip(running_core(), (gm_workspace, ub_workspace), block_idx, event_id, is_aiv_only, 0)


@instruction(KERNEL, templates="is_aiv_only")
def IBWait(
    gm_workspace: InOut[View], ub_workspace: InOut[View], block_idx: int, event_id: int, *, is_aiv_only: bool = True
) -> None:
    """Waits for the `IBSet` with the same `block_idx` and `event_id`, and lowers its flag."""
    _flip(running_core(), (gm_workspace, ub_workspace), block_idx, event_id, is_aiv_only, 1)
