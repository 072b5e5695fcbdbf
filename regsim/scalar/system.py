"""The running core's place in its launch, and the sizes of its chip."""

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.machine.unit import UNIT, current_core, query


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


@query
def ASCEND_IS_AIV() -> bool:
    """Whether a vector core is running. It is a function, so write `if rs.ASCEND_IS_AIV():`."""
    return current_core("ASCEND_IS_AIV").role.kind == "vector"


@query
def ASCEND_IS_AIC() -> bool:
    """Whether a cube core is running. It is a function, so write `if rs.ASCEND_IS_AIC():`."""
    return current_core("ASCEND_IS_AIC").role.kind == "cube"


def GetDataBlockSizeInBytes() -> int:
    """The 32 bytes of a data block."""
    return BLOCK


def GetVecLen() -> int:
    """The 256 bytes of a vector register."""
    return VECTOR_REG_WIDTH


def GetUBSizeInBytes() -> int:
    """The bytes of UB that a kernel may allocate."""
    return UNIT.get().chip.usable_ub
