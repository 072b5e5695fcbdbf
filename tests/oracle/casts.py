"""Conversions, by exact rounding lane for lane, and for narrow sources by search in a table of all results."""

import math
from functools import cache

import numpy as np

from regsim.formats import BF16, C32, C64, E4M3, E5M2, E8M0, F16, F32, F64, HIF8
from tests.oracle import numbers
from tests.oracle.numbers import DEFAULT_CTRL, FORMATS, bits_of, from_bits, is_integer, mode_name, values

__all__ = ["convert", "convert_by_table", "muls_cast", "pack_nibbles", "truncate", "unpack_nibbles"]

PARTS = {C32: F16, C64: F32}
_HIFLOAT_CODES = {numbers.hifloat_value(code): code for code in range(128)}


def _hifloat(value, source_bits, half, mode, saturate):
    if value != value:
        return 0 if saturate else 0x80
    size = abs(value)
    if size < 2.0**-23:
        return 0
    if size < 2.0**16:
        exponent = math.frexp(size)[1] - 1
        kept = 3 if abs(exponent) <= 3 else 2 if abs(exponent) <= 7 else 1 if abs(exponent) <= 15 else 0
        step = 2.0 ** max(exponent - kept, -22)
        whole, lost = divmod(size / step, 1)
        up = lost >= 0.5
        if mode == "HYBRID" and kept < 3:
            up = int(lost * 4) >= source_bits % 2 * 2 + 1 if half else int(lost * 2**14) >= source_bits % 2**14
        size = (whole + up) * step
    code = _HIFLOAT_CODES[size] if size <= 2.0**15 else 0x6E if saturate else 0x6F
    return code | 0x80 if code and value < 0 else code


def _keeps_nan(dtype, ctrl):
    return dtype in (E4M3, E5M2) and bool(ctrl >> 50 & 1)


def _lane(value, dtype, mode, saturate, ctrl):
    if is_integer(dtype):
        if value != value:
            return 0
        if abs(value) == math.inf:
            return numbers.encode_integer(numbers.limits(dtype)[value > 0], dtype)
        return numbers.encode_integer(numbers.round_whole(value, mode), dtype, saturate)
    if dtype == E8M0:
        return 255 if not math.isfinite(value) else 0 if abs(value) < 2.0**-126 else math.frexp(value)[1] + 126
    return numbers.encode_float(value, dtype, mode, saturate and dtype not in (F32, F64), _keeps_nan(dtype, ctrl))


def convert(a, dtype, mode="RINT", saturate=False, ctrl=DEFAULT_CTRL):
    """A float converted to its own type is rounded to a whole number, unless the mode is NONE or UNKNOWN."""
    dtype, name = np.dtype(dtype), mode_name(mode)
    if a.dtype in PARTS:
        return convert(a.view(PARTS[a.dtype]), PARTS[dtype], mode, saturate, ctrl).view(dtype)
    if a.dtype == dtype in (F16, BF16, F32) and name in getattr(mode, "name", mode):
        return truncate(a, mode)
    if dtype == HIF8:
        lanes = zip(values(a), bits_of(a).tolist(), strict=True)
        return from_bits([_hifloat(value, bits, a.dtype == F16, name, saturate) for value, bits in lanes], dtype)
    return from_bits([_lane(value, dtype, name, saturate, ctrl) for value in values(a)], dtype)


def truncate(a, mode="RINT", signed_zero=True):
    def whole(value):
        if not math.isfinite(value):
            return value
        result = numbers.round_whole(value, mode_name(mode))
        return math.copysign(result, value) if signed_zero else result

    return from_bits([numbers.encode_float(whole(value), a.dtype) for value in values(a)], a.dtype)


def muls_cast(a, scalar, ctrl=DEFAULT_CTRL):
    # A Python float holds the product of two float32 exactly.
    products = (x * y for x, y in zip(*map(values, np.broadcast_arrays(a, scalar)), strict=True))
    return from_bits([numbers.encode_float(x, F16, "ROUND", not ctrl >> 48 & 1) for x in products], F16)


def unpack_nibbles(a):
    return from_bits([nibble for byte in bits_of(a).tolist() for nibble in (byte % 16, byte // 16)], a.dtype)


def pack_nibbles(a):
    return from_bits([low % 16 + high % 16 * 16 for low, high in bits_of(a).reshape(-1, 2).tolist()], a.dtype)


@cache
def _all_values(dtype):
    return np.array(values(from_bits(np.arange(256**dtype.itemsize), dtype)), F64)


@cache
def _ladder(dtype):
    """The value of each finite positive code, then of the next two as if the exponent went on."""
    form = FORMATS[dtype]
    return np.array([numbers.finite_value(code, form) for code in range(form.largest + 3)])


def _goes_outward(mode, below, position, negative):
    """`position` says how far a magnitude is from the result `below` to the next."""
    choices = {
        "TRUNC": False,
        "FLOOR": negative,
        "CEIL": ~negative,
        "ODD": below % 2 == 0,
        "ROUND": position >= 0.5,
        "RINT": (position > 0.5) | ((position == 0.5) & (below % 2 == 1)),
    }
    return (position > 0) & choices[mode]


def convert_by_table(a, dtype, mode="RINT", saturate=False, ctrl=DEFAULT_CTRL):
    """The same as `convert` to another type, but quick enough for every value of an 8- or 16-bit source."""
    dtype, name = np.dtype(dtype), mode_name(mode)
    if a.dtype.itemsize > 2 or dtype.itemsize > 4 or dtype in (HIF8, E8M0):
        return convert(a, dtype, mode, saturate, ctrl)
    x = _all_values(a.dtype)[bits_of(a)]
    special = ~np.isfinite(x)
    size, negative = np.where(special, 0, abs(x)), np.signbit(x)
    if is_integer(dtype):
        low, high = numbers.limits(dtype)
        below = np.floor(size)
        whole = np.copysign(below + _goes_outward(name, below, size - below, negative), x)
        codes = (np.clip(whole, low, high) if saturate else whole) % (high - low + 1)
    elif dtype == F32:
        codes = bits_of(np.where(special, 0, x).astype(F32)).copy()
    else:
        form, ladder = FORMATS[dtype], _ladder(dtype)
        size = np.minimum(size, ladder[-2])
        below = np.searchsorted(ladder, size, "right") - 1
        position = (size - ladder[below]) / (ladder[below + 1] - ladder[below])
        codes = below + _goes_outward(name, below, position, negative)
        codes = np.where(codes > form.largest, form.largest if saturate else form.infinity, codes)
        codes |= (negative & (codes != (form.nan or -1))).astype(int) << form.width - 1
    for value, lanes in ((math.nan, np.isnan(x)), (math.inf, x == math.inf), (-math.inf, x == -math.inf)):
        codes[lanes] = _lane(value, dtype, name, saturate, ctrl)
    return from_bits(codes.astype(np.int64), dtype)
