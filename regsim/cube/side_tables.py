"""The tables that lie beside L0A and L0B: MX scales, and the indices of a sparse B."""

import numpy as np

from regsim.arch import BLOCK, Hardware
from regsim.cube.layouts import FRACTAL_ROWS, any_undefined
from regsim.cube.numerics import Matrix
from regsim.errors import KernelError
from regsim.formats import U8
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import POISON
from regsim.machine.core import Core
from regsim.machine.pointer import View

#: How many times smaller than its L0 buffer each kind of table is. So is a tensor's address in it.
SCALES, INDICES = 16, 4
#: The bytes of a fractal of scales, and of one of indices.
SCALE_FRACTAL, INDEX_FRACTAL = BLOCK, 128


class SideTables:
    """They keep values and undefined bits. Their accesses are ordered with those of the tensor that they go with."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._tables: dict[tuple[Hardware, int], Array] = {}

    def at(self, kind: int, tensor: View, shape: tuple[int, ...], strides: tuple[int, ...]) -> Array:
        """Bytes of the table beside a tensor, after an axis for the values and their undefined bits."""
        hardware = tensor.buffer.hardware
        size, start = self._core.chip.sizes[hardware] // kind, tensor.address // kind
        if (hardware, kind) not in self._tables:
            self._tables[hardware, kind] = np.full((2, size), POISON, U8)
        if (end := start + sum((count - 1) * stride for count, stride in zip(shape, strides, strict=True))) >= size:
            what = f"the table of {'scales' if kind == SCALES else 'indices'} beside {hardware.name}"
            raise KernelError("out-of-bounds", f"{self._core.site.name} reaches byte {end} of {what}, which has {size}")
        return np.ndarray((2, *shape), U8, self._tables[hardware, kind], start, (size, *strides))

    def _matrix(self, planes: Array, rows: int) -> Matrix:
        values, shadow = planes.reshape(2, planes.shape[1] * FRACTAL_ROWS, -1)[:, :rows]
        return Matrix(values, any_undefined(shadow) if self._core.checks else None)

    def scales(self, tensor: View, rows: int, pairs: int) -> Matrix:
        """A row of `2 * pairs` scales for each row of A, or column of B."""
        shape = -(-rows // FRACTAL_ROWS), FRACTAL_ROWS, pairs, 2
        return self._matrix(self.at(SCALES, tensor, shape, (pairs * SCALE_FRACTAL, 2, SCALE_FRACTAL, 1)), rows)

    def indices(self, tensor: View, columns: int, blocks: int) -> Matrix:
        """A row of packed indices for each column of a B that is `blocks` fractals deep."""
        across, row = columns // FRACTAL_ROWS, INDEX_FRACTAL // FRACTAL_ROWS
        shape, strides = (across, FRACTAL_ROWS, blocks, row), (INDEX_FRACTAL, row, across * INDEX_FRACTAL, 1)
        return self._matrix(self.at(INDICES, tensor, shape, strides), columns)
