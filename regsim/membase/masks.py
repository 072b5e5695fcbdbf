"""The vector mask register and its two modes."""

from collections.abc import Sequence

from regsim.arch import VECTOR_REG_WIDTH, Choice
from regsim.errors import KernelError, Note, bad_operand
from regsim.formats import INT32_MAX, U32_MAX, U64_MAX, TypeLike, element_type
from regsim.lanes.numbers import describe, in_range
from regsim.machine import records as r
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.machine.unit import UNIT
from regsim.membase.addressing import Track, ones
from regsim.options import report
from regsim.sites import Line

#: Stands where the mask would, in a call with `is_set_mask=False`.
MASK_PLACEHOLDER = 0
MASK_PLACEHOLDER_LIST = (0, 0)

MODE, LOW, HIGH = r.MASK_MODE // r.WORD, r.MASK_LOW // r.WORD, r.MASK_HIGH // r.WORD
REGISTER_BITS = 128
_SIGN = 1 << 63
_RESTORE = "call SetMaskNorm() and ResetMask() when the counted work is done"


class MaskMode(Choice):
    """How the mask register is read: as a bit for each lane of a repeat, or as the total number of elements."""

    NORMAL = 0
    COUNTER = 1


class _CounterMode:
    def __init__(self, core: Core) -> None:
        self.set_at: Line | None = None


def read_register(core: Core) -> int:
    return core.words[LOW] & U64_MAX | (core.words[HIGH] & U64_MAX) << 64


def write_register(core: Core, bits: int) -> None:
    core.words[LOW] = (bits & U64_MAX ^ _SIGN) - _SIGN
    core.words[HIGH] = (bits >> 64 & U64_MAX ^ _SIGN) - _SIGN


def _counter_note(core: Core) -> list[Note]:
    return [("Counter mode was set here, and not restored", core.part(_CounterMode).set_at)]


def require_count(core: Core, count: int) -> int:
    """A bit mask that is taken for a count is nearly always absurdly large."""
    if count > U32_MAX:
        message = f"{core.site.name} runs in Counter mode, which reads the bit mask {count:#x} as a number of elements"
        raise KernelError(
            "out-of-bounds", f"{message}: far more than UB holds", notes=_counter_note(core), fix=_RESTORE
        )
    return count


def require_count_fits(core: Core, views: Sequence[View], tracks: Sequence[Track]) -> None:
    for view, track in zip(views, tracks, strict=True):
        if (overrun := view.address + track.high - view.buffer.end) > 0:
            message = f"{core.site.name} runs in Counter mode, where the mask is the total number of elements; "
            message += f"its {track.repeats} repeats end {overrun} bytes past {view.buffer}"
            report("out-of-bounds", message, notes=_counter_note(core), fix=f"check the count, or {_RESTORE}")


def SetMaskCount() -> None:
    """Enters Counter mode: a mask is now the total number of elements, and `repeat_time` is ignored."""
    core = UNIT.get().issue("SetMaskCount")
    core.words[MODE], core.part(_CounterMode).set_at = MaskMode.COUNTER.value, core.site.line


def SetMaskNorm() -> None:
    """Returns to Normal mode, in which a mask picks the lanes of each repeat."""
    UNIT.get().issue("SetMaskNorm").words[MODE] = MaskMode.NORMAL.value


def ResetMask() -> None:
    """Sets every bit of the mask register. The mode stays as it is."""
    write_register(UNIT.get().issue("ResetMask"), -1)


def SetVectorMask(
    dtype: TypeLike,
    mask_high: int | None = None,
    mask_low: int | None = None,
    *,
    len: int | None = None,
    mode: MaskMode = MaskMode.NORMAL,
) -> None:
    """Sets the mask for calls with `is_set_mask=False`: `SetVectorMask(T, mask_high, mask_low)` or `(T, len)`.

    `len` is the number of leading lanes, or with `mode=MaskMode.COUNTER` the total number of elements.
    `mode` only says how `len` is encoded: `SetMaskCount` is what changes the mode.
    """
    core, width = UNIT.get().issue("SetVectorMask"), VECTOR_REG_WIDTH // element_type(dtype).itemsize
    if not isinstance(mode, MaskMode):
        raise bad_operand(f"SetVectorMask takes a MaskMode as mode, not {describe(mode)}")
    if mask_low is not None and len is None:
        high = in_range(mask_high, 0, U64_MAX, "SetVectorMask's mask_high")
        write_register(core, high << 64 | in_range(mask_low, 0, U64_MAX, "SetVectorMask's mask_low"))
    elif mask_low is None and (mask_high is None) != (len is None):
        count = in_range(mask_high if len is None else len, 0, INT32_MAX, "SetVectorMask's len")
        write_register(core, count if mode is MaskMode.COUNTER else ones(min(count, width)))
    else:
        raise bad_operand("SetVectorMask takes a type and then either len, or mask_high and mask_low")
