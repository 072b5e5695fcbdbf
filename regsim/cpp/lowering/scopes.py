"""Makes a vector function of each `__VEC_SCOPE__`."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from regsim.cpp.ir import graph
from regsim.cpp.ir.types import VOID
from regsim.cpp.ir.values import Block, Function, Value
from regsim.cpp.lowering.folding import MARKER, prune
from regsim.errors import CompileError

BEGIN, END = f"{MARKER}scope_begin", f"{MARKER}scope_end"
#: These are the same in any function.
_FREE = ("constant", "known", "global", "poison")


class _Scope(NamedTuple):
    #: The block that ends with the scope's beginning, and the scope's own. Of those, `last` ends with its end.
    before: Block
    blocks: list[Block]
    last: Block | None


def _split_after_markers(function: Function) -> None:
    for block in function.blocks:
        while marker := next((each for each in block.instructions if each.calls(BEGIN, END)), None):
            k = block.instructions.index(marker) + 1
            rest = Block(block.name, block.instructions[k:], block.successors)
            for phi in (each for successor in rest.successors for each in successor.phis):
                phi.detail = [rest if each is block else each for each in phi.detail]
            block.instructions[k:], block.successors = [Value("br", VOID, line=marker.line)], [rest]
            block = rest
    graph.tidy(function)


def _ends_with(block: Block, marker: str) -> bool:
    return len(block.instructions) > 1 and block.instructions[-2].calls(marker)


def _scopes(function: Function) -> Iterator[_Scope]:
    """The outermost ones."""
    depths: dict[Block, int] = {}
    for before in function.blocks:
        if before in depths or not _ends_with(before, BEGIN):
            continue
        waiting, blocks, ends = [(before.successors[0], 1)], [], []
        while waiting:
            block, depth = waiting.pop()
            if block not in depths:
                depths[block] = depth = depth + _ends_with(block, BEGIN) - _ends_with(block, END)
                blocks.append(block)
                ends += [block] * (depth == 0)
                waiting += ((each, depth) for each in block.successors if depth)
        if len(ends) > 1:
            raise CompileError(
                "regsim cannot find the one end of this __VEC_SCOPE__", line=before.instructions[-1].line
            )
        yield _Scope(before, blocks, ends[0] if ends else None)


def _from_outside(blocks: list[Block]) -> list[Value]:
    inside = dict.fromkeys(each for block in blocks for each in block.instructions)
    used = (operand for each in inside for operand in each.operands)
    return list(dict.fromkeys(each for each in used if each not in inside and each.op not in _FREE))


def _substitute(blocks: list[Block], new: dict[Value, Value]) -> None:
    for instruction in (each for block in blocks for each in block.instructions):
        instruction.operands = [new.get(each, each) for each in instruction.operands]


def _declare_again(scope: _Scope) -> None:
    """A register lasts for one scope, wherever C++ declares it."""
    copies = {}
    for value in _from_outside(scope.blocks):
        declarations = (each for each in graph.inputs([value], ("phi",)) if each.calls(f"{MARKER}declare"))
        if declaration := next(declarations, None):
            copies[value] = dataclasses.replace(declaration)
    _substitute(scope.blocks, copies)
    scope.blocks[0].instructions[:0] = copies.values()


def _parameter(value: Value, users: Iterable[Value]) -> Value:
    """A value that only starts a variable of the scope may be one that was never set."""
    is_used = any(user.op != "phi" for user in users)
    return Value("parameter", value.type, flags=("noundef",) * is_used, name=value.name)


def _outline(scope: _Scope, users: dict[Value, list[Value]], moved: set[Value]) -> dict[Value, Value]:
    """Returns the result that stands for each value that is used after the scope. Its variables join `moved`."""
    before, blocks, last = scope
    inside = dict.fromkeys(each for block in blocks for each in block.instructions)
    allocas = (each for each in _from_outside(blocks) if each.op == "alloca")
    variables = [each for each in allocas if all(user in inside for user in users[each])]
    blocks[0].instructions[:0] = variables
    moved.update(variables)
    given, line = _from_outside(blocks), before.instructions[-1].line
    parameters = [_parameter(each, (user for user in inside if each in user.operands)) for each in given]
    _substitute(blocks, dict(zip(given, parameters, strict=True)))
    call = Value("scope", VOID, given, Function("__VEC_SCOPE__", parameters, blocks, line), line=line)
    kept = [each for each in inside if any(user not in inside for user in users.get(each, ()))]
    results = {each: Value("result", each.type, [call], k, line=line) for k, each in enumerate(kept)}
    before.instructions[-2:] = [call, *results.values(), Value("br" if last else "unreachable", VOID, line=line)]
    before.successors = last.successors if last else []
    if last:
        last.instructions[-1:] = [*[Value("give", VOID, kept, line=line)] * bool(kept), Value("ret", VOID, line=line)]
        last.successors = []
    graph.tidy(call.detail)
    return results


def outline_scopes(function: Function) -> None:
    """Each leaves a `scope` instruction, whose `detail` is the new function, and a `result` for each value it gives."""
    if not any(each.calls(BEGIN) for each in function.instructions):
        return
    _split_after_markers(function)
    scopes = list(_scopes(function))
    for scope in scopes:
        _declare_again(scope)
    prune(function)
    users, moved, results = function.users(), set[Value](), dict[Value, Value]()
    for scope in scopes:
        results |= _outline(scope, users, moved)
    entry = function.blocks[0]
    entry.instructions = [each for each in entry.instructions if each not in moved]
    graph.tidy(function)
    _substitute(function.blocks, results)
