"""Tensors, and the allocation of local memory."""

from regsim.buffers.allocator import *
from regsim.buffers.custom_pools import *
from regsim.buffers.global_memory import *
from regsim.buffers.pipe import *
from regsim.buffers.pools import *
from regsim.buffers.queues import *
from regsim.buffers.scratch import *
from regsim.buffers.shapes import *
from regsim.buffers.state import *
from regsim.buffers.tensor_lists import *
from regsim.buffers.tensors import *
from regsim.exports import export_imported

export_imported(globals())
