"""A C++ prototype for each form of the table, with a body that calls the Python instruction.

The table's template types, such as `T`, only hold their places for callers that spell them out. Each operand has an
element type of its own, which the instruction checks as it does for Python.
"""

import dataclasses
import inspect
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args, get_origin, get_type_hints

import regsim as rs
from regsim import reg
from regsim.buffers.tensors import Tensor
from regsim.cpp.headers.names import alternatives, camel, in_namespace, integer_type, is_enum, literal, to_python
from regsim.cpp.headers.types import enum_to_python, is_template, path_of
from regsim.highlevel.declaring import Holds, Length, has_scratch, mark_of
from regsim.isa import HOST, REGISTERS, Form, ScalarValue
from regsim.isa.describing import forms_of
from regsim.isa.operands import Operand
from regsim.machine.pointer import Pointer, View
from regsim.reg import dumps

#: Instructions whose C++ prototypes differ from Python's, mostly by a result in a reference or by being constexpr.
BY_HAND = {
    "AlignUp", "Async", "CeilDivision", "Concat", "DivCeil", "GatherMask", "GetBroadcastTilingInfo",
    "GetDataBlockSizeInBytes", "GetMDLConfig", "GetMrgSortResult", "GetNormalConfig", "GetReduceMaxMinCount",
    "GetReduceRepeatMaxMinSpr", "GetTPipePtr", "GetUBSizeInBytes", "GetUintDivMagicAndShift", "GetVecLen", "PRINTF",
    "PopStackBuffer", "REGIST_MATMUL_OBJ", "SetPadValue", "SoftMaxFlashV2TilingFunc", "SoftMaxTilingFunc", "ToBfloat16",
    "ToFloat", "ascendc_assert", "dcci", "pipe_barrier", "printf", "reg.UpdateMask", "GetArchVersion",
    "GetStoreAtomicConfig", "GetBasicConfig", "GetIBShareNormConfig", "GetMMConfig", "GetMatmulApiTiling",
    "GetSpecialMDLConfig", "SetFmatrix", "SetLoadDataPaddingValue",
}  # fmt: skip
#: Single forms that are written by hand, each known by one of its operands.
_FORMS_BY_HAND = {
    "Broadcast": ("tiling",), "Cast": ("value_in",), "DataCopy": ("dim", "dim_value"), "MrgSort": ("sorted_num",),
    "Ceil": ("a",), "TransDataTo5HD": ("dst_list",),
}  # fmt: skip
#: Integer results that are not int64_t.
_RESULTS = {"AllocMutexID": "uint8_t", "GetShapeSize": "uint64_t"}
_RESULTS |= dict.fromkeys(("GetSortLen", "GetSortOffset", "GetRuntimeUBSize"), "uint32_t")
#: Structs whose template parameter is no field's type.
_TEMPLATES = {"FixpipeParamsArch3510": "CO2Layout", "MrgSortSrcList": "typename"}
_TENSORS = {rs.LocalTensor: "LocalTensor", rs.GlobalTensor: "GlobalTensor"}
_TENSORS |= dict.fromkeys((Tensor, View), "__regsim::Tensor")
#: Template parameters that cannot be compared with their defaults.
_NOT_COMPARED = "auto", "const", "typename"
_SCALARS = get_args(ScalarValue)


def _integer(operand: Operand) -> str:
    """An operand of 8 or 16 bits is taken wider, so that a value that would wrap in the call is reported."""
    low, high = operand.range or (-(1 << 63), 0)
    if high >= 1 << 31:
        return "uint32_t" if (low, high) == (0, (1 << 32) - 1) else "uint64_t" if high >= 1 << 63 else "int64_t"
    return "int32_t" if high == (1 << 31) - 1 else "int64_t"


def _is_struct(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) or kind is rs.ShapeInfo


class Prototype:
    """One form, with one choice among the structs of each operand, and without the operands in `left_out`."""

    def __init__(self, path: str, form: Form, choice: int = 0, left_out: Sequence[Operand] = ()) -> None:
        self.path, self.form, self._choice = path, form, choice
        self.result = get_type_hints(form.function, include_extras=True).get("return", type(None))
        #: The template parameters that callers may give, by their names in the table; and those that are deduced.
        self._given = {name: f"typename {name} = void" for name in form.template_parameters}
        self._deduced: list[str] = []
        #: The element type of the latest operand that has one, which a scalar after it is converted to.
        self.element = ""
        self._types: list[str] = []
        self._parameters: list[str] = []
        self._updated = ""
        self._arguments = [self._operand(each) for each in form.operands if each not in left_out]

    def deduce(self, operand: Operand, kind: str = "typename", default: str = "") -> str:
        name = camel(f"_{operand.name}_t")
        self._deduced.append(f"{kind} {name}{' = ' * bool(default)}{default}")
        return name

    def _operand(self, operand: Operand) -> str:
        name, kinds = camel(operand.name), alternatives(operand.annotation)
        if operand.name in self._given:
            self._given[operand.name], value, default = self._template_argument(operand, name, kinds)
            if default:
                self._given[operand.name] += f" = {default}"
            if operand.is_keyword_only and default and not self._given[operand.name].startswith(_NOT_COMPARED):
                value = f"{name} == {default} ? nullptr : {value}"
            return f'__regsim_keyword("{operand.name}", {value})' if operand.is_keyword_only else value
        if operand.is_keyword_only:
            raise NotImplementedError(f"the templates of {self.form} lack {operand.name}")
        c_type, value = self.argument(operand, name, kinds)
        # An operand whose default is None is left out by a prototype of its own.
        if not operand.is_required and operand.default is None:
            self._parameters = [each.partition(" = ")[0] for each in self._parameters]
        has_default = not operand.is_required and operand.default is not None
        self._types.append(c_type)
        self._parameters.append(f"{c_type} {name}" + f" = {literal(operand.default)}" * has_default)
        return value

    def _template_argument(self, operand: Operand, name: str, kinds: list[Any]) -> tuple[str, str, str]:
        """Its declaration, its value in Python, and its default."""
        kind, default = kinds[0], "" if operand.is_required else literal(operand.default)
        if operand.name == "dtype":
            self.element = "Element"
            return "typename Element", "__REGSIM_DTYPE(Element)", ""
        if kind is type:
            return f"typename {name}", f"__is_same({name}, void) ? nullptr : __REGSIM_DTYPE({name})", "void"
        if kind is reg.RegTrait:
            return f"const RegTrait& {name}", f"{name}.__python()", "RegTraitNumOne"
        if _is_struct(kind):
            return f"const auto& {name}", f"{name}.__python()", default and "__regsim::unset"
        if is_enum(kind) and any(map(_is_struct, kinds)):
            return f"auto {name}", f"__regsim::mode_of({name})", default
        if is_enum(kind) and "." in path_of(kind) and not path_of(kind).startswith("reg."):
            return f"typename {name}", enum_to_python(kind, f"{name}::value"), ""
        if is_enum(kind):
            return f"{kind.__name__} {name}", enum_to_python(kind, name), default
        c_type = "bool" if kind is bool else "int64_t"
        return f"{c_type} {name}", to_python(c_type, name), "-1" if operand.default is None else default

    def argument(self, operand: Operand, name: str, kinds: list[Any]) -> tuple[str, str]:
        """Its C++ type, and its value in Python."""
        structs = list(filter(_is_struct, kinds))
        kind = structs[min(self._choice, len(structs) - 1)] if structs else kinds[0]
        if kind in _TENSORS:
            return ("__regsim::Side" if _SCALARS[0] in kinds else self._tensor(operand, kind)), f"{name}.__value"
        if kind is reg.RegTensor:
            self.element = self.deduce(operand)
            self._deduced.append(f"const RegTrait& {name}Trait")
            return f"{'const ' * (not operand.is_written)}RegTensor<{self.element}, {name}Trait>&", f"{name}.__python()"
        if kind in (reg.MaskReg, reg.AddrReg, reg.UnalignReg):
            return f"{'const ' * (not operand.is_written)}{kind.__name__}&", f"{name}.__value"
        if kind is Pointer:
            return self._pointer(operand, name)
        if structs:
            return f"const {self._struct(operand, kind)}&", f"{name}.__python()"
        if is_enum(kind):
            return kind.__name__, enum_to_python(kind, name)
        if any(get_origin(each) is Sequence for each in kinds):
            if length := mark_of(operand, Length):
                return f"const __regsim::Words<{length.items}>&", f"__regsim::items<{length.items}>({name})"
            if operand.name == "mask":
                return "__regsim::Mask", f"{name}.__value"
            return "const uint32_t*", f"__regsim::items<{'dim' if 'dim' in self._given else 2}>({name})"
        is_stored = any(Pointer in each.classes for each in self.form.operands) and operand.name.startswith("val")
        if self.element and (kind in _SCALARS or is_stored):
            return f"__regsim::Same<{self.element}>", f"__regsim::of({name})"
        if kind in (bool, float, int) or integer_type(kind):
            c_type = kind.__name__ if kind in (bool, float) else _integer(operand)
            return c_type, to_python(c_type, name)
        raise NotImplementedError(f"{operand.name} of {self.form} has no C++ spelling, so write the form by hand")

    def _tensor(self, operand: Operand, kind: type) -> str:
        tested = inspect.signature(self.form.when).parameters if self.form.when else ()
        if operand.name == "shared_tmp_buffer" and (operand.name in tested or mark_of(operand, Holds) is not None):
            return "const LocalTensor<uint8_t>&"
        self.element = self.deduce(operand)
        return f"const {_TENSORS[kind]}<{self.element}>&"

    def _pointer(self, operand: Operand, name: str) -> tuple[str, str]:
        if operand.name == "workspace":
            return "const void*", f"__regsim_pointer({name}, __REGSIM_DTYPE(uint8_t))"
        element, is_in_ub = self.deduce(operand), self.form.runs_on is REGISTERS
        self.element = f"__regsim::Plain<{element}>"
        if is_in_ub and self.result is Pointer:
            self._updated = f"{name} = ({element}*)"
        value = f"__regsim_{'ub_' * is_in_ub}pointer({name}, __REGSIM_DTYPE({element}))"
        return f"{element}*{'&' * bool(self._updated)}", value

    def _struct(self, operand: Operand, kind: Any) -> str:
        if kind.__name__ in _TEMPLATES:
            return f"{kind.__name__}<{self.deduce(operand, _TEMPLATES[kind.__name__])}>"
        if is_template(kind):
            # Braces deduce nothing, and then the tensor's type is meant.
            return f"{kind.__name__}<{self.deduce(operand, default=self.element)}>"
        return kind.__name__

    def result_type(self) -> str:
        has_pointer = any(Pointer in each.classes for each in self.form.operands)
        if self.result is Any or (self.result is int and has_pointer):
            return self.element
        if self.result is int:
            return _RESULTS.get(self.form.name, "int64_t")
        return integer_type(self.result) or ("uint8_t*" if self.result is Pointer else self.result.__name__)

    def _statement(self, call: str) -> tuple[str, str]:
        """The type of the result, and the body."""
        if self._updated:
            return "void", f"{self._updated}__regsim_to_pointer({call});"
        if getattr(self.result, "__name__", "") in ("NoneType", "NoReturn"):
            return "void", f"{call};"
        if self.result in (reg.MaskReg, reg.AddrReg):
            return self.result.__name__, f"return {self.result.__name__}({call});"
        return self.result_type(), f"return __regsim::to<{self.result_type()}>({call});"

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for two forms that only Python tells apart."""
        return (*(each.split()[0] for each in self._given.values()), *(each.split("<")[0] for each in self._types),
                *(str("<uint8_t>" in each) for each in self._types))  # fmt: skip

    def text(self, is_preferred: bool = False) -> str:
        arguments = "".join(f", {each}" for each in self._arguments)
        result, body = self._statement(f'__REGSIM_CALL("{self.path}"{arguments})')
        templates = ", ".join([*self._given.values(), *self._deduced])
        head = f"template <{templates}>\n" if templates else "inline "
        prototype = f"{result} {self.path.rpartition('.')[2]}({', '.join(self._parameters)})"
        return f"{head}{prototype}{' __REGSIM_PREFERRED' * is_preferred}\n{{ {body} }}"


def _structs_of(form: Form) -> list[tuple[Operand, int]]:
    positional = (each for each in form.operands if not each.is_keyword_only)
    counted = ((each, sum(map(_is_struct, alternatives(each.annotation)))) for each in positional)
    return [(each, count) for each, count in counted if count]


def is_by_hand(form: Form) -> bool:
    return any(each.name in _FORMS_BY_HAND.get(form.name, ()) for each in form.operands)


def _prototypes(path: str, forms: Sequence[Form]) -> Iterator[str]:
    # Where a struct of one form must be named, braces stand for that of another.
    has_rival = any(tuple not in operand.classes for form in forms for operand, _ in _structs_of(form))
    seen = set()
    for form in forms:
        if is_by_hand(form):
            continue
        structs = _structs_of(form)
        optional = [each for each in form.operands if each.default is None and not each.is_keyword_only]
        for choice in range(max((count for _, count in structs), default=1)):
            for given in range(len(optional) + 1):
                prototype = Prototype(path, form, choice, optional[given:])
                if prototype.key not in seen:
                    seen.add(prototype.key)
                    takes_braces = any(tuple in operand.classes for operand, _ in structs)
                    yield prototype.text((has_rival and takes_braces) or form.when is has_scratch)


def instructions_of(module: Any) -> Iterator[tuple[str, tuple[Form, ...]]]:
    for name in sorted(module.__all__):
        value = getattr(module, name)
        if not isinstance(value, type) and (forms := forms_of(value)) and forms[0].runs_on is not HOST:
            yield name, forms


def _calls(module: Any, prefix: str) -> Iterable[str]:
    for name, forms in instructions_of(module):
        if prefix and getattr(module, name) is vars(rs).get(name):
            yield f"using AscendC::{name};"
        elif prefix + name not in BY_HAND and name not in dumps.__all__:
            yield from _prototypes(prefix + name, forms)


def _dumps(namespace: str, of_registers: bool) -> Iterator[str]:
    """The vendor declares these outside `AscendC`. Those of registers have to wait for their types."""
    for name, forms in instructions_of(dumps):
        if chosen := [each for each in forms if (Pointer not in each.operands[0].classes) == of_registers]:
            yield from in_namespace(namespace, _prototypes(name, chosen))
            yield f"using {namespace}::{name};"


def kernel_calls() -> Iterator[str]:
    yield from in_namespace("AscendC", _calls(rs, ""))
    yield from _dumps("AscendC", of_registers=False)


def register_calls() -> Iterator[str]:
    yield from in_namespace("AscendC::Reg", _calls(reg, "reg."))
    yield from _dumps("AscendC::Reg", of_registers=True)
