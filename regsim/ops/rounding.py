"""Rounding in each mode: of integers to fewer bits, of floats to fewer bits, and of floats to whole numbers."""

from regsim.codegen.jit import cpu_features
from regsim.errors import bad_operand
from regsim.formats import F16, F64
from regsim.lanes import floats
from regsim.lanes.vector import Vec, lanewise, maximum, minimum, select
from regsim.ops.modes import RoundMode
from regsim.ops.special import LAYOUTS, is_negative, sign_of

#: The modes that round to nearest, ties to even.
TO_EVEN = (RoundMode.CAST_RINT, RoundMode.CAST_NONE, RoundMode.UNKNOWN)
_HOST_ROUNDINGS = {
    **dict.fromkeys(TO_EVEN, Vec.rint),
    RoundMode.CAST_FLOOR: Vec.floor,
    RoundMode.CAST_CEIL: Vec.ceil,
    RoundMode.CAST_TRUNC: Vec.trunc,
}


def _grows(negative: Vec, mode: RoundMode) -> Vec:
    """Where FLOOR or CEIL moves an inexact value away from zero."""
    return negative if mode is RoundMode.CAST_FLOOR else ~negative


def shift_rounded(magnitude: Vec, count: Vec | int, negative: Vec, mode: RoundMode) -> Vec:
    """`magnitude / 2**count`, rounded as a number of that sign. The magnitude is unsigned."""
    whole, step = magnitude >> count, Vec.full(1, magnitude.dtype) << count
    rest = magnitude & step - 1
    if mode is RoundMode.CAST_TRUNC:
        return whole
    if mode is RoundMode.CAST_ODD:
        return select(rest != 0, whole | 1, whole)
    if mode in TO_EVEN:
        up = rest + rest + (whole & 1) > step
    elif mode is RoundMode.CAST_ROUND:
        up = rest + rest >= step
    else:
        up = (rest != 0) & _grows(negative, mode)
    return select(up, whole + 1, whole)


def magnitude_code(a: Vec, bias: int, mantissa_bits: int, mode: RoundMode) -> Vec:
    """The exponent and mantissa fields of float32 or float64 lanes in a narrower format with no upper limit."""
    source, magnitude = LAYOUTS[a.dtype], abs(a).bits
    dropped, least_normal = source.mantissa_bits - mantissa_bits, source.bias - bias + 1
    if least_normal == 1:
        return shift_rounded(magnitude, dropped, is_negative(a), mode)
    # Below the least normal exponent, this leaves the significand, and each binade drops one bit more.
    exponent = minimum(maximum(magnitude >> source.mantissa_bits, 1), least_normal)
    rebased = magnitude - (exponent - 1 << source.mantissa_bits)
    count = minimum(dropped + least_normal - exponent, source.mantissa_bits + 3)
    return shift_rounded(rebased, count, is_negative(a), mode)


def _rounds_natively(a: Vec) -> bool:
    # Without such instructions LLVM calls a run-time library that the process may lack. And it would
    # round a widened float16 as a float16 again, lane by lane.
    return a.is_constant or (a.dtype != F16 and not cpu_features().isdisjoint({"sse4.1", "aarch64", "arm64"}))


def to_whole(a: Vec, mode: RoundMode) -> Vec:
    """Rounds floats to whole numbers, which are float32 for narrower types. A zero keeps the sign of its operand."""
    if mode in (RoundMode.CAST_ODD, RoundMode.CAST_HYBRID):
        raise bad_operand(f"{mode.name} does not round to whole numbers")
    native = mode in _HOST_ROUNDINGS and _rounds_natively(a)
    a = a if a.dtype == F64 else floats.widen(a)
    if native:
        return _HOST_ROUNDINGS[mode](a)
    magnitude, all_whole = abs(a), 2.0 ** LAYOUTS[a.dtype].mantissa_bits
    whole = select(magnitude < all_whole, magnitude + all_whole - all_whole, magnitude)
    if mode is RoundMode.CAST_ROUND:
        whole = select(magnitude - whole == 0.5, whole + 1.0, whole)
    elif mode not in TO_EVEN:
        whole = select(whole > magnitude, whole - 1.0, whole)
        if mode is not RoundMode.CAST_TRUNC:
            whole = select((whole < magnitude) & _grows(is_negative(a), mode), whole + 1.0, whole)
    return (whole.bits | sign_of(a)).view(a.dtype)


@lanewise
def truncate(a: Vec, mode: RoundMode, signed_zero: bool = True) -> Vec:
    """Rounds floats to whole numbers of the same type. Without `signed_zero`, every zero is +0."""
    whole = to_whole(a, mode)
    return floats.narrow(whole if signed_zero else whole + 0.0, a.dtype)
