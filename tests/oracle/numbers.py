"""Element types as exact Python numbers: a float holds every value, and a Fraction every result before rounding."""

import math
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from regsim.formats import BF16, E1M2X2, E2M1X2, E4M3, E5M2, E8M0, F16, F32, F64, HIF8, S4X2

DEFAULT_CTRL = 1 << 48 | 1 << 60


class Format(NamedTuple):
    width: int
    mantissa: int
    bias: int
    #: Codes. An overflow gives `infinity`, which is NaN or the largest value where the format has none.
    largest: int
    infinity: int
    nan: int


FORMATS = {
    F16: Format(16, 10, 15, 0x7BFF, 0x7C00, 0x7FFF),
    BF16: Format(16, 7, 127, 0x7F7F, 0x7F80, 0x7FFF),
    F32: Format(32, 23, 127, 0x7F7FFFFF, 0x7F800000, 0x7FFFFFFF),
    F64: Format(64, 52, 1023, (0x7FF << 52) - 1, 0x7FF << 52, (1 << 63) - 1),
    E5M2: Format(8, 2, 15, 0x7B, 0x7C, 0x7F),
    E4M3: Format(8, 3, 7, 0x7E, 0x7F, 0x7F),
    E2M1X2: Format(4, 1, 1, 7, 7, 0),
    E1M2X2: Format(4, 2, 1, 7, 7, 0),
}


def mode_name(mode):
    name = getattr(mode, "name", mode).removeprefix("CAST_")
    return "RINT" if name in ("NONE", "UNKNOWN") else name


def is_integer(dtype):
    return dtype.kind in "iu" or dtype == S4X2


@cache
def limits(dtype):
    return (-8, 7) if dtype == S4X2 else (int(np.iinfo(dtype).min), int(np.iinfo(dtype).max))


def bits_of(a):
    return np.ascontiguousarray(a).view(f"u{a.dtype.itemsize}")


def from_bits(codes, dtype):
    return np.array(codes, f"u{np.dtype(dtype).itemsize}").view(dtype)


def is_negative(value):
    return value < 0 or (value == 0 and math.copysign(1, value) < 0)


def hifloat_value(code):
    text, sign = f"{code & 0x7F:07b}", -1 if code & 0x80 else 1
    if code & 0x7F == 0:
        return math.nan if code else 0.0
    if code & 0x7F == 0x6F:
        return sign * math.inf
    if text.startswith("0000"):
        return sign * 2.0 ** (int(text, 2) - 23)
    prefix, width = next((p, w) for w, p in enumerate(["0001", "001", "01", "10", "11"]) if text.startswith(p))
    field, mantissa = text[len(prefix) :][:width], text[len(prefix) + width :]
    exponent = (-1) ** int(field[0]) * int("1" + field[1:], 2) if field else 0
    return sign * 2.0**exponent * (1 + int(mantissa, 2) / 2 ** len(mantissa))


def finite_value(code, form):
    """The value of a code without a sign, as if the exponent had no upper limit."""
    exponent, mantissa = divmod(code, 1 << form.mantissa)
    significand = mantissa + (1 << form.mantissa if exponent else 0)
    return math.ldexp(significand, max(exponent, 1) - form.bias - form.mantissa)


def decode(code, dtype):
    if dtype == S4X2:
        return (code & 7) - (code & 8)
    if dtype == HIF8:
        return hifloat_value(code)
    if dtype == E8M0:
        return {0: 0.0, 255: math.nan}.get(code, 2.0 ** (code - 127))
    form = FORMATS[dtype]
    sign, magnitude = divmod(code % (1 << form.width), 1 << form.width - 1)
    if magnitude <= form.largest:
        return (-1) ** sign * finite_value(magnitude, form)
    return (-1) ** sign * math.inf if magnitude == form.infinity != form.nan else math.nan


def values(a):
    return a.tolist() if a.dtype.kind in "iub" else [decode(code, a.dtype) for code in bits_of(a).tolist()]


def round_whole(value, mode):
    """An exact finite number, rounded to an int."""
    numerator, denominator = value.as_integer_ratio()
    below, rest = divmod(numerator, denominator)
    if rest == 0:
        return below
    beyond_half, tie = 2 * rest > denominator, 2 * rest == denominator
    up = {
        "FLOOR": False,
        "CEIL": True,
        "TRUNC": value < 0,
        "ODD": below % 2 == 0,
        "RINT": beyond_half or (tie and below % 2 == 1),
        "ROUND": beyond_half or (tie and value > 0),
    }
    return below + up[mode]


def binade(value):
    """floor(log2(|value|))."""
    top, bottom = abs(value).as_integer_ratio()
    guess = top.bit_length() - bottom.bit_length()
    return guess - (top << max(-guess, 0) < bottom << max(guess, 0))


def encode_float(value, dtype, mode="RINT", saturate=False, keep_nan=False):
    form = FORMATS[dtype]
    if value != value:
        return 0 if saturate and not keep_nan else form.nan
    if abs(value) == math.inf:
        code = form.largest + 1
    elif value == 0:
        code = 0
    else:
        exponent = max(binade(value), 1 - form.bias)
        steps = abs(round_whole(Fraction(value) * Fraction(2) ** (form.mantissa - exponent), mode))
        code = (exponent + form.bias - 1 << form.mantissa) + steps
    if code > form.largest:
        code = form.largest if saturate else form.infinity
        if code == form.nan:
            return code
    return code | is_negative(value) << form.width - 1


def encode_integer(value, dtype, saturate=False):
    low, high = limits(dtype)
    return (min(max(value, low), high) if saturate else value) % (high - low + 1)
