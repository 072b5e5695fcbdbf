"""Masks for register instructions, and masks with repeats and strides for MemBase instructions."""

from __future__ import annotations

from dataclasses import dataclass, fields, is_dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim import pictures
from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.errors import UsageError
from regsim.formats import BOOL, U8, U8_MAX, TypeLike, type_name
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.reg.registers import MaskReg, RegTrait, RegTraitNumOne, lanes_of
from regsim.testing.hypothesis_extra import built, limits, size_argument, strategies, type_argument

if TYPE_CHECKING:
    from collections.abc import Iterator

    from hypothesis.strategies import SearchStrategy

_BLOCKS = VECTOR_REG_WIDTH // BLOCK
_MOST_ROWS = 16


class Mask(MaskReg):
    """A `MaskReg` that also serves as the NumPy array of its lanes: `np.where(mask, a + b, 0)`, `a[mask]`, `m & n`.

    `bits` has a boolean for each lane of the type, or for each of the 256 bits.
    """

    __slots__ = ("_element",)

    def __init__(self, dtype: TypeLike, bits: Any) -> None:
        element, flags = type_argument("Mask", dtype), np.asarray(bits if np.iterable(bits) else None)
        if flags.shape not in ((lanes_of(element),), (VECTOR_REG_WIDTH,)) or flags.dtype.kind not in "biu":
            message = f"a Mask of {type_name(element)} takes {lanes_of(element)} or {VECTOR_REG_WIDTH} booleans"
            raise UsageError(f"{message}; Mask.from_lanes takes fewer")
        super().__init__()
        self._element = element
        self.write(Vec.of(flags.astype(BOOL)))

    @classmethod
    def from_lanes(cls, dtype: TypeLike, lanes: Any, reg_trait: RegTrait = RegTraitNumOne) -> Mask:
        """The mask that enables the true lanes; those beyond a short list are off. It pins a mask in `@example`."""
        return cls(dtype, MaskReg.from_lanes(dtype, lanes, reg_trait).lanes(U8))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(self.lanes(self._element)).astype(dtype or BOOL)

    def __len__(self) -> int:
        return lanes_of(self._element)

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]

    def __invert__(self) -> Array:
        return ~np.asarray(self)

    def __and__(self, other: Any) -> Array:
        return np.bitwise_and(self, other)

    def __or__(self, other: Any) -> Array:
        return np.bitwise_or(self, other)

    def __xor__(self, other: Any) -> Array:
        return np.bitwise_xor(self, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def _shown(self) -> tuple[str, Array, Array]:
        lanes, active = self.lanes(self._element), np.asarray(self)
        unknown = getattr(lanes, "undefined", np.zeros_like(active))
        title = f"Mask({type_name(self._element)}), {(active & ~unknown).sum()} of {active.size} lanes"
        between = int(np.count_nonzero(self.lanes(U8)) - active.sum())
        return title + f", and {between} bit{'s' * (between != 1)} between lanes" * bool(between), active, unknown

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def _flags(count: int) -> SearchStrategy[Array]:
    """That many booleans: a prefix, a few, evenly spaced ones, a few missing, or any."""
    st, index = strategies(), np.arange(count)
    few = st.lists(st.integers(0, count - 1), min_size=1, max_size=4).map(lambda chosen: np.isin(index, chosen))
    prefix = st.one_of(st.integers(0, count), st.sampled_from([0, 1, count - 1, count])).map(lambda n: index < n)
    arbitrary = st.binary(min_size=count // 8, max_size=count // 8).map(
        lambda data: np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").astype(BOOL)
    )
    combs = st.tuples(st.integers(2, 8), st.integers(0, 7)).map(lambda comb: (index + comb[1]) % comb[0] == 0)

    def within(flags: Array, end: int, kept: int) -> Array:
        return flags & (index < end) & (index >= min(end, count) - kept)

    # Hypothesis seldom shrinks one kind to another, so a window closes in on the lanes that matter.
    return built(
        within, st.one_of(prefix, few, combs, few.map(np.logical_not), arbitrary), limits(count), limits(count)
    )


def masks(dtype: TypeLike) -> SearchStrategy[Mask]:
    """Masks over the lanes of a type: empty, full, a prefix, sparse, dense, or 256 arbitrary bits.

    Arbitrary bits include those between the lanes, which instructions of that type must ignore.
    """
    element, st = type_argument("masks", dtype), strategies()
    first_byte = np.arange(element.itemsize) == 0
    by_lane = _flags(lanes_of(element)).map(lambda lanes: (lanes[:, None] & first_byte).reshape(-1))
    return built(lambda bits: Mask(element, bits), st.one_of(by_lane, _flags(VECTOR_REG_WIDTH)))


@dataclass(frozen=True)
class Repeats:
    """The last three arguments of a masked MemBase call: `rs.Add(dst, a, b, *repeats)`."""

    mask: int | tuple[int, int]
    repeat_time: int
    #: The block strides of the destination and of each source, then their repeat strides.
    #: A `UnaryRepeatParams` or `BinaryRepeatParams` is taken too.
    repeat_params: Any
    itemsize: int

    @property
    def _strides(self) -> tuple[int, ...]:
        given = self.repeat_params
        if is_dataclass(given):
            return tuple(getattr(given, each.name) for each in fields(given) if each.name.endswith("_stride"))
        return tuple(given)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.mask, self.repeat_time, self.repeat_params))

    def indices(self, operand: int) -> Array:
        """The elements that the active lanes touch, in order. Operand 0 is the destination, 1 the first source."""
        operands = len(self._strides) // 2
        block_stride, repeat_stride = self._strides[size_argument("operand", operand, 0, operands - 1) :: operands]
        bits = self.mask[0] | self.mask[1] << 64 if isinstance(self.mask, tuple | list) else (1 << int(self.mask)) - 1
        lane = np.array([k for k in range(VECTOR_REG_WIDTH // self.itemsize) if bits >> k & 1], int)
        repeat, per_block = np.arange(self.repeat_time)[:, None], BLOCK // self.itemsize
        return ((repeat * repeat_stride + lane // per_block * block_stride) * per_block + lane % per_block).reshape(-1)

    def _blocks(self, operand: int) -> dict[int, list[pictures.Cell]]:
        """Rows of 8 blocks. A block shows the elements that are touched, and then by which repeats."""
        per_block, indices = BLOCK // self.itemsize, self.indices(operand)
        repeat = np.arange(self.repeat_time).repeat(indices.size // max(self.repeat_time, 1))

        def cell(block: int) -> pictures.Cell:
            here = indices // per_block == block
            signs = "".join(np.where(np.isin(np.arange(per_block), indices[here] % per_block), "■", "·"))
            users = np.unique(repeat[here]).tolist()
            label = ",".join(map(str, users)) if len(users) < 4 else f"{users[0]},…,{users[-1]}"
            return pictures.Cell(
                f"{signs}\n{'repeat ' * bool(users)}{label} ", pictures.ACTIVE if users else pictures.INACTIVE
            )

        rows = np.unique(indices // (per_block * _BLOCKS))[:_MOST_ROWS].tolist()
        return {row * per_block * _BLOCKS: [cell(row * _BLOCKS + k) for k in range(_BLOCKS)] for row in rows}

    def _repr_html_(self) -> str:
        operands, parts = len(self._strides) // 2, []
        for k, name in enumerate(("dst", "src") if operands == 2 else ("dst", "src0", "src1")[:operands]):
            block_stride, repeat_stride = self._strides[k::operands]
            rows = self._blocks(k)
            cut = f"; the first {_MOST_ROWS} rows" * (len(rows) == _MOST_ROWS)
            parts.append(pictures.caption(f"{name}: block stride {block_stride}, repeat stride {repeat_stride}{cut}"))
            parts.append(pictures.lanes(dict(rows), VECTOR_REG_WIDTH // self.itemsize, "dense"))
        title = f"mask {self.mask}, {self.repeat_time} repeats, by element in memory"
        return pictures.figure(title, *parts, pictures.key((pictures.ACTIVE, pictures.INACTIVE)))


def repeats(dtype: TypeLike, size: int, *, sources: int = 2) -> SearchStrategy[Repeats]:
    """A mask, a repeat count and strides that keep a MemBase instruction within buffers of `size` elements.

    Masks are continuous or bitwise, and never empty. No element of the destination is written twice, while
    sources may be read again. They shrink to one lane of one repeat, with contiguous strides.
    """
    element, st = type_argument("repeats", dtype), strategies()
    if element.itemsize not in (2, 4):
        raise UsageError(f"MemBase masks are for 16-bit and 32-bit types, not {type_name(element)}")
    size, operands = size_argument("size", size, 1), 1 + size_argument("sources", sources, 0, 2)
    lanes, per_block = lanes_of(element), BLOCK // element.itemsize
    reach = min(lanes, size)
    bitwise = _flags(lanes).map(lambda flags: sum(1 << int(k) for k in np.flatnonzero(flags[:reach])) or 1)
    lane_masks = st.one_of(st.integers(1, reach), st.just(reach), bitwise.map(lambda bits: (bits % 2**64, bits >> 64)))

    def combination(draw: Any) -> Repeats:
        mask = draw(lane_masks)
        last = mask - 1 if isinstance(mask, int) else (mask[0] | mask[1] << 64).bit_length() - 1
        last_block, room = last // per_block, (size - 1 - last % per_block) // per_block
        count = draw(st.integers(1, min((room + 1) // (last_block + 1), U8_MAX)))

        def stride(usual: int, least: int, most: int) -> int:
            most = min(most, U8_MAX)
            usual = max(least, min(usual, most))
            return int(usual + draw(st.integers(least - usual, most - usual)))

        def strides(is_source: bool) -> tuple[int, int]:
            steps = count - 1
            if is_source:
                block = stride(1, 0, room // max(last_block, 1))
                # With a block stride of 0 an earlier lane may lie farther into the block than the last does.
                left = size // per_block - 1 if last_block and not block else room - last_block * block
                return block, stride(_BLOCKS, 0, left // steps if steps else U8_MAX)
            if steps and last_block and draw(st.booleans()):
                # The repeats interleave: each starts one block after the one before.
                return stride(count, count, (room - steps) // last_block), 1
            widest = min((room - steps) // count, U8_MAX - 1) // max(last_block, 1)
            block = stride(1, 1, max(widest, 1))
            span = last_block * block
            return block, stride(_BLOCKS, span + 1, (room - span) // steps) if steps else stride(_BLOCKS, 0, U8_MAX)

        blocks, steps = zip(*(strides(operand > 0) for operand in range(operands)), strict=True)
        return Repeats(mask, count, blocks + steps, element.itemsize)

    return st.composite(combination)()
