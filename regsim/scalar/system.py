"""The running core's place in its launch, and the sizes of its chip."""

from collections.abc import Callable
from typing import Any

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Choice
from regsim.errors import warn
from regsim.isa import ANYWHERE, QUERY, instruction
from regsim.machine.unit import CORE, UNIT, current_core

__all__ = [
    "ASCEND_IS_AIC",
    "ASCEND_IS_AIV",
    "Async",
    "EngineType",
    "GetBlockIdx",
    "GetBlockNum",
    "GetDataBlockSizeInBytes",
    "GetRuntimeUBSize",
    "GetSubBlockIdx",
    "GetSubBlockNum",
    "GetTaskRatio",
    "GetTaskRation",
    "GetUBSizeInBytes",
    "GetVecLen",
]


@instruction(QUERY)
def GetBlockIdx() -> int:
    """The index of this core among those of its kind in the launch."""
    return current_core("GetBlockIdx").role.index


@instruction(QUERY)
def GetBlockNum() -> int:
    """The number of blocks that the kernel was launched with."""
    return current_core("GetBlockNum").launch.blocks


@instruction(QUERY)
def GetSubBlockIdx() -> int:
    """Which of its block's two vector cores this is, in a mix launch; otherwise 0."""
    return current_core("GetSubBlockIdx").role.sub_index


def _cores_per_block(name: str) -> int:
    core = current_core(name)
    return 2 if core.launch.kind == "mix" and core.role.kind == "vector" else 1


@instruction(QUERY)
def GetSubBlockNum() -> int:
    """How many cores of this kind a block has: 2 on the vector cores of a mix launch, otherwise 1."""
    return _cores_per_block("GetSubBlockNum")


@instruction(QUERY)
def GetTaskRatio() -> int:
    """The same as `GetSubBlockNum`."""
    return _cores_per_block("GetTaskRatio")


GetTaskRation = GetTaskRatio


class _KindTest:
    """Called, or used as a condition like the vendor's macro; a plain function there would always be true."""

    is_query = True

    def __init__(self, name: str, kind: str) -> None:
        self.__name__, self._kind = name, kind
        self.__doc__ = f"Whether a {kind} core is running: `if rs.{name}():`, with or without the call."

    def __call__(self) -> bool:
        core = current_core(self.__name__)
        # The vendor's macros test for a core that has only one of the two units.
        return core.role.kind == self._kind and not core.chip.is_coupled

    def __bool__(self) -> bool:
        return CORE.get() is not None and self()


ASCEND_IS_AIV, ASCEND_IS_AIC = _KindTest("ASCEND_IS_AIV", "vector"), _KindTest("ASCEND_IS_AIC", "cube")


class EngineType(Choice):
    """The two kinds of core."""

    AIC = 1
    AIV = 2


@instruction(ANYWHERE, templates="engine fun_ptr")
def Async(engine: EngineType, fun_ptr: Callable[..., object], *args: Any) -> None:
    """Calls `fun_ptr(*args)` on the cores of one kind."""
    if (current_core("Async").role.kind == "cube") == (engine is EngineType.AIC):
        fun_ptr(*args)


@instruction(ANYWHERE)
def GetDataBlockSizeInBytes() -> int:
    """The 32 bytes of a data block."""
    return BLOCK


def _zero_without_registers(name: str, size: int) -> int:
    chip = UNIT.get().chip
    if not chip.has_regbase:
        warn(f"{name} gives 0 on arch {chip.arch}")
    return size if chip.has_regbase else 0


@instruction(ANYWHERE)
def GetVecLen() -> int:
    """The 256 bytes of a vector register; 0 on the chips without RegBase."""
    return _zero_without_registers("GetVecLen", VECTOR_REG_WIDTH)


@instruction(ANYWHERE)
def GetUBSizeInBytes() -> int:
    """The bytes of UB that a kernel may allocate; 0 on the older chips, where tiling code asks `PlatformAscendC`."""
    return _zero_without_registers("GetUBSizeInBytes", UNIT.get().chip.usable_ub)


@instruction(ANYWHERE, only_on=(3510,))
def GetRuntimeUBSize() -> int:
    """The same as `GetUBSizeInBytes`. It does not set aside the 32 KB that SIMT functions need."""
    return UNIT.get().chip.usable_ub
