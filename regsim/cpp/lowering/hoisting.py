"""Gives a vector or SIMT function, as further parameters, the pointers and tensors that it would read from memory.

Compiled code needs to know the buffer behind each. So the caller reads them, at each call.
"""

from typing import NamedTuple

from regsim.cpp.ir.types import OBJECT, POINTER
from regsim.cpp.ir.values import Function, Value, accesses, origin
from regsim.cpp.lowering.folding import prune


class Member(NamedTuple):
    """The word so many bytes on from where an earlier parameter points."""

    parameter: int
    offset: int


def _drop_copies(function: Function) -> None:
    """A variable that is copied once from a parameter or a constant, and then only read, is read at its source."""
    users, new = function.users(), dict[Value, Value]()
    written = {origin(each.pointer)[0] for value in function.instructions for each in accesses(value) if each.writes}
    for variable in (each for each in function.blocks[0].instructions if each.op == "alloca"):
        uses, waiting = list[Value](), [variable]
        while waiting:
            pointer = waiting.pop()
            waiting += (each for each in users.get(pointer, ()) if each.op == "offset")
            uses += (each for each in users.get(pointer, ()) if each.op not in ("offset", "load"))
        declarations = [each for each in uses if each.calls("memset") and each.operands[1].op == "unset"]
        copy, *others = [each for each in uses if each not in declarations] or [variable]
        if others or not copy.calls("memcpy") or accesses(copy)[0] != (variable, variable.detail.size, True):
            continue
        source = copy.operands[1]
        is_argument = source.op == "parameter" and source.name.endswith(".given") and source not in written
        if is_argument or (source.op == "global" and source.detail.startswith("__const.")):
            new |= dict.fromkeys([variable, copy, *declarations], source)
    function.replace(new)


def _may_store_a_pointer(value: Value) -> bool:
    touched = accesses(value)
    if not touched or not touched[0].writes or origin(touched[0].pointer)[0].op == "alloca":
        return False
    return value.op == "call" or value.operands[0].type.bits >= POINTER.bits


def hoist(function: Function, passed: set[str]) -> list[str | Member]:
    """Returns what each new parameter is: the address of one of the `passed` globals, or a member.

    A pointer's load becomes `hoisted`, which takes that parameter or, if it is None, loads after all.
    """
    _drop_copies(function)
    added: dict[str | Member, Value] = {}
    indices = {each: k for k, each in enumerate(function.parameters)}

    def parameter(source: str | Member, like: Value) -> Value:
        if source not in added:
            added[source] = Value("parameter", like.type, flags=("optional",) * isinstance(source, Member))
            indices[added[source]] = len(function.parameters)
            function.parameters.append(added[source])
        return added[source]

    pointers_stay, new = not any(map(_may_store_a_pointer, function.instructions)), dict[Value, Value]()
    for value in function.instructions:
        value.operands = [
            parameter(each.detail, each) if each.op == "global" and each.detail in passed else each
            for each in value.operands
        ]
        if value.op == "load" and (value.type is OBJECT or (value.type is POINTER and pointers_stay)):
            root, offset = origin(value.operands[0])
            if root in indices and offset is not None:
                given = parameter(Member(indices[root], offset), value)
                if value.type is OBJECT:
                    new[value] = given
                else:
                    value.op, indices[value] = "hoisted", indices[given]
                    value.operands.append(given)
    function.replace(new)
    prune(function)
    return list(added)
