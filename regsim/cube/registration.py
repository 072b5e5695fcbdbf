"""`REGIST_MATMUL_OBJ`, which makes the cube core run Matmul requests from its vector cores."""

from typing import Any

from greenlet import GreenletExit

from regsim.arch import Hardware
from regsim.buffers import TPipe
from regsim.cube.matmul import Matmul
from regsim.errors import KernelError, bad_operand
from regsim.isa import (
    KERNEL,
    instruction,
)
from regsim.lanes.numbers import describe
from regsim.machine.pointer import View
from regsim.machine.unit import current_core

__all__ = ["REGIST_MATMUL_OBJ"]

_MOST_OBJECTS = 4


@instruction(KERNEL)
def REGIST_MATMUL_OBJ(tpipe: TPipe, workspace: View | None, *objects: Any, cube_only: bool = False) -> None:
    """Initialises up to four Matmul objects, each followed by its tiling; a lone one may wait for `Init`.

    In a mix kernel the cube core runs the requests of its vector cores from here on,
    and never returns to the kernel's body. `cube_only` stands for the macro ASCENDC_CUBE_ONLY, with which it does
    return, as with `enable_mix_dual_master`. `workspace` may be None, and so may a tiling that is constant.
    """
    core = current_core("REGIST_MATMUL_OBJ")
    if workspace is not None and workspace.buffer.hardware is not Hardware.GM:
        raise bad_operand(f"workspace is a GM pointer, such as GetSysWorkSpacePtr(), not {describe(workspace)}")
    matmuls, tilings = objects[::2], objects[1::2]
    if not matmuls or not all(isinstance(each, Matmul) for each in matmuls) or 0 < len(tilings) < len(matmuls):
        raise bad_operand("REGIST_MATMUL_OBJ takes Matmul objects, each followed by its tiling")
    if len(matmuls) > _MOST_OBJECTS:
        raise KernelError("capacity", f"a kernel has at most {_MOST_OBJECTS} Matmul objects, not {len(matmuls)}")
    for matmul, tiling in zip(matmuls, tilings or [None] * (matmuls[0]._constants is not None), strict=False):
        matmul.Init(tiling, tpipe)
    if len(dual_masters := {each._config.enable_mix_dual_master for each in matmuls}) > 1:
        raise bad_operand("either all Matmul objects of a kernel have enable_mix_dual_master, or none")
    if core.launch.kind == "mix" and core.role.kind == "cube" and not cube_only and not any(dual_masters):
        core.finish()
        raise GreenletExit
