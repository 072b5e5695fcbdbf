"""Type conversion. Between widths, lanes are strided and not packed: pair it with UNPACK loads and PACK stores."""

from dataclasses import dataclass

from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    E1M2X2,
    E2M1X2,
    E4M3,
    E5M2,
    E8M0,
    F16,
    F32,
    FLOATS,
    HIF8,
    PAIRS,
    S4X2,
    S8,
    S16,
    S32,
    S64,
    U8,
    U16,
    U32,
    DType,
    type_name,
)
from regsim.isa import REGISTERS, Braced, Dependence, Out, instruction
from regsim.lanes import provenance
from regsim.lanes.vector import Vec, select
from regsim.machine.unit import UNIT
from regsim.ops import conversion, rounding
from regsim.ops.modes import RoundMode, SatMode
from regsim.ops.movement import part_of_lanes, spread_lanes
from regsim.reg.modes import ZEROING, MaskMergeMode, RegLayout
from regsim.reg.operands import modes_from, require_alike, require_mode, require_pair, write_masked, zeroed
from regsim.reg.registers import MaskReg, RegTensor

__all__ = ["Cast", "CastTrait", "RoundMode", "SatMode", "Truncate"]

_DIRECTED = tuple(RoundMode[f"CAST_{name}"] for name in ("RINT", "ROUND", "FLOOR", "CEIL", "TRUNC"))
_ROUNDED = (*_DIRECTED, RoundMode.CAST_NONE)
#: The vendor's headers take CAST_NONE for RINT in a few pairs, and for HYBRID in all others.
_TO_HIFLOAT = (RoundMode.CAST_ROUND, RoundMode.CAST_HYBRID, RoundMode.CAST_NONE)
#: The conversion has no rounding step, and pays no attention to the mode.
_EXACT = ()

#: The rounding modes of each (source, target) that the chip converts.
CASTS: dict[tuple[DType, DType], tuple[RoundMode, ...]] = {
    (source, target): modes
    for sources, targets, modes in (
        ((S4X2,), (S16, F16, BF16), _EXACT),
        ((S8,), (S16, S32, F16), _EXACT),
        ((U8,), (U16, U32, F16), _EXACT),
        ((S16,), (S4X2, U8, S32, U32, F32), _EXACT),
        ((S16,), (F16,), _ROUNDED),
        ((U16,), (U8, U32), _EXACT),
        ((S32, U32), (U8, S16, U16), _EXACT),
        ((S32,), (S64,), _EXACT),
        ((S64,), (S32,), _EXACT),
        ((S32,), (F32,), _ROUNDED),
        ((S64,), (F32,), _DIRECTED),
        ((F16, BF16, HIF8, E4M3, E5M2), (F32,), _EXACT),
        ((HIF8,), (F16,), _EXACT),
        ((E2M1X2, E1M2X2, E8M0), (BF16,), _EXACT),
        ((F16,), (S4X2, S8, U8), _ROUNDED),
        ((F16,), (S16, S32, BF16), _DIRECTED),
        ((BF16,), (S32, F16, E2M1X2, E1M2X2), _DIRECTED),
        ((BF16,), (E8M0,), _EXACT),
        ((F32,), (S16, S32, S64, BF16), _DIRECTED),
        ((F32,), (F16,), (*_ROUNDED, RoundMode.CAST_ODD)),
        ((F32,), (E4M3, E5M2), (RoundMode.CAST_RINT,)),
        ((F16, F32), (HIF8,), _TO_HIFLOAT),
    )
    for source in sources
    for target in targets
}
#: The conversions that can overflow and have a choice of saturation.
_WITH_SAT_MODE = {
    *((source, target) for source, target in CASTS if target.itemsize < source.itemsize),
    *((F16, S16), (BF16, S32), (BF16, F16), (F32, S32), (F32, S64)),
} - {(S64, F32), (BF16, E2M1X2), (BF16, E1M2X2), (BF16, E8M0)}
#: The bfloat16 that the vendor's headers make of the NaN of e8m0.
_E8M0_NAN = 0x7FC0


@dataclass
class CastTrait:
    """The options of `Cast`. `mrg_mode` must be ZEROING; a field that the types do not use may be anything."""

    layout_mode: RegLayout = RegLayout.UNKNOWN
    sat_mode: SatMode = SatMode.UNKNOWN
    mrg_mode: MaskMergeMode = MaskMergeMode.UNKNOWN
    round_mode: RoundMode = RoundMode.UNKNOWN


def part_of(name: str, layout: RegLayout, ratio: int) -> int:
    """Which of the `ratio` narrow lanes in a wide one the layout names."""
    if ratio == 1:
        return 0
    require_mode(name, layout, [RegLayout(part) for part in range(ratio)])
    return layout.value


def read_part(source: RegTensor, mask: MaskReg, ratio: int, part: int) -> tuple[Vec, Vec]:
    """Every `ratio`th lane, and whether it is active: the mask is read at the source element."""
    value = source.read()
    if ratio > 1 and mask.grain == value.lanes and value.provenance is not None:
        # The neighbour of a tail's last element shares its wide lane, but is not read.
        value = value.tracked(value.undef, provenance.restricted(value.provenance, mask.read(value.lanes).plain))
    lanes = part_of_lanes(value, value.dtype, ratio, part)
    return lanes, mask.read(lanes.lanes, part * value.dtype.itemsize)


def _nibbles(pairs: Vec) -> Vec:
    """One 4-bit element in each lane; the low one comes first."""
    wide = pairs.bits.astype(U16)
    return (wide & 0xF | wide << 4 & 0xF00).view(pairs.dtype)


def _pairs(nibbles: Vec) -> Vec:
    wide = nibbles.view(U16)
    return (wide & 0xF | wide >> 4 & 0xF0).astype(U8).view(nibbles.dtype)


@instruction(
    REGISTERS,
    mnemonic="RV_VCVT",
    templates="T U trait S V",
    types=tuple(dict.fromkeys(source for source, _ in CASTS)),
    dependence=Dependence.PERMUTATION,
)
def Cast(dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, trait: Braced[CastTrait] = ()) -> None:
    """Converts as many lanes as the wider type has.

    With a width ratio r and layout k, widening gives `dst[i] = src[r * i + k]`, and narrowing gives
    `dst[r * i + k] = src[i]` with 0 in all other lanes. A pair of 4-bit elements matches two 16-bit lanes.
    `RegTraitNumTwo` converts 64 lanes one to one. `sat_mode` counts only while CTRL bit 60 is clear.
    A cast to or from e8m0 overwrites its source with the exponents, as uint16.
    """
    source, target, ctrl = src_reg.dtype, dst_reg.dtype, UNIT.get().ctrl
    require_pair("Cast", source, target, CASTS)
    name, modes = f"Cast from {type_name(source)} to {type_name(target)}", modes_from("Cast", CastTrait, trait)
    if modes == CastTrait():
        rounding_mode = next(iter(CASTS[source, target]), RoundMode.UNKNOWN).name
        example = f"CastTrait(RegLayout.ZERO, SatMode.NO_SAT, MaskMergeMode.ZEROING, RoundMode.{rounding_mode})"
        raise bad_operand(f"{name} needs a trait", f"pass one such as trait={example}")
    require_mode(name, modes.mrg_mode, (ZEROING,))
    if CASTS[source, target]:
        require_mode(name, modes.round_mode, CASTS[source, target])
    round_mode = modes.round_mode if CASTS[source, target] else RoundMode.CAST_NONE
    if target is HIF8 and round_mode is RoundMode.CAST_NONE:
        round_mode = RoundMode.CAST_HYBRID
    sat_mode = SatMode.UNKNOWN
    if (source, target) in _WITH_SAT_MODE:
        require_mode(name, sat_mode := modes.sat_mode, (SatMode.NO_SAT, SatMode.SAT))
    saturate = conversion.saturates(source, target, sat_mode, ctrl) and _can_saturate(source, target)

    in_pairs = source in PAIRS or target in PAIRS
    ratio = (
        4 if in_pairs else max(src_reg.lane_count, dst_reg.lane_count) // min(src_reg.lane_count, dst_reg.lane_count)
    )
    part, widens = part_of(name, modes.layout_mode, ratio), target.itemsize > source.itemsize
    if widens:
        value, active = read_part(src_reg, mask, ratio, part)
    else:
        value, active = src_reg.read(), mask.read(dst_reg.lane_count // ratio)
    result = conversion.convert(_nibbles(value) if source in PAIRS else value, target, round_mode, saturate, ctrl)
    if in_pairs:
        result = result.view(U32) if widens else _pairs(result)
    result = zeroed(result, active)
    if source is E8M0:
        src_reg.write(zeroed(value.bits.astype(U16), active))
        result = zeroed(select(value.bits == 0xFF, _E8M0_NAN, result.bits), mask.read(result.lanes))
    elif target is E8M0:
        src_reg.write(result.bits.astype(U16))
    dst_reg.write(result.view(target) if widens else spread_lanes(result, ratio, part))


def _can_saturate(source: DType, target: DType) -> bool:
    """A widening conversion of floats has no saturation step, so it keeps infinities and NaN."""
    return target.kind in "iu" or target.itemsize <= source.itemsize


@instruction(REGISTERS, mnemonic="RV_VTRC", templates="T round_mode mode S", types=FLOATS, typed="dst_reg")
def Truncate(
    dst_reg: Out[RegTensor],
    src_reg: RegTensor,
    mask: MaskReg,
    *,
    round_mode: RoundMode = RoundMode.CAST_NONE,
    mode: MaskMergeMode = ZEROING,
) -> None:
    """Rounds to whole numbers of the same type. Despite the name, the default is to nearest, ties to even."""
    require_alike("Truncate", dst_reg, src_reg)
    require_mode("Truncate", round_mode, _ROUNDED)
    write_masked("Truncate", dst_reg, rounding.truncate(src_reg.read(), round_mode), mask, mode)
