"""Python's arithmetic in C++. The range of each integer tells where C's types would give another result."""

import operator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from regsim.cpp.exporting import spelling
from regsim.cpp.exporting.spelling import element, holds
from regsim.cpp.exporting.values import (
    TRUTH,
    Address,
    Code,
    Integer,
    Known,
    LowBits,
    Rank,
    Real,
    Refusal,
    Type,
    Value,
    derived,
)
from regsim.formats import BOOL, F32, FLOATS, LIMITS, S32, S64, U32, U64, DType, type_name
from regsim.lanes.numbers import to_lane

_RANKS = {
    **dict.fromkeys("*/%", Rank.PRODUCT), **dict.fromkeys("+-", Rank.SUM), **dict.fromkeys("&|^", Rank.BITS),
    **dict.fromkeys(("<<", ">>"), Rank.SHIFT), **dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), Rank.COMPARISON),
}  # fmt: skip
_EXACT = {"+": operator.add, "-": operator.sub, "*": operator.mul, "<<": operator.lshift, ">>": operator.rshift}
#: The low bits of their results depend only on the low bits of their operands.
_RING = "+", "-", "*", "&", "|", "^", "<<"
_NO_DOUBLE = "this needs a Python float, and the chip has no double", "convert an operand with np.float32"


def is_number(value: Value) -> bool:
    if isinstance(value, Known):
        return (
            type(value.value) in (bool, int, float)
            or getattr(value.value, "dtype", 0) in (*LIMITS, *FLOATS, BOOL)
            and isinstance(value.value, np.generic)
        )
    return isinstance(value, Code) and isinstance(value.type, Integer | Real | LowBits)


def as_code(value: Value) -> Code:
    if isinstance(value, Code):
        return value
    if not isinstance(value, Known) or not is_number(value):
        raise Refusal(f"C++ needs a number or a pointer here, not {describe(value)}")
    number = value.value
    if type(number) is float:
        code = value.spelled() if value.spelled else spelling.real(number, F32)
        with np.errstate(all="ignore"):
            return replace(code, type=Real(F32, True, number == number != float(np.float32(number))))
    if isinstance(number, np.generic) and number.dtype in FLOATS:
        return spelling.real(number, number.dtype)
    if isinstance(number, np.generic) and number.dtype in (U32, U64):
        return replace(cast(spelling.integer(int(number)), number.dtype), type=Integer.of(number.dtype, True))
    return value.spelled() if value.spelled else spelling.integer(number)


def describe(value: Value) -> str:
    if isinstance(value, Known):
        return f"the {type(value.value).__name__} {value.value!r:.40}"
    return f"a {spelling.c_type(value.type)}" if isinstance(value, Code) else "a tuple, a list or a function"


def cast(code: Code, dtype: DType) -> Code:
    """`static_cast`, with no care for the range."""
    type = Real(dtype) if dtype in FLOATS else Integer.of(dtype)
    if isinstance(code.type, Integer) and isinstance(type, Integer) and holds(dtype, code.type.low, code.type.high):
        type = Integer(dtype, code.type.low, code.type.high)
    if getattr(code.type, "dtype", None) is dtype:
        return replace(code, type=type, wrapped=None)
    return derived(f"static_cast<{element(dtype)}>({code.text})", type, Rank.ATOM, code)


def converted(value: Value, dtype: DType, may_be_implicit: bool = False) -> Code:
    """As a store or `rs.static_cast` converts. An integer that keeps its value may be left for C++ to convert."""
    if dtype not in (*LIMITS, *FLOATS, BOOL):
        raise Refusal(f"the scalar unit has no {type_name(dtype)}")
    if isinstance(value, Known) and is_number(value):
        if dtype is BOOL:
            return spelling.integer(bool(value.value))
        if dtype in FLOATS:
            is_named = value.spelled and dtype is F32 and type(value.value) is float
            return replace(as_code(value), type=Real(F32)) if is_named else spelling.real(value.value, dtype)
        if (kept := to_lane(value.value, dtype).numpy()[0].item()) != value.value or type(value.value) is not int:
            value = Known(kept)
    code = as_code(value)
    if isinstance(code.type, Real) and code.type.is_rounded and dtype is not F32:
        raise Refusal(*_NO_DOUBLE)
    if not is_number(code) or (isinstance(code.type, LowBits) and dtype not in LIMITS):
        raise Refusal(f"{describe(code)} cannot become {type_name(dtype)}")
    if dtype is BOOL:
        return truth(code)
    if dtype in LIMITS:
        code = code.wrapped or code
        if may_be_implicit and isinstance(code.type, Integer) and holds(dtype, code.type.low, code.type.high):
            return code
    # Only float converts to and from the 16-bit floats.
    own = getattr(code.type, "dtype", U64)
    is_narrow = any(each in FLOATS and each is not F32 for each in (own, dtype))
    return cast(cast(code, F32) if is_narrow and own is not dtype else code, dtype)


def truth(code: Code) -> Code:
    if isinstance(code.type, Integer) and code.type.dtype is BOOL:
        return code
    if isinstance(code.type, Address):
        return derived(f"{code.within(Rank.SUM)} != nullptr", TRUTH, Rank.COMPARISON, code)
    return compared("!=", code, Known(0))


def _infix(symbol: str, a: Code, b: Code, type: Type) -> Code:
    """Bit operations and shifts get more brackets than they need, as people give them."""
    rank = _RANKS[symbol]
    least = Rank.PREFIX if rank in (Rank.BITS, Rank.SHIFT) else Rank.SHIFT if rank is Rank.COMPARISON else rank
    right = b.within(max(least, rank + 1))
    return derived(f"{a.within(least)} {symbol} {right}", type, rank, a, b)


def _usual(*dtypes: DType) -> DType:
    """The type that C computes in."""
    return max(
        (each if each.itemsize >= 4 else S32 for each in dtypes), key=lambda each: (each.itemsize, each.kind == "u")
    )


def _integer_type(code: Code) -> Integer:
    if not isinstance(code.type, Integer):
        spelling.c_type(code.type)
        raise Refusal(f"this needs an integer, not {describe(code)}")
    return code.type


def _alike(a: Code, b: Code, *bounds: int) -> tuple[Code, Code, DType]:
    """Casts as little as makes C compute in a type that holds both operands, and these bounds."""
    x, y = _integer_type(a), _integer_type(b)
    low, high = min(x.low, y.low, *bounds), max(x.high, y.high, *bounds)
    dtype = next((each for each in (_usual(x.dtype, y.dtype), S32, S64, U64) if holds(each, low, high)), None)
    if dtype is None:
        raise Refusal("no type of C++ holds both a uint64 and a negative number", "convert one with rs.static_cast")
    a, b = (each if _usual(own.dtype, dtype) is dtype else cast(each, dtype) for each, own in ((a, x), (b, y)))
    if _usual(_integer_type(a).dtype, _integer_type(b).dtype) is not dtype:
        a, b = (a, cast(b, dtype)) if x.low == x.high else (cast(a, dtype), b)
    return a, b, dtype


def _range(symbol: str, x: Integer, y: Integer) -> tuple[int, int]:
    if symbol in _EXACT:
        ends = (max(y.low, 0), min(max(y.high, 0), 64)) if symbol in ("<<", ">>") else (y.low, y.high)
        results = [_EXACT[symbol](*each) for each in product((x.low, x.high), ends)]
        return min(results), max(results)
    size = max(x.high, -x.low)
    if symbol == "/":
        return (x.low // max(y.high, 1), x.high // max(y.low, 1)) if min(x.low, y.low) >= 0 else (-size, size)
    if symbol == "%":
        size = min(size, max(y.high, -y.low, 1) - 1)
        return -size * (x.low < 0), size
    if symbol == "&" and max(x.low, y.low) >= 0:
        return 0, min(each.high for each in (x, y) if each.low >= 0)
    bits = max(each.bit_length() for each in (x.high, y.high, ~min(x.low, -1), ~min(y.low, -1)))
    return -(1 << bits) * (min(x.low, y.low) < 0), (1 << bits) - 1


def _in_type(symbol: str, a: Code, b: Code, dtype: DType) -> Code:
    """As NumPy's unsigned types compute."""
    a, b = converted(a, dtype), b if symbol in ("<<", ">>") else converted(b, dtype, True)
    return _infix(symbol, a, b, Integer.of(dtype, True))


def of_integers(symbol: str, a: Code, b: Code) -> Code:
    """`/` and `%` are C's."""
    typed = [each.type.dtype for each in (a, b) if isinstance(each.type, Integer) and each.type.wraps]
    if typed:
        return _in_type(symbol, a, b, _usual(*typed))
    wrapped = _in_type(symbol, a, b, U64) if symbol in _RING else None
    if wrapped and symbol == "&" and any(each.wrapped for each in (a, b)):
        for mask in (
            each.type for each in (a, b) if isinstance(each.type, Integer) and each.type.low >= 0 and not each.wrapped
        ):
            return replace(wrapped, type=Integer(U64, 0, mask.high))
    if wrapped and LowBits() in (a.type, b.type):
        return replace(wrapped, type=LowBits(), wrapped=wrapped)
    x, y = _integer_type(a), _integer_type(b)
    exact = low, high = _range(symbol, x, y)
    is_unsigned = max(x.high, y.high) > LIMITS[S64][1]
    if wrapped and is_unsigned and min(low, x.low, y.low) < 0:
        return replace(wrapped, type=LowBits(), wrapped=wrapped)
    limits = LIMITS[U64 if is_unsigned else S64]
    low, high = min(max(low, limits[0]), limits[1]), max(min(high, limits[1]), limits[0])
    overflows = a.wrapped or b.wrapped or (exact != (low, high) and symbol in ("*", "<<"))
    if symbol in ("<<", ">>"):
        dtype = next(
            each
            for each in (_usual(x.dtype), S64, U64)
            if holds(each, min(low, x.low), max(high, x.high))
            and y.high < 8 * each.itemsize
            or each is S64
            and not is_unsigned
            or each is U64
        )
        a = a if _usual(x.dtype) is dtype else cast(a, dtype)
    else:
        a, b, dtype = _alike(a, b, low, high)
    is_truth = symbol in "&|^" and x.dtype is y.dtype is BOOL
    result = _infix(symbol, a, b, Integer(dtype, low, high))
    return cast(result, BOOL) if is_truth else replace(result, wrapped=wrapped if overflows else None)


def _sample(code: Code) -> Any:
    if isinstance(code.type, Real):
        return 1.0 if code.type.is_python else code.type.dtype.type(1)
    return 1


def _real_operands(a: Value, b: Value) -> tuple[Code, Code, Real]:
    """Both as float, after rounding to the type that NumPy would compute in."""
    codes = as_code(a), as_code(b)
    result = _sample(codes[0]) / _sample(codes[1])
    if type(result) is float and any(getattr(each.type, "is_rounded", False) for each in codes):
        raise Refusal(*_NO_DOUBLE)
    type_ = Real(F32, True, True) if type(result) is float else Real(result.dtype)

    def operand(value: Value) -> Code:
        if isinstance(value, Known) and type_.dtype is not F32:
            return spelling.real(to_lane(value.value, type_.dtype).numpy()[0], F32)
        return cast(converted(value, type_.dtype), F32)

    return operand(a), operand(b), type_


def of_reals(symbol: str, a: Value, b: Value) -> Code:
    """A 16-bit float is computed in float and rounded, which gives the same bits."""
    if symbol not in ("+", "-", "*", "/"):
        raise Refusal(f"C++ has no {symbol} of floats", "write it with / and a conversion to an integer")
    left, right, type_ = _real_operands(a, b)
    return replace(cast(_infix(symbol, left, right, Real(F32)), type_.dtype), type=type_)


def compared(symbol: str, a: Value, b: Value) -> Code:
    left, right = as_code(a), as_code(b)
    if isinstance(left.type, Real) or isinstance(right.type, Real):
        left, right, _ = _real_operands(a, b)
    elif not (isinstance(left.type, Address) and left.type == right.type):
        left, right, _ = _alike(left, right)
    return _infix(symbol, left, right, TRUTH)


def moved(symbol: str, pointer: Code, other: Code) -> Code:
    assert isinstance(pointer.type, Address)
    if symbol == "-" and other.type == pointer.type:
        return _infix(symbol, pointer, other, Integer.of(S64))
    if symbol not in ("+", "-") or pointer.type.inner:
        raise Refusal(f"C++ has no {symbol} for {'an array of rows' if pointer.type.inner else 'a pointer'}")
    _integer_type(other)
    return _infix(symbol, pointer, other, pointer.type)


def prefixed(symbol: str, code: Code) -> Code:
    type_ = code.type
    if isinstance(type_, Real) and symbol == "-":
        return replace(
            cast(derived(f"-{cast(code, F32).within(Rank.ATOM)}", Real(F32), Rank.PREFIX, code), type_.dtype),
            type=type_,
        )
    if code.wrapped or _integer_type(code).wraps or _integer_type(code).high > LIMITS[S64][1]:
        return of_integers("-", spelling.integer(-(symbol == "~")), code)
    type_, shift = _integer_type(code), symbol == "~"
    low, high = -type_.high - shift, min(-type_.low - shift, LIMITS[S64][1])
    dtype = S32 if holds(S32, min(low, type_.low), max(high, type_.high)) else S64
    operand = code if _usual(type_.dtype) is dtype else cast(code, dtype)
    return derived(symbol + operand.within(Rank.ATOM), Integer(dtype, low, high), Rank.PREFIX, code)


def joined(x: Type, y: Type) -> Type:
    """The type of what is one of two things."""
    if isinstance(x, Integer) and isinstance(y, Integer):
        if x.wraps or y.wraps:
            return x if x.wraps else y
        low, high = min(x.low, y.low), max(x.high, y.high)
        if fitting := [each for each in (x.dtype, y.dtype, S32, U32, S64, U64) if holds(each, low, high)]:
            return Integer(
                fitting[0]
                if BOOL not in (x.dtype, y.dtype) or x.dtype is y.dtype
                else next(each for each in fitting if each is not BOOL),
                low,
                high,
            )
    if isinstance(x, Real) and isinstance(y, Real) and (x.dtype, x.is_python) == (y.dtype, y.is_python):
        return x if x.is_rounded else y
    if x != y:
        names = f"{spelling.c_type(x)} or {spelling.c_type(y)}"
        raise Refusal(f"this is {names} by the path taken, and C++ needs one type", "convert with rs.static_cast")
    return x


def fitted(value: Value, type_: Type) -> Code:
    """For a place of that type."""
    if isinstance(type_, Integer | Real):
        if getattr(code := as_code(value), "wrapped", None) and not getattr(type_, "wraps", False):
            spelling.c_type(code.type)
            value = replace(code, wrapped=None)
        return converted(value, type_.dtype, True)
    return as_code(value)


def united(values: list[Value]) -> tuple[list[Code], Type]:
    """Python's numbers take the type of the floats among them."""
    codes = [as_code(each) for each in values]
    reals = [each.type for each in codes if isinstance(each.type, Real)]
    type_: Type = min(reals, key=lambda each: each.is_python) if reals else codes[0].type
    for value, code in zip(values, codes, strict=True):
        is_literal = (
            isinstance(value, Known)
            and isinstance(type_, Real)
            and (not isinstance(code.type, Real) or code.type.is_python != type_.is_python)
        )
        type_ = type_ if is_literal else joined(type_, code.type)
    return [fitted(each, type_) for each in values], type_


def chosen(condition: Code, first: Value, second: Value) -> Code:
    (a, b), type_ = united([first, second])
    if isinstance(type_, Integer) and type_.dtype is not BOOL:
        a, b, dtype = _alike(a, b)
        type_ = replace(type_, dtype=dtype)
    text = f"{condition.within(Rank.OR)} ? {a.within(Rank.OR)} : {b.text}"
    return derived(text, type_, Rank.CHOICE, condition, a, b)
