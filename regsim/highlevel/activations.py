"""Activation functions."""

from regsim.highlevel.lanewise import lanewise, unary
from regsim.lanes import floats
from regsim.lanes.vector import Vec
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import Setting
from regsim.ops import arithmetic, conversion, elementary
from regsim.ops.modes import RoundMode

__all__ = ["Sigmoid"]


def _sigmoid(setting: Setting, x: Vec) -> Vec:
    """Ascend 950 computes in float32 and flushes subnormals. Atlas A2 and A3 stay in the tensor's type."""
    ctrl, is_3510 = setting.ctrl, setting.arch == 3510
    wide = floats.widen(x) if is_3510 else x
    power = elementary.exp(arithmetic.neg(wide, ctrl), ctrl, is_3510)
    result = arithmetic.reciprocal(arithmetic.add(power, Vec.full(1.0, wide.dtype, x.lanes), ctrl), ctrl, is_3510)
    return result if wide.dtype == x.dtype else conversion.convert(result, x.dtype, RoundMode.CAST_RINT, False, ctrl)


@lanewise(unary, "vexp", REALS, _sigmoid)
def Sigmoid() -> None:
    """`dst = 1 / (1 + exp(-src))`, for `cal_count` elements or all of the source."""
