"""Activation functions."""

from regsim.formats import F32, FLOATS, uint32_t
from regsim.highlevel.declaring import CountOrAll, Scratch
from regsim.highlevel.lanewise import in_float32, lanewise, unary
from regsim.isa import ScalarValue
from regsim.lanes import floats
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src
from regsim.ops import arithmetic, elementary
from regsim.ops.transcendental import exp
from regsim.state.ctrl import Ctrl

__all__ = ["FasterGelu", "FasterGeluV2", "GeGLU", "Gelu", "ReGlu", "Sigmoid", "Silu", "SwiGLU", "Swish"]


# fmt: off
def _plain(dst_local: Dst, src_local: Src, data_size: uint32_t, *, is_reuse_source: bool = False) -> None: ...
def _with_slope(dst_local: Dst, src_local: Src, data_size: uint32_t, scalar_value: ScalarValue,
                *, is_reuse_source: bool = False) -> None: ...
def _by_precision(dst_local: Dst, src_local: Src, shared_tmp_buffer: Scratch, data_size: uint32_t,
                  *, high_precision: bool = False, high_performance: bool = False) -> None: ...
def _gated(dst_tensor: Dst, src_tensor0: Src, src_tensor1: Src, shared_tmp_buffer: Scratch, cal_count: CountOrAll,
           *, is_reuse_source: bool = False) -> None: ...
def _gated_with_slope(dst_tensor: Dst, src_tensor0: Src, src_tensor1: Src, scalar_value: float,
                      shared_tmp_buffer: Scratch, cal_count: CountOrAll, *, is_reuse_source: bool = False) -> None: ...
# fmt: on


def _sigmoid(x: Vec, *, ctrl: Ctrl, arch: int) -> Vec:
    """Ascend 950 computes in float32 and flushes subnormals. Atlas A2 and A3 stay in the tensor's type."""
    is_3510 = arch == 3510
    wide = floats.widen(x) if is_3510 else x
    power = elementary.exp(arithmetic.neg(wide, ctrl), ctrl, is_3510)
    return arithmetic.reciprocal(arithmetic.add(power, Vec.full(1.0, wide.dtype, x.lanes), ctrl), ctrl, is_3510)


def _swish(x: Vec, slope: Vec | float = 1.0) -> Vec:
    return x / (1.0 + exp(-x * slope))


def _gelu(x: Vec) -> Vec:
    """The form with tanh, as x * sigmoid(2 * sqrt(2 / pi) * (x + 0.044715 * x^3))."""
    return _swish(x, (1.0 + 0.044715 * x * x) * 1.5957691216057308)


def _gelu_by_parabola(x: Vec) -> Vec:
    distance = minimum(abs(x * 0.7071), 1.769) - 1.769
    half_erf = distance * distance * -0.1444 + 0.5
    return x * (select(x < 0.0, -half_erf, half_erf) + 0.5)


_BY_PRECISION = "T high_precision high_performance"


@lanewise(unary, "vexp", REALS, _sigmoid)
def Sigmoid() -> None:
    """`1 / (1 + exp(-src))`, for `cal_count` elements or all of the source."""


@lanewise(_plain, "vexp", REALS, in_float32(_swish), apart=REALS)
def Silu() -> None:
    """`src * sigmoid(src)`."""


@lanewise(_with_slope, "vexp", REALS, in_float32(_swish), apart=REALS)
def Swish() -> None:
    """`src * sigmoid(scalar_value * src)`."""


@lanewise(_by_precision, "vexp", REALS, in_float32(_gelu), templates=_BY_PRECISION)
def Gelu() -> None:
    """GELU in its form with tanh. It is computed in float32 whatever the options say."""


@lanewise(_by_precision, "vexp", REALS, in_float32(lambda x: _swish(x, 1.702)), templates=_BY_PRECISION)
def FasterGelu() -> None:
    """`src * sigmoid(1.702 * src)`."""


@lanewise(_by_precision, "vdiv", REALS, in_float32(_gelu_by_parabola), templates=_BY_PRECISION)
def FasterGeluV2() -> None:
    """GELU with a parabola in place of erf."""


@lanewise(_gated_with_slope, "vexp", REALS, in_float32(lambda x, gate, slope: x * _swish(gate, slope)), apart=(F32,))
def SwiGLU() -> None:
    """`src_tensor0 * Swish(src_tensor1)`."""


@lanewise(_gated, "vexp", REALS, in_float32(lambda x, gate: x * _gelu(gate)), apart=(F32,))
def GeGLU() -> None:
    """`src_tensor0 * Gelu(src_tensor1)`."""


@lanewise(_gated, "vmul", FLOATS, in_float32(lambda x, gate: x * maximum(gate, 0.0)))
def ReGlu() -> None:
    """`src_tensor0 * max(src_tensor1, 0)`."""
