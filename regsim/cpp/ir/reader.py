"""Reads the text of one function."""

import re
from collections.abc import Callable

from regsim.cpp.ir import graph, types
from regsim.cpp.ir.syntax import CASTS, NAME, Cursor, Unreadable
from regsim.cpp.ir.types import FLAG, POINTER, VOID, Type
from regsim.cpp.ir.values import Block, Function, Value
from regsim.sites import Line

BINARY = frozenset("add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv".split())  # noqa: SIM905
ATTACHMENTS = re.compile(r"(?:, ![\w.]+ !\d+)+$")
LOCATION = re.compile(r"!dbg !(\d+)")
LABEL = re.compile(rf"({NAME}):")
_PLAIN_MARKER = re.compile(r"  (?:(%[\w.]+) = )?call ([^@]*)@(__regsim_[\w.]+)\(((?:[-+\w .,%@]|\(1\))*)\)(?: #\d+)?")
_OVERLOADED = re.compile(r"(?:\.(?:p\d+|[if]\d+|bf16))+$")
_SAME_AS = {"llvm.memcpy": "memcpy", "llvm.memmove": "memcpy", "memmove": "memcpy", "llvm.memset": "memset"}


def parameters(header: str, named: Callable[[str], Type]) -> list[Value]:
    """From the first line of a function."""
    cursor = Cursor(header[re.search(rf"@{NAME}\(", header).end() :], named)  # type: ignore[union-attr]
    return [
        Value("parameter", cursor.type(), flags=cursor.attributes(), name=cursor.take())
        for _ in cursor.listed(")")
        if not cursor.takes("...")
    ]


class _Reader:
    def __init__(self, named: Callable[[str], Type]) -> None:
        self._named = named
        self.values: dict[str, Value] = {}
        self.blocks: dict[str, Block] = {}
        self.expressions: list[Value] = []
        self._types: dict[str, Type] = {}
        self._constants: dict[str, Value] = {}

    def _local(self, name: str) -> Value:
        """A value may be used before the text defines it."""
        return self.values.get(name) or self.values.setdefault(name, Value("", VOID, name=name))

    def block(self, name: str) -> Block:
        return self.blocks.get(name) or self.blocks.setdefault(name, Block(name))

    def _marker(self, result: str | None, returned: str, name: str, arguments: str) -> Value:
        """Most instructions call a marker with plain operands, and this is several times as quick for them."""
        value = self._local(result) if result else Value("", VOID)
        value.op, value.type, value.detail = "call", self._type(returned), _OVERLOADED.sub("", name)
        for argument in arguments.split(", ") if arguments else ():
            token = argument.rpartition(" ")[2]
            if token[0] != "%" and argument not in self._constants:
                self._constants[argument] = Cursor(argument, self._named).typed()
            value.operands.append(self._local(token) if token[0] == "%" else self._constants[argument])
        return value

    def _type(self, text: str) -> Type:
        if text not in self._types:
            cursor = Cursor(text, self._named)
            cursor.words()
            self._types[text] = cursor.type()
        return self._types[text]

    def instruction(self, text: str, block: Block) -> Value:
        if plain := _PLAIN_MARKER.fullmatch(text):
            return self._marker(*plain.groups())
        cursor = Cursor(text, self._named, self._local)
        value = Value("", VOID)
        if cursor.next[0] == "%":
            value, _ = self._local(cursor.take()), cursor.take()
        cursor.takes("tail")
        value.op = cursor.take()
        try:
            value.flags = cursor.words()
            self._read_operands(value, cursor, block)
        except Unreadable:
            what = "inline assembly" if " asm " in text else f"what C++ turns into the LLVM instruction {value.op}"
            value.op, value.operands, value.detail = "refusal", [], f"regsim does not support {what}"
        if value.calls("memcpy", "memset"):
            alignments = re.findall(r" align (\d+)", text)
            is_aligned = len(alignments) == 1 + value.calls("memcpy")
            value.flags = (*(alignments if is_aligned else ()), *["overlaps"] * ("memmove" in text))
        self.expressions += cursor.expressions
        return value

    def _read_operands(self, value: Value, cursor: Cursor, block: Block) -> None:
        op = value.op
        if op == "call":
            self._read_call(value, cursor)
        elif op == "getelementptr":
            found = cursor.offset()
            value.op, value.type, value.operands, value.detail = found.op, found.type, found.operands, found.detail
        elif op in BINARY or op in ("icmp", "fcmp"):
            type = cursor.type()
            first, _, second = cursor.value(type), cursor.take(), cursor.value(type)
            value.operands = [first, second]
            value.type = type if op in BINARY else FLAG
            if type.parts and op not in ("and", "or", "xor"):
                raise Unreadable
        elif op in CASTS:
            value.operands, _, value.type = [cursor.typed()], cursor.take(), cursor.type()
        elif op in ("load", "store"):
            self._read_access(value, cursor)
        elif op == "alloca":
            value.type, value.detail = POINTER, cursor.type()
            if cursor.takes(",") and cursor.next != "align":
                value.op, value.detail = "refusal", "the chip has no arrays whose length is known only at run time"
        elif op == "phi":
            value.type, value.detail = cursor.type(), []
            while cursor.takes("["):
                value.operands.append(cursor.value(value.type))
                value.detail.append(self.block(cursor.take() and cursor.take()[1:]))
                cursor.take(), cursor.takes(",")
        elif op == "br":
            value.operands = [] if cursor.next == "label" else [cursor.typed()]
            while cursor.next:
                if (token := cursor.take())[0] == "%":
                    block.successors.append(self.block(token[1:]))
        elif op == "ret":
            value.operands = [] if cursor.next == "void" else [cursor.typed()]
        elif op != "unreachable":
            self._read_other(value, cursor)

    def _read_call(self, value: Value, cursor: Cursor) -> None:
        value.type = cursor.type()
        if cursor.takes("("):
            for _ in cursor.listed(")"):
                cursor.takes("...") or cursor.type()
        if cursor.next == "asm":
            raise Unreadable
        callee, _ = cursor.value(POINTER), cursor.take()
        value.operands = [] if cursor.next == "metadata" else [cursor.typed() for _ in cursor.listed(")")]
        if callee.op != "global":
            value.operands.append(callee)
            return
        name = _OVERLOADED.sub("", callee.detail) if callee.detail.startswith(("llvm.", "__regsim")) else callee.detail
        value.detail = _SAME_AS.get(name, name)

    def _read_access(self, value: Value, cursor: Cursor) -> None:
        """Its `detail` is the alignment."""
        if value.op == "load":
            value.type = cursor.type()
        else:
            value.operands.append(cursor.typed())
        cursor.take()
        value.operands.append(cursor.typed())
        if "atomic" in value.flags:
            raise Unreadable
        value.detail = int([cursor.take() for _ in range(3)][-1])

    def _read_other(self, value: Value, cursor: Cursor) -> None:
        """The `detail` of `extractvalue` and `insertvalue` is the path to the member."""
        op, operand_types, value.detail = value.op, [], []
        while cursor.next:
            if cursor.next.isdigit():
                value.detail.append(int(cursor.take()))
            else:
                operand_types.append(cursor.type())
                value.operands.append(cursor.value(operand_types[-1]))
            cursor.takes(",")
        if op in ("select", "fneg", "freeze", "insertvalue", "insertelement"):
            value.type = operand_types[op == "select"]
        elif op in ("extractvalue", "extractelement"):
            value.type = operand_types[0]
            for index in value.detail or [0]:
                value.type = value.type.parts[min(index, len(value.type.parts) - 1)]
        elif op == "shufflevector":
            value.type = types.vector(operand_types[0].parts[0], operand_types[2].bits // 32)
        else:
            raise Unreadable


def read_function(
    name: str, text: str, named: Callable[[str], Type], start: Line, at: Callable[[str], Line | None]
) -> Function:
    """`at` gives the line of a debug location. An instruction with none has the line of the one before it."""
    header, *rows = text.split("\n")
    reader, given = _Reader(named), parameters(header, named)
    reader.values.update({each.name: each for each in given})
    block, line = Block(""), start
    for row in filter(None, rows[:-1]):
        if row[0] != " ":
            block = reader.block(LABEL.match(row)[1])  # type: ignore[index]
            continue
        instruction = reader.instruction(ATTACHMENTS.sub("", row), block)
        line = instruction.line = (found := LOCATION.search(row)) and at(found[1]) or line
        block.instructions.append(instruction)
    entry = next(iter(reader.blocks.values()))
    for expression in reader.expressions:
        expression.line = start
    entry.instructions[:0] = reader.expressions
    function = Function(name, given, [entry], start)
    graph.tidy(function)
    return function
