"""Instructions that fill or copy a tensor: `Duplicate`, `CreateVecIndex`, `Brcb` and `Copy`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.buffers.tensors import LocalTensor
from regsim.errors import KernelError
from regsim.formats import (
    BF16,
    BOOL,
    COMPLEX,
    ELEMENT_TYPES,
    F16,
    F32,
    FLOATS,
    INTEGERS,
    S4X2,
    S8,
    S16,
    S32,
    S64,
    U8_MAX,
    U16,
    U16_MAX,
    U32,
    DType,
    unsigned,
)
from regsim.lanes import floats
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.machine.unit import UNIT
from regsim.membase import masks, overlap
from regsim.membase.addressing import Track
from regsim.membase.arithmetic import BASIC
from regsim.membase.elementwise import (
    DST,
    ELEMENT,
    LOOP,
    SCALAR,
    SRC,
    Declaration,
    Elementwise,
    Layout,
    Operand,
    Setting,
    declared,
    on_vector_cores,
)
from regsim.membase.forms import COUNT, COUNT_ONLY, COUNTER, Forms, Mask, Masked
from regsim.membase.loops import PLANS, Operands, Plan, Source, require_block_stride
from regsim.membase.operands import alike, field, require_supported, scalar_bytes, spelled, ub_tensor
from regsim.membase.overlap import Sharing
from regsim.membase.planes import move
from regsim.ops.special import is_integer, rounded

#: The types that Atlas A2 and A3 move without computing on them.
MOVED = (S16, U16, F16, BF16, S32, U32, F32)
#: The same for both chips.
MOVED_TYPES = {2201: MOVED, 3510: (*INTEGERS, *FLOATS)}
_STORED = tuple(each for each in ELEMENT_TYPES if each is not S4X2)


@dataclass
class BrcbRepeatParams:
    """The strides of `Brcb`'s destination, in 32-byte blocks."""

    dst_blk_stride: int = 1
    dst_rep_stride: int = 8


@dataclass
class CopyRepeatParams:
    """`Copy`'s block strides and repeat strides, in 32-byte blocks, from start to start."""

    dst_stride: int = 0
    src_stride: int = 0
    dst_repeat_size: int = 8
    src_repeat_size: int = 8


class _Duplicated(Masked, total=False):
    dst_block_stride: int
    dst_repeat_stride: int
    src: LocalTensor


class _Indexed(Masked, total=False):
    dst_blk_stride: int
    dst_rep_stride: int


class _Copied(Masked, total=False):
    repeat_params: CopyRepeatParams | Sequence[int]


def _same(setting: Setting, a: Vec) -> Vec:
    return a


def _indices(setting: Setting, first: Vec, operands: Operands) -> Vec:
    index = Vec.iota(S32, first.lanes) + (operands.repeat * first.lanes).astype(S32)
    if is_integer(first.dtype):
        return first + index.astype(first.dtype)
    return rounded(floats.widen(first) + index.astype(F32), first.dtype, setting.ctrl)


class _Duplicate(Elementwise):
    def sharing(self, operand: Operand, dtype: DType, written: Track, read: Track) -> Sharing:
        # Filling a tensor with one of its own elements leaves that element as it is.
        return Sharing.FREE


class _Copy(Elementwise):
    def has_masked_forms(self, source: DType, target: DType) -> bool:
        return True


_FILL_FORMS = Forms({"dst_block_stride": U16_MAX, "dst_repeat_stride": U8_MAX})
_INDEX_FORMS = Forms({"dst_blk_stride": U16_MAX, "dst_rep_stride": U8_MAX})
_BRCB_FORMS = Forms({"dst_blk_stride": U16_MAX, "dst_rep_stride": U16_MAX}, BrcbRepeatParams)
_COPY_FORMS = Forms(
    {"dst_stride": U16_MAX, "src_stride": U16_MAX, "dst_repeat_size": 4095, "src_repeat_size": 4095},
    CopyRepeatParams,
    count_reads_register=True,
)
_FROM_ELEMENT = Layout(COUNT_ONLY, DST, ELEMENT)
_COPIED = {2201: MOVED, 3510: tuple(each for each in _STORED if each not in (BOOL, *COMPLEX))}

_DUPLICATE = _Duplicate(
    "Duplicate", "vector_dup", {2201: MOVED, 3510: _STORED}, _same, Layout(_FILL_FORMS, DST, SCALAR), moves_bits=True
)
_CREATE_VEC_INDEX = Elementwise(
    "CreateVecIndex", "vci", {2201: BASIC, 3510: (S8, *BASIC, S64)}, _indices, Layout(_INDEX_FORMS, DST, SCALAR, LOOP)
)
_BRCB = Declaration("Brcb", "vbrcb", MOVED_TYPES)
_COPY = _Copy("Copy", "vcopy", _COPIED, _same, Layout(_COPY_FORMS, DST, SRC), moves_bits=True)


@declared(_DUPLICATE)
def Duplicate(
    dst: LocalTensor, scalar_value: Number | LocalTensor = None, *form: Mask, **options: Unpack[_Duplicated]
) -> None:
    """Fills `dst` with a scalar. On arch 3510 that may be the first element of a tensor `src`, in the count form."""
    core = UNIT.get().issue("Duplicate")
    dtype = ub_tensor(core, dst, "dst").dtype
    if options:
        scalar_value = spelled(scalar_value, options, "src")
    if isinstance(scalar_value, LocalTensor):
        require_supported(core, dtype, {3510: _STORED}, "Duplicate from a tensor")
        _DUPLICATE.run(core, (dst, scalar_value), form, options, layout=_FROM_ELEMENT)
    else:
        _DUPLICATE.run(core, (dst,), form, options, None, scalar_bytes(core, scalar_value, dtype, "scalar_value"))


@declared(_CREATE_VEC_INDEX)
def CreateVecIndex(dst: LocalTensor, first_value: Number, *form: Mask, **options: Unpack[_Indexed]) -> None:
    """`first_value`, `first_value + 1` and so on. Masked-off lanes are counted too."""
    core = UNIT.get().issue("CreateVecIndex")
    first = scalar_bytes(core, first_value, ub_tensor(core, dst, "dst").dtype, "first_value")
    _CREATE_VEC_INDEX.run(core, (dst,), form, options, None, first)


def _spread(operands: Operands, size: int) -> Sequence[Vec]:
    return [operands.read(1, unsigned(size)).repeat(BLOCK // size)]


@declared(_BRCB)
def Brcb(dst: LocalTensor, src: LocalTensor, repeat_time: int, repeat_params: BrcbRepeatParams | Sequence[int]) -> None:
    """Each repeat takes the next 8 elements of `src`, and fills one block of `dst` with each."""
    core = UNIT.get().issue("Brcb")
    size, repeats = alike(core, _BRCB.types, dst=dst, src=src).itemsize, field(core, repeat_time, U8_MAX, "repeat_time")
    block_stride, repeat_stride = _BRCB_FORMS.read_strides(core, [repeat_params])
    key = _BRCB, size, repeats, block_stride, repeat_stride, core.chip, core.checks
    if (plan := PLANS.get(key)) is None:
        target = Track.whole(repeats, VECTOR_REG_WIDTH, BLOCK * repeat_stride, BLOCK * (block_stride or 1))
        source = Source("src", Track.whole(repeats, 8 * size, 8 * size), Sharing.NONE)
        plan = PLANS.keep(key, Plan(core, _spread, size, [target], [source]))
    plan.run(core, (dst, src))


def _copy_rows(
    core: Core, dst: LocalTensor, src: LocalTensor, count: int, repeats: int, strides: Sequence[int]
) -> None:
    size = dst.dtype.itemsize
    if count * size > core.ub.size:
        raise KernelError("out-of-bounds", f"in Counter mode Copy moves {count} elements a repeat: more than UB holds")
    target, source = (Track.whole(repeats, count * size, BLOCK * strides[2 + k], BLOCK * strides[k]) for k in (0, 1))
    require_block_stride("Copy", target)
    masks.require_count_fits(core, (dst, src), (target, source))
    source.access(core, src, False)
    target.access(core, dst, True)
    overlap.require(core, dst, target, src, source, Sharing.IN_PLACE, "src")
    if target.pieces:
        move(core, dst.address + target.offsets(size), src.address + source.offsets(size), size)


@declared(_COPY)
@on_vector_cores
def Copy(dst: LocalTensor, src: LocalTensor, *form: Mask | CopyRepeatParams, **options: Unpack[_Copied]) -> None:
    """Copies within UB on the vector pipe. Only arch 3510 has the count form.

    In Counter mode, unlike elsewhere, the mask counts the elements of each repeat, and `repeat_time` still applies.
    """
    core = UNIT.get().issue("Copy")
    dtype = alike(core, _COPY.types, dst=dst, src=src)
    by, count, repeats, strides = _COPY_FORMS.read(core, form, options)
    if by is COUNT or not strides:
        require_supported(core, dtype, {3510: _COPIED[3510]}, "the count form of Copy")
    if by is COUNTER:
        _copy_rows(core, dst, src, count, repeats, strides)
    else:
        _COPY.run(core, (dst, src), form, options)
