"""regsim: an emulator of the Ascend C programming model."""

import typing as _typing

from regsim import absent as _absent
from regsim import (
    buffers,
    cube,
    dma,
    highlevel,
    launch,
    membase,
    profiling,
    recording,
    reg,
    scalar,
    simt,
    sync,
    testing,
)
from regsim.arch import (
    PIPE_ALL,
    PIPE_FIX,
    PIPE_M,
    PIPE_MTE1,
    PIPE_MTE2,
    PIPE_MTE3,
    PIPE_S,
    PIPE_V,
    VECTOR_REG_WIDTH,
    Hardware,
    TPosition,
    pipe_t,
)
from regsim.buffers import *
from regsim.cube import *
from regsim.dma import *
from regsim.errors import CompileError, DeviceWarning, Error, KernelError, UsageError
from regsim.formats import (
    complex32,
    fp4x2_e1m2_t,
    fp4x2_e2m1_t,
    hifloat8,
    int4x2_t,
    int8_t,
    int16_t,
    int32_t,
    int64_t,
    sizeof,
    uint8_t,
    uint16_t,
    uint32_t,
    uint64_t,
)
from regsim.launch import *
from regsim.machine.pointer import Pointer
from regsim.membase import *
from regsim.options import config, set_config
from regsim.profiling import *
from regsim.recording import *
from regsim.reg.dumps import *
from regsim.scalar import *
from regsim.simt import GetUintDivMagicAndShift
from regsim.sync import *

# isort: split
# Last, since a few of these, such as Exp, add forms to a basic instruction of the same name.
from regsim.highlevel import *  # type: ignore[no-redef]

__version__ = "0.2.0"
QuePosition = TPosition
MicroAPI = reg
Simt = simt
pipe_barrier = sync.PipeBarrier

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        raise _absent.missing("module 'regsim'", name)


__all__ = [
    "PIPE_ALL",
    "PIPE_FIX",
    "PIPE_M",
    "PIPE_MTE1",
    "PIPE_MTE2",
    "PIPE_MTE3",
    "PIPE_S",
    "PIPE_V",
    "VECTOR_REG_WIDTH",
    "CompileError",
    "DeviceWarning",
    "Error",
    "GetUintDivMagicAndShift",
    "Hardware",
    "KernelError",
    "MicroAPI",
    "Pointer",
    "QuePosition",
    "Simt",
    "TPosition",
    "UsageError",
    "complex32",
    "config",
    "fp4x2_e1m2_t",
    "fp4x2_e2m1_t",
    "hifloat8",
    "int4x2_t",
    "int8_t",
    "int16_t",
    "int32_t",
    "int64_t",
    "pipe_barrier",
    "pipe_t",
    "reg",
    "set_config",
    "simt",
    "sizeof",
    "testing",
    "uint8_t",
    "uint16_t",
    "uint32_t",
    "uint64_t",
]
for _family in (buffers, cube, dma, launch, membase, profiling, recording, reg.dumps, scalar, sync, highlevel):
    __all__ += [name for name in vars(_family)["__all__"] if name not in __all__]
