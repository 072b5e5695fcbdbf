"""Integer functions. An operand keeps the low bits that its C type holds.

Python's integers have no width, so where C overloads a function by width, `dtype` chooses.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from regsim.errors import KernelError, bad_operand
from regsim.formats import S32, S64, U32, U64, DType, TypeLike, require_type, scalar_type
from regsim.isa import ANYWHERE, QUERY, Within, instruction
from regsim.lanes.control import as_flag, require
from regsim.lanes.numbers import assuming, in_range
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.simt.operands import integer, scalar
from regsim.simt.prototypes import declare, of_2_ints, of_3_ints

__all__ = [
    "__clz", "__popc", "__ffs", "__brev", "__byte_perm", "__mulhi", "__umulhi", "__mul64hi", "__umul64hi", "MulHi",
    "__mul_i32toi64", "__mul24", "__umul24", "__sad", "__usad", "__rhadd", "__uhadd", "__urhadd", "umax", "umin",
    "llmax", "llmin", "ullmax", "ullmin", "llabs", "GetUintDivMagicAndShift", "UintDiv", "labs",
]  # fmt: skip


def _width(dtype: TypeLike, name: str, allowed: tuple[DType, ...] = (S32, U32, S64, U64)) -> DType:
    chosen = scalar_type(dtype)
    require_type(name, chosen, allowed)
    return chosen


def _bits(x: int, dtype: TypeLike | None, name: str) -> Vec:
    """With no `dtype`, a value must fit 32 bits, so that none is dropped unnoticed."""
    if dtype is None:
        in_range(x, -(1 << 31), (1 << 32) - 1, f"the operand of {name}, which has no dtype=np.uint64,")
    return integer(x, U32 if dtype is None else _width(dtype, name)).bits


def _word(x: int, dtype: DType) -> Vec:
    return integer(x, dtype).astype(S64)


def _high_half(a: Vec, b: Vec) -> Vec:
    """Of the full product."""
    if a.dtype.itemsize == 4:
        return (a.astype(S64) * b.astype(S64) >> 32).astype(a.dtype)
    (a_high, a_low), (b_high, b_low) = ((each.bits >> 32, each.bits & 0xFFFFFFFF) for each in (a, b))
    middle = a_high * b_low + (a_low * b_low >> 32)
    high = (a_high * b_high + (middle >> 32) + (a_low * b_high + (middle & 0xFFFFFFFF) >> 32)).view(a.dtype)
    return high if a.dtype == U64 else high - select(a < 0, b, 0) - select(b < 0, a, 0)


@instruction(ANYWHERE, templates="dtype")
def __clz(x: int, *, dtype: Any = None) -> int:
    """The number of leading zero bits, of 32 unless `dtype` is wider."""
    return scalar(_bits(x, dtype, "__clz").leading_zeros().astype(S32))


@instruction(ANYWHERE, templates="dtype")
def __popc(x: int, *, dtype: Any = None) -> int:
    """The number of set bits. With no `dtype`, a negative value that fits int32 is one."""
    if dtype is not None:
        return scalar(_bits(x, dtype, "__popc").popcount().astype(S32))
    word = integer(x, S64)
    is_short = (word < 0) & (word >= -(1 << 31)) & as_flag(x < 0)
    return scalar(select(is_short, word & 0xFFFFFFFF, word).popcount().astype(S32))


@instruction(ANYWHERE)
def __ffs(x: int) -> int:
    """The place of the lowest set bit, counted from 1; 0 for 0."""
    bits = integer(x, U64)
    return scalar((64 - (bits & -bits).leading_zeros()).astype(S32))


@instruction(ANYWHERE, templates="dtype")
def __brev(x: int, *, dtype: Any = None) -> int:
    """The bits in reverse order, 32 unless `dtype` is wider."""
    bits = _bits(x, dtype, "__brev")
    width = 8 * bits.size
    for step in (1 << k for k in range(width.bit_length() - 1)):
        lower = ((1 << width) - 1) // ((1 << step) + 1)
        bits = (bits & lower) << step | bits >> step & lower
    return scalar(bits)


@instruction(ANYWHERE)
def __byte_perm(x: int, y: int, s: int) -> int:
    """Byte k is the one of `y << 32 | x` that the three low bits of nibble k of `s` name."""
    both, selectors = _word(y, U32) << 32 | _word(x, U32), _word(s, U32)
    picked = [(both >> (selectors >> 4 * k & 7) * 8 & 0xFF) << 8 * k for k in range(4)]
    return scalar((picked[0] | picked[1] | picked[2] | picked[3]).astype(U32))


@instruction(ANYWHERE, templates="dtype")
def MulHi(x: int, y: int, *, dtype: Any = U32) -> int:
    """The upper half of the product of two int32 or two uint32."""
    return _on(_width(dtype, "MulHi", (S32, U32)), _high_half)(x, y)


@instruction(ANYWHERE)
def __mul_i32toi64(x: int, y: int) -> int:
    """The full product of two int32, or of two uint32 if a value is one and no int32."""
    is_unsigned = (integer(x, S64) >> 31 == 1) | (integer(y, S64) >> 31 == 1)
    a, b = (scalar(select(is_unsigned, _word(each, U32), _word(each, S32))) for each in (x, y))
    return assuming(a, -(1 << 31), (1 << 32) - 1) * assuming(b, -(1 << 31), (1 << 32) - 1)


@instruction(ANYWHERE)
def llabs(x: int) -> int:
    """The absolute value of an int64; the lowest stays as it is."""
    return scalar(abs(integer(x, S64)))


def _on(dtype: DType, operation: Callable[..., Vec]) -> Callable[..., int]:
    return lambda *values: scalar(operation(*(integer(each, dtype) for each in values)))


def _product_of_24_bits(a: Vec, b: Vec) -> Vec:
    return (a << 8 >> 8) * (b << 8 >> 8)


def _distance_plus(a: Vec, b: Vec, c: Vec) -> Vec:
    return (maximum(a, b) - minimum(a, b) + c).bits


def _mean(rounding: int, a: Vec, b: Vec) -> Vec:
    return (a.astype(S64) + b.astype(S64) + rounding >> 1).astype(a.dtype)


__mulhi = declare(of_2_ints, "__mulhi", "The upper half of the product of two int32.", _on(S32, _high_half))
__umulhi = declare(of_2_ints, "__umulhi", "The upper half of the product of two uint32.", _on(U32, _high_half))
__mul64hi = declare(of_2_ints, "__mul64hi", "The upper half of the product of two int64.", _on(S64, _high_half))
__umul64hi = declare(of_2_ints, "__umul64hi", "The upper half of the product of two uint64.", _on(U64, _high_half))
__mul24 = declare(of_2_ints, "__mul24", "The int32 product of the low 24 bits.", _on(S32, _product_of_24_bits))
__umul24 = declare(of_2_ints, "__umul24", "The uint32 product of the low 24 bits.", _on(U32, _product_of_24_bits))
__sad = declare(of_3_ints, "__sad", "`abs(x - y) + z` as uint32, for two int32.", _on(S32, _distance_plus))
__usad = declare(of_3_ints, "__usad", "`abs(x - y) + z` as uint32, for two uint32.", _on(U32, _distance_plus))
__rhadd = declare(of_2_ints, "__rhadd", "The mean of two int32, rounded up.", _on(S32, partial(_mean, 1)))
__uhadd = declare(of_2_ints, "__uhadd", "The mean of two uint32, rounded down.", _on(U32, partial(_mean, 0)))
__urhadd = declare(of_2_ints, "__urhadd", "The mean of two uint32, rounded up.", _on(U32, partial(_mean, 1)))
umax = declare(of_2_ints, "umax", "The greater of two uint32.", _on(U32, maximum))
umin = declare(of_2_ints, "umin", "The lesser of two uint32.", _on(U32, minimum))
llmax = declare(of_2_ints, "llmax", "The greater of two int64.", _on(S64, maximum))
llmin = declare(of_2_ints, "llmin", "The lesser of two int64.", _on(S64, minimum))
ullmax = declare(of_2_ints, "ullmax", "The greater of two uint64.", _on(U64, maximum))
ullmin = declare(of_2_ints, "ullmin", "The lesser of two uint64.", _on(U64, minimum))


@instruction(QUERY, templates="dtype")
def GetUintDivMagicAndShift(dtype: Any, divisor: int) -> tuple[int, int]:
    """Returns the `magic` and `shift` with which `UintDiv` divides uint32 or uint64 values by `divisor`."""
    bits = 8 * _width(dtype, "GetUintDivMagicAndShift", (U32, U64)).itemsize
    divisor = in_range(divisor, 1, (1 << bits - 1) - 1, "the divisor of GetUintDivMagicAndShift")
    shift = (divisor - 1).bit_length()
    return (((1 << shift) - divisor) << bits) // divisor + 1, shift


@instruction(ANYWHERE, templates="dtype")
def UintDiv(dividend: int, magic: int, shift: Annotated[int, Within(0, 63)], *, dtype: Any = None) -> int:
    """`dividend // divisor`, by a multiplication. With no `dtype`, `magic` and `shift` show the width.

    The top bit of the dividend must be clear.
    """
    factor, places = integer(magic, U64), integer(shift, U64)
    # A power of two has the magic 1 in both widths, and the wide form then serves both.
    is_wide = (factor >> 32 != 0) | (factor == 1) | (places > 31)
    if dtype is not None:
        is_wide = as_flag(_width(dtype, "UintDiv", (U32, U64)) is U64)
    wide, narrow = integer(dividend, U64), integer(dividend, U32)
    require(select(is_wide, wide >> 63 == 0, narrow >> 31 == 0), _too_large, dividend)
    sums = ((_high_half(n, factor.astype(n.dtype)) + n).astype(U64) for n in (wide, narrow))
    return scalar(select(is_wide, *sums) >> places)


def _too_large(dividend: int) -> KernelError:
    message = f"the dividend of UintDiv, {dividend}, has the top bit of its type set, so the sum inside can wrap"
    return bad_operand(message, "use uint64 for indices of 2**31 and more")


labs = llabs
