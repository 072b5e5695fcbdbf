"""Finds the variables that are the same in all the threads that stand at a barrier.

A value varies if it comes from memory, from the thread's number or from another that varies, or if it is set
between a branch on a varying condition and the place where the paths rejoin. A path that leads to no barrier does
not count, so an early `return` leaves the other threads' variables uniform.
"""

from __future__ import annotations

from collections import defaultdict

from regsim.codegen.emitter import Block
from regsim.compiler.simt.code import NAME, Graph, ThreadCode, only_computes, reached, reversed_graph, target_of


def _up_to_barriers(code: ThreadCode, end: Block) -> Graph:
    """The successors of each block. A thread goes on through other stops, and from a barrier to `end`."""
    following = {block: code.following[block] for block in code.blocks}
    return following | {stop.before: [end if stop.is_barrier else stop.after] for stop in code.stops.values()}


def _rejoining(following: Graph, end: Block) -> dict[Block, Block]:
    """For each block that leads to `end`, the next that all such paths pass.

    These are immediate post-dominators, by the method of Cooper, Harvey and Kennedy.
    """
    preceding = reversed_graph(following)
    rank: dict[Block, int] = {}
    stack, seen = [(end, iter(preceding[end]))], {end}
    while stack:
        if earlier := next((each for each in stack[-1][1] if each not in seen), None):
            seen.add(earlier)
            stack.append((earlier, iter(preceding[earlier])))
        else:
            rank[stack.pop()[0]] = len(rank)
    found, has_changed = {end: end}, True
    while has_changed:
        has_changed = False
        for block in list(rank)[-2::-1]:
            common, *others = (each for each in following[block] if each in found)
            for other in others:
                while common is not other:
                    common, other = (found[common], other) if rank[common] < rank[other] else (common, found[other])
            has_changed |= found.get(block) is not common
            found[block] = common
    del found[end]
    return found


def uniform_at_barriers(code: ThreadCode) -> set[str]:
    """Some of `code.private`; none if the threads may part for different barriers."""
    end = Block("end")
    following = _up_to_barriers(code, end)
    rejoins = _rejoining(following, end)
    paths = {block: [each for each in following[block] if each in rejoins] for block in rejoins}
    users: dict[str, list[str | Block]] = defaultdict(list)
    waiting: list[str | Block] = []
    for block in rejoins:
        for line in block.lines:
            if (target := target_of(line)) is None:
                continue
            if not only_computes(line, code.private):
                waiting.append(target)
            for name in NAME.findall(line):
                users[name].append(target)
        for name in NAME.findall(block.lines[-1]) if len(paths[block]) > 1 else ():
            users[name].append(block)
    varying: set[str | Block] = set()
    while waiting:
        if (item := waiting.pop()) in varying:
            continue
        varying.add(item)
        if isinstance(item, str):
            waiting += users[item]
        elif rejoins[item] is end:
            return set()
        else:
            divergent = _before(rejoins[item], item, paths)
            varying.update(divergent)
            waiting += code.written_in(divergent)
    return {name for name in code.private if name not in varying}


def _before(last: Block, branch: Block, paths: Graph) -> list[Block]:
    """The blocks on the paths from a branch to `last`, with the branch itself only if it is in a loop there."""

    def onward(block: Block) -> list[Block]:
        return [each for each in paths[block] if each is not last]

    return reached(onward(branch), onward)
