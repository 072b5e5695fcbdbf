"""How C++ spells types, constants, names and text."""

import math
import re
from enum import Enum
from functools import cache
from typing import Any

import numpy as np

import regsim as rs
from regsim import reg
from regsim.cpp.clang.driver import INCLUDE
from regsim.cpp.exporting.values import TRUTH, Address, Code, Integer, LowBits, Object, Rank, Real, Refusal, Type
from regsim.cpp.headers.names import camel
from regsim.cpp.headers.types import GLOBAL
from regsim.cpp.spelling import TYPES
from regsim.formats import F32, LIMITS, S32, S64, U64, DType, type_name
from regsim.lanes.numbers import to_lane

#: Words of C++ and of Ascend C, and macros and functions of their headers, which a user's name must not be.
_RESERVED = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t class compl const
    const_cast constexpr continue decltype default delete do double dynamic_cast else enum explicit export extern false
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private
    protected public register reinterpret_cast restrict return short signed sizeof static static_assert static_cast
    struct switch template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual
    void volatile wchar_t while xor xor_eq half AscendC std main assert printf min max dcci trap clock laneid
    block_idx block_num threadIdx blockIdx blockDim gridDim warpSize dim3 linux unix NULL NAN INFINITY EOF GM_ADDR
    AIC AIV MIX
"""
RESERVED = frozenset(_RESERVED.split()) | {*TYPES.values(), *rs.pipe_t.__members__}
_GLOBAL = {name: has_no_scope for names in GLOBAL.values() for name, has_no_scope in names.items()}
#: Register instructions take these from the outer namespace.
_SHARED = "RoundMode", "CMPMODE", "SpecialPurposeReg"


def element(dtype: DType) -> str:
    name = type_name(dtype)
    return "AscendC::int4b_t" if dtype == rs.int4x2_t else TYPES.get(name, name)


def c_type(type: Type) -> str:
    match type:
        case Integer() | Real():
            return element(type.dtype)
        case Address():
            return f"{type.space} {element(type.dtype)}*".lstrip()
        case Object():
            return type.c_type
    assert isinstance(type, LowBits)
    raise Refusal("this integer may need more than 64 bits", "cut it with rs.static_cast(np.uint64, ...)")


def scoped(kind: type, in_registers: bool = False) -> str:
    """One of regsim's enums or structs."""
    name = kind.__qualname__.replace(".", "::")
    if name in _GLOBAL or kind is rs.TCubeTiling:
        return name
    is_inner = hasattr(reg, name) and (not hasattr(rs, name) or (in_registers and name not in _SHARED))
    return f"AscendC::{'Reg::' * is_inner}{name}"


def enum_member(member: Enum, in_registers: bool = False) -> str:
    if isinstance(member, reg.RegTrait):
        return f"AscendC::Reg::RegTrait{member.name}"
    kind = type(member)
    return member.name if _GLOBAL.get(kind.__name__) else f"{scoped(kind, in_registers)}::{member.name}"


@cache
def _tiling_fields() -> dict[str, str]:
    text = (INCLUDE / "regsim/tiling_structs.h").read_text().partition("struct TCubeTiling")[2].partition("(")[0]
    return {word.lower(): word for word in re.findall(r"\w+", text)}


def field_name(kind: type, name: str) -> str:
    return _tiling_fields()[name.replace("_", "")] if kind is rs.TCubeTiling else camel(name)


def holds(dtype: DType, low: int, high: int) -> bool:
    whole = Integer.of(dtype)
    return whole.low <= low and high <= whole.high


def integer(value: int) -> Code:
    if type(value) in (bool, np.bool_):
        return Code(str(bool(value)).lower(), Integer(TRUTH.dtype, int(value), int(value)))
    value = int(value)
    dtype = next((each for each in (S32, S64, U64) if holds(each, min(value, -value * (each is S32)), value)), None)
    if dtype is None:
        raise Refusal(f"the constant needs {value.bit_length()} bits, and C++ has 64")
    is_mask = value > 255 and value & (value + 1) == 0 and dtype is not S64
    text = "INT64_MIN" if value == LIMITS[S64][0] else f"0x{value:X}" if is_mask else str(value)
    return Code(text + "ULL" * (dtype is U64), Integer(dtype, value, value), Rank.PREFIX if value < 0 else Rank.ATOM)


def real(value: Any, dtype: DType) -> Code:
    """It is rounded here, as Python rounds it, so that C++ only has to convert it exactly."""
    with np.errstate(all="ignore"):
        single = to_lane(value, dtype).numpy().astype(F32)[0]
    if math.isfinite(single):
        text = f"{single!s}f"
    else:
        text = '__builtin_nanf("")' if math.isnan(single) else f"{'-' * bool(single < 0)}__builtin_inff()"
    if dtype is not F32:
        return Code(f"static_cast<{element(dtype)}>({text})", Real(dtype))
    return Code(text, Real(dtype), Rank.PREFIX if text[0] == "-" else Rank.ATOM)


def string(text: str) -> str:
    """Bytes that could end the literal or the line are written by number."""

    def escaped(character: str) -> str:
        if character.isprintable() or character == "\n":
            return {'"': '\\"', "\\": "\\\\", "\n": "\\n", "?": "\\?" if "??" in text else "?"}.get(
                character, character
            )
        return "".join(f"\\{byte:03o}" for byte in character.encode(errors="replace"))

    return f'"{"".join(map(escaped, text))}"'


def comment(text: str) -> str:
    """A backslash at the end would take the next line into the comment."""
    plain = "".join(each if each.isprintable() else " " for each in text).rstrip()
    return f"// {plain}".rstrip() + " //" * plain.endswith(("\\", "??/"))
