"""Real element types as numbers on the host: their values, their roundings and their order."""

from functools import cache

import numpy as np

from regsim.formats import E8M0, F64, FLOATS, FP8, HIF8, S64, U8, DType, unsigned
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.ops import hifloat

REALS = (*FLOATS, *FP8, HIF8)


def bits(array: Array) -> Array:
    return array.view(unsigned(array.itemsize))


@cache
def _hifloat_values() -> Array:
    return hifloat.decode(Vec.of(np.arange(256, dtype=U8)).view(HIF8)).numpy().astype(F64)


@cache
def _hifloat_order() -> Array:
    """The codes from the least value to the greatest, NaN last."""
    return np.argsort(_hifloat_values()).astype(U8)


def widen(array: Array) -> Array:
    """The exact values as float64."""
    with np.errstate(invalid="ignore"):
        return _hifloat_values()[bits(array)] if array.dtype == HIF8 else array.astype(F64)


def narrow(values: Array, dtype: DType) -> Array:
    """The nearest values of the type."""
    if dtype != HIF8:
        with np.errstate(all="ignore"):
            return values.astype(dtype)
    codes = _hifloat_order()
    # The infinities stand where the next value after 2**15 would.
    steps = np.clip(_hifloat_values()[codes[:-1]], -1.5 * 2**15, 1.5 * 2**15)
    nearest = np.searchsorted((steps[1:] + steps[:-1]) / 2, values)
    return np.where(np.isnan(values), codes[-1], codes[nearest]).view(HIF8)


def ordinals(array: Array) -> Array:
    """Integers that go up by one from each value to the next; both zeros get the same."""
    if array.dtype == HIF8:
        return np.argsort(_hifloat_order())[bits(array)]
    raw, sign = bits(array).astype(S64), 1 << 8 * array.itemsize - 1
    return raw if array.dtype == E8M0 else np.where(raw & sign, sign - raw, raw)
