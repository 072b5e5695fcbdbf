"""The tokens, types and constants of LLVM's text. llvmlite's own interface shows no flags and no debug locations."""

from __future__ import annotations

import re
import struct
from collections.abc import Callable, Iterator

from regsim.cpp.ir import types
from regsim.cpp.ir.types import OBJECT, POINTER, VOID, Kind, Type
from regsim.cpp.ir.values import Steps, Value, constant
from regsim.formats import F32

NAME = r'(?:[-\w.$]+|"[^"]*")'
_TOKEN = re.compile(r'[%@!#c]?"[^"]*"|[%@!#]?[-+\w.$]+|\S')
_INTEGER_TYPE = re.compile(r"i\d+")
_ESCAPE = re.compile(rb"\\([0-9A-F]{2}|\\)")
_CLOSING = {"{": "}", "[": "]", "<": ">"}
_ZEROS = ("null", "zeroinitializer", "undef", "false")
CASTS = frozenset({
    "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp", "ptrtoint", "inttoptr",
    "bitcast", "addrspacecast",
})  # fmt: skip
_ARITHMETIC = ("add", "sub", "mul", "xor", "shl")
_STARTS_A_CONSTANT = frozenset({*_ZEROS, "true", "poison", "splat", "getelementptr", *CASTS, *_ARITHMETIC})


class Unreadable(Exception):
    """IR that C++ for the chip never gives, such as that of inline assembly."""


def unescaped(text: str) -> bytes:
    return _ESCAPE.sub(lambda found: b"\\" if found[1] == b"\\" else bytes([int(found[1], 16)]), text.encode())


def _float_bits(text: str, type: Type) -> int:
    """LLVM prints a `float` as the `double` of the same value."""
    if text[:3] in ("0xH", "0xR", "0xK", "0xL", "f0x"):
        return int(text[3:], 16)
    bits = int(text, 16) if text.startswith("0x") else int.from_bytes(struct.pack("<d", float(text)), "little")
    if type.dtype is not F32:
        return bits
    if (bits >> 52 & 0x7FF) == 0x7FF:
        return bits >> 63 << 31 | 0xFF << 23 | bits >> 29 & (1 << 23) - 1
    return int.from_bytes(struct.pack("<f", *struct.unpack("<d", bits.to_bytes(8, "little"))), "little")


class Cursor:
    """Reads one line. `named` gives the type of a `%name`, and `local` its value."""

    def __init__(self, text: str, named: Callable[[str], Type], local: Callable[[str], Value] | None = None) -> None:
        self._tokens: list[str] = ["", *reversed(_TOKEN.findall(text))]
        self._named, self._local = named, local
        #: The constant expressions that have been read, as instructions.
        self.expressions: list[Value] = []

    @property
    def next(self) -> str:
        return self._tokens[-1]

    def take(self) -> str:
        if len(self._tokens) == 1:
            raise Unreadable
        return self._tokens.pop()

    def takes(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self._tokens.pop())

    def _skip_word(self) -> str:
        """An attribute or a flag, with its arguments."""
        word, depth = self.take(), 0
        if word == "align" and self.next != "(":
            self.take()
        while depth or self.next == "(":
            token = self.take()
            depth += (token == "(") - (token == ")")
            if not depth:
                break
        return word

    def words(self) -> tuple[str, ...]:
        """Those before a type."""
        found = []
        while self.next[:1].isalpha() and not self._is_type(self.next):
            found.append(self._skip_word())
        return tuple(found)

    def attributes(self) -> tuple[str, ...]:
        """Those between a type and its value."""
        found = []
        while self.next[:1].isalpha() and self.next not in _STARTS_A_CONSTANT and self.next[:2] != 'c"':
            found.append(self._skip_word())
        return tuple(found)

    @staticmethod
    def _is_type(word: str) -> bool:
        return word in ("ptr", "void", "label") or word in types.FLOATS or bool(_INTEGER_TYPE.fullmatch(word))

    def listed(self, closing: str) -> Iterator[None]:
        """Stops at each item of a list."""
        while not self.takes(closing):
            yield
            self.takes(",")

    def type(self) -> Type:
        token = self.take()
        if token == "ptr":
            return OBJECT if self.next == "addrspace" and self._skip_word() else POINTER
        if token[0] == "i" and token[1:].isdigit():
            return types.integer(int(token[1:]))
        if token[0] == "%":
            return self._named(token)
        if token == "{" or (token == "<" and self.takes("{")):
            fields = [self.type() for _ in self.listed("}")]
            return types.struct(fields, is_packed=token == "<" and self.takes(">"))
        if token in ("[", "<"):
            count, _, element, _ = int(self.take()), self.take(), self.type(), self.take()
            return (types.array if token == "[" else types.vector)(element, count)
        if token in ("void", "label", "opaque"):
            return VOID
        if token not in types.FLOATS:
            raise Unreadable
        return types.FLOATS[token]

    def typed(self) -> Value:
        type = self.type()
        self.attributes()
        return self.value(type)

    def value(self, type: Type) -> Value:
        token = self.take()
        if token[0] == "%" and self._local:
            return self._local(token)
        if token[0] == "@":
            return Value("global", type, detail=token[1:])
        if token in _ZEROS or token == "true":
            return constant(type, token == "true")
        if token == "poison":
            return constant(type, 0) if type.parts else Value("poison", type)
        if token[:2] == 'c"':
            return constant(type, int.from_bytes(unescaped(token[2:-1]), "little"))
        if token in _CLOSING or token == "splat":
            return self._compound(token, type)
        if token in _STARTS_A_CONSTANT:
            self.expressions.append(self._expression(token, type))
            return self.expressions[-1]
        return constant(type, _float_bits(token, type) if type.kind is Kind.FLOAT else int(token))

    def _compound(self, opening: str, type: Type) -> Value:
        is_packed = opening == "<" and self.takes("{")
        if opening == "splat":
            items = [self.typed() for _ in self.take() for _ in self.listed(")")] * (type.bits // type.parts[0].bits)
        else:
            items = [self.typed() for _ in self.listed("}" if is_packed else _CLOSING[opening])]
        if is_packed:
            self.take()
        if type.is_aggregate:
            return Value("constant", type, items, 0)
        return constant(type, sum((item.detail or 0) << k * item.type.bits for k, item in enumerate(items)))

    def _expression(self, op: str, type: Type) -> Value:
        while self.next != "(":
            if self.take() == "inrange":
                self._tokens.append("inrange")
                self._skip_word()
        self.take()
        if op == "getelementptr":
            value = self.offset()
        elif op in CASTS:
            value = Value(op, type, [self.typed()])
            self.take(), self.type()
        else:
            value = Value(op, type, [self.typed(), self.take() and self.typed()])  # type: ignore[list-item]
        self.take()
        return value

    def offset(self) -> Value:
        """The operands of a `getelementptr`."""
        held, _, base = types.array(self.type(), 0), self.take(), self.typed()
        fixed, scales, indices, length = 0, [], [], 0
        while self.takes(",") and not self.next.startswith("!"):
            index = self.typed()
            if held.kind is Kind.STRUCT:
                fixed, held = fixed + held.offsets[index.detail], held.parts[index.detail]
                continue
            whole, held = held, held.parts[0]
            if index.op == "constant":
                fixed += index.signed * held.size
            else:
                scales.append(held.size)
                indices.append(index)
                length = whole.size // max(held.size, 1)
        return Value("offset", POINTER, [base, *indices], Steps(fixed, tuple(scales), length))
