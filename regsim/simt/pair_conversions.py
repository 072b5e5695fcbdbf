"""Conversions between pairs, and the functions that build a pair or take one apart."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any

from regsim.formats import E4M3, E5M2, F32, U16, DType, require_type
from regsim.isa import ANYWHERE, instruction
from regsim.lanes.numbers import Number
from regsim.lanes.vector import concatenate
from regsim.machine.simt.vectors import ShortVector
from regsim.machine.unit import UNIT
from regsim.ops.modes import RoundMode
from regsim.simt.conversions import MODES, convert_lane, convert_scalar
from regsim.simt.operands import scalar, single
from regsim.simt.prototypes import binary, declare, of_2_pairs, of_pair, of_vector, unary
from regsim.simt.vectors import (
    PAIR_TYPES,
    Pair,
    bfloat16x2_t,
    float2,
    float8_e4m3x2_t,
    float8_e5m2x2_t,
    half2,
    hifloat8x2_t,
)

__all__ = [
    "__float22half2_rn", "__float22half2_rz", "__float22half2_rd", "__float22half2_ru", "__float22half2_rna",
    "__float22half2_ro", "__float22half2_rn_sat", "__float22half2_rz_sat", "__float22half2_rd_sat",
    "__float22half2_ru_sat", "__float22half2_rna_sat", "__float22half2_ro_sat", "__float22bfloat162_rn",
    "__float22bfloat162_rz", "__float22bfloat162_rd", "__float22bfloat162_ru", "__float22bfloat162_rna",
    "__float22bfloat162_rn_sat", "__float22bfloat162_rz_sat", "__float22bfloat162_rd_sat",
    "__float22bfloat162_ru_sat", "__float22bfloat162_rna_sat", "__float22hif82_rna", "__float22hif82_rh",
    "__float22hif82_rna_sat", "__float22hif82_rh_sat", "__half22hif82_rna", "__half22hif82_rh",
    "__half22hif82_rna_sat", "__half22hif82_rh_sat", "__half22float2", "__bfloat1622float2", "__hif822float2",
    "__hif822half2", "__e4m3x22float2", "__e5m2x22float2", "__floats2half2_rn", "__floats2bfloat162_rn",
    "__float2bfloat162_rn", "__bfloat162bfloat162", "__halves2half2", "__halves2bfloat162", "__low2half",
    "__high2half", "__low2bfloat16", "__high2bfloat16", "__low2float", "__high2float", "__low2half2", "__high2half2",
    "__low2bfloat162", "__high2bfloat162", "__lows2half2", "__highs2half2", "__lows2bfloat162", "__highs2bfloat162",
    "__lowhigh2highlow", "__asc_cvt_float2_to_fp8x2", "__asc_saturation_t", "__asc_fp8_interpretation_t",
    "__ASC_NOSAT", "__ASC_SATFINITE", "__ASC_E4M3", "__ASC_E5M2",
]  # fmt: skip

Kind = type[ShortVector]
_SAT = "_sat"
_C_NAMES = {
    float2: "float2", half2: "half2", bfloat16x2_t: "bfloat162", hifloat8x2_t: "hif82", float8_e4m3x2_t: "e4m3x2",
    float8_e5m2x2_t: "e5m2x2",
}  # fmt: skip


__asc_saturation_t = IntEnum("__asc_saturation_t", ["__ASC_NOSAT", "__ASC_SATFINITE"], start=0)
__asc_fp8_interpretation_t = IntEnum("__asc_fp8_interpretation_t", ["__ASC_E4M3", "__ASC_E5M2"], start=0)
__asc_saturation_t.__doc__ = "Whether a conversion clamps, as a `_sat` function does."
__asc_fp8_interpretation_t.__doc__ = "The format of an 8-bit float."
__ASC_NOSAT, __ASC_SATFINITE = __asc_saturation_t
__ASC_E4M3, __ASC_E5M2 = __asc_fp8_interpretation_t


def _conversion(source: Kind, target: Kind, rounding: str = "", suffix: str = "") -> Callable[[ShortVector], Any]:
    name, mode = f"__{_C_NAMES[source]}2{_C_NAMES[target]}{rounding}{suffix}", MODES[rounding]
    how = f", rounded as by {mode.name}" * bool(rounding) + ", and clamped while CTRL bit 60 is clear" * bool(suffix)
    each = partial(convert_scalar, source.element, target.element, mode, bool(suffix))
    doc = f"A {source.__name__} as {target.__name__}{how}."
    return declare(of_vector, name, doc, lambda x: target.mapping(each, source.require(x, name)), (source.dtype,))


def _family(source: Kind, target: Kind, roundings: str, suffix: str = "") -> list[Callable[[ShortVector], Any]]:
    return [_conversion(source, target, f"_{rounding}", suffix) for rounding in roundings.split()]


def _of_scalars(name: str, source: DType, target: Kind, count: int = 2) -> Callable[..., Any]:
    is_exact = source is target.element
    each = target.converted if is_exact else partial(convert_scalar, source, target.element, RoundMode.CAST_RINT, False)

    def build(*values: Number) -> ShortVector:
        return tuple.__new__(target, [*target.mapping(each, values)] * (2 // count))

    doc = f"A {target.__name__} of {'`x` and `y`' if count == 2 else '`x`, twice'}."
    return declare(binary if count == 2 else unary, name, doc, build, (source,))


def _picking(name: str, types: tuple[DType, ...], *places: int) -> Callable[..., Any]:
    """`places` count through the components of the first operand, and then of the second."""

    def pick(x: Pair, *others: Pair) -> Any:
        require_type(name, x.dtype, types)
        parts = *x, *(part for each in others for part in x.require(each, name))
        return parts[places[0]] if len(places) == 1 else tuple.__new__(type(x), [parts[k] for k in places])

    picked = " and ".join(f"`{'xy'[k // 2]}.{'xy'[k % 2]}`" for k in places)
    doc = f"The {'pair' if len(places) == 2 else 'component'} {picked}."
    return declare(of_2_pairs if max(places) > 1 else of_pair, name, doc, pick, types)


def _pickers(word: str, kind: Kind) -> list[Callable[..., Any]]:
    places = {
        "low2{}": [0], "high2{}": [1], "low2{}2": [0, 0], "high2{}2": [1, 1], "lows2{}2": [0, 2], "highs2{}2": [1, 3],
    }  # fmt: skip
    return [_picking(f"__{name.format(word)}", (kind.dtype,), *each) for name, each in places.items()]


def _as_float(name: str, place: int) -> Callable[[Pair], Any]:
    def widen(x: Pair) -> Number:
        return UNIT.get().compute(partial(convert_scalar, x.element, F32, RoundMode.CAST_RINT, False), x[place])

    return declare(of_pair, name, f"`x.{'xy'[place]}` as float32.", widen, PAIR_TYPES)


@instruction(ANYWHERE, types=(float2.dtype,), typed="x")
def __asc_cvt_float2_to_fp8x2(x: ShortVector, saturate: bool, fp8_interpretation: bool) -> int:
    """The bits of two 8-bit floats, with `x.x` in the low byte. Ties go to even.

    `saturate` is `__ASC_NOSAT` or `__ASC_SATFINITE`, and the format is `__ASC_E4M3` or `__ASC_E5M2`.
    """
    target, mode = E5M2 if fp8_interpretation else E4M3, RoundMode.CAST_RINT

    def pack(*parts: Number) -> int:
        return scalar(
            concatenate([convert_lane(single(each), target, mode, bool(saturate)) for each in parts]).view(U16)
        )

    return UNIT.get().compute(pack, *x)


# fmt: off
(__float22half2_rn, __float22half2_rz, __float22half2_rd, __float22half2_ru, __float22half2_rna, __float22half2_ro) = (
    _family(float2, half2, "rn rz rd ru rna ro"))
(__float22half2_rn_sat, __float22half2_rz_sat, __float22half2_rd_sat, __float22half2_ru_sat, __float22half2_rna_sat,
 __float22half2_ro_sat) = _family(float2, half2, "rn rz rd ru rna ro", _SAT)
(__float22bfloat162_rn, __float22bfloat162_rz, __float22bfloat162_rd, __float22bfloat162_ru, __float22bfloat162_rna) = (
    _family(float2, bfloat16x2_t, "rn rz rd ru rna"))
(__float22bfloat162_rn_sat, __float22bfloat162_rz_sat, __float22bfloat162_rd_sat, __float22bfloat162_ru_sat,
 __float22bfloat162_rna_sat) = _family(float2, bfloat16x2_t, "rn rz rd ru rna", _SAT)
__float22hif82_rna, __float22hif82_rh = _family(float2, hifloat8x2_t, "rna rh")
__float22hif82_rna_sat, __float22hif82_rh_sat = _family(float2, hifloat8x2_t, "rna rh", _SAT)
__half22hif82_rna, __half22hif82_rh = _family(half2, hifloat8x2_t, "rna rh")
__half22hif82_rna_sat, __half22hif82_rh_sat = _family(half2, hifloat8x2_t, "rna rh", _SAT)
# fmt: on
__half22float2, __bfloat1622float2 = _conversion(half2, float2), _conversion(bfloat16x2_t, float2)
__hif822float2, __hif822half2 = _conversion(hifloat8x2_t, float2), _conversion(hifloat8x2_t, half2)
__e4m3x22float2, __e5m2x22float2 = _conversion(float8_e4m3x2_t, float2), _conversion(float8_e5m2x2_t, float2)

__floats2half2_rn = _of_scalars("__floats2half2_rn", F32, half2)
__floats2bfloat162_rn = _of_scalars("__floats2bfloat162_rn", F32, bfloat16x2_t)
__float2bfloat162_rn = _of_scalars("__float2bfloat162_rn", F32, bfloat16x2_t, 1)
__halves2half2 = _of_scalars("__halves2half2", half2.element, half2)
__halves2bfloat162 = _of_scalars("__halves2bfloat162", bfloat16x2_t.element, bfloat16x2_t)
__bfloat162bfloat162 = _of_scalars("__bfloat162bfloat162", bfloat16x2_t.element, bfloat16x2_t, 1)

__low2half, __high2half, __low2half2, __high2half2, __lows2half2, __highs2half2 = _pickers("half", half2)
__low2bfloat16, __high2bfloat16, __low2bfloat162, __high2bfloat162, __lows2bfloat162, __highs2bfloat162 = _pickers(
    "bfloat16", bfloat16x2_t
)
__lowhigh2highlow = _picking("__lowhigh2highlow", PAIR_TYPES, 1, 0)
__low2float, __high2float = _as_float("__low2float", 0), _as_float("__high2float", 1)
