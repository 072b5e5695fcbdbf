"""A pointer as the 64 bits that C++ sees: the number of a region, and a place in it.

A region is an array, a buffer, a variable or a function. Arithmetic moves the place, and the region bounds each access.
The low bits of a place in a core's memory are the address there. Those of any other are the offset from the start.
"""

from typing import Any

from regsim.arch import Hardware
from regsim.state.handles import OFFSET_BITS, REACH

REGION_SHIFT = OFFSET_BITS
#: The addresses of the host, and small numbers, come before the first region.
FIRST_REGION = 1 << 14
#: From here on the numbers are for what a vector or SIMT function declares.
OWN_REGIONS = 1 << 19


def base_of(region: int) -> int:
    """The word of a region's place 0."""
    return (region << REGION_SHIFT) + REACH


def place_of(word: Any) -> Any:
    return (word & 2 * REACH - 1) - REACH


def origin_of(buffer: Any) -> Any:
    """The address of a buffer's place 0."""
    return buffer.start if buffer.hardware is Hardware.GM else 0
