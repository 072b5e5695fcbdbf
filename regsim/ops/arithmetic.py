"""Element-wise arithmetic on integers, floats and complex numbers. A one-lane operand is broadcast."""

import operator
from collections.abc import Callable

from regsim.formats import BF16, BOOL, COMPLEX, F32, F64, LIMITS, S32, S64, U32, U64, DType, signed, unsigned
from regsim.lanes import floats, vector
from regsim.lanes.vector import Vec, lanewise, select
from regsim.ops import special
from regsim.ops.elementary import sqrt
from regsim.ops.packing import join_complex, split_complex
from regsim.ops.special import finished, is_integer, is_nan, is_negative, rounded
from regsim.state.ctrl import Ctrl

_IEEE = Ctrl(1 << 48)


def _integer(operation: Callable[..., Vec], operands: tuple[Vec, ...], ctrl: Ctrl) -> Vec:
    dtype = operands[0].dtype
    # 64-bit arithmetic is composed of instructions with carries, which never saturate.
    if not ctrl.saturates_integers or dtype.itemsize == 8:
        return operation(*operands)
    wide = U64 if dtype == U32 and operation is not operator.sub else S64
    exact, (low, high) = operation(*(each.astype(wide) for each in operands)), LIMITS[dtype]
    return vector.minimum(vector.maximum(exact, low), high).astype(dtype)


def _arithmetic(operation: Callable[[Vec, Vec], Vec], a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    if is_integer(a.dtype):
        return _integer(operation, (a, b), ctrl)
    if a.dtype in COMPLEX:
        pairs = zip(split_complex(a), split_complex(b), strict=True)
        return join_complex(*(_arithmetic(operation, x, y, ctrl) for x, y in pairs))
    # float32 has over twice the precision of the narrow floats, so rounding twice is harmless.
    return rounded(operation(floats.widen(a), floats.widen(b)), a.dtype, ctrl)


@lanewise
def add(a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    return _arithmetic(operator.add, a, b, ctrl)


@lanewise
def sub(a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    return _arithmetic(operator.sub, a, b, ctrl)


@lanewise
def mul(a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    if a.dtype not in COMPLEX:
        return _arithmetic(operator.mul, a, b, ctrl)
    (p, q), (r, s) = split_complex(a), split_complex(b)
    return join_complex(sub(mul(p, r, ctrl), mul(q, s, ctrl), ctrl), add(mul(q, r, ctrl), mul(p, s, ctrl), ctrl))


@lanewise
def div(a: Vec, b: Vec, ctrl: Ctrl, flush: bool = True) -> Vec:
    """Floats round correctly; `flush` zeroes subnormal operands and results. Integers truncate, and x/0 is all ones."""
    if is_integer(a.dtype):
        return _integer_quotient(a, b)
    if a.dtype in COMPLEX:
        return complex_quotient(a, b, Vec.full(True, BOOL), ctrl, flush)
    return rounded(special.operand(a, flush) / special.operand(b, flush), a.dtype, ctrl, flush)


def _integer_quotient(a: Vec, b: Vec) -> Vec:
    # The host traps on x/0 and MIN/-1, so neither divisor reaches it.
    negates = b == (-1 if a.dtype.kind == "i" else 0)
    divisor = select((b == 0) | negates, 1, b)
    if a.dtype.itemsize == 8:
        quotient = a // divisor
    else:
        # Hosts have no vector integer division; a float with bits to spare truncates to the same.
        real, whole = (F64, a.dtype) if a.dtype.itemsize == 4 else (F32, S32)
        quotient = (a.astype(real) / divisor.astype(real)).astype(whole).astype(a.dtype)
    return select(b == 0, -1, select(negates, -a, quotient))


@lanewise
def complex_quotient(a: Vec, b: Vec, active: Vec, ctrl: Ctrl, flush: bool) -> Vec:
    """Smith's method, which scales by the larger part of the divisor. Every step is rounded.

    The vendor's library compares the parts only in the active lanes, and scales the others by the imaginary part.
    """
    (p, q), (r, s) = split_complex(a), split_complex(b)
    by_real = (floats.widen(abs(r)) >= floats.widen(abs(s))) & active
    large, small = select(by_real, r, s), select(by_real, s, r)
    ratio = div(small, large, ctrl, flush)
    scale = reciprocal(add(large, mul(small, ratio, ctrl), ctrl), ctrl, flush)
    p_scaled, q_scaled = mul(p, ratio, ctrl), mul(q, ratio, ctrl)
    real = add(select(by_real, p, p_scaled), select(by_real, q_scaled, q), ctrl)
    imag = sub(select(by_real, q, q_scaled), select(by_real, p_scaled, p), ctrl)
    by_zero, zero = ((abs(r).bits | abs(s).bits) == 0) & active, Vec.zeros(r.dtype, 1)
    return join_complex(
        select(by_zero, div(p, zero, ctrl, flush), mul(real, scale, ctrl)),
        select(by_zero, div(q, zero, ctrl, flush), mul(imag, scale, ctrl)),
    )


def reciprocal(a: Vec, ctrl: Ctrl, flush: bool = True) -> Vec:
    return div(Vec.full(1.0, a.dtype), a, ctrl, flush)


def rsqrt(a: Vec, ctrl: Ctrl, flush: bool = True) -> Vec:
    """The reciprocal of the rounded root, as Ascend 950 composes it. Saturation applies to the result alone."""
    return finished(reciprocal(sqrt(a, _IEEE, flush), _IEEE, flush), ctrl)


def order_key(a: Vec) -> Vec:
    """Signed integers that sort as these floats do, with -0 below +0. On those integers it is its own inverse."""
    bits, top = a.view(signed(a.dtype.itemsize)), 8 * a.dtype.itemsize - 1
    return bits ^ (bits >> top & (1 << top) - 1)


def _extreme(a: Vec, b: Vec, ctrl: Ctrl, beats: Callable[[Vec, Vec], Vec]) -> Vec:
    if is_integer(a.dtype):
        return select(beats(b, a), b, a)
    if a.dtype == F32:
        tie = a.bits & b.bits if beats is operator.gt else a.bits | b.bits
        best = select(a == b, tie, select(beats(a, b), a, b).bits)
    else:
        best = select(beats(order_key(a), order_key(b)), a, b).bits
    result = select(is_nan(a) | is_nan(b), special.LAYOUTS[a.dtype].nan, best)
    return special.obeying_ctrl(result.view(a.dtype), ctrl)


@lanewise
def maximum(a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    """NaN propagates, and +0 is above -0."""
    return _extreme(a, b, ctrl, operator.gt)


@lanewise
def minimum(a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    return _extreme(a, b, ctrl, operator.lt)


@lanewise
def absolute(a: Vec, ctrl: Ctrl) -> Vec:
    """The lowest integer stays as it is. Complex lanes give their modulus, in the type of a part."""
    if a.dtype not in COMPLEX:
        return finished(abs(a), ctrl)
    real, imag = split_complex(a)
    return sqrt(add(mul(real, real, ctrl), mul(imag, imag, ctrl), ctrl), ctrl)


@lanewise
def neg(a: Vec, ctrl: Ctrl) -> Vec:
    return sub(Vec.zeros(a.dtype, 1), a, ctrl) if is_integer(a.dtype) else finished(-a, ctrl)


def abs_sub(a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    return absolute(sub(a, b, ctrl), ctrl)


@lanewise
def relu(a: Vec, ctrl: Ctrl) -> Vec:
    return maximum(a, Vec.zeros(a.dtype, 1), ctrl)


@lanewise
def leaky_relu(a: Vec, slope: Vec, ctrl: Ctrl) -> Vec:
    """Also Prelu. The sign bit decides, so +0 stays +0 for any slope."""
    x = floats.widen(a)
    return rounded(select(is_negative(x), x * floats.widen(slope), x), a.dtype, ctrl)


def _sum_to_odd(a: Vec, b: Vec) -> Vec:
    """The sum rounded to odd, so that a later rounding to fewer bits acts as the only one."""
    total = a + b
    part = total - a
    error = (a - (total - part)) + (b - part)
    inexact = abs(error) > 0.0
    overshot = inexact & (is_negative(error) ^ is_negative(total))
    bits = total.bits
    return (bits - overshot.astype(bits.dtype) | inexact.astype(bits.dtype)).view(total.dtype)


@lanewise
def fused_mul_add(a: Vec, b: Vec, c: Vec, ctrl: Ctrl) -> Vec:
    """`a * b + c`, rounded once to the type of `c`. That may be float32 for float16 factors."""
    if is_integer(c.dtype):
        return _integer(lambda x, y, z: x * y + z, (a, b, c), ctrl)
    x, y, z = map(floats.widen, (a, b, c))
    if c.dtype == F32:
        total = vector.fma(x, y, z)
    elif c.dtype == BF16:
        # The product of two bfloat16 can leave the range of float32.
        total = floats.to_odd_float32(_sum_to_odd(x.astype(F64) * y.astype(F64), z.astype(F64)))
    else:
        total = _sum_to_odd(x * y, z)
    return rounded(total, c.dtype, ctrl)


@lanewise
def mul_then_add(a: Vec, b: Vec, c: Vec, ctrl: Ctrl) -> Vec:
    """`a * b + c` with the product rounded to the type of `c` first, as on Atlas A2 and A3."""
    if a.dtype != c.dtype:
        a, b = floats.widen(a), floats.widen(b)
    return add(mul(a, b, ctrl), c, ctrl)


def _doubled(dtype: DType) -> DType:
    return (signed if dtype.kind == "i" else unsigned)(2 * dtype.itemsize)


@lanewise
def mull(a: Vec, b: Vec) -> tuple[Vec, Vec]:
    """The low and high halves of the full product of integers of up to 32 bits."""
    product = a.astype(_doubled(a.dtype)) * b.astype(_doubled(a.dtype))
    return product.astype(a.dtype), (product >> 8 * a.dtype.itemsize).astype(a.dtype)


@lanewise
def add_carry(a: Vec, b: Vec, carry: Vec | None = None) -> tuple[Vec, Vec]:
    """The wrapped sum and the boolean carry out of it. Pass the boolean carry in by position."""
    total = a.bits + b.bits
    carried = total < a.bits
    if carry is not None:
        total = total + carry.astype(total.dtype)
        carried = carried | (carry & (total == 0))
    return total.view(a.dtype), carried


def sub_carry(a: Vec, b: Vec, carry: Vec | None = None) -> tuple[Vec, Vec]:
    """`a + ~b + carry`, where a set carry means no borrow, both coming in and going out."""
    return add_carry(a, ~b, Vec.full(True, BOOL) if carry is None else carry)
