"""Vectors of lanes, with the undefined bits and the loads that each was computed from.

A `Vec` holds a NumPy array or an LLVM value. Operations on arrays alone are computed at once, so
the python engine runs the very code that the jit engine traces, and constants fold for free.

Operators follow the machine, not Python: integers wrap, `//` and `%` truncate, and a shift count is
taken modulo the width. Dividing an integer by zero, or the lowest one by -1, is for the caller to
rule out. A Python number or a one-lane `Vec` is broadcast. `Vec.word` values, one int64 lane, serve as
addresses and counters.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from typing import Any, TypeVar

import numpy as np

from regsim.codegen.emitter import Ref
from regsim.formats import BOOL, F32, S64, DType, signed, unsigned
from regsim.lanes import llvm_backend, numpy_backend, provenance
from regsim.lanes.numpy_backend import Array, storage
from regsim.lanes.provenance import Provenance

#: Every byte of fresh memory and registers: NaN as any float, -1 as an integer, all lanes as a mask.
POISON = 0xFF

Function = TypeVar("Function", bound=Callable[..., Any])


class Vec:
    """`undef` has a bit set for each undefined bit, and is None when all are known to be defined."""

    __slots__ = ("raw", "dtype", "lanes", "undef", "provenance", "flags")
    __array_ufunc__ = None

    def __init__(
        self, raw: Any, dtype: DType, lanes: int, undef: Vec | None = None, origin: Provenance | None = None
    ) -> None:
        self.raw, self.dtype, self.lanes, self.undef, self.provenance = raw, dtype, lanes, undef, origin
        #: The booleans that this vector is the 0 or 1 form of, if it was made so.
        self.flags: Vec | None = None

    @staticmethod
    def of(values: Any, dtype: DType | None = None) -> Vec:
        """A constant with one lane for each value."""
        array = np.array(values, dtype, ndmin=1)
        return Vec(array.view(storage(array.dtype)), array.dtype, array.size)

    @staticmethod
    def full(value: Any, dtype: DType, lanes: int = 1) -> Vec:
        """A constant with one value in all lanes. An integer keeps its low bits."""
        return _full(struct.pack("d", value) if isinstance(value, float) else value, dtype, lanes)

    @staticmethod
    def zeros(dtype: DType, lanes: int) -> Vec:
        return Vec(np.zeros(lanes, storage(dtype)), dtype, lanes)

    @staticmethod
    def iota(dtype: DType, lanes: int) -> Vec:
        return Vec(np.arange(lanes).astype(dtype), dtype, lanes)

    @staticmethod
    def poison(dtype: DType, lanes: int, tracked: bool) -> Vec:
        bits = Vec.full(-1, unsigned(dtype.itemsize), lanes)
        return bits.view(dtype).tracked(bits if tracked else None)

    @staticmethod
    def word(value: Vec | int) -> Vec:
        return value.astype(S64) if isinstance(value, Vec) else Vec.full(value, S64)

    @property
    def size(self) -> int:
        return self.lanes * self.dtype.itemsize

    @property
    def is_constant(self) -> bool:
        return type(self.raw) is not Ref

    @property
    def ref(self) -> Ref:
        return llvm_backend.constant(self.raw) if self.is_constant else self.raw

    @property
    def plain(self) -> Vec:
        """The bits alone, with nothing tracked."""
        return self if self.undef is None and self.provenance is None else Vec(self.raw, self.dtype, self.lanes)

    def tracked(self, undef: Vec | None, origin: Provenance | None = None) -> Vec:
        if undef is not None and undef.is_all(0):
            undef = None
        return Vec(self.raw, self.dtype, self.lanes, undef, origin)

    def is_all(self, value: int) -> bool:
        """Whether every lane is known, now, to be defined and equal to `value`."""
        if not self.is_constant or self.undef is not None:
            return False
        return not np.count_nonzero(self.raw != value if value else self.raw)

    def numpy(self) -> Array:
        return self.raw.view(self.dtype).copy()

    def undefined_lanes(self) -> Vec | None:
        """True where a lane has an undefined bit; None if none can."""
        if self.undef is None or self.dtype == BOOL:
            return self.undef
        return self.undef != 0

    def undefined_where(self, lanes: Vec | None) -> Vec:
        """The same vector with these lanes undefined as well."""
        if lanes is None:
            return self
        return self.tracked(_union(self.undef, _spread(lanes.plain, self.dtype)), self.provenance)

    def __repr__(self) -> str:
        return f"Vec({self.numpy() if self.is_constant else self.raw})"

    def __bool__(self) -> bool:
        if not self.is_constant or self.lanes != 1:
            raise TypeError("lanes have no truth value; use select, when or require")
        return bool(self.raw[0])

    def __int__(self) -> int:
        return int(self.raw[0])

    __hash__ = object.__hash__

    def _pair(self, other: Any) -> tuple[Vec, Vec]:
        if not isinstance(other, Vec):
            return self, Vec.full(other, self.dtype, self.lanes)
        if other.dtype != self.dtype:
            raise TypeError(f"lanes of {self.dtype} and {other.dtype} do not mix")
        lanes = max(self.lanes, other.lanes)
        return self.broadcast(lanes), other.broadcast(lanes)

    def _binary(self, operation: str, other: Any, reflected: bool = False) -> Vec:
        if storage(self.dtype) != self.dtype:
            raise TypeError(f"{self.dtype} is only stored; widen it to compute")
        a, b = self._pair(other)
        if reflected:
            a, b = b, a
        if a.dtype == BOOL and (shortcut := _boolean_shortcut(operation, a, b)) is not None:
            return shortcut
        backend, (x, y) = _backend(a, b)
        result = Vec(backend.binary(operation, a.dtype, x, y), a.dtype, a.lanes)
        if a.undef is not None or b.undef is not None:
            result = result.tracked(_undefined_bits(operation, a, b))
        result.provenance = provenance.join(a.provenance, b.provenance)
        return result

    def _compare(self, operation: str, other: Any, reflected: bool = False) -> Vec:
        a, b = self._pair(other)
        backend, raws = _backend(b, a) if reflected else _backend(a, b)
        return _derived(Vec(backend.compare(operation, a.dtype, *raws), BOOL, a.lanes), (a, b))

    def _unary(self, operation: str) -> Vec:
        backend, (x,) = _backend(self)
        return _derived(Vec(backend.unary(operation, self.dtype, x), self.dtype, self.lanes), (self,))

    # fmt: off
    def __add__(self, other: Any) -> Vec: return self._binary("add", other)
    def __radd__(self, other: Any) -> Vec: return self._binary("add", other, True)
    def __sub__(self, other: Any) -> Vec: return self._binary("sub", other)
    def __rsub__(self, other: Any) -> Vec: return self._binary("sub", other, True)
    def __mul__(self, other: Any) -> Vec: return self._binary("mul", other)
    def __rmul__(self, other: Any) -> Vec: return self._binary("mul", other, True)
    def __truediv__(self, other: Any) -> Vec: return self._binary("div", other)
    def __rtruediv__(self, other: Any) -> Vec: return self._binary("div", other, True)
    def __floordiv__(self, other: Any) -> Vec: return self._binary("div", other)
    def __rfloordiv__(self, other: Any) -> Vec: return self._binary("div", other, True)
    def __mod__(self, other: Any) -> Vec: return self._binary("rem", other)
    def __and__(self, other: Any) -> Vec: return self._binary("and", other)
    def __rand__(self, other: Any) -> Vec: return self._binary("and", other, True)
    def __or__(self, other: Any) -> Vec: return self._binary("or", other)
    def __ror__(self, other: Any) -> Vec: return self._binary("or", other, True)
    def __xor__(self, other: Any) -> Vec: return self._binary("xor", other)
    def __rxor__(self, other: Any) -> Vec: return self._binary("xor", other, True)
    def __lshift__(self, other: Any) -> Vec: return self._binary("shl", other)
    def __rlshift__(self, other: Any) -> Vec: return self._binary("shl", other, True)
    def __rshift__(self, other: Any) -> Vec: return self._binary("shr", other)
    def __rrshift__(self, other: Any) -> Vec: return self._binary("shr", other, True)
    def __invert__(self) -> Vec: return self._binary("xor", -1)
    def __eq__(self, other: Any) -> Vec: return self._compare("eq", other)  # type: ignore[override]
    def __ne__(self, other: Any) -> Vec: return self._compare("ne", other)  # type: ignore[override]
    def __lt__(self, other: Any) -> Vec: return self._compare("lt", other)
    def __le__(self, other: Any) -> Vec: return self._compare("le", other)
    def __gt__(self, other: Any) -> Vec: return self._compare("lt", other, True)
    def __ge__(self, other: Any) -> Vec: return self._compare("le", other, True)
    def sqrt(self) -> Vec: return self._unary("sqrt")
    def floor(self) -> Vec: return self._unary("floor")
    def ceil(self) -> Vec: return self._unary("ceil")
    def trunc(self) -> Vec: return self._unary("trunc")
    def rint(self) -> Vec: return self._unary("roundeven")
    def popcount(self) -> Vec: return self._unary("ctpop")
    def leading_zeros(self) -> Vec: return self._unary("ctlz")
    # fmt: on

    @property
    def bits(self) -> Vec:
        """The same lanes as unsigned integers."""
        return self.view(unsigned(self.dtype.itemsize))

    @property
    def _sign_bit(self) -> int:
        return 1 << 8 * self.dtype.itemsize - 1

    def __neg__(self) -> Vec:
        return 0 - self if self.dtype.kind in "iu" else (self.bits ^ self._sign_bit).view(self.dtype)

    def __abs__(self) -> Vec:
        if self.dtype.kind in "iu":
            return select(self < 0, -self, self)
        return (self.bits & self._sign_bit - 1).view(self.dtype)

    def astype(self, dtype: DType) -> Vec:
        """Converts each lane as C does. A float out of an integer's range gives any value."""
        if dtype == self.dtype:
            return self
        if dtype == BOOL:
            return self != 0
        backend, (x,) = _backend(self)
        result = Vec(backend.convert(x, self.dtype, dtype), dtype, self.lanes)
        if self.dtype.kind not in "iub" or dtype.kind not in "iu":
            return _derived(result, (self,))
        result.provenance = self.provenance
        if self.undef is not None:
            undef = self.undef if self.dtype == BOOL else self.undef.view(self.dtype)
            result.undef = undef.astype(dtype).bits
        if self.dtype == BOOL:
            result.flags = self
        return result

    def view(self, dtype: DType) -> Vec:
        """The same bits as other lanes. A boolean lane is one bit, lowest first."""
        if dtype == self.dtype:
            return self
        bits = self.lanes * (1 if self.dtype == BOOL else 8 * self.dtype.itemsize)
        lanes = bits // (1 if dtype == BOOL else 8 * dtype.itemsize)
        backend, (x,) = _backend(self)
        undef = None if self.undef is None else self.undef.view(_shadow_type(dtype))
        return Vec(backend.bitcast(x, dtype, lanes), dtype, lanes, undef, self.provenance)

    def shuffle(self, indices: Any, other: Vec | None = None) -> Vec:
        """Lane i of the result is lane `indices[i]` of this vector followed by `other`."""
        indices = np.asarray(indices, np.intp)
        backend, raws = _backend(self) if other is None else _backend(self, other)
        result = Vec(backend.shuffle(raws[0], raws[-1], indices), self.dtype, indices.size)
        if self.undef is not None or (other is not None and other.undef is not None):
            result.undef = _shadow(self).shuffle(indices, None if other is None else _shadow(other))
        result.provenance = provenance.shuffled(self.provenance, indices, self.lanes)
        if other is not None:
            moved = provenance.shuffled(other.provenance, indices - self.lanes, self.lanes)
            result.provenance = provenance.join(result.provenance, moved)
        return result

    def __getitem__(self, lanes: int | slice) -> Vec:
        return self.shuffle(np.atleast_1d(np.arange(self.lanes)[lanes]))

    def repeat(self, times: int) -> Vec:
        """Each lane `times` times in a row."""
        if times == 1:
            return self
        if self.is_constant and self.undef is None and self.provenance is None:
            return Vec(self.raw.repeat(times), self.dtype, self.lanes * times)
        if self.dtype == BOOL and times > 8 and times % 8 == 0:
            return self.repeat(8).repeat(times // 8)
        if self.dtype == BOOL and times in (2, 4, 8) and self.undef is None and self.provenance is None:
            # Widening and reinterpreting is a few instructions; LLVM shuffles booleans one by one.
            return select(self, Vec.full(-1, signed(times), self.lanes), 0).view(signed(1)) < 0
        return self.shuffle(np.arange(self.lanes).repeat(times))

    def broadcast(self, lanes: int) -> Vec:
        if lanes == self.lanes:
            return self
        if self.lanes != 1:
            raise TypeError(f"{self.lanes} lanes do not mix with {lanes}")
        return self.repeat(lanes) if self.is_constant else self.shuffle(np.zeros(lanes, np.intp))

    def take(self, indices: Vec) -> Vec:
        """Lane i of the result is lane `indices[i] % lanes`, for indices known only at run time."""
        backend, (x, at) = _backend(self, indices)
        undef = None if self.undef is None else self.undef.take(indices.plain)
        taken = Vec(
            backend.take(x, self.dtype, at), self.dtype, indices.lanes, undef, provenance.loose(self.provenance)
        )
        taken = taken.undefined_where(indices.undefined_lanes())
        return taken.tracked(taken.undef, provenance.join(taken.provenance, indices.provenance))

    def choose(self, a: Any, b: Any) -> Vec:
        return select(self, a, b)

    def any(self) -> Vec:
        """Whether any boolean or integer lane is not zero.

        Like `all`, `first_set` and `last_set`, this reads the bits as they are and tracks nothing.
        """
        backend, (x,) = _backend(self)
        return Vec(backend.any_set(x), BOOL, 1)

    def all(self) -> Vec:
        return ~(~self.plain).any()

    def first_set(self) -> Vec:
        """The lowest true lane, as a word; the number of lanes if there is none."""
        backend, (x,) = _backend(self)
        return Vec(backend.first_set(x), S64, 1)

    def last_set(self) -> Vec:
        """The highest true lane, as a word; -1 if there is none."""
        backend, (x,) = _backend(self)
        return Vec(backend.last_set(x), S64, 1)


@lru_cache(maxsize=4096)
def _full(value: Any, dtype: DType, lanes: int) -> Vec:
    # A float arrives as its bytes, so that the cache tells -0.0 from 0.0.
    if isinstance(value, bytes):
        value = struct.unpack("d", value)[0]
    if dtype.kind in "iu":
        bits = np.full(lanes, int(value) & (1 << 8 * dtype.itemsize) - 1, unsigned(dtype.itemsize))
        return Vec(bits.view(dtype), dtype, lanes)
    with np.errstate(all="ignore"):
        return Vec(np.full(lanes, value, dtype).view(storage(dtype)), dtype, lanes)


def _backend(*operands: Vec) -> tuple[Any, list[Any]]:
    for operand in operands:
        if type(operand.raw) is Ref:
            return llvm_backend, [each.ref for each in operands]
    return numpy_backend, [each.raw for each in operands]


def _boolean_shortcut(operation: str, a: Vec, b: Vec) -> Vec | None:
    """Keeps a mask the same object through trivial logic, which saves work in every later step."""
    if operation not in ("and", "or"):
        return None
    if a is b:
        return a
    neutral = operation == "and"
    for one, other in ((a, b), (b, a)):
        if one.provenance is None and one.is_all(neutral):
            return other
        if one.provenance is None and other.provenance is None and one.is_all(not neutral):
            return one
    return None


def _shadow_type(dtype: DType) -> DType:
    return BOOL if dtype == BOOL else unsigned(dtype.itemsize)


def _shadow(a: Vec) -> Vec:
    return Vec.full(0, _shadow_type(a.dtype), a.lanes) if a.undef is None else a.undef


def _spread(lanes: Vec, dtype: DType) -> Vec:
    return lanes if dtype == BOOL else select(lanes, Vec.full(-1, _shadow_type(dtype), lanes.lanes), 0)


def _union(a: Vec | None, b: Vec | None) -> Vec | None:
    if a is None or b is None or a is b:
        return b if a is None else a
    return a | b


def _undefined_bits(operation: str, a: Vec, b: Vec) -> Vec | None:
    if operation in ("and", "or"):
        # A defined 0 decides an AND, and a defined 1 an OR, whatever the other bit is.
        def undecided(side: Vec) -> Vec:
            bits = side.plain.view(_shadow_type(side.dtype))
            bits = bits if operation == "and" else ~bits
            return bits if side.undef is None else bits | side.undef

        return _union(*(None if x.undef is None else x.undef & undecided(y) for x, y in ((a, b), (b, a))))
    if operation in ("shl", "shr"):
        moved = None if a.undef is None else a.undef.view(a.dtype)._binary(operation, b.plain).bits
        return _union(moved, None if b.undef is None else _spread(b.undef != 0, a.dtype))
    return _union(a.undef, b.undef)


def _derived(result: Vec, operands: Sequence[Vec]) -> Vec:
    """Lane i of `result` depends on all of lane i of each operand."""
    origin, undef, lanes = None, None, None
    for operand in operands:
        origin = provenance.join(origin, operand.provenance)
        if operand.undef is not None and operand.undef.dtype == _shadow_type(result.dtype):
            undef = _union(undef, operand.undef.broadcast(result.lanes))
        elif (flags := operand.undefined_lanes()) is not None:
            lanes = _union(lanes, flags.broadcast(result.lanes))
    if origin is None and undef is None and lanes is None:
        return result
    return result.tracked(undef, origin).undefined_where(lanes)


def lanewise(function: Function) -> Function:
    """Marks a function whose lane i depends on lane i of every `Vec` argument, and on no other lane.

    Its body then runs on bare bits, and what is tracked passes to its result (or tuple of results) in
    one step. That is quicker, and right where following each bit trick would lose an undefined lane.
    """

    @wraps(function)
    def run(*arguments: Any, **options: Any) -> Any:
        operands = [each for each in arguments if isinstance(each, Vec)]
        result = function(*(each.plain if isinstance(each, Vec) else each for each in arguments), **options)
        if isinstance(result, tuple):
            return tuple(_derived(each, operands) for each in result)
        return _derived(result, operands)

    return run  # type: ignore[return-value]


def select(condition: Vec, a: Any, b: Any) -> Vec:
    """`a` where the condition holds, else `b`. The side not chosen spreads nothing. Two numbers give words."""
    if not isinstance(a, Vec) and not isinstance(b, Vec):
        a = Vec.word(a)
    a, b = a._pair(b) if isinstance(a, Vec) else b._pair(a)[::-1]
    lanes = max(a.lanes, condition.lanes)
    a, b = a.broadcast(lanes), b.broadcast(lanes)
    if condition.provenance is None and (condition.is_all(True) or condition.is_all(False)):
        return a if condition.raw[0] else b
    if condition.undef is not None or a.provenance or b.provenance or condition.is_constant:
        condition = condition.broadcast(lanes)
    backend, raws = _backend(condition, a, b)
    result, choice = Vec(backend.select(*raws), a.dtype, lanes), condition.plain
    if a.undef is not None or b.undef is not None:
        result = result.tracked(a.undef if a.undef is b.undef else select(choice, _shadow(a), _shadow(b)))
    result = result.undefined_where(condition.undef)
    chosen = provenance.restricted(a.provenance, choice)
    if b.provenance is not None:
        chosen = provenance.join(chosen, provenance.restricted(b.provenance, ~choice))
    result.provenance = provenance.join(chosen, condition.provenance)
    return result


def pick_word(condition: Any, a: Any, b: Any) -> Any:
    """One of two words, on either engine. For a bool it is that very object."""
    return (a if condition else b) if isinstance(condition, bool) else select(condition, Vec.word(a), Vec.word(b))


@lanewise
def fma(a: Vec, b: Any, c: Any) -> Vec:
    """`a * b + c` in float32, rounded once."""
    a, b = a._pair(b)
    a, c = a._pair(c)
    backend, raws = _backend(a, b.broadcast(a.lanes), c)
    return Vec(backend.fma(*raws), F32, a.lanes)


def concatenate(parts: Sequence[Vec]) -> Vec:
    """Joins equally long vectors, whose number is a power of two."""
    while len(parts) > 1:
        parts = [a.shuffle(np.arange(2 * a.lanes), b) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    return parts[0]


def minimum(a: Any, b: Any) -> Any:
    """The lesser of two numbers, words or vectors; `a` where they do not compare."""
    return _lesser(a, b) if isinstance(a, Vec) or isinstance(b, Vec) else min(a, b)


def maximum(a: Any, b: Any) -> Any:
    return _greater(a, b) if isinstance(a, Vec) or isinstance(b, Vec) else max(a, b)


@lanewise
def _lesser(a: Any, b: Any) -> Vec:
    return select(b < a, b, a)


@lanewise
def _greater(a: Any, b: Any) -> Vec:
    return select(b > a, b, a)
