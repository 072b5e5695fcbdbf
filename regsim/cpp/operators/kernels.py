"""Compiles an operator's kernel for the types of a call and a tiling key, as the vendor's build would have."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from regsim.cpp.functions import Function, KernelOptions
from regsim.cpp.operators import numbers
from regsim.cpp.operators.definitions import Definition, Operand
from regsim.cpp.operators.project import code_of, kernel_file, simplified
from regsim.cpp.operators.templates import Templates
from regsim.cpp.sources import Sources, Target
from regsim.errors import UsageError, warn

_FOR_A_KEY = re.compile(r'REGISTER_TILING_FOR_TILINGKEY\s*\(\s*"([^"]*)"\s*,([^;]*)\)\s*;')


def type_macros(operands: Sequence[Operand]) -> tuple[str, ...]:
    """An output that has an input's name shares its macros."""
    macros: dict[str, str] = {}
    for each in operands:
        name = each.parameter.name.upper()
        values = {"DTYPE": numbers.in_cpp(each.type), "ORIG_DTYPE": str(each.type), "FORMAT": str(each.format)}
        macros = {f"{kind}_{name}": value for kind, value in values.items()} | macros
    return tuple(f"{name}={value}" for name, value in macros.items() if name.isidentifier())


def _declarations(records: Sequence[Sequence[str]], struct: str, done: set[str]) -> Iterator[str]:
    """Of a struct of BEGIN_TILING_DATA_DEF, after those that it holds. The library's structs have no records."""
    fields = dict.fromkeys(tuple(rest) for owner, *rest in records if owner == struct)
    if struct in done or not fields:
        return
    done.add(struct)
    members = []
    for type, name, count in fields:
        type = type.rpartition("::")[2].strip()
        yield from _declarations(records, type, done)
        members.append(
            f"alignas(8) {type} {name};" if count == "-1" else f"{type} {name}{f'[{count}]' * (count != '0')};"
        )
    yield f"struct {struct} {{ {' '.join(members)} }};"


def _host_structs(records: Sequence[Sequence[str]], operator: str, key: int) -> list[str]:
    """The macros that give the kernel the structs which the host has registered for it, and for each of its keys."""
    classes = {name: type.rpartition("::")[2].strip() for owner, type, name, _ in records if not owner}
    classes = {name: struct for name, struct in classes.items() if re.fullmatch(rf"{operator}(_\d+)?", name)}
    done: set[str] = set()
    text = " ".join(row for struct in classes.values() for row in _declarations(records, struct, done))
    chosen = classes.get(f"{operator}_{key}", classes.get(operator))
    return [f"__REGSIM_OPERATOR__={text}", *[f"REGSIM_TILING_STRUCT={chosen}"] * bool(chosen)] if text else []


def _struct_by_condition(code: str) -> str:
    """Each condition of REGISTER_TILING_FOR_TILINGKEY is C++ in a string. They are registered after the default."""
    struct, found = "__the_struct_of_REGISTER_TILING_DEFAULT", _FOR_A_KEY.findall(code)
    for condition, each in reversed(found):
        struct = f"typename AscendC::Std::conditional<({condition}), {' '.join(each.split())}, {struct}>::type"
    return struct if found else ""


class DeviceHalf:
    """It is used under the arch that it was made for."""

    def __init__(
        self, folder: Path, arch: int, definition: Definition, records: Sequence[Sequence[str]], include: Sequence[str]
    ) -> None:
        self._target, self._operator, self._records, self._include = Target(arch), definition.name, records, include
        self._function = definition.settings.get("opInterface.value", definition.name)
        self._path = kernel_file(folder, arch, self._function, definition.settings.get("opFile.value", ""))

    def _sources(self, macros: Sequence[str]) -> Sources:
        is_set = any(each.startswith("__REGSIM_OPERATOR__") for each in macros)
        return Sources([str(self._path)], self._include, [*macros, *["__REGSIM_OPERATOR__="] * (not is_set)])

    def _name(self, sources: Sources) -> str:
        declared = list(sources.declared(self._target))
        if not (found := [each for each in declared if simplified(each) == simplified(self._function)]):
            raise UsageError(f"{self._path} has no kernel for {self._function}; it has {', '.join(declared) or 'none'}")
        return found[0]

    def kernel(self, macros: Sequence[str], key: int, chosen: KernelOptions) -> Function:
        macros = [*macros, f"__REGSIM_TILING_KEY__={key}UL"]
        sources = self._sources(macros)
        name, text = self._name(sources), sources.preprocessed(self._target)[0].text
        struct, what, templates = (
            _struct_by_condition(code_of(self._path)),
            f"the tiling of {self._operator}",
            Templates(text),
        )
        if templates.declared and re.search(rf'\btemplate\b[^;{{}}]*"regsim\.kernel"[^;{{}}]*\b{name}\s*\(', text):
            instance = templates.instance(key, what)
            name, struct = f"{name}<{', '.join(instance.arguments)}>", instance.struct or struct
            chosen = chosen._replace(core=chosen.core or instance.core)
        elif tested := re.findall(rf"\({key}UL == \((\w+)\)\)", text):
            listed = [re.fullmatch(r"(\d+)[uUlL]*", each) for each in tested]
            if not any(each is None or int(each[1]) == key for each in listed):
                warn(f"{what} gives the key {key}, which no TILING_KEY_IS names, so no kernel is built for it")
        if struct:
            sources = self._sources([*macros, f"REGSIM_TILING_STRUCT={struct}"])
        elif "__the_struct_of_REGISTER_TILING_DEFAULT =" not in text:
            sources = self._sources([*macros, *_host_structs(self._records, self._operator, key)])
        return Function(sources, name, chosen)
