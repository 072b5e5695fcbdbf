"""The emitted code of one thread, as a graph that is cut at the places where the thread stops."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from regsim.codegen.emitter import Block, Emitter

#: A value or a stack slot.
NAME = re.compile(r"%[vs]\d+")
NAME_OR_LABEL = re.compile(r"%[vsb]\d+")
#: Of anything but an intrinsic.
CALL = re.compile(r"\bcall (?!.* @llvm\.)")
_TARGET = re.compile(r"(%v\d+) = |store .*, ptr (%s\d+)$")
_READS_MEMORY = re.compile(r" = (load |call (?!.* @llvm\.(?!masked)))")
_READS_SLOT = re.compile(r" = load .*, ptr (%s\d+)$")
#: The look at Ctrl-C, which no thread can notice.
_POLLS = re.compile(r"%countdown|@poll\(")
_LABEL = re.compile(r"label %(b\d+)")

Graph = dict[Block, list[Block]]


class Stop(NamedTuple):
    """Both blocks are empty but for their last line. A thread leaves by `before`, and resumes at `after`."""

    before: Block
    after: Block
    #: The set of lanes that it waits in, as an offset in the block's state.
    waits: int
    #: The number of a barrier's site.
    site: int | None

    @property
    def is_barrier(self) -> bool:
        return self.site is not None


def target_of(line: str) -> str | None:
    """The value that a line defines, or the slot that it stores to."""
    found = _TARGET.match(line)
    return found and (found[1] or found[2])


def only_computes(line: str, private: set[str]) -> bool:
    """Whether a line reads and writes nothing but values and a thread's own slots."""
    if line.startswith("br ") or _POLLS.search(line):
        return True
    slot = _READS_SLOT.search(line)
    return target_of(line) in private and (slot[1] in private if slot else not _READS_MEMORY.search(line))


def reached(starts: Iterable[Block], neighbours: Callable[[Block], Iterable[Block]]) -> list[Block]:
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for block in found:
        for each in neighbours(block):
            if each not in seen:
                seen.add(each)
                found.append(each)
    return found


def reversed_graph(following: Graph) -> Graph:
    preceding: Graph = defaultdict(list)
    for block, successors in following.items():
        for each in successors:
            preceding[each].append(block)
    return preceding


class ThreadCode:
    """`blocks[0]` is where a thread starts, and `outside` is the code around. Stops are numbered from 1."""

    def __init__(self, out: Emitter, blocks: Sequence[Block], stops: Sequence[Stop], outside: Sequence[Block]) -> None:
        by_label = {block.label: block for block in blocks}
        #: The successors of each block; a stop has none.
        self.following = {
            block: [by_label[label] for label in _LABEL.findall("".join(block.lines[-1:])) if label in by_label]
            for block in blocks
        }
        # Tracing a loop again has taken back the stops of its earlier passes.
        self.stops = {number: stop for number, stop in enumerate(stops, 1) if stop.after in self.following}
        #: Where a thread goes on, by the number of its last stop.
        self.entries = {0: blocks[0]} | {number: stop.after for number, stop in self.stops.items()}
        self.blocks = reached(self.entries.values(), self.following.__getitem__)
        self.preceding = reversed_graph({block: self.following[block] for block in self.blocks})
        shared = {target_of(line) for block in outside for line in block.lines}
        #: What each thread has for itself: the values that the code defines and the slots that only it stores to.
        self.private = {name for name in self.written_in(blocks) - shared if name in out.types}

    @staticmethod
    def written_in(blocks: Iterable[Block]) -> set[str]:
        return {name for block in blocks for line in block.lines if (name := target_of(line))}
