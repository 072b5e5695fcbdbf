"""Integer functions. An operand keeps the low bits that its C type holds.

Python's integers have no width, so where C overloads a function by width, `dtype` chooses.
"""

from regsim.formats import S32, S64, U32, U64, DType, TypeLike, require_type, scalar_type
from regsim.lanes.control import as_flag
from regsim.lanes.numbers import in_range
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.machine.unit import query
from regsim.simt.operands import integer, scalar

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


def __clz(x: int, *, dtype: TypeLike | None = None) -> int:
    """The number of leading zero bits, of 32 unless `dtype` is wider."""
    return scalar(_bits(x, dtype, "__clz").leading_zeros().astype(S32))


def __popc(x: int, *, dtype: TypeLike | None = None) -> int:
    """The number of set bits. With no `dtype`, a negative value that fits int32 is one."""
    if dtype is not None:
        return scalar(_bits(x, dtype, "__popc").popcount().astype(S32))
    word = integer(x, S64)
    is_short = (word < 0) & (word >= -(1 << 31)) & as_flag(x < 0)
    return scalar(select(is_short, word & 0xFFFFFFFF, word).popcount().astype(S32))


def __ffs(x: int) -> int:
    """The place of the lowest set bit, counted from 1; 0 for 0."""
    bits = integer(x, U64)
    return scalar((64 - (bits & -bits).leading_zeros()).astype(S32))


def __brev(x: int, *, dtype: TypeLike | None = None) -> int:
    """The bits in reverse order, 32 unless `dtype` is wider."""
    bits = _bits(x, dtype, "__brev")
    width = 8 * bits.size
    for step in (1 << k for k in range(width.bit_length() - 1)):
        lower = ((1 << width) - 1) // ((1 << step) + 1)
        bits = (bits & lower) << step | bits >> step & lower
    return scalar(bits)


def __byte_perm(x: int, y: int, s: int) -> int:
    """Byte k is the one of `y << 32 | x` that the three low bits of nibble k of `s` name."""
    both, selectors = _word(y, U32) << 32 | _word(x, U32), _word(s, U32)
    picked = [(both >> (selectors >> 4 * k & 7) * 8 & 0xFF) << 8 * k for k in range(4)]
    return scalar((picked[0] | picked[1] | picked[2] | picked[3]).astype(U32))


def __mulhi(x: int, y: int) -> int:
    """The upper half of the product of two int32."""
    return scalar(_high_half(integer(x, S32), integer(y, S32)))


def __umulhi(x: int, y: int) -> int:
    """The upper half of the product of two uint32."""
    return scalar(_high_half(integer(x, U32), integer(y, U32)))


def __mul64hi(x: int, y: int) -> int:
    """The upper half of the product of two int64."""
    return scalar(_high_half(integer(x, S64), integer(y, S64)))


def __umul64hi(x: int, y: int) -> int:
    """The upper half of the product of two uint64."""
    return scalar(_high_half(integer(x, U64), integer(y, U64)))


def MulHi(x: int, y: int, *, dtype: TypeLike = U32) -> int:
    """The upper half of the product of two integers of this type."""
    chosen = _width(dtype, "MulHi")
    return scalar(_high_half(integer(x, chosen), integer(y, chosen)))


def __mul_i32toi64(x: int, y: int) -> int:
    """The full product of two int32."""
    return scalar(_word(x, S32) * _word(y, S32))


def __mul24(x: int, y: int) -> int:
    """The product of the low 24 bits of each, as int32."""
    return scalar((integer(x, S32) << 8 >> 8) * (integer(y, S32) << 8 >> 8))


def __umul24(x: int, y: int) -> int:
    """The product of the low 24 bits of each, as uint32."""
    return scalar((integer(x, U32) << 8 >> 8) * (integer(y, U32) << 8 >> 8))


def __sad(x: int, y: int, z: int) -> int:
    """`abs(x - y) + z` as uint32, for two int32."""
    return scalar((abs(_word(x, S32) - _word(y, S32)) + _word(z, U32)).astype(U32))


def __usad(x: int, y: int, z: int) -> int:
    """`abs(x - y) + z` as uint32, for two uint32."""
    return scalar((abs(_word(x, U32) - _word(y, U32)) + _word(z, U32)).astype(U32))


def __rhadd(x: int, y: int) -> int:
    """The mean of two int32, rounded up."""
    return scalar((_word(x, S32) + _word(y, S32) + 1 >> 1).astype(S32))


def __uhadd(x: int, y: int) -> int:
    """The mean of two uint32, rounded down."""
    return scalar((_word(x, U32) + _word(y, U32) >> 1).astype(U32))


def __urhadd(x: int, y: int) -> int:
    """The mean of two uint32, rounded up."""
    return scalar((_word(x, U32) + _word(y, U32) + 1 >> 1).astype(U32))


def umax(x: int, y: int) -> int:
    """The greater of two uint32."""
    return scalar(maximum(integer(x, U32), integer(y, U32)))


def umin(x: int, y: int) -> int:
    """The lesser of two uint32."""
    return scalar(minimum(integer(x, U32), integer(y, U32)))


def llmax(x: int, y: int) -> int:
    """The greater of two int64."""
    return scalar(maximum(integer(x, S64), integer(y, S64)))


def llmin(x: int, y: int) -> int:
    """The lesser of two int64."""
    return scalar(minimum(integer(x, S64), integer(y, S64)))


def ullmax(x: int, y: int) -> int:
    """The greater of two uint64."""
    return scalar(maximum(integer(x, U64), integer(y, U64)))


def ullmin(x: int, y: int) -> int:
    """The lesser of two uint64."""
    return scalar(minimum(integer(x, U64), integer(y, U64)))


def llabs(x: int) -> int:
    """The absolute value of an int64; the lowest stays as it is."""
    return scalar(abs(integer(x, S64)))


@query
def GetUintDivMagicAndShift(dtype: TypeLike, divisor: int) -> tuple[int, int]:
    """Returns the `magic` and `shift` with which `UintDiv` divides uint32 or uint64 values by `divisor`."""
    bits = 8 * _width(dtype, "GetUintDivMagicAndShift", (U32, U64)).itemsize
    divisor = in_range(divisor, 1, (1 << bits - 1) - 1, "the divisor of GetUintDivMagicAndShift")
    shift = (divisor - 1).bit_length()
    return (((1 << shift) - divisor) << bits) // divisor + 1, shift


def UintDiv(dividend: int, magic: int, shift: int, *, dtype: TypeLike | None = None) -> int:
    """`dividend // divisor`, by a multiplication. With no `dtype`, `magic` and `shift` show the width."""
    places = in_range(shift, 0, 63, "the shift of UintDiv")

    def quotient(width: DType) -> Vec:
        n = integer(dividend, width)
        return (_high_half(n, integer(magic, width)) + n).astype(U64) >> integer(places, U64)

    if dtype is not None:
        return scalar(quotient(_width(dtype, "UintDiv", (U32, U64))))
    # A power of two has the magic 1 in both widths, and the wide form then serves both.
    factor = integer(magic, U64)
    return scalar(select((factor >> 32 != 0) | (factor == 1) | as_flag(places > 31), quotient(U64), quotient(U32)))


labs = llabs
