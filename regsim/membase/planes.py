"""UB and its undefined bits as NumPy arrays, for instructions that only rearrange elements.

Nothing is checked here: the bytes have been through `Core.access`.
"""

import numpy as np

from regsim.buffers.tensors import LocalTensor
from regsim.formats import U8, DType, unsigned
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.pointer import View


def planes(core: Core, view: View, size: int, dtype: DType = U8) -> tuple[Array, Array]:
    """An operand's first `size` bytes, and their undefined bits."""
    where = slice(view.address, view.address + size)
    return core.ub.data[where].view(dtype), core.ub.undef[where].view(dtype)


def elements(core: Core, size: int) -> tuple[Array, Array]:
    """All of UB, and its undefined bits, as elements of `size` bytes that are indexed by their address."""
    dtype, count = unsigned(size) if size <= 8 else np.dtype((np.void, size)), core.ub.size - size + 1
    return np.ndarray(count, dtype, core.ub.data, 0, (1,)), np.ndarray(count, dtype, core.ub.undef, 0, (1,))


def move(core: Core, targets: Array, sources: Array, size: int) -> None:
    """Copies elements between UB addresses. All are read before any is written."""
    if core.observer is not None:
        core.observer.move(targets, sources, size)
    for plane in elements(core, size):
        plane[targets] = plane[sources]


def lanes_at(core: Core, addresses: Array, dtype: DType) -> Vec:
    data, undef = (plane[addresses.ravel()] for plane in elements(core, dtype.itemsize))
    return Vec.of(data.view(dtype)).tracked(Vec.of(undef))


def at_address(core: Core, address: int, dtype: DType) -> LocalTensor:
    """An operand that is known by its bare address, and so is bounded by UB alone."""
    core.ub.extent = core.ub.size
    return LocalTensor.at(Buffer(core.ub, 0, core.ub.size, "UB"), address, dtype)
