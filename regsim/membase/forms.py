"""The three call forms: by count, by continuous mask and by bitwise mask."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as default
from operator import attrgetter
from typing import Any, TypedDict

import numpy as np

from regsim.arch import Choice
from regsim.errors import KernelError, bad_operand
from regsim.formats import INT32_MAX, U8_MAX, U16_MAX, U64_MAX
from regsim.machine.core import Core
from regsim.membase import masks
from regsim.membase.addressing import Lanes, first_lanes, ones
from regsim.membase.masks import HIGH, LOW, MODE, REGISTER_BITS
from regsim.membase.operands import field, flag, sequence, structure

#: A number of leading lanes, or 64-bit words with a bit for each lane, the lowest first.
Mask = int | Sequence[int]


@dataclass
class UnaryRepeatParams:
    """Strides of an instruction with one source, in 32-byte blocks, from start to start."""

    dst_blk_stride: int = 1
    src_blk_stride: int = 1
    dst_rep_stride: int = 8
    src_rep_stride: int = 8
    #: Unused by these chips: `CastDequant` takes `half_block` as a keyword.
    half_block: bool = False


@dataclass
class BinaryRepeatParams:
    """Strides of an instruction with two sources, in 32-byte blocks, from start to start."""

    dst_blk_stride: int = 1
    src0_blk_stride: int = 1
    src1_blk_stride: int = 1
    dst_rep_stride: int = 8
    src0_rep_stride: int = 8
    src1_rep_stride: int = 8


#: One of the arguments that follow the operands: `count`, or `mask, repeat_time, repeat_params`.
Form = Mask | UnaryRepeatParams | BinaryRepeatParams


class Masked(TypedDict, total=False):
    count: int
    mask: Mask
    repeat_time: int
    is_set_mask: bool


class Unary(Masked, total=False):
    repeat_params: UnaryRepeatParams | Sequence[int]


class Binary(Masked, total=False):
    repeat_params: BinaryRepeatParams | Sequence[int]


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
#: How, the count or the mask, the repeat count, and the strides in the order of the prototype.
Extent = tuple[By, int, int, Sequence[int]]


@dataclass(eq=False)
class Forms:
    """The arguments that an instruction takes after its operands.

    `strides` has the name and the highest value of each; they are the fields of `struct` if there is one.
    """

    strides: Mapping[str, int] | None
    struct: type | None = None
    has_count: bool = True
    #: Whether the count form has `is_set_mask`, which only arch 2201 obeys.
    count_reads_register: bool = False
    most_repeats: int = U8_MAX
    #: False where arch 2201 takes a mask and does nothing with it.
    masks_on_2201: bool = True
    names: tuple[str, ...] = default(init=False)
    _fields: Callable[[Any], tuple[Any, ...]] = default(init=False)

    def __post_init__(self) -> None:
        self.names = ()
        if self.strides is not None:
            self.names = ("mask", "repeat_time", *(("repeat_params",) if self.struct else self.strides))
            self._fields = attrgetter(*self.strides)

    def __str__(self) -> str:
        forms = ["count"] * self.has_count + [", ".join(self.names)] * bool(self.names)
        return " or ".join(f"`{each}`" for each in forms)

    def read(self, core: Core, form: Sequence[Any], options: Any) -> Extent:
        """Checks the arguments, and leaves the mask register as the call does."""
        sets_mask = True
        if options:
            form, sets_mask = self._bound(core, form, dict(options))
        if len(form) == 1 and self.has_count:
            count = form[0]
            if type(count) is not int or not 0 <= count <= INT32_MAX:
                count = field(core, count, INT32_MAX, "count")
            if not sets_mask and self._count_reads_register(core):
                return self._masked(core, 0, 1, (), False)
            if core.chip.arch == 2201:
                words = core.words
                words[MODE], words[LOW], words[HIGH] = 0, -1, -1
            return COUNT, count, 0, ()
        if len(form) != len(self.names) or not form:
            raise self._misfit(core, f"{len(form)} arguments")
        mask, repeats, strides = form[0], form[1], self.read_strides(core, form[2:])
        if type(repeats) is not int or not 0 <= repeats <= self.most_repeats:
            repeats = field(core, repeats, self.most_repeats, "repeat_time")
        if core.chip.arch == 2201:
            sets_mask = sets_mask and self.masks_on_2201
        elif type(mask) is int and 0 <= mask <= U64_MAX and sets_mask and not core.words[MODE]:
            return LEADING_LANES, mask, repeats, strides
        return self._masked(core, mask, repeats, strides, sets_mask)

    def read_strides(self, core: Core, values: Sequence[Any]) -> Sequence[int]:
        assert self.strides is not None
        if self.struct is not None:
            given = values[0]
            values = self._fields(given if type(given) is self.struct else self._struct(core, given))
        try:
            # Every stride field holds at least 8 bits, and this checks for small integers at the speed of C.
            return bytes(values)
        except (TypeError, ValueError):
            pairs = zip(values, self.strides.items(), strict=True)
            return tuple(field(core, value, highest, role) for value, (role, highest) in pairs)

    def _struct(self, core: Core, given: Any) -> Any:
        assert self.struct is not None and self.strides is not None
        # No constructor takes only some of the strides.
        if isinstance(given, tuple | list) and 0 < len(given) < len(self.strides):
            sequence(core, given, "repeat_params", len(self.strides))
        return structure(core, given, self.struct, "repeat_params")

    def _misfit(self, core: Core, found: str) -> KernelError:
        return bad_operand(f"after its operands {core.site.name} takes {self}, not {found}")

    def _bound(self, core: Core, form: Sequence[Any], options: dict[str, Any]) -> tuple[Sequence[Any], bool]:
        sets_mask = flag(core, options.pop("is_set_mask", True), "is_set_mask")
        if not options:
            return form, sets_mask
        missing = (("count",) if "count" in options else self.names)[len(form) :]
        if options.keys() != set(missing):
            raise self._misfit(core, f"{len(form)} arguments and then {', '.join(options)}")
        return [*form, *(options[name] for name in missing)], sets_mask

    def _count_reads_register(self, core: Core) -> bool:
        if not self.count_reads_register:
            raise bad_operand(f"{core.site.name} has no is_set_mask in its count form", "use a masked form")
        return core.chip.arch == 2201

    @staticmethod
    def _masked(core: Core, mask: Any, repeats: int, strides: Sequence[int], sets_mask: bool) -> Extent:
        by, value = read_mask(core, mask)
        counts = core.words[MODE]
        if not sets_mask:
            by, value = BITS, masks.read_register(core)
        # Ascend 950 emulates these calls with vector registers, and needs the mask register only for bits.
        elif core.chip.arch == 2201 or not (counts or by is LEADING_LANES):
            masks.write_register(core, value if counts or by is not LEADING_LANES else ones(min(value, REGISTER_BITS)))
        if counts:
            return COUNTER, masks.require_count(core, value & U64_MAX), repeats, strides
        return by, value, repeats, strides


def read_mask(core: Core, mask: Any) -> tuple[By, int]:
    if not isinstance(mask, tuple | list | np.ndarray):
        return LEADING_LANES, field(core, mask, U64_MAX, "mask")
    words = [field(core, each, U64_MAX, "mask word") for each in sequence(core, mask, "bitwise mask", 1, 2, 4)]
    return BITS if len(words) > 1 else ONE_WORD, sum(word << 64 * k for k, word in enumerate(words))


def active_lanes(core: Core, extent: Extent, width: int) -> Lanes:
    """The lanes of an instruction whose repeats have `width` of them."""
    by, value, repeats, _ = extent
    if by is COUNT or by is COUNTER:
        return first_lanes(value, width)
    if by is ONE_WORD and width > 64:
        raise bad_operand(f"{core.site.name} has {width} lanes here, so its bitwise mask needs {width // 64} words")
    bits = ones(min(value, width)) if by is LEADING_LANES else value & ones(width)
    return Lanes(repeats if bits else 0, bits, bits)


_UNARY_STRIDES = {
    "dst_blk_stride": U16_MAX,
    "src_blk_stride": U16_MAX,
    "dst_rep_stride": U8_MAX,
    "src_rep_stride": U8_MAX,
}
COUNT_ONLY = Forms(None)
UNARY_FORMS = Forms(_UNARY_STRIDES, UnaryRepeatParams)
SCALAR_FORMS = Forms(_UNARY_STRIDES, UnaryRepeatParams, count_reads_register=True)
BINARY_FORMS = Forms(dict.fromkeys(BinaryRepeatParams.__annotations__, U8_MAX), BinaryRepeatParams)
