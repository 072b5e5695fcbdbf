"""Writes a function's rows: what kernel bodies and compiled functions have in common."""

from typing import Any

from regsim.cpp.ir.types import Kind, Type
from regsim.cpp.ir.values import Block, Value, accesses, origin
from regsim.cpp.lowering.folding import FLOAT_MARKERS, MARKER
from regsim.cpp.lowering.source import function_of
from regsim.cpp.lowering.structure import Layout, Row
from regsim.cpp.lowering.terms import Term, limits, literal, of_either_sign
from regsim.cpp.lowering.unset import Shadow, Shadows
from regsim.cpp.runtime import faults, numbers
from regsim.formats import DType, signed, unsigned
from regsim.lanes.numbers import integers

#: A loop that counts runs over this, and ends by its own test.
_PASSES = range(1 << 62)
_NO_WAY_ON = "this function ends with no return, or reaches __builtin_trap() or __builtin_unreachable()"


class Refused(Exception):
    """An instruction that cannot be lowered. It becomes a `CompileError` at its line, for when that is reached."""


class Writer(Shadows):
    #: Compiled code holds no wider integer.
    most_bits = 1 << 23

    def lowered(self, name: str, parameters: list[str]) -> Any:
        """The rows that have been emitted so far come first."""
        start, rows, tests = self.rows, dict[Block, list[Row]](), dict[Block, str]()
        for phi in (each for each in self.function.instructions if each.op == "phi"):
            bounds = limits(phi.type.bits, phi.type.bits > 1 and self.prefers_signed(phi))
            self.terms[phi] = Term(self.new_name(), *bounds)
            if phi in self.suspects:
                self.shadows[phi] = Shadow(Term(self.new_name(), 0, phi.type.mask), self.suspects[phi])
        for block in self.function.blocks:
            self.rows = rows[block] = []
            for value in block.instructions:
                if value.op != "phi":
                    self._write(value)
            if len(block.successors) > 1:
                tests[block] = self.term(block.instructions[-1].operands[0]).text
        layout = Layout(self.function, rows, tests, self._copies, f"for _ in {self.constant(_PASSES)}:")
        body = [*(row._replace(text=f" {row.text}") for row in start), *layout.rows()]
        # To a thread, `return` says that no barrier need wait for it. The end of the function does not.
        body = body[: -1 if body[-1].text == " return" else None]
        return function_of(name, self.function.line, parameters, body or [Row(" pass", self.line)], self.constants)

    def _copies(self, source: Block, target: Block) -> list[Row]:
        pairs = []
        for phi in target.phis:
            value, variable = phi.operands[phi.detail.index(source)], self.terms[phi]
            is_number = phi.type.kind is Kind.INTEGER and phi.type.bits > 1
            term = (self.signed if variable.low < 0 else self.unsigned)(value) if is_number else self.term(value)
            pairs += [(variable, term), *([(self.shadow(phi), self.shadow(value))] if phi in self.shadows else [])]
        sides = zip(*((a.text, b.text) for a, b in pairs if a.text != b.text), strict=True)
        text = " = ".join(map(", ".join, sides))
        return [Row(text, source.instructions[-1].line)] if text else []

    def _write(self, value: Value) -> None:
        self.line = value.line
        try:
            for type in (value.type, *(each.type for each in value.operands)):
                if (type.kind is Kind.FLOAT and type.dtype is None) or (
                    type.kind is Kind.INTEGER and type.bits > self.most_bits
                ):
                    raise Refused(f"regsim does not support values of {type.bits} bits here")
            if value.op.endswith("element") and value.operands[-1].op != "constant":
                raise Refused("regsim does not support a run-time index into one of Clang's vector types")
            self.before(value)
            term = getattr(self, f"_{value.op}", self._unknown)(value)
        except Refused as refused:
            self.emit(self.call(faults.refuse, self.constant(str(refused))))
            term = self.from_constant(value.type, 0)
        if term is not None and value.type.kind is not Kind.VOID:
            self.define(value, term)

    def _unknown(self, value: Value) -> None:
        raise Refused(f"regsim does not support what C++ turns into the LLVM instruction {value.op}")

    def _refusal(self, value: Value) -> None:
        raise Refused(value.detail)

    def _fault(self, value: Value) -> None:
        self.emit(self.call(faults.fail, *map(self.constant, value.detail)))

    def _unreachable(self, value: Value) -> None:
        self.emit(self.call(faults.fail, self.constant(_NO_WAY_ON)))
        self.emit("return")

    def _br(self, value: Value) -> None:
        pass

    def _unset(self, value: Value) -> Term:
        return self.from_constant(value.type, 0)

    def _is_only_accessed(self, pointer: Value) -> bool:
        return all(
            self._is_only_accessed(each) if each.op == "offset" else [pointer] == [at for at, _, _ in accesses(each)]
            for each in self.users[pointer]
        )

    def bound_member(self, value: Value) -> None:
        """A variable bounds its accesses, so an array in a struct could run into the next member unseen."""
        root, index, length = origin(value)[0], value.operands[-1], value.detail.length
        is_member = length and root.op == "alloca" and root.detail.kind is Kind.STRUCT
        if is_member and self._is_only_accessed(value) and not self.signed(index).within(0, length - 1):
            self.emit(self.call(faults.require_index, self.signed(index), length, self.variable_at(value)))

    def distance(self, value: Value) -> Term:
        """The bytes by which an `offset` moves."""
        total = literal(value.detail.constant)
        for index, scale in zip(value.operands[1:], value.detail.scales, strict=True):
            step = self.signed(index) if scale == 1 else self._combined("mul", self.signed(index), literal(scale))
            total = step if total == literal(0) else self._combined("add", total, step)
        return total

    def element_type(self, access: Value, type: Type, is_signed: bool = False) -> DType | None:
        """The type as which a load or store is one access; None if it may be misaligned, or has an odd size."""
        if type.is_aggregate:
            raise Refused("regsim does not support this copy of a struct")
        if type.stored not in (1, 2, 4, 8) or access.detail < type.stored:
            return None
        if type.kind is Kind.FLOAT and type.stored < 8:
            return type.dtype
        return (signed if is_signed and type.bits == 8 * type.stored and type.kind is Kind.INTEGER else unsigned)(
            type.stored
        )

    def stored(self, value: Value, dtype: DType | None) -> Term:
        """A value as an element of that type, or as its bits."""
        if dtype is not None and dtype is value.type.dtype:
            return self.term(value)
        if value.type.kind is Kind.INTEGER and dtype is not None and value.type.bits == 8 * dtype.itemsize:
            return self.number(value)
        return self.bits(value)

    def loaded(self, text: str, type: Type, dtype: DType | None) -> Term:
        """The opposite of `stored`."""
        term = self.assigned(
            Term(text, *limits(8 * type.stored, dtype is not None and dtype.kind == "i")), reads_memory=True
        )
        return term if dtype is not None and dtype is type.dtype else self.from_bits(term, type)

    def _ptrtoint(self, value: Value) -> Term:
        return self.narrowed(self.bits(value.operands[0]), value.type)

    def _inttoptr(self, value: Value) -> Term:
        return self.from_bits(self.unsigned(value.operands[0]), value.type)

    def _call(self, value: Value) -> Term | None:
        name = value.detail or ""
        if name in ("memcpy", "memset"):
            self.require_set(*(each for each in value.operands[:3] if each.op != "unset" or each in self.block_of))
            target = self.terms[value] = self.named(self.term(value.operands[0]))
            getattr(self, f"_{name}")(value, target, self.unsigned(value.operands[2]))
            return None
        if name.startswith((MARKER, "llvm.")):
            self.require_set(*value.operands)
        if name.startswith(MARKER):
            return self.marker(value, name.removeprefix(MARKER))
        if name in ("llvm.trap", "llvm.debugtrap"):
            self.emit(self.call(faults.fail, self.constant(_NO_WAY_ON)))
            return None
        if not name.startswith("llvm."):
            return self.call_function(value)
        if (term := self.intrinsic(value, name.removeprefix("llvm."))) is None:
            raise Refused(f"regsim does not support the built-in function that C++ turns into {name}")
        return term

    def call_function(self, value: Value) -> Term | None:
        raise NotImplementedError

    def _arguments(self, values: list[Value]) -> str:
        texts = [self.term(each).text for each in values]
        return ", ".join(sorted(texts, key=lambda text: "=" in text and text.partition("=")[0].isidentifier()))

    def result(self, value: Value, text: str) -> Term | None:
        """Of a call that has to be made here and now."""
        if value not in self.users:
            return self.emit(text, reads_memory=True)  # type: ignore[func-returns-value]
        return self.assigned(of_either_sign(text, value.type), reads_memory=True)

    def marker(self, value: Value, marker: str) -> Term | None:
        operands = value.operands
        if marker in ("call", "declare"):
            return self.result(value, f"{self.term(operands[0])}({self._arguments(operands[1:])})")
        if marker == "method":
            return self.result(
                value, f"{self.named(self.term(operands[0]))}.{operands[1].detail}({self._arguments(operands[2:])})"
            )
        if marker == "attribute":
            return self.assigned(Term(f"{self.named(self.term(operands[0]))}.{operands[1].detail}"))
        if marker == "make":
            return Term(f"{self.term(operands[0])}({self._arguments(operands[1:])})")
        if marker == "keyword":
            self.terms[value] = Term(f"{operands[0].detail}={self.term(operands[1])}")
            return None
        if marker == "tuple":
            return Term(f"({''.join(f'{self.term(each)}, ' for each in operands[1:])})")
        if marker == "item":
            return Term(f"{self.term(operands[0])}[{self.signed(operands[1])}]")
        if marker in ("signed", "unsigned"):
            return Term((self.signed if marker == "signed" else self.unsigned)(operands[0]).text)
        if marker in ("bool", *FLOAT_MARKERS):
            return Term(self.term(operands[0]).text)
        if marker == "to_integer":
            return Term(self.call(numbers.integer, self.term(operands[0])), integers.LOWEST, integers.HIGHEST)
        if marker.removeprefix("to_") in FLOAT_MARKERS:
            return Term(self.call(numbers.converted, self.term(operands[0]), value.type.dtype))
        if marker in ("cores", "scope_begin", "scope_end", "returns"):
            return None
        raise Refused(f"this cannot be used here (it needs {MARKER}{marker})")
