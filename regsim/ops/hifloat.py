"""hifloat8, whose mantissa narrows as its exponent moves away from 0.

After the sign come a prefix that gives the exponent's width, the exponent as a sign and a magnitude
without its leading one, and the mantissa. Codes 1 to 7 are the powers of two from 2**-22 to 2**-16.
"""

from typing import NamedTuple

from regsim.formats import F16, F32, HIF8, S32, U8
from regsim.lanes import floats
from regsim.lanes.vector import Vec, select
from regsim.ops.modes import RoundMode

_NAN, _INFINITY, _SIGN = 0x80, 0x6F, 0x80
_MANTISSA_BITS, _BIAS = 23, 127
#: The exponent that code 0 would have as a subnormal.
_SUBNORMAL_BASE = -23


class _Band(NamedTuple):
    """The codes that share a prefix."""

    first_code: int
    least_exponent: int
    mantissa_bits: int

    @property
    def exponent_sign(self) -> int:
        return self.least_exponent << self.mantissa_bits


_BANDS = (_Band(0x08, 0, 3), _Band(0x10, 1, 3), _Band(0x20, 2, 3), _Band(0x40, 4, 2), _Band(0x60, 8, 1))


def decode(a: Vec) -> Vec:
    """The exact values, as float32."""
    byte = a.bits.astype(S32)
    code = byte & 0x7F
    bits = select(code == 0, 0, code + (_SUBNORMAL_BASE + _BIAS) << _MANTISSA_BITS)
    for band in _BANDS:
        distance = (code >> band.mantissa_bits & max(band.least_exponent - 1, 0)) + band.least_exponent
        exponent = select(code & band.exponent_sign != 0, -distance, distance)
        mantissa = (code & (1 << band.mantissa_bits) - 1) << _MANTISSA_BITS - band.mantissa_bits
        bits = select(code >= band.first_code, exponent + _BIAS << _MANTISSA_BITS | mantissa, bits)
    bits = select(code == _INFINITY, 0x7F800000, bits) | (byte & _SIGN) << 24
    return select(byte == _NAN, 0x7FFFFFFF, bits).view(F32)


def _rounded(a: Vec, magnitude: Vec, mode: RoundMode) -> Vec:
    """The bits of a float32 magnitude, rounded to the mantissa of its binade."""
    exponent = (magnitude >> _MANTISSA_BITS) - _BIAS
    dropped = Vec.full(_MANTISSA_BITS - 3, S32)
    for least, kept in ((4, 2), (8, 1), (16, 0)):
        dropped = select(abs(exponent) >= least, _MANTISSA_BITS - kept, dropped)
    # The binade just below the least subnormal loses its leading one as well.
    below = exponent == _SUBNORMAL_BASE
    lost = select(below, 1 << 13 | magnitude >> 10 & 0x1FFF, magnitude >> dropped - 14 & 0x3FFF)
    up = lost >= 1 << 13
    if mode is RoundMode.CAST_HYBRID:
        # Near 1 it rounds to nearest. Elsewhere the top lost bits, 14 or 2, meet the source's lowest bits.
        threshold = ((a.bits.astype(S32) & 1) << 1 | 1) << 12 if a.dtype == F16 else magnitude & 0x3FFF
        up = (up & (abs(exponent) < 4)) | ((lost >= threshold) & (abs(exponent) >= 4))
    return (magnitude >> dropped) + up.astype(S32) << dropped


def encode(a: Vec, mode: RoundMode, saturate: bool) -> Vec:
    """Rounds float16 or float32 lanes: by `CAST_HYBRID`, or else to nearest with ties away from zero."""
    x = floats.widen(a)
    magnitude = abs(x).view(S32)
    bits = _rounded(a, magnitude, mode)
    exponent = (bits >> _MANTISSA_BITS) - _BIAS
    code = Vec.zeros(S32, 1)
    for band in _BANDS:
        mantissa = (bits & 0x7FFFFF) >> _MANTISSA_BITS - band.mantissa_bits
        fields = abs(exponent) - band.least_exponent << band.mantissa_bits | mantissa
        fields = select(exponent < 0, fields | band.exponent_sign, fields)
        code = select(abs(exponent) >= band.least_exponent, fields + band.first_code, code)
    code = select(exponent < -15, exponent - _SUBNORMAL_BASE, code)
    code = select(bits.view(F32) >= 1.5 * 2**15, _INFINITY - saturate, code)
    code = select(abs(x) >= 2.0**16, _INFINITY - saturate, code)
    code = select(abs(x) < 2.0**_SUBNORMAL_BASE, 0, code)
    # There is no -0: its code is NaN.
    code = select((x < 0.0) & (code != 0), code | _SIGN, code)
    return select(x != x, 0 if saturate else _NAN, code).astype(U8).view(HIF8)
