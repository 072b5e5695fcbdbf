"""GM that a kernel manages: its workspace, and filling with a value."""

from __future__ import annotations

import numpy as np

from regsim.arch import BLOCK, EVERY_ARCH, PIPE_MTE3, PIPE_V, SYSTEM_WORKSPACE, VECTOR_REG_WIDTH, Hardware, TPosition
from regsim.buffers.pipe import live_pipe, stack_buffer
from regsim.buffers.tensors import GlobalTensor, no_array
from regsim.errors import bad_operand
from regsim.formats import F16, F32, FLOATS, INTEGERS, S16, S32, U8, U16, U32, uint64_t
from regsim.isa import KERNEL, QUERY, Out, ScalarValue, instruction
from regsim.isa.declaring import Facts
from regsim.lanes.numbers import Number, describe
from regsim.lanes.vector import POISON
from regsim.machine.core import Core
from regsim.machine.pointer import Pointer
from regsim.machine.scalar_unit import encode
from regsim.machine.unit import current_core
from regsim.options import report
from regsim.state.running import running_core

__all__ = [
    "GetSysWorkSpacePtr",
    "GetUserWorkspace",
    "InitGlobalMemory",
    "InitOutput",
    "SetSysWorkspace",
    "SetSysWorkspaceForce",
]

_FILL_TYPES = {3510: (*INTEGERS, *FLOATS), 2201: (S16, U16, S32, U32, F16, F32)}
FILL = Facts(templates="T", types=_FILL_TYPES, typed="gm_workspace_addr")
#: The most bytes of UB that a fill passes its value through: what one instruction writes in 255 repeats.
_FILL_SCRATCH, _OLDEST_FILL_SCRATCH = 255 * VECTOR_REG_WIDTH, 255 * BLOCK


class _SystemWorkspace:
    def __init__(self, core: Core) -> None:
        self.pointer: Pointer | None = None
        self.empty = no_array(core, "the system workspace (name one with SetSysWorkspace)")


def global_pointer(value: object, name: str) -> Pointer:
    if not isinstance(value, Pointer) or value.buffer.hardware is not Hardware.GM:
        raise bad_operand(f"{name} takes a GM pointer, not {describe(value)}")
    return value


def begin_after_the_system(core: Core, user_part: Pointer) -> None:
    """The vendor's build names an operator's workspace before its kernel starts."""
    core.part(_SystemWorkspace).pointer = user_part - SYSTEM_WORKSPACE


def _system_workspace(core: Core, workspace: Pointer, replaces: bool = False) -> Pointer:
    system, pointer = core.part(_SystemWorkspace), global_pointer(workspace, core.site.name).view(U8)
    if system.pointer is None or replaces:
        system.pointer = pointer
    return system.pointer


@instruction(KERNEL, only_on=EVERY_ARCH)
def SetSysWorkspace(workspace: Pointer) -> None:
    """Names the workspace that `GetSysWorkSpacePtr` returns, unless one has been named already."""
    _system_workspace(running_core(), workspace)


@instruction(KERNEL, only_on=EVERY_ARCH)
def SetSysWorkspaceForce(workspace: Pointer) -> None:
    """Names the workspace that `GetSysWorkSpacePtr` returns, in place of any other."""
    _system_workspace(running_core(), workspace, replaces=True)


@instruction(KERNEL, only_on=EVERY_ARCH)
def GetUserWorkspace(workspace: Pointer) -> Pointer:
    """The kernel's own part of its workspace, after the system's 16 MB, as a `uint8` pointer.

    The workspace is the one that was named first, here or by `SetSysWorkspace`.
    """
    whole = _system_workspace(running_core(), workspace)
    whole.buffer.memory.advice = (
        f"GetUserWorkspace skips the system's {SYSTEM_WORKSPACE} bytes, so the workspace needs "
        "PlatformAscendC().GetLibApiWorkSpaceSize() bytes more than the kernel uses"
    )
    return whole + SYSTEM_WORKSPACE


@instruction(QUERY)
def GetSysWorkSpacePtr() -> Pointer:
    """The workspace that was given to `SetSysWorkspace` or `GetUserWorkspace`.

    With neither it is an empty one, which is all that the emulated Matmul object needs.
    """
    system = current_core("GetSysWorkSpacePtr").part(_SystemWorkspace)
    return system.empty if system.pointer is None else system.pointer


def _pass_through_ub(core: Core, element: bytes, size: int, most: int) -> None:
    """The vector pipe writes the value to the UB that the pipe has not allocated, and MTE3 copies it from there."""
    pipe = live_pipe(core)
    if pipe is None:
        return
    scratch = stack_buffer(core, pipe, TPosition.VECCALC, f"the scratch of {core.site.name}", most)
    start, length, memory = scratch.start, scratch.end - scratch.start, core.ub
    if not length:
        report("capacity", f"{core.site.name} needs UB, but all of it is allocated", fix="call it before InitBuffer")
        return
    pattern = np.frombuffer(element * (length // len(element)), U8)
    # Writing the same bytes again cannot spoil a fill that is still running.
    if core.checks and (memory.data[start : scratch.end] != pattern).any():
        memory.track(core, PIPE_V, start, length, 1, 0, True, 0)
    memory.data[start : scratch.end], memory.undef[start : scratch.end] = pattern, POISON
    core.wait(PIPE_MTE3, core.signal(PIPE_V))
    if core.checks and size:
        memory.track(core, PIPE_MTE3, start, min(size, length), 1, 0, False, 0)


def fill_gm(core: Core, tensor: GlobalTensor, count: int, value: Number, most_scratch: int = _FILL_SCRATCH) -> None:
    dtype = tensor.dtype
    size, element = count * dtype.itemsize, encode(value, dtype)
    if core.role.kind != "vector":
        return
    memory = tensor.buffer.memory
    _pass_through_ub(core, element, size, most_scratch)
    start = core.access(PIPE_MTE3, tensor, size, True, align=1) - memory.origin
    memory.data[start : start + size].reshape(-1, dtype.itemsize)[:] = np.frombuffer(element, U8)
    if memory.span:
        memory.undef[start : start + size] = 0
    core.wait(PIPE_MTE3, core.signal(PIPE_MTE3))


@instruction(KERNEL, **FILL)
def InitGlobalMemory(gm_workspace_addr: Out[GlobalTensor], size: uint64_t, value: ScalarValue) -> None:
    """The older name of `Fill` for GM. It fills on MTE3, and orders that pipe's later copies after it."""
    fill_gm(running_core(), gm_workspace_addr, size, value)


@instruction(KERNEL, **FILL)
def InitOutput(gm_workspace_addr: Out[GlobalTensor], size: uint64_t, value: ScalarValue = 0) -> None:
    """The oldest name of `Fill` for GM."""
    fill_gm(running_core(), gm_workspace_addr, size, value, _OLDEST_FILL_SCRATCH)
