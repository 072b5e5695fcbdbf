"""Bit operations and shifts."""

from collections.abc import Sequence
from typing import Any, overload

from regsim.buffers.tensors import LocalTensor
from regsim.formats import F16, F32, INTEGERS, LIMITS, S16, S32, S64, U16, U32, U64, DType, signed, uint8_t
from regsim.isa import form
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.membase.elementwise import Elementwise, Layout, Setting, elementwise, own_elementwise, plain
from regsim.membase.forms import Extent
from regsim.membase.operands import Count, Dst, Mask, Src, field, require_in_ub
from regsim.membase.prototypes import EITHER_SIDE, UnaryStrides, binary, either_side, unary
from regsim.ops import logic

__all__ = ["And", "Ands", "Not", "Or", "Ors", "ShiftLeft", "ShiftRight"]

_SHORT_AND_INT = {2201: (S16, U16, S32, U32), 3510: INTEGERS}
_BITWISE, _SHIFTED = _SHORT_AND_INT | {3002: (S16, U16)}, _SHORT_AND_INT | {3002: (S16, U16, S32, U32)}
_INVERTED = {2201: (S16, U16), 3002: (*INTEGERS[:6], F16, F32), 3510: (*INTEGERS, F16, F32)}
_WITH_SCALAR = {3510: (S16, U16, S64, U64)}
_by_scalar = form(aliases={"src0": "src", "src1": "scalar_value"})
_by_tensor = form(only_on=(3510,), templates="T U", aliases={"src": "src0", "scalar_value": "src1"})


class _OnHalves(Elementwise):
    """Atlas A2 and A3 take 32-bit tensors in the count form only, and count their 16-bit halves."""

    def has_masked_forms(self, source: DType, arch: int) -> bool:
        return source.itemsize == 2 if arch == 2201 else super().has_masked_forms(source, arch)

    def lane_type(self, dtype: DType, arch: int) -> DType:
        return U16 if arch == 2201 else super().lane_type(dtype, arch)


class _Shift(Elementwise):
    def require_types(self, layout: Layout, core: Core, dtypes: Sequence[DType], extent: Extent) -> DType:
        """`_shift` has checked the type of a tensor of distances."""
        return super().require_types(layout, core, [*dtypes[:2], dtypes[1]][: len(dtypes)], extent)


def _shift(layout: Layout, core: Core, extent: Extent, dst: Dst, src: Src, by: Any, round_en: bool = False) -> None:
    layout.form.require_type(core.chip, src.dtype)
    if isinstance(by, LocalTensor):
        require_in_ub(core, "src1", by, signed(src.dtype.itemsize))
    else:
        field(core, by, 8 * src.dtype.itemsize if core.chip.arch != 3510 else LIMITS[src.dtype][1], "scalar_value")
    if round_en:
        core.chip.require(2201, "round_en of ShiftRight")
    layout.run(core, extent, dst, src, by, option=round_en)


def _shift_right(setting: Setting, a: Vec, count: Vec) -> Vec:
    return logic.shift_right_rounding(a, count) if setting.option else logic.shift_right(a, count)


@elementwise(unary, "vnot", _INVERTED, plain(logic.bit_not), moves_bits=True)
def Not() -> None:
    """`dst = ~src`."""


@elementwise(binary, "vand", _BITWISE, plain(logic.bit_and), runs=_OnHalves, moves_bits=True)
def And() -> None:
    """`dst = src0 & src1`. With 32-bit tensors on arch 2201, `count` must be twice their length."""


@elementwise(binary, "vor", _BITWISE, plain(logic.bit_or), runs=_OnHalves, moves_bits=True)
def Or() -> None:
    """`dst = src0 | src1`. With 32-bit tensors on arch 2201, `count` must be twice their length."""


@elementwise(either_side, "vand", _WITH_SCALAR, plain(logic.bit_and), EITHER_SIDE, moves_bits=True)
def Ands() -> None:
    """`dst = src0 & src1`, where either is the scalar; see `BinaryConfig`."""


@elementwise(either_side, "vor", _WITH_SCALAR, plain(logic.bit_or), EITHER_SIDE, moves_bits=True)
def Ors() -> None:
    """`dst = src0 | src1`, where either is the scalar; see `BinaryConfig`."""


@overload
@_by_scalar
def ShiftLeft(dst: Dst, src: Src, scalar_value: int, count: Count, *, is_set_mask: bool = True) -> None: ...
@overload
@_by_scalar
def ShiftLeft(dst: Dst, src: Src, scalar_value: int, mask: Mask, repeat_time: uint8_t, repeat_params: UnaryStrides,
              *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@overload
@_by_tensor
def ShiftLeft(dst: Dst, src0: Src, src1: Src, count: Count) -> None: ...
@own_elementwise("vshl", _SHIFTED, plain(logic.shift_left), runs=_Shift, body=_shift)
def ShiftLeft(*operands: Any, **options: Any) -> None:
    """`dst = src << scalar_value`. Arch 3510 also shifts `src0` by a tensor `src1` of the signed type."""


@overload
@_by_scalar
def ShiftRight(dst: Dst, src: Src, scalar_value: int, count: Count, *, is_set_mask: bool = True) -> None: ...
@overload
@_by_scalar
def ShiftRight(dst: Dst, src: Src, scalar_value: int, mask: Mask, repeat_time: uint8_t, repeat_params: UnaryStrides,
               round_en: bool = False, *, is_set_mask: bool = True) -> None: ...  # fmt: skip
@overload
@_by_tensor
def ShiftRight(dst: Dst, src0: Src, src1: Src, count: Count) -> None: ...
@own_elementwise("vshr", _SHIFTED, _shift_right, runs=_Shift, body=_shift)
def ShiftRight(*operands: Any, **options: Any) -> None:
    """`dst = src >> scalar_value`, arithmetic for signed types. Arch 3510 also shifts by a tensor.

    On arch 2201 `round_en` adds the last bit shifted out of a signed value.
    """
