"""Tensors, and the allocation of local memory."""

from regsim.buffers.allocator import LocalMemAllocator
from regsim.buffers.global_memory import (
    GetSysWorkSpacePtr,
    GetUserWorkspace,
    InitGlobalMemory,
    InitOutput,
    SetSysWorkspace,
    SetSysWorkspaceForce,
)
from regsim.buffers.pipe import GetTPipePtr, PopStackBuffer, TBufPool, TPipe
from regsim.buffers.queues import TSCM, TQue, TQueBind
from regsim.buffers.scratch import TBuf
from regsim.buffers.shapes import DataFormat, GetShapeSize, ShapeInfo
from regsim.buffers.state import InitSocState
from regsim.buffers.tensor_lists import ListTensorDesc, TensorDesc
from regsim.buffers.tensors import CacheMode, CacheRwMode, GlobalTensor, LocalTensor

__all__ = [
    "CacheMode",
    "CacheRwMode",
    "DataFormat",
    "GetShapeSize",
    "GetSysWorkSpacePtr",
    "GetTPipePtr",
    "GetUserWorkspace",
    "GlobalTensor",
    "InitGlobalMemory",
    "InitOutput",
    "InitSocState",
    "ListTensorDesc",
    "LocalMemAllocator",
    "LocalTensor",
    "PopStackBuffer",
    "SetSysWorkspace",
    "SetSysWorkspaceForce",
    "ShapeInfo",
    "TBuf",
    "TBufPool",
    "TPipe",
    "TQue",
    "TQueBind",
    "TSCM",
    "TensorDesc",
]
