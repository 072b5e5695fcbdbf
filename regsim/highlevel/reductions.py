"""Reductions of a whole tensor, or of one axis of a matrix."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np

from regsim.arch import BLOCK, PIPE_V, VECTOR_REG_WIDTH, Choice, round_up
from regsim.errors import bad_operand
from regsim.formats import F32, FLOATS, INTEGERS, S32, S64, U8, U32, U32_MAX, U64, uint16_t, unsigned
from regsim.highlevel.calls import TMP, Steps, by_name
from regsim.isa import VECTOR_CORE, Dependence, Form, form, instruction, like
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.membase import masks
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Count, Dst, Mask, Src, alike, field, sequence
from regsim.membase.planes import planes
from regsim.membase.totals import EXTREME_OF_TENSOR, KINDS, SUM_OF_TENSOR
from regsim.ops import reduction
from regsim.reg.reductions import ReduceType

__all__ = ["Pattern", "ReduceAll", "ReduceAny", "ReduceMax", "ReduceMean", "ReduceMin", "ReduceProd", "ReduceSum"]


class Pattern:
    """The vendor's namespace of patterns."""

    class Reduce(Choice):
        """Which axis of a matrix is reduced: the one marked R."""

        AR = 0
        RA = 1


_REDUCE = dict(zip(KINDS.values(), (reduction.reduce_sum, reduction.reduce_max, reduction.reduce_min), strict=True))
#: The elements that `ReduceAny` and `ReduceAll` take are 0 or 1.
_KINDS = {**KINDS, "ReduceAny": ReduceType.MAX, "ReduceAll": ReduceType.MIN}
_KINDS |= dict.fromkeys(("ReduceMean", "ReduceProd"), ReduceType.SUM)


def _folded(values: Array, most: int) -> Array:
    """Adds the columns beyond the greatest power of two to the first ones, until `most` are left."""
    while values.shape[1] > most:
        half = 1 << (values.shape[1] - 1).bit_length() - 1
        values, rest = values[:, :half].copy(), values[:, half:]
        values[:, : rest.shape[1]] += rest
    return values


def _of_each_row(core: Core, kind: ReduceType, values: Array, is_contiguous: bool) -> Array:
    """A sum takes the order of Atlas A2 and A3: a tree of neighbours along rows, and halves from row to row."""
    columns = values.shape[1]
    if kind is ReduceType.SUM:
        is_short = columns <= VECTOR_REG_WIDTH // values.itemsize
        values = _folded(values, 1 if not is_contiguous else columns if is_short else columns - 1)
    group = 1 << (values.shape[1] - 1).bit_length()
    values = np.pad(values, [(0, 0), (0, group - values.shape[1])], "constant" if kind is ReduceType.SUM else "edge")
    return _REDUCE[kind](Vec.of(values.ravel()), core.ctrl, group).numpy()


def _by_pattern(core: Core, form: Form, given: dict[str, Any]) -> None:
    step, dst, src = Steps(core), given["dst_tensor"], given["src_tensor"]
    dtype, is_native = alike(core, dst_tensor=dst, src_tensor=src), core.chip.arch == 2201
    rows, columns = (
        field(core, size, U32_MAX, "src_shape", 1) for size in sequence(core, given["src_shape"], "src_shape", 2)
    )
    if is_native and not given["src_inner_pad"]:
        raise bad_operand(f"{form.name} needs src_inner_pad=True on arch 2201", f"pad each row to {BLOCK} bytes")
    width, along_rows = dtype.itemsize, given["pattern"] is Pattern.Reduce.AR
    pitch, results = round_up(columns, BLOCK // width) if is_native else columns, rows if along_rows else columns
    step.claim("src_tensor", src, extent := (rows - 1) * pitch + columns, False)
    step.claim("dst_tensor", dst, results, True)
    step.require_apart("dst_tensor")
    kind, is_short = _KINDS[form.name], along_rows and columns * width <= VECTOR_REG_WIDTH
    needs_no_scratch = is_short and (kind is ReduceType.SUM or columns * width <= BLOCK or not is_native)
    step.spoil(given.get(TMP), not (given["is_reuse_source"] or needs_no_scratch))
    core.access(PIPE_V, src, columns * width, False, rows, pitch * width)
    core.access(PIPE_V, dst, results * width, True)
    stored = planes(core, src, extent * width, unsigned(width))
    places = np.arange(rows)[:, None] * pitch + np.arange(columns)
    values, unknown = (plane[places if along_rows else places.T] for plane in stored)
    data, undef = planes(core, dst, results * width, unsigned(width))
    with np.errstate(all="ignore"):
        is_product = form.name == "ReduceProd"
        result = values.view(dtype).prod(1) if is_product else _of_each_row(core, kind, values.view(dtype), along_rows)
        data.view(dtype)[:] = result * np.float32(1 / values.shape[1]) if form.name == "ReduceMean" else result
    undef[:] = -unknown.any(1).astype(undef.dtype)
    if given["is_reuse_source"]:
        step.leave_undefined(src, extent * width)
    if is_native:
        masks.reset(core)
    # The extreme of a row ends with no barrier where its last step reduces whole blocks.
    in_repeats = width == 2 and columns * width >= VECTOR_REG_WIDTH
    if kind is ReduceType.SUM or not along_rows or columns * width < BLOCK or in_repeats:
        step.barrier()


_WIDE = S32, U32, S64, U64
_OF_AXIS: Any = {"templates": "T pattern is_reuse_source", "typed": "src_tensor", "runs": by_name(_by_pattern)}
_sum_of_axis = form(types={2201: (F32,), 3510: (F32, *_WIDE)}, **_OF_AXIS)
_extreme_of_axis = form(types={2201: REALS, 3510: (*INTEGERS, *FLOATS)}, **_OF_AXIS)
_REDUCES: Any = {"typed": "src", "dependence": Dependence.REDUCTION}
_RANKS: Any = {
    "templates": "T",
    "types": {2201: REALS, 3002: REALS, 3510: (*INTEGERS[2:], *REALS)},
    "runs": EXTREME_OF_TENSOR,
}


# fmt: off
@overload
def ReduceSum(dst: Dst, src: Src, shared_tmp_buffer: Dst, count: Count, *, is_set_mask: bool = True) -> None: ...
@overload
def ReduceSum(dst: Dst, src: Src, shared_tmp_buffer: Dst, mask: Mask, repeat_time: Count,
              src_rep_stride: uint16_t) -> None: ...
@overload
@_sum_of_axis
def ReduceSum(dst_tensor: Dst, src_tensor: Src, src_shape: Sequence[int], src_inner_pad: bool,
              *, pattern: Pattern.Reduce, is_reuse_source: bool = False) -> None: ...
@overload
@_sum_of_axis
def ReduceSum(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst, src_shape: Sequence[int], src_inner_pad: bool,
              *, pattern: Pattern.Reduce, is_reuse_source: bool = False) -> None: ...
@instruction(VECTOR_CORE, mnemonic="vcadd", templates="T is_set_mask", runs=SUM_OF_TENSOR,
             types={2201: REALS, 3002: REALS, 3510: (*_WIDE, *REALS)}, **_REDUCES)
def ReduceSum(*operands: Any, **options: Any) -> None:
    """`dst[0]` is the sum of `src`, added in the chip's order. The scratch tensor needs an element for each repeat.

    With `pattern=Pattern.Reduce.AR` or `.RA` it sums one axis of a matrix. Rows are padded to 32 bytes on arch 2201,
    and abut on 3510. `is_reuse_source=True` leaves the source undefined.
    """


@overload
def _extreme(dst: Dst, src: Src, shared_tmp_buffer: Dst, count: Count, cal_index: bool = False) -> None: ...
@overload
def _extreme(dst: Dst, src: Src, shared_tmp_buffer: Dst, mask: Mask, repeat_time: Count, src_rep_stride: uint16_t,
             cal_index: bool = False) -> None: ...
@overload
@_extreme_of_axis
def _extreme(dst_tensor: Dst, src_tensor: Src, src_shape: Sequence[int], src_inner_pad: bool,
             *, pattern: Pattern.Reduce, is_reuse_source: bool = False) -> None: ...
@overload
@_extreme_of_axis
def _extreme(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst, src_shape: Sequence[int], src_inner_pad: bool,
             *, pattern: Pattern.Reduce, is_reuse_source: bool = False) -> None: ...
def _extreme(*operands: Any, **options: Any) -> None: ...


@overload
def _of_axis(dst_tensor: Dst, src_tensor: Src, src_shape: Sequence[int], src_inner_pad: bool,
             *, pattern: Pattern.Reduce, is_reuse_source: bool = False) -> None: ...
@overload
def _of_axis(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst, src_shape: Sequence[int], src_inner_pad: bool,
             *, pattern: Pattern.Reduce, is_reuse_source: bool = False) -> None: ...
def _of_axis(*operands: Any, **options: Any) -> None: ...
# fmt: on


@like(_extreme, VECTOR_CORE, mnemonic="vcmax", **_RANKS, **_REDUCES)
def ReduceMax() -> None:
    """`dst[0]` is the maximum of `src`; with a `pattern`, as for `ReduceSum`, `dst` has those of one axis.

    With `cal_index`, `dst[1]` has the bits of the winner's offset in `src`: read it through `ReinterpretCast` to the
    unsigned type of the same width. On arch 2201 the scratch tensor needs two elements for each repeat, and more for
    an index.
    """


@like(_extreme, VECTOR_CORE, mnemonic="vcmin", **_RANKS, **_REDUCES)
def ReduceMin() -> None:
    """As `ReduceMax`, for the minimum."""


_OF_AXIS_ONLY: Any = _OF_AXIS | {"dependence": Dependence.REDUCTION}


@like(_of_axis, VECTOR_CORE, mnemonic="vcadd", types=(F32,), **_OF_AXIS_ONLY)
def ReduceMean() -> None:
    """The means along one axis of a matrix, with the operands of `ReduceSum` by `pattern`."""


@like(_of_axis, VECTOR_CORE, mnemonic="vmul", types=(F32,), **_OF_AXIS_ONLY)
def ReduceProd() -> None:
    """Likewise, the products."""


@like(_of_axis, VECTOR_CORE, mnemonic="vcmax", types=(U8, F32), **_OF_AXIS_ONLY)
def ReduceAny() -> None:
    """Likewise, 1 where any element is 1. The others must be 0."""


@like(_of_axis, VECTOR_CORE, mnemonic="vcmin", types=(U8, F32), **_OF_AXIS_ONLY)
def ReduceAll() -> None:
    """Likewise, 1 where all elements are 1. The others must be 0."""
