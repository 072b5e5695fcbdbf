"""Masks for register instructions, and masks with repeats and strides for MemBase instructions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim.arch import BLOCK, VECTOR_REG_WIDTH
from regsim.errors import UsageError
from regsim.formats import BOOL, U8_MAX, DType, TypeLike, type_name
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.reg.registers import MaskReg, lanes_of
from regsim.testing.hypothesis_extra import built, size_argument, strategies, type_argument

if TYPE_CHECKING:
    from collections.abc import Iterator

    from hypothesis.strategies import SearchStrategy

_BLOCKS = VECTOR_REG_WIDTH // BLOCK


class Mask(MaskReg):
    """A `MaskReg` that also serves as the NumPy array of its lanes: `np.where(mask, a + b, 0)`, `a[mask]`."""

    __slots__ = ("_element",)

    def __init__(self, dtype: DType, bits: Array) -> None:
        super().__init__()
        self._element = dtype
        self.write(Vec.of(bits))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self.lanes(self._element).astype(dtype or BOOL)

    def __len__(self) -> int:
        return lanes_of(self._element)

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]

    def __invert__(self) -> Array:
        return ~np.asarray(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def _flags(count: int) -> SearchStrategy[Array]:
    """That many booleans: a prefix, a few, a few missing, or any."""
    st, index = strategies(), np.arange(count)
    few = st.lists(st.integers(0, count - 1), min_size=1, max_size=4).map(lambda chosen: np.isin(index, chosen))
    prefix = st.one_of(st.integers(0, count), st.sampled_from([0, 1, count - 1, count])).map(lambda n: index < n)
    arbitrary = st.binary(min_size=count // 8, max_size=count // 8).map(
        lambda data: np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").astype(BOOL)
    )
    return st.one_of(prefix, few, few.map(np.logical_not), arbitrary)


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
    repeat_params: tuple[int, ...]
    itemsize: int

    def __iter__(self) -> Iterator[Any]:
        return iter((self.mask, self.repeat_time, self.repeat_params))

    def indices(self, operand: int) -> Array:
        """The elements that the active lanes touch, in order. Operand 0 is the destination, 1 the first source."""
        operands = len(self.repeat_params) // 2
        block_stride, repeat_stride = self.repeat_params[size_argument("operand", operand, 0, operands - 1) :: operands]
        bits = (1 << self.mask) - 1 if isinstance(self.mask, int) else self.mask[0] | self.mask[1] << 64
        lane = np.array([k for k in range(VECTOR_REG_WIDTH // self.itemsize) if bits >> k & 1], int)
        repeat, per_block = np.arange(self.repeat_time)[:, None], BLOCK // self.itemsize
        return ((repeat * repeat_stride + lane // per_block * block_stride) * per_block + lane % per_block).reshape(-1)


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
                return block, stride(_BLOCKS, 0, (room - last_block * block) // steps if steps else U8_MAX)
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
