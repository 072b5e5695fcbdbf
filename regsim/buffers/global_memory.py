"""GM that a kernel manages: its workspace, and filling with a value."""

from __future__ import annotations

import numpy as np

from regsim.arch import PIPE_MTE3, Hardware
from regsim.buffers.tensors import GlobalTensor, no_array, tensor_operand
from regsim.errors import bad_operand
from regsim.formats import F16, F32, FLOATS, INTEGERS, S16, S32, U8, U16, U32, U64_MAX, require_type
from regsim.lanes.numbers import Number, describe, in_range
from regsim.machine.core import Core
from regsim.machine.pointer import Pointer
from regsim.machine.scalar_unit import encode
from regsim.machine.unit import UNIT, current_core, query

_FILL_TYPES = {3510: (*INTEGERS, *FLOATS), 2201: (S16, U16, S32, U32, F16, F32)}


class _SystemWorkspace:
    def __init__(self, core: Core) -> None:
        self.pointer: Pointer | None = None
        self.empty = no_array(core, "the system workspace (name one with SetSysWorkspace)")


def global_pointer(value: object, name: str) -> Pointer:
    if not isinstance(value, Pointer) or value.buffer.hardware is not Hardware.GM:
        raise bad_operand(f"{name} takes a GM pointer, not {describe(value)}")
    return value


def SetSysWorkspace(workspace: Pointer) -> None:
    """Names the workspace that `GetSysWorkSpacePtr` returns."""
    core = UNIT.get().issue("SetSysWorkspace")
    core.part(_SystemWorkspace).pointer = global_pointer(workspace, "SetSysWorkspace").view(U8)


SetSysWorkspaceForce = SetSysWorkspace


def GetUserWorkspace(workspace: Pointer) -> Pointer:
    """The kernel's own part of a workspace, as a `uint8` pointer. The emulator reserves none, so it is all of it."""
    system = UNIT.get().issue("GetUserWorkspace").part(_SystemWorkspace)
    pointer = global_pointer(workspace, "GetUserWorkspace").view(U8)
    if system.pointer is None:
        system.pointer = pointer
    return pointer


@query
def GetSysWorkSpacePtr() -> Pointer:
    """The workspace that was given to `SetSysWorkspace` or `GetUserWorkspace`.

    With neither it is an empty one, which is all that the emulated Matmul object needs.
    """
    system = current_core("GetSysWorkSpacePtr").part(_SystemWorkspace)
    return system.empty if system.pointer is None else system.pointer


def _fill(core: Core, tensor: GlobalTensor, count: int, value: Number) -> None:
    name = core.site.name
    dtype = tensor_operand(tensor, GlobalTensor, name, "gm_workspace_addr").dtype
    require_type(name, dtype, _FILL_TYPES[core.chip.arch])
    size, element = in_range(count, 0, U64_MAX, f"{name}'s size") * dtype.itemsize, encode(value, dtype)
    if core.role.kind != "vector":
        return
    memory = tensor.buffer.memory
    start = core.access(PIPE_MTE3, tensor, size, True, align=1) - memory.origin
    memory.data[start : start + size].reshape(-1, dtype.itemsize)[:] = np.frombuffer(element, U8)
    if memory.span:
        memory.undef[start : start + size] = 0
    core.wait(PIPE_MTE3, core.signal(PIPE_MTE3))


def Fill(gm_workspace_addr: GlobalTensor, size: int, value: Number) -> None:
    """Fills `size` elements of GM on MTE3, and orders that pipe's later copies after it. Cube cores skip it."""
    _fill(UNIT.get().issue("Fill"), gm_workspace_addr, size, value)


def InitGlobalMemory(gm_workspace_addr: GlobalTensor, size: int, value: Number) -> None:
    """The older name of `Fill` for GM."""
    _fill(UNIT.get().issue("InitGlobalMemory"), gm_workspace_addr, size, value)


def InitOutput(gm_workspace_addr: GlobalTensor, size: int, value: Number = 0) -> None:
    """The oldest name of `Fill` for GM."""
    _fill(UNIT.get().issue("InitOutput"), gm_workspace_addr, size, value)
