"""The mutexes of arch 3510, which hand a buffer from pipe to pipe."""

from collections.abc import Collection
from typing import Annotated

from regsim.arch import MUTEX_IDS, PIPE_ALL, pipe_t
from regsim.errors import KernelError
from regsim.isa import KERNEL, Within, instruction
from regsim.machine.core import Core
from regsim.options import report
from regsim.sites import Site
from regsim.state.running import running_core
from regsim.state.signals import JOINS, SIGNALS, WAITS
from regsim.sync.flags import require_pipe
from regsim.sync.ids import Ids, mutex_address

__all__ = ["AllocMutexID", "Mutex", "ReleaseMutexID"]

MutexId = Annotated[int, Within(0, MUTEX_IDS - 1)]
_PAIRING = "pair each Lock with one Unlock of the same id on the same pipe"


class _Locked(dict[int, tuple[pipe_t, Site]]):
    def __init__(self, core: Core) -> None:
        super().__init__()

    def finish(self) -> None:
        for number, (pipe, site) in self.items():
            report("sync-misuse", f"mutex {number} is locked on {pipe.name} for ever", line=site.line, fix=_PAIRING)


def needed_while_locked(core: Core, numbers: Collection[int]) -> KernelError:
    """A queue locks the mutex of a buffer, which is one of these, between the kernel's own Lock and Unlock of it."""
    locked = core.part(_Locked).items()
    notes = [(f"{pipe.name} locked mutex {n} here", site.line) for n, (pipe, site) in locked if n in numbers]
    message = f"{core.site.name} locks its buffer's mutex, which the kernel has locked"
    return KernelError("sync-misuse", message, notes=notes, fix="beside queues, take mutex ids from AllocMutexID")


class Mutex:
    """`Lock` and `Unlock` bracket a pipe's work on a buffer. Only on arch 3510."""

    @staticmethod
    @instruction(KERNEL, templates="pipe", only_on=(3510,))
    def Lock(pipe: pipe_t, id: MutexId) -> None:
        """Holds the pipe until every earlier `Unlock` of this id. It does not order a pipe after itself."""
        require_pipe("Lock", pipe, PIPE_ALL)
        core = running_core()
        locked = core.part(_Locked)
        if id in locked:
            holder, site = locked[id]
            notes = [(f"{holder.name} locked it here", site.line)]
            report("sync-misuse", f"mutex {id} is locked twice with no Unlock between", notes=notes, fix=_PAIRING)
        locked[id], core.record.mutexes[id].is_locked = (pipe, core.site), True
        core.part(Ids).pass_point(mutex_address(core, id), pipe, WAITS)

    @staticmethod
    @instruction(KERNEL, templates="pipe", only_on=(3510,))
    def Unlock(pipe: pipe_t, id: MutexId) -> None:
        """Releases the mutex when the pipe has finished its work so far."""
        require_pipe("Unlock", pipe, PIPE_ALL)
        core = running_core()
        held, core.record.mutexes[id].is_locked = core.part(_Locked).pop(id, None), False
        if held is None or held[0] is not pipe:
            notes = [] if held is None else [(f"{held[0].name} locked it here", held[1].line)]
            message = f"mutex {id} is unlocked on {pipe.name}, which has not locked it"
            report("sync-misuse", message, notes=notes, fix=_PAIRING)
        core.part(Ids).pass_point(mutex_address(core, id), pipe, SIGNALS | JOINS)


@instruction(KERNEL, only_on=(3510,))
def AllocMutexID() -> int:
    """Takes the lowest mutex id that no queue, pool or earlier call holds, until `ReleaseMutexID`."""
    return running_core().part(Ids).take_mutex_ids(1)[0]


@instruction(KERNEL, only_on=(3510,))
def ReleaseMutexID(id: MutexId) -> None:
    """Returns an id that `AllocMutexID` took."""
    running_core().part(Ids).release_mutex_id(id)
