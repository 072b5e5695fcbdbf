"""The `Matmul` object."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

import numpy as np

from regsim.arch import MEMORY_OF, PIPE_FIX, PIPE_M, PIPE_S, Hardware, round_up
from regsim.buffers import TPipe
from regsim.buffers.tensors import GlobalTensor, LocalTensor, Tensor
from regsim.cube import layouts
from regsim.cube.layouts import FRACTAL_ROWS, Layout
from regsim.cube.matmul_operands import (
    Operand,
    copy_out_of_ub,
    follow_copies_out,
    input_layout,
    output_layout,
    read_part,
    run_pipeline,
)
from regsim.cube.matmul_output import atomic_mode, write_c
from regsim.cube.matmul_types import (
    CFG_NORM,
    CubeFormat,
    MatmulConfig,
    MatmulType,
    Signature,
    check_bias,
    check_signature,
)
from regsim.cube.numerics import HF32_ON, HF32_TIES_AWAY, Matrix, multiply
from regsim.cube.operands import tensor_in
from regsim.cube.quantisation import conversions, convert_sums, scalar_parameter
from regsim.cube.tiling import INT32_MAX, TCubeTiling, check_limits, validated
from regsim.dma.nested import shifted
from regsim.dma.params import truth
from regsim.errors import KernelError, bad_operand
from regsim.formats import BF16, BOOL, F16, U64, require_type, type_name
from regsim.lanes.numbers import describe, in_range
from regsim.machine.core import Core, Role, Signal
from regsim.machine.ctrl import DEFAULT_CTRL, Ctrl
from regsim.machine.pointer import Pointer, View
from regsim.machine.unit import UNIT
from regsim.options import report
from regsim.sites import Site

GM, UB, L1, L0C = Hardware.GM, Hardware.UB, Hardware.L1, Hardware.L0C
_A, _B, _C, _BIAS = range(4)


class _Tile(NamedTuple):
    rows: range
    columns: range
    sums: Matrix


class _Computing:
    """The object that has the core's L0 buffers, from its first product until its `End`."""

    def __init__(self, core: Core) -> None:
        self.owner: Matmul | None = None
        self.since: Site = core.site


class Matmul:
    """`C = A @ B + bias` for one core's share, on a cube core or called from a vector core of a mix kernel.

    On a cube core the calls do not block: inputs are read on MTE2 (from L1, on MTE1) and C is written on FIX.
    On a vector core a call returns when its result is complete, unless it is given `sync=False`.
    """

    def __init__(
        self,
        a_type: MatmulType,
        b_type: MatmulType,
        c_type: MatmulType,
        bias_type: MatmulType | None = None,
        mm_cfg: MatmulConfig = CFG_NORM,
    ) -> None:
        self._types = Signature(a_type, b_type, c_type, c_type if bias_type is None else bias_type)
        for name, kind in zip(Signature._fields, self._types, strict=True):
            if not isinstance(kind, MatmulType):
                raise bad_operand(f"Matmul takes a MatmulType as {name}_type, not {describe(kind)}")
        if not isinstance(mm_cfg, MatmulConfig):
            raise bad_operand(f"mm_cfg is CFG_NORM or CFG_MDL, not {describe(mm_cfg)}")
        self._config = mm_cfg
        self._role: Role | None = None
        self._operands: dict[int, Operand] = {}
        self._quantisation: Matrix | View | None = None
        self._workspace: View | None = None
        self._hf32 = 0
        #: The tile in L0C, and the end of an asynchronous `IterateAll`.
        self._tile: _Tile | None = None
        self._pending: Signal | None = None
        self._restart()

    def _restart(self) -> None:
        self._done = 0
        #: What an asynchronous `Iterate` has computed and `GetTensorC` has not yet taken.
        self._ahead: deque[tuple[_Tile, View | None]] | None = None
        self._copies: dict[int, Operand] = {}

    def _issue(self, name: str) -> Core:
        core = UNIT.get().issue(name)
        if self._role is not core.role:
            raise bad_operand(
                f"{name} is called on a Matmul that has no tiling", "call Init or REGIST_MATMUL_OBJ first"
            )
        return core

    def Init(self, cube_tiling: TCubeTiling, tpipe: TPipe | None = None) -> None:
        """Sets or replaces the tiling, which must fit the chip."""
        core = UNIT.get().issue("Init")
        if core.launch.kind == "vector":
            raise bad_operand("a Matmul needs a cube core", 'launch with @rs.kernel(core="cube") or core="mix"')
        if not isinstance(tpipe, TPipe | None):
            raise bad_operand(f"tpipe is a TPipe, not {describe(tpipe)}")
        chip, tiling = core.chip, validated(cube_tiling)
        self._sums = check_signature(chip, self._types)
        if tiling.is_bias:
            check_bias(chip, self._types, self._sums)
        if core.launch.kind == "cube" and any(kind.memory is UB for kind in self._types[: 3 + tiling.is_bias]):
            fix = 'launch with core="mix", and call the Matmul from the vector cores'
            raise bad_operand("this Matmul has an operand in UB, which a cube core lacks", fix)
        cores = chip.cube_cores if core.launch.kind == "cube" else chip.vector_cores
        check_limits(tiling, self._types, self._config, chip.sizes, cores)
        self._role, self._tiling = core.role, tiling
        self._share = tiling.single_core_m, tiling.single_core_n, tiling.single_core_k
        self._org = tiling.m, tiling.n, tiling.ka, tiling.kb, 0
        self._restart()

    def SetOrgShape(self, org_m: int, org_n: int, org_ka: int, org_kb: int | None = None, org_kc: int = 0) -> None:
        """The shapes of the whole matrices, which give their row pitches. `org_kc` is C's width if not `org_n`."""
        self._issue("SetOrgShape")
        sizes = {"org_m": org_m, "org_n": org_n, "org_ka": org_ka, "org_kb": org_ka if org_kb is None else org_kb}
        m, n, ka, kb = (in_range(size, 1, INT32_MAX, name) for name, size in sizes.items())
        self._org = m, n, ka, kb, in_range(org_kc, 0, INT32_MAX, "org_kc")
        self._restart()

    def _set_share(self, **sizes: int) -> None:
        given = (in_range(size, -1, INT32_MAX, name) for name, size in sizes.items())
        m, n, k = (old if new == -1 else new for old, new in zip(self._share, given, strict=True))
        self._share = m, n, k
        self._restart()

    def SetTail(self, tail_m: int = -1, tail_n: int = -1, tail_k: int = -1) -> None:
        """Replaces the sizes of this core's share; -1 keeps one."""
        self._issue("SetTail")
        self._set_share(tail_m=tail_m, tail_n=tail_n, tail_k=tail_k)

    def SetSingleShape(self, single_m: int, single_n: int, single_k: int) -> None:
        """The newer name of `SetTail`."""
        self._issue("SetSingleShape")
        self._set_share(single_m=single_m, single_n=single_n, single_k=single_k)

    def _layout(self, core: Core, which: int, transposed: bool) -> Layout:
        (m, n, k), (org_m, org_n, ka, kb, _) = (max(size, 1) for size in self._share), self._org
        share, org = {_A: ((m, k), (org_m, ka)), _B: ((k, n), (kb, org_n)), _BIAS: ((1, n), (1, n))}[which]
        return input_layout(core, self._types[which], transposed, share, org)

    def _tensor(self, core: Core, value: object, which: int, *memories: Hardware) -> Tensor:
        name = ("A", "B", "C", "the bias")[which]
        tensor, wanted = tensor_in(core, value, name, *memories), self._types[which].dtype
        if tensor.dtype is not wanted:
            raise bad_operand(
                f"{name} is declared as {type_name(wanted)}, but the tensor holds {type_name(tensor.dtype)}"
            )
        if tensor.buffer.hardware is UB and core.role.kind == "cube":
            fix = "call REGIST_MATMUL_OBJ, or put the call under `if rs.ASCEND_IS_AIV():`"
            raise bad_operand(f"{name} is in UB, which a cube core lacks", fix)
        return tensor

    def _set(self, core: Core, which: int, value: object, transposed: bool) -> None:
        kind = self._types[which]
        tensor = self._tensor(core, value, which, kind.memory)
        if transposed != kind.is_trans and (transposed or kind.dtype not in (F16, BF16)):
            message = f"{core.site.name} has is_transpose={transposed}, but its MatmulType has is_trans={kind.is_trans}"
            raise bad_operand(
                message, "make them agree; only float16 and bfloat16 may leave a declared transpose unused"
            )
        view = View(tensor.buffer, tensor.address, tensor.dtype)
        if kind.memory is UB and core.chip.arch == 2201:
            self._operands[which] = Operand(
                copy_out_of_ub(core, view, self._layout(core, which, transposed)), transposed, True
            )
        else:
            self._operands[which] = Operand(view, transposed)
        self._restart()

    def SetTensorA(self, gm: Tensor, is_transpose_a: bool = False) -> None:
        """Sets the first element of this core's share of A; transposed, A is stored as K by M."""
        self._set(self._issue("SetTensorA"), _A, gm, truth(is_transpose_a, "is_transpose_a"))

    def SetTensorB(self, gm: Tensor, is_transpose_b: bool = False) -> None:
        """Sets the first element of this core's share of B; transposed, B is stored as N by K."""
        self._set(self._issue("SetTensorB"), _B, gm, truth(is_transpose_b, "is_transpose_b"))

    def SetBias(self, bias_global: Tensor) -> None:
        """Sets the row that is added to each row of C. The tiling's `is_bias` must be 1."""
        core = self._issue("SetBias")
        if not self._tiling.is_bias:
            raise bad_operand("SetBias needs a tiling whose is_bias is 1")
        self._set(core, _BIAS, bias_global, self._types.bias.is_trans)

    def DisableBias(self) -> None:
        """Leaves the bias out of later products, until the next `SetBias`."""
        self._issue("DisableBias")
        self._operands.pop(_BIAS, None)

    ClearBias = DisableBias

    def SetQuantScalar(self, quant_scalar: int) -> None:
        """Scales all of C by one 64-bit quantisation parameter."""
        self._issue("SetQuantScalar")
        self._quantisation = scalar_parameter(quant_scalar, "quant_scalar")

    def SetQuantVector(self, quant_tensor: Tensor) -> None:
        """Scales each column of C by its own uint64 quantisation parameter."""
        self._quantisation = tensor_in(self._issue("SetQuantVector"), quant_tensor, "quant_tensor", GM, L1)
        require_type("SetQuantVector", quant_tensor.dtype, (U64,))

    def SetHF32(self, enable_hf32: bool = False, trans_mode: int = 0) -> None:
        """Rounds float32 inputs to HF32: ties go to even, or with a `trans_mode` of 1 away from zero."""
        self._issue("SetHF32")
        self._hf32 = HF32_ON * truth(enable_hf32, "enable_hf32") | HF32_TIES_AWAY * truth(trans_mode, "trans_mode")

    def SetWorkspace(self, addr: GlobalTensor | Pointer, size: int | None = None) -> None:
        """Gives an asynchronous `Iterate` the GM in which its tiles wait for `GetTensorC`."""
        self._issue("SetWorkspace")
        if not isinstance(addr, View) or addr.buffer.hardware is not GM:
            raise bad_operand(f"SetWorkspace takes a GlobalTensor or a GM pointer, not {describe(addr)}")
        if size is not None:
            in_range(size, 0, INT32_MAX, "size")
        self._workspace = View(addr.buffer, addr.address, self._types.c.dtype)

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

    def _compute(self, core: Core, rows: range, columns: range, start: Matrix | None = None) -> _Tile:
        if _A not in self._operands or _B not in self._operands:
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
        a, b = self._read(core, _A, rows, depth), self._read(core, _B, depth, columns)
        if start is None and _BIAS in self._operands:
            start = self._read(core, _BIAS, range(1), columns)
        run_pipeline(core, self._types.c.memory is L0C)
        return _Tile(rows, columns, multiply(a, b, start, core.chip, Ctrl(self._ctrl(core) | self._hf32)))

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

    def Iterate(
        self, en_partial_sum: bool = False, local_cmatrix: LocalTensor | None = None, *, sync: bool = True
    ) -> bool:
        """Computes the next `base_m` by `base_n` tile, and returns False once none is left.

        `en_partial_sum` adds it to the previous one. With `sync=False` a vector core's first call starts every
        tile, and each `GetTensorC` takes the next. A C in CO1 goes to `local_cmatrix`.
        """
        core, (down, across) = self._issue("Iterate"), self._count()
        adds, blocks = truth(en_partial_sum, "en_partial_sum"), truth(sync, "sync") or core.role.kind == "cube"
        if (local_cmatrix is not None) != (self._types.c.memory is L0C):
            raise bad_operand("local_cmatrix goes with a C that is declared in CO1, which needs it")
        if self._done >= down * across:
            return False
        self._claim(core, blocks)
        rows, columns = self._place(self._done)
        if local_cmatrix is not None:
            self._iterate_into(core, self._tensor(core, local_cmatrix, _C, L0C), rows, columns, adds)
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
        if isinstance(parameters, View):
            parameters = read_part(core, Operand(parameters), Layout.nd(1, self._share[1], 0), range(1), tile.columns)
            run_pipeline(core)
        result = convert_sums(core.chip, self._ctrl(core), tile.sums, kind.dtype, rule, parameters)
        corner = (0, 0) if packed else (tile.rows.start, tile.columns.start)
        whole = (len(tile.rows), len(tile.columns)) if packed else self._whole_c
        with atomic_mode(core, en_atomic, dst, kind.dtype):
            write_c(core, dst, kind, result, corner, whole)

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

    def _destination(self, core: Core, value: object) -> Tensor:
        return self._tensor(core, value, _C, *((GM, UB) if self._types.c.memory is UB else (GM,)))

    def _finish(self, core: Core, sync: bool) -> None:
        self._pending = core.signal(PIPE_FIX)
        if sync and core.role.kind == "vector":
            core.wait(PIPE_S, self._pending)

    def GetTensorC(
        self, gm: Tensor, en_atomic: int = 0, en_sequential_write: bool = False, *, sync: bool = True
    ) -> None:
        """Writes the last tile to its place in a C in GM or UB; with `en_sequential_write`, packed at the start.

        `en_atomic` is 1 to add, 2 to keep the greater and 3 the lesser.
        """
        core = self._issue("GetTensorC")
        dst, packed = self._destination(core, gm), truth(en_sequential_write, "en_sequential_write")
        if self._ahead is not None and not self._ahead:
            raise KernelError("deadlock", "GetTensorC waits for a tile, but it has taken all that Iterate started")
        tile, place = (self._tile, None) if self._ahead is None else self._ahead.popleft()
        if tile is None:
            raise bad_operand("GetTensorC has no tile to write", "call Iterate first")
        core.wait(PIPE_FIX, core.signal(PIPE_FIX))
        self._write(core, dst, tile, en_atomic, packed or place is not None)
        self._finish(core, truth(sync, "sync") or dst.buffer.hardware is UB)

    def IterateAll(
        self,
        gm: Tensor,
        en_atomic: int = 0,
        en_sequential_write: bool = False,
        wait_iterate_all: bool = False,
        *,
        sync: bool = True,
    ) -> None:
        """Computes the core's whole share into GM or UB. With `en_sequential_write` the tiles follow each other.

        With `sync=False` and `wait_iterate_all`, `WaitIterateAll` waits for the result.
        """
        core = self._issue("IterateAll")
        dst, (down, across) = self._destination(core, gm), self._count()
        packed, blocks = truth(en_sequential_write, "en_sequential_write"), truth(sync, "sync")
        self._claim(core, blocks or core.role.kind == "cube")
        if packed:
            self._write_in_sequence(core, dst, down * across, en_atomic)
        elif down and across:
            m, n, _ = self._share
            layouts.require_room(core, dst, output_layout(self._types.c, (m, n), self._whole_c))
            self._write(core, dst, self._compute(core, range(m), range(n)), en_atomic, False)
        self._finish(core, blocks)
        if not truth(wait_iterate_all, "wait_iterate_all") and core.role.kind == "vector":
            self._pending = None
        self._restart()

    def WaitIterateAll(self) -> None:
        """Waits on a vector core for an `IterateAll` that was given `sync=False` and `wait_iterate_all`."""
        core = self._issue("WaitIterateAll")
        if self._pending is None:
            fix = "call IterateAll with sync=False and wait_iterate_all=True first"
            raise KernelError("deadlock", "WaitIterateAll waits for a product that will not signal", fix=fix)
        if core.role.kind == "vector":
            core.wait(PIPE_S, self._pending)
        self._pending = None

    def End(self) -> None:
        """Gives up the cube's buffers, so that another Matmul object may compute."""
        computing = UNIT.get().issue("End").part(_Computing)
        if computing.owner is self:
            computing.owner = None
        self._restart()
