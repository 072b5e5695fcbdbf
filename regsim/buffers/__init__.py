"""Tensors, and the allocation of local memory."""

from regsim.buffers.pipe import TBuf, TPipe
from regsim.buffers.queues import TQue
from regsim.buffers.tensors import GlobalTensor, LocalTensor

__all__ = ["GlobalTensor", "LocalTensor", "TBuf", "TPipe", "TQue"]
