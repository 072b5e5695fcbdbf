"""The running core's place in its launch, and the sizes of its chip."""

from collections.abc import Callable
from typing import Any

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Choice
from regsim.errors import bad_operand
from regsim.lanes.numbers import describe
from regsim.machine.unit import CORE, UNIT, current_core, query


@query
def GetBlockIdx() -> int:
    """The index of this core among those of its kind in the launch."""
    return current_core("GetBlockIdx").role.index


@query
def GetBlockNum() -> int:
    """The number of blocks that the kernel was launched with."""
    return current_core("GetBlockNum").launch.blocks


@query
def GetSubBlockIdx() -> int:
    """Which of its block's two vector cores this is, in a mix launch; otherwise 0."""
    return current_core("GetSubBlockIdx").role.sub_index


def _cores_per_block(name: str) -> int:
    core = current_core(name)
    return 2 if core.launch.kind == "mix" and core.role.kind == "vector" else 1


@query
def GetSubBlockNum() -> int:
    """How many cores of this kind a block has: 2 on the vector cores of a mix launch, otherwise 1."""
    return _cores_per_block("GetSubBlockNum")


@query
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
        return current_core(self.__name__).role.kind == self._kind

    def __bool__(self) -> bool:
        return CORE.get() is not None and self()


ASCEND_IS_AIV, ASCEND_IS_AIC = _KindTest("ASCEND_IS_AIV", "vector"), _KindTest("ASCEND_IS_AIC", "cube")


class EngineType(Choice):
    """The two kinds of core."""

    AIC = "cube"
    AIV = "vector"


def Async(engine: EngineType, fun_ptr: Callable[..., object], *args: Any) -> None:
    """Calls `fun_ptr(*args)` on the cores of one kind."""
    core = current_core("Async")
    if not isinstance(engine, EngineType) or not callable(fun_ptr):
        raise bad_operand(f"Async takes an EngineType and a function, not {describe(engine)} and {describe(fun_ptr)}")
    if core.role.kind == engine.value:
        fun_ptr(*args)


def GetDataBlockSizeInBytes() -> int:
    """The 32 bytes of a data block."""
    return BLOCK


def GetVecLen() -> int:
    """The 256 bytes of a vector register."""
    return VECTOR_REG_WIDTH


def GetUBSizeInBytes() -> int:
    """The bytes of UB that a kernel may allocate."""
    return UNIT.get().chip.usable_ub


def GetRuntimeUBSize() -> int:
    """The same as `GetUBSizeInBytes`, on arch 3510 only. It does not set aside the 32 KB that SIMT functions need."""
    UNIT.get().chip.require(3510, "GetRuntimeUBSize")
    return GetUBSizeInBytes()
