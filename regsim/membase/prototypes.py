"""The forms that many element-wise instructions share."""

from dataclasses import dataclass
from typing import Any, overload

from regsim.buffers.tensors import LocalTensor
from regsim.formats import int8_t, uint8_t
from regsim.isa import Braced, InOut, ScalarValue, form
from regsim.membase.forms import BinaryRepeatParams, UnaryRepeatParams
from regsim.membase.operands import Count, Dst, Mask, Src

__all__ = ["DEFAULT_BINARY_CONFIG", "BinaryConfig"]


@dataclass
class BinaryConfig:
    """Which of two tensors gives its first element as the scalar: 0 for the left one, 1 for the right.

    A number may stand on either side without it.
    """

    scalar_tensor_index: int8_t = 1


DEFAULT_BINARY_CONFIG = BinaryConfig()

#: A tensor, or the scalar beside it.
Side = LocalTensor | ScalarValue
Accumulator = InOut[LocalTensor]
UnaryStrides = Braced[UnaryRepeatParams]
BinaryStrides = Braced[BinaryRepeatParams]
SideConfig = Braced[BinaryConfig]

EITHER_SIDE = "T is_set_mask config U S V"
_on_either_side = form(only_on=(3510,), templates=EITHER_SIDE, aliases={"src": "src0", "scalar_value": "src1"})


# fmt: off
@overload
def unary(dst: Dst, src: Src, count: Count) -> None: ...
@overload
def unary(dst: Dst, src: Src, mask: Mask, repeat_time: uint8_t, repeat_params: UnaryStrides,
          *, is_set_mask: bool = True) -> None: ...
def unary(*operands: Any, **options: Any) -> None: ...


@overload
def binary(dst: Dst, src0: Src, src1: Src, count: Count) -> None: ...
@overload
def binary(dst: Dst, src0: Src, src1: Src, mask: Mask, repeat_time: uint8_t, repeat_params: BinaryStrides,
           *, is_set_mask: bool = True) -> None: ...
def binary(*operands: Any, **options: Any) -> None: ...


@overload
def onto_dst(dst: Accumulator, src0: Src, src1: Src, count: Count) -> None: ...
@overload
def onto_dst(dst: Accumulator, src0: Src, src1: Src, mask: Mask, repeat_time: uint8_t, repeat_params: BinaryStrides,
             *, is_set_mask: bool = True) -> None: ...
def onto_dst(*operands: Any, **options: Any) -> None: ...


@overload
def either_side(dst: Dst, src0: Side, src1: Side, count: Count,
                *, is_set_mask: bool = True, config: SideConfig = DEFAULT_BINARY_CONFIG) -> None: ...
@overload
def either_side(dst: Dst, src0: Side, src1: Side, mask: Mask, repeat_time: uint8_t, repeat_params: UnaryStrides,
                *, is_set_mask: bool = True, config: SideConfig = DEFAULT_BINARY_CONFIG) -> None: ...
def either_side(*operands: Any, **options: Any) -> None: ...


@overload
def with_scalar(dst: Dst, src: Src, scalar_value: ScalarValue, count: Count, *, is_set_mask: bool = True) -> None: ...
@overload
def with_scalar(dst: Dst, src: Src, scalar_value: ScalarValue, mask: Mask, repeat_time: uint8_t,
                repeat_params: UnaryStrides, *, is_set_mask: bool = True) -> None: ...
@overload
@_on_either_side
def with_scalar(dst: Dst, src0: Side, src1: Side, count: Count,
                *, is_set_mask: bool = True, config: SideConfig = DEFAULT_BINARY_CONFIG) -> None: ...
@overload
@_on_either_side
def with_scalar(dst: Dst, src0: Side, src1: Side, mask: Mask, repeat_time: uint8_t, repeat_params: UnaryStrides,
                *, is_set_mask: bool = True, config: SideConfig = DEFAULT_BINARY_CONFIG) -> None: ...
def with_scalar(*operands: Any, **options: Any) -> None: ...
# fmt: on
