"""Writes a function that a core's scalar unit runs as plain Python.

Its first parameter, `m`, is the core's `Memory`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from regsim.cpp.ir.types import Kind, Type
from regsim.cpp.ir.values import Function, Value, origin
from regsim.cpp.lowering.folding import MARKER
from regsim.cpp.lowering.names import lacking
from regsim.cpp.lowering.terms import Term, limits, of_either_sign
from regsim.cpp.lowering.unset import Shadow, is_only_copied
from regsim.cpp.lowering.writer import Refused, Writer
from regsim.cpp.runtime import faults, numbers

if TYPE_CHECKING:
    from regsim.cpp.lowering.translation import Translation


def _signature(values: list[Value]) -> tuple[Any, ...]:
    return tuple((each.type.kind, each.type.bits) for each in values)


class BodyWriter(Writer):
    null = Term("0")

    def __init__(self, function: Function, translation: Translation) -> None:
        self._translation, self._is_entry = translation, function.name == translation.entry
        super().__init__(function)

    def write(self) -> Any:
        parameters = self.function.parameters
        self.terms = {each: of_either_sign(self.new_name(), each.type) for each in parameters}
        names = ["m", *(each.text for each in self.terms.values())]
        self.emit("height = m.enter()")
        for parameter in parameters:
            if parameter.type.kind is Kind.INTEGER and parameter in self.users:
                self.define(parameter, self.terms[parameter])
        function = self.lowered(self._translation.source.source_name(self.function.name), names)
        returned = (each.operands for each in self.function.instructions if each.op == "ret")
        function.signature = _signature([*parameters, *next(returned, [])])
        return function

    def wrapping(self, term: Term, bits: int, is_signed: bool) -> str:
        half, mask = 1 << bits - 1, (1 << bits) - 1
        return f"(({term} + {half} & {mask}) - {half})" if is_signed else f"({term} & {mask})"

    def checked(self, term: Term, bits: int) -> Term:
        (low, high), name = limits(bits, True), self.named(term)
        # What was read from undefined bytes is no int, and is reported where it is used.
        is_outside = f"type({name}) is int and not {low} <= {name} <= {high}"
        self.emit(f"if {is_outside}: raise {self.call(faults.overflow, name, bits)}")
        return Term(name.text, max(low, min(term.low, high - 1)), min(high, max(term.high, low + 1)))

    def divisor(self, term: Term) -> str:
        return f"({term} or {self.call(numbers.divided_by_zero)})"

    def address_of(self, name: str) -> Term:
        return Term(f"m.address_of({self.constant(name)})")

    def position(self, pointer: Value) -> Term:
        return self.term(pointer)

    def bits(self, value: Value) -> Term:
        if value.type.kind is Kind.OBJECT:
            return Term(f"m.boxed({self.term(value)})", 0, value.type.mask)
        if value.type.kind is Kind.POINTER:
            return Term(f"({self.term(value)} & {value.type.mask})", 0, value.type.mask)
        return super().bits(value)

    def from_bits(self, bits: Term, type: Type) -> Term:
        if type.kind is Kind.OBJECT:
            return Term(f"m.objects.get({bits})" if bits.is_constant else f"m.objects[{bits}]")
        return bits if type.kind is Kind.POINTER else super().from_bits(bits, type)

    def _ret(self, value: Value) -> None:
        self.emit("m.leave(height)")
        self.emit(f"return {self.passed(value.operands[0])}" if value.operands else "return")

    def _alloca(self, value: Value) -> Term:
        variable = self.variable_at(value)
        self.line = variable.line if variable.line.lineno else self.line
        return self.assigned(Term(f"m.allocate({value.detail.size}, {self.constant(variable)})"))

    def _offset(self, value: Value) -> Term:
        self.bound_member(value)
        return Term(f"({self.term(value.operands[0])} + {self.distance(value)})")

    def loads_a_shadow(self, value: Value) -> bool:
        if value.op != "load" or value.type.is_aggregate:
            return False
        root = origin(value.operands[0])[0]
        is_argument = self._is_entry and root.op == "parameter"
        is_checked_elsewhere = (
            is_argument or root.op == "global" or root.calls(f"{MARKER}to_pointer", f"{MARKER}to_element")
        )
        return not is_checked_elsewhere and is_only_copied(value, self.users[value])

    @staticmethod
    def _is_seen_by_auto_sync(pointer: Value) -> str:
        return ", False" * pointer.calls(f"{MARKER}to_element")

    def _load(self, value: Value) -> Term:
        (pointer,), type = value.operands, value.type
        dtype, address = self.element_type(value, type, self.prefers_signed(value)), self.term(pointer)
        if dtype is not None and value not in self.suspects:
            return self.loaded(
                f"m.load({address}, {self.constant(dtype)}{self._is_seen_by_auto_sync(pointer)})", type, dtype
            )
        bits, undefined = self.new_name(), Term(self.new_name(), 0, (1 << 8 * type.stored) - 1)
        self.emit(f"{bits}, {undefined} = m.load_bits({address}, {type.stored})", reads_memory=True)
        if value in self.suspects:
            self.shadows[value] = Shadow(undefined, self.suspects[value])
        else:
            self.emit(self.call(faults.require_set, undefined, self.variable_at(pointer)))
        return self.from_bits(undefined._replace(text=bits), type)

    def _store(self, value: Value) -> None:
        stored, pointer = value.operands
        self.require_set(pointer)
        dtype, address, undefined = self.element_type(value, stored.type), self.term(pointer), self.shadow(stored)
        if dtype is not None and not undefined.high:
            element = self.stored(stored, dtype)
            self.emit(f"m.store({address}, {self.constant(dtype)}, {element}{self._is_seen_by_auto_sync(pointer)})")
        else:
            variable = self.constant(self.suspects.get(stored))
            self.emit(f"m.store_bits({address}, {stored.type.stored}, {self.bits(stored)}, {undefined}, {variable})")

    def _memcpy(self, value: Value, target: Term, size: Term) -> None:
        self.emit(f"m.copy({target}, {self.term(value.operands[1])}, {size})", reads_memory=True)

    def _memset(self, value: Value, target: Term, size: Term) -> None:
        byte = value.operands[1]
        if byte.op == "unset":
            self.emit(f"m.forget({target}, {size})")
        else:
            self.emit(f"m.fill({target}, {self.wrapped(self.number(byte), 8, False)}, {size})")

    def _given(self, values: list[Value], parameters: list[Value]) -> str:
        self.require_set(*(each for each, to in zip(values, parameters, strict=False) if "noundef" in to.flags))
        return "".join(f", {self.passed(each)}" for each in values)

    def call_function(self, value: Value) -> Term | None:
        name, translation = value.detail, self._translation
        if name is None:
            *arguments, pointer = value.operands
            self.require_set(pointer)
            signature = _signature([*arguments, *[value] * (value.type.kind is not Kind.VOID)])
            return self.result(
                value, f"m.function({self.term(pointer)}, {self.constant(signature)})(m{self._given(arguments, [])})"
            )
        if name not in translation.simplified.module.functions:
            raise Refused(lacking(name))
        parameters = translation.parameters(name)
        if len(parameters) != len(value.operands):
            raise Refused("regsim does not support functions with a variable number of arguments")
        given = self._given(value.operands, parameters)
        if translation.source.is_marked(name, "simd_vf"):
            return self.result(value, f"{self.constant(translation.compiled(name))}(m, None{given})")
        if translation.source.is_marked(name, "simt_vf"):
            if not any(each.calls(f"{MARKER}threads") for each in self.function.instructions):
                raise Refused("a __simt_vf__ function is started with asc_vf_call and its number of threads")
            return self.result(value, f"{self.constant(translation.compiled(name))}(m, threads{given})")
        return self.result(value, f"m.functions[{self.constant(name)}](m{given})")

    def _scope(self, value: Value) -> None:
        call = self._translation.scope(value)
        text = f"{self.constant(call)}(m, None{self._given(value.operands, value.detail.parameters)})"
        self.terms[value] = self.assigned(Term(text))

    def _result(self, value: Value) -> Term:
        text = f"{self.term(value.operands[0])}[{value.detail}]"
        return of_either_sign(f"m.word({text})" if value.type.kind is Kind.POINTER else text, value.type)

    def marker(self, value: Value, marker: str) -> Term | None:
        operands = value.operands
        if marker in ("pointer", "ub_pointer", "string"):
            return Term(f"m.{marker}({', '.join(self.term(each).text for each in operands)})")
        if marker in ("to_pointer", "to_element"):
            return Term(f"m.word({self.term(operands[0])})")
        if marker == "threads":
            self.emit(f"threads = {', '.join(self.unsigned(each).text for each in operands)}")
            return None
        return super().marker(value, marker)
