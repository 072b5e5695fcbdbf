"""Tensors, and the allocation of local memory."""

from regsim.buffers import allocator, global_memory, pipe, pools, queues, scratch, shapes, state, tensor_lists, tensors
from regsim.buffers.allocator import *
from regsim.buffers.global_memory import *
from regsim.buffers.pipe import *
from regsim.buffers.pools import *
from regsim.buffers.queues import *
from regsim.buffers.scratch import *
from regsim.buffers.shapes import *
from regsim.buffers.state import *
from regsim.buffers.tensor_lists import *
from regsim.buffers.tensors import *

__all__: list[str] = []
__all__ += allocator.__all__
__all__ += global_memory.__all__
__all__ += pipe.__all__
__all__ += pools.__all__
__all__ += queues.__all__
__all__ += scratch.__all__
__all__ += shapes.__all__
__all__ += state.__all__
__all__ += tensor_lists.__all__
__all__ += tensors.__all__
