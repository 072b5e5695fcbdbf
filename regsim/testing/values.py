"""Arrays of any element type, made from a few choices whatever their size, so that they are quick and shrink."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import ml_dtypes
import numpy as np

from regsim.errors import UsageError
from regsim.formats import C32, C64, F16, F32, HIF8, LIMITS, PAIRS, U8, U64, DType, TypeLike, type_name, unsigned
from regsim.lanes.numpy_backend import Array
from regsim.testing.encodings import REALS, bits, narrow, widen
from regsim.testing.hypothesis_extra import built, limits, size_argument, strategies, type_argument

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Shape = int | Sequence[int]
#: What fills an array, from the simplest to the wildest.
ZEROS, ONES, RAMP, SMALL, MODERATE, SPRINKLED, SPECIAL, ANY_BITS = range(8)
_STYLES = (ZEROS, ONES, RAMP, SMALL, MODERATE, MODERATE, MODERATE, SPRINKLED, SPRINKLED, SPRINKLED, SPECIAL, ANY_BITS)
_PARTS = {C32: F16, C64: F32}
_MOST_ELEMENTS = 1 << 24


def _noise(seed: int, index: Array) -> Array:
    """64 mixed bits for each index, by SplitMix64, so that an element does not depend on the array's length."""
    x = (index.astype(U64) + np.uint64((seed << 32) + 1)) * np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return x ^ x >> np.uint64(31)


class _Integers:
    """The integers of a type from `low` to `high`."""

    def __init__(self, dtype: DType, low: float | None, high: float | None) -> None:
        least, most = LIMITS.get(dtype, (0, 1))
        self.dtype = dtype
        self.low = least if low is None else math.ceil(min(max(low, least), most + 1))
        self.high = most if high is None else math.floor(max(min(high, most), least - 1))
        powers = [sign * 2**power for power in (0, 7, 8, 15, 16, 24, 31, 32) for sign in (1, -1)]
        edges = {edge + step for edge in (self.low, self.high, *powers) for step in (-1, 0, 1)}
        self.special = np.array(sorted((each for each in edges if self.low <= each <= self.high), key=abs), dtype)

    def nearest(self, values: Array) -> Array:
        """Small numbers, moved into the range."""
        origin = int(self.special[0])
        offsets = np.clip(values.astype(int), max(self.low - origin, -1 << 30), min(self.high - origin, 1 << 30))
        return (offsets.astype(U64) + np.uint64(origin % 2**64)).astype(self.dtype)

    def moderate(self, noise: Array) -> Array:
        if self.high - self.low <= 2000:
            return self.any(noise)
        spread = (noise % 2001).astype(int) - 1000
        return self.nearest(abs(spread) if self.low >= 0 else -abs(spread) if self.high <= 0 else spread)

    def any(self, noise: Array) -> Array:
        count = self.high - self.low + 1
        return ((noise if count >> 64 else noise % np.uint64(count)) + np.uint64(self.low % 2**64)).astype(self.dtype)


class _Reals:
    """The values of a floating-point type that the arguments of `arrays` allow."""

    def __init__(self, dtype: DType, low: float | None, high: float | None, kinds: Sequence[bool | None]) -> None:
        self.dtype = dtype
        self.low, self.high = -math.inf if low is None else low, math.inf if high is None else high
        self._nan = low is None and high is None if kinds[0] is None else kinds[0]
        self._infinity, self._subnormal = kinds[1:]
        info = None if dtype == HIF8 else ml_dtypes.finfo(dtype)
        self._normal = 2.0**-15 if info is None else float(info.smallest_normal)
        most = 2.0**15 if info is None else float(info.max)
        marks = np.array([0, 1, 0.5, self._normal, most, math.inf, math.nan])
        ends = np.array([self.low, self.high], float)
        codes = bits(narrow(np.concatenate([marks, -marks, np.clip(ends, -most, most)]), dtype))
        neighbours = np.unique([codes, codes + 1, codes - 1]).view(dtype)
        # The marks appear again, so that the many NaNs next to an infinity do not crowd them out.
        candidates = np.concatenate([neighbours, codes.view(dtype), codes.view(dtype)])
        allowed = candidates[self._allows(candidates)]
        self.special = allowed[np.argsort(abs(widen(allowed)), kind="stable")]
        origin = float(widen(self.special[:1]).sum())
        reach = min(most, 2 * abs(origin) + 100)
        self._span = max(self.low, -reach), min(self.high, reach)

    def _allows(self, array: Array) -> Array:
        x = widen(array)
        allowed = (x >= self.low) & (x <= self.high)
        allowed &= (self._infinity or np.isfinite(x)) & (self._subnormal or (x == 0) | (abs(x) >= self._normal))
        return allowed | np.isnan(x) & self._nan

    def _or_else(self, array: Array, other: Array) -> Array:
        return np.where(self._allows(array), bits(array), bits(other)).view(self.dtype)

    def nearest(self, values: Array) -> Array:
        array = narrow(np.clip(values, *self._span), self.dtype)
        # A type without zero or signs turns those into NaN.
        array = np.where(np.isnan(widen(array)), bits(self.special[:1]), bits(array)).view(self.dtype)
        return self._or_else(array, self.special[:1])

    def moderate(self, noise: Array) -> Array:
        low, high = self._span
        return self.nearest(low + (noise >> np.uint64(11)) * 2.0**-53 * (high - low))

    def any(self, noise: Array) -> Array:
        return self._or_else(noise.astype(unsigned(self.dtype.itemsize)).view(self.dtype), self.moderate(noise))


def _fill(values: _Integers | _Reals, style: int, seed: int, index: Array) -> Array:
    if style <= RAMP:
        return values.nearest(index % 100 + 1.0 if style == RAMP else np.full(index.size, float(style)))
    noise = _noise(seed, index)
    if style == SMALL:
        return values.nearest(noise % 17 - 8.0)
    if style == ANY_BITS:
        return values.any(noise)
    array = values.moderate(noise)
    if style != MODERATE:
        chosen = (noise >> np.uint64(8) & np.uint64(7) == 0) | (style == SPECIAL)
        array[chosen] = values.special[noise[chosen] % values.special.size]
    return array


def _dimensions(shape: Any) -> tuple[int, ...]:
    sizes = tuple(size_argument("shape", size) for size in (shape if isinstance(shape, tuple | list) else (shape,)))
    if math.prod(sizes) > _MOST_ELEMENTS:
        raise UsageError(f"arrays makes at most {_MOST_ELEMENTS} elements, not shape {sizes}")
    return sizes


def _domain(dtype: DType, low: Any, high: Any, kinds: Sequence[bool | None]) -> _Integers | _Reals:
    low, high = (bound.item() if isinstance(bound, np.generic) else bound for bound in (low, high))
    for bound in (low, high):
        if bound is not None and (not isinstance(bound, int | float) or bound != bound or dtype in PAIRS):
            raise UsageError(f"arrays cannot bound {type_name(dtype)} by {bound!r}")
    lane = U8 if dtype in PAIRS else _PARTS.get(dtype, dtype)
    values = _Reals(lane, low, high, kinds) if lane in REALS else _Integers(lane, low, high)
    if not values.special.size:
        raise UsageError(f"no {type_name(dtype)} value that arrays may use lies from {low} to {high}")
    return values


def arrays(
    dtype: TypeLike,
    shape: Shape | SearchStrategy[Shape],
    *,
    min_value: float | None = None,
    max_value: float | None = None,
    allow_nan: bool | None = None,
    allow_infinity: bool = True,
    allow_subnormal: bool = True,
) -> SearchStrategy[Array]:
    """Arrays of any element type: ordinary values, zeros of both signs, extremes, subnormals, infinities and NaNs.

    `shape` is a length or a tuple of them; a strategy can stand for any of these. Bounds apply to each part of a
    complex number, and rule out NaN unless `allow_nan=True`. A failing array shrinks to zeros, to ones, to 1, 2,
    3, ..., or to zeros around the elements that matter.
    """
    element, st = type_argument("arrays", dtype), strategies()
    values = _domain(element, min_value, max_value, (allow_nan, allow_infinity, allow_subnormal))

    def array(shape: Shape, style: int, seed: int, stop: int, period: int, end: int, kept: int) -> Array:
        sizes = _dimensions(shape)
        index = np.arange(math.prod(sizes) * element.itemsize // values.dtype.itemsize)
        # Repeating the `period` values before `stop` brings a culprit to the front, so that the length can shrink.
        stop = min(stop, 2 * _MOST_ELEMENTS)
        period = min(period, stop) + 1
        result = _fill(values, style, seed, stop + 1 - period + index % period)
        result[end:] = result[: max(min(end, index.size) - kept, 0)] = values.special[0]
        return result.view(element).reshape(sizes)

    def drawn(size: Any) -> Any:
        return size if isinstance(size, st.SearchStrategy) else st.just(size_argument("shape", size))

    if isinstance(shape, tuple | list) and any(isinstance(size, st.SearchStrategy) for size in shape):
        shape = st.tuples(*map(drawn, shape))
    shapes = shape if isinstance(shape, st.SearchStrategy) else st.just(_dimensions(shape))
    limit = limits(2 * _MOST_ELEMENTS)
    return built(array, shapes, st.sampled_from(_STYLES), st.integers(0, 2**31), limit, limit, limit, limit)
