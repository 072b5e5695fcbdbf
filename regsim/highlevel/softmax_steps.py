"""A softmax as MemBase instructions on groups of rows, 64 columns at a time, in float32."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from regsim.arch import BLOCK, PIPE_V, VECTOR_REG_WIDTH
from regsim.buffers.tensors import LocalTensor
from regsim.formats import F16, F32, U8_MAX
from regsim.highlevel.calls import Steps
from regsim.highlevel.softmax_shapes import SoftMaxShapeInfo
from regsim.membase import Add, Brcb, Cast, Copy, Div, Exp, Max, ReduceOrder, ReduceRepeat, ReduceType, Sub
from regsim.membase.operands import running_core
from regsim.membase.planes import move, planes
from regsim.ops.modes import RoundMode

#: The float32 lanes of a repeat and of a block, and the blocks of a repeat.
LANES, BLOCK_LANES, BLOCKS = VECTOR_REG_WIDTH // 4, BLOCK // 4, VECTOR_REG_WIDTH // BLOCK
#: The rows of a group, as the scratch allows: float16 needs a float32 strip there as well.
MOST_ROWS = {F16: 16, F32: 56}


class _Rows(NamedTuple):
    """Float32 or float16 rows, `pitch` blocks apart."""

    start: LocalTensor
    pitch: int


class Group:
    """The steps of a softmax on a few rows. A statistic is a block for each row, its value repeated."""

    def __init__(self, step: Steps, dst: LocalTensor, src: LocalTensor, shape: SoftMaxShapeInfo, packs: bool) -> None:
        """`packs` says that the kernel's statistics have one element for each row."""
        self._step, self._whole, self._shape, self.packs = step, (dst, src), shape, packs
        pitch = shape.src_k * src.dtype.itemsize // BLOCK
        # A repeat stride has 8 bits, so wider rows go one by one.
        self._most, self._pitch = (MOST_ROWS[src.dtype], pitch) if pitch <= U8_MAX else (1, BLOCKS)
        room = MOST_ROWS[src.dtype]
        self._rounding = RoundMode.CAST_ROUND if running_core().chip.arch == 2201 else RoundMode.CAST_RINT
        self._total, self._part = step.scratch(F32, room), step.scratch(F32, room)
        self.max, self.sum, self.old, self.ratio = (step.scratch(F32, room * BLOCK_LANES) for _ in range(4))
        self._wide = _Rows(step.scratch(F32, room * LANES), BLOCKS) if src.dtype is F16 else None
        self._narrow = step.scratch(F16, 2 * room * BLOCK_LANES * (src.dtype is F16))

    def __iter__(self) -> Iterator[int]:
        """Moves to each group in turn, and yields the number of its float32 statistics."""
        for first in range(0, self._shape.src_m, self._most):
            self._first, self._rows = first, min(self._most, self._shape.src_m - first)
            self._dst, self._src = (each[self._first * self._shape.src_k] for each in self._whole)
            yield self._rows * BLOCK_LANES

    def _strips(self, columns: int) -> Iterator[tuple[int, int]]:
        return ((start, min(LANES, columns - start)) for start in range(0, columns, LANES))

    def _load(self, start: int, lanes: int) -> _Rows:
        if self._wide is None:
            return _Rows(self._src[start], self._pitch)
        strides = 1, 1, BLOCKS, self._pitch
        self._step(Cast, self._wide.start, self._src[start], RoundMode.CAST_NONE, lanes, self._rows, strides)
        return self._wide

    def _store(self, start: int, lanes: int) -> None:
        if self._wide is not None:
            strides = 1, 1, self._pitch, BLOCKS
            self._step(Cast, self._dst[start], self._wide.start, self._rounding, lanes, self._rows, strides)

    def _by_row(self, instruction: Callable[..., None], dst: _Rows, src: _Rows, by: LocalTensor, lanes: int) -> None:
        self._step(instruction, dst.start, src.start, by, lanes, self._rows, (1, 1, 0, dst.pitch, src.pitch, 1))

    def _fold(self, kind: ReduceType, rows: _Rows, start: int, lanes: int) -> None:
        into, form = self._part if start else self._total, (lanes, self._rows, 1, 1, rows.pitch)
        order = () if kind is ReduceType.SUM else (ReduceOrder.ORDER_ONLY_VALUE,)
        self._step(ReduceRepeat, into, rows.start, *form, *order, reduce_type=kind)
        if start:
            self._step(Add if kind is ReduceType.SUM else Max, self._total, self._total, into, self._rows)

    def _spread(self, blocks: LocalTensor) -> None:
        self._step(Brcb, blocks, self._total, -(-self._rows // BLOCKS), (1, BLOCKS))

    def _exponentials(self, start: int, lanes: int) -> _Rows:
        rows = self._wide or _Rows(self._dst[start], self._pitch)
        self._by_row(Sub, rows, self._load(start, lanes), self.max, lanes)
        self._step(Exp, rows.start, rows.start, lanes, self._rows, (1, 1, rows.pitch, rows.pitch))
        return rows

    def find_max(self) -> None:
        for start, lanes in self._strips(self._shape.ori_src_k):
            self._fold(ReduceType.MAX, self._load(start, lanes), start, lanes)
        self._spread(self.max)

    def exponentiate(self, is_result: bool) -> None:
        """Sums exp(x - max). The exponentials reach a float16 `dst` only if they are the result."""
        for start, lanes in self._strips(self._shape.src_k):
            rows = self._exponentials(start, lanes)
            if start < self._shape.ori_src_k:
                self._fold(ReduceType.SUM, rows, start, min(lanes, self._shape.ori_src_k - start))
            if is_result:
                self._store(start, lanes)
        self._spread(self.sum)

    def divide(self) -> None:
        """A float32 `dst` holds the exponentials already."""
        (self._divide_in_place if self._wide is None else self._divide_exponentials)()

    def _divide_in_place(self) -> None:
        for start, lanes in self._strips(self._shape.src_k):
            rows = _Rows(self._dst[start], self._pitch)
            self._by_row(Div, rows, rows, self.sum, lanes)

    def spoil_source(self) -> None:
        """The library may keep the exponentials of float32 there."""
        if self._wide is None and self._src.address != self._dst.address:
            planes(running_core(), self._src, self._rows * self._shape.src_k * F32.itemsize)[1].fill(0xFF)

    def scale_by(self, sums: LocalTensor, maxima: LocalTensor) -> None:
        """exp(x - max) / sum, with a kernel's own statistics."""
        for blocks, tensor in ((self.max, maxima), (self.sum, sums)):
            self._step(Copy, blocks, self.fetch(tensor), BLOCK_LANES, self._rows, (1, 1, 1, 1))
        self._divide_exponentials()

    def _divide_exponentials(self) -> None:
        for start, lanes in self._strips(self._shape.src_k):
            rows = self._exponentials(start, lanes)
            self._by_row(Div, rows, rows, self.sum, lanes)
            self._store(start, lanes)

    def _blocks_of(self, tensor: LocalTensor) -> LocalTensor:
        """Where the group's statistic is as blocks: in the kernel's tensor or, if that is packed, in the scratch."""
        if self.packs:
            return self.old if tensor.dtype is F32 else self._narrow
        return tensor[self._first * BLOCK // tensor.dtype.itemsize]

    def _exchange(self, tensor: LocalTensor, writes: bool) -> None:
        """Copies a packed statistic from its blocks, or to them."""
        core, size, packed = running_core(), tensor.dtype.itemsize, tensor[self._first]
        self._step.barrier()
        core.access(PIPE_V, packed, self._rows * size, writes, align=size)
        rows = np.arange(self._rows)[:, None]
        short, long = packed.address + rows * size, self._blocks_of(tensor).address + rows * BLOCK
        if writes:
            move(core, short, long, size)
        else:
            move(core, long + np.arange(0, BLOCK, size), short.repeat(BLOCK // size, 1), size)

    def fetch(self, tensor: LocalTensor) -> LocalTensor:
        """A kernel's statistic as float32."""
        if self.packs:
            self._exchange(tensor, False)
        if tensor.dtype is F32:
            return self._blocks_of(tensor)
        self._step(Cast, self.old, self._blocks_of(tensor), RoundMode.CAST_NONE, BLOCK_LANES, self._rows, (1, 1, 1, 1))
        return self.old

    def put(self, tensor: LocalTensor, blocks: LocalTensor) -> None:
        if tensor.dtype is F32:
            self._step(Copy, self._blocks_of(tensor), blocks, BLOCK_LANES, self._rows, (1, 1, 1, 1))
        else:
            form = 2 * BLOCK_LANES, self._rows, (1, 0, 1, 1)
            self._step(Cast, self._blocks_of(tensor), blocks, self._rounding, *form)
        if self.packs:
            self._exchange(tensor, True)
