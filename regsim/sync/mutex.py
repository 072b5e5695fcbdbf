"""The mutexes of arch 3510, which hand a buffer from pipe to pipe."""

from regsim.arch import PIPE_ALL, pipe_t
from regsim.errors import KernelError, Note, bad_operand
from regsim.lanes.numbers import in_range
from regsim.machine.core import Core, Signal
from regsim.machine.unit import UNIT
from regsim.options import report
from regsim.sites import Site
from regsim.sync.flags import pipe_operand

MUTEX_IDS = 28
_PAIRING = "pair each Lock with one Unlock of the same id on the same pipe"


class _Mutexes:
    def __init__(self, core: Core) -> None:
        if not core.chip.has_regbase:
            raise bad_operand(f"arch {core.chip.arch} has no Mutex", "use SetFlag and WaitFlag, or arch=3510")
        self.locked: dict[int, tuple[pipe_t, Site]] = {}
        self.unlocked: dict[int, tuple[pipe_t, Signal]] = {}
        self.allocated: dict[int, Site] = {}

    def finish(self) -> None:
        for number, (pipe, site) in self.locked.items():
            report("sync-misuse", f"mutex {number} is locked on {pipe.name} for ever", line=site.line, fix=_PAIRING)


def _mutex_id(id: int) -> int:
    return in_range(id, 0, MUTEX_IDS - 1, "a mutex's id")


class Mutex:
    """`Lock` and `Unlock` bracket a pipe's work on a buffer. Only on arch 3510."""

    @staticmethod
    def Lock(pipe: pipe_t, id: int) -> None:
        """Holds the pipe until the last `Unlock` of this id. It does not order a pipe after itself."""
        core = UNIT.get().issue("Mutex.Lock")
        mutexes, pipe, id = core.part(_Mutexes), pipe_operand("Mutex.Lock", pipe, PIPE_ALL), _mutex_id(id)
        if id in mutexes.locked:
            holder, site = mutexes.locked[id]
            notes = [(f"{holder.name} locked it here", site.line)]
            report("sync-misuse", f"mutex {id} is locked twice with no Unlock between", notes=notes, fix=_PAIRING)
        mutexes.locked[id] = pipe, core.site
        last = mutexes.unlocked.get(id)
        if last is not None and last[0] is not pipe:
            core.wait(pipe, last[1])

    @staticmethod
    def Unlock(pipe: pipe_t, id: int) -> None:
        """Releases the mutex when the pipe has finished its work so far."""
        core = UNIT.get().issue("Mutex.Unlock")
        mutexes, pipe, id = core.part(_Mutexes), pipe_operand("Mutex.Unlock", pipe, PIPE_ALL), _mutex_id(id)
        held = mutexes.locked.pop(id, None)
        if held is None or held[0] is not pipe:
            notes = [] if held is None else [(f"{held[0].name} locked it here", held[1].line)]
            message = f"mutex {id} is unlocked on {pipe.name}, which has not locked it"
            report("sync-misuse", message, notes=notes, fix=_PAIRING)
        mutexes.unlocked[id] = pipe, core.signal(pipe)


def AllocMutexID() -> int:
    """Takes the lowest free mutex id, until `ReleaseMutexID`."""
    core = UNIT.get().issue("AllocMutexID")
    allocated = core.part(_Mutexes).allocated
    for number in range(MUTEX_IDS):
        if number not in allocated:
            allocated[number] = core.site
            return number
    notes: list[Note] = [("ids were taken here", site.line) for site in dict.fromkeys(allocated.values())]
    raise KernelError("capacity", f"all {MUTEX_IDS} mutex ids are taken", notes=notes[:4], fix="call ReleaseMutexID")


def ReleaseMutexID(id: int) -> None:
    """Returns an id that `AllocMutexID` took."""
    UNIT.get().issue("ReleaseMutexID").part(_Mutexes).allocated.pop(_mutex_id(id), None)
