"""Reductions of one axis of a matrix. They share their names with the MemBase reductions of a whole tensor."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from regsim import membase
from regsim.arch import BLOCK, PIPE_V, VECTOR_REG_WIDTH, Choice, round_up
from regsim.buffers.tensors import LocalTensor
from regsim.cube import layouts
from regsim.cube.layouts import Layout
from regsim.errors import bad_operand
from regsim.formats import F16, F32, S32, S64, U8_MAX, U32, U32_MAX, U64
from regsim.highlevel.calls import TMP, Steps, bind
from regsim.machine.core import Core
from regsim.machine.unit import UNIT
from regsim.membase import Add, Max, Min, ReduceOrder, ReduceRepeat, ReduceType
from regsim.membase.elementwise import on_vector_cores
from regsim.membase.operands import Types, alike, field, flag, member, sequence

_FORMS = [f"dst_tensor src_tensor {middle}src_shape src_inner_pad" for middle in (f"{TMP} ", "")]
#: The repeats that the scratch holds of rows that have been aligned.
_STAGED_REPEATS = 16


class Pattern:
    """The vendor's namespace of patterns."""

    class Reduce(Choice):
        """Which axis of a matrix is reduced: the one marked R."""

        AR = 0
        RA = 1


class _Reduction(NamedTuple):
    name: str
    kind: ReduceType
    combine: Callable[..., None]
    whole: Callable[..., None]
    types: Types


_WIDE = S32, U32, S64, U64
_RANKED = {2201: (F16, F32), 3510: (F16, F32, *_WIDE)}
_SUM = _Reduction("ReduceSum", ReduceType.SUM, Add, membase.ReduceSum, {2201: (F32,), 3510: (F32, *_WIDE)})
_MAX = _Reduction("ReduceMax", ReduceType.MAX, Max, membase.ReduceMax, _RANKED)
_MIN = _Reduction("ReduceMin", ReduceType.MIN, Min, membase.ReduceMin, _RANKED)


def _copy(core: Core, step: Steps, dst: LocalTensor, pitch: int, src: LocalTensor, layout: Layout) -> None:
    """What the vendor's code does with unaligned register loads."""
    step.barrier()
    layouts.write(core, PIPE_V, dst, layout._replace(row_pitch=pitch), layouts.read(core, PIPE_V, src, layout))


def _across(core: Core, step: Steps, how: _Reduction, dst: LocalTensor, src: LocalTensor, whole: Layout) -> None:
    """Each row to one element, a strip of one repeat's width at a time."""
    width, pitch = src.dtype.itemsize, whole.row_pitch
    lanes, direct = VECTOR_REG_WIDTH // width, pitch * width % BLOCK == 0
    most = U8_MAX // BLOCK * BLOCK if direct else _STAGED_REPEATS
    part, tmp = step.scratch(src.dtype, most), step.scratch(src.dtype, lanes)
    staged = step.scratch(src.dtype, 0 if direct else most * lanes)
    order = () if how.kind is ReduceType.SUM else (ReduceOrder.ORDER_ONLY_VALUE,)
    for first in range(0, whole.rows, most):
        rows, totals = min(most, whole.rows - first), dst[first]
        for start in range(0, whole.columns, lanes):
            strip, apart, count = src[first * pitch + start], pitch, min(lanes, whole.columns - start)
            if not direct:
                _copy(core, step, staged, lanes, strip, Layout.nd(rows, count, pitch))
                strip, apart = staged, lanes
            into = part if start else totals
            if width == 8:
                for row in range(rows):
                    step(how.whole, into[row], strip[row * apart], tmp, count)
            else:
                step(ReduceRepeat, into, strip, count, rows, 1, 1, apart * width // BLOCK, *order, reduce_type=how.kind)
            if start:
                step(how.combine, totals, totals, part, rows)


def _down(core: Core, step: Steps, how: _Reduction, dst: LocalTensor, src: LocalTensor, whole: Layout) -> None:
    """Each column to one element, row after row."""
    width, pitch = src.dtype.itemsize, whole.row_pitch
    direct = pitch * width % BLOCK == 0
    most = whole.columns if direct else _STAGED_REPEATS * VECTOR_REG_WIDTH // width
    staged = step.scratch(src.dtype, 0 if direct else most)
    for start in range(0, whole.columns, most):
        count, totals = min(most, whole.columns - start), dst[start]
        _copy(core, step, totals, 0, src[start], Layout.nd(1, count, 0))
        for row in range(1, whole.rows):
            values = src[row * pitch + start]
            if not direct:
                _copy(core, step, staged, 0, values, Layout.nd(1, count, 0))
            step(how.combine, totals, totals, values if direct else staged, count)


@on_vector_cores
def _by_pattern(how: _Reduction, operands: Sequence[Any], named: Mapping[str, Any]) -> None:
    core, rest = UNIT.get().issue(how.name), dict(named)
    pattern = member(core, rest.pop("pattern"), Pattern.Reduce, "pattern")
    reuses = flag(core, rest.pop("is_reuse_source", False), "is_reuse_source")
    step, given = Steps(core), bind(how.name, _FORMS, operands, rest)
    dst, src = given["dst_tensor"], given["src_tensor"]
    width = alike(core, how.types, dst_tensor=dst, src_tensor=src).itemsize
    rows, columns = (
        field(core, size, U32_MAX, "src_shape", 1) for size in sequence(core, given["src_shape"], "src_shape", 2)
    )
    if not flag(core, given["src_inner_pad"], "src_inner_pad") and core.chip.arch == 2201:
        raise bad_operand(f"{how.name} needs src_inner_pad=True on arch 2201", f"pad each row to {BLOCK} bytes")
    whole = Layout.nd(rows, columns, round_up(columns, BLOCK // width) if core.chip.arch == 2201 else columns)
    step.claim("src_tensor", src, whole.extent, False)
    step.claim("dst_tensor", dst, rows if pattern is Pattern.Reduce.AR else columns, True)
    step.require_apart("dst_tensor")
    step.spoil(given.get(TMP))
    with step:
        (_across if pattern is Pattern.Reduce.AR else _down)(core, step, how, dst, src, whole)
    if reuses:
        layouts.window(src, (whole.extent,), shadow=True)[...] = (1 << 8 * width) - 1


def ReduceSum(*operands: Any, **named: Any) -> None:
    """Sums a whole tensor, or with `pattern=Pattern.Reduce.AR` or `.RA` one axis of a matrix.

    - `ReduceSum(dst, src, shared_tmp_buffer, count)`, or with `mask, repeat_time, src_rep_stride` for the count;
    - `ReduceSum(dst_tensor, src_tensor, [shared_tmp_buffer,] src_shape, src_inner_pad, pattern=...)`. Rows are
      padded to 32 bytes on arch 2201, and abut on 3510. `is_reuse_source=True` leaves the source undefined.
    """
    _by_pattern(_SUM, operands, named) if "pattern" in named else membase.ReduceSum(*operands, **named)


def ReduceMax(*operands: Any, **named: Any) -> None:
    """The greatest element of a tensor, or of one axis. The forms are `ReduceSum`'s.

    Those without `pattern` also take `cal_index` last. `dst[1]` then has the bits of the index: read it through
    `ReinterpretCast` to the unsigned type of the same width.
    """
    _by_pattern(_MAX, operands, named) if "pattern" in named else membase.ReduceMax(*operands, **named)


def ReduceMin(*operands: Any, **named: Any) -> None:
    """As `ReduceMax`, for the least element."""
    _by_pattern(_MIN, operands, named) if "pattern" in named else membase.ReduceMin(*operands, **named)


for _function, _how in ((ReduceSum, _SUM), (ReduceMax, _MAX), (ReduceMin, _MIN)):
    _function.__dict__["declaration"] = _how.whole.__dict__["declaration"]
