"""Calls that keep or replace elements by a mask in UB."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from regsim.arch import BLOCK
from regsim.errors import bad_operand
from regsim.formats import BOOL, F32, FLOATS, INTEGERS, U8
from regsim.highlevel.declaring import NeededScratch, Scratch, Size, checked, library, overloaded
from regsim.highlevel.matrices import Elements, Matrices
from regsim.isa import Braced, Dependence, ScalarValue, Within
from regsim.lanes.numbers import to_lane
from regsim.membase import Select as select_by_bits
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src, field

__all__ = ["DropOut", "DropOutShapeInfo", "Select", "SelectWithBytesMask", "SelectWithBytesMaskShapeInfo"]


@dataclass
class DropOutShapeInfo:
    """The rows, and the elements in a row of the source and of the mask. Also named `SelectWithBytesMaskShapeInfo`."""

    first_axis: Size = 0
    src_last_axis: Size = 0
    mask_last_axis: Size = 0


SelectWithBytesMaskShapeInfo = DropOutShapeInfo
_BY_MASK: Any = {"mnemonic": "vsel", "dependence": Dependence.REDUCTION}


def _bits(call: Matrices, mask: Src, rows: int, columns: int, pitch: int) -> Elements:
    stored = call.stored("mask_local", mask, rows, -(-columns // 8), pitch, U8)
    undefined = None if stored.undefined is None else stored.undefined.repeat(8, 1)
    return Elements(np.unpackbits(stored.values, 1, bitorder="little").view(BOOL), undefined)


# fmt: off
@library(templates="T is_init_bit_mode drop_out_mode", types={2201: REALS, 3510: FLOATS}, typed="src_local", **_BY_MASK)
def DropOut(dst_local: Dst, src_local: Src, mask_local: Src, shared_tmp_buffer: Scratch, keep_prob: float,
            info: Braced[DropOutShapeInfo],
            *, is_init_bit_mode: bool = False, drop_out_mode: Annotated[int, Within(0, 4)] = 0) -> None:
    """`src / keep_prob` where the mask is set, and 0 elsewhere.

    The mask has a byte for each element in modes 1 and 2, and a bit in 3 and 4. Its rows are `mask_last_axis` apart
    in modes 1 and 4, and abut in 2 and 3. Mode 0 picks by the lengths of the rows.
    """
    rows, columns, pitch = checked(info).first_axis, checked(info).src_last_axis, checked(info).mask_last_axis
    mode = drop_out_mode or (1 if pitch >= columns else 4)
    if not 0 < keep_prob <= 1:
        raise bad_operand(f"keep_prob of DropOut is {keep_prob}, but must lie above 0 and not above 1")
    if mode in (2, 3):
        rows, columns, pitch = 1, rows * columns, rows * columns
    with Matrices(shared_tmp_buffer, BLOCK * (mode < 3), in_place=True) as call:
        x, dtype = call.read("src_local", src_local, rows, columns, 0), src_local.dtype
        field(call.core, columns, pitch * (1 if mode < 3 else 8), "src_last_axis")
        if mode < 3:
            kept = call.stored("mask_local", mask_local, rows, columns, pitch, U8) != 0
        else:
            kept = _bits(call, mask_local, rows, columns, pitch)[:, :columns]
        factor = to_lane(1 / F32.type(keep_prob), dtype, "1 / keep_prob").numpy().astype(F32)
        call.write("dst_local", dst_local, x.where(kept, F32.type(0)) * factor, 0, dtype)


def _select(dst: Dst, src: Src, scalar: Any, mask: Src, tmp: Dst, info: DropOutShapeInfo, takes_zeros: bool) -> None:
    with Matrices(tmp, BLOCK, in_place=True) as call:
        call.require_blocks("src_last_axis", info.src_last_axis, src.dtype)
        shape = info.first_axis, field(call.core, info.src_last_axis, info.mask_last_axis, "src_last_axis")
        x = call.stored("src", src, *shape, 0)
        flags: Any = call.stored("mask", mask, *shape, info.mask_last_axis, BOOL, *INTEGERS[:6])
        chosen = x.where(flags == 0 if takes_zeros else flags != 0, to_lane(scalar, src.dtype, "the scalar").numpy())
        call.write("dst", dst, chosen, 0, src.dtype)


@library(templates="T U is_reuse_mask", types=REALS, typed="src0", **_BY_MASK)
def _or_scalar(dst: Dst, src0: Src, src1: ScalarValue, mask: Src, shared_tmp_buffer: NeededScratch,
               info: DropOutShapeInfo, *, is_reuse_mask: bool = True) -> None:
    _select(dst, src0, src1, mask, shared_tmp_buffer, info, True)


@library(templates="T U is_reuse_mask", types=REALS, typed="src1", **_BY_MASK)
def _scalar_or(dst: Dst, src0: ScalarValue, src1: Src, mask: Src, shared_tmp_buffer: NeededScratch,
               info: DropOutShapeInfo, *, is_reuse_mask: bool = True) -> None:
    _select(dst, src1, src0, mask, shared_tmp_buffer, info, False)
# fmt: on


@overloaded(select_by_bits, _or_scalar, _scalar_or)
def Select() -> None:
    """`src0` where the bit of `sel_mask` is 1, else `src1`.

    The forms with no count and no mask read the mask register. They find the scalar in CmpMask or, with the option
    `sel_mode`, the bits or their address.

    The forms with `info` have a whole element of `mask` for each of `dst`, and take `src0` where that is 0. Their
    older name is `SelectWithBytesMask`.
    """


SelectWithBytesMask = Select
