"""Writes a vector or SIMT function, in the Python that both engines take."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from regsim import simt
from regsim.cpp.ir.types import Kind, Type
from regsim.cpp.ir.values import Function, Value, origin
from regsim.cpp.lowering.names import lacking
from regsim.cpp.lowering.terms import Term, limits, literal, of_either_sign
from regsim.cpp.lowering.unset import is_only_copied
from regsim.cpp.lowering.writer import Refused, Writer
from regsim.cpp.runtime import numbers, pointers
from regsim.cpp.runtime.words import OWN_REGIONS, base_of
from regsim.formats import U8, DType, unsigned

if TYPE_CHECKING:
    from regsim.cpp.lowering.translation import Translation

_OBJECT_IN_MEMORY = (
    "in a vector or SIMT function, a register or a tensor has to be chosen at compile time, and cannot be stored; "
    "index their arrays with constants, or with the counter of a loop whose bounds are constants"
)


class CompiledWriter(Writer):
    """With `takes_regions`, the last parameter is that of `pointers.word_of`. `needs_regions` has it filled."""

    prefix, most_bits = "K.", 64

    def __init__(self, function: Function, translation: Translation, is_simt: bool) -> None:
        super().__init__(function)
        self._translation, self._is_simt = translation, is_simt
        self._shared: dict[str, Term] = {}
        self.needs_regions, self.takes_regions = False, any(map(self._involves_a_word, function.instructions))

    def write(self, name: str) -> Any:
        if not self._is_simt:
            self.emit(self.call(pointers.passes_by_reference))
        names = [self.new_name() for _ in self.function.parameters]
        for parameter, given in zip(self.function.parameters, names, strict=True):
            self._receive(parameter, given)
        for value in self.users:
            if value.op == "global" and value.detail not in self._shared:
                self._share(value.detail)
        variables = [each for each in self.function.instructions if each.op == "alloca"]
        for k, variable in enumerate(variables):
            self._declare(variable, base_of(OWN_REGIONS + k))
        if self.takes_regions:
            names.append("regions")
            own = [*(self.terms[each] for each in variables), *self._shared.values()]
            own += (
                self.terms[each]
                for each in self.function.parameters
                if each.type.kind is Kind.POINTER and "optional" not in each.flags
            )
            pairs = "".join(f"({base_of(OWN_REGIONS + k)}, {each}), " for k, each in enumerate(own))
            self.emit(f"regions = (*regions, {pairs})")
        return self.lowered(name, names)

    @staticmethod
    def _involves_a_word(value: Value) -> bool:
        if value.op in ("load", "hoisted", "inttoptr"):
            return value.type.kind is Kind.POINTER
        return value.op in ("ptrtoint", "store") and value.operands[0].type.kind is Kind.POINTER

    def _receive(self, parameter: Value, name: str) -> None:
        term = of_either_sign(name, parameter.type)
        if parameter.type.kind is Kind.POINTER and "optional" not in parameter.flags:
            term = self.assigned(Term(self.call(pointers.untyped, term)))
        self.define(parameter, term)

    def _share(self, name: str) -> None:
        module = self._translation.source
        if name not in module.globals:
            self._shared[name] = self.null
            return
        size, self.line = module.variable(name).type.size, module.line(name) if module.line(name).lineno else self.line
        self._shared[name] = self.assigned(Term(self.call(simt.shared, U8, size or None)))

    def _declare(self, value: Value, base: int) -> None:
        variable, size = self.variable_at(value), max(value.detail.size, 1)
        self.line = variable.line if variable.line.lineno else self.function.line
        element = value.detail
        while element.kind is Kind.ARRAY:
            element = element.parts[0]
        # `simt.local` follows undefined elements as wholes, which would be too coarse for padding and bit fields.
        is_plain = self._is_simt and value in self.variables and value.detail.has_array and not element.is_aggregate
        is_plain &= ".sroa." not in value.name
        made = self.call(simt.local, U8, size) if is_plain else self.call(pointers.local, size, base, variable)
        self.terms[value] = self.assigned(Term(made))

    def _alloca(self, value: Value) -> None:
        pass

    @property
    def null(self) -> Term:
        return Term(self.constant(pointers.NULL))

    def wrapping(self, term: Term, bits: int, is_signed: bool) -> str:
        return self.call(numbers.signed if is_signed else numbers.unsigned_bits, term, bits)

    def checked(self, term: Term, bits: int) -> Term:
        return self.assigned(Term(self.call(numbers.fits, term, bits), *limits(bits, True)))

    def divisor(self, term: Term) -> str:
        return term.text

    def address_of(self, name: str) -> Term:
        return self._shared[name]

    def position(self, pointer: Value) -> Term:
        return Term(self.call(pointers.position, self.term(pointer)))

    def bits(self, value: Value) -> Term:
        if value.type.kind is Kind.OBJECT:
            raise Refused(_OBJECT_IN_MEMORY)
        if value.type.kind is not Kind.POINTER:
            return super().bits(value)
        self.needs_regions = True
        return self.wrapped(
            Term(self.call(pointers.word_of, self.term(value), "regions"), -1 << 64, 1 << 64), 64, False
        )

    def from_bits(self, bits: Term, type: Type) -> Term:
        if type.kind is Kind.OBJECT:
            raise Refused(_OBJECT_IN_MEMORY)
        if type.kind is not Kind.POINTER:
            return super().from_bits(bits, type)
        self.needs_regions, word = True, self.named(bits)
        found = self.assigned(Term(self.call(pointers.nowhere, word)))
        self.emit("for base, region in regions:")
        self.emit(f" if {self.call(pointers.is_in, word, 'base', 'region')}:")
        self.emit(f"  {found} = {self.call(pointers.pointer_in, word, 'base', 'region')}")
        return found

    def _hoisted(self, value: Value) -> Term:
        """The caller passes the regions whenever it could not read a member."""
        given, result, needed = self.term(value.operands[1]), Term(self.new_name()), self.needs_regions
        self.emit(f"if {given} is not None:")
        self.emit(f" {result} = {self.call(pointers.untyped, given)}")
        self.emit("else:")
        start = len(self.rows)
        self.emit(f"{result} = {self._load(value)}")
        self.rows[start:] = [row._replace(text=f" {row.text}") for row in self.rows[start:]]
        self.needs_regions = needed
        return result

    def _ret(self, value: Value) -> None:
        if value.operands:
            raise Refused("a vector or SIMT function cannot return a value")
        self.emit("return")

    def _give(self, value: Value) -> None:
        self.emit(self.call(pointers.give, *map(self.passed, value.operands)))

    def _index_in(self, offset: Value, size: int) -> bool:
        return offset.op == "offset" and offset.detail.scales == (size,) and offset.detail.constant % size == 0

    def _offset(self, value: Value) -> Term | None:
        self.bound_member(value)
        term = Term(self.call(pointers.moved, self.term(value.operands[0]), self.distance(value)))
        if all(
            each.op == "load" or (each.op == "store" and each.operands[0] is not value) for each in self.users[value]
        ):
            self.terms[value] = term
            return None
        return term

    def _may_load_unset_bits(self, load: Value) -> bool:
        users = self.users.get(load, [])
        leaves = any(each.op == "store" and origin(each.operands[1])[0].op != "alloca" for each in users)
        return is_only_copied(load, users) and (not leaves or "copyload" in load.name)

    def _elements(self, access: Value, pointer: Value, dtype: DType) -> tuple[str, Term]:
        """A view and an index. An index that is kept apart from its pointer is cheaper to bound than their sum."""
        view = pointers.typed_volatile if "volatile" in access.flags else pointers.typed
        if access.op != "store" and view is pointers.typed and self._may_load_unset_bits(access):
            view = pointers.typed_for_copying
        if not self._index_in(pointer, dtype.itemsize):
            return self.call(view, self.term(pointer), dtype), literal(0)
        (base, index), ahead = pointer.operands, pointer.detail.constant // dtype.itemsize
        start = self._combined("add", self.signed(index), literal(ahead)) if ahead else self.signed(index)
        return self.call(view, self.term(base), dtype), start

    def _load(self, value: Value) -> Term:
        pointer, type = value.operands[0], value.type
        if (dtype := self.element_type(value, type, self.prefers_signed(value))) is not None:
            view, index = self._elements(value, pointer, dtype)
            return self.loaded(f"{view}[{index}]", type, dtype)
        width = math.gcd(value.detail, type.stored)
        view, index = self._elements(value, pointer, unsigned(width))
        pieces = (f"{view}[{index} + {k}] << {8 * width * k}" for k in range(type.stored // width))
        return self.loaded(" | ".join(pieces), type, None)

    def _store(self, value: Value) -> None:
        stored, pointer = value.operands
        self.require_set(pointer, *[stored] * (origin(pointer)[0].op != "alloca"))
        if (dtype := self.element_type(value, stored.type)) is not None:
            view, index = self._elements(value, pointer, dtype)
            self.emit(f"{view}[{index}] = {self.stored(stored, dtype)}")
            return
        width, bits = math.gcd(value.detail, stored.type.stored), self.named(self.bits(stored))
        view, index = self._elements(value, pointer, unsigned(width))
        for k in range(stored.type.stored // width):
            self.emit(f"{view}[{index} + {k}] = {bits} >> {8 * width * k}")

    def _each_piece(self, value: Value, size: Term) -> tuple[DType, Term]:
        """Opens a loop over the widest aligned pieces of a `memcpy` or `memset`, and gives their type and number."""
        alignment = min((int(each) for each in value.flags if each.isdigit()), default=1)
        width = math.gcd(alignment, size.low if size.is_constant else 1, 8)
        count = literal(size.low // width) if size.is_constant else self.named(size)
        self.emit(f"for k in range({count}):")
        return unsigned(width), count

    def _memcpy(self, value: Value, target: Term, size: Term) -> None:
        source = self.named(self.term(value.operands[1]))
        dtype, count = self._each_piece(value, size)
        if "overlaps" in value.flags:
            to, start = (self.call(pointers.position, each) for each in (target, source))
            self.emit(f" k = k if {to} < {start} else {count} - 1 - k")
        piece = f"{self.call(pointers.typed_for_copying, source, dtype)}[k]"
        self.emit(f" {self.call(pointers.typed, target, dtype)}[k] = {piece}")

    def _memset(self, value: Value, target: Term, size: Term) -> None:
        if value.operands[1].op == "unset":
            self.emit(self.call(pointers.forget, target, size))
            return
        byte = self.named(self.wrapped(self.number(value.operands[1]), 8, False))
        dtype, _ = self._each_piece(value, size)
        self.emit(f" {self.call(pointers.typed, target, dtype)}[k] = {byte} * {0x0101010101010101}")

    def call_function(self, value: Value) -> None:
        module = self._translation.source
        if value.detail is None:
            raise Refused("a vector or SIMT function cannot call through a pointer that is known only at run time")
        if value.detail not in module.functions:
            raise Refused(lacking(value.detail))
        if module.is_marked(value.detail, "simd_vf", "simt_vf"):
            raise Refused(f"only a kernel's body can call {module.source_name(value.detail)}")
        raise Refused(f"{module.source_name(value.detail)} is recursive, which a vector or SIMT function cannot be")

    def marker(self, value: Value, marker: str) -> Term | None:
        if marker in ("pointer", "ub_pointer"):
            return Term(self.call(pointers.operand, *map(self.term, value.operands)))
        if marker in ("to_pointer", "to_element"):
            return Term(self.call(pointers.untyped, self.term(value.operands[0])))
        if marker == "returns" and self._is_simt:
            self.emit(self.call(pointers.thread_returns))
        return super().marker(value, marker)
