"""The vector mask register, its two modes, and what a call does to it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, overload

from regsim.arch import EVERY_ARCH, VECTOR_REG_WIDTH, Choice
from regsim.errors import KernelError, Note, warn
from regsim.formats import U32_MAX, U64_MAX, element_type, uint64_t
from regsim.isa import KERNEL, instruction
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.membase.addressing import Track, ones
from regsim.membase.operands import Count, running_core
from regsim.options import report
from regsim.sites import Line
from regsim.state import records as r

__all__ = [
    "MASK_PLACEHOLDER",
    "MASK_PLACEHOLDER_LIST",
    "MaskMode",
    "ResetMask",
    "SetMaskCount",
    "SetMaskNorm",
    "SetVectorMask",
]

#: Stands where the mask would, in a call with `is_set_mask=False`.
MASK_PLACEHOLDER = 0
MASK_PLACEHOLDER_LIST = (0, 0)

MODE, LOW, HIGH = r.MASK_MODE // r.WORD, r.MASK_LOW // r.WORD, r.MASK_HIGH // r.WORD
_REGISTER_BITS = 128
_SIGN = 1 << 63
_RESTORE = "call SetMaskNorm() and ResetMask() when the counted work is done"


class MaskMode(Choice):
    """How the mask register is read: as a bit for each lane of a repeat, or as the total number of elements."""

    NORMAL = 0
    COUNTER = 1


class By(Choice):
    """How a call says which elements it works on."""

    COUNT = 0
    #: A masked form in Counter mode: a count, with strides.
    COUNTER = 1
    LEADING_LANES = 2
    BITS = 3
    #: A bitwise mask of one word, too short for 16-bit lanes.
    ONE_WORD = 4


COUNT, COUNTER, LEADING_LANES, BITS, ONE_WORD = By


class Effect(Choice):
    """What one form of a call leaves in the mask register."""

    KEEP = 0
    #: Every bit is set, and the mode is Normal.
    RESET = 1
    #: Every bit is set, and the mode stays.
    FILL = 2
    #: The call's mask, as a bit for each lane. In Counter mode the call then reads those bits as its count.
    WRITE = 3
    WRITE_IN_NORMAL_MODE = 4
    #: The call has no use for a mask argument, and reads the register as it is.
    READ = 5
    #: The library makes the call of several masked instructions, and the last one's mask stays. See `leave`.
    LAST_STEP = 6


KEEP, RESET, FILL, WRITE, WRITE_IN_NORMAL_MODE, READ, LAST_STEP = Effect


class MaskRule(NamedTuple):
    """How the forms of an instruction treat the mask register on one chip."""

    #: The effects of a form with a count or with no mask at all, with a number of lanes, and with bits.
    count: Effect  # type: ignore[assignment]
    lanes: Effect
    bits: Effect
    #: The forms that take their own argument even with `is_set_mask=False`.
    ignore_is_set_mask: tuple[By, ...] = ()
    has_counter_mode: bool = True


#: By arch.
MaskRules = Mapping[int, MaskRule]

#: On Atlas A2 and A3 every instruction reads the register, so the library writes it first.
NATIVE = MaskRule(RESET, WRITE, WRITE)
#: Ascend 950 makes these calls of register instructions, and needs the mask register only to pass bits to them.
EMULATED = MaskRule(KEEP, KEEP, WRITE_IN_NORMAL_MODE, (COUNT,))
#: So does Atlas 200I A2. Its library never looks at the mode, and takes a count or a number of lanes as it is given.
NO_COUNTER = MaskRule(KEEP, KEEP, WRITE, (COUNT, LEADING_LANES), has_counter_mode=False)
#: Some of its calls pass bits through UB, and so have no use for the register at all.
NO_REGISTER = MaskRule(KEEP, KEEP, KEEP, tuple(By), has_counter_mode=False)
USUAL_MASKS: MaskRules = {2201: NATIVE, 3002: NO_COUNTER, 3510: EMULATED}


class _CounterMode:
    def __init__(self, core: Core) -> None:
        self.set_at: Line | None = None


def read_register(core: Core) -> int:
    return core.words[LOW] & U64_MAX | (core.words[HIGH] & U64_MAX) << 64


def write_register(core: Core, bits: int) -> None:
    core.words[LOW] = (bits & U64_MAX ^ _SIGN) - _SIGN
    core.words[HIGH] = (bits >> 64 & U64_MAX ^ _SIGN) - _SIGN


def reset(core: Core) -> None:
    words = core.words
    words[MODE], words[LOW], words[HIGH] = 0, -1, -1


def set_normal_mode(core: Core) -> None:
    core.words[MODE] = MaskMode.NORMAL.value


def as_bits(by: By, mask: int) -> int:
    return ones(min(mask, _REGISTER_BITS)) if by is LEADING_LANES else mask


def follow(core: Core, rule: MaskRule, by: By, value: int, is_set_mask: bool) -> tuple[By, int]:
    """Leaves the register as the rule says. Returns the count or mask that the call then works with."""
    effect = rule.count if by is COUNT else rule.lanes if by is LEADING_LANES else rule.bits
    counts = rule.has_counter_mode and core.words[MODE]
    if effect is READ or not (is_set_mask or by in rule.ignore_is_set_mask):
        by, value = BITS, read_register(core)
    elif by is COUNT:
        if effect is RESET:
            reset(core)
        elif effect is FILL:
            write_register(core, -1)
        return by, value
    else:
        if not is_set_mask and not value:
            warn(f"this form of {core.site.name} ignores is_set_mask=False, and takes the placeholder as an empty mask")
        if effect is WRITE or effect is (LAST_STEP if counts else WRITE_IN_NORMAL_MODE):
            write_register(core, bits := as_bits(by, value))
            if counts and bits != value:
                value = _require_count(core, bits & U64_MAX)
                warn(f"{core.site.name} runs in Counter mode, which reads its mask's bits as {value} elements")
    return (COUNTER, _require_count(core, value & U64_MAX)) if counts else (by, value)


def leave(core: Core, bits: int) -> None:
    """The last mask of a call that the library makes of masked instructions. They work only in Normal mode."""
    if core.words[MODE]:
        message = f"{core.site.name} runs in Counter mode, which reads the masks of its steps as numbers of elements"
        report("out-of-bounds", message, notes=_counter_note(core), fix=_RESTORE)
    write_register(core, bits)


def _counter_note(core: Core) -> list[Note]:
    return [("Counter mode was set here, and not restored", core.part(_CounterMode).set_at)]


def _require_count(core: Core, count: int) -> int:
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


@instruction(KERNEL, only_on=EVERY_ARCH)
def SetMaskCount() -> None:
    """Enters Counter mode: a mask is now the total number of elements, and `repeat_time` is ignored."""
    core = running_core()
    core.words[MODE], core.part(_CounterMode).set_at = MaskMode.COUNTER.value, core.site.line


@instruction(KERNEL, only_on=EVERY_ARCH)
def SetMaskNorm() -> None:
    """Returns to Normal mode, in which a mask picks the lanes of each repeat."""
    set_normal_mode(running_core())


@instruction(KERNEL, only_on=EVERY_ARCH)
def ResetMask() -> None:
    """Sets every bit of the mask register. The mode stays as it is."""
    write_register(running_core(), -1)


@overload
def SetVectorMask(dtype: Any, mask_high: uint64_t, mask_low: uint64_t, *, mode: MaskMode = MaskMode.NORMAL) -> None:
    element_type(dtype)
    write_register(running_core(), mask_high << 64 | mask_low)


@overload
def SetVectorMask(dtype: Any, len: Count, *, mode: MaskMode = MaskMode.NORMAL) -> None:
    # The library sets every bit for a whole repeat, unless that has 64 lanes.
    is_whole = len == VECTOR_REG_WIDTH // element_type(dtype).itemsize != 64
    bits = -1 if is_whole else as_bits(LEADING_LANES, len)
    write_register(running_core(), len if mode is MaskMode.COUNTER else bits)


@instruction(KERNEL, templates="dtype mode", only_on=EVERY_ARCH)
def SetVectorMask(*operands: Any, **options: Any) -> None:
    """Sets the mask for calls with `is_set_mask=False`.

    `len` is the number of leading lanes, or with `mode=MaskMode.COUNTER` the total number of elements.
    `mode` only says how `len` is encoded: `SetMaskCount` is what changes the mode.
    """
