"""A function in SSA form."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from regsim.cpp.ir.types import Type
from regsim.sites import NOWHERE, Line


@dataclass(eq=False, slots=True)
class Value:
    """An instruction, a parameter or a constant. `op` is LLVM's opcode, but for those listed here.

    | `op`      | `detail`                                                              |
    |-----------|-----------------------------------------------------------------------|
    | constant  | its bits; for a struct, its fields are the operands                   |
    | global    | its name                                                              |
    | known     | the Python object that an `OBJECT` stands for                         |
    | offset    | `Steps`: it is `getelementptr`, of a pointer and the run-time indices |
    | call      | the callee's name; None if the last operand points to it              |
    | alloca    | the type that it holds                                                |
    | phi       | the block that each operand comes from                                |
    | refusal   | why regsim cannot run it                                              |
    """

    op: str
    type: Type
    operands: list[Value] = field(default_factory=list)
    detail: Any = None
    #: The words after the opcode, such as `nsw`, `volatile` or a predicate.
    flags: tuple[str, ...] = ()
    name: str = field(default="", repr=False)
    line: Line = field(default=NOWHERE, repr=False)

    def calls(self, *names: str) -> bool:
        return self.op == "call" and self.detail in names

    @property
    def signed(self) -> int:
        """Of an integer constant."""
        return self.detail - (self.detail >> self.type.bits - 1 << self.type.bits)


class Steps(NamedTuple):
    """The bytes that a pointer moves by: a constant, and so many for each unit of each index."""

    constant: int
    scales: tuple[int, ...] = ()
    #: The length of the array, if the last index is written as a subscript of one.
    length: int = 0


def constant(type: Type, bits: int) -> Value:
    return Value("constant", type, detail=bits & type.mask)


@dataclass(eq=False)
class Block:
    """The last of its instructions is a `br`, whose targets are `successors`, a `ret`, or `unreachable`."""

    name: str
    instructions: list[Value] = field(default_factory=list, repr=False)
    successors: list[Block] = field(default_factory=list, repr=False)

    @property
    def phis(self) -> list[Value]:
        return [each for each in self.instructions if each.op == "phi"]


@dataclass(eq=False)
class Function:
    name: str
    parameters: list[Value]
    #: In reverse postorder.
    blocks: list[Block]
    line: Line

    @property
    def instructions(self) -> Iterator[Value]:
        return (each for block in self.blocks for each in block.instructions)

    def users(self) -> dict[Value, list[Value]]:
        found: dict[Value, list[Value]] = {}
        for instruction in self.instructions:
            for operand in instruction.operands:
                found.setdefault(operand, []).append(instruction)
        return found

    def replace(self, new: Mapping[Value, Value]) -> None:
        """Drops some instructions, whose users take other values."""
        for block in self.blocks if new else ():
            block.instructions = [each for each in block.instructions if each not in new]
            for instruction in block.instructions:
                instruction.operands = [replacement(each, new) for each in instruction.operands]


def replacement(value: Value, new: Mapping[Value, Value]) -> Value:
    while value in new:
        value = new[value]
    return value


def origin(pointer: Value) -> tuple[Value, int | None]:
    """What a pointer is an offset from, and that offset if it is a constant."""
    offset: int | None = 0
    while pointer.op == "offset":
        offset = None if offset is None or pointer.detail.scales else offset + pointer.detail.constant
        pointer = pointer.operands[0]
    return pointer, offset


class Access(NamedTuple):
    pointer: Value
    #: None if only run time knows it.
    size: int | None
    writes: bool


def accesses(instruction: Value) -> list[Access]:
    """What a load, a store, a `memcpy` or a `memset` touches."""
    operands = instruction.operands
    if instruction.op == "load":
        return [Access(operands[0], instruction.type.stored, False)]
    if instruction.op == "store":
        return [Access(operands[1], operands[0].type.stored, True)]
    if not instruction.calls("memcpy", "memset"):
        return []
    size = operands[2].detail if operands[2].op == "constant" else None
    return [Access(operands[0], size, True), *[Access(operands[1], size, False)] * instruction.calls("memcpy")]


def stays_inside(access: Access) -> bool | None:
    """For an access to a local variable at a constant offset. For any other, None."""
    root, offset = origin(access.pointer)
    if root.op != "alloca" or offset is None or access.size is None:
        return None
    return 0 <= offset <= root.detail.size - access.size
