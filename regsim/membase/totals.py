"""Reductions of a whole tensor to one value, and the registers that keep such results."""

import struct
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import BLOCK, PIPE_MTE3, PIPE_S, PIPE_V, VECTOR_REG_WIDTH, round_up
from regsim.errors import bad_operand
from regsim.formats import F16, F32, S64, U16_MAX, DType, element_type, require_type, type_name, unsigned
from regsim.isa import KERNEL, Form, instruction
from regsim.lanes.control import Routine
from regsim.lanes.numbers import Number
from regsim.machine.core import Core
from regsim.membase import masks
from regsim.membase.addressing import Track, ones
from regsim.membase.arithmetic import REALS
from regsim.membase.folding import NO_INDEX, Method, compiled, worst_finite
from regsim.membase.forms import Extent, Repeating, active_lanes
from regsim.membase.loops import Shape, packed, remembered
from regsim.membase.masks import COUNT, COUNTER, EMULATED, LAST_STEP, LEADING_LANES, RESET, MaskRule
from regsim.membase.operands import Dst, Src, alike, running_core
from regsim.membase.planes import planes
from regsim.ops import reduction
from regsim.options import report
from regsim.reg.reductions import ReduceType
from regsim.state.ctrl import Ctrl

__all__ = ["GetAccVal", "GetReduceMaxMinCount", "GetReduceRepeatMaxMinSpr", "GetReduceRepeatSumSpr"]

#: By the name of the call.
KINDS = {"ReduceSum": ReduceType.SUM, "ReduceMax": ReduceType.MAX, "ReduceMin": ReduceType.MIN}
#: The rows of `_Results`.
_EXTREME, _NOWHERE, _SUMS = 0, 1, {F16: 2, F32: 3}


class _Results:
    """The registers that reductions leave results in: the value's bits, its index, and whether they are undefined."""

    def __init__(self, core: Core) -> None:
        self.words = np.full((4, 3), -1, S64)
        self._address: int = self.words.ctypes.data

    def address(self, row: int) -> int:
        return self._address + row * self.words.strides[0]

    def read(self, core: Core, row: int, dtype: DType, source: str) -> list[Number]:
        if core.role.kind == "cube":
            return [dtype.type(0)] * 2
        if core.auto_sync:
            core.wait(PIPE_S, core.signal(PIPE_V))
        if self.words[row, 2]:
            message = f"{core.site.name} reads a result that is undefined"
            report("uninitialized", message, fix=f"call {source} first, on elements that have been written")
        return list(self.words[row, :2].astype(unsigned(dtype.itemsize)).view(dtype))


class _Steps(NamedTuple):
    """What the library's instructions leave behind, besides the result."""

    #: The repeats whose results go to the scratch tensor, and all the elements of it that are written.
    partials: int = 0
    scratch: int = 0
    #: The last mask, if the steps write the register.
    mask: int | None = None
    #: Whether the scalar unit waits for the vector pipe.
    waits: bool = False


def _steps_of_2201(kind: ReduceType, extent: Extent, width: int, with_index: bool) -> _Steps:
    """The first pass reduces each repeat into the scratch tensor. Later passes reduce what the one before has left."""
    by, value, repeats, strides = extent
    if kind is ReduceType.SUM and not strides:
        return _Steps(waits=True)
    if by is COUNT or by is COUNTER:
        repeats = max(value // width, 1)
    mask = masks.as_bits(LEADING_LANES, min(value, width)) if by is COUNT else masks.as_bits(by, value)
    if kind is ReduceType.SUM:
        second = -(-repeats // width)
        return _Steps(repeats, repeats, mask if repeats == 1 else repeats if second == 1 else ones(second), second == 1)
    # Values and indices alternate, so a later pass has a mask of every other lane.
    second, block = -(-2 * repeats // width), width // 8
    if repeats == 1:
        steps = _Steps(0, 0, mask) if with_index else _Steps(1, 2, mask, True)
    elif with_index:
        scratch = round_up(2 * repeats, block) + (round_up(2 * second, block) if second > 1 else 0) + 2
        steps = _Steps(repeats, scratch, ones(min(2 * (second if second > 1 else repeats), width)) // 3, True)
    else:
        last = second if 2 * second <= width else -(-2 * second // width)
        steps = _Steps(repeats, 2 * repeats, ones(2 * last) // 3, True)
    if by is COUNT and value > width and value % width:
        # The winner of the tail is found alone, and then compared with that of the whole repeats.
        return steps._replace(scratch=max(steps.scratch, 2), mask=ones(2), waits=True)
    return steps


def _has_tail(extent: Extent, width: int) -> bool:
    return extent[0] is COUNT and extent[1] > width and extent[1] % width != 0


def _steps_of_3002(kind: ReduceType, extent: Extent, width: int, with_index: bool) -> _Steps:
    """As on Atlas A2 and A3, but no step writes the mask register, and a sum by count takes steps too."""
    if kind is ReduceType.SUM and extent[0] is COUNT:
        whole = max(extent[1] // width, 1)
        return _Steps(whole, max(whole, 2 * _has_tail(extent, width)), waits=True)
    return _steps_of_2201(kind, extent, width, with_index)._replace(mask=None)


def _method(kind: ReduceType, arch: int, dtype: DType, extent: Extent, repeats: int) -> Method:
    counted = extent[0] in (COUNT, COUNTER)
    if kind is not ReduceType.SUM:
        return Method.BEST_LANE if arch == 3510 else Method.BEST_REPEAT
    if arch == 3002:
        return Method.TREE_THEN_TAIL if _has_tail(extent, VECTOR_REG_WIDTH // dtype.itemsize) else Method.TREE
    if arch == 2201:
        return Method.TREE if extent[3] else Method.IN_SEQUENCE
    if dtype.itemsize == 8 or (counted and repeats <= 4 and dtype.kind in "iu"):
        # Integers give the same sum in any order, and this one needs no scratch either.
        return Method.IN_SEQUENCE
    return Method.LANES_FIRST if counted and 1 < repeats <= 4 else Method.TREE


class _Total(NamedTuple):
    read: Track
    plan: bytes
    counts: bytes
    routine: Routine
    steps: _Steps
    #: The row of `_Results` that gets the result.
    row: int


@remembered
def _plan(kind: ReduceType, dtype: DType, extent: Extent, results: int, ctrl: Ctrl, arch: int, checks: bool) -> _Total:
    core, (by, value, repeats, strides) = running_core(), extent
    if strides and dtype.itemsize == 8:
        raise bad_operand(f"{core.site.name} takes {type_name(dtype)} in its count form only")
    width, (stride,), sums = VECTOR_REG_WIDTH // dtype.itemsize, strides or (8,), kind is ReduceType.SUM
    # Ascend 950 sums at least one repeat.
    lanes = active_lanes(core, (by, value, max(repeats, sums and arch == 3510), strides), width)
    method = _method(kind, arch, dtype, extent, lanes.repeats)
    if arch != 3510:
        steps_of = _steps_of_2201 if arch == 2201 else _steps_of_3002
        steps = steps_of(kind, extent, width, results > 1) if lanes.repeats else _Steps()
    else:
        partials = lanes.repeats if method is Method.TREE and lanes.repeats > 1 else 0
        steps = _Steps(partials, partials, waits=sums and not strides and dtype in REALS)
    if stride == 0 and not steps.scratch:
        lanes = lanes._replace(repeats=min(lanes.repeats, 4))
    read = Track.of(lanes, width, 8 * dtype.itemsize, (1, stride))
    # An index is an offset in the source, except in Counter mode on Ascend 950, where it counts the elements taken.
    index_step = width if by is COUNTER and arch == 3510 else stride * width // 8
    routine = compiled(method, kind is ReduceType.MAX, dtype, ctrl, Shape.of([read], checks))
    row = _EXTREME if not sums else _NOWHERE if strides else _SUMS.get(dtype, _NOWHERE)
    return _Total(read, packed([read]), struct.pack("3q", results, steps.partials, index_step), routine, steps, row)


def _write_nothing_reduced(core: Core, kind: ReduceType, extent: Extent, dst: Dst, results: int, row: int) -> None:
    """Ascend 950 stores a result even when it has read no element: what its registers started with."""
    dtype, greatest, bits = dst.dtype, kind is ReduceType.MAX, unsigned(dst.dtype.itemsize)
    lanes = 1 if extent[0] in (COUNT, COUNTER) else active_lanes(core, extent, VECTOR_REG_WIDTH // dtype.itemsize).bits
    if kind is ReduceType.SUM or lanes:
        value = np.array([0 if kind is ReduceType.SUM else worst_finite(dtype, greatest)], dtype)
    else:
        value = (reduction.max_identity if greatest else reduction.min_identity)(dtype).numpy()
    words = np.array([value.view(bits)[0], (lanes & -lanes).bit_length() - 1 if lanes else NO_INDEX, 0], np.uint64)
    core.part(_Results).words[row] = words.view(S64)
    data, undef = planes(core, dst, results * dtype.itemsize, bits)
    data[:], undef[:] = words[:results].astype(bits), 0


def _reduce(form: Form, core: Core, extent: Extent, dst: Dst, src: Src, tmp: Dst, cal_index: bool = False) -> None:
    dtype, kind, arch = alike(core, dst=dst, src=src, shared_tmp_buffer=tmp), KINDS[form.name], core.chip.arch
    results, registers = 1 + cal_index, core.part(_Results)
    read, plan, counts, routine, steps, row = _plan(kind, dtype, extent, results, core.ctrl, arch, core.checks)
    if not read.repeats and arch != 3510:
        return
    if extent[0] is COUNTER:
        masks.require_count_fits(core, [src], [read])
    elif steps.mask is not None:
        masks.leave(core, steps.mask)
    read.access(core, src, False)
    scratch = core.access(PIPE_V, tmp, steps.scratch * dtype.itemsize, True) if steps.scratch else 0
    core.access(PIPE_V, dst, results * dtype.itemsize, True, align=results * dtype.itemsize)
    if read.repeats:
        ub = core.ub
        routine.native(plan, counts, ub.base, ub.span, src.address, scratch, dst.address, registers.address(row))
    else:
        _write_nothing_reduced(core, kind, extent, dst, results, row)
    if cal_index and dtype.itemsize == 2:
        _, index, is_undefined = registers.words[row].tolist()
        if U16_MAX < index != NO_INDEX and not is_undefined:
            report("bad-operand", f"{form.name} finds index {index}, which does not fit 16 bits")
    if steps.waits:
        core.wait(PIPE_S, core.signal(PIPE_V))
        for pipe in (PIPE_V, PIPE_MTE3) if arch != 3510 else ():
            core.wait(pipe, core.signal(PIPE_S))


_STEPPED = MaskRule(LAST_STEP, LAST_STEP, LAST_STEP)
#: The `runs` of the forms that reduce a whole tensor. They are declared with those that reduce one axis of a matrix.
SUM_OF_TENSOR = Repeating(_reduce, {2201: _STEPPED._replace(count=RESET), 3002: masks.NO_REGISTER, 3510: EMULATED})
EXTREME_OF_TENSOR = Repeating(_reduce, {2201: _STEPPED, 3002: masks.NO_REGISTER, 3510: EMULATED})


def note_extreme(core: Core, src: Src, read: Track, kind: ReduceType, in_counter_mode: bool) -> None:
    """Atlas A2 and A3 keep the winner among all the repeats of a contiguous `ReduceRepeat` in Normal mode."""
    registers, ub = core.part(_Results), core.ub
    inside = read.pieces and src.address + read.low >= 0 and src.address + read.high <= ub.size
    contiguous = read.block_stride == BLOCK and (read.repeats == 1 or read.repeat_stride == VECTOR_REG_WIDTH)
    if inside and contiguous and not in_counter_mode:
        total = compiled(
            Method.BEST_REPEAT, kind is ReduceType.MAX, src.dtype, core.ctrl, Shape.of([read], core.checks)
        )
        counts = struct.pack("3q", 0, 0, VECTOR_REG_WIDTH // src.dtype.itemsize)
        total.native(packed([read]), counts, ub.base, ub.span, src.address, 0, 0, registers.address(_EXTREME))
    else:
        registers.words[_EXTREME, 2] = 1


@instruction(KERNEL, templates="dtype", types=REALS)
def GetReduceRepeatSumSpr(dtype: Any) -> Number:
    """The result of the last `ReduceSum` by count."""
    core, dtype = running_core(), element_type(dtype)
    require_type("GetReduceRepeatSumSpr", dtype, REALS)
    return core.part(_Results).read(core, _SUMS[dtype], dtype, f"ReduceSum of {type_name(dtype)} by count")[0]


@instruction(KERNEL, templates="dtype", types={2201: REALS})
def GetReduceRepeatMaxMinSpr(dtype: Any) -> tuple[Number, Number]:
    """On arch 2201: the winner among all the repeats of the last contiguous maximum or minimum, and its index.

    The index is raw bits in `dtype`, as it is in a tensor; `bit_cast` makes it an integer.
    """
    core, dtype = running_core(), element_type(dtype)
    require_type("GetReduceRepeatMaxMinSpr", dtype, REALS)
    source = "a contiguous ReduceRepeat, ReduceMax or ReduceMin in Normal mode"
    value, index = core.part(_Results).read(core, _EXTREME, dtype, source)
    return value, index


GetAccVal, GetReduceMaxMinCount = GetReduceRepeatSumSpr, GetReduceRepeatMaxMinSpr
