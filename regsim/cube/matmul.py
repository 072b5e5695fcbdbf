"""The `Matmul` object: its products, tile by tile or all at once."""

from __future__ import annotations

from collections import deque
from math import prod
from typing import Annotated, Any, overload

import numpy as np

from regsim.arch import PIPE_FIX, PIPE_M, Hardware, round_up
from regsim.buffers.tensors import GlobalTensor, LocalTensor, Tensor
from regsim.cube import layouts
from regsim.cube.layouts import FRACTAL_ROWS, Layout
from regsim.cube.matmul_batches import MatmulBatches
from regsim.cube.matmul_config import IterateMode, Policy, ScheduleType
from regsim.cube.matmul_operands import output_layout
from regsim.cube.matmul_products import Atomic, Computing, Tile
from regsim.cube.matmul_settings import RESULT, SPLITTING
from regsim.cube.matmul_types import LayoutMode
from regsim.cube.numerics import Matrix
from regsim.dma.nested import shifted
from regsim.errors import KernelError, bad_operand
from regsim.formats import BOOL
from regsim.isa import KERNEL, Dependence, InOut, Out, Within, instruction
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.machine.unit import current_core

__all__ = ["Matmul"]

UB, L0C = Hardware.UB, Hardware.L0C
_TRIANGLES = {Policy.TrianUpperMatmulPolicy: 1, Policy.TrianLowerMatmulPolicy: -1}


class Matmul(MatmulBatches):
    """`C = A @ B + bias` for one core's share, on a cube core or called from a vector core of a mix kernel.

    On a cube core the calls do not block: inputs are read on MTE2 (from L1, on MTE1) and C is written on FIX.
    On a vector core a call returns when its result is complete, unless it is given `sync=False`.
    """

    #: The tile in L0C.
    _tile: Tile | None = None

    def _count(self) -> tuple[int, int, int]:
        """The tiles along M and N, and the parts along K that are given out one by one."""
        (m, n, k), t = self._share, self._tiling
        return -(-m // t.base_m), -(-n // t.base_n), -(-k // t.base_k) if self._config.is_partial_output else int(k > 0)

    def _own_part(self, core: Core, rows: range, columns: range) -> tuple[range, range]:
        """What the policy leaves of a tile for this core."""
        t, half = self._tiling, core.role.sub_index
        if _TRIANGLES.get(self._policy, 0) * (rows.start // t.base_m - columns.start // t.base_n) > 0:
            return rows[:0], columns[:0]
        if self._policy is Policy.SplitMMatmulPolicy:
            size = -(-len(rows) // 2)
            return rows[half * size :][:size], columns
        if self._policy is Policy.SplitNMatmulPolicy:
            size = round_up(len(columns), 2 * FRACTAL_ROWS) // 2
            return rows, columns[half * size :][:size]
        return rows, columns

    def _place(self, number: int) -> tuple[range, range, range | None]:
        """The rows, the columns and the part of K of a tile, in the order that `iterate_order` gives."""
        (m, n, k), t, (down, across, parts) = self._share, self._tiling, self._count()
        number, part = divmod(number, parts)
        i, j = divmod(number, across) if t.iterate_order else divmod(number, down)[::-1]
        depth = range(k)[part * t.base_k :][: t.base_k] if self._config.is_partial_output else None
        return range(m)[i * t.base_m :][: t.base_m], range(n)[j * t.base_n :][: t.base_n], depth

    def _next_tile(self, core: Core, number: int, earlier: Matrix | None = None) -> Tile:
        rows, columns, depth = self._place(number)
        rows, columns = self._own_part(core, rows, columns)
        if not (rows and columns) or self._follows:
            return Tile(rows, columns, None)
        return Tile(rows, columns, self._compute(core, self._sources(core), rows, columns, earlier, depth))

    @property
    def _follows(self) -> bool:
        """Whether another core of the block makes the requests."""
        return self._team is not None and self._team.follows

    def _partial_sum(self, core: Core) -> Matrix:
        if self._count() != (1, 1, 1):
            raise bad_operand("en_partial_sum needs a C of one tile", "make base_m and base_n cover the core's share")
        rows, columns = self._own_part(core, range(self._share[0]), range(self._share[1]))
        if self._tile is not None and self._tile.sums is not None and self._tile[:2] == (rows, columns):
            return self._tile.sums
        return Matrix(np.zeros((len(rows), len(columns)), self._sums), np.ones((1, 1), BOOL))

    def _begin_single(self, core: Core, mode: IterateMode, sync: bool) -> None:
        name, t, by_tiles = core.site.name, self._tiling, mode is IterateMode.ITERATE_MODE_NORMAL
        if self._types.a.layout is not LayoutMode.NONE:
            raise bad_operand(f"{name} does not work with a LayoutMode", "use IterateBatch, or LayoutMode.NONE")
        if self._is_basic and (self._share[0] % t.base_m or self._share[1] % t.base_n):
            raise bad_operand("the BasicBlock template needs a share of whole tiles")
        whole_only = {
            "enable_mix_dual_master": self._config.enable_mix_dual_master,
            "the outer-product schedule": self._config.schedule_type is ScheduleType.OUTER_PRODUCT,
            "NBuffer33MatmulPolicy": self._policy is Policy.NBuffer33MatmulPolicy,
        }
        for option, is_on in (
            whole_only if by_tiles else {"is_partial_output": self._config.is_partial_output}
        ).items():
            if is_on:
                raise bad_operand(f"{name} is not emulated with {option}", f"use Iterate{'All' * by_tiles}")
        self._begin(core, mode, sync)

    @instruction(KERNEL, templates="sync T", dependence=Dependence.PRODUCT)
    def Iterate(
        self, en_partial_sum: bool = False, local_cmatrix: InOut[LocalTensor] | None = None, *, sync: bool = True
    ) -> bool:
        """Computes the next `base_m` by `base_n` tile, and returns False once none is left.

        `en_partial_sum` adds it to the previous one. With `sync=False` a vector core's first call starts every
        tile, and each `GetTensorC` takes the next. A C in CO1 goes to `local_cmatrix`.
        """
        core, count = self._core(), prod(self._count())
        adds, blocks = en_partial_sum, sync or core.role.kind == "cube"
        if (local_cmatrix is not None) != (self._types.c.memory is L0C):
            raise bad_operand("local_cmatrix goes with a C that is declared in CO1, which needs it")
        if self._done >= count:
            return False
        self._begin_single(core, IterateMode.ITERATE_MODE_NORMAL, sync)
        if self._team is not None and (core.chip.arch == 2201 or not sync):
            raise bad_operand("with ib_share in both A and B, Iterate must be synchronous and on arch 3510")
        if local_cmatrix is not None:
            self._iterate_into(core, self._tensor(core, local_cmatrix, RESULT, L0C), adds)
        elif blocks or not self._done:
            self._tile = self._next_tile(core, self._done, self._partial_sum(core) if adds else None)
            if not blocks:
                self._run_ahead(core, self._tile, count)
        self._done += 1
        return True

    def _iterate_into(self, core: Core, dst: View, adds: bool) -> None:
        rows, columns = map(len, self._place(self._done)[:2])
        layout = Layout.nz(rows, columns, FRACTAL_ROWS, round_up(rows, FRACTAL_ROWS))
        core.wait(PIPE_M, core.signal(PIPE_M))
        sums = self._next_tile(core, self._done, layouts.read(core, PIPE_M, dst, layout) if adds else None).sums
        if sums is None:
            return
        core.wait(PIPE_M, core.signal(PIPE_M))
        padded = layout._replace(columns=round_up(columns, FRACTAL_ROWS))
        layouts.write(core, PIPE_M, dst, padded, sums.padded(padded.columns))
        if core.observer is not None:
            core.observer.store_sums(sums.values, padded.place(dst), None, adds)

    def _run_ahead(self, core: Core, first: Tile, count: int) -> None:
        if self._workspace is None and core.chip.arch == 2201:
            raise bad_operand("an asynchronous Iterate needs GM for its tiles", "call SetWorkspace first")
        self._ahead, size = deque(), self._tiling.base_m * self._tiling.base_n * self._types.c.dtype.itemsize
        for number in range(count):
            tile = self._next_tile(core, number) if number else first
            place = None if self._workspace is None else shifted(self._workspace, number * size)
            if place is not None:
                self._write(core, place, tile, 0, None)
            self._ahead.append((tile, place))

    def _write_tiles(self, core: Core, dst: View, en_atomic: int, in_sequence: bool) -> None:
        splits = self._config.is_enable_channel_split
        for number in range(prod(self._count())):
            tile = self._next_tile(core, number)
            self._write(core, dst, tile, en_atomic, None if in_sequence else self._whole_c)
            if in_sequence and tile.sums is not None:
                size = len(tile.rows), len(tile.columns)
                dst = shifted(dst, output_layout(self._types.c, size, size, splits).extent * dst.dtype.itemsize)

    def _write_share(self, core: Core, dst: View, en_atomic: int) -> None:
        (m, n, _), splits = self._share, self._config.is_enable_channel_split
        layouts.require_room(core, dst, output_layout(self._types.c, (m, n), self._whole_c, splits))
        tile = Tile(range(m), range(n), self._compute(core, self._sources(core), range(m), range(n)))
        self._write(core, dst, tile, en_atomic, self._whole_c)

    def _take_tile(self) -> tuple[Tile, View | None]:
        self._require_enabled(self._core(), "enable_get_tensor_c")
        if self._ahead is not None and not self._ahead:
            raise KernelError("deadlock", "GetTensorC waits for a tile, but it has taken all that Iterate started")
        tile, place = (self._tile, None) if self._ahead is None else self._ahead.popleft()
        if tile is None:
            raise bad_operand("GetTensorC has no tile to write", "call Iterate first")
        return tile, place

    @overload
    def GetTensorC(
        self, gm: Out[Tensor], en_atomic: Atomic = 0, en_sequential_write: bool = False, *, sync: bool = True
    ) -> None:
        core, (tile, place) = self._core(), self._take_tile()
        dst = self._destination(core, gm)
        if self._policy in SPLITTING and not (en_sequential_write and dst.buffer.hardware is UB):
            raise bad_operand(f"{self._policy.name} is emulated only for GetTensorC into UB, with en_sequential_write")
        if self._team is not None:
            self._team.begin(core)
        core.wait(PIPE_FIX, core.signal(PIPE_FIX))
        self._write(core, dst, tile, en_atomic, None if en_sequential_write or place is not None else self._whole_c)
        self._finish(core, sync or dst.buffer.hardware is UB)

    @overload
    def GetTensorC(
        self, en_atomic: Annotated[int, Within(0, 0)] = 0, en_sequential_write: bool = False, *, sync: bool = True
    ) -> GlobalTensor:
        core, (_, place) = self._core(), self._take_tile()
        if place is None:
            fix = "pass a tensor, or call SetWorkspace and then Iterate with sync=False on a vector core"
            raise bad_operand("GetTensorC has no destination, and no tile waits in a workspace", fix)
        self._finish(core, True)
        return GlobalTensor.at(place.buffer, place.address, place.dtype, self._tiling.base_m * self._tiling.base_n)

    @instruction(KERNEL, templates="sync", aliases={"co2_local": "gm"}, dependence=Dependence.PRODUCT)
    def GetTensorC(self, *operands: Any, **options: Any) -> Any:
        """Writes the last tile to its place in a C in GM or UB; with `en_sequential_write`, packed at the start.

        `en_atomic` is 1 to add, 2 to keep the greater and 3 the lesser. With no destination it returns the next tile
        of an asynchronous `Iterate`, packed, where it lies in the workspace.
        """

    @instruction(KERNEL, templates="sync", aliases={"ub_cmatrix": "gm"}, dependence=Dependence.PRODUCT)
    def IterateAll(
        self,
        gm: Out[Tensor],
        en_atomic: Atomic = 0,
        en_sequential_write: bool = False,
        wait_iterate_all: bool = False,
        fake_msg: bool = False,
        *,
        sync: bool = True,
    ) -> None:
        """Computes the core's whole share into GM or UB. With `en_sequential_write` the tiles follow each other.

        With `sync=False` and `wait_iterate_all`, `WaitIterateAll` waits for the result. With `fake_msg` the call
        computes nothing, and only matches the other vector core's, as operands with `ib_share` need.
        """
        core, (a, b, _, _), policy = self._core(), self._types, self._policy
        if fake_msg and not (a.ib_share or b.ib_share):
            raise bad_operand("fake_msg needs ib_share in the type of A or B")
        self._begin_single(core, IterateMode.ITERATE_MODE_ALL, sync)
        if self._team is not None:
            self._team.begin(core)
        if policy in SPLITTING and self._count() != (1, 1, 1):
            raise bad_operand(f"IterateAll with {policy.name} is emulated only for a C of one tile", "use Iterate")
        if not (fake_msg or self._follows):
            dst = self._destination(core, gm)
            if en_sequential_write or policy in SPLITTING or policy in _TRIANGLES:
                self._write_tiles(core, dst, en_atomic, en_sequential_write or policy in SPLITTING)
            elif all(self._share):
                self._write_share(core, dst, en_atomic)
        self._finish(core, sync, wait_iterate_all)
        self._restart()

    @instruction(KERNEL)
    def WaitIterateAll(self) -> None:
        """Waits on a vector core for an `IterateAll` that was given `sync=False` and `wait_iterate_all`."""
        self._wait("call IterateAll with sync=False and wait_iterate_all=True first")

    @instruction(KERNEL, dependence=Dependence.PRODUCT)
    def AsyncGetTensorC(self, c: Out[LocalTensor]) -> None:
        """The older spelling of `GetTensorC` into UB with `sync=False`."""
        core, (tile, _) = self._core(), self._take_tile()
        core.wait(PIPE_FIX, core.signal(PIPE_FIX))
        self._write(core, self._destination(core, c), tile, 0, None)
        self._finish(core, True)

    @instruction(KERNEL)
    def WaitGetTensorC(self) -> None:
        """Waits for the last `GetTensorC`. One into UB is over when it returns here, even with `sync=False`."""
        self._wait("call GetTensorC or AsyncGetTensorC first")

    @instruction(KERNEL)
    def End(self) -> None:
        """Gives up the cube's buffers, so that another Matmul object may compute."""
        computing = current_core("End").part(Computing)
        if computing.owner is self:
            computing.owner = None
        self._restart()
