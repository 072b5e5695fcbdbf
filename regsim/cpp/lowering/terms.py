"""The Python expression for each value.

An integer of IR has no sign. Its term is any Python int with the right low bits, and comes with the range that this
lies in. So it is wrapped only where an operation needs it signed or unsigned, and it may not be.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from regsim.cpp.ir.types import Kind, Type
from regsim.cpp.ir.values import Function, Value
from regsim.cpp.lowering.folding import MARKER, is_pure
from regsim.cpp.lowering.source import Constants
from regsim.cpp.lowering.structure import Row
from regsim.cpp.runtime.numbers import from_bits

_LONGEST_TERM = 120
_SIGNED_OPERATIONS = ("sdiv", "srem", "ashr", "sext", "sitofp", "offset")
_SIGNED_FLAGS = frozenset({"nsw", "slt", "sle", "sgt", "sge"})


class Term(NamedTuple):
    """The text is a name, a literal or a call, or stands in brackets."""

    text: str
    low: int = 0
    high: int = 0

    def __format__(self, _: str) -> str:
        return self.text

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high

    @property
    def is_constant(self) -> bool:
        """Of an integer."""
        return self.low == self.high


def literal(number: int) -> Term:
    return Term(str(number) if number >= 0 else f"({number})", number, number)


def ranged(text: str, *bounds: int) -> Term:
    return literal(bounds[0]) if min(bounds) == max(bounds) else Term(text, min(bounds), max(bounds))


def flag(text: str) -> Term:
    """One bit is always a bool."""
    return Term(text, 0, 1)


def limits(bits: int, is_signed: bool) -> tuple[int, int]:
    return (-1 << bits - 1, (1 << bits - 1) - 1) if is_signed else (0, (1 << bits) - 1)


def of_either_sign(text: str, type: Type) -> Term:
    """For a value that comes from another function."""
    return flag(text) if type.bits == 1 else Term(text, -1 << max(type.bits - 1, 0), type.mask)


def _is_signed_use(user: Value) -> bool:
    return user.op in _SIGNED_OPERATIONS or not _SIGNED_FLAGS.isdisjoint(user.flags) or user.calls(f"{MARKER}signed")


class Terms:
    #: What stands before the name of a constant.
    prefix = ""

    def __init__(self, function: Function) -> None:
        self.function, self.users, self.constants = function, function.users(), Constants(self.prefix)
        self.block_of = {each: block for block in function.blocks for each in block.instructions}
        self.terms: dict[Value, Term] = {}
        #: The statements of the block that is being written, and the line of its instruction.
        self.rows: list[Row] = []
        self.line = function.line
        self._names = 0

    def new_name(self) -> str:
        self._names += 1
        return f"v{self._names}"

    def emit(self, text: str, reads_memory: bool = False) -> None:
        self.rows.append(Row(text, self.line, reads_memory))

    def constant(self, value: Any) -> str:
        return repr(value) if value is None or type(value) is bool else self.constants.name(value)

    def call(self, function: Callable[..., Any], *arguments: Any) -> str:
        """An argument that is no term, text or int is a constant."""
        texts = (f"{each}" if type(each) in (Term, str, int) else self.constant(each) for each in arguments)
        return f"{self.constant(function)}({', '.join(texts)})"

    def assigned(self, term: Term, reads_memory: bool = False) -> Term:
        self.emit(f"{(name := self.new_name())} = {term}", reads_memory)
        return term._replace(text=name)

    def named(self, term: Term) -> Term:
        """The same value, as text that can be repeated."""
        return term if term.text.replace(".", "").strip("(-)").replace("_", "").isalnum() else self.assigned(term)

    def define(self, value: Value, term: Term) -> None:
        """A term with one use in its own block goes into that use."""
        users = self.users.get(value, [])
        is_near = len(users) == 1 and users[0].op != "phi" and self.block_of.get(users[0]) is self.block_of.get(value)
        if (
            value.type.kind is Kind.INTEGER
            and value.type.bits > 1
            and not (is_near and term.within(-1 << 100, 1 << 100))
        ):
            is_tidy = any(term.within(*limits(value.type.bits, is_signed)) for is_signed in (False, True))
            term = term if is_tidy else self.wrapped(term, value.type.bits, self.prefers_signed(value))
        self.terms[value] = term if is_near and is_pure(value) and len(term.text) < _LONGEST_TERM else self.named(term)

    def prefers_signed(self, value: Value) -> bool:
        users = self.users.get(value, [])
        beyond = (each for user in users if user.op == "phi" for each in self.users.get(user, ()))
        return any(map(_is_signed_use, (*users, *beyond)))

    def term(self, value: Value) -> Term:
        if value in self.terms:
            return self.terms[value]
        if value.op == "known":
            return literal(value.detail) if type(value.detail) is int else Term(self.constant(value.detail))
        if value.op == "global":
            return self.address_of(value.detail)
        if value.operands:
            return Term(f"({''.join(f'{self.term(each)}, ' for each in value.operands)})")
        return self.from_constant(value.type, value.detail if value.op == "constant" else 0)

    def from_constant(self, type: Type, bits: int) -> Term:
        if type.kind is Kind.INTEGER:
            return Term(repr(bool(bits)), bits, bits) if type.bits == 1 else literal(bits)
        if type.kind is Kind.FLOAT and type.dtype is not None:
            return Term(self.constant(from_bits(bits, type.dtype)))
        if type.is_aggregate:
            return Term(f"({''.join(f'{self.from_constant(each, 0)}, ' for _, each in type.members())})")
        return self.null if type.kind is Kind.POINTER else Term("None")

    def wrapped(self, term: Term, bits: int, is_signed: bool) -> Term:
        low, high = limits(bits, is_signed)
        if term.within(low, high):
            return term
        if term.is_constant:
            return literal((term.low - low) % (1 << bits) + low)
        return Term(self.wrapping(term, bits, is_signed), low, high)

    def number(self, value: Value) -> Term:
        """An integer with the right low bits."""
        term = self.term(value)
        if value.type.bits == 1:
            return ranged(f"({term} + 0)", term.low, term.high)
        return self.wrapped(term, value.type.bits, True) if term.is_constant else term

    def unsigned(self, value: Value) -> Term:
        return self.wrapped(self.number(value), value.type.bits, False)

    def signed(self, value: Value) -> Term:
        return self.wrapped(self.number(value), value.type.bits, True)

    def wrapping(self, term: Term, bits: int, is_signed: bool) -> str:
        raise NotImplementedError

    def address_of(self, name: str) -> Term:
        raise NotImplementedError

    @property
    def null(self) -> Term:
        raise NotImplementedError
