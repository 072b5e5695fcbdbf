"""The system counter, and the other registers that a kernel only reads back."""

from regsim.arch import EVERY_ARCH, Choice
from regsim.isa import KERNEL, instruction
from regsim.machine.core import Core
from regsim.state.running import running_core

__all__ = [
    "AtomicDtype", "AtomicOp", "GetArchVersion", "GetProgramCounter", "GetStoreAtomicConfig", "GetSystemCycle",
    "SetStoreAtomicConfig",
]  # fmt: skip

#: Ticks of the system counter in a microsecond, by arch. No source gives that of arch 3002.
_TICKS = {2201: 50, 3002: 50, 3510: 1000}
_VERSIONS = {2201: 0x220, 3510: 0x310}


class AtomicDtype(Choice):
    """The element type of the scalar unit's atomic stores."""

    ATOMIC_NONE = 0
    ATOMIC_F32 = 1
    ATOMIC_F16 = 2
    ATOMIC_S16 = 3
    ATOMIC_S32 = 4
    ATOMIC_S8 = 5
    ATOMIC_BF16 = 6


class AtomicOp(Choice):
    """The operation of the scalar unit's atomic stores."""

    ATOMIC_SUM = 0


class _Registers:
    def __init__(self, core: Core) -> None:
        self.ticks = 0
        self.store_atomic = 0, 0


@instruction(KERNEL, only_on=EVERY_ARCH)
def GetSystemCycle() -> int:
    """The system counter, which has 1,000 ticks in a microsecond on arch 3510, and 50 on the other chips.

    It does not measure the kernel: each reading is one microsecond after the last. `rs.profile()` estimates time.
    """
    core = running_core()
    registers = core.part(_Registers)
    registers.ticks += _TICKS[core.chip.arch]
    return registers.ticks


@instruction(KERNEL)
def GetProgramCounter() -> int:
    """The number of the calling line. There is no machine code whose address it could be."""
    return running_core().site.line.lineno


@instruction(KERNEL)
def GetArchVersion() -> int:
    """The core's version: 0x220 on arch 2201, and 0x310 on arch 3510."""
    return _VERSIONS[running_core().chip.arch]


@instruction(KERNEL, templates="type op", only_on=EVERY_ARCH)
def SetStoreAtomicConfig(type: AtomicDtype, op: AtomicOp) -> None:
    """Sets the mode of the built-in `st_atomic`, which regsim lacks. Copies take theirs from `SetAtomicAdd`."""
    running_core().part(_Registers).store_atomic = type.value, op.value


@instruction(KERNEL, only_on=EVERY_ARCH)
def GetStoreAtomicConfig() -> tuple[int, int]:
    """The numbers of the type and the operation that `SetStoreAtomicConfig` was last given."""
    return running_core().part(_Registers).store_atomic
