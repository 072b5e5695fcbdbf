"""Python's integers in emitted code.

Each carries the interval that it is known to lie in. Within int64 it is an i64 and its arithmetic needs
no check; beyond, it is an i128. Past that only its low 64 bits are kept, with a flag that turns into a
fault if anything but those bits is ever asked for.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from regsim.codegen.emitter import Ref, emitter
from regsim.errors import KernelError, bad_operand
from regsim.formats import BOOL, F64, LIMITS, S64, U32, U64, DType
from regsim.lanes.control import require, run_if
from regsim.lanes.vector import Vec, maximum, select

LOWEST, INT64_MAX = LIMITS[S64]
#: Compiled code holds every int64 and every uint64.
HIGHEST = LIMITS[U64][1]
_INT128_MAX = (1 << 127) - 1
_SHORT_DIVIDEND, _SHORT_DIVISOR = (1 << 32) - 1, (1 << 31) - 1


def type_for(low: int, high: int) -> str:
    return "i64" if low >= LOWEST and high <= INT64_MAX else "i128"


def overflow_error() -> KernelError:
    return bad_operand(
        "an integer does not fit 64 bits", "where wrapping is meant, pass the result straight to rs.static_cast"
    )


def _either(a: Vec | None, b: Vec | None) -> Vec | None:
    return b if a is None else a if b is None else a | b


class Integer(NamedTuple):
    ref: Ref
    low: int
    high: int
    #: True at run time when only the low 64 bits are right.
    overflowed: Vec | None = None

    @staticmethod
    def constant(value: int) -> Integer:
        if abs(value) <= _INT128_MAX:
            return Integer(Ref(type_for(value, value), str(value)), value, value)
        return Integer(Ref("i128", str(value & HIGHEST)), LOWEST, HIGHEST, Vec.full(True, BOOL))

    @staticmethod
    def of_lane(lane: Vec) -> Integer:
        low, high = (0, 1) if lane.dtype == BOOL else LIMITS[lane.dtype]
        return Integer(emitter().cast("sext" if low else "zext", lane.ref, type_for(low, high)), low, high)

    def widened(self, type: str) -> Ref:
        if self.low == self.high and type == "i128":
            return Ref(type, str(self.low))
        return emitter().cast("sext" if type == "i128" else "trunc", self.ref, type)

    @property
    def word(self) -> Vec:
        """The low 64 bits."""
        if self.low == self.high and self.overflowed is None:
            return Vec.word(self.low)
        return Vec(self.widened("i64"), S64, 1)

    def assuming(self, low: int, high: int) -> Integer:
        """The same value, now that a check has shown it to lie in this range."""
        low, high = max(low, min(self.low, high)), min(high, max(self.high, low))
        return Integer(self.widened(type_for(low, high)), low, high)

    def _test(self, predicate: str, other: Integer) -> Vec:
        type = "i64" if self.ref.type == other.ref.type == "i64" else "i128"
        return Vec(emitter().value("i1", f"icmp {predicate} {self.widened(type)}, {other.widened(type).name}"), BOOL, 1)

    def less(self, other: Integer) -> Vec:
        if self.high < other.low or self.low >= other.high:
            return Vec.full(self.high < other.low, BOOL)
        return self._test("slt", other)

    def equal(self, other: Integer) -> Vec:
        if self.high < other.low or self.low > other.high:
            return Vec.full(False, BOOL)
        return self._test("eq", other)

    @property
    def negative(self) -> Vec:
        return self.less(ZERO)

    def within(self, low: int, high: int) -> Vec:
        inside = Integer.constant(low - 1).less(self) & self.less(Integer.constant(high + 1))
        return inside if self.overflowed is None else inside & ~self.overflowed

    def folded(self) -> Integer:
        """Back in the range that compiled code holds; a value outside it is flagged."""
        if self.low >= LOWEST and self.high <= HIGHEST:
            return self
        low_bits = Integer.of_lane(self.word.view(U64))
        fits = self.within(LOWEST, HIGHEST)
        low = max(min(self.low, 0), LOWEST)
        return Integer(choose(fits, self, low_bits).ref, low, HIGHEST, ~fits)

    def exact(self) -> Integer:
        """The whole value, for an operation that needs more than its low bits."""
        if self.overflowed is None and self.low >= LOWEST and self.high <= HIGHEST:
            return self
        require(self.within(LOWEST, HIGHEST), overflow_error)
        return self.assuming(LOWEST, HIGHEST)

    @property
    def magnitude(self) -> Vec:
        """The absolute value of an exact integer, as a uint64."""
        return select(self.negative, -self.word, self.word).view(U64)

    def to_float(self, dtype: DType) -> Vec:
        value = self.exact()
        if value.ref.type == "i64":
            return value.word.astype(dtype)
        rounded = value.magnitude.astype(dtype)
        return select(value.negative, -rounded, rounded)


ZERO, ONE = Integer.constant(0), Integer.constant(1)
_Pair = tuple[Integer, Integer]


def _emit(operation: str, a: Integer, b: Integer, low: int, high: int) -> Integer:
    type = type_for(min(low, a.low, b.low), max(high, a.high, b.high))
    ref = emitter().value(type, f"{operation} {a.widened(type)}, {b.widened(type).name}")
    return Integer(emitter().cast("trunc", ref, type_for(low, high)), low, high, _either(a.overflowed, b.overflowed))


def choose(condition: Vec, a: Integer, b: Integer) -> Integer:
    if condition.is_constant:
        return a if condition else b
    low, high = min(a.low, b.low), max(a.high, b.high)
    type = type_for(low, high)
    ref = emitter().value(type, f"select {condition.ref}, {a.widened(type)}, {b.widened(type)}")
    if a.overflowed is None and b.overflowed is None:
        return Integer(ref, low, high)
    flags = (Vec.full(False, BOOL) if each.overflowed is None else each.overflowed for each in (a, b))
    return Integer(ref, low, high, select(condition, *flags))


def _fits_128(*bounds: int) -> bool:
    return max(map(abs, bounds)) <= _INT128_MAX


def add(a: Integer, b: Integer) -> Integer:
    if not _fits_128(a.low + b.low, a.high + b.high):
        a, b = a.folded(), b.folded()
    return _emit("add nsw", a, b, a.low + b.low, a.high + b.high)


def subtract(a: Integer, b: Integer) -> Integer:
    if not _fits_128(a.low - b.high, a.high - b.low):
        a, b = a.folded(), b.folded()
    return _emit("sub nsw", a, b, a.low - b.high, a.high - b.low)


def _products(a: Integer, b: Integer) -> list[int]:
    return [x * y for x in (a.low, a.high) for y in (b.low, b.high)]


def multiply(a: Integer, b: Integer) -> Integer:
    if not _fits_128(*_products(a, b)):
        a, b = a.folded(), b.folded()
    corners = _products(a, b)
    if _fits_128(*corners):
        return _emit("mul nsw", a, b, min(corners), max(corners))
    # Only two factors beyond int64 can overflow 128 bits, and their product is out of range anyway.
    huge = ~a.within(LOWEST, INT64_MAX) & ~b.within(LOWEST, INT64_MAX)
    product = _emit("mul", a, b, -_INT128_MAX - 1, _INT128_MAX)
    return product._replace(overflowed=_either(product.overflowed, huge))


def _shift_count(count: Integer) -> Integer:
    count = count.exact()
    require(~count.negative, lambda: bad_operand("negative shift count"))
    return count.assuming(0, HIGHEST)


def _at_most(count: Integer, limit: int) -> Integer:
    return choose(count.within(0, limit), count, Integer.constant(limit)).assuming(0, limit)


def shift_left(a: Integer, count: Integer) -> Integer:
    a, count = a.folded(), _shift_count(count)
    short = _at_most(count, 63)
    corners = [value << places for value in (a.low, a.high) for places in (short.low, short.high)]
    shifted = _emit("shl", a, short, min(corners), max(corners))
    beyond = ZERO._replace(overflowed=~a.within(0, 0))
    return choose(count.within(0, 63), shifted, beyond)


def shift_right(a: Integer, count: Integer) -> Integer:
    a = a.exact()
    short = _at_most(_shift_count(count), 63 if a.ref.type == "i64" else 64)
    corners = [value >> places for value in (a.low, a.high) for places in (short.low, short.high)]
    return _emit("ashr", a, short, min(corners), max(corners))


def bitwise(operation: str, a: Integer, b: Integer) -> Integer:
    a, b = a.folded(), b.folded()
    masks = [each.high for each in (a, b) if each.low >= 0 and each.overflowed is None]
    if operation == "and" and masks:
        # The low bits are right even after an overflow, and they are all that a mask leaves.
        return _emit("and", a, b, 0, min(masks))._replace(overflowed=None)
    top = 1 << max(max(each.high, ~each.low, 0).bit_length() for each in (a, b))
    return _emit(operation, a, b, 0 if min(a.low, b.low) >= 0 else -top, top - 1)


def division_error() -> KernelError:
    return bad_operand("division by zero")


def _signed(magnitude: Vec, negative: Vec, high: int) -> Integer:
    positive = Integer.of_lane(magnitude).assuming(0, high)
    return positive if negative.is_all(False) else choose(negative, subtract(ZERO, positive), positive)


def is_known_at_entry(value: Integer) -> bool:
    out = emitter()
    with out.at_entry():
        return value.ref in out.parameters or any(line.startswith(f"{value.ref.name} = ") for line in out.block.lines)


def _divide_short(a: Integer, b: Integer) -> _Pair:
    """For a dividend of 32 bits and a positive divisor of 31."""
    a = a.assuming(0, _SHORT_DIVIDEND)
    if is_known_at_entry(b):
        # Rounded up, 2**63 / b errs by too little to change the whole part of its product with a.
        with emitter().at_entry():
            reciprocal = Integer.of_lane(INT64_MAX // maximum(b.word.view(U64), 1) + 1)
        product = _emit("mul", Integer.of_lane((a.word << 1).view(U64)), reciprocal, 0, _INT128_MAX)
        whole = _emit("lshr", product, Integer.constant(64), 0, _SHORT_DIVIDEND).word
    else:
        whole = (a.word.astype(U32) // b.word.astype(U32)).astype(S64)
    quotient, remainder = Integer.of_lane(whole), Integer.of_lane((a.word - whole * b.word).astype(U32))
    return quotient.assuming(0, a.high // max(b.low, 1)), remainder.assuming(0, max(min(a.high, b.high - 1), 0))


def _divide_any(a: Integer, b: Integer, floor: bool) -> _Pair:
    largest, divisor = max(-a.low, a.high), max(-b.low, b.high)
    opposed, x, y = a.negative ^ b.negative, a.magnitude, b.magnitude
    quotient = _signed(x // y, opposed, largest // max(b.low, 1))
    remainder = _signed(x % y, a.negative, min(largest, divisor - 1))
    if not floor or opposed.is_all(False):
        return quotient, remainder
    adjust = opposed & ~remainder.equal(ZERO)
    quotient = choose(adjust, subtract(quotient, ONE), quotient).assuming(-largest, largest)
    return quotient, choose(adjust, add(remainder, b), remainder).assuming(min(b.low + 1, 0), max(b.high - 1, 0))


def divide(a: Integer, b: Integer, floor: bool) -> _Pair:
    """The quotient and the remainder, rounding down as Python does or towards zero as C does."""
    a, b = a.exact(), b.exact()
    require(~b.equal(ZERO), division_error)
    if b.low == b.high == 0:
        return ZERO, ZERO
    if floor and b.low == b.high > 0 and b.low.bit_count() == 1:
        places = Integer.constant(b.low.bit_length() - 1)
        return shift_right(a, places), bitwise("and", a, Integer.constant(b.low - 1))
    if b.low == b.high:
        return _divide_any(a, b, floor)
    # Indices are seldom negative or long, whatever their type allows.
    short = a.within(0, _SHORT_DIVIDEND) & b.within(0, _SHORT_DIVISOR)
    if short.is_constant:
        return _divide_short(a, b) if short else _divide_any(a, b, floor)
    return _joined(short, lambda: _divide_short(a, b), lambda: _divide_any(a, b, floor))


def _joined(usual: Vec, special: Callable[[], _Pair], general: Callable[[], _Pair]) -> _Pair:
    """Branches to a special case, whose results lie in the ranges of the general one."""
    out = emitter()
    slots: list[Integer] = []

    def keep(results: _Pair) -> None:
        if not slots:
            slots.extend(each._replace(ref=out.slot(type_for(each.low, each.high))) for each in results)
        for slot, result in zip(slots, results, strict=True):
            out.store(slot.ref, result.widened(type_for(slot.low, slot.high)))

    run_if(~usual, lambda: keep(general()), lambda: keep(special()), likely=False)
    first, second = (slot._replace(ref=out.load(type_for(slot.low, slot.high), slot.ref)) for slot in slots)
    return first, second


def from_float(value: Vec) -> Integer:
    """`int(value)` of a float32 or float64 lane."""
    value = value.astype(F64)
    require(
        (value >= float(LOWEST)) & (value < float(HIGHEST)),
        lambda lane: bad_operand(f"{lane[0]} has no 64-bit integer value", "rs.static_cast saturates instead"),
        value,
    )
    return choose(value < 0, Integer.of_lane(value.astype(S64)), Integer.of_lane(value.astype(U64)))
