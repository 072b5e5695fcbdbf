"""The order of a function's blocks, and its loops."""

from collections.abc import Iterable, Iterator

from regsim.cpp.ir.values import Block, Function, Value


def in_order(entry: Block) -> list[Block]:
    """The blocks that can be reached, in reverse postorder. A branch's first target comes before its second."""
    order, seen, path = [], {entry}, [(entry, reversed(entry.successors))]
    while path:
        following = next((each for each in path[-1][1] if each not in seen), None)
        if following is None:
            order.append(path.pop()[0])
        else:
            seen.add(following)
            path.append((following, reversed(following.successors)))
    return order[::-1]


def predecessors(blocks: list[Block]) -> dict[Block, list[Block]]:
    found: dict[Block, list[Block]] = {block: [] for block in blocks}
    for block in blocks:
        for successor in block.successors:
            found[successor].append(block)
    return found


def tidy(function: Function) -> None:
    """After a change of edges: orders the blocks, and drops those that nothing reaches."""
    function.blocks = in_order(function.blocks[0])
    for block, sources in predecessors(function.blocks).items():
        for phi in block.phis:
            incoming = dict(zip(phi.detail, phi.operands, strict=True))
            phi.detail = list(dict.fromkeys(sources))
            phi.operands = [incoming[source] for source in phi.detail]


def loops(function: Function) -> dict[Block, set[Block]]:
    """The blocks of each loop, by its header. A loop that `goto` enters at a second place holds the entry block."""
    rank, sources = {block: k for k, block in enumerate(function.blocks)}, predecessors(function.blocks)
    found = {}
    for header in function.blocks:
        if waiting := [each for each in sources[header] if rank[each] >= rank[header]]:
            inside = found[header] = {header}
            while waiting:
                if (block := waiting.pop()) not in inside:
                    inside.add(block)
                    waiting += sources[block]
    return found


def inputs(values: Iterable[Value], through: Iterable[str] | None = None) -> Iterator[Value]:
    """Some values and all that they are computed from, perhaps only by way of certain opcodes."""
    waiting, seen = list(values), set()
    while waiting:
        if (value := waiting.pop()) not in seen:
            seen.add(value)
            yield value
            if through is None or value.op in through:
                waiting += value.operands
