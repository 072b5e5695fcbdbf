"""The `Matmul` object: its products, tile by tile or all at once."""

from __future__ import annotations

from collections import deque
from typing import Annotated, Any, NamedTuple, overload

import numpy as np

from regsim.arch import MEMORY_OF, PIPE_FIX, PIPE_M, PIPE_S, Hardware, round_up
from regsim.buffers.tensors import GlobalTensor, LocalTensor, Tensor
from regsim.cube import layouts
from regsim.cube.layouts import FRACTAL_ROWS, Layout
from regsim.cube.matmul_operands import (
    Operand,
    copy_out_of_ub,
    follow_copies_out,
    output_layout,
    read_part,
    run_pipeline,
)
from regsim.cube.matmul_output import atomic_mode, write_c
from regsim.cube.matmul_settings import BIAS, LEFT, RESULT, RIGHT, MatmulSettings
from regsim.cube.matmul_types import (
    CubeFormat,
)
from regsim.cube.numerics import Matrix, multiply
from regsim.cube.quantisation import conversions, convert_sums
from regsim.dma.nested import shifted
from regsim.dma.rows import store_flags
from regsim.errors import KernelError, bad_operand
from regsim.formats import BOOL, type_name
from regsim.isa import (
    KERNEL,
    Dependence,
    InOut,
    Out,
    Within,
    instruction,
)
from regsim.machine.core import Core, Signal
from regsim.machine.observer import MatrixPlace, Product
from regsim.machine.pointer import View
from regsim.machine.unit import current_core
from regsim.options import report
from regsim.sites import Site
from regsim.state.ctrl import DEFAULT_CTRL, Ctrl

__all__ = ["Matmul"]

GM, UB, L0C = Hardware.GM, Hardware.UB, Hardware.L0C
#: 0 overwrites C, 1 adds to it, 2 keeps the greater and 3 the lesser.
_Atomic = Annotated[int, Within(0, 3)]


class _Tile(NamedTuple):
    rows: range
    columns: range
    sums: Matrix


class _Computing:
    """The object that has the core's L0 buffers, from its first product until its `End`."""

    def __init__(self, core: Core) -> None:
        self.owner: Matmul | None = None
        self.since: Site = core.site


class Matmul(MatmulSettings):
    """`C = A @ B + bias` for one core's share, on a cube core or called from a vector core of a mix kernel.

    On a cube core the calls do not block: inputs are read on MTE2 (from L1, on MTE1) and C is written on FIX.
    On a vector core a call returns when its result is complete, unless it is given `sync=False`.
    """

    #: The tile in L0C, and the end of an asynchronous `IterateAll`.
    _tile: _Tile | None = None
    _pending: Signal | None = None

    def _restart(self) -> None:
        self._done = 0
        #: What an asynchronous `Iterate` has computed and `GetTensorC` has not yet taken.
        self._ahead: deque[tuple[_Tile, View | None]] | None = None
        self._copies: dict[int, Operand] = {}

    def _claim(self, core: Core, sync: bool) -> None:
        computing = core.part(_Computing)
        if computing.owner not in (None, self):
            notes = [("the other began here", computing.since.line)]
            message = f"{core.site.name} starts a product while another Matmul object holds the cube's buffers"
            report("buffer-misuse", message, notes=notes, fix="call End on the other object first")
        computing.owner, computing.since = self if sync else None, core.site

    def _read(self, core: Core, which: int, rows: range, columns: range) -> Matrix:
        operand = self._copies.get(which) or self._operands[which]
        return read_part(core, operand, self._layout(core, which, operand.transposed), rows, columns)

    def _where(self, core: Core, which: int, rows: range, columns: range) -> MatrixPlace:
        operand = self._copies.get(which) or self._operands[which]
        return self._layout(core, which, operand.transposed).place(operand.view, rows, columns)

    def _compute(self, core: Core, rows: range, columns: range, start: Matrix | None = None) -> _Tile:
        if LEFT not in self._operands or RIGHT not in self._operands:
            raise bad_operand(f"{core.site.name} needs both matrices", "call SetTensorA and SetTensorB first")
        if self._types.a.format is CubeFormat.VECTOR and self._share[0] != 1:
            raise bad_operand(f"an A of CubeFormat.VECTOR has one row, but M is {self._share[0]}")
        for which, operand in self._operands.items():
            if operand.view.buffer.hardware is UB and which not in self._copies:
                copy = copy_out_of_ub(core, operand.view, self._layout(core, which, operand.transposed))
                self._copies[which] = Operand(copy, operand.transposed, True)
        # On arch 2201 the request itself leaves the vector core on MTE3.
        from_ub = any(UB in (kind.memory, MEMORY_OF[kind.src_pos]) for kind in self._types[:2]) or self._copies
        if core.role.kind == "vector" and (core.chip.arch == 2201 or from_ub):
            follow_copies_out(core)
        depth = range(self._share[2])
        a, b = self._read(core, LEFT, rows, depth), self._read(core, RIGHT, depth, columns)
        earlier, has_bias = start, start is None and BIAS in self._operands
        if has_bias:
            start = self._read(core, BIAS, range(1), columns)
        if core.observer is not None:
            t = self._tiling
            users = 2 if core.role.kind == "vector" and t.used_core_num > 1 else 1
            shape, tile = (len(rows), len(columns), len(depth)), (t.base_m, t.base_n, t.base_k)
            core.observer.product(Product(self._types.a.dtype, shape, tile, users))
        run_pipeline(core, self._types.c.memory is L0C)
        sums = multiply(a, b, start, core.chip, Ctrl(self._ctrl(core) | self._hf32))
        if core.observer is not None:
            origin = self._where(core, BIAS, range(1), columns) if has_bias else earlier and earlier.values
            places = self._where(core, LEFT, rows, depth), self._where(core, RIGHT, depth, columns)
            core.observer.multiply(sums.values, *places, origin)
        return _Tile(rows, columns, sums)

    def _ctrl(self, core: Core) -> Ctrl:
        return core.ctrl if core.role.kind == "cube" else DEFAULT_CTRL

    def _count(self) -> tuple[int, int]:
        (m, n, k), tiling = self._share, self._tiling
        return -(-m // tiling.base_m) if k else 0, -(-n // tiling.base_n)

    def _place(self, number: int) -> tuple[range, range]:
        """The rows and columns of a tile, in the order that `iterate_order` gives."""
        (m, n, _), tiling, (down, across) = self._share, self._tiling, self._count()
        i, j = divmod(number, across) if tiling.iterate_order else divmod(number, down)[::-1]
        return range(m)[i * tiling.base_m :][: tiling.base_m], range(n)[j * tiling.base_n :][: tiling.base_n]

    def _partial_sum(self, rows: range, columns: range) -> Matrix:
        if self._count() != (1, 1):
            raise bad_operand("en_partial_sum needs a C of one tile", "make base_m and base_n cover the core's share")
        if self._tile is not None and (self._tile.rows, self._tile.columns) == (rows, columns):
            return self._tile.sums
        return Matrix(np.zeros((len(rows), len(columns)), self._sums), np.ones((1, 1), BOOL))

    @instruction(KERNEL, templates="sync T", dependence=Dependence.PRODUCT)
    def Iterate(
        self, en_partial_sum: bool = False, local_cmatrix: InOut[LocalTensor] | None = None, *, sync: bool = True
    ) -> bool:
        """Computes the next `base_m` by `base_n` tile, and returns False once none is left.

        `en_partial_sum` adds it to the previous one. With `sync=False` a vector core's first call starts every
        tile, and each `GetTensorC` takes the next. A C in CO1 goes to `local_cmatrix`.
        """
        core, (down, across) = self._core(), self._count()
        adds, blocks = en_partial_sum, sync or core.role.kind == "cube"
        if (local_cmatrix is not None) != (self._types.c.memory is L0C):
            raise bad_operand("local_cmatrix goes with a C that is declared in CO1, which needs it")
        if self._done >= down * across:
            return False
        self._claim(core, blocks)
        rows, columns = self._place(self._done)
        if local_cmatrix is not None:
            self._iterate_into(core, self._tensor(core, local_cmatrix, RESULT, L0C), rows, columns, adds)
        elif blocks or not self._done:
            self._tile = self._compute(core, rows, columns, self._partial_sum(rows, columns) if adds else None)
            if not blocks:
                self._run_ahead(core, self._tile, down * across)
        self._done += 1
        return True

    def _iterate_into(self, core: Core, dst: View, rows: range, columns: range, adds: bool) -> None:
        layout = Layout.nz(len(rows), len(columns), FRACTAL_ROWS, round_up(len(rows), FRACTAL_ROWS))
        core.wait(PIPE_M, core.signal(PIPE_M))
        sums = self._compute(core, rows, columns, layouts.read(core, PIPE_M, dst, layout) if adds else None).sums
        core.wait(PIPE_M, core.signal(PIPE_M))
        padded = layout._replace(columns=round_up(len(columns), FRACTAL_ROWS))
        layouts.write(core, PIPE_M, dst, padded, sums.padded(padded.columns))
        if core.observer is not None:
            core.observer.store_sums(sums.values, padded.place(dst), None, adds)

    def _run_ahead(self, core: Core, first: _Tile, count: int) -> None:
        if self._workspace is None and core.chip.arch == 2201:
            raise bad_operand("an asynchronous Iterate needs GM for its tiles", "call SetWorkspace first")
        self._ahead, size = deque(), self._tiling.base_m * self._tiling.base_n * self._types.c.dtype.itemsize
        for number in range(count):
            tile = self._compute(core, *self._place(number)) if number else first
            place = None if self._workspace is None else shifted(self._workspace, number * size)
            if place is not None:
                self._write(core, place, tile, 0, True)
            self._ahead.append((tile, place))

    def _write(self, core: Core, dst: View, tile: _Tile, en_atomic: int, packed: bool) -> None:
        kind, parameters = self._types.c, self._quantisation
        rules = conversions(core.chip.arch, self._sums, kind.dtype).values()
        rule = next((each for each in rules if each.scales == (parameters is not None)), None)
        if rule is None:
            change = f"{type_name(self._sums)} sums to a C of {type_name(kind.dtype)}"
            if parameters is None:
                raise bad_operand(
                    f"the step from {change} needs a scale", "call SetQuantScalar or SetQuantVector first"
                )
            raise bad_operand(f"arch {core.chip.arch} cannot apply a quantisation scale on the step from {change}")
        scales = None
        if isinstance(parameters, View):
            scales = Layout.nd(1, self._share[1], 0).place(parameters, range(1), tile.columns)
            parameters = read_part(core, Operand(parameters), Layout.nd(1, self._share[1], 0), range(1), tile.columns)
            run_pipeline(core)
        result = convert_sums(core.chip, self._ctrl(core), tile.sums, kind.dtype, rule, parameters)
        corner = (0, 0) if packed else (tile.rows.start, tile.columns.start)
        whole = (len(tile.rows), len(tile.columns)) if packed else self._whole_c
        with atomic_mode(core, en_atomic, dst, kind.dtype):
            view, layout = write_c(core, dst, kind, result, corner, whole)
            if core.observer is not None:
                core.observer.store_sums(tile.sums.values, layout.place(view), scales, bool(store_flags(core, dst)))

    def _write_in_sequence(self, core: Core, dst: View, count: int, en_atomic: int) -> None:
        for number in range(count):
            tile = self._compute(core, *self._place(number))
            self._write(core, dst, tile, en_atomic, True)
            size = len(tile.rows), len(tile.columns)
            dst = shifted(dst, output_layout(self._types.c, size, size).extent * dst.dtype.itemsize)

    @property
    def _whole_c(self) -> tuple[int, int]:
        org_m, org_n, _, _, org_kc = self._org
        return org_m, org_kc or org_n

    def _destination(self, core: Core, value: Tensor) -> Tensor:
        return self._tensor(core, value, RESULT, *((GM, UB) if self._types.c.memory is UB else (GM,)))

    def _finish(self, core: Core, sync: bool) -> None:
        self._pending = core.signal(PIPE_FIX)
        if sync and core.role.kind == "vector":
            core.wait(PIPE_S, self._pending)

    def _take_tile(self) -> tuple[_Tile, View | None]:
        if self._ahead is not None and not self._ahead:
            raise KernelError("deadlock", "GetTensorC waits for a tile, but it has taken all that Iterate started")
        tile, place = (self._tile, None) if self._ahead is None else self._ahead.popleft()
        if tile is None:
            raise bad_operand("GetTensorC has no tile to write", "call Iterate first")
        return tile, place

    @overload
    def GetTensorC(
        self, gm: Out[Tensor], en_atomic: _Atomic = 0, en_sequential_write: bool = False, *, sync: bool = True
    ) -> None:
        core, (tile, place) = self._core(), self._take_tile()
        dst = self._destination(core, gm)
        core.wait(PIPE_FIX, core.signal(PIPE_FIX))
        self._write(core, dst, tile, en_atomic, en_sequential_write or place is not None)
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
        en_atomic: _Atomic = 0,
        en_sequential_write: bool = False,
        wait_iterate_all: bool = False,
        *,
        sync: bool = True,
    ) -> None:
        """Computes the core's whole share into GM or UB. With `en_sequential_write` the tiles follow each other.

        With `sync=False` and `wait_iterate_all`, `WaitIterateAll` waits for the result.
        """
        core = self._core()
        dst, (down, across) = self._destination(core, gm), self._count()
        self._claim(core, sync or core.role.kind == "cube")
        if en_sequential_write:
            self._write_in_sequence(core, dst, down * across, en_atomic)
        elif down and across:
            m, n, _ = self._share
            layouts.require_room(core, dst, output_layout(self._types.c, (m, n), self._whole_c))
            self._write(core, dst, self._compute(core, range(m), range(n)), en_atomic, False)
        self._finish(core, sync)
        if not wait_iterate_all and core.role.kind == "vector":
            self._pending = None
        self._restart()

    @instruction(KERNEL)
    def WaitIterateAll(self) -> None:
        """Waits on a vector core for an `IterateAll` that was given `sync=False` and `wait_iterate_all`."""
        core = self._core()
        if self._pending is None:
            fix = "call IterateAll with sync=False and wait_iterate_all=True first"
            report("deadlock", "WaitIterateAll waits for a product that will not signal", fix=fix)
        elif core.role.kind == "vector":
            core.wait(PIPE_S, self._pending)
        self._pending = None

    @instruction(KERNEL)
    def End(self) -> None:
        """Gives up the cube's buffers, so that another Matmul object may compute."""
        computing = current_core("End").part(_Computing)
        if computing.owner is self:
            computing.owner = None
        self._restart()
