"""The enumerations that choose how lanes are rounded, saturated and compared."""

from enum import Enum


class RoundMode(Enum):
    """How a value between two results is rounded."""

    #: As `CAST_RINT` where precision is lost.
    CAST_NONE = 0
    #: To nearest, ties to even.
    CAST_RINT = 1
    CAST_FLOOR = 2
    CAST_CEIL = 3
    #: To nearest, ties away from zero.
    CAST_ROUND = 4
    CAST_TRUNC = 5
    #: An inexact result gets an odd last bit.
    CAST_ODD = 6
    #: For hifloat8 only: the source's own low bits are the threshold for rounding up.
    CAST_HYBRID = 7
    UNKNOWN = 0xFF


class SatMode(Enum):
    """Whether a cast clamps to the range of its result. It counts only while CTRL bit 60 is clear."""

    UNKNOWN = -1
    NO_SAT = 0
    SAT = 1


class CMPMODE(Enum):
    """The relation that a comparison tests."""

    LT = 0
    GT = 1
    EQ = 2
    LE = 3
    GE = 4
    NE = 5
