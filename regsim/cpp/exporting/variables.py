"""The variables of one function, and the body that its statements go into."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import regsim as rs
from regsim import reg
from regsim.buffers.tensors import Tensor
from regsim.compiler.python.scopes import bound_names, parameter_names
from regsim.cpp.exporting import numbers, spelling
from regsim.cpp.exporting.text import Names, Statement, names_in
from regsim.cpp.exporting.unit import Unit
from regsim.cpp.exporting.values import (
    Code,
    Effect,
    Function,
    Integer,
    Items,
    Known,
    Object,
    Real,
    Refusal,
    Type,
    Value,
    mapped,
)

KERNEL, VECTOR, THREAD = "__aicore__", "__simd_callee__", "__simt_callee__"
REGISTERS = reg.RegTensor, reg.MaskReg, reg.AddrReg, reg.UnalignReg


def is_a(value: Value, kinds: Any) -> bool:
    return isinstance(value, Code) and isinstance(value.type, Object) and issubclass(value.type.kind, kinds)


def has_identity(value: Value) -> bool:
    """A queue, a pipe or the user's own object, of which a copy would be another one."""
    if not (isinstance(value, Code) and isinstance(value.type, Object)):
        return False
    return not is_a(value, (*REGISTERS, Tensor, rs.simt.dim3))


def _family(type: Type) -> Hashable:
    """One variable of C++ serves for the values of one family."""
    if isinstance(type, Real):
        return type.dtype, type.is_python
    return (type.dtype if type.wraps else int) if isinstance(type, Integer) else type


class Variables:
    def __init__(self, unit: Unit, function: Function, key: Hashable, place: str) -> None:
        self.unit, self.function, self.key, self.place = unit, function, key, place
        node = function.node
        body = node.body if isinstance(node.body, list) else [node.body]
        self.assignments = Counter([*bound_names(*body), *parameter_names(node)])
        self.values: dict[str, Value] = {}
        #: The types that annotations give.
        self.annotated: dict[str, Any] = {}
        self.names, self.declarations = Names(), dict[str, str]()
        self.top = self.body = list[Statement]()
        #: The variables that instructions or helpers change, which a helper must therefore take by reference.
        self.changed: set[str] = set()
        #: The names of arrays, and of counters whose loops have ended.
        self.arrays, self.free_counters = set[str](), set[str]()
        self.effect, self.unrolled = Effect.NONE, 0
        self._variables: dict[tuple[str, Hashable], str] = {}
        self._origins: dict[str, frozenset[Hashable]] = {}

    def new_name(self, wanted: str) -> str:
        self.unit.local_names.add(name := self.names.new(wanted, self.unit.names))
        return name

    def emit(self, text: str, **parts: Any) -> Statement:
        self.body.append(statement := Statement(text, **parts))
        return statement

    @contextmanager
    def inside(self, head: str) -> Iterator[Statement]:
        outer, statement = self.body, self.emit(head, body=[])
        self.body = statement.body  # type: ignore[assignment]
        try:
            yield statement
        finally:
            self.body = outer

    def discard(self, value: Value) -> None:
        def run(leaf: Value, name: str) -> Value:
            if isinstance(leaf, Code) and leaf.effect is Effect.WRITES:
                self.emit(f"{leaf.text};")
            return leaf

        mapped(value, "", run)

    def _assignment(self, name: str, type: Type, code: Code) -> Statement:
        declared = self.declarations[name] = f"{spelling.c_type(type)} {name}"
        text, declaring = f"{name} = {code.text};", f"{declared} = {code.text};"
        if code.arguments is not None:
            declaring = f"{declared}{code.arguments};"
            text = "" if not code.arguments and not is_a(code, Tensor) else text
        return Statement(text, assigns="" if name in names_in(code.text) else name, declaring=declaring)

    def temporary(self, wanted: str, code: Code, at: int | None = None) -> Code:
        statement = self._assignment(name := self.new_name(wanted), code.type, code)
        self.body.insert(len(self.body) if at is None else at, statement)
        return Code(name, code.type, origins=code.origins, is_lvalue=True)

    def settled(self, value: Value, wanted: str) -> Value:
        """What can be used several times, or be taken by reference."""

        def settle(leaf: Value, name: str) -> Value:
            is_cheap = (
                not isinstance(leaf, Code) or leaf.is_lvalue or (not leaf.effect and not isinstance(leaf.type, Object))
            )
            return leaf if is_cheap else self.temporary(name, leaf)  # type: ignore[arg-type]

        return mapped(value, wanted, settle)

    def kept(self, value: Value, wanted: str) -> Value:
        """What stays as it is now, whatever is assigned later."""
        changing = {
            name for (source, _), name in self._variables.items() if self.assignments[source] > 1 or self.unrolled
        }

        def keep(leaf: Value, name: str) -> Value:
            if not isinstance(leaf, Code) or (
                leaf.is_lvalue and (has_identity(leaf) or not (leaf.effect or leaf.text in changing))
            ):
                return leaf
            return self.temporary(name, leaf)

        return mapped(value, wanted, keep)

    def type_for(self, key: Hashable, value: Value) -> tuple[Hashable, Type]:
        """A Python number takes the type of the floats that its variable also gets, as in `total = 0.0`."""
        type_, types = numbers.as_code(value).type, self.unit.learnt.types
        if isinstance(type_, Real) and not type_.is_python and (key, Real) not in types:
            types[key, Real], self.unit.is_outdated = type_, True
        if isinstance(value, Known) and type(value.value) in (int, float) and (key, Real) in types:
            type_ = types[key, Real]
        spelling.c_type(type_)
        return _family(type_), self.unit.learn((key, _family(type_)), type_)

    def adopt(self, name: str, parameter: Code) -> None:
        """A parameter is the variable of its name, unless that needs a wider type."""
        if has_identity(parameter) or self.assignments[name] < 2:
            self.values[name] = parameter
            return
        family, type_ = self.type_for((self.key, name), parameter)
        if name in self.annotated or spelling.c_type(type_) == spelling.c_type(parameter.type):
            self._variables[name, family] = parameter.text
            self._origins[name] = parameter.origins
            self.values[name] = replace(parameter, type=parameter.type if name in self.annotated else type_)
        else:
            self._store(name, parameter)

    def _store(self, name: str, value: Value) -> None:
        origins = value.origins if isinstance(value, Code) else frozenset([(self.key, name)])
        if (dtype := self.annotated.get(name)) is not None:
            code = numbers.converted(value, dtype, True)
            type_: Type = Real(dtype) if isinstance(code.type, Real) else Integer.of(dtype)
            family = _family(type_)
        else:
            family, type_ = self.type_for((self.key, name), value)
            code = numbers.fitted(value, type_)
        if (name, family) not in self._variables:
            self._variables[name, family] = self.new_name(name)
        variable, self._origins[name] = self._variables[name, family], self._origins.get(name, frozenset()) | origins
        if code.text != variable:
            self.body.append(self._assignment(variable, type_, code))
        self.values[name] = Code(variable, type_, origins=self._origins[name], is_lvalue=True)

    def bind(self, name: str, value: Value) -> None:
        is_once = self.assignments[name] == 1
        if name == "_" and not self.reads(name):
            self.discard(value)
        elif isinstance(value, Known) and numbers.is_number(value) and (self.key, name) not in self.unit.learnt.fixed:
            if is_once and name not in self.annotated:
                self.values[name] = value if self.unrolled else self._named(name, value)
            else:
                self._store(name, value)
        elif not isinstance(value, Code):
            self.values[name] = self.kept(value, name)
        elif has_identity(value):
            self.values[name] = self.settled(value, name)
        elif is_a(value, REGISTERS) and value.is_lvalue and is_once and value.text not in self._variables.values():
            # As `auto& row = rows[k]`.
            self.values[name] = value
        else:
            self._store(name, value)

    def _named(self, name: str, value: Known) -> Known:
        if type(value.value) not in (int, float):
            return value
        code, spelled = numbers.as_code(value), self.new_name(name)
        declared = f"constexpr {spelling.c_type(code.type)} {spelled} = {code.text};"
        self.declarations[spelled] = declared[:-1]
        self.emit("", assigns=spelled, declaring=declared)
        return Known(value.value, lambda: Code(spelled, code.type))

    def reads(self, name: str) -> bool:
        raise NotImplementedError

    def in_this_body(self, items: Items) -> None:
        if items.kind is not list or items.home is not self.body:
            raise Refusal("C++ has no list that grows at run time", "make it with a comprehension")
