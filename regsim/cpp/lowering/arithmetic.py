"""Operations on numbers. A method `_op` returns the term of an instruction with that opcode."""

import operator
from collections.abc import Callable

import numpy as np

from regsim.cpp.ir.types import Kind, Type
from regsim.cpp.ir.values import Value
from regsim.cpp.lowering.terms import Term, Terms, flag, limits, literal, of_either_sign, ranged
from regsim.cpp.runtime import numbers
from regsim.formats import BF16, signed, unsigned
from regsim.lanes.vector import Vec

_RING: dict[str, tuple[str, Callable[[int, int], int]]] = {
    "add": ("+", operator.add),
    "sub": ("-", operator.sub),
    "mul": ("*", operator.mul),
}
_BITWISE = {"and": ("&", operator.and_), "or": ("|", operator.or_), "xor": ("^", operator.xor)}
_ON_FLOATS = {"fadd": "+", "fsub": "-", "fmul": "*", "fdiv": "/"}
COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_OPPOSITE = {"eq": "ne", "ne": "eq", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}
_FLOAT_FUNCTIONS = {name: getattr(Vec, name) for name in ("sqrt", "floor", "ceil", "trunc", "rint")}
_FLOAT_FUNCTIONS["nearbyint"] = Vec.rint
_BIT_COUNTS = {"ctlz": numbers.leading_zeros, "cttz": numbers.trailing_zeros}


class Arithmetic(Terms):
    def checked(self, term: Term, bits: int) -> Term:
        """The exact result of signed arithmetic, which has to fit."""
        raise NotImplementedError

    def divisor(self, term: Term) -> str:
        raise NotImplementedError

    def position(self, pointer: Value) -> Term:
        """A number that compares and subtracts as the pointer does."""
        raise NotImplementedError

    def _fitting(self, term: Term, bits: int) -> Term:
        return term if term.within(*limits(bits, True)) else self.checked(term, bits)

    @staticmethod
    def _combined(op: str, a: Term, b: Term) -> Term:
        symbol, operation = _RING[op]
        return ranged(f"({a} {symbol} {b})", *(operation(x, y) for x in a[1:] for y in b[1:]))

    def _add(self, value: Value) -> Term:
        if "nsw" in value.flags:
            return self._fitting(self._combined(value.op, *map(self.signed, value.operands)), value.type.bits)
        return self.narrowed(self._combined(value.op, *map(self.number, value.operands)), value.type)

    _sub = _mul = _add

    def narrowed(self, term: Term, type: Type) -> Term:
        """An integer as a term of this type."""
        if type.bits > 1:
            return term
        return self.from_constant(type, term.low & 1) if term.is_constant else flag(f"({term} & 1 != 0)")

    def _and(self, value: Value) -> Term:
        (symbol, operation), (first, second) = _BITWISE[value.op], value.operands
        if value.type.bits == 1:
            return flag(f"({self.term(first)} {symbol} {self.term(second)})")
        # A mask with its top bit clear wraps the other operand too.
        a, b = self.number(first), self.number(second)
        if a.is_constant and b.is_constant:
            return literal(operation(a.low, b.low))
        if value.op == "and" and (masks := [each.high for each in (a, b) if each.low >= 0]):
            return ranged(f"({a} & {b})", 0, min(masks))
        top = 1 << max(max(each.high, ~each.low).bit_length() for each in (a, b))
        return ranged(f"({a} {symbol} {b})", 0 if min(a.low, b.low) >= 0 else -top, top - 1)

    _or = _xor = _and

    def _shl(self, value: Value) -> Term:
        (first, second), bits = value.operands, value.type.bits
        a, count = self.signed(first) if value.op == "ashr" else self.unsigned(first), self.unsigned(second)
        if count.high >= bits:
            count = self.assigned(Term(self.call(numbers.shift_count, count, bits), 0, bits - 1))
        symbol, shift = ("<<", operator.lshift) if value.op == "shl" else (">>", operator.rshift)
        return self.narrowed(
            ranged(f"({a} {symbol} {count})", *(shift(x, n) for x in a[1:] for n in count[1:])), value.type
        )

    _lshr = _ashr = _shl

    def _udiv(self, value: Value) -> Term:
        a, b = map(self.signed if value.op[0] == "s" else self.unsigned, value.operands)
        is_quotient, largest = value.op.endswith("div"), max(-a.low, a.high, 1)
        most = largest // max(b.low, 1) if is_quotient else min(largest, max(-b.low, b.high) - 1)
        if a.low >= 0 and b.low >= 0:
            term = Term(f"({a} {'//' if is_quotient else '%'} {b if b.low else self.divisor(b)})", 0, max(most, 1))
            return term if b.low else self.assigned(term)
        text = self.call(numbers.quotient if is_quotient else numbers.remainder, a, b, value.type.bits)
        low, high = limits(value.type.bits, True)
        return self.assigned(Term(text, max(-most - 1, low), min(max(most, 1), high)))

    _urem = _sdiv = _srem = _udiv

    def _icmp(self, value: Value) -> Term:
        predicate, bits = value.flags[-1], value.operands[0].type.bits
        if value.operands[0].type.kind is Kind.OBJECT:
            a, b = map(self.term, value.operands)
            return flag(f"({a} {'is' if predicate == 'eq' else 'is not'} {b})")
        if value.operands[0].type.kind is Kind.POINTER:
            a, b = map(self.position, value.operands)
        else:
            are_signed = all(self.number(each).within(*limits(bits, True)) for each in value.operands)
            is_signed = are_signed if predicate in ("eq", "ne") else predicate[0] == "s"
            a, b = map(self.signed if is_signed else self.unsigned, value.operands)
        return flag(f"({a} {COMPARISONS[predicate[-2:]]} {b})")

    def _distance(self, value: Value) -> Term:
        a, b = map(self.position, value.operands)
        return Term(f"({a} - {b})", -1 << 64, 1 << 64)

    def _select(self, value: Value) -> Term:
        condition, a, b = map(self.term, value.operands)
        return Term(f"({a} if {condition} else {b})", min(a.low, b.low), max(a.high, b.high))

    def _trunc(self, value: Value) -> Term:
        return self.narrowed(self.number(value.operands[0]), value.type)

    def _zext(self, value: Value) -> Term:
        return self.unsigned(value.operands[0])

    def _sext(self, value: Value) -> Term:
        return self.signed(value.operands[0])

    def _fadd(self, value: Value) -> Term:
        a, b = map(self.term, value.operands)
        return Term(f"({a} {_ON_FLOATS[value.op]} {b})")

    _fsub = _fmul = _fdiv = _fadd

    def _fneg(self, value: Value) -> Term:
        return Term(f"(-{self.term(value.operands[0])})")

    def _fcmp(self, value: Value) -> Term:
        """An unordered comparison is the opposite of an ordered one. NumPy's booleans would add as logic."""
        predicate, (a, b) = value.flags[-1], map(self.term, value.operands)
        is_opposite, relation = predicate[0] == "u", predicate[1:]
        relation = _OPPOSITE.get(relation, relation) if is_opposite else relation
        if relation in COMPARISONS and relation != "ne":
            test = f"{a} {COMPARISONS[relation]} {b}"
        else:
            a, b = self.named(a), self.named(b)
            test = f"({a} < {b}) | ({a} > {b})" if relation == "ne" else f"({a} == {a}) & ({b} == {b})"
        return flag(f"(not {test})" if is_opposite else self.call(bool, test))

    def _fpext(self, value: Value) -> Term:
        read = {"sitofp": self.signed, "uitofp": self.unsigned}.get(value.op, self.term)
        return Term(self.call(numbers.converted, read(value.operands[0]), value.type.dtype))

    _fptrunc = _sitofp = _uitofp = _fpext

    def bits(self, value: Value) -> Term:
        """Of a number, unsigned."""
        if value.type.kind is Kind.INTEGER:
            return self.unsigned(value)
        return Term(self.call(numbers.bits_of, self.term(value), value.type.dtype), 0, value.type.mask)

    def from_bits(self, bits: Term, type: Type) -> Term:
        if type.kind is Kind.INTEGER:
            return self.narrowed(bits, type)
        return Term(self.call(numbers.from_bits, self.wrapped(bits, type.bits, False), type.dtype))

    def _bitcast(self, value: Value) -> Term:
        return self.from_bits(self.bits(value.operands[0]), value.type)

    def _lane(self, vector: Term, element: Type, index: int) -> Term:
        return Term(f"({vector} >> {index * element.bits} & {element.mask})", 0, element.mask)

    def _extractelement(self, value: Value) -> Term:
        vector, index = value.operands
        return self.from_bits(self._lane(self.unsigned(vector), value.type, index.detail), value.type)

    def _insertelement(self, value: Value) -> Term:
        vector, element, index = value.operands
        shift, mask = index.detail * element.type.bits, value.type.mask
        kept = mask & ~(element.type.mask << shift)
        return Term(f"({self.unsigned(vector)} & {kept} | {self.bits(element)} << {shift})", 0, mask)

    def _shufflevector(self, value: Value) -> Term:
        element, (first, second, choice) = value.type.parts[0], value.operands
        sources, count = [self.named(self.unsigned(each)) for each in (first, second)], first.type.bits // element.bits
        indices = (divmod(choice.detail >> 32 * k & 0xFFFF, count) for k in range(value.type.bits // element.bits))
        lanes = (
            f"{self._lane(sources[side], element, index)} << {k * element.bits}"
            for k, (side, index) in enumerate(indices)
        )
        return Term(f"({' | '.join(lanes)})", 0, value.type.mask)

    def _extractvalue(self, value: Value) -> Term:
        return of_either_sign(f"{self.term(value.operands[0])}{''.join(f'[{k}]' for k in value.detail)}", value.type)

    def _insertvalue(self, value: Value) -> Term:
        def inserted(whole: str, type: Type, path: list[int]) -> str:
            if not path:
                return self.passed(value.operands[1]).text
            members = enumerate(each for _, each in type.members())
            items = (
                inserted(f"{whole}[{k}]", each, path[1:]) if k == path[0] else f"{whole}[{k}]" for k, each in members
            )
            return f"({''.join(f'{each}, ' for each in items)})"

        return Term(inserted(self.named(self.term(value.operands[0])).text, value.type, value.detail))

    def passed(self, value: Value) -> Term:
        """For another function, which takes an integer of either sign."""
        term = self.term(value)
        is_ready = value.type.kind is not Kind.INTEGER or term.within(*of_either_sign("", value.type)[1:])
        return term if is_ready else self.unsigned(value)

    def intrinsic(self, value: Value, name: str) -> Term | None:
        """`name` is what follows `llvm.`. None for one that regsim lacks."""
        type, first = value.type, value.operands[0] if value.operands else value
        if name in ("fptosi.sat", "fptoui.sat") and type.bits in (8, 16, 32, 64):
            dtype = (signed if name[4] == "s" else unsigned)(type.size)
            return Term(self.call(numbers.saturated, self.term(first), dtype), *limits(type.bits, name[4] == "s"))
        if name in _FLOAT_FUNCTIONS:
            return Term(self.call(numbers.on_float, _FLOAT_FUNCTIONS[name], self.term(first), type.dtype))
        if name == "fabs":
            return Term(self.call(abs, self.term(first)))
        if name == "copysign":
            sign = 1 << type.bits - 1
            return self.from_bits(
                Term(f"({self.bits(first)} & {sign - 1} | {self.bits(value.operands[1])} & {sign})", 0, type.mask), type
            )
        if name == "is.fpclass":
            fraction = 7 if first.type.dtype is BF16 else np.finfo(first.type.dtype).nmant
            return flag(
                self.call(
                    numbers.is_of_class, self.bits(first), value.operands[1].detail, first.type.bits, int(fraction)
                )
            )
        if name == "ctpop":
            return Term(self.call(numbers.ones, self.unsigned(first)), 0, type.bits)
        if name in _BIT_COUNTS:
            return Term(self.call(_BIT_COUNTS[name], self.unsigned(first), type.bits), 0, type.bits)
        if name == "bswap":
            return Term(self.call(numbers.bytes_reversed, self.unsigned(first), type.bits), 0, type.mask)
        if name == "abs":
            return Term(self.call(abs, self.signed(first)), 0, 1 << type.bits - 1)
        if name.endswith(".with.overflow"):
            is_signed, bits = name[0] == "s", first.type.bits
            exact = self.named(
                self._combined(name[1:4], *map(self.signed if is_signed else self.unsigned, value.operands))
            )
            result = self.named(self.wrapped(exact, bits, is_signed))
            return Term(f"({result}, {result} != {exact})")
        return None
