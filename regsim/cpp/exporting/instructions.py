"""Calls of the table's instructions, and the objects and structs that they take."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum
from types import SimpleNamespace
from typing import Any, get_type_hints

import numpy as np

import regsim as rs
from regsim import isa, reg, simt
from regsim.buffers.tensors import Tensor
from regsim.cpp.exporting import numbers, spelling
from regsim.cpp.exporting.expressions import Expressions, folded, scalar_of
from regsim.cpp.exporting.values import (
    TRUTH,
    Address,
    Code,
    Effect,
    Integer,
    Items,
    Known,
    Object,
    Rank,
    Real,
    Refusal,
    Type,
    Value,
    constant,
    derived,
    is_known,
)
from regsim.cpp.exporting.variables import KERNEL, REGISTERS, THREAD, VECTOR, is_a
from regsim.cpp.headers.types import is_template
from regsim.formats import BOOL, S32, S64, U8, U32, DType, c_type, element_type, find_element_type
from regsim.isa import Form
from regsim.isa.matching import place
from regsim.isa.operands import Operand

_PLACES = {isa.REGISTERS: (VECTOR,), isa.RunsOn.THREAD: (THREAD,), isa.HOST: ()}
_PLACES |= dict.fromkeys((isa.KERNEL, isa.VECTOR_CORE, isa.CUBE_CORE), (KERNEL,))
_PLACE_NAMES = {KERNEL: "a kernel body", VECTOR: "a vector function", THREAD: "a SIMT function"}
#: The vendor's types of integer results. Any other is converted to int64_t.
_RESULTS = {
    **dict.fromkeys(("GetBlockIdx", "GetSubBlockIdx"), Integer(S64, 0, 1 << 17)),
    **dict.fromkeys(("GetBlockNum", "GetSubBlockNum"), Integer(S64, 1, 1 << 17)),
    "laneid": Integer(S32, 0, 31),
}
#: These take the address of an object.
_BY_POINTER = rs.TPipe, rs.TCubeTiling


def _class_of(value: Value) -> type:
    match value:
        case Known():
            return type(value.value)
        case Items():
            return value.kind
        case Code(type=Object(kind=kind)):
            return kind
        case Code(type=Address()):
            return rs.Pointer
        case Code(type=Real(dtype=dtype, is_python=is_python)):
            return float if is_python else dtype.type
        case Code(type=Integer(dtype=dtype)) if dtype is BOOL:
            return bool
    return int if isinstance(value, Code) else object


def _element_of(value: Value) -> DType | None:
    return value.type.dtype if isinstance(value, Code) and isinstance(value.type, Object | Address) else None


def _takes_any_number(operand: Operand) -> bool:
    return object in operand.classes or (float in operand.classes and int in operand.classes)


def _common_element(values: Sequence[Value]) -> DType | None:
    """The one type in which a SIMT function takes its numbers, unless they are floats and integers."""
    kinds = {type(each.type) for each in values if isinstance(each, Code)}
    united = numbers.united(list(values))[1] if values and len(kinds) < 2 else None
    return (S32 if united.dtype is BOOL else united.dtype) if isinstance(united, Integer | Real) else None


def _fits(form: Form, given: dict[Operand, list[Value]]) -> bool:
    if not all(issubclass(_class_of(each), operand.classes) for operand, values in given.items() for each in values):
        return False

    def sample(value: Value) -> Any:
        if isinstance(value, Code):
            return _class_of(value)(1) if numbers.is_number(value) else SimpleNamespace(dtype=_element_of(value))
        return value.value if isinstance(value, Known) else tuple(getattr(value, "items", ()))

    named = {each.name: sample(given[each][0]) if given.get(each) else each.default for each in form.operands}
    return form.when is None or form.when(*(named[name] for name in inspect.signature(form.when).parameters))


def matching(
    forms: Sequence[Form], arguments: Sequence[Value], keywords: dict[str, Value]
) -> tuple[Form, dict[Operand, list[Value]]]:
    for form in forms:
        placing = place(form, len(arguments), keywords)
        if not placing.objections:
            given = {
                each: [keywords[at]]
                if isinstance(at, str)
                else list(arguments[at : None if each.is_variadic else at + 1])
                for each, at in placing.places.items()
            }
            if _fits(form, given):
                return form, given
    raise Refusal(f"no form of {forms[0].name} takes these operands", f"call {' or '.join(map(str, forms[:4]))}")


def _field_operands(kind: type) -> list[Operand]:
    hints = get_type_hints(kind, include_extras=True)
    return [Operand(each, hints[each.name]) for each in inspect.signature(kind).parameters.values()]


def _field_type(operand: Operand) -> DType | None:
    plain: dict[type, DType] = {bool: BOOL, float: np.dtype("f4")}
    return plain.get(operand.classes[0]) or c_type(operand.annotation)


class Instructions(Expressions):
    #: The names that the current statement assigns. An instruction may change one of those in place.
    targets: frozenset[str] = frozenset()

    def record(self, kind: type, arguments: Sequence[Value], keywords: dict[str, Value]) -> Items:
        """The fields that are given. A struct's element type may depend on the call that takes it."""
        given = folded(inspect.signature(kind).bind, *arguments, **keywords).value.arguments
        return Items(list(given.values()), kind, tuple(given))

    def field(self, owner: Code, name: str) -> Code:
        assert isinstance(owner.type, Object)
        operand = next(each for each in _field_operands(owner.type.kind) if each.name == name)
        if (dtype := _field_type(operand) or (S32 if owner.type.kind is rs.TCubeTiling else None)) is None:
            raise Refusal(f"the field {name} is not exported on its own", "give it when the struct is made")
        text = f"{owner.within(Rank.ATOM)}.{spelling.field_name(owner.type.kind, name)}"
        type_ = replace(Integer.of(dtype), low=0) if owner.type.kind is rs.TCubeTiling else scalar_of(dtype)
        return Code(text, type_, effect=Effect.READS, is_lvalue=True)

    def struct(self, value: Value, kind: Any, element: DType | None) -> Code:
        fields = _field_operands(kind)
        if isinstance(value, Known) and isinstance(value.value, kind):
            given: dict[str, Value] = {each.name: Known(getattr(value.value, each.name)) for each in fields}
        else:
            names = value.names if isinstance(value, Items) and value.names else [each.name for each in fields]
            given = dict(zip(names, self.items_of(value), strict=False))
        name = spelling.scoped(kind, self.place == VECTOR)
        if is_template(kind):
            if element is None:
                raise Refusal(
                    f"the element type of this {kind.__name__} is not known", "make it in the call that takes it"
                )
            name += f"<{spelling.element(element)}>"

        def spelled(each: Operand) -> Code:
            value = given.get(each.name, Known(each.default))
            if isinstance(value, Known) and isinstance(value.value, Enum):
                return Code(spelling.enum_member(value.value, self.place == VECTOR), TRUTH)
            dtype = _field_type(each) or (element if object in each.classes else np.dtype("u2"))
            # Braces refuse a narrowing that is not of a constant.
            return numbers.converted(value, dtype, isinstance(value, Known))  # type: ignore[arg-type]

        ordered, type_ = [spelled(each) for each in fields if not each.is_keyword_only], Object(kind, name)
        braces = f"{{{', '.join(each.text for each in ordered)}}}"
        code = replace(derived(name + braces, type_, Rank.ATOM, *ordered), arguments=braces)
        named = [each for each in fields if each.is_keyword_only and each.name in given]
        for each in (x for x in named if getattr(given[x.name], "value", x) != x.default):
            code = code if code.is_lvalue else self.temporary("params", code)
            self.emit(f"{code.text}.{spelling.field_name(kind, each.name)} = {spelled(each).text};")
        return code

    def template_argument(self, operand: Operand, value: Value) -> str:
        known = constant(value, f"the {operand.name} of this call")
        if isinstance(known, Enum):
            return spelling.enum_member(known, self.place == VECTOR)
        if isinstance(known, rs.MatmulType):
            self.unit.headers["lib/matmul_intf.h"] = None
            if known.scale or known.index:
                raise Refusal("a Matmul with scales or sparsity is not exported")
            parts = [known.pos, known.format, known.dtype, known.is_trans, known.layout, known.ib_share]
            while len(parts) > 3 and not getattr(parts[-1], "value", parts[-1]):
                parts.pop()
            return f"AscendC::MatmulType<{', '.join(self.template_argument(operand, Known(each)) for each in parts)}>"
        if (
            kind := next((each for each in operand.classes if dataclasses.is_dataclass(each)), None)
            if not isinstance(known, np.dtype | bool)
            else None
        ):
            if standard := next((name for name in ("CFG_NORM", "CFG_MDL") if known == getattr(rs, name)), None):
                return standard
            code = self.perhaps(lambda: self.struct(Known(known), kind, None))
            assert isinstance(code, Code)
            wanted = value.spelled().text if isinstance(value, Known) and value.spelled else operand.name
            return self.unit.define(code.text, wanted, f"constexpr {spelling.c_type(code.type)}", code.arguments or "")
        if numbers.is_number(Known(known)):
            return spelling.integer(known).text
        if (dtype := find_element_type(known)) is None:
            raise Refusal(f"C++ needs the {operand.name} of this call to be given")
        return spelling.element(dtype)

    def _templates(self, form: Form, given: dict[Operand, list[Value]]) -> str:
        """The types that C++ would deduce are written only where a later argument has to be."""
        by_name = {each.name: each for each in form.operands}
        # In C++ another overload does without those whose default is None.
        absent = {each.name for each in form.operands if each.default is None and each not in given}
        names = [name for name in form.template_parameters if name not in absent]
        last = max((k for k, name in enumerate(names) if by_name.get(name) in given), default=-1)
        typed = [x for each in form.operands for x in given.get(each, ()) if _element_of(x) is not None]
        if self.place == VECTOR:
            typed.sort(key=lambda each: not isinstance(each.type, Address))  # type: ignore[union-attr]
        elements = [spelling.element(_element_of(each)) for each in typed]  # type: ignore[arg-type]

        def spelled() -> Iterator[str]:
            for name in names[: last + 1]:
                if operand := by_name.get(name):
                    yield self.template_argument(
                        operand, given[operand][0] if operand in given else Known(operand.default)
                    )
                else:
                    yield elements.pop(0) if len(elements) > 1 else elements[0]

        return f"<{', '.join(spelled())}>" if last >= 0 else ""

    def _argument(self, form: Form, operand: Operand, value: Value, element: DType | None) -> Code:
        structs = [each for each in operand.classes if dataclasses.is_dataclass(each)]
        if isinstance(value, Known) and isinstance(value.value, Enum):
            text = spelling.enum_member(value.value, self.place == VECTOR)
            if form.name == "dcci":
                text = f"{'cache_line_t' if operand.name == 'entire_type' else 'dcci_dst_t'}::{value.value.name}"
            return Code(text, TRUTH)
        if isinstance(value, Known) and (value.value is None or isinstance(value.value, str)):
            return Code("nullptr" if value.value is None else spelling.string(value.value), TRUTH)
        if structs and not isinstance(value, Code):
            return self.struct(value, next((each for each in structs if each is _class_of(value)), structs[0]), element)
        if issubclass(_class_of(value), tuple | list) and not isinstance(value, Code):
            dtype = np.dtype("u8") if operand.name == "mask" else U32
            items = ", ".join(
                numbers.converted(each, dtype, isinstance(each, Known)).text for each in self.items_of(value)
            )
            self.emit(f"{spelling.element(dtype)} {(name := self.new_name(operand.name))}[] = {{{items}}};")
            return Code(name, TRUTH)
        if numbers.is_number(value) and _takes_any_number(operand) and element is not None and not operand.is_variadic:
            return numbers.converted(value, element if element.kind != "c" else np.dtype("f4"))
        code = numbers.as_code(value)
        spelling.c_type(code.type)
        if is_a(code, REGISTERS) or (
            isinstance(code.type, Object) and (operand.is_written and not is_a(code, Tensor) or is_a(code, _BY_POINTER))
        ):
            code = numbers.as_code(
                self.settled(code, "mask" if is_a(code, reg.MaskReg) else operand.name.removesuffix("_reg"))
            )
        if operand.is_written or (operand.name == "self" and form.name.startswith("Set")):
            self.changed |= (
                {code.text.rpartition("&)")[2]}
                if not is_a(code, Tensor) or operand.name == "self" or form.name.endswith(("Tensor", "DeQue"))
                else set()
            )
        return replace(code, text=f"&{code.text}") if is_a(code, _BY_POINTER) and operand.name != "self" else code

    def _updated(self, value: Value, dtype: DType | None) -> Code:
        """The variable that C++ changes, where Python returns its new value."""
        code = numbers.as_code(value)
        own = {getattr(self.values.get(name), "text", None) for name in self.targets}
        if code.text in own and (dtype is None or code.type.dtype is dtype):  # type: ignore[union-attr]
            return replace(code, type=code.type if dtype is None else Integer.of(dtype))
        code = code if dtype is None else replace(numbers.converted(value, dtype, True), type=Integer.of(dtype))
        return self.temporary("next" if dtype is None else "left", code)

    def _result(self, form: Form, given: dict[str, Value], element: DType | None) -> Type | None:
        kind = get_type_hints(form.function, include_extras=True).get("return", type(None))
        element = element_type(constant(given["dtype"], "the type")) if "dtype" in given else element
        if getattr(kind, "__name__", "") in ("NoneType", "NoReturn"):
            return None
        if kind in (rs.LocalTensor, rs.GlobalTensor, reg.MaskReg, reg.AddrReg):
            return object_type(kind, element if issubclass(kind, Tensor) else None)
        if kind is rs.Pointer:
            return Address("__gm__", element if "dtype" in given else U8)  # type: ignore[arg-type]
        if kind is Any and form.runs_on is isa.ANYWHERE and all(map(numbers.is_number, given.values())):
            samples = {name: getattr(each, "value", None) or _class_of(each)(1) for name, each in given.items()}
            kind = type(folded(vars(simt).get(form.name, form.function), **samples).value)
        if kind is Any and element is not None:
            return scalar_of(element)
        if kind in (bool, int) or (kind := c_type(kind) or find_element_type(kind)) is not None:
            return (
                TRUTH if kind is bool else _RESULTS.get(form.name, Integer.of(S64)) if kind is int else scalar_of(kind)
            )
        raise Refusal(
            f"the result of {form.name} is not exported",
            "in C++ it comes back through references; write that call by hand",
        )

    def instruction(
        self, name: str, forms: Sequence[Form], arguments: Sequence[Value], keywords: dict[str, Value]
    ) -> Value:
        """`name` is the C++ before the template arguments; for a method it is the member's own."""
        form, given = matching(forms, arguments, keywords)
        if self.place not in _PLACES.get(form.runs_on, (self.place,)):
            raise Refusal(f"{form.name} cannot be called in {_PLACE_NAMES[self.place]}")
        named = {each.name: values[0] for each, values in given.items() if values}
        updated = None
        if form.name == "UpdateMask":
            updated = "scalar_value"
        elif form.runs_on is isa.REGISTERS and form.function.__annotations__.get("return") in (rs.Pointer, "Pointer"):
            updated = next(each for each, value in named.items() if _class_of(value) is rs.Pointer)
        positional = [each for each in form.operands if each.name not in form.template_parameters]
        while positional and positional[-1] not in given:
            positional.pop()
        element = next((x for each in named.values() if (x := _element_of(each)) is not None), None)
        if "dtype" in named and form.name.startswith("Set"):
            element = element_type(constant(named["dtype"], "the type"))
        if element is None and form.function.__module__.startswith("regsim.simt"):
            element = _common_element([given[each][0] for each in given if _takes_any_number(each) and given[each]])
        first, codes, changed = element, [], None
        for operand in positional:
            if operand.is_keyword_only:
                raise Refusal(f"the option {operand.name} of {form.name} is not exported")
            for value in given.get(operand, [Known(operand.default)]):
                element = x if (x := _element_of(value)) is not None else element
                if operand.name == updated:
                    value = changed = self._updated(value, U32 if form.name == "UpdateMask" else None)
                codes.append(self._argument(form, operand, value, element))
        owner = f"{codes.pop(0).within(Rank.ATOM)}." if "self" in named else ""
        head = owner.replace("*this.", "this->") + name + self._templates(form, given)
        text = f"{head}({', '.join(each.text for each in codes)})"
        effect = Effect.NONE if form.runs_on in (isa.QUERY, isa.ANYWHERE) or form.name in _RESULTS else Effect.WRITES
        self.effect = max(self.effect, effect)
        if changed and form.name == "UpdateMask":
            return Items([Code(text, object_type(reg.MaskReg), effect=effect), replace(changed, effect=Effect.READS)])
        type_ = None if changed else self._result(form, named, first)
        if type_ is None:
            self.effect = Effect.WRITES
            self.emit(f"{text};")
            return changed or Known(None)
        is_unsure = type_ == Integer.of(S64) and first is not S64
        return derived(f"static_cast<int64_t>({text})" if is_unsure else text, type_, Rank.ATOM, *codes, effect=effect)

    def construct(
        self, kind: type, forms: Sequence[Form], arguments: Sequence[Value], keywords: dict[str, Value]
    ) -> Code:
        """A queue, a buffer, a pipe or a Matmul, whose operands are all template arguments."""
        form, given = matching(forms, [Known(None), *arguments], keywords)
        operands = [each for each in form.operands if each in given and each.name != "self"]
        if kind is rs.Matmul:
            types = [
                self.template_argument(each, given[each][0])
                for each in operands
                if not is_known(given[each][0]) or constant(given[each][0], "") is not None
            ]
            types[3:3] = types[2:3] * (len(operands) != len(types))
            name = f"AscendC::Matmul<{', '.join(types)}>"
        elif all(each.name in form.template_parameters for each in operands):
            name = f"AscendC::{kind.__name__}{self._templates(form, given) or '<>' * bool(form.template_parameters)}"
        else:
            raise Refusal(f"a {kind.__name__} with operands is not exported")
        return Code(f"{name}()", Object(kind, name), effect=Effect.WRITES, arguments="")


def object_type(kind: type, dtype: DType | None = None, more: str = "") -> Object:
    is_register = issubclass(kind, REGISTERS)
    name = "dim3" if kind is simt.dim3 else f"AscendC::{'Reg::' * is_register}{kind.__name__}"
    return Object(kind, name if dtype is None else f"{name}<{spelling.element(dtype)}{more}>", dtype)
