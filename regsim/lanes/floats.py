"""Narrow floats as float32 and back, rounding to nearest even. Every NaN comes out as the chip's own."""

from typing import NamedTuple

from regsim.codegen.jit import cpu_features
from regsim.formats import BF16, E4M3, E5M2, F16, F32, F64, S32, U16, U32, U64, DType, unsigned
from regsim.lanes.vector import Vec, lanewise, minimum, select

_SIGN, _INFINITY, _MANTISSA_BITS, _BIAS = 0x80000000, 0x7F800000, 23, 127


class Minifloat(NamedTuple):
    exponent_bits: int
    mantissa_bits: int
    has_infinity: bool = True

    @property
    def bias(self) -> int:
        return (1 << self.exponent_bits - 1) - 1

    @property
    def magnitude_bits(self) -> int:
        return self.exponent_bits + self.mantissa_bits

    @property
    def nan(self) -> int:
        return (1 << self.magnitude_bits) - 1

    @property
    def overflow(self) -> int:
        """The code after the largest finite one."""
        return self.nan + 1 - (1 << self.mantissa_bits) if self.has_infinity else self.nan

    @property
    def subnormal_anchor(self) -> float:
        """The float32 whose last place is worth one subnormal step of this format."""
        return 2.0 ** (1 - self.bias - self.mantissa_bits + _MANTISSA_BITS)


MINIFLOATS = {F16: Minifloat(5, 10), BF16: Minifloat(8, 7), E5M2: Minifloat(5, 2), E4M3: Minifloat(4, 3, False)}


def _converts_half(a: Vec) -> bool:
    # Without such instructions LLVM calls a run-time library that the process may lack.
    return a.is_constant or not cpu_features().isdisjoint({"f16c", "aarch64", "arm64"})


@lanewise
def canonical(a: Vec) -> Vec:
    """Gives every float32 NaN the chip's pattern, 0x7FFFFFFF; hosts differ in the ones they make."""
    return select(a != a, 0x7FFFFFFF, a.bits).view(F32)


@lanewise
def widen(a: Vec) -> Vec:
    """The exact float32 value of float32, float16, bfloat16, e4m3 or e5m2 lanes."""
    if a.dtype == F32 or (a.dtype == F16 and _converts_half(a)):
        return a.astype(F32)
    bits = a.bits.astype(U32)
    if a.dtype == BF16:
        return (bits << 16).view(F32)
    form = MINIFLOATS[a.dtype]
    magnitude = bits & form.nan
    moved = magnitude << _MANTISSA_BITS - form.mantissa_bits
    subnormal = (magnitude.view(S32).astype(F32) * 2.0 ** (1 - form.bias - form.mantissa_bits)).bits
    value = select(magnitude < 1 << form.mantissa_bits, subnormal, moved + (_BIAS - form.bias << _MANTISSA_BITS))
    value = select(magnitude >= form.overflow, moved | _INFINITY, value)
    return (value | (bits << 31 - form.magnitude_bits) & _SIGN).view(F32)


@lanewise
def narrow(a: Vec, dtype: DType) -> Vec:
    """Rounds float32 lanes to one of the types that `widen` takes. Overflow gives Inf, or NaN in e4m3."""
    if dtype == F32:
        return canonical(a)
    if dtype == F16 and _converts_half(a):
        half = a.astype(F16).view(U16)
        return select(half & 0x7FFF > 0x7C00, 0x7FFF, half).view(F16)
    form, bits = MINIFLOATS[dtype], a.bits
    dropped = _MANTISSA_BITS - form.mantissa_bits
    half_up = (1 << dropped - 1) - 1 + (bits >> dropped & 1)
    if dtype == BF16:
        code = bits + half_up >> dropped
    else:
        magnitude = bits & ~_SIGN
        normal = magnitude + half_up - (_BIAS - form.bias << _MANTISSA_BITS) >> dropped
        anchor = Vec.full(form.subnormal_anchor, F32)
        subnormal = (abs(a) + anchor).bits - anchor.bits
        code = select(abs(a) < 2.0 ** (1 - form.bias), subnormal, minimum(normal, form.overflow))
        code = code | (bits & _SIGN) >> 31 - form.magnitude_bits
    return select(a != a, form.nan, code).astype(unsigned(dtype.itemsize)).view(dtype)


@lanewise
def to_odd_float32(a: Vec) -> Vec:
    """Rounds float64 lanes to odd, so that a second rounding to a narrower type acts as the only one."""
    nearest = a.astype(F32)
    back = nearest.astype(F64)
    inexact = (back != a) & (a == a)
    overshot = inexact & (abs(back).view(U64) > abs(a).view(U64))
    return (nearest.bits - overshot.astype(U32) | inexact.astype(U32)).view(F32)
