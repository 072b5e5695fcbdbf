"""How the `Matmul` object computes a part of C and writes it, for each of the calls that iterate."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, NamedTuple

from regsim.arch import MEMORY_OF, PIPE_FIX, PIPE_S, Hardware
from regsim.buffers.tensors import Tensor
from regsim.cube.layouts import Layout
from regsim.cube.matmul_config import IterateMode
from regsim.cube.matmul_operands import (
    Operand,
    Shape,
    copy_out_of_ub,
    follow_copies_out,
    place_of,
    read_part,
    read_rows_of_bytes,
    run_pipeline,
)
from regsim.cube.matmul_output import atomic_mode, write_c
from regsim.cube.matmul_settings import BIAS, INDEX, LEFT, LEFT_SCALE, RESULT, RIGHT, RIGHT_SCALE, MatmulSettings
from regsim.cube.matmul_types import CubeFormat
from regsim.cube.numerics import MX_PAIR, Matrix, multiply, scaled, spread
from regsim.cube.quantisation import conversions, convert_sums
from regsim.dma.rows import store_flags
from regsim.errors import bad_operand
from regsim.formats import type_name
from regsim.isa import Within
from regsim.machine.core import Core, Signal
from regsim.machine.observer import Product
from regsim.machine.pointer import View
from regsim.options import report
from regsim.sites import Site
from regsim.state.ctrl import DEFAULT_CTRL, Ctrl

GM, UB, L0C = Hardware.GM, Hardware.UB, Hardware.L0C
#: 0 overwrites C, 1 adds to it, 2 keeps the greater and 3 the lesser.
Atomic = Annotated[int, Within(0, 3)]
#: Each operand that is set, by its place in a `Signature`.
Sources = Mapping[int, tuple[Operand, Layout]]
_SETTERS = {LEFT_SCALE: "SetTensorScaleA", RIGHT_SCALE: "SetTensorScaleB", INDEX: "SetSparseIndex"}


class Tile(NamedTuple):
    rows: range
    columns: range
    #: None for a tile that this core does not compute.
    sums: Matrix | None


class Computing:
    """The object that has the core's L0 buffers, from its first product until its `End`."""

    def __init__(self, core: Core) -> None:
        self.owner: MatmulProducts | None = None
        self.since: Site = core.site


class MatmulProducts(MatmulSettings):
    #: Gives the end of the last asynchronous call.
    _pending: Callable[[], Signal] | None = None

    def _restart(self) -> None:
        self._done = 0
        #: What an asynchronous `Iterate` has computed and `GetTensorC` has not yet taken.
        self._ahead: deque[tuple[Tile, View | None]] | None = None
        self._copies: dict[int, Operand] = {}

    def _begin(self, core: Core, mode: IterateMode, sync: bool) -> None:
        self._require_enabled(core, "iterate_mode", mode)
        computing = core.part(Computing)
        if computing.owner not in (None, self):
            notes = [("the other began here", computing.since.line)]
            message = f"{core.site.name} starts a product while another Matmul object holds the cube's buffers"
            report("buffer-misuse", message, notes=notes, fix="call End on the other object first")
        holds = (sync or core.role.kind == "cube") and self._config.enable_end and not self._config.is_co1_shared
        computing.owner, computing.since = self if holds else None, core.site

    def _sources(self, core: Core) -> Sources:
        """Begins a request: operands in UB leave it."""
        if LEFT not in self._operands or RIGHT not in self._operands:
            raise bad_operand(f"{core.site.name} needs both matrices", "call SetTensorA and SetTensorB first")
        for which in self._kinds.keys() & _SETTERS.keys() - self._operands.keys():
            raise bad_operand(
                f"{core.site.name} lacks an operand that the types declare", f"call {_SETTERS[which]} first"
            )
        if self._types.a.format is CubeFormat.VECTOR and self._share[0] != 1:
            raise bad_operand(f"an A of CubeFormat.VECTOR has one row, but M is {self._share[0]}")
        sources = {}
        for which, operand in self._operands.items():
            layout = self._layout(core, which, operand.transposed)
            if operand.view.buffer.hardware is UB and which not in self._copies:
                self._copies[which] = Operand(copy_out_of_ub(core, operand.view, layout), operand.transposed, True)
            sources[which] = self._copies.get(which, operand), layout
        # On arch 2201 the request itself leaves the vector core on MTE3.
        inputs = (kind for which, kind in self._kinds.items() if which not in (RESULT, BIAS))
        from_ub = any(UB in (kind.memory, MEMORY_OF[kind.src_pos]) for kind in inputs) or self._copies
        if core.role.kind == "vector" and (core.chip.arch == 2201 or from_ub):
            follow_copies_out(core)
        return sources

    def _factors(
        self, core: Core, sources: Sources, rows: range, columns: range, depth: range
    ) -> tuple[Matrix, Matrix]:
        a = read_part(core, *sources[LEFT], rows, depth)
        if INDEX in sources:
            dense = read_part(core, *sources[RIGHT], range(-(-len(depth) // 4) * 2), columns).transposed()
            indices = read_part(core, *sources[INDEX], columns, range(-(-len(depth) // 8)))
            return a, spread(dense, indices, len(columns)).part(slice(None), slice(len(depth))).transposed()
        b = read_part(core, *sources[RIGHT], depth, columns)
        if LEFT_SCALE in sources:
            pairs = range(-(-len(depth) // MX_PAIR))
            a = scaled(a, read_rows_of_bytes(core, *sources[LEFT_SCALE], rows, pairs))
            b = scaled(b.transposed(), read_rows_of_bytes(core, *sources[RIGHT_SCALE], columns, pairs)).transposed()
        return a, b

    def _compute(
        self,
        core: Core,
        sources: Sources,
        rows: range,
        columns: range,
        earlier: Matrix | None = None,
        depth: range | None = None,
    ) -> Matrix:
        """The sums start from `earlier`, or with the first element along K from the bias."""
        depth = depth or range(self._share[2])
        a, b = self._factors(core, sources, rows, columns, depth)
        has_bias = earlier is None and BIAS in sources and not depth.start
        start = read_part(core, *sources[BIAS], range(1), columns) if has_bias else earlier
        if core.observer is not None:
            t = self._tiling
            users = 2 if core.role.kind == "vector" and t.used_core_num > 1 else 1
            shape, tile = (len(rows), len(columns), len(depth)), (t.base_m, t.base_n, t.base_k)
            core.observer.product(Product(self._types.a.dtype, shape, tile, users))
        run_pipeline(core, self._types.c.memory is L0C)
        sums = multiply(a, b, start, core.chip, Ctrl(self._ctrl(core) | self._hf32))
        if core.observer is not None:
            origin = place_of(*sources[BIAS], range(1), columns) if has_bias else earlier and earlier.values
            stored = range(-(-len(depth) // 2)) if INDEX in sources else depth
            places = place_of(*sources[LEFT], rows, depth), place_of(*sources[RIGHT], stored, columns)
            core.observer.multiply(sums.values, *places, origin)
        return sums

    def _ctrl(self, core: Core) -> Ctrl:
        return core.ctrl if core.role.kind == "cube" else DEFAULT_CTRL

    @property
    def _whole_c(self) -> Shape:
        org_m, org_n, _, _, org_kc = self._org
        return org_m, org_kc or org_n

    def _write(self, core: Core, dst: View, tile: Tile, en_atomic: int, whole: Shape | None) -> None:
        """Writes a tile to its place in a C of the shape `whole`, or without one packed at the start."""
        if tile.sums is None:
            return
        kind, parameters, config = self._types.c, self._quantisation, self._config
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
            row = Operand(parameters), Layout.nd(1, self._share[1], 0), range(1), tile.columns
            scales, parameters = place_of(*row), read_part(core, *row)
            run_pipeline(core)
        result = convert_sums(core.chip, self._ctrl(core), tile.sums, kind.dtype, rule, parameters, config.enable_relu)
        corner = (tile.rows.start, tile.columns.start) if whole else (0, 0)
        with atomic_mode(core, en_atomic, dst, kind.dtype):
            shape = whole or (len(tile.rows), len(tile.columns))
            view, layout = write_c(core, dst, kind, result, corner, shape, config.is_enable_channel_split)
            if core.observer is not None:
                core.observer.store_sums(tile.sums.values, layout.place(view), scales, bool(store_flags(core, dst)))

    def _destination(self, core: Core, value: Tensor) -> Tensor:
        return self._tensor(core, value, RESULT, *((GM, UB) if self._types.c.memory is UB else (GM,)))

    def _finish(self, core: Core, sync: bool, will_wait: bool = True) -> None:
        """Ends a call whose product is complete, or for a follower will be."""
        signal, team = core.signal(PIPE_FIX), self._team
        turn = 0 if team is None else team.end(core)
        self._pending = partial(team.result, core, turn) if team is not None and team.follows else lambda: signal
        if core.role.kind == "vector":
            if sync:
                core.wait(PIPE_S, self._pending())
            if not will_wait:
                self._pending = None

    def _wait(self, fix: str) -> None:
        core = self._core()
        if self._pending is None:
            report("deadlock", f"{core.site.name} waits for a product that will not signal", fix=fix)
        elif core.role.kind == "vector":
            core.wait(PIPE_S, self._pending())
        self._pending = None
