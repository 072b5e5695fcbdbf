"""The host's helpers for tilings and scratch sizes. Each asks the table's function or method of the same name."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import regsim as rs
from regsim.cpp.headers.names import alternatives, camel, in_namespace, integer_type, is_enum, literal
from regsim.formats import TypeLike
from regsim.isa import HOST, Form
from regsim.isa.describing import forms_of
from regsim.isa.operands import Operand

#: The headers that have the vendor's tiling structs. Each struct has its fields first, and then an empty line.
_TILINGS = "tiling_structs.h", "library_tilings.h"
_STRUCT = re.compile(r"^struct (\w+) \{\n((?: +\w+ [^(\n]*;.*\n)+)", re.MULTILINE)
#: These have more members in C++ than in Python, so regsim/host/tiling.h has them.
_BY_HAND = "TPosition", "CubeFormat"


def is_element_type(kinds: Sequence[Any]) -> bool:
    return any((get_origin(each) or each) in (type, TypeLike) for each in kinds)


@cache
def tilings() -> dict[str, list[str]]:
    """The fields of each, but for arrays."""
    files = (Path(__file__).parents[1] / "include" / "regsim" / name for name in _TILINGS)
    structs = (each for file in files for each in _STRUCT.findall(file.read_text()))
    return {
        name: re.findall(r"(?:\w|,) ([A-Za-z]\w*)(?=[,;]| =|\{)", re.sub("//.*", "", body)) for name, body in structs
    }


def _is_on_host(form: Form) -> bool:
    takes_a_shape = any(
        get_origin(kind) is Sequence for each in form.operands for kind in alternatives(each.annotation)
    )
    return form.runs_on is HOST or (form.name.endswith("TilingFunc") and takes_a_shape)


def _host_forms(value: Any) -> list[tuple[int, Form]]:
    """With their numbers. A form that returns a new struct is Python's own."""
    forms = [each for each in enumerate(forms_of(value)) if _is_on_host(each[1])]
    return [
        (k, form)
        for k, form in forms
        if not dataclasses.is_dataclass(get_type_hints(form.function).get("return"))
        or any(each.is_written for each in form.operands)
    ]


def _functions() -> dict[str, list[tuple[int, Form]]]:
    values = {name: getattr(rs, name) for name in sorted(rs.__all__) if name[0].isupper()}
    return {name: forms for name, each in values.items() if not isinstance(each, type) and (forms := _host_forms(each))}


def _classes() -> dict[type, dict[str, list[tuple[int, Form]]]]:
    """Each comes after its base."""
    kinds = dict.fromkeys(each for name in sorted(rs.__all__) if isinstance(each := getattr(rs, name), type))
    bases = (base for kind in kinds if _host_forms(kind.__init__) for base in reversed(kind.__mro__[:-1]))  # type: ignore[misc]
    return {kind: {name: forms for name, each in vars(kind).items() if (forms := _host_forms(each))} for kind in bases}


def _types_in(forms: Sequence[dict[str, list[tuple[int, Form]]]]) -> list[type]:
    """The enums and structs that some calls take, each after those of its fields."""

    def within(annotation: Any) -> Iterator[type]:
        kind = next(iter(alternatives(annotation)), None)
        if isinstance(kind, type) and dataclasses.is_dataclass(kind) and kind.__name__ not in tilings():
            yield from (each for hint in get_type_hints(kind).values() for each in within(hint))
            yield kind
        elif is_enum(kind):
            yield kind  # type: ignore[misc]

    every = (form for calls in forms for numbered in calls.values() for _, form in numbered)
    return list(dict.fromkeys(kind for form in every for each in form.operands for kind in within(each.annotation)))


@cache
def shared_types() -> list[type]:
    """The types of namespace AscendC that both kernels and the host's functions take."""
    return _types_in([_functions()])


def _number_type(annotation: Any) -> str:
    kind = alternatives(annotation)[0]
    return kind.__name__ if kind in (bool, float) or is_enum(kind) else integer_type(kind) or "int64_t"


def _parameter_type(operand: Operand) -> str:
    kinds = alternatives(operand.annotation)
    if any(get_origin(each) is Sequence for each in kinds):
        return "const ge::Shape&"
    if is_element_type(kinds):
        return "DataType"
    if kinds[0] is rs.PlatformAscendC:
        return "const platform_ascendc::PlatformAscendC&"
    if dataclasses.is_dataclass(kinds[0]):
        name = kinds[0].__name__  # type: ignore[union-attr]
        return f"{'const ' * (not operand.is_written)}{'AscendC::tiling::' * (name in tilings())}{name}&"
    return _number_type(operand.annotation)


def _default(operand: Operand) -> str:
    if operand.is_required or operand.default is None or operand.is_written:
        return ""
    is_plain = isinstance(operand.default, int | float) or is_enum(type(operand.default))
    return f" = {literal(operand.default)}" if is_plain else ""


def _prototypes(name: str, number: int, form: Form, owner: str = "") -> Iterator[str]:
    """Results in a tuple are references, which come before the operands that have defaults."""
    operands = [each for each in form.operands if each.name != "self"]
    result = get_type_hints(form.function, include_extras=True).get("return")
    references = [f"result{k}" for k in range(len(get_args(result)) if get_origin(result) is tuple else 0)]
    needed = max((k + 1 for k, each in enumerate(operands) if each.is_required or each.is_written), default=0)
    ends = [k for k, each in enumerate(operands) if k >= needed and not _default(each)]
    for count in [*ends, len(operands)]:
        given, undefaulted = operands[:count], max([needed, *(k + 1 for k in ends if k < count)])
        parameters = [
            f"{_parameter_type(each)} {camel(each.name)}{_default(each) * (k >= undefaulted)}"
            for k, each in enumerate(given)
        ]
        parameters[needed:needed] = [f"{each.title()}& {each}" for each in references]
        arguments = "".join(f", {camel(each.name)}" for each in given)
        question = f'__regsim::question("{owner if name == "__init__" else name}", {number}{arguments})'
        if name == "__init__":
            yield f"explicit {owner}({', '.join(parameters)}) : __calls({question}) {{}}".removeprefix(
                "explicit " * (not given)
            )
            continue
        structs = [camel(each.name) for each in given if dataclasses.is_dataclass(alternatives(each.annotation)[0])]
        is_value = (
            not references and result is not None and result is not type(None) and not dataclasses.is_dataclass(result)
        )
        c_type = _number_type(result) if is_value else "int32_t" if owner else "bool"
        failure = "-1" if c_type.startswith("int") else ""
        steps = [f"auto answer = {'__ask' if owner else '__regsim::Answer'}({question});"]
        steps += [f"{c_type} result{{{failure}}};"] * is_value
        steps += [f"answer.take({each});" for each in (*["result"] * is_value, *references, *structs)]
        steps.append(f"return {'result' if is_value else 'answer.is_given - 1' if owner else 'answer.is_given'};")
        templates = ", ".join(f"typename {each.title()}" for each in references)
        head = f"template <{templates}> " if templates else "inline " * (not owner)
        text = f"{head}{c_type} {name}({', '.join(parameters)})\n{{ {' '.join(steps)} }}"
        yield text if owner else re.sub(r"\bDataType\b", "ge::DataType", text)


def _fields(name: str, fields: Sequence[str]) -> str:
    visits = " ".join(f'show("{each}", self.{each});' for each in fields)
    visit = f"template <typename Self, typename Show> static void visit(Self& self, Show show) {{ {visits} }}"
    return f"template <> struct __regsim::Fields<{name}> {{\n    {visit}\n}};"


def _tiling(name: str, fields: Sequence[str]) -> Iterator[str]:
    yield f"struct {name} : AscendC::tiling::{name} {{"
    yield f"    {name}() : AscendC::tiling::{name}() {{}}"
    yield "    __REGSIM_TILING_METHODS"
    yield from (f"    __REGSIM_ACCESSORS(decltype({each}), {each})" for each in fields)
    yield "};"


def _matmul_type(kind: Any) -> str:
    if is_enum(kind):
        members = ", ".join(f"{name} = {each.value}" for name, each in kind.__members__.items())
        return f"enum class {kind.__name__} {{ {members} }};"
    hints, fields = get_type_hints(kind, include_extras=True), dataclasses.fields(kind)
    defaults = {each.name: "" if each.default is dataclasses.MISSING else literal(each.default) for each in fields}
    members = " ".join(f"{_number_type(hints[name])} {camel(name)}{{{text}}};" for name, text in defaults.items())
    # Sources construct it with parentheses, which an aggregate does not take.
    parameters = ", ".join(f"{_number_type(hints[name])} {camel(name)} = {text}" for name, text in defaults.items())
    initialisers = ", ".join(f"{camel(name)}({camel(name)})" for name in defaults)
    return f"struct {kind.__name__} {{ {members} {kind.__name__}({parameters}) : {initialisers} {{}} }};"


def _class(kind: type, methods: dict[str, list[tuple[int, Form]]]) -> Iterator[str]:
    """An object is the list of the calls that it has accepted, so a copy of it is a true copy."""
    name, base = kind.__name__, kind.__mro__[1]
    yield f"class {name}{f' : public {base.__name__}' * (base is not object)} {{\npublic:"
    constructors = [text for k, form in _host_forms(kind.__init__) for text in _prototypes("__init__", k, form, name)]  # type: ignore[misc]
    yield from (each if base is object else each.replace("__calls(", f"{base.__name__}(") for each in constructors)
    for method, forms in methods.items():
        yield from (text for k, form in forms if method != "__init__" for text in _prototypes(method, k, form, name))
    holder = "__calls" if base is object else base.__name__
    yield f"protected:\nexplicit {name}(const std::string& calls) : {holder}(calls) {{}}"
    if base is object:
        yield "__regsim::Answer __ask(const std::string& call)"
        yield '{ __regsim::Answer answer(__calls + "," + call);'
        yield '  if (answer.is_given) __calls += "," + call; return answer; }'
        yield "std::string __calls;"
    yield "};"


def _visited(namespace: str, kinds: Sequence[type]) -> Iterator[str]:
    for kind in filter(dataclasses.is_dataclass, kinds):
        yield _fields(f"{namespace}::{kind.__name__}", [camel(each.name) for each in dataclasses.fields(kind)])


def declarations() -> Iterator[str]:
    classes = _classes()
    matmul_types = [each for each in _types_in(list(classes.values())) if each.__name__ not in _BY_HAND]
    yield '#include "regsim/generated/shared_types.h"'
    yield from in_namespace("optiling", (row for each in tilings().items() for row in _tiling(*each)))
    yield from in_namespace("matmul_tiling", map(_matmul_type, matmul_types))
    yield from (_fields(f"AscendC::tiling::{name}", fields) for name, fields in tilings().items())
    yield from (*_visited("matmul_tiling", matmul_types), *_visited("AscendC", shared_types()))
    yield from in_namespace("matmul_tiling", (row for each in classes.items() for row in _class(*each)))
    calls = ((name, k, form) for name, forms in _functions().items() for k, form in forms)
    yield from in_namespace("AscendC", (text for each in calls for text in _prototypes(*each)))
