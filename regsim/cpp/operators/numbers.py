"""The graph engine's numbers for element types and formats."""

import re
from functools import cache

from regsim import formats
from regsim.cpp.clang.driver import INCLUDE
from regsim.cpp.host import helpers

#: By `ge::DataType`.
ELEMENT_TYPES = helpers.ELEMENT_TYPES | {33: formats.C32}
_IN_CPP = {
    "FLOAT": "float", "FLOAT16": "half", "BF16": "bfloat16_t", "DOUBLE": "double", "BOOL": "bool",
    "COMPLEX32": "complex32", "COMPLEX64": "complex64", "INT4": "AscendC::int4b_t", "FLOAT8_E5M2": "fp8_e5m2_t",
    "FLOAT8_E4M3FN": "fp8_e4m3fn_t", "FLOAT8_E8M0": "fp8_e8m0_t", "FLOAT4_E2M1": "fp4x2_e2m1_t",
    "FLOAT4_E1M2": "fp4x2_e1m2_t",
}  # fmt: skip
FORMAT_ND = 2


@cache
def named() -> dict[str, int]:
    """`DT_FLOAT`, `FORMAT_ND` and the rest."""
    rows = re.findall(r"X\((\w+), (\d+)(,?)", (INCLUDE / "regsim/operator/numbers.h").read_text())
    return {f"{'DT' if has_bits else 'FORMAT'}_{name}": int(number) for name, number, has_bits in rows}


def name_of(type: int) -> str:
    return next((name for name, each in named().items() if each == type and name.startswith("DT_")), f"type {type}")


def in_numpy(type: int) -> str:
    return formats.type_name(ELEMENT_TYPES[type]) if type in ELEMENT_TYPES else name_of(type)


def in_cpp(type: int) -> str:
    name = name_of(type).removeprefix("DT_")
    return _IN_CPP.get(name, f"{name.lower()}_t") if type in ELEMENT_TYPES else "void"
