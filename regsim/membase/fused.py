"""Instructions that do two or three things to each element."""

import math
from collections.abc import Callable
from typing import Any, overload

from regsim.formats import BF16, F16, F32, INTEGERS, S8, S16, S32, S64, U8, U64, DType, uint8_t
from regsim.isa import ScalarValue
from regsim.lanes import floats
from regsim.lanes.vector import Vec, select
from regsim.membase.addressing import Track
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import Elementwise, Operand, Setting, elementwise, obeying_ctrl, own_elementwise
from regsim.membase.operands import Count, Dst, Mask, Src
from regsim.membase.overlap import Sharing
from regsim.membase.prototypes import (
    DEFAULT_BINARY_CONFIG,
    Accumulator,
    Side,
    SideConfig,
    UnaryStrides,
    binary,
    onto_dst,
)
from regsim.ops import arithmetic, conversion, elementary
from regsim.ops.modes import RoundMode, SatMode

__all__ = [
    "AbsSub", "AddRelu", "AddReluCast", "Axpy", "ExpSub", "FusedAbsSub", "FusedExpSub", "FusedMulAdd",
    "FusedMulAddRelu", "FusedMulsCast", "MulAddDst", "MulAddRelu", "MulCast", "MulsCast", "SubRelu", "SubReluCast",
]  # fmt: skip

Lanewise = Callable[..., Vec]


def _multiply_add(setting: Setting, a: Vec, b: Vec, c: Vec) -> Vec:
    function = arithmetic.mul_then_add if setting.arch == 2201 else arithmetic.fused_mul_add
    return function(a, b, c, setting.ctrl)


def _axpy(setting: Setting, a: Vec, b: Vec, c: Vec) -> Vec:
    """The library multiplies and then adds on Atlas 200I A2, and for bfloat16 on Ascend 950."""
    is_two_steps = a.dtype == BF16 or setting.arch == 3002
    return arithmetic.mul_then_add(a, b, c, setting.ctrl) if is_two_steps else _multiply_add(setting, a, b, c)


def _scale_dst(setting: Setting, src0: Vec, src1: Vec, dst: Vec) -> Vec:
    return _multiply_add(setting, src0, dst, src1)


def _then_relu(function: Lanewise) -> Lanewise:
    return lambda setting, *lanes: arithmetic.relu(function(setting, *lanes), setting.ctrl)


def _then_cast(function: Lanewise) -> Lanewise:
    """Ascend 950 ends with an ordinary cast. Atlas A2 and A3 add int16 without wrapping, and clamp finite values."""

    def cast(setting: Setting, *lanes: Vec) -> Vec:
        ctrl, arch, target, _ = setting
        if lanes[0].dtype == S16 and arch == 2201:
            lanes = tuple(each.astype(S32) for each in lanes)
        wide = function(setting, *lanes)
        saturates = arch == 2201 or conversion.saturates(wide.dtype, target, SatMode.SAT, ctrl)
        result = conversion.convert(wide, target, RoundMode.CAST_RINT, saturates, ctrl)
        if arch != 2201 or target != F16 or ctrl.saturates_narrow_floats:
            return result
        return select(wide == math.inf, Vec.full(math.inf, F16), result)

    return cast


def _exp_sub(setting: Setting, a: Vec, b: Vec) -> Vec:
    return elementary.exp(arithmetic.sub(floats.widen(a), floats.widen(b), setting.ctrl), setting.ctrl)


class _Axpy(Elementwise):
    def sharing(self, operand: Operand, dtype: DType, written: Track, read: Track) -> Sharing:
        usual = super().sharing(operand, dtype, written, read)
        return Sharing.NONE if usual is Sharing.NO_CARRY else usual


_TWO_TYPES = "T U is_set_mask"
_WIDENING = {F16: (F16, F32), F32: (F32,)}
_SUMS = {2201: _WIDENING, 3510: _WIDENING | {S64: (S64,), U64: (U64,)}}
_SCALED_SUMS = _SUMS | {3002: _WIDENING, 3510: _SUMS[3510] | {BF16: (BF16,)}}
_PRODUCT_SUMS = _SUMS | {3002: {each: (each,) for each in (*INTEGERS[2:6], *REALS)}}
_FROM_INT64 = {S64: (F32, S32)}
_NARROWING: dict[DType, tuple[DType, ...]] = {F16: (S8,), S16: (S8,), F32: (F16,)}
_RELU_CASTS = {2201: _NARROWING, 3002: {F16: (S8,), F32: (F16,)}, 3510: _NARROWING | _FROM_INT64}
_MUL_CASTS = {2201: {F16: (S8, U8)}, 3002: {F16: (S8, U8)}, 3510: {F16: (S8, U8)} | _FROM_INT64}
_RECTIFIED = {2201: (S16, *REALS), 3002: REALS, 3510: (S16, *REALS, S64, U64)}
_SCALED = {2201: REALS, 3002: REALS, 3510: (*REALS, S64, U64)}
_add_relu, _sub_relu = _then_relu(obeying_ctrl(arithmetic.add)), _then_relu(obeying_ctrl(arithmetic.sub))


@overload
def Axpy(dst: Accumulator, src: Src, scalar_value: ScalarValue, count: Count) -> None: ...
@overload
def Axpy(dst: Accumulator, src: Src, scalar_value: ScalarValue, mask: Mask, repeat_time: uint8_t,
         repeat_params: UnaryStrides, *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@own_elementwise("vaxpy", _SCALED_SUMS, _axpy, _TWO_TYPES, _Axpy)
def Axpy(*operands: Any, **options: Any) -> None:
    """`dst += src * scalar_value`. A float32 `dst` may take a float16 `src`."""


@elementwise(onto_dst, "vmla", _PRODUCT_SUMS, _multiply_add, _TWO_TYPES)
def MulAddDst() -> None:
    """`dst += src0 * src1`. A float32 `dst` may take float16 sources."""


@elementwise(onto_dst, "vmadd", _SCALED | {3510: (BF16, *_SCALED[3510])}, _scale_dst)
def FusedMulAdd() -> None:
    """`dst = src0 * dst + src1`, rounded twice on arch 2201 and once on the other chips."""


@elementwise(onto_dst, "vmaddrelu", _SCALED, _then_relu(_scale_dst))
def MulAddRelu() -> None:
    """`dst = max(src0 * dst + src1, 0)`."""


@elementwise(binary, "vaddrelu", _RECTIFIED, _add_relu, accumulates=True)
def AddRelu() -> None:
    """`dst = max(src0 + src1, 0)`."""


@elementwise(binary, "vsubrelu", _RECTIFIED, _sub_relu, accumulates=True)
def SubRelu() -> None:
    """`dst = max(src0 - src1, 0)`."""


@elementwise(binary, "vaddreluconv", _RELU_CASTS, _then_cast(_add_relu), _TWO_TYPES)
def AddReluCast() -> None:
    """`max(src0 + src1, 0)` in the narrower type of `dst`, with ties to even. Integers saturate."""


@elementwise(binary, "vsubreluconv", _RELU_CASTS, _then_cast(_sub_relu), _TWO_TYPES)
def SubReluCast() -> None:
    """`max(src0 - src1, 0)` in the narrower type of `dst`, with ties to even. Integers saturate."""


@elementwise(binary, "vmulconv", _MUL_CASTS, _then_cast(obeying_ctrl(arithmetic.mul)), _TWO_TYPES)
def MulCast() -> None:
    """`src0 * src1` in the narrower type of `dst`, with ties to even. Integers saturate."""


@own_elementwise("vabsdif", {3510: REALS}, obeying_ctrl(arithmetic.abs_sub))
def AbsSub(dst: Dst, src0: Src, src1: Src, count: Count) -> None:
    """`dst = |src0 - src1|`."""


@own_elementwise("vexpdif", {3510: {F16: (F32,), F32: (F32,)}}, _exp_sub, _TWO_TYPES)
def ExpSub(dst: Dst, src0: Src, src1: Src, count: Count) -> None:
    """`dst = e ** (src0 - src1)`, computed and delivered in float32."""


@own_elementwise("vmulscvt", {3510: {F32: (F16,)}}, obeying_ctrl(conversion.muls_cast), "T0 T1 config T2 T3 T4")
def MulsCast(dst: Dst, src0: Side, src1: Side, count: Count, *, config: SideConfig = DEFAULT_BINARY_CONFIG) -> None:
    """The exact float32 product of a tensor and a scalar as float16, ties away from zero; see `BinaryConfig`."""


FusedMulAddRelu, FusedAbsSub, FusedExpSub, FusedMulsCast = MulAddRelu, AbsSub, ExpSub, MulsCast
