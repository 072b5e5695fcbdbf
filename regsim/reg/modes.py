"""The enumerations that several chapters of register instructions share."""

from regsim.arch import Choice

__all__ = ["HighLowPart", "MaskMergeMode", "PostLiteral", "RegLayout"]


class MaskMergeMode(Choice):
    """What becomes of the destination's inactive lanes: ZEROING clears them, MERGING keeps them."""

    UNKNOWN = 0
    MERGING = 1
    ZEROING = 2


ZEROING, MERGING = MaskMergeMode.ZEROING, MaskMergeMode.MERGING


class HighLowPart(Choice):
    """A half of a register or mask."""

    LOWEST = 0
    HIGHEST = 1


class RegLayout(Choice):
    """Which of the two or four narrow lanes inside each wide lane a conversion reads or writes."""

    UNKNOWN = -1
    ZERO = 0
    ONE = 1
    TWO = 2
    THREE = 3


class PostLiteral(Choice):
    """With POST_MODE_UPDATE an access returns its pointer, advanced."""

    POST_MODE_NORMAL = 0
    POST_MODE_UPDATE = 1


POST_MODE_NORMAL, POST_MODE_UPDATE = PostLiteral
