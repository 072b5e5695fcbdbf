"""Arithmetic between a tensor and a scalar.

On arch 3510 the scalar may come first, and may be the first element of a tensor, chosen by `config`.
"""

from typing import Any, overload

from regsim.formats import BF16, COMPLEX, S8, S64, U8, U64, uint8_t
from regsim.isa import ScalarValue
from regsim.membase.arithmetic import BASIC, REALS
from regsim.membase.elementwise import elementwise, obeying_ctrl, own_elementwise
from regsim.membase.operands import Count, Dst, Mask, Src
from regsim.membase.prototypes import EITHER_SIDE, UnaryStrides, either_side, with_scalar
from regsim.ops import arithmetic

__all__ = ["Adds", "Divs", "LeakyRelu", "Maxs", "Mins", "Muls", "Subs"]

_WIDE = (*BASIC, BF16, S64, U64)
_ORDERED = {2201: BASIC, 3002: BASIC, 3510: (S8, U8, *_WIDE)}


@elementwise(
    with_scalar, "vadds", {2201: BASIC, 3002: BASIC, 3510: (S8, U8, *_WIDE, *COMPLEX)}, obeying_ctrl(arithmetic.add)
)
def Adds() -> None:
    """`dst = src + scalar_value`. On arch 3510 either source may be the scalar; see `BinaryConfig`."""


@elementwise(either_side, "vsub", {3510: (*_WIDE, *COMPLEX)}, obeying_ctrl(arithmetic.sub), EITHER_SIDE)
def Subs() -> None:
    """`dst = src0 - src1`, where either is the scalar; see `BinaryConfig`."""


@elementwise(with_scalar, "vmuls", {2201: BASIC, 3002: BASIC, 3510: (*_WIDE, *COMPLEX)}, obeying_ctrl(arithmetic.mul))
def Muls() -> None:
    """`dst = src * scalar_value`. On arch 3510 either source may be the scalar; see `BinaryConfig`."""


@elementwise(either_side, "vdiv", {3510: (*REALS, S64, U64, *COMPLEX)}, obeying_ctrl(arithmetic.div), EITHER_SIDE)
def Divs() -> None:
    """`dst = src0 / src1`, where either is the scalar; see `BinaryConfig`."""


@elementwise(with_scalar, "vmaxs", _ORDERED, obeying_ctrl(arithmetic.maximum))
def Maxs() -> None:
    """`dst = max(src, scalar_value)`. On arch 3510 either source may be the scalar; see `BinaryConfig`."""


@elementwise(with_scalar, "vmins", _ORDERED, obeying_ctrl(arithmetic.minimum))
def Mins() -> None:
    """`dst = min(src, scalar_value)`. On arch 3510 either source may be the scalar; see `BinaryConfig`."""


@overload
def LeakyRelu(dst: Dst, src: Src, scalar_value: ScalarValue, count: Count, *, is_set_mask: bool = True) -> None: ...
@overload
def LeakyRelu(dst: Dst, src: Src, scalar_value: ScalarValue, mask: Mask, repeat_time: uint8_t,
              repeat_params: UnaryStrides, *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@own_elementwise("vlrelu", {2201: REALS, 3002: REALS, 3510: REALS}, obeying_ctrl(arithmetic.leaky_relu))
def LeakyRelu(*operands: Any, **options: Any) -> None:
    """`src` where it is not negative, else `src * scalar_value`."""
