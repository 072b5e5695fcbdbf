"""The chips as data: pipes, memories and their sizes."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum

from regsim.errors import bad_operand

KB = 1024
#: Bytes in a data block, the unit of alignment and of strides.
BLOCK = 32
#: Bytes in a vector register, and in one repeat of a MemBase instruction.
VECTOR_REG_WIDTH = 256
CACHE_LINE = 64
MAX_BLOCKS = 65535
EVENT_IDS = 8
#: Arch 3510 has four more, which the system keeps.
MUTEX_IDS = 28
#: The bytes at the start of a kernel's workspace that the system keeps for itself.
SYSTEM_WORKSPACE = 16 * KB * KB
#: The bytes of UB that every chip keeps for the library and the compiler.
RESERVED_UB = 8 * KB


class pipe_t(IntEnum):
    """The pipes of a core. Each starts its instructions in order; the pipes run side by side."""

    PIPE_S = 0
    PIPE_V = 1
    PIPE_M = 2
    PIPE_MTE1 = 3
    PIPE_MTE2 = 4
    PIPE_MTE3 = 5
    PIPE_FIX = 6
    PIPE_ALL = 7

    @property
    def short(self) -> str:
        return self.name.removeprefix("PIPE_")


PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX, PIPE_ALL = pipe_t
PIPES = tuple(pipe for pipe in pipe_t if pipe is not PIPE_ALL)


class Choice(Enum):
    """An enum that hashes by identity, which keeps table look-ups on hot paths out of Python code."""

    __hash__ = object.__hash__


class Hardware(Choice):
    """The physical memories."""

    GM = 0
    UB = 1
    L1 = 2
    L0A = 3
    L0B = 4
    L0C = 5
    BIAS = 6
    FIXBUF = 7


class TPosition(Choice):
    """The logical places of a tensor; each lies in one physical memory."""

    GM = 0
    A1 = 1
    A2 = 2
    B1 = 3
    B2 = 4
    C1 = 5
    C2 = 6
    CO1 = 7
    CO2 = 8
    VECIN = 9
    VECOUT = 10
    VECCALC = 11
    LCM = 11
    TSCM = 13
    C2PIPE2GM = 14


MEMORY_OF = {
    TPosition.GM: Hardware.GM,
    TPosition.A1: Hardware.L1,
    TPosition.A2: Hardware.L0A,
    TPosition.B1: Hardware.L1,
    TPosition.B2: Hardware.L0B,
    TPosition.C1: Hardware.L1,
    TPosition.C2: Hardware.BIAS,
    TPosition.CO1: Hardware.L0C,
    TPosition.CO2: Hardware.GM,
    TPosition.VECIN: Hardware.UB,
    TPosition.VECOUT: Hardware.UB,
    TPosition.VECCALC: Hardware.UB,
    TPosition.TSCM: Hardware.L1,
    TPosition.C2PIPE2GM: Hardware.FIXBUF,
}


@dataclass(frozen=True, eq=False)
class Chip:
    arch: int
    name: str
    cube_cores: int
    vector_cores: int
    #: 0 where no source gives it.
    clock_hz: float
    sizes: Mapping[Hardware, int]
    #: The part of UB that a kernel may allocate; the rest is reserved.
    usable_ub: int
    has_regbase: bool
    has_simt: bool
    #: Whether the hardware orders one vector instruction after another.
    orders_vector_pipe: bool
    #: Whether its cube and vector units share a core. regsim then runs only vector kernels.
    is_coupled: bool = False

    @property
    def flushes_subnormals(self) -> bool:
        """Whether division, roots, the exponential and the logarithm do so unless told otherwise."""
        return self.arch != 2201

    def usable(self, memory: Hardware) -> int:
        return self.usable_ub if memory is Hardware.UB else self.sizes[memory]

    def require(self, arch: int, what: str) -> None:
        """Refuses what only one arch has."""
        if self.arch != arch and self.is_coupled:
            fix = f"on this chip regsim has the vendor's vector calls, and no cube calls; use arch={arch}"
            raise bad_operand(f"{what} is not available on arch {self.arch}", fix)
        if self.arch != arch:
            raise bad_operand(f"arch {self.arch} has no {what}", f"use arch={arch}")


def _sizes(ub: int, l0c: int, bias: int, fixbuf: int, l1: int = 512) -> dict[Hardware, int]:
    kilobytes = {"UB": ub, "L1": l1, "L0A": 64, "L0B": 64, "L0C": l0c, "BIAS": bias, "FIXBUF": fixbuf}
    return {Hardware[name]: size * KB for name, size in kilobytes.items()}


CHIPS = {
    3510: Chip(
        arch=3510,
        name="Ascend 950",
        cube_cores=32,
        vector_cores=64,
        clock_hz=1.65e9,
        sizes=_sizes(ub=256, l0c=256, bias=4, fixbuf=4),
        usable_ub=248 * KB,
        has_regbase=True,
        has_simt=True,
        orders_vector_pipe=True,
    ),
    2201: Chip(
        arch=2201,
        name="Atlas A2/A3",
        cube_cores=24,
        vector_cores=48,
        clock_hz=1.85e9,
        sizes=_sizes(ub=192, l0c=128, bias=1, fixbuf=2),
        usable_ub=184 * KB - 256,
        has_regbase=False,
        has_simt=False,
        orders_vector_pipe=False,
    ),
    3002: Chip(
        arch=3002,
        name="Atlas 200I A2",
        cube_cores=1,
        vector_cores=1,
        clock_hz=0,
        sizes=_sizes(ub=256, l0c=128, bias=1, fixbuf=2, l1=1024),
        usable_ub=248 * KB,
        has_regbase=False,
        has_simt=False,
        orders_vector_pipe=True,
        is_coupled=True,
    ),
}
EVERY_ARCH = tuple(CHIPS)
#: The chips with separate cube and vector cores, which have an instruction unless its declaration says otherwise.
SPLIT_ARCHES = tuple(arch for arch, chip in CHIPS.items() if not chip.is_coupled)


def round_up(size: int, unit: int = BLOCK) -> int:
    return -(-size // unit) * unit
