"""Lanes that hold two values: complex numbers and pairs of 4-bit elements. Undefined bits move with their value."""

import numpy as np

from regsim.formats import C32, C64, F16, F32, unsigned
from regsim.lanes.vector import Vec

#: The type of the real and imaginary parts.
PART_TYPES = {C32: F16, C64: F32}


def split_complex(a: Vec) -> tuple[Vec, Vec]:
    """The real and the imaginary parts, lane for lane."""
    part = PART_TYPES[a.dtype]
    half = unsigned(part.itemsize)
    return a.bits.astype(half).view(part), (a.bits >> 8 * part.itemsize).astype(half).view(part)


def join_complex(real: Vec, imag: Vec) -> Vec:
    size = real.dtype.itemsize
    whole = unsigned(2 * size)
    return (real.bits.astype(whole) | imag.bits.astype(whole) << 8 * size).view(C32 if size == 2 else C64)


def unpack_nibbles(a: Vec) -> Vec:
    """Twice the lanes, of the same pair type, with one element in the low four bits of each. The low one is first."""
    twice = a.bits.repeat(2)
    return (twice >> Vec.of(np.arange(twice.lanes) % 2 * 4, twice.dtype) & 0xF).view(a.dtype)


def pack_nibbles(a: Vec) -> Vec:
    """The inverse of `unpack_nibbles`."""
    return (a.bits[0::2] & 0xF | a.bits[1::2] << 4).view(a.dtype)
