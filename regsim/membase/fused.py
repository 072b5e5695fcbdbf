"""Compound instructions: multiply-adds, and arithmetic followed by Relu or a cast."""

import math
from collections.abc import Callable
from typing import Any, Unpack

from regsim.buffers.tensors import LocalTensor
from regsim.formats import BF16, F16, F32, S8, S16, S32, S64, U8, U64, DType
from regsim.lanes import floats
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec, select
from regsim.machine.unit import UNIT
from regsim.membase.addressing import Track
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import (
    BINARY,
    COUNTED_BINARY,
    DST,
    SCALAR,
    SRC,
    SRC0,
    SRC1,
    Elementwise,
    Layout,
    Operand,
    Setting,
    declared,
    obeying_ctrl,
    sources_of,
)
from regsim.membase.forms import BINARY_FORMS, COUNT_ONLY, UNARY_FORMS, Binary, Form, Unary
from regsim.membase.overlap import Sharing
from regsim.membase.sides import DEFAULT_BINARY_CONFIG, BinaryConfig, Side, Sides
from regsim.ops import arithmetic, conversion, elementary
from regsim.ops.modes import RoundMode

Lanewise = Callable[..., Vec]


def _multiply_add(setting: Setting, a: Vec, b: Vec, c: Vec) -> Vec:
    function = arithmetic.mul_then_add if setting.arch == 2201 else arithmetic.fused_mul_add
    return function(a, b, c, setting.ctrl)


def _scale_dst(setting: Setting, src0: Vec, src1: Vec, dst: Vec) -> Vec:
    return _multiply_add(setting, src0, dst, src1)


def _then_relu(function: Lanewise) -> Lanewise:
    return lambda setting, *lanes: arithmetic.relu(function(setting, *lanes), setting.ctrl)


def _then_cast(function: Lanewise) -> Lanewise:
    """Saturates, but keeps an infinity that a float16 may hold. Atlas A2 and A3 add int16 without wrapping."""

    def cast(setting: Setting, *lanes: Vec) -> Vec:
        if lanes[0].dtype == S16 and setting.arch == 2201:
            lanes = tuple(each.astype(S32) for each in lanes)
        wide = function(setting, *lanes)
        result = conversion.convert(wide, setting.target, RoundMode.CAST_RINT, True, setting.ctrl)
        if setting.target != F16 or setting.ctrl.saturates_narrow_floats:
            return result
        return select(wide == math.inf, Vec.full(math.inf, F16), result)

    return cast


def _exp_sub(setting: Setting, a: Vec, b: Vec) -> Vec:
    return elementary.exp(arithmetic.sub(floats.widen(a), floats.widen(b), setting.ctrl), setting.ctrl)


class _Axpy(Elementwise):
    def sharing(self, operand: Operand, dtype: DType, written: Track, read: Track) -> Sharing:
        usual = super().sharing(operand, dtype, written, read)
        return Sharing.NONE if usual is Sharing.NO_CARRY else usual


def _to_itself(*dtypes: DType) -> dict[DType, tuple[DType, ...]]:
    return {dtype: (dtype,) for dtype in dtypes}


def _converting(name: str, mnemonic: str, function: Lanewise, layout: Layout, targets: Any) -> Elementwise:
    return Elementwise(name, mnemonic, sources_of(targets), function, layout, targets)


_WIDENING = {F16: (F16, F32), F32: (F32,)}
_SUMS = {2201: _WIDENING, 3510: _WIDENING | _to_itself(S64, U64)}
_AXPY_SUMS = {2201: _WIDENING, 3510: _SUMS[3510] | _to_itself(BF16)}
_FROM_INT64 = {S64: (F32, S32)}
_NARROWING: dict[DType, tuple[DType, ...]] = {F16: (S8,), S16: (S8,), F32: (F16,)}
_RELU_CASTS = {2201: _NARROWING, 3510: _NARROWING | _FROM_INT64}
_MUL_CASTS = {2201: {F16: (S8, U8)}, 3510: {F16: (S8, U8)} | _FROM_INT64}
_RECTIFIED = {2201: (S16, *REALS), 3510: (S16, *REALS, S64, U64)}
_SCALED = {2201: REALS, 3510: (*REALS, S64, U64)}
_ONTO_DST = Layout(BINARY_FORMS, DST, SRC0, SRC1, DST)
_COUNTED_SIDES = Sides(COUNT_ONLY, DST)
_add_relu, _sub_relu = _then_relu(obeying_ctrl(arithmetic.add)), _then_relu(obeying_ctrl(arithmetic.sub))

_AXPY = _Axpy(
    "Axpy", "vaxpy", sources_of(_AXPY_SUMS), _multiply_add, Layout(UNARY_FORMS, DST, SRC, SCALAR, DST), _AXPY_SUMS
)
_MUL_ADD_DST = _converting("MulAddDst", "vmla", _multiply_add, _ONTO_DST, _SUMS)
_FUSED_MUL_ADD = Elementwise("FusedMulAdd", "vmadd", _SCALED | {3510: (BF16, *_SCALED[3510])}, _scale_dst, _ONTO_DST)
_MUL_ADD_RELU = Elementwise("MulAddRelu", "vmaddrelu", _SCALED, _then_relu(_scale_dst), _ONTO_DST)
_ADD_RELU = Elementwise("AddRelu", "vaddrelu", _RECTIFIED, _add_relu, BINARY, accumulates=True)
_SUB_RELU = Elementwise("SubRelu", "vsubrelu", _RECTIFIED, _sub_relu, BINARY, accumulates=True)
_ADD_RELU_CAST = _converting("AddReluCast", "vaddreluconv", _then_cast(_add_relu), BINARY, _RELU_CASTS)
_SUB_RELU_CAST = _converting("SubReluCast", "vsubreluconv", _then_cast(_sub_relu), BINARY, _RELU_CASTS)
_MUL_CAST = _converting("MulCast", "vmulconv", _then_cast(obeying_ctrl(arithmetic.mul)), BINARY, _MUL_CASTS)
_MULS_CAST = _converting(
    "MulsCast", "vmulscvt", obeying_ctrl(conversion.muls_cast), _COUNTED_SIDES.usual, {3510: {F32: (F16,)}}
)
_ABS_SUB = Elementwise("AbsSub", "vabsdif", {3510: REALS}, obeying_ctrl(arithmetic.abs_sub), COUNTED_BINARY)
_EXP_SUB = _converting("ExpSub", "vexpdif", _exp_sub, COUNTED_BINARY, {3510: {F16: (F32,), F32: (F32,)}})


@declared(_AXPY)
def Axpy(dst: LocalTensor, src: LocalTensor, scalar_value: Number, *form: Form, **options: Unpack[Unary]) -> None:
    """`dst += src * scalar_value`. A float32 `dst` may take a float16 `src`."""
    _AXPY.run_with_scalar(UNIT.get().issue("Axpy"), (dst, src, dst), scalar_value, form, options)


@declared(_MUL_ADD_DST)
def MulAddDst(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst += src0 * src1`. A float32 `dst` may take float16 sources."""
    _MUL_ADD_DST.run(UNIT.get().issue("MulAddDst"), (dst, src0, src1, dst), form, options)


@declared(_FUSED_MUL_ADD)
def FusedMulAdd(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst = src0 * dst + src1`, rounded once on arch 3510 and twice on arch 2201."""
    _FUSED_MUL_ADD.run(UNIT.get().issue("FusedMulAdd"), (dst, src0, src1, dst), form, options)


@declared(_MUL_ADD_RELU)
def MulAddRelu(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst = max(src0 * dst + src1, 0)`."""
    _MUL_ADD_RELU.run(UNIT.get().issue("MulAddRelu"), (dst, src0, src1, dst), form, options)


@declared(_ADD_RELU)
def AddRelu(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst = max(src0 + src1, 0)`."""
    _ADD_RELU.run(UNIT.get().issue("AddRelu"), (dst, src0, src1), form, options)


@declared(_SUB_RELU)
def SubRelu(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`dst = max(src0 - src1, 0)`."""
    _SUB_RELU.run(UNIT.get().issue("SubRelu"), (dst, src0, src1), form, options)


@declared(_ADD_RELU_CAST)
def AddReluCast(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`max(src0 + src1, 0)` in the narrower type of `dst`: ties to even, saturating."""
    _ADD_RELU_CAST.run(UNIT.get().issue("AddReluCast"), (dst, src0, src1), form, options)


@declared(_SUB_RELU_CAST)
def SubReluCast(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`max(src0 - src1, 0)` in the narrower type of `dst`: ties to even, saturating."""
    _SUB_RELU_CAST.run(UNIT.get().issue("SubReluCast"), (dst, src0, src1), form, options)


@declared(_MUL_CAST)
def MulCast(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, *form: Form, **options: Unpack[Binary]) -> None:
    """`src0 * src1` in the narrower type of `dst`: ties to even, saturating."""
    _MUL_CAST.run(UNIT.get().issue("MulCast"), (dst, src0, src1), form, options)


@declared(_ABS_SUB)
def AbsSub(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, count: int) -> None:
    """`dst = |src0 - src1|`."""
    _ABS_SUB.run(UNIT.get().issue("AbsSub"), (dst, src0, src1), (count,), None)


@declared(_EXP_SUB)
def ExpSub(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, count: int) -> None:
    """`dst = e ** (src0 - src1)`, computed and delivered in float32."""
    _EXP_SUB.run(UNIT.get().issue("ExpSub"), (dst, src0, src1), (count,), None)


@declared(_MULS_CAST)
def MulsCast(
    dst: LocalTensor, src0: Side, src1: Side, count: int, *, config: BinaryConfig = DEFAULT_BINARY_CONFIG
) -> None:
    """The exact float32 product of a tensor and a scalar as float16, ties away from zero; see `BinaryConfig`."""
    _COUNTED_SIDES.run(_MULS_CAST, UNIT.get().issue("MulsCast"), dst, src0, src1, (count,), {"config": config})


FusedMulAddRelu, FusedAbsSub, FusedExpSub, FusedMulsCast = MulAddRelu, AbsSub, ExpSub, MulsCast
