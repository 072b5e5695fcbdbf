"""Numbers whose value is known only when compiled code runs, with the operators of plain Python.

The type of a result is found by applying the operator to sample values, so the promotion rules are
those of the Python and NumPy at hand.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable
from functools import cache, reduce
from typing import Any

import numpy as np

from regsim.errors import CompileError, bad_operand
from regsim.formats import BF16, BOOL, F16, F32, F64, LIMITS, U16, U32, DType
from regsim.lanes import floats
from regsim.lanes.control import require
from regsim.lanes.numbers import integers
from regsim.lanes.numbers.integers import Integer
from regsim.lanes.vector import Vec, select

#: What would have to be fixed for a value to be known at compile time; None if nothing would do.
Origins = frozenset[Hashable] | None

_EXACT_IN_FLOAT64 = 1 << 53


class NeededAtCompileTime(Exception):
    """Asks the compiler to start again with these captured numbers fixed, or these loops unrolled."""

    def __init__(self, origins: Origins, use: str, fix: str = "use a constant, an argument or a global") -> None:
        self.origins, self.use, self.fix = origins, use, fix


def is_number(value: object) -> bool:
    if isinstance(value, np.generic):
        return value.dtype.kind in "iub" or value.dtype == F64 or value.dtype in (F32, *floats.MINIFLOATS)
    return type(value) in (int, float, bool)


@cache
def _dtype(kind: type) -> DType:
    return np.dtype(kind)


@cache
def _result_kind(operation: Callable[..., Any], *kinds: type) -> type:
    try:
        result = operation(*(kind(1) for kind in kinds))
    except (TypeError, ValueError):
        result = None
    if not is_number(result):
        raise CompileError(f"{operation.__name__} does not take {' and '.join(kind.__name__ for kind in kinds)}")
    return type(result)


def _rounded(value: Vec, dtype: DType) -> Vec:
    """A float32 or float64 lane in another float type, as NumPy converts it."""
    if dtype in (F32, F64):
        return value.astype(dtype)
    single = floats.to_odd_float32(value) if value.dtype == F64 and dtype == F16 else value.astype(F32)
    result = floats.narrow(single, dtype)
    if dtype not in (F16, BF16):
        return result
    sign = single.bits >> 16 & 0x8000
    nan = sign | (0x7FC0 if dtype == BF16 else 0x7E00 | single.bits >> 13 & 0x3FF)
    return select(single != single, nan.view(U32).astype(U16).view(dtype), result)


def computable(lane: Vec) -> Vec:
    return lane if lane.dtype == F64 else floats.widen(lane)


class Scalar:
    """`kind` is the Python type that the value has in the python engine; `held` is an `Integer` or one lane.

    In a SIMT function, `mark` is a word that is not 0 while the value is undefined. It is None if it never is.
    """

    __slots__ = ("kind", "held", "origins", "mark")
    __array_ufunc__ = None

    def __init__(self, kind: type, held: Any, origins: Origins = None, mark: Vec | None = None) -> None:
        self.kind, self.held, self.origins, self.mark = kind, held, origins, mark

    @staticmethod
    def of(value: Any) -> Scalar:
        if isinstance(value, Scalar):
            return value
        if isinstance(value, int) and not isinstance(value, bool):
            return Scalar(int, Integer.constant(int(value)), frozenset())
        held = Integer.constant(int(value)) if isinstance(value, np.integer) else Vec.of(value)
        return Scalar(type(value), held, frozenset())

    @property
    def is_integer(self) -> bool:
        return isinstance(self.held, Integer) or self.held.dtype == BOOL

    @property
    def integer(self) -> Integer:
        return self.held if isinstance(self.held, Integer) else Integer.of_lane(self.held)

    def truth(self) -> Vec:
        if isinstance(self.held, Integer):
            return ~self.held.exact().equal(integers.ZERO)
        return self.held if self.held.dtype == BOOL else self.as_float(float) != 0

    def as_float(self, kind: type) -> Vec:
        """The value after conversion to a float type, in float32 or float64."""
        dtype = _dtype(kind)
        if self.is_integer:
            value = self.integer.to_float(F64)
        elif self.held.dtype in (F32, F64, *floats.MINIFLOATS):
            value = computable(self.held)
        else:
            raise CompileError(f"a {self.kind.__name__} scalar can be copied, but not computed with")
        return value if self.kind is kind else computable(_rounded(value, dtype))

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        kind = self.kind
        if not isinstance(self.held, Integer):
            return (lambda lane: kind(lane) if isinstance(lane, int) else _unboxed(kind, lane[0])), (self.held,)
        value = self.held
        upper = integers.shift_right(value.folded()._replace(overflowed=None), Integer.constant(64))
        fits = value.within(integers.LOWEST, integers.HIGHEST)

        def rebuild(low: int, high: int, fits: bool) -> Any:
            return kind(high << 64 | low & integers.HIGHEST) if fits else TooLarge()

        return rebuild, (value.word, upper.word, fits)

    def __repr__(self) -> str:
        return f"<a run-time {self.kind.__name__}>"

    def __bool__(self) -> bool:
        raise NeededAtCompileTime(self.origins, "this condition")

    def __index__(self) -> int:
        fix = "use a constant, an argument or a global; for a table with a run-time index, use UB or simt.local"
        raise NeededAtCompileTime(self.origins, "this number", fix)

    __float__ = __hash__ = __index__

    # fmt: off
    def __add__(self, other: Any) -> Scalar: return apply(operator.add, self, other)
    def __radd__(self, other: Any) -> Scalar: return apply(operator.add, other, self)
    def __sub__(self, other: Any) -> Scalar: return apply(operator.sub, self, other)
    def __rsub__(self, other: Any) -> Scalar: return apply(operator.sub, other, self)
    def __mul__(self, other: Any) -> Scalar: return apply(operator.mul, self, other)
    def __rmul__(self, other: Any) -> Scalar: return apply(operator.mul, other, self)
    def __truediv__(self, other: Any) -> Scalar: return apply(operator.truediv, self, other)
    def __rtruediv__(self, other: Any) -> Scalar: return apply(operator.truediv, other, self)
    def __floordiv__(self, other: Any) -> Scalar: return apply(operator.floordiv, self, other)
    def __rfloordiv__(self, other: Any) -> Scalar: return apply(operator.floordiv, other, self)
    def __mod__(self, other: Any) -> Scalar: return apply(operator.mod, self, other)
    def __rmod__(self, other: Any) -> Scalar: return apply(operator.mod, other, self)
    def __and__(self, other: Any) -> Scalar: return apply(operator.and_, self, other)
    def __rand__(self, other: Any) -> Scalar: return apply(operator.and_, other, self)
    def __or__(self, other: Any) -> Scalar: return apply(operator.or_, self, other)
    def __ror__(self, other: Any) -> Scalar: return apply(operator.or_, other, self)
    def __xor__(self, other: Any) -> Scalar: return apply(operator.xor, self, other)
    def __rxor__(self, other: Any) -> Scalar: return apply(operator.xor, other, self)
    def __lshift__(self, other: Any) -> Scalar: return apply(operator.lshift, self, other)
    def __rlshift__(self, other: Any) -> Scalar: return apply(operator.lshift, other, self)
    def __rshift__(self, other: Any) -> Scalar: return apply(operator.rshift, self, other)
    def __rrshift__(self, other: Any) -> Scalar: return apply(operator.rshift, other, self)
    def __pow__(self, other: Any) -> Scalar: return _power(self, other)
    def __rpow__(self, other: Any) -> Scalar: return _power(other, self)
    def __eq__(self, other: Any) -> Scalar: return compare(operator.eq, self, other)  # type: ignore[override]
    def __ne__(self, other: Any) -> Scalar: return compare(operator.ne, self, other)  # type: ignore[override]
    def __lt__(self, other: Any) -> Scalar: return compare(operator.lt, self, other)
    def __le__(self, other: Any) -> Scalar: return compare(operator.le, self, other)
    def __gt__(self, other: Any) -> Scalar: return compare(operator.gt, self, other)
    def __ge__(self, other: Any) -> Scalar: return compare(operator.ge, self, other)
    def __neg__(self) -> Scalar: return _unary(operator.neg, self)
    def __pos__(self) -> Scalar: return _unary(operator.pos, self)
    def __abs__(self) -> Scalar: return _unary(operator.abs, self)
    def __invert__(self) -> Scalar: return _unary(operator.invert, self)
    def __divmod__(self, other: Any) -> tuple[Scalar, Scalar]: return self // other, self % other
    def __rdivmod__(self, other: Any) -> tuple[Scalar, Scalar]: return other // self, other % self
    # fmt: on


class TooLarge:
    """Stands in a message for an integer that has overflowed."""

    def __format__(self, specification: str) -> str:
        return "an integer beyond 64 bits"

    def __repr__(self) -> str:
        return format(self)


def _unboxed(kind: type, value: np.generic) -> Any:
    return float(value) if kind is float else value


def kind_of(value: object) -> type:
    """The Python type that a value has, or that it stands for in compiled code."""
    return value.kind if isinstance(value, Scalar) else type(value)


def is_marked(value: object) -> bool:
    return isinstance(value, Scalar) and value.mark is not None


def mark_of(value: object) -> Vec:
    return value.mark if isinstance(value, Scalar) and value.mark is not None else Vec.word(0)


def origins_of(*values: Any) -> Origins:
    found: frozenset[Hashable] = frozenset()
    for value in values:
        if isinstance(value, Scalar):
            if value.origins is None:
                return None
            found |= value.origins
    return found


def _is_operand(value: object) -> bool:
    return isinstance(value, Scalar | int) or is_number(value)


def typed_integer(kind: type, value: Integer, origins: Origins) -> Scalar:
    if kind is not int:
        low, high = LIMITS[_dtype(kind)]
        fix = "NumPy's integers would wrap here; convert them with int()"
        require(value.within(low, high), lambda: bad_operand(f"an integer overflows {kind.__name__}", fix))
        value = value.assuming(low, high)
    return Scalar(kind, value, origins)


_ON_INTEGERS: dict[Any, Callable[[Integer, Integer], Integer]] = {
    operator.add: integers.add,
    operator.sub: integers.subtract,
    operator.mul: integers.multiply,
    operator.floordiv: lambda a, b: integers.divide(a, b, floor=True)[0],
    operator.mod: lambda a, b: integers.divide(a, b, floor=True)[1],
    operator.and_: lambda a, b: integers.bitwise("and", a, b),
    operator.or_: lambda a, b: integers.bitwise("or", a, b),
    operator.xor: lambda a, b: integers.bitwise("xor", a, b),
    operator.lshift: integers.shift_left,
    operator.rshift: integers.shift_right,
}
# NumPy's booleans add and multiply as logic.
_ON_BOOLEANS = {operator.add: operator.or_, operator.mul: operator.and_}


def _with_sign_of(magnitude: Vec, sign: Vec) -> Vec:
    return (abs(magnitude).bits | sign.bits ^ abs(sign).bits).view(magnitude.dtype)


def _float_divmod(a: Vec, b: Vec) -> tuple[Vec, Vec]:
    """Python's and NumPy's flooring division of floats."""
    rest, zero = a % b, Vec.zeros(a.dtype, 1)
    wrong_sign = (rest != 0) & ((b < 0) ^ (rest < 0))
    quotient = (a - rest) / b
    quotient = select(wrong_sign, quotient - 1, quotient)
    floored = select(quotient - quotient.floor() > 0.5, quotient.floor() + 1, quotient.floor())
    floored = select(b == 0, a / b, select(quotient != 0, floored, _with_sign_of(zero, a / b)))
    return floored, select(rest != 0, select(wrong_sign, rest + b, rest), _with_sign_of(zero, b))


def _require_exact_float(value: Scalar, unless: Vec | None = None) -> None:
    exact = value.integer.within(-_EXACT_IN_FLOAT64, _EXACT_IN_FLOAT64)
    message = "an integer beyond 2**53 has no exact float; convert it with float() first"
    require(exact if unless is None else exact | unless, lambda: bad_operand(message))


def _integer_result(kind: type, operation: Callable[[Integer, Integer], Integer], a: Scalar, b: Scalar) -> Scalar:
    """uint32 and uint64 wrap, as in both NumPy and C. For the other types those two differ."""
    if kind not in (np.uint32, np.uint64):
        return typed_integer(kind, operation(a.integer, b.integer), origins_of(a, b))
    x, y = (typed_integer(kind, each.integer, None).held for each in (a, b))
    return Scalar(kind, Integer.of_lane(operation(x, y).word.astype(_dtype(kind))), origins_of(a, b))


def apply(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Scalar:
    if not (_is_operand(left) and _is_operand(right)):
        return NotImplemented
    a, b = Scalar.of(left), Scalar.of(right)
    kind, origins = _result_kind(operation, a.kind, b.kind), origins_of(a, b)
    if _dtype(kind) == BOOL:
        return Scalar(kind, _ON_BOOLEANS.get(operation, operation)(a.held, b.held), origins)
    if _dtype(kind).kind in "iu":
        return _integer_result(kind, _ON_INTEGERS[operation], a, b)
    x, y = a.as_float(kind), b.as_float(kind)
    if kind is float and operation in (operator.truediv, operator.floordiv, operator.mod):
        require(y != 0, integers.division_error)
        for each in (a, b) if a.is_integer and b.is_integer else ():
            _require_exact_float(each)
    if operation in (operator.floordiv, operator.mod):
        result = _float_divmod(x, y)[operation is operator.mod]
    else:
        result = operation(x, y)
    return Scalar(kind, _rounded(result, _dtype(kind)), origins)


def compare(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Scalar:
    if not (_is_operand(left) and _is_operand(right)):
        return NotImplemented
    a, b = Scalar.of(left), Scalar.of(right)
    kind = _result_kind(operation, a.kind, b.kind)
    if a.is_integer and b.is_integer:
        x, y = a.integer.exact(), b.integer.exact()
        if operation in (operator.eq, operator.ne):
            flag = x.equal(y)
        else:
            flag = x.less(y) if operation in (operator.lt, operator.ge) else y.less(x)
        return Scalar(kind, ~flag if operation in (operator.ne, operator.le, operator.ge) else flag, origins_of(a, b))
    common = _result_kind(operator.add, a.kind, b.kind)
    u, v = a.as_float(common), b.as_float(common)
    for each in (a, b):
        if common is float and each.is_integer:
            _require_exact_float(each, unless=u != v)
    return Scalar(kind, operation(u, v), origins_of(a, b))


def _unary(operation: Callable[[Any], Any], a: Scalar) -> Scalar:
    kind = _result_kind(operation, int if a.kind is bool else a.kind)
    if operation is operator.invert and kind is np.bool_:
        return Scalar(kind, ~a.held, a.origins)
    if kind is np.bool_ or not a.is_integer:
        a.as_float(float)
        return a if operation is operator.pos or kind is np.bool_ else Scalar(kind, operation(a.held), a.origins)
    value = a.integer
    if operation is operator.invert and _dtype(kind).kind == "u":
        value = integers.subtract(Integer.constant(LIMITS[_dtype(kind)][1]), value)
    elif operation is operator.abs:
        value = value.exact()
        value = Integer.of_lane(value.magnitude).assuming(0, max(-value.low, value.high))
    elif operation is not operator.pos:
        value = integers.subtract(Integer.constant(-(operation is operator.invert)), value)
    return typed_integer(kind, value, a.origins)


def _power(base: Any, exponent: Any) -> Scalar:
    if type(base) is int and base == 2 and exponent.kind is int:
        fix = "write 1 / 2**n, or use simt.exp2f"
        require(exponent >= 0, lambda: bad_operand("compiled code has no negative power of an integer", fix))
        return 1 << exponent
    # A square is rounded once; a higher power of a float would depend on the host's pow().
    if type(exponent) is int and (exponent == 2 or (base.kind is int and 1 <= exponent <= 64)):
        return reduce(operator.mul, [base] * exponent)
    raise NeededAtCompileTime(origins_of(exponent) or origins_of(base, exponent), "this power", "use simt.powf")


def choose(condition: Vec, a: Scalar, b: Scalar, origins: Origins) -> Scalar:
    """One of two scalars of the same kind."""
    pick = integers.choose if isinstance(a.held, Integer) else select
    mark = None if a.mark is None and b.mark is None else select(condition, mark_of(a), mark_of(b))
    return Scalar(a.kind, pick(condition, a.held, b.held), origins, mark)


def converted(kind: type, value: Scalar) -> Scalar:
    """`kind(value)`, for Python's and NumPy's number types."""
    dtype = _dtype(kind)
    if dtype == BOOL:
        return Scalar(kind, value.truth(), value.origins)
    if dtype.kind in "iu":
        whole = value.integer if value.is_integer else integers.from_float(value.as_float(float))
        return typed_integer(kind, whole, value.origins)
    return value if value.kind is kind else Scalar(kind, _rounded(value.as_float(kind), dtype), value.origins)
