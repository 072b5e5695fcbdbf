"""Takes a warp that has nothing to do from one barrier to the next, or to its end, all lanes at once.

This is a copy of the code that only computes, in which what differs among the lanes is a vector. It gives up at a
branch where the lanes part, and before any access to memory. Until then it has changed nothing.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from regsim.codegen.emitter import Block, Emitter, Ref
from regsim.compiler.simt.code import NAME, NAME_OR_LABEL, ThreadCode, only_computes, reached, target_of
from regsim.compiler.simt.frames import Frame
from regsim.state.threads import WARP

_MOST_LINES = 200
#: What has no cheap form for a vector.
_SCALAR_ONLY = re.compile(r"i128|<|\(|div |rem |ptr(?! %s\d+$)")
#: In memory, a vector of booleans is packed, and a column of them is not.
_NO_VECTOR_TYPE = re.compile(r"i1$|i128|<|ptr")
_TYPE_OR_OPERAND = re.compile(r"\b(i\d+|float|double)\b|(?<= )(%[\w.]+|-?\d+|0x\w+|true|false)(?=,|$| to )")
_BRANCH = re.compile(r"br i1 (%v\d+), label (%\w+), label (%\w+)")


def _vector(type: str) -> str:
    return f"<{WARP} x {type}>"


class IdleWarp:
    """`frame` is that of the stop at `entry`, and `exits` has the last block of each path that is wanted."""

    def __init__(self, out: Emitter, code: ThreadCode, entry: Block, frame: Frame, exits: dict[Block, Frame]) -> None:
        self._out, self._code, self._names = out, code, dict[str, str]()
        self._varying = {slot for slot, column in frame.items() if not column.is_uniform}

        def on_paths(is_allowed: Callable[[str], bool]) -> list[Block]:
            def allowed(blocks: list[Block]) -> list[Block]:
                return [block for block in blocks if all(map(is_allowed, block.lines))]

            ahead = reached(allowed([entry]), lambda block: allowed(code.following[block]))
            behind = set(reached((block for block in ahead if block in exits), lambda at: allowed(code.preceding[at])))
            return [block for block in ahead if block in behind]

        blocks = on_paths(lambda line: only_computes(line, code.private))
        lines = [line for block in blocks for line in block.lines]
        kept = (slot for each in (frame, *exits.values()) for slot, column in each.items() if not column.is_uniform)
        if len(lines) > _MOST_LINES or any(_NO_VECTOR_TYPE.search(out.types[slot]) for slot in kept):
            lines = []
        while more := {name for line in lines if (name := target_of(line)) and self._varies(line)} - self._varying:
            self._varying |= more
        usable = {line for line in lines if not (self._varies(line) and _SCALAR_ONLY.search(line))}
        #: Empty if no warp can be idle.
        self.blocks = on_paths(usable.__contains__)

    def _varies(self, line: str) -> bool:
        return not self._varying.isdisjoint(NAME.findall(line))

    def _type(self, name: str) -> str:
        return _vector(self._out.types[name]) if name in self._varying else self._out.types[name]

    def _renamed(self, name: str) -> str:
        if name not in self._names and name in self._code.private:
            is_slot = name.startswith("%s")
            self._names[name] = self._out.slot(self._type(name)).name if is_slot else f"{name}.{self._suffix}"
        return self._names.get(name, self._names["otherwise"] if name.startswith("%b") else name)

    def _in_all_lanes(self, value: Ref) -> Ref:
        out, type = self._out, _vector(value.type)
        first = out.value(type, f"insertelement {type} poison, {value}, i32 0")
        return out.value(type, f"shufflevector {first}, {type} poison, {_vector('i32')} zeroinitializer")

    def _widened(self, line: str) -> str:
        type = ""

        def widen(match: re.Match[str]) -> str:
            nonlocal type
            if match[1]:
                type = match[1]
                return _vector(type)
            operand = self._renamed(match[2])
            return operand if match[2] in self._varying else self._in_all_lanes(Ref(type, operand)).name

        target, equals, rest = line.rpartition(" = ")
        return self._renamed(target) + equals + _TYPE_OR_OPERAND.sub(widen, rest)

    def _copied(self, line: str) -> str:
        if not self._varies(line):
            return NAME_OR_LABEL.sub(lambda match: self._renamed(match[0]), line)
        if (branch := _BRANCH.match(line)) is None:
            return self._widened(line)
        flags, yes, no = map(self._renamed, branch.groups())
        lanes = self._out.cast("bitcast", Ref(_vector("i1"), flags), f"i{WARP}")
        return f"switch {lanes}, label {self._names['otherwise']} [i{WARP} -1, label {yes} i{WARP} 0, label {no}]"

    def value(self, slot: str, is_uniform: bool) -> Ref:
        """What a slot holds: a vector, unless it is uniform."""
        held = self._out.load(self._type(slot), Ref("ptr", self._renamed(slot)))
        if is_uniform == (slot not in self._varying):
            return held
        if is_uniform:
            return self._out.value(self._out.types[slot], f"extractelement {held}, i32 0")
        return self._in_all_lanes(held)

    def emit(
        self, values: dict[str, Ref], targets: dict[Block, Block], otherwise: Block, arrive: Callable[[Block], None]
    ) -> None:
        """`values` are the slots' at the entry. `targets` replace jumps out of the code; `arrive` begins each block."""
        out, copies = self._out, {block: self._out.new_block() for block in self.blocks}
        self._suffix = copies[self.blocks[0]].label
        self._names = {f"%{old.label}": f"%{new.label}" for old, new in (copies | targets).items()}
        self._names["otherwise"] = f"%{otherwise.label}"
        for slot, value in values.items():
            is_widened = value.type != self._type(slot)
            out.store(Ref("ptr", self._renamed(slot)), self._in_all_lanes(value) if is_widened else value)
        out.jump(copies[self.blocks[0]])
        for block, out.block in copies.items():
            arrive(block)
            for line in block.lines:
                out.line(self._copied(line))
