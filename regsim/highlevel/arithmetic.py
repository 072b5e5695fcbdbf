"""Rounding, clamping, remainders, powers and products."""

from typing import Annotated, Any

from regsim.errors import bad_operand
from regsim.formats import F16, F32, FLOATS, INTEGERS, S32, S64, uint32_t
from regsim.highlevel.algorithms import FmodAlgo, FmodConfig, PowerAlgo, PowerConfig, RintConfig
from regsim.highlevel.declaring import CountOrAll, Holds, NeededScratch, Scratch, overloaded
from regsim.highlevel.lanewise import binary, counted, in_float32, in_float64, lanewise, unary
from regsim.isa import InOut, ScalarValue
from regsim.lanes import floats
from regsim.lanes.vector import Vec, fma, select
from regsim.membase import fused
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src
from regsim.membase.prototypes import Side
from regsim.ops import arithmetic
from regsim.ops.modes import RoundMode
from regsim.ops.rounding import to_whole
from regsim.ops.special import is_integer
from regsim.scalar import integers
from regsim.simt import doubles as d
from regsim.state.ctrl import Ctrl

__all__ = [
    "Axpy", "Ceil", "Clamp", "ClampMax", "ClampMin", "Floor", "Fma", "Fmod", "Frac", "Power", "Rint", "Round", "Sign",
    "Trunc",
]  # fmt: skip


# fmt: off
def _one(dst: Dst, src: Src, shared_tmp_buffer: Scratch, count: uint32_t) -> None: ...
def _three(dst: Dst, src0: Src, src1: Src, src2: Src, shared_tmp_buffer: Scratch, count: uint32_t) -> None: ...
def _between(dst: Dst, src: Src, min: Side, max: Side, count: uint32_t) -> None: ...
def _up_to(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch, scalar: ScalarValue, cal_count: uint32_t,
           *, is_reuse_source: bool = False) -> None: ...
def _either_side(dst_tensor: Dst, src0_tensor: Side, src1_tensor: Side, shared_tmp_buffer: Scratch,
                 cal_count: CountOrAll, *, is_reuse_source: bool = False) -> None: ...
def _onto_dst(dst_tensor: Annotated[InOut[Src], Holds((None, F32))], src_tensor: Src, scalar_value: ScalarValue,
              shared_tmp_buffer: NeededScratch, cal_count: uint32_t, *, is_reuse_source: bool = False) -> None: ...
# fmt: on


def _rounding(mode: RoundMode) -> Any:
    return in_float32(lambda x: to_whole(x, mode))


_TO_EVEN = _rounding(RoundMode.CAST_RINT)


@lanewise(counted, "vconv", REALS, _rounding(RoundMode.CAST_FLOOR))
def Floor() -> None:
    """Rounds down to a whole number."""


@lanewise(counted, "vconv", REALS, _rounding(RoundMode.CAST_CEIL))
def _ceil() -> None: ...


@overloaded(integers.Ceil, _ceil)
def Ceil() -> None:
    """Of two integers, their quotient rounded up. Of tensors, each element rounded up to a whole number."""


@lanewise(unary, "vconv", REALS, _rounding(RoundMode.CAST_TRUNC))
def Trunc() -> None:
    """Rounds towards zero to a whole number."""


@lanewise(counted, "vconv", REALS, _TO_EVEN)
def Round() -> None:
    """Rounds to the nearest whole number, and a tie to the even one."""


@lanewise(_one, "vconv", {3510: REALS}, _TO_EVEN, RintConfig, "config T")
def Rint() -> None:
    """The same as `Round`."""


@lanewise(unary, "vconv", REALS, in_float32(lambda x: x - to_whole(x, RoundMode.CAST_TRUNC)), apart=(F32,))
def Frac() -> None:
    """`src - trunc(src)`."""


def _sign(x: Vec) -> Vec:
    return select(x > 0, Vec.full(1, x.dtype), select(x < 0, Vec.full(-1, x.dtype), 0))


@lanewise(unary, "vsel", {2201: REALS, 3510: (*REALS, S64)}, in_float32(_sign))
def Sign() -> None:
    """1, -1 or 0. NaN gives 0."""


def _clamp(x: Vec, low: Vec, high: Vec, *, ctrl: Ctrl) -> Vec:
    return arithmetic.minimum(arithmetic.maximum(x, low, ctrl), high, ctrl)


@lanewise(_between, "vmax", {3510: (*INTEGERS, *FLOATS)}, _clamp, RintConfig, "config T U S")
def Clamp() -> None:
    """Limits each element to `min` and `max`, which are tensors or numbers. Where they cross, `max` wins."""


@lanewise(_up_to, "vmin", REALS, lambda x, most, *, ctrl: arithmetic.minimum(x, most, ctrl))
def ClampMax() -> None:
    """Replaces what is above `scalar` by it."""


@lanewise(_up_to, "vmax", REALS, lambda x, least, *, ctrl: arithmetic.maximum(x, least, ctrl))
def ClampMin() -> None:
    """Replaces what is below `scalar` by it."""


@lanewise(_three, "vmla", {3510: REALS}, lambda a, b, c, *, ctrl: arithmetic.fused_mul_add(a, b, c, ctrl), RintConfig,
          "config T")  # fmt: skip
def Fma() -> None:
    """`src0 * src1 + src2`, rounded once."""


@lanewise(_onto_dst, "vmul", REALS, in_float32(lambda total, x, factor: x * factor + total),
          templates="T U is_reuse_source")  # fmt: skip
def _axpy() -> None: ...


@overloaded(fused.Axpy, _axpy)
def Axpy() -> None:
    """`dst += src * scalar_value`. A float16 source may have a float32 `dst`.

    The form with a scratch tensor computes in float32.
    """


def _fmod(a: Vec, b: Vec, *, algo: FmodAlgo, arch: int) -> Vec:
    x, y = floats.widen(a), floats.widen(b)
    if algo is FmodAlgo.ITERATION_COMPENSATION:
        if a.dtype == F16:
            raise bad_operand("Fmod takes only float32 with FmodAlgo.ITERATION_COMPENSATION")
        return in_float64(lambda x, y: d.with_sign_of(d.modulo(abs(x), abs(y)), x))(x, y)
    quotient = to_whole(x / y, RoundMode.CAST_TRUNC)
    if arch != 3510:
        return x - quotient * y
    keeps_x = ((abs(y) == d.INF) & (abs(x) < d.INF)) | ((x == 0.0) & (abs(y) > 0.0))
    return select(keeps_x, x, fma(quotient, -y, x))


@lanewise(binary, "vdiv", REALS, _fmod, FmodConfig, apart=(F32,))
def Fmod() -> None:
    """`src0 - trunc(src0 / src1) * src1`."""


@in_float32
def _integer_power(base: Vec, exponent: Vec) -> Vec:
    """The product wraps. A negative exponent gives 0, unless the base is 1 or -1."""
    power, square = Vec.full(1, base.dtype, base.lanes), base
    for bit in range(8 * base.dtype.itemsize):
        power, square = select(((exponent >> bit) & 1) != 0, power * square, power), square * square
    return select((exponent < 0) & (abs(base) != 1), 0, power)


def _power(base: Vec, exponent: Vec, *, algo: PowerAlgo) -> Vec:
    if base.dtype not in REALS and is_integer(base.dtype) == (algo is PowerAlgo.DOUBLE_FLOAT_TECH):
        raise bad_operand("Power takes integers with PowerAlgo.INTRINSIC, and bfloat16 with DOUBLE_FLOAT_TECH")
    return (_integer_power if is_integer(base.dtype) else in_float64(d.power))(base, exponent)


@lanewise(_either_side, "vexp", {2201: (*REALS, S32), 3510: (*INTEGERS[:6], *FLOATS)}, _power, PowerConfig,
          aliases={"src0_scalar": "src0_tensor", "src1_scalar": "src1_tensor"})  # fmt: skip
def Power() -> None:
    """`src0 ** src1`, where one of the two may be a number."""
