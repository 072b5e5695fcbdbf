"""Follows the bits of variables that were never set. Copying and computing with them breaks no rule; a use does.

A value that may hold such bits has a shadow: a second term, whose set bits are those.
"""

from typing import NamedTuple

from regsim.cpp.ir.instrumenting import Variable
from regsim.cpp.ir.reader import BINARY
from regsim.cpp.ir.syntax import CASTS
from regsim.cpp.ir.values import Function, Value, origin
from regsim.cpp.lowering.arithmetic import Arithmetic
from regsim.cpp.lowering.folding import MARKER
from regsim.cpp.lowering.terms import Term, literal, ranged
from regsim.cpp.runtime import faults
from regsim.sites import NOWHERE

#: The bits of the result are those of the operands, in the same places or in known ones.
_BITWISE = ("phi", "select", "and", "or", "xor", "shl", "lshr", "trunc", "zext", "bitcast", "ptrtoint", "inttoptr")
_LANES = ("extractelement", "insertelement")
_PASS_ON = frozenset({*_BITWISE, *_LANES, *BINARY, *CASTS, "icmp", "fcmp", "fneg", "offset", "distance"})
#: These may be given a struct with members that were never set. What they are given is then forgotten.
_TAKE_ANYTHING = ("ret", "give", "insertvalue", "shufflevector")
_SOME_VARIABLE = Variable("a variable", NOWHERE)


class Shadow(NamedTuple):
    bits: Term
    #: None for what LLVM has found to have no value.
    variable: Variable | None


def is_only_copied(load: Value, users: list[Value]) -> bool:
    """Whether a load may be part of a struct's copy, or of a store to a bit field."""
    is_copy = all(
        each.op in (*_BITWISE, *_LANES, *_TAKE_ANYTHING, "call") or each.operands[0] is load and each.op == "store"
        for each in users
    )
    return "copyload" in load.name or (
        is_copy and not any(str(each.detail).startswith(MARKER) for each in users if each.op == "call")
    )


class Shadows(Arithmetic):
    def __init__(self, function: Function) -> None:
        super().__init__(function)
        self.shadows: dict[Value, Shadow] = {}
        #: The variable behind each `alloca`, where its declaration is known.
        self.variables = {
            origin(each.operands[0])[0]: each.operands[1].detail
            for each in function.instructions
            if each.calls("memset") and each.operands[1].op == "unset"
        }
        #: The values that may need a shadow, each with the variable to blame.
        self.suspects: dict[Value, Variable | None] = {}
        waiting = [(each, each.detail) for each in self.users if each.op in ("unset", "poison")]
        waiting += ((each, self.variable_at(each.operands[0])) for each in self.users if self.loads_a_shadow(each))
        while waiting:
            value, variable = waiting.pop()
            if value not in self.suspects:
                self.suspects[value] = variable
                waiting += ((each, variable) for each in self.users.get(value, ()) if each.op in _PASS_ON)

    def loads_a_shadow(self, value: Value) -> bool:
        return False

    def variable_at(self, pointer: Value) -> Variable:
        return self.variables.get(origin(pointer)[0], _SOME_VARIABLE)

    def shadow(self, value: Value) -> Term:
        if value.op in ("unset", "poison"):
            return literal(value.type.mask)
        return self.shadows[value].bits if value in self.shadows else literal(0)

    def require_set(self, *values: Value) -> None:
        for value in values:
            if (bits := self.shadow(value)).high:
                self.emit(self.call(faults.require_set, bits, self.suspects[value]))

    def before(self, value: Value) -> None:
        """Checks the operands that the instruction uses, and finds its shadow. Calls and stores check their own."""
        op, operands = value.op, value.operands
        if op in ("udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr"):
            self.require_set(operands[1])
        elif op in ("select", "br", "load", "hoisted"):
            self.require_set(*operands[:1])
        if value in self.suspects and op in _PASS_ON and (bits := self._shadow_of(value)).high:
            self.shadows[value] = Shadow(self.named(bits), self.suspects[value])

    @staticmethod
    def _masked(bits: Term, mask: int, shift: int = 0) -> Term:
        """Moved left by `shift`, or right if that is negative."""

        def moved(number: int) -> int:
            return number << shift if shift >= 0 else number >> -shift

        if bits.is_constant:
            return literal(moved(bits.low) & mask)
        possible = moved((1 << bits.high.bit_length()) - 1) & mask
        return ranged(f"({bits} {'<<' if shift >= 0 else '>>'} {abs(shift)} & {mask})", 0, possible)

    @staticmethod
    def _either(shadows: list[Term]) -> Term:
        found = literal(0)
        for each in shadows:
            if each.is_constant and found.is_constant:
                found = literal(each.low | found.low)
            elif each.high:
                found = (
                    Term(f"({found} | {each})", 0, (1 << max(found.high, each.high).bit_length()) - 1)
                    if found.high
                    else each
                )
        return found

    def _shadow_of(self, value: Value) -> Term:
        op, mask, last = value.op, value.type.mask, value.operands[-1]
        shadows = [self.shadow(each) for each in value.operands[op == "select" :]]
        known = next((each.detail for each in value.operands if each.op == "constant"), None)
        if op in ("and", "or") and known is not None:
            return self._masked(self._either(shadows), known if op == "and" else mask & ~known)
        if op in ("shl", "lshr") and last.op == "constant":
            return self._masked(shadows[0], mask, min(last.detail, value.type.bits) * (1 if op == "shl" else -1))
        if op == "extractelement":
            return self._masked(shadows[0], mask, -last.detail * value.type.bits)
        if op == "insertelement":
            element = value.operands[1].type
            shift = last.detail * element.bits
            return self._either(
                [self._masked(shadows[0], mask & ~(element.mask << shift)), self._masked(shadows[1], mask, shift)]
            )
        found = self._either(shadows)
        if op in _BITWISE and op not in ("shl", "lshr"):
            return found if found.high <= mask else self._masked(found, mask)
        return literal(mask * (found.low != 0)) if found.is_constant else Term(f"(({found} != 0) * {mask})", 0, mask)
