"""Element types, and the C integer types that annotate parameters."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

import ml_dtypes
import numpy as np

from regsim.errors import bad_operand

DType = np.dtype[Any]
#: An element type as users give it: a NumPy or ml_dtypes class, or its dtype.
TypeLike = Any

BOOL = np.dtype(np.bool_)
S8, S16, S32, S64 = (np.dtype(f"i{size}") for size in (1, 2, 4, 8))
U8, U16, U32, U64 = (np.dtype(f"u{size}") for size in (1, 2, 4, 8))
F16, F32, F64 = (np.dtype(f"f{size}") for size in (2, 4, 8))
BF16 = np.dtype(ml_dtypes.bfloat16)
E4M3 = np.dtype(ml_dtypes.float8_e4m3fn)
E5M2 = np.dtype(ml_dtypes.float8_e5m2)
E8M0 = np.dtype(ml_dtypes.float8_e8m0fnu)
C64 = np.dtype(np.complex64)

# The types that NumPy and ml_dtypes lack are records of raw bits; make arrays of them with `.view`.
HIF8 = hifloat8 = np.dtype([("hifloat8", U8)])
S4X2 = int4x2_t = np.dtype([("int4x2_t", U8)])
E2M1X2 = fp4x2_e2m1_t = np.dtype([("fp4x2_e2m1_t", U8)])
E1M2X2 = fp4x2_e1m2_t = np.dtype([("fp4x2_e1m2_t", U8)])
C32 = complex32 = np.dtype([("real", F16), ("imag", F16)])

SIGNED = (S8, S16, S32, S64)
UNSIGNED = (U8, U16, U32, U64)
INTEGERS = (S8, U8, S16, U16, S32, U32, S64, U64)
FLOATS = (F16, BF16, F32)
FP8 = (E4M3, E5M2, E8M0)
PAIRS = (S4X2, E2M1X2, E1M2X2)
COMPLEX = (C32, C64)
ELEMENT_TYPES = (BOOL, *INTEGERS, *FLOATS, *FP8, HIF8, *PAIRS, *COMPLEX)

_CANONICAL: dict[Any, DType] = {dtype: dtype for dtype in ELEMENT_TYPES}
_CANONICAL |= {dtype.type: dtype for dtype in ELEMENT_TYPES if dtype.names is None}
_CANONICAL |= {bool: BOOL, np.longlong: S64, np.ulonglong: U64}
_UNSIGNED_OF_SIZE = {dtype.itemsize: dtype for dtype in UNSIGNED}
_SIGNED_OF_SIZE = {dtype.itemsize: dtype for dtype in SIGNED}


def find_element_type(given: object) -> DType | None:
    """The one dtype object that stands for an element type, so that `is` compares them."""
    try:
        return _CANONICAL.get(given)
    except (TypeError, ValueError):  # it has no hash
        return None


def element_type(given: TypeLike) -> DType:
    try:
        return _CANONICAL[given]
    except (KeyError, TypeError, ValueError):
        shown = given.__name__ if isinstance(given, type) else repr(given)
        fix = f"pass a type such as np.float32 or ml_dtypes.bfloat16, one of {type_names(ELEMENT_TYPES)}"
        raise bad_operand(f"{shown} is not an element type of the chip", fix) from None


def type_name(dtype: DType) -> str:
    if dtype.names is None:
        return dtype.name
    return "complex32" if dtype == C32 else dtype.names[0]


def type_names(dtypes: Iterable[DType]) -> str:
    return ", ".join(map(type_name, dtypes))


def require_type(instruction: str, dtype: DType, allowed: tuple[DType, ...]) -> None:
    if dtype not in allowed:
        raise bad_operand(f"{instruction} does not take {type_name(dtype)}; it takes {type_names(allowed)}")


def unsigned(size: int) -> DType:
    return _UNSIGNED_OF_SIZE[size]


def signed(size: int) -> DType:
    return _SIGNED_OF_SIZE[size]


def sizeof(dtype: TypeLike) -> int:
    """The size of an element type in bytes."""
    is_short_vector = isinstance(dtype, type) and issubclass(dtype, tuple) and hasattr(dtype, "dtype")
    return (dtype.dtype if is_short_vector else find_element_type(dtype) or scalar_type(dtype)).itemsize


class CType(NamedTuple):
    """Marks an `int` annotation with the C type whose range it must fit."""

    dtype: DType


int8_t = Annotated[int, CType(S8)]
int16_t = Annotated[int, CType(S16)]
int32_t = Annotated[int, CType(S32)]
int64_t = Annotated[int, CType(S64)]
uint8_t = Annotated[int, CType(U8)]
uint16_t = Annotated[int, CType(U16)]
uint32_t = Annotated[int, CType(U32)]
uint64_t = Annotated[int, CType(U64)]


def c_type(annotation: object) -> DType | None:
    """The integer type behind an annotation such as `uint16_t`."""
    for mark in getattr(annotation, "__metadata__", ()):
        if isinstance(mark, CType):
            return mark.dtype
    return None


def scalar_type(given: TypeLike) -> DType:
    """An element type, which may also be given by a C name such as `uint16_t`."""
    return element_type(c_type(given) or given)


LIMITS = {dtype: (int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)) for dtype in INTEGERS}
U8_MAX, U16_MAX, U32_MAX, U64_MAX, INT32_MAX = (LIMITS[dtype][1] for dtype in (U8, U16, U32, U64, S32))
