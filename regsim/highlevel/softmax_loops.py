"""The shortcut of a softmax: each pass over a group of rows is one compiled loop, with the bits of the steps."""

from collections.abc import Callable
from enum import Flag, auto
from functools import cache

import numpy as np

from regsim.arch import BLOCK, PIPE_V
from regsim.buffers.tensors import LocalTensor
from regsim.formats import F16, F32, S32, DType
from regsim.highlevel.calls import Steps
from regsim.highlevel.softmax_shapes import SoftMaxShapeInfo
from regsim.highlevel.softmax_steps import BLOCK_LANES, LANES, MOST_ROWS, Group
from regsim.lanes import floats
from regsim.lanes.control import Variable, loop, routine, run_if
from regsim.lanes.memory import fill, load, store, store_where
from regsim.lanes.vector import Vec, select
from regsim.membase.operands import running_core
from regsim.ops import arithmetic, elementary, reduction
from regsim.ops.conversion import convert, saturates
from regsim.ops.modes import RoundMode, SatMode
from regsim.state.ctrl import Ctrl


class _Does(Flag):
    MAX = auto()
    EXP = auto()
    SUM = auto()
    DIV = auto()
    STORE = auto()


_SUM, _QUOTIENT = _Does.EXP | _Does.SUM, _Does.DIV | _Does.STORE
_STORED_SUM, _WHOLE = _SUM | _Does.STORE, _Does.EXP | _QUOTIENT


@cache
def _compiled(does: _Does, dtype: DType, rounding: RoundMode, ctrl: Ctrl, flush: bool) -> Callable[..., int]:
    """A strip may reach past its row. That is inside UB, whose last bytes are reserved."""

    def of_row(blocks: Vec, row: Vec) -> Vec:
        return load(blocks + row * BLOCK, F32, BLOCK_LANES).shuffle(np.arange(LANES) % BLOCK_LANES)

    def before(end: Vec, start: Vec) -> Vec:
        return Vec.iota(S32, LANES) < (end - start).astype(S32)

    def softmax_pass(dst: Vec, src: Vec, maxima: Vec, sums: Vec, rows: Vec, columns: Vec, used: Vec, span: Vec) -> None:
        size, lowest = dtype.itemsize, reduction.max_identity(F32).broadcast(LANES)
        with loop(0, rows) as row:
            greatest, total = Variable(lowest), Variable(reduction.sum_identity(F32))
            with loop(0, columns, LANES) as start:
                offset = (row * columns + start) * size
                x = floats.widen(load(src + offset, dtype, LANES))
                if _Does.MAX in does:
                    greatest.set(arithmetic.maximum(greatest.get(), select(before(used, start), x, lowest), ctrl))
                if _Does.EXP in does:
                    x = elementary.exp(arithmetic.sub(x, of_row(maxima, row), ctrl), ctrl, flush)
                if _Does.SUM in does:
                    part = reduction.reduce_sum(select(before(used, start), x, 0.0), ctrl)
                    total.set(arithmetic.add(total.get(), part, ctrl))
                if _Does.DIV in does:
                    x = arithmetic.div(x, of_row(sums, row), ctrl, flush)
                if _Does.STORE in does:
                    if dtype is F16:
                        x = convert(x, F16, rounding, saturates(F32, F16, SatMode.SAT, ctrl), ctrl)
                    run_if(
                        start + LANES <= columns,
                        lambda: store(dst + offset, x),
                        lambda: store_where(dst + offset, x, before(columns, start)),
                    )
            if _Does.MAX in does:
                store(maxima + row * BLOCK, reduction.reduce_max(greatest.get(), ctrl).broadcast(BLOCK_LANES))
            if _Does.SUM in does:
                store(sums + row * BLOCK, total.get().broadcast(BLOCK_LANES))
        for step, start, count in (
            (_Does.MAX, maxima, BLOCK),
            (_Does.SUM, sums, BLOCK),
            (_Does.STORE, dst, columns * size),
        ):
            if step in does:
                fill(start + span, 0, rows * count)

    return routine(softmax_pass).native


class CompiledGroup(Group):
    """For a call whose steps can be merged. Its results are all defined."""

    def __init__(self, step: Steps, dst: LocalTensor, src: LocalTensor, shape: SoftMaxShapeInfo, packs: bool) -> None:
        super().__init__(step, dst, src, shape, packs)
        self._most = MOST_ROWS[src.dtype]

    def _run(self, does: _Does, src: LocalTensor) -> None:
        core, rows, columns = running_core(), self._rows, self._shape.src_k
        size, base = rows * columns * src.dtype.itemsize, core.ub.base
        core.access(PIPE_V, src, size, False)
        if _Does.STORE in does:
            core.access(PIPE_V, self._dst, size, True)
        run = _compiled(does, src.dtype, self._rounding, core.ctrl, core.chip.flushes_subnormals)
        addresses = (base + each.address for each in (self._dst, src, self.max, self.sum))
        run(*addresses, rows, columns, self._shape.ori_src_k, core.ub.span)

    def find_max(self) -> None:
        self._run(_Does.MAX, self._src)

    def exponentiate(self, is_result: bool) -> None:
        self._run(_STORED_SUM if is_result or self._wide is None else _SUM, self._src)

    def _divide_in_place(self) -> None:
        self._run(_QUOTIENT, self._dst)

    def _divide_exponentials(self) -> None:
        self._run(_WHOLE, self._src)
