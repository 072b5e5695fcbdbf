"""Arranges blocks as `if`s and loops. A jump that Python cannot spell sets `label`, which guards what follows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from regsim.cpp.ir import graph
from regsim.cpp.ir.values import Block, Function
from regsim.cpp.lowering.loops import LoopFacts, facts_of
from regsim.sites import Line

#: Python takes 20 nested loops and 100 levels in all. Branches beyond this depth are laid out one after another.
_MOST_LOOPS, _MOST_LEVELS = 16, 24
_INDENT = " "


class Row(NamedTuple):
    """A line of Python, and the C++ line that it stands for."""

    text: str
    line: Line
    reads_memory: bool = False
    loop: LoopFacts | None = None


class _Label(NamedTuple):
    """It is set only if some guard tests for this block, or for another that may be due at the same time."""

    target: Block


class _Suite(NamedTuple):
    head: Row
    body: list[Node]
    otherwise: list[Node]


Node = Row | _Label | _Suite
#: How many of the edges into each block have been written, for the blocks that are still to be placed.
Pending = Counter[Block]


@dataclass
class _Loop:
    header: Block | None
    #: Its own blocks, and those that only lead out of it, such as what stands before a `break`.
    blocks: set[Block]
    exits: Pending = field(default_factory=Counter)


class Layout:
    """`rows` has each block's statements, `tests` its condition, and `copies` gives the assignments of an edge.

    `counting` is the first line of a loop that is sure to end.
    """

    def __init__(
        self,
        function: Function,
        rows: dict[Block, list[Row]],
        tests: dict[Block, str],
        copies: Callable[[Block, Block], list[Row]],
        counting: str,
    ) -> None:
        self._blocks, self._rows, self._tests, self._copies, self._counting = (
            function.blocks,
            rows,
            tests,
            copies,
            counting,
        )
        self._rank = {block: k for k, block in enumerate(function.blocks)}
        self._sources, self._loops = graph.predecessors(function.blocks), graph.loops(function)
        self._entries = {
            block: sum(self._rank[each] < self._rank[block] for each in sources)
            for block, sources in self._sources.items()
        }
        self._labelled: set[Block] = set()

    def rows(self) -> list[Row]:
        entry, nodes = self._blocks[0], list[Node]()
        depths = Counter(block for blocks in self._loops.values() for block in blocks)
        if entry in depths or max(depths.values(), default=0) > _MOST_LOOPS:
            self._dispatch(nodes)
        else:
            self._sequence(Counter({entry: 0}), _Loop(None, set(self._blocks)), nodes, 0, places_all=True)
        return list(self._written(nodes, _INDENT, self._line(entry)))

    @staticmethod
    def _line(block: Block) -> Line:
        return block.instructions[-1].line

    def _dispatch(self, out: list[Node]) -> None:
        """For jumps into a loop, and for too many loops: one loop, in which each block asks whether it is due."""
        self._labelled.update(self._blocks)
        body: list[Node] = []
        for block in self._blocks:
            arms: list[list[Node]] = [[*self._copies(block, each), _Label(each)] for each in block.successors]
            jump = (
                [_Suite(Row(f"if {self._tests[block]}:", self._line(block)), *arms)] if len(arms) > 1 else sum(arms, [])
            )
            body.append(_Suite(self._guard(block), [*self._rows[block], *jump], []))
        out += (
            _Label(self._blocks[0]),
            _Suite(Row("while True:", self._line(self._blocks[0]), loop=LoopFacts(False)), body, []),
        )

    def _guard(self, block: Block) -> Row:
        return Row(f"if label == {self._rank[block]}:", block.instructions[0].line)

    def _sequence(
        self, pending: Pending, loop: _Loop, out: list[Node], depth: int, places_all: bool = False
    ) -> Pending:
        """Places each block whose edges have all been written, and returns the others."""
        while places_all or depth < _MOST_LEVELS:
            ready = [each for each, count in pending.items() if count == self._entries[each]]
            if not ready:
                break
            block = min(ready, key=self._rank.__getitem__)
            del pending[block]
            if pending:
                self._labelled.update(pending, [block])
                out.append(guarded := _Suite(self._guard(block), [], []))
                pending.update(
                    self._sequence(self._place(block, loop, guarded.body, depth + 1), loop, guarded.body, depth + 1)
                )
            else:
                pending = self._place(block, loop, out, depth)
        return pending

    def _place(self, block: Block, loop: _Loop, out: list[Node], depth: int) -> Pending:
        if block in self._loops and block is not loop.header:
            return self._place_loop(block, loop, out, depth)
        out += self._rows[block]
        if len(block.successors) < 2:
            return self._edge(block, block.successors[0], loop, out) if block.successors else Counter()
        (first, second), test = block.successors, self._tests[block]
        if second not in loop.blocks or second is loop.header:
            first, second, test = second, first, f"not {test}"
        out.append(suite := _Suite(Row(f"if {test}:", self._line(block)), [], []))
        pending = self._sequence(self._edge(block, first, loop, suite.body), loop, suite.body, depth + 1)
        if not pending:
            return self._edge(block, second, loop, out)
        pending.update(
            self._sequence(self._edge(block, second, loop, suite.otherwise), loop, suite.otherwise, depth + 1)
        )
        return pending

    def _edge(self, source: Block, target: Block, loop: _Loop, out: list[Node]) -> Pending:
        out += *self._copies(source, target), _Label(target)
        return Counter() if self._jumps(target, 1, loop, out, self._line(source)) else Counter([target])

    @staticmethod
    def _jumps(target: Block, edges: int, loop: _Loop, out: list[Node], line: Line) -> bool:
        if target is loop.header:
            out.append(Row("continue", line))
        elif target not in loop.blocks:
            out.append(Row("break", line))
            loop.exits[target] += edges
        else:
            return False
        return True

    def _with_ways_out(self, header: Block, outer: _Loop) -> set[Block]:
        blocks = set(self._loops[header])
        exits = [
            each for block in (header, *sorted(blocks, key=self._rank.__getitem__)[::-1]) for each in block.successors
        ]
        following = next((each for each in exits if each not in blocks), None)
        for block in self._blocks[self._rank[header] :]:
            is_free = block is not following and block not in self._loops and block in outer.blocks
            if is_free and blocks.issuperset(self._sources[block]):
                blocks.add(block)
        return blocks

    def _place_loop(self, header: Block, outer: _Loop, out: list[Node], depth: int) -> Pending:
        loop, facts, line = (
            _Loop(header, self._with_ways_out(header, outer)),
            facts_of(header, self._loops[header]),
            self._line(header),
        )
        out.append(suite := _Suite(Row(self._counting if facts.counts else "while True:", line, loop=facts), [], []))
        self._sequence(self._place(header, loop, suite.body, depth + 1), loop, suite.body, depth + 1, places_all=True)
        if isinstance(suite.body[-1], Row) and suite.body[-1].text == "continue":
            suite.body.pop()
        pending = loop.exits
        for target in list(pending):
            jump: list[Node] = []
            if self._jumps(target, pending[target], outer, jump, line):
                self._labelled.update(pending if len(pending) > 1 else ())
                out += [_Suite(self._guard(target), jump, [])] if len(pending) > 1 else jump
                del pending[target]
        return pending

    def _written(self, nodes: list[Node], indent: str, line: Line) -> Iterator[Row]:
        for node in nodes:
            if isinstance(node, Row):
                yield node._replace(text=indent + node.text)
            elif isinstance(node, _Suite):
                head, inner = node.head, indent + _INDENT
                body, otherwise = (list(self._written(each, inner, head.line)) for each in (node.body, node.otherwise))
                yield head._replace(text=indent + head.text)
                yield from body or [Row(f"{inner}pass", head.line)]
                yield from [Row(f"{indent}else:", head.line), *otherwise] if otherwise else ()
            elif node.target in self._labelled:
                yield Row(f"{indent}label = {self._rank[node.target]}", line)
