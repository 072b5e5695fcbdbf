"""Tells a loop that only counts from one that may wait for memory to change."""

from typing import NamedTuple

from regsim.cpp.ir import graph
from regsim.cpp.ir.values import Block, Value, accesses, origin
from regsim.cpp.lowering.folding import MARKER, is_pure
from regsim.state.threads import WARP

_CASTS = ("trunc", "zext", "sext")
_LINEAR = (*_CASTS, "add", "sub", "mul", "shl", "offset")
_STEPS = ("add", "sub", "mul", "shl", "lshr", "ashr", "udiv", "sdiv", "offset")


class LoopFacts(NamedTuple):
    """The others are as in `program.Loop`."""

    counts: bool
    leaves_early: bool = True
    streams: int = 0
    may_wait: bool = True
    #: Whether the first test is of a value that was read before the loop.
    is_primed: bool = False


def reads_memory(value: Value) -> bool:
    """Whether its result can be changed by another core or thread."""
    if value.op == "load":
        return origin(value.operands[0])[0].op not in ("alloca", "global")
    is_query = value.calls(f"{MARKER}call") and getattr(value.operands[0].detail, "is_query", False)
    return value.op in ("call", "result") and not is_query and (value.op == "result" or not is_pure(value))


def _uncast(value: Value) -> Value:
    while value.op in _CASTS:
        value = value.operands[0]
    return value


def facts_of(header: Block, blocks: set[Block]) -> LoopFacts:
    inside = {each for block in blocks for each in block.instructions}

    def sources(value: Value) -> set[Value]:
        found, waiting = set(), [value]
        while waiting:
            if (each := waiting.pop()) in inside and each not in found:
                found.add(each)
                waiting += each.operands
                if each.op == "phi" and each not in header.phis:
                    waiting += (block.instructions[-1] for block in each.detail)
        return found

    steps = {}
    for phi in header.phis:
        updates = {_uncast(each) for each, source in zip(phi.operands, phi.detail, strict=True) if source in blocks}
        update = updates.pop()
        is_step = not updates and update.op in _STEPS and phi in map(_uncast, update.operands)
        if is_step and not any(map(reads_memory, sources(update))):
            steps[phi] = update
    exits = [
        block
        for block in blocks
        if any(each not in blocks and each.instructions[-1].op != "unreachable" for each in block.successors)
    ]
    tests = {block: sources(block.instructions[-1]) for block in exits}
    # A bound may come from memory. But `a && b` is tested in a later block than the header, and either may wait.
    is_bounded = header in tests and bool(tests[header] & steps.keys())
    waits = any(reads_memory(each) for block in exits if block is not header or not is_bounded for each in tests[block])
    counters = steps.keys() & set().union(*tests.values())
    if not is_bounded and (waits or not counters):
        first = (each for phi in header.phis if any(phi in test for test in tests.values()) for each in phi.operands)
        is_primed = any(reads_memory(each) for each in graph.inputs(first, _CASTS) if each not in inside)
        return LoopFacts(counts=False, is_primed=is_primed)
    amounts = (steps[phi].operands[-1] for phi in counters if steps[phi].op == "add")
    strided = any(each.op != "constant" or each.signed >= WARP for each in amounts)
    touched = (access.pointer for each in inside for access in accesses(each)) if strided else ()
    streams = {origin(each)[0] for each in touched if not counters.isdisjoint(graph.inputs([each], _LINEAR))}
    return LoopFacts(True, len(exits) > 1, max(len(streams), strided), waits)
