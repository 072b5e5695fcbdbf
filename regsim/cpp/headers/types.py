"""Enums and parameter structs."""

import dataclasses
import inspect
from collections.abc import Iterator
from enum import Enum
from typing import Any, get_type_hints

import regsim as rs
from regsim import reg
from regsim.cpp.headers.host import shared_types, tilings
from regsim.cpp.headers.names import alternatives, camel, in_namespace, integer_type, is_enum, literal, to_python

#: The structs whose fields `GetMMConfig` copies into a `MatmulConfig`.
_MATMUL_PARTS = tuple(f"Matmul{each}Params" for each in ("Shape", "Quant", "Batch", "Func", "Bias"))
#: Types with no namespace, by the header that has them. `True` marks an enum whose members need no scope.
GLOBAL = {
    "builtin": {"pipe_t": True, "QuantMode_t": True},
    "matmul": {
        **dict.fromkeys(("CubeFormat", "BatchMode", "IterateOrder", "LayoutMode", "ScheduleType"), False),
        **dict.fromkeys(("MatmulConfig", "MatmulConfigMode", *_MATMUL_PARTS), False),
        **dict.fromkeys(("BatchOutMode", "IterateMode"), True),
    },
}
#: Structs that are templates, hold arrays or have a fixed layout, and the types of host code.
_BY_HAND = {
    "BroadcastTiling", "FixpipeParamsArch3510", "MatmulType", "MrgSort4Info", "MrgSortSrcList", "NdDmaLoopInfo",
    "NdDmaParams", "RegTrait", "VdeqInfo",
    "LoadData3DParamsV2", "MatmulApiStaticTiling", "MatmulConfigParams", "MatmulTypeWithScale", "SparseMatmulType",
    "MatrixMadType",
    "CoreMemType", "DequantType", "MatrixTraverse", "NpuArch", "SocVersion",
}  # fmt: skip
#: The built-ins' own enums, which are not those of namespace AscendC.
_BUILT_IN = "cache_line_t", "dcci_dst_t", "mem_dsb_t"
#: Members that sources name, and that no instruction takes.
_OTHER_MEMBERS = {
    "TPosition": {"SPM": 12, "SHM": 12, "C2PIPE2LOCAL": 15, "MAX": 16},
    "Hardware": {"MAX": 8},
    "HardEvent": {"MAX": 35},
    "CubeFormat": {"ZN": 2, "ZZ": 3, "NN": 4, "SCALAR": 6},
}
#: Fields that sources set, and that these chips do not read.
_LEGACY_STRIDES = "uint32_t blockNumber = 8; bool repeatStrideMode = false, strideSizeMode = false;"
_OTHER_FIELDS = {
    **dict.fromkeys(("UnaryRepeatParams", "BinaryRepeatParams", "BrcbRepeatParams"), _LEGACY_STRIDES),
    "GatherRepeatParams": _LEGACY_STRIDES,
    "NdDmaConfig": "static constexpr uint16_t unsetPad = 0xFFFF;",
}
#: Fields that are narrower before arch 3510.
_NARROWER = {
    "DataCopyExtParams": dict.fromkeys(("src_stride", "dst_stride"), "uint32_t"),
    "Nd2NzParams": dict.fromkeys(
        ("d_value", "src_nd_matrix_stride", "src_d_value", "dst_nz_matrix_stride"), "uint16_t"
    ),
}
#: A constructor takes all fields, in order. These have others too: a number of leading fields, or their names.
_OTHER_CONSTRUCTORS: dict[str, tuple[int | str, ...]] = {
    "UnaryRepeatParams": (4,),
    "SliceInfo": (4,),
    "LoadData2dTransposeParams": (5,),
    "LoadData2dTransposeParamsV2": (6,),
    "FixpipeParamsV220": (5, 11),
    "FixpipeConfig": (1,),
    "SoftmaxConfig": (1, 3),
    "InitConstValueParams": ("repeat_times init_value",),
    "MmadParams": ("m n k is_bias fm_offset en_ssparse en_winograd_a en_winograd_b",),
}
_AGGREGATES = "Config", "SpecificMode", "CastTrait", "SoftMaxShapeInfo", *_MATMUL_PARTS


def path_of(kind: type) -> str:
    """Below the package `regsim`."""
    return (
        kind.__qualname__ if vars(rs).get(kind.__name__) is kind or "." in kind.__qualname__ else f"reg.{kind.__name__}"
    )


def enum_to_python(kind: type[Enum], expression: str) -> str:
    return f'__REGSIM_ENUM("{path_of(kind)}", {expression})'


def is_template(kind: type) -> bool:
    """Whether a struct has a field of the element type."""
    return Any in get_type_hints(kind).values()


def _enum(kind: type[Enum], has_no_scope: bool) -> Iterator[str]:
    order = list(kind)
    numbers = {
        name: each.value if isinstance(each.value, int) else order.index(each)
        for name, each in kind.__members__.items()
    }
    members = (f"{name} = {number}" for name, number in (_OTHER_MEMBERS.get(kind.__name__, {}) | numbers).items())
    yield f"enum {'class ' * (not has_no_scope)}{kind.__name__} {{ {', '.join(members)} }};"


def _field_type(kind: type, name: str, annotation: Any) -> tuple[str, str]:
    """Its C++ type, and the field as a Python object."""
    (member,), field = alternatives(annotation), camel(name)
    if is_enum(member):
        return member.__name__, enum_to_python(member, field)
    if member is Any:
        return "T", f"__regsim::of({field})"
    # What has only a range lies in a field of 16 bits.
    c_type = member.__name__ if member in (bool, float) else integer_type(member) or "uint16_t"
    if narrower := _NARROWER.get(kind.__name__, {}).get(name):
        return f"__regsim::ByChip<{c_type}, {narrower}>", to_python(c_type, field)
    return c_type, to_python(c_type, field)


def _constructors(kind: type, types: dict[str, str], positional: list[str]) -> Iterator[str]:
    name = kind.__name__
    is_aggregate = name.endswith(_AGGREGATES) or kind.__module__.startswith("regsim.highlevel.")
    if is_aggregate and name not in _OTHER_CONSTRUCTORS:
        return
    yield f"constexpr {name}() = default;"
    for taken in (len(positional), *_OTHER_CONSTRUCTORS.get(name, ())):
        fields = positional[:taken] if isinstance(taken, int) else taken.split()
        parameters = ", ".join(f"{types[each]} {camel(each)}" for each in fields)
        initialisers = ", ".join(f"{camel(each)}({camel(each)})" for each in types if each in fields)
        yield f"constexpr {name}({parameters}) : {initialisers} {{}}"


def _struct(kind: Any) -> Iterator[str]:
    hints, parameters = get_type_hints(kind, include_extras=True), inspect.signature(kind).parameters
    fields = dataclasses.fields(kind)
    spelled = {field.name: _field_type(kind, field.name, hints[field.name]) for field in fields}
    types = {name: c_type for name, (c_type, _) in spelled.items()}
    yield f"{'template <typename T> ' * is_template(kind)}struct {kind.__name__} {{"
    for name, c_type in types.items():
        default = parameters[name].default
        line = f"{c_type} {camel(name)}{{{'' if default is inspect.Parameter.empty else literal(default)}}};"
        older = name.replace("_gap", "_stride")
        has_two_names = isinstance(vars(kind).get(older), property)
        yield f"    union {{ {line} {c_type} {camel(older)}; }};" if has_two_names else f"    {line}"
    if kind.__name__ in _OTHER_FIELDS:
        yield f"    {_OTHER_FIELDS[kind.__name__]}"
    if kind.__name__ in _MATMUL_PARTS:
        copies = " ".join(f"config.{camel(name)} = {camel(name)};" for name in types)
        yield f"    template <typename Config> constexpr void __copy_into(Config& config) const {{ {copies} }}"
    yield from (f"    {each}" for each in _constructors(kind, types, [f.name for f in fields if not f.kw_only]))
    values = (
        f'__regsim_keyword("{each.name}", {spelled[each.name][1]})' if each.kw_only else spelled[each.name][1]
        for each in fields
    )
    yield f'    __regsim_value __python() const {{ return __REGSIM_MAKE("{path_of(kind)}", {", ".join(values)}); }}'
    yield "};"


def _home(kind: type) -> str:
    if found := next((header for header, names in GLOBAL.items() if kind.__name__ in names), None):
        return found
    if kind in shared_types():
        return "shared"
    return "register" if path_of(kind).startswith("reg.") and not kind.__name__.endswith("Algo") else "kernel"


def _exported(module: Any) -> dict[str, Any]:
    names = {*module.__all__, *(name for name, value in vars(module).items() if is_enum(value))} - set(_BUILT_IN)
    return {name: getattr(module, name) for name in sorted(names)}


def _is_generated(value: Any) -> bool:
    is_type = is_enum(value) or (isinstance(value, type) and dataclasses.is_dataclass(value))
    return is_type and value.__name__ not in (*_BY_HAND, *tilings())


def _other_names(module: Any, header: str) -> Iterator[str]:
    for name, value in _exported(module).items():
        if _is_generated(value) and name != value.__name__:
            yield f"using {name} = {value.__name__};"
        elif _is_generated(value) and header == "register" and _home(value) in ("kernel", "shared"):
            yield f"using AscendC::{name};"
        elif _is_generated(type(value)) and not isinstance(value, Enum) and _home(type(value)) != "matmul":
            fields = ", ".join(literal(getattr(value, each.name)) for each in dataclasses.fields(value))
            yield f"inline constexpr {type(value).__name__} {name} = {{{fields}}};"


def declarations(header: str) -> Iterator[str]:
    exported = [*_exported(rs).values(), *_exported(reg).values()]
    kinds = [kind for kind in dict.fromkeys(filter(_is_generated, exported)) if _home(kind) == header]
    enums = (_enum(kind, GLOBAL.get(header, {}).get(kind.__name__, False)) for kind in kinds if is_enum(kind))
    lines = [line for each in (*enums, *(_struct(kind) for kind in kinds if not is_enum(kind))) for line in each]
    if header in GLOBAL:
        yield from lines
        yield from in_namespace("AscendC", (f"using ::{kind.__name__};" for kind in kinds))
    elif header == "shared":
        yield from in_namespace("AscendC", lines)
    elif header == "kernel":
        yield '#include "regsim/generated/shared_types.h"'
        yield from in_namespace("AscendC", [*lines, *_other_names(rs, header)])
    else:
        yield from in_namespace("AscendC::Reg", [*lines, *_other_names(reg, header)])
