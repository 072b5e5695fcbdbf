"""The short vector types. A `make_` function is its type's constructor."""

import operator
from collections.abc import Callable, Iterable
from typing import Any, Self

from regsim.formats import (
    BF16,
    E4M3,
    E5M2,
    F16,
    F32,
    FLOATS,
    HIF8,
    INTEGERS,
    S8,
    S16,
    S32,
    S64,
    U8,
    U16,
    U32,
    U64,
    DType,
)
from regsim.lanes.numbers import Number, from_lane, to_lane
from regsim.lanes.vector import Vec, concatenate
from regsim.machine.simt.vectors import VECTOR_OF, ShortVector, vector_type

__all__ = [
    "char2", "char3", "char4", "uchar2", "uchar3", "uchar4", "short2", "short3", "short4", "ushort2", "ushort3",
    "ushort4", "int2", "int3", "int4", "uint2", "uint3", "uint4", "long2", "long3", "long4", "ulong2", "ulong3",
    "ulong4", "longlong2", "longlong3", "longlong4", "ulonglong2", "ulonglong3", "ulonglong4", "float2", "float3",
    "float4", "half2", "bfloat16x2_t", "hifloat8x2_t", "float8_e4m3x2_t", "float8_e5m2x2_t", "make_char2",
    "make_char3", "make_char4", "make_uchar2", "make_uchar3", "make_uchar4", "make_short2", "make_short3",
    "make_short4", "make_ushort2", "make_ushort3", "make_ushort4", "make_int2", "make_int3", "make_int4",
    "make_uint2", "make_uint3", "make_uint4", "make_long2", "make_long3", "make_long4", "make_ulong2", "make_ulong3",
    "make_ulong4", "make_longlong2", "make_longlong3", "make_longlong4", "make_ulonglong2", "make_ulonglong3",
    "make_ulonglong4", "make_float2", "make_float3", "make_float4", "make_half2", "make_bfloat162",
]  # fmt: skip


def _by_component(operation: Callable[[Any, Any], Any], sign: str) -> Callable[[Any, Any], Any]:
    return lambda self, other: self.mapping(operation, self, self.require(other, sign))


class Pair(ShortVector):
    """Two 16-bit floats in one word. They are the only short vectors that have arithmetic operators."""

    __slots__ = ()
    __add__, __sub__ = _by_component(operator.add, "+"), _by_component(operator.sub, "-")  # type: ignore[assignment]
    __mul__, __truediv__ = _by_component(operator.mul, "*"), _by_component(operator.truediv, "/")  # type: ignore[assignment]

    def __neg__(self) -> Self:
        return self.mapping(operator.neg, self)


def packed(kind: type[ShortVector], components: Iterable[Number]) -> Vec:
    """A pair as one word."""
    return concatenate([to_lane(each, kind.element) for each in components]).view(U32)


def unpacked(kind: type[ShortVector], word: Vec) -> ShortVector:
    return tuple.__new__(kind, [from_lane(word.view(kind.element)[k], kind.element) for k in range(2)])


def _family(name: str, element: DType) -> list[type[ShortVector]]:
    return [vector_type(f"{name}{length}", element, length) for length in (2, 3, 4)]


char2, char3, char4 = make_char2, make_char3, make_char4 = _family("char", S8)
uchar2, uchar3, uchar4 = make_uchar2, make_uchar3, make_uchar4 = _family("uchar", U8)
short2, short3, short4 = make_short2, make_short3, make_short4 = _family("short", S16)
ushort2, ushort3, ushort4 = make_ushort2, make_ushort3, make_ushort4 = _family("ushort", U16)
int2, int3, int4 = make_int2, make_int3, make_int4 = _family("int", S32)
uint2, uint3, uint4 = make_uint2, make_uint3, make_uint4 = _family("uint", U32)
long2, long3, long4 = make_long2, make_long3, make_long4 = _family("long", S64)
ulong2, ulong3, ulong4 = make_ulong2, make_ulong3, make_ulong4 = _family("ulong", U64)
longlong2, longlong3, longlong4 = make_longlong2, make_longlong3, make_longlong4 = long2, long3, long4
ulonglong2, ulonglong3, ulonglong4 = make_ulonglong2, make_ulonglong3, make_ulonglong4 = ulong2, ulong3, ulong4
float2, float3, float4 = make_float2, make_float3, make_float4 = _family("float", F32)
half2 = make_half2 = vector_type("half2", F16, 2, Pair)
bfloat16x2_t = make_bfloat162 = vector_type("bfloat16x2_t", BF16, 2, Pair)
hifloat8x2_t = vector_type("hifloat8x2_t", HIF8, 2)
float8_e4m3x2_t, float8_e5m2x2_t = vector_type("float8_e4m3x2_t", E4M3, 2), vector_type("float8_e5m2x2_t", E5M2, 2)

#: The types that the loads and stores with a cache policy take.
CACHED_TYPES = tuple(
    dtype for dtype, kind in VECTOR_OF.items() if kind.length != 3 and kind.element in (*INTEGERS, *FLOATS)
)
PAIR_TYPES = half2.dtype, bfloat16x2_t.dtype
