"""The call forms: by count, and by a mask with repeats and strides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from dataclasses import field as default
from functools import cache, partial
from operator import attrgetter, itemgetter
from typing import Any, get_type_hints

from regsim.errors import bad_operand
from regsim.formats import LIMITS, U64_MAX, uint8_t, uint16_t
from regsim.isa import Form, Within, struct
from regsim.machine.core import Core
from regsim.membase.addressing import Lanes, first_lanes, ones
from regsim.membase.masks import (
    BITS,
    COUNT,
    COUNTER,
    KEEP,
    LEADING_LANES,
    ONE_WORD,
    USUAL_MASKS,
    By,
    MaskRules,
    follow,
)
from regsim.membase.operands import field, running_core, sequence

__all__ = ["BinaryRepeatParams", "UnaryRepeatParams"]


@dataclass
class UnaryRepeatParams:
    """Strides of an instruction with one source, in 32-byte blocks, from start to start."""

    dst_blk_stride: uint16_t = 1
    src_blk_stride: uint16_t = 1
    dst_rep_stride: uint8_t = 8
    src_rep_stride: uint8_t = 8
    #: Unused by these chips: `CastDequant` takes `half_block` as a keyword.
    half_block: bool = False


@dataclass
class BinaryRepeatParams:
    """Strides of an instruction with two sources, in 32-byte blocks, from start to start."""

    dst_blk_stride: uint8_t = 1
    src0_blk_stride: uint8_t = 1
    src1_blk_stride: uint8_t = 1
    dst_rep_stride: uint8_t = 8
    src0_rep_stride: uint8_t = 8
    src1_rep_stride: uint8_t = 8


#: How, the count or the mask, the repeat count, and the strides. A count form has no strides.
Extent = tuple[By, int, int, Sequence[int]]


@cache
def _fields(kind: type) -> tuple[Callable[[Any], tuple[Any, ...]], dict[str, int]]:
    """A getter of a struct's integer fields, and the highest value of each."""
    hints = get_type_hints(kind, include_extras=True)
    marks = {name: hint.__metadata__[0] for name, hint in hints.items() if hint is not bool}
    highest = {name: mark.high if isinstance(mark, Within) else LIMITS[mark.dtype][1] for name, mark in marks.items()}
    return attrgetter(*highest), highest


def read_strides(core: Core, given: Any, kind: type, role: str = "repeat_params") -> Sequence[int]:
    read, highest = _fields(kind)
    if type(given) is not kind:
        # No constructor takes only some of the strides.
        if isinstance(given, tuple | list) and 0 < len(given) < len(highest):
            sequence(core, given, role, len(highest))
        given = struct(given, kind, f"{role} of {core.site.name}")
    try:
        # Every stride field holds at least 8 bits, and this checks for small integers at the speed of C.
        return bytes(read(given))
    except (TypeError, ValueError):
        return tuple(field(core, getattr(given, name), most, name) for name, most in highest.items())


def _read_bits(core: Core, mask: Any) -> tuple[By, int]:
    words = [field(core, each, U64_MAX, "a mask word") for each in sequence(core, mask, "bitwise mask", 1, 2, 4)]
    return BITS if len(words) > 1 else ONE_WORD, sum(word << 64 * k for k, word in enumerate(words))


def is_extent(name: str) -> bool:
    return name in ("count", "mask", "repeat_time", "repeat_params", "is_set_mask") or name.endswith("_stride")


@dataclass(frozen=True, eq=False)
class Repeating:
    """The `runs` of an instruction that works repeat by repeat.

    It makes an `Extent` of the count, or of the mask, the repeats and the strides, and treats the mask register as
    `masks` says. Then it calls `body(form, core, extent, *other_operands)`.
    """

    body: Callable[..., Any]
    masks: MaskRules = default(default_factory=lambda: USUAL_MASKS)

    def work(self, form: Form) -> Callable[..., Any]:
        return partial(self.body, form)

    def __call__(self, form: Form) -> Callable[..., Any]:
        place = {operand.name: k for k, operand in enumerate(form.operands)}
        others = itemgetter(*(k for name, k in place.items() if not is_extent(name)))
        count, mask, repeats, params, option = map(
            place.get, ("count", "mask", "repeat_time", "repeat_params", "is_set_mask")
        )
        # The prototypes order loose strides in several ways; by name, dst comes before src and blocks before repeats.
        loose = [place[name] for name in sorted(place) if name.endswith("_stride")]
        kind = object if params is None else form.operands[params].classes[0]
        work, rules = self.work(form), self.masks
        untouched = {arch for arch, rule in rules.items() if rule.count is KEEP}

        def counted(*values: Any) -> Any:
            core, is_set_mask = running_core(), option is None or values[option]
            by, value = COUNT, values[count]  # type: ignore[index]
            if core.chip.arch not in untouched or not is_set_mask:
                by, value = follow(core, rules[core.chip.arch], by, value, is_set_mask)
            return work(core, (by, value, 1, ()), *others(values))

        def masked(*values: Any) -> Any:
            core, (by, value) = running_core(), (COUNT, 0) if mask is None else (LEADING_LANES, values[mask])
            if type(value) is not int:
                by, value = _read_bits(core, value)
            strides = tuple([values[k] for k in loose]) if params is None else read_strides(core, values[params], kind)
            by, value = follow(core, rules[core.chip.arch], by, value, option is None or values[option])
            return work(core, (by, value, 1 if repeats is None else values[repeats], strides), *others(values))

        return masked if count is None else counted


def active_lanes(core: Core, extent: Extent, width: int, skips_empty: bool = True) -> Lanes:
    """The lanes of an instruction whose repeats have `width` of them. Most do nothing under an empty mask."""
    by, value, repeats, _ = extent
    if by is COUNT or by is COUNTER:
        return first_lanes(value, width)
    if by is ONE_WORD and width > 64:
        raise bad_operand(f"{core.site.name} has {width} lanes here, so its bitwise mask needs {width // 64} words")
    bits = ones(min(value, width)) if by is LEADING_LANES else value & ones(width)
    return Lanes(0 if skips_empty and not bits else repeats, bits, bits)
