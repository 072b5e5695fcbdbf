"""The running core's place in its launch."""

from regsim.machine.unit import current_core, query


@query
def GetBlockIdx() -> int:
    """The index of this core among those of its kind in the launch."""
    return current_core("GetBlockIdx").role.index


@query
def GetBlockNum() -> int:
    """The number of blocks that the kernel was launched with."""
    return current_core("GetBlockNum").launch.blocks
