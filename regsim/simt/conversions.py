"""Scalar conversions, `__<source>2<target>_<rounding>`. To an integer they saturate, and NaN gives 0."""

from functools import partial
from typing import Any, Protocol

import numpy as np

from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, S32, S64, U16, U32, U64, DType, require_type, scalar_type, type_name
from regsim.isa import ANYWHERE, ScalarValue, instruction
from regsim.lanes.control import as_flag
from regsim.lanes.numbers import Number, to_lane
from regsim.lanes.numbers.scalars import kind_of
from regsim.lanes.vector import Vec, select
from regsim.machine.unit import UNIT
from regsim.ops.conversion import convert, saturates
from regsim.ops.modes import RoundMode, SatMode
from regsim.ops.rounding import truncate
from regsim.ops.special import saturated
from regsim.simt.operands import integer, narrow_type, scalar
from regsim.simt.prototypes import declare, unary

__all__ = [
    "Cast", "__float2float_rn", "__float2float_rz", "__float2float_rd", "__float2float_ru", "__float2float_rna",
    "__float2half_rn", "__float2half_rz", "__float2half_rd", "__float2half_ru", "__float2half_rna",
    "__float2half_rn_sat", "__float2half_rz_sat", "__float2half_rd_sat", "__float2half_ru_sat",
    "__float2half_rna_sat", "__float2bfloat16_rn", "__float2bfloat16_rz", "__float2bfloat16_rd",
    "__float2bfloat16_ru", "__float2bfloat16_rna", "__float2bfloat16_rn_sat", "__float2bfloat16_rz_sat",
    "__float2bfloat16_rd_sat", "__float2bfloat16_ru_sat", "__float2bfloat16_rna_sat", "__float2int_rn",
    "__float2int_rz", "__float2int_rd", "__float2int_ru", "__float2int_rna", "__float2uint_rn", "__float2uint_rz",
    "__float2uint_rd", "__float2uint_ru", "__float2uint_rna", "__float2ll_rn", "__float2ll_rz", "__float2ll_rd",
    "__float2ll_ru", "__float2ll_rna", "__float2ull_rn", "__float2ull_rz", "__float2ull_rd", "__float2ull_ru",
    "__float2ull_rna", "__half2half_rn", "__half2half_rz", "__half2half_rd", "__half2half_ru", "__half2half_rna",
    "__half2bfloat16_rn", "__half2bfloat16_rz", "__half2bfloat16_rd", "__half2bfloat16_ru", "__half2bfloat16_rna",
    "__half2int_rn", "__half2int_rz", "__half2int_rd", "__half2int_ru", "__half2int_rna", "__half2uint_rn",
    "__half2uint_rz", "__half2uint_rd", "__half2uint_ru", "__half2uint_rna", "__half2ll_rn", "__half2ll_rz",
    "__half2ll_rd", "__half2ll_ru", "__half2ll_rna", "__half2ull_rn", "__half2ull_rz", "__half2ull_rd",
    "__half2ull_ru", "__half2ull_rna", "__bfloat162half_rn", "__bfloat162half_rz", "__bfloat162half_rd",
    "__bfloat162half_ru", "__bfloat162half_rna", "__bfloat162half_rn_sat", "__bfloat162half_rz_sat",
    "__bfloat162half_rd_sat", "__bfloat162half_ru_sat", "__bfloat162half_rna_sat", "__bfloat162bfloat16_rn",
    "__bfloat162bfloat16_rz", "__bfloat162bfloat16_rd", "__bfloat162bfloat16_ru", "__bfloat162bfloat16_rna",
    "__bfloat162int_rn", "__bfloat162int_rz", "__bfloat162int_rd", "__bfloat162int_ru", "__bfloat162int_rna",
    "__bfloat162uint_rn", "__bfloat162uint_rz", "__bfloat162uint_rd", "__bfloat162uint_ru", "__bfloat162uint_rna",
    "__bfloat162ll_rn", "__bfloat162ll_rz", "__bfloat162ll_rd", "__bfloat162ll_ru", "__bfloat162ll_rna",
    "__bfloat162ull_rn", "__bfloat162ull_rz", "__bfloat162ull_rd", "__bfloat162ull_ru", "__bfloat162ull_rna",
    "__int2float_rn", "__int2float_rz", "__int2float_rd", "__int2float_ru", "__int2float_rna", "__int2half_rn",
    "__int2half_rz", "__int2half_rd", "__int2half_ru", "__int2half_rna", "__int2half_rn_sat", "__int2half_rz_sat",
    "__int2half_rd_sat", "__int2half_ru_sat", "__int2half_rna_sat", "__int2bfloat16_rn", "__int2bfloat16_rz",
    "__int2bfloat16_rd", "__int2bfloat16_ru", "__int2bfloat16_rna", "__uint2float_rn", "__uint2float_rz",
    "__uint2float_rd", "__uint2float_ru", "__uint2float_rna", "__uint2half_rn", "__uint2half_rz", "__uint2half_rd",
    "__uint2half_ru", "__uint2half_rna", "__uint2half_rn_sat", "__uint2half_rz_sat", "__uint2half_rd_sat",
    "__uint2half_ru_sat", "__uint2half_rna_sat", "__uint2bfloat16_rn", "__uint2bfloat16_rz", "__uint2bfloat16_rd",
    "__uint2bfloat16_ru", "__uint2bfloat16_rna", "__ll2float_rn", "__ll2float_rz", "__ll2float_rd", "__ll2float_ru",
    "__ll2float_rna", "__ll2half_rn", "__ll2half_rz", "__ll2half_rd", "__ll2half_ru", "__ll2half_rna",
    "__ll2bfloat16_rn", "__ll2bfloat16_rz", "__ll2bfloat16_rd", "__ll2bfloat16_ru", "__ll2bfloat16_rna",
    "__ull2float_rn", "__ull2float_rz", "__ull2float_rd", "__ull2float_ru", "__ull2float_rna", "__ull2half_rn",
    "__ull2half_rz", "__ull2half_rd", "__ull2half_ru", "__ull2half_rna", "__ull2bfloat16_rn", "__ull2bfloat16_rz",
    "__ull2bfloat16_rd", "__ull2bfloat16_ru", "__ull2bfloat16_rna", "__float2half_ro", "__float2half_ro_sat",
    "__float2half", "__float2bfloat16", "__half2float", "__bfloat162float", "__float_as_int", "__float_as_uint",
    "__int_as_float", "__uint_as_float", "__ushort_as_half", "__ushort_as_bfloat16",
]  # fmt: skip

_C_NAMES = {F32: "float", F16: "half", BF16: "bfloat16", S32: "int", U32: "uint", S64: "ll", U64: "ull", U16: "ushort"}
MODES = {
    "_rn": RoundMode.CAST_RINT, "_rz": RoundMode.CAST_TRUNC, "_rd": RoundMode.CAST_FLOOR, "_ru": RoundMode.CAST_CEIL,
    "_rna": RoundMode.CAST_ROUND, "_ro": RoundMode.CAST_ODD, "_rh": RoundMode.CAST_HYBRID,
    "": RoundMode.CAST_RINT,
}  # fmt: skip
_SAT = "_sat"
#: What `Cast` makes of each kind of operand; a Python integer stands for all four integer types.
_CAST_TARGETS = {
    F32: (F16, BF16, S32, U32, S64, U64), F16: (F32, BF16, S32, U32), BF16: (F32, F16, S32, U32), S64: (F32, F16, BF16),
}  # fmt: skip


class _Conversion(Protocol):
    def __call__(self, x: ScalarValue) -> Any: ...


def _lane(x: Number, source: DType) -> Vec:
    return integer(x, source) if source.kind in "iu" else to_lane(x, source)


def convert_lane(lane: Vec, target: DType, mode: RoundMode, saturate: bool) -> Vec:
    source, ctrl = lane.dtype, UNIT.get().ctrl
    narrows = source is F32 or (source, target) == (BF16, F16) or source.kind in "iu" or target.itemsize == 1
    wanted = SatMode.UNKNOWN if not narrows else SatMode.SAT if saturate else SatMode.NO_SAT
    clamps = target.kind in "iu" or saturates(source, target, wanted, ctrl)
    if source is target:
        whole = truncate(lane, mode, signed_zero=False)
        return saturated(whole) if clamps and target is not F32 else whole
    return convert(lane, target, mode, clamps, ctrl)


def convert_scalar(source: DType, target: DType, mode: RoundMode, saturate: bool, x: Number) -> Number:
    lane = _lane(x, source)
    if source.itemsize == 8 and target.itemsize == 2:
        # The vendor's header goes by way of float32, and from uint64 to bfloat16 it first rounds to nearest.
        lane = convert_lane(lane, F32, RoundMode.CAST_RINT if (source, target) == (U64, BF16) else mode, False)
    return scalar(convert_lane(lane, target, mode, saturate))


def _conversion(source: DType, target: DType, rounding: str, suffix: str = "") -> _Conversion:
    name, mode = f"__{_C_NAMES[source]}2{_C_NAMES[target]}{rounding}{suffix}", MODES[rounding]
    clamps = ", and clamped to its finite range while CTRL bit 60 is clear" if suffix else ""
    doc = f"A {type_name(source)} as {type_name(target)}, rounded as by {mode.name}{clamps}."
    return declare(unary, name, doc, partial(convert_scalar, source, target, mode, bool(suffix)))


def _family(source: DType, target: DType, suffix: str = "") -> list[_Conversion]:
    return [_conversion(source, target, rounding, suffix) for rounding in ("_rn", "_rz", "_rd", "_ru", "_rna")]


def _same_bits(source: DType, target: DType) -> _Conversion:
    name, doc = (
        f"__{_C_NAMES[source]}_as_{_C_NAMES[target]}",
        f"The bits of a {type_name(source)} as {type_name(target)}.",
    )
    return declare(unary, name, doc, lambda x: scalar(_lane(x, source).view(target)))


@instruction(ANYWHERE, templates="T U round_mode sat_mode")
def Cast(dtype: Any, round_mode: RoundMode, x: ScalarValue, *, sat_mode: SatMode = SatMode.NO_SAT) -> Any:
    """Converts between two float types, or a float and an integer type, with a chosen rounding."""
    is_integer = issubclass(kind_of(x), int | np.integer)
    source, target = S64 if is_integer else narrow_type(x) or F32, scalar_type(dtype)
    require_type(f"Cast from {'an integer' if is_integer else type_name(source)}", target, _CAST_TARGETS[source])
    is_taken = {
        RoundMode.CAST_NONE: target is F32 and not is_integer, RoundMode.CAST_ODD: (source, target) == (F32, F16),
        RoundMode.CAST_HYBRID: False,
    }.get(round_mode, round_mode in MODES.values())  # fmt: skip
    if not is_taken:
        raise bad_operand(f"Cast from {type_name(source)} to {type_name(target)} does not take {round_mode.name}")
    cast = partial(convert_lane, target=target, mode=round_mode, saturate=sat_mode is SatMode.SAT)
    result = cast(_lane(x, source))
    return scalar(select(as_flag(x < 0), result, cast(_lane(x, U64))) if is_integer else result)  # type: ignore[operator]


# fmt: off
__float2float_rn, __float2float_rz, __float2float_rd, __float2float_ru, __float2float_rna = _family(F32, F32)
__float2half_rn, __float2half_rz, __float2half_rd, __float2half_ru, __float2half_rna = _family(F32, F16)
(__float2half_rn_sat, __float2half_rz_sat, __float2half_rd_sat, __float2half_ru_sat, __float2half_rna_sat) = (
    _family(F32, F16, _SAT))
__float2bfloat16_rn, __float2bfloat16_rz, __float2bfloat16_rd, __float2bfloat16_ru, __float2bfloat16_rna = _family(
    F32, BF16
)
(__float2bfloat16_rn_sat, __float2bfloat16_rz_sat, __float2bfloat16_rd_sat,
 __float2bfloat16_ru_sat, __float2bfloat16_rna_sat) = _family(F32, BF16, _SAT)
__float2int_rn, __float2int_rz, __float2int_rd, __float2int_ru, __float2int_rna = _family(F32, S32)
__float2uint_rn, __float2uint_rz, __float2uint_rd, __float2uint_ru, __float2uint_rna = _family(F32, U32)
__float2ll_rn, __float2ll_rz, __float2ll_rd, __float2ll_ru, __float2ll_rna = _family(F32, S64)
__float2ull_rn, __float2ull_rz, __float2ull_rd, __float2ull_ru, __float2ull_rna = _family(F32, U64)
__half2half_rn, __half2half_rz, __half2half_rd, __half2half_ru, __half2half_rna = _family(F16, F16)
__half2bfloat16_rn, __half2bfloat16_rz, __half2bfloat16_rd, __half2bfloat16_ru, __half2bfloat16_rna = _family(F16, BF16)
__half2int_rn, __half2int_rz, __half2int_rd, __half2int_ru, __half2int_rna = _family(F16, S32)
__half2uint_rn, __half2uint_rz, __half2uint_rd, __half2uint_ru, __half2uint_rna = _family(F16, U32)
__half2ll_rn, __half2ll_rz, __half2ll_rd, __half2ll_ru, __half2ll_rna = _family(F16, S64)
__half2ull_rn, __half2ull_rz, __half2ull_rd, __half2ull_ru, __half2ull_rna = _family(F16, U64)
__bfloat162half_rn, __bfloat162half_rz, __bfloat162half_rd, __bfloat162half_ru, __bfloat162half_rna = _family(BF16, F16)
(__bfloat162half_rn_sat, __bfloat162half_rz_sat, __bfloat162half_rd_sat,
 __bfloat162half_ru_sat, __bfloat162half_rna_sat) = _family(BF16, F16, _SAT)
(__bfloat162bfloat16_rn, __bfloat162bfloat16_rz, __bfloat162bfloat16_rd,
 __bfloat162bfloat16_ru, __bfloat162bfloat16_rna) = _family(BF16, BF16)
__bfloat162int_rn, __bfloat162int_rz, __bfloat162int_rd, __bfloat162int_ru, __bfloat162int_rna = _family(BF16, S32)
__bfloat162uint_rn, __bfloat162uint_rz, __bfloat162uint_rd, __bfloat162uint_ru, __bfloat162uint_rna = _family(BF16, U32)
__bfloat162ll_rn, __bfloat162ll_rz, __bfloat162ll_rd, __bfloat162ll_ru, __bfloat162ll_rna = _family(BF16, S64)
__bfloat162ull_rn, __bfloat162ull_rz, __bfloat162ull_rd, __bfloat162ull_ru, __bfloat162ull_rna = _family(BF16, U64)
__int2float_rn, __int2float_rz, __int2float_rd, __int2float_ru, __int2float_rna = _family(S32, F32)
__int2half_rn, __int2half_rz, __int2half_rd, __int2half_ru, __int2half_rna = _family(S32, F16)
__int2half_rn_sat, __int2half_rz_sat, __int2half_rd_sat, __int2half_ru_sat, __int2half_rna_sat = _family(S32, F16, _SAT)
__int2bfloat16_rn, __int2bfloat16_rz, __int2bfloat16_rd, __int2bfloat16_ru, __int2bfloat16_rna = _family(S32, BF16)
__uint2float_rn, __uint2float_rz, __uint2float_rd, __uint2float_ru, __uint2float_rna = _family(U32, F32)
__uint2half_rn, __uint2half_rz, __uint2half_rd, __uint2half_ru, __uint2half_rna = _family(U32, F16)
(__uint2half_rn_sat, __uint2half_rz_sat, __uint2half_rd_sat, __uint2half_ru_sat, __uint2half_rna_sat) = (
    _family(U32, F16, _SAT))
__uint2bfloat16_rn, __uint2bfloat16_rz, __uint2bfloat16_rd, __uint2bfloat16_ru, __uint2bfloat16_rna = _family(U32, BF16)
__ll2float_rn, __ll2float_rz, __ll2float_rd, __ll2float_ru, __ll2float_rna = _family(S64, F32)
__ll2half_rn, __ll2half_rz, __ll2half_rd, __ll2half_ru, __ll2half_rna = _family(S64, F16)
__ll2bfloat16_rn, __ll2bfloat16_rz, __ll2bfloat16_rd, __ll2bfloat16_ru, __ll2bfloat16_rna = _family(S64, BF16)
__ull2float_rn, __ull2float_rz, __ull2float_rd, __ull2float_ru, __ull2float_rna = _family(U64, F32)
__ull2half_rn, __ull2half_rz, __ull2half_rd, __ull2half_ru, __ull2half_rna = _family(U64, F16)
__ull2bfloat16_rn, __ull2bfloat16_rz, __ull2bfloat16_rd, __ull2bfloat16_ru, __ull2bfloat16_rna = _family(U64, BF16)
__float2half_ro, __float2half_ro_sat = _conversion(F32, F16, "_ro"), _conversion(F32, F16, "_ro", _SAT)
__float2half, __float2bfloat16 = __float2half_rn, __float2bfloat16_rn
__half2float, __bfloat162float = _conversion(F16, F32, ""), _conversion(BF16, F32, "")
__float_as_int, __float_as_uint = _same_bits(F32, S32), _same_bits(F32, U32)
__int_as_float, __uint_as_float = _same_bits(S32, F32), _same_bits(U32, F32)
__ushort_as_half, __ushort_as_bfloat16 = _same_bits(U16, F16), _same_bits(U16, BF16)
# fmt: on
