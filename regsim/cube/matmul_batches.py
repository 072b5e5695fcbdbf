"""The calls with which the `Matmul` object multiplies a batch of matrices."""

from __future__ import annotations

from collections import deque
from typing import Annotated, Any, NamedTuple, overload

import numpy as np

from regsim.arch import PIPE_MTE2, Hardware, round_up
from regsim.buffers.tensors import GlobalTensor, LocalTensor, Tensor
from regsim.cube.layouts import FRACTAL_ROWS, Layout, c0_of
from regsim.cube.matmul_config import IterateMode
from regsim.cube.matmul_products import Atomic, MatmulProducts, Sources, Tile
from regsim.cube.matmul_settings import BIAS, LEFT, RESULT, RIGHT, Side
from regsim.cube.matmul_types import CubeFormat, LayoutMode
from regsim.cube.tiling import TCubeTiling
from regsim.dma.nested import move_nested, shifted
from regsim.errors import KernelError, bad_operand
from regsim.formats import uint32_t
from regsim.isa import KERNEL, Dependence, Out, Within, form, instruction
from regsim.machine.core import Core
from regsim.machine.pointer import View

_Zero = Annotated[int, Within(0, 0)]
_Count = Annotated[int, Within(1, 65535)]
_INTERLEAVED = LayoutMode.BSNGD, LayoutMode.SBNGD
_ADD = 1


class _Axes(NamedTuple):
    """An operand's batches, sequence length, heads, groups and head size."""

    b: int
    s: int
    n: int
    g: int
    d: int

    @classmethod
    def of(cls, tiling: TCubeTiling, which: int) -> _Axes:
        side, names = "abc"[which], ("b", "s1", "n", "g", "s2") if which == RESULT else cls._fields
        return cls(*(getattr(tiling, f"{side}_layout_info_{name}") for name in names))


class _Stack(NamedTuple):
    """Matrices with rows `pitch` apart. Each `group` of them lies `step` apart, and the groups `leap`, in elements."""

    pitch: int
    step: int
    group: int = 1 << 62
    leap: int = 0

    @classmethod
    def of(cls, mode: LayoutMode, axes: _Axes, height: int, width: int, align: int = 1) -> _Stack:
        width, heads = round_up(width, align), axes.n * axes.g
        if mode not in _INTERLEAVED:
            return cls(width, height * width)
        pitch = heads * round_up(axes.d, align)
        return cls(pitch * axes.b, width) if mode is LayoutMode.SBNGD else cls(pitch, width, heads, axes.s * pitch)

    def item(self, view: View, number: int) -> View:
        groups, place = divmod(number, self.group)
        return shifted(view, (groups * self.leap + place * self.step) * view.dtype.itemsize)


def _partner(number: int, own: _Axes, other: _Axes) -> int:
    """The matrix of one operand that goes into product `number`. It is broadcast along one axis of size 1."""
    inner = 1
    for mine, theirs in ((own.g, other.g), (own.n, other.n), (own.b, other.b)):
        if mine == 1 != theirs:
            return number % inner + number // (inner * theirs) * inner
        inner *= theirs
    return number


def _is_flag(en_partial_sum: object) -> bool:
    return isinstance(en_partial_sum, bool | np.bool_)


class MatmulBatches(MatmulProducts):
    _batch_num: tuple[int, int] | None = None
    #: The results of an asynchronous `IterateNBatch` that `GetBatchTensorC` has not yet taken, and their sizes.
    _batches: deque[tuple[View, int]] | None = None

    def _input_stack(self, which: int, layout: Layout, stride: int) -> tuple[_Stack, Layout]:
        kind, rows, columns = self._types[which], layout.rows, layout.columns
        if kind.format is CubeFormat.NZ:
            c0, height = c0_of(kind.dtype), round_up(rows, FRACTAL_ROWS)
            return _Stack(0, height * round_up(columns, c0)), Layout.nz(rows, columns, c0, height, layout.flipped)
        stack = _Stack.of(kind.layout, _Axes.of(self._tiling, which), rows, columns)
        return stack._replace(step=stride or stack.step), Layout.nd(rows, columns, stack.pitch, layout.flipped)

    def _output_stack(self) -> _Stack:
        kind, (m, n, _) = self._types.c, self._share
        is_padded = kind.format is CubeFormat.ND_ALIGN or (
            kind.memory is Hardware.UB and kind.layout not in _INTERLEAVED
        )
        align = max(c0_of(kind.dtype), FRACTAL_ROWS) if kind.format is CubeFormat.NZ else c0_of(kind.dtype) ** is_padded
        return _Stack.of(kind.layout, _Axes.of(self._tiling, RESULT), m, n, align)

    def _check_batch(self, core: Core, counts: tuple[int, int], packed: bool, adds: bool) -> None:
        name, (a, b, c, _) = core.site.name, self._types
        if LayoutMode.NONE in (a.layout, c.layout):
            raise bad_operand(f"{name} needs a LayoutMode in the types of A, B and C")
        if max(counts) % min(counts):
            raise bad_operand(f"{name} has batches of {counts[0]} and {counts[1]}, but one must divide the other")
        if packed and c.layout in _INTERLEAVED:
            raise bad_operand(f"en_sequential_write does not work with a C of {c.layout.name}")
        if self._team is not None:
            raise bad_operand(f"{name} works neither with ib_share in both A and B, nor with enable_mix_dual_master")
        if self._quantisation is not None:
            raise bad_operand(f"{name} does not work with SetQuantScalar or SetQuantVector")
        if adds or Hardware.UB in (a.memory, b.memory):
            raise bad_operand(f"{name} with en_partial_sum, or with A or B in UB, is not emulated")
        for which in (LEFT, RIGHT, RESULT):
            if self._types[which].layout is not LayoutMode.NORMAL and not all(_Axes.of(self._tiling, which)):
                side = "ABC"[which]
                raise bad_operand(f"the tiling does not give the axes of {side}", f"call Set{side}Layout on the host")

    def _multiply_batch(
        self, core: Core, dst: View, counts: tuple[int, int], strides: tuple[int, int], en_atomic: int, turn: int = 0
    ) -> tuple[View, int]:
        """Computes batch number `turn`, and returns where its results start and how many elements they have."""
        sources, (m, n, k), count = self._sources(core), self._share, max(counts)
        axes, out = [_Axes.of(self._tiling, which) for which in (LEFT, RIGHT, RESULT)], self._output_stack()
        is_normal = self._types.a.layout is LayoutMode.NORMAL
        # Products along G add up, atomically, if C lacks that axis.
        summed = 1 if is_normal or axes[RESULT].g != 1 else max(axes[LEFT].g, axes[RIGHT].g)
        results = -(-count // summed)
        stacks = {which: self._input_stack(which, sources[which][1], strides[which]) for which in (LEFT, RIGHT)}
        for number in range(count if m and n and k else 0):
            items: Sources = {}
            for which, (stack, layout) in stacks.items():
                index = number * counts[which] // count if is_normal else _partner(number, axes[which], axes[1 - which])
                operand, index = sources[which][0], turn * counts[which] + index
                items = {**items, which: (operand._replace(view=stack.item(operand.view, index)), layout)}
            if BIAS in sources:
                bias, row = sources[BIAS]
                view = _Stack(0, n).item(bias.view, turn * results + number * self._config.is_bias_batch)
                items = {**items, BIAS: (bias._replace(view=view), row)}
            tile = Tile(range(m), range(n), self._compute(core, items, range(m), range(n)))
            place = out.item(dst, turn * results + number // summed)
            self._write(core, place, tile, en_atomic or _ADD * (summed > 1), (m, out.pitch))
        return out.item(dst, turn * results), results * m * (
            out.step if self._types.c.layout in _INTERLEAVED else out.pitch
        )

    @instruction(KERNEL)
    def SetBatchNum(self, batch_a: Side, batch_b: Side) -> None:
        """How many matrices of A and of B a cube core's `IterateBatch` takes; at first the tiling's `batch_num`."""
        self._core()
        self._batch_num = batch_a, batch_b

    @overload
    @form(when=_is_flag)
    def IterateBatch(
        self,
        gm: Out[Tensor],
        en_partial_sum: bool,
        en_atomic: Atomic,
        en_sequential_write: bool,
        matrix_stride_a: uint32_t = 0,
        matrix_stride_b: uint32_t = 0,
        matrix_stride_c: _Zero = 0,
    ) -> None:
        core, counts = self._core(), self._batch_num or (self._tiling.batch_num,) * 2
        if not counts[0]:
            raise bad_operand("IterateBatch needs the size of the batch", "call SetBatchNum, here or on the host")
        self._check_batch(core, counts, en_sequential_write, en_partial_sum)
        self._begin(core, IterateMode.ITERATE_MODE_BATCH, True)
        self._multiply_batch(core, self._destination(core, gm), counts, (matrix_stride_a, matrix_stride_b), en_atomic)
        self._finish(core, True, False)

    @overload
    @form(templates="sync wait_iterate_batch")
    def IterateBatch(
        self,
        gm: Out[Tensor],
        batch_a: _Count,
        batch_b: _Count,
        en_sequential_write: bool,
        matrix_stride_a: uint32_t = 0,
        matrix_stride_b: uint32_t = 0,
        matrix_stride_c: _Zero = 0,
        en_partial_sum: bool = False,
        en_atomic: Atomic = 0,
        *,
        sync: bool = True,
        wait_iterate_batch: bool = False,
    ) -> None:
        core, counts = self._core(), (batch_a, batch_b)
        self._check_batch(core, counts, en_sequential_write, en_partial_sum)
        if not sync and gm.buffer.hardware is Hardware.UB:
            raise bad_operand("an asynchronous IterateBatch cannot write to UB")
        self._begin(core, IterateMode.ITERATE_MODE_BATCH, sync)
        self._multiply_batch(core, self._destination(core, gm), counts, (matrix_stride_a, matrix_stride_b), en_atomic)
        self._finish(core, sync, wait_iterate_batch)

    @instruction(KERNEL, aliases={"ub_cmatrix": "gm"}, dependence=Dependence.PRODUCT)
    def IterateBatch(self, *operands: Any, **options: Any) -> None:
        """Multiplies `batch_a` matrices by `batch_b`, each the size of the core's share, as the `LayoutMode`s say.

        The smaller batch is broadcast. The form without them is a cube core's, and follows `SetBatchNum`.
        """

    @instruction(KERNEL, templates="sync wait_iterate_batch", dependence=Dependence.PRODUCT)
    def IterateNBatch(
        self,
        batch_loop: _Count,
        batch_a: _Count,
        batch_b: _Count,
        en_sequential_write: bool,
        matrix_stride_a: uint32_t = 0,
        matrix_stride_b: uint32_t = 0,
        matrix_stride_c: _Zero = 0,
        *,
        sync: bool = True,
        wait_iterate_batch: bool = False,
    ) -> None:
        """`batch_loop` batches in a row, into the GM that `SetWorkspace` has named."""
        core, counts, strides = self._core(), (batch_a, batch_b), (matrix_stride_a, matrix_stride_b)
        self._check_batch(core, counts, en_sequential_write, False)
        if not self._config.is_n_batch or self._workspace is None:
            raise bad_operand("IterateNBatch needs a config with is_n_batch, and a call of SetWorkspace")
        self._begin(core, IterateMode.ITERATE_MODE_N_BATCH, sync)
        results = [self._multiply_batch(core, self._workspace, counts, strides, 0, turn) for turn in range(batch_loop)]
        self._batches = deque(() if sync or wait_iterate_batch else results)
        self._finish(core, sync, wait_iterate_batch)

    def _take_batch(self, core: Core) -> tuple[View, int]:
        if not self._batches:
            message = f"{core.site.name} waits for a batch, but no asynchronous IterateNBatch has one left"
            raise KernelError(
                "deadlock", message, fix="call it once for each batch of an IterateNBatch with sync=False"
            )
        self._finish(core, True, False)
        return self._batches.popleft()

    @overload
    def GetBatchTensorC(
        self, batch_a: _Count, batch_b: _Count, en_sequential_write: bool = False, *, sync: bool = True
    ) -> GlobalTensor:
        start, size = self._take_batch(self._core())
        return GlobalTensor.at(start.buffer, start.address, start.dtype, size)

    @overload
    def GetBatchTensorC(
        self,
        c: Out[LocalTensor],
        batch_a: _Count,
        batch_b: _Count,
        en_sequential_write: bool = False,
        *,
        sync: bool = True,
    ) -> None:
        core = self._core()
        dst, (start, size) = self._tensor(core, c, RESULT, Hardware.UB), self._take_batch(core)
        move_nested(core, PIPE_MTE2, dst, start, size * dst.dtype.itemsize, [(1, 0, 0)])

    @instruction(KERNEL, templates="sync")
    def GetBatchTensorC(self, *operands: Any, **options: Any) -> Any:
        """Waits for the next batch of an asynchronous `IterateNBatch`. Returns it, or copies it to UB on MTE2."""

    @instruction(KERNEL)
    def WaitIterateBatch(self) -> None:
        """Waits on a vector core for a batch that was given `sync=False` and `wait_iterate_batch`."""
        self._wait("call IterateBatch or IterateNBatch with sync=False and wait_iterate_batch=True first")
