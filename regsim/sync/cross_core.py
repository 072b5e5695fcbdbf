"""Flags between cores. Each is a counter on the receiving core, raised when all its senders have set it."""

from __future__ import annotations

from collections import defaultdict, deque
from typing import NamedTuple

from regsim.arch import PIPE_ALL, PIPE_S, pipe_t
from regsim.errors import Note, bad_operand
from regsim.isa import KERNEL, instruction
from regsim.lanes.numbers import in_range
from regsim.machine.core import Core, Role, Signal
from regsim.machine.scheduler import Launch, blaming
from regsim.options import report
from regsim.sites import Site
from regsim.state import records
from regsim.state.joined_signals import JoinedSignal
from regsim.state.running import running_core
from regsim.sync.flags import require_pipe

__all__ = ["CrossCoreSetFlag", "CrossCoreWaitFlag"]

FLAG_IDS = 16
MOST_COUNT = 15
ALL_OF_A_KIND, BOTH_VECTOR_CORES, CUBE_AND_BOTH, CUBE_AND_ONE = 0, 1, 2, 4


class _Set(NamedTuple):
    role: Role
    site: Site
    signals: tuple[Signal, ...]


class _Round:
    """One set from each sender."""

    def __init__(self, sets: list[_Set]) -> None:
        self.last = sets[-1]
        self.meeting = JoinedSignal.of(signal for each in sets for signal in each.signals)
        self.awaited = False


class _Counter:
    def __init__(self) -> None:
        self.rounds: deque[_Round] = deque()
        self.raised = self.lowered = 0
        #: The pipe, time and site of the latest waits.
        self.waits: deque[tuple[pipe_t, int, Site]] = deque(maxlen=MOST_COUNT + 1)


class _Channel:
    """Senders whose sets count together, and the cores and id that they reach."""

    def __init__(self, senders: list[Role], receivers: list[Role], target_id: int, is_pairwise: bool) -> None:
        self.senders, self.receivers, self.target_id, self.is_pairwise = senders, receivers, target_id, is_pairwise
        #: The sets of each sender that is ahead of the others.
        self.pending: dict[Role, deque[_Set]] = {}


class _CrossCoreFlags:
    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._channels: dict[tuple[int, str, int, int], _Channel] = {}
        self._groups: dict[tuple[str, int], list[Role]] = defaultdict(list)
        for role in launch.roles():
            self._groups[role.kind, role.group].append(role)
            self._groups[role.kind, -1].append(role)
        #: By core number, whether the flag is one of mode 4, and id.
        self.counters: dict[tuple[int, bool, int], _Counter] = defaultdict(_Counter)

    def channel(self, role: Role, mode: int, flag_id: int) -> _Channel:
        scope = -1 if mode == ALL_OF_A_KIND else role.number if mode == CUBE_AND_ONE else role.group
        key = mode, role.kind, scope, flag_id
        if key not in self._channels:
            others = self._groups["cube" if role.kind == "vector" else "vector", role.group]
            if mode != CUBE_AND_ONE:
                senders = self._groups[role.kind, scope]
                channel = _Channel(senders, others if mode == CUBE_AND_BOTH else senders, flag_id, False)
            elif role.kind == "cube":
                channel = _Channel([role], [others[flag_id // FLAG_IDS]], flag_id % FLAG_IDS, True)
            else:
                channel = _Channel([role], others, flag_id + FLAG_IDS * role.sub_index, True)
            self._channels[key] = channel
        return self._channels[key]

    def send(self, channel: _Channel, sent: _Set) -> None:
        pending = channel.pending
        pending.setdefault(sent.role, deque()).append(sent)
        if len(pending) < len(channel.senders):
            return
        complete = _Round([sets.popleft() for sets in pending.values()])
        channel.pending = {role: sets for role, sets in pending.items() if sets}
        for receiver in channel.receivers:
            counter = self.counters[receiver.number, channel.is_pairwise, channel.target_id]
            counter.rounds.append(complete)
            counter.raised += 1
            if counter.raised > MOST_COUNT and self._launch.checks:
                self._check_room(counter, complete, receiver, channel.target_id)

    def _check_room(self, counter: _Counter, complete: _Round, receiver: Role, flag_id: int) -> None:
        """Set number n overflows, on some schedule, unless wait number n - 15 is ordered before it."""
        later_waits = counter.lowered - (counter.raised - MOST_COUNT)
        notes: list[Note] = []
        if later_waits >= 0:
            pipe, time, site = counter.waits[-1 - later_waits]
            known = (complete.meeting.remote or {}).get(receiver.number)
            if known is not None and known[pipe] >= time:
                return
            notes = [("these waits kept up in this run, but nothing orders them before the sets", site.line)]
        message = f"cross-core flag {flag_id} of {self._launch.name_of(receiver)} can have {MOST_COUNT + 1} sets "
        message += f"that no wait has consumed, but its counter holds {MOST_COUNT}"
        fix = f"make the sender wait for a flag from the receiver, or change id, at least every {MOST_COUNT} sets"
        report("sync-misuse", message, notes=notes, fix=fix)

    def missing(self, role: Role, is_pairwise: bool, flag_id: int) -> str:
        for channel in self._channels.values():
            reaches = (channel.is_pairwise, channel.target_id) == (is_pairwise, flag_id) and role in channel.receivers
            if reaches and channel.pending:
                late = [sender for sender in channel.senders if sender not in channel.pending]
                return f"cross-core flag {flag_id}, not yet set by {self._launch.names_of(late)}"
        return f"cross-core flag {flag_id}, which no core has set for it"

    def finish(self) -> None:
        # A round that one receiver consumed is let pass: kernels do leave a vector core idle.
        unheard = [each.last for counter in self.counters.values() for each in counter.rounds if not each.awaited]
        unheard += [sets[0] for channel in self._channels.values() for sets in channel.pending.values()]
        if unheard:
            message = "this cross-core flag is never waited for, and would still count in the next kernel"
            with blaming(unheard[0].role):
                report("sync-misuse", message, line=unheard[0].site.line, fix="pair it with a CrossCoreWaitFlag")


def _operands(core: Core, mode_id: int, flag_id: int) -> tuple[int, int]:
    name, mode = core.site.name, int(mode_id)
    modes = (0, 1, 2, 4) if core.chip.has_regbase else (0, 1, 2)
    if mode not in modes:
        raise bad_operand(f"{name}'s mode_id is one of {', '.join(map(str, modes))} on arch {core.chip.arch}")
    if mode in (CUBE_AND_BOTH, CUBE_AND_ONE) and core.launch.kind != "mix":
        raise bad_operand(f"{name} in mode {mode} joins cube and vector cores", 'use @rs.kernel(core="mix")')
    ids = 2 * FLAG_IDS if mode == CUBE_AND_ONE and core.role.kind == "cube" else FLAG_IDS
    return mode, in_range(flag_id, 0, ids - 1, f"{name}'s flag_id")


@instruction(KERNEL, templates="mode_id pipe")
def CrossCoreSetFlag(mode_id: int, pipe: pipe_t, flag_id: int) -> None:
    """Sets a flag for other cores when the pipe has finished its work so far. It does not block.

    Mode 0 joins all cores of this kind; 1, the two vector cores of a block; 2, the cube core with both of
    them; 4 (arch 3510), the cube core with one, whose flags it numbers from 0 for the first and 16 for the second.
    """
    core = running_core()
    mode, flag_id = _operands(core, mode_id, flag_id)
    require_pipe("CrossCoreSetFlag", pipe, PIPE_ALL, *(() if mode == CUBE_AND_ONE else (PIPE_S,)))
    if mode == BOTH_VECTOR_CORES and core.role.kind != "vector":
        raise bad_operand("CrossCoreSetFlag in mode 1 joins two vector cores, but this is a cube core")
    flags = core.launch.part(_CrossCoreFlags)
    # The scalar unit issues the set, so its own earlier work is covered as well.
    signals = core.broadcast(pipe), core.broadcast(PIPE_S)
    flags.send(flags.channel(core.role, mode, flag_id), _Set(core.role, core.site, signals))


@instruction(KERNEL, templates="mode_id pipe")
def CrossCoreWaitFlag(flag_id: int, *, mode_id: int = 0, pipe: pipe_t = PIPE_S) -> None:
    """Waits until the flag's counter is above 0, and lowers it.

    On arch 3510 it holds only `pipe`; PIPE_S holds them all, as arch 2201 always does.
    """
    core = running_core()
    mode, flag_id = _operands(core, mode_id, flag_id)
    require_pipe("CrossCoreWaitFlag", pipe, PIPE_ALL)
    held = pipe if core.chip.has_regbase else PIPE_S
    flags, is_pairwise = core.launch.part(_CrossCoreFlags), mode == CUBE_AND_ONE
    counter = flags.counters[core.role.number, is_pairwise, flag_id]
    core.launch.wait_until(core, lambda: bool(counter.rounds), lambda: flags.missing(core.role, is_pairwise, flag_id))
    complete = counter.rounds.popleft()
    complete.awaited = True
    counter.lowered += 1
    counter.waits.append((held, core.words[records.NOW], core.site))
    complete.meeting.hold(core, held)
