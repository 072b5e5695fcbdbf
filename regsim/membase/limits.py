"""The limits of each element type, as scalars or spread over a tensor."""

from typing import Any

import ml_dtypes
import numpy as np

from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import (
    FLOATS,
    INTEGERS,
    LIMITS,
    TypeLike,
    require_type,
    scalar_type,
    type_name,
    unsigned,
)
from regsim.lanes.numbers import Number, describe
from regsim.membase.filling import Duplicate

__all__ = ["NumericLimits"]


class NumericLimits:
    """`NumericLimits(T).Max()` and its kin, for an integer type, float16, bfloat16 or float32.

    Given a tensor and a count, each method fills so many elements instead, as `Duplicate` does.
    """

    def __init__(self, dtype: TypeLike) -> None:
        self._dtype = scalar_type(dtype)
        require_type("NumericLimits", self._dtype, (*INTEGERS, *FLOATS))

    def _float(self, name: str) -> Any:
        require_type(f"NumericLimits.{name}", self._dtype, FLOATS)
        return ml_dtypes.finfo(self._dtype)

    def _limit(self, name: str, end: int, of_floats: str) -> Number:
        return LIMITS[self._dtype][end] if self._dtype in LIMITS else getattr(self._float(name), of_floats)

    def _special(self, name: str, fraction: float) -> Number:
        """The value whose exponent is all ones, with this fraction."""
        info = self._float(name)
        bits = (1 << info.nexp) - 1 << info.nmant | int(fraction * (1 << info.nmant))
        return np.array(bits, unsigned(self._dtype.itemsize)).view(self._dtype)[()]

    def _delivered(self, value: Number, dst: Any, count: Any) -> Number:
        if dst is None and count is None:
            return value
        if not isinstance(dst, LocalTensor) or dst.dtype is not self._dtype:
            raise bad_operand(f"NumericLimits fills a LocalTensor of {type_name(self._dtype)}, not {describe(dst)}")
        Duplicate(dst, value, count)
        return None

    def Max(self, dst: LocalTensor | None = None, count: int | None = None) -> Number:
        """The largest finite value."""
        return self._delivered(self._limit("Max", 1, "max"), dst, count)

    def Lowest(self, dst_local: LocalTensor | None = None, count: int | None = None) -> Number:
        """The most negative finite value."""
        return self._delivered(self._limit("Lowest", 0, "min"), dst_local, count)

    def Min(self, dst: LocalTensor | None = None, count: int | None = None) -> Number:
        """The lowest integer, or the smallest positive normal float."""
        return self._delivered(self._limit("Min", 0, "smallest_normal"), dst, count)

    def DeNormMin(self, dst_local: LocalTensor | None = None, count: int | None = None) -> Number:
        """The smallest positive subnormal."""
        return self._delivered(self._float("DeNormMin").smallest_subnormal, dst_local, count)

    def Infinity(self, dst_local: LocalTensor | None = None, count: int | None = None) -> Number:
        """Positive infinity."""
        return self._delivered(self._special("Infinity", 0), dst_local, count)

    def NegativeInfinity(self, dst_local: LocalTensor | None = None, count: int | None = None) -> Number:
        """Negative infinity."""
        return self._delivered(-self._special("NegativeInfinity", 0), dst_local, count)

    def QuietNaN(self, dst_local: LocalTensor | None = None, count: int | None = None) -> Number:
        """A NaN whose top fraction bit is set."""
        return self._delivered(self._special("QuietNaN", 0.5), dst_local, count)

    def SignalingNaN(self, dst_local: LocalTensor | None = None, count: int | None = None) -> Number:
        """A NaN whose top fraction bit is clear."""
        return self._delivered(self._special("SignalingNaN", 0.25), dst_local, count)
