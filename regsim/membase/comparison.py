"""Comparisons, `Select`, and the CmpMask register between them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from regsim.arch import PIPE_V, VECTOR_REG_WIDTH, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import BOOL, COMPLEX, FLOATS, INTEGERS, S32, U8, UNSIGNED, DType
from regsim.lanes.memory import load
from regsim.lanes.vector import POISON, Vec, select
from regsim.machine.core import Core
from regsim.machine.unit import UNIT
from regsim.membase.addressing import Lanes, Track, first_lanes, flags_of, ones
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import (
    DST,
    LOOP,
    SRC0,
    SRC1,
    Elementwise,
    Kind,
    Layout,
    Operand,
    Setting,
    declared,
    on_vector_cores,
    plain,
)
from regsim.membase.forms import (
    BINARY_FORMS,
    COUNT,
    COUNTER,
    UNARY_FORMS,
    Binary,
    BinaryRepeatParams,
    Extent,
    Form,
    active_lanes,
)
from regsim.membase.loops import Operands
from regsim.membase.masks import MASK_PLACEHOLDER
from regsim.membase.operands import alike, member, spelled, ub_tensor
from regsim.membase.planes import at_address, lanes_at, planes
from regsim.membase.sides import DEFAULT_BINARY_CONFIG, BinaryConfig, Configured, Side, Sides
from regsim.ops import logic
from regsim.ops.modes import CMPMODE
from regsim.options import report

_REGISTER = 16


class SELMODE(Choice):
    """Where `Select` finds its bits and its second source."""

    #: Two tensors; every repeat uses the same first bits.
    VSEL_CMPMASK_SPR = 0
    #: A tensor and a scalar; each repeat uses the next bits.
    VSEL_TENSOR_SCALAR_MODE = 1
    #: Two tensors; each repeat uses the next bits.
    VSEL_TENSOR_TENSOR_MODE = 2


class _ComparedSides(Configured, total=False):
    src1: Side


class _CmpMask:
    def __init__(self, core: Core) -> None:
        #: The register's bytes, and their undefined bits.
        self.planes = np.full((2, _REGISTER), POISON, U8)


def _compare(setting: Setting, a: Vec, b: Vec, active: Vec) -> Vec:
    return logic.compare(a, b, setting.option, nan_is_unequal=setting.arch != 2201) & active


class _Compare(Elementwise):
    def lanes(self, core: Core, extent: Extent, width: int, dtypes: Sequence[DType], option: Any) -> Lanes:
        by, count, repeats, _ = extent
        if core.chip.arch != 2201:
            return active_lanes(core, extent, width)
        if dtypes[1] is S32 and option is not CMPMODE.EQ:
            raise bad_operand(f"on arch 2201 {core.site.name} tests int32 for EQ only, not for {option.name}")
        # Atlas A2 and A3 compare whole repeats, whatever the mask, and drop the tail of a count.
        repeats = count // width if by is COUNT else first_lanes(count, width).repeats if by is COUNTER else repeats
        return Lanes(repeats, ones(width), ones(width))


def _select_by_register(setting: Setting, a: Vec, b: Vec, operands: Operands) -> Vec:
    bits, undef = (load(operands.immediate + at, U8, a.lanes // 8) for at in (0, _REGISTER))
    return select(bits.tracked(undef).view(BOOL), a, b)


def _select_or_register(setting: Setting, bits: Vec, a: Vec, operands: Operands) -> Vec:
    scalar, undef = (load(operands.immediate + at, a.dtype) for at in (0, _REGISTER))
    return select(bits, a, scalar.tracked(undef))


_RESULT, _ACTIVE = Operand("dst", Kind.BITS, types=INTEGERS), Operand("", Kind.ACTIVE)
_CHOICES = Operand("sel_mask", Kind.BITS, types=UNSIGNED)
_COMPARED = {2201: (*REALS, S32), 3510: (*INTEGERS, *FLOATS)}
_SELECTED = {2201: REALS, 3510: (*INTEGERS, *FLOATS, *COMPLEX)}
_TWO_TENSORS = Layout(replace(BINARY_FORMS, masks_on_2201=False), _RESULT, SRC0, SRC1, _ACTIVE)
_COMPARED_SIDES = Sides(replace(UNARY_FORMS, masks_on_2201=False), _RESULT, trailing=[_ACTIVE])
_SELECTED_SIDES = Sides(BINARY_FORMS, DST, _CHOICES, right=SRC1)
_NEXT_BITS = Layout(BINARY_FORMS, DST, _CHOICES, SRC0, SRC1)
_SAME_BITS = Layout(BINARY_FORMS, DST, _CHOICES._replace(kind=Kind.FIXED_BITS), SRC0, SRC1)

_COMPARE = _Compare("Compare", "vcmpv", _COMPARED, _compare, _TWO_TENSORS)
_COMPARES = _Compare("Compares", "vcmpvs", _COMPARED, _compare, _COMPARED_SIDES.usual)
_SELECT = Elementwise("Select", "vsel", _SELECTED, plain(select), _NEXT_BITS, moves_bits=True)
_SELECT_BY_REGISTER = replace(_SELECT, function=_select_by_register, layout=Layout(BINARY_FORMS, DST, SRC0, SRC1, LOOP))
_SELECT_OR_REGISTER = replace(
    _SELECT, function=_select_or_register, layout=Layout(BINARY_FORMS, DST, _CHOICES, SRC0, LOOP)
)


def _given(*arguments: Any) -> list[Any]:
    """The arguments in order, for a prototype that has fewer operands and so leaves some parameters out."""
    return [each for each in arguments if each is not None]


def _compare_to_register(core: Core, src0: Any, src1: Any, mode: CMPMODE, form: Sequence[Any], options: Any) -> None:
    dtype = alike(core, {2201: REALS, 3510: REALS}, src0=src0, src1=src1)
    mask = spelled(form[0] if form else None, options, "mask")
    extent, width = BINARY_FORMS.read(core, (mask, 1, *form[1:]), options), VECTOR_REG_WIDTH // dtype.itemsize
    bits = active_lanes(core, extent, width).bits
    active, result = flags_of(bits, width), np.zeros((2, 8 * _REGISTER), bool)
    if bits:
        values = []
        for slot, src in ((1, src0), (2, src1)):
            track = Track.of(Lanes(1, bits, bits), width, 8 * dtype.itemsize, (extent[3][slot], 0))
            track.access(core, src, False)
            values.append(lanes_at(core, src.address + track.offsets(dtype.itemsize), dtype))
        holds = logic.compare(values[0], values[1], mode, nan_is_unequal=core.chip.arch != 2201)
        result[0, :width][active] = holds.raw
        result[1, :width][active] = False if holds.undef is None else holds.undef.raw
    core.part(_CmpMask).planes = np.packbits(result, axis=1, bitorder="little")


@declared(_COMPARE)
@on_vector_cores
def Compare(
    dst: LocalTensor | None = None,
    src0: LocalTensor | None = None,
    src1: LocalTensor | CMPMODE | None = None,
    cmp_mode: CMPMODE | Form | None = None,
    *form: Form,
    **options: Unpack[Binary],
) -> None:
    """One bit of `dst` for each lane, lowest first, with the repeats packed whatever the strides of `dst`.

    Arch 2201 ignores the mask and drops what is left of a count after whole repeats; arch 3510 writes 0 for
    masked-off lanes. `Compare(src0, src1, cmp_mode, mask, repeat_params)` puts one repeat in the CmpMask register.
    """
    core = UNIT.get().issue("Compare")
    given = _given(dst, src0, src1, cmp_mode, *form)
    if len(given) > 2 and isinstance(given[2], CMPMODE):
        _compare_to_register(core, given[0], given[1], given[2], given[3:], options)
    else:
        _COMPARE.run(core, (dst, src0, src1), form, options, member(core, cmp_mode, CMPMODE, "cmp_mode"))


@declared(_COMPARES)
def Compares(
    dst: LocalTensor,
    src0: Side,
    src1_scalar: Side = None,
    cmp_mode: CMPMODE | None = None,
    *form: Form,
    **options: Unpack[_ComparedSides],
) -> None:
    """`Compare` against a scalar. On arch 3510 the sources are also `src0` and `src1`; see `BinaryConfig`."""
    core = UNIT.get().issue("Compares")
    mode = member(core, cmp_mode, CMPMODE, "cmp_mode")
    right, config = spelled(src1_scalar, options, "src1"), options.pop("config", DEFAULT_BINARY_CONFIG)
    layout, tensors, scalar = _COMPARED_SIDES.sort(core, src0, right, config)
    _COMPARES.run(core, (dst, *tensors), form, options, mode, scalar, layout)


@on_vector_cores
def GetCmpMask(dst: LocalTensor) -> None:
    """Writes the 16 bytes of the CmpMask register to `dst`."""
    core = UNIT.get().issue("GetCmpMask")
    core.access(PIPE_V, ub_tensor(core, dst, "dst"), _REGISTER, True, align=_REGISTER)
    data, undef = planes(core, dst, _REGISTER)
    data[:], undef[:] = core.part(_CmpMask).planes


@on_vector_cores
def SetCmpMask(src: LocalTensor) -> None:
    """Loads the CmpMask register from the first 16 bytes of `src`, for the forms of `Select` that have no mask."""
    core = UNIT.get().issue("SetCmpMask")
    core.access(PIPE_V, ub_tensor(core, src, "src"), _REGISTER, False, align=_REGISTER)
    core.part(_CmpMask).planes = np.array(planes(core, src, _REGISTER))


def _reads_registers(form: Sequence[Any], options: Any) -> bool:
    """Whether a `Select` has neither a count nor a mask."""
    if not form:
        return "count" not in options and "mask" not in options
    return len(form) == 1 and not options and isinstance(form[0], BinaryRepeatParams | tuple | list)


def _select_with_register(core: Core, tensors: Sequence[Any], mode: Any, form: Sequence[Any], options: Any) -> None:
    if len(tensors) != 3 or len(form) + len(options) != 2 or mode is SELMODE.VSEL_TENSOR_SCALAR_MODE:
        raise bad_operand(
            "Select takes dst, sel_mask, src0, src1, sel_mode and then a count or a masked form",
            "or, to read CmpMask, three tensors, repeat_time and repeat_params; sel_mode= says that two are sources",
        )
    register = core.part(_CmpMask).planes
    mode = SELMODE.VSEL_TENSOR_SCALAR_MODE if mode is None else member(core, mode, SELMODE, "sel_mode")
    form, options = (MASK_PLACEHOLDER, *form), options | {"is_set_mask": False}
    if mode is not SELMODE.VSEL_TENSOR_TENSOR_MODE:
        instruction = _SELECT_BY_REGISTER if mode is SELMODE.VSEL_CMPMASK_SPR else _SELECT_OR_REGISTER
        instruction.run(core, tensors, form, options, None, register.tobytes())
        return
    address, undefined = (int.from_bytes(plane[:4].tobytes(), "little") for plane in register)
    if undefined:
        fix = "call SetCmpMask with a tensor that holds the address of the bits"
        report("uninitialized", "Select takes an address from the CmpMask register, which is undefined", fix=fix)
    choices = at_address(core, address, U8)
    _SELECT.run(core, (tensors[0], LocalTensor.at(choices.buffer, address, U8), *tensors[1:]), form, options)


@declared(_SELECT)
@on_vector_cores
def Select(
    dst: LocalTensor,
    sel_mask: LocalTensor | None = None,
    src0: Side = None,
    src1: Side = None,
    *form: SELMODE | Form,
    sel_mode: SELMODE | None = None,
    config: BinaryConfig = DEFAULT_BINARY_CONFIG,
    **options: Unpack[Binary],
) -> None:
    """`Select(dst, sel_mask, src0, src1, sel_mode, ...)`: `src0` where the bit is 1, else `src1`.

    Two forms read the mask register and CmpMask instead. `(dst, sel_mask, src0, repeat_time, repeat_params)` finds
    the scalar in CmpMask; `(dst, src0, src1, repeat_time, repeat_params, sel_mode=...)` the bits, or their address.
    """
    core = UNIT.get().issue("Select")
    if _reads_registers(form, options):
        operands = _given(dst, sel_mask, src0, src1, *form)
        _select_with_register(core, operands[:3], sel_mode, operands[3:], options)
        return
    given: Any = sel_mode
    if sel_mode is None and form:
        given, form = form[0], form[1:]
    if member(core, given, SELMODE, "sel_mode") is SELMODE.VSEL_TENSOR_SCALAR_MODE:
        layout, tensors, scalar = _SELECTED_SIDES.sort(core, src0, src1, config)
        _SELECT.run(core, (dst, sel_mask, *tensors), form, options, None, scalar, layout)
    else:
        layout = _SAME_BITS if given is SELMODE.VSEL_CMPMASK_SPR else _NEXT_BITS
        _SELECT.run(core, (dst, sel_mask, src0, src1), form, options, layout=layout)


CompareScalar = Compares
